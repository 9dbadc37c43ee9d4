"""Intervals for any metric, from resampling the patients."""

import math
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .. import _columns, _options, metrics
from .._messages import warn
from . import _bootstrap_checks as checks
from ._bootstrap_limits import expanded_limits, percentile_limits, studentised_limits
from ._intervals import Interval, without_limits
from ._resamples import Metric, draw_blocks, evaluate, for_blocks

_METHODS = ["auto", "percentile"]


def bootstrap_interval(
    metric: Metric,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    repeats: int = 2000,
    level: float = 0.95,
    seed: int = 0,
    method: str = "auto",
) -> Interval:
    """Compute a metric with its confidence interval, by drawing the patients with replacement.

    The limits are percentiles of the metric over the resamples. The default moves them out a
    little in a small sample, by Hesterberg's expansion for the number of patients, or for the
    number in the smallest class. Squared errors are too skewed for percentiles, so `mse` and
    `rmse` get the bootstrap-t.

    A resample cannot hold what the sample lacks. So the default refuses, and says what to call,
    if the result rests on a handful of patients, as an AUC or a sensitivity near 1 does, or if the
    metric is NaN on over 1% of the resamples. The AUC, average precision and averages over many
    classes also need 20 patients in each class.

    Args:
        metric: A function of two NumPy arrays, the truth and the predictions, that returns one
            number. Set its options as in `partial(metrics.net_benefit, thresholds=0.2)`.
        y_true: Each row's true class or value.
        y_pred: Each row's prediction, or one number for everyone.
        groups: Each row's patient, if patients have several rows. Whole patients are then drawn.
        repeats: The number of resamples.
        level: The confidence level.
        seed: The same seed gives the same resamples.
        method: `"auto"`, or `"percentile"` for the textbook interval, which refuses nothing and
            leaves out the resamples that give NaN.

    Source: Efron and Tibshirani (1993); Hesterberg (2015), The American Statistician 69:371.

    >>> from course_utils import metrics
    >>> bootstrap_interval(metrics.mae, [0, 0, 0, 0], [1, 1, 3, 3], level=0.99)
    Interval(estimate=2.0, low=1.0, high=3.0)
    """
    _options.check_choice(method, "method", _METHODS)
    level = _options.level(level)
    sample = _Sample(y_true, {"y_pred": y_pred}, groups, repeats, seed)
    [estimate] = sample.estimates(metric)
    if math.isnan(estimate):
        return without_limits(estimate)
    if method == "percentile":
        limits = _textbook_limits(sample, metric, level)
    elif metric in (metrics.mse, metrics.rmse):
        limits = _squared_error_limits(sample, metric, level)
    else:
        limits = _checked_limits(sample, metric, [estimate], level)
    return Interval(estimate, *limits)


def bootstrap_difference(
    metric: Metric,
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    repeats: int = 2000,
    level: float = 0.95,
    seed: int = 0,
    method: str = "auto",
) -> Interval:
    """Compute the metric of a minus that of b, with an interval from the same resamples for both.

    The default takes expanded percentiles, and refuses as `bootstrap_interval` does.

    Args:
        metric: A function that returns one number, as in `bootstrap_interval`.
        y_true: Each row's true class or value.
        pred_a: Each row's prediction from the first model, or one number for everyone.
        pred_b: The same for the second model.
        groups: Each row's patient, if patients have several rows. Whole patients are then drawn.
        repeats: The number of resamples.
        level: The confidence level.
        seed: The same seed gives the same resamples.
        method: `"auto"` or `"percentile"`, as in `bootstrap_interval`.

    >>> from course_utils import metrics
    >>> bootstrap_difference(metrics.mae, [0, 0, 0, 0], [2, 2, 5, 5], [1, 1, 3, 3], level=0.99)
    Interval(estimate=1.5, low=1.0, high=2.0)
    """
    _options.check_choice(method, "method", _METHODS)
    level = _options.level(level)
    sample = _Sample(y_true, {"pred_a": pred_a, "pred_b": pred_b}, groups, repeats, seed)
    of_a, of_b = sample.estimates(metric)
    difference = of_a - of_b
    if math.isnan(difference):
        return without_limits(difference)
    if method == "percentile":
        limits = _textbook_limits(sample, metric, level)
    else:
        checks.check_missed_cases(metric, sample.actual, sample.predictions)
        limits = _checked_limits(sample, metric, [of_a, of_b], level)
    return Interval(difference, *limits)


