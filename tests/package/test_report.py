"""A report's numbers against statsmodels and the package, its cautions, its figure and its page."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit, logit
from statsmodels.stats.proportion import proportion_confint

from course_utils import inference, metrics
from course_utils.reports import report


def cohort(n=300, centre=-1.0):
    rng = np.random.default_rng(0)
    x = rng.normal(centre, 1.3, n)
    return rng.random(n) < expit(x), expit(1.2 * x), expit(rng.normal(x))


Y, A, B = cohort()


@pytest.fixture(scope="module")
def both():
    return report(Y, {"a": A, "b": B}, threshold=0.2, seed=3)


def wilson(hits):
    return [hits.mean(), *proportion_confint(hits.sum(), len(hits), method="wilson")]


def test_one_models_measures(both):
    flagged, x = A >= 0.2, sm.add_constant(logit(A))
    slope = sm.Logit(Y, x).fit(disp=0)
    # These risks are too extreme, so the sandwich error is the larger.
    intercept = sm.Logit(Y, x[:, 0], offset=x[:, 1]).fit(disp=0, cov_type="HC0")
    expected = {
        "patients": [300, np.nan, np.nan],
        "events": [Y.sum(), np.nan, np.nan],
        "prevalence": wilson(Y),
        "AUC": inference.auc_interval(Y, A),
        "O/E": np.divide(wilson(Y), A.mean()),
        "calibration intercept": [intercept.params[0], *intercept.conf_int()[0]],
        "calibration slope": [slope.params[1], *slope.conf_int()[1]],
        "Brier score": inference.bootstrap_interval(
            lambda y, r: np.mean((y - r) ** 2), Y, A, seed=3
        ),
        "sensitivity": wilson(flagged[Y]),
        "specificity": wilson(~flagged[~Y]),
        "PPV": wilson(Y[flagged]),
        "NPV": wilson(~Y[~flagged]),
        "net benefit of treating all": 1.25 * np.array(wilson(Y)) - 0.25,
    }
    for measure, values in expected.items():
        assert_allclose(both.table.loc["a", measure], values, rtol=1e-6, err_msg=measure)


def test_differences_are_the_first_model_minus_the_other(both):
    estimates = both.table.estimate
    gaps = estimates["a − b"]
    assert_allclose(gaps, (estimates["a"] - estimates["b"])[gaps.index], atol=1e-12)
    assert_allclose(both.table.loc["a − b", "AUC"], inference.auc_difference(Y, A, B))


def test_in_a_large_sample_sums_of_shares_have_the_normal_interval():
    y, a, b = cohort(3000)
    table, worth = report(y, {"a": a, "b": b}, threshold=0.2).table, np.where(y, 1, -0.25)
    gained = 1 * (a >= 0.2) - (b >= 0.2)
    by_patient = {
        ("a", "net benefit"): worth * (a >= 0.2),
        ("a", "gain over treating all"): -worth * (a < 0.2),
        ("a − b", "net benefit"): worth * gained,
        ("a − b", "sensitivity"): gained[y],
        ("a − b", "specificity"): -gained[~y],
    }
    for row, values in by_patient.items():
        mean, error = values.mean(), stats.sem(values)
        limits = stats.norm.interval(0.95, mean, error)
        assert_allclose(table.loc[row], [mean, *limits], atol=0.2 * error, err_msg=str(row))


def test_no_missed_case_still_allows_for_misses():
    y, risk = np.repeat([1, 0, 0], [20, 80, 100]), np.repeat([0.5, 0.5, 0.001], [20, 80, 100])
    result = report(y, risk, threshold=0.02)
    gain = result.table.loc["gain over treating all"]
    assert gain.low < gain.estimate - 3 / 200 < 0 < gain.estimate
    assert result.table.low["sensitivity"] == pytest.approx(0.839, abs=0.001)
    assert "No case was missed" in repr(result)


def test_copies_of_a_patient_add_no_certainty(both):
    risks = {"a": A.repeat(4), "b": B.repeat(4)}
    table = report(Y.repeat(4), risks, threshold=0.2, groups=np.arange(1200) // 4, seed=3).table
    assert table.estimate["a"][["patients", "rows"]].tolist() == [300, 1200]
    once = both.table.dropna()
    widths = (table.high - table.low)[once.index] / (once.high - once.low)
    # The sandwich error of a fit is not quite its usual error, even with one row each.
    assert widths[~widths.between(0.9, 1.1)].to_dict() == {}


def test_the_slope_of_repeated_patients_has_the_sandwich_error():
    patient = np.argsort(np.argsort(Y + B)) // 5
    table = report(Y, A, threshold=0.2, groups=patient).table
    options = {"groups": patient, "use_correction": False}
    fit = sm.Logit(Y, sm.add_constant(logit(A))).fit(disp=0, cov_type="cluster", cov_kwds=options)
    t = stats.t.ppf(0.975, len(set(patient[Y])) - 1)
    assert table.high["calibration slope"] == pytest.approx(fit.params[1] + t * fit.bse[1])


def test_a_perfect_sensitivity_counts_patients_and_not_visits():
    y = np.repeat([1, 0], 100)
    table = report(y, 0.1 + 0.8 * y, threshold=0.5, groups=np.arange(200) // 10).table
    assert 0.6 < table.low["sensitivity"] <= inference.wilson_interval(10, 10).low


def test_subgroups_keep_their_order_and_lose_nobody():
    bands = pd.Series(pd.Categorical(["young", "old", None] * 100, ["young", "unused", "old"]))
    table = report(Y, A, threshold=0.2, subgroups=bands).table
    assert list(table.index.unique("subgroup")) == ["all patients", "young", "old", "(missing)"]
    assert table.loc["(missing)"].equals(report(Y[2::3], A[2::3], threshold=0.2).table)


@pytest.mark.filterwarnings("error")
def test_a_subgroup_without_events_or_of_one_patient_stops_nothing():
    site = np.where(Y | (B > 0.3), "large", "no events").astype(object)
    site[0] = "one"
    result = report(Y, {"a": A, "b": B}, threshold=0.2, subgroups=site, groups=np.arange(300) // 2)
    empty = result.table.loc["no events", "a"]
    assert empty.estimate[["AUC", "sensitivity", "calibration slope"]].isna().all()
    assert empty.low["O/E"] == 0 < empty.high["O/E"] and empty.high["prevalence"] > 0.02
    assert np.isnan(empty.high["Brier score"]) and empty.loc["specificity"].notna().all()
    assert any(
        n.startswith("no events: Too few patients to conclude anything: 0") for n in result.notes
    )


@pytest.mark.parametrize(
    ("risk", "undefined", "note"),
    [
        (A / 10, ["PPV"], "Nobody was flagged"),
        (np.full(300, 0.3), ["calibration slope", "NPV"], "the same risk"),
        (0.1 + 0.8 * Y, ["calibration slope"], "separate the sick"),
        ((2 * A).round() / 2, ["calibration intercept", "calibration slope"], "proved wrong"),
        (1 - A, [], "the other outcome"),
    ],
)
def test_what_is_undefined_or_odd_is_explained(risk, undefined, note):
    result = report(Y, risk, threshold=0.2)
    table = result.table.iloc[2:]
    assert list(table.index[table.estimate.isna()]) == undefined
    defined = table.dropna()
    assert ((defined.low <= defined.estimate) & (defined.estimate <= defined.high)).all()
    assert note in " ".join(result.notes)


RATES = ["prevalence", "sensitivity", "specificity", "PPV", "NPV"]
BENEFITS = ["net benefit", "net benefit of treating all", "gain over treating all"]


@pytest.mark.parametrize("kind", [bool, int, float])
def test_a_yes_or_no_test_gets_its_rates_and_is_told_why(kind, tmp_path):
    result = report(Y, (A > 0.3).astype(kind), threshold=0.2)
    assert list(result.table.index) == ["patients", "events", *RATES, *BENEFITS]
    assert result.table.estimate["sensitivity"] == metrics.recall(Y, A > 0.3)
    [_, why] = result.notes
    assert "yes/no test and not a risk" in why
    result.save(tmp_path / "report.html")
    assert not result.figure.axes[2].lines


def test_a_yes_or_no_test_is_compared_with_a_model_on_rates():
    result = report(Y, {"test": B > 0.3, "model": A}, threshold=0.2)
    compared = result.table.loc["test − model"].index
    assert list(compared) == ["sensitivity", "specificity", "net benefit"]
    assert f"{metrics.roc_auc(Y, A):.3f}" in repr(result)
    _, roc, calibration, _ = result.figure.axes
    assert roc.lines[0].get_label().startswith("model")
    assert roc.lines[0].get_color() == calibration.lines[0].get_color()


def test_a_subgroup_whose_risks_are_all_0_has_no_o_over_e():
    result = report(Y, np.where(B > 0.3, A, 0), threshold=0.2, subgroups=B > 0.3)
    assert np.isnan(result.table.estimate["False", "O/E"])
    assert "every risk is 0" in " ".join(result.notes)


@pytest.mark.parametrize("dtype", [float, "Int64", object])
def test_numbered_subgroups_keep_their_names_beside_a_blank(dtype):
    site = pd.Series([1, 2, None] * 100, dtype=dtype)
    table = report(Y, A, threshold=0.2, subgroups=site).table
    assert list(table.index.unique("subgroup")) == ["all patients", "1", "2", "(missing)"]


def test_a_risk_reaches_a_threshold_that_arithmetic_made():
    assert report([1, 0], [0.15, 0.1], threshold=3 * 0.05).table.estimate["sensitivity"] == 1


@pytest.mark.parametrize("perfect", [False, True])
def test_copies_of_a_few_patients_do_not_narrow_the_intervals_of_aucs(perfect):
    y, a, b = cohort(30)
    if perfect:
        a = (a + y) / 2
    once = report(y, {"a": a, "b": b}, threshold=0.2).table
    copies = {"a": a.repeat(5), "b": b.repeat(5)}
    table = report(y.repeat(5), copies, threshold=0.2, groups=np.arange(150) // 5).table
    for row in [("a", "AUC"), ("a − b", "AUC")]:
        widening = (table.high[row] - table.low[row]) / (once.high[row] - once.low[row])
        assert 0.97 < widening < 1.25


def test_the_page_is_dated_and_holds_every_column_in_narrow_tables(tmp_path):
    models = {f"model {power}": A**power for power in range(1, 6)}
    report(Y, models, threshold=0.2).save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert re.search(r"<time>\d{4}-\d\d-\d\d</time>.*every patient's outcome is known", page)
    columns = [head.count("<th ") - 1 for head in re.findall("(?s)<thead>.*?</thead>", page)]
    assert columns == [3, 2, 3, 1]
    assert "nowrap" not in page and "overflow-x" not in page


def test_text_outcomes_and_narrow_risks():
    result = report(
        ["ill", "ill", "well"], np.float32([0.7, 0.1, 0.2]), threshold=0.7, positive="ill"
    )
    assert result.table.estimate["sensitivity"] == 0.5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"risk": pd.Series(A)[::-1]}, "position and label disagree"),
        ({"risk": {"a": A, "b": pd.Series(B)[::-1]}}, r"risk\['b'\] have the same index"),
        ({"groups": pd.Series(range(300))[::-1]}, "groups have the same index"),
        ({"subgroups": pd.Series(Y)[::-1]}, "subgroups have the same index"),
        ({"subgroups": ["a", "b"]}, "subgroups has 2"),
        ({"subgroups": "sex"}, "subgroups must be a list"),
        ({"subgroups": A}, "pd.cut"),
        ({"threshold": 10}, "Write 10% as 0.1"),
        ({"risk": np.c_[A, B]}, "{name: column}"),
        ({"risk": {"a": A, "b": 100 * B}}, r"risk\['b'\] must lie between"),
    ],
)
def test_a_mistake_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        report(**{"y_true": pd.Series(Y), "risk": A, "threshold": 0.2} | change)


@pytest.mark.parametrize(("centre", "threshold"), [(-6, 0.005), (3, 0.9)])
def test_the_figure_follows_the_data_and_includes_the_threshold(centre, threshold):
    y, risk, _ = cohort(4000, centre)
    spread, _, calibration, decision = report(y, risk, threshold=threshold).figure.axes
    healthy = spread.patches[1].get_data().values
    assert healthy.min() / healthy.sum() < 0.25
    for ax in (spread, calibration, decision):
        assert ax.get_xlim()[0] < threshold < ax.get_xlim()[1]
    assert np.ptp(calibration.lines[0].get_xdata()) > 0.3 * np.ptp(calibration.get_xlim())
    assert decision.get_xlim()[1] < 15 * threshold


def test_a_risk_on_a_bins_edge_is_in_the_bin_that_starts_there():
    figure = report([0, 0, 1, 1], [0.0, 0.3, 0.7, 1.0], threshold=0.3).figure
    sick, healthy = (patch.get_data() for patch in figure.axes[0].patches)
    assert_allclose(healthy.edges[:-1][healthy.values != 0], [0, 0.3])
    assert_allclose(sick.edges[:-1][sick.values != 0], [0.7, 0.95])


def test_the_smooth_curve_recovers_the_true_risk():
    y, risk, _ = cohort(5000)
    x, smooth = report(y, risk, threshold=0.2).figure.axes[2].lines[2].get_data()
    assert_allclose(smooth, expit(logit(x) / 1.2), atol=0.07)
    assert np.abs(smooth - expit(logit(x) / 1.2)).mean() < 0.01


def test_the_page_is_self_contained_and_labels_stay_text(tmp_path):
    label = '<script>"{{ 1 }}" $\\nonsense$'
    result = report(Y[:40], {label: A[:40], "b": B[:40]}, threshold=0.2, subgroups=[label] * 40)
    result.save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<script" not in page and "&lt;script&gt;&#34;{{ 1 }}" in page
    assert page.count("src=") == page.count('src="data:image/png') == 1 and "href=" not in page


def test_saving_cannot_overwrite_the_predictions(both, tmp_path):
    with pytest.raises(ValueError, match="must end in .html"):
        both.save(tmp_path / "predictions.csv")


def test_a_notebook_gets_rounded_text_and_a_described_picture(both, monkeypatch):
    shown = []
    monkeypatch.setattr(
        "course_utils.reports._display.display", lambda *a, **k: shown.append((*a, k))
    )
    both.show()
    (table, _), (picture, options) = shown
    auc = "{:.3f} ({:.3f} to {:.3f})".format(*inference.auc_interval(Y, A))
    assert auc in table["text/plain"] and auc in table["text/html"]
    assert "base64" not in table["text/html"] and picture["image/png"]
    assert auc in options["metadata"]["image/png"]["alt"]
    assert both.table.estimate["a", "net benefit"] == pytest.approx(
        metrics.net_benefit(Y, A, 0.2)[0]
    )
