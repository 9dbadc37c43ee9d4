"""The assignment's folder is private, loses nothing, and runs no code without a sandbox."""

import json
import shutil
import stat
import subprocess
from pathlib import Path

import pytest
from places import WARD
from systems import HAS_FILE_MODES

from course_tools.cli import main
from course_tools.errors import UserError
from course_tools.runner import sandbox

CLASS = {"one_11_901_w.ipynb": 20, "two_12_902_w.ipynb": 9}
SETTLED = {"one": 25, "two": 9}


def offered_to_git(folder):
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    listing = ["git", "ls-files", "--others", "--exclude-standard", "-z"]
    return set(subprocess.check_output(listing, cwd=folder, text=True).split("\0")) - {""}


def is_private(path):
    return not stat.S_IMODE(path.stat().st_mode) & 0o077


@pytest.fixture
def older(desk):
    """The run.json from before a decision."""
    desk.grade(CLASS)
    content = desk.read("run.json")
    desk.settle("one", "--points", 25)
    return content


@pytest.mark.parametrize("is_missing", [False, True], ids=["older", "missing"])
def test_another_run_json_stops_every_command_until_the_last_is_back(desk, older, is_missing):
    (desk.out / "run.json").write_text(older)
    if is_missing:
        (desk.out / "run.json").unlink()
    before, copy = desk.files(), desk.out / "records/saved/run.json"
    for command in (lambda: desk.grade(CLASS), desk.grade, lambda: desk.settle("two", "--undo")):
        with pytest.raises(UserError, match="is missing" if is_missing else "older copy") as error:
            command()
        assert str(copy) in str(error.value) and desk.files() == before
    shutil.copy(copy, desk.out)
    assert desk.grade() == SETTLED


def test_an_older_run_json_can_be_chosen_on_purpose(desk, older):
    (desk.out / "run.json").write_text(older)
    (desk.out / "records/saved/run.json").unlink()
    assert desk.grade() == {"one": 20, "two": 9}


def test_a_kill_between_run_json_and_its_copy_raises_no_alarm(desk, older):
    saved = desk.out / "records/saved"
    (saved / "run.json").rename(saved / "next.json")
    (saved / "run.json").write_text(older)
    assert desk.grade() == SETTLED


def test_a_folder_from_an_earlier_release_without_run_json_is_not_started_afresh(desk, older):
    shutil.rmtree(desk.out / "records/saved")
    (desk.out / "run.json").unlink()
    with pytest.raises(UserError, match="run.json is missing"):
        desk.grade(CLASS)


@pytest.mark.parametrize(
    "damage",
    [{"seed": None}, {"submissions": [{}]}, {"decisions": [{"student": 1}]}, {"submisions": []}],
    ids=repr,
)
def test_a_damaged_record_is_named(desk, older, damage):
    shutil.rmtree(desk.out / "records/saved")
    (desk.out / "run.json").write_text(json.dumps(json.loads(older) | damage))
    with pytest.raises(UserError, match="run.json is damaged"):
        desk.grade()


def test_junk_in_the_lock_and_the_cache_is_harmless(desk, older):
    for path in [desk.out / ".lock", *desk.out.glob("records/solutions/*")]:
        path.write_text("junk")
    for path, junk in zip(desk.out.glob("records/*.json"), ['{"verdicts": 5}', "[]"]):
        path.write_text(junk)
    assert desk.grade() == SETTLED


def test_a_new_folder_and_an_earlier_releases_become_private(desk):
    desk.grade(CLASS)
    assert offered_to_git(desk.folder) == {"download.zip"}
    if HAS_FILE_MODES:
        assert is_private(desk.out)
    (desk.out / ".gitignore").unlink()
    for path in [desk.out, *desk.out.iterdir()]:
        path.chmod(0o755)
    desk.grade()
    assert offered_to_git(desk.folder) == {"download.zip"}
    if HAS_FILE_MODES:
        assert all(map(is_private, [desk.out, *desk.out.iterdir()]))


def test_the_users_own_files_in_the_folder_are_left_as_they_are(desk):
    notes = desk.write("out/notes.txt", "mine")
    desk.write("out/.gitignore", "*.log")
    for path in (notes, desk.out):
        path.chmod(0o755)
    desk.grade(CLASS)
    (desk.out / "grades.csv").write_text("edited")
    desk.grade()
    assert offered_to_git(desk.out) == {"notes.txt", ".gitignore"}
    assert desk.read(".gitignore").splitlines()[0] == "*.log"
    if HAS_FILE_MODES:
        shared = {path.name for path in desk.out.iterdir() if not is_private(path)}
        assert shared <= {"notes.txt", ".gitignore", ".git"} and "notes.txt" in shared
        assert not is_private(desk.out)


def test_the_users_own_folder_of_records_is_not_taken_over(desk):
    desk.write("out/records/patients.csv", "mine")
    with pytest.raises(UserError, match="has records/.*another --out"):
        desk.grade(CLASS)


@pytest.mark.parametrize("name", ["autograder.zip", "set [5].zip", "new/a.zip"])
def test_the_autograder_is_private_and_nothing_else_is_hidden(desk, name):
    desk.write("other.zip", "mine")
    for _ in range(2):
        assert main(["gradescope", str(WARD), "--out", str(desk.folder / name)]) == 0
    ignore = Path(name).with_name(".gitignore")
    assert offered_to_git(desk.folder) == {"other.zip", ignore.as_posix()}
    assert (desk.folder / ignore).read_text().count("\n") == 1
    if HAS_FILE_MODES:
        assert is_private(desk.folder / name)


def test_without_a_sandbox_nothing_runs_until_that_is_allowed(desk, monkeypatch):
    monkeypatch.setattr(sandbox, "missing", lambda: "it needs Linux")
    with pytest.raises(UserError, match="it needs Linux.*WSL.*container.*--unsandboxed"):
        desk.grade(CLASS)
    assert not desk.runs and not desk.out.exists()
    desk.grade(CLASS, "--unsandboxed")
    assert desk.grade() == {"one": 20, "two": 9} and desk.settle("one", "--points", 25) == SETTLED


def test_a_folder_that_is_moved_to_where_there_is_no_sandbox_stays_as_it_is(desk, monkeypatch):
    desk.grade(CLASS)
    before = desk.files()
    monkeypatch.setattr(sandbox, "missing", lambda: "it needs Linux")
    for command in (desk.grade, lambda: desk.settle("one", "--points", 25)):
        with pytest.raises(UserError, match="--unsandboxed"):
            command()
    assert desk.files() == before
