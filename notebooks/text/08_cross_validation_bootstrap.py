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

# %% [markdown] slide=["# Lecture 8 · Cross-validation and the bootstrap", "A cardiologist wants to predict the result of angiography, from 303 patients' records.", "Every patient set aside for testing is one fewer to learn from.", "**How do you test a model when you cannot spare a single patient?**", "# By the end you will be able to", "@item"]
# # Lecture 8 · Cross-validation and the bootstrap
#
# A cardiologist has the records of 303 patients who had angiography, and wants a model that predicts the result. Every patient set aside for testing is one fewer to learn from. **How do you test a model when you cannot spare a single patient?**
#
# By the end you will be able to:
#
# - build cross-validation, and choose folds that suit your patients;
# - judge an estimate by its bias and its standard deviation;
# - use the bootstrap for a confidence interval and for an error rate;
# - tune a model and select features without leakage, by hand and in scikit-learn.

# %% [markdown] slide=[]
# **You need** standard errors and confidence intervals ([lecture 3](03_sensitivity_specificity.ipynb)), logistic regression and the AUC ([lecture 5](05_roc_curves.ipynb)), and the holdout ([lecture 7](07_holdout.ipynb)). **Time:** two sittings of about 90 minutes, without the optional section.

# %% tags=["setup"]
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, inference, metrics, plots, resampling, slides
from course_utils.widgets import explore

plots.use_style()


# %% [markdown] slide=["# Cross-validation tests everyone exactly once", "A repeated holdout tests some patients many times, and others never.", "Instead, divide the $n$ patients at random into $k$ **folds** of nearly equal size.", "Train a model on all the folds but the first, and test it on the first.", "Do the same for each other fold, with a new model every time."]
# ## Part 1 · Cross-validation
#
# ### 1. Testing every patient once (25 min)
#
# Lecture 7's repeated holdout tested some patients many times and others never. **Cross-validation** tests everyone exactly once. We divide the $n$ patients at random into $k$ parts of nearly equal size, called **folds**. We train a model on all the folds but the first, and test it on the first. Then we train a new model on all but the second, test it on the second, and so on.
#
# One function assigns the patients to folds, and another lists the $k$ splits.

# %% slide=[]
def random_folds(n: int, k: int, seed: int = 0) -> np.ndarray:
    """A fold number from 0 to k - 1 for each of n patients."""
    in_order = np.arange(n) % k  # % is the remainder: 0, 1, ..., k - 1, then 0, 1, ... again
    return np.random.default_rng(seed).permutation(in_order)


def make_splits(fold: np.ndarray) -> list:
    """A (train, test) pair of row numbers for each fold, with that fold as the test set."""
    splits = []
    for number in np.unique(fold):
        train = np.flatnonzero(fold != number)
        test = np.flatnonzero(fold == number)
        splits.append((train, test))
    return splits


# %% slide=[]
five_splits = make_splits(random_folds(23, k=5))
print("test sizes", [len(test) for _, test in five_splits])

# %% slide=["# Five folds of 23 patients give five splits", "@figure"]
# Figure: Five splits of 23 patients, in which every patient is tested exactly once.
ax = plots.plot_splits(five_splits, names=[f"fold {fold}" for fold in range(5)])
ax.set(title="Five-fold cross-validation tests every patient exactly once", xlabel="Patient")
plt.show()

# %% [markdown] slide=["Each column is a patient, who is tested once and used for training four times.", "Five does not divide 23, so three folds get an extra patient."]
# Each column is a patient, who is tested once and used for training four times. Five does not divide 23, so three folds get an extra patient.

# %% [markdown] slide=["# Cross-validation tests a procedure, not one model", "A **procedure** is all the steps that lead from training patients to predictions.", "It gets the training features `X` and outcomes `y`, and the features of `new` patients.", "It never sees the new patients' outcomes."]
# Each split fits a different model, so cross-validation does not test any one model. It tests the **modelling procedure**, or *procedure* for short: all the steps that lead from training patients to predictions.
#
# We write a procedure as a function of the training features `X`, their outcomes `y`, and the features of `new` patients. It never sees the new patients' outcomes. Here is logistic regression in that form.

# %% slide=["@code 1"]
from sklearn.linear_model import LogisticRegression


