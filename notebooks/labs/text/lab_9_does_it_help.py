# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: tags,slide,slideshow,-all
#     formats: ipynb,text//py:percent
#     notebook_metadata_filter: -all,jupytext.formats,jupytext.cell_metadata_filter,jupytext.notebook_metadata_filter,kernelspec
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown] slide=["# Lab 9 · Does it help?", "A liver clinic's model predicts death or a transplant, with an AUC of 0.87.", "But an alert must come in time, a doctor must act on it, and the action must work.", "**Should the clinic switch the model on, and how would it find out whether its patients are better off?**"]
# # Lab 9 · Does it help?
#
# A liver clinic has a model that raises an alert when a patient is likely to die or need a transplant within two years. Its AUC is 0.87, and the clinic wants to switch it on. But nobody lives longer because of an AUC. An alert must come in time, a doctor must act on it, and the action must work. **Should the clinic switch the model on, and how would it find out whether its patients are better off?**

# %% [markdown] slide=["# By the end you will be able to", "@item"]
# By the end you will be able to:
#
# - state a model's intended use and acceptance criteria, and judge non-inferiority;
# - measure the burden and the lead time of its alerts in a silent trial;
# - explain why a before-and-after study can mislead, and read a randomised trial;
# - say why risk is not benefit, and why a model that helps can seem to fail.
#
# **You need** Wilson's interval and paired differences ([lecture 3](../03_sensitivity_specificity.ipynb)), the liver visits ([lecture 7](../07_holdout.ipynb)), the bootstrap ([lecture 8](../08_cross_validation_bootstrap.ipynb)), and thresholds and O/E ([lecture 10](../10_choosing_a_model.ipynb)). **Time:** about 90 minutes, without the optional section at the end.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LogisticRegression

from course_utils import datasets, inference, metrics, plots
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# The intended use says what the model is for", "**Who and when:** a liver specialist, at each visit for primary biliary cholangitis.", "**What:** the risk of an *event*, death or a transplant, within two years.", "**Decision:** from a risk of 0.2, an alert prompts assessment for a transplant.", "**In place of:** the *rule*, an alert from a bilirubin of 3 mg/dL.", "The clinic is made up, but the patients are real."]
# ## 1. Decide first what would be good enough (12 min)
#
# A model is good or bad only for a purpose. Its **intended use** says who will use it, on which patients, at what moment, for which decision, and in place of what. Our clinic, its plans and its criteria are made up for teaching, but the patients are real: they are lecture 7's, from a Mayo Clinic trial.
#
# > At each visit of an adult with primary biliary cholangitis, the model gives the liver specialist the risk of an **event**, which is death or a transplant, within two years. From a risk of 0.2 it raises an **alert**, which prompts an assessment for a transplant. It replaces the clinic's present rule, which is an alert at a bilirubin of 3 mg/dL or more.

# %% [markdown] slide=["# Fix the acceptance criteria before seeing the test patients", "The clinic wants fewer false alerts, without finding many fewer patients.", "@item", "Both must hold over the whole 95% confidence interval."]
# The clinic's complaint about its rule is that too many alerts are false. So it does not need the model to find more patients. It needs fewer false alerts, without finding many fewer patients. It writes this down as **acceptance criteria**: the results that the model must reach, fixed before anyone sees the test patients. Afterwards it would be too easy to choose criteria that the model happens to meet.
#
# 1. **Warning.** Of the patients who have an event, the proportion who are warned in time is less than 10 percentage points below the rule's.
# 2. **Burden.** There are fewer false alerts per patient than with the rule.
#
# Both must hold over the whole 95% confidence interval.

# %% [markdown] slide=["# Non-inferiority allows a loss smaller than an agreed margin", "Take the difference, new minus old, in a measure for which higher is better.", "@formula", "The **margin** is a clinical judgement.", "Ours is generous: nearly ten more unwarned patients in every hundred with an event."]
# The first criterion asks for **non-inferiority**: the new method may be worse, but by less than an agreed **margin**. Take the difference, new minus old, in a measure for which higher is better. Then
#
# $$\text{non-inferiority is shown if} \quad \text{lower 95\% limit of the difference} > -\text{margin}$$
#
# The margin is a clinical judgement, like lecture 10's harm of a miss. Ours is generous: the clinic would put up with nearly ten more unwarned patients in every hundred who have an event.

# %% [markdown] slide=["# Predict: which study shows non-inferiority?", "A small one: 0 points (95% CI −18 to 18), “no significant difference”.", "A large one: −4 points (95% CI −7 to −1), significantly worse.", "The margin is 10 points.", "> Only the large one, which rules out a loss of 10 points. The small study cannot rule out a loss of 18."]
# **Predict.** A small study finds a difference of 0 points (95% CI −18 to 18), and reports "no significant difference". A large one finds −4 points (95% CI −7 to −1), which is significantly worse. Which has shown non-inferiority at a margin of 10?
#
# <details><summary>Show the answer</summary>
#
# Only the large one, which rules out a loss of 10 points. The small study cannot rule out a loss of 18. If "no significant difference" were enough, the surest way to pass would be to study very few patients.
#
# </details>

# %% slide=["# “No significant difference” does not show non-inferiority", "@figure", "If it did, the surest way to pass would be to study very few patients."]
# Figure: Four made-up intervals against lines at zero and at the margin of minus 10 points. The two
# that lie wholly to the right of the margin show non-inferiority, and the other two do not.
made_up = {
    "better": (7, 2, 12),
    "worse, but within the margin": (-4, -7, -1),
    "too imprecise to tell": (0, -18, 18),
    "worse by more than the margin": (-17, -22, -12),
}
_, ax = plt.subplots(figsize=(9, 3.4))
ax.axvspan(-25, -10, color="0.92")
for row, (estimate, low, high) in enumerate(made_up.values()):
    colour, words = ("C0", "shown") if low > -10 else (plots.SICK, "not shown")
    ax.plot([low, high], [row, row], color=colour)
    ax.plot(estimate, row, "o", color=colour)
    ax.text(21, row, words, color=colour, va="center")
ax.axvline(0, linestyle="--", color=plots.GREY, linewidth=1)
ax.text(-17.5, -0.3, "an unacceptable loss", ha="center", va="center", color="0.3")
ax.set_yticks(range(4), list(made_up))
ax.set(xlabel="New minus old (percentage points), with 95% CI", xlim=(-25, 29), ylim=(3.6, -0.7))
ax.set_title("Non-inferiority depends on the lower limit (made-up studies)")
plt.show()


# %% [markdown] slide=["# In a silent trial, the alerts are only recorded", "The model runs on new patients, but nobody sees its alerts, so it can harm nobody.", "We imitate one by replaying old records from a Mayo Clinic trial.", "A replay cannot reveal a live system's faults, such as a late blood result.", "# An alert is useful only if it leaves time to act", "**In time:** from 90 days to two years before the event.", "**Too late:** less than 90 days before it.", "**False:** followed by more than two years without an event."]
# ## 2. The silent trial (20 min)
#
# In a **silent trial** the model runs on the clinic's new patients, but its alerts are only recorded. Nobody sees them, so care goes on as before, and the model can harm nobody. We imitate one by replaying old records. A replay cannot reveal the faults of a live system, such as a blood result that arrives after the visit.
#
# An assessment takes time, so the clinic counts an alert as useful only if it comes from 90 days to two years before the event. That is *in time*. A later alert is *too late*, and one that is followed by more than two years without an event is *false*. `np.select` gives the name of the first condition that holds.

