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

# %% [markdown] slide=["# Lab 5 · Audit a claim", "A liver clinic is offered a model that warns of death within two years.", "The vendor's figures are excellent, and every one was computed correctly.", "**How well would this model work for the clinic's next patients?**", "# By the end you will be able to", "@item"]
# # Lab 5 · Audit a claim
#
# A liver clinic is offered a model that warns when a patient is likely to die within two years. The vendor's figures are excellent, and every one of them was computed correctly. The clinic asks for your opinion. **How well would this model work for the clinic's next patients?**
#
# By the end you will be able to:
#
# - reproduce a claim, and find five faults that its figures do not show;
# - repair each fault, and measure how much it mattered;
# - write a verdict, and put the same questions to any paper.
#
# **You need** PPV ([lecture 3](../03_sensitivity_specificity.ipynb)), leakage ([lecture 7](../07_holdout.ipynb)), grouped folds and bootstrap intervals ([lecture 8](../08_cross_validation_bootstrap.ipynb)), and O/E and net benefit ([lecture 10](../10_choosing_a_model.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import datasets, inference, metrics, plots
from course_utils.resampling import kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# What would you ask about the vendor's report?", "“We studied 1,754 clinic visits. Our nearest-neighbours model uses age at enrolment, bilirubin, albumin, prothrombin time, oedema, days in the clinic's care, and whether the examination for ascites was recorded.”", "“In five-fold cross-validation its **AUC was 0.93**.”", "“We then took the held-out risks of 50 visits that were followed by death and 50 that were not.”", "“At the optimal threshold, **accuracy was 89% and PPV was 95%**.”"]
# ## 1. Reproduce the claim (12 min)
#
# The vendor and its report are made up. The patients are real: they are lecture 7's, from a Mayo Clinic trial, which is not responsible for the faults that we shall find. Read the report, and note down whatever you would ask about.
#
# > We studied 1,754 clinic visits. Our nearest-neighbours model uses age at enrolment, bilirubin, albumin, prothrombin time, oedema, days in the clinic's care, and whether the examination for ascites was recorded. In five-fold cross-validation its **AUC was 0.93**. We then took the held-out risks of 50 visits that were followed by death and 50 that were not. At the optimal threshold, **accuracy was 89% and PPV was 95%**.

# %% [markdown] slide=["# The vendor is made up, but the patients are real", "They come from a Mayo Clinic trial, which is not responsible for the faults.", "A **case** is a visit that is followed by death within 730 days.", "Like the vendor, we leave out **censored** visits: follow-up ended sooner without a death, sometimes because of a liver transplant."]
# An audit begins by getting the same numbers. A **case** is a visit that is followed by death within 730 days. If follow-up ended sooner without a death, sometimes because of a liver transplant, the outcome is censored. The vendor left such visits out, which removes one of the 312 patients altogether. We do the same, and return to this choice in section 7.

# %% slide=["@output"]
recorded = datasets.load_liver()
recorded["days_left"] = recorded.follow_up_days - recorded.day
recorded["case"] = np.where((recorded.died == 1) & (recorded.days_left <= 730), 1, 0)
recorded["log_bilirubin"] = np.log(recorded.bilirubin)
recorded["days_in_care"] = recorded.follow_up_days
recorded["ascites_missing"] = np.where(recorded.ascites.isna(), 1, 0)  # isna finds the blanks
visits = recorded.query("died == 1 or days_left > 730").reset_index(drop=True)  # renumber the rows
clinical = ["age", "log_bilirubin", "albumin", "prothrombin_time", "oedema"]
X = visits[clinical + ["ascites_missing", "days_in_care"]]
y = visits.case.to_numpy()
patient = visits.patient.to_numpy()
print(f"{len(y)} visits, of which {y.sum()} are cases; {len(recorded) - len(y)} left out")

# %% [markdown] slide=["# An audit begins by getting the same numbers", "The risk is the weighted proportion of cases among the 15 most similar training visits."]
# The model finds the 15 training visits that are most similar to a new one. Its risk is the proportion of them that are cases, with nearer visits weighted more. We test it by cross-validation, with one addition: the model trains on `X`, but can be tested on `in_use`, a table of the same visits as they would look in the clinic. In the type hints, `| None` marks an argument that may be left out.

# %% slide=[]
neighbours = make_pipeline(StandardScaler(), KNeighborsClassifier(15, weights="distance"))


# %% slide=[]
def held_out(
    model: Pipeline,
    X: pd.DataFrame,
    y: np.ndarray,
    groups: np.ndarray | None = None,
    in_use: pd.DataFrame | None = None,
    seed: int = 0,
) -> np.ndarray:
    """Each visit's risk, from a model that was trained without it."""
    if in_use is None:  # none was given, so test on X itself
        in_use = X
    risk = np.zeros(len(y))
    for train, test in kfold(len(y), k=5, groups=groups, seed=seed):
        model.fit(X.iloc[train], y[train])
        risk[test] = model.predict_proba(in_use.iloc[test])[:, 1]
    return risk


# %% slide=["@output"]
claimed = held_out(neighbours, X, y)
print(f"AUC {metrics.roc_auc(y, claimed):.2f}")


# %% [markdown] slide=["In the vendor's hundred visits, a risk at or above its threshold raises an **alarm**."]
# Next we draw the vendor's hundred visits. Its "optimal" threshold turns out to be the one with the highest accuracy among them. A risk at or above the threshold raises an **alarm**.

# %% slide=[]
def hundred_visits(rng: np.random.Generator) -> np.ndarray:
    """The rows of 50 cases and 50 other visits, chosen at random."""
    cases = rng.permutation(np.flatnonzero(y == 1))
    others = rng.permutation(np.flatnonzero(y == 0))
    return np.concatenate([cases[:50], others[:50]])


