"""Grading as on Windows and macOS: with no sandbox, and with each kernel started afresh."""

import os
import tempfile

from ward import BIAS, CHECKS, CODE, SET_UP, WRONG_BIAS, hand_in, swap

from course_tools.runner import launcher, processes
from course_tools.runner.sandbox import landlock

# On Windows, each of these asks Python for something that it learns by starting a program.
ASKS_THE_SYSTEM = "import platform, sklearn.metrics\nplatform.system(), platform.processor()"
CLASS = {
    "blank": [CHECKS, SET_UP, *(cell for cell in CODE if cell.startswith("self_check("))],
    "crashing": swap(BIAS, "import os\ndef bias(y, p): os._exit(1)"),
    "endless": swap(BIAS, "def bias(y, p):\n    while True: pass"),
    "right Zoë 李": CODE,
    "wrong": swap(BIAS, ASKS_THE_SYSTEM, WRONG_BIAS),
}


def test_a_mixed_class_gets_its_grades(tmp_path, grade, monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    monkeypatch.setattr(launcher, "START_METHOD", "spawn")
    monkeypatch.setattr(processes, "SEES_WAITING", False)
    folder = hand_in(tmp_path / "devoir à rendre", CLASS)
    with tempfile.TemporaryDirectory(prefix="é ") as scratch:
        monkeypatch.setattr(tempfile, "tempdir", scratch)
        rows = grade(folder, tmp_path / "notes d'été", "--unsandboxed", "--time-limit", 1)
        assert os.listdir(scratch) == []
    assert [row["student"] for row in rows] == list(CLASS)
    assert [row["score"] for row in rows] == ["0", "30", "30", "31", "30"]
    assert "ended the kernel" in rows[1]["note"] and "time limit" in rows[2]["note"]
    assert rows[3]["note"] == rows[4]["note"] == ""