# %% slide=[]
def kind_of_visit(days_left: np.ndarray, event: np.ndarray) -> np.ndarray:
    """What an alert would be, given the days until follow-up ends and whether an event ends it."""
    conditions = [days_left > 730, ~event, days_left >= 90]
    return np.select(conditions, ["false", "unknown", "in time"], default="too late")


visits = datasets.load_liver()
visits["event"] = visits.status != "alive"  # follow-up ended in death or a transplant
visits["days_left"] = visits.follow_up_days - visits.day
visits["kind"] = kind_of_visit(visits.days_left, visits.event)
visits["soon"] = visits.kind.isin(["in time", "too late"])  # an event within two years
visits["log_bilirubin"] = np.log(visits.bilirubin)

# %% [markdown] slide=["**Unknown:** the patient was censored within two years, so we cannot say.", "# We train the model, lock it, and test it on other patients", "A logistic regression with five features learns from the first 104 patients.", "We **lock** it: neither its weights nor its threshold may change."]
# A visit is *unknown* if the patient was censored within two years, so that we cannot say whether an alert was right. We train a logistic regression on the known visits of the first 104 patients, with five features that are never missing. Then we **lock** it: neither its weights nor its threshold may change. The other 208 patients make up the silent trial.

# %% slide=[]
features = ["age", "log_bilirubin", "albumin", "prothrombin_time", "oedema"]
training = visits.query("patient <= 104 and kind != 'unknown'")
model = LogisticRegression(solver="newton-cholesky")  # a fitting method that needs no scaling
model.fit(training[features], training.soon)

silent = visits.query("patient > 104").copy()
silent["risk"] = model.predict_proba(silent[features])[:, 1]
alerts = {"model": silent.risk >= 0.2, "rule": silent.bilirubin >= 3}


# %% [markdown] slide=["The other 208 patients make up the silent trial. On visits with known outcomes:"]
# First comes the usual check, over the visits with known outcomes. One patient's visits resemble each other, so the bootstrap draws whole patients.

# %% slide=["@output"]
def with_ci(interval: tuple, decimals: int = 1) -> str:
    """An estimate and its limits, as text."""
    estimate, low, high = interval
    return f"{estimate:.{decimals}f} (95% CI {low:.{decimals}f} to {high:.{decimals}f})"


known = silent.query("kind != 'unknown'")
auc = inference.bootstrap_interval(metrics.roc_auc, known.soon, known.risk, groups=known.patient)
print(f"{len(known)} of {len(silent)} visits: AUC {with_ci(auc, 2)}")
print(f"bilirubin alone: AUC {metrics.roc_auc(known.soon, known.bilirubin):.2f}")

# %% [markdown] slide=["But the AUC treats visits as separate cases, and the clinic sees patients who come back."]
# That is the AUC of 0.87 with which we began, and bilirubin alone reaches it too. The AUC treats the visits as separate cases, whereas the clinic sees patients who come back. The figure shows what the model would have done to some of them.

# %% slide=["# Each line follows one patient through the silent trial", "@figure"]
# Figure: The visits of 21 patients along their follow-up, with the model's alerts marked. Alerts
# repeat in the same patients, some come years before any event, and some events get no alert.
_, ax = plt.subplots(figsize=(10, 5.2))
sample = silent[silent.patient % 10 == 5]
order = sample.groupby("patient").follow_up_days.first().sort_values(kind="stable").index
for row, number in enumerate(order):
    own = sample[sample.patient == number]
    end = own.follow_up_days.iloc[0] / 365.25
    ax.hlines(row, 0, end, color="0.8", linewidth=1)
    if own.event.iloc[0]:
        start, stop = max(end - 730 / 365.25, 0), max(end - 90 / 365.25, 0)
        ax.barh(row, stop - start, 0.7, start, color="C1", alpha=0.25)
        ax.plot(end, row, "kX", markersize=7)
    raised = own.risk >= 0.2
    ax.plot(own.day[~raised] / 365.25, [row] * sum(~raised), "o", color=plots.GREY, markersize=3)
    ax.plot(own.day[raised] / 365.25, [row] * sum(raised), "^", color=plots.SICK, markersize=7)
ax.plot([], [], "o", color=plots.GREY, markersize=3, label="visit, no alert")
ax.plot([], [], "^", color=plots.SICK, label="alert")
ax.plot([], [], "kX", label="death or transplant")
ax.plot([], [], color="C1", alpha=0.25, linewidth=9, label="in time")
ax.set(xlabel="Years since the first visit", ylabel="Every tenth patient", yticks=[], xlim=-0.2)
ax.set_title("Alerts repeat in the same patients, and some events get no warning")
plots.legend_below(ax, columns=4)
plt.show()

# %% [markdown] slide=["# Every alert adds to the burden, even a repeat", "Staff who get many useless alerts may stop reading them: **alert fatigue**."]
# Some patients' visits stop years before their follow-up does, and the table does not say why. A model cannot raise an alert about a patient who does not come.
#
# ### Burden
#
# The **alert burden** is the work that the alerts make. Every alert counts towards it, whether right, wrong or repeated. It matters because staff who get many useless alerts may stop reading them, which is called **alert fatigue**.

# %% slide=["@output"]
burden = pd.DataFrame({name: silent.kind[alert].value_counts() for name, alert in alerts.items()})
for name, alert in alerts.items():
    patients = silent.patient[alert].nunique()  # how many different patients
    print(f"{name}: {alert.sum()} alerts, at {alert.mean():.0%} of visits, in {patients} patients")
burden.loc[["in time", "too late", "false", "unknown"]]


# %% [markdown] slide=["The model raises 116 false alerts, against the rule's 190.", "# Warnings are counted by patients", "Five timely alerts about one patient still warn only one patient.", "A patient is **warned** if at least one alert came in time.", "The **lead time** runs from the first such alert to the event."]
# Most of the model's 259 alerts are repeats, and 116 are false, against the rule's 190. As the figure shows, some patients with a false alert had an event later on.
#
# ### Warning and lead time
#
# Five timely alerts about one patient still warn only one patient. So we make a table with a row for each patient. A patient is **warned** if at least one alert came in time. The **lead time** runs from the first such alert to the event. `where` blanks the values for which its condition is false, and `max` skips blanks.

# %% slide=[]
def by_patient(visits: pd.DataFrame, alert: pd.Series) -> pd.DataFrame:
    """Each patient's event, warning, lead time in days, and number of false alerts."""
    in_time = alert & (visits.kind == "in time")
    false = alert & (visits.kind == "false")
    columns = {
        "event": visits.event.groupby(visits.patient).any(),
        "warned": in_time.groupby(visits.patient).sum().clip(upper=1),  # 1 or 0
        "lead": visits.days_left.where(in_time).groupby(visits.patient).max(),
        "false_alerts": false.groupby(visits.patient).sum(),
    }
    return pd.DataFrame(columns)


# %% [markdown] slide=["# Predict: how many patients are warned in time?", "The model has an AUC of 0.87.", "Of the patients who have an event, will it warn about 60%, 75% or 90% in time?", "@answer"]
# **Predict.** With an AUC of 0.87, what proportion of the patients who have an event will the model warn in time: about 60%, 75% or 90%?
#
# <details><summary>Show the answer</summary>
#
# About 60%. The AUC gives credit for a high risk on the day before a death. It also knows nothing of the patients who had no visit at a useful time.
#
# </details>

# %% slide=["# The model warns 58 of 97 patients, and the rule 59", "@output"]
by_model, by_rule = by_patient(silent, alerts["model"]), by_patient(silent, alerts["rule"])
had_event = by_model.event
for name, table in {"model": by_model, "rule": by_rule}.items():
    warned = inference.wilson_interval(table.warned.sum(), had_event.sum())
    print(f"{name}: warns {table.warned.sum()} of {had_event.sum()}, or {with_ci(warned, 2)}")
    print(f"  median lead time {table.lead.median():.0f} days")
