"""Plain `pytest --nbval` on a student's exercises, in one run on the stock kernel."""

import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from places import FROZEN, ROOT
from sitting import FROZEN_EXAM, answered_paper
from ward import BIAS, CHECKS, CODE, SCORE, WRONG_BIAS, notebook, swap

RELEASED = ROOT / "tests/format_2/handout"
TASKS = ["typical_error[2 points]", "bias[1 point]", "halves[4 points]"]
TASKS += ["mean_stay[8 points]", "robust[16 points]"]
STALE = [{"output_type": "stream", "name": "stdout", "text": "Score: 31 of 31"}]


def stripped(cells):
    return json.dumps({**json.loads(notebook(cells)), "metadata": {}}).encode()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The folder is one that an earlier release handed out, with the conftest.py that it wrote."""
    folder = shutil.copytree(RELEASED, tmp_path_factory.mktemp("mine") / "exercises")
    one_wrong = [*swap(BIAS, WRONG_BIAS), "1 / 0", "print('scratch')"]
    no_checks = [cell for cell in CODE if "self_check" not in cell]
    files = {
        "finished": (FROZEN / "answered.ipynb").read_bytes(),
        "one_wrong": notebook(swap(SCORE, cells=one_wrong), outputs=STALE, execution_count=1),
        "no_checks": notebook(no_checks),
        "no_checks_or_metadata": stripped(swap(CHECKS)),
        "paper": answered_paper(FROZEN_EXAM, "Student One", total_dose="dict(dose=1)"),
    }
    for name, content in files.items():
        (folder / f"{name}.ipynb").write_bytes(content)
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--nbval", "--junitxml=results.xml"]
    said = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout
    return ElementTree.parse(folder / "results.xml"), said


def failed(run, file):
    """By test, whether it failed."""
    cases = run[0].findall(f".//testcase[@classname='{file}.ipynb']")
    return {case.get("name"): case.find("failure") is not None for case in cases}


def test_a_finished_set_passes_one_test_for_each_task(run):
    assert failed(run, "finished") == dict.fromkeys(TASKS, False)


def test_a_blank_set_fails_every_task(run):
    assert failed(run, "ward") == dict.fromkeys(TASKS, True)


def test_one_wrong_answer_fails_one_whatever_else_the_notebook_holds(run):
    assert failed(run, "one_wrong") == {task: task.startswith("bias") for task in TASKS}
    assert "That is a sum." in run[1] and "one_wrong.ipynb: 30 of 31 points" in run[1]


@pytest.mark.parametrize("file", ["no_checks", "no_checks_or_metadata"])
def test_a_set_whose_checks_were_deleted_is_not_green(run, file):
    assert failed(run, file) == {"checks": True}


def test_a_paper_is_tested_for_its_form(run):
    assert failed(run, "paper") == {"fevers[2 points]": False, "total_dose[1 point]": True}
    assert "exactly these keys" in run[1]
    assert "paper.ipynb: answers for 2 of 3 points, which only grading can judge" in run[1]


def test_each_result_carries_its_points(run):
    (case,) = run[0].findall(".//testcase[@classname='one_wrong.ipynb'][failure]")
    facts = {each.get("name"): each.get("value") for each in case.iter("property")}
    assert facts == {"points": "1", "result": "wrong", "earned": "0"}
