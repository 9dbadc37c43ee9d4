"""A report's four panels."""

from textwrap import fill

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from scipy.special import expit, logit

from .. import metrics, plots
from ..plots._curves import decision_thresholds
from ..plots._patients import proportion_by_bin
from ..plots._style import STYLE, plain
from ._sample import TOO_FEW, Sample
from ._sections import Model

_LEGEND_COLUMNS = 3
_BARS = 20


@matplotlib.style.context(STYLE)
def draw(sample: Sample, models: list[Model], threshold: float) -> Figure:
    """Draw the risks by outcome, the ROC curves, calibration and the decision curves."""
    # The yes/no tests go last, so that a model keeps its colour in the panel that lacks them.
    models = sorted(models, key=lambda model: model.is_yes_or_no)
    more_legend_rows = (len(models) - 1) // _LEGEND_COLUMNS
    figure = Figure(figsize=(11, 4.4 + 0.25 * more_legend_rows))
    spread, roc, calibration, decision = figure.subplots(1, 4, subplot_kw={"box_aspect": 1})
    _draw_risks_by_outcome(spread, sample.sick, models, threshold)
    _draw_roc(roc, sample, models, threshold)
    _draw_calibration(calibration, sample, models, threshold)
    _draw_decision_curve(decision, sample, models, threshold)
    lines = roc.lines if roc.lines else decision.lines
    figure.legend(
        handles=lines[: len(models)],
        loc="outside upper center",
        ncols=_LEGEND_COLUMNS,
        fontsize=11,
    )
    return figure


def _risks(models: list[Model]) -> dict[str, np.ndarray]:
    return {model.name: model.risk for model in models}


def _legend_without_models(ax: Axes, models: list[Model]) -> None:
    """The models are named once, above all the panels."""
    handles, _ = ax.get_legend_handles_labels()
    plots.legend_below(ax, handles=handles[len(models) :])


def _say_why_empty(ax: Axes, reason: str) -> None:
    ax.text(0.5, 0.5, reason, transform=ax.transAxes, ha="center", va="center", color=plots.GREY)


def _draw_roc(ax: Axes, sample: Sample, models: list[Model], threshold: float) -> None:
    if sample.smaller_class == 0:
        _say_why_empty(ax, "Everyone has the\nsame outcome")
    else:
        plots.plot_roc(sample.sick, _risks(models), thresholds=[threshold], ax=ax)
        for line, model in zip(ax.lines, models):
            if model.is_yes_or_no:
                line.set_label(f"{plain(model.name)} (yes/no test)")
        for label in ax.texts[1:]:  # every model has the same threshold
            label.remove()
        _legend_without_models(ax, models)
    ax.set(title="ROC curve", xlabel="1 − specificity", ylabel="Sensitivity")