def best_threshold(y: np.ndarray, risk: np.ndarray) -> float:
    """The threshold with the highest accuracy in these same visits."""
    candidates = np.unique(risk)
    correct = [np.sum((risk >= threshold) == y) for threshold in candidates]
    return candidates[np.argmax(correct)]


# %% slide=["@output"]
rows = hundred_visits(np.random.default_rng(0))
alarm = claimed[rows] >= best_threshold(y[rows], claimed[rows])
print(f"accuracy {np.mean(alarm == y[rows]):.0%}, PPV {y[rows][alarm].mean():.0%}")

# %% [markdown] slide=["So the arithmetic is right. But do the figures describe the model in use?"]
# We get the vendor's three figures. That shows that the arithmetic is right, but not that the figures describe the model in use.

# %% [markdown] slide=["# Predict: will a leak have the highest AUC?", "A **leak from the future** is information from after the prediction.", "A common check distrusts any feature whose AUC alone is too good.", "One of the seven features is such a leak. Will it have the highest AUC?", "> No. Bilirubin has, and it is measured at the visit. This check can miss a leak."]
# ## 2. When was each feature known? (11 min)
#
# A feature that holds information from after the moment of prediction causes **temporal leakage**, or a *leak from the future*. A common check is to compute the AUC of each feature alone, and to distrust any that is too good. An AUC below 0.5 only means that low values go with high risk, so we then report 1 − AUC.
#
# **Predict.** One of the seven features is such a leak. Will it have the highest AUC?
#
# <details><summary>Show the answer</summary>
#
# No. Bilirubin has, and it is measured at the visit. A leak need not predict the outcome perfectly, so this check can miss it.
#
# </details>

# %% slide=["# No feature is nearly perfect, or far ahead of the rest", "@output"]
alone = {}
for name in X.columns:
    auc = metrics.roc_auc(y, X[name].astype(float))
    alone[name] = max(auc, 1 - auc)
pd.DataFrame({"AUC alone": alone}).round(2)

# %% [markdown] slide=["A better check: pick a moment, and ask what the record could have said then."]
# No feature is nearly perfect, or far ahead of the rest. A better check is to pick a moment, and ask what the record could have said then. On the day of enrolment, nobody has spent any days in the clinic's care. We look at what the vendor's table says for that day.

# %% slide=[]
first = visits.query("day == 0")
print(f"days in care at the first visit: {first.days_in_care.min()} to {first.days_in_care.max()}")

# %% slide=["# Fault 1: “days in care” is a leak from the future", "@figure", "At the first visit it should be 0, but the vendor's table has 41 to 5225 days.", "The column was filled in when the study closed."]
# Figure: Timelines of eight patients, whose days in care run past their first visit to the day on
# which they died or were last seen.
fig, ax = plt.subplots(figsize=(10, 3.8))
for number, one in visits.query("patient <= 8").groupby("patient"):
    end, case = one.days_in_care.iloc[0], one.case == 1
    ax.plot([0, end], [number, number], color="lightgrey", linewidth=7, label="days in care")
    ax.plot(one.day[~case], one.patient[~case], "o", color=plots.HEALTHY, label="other visit")
    ax.plot(one.day[case], one.patient[case], "o", color=plots.SICK, label="case")
    ax.plot([end] * one.died.iloc[0], [number] * one.died.iloc[0], "kx", label="death")
ax.set(xlabel="Days since enrolment", ylabel="Patient", yticks=range(1, 9), ylim=(8.6, 0.4))
ax.set_title("At every visit, days in care is the whole follow-up, including its future part")
fig.legend(*(each[:4] for each in ax.get_legend_handles_labels()), loc="outside right center")
plt.show()


# %% [markdown] slide=["# As sold, it predicts nearly twice as many cases as occur", "In the clinic, the field would hold the days *so far*. We test the model **as sold** on those, and then **retrained** on them.", "O/E is observed over predicted cases, and should be 1."]
# The column was filled in when the study closed. For those who died, it is the day of death. In the clinic, the same field would hold the days *so far*, which is our column `day`. So we test the model as sold, on the days so far, and then a model that is retrained on them.
#
# Recall that O/E is the observed number of cases divided by the number that the risks predict, and should be 1. A patient's visits resemble each other, so all our bootstrap intervals resample whole patients.

# %% slide=["@output"]
def with_ci(interval: inference.Interval, digits: int = 3) -> str:
    """An estimate and its confidence interval, as text."""
    estimate, low, high = interval
    return f"{estimate:.{digits}f} (95% CI {low:.{digits}f} to {high:.{digits}f})"


X_so_far = X.assign(days_in_care=visits.day)
as_sold = held_out(neighbours, X, y, in_use=X_so_far)
retrained = held_out(neighbours, X_so_far, y)
for name, risk in {"claimed": claimed, "as sold": as_sold, "retrained": retrained}.items():
    auc = inference.bootstrap_interval(metrics.roc_auc, y, risk, groups=patient)
    ratio = inference.bootstrap_interval(metrics.observed_expected, y, risk, groups=patient)
    print(f"{name}: AUC {with_ci(auc, 2)}, O/E {with_ci(ratio, 2)}")

# %% [markdown] slide=["# No split of the vendor's table could have shown this leak", "In the table, few days in care meant an early death, in the test rows too.", "In the clinic every new patient has few days in care, and so gets too high a risk.", "**The repair:** rebuild each feature as it stood at the visit, and retrain."]
# As sold, O/E is 0.54 (95% CI 0.47 to 0.60), so the model predicts nearly twice as many cases as occur. In the vendor's table, few days in care meant an early death. In the clinic every new patient has few days in care, and so gets too high a risk.
#
# No split of the vendor's table could have shown this, because the test rows held the same leak. **The repair is to rebuild each feature as it stood at the visit, and to retrain.**

# %%
# Checking code: see the start page.
assert y.sum() / as_sold.sum() < 0.7, "as sold, the risks are far too high"
assert max(alone, key=alone.get) == "log_bilirubin", "the leak does not have the highest AUC"

