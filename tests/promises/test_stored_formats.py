"""The files in format_*/ stand for those that users have kept. Never regenerate them."""

import csv
import json
import shutil
import subprocess
import sys

import pytest
from places import FROZEN
from systems import UNSANDBOXED

from course_tools.authoring.exercises import write_exercise
from course_tools.classroom.store.folder import AssignmentFolder
from course_tools.cli import main
from course_tools.errors import UserError


def scores(out):
    with (out / "grades.csv").open(encoding="utf-8") as table:
        return {row["student"]: row["score"] for row in csv.DictReader(table)}


def without_causes(table):
    """The wording of a review is no part of a format."""
    return [line.partition(",review,")[0] for line in table.splitlines()]


def uploaded(out):
    """The grades in a gradebook.csv for Canvas, by id."""
    with (out / "gradebook.csv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table)
        return {row["ID"]: row["Ward (7)"] for row in rows if row["ID"] and row["Ward (7)"]}


def test_nbval_judges_an_answered_exercise_by_its_checks_alone(tmp_path, answered):
    write_exercise(FROZEN / "solutions" / "ward.ipynb", tmp_path, private=False)
    stale = {"output_type": "stream", "name": "stdout", "text": "Score: 31 of 31"}
    untouched = (tmp_path / "ward.ipynb").read_bytes()
    for name, content in {"finished": answered("print(2)"), "unfinished": untouched}.items():
        notebook = json.loads(content)
        for number, cell in enumerate(notebook["cells"]):
            cell.update(id=str(number), metadata={})
            if cell["cell_type"] == "code":
                cell.update(outputs=[stale], execution_count=number % 2 or None)
        (tmp_path / f"{name}.ipynb").write_text(json.dumps(notebook))
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--tb=no"]
    command += ["finished.ipynb", "unfinished.ipynb"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    failed = [line for line in said.splitlines() if line.startswith("FAILED")]
    assert len(failed) == 5 and all(" unfinished.ipynb" in line for line in failed), said
    assert "5 passed" in said


def test_an_output_folder_keeps_its_seed(tmp_path):
    out = shutil.copytree(FROZEN / "out", tmp_path / "out")
    assert AssignmentFolder(out).record.seed == 7


def test_an_output_folder_is_graded_into_again_with_the_same_results(tmp_path, grade, capsys):
    week = shutil.copytree(FROZEN / "week", tmp_path / "week")
    grade(week / "download", week / "out", "--gradebook", week / "export.csv")
    assert "with seed 7" in capsys.readouterr().out
    for name in ("grades.csv", "tasks.csv"):
        old, new = ((each / "out" / name).read_text() for each in (FROZEN / "week", week))
        assert without_causes(new) == without_causes(old)
    assert uploaded(week / "out") == uploaded(FROZEN / "week/out") == {"11": "10", "12": "9.68"}
    assert not list(week.rglob("*.edited-*"))


def test_a_late_notebook_joins_a_class_in_format_1_whose_download_is_gone(tmp_path, grade):
    old, out = FROZEN / "week/out", shutil.copytree(FROZEN / "week/out", tmp_path / "out")
    late = shutil.copy(FROZEN / "answered.ipynb", tmp_path / "fourstudent_LATE_14_904_w.ipynb")
    grade(late, out)
    for name in ("grades.csv", "tasks.csv"):
        lines = [each for each in (out / name).read_text().splitlines() if "four" not in each]
        assert lines == (old / name).read_text().splitlines()
    assert uploaded(out) == {"14": "10"}
    page = (out / "feedback/twostudent.html").read_text("utf-8")
    assert "you gave -7; expected -2.333." in page and "Feedback for Student Two" in page

    assert main(["settle", str(out), "twostudent", "--task", "bias", "--points", "1"]) == 0
    assert uploaded(out) == {"12": "10", "14": "10"}


def test_grades_typed_into_a_table_in_format_1_become_decisions(tmp_path):
    out = shutil.copytree(FROZEN / "week/out", tmp_path / "out")
    (out / "grades.csv").write_text(
        "student;exercise;score;max_score;status;note\n"
        "threestudent;;12,5;;review;broken\ntwostudent;ward;28;31;graded;late\n"
    )
    assert (
        main(["grade", *UNSANDBOXED, "--out", str(out), "--solutions", str(FROZEN / "solutions")])
        == 0
    )
    assert scores(out) == {"onestudent": "31", "threestudent": "12.5", "twostudent": "28"}
    assert (out / "grades.edited-1.csv").exists()


def test_a_folder_in_format_2_gives_the_same_grades(tmp_path, capsys):
    old = FROZEN.with_name("format_2") / "out"
    out = shutil.copytree(old, tmp_path / "out")
    assert (
        main(["grade", *UNSANDBOXED, "--out", str(out), "--solutions", str(FROZEN / "solutions")])
        == 0
    )
    assert scores(out) == scores(old)
    for name in ("grades.csv", "tasks.csv"):
        assert (out / name).read_bytes() == (old / name).read_bytes()
    assert uploaded(out) == uploaded(old) and "Changed" not in capsys.readouterr().out
    assert "A sum, but well tested." in (out / "feedback/twostudent.html").read_text("utf-8")

    assert main(["settle", str(out), "onestudent", "--undo"]) == 0
    assert "Changed: onestudent (from 29 to 31)" in capsys.readouterr().out


def test_a_folder_in_format_2_knows_its_checks_when_the_solution_has_been_mended(tmp_path):
    old = FROZEN.with_name("format_2") / "out"
    out = shutil.copytree(old, tmp_path / "out")
    mended = (FROZEN / "solutions/ward.ipynb").read_bytes().replace(b"That is a sum", b"A sum")
    (tmp_path / "ward.ipynb").write_bytes(mended)
    assert main(["grade", *UNSANDBOXED, "--out", str(out), "--solutions", str(tmp_path)]) == 0
    assert scores(out) == scores(old)


def test_a_folder_in_format_3_whose_verdicts_had_no_part_credit_is_read_whole(tmp_path):
    out = shutil.copytree(FROZEN / "week/out", tmp_path / "out")
    assert (
        main(["grade", *UNSANDBOXED, "--out", str(out), "--solutions", str(FROZEN / "solutions")])
        == 0
    )
    record = AssignmentFolder(out).record
    stored = json.loads((out / "run.json").read_bytes())
    results = [result for each in stored["submissions"] for result in each["results"]]
    verdicts = [fields for result in results for fields in result["verdicts"].values()]
    assert {fields.pop() for fields in verdicts} == {0}
    shutil.rmtree(out / "records/saved")
    (out / "run.json").write_text(json.dumps({**stored, "format": 3}))
    assert AssignmentFolder(out).record == record


def test_an_answered_exercise_keeps_its_marks(tmp_path, grade):
    [row] = grade(FROZEN / "answered.ipynb", tmp_path)
    assert (row["score"], row["max_score"], row["note"]) == ("31", "31", "")


def test_a_later_format_is_refused_by_name(tmp_path):
    text = (FROZEN / "solutions" / "ward.ipynb").read_text(encoding="utf-8")
    (tmp_path / "ward.ipynb").write_text(text.replace('"format": 1', '"format": 2'))
    with pytest.raises(UserError, match="is in format 2.*Upgrade"):
        write_exercise(tmp_path / "ward.ipynb", tmp_path / "exercises", private=False)
    (tmp_path / "run.json").write_text('{"format": 5}')
    with pytest.raises(UserError, match="is in format 5.*Upgrade"):
        AssignmentFolder(tmp_path)