def _draw_calibration(ax: Axes, sample: Sample, models: list[Model], threshold: float) -> None:
    models = [model for model in models if not model.is_yes_or_no]
    if not models:
        _say_why_empty(ax, "A yes/no test has\nno risks to check")
        ax.set(title="Calibration", xticks=[], yticks=[])
        return
    bins = int(np.clip(sample.smaller_class // 8, 3, 10))
    ax.update_datalim([(threshold, threshold)])
    plots.plot_calibration(sample.sick, _risks(models), bins=bins, strategy="quantile", ax=ax)
    ax.set(title="Calibration", ylabel="Observed proportion")
    for dots, bars, model in zip(ax.lines, ax.collections, models):
        dots.set(linestyle="", markersize=5)
        bars.set_visible(not sample.has_repeats)  # they take every row for a new patient
        _draw_smooth_curve(ax, sample, model.risk, dots)
    ax.axvline(threshold, color="black", linewidth=1)
    ax.plot([], [], "o", color=plots.GREY, markersize=5, label="bins of equal size")
    _legend_without_models(ax, models)


def _draw_smooth_curve(ax: Axes, sample: Sample, risk: np.ndarray, dots: Line2D) -> None:
    if sample.smaller_class < TOO_FEW or len(np.unique(risk)) < 10:
        return
    curve = metrics.calibration_curve(sample.sick, risk, bins=200, strategy="quantile")
    smooth = [_loess(curve, at=predicted) for predicted in curve.predicted]
    ax.plot(curve.predicted, np.clip(smooth, 0, 1), color=dots.get_color(), linewidth=1.5)


def _loess(curve: metrics.CalibrationCurve, at: float) -> float:
    """Return the height of a line fitted to the nearest two thirds of the bins (Cleveland 1979)."""
    offsets = curve.predicted - at
    reach = 1.001 * np.quantile(np.abs(offsets), 2 / 3) + 1e-12
    distances = (np.abs(offsets) / reach).clip(max=1)
    tricube = (1 - distances**3) ** 3
    root_weights = np.sqrt(curve.patients * tricube)
    features = np.column_stack([root_weights, root_weights * offsets])
    (height, _), *_ = np.linalg.lstsq(features, root_weights * curve.observed)
    return height


def _draw_decision_curve(ax: Axes, sample: Sample, models: list[Model], threshold: float) -> None:
    thresholds = np.union1d(decision_thresholds(sample.sick.mean(), threshold), threshold)
    plots.plot_decision_curve(sample.sick, _risks(models), thresholds=thresholds, ax=ax)
    ax.set(title="Decision curve", xlabel="Risk threshold")
    ax.axvline(threshold, color="black", linewidth=1)
    _legend_without_models(ax, models)


def _draw_risks_by_outcome(
    ax: Axes, sick: np.ndarray, models: list[Model], threshold: float
) -> None:
    """Draw a row for each model, with the sick above its line and the healthy below."""
    ax.set(title="Risks by outcome", xlabel="Predicted risk", ylabel="Proportion of each outcome")
    edges = _choose_risk_scale(ax, models, threshold)
    for row, model in enumerate(models):
        of_sick = proportion_by_bin(model.risk[sick], edges)
        of_healthy = proportion_by_bin(model.risk[~sick], edges)
        scale = 0.45 / max(of_sick.max(), of_healthy.max())
        baseline = -row
        look: dict = {"edges": edges, "baseline": baseline, "fill": True}
        above = ax.stairs(baseline + scale * of_sick, color=plots.SICK, **look)
        below = ax.stairs(baseline - scale * of_healthy, color=plots.HEALTHY, **look)
    above.set_label(f"sick ({sick.sum():,})")
    below.set_label(f"healthy ({(~sick).sum():,})")
    ax.axvline(threshold, color="black", linewidth=1, label=f"threshold {threshold:g}")
    if len(models) == 1:
        ax.set_yticks([])
    else:
        names = [plain(fill(model.name, 14)) for model in models]
        rotation = 90 if len(models) == 2 else 0
        ax.set_yticks(-np.arange(len(models)), names, rotation=rotation, va="center")
    ax.tick_params(axis="y", length=0)
    plots.legend_below(ax)


def _choose_risk_scale(ax: Axes, models: list[Model], threshold: float) -> np.ndarray:
    """Return the bars' edges. If most risks would share a few bars, use a log-odds axis."""
    risks = np.concatenate([model.risk for model in models], dtype=float)
    lowest = min(risks.min(), 0.9 * threshold)
    highest = max(risks.max(), min(1.1 * threshold, 1))
    even_edges = np.asarray(MaxNLocator(_BARS, steps=[1, 2, 5, 10]).tick_values(lowest, highest))
    middle_range = np.ptp(np.quantile(risks, [0.1, 0.9]))
    if middle_range >= np.ptp(even_edges) / 3 or all(model.is_yes_or_no for model in models):
        return even_edges

    ends = np.clip(np.quantile(risks, [0.001, 0.999]), 1e-4, 1 - 1e-4)
    from_threshold = logit([*ends, threshold]) - logit(threshold)
    width = np.ptp(from_threshold) / _BARS
    if width == 0:
        return even_edges
    bars = from_threshold // width  # counted from the threshold, which is then an edge
    edges = expit(logit(threshold) + width * np.arange(bars.min(), bars.max() + 2))
    ticks = [tick for tick in (0.001, 0.01, 0.1, 0.5, 0.9, 0.99) if edges[0] < tick < edges[-1]]
    if len(ticks) < 2:
        ticks = [edges[1], edges[-2]]
    ax.set(xscale="logit", xlabel="Predicted risk (log-odds scale)")
    ax.set_xticks(ticks, [f"{tick:.3g}" for tick in ticks])
    ax.minorticks_off()
    return edges
