"""The course's figures.

Each `plot_…` draws on `ax`, or on a new figure, and returns its axes for you to give it a title.
The colours are `SICK`, `HEALTHY`, `TRAIN`, `VALIDATION`, `TEST` and `GREY`.
"""

from ._curves import plot_calibration, plot_decision_curve, plot_pr, plot_roc
from ._intervals import plot_intervals
from ._patients import plot_confusion_matrix, plot_patients, plot_scores
from ._splits import plot_nested_cv, plot_splits
from ._style import GREY, HEALTHY, SICK, TEST, TRAIN, VALIDATION, legend_below, use_style

__all__ = [
    "GREY",
    "HEALTHY",
    "SICK",
    "TEST",
    "TRAIN",
    "VALIDATION",
    "legend_below",
    "plot_calibration",
    "plot_confusion_matrix",
    "plot_decision_curve",
    "plot_intervals",
    "plot_nested_cv",
    "plot_patients",
    "plot_pr",
    "plot_roc",
    "plot_scores",
    "plot_splits",
    "use_style",
]
