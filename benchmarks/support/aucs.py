"""Simulated studies of scores, and their AUCs, computed for thousands of studies at once.

This repeats the package's formulas on arrays with a row for each study. The benchmarks check it
against the package's own functions on the first studies of every setting.
"""

from typing import NamedTuple

import numpy as np
from scipy import stats

Z = stats.norm.ppf(0.975)
STUDIES = 3000
CHECKED = 25  # studies of each setting
SIZES = [(4, 6), (4, 200), (10, 10), (10, 200), (20, 200), (50, 50), (50, 500), (200, 800)]
AUCS = [0.7, 0.9, 0.97]
SPREADS = [0.5, 1, 2]  # of the sick patients' scores, relative to the healthy patients'


class Studies(NamedTuple):
    """A number for each patient of each study: a row for a study, and a column for a patient."""

    sick: np.ndarray
    healthy: np.ndarray

    def truth(self) -> np.ndarray:
        return np.repeat([1, 0], [self.sick.shape[1], self.healthy.shape[1]])

    def one(self, study: int) -> np.ndarray:
        return np.concatenate([self.sick[study], self.healthy[study]])


def noise(rng: np.random.Generator, sick: int, healthy: int) -> Studies:
    return Studies(rng.normal(size=(STUDIES, sick)), rng.normal(size=(STUDIES, healthy)))


def normal_scores(base: Studies, auc: float, spread: float) -> Studies:
    """Turn standard normal noise into scores with this true AUC."""
    shift = stats.norm.ppf(auc) * np.hypot(1, spread)
    return Studies(shift + spread * base.sick, base.healthy)


def pairs_won(scores: Studies) -> Studies:
    """Return each patient's share of pairs in which the sick patient has the higher score."""
    sick, healthy = scores.sick.shape[1], scores.healthy.shape[1]
    ranks = stats.rankdata(np.hstack(scores), axis=1)
    healthy_below = ranks[:, :sick] - stats.rankdata(scores.sick, axis=1)
    sick_below = ranks[:, sick:] - stats.rankdata(scores.healthy, axis=1)
    return Studies(healthy_below / healthy, 1 - sick_below / sick)


def variances(won: Studies) -> np.ndarray:
    """Return the two parts of DeLong's variance: that of the sick, and that of the healthy."""
    parts = np.array([shares.var(axis=1, ddof=1) / shares.shape[1] for shares in won])
    return np.where(parts < 1e-25, 0, parts)  # rounding is not variation
