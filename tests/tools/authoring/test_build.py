"""`course build`, and the guards against a green run on a wrong notebook."""

import base64
import io
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from notebook_rules import lecture_faults, read
from PIL import Image
from places import ROOT, WARD

from course_tools import paths
from course_tools.authoring.build import select
from course_tools.authoring.twins import twin_of
from course_tools.cli import main
from course_tools.errors import UserError

TWIN = """\
# %% [markdown]
# # Größe

# %%
print(6 * 7)

# %% tags=["timing", "nbval-ignore-output"]
import time

print(time.perf_counter_ns())

# %% tags=["slider", "nbval-ignore-output"]
from course_utils.widgets import explore

explore(lambda x=1: None, x=(0, 2, 1))
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    (root / "notebooks/text").mkdir(parents=True)
    (root / "notebooks/text/01_small.py").write_text(TWIN, encoding="utf-8")
    nbformat.write(nbformat.v4.new_notebook(), root / "start.ipynb")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "checkout", lambda: root)
        assert main(["build"]) == 0
    return root


@pytest.fixture
def lecture(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(paths, "checkout", lambda: tmp_path)
    return tmp_path / "notebooks/01_small.ipynb"


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def contents(lecture):
    return lecture.read_bytes(), twin_of(lecture).read_bytes()


def test_a_second_build_changes_nothing(lecture):
    before = contents(lecture)
    assert lecture_faults(lecture) == []
    assert main(["build", "1"]) == 0
    assert contents(lecture) == before


@pytest.mark.parametrize("side", [Path, twin_of], ids=["notebook", "twin"])
def test_an_edit_to_either_side_is_a_fault_until_it_is_built(lecture, side):
    timing = read(lecture).cells[2].outputs
    edit(side(lecture), "6 * 7", "6 * 8")
    assert "differs from its text twin" in lecture_faults(lecture)
    assert main(["build"]) == 0
    assert lecture_faults(lecture) == []
    assert read(lecture).cells[1].outputs[0].text == "48\n"
    assert read(lecture).cells[2].outputs == timing


@pytest.mark.parametrize("side", ["notebook", "twin"])
def test_a_slide_mark_alone_is_an_edit_and_reaches_both_sides(lecture, side):
    line = r"""# %% slide=["# Größe $\\upsilon$ \"a=b\""] slideshow={"slide_type": "notes"}"""
    marks = {"slide": [r'# Größe $\upsilon$ "a=b"'], "slideshow": {"slide_type": "notes"}}
    if side == "twin":
        edit(twin_of(lecture), "# %%\nprint", f"{line}\nprint")
    else:
        notebook = read(lecture)
        notebook.cells[1].metadata.update(marks)
        nbformat.write(notebook, lecture)
    assert "differs from its text twin" in lecture_faults(lecture)
    assert main(["build"]) == 0
    assert lecture_faults(lecture) == []
    assert read(lecture).cells[1].metadata == marks
    assert line in twin_of(lecture).read_text("utf-8").splitlines()


def test_new_cells_leave_the_ids_of_the_others_alone(lecture):
    before = [cell.id for cell in read(lecture).cells]
    edit(twin_of(lecture), "# %%\nprint", "# %% [markdown]\n# Again\n\n" * 2 + "# %%\nprint")
    assert main(["build"]) == 0
    after = [cell.id for cell in read(lecture).cells]
    assert [after[0], *after[3:]] == before and len(set(after)) == len(after)