had_chance = (silent.kind == "in time").groupby(silent.patient).any()
print(f"{had_chance.sum()} had a visit at which an alert would have been in time")

# %% [markdown] slide=["No model could have warned the 23 who had no such visit.", "The lead times describe only the patients who were warned."]
# The model warns 58 of the 97 patients with an event, and the rule 59. Only 74 of them had a recorded visit from 90 days to two years before it, so no model could have warned the other 23. The median lead times describe only the patients who were warned, and cannot exceed 730 days.

# %%
# Checking code: see the start page.
assert not visits[features].isna().any(axis=None) and len(by_model) == 208
assert round(auc.estimate, 2) == 0.87 and len(order) == 21
assert round(metrics.roc_auc(known.soon, known.bilirubin), 2) == 0.87
assert (alerts["model"].sum(), silent.patient[alerts["model"]].nunique()) == (259, 96)
assert burden.loc["false"].tolist() == [116, 190]
assert (by_model.warned.sum(), by_rule.warned.sum()) == (58, 59)
assert (had_event.sum(), had_chance.sum()) == (97, 74)


# %% [markdown] slide=["# Paired differences show that the model meets both criteria", "Both methods saw the same patients, so we take model minus rule for each."]
# ## 3. Does it pass? (13 min)
#
# The model and the rule saw the same patients, so we use paired differences, as in lecture 3. For the first criterion, a patient with an event scores 1 if only the model warned, −1 if only the rule did, and 0 otherwise. For the second, each patient scores the difference in the number of false alerts. The interval is lecture 10's, which is rough if the two methods disagree about only a few patients.

# %% slide=[]
def mean_interval(values: np.ndarray) -> tuple[float, float, float]:
    """The mean of one value per patient, with its 95% confidence limits."""
    half_width = 1.96 * np.std(values) / np.sqrt(len(values))
    return np.mean(values), np.mean(values) - half_width, np.mean(values) + half_width


def non_inferior(interval: tuple[float, float, float], margin: float) -> bool:
    """Whether the interval of new minus old rules out a loss as large as the margin."""
    _, low, _ = interval
    return bool(low > -margin)


# %% slide=["@output"]
extra_warned = by_model.warned - by_rule.warned
warning = mean_interval(100 * extra_warned[had_event])
false_alerts = mean_interval(by_model.false_alerts - by_rule.false_alerts)
print(f"only the model warns {sum(extra_warned == 1)}, only the rule {sum(extra_warned == -1)}")
print(f"1. warned, in points: {with_ci(warning)}; non-inferior: {non_inferior(warning, 10)}")
print(f"2. false alerts per patient: {with_ci(false_alerts, 2)}")

# %% [markdown] slide=["For warning, the lower limit of −8.3 lies above −10.", "For false alerts, the whole interval lies below 0.", "# Missed visits can help a worse method to pass", "The 23 patients whom nothing could have warned all have a difference of 0.", "That pulls the mean and both its limits towards 0. Without them:"]
# The model meets both criteria. For warning, the lower limit of −8.3 lies above −10. For false alerts, the whole interval lies below 0.
#
# Now we question the result. The 23 patients whom nothing could have warned all score 0, which pulls the difference and both its limits towards 0. And the criteria say nothing about how early the warnings come. We compare lead times in the patients whom both methods warned. `dropna` removes the others, whose difference is blank.

# %% slide=["@output rows 1"]
with_a_chance = mean_interval(100 * extra_warned[had_chance])
extra_lead = (by_model.lead - by_rule.lead).dropna()
print(f"of the 74: {with_ci(with_a_chance)}; non-inferior: {non_inferior(with_a_chance, 10)}")
print(f"lead time in {len(extra_lead)} patients, in days: {with_ci(mean_interval(extra_lead), 0)}")
print(f"no difference in {sum(extra_lead == 0)}; the others: {extra_lead[extra_lead != 0].values}")


# %% [markdown] slide=["The criteria that were fixed first still decide, but report this result too.", "# The model warns some patients many months later", "Where both methods warn, the model is 40 days later on average (95% CI 9 to 71).", "That mean hides what happens: 46 patients are warned at the same visit, and six are warned 8 to 14 months later.", "Had the clinic asked for 120 days of notice, and not 90, the model would have failed."]
# Among the 74, non-inferiority is not shown. And when both methods warn, the model is 40 days later on average (95% CI 9 to 71). That mean hides what happens: 46 patients are warned at the same visit, and six are warned 8 to 14 months later. So the pass depends on the clinic's 90 days. Had it asked for 120, the model would have failed, as the optional section shows. The criteria that were fixed first still decide, but the report should give these results too.
#
# In general, anything that makes two methods look alike, such as missed visits, can help a worse method to pass as non-inferior.

# %% slide=["# Each interval must stay out of the shading", "@figure"]
# Figure: Patients warned against false alerts for the model and for bilirubin at many thresholds,
# beside the interval for the difference in patients warned, which lies just inside the margin.
def totals(alert: pd.Series) -> tuple[int, int]:
    table = by_patient(silent, alert)
    return table.false_alerts.sum(), table.warned.sum()


def criteria(threshold: float) -> tuple[tuple, tuple]:
    table = by_patient(silent, silent.risk >= threshold)
    warning = mean_interval(100 * (table.warned - by_rule.warned)[had_event])
    return warning, mean_interval(table.false_alerts - by_rule.false_alerts)


model_curve = np.transpose([totals(silent.risk >= t / 100) for t in range(5, 55, 5)])
rule_curve = np.transpose([totals(silent.bilirubin >= b) for b in (2, 2.5, 3, 4, 5, 6, 8, 10)])


def draw_criteria(threshold: float = 0.2) -> None:
    warning, false_alerts = criteria(threshold)
    fig, axes = plt.subplot_mosaic("AB;AC", figsize=(11, 4))
    ax = axes["A"]
    ax.plot(*model_curve, color="C0", linewidth=1.2, label="model, other thresholds")
    ax.plot(*rule_curve, color="C1", linewidth=1.2, label="bilirubin, other thresholds")
    ax.plot(*totals(silent.risk >= threshold), "o", color="C0", ms=9, label="this threshold")
    ax.plot(*totals(alerts["rule"]), "s", color="C1", markersize=9, label="the clinic's rule")
    ax.set(xlabel="False alerts", ylabel="Patients warned in time, of 97", xlim=0, ylim=(0, 75))
    ax.legend(loc="lower right")
    met = [non_inferior(warning, 10), false_alerts[2] < 0]
    views = [
        ("B", "1. Warning", warning, (-35, -10), (-35, 15), "Patients warned (points)"),
        ("C", "2. Burden", false_alerts, (0, 1), (-1.2, 1), "False alerts per patient"),
    ]
    for passed, (key, name, interval, unacceptable, limits, label) in zip(met, views):
        ax, colour = axes[key], "C0" if passed else plots.SICK
        ax.axvspan(*unacceptable, color="0.92")
        ax.axvline(0, linestyle="--", color=plots.GREY, linewidth=1)
        ax.plot(interval[1:], [0, 0], color=colour)
        ax.plot(interval[0], 0, "o", color=colour)
        ax.set(xlim=limits, yticks=[], xlabel=f"{label}: model minus rule, with 95% CI")
        ax.set_title(f"{name}: {'met' if passed else 'not met'}", weight="normal")
    verdict = "meets both criteria" if all(met) else "does not meet both criteria"
    fig.suptitle(f"At a threshold of {threshold:.2f}, the model {verdict}")
    plt.show()