# %% [markdown] slide=["# Fault 2: the same patients are in training and test sets", "The report counts visits, but its 265 cases come from only 123 deaths.", "Whose training visit is nearest to each test visit?"]
# ## 3. Who is in the test set? (7 min)
#
# The report counts visits, and never says how many patients made them. As lecture 7 showed, splitting by row puts the same patients in the training and the test set. With this model we can see the effect directly, by asking whose training visit is nearest to each test visit. The model's `kneighbors` gives that visit's position in the training set. As a control, we work out how often a training visit picked at random would be the same patient's.

# %% slide=[]
nearest_is_own = []
random_is_own = []
for train, test in kfold(len(y), k=5):
    scaled = StandardScaler().fit(X_so_far.iloc[train]).transform(X_so_far)  # scale every visit
    finder = KNeighborsClassifier(1).fit(scaled[train], y[train])
    nearest = finder.kneighbors(scaled[test], return_distance=False)[:, 0]
    nearest_is_own.append(np.mean(patient[train][nearest] == patient[test]))
    random_is_own.append(np.mean(patient[train][:, None] == patient[test]))  # over all pairs
print(f"{len(np.unique(patient))} patients, of whom {len(np.unique(patient[y == 1]))} have a case")
print(f"same patient: nearest {np.mean(nearest_is_own):.1%}, random {np.mean(random_is_own):.1%}")

# %% [markdown] slide=["For 18% it is the same patient's, against 0.4% by chance. It may even be a later visit.", "**The repair:** assign whole patients to the folds."]
# For 18% of the test visits, the nearest neighbour belongs to the same patient, against 0.4% by chance. It may even be a *later* visit, whose outcome reveals what happened to that patient. **The repair is to assign whole patients to the folds.** We measure its effect at the end of the next section.
#
# The count matters too. The 265 cases come from only 123 deaths, so the study holds less information than its number of visits suggests.

# %%
# Checking code: see the start page.
assert np.mean(nearest_is_own) > 20 * np.mean(random_is_own), "the model finds the same patient"

# %% [markdown] slide=["# Predict: what does a missing result tell us?", "Ascites is fluid in the abdomen. The vendor uses only whether that examination's result is missing: a **missing indicator**.", "Of all visits, 15% are cases. What percentage of those with a missing result are cases?", "@answer"]
# ## 4. Why is a value missing? (25 min)
#
# Ascites is fluid in the abdomen. The vendor does not use the result of that examination, only whether the result is missing. Such a feature is called a **missing indicator**.
#
# **Predict.** Of all visits, 15% are cases. What percentage of the visits with a missing result are cases?
#
# <details><summary>Show the answer</summary>
#
# 51 of 54, or 94%. You might expect doctors to skip the examination in patients who look well, but here it is missing in the sickest.
#
# </details>

# %% slide=[]
pd.crosstab(visits.ascites_missing, visits.case, margins=True)  # margins adds the totals

# %% [markdown] slide=["# The missing results are nearly all in a patient's last row", "**Informative missingness** means that a blank says something about the outcome.", "But an empty field that predicts death so well should make an auditor suspicious."]
# This is **informative missingness**: the fact that a value is missing says something about the outcome. But an empty field that predicts death so well should make an auditor suspicious. We look at where these rows come in each patient's record, using all 1,945 recorded visits.

# %% slide=[]
last_day = recorded.groupby("patient").day.transform("max")  # each row gets its patient's last day
recorded["last_row"] = recorded.day == last_day
pd.crosstab(recorded.ascites_missing, recorded.last_row, margins=True)

# %% [markdown] slide=["Counting censored visits too, 60 have a missing result, and 57 of these are the patient's last.", "Of the other 1,885 visits, only 255 are."]
# Of the 60 rows with a missing result, 57 are the patient's last. Among the other rows, only 255 of 1,885 are. Next we take the last rows of the patients who died, and plot the days from that visit to death.

# %% slide=[]
last_before_death = recorded.query("last_row and died == 1")

# %% slide=["# A missing result often came shortly before death", "@figure"]
# Figure: Days from the last visit to death on a logarithmic axis. The median is 17 days where the
# result for ascites is missing, and 173 days where it is recorded.
_, ax = plt.subplots(figsize=(9, 3.4))
jitter = np.random.default_rng(0)
for missing, group in last_before_death.groupby("ascites_missing"):
    heights = missing + jitter.uniform(-0.2, 0.2, len(group))
    ax.plot(group.days_left, heights, "o", color=plots.SICK, alpha=0.6, markersize=5)
    median = group.days_left.median()
    ax.plot([median, median], [missing - 0.28, missing + 0.28], color="black")
    ax.text(median, missing + 0.32, f"median {median:.0f} days", ha="center")
ax.set(xscale="log", xlabel="Days from the last visit to death (logarithmic scale)")
ax.set(ylim=(-0.4, 1.55))
ax.set_xticks([1, 7, 30, 365, 3650], ["1", "7", "30", "365", "3,650"])
ax.minorticks_off()
ax.set_yticks([0, 1], ["ascites recorded", "ascites missing"])
ax.set_title("Last visits with a missing result are much closer to death")
plt.show()


# %% [markdown] slide=["Each dot is a patient who died.", "# There are two possible explanations", "**The rows were entered at the time.** Extra visits, often made because the patient was getting worse, did not always have every test.", "**The rows were added afterwards,** by someone who knew of the death. The empty field would then be a leak from the future.", "The documentation supports the first, but does not say when the rows were entered."]
# Each dot is a patient who died. Where the result is missing, the last visit came a median of 17 days before death, against 173 days where it is recorded. There are two possible explanations.
#
# 1. **The rows were entered at the time.** The data's documentation says that planned visits had a fixed set of tests, while extra visits, often made because the patient was getting worse, did not always. The clinic would then see the empty field on the day.
# 2. **The rows were added afterwards.** Someone who knew of the death might have copied the last blood results from the hospital's notes. The empty field would then be a leak from the future.

