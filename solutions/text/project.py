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
# # Final project: Should the clinic use this model?
#
# A clinic has been offered a prediction model, and asks for your advice. You will evaluate the model on real patients, in the order of a real study: from the question to a one-page report and a recommendation.
#
# There are nine tasks, for 40 points. Five ask for numbers, which are checked by the computer (20 points). Four ask for words or a figure, and a person marks them (20 points). What you write is judged on your own numbers, so a slip costs points only once. Any verdict can earn full marks if your evidence supports it.
#
# **You need** the ten lectures, above all part 2 of [lecture 10](../notebooks/10_choosing_a_model.ipynb), and none of the labs. **Time:** we estimate four to six hours, about half of it for writing.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import inference, metrics, plots, reports

plots.use_style()


def with_ci(interval: tuple[float, float, float], decimals: int = 2) -> str:
    """An estimate and its limits, as text."""
    estimate, low, high = (f"{value:.{decimals}f}".replace("-", "−") for value in interval)
    return f"{estimate} (95% CI {low} to {high})"


# %% [markdown]
# ## The brief
#
# Primary biliary cholangitis is a slow disease of the liver, which can end in **cirrhosis**: heavy scarring, after which a patient needs closer care. A biopsy shows whether it has come to that, but a biopsy hurts and can cause bleeding.
#
# A liver clinic sees patients who are known to have the disease. At the first visit, after the examination and the blood tests, a doctor decides whether to take a biopsy. **The present rule** is to biopsy those whose liver is enlarged. The clinic is thinking of using a model in its place, and would biopsy everyone whose risk of cirrhosis is **20% or more**. It fixed that threshold before seeing any results. It also asks whether the model serves patients **under 50** as well as those of **50 and over**.
#
# **The patients** are the 312 who joined a drug trial at the Mayo Clinic between 1974 and 1984. We use each one's first visit. All had a biopsy, whatever their liver felt like, and stage 4 on that biopsy counts as cirrhosis. Our table does not say whether those who read the biopsies knew the other findings.
#
# **The model** is a logistic regression on the five features below. It was fitted without a penalty to the 104 patients with the lowest case numbers, who, to judge by their longer follow-up, joined first. Of those, 42 had cirrhosis, and in them the model's AUC is 0.90. A missing value is filled in with their median. You will judge the model on the other patients, whom it has never seen.
#
# | Feature | Meaning | Median in the 104 |
# |---|---|--:|
# | `hepatomegaly` | 1 if the liver is enlarged, otherwise 0 | 1 |
# | `albumin` | A protein that the liver makes, in g/dL | 3.545 |
# | `prothrombin_time` | How long the blood takes to clot, in seconds | 11.0 |
# | `bilirubin` | A pigment that the liver clears, in mg/dL | 1.4 |
# | `cholesterol` | In the serum, in mg/dL | 296 |
#
# *The clinic, its rule and its threshold are invented, and the model was fitted for this course. None of them describes today's care. The patients are real: Murtaugh PA et al., Hepatology 1994;20:126, from the table `pbcseq` of Terry Therneau's R package `survival` (LGPL 2 or later).*

# %%
# The data: the patients, the model's risks and the clinic's choices.
from scipy.special import expit  # the sigmoid of lecture 5

from course_utils.datasets import load_liver

visits = load_liver().query("day == 0 and patient > 104")
features = ["hepatomegaly", "albumin", "prothrombin_time", "bilirubin", "cholesterol"]
filled = visits[features].fillna(dict(zip(features, [1, 3.545, 11.0, 1.4, 296])))

patients = visits[["age", "sex", *features]].assign(
    outcome=visits.stage == 4,
    risk=expit(
        12.66
        + 2.12 * filled.hepatomegaly
        - 1.75 * filled.albumin
        + 0.64 * filled.prothrombin_time
        + 0.46 * np.log(filled.bilirubin)
        - 2.76 * np.log(filled.cholesterol)
    ),
    rule=visits.hepatomegaly,
    subgroup=np.where(visits.age < 50, "under 50", "50 and over"),
)
threshold = 0.2
outcome_name = "cirrhosis"
action_name = "biopsy"
is_course_study = True  # for marking: you do not need it


# %% [markdown]
# ## The table
#
# `patients` has one row for each patient whom you will judge the model on.
#
# | Column | Meaning |
# |---|---|
# | `outcome` | 1 if the patient has the outcome, otherwise 0. Each 1 is called an **event** |
# | `risk` | The model's risk of the outcome |
# | `rule` | 1 if the clinic's present rule would act, otherwise 0 |
# | `subgroup` | The patient's group, of those that the clinic asks about |
# | Those in the list `features` | What the model is given, as it was recorded: before any missing value was filled in |
#
# The folded code makes sure that the table can be used, and shows its first rows.

# %%
# Checking code: stop if the table cannot be used.
def require(holds: bool, what: str) -> None:
    if not holds:
        raise ValueError(f"The project cannot use these data: {what}.")


for column in ["outcome", "risk", "rule", "subgroup", *features]:
    require(column in patients, f"`patients` has no column {column!r}")
for column in ["outcome", "rule"]:
    require(patients[column].isin([0, 1]).all(), f"{column!r} must be 0 or 1 in every row")