draw_criteria()

# %% [markdown] slide=["Right: the two criteria, at the slider's threshold.", "Left: warnings against false alerts at other thresholds, without intervals."]
# On the right, each interval must stay out of the shading. The left panel checks a cheaper idea. The clinic could have had fewer false alerts just by raising its threshold for bilirubin, but in these patients it would then have warned fewer than the model does. The curves have no intervals, so that is only a suggestion.
#
# Move the model's threshold.
#
# 1. At which thresholds does the model meet both criteria?
# 2. At 0.3 the interval for warning includes 0. Is the model non-inferior there?
# 3. Suppose that the clinic had fixed 0.3, and failed. Could it now report a pass at 0.2?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_criteria, threshold=(0.05, 0.5, 0.05))

# %% [markdown] slide=["# Move the model's threshold", "@figure", "At which thresholds does the model meet both criteria?", "> Only at 0.15 and 0.2.", "# Try a threshold of 0.3", "@figure", "The interval for warning includes 0. Is the model non-inferior there?", "> That has not been shown. The interval also includes a loss of 15 points.", "# Suppose that the clinic had fixed 0.3, and failed", "On the same patients, the model meets both criteria at 0.2.", "Could the clinic now report a pass at 0.2?", "> No. A threshold that is chosen on the test patients has been tuned on them. The clinic may change it, but must then test it on new patients."]
# <details><summary>Show the answers</summary>
#
# 1. Only at 0.15 and 0.2. Lower thresholds raise too many false alerts, and higher ones may warn too few patients.
# 2. That has not been shown. The interval includes 0, but it also includes a loss of 15 points.
# 3. No. A threshold that is chosen on the test patients has been tuned on them, as in lecture 7. The clinic may change it, but must then test it on new patients.
#
# </details>

# %%
# Checking code: see the start page.
assert non_inferior(warning, 10) and false_alerts[2] < 0 and not non_inferior(with_a_chance, 10)
tried = {t: criteria(t / 100) for t in range(5, 55, 5)}
assert [t for t, (one, two) in tried.items() if one[1] > -10 and two[2] < 0] == [15, 20]
assert mean_interval(extra_lead)[2] < 0, "the model warns later"
assert sum(extra_lead == 0) == 46 and (extra_lead / 30.4).round().between(-14, -8).sum() == 6
assert -16 < criteria(0.3)[0][1] < -15 and criteria(0.3)[0][2] > 0
assert all(warned < 58 for false, warned in rule_curve.T if false < 190)

# %% [markdown] slide=["# A before-and-after study compares with earlier years", "Nobody acted on the silent alerts, so they cannot tell us whether acting helps.", "We test this design on a model that never existed, “switched on” halfway through.", "The patients had breast cancer surgery in Rotterdam, from 1982 to 1989."]
# ## 4. Before and after, or at random? (15 min)
#
# Nobody acted on the silent alerts, so they cannot tell us whether acting helps. The obvious next step is a **before-and-after study**: switch the model on, and compare the outcomes with those of earlier years.
#
# We can test that design on a model whose true effect we know, because it never existed. The liver table has no dates, so we borrow the records of women who had surgery for breast cancer in Rotterdam. We take 1982 to 1989, as later follow-up is less complete, and pretend that a model was switched on halfway through. The outcome is death within five years.

# %% slide=["The outcome is death within five years:", "@output rows 2"]
women = datasets.load_rotterdam().query("1982 <= year <= 1989")
is_known = (women.died == 1) | (women.death_days > 5 * 365.25)
women = women[is_known]
died = (women.death_days <= 5 * 365.25).to_numpy()
after = women.year.to_numpy() >= 1986
print(f"{len(women)} women, without {sum(~is_known)} whose outcome is unknown")
print(f"died: {died[~after].mean():.1%} before, {died[after].mean():.1%} after")


# %% [markdown] slide=["# Newcombe's interval compares two separate groups", "The **risk difference** is the new group's risk minus the old group's.", "For each limit, add two squared distances to Wilson limits, and take the root (`hypot`)."]
# The **risk difference** is the proportion with the outcome in the new group, minus that in the old. The outcome is now a bad one, so a negative difference is good.
#
# The groups are separate, so lecture 3 would add their squared standard errors. But a group with no events would get a standard error of 0. **Newcombe's interval** avoids this by adding squared distances to the Wilson limits instead. The difference is lowest when the new risk is at the low end and the old risk at the high end, so those two distances give its lower limit. `np.hypot(a, b)` is $\sqrt{a^2 + b^2}$.

# %% slide=["@code 1", "# The imaginary model seems to save 6.6 women in a hundred", "@output"]
def risk_difference(new: np.ndarray, old: np.ndarray) -> tuple[float, float, float]:
    """New minus old risk in percentage points, with 95% limits, from two groups' 0/1 outcomes."""
    p, p_low, p_high = inference.wilson_interval(new.sum(), len(new))
    q, q_low, q_high = inference.wilson_interval(old.sum(), len(old))
    low = p - q - np.hypot(p - p_low, q_high - q)
    high = p - q + np.hypot(p_high - p, q - q_low)
    return 100 * (p - q), 100 * low, 100 * high


before_after = risk_difference(died[after], died[~after])
print("deaths, after minus before:", with_ci(before_after))
had_nodes = women.nodes.to_numpy() > 0
print("cancer in the lymph nodes: ", with_ci(risk_difference(had_nodes[after], had_nodes[~after])))
print(f"died: {died[had_nodes].mean():.0%} with it, {died[~had_nodes].mean():.0%} without")

# %% [markdown] slide=["The decrease is real, but the model did not cause it.", "The later women less often had cancer in their lymph nodes, which goes with a far higher risk of death.", "# A before-and-after study has two traps", "A **confounder** differs between the groups, and also affects the outcome.", "An interval allows only for chance, so more patients would not cure this.", "**Regression to the mean:** a model is brought in after an unusually bad year.", "If that was partly bad luck, next year will probably be better anyway."]
# Our imaginary model seems to save 6.6 women in every hundred, and the interval excludes 0. The decrease is real, but the model did not cause it. The later women differed from the earlier ones: fewer had cancer in their lymph nodes, which goes with a far higher risk of death, and their treatment may have changed too. A difference between the groups that also affects the outcome is called a **confounder**. An interval allows only for chance, so more patients would not cure this.
#
# A second trap is **regression to the mean**. If a model is brought in because last year was unusually bad, and that was partly bad luck, then next year will probably be better anyway.

# %% [markdown] slide=["# Predict: what if chance decides who gets the model?", "In a **randomised trial**, chance decides who is in which group, or **arm**.", "We shuffle “before” and “after” among the same women.", "They still differ in their lymph nodes, and in much that nobody recorded.", "In 1,000 such trials, how many 95% intervals will exclude 0?", "> About 50. Every feature, recorded or not, now differs between the arms only by chance."]
# In a **randomised trial**, chance decides who is in which group, or **arm**. Both arms are treated in the same years, and everyone who was randomised is counted. We simulate 1,000 such trials of the imaginary model on the same women, by shuffling the labels "before" and "after" among them.
#
# **Predict.** The women still differ in their lymph nodes, and in much that nobody recorded. How many of the 1,000 intervals will exclude 0?
#
# <details><summary>Show the answer</summary>
#
# About 50. Every feature, recorded or not, now differs between the arms only by chance, and chance is what a 95% interval allows for.
#
# </details>

# %% slide=[]
rng = np.random.default_rng(0)
rows = []
for _ in range(1000):
    gets_model = rng.permutation(after)  # the same group sizes, with the members drawn at random
    rows.append(risk_difference(died[gets_model], died[~gets_model]))