class _Sample:
    """The truth, one or two models' predictions, and the patient of each row, numbered from 0."""

    def __init__(
        self,
        y_true: ArrayLike,
        models: dict[str, ArrayLike],
        groups: ArrayLike | None,
        repeats: int,
        seed: int,
    ) -> None:
        models = {name: _columns.for_everyone(values, y_true) for name, values in models.items()}
        named = {"y_true": y_true, **models}
        if groups is not None:
            named["groups"] = groups
        columns = dict(zip(named, _columns.columns(**named)))
        _columns.check_category_order(**models)  # the metric will see plain arrays
        self.actual = columns["y_true"]
        self.predictions = [columns[name] for name in models]
        if groups is None:
            self.patient = np.arange(len(self.actual))
        else:
            self.patient, _ = pd.factorize(columns["groups"])
        self.patients = int(self.patient.max()) + 1
        if self.patients < 2:
            raise ValueError("There is only one patient or group, which cannot be resampled.")
        self._repeats = _options.whole(repeats, "repeats", 1)
        self._seed = _options.whole(seed, "seed", 0)

    def estimates(self, metric: Metric) -> list[float]:
        """Return each model's metric on the sample itself."""
        return [evaluate(metric, self.actual, predicted) for predicted in self.predictions]

    def blocks(self) -> Iterator[np.ndarray]:
        return draw_blocks(self.patients, self._repeats, self._seed)

    def resampled(self, metric: Metric) -> np.ndarray:
        """Return the first model's metric on each resample, less the second's if there is one."""
        values = []
        # A resample may lack a class. Its NaN is counted afterwards, without a warning each time.
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            of_models = [for_blocks(metric, self.actual, each) for each in self.predictions]
            for block in self.blocks():
                if self.patients < len(self.patient):
                    block = block[:, self.patient]  # a patient brings all of their rows
                values.append([of_model(block) for of_model in of_models])
            by_model: np.ndarray = np.concatenate(values, axis=1)
            if len(by_model) == 1:
                return by_model[0]
            return by_model[0] - by_model[1]


def _textbook_limits(sample: _Sample, metric: Metric, level: float) -> tuple[float, float]:
    values = sample.resampled(metric)
    low, high = percentile_limits(values, level)
    undefined = int(np.isnan(values).sum())
    if undefined:
        warn(
            f"The metric is undefined on {undefined} of {len(values)} resamples, which are left "
            "out. A class is probably too rare for the percentile interval to be trusted."
        )
    if low == high:
        warn("The percentile interval has no width, which is not certainty.")
    return low, high


def _checked_limits(
    sample: _Sample, metric: Metric, estimates: list[float], level: float
) -> tuple[float, float]:
    has_classes = checks.outcome_is_a_class(metric, sample.actual)
    patients = sample.patients
    if has_classes and metric is not metrics.accuracy:  # to accuracy, every patient counts alike
        patients = checks.patients_in_smallest_class(sample.actual, sample.patient)
        checks.check_class_size(sample.actual, patients)
        checks.check_ranking(sample.actual, sample.predictions, estimates, patients)
    values = sample.resampled(metric)
    checks.check_defined(values)
    checks.check_varies(values)
    if has_classes:
        checks.check_ends(values)
    return expanded_limits(values, level, patients)


def _squared_error_limits(sample: _Sample, metric: Metric, level: float) -> tuple[float, float]:
    [predicted] = sample.predictions
    squares = (sample.actual.astype(float) - predicted.astype(float)) ** 2
    totals = np.bincount(sample.patient, weights=squares)
    rows = np.bincount(sample.patient)
    checks.check_varies(totals / rows)
    low, high = studentised_limits(totals, rows, sample.blocks(), level)
    low = max(low, 0.0)
    if metric is metrics.rmse:
        return math.sqrt(low), math.sqrt(high)
    return low, high
