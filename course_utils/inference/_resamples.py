"""Drawing patients with replacement, and computing a metric on each resample.

A resample is held as the number of copies that it has of each patient. A block is an array with a
row for each of several resamples, so that NumPy can work on them together.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from .. import _labels
from ..metrics import roc_auc

Metric = Callable[[np.ndarray, np.ndarray], Any]
BlockMetric = Callable[[np.ndarray], np.ndarray]

_BLOCK_SIZE = 15_000  # numbers, so that a block fits in the processor's cache


def draw_blocks(patients: int, repeats: int, seed: int) -> Iterator[np.ndarray]:
    """Yield `repeats` resamples of the patients, a block at a time."""
    rng = np.random.default_rng(seed)
    per_block = 1 + _BLOCK_SIZE // patients
    for start in range(0, repeats, per_block):
        resamples = min(per_block, repeats - start)
        drawn = rng.integers(patients, size=(resamples, patients))
        # Each resample gets a range of numbers to itself, so that one call counts them all.
        drawn += patients * np.arange(resamples)[:, None]
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)


def function_and_options(metric: Metric) -> tuple[Callable, dict[str, Any]]:
    """Return the function inside a `functools.partial`, and the options that were set on it."""
    if isinstance(metric, partial) and not metric.args:
        return metric.func, metric.keywords
    return metric, {}


def evaluate(metric: Metric, actual: np.ndarray, predicted: np.ndarray) -> float:
    """Call the metric, which must return one number."""
    result = metric(actual, predicted)
    if np.size(result) != 1:
        raise ValueError(f"metric returns {np.size(result)} values. Bootstrap one at a time.")
    return float(np.asarray(result).item())


def for_blocks(metric: Metric, actual: np.ndarray, predicted: np.ndarray) -> BlockMetric:
    """Return a function from a block of copies of each row to the metric of each resample."""
    function, options = function_and_options(metric)
    if function is roc_auc:
        sick, score = _labels.sick_and_scores(actual, options.get("positive"), y_score=predicted)
        return _auc_for_blocks(sick, score)

    def of_resample(copies: np.ndarray) -> float:
        try:
            return evaluate(metric, actual.repeat(copies), predicted.repeat(copies))
        except _labels.LabelMismatch:  # the whole sample passed, so this resample lost a class
            return math.nan

    return lambda block: np.array([of_resample(copies) for copies in block])


def _auc_for_blocks(sick: np.ndarray, score: np.ndarray) -> BlockMetric:
    """Resampling changes nobody's rank, so rank the patients once and then only count copies."""
    order = np.argsort(score)
    cases = order[sick[order]]
    controls = order[~sick[order]]
    beaten = score[controls].searchsorted(score[cases], side="left")
    beaten_or_drawn = score[controls].searchsorted(score[cases], side="right")

    def aucs(block: np.ndarray) -> np.ndarray:
        case_copies = block.take(cases, axis=1)
        # Column j holds the copies that were drawn of the j lowest-scoring controls.
        lowest = np.zeros((len(block), len(controls) + 1), dtype=np.int64)
        block.take(controls, axis=1).cumsum(axis=1, out=lowest[:, 1:])
        half_wins = lowest.take(beaten, axis=1) + lowest.take(beaten_or_drawn, axis=1)
        pairs = case_copies.sum(axis=1) * lowest[:, -1]
        return np.vecdot(case_copies, half_wins) / (2 * pairs)

    return aucs