numbers = pd.to_numeric(patients.risk, errors="coerce")
require(numbers.notna().all(), "'risk' must be a number in every row")
require(numbers.between(0, 1, inclusive="neither").all(), "'risk' must be above 0 and below 1")
require(numbers.min() < threshold < numbers.max(), "`threshold` must lie among the risks")
require(patients.subgroup.notna().all(), "'subgroup' must be filled in for every row")
require(2 <= patients.subgroup.nunique() <= 6, "there must be two to six subgroups")
for name, rows in [*patients.groupby("subgroup"), ("complete", patients.dropna(subset=features))]:
    is_enough = 5 <= rows.outcome.sum() <= len(rows) - 5
    require(is_enough, f"the {name!r} rows need 5 patients with the outcome and 5 without")

patients = patients.astype({"outcome": int, "risk": float, "rule": float, "subgroup": str})
patients = patients.reset_index(drop=True)
patients.head().round(3)

# %% [markdown]
# In every task:
#
# - The model **chooses** a patient, and the clinic acts, when `risk >= threshold`. As in lecture 10, **treat all** means acting for everyone and **treat none** for nobody, whatever the action is.
# - The model and the threshold stay as they are. Use all the patients, unless a task says otherwise.
# - An **interval** is three numbers, `(estimate, low, high)`, at 95%. Methods differ a little, so take each interval from the function that the task names. You can put what the function returns straight into your answer.
# - Give proportions and not percentages. Do not round, or keep at least three decimals.
# - You may use anything in `course_utils`. To read about a function, run its name with a question mark, as in `reports.report?`.
#
# The marking of the written tasks follows **TRIPOD+AI**, a checklist of what a study of a prediction model should report (Collins GS et al., *BMJ* 2024;385:e078378). A note such as "(TRIPOD+AI 8a)" gives the number of its item. You do not need the checklist itself. It is a guideline for reporting and not a score of quality: a poor study can be fully reported.

# %% [markdown]
# ## 1. The question (4 points)
#
# A study's question is written down before its results are seen, so that the results cannot shape it. Do this task first.
#
# In `study_question`, say in up to 150 words what the clinic needs to know. Write for a doctor who has not read the brief. Say what the threshold implies: one missed event is as bad as acting needlessly for how many patients? End with the result that would persuade you to recommend the model.
#
# *Reread: [Lecture 10, section 9: Would it spare anyone a biopsy?](../notebooks/10_choosing_a_model.ipynb)*

# %%
if is_course_study:
    setting = """\
The patients have primary biliary cholangitis, and are at their first visit to a liver clinic. The
outcome is cirrhosis, which means stage 4 on a biopsy. The model is used at that visit, once the
examination and the blood tests are known. Should it decide who has a biopsy, in place of the
present rule of biopsying those with an enlarged liver?"""
else:
    setting = f"""\
The brief gives the patients, the way in which {outcome_name} is established, and the moment of
prediction. Should the model replace the present rule in choosing patients for {action_name}?"""

study_question = f"""\
{setting}

The clinic would act from a risk of {100 * threshold:g}%. So it holds that missing one patient with
{outcome_name} is as bad as choosing {(1 - threshold) / threshold:.3g} patients needlessly.

I will recommend the model if its net benefit at that threshold is higher than that of the present
rule, of treating all and of treating none, and the 95% interval of each difference lies above 0.
"""

# %%
from IPython.display import Markdown, display

Markdown(study_question)

# %% [markdown]
# **Why.** The same model can be useful for one decision and useless for another, so an evaluation starts from the decision. The moment of prediction settles which features may be used. The threshold $t$ says that a miss is as bad as $(1 - t)/t$ needless actions.
#
# **For the marker.** Take the first four items from the brief. For the last, accept any result that is stated in advance and compares the model with an alternative, such as "fewer misses than the rule, with no more patients chosen". Common weak answers ask only whether the model is "accurate", give $1/t$ for the trade-off, or set a bar such as "an AUC above 0.8", which compares the model with nothing.

# %%
# Marking: the rubric of study_question.
from course_utils.grading import Task

task = Task(
    "study_question",
    rubric={
        "Says which patients the model is for (TRIPOD+AI 3b)": 0.5,
        "Says what the outcome is, and how it is established (TRIPOD+AI 8a)": 0.5,
        "Says at what moment the model would be used (TRIPOD+AI 3b)": 0.5,
        "Names the decision, and how it is made at present (TRIPOD+AI 3a)": 0.5,
        "Turns the threshold into a number of needless actions for one miss (TRIPOD+AI 15)": 1,
        "Says what result, against what alternative, would be good enough": 1,
    },
)

# %% [markdown]
# ## 2. The patients, and what is missing (4 points)
#
# Look at the data before you compute anything from the risks. `patients.describe()`, whose row "50%" holds the medians, and `patients.isna().sum()` are a good start.
#
# Set `patient_counts` to a dictionary of five whole numbers, in the form `{"events": 0, "fewest_events": 0, …}`:
#
# - `"events"`: the patients with the outcome.
# - `"fewest_events"`: the events in the subgroup that has fewest of them.
# - `"incomplete"`: the patients who lack at least one of the `features`, so that `patients.dropna(subset=features)` would drop them. Their risks rest on values that were filled in.
# - `"incomplete_events"`: the events among those incomplete patients.
# - `"repeats"`: the rows that repeat an earlier row in every column. `patients.duplicated()` marks them.
#
# Make notes for your report as well. Is the outcome as common in the incomplete patients as in the others? How were these patients selected, and who is not among them? Do their features resemble what the brief tells you of the patients whom the model was fitted to?
#
# *Reread: [Lecture 4, section 6: Do the results depend on doubtful rows?](../notebooks/04_precision_recall.ipynb), [Lecture 7, section 6: Another hospital](../notebooks/07_holdout.ipynb)*

