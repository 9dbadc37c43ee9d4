"""What a reader does who follows the manual word for word."""

import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from places import ROOT

from course_tools.cli import main
from course_tools.exams.bank import default_bank, load_bank
from course_tools.exams.papers import draw_paper, verify

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_has_a_comment(page):
    """Windows's Command Prompt would take its words for arguments."""
    assert not [block for block in blocks(page, "sh") if " # " in block]


def test_the_opening_example_of_the_api_runs(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    risk = rng.uniform(0.01, 0.6, 200)
    sheet = {"outcome": rng.binomial(1, risk), "risk": risk, "sex": ["F", "M"] * 100}
    pd.DataFrame(sheet).to_excel(tmp_path / "my_predictions.xlsx", index=False)
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(ROOT / "docs/api.md", "python")), {})
    assert "AUC" in (tmp_path / "validation.html").read_text("utf-8")


def test_the_documented_question_can_be_added(tmp_path):
    shutil.copy(default_bank() / "_clinic.py", tmp_path)
    (example,) = blocks(ROOT / "docs/writing-questions.md", "python")
    (tmp_path / "mine.py").write_text(example)
    (added,) = load_bank(tmp_path).values()
    verify(draw_paper([added], lambda name: 0))


def test_git_is_offered_no_students_file_and_no_private_solution(tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    private = ["submissions.zip", "export.csv", "Student Four.ipynb", "private/05_roc_curves.ipynb"]
    public = ["start.ipynb", "notebooks/data/mine.csv", "solutions/mine.ipynb"]
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    asking = ["git", "check-ignore", *private, *public]
    assert subprocess.check_output(asking, cwd=tmp_path, text=True).splitlines() == private


@pytest.mark.parametrize("command", ["build 4", "site public", "merge"])
def test_a_command_in_another_clone_does_not_work_on_this_one(
    tmp_path, monkeypatch, capsys, command
):
    (tmp_path / "course_tools").mkdir()
    (tmp_path / "course_tools/cli.py").touch()
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    assert main(command.split()) == 1
    assert "Activate that clone's environment" in capsys.readouterr().err
