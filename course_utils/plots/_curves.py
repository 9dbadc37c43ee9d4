"""ROC, precision-recall, calibration and decision curves, for one model or a dict of several."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from .. import _columns, _labels, _models, _options, metrics
from .._labels import Label
from ..inference import wilson_interval
from ._operating_points import DrawnCurve, Thresholds, checked_thresholds, mark, thresholds_by_model
from ._style import GREY, axes, legend_below, plain, unit_square

Predictions = ArrayLike | Mapping[str, ArrayLike]


def plot_roc(
    y_true: ArrayLike,
    y_score: Predictions,
    *,
    thresholds: Thresholds = (),
    positive: Label = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw ROC curves, with each model's AUC in the legend.

    Args:
        y_true: Each patient's true class.
        y_score: Each patient's score, or `{name: scores}` for several models.
        thresholds: The thresholds to mark: a list, or a dict of lists by model.
        positive: The label that means the disease.
        ax: The axes to draw on.

    >>> ax = plot_roc([0, 0, 1, 1], {"TSH": [1, 2, 2, 3]}, thresholds=[2])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['TSH (AUC 0.88)', 'chance']
    """
    curves = _by_model(metrics.roc_curve, y_true, y_score, positive=positive)
    areas = _by_model(metrics.roc_auc, y_true, y_score, positive=positive)
    wanted = thresholds_by_model(thresholds, list(curves))
    ax = unit_square(
        ax, "False positive rate (1 − specificity)", "True positive rate (sensitivity)"
    )
    drawn = {}
    for name, curve in curves.items():
        [line] = ax.plot(curve.fpr, curve.tpr, label=f"{plain(name)} (AUC {areas[name]:.2f})")
        drawn[name] = DrawnCurve(line, curve.thresholds)
    ax.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1, label="chance", zorder=1)
    mark(ax, drawn, wanted)
    _legend(ax)
    return ax


