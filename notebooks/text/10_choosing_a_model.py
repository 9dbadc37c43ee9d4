# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: tags,-all
#     formats: ipynb,text//py:percent
#     notebook_metadata_filter: -all,jupytext.formats,jupytext.cell_metadata_filter,jupytext.notebook_metadata_filter,kernelspec
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Lecture 10 · Choosing a model
#
# In lecture 5 a model ranked breast masses a little better than the radiologists' BI-RADS rating did. Now the clinic wants to use it. **Why this kind of model? Is the difference more than chance? And would it spare anyone a biopsy?**
#
# By the end you will be able to:
#
# - compare model families on accuracy, robustness, speed, size and readability;
# - explain a p-value, and compare two models on the same patients;
# - weigh misses against needless biopsies with a decision curve;
# - report on your own predictions.
#
# **You need** standard errors ([lecture 3](03_sensitivity_specificity.ipynb)), AUC and calibration ([lecture 5](05_roc_curves.ipynb)), and resampling ([lecture 8](08_cross_validation_bootstrap.ipynb)). **Time:** two sittings of about 90 minutes.

# %% tags=["setup"]
from collections.abc import Callable
from math import comb
from time import perf_counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats

from course_utils import datasets, inference, metrics, plots, reports, slides
from course_utils.resampling import bootstrap, holdout, kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown]
# ## Part 1 · Which model is better?
#
# ### 1. Six ways to draw a boundary (27 min)
#
# A **model family** is a kind of model, with its own assumption about what separates the sick from the healthy. You know the first three of these.
#
# | Family | How it scores a patient |
# |---|---|
# | Logistic regression | Adds up weighted features |
# | Tree | Asks yes/no questions |
# | Nearest neighbours | Polls the most similar past patients |
# | Naive Bayes | Multiplies the evidence of separate features |
# | Support vector machine (SVM) | Compares with past borderline patients |
# | Neural network | Feeds weighted sums into further weighted sums |

# %%
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, export_text

# %% [markdown]
# We take one model from each family, with modest settings that you need not study. A real contest would tune them all equally hard, inside lecture 8's nested cross-validation.

# %%
families = {
    "logistic": LogisticRegression(),
    "tree": DecisionTreeClassifier(max_leaf_nodes=8, min_samples_leaf=10, random_state=0),
    "neighbours": KNeighborsClassifier(n_neighbors=15),
    "naive Bayes": GaussianNB(),
    "SVM": SVC(gamma="auto"),
    "network": MLPClassifier([8], "tanh", learning_rate_init=0.02, tol=0.003, random_state=0),
}


# %% [markdown]
# `fit` gives each the same pipeline: fill in missing values, scale the features, then train. `score_of` asks a trained model for its scores.

# %%
def fit(family: str, X: np.ndarray, y: np.ndarray) -> Pipeline:
    """A fresh model of this family, trained on features X and outcomes y."""
    untrained = clone(families[family])  # a copy with the same settings
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), untrained).fit(X, y)


def score_of(model: Pipeline, X: np.ndarray) -> np.ndarray:
    """The model's risks if it gives them, and its raw scores if not."""
    if hasattr(model, "predict_proba"):  # does it have this method?
        return model.predict_proba(X)[:, 1]
    return model.decision_function(X)


# %% [markdown]
# To see their assumptions, train all six on two features of Cleveland's heart patients: age, and the highest heart rate reached during exercise.

# %%
heart = datasets.load_heart()
cleveland = heart.query("hospital == 'Cleveland'")
two, sick = cleveland[["age", "max_heart_rate"]].to_numpy(float), cleveland.disease.to_numpy()
simple = {family: fit(family, two, sick) for family in families}

# %%
# Figure: Six maps of predicted heart disease by age and heart rate: a straight boundary for
# logistic regression, boxes for the tree, and freer shapes for the other four families.
ages, rates = np.meshgrid(np.linspace(27, 79, 60), np.linspace(65, 208, 60))
spots = np.column_stack([ages.ravel(), rates.ravel()])
fig, panels = plt.subplots(2, 3, figsize=(10, 5), sharex=True, sharey=True)
for ax, (family, model) in zip(panels.flat, simple.items()):
    called = model.predict(spots).reshape(ages.shape)
    ax.contourf(ages, rates, called, [-1, 0.5, 2], colors=[plots.HEALTHY, plots.SICK], alpha=0.2)
    for outcome, name, colour in [(0, "healthy", plots.HEALTHY), (1, "sick", plots.SICK)]:
        ax.plot(*two[sick == outcome].T, ".", color=colour, markersize=3.5, label=name)
    ax.set_title(family)
fig.legend(*ax.get_legend_handles_labels(), loc="outside right center", markerscale=3)
fig.supxlabel("Age (years)", fontsize=11)
fig.supylabel("Highest heart rate (beats a minute)", fontsize=11)
fig.suptitle("The same patients, six boundaries: shading shows what each model predicts")
plt.show()


# %% [markdown]
# Logistic regression must draw a straight line, and the tree must draw boxes. The others can bend (the network hardly does here), so they can follow real patterns, but also accidents.

# %% [markdown]
# #### Naive Bayes and belief networks
#
# **Naive Bayes** fits a normal distribution to each feature, once among the sick and once among the healthy. The curve's height at a patient's value says how typical that value is of the class. The heights are multiplied:
#
# $$\text{support for a class} = \text{its share of patients} \times \text{height}_1 \times \text{height}_2 \times \cdots$$
#
# The risk is the sick class's share of the total: supports of 0.07 (sick) and 0.03 (healthy) give 0.7.

