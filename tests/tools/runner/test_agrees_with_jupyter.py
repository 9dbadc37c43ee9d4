"""Each habit in habits.txt is run in a real kernel, and graded by `course grade`."""

import re
from pathlib import Path

import pytest
from real_kernel import run_all
from ward import BIAS, CODE, FULL, HALVES, LETTER, MEAN, MEDIAN, SET_UP, hand_in, swap

from course_tools.runner import sandbox

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(bool(sandbox.missing()), reason="shell commands need the sandbox"),
]

REPLACED = {"set-up": SET_UP, "typical_error": MEDIAN, "bias": BIAS, "halves": HALVES}
REPLACED |= {"mean_stay": MEAN, "robust": LETTER}
CHECKED = "self_check.score() is None"  # it raises unless every task is right


def read_habits():
    text = Path(__file__).with_name("habits.txt").read_text(encoding="utf-8")
    for name, place, review, body in re.findall(
        r"(?ms)^== (.+?) \((\S+)\)(!?)\n(.*?)(?=^== |\Z)", text
    ):
        cells = body.strip("\n").split("\n--\n")
        yield name, (CODE + cells if place == "end" else swap(REPLACED[place], *cells), review)


HABITS = dict(read_habits())


@pytest.fixture(scope="module")
def graded(tmp_path_factory, grade):
    cells = {f"habit{number}": habit[0] for number, habit in enumerate(HABITS.values())}
    rows = grade(hand_in(tmp_path_factory.mktemp("class"), cells), tmp_path_factory.mktemp("out"))
    by_file = {row["student"]: row for row in rows}
    return {name: by_file[file] for name, file in zip(HABITS, cells)}


def test_there_are_enough_habits():
    assert len(HABITS) >= 100


@pytest.mark.parametrize("name", HABITS)
def test_a_habit_that_the_notebooks_check_accepts_loses_nothing(graded, name, tmp_path):
    cells, is_refused = HABITS[name]
    checked, errors = run_all(cells, tmp_path / "home" / "work", then=CHECKED)
    assert checked == "True"
    # The lenient run must not cover up an error that only the grader raises.
    assert errors or is_refused or "%%capture" in name or " raised " not in graded[name]["note"]
    expected = ("", "review") if is_refused else (str(FULL), "graded")
    assert (graded[name]["score"], graded[name]["status"]) == expected, graded[name]["note"]
