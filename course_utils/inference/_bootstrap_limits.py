"""Three published ways to turn resamples into confidence limits."""

import math
from collections.abc import Iterable

import numpy as np
from scipy import special

from ._intervals import t_quantile


def percentile_limits(values: np.ndarray, level: float) -> tuple[float, float]:
    """Return the ends of the middle `level` of the resampled values (Efron, 1979)."""
    return _quantiles(values, tail=(1 - level) / 2)


def expanded_limits(values: np.ndarray, level: float, patients: int) -> tuple[float, float]:
    """Return Hesterberg's (2015) expanded percentiles.

    Plain percentiles are too narrow in a small sample, as z is beside Student's t. These cut off
    smaller tails, so that for a mean they match the t interval.
    """
    reach = t_quantile(level, patients - 1) * math.sqrt(patients / (patients - 1))
    return _quantiles(values, tail=float(special.ndtr(-reach)))


def studentised_limits(
    totals: np.ndarray, rows: np.ndarray, blocks: Iterable[np.ndarray], level: float
) -> tuple[float, float]:
    """Return the bootstrap-t limits of a mean (Efron and Tibshirani, 1993, chapter 12).

    Each resample's distance from the estimate is counted in its own standard errors, which allows
    for skewed values. `totals` and `rows` hold each patient's sum of values and number of rows.
    """

    def means_and_errors(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sizes = block @ rows
        means = block @ totals / sizes
        residuals = totals - np.outer(means, rows)
        return means, np.sqrt(np.vecdot(block, residuals**2)) / sizes

    [estimate], [error] = means_and_errors(np.ones((1, len(rows))))
    distances = []
    for block in blocks:
        means, errors = means_and_errors(block)
        with np.errstate(divide="ignore", invalid="ignore"):
            distances.append((means - estimate) / errors)
    low_t, high_t = percentile_limits(np.concatenate(distances), level)
    return float(estimate - high_t * error), float(estimate - low_t * error)


def _quantiles(values: np.ndarray, tail: float) -> tuple[float, float]:
    defined = values[~np.isnan(values)]
    if defined.size == 0:
        return math.nan, math.nan
    with np.errstate(invalid="ignore"):  # interpolating next to an infinite value gives NaN
        interpolated = np.quantile(defined, [tail, 1 - tail])
    nearest = np.quantile(defined, [tail, 1 - tail], method="nearest")
    low, high = np.where(np.isfinite(interpolated), interpolated, nearest).tolist()
    return low, high