# %%
def naive_bayes(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The risks of new patients, treating each feature as separate evidence."""
    support = []
    for members in (y == 0, y == 1):
        mean, sd = X[members].mean(axis=0), X[members].std(axis=0)
        heights = stats.norm.pdf(new, mean, sd)  # of each feature's normal curve
        support.append(members.mean() * heights.prod(axis=1))  # prod multiplies along each row
    return support[1] / (support[0] + support[1])


# %% [markdown]
# **Predict.** We try it on two new patients. Then a faulty export repeats each column five times, which adds no information. What happens to a risk of 0.7?
#
# <details><summary>Show the answer</summary>
#
# It climbs towards 1, because the same evidence is multiplied in five times. That is the naive part: the model assumes that, within each class, one feature tells you nothing about another.
#
# </details>

# %%
new = np.array([[45.0, 170.0], [62.0, 135.0]])  # age and heart rate
print("ours        ", naive_bayes(two, sick, new).round(3))
print("scikit-learn", score_of(simple["naive Bayes"], new).round(3))
print("five copies ", naive_bayes(np.tile(two, 5), sick, np.tile(new, 5)).round(3))  # tile repeats

# %% [markdown]
# Real features overlap too. Here is the share of patients whose heart rate stayed under 150, by disease and by whether exercise brought on angina (chest pain).

# %%
stayed_low = cleveland.assign(low_rate=cleveland.max_heart_rate < 150)
stayed_low.groupby(["disease", "exercise_angina"])[["low_rate"]].mean().round(2)

# %% [markdown]
# Among the sick it is 80% with angina and 44% without, where naive Bayes would use one figure for both. A **Bayesian belief network** draws an arrow for each such dependence, and keeps a table like this one for each feature.

# %%
# Figure: Two arrow diagrams: in naive Bayes disease points to angina and to a low heart rate, and
# the belief network adds an arrow from angina to the low heart rate.
places = {"disease": (0.5, 0.85), "angina": (0.15, 0.15), "low heart\nrate": (0.85, 0.15)}
box = {"boxstyle": "round,pad=0.5", "facecolor": "whitesmoke", "edgecolor": plots.GREY}
fig, panels = plt.subplots(1, 2, figsize=(9, 2.8), gridspec_kw={"wspace": 0.2})
for ax, title, arrows in zip(panels, ["naive Bayes", "belief network"], [2, 3]):
    nodes = [ax.text(*at, name, ha="center", va="center", bbox=box) for name, at in places.items()]
    for a, b, colour in [(0, 1, plots.GREY), (0, 2, plots.GREY), (1, 2, "C0")][:arrows]:
        style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 38, "shrinkB": 38}
        ax.annotate("", nodes[b].get_position(), nodes[a].get_position(), arrowprops=style)
    ax.set_title(title, loc="center", weight="normal")
    ax.axis("off")
fig.suptitle("A belief network lets one feature depend on another")
plt.show()

# %% [markdown]
# #### Support vector machines
#
# An **SVM** keeps a band between the classes, as wide and as empty as it can. It remembers only the training patients inside the band or on the wrong side: the **support vectors**. They vote on a new patient, the sick for and the healthy against. Each vote has a weight, and near patients count most. We add up the votes for the 62-year-old.

# %%
svm = simple["SVM"][-1]  # a pipeline's last step is the classifier
patient = simple["SVM"][:-1].transform(new)[1]  # and its earlier steps scale the features
squared_distance = np.sum((svm.support_vectors_ - patient) ** 2, axis=1)
nearness = np.exp(-squared_distance / 2)  # 1 if identical, fading towards 0
weights, constant = svm.dual_coef_[0], svm.intercept_[0]  # both found by training
ours = np.sum(weights * nearness) + constant
print(f"ours {ours:.2f}, scikit-learn {score_of(simple['SVM'], new)[1]:.2f}")


# %% [markdown]
# A score above 0 means "sick". It ranks patients, but it is not a risk.
#
# #### Neural networks and backpropagation
#
# A **neural network** makes features of its own. Each **hidden unit** is a small logistic regression: a weighted sum of the inputs, passed through lecture 5's sigmoid. One more logistic regression turns the units into a risk. A **deep network** stacks many layers of units.
#
# The weights `into` the units have a row for each feature and a column for each unit. `X @ into` gives every patient's weighted sum for every unit. `out` holds one more weight per unit.

# %%
def forward(X: np.ndarray, into: np.ndarray, out: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hidden units' values and the risks, given the weights into and out of the units."""
    hidden = 1 / (1 + np.exp(-X @ into))  # a row for each patient, a column for each unit
    return hidden, 1 / (1 + np.exp(-hidden @ out))


# %% [markdown]
# Training must find weights with a small error, here the Brier score. So we need each weight's *slope*: how fast the error rises when that weight rises. **Backpropagation** finds all the slopes by working backwards. It starts from the error in each risk, and passes the blame to the hidden units in proportion to their weights. You need not follow the algebra of these lines: we check their result below.

# %%
def slopes(X: np.ndarray, y: np.ndarray, into: np.ndarray, out: np.ndarray) -> tuple:
    """How fast the Brier score rises with each weight in `into` and in `out`."""
    hidden, risk = forward(X, into, out)
    output_blame = 2 * (risk - y) * risk * (1 - risk) / len(y)  # start at the error
    hidden_blame = output_blame[:, None] * out * hidden * (1 - hidden)  # one layer back
    return X.T @ hidden_blame, hidden.T @ output_blame  # a slope for each weight


# %% [markdown]
# Start four hidden units with random weights. Then move every weight a little against its slope, again and again.

# %%
# column_stack sets columns side by side. The column of ones gives each unit a constant.
inputs = np.column_stack([StandardScaler().fit_transform(two), np.ones(len(two))])
rng = np.random.default_rng(0)
into, out = rng.normal(size=(3, 4)), rng.normal(size=4)
for step in range(301):
    if step in (0, 3, 30, 300):
        print(f"step {step}: Brier {metrics.brier_score(sick, forward(inputs, into, out)[1]):.3f}")
    into_slopes, out_slopes = slopes(inputs, sick, into, out)
    into, out = into - into_slopes, out - out_slopes

# %% [markdown]
# The training error falls, quickly at first. To check a slope, raise that weight a tiny bit and see how much the error changes. This way needs a new run for each weight, whereas backpropagation found them all in one.

# %%
nudged = into.copy()
nudged[0, 0] += 1e-6  # one millionth
before = metrics.brier_score(sick, forward(inputs, into, out)[1])
after = metrics.brier_score(sick, forward(inputs, nudged, out)[1])
by_backpropagation = slopes(inputs, sick, into, out)[0][0, 0]
print(f"by nudging {(after - before) / 1e-6:.5f}, by backpropagation {by_backpropagation:.5f}")

# %% [markdown]
# ### 2. No model wins everywhere (13 min)
#
# We compare the families on five tasks. The first is heart disease at all four hospitals. Lecture 7's rule was to make the split imitate the use, so each hospital in turn is the test fold. Two more real tasks, hypothyroidism from blood tests and breast cancer from cell shapes, get five stratified folds.

# %%
X, y = datasets.heart_features(heart).to_numpy(), heart.disease.to_numpy()
tasks = {"heart": (X, y, kfold(len(y), k=4, groups=heart.hospital))}
thyroid, cells = datasets.load_hypothyroid(), datasets.load_breast_cancer()
blood, low_thyroid = thyroid.loc[:, "tsh":"fti"].to_numpy(), thyroid.hypothyroid.to_numpy()
tasks["thyroid"] = (blood, low_thyroid, kfold(len(blood), k=5, stratify=low_thyroid))
shapes, tumour = cells.drop(columns="malignant").to_numpy(), cells.malignant.to_numpy()
tasks["breast cells"] = (shapes, tumour, kfold(len(shapes), k=5, stratify=tumour))

# %% [markdown]
# The last two are simulated. In *mismatch*, a drug does harm when the dose is too high or too low for the patient's weight. In *checklist*, disease means that two particular features out of twenty are both raised.

# %%
rng = np.random.default_rng(0)
five_splits = holdout(2000, test_size=0.8, repeats=5)  # train on 400 patients, test on 1,600
dose, weight, luck = rng.normal(size=(3, 2000))
harmed = abs(dose - weight) + luck / 2 > 1.2
tasks["mismatch"] = (np.column_stack([dose, weight]), harmed, five_splits)
twenty = rng.normal(size=(2000, 20))
tasks["checklist"] = (twenty, (twenty[:, 0] > 0) & (twenty[:, 1] > 0), five_splits)


# %% [markdown]
# Two helpers train and test a family. All families meet the same splits, so none is handed easier patients.

# %%
def fit_splits(family: str, X: np.ndarray, y: np.ndarray, splits: list) -> list[tuple]:
    """For each split, the trained model and the rows to test it on."""
    return [(fit(family, X[train], y[train]), test) for train, test in splits]


def aucs_of(fitted: list[tuple], X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each model's AUC on its test patients."""
    return np.array([metrics.roc_auc(y[test], score_of(model, X[test])) for model, test in fitted])


# %% [markdown]
# **Predict.** How far behind the best family will logistic regression be on the real tasks? And on *mismatch*?
#
# <details><summary>Show the answer</summary>
#
# On the real tasks, by about 0.01 in AUC at most. On *mismatch* it can only guess: the harmed patients lie on both sides of the unharmed, so no straight line separates them.
#
# </details>

# %%
fitted, aucs = {}, {}  # the keys of fitted are (task, family) pairs
for task, (features, outcome, splits) in tasks.items():
    aucs[task] = pd.DataFrame()  # a row for each split, a column for each family
    for family in families:
        fitted[task, family] = fit_splits(family, features, outcome, splits)
        aucs[task][family] = aucs_of(fitted[task, family], features, outcome)
mean_auc = pd.DataFrame({task: table.mean() for task, table in aucs.items()})
mean_auc.round(2)

# %%
# Figure: AUC of six families on five tasks, all on one scale: the families are close on the three
# real tasks, and far apart on the two simulated ones, which have different winners.
fig, panels = plt.subplots(1, 5, figsize=(11, 3.6), sharex=True, sharey=True)
for ax, (task, table) in zip(panels, aucs.items()):
    ax.plot(table.to_numpy().ravel(), list(families) * len(table), ".", color="darkgrey")
    ax.plot(table.mean(), list(families), "D", color="C0", markersize=6)
    ax.set(title=task, xlabel="AUC", xlim=(0.44, 1.04), xticks=[0.5, 0.75, 1], ylim=(5.5, -0.5))
    ax.grid(axis="y")
fig.legend(ax.lines, ["one split", "mean"], loc="outside lower center", ncols=2)
fig.suptitle("The families are close on our real tasks, but none wins on every task")
plt.show()

# %% [markdown]
# On the real tasks, logistic regression is close to the best. That is common: a review of 71 clinical studies found that, in the well-conducted comparisons, machine learning had on average no better AUC (Christodoulou et al. 2019). A family wins clearly when its assumption fits the task, as the tree's boxes fit our checklist. Each `assert` below checks one of these claims.

# %%
behind = mean_auc.max() - mean_auc.loc["logistic"]
assert behind[["heart", "thyroid", "breast cells"]].max() < 0.02, "logistic is close on real tasks"
assert (aucs["checklist"].tree > aucs["checklist"].SVM).all(), "the tree wins in every split here"
assert (aucs["mismatch"].tree < aucs["mismatch"].SVM).all(), "and loses in every split here"
assert abs(mean_auc.mismatch["logistic"] - 0.5) < 0.05, "a straight line can only guess"

# %% [markdown]
# Did holding out hospitals matter? Here is logistic regression on the heart task again, with folds that mix the hospitals. We score its risks over all patients, and then one hospital at a time, as before.

# %%
mixed = np.zeros(len(y))
for model, test in fit_splits("logistic", X, y, kfold(len(y), k=5, stratify=y)):
    mixed[test] = score_of(model, X[test])
overall, held_out = metrics.roc_auc(y, mixed), mean_auc.heart["logistic"]
within = np.mean([metrics.roc_auc(y[test], mixed[test]) for _, test in tasks["heart"][2]])
print(f"mixed: {overall:.2f} overall, {within:.2f} by hospital; held out: {held_out:.2f}")
assert overall - within > abs(within - held_out), "most of the gap comes from the scoring"

# %% [markdown]
# Mixed folds promise 0.88, but only 0.83 by hospital. The overall AUC earns credit for telling one hospital's patients from another's: lecture 5's case mix. Training on a hospital's own patients adds little here.
#
# The winner also depends on the measure. Here are the AUC and the accuracy of two families on the thyroid task.

# %%
accuracy = pd.DataFrame()
for family in ("tree", "network"):
    models = fitted["thyroid", family]
    accuracy[family] = [np.mean(m.predict(blood[test]) == low_thyroid[test]) for m, test in models]
    print(f"{family}: AUC {mean_auc.thyroid[family]:.2f}, accuracy {accuracy[family].mean():.2f}")
assert mean_auc.thyroid["tree"] < mean_auc.thyroid["network"], "the network ranks better"
assert (accuracy.tree - accuracy.network).mean() > 0, "the tree makes more right calls"

# %% [markdown]
# The two measures disagree. AUC judges the whole ranking, and accuracy judges the calls at one threshold.
#
# ### 3. Robustness: when the data get worse (8 min)
#
# A **robust** model loses little when its data are damaged. We damage the heart task in three ways. Noisy measurements and blank entries strike when the model is used. Wrong diagnoses strike when it is trained.

# %%
measured = datasets.heart_features(heart).nunique().to_numpy() > 2  # False for yes/no features


def damaged_auc(family: str, damage: str, seed: int) -> float:
    """The mean AUC after one random draw of damage, judged against the true outcomes."""
    rng, models, seen = np.random.default_rng(seed), fitted["heart", family], X
    if damage == "noise":  # as large as each column's standard deviation (nanstd skips blanks)
        seen = X + measured * np.nanstd(X, axis=0) * rng.normal(size=X.shape)
    elif damage == "30% blanks":
        seen = np.where(rng.random(X.shape) < 0.3, np.nan, X)
    else:  # flip 30% of the training labels, and train again
        flipped = np.where(rng.random(len(y)) < 0.3, 1 - y, y)
        models = fit_splits(family, X, flipped, tasks["heart"][2])  # [2]: its folds
    return aucs_of(models, seen, y).mean()


# %% [markdown]
# One draw of damage could mislead, so we make six, and record how much AUC each family loses.

# %%
lost = {}
for damage in ("noise", "30% blanks", "30% wrong labels"):
    lost[damage] = pd.DataFrame()  # a row for each draw, a column for each family
    for family in families:
        after = np.array([damaged_auc(family, damage, seed) for seed in range(6)])
        lost[damage][family] = mean_auc.heart[family] - after
mean_lost = pd.DataFrame({damage: table.mean() for damage, table in lost.items()})
extra = mean_lost.loc["tree"] - mean_lost.loc["logistic"]
assert extra["30% blanks"] > 0 and extra["30% wrong labels"] > 0.04, "the tree is more fragile"
mean_lost.round(2)

# %%
# Figure: Bars of the AUC that each family loses to noise, blanks and wrong labels: the families
# differ most under wrong labels, which cost the tree most and logistic and naive Bayes least.
fig, panels = plt.subplots(1, 3, figsize=(11, 3.6), sharex=True, sharey=True)
for ax, (damage, table) in zip(panels, lost.items()):
    ax.barh(list(families), table.mean(), color="C0", alpha=0.4, label="mean")
    ax.plot(table.to_numpy().ravel(), list(families) * len(table), "k.", label="one draw")
    ax.axvline(0, color=plots.GREY, linewidth=1)
    ax.set(title=damage, xlabel="AUC lost", ylim=(5.5, -0.5))
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
fig.suptitle("Wrong labels separate the families most, and cost the tree most")
plt.show()


# %% [markdown]
# Logistic regression and naive Bayes lose little, even with 30% of their labels wrong. Our damage was purely random. Real blanks seldom are: a test is often missing because the patient looked well.
#
# ### 4. Size, speed and readability (12 min)
#
# A **compact** model is a small one. We count the numbers that each family must keep in order to predict, after training on a quarter of the heart patients and on all of them.

# %%
def numbers_kept(X: np.ndarray, y: np.ndarray) -> dict[str, int]:
    """How many numbers each trained classifier needs in order to predict."""
    patients, d = X.shape  # d is the number of features
    leaves, vectors = fit("tree", X, y)[-1].get_n_leaves(), len(fit("SVM", X, y)[-1].support_)
    return {
        "logistic": d + 1,  # a weight for each feature, and a constant
        "tree": 2 * (leaves - 1) + leaves,  # each question's feature and cut-off, each leaf's risk
        "neighbours": patients * (d + 1),  # every patient's features and outcome
        "naive Bayes": 2 * (2 * d + 1),  # each class's means, standard deviations and share
        "SVM": vectors * (d + 1) + 1,  # the support vectors, their weights, and a constant
        "network": 8 * (d + 1) + 8 + 1,  # the weights into and out of eight hidden units
    }


# %%
size = pd.DataFrame({230: numbers_kept(X[::4], y[::4]), 920: numbers_kept(X, y)})  # ::4, every 4th
size.rename_axis(columns="training patients")


# %% [markdown]
# Nearest neighbours and the SVM grow, because they keep patients' records. To share such a model is to share those records.
#
# **Efficiency** is the time to build a model and the time to use it. **Scalability** is how these times grow with the data. We time both at each training size, always predicting for 920 patients. Your times will differ, so look at the pattern.

# %%
def milliseconds(action: Callable, *arguments: np.ndarray) -> float:
    """The quickest of three runs of action(*arguments)."""
    seconds = []
    for _ in range(3):
        start = perf_counter()  # a stopwatch
        action(*arguments)
        seconds.append(perf_counter() - start)
    return 1000 * min(seconds)


# %% tags=["timing", "nbval-ignore-output"]
scaled, times = fit("logistic", X, y)[:-1].transform(X), pd.DataFrame()
for n, every in {230: 4, 920: 1}.items():
    for family in families:
        model = clone(families[family])
        times.loc[family, f"build on {n}"] = milliseconds(model.fit, scaled[::every], y[::every])
        times.loc[family, f"use, built on {n}"] = milliseconds(model.predict, scaled)
times.sort_index(axis=1).round(1).rename_axis("milliseconds")

# %% [markdown]
# The network is slow to build and quick to use. Nearest neighbours is the reverse: it puts off its work until a patient arrives. The SVM compares pairs of patients, and its building time grows fastest. For a registry too large for memory, it also helps if a model can learn piece by piece, as naive Bayes and networks can.
#
# A model is **interpretable** if a person can follow how it reached its answer. No number captures that, so try reading one. Here is a tree with four leaves. Class 1 is disease, and `<= 0.5` means no. A patient with neither kind of chest pain shown has typical angina or no pain.

# %%
complete = SimpleImputer(strategy="median").fit_transform(X)  # the blanks filled in
small_tree = DecisionTreeClassifier(max_leaf_nodes=4, random_state=0).fit(complete, y)
print(export_text(small_tree, feature_names=datasets.heart_features(heart).columns, decimals=1))

# %% [markdown]
# Each path is an if-then rule, such as "if exercise brings on angina, suspect disease". A list of such rules is a **rule-based classifier**, and a cardiologist can argue with it. Logistic regression and naive Bayes can be read one feature at a time, and nearest neighbours can show its examples. In our SVM and network, each feature's effect depends on all the others. The scorecard gathers all but the times.

# %%
# Figure: A scorecard of the six families on the heart task, in which logistic regression is near
# the best AUC with and without damage, keeps the fewest numbers, and can be read.
card = pd.DataFrame({"AUC": mean_auc.heart})
for damage in lost:
    card[f"AUC with\n{damage}"] = mean_auc.heart - mean_lost[damage]
good = card >= card.max() - 0.03
card = card.map("{:.2f}".format)
card["numbers\nkept"], good["small"] = size[920].map("{:,}".format), size[920] < 200
card["can be\nread"] = ["yes", "yes", "by example", "yes", "no", "no"]
good["readable"] = card["can be\nread"] == "yes"
fig, ax = plt.subplots(figsize=(11, 3.8))
ax.pcolormesh(good.to_numpy(float), vmin=0, vmax=2.5, edgecolor="white", linewidth=3)
for (row, column), text in np.ndenumerate(card):
    ax.text(column + 0.5, row + 0.5, text, ha="center", va="center")
ax.set_xticks(np.arange(6) + 0.5, card.columns)
ax.set_yticks(np.arange(6) + 0.5, card.index)
ax.tick_params(length=0, labeltop=True, labelbottom=False)
ax.spines[:].set_visible(False)
ax.set(ylim=(6, 0), xlabel="Shaded: within 0.03 of the best AUC; under 200 numbers; readable")
ax.set_title("On the heart task, two simple families have no weak column")
plt.show()

# %% [markdown]
# Logistic regression and naive Bayes do well throughout. We go on with the first, because naive Bayes exaggerates its risks when features overlap. Do not add up the columns: their importance depends on the job. Set your requirements first. Among the models that meet them, prefer the simplest, unless another is better by more than chance.
#
# ### 5. Could it be chance? The p-value (15 min)
#
# To learn what "more than chance" means, we return to lecture 5's breast masses, with the same logistic regression and the same test set.

# %%
masses = datasets.load_mammography().query("1 <= birads <= 5")
features = datasets.mammography_features(masses).to_numpy()
malignant, birads = masses.malignant.to_numpy(), masses.birads.to_numpy()
[(train, test)] = holdout(len(masses), stratify=malignant)
risk = score_of(fit("logistic", features[train], malignant[train]), features[test])

# %% [markdown]
# Let the model say "cancer" from a risk of 0.5, and the radiologists at rating 5. Both judged the same masses, so the data are **paired**. Who finds more of the cancers?

# %%
cancer = malignant[test] == 1
model_right, birads_right = (risk >= 0.5) == cancer, (birads[test] == 5) == cancer
table = pd.crosstab(model_right[cancer], birads_right[cancer])
table.rename_axis(index="model finds it", columns="BI-RADS finds it")

# %% [markdown]
# Cancers that both find, or both miss, cannot tell us which is better. That leaves 34 disagreements. The model wins 24 and loses 10, a difference of 14.
#
# Suppose that the two are really equally good. This supposition is the **null hypothesis**. Each disagreement is then a coin toss, so we can replay the study by tossing 34 coins. The **p-value** is the share of replays with a difference at least as large as ours, in either direction.

# %%
coins = np.random.default_rng(0).choice([-1, 1], size=(20_000, 34))  # 1 is a win, -1 a loss
by_chance = coins.sum(axis=1)  # wins minus losses in each of 20,000 replays
extreme = abs(by_chance) >= 24 - 10
print(f"p = {extreme.mean():.3f}")

# %%
# Figure: A histogram of wins minus losses in 20,000 replays of 34 coin tosses, in which only the
# two thin tails reach our difference of 14.
fig, ax = plt.subplots(figsize=(8, 3.8))
ax.bar(*np.unique(by_chance, return_counts=True), 1.6, color="lightgrey", label="under 14")
ax.bar(*np.unique(by_chance[extreme], return_counts=True), 1.6, label="14 or more, either way")
ax.annotate("our study", (14, 200), (14, 1000), ha="center", arrowprops={"arrowstyle": "->"})
ax.set(xlabel="Model's wins minus losses", ylabel="Replays")
ax.set_title("Chance alone gives so large a difference about once in forty replays")
plots.legend_below(ax, columns=2)
plt.show()


# %% [markdown]
# By convention, p below 0.05 is called **statistically significant**: chance alone would seldom do this.
#
# **McNemar's test** counts the possible sequences of tosses instead of simulating them. Take five wins and one loss. Six tosses can fall in $2^6 = 64$ ways. One way gives 6–0 and six ways give 5–1, which makes seven. Another seven favour the other side, so $p = 14/64$. Python's `comb(6, 5)` counts the ways to get five wins in six tosses.

# %%
def mcnemar(wins: int, losses: int) -> float:
    """The chance that fair coins split the disagreements at least this unevenly."""
    tosses = wins + losses
    as_uneven = [w for w in range(tosses + 1) if abs(w - (tosses - w)) >= abs(wins - losses)]
    return sum(comb(tosses, w) for w in as_uneven) / 2**tosses


slides.check_by_hand("p for 5 wins and 1 loss", mcnemar(5, 1), 14 / 64)

# %% [markdown]
# Among the cancers, the test compares sensitivities. We also run it among the benign masses (specificity) and among all masses (accuracy), with SciPy as a second opinion.

# %%
for name, rows in {"cancers": cancer, "benign": ~cancer, "all": cancer | ~cancer}.items():
    wins = int(np.sum(rows & model_right & ~birads_right))
    losses = int(np.sum(rows & birads_right & ~model_right))
    ours, scipy = mcnemar(wins, losses), stats.binomtest(wins, wins + losses).pvalue
    print(f"{name:>7}: won {wins}, lost {losses}, p = {ours:.4f}, SciPy {scipy:.4f}")
print(f"course_utils: {inference.mcnemar_test(cancer, risk >= 0.5, birads[test] == 5).p_value:.4f}")


# %% [markdown]
# At these thresholds the model finds more cancers and raises more false alarms. In accuracy the two cancel, and p is 0.89.
#
# A p-value says how surprising the data would be *if* the null hypothesis held. It is not the chance that the null hypothesis holds. A large p does not prove that two models are equal, and a small p does not make a difference important.
#
# ### 6. Fifty splits are not fifty studies (15 min)
#
# Lecture 5 also compared the two AUCs over fifty random splits. We repeat that, and keep the difference from each split.

# %%
def fifty_differences(seed: int) -> np.ndarray:
    """The model's AUC minus that of BI-RADS, in each of fifty random splits."""
    splits = holdout(len(masses), stratify=malignant, repeats=50, seed=seed)
    of_model = aucs_of(fit_splits("logistic", features, malignant, splits), features, malignant)
    of_birads = [metrics.roc_auc(malignant[held], birads[held]) for _, held in splits]
    return of_model - of_birads


differences = fifty_differences(seed=0)
print(f"mean difference {np.mean(differences):.3f}")

# %% [markdown]
# Could the true difference be 0? The **paired t-test** treats our $J = 50$ differences as independent. As in lecture 7, their mean then has a standard error of $s/\sqrt{J}$, where $s$ is their standard deviation. That equals $\sqrt{s^2/J}$, and $s^2$ is their **variance**. (`ddof=1` asks for a small customary correction: dividing the summed squares by $J - 1$ instead of $J$.)

# %%
plain_error = np.sqrt(np.var(differences, ddof=1) / 50)
print(f"the mean is {np.mean(differences) / plain_error:.1f} standard errors from 0")


# %% [markdown]
# If they really were independent, and the null hypothesis held, that number would follow the *t distribution*, a slightly widened normal distribution. It seldom lands more than about 2 from 0. The p-value is the area in the two tails beyond our number. The function below computes it; leave `overlap` at 0 for now.

# %%
def t_test(differences: np.ndarray, overlap: float = 0) -> float:
    """The p-value for a true difference of 0, from one difference per split."""
    splits = len(differences)
    error = np.sqrt((1 / splits + overlap) * np.var(differences, axis=0, ddof=1))
    distance = abs(np.mean(differences, axis=0)) / error  # axis=0: in a table, test each column
    return 2 * stats.t.sf(distance, splits - 1)  # sf: one tail's area; splits - 1 sets the shape


print(f"p = {t_test(differences):.1e}, SciPy {stats.ttest_1samp(differences, 0).pvalue:.1e}")

# %% [markdown]
# That means 3.5 × 10⁻¹¹, less than one in ten billion. Before believing it, we try the test where we know the truth. In each of 2,000 simulated studies, two equally good models judge 150 patients, and each is right with a chance of 80%. Every study compares their accuracies on fifty random test sets.

# %%
rng = np.random.default_rng(0)
first_right = rng.random((150, 2000)) < 0.8  # a row for each patient, a column for each study
second_right = rng.random((150, 2000)) < 0.8
simulated = []  # will have a row for each split
for _, held in holdout(150, repeats=50):
    simulated.append(first_right[held].mean(axis=0) - second_right[held].mean(axis=0))

# %% [markdown]
# **Predict.** The null hypothesis is true, so a sound test gives p below 0.05 in 5% of these studies. How often will the t-test? Would fewer splits be worse or better?
#
# <details><summary>Show the answer</summary>
#
# In about seven studies out of ten, and fewer splits are *less* bad. Every split reuses the same patients. If they happen to suit one model, that luck is counted fifty times.
#
# </details>

# %% [markdown]
# The **corrected t-test** (Nadeau and Bengio 2003) allows for this overlap between splits. It adds a term that more splits cannot shrink:
#
# $$\text{standard error} = \sqrt{\left(\frac{1}{J} + \frac{n_\text{test}}{n_\text{train}}\right) s^2}$$
#
# The new term is our `overlap`, here 50 test patients over 100 training ones. Every p below 0.05 in these studies is a false alarm, a type I error made by a whole study. We count them for both tests, and assert what we claim of each.

# %%
alarms = pd.DataFrame()
for splits in (5, 10, 20, 35, 50):
    alarms.loc[splits, "plain"] = np.mean(t_test(simulated[:splits]) < 0.05)
    alarms.loc[splits, "corrected"] = np.mean(t_test(simulated[:splits], 50 / 100) < 0.05)
assert alarms.plain[50] > 0.6 > alarms.plain[5], "more splits, more false alarms"
assert alarms.corrected.max() < 0.08, "the correction stays near 5%"
alarms.T.rename_axis(columns="splits").round(3)

# %%
# Figure: False alarms against the number of splits: the plain t-test climbs to about 70% of
# studies, while the corrected test stays near the promised 5%.
fig, ax = plt.subplots()
ax.plot(100 * alarms, "o-", label=["plain t-test", "corrected t-test"])
ax.axhline(5, linestyle="--", color=plots.GREY, linewidth=1, label="the promised 5%")
ax.set(xlabel="Splits of the same 150 patients", ylabel="Studies with p < 0.05 (%)", ylim=0)
ax.set_title("The plain test finds a difference that is not there")
plots.legend_below(ax, columns=3)
plt.show()

# %% [markdown]
# The correction is only approximate: with models that are retrained on each split, it can raise two or three times the promised 5% of false alarms (`docs/benchmarks.md` in the course's repository). Now apply it to the masses.

# %%
zeros = np.zeros(50)  # the package takes two models' results, and subtracts them
package = inference.corrected_t_test(differences, zeros, n_train=len(train), n_test=len(test))
print(f"p = {t_test(differences, len(test) / len(train)):.2f}, course_utils {package.p_value:.2f}")

# %%
# Figure: The differences that chance would give according to each test: ours lies far outside the
# plain test's narrow curve, but leaves a tenth of the corrected test's curve in the shaded tails.
ours, values = np.mean(differences), np.linspace(-0.06, 0.06, 601)
fig, panels = plt.subplots(1, 2, figsize=(10, 3.4), sharex=True)
for ax, name, overlap in zip(panels, ["plain", "corrected"], [0, len(test) / len(train)]):
    error = np.sqrt((1 / 50 + overlap) * np.var(differences, ddof=1))
    height = stats.t.pdf(values, 49, scale=error)
    ax.plot(values, height)
    ax.fill_between(values, height, where=abs(values) >= ours, alpha=0.4, label="the p-value")
    ax.axvline(ours, color="black", linewidth=1, label="our difference")
    ax.set(title=f"{name}: standard error {error:.3f}", yticks=[], ylim=0)
    ax.set_xlabel("Difference in AUC under the null hypothesis")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
fig.suptitle("With the corrected standard error, our difference is no longer so surprising")
plt.show()

# %% [markdown]
# The corrected standard error is five times as large, and the two shaded tails hold a tenth of the area. But that was one choice of fifty splits. Here are five more, of the very same masses.

# %%
p_values = np.array([t_test(fifty_differences(s), len(test) / len(train)) for s in range(1, 6)])
assert 0.005 < np.median(p_values) < 0.15, "the evidence is borderline"
print(np.sort(p_values).round(2))


# %% [markdown]
# Most fall below 0.05, and our 0.10 was the largest of the six. Still, report the seed that you fixed beforehand. So does the model rank better than BI-RADS? **Probably, by about 0.03, but the evidence is modest.** And 0.05 is no sharp border, when a new seed can carry p across it.

# %% [markdown]
# ## Part 2 · Does it help patients?
#
# If you are starting afresh, run the cells above. We follow one model through four questions, and then write its report:
#
# - Does it add to what the clinic knows? (Section 7)
# - How sure is that? (Section 8)
# - Would it spare anyone a biopsy? (Section 9)
# - Whom would it fail? (Section 10)

# %% [markdown]
# ### 7. What does the model add? (10 min)
#
# Part 1 set the model *against* the radiologists. But the clinic will have the BI-RADS rating whatever it decides, and it knows each woman's age. Its real question is what the model *adds* to these. So we fit three logistic regressions, and give every mass a risk by ten-fold cross-validation.

# %%
def cross_validated_risk(X: np.ndarray, seed: int = 0) -> np.ndarray:
    """Each mass's risk, from a logistic regression that was trained without it."""
    risk, folds = np.zeros(len(X)), kfold(len(X), k=10, stratify=malignant, seed=seed)
    for model, held in fit_splits("logistic", X, malignant, folds):
        risk[held] = score_of(model, X[held])
    return risk


# %%
age = masses.age.to_numpy()
given = {
    "model alone": features,  # age, shape, margin and density
    "BI-RADS + age": np.column_stack([birads, age]),
    "combined": np.column_stack([birads, features]),
}

# %% [markdown]
# We deal the folds three times over, and assert that the order of the results holds in every deal.

# %%
deals = pd.DataFrame({"BI-RADS": [metrics.roc_auc(malignant, birads)] * 3})
for name, columns in given.items():
    deals[name] = [metrics.roc_auc(malignant, cross_validated_risk(columns, s)) for s in range(3)]
assert (deals["BI-RADS + age"] > deals["model alone"]).all(), "a simple baseline beats the model"
assert (deals["combined"] > deals["BI-RADS + age"]).all(), "and combining them does best"
deals.rename_axis("deal").round(3)

# %% [markdown]
# As in lecture 5, the rating with age beats the model alone, by 0.889 to 0.865. Adding shape, margin and density brings the AUC to about 0.905. From here on we judge this **combined model**, using the first deal.

# %%
scores = {name: cross_validated_risk(columns) for name, columns in given.items()}
combined = scores["combined"]


# %% [markdown]
# ### 8. An interval for the difference (19 min)
#
# The combined model's AUC is 0.074 above that of BI-RADS. How much would that change with another sample of women? An interval shows how large the difference might be, which a p-value does not.
#
# Lecture 8's bootstrap can imitate other samples. Draw the patients with replacement, and compute the difference again. Each patient brings both scores along, which keeps the data paired. The middle 95% of the results is a **bootstrap interval**.

# %%
def bootstrap_limits(statistic: Callable, columns: list[np.ndarray]) -> np.ndarray:
    """The middle 95% of a statistic's values when the patients are redrawn."""
    values = []
    for drawn, _ in bootstrap(len(columns[0]), repeats=1000):
        redrawn = [column[drawn] for column in columns]  # the same patients from every column
        values.append(statistic(*redrawn))  # * hands them over as separate arguments
    return np.quantile(values, [0.025, 0.975])  # cuts off the lowest and the highest 2.5%


# %% [markdown]
# It accepts any statistic, written as a function of the columns. Ours is the difference between two AUCs.

# %%
def auc_minus(y: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """The first score's AUC minus the second's, on the same patients."""
    return metrics.roc_auc(y, first) - metrics.roc_auc(y, second)


limits = bootstrap_limits(auc_minus, [malignant, combined, birads])
print(f"difference {auc_minus(malignant, combined, birads):.3f}, interval {limits.round(3)}")

# %% [markdown]
# The whole interval lies well above 0, so chance is a poor explanation of this difference.
#
# For AUCs, most papers use **DeLong's method**, a formula that gives much the same interval without redrawing. We use the package's version, which is a little more cautious, for three comparisons.

# %%
scores["BI-RADS"], intervals = birads, {}
for a, b in [("model alone", "BI-RADS"), ("combined", "BI-RADS"), ("combined", "BI-RADS + age")]:
    intervals[f"{a}, over {b}"] = inference.auc_difference(malignant, scores[a], scores[b])
pd.DataFrame(intervals.values(), index=list(intervals)).round(3)

# %%
# Figure: A forest plot of three differences in AUC: the combined model is clearly above BI-RADS,
# and only slightly above BI-RADS with age.
ax = plots.plot_intervals(intervals, reference=0, ax=plt.subplots(figsize=(9, 2.8))[1])
for label, interval in zip(ax.texts, intervals.values()):
    label.set_text("{:.3f} ({:.3f} to {:.3f})".format(*interval))
ax.set(xlabel="Difference in AUC, with 95% interval")
ax.figure.suptitle("The combined model adds much to BI-RADS, and little to BI-RADS with age")
plt.show()

# %% [markdown]
# A stack of intervals like this is a **forest plot**. The first and last only just clear 0, and that deserves caution. Both the bootstrap and DeLong's method treat the risks as fixed, although another sample would also train other models. So these intervals leave out some of the uncertainty.
#
# Both also need enough sick patients. We have 392, but imagine only ten, and a good model that happens to rank all ten above every healthy patient. The AUC is 1 in every redraw, and DeLong's formula also finds no uncertainty at all. Yet the eleventh patient could easily be missed.

# %% [markdown]
# So for one AUC, `auc_interval` also asks Wilson's question from lecture 3: which true AUCs could plausibly have given ours? That needs only the numbers of sick and healthy patients (Newcombe 2006). In a small study it takes the more cautious limit on each side, and in a large one it is DeLong's interval. Here are those ten, among 200 healthy patients.

# %%
ten_sick, in_order = np.repeat([0, 1], [200, 10]), np.arange(210)  # the sick score highest
perfect = inference.auc_interval(ten_sick, in_order)
print(f"AUC {perfect.estimate:.2f}, 95% interval {perfect.low:.2f} to {perfect.high:.2f}")


# %% [markdown]
# A perfect result in ten patients leaves room for a true AUC as low as 0.72. With no pair lost, the most cautious limit is Wilson's own, for ten out of ten. For two AUCs, `auc_difference` and `delong_test` likewise allow for a patient whom the sample happened to lack. For the textbook formula, which most papers report, give any of the three `method="wald"`.

# %% [markdown]
# #### DeLong's formula
#
# *On a first reading, you may skip to section 9.* The formula starts from lecture 5's grid of pairs, whose mean is the AUC. Here is the grid for two sick patients who score 2 and 4, and three healthy ones who score 1, 2 and 3.

# %%
def pairs_won(y: np.ndarray, score: np.ndarray) -> np.ndarray:
    """For each sick (row) and healthy (column) patient: 1 for a win, ½ for a draw, else 0."""
    sick, healthy = score[y == 1], score[y == 0]
    return (sick[:, None] > healthy) + 0.5 * (sick[:, None] == healthy)


grid = pairs_won(np.array([1, 1, 0, 0, 0]), np.array([2, 4, 1, 2, 3]))
print(grid)


# %% [markdown]
# A row's mean is the share of pairs that one sick patient wins. If the rows differ a lot, the AUC depends a lot on which sick patients we happened to sample. The same holds for the columns and the healthy. So each group adds to the standard error:
#
# $$\text{standard error} = \sqrt{\frac{\text{variance of row means}}{\text{number sick}} + \frac{\text{variance of column means}}{\text{number healthy}}}$$
#
# Our row means are ½ and 1, each ¼ from their mean, so their variance is (1/16 + 1/16)/(2 − 1) = 1/8. The column means are 1, ¾ and ½, with variance 1/16. Under the root stands (1/8)/2 + (1/16)/3 = 1/12.

# %%
def delong_error(grid: np.ndarray) -> float:
    """The standard error of the mean of a grid of pairs."""
    rows, columns = grid.mean(axis=1), grid.mean(axis=0)
    return np.sqrt(rows.var(ddof=1) / len(rows) + columns.var(ddof=1) / len(columns))


slides.check_by_hand("squared standard error", delong_error(grid) ** 2, 1 / 12)

# %% [markdown]
# As in lecture 3, a 95% interval reaches 1.96 standard errors each way. For a difference, subtract one score's grid from the other's and use the same formula. **DeLong's test** turns this into a p-value as the t-test did, from the two tails of the normal distribution.

# %%
grid = pairs_won(malignant, combined) - pairs_won(malignant, birads)
difference, error = grid.mean(), delong_error(grid)
print(f"interval {difference - 1.96 * error:.3f} to {difference + 1.96 * error:.3f}")
package = inference.delong_test(malignant, combined, birads, method="wald")  # the textbook test
print(f"p = {2 * stats.norm.sf(abs(difference) / error):.0e}, course_utils {package.p_value:.0e}")


# %% [markdown]
# With this many patients, the interval is close to the bootstrap's and to the package's more cautious one. An interval excludes 0 exactly when the p-value of the same method is below 0.05.

# %% [markdown]
# ### 9. Would it spare anyone a biopsy? (26 min)
#
# No AUC can say. We need a judgement: missing a cancer is as bad as how many needless biopsies? Call that number $h$, the harm of a miss.
#
# Take 100 women, each with a risk of 0.1. Sending them all home misses 10 cancers, which costs $10h$. Biopsying them all costs 90 needless biopsies. If $h = 9$ the two costs are equal, and at any higher risk the biopsy is better. So the threshold is 0.1. In general the costs are equal at the risk $t$ where $t \times h = 1 - t$, so
#
# $$t = \frac{1}{1 + h}.$$

# %% [markdown]
# **Net benefit** counts the cancers found, and subtracts $1/h$ of a cancer for each needless biopsy (Vickers and Elkin 2006). Since $1/h = t/(1 - t)$, for $n$ patients
#
# $$\text{net benefit} = \frac{TP}{n} - \frac{FP}{n} \times \frac{t}{1 - t}$$
#
# Suppose that at $t = 0.2$, where $h = 4$, we biopsy seven of ten women and find three cancers. The four needless biopsies cost a quarter each, which leaves $(3 - 1)/10 = 0.2$ cancers per woman.

# %%
def net_benefit(y: np.ndarray, risk: np.ndarray, t: float) -> float:
    """True positives per patient, after paying for the false positives."""
    tp, fp = np.sum((risk >= t) & (y == 1)), np.sum((risk >= t) & (y == 0))
    return (tp - fp * t / (1 - t)) / len(y)


ten = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0])
ten_risks = np.array([0.9, 0.6, 0.2, 0.1, 0.7, 0.4, 0.3, 0.2, 0.1, 0.05])
slides.check_by_hand("net benefit", net_benefit(ten, ten_risks, 0.2), (3 - 1) / 10)
print("course_utils:", metrics.net_benefit(ten, ten_risks, [0.2]).round(3))

# %% [markdown]
# A net benefit means nothing alone. It must beat two policies that need no model. Biopsying nobody (**treat none**) scores 0. Biopsying everybody (**treat all**) is what happened to these women. People disagree about $h$, so we compute each policy over a range of thresholds.

# %% [markdown]
# **Predict.** Lecture 5 divided every risk by three, and the AUC did not move. Will net benefit notice?
#
# <details><summary>Show the answer</summary>
#
# Yes. Women whose real risk is up to three times the threshold are now sent home. At 0.1 that is worse than biopsying everybody. Net benefit depends on calibration.
#
# </details>

# %%
policies = {  # a yes/no rule counts as a risk of 1 or 0
    "biopsy all": np.ones(len(masses)),
    "combined": combined,
    "BI-RADS + age": scores["BI-RADS + age"],
    "BI-RADS 5": birads == 5,
    "combined ÷ 3": combined / 3,
}
benefit = pd.DataFrame(index=np.arange(1, 61) / 100)
for name, risks in policies.items():
    benefit[name] = [net_benefit(malignant, risks, t) for t in benefit.index]
benefit.loc[[0.02, 0.05, 0.1, 0.2, 0.5]].rename_axis("threshold").round(3)


# %% [markdown]
# Drawn against the threshold, these columns are **decision curves** (we leave out the last). Choose your threshold first, then look for the highest line there. The right panel enlarges the low thresholds, and subtracts "biopsy all"; "BI-RADS 5" lies below its edge.

# %%
# Drawing code: the decision curves, for the next figure and for the slider.
def draw_curves(ax: plt.Axes, table: pd.DataFrame, ylabel: str) -> None:
    for name in ("combined", "BI-RADS + age", "BI-RADS 5"):
        ax.plot(table[name], label=name)
    ax.plot(table["biopsy all"], "--", color=plots.GREY, label="biopsy all")
    ax.set(xlabel="Risk threshold for biopsy", ylabel=ylabel)


# %%
# Figure: Decision curves, whole and enlarged: the combined model matches biopsying everybody up to
# a threshold of about 0.05, and rises above it from there.
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4.4))
draw_curves(left, benefit, "Net benefit per woman")
left.axhline(0, linestyle=":", color=plots.GREY, label="biopsy none")
left.set(title="All thresholds", ylim=(-0.04, 0.5))
surplus = 100 * benefit.sub(benefit["biopsy all"], axis=0).loc[:0.2]
draw_curves(right, surplus, "Gain over biopsy all, per 100 women")
right.set(title="Low thresholds, enlarged", ylim=(-1, 6))
right.set_xticks([0.02, 0.05, 0.1, 0.15, 0.2])
fig.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=5)
fig.suptitle("The model gains nothing at a threshold of 0.02, a little at 0.1, and more at 0.2")
plt.show()


