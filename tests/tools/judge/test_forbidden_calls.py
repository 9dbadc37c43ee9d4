import math
import statistics
import sys

import numpy as np
import pytest

from course_utils.grading._probe import Probe


def forbidden_in(answer, rule):
    named = {"__name__": "__main__", "math": math, "np": np, "statistics": statistics}
    attempt = Probe("f", ({"x": 4},), forbid=(rule,)).run(eval(answer, named))
    assert not attempt.has_errors
    return attempt.forbidden


@pytest.mark.parametrize(
    ("answer", "rule", "is_caught"),
    [
        ("lambda x: math.comb(x, 2)", "math.comb", True),  # written in C
        ("lambda x: math.comb(x, 2)", "math", True),
        ("lambda x: math.sqrt(x)", "math.comb", False),
        ("lambda x: np.median([x])", "numpy.median", True),
        ("lambda x: list(map(lambda y: statistics.mean([y]), [x]))", "statistics", True),
        ("lambda x: np.nanmedian([x])", "numpy.median", False),  # which calls it
    ],
)
def test_only_the_answers_own_calls_count(answer, rule, is_caught):
    before = sys.gettrace(), sys.getprofile()
    assert forbidden_in(answer, rule) == (rule if is_caught else None)
    assert (sys.gettrace(), sys.getprofile()) == before
