"""Writing an estimate and its interval as text."""

import math

import numpy as np


def with_limits(estimate: float, low: float, high: float, fewest_decimals: int = 2) -> str:
    """Write "0.87 (0.83 to 0.91)", with more decimals if the numbers are small or close."""
    if math.isnan(estimate):
        return "undefined"
    decimals = max(fewest_decimals, _decimals_needed(estimate, low, high))
    middle, start, end = (f"{value:z.{decimals}f}" for value in (estimate, low, high))
    if math.isnan(low):
        return f"{middle} (no interval)"
    return f"{middle} ({start} to {end})"


def _decimals_needed(estimate: float, low: float, high: float) -> int:
    width = high - low
    to_show = [
        width / 3,  # so that the limits differ from the estimate
        low if low > 0 else -high,  # so that an interval that excludes 0 is seen to
        np.fmax(abs(estimate), width / 9),  # the estimate, unless the width dwarfs it
    ]
    return max((math.ceil(-math.log10(size)) for size in to_show if 1e-9 < size <= 1), default=0)
