"""How sure a number is, and whether two models really differ (lectures 3, 8 and 10)."""

from ._bootstrap import bootstrap_difference, bootstrap_interval
from ._error_632 import error_632
from ._intervals import Interval, wilson_interval
from ._one_auc import auc_interval
from ._significance import Significance, corrected_t_test, mcnemar_test
from ._two_aucs import auc_difference, delong_test

__all__ = [
    "Interval",
    "Significance",
    "auc_difference",
    "auc_interval",
    "bootstrap_difference",
    "bootstrap_interval",
    "corrected_t_test",
    "delong_test",
    "error_632",
    "mcnemar_test",
    "wilson_interval",
]