# %%
is_incomplete = patients[features].isna().any(axis=1)
patient_counts = {
    "events": patients.outcome.sum(),
    "fewest_events": patients.groupby("subgroup").outcome.sum().min(),
    "incomplete": is_incomplete.sum(),
    "incomplete_events": patients.outcome[is_incomplete].sum(),
    "repeats": patients.duplicated().sum(),
}

# %%
for what, count in patient_counts.items():
    print(f"{what}: {count}")
for is_lacking, rows in patients.groupby(is_incomplete):
    prevalence = inference.wilson_interval(rows.outcome.sum(), len(rows))
    print(f"{len(rows)} {'in' if is_lacking else ''}complete: prevalence {with_ci(prevalence)}")
measured = patients[features].select_dtypes("number")
pd.DataFrame({"missing": measured.isna().sum(), "median": measured.median()}).round(2)


# %% [markdown]
# **Why.** The width of every later interval depends on the number of events, more than on the number of patients. A filled-in value leaves no trace in the risk, so only the features show which risks are partly guesses. Incomplete patients stay in the analysis, because the clinic will meet such patients too, and they may differ from the rest. Repeated rows would count one patient twice. A feature whose median has moved since the model was fitted may mean other patients, or another way of measuring it.

# %%
# Marking: the recognised mistakes of patient_counts.
def is_near(one: object, other: object, margin: float) -> bool:
    if isinstance(one, str):
        return one == other
    return np.shape(one) == np.shape(other) and np.allclose(one, other, atol=margin, equal_nan=True)


def recognise(task: Task, right: dict, hint: str, **wrong_parts: object) -> None:
    """Add a mistake, unless these data make it look like the answer or like an earlier mistake."""
    wrong = {**right, **wrong_parts}
    for known in [right, *(mistake.answer for mistake in task.mistakes)]:
        if all(is_near(wrong[part], known[part], 2 * task.tolerance) for part in right):
            return
    task.mistake(wrong, hint)


task = Task(
    "patient_counts",
    points={
        "events": 1,
        "fewest_events": 0.5,
        "incomplete": 1,
        "incomplete_events": 1,
        "repeats": 0.5,
    },
)
recognise(
    task,
    patient_counts,
    "You find no incomplete patient. The risks have no gaps, because values were filled in first. "
    "Look in `patients[features]`, for rows in which any value is missing.",
    incomplete=0,
    incomplete_events=0,
)
recognise(
    task,
    patient_counts,
    'Your "incomplete" is the number of missing values. One patient can lack several.',
    incomplete=patients[features].isna().sum().sum(),
)
recognise(
    task,
    patient_counts,
    'Your "fewest_events" is the number of patients in the smallest subgroup. Count only those '
    "with the outcome.",
    fewest_events=patients.subgroup.value_counts().min(),
)

# %% [markdown]
# ## 3. Discrimination (4 points)
#
# Does the model give higher risks to the patients who have the outcome? Set `discrimination` to a dictionary of three intervals:
#
# - `"auc"`: the model's AUC, from `inference.auc_interval(outcomes, risks)`.
# - `"complete_auc"`: the same in the patients who lack none of the `features`. This is a sensitivity analysis: does the result depend on the values that were filled in?
# - `"over_rule"`: the model's AUC minus that of the present rule, from `inference.auc_difference(outcomes, risks, rule)`. The rule counts as a score with only two values, so its ROC curve has one corner.
#
# *Reread: [Lecture 5, section 3: The AUC as a proportion of pairs, and its interval](../notebooks/05_roc_curves.ipynb), [Lecture 10, section 7: What does the model add? DeLong's test](../notebooks/10_choosing_a_model.ipynb)*

# %%
complete = patients.dropna(subset=features)
discrimination = {
    "auc": tuple(inference.auc_interval(patients.outcome, patients.risk)),
    "complete_auc": tuple(inference.auc_interval(complete.outcome, complete.risk)),
    "over_rule": tuple(inference.auc_difference(patients.outcome, patients.risk, patients.rule)),
}

# %%
for what, interval in discrimination.items():
    print(f"{what}: {with_ci(interval, 3)}")

# %% [markdown]
# **Why.** The AUC in new patients is usually lower than in those whom a model was fitted to, and it is the one that counts. The model and the rule are judged on the same patients, so their difference needs its own, paired interval. Do not make much of a win here. A yes/no rule ties many pairs that a risk can put in order, and the AUC rewards that at every threshold, while the clinic will use only one.

# %%
# Marking: the recognised mistakes of discrimination.
task = Task("discrimination", points={"auc": 2, "complete_auc": 1, "over_rule": 1}, tolerance=0.001)
y, is_chosen = patients.outcome, (patients.risk >= threshold).astype(float)
recognise(
    task,
    discrimination,
    "Those are the estimates alone. Each part is an interval: (estimate, low, high).",
    **{what: interval[0] for what, interval in discrimination.items()},
)
recognise(
    task,
    discrimination,
    'Your "over_rule" is the rule minus the model. The model comes first.',
    over_rule=tuple(inference.auc_difference(y, patients.rule, patients.risk)),
)
recognise(
    task,
    discrimination,
    'Your "complete_auc" is that of all the patients. Leave out those who lack a feature.',
    complete_auc=discrimination["auc"],
)
recognise(
    task,
    discrimination,
    "You turned the risks into yes or no at the threshold. The AUC needs the risks themselves.",
    auc=tuple(inference.auc_interval(y, is_chosen)),
    complete_auc=tuple(inference.auc_interval(complete.outcome, is_chosen.loc[complete.index])),
    over_rule=tuple(inference.auc_difference(y, is_chosen, patients.rule)),
)
task.also_right({what: np.round(interval, 3) for what, interval in discrimination.items()})

