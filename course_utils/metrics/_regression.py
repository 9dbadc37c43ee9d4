"""Errors of a predicted quantity (lecture 1)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import _columns
from .._messages import ratio

_CONSTANT = "every value of y_true is the same"


def _actual_and_predicted(y_true: ArrayLike, y_pred: ArrayLike) -> list[np.ndarray]:
    y_pred = _columns.for_everyone(y_pred, y_true)
    return _columns.numeric_columns(y_true=y_true, y_pred=y_pred)


def _mean(actual: np.ndarray) -> float:
    # Rounding would put the mean of a constant a little beside it.
    return np.clip(actual.mean(), actual.min(), actual.max())


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Compute the mean absolute error, in the outcome's own units.

    Args:
        y_true: Each patient's actual value.
        y_pred: Each patient's predicted value, or one number for everyone.

    >>> mae([120, 140], [123, 133])
    5.0
    """
    actual, predicted = _actual_and_predicted(y_true, y_pred)
    return float(np.mean(np.abs(actual - predicted)))


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Compute the mean squared error, in the square of the outcome's units.

    Args:
        y_true: Each patient's actual value.
        y_pred: Each patient's predicted value, or one number for everyone.

    >>> mse([120, 140], [123, 133])
    29.0
    """
    actual, predicted = _actual_and_predicted(y_true, y_pred)
    return float(np.mean((actual - predicted) ** 2))


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Compute the root of the mean squared error, in the outcome's own units.

    Args:
        y_true: Each patient's actual value.
        y_pred: Each patient's predicted value, or one number for everyone.

    >>> rmse([120, 140], [121, 133])
    5.0
    """
    return math.sqrt(mse(y_true, y_pred))


def rae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Compute the absolute error relative to that of always predicting the mean of `y_true`.

    Args:
        y_true: Each patient's actual value.
        y_pred: Each patient's predicted value, or one number for everyone.

    >>> rae([120, 140], [123, 133])
    0.5
    """
    actual, predicted = _actual_and_predicted(y_true, y_pred)
    error = np.sum(np.abs(actual - predicted))
    baseline_error = np.sum(np.abs(actual - _mean(actual)))
    return ratio(error, baseline_error, "A relative error", _CONSTANT)


def rse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Compute the squared error relative to that of always predicting the mean of `y_true`.

    This is 1 − R².

    Args:
        y_true: Each patient's actual value.
        y_pred: Each patient's predicted value, or one number for everyone.

    >>> rse([120, 140], [123, 133])
    0.29
    """
    actual, predicted = _actual_and_predicted(y_true, y_pred)
    error = np.sum((actual - predicted) ** 2)
    baseline_error = np.sum((actual - _mean(actual)) ** 2)
    return ratio(error, baseline_error, "A relative error", _CONSTANT)


def rrse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Compute the square root of the relative squared error.

    Args:
        y_true: Each patient's actual value.
        y_pred: Each patient's predicted value, or one number for everyone.

    >>> rrse([120, 140], [121, 133])
    0.5
    """
    return math.sqrt(rse(y_true, y_pred))