# %% [markdown]
# At 0.1 the combined model scores 0.434, but biopsying everybody already scores 0.423. The **gain** is the difference. It is earned by sparing biopsies, and is worth about one cancer per 100 women. BI-RADS with age, at 0.428, already has part of it.
#
# BI-RADS itself advises biopsy once the risk exceeds 2%, and there the model gains nothing. We assert the results at 0.1 and 0.02 for three deals of the folds, and put a bootstrap interval on the gain.

# %%
def gain(y: np.ndarray, risk: np.ndarray, t: float = 0.1) -> float:
    """Net benefit beyond that of biopsying everybody, per 100 women."""
    return 100 * (net_benefit(y, risk, t) - net_benefit(y, np.ones(len(y)), t))


for seed in range(3):
    dealt = cross_validated_risk(given["combined"], seed)
    assert gain(malignant, dealt, 0.1) > 0.5 and gain(malignant, dealt, 0.02) < 0.1
limits = bootstrap_limits(gain, [malignant, combined])
print(f"gain at 0.1: {gain(malignant, combined):.1f} per 100 women, interval {limits.round(1)}")

# %% [markdown]
# The interval reaches down almost to 0, so the gain could be very small. Here is who goes without a biopsy, for three harms of a miss.

# %%
for h in (49, 9, 4):
    _, _, missed, spared = metrics.counts(malignant, combined >= 1 / (1 + h))
    print(f"h = {h}: benign masses spared {spared}, cancers missed {missed}")


