"""Warnings that point at the user's own line, and results that are undefined."""

import math
import sys
import warnings
from typing import Any

import numpy as np

_MOST_LISTED = 8


def warn(message: str) -> None:
    """Warn, pointing at the caller's own line however deep in the package we are."""
    frame = sys._getframe()
    depth = 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("course_utils"):
        frame = frame.f_back
        depth += 1
    warnings.warn(message, RuntimeWarning, stacklevel=depth)


def undefined(what: str, why: str) -> float:
    """Return NaN, with a warning that says what is undefined and why."""
    warn(f"{what} is undefined, so the result is NaN: {why}.")
    return math.nan


def ratio(top: float, bottom: float, what: str, why: str) -> float:
    """Return top / bottom, which is undefined if the bottom is 0."""
    if bottom == 0:
        return undefined(what, why)
    return float(top / bottom)


def listed(labels: Any) -> str:
    """Return the first few labels as text for a message."""
    found = np.asarray(labels, dtype=object).tolist()
    shown = [repr(label) for label in found[:_MOST_LISTED]]
    if len(found) > _MOST_LISTED:
        shown.append("…")
    return ", ".join(shown)
