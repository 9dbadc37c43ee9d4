import csv
import json
import shutil

import pytest
from places import PRACTICE_PAPER
from sitting import FROZEN_EXAM, answered_paper
from systems import UNSANDBOXED

from course_tools.authoring.schemes import prepare
from course_tools.authoring.solutions import read_solution, run_solution
from course_tools.classroom import running
from course_tools.cli import main

NOT_THEIRS = "handed in a paper that was set for someone else"
SHARED = "handed in the same paper as someone else"
NAMES = ["Student One", "Student Two", "Student Three", "Student Four", "Student Four 15"]
EXPORT = "Student,ID,Section,Exam (7)\nPoints Possible,,,30\n" + "".join(
    f"{name.removesuffix(' 15')},{number},A,\n" for number, name in enumerate(NAMES, 11)
)


@pytest.fixture(scope="module")
def exam(set_exam, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    (folder / "export.csv").write_text(EXPORT)
    assert set_exam(folder, "--students", folder / "export.csv", "--papers", 1) == 0
    return folder


@pytest.fixture
def hand_in(exam, grade, tmp_path):
    def run(files, *options):
        shutil.rmtree(tmp_path / "in", ignore_errors=True)
        (tmp_path / "in").mkdir()
        for name, content in files.items():
            (tmp_path / "in" / f"{name}.ipynb").write_bytes(content)
        rows = grade(tmp_path / "in", tmp_path / "out", *options, solutions=exam / "key")
        return {row["student"]: row["score"] or row["note"] for row in rows}

    return run


def test_from_the_download_to_the_gradebook(exam, hand_in, tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(running, "prepare", lambda s, *a: runs.append(s.name) or prepare(s, *a))
    slip = run_solution(read_solution(exam / "key/Student Two.ipynb"))["fevers"].task.mistakes[0]
    files = {
        "studentone_11_901_exam": answered_paper(exam, NAMES[0]),
        "studenttwo_12_902_exam": answered_paper(exam, NAMES[1], fevers=slip.answer),
        "studentthree_13_903_exam": answered_paper(exam, NAMES[2], NAMES[0], fevers="..."),
        "studentfour_14_904_exam": answered_paper(exam, NAMES[4]),  # their namesake's
    }
    for _ in range(2):
        *scores, doubted = (
            hand_in(files, "--gradebook", exam / "export.csv")[name.partition("_")[0]]
            for name in files
        )
        assert scores == ["3", "1", "0"] and doubted.startswith(NOT_THEIRS)
    assert sorted(runs) == sorted([*NAMES[:3], NAMES[4]])
    out = tmp_path / "out"
    lines = list(csv.reader((out / "gradebook.csv").read_text().splitlines()))
    assert [line[-1] for line in lines[2:]] == ["30", "10", "0"]
    feedback = (out / "feedback/studenttwo.html").read_text("utf-8")
    assert slip.hint in feedback and "Lecture 2, section 1" in feedback
    assert "Notes" not in feedback
    page = (out / "class.html").read_text("utf-8")
    assert "1. Fevers" in page and "33% right" in page and slip.hint in page


@pytest.mark.slow
def test_a_shared_paper_waits_for_the_instructor(exam, hand_in, tmp_path, capsys):
    one, spare = (answered_paper(exam, name) for name in (NAMES[0], "paper-001"))
    found = hand_in({NAMES[0]: one, NAMES[1]: one, NAMES[2]: spare, "Guest": spare})
    assert found[NAMES[0]] == f"{SHARED}; also handed in by {NAMES[1]}"
    assert found[NAMES[1]].startswith(f"{NOT_THEIRS}; the paper is Student One's")
    assert found[NAMES[2]].startswith(SHARED) and found["Guest"].startswith(SHARED)
    assert NAMES[0] not in (tmp_path / f"out/feedback/{NAMES[1]}.html").read_text("utf-8")
    assert "Guest --points 0" in capsys.readouterr().out
    settle = ["settle", str(tmp_path / "out")]
    assert main([*settle, NAMES[2], "--file", f"{NAMES[2]}.ipynb"]) == 0
    assert main([*settle, "Guest", "--points", "0"]) == 0
    found = hand_in({NAMES[1]: answered_paper(exam, NAMES[1])})
    assert found == {NAMES[0]: "3", NAMES[1]: "3", NAMES[2]: "3", "Guest": "0"}


@pytest.mark.slow
def test_two_papers_at_once_wait_too(exam, hand_in):
    names = {"studentone_11_901_a": NAMES[0], "studentone_11_902_b": "paper-001"}
    found = hand_in({file: answered_paper(exam, name) for file, name in names.items()})
    assert list(found) == ["studentone"]
    assert found["studentone"].startswith("handed in more than one paper")


def test_a_file_that_names_no_one_key_is_never_marked(exam, hand_in):
    own, other = (json.loads(answered_paper(exam, name)) for name in NAMES[:2])
    mixed = {**own, "cells": own["cells"][:4] + other["cells"][4:]}
    bare = {**own, "cells": [each for each in own["cells"] if "Paper code" not in each["source"]]}
    found = hand_in(
        {
            "mixed": json.dumps(mixed).encode(),
            "bare": json.dumps(bare).encode(),
            "practice": PRACTICE_PAPER.read_bytes(),
            "older": (FROZEN_EXAM / "answered.ipynb").read_bytes(),
        }
    )
    assert "more than one paper" in found["mixed"] and "no key in this exam" in found["older"]
    assert "no paper code" in found["bare"] and "no paper code" in found["practice"]


def test_keys_are_not_used_without_their_record(exam, tmp_path, capsys):
    key = shutil.copy(exam / "key/paper-001.ipynb", tmp_path)
    grading = ["grade", exam / "papers", "--out", tmp_path / "out", "--solutions", tmp_path]
    assert main([*map(str, grading), *UNSANDBOXED]) == 1 and "exam.json" in capsys.readouterr().err
    assert main(["gradescope", key, "--out", str(tmp_path / "autograder.zip")]) == 1
    assert "one exam paper" in capsys.readouterr().err