# %%
# Drawing code: the decision curves and the women not biopsied, for one harm of a miss.
def draw_harm(harm_of_a_miss: int = 9) -> None:
    t = 1 / (1 + harm_of_a_miss)
    _, _, missed, spared = metrics.counts(malignant, combined >= t)
    fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4), width_ratios=[3, 2])
    draw_curves(left, benefit, "Net benefit per woman")
    left.axvline(t, color="black", linewidth=1)
    left.set_ylim(0.2, 0.5)
    plots.legend_below(left, columns=4)
    right.bar(["benign", "malignant"], [spared, missed], color=[plots.HEALTHY, plots.SICK])
    right.set(ylabel="Masses not biopsied", ylim=(0, 400))
    title = f"Threshold {t:.3f}: benign masses spared {spared}, cancers missed {missed}"
    fig.suptitle(title)
    plt.show()
    print(title)


# %%
# Figure: The decision curves with a line at threshold 0.1, beside bars of the 181 benign masses
# spared and the 11 cancers missed there.
draw_harm()

# %% [markdown]
# At $h = 9$ the model spares about 16 women for each cancer missed, where we asked for nine. Run the next cell and change $h$.
#
# 1. Is there a harm at which "BI-RADS 5" does as well as the combined model? Would a patient choose it?
# 2. Is there a harm at which the model misses no cancer?
# 3. Why do the curves stay still as you move the slider?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_harm, harm_of_a_miss=(1, 49, 1))

