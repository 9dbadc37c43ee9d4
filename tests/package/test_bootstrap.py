"""The bootstrap's limits against SciPy and their definitions, and the samples that it refuses."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.metrics import roc_auc_score

from course_utils import metrics
from course_utils.inference import bootstrap_difference, bootstrap_interval


def resamples(patient, repeats, seed=0):
    """The rows of each resample, drawn one resample at a time."""
    rng = np.random.default_rng(seed)
    patients = patient.max() + 1
    for _ in range(repeats):
        drawn = rng.integers(patients, size=patients)
        yield np.concatenate([np.flatnonzero(patient == each) for each in drawn])


def test_the_percentile_interval_agrees_with_scipy():
    actual, predicted = np.random.default_rng(0).normal(size=(2, 100))
    ours = bootstrap_interval(metrics.mae, actual, predicted, level=0.8, method="percentile")
    errors = np.abs(actual - predicted)
    theirs = stats.bootstrap([errors], np.mean, confidence_level=0.8, method="percentile", rng=1)
    # The draws differ. Three Monte Carlo errors of this quantile are 0.13 standard errors.
    assert_allclose(ours[1:], theirs.confidence_interval, atol=0.13 * theirs.standard_error)
    assert ours.estimate == errors.mean()


def test_for_a_mean_of_few_patients_the_default_is_close_to_the_t_interval():
    errors = 10 + stats.norm.ppf(np.arange(0.5, 12) / 12)
    expected = stats.t.interval(0.95, 11, errors.mean(), stats.sem(errors))
    interval = bootstrap_interval(metrics.mae, errors, 0, repeats=5000)
    assert_allclose(interval[1:], expected, atol=0.04)


@pytest.mark.parametrize("rows_each", [1, 3])
@pytest.mark.parametrize(
    ("labels", "metric"),
    [
        ([0, 1], metrics.roc_auc),
        ([-1, 1], metrics.roc_auc),
        ([False, True], metrics.roc_auc),
        (["well", "sick"], partial(metrics.roc_auc, positive="sick")),
    ],
)
def test_the_quick_auc_is_the_auc_of_each_resample(rows_each, labels, metric):
    rng = np.random.default_rng(1)
    truth = rng.integers(2, size=60)
    score = rng.normal(truth).round(1)
    patient = np.arange(60) // rows_each
    aucs = [roc_auc_score(truth[rows], score[rows]) for rows in resamples(patient, 40, seed=3)]
    options = {"groups": patient, "repeats": 40, "seed": 3, "method": "percentile"}
    interval = bootstrap_interval(metric, np.take(labels, truth), score, **options)
    assert_allclose(interval[1:], np.quantile(aucs, [0.025, 0.975]))


@pytest.mark.parametrize("metric", [metrics.roc_auc, metrics.mae])
def test_a_difference_scores_both_models_on_each_resample(metric):
    rng = np.random.default_rng(1)
    truth = rng.integers(2, size=1500)
    patient = np.arange(1500) // 3
    a, b = rng.normal(truth, size=(2, 1500)).round(1)
    differences = [
        metric(truth[rows], a[rows]) - metric(truth[rows], b[rows])
        for rows in resamples(patient, 40)
    ]
    options = {"groups": patient, "repeats": 40, "method": "percentile"}
    interval = bootstrap_difference(metric, truth, a, b, **options)
    assert interval.estimate == metric(truth, a) - metric(truth, b)
    assert_allclose(interval[1:], np.quantile(differences, [0.025, 0.975]))


def test_squared_errors_get_the_bootstrap_t():
    errors = np.random.default_rng(0).laplace(size=30)
    squares = errors**2
    distances = [
        (squares[rows].mean() - squares.mean()) / stats.sem(squares[rows])
        for rows in resamples(np.arange(30), 200)
    ]
    limits = squares.mean() - np.quantile(distances, [0.975, 0.025]) * stats.sem(squares)
    assert_allclose(bootstrap_interval(metrics.mse, errors, 0, repeats=200)[1:], limits)
    copies = {"groups": np.arange(90) // 3, "repeats": 200}
    assert_allclose(
        bootstrap_interval(metrics.rmse, errors.repeat(3), 0, **copies)[1:], limits**0.5
    )


def ranked(sick, healthy, auc):
    quantiles = [stats.norm.ppf(np.arange(0.5, n) / n) for n in (sick, healthy)]
    score = np.concatenate([quantiles[0] + 2**0.5 * stats.norm.ppf(auc), quantiles[1]])
    return np.repeat([1, 0], [sick, healthy]), score


def classified(tp, fn, fp, tn):
    return np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [tp, fn, fp, tn], axis=1)


@pytest.mark.parametrize(
    ("metric", "sample", "reason"),
    [
        (metrics.roc_auc, ranked(10, 200, 0.97), "smallest class has 10"),
        (metrics.roc_auc, ranked(40, 200, 0.97), "ranked wrongly"),
        (metrics.roc_auc, ranked(200, 40, 0.03), "ranked wrongly"),
        (roc_auc_score, ranked(40, 200, 0.97), "ranked wrongly"),
        (metrics.average_precision, ranked(10, 200, 0.8), "smallest class has 10"),
        (metrics.brier_score, [[0, 0, 1], [0.1, 0.2, 0.3]], "smallest class has 1"),
        (metrics.recall, classified(50, 0, 9, 90), "the same value"),
        (metrics.recall, classified(49, 1, 9, 90), "stop at 1"),
        (metrics.precision, classified(1, 49, 0, 90), "undefined on"),
        (partial(metrics.f1, average="macro"), [[0, 1] * 50 + [2] * 3] * 2, "smallest class has 3"),
        (metrics.rmse, [[1, 2, 3], [2, 3, 4]], "the same value"),
    ],
)
def test_a_result_that_rests_on_a_few_patients_is_refused(metric, sample, reason):
    with pytest.raises(ValueError, match=f"{reason}.*auc_interval.*wilson_interval"):
        bootstrap_interval(metric, *sample, repeats=200)


def test_a_class_is_counted_in_patients_and_not_in_rows():
    truth, score = ranked(100, 100, 0.7)
    with pytest.raises(ValueError, match="smallest class has 10 patient"):
        bootstrap_interval(metrics.roc_auc, truth, score, groups=np.arange(200) // 10)


@pytest.mark.parametrize(
    ("metric", "sample"),
    [
        (metrics.roc_auc, ranked(30, 200, 0.8)),
        (metrics.roc_auc, ranked(200, 800, 0.97)),
        (metrics.recall, classified(7, 7, 9, 90)),
        (metrics.accuracy, [[0, 1] * 50 + [2], [0, 1] * 40 + [1, 0] * 10 + [2]]),
        (metrics.recall, classified(40, 10, 0, 90)),
        (metrics.accuracy, classified(40, 3, 3, 90)),
    ],
)
def test_an_ordinary_sample_is_not_refused(metric, sample):
    estimate, low, high = bootstrap_interval(metric, *sample)
    assert low < estimate < high


def test_the_percentile_interval_refuses_nothing_but_says_what_it_met():
    truth = np.where(np.arange(10) == 6, "sick", "well")
    lost = sum(6 not in rows for rows in resamples(np.arange(10), 50))
    textbook = partial(bootstrap_interval, repeats=50, method="percentile")
    for metric in (metrics.roc_auc, metrics.average_precision):
        with pytest.warns(RuntimeWarning, match=f"undefined on {lost} of 50"):
            estimate, low, high = textbook(partial(metric, positive="sick"), truth, range(10))
        assert 0 <= low < estimate < high <= 1
    with pytest.warns(RuntimeWarning, match="not certainty"):
        assert textbook(metrics.accuracy, truth, truth) == (1, 1, 1)


def test_a_ratio_that_is_infinite_in_some_resamples_has_an_infinite_upper_end():
    def likelihood_ratio(y, flagged):
        return flagged[y == 1].mean() / flagged[y == 0].mean()

    estimate, low, high = bootstrap_interval(
        likelihood_ratio, *classified(15, 5, 1, 19), repeats=99
    )
    assert 1 < low < estimate == 15 and high == np.inf


def test_net_benefit_can_be_bootstrapped_at_one_threshold():
    truth, risk = [0, 0, 1, 1] * 12, [0.1, 0.6, 0.15, 0.9] * 12
    at = {t: partial(metrics.net_benefit, thresholds=t) for t in (0.2, 0.12, (0.1, 0.2))}
    estimate, low, high = bootstrap_interval(at[0.2], truth, risk, repeats=50)
    assert low < estimate == 0.1875 < high
    with pytest.raises(ValueError, match="neither model misses more than 0.*reports.report"):
        bootstrap_difference(at[0.12], truth, risk, 1.0, repeats=50)
    with pytest.raises(ValueError, match="returns 2 values"):
        bootstrap_interval(at[0.1, 0.2], truth, risk)