# %% [markdown]
# ## 4. Calibration (4 points)
#
# Can the risks be taken literally? `reports.report` gives many measures with their intervals, and its `table` holds them as numbers:
#
# ```python
# result = reports.report(patients.outcome, patients.risk, threshold=threshold)
# result.show("table")  # to read
# result.table.loc["Brier score"]  # one interval, to compute with
# ```
#
# Set `calibration` to a dictionary:
#
# - `"o_over_e"`: the interval of O/E, from that table.
# - `"slope"`: the interval of the calibration slope, from that table.
#
# The other two parts concern only the patients whose risk is **below** the threshold, because they are the ones whom the clinic would reassure:
#
# - `"low_risk_predicted"`: their mean risk, as one number.
# - `"low_risk_observed"`: the interval of the proportion of them who have the outcome, from `inference.wilson_interval(events, n)`.
#
# *Reread: [Lecture 10, section 11: Measuring calibration, and recalibrating](../notebooks/10_choosing_a_model.ipynb), [Lecture 3, section 6: A better interval for small studies](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
table = reports.report(patients.outcome, patients.risk, threshold=threshold).table
low_risk = patients[patients.risk < threshold]
calibration = {
    "o_over_e": tuple(table.loc["O/E"]),
    "slope": tuple(table.loc["calibration slope"]),
    "low_risk_predicted": low_risk.risk.mean(),
    "low_risk_observed": tuple(inference.wilson_interval(low_risk.outcome.sum(), len(low_risk))),
}

# %%
print("O/E:", with_ci(calibration["o_over_e"], 3))
print("slope:", with_ci(calibration["slope"], 3))
print(f"{len(low_risk)} patients are below the threshold")
print(f"  predicted: {calibration['low_risk_predicted']:.3f}")
print("  observed:", with_ci(calibration["low_risk_observed"], 3))

# %% [markdown]
# **Why.** O/E says whether the risks are right on average: above 1, they are too low. The slope says whether they are spread out rightly: below 1, they are too extreme. A model can pass the first test and fail the second, because risks that are too low at one end and too high at the other cancel out. So we also look where an error would do harm, among the patients who would be told that they need nothing.

# %%
# Marking: the recognised mistakes of calibration.
task = Task(
    "calibration",
    points={"o_over_e": 1, "slope": 1, "low_risk_predicted": 1, "low_risk_observed": 1},
    tolerance=0.001,
)
high_risk = patients[patients.risk >= threshold]
recognise(
    task,
    calibration,
    'Your "slope" is the calibration intercept, which is another row of the table.',
    slope=tuple(table.loc["calibration intercept"]),
)
recognise(
    task,
    calibration,
    "Your last two parts describe the patients at or above the threshold. Who would be reassured?",
    low_risk_predicted=high_risk.risk.mean(),
    low_risk_observed=tuple(inference.wilson_interval(high_risk.outcome.sum(), len(high_risk))),
)
recognise(
    task,
    calibration,
    'Your "low_risk_observed" is a proportion of all the events. It should be a proportion of the '
    "patients below the threshold.",
    low_risk_observed=tuple(inference.wilson_interval(low_risk.outcome.sum(), y.sum())),
)
task.also_right({**calibration, "o_over_e": table.loc["O/E"].round(3)})

# %% [markdown]
# ## 5. The decision (5 points)
#
# What would have happened to these patients under the model, and under the present rule? Set `decision` to a dictionary. Four parts are counts of patients, which `metrics.counts(outcomes, is_chosen)` can give you:
#
# - `"model_missed"` and `"rule_missed"`: those who have the outcome and would not be chosen.
# - `"model_spared"` and `"rule_spared"`: those who do not have it and would not be chosen.
#
# Three parts are intervals at the clinic's threshold, per patient and not per 100:
#
# - `"net_benefit"`: the model's net benefit. Treating none scores 0, so this is also the gain over that policy.
# - `"over_all"`: the model's net benefit minus that of treating all. The table calls it "gain over treating all".
# - `"over_rule"`: the model's net benefit minus that of the present rule.
#
# Take the intervals from `reports.report`. Given two policies, it reports each, and then the first minus the second. The rule's yes or no counts as a risk of 1 or 0.
#
# ```python
# policies = {"model": patients.risk, "rule": patients.rule}
# table = reports.report(patients.outcome, policies, threshold=threshold).table
# table.loc["model − rule", "sensitivity"]  # copy this name: its minus sign is not a hyphen
# ```
#
# *Reread: [Lecture 10, section 9: Would it spare anyone a biopsy?](../notebooks/10_choosing_a_model.ipynb), [Lecture 10, section 12: A report for your own model](../notebooks/10_choosing_a_model.ipynb)*

# %%
by_model = metrics.counts(patients.outcome, patients.risk >= threshold)
by_rule = metrics.counts(patients.outcome, patients.rule == 1)
policies = {"model": patients.risk, "rule": patients.rule}
table = reports.report(patients.outcome, policies, threshold=threshold).table
decision = {
    "model_missed": by_model.fn,
    "rule_missed": by_rule.fn,
    "model_spared": by_model.tn,
    "rule_spared": by_rule.tn,
    "net_benefit": tuple(table.loc["model", "net benefit"]),
    "over_all": tuple(table.loc["model", "gain over treating all"]),
    "over_rule": tuple(table.loc["model − rule", "net benefit"]),
}

