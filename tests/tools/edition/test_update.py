"""`--update` tells a student's work from an old version, and loses neither."""

import json
import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_output
from own_edition import text_of, write, write_own_lecture
from places import ROOT

from course_tools.cli import main
from course_tools.edition import student_copy
from course_tools.errors import UserError

LECTURE = "notebooks/our ward.ipynb"
DATA = "notebooks/data/mine.csv"


@pytest.fixture
def copy(root, tmp_path):
    """A student's copy, of a course whose lecture has since been corrected."""
    write_own_lecture(root)
    write(root / DATA, "first")
    assert main(["init", str(tmp_path / "copy")]) == 0
    write_own_lecture(root, "Stays are long.")
    return tmp_path / "copy"


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook))
    return path.read_bytes()


def run_and_save(cells):
    cells[-1].update(execution_count=1, outputs=[new_output("stream", text="7")])
    cells[-1]["metadata"].update(tags=[], scrolled=True, slideshow={"slide_type": ""})
    cells.append(new_code_cell())  # as Shift+Enter in the last cell does


def update(copy):
    return main(["init", str(copy), "--update"])


def test_a_notebook_that_was_only_run_is_not_called_work_but_is_kept(copy, capsys):
    saved = edit(copy / LECTURE, run_and_save)
    assert update(copy) == 0
    said = capsys.readouterr().out
    assert "your work" not in said and ".replaced" in said and said.count("Updated") == 1
    assert "Stays are long." in text_of(copy / LECTURE)
    assert not list(copy.rglob("*.mine*"))
    assert (copy / ".replaced/notebooks/our ward.old.ipynb").read_bytes() == saved


@pytest.mark.parametrize(
    "change",
    [
        lambda cells: cells.append(new_code_cell("1 + 1")),
        lambda cells: cells.pop(),
        lambda cells: cells[0]["metadata"].update(slideshow={"slide_type": "skip"}),
    ],
)
def test_a_changed_notebook_is_kept_beside_the_new_one(change, copy, capsys):
    saved = edit(copy / LECTURE, change)
    assert update(copy) == 0
    assert capsys.readouterr().out.count("your work") == 1
    assert (copy / "notebooks/our ward.mine.ipynb").read_bytes() == saved


def test_data_are_replaced_only_when_the_course_has_new_ones(root, copy):
    write(root / DATA, "second")
    update(copy)
    assert (copy / DATA).read_text() == "second" and not list(copy.rglob("*.mine*"))
    write(copy / DATA, "my rows")
    update(copy)
    assert (copy / DATA).read_text() == "my rows"
    write(root / DATA, "third")
    update(copy)
    assert (copy / DATA).read_text() == "third"
    assert (copy / "notebooks/data/mine.mine.csv").read_text() == "my rows"


def test_a_failure_half_way_has_said_where_the_work_is(copy, capsys, monkeypatch):
    def fail(path, content):
        raise UserError("The disk is full.")

    saved = edit(copy / LECTURE, list.pop)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(student_copy, "write_whole", fail)
        assert update(copy) == 1
    assert "our ward.mine.ipynb" in capsys.readouterr().out
    assert update(copy) == 0
    assert "Stays are long." in text_of(copy / LECTURE)
    assert [path.read_bytes() for path in copy.rglob("*.mine*")] == [saved]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "package"), [("bb27e6a", "course_utils"), ("c15853a", "course_tools")]
)
def test_in_an_earlier_releases_copy_only_the_edited_files_hold_work(release, package, tmp_path):
    archive, old, copy = tmp_path / "old.zip", tmp_path / "old", tmp_path / "copy"
    subprocess.run(["git", "archive", "-o", archive, release], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, old)
    old_course = [sys.executable, "-c", f"from {package}.cli import main; main()"]
    subprocess.run([*old_course, "init", copy], cwd=old, check=True)
    edit(copy / "notebooks/01_regression_errors.ipynb", list.pop)
    edit(copy / "exercises/02_confusion_matrix.ipynb", list.pop)
    edit(copy / "exercises/05_roc_curves.ipynb", run_and_save)
    assert update(copy) == 0
    kept = sorted(path.name for path in copy.rglob("*.mine*"))
    assert kept == ["01_regression_errors.mine.ipynb", "02_confusion_matrix.mine.ipynb"]
    assert text_of(copy / "start.ipynb") == text_of(ROOT / "start.ipynb")