trials = pd.DataFrame(rows, columns=["estimate", "low", "high"])
misleading = (trials.low > 0) | (trials.high < 0)
print(f"mean difference {trials.estimate.mean():.2f}; {misleading.sum()} intervals exclude 0")

# %% slide=["# Randomised trials centre on the true effect of 0", "@figure"]
# Figure: Deaths by year of surgery are lower after the imaginary launch. Beside them, the results
# of 1,000 randomised trials centre on zero, far from the before-and-after result.
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4.2))
for year in range(1982, 1990):
    outcomes = died[women.year == year]
    estimate, low, high = 100 * np.array(inference.wilson_interval(outcomes.sum(), len(outcomes)))
    left.plot([year, year], [low, high], color=plots.GREY, linewidth=1)
    left.plot(year, estimate, "o", color=plots.GREY)
left.hlines(100 * died[~after].mean(), 1981.6, 1985.5, color=plots.SICK, label="mean of the period")
left.hlines(100 * died[after].mean(), 1985.5, 1989.4, color=plots.SICK)
left.axvline(1985.5, linestyle="--", color="black", linewidth=1)
left.text(1985.6, 50, "imaginary launch")
left.set(xlabel="Year of surgery", ylabel="Died within five years (%), with 95% CI", ylim=(0, 55))
left.set_title("Before and after (real)", weight="normal")
left.legend(loc="lower left")
right.hist(trials.estimate, np.arange(-9, 10) * 1.055 - 0.5, color="C0", alpha=0.5)
right.axvline(before_after[0], color=plots.SICK)
right.text(before_after[0] + 0.2, 170, "before\nand after", color=plots.SICK, va="top")
right.set(xlabel="Risk difference (percentage points)", ylabel="Trials")
right.set_title("1,000 randomised trials (simulated)", weight="normal")
fig.suptitle("A model that does nothing looks effective before and after, but not when randomised")
plt.show()

# %% [markdown] slide=["57 of the 1,000 intervals exclude 0: about one in twenty, as promised.", "# Alerts can be randomised in real life", "One trial had 6,030 inpatients with acute kidney injury (Wilson et al. 2021).", "Worse injury, dialysis or death: 21.3% with an alert, and 20.9% without.", "The difference is 0.4 points (95% CI −1.7 to 2.5), so the alerts helped little, if at all.", "Doctors may carry what they learn to the controls, so **cluster trials** randomise whole clinics."]
# The randomised trials centre on the true effect of 0, and about one in twenty misleads, as a 95% interval promises.
#
# Alerts can be randomised in real life. In one trial of 6,030 inpatients with acute kidney injury, the outcome was worse injury, dialysis or death. It occurred in 21.3% of those whose clinicians got an alert, and 20.9% of the others (Wilson et al. 2021). Its counts give a difference of 0.4 points (95% CI −1.7 to 2.5), so the alerts helped little, if at all.
#
# A doctor who learns from the alerts may also treat the control patients differently, which hides some of the effect. So some trials randomise whole wards or clinics. These are **cluster trials**, and their intervals must treat the clinic as the unit, as we did the patient.

# %%
# Checking code: see the start page.
assert before_after[2] < 0 and risk_difference(had_nodes[after], had_nodes[~after])[2] < 0
assert risk_difference(died[had_nodes], died[~had_nodes])[1] > 15
kidney = risk_difference(np.arange(3059) < 653, np.arange(2971) < 622)
assert np.round(kidney, 1).tolist() == [0.4, -1.7, 2.5]
assert abs(trials.estimate.mean()) < 0.3 and 0.025 < misleading.mean() < 0.075

# %% [markdown] slide=["# The highest risk need not mean the greatest benefit", "The **risk ratio** is the risk with treatment divided by the risk without.", "@formula", "Halving every risk takes 40% to 20%, and 4% to 2%: benefit follows risk.", "But a patient with a risk of 90% may be too ill for surgery, and have no benefit."]
# ## 5. Risk is not benefit (14 min)
#
# A model picks the patients with the highest risk. We want the patients with the greatest **benefit**, which is their risk without the treatment minus their risk with it. The **risk ratio** is the risk with it divided by the risk without, so
#
# $$\text{benefit} = \text{risk without treatment} \times (1 - \text{risk ratio})$$
#
# A treatment that halves every risk takes 40% to 20%, and 4% to 2%. Benefit then follows risk. But a liver patient with a risk of 90% may be too ill for surgery, so that the ratio is 1 and the benefit is 0. A model of risk knows nothing about the ratio.

# %% [markdown] slide=["# To learn about benefit, we need a randomised trial", "ERCP, an endoscopic procedure, can inflame the pancreas.", "Patients were randomised to the drug indomethacin, or to a placebo.", "**Intention to treat:** each counts in their assigned arm, whatever they received."]
# To learn about benefit we need a randomised trial. Ours is **a trial of a drug, not of a model**. ERCP is an endoscopic procedure on the bile and pancreatic ducts, and it can inflame the pancreas. Patients at raised risk of this pancreatitis were randomised to one dose of indomethacin or to a placebo, a dummy dose (Elmunzer et al. 2012). Every outcome is known, and each patient counts in the arm to which chance assigned them, whatever they then received. This is called **intention to treat**.

# %% slide=["The patients who got pancreatitis:", "@output"]
trial = datasets.load_indomethacin()
drug = trial.query("indomethacin == 1")
placebo = trial.query("indomethacin == 0")
for name, arm in {"indomethacin": drug, "placebo": placebo}.items():
    print(f"{name}: {arm.pancreatitis.sum()} of {len(arm)}, or {arm.pancreatitis.mean():.1%}")
overall = risk_difference(placebo.pancreatitis, drug.pancreatitis)  # without minus with
print("benefit, in points:", with_ci(overall))


# %% [markdown] slide=["# One case is prevented for every 13 patients treated", "The risk ratio is 9.2/16.9 = 0.54.", "The **number needed to treat** is 100/7.8 = 13, with an interval of 8 to 42.", "The trial stopped after 602 of a planned 948 patients, as the drug was doing so well.", "Trials that stop for that reason tend to overestimate the benefit."]
# The risk ratio is 9.2/16.9 = 0.54. On average, one case is prevented for every 100/7.8 = 13 patients treated, which is the **number needed to treat**. The two limits give its interval, 8 to 42. The trial was stopped after 602 of a planned 948 patients, because the drug was doing so well. Trials that stop for that reason tend to overestimate the benefit (Bassler et al. 2010).
#
# The investigators gave each patient a risk score, which counts risk factors. Suppose that a hospital wants to use it as its model, and treat only the patients who score above 2. The score counts only what was known before randomisation, so each band of scores, low or high, is a small randomised trial of its own.

# %% [markdown] slide=["# Predict: can the trial show who benefits most?", "A hospital wants to treat only the patients with a risk score above 2.", "The trial has 79 events, and a clear overall benefit.", "Will it show whether high scorers benefit more than low scorers?", "> No. Each band of scores has only part of the patients, and the comparison adds up the errors of both."]
# **Predict.** The trial has 79 events, and the overall benefit is clear. Will it show whether patients with high scores benefit more than those with low scores?
#
# <details><summary>Show the answer</summary>
#
# No. Each band has only part of the patients, and the comparison adds up the errors of both. Its interval is about twice as wide as that of the overall benefit.
#
# </details>
#
# We subtract one band's benefit from the other's. The bands hold different patients, so we combine the distances to their limits as in section 4.