# %%
print(f"The model misses {by_model.fn} and spares {by_model.tn}.")
print(f"The rule misses {by_rule.fn} and spares {by_rule.tn}.")
for what in ("net_benefit", "over_all", "over_rule"):
    print(f"{what}: {with_ci(decision[what], 3)}")

# %% [markdown]
# **Why.** The four counts are the whole comparison. Each further patient spared is worth $t/(1 - t)$, each further miss costs 1, and the balance, divided by the number of patients, is the difference in net benefit. A net benefit above 0 shows only that the model beats doing nothing. To be worth adopting it has to beat every policy that the clinic could follow without it.

# %%
# Marking: the recognised mistakes of decision.
task = Task(
    "decision",
    points={
        "model_missed": 0.5,
        "rule_missed": 0.5,
        "model_spared": 0.5,
        "rule_spared": 0.5,
        "net_benefit": 1,
        "over_all": 1,
        "over_rule": 1,
    },
    tolerance=0.001,
)
at_half = metrics.counts(y, patients.risk >= 0.5)
recognise(
    task,
    decision,
    'Your "spared" counts everyone who is not chosen. Those who have the outcome were missed.',
    model_spared=by_model.tn + by_model.fn,
    rule_spared=by_rule.tn + by_rule.fn,
)
recognise(
    task,
    decision,
    "Your counts for the model are those at a risk of 0.5. Use the clinic's `threshold`.",
    model_missed=at_half.fn,
    model_spared=at_half.tn,
)
recognise(
    task,
    decision,
    'Your "over_all" is the net benefit of treating all. How much does the model gain over it?',
    over_all=tuple(table.loc["model", "net benefit of treating all"]),
)
recognise(
    task,
    decision,
    'Your "over_rule" is the rule\'s own net benefit. It should be the model minus the rule.',
    over_rule=tuple(table.loc["rule", "net benefit"]),
)
task.also_right({what: np.round(value, 3) for what, value in decision.items()})

# %% [markdown]
# ## 6. Two plots (4 points)
#
# Single numbers hide where the risks go wrong, and how the verdict depends on the threshold. Set `two_plots` to one figure with two panels: the model's calibration plot, and the decision curves of the model and of the present rule.
#
# Start with `figure, (left, right) = plt.subplots(1, 2, figsize=(11, 5))`, and end with `two_plots = figure`. `plots.plot_calibration` and `plots.plot_decision_curve` take the outcomes, the risks and a panel, as in `ax=left`. The second also takes a dictionary of policies, like that of task 5. A bin with a handful of patients shows little, so try `bins=5, strategy="quantile"`. `right.axvline(x)` draws a vertical line, and `right.set_title("…")` gives a title.
#
# *Reread: [Lecture 5, section 7: What the AUC does not measure](../notebooks/05_roc_curves.ipynb), [Lecture 10, section 9: Would it spare anyone a biopsy?](../notebooks/10_choosing_a_model.ipynb)*

# %%
two_plots, (left, right) = plt.subplots(1, 2, figsize=(11, 5.4))

plots.plot_calibration(patients.outcome, patients.risk, bins=5, strategy="quantile", ax=left)
low_risk = patients[patients.risk < threshold]
left.set_title(
    f"Below the threshold, {low_risk.risk.mean():.0%} are predicted\n"
    f"to have {outcome_name}, and {low_risk.outcome.mean():.0%} do"
)
left.set(xlabel=f"Predicted risk of {outcome_name}", ylabel=f"Proportion with {outcome_name}")
plots.legend_below(left)

policies = {"model": patients.risk, "present rule": patients.rule}
thresholds = np.linspace(threshold / 10, min(3 * threshold, (1 + threshold) / 2), 59)
plots.plot_decision_curve(patients.outcome, policies, thresholds=thresholds, ax=right)
right.axvline(threshold, color="black", linewidth=1, label="the clinic's threshold")
of_model, of_rule = (
    100 * metrics.net_benefit(patients.outcome, risks, [threshold])[0]
    for risks in policies.values()
)
right.set_title(
    f"At the threshold, the model's net benefit is\n"
    f"{of_model:.1f} per 100 patients, and the rule's is {of_rule:.1f}"
)
right.set_xlabel(f"Risk threshold for {action_name}")
plots.legend_below(right, columns=3)
plt.close(two_plots)  # the next cell shows it

# %%
# Figure: The model's calibration plot in five bins with intervals, beside the decision curves of
# the model, the present rule, treating all and treating none, with the clinic's threshold marked.
display(two_plots)

# %% [markdown]
# **Why.** A point above the diagonal is a group of patients whose risks are too low. The decision curves are read at the clinic's threshold, and their course on either side shows whether a clinic with slightly different values would decide otherwise. They have no intervals, so a small gap between two curves proves nothing.
#
# **For the marker.** Accept any bins or a smooth curve, any range of thresholds that holds the clinic's, and two separate figures. A title states a finding if it says something about these patients that its panel bears out. "Calibration plot" does not. Common weak answers leave out the present rule, or do not mark the threshold.

