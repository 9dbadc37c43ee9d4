"""The default interval for an AUC and the default comparison of two, in small and large studies."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from course_utils.inference import auc_difference, auc_interval, delong_test


def study(rng, sick, healthy, auc, spread=1.0):
    """Normal scores with this true AUC, where the sick's are `spread` times as spread out."""
    shift = stats.norm.ppf(auc) * np.hypot(1, spread)
    score = np.concatenate([rng.normal(shift, spread, sick), rng.normal(size=healthy)])
    return np.repeat([1, 0], [sick, healthy]), score


def newcombes_limits(auc, sick, healthy):
    """The roots of the equation of Newcombe's method 5, written as a polynomial."""
    t = np.polynomial.Polynomial([0, 1])
    others = (sick + healthy) / 2 - 1
    spread = (2 - t) * (1 + t) + others * ((1 - t) * (1 + t) + t * (2 - t))
    left = sick * healthy * (auc - t) ** 2 * (2 - t) * (1 + t)
    roots = (left - stats.norm.ppf(0.975) ** 2 * t * (1 - t) * spread).roots().real
    return roots[(roots > 0) & (roots < 1)]


def test_with_few_misranked_patients_the_limits_are_the_outer_ones_of_two_methods():
    newcombe_was_wider = False
    for seed in range(20):
        sample = study(np.random.default_rng(seed), 10, 200, 0.95)
        auc, *logit = auc_interval(*sample, method="logit")
        both = [*logit, *newcombes_limits(auc, 10, 200)]
        assert_allclose(auc_interval(*sample), [auc, min(both), max(both)])
        newcombe_was_wider |= min(both) < logit[0]
    assert newcombe_was_wider


@pytest.mark.parametrize("spread", [0.5, 1, 2])
@pytest.mark.parametrize("decimals", [0, 12])
def test_in_a_large_study_the_defaults_are_delongs(spread, decimals):
    rng = np.random.default_rng(0)
    truth, score = study(rng, 2000, 8000, 0.9, spread)
    scores = score.round(decimals), rng.normal(score, 0.3)
    for function, given in [(auc_interval, scores[:1]), (auc_difference, scores)]:
        textbook = function(truth, *given, method="wald")
        width = textbook.high - textbook.low
        assert_allclose(function(truth, *given), textbook, atol=0.03 * width)


@pytest.mark.parametrize(("sick", "healthy"), [(2, 2), (4, 200), (30, 5), (500, 500)])
def test_every_kind_of_score_gets_an_interval_with_width_that_mirrors_at_a_half(sick, healthy):
    truth, score = study(np.random.default_rng(0), sick, healthy, 0.8)
    for given in (score, score.round(), 1.0 * (score > 1), score + 99 * truth, 0 * score):
        estimate, low, high = auc_interval(truth, given)
        assert 0 <= low <= estimate <= high <= 1 and low < high
        assert_allclose(auc_interval(truth, -given), [1 - estimate, 1 - high, 1 - low], atol=1e-12)


@pytest.mark.parametrize(
    ("sick", "healthy", "auc", "spread"), [(10, 200, 0.97, 1), (4, 6, 0.97, 2), (10, 200, 0.1, 2)]
)
def test_the_interval_covers_where_walds_does_not(sick, healthy, auc, spread):
    rng = np.random.default_rng(0)
    intervals = [auc_interval(*study(rng, sick, healthy, auc, spread)) for _ in range(500)]
    assert np.mean([low <= auc <= high for _, low, high in intervals]) > 0.9


@pytest.mark.parametrize(("sick", "auc", "spreads"), [(4, 0.8, (1, 1)), (10, 0.9, (0.5, 2))])
def test_equal_aucs_raise_few_false_alarms(sick, auc, spreads):
    rng = np.random.default_rng(0)
    alarms = []
    for _ in range(600):
        (truth, a), (_, b) = (study(rng, sick, 200, auc, spread) for spread in spreads)
        alarms.append([delong_test(truth, a, b, method=m).p_value for m in ("adjusted", "wald")])
    adjusted, textbook = np.mean(np.less(alarms, 0.05), axis=0)
    assert 0 < adjusted < 0.065 < textbook


def test_the_adjusted_test_is_its_definition():
    rng = np.random.default_rng(0)
    truth, a = study(rng, 5, 30, 0.8)
    b = rng.normal(a)
    won = np.array([1.0 * (s[:5, None] > s[5:]) for s in (a, b)])
    of_sick, of_healthy = np.cov(won.mean(axis=2)) / 5, np.cov(won.mean(axis=1)) / 30
    both = of_sick + of_healthy
    correlation = both[0, 1] / np.sqrt(both[0, 0] * both[1, 1])
    parts = np.array([[1, -1] @ part @ [1, -1] for part in (of_sick, of_healthy)])
    variance = parts.sum() + (1 - correlation) / 2 * (1 / 5**2 + 1 / 30**2)
    t = (won[0] - won[1]).mean() / np.sqrt(variance)
    p_value = 2 * stats.t.sf(abs(t), variance**2 / np.sum(parts**2 / [4, 29]))
    assert_allclose(delong_test(truth, a, b), [t, p_value])


@pytest.mark.parametrize("method", ["adjusted", "wald"])
@pytest.mark.parametrize("seed", range(10))
def test_the_difference_excludes_0_exactly_when_the_test_rejects(method, seed):
    rng = np.random.default_rng(seed)
    truth, a = study(rng, rng.integers(6, 15), rng.integers(6, 60), 0.9)
    b = rng.normal(0.3 * a).round(seed % 2)
    p_value = delong_test(truth, a, b, method=method).p_value
    for alpha in (0.05, p_value * 0.999, p_value * 1.001):
        if 1e-9 < alpha < 0.5:
            _, low, high = auc_difference(truth, a, b, level=1 - alpha, method=method)
            assert (low > 0 or high < 0) == (p_value < alpha)


def test_two_perfect_scores_may_still_differ():
    truth = [0, 0, 0, 0, 1, 1, 1, 1]
    a, b = range(8), [3, 2, 1, 0, 7, 6, 5, 4]
    estimate, low, high = auc_difference(truth, a, b)
    assert low < -0.2 and estimate == 0 and high > 0.2
    assert delong_test(truth, a, b).p_value == 1
    with pytest.warns(RuntimeWarning, match="not certainty"):
        assert auc_difference(truth, a, b, method="wald") == (0, 0, 0)
    with pytest.warns(RuntimeWarning, match="not certainty"):
        assert auc_interval(truth, a, method="wald") == (1, 1, 1)
