import os

import pytest
from places import ROOT
from ward import BIAS, CHECKS, CODE, LETTER, SCORE, notebook, swap

from course_tools import handouts
from course_tools.cli import main
from course_tools.runner.limits import Limits


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, name="ward.ipynb"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else notebook(content))
        status = main(["check", str(tmp_path / name)])
        return status, "".join(capsys.readouterr())

    return run


def test_a_finished_set_passes_whatever_is_around_it(check, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "conftest.py").write_text("1 / 0")
    (tmp_path / "week [5]").mkdir()
    (tmp_path / "week [5]" / "letter.txt").write_text("B")
    cells = [*swap(LETTER, "robust = open('letter.txt').read()"), "1 / 0"]

    def unlistable(path=".", scandir=os.scandir):  # root may list any folder, whatever its mode
        if str(path) == str(tmp_path):
            raise PermissionError(path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", unlistable)
    status, said = check(cells, "week [5]/-my set.ipynb")
    assert status == 0 and "Every task is right" in said
    assert "Note: code cell 14 raised ZeroDivisionError" in said


def test_an_endless_answer_fails_alone_and_the_score_cell_is_not_needed(check, monkeypatch):
    monkeypatch.setattr(handouts, "LIMITS", Limits(seconds=1.5, grace=1))
    endless = swap(BIAS, "def bias(y, p):\n    while True: pass")
    status, said = check(swap(SCORE, cells=endless))
    assert status == 1 and said.endswith("Still to do: bias\n")
    assert "Your answer went over the time limit of 1.5 s." in said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((ROOT / "start.ipynb").read_bytes(), "has no checks"),
        (notebook(swap(CHECKS)), "cell that holds the checks is gone"),
        (notebook(CODE).replace(b"eyJ", b"eyK", 1), "are damaged"),
        (b'{"cells": null}', "not a notebook"),
        (b'{"cells": [], "metadata": 5}', "not a notebook"),
        (b'{"cells": [{"cell_type": "code", "source": 5}]}', "not a notebook"),
        (notebook(CODE)[:-50], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_checked_gets_one_line(check, content, message):
    status, said = check(content)
    assert status == 1 and message in said and said.count("\n") == 1


@pytest.mark.parametrize("content", ['{"cells": null}', "[]", '{"cells": [7]}'])
def test_so_does_one_that_cannot_be_made_into_slides(content, tmp_path, capsys):
    (tmp_path / "lecture.ipynb").write_text(content)
    assert main(["slides", str(tmp_path / "lecture.ipynb")]) == 1
    assert "cannot be read as a notebook" in capsys.readouterr().err