def plot_pr(
    y_true: ArrayLike,
    y_score: Predictions,
    *,
    thresholds: Thresholds = (),
    iso_f1: Sequence[float] = (),
    positive: Label = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw precision-recall curves as steps, with each model's average precision in the legend.

    Args:
        y_true: Each patient's true class.
        y_score: Each patient's score, or `{name: scores}` for several models.
        thresholds: The thresholds to mark: a list, or a dict of lists by model.
        iso_f1: The values of F1 for which to draw a line.
        positive: The label that means the disease.
        ax: The axes to draw on.

    >>> ax = plot_pr([0, 0, 0, 1], [1, 2, 3, 3], iso_f1=[0.5])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['model (AP 0.50)', 'chance (prevalence 0.25)']
    """
    curves = _by_model(metrics.pr_curve, y_true, y_score, positive=positive)
    areas = _by_model(metrics.average_precision, y_true, y_score, positive=positive)
    wanted = thresholds_by_model(thresholds, list(curves))
    f1_values = [_options.proportion(f1, "iso_f1") for f1 in iso_f1]
    ax = unit_square(ax, "Recall (sensitivity)", "Precision (positive predictive value)")
    for f1 in f1_values:
        _draw_equal_f1(ax, f1)
    drawn = {}
    for name, curve in curves.items():
        label = f"{plain(name)} (AP {areas[name]:.2f})"
        [line] = ax.step(curve.recall, curve.precision, where="pre", label=label)
        first_precision = curve.precision[0]  # the first step starts at a recall of 0
        ax.plot([0, curve.recall[0]], [first_precision, first_precision], color=line.get_color())
        drawn[name] = DrawnCurve(line, curve.thresholds)
    prevalence = curve.precision[-1]  # the precision of flagging everyone
    label = f"chance (prevalence {prevalence:.2g})"
    ax.plot([0, 1], [prevalence, prevalence], "--", color=GREY, linewidth=1, label=label)
    mark(ax, drawn, wanted)
    _legend(ax)
    return ax


def _draw_equal_f1(ax: Axes, f1: float) -> None:
    lowest_recall = f1 / (2 - f1)  # where the precision would have to be 1
    recall = np.linspace(lowest_recall, 1, 100)
    precision = f1 * recall / (2 * recall - f1)
    ax.plot(recall, precision, ":", color=GREY, linewidth=1)
    ax.text(1.02, precision[-1], f"F1 {f1:g}", color=GREY, fontsize=10, va="center")


def plot_calibration(
    y_true: ArrayLike,
    risk: Predictions,
    *,
    bins: int | ArrayLike = 10,
    positive: Label = None,
    ax: Axes | None = None,
    strategy: str | None = None,
) -> Axes:
    """Draw observed against predicted risk, with each bin's 95% Wilson interval.

    The axes close in on a narrow range of risks.

    Args:
        y_true: Each patient's true class.
        risk: Each patient's risk, or `{name: risks}` for several models.
        bins: The number of bins, or a list of their edges.
        positive: The label that means the disease.
        ax: The axes to draw on.
        strategy: `"uniform"` or `"quantile"`, as in `metrics.calibration_curve`. By default the
            bins are equally wide, unless one would then hold over three quarters of the patients.

    >>> ax = plot_calibration([0, 1], [0.2, 0.6])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['model (Brier 0.100)', 'perfect calibration']
    """

    def binned(how: str) -> dict[str, metrics.CalibrationCurve]:
        options = {"bins": bins, "positive": positive, "strategy": how}
        return _by_model(metrics.calibration_curve, y_true, risk, **options)

    curves = binned("uniform" if strategy is None else strategy)
    if strategy is None and any(map(_has_a_crowded_bin, curves.values())):
        curves = binned("quantile")
    brier = _by_model(metrics.brier_score, y_true, risk, positive=positive)
    ax = unit_square(ax, "Predicted risk", "Proportion who have the disease")
    for name, curve in curves.items():
        decimals = 3 if brier[name] > 0.01 else 5
        _draw_bins(ax, curve, label=f"{plain(name)} (Brier {brier[name]:.{decimals}f})")
    _draw_diagonal(ax)
    _legend(ax)
    return ax


def _has_a_crowded_bin(curve: metrics.CalibrationCurve) -> bool:
    return curve.patients.max() > 0.75 * curve.patients.sum()


def _draw_bins(ax: Axes, curve: metrics.CalibrationCurve, label: str) -> None:
    [line] = ax.plot(curve.predicted, curve.observed, "o-", label=label)
    events = np.round(curve.observed * curve.patients)
    intervals = [wilson_interval(sick, size) for sick, size in zip(events, curve.patients)]
    _, lows, highs = np.transpose(intervals)
    ax.vlines(curve.predicted, lows, highs, color=line.get_color(), alpha=0.35)


def _draw_diagonal(ax: Axes) -> None:
    """Draw perfect calibration over the range of the data, and show that range."""
    low = min(ax.dataLim.min)
    high = max(ax.dataLim.max)
    if high - low > 0.5:
        low, high = 0, 1
    ends = [low, high]
    ax.plot(ends, ends, "--", color=GREY, linewidth=1, label="perfect calibration", zorder=1)
    margin = 0.03 * (high - low)
    view = (low - margin, high + margin)
    ax.set(xlim=view, ylim=view)


def plot_decision_curve(
    y_true: ArrayLike,
    risk: Predictions,
    *,
    thresholds: ArrayLike | None = None,
    positive: Label = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw net benefit against the threshold, beside treating all and treating none.

    Args:
        y_true: Each patient's true class.
        risk: Each patient's risk, or `{name: risks}` for several models.
        thresholds: By default from 0.01 to 0.8. At a prevalence under 0.1 or over 0.6, they run
            from 0 to the risk whose odds are ten times the prevalence's.
        positive: The label that means the disease.
        ax: The axes to draw on.

    Source: Vickers and Elkin (2006).

    >>> ax = plot_decision_curve([0, 1], [0.2, 0.6])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['model', 'treat all', 'treat none']
    """
    [sick] = _labels.positives(positive, y_true=_columns.column(y_true, "y_true"))
    prevalence = sick.mean()
    if thresholds is None:
        thresholds = decision_thresholds(prevalence)
    cuts = np.sort(checked_thresholds(thresholds))
    benefits = _by_model(metrics.net_benefit, y_true, risk, thresholds=cuts, positive=positive)
    treating_all = metrics.net_benefit(sick, np.ones(len(sick)), cuts)

    ax = axes(ax, 6.5, 4.4)
    earlier_labels = [line.get_label() for line in ax.lines]
    earlier_all = next((line for line in ax.lines if line.get_label() == "treat all"), None)
    top = 1.08 * _highest_benefit(prevalence, cuts)
    if earlier_all is not None:  # an earlier call's curves must stay in view
        top = max(top, ax.get_ylim()[1])

    for name, benefit in benefits.items():
        label = plain(name)
        if label in earlier_labels:
            label += f" {earlier_labels.count('treat none') + 1}"  # the number of this call
        [line] = ax.plot(cuts, benefit, label=label)
    cohort = f"prevalence {prevalence}"
    if earlier_all is None or earlier_all.get_gid() == cohort:
        look: dict = {"color": GREY, "label": "treat all", "gid": cohort}
    else:  # treating all is worth something else in these patients than in the earlier ones
        look = {"color": line.get_color(), "label": f"treat all ({label})"}
    ax.plot(cuts, treating_all, "--", linewidth=1.5, **look)
    ax.axhline(0, linestyle=":", color=GREY, linewidth=1.5, label="treat none")
    ax.set(xlabel="Risk threshold for treating", ylabel="Net benefit per patient")
    ax.set_ylim(-0.15 / 1.08 * top, top)
    _legend(ax, columns=2)
    return ax


def _highest_benefit(prevalence: float, thresholds: np.ndarray) -> float:
    """Return the prevalence, which no model can exceed. Without cases, return some other scale."""
    if prevalence > 0:
        return prevalence
    return thresholds.max() if thresholds.max() > 0 else 1


def decision_thresholds(prevalence: float, chosen: float | None = None) -> np.ndarray:
    """Return thresholds that suit the prevalence, and reach beyond a chosen one."""
    chosen_is_usual = chosen is None or 0.02 <= chosen <= 0.7
    if 0.1 <= prevalence <= 0.6 and chosen_is_usual:
        return np.arange(1, 81) / 100
    highest_odds = 10 * prevalence / (1.001 - prevalence)  # finite even if everyone is sick
    if chosen is not None:
        highest_odds = max(highest_odds, 2 * chosen / (1 - chosen))
    if highest_odds == 0:
        highest_odds = 1
    return np.linspace(0, highest_odds / (1 + highest_odds), 200)


def _by_model(
    metric: Callable[..., Any], y_true: ArrayLike, predictions: Predictions, **options: Any
) -> dict:
    """Compute a metric for each model. This comes first, so that bad input leaves no figure."""
    models = _models.by_name(predictions)
    return {name: metric(y_true, values, **options) for name, values in models.items()}


def _legend(ax: Axes, columns: int = 1) -> None:
    """Name a grey reference line once and last, however many calls have drawn on these axes."""
    handles, _ = ax.get_legend_handles_labels()
    references = {
        line.get_label(): line
        for line in handles
        if isinstance(line, Line2D) and line.get_color() == GREY
    }
    others = [handle for handle in handles if handle.get_label() not in references]
    legend_below(ax, columns, handles=[*others, *references.values()])
