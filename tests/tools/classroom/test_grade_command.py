import csv
import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from marking import marking
from places import FROZEN, PRACTICE_PAPER, ROOT

from course_tools.errors import UserError

WRONG_BIAS = "def bias(y, p): return sum(p - y)"


def folder_of(path, **notebooks):
    path.mkdir(exist_ok=True)
    for name, content in notebooks.items():
        (path / f"{name}.ipynb").write_bytes(content)
    return path


@pytest.fixture(scope="module")
def course(tmp_path_factory, grade):
    """Every solution and every untouched exercise, under names that give nothing away.

    The solutions' written answers are marked by hand, with every rubric item ticked.
    """
    folder = tmp_path_factory.mktemp("course")
    for student, source in {"Student One": "solutions", "Student Two": "exercises"}.items():
        (folder / student).mkdir()
        for number, path in enumerate(set((ROOT / source).glob("*.ipynb")) - {PRACTICE_PAPER}):
            shutil.copy(path, folder / student / f"Untitled{number}.ipynb")
    out = tmp_path_factory.mktemp("out")
    grade(folder, out, solutions=None)
    with marking(out) as server:
        for number, pile in enumerate(server.ask("/piles")["piles"]):
            server.mark("Student One", number, [True] * len(pile["rubric"]))
    rows = grade(folder, out, solutions=None)
    return {(row["student"], row["exercise"]): row for row in rows}


@pytest.mark.slow
def test_solutions_earn_full_marks_and_untouched_exercises_nothing(course):
    names = [path.stem for path in (ROOT / "solutions").glob("*.ipynb")]
    assert len(course) == 2 * len(names)
    for name in names:
        solved, untouched = course["Student One", name], course["Student Two", name]
        assert (solved["score"], solved["status"]) == (solved["max_score"], "graded"), solved
        assert (untouched["score"], untouched["status"], untouched["note"]) == ("0", "graded", "")


def test_a_lecture_handed_in_by_mistake_is_no_zero(tmp_path, grade):
    rows = grade(ROOT / "notebooks", tmp_path, solutions=None)
    assert {row["status"] for row in rows} == {"review"}


def test_a_private_set_without_its_solutions_is_told_to_name_them(tmp_path, grade, capsys):
    (row,) = grade(FROZEN / "answered.ipynb", tmp_path, solutions=None)
    assert row["status"] == "review"
    assert "grade again with --solutions" in capsys.readouterr().out
    (row,) = grade(FROZEN / "answered.ipynb", tmp_path)
    assert row["score"] == "31" and "--solutions" not in capsys.readouterr().out


def test_canvas_zip_in_and_gradebook_out(tmp_path, grade, answered, capsys):
    hostile = "def bias(y, p): raise ValueError('<script>;=1+1')\nbias(0, 0)"
    files = {
        "学生一_11_901_ward.ipynb": answered(),
        "学生一_11_902_figure.png": b"\x89PNG",
        "two_LATE_12_903_ward.ipynb": answered(WRONG_BIAS),
        "three_13_904_ward.ipynb": answered(),
        "three_13_905_ward-1.ipynb": answered(WRONG_BIAS),
        "=<b>four_14_906_ward.ipynb": answered(hostile),
    }
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    export = "Student,ID,Section,Ward (7)\n学生一,11,A,{}\nTwo,12,A,{}\nThree,13,A,\nFive,15,A,\n"
    (tmp_path / "export.csv").write_text(export.format("", ""), encoding="utf-8")
    out = tmp_path / "out"

    rows = grade(tmp_path / "class.zip", out, "--gradebook", tmp_path / "export.csv")

    assert list(rows[0]) == ["student", "exercise", "score", "max_score", "status", "note"]
    four, three, two, one = (list(row.values()) for row in rows)
    assert one == ["学生一", "ward", "31", "31", "graded", "ignored 学生一_11_902_figure.png"]
    assert two == ["two", "ward", "30", "31", "graded", "late"]
    assert three[2:5] == ["", "31", "review"] and three[5].startswith("repeated: 2 files")
    assert four[0] == "'=<b>four" and ";'=1+1" in four[5]
    assert (out / "gradebook.csv").read_text("utf-8") == export.format(31, 30).split("Three")[0]
    printed = capsys.readouterr().out
    assert "Missing, with no submission: Five" in printed and "Unmatched =<b>four" in printed
    with (out / "tasks.csv").open(encoding="utf-8") as table:
        assert ["two", "ward", "bias", "0", "1", "wrong", "That is a sum."] in csv.reader(table)
    pages = {page.name: page.read_text(encoding="utf-8") for page in out.rglob("*.html")}
    assert len(pages) == 5 and "31 of 31 points" in pages["学生一.html"]
    assert not [name for name, page in pages.items() if "<script" in page or "<b>four" in page]
    for shown in ("Median 30", "33% right", "<b>1</b> got the hint: <i>That is a sum."):
        assert shown in pages["class.html"]


@pytest.mark.slow
def test_a_second_run_grades_what_changed_and_a_seed_repeats_it(tmp_path, grade, answered, capsys):
    chancy = "def bias(y, p): return np.random.default_rng().random() + np.random.rand()"
    folder = folder_of(tmp_path / "class", a=answered(chancy), b=answered(), c=answered("1"))
    out = folder / "out"
    grade(folder, out)
    (out / "grades.csv").write_text("edited by hand")
    (folder / "c.ipynb").rename(tmp_path / "c.ipynb")
    folder_of(folder, b=answered(WRONG_BIAS))
    capsys.readouterr()

    assert [row["score"] for row in grade(folder, out, solutions=None)] == ["30", "30", "31"]
    assert "1 new or changed" in capsys.readouterr().out
    assert (out / "grades.edited-1.csv").read_text() == "edited by hand"

    (tmp_path / "c.ipynb").rename(folder / "c.ipynb")
    grade(folder, tmp_path / "again", "--seed", json.loads((out / "run.json").read_bytes())["seed"])
    for name in ("grades.csv", "tasks.csv", "feedback/a.html"):
        assert (tmp_path / "again" / name).read_bytes() == (out / name).read_bytes()


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("nowhere", [], "does not exist"),
        ("empty", [], "holds no submissions"),
        ("out", [], "folder of its own"),
        ("empty", ["--seed", -1], "--seed"),
        ("empty", ["--jobs", 0], "--jobs"),
        ("empty", ["--time-limit", "nan"], "--time-limit"),
        ("empty", ["--column", "Grade"], "needs --gradebook"),
        ("empty", ["--replace"], "needs --gradebook"),
        ("empty", ["--gradebook", "nowhere.csv"], "is not a file"),
        ("empty", ["--solutions", ROOT / "exercises"], "not a solution notebook"),
        ("empty", ["--solutions", "nowhere"], "not a folder of solution"),
    ],
)
def test_refusals(tmp_path, grade, source, options, message):
    (tmp_path / "empty").mkdir()
    with pytest.raises(UserError, match=message):
        grade(tmp_path / source, tmp_path / "out", *options, solutions=None)
    assert not (tmp_path / "out").exists()


def test_the_command_is_quick_to_import():
    code = "import sys, course_tools.cli; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
