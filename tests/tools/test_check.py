import json
import subprocess
import sys

import pytest
from places import ROOT, WARD

from course_tools.authoring.exercises import write_exercise
from course_tools.cli import main


@pytest.fixture
def blank_without_its_score(tmp_path):
    write_exercise(WARD, tmp_path)
    notebook = json.loads((tmp_path / WARD.name).read_bytes())
    assert "score()" in str(notebook["cells"].pop())
    (tmp_path / WARD.name).write_text(json.dumps(notebook))
    return tmp_path / WARD.name


@pytest.mark.slow
def test_a_finished_set_passes_whatever_the_path_and_the_folder_hold(
    tmp_path, answered, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "conftest.py").write_text("1 / 0")
    (tmp_path / "-my set.ipynb").write_bytes(answered())
    assert main(["check", str(tmp_path / "-my set.ipynb")]) == 0


def test_an_unfinished_set_fails_without_its_score_cell(blank_without_its_score, capfd):
    assert main(["check", str(blank_without_its_score)]) == 1
    assert "Still to do: typical_error, bias" in capfd.readouterr().out


@pytest.mark.slow
def test_so_does_it_under_plain_nbval(blank_without_its_score):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", WARD.name]
    run = subprocess.run(command, cwd=blank_without_its_score.parent, capture_output=True)
    assert run.returncode == 1 and b"Still to do" in run.stdout


def test_a_notebook_without_checks_is_refused(capsys):
    assert main(["check", str(ROOT / "start.ipynb")]) == 1
    assert "has no checks" in capsys.readouterr().err
