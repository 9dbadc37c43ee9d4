"""The right value at each edge: ties, 0/0, narrow types, and options of every type."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from course_utils import inference, metrics, resampling


def test_a_column_is_not_broadcast():
    assert metrics.mse([2, 4, 6], [[2], [4], [6]]) == 0
    assert metrics.mse([2, 4, 6], pd.Series([[2], [4], [6]])) == 0


def test_narrow_numbers_do_not_wrap():
    assert metrics.mse(np.uint8([10, 50]), np.uint8([30, 50])) == 200
    assert metrics.mae([True, False], [False, True]) == 1
    assert metrics.mse(np.float16([0]), np.float16([1000])) == 1e6
    labels = np.arange(100, dtype=np.int8)
    assert_array_equal(metrics.confusion_matrix(labels, labels), np.eye(100))


def test_constant_scores_are_chance():
    for truth in ([0, 0, 0, 1], [1, 0, 0, 0]):
        assert metrics.roc_auc(truth, [7] * 4) == 0.5
        assert metrics.average_precision(truth, [7] * 4) == 0.25
    assert metrics.roc_auc([0, 1], [-0.0, 0.0]) == 0.5


def test_a_model_worse_than_chance_is_never_flipped():
    truth, score = [0, 0, 0, 1, 1, 1], [6, 5, 3, 4, 2, 1]
    assert metrics.roc_auc(truth, score) == 1 / 9
    assert inference.auc_interval(truth, score).estimate == 1 / 9
    assert inference.delong_test(truth, score, score[::-1]).statistic < 0


@pytest.mark.parametrize(
    ("function", "arguments", "why"),
    [
        (metrics.roc_auc, ([0, 0], [2, 3]), "only one class"),
        (metrics.roc_auc, ([1, 1], [2, 3]), "only one class"),
        (metrics.average_precision, ([0, 0], [2, 3]), "no positive"),
        (lambda *a: metrics.roc_curve(*a).fpr, ([1, 1], [2, 3]), "no negative"),
        (lambda *a: metrics.roc_curve(*a).tpr, ([0, 0], [2, 3]), "no positive"),
        (lambda *a: metrics.pr_curve(*a).recall, ([0, 0], [2, 3]), "no positive"),
        (metrics.precision, ([1, 0], [0, 0]), "nobody is predicted positive"),
        (metrics.recall, ([0, 0], [1, 0]), "nobody in y_true is positive"),
        (metrics.f1, ([0, 0], [0, 0]), "nobody is, or is predicted, positive"),
        (metrics.specificity, ([1, 1], [1, 0]), "no negative"),
        (metrics.npv, ([1, 0], [1, 1]), "nobody is predicted negative"),
        (metrics.balanced_accuracy, ([1, 1], [1, 0]), "only one class"),
        (lambda *a: metrics.precision(*a, average="macro"), (["a", "b"], ["a", "a"]), "'b'"),
        (lambda *a: metrics.precision(*a, average="weighted"), (["a", "b"], ["a", "a"]), "'b'"),
        (metrics.ndcg, ([0, 0],), "no item is relevant"),
        (metrics.rae, ([0.1] * 3, [1, 2, 3]), "is the same"),
        (metrics.rse, ([0.1] * 3, [1, 2, 3]), "is the same"),
        (metrics.rrse, ([0.1] * 3, [1, 2, 3]), "is the same"),
        (inference.wilson_interval, (0, 0), "n is 0"),
        (inference.auc_interval, ([0, 0], [2, 3]), "only one class"),
        (lambda *a: inference.auc_interval(*a)[1:], ([0, 0, 1], [2, 4, 3]), "two patients"),
        (inference.bootstrap_interval, (metrics.roc_auc, [0, 0], [2, 3]), "only one class"),
        (inference.delong_test, ([1, 1], [2, 3], [3, 2]), "only one class"),
        (inference.delong_test, ([0, 0, 1], [2, 4, 3], [2, 3, 4]), "two patients"),
        (inference.delong_test, ([0, 1, 0, 1], [1, 2, 3, 4], [2, 4, 6, 8]), "does not vary"),
        (inference.delong_test, ([0, 1] * 3, [1, 2, 3, 4, 5, 6], [2, 1, 4, 3, 6, 5]), "not vary"),
        (
            lambda *a: inference.auc_difference(*a)[1:],
            ([0, 1] * 2, *[[1, 2, 3, 4]] * 2),
            "not vary",
        ),
        (lambda *a: inference.mcnemar_test(*a, exact=False), ([0, 1],) * 3, "same patients"),
        (
            lambda *a: inference.corrected_t_test(*a, n_train=9, n_test=1),
            ([0.8, 0.9, 0.3], [0.7, 0.8, 0.2]),
            "does not vary",
        ),
    ],
)
def test_0_over_0_is_nan_with_one_warning_at_the_callers_line(function, arguments, why):
    with pytest.warns(RuntimeWarning, match=why) as caught:
        assert np.isnan(function(*arguments)).all()
    assert [warning.filename for warning in caught] == [__file__]


def test_what_only_looks_like_0_over_0():
    assert metrics.f1([1, 0], [0, 0]) == 0
    assert metrics.dcg([0, 0]) == 0
    assert inference.mcnemar_test([0, 1], [0, 1], [0, 1]) == (0, 1)
    assert metrics.recall([0, 0, 1], [0, 2, 1], average="weighted") == 2 / 3


@pytest.mark.parametrize(
    ("label", "labels", "cell"),
    [(0, [0, 1], 0), (1, [0, 1], 3), (False, [False, True], 0), (-1, [-1, 1], 0), (0.0, [0, 1], 0)],
)
def test_one_class_still_gets_a_2_by_2_matrix(label, labels, cell):
    matrix = metrics.confusion_matrix([label] * 3, [label] * 3)
    assert list(matrix.index) == list(matrix.columns) == labels
    assert_array_equal(matrix, 3 * (np.arange(4) == cell).reshape(2, 2))


def test_a_sample_without_cases_is_counted_quietly():
    assert metrics.counts([0, 0], [0, 0]) == (0, 0, 0, 2)
    assert metrics.counts([0, 0], [0, 0], positive=1) == (0, 0, 0, 2)


def test_labels_orders_the_matrix_and_may_add_a_class():
    matrix = metrics.confusion_matrix(["a", "a", "b"], ["a", "c", "c"], labels=list("dcba"))
    assert matrix.loc["a"].to_dict() == {"d": 0, "c": 1, "b": 0, "a": 1}
    assert list(matrix.index) == list("dcba")


def test_dates_and_long_numbers_stay_themselves_as_labels():
    days = pd.to_datetime(["2024-01-01", "2024-01-02"]).as_unit("ns")
    assert list(metrics.confusion_matrix(days, days).index) == list(days)
    codes = [2**63 + 1, 2**63 + 2, 5]
    assert metrics.accuracy(codes, [codes[1], codes[0], 5]) == 1 / 3
    assert len(resampling.kfold(3, 3, groups=codes)) == 3


@pytest.mark.parametrize("narrow", [np.float32, np.float16])
def test_a_narrow_risk_on_a_threshold_is_on_it(narrow):
    risk = np.arange(1, 10) / 10  # as float32, 0.7 lies a little lower and 0.1 a little higher
    truth = [0, 1, 0, 0, 1, 0, 1, 1, 1]
    expected = metrics.net_benefit(truth, risk, risk)
    assert_array_equal(metrics.net_benefit(truth, narrow(risk), risk), expected)
    assert metrics.net_benefit(truth, risk, narrow(risk)) == pytest.approx(expected, abs=1e-3)
    assert metrics.calibration_curve(truth, narrow(risk)).observed.tolist() == truth


@pytest.mark.parametrize("curve", [metrics.roc_curve, metrics.pr_curve])
def test_a_curves_thresholds_compare_as_float32_scores_do(curve):
    assert 0.7 in curve([0, 1], np.float32([0.2, 0.7])).thresholds


def test_the_ends_of_the_risk_scale():
    assert metrics.calibration_curve([0, 1], [0.0, 1.0]).patients.tolist() == [1, 1]
    assert metrics.net_benefit([0, 0, 0, 1], [0.0] * 4, 0).tolist() == [0.25]


def test_numpy_scalars_are_as_good_as_python_numbers():
    assert inference.wilson_interval(np.uint8(200), np.uint8(250), level=np.float32(0.75)) == (
        inference.wilson_interval(200, 250, level=0.75)
    )
    assert metrics.ndcg([0, 1, 1], np.int8(2)) == metrics.ndcg([0, 1, 1], 2.0)
    assert inference.error_632(np.float32(0.25), np.int8(1)) == inference.error_632(0.25, 1)
    narrow = resampling.kfold(np.uint8(200), np.int8(100), repeats=np.int8(2), seed=np.uint8(3))
    assert_array_equal(narrow[199][1], resampling.kfold(200, 100, repeats=2, seed=3)[199][1])
    assert len(metrics.calibration_curve([0, 1], [0.2, 0.9], bins=np.uint8(255)).patients) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.confusion_matrix([0, 2], [0, 1], labels=[0, 1]), "go uncounted"),
        (lambda: metrics.confusion_matrix(["a"], ["b"], labels=["a"]), "go uncounted"),
        (lambda: metrics.confusion_matrix([0], [0], labels=[0, 0]), "twice"),
        (lambda: metrics.f1([0, 1], [0, 1], average="mean"), "average must be"),
        (lambda: metrics.f1([0, 1], [0, 1], average="macro", positive=1), "no meaning"),
        (lambda: metrics.counts([0, 1], [-1, 1]), "one coding"),
        (lambda: metrics.dcg([1, -1]), "irrelevant item as 0"),
        (lambda: metrics.dcg([1, 0], 0), "k must be"),
        (lambda: metrics.dcg([1, 0], True), "k must be"),
        (lambda: metrics.dcg([1, 0], np.float64("inf")), "k must be"),
        (lambda: metrics.ndcg([1, 0], [0.2, 0.7]), "k must be"),
        (lambda: metrics.ndcg([2, 1], judged=[1, 1, 1]), "judged lacks"),
        (lambda: metrics.ndcg([1, 1], judged=[1]), "judged lacks"),
        (lambda: metrics.calibration_curve([0], [0.5], bins=2.5), "bins must be"),
        (lambda: metrics.net_benefit([0], [0.5], [1]), "Stop at 0.99"),
        (lambda: metrics.net_benefit([0], [0.5], [20]), "thresholds must lie"),
        (lambda: inference.wilson_interval(10, 9), "exceeds"),
        (lambda: inference.wilson_interval(0.9, 10), "successes must be"),
        (lambda: inference.wilson_interval(9, 10, level=95), "Write 95% as 0.95"),
        (lambda: inference.corrected_t_test([1], [2], n_train=9, n_test=1), "2 or more"),
        (lambda: inference.corrected_t_test([1, 2], [2, 4], n_train=0, n_test=1), "n_train"),
        (lambda: inference.auc_interval([0, 1], [1, 2], method="delong"), "'wald' or 'logit'"),
        (lambda: inference.delong_test([0, 1], [1, 2], [2, 1], method="z"), "method must be"),
        (lambda: inference.error_632(5, 20), "train_error"),
        (lambda: inference.error_632(0.1, np.nan), "oob_error"),
    ],
)
def test_a_wrong_option_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "interval",
    [
        lambda **level: inference.wilson_interval(9, 10, **level),
        lambda **level: inference.auc_interval([0, 1, 0, 1], [1, 2, 3, 4], **level),
        lambda **level: inference.bootstrap_interval(
            metrics.mae, [0] * 9, np.sqrt(range(9)), repeats=50, **level
        ),
    ],
)
def test_a_significance_level_given_as_the_confidence_level_is_refused(interval):
    with pytest.raises(ValueError, match="For 95%, write 0.95"):
        interval(level=0.05)


@pytest.mark.parametrize(
    "thresholds",
    [np.arange(0.05, 1, 0.05), np.linspace(0.05, 0.95, 19), np.cumsum([0.01] * 99)],
    ids=["arange", "linspace", "cumsum"],
)
def test_a_risk_reaches_its_threshold_however_that_was_written(thresholds):
    for threshold in thresholds:
        meant = round(threshold, 2)
        for risk, benefit in [(meant, 0.5), (1 - round(1 - meant, 2), 0.5), (meant - 1e-9, 0)]:
            assert metrics.net_benefit([1, 0], [risk, 0], threshold) == benefit


def test_a_risk_with_every_digit_reaches_itself():
    for risk in np.random.default_rng(0).random(200):
        assert metrics.net_benefit([1, 0], [risk, 0], risk) == 0.5


def test_a_risk_on_an_edge_is_in_the_bin_that_ends_there_however_that_was_written():
    risk = np.arange(1, 11) / 10
    for edges in (np.linspace(0, 1, 11), np.cumsum([0] + [0.1] * 10)):
        assert metrics.calibration_curve([0, 1] * 5, risk, bins=edges).patients.tolist() == [1] * 10


def test_a_small_sample_may_lack_a_rare_class():
    assert metrics.accuracy(["a", "b", "c", "a"], ["a", "b", "d", "a"]) == 0.75
    assert metrics.accuracy([0, 1, 1, 0], [0, 1, 2, 0]) == 0.75
    assert metrics.accuracy(["a", "a"], ["b", "b"]) == 0


def test_two_spellings_of_one_label_are_not_two_classes():
    with pytest.raises(ValueError, match="differ only in case or spaces"):
        metrics.recall(["sick", "sick"], ["Sick", "Sick"], positive="sick")


def test_one_number_is_a_baseline_for_everyone():
    actual = pd.Series([1, 2, 6])
    assert metrics.mae(actual, actual.mean()) == 2
    assert metrics.rae(actual, 3) == metrics.rse(actual, 3) == 1
    assert metrics.brier_score([0, 1], 0.5) == 0.25


def test_text_truth_with_true_or_false_predictions_names_the_cure():
    with pytest.raises(ValueError, match="pass y_true == "):
        metrics.recall(["sick", "well"], [True, False], positive="sick")