# %% [markdown] slide=["# The table cannot settle this, so ask those who collected it", "@item", "Until we have the answers, we treat the indicator as a possible leak."]
# The documentation supports the first explanation, but does not say when the rows were entered. And if every extra visit had been recorded, we might expect more than 3 of the 60 to be followed by another visit. The table cannot settle this, so an auditor should ask those who collected the data:
#
# - When was each of these rows entered, and was the outcome known by then?
# - Were extra visits also recorded for patients who recovered?
# - Would the model be used at such a visit, and would a warning then come in time to help?
#
# Until we have the answers, we treat the indicator as a **possible leak**. Section 7 also repeats the main comparison without these rows.

# %% [markdown] slide=["# Fault 3: the indicator depends on how one trial was run", "Suppose that our clinic holds some visits by telephone, so nobody examines the abdomen.", "We simulate that by marking results as missing at random, in the test rows only."]
# ### If the reason for a missing value changes
#
# Even if it is not a leak, the indicator depends on how one trial was run. Suppose that our clinic holds some routine visits by telephone. Blood is taken near the patient's home, but nobody examines the abdomen. We simulate that by marking visits as missing at random, in the test rows only.

# %% slide=[]
def with_telephone(proportion: float, seed: int = 0) -> np.ndarray:
    """The risks when the result is also missing in this proportion of visits, chosen at random."""
    by_telephone = np.random.default_rng(seed).random(len(y)) < proportion
    missing = np.where(by_telephone, 1, X_so_far.ascites_missing)
    in_use = X_so_far.assign(ascites_missing=missing)
    return held_out(neighbours, X_so_far, y, groups=patient, in_use=in_use, seed=seed)


# %% [markdown] slide=["A risk of 0.2 or more raises an alarm, and the clinic assesses the patient for a transplant.", "**The repair:** drop the indicator."]
# **The repair is to drop the indicator.** We compare the two models when a fifth of the visits are by telephone. The figure also counts their alarms. Our clinic would assess a patient for a transplant after an alarm. It judges a missed case to be as bad as four needless assessments, so by lecture 10's rule its threshold is a risk of 0.2.

# %% slide=["# Telephone visits make the indicator harmful"]
X_repaired = X_so_far.drop(columns="ascites_missing")
repaired = held_out(neighbours, X_repaired, y, groups=patient)
telephone = with_telephone(0.2)
difference = inference.bootstrap_difference(metrics.roc_auc, y, telephone, repaired, groups=patient)
print("AUC with the indicator minus without:", with_ci(difference))


# %% slide=["@figure"]
# Figure: With a fifth of visits by telephone, the model with the missing indicator has a lower ROC
# curve and over twice the false alarms of the model without it.
def draw_telephone(by_telephone: float = 0.2) -> None:
    risks = {"with the indicator": with_telephone(by_telephone), "without": repaired}
    fig, (left, right) = plt.subplots(1, 2, figsize=(9, 4))
    plots.plot_roc(y, risks, ax=left)
    for shift, outcome, name, colour in [
        (-0.2, 1, "true alarms", plots.SICK),
        (0.2, 0, "false alarms", plots.HEALTHY),
    ]:
        alarms = [np.sum(risk[y == outcome] >= 0.2) for risk in risks.values()]
        right.bar_label(right.bar(np.arange(2) + shift, alarms, 0.38, color=colour, label=name))
    right.set_xticks([0, 1], list(risks))
    right.set(ylabel="Visits with an alarm", ylim=(0, 950))
    plots.legend_below(right, columns=2)
    change = inference.bootstrap_difference(metrics.roc_auc, y, *risks.values(), groups=patient)
    title = f"With {by_telephone:.0%} of visits by telephone, the indicator changes the AUC\nby "
    fig.suptitle(title + with_ci(change).replace("-", "−"))
    plt.show()


draw_telephone()

# %% [markdown] slide=["With a fifth of visits by telephone, it more than doubles the false alarms."]
# The indicator now decreases the AUC by 0.074 (95% CI 0.049 to 0.098), and more than doubles the false alarms. Use the slider to change the proportion of visits held by telephone.
#
# 1. With no telephone visits, does the indicator help?
# 2. From what proportion is the AUC clearly lower with the indicator?
# 3. The patients are the same at every setting. What has changed?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_telephone, by_telephone=(0.0, 0.5, 0.05))


# %% [markdown] slide=["# Try a clinic with no telephone visits", "@figure", "Does the indicator help?", "> A little at most. It increases the AUC by 0.010 (95% CI −0.001 to 0.022).", "# Increase the telephone visits step by step", "@figure", "From what proportion is the AUC clearly lower with the indicator?", "> From 0.10. At 0.05 the estimate is negative, but its interval includes 0.", "# The patients are the same at every setting", "@figure", "What has changed?", "> Only the reason why a result is missing. A new form or rota could do the same."]
# <details><summary>Show the answers</summary>
#
# 1. A little at most. It increases the AUC by 0.010 (95% CI −0.001 to 0.022).
# 2. From 0.10, where the difference is −0.033 (95% CI −0.054 to −0.011). At 0.05 the estimate is already negative, −0.014, but its interval (−0.029 to 0.003) includes 0.
# 3. Only the reason why a result is missing. A new form or rota could have the same effect, without any change to the model.
#
# </details>

# %% [markdown] slide=["# Of the three repairs, removing the leak costs the most", "We compare each version with the one before, in five repeats of cross-validation."]
# ### The three repairs together
#
# Results vary with the folds, so from here on we compare models in five repeats of cross-validation. We join the five sets of risks end to end, and use `np.tile` to repeat the outcomes and patient numbers to match. The bootstrap still resamples whole patients, each with all their rows, so the repeats are not counted as new patients.