def test_a_figure_is_stored_at_double_resolution_with_its_smallest_label(lecture):
    draw = "plt.figure(figsize=(2, 1), dpi=96).gca().set_title('small', size=6)\nplt.show()"
    edit(twin_of(lecture), "print(6 * 7)", f"import matplotlib.pyplot as plt\n{draw}")
    assert main(["build"]) == 0
    [output] = read(lecture).cells[1].outputs
    picture = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
    shown = output.metadata["image/png"]
    assert (shown.width, shown.smallest_label) == (picture.width // 2, 8)
    assert picture.convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_a_changed_timing_cell_is_timed_again(lecture):
    edit(twin_of(lecture), "print(time.", "print('ns', time.")
    assert main(["build"]) == 0
    assert read(lecture).cells[2].outputs[0].text.startswith("ns ")


def test_edits_to_both_sides_are_both_kept(lecture, capsys):
    edit(lecture, "6 * 7", "1")
    edit(twin_of(lecture), "6 * 7", "2")
    before = contents(lecture)
    assert main(["build"]) == 1
    assert "both been edited" in capsys.readouterr().err
    assert contents(lecture) == before


@pytest.mark.parametrize(
    ("code", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("__import__('warnings').warn('mind')", "mind")],
)
def test_a_failing_or_warning_lecture_is_left_as_it_was(lecture, capsys, code, cause):
    edit(twin_of(lecture), "6 * 7", code)
    before = contents(lecture)
    assert main(["build"]) == 1
    assert cause in capsys.readouterr().err
    assert contents(lecture) == before


def test_names_select_by_number_prefix_or_path(tmp_path):
    paths = [tmp_path / "notebooks/01_a.ipynb", tmp_path / "notebooks/10_b.ipynb"]
    assert select(paths, ["1"]) == select(paths, [str(twin_of(paths[0]))]) == paths[:1]
    assert select(paths, ["10_b"]) == paths[1:]
    with pytest.raises(UserError, match="There are: 01_a, 10_b"):
        select(paths, ["7"])


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"execution_count": None}, "not executed from top to bottom"),
        ({"metadata": {"tags": ["nbval-skip"]}}, "tags ['nbval-skip']"),
        ({"metadata": {"tags": ["nbval-ignore-output"]}}, "tags ['nbval-ignore-output']"),
        ({"metadata": {"tags": ["raises-exception"]}}, "tags ['raises-exception']"),
        ({"source": "# NBVAL_IGNORE_OUTPUT\nprint(1)"}, "an nbval marker in a comment"),
    ],
)
def test_each_way_of_escaping_comparison_is_a_fault(lecture, change, fault):
    notebook = read(lecture)
    notebook.cells[1].update(change)
    nbformat.write(notebook, lecture)
    assert fault in lecture_faults(lecture)


def run_pytest(lecture, *options):
    shutil.copytree(ROOT / "tests/support", lecture.parents[1] / "tests/support")
    for name in ("pyproject.toml", "conftest.py"):
        shutil.copy(ROOT / name, lecture.parents[1])
    command = [sys.executable, "-m", "pytest", lecture, "-k", "Cell", *options]
    return subprocess.run(command, cwd=lecture.parents[1], capture_output=True, text=True)


def test_a_wrong_output_and_a_skipped_cell_each_fail_the_run(lecture):
    edit(lecture, "42\\n", "41\\n")
    edit(lecture, '"timing"', '"nbval-skip"')
    assert "2 failed, 1 passed, 1 deselected" in run_pytest(lecture).stdout


def test_a_timeout_is_not_swallowed(lecture):
    edit(lecture, "print(6 * 7)", "import time; print(42); time.sleep(60)")
    run = run_pytest(lecture, "--nbval-cell-timeout=3")
    assert run.returncode == 1 and "xfailed" not in run.stdout.splitlines()[-1]


def test_lax_mode_is_refused(lecture):
    assert run_pytest(lecture, "--nbval-lax").returncode == pytest.ExitCode.USAGE_ERROR


@pytest.mark.slow
def test_a_control_that_changes_nothing_fails_the_run(lecture):
    edit(lecture, "lambda x=1: None", "lambda x=1: __import__('matplotlib.pyplot').pyplot.plot()")
    said = run_pytest(lecture, "-k", "").stdout
    assert "x changes nothing" in said and "1 failed, 3 passed" in said


def test_a_figures_comment_collapses_its_cell_and_becomes_its_alternative_text(lecture):
    edit(twin_of(lecture), "print(6 * 7)", "# Figure: A line\n# that rises.\nprint(6 * 7)")
    lecture.with_name("._01_small.ipynb").write_bytes(b"\0\5 left by macOS")
    assert main(["build"]) == 0
    metadata = read(lecture).cells[1].metadata
    assert (metadata.alt, metadata.jupyter.source_hidden) == ("A line that rises.", True)


@pytest.mark.slow
def test_an_instructors_solution_keeps_its_metadata_and_gets_no_twin(tmp_path):
    notebook = read(WARD)
    notebook.cells[0].metadata["note"] = "mine"
    nbformat.write(notebook, tmp_path / WARD.name)
    assert main(["build", "--solutions", str(tmp_path), "--exercises", str(tmp_path / "out")]) == 0
    assert read(tmp_path / WARD.name).cells[0].metadata.note == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {WARD.name, "out"}


def test_a_bug_of_ours_is_not_shown_as_the_users_mistake(monkeypatch):
    monkeypatch.setattr(paths, "checkout", lambda: int("bug"))
    with pytest.raises(ValueError, match="bug"):
        main(["build"])