# %%
# Marking: the rubric of two_plots.
task = Task(
    "two_plots",
    rubric={
        "Plots observed against predicted risk, with the diagonal (TRIPOD+AI 23a)": 1,
        "Shows an interval for each observed proportion, or a band": 0.5,
        "Has labelled curves for the model, the rule, treat all and treat none (TRIPOD+AI 23a)": 1,
        "Marks the clinic's threshold on the decision curves": 0.5,
        "Gives each panel a title that states a finding": 1,
    },
)

# %% [markdown]
# ## 7. Subgroups (3 points)
#
# An average can hide a group that is badly served. Add `subgroups=patients.subgroup` to task 5's call of `reports.report`. The table then has a part for each subgroup, whose name comes first: `table.loc["a subgroup's name", "model", "AUC"]`. Look at every subgroup, because your report will need them all.
#
# Set `worst_served` to a dictionary about the subgroup in which the **model's sensitivity** is lowest. If two tie, take the one that `sorted` puts first.
#
# - `"subgroup"`: its name, as it is written in the column.
# - `"sensitivity"`: the interval of the model's sensitivity in it.
# - `"over_rule"`: the interval of the model's net benefit minus the present rule's in it, per patient.
#
# *Reread: [Lecture 10, section 10: Who benefits, and whose cancers are missed?](../notebooks/10_choosing_a_model.ipynb)*

# %%
policies = {"model": patients.risk, "rule": patients.rule}
table = reports.report(
    patients.outcome, policies, threshold=threshold, subgroups=patients.subgroup
).table
by_subgroup = [
    {
        "subgroup": name,
        "sensitivity": tuple(table.loc[name, "model", "sensitivity"]),
        "over_rule": tuple(table.loc[name, "model − rule", "net benefit"]),
    }
    for name in sorted(set(patients.subgroup))
]
worst_served = min(by_subgroup, key=lambda group: group["sensitivity"][0])

# %%
for group in by_subgroup:
    print(group["subgroup"], "(the lowest sensitivity)" if group is worst_served else "")
    print("  sensitivity:", with_ci(group["sensitivity"], 3))
    print("  net benefit, model minus rule:", with_ci(group["over_rule"], 3))

# %% [markdown]
# **Why.** Some subgroup always comes last, even if the model serves all alike. Each has only a part of the events, so its interval is wide, and a difference between subgroups needs as much caution as any other. A lower sensitivity can also come from correct risks, in a group in which the outcome is rarer. That is why we put the net benefit beside it.

# %%
# Marking: the recognised mistakes of worst_served.
task = Task(
    "worst_served", points={"subgroup": 0.5, "sensitivity": 1.5, "over_rule": 1}, tolerance=0.001
)
recognise(
    task,
    worst_served,
    "Your intervals are right for that subgroup, but it has the highest sensitivity.",
    **max(by_subgroup, key=lambda group: group["sensitivity"][0]),
)
recognise(
    task,
    worst_served,
    'Your "over_rule" is the difference in sensitivity. The task asks for that in net benefit.',
    over_rule=tuple(table.loc[worst_served["subgroup"], "model − rule", "sensitivity"]),
)
recognise(
    task,
    worst_served,
    'Your "over_rule" is that of all the patients. It should be that of the subgroup.',
    over_rule=tuple(table.loc["all patients", "model − rule", "net benefit"]),
)


# %% [markdown]
# ## 8. The one-page report (8 points)
#
# Write `one_page_report` for the clinic's doctors, who will not see this notebook. Use **at most 500 words and one figure**. The check below your answer counts the words.
#
# Say briefly what was studied, then who the patients were, what you found, and what limits the study. Give every estimate with its interval, and say in plain words what it means. If an interval includes "no difference", the difference has not been shown, which is not the same as showing that there is none. Keep your advice for task 9.
#
# Choose the figure that best carries your main finding. You may use task 6's again, with `one_page_report_figure = two_plots`, or draw another: `plots.plot_intervals` draws a forest plot.
#
# You can type your numbers into the text. Or change the `r` before the quotes to `rf`, and Python will fill in what you put in braces. For example, `{with_ci(discrimination["auc"])}` writes out an interval, with the function from the top of this notebook.
#
# *Reread: [Lecture 10, section 13: The answer to the clinic](../notebooks/10_choosing_a_model.ipynb), [Lecture 3, section 8: Reporting the test](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
def reading(interval: pd.Series, ideal: float, below: str, unclear: str, above: str) -> str:
    """The words for an interval that lies below a value, includes it, or lies above it."""
    return below if interval.high < ideal else above if interval.low > ideal else unclear


# The numbers.
policies = {"model": patients.risk, "rule": patients.rule}
table = reports.report(
    patients.outcome, policies, threshold=threshold, subgroups=patients.subgroup
).table.sort_index()
model = table.loc["all patients", "model"]
auc, o_over_e, slope = model.loc["AUC"], model.loc["O/E"], model.loc["calibration slope"]
over_all = 100 * model.loc["gain over treating all"]
over_rule = 100 * table.xs(("model − rule", "net benefit"), level=[1, 2])
by_model = metrics.counts(patients.outcome, patients.risk >= threshold)
by_rule = metrics.counts(patients.outcome, patients.rule == 1)
events = patients.outcome.sum()
complete = patients.dropna(subset=features)
complete_auc = inference.auc_interval(complete.outcome, complete.risk)
low_risk = patients[patients.risk < threshold]
low_risk_observed = inference.wilson_interval(low_risk.outcome.sum(), len(low_risk))
subgroup_events = patients.groupby("subgroup").outcome.sum()
sensitivities = table.xs(("model", "sensitivity"), level=[1, 2]).drop("all patients")