# %% slide=[]
def five_repeats(
    model: Pipeline, X: pd.DataFrame, y: np.ndarray, groups: np.ndarray | None = None
) -> np.ndarray:
    """The held-out risks from five repeats of cross-validation, end to end."""
    return np.concatenate([held_out(model, X, y, groups, seed=seed) for seed in range(5)])


def auc_difference(a: np.ndarray, b: np.ndarray, table: pd.DataFrame) -> inference.Interval:
    """The AUC of risks a minus that of risks b, from five repeats on this table of visits."""
    outcomes = np.tile(table.case, 5)
    patients = np.tile(table.patient, 5)
    return inference.bootstrap_difference(metrics.roc_auc, outcomes, a, b, groups=patients)


# %% [markdown] slide=[]
# We make the repairs one after another, and compare each version of the model with the one before.

# %% slide=["@output"]
versions = {
    "as claimed": five_repeats(neighbours, X, y),
    "days so far": five_repeats(neighbours, X_so_far, y),
    "and split by patient": five_repeats(neighbours, X_so_far, y, patient),
    "and no indicator": five_repeats(neighbours, X_repaired, y, patient),
}
names = list(versions)
changes = {}
for before, after in zip(names[:-1], names[1:]):
    changes[after] = auc_difference(versions[after], versions[before], visits)
    print(f"{after}: the AUC changes by {with_ci(changes[after])}")

# %% [markdown] slide=["The first two intervals exclude 0, and the third reaches it."]
# Removing the leak from the future decreases the AUC by 0.037, and splitting by patient by a further 0.012. Both intervals exclude 0. Dropping the indicator costs 0.010, with an interval that reaches 0.
#
# To judge what is left, we need something simple to compare with. We use a logistic regression on bilirubin alone.

# %% slide=["# Compare what is left with one blood test"]
logistic = make_pipeline(StandardScaler(), LogisticRegression())
bilirubin = five_repeats(logistic, visits[["log_bilirubin"]], y, patient)
y_five = np.tile(y, 5)
patient_five = np.tile(patient, 5)
over_bilirubin = {}
for name, risk in versions.items():
    over_bilirubin[name] = auc_difference(risk, bilirubin, visits)
    print(f"{name}: AUC {metrics.roc_auc(y_five, risk):.3f}")
print(f"bilirubin alone: AUC {metrics.roc_auc(y_five, bilirubin):.3f}")
print("repaired minus bilirubin alone:", with_ci(over_bilirubin["and no indicator"]))

# %% slide=["@figure"]
# Figure: The difference in AUC from bilirubin alone, with its confidence interval, becomes smaller
# with each repair. After the third, the interval includes 0.
fig, ax = plt.subplots(figsize=(9.5, 3.4))
plots.plot_intervals(over_bilirubin, reference=0, ax=ax)
for text, (estimate, low, high) in zip(ax.texts, over_bilirubin.values()):
    text.set_text(f"{estimate:.3f} ({low:.3f} to {high:.3f})".replace("-", "−"))
ax.set(xlabel="AUC of the vendor's model minus AUC of bilirubin alone, with 95% CI")
ax.set(xlim=(-0.03, 0.13))
fig.suptitle("After three repairs, the model is not clearly better than bilirubin alone")
plt.show()

# %% [markdown] slide=["The repaired model's AUC is 0.879, against 0.858 for bilirubin alone.", "The interval allows a modest advantage, but also none."]
# The dashed line marks no difference. As claimed, the model is clearly better than one blood test. (Its 0.938 differs a little from the vendor's 0.93, which came from one set of folds.) After the three repairs its AUC is 0.879 against 0.858, a difference of 0.022 (95% CI −0.006 to 0.050). That allows a modest advantage, but also none. With the indicator the interval just excludes 0, which is one more reason to find out when those rows were entered.

# %%
# Checking code: see the start page.
for seed in range(3):
    assert metrics.roc_auc(y, with_telephone(0.2, seed)) < metrics.roc_auc(y, repaired) - 0.03
assert recorded.query("ascites_missing == 1").last_row.mean() > 0.9, "nearly all are last rows"
medians = last_before_death.groupby("ascites_missing").days_left.median()
assert medians[1] < medians[0] / 5, "and they are much closer to death"
decreases = -np.array([change.estimate for change in changes.values()])
assert decreases.min() > 0 and decreases.argmax() == 0, "each costs something, and the leak most"
assert over_bilirubin["as claimed"].low > 0.03, "as claimed, clearly better than bilirubin"
assert over_bilirubin["and no indicator"].low < 0.005, "repaired, the interval reaches about 0"

# %% [markdown] slide=["# Fault 4: the threshold was chosen on the test set", "The vendor's “optimal” threshold has the highest accuracy in its own hundred visits.", "We simulate that study 300 times, and retest each threshold on all the other visits.", "We use **balanced accuracy**, the mean of sensitivity and specificity.", "As a control, we also fix a threshold of 0.2 beforehand."]
# ## 5. Who chose the threshold? (7 min)
#
# When a report says "optimal", ask in which patients. The vendor chose its threshold on the same hundred visits that gave its accuracy. As lecture 7 showed, that makes the result optimistic. To measure the optimism, we simulate the study 300 times with the repaired model's risks, and test each threshold again on all the other visits.
#
# Those are mostly not cases, so we use balanced accuracy, the mean of sensitivity and specificity. With 50 visits of each kind, it equals the accuracy. As a control, we also use a threshold of 0.2 that is fixed beforehand.

# %% slide=["# Only the threshold chosen on the test set shows a bias"]
rng = np.random.default_rng(0)
optimism = {"chosen on the test set": [], "fixed beforehand": []}
for _ in range(300):
    rows = hundred_visits(rng)
    rest = np.delete(np.arange(len(y)), rows)  # every row but those
    best = best_threshold(y[rows], repaired[rows])
    for name, threshold in {"chosen on the test set": best, "fixed beforehand": 0.2}.items():
        reported = metrics.balanced_accuracy(y[rows], repaired[rows] >= threshold)
        retested = metrics.balanced_accuracy(y[rest], repaired[rest] >= threshold)
        optimism[name].append(100 * (reported - retested))  # in percentage points
