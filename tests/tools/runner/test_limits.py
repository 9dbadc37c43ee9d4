"""Submissions that hang, crash, hoard memory or are slow, graded as one class."""

import pytest
from systems import needs_sandbox
from ward import BIAS, CODE, FULL, HALVES, MEAN, MEDIAN, hand_in, swap, without

from course_tools.runner import processes

# Where waiting for a core counts as time, six kernels at once would use up so short a limit.
LIMIT, JOBS = (0.6, 6) if processes.SEES_WAITING else (3, 2)
SLOW_BIAS = """
from time import process_time
def bias(y, p):
    until = process_time() + {}
    while process_time() < until: pass
    return np.mean(p - y)"""

# name: (cells, score or "review", part of the note, or "" where there must be none)
CASES = {
    "endless helper mended below": (
        swap(
            BIAS,
            "import time\ndef mid(x):\n    time.sleep(1e6)\ndef bias(y, p): return mid(p - y)",
            "def mid(x): return x.mean()",
        ),
        FULL,
        "",
    ),
    "helper that ends the kernel mended below": (
        swap(
            BIAS,
            "import os\ndef mid(x): os._exit(1)\ndef bias(y, p): return mid(p - y)",
            "def mid(x): return x.mean()",
        ),
        FULL,
        "",
    ),
    "os._exit": (swap(BIAS, f"import os\nos._exit(0)\n{BIAS}"), FULL, "ended the kernel"),
    "abort": ([*CODE, "import os; os.abort()"], FULL, "ended the kernel"),
    "memory hoarded": (swap(BIAS, "big = np.ones(22 * 10**7)", BIAS), FULL, " limit"),
    "endless loop": (swap(BIAS, f"while True: pass\n{BIAS}"), FULL, "time limit"),
    "endless loop in C": ([*CODE, "sum(range(10**15))"], FULL, "time limit"),
    "endless sleep": ([*CODE, "import time; time.sleep(10**6)"], FULL, "time limit"),
    "endless answer": (
        swap(BIAS, "def bias(y, p):\n    while True: pass"),
        without(BIAS),
        "bias went over the time limit",
    ),
    "every function is endless": (
        [
            *CODE,
            "import time\ndef spin(*_, **__):\n    time.sleep(1e6)",
            "typical_error = bias = halves = spin",
        ],
        without(MEDIAN, BIAS, HALVES),
        "halves went over the time limit",
    ),
    "answer ends the kernel": (
        swap(MEDIAN, "import os\ndef typical_error(y, p): os._exit(1)"),
        without(MEDIAN),
        "typical_error ended the kernel",
    ),
    "endless first attempt, checked and then mended": (
        swap(BIAS, "import time\ndef bias(y, p): time.sleep(1e6)", "self_check('bias')", BIAS),
        FULL,
        "time limit",
    ),
    "too many programs": (
        swap(BIAS, "def bias(y, p):\n    !for i in $(seq 110); do sleep 60 & done; wait"),
        "review",
        "bias ",
    ),
    "a result over the limit": (
        swap(BIAS, "def bias(y, p): return ['x' * 1000] * 50_000"),
        without(BIAS),
        "bias went over the",
    ),
    "the limit is for a statement, not a cell": (
        swap(BIAS, "import time\n" + f"time.sleep({LIMIT / 2})\n" * 6 + BIAS),
        FULL,
        "",
    ),
    "right but slow": (swap(BIAS, SLOW_BIAS.format(LIMIT / 13)), "review", "bias is slow"),
    "stopped while still getting on": (
        swap(BIAS, SLOW_BIAS.format(LIMIT / 5)),
        "review",
        "bias is slow",
    ),
    "rests on a statement that was left out": (
        swap(
            MEAN,
            "import time\nstays = time.sleep(1e6) or ward['stays']",
            "mean_stay = stays.mean()",
        ),
        "review",
        "mean_stay rests on code cell 9",
    ),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, grade):
    cells = {name: case[0] for name, case in CASES.items()}
    folder, out = hand_in(tmp_path_factory.mktemp("class"), cells), tmp_path_factory.mktemp("out")
    rows = grade(folder, out, "--time-limit", LIMIT, "--jobs", JOBS)
    return {row["student"]: row for row in rows}, out


@pytest.mark.parametrize(
    "name",
    # Without a sandbox, a notebook cannot start a program.
    [pytest.param(name, marks=needs_sandbox) if "programs" in name else name for name in CASES],
)
def test_submission(graded, name):
    _, score, note = CASES[name]
    row = graded[0][name]
    expected = ("", "review") if score == "review" else (str(score), "graded")
    assert (row["score"], row["status"]) == expected, row["note"]
    assert note in row["note"] if note else row["note"] == ""


def test_feedback_gives_the_limit(graded):
    page = (graded[1] / "feedback" / "endless answer.html").read_text(encoding="utf-8")
    assert f"Your answer went over the time limit of {LIMIT} s." in page