# %% [markdown]
# <details><summary>Show the answers</summary>
#
# 1. At $h = 1$, a threshold of 0.5, the two are about level. Few women would think a missed cancer no worse than a needless biopsy.
# 2. No. Even at 49 it misses one, while sparing 22 women. That is why it gains nothing there.
# 3. Each curve already covers every threshold. The harm only decides where you read it.
#
# </details>

# %% [markdown]
# ### 10. Who gains, and who bears the misses? (13 min)
#
# An average can hide large differences between **subgroups** of patients. We split the women into three age bands, at a threshold of 0.1.
#
# **Predict.** Most of the cancers are in women of 50 or more. Are most of the 11 misses?
#
# <details><summary>Show the answer</summary>
#
# No, eight are in women under 50. Cancer is rarer in the young, so they get most of the low risks, and only a woman with a low risk can be missed.
#
# </details>

# %%
bands = {"under 50": age < 50, "50 to 64": (age >= 50) & (age < 65), "65 and over": age >= 65}
by_age = []
for rows in bands.values():
    tp, _, fn, tn = metrics.counts(malignant[rows], combined[rows] >= 0.1)
    gained = gain(malignant[rows], combined[rows])
    by_age.append([malignant[rows].mean(), tn, fn, tp / (tp + fn), gained])