# The words that depend on them.
missing = "No patient is known to lack a feature."
if len(complete) < len(patients):
    missing = (
        f"At least one feature was missing for {len(patients) - len(complete)}. We kept them, with "
        f"the values that the model fills in. Without them the AUC was {with_ci(complete_auc)}."
    )
ranking = reading(auc, 0.5, "worse than", "not clearly better than", "better than")
on_average = reading(o_over_e, 1, "too high", "not clearly wrong", "too low")
spread = reading(slope, 1, "too extreme", "not clearly too extreme", "too close to the average")
if slope.low <= 0:
    spread = "not shown to rise with the true risk"
comparison = ["worse than", "not shown to be better than", "better than"]
against_rule = reading(over_rule.loc["all patients"], 0, *comparison)
in_subgroups = "\n".join(
    f"- In the group “{name}”, with {count} events, the sensitivity was "
    f"{with_ci(sensitivities.loc[name])} and the difference {with_ci(over_rule.loc[name], 1)}."
    for name, count in subgroup_events.items()
)
between_subgroups = "The model is clearly more sensitive in some groups than in others."
if sensitivities.low.max() <= sensitivities.high.min():
    between_subgroups = "The sensitivities' intervals overlap, but that does not rule out a gap."

if is_course_study:
    design = """\
We evaluated a fixed logistic regression for cirrhosis on biopsy, in patients with primary biliary
cholangitis who joined a Mayo Clinic trial between 1974 and 1984. It had been fitted to earlier
patients of that trial. The present rule is to biopsy those with an enlarged liver."""
    limitations = f"""\
With only {events} events, the intervals leave room for both a small benefit and a larger harm. All
the patients were volunteers at one specialist centre decades ago, so the model may do worse in
our clinic. Their median prothrombin time, {patients.prothrombin_time.median():.1f} seconds, was
shorter than the earlier patients', which lowers the model's risks. If the cause was a change in how
it was measured, another laboratory could shift the risks again."""
else:
    design = f"We evaluated a fixed model for {outcome_name}, in the patients of the brief."
    limitations = f"""\
The results rest on {events} events, and one subgroup has {subgroup_events.min()}, so a true
difference within the intervals could have been missed. We applied both policies to records, and did
not see them in use. Doctors may overrule either, which would change its benefit."""

report_text = f"""\
**The study.** {design} The model would choose a patient for {action_name} from a risk of
{100 * threshold:g}%, a threshold that was fixed beforehand.

**The patients.** Of {len(patients)} patients, {events} had {outcome_name}. {missing}

**Discrimination.** The AUC was {with_ci(auc)}. This is the chance that a patient with
{outcome_name} gets a higher risk than one without, so the ranking is {ranking} chance.

**Calibration.** The ratio of observed to expected events was {with_ci(o_over_e)}, so on average the
risks were {on_average}. The calibration slope, ideally 1, was {with_ci(slope)}: the risks were
{spread}. Below the threshold the mean risk was {low_risk.risk.mean():.2f}, and the proportion with
{outcome_name} was {with_ci(low_risk_observed)}.

**The decision.** The model would have missed {by_model.fn} patients with {outcome_name}, and spared
{by_model.tn} of those without it. The rule would have missed {by_rule.fn} and spared {by_rule.tn}.
Net benefit counts the events found, less {threshold / (1 - threshold):.2g} for each patient chosen
needlessly. Per 100 patients, the model's net benefit minus the rule's was
{with_ci(over_rule.loc["all patients"], 1)}, so **the model was {against_rule} the rule** (see the
figure). Against choosing everyone the difference was {with_ci(over_all, 1)}, so the model was
{reading(over_all, 0, *comparison)} that policy.

**Subgroups.** For each group we give the model's sensitivity, which is the proportion of the events
that it finds, and its difference from the rule in net benefit per 100.

{in_subgroups}

{between_subgroups}

**Limitations.** {limitations}
"""

rows = {name: over_rule.loc[name] for name in ["all patients", *subgroup_events.index]}
report_figure, ax = plt.subplots(figsize=(9, 1.5 + 0.45 * len(rows)))
plots.plot_intervals(rows, reference=0, ax=ax)
ax.set_xlabel("Net benefit per 100 patients, model minus rule (above 0 favours the model)")
ax.set_title(f"Over all patients, the model is {against_rule} the rule")
plt.close(report_figure)  # the next cell shows it

one_page_report = report_text, report_figure

# %%
# Figure: The report, and its forest plot of the model's net benefit minus the present rule's, with
# intervals, in all the patients and in each subgroup.
display(Markdown(report_text), report_figure)

# %%
# Checking code: see the start page.
if is_course_study and threshold == 0.2:
    earlier = load_liver().query("day == 0 and patient <= 104")
    assert patients.prothrombin_time.median() < earlier.prothrombin_time.median() - 0.5
    _, low, high = over_rule.loc["all patients"]
    assert 0 < high < -low, "room for a small benefit and a larger harm"
    assert discrimination["over_rule"][1] > 0, "although the model has the larger AUC"
    assert o_over_e.low < 1 < o_over_e.high and slope.high < 1
    assert low_risk_observed.low > low_risk.risk.mean(), "the low risks are too low"
    assert len(report_text.split()) <= 500

# %% [markdown]
# **Why.** A reader needs to know who was studied, what was found and how sure it is. The comparison with present practice is the main result, because it is the only one that says whether patients would be better off.
#
# **For the marker.** Judge each statement against the student's own numbers, even if those lost points above. Accept net benefit per patient or per 100, and any order or layout. A limitation counts if it is true of this study and the student says what it could do to the results: "small sample" alone does not. Common weak answers paste a table without reading it, call the model good because of its AUC, read an interval that includes 0 as proof of no difference, or report only the worst subgroup.