def logistic(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Scale by the training patients, fit a logistic regression, and give the new ones' risks."""
    mean = X.mean(axis=0)
    sd = X.std(axis=0)
    model = LogisticRegression().fit((X - mean) / sd, y)
    return model.predict_proba((new - mean) / sd)[:, 1]


# %% [markdown] slide=["# The cross-validated error is the mean over the folds", "The **error** is the proportion of patients put in the wrong class.", "A risk of 0.5 or more is called sick.", "@formula"]
# We score it by the **error rate**, or *error* for short. This is the proportion of patients put in the wrong class, when a risk of 0.5 or more is called sick. Any other measure could be used in the same way. The cross-validated error is the mean over the folds:
#
# $$\text{error}_\text{CV} = \frac{\text{error}_1 + \text{error}_2 + \dots + \text{error}_k}{k}$$
#
# The function `split_errors` runs a procedure in every split. As in lecture 3, `Callable` marks an argument that is itself a function.

# %% slide=["@code 2"]
def error(y: np.ndarray, risk: np.ndarray) -> float:
    """The proportion of patients on the wrong side of the threshold 0.5."""
    wrong = (risk >= 0.5) != y
    return wrong.sum() / len(y)


def split_errors(procedure: Callable, X: np.ndarray, y: np.ndarray, splits: list) -> np.ndarray:
    """The test error in each split, following the procedure afresh every time."""
    errors = []
    for train, test in splits:
        risk = procedure(X[train], y[train], X[test])
        errors.append(error(y[test], risk))
    return np.array(errors)


# %% [markdown] slide=["# By hand: seven patients in three folds", "The **majority** procedure gives everyone the training set's prevalence as their risk.", "@table"]
# We try it by hand first, with seven patients in three folds. The procedure ignores the features and gives everyone the training set's prevalence as their risk, so it predicts the majority class.
#
# | Outcomes in the test fold | Sick in training | Everyone is called | Wrong |
# |---|---|---|---|
# | 1, 0, 0 | 2 of 4 | sick | 2 of 3 |
# | 1, 0 | 2 of 5 | healthy | 1 of 2 |
# | 0, 1 | 2 of 5 | healthy | 1 of 2 |

# %% slide=["The cross-validated error is the mean of 2/3, 1/2 and 1/2, which is 5/9."]
def majority(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Give every new patient the training set's prevalence as their risk."""
    return np.full(len(new), y.mean())  # one copy for each new patient


seven = np.array([1, 0, 0, 1, 0, 0, 1])
no_features = np.zeros(7)
three_folds = make_splits(np.array([0, 0, 0, 1, 1, 2, 2]))
by_fold = split_errors(majority, no_features, seven, three_folds)
slides.check_by_hand("error in each fold", by_fold, [2 / 3, 1 / 2, 1 / 2])
slides.check_by_hand("their mean", by_fold.mean(), 5 / 9)

# %% [markdown] slide=["# In Cleveland, logistic regression misclassifies 20%", "The cardiologist's 303 patients are from Cleveland, and have eleven features.", "Here is the error in each of ten folds:"]
# The code agrees with the table. Now we cross-validate logistic regression in ten folds on the cardiologist's patients, who are from Cleveland. None of their eleven features has a missing value.

# %% slide=["@output"]
heart = datasets.load_heart()
cleveland = heart.query("hospital == 'Cleveland'")
features = datasets.heart_features(cleveland).to_numpy()
disease = cleveland.disease.to_numpy()

ten_folds = make_splits(random_folds(303, k=10))
errors = split_errors(logistic, features, disease, ten_folds)
print(errors.round(2))
print(f"mean error {errors.mean():.2f}; error of calling everyone healthy {disease.mean():.2f}")

# %% [markdown] slide=["That is 20% of the patients, against 46% with no model."]
# The procedure misclassifies 20% of the patients, against 46% with no model. scikit-learn's `cross_val_score` runs the same loop on a pipeline, and returns accuracies. With our folds it gives the same result.

# %% slide=[]
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pipeline = make_pipeline(StandardScaler(), LogisticRegression())
accuracies = cross_val_score(pipeline, features, disease, cv=ten_folds)
print((1 - accuracies).round(2))


# %% [markdown] slide=["# The model that you keep is fitted to everyone", "The folds' errors range from 0.10 to 0.30, which sampling variation can explain.", "With 30 patients in a fold, the standard error is $\\sqrt{0.2 \\times 0.8 / 30} = 0.07$.", "So do not keep the “best” fold's model. Follow the procedure again on all 303.", "The cross-validated error estimates how that model will do."]
# The folds' errors range from 0.10 to 0.30. Sampling variation is enough to explain that: with 30 patients in a fold, the standard error is $\sqrt{0.2 \times 0.8 / 30} = 0.07$. So there is no reason to keep the model from the "best" fold. **Discard all ten models, follow the procedure once more on all 303 patients, and use that model.** The cross-validated error is your estimate of how it will do.

# %% [markdown] slide=["# Pooling scores all the held-out risks at once", "Each patient has one **held-out risk**, from the model trained without them.", "To **pool** these risks, collect them and score them together."]
# #### Averaging the folds, or pooling the patients
#
# Each patient gets one **held-out risk**, from the model that was trained without them. Instead of averaging the folds' scores, we can **pool** these risks: collect them in one array, and score them all at once. Pooled, the seven patients of our table have 2 + 1 + 1 = 4 mistakes.

# %% slide=[]
def held_out_risk(procedure: Callable, X: np.ndarray, y: np.ndarray, splits: list) -> np.ndarray:
    """Each patient's risk, from the split in which that patient was tested."""
    risk = np.zeros(len(y))
    for train, test in splits:
        risk[test] = procedure(X[train], y[train], X[test])
    return risk


risk_of_seven = held_out_risk(majority, no_features, seven, three_folds)
slides.check_by_hand("pooled error of the seven", error(seven, risk_of_seven), (2 + 1 + 1) / 7)

# %% [markdown] slide=["Averaging weights the folds equally. Pooling weights the patients equally.", "For the error, this matters only with unequal folds: 5/9 against 4/7 for our seven.", "# Say whether you averaged or pooled the AUC", "Pooling compares risks that came from different models.", "So for the AUC, the choice matters even with equal folds."]
# Averaging gives each fold the same weight, and pooling gives each patient the same weight. For the error rate, this matters only when the folds differ in size: 5/9 against 4/7 for our seven. For the AUC it matters even with equal folds, because pooling compares risks that came from different models. Here is Cleveland's AUC both ways.

# %% slide=["@output"]
cleveland_risk = held_out_risk(logistic, features, disease, ten_folds)
fold_aucs = [metrics.roc_auc(disease[test], cleveland_risk[test]) for _, test in ten_folds]
pooled_auc = metrics.roc_auc(disease, cleveland_risk)
print(f"AUC averaged over folds {np.mean(fold_aucs):.3f}, pooled {pooled_auc:.3f}")


# %% [markdown] slide=["The two are close in Cleveland, but pooling can go badly wrong.", "# Pooled mistakes give an approximate interval", "We count the mistakes among all 303 patients, and apply Wilson's interval."]
# The two are close here, but section 3 has a case where pooling goes badly wrong, so say which you did. Pooling also gives a count of mistakes among all 303 patients, to which we can apply Wilson's interval. We shall print many intervals, so we write a small function for that.

# %% slide=["@output"]
def with_ci(interval: tuple, decimals: int = 2) -> str:
    """An estimate and its two limits, written as a paper would write them."""
    estimate, low, high = interval
    return f"{estimate:.{decimals}f} (95% CI {low:.{decimals}f} to {high:.{decimals}f})"


mistakes = np.sum((cleveland_risk >= 0.5) != disease)
print(f"{mistakes} mistakes: error", with_ci(inference.wilson_interval(mistakes, 303)))

# %% [markdown] slide=["It treats the results as independent, but each patient helped to train the others' models.", "So it can be too narrow, particularly in a small study with many features."]
# The error is 0.20 (95% CI 0.16 to 0.25). An interval made from held-out risks is approximate. It treats the patients' results as independent, although each patient also helped to train the models that were tested on the others. So it can be too narrow, particularly in a small study with many features (Bates, Hastie and Tibshirani 2024).

# %%
# Checking code: see the start page.
assert np.allclose(1 - accuracies, errors), "scikit-learn gives the same errors"
assert inference.wilson_interval(mistakes, 303).high < disease.mean(), "better than no model"


# %% [markdown] slide=["# Stratified folds spread each class evenly", "A shuffle can put many of the sick in one fold, and none in another.", "So line up the healthy in random order, followed by the sick in random order.", "Number them $0, 1, \\dots, k - 1, 0, 1, \\dots$ along the line. That number is the fold."]
# ### 2. Stratified and grouped folds (25 min)
#
# #### Stratified folds
#
# A shuffle can put many of the sick in one fold and none in another. Lecture 7's stratification prevents this. We line up the healthy patients in random order, followed by the sick in random order, and number them 0, 1, …, $k - 1$, 0, 1, … along the line. Each class is then spread evenly over the folds.

# %% slide=[]
def stratified_folds(y: np.ndarray, k: int, seed: int = 0) -> np.ndarray:
    """Fold numbers that divide each class as evenly as possible."""
    shuffled = np.random.default_rng(seed).permutation(len(y))
    healthy = shuffled[y[shuffled] == 0]
    sick = shuffled[y[shuffled] == 1]
    line = np.concatenate([healthy, sick])  # joins the two arrays of row numbers, end to end
    fold = np.zeros(len(y), dtype=int)
    fold[line] = np.arange(len(y)) % k  # the first in the line gets fold 0, the next fold 1, ...
    return fold


# %% [markdown] slide=["# A fold with nobody sick has no sensitivity and no AUC", "Here are 30 patients from Hungary's file, which is sorted by outcome."]
# Hungary's file is sorted by outcome. The figure takes every tenth patient, and divides these 30 into five folds in three ways. The first keeps the order of the file, as scikit-learn's `KFold` does unless you ask it to shuffle.

# %% slide=["@figure"]
# Figure: Five folds as columns of dots, assigned in three ways: file order leaves three folds with
# nobody sick, shuffling is uneven, and stratifying gives each two or three.
thirty = heart.query("hospital == 'Hungary'").disease.to_numpy()[::10]
assignments = {
    "In file order": np.arange(30) // 6,
    "Shuffled": random_folds(30, 5),
    "Stratified": stratified_folds(thirty, 5),
}
fig, panels = plt.subplots(1, 3, figsize=(9.5, 3.7), sharey=True)
for ax, (name, fold) in zip(panels, assignments.items()):
    columns = np.array([np.sort(thirty[fold == number])[::-1] for number in range(5)])
    for label, word, colour in [(1, "sick", plots.SICK), (0, "healthy", plots.HEALTHY)]:
        column, height = np.nonzero(columns == label)
        ax.scatter(column, height + 1, s=260, color=colour, label=word)
    ax.set(title=name, xlabel="Fold", xticks=range(5), xlim=(-0.6, 4.6), ylim=(0.4, 6.6))
panels[0].set_ylabel("Patients in the fold")
fig.legend(handles=ax.collections, loc="outside lower center", ncols=2)
fig.suptitle("Stratifying gives every fold nearly the same number of sick patients")
plt.show()

# %% [markdown] slide=["Stratifying brings the counts within one patient of each other."]
# In a fold with nobody sick, sensitivity and the AUC cannot be computed at all. Stratifying brings the counts within one patient of each other.

# %% [markdown] slide=["# We compare a common outcome with a rare one", "In Cleveland, the outcome is heart disease.", "In lecture 7's liver trial, we predict death within a year from the first visit."]
# #### When stratifying matters
#
# We compare plain and stratified folds in two real studies of nearly the same size. One is Cleveland's, where the disease is common. The other is lecture 7's liver trial, in which we now predict death within a year from each patient's first visit. Everyone who survived was followed for longer than that, so this outcome is not censored. The five features have no missing values.

# %% slide=["@output"]
visits = datasets.load_liver()
sign_names = ["age", "bilirubin", "albumin", "ast", "prothrombin_time"]
first_visits = visits.query("day == 0")
first_signs = first_visits[sign_names].to_numpy()
early_death = np.where((first_visits.died == 1) & (first_visits.follow_up_days <= 365), 1, 0)

for name, y in {"Cleveland": disease, "Liver trial": early_death}.items():
    print(f"{name}: {y.sum()} of {len(y)} patients have the outcome ({y.mean():.0%})")


# %% [markdown] slide=["# Predict: how often does a fold hold no death?", "Ten folds of the liver trial hold 2.2 deaths each, on average.", "How often does a plain shuffle leave at least one fold with no death: in about 5%, 20% or 60% of shuffles?", "@answer"]
# **Predict.** Ten folds of the liver trial hold 2.2 deaths each, on average. How often does a plain shuffle leave at least one fold with no death: in about 5%, 20% or 60% of shuffles?
#
# <details><summary>Show the answer</summary>
#
# About 60%. One particular fold has roughly a one in ten chance of holding none of the 22 deaths, and there are ten folds to which it can happen.
#
# </details>
#
# The next function cross-validates logistic regression once. If a fold has no AUC, it notes that, and averages the other folds.

# %% slide=[]
def one_shuffle(X: np.ndarray, y: np.ndarray, fold: np.ndarray) -> dict:
    """The results of cross-validating logistic regression with these folds."""
    splits = make_splits(fold)
    risk = held_out_risk(logistic, X, y, splits)
    aucs = []
    for _, test in splits:
        if 0 < y[test].sum() < len(test):  # an AUC needs both classes
            aucs.append(metrics.roc_auc(y[test], risk[test]))
    return {
        "a fold has no AUC": len(aucs) < len(splits),
        "averaged AUC": np.mean(aucs),
        "pooled AUC": metrics.roc_auc(y, risk),
    }


# %% [markdown] slide=["# Only the liver trial's plain shuffles leave a fold with no AUC", "These are means of 50 shuffles. The first column is a proportion of them."]
# We run it with 50 shuffles of each kind in each study. The first table holds the means over the shuffles. In its first column, that is the proportion of shuffles with a fold that has no AUC.

# %% slide=["@output"]
trials = {}
for name, X, y in [("Cleveland", features, disease), ("Liver", first_signs, early_death)]:
    plain = [one_shuffle(X, y, random_folds(len(y), 10, seed)) for seed in range(50)]
    stratified = [one_shuffle(X, y, stratified_folds(y, 10, seed)) for seed in range(50)]
    trials[f"{name}, plain"] = pd.DataFrame(plain)
    trials[f"{name}, stratified"] = pd.DataFrame(stratified)

trial_means = pd.DataFrame({name: results.mean() for name, results in trials.items()})
trial_means.T.round(2)

# %% [markdown] slide=["The mean AUCs are almost the same with either kind of fold.", "# With a rare outcome, the averaged AUC depends on the seed", "The standard deviation (SD) of each AUC over the 50 shuffles:"]
# In Cleveland every fold has an AUC. In the liver trial, 60% of the plain shuffles have a fold without one, and none of the stratified shuffles does. The mean results are almost the same with either kind of fold. The second table holds the standard deviation (SD) over the shuffles, which says how much a result depends on the seed.

# %% slide=["@output", "The pooled AUC counts every death equally, and here its SD is under 0.01."]
trial_sds = pd.DataFrame({name: results.std() for name, results in trials.items()})
trial_sds.drop("a fold has no AUC").T.round(3)

# %% slide=["# In the liver trial, stratifying cuts the SD from 0.028 to 0.010", "@figure"]
# Figure: The averaged AUC from 50 shuffles. In Cleveland it varies little with plain or stratified
# folds. In the liver trial it varies widely with plain folds, and much less with stratified ones.
fig, panels = plt.subplots(2, 1, figsize=(8.5, 4.6), sharex=True)
titles = {"Cleveland": "Cleveland: 46% are sick", "Liver": "Liver trial: 7% die within a year"}
for ax, (name, title) in zip(panels, titles.items()):
    for row, kind in enumerate(["plain", "stratified"]):
        heights = row + np.linspace(-0.25, 0.25, 50)
        ax.plot(trials[f"{name}, {kind}"]["averaged AUC"], heights, ".", color="C0", alpha=0.6)
    ax.set_yticks([0, 1], ["plain folds", "stratified folds"])
    ax.set(title=title, ylim=(1.5, -0.5))
ax.set_xlabel("AUC averaged over ten folds (one dot for each shuffle)")
fig.suptitle("Stratifying matters most when the outcome is rare")
plt.show()

# %% [markdown] slide=["In a fold with one death, that patient decides a tenth or more of the average."]
# With the common outcome, the SD of the averaged AUC is small with either kind of fold: 0.007 and 0.005. With the rare one, stratifying reduces it from 0.028 to 0.010. A plain shuffle often makes a fold with only one death, and that one patient then decides a tenth or more of the average. The pooled AUC counts every death equally, and its SD is under 0.01 with either kind of fold.

# %% [markdown] slide=["# Stratify by default, but it adds no deaths to the study", "Stratifying costs nothing, and with a rare outcome it matters.", "With only 22 deaths, the interval is wide however the folds are made."]
# So **stratify by default: it costs nothing, and with a rare outcome it matters.** It does not add any deaths to the study, though. With only 22 of them, the AUC has a wide confidence interval however the folds are made.

# %% slide=["@output"]
liver_folds = make_splits(stratified_folds(early_death, 10))
liver_risk = held_out_risk(logistic, first_signs, early_death, liver_folds)
print("pooled AUC", with_ci(inference.auc_interval(early_death, liver_risk)))

# %%
# Checking code: see the start page.
assert first_visits.query("died == 0").follow_up_days.min() > 365, "no censoring in the first year"
incomplete = trial_means.loc["a fold has no AUC"]
assert 0.4 < incomplete["Liver, plain"] < 0.85, "plain folds often lack a rare outcome"
assert incomplete.drop("Liver, plain").max() == 0, "the other folds never do"
auc_sd = trial_sds.loc["averaged AUC"]
assert auc_sd["Liver, plain"] > 1.5 * auc_sd["Liver, stratified"], "rare: stratifying matters"
assert abs(auc_sd["Cleveland, plain"] - auc_sd["Cleveland, stratified"]) < 0.004, "common: little"


# %% [markdown] slide=["# Grouped folds keep all of a patient's visits together", "The patients in the liver trial came back many times.", "A model can score well by recognising people who are also in its training set.", "So we assign patients to folds, and not visits. These are **grouped folds**.", "If the model is meant for new hospitals, the groups are hospitals."]
# #### Grouped folds
#
# The patients in the liver trial came back many times. Lecture 7 showed that a model can score well by recognising people who are also in its training set, and folds leak in the same way. So we **assign patients to folds, and keep all of a patient's visits together.** These are **grouped folds**. If the model is meant for new hospitals, the groups are hospitals.

# %% slide=[]
def grouped_folds(patient: np.ndarray, y: np.ndarray, k: int, seed: int = 0) -> np.ndarray:
    """Fold numbers that keep each patient's rows together, stratified by the first row's class."""
    people, first_row = np.unique(patient, return_index=True)  # and where each first appears
    fold_of_each = stratified_folds(y[first_row], k, seed)
    fold_of = dict(zip(people, fold_of_each))  # looks up a patient's fold
    return np.array([fold_of[person] for person in patient])


# %% [markdown] slide=["# Twelve liver patients each lie wholly in one fold"]
# The diagram shows grouped folds for twelve of the liver patients, with at most four visits each. Their class is whether they died at any time during follow-up. (The optional section measures the leak in the whole trial.)

# %% slide=[]
# Drawing code: the folds of twelve patients' visits.
def draw_folds(k: int = 3, stratified: bool = True, grouped: bool = True) -> None:
    few = visits.query("patient <= 12").groupby("patient").head(4)
    classes = few.died.to_numpy() if stratified else np.zeros(len(few))
    fold = grouped_folds(few.patient, classes, k) if grouped else stratified_folds(classes, k)
    divided = (few.assign(fold=fold).groupby("patient").fold.nunique() > 1).sum()
    _, ax = plt.subplots(figsize=(9.5, 3.6))
    names = [f"fold {number}" for number in np.unique(fold)]
    plots.plot_splits(make_splits(fold), classes=few.died, groups=few.patient, names=names, ax=ax)
    for text, outcome in zip(ax.get_legend().texts[2:], ["censored", "died"]):
        text.set_text(outcome)
    ax.set(title=f"{k} folds: {divided} of 12 patients are in more than one fold", xlabel="Visit")
    plt.show()
    print(f"patients in more than one fold: {divided}")


# %% slide=["@figure", "Their class is whether they died during follow-up. The others are censored."]
# Figure: Three grouped folds of twelve patients' visits, with each patient wholly in one fold.
draw_folds()

# %% [markdown] slide=["# Untick “grouped”, with three folds", "@figure", "Which patients still lie wholly in one fold, and what do they have in common?", "> Patients 10 and 12, who are among those with the fewest visits.", "# Tick both boxes, and add folds", "@figure", "From which $k$ does some fold test only patients who died, and why?", "> From $k = 4$. Only three were not seen to die, and they cannot fill four folds.", "# At eight folds, untick “grouped” again", "@figure", "Now every fold tests both classes. Why does that not solve the problem?", "> The model is now tested on people whom it was trained on."]
# Try the controls.
#
# 1. Untick *grouped*. With three folds, which patients still lie wholly in one fold, and what do they have in common?
# 2. Tick both boxes. From which $k$ onwards does some fold test only patients who died? Why can stratifying not prevent it?
# 3. At $k = 8$, untick *grouped* again. Now every fold tests both classes. Why does that not solve the problem?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_folds, k=(2, 8, 1), stratified=True, grouped=True)

# %% [markdown] slide=[]
# <details><summary>Show the answers</summary>
#
# 1. Patients 10 and 12, who are among those with the fewest visits (one and two). The more visits a patient has, the less likely they are all to land in one fold.
# 2. From $k = 4$. Only three of the twelve were not seen to die, and three people cannot fill four folds.
# 3. The visits of those same three people are now spread over the folds. The model is tested on people whom it was trained on.
#
# </details>

# %% [markdown] slide=["# Repeated cross-validation averages several shuffles", "Another shuffle gives a somewhat different answer. Here are two repeats of four folds."]
# ### 3. Repeated and leave-one-out cross-validation (18 min)
#
# #### Repeated cross-validation
#
# We have seen that another shuffle gives a somewhat different answer. **Repeated cross-validation** shuffles several times and averages all the results. The course's `resampling.kfold` makes all our kinds of folds, with the arguments `stratify`, `groups` and `repeats`. Here are two repeats of four folds.

# %% slide=[]
twice = resampling.kfold(24, k=4, stratify=disease[:24], repeats=2)

# %% slide=["@figure"]
# Figure: Two shuffles of 24 patients into four folds, which test every patient twice.
names = [f"repeat {number // 4 + 1}, fold {number % 4}" for number in range(8)]
ax = plots.plot_splits(twice, classes=disease[:24], names=names)
ax.set(title="Each repeat tests every patient once more", xlabel="Patient")
plt.show()

# %% [markdown] slide=["# The nearest mean is a quick model for our experiments", "It asks whether a new patient is closer to the average healthy or the average sick patient.", "**Distance:** square the difference in each feature, add up, and take the root.", "Patients who differ by 3 in one feature and by 4 in another are 5 apart."]
# From here on we fit tens of thousands of models, so we want a quick one. The **nearest mean** rule (also called *nearest centroid*) works out the average healthy patient and the average sick one, and asks which a new patient is closer to.
#
# The **distance** between two patients comes from Pythagoras: square their difference in each feature, add up, and take the root. Patients who differ by 3 in one feature and by 4 in another are 5 apart. SciPy's `cdist` computes such distances.

# %% slide=[]
from scipy.spatial.distance import cdist


def nearest_mean(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """1 for each new patient who is closer to the average sick patient than to the healthy one."""
    average_healthy = X[y == 0].mean(axis=0)
    average_sick = X[y == 1].mean(axis=0)
    distance = cdist(new, [average_healthy, average_sick])  # a row for each new patient
    return distance.argmin(axis=1)  # the column of the smaller distance: 0 or 1


# %% [markdown] slide=["For a common scale, we divide each feature by its SD in the other three hospitals."]
# Distances need a common scale. Otherwise cholesterol, which is in the hundreds, would outweigh every other feature. We divide each feature by the SD of its recorded values in the *other* three hospitals, so that nothing leaks from Cleveland's patients.

# %% slide=[]
elsewhere = datasets.heart_features(heart.query("hospital != 'Cleveland'"))
scaled = features / elsewhere.std().to_numpy()


def cleveland_error(splits: list) -> float:
    """The nearest mean's error on Cleveland's patients, averaged over these splits."""
    return split_errors(nearest_mean, scaled, disease, splits).mean()


# %% [markdown] slide=["# Ten folds depend less on the seed than ten holdouts", "The nearest mean's error in Cleveland: its mean and SD (`std`) over 50 seeds."]
# We compare four ways of splitting, each with 50 seeds. Ten folds take ten fits, so for a fair comparison we include the mean of ten holdouts.

# %% slide=["@output", "Ten folds and ten holdouts both take ten fits. “× 5” means five repeats."]
rows = []
for seed in range(50):
    row = {
        "one holdout": cleveland_error(resampling.holdout(303, seed=seed)),
        "ten holdouts": cleveland_error(resampling.holdout(303, repeats=10, seed=seed)),
        "ten folds": cleveland_error(resampling.kfold(303, k=10, seed=seed)),
        "ten folds × 5": cleveland_error(resampling.kfold(303, k=10, repeats=5, seed=seed)),
    }
    rows.append(row)
by_seed = pd.DataFrame(rows)
by_seed.agg(["mean", "std"]).round(3)

# %% slide=["# Do not report the SD over seeds as your uncertainty", "@figure"]
# Figure: Estimated errors for 50 seeds, widely scattered for one holdout and ever closer together
# for ten holdouts, ten folds and repeated ten folds.
_, ax = plt.subplots(figsize=(8, 3))
for row, name in enumerate(by_seed):
    ax.plot(by_seed[name], row + np.linspace(-0.25, 0.25, 50), ".", color="C0", alpha=0.5)
ax.set_yticks(range(4), list(by_seed))
ax.set_xlabel("Estimated error rate (one dot for each seed)")
ax.set_title("A holdout depends on the seed far more than ten folds do")
ax.invert_yaxis()
plt.show()

# %% [markdown] slide=["That SD says how well two analyses of *these* 303 patients agree.", "A confidence interval says how the result would change with *another* 303."]
# The error is about 0.2, as it was for logistic regression. Its SD over the seeds is 0.035 for one holdout, 0.006 for ten folds, and 0.002 for five repeats of ten folds.
#
# Do not report that small SD as your uncertainty. It says how well two analyses of *these* 303 patients agree. It says nothing about how the result would change with another 303 patients, which is what a confidence interval describes.

# %% [markdown] slide=["# In leave-one-out, each fold is a single patient", "With $k = n$, each model learns from all but one patient.", "The result does not depend on a shuffle.", "But it takes $n$ fits: at a minute each, 303 take five hours."]
# #### Leave-one-out
#
# If we raise $k$ all the way to $n$, each fold is a single patient. This is **leave-one-out** cross-validation, which the course has as `resampling.leave_one_out`. Each model learns from all but one patient, and the result does not depend on a shuffle. But it takes $n$ fits. If one fit takes a minute, ten folds take ten minutes, and Cleveland's 303 take five hours.

# %% slide=[]
one_out = make_splits(np.arange(303))  # every patient has a fold of their own
print(f"{len(one_out)} fits, error {cleveland_error(one_out):.3f}")

# %% slide=["@figure"]
# Figure: Leave-one-out on five healthy and five sick patients: ten splits that each test one.
_, ax = plt.subplots(figsize=(6.5, 4))
names = [f"fold {fold}" for fold in range(10)]
plots.plot_splits(make_splits(np.arange(10)), classes=[0] * 5 + [1] * 5, names=names, ax=ax)
ax.set(title="Leave-one-out fits one model for each patient", xlabel="Patient")
plt.show()

# %% [markdown] slide=["# Predict: what error does leave-one-out report?", "Five patients are sick, and five are healthy.", "The majority procedure ignores the features. On new patients like these, it would be wrong half the time.", "What error does leave-one-out report?", "@answer"]
# **Predict.** Five patients are sick and five healthy, as in the diagram. The `majority` procedure ignores the features, so on new patients like these it would be wrong half the time. What error does leave-one-out report?
#
# <details><summary>Show the answer</summary>
#
# 100%. Take out a sick patient and the healthy are the majority, five to four. Take out a healthy one and the sick are. The prediction is wrong every time.
#
# </details>

# %% slide=["# A fold of one patient cannot be stratified", "@output"]
ten = np.array([0] * 5 + [1] * 5)
for name, fold in [("leave-one-out", np.arange(10)), ("stratified", stratified_folds(ten, 5))]:
    risk = held_out_risk(majority, np.zeros(10), ten, make_splits(fold))
    print(f"{name}: error {error(ten, risk):.2f}, pooled AUC {metrics.roc_auc(ten, risk):.2f}")

# %% [markdown] slide=["The training set is always short of the class that is being tested.", "Every sick patient gets a risk of 4/9 and every healthy one 5/9, so the pooled AUC is 0.", "Five stratified folds give the right answer, one half, for both measures."]
# A fold of one patient cannot be stratified, and the training set is always short of the class that is being tested. Every sick patient gets a risk of 4/9 and every healthy one 5/9, so the pooled AUC is 0. Five stratified folds give the right answer, one half, for both measures.

# %%
# Checking code: see the start page.
assert np.all(np.diff(by_seed.std()) < 0), "each scheme is more stable than the one before"


# %% [markdown] slide=["# To know the true error, we simulate a population", "Half are sick. Each person has ten blood markers, with an SD of 1.", "Disease raises every marker by 0.5 on average."]
# ### 4. How many folds? (22 min)
#
# To judge an estimate of the error we must know the true error, and with real patients we never do. So we simulate a population. Half its members are sick. Each has ten blood markers, drawn from a normal distribution with an SD of 1, and disease raises every marker by 0.5 on average.

# %% slide=[]
def recruit(n: int, rng: np.random.Generator, shift: float = 0.5) -> tuple:
    """Ten markers and the outcome for n simulated people, alternately healthy and sick."""
    y = np.arange(n) % 2
    markers = rng.normal(size=(n, 10))
    markers[y == 1] += shift
    return markers, y


# %% [markdown] slide=["A simulated study recruits 40 people, and estimates its error from them.", "We then try its final model on 1,000 new people, to measure the **true error**."]
# A simulated *study* recruits 40 people and estimates its error from them. Then we do what no real study can: we try its final model on 1,000 new people, to measure the **true error** (lecture 1's generalisation error). The argument `estimates` is a function that returns a study's estimates in a dictionary.

# %% slide=[]
def run_studies(procedure: Callable, estimates: Callable, count: int) -> pd.DataFrame:
    """A row for each simulated study: its estimates of the error, and the true error."""
    rng = np.random.default_rng(0)
    rows = []
    for _ in range(count):
        X, y = recruit(40, rng)
        X_new, y_new = recruit(1000, rng)
        row = estimates(procedure, X, y)
        row["true error"] = error(y_new, procedure(X, y, X_new))
        rows.append(row)
    return pd.DataFrame(rows)


# %% [markdown] slide=[]
# We compare six ways of splitting, or *schemes*. Every study lists its outcomes in the same order, so all of them can use the same splits.

# %% slide=[]
forty = np.arange(40) % 2
schemes = {"holdout": list(resampling.holdout(40, stratify=forty))}
for k in (2, 5, 10):
    schemes[f"{k} folds"] = make_splits(stratified_folds(forty, k))
schemes["10 folds × 5"] = list(resampling.kfold(40, k=10, stratify=forty, repeats=5))
schemes["leave-one-out"] = make_splits(np.arange(40))


def by_scheme(procedure: Callable, X: np.ndarray, y: np.ndarray) -> dict:
    """The error as each scheme estimates it."""
    return {name: split_errors(procedure, X, y, splits).mean() for name, splits in schemes.items()}


# %% [markdown] slide=["# An estimate can be wrong in two ways", "In each study we take the difference, estimate minus true error.", "The **bias** is the mean difference. Positive is pessimistic, and negative is optimistic.", "The **SD** of the differences says how much they vary from study to study.", "$$\\text{RMSE}^2 = \\text{bias}^2 + \\text{SD}^2$$", "Differences of −1 and +7 have a bias of 3, an SD of 4 and an RMSE of 5."]
# In each study we take the difference, estimate minus true error. A scheme can be wrong in two ways:
#
# - Its **bias** is the mean difference over many studies. A positive bias is pessimistic, and a negative one is optimistic.
# - The **SD** of the differences says how much they vary from study to study. Its square is called the **variance**.
#
# Lecture 1's RMSE, taken over the differences, combines the two: $\text{RMSE}^2 = \text{bias}^2 + \text{SD}^2$. For example, differences of −1 and +7 have a bias of 3, an SD of 4 and an RMSE of 5.

# %% [markdown] slide=["# A simulated bias is itself uncertain", "The studies are independent, so the standard error of their mean is", "$$\\text{SD}/\\sqrt{\\text{number of studies}}$$", "In our tables, “± 95%” is 1.96 of these standard errors.", "The unit is percentage **points**: an estimate of 0.27 for a true error of 0.25 is 2 points too high."]
# A bias from a limited number of studies is itself uncertain. The studies are independent, so the standard error of their mean is the SD divided by the square root of their number, as in lecture 3. In our summary, the column "± 95%" holds 1.96 standard errors, the distance from the bias to each limit of its confidence interval. All are in percentage points, or *points* for short: an estimate of 0.27 for a true error of 0.25 is 2 points too high.

# %% slide=[]
def summarise(studies: pd.DataFrame) -> pd.DataFrame:
    """Each estimate's bias, SD and RMSE, in percentage points."""
    summary = {}
    for name in studies.columns.drop("true error"):
        difference = 100 * (studies[name] - studies["true error"])
        summary[name] = {
            "bias": difference.mean(),
            "± 95%": 1.96 * np.std(difference) / np.sqrt(len(difference)),
            "SD": np.std(difference),
            "RMSE": np.sqrt(np.mean(difference**2)),
        }
    return pd.DataFrame(summary).T  # .T swaps rows and columns


# %% [markdown] slide=["# Predict: do repeats bring us closer to the true error?", "In Cleveland, five repeats more than halved the SD of ten folds over the seeds.", "Will they also halve the SD around the true error, in 200 simulated studies?", "@answer"]
# **Predict.** On Cleveland's patients, five repeats more than halved the SD of ten folds over the seeds. Will they also halve the SD around the true error, in 200 simulated studies?
#
# <details><summary>Show the answer</summary>
#
# No, they help only a little. Most of the difference comes from which 40 patients were recruited, and every repeat uses the same 40.
#
# </details>

# %% slide=["# Repeats and leave-one-out gain little over ten folds", "The nearest mean in 200 studies: estimate minus true error, in points.", "@output", "For four or five times as many fits, the RMSE falls by half a point at most."]
studies = run_studies(nearest_mean, by_scheme, count=200)
scheme_summary = summarise(studies)
scheme_summary.round(1)


# %% slide=[]
# Drawing code: each estimate's bias, and the middle 90% of its differences from the true error.
def draw_differences(studies: pd.DataFrame, ax: plt.Axes) -> None:
    differences = 100 * studies.drop(columns="true error").sub(studies["true error"], axis=0)
    for row, name in enumerate(differences):
        ax.plot(differences[name].quantile([0.05, 0.95]), [row, row], color="C0")
        ax.plot(differences[name].mean(), row, "o", color="C0", markersize=8)
    ax.axvline(0, linestyle="--", color=plots.GREY, linewidth=1)
    ax.set_yticks(range(differences.shape[1]), differences.columns)
    ax.set_xlabel("Estimate − true error, percentage points\n(mean, and middle 90% of studies)")
    ax.invert_yaxis()


# %% slide=["# A holdout varies most, and two folds are pessimistic", "@figure"]
# Figure: Estimate minus true error for six schemes: widest for the holdout, too high for two folds,
# and much alike for the rest.
_, ax = plt.subplots(figsize=(7, 3.6))
draw_differences(studies, ax)
ax.set_title("Beyond five folds, the estimate improves little")
plt.show()

# %% [markdown] slide=["The holdout tests only 13 patients.", "Two folds train on 20 patients, while the final model has 40.", "Ten folds train on 36. Their bias is too small for 200 studies to detect."]
# The holdout tests only 13 patients, and has much the largest SD: 11.6 points, against 7.7 for ten folds. Two folds are pessimistic by 2.3 ± 1.3 points, because they train on 20 patients while the final model has 40. Ten folds train on 36, and their bias is too small for 200 studies to detect, as is the holdout's. Repeats and leave-one-out take four or five times as many fits as ten folds, and lower the RMSE by half a point at most.

# %% [markdown] slide=["# Ten folds are a sound default, but a small study is imprecise", "Five folds do nearly as well here. But an SD of 7 or 8 points is still large.", "With ten folds repeated five times, the estimates vary far more than the true errors:"]
# So ten folds are a sound default, as Kohavi (1995) found on real data sets, and five do nearly as well here. But an SD of 7 or 8 points is still large. To see what it means for one study, we set the estimates beside the true errors. As in lecture 6, `np.quantile` gives the limits of a middle range, here the middle 90%.

# %% slide=["@output rows 1-2", "A more precise estimate needs more patients. Further splits cannot replace them."]
estimate = studies["10 folds × 5"]
true_error = studies["true error"]
print("middle 90% of true errors:", np.quantile(true_error, [0.05, 0.95]).round(2))
print("middle 90% of estimates:  ", np.quantile(estimate, [0.05, 0.95]).round(2))
print(f"mean true error where the estimate is under 0.2: {true_error[estimate < 0.2].mean():.2f}")
print(f"mean true error where the estimate is over 0.3:  {true_error[estimate > 0.3].mean():.2f}")

# %% slide=["# The estimate describes the procedure more than your model", "@figure"]
# Figure: Estimated against true error in 200 studies: an upright cloud, far from the diagonal on
# which perfect estimates would lie.
_, ax = plt.subplots(figsize=(5.6, 4.8))
ax.plot(true_error, estimate, "o", alpha=0.3, markersize=4)
ax.axline((0.25, 0.25), slope=1, linestyle="--", color=plots.GREY, linewidth=1)
ax.set(xlabel="True error of the study's model", ylabel="Estimate from 10 folds × 5")
ax.set(xlim=(0, 0.55), ylim=(0, 0.55))
ax.figure.suptitle("With 40 patients, the estimates vary\nfar more than the true errors")
plt.show()

# %% [markdown] slide=["Perfect estimates would follow the dashed line.", "Studies that report under 0.2 have a mean true error of 0.25.", "So do those that report over 0.3.", "Cross-validation tells you how a procedure does on average."]
# Perfect estimates would follow the dashed line, but the cloud of studies is almost vertical. The studies that report an error under 0.2 have a mean true error of 0.25, and so do those that report over 0.3. Cross-validation tells you how a procedure does on average, more than how your own model will do (Bates, Hastie and Tibshirani 2024). **A more precise estimate needs more patients, and further splits cannot replace them.**

# %%
# Checking code: see the start page.
assert scheme_summary.SD["holdout"] > 1.3 * scheme_summary.SD["10 folds"], "a holdout varies most"
assert scheme_summary.bias["2 folds"] > scheme_summary.bias["10 folds"] + 1, "two are pessimistic"
for name in ("5 folds", "10 folds × 5", "leave-one-out"):
    change = scheme_summary.RMSE[name] - scheme_summary.RMSE["10 folds"]
    assert abs(change) < 1.2, "beyond five, little changes"
assert estimate.std() > 2 * true_error.std(), "the estimates vary far more than the models do"
assert true_error[estimate > 0.3].mean() - true_error[estimate < 0.2].mean() < 0.03


# %% [markdown] slide=["# Part 2 · The bootstrap, and tuning without leakage", "In part 1, a **procedure** turned training patients into predictions.", "**Cross-validation** tested it once on every patient.", "A simulation showed the **bias** and **SD** of the resulting estimate."]
# ## Part 2 · The bootstrap, and tuning without leakage
#
# In part 1, a *procedure* turned training patients into predictions, and cross-validation tested it once on every patient. A simulation showed the bias and SD of the resulting estimate. In Jupyter, a new sitting starts by running all the code above.

# %% [markdown] slide=["# The bootstrap recruits from the sample", "We cannot run the study again, but our sample is our best picture of the population.", "Draw a patient at random, copy the record, and put it back. This is drawing **with replacement**.", "Go on until there are $n$ copies. They are a **bootstrap sample**.", "Patients who were never drawn are **out of bag**."]
# ### 5. The bootstrap (22 min)
#
# To see how much a result depends on who was recruited, we would like to run the study again with new patients. We cannot, but our sample is the best picture of the population that we have. So we recruit from the sample. We draw a patient at random, copy the record, put it back, and go on until there are $n$ copies. This is drawing **with replacement**, and the result is a **bootstrap sample**. The patients who were never drawn are **out of bag**.

# %% slide=[]
def bootstrap(n: int, repeats: int) -> list:
    """For each repeat: n rows drawn with replacement, and the rows never drawn."""
    rng = np.random.default_rng(0)
    splits = []
    for _ in range(repeats):
        drawn = rng.integers(n, size=n)  # n row numbers, each from 0 to n - 1
        times_drawn = np.bincount(drawn, minlength=n)
        never = np.flatnonzero(times_drawn == 0)
        splits.append((drawn, never))
    return splits


five_samples = bootstrap(20, repeats=5)
print("out of bag:", [len(never) for _, never in five_samples])

# %% slide=["# Of 20 patients, about a third are out of bag", "@figure"]
# Figure: Five bootstrap samples of 20 patients: some are drawn several times, and about a third
# never.
ax = plots.plot_splits(five_samples, names=[f"sample {number}" for number in range(1, 6)])
for text, role in zip(ax.get_legend().texts, ["drawn", "out of bag"]):
    text.set_text(role)
ax.set(title="Some patients are drawn several times (numbers), and some never", xlabel="Patient")
plt.show()

# %% [markdown] slide=["The out-of-bag patients will later be a test set. First we use only those drawn."]
# Section 6 will use the out-of-bag patients as a test set. First we use only the patients who were drawn.

# %% [markdown] slide=["# Each bootstrap sample imitates a new study", "Compute a result in each sample. Its variation imitates that between real studies.", "The middle 95% of the results is the **bootstrap percentile interval**.", "We try it on the AUC of ST depression, in Cleveland."]
# #### A confidence interval for almost any measure
#
# Each bootstrap sample imitates a new study. If we compute a result in each, its variation imitates the sampling variation between real studies. The middle 95% of those results is the **bootstrap percentile interval**. (A *percentile* is the value below which that percentage of the results lie, so the limits are the 2.5th and the 97.5th.)
#
# We try it on the AUC of one feature, lecture 5's ST depression. A patient who is drawn brings both the outcome and the score.

# %% slide=["@code 1"]
st_depression = cleveland.st_depression.to_numpy()
bootstrap_aucs = []
for drawn, _ in bootstrap(303, repeats=2000):
    bootstrap_aucs.append(metrics.roc_auc(disease[drawn], st_depression[drawn]))

st_auc = metrics.roc_auc(disease, st_depression)
low, high = np.quantile(bootstrap_aucs, [0.025, 0.975])  # 2.5% off each end
print("bootstrap:          ", with_ci((st_auc, low, high)))
print("lecture 5's formula:", with_ci(inference.auc_interval(disease, st_depression)))

# %% slide=["# The interval needs no formula for the standard error", "@figure"]
# Figure: A histogram of the AUC in 2,000 bootstrap samples, with dashed lines that enclose the
# middle 95%.
_, ax = plt.subplots(figsize=(7.5, 3.2))
ax.hist(bootstrap_aucs, bins=40, color="C0", alpha=0.6)
for limit in (low, high):
    ax.axvline(limit, color="black", linestyle="--", linewidth=1)
ax.set(xlabel="AUC of ST depression (dashed: the interval's limits)", ylabel="Bootstrap samples")
ax.set_title(f"The middle 95% of the bootstrap AUCs run from {low:.2f} to {high:.2f}")
plt.show()

# %% [markdown] slide=["Both the bootstrap and lecture 5's formula give 0.74 (95% CI 0.68 to 0.79).", "# The bootstrap needs enough patients in each class", "A bootstrap sample can hold only what the study holds.", "Suppose that a test found all of 10 sick patients.", "Every bootstrap sample has a sensitivity of 1, and the interval has no width.", "Use Wilson's interval for such a proportion."]
# The bootstrap agrees closely with lecture 5's interval, and it needed no formula for the standard error. It does need enough patients in each class, because a bootstrap sample can hold only what the study holds. If a test found all of 10 sick patients, every bootstrap sample has a sensitivity of 1, and the interval has no width. Use Wilson's interval for such a proportion.

# %% [markdown] slide=["# To compare two scores, bootstrap their difference", "Compute both on the same sample. Does logistic regression beat ST depression?"]
# `inference.bootstrap_interval` does the same for any measure, and widens the interval slightly in a small study. To compare two scores, `inference.bootstrap_difference` computes both on the *same* bootstrap sample and takes their difference. Does section 1's logistic regression rank the patients better than ST depression alone?

# %% slide=["@output"]
model_auc = inference.bootstrap_interval(metrics.roc_auc, disease, cleveland_risk)
improvement = inference.bootstrap_difference(
    metrics.roc_auc, disease, cleveland_risk, st_depression
)
print("AUC of the held-out risks:", with_ci(model_auc))
print("minus that of ST depression:", with_ci(improvement))


# %% [markdown] slide=["It does. We did not refit the models, so the interval may be somewhat too narrow.", "When a patient has several rows, draw whole patients."]
# It does, by 0.14 (95% CI 0.09 to 0.19). We resampled the held-out risks and did not refit the models, so section 1's caution applies: the interval may be somewhat too narrow.
#
# When a patient has several rows, we must draw whole patients, each with all of their rows. Both functions do that when you pass the patients' numbers as `groups=`.

# %% [markdown] slide=["# Predict: how many patients are out of bag?", "With 20 patients, about a third were out of bag.", "With a million patients and a million draws, is that proportion nearly 0, about the same, or nearly 1?", "@answer"]
# #### How many patients are out of bag?
#
# **Predict.** With 20 patients, about a third were out of bag. With a million patients and a million draws, is that proportion nearly 0, about the same, or nearly 1?
#
# <details><summary>Show the answer</summary>
#
# About the same. There are more draws, but each is less likely to pick a given patient, and the two effects balance at 36.8%.
#
# </details>

# %% [markdown] slide=["# A patient is out of bag if every draw misses them", "One draw misses a given patient with probability $1 - 1/n$.", "The $n$ draws are independent, so we multiply. With three patients, $(2/3)^3 = 8/27$.", "@formula"]
# One draw misses a given patient with probability $1 - 1/n$. The draws are independent, so we multiply to get the probability that all $n$ of them miss. With three patients it is $(2/3)^3 = 8/27$, and
#
# $$\left(1 - \frac{1}{n}\right)^n \text{ approaches } 0.368 \text{ as } n \text{ grows.}$$
#
# We compare the formula with a count, in 300 bootstrap samples of each of several sizes.

# %% slide=[]
def never_drawn(n: float) -> float:
    """The probability that a given patient is missing from a bootstrap sample."""
    return (1 - 1 / n) ** n


slides.check_by_hand("out of bag with three patients", never_drawn(3), 8 / 27)
sizes = np.array([2, 3, 5, 10, 20, 50, 100, 303])
counted = []
for size in sizes:
    proportions = [len(never) / size for _, never in bootstrap(size, repeats=300)]
    counted.append(np.mean(proportions))
print(f"n = 303: formula {never_drawn(303):.3f}, counted {counted[-1]:.3f}")

# %% slide=["# A bootstrap sample holds about 63.2% of the patients", "@figure"]
# Figure: The proportion out of bag by number of patients: formula and counts both level off at
# 0.368.
_, ax = plt.subplots(figsize=(7, 3.6))
ax.semilogx(np.arange(2, 304), never_drawn(np.arange(2, 304)), label="formula")
ax.plot(sizes, counted, "o", color="black", label="mean of 300 samples")
ax.axhline(np.exp(-1), linestyle="--", color=plots.GREY, linewidth=1, label="limit, 0.368")
ax.set_xticks(sizes, sizes)
ax.minorticks_off()
ax.set(xlabel="Patients in the study", ylabel="Proportion out of bag", ylim=(0, 0.42))
ax.set_title("From about 20 patients on, just over a third are out of bag")
ax.legend(loc="lower right")
plt.show()

# %% [markdown] slide=["It has $n$ rows, but about 36.8% of the patients are in none of them."]
# So a bootstrap sample has $n$ rows, but holds only about **63.2%** of the patients. The course's version of our function is `resampling.bootstrap`.

# %%
# Checking code: see the start page.
by_formula = inference.auc_interval(disease, st_depression)
assert np.allclose([low, high], by_formula[1:], atol=0.015), "the two intervals agree"
assert improvement.low > 0.05, "the model ranks better than ST depression alone"
assert np.abs(counted - never_drawn(sizes)).max() < 0.05, "the counts follow the formula"


# %% [markdown] slide=["# The bootstrap can also estimate a procedure's error", "**Out-of-bag error:** train on each bootstrap sample, test on its out-of-bag patients, and average.", "It is pessimistic, because each model learnt from only 63.2% of the patients.", "**Training error:** fit one model to all the patients, and test it on those same patients. It is optimistic.", "# The .632 estimate is a weighted mean of the two errors", "@formula", "An out-of-bag error of 0.30 and a training error of 0.10 give 0.1896 + 0.0368 = 0.2264."]
# ### 6. The .632 and .632+ estimates (23 min)
#
# The bootstrap can also estimate a procedure's error. We train on each bootstrap sample, test on its out-of-bag patients, and average. This **out-of-bag error** is pessimistic, because each model learnt from only 63.2% of the patients. The **training error**, or *apparent* error, comes from fitting one model to all the patients and testing it on those same patients. It is optimistic. Efron (1983) proposed a weighted mean of the two, the **.632 estimate**:
#
# $$\text{error}_{.632} = 0.632 \times \text{out-of-bag error} + 0.368 \times \text{training error}$$
#
# An out-of-bag error of 0.30 and a training error of 0.10 give 0.1896 + 0.0368 = 0.2264.

# %% slide=[]
def estimate_632(training: float, out_of_bag: float) -> float:
    """The .632 estimate, from the training error and the out-of-bag error."""
    return 0.632 * out_of_bag + 0.368 * training


slides.check_by_hand(".632 estimate", estimate_632(0.10, 0.30), 0.2264)

# %% [markdown] slide=["The nearest mean hardly overfits Cleveland's patients, so all three are close:"]
# We try the nearest mean on Cleveland's patients, with 200 bootstrap samples.

# %% slide=["@output"]
training = error(disease, nearest_mean(scaled, disease, scaled))
out_of_bag = cleveland_error(bootstrap(303, repeats=200))
print(f"training {training:.3f}, out of bag {out_of_bag:.3f}")
print(f".632 estimate {estimate_632(training, out_of_bag):.3f}")


# %% [markdown] slide=["# The nearest neighbour memorises its training set", "It copies the outcome of the training patient who is closest to the new one.", "With several neighbours, the risk is the proportion of them who are sick."]
# The nearest mean hardly overfits these patients, so all three numbers are close to cross-validation's 0.20.
#
# A harder test is a procedure that memorises its training set. The **nearest neighbour** rule finds the training patient who is closest to the new one, and copies that patient's outcome. With several neighbours, the risk is the proportion of them who are sick.

# %% slide=["@code 1"]
def nearest(X: np.ndarray, y: np.ndarray, new: np.ndarray, neighbours: int = 1) -> np.ndarray:
    """The proportion who are sick among each new patient's closest training patients."""
    distance = cdist(new, X)  # a row for each new patient
    closest_first = np.argsort(distance, axis=1, kind="stable")  # stable: ties keep their order
    closest = closest_first[:, :neighbours]
    return y[closest].mean(axis=1)


# %% [markdown] slide=["# Predict: what does .632 say about pure noise?", "In 30 simulated studies the markers are noise, so the true error is 0.5.", "What are the single nearest neighbour's training error, out-of-bag error and .632 estimate?", "> Training: 0, as each patient is their own nearest neighbour. Out of bag: about 0.5.", "> The .632 estimate is about 0.632 × 0.5 = 0.316: an accuracy of 68% from noise."]
# **Predict.** We simulate 30 studies whose markers are pure noise, so that every procedure has a true error of 0.5. Each study draws 20 bootstrap samples. What are the single nearest neighbour's training error, out-of-bag error and .632 estimate?
#
# <details><summary>Show the answer</summary>
#
# Each training patient is their own nearest neighbour, so the training error is 0. Out of bag it is about 0.5. The .632 estimate is about 0.632 × 0.5 = 0.316, which claims an accuracy of 68% from noise.
#
# </details>

# %% slide=["# The .632 estimate fails for a procedure that memorises", "The mean and SD (`std`) of each error, in the 30 studies of noise:", "@output"]
rng = np.random.default_rng(0)
samples_of_forty = bootstrap(40, repeats=20)
rows = []
for _ in range(30):
    X, y = recruit(40, rng, shift=0)
    training = error(y, nearest(X, y, X))
    out_of_bag = split_errors(nearest, X, y, samples_of_forty).mean()
    rows.append([training, out_of_bag, estimate_632(training, out_of_bag)])
on_noise = pd.DataFrame(rows, columns=["training", "out of bag", ".632"])
on_noise.agg(["mean", "std"]).round(2)


# %% [markdown] slide=["The .632 estimate averages 0.33, far below the true 0.5.", "This training error tells us nothing, yet it gets 36.8% of the weight.", "# The .632+ estimate lets the weights vary", "The more the model overfits, the more weight the out-of-bag error gets.", "It takes three steps: find a useless model's error, measure the overfitting, and turn that into a weight.", "Our example has a training error of 0.10, and an out-of-bag error of 0.30."]
# The .632 estimate averages 0.33, far below the true 0.5. This training error tells us nothing, yet the formula still gives it 36.8% of the weight.
#
# #### The .632+ estimate
#
# Efron and Tibshirani (1997) therefore let the weights vary. In their **.632+ estimate**, the more the model overfits, the more weight the out-of-bag error gets. It takes three steps, which we follow for our example with a training error of 0.10 and an out-of-bag error of 0.30.

# %% [markdown] slide=["# Step 1: find the error of a useless model", "The **no-information error** is our model's error if its predictions were handed to the patients at random.", "Suppose that 40% are sick, and that the model calls 25% sick.", "Then 0.40 × 0.75 are sick and missed, and 0.60 × 0.25 are healthy and called sick.", "Together that makes **0.45**."]
# **Step 1: find the error of a useless model.** The **no-information error** is the error that our model would make if its predictions were handed to the patients at random. Suppose that 40% are sick and that the model calls 25% sick. Then 0.40 × 0.75 of the patients are sick and missed, and 0.60 × 0.25 are healthy and called sick. Together that makes 0.45.

# %% slide=[]
def no_information_error(y: np.ndarray, risk: np.ndarray) -> float:
    """The error to expect if the predictions were handed to the patients at random."""
    sick = np.mean(y)
    called_sick = np.mean(risk >= 0.5)
    return sick * (1 - called_sick) + (1 - sick) * called_sick


outcomes = np.array([1] * 8 + [0] * 12)  # 40% are sick
risks = np.array([0.5] * 5 + [0.2] * 15)  # 25% are called sick
no_information = no_information_error(outcomes, risks)
slides.check_by_hand("no-information error", no_information, 0.40 * 0.75 + 0.60 * 0.25)


# %% [markdown] slide=["# Step 2: measure the overfitting", "With no overfitting, the out-of-bag error would equal the training error, 0.10.", "With only memorising, it would equal the no-information error, 0.45.", "The **relative overfitting rate** $R$ says where it lies between them, from 0 to 1.", "@formula"]
# **Step 2: measure the overfitting.** With no overfitting, the out-of-bag error would equal the training error, 0.10. If the model had only memorised its patients, it would equal the no-information error, 0.45. The **relative overfitting rate** $R$ says where it lies between the two, on a scale from 0 to 1:
#
# $$R = \frac{\text{out-of-bag} - \text{training}}{\text{no-information} - \text{training}} = \frac{0.30 - 0.10}{0.45 - 0.10} = \frac{4}{7}$$

# %% [markdown] slide=["# Step 3: turn the overfitting into a weight", "@formula", "@table"]
# **Step 3: turn $R$ into a weight** $w$ for the out-of-bag error, and take the weighted mean as before:
#
# $$w = \frac{0.632}{1 - 0.368\,R} \qquad\quad \text{error}_{.632+} = w \times \text{out-of-bag} + (1 - w) \times \text{training}$$
#
# | Overfitting | $R$ | $w$ | The .632+ estimate is |
# |---|---|---|---|
# | None | 0 | 0.632 | the .632 estimate |
# | Our example | 4/7 | 0.80 | 0.80 × 0.30 + 0.20 × 0.10 = 0.26 |
# | Complete | 1 | 1 | the out-of-bag error |

# %% [markdown] slide=["By chance, $R$ can fall outside 0 to 1. The code treats those cases separately."]
# By chance, $R$ can fall outside 0 to 1, so the code starts with two special cases. If there is no sign of overfitting, it returns the .632 estimate. If the out-of-bag error is even higher than the no-information error, it uses the .632 formula with the no-information error in place of the training error.

# %% slide=[]
def estimate_632_plus(training: float, out_of_bag: float, no_information: float) -> float:
    """The .632+ estimate, from the training, out-of-bag and no-information errors."""
    if training >= out_of_bag or training >= no_information:  # no sign of overfitting
        return estimate_632(training, out_of_bag)
    if out_of_bag > no_information:  # worse than useless
        return estimate_632(no_information, out_of_bag)
    overfitting = (out_of_bag - training) / (no_information - training)
    weight = 0.632 / (1 - 0.368 * overfitting)
    return weight * out_of_bag + (1 - weight) * training


# %% [markdown] slide=["# On noise, .632+ is back near one half", "We return to the nearest neighbour. Half are sick, so the no-information error is 0.5."]
# We compare the function with our example, and with the course's `inference.error_632`. Then we return to the nearest neighbour on noise. Half of those patients are sick, so the no-information error is 0.5.

# %% slide=["The mean .632+ estimate is **0.49**, and the true error is 0.5."]
w = 0.632 / (1 - 0.368 * 4 / 7)
example = estimate_632_plus(0.10, 0.30, no_information)
slides.check_by_hand(".632+", example, w * 0.30 + (1 - w) * 0.10)
print(f"course_utils: {inference.error_632(0.10, 0.30, no_information=no_information):.4f}")

plus_on_noise = []
for training, out_of_bag in zip(on_noise["training"], on_noise["out of bag"]):
    plus_on_noise.append(estimate_632_plus(training, out_of_bag, no_information=0.5))
print(f"on noise: mean .632+ estimate {np.mean(plus_on_noise):.2f}")

# %% [markdown] slide=["With markers that do predict, ten folds do about as well, and need no special formula.", "Medical papers often use the related *optimism-corrected bootstrap*: see the exercises."]
# On noise, .632+ is back near one half. The optional section tries it on markers that do predict the disease, where ten folds do about as well and need no special formula.
#
# For logistic regression, medical papers often use a related method, the *optimism-corrected* bootstrap. You will build it in the exercises.

# %%
# Checking code: see the start page.
assert on_noise[".632"].mean() < 0.4, ".632 is optimistic on pure noise"
assert abs(np.mean(plus_on_noise) - 0.5) < 0.06, ".632+ is not"
for case in np.random.default_rng(0).random((200, 3)):
    packaged = inference.error_632(case[0], case[1], no_information=case[2])
    assert np.isclose(estimate_632_plus(*case), packaged), "the same in every special case"

# %% [markdown] slide=["# Cross-validation can tune a hyperparameter", "The number of neighbours is a hyperparameter.", "A validation set would take yet more patients away from training.", "Instead, try each candidate on the same folds, and keep the one with the lowest error."]
# ### 7. Tuning, and nested cross-validation (19 min)
#
# The number of neighbours is a hyperparameter. Lecture 7 tuned a hyperparameter on a validation set, which takes yet more patients away from training. Cross-validation can do the same job: we try each candidate on the same folds, and keep the one with the lowest error (the first, if several tie).

# %% slide=[]
candidates = np.array([1, 3, 5, 7, 9, 13, 17, 21])


def tuning_errors(X: np.ndarray, y: np.ndarray, seed: int = 0) -> np.ndarray:
    """The pooled five-fold error for each candidate number of neighbours."""
    mistakes = np.zeros(len(candidates))
    for train, test in make_splits(stratified_folds(y, 5, seed)):
        for position, neighbours in enumerate(candidates):
            risk = nearest(X[train], y[train], X[test], neighbours)
            mistakes[position] += np.sum((risk >= 0.5) != y[test])
    return mistakes / len(y)


# %% [markdown] slide=["We try eight candidates on Cleveland's patients, with five different shuffles."]
# We tune on Cleveland's patients, with five different shuffles.

# %% slide=[]
curves = np.array([tuning_errors(scaled, disease, seed) for seed in range(5)])
print("error with one neighbour: ", curves[:, 0].round(2))
print("best number of neighbours:", candidates[curves.argmin(axis=1)])
print("error with that number:   ", curves.min(axis=1).round(2))

# %% slide=["# The lowest error seen while tuning is optimistic", "@figure"]
# Figure: Cross-validated error by number of neighbours for five shuffles: each curve falls
# from about 0.27 to about 0.2.
_, ax = plt.subplots(figsize=(7.5, 3.4))
lines = ax.plot(candidates, curves.T, color="C0", alpha=0.5, linewidth=1.2)
lines[0].set_label("one shuffle")
best = candidates[curves.argmin(axis=1)]
ax.plot(best, curves.min(axis=1), "o", color="black", label="its lowest error")
ax.set(xticks=candidates, xlabel="Number of neighbours", ylabel="Cross-validated error")
ax.set_ylim(0, 0.32)
ax.set_title("In all five shuffles, the error is lowest with 13 neighbours")
ax.legend(loc="lower right")
plt.show()


# %% [markdown] slide=["This is a good way to *choose* a setting.", "But the winner's error is the lowest of eight noisy numbers. We still need a test.", "# Make tuning part of the procedure", "“Try eight candidates, keep the best, and predict with it” is one procedure.", "So we can cross-validate it like any other.", "`best_neighbours` picks the candidate with the lowest cross-validated error."]
# In these patients the error decreases up to about 13 neighbours, and then levels off. This is a good way to *choose* a setting. But the chosen setting's error is the lowest of eight noisy numbers, so it is optimistic, like the best validation score in lecture 7. These folds have served as validation sets, and we still need a test.
#
# The solution is to make **tuning part of the procedure**. "Try eight candidates, keep the best, and predict with it" leads from training patients to predictions. So we can write it as one function, and cross-validate it like any other.

# %% slide=["@code 2"]
def best_neighbours(X: np.ndarray, y: np.ndarray) -> int:
    """The candidate with the lowest cross-validated error in these patients."""
    return candidates[tuning_errors(X, y).argmin()]


def tuned_nearest(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Choose the number of neighbours on the training patients alone, then predict."""
    return nearest(X, y, new, neighbours=best_neighbours(X, y))


# %% slide=["# Nested cross-validation puts one inside another", "@figure"]
# Figure: Nested cross-validation with three outer folds, each of whose training sets is split into
# three inner folds.
def in_thirds(rows: np.ndarray) -> list:
    return make_splits(np.sort(random_folds(len(rows), 3)))


_, ax = plt.subplots(figsize=(8.5, 4.4))
plots.plot_nested_cv(in_thirds(np.arange(27)), in_thirds, ax=ax)
ax.set(title="The inner folds choose a setting, and the outer fold tests it", xlabel="Patient")
plt.show()

# %% [markdown] slide=["Inner folds choose a setting without the test patients (white). The outer fold tests it."]
# This puts one cross-validation inside another, and is called **nested cross-validation**. Read the diagram in blocks of four rows. Three **inner folds** choose a setting, without using the test patients (white). Then the **outer fold** tests that choice. We run it on Cleveland's patients with five outer folds, and show what is chosen for each.

# %% slide=["# The outer folds test the way of choosing, not one setting", "Cleveland's patients, in five outer folds:", "@output"]
outer = make_splits(stratified_folds(disease, 5))
chosen = np.array([best_neighbours(scaled[train], disease[train]) for train, _ in outer])
nested = split_errors(tuned_nearest, scaled, disease, outer)
print("neighbours chosen:", chosen)
print("outer errors:", nested.round(2), f"mean {nested.mean():.2f}")


# %% [markdown] slide=["The training sets choose different numbers of neighbours, which is no problem.", "For the final model, tune once more on all the patients.", "# Nesting removes the optimism, but not the variation", "In Cleveland the two estimates are close, but one study cannot show a bias. So we simulate 150 studies of 40 patients."]
# The five training sets choose different numbers of neighbours. That is no problem, because the outer folds test the way of choosing, and not one setting. For the final model, tune once more on all the patients.
#
# Here the nested error, 0.19, is close to the lowest errors seen while tuning. But one study cannot show a bias, and chance plays a larger part in a smaller study. So we simulate 150 studies of 40 patients.

# %% slide=["@output"]
def tuned_estimates(procedure: Callable, X: np.ndarray, y: np.ndarray) -> dict:
    """The lowest error seen while tuning, and the nested estimate."""
    return {
        "lowest in tuning": tuning_errors(X, y).min(),
        "nested": split_errors(procedure, X, y, schemes["5 folds"]).mean(),
    }


tuned = summarise(run_studies(tuned_nearest, tuned_estimates, count=150))
tuned.round(1)

# %% [markdown] slide=["The lowest error in tuning is too low by 6.9 ± 1.1 points.", "The nested estimate has a bias of 0.1 ± 1.3, but its SD is no smaller."]
# The lowest error in tuning is too low by 6.9 ± 1.1 points, while the nested estimate has a bias of 0.1 ± 1.3. Its SD is no smaller, though. Nesting removes the optimism, but not the sampling variation of a small study.

# %%
# Checking code: see the start page.
assert np.all(curves[:, 0] > curves[:, -1]), "many neighbours do better than one"
assert tuned.bias["lowest in tuning"] < -4, "the lowest error in tuning is optimistic"
assert abs(tuned.bias["nested"]) < 3, "nesting removes the optimism"


# %% [markdown] slide=["# An analyst selects genes, and then cross-validates", "A laboratory measures 5,000 genes in 50 patients.", "Its analyst keeps the 20 genes whose means differ most between the sick and the healthy.", "Then she cross-validates a model on those 20, with stratified folds."]
# ### 8. Leakage from selecting features (10 min)
#
# Selecting features is also a choice made from the data. Suppose that a laboratory measures 5,000 genes in 50 patients. Its analyst keeps the 20 genes whose means differ most between the sick and the healthy. Then she cross-validates a model on those 20, with stratified folds.

# %% slide=[]
def best_genes(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The 20 columns whose means differ most between the classes."""
    difference = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    return np.argsort(np.abs(difference))[-20:]  # the largest differences come last


# %% [markdown] slide=["# Predict: what error will the analyst report?", "Our “genes” are random numbers that have nothing to do with the disease.", "Will she report about 50%, about 35%, or under 10%?", "@answer"]
# **Predict.** Our "genes" are random numbers that have nothing to do with the disease. What error will the analyst report: about 50%, about 35%, or under 10%?
#
# <details><summary>Show the answer</summary>
#
# Under 10%. Among 5,000 random genes, some separate these 50 patients by chance. They were picked using *everyone's* outcome, so they separate the test folds too.
#
# </details>
#
# We simulate 20 such laboratories. Beside the analyst's method, we try a procedure that selects its genes anew from each training set.

# %% slide=["# Select the genes anew in each training set", "We simulate 20 laboratories. Each tries the analyst's method, and this procedure:", "@code 1"]
def select_then_fit(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Choose genes on the training patients alone, then use the nearest mean."""
    keep = best_genes(X, y)
    return nearest_mean(X[:, keep], y, new[:, keep])


# %% slide=["Here are their cross-validated errors:", "@output"]
rng = np.random.default_rng(0)
status = np.arange(50) % 2
splits = make_splits(stratified_folds(status, 5))
rows = []
for _ in range(20):
    genes = rng.normal(size=(50, 5000))
    selected = genes[:, best_genes(genes, status)]
    before = split_errors(nearest_mean, selected, status, splits).mean()
    inside = split_errors(select_then_fit, genes, status, splits).mean()
    rows.append({"selected before splitting": before, "selected in each training set": inside})
laboratories = pd.DataFrame(rows)
laboratories.agg(["mean", "min", "max"]).round(2)

# %% slide=["# The analyst's mean error is 0.04, but the true error is 0.5", "@figure"]
# Figure: Twenty laboratories' errors on random genes: near 0 when genes are selected before
# splitting, and around 0.5 when selected inside each training set.
_, ax = plt.subplots(figsize=(8.5, 2.8))
for row, name in enumerate(laboratories):
    ax.plot(laboratories[name], row + np.linspace(-0.25, 0.25, 20), "o", color="C0", alpha=0.5)
ax.axvline(0.5, linestyle="--", color=plots.GREY, linewidth=1)
ax.set_yticks([0, 1], ["selected before\nsplitting", "selected in each\ntraining set"])
ax.set(xlabel="Cross-validated error (dashed: the true error)", ylim=(1.5, -0.5))
ax.set_title("Selecting first makes noise look like a nearly perfect test")
plt.show()

# %% [markdown] slide=["Her folds were correct, but the test patients' outcomes had already been used.", "This mistake lay behind near-zero errors in published studies of cancer genes.", "# Every step that learns belongs inside the procedure", "Imputing missing values and scaling both learn from the data.", "So do selecting features, tuning, and choosing a threshold."]
# The analyst's method reports a mean error of 0.04, where the true error is 0.5. Her folds were correct, but the test patients' outcomes had been used before the folds were made. Ambroise and McLachlan (2002) found this mistake behind near-zero errors in published studies of cancer genes. **Every step that learns from the data belongs inside the procedure:** imputing missing values, scaling, selecting features, tuning, and choosing a threshold.

# %%
# Checking code: see the start page.
assert laboratories["selected before splitting"].mean() < 0.1, "selecting first leaks"
assert abs(laboratories["selected in each training set"].mean() - 0.5) < 0.07, "inside does not"

# %% [markdown] slide=["In scikit-learn, you keep this rule by putting every step in a **pipeline**.", "# A ColumnTransformer gives each column its own steps", "In Hungary's table, we impute and scale the numbers.", "`OneHotEncoder` turns text, such as the kind of chest pain, into 0/1 columns."]
# ### 9. Cross-validation in scikit-learn (16 min)
#
# In scikit-learn, you keep that rule by putting every step in a pipeline. Real tables need different steps for different columns. Hungary's has numbers with missing values, mostly of cholesterol, which we impute and scale. It also has text, such as the kind of chest pain. `OneHotEncoder` turns that into one 0/1 column for each kind. A `ColumnTransformer` sends each list of columns to its own steps.

# %% slide=["@code 1"]
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

hungary = heart.query("hospital == 'Hungary'")
numbers = ["age", "cholesterol", "max_heart_rate", "st_depression"]
impute_and_scale = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
encode = OneHotEncoder(handle_unknown="ignore")  # allow a kind that the training set lacks
steps = [("numbers", impute_and_scale, numbers), ("text", encode, ["sex", "chest_pain"])]
prepare = ColumnTransformer(steps)  # each step: a name, what to do, and to which columns

# %% [markdown] slide=["# Cross-validation refits the whole pipeline in every split", "The table includes the outcome. That is safe only because `prepare` drops it."]
# `Pipeline` is `make_pipeline` with names that you choose, and `StratifiedKFold` does the job of our `stratified_folds`. We pass in the whole table, including the outcome. That is safe only because the `ColumnTransformer` drops every column that we did not list, so `disease` never reaches the model. `cross_val_score` refits every step in each training set, and `scoring` names the measure.

# %% slide=["@code 1", "@output"]
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline

model = Pipeline([("prepare", prepare), ("classify", LogisticRegression())])
folds = StratifiedKFold(n_splits=5, shuffle=True, random_state=0)
aucs = cross_val_score(model, hungary, hungary.disease, cv=folds, scoring="roc_auc")
print("AUC in each fold", aucs.round(2), f"mean {aucs.mean():.2f}")

# %% [markdown] slide=["No test patient contributed to a median or a scale.", "For an interval, `cross_val_predict` collects the held-out risks."]
# The mean AUC is 0.89, and no test patient contributed to a median or a scale. For an interval we need the held-out risks, which `cross_val_predict` collects as our `held_out_risk` does.

# %% slide=[]
from sklearn.model_selection import cross_val_predict

predicted = cross_val_predict(model, hungary, hungary.disease, cv=folds, method="predict_proba")
hungary_risk = predicted[:, 1]  # the column for the sick
print("pooled AUC", with_ci(inference.auc_interval(hungary.disease, hungary_risk)))

# %% [markdown] slide=["When a patient has several rows, use `GroupKFold` and pass `groups=`."]
# When a patient has several rows, use `GroupKFold`, and say whose each row is with `groups=`. `StratifiedGroupKFold` stratifies as well. The optional section has an example.

# %% [markdown] slide=["# GridSearchCV is a model that tunes itself", "Whenever it is fitted, it chooses its setting by cross-validation."]
# `GridSearchCV` corresponds to our `tuned_nearest`. It is a model that tunes itself by cross-validation whenever it is fitted. `KNeighborsClassifier` corresponds to our `nearest`, and `score` gives an accuracy. To compare it with ours, we run just the first outer fold of section 7, with the same inner folds.

# %% slide=[]
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

train, test = outer[0]
inner = make_splits(stratified_folds(disease[train], 5))
search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": candidates}, cv=inner)
search.fit(scaled[train], disease[train])
search_error = 1 - search.score(scaled[test], disease[test])
print("neighbours:", search.best_params_["n_neighbors"], "| ours:", chosen[0])
print(f"error: {search_error:.2f} | ours: {nested[0]:.2f}")

# %% [markdown] slide=["For nested cross-validation, pass the search to `cross_val_score`:", "@code 1"]
# scikit-learn gives the same result. For a whole nested cross-validation, pass the search to `cross_val_score`:
#
# ```python
# search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": candidates}, cv=folds)  # inner
# accuracies = cross_val_score(search, scaled, disease, cv=folds)  # outer
# ```

# %% [markdown] slide=["# Cross-validation is internal validation: say how you did it", "@table"]
# Even when it is done perfectly, all of this is *internal* validation: it describes new patients from the same source. When you write it up, state each of these:
#
# | State | For example |
# |---|---|
# | What was assigned to folds | Patients, with all their visits, stratified by outcome |
# | The scheme | Ten folds, repeated five times |
# | What was redone in each training set | Imputation, scaling, and tuning by five inner folds |
# | How results were combined | AUC averaged over folds; calibration from pooled risks |
# | Which model is offered for use | The same procedure, followed on all patients |

# %%
# Checking code: see the start page.
assert search.best_params_["n_neighbors"] == chosen[0], "scikit-learn makes the same choice"
assert np.isclose(search_error, nested[0]), "and finds the same error"

# %% [markdown] slide=[]
# ## Optional: a closer look
#
# You may skip to the take-aways. The exercises do not need this section.
#
# ### The leak in folds that are not grouped
#
# We use all 1,945 visits of the liver trial, and let a deep tree predict from one visit whether the patient died at any time during follow-up. This outcome ignores censoring, as in lecture 7, so it serves only to compare ways of splitting.

# %% slide=[]
from sklearn.tree import DecisionTreeClassifier


def deep_tree(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The classes given by a tree of unlimited depth, which serve as risks of 0 or 1."""
    return DecisionTreeClassifier(random_state=0).fit(X, y).predict(new)


signs = visits[sign_names].to_numpy()
died = visits.died.to_numpy()
patient = visits.patient.to_numpy()

# %% slide=[]
tree_errors = []
for seed in range(3):
    visit_splits = make_splits(stratified_folds(died, 5, seed))
    patient_splits = make_splits(grouped_folds(patient, died, 5, seed))
    by_visit = split_errors(deep_tree, signs, died, visit_splits).mean()
    by_patient = split_errors(deep_tree, signs, died, patient_splits).mean()
    tree_errors.append({"split by visit": by_visit, "split by patient": by_patient})
pd.DataFrame(tree_errors).round(2)

# %% [markdown] slide=[]
# In all three shuffles, the tree seems to be wrong on fewer than one visit in five when we split by visit. For patients whom it has never seen, it is wrong on one in three. As in lecture 7, the tree can recognise a patient: the age, which is that at enrolment, is the same at every visit.
#
# For an interval of the difference, we take the last of the three shuffles, and bootstrap whole patients.

# %% slide=[]
risk_by_patient = held_out_risk(deep_tree, signs, died, patient_splits)
risk_by_visit = held_out_risk(deep_tree, signs, died, visit_splits)
leak = inference.bootstrap_difference(error, died, risk_by_patient, risk_by_visit, groups=patient)
print("error by patient minus error by visit:", with_ci(leak))

# %% [markdown] slide=[]
# Splitting by visit made the error look lower by 0.13 (95% CI 0.09 to 0.17). scikit-learn's `GroupKFold` gives a similar error for new patients.

# %% slide=[]
from sklearn.model_selection import GroupKFold

tree = DecisionTreeClassifier(random_state=0)
patient_folds = GroupKFold(n_splits=5, shuffle=True, random_state=0)
accuracies = cross_val_score(tree, signs, died, groups=patient, cv=patient_folds)
print(f"error {1 - accuracies.mean():.2f}")

# %%
# Checking code: see the start page.
for found in tree_errors:
    assert found["split by visit"] < found["split by patient"] - 0.05, "by visit is optimistic"
assert leak.low > 0.05, "splitting by visit is optimistic"


# %% [markdown] slide=[]
# ### The estimates of the error compared
#
# Section 6 tried .632+ on noise, which is the case that it was designed for. We now return to section 4's simulated studies, whose markers do predict the disease, and try both the nearest mean and the nearest neighbour.

# %% slide=[]
def all_estimates(procedure: Callable, X: np.ndarray, y: np.ndarray) -> dict:
    """Five estimates of the same error."""
    fitted = procedure(X, y, X)
    training = error(y, fitted)
    out_of_bag = split_errors(procedure, X, y, samples_of_forty).mean()
    return {
        "training": training,
        "out of bag": out_of_bag,
        ".632": estimate_632(training, out_of_bag),
        ".632+": estimate_632_plus(training, out_of_bag, no_information_error(y, fitted)),
        "10 folds": split_errors(procedure, X, y, schemes["10 folds"]).mean(),
    }


# %% slide=[]
mean_studies = run_studies(nearest_mean, all_estimates, count=200)
neighbour_studies = run_studies(nearest, all_estimates, count=200)
for_mean = summarise(mean_studies)
for_neighbour = summarise(neighbour_studies)
pd.concat({"nearest mean": for_mean, "nearest neighbour": for_neighbour}, axis=1).round(1)

# %% slide=[]
# Figure: Five estimates minus the true error, for two procedures: .632 is close to the true error
# for the nearest mean, and far too low for the nearest neighbour.
fig, panels = plt.subplots(1, 2, figsize=(10, 3.6), sharex=True)
for ax, name, results in zip(panels, ["mean", "neighbour"], [mean_studies, neighbour_studies]):
    draw_differences(results, ax)
    ax.set_title(f"Nearest {name}")
fig.suptitle("The .632 estimate is far too optimistic for a procedure that memorises")
plt.show()

# %% [markdown] slide=[]
# The training error is optimistic for both procedures. The .632 estimate has a small bias for the nearest mean, but for the nearest neighbour it is 12.8 ± 0.7 points too low. The .632+ estimate removes most of that bias.
#
# The lowest RMSE belongs to .632 for the nearest mean, and to the plain out-of-bag error for the nearest neighbour. To see whether 200 studies are enough to show this, we bootstrap the studies, and compare each of the two with ten folds.

# %% slide=[]
rmse_changes = []
for name, results in [(".632", mean_studies), ("out of bag", neighbour_studies)]:
    points = 100 * results
    change = inference.bootstrap_difference(
        metrics.rmse, points["true error"], points[name], points["10 folds"]
    )
    rmse_changes.append(change)
    print(f"RMSE of {name} minus RMSE of ten folds:", with_ci(change, decimals=1))

# %% [markdown] slide=[]
# Both intervals lie below 0, so a bootstrap estimate can be one or two points more accurate than ten folds. But we picked these two after seeing the true errors, which a real study cannot do, and the best one depends on the procedure. Ten folds have little bias for either procedure, and need no special formula.

# %%
# Checking code: see the start page.
assert for_mean.RMSE[".632"] < for_mean.RMSE["10 folds"], ".632 suits the nearest mean"
assert for_neighbour.bias[".632"] < -10, "but is optimistic for the nearest neighbour"
assert abs(for_neighbour.bias[".632+"]) < 5, ".632+ removes most of that"
assert for_neighbour.RMSE["out of bag"] < for_neighbour.RMSE[".632+"], "out of bag does better"
assert max(abs(for_mean.bias["10 folds"]), abs(for_neighbour.bias["10 folds"])) < 2, "little bias"
assert all(change.high < 0 for change in rmse_changes), "both have a lower RMSE than ten folds"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The slides behind this course call ten folds the best choice, where section 4 finds only a sound default. They also say that stratifying makes the estimate more stable. Section 2 finds a large effect on the averaged AUC of a rare outcome, and little effect when the outcome is common.
#
# They name one exception to the cost of leave-one-out, "NN". That is the nearest neighbour, and not a neural network. It has nothing to fit, so one table of distances serves all 303 folds. Everyone's closest patient is themselves, so we take the second closest.

# %%
closest_first = np.argsort(cdist(scaled, scaled), axis=1, kind="stable")
second_closest = disease[closest_first[:, 1]]
fold_by_fold = split_errors(nearest, scaled, disease, one_out).mean()
slides.check_rule("one table", error(disease, second_closest), fold_by_fold)

# %% [markdown]
# Their text breaks off before the .632 formula, which section 6 supplies. The three numbers that they print for the bootstrap are right.

# %%
limit = never_drawn(2**30)  # about a billion patients
slides.check("bootstrap", limit=limit, out_of_bag=100 * limit, in_bag=100 * (1 - limit))

# %%
slides.confirm(8)

# %% [markdown] slide=["# Take-aways: cross-validation", "@item"]
# ## Take-aways
#
# - Cross-validation tests a procedure, using every patient once. The model that you keep is fitted to everyone.
# - Ten stratified folds are a sound default. Stratifying matters most when the outcome is rare. Keep each patient's rows in one fold.
# - Repeating reduces the variation between shuffles, but not the variation between samples of patients.
# - Leave-one-out takes many fits, cannot be stratified, and was no more accurate than ten folds in our simulation.

# %% [markdown] slide=["# Take-aways: the bootstrap, and leakage", "@item"]
# - The bootstrap gives a confidence interval for almost any measure, or for a difference. Draw whole patients.
# - A bootstrap sample holds about 63.2% of the patients. The .632 estimate is optimistic for a procedure that memorises, and .632+ removes most of that bias.
# - Imputing, scaling, selecting features and tuning are part of the procedure. Put them in a pipeline, so that they are redone in every training set.

# %% [markdown] slide=[]
# ## Further reading
#
# - Kohavi R. A study of cross-validation and bootstrap for accuracy estimation and model selection. *Proceedings of IJCAI* 1995:1137–1143.
# - Efron B. Estimating the error rate of a prediction rule: improvement on cross-validation. *JASA* 1983;78:316–331.
# - Efron B, Tibshirani R. Improvements on cross-validation: the .632+ bootstrap method. *JASA* 1997;92:548–560.
# - Ambroise C, McLachlan GJ. Selection bias in gene extraction on the basis of microarray gene-expression data. *PNAS* 2002;99:6562–6566.
# - Bates S, Hastie T, Tibshirani R. Cross-validation: what does it estimate and how well does it do it? *JASA* 2024;119:1434–1445.

# %% [markdown] slide=[]
# **Data:** hearts from Janosi, Steinbrunn, Pfisterer and Detrano (CC BY 4.0); liver visits from the Mayo Clinic trial, through Therneau's R package `survival` (LGPL 2 or later).
#
# **Now try** [the exercises](../exercises/08_cross_validation_bootstrap.ipynb). **Next:** [lecture 9](09_multiclass_semi_supervised.ipynb), with six diagnoses and hardly any labels. Or return to the [start page](../start.ipynb).
#
# **Optional:** you are now ready for [lab 1](labs/lab_1_calibration.ipynb) on calibration, [lab 2](labs/lab_2_time_to_event.ipynb) on censored outcomes and [lab 4](labs/lab_4_enough_patients.ipynb) on how many patients are enough, in any order, and for the reading on [model families](labs/model_families.ipynb).
