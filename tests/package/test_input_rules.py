"""Each input rule, for every function of the table in conftest.py that it applies to."""

import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal


def recoded(entry, healthy, sick):
    labels = entry.takes("truth", "label")
    return {name: [sick if v else healthy for v in entry.columns()[name]] for name in labels}


def indexed(entry, first, rest):
    columns = enumerate(entry.columns().items())
    return {name: pd.Series(values, rest if place else first) for place, (name, values) in columns}


def refused(entry, name, values, message):
    with pytest.raises(ValueError, match=message) as error:
        entry(**{name: values})
    assert name in str(error.value)


def test_missing_values_are_refused(entry):
    for name, values in entry.columns().items():
        spoilt = [
            [*values[:11], None],
            [*values[:11], np.nan],
            pd.Series([*values[:11], None]).convert_dtypes(),
            pd.Series([*values[:11], None], dtype="category"),
            np.ma.array(values, mask=np.arange(12) == 11),
            [*map(str, values[:11]), np.nan],
            [*map(str, values[:11]), ""],
            pd.to_datetime([*range(11), None]),
        ]
        for column in spoilt[: 1 if entry.is_plot else None]:
            refused(entry, name, column, "1 missing value.*position 11")


def test_empty_input_is_refused(entry):
    for name in entry.roles:
        refused(entry, name, [], "is empty")


def test_unequal_lengths_are_refused_and_never_broadcast(paired):
    for name, values in paired.columns().items():
        refused(paired, name, values[:1], "Unequal lengths")


def test_both_columns_of_predict_proba_are_refused(entry):
    name = list(entry.roles)[-1]
    both = np.tile([0.25, 0.75], (12, 1))
    for table in (both, pd.Series(both.tolist())):
        refused(entry, name, table, r"predict_proba\(X\)\[:, 1\]")


def test_what_is_no_column_is_refused(entry):
    name, values = entry.columns().popitem()
    wrong = [(set(values), "is a set"), (iter(values), "must be a list"), ("age", "is a str")]
    wrong += [([*values[:11], "n/a"], "mixes text"), ([*values[:11], [1, 2]], "unequal length")]
    for given, message in wrong[: 1 if entry.is_plot else None]:
        refused(entry, name, given, message)


PAIRS = pd.MultiIndex.from_product([range(6), ["a", "b"]], names=["patient", "visit"])
DAYS = pd.date_range("2024-01-01", periods=12, tz="UTC")


def test_the_same_index_in_another_order_is_refused(paired):
    twice = np.arange(12) // 2
    cases = [(range(12), range(11, -1, -1)), (twice, twice[::-1]), (DAYS, DAYS[::-1])]
    cases += [(PAIRS, PAIRS[::-1]), (PAIRS, PAIRS.swaplevel()[::-1])]
    cases += [(PAIRS, PAIRS.to_flat_index()[::-1]), (range(12), np.arange(12.0)[::-1])]
    for first, rest in cases[: 1 if paired.is_plot else None]:
        with pytest.raises(ValueError, match="position and label disagree"):
            paired(**indexed(paired, first, rest))


def test_equal_and_unrelated_indexes_go_by_position(paired):
    cases = [(np.arange(12) * 3 % 17, range(12)), (range(12), range(100, 112))]
    cases += [(np.arange(12) * 3, range(12))]
    cases += [(range(12), pd.Index(range(12), dtype="Int64")), (PAIRS, range(12))]
    cases += [(range(12), PAIRS), (PAIRS, PAIRS.swaplevel()), ([0] * 12, [0] * 12)]
    cases += [(DAYS, DAYS.tz_convert("Europe/Athens")), (DAYS, list("abcdefghijkl"))]
    expected = paired()
    for first, rest in cases[: 1 if paired.is_plot else None]:
        assert_array_equal(paired(**indexed(paired, first, rest)), expected)


def test_series_that_each_lost_another_patient_are_refused(paired):
    for lost_by_first, lost_by_rest in [(2, 9), (4, 5), (12, 0), (3, 12), (11, 12)]:
        first, rest = (np.delete(range(13), lost) for lost in (lost_by_first, lost_by_rest))
        with pytest.raises(ValueError, match="Did each lose different patients"):
            paired(**indexed(paired, first, rest))


def test_every_coding_of_two_classes_gives_the_same_result(two_class):
    day = pd.Timestamp("2024-01-01")
    codings = [("well", "sick", "sick"), (-1, 1, None), (False, True, None), (0.0, 1.0, None)]
    codings += [(1, 2, np.int8(2)), (2, 1, 1), (1, 0, 0), (True, False, False)]
    codings += [("a", "b", np.str_("b")), (2**63, 2**63 + 1, 2**63 + 1), (day.now(), day, day)]
    expected = two_class()
    for healthy, sick, positive in codings[: 2 if two_class.is_plot else None]:
        result = two_class(**recoded(two_class, healthy, sick), positive=positive)
        assert_array_equal(result, expected)