for name, points in optimism.items():
    mean = np.mean(points)
    margin = 1.96 * np.std(points) / np.sqrt(300)  # the simulated studies are independent
    interval = (mean, mean - margin, mean + margin)
    print(f"{name}: mean {with_ci(interval, 1)}, SD {np.std(points):.1f}")

# %% slide=["@figure"]
# Figure: Histograms of 300 simulated studies: a threshold chosen on the test set overestimates the
# accuracy by about three points on average, while a fixed one errs equally in both directions.
fig, panels = plt.subplots(1, 2, figsize=(10, 3.4), sharex=True, sharey=True)
for ax, (name, points) in zip(panels, optimism.items()):
    ax.hist(points, np.arange(-15, 16, 1.5), edgecolor="white")
    ax.axvline(0, color="black", linewidth=1)
    ax.set_title(f"Threshold {name}: mean {np.mean(points):+.1f}", weight="normal")
    ax.set_xlabel("Reported minus retested accuracy (percentage points)")
panels[0].set_ylabel("Simulated studies")
fig.suptitle("Choosing the threshold on the test set overestimates the accuracy")
plt.show()

# %% [markdown] slide=["Choosing it adds 3.4 percentage points on average (95% CI 3.0 to 3.8).", "**The repair:** fix the threshold first, from the harms of the two kinds of error."]
# Choosing the threshold on the test set overestimates the accuracy by 3.4 percentage points on average (95% CI 3.0 to 3.8). The control's interval includes 0, so the fixed threshold shows no bias. With either threshold, sampling variation among a hundred visits adds an error with a standard deviation of about four points. The bias is larger in smaller studies (Leeflang et al. 2008).
#
# **The repair is to fix the threshold first,** from the harms of the two kinds of error, as in lecture 10. We keep the clinic's 0.2.

# %%
# Checking code: see the start page.
tuned, fixed = pd.DataFrame(optimism).mean()
assert tuned > 1.5 and abs(fixed) < 1, "only the threshold chosen on the test set is optimistic"

# %% [markdown] slide=["# Fault 5: the study's design fixed the prevalence", "A **case-control study** selects people by their outcome.", "The vendor took 50 of the 265 cases, and 50 of the 1,489 other visits.", "So its PPV applies only to a clinic in which half of all visits are cases.", "# Sampling weights correct for the selection", "Each of the 50 cases stands for 265 / 50 = 5.3, and each other visit for nearly 30.", "@formula"]
# ## 6. Who chose the prevalence? (7 min)
#
# A study that selects people by their outcome is a **case-control study**. The vendor's PPV therefore applies only to a clinic in which half of all visits are cases.
#
# We can correct for the selection. The study holds 50 of the 265 cases, so each stands for 265 / 50 = 5.3 cases. It holds 50 of the 1,489 other visits, so each stands for nearly 30. With these **sampling weights**,
#
# $$\text{PPV} = \frac{w_\text{case} \times TP}{w_\text{case} \times TP + w_\text{other} \times FP}$$

# %% [markdown] slide=["With 36 true and 6 false positives, the unweighted PPV is 36 / 42 = 0.86.", "They stand for about 191 and 179 visits, so the weighted PPV is 0.52.", "# Predict: would the weights change the sensitivity too?", "Each case has a weight of 5.3, and each other visit a weight of nearly 30.", "@answer"]
# For example, 36 true and 6 false positives give a PPV of 36 / 42 = 0.86. Weighted, they stand for about 191 and 179 visits, and the PPV is 0.52. We try this in another 300 simulated studies.
#
# **Predict.** Would the weights change the sensitivity too?
#
# <details><summary>Show the answer</summary>
#
# No. Sensitivity is a proportion among the cases, which all have the same weight. So a case-control study can estimate sensitivity and specificity, if each group is a random sample of its kind.
#
# </details>

# %% slide=["# About half of the alarms are false", "We simulate 300 case-control studies of the repaired model, at a threshold of 0.2.", "@output"]
alarm = repaired >= 0.2
case_weight = np.sum(y == 1) / 50
other_weight = np.sum(y == 0) / 50
unweighted = []
weighted = []
for _ in range(300):
    rows = hundred_visits(rng)
    tp, fp, _, _ = metrics.counts(y[rows], alarm[rows])  # we do not need the negatives
    unweighted.append(tp / (tp + fp))
    weighted.append(case_weight * tp / (case_weight * tp + other_weight * fp))
print(f"median PPV: unweighted {np.median(unweighted):.2f}, weighted {np.median(weighted):.2f}")
ppv = inference.bootstrap_interval(metrics.precision, y, alarm, groups=patient)
print("PPV in all the visits:", with_ci(ppv, 2))

# %% [markdown] slide=["The unweighted studies overestimate the PPV greatly. The weighted ones agree with it.", "We needed no data to find this fault: the report itself says how it chose the visits."]
# In all the visits the PPV is 0.51 (95% CI 0.45 to 0.57), so about half of the alarms are false. The unweighted studies overestimate it greatly, and the weighted ones agree with it. We needed no data to find this fifth fault, because the report itself says that it took 50 visits of each kind.

# %%
# Checking code: see the start page.
assert np.median(unweighted) > ppv.estimate + 0.25, "the case-control PPV is far too high"
assert abs(np.median(weighted) - ppv.estimate) < 0.05, "the weights recover the real PPV"


# %% [markdown] slide=["# The repaired model beats assessing everybody or nobody", "**Net benefit** is true alarms per 100 visits, less false alarms weighted by their harm."]
# ## 7. The verdict (16 min)
#
# A model with an exaggerated report may still be useful once it is repaired. So we compare the repaired model with two simple alternatives, on the same folds: logistic regression on bilirubin alone, and on the five clinical features. These are age, bilirubin, albumin, prothrombin time and oedema, which the vendor uses too.

