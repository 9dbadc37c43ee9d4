"""Pull the course's corrections into an edited edition, with real git repositories."""

import json
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from places import ROOT, WARD

from course_tools import paths
from course_tools.authoring import build
from course_tools.cli import main
from course_tools.notebook_io import fingerprint, read_notebook

LECTURE, TWIN, START = "notebooks/01_small.ipynb", "notebooks/text/01_small.py", "start.ipynb"
TEXT = """\
# %% [markdown] slide=["Errors matter", "Test on new patients"]
# # Größe
#
# A model predicts a nummber for each patient, and is never exactly right.

# %%
low = 1
high = 2

# %% [markdown]
# Ask the class to guess first.

# %%
print(low + high)
"""
PICTURE = {"scan.png": {"image/png": "AAAA"}}


class Clone:
    def __init__(self, root):
        self.root = root

    def git(self, *arguments, check=True):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, text=True)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done.stdout

    def course(self, *arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(paths, "checkout", lambda: self.root)
            return main(arguments)

    def text(self, name):
        return (self.root / name).read_text("utf-8")

    def edit(self, name, old, new):
        assert old in self.text(name)
        (self.root / name).write_text(self.text(name).replace(old, new), "utf-8")

    def notebook(self, name=LECTURE):
        notebook = nbformat.read(self.root / name, 4)
        nbformat.validate(notebook)
        return notebook

    def save(self, notebook, name=LECTURE):
        nbformat.write(notebook, self.root / name)

    def commit(self, *, built=True):
        assert not built or self.course("build") == 0
        self.git("add", "-A")
        self.git("commit", "-m", "Edit")

    def change(self, old, new, name=TWIN):
        self.edit(name, old, new)
        self.commit(built=name == TWIN)

    def pull(self, how="--no-rebase"):
        """Pull, and list the files that conflict."""
        self.git("pull", "--no-edit", how, check=False)
        conflicts = self.git("diff", "--name-only", "--diff-filter=U").split()
        assert conflicts or self.git("rev-list", "HEAD..origin/main") == ""
        return conflicts

    def built_twin(self):
        assert self.course("build") == 0
        assert fingerprint(self.notebook()) == fingerprint(read_notebook(self.root / TWIN))
        return self.text(TWIN)


def run_without_a_kernel(notebook, path):
    """Stand in for the run, which takes seconds, with an output that depends on all the code."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code, 1):
        text = "\n".join(earlier.source for earlier in code[:count])
        cell.update(execution_count=count, outputs=[nbformat.v4.new_output("stream", text=text)])


@pytest.fixture
def course(tmp_path, monkeypatch):
    settings = tmp_path / "gitconfig"
    settings.write_text("[user]\nname = Test\nemail = test@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setattr(build, "refresh_outputs", run_without_a_kernel)
    course = Clone(tmp_path / "course")
    (course.root / TWIN).parent.mkdir(parents=True)
    (course.root / TWIN).write_text(TEXT, "utf-8")
    course.save(new_notebook(cells=[new_markdown_cell("Welcom to ten lectures.")]), START)
    shutil.copy(ROOT / ".gitattributes", course.root)
    course.git("init", "-b", "main")
    course.commit()
    return course


def clone_of(course, *, driver=True):
    edition = Clone(course.root.parent / "my édition")
    course.git("clone", ".", str(edition.root))
    assert not driver or edition.course("merge") == 0
    return edition


both_ways = pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])


@both_ways
def test_different_words_of_a_line_merge(course, how):
    edition = clone_of(course)
    edition.edit(START, "ten", "six")
    course.edit(START, "Welcom", "Welcome")
    edition.edit(TWIN, "each patient", "each child")
    course.edit(TWIN, "nummber", "number")
    edition.change("Errors matter", "Errors hurt")
    course.change("new patients", "unseen patients")
    assert edition.pull(how) == []
    assert edition.notebook(START).cells[0].source == "Welcome to six lectures."
    assert edition.notebook().cells[3].outputs == course.notebook().cells[3].outputs
    twin = edition.built_twin()
    assert "a number for each child," in twin
    assert '["Errors hurt", "Test on unseen patients"]' in twin
    assert edition.git("status", "--porcelain") == ""


def test_outputs_are_kept_only_with_the_code_that_gave_them(course):
    edition = clone_of(course)
    edition.change("each patient", "each child")
    course.change("high = 2", "high = 3")
    assert edition.pull() == []
    assert edition.notebook().cells[3].outputs == course.notebook().cells[3].outputs
    edition.change("low = 1", "low = 0")
    course.change("high = 3", "high = 4")
    assert edition.pull() == []
    assert [cell.get("outputs") for cell in edition.notebook().cells] == [None, [], None, []]
    assert "low = 0\nhigh = 4" in edition.built_twin()


def test_a_conflict_appears_once_and_stops_the_build_until_it_is_resolved(course, capsys):
    edition = clone_of(course)
    edition.change("guess first", "vote first")
    course.edit(TWIN, "nummber", "number")
    course.change("guess first", "predict first")
    assert edition.pull() == [TWIN]
    conflict = (
        "<<<<<<< current\n# Ask the class to vote first.\n=======\n"
        "# Ask the class to predict first.\n>>>>>>> incoming\n"
    )
    assert "<<<<<<<" not in json.dumps(edition.notebook())
    assert edition.course("build") == 1
    assert "01_small.py has a conflict at line" in capsys.readouterr().err
    edition.edit(TWIN, conflict, "# Ask the class to bet.\n")
    twin = edition.built_twin()
    assert "to bet." in twin and "a number" in twin


@both_ways
@pytest.mark.parametrize("built_before", [False, True])
def test_edits_that_are_only_in_the_notebook_survive(course, how, built_before):
    edition = clone_of(course)
    if built_before:
        edition.edit(TWIN, "exactly", "quite")
        assert edition.course("build") == 0
    notebook = edition.notebook()
    notebook.cells[2].metadata.slideshow = {"slide_type": "notes"}
    notebook.cells.append(new_markdown_cell("![scan](attachment:scan.png)", attachments=PICTURE))
    edition.save(notebook)
    edition.change("each patient", "each child", LECTURE)
    course.edit(TWIN, "# Ask the class", "# New words.\n\n# %% [markdown]\n# Ask the students")
    course.change("nummber", "number")
    assert edition.pull(how) == []
    twin = edition.built_twin()
    assert "a number for each child," in twin and ("quite" in twin) == built_before
    cells = edition.notebook().cells
    notes = [cell.source for cell in cells if "slideshow" in cell.metadata]
    assert notes == ["Ask the students to guess first."]
    assert cells[-1].attachments == PICTURE


def test_a_conflict_with_an_unbuilt_edit_is_in_the_notebook(course, capsys):
    edition = clone_of(course)
    edition.change("guess first", "vote first", LECTURE)
    course.change("guess first", "predict first")
    assert edition.pull() == [LECTURE]
    assert edition.course("build") == 1
    assert "01_small.ipynb has a conflict" in capsys.readouterr().err
    notebook = edition.notebook()
    assert [cell.source for cell in notebook.cells[2:7]] == [
        "<<<<<<< current",
        "Ask the class to vote first.",
        "=======",
        "Ask the class to predict first.",
        ">>>>>>> incoming",
    ]
    notebook.cells[2:7] = [notebook.cells[3]]
    edition.save(notebook)
    assert "vote first" in edition.built_twin()


def test_a_conflict_that_is_in_both_files_is_resolved_in_the_notebook_alone(course):
    edition = clone_of(course)
    edition.change("guess first", "vote first")
    edition.change("each patient", "each child", LECTURE)
    course.change("guess first", "predict first")
    assert edition.pull() == [LECTURE, TWIN]
    notebook = edition.notebook()
    notebook.cells[2:7] = [notebook.cells[3]]
    edition.save(notebook)
    twin = edition.built_twin()
    assert "vote first" in twin and "each child" in twin and "<<<<<<<" not in twin


def test_a_notebook_saved_together_with_its_twin_conflicts_only_there(course):
    edition = clone_of(course)
    edition.edit(TWIN, "guess first", "vote first")
    edition.change("guess first", "vote first", LECTURE)
    course.change("guess first", "predict first")
    assert edition.pull() == [TWIN]


def test_different_unbuilt_edits_to_a_notebook_and_its_twin_are_both_kept(course, capsys):
    edition = clone_of(course)
    edition.edit(TWIN, "exactly", "quite")
    edition.change("each patient", "each child", LECTURE)
    course.change("nummber", "number")
    assert edition.pull() == []
    assert edition.course("build") == 1
    assert "have both been edited" in capsys.readouterr().err
    assert "quite" in edition.text(TWIN) and "each child" in edition.text(LECTURE)


def test_a_picture_outlasts_a_build_from_the_twin(course):
    notebook = course.notebook()
    notebook.cells.append(new_markdown_cell("![scan](attachment:scan.png)", attachments=PICTURE))
    course.save(notebook)
    course.commit()
    course.change("![scan]", "![A scan]")
    assert course.notebook().cells[-1].attachments == PICTURE


@pytest.mark.parametrize(
    "correction",
    [("Errors matter", "Errors count"), (TEXT[: TEXT.index("# %%\nlow")], "")],
    ids=["edited", "deleted"],
)
def test_an_edit_to_a_slides_outline_can_conflict(course, correction):
    edition = clone_of(course)
    edition.change("Errors matter", "Errors hurt")
    course.change(*correction)
    assert edition.pull() == [TWIN]
    assert "Errors hurt" in edition.text(TWIN).partition("=======")[0]


@both_ways
def test_an_old_fork_without_the_driver_is_told_the_way_out(course, capsys, how):
    new = course.text(LECTURE), course.text(".gitattributes")
    course.edit(TWIN, ' slide=["Errors matter", "Test on new patients"]', "")
    course.built_twin()
    course.edit(TWIN, "tags,slide,slideshow,-all", "tags,-all")
    notebook = course.notebook()
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata.slideshow = {"slide_type": "fragment" if number else "slide"}
    course.save(notebook)
    course.git("rm", ".gitattributes")
    course.commit(built=False)
    edition = clone_of(course, driver=False)
    notebook.cells[2].metadata.slideshow = {"slide_type": "notes"}
    edition.save(notebook)
    edition.change("each patient", "each child", LECTURE)
    for name, text in zip((LECTURE, ".gitattributes", TWIN), (*new, TEXT)):
        (course.root / name).write_text(text, "utf-8")
    course.change("nummber", "number")

    assert edition.pull(how) == [LECTURE]
    assert edition.course("build") == 1
    assert "has conflicts from a git merge. Run `course merge`" in capsys.readouterr().err
    assert edition.course("merge") == 0
    twin = edition.built_twin()
    assert "a number for each child," in twin and "Errors matter" in twin
    assert twin.count("slide_type") == twin.count('"notes"') == 1


def test_a_resolution_that_was_begun_by_hand_is_kept(course):
    edition = clone_of(course, driver=False)
    edition.change("each patient", "each child")
    course.change("nummber", "number")
    assert edition.pull() == [LECTURE, TWIN]
    edition.edit(TWIN, "each child", "each infant")
    assert edition.course("merge") == 0
    assert [path.name for path in edition.root.rglob("*.orig")] == ["01_small.py.orig"]
    assert "each infant" in edition.text(f"{TWIN}.orig")
    assert "a number for each child," in edition.built_twin()


def test_an_exercise_is_derived_again_from_its_merged_solution(course):
    solution, exercise = f"solutions/text/{WARD.stem}.py", f"exercises/{WARD.name}"
    (course.root / solution).parent.mkdir(parents=True)
    shutil.copy(WARD, course.root / "solutions")
    course.commit()
    edition = clone_of(course)
    title = edition.notebook(exercise).cells[0].source.splitlines()[0]
    edition.edit(solution, title, f"{title} (ours)")
    edition.commit()
    course.edit(solution, title, title.replace("# ", "# Corrected ", 1))
    course.commit()
    assert edition.pull() == []
    assert edition.course("build") == 0
    merged = title.replace("# ", "# Corrected ", 1) + " (ours)"
    assert edition.notebook(exercise).cells[0].source.startswith(merged)


def test_a_correction_is_sent_back_without_the_editions_changes(course):
    edition = clone_of(course)
    edition.edit(TWIN, "low = 1", "low = 0")
    edition.change("each patient", "each child")
    edition.change("nummber", "number")
    edition.git("switch", "-c", "correction", "origin/main")
    edition.git("cherry-pick", "main")
    assert edition.built_twin() == course.text(TWIN).replace("nummber", "number")
    assert "child" not in edition.text(LECTURE) and "low = 0" not in edition.text(LECTURE)


def test_a_damaged_notebook_is_merged_by_line_and_keeps_both_sides(course):
    edition = clone_of(course)
    edition.change('ten lectures."', "six lectures.", START)
    course.change("Welcom", "Welcome", START)
    assert edition.pull() == [START]
    assert "six lectures" in edition.text(START) and "Welcome" in edition.text(START)
    assert edition.course("merge") == 1


def test_conflicts_are_marked_when_the_drivers_python_has_gone(course, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(tmp_path / "Ann's old Python/python"))
        edition = clone_of(course)
    edition.change("each patient", "each child")
    course.change("nummber", "number")
    assert edition.pull() == [LECTURE, TWIN]
    assert edition.course("merge") == 0
    assert "a number for each child," in edition.built_twin()
