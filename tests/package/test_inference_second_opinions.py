"""Every interval and test against SciPy, statsmodels or its definition."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from course_utils import inference


@pytest.mark.parametrize("n", [1, 2, 7, 100, 10**7])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
def test_wilson(n, level):
    for successes in {0, 1, n // 3, n - 1, n}:
        estimate, low, high = inference.wilson_interval(successes, n, level=level)
        expected = proportion_confint(successes, n, alpha=1 - level, method="wilson")
        assert_allclose([low, high], expected, atol=1e-14)
        assert 0 <= low <= estimate == successes / n <= high <= 1


def delong_by_pairs(truth, *scores):
    """The AUCs and their covariance matrix, from the full table of pairs."""
    won = np.array([(np.sign(s[truth == 1, None] - s[truth == 0]) + 1) / 2 for s in scores])
    _, sick, healthy = won.shape
    covariance = np.cov(won.mean(axis=2)) / sick + np.cov(won.mean(axis=1)) / healthy
    return won.mean(axis=(1, 2)), covariance


@pytest.mark.parametrize(("sick", "healthy"), [(2, 3), (3, 200), (40, 60), (150, 4)])
@pytest.mark.parametrize("decimals", [0, 12])
def test_the_textbook_delong(sick, healthy, decimals):
    rng = np.random.default_rng(sick)
    truth = rng.permutation(np.repeat([1, 0], [sick, healthy]))
    a, b = (rng.normal(0.5 * truth) + rng.normal(size=(2, len(truth)))).round(decimals)
    aucs, covariance = delong_by_pairs(truth, a, b)
    limits = np.clip(stats.norm.interval(0.9, aucs[0], covariance[0, 0] ** 0.5), 0, 1)
    assert_allclose(inference.auc_interval(truth, a, level=0.9, method="wald"), [aucs[0], *limits])
    gap, error = aucs[0] - aucs[1], np.sqrt([1, -1] @ covariance @ [1, -1])
    limits = np.clip(stats.norm.interval(0.9, gap, error), -1, 1)
    interval = inference.auc_difference(truth, a, b, level=0.9, method="wald")
    assert_allclose(interval, [gap, *limits], atol=1e-12)
    z = gap / error
    result = inference.delong_test(truth, a, b, method="wald")
    assert_allclose(result, [z, 2 * stats.norm.sf(abs(z))], atol=1e-12)


def test_delong_keeps_its_digits_when_two_large_rankings_differ_in_one_pair():
    a = np.arange(200_000)
    b = np.r_[1, 0, a[2:]]
    # One pair is gained, and each of its two patients adds the square of that gain to the variance.
    result = inference.delong_test(a % 2, a, b, method="wald")
    assert result.statistic == pytest.approx(0.5**0.5, rel=1e-12)


@pytest.mark.parametrize(
    ("only_a", "only_b"), [(0, 1), (1, 2), (5, 0), (7, 7), (9, 25), (900, 700)]
)
def test_mcnemar(only_a, only_b):
    # Where both are wrong they name different classes, which is no evidence for either.
    a, b = np.repeat([[0, 0, 1, 1], [0, 1, 0, 2]], [4, only_a, only_b, 3], axis=1)
    truth, table = np.zeros_like(a), [[4, only_a], [only_b, 3]]
    exact, rough = mcnemar(table), mcnemar(table, exact=False)
    assert_allclose(inference.mcnemar_test(truth, a, b), [exact.statistic, exact.pvalue])
    assert_allclose(exact.pvalue, stats.binomtest(only_a, only_a + only_b).pvalue)
    # With equal counts statsmodels corrects past zero. R's mcnemar.test does not, nor do we.
    expected = [0, 1] if only_a == only_b else [rough.statistic, rough.pvalue]
    assert_allclose(inference.mcnemar_test(truth, a, b, exact=False), expected)


@pytest.mark.parametrize("splits", [2, 10, 100])
def test_corrected_t_is_the_paired_t_with_a_wider_error(splits):
    a, b = np.random.default_rng(splits).normal(0.8, 0.05, (2, splits))
    t = stats.ttest_rel(a, b).statistic / np.sqrt(1 + splits * 30.5 / 272.5)
    result = inference.corrected_t_test(a, b, n_train=272.5, n_test=30.5)
    assert_allclose(result, [t, 2 * stats.t.sf(abs(t), splits - 1)])


def test_632_plus_is_the_weighted_mean_of_its_definition():
    for train, oob, chance in product([0, 0.1, 0.3, 0.5, 0.9], repeat=3):
        plain = inference.error_632(train, oob)
        assert plain == pytest.approx(0.368 * train + 0.632 * oob)
        rate = np.clip((oob - train) / (chance - train), 0, 1) if chance > train else 0
        weight = 0.632 / (1 - 0.368 * rate)
        # The extra weight goes to the out-of-bag error only as far as the no-information rate.
        expected = plain + (weight - 0.632) * (min(oob, chance) - train)
        plus = inference.error_632(train, oob, no_information=chance)
        assert plus == pytest.approx(expected)
        assert plain <= plus <= max(train, oob) + 1e-12


def test_632_plus_clips_the_overfitting_rate():
    assert inference.error_632(0.3, 0.2, no_information=0.5) == inference.error_632(0.3, 0.2)
    assert inference.error_632(0, 0.6, no_information=0.5) == pytest.approx(0.3792 + 0.184)


def test_the_logit_interval_is_long_on_the_side_of_a_half_even_at_an_auc_of_1():
    truth = np.repeat([1, 0], [10, 200])
    score = np.random.default_rng(0).normal(2 * truth)
    [auc], variance = delong_by_pairs(truth, score)
    limits = stats.norm.interval(0.95, special.logit(auc), variance**0.5 / (auc * (1 - auc)))
    interval = inference.auc_interval(truth, score, method="logit")
    assert_allclose(interval, [auc, *special.expit(limits)])
    perfect = inference.auc_interval(truth, score + 99 * truth, method="logit")
    assert perfect == inference.wilson_interval(10, 10)
