"""The logistic regressions behind the calibration intercept and slope (Cox, 1958)."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit, logit

from .._estimate import Estimate
from .._messages import undefined, warn

_MOST_STEPS = 200


def fit_intercept(sick: np.ndarray, risk: np.ndarray) -> Estimate:
    """Find the a that best fits logit P(sick) = a + logit(risk)."""
    what = "The calibration intercept"
    usable = (risk > 0) & (risk < 1)
    obstacle = _obstacle_to_any_fit(sick, risk, usable)
    if obstacle:
        return Estimate(undefined(what, obstacle))
    _warn_of_unusable(what, usable)
    outcome = sick[usable]
    log_odds = logit(risk[usable].astype(float))
    # Start from the shift at which as many risks exceed a half as there are sick patients.
    start = -float(np.quantile(log_odds, 1 - outcome.mean(), method="nearest"))
    constant = np.ones((1, len(outcome)))
    fit = _newton(outcome, features=constant, offset=start + log_odds)
    return Estimate(start + fit.coefficient, fit.error, _for_all_rows(fit.influence, usable))


def fit_slope(sick: np.ndarray, risk: np.ndarray) -> Estimate:
    """Find the b that best fits logit P(sick) = a + b × logit(risk)."""
    what = "The calibration slope"
    usable = (risk > 0) & (risk < 1)
    outcome = sick[usable]
    log_odds = logit(risk[usable].astype(float))
    obstacle = _obstacle_to_any_fit(sick, risk, usable) or _obstacle_to_a_slope(outcome, log_odds)
    if obstacle:
        return Estimate(undefined(what, obstacle))
    _warn_of_unusable(what, usable)
    features = np.array([np.ones(len(outcome)), log_odds - log_odds.mean()])
    fit = _newton(outcome, features, offset=np.zeros(len(outcome)))
    return Estimate(fit.coefficient, fit.error, _for_all_rows(fit.influence, usable))


def _obstacle_to_any_fit(sick: np.ndarray, risk: np.ndarray, usable: np.ndarray) -> str | None:
    proved_wrong = np.sum(sick[~usable] != risk[~usable])
    if proved_wrong:
        return f"{proved_wrong} risk(s) of exactly 0 or 1 proved wrong, perhaps through rounding"
    if sick[usable].all() or not sick[usable].any():
        return "it needs both outcomes, at risks other than 0 and 1"
    return None


def _obstacle_to_a_slope(sick: np.ndarray, log_odds: np.ndarray) -> str | None:
    if np.ptp(log_odds) < 1e-6:
        return "every patient has the same risk"
    of_sick = log_odds[sick]
    of_healthy = log_odds[~sick]
    if of_sick.min() >= of_healthy.max() or of_sick.max() <= of_healthy.min():
        return "the risks separate the sick from the healthy perfectly"
    return None


def _warn_of_unusable(what: str, usable: np.ndarray) -> None:
    if not usable.all():
        warn(f"{what} leaves out {np.sum(~usable)} risk(s) of exactly 0 or 1, all proved right.")


def _for_all_rows(influence: np.ndarray, usable: np.ndarray) -> np.ndarray:
    padded = np.zeros(len(usable))
    padded[usable] = influence
    return padded


class _Fit(NamedTuple):
    """The last feature's coefficient, its standard error, and each row's influence on it."""

    coefficient: float
    error: float
    influence: np.ndarray


def _newton(sick: np.ndarray, features: np.ndarray, offset: np.ndarray) -> _Fit:
    """Maximise the likelihood by Newton's method. `features` has a row for each coefficient."""
    sign = np.where(sick, 1, -1)

    def log_likelihood(log_odds: np.ndarray) -> float:
        return log_expit(sign * log_odds).sum()

    log_odds = offset
    coefficients = np.zeros(len(features))
    for _ in range(_MOST_STEPS):
        variances = expit(log_odds) * expit(-log_odds)
        covariance = np.linalg.inv((features * variances) @ features.T)
        residuals = sign * expit(-sign * log_odds)  # outcome − risk, exact even near 0 and 1
        influence = covariance @ (features * residuals)
        step = influence.sum(axis=1)
        to_beat = log_likelihood(log_odds) * (1 + 1e-12)  # less a margin for rounding
        while log_likelihood(log_odds + step @ features) < to_beat:  # the step overshoots
            step /= 2
        change = step @ features
        log_odds = log_odds + change
        coefficients += step
        if np.abs(change).max() < 1e-8:
            break
    return _Fit(float(coefficients[-1]), math.sqrt(covariance[-1, -1]), influence[-1])
