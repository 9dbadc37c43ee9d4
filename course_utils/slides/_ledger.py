"""Holding a lecture's computed values to the ledger."""

import math
from importlib.resources import files

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

_checked: set[str] = set()


def ledger() -> pd.DataFrame:
    """Return every result printed on the slides, by id, with the correct value and a verdict.

    >>> ledger().verdict.value_counts().to_dict()
    {'exact': 91, 'rounded': 10, 'wrong': 7, 'truncated': 1}
    """
    with (files("course_utils.slides") / "ledger.csv").open("rb") as table:
        return pd.read_csv(table, index_col="id", dtype={"printed": str})


def check(example: str, /, **computed: float) -> pd.DataFrame:
    """Assert that computed values are correct, and return them beside those on the slide.

    Args:
        example: The part of the ledger's ids before the dot.
        computed: Each value, named by the part of its id after the dot.

    >>> check("good_bad", tnr=20 / 120)
        on the slide computed    verdict
    TNR         0.16   0.1667  truncated
    """
    known = ledger()
    shown = {}
    for name, value in computed.items():
        row_id = f"{example}.{name}"
        if row_id not in known.index:
            raise ValueError(f"The ledger has no row {row_id!r}. See slides.ledger().index.")
        row = known.loc[row_id]
        if not math.isclose(value, row.correct, rel_tol=1e-8, abs_tol=1e-12):
            raise AssertionError(f"{row.what}: computed {value:.10g}, expected {row.correct:.10g}.")
        _checked.add(row_id)
        shown[row.what] = [row.printed, f"{round(value, 4):g}", row.verdict]
    return pd.DataFrame(shown, index=["on the slide", "computed", "verdict"]).T


def _agree(what: str, computed: ArrayLike, expected: ArrayLike, source: str) -> None:
    ours = np.asarray(computed, dtype=float)
    theirs = np.asarray(expected, dtype=float)
    if ours.shape != theirs.shape or not np.allclose(ours, theirs, rtol=1e-8, atol=1e-12):
        raise AssertionError(f"{what}: computed {ours}, expected {theirs}.")
    values = ", ".join(f"{value:.4g}" for value in ours.flat)
    print(f"✓ {what}: {values} ({source})")


def check_rule(what: str, computed: ArrayLike, expected: ArrayLike) -> None:
    """Assert a rule that the slides state without printing a result.

    Args:
        what: The name to print.
        computed: The value that the lecture computed, or several.
        expected: What the rule gives.

    >>> check_rule("pairs of 4 classes", 6, 4 * 3 / 2)
    ✓ pairs of 4 classes: 6 (the slides' rule)
    """
    _agree(what, computed, expected, "the slides' rule")


def check_by_hand(what: str, computed: ArrayLike, expected: ArrayLike) -> None:
    """Assert an example of the course's own, whose arithmetic the lecture spells out.

    Args:
        what: The name to print.
        computed: The value that the lecture computed, or several.
        expected: What the arithmetic gives.

    >>> check_by_hand("MAE", 5.0, (3 + 7) / 2)
    ✓ MAE: 5 (the course's own example)
    """
    _agree(what, computed, expected, "the course's own example")


def confirm(lecture: int) -> None:
    """Assert that every ledger row of this lecture has been checked since the kernel started.

    Args:
        lecture: The lecture's number.

    >>> table = check("ndcg", dcg=1.561606312, idcg=2.130929754, ndcg=0.7328286205)
    >>> confirm(6)
    ✓ All 3 results that the slides print for lecture 6 were recomputed; 0 needed correcting.
    """
    known = ledger()
    rows = known[known.lecture == lecture]
    if rows.empty:
        raise ValueError(f"The slides print no result for lecture {lecture!r}.")
    unchecked = [row_id for row_id in rows.index if row_id not in _checked]
    if unchecked:
        raise AssertionError(f"Not checked yet: {', '.join(unchecked)}. Run the cells above first.")
    corrected = rows.verdict.isin(["wrong", "truncated"]).sum()
    print(
        f"✓ All {len(rows)} results that the slides print for lecture {lecture} were recomputed; "
        f"{corrected} needed correcting."
    )