headings = ["prevalence", "spared", "missed", "sensitivity", "gain"]
by_age = pd.DataFrame(by_age, index=list(bands), columns=headings)
assert by_age.sensitivity["under 50"] == by_age.sensitivity.min(), "the lowest sensitivity"
assert by_age.gain["under 50"] == by_age.gain.max(), "and the highest gain"
by_age.round(2)

# %%
# Figure: Two forest plots by age band: women under 50 have the lowest sensitivity, and are the only
# band with a clear gain in net benefit over biopsying everybody.
found, gained = {}, {}
for band, rows in bands.items():
    tp, _, fn, _ = metrics.counts(malignant[rows], combined[rows] >= 0.1)
    found[band] = inference.wilson_interval(tp, tp + fn)
    gained[band] = (by_age.gain[band], *bootstrap_limits(gain, [malignant[rows], combined[rows]]))
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 2.8), gridspec_kw={"wspace": 0.1})
plots.plot_intervals(found, ax=left).set_xlabel("Sensitivity, with 95% interval")
plots.plot_intervals(gained, reference=0, ax=right).set_xlabel("Gain per 100 women")
for label, interval in zip(left.texts, found.values()):
    label.set_text("{:.2f} ({:.2f} to {:.2f})".format(*interval))
fig.suptitle("Women under 50 have the lowest sensitivity, and the only clear gain")
plt.show()