# %%
# Marking: the rubric of one_page_report.
task = Task(
    "one_page_report",
    rubric={
        "Gives the numbers of patients and of events (TRIPOD+AI 20a)": 1,
        "Says how many patients had missing values, and what was done (TRIPOD+AI 11, 20b)": 1,
        "Explains the AUC in plain words, with its interval (TRIPOD+AI 23a)": 1,
        "Says whether and how the risks are wrong, with an interval (TRIPOD+AI 23a)": 1,
        "Compares net benefit with the rule's, and reads the interval rightly (TRIPOD+AI 23a)": 1,
        "Gives a result for every subgroup, with its interval (TRIPOD+AI 23a)": 1,
        "Names two limitations, each with what it could do to the results (TRIPOD+AI 26)": 1,
        "Fits the page: at most 500 words, and one titled figure": 1,
    },
)

# %% [markdown]
# ## 9. Your recommendation (4 points)
#
# The head of the clinic has two minutes. In `recommendation`, say in up to 150 words what the clinic should do now, and why. Go back to the result that you asked for in task 1: did you get it?
#
# Give the best argument that you can find against your own advice, and say what study should come next: in which patients, and comparing what.
#
# *Reread: [Lecture 10, section 13: The answer to the clinic](../notebooks/10_choosing_a_model.ipynb)*

# %%
policies = {"model": patients.risk, "rule": patients.rule}
table = reports.report(patients.outcome, policies, threshold=threshold).table
gains = {
    "the present rule": 100 * table.loc["model − rule", "net benefit"],
    "choosing everyone": 100 * table.loc["model", "gain over treating all"],
    "choosing nobody": 100 * table.loc["model", "net benefit"],
}
by_model = metrics.counts(patients.outcome, patients.risk >= threshold)
by_rule = metrics.counts(patients.outcome, patients.rule == 1)

# The model has to beat every alternative, so the one that it does worst against decides.
rival = min(gains, key=lambda name: gains[name].low)
gain = gains[rival]
slope, o_over_e = table.loc["model", "calibration slope"], table.loc["model", "O/E"]
is_miscalibrated = any(not each.low < 1 < each.high for each in (slope, o_over_e))
of_rule = table.loc["rule"].estimate
meanwhile = "review the present rule too"
if of_rule["net benefit"] >= 0 and of_rule["gain over treating all"] >= 0:
    meanwhile = "keep the present rule"

if gain.low > 0:
    advice = "Introduce the model, and keep a record of what it misses."
    verdict = "That is the clear gain which I asked for."
    objection = "we studied records, and the model may do less well in daily use"
    next_step = "compare the model with the present rule, in daily use"
elif gain.high < 0:
    advice = f"Do not adopt the model, and {meanwhile}."
    verdict = "I asked for a clear gain, and found a clear loss."
    objection = "the model might do better if it were fitted afresh to patients like ours"
    next_step = "repair or replace the model, and compare the result with the present rule"
else:
    advice = f"Do not adopt the model on this evidence, and {meanwhile}."
    verdict = "I asked for a clear gain, and this interval includes 0."
    objection = f"the model could still be better, by as much as {gain.high:.1f} per 100"
    next_step = "compare the model with the present rule again"
    if is_miscalibrated:
        next_step = "correct the model's risks, and compare it with the rule again"

recommendation = f"""\
**{advice}** Among {len(patients)} patients the model would have missed {by_model.fn} with
{outcome_name}, where the present rule missed {by_rule.fn}. It would have chosen {by_model.fp} for
{action_name} needlessly, where the rule chose {by_rule.fp}. Its net benefit minus that of {rival}
was {with_ci(gain, 1)} per 100 patients. {verdict}

The best argument against this advice is that {objection}.

Next we should {next_step}. That comparison needs new, consecutive patients of our own clinic, at
least 100 of them with {outcome_name} and 100 without, and a threshold that is fixed beforehand.
"""

# %%
Markdown(recommendation)

# %%
# Checking code: see the start page.
if is_course_study and threshold == 0.2:
    assert rival == "the present rule" and gain.low < 0 < gain.high
    assert is_miscalibrated and meanwhile == "keep the present rule"
    assert by_model.fn > by_rule.fn and by_model.fp < by_rule.fp, "neither wins on both counts"
    assert max(len(text.split()) for text in (study_question, recommendation)) <= 150

# %% [markdown]
# **Why.** The clinic has to act even when the evidence is unclear. A change costs effort and brings new errors, so it is usually the model that has to prove itself. A model that is repaired with these patients has to be tested on others.
#
# **For the marker.** Do not mark the verdict itself. Adopting the model, keeping the rule, treating all, or running the model beside the rule for a trial period can each earn every point, if the student's own numbers are read rightly and support it. Common weak answers give no advice, argue from the AUC alone, claim more than an interval allows, or end with "more research is needed" and no study.

# %%
# Marking: the rubric of recommendation.
task = Task(
    "recommendation",
    rubric={
        "Says in one sentence what the clinic should do now": 1,
        "Supports that with what would happen to patients, in numbers (TRIPOD+AI 25)": 1,
        "Gives a fair argument against that advice": 1,
        "Proposes a next study, with its patients and its comparison (TRIPOD+AI 27c)": 1,
    },
)