def test_other_labels_need_positive_and_are_listed(asymmetric):
    for healthy, sick in [("benign", "malignant"), (1, 2), ("0", "1"), (-1, 0)]:
        with pytest.raises(ValueError, match=f"{healthy!r}, {sick!r}.*positive="):
            asymmetric(**recoded(asymmetric, healthy, sick))


def test_a_mistyped_positive_is_refused(two_class):
    for positive in ("Sick", 1, ["sick"]):
        with pytest.raises(ValueError, match="not among the labels found: 'sick', 'well'"):
            two_class(**recoded(two_class, "well", "sick"), positive=positive)


def test_a_mistyped_positive_is_refused_when_only_one_class_is_there(two_class):
    with pytest.raises(ValueError, match="Check its spelling.*labels == 'Sick'"):
        two_class(**recoded(two_class, "sick", "sick"), positive="Sick")


def test_a_third_class_is_refused(asymmetric):
    refused(asymmetric, "y_true", [0, 1, 2] * 4, "Expected two classes.*0, 1, 2")


def test_probabilities_are_refused_as_labels(of_labels):
    for name in of_labels.takes("truth", "label"):
        for half in (0.5, Decimal("0.5")):
            refused(of_labels, name, [0, 1, half] * 4, "Apply a threshold")


def test_predictions_of_another_kind_than_the_truth_are_refused(many_class):
    for other in (["0", "1"] * 6, DAYS):
        refused(many_class, many_class.takes("label")[-1], other, "Use one coding")


def test_predictions_coded_otherwise_than_the_truth_are_refused(many_class):
    cases = [([1, 2, 3] * 4, [0, 1, 2] * 4), (["No", "Yes"] * 6, ["no", "yes"] * 6)]
    cases += [([0, 1] * 6, [-1, 1] * 6), ([0, 1] * 6, [0, 1, 20, 50, 80, 99] * 2)]
    cases += [(["Yes"] * 12, ["yes "] * 12), ([1, 2, 3, 4, 5, 6] * 2, [0, 1, 2, 3] * 3)]
    cases += [(["a", "b", "c"] * 4, ["a", "see"] * 6), (list("abc") * 4, list("xyz") * 4)]
    for truth, predicted in cases[: 1 if many_class.is_plot else None]:
        with pytest.raises(ValueError, match="coded differently"):
            many_class(y_true=truth, **dict.fromkeys(many_class.takes("label"), predicted))


def test_what_is_no_finite_number_is_refused(of_numbers):
    name = of_numbers.takes("score", "risk", "amount")[-1]
    grades = pd.Categorical(["mild", "severe"] * 6, ["mild", "severe"], ordered=True)
    backwards = pd.Series(pd.Categorical([0.25, 0.5] * 6, [0.5, 0.25], ordered=True))
    wrong = [(backwards, "unlike the numbers"), (grades, r"\.cat\.codes")]
    wrong += [(backwards.to_frame(), "unlike the numbers"), (["0.5"] * 12, "pd.to_numeric")]
    wrong += [(DAYS.tz_localize(None).as_unit("ns"), "2024-01-01.*days for dates")]
    wrong += [(DAYS - DAYS[0], "must hold numbers"), ([0.5, np.inf] * 6, "infinite")]
    wrong += [(np.arange(12) + 2**53, "too long"), ([2**63 + 1, 5] * 6, "too long")]
    wrong += [([10**20 + k for k in range(12)], "too long")]
    for values, message in wrong[: 2 if of_numbers.is_plot else None]:
        refused(of_numbers, name, values, message)


def test_labels_given_as_scores_warn(of_scores):
    name = of_scores.takes("score", "risk")[0]
    labels = np.array([1, 1, 0, 0] * 3)
    warnings.filterwarnings("ignore", "The calibration .* is undefined")  # these are 0 and 1
    as_a_test = of_scores(**{name: labels.astype(float)})
    for given in (labels, labels == 1):
        if of_scores.name in ("net_benefit", "plot_decision_curve"):  # these do judge decisions
            assert_array_equal(of_scores(**{name: given}), as_a_test)
        else:
            with pytest.warns(RuntimeWarning, match=f"{name} holds only yes/no labels"):
                assert_array_equal(of_scores(**{name: given}), as_a_test)


def test_risks_outside_0_to_1_are_refused(of_risks):
    for wrong in (35, -0.25, 1.0000001):
        refused(of_risks, "risk", [0.5, wrong] * 6, f"between 0 and 1.*{wrong}")