# %% [markdown]
# Judged by sensitivity, the model serves young women worst. Judged by net benefit, they are the only ones it clearly helps. Is it giving them wrong risks? We compare the risks of those it sends home with their outcomes. We also work out the sensitivity to expect if every risk were exactly right: a woman with a risk of 0.3 then counts as 0.3 of a cancer.

# %%
young_y, young_risk = malignant[age < 50], combined[age < 50]
home = young_risk < 0.1
print(f"sent home: mean risk {young_risk[home].mean():.3f}, with cancer {young_y[home].mean():.3f}")
expected = young_risk[~home].sum() / young_risk.sum()
print(f"sensitivity to expect from right risks: {expected:.2f}")
assert abs(expected - by_age.sensitivity["under 50"]) < 0.05, "right risks would miss as many"

# %% [markdown]
# The low risks are about right, and the `assert` confirms that right risks would give much the same sensitivity. We could raise it by biopsying young women from a risk of 0.02. Here is the price, with a miss still as bad as nine needless biopsies.

# %%
cautious = young_risk >= 0.02
print(f"sensitivity {cautious[young_y == 1].mean():.2f}, gain {gain(young_y, cautious):.1f}")
assert gain(young_y, cautious) < gain(young_y, young_risk) / 2, "most of the gain is lost"


# %% [markdown]
# The sensitivity now matches the older women's, and most of the gain is gone. **The criteria conflict**: where prevalence differs, one threshold on right risks will usually give unequal sensitivities. Which matters more is a question of values, so report both. "It finds 97% of cancers" would mislead a young woman, for whom the figure is 87%.
#
# Name your subgroups beforehand, and show them all. Twenty tests of true null hypotheses give, on average, one significant result; the exercises correct for that.

# %% [markdown]
# ### 11. A report for your own model (17 min)
#
# Current guidance asks for four things: the AUC, a calibration plot, a decision curve, and the spread of risks among the sick and the healthy (Van Calster et al. 2025). You have now built them all. Reviewers also expect calibration in numbers. The simplest is **observed over expected (O/E)**: the cancers that were found, divided by the sum of the risks, which is the number that the model expected.