# %% slide=[]
def difference_between(first: tuple, second: tuple) -> tuple[float, float, float]:
    """First minus second, with 95% limits, for two intervals from separate patients."""
    a, a_low, a_high = first
    b, b_low, b_high = second
    return a - b, a - b - np.hypot(a - a_low, b_high - b), a - b + np.hypot(a_high - a, b - b_low)


# %% slide=[]
bands = {"score up to 2": "risk_score <= 2", "score above 2": "risk_score > 2"}
benefit = {}
for band, condition in bands.items():
    without, treated = placebo.query(condition).pancreatitis, drug.query(condition).pancreatitis
    benefit[band] = risk_difference(without, treated)
    print(f"{band}: {without.mean():.1%} to {treated.mean():.1%}, benefit {with_ci(benefit[band])}")
extra_benefit = difference_between(benefit["score above 2"], benefit["score up to 2"])
print("high minus low:", with_ci(extra_benefit))
score_auc = inference.auc_interval(placebo.pancreatitis, placebo.risk_score)
print("the score's AUC under placebo:", with_ci(score_auc, 2))

# %% slide=["# The trial cannot say which band benefits more", "@figure"]
# Figure: Pancreatitis is less common with indomethacin in both bands of the risk score. The two
# bands' benefits have wide intervals, and the interval of their difference includes zero.
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4), width_ratios=[2, 3])
for shift, name, arm, colour in [(-0.1, "placebo", placebo, "0.4"), (0.1, "drug", drug, "C1")]:
    for place, condition in enumerate(bands.values()):
        outcomes = arm.query(condition).pancreatitis
        interval = 100 * np.array(inference.wilson_interval(outcomes.sum(), len(outcomes)))
        left.plot([place + shift] * 2, interval[1:], color=colour)
        left.plot(place + shift, interval[0], "o", color=colour, label=None if place else name)
        side = "right" if shift < 0 else "left"
        counts = f"{outcomes.sum()}/{len(outcomes)}"
        left.text(place + 1.6 * shift, interval[0], counts, ha=side, va="center", color=colour)
left.set_xticks([0, 1], list(bands))
left.set(ylabel="Pancreatitis (%), with 95% CI", xlim=(-0.6, 1.6), ylim=(0, 33))
left.legend(loc="upper center", ncols=2, frameon=True)
forest = {"all patients": overall, **benefit, "high minus low": extra_benefit}
for row, (estimate, low, high) in enumerate(forest.values()):
    colour = plots.SICK if row == 3 else "C0"
    right.plot([low, high], [row, row], color=colour)
    right.plot(estimate, row, "o", color=colour)
right.axvline(0, linestyle="--", color=plots.GREY, linewidth=1)
right.set_yticks(range(4), list(forest))
right.set(xlabel="Benefit (cases prevented per 100), with 95% CI", ylim=(3.5, -0.5))
fig.suptitle("The drug helps, but the trial cannot say whether high scorers gain more")
plt.show()

# %% [markdown] slide=["The difference in benefit is 2.8 points (95% CI −7.9 to 13.4).", "# “One group gains more” needs the interval of the difference", "The low band's interval includes 0, and the high band's does not.", "It is a common mistake to conclude that the drug works only in the high band.", "The score is also weak (AUC 0.60), and its analysis was not planned.", "Treating only the high scorers might withhold a real benefit from the others."]
# The estimated benefit is larger with a high score, which fits the idea that benefit follows risk. But the difference is 2.8 points (95% CI −7.9 to 13.4), so the data fit equal benefits too, and even a larger benefit at low scores. The score is also a weak predictor, with an AUC of 0.60, and the investigators had not planned to analyse it.
#
# The low band's interval includes 0, and the high band's does not. It is a common mistake to conclude that the drug works only in the high band. Such a claim needs the interval of the difference. By treating only the high scorers, the hospital might withhold a real benefit from all the others.

# %%
# Checking code: see the start page.
assert overall[1] > 0 and trial.pancreatitis.sum() == 79 and round(100 / overall[0]) == 13
assert (round(100 / overall[2]), round(100 / overall[1])) == (8, 42)
assert benefit["score up to 2"][1] < 0 < benefit["score above 2"][1]
assert extra_benefit[1] < -5 and extra_benefit[2] > 10 and score_auc.high < 0.7
assert 1.8 < (extra_benefit[2] - extra_benefit[1]) / (overall[2] - overall[1]) < 2.2


# %% [markdown] slide=["# We simulate a model in use, with three assumptions", "To **monitor** a model is to check its performance regularly.", "@item"]
# ## 6. A model that works seems to fail (8 min)
#
# Once a model is in use, the clinic should **monitor** it, by checking its performance at regular intervals. But now the alerts change the outcomes by which the model is judged. We have no such records, so we simulate them, with three assumptions:
#
# - Each of 2,000 separate patients has a risk drawn from those of the silent trial.
# - That risk is exactly right for a patient who gets the old care.
# - Every alert leads to a treatment that prevents a fixed proportion of events, and harms nobody.

# %% slide=[]
def monitor(risks: np.ndarray, prevented: float, rng: np.random.Generator) -> dict[str, float]:
    """What the clinic would measure in 2,000 simulated patients, with the alerts switched on."""
    risk = rng.choice(risks, 2000)
    alert = risk >= 0.2
    event = rng.random(2000) < np.where(alert, risk * (1 - prevented), risk)
    return {
        "events per 100": 100 * event.mean(),
        "AUC": metrics.roc_auc(event, risk),
        "O/E, alert": event[alert].sum() / risk[alert].sum(),
        "O/E, no alert": event[~alert].sum() / risk[~alert].sum(),
    }


# %% [markdown] slide=["# Predict: what will the monitoring show?", "The treatment prevents half of the events that it is given for.", "What happens to the AUC, and to O/E, the observed events over the expected?", "@answer"]
# **Predict.** If the treatment prevents half of the events that it is given for, what happens to the AUC and to O/E?
#
# <details><summary>Show the answer</summary>
#
# Both decrease. A patient who is saved by an alert has a high risk and no event, and so counts as a false alarm.
#
# </details>

# %% slide=[]
rng = np.random.default_rng(0)
rows = []
for prevented in (0, 0.25, 0.5):
    for _ in range(200):
        rows.append({"prevented": prevented, **monitor(silent.risk.to_numpy(), prevented, rng)})
monitored = pd.DataFrame(rows).groupby("prevented")
monitored.mean().round(2)

# %% slide=["# The model has not changed, but its AUC and O/E decrease", "@figure"]
# Figure: As the simulated treatment prevents more events, the AUC decreases, and O/E decreases
# among the patients with an alert but stays at one among the others.
fig, panels = plt.subplots(1, 3, figsize=(11, 3.9))
middle, lowest, highest = monitored.mean(), monitored.quantile(0.025), monitored.quantile(0.975)
lines = [(0, "events per 100", "C0"), (1, "AUC", "C0"), (2, "O/E, no alert", plots.GREY)]
for panel, measure, colour in [*lines, (2, "O/E, alert", plots.SICK)]:
    ax, percent = panels[panel], 100 * middle.index
    ax.plot(percent, middle[measure], "o-", color=colour, label=measure.removeprefix("O/E, "))
    ax.fill_between(percent, lowest[measure], highest[measure], color=colour, alpha=0.15, lw=0)
    ax.set_xticks(percent)
panels[0].set(ylabel="Events per 100 patients", ylim=(0, 20))
panels[1].set(ylabel="AUC", ylim=(0.75, 1))
panels[2].set(ylabel="O/E", ylim=(0, 1.3))
panels[2].legend(loc="lower left")
label = "Events prevented in patients with an alert (%). Bands hold 95% of 200 simulations."
fig.supxlabel(label, fontsize=11)
fig.suptitle("The more the alerts help, the worse the model looks (simulated)")
plt.show()

