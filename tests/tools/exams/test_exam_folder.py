"""An exam's files are their owner's alone, and one command at a time writes them."""

import shutil
import subprocess

import pytest
from sitting import FROZEN_EXAM
from systems import HAS_FILE_MODES

from course_tools.commands import exam as command
from course_tools.exams.exam_file import read_exam

WORKSHEET = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 7,Student Two,,,40\n"


@pytest.fixture
def repository(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path / "repository"], check=True)
    return tmp_path / "repository"


@pytest.fixture
def worksheet(tmp_path):
    (tmp_path / "worksheet.csv").write_text(WORKSHEET)
    return tmp_path / "worksheet.csv"


def offered_by_git(repository):
    listing = ["git", "-C", repository, "ls-files", "--others", "--exclude-standard"]
    return subprocess.run(listing, check=True, capture_output=True, text=True).stdout.splitlines()


def open_to_others(folder):
    paths = [folder, *folder.rglob("[!.]*")]
    return sorted(str(path.relative_to(folder)) for path in paths if path.stat().st_mode & 0o077)


def test_a_new_exam_is_private(set_exam, repository, worksheet):
    assert set_exam(repository / "final", "--students", worksheet) == 0
    assert (repository / "final/moodle.zip").exists()
    assert not offered_by_git(repository)
    if HAS_FILE_MODES:
        assert not open_to_others(repository / "final")


def test_an_older_exam_is_made_private_and_no_mode_is_loosened(set_exam, repository):
    exam = shutil.copytree(FROZEN_EXAM, repository / "final", ignore=lambda *_: ["bank"])
    (exam / "answered.ipynb").unlink()
    (exam / "moodle.zip").touch()
    assert open_to_others(exam)
    assert set_exam(exam) == 0
    assert not offered_by_git(repository)
    if HAS_FILE_MODES:
        assert not open_to_others(exam)
        (exam / "key/exam.json").chmod(0o400)
        assert set_exam(exam, "--papers", 1) == 0
        assert (exam / "key/exam.json").stat().st_mode & 0o777 == 0o400


def test_other_files_in_the_folder_are_neither_hidden_nor_closed(set_exam, repository, worksheet):
    folder = repository / "term"
    folder.mkdir()
    (folder / "syllabus.md").touch()
    (folder / "notes.tmp").touch()
    (folder / ".gitignore").write_text("*.tmp")
    shared, offered = open_to_others(folder), offered_by_git(repository)
    for _ in range(2):
        assert set_exam(folder, "--students", worksheet) == 0
        assert offered_by_git(repository) == offered
        if HAS_FILE_MODES:
            assert open_to_others(folder) == shared
    assert (folder / ".gitignore").read_text().split() == ["*.tmp", "/moodle.zip"]


def test_someones_own_folder_of_papers_is_not_taken_over(set_exam, tmp_path, capsys):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers/review.pdf").touch()
    assert set_exam(tmp_path, "--papers", 1) == 1
    assert "name a new folder" in capsys.readouterr().err
    assert [path.name for path in tmp_path.rglob("*")] == ["papers", "review.pdf"]


@pytest.mark.parametrize(
    ("step", "statuses", "papers", "message"),
    [
        ("verify", (1, 0), 2, "has just changed the exam"),
        ("write_papers", (0, 1), 1, "Another command is working"),
    ],
    ids=["before the first has the lock", "while it has"],
)
def test_of_two_commands_at_once_one_is_refused(
    step, statuses, papers, message, set_exam, tmp_path, monkeypatch, capsys
):
    original, second = getattr(command, step), []

    def interrupted(*arguments):
        monkeypatch.setattr(command, step, original)
        second.append(set_exam(tmp_path, "--papers", 2))
        return original(*arguments)

    monkeypatch.setattr(command, step, interrupted)
    assert (set_exam(tmp_path, "--papers", 1), *second) == statuses
    assert message in capsys.readouterr().err
    assert len(read_exam(tmp_path / "key").papers) == papers
    # The secret that was stored is the one that drew the papers.
    paper = tmp_path / "papers/paper-001.ipynb"
    content = paper.read_bytes()
    paper.unlink()
    assert set_exam(tmp_path) == 0 and paper.read_bytes() == content
