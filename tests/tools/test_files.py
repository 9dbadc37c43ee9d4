"""Files that another program holds for a moment, as a virus scanner or OneDrive does on Windows."""

import sys
import time
from pathlib import Path

import pytest

from course_tools import files
from course_tools.errors import UserError


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that is open for reading. Elsewhere than on Windows, the refusal is imitated."""
    path = tmp_path / "grades.csv"
    path.write_bytes(b"old")
    with path.open("rb") as reader:

        def refusing(change):
            def refuse_while_open(*paths, **options):
                if path in paths and not reader.closed:
                    raise PermissionError(13, "Access is denied")
                return change(*paths, **options)

            return refuse_while_open

        if sys.platform != "win32":
            monkeypatch.setattr(files, "_PAUSES", (1, 2))
            monkeypatch.setattr(Path, "replace", refusing(Path.replace))
            monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
        yield path, reader


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda path: files.write_whole(path, b"new"), {"grades.csv": b"new"}),
        (lambda path: files.move(path, path.with_name("kept.csv")), {"kept.csv": b"old"}),
        (files.remove, {}),
    ],
    ids=["write", "move", "remove"],
)
def test_a_change_waits_until_the_file_is_released(held, monkeypatch, change, left):
    path, reader = held
    monkeypatch.setattr(time, "sleep", lambda seconds: reader.close())
    change(path)
    assert {each.name: each.read_bytes() for each in path.parent.iterdir()} == left


def test_a_file_that_stays_open_is_named_and_kept(held, monkeypatch):
    path, _ = held
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(UserError, match="grades.csv cannot be written.*Close it"):
        files.write_whole(path, b"new")
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == b"old"