# %% [markdown] slide=["With half prevented, the AUC decreases from 0.91 to 0.83, and O/E after an alert to 0.5.", "# Training again on these outcomes would be dangerous", "Of the patients with a risk of 0.3, only 15% now have an event.", "A model that learned this would put them under the threshold of 0.2.", "They would lose the treatment that made their risk low.", "# Yet a low O/E does not prove success", "A useless treatment gives the same O/E, if the high risks are double the true ones.", "Record what was done after each alert, and check the untreated patients separately.", "Only a comparable group with hidden alerts shows whether the high risks are still right."]
# With no effect the AUC is 0.91, above the real 0.87, because the simulated risks are exactly right. When half of the events are prevented it decreases to 0.83, and O/E after an alert is 0.5. The model has not changed, and there are six fewer events in every hundred patients.
#
# Training it again on these outcomes would be dangerous. Of the patients with a risk of 0.3, only 15% now have an event. A model that learned this would put them under the threshold, and they would lose the treatment that made their risk low (see Lenert et al. 2019).
#
# Yet a low O/E does not prove success. The same O/E would appear if the treatment were useless and the high risks were double the true ones. So record what was done after each alert, and check the untreated patients separately. Only a comparable group whose alerts stay hidden, such as a trial's control arm, shows whether the high risks are still right.

# %%
# Checking code: see the start page.
assert all(highest[measure][0.5] < lowest[measure][0] for measure in ("AUC", "events per 100"))
assert np.allclose(middle["O/E, alert"], [1, 0.75, 0.5], atol=0.02)
assert np.allclose(middle["O/E, no alert"], 1, atol=0.04)

# %% [markdown] slide=["# Wrong advice can mislead a doctor who was right", "**Automation bias** is following a machine's advice against one's own better judgement.", "In one small experiment, six radiologists read 90 chest radiographs with and without a sham model, which was wrong about 12.", "When its advice was wrong, they got cases wrong that they had got right alone."]
# ## 7. The doctor and the model together (4 min)
#
# A silent trial tests the model alone, but patients are treated by a doctor who has seen it. **Automation bias** is the tendency to follow a machine's advice against one's own better judgement. A doctor may act on a false alert, or be reassured because there was no alert.
#
# In one small experiment, six radiologists read the same 90 chest radiographs with and without a sham model, which was made to be wrong about 12. When its advice was wrong, they got cases wrong that they had got right alone, with both more false negatives and more false positives (Bernstein et al. 2023).

# %% [markdown] slide=["# Only a live study shows what doctors will do", "Seven patients were warned only by the rule, and six only by the model.", "A doctor who stops looking at the bilirubin gains the six, and loses the seven.", "One who acts on both warns 65 patients, but has more false alerts than before.", "Record each decision before and after the advice, and study the model's errors separately."]
# Our silent trial shows what is at stake. Seven patients were warned only by the rule, and six only by the model. A doctor who stops looking at the bilirubin gains the six and loses the seven. One who acts on both warns 65 patients, but has more false alerts than before. No replay can tell us which a real doctor will do. That takes a small live study, which records each decision before and after the advice, and looks separately at the patients about whom the model is wrong.

# %%
# Checking code: see the start page.
assert (sum(extra_warned == 1), sum(extra_warned == -1)) == (6, 7)
false, warned = totals(alerts["model"] | alerts["rule"])
assert warned == 65 and false > 190


# %% [markdown] slide=["# Each stage has its question, and its reporting guideline", "**Silent trial** (TRIPOD+AI): are the alerts right, timely and few enough here?", "**Small live study** (DECIDE-AI): is it safe, and how do people use it?", "**Randomised trial** (CONSORT-AI): are patients better off?", "**Monitoring** (see the regulators): does it still work?"]
# ## 8. What journals and regulators ask for (4 min)
#
# A **reporting guideline** lists what a paper about each stage should say.
#
# | Stage | Question | Guideline |
# |---|---|---|
# | Silent trial | Are the alerts right, timely and few enough here? | As for any validation: lecture 10's TRIPOD+AI |
# | Small live study | Is it safe, and how do people use it? | **DECIDE-AI** (Vasey et al. 2022): the intended use, the users and their training, safety and human factors |
# | Randomised trial | Are patients better off? | **CONSORT-AI** (Liu et al. 2020): the setting, how people and model interact, and its errors |
# | Monitoring | Does it still work? | See the regulators, below |

# %% [markdown] slide=["# Meeting regulators' texts does not show that patients gain", "**EU AI Act,** for high-risk systems, from 2027 or 2028: thresholds set beforehand, awareness of automation bias, and limits on feedback loops."]
# Here is a sample of regulators' texts, which is not legal advice. Which rules apply depends on the country and the intended use, and they change, so read the current text.
#
# - **The European Union's AI Act** (Regulation 2024/1689) sets rules for the systems that it classes as high-risk. An amendment of 2026 put these rules off until December 2027 or August 2028, depending on the kind of system. Such systems must be tested against measures and thresholds that were defined beforehand and suit the intended purpose (Article 9(8)). Those who oversee them must be enabled to stay aware of automation bias (Article 14(4)). Systems that go on learning must limit feedback loops, in which possibly biased outputs affect their later inputs (Article 15(4)).

# %% [markdown] slide=["**US FDA,** in a non-binding draft: criteria set beforehand, a plan for monitoring, and perhaps a test of user and device together.", "None of these passages demands a randomised trial.", "This is not legal advice. Rules change, so read the current text."]
# - **The US Food and Drug Administration's draft guidance** on AI-enabled device software (7 January 2025) proposes recommendations, which are not binding, for software that counts as a medical device. A study's criteria for success should be specified beforehand, and clinically justified. Depending on the use, the study may need to test the user and the device together (section X). Manufacturers should have a plan for monitoring performance after marketing (section XI).
#
# None of these passages demands a randomised trial, so meeting them does not show that patients are better off.

# %% [markdown] slide=[]
# ## Optional: a closer look
#
# You may skip to the take-aways. The exercises do not need this section.
#
# ### Does the silent trial's verdict depend on our choices?
#
# We repeat it in four other ways. Two train on another third of the patients. One leaves out the visits with no record of the examination for ascites, because the source says that extra visits, often made when a patient got worse, tend to lack results. The last counts every unknown alert as false.

# %% slide=[]
def replay(visits: pd.DataFrame, trains: pd.Series) -> tuple[tuple, tuple]:
    """The intervals of both criteria, for a model that is trained on the marked visits."""
    training, test = visits[trains & (visits.kind != "unknown")], visits[~trains]
    model = LogisticRegression(solver="newton-cholesky").fit(training[features], training.soon)
    new = by_patient(test, model.predict_proba(test[features])[:, 1] >= 0.2)
    old = by_patient(test, test.bilirubin >= 3)
    warning = mean_interval(100 * (new.warned - old.warned)[new.event])
    return warning, mean_interval(new.false_alerts - old.false_alerts)


# %% slide=[]
examined = visits.dropna(subset="ascites")
strict = visits.copy()
strict.loc[(strict.kind == "unknown") & (strict.patient > 104), "kind"] = "false"
variants = {
    "trained on 105 to 208": replay(visits, visits.patient.between(105, 208)),
    "trained on 209 to 312": replay(visits, visits.patient > 208),
    "examined visits only": replay(examined, examined.patient <= 104),
    "unknown counted as false": replay(strict, strict.patient <= 104),
}
for name, (in_warned, in_false) in variants.items():
    print(f"{name}: warned {with_ci(in_warned)}, false alerts {with_ci(in_false, 2)}")

