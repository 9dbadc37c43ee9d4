"""The lenient run is left out only where it could change nothing."""

import pytest
from ward import BIAS, FULL, LETTER, WRONG_BIAS, hand_in, swap, without

from course_tools.runner.runs import LenientRun

USES_NUMPY = "def bias(y, p):\n    return np.mean(p - y)"
USES_A_HELPER = "def gap(y, p):\n    return p - y\ndef bias(y, p):\n    return gap(y, p).mean()"
USES_DATA = "def bias(y, p):\n    return (p - y).mean() + ward['stays'][0] - 2"
# After each of these the right answer still runs, but gives a wrong number.
ACCIDENTS = {
    "library": (USES_NUMPY, "np.mean = np.sum"),
    "library by another name": (USES_NUMPY, "other = np\nother.mean = np.sum"),
    "library by setattr": (USES_NUMPY, "setattr(np, 'mean', np.sum)"),
    "built-in by an import": (BIAS, "from numpy import ndim as len"),
    "helper": (USES_A_HELPER, "def gap(y, p):\n    return y - p"),
    "helper by globals": (USES_A_HELPER, "globals().update(gap=lambda y, p: y - p)"),
    "given data by a call": (USES_DATA, "np.put(ward['stays'], [0, 1], [3, 2])"),
    "stub below": (BIAS, "def bias(y, p):\n    return ...  # your code"),
}


def test_an_accident_that_raises_no_error_is_forgiven(grade, tmp_path):
    submissions = {name: swap(BIAS, *cells) for name, cells in ACCIDENTS.items()}
    rows = grade(hand_in(tmp_path / "in", submissions), tmp_path / "out")
    assert {row["student"]: row["score"] for row in rows} == dict.fromkeys(ACCIDENTS, str(FULL))


@pytest.mark.parametrize("letter", ['robust = "A"', "robust = ...  # your answer"])
def test_plain_mistakes_and_blanks_take_one_kernel(grade, tmp_path, monkeypatch, letter):
    monkeypatch.setattr(LenientRun, "trials", lambda *_: 1 / 0)
    cells = swap(LETTER, letter, cells=swap(BIAS, WRONG_BIAS))
    (row,) = grade(hand_in(tmp_path / "in", {"one": cells}), tmp_path / "out")
    assert row["score"] == str(without(BIAS, LETTER))
