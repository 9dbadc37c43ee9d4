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

# %% [markdown]
# # Lab 5 exercises: An auditor's tools
#
# [Lab 5](../notebooks/labs/lab_5_audit_a_claim.ipynb) audited one report. These six tasks build tools for the next one, and end with an audit of your own. All the vendors are made up. Allow about 90 minutes for the 16 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - Columns are NumPy arrays of equal length, with their rows in no particular order.
# - `y` holds 1 for a case and 0 otherwise. An alarm is raised when `score >= threshold`.
# - Rates are proportions between 0 and 1. Do not round them.

# %%
import numpy as np
import pandas as pd

from course_utils.datasets import load_flchain


# %% [markdown]
# ## 1. The prevalence that nobody mentioned (2 points)
#
# A brochure gives a sensitivity, a specificity and a PPV, and says nothing about its patients. But only one prevalence makes those three numbers agree.
#
# Write `implied_prevalence`, which returns it. All three arguments are strictly between 0 and 1. Start from lecture 3's formula,
#
# $$\text{PPV} = \frac{\text{sensitivity} \times p}{\text{sensitivity} \times p + (1 - \text{specificity}) \times (1 - p)},$$
#
# and solve it for $p$. It is easier in odds: what is PPV / (1 − PPV)?
#
# *Reread: [Lab 5, section 6: Who chose the prevalence?](../notebooks/labs/lab_5_audit_a_claim.ipynb)*

# %%
def implied_prevalence(sensitivity: float, specificity: float, ppv: float) -> float:
    """The prevalence at which this sensitivity and specificity give this PPV."""
    odds = ppv / (1 - ppv) * (1 - specificity) / sensitivity
    return odds / (1 + odds)


# %% [markdown]
# **Why.** The odds of the PPV are the odds of the prevalence, times sensitivity over the false positive rate. So we divide the odds of the PPV by that ratio, and turn the result back into a proportion. A brochure with 90% for all three implies a prevalence of one half, which for most diseases suggests that the patients were selected by their outcome. Published figures are rounded, so treat the result as rough, above all when the specificity is close to 1.

# %%
# Marking: the cases and recognised mistakes of implied_prevalence.
from course_utils.grading import Task


def brochure(rng: np.random.Generator) -> dict:
    sensitivity, specificity = rng.integers(15, 99, 2) / 100
    return {"sensitivity": sensitivity, "specificity": specificity, "ppv": rng.uniform(0.05, 0.98)}


task = Task(
    "implied_prevalence",
    points=2,
    examples=[
        {"sensitivity": 0.8, "specificity": 0.9, "ppv": 0.5},
        {"sensitivity": 0.9, "specificity": 0.9, "ppv": 0.9},
        {"sensitivity": 0.6, "specificity": 0.7, "ppv": 0.95},
        {"sensitivity": 0.3, "specificity": 0.4, "ppv": 0.2},
    ],
    draw=brochure,
)


@task.mistake
def left_as_odds(sensitivity: float, specificity: float, ppv: float) -> float:
    """Those are the odds of being a case. One step turns odds into a proportion."""
    return ppv / (1 - ppv) * (1 - specificity) / sensitivity


@task.mistake
def specificity_for_fpr(sensitivity: float, specificity: float, ppv: float) -> float:
    """That is the result with the specificity in the place of the false positive rate. Which of
    the healthy raise an alarm?"""
    return implied_prevalence(sensitivity, 1 - specificity, ppv)


@task.mistake
def forwards(sensitivity: float, specificity: float, ppv: float) -> float:
    """That is the PPV which the test would have if `ppv` were the prevalence. You need to go the
    other way."""
    return sensitivity * ppv / (sensitivity * ppv + (1 - specificity) * (1 - ppv))


@task.mistake
def share_healthy(sensitivity: float, specificity: float, ppv: float) -> float:
    """That is the proportion who are not cases. Are your odds upside down?"""
    return 1 - implied_prevalence(sensitivity, specificity, ppv)