# %% slide=["@output"]
def net_benefit(y: np.ndarray, risk: np.ndarray) -> float:
    """The net benefit per 100 visits, at the clinic's threshold."""
    return 100 * metrics.net_benefit(y, risk, [0.2])[0]  # the one value for our one threshold


vendor = versions["and no indicator"]
five_features = five_repeats(logistic, visits[clinical], y, patient)
alternatives = {"bilirubin alone": bilirubin, "five features": five_features}
measures = {"AUC": metrics.roc_auc, "O/E": metrics.observed_expected, "net benefit": net_benefit}
for name, measure in measures.items():
    interval = inference.bootstrap_interval(measure, y_five, vendor, groups=patient_five)
    print(f"vendor's model, repaired: {name} {with_ci(interval, 2)}")
print(f"assessing at every visit: net benefit {net_benefit(y, np.ones(len(y))):.2f}")

# %% [markdown] slide=["Assessing nobody scores 0."]
# The net benefit counts true alarms per 100 visits, less the false alarms weighted by their harm. Assessing nobody scores 0, and assessing everybody scores −6.11. The repaired model's 8.57 (95% CI 6.69 to 10.60) is clearly better than both, and its O/E is not clearly different from 1. Now we subtract each alternative's results from the vendor's.

# %% slide=["# It is not shown to beat two simple logistic regressions", "One uses bilirubin alone. The other adds age, albumin, prothrombin time and oedema.", "@output"]
auc_differences = {}
benefit_differences = {}
for name, risk in alternatives.items():
    auc_differences[name] = auc_difference(vendor, risk, visits)
    benefit_differences[name] = inference.bootstrap_difference(
        net_benefit, y_five, vendor, risk, groups=patient_five
    )
    print(f"vendor minus {name}")
    print("    AUC:", with_ci(auc_differences[name]))
    print("    net benefit:", with_ci(benefit_differences[name], 2))

# %% [markdown] slide=["Its AUC is lower than that of the five features. The other three intervals include 0."]
# Against bilirubin alone, both estimates favour the vendor, but both intervals include 0. That does not show that the two are equally good: an advantage of up to 0.05 in AUC is still possible. Against the five features, the vendor's AUC is lower, by 0.025 (95% CI 0.007 to 0.043). Its net benefit is also lower, but that interval just includes 0.

# %% [markdown] slide=["# Our choices do not alter the conclusion about the AUC", "A **sensitivity analysis** changes each doubtful choice, and compares the AUCs again."]
# ### Does this depend on our choices?
#
# Two choices about the data could have affected the comparison. The rows with a missing result may have been added after the outcome was known. And the visits that were left out include those shortly before a liver transplant, which is given to some of the sickest patients. In a sensitivity analysis, as in lecture 4, we change each choice and see whether the conclusion changes. A patient's `status` at the end of follow-up is `'alive'` only if there was neither a death nor a transplant.

# %% slide=[]
with_transplants = recorded.query("status != 'alive' or days_left > 730")
event = (with_transplants.status != "alive") & (with_transplants.days_left <= 730)
tables = {
    "without the rows with a missing result": visits.query("ascites_missing == 0"),
    "with transplants counted as cases": with_transplants.assign(case=np.where(event, 1, 0)),
}

# %% [markdown] slide=[]
# For each table we train all three models again. The repaired model's features are the five clinical ones and the days so far.

# %% slide=["@output"]
sensitivity_analysis = {}
for description, table in tables.items():
    outcome = table.case.to_numpy()
    risk = five_repeats(neighbours, table[clinical + ["day"]], outcome, table.patient)
    print(f"{description}: vendor's AUC {metrics.roc_auc(np.tile(outcome, 5), risk):.2f}")
    for name, columns in {"bilirubin alone": ["log_bilirubin"], "five features": clinical}.items():
        other = five_repeats(logistic, table[columns], outcome, table.patient)
        difference = auc_difference(risk, other, table)
        sensitivity_analysis[description, name] = difference
        print(f"    minus {name}: {with_ci(difference)}")

# %% [markdown] slide=["It is still not clearly above bilirubin, and still below the five features."]
# Neither change alters the conclusion about the AUC. The vendor's model is still not clearly above bilirubin alone, and still below the five features.

# %% [markdown] slide=[]
# ### Our report to the clinic

# %% [markdown] slide=["# Our report: the figures do not describe the model in use", "As sold, it uses information from after the visit, and predicts too many cases.", "Its missing indicator may be a second leak, which the data cannot settle.", "Repaired, and tested on other patients, its AUC is 0.88 (95% CI 0.85 to 0.91).", "About half of its alarms are false, but it beats assessing everybody or nobody."]
# > We reproduced the vendor's figures, but they do not describe the model in use. As sold, it uses information from after the visit, and would predict nearly twice as many cases as occur. Its missing indicator may be a second leak, which the data cannot settle.
# >
# > Repaired, and tested on patients who were not in its training set, it has an AUC of 0.88 (95% CI 0.85 to 0.91). At our threshold about half of its alarms are false, but it has more net benefit than assessing everybody or nobody.

# %% [markdown] slide=["# We advise against buying it", "It has not been shown to be better than bilirubin alone.", "Its AUC is below that of five routine features, by 0.025 (95% CI 0.007 to 0.043).", "The logistic regression on those features costs nothing, and does about as well or better."]
# > It has not been shown to be better than bilirubin alone: the difference in AUC is 0.022 (95% CI −0.006 to 0.050). Its AUC is lower than that of a logistic regression on five routine features, by 0.025 (95% CI 0.007 to 0.043). Its net benefit is not clearly different from that of either, and is at best about equal to that of the five features.
# >
# > We advise against buying it, because the logistic regression on five features costs nothing, and does about as well or better.