# %%
def observed_expected(y: np.ndarray, risk: np.ndarray) -> float:
    """The number of sick patients, divided by the number that the risks predict."""
    return y.sum() / risk.sum()


for name, risks in {"combined": combined, "combined ÷ 3": combined / 3}.items():
    ours, package = observed_expected(malignant, risks), metrics.observed_expected(malignant, risks)
    print(f"{name}: O/E {ours:.2f}, course_utils {package:.2f}")

# %% [markdown]
# The ideal is 1. The divided risks score 3: there are three times as many cancers as they predict.
#
# Two more numbers say how to repair the risks, by changing their logits (lecture 5). The **calibration intercept** is what to add to every logit. The **calibration slope** is what to multiply them by. A slope of 0.5 says that a risk of 0.9 (logit 2.2) should be about 0.75 (logit 1.1).

# %% [markdown]
# | Measure | Ideal | Below the ideal | Above the ideal |
# |---|---|---|---|
# | O/E | 1 | Risks too high overall | Risks too low overall |
# | Intercept | 0 | Risks too high overall | Risks too low overall |
# | Slope | 1 | Risks too extreme, as after overfitting | Risks too close to the average |

# %% [markdown]
# `reports.report` computes all these pieces in one call, each with its interval. Give it the outcomes, risks from a model that never saw those patients, and the threshold that you chose beforehand.

# %%
result = reports.report(malignant, combined, threshold=0.1)
result.show("table")

# %% [markdown]
# *Events* are cancers. Read the table in three steps.
#
# 1. **Ranking.** The AUC is about 0.9.
# 2. **Calibration.** The intervals of O/E, intercept and slope all hold their ideal values. That is expected within one hospital; the real test comes at another.
# 3. **Use.** The gain over treating all is given per woman, so 0.011 is our 1.1 per 100. The report uses a more cautious interval than our bootstrap, and it starts at practically 0.

# %%
# Figure: The report's four plots for the combined model: risks by outcome, the ROC curve, a
# calibration curve near the diagonal, and a decision curve that has barely left treat all at 0.1.
result.show("figure")

# %% [markdown]
# Most benign masses get low risks and most cancers high ones. The calibration points follow the diagonal, give or take their intervals. At our threshold, the decision curve has only just left "treat all".

# %% [markdown]
# For your own model, make a spreadsheet with the headings `outcome` (1 for sick, 0 for healthy) and `risk`, and one row per patient. Save it beside the notebook, as CSV or as an Excel workbook (`.xlsx`), and run this with your file's name:
#
# ```python
# mine = reports.read_predictions("my_predictions.csv")
# result = reports.report(mine["outcome"], mine["risk"], threshold=0.1)
# result.save("my_report.html")
# result
# ```
#
# If a cell of the file cannot be used, the message names its column and row. The report warns you if there are too few patients. The saved page opens in any browser.

# %% [markdown]
# To compare models, give `{"new": new_risk, "old": old_risk}` as the risks. For subgroups add `subgroups=`, and for several rows per patient, `groups=`.
#
# The report cannot see leakage or choose your threshold, and its intervals ignore retraining. The TRIPOD+AI checklist (Collins et al. 2024) lists what else a paper must say.

# %% [markdown]
# ### 12. So, does it work? (5 min)
#
# Our answer to the clinic might read:
#
# > In 815 biopsied masses from one hospital, the combined model's cross-validated AUC was 0.905, against 0.831 for BI-RADS and 0.889 for BI-RADS with age. At a threshold of 10% it would have spared 181 of 423 needless biopsies and missed 11 of 392 cancers. Both the gain and the misses fall mostly to women under 50. At the customary 2% it does no better than biopsying everybody. It has not been tested elsewhere. We do not recommend using it to withhold biopsies.
#
# No single measure could have said that. The chart shows which of the course's measures answers which question.

# %%
# Figure: A chart that leads from eleven questions about a model to the measures that answer them,
# and to the lectures that build those measures.
chart = {
    "A number": [("How far off is it?", "MAE, RMSE; against a baseline, RAE, R²", "1")],
    "Yes or no": [
        ("Which mistakes does it make?", "Confusion matrix; by class, if there are many", "2, 9"),
        ("Does it find the sick, and clear the healthy?", "Sensitivity, specificity", "3"),
        ("What does my result mean?", "PPV (precision), NPV, at your prevalence", "3, 4"),
    ],
    "A ranking": [
        ("Do the sick score higher?", "ROC curve, AUC", "5"),
        ("Is the top of the list good?", "Precision at k, nDCG", "6"),
    ],
    "A risk": [
        ("Can I take it at its word?", "Calibration plot, O/E, slope", "5, 10"),
        ("Does acting on it help?", "Net benefit, beside treat all and none", "10"),
    ],
    "Any of these": [
        ("Will it hold for new patients?", "Holdout, cross-validation, another hospital", "7, 8"),
        ("How sure is this figure?", "Wilson, bootstrap or DeLong interval", "3, 10"),
        ("Is the difference chance?", "McNemar, DeLong or corrected t-test", "10"),
    ],
}
fig, ax = plt.subplots(figsize=(11, 4.8))
for x, heading in [(0.01, "It predicts"), (0.15, "You ask"), (0.53, "Look at"), (0.92, "Lecture")]:
    ax.text(x, -0.6, heading, va="center", color=plots.GREY, weight="bold")
row = 0
for kind, questions in chart.items():
    ax.axhspan(row + 0.06, row + len(questions) - 0.06, color="C0", alpha=0.09, linewidth=0)
    ax.text(0.01, row + 0.5, kind, va="center", weight="bold")
    for question, measures, lecture in questions:
        for x, text in [(0.15, question), (0.5, "→"), (0.53, measures), (0.92, lecture)]:
            ax.text(x, row + 0.5, text, va="center")
        row += 1
ax.set(xlim=(0, 1), ylim=(row, -1.2), title="Each measure answers one question: start from yours")
ax.axis("off")
plt.show()

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The slides that this course grew from print no result for this lecture. They do define accuracy as the right calls over all calls, so we hold the package to that rule on the test masses of section 5.

# %%
by_rule = np.sum(model_right) / len(model_right)
slides.check_rule("the model's accuracy", metrics.accuracy(cancer, risk >= 0.5), by_rule)

# %% [markdown]
# ## Take-aways
#
# - No family wins everywhere. Compare on the same splits, include a simple model, and measure what the job needs.
# - A p-value is the chance of a difference at least this large if there is no real one. Report the difference and its interval too.
# - Use McNemar's test for paired calls, DeLong's for paired AUCs, and the corrected t-test for repeated splits.
# - Ask what a model adds to what the clinic already knows.
# - A threshold states the harm of a miss. A useful model beats treating all and treating none at that threshold.
# - Ask who gains and who bears the errors. They may be the same people.

# %% [markdown]
# ## Further reading
#
# - Christodoulou E et al. A systematic review shows no performance benefit of machine learning over logistic regression for clinical prediction models. *Journal of Clinical Epidemiology* 2019;110:12–22.
# - Collins GS et al. TRIPOD+AI statement. *BMJ* 2024;385:e078378.
# - DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver operating characteristic curves. *Biometrics* 1988;44:837–845.
# - Nadeau C, Bengio Y. Inference for the generalization error. *Machine Learning* 2003;52:239–281.
# - Newcombe RG. Confidence intervals for an effect size measure based on the Mann–Whitney statistic. Part 2. *Statistics in Medicine* 2006;25:559–573.
# - Van Calster B et al. Evaluation of performance measures in predictive artificial intelligence models to support medical decisions. *Lancet Digital Health* 2025;7:100916.
# - Vickers AJ, Elkin EB. Decision curve analysis. *Medical Decision Making* 2006;26:565–574.

# %% [markdown]
# **Data:** masses from Elter, Schulz-Wendtland and Wittenberg (2007); hearts from Janosi, Steinbrunn, Pfisterer and Detrano; thyroid records from Quinlan and the Garvan Institute; breast cells from Wolberg, Street and Mangasarian. All CC BY 4.0.
#
# **Now try** [the exercises](../exercises/10_choosing_a_model.ipynb). **Optional:** [lab 3](labs/lab_3_added_value_and_fairness.ipynb), on added value and fairness, and [lab 5](labs/lab_5_audit_a_claim.ipynb), an audit. **Back to** the [start page](../start.ipynb).