@task.also_right
def from_one_alarm(sensitivity: float, specificity: float, ppv: float) -> float:
    sick, healthy = ppv / sensitivity, (1 - ppv) / (1 - specificity)
    return sick / (sick + healthy)


# %% [markdown]
# ## 2. What was on the screen? (3 points)
#
# To repair a leak from the future, you must rebuild each feature as it stood at the moment of prediction. One patient's blood samples were `taken` at certain hours, all different. Each `value` was `reported` at the same hour or later, and some took much longer than others.
#
# Write `known_value`. Among the results reported **at or before** the hour `now`, return the value of the sample that was **taken** last. A spoilt sample has the value `np.nan`, and is passed over (`np.isnan` finds these). If no usable result has been reported, return `np.nan`.
#
# *Reread: [Lab 5, section 2: When was each feature known?](../notebooks/labs/lab_5_audit_a_claim.ipynb)*

# %%
def known_value(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    """The value of the newest usable sample whose result was available at `now`."""
    usable = (reported <= now) & ~np.isnan(value)
    if not usable.any():
        return np.nan
    return value[usable][np.argmax(taken[usable])]


# %% [markdown]
# **Why.** Each result has two times. The report's time decides whether the doctor could see it, and the sample's time decides which result is the newest. A database extract often keeps only the sample's time, and so gives the model a result hours or days early. When nothing was known, the value must be left missing, because it will also be missing in real use.

# %%
# Marking: the cases and recognised mistakes of known_value.
def chart(rng: np.random.Generator) -> dict:
    taken = rng.choice(24, rng.integers(4, 9), replace=False)
    reported = taken + rng.integers(0, 12, len(taken))
    value = np.where(rng.random(len(taken)) < 0.2, np.nan, rng.integers(-50, 99, len(taken)) / 10)
    now = rng.choice(reported) + rng.integers(-1, 2)
    return {"taken": taken, "reported": reported, "value": value, "now": now}


three = {"taken": [5, 1, 8], "reported": [6, 7, 12], "value": [2.4, 3.1, 4.0]}
task = Task(
    "known_value",
    points=3,
    examples=[
        {"taken": [1, 4, 8], "reported": [2, 5, 12], "value": [3.1, 2.4, 4.0], "now": 10},
        {**three, "now": 10},
        {**three, "now": 12},
        {**three, "now": 5},
        {**three, "value": [2.4, 3.1, np.nan], "now": 13},
        {**three, "value": [np.nan, 3.1, 4.0], "now": 6},
        {"taken": [3, 0], "reported": [9, 0], "value": [1.5, 0.0], "now": 4},
        {**three, "value": [-2.4, 3.1, 4.0], "now": 10},
    ],
    draw=chart,
)


@task.mistake
def by_sampling(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    """You use a sample as soon as it is taken. Could the doctor see its result by then?"""
    return known_value(taken, taken, value, now)


@task.mistake
def just_too_late(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    """You pass over a result that was reported exactly at `now`. It counts as known."""
    return known_value(taken, reported, value, now - 0.5)


@task.mistake
def keeps_spoilt(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    """When the newest reported sample is spoilt you return np.nan, although an older result is
    there to use."""
    seen = reported <= now
    return value[seen][np.argmax(taken[seen])] if seen.any() else np.nan


@task.mistake
def last_reported(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    """You return the result that arrived last. A slow result can come from an older sample."""
    usable = (reported <= now) & ~np.isnan(value)
    return value[usable][np.argmax(reported[usable])] if usable.any() else np.nan


@task.mistake
def last_row(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    """You return the last usable row. The rows are not in order of time."""
    return known_value(np.arange(len(taken)), reported, value, now)


@task.mistake
def wrong_row(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    """Your results are those that come from finding the newest sample's position among the usable
    rows, and then reading that position among all the rows."""
    usable = (reported <= now) & ~np.isnan(value)
    return value[np.argmax(taken[usable])] if usable.any() else np.nan


@task.also_right
def newest_first(taken: np.ndarray, reported: np.ndarray, value: np.ndarray, now: float) -> float:
    for _, hour, result in sorted(zip(taken, reported, value), reverse=True):
        if hour <= now and not np.isnan(result):
            return result
    return float("nan")


# %% [markdown]
# ## 3. But it was validated elsewhere (1 point)
#
# A model is meant to predict sepsis at the moment of admission. One of its features is "antibiotics given during this stay", taken from the discharge record. The vendor answers your doubts: "We froze the model and tested it on the discharge records of 20,000 other patients, at another hospital. The AUC was still 0.95." What does that show?
#
# - **A.** There is no leak, because no patient was in both the training set and the test set.
# - **B.** Little about its use at admission, because the new records hold the same information from the future.
# - **C.** There is a leak, but it must be harmless, or the AUC would have fallen at the other hospital.
# - **D.** It will reach about 0.95 in use, provided that the feature is set to "no" at admission.
#
# Set `what_validation_shows` to one letter, in quotes.
#
# *Reread: [Lab 5, section 2: When was each feature known?](../notebooks/labs/lab_5_audit_a_claim.ipynb)*

# %%
what_validation_shows = "B"

# %% [markdown]
# **Why.** Doctors at both hospitals give antibiotics once they suspect sepsis, so both sets of records hold the same leak. New patients (A) and a new hospital (C) guard against other faults. Setting the feature to "no" (D) gives the model data unlike any that it was tested on, as when the lab ran its model as sold. The test that counts uses only what was recorded by the time of admission.

# %%
# Marking: the cases and recognised mistakes of what_validation_shows.
task = Task("what_validation_shows", points=1, options="ABCD")
task.mistake("A", "That rules out one kind of leak. When is this feature written down?")
task.mistake("C", "Would the feature give the outcome away any less in the other hospital's files?")
task.mistake("D", "The 0.95 was measured with the feature filled in. What did the model rely on?")


# %% [markdown]
# ## 4. Bug hunt: a sensitivity that is always 100% (3 points)
#
# A vendor's rule-out test has had a sensitivity of exactly 100% in every test set so far. `is_test` is `True` for the test rows and `False` for the validation rows. Both parts hold cases and others. The protocol says:
#
# - The threshold is the highest that misses no case among the **validation** rows.
# - Sensitivity and specificity are then measured in the **test** rows alone.
#
# `rule_out` departs from the protocol in **two** ways. Repair it, and keep its name, its arguments and its dictionary's keys.
#
# *Reread: [Lab 5, section 5: Who chose the threshold?](../notebooks/labs/lab_5_audit_a_claim.ipynb)*

# %%
def rule_out(y: np.ndarray, score: np.ndarray, is_test: np.ndarray) -> dict[str, float]:
    """The test sensitivity and specificity of the threshold that the validation rows chose."""
    cases = y == 1
    others = y == 0
    threshold = score[cases & ~is_test].min()
    return {
        "sensitivity": np.mean(score[cases & is_test] >= threshold),
        "specificity": np.mean(score[others & is_test] < threshold),
    }


# %% [markdown]
# **Why.** The threshold was the lowest score of *any* case, so no test case could fall below it. And the specificity mixed in the validation rows, which the protocol keeps out. Done properly, the sensitivity is often under 100%. Among 19 validation cases and one new case, each is equally likely to have the lowest score. So, ties aside, a threshold that missed none of 19 will miss one new case in 20 on average.

# %%
# Marking: the cases and recognised mistakes of rule_out.
def two_parts(rng: np.random.Generator) -> dict:
    sizes = rng.integers([2, 4, 3, 4], [5, 9, 7, 9])
    y, is_test = np.repeat([1, 0, 1, 0], sizes), np.repeat([False, False, True, True], sizes)
    order = rng.permutation(len(y))
    lowest, signal = rng.choice([1, 1, -9]), rng.choice([3, 3, -2])
    score = lowest + rng.integers(0, 9, len(y)) + signal * y
    return {"y": y[order], "score": score[order], "is_test": is_test[order]}


seven = {"y": [1, 1, 0, 1, 1, 0, 0], "is_test": [False, False, False, True, True, True, True]}
task = Task(
    "rule_out",
    points={"sensitivity": 1.5, "specificity": 1.5},
    examples=[
        {**seven, "score": [8, 6, 1, 9, 3, 4, 7]},
        {**seven, "score": [5, 8, 6, 5, 7, 5, 2]},
        {**seven, "score": [4, 8, 1, 9, 7, 5, 6]},
        {**seven, "score": [-2, 1, 3, -4, -3, 2, -5]},
    ],
    draw=two_parts,
)


@task.starter
def vendors_rule_out(y: np.ndarray, score: np.ndarray, is_test: np.ndarray) -> dict[str, float]:
    """The test sensitivity and specificity of the threshold that the validation rows chose."""
    cases, others = y == 1, y == 0
    threshold = score[cases].min()
    return {
        "sensitivity": np.mean(score[cases & is_test] >= threshold),
        "specificity": np.mean(score[others] < threshold),
    }


def rates_at(y: np.ndarray, score: np.ndarray, threshold: float) -> dict[str, float]:
    alarm = score >= threshold
    return {"sensitivity": alarm[y == 1].mean(), "specificity": 1 - alarm[y == 0].mean()}


@task.mistake
def still_peeks(y: np.ndarray, score: np.ndarray, is_test: np.ndarray) -> dict:
    """Both rates come from the test rows now. One fault is left: which cases are used to set the
    threshold?"""
    return rates_at(y[is_test], score[is_test], score[y == 1].min())


@task.mistake
def still_mixes(y: np.ndarray, score: np.ndarray, is_test: np.ndarray) -> dict:
    """The sensitivity is right now. One fault is left: in which rows is the specificity
    measured?"""
    everywhere = rates_at(y, score, score[(y == 1) & ~is_test].min())
    return {**rule_out(y, score, is_test), "specificity": everywhere["specificity"]}


@task.mistake
def tuned_on_test(y: np.ndarray, score: np.ndarray, is_test: np.ndarray) -> dict:
    """The test rows choose your threshold and then score it. Which rows should choose?"""
    return rates_at(y[is_test], score[is_test], score[(y == 1) & is_test].min())


@task.also_right
def rule_out_by_table(y: np.ndarray, score: np.ndarray, is_test: np.ndarray) -> dict:
    rows = pd.DataFrame({"y": y, "score": score, "test": is_test})
    threshold = min(rows.query("y == 1 and not test").score)
    flagged = (rows[is_test].score >= threshold).groupby(rows.y).mean()
    return {"specificity": 1 - flagged[0], "sensitivity": flagged[1]}


# %% [markdown]
# ## 5. Count people, not hours (4 points)
#
# A ward monitor scores each patient many times, and its vendor reports rates per reading. The nurses want them per patient. Each row is a reading, with its `patient` number, its `hour`, and whether it raised an `alarm` (`True` or `False`). `collapse` repeats, in each of a patient's rows, the hour at which that patient collapsed. It is `np.nan` for those who never did. There are always patients of both kinds.
#
# Write `per_patient`, which returns a dictionary:
#
# - `"warned"`: of the patients who collapsed, the proportion with at least one alarm **before** the collapse, and at most `window` hours before it. An alarm at the hour of the collapse is too late. A patient with no reading in that time was not warned.
# - `"disturbed"`: of the patients who never collapsed, the proportion with at least one alarm at any time.
#
# *Reread: [Lab 5, section 3: Who is in the test set?](../notebooks/labs/lab_5_audit_a_claim.ipynb)*

# %%
def per_patient(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict[str, float]:
    """The proportion of collapsing patients warned in time, and of the others with an alarm."""
    well = np.isnan(collapse)
    notice = collapse - hour
    in_time = alarm & (notice > 0) & (notice <= window)
    return {
        "warned": len(set(patient[in_time])) / len(set(patient[~well])),
        "disturbed": len(set(patient[alarm & well])) / len(set(patient[well])),
    }


# %% [markdown]
# **Why.** A set counts each patient once, however many readings they gave. Any comparison with `np.nan` is false, so those who stayed well are never "in time". Rates per reading can look very different: a false positive rate of 2% an hour would, if the hours were independent, disturb 62% of patients in two days. Counting an alarm after the collapse as a warning would be another leak from the future.

# %%
# Marking: the cases and recognised mistakes of per_patient.
def ward(rng: np.random.Generator) -> dict:
    numbers, ill = rng.choice(30, 7, replace=False), rng.integers(2, 6)
    ends = np.where(np.arange(7) < ill, rng.integers(5, 10, 7), np.nan)
    who = rng.permutation(np.repeat(np.arange(7), rng.integers(1, 6, 7)))
    readings = {"hour": rng.integers(0, 12, len(who)), "alarm": rng.random(len(who)) < 0.5}
    window = rng.integers(2, 6)
    return {"patient": numbers[who], **readings, "collapse": ends[who], "window": window}


beds = {"patient": [4, 4, 7, 2, 2, 9], "collapse": [8, 8, 6, np.nan, np.nan, np.nan], "window": 3}
all_but_last = [True, True, True, True, True, False]
task = Task(
    "per_patient",
    points={"warned": 2.5, "disturbed": 1.5},
    examples=[
        {**beds, "hour": [6, 7, 4, 1, 2, 1], "alarm": [True, True, False, True, False, False]},
        {**beds, "hour": [8, 9, 4, 1, 2, 1], "alarm": all_but_last},
        {**beds, "hour": [1, 4, 3, 1, 2, 1], "alarm": all_but_last},
        {**beds, "hour": [6, 7, 5, 1, 2, 1], "alarm": [False] * 6},
    ],
    draw=ward,
)


def warned_by(
    patient: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, counted: np.ndarray
) -> dict[str, float]:
    well = np.isnan(collapse)
    return {
        "warned": len(set(patient[alarm & counted & ~well])) / len(set(patient[~well])),
        "disturbed": len(set(patient[alarm & well])) / len(set(patient[well])),
    }


@task.mistake
def at_the_collapse(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    """You count an alarm at the very hour of the collapse. That leaves no time to act."""
    return warned_by(patient, alarm, collapse, (hour <= collapse) & (hour >= collapse - window))


@task.mistake
def afterwards(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    """You count alarms at or after the collapse as warnings. The window has two ends."""
    return warned_by(patient, alarm, collapse, hour >= collapse - window)


@task.mistake
def however_early(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    """You count any alarm before the collapse, however early. What is `window` for?"""
    return per_patient(patient, hour, alarm, collapse, np.inf)


@task.mistake
def edge_left_out(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    """You leave out an alarm exactly `window` hours before the collapse. "At most" lets it in."""
    return per_patient(patient, hour, alarm, collapse, window - 0.5)


@task.mistake
def per_reading(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    """Your "disturbed" is a proportion of readings. Each patient should count only once."""
    right = per_patient(patient, hour, alarm, collapse, window)
    return {**right, "disturbed": alarm[np.isnan(collapse)].mean()}


@task.mistake
def unread_left_out(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    """Your "warned" leaves out the patients who had no reading in the window. They collapsed too,
    and were not warned."""
    inside = (hour < collapse) & (hour >= collapse - window)
    warned = len(set(patient[alarm & inside])) / max(len(set(patient[inside])), 1)
    return {**per_patient(patient, hour, alarm, collapse, window), "warned": warned}


@task.mistake
def alarms_counted(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    """Those are alarms per patient, which can pass 1. A patient with three alarms counts once."""
    well, inside = np.isnan(collapse), (hour < collapse) & (hour >= collapse - window)
    return {
        "warned": np.sum(alarm & inside) / len(set(patient[~well])),
        "disturbed": np.sum(alarm & well) / len(set(patient[well])),
    }


@task.also_right
def bed_by_bed(
    patient: np.ndarray, hour: np.ndarray, alarm: np.ndarray, collapse: np.ndarray, window: float
) -> dict:
    warned, disturbed = [], []
    for number in np.unique(patient):
        end, rang = collapse[patient == number][0], hour[(patient == number) & alarm]
        if np.isnan(end):
            disturbed.append(len(rang) > 0)
        else:
            warned.append(any(end - window <= each < end for each in rang))
    return {"warned": np.mean(warned), "disturbed": np.mean(disturbed)}


# %% [markdown]
# ## 6. Your own audit (3 points)
#
# A vendor offers five yes/no rules for spotting, **on the day of a blood sample**, who will die within five years. Its `study` is made of real residents of Olmsted County. It holds everyone who died within five years, and **one in seven** of those who lived longer.
#
# | Rule | The vendor's description |
# |---|---|
# | `elderly` | Aged 80 or more when the blood was taken |
# | `high_chains` | The sample's free light chains are above a fixed limit |
# | `weak_kidneys` | Creatinine, measured with the sample, is 1.5 mg/dL or more ("no" if not measured) |
# | `brief_contact` | Under six years from the sample to the last entry in the record |
# | `coded` | The record holds a disease code from the registry of deaths |

# %%
town = load_flchain().query("died == 1 or follow_up_days >= 5 * 365.25")
town = pd.DataFrame(
    {
        "case": (town.died == 1) & (town.follow_up_days <= 5 * 365.25),
        "elderly": town.age >= 80,
        "high_chains": town.chain_group == 10,
        "weak_kidneys": town.creatinine >= 1.5,
        "brief_contact": town.follow_up_days < 6 * 365.25,
        "coded": town.cause_of_death.notna(),
    }
)
study = pd.concat([town[town.case], town[~town.case].iloc[::7]])
del town  # an auditor gets only the study
study.groupby("case").mean().round(2)

# %% [markdown]
# Of the rules that could really be used on that day, which has the highest PPV among all the residents from whom the study was drawn? Estimate it from `study` alone.
#
# Set `audited_rule` to a dictionary of the form `{"rule": "a column's name", "study_ppv": 0.0, "real_ppv": 0.0}`. Give that rule's PPV in the study as it stands, and your estimate for all the residents, each to at least two decimals.
#
# *Reread: [Lab 5, section 6: Who chose the prevalence?](../notebooks/labs/lab_5_audit_a_claim.ipynb)*

# %%
audits = {}
for rule in study.columns[1:]:
    tp = np.sum(study[rule] & study.case)
    fp = np.sum(study[rule] & ~study.case)
    audits[rule] = {"rule": rule, "study_ppv": tp / (tp + fp), "real_ppv": tp / (tp + 7 * fp)}
usable = [audits[rule] for rule in ("elderly", "high_chains", "weak_kidneys")]
audited_rule = max(usable, key=lambda audit: audit["real_ppv"])

# %%
pd.DataFrame(audits.values()).round(3)

# %% [markdown]
# **Why.** `brief_contact` and `coded` both find every case, because both are written down afterwards. Of the other three, age does best, and needs no blood. Each survivor in the study stands for seven, so each false alarm does too, and the PPV falls to about one half. Weighting changes every PPV but never their order. The three usable rules are close enough for another sample to reorder them, and PPV alone cannot choose a rule: it ignores the cases missed.

# %%
# Marking: the cases and recognised mistakes of audited_rule.
task = Task("audited_rule", points={"rule": 0.5, "study_ppv": 1, "real_ppv": 1.5}, tolerance=0.006)
task.mistake(
    audits["brief_contact"],
    "Your figures are right for that rule. On the day of the sample, who knows when the record's "
    "last entry will be?",
)
task.mistake(audits["coded"], "When does a person get a code from the registry of deaths?")
task.mistake(
    {**audited_rule, "real_ppv": audited_rule["study_ppv"]},
    "The rule is right, but your two PPVs are the same. Most survivors are missing from the "
    "study, and so are their false alarms.",
)
task.also_right({k: v if k == "rule" else round(v, 2) for k, v in audited_rule.items()})
