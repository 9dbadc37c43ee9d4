"""Measures of how good predictions are. The truth always comes first."""

from ._calibration import (
    CalibrationCurve,
    brier_score,
    calibration_curve,
    calibration_intercept,
    calibration_slope,
    net_benefit,
    observed_expected,
)
from ._classification import (
    Counts,
    accuracy,
    balanced_accuracy,
    confusion_matrix,
    counts,
    f1,
    npv,
    precision,
    recall,
    specificity,
)
from ._curves import PrCurve, RocCurve, average_precision, pr_curve, roc_auc, roc_curve
from ._ranking import dcg, ndcg
from ._regression import mae, mse, rae, rmse, rrse, rse

__all__ = [
    "CalibrationCurve",
    "Counts",
    "PrCurve",
    "RocCurve",
    "accuracy",
    "average_precision",
    "balanced_accuracy",
    "brier_score",
    "calibration_curve",
    "calibration_intercept",
    "calibration_slope",
    "confusion_matrix",
    "counts",
    "dcg",
    "f1",
    "mae",
    "mse",
    "ndcg",
    "net_benefit",
    "npv",
    "observed_expected",
    "pr_curve",
    "precision",
    "rae",
    "recall",
    "rmse",
    "roc_auc",
    "roc_curve",
    "rrse",
    "rse",
    "specificity",
]