# %% [markdown] slide=["# Our own audit has limits", "The patients come from one old trial.", "Leaving out censored visits makes cases look somewhat more common than they are.", "Our intervals treat the trained models as fixed.", "The five features are those of the Mayo risk score, which came from this same trial. So our logistic regression also needs a test elsewhere."]
# Our own audit has limits. The patients come from one old trial. Leaving out censored visits, while keeping every visit that ended in death, makes cases look somewhat more common than they are. Our intervals treat the trained models as fixed. And the five features are those of the Mayo risk score, which was developed in this same trial (Dickson et al. 1989). That favours both models that use them, so our logistic regression also needs a test elsewhere.

# %%
# Checking code: see the start page.
for ours, theirs in zip(np.split(vendor, 5), np.split(five_features, 5)):
    assert metrics.roc_auc(y, ours) < metrics.roc_auc(y, theirs), "lower in all five repeats"
assert auc_differences["five features"].high < 0, "clearly below the five features"
assert interval.low > 0 > net_benefit(y, np.ones(len(y))), "better than nobody and everybody"
assert benefit_differences["five features"].high < 0.5, "no worthwhile advantage in net benefit"
assert benefit_differences["bilirubin alone"].low < 0.3, "nor a clear one over bilirubin"
for name in tables:
    assert sensitivity_analysis[name, "bilirubin alone"].low < 0.005
    assert sensitivity_analysis[name, "five features"].estimate < 0

# %% [markdown] slide=["# Two published tools help when you have only the paper", "**TRIPOD+AI** lists what authors should report.", "**PROBAST+AI** helps you to judge the risk of bias, and whether the study applies to your patients.", "Both are needed, because a study can be fully reported and still be biased.", "Our questions are a short selection. For a formal review, use PROBAST+AI itself."]
# ## 8. Questions for any paper (5 min)
#
# Usually you get only the paper, and no data. Two published tools help. **TRIPOD+AI** lists what authors should report (Collins et al. 2024). **PROBAST+AI** helps a reader to judge the risk of bias, and whether the study applies to their patients (Moons et al. 2025). Both are needed, because a study can be fully reported and still be biased. The questions below are our own short selection, under PROBAST+AI's four headings. For a formal review, use the tool itself.

# %% [markdown] slide=["# Ask about participants and features", "@table rows 1-4", "# Ask about the outcome and the analysis", "@table rows 5-9"]
# | About | Ask | Our vendor |
# |---|---|---|
# | Participants and data | Who was included, and who left out? Are they like my patients? | A trial; 191 visits left out |
# | | Were they selected by their outcome? | Yes, for the PPV |
# | Predictors (features) | Would I have each one, in this form, when I decide? | Not the days in care |
# | | Why are values missing, and when was that recorded? | Mostly last visits before death; when is unknown |
# | Outcome | Was it established alike for all, without using the features? | Yes: death |
# | Analysis | How many *people* had the outcome? | 123, not stated |
# | | Did test patients influence the model or the threshold? | Both |
# | | Are there intervals, calibration, net benefit and subgroups? | None |
# | | Was it compared with something simple, and tested elsewhere? | No |

# %% [markdown] slide=["# Faults 2 and 3 are not faults in every setting", "A model may use a missing indicator, if values go missing in the same way in real use.", "In simulations indicators often helped, but could harm when missingness depended on the outcome.", "A model for returning patients may learn from their past, if it is tested only on later visits."]
# ### Where statisticians disagree
#
# Missing indicators are not always a fault. A prediction model may use informative missingness, provided that values go missing in the same way in real use (Sperrin et al. 2020). In later simulations, indicators often helped, but could do harm when missingness depended on the outcome (Sisk et al. 2023). A clinic could reasonably keep ours if it ran like the trial, and had confirmed that the rows were entered at the time.
#
# Nor must a patient's own past always be kept out of training. A model for *returning* patients may learn from it, if it is tested only on later visits.

# %% [markdown] slide=["# Take-aways: look for leaks", "@item 2-4", "# Take-aways: reach a verdict", "@item 1", "@item 5-6"]
# ## Take-aways
#
# - Reproduce the claim, repair one fault at a time, and compare the result with a simple model.
# - Ask when each feature was recorded. No split reveals a leak that is also in the test rows.
# - Count patients as well as rows, and keep each patient on one side of the split.
# - Ask why a value is missing. A missing indicator can be a leak, and its meaning can change from one clinic to another.
# - Ask whether the threshold was chosen on the test set, and whether the study's design fixed the prevalence.
# - In a verdict, claim only what the intervals support, and say what remains unknown.

# %% [markdown] slide=[]
# ## Further reading
#
# - Collins GS et al. TRIPOD+AI statement. *BMJ* 2024;385:e078378.
# - Dickson ER et al. Prognosis in primary biliary cirrhosis: model for decision making. *Hepatology* 1989;10:1–7.
# - Leeflang MMG et al. Bias in sensitivity and specificity caused by data-driven selection of optimal cutoff values. *Clinical Chemistry* 2008; doi:10.1373/clinchem.2007.096032.
# - Moons KGM et al. PROBAST+AI. *BMJ* 2025;388:e082505.
# - Sisk R et al. Imputation and missing indicators for handling missing data in the development and deployment of clinical prediction models. *Statistical Methods in Medical Research* 2023;32:1461–1477.
# - Sperrin M et al. Missing data should be handled differently for prediction than for description or causal explanation. *Journal of Clinical Epidemiology* 2020; doi:10.1016/j.jclinepi.2020.03.028.
# - Therneau TM. The help page of `pbcseq`, in the R package `survival`. It describes the planned and the extra visits.

# %% [markdown] slide=[]
# **Data:** Murtaugh et al., *Hepatology* 1994;20:126, the table `pbcseq` of Therneau's R package `survival`. LGPL 2 or later.
#
# **Now try** [the exercises](../../exercises/lab_5_audit_a_claim.ipynb), or return to the [start page](../../start.ipynb).