# %% [markdown] slide=[]
# Both criteria are met in these four. But the estimate for warning changes its sign with the training patients, and without the extra visits its lower limit almost touches the margin. So we also draw the 104 training patients at random, 100 times. Then we go back to the first model, and ask for more than 90 days of notice.

# %% slide=[]
rng = np.random.default_rng(0)
passes = 0
for _ in range(100):
    chosen = rng.choice(visits.patient.unique(), 104, replace=False)
    in_warned, in_false = replay(visits, visits.patient.isin(chosen))
    passes += non_inferior(in_warned, 10) and in_false[2] < 0
print(f"{passes} of 100 random splits meet both criteria")

# %% slide=[]
by_notice = {}
for days in (30, 60, 90, 120, 180, 365):
    changed = visits.copy()
    changed.loc[changed.soon, "kind"] = "too late"
    changed.loc[changed.soon & (changed.days_left >= days), "kind"] = "in time"
    by_notice[days], _ = replay(changed, changed.patient <= 104)
    verdict = non_inferior(by_notice[days], 10)
    print(f"{days} days: warned {with_ci(by_notice[days])}; non-inferior: {verdict}")

# %% [markdown] slide=[]
# Most splits pass, but not all. The notice matters more. At 120 days non-inferiority is no longer shown, and at a year the model warns about 10 points fewer than the rule. A clinic that needs early warning has no reason here to give up its rule.
#
# Two limits remain. Transplants count as events, and doctors chose them while looking at the same blood results, which may flatter both the model and the rule. And the training patients were followed in the same years as the others, whereas a real silent trial comes after training.
#
# ### Does the imaginary model's success depend on its launch date?

# %% slide=[]
launches = {}
for year in range(1984, 1989):
    later = women.year.to_numpy() >= year
    launches[year] = risk_difference(died[later], died[~later])
    print(f"from {year}: {with_ci(launches[year], 2)}")

# %% [markdown] slide=[]
# Every date favours the imaginary model, but by different amounts, and not every interval excludes 0. So an analyst who may choose the periods has one more way to find a success.
#
# ### Does the comparison of benefits depend on our bands?

# %% slide=[]
by_cut = {}
for cut in (1.5, 2, 2.5, 3):
    low_and_high = []
    for condition in (f"risk_score <= {cut}", f"risk_score > {cut}"):
        without, treated = placebo.query(condition), drug.query(condition)
        low_and_high.append(risk_difference(without.pancreatitis, treated.pancreatitis))
    by_cut[cut] = difference_between(low_and_high[1], low_and_high[0])
    print(f"above {cut}, minus the rest: {with_ci(by_cut[cut])}")

# %% [markdown] slide=[]
# Wherever we divide the score, the interval is wide and includes 0.
#
# ### The indomethacin trial against its publication
#
# The paper reports 9.2% against 16.9%, with p = 0.005 by Fisher's exact test, which compares two separate proportions. It gives a benefit of 7.7 points, which is the difference of those rounded percentages. Ours is 7.8 because we subtract first.

# %% slide=[]
counts = pd.crosstab(trial.indomethacin, trial.pancreatitis)
print(f"p = {stats.fisher_exact(counts).pvalue:.3f}")

# %% [markdown] slide=[]
# The paper also gives numbers needed to treat that run from 21 at a score of 1 to 6 at a score of 5. Do not read those as observed results: in this table only four patients scored 5 or more, and none of them had the placebo.

# %%
# Checking code: see the start page.
assert np.allclose(replay(visits, visits.patient <= 104), [warning, false_alerts])
assert all(non_inferior(one, 10) and two[2] < 0 for one, two in variants.values())
assert 70 < passes < 100 and by_notice[365][2] < 0
assert [days for days, each in by_notice.items() if non_inferior(each, 10)] == [30, 60, 90]
assert all(each[0] < 0 for each in launches.values()) and launches[1984][2] > 0
assert all(low < -5 and high > 5 for _, low, high in by_cut.values())
assert round(stats.fisher_exact(counts).pvalue, 3) == 0.005
assert trial.query("risk_score >= 5").indomethacin.tolist() == [1, 1, 1, 1]

# %% [markdown] slide=["# The clinic should switch the model on only within a study", "It raised fewer false alerts, and narrowly met the criterion for warning.", "If 90 days of notice are enough, run a live silent trial, then a small study with doctors.", "Nothing so far shows that a patient would be better off.", "That takes a randomised trial with other clinics, with survival as its outcome."]
# ## Take-aways
#
# **Should the clinic switch the model on?** Only within a study. In our replay it raised fewer false alerts than the rule, and narrowly met the criterion for warning. But it warned some patients many months later, and would have failed if the clinic had needed 120 days of notice. If 90 days are enough, that justifies a live silent trial, and then a small study with doctors. Nothing so far shows that a patient would be better off. **To find that out**, the clinic should join with others in a randomised trial. Its outcome should be survival, since transplants are what the alerts are meant to bring about.

# %% [markdown] slide=["# Take-aways: before the model is switched on", "@item 1-3", "# Take-aways: finding out whether it helps", "@item 4-6"]
# - Fix the intended use, the threshold and the acceptance criteria before you look at the results.
# - Non-inferiority needs an interval that rules out a loss as large as the margin. "No significant difference" does not show it.
# - Count burden by alerts, and warnings by patients. An alert helps only if it leaves time to act.
# - A before-and-after study credits the model with everything else that changed. Randomising leaves only chance.
# - Risk is not benefit. To claim that one group gains more, give the interval of the difference.
# - A model in use changes both the doctors and the outcomes, so find out what was done before you repair it.

# %% [markdown] slide=[]
# ## Further reading
#
# - Bassler D et al. Stopping randomized trials early for benefit and estimation of treatment effects. *JAMA* 2010; doi:10.1001/jama.2010.310.
# - Bernstein MH et al. Can incorrect artificial intelligence (AI) results impact radiologists, and if so, what can we do about it? *European Radiology* 2023;33:8263–8269.
# - Elmunzer BJ et al. A randomized trial of rectal indomethacin to prevent post-ERCP pancreatitis. *New England Journal of Medicine* 2012;366:1414–1422.
# - Kent DM, Steyerberg E, van Klaveren D. Personalized evidence based medicine: predictive approaches to heterogeneous treatment effects. *BMJ* 2018;363:k4245.
# - Lenert MC, Matheny ME, Walsh CG. Prognostic models will be victims of their own success, unless… *JAMIA* 2019;26:1645–1650.

# %% [markdown] slide=[]
# - Liu X et al. Reporting guidelines for clinical trial reports for interventions involving artificial intelligence: the CONSORT-AI extension. *Nature Medicine* 2020;26:1364–1374.
# - Newcombe RG. Interval estimation for the difference between independent proportions. *Statistics in Medicine* 1998;17:873–890.
# - Vasey B et al. Reporting guideline for the early stage clinical evaluation of decision support systems driven by artificial intelligence: DECIDE-AI. *BMJ* 2022;377:e070904. Start here.
# - Wilson FP et al. Electronic health record alerts for acute kidney injury: multicenter, randomized clinical trial. *BMJ* 2021;372:m4786.

# %% [markdown] slide=[]
# **Data:** liver visits from the Mayo Clinic trial, and Rotterdam's women from Royston and Altman (2013), both through Therneau's R package `survival`, LGPL 2 or later. The indomethacin trial is from Elmunzer et al. (2012), through Higgins's R package `medicaldata`, MIT.
#
# **Now try** [the exercises](../../exercises/lab_9_does_it_help.ipynb), or return to the [start page](../../start.ipynb).
