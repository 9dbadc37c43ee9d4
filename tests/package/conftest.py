"""One table of every function that reads patients' columns. It drives the shared tests.

A test that takes an argument named in `ROWS_FOR` runs once for each row which that name selects.
"""

import warnings
from dataclasses import dataclass, field
from inspect import signature

import numpy as np
import pandas as pd
import pytest
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils import inference, metrics, plots, resampling

# TP, FP, FN and TN all differ, and scores tie within and across the classes.
SAMPLE = {
    "truth": [1, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0],
    "label": [1, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0],
    "other label": [0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0],
    "score": [120, 90, 40, 10, 90, 90, 40, 20, 110, 5, 20, 30],
    "other score": [60, 70, 80, 10, 20, 30, 40, 50, 90, 100, 15, 30],
    "risk": [k / 16 for k in (15, 9, 4, 1, 9, 9, 4, 2, 13, 1, 2, 3)],
    "amount": [10, 50, 120, 3, 77, 64, 90, 15, 101, 33, 8, 45],
    "other amount": [30, 50, 2, 110, 70, 60, 99, 25, 88, 31, 20, 40],
    "group": [7, 7, 3, 3, 5, 5, 1, 1, 9, 9, 2, 2],
}


@dataclass
class Entry:
    function: object
    roles: dict  # argument → its column of SAMPLE
    options: dict = field(default_factory=dict)
    any_row_order: bool = True
    ranks_only: bool = False

    @property
    def name(self):
        return self.function.__name__

    @property
    def is_plot(self):
        return self.name.startswith("plot_")

    def takes(self, *roles):
        """The arguments that play any of these roles."""
        return [name for name, role in self.roles.items() if role.split()[-1] in roles]

    def columns(self):
        return {name: list(SAMPLE[role]) for name, role in self.roles.items()}

    def __call__(self, **changes):
        """Every number in the result, or in the figure."""
        canvas = {"ax": Figure().add_subplot()} if self.is_plot else {}
        return numbers_in(self.function(**(self.columns() | self.options | canvas | changes)))


def numbers_in(result):
    if isinstance(result, Axes):
        parts = [line.get_xydata() for line in result.lines]
        parts += [patch.get_path().vertices for patch in result.patches]
        parts += [mesh.get_array() for mesh in result.collections if mesh.get_array() is not None]
        return numbers_in(parts)
    if isinstance(result, float | int | np.ndarray | pd.Series | pd.DataFrame):
        return np.asarray(result, dtype=float).ravel()
    return np.concatenate([numbers_in(part) for part in result])


AMOUNTS = {"y_true": "amount", "y_pred": "other amount"}
LABELS = {"y_true": "truth", "y_pred": "label"}
SCORES = {"y_true": "truth", "y_score": "score"}
TWO_SCORES = {"y_true": "truth", "score_a": "score", "score_b": "other score"}
RISKS = {"y_true": "truth", "risk": "risk"}
STRATA = {"stratify": "truth", "groups": "group"}
DIAGRAM = {"classes": "truth", "groups": "group"}
HALVES = resampling.kfold(12, 2)

TABLE = [
    *(Entry(getattr(metrics, n), AMOUNTS) for n in ["mae", "mse", "rmse", "rae", "rse", "rrse"]),
    *(Entry(getattr(metrics, n), LABELS) for n in ["confusion_matrix", "counts", "accuracy"]),
    *(Entry(getattr(metrics, n), LABELS) for n in ["balanced_accuracy", "specificity", "npv"]),
    *(Entry(getattr(metrics, n), LABELS) for n in ["precision", "recall", "f1"]),
    Entry(metrics.f1, LABELS, {"average": "macro"}),
    Entry(metrics.roc_curve, SCORES),
    Entry(metrics.pr_curve, SCORES),
    Entry(metrics.roc_auc, SCORES, ranks_only=True),
    Entry(metrics.average_precision, SCORES, ranks_only=True),
    Entry(metrics.dcg, {"relevance": "amount"}, any_row_order=False),
    Entry(metrics.ndcg, {"relevance": "amount", "scores": "score"}, {"k": 4}, ranks_only=True),
    Entry(metrics.brier_score, RISKS),
    *(Entry(getattr(metrics, n), RISKS) for n in ["calibration_intercept", "calibration_slope"]),
    Entry(metrics.observed_expected, RISKS),
    Entry(metrics.calibration_curve, RISKS, {"bins": 3, "strategy": "quantile"}),
    Entry(metrics.calibration_curve, RISKS, {"bins": 4}),
    Entry(metrics.net_benefit, RISKS, {"thresholds": [0.1, 0.25, 0.6]}),
    Entry(inference.auc_interval, SCORES, ranks_only=True),
    Entry(inference.auc_difference, TWO_SCORES, ranks_only=True),
    Entry(inference.delong_test, TWO_SCORES, ranks_only=True),
    Entry(inference.mcnemar_test, {"y_true": "truth", "pred_a": "label", "pred_b": "other label"}),
    Entry(
        inference.corrected_t_test,
        {"scores_a": "amount", "scores_b": "other amount"},
        {"n_train": 90, "n_test": 10},
    ),
    Entry(
        inference.bootstrap_interval,
        AMOUNTS | {"groups": "group"},
        {"metric": metrics.mse, "repeats": 10},
        any_row_order=False,
    ),
    Entry(
        inference.bootstrap_difference,
        {"y_true": "amount", "pred_a": "other amount", "pred_b": "score"},
        {"metric": metrics.mse, "repeats": 3},
        any_row_order=False,
    ),
    Entry(resampling.holdout, STRATA, {"n": 12}, any_row_order=False),
    Entry(resampling.kfold, STRATA, {"n": 12, "k": 2}, any_row_order=False),
    Entry(resampling.bootstrap, {"groups": "group"}, {"n": 12, "repeats": 3}, any_row_order=False),
    Entry(plots.plot_roc, SCORES, ranks_only=True),
    Entry(plots.plot_pr, SCORES, ranks_only=True),
    Entry(plots.plot_scores, SCORES),
    Entry(plots.plot_calibration, RISKS, {"bins": 4}),
    Entry(plots.plot_decision_curve, RISKS),
    Entry(plots.plot_confusion_matrix, LABELS),
    Entry(plots.plot_splits, DIAGRAM, {"splits": HALVES}, any_row_order=False),
    Entry(
        plots.plot_nested_cv,
        DIAGRAM,
        {"outer": HALVES, "inner": lambda train: resampling.kfold(len(train), 2)},
        any_row_order=False,
    ),
]


def names_a_positive(entry):
    return "positive" in signature(entry.function).parameters and "average" not in entry.options


def needs_a_positive(entry):
    return names_a_positive(entry) and entry.name not in ("accuracy", "mcnemar_test")


ROWS_FOR = {
    "entry": lambda entry: True,
    "paired": lambda entry: len(entry.roles) > 1,
    "two_class": names_a_positive,
    "asymmetric": needs_a_positive,
    "many_class": lambda entry: entry.takes("label") and not needs_a_positive(entry),
    "of_labels": lambda entry: entry.takes("truth", "label"),
    # There it is the metric that refuses, under its own argument's name.
    "of_numbers": lambda entry: (
        entry.takes("score", "risk", "amount") and entry.name != "bootstrap_difference"
    ),
    "of_scores": lambda entry: entry.takes("truth") and entry.takes("score", "risk"),
    "of_risks": lambda entry: entry.takes("risk"),
    "order_free": lambda entry: entry.any_row_order,
    "rank_based": lambda entry: entry.ranks_only,
}


def pytest_generate_tests(metafunc):
    for argument in ROWS_FOR.keys() & metafunc.fixturenames:
        rows = [entry for entry in TABLE if ROWS_FOR[argument](entry)]
        metafunc.parametrize(argument, rows, ids=[entry.name for entry in rows])


@pytest.fixture
def table():
    return TABLE


@pytest.fixture(autouse=True)
def no_unexpected_warning():
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        yield
