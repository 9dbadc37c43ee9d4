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

# %% [markdown] slide=["# Lecture 10 · Choosing a model", "A clinic wants to avoid needless breast biopsies with lecture 5's logistic regression.", "**Is this the right kind of model?**", "**Is it better than what the clinic already has, by more than chance?**", "**Should it decide who has a biopsy?**"]
# # Lecture 10 · Choosing a model
#
# In lecture 5 a logistic regression ranked breast masses a little better than the radiologists' BI-RADS rating did. Suppose that a clinic now wants to use it to avoid needless biopsies. **Is this the right kind of model? Is it better than what the clinic already has, by more than chance? And should it decide who has a biopsy?**

# %% [markdown] slide=["# By the end you will be able to", "@item"]
# By the end you will be able to:
#
# - compare model families on their predictions, robustness, size, speed and interpretability;
# - explain a p-value, and test whether two models differ on the same patients;
# - say why risks are judged by proper scoring rules, and recalibrate risks that are wrong;
# - weigh missed cancers against needless biopsies with a decision curve.
#
# **You need** standard errors and confidence intervals ([lecture 3](03_sensitivity_specificity.ipynb)), F1 ([lecture 4](04_precision_recall.ipynb)), logits, calibration and the AUC with its interval ([lecture 5](05_roc_curves.ipynb)), and cross-validation and the bootstrap ([lecture 8](08_cross_validation_bootstrap.ipynb)). Lectures 6 and 9 are not needed. **Time:** two sittings of about 90 minutes.

# %% tags=["setup"]
import timeit
from math import comb

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats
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

from course_utils import datasets, inference, metrics, plots, reports, slides
from course_utils.resampling import holdout, kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# You have met three model families", "Each **family** has its own assumption about what separates the sick from the healthy.", "**Logistic regression** adds up weighted features, and turns the sum into a risk.", "A **decision tree** asks a series of yes/no questions.", "**Nearest neighbours** gives the proportion sick among the most similar patients."]
# ## Part 1 · Which model is better?
#
# ### 1. Six model families (10 min)
#
# A **model family** is a kind of model, with its own assumption about what separates the sick from the healthy. To compare families you need only the idea of each. The optional notebook on [model families](labs/model_families.ipynb) builds the new ones step by step.
#
# You have met three. **Logistic regression** adds up weighted features, and turns the sum into a risk. A **decision tree** (lecture 2's classification tree) asks a series of yes/no questions, and gives the proportion who were sick among training patients with the same answers. **Nearest neighbours** finds the most similar training patients, and gives the proportion of them who were sick.

# %% [markdown] slide=["# Naive Bayes treats every feature as separate evidence", "It starts from the prevalence, and updates it with one feature at a time.", "If two features carry the same information, it is counted twice.", "The risks then move too close to 0 and 1.", "A **Bayesian belief network** relaxes this: arrows say which features depend on which."]
# **Naive Bayes** starts from the prevalence, and updates it with one feature at a time, according to how typical the patient's value is of the sick and of the healthy. It is called naive because it treats every feature as separate evidence. If two features carry the same information, that information is counted twice, and the risks move too close to 0 and 1.
#
# A **Bayesian belief network** relaxes that assumption. It is a diagram in which arrows say which features depend on which, with a table of probabilities for each feature. It can record, for example, that patients with chest pain tend to stop an exercise test at a lower heart rate.

# %% [markdown] slide=["# A support vector machine looks for the widest clear strip", "A model draws a **boundary** between those whom it calls sick and healthy.", "An **SVM** chooses the boundary with the widest clear strip on either side.", "Only patients near it or on its wrong side matter: the **support vectors**.", "Its score ranks patients, but is not a risk."]
# Plot the patients by their features, and a model draws a **boundary** between those whom it calls sick and those whom it calls healthy. A **support vector machine (SVM)** looks for the boundary with the widest clear strip on either side. It depends only on the training patients who lie near it or on its wrong side, who are called the **support vectors**. An SVM gives a score that ranks patients, but is not a risk.

# %% [markdown] slide=["# A neural network combines small logistic regressions", "The features pass through several of them, called **hidden units**.", "One more combines their results. A **deep** network has many layers of units.", "Training adjusts all the weights repeatedly, to reduce the error.", "**Backpropagation** finds the direction in which to move each weight."]
# A **neural network** passes the features through several small logistic regressions, called hidden units, and combines their results in one more. Training adjusts all the weights repeatedly to reduce the error. **Backpropagation** is the calculation that finds the direction in which to move each weight. A **deep network** has many layers of hidden units.

# %% [markdown] slide=["# All six families get the same procedure", "We compare logistic regression, a tree, neighbours, naive Bayes, an SVM and a network.", "None is tuned. A real study would tune them all equally."]
# We compare six of these families, in scikit-learn's versions. The tree has at most eight leaves, nearest neighbours uses 15 patients, and the neural network has eight hidden units. The SVM's `gamma` sets how sharply its boundary can bend. The network's other settings are the S-shaped curve of its units, the size of its training steps, and when it stops. None is tuned. A real study would tune them all equally, inside lecture 8's nested cross-validation.

# %% slide=[]
families = {
    "logistic": LogisticRegression(),
    "tree": DecisionTreeClassifier(max_leaf_nodes=8, min_samples_leaf=10, random_state=0),
    "neighbours": KNeighborsClassifier(n_neighbors=15),
    "naive Bayes": GaussianNB(),
    "SVM": SVC(gamma="auto"),
    "network": MLPClassifier([8], "tanh", learning_rate_init=0.02, tol=0.003, random_state=0),
}


# %% [markdown] slide=["Each time we impute missing values with the training median, scale, and train."]
# `fit` gives every family the same modelling procedure: impute missing values with the training median, scale the features, and train. `score_of` asks a trained model for its scores.

# %% slide=[]
def fit(family: str, X: np.ndarray, y: np.ndarray) -> Pipeline:
    """A new model of this family, trained on features X and outcomes y."""
    untrained = clone(families[family])  # a copy with the same settings
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), untrained)
    return pipeline.fit(X, y)


def score_of(model: Pipeline, X: np.ndarray) -> np.ndarray:
    """The model's risks if it gives them, and its raw scores if not."""
    if hasattr(model, "predict_proba"):  # does it have this method?
        return model.predict_proba(X)[:, 1]
    return model.decision_function(X)


# %% [markdown] slide=["First we map the class that each predicts, from two features of Cleveland's heart patients."]
# To see their assumptions, the figure trains all six on two features of Cleveland's heart patients: age, and the highest heart rate reached during exercise.

# %% slide=[]
heart = datasets.load_heart()
cleveland = heart.query("hospital == 'Cleveland'")

# %% slide=["# Logistic regression draws a line, and the tree draws boxes", "@figure"]
# Figure: Six maps of predicted heart disease by age and heart rate: a straight boundary for
# logistic regression, boxes for the tree, and freer shapes for the other four families.
two_features = cleveland[["age", "max_heart_rate"]].to_numpy(float)
ages, rates = np.meshgrid(np.linspace(27, 79, 110), np.linspace(65, 208, 110))
points = np.column_stack([ages.ravel(), rates.ravel()])
fig, panels = plt.subplots(2, 3, figsize=(10, 5.2), sharex=True, sharey=True)
for ax, family in zip(panels.flat, families):
    called = fit(family, two_features, cleveland.disease).predict(points).reshape(ages.shape)
    ax.contourf(ages, rates, called, [-1, 0.5, 2], colors=[plots.HEALTHY, plots.SICK], alpha=0.2)
    for outcome, name, colour in [(0, "healthy", plots.HEALTHY), (1, "sick", plots.SICK)]:
        patients = two_features[cleveland.disease == outcome]
        ax.plot(patients[:, 0], patients[:, 1], ".", color=colour, markersize=3.5, label=name)
    ax.set_title(family)
fig.legend(*ax.get_legend_handles_labels(), loc="outside right center", markerscale=3)
fig.supxlabel("Age (years)", fontsize=11)
fig.supylabel("Highest heart rate (beats a minute)", fontsize=11)
fig.suptitle("Six families draw different boundaries through the same patients")
plt.show()

# %% [markdown] slide=[]
# The shading shows the class that each model predicts. Logistic regression can only draw a straight line, and the tree can only draw boxes. The others can bend, although the network hardly does here. A flexible boundary can follow a real pattern, but it can also overfit.
#
# Most families have a version for a numerical outcome, such as lecture 1's linear regression, or a regression tree, whose leaves hold means.

# %% [markdown] slide=["# We compare the families on four real tasks", "**Breast masses:** our clinic's task, from age, shape, margin and density.", "**Breast cells:** cancer, from the shapes of cells in a needle sample."]
# ### 2. No family is best on every task (16 min)
#
# We compare the families on four real tasks and two simulated ones. A task consists of features, outcomes and folds. The first is our clinic's: lecture 5's breast masses, described by age, shape, margin and density. The second is to diagnose breast cancer from the shapes of cells in a needle sample. Both tables hold only complete records, and each gets five stratified folds.

# %% slide=[]
masses = datasets.load_mammography().query("1 <= birads <= 5")
mass_features = datasets.mammography_features(masses).to_numpy()
malignant = masses.malignant.to_numpy()
tasks = {"breast masses": (mass_features, malignant, kfold(len(masses), k=5, stratify=malignant))}

cells = datasets.load_breast_cancer()
shapes = cells.drop(columns="malignant").to_numpy()
tumour = cells.malignant.to_numpy()
tasks["breast cells"] = (shapes, tumour, kfold(len(cells), k=5, stratify=tumour))

# %% [markdown] slide=["**Thyroid:** hypothyroidism, from five blood tests.", "**Heart:** heart disease, with each of four hospitals as one test fold."]
# The third task is hypothyroidism from five blood tests. We leave out repeated records, which could fall in both a training and a test fold, and patients who had none of the tests. The fourth is heart disease, with each of the four hospitals as one test fold.

# %% slide=[]
blood_tests = ["tsh", "t3", "tt4", "t4u", "fti"]
thyroid = datasets.load_hypothyroid().drop_duplicates().dropna(subset=blood_tests, how="all")
blood = thyroid[blood_tests].to_numpy()
hypothyroid = thyroid.hypothyroid.to_numpy()
tasks["thyroid"] = (blood, hypothyroid, kfold(len(thyroid), k=5, stratify=hypothyroid))

heart_X = datasets.heart_features(heart).to_numpy()
disease = heart.disease.to_numpy()
hospital_folds = kfold(len(heart), k=4, groups=heart.hospital)
tasks["heart"] = (heart_X, disease, hospital_folds)

# %% [markdown] slide=["# Two more tasks are simulated, with 1,000 patients each", "**Mismatch:** a drug does harm if the dose is too high or too low for the patient's weight.", "**Checklist:** a patient is sick when two particular features out of twenty are both raised."]
# The last two tasks are simulations of 1,000 patients. In *mismatch*, a drug does harm when the dose is too high or too low for the patient's weight. In *checklist*, a patient is sick when two particular features out of twenty are both raised.

# %% slide=[]
rng = np.random.default_rng(0)
dose, weight, noise = rng.normal(size=(3, 1000))
harmed = abs(dose - weight) + noise / 2 > 1.2
dose_and_weight = np.column_stack([dose, weight])  # sets the two columns side by side
tasks["mismatch"] = (dose_and_weight, harmed, kfold(1000, k=5))

twenty = rng.normal(size=(1000, 20))
both_raised = (twenty[:, 0] > 0) & (twenty[:, 1] > 0)
tasks["checklist"] = (twenty, both_raised, kfold(1000, k=5))


# %% [markdown] slide=["Every task is cross-validated, and all families get the same folds."]
# Cross-validation gives each patient a score from a model that was trained without them. All families get the same folds.

# %% slide=[]
def held_out_scores(family: str, X: np.ndarray, y: np.ndarray, folds: list) -> np.ndarray:
    """Each patient's score, from a model that was trained on the other folds."""
    scores = np.zeros(len(y))
    for train, test in folds:
        scores[test] = score_of(fit(family, X[train], y[train]), X[test])
    return scores


# %% [markdown] slide=["# Predict: how will logistic regression do?", "How far below the best family will its AUC be on the real tasks?", "And on *mismatch*, where a dose can be too high or too low for the weight?", "@answer"]
# **Predict.** How far below the best family will logistic regression be on the real tasks? And on *mismatch*?
#
# <details><summary>Show the answer</summary>
#
# On the real tasks, by less than 0.01 in AUC. On *mismatch* it can only guess: the harmed patients lie on both sides of the unharmed, so no straight line separates them.
#
# </details>

# %% slide=["# No family has the highest AUC on every task", "@output", "A family does much better when its assumption fits, as the tree's boxes fit *checklist*."]
scores = {}  # for each task, a dictionary of each family's scores
aucs = pd.DataFrame()
for task, (X, y, folds) in tasks.items():
    scores[task] = {family: held_out_scores(family, X, y, folds) for family in families}
    for family in families:
        aucs.loc[family, task] = metrics.roc_auc(y, scores[task][family])
aucs.round(3)


# %% [markdown] slide=[]
# Small differences may be sampling variation. So we compare each family with logistic regression by lecture 5's `inference.auc_difference`, and print the result for the best rival with lecture 8's `with_ci`. The figure shows all the intervals, in a stack that is called a **forest plot**.

# %% slide=[]
def with_ci(interval: tuple[float, float, float], decimals: int = 3) -> str:
    """An estimate and its limits, as text."""
    estimate, low, high = interval
    return f"{estimate:.{decimals}f} (95% CI {low:.{decimals}f} to {high:.{decimals}f})"


rivals = ["tree", "neighbours", "naive Bayes", "SVM", "network"]
versus_logistic = {}  # its keys are (task, family) pairs
for task, (_, y, _) in tasks.items():
    logistic = scores[task]["logistic"]
    for family in rivals:
        versus_logistic[task, family] = inference.auc_difference(y, scores[task][family], logistic)
    best = aucs.loc[rivals, task].idxmax()  # the label of the largest value
    print(f"{task}: {best} minus logistic {with_ci(versus_logistic[task, best])}")

# %% slide=["# Small differences may be chance, so give each an interval", "@figure"]
# Figure: Forest plots of each family's AUC minus that of logistic regression: on the four real
# tasks no family is much better, and on the two simulated tasks several are.
fig = plt.figure(figsize=(11, 5.2))
top, bottom = fig.subfigures(2, 1, hspace=0.06)
panels = [*top.subplots(1, 4, sharex=True, sharey=True), *bottom.subplots(1, 2, sharey=True)]
for ax, task in zip(panels, tasks):
    for row, family in enumerate(rivals):
        interval = versus_logistic[task, family]
        ax.plot([interval.low, interval.high], [row, row], color="C0")
        ax.plot(interval.estimate, row, "o", color="C0")
    ax.axvline(0, linestyle="--", color=plots.GREY, linewidth=1)
    ax.set_yticks(range(len(rivals)), rivals)
    ax.set_title(task, weight="normal")
    ax.set_ylim(len(rivals) - 0.5, -0.5)
top.suptitle("On the real tasks, no family is much better than logistic regression")
bottom.suptitle("On the simulated tasks, the best family changes (each has its own scale)")
for half in (top, bottom):
    half.supxlabel("AUC minus that of logistic regression, with 95% CI", fontsize=11)
plt.show()

# %% [markdown] slide=[]
# On the real tasks some families have a clearly lower AUC than logistic regression, but none has a clearly higher one. That is common. A review of 71 clinical studies found that, in the well-conducted comparisons, machine learning had on average no better AUC (Christodoulou et al. 2019). A family does much better when its assumption fits the task, as the tree's boxes fit *checklist*. The same tree is far from the best on *mismatch*.

# %% [markdown] slide=["# The best family also depends on the measure", "On the thyroid task, we also compare accuracy at a threshold of 0.5."]
# The best family also depends on the measure. On the thyroid task, we compare the tree with logistic regression by accuracy at a threshold of 0.5, with lecture 8's bootstrap interval.

# %% slide=["@output"]
by_tree = scores["thyroid"]["tree"] >= 0.5
by_logistic = scores["thyroid"]["logistic"] >= 0.5
in_accuracy = inference.bootstrap_difference(metrics.accuracy, hypothyroid, by_tree, by_logistic)
print("Tree minus logistic, in AUC:", with_ci(versus_logistic["thyroid", "tree"]))
print("                in accuracy:", with_ci(in_accuracy))

# %% [markdown] slide=["The AUC cannot separate them, yet the tree is right in one more patient per hundred.", "So choose the measure before you compare."]
# The AUC cannot separate these two, yet the tree is right in about one more patient per hundred. The AUC judges the whole ranking, and accuracy judges the predictions at one threshold. So choose the measure before you compare.

# %%
# Checking code: see the start page.
real = ["breast masses", "breast cells", "thyroid", "heart"]
assert (aucs.max() - aucs.loc["logistic"])[real].max() < 0.02, "logistic is close on real tasks"
assert all(versus_logistic[task, family].low < 0.005 for task in real for family in rivals)
for task, sign in [("checklist", 1), ("mismatch", -1)]:
    _, y, folds = tasks[task]
    for _, test in folds:
        of_tree = metrics.roc_auc(y[test], scores[task]["tree"][test])
        of_svm = metrics.roc_auc(y[test], scores[task]["SVM"][test])
        assert sign * (of_tree - of_svm) > 0, "the tree wins every fold here, and loses there"
assert abs(aucs.mismatch["logistic"] - 0.5) < 0.07, "a straight line can only guess"
in_auc = versus_logistic["thyroid", "tree"]
assert in_auc.low < 0 < in_auc.high, "the AUC cannot separate the tree and logistic regression"
assert in_accuracy[1] > 0, "the tree is right more often"


# %% [markdown] slide=["# For the heart task, take the AUC within each hospital", "Prevalence differs greatly between the four hospitals.", "The **pooled** AUC rewards higher risks at the hospitals with more sick patients.", "That is of no use inside one hospital, so we average the hospitals' own AUCs."]
# ### 3. Robustness to damaged data (10 min)
#
# A **robust** model loses little when its data get worse. We try this on the heart task, which first needs a better measure. Prevalence differs greatly between its hospitals: lecture 5 found 93% in Switzerland, about twice Cleveland's. The pooled AUC rewards a model for giving higher risks at the hospitals that have more sick patients, and that is of no use inside one hospital. So we take the mean of the four hospitals' own AUCs.

# %% slide=[]
def within_hospitals(scores: np.ndarray) -> float:
    """The mean of the four hospitals' own AUCs."""
    return np.mean([metrics.roc_auc(disease[rows], scores[rows]) for _, rows in hospital_folds])


heart_auc = pd.Series({family: within_hospitals(scores["heart"][family]) for family in families})
print(f"logistic regression, within hospitals: {heart_auc['logistic']:.3f}")
mixed = held_out_scores("logistic", heart_X, disease, kfold(len(heart), k=5, stratify=disease))
mixed_pooled = metrics.roc_auc(disease, mixed)
print(f"mixed folds: pooled {mixed_pooled:.3f}, within hospitals {within_hospitals(mixed):.3f}")

# %% [markdown] slide=["Logistic regression's AUC is 0.845 pooled, and 0.809 within hospitals."]
# Logistic regression's AUC was 0.845 pooled, and is 0.809 within hospitals. Ordinary folds, which mix the hospitals, would have given 0.877 pooled and 0.825 within hospitals. So in these patients, pooling adds more to the AUC than mixing does.

# %% [markdown] slide=["# A robust model loses little when its data get worse", "We damage the heart data in three ways, and draw each damage six times.", "**Noise** as large as each measurement's standard deviation, when the model is used.", "**Blanks** in 30% of the entries, when the model is used.", "**Wrong diagnoses** for 30% of the patients on whom it is trained."]
# These data are imperfect already. Switzerland has no cholesterol results, and a quarter of Long Beach's patients had no exercise test (see section 11), so many values are imputed. We simulate three further kinds of damage. Noise (as large as each measurement's standard deviation) and blank entries affect the patients on whom the model is used. Wrong diagnoses affect the patients on whom it is trained.

# %% slide=[]
is_measurement = datasets.heart_features(heart).nunique().to_numpy() > 2  # not a yes/no feature
noise_sd = np.nanstd(heart_X, axis=0) * is_measurement  # each column's SD, skipping blanks


def damaged_data(damage: str, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The features that the model is used on, and the outcomes that it is trained on."""
    rng = np.random.default_rng(seed)
    if damage == "noise":
        return heart_X + noise_sd * rng.normal(size=heart_X.shape), disease
    if damage == "30% blanks":
        return np.where(rng.random(heart_X.shape) < 0.3, np.nan, heart_X), disease
    return heart_X, np.where(rng.random(len(disease)) < 0.3, 1 - disease, disease)


# %% [markdown] slide=[]
# We cross-validate as before, judge the scores against the actual outcomes, and see how much AUC is lost.

# %% slide=[]
def auc_lost(family: str, damage: str, seed: int) -> float:
    """The decrease in AUC within hospitals, after one random draw of the damage."""
    X_in_use, y_in_training = damaged_data(damage, seed)
    scores = np.zeros(len(disease))
    for train, test in hospital_folds:
        model = fit(family, heart_X[train], y_in_training[train])
        scores[test] = score_of(model, X_in_use[test])
    return heart_auc[family] - within_hospitals(scores)


# %% [markdown] slide=[]
# The damage is random, so we draw it six times. `pivot_table` gives the mean for each family and damage.

# %% slide=[]
rows = []
for damage in ("noise", "30% blanks", "30% wrong diagnoses"):
    for family in families:
        for seed in range(6):
            rows.append([damage, family, auc_lost(family, damage, seed)])
draws = pd.DataFrame(rows, columns=["damage", "family", "lost"])
mean_lost = draws.pivot_table("lost", index="family", columns="damage", sort=False)
mean_lost.round(2)

# %% slide=["# In these patients, wrong diagnoses cost the tree most", "@figure"]
# Figure: Bars of the AUC that each family loses to noise, blanks and wrong diagnoses: the families
# differ most under wrong diagnoses, which cost the tree most.
fig, panels = plt.subplots(1, 3, figsize=(11, 3.6), sharex=True, sharey=True)
for ax, damage in zip(panels, mean_lost):
    of_damage = draws[draws.damage == damage]
    ax.barh(mean_lost.index, mean_lost[damage], color="C0", alpha=0.4, label="mean")
    ax.plot(of_damage.lost, of_damage.family, "k.", label="one draw")
    ax.axvline(0, color=plots.GREY, linewidth=1)
    ax.set(title=damage, xlabel="Decrease in AUC", ylim=(5.5, -0.5))
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
fig.suptitle("Wrong diagnoses in training separate the families most")
plt.show()

# %% [markdown] slide=["The dots are the six draws, and not confidence intervals.", "Our damage was purely random, which real blanks seldom are."]
# In these patients, logistic regression and naive Bayes lose little even when 30% of the training diagnoses are wrong, and the tree loses most. The dots show how much that depends on the draw. They are not confidence intervals, and other data could order the families differently. Our damage was purely random, which real blanks seldom are: a test may be missing because the patient looked well, or was too ill to take it.

# %%
# Checking code: see the start page.
pooling = mixed_pooled - within_hospitals(mixed)
assert pooling > abs(within_hospitals(mixed) - heart_auc["logistic"]), "pooling matters most"
assert aucs.heart["logistic"] > heart_auc["logistic"] + 0.02, "pooling raises the AUC"
assert heart_auc.max() - heart_auc["logistic"] < 0.02, "logistic is close within hospitals too"
extra = mean_lost.loc["tree"] - mean_lost.loc["logistic"]
assert extra["30% blanks"] > 0 and extra["30% wrong diagnoses"] > 0.04, "the tree is less robust"


# %% [markdown] slide=["# Speed has two parts: training a model, and using it", "**Efficiency** is the time that each takes. **Scalability** is how it grows with the data."]
# ### 4. Size, speed and interpretability (9 min)
#
# **Efficiency** is the time that it takes to train a model and to use it. **Scalability** is how these times grow with the data. We train on a quarter of the heart patients (`[::4]` picks every fourth) and on all 920, and each time we score all 920. Python's `timeit.repeat` times a call five times, and `lambda:` hands it the call to make. The times include imputing and scaling. Yours will differ, so look at the pattern.

# %% slide=[] tags=["timing", "nbval-ignore-output"]
def milliseconds(family: str, X: np.ndarray, y: np.ndarray) -> dict[str, float]:
    """The quickest of five runs, to train on X and y, and to score all the heart patients."""
    model = fit(family, X, y)
    to_train = timeit.repeat(lambda: fit(family, X, y), number=1)
    to_use = timeit.repeat(lambda: score_of(model, heart_X), number=1)
    return {"ms to train": 1000 * min(to_train), "ms to use": 1000 * min(to_use)}


times = {}
for family in families:
    times[family, "230 patients"] = milliseconds(family, heart_X[::4], disease[::4])
    times[family, "920 patients"] = milliseconds(family, heart_X, disease)
pd.DataFrame(times).T.round(1)

# %% [markdown] slide=["The network is slow to train and quick to use.", "Nearest neighbours is the reverse: it searches the training set for each new patient.", "The SVM compares pairs of patients, so both its times grow quickly."]
# The network is slow to train and quick to use. Nearest neighbours is the reverse, because it searches the training set for each new patient. The SVM compares pairs of patients, so both its times grow quickly with their number.
#
# A model is **interpretable** if a person can follow how it reached its answer. No number measures that, so try reading this tree with four leaves. Class 1 is disease, and each feature here is 0 or 1, so `<= 0.5` means no.

# %% slide=["# A model is interpretable if a person can follow it", "@output", "In this small tree, class 1 is disease, and `<= 0.5` means no."]
imputed = SimpleImputer(strategy="median").fit_transform(heart_X)
small_tree = DecisionTreeClassifier(max_leaf_nodes=4, random_state=0).fit(imputed, disease)
print(export_text(small_tree, feature_names=datasets.heart_features(heart).columns, decimals=1))


# %% [markdown] slide=["Each path is a rule: “if exercise brings on angina, predict disease”."]
# Each path is a rule, such as "if exercise brings on angina (chest pain), predict disease". A list of such rules is a **rule-based classifier**, and a cardiologist can examine each one. Logistic regression and naive Bayes can be read one feature at a time, and nearest neighbours can show its examples. In our SVM and network, the effect of each feature depends on all the others.

# %% [markdown] slide=["# A compact model stores few numbers", "With 11 features, logistic regression stores 11 weights and an intercept.", "Nearest neighbours stores every patient: 920 × 12 = 11,040 numbers.", "The SVM stores its support vectors.", "Whoever is given one of these last two is given patients' records."]
# A **compact** model is a small one, so we count the numbers that each must store in order to predict. With 11 features, logistic regression stores 11 weights and an intercept. Nearest neighbours stores the 11 features and the outcome of every patient, which makes 920 × 12 = 11,040 numbers. The SVM stores its support vectors. These two grow with the training set, and whoever is given such a model is given patients' records.
#
# The scorecard gathers everything but the times.

# %% slide=[]
# Drawing code: the numbers that each family stores, for the scorecard.
def numbers_stored(X: np.ndarray, y: np.ndarray) -> dict[str, int]:
    """How many numbers each trained classifier needs in order to predict."""
    patients, d = X.shape  # d is the number of features
    leaves = fit("tree", X, y)[-1].get_n_leaves()
    vectors = len(fit("SVM", X, y)[-1].support_)
    return {
        "logistic": d + 1,  # a weight for each feature, and an intercept
        "tree": 2 * (leaves - 1) + leaves,  # each question's feature and threshold; leaves' risks
        "neighbours": patients * (d + 1),  # every patient's features and outcome
        "naive Bayes": 2 * (2 * d + 1),  # each class's means, standard deviations and proportion
        "SVM": vectors * (d + 1) + 1,  # the support vectors, their weights, and an intercept
        "network": 8 * (d + 1) + 8 + 1,  # the weights into and out of eight hidden units
    }


size = pd.DataFrame()
size["230 patients"] = numbers_stored(heart_X[::4], disease[::4])
size["920 patients"] = numbers_stored(heart_X, disease)

# %% slide=["# A scorecard compares the families on the heart task", "@figure", "Differences of 0.01 or 0.02 in these AUCs are too small to rely on."]
# Figure: A scorecard of the six families on the heart task, shaded by AUC on a continuous scale,
# in which logistic regression stays near the best AUC, is the smallest, and can be interpreted.
card = pd.DataFrame({"AUC": heart_auc})
for damage in mean_lost:
    card["AUC with\n" + damage.replace("wrong ", "wrong\n")] = heart_auc - mean_lost[damage]
words = card.map("{:.2f}".format)
for patients in size:
    words["numbers\nstored, with\n" + patients] = size[patients].map("{:,}".format)
words["interpretable"] = ["yes", "yes", "by example", "yes", "no", "no"]
fig, ax = plt.subplots(figsize=(11, 4.4))
shading = ax.pcolormesh(card, vmin=0.65, vmax=0.85, alpha=0.6, edgecolor="white", linewidth=3)
for (row, column), text in np.ndenumerate(words):
    ax.text(column + 0.5, row + 0.5, text, ha="center", va="center")
ax.set_xticks(np.arange(7) + 0.5, words.columns)
ax.set_yticks(np.arange(6) + 0.5, words.index)
ax.tick_params(length=0, labeltop=True, labelbottom=False)
ax.spines[:].set_visible(False)
ax.set(xlim=(0, 7), ylim=(6, 0))
fig.colorbar(shading, label="AUC within hospitals", ticks=[0.65, 0.7, 0.75, 0.8, 0.85])
ax.set_title("On the heart task, logistic regression and naive Bayes do well throughout")
plt.show()

# %% [markdown] slide=["# The clinic's first question: we keep logistic regression", "Set your requirements first, and do not add up the scorecard's columns.", "Then prefer the simplest model, unless another is better by more than chance.", "No family ranked the breast masses clearly better than logistic regression.", "It is also small, quick and interpretable. From now on it is *the model*."]
# Differences of 0.01 or 0.02 in these AUCs are too small to rely on. Do not add up the columns, because their importance depends on the use. Set your requirements first. Among the models that meet them, prefer the simplest, unless another is better by more than chance.
#
# This answers the clinic's first question. No family ranked the breast masses clearly better than logistic regression, which is also small, quick and interpretable. We keep it.

# %%
# Checking code: see the start page.
assert size["920 patients"].idxmin() == "logistic"
assert set(size.index[size["920 patients"] > size["230 patients"]]) == {"neighbours", "SVM"}
trained = {family: fit(family, heart_X, disease)[-1] for family in size.index}
bayes, svm, network = trained["naive Bayes"], trained["SVM"], trained["network"]
nodes = trained["tree"].tree_
kept = {
    "logistic": [trained["logistic"].coef_, trained["logistic"].intercept_],
    "tree": [nodes.feature[nodes.feature >= 0], nodes.threshold],  # one number for each leaf
    "neighbours": [heart_X, disease],
    "naive Bayes": [bayes.theta_, bayes.var_, bayes.class_prior_],
    "SVM": [svm.support_vectors_, svm.dual_coef_, svm.intercept_],
    "network": [*network.coefs_, *network.intercepts_],
}
assert size["920 patients"].to_dict() == {name: sum(map(np.size, kept[name])) for name in kept}

# %% [markdown] slide=["# Who finds more cancers, the model or the radiologists?", "The model flags risks from 0.5, and the radiologists a BI-RADS rating of 5.", "Both judged the same cancers, so the data are **paired**."]
# ### 5. Could it be chance? The p-value (23 min)
#
# The clinic's second question is whether this logistic regression, which we now call *the model*, is better by more than chance. So far we have answered such questions with intervals, but papers often use a **statistical test**. To see how one works, we return to lecture 5's test set. The model calls a mass malignant if its risk is 0.5 or more, and the radiologists if they rate it 5. Both judged the same masses, so the data are **paired**. Who finds more of the cancers?

# %% slide=["@output"]
birads = masses.birads.to_numpy()
train, test = holdout(len(masses), stratify=malignant)[0]
risk = score_of(fit("logistic", mass_features[train], malignant[train]), mass_features[test])

cancer = malignant[test] == 1
model_right = (risk >= 0.5) == cancer
birads_right = (birads[test] == 5) == cancer
table = pd.crosstab(model_right[cancer], birads_right[cancer])  # counts each combination
table.rename_axis(index="model finds it", columns="BI-RADS finds it")

# %% [markdown] slide=["Only the 34 disagreements count: the model wins 24 and loses 10, a difference of 14.", "# If the two are equal, each disagreement is a coin toss", "The **null hypothesis** supposes that the two are really equally sensitive.", "We can then simulate the study by tossing 34 coins.", "The **p-value** is the proportion of such studies with a difference at least as large as ours, in either direction."]
# Cancers that both find, or both miss, cannot tell us which is better. That leaves 34 disagreements. The model wins 24 and loses 10, a difference of 14.
#
# Suppose that the two are really equally sensitive. This supposition is the **null hypothesis**. Each disagreement is then as likely to go one way as the other, so we can simulate the study by tossing 34 coins. The **p-value** is the proportion of such studies with a difference at least as large as ours, in either direction.

# %% slide=["@code", "@output"]
coins = np.random.default_rng(0).choice([-1, 1], size=(20_000, 34))  # 1 is a win, -1 a loss
by_chance = coins.sum(axis=1)  # wins minus losses in each of 20,000 studies
as_large = abs(by_chance) >= 14
print(f"p = {as_large.mean():.3f}")

# %% slide=["# Our result is evidence against the null hypothesis", "@figure"]
# Figure: A histogram of wins minus losses in 20,000 simulated studies of 34 coin tosses, in which
# only the two thin tails reach our difference of 14.
fig, ax = plt.subplots(figsize=(8, 3.8))
ax.bar(*np.unique(by_chance, return_counts=True), 1.6, color="lightgrey", label="nearer to 0")
ax.bar(*np.unique(by_chance[as_large], return_counts=True), 1.6, label="as far from 0: the p-value")
ax.annotate("our study", (14, 200), (14, 1000), ha="center", arrowprops={"arrowstyle": "->"})
ax.set(xlabel="Model's wins minus losses, under the null hypothesis", ylabel="Simulated studies")
ax.set_xlim(-30, 30)
ax.set_title("Chance alone gives so large a difference in about one study in forty")
plots.legend_below(ax, columns=2)
plt.show()


# %% [markdown] slide=["If the two were equally sensitive, 2.4% of studies would differ at least this much.", "By convention, p below 0.05 is called **statistically significant**."]
# If the two were equally sensitive, only 2.4% of studies would show a difference as large as ours. That is evidence against the null hypothesis. By convention, a result with p below 0.05 is called **statistically significant**.

# %% [markdown] slide=["# McNemar's test counts instead of simulating", "Take five wins and one loss. Six tosses can fall in $2^6 = 64$ ways.", "There is one way to win all six, and there are six ways to win five.", "Another seven ways favour the other side as strongly.", "$$p = \\frac{7 + 7}{64} = 0.2188$$"]
# **McNemar's test** gets this p-value by counting instead of simulating. Take five wins and one loss. Six tosses can fall in $2^6 = 64$ ways. There is one way to win all six, and there are six ways to win five, since the loss can be any of the tosses. That makes seven. Another seven favour the other side as strongly, so $p = 14/64$. Python's `comb(6, 5)` counts the ways to get five wins in six tosses.

# %% slide=[]
def mcnemar(wins: int, losses: int) -> float:
    """The chance that fair coins divide the disagreements at least this unevenly."""
    tosses = wins + losses
    ways = 0
    for heads in range(tosses + 1):
        tails = tosses - heads
        if abs(heads - tails) >= abs(wins - losses):
            ways += comb(tosses, heads)
    return ways / 2**tosses


slides.check_by_hand("p for 5 wins and 1 loss", mcnemar(5, 1), 14 / 64)


# %% [markdown] slide=["# Here the model is more sensitive, and less specific", "We apply McNemar's test to the cancers, to the benign masses, and to all masses.", "Each difference is the model minus BI-RADS, at these thresholds."]
# Among the cancers, the test compares sensitivities. Among the benign masses it compares specificities, and among all masses, accuracies. Each difference, model minus BI-RADS, is the mean of one value per mass, so it also has lecture 3's interval.

# %% slide=["@output 1 rows 1-3", "In accuracy the two effects cancel."]
def mean_interval(values: np.ndarray) -> tuple[float, float, float]:
    """The mean of one value per patient, with its 95% confidence limits."""
    margin = 1.96 * np.std(values) / np.sqrt(len(values))
    return np.mean(values), np.mean(values) - margin, np.mean(values) + margin


result = model_right.astype(int) - birads_right.astype(int)  # 1 is a win, -1 a loss, 0 agreement
groups = {"sensitivity": result[cancer], "specificity": result[~cancer], "accuracy": result}
for measure, results in groups.items():
    wins = int(np.sum(results == 1))
    losses = int(np.sum(results == -1))
    print(f"{measure}: {with_ci(mean_interval(results), 2)}, p = {mcnemar(wins, losses):.4f}")
package = inference.mcnemar_test(cancer, risk >= 0.5, birads[test] == 5)
print(f"course_utils, for accuracy: p = {package.p_value:.4f}")

# %% [markdown] slide=["# Report the difference and its interval first", "A p-value says how surprising the data would be if the null hypothesis held.", "It is **not** the chance that the null hypothesis holds.", "A large p does not prove equality: our accuracies could still differ by 0.06.", "A small p does not make a difference important."]
# At these thresholds the model is more sensitive and less specific. In accuracy the two effects cancel, and p is 0.89.
#
# A p-value says how surprising the data would be *if* the null hypothesis held. It is not the chance that the null hypothesis holds. A large p does not prove that two models are equal: here the accuracies could still differ by 0.06. Nor does a small p make a difference important. So report the difference and its interval first.

# %% [markdown] slide=["# Papers often give McNemar's test as chi-squared", "A sum of 34 tosses is nearly normal, with standard deviation $\\sqrt{34} = 5.83$.", "The bar at 14 covers 13 to 15, so our tail begins at $z = 13/5.83 = 2.23$."]
# #### The chi-squared distribution
#
# Papers often give McNemar's test in an approximate form, with a number called $\chi^2$ (chi-squared). Our histogram looks like a normal distribution. A toss of +1 or −1 is always 1 away from 0, so its standard deviation is 1. For a sum of 34 independent tosses we add the squares and take the root, as in lecture 5: $\sqrt{34} = 5.83$. The bars are 2 apart, so the bar at 14 covers 13 to 15, and our tail begins at 13. That is $z = 13/5.83 = 2.23$ standard deviations from 0.

# %% [markdown] slide=["Squaring removes the sign, so that both tails become one:", "$$\\chi^2 = z^2 = 13^2/34 = 4.97$$"]
# Squaring removes the sign, so that both tails become one: $\chi^2 = z^2 = 13^2/34 = 4.97$. How often would chance give a square as large? We draw values from the normal distribution with mean 0 and standard deviation 1, and square them. The figure scales each histogram to a total area of 1, so that an area is a proportion.

# %% slide=[]
chi_squared = (14 - 1) ** 2 / 34
normal_values = np.random.default_rng(0).normal(size=100_000)
squares = normal_values**2
print(f"chi-squared {chi_squared:.2f}: p by simulation {np.mean(squares >= chi_squared):.3f}")
print(f"p from SciPy {stats.chi2.sf(chi_squared, df=1):.3f}")  # sf is the area to the right

# %% slide=["# Squared normal values follow the chi-squared distribution", "@figure"]
# Figure: Simulated normal values with both tails beyond 2.23 shaded, and their squares, which
# follow the chi-squared curve, with the one tail beyond 4.97 shaded.
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 3.9))
z_values, square_values = np.linspace(-4, 4, 801), np.linspace(0.02, 10, 999)
views = [
    (left, normal_values, z_values, stats.norm.pdf(z_values), z_values**2),
    (right, squares, square_values, stats.chi2.pdf(square_values, 1), square_values),
]
for ax, simulated, values, height, squared in views:
    ax.hist(simulated, np.arange(-4, 20, 0.2), density=True, color="lightgrey", label="simulated")
    ax.plot(values, height, color="black", linewidth=1.2, label="theory")
    ax.fill_between(values, height, where=squared >= chi_squared, color="C0", label="the p-value")
arrow = {"arrowstyle": "->"}
for label, z in {"−2.23": -2.23, "2.23": 2.23}.items():
    left.annotate(label, (z, 0.035), (1.3 * z, 0.14), ha="center", arrowprops=arrow)
right.annotate("4.97", (chi_squared, 0.016), (6, 0.06), arrowprops=arrow)
right.text(1.5, 0.185, "← continues upwards", color=plots.GREY)
left.set(title="Normal", xlabel="z", ylabel="Density (the whole area is 1)", xlim=(-4, 4))
right.set(title="Chi-squared, 1 degree of freedom", xlabel="z²", xlim=(0, 10), ylim=(0, 0.2))
fig.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("Squaring turns the two tails into one, with the same area")
plt.show()

# %% [markdown] slide=["The p-value is the shaded area, 0.026, close to the exact 0.024.", "The **degrees of freedom** (df) count the squares that a test adds up: here, one."]
# The squares follow the **chi-squared distribution**. The p-value is the shaded area, 0.026, close to the exact 0.024. A square above $1.96^2 = 3.84$ gives p below 0.05.
#
# Other tests add up several independent squares, for example one for each feature added to a model. Their number is called the **degrees of freedom** (`df`), and it is also the mean of the distribution. McNemar's test has one.

# %%
# Checking code: see the start page.
assert (table.loc[True, False], table.loc[False, True]) == (24, 10)
assert np.isclose(mcnemar(24, 10), stats.binomtest(24, 34).pvalue)
assert np.isclose(mcnemar(wins, losses), package.p_value)
assert abs(as_large.mean() - mcnemar(24, 10)) < 0.005
assert abs(by_chance.std() - np.sqrt(34)) < 0.15
assert abs(np.mean(squares >= chi_squared) - mcnemar(24, 10)) < 0.005
among_cancers = (cancer[cancer], model_right[cancer], birads_right[cancer])
approximate = inference.mcnemar_test(*among_cancers, exact=False)
assert np.isclose(approximate.statistic, chi_squared)


# %% [markdown] slide=["# Many papers test the mean difference over repeated splits", "Over fifty random splits, the model's AUC exceeds that of BI-RADS by 0.028 on average."]
# ### 6. Fifty splits are not fifty studies (22 min)
#
# McNemar's test used one split and one pair of thresholds. Many papers instead compare AUCs over repeated random splits, and then test the mean difference. We do so for the model and BI-RADS.

# %% slide=[]
def fifty_differences(seed: int) -> np.ndarray:
    """The model's AUC minus that of BI-RADS, in each of fifty random splits."""
    differences = []
    for train, test in holdout(len(masses), stratify=malignant, repeats=50, seed=seed):
        model = fit("logistic", mass_features[train], malignant[train])
        of_model = metrics.roc_auc(malignant[test], score_of(model, mass_features[test]))
        differences.append(of_model - metrics.roc_auc(malignant[test], birads[test]))
    return np.array(differences)


differences = fifty_differences(seed=0)
print(f"mean difference {differences.mean():.3f}")

# %% [markdown] slide=["Take $J$ independent differences, with standard deviation $s$.", "The **t statistic** says how many standard errors their mean lies from 0:", "@formula"]
# #### The t distribution
#
# Could the true difference be 0? If $J$ differences are independent, their mean has the standard error $s/\sqrt{J}$, where $s$ is their standard deviation. The **t statistic** says how many standard errors the mean lies from 0:
#
# $$t = \frac{\text{mean difference}}{s/\sqrt{J}}$$
#
# We might expect $t$ to pass ±1.96 in 5% of studies with no true difference. Let us simulate such studies, each with only five differences. (As in lecture 5, `ddof=1` computes $s$ with $J - 1$ in place of $J$.)

# %% slide=[]
studies = np.random.default_rng(0).normal(size=(100_000, 5))  # a row for each study
standard_errors = studies.std(axis=1, ddof=1) / np.sqrt(5)
t_values = studies.mean(axis=1) / standard_errors
print(f"beyond ±1.96: {np.mean(abs(t_values) >= 1.96):.3f}")
print(f"beyond ±2.5:  {np.mean(abs(t_values) >= 2.5):.3f}")
print(f"SciPy, ±2.5:  {2 * stats.t.sf(2.5, df=4):.3f}")  # twice the area of one tail

# %% slide=["# With few differences, chance often gives a large t", "@figure"]
# Figure: Simulated t statistics follow the t distribution with four degrees of freedom, which has
# thicker tails than the normal distribution, and the two tails beyond 2.5 are shaded.
values = np.linspace(-6, 6, 601)
height = stats.t.pdf(values, 4)
fig, ax = plt.subplots(figsize=(9, 4))
ax.hist(t_values, np.arange(-30, 30, 0.25), density=True, color="lightgrey", label="simulated")
ax.plot(values, height, color="black", linewidth=1.4, label="t, 4 degrees of freedom")
ax.fill_between(values, height, where=abs(values) >= 2.5, color="C0", label="p-value for t = 2.5")
ax.plot(values, stats.norm.pdf(values), "--", color="C1", linewidth=1.6, label="normal")
ax.set(xlabel="t under the null hypothesis", ylabel="Density (the whole area is 1)", xlim=(-6, 6))
ax.set_title("The t distribution has thicker tails than the normal distribution")
plots.legend_below(ax, columns=4)
plt.show()


# %% [markdown] slide=["With five, $t$ passes ±1.96 in 12% of studies, and not 5%, because $s$ is itself an estimate.", "The **t distribution**, with $J - 1$ degrees of freedom, allows for this."]
# The t statistic passes ±1.96 in 12% of the studies. The reason is that $s$ is itself an estimate. When five values happen to lie close together, $s$ is too small and $t$ is too large.
#
# The **t distribution** allows for this. Its shape depends on its degrees of freedom, here $J - 1$, and with fifty differences it is almost normal. The **paired t-test** takes the area in both tails as its p-value: a study with $t = 2.5$ would have the shaded area, 0.067. We apply it to our fifty differences. The code writes $s/\sqrt{J}$ as $\sqrt{s^2/J}$, where $s^2$ is the variance, and `overlap` stays at 0 for now.

# %% slide=["# The paired t-test gives our fifty splits a tiny p-value", "Its p-value is the area in both tails of the t distribution.", "For the model against BI-RADS, $p = 3.5 \\times 10^{-11}$."]
def t_test(differences: np.ndarray, overlap: float = 0) -> float:
    """The p-value for a true difference of 0. Given a table, it tests each column."""
    splits = len(differences)
    variance = np.var(differences, axis=0, ddof=1)
    standard_error = np.sqrt((1 / splits + overlap) * variance)
    t = np.mean(differences, axis=0) / standard_error
    return 2 * stats.t.sf(abs(t), df=splits - 1)


print(f"p = {t_test(differences):.1e}, SciPy {stats.ttest_1samp(differences, 0).pvalue:.1e}")

# %% [markdown] slide=["But the test assumes independent differences, and our splits reuse the same women.", "Does that matter? We simulate 2,000 studies to find out."]
# #### When the splits overlap
#
# Python's `3.5e-11` means 3.5 × 10⁻¹¹, a p-value of less than one in ten billion. But our fifty differences are not independent, because the splits reuse the same women. To see whether that matters, we simulate 2,000 studies in which two equally good models judge 150 patients. Each model is right with a chance of 80%, and each study compares their accuracies on fifty random test sets.

# %% slide=[]
rng = np.random.default_rng(0)
first_right = rng.random((150, 2000)) < 0.8  # a row for each patient, a column for each study
second_right = rng.random((150, 2000)) < 0.8
simulated = []  # will have a row for each split
for _, rows in holdout(150, repeats=50):
    simulated.append(first_right[rows].mean(axis=0) - second_right[rows].mean(axis=0))

# %% [markdown] slide=["# Predict: how often will the t-test find a difference?", "Two equally good models judge 150 patients, in fifty splits.", "A sound test gives p below 0.05 in 5% of such studies.", "How often will the t-test do so? Would fewer splits be worse or better?", "> About seven in ten. Fewer splits are less bad: if the patients happen to suit one model, every split repeats that accident."]
# **Predict.** The null hypothesis is true, so a sound test gives p below 0.05 in 5% of these studies. How often will the t-test do so? Would fewer splits be worse or better?
#
# <details><summary>Show the answer</summary>
#
# In about seven studies out of ten, and fewer splits are less bad. If the 150 patients happen to suit one model, every split repeats that accident, and the test counts it as new evidence.
#
# </details>

# %% [markdown] slide=["# The corrected t-test allows for the overlap between splits", "Its standard error has a term that more splits cannot shrink:", "@formula", "Here the new term is 50 test patients over 100 training patients.", "We count each test's **type I errors**: findings of a difference that does not exist."]
# The **corrected t-test** (Nadeau and Bengio 2003) allows for the overlap between splits. Its standard error has a term that more splits cannot shrink:
#
# $$\text{standard error} = \sqrt{\left(\frac{1}{J} + \frac{n_\text{test}}{n_\text{train}}\right) s^2}$$
#
# The new term is our `overlap`, here 50 test patients over 100 training patients. Every significant result in these studies is a **type I error**, lecture 3's false alarm: here, the finding of a difference that does not exist. We count them for both tests.

# %% slide=[]
errors = pd.DataFrame()
for splits in (5, 10, 20, 35, 50):
    errors.loc[splits, "plain"] = np.mean(t_test(simulated[:splits]) < 0.05)
    errors.loc[splits, "corrected"] = np.mean(t_test(simulated[:splits], 50 / 100) < 0.05)
errors.rename_axis("splits").round(3)

# %% slide=["# Fifty splits are not fifty studies", "@figure"]
# Figure: Type I errors against the number of splits: the plain t-test rises to about 70% of
# studies, while the corrected test stays near the intended 5%.
fig, ax = plt.subplots()
ax.plot(100 * errors, "o-", label=["plain t-test", "corrected t-test"])
ax.axhline(5, linestyle="--", color=plots.GREY, linewidth=1, label="the intended 5%")
ax.set(xlabel="Splits of the same 150 patients", ylabel="Studies with p < 0.05 (%)", ylim=0)
ax.set_title("The plain t-test finds differences that do not exist")
plots.legend_below(ax, columns=3)
plt.show()

# %% [markdown] slide=["The correction works well here, but it is approximate.", "In simulations that retrain the models, it made type I errors in up to 14% of studies."]
# The correction works well here, but it is approximate. In simulations that retrain the models on each split, it made type I errors in up to 14% of studies (see `docs/benchmarks.md` in the course's repository). The package has the test as `inference.corrected_t_test`. We apply it to the masses, and then to five other sets of fifty splits.

# %% slide=["# The clinic's second question has half an answer", "We apply the corrected test to the masses, and to five other sets of splits.", "@output"]
overlap = len(test) / len(train)  # every split has the sizes of section 5's
print(f"corrected p = {t_test(differences, overlap):.2f}")
other_p_values = [t_test(fifty_differences(seed), overlap) for seed in range(1, 6)]
print("with other seeds:", np.sort(other_p_values).round(2))

# %% [markdown] slide=["Report the seed that you fixed beforehand. The spread shows that 0.05 is no sharp border.", "The model probably ranks better than the rating alone, by about 0.03.", "The evidence is modest, and the clinic knows more than the rating."]
# The p-value has gone from 3.5 × 10⁻¹¹ to 0.10, and other seeds give 0.01 to 0.05. You must report the seed that you fixed beforehand, but the spread shows that 0.05 is no sharp border.
#
# So the clinic's second question has half an answer. The model probably ranks the masses better than the rating alone does, by about 0.03, and the evidence for that is modest. But the clinic knows more than the rating, and part 2 starts there.

# %%
# Checking code: see the start page.
assert abs(np.mean(abs(t_values) >= 2.5) - 2 * stats.t.sf(2.5, df=4)) < 0.004
assert np.mean(abs(t_values) >= 1.96) > 0.1, "the normal distribution is too narrow"
assert errors.plain[50] > 0.6 > errors.plain[5], "more splits, more type I errors"
assert errors.corrected.max() < 0.08, "the correction stays near 5%"
assert 0.005 < np.median(other_p_values) < 0.15, "the evidence is borderline"
sizes = {"n_train": len(train), "n_test": len(test)}
package = inference.corrected_t_test(differences, np.zeros(50), **sizes)
assert np.isclose(t_test(differences, overlap), package.p_value)

# %% [markdown] slide=["# Part 2 · Does it help patients?", "Part 1 chose logistic regression, and compared it with the BI-RADS rating.", "**What does it add to the knowledge that the clinic already has?**", "**Would acting on it do more good than harm?**"]
# ## Part 2 · Does it help patients?
#
# In Jupyter, a new sitting starts by running all the code above. Part 1 chose logistic regression, and compared it with the radiologists' rating. We now ask what it adds to the knowledge that the clinic already has, and whether acting on it would do more good than harm.
#
# ### 7. What does the model add? DeLong's test (13 min)
#
# The clinic will have the BI-RADS rating whatever it decides, and it knows each woman's age. So the fair comparison is between a **reference model** that uses those two (labelled "BI-RADS + age"), and a **combined model** that also uses shape, margin and density. We give every mass a risk by ten-fold cross-validation.

# %% slide=["# Compare with what the clinic already knows", "The **reference model** uses BI-RADS and age.", "The **combined model** also uses shape, margin and density.", "These are the AUCs on 815 biopsied masses, by ten-fold cross-validation:"]
age = masses.age.to_numpy()
inputs = {
    "lecture 5's model": mass_features,  # age, shape, margin and density
    "BI-RADS + age": np.column_stack([birads, age]),
    "combined": np.column_stack([birads, mass_features]),
}


def mass_risks(X: np.ndarray, seed: int = 0) -> np.ndarray:
    """Each mass's risk, from a logistic regression that was trained without it."""
    folds = kfold(len(masses), k=10, stratify=malignant, seed=seed)
    return held_out_scores("logistic", X, malignant, folds)


# %% slide=["@output"]
repeats = pd.DataFrame()
for seed in range(3):
    repeats.loc[seed, "BI-RADS"] = metrics.roc_auc(malignant, birads)
    for name, X in inputs.items():
        repeats.loc[seed, name] = metrics.roc_auc(malignant, mass_risks(X, seed))
reference = mass_risks(inputs["BI-RADS + age"])
combined = mass_risks(inputs["combined"])
repeats.rename_axis("seed of the folds").round(3)


# %% [markdown] slide=["The order is the same for each set of folds, so we go on with the first.", "# DeLong's standard error comes from placement values", "A sick patient's value is the proportion of the healthy whom she outscores.", "A healthy patient's value is the proportion of the sick who outscore her.", "Each set has the AUC as its mean. Its variance is $s^2$, and its size is $n$.", "$$\\text{standard error} = \\sqrt{\\frac{s^2_\\text{sick}}{n_\\text{sick}} + \\frac{s^2_\\text{healthy}}{n_\\text{healthy}}}$$"]
# The order is the same for each set of folds, so we go on with the first. The reference model reaches 0.889, and the combined model 0.905. These are the 815 masses with a complete record and a rating from 1 to 5. All were biopsied, so they say nothing about masses that nobody thought suspicious.
#
# Is the difference more than chance? Recall lecture 5's **placement values**. A sick patient's is the proportion of the healthy whom she outscores, and a healthy patient's is the proportion of the sick who outscore her. Each set has the AUC as its mean. The squared standard error of each mean is its variance divided by its number of patients. DeLong's standard error adds the two, and takes the root.

# %% slide=[]
def placements(y: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The placement values of the sick, and those of the healthy. A tie counts half."""
    difference = score[y == 1][:, None] - score[y == 0]  # a row for each sick patient
    wins = (difference > 0) + 0.5 * (difference == 0)
    return wins.mean(axis=1), wins.mean(axis=0)


def delong_error(of_sick: np.ndarray, of_healthy: np.ndarray) -> float:
    """DeLong's standard error, from the two sets of placement values."""
    return np.sqrt(of_sick.var(ddof=1) / len(of_sick) + of_healthy.var(ddof=1) / len(of_healthy))


# %% [markdown] slide=[]
# For example, let two sick patients score 2 and 4, and three healthy ones 1, 2 and 3. The sick have placement values ½ and 1, with variance 1/8 (dividing by $n - 1$). The healthy have 1, ¾ and ½, with variance 1/16. The squared standard error is (1/8)/2 + (1/16)/3 = 1/12.

# %% slide=[]
of_sick, of_healthy = placements(np.array([1, 1, 0, 0, 0]), np.array([2, 4, 1, 2, 3]))
slides.check_by_hand("squared standard error", delong_error(of_sick, of_healthy) ** 2, 1 / 12)

# %% [markdown] slide=["# DeLong's test compares two AUCs on the same patients", "Subtract the two models' placement values, patient by patient.", "Divide the difference in AUC by its standard error, which gives $z$.", "For the combined model minus the reference model:"]
# To compare two models, we subtract their placement values patient by patient. **DeLong's test** divides the difference in AUC by its standard error, which gives $z$. With hundreds of patients the standard error is precise, so the p-value is the area in the two tails of the normal distribution.

# %% slide=["@output 1 rows 1-2"]
combined_sick, combined_healthy = placements(malignant, combined)
reference_sick, reference_healthy = placements(malignant, reference)
difference = combined_sick.mean() - reference_sick.mean()
error = delong_error(combined_sick - reference_sick, combined_healthy - reference_healthy)
z = difference / error
print(with_ci((difference, difference - 1.96 * error, difference + 1.96 * error)))
print(f"z = {z:.2f}, p = {2 * stats.norm.sf(abs(z)):.3f}")
package = inference.delong_test(malignant, combined, reference, method="wald")
print(f"course_utils: p = {package.p_value:.3f}")

# %% [markdown] slide=["The interval excludes 0 exactly when p is below 0.05."]
# The interval excludes 0 exactly when $z$ is beyond ±1.96, which is when p is below 0.05. The test and the interval are two views of one calculation.
#
# `method="wald"` asks for this textbook formula, which most papers report. It is overconfident when there are few sick patients: if all ten in a study outscored every healthy patient, the standard error would be 0. So by default the package is more cautious in small studies. Here are its intervals for four comparisons.

# %% slide=[]
alone = mass_risks(inputs["lecture 5's model"])
comparisons = {
    "lecture 5's model − BI-RADS": inference.auc_difference(malignant, alone, birads),
    "combined − BI-RADS": inference.auc_difference(malignant, combined, birads),
    "lecture 5's model − (BI-RADS + age)": inference.auc_difference(malignant, alone, reference),
    "combined − (BI-RADS + age)": inference.auc_difference(malignant, combined, reference),
}
for name, interval in comparisons.items():
    print(f"{name}: {with_ci(interval)}")

# %% slide=["# The combined model probably ranks better, by a small amount", "@figure"]
# Figure: A forest plot of four differences in AUC: both models are above BI-RADS, but only the
# combined model is above BI-RADS with age, and by little.
fig, ax = plt.subplots(figsize=(10, 3.2))
plots.plot_intervals(comparisons, reference=0, ax=ax)
for label, interval in zip(ax.texts, comparisons.values()):
    label.set_text("{:.3f} ({:.3f} to {:.3f})".format(*interval))
ax.set(xlabel="Difference in AUC, with 95% CI")
fig.suptitle("The combined model adds much to BI-RADS, but little to BI-RADS with age")
plt.show()

# %% [markdown] slide=["It improves on the rating by 0.074, but on the reference model by only 0.016.", "The intervals treat the risks as fixed, although other women would train other models."]
# The first row is section 6's comparison, made in another way. Its interval only just excludes 0, so the evidence is again modest. Once age is added to the rating, lecture 5's model is if anything worse (third row).
#
# The combined model improves on the rating by 0.074. On the reference model it improves by only 0.016 (95% CI 0.003 to 0.029), because age already supplies the rest. Even this interval leaves out some uncertainty. It treats the risks as fixed, although another sample of women would also have trained other models. The combined model probably ranks better, by a small amount.

# %%
# Checking code: see the start page.
assert (repeats["BI-RADS + age"] > repeats["lecture 5's model"]).all(), "a simple model beats it"
assert (repeats["combined"] > repeats["BI-RADS + age"]).all(), "and combining them does best"
assert np.isclose(z, package.statistic)
assert comparisons["lecture 5's model − (BI-RADS + age)"].high < 0.01
added = comparisons["combined − (BI-RADS + age)"]
assert 0 < added.estimate < comparisons["combined − BI-RADS"].estimate / 3 and added.high < 0.04

# %% [markdown] slide=["# A proper scoring rule rewards the true risk", "The AUC judges only the order of the risks, but the clinic will act on their values.", "Under a **proper scoring rule**, a model does best by stating the true risk.", "It is **strictly proper** if every other statement does worse on average.", "One candidate is the **Brier score**, the mean squared error of the risks.", "# The log loss is a second candidate", "Take the probability that the model gave to the outcome that occurred.", "The patient's loss is minus its natural logarithm. Lower is better.", "A risk of 0.9 costs 0.11 if she is sick, and 2.30 if she is healthy."]
# ### 8. Proper scoring rules (14 min)
#
# The AUC judges only the order of the risks, but the clinic will act on their values. We need a measure under which a model does best by stating the true risk. A measure with this property is a **proper scoring rule**. It is *strictly* proper if every other statement does worse on average (Gneiting and Raftery 2007).
#
# One candidate is lecture 5's Brier score. Another is the **log loss**. For each patient, take the probability that the model gave to the outcome that occurred. Her loss is minus its natural logarithm, and we average the losses. A risk of 0.9 costs −ln 0.9 = 0.11 if she is sick, and −ln 0.1 = 2.30 if she is healthy. Lower is better.

# %% slide=["@code 1"]
from sklearn.metrics import log_loss as sklearn_log_loss


def log_loss(y: np.ndarray, risk: np.ndarray) -> float:
    """The mean of minus the logarithm of the probability given to the actual outcome."""
    given_to_outcome = np.where(y == 1, risk, 1 - risk)
    return np.mean(-np.log(given_to_outcome))


print(f"ours {log_loss(malignant, combined):.3f}")
print(f"scikit-learn {sklearn_log_loss(malignant, combined):.3f}")


# %% [markdown] slide=[]
# We compare these two with accuracy and F1, which need a threshold. Suppose that the clinic biopsies from a risk of 0.1, a choice that section 9 explains.

# %% slide=[]
def accuracy(y: np.ndarray, risk: np.ndarray) -> float:
    """The accuracy of predicting cancer from a risk of 0.1."""
    return metrics.accuracy(y, risk >= 0.1)


def f1(y: np.ndarray, risk: np.ndarray) -> float:
    """The F1 score of predicting cancer from a risk of 0.1."""
    return metrics.f1(y, risk >= 0.1)


# %% [markdown] slide=["# Predict: which stated risk scores best?", "Of 100 women whom the features cannot tell apart, thirty have cancer.", "A model must state one risk for them all. The clinic biopsies from a risk of 0.1.", "Which risk gives the best Brier score? Which gives the best accuracy?", "> The Brier score is best at 0.3. Accuracy is best under 0.1: “all healthy” is right 70 times."]
# **Predict.** Take 100 women whom the features cannot tell apart. Thirty have cancer, so each has a true risk of 0.3. A model must state one risk for them all. Which risk gives the best Brier score? Which gives the best accuracy?
#
# <details><summary>Show the answer</summary>
#
# The Brier score is best at 0.3. Accuracy is best for any risk under 0.1, because calling all 100 healthy is right 70 times, and calling them all sick only 30 times.
#
# </details>

# %% slide=[]
hundred = np.repeat([1, 0], [30, 70])  # 30 ones, then 70 zeros
measures = {"Brier score": metrics.brier_score, "log loss": log_loss, "accuracy": accuracy}
by_stated = pd.DataFrame()
for stated in np.arange(1, 91) / 100:
    for name, measure in measures.items():
        by_stated.loc[stated, name] = measure(hundred, np.full(100, stated))
by_stated.loc[[0.05, 0.2, 0.3, 0.4, 0.6]].rename_axis("stated risk").round(2)

# %% slide=["# Accuracy rewards a false risk, and the other two do not", "@figure", "The true risk is 0.3, but accuracy is best if the model states less than 0.1."]
# Figure: Three measures against the stated risk for women whose true risk is 0.3: the Brier score
# and the log loss are best at 0.3, but accuracy is best when the stated risk is under 0.1.
fig, panels = plt.subplots(1, 3, figsize=(11, 3.6), sharex=True)
for ax, name in zip(panels, by_stated):
    values = by_stated[name]
    is_accuracy = name == "accuracy"
    best = values[values == (values.max() if is_accuracy else values.min())]
    ax.plot(values, drawstyle="steps-post" if is_accuracy else "default")
    ax.plot(best, "o", color="C1", markersize=8, label="best value")
    ax.axvline(0.3, linestyle="--", color=plots.GREY, linewidth=1, label="true risk")
    direction = "higher" if is_accuracy else "lower"
    ax.set(xlabel="Stated risk", ylabel=name[0].upper() + name[1:], ylim=(0, 1.15 * values.max()))
    ax.set_title(f"{direction} is better", weight="normal")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
fig.suptitle("The Brier score and log loss are best at the true risk, and accuracy is not")
plt.show()

# %% [markdown] slide=["# The Brier score is strictly proper, for any true risk", "The true risk is $p$, and the model states $q$.", "A proportion $p$ of the women have the error $1 - q$, and the rest have $q$.", "@formula", "The model cannot change the last term.", "The term before it is 0 when $q = p$, and positive otherwise."]
# The Brier score behaves like this for any true risk $p$. If the model states $q$, a proportion $p$ of the women have the error $1 - q$, and the rest have the error $q$. Multiplying out gives
#
# $$\text{Brier score} = p\,(1 - q)^2 + (1 - p)\,q^2 = (q - p)^2 + p\,(1 - p).$$
#
# The model cannot change the last term, which is 0.21 here. The term before it is 0 when $q = p$, and positive otherwise. So the Brier score is strictly proper, and so is the log loss.
#
# A measure that is not proper can be *gamed*: false risks can score better than true ones. We try this on the real masses. We divide every risk by three, and put lecture 8's bootstrap interval on each change.

# %% slide=["# Accuracy and F1 can be gamed with false risks", "We divide each of the combined model's risks by three. The threshold stays at 0.1.", "@output"]
measures["F1"] = f1
changes = {}
for name, measure in measures.items():
    changes[name] = inference.bootstrap_difference(measure, malignant, combined / 3, combined)
    print(f"{name}: {measure(malignant, combined):.2f}, changes by {with_ci(changes[name], 2)}")

# %% [markdown] slide=["Accuracy and F1 improve. The two proper rules, where lower is better, get worse."]
# All four measures increase. So accuracy and F1 prefer the false risks, while both proper scoring rules, for which lower is better, show that they are worse.
#
# Would a threshold of 0.5 help? Then false risks cannot raise the accuracy, except by chance, but it still cannot tell a stated 0.51 from 0.99. And F1 can still be gamed. For our 100 women, stating 0.3 finds no cancer and gives an F1 of 0. Stating 0.6 gives 30 true and 70 false positives, and an F1 of 60/(60 + 70) = 0.46. So use a proper scoring rule to tune or choose a model of risk. We compare our two models in that way.

# %% slide=["# Choose a model of risk by a proper scoring rule", "@output"]
in_brier = inference.bootstrap_difference(metrics.brier_score, malignant, combined, reference)
print("Brier score, combined minus BI-RADS + age:", with_ci(in_brier))

# %% [markdown] slide=["Like the AUC, the Brier score favours the combined model by a small amount.", "Its interval only just excludes 0.", "Neither measure says whether that amount matters to a patient."]
# Like the AUC, the Brier score favours the combined model by a small amount, and its interval only just excludes 0. Neither measure says whether that amount matters to a patient.

# %%
# Checking code: see the start page.
assert np.isclose(log_loss(malignant, combined), sklearn_log_loss(malignant, combined))
assert by_stated["Brier score"].idxmin() == by_stated["log loss"].idxmin() == 0.3
assert np.allclose(by_stated["Brier score"], (by_stated.index - 0.3) ** 2 + 0.21)
assert by_stated.accuracy[0.05] > by_stated.accuracy[0.3]
assert all(change.low > 0 for change in changes.values()), "losses, accuracy and F1 all increase"
assert np.isclose(metrics.f1(hundred, np.ones(100)), 60 / 130)
assert -0.02 < in_brier.estimate < 0


# %% [markdown] slide=["# A threshold states the harm of a miss", "Missing a cancer is as bad as $h$ needless biopsies. No data can supply $h$.", "Of 100 women with a risk of 0.1, we either miss 10 cancers or biopsy 90 needlessly.", "The costs are equal if $h = 9$. In general, they are equal at the threshold", "@formula"]
# ### 9. Would it spare anyone a biopsy? (23 min)
#
# To answer this we need a judgement that no data can supply: missing a cancer is as bad as how many needless biopsies? Call that number $h$, the harm of a miss.
#
# Take 100 women, each with a risk of 0.1. Sending them all home misses 10 cancers, which costs $10h$. Biopsying them all costs 90 needless biopsies. If $h = 9$ the two costs are equal, and at any higher risk the biopsy is better. So the threshold is 0.1. In general the costs are equal at the threshold $t$ (not section 6's t statistic) where $t \times h = 1 - t$, so
#
# $$t = \frac{1}{1 + h}.$$

# %% [markdown] slide=["BI-RADS advises biopsy above 2%, so $h = 49$. We suppose that our clinic accepts $h = 9$."]
# BI-RADS advises biopsy once the risk exceeds 2%, which implies $h = 49$. We suppose that our clinic would accept $h = 9$, and we look at other values too.

# %% [markdown] slide=["# Net benefit weighs cancers found against needless biopsies", "Count the cancers found, and subtract $1/h = t/(1 - t)$ of a cancer for each needless biopsy.", "@formula", "At $t = 0.2$, where $h = 4$, we biopsy seven of ten women and find three cancers.", "Four needless biopsies cost a quarter each: $(3 - 1)/10 = 0.2$ cancers per woman."]
# **Net benefit** counts the cancers found, and subtracts $1/h$ of a cancer for each needless biopsy (Vickers and Elkin 2006). Since $1/h = t/(1 - t)$, for $n$ patients
#
# $$\text{net benefit} = \frac{TP}{n} - \frac{FP}{n} \times \frac{t}{1 - t}$$
#
# Suppose that at $t = 0.2$, where $h = 4$, we biopsy seven of ten women and find three cancers. The four needless biopsies cost a quarter each, which leaves $(3 - 1)/10 = 0.2$ cancers per woman. We code it as a mean over the women, so that it will be easy to give an interval.

# %% slide=[]
def benefits(y: np.ndarray, risk: np.ndarray, t: float) -> np.ndarray:
    """For each patient: 1 for a cancer found, -t/(1 - t) for a needless biopsy, otherwise 0."""
    if_biopsied = np.where(y == 1, 1, -t / (1 - t))
    return np.where(risk >= t, if_biopsied, 0)


ten = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0])
ten_risks = np.array([0.9, 0.6, 0.2, 0.1, 0.7, 0.4, 0.3, 0.2, 0.1, 0.05])
slides.check_by_hand("net benefit", benefits(ten, ten_risks, 0.2).mean(), (3 - 1) / 10)
print("course_utils:", metrics.net_benefit(ten, ten_risks, [0.2]).round(3))

# %% [markdown] slide=["# Predict: can net benefit be gamed too?", "Dividing every risk by three improved accuracy and F1.", "What will it do to net benefit at a threshold of 0.1?", "@answer"]
# A net benefit has meaning only beside that of the alternatives. Biopsying nobody scores 0, and biopsying everybody is what happened to these women. Papers call these two policies **treat none** and **treat all**, whatever the action is. The clinic could also use the reference model, or biopsy only the masses rated 5.
#
# **Predict.** Dividing every risk by three improved accuracy and F1. What will it do to net benefit at a threshold of 0.1?
#
# <details><summary>Show the answer</summary>
#
# It decreases it, because women whose real risk is as high as 0.3 are now sent home. Net benefit weighs the two errors as the threshold implies, whereas accuracy weighs them equally.
#
# </details>

# %% slide=["# A net benefit has meaning only beside the alternatives", "Papers call biopsying everybody **treat all**. Biopsying nobody, **treat none**, scores 0.", "@output", "At 0.1, dividing the risks by three lowers net benefit from 0.434 to 0.418."]
biopsy_all = np.ones(len(masses))  # a yes/no rule counts as a risk of 1 or 0
policies = {
    "biopsy all": biopsy_all,
    "combined": combined,
    "BI-RADS + age": reference,
    "rating 5 only": birads == 5,
    "combined ÷ 3": combined / 3,
}
net_benefit = pd.DataFrame(index=np.arange(1, 61) / 100)
for name, risks in policies.items():
    net_benefit[name] = [benefits(malignant, risks, t).mean() for t in net_benefit.index]
net_benefit.loc[[0.02, 0.05, 0.1, 0.2, 0.5]].rename_axis("threshold").round(3)


# %% [markdown] slide=["# Decision curves draw net benefit against the threshold", "Choose your threshold first, and then look for the highest curve there."]
# Drawn against the threshold, these columns are **decision curves** (we leave out the last). Choose your threshold first, and then look for the highest curve there.

# %% slide=[]
# Drawing code: the decision curves, for the next figure and for the slider.
def draw_curves(ax: plt.Axes) -> None:
    for name in ("combined", "BI-RADS + age", "rating 5 only"):
        ax.plot(net_benefit[name], label=name)
    ax.plot(net_benefit["biopsy all"], "--", color=plots.GREY, label="biopsy all")
    ax.axhline(0, linestyle=":", color=plots.GREY, label="biopsy none")
    ax.set(xlabel="Risk threshold for biopsy", ylabel="Net benefit (cancers per woman)")
    ax.set_ylim(-0.03, 0.5)


# %% slide=["@figure"]
# Figure: Decision curves: both models match biopsying everybody at low thresholds and rise above
# it at higher ones, and the combined model lies only a little above BI-RADS with age.
fig, ax = plt.subplots(figsize=(9, 4.4))
draw_curves(ax)
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
ax.set_title("Below a threshold of 0.1, neither model adds much to biopsying all")
plt.show()

# %% [markdown] slide=["# Count the women behind these small differences"]
# At 0.1 the combined model scores 0.434, the reference model 0.428, and biopsying everybody 0.423. To see what these small differences mean, we count the women who would go without a biopsy.

# %% slide=[]
for name in ("combined", "BI-RADS + age"):
    for t in (0.02, 0.1, 0.2):
        counts = metrics.counts(malignant, policies[name] >= t)
        print(f"{name} at {t}: needless biopsies spared {counts.tn}, cancers missed {counts.fn}")


# %% [markdown] slide=["At 0.1 the combined model spares 181 needless biopsies, and misses 11 cancers.", "The reference model already spares 94, and misses 7.", "So the combined model adds 87 biopsies spared, for 4 more cancers missed.", "At $h = 9$ that is worth $87/9 - 4 = 5.7$ cancers among 815 women, or **0.7 per 100**."]
# At 0.1 the combined model spares 181 women a needless biopsy and misses 11 cancers. But the reference model already spares 94 and misses 7. What the combined model *adds* is 87 biopsies spared, for 4 more cancers missed. At $h = 9$ that is worth $87/9 - 4 = 5.7$ cancers among 815 women, or 0.7 per 100.
#
# A few cancers more or fewer would change this, so it needs an interval. The difference in net benefit is a mean of the women's own differences, so section 5's `mean_interval` applies. It is rough when only a few cancers are missed, and section 12 has a more careful one.

# %% slide=[]
def improvement(y: np.ndarray, new: np.ndarray, old: np.ndarray, t: float) -> tuple:
    """The net benefit of new minus that of old, per 100 patients, with its interval."""
    return mean_interval(100 * (benefits(y, new, t) - benefits(y, old, t)))


for name in ("biopsy all", "BI-RADS + age"):
    for t in (0.02, 0.1, 0.2):
        interval = improvement(malignant, combined, policies[name], t)
        print(f"combined minus {name} at {t}: {with_ci(interval, 1)}")

# %% slide=["# A few cancers could change this, so it needs an interval", "@figure"]
# Figure: The combined model's improvement in net benefit at each threshold, with its interval: over
# biopsying all it is clear from about 0.1, and over BI-RADS with age only at higher thresholds.
thresholds = np.arange(1, 26) / 100
fig, panels = plt.subplots(1, 2, figsize=(11, 4), sharey=True)
for ax, name in zip(panels, ["biopsy all", "BI-RADS + age"]):
    intervals = [improvement(malignant, combined, policies[name], t) for t in thresholds]
    estimate, low, high = np.transpose(intervals)
    ax.plot(thresholds, estimate, label="estimate")
    ax.fill_between(thresholds, low, high, alpha=0.2, label="95% CI")
    ax.axhline(0, color=plots.GREY, linewidth=1)
    ax.axvline(0.1, linestyle="--", color="black", linewidth=1, label="the clinic's threshold")
    ax.set(xlabel="Risk threshold for biopsy", xticks=[0.02, 0.05, 0.1, 0.15, 0.2, 0.25])
    ax.set_title(f"Combined model minus {name}", weight="normal")
panels[0].set_ylabel("Difference in net benefit\n(cancers per 100 women)")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("At 0.1, the improvement over BI-RADS with age could be zero")
plt.show()

# %% [markdown] slide=["At 0.1, over biopsying everybody: 1.1 cancers per 100 women (95% CI 0.2 to 2.0).", "Over the reference model: 0.7 (95% CI −0.1 to 1.5), so no improvement is shown."]
# At 0.1 the combined model is probably better than biopsying everybody, by 1.1 cancers per 100 women (95% CI 0.2 to 2.0). Over the reference model the improvement is 0.7 (95% CI −0.1 to 1.5), so **we have not shown that it adds anything at the clinic's threshold**. At 0.02 there is no sign that it improves on either. At 0.2 it improves on both, but a clinic would have to accept 27 missed cancers.
#
# Does this depend on our choices? We try two other sets of folds, and a reference model that gives ratings 4 and 5 their own weights, in place of one weight for each step up the scale.

# %% slide=["# Other choices make the improvement smaller still", "We try two other sets of folds, and a reference model with a weight per rating.", "Combined minus reference model, per 100 women, at a threshold of 0.1:", "@output"]
variants = {}
for seed in (1, 2):
    new, old = mass_risks(inputs["combined"], seed), mass_risks(inputs["BI-RADS + age"], seed)
    variants[f"seed {seed}"] = improvement(malignant, new, old, 0.1)
by_category = mass_risks(np.column_stack([birads == 4, birads == 5, age]))
variants["a weight per rating"] = improvement(malignant, combined, by_category, 0.1)
for name, interval in variants.items():
    print(f"{name}: {with_ci(interval, 1)}")


# %% [markdown] slide=["Each interval includes 0."]
# Each estimate is smaller still, and each interval includes 0.
#
# The next figure puts both consequences in the same unit, by counting each spared biopsy as $1/h$ of a cancer. A model is better than biopsying everybody when its first bar is taller than its second.

# %% slide=[]
# Drawing code: the decision curves and the weighted consequences, for one harm of a miss.
def draw_harm(harm_of_a_miss: int = 9) -> None:
    t = 1 / (1 + harm_of_a_miss)
    fig, (left, right) = plt.subplots(1, 2, figsize=(11, 3.7))
    draw_curves(left)
    left.axvline(t, color="black", linewidth=1)
    plots.legend_below(left, columns=3)
    names = ["combined", "BI-RADS + age"]
    counts = [metrics.counts(malignant, policies[name] >= t) for name in names]
    worth = [each.tn / harm_of_a_miss for each in counts]
    label = f"biopsies spared ÷ {harm_of_a_miss}"
    bars = right.bar([-0.2, 0.8], worth, 0.38, color=plots.HEALTHY, label=label)
    right.bar_label(bars, [f"{each.tn} ÷ {harm_of_a_miss}" for each in counts])
    missed = [each.fn for each in counts]
    right.bar_label(right.bar([0.2, 1.2], missed, 0.38, color=plots.SICK, label="cancers missed"))
    right.set_xticks([0, 1], names)
    right.set(ylabel="Cancers, or their equivalent", xlabel="Compared with biopsying all 815")
    right.margins(y=0.12)
    plots.legend_below(right, columns=2)
    fig.suptitle(f"Benefit and harm in the same unit, at h = {harm_of_a_miss} (threshold {t:.3f})")
    plt.show()
    interval = improvement(malignant, combined, reference, t)
    print(f"combined minus BI-RADS + age, per 100 women: {with_ci(interval, 1)}")


# %% slide=["# Each spared biopsy counts as a fraction of a cancer", "@figure", "A model beats biopsying everybody when its first bar is taller than its second."]
# Figure: The decision curves with a line at threshold 0.1, beside bars that weigh each model's
# spared biopsies, divided by nine, against its missed cancers.
draw_harm()

# %% [markdown] slide=["# Move the harm of a miss, and watch the interval", "@figure", "At which harms does the printed interval lie wholly above 0?"]
# Move the slider to change $h$.
#
# 1. At which harms does the printed interval lie wholly above 0?
# 2. At $h = 49$, is either model better than biopsying everybody?
# 3. Why do the curves stay still as you move the slider?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_harm, harm_of_a_miss=(1, 49, 1))

# %% [markdown] slide=["> From $h = 3$ to $h = 6$, and only just at $h = 2$.", "# Try the harm that BI-RADS implies", "@figure", "At $h = 49$, is either model better than biopsying everybody?", "> No. For both, the missed cancers outweigh the spared biopsies.", "# Watch the curves as the harm changes", "@figure", "Why do the curves stay still as you move the slider?", "> Each already covers every threshold. The harm only decides where you read it."]
# <details><summary>Show the answers</summary>
#
# 1. From $h = 3$ to $h = 6$, which are thresholds from 0.25 down to 0.14, and only just at $h = 2$. The combined model clearly adds something only if a missed cancer is no worse than about six needless biopsies.
# 2. No. The combined model spares 22 biopsies, which are worth 22/49 of a cancer, and misses one. The reference model spares 26 and misses two.
# 3. Each curve already covers every threshold. The harm only decides where you read it.
#
# </details>

# %%
# Checking code: see the start page.
package = metrics.net_benefit(malignant, combined, net_benefit.index)
assert np.allclose(net_benefit.combined, package)
assert net_benefit.loc[0.1, "combined ÷ 3"] < net_benefit.loc[0.1, "combined"]
for seed in range(3):
    new, old = mass_risks(inputs["combined"], seed), mass_risks(inputs["BI-RADS + age"], seed)
    assert improvement(malignant, new, biopsy_all, 0.1)[0] > 0.5
    assert improvement(malignant, new, biopsy_all, 0.02)[0] < 0.1
    _, low, high = improvement(malignant, new, old, 0.1)
    assert low < 0 < high, "no clear improvement on the reference model at 0.1"
    assert improvement(malignant, new, old, 0.2)[1] > 0, "but a clear one at 0.2"
assert all(low < 0 < high for _, low, high in variants.values())
clear = [h for h in range(1, 50) if improvement(malignant, combined, reference, 1 / (1 + h))[1] > 0]
assert clear == [2, 3, 4, 5, 6], "the slider's first answer"

# %% [markdown] slide=["# Predict: whose cancers are missed?", "An average can hide large differences between **subgroups** of patients.", "Most of the cancers are in women of 50 or more.", "At a threshold of 0.1, are most of the combined model's 11 misses there too?", "@answer"]
# ### 10. Who benefits, and whose cancers are missed? (10 min)
#
# An average can hide large differences between **subgroups** of patients. We divide the women into three age bands, and keep the threshold of 0.1.
#
# **Predict.** Most of the cancers are in women of 50 or more. Are most of the combined model's 11 misses there too?
#
# <details><summary>Show the answer</summary>
#
# No, eight are in women under 50. Cancer is rarer in the young, so they get most of the low risks, and only a woman with a low risk can be missed.
#
# </details>

# %% slide=[]
bands = {"under 50": age < 50, "50 to 64": (age >= 50) & (age < 65), "65 and over": age >= 65}
sensitivity, over_all, over_reference = {}, {}, {}
for band, rows in bands.items():
    y, risks = malignant[rows], combined[rows]
    tp, _, fn, tn = metrics.counts(y, risks >= 0.1)
    sensitivity[band] = inference.wilson_interval(tp, tp + fn)
    over_all[band] = improvement(y, risks, biopsy_all[rows], 0.1)
    over_reference[band] = improvement(y, risks, reference[rows], 0.1)
    print(f"{band}: {tp + fn} cancers in {len(y)} women, missed {fn}, biopsies spared {tn}")
print("Under 50, sensitivity:", with_ci(sensitivity["under 50"], 2))
print("  improvement over biopsy all:", with_ci(over_all["under 50"], 1))
print("  improvement over BI-RADS + age:", with_ci(over_reference["under 50"], 1))

# %% slide=["# Young women have most of the misses, and the clear benefit", "@figure"]
# Figure: Three forest plots by age band: women under 50 have the lowest sensitivity and the only
# clear improvement over biopsying all, and their improvement over BI-RADS with age is uncertain.
views = [
    (sensitivity, "Sensitivity", "Proportion of cancers found"),
    (over_all, "Improvement over biopsy all", "Cancers per 100 women"),
    (over_reference, "Improvement over BI-RADS + age", "Cancers per 100 women"),
]
fig, panels = plt.subplots(1, 3, figsize=(11, 3), sharey=True)
for ax, (intervals, title, unit) in zip(panels, views):
    for row, (estimate, low, high) in enumerate(intervals.values()):
        ax.plot([low, high], [row, row], color="C0")
        ax.plot(estimate, row, "o", color="C0", markersize=8)
    ax.set_title(title, weight="normal")
    ax.set(xlabel=f"{unit}, with 95% CI", ylim=(2.5, -0.5))
    ax.set_yticks(range(3), list(bands))
for ax in panels[1:]:
    ax.axvline(0, linestyle="--", color=plots.GREY, linewidth=1)
    ax.set_xlim(-2, 6.5)
fig.suptitle("Women under 50 have the lowest sensitivity, and the largest benefit")
plt.show()

# %% [markdown] slide=["Under 50, the sensitivity is 0.87 (95% CI 0.76 to 0.93).", "Yet only these women clearly do better than if everybody had a biopsy.", "Over the reference model, their interval still reaches down to 0.", "Name your subgroups beforehand, and show them all."]
# Judged by sensitivity, the model serves young women worst. Judged by net benefit, they are the only ones whom it clearly helps, although over the reference model their interval still reaches down to 0.
#
# Is the low sensitivity a sign of wrong risks? If the risks were right, ten women with a risk of 0.3 would have three cancers between them on average: the sum of their risks. So the sensitivity to expect is the sum of the biopsied women's risks, divided by the sum of all the risks. We also try biopsying young women from a risk of 0.02, while still judging the result at $h = 9$.

# %% slide=["# Correct risks can give unequal sensitivities", "Under 50, correct risks would give a sensitivity of 0.84, close to the observed 0.87.", "Biopsying these women from a risk of 0.02 raises it to 0.98.", "But net benefit changes by −3.4 per 100 women (95% CI −5.5 to −1.3)."]
young_y, young_risk = malignant[age < 50], combined[age < 50]
expected = young_risk[young_risk >= 0.1].sum() / young_risk.sum()
print(f"sensitivity to expect from correct risks: {expected:.2f}")

cautious = young_risk >= 0.02
cost = improvement(young_y, cautious, young_risk, 0.1)
print(f"biopsy from 0.02: sensitivity {metrics.recall(young_y, cautious):.2f}")
print("change in net benefit per 100 women:", with_ci(cost, 1))

# %% [markdown] slide=["Which matters more is a question of values, so report both."]
# Correct risks would give 0.84, close to the observed 0.87 (95% CI 0.76 to 0.93). The lower threshold raises the sensitivity to that of the older women, but loses most of the benefit. Where prevalence differs, one threshold on correct risks will usually give unequal sensitivities. Whether equal sensitivity or net benefit matters more is a question of values, so report both.
#
# Name your subgroups beforehand, and show them all. Twenty tests of true null hypotheses give, on average, one significant result. The exercises correct for such **multiple testing**.

# %%
# Checking code: see the start page.
assert sensitivity["under 50"].high < min(sensitivity[band].low for band in list(bands)[1:])
assert max(over_all, key=lambda band: over_all[band][0]) == "under 50", "the largest benefit"
assert [band for band in bands if over_all[band][1] > 0] == ["under 50"]
assert over_reference["under 50"][1] < 0.5, "uncertain against the reference model"
assert abs(expected - sensitivity["under 50"].estimate) < 0.05, "correct risks miss as many"
assert cost[0] < -over_all["under 50"][0] / 2 and cost[2] < 0, "most of the benefit is lost"

# %% [markdown] slide=["# A threshold works only if the risks are calibrated", "They often are not, when a model moves to another hospital.", "Our masses come from one hospital, so we turn to the heart patients.", "We train naive Bayes in Cleveland. It exaggerates, so the problem is easy to see.", "We test it on the 147 of Long Beach's 200 patients who had an exercise test."]
# ### 11. Measuring calibration, and recalibrating (17 min)
#
# A threshold works only if the risks are calibrated, and they often are not when a model moves to another hospital. A clinic that adopts someone else's model must check this first. Our masses come from one hospital, so we study this on the heart patients. We train in Cleveland and test in Long Beach. We use naive Bayes, whose tendency to exaggerate makes the problem easy to see.
#
# Of Long Beach's 200 patients, 53 had no exercise test. Their risks would rest on Cleveland's medians for three features, and would tell us about the imputation as much as about the model. We keep the other 147.

# %% slide=["# O/E says whether the risks are right on average", "The sum of the risks is the number of sick patients that the model expects.", "@output 1 rows 2-3"]
long_beach = heart.query("hospital == 'Long Beach'")
exercised = long_beach.dropna(subset="max_heart_rate")
cleveland_X = datasets.heart_features(cleveland).to_numpy()
bayes = fit("naive Bayes", cleveland_X, cleveland.disease)
away_risk = score_of(bayes, datasets.heart_features(exercised).to_numpy())
away_y = exercised.disease.to_numpy()
print(f"{len(exercised)} of {len(long_beach)} patients")
print(f"observed {away_y.sum()}, expected {away_risk.sum():.1f}")
print(f"O/E {away_y.sum() / away_risk.sum():.2f}")

# %% [markdown] slide=["**O/E**, observed over expected, should be 1. These risks are somewhat too high.", "# The calibration intercept says the same on the logit scale", "It is the amount that must be added to every logit to make O/E equal to 1."]
# The sum of the risks is the number of sick patients that the model expects. The ratio of **observed to expected (O/E)** should be 1. Here it is 0.91, so the risks are somewhat too high on average.
#
# The **calibration intercept** says the same on the logit scale. It is the amount that must be added to every logit to make O/E equal to 1. SciPy's `brentq` finds it, by searching between two limits for the value at which a function is 0. SciPy also has lecture 5's `logit`, and its sigmoid under the name `expit`.

# %% slide=[]
from scipy.optimize import brentq
from scipy.special import expit, logit


def calibration_intercept(y: np.ndarray, risk: np.ndarray) -> float:
    """The amount to add to every logit so that the expected number equals the observed."""

    def excess(shift: float) -> float:  # expected minus observed, after this shift
        return expit(logit(risk) + shift).sum() - y.sum()

    return brentq(excess, -10, 10)


print(f"calibration intercept {calibration_intercept(away_y, away_risk):.2f}")


# %% [markdown] slide=["Here it is −1.38. It is negative because the risks must come down.", "It is large because many risks are close to 1, where the logit moves them very little."]
# It is negative because the risks must come down. It is large because many of them are close to 1, where a change in the logit moves the risk very little.

# %% [markdown] slide=["# The calibration slope says whether risks are too extreme", "Fit a logistic regression of the outcome on the logit of the risk:", "@formula", "We call $a$ the **constant**. The weight $b$ is the **calibration slope**, and should be 1.", "Below 1 the risks are too extreme, and above 1 they are too close to the average."]
# Risks can be right on average and still be too extreme. To measure that, we fit a logistic regression of the outcome, with the logit of the risk as its only feature:
#
# $$\text{new logit} = a + b \times \text{old logit}$$
#
# The weight $b$ is the **calibration slope**. If the risks are right, $b$ is 1. Below 1 they are too extreme, as after overfitting, and above 1 they are too close to the average. We call $a$ the constant, to keep it apart from the calibration intercept.

# %% slide=["Here the constant is 0.41 and the slope is 0.24: the risks are far too extreme."]
def constant_and_slope(y: np.ndarray, risk: np.ndarray) -> tuple[float, float]:
    """The a and b of a logistic regression of the outcome on the logit of the risk."""
    model = LogisticRegression(C=1e9, tol=1e-8)  # so large a C turns the penalty off
    model.fit(logit(risk)[:, None], y)
    return model.intercept_[0], model.coef_[0, 0]


constant, slope = constant_and_slope(away_y, away_risk)
print(f"constant {constant:.2f}, slope {slope:.2f}")
print(f"a risk of 0.99 becomes {expit(constant + slope * logit(0.99)):.2f}")


# %% [markdown] slide=["# Recalibration repairs the risks with the same equation", "A risk of 0.99 has the logit 4.6. It becomes a risk of 0.82:", "$$\\text{new logit} = 0.41 + 0.24 \\times 4.6 = 1.5$$", "The calibration intercept, −1.38, is the right shift only if the slope is left at 1.", "We try the slope with its constant, and with the calibration intercept.", "A repair is itself a model, so we cross-validate it."]
# The slope of 0.24 shows risks that are far too extreme. The same equation repairs them, which is called **recalibration**. A risk of 0.99 has the logit 4.6. Its new logit is $0.41 + 0.24 \times 4.6 = 1.5$, which is a risk of 0.82.
#
# **The slope must be used with its own constant.** The calibration intercept, −1.38, is the right shift only if the slope is left at 1, and here it even has the opposite sign. We try both pairings. A repair is itself a model, so we cross-validate it: each patient's risk is repaired with numbers fitted to other patients.

# %% slide=[]
def repaired(y: np.ndarray, risk: np.ndarray, seed: int = 0) -> dict[str, np.ndarray]:
    """The original risks, and two repairs of them that were fitted on the other folds."""
    right, wrong = np.zeros(len(y)), np.zeros(len(y))
    for train, test in kfold(len(y), k=5, stratify=y, seed=seed):
        constant, slope = constant_and_slope(y[train], risk[train])
        intercept = calibration_intercept(y[train], risk[train])
        right[test] = expit(constant + slope * logit(risk[test]))
        wrong[test] = expit(intercept + slope * logit(risk[test]))
    return {"original": risk, "slope with its constant": right, "slope with the intercept": wrong}


# %% [markdown] slide=[]
# `reports.report`, the subject of the next section, gives each measure with its interval. It asks for a threshold, which these three measures do not use.

# %% slide=[]
versions = repaired(away_y, away_risk)
calibration = {}
for name, risks in versions.items():
    calibration[name] = reports.report(away_y, risks, threshold=0.25).table
    print(name)
    for measure in ("O/E", "calibration slope", "Brier score"):
        print(f"  {measure}: {with_ci(calibration[name].loc[measure], 2)}")
recalibrated = versions["slope with its constant"]
change = inference.bootstrap_difference(metrics.brier_score, away_y, recalibrated, away_risk)
print("Brier score, recalibrated minus original:", with_ci(change))

# %% slide=["# The slope must be used with its own constant", "@figure"]
# Figure: Three calibration plots for Long Beach: the original risks are too extreme, the slope with
# its own constant brings them to the diagonal, and the slope with the intercept makes them too low.
fig, panels = plt.subplots(1, 3, figsize=(11, 4.3), sharey=True)
for ax, (name, risks) in zip(panels, versions.items()):
    plots.plot_calibration(away_y, risks, bins=4, strategy="quantile", ax=ax).get_legend().remove()
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), ylabel="")
    ax.set_title(name, weight="normal")
panels[0].set_ylabel("Proportion with heart disease")
fig.suptitle("In held-out patients, only the slope with its own constant repairs the risks")
plt.show()

# %% [markdown] slide=["With the constant, O/E becomes 1.00. With the intercept, 1.77 (95% CI 1.60 to 1.90)."]
# With its own constant, the repair brings O/E to 1.00 and the calibration slope to 0.95. The Brier score decreases by 0.035 (95% CI 0.010 to 0.062). With the calibration intercept, O/E becomes 1.77 (95% CI 1.60 to 1.90), which is far worse than no repair. One such equation keeps the patients in the same order, so recalibration cannot improve discrimination.
#
# Some of the 147 still have an imputed value, usually cholesterol. So we repeat the comparison with complete records only, and with all 200. We also try Cleveland's logistic regression.

# %% slide=["# With its constant, the slope brings O/E to 1 in every row", "We also try complete records only, all 200 patients, and logistic regression.", "@output"]
is_complete = datasets.heart_features(long_beach).notna().all(axis=1)
samples = {"complete": long_beach[is_complete], "exercised": exercised, "all": long_beach}
o_over_e = pd.DataFrame()
for family in ("naive Bayes", "logistic"):
    model = fit(family, cleveland_X, cleveland.disease)
    for sample, patients in samples.items():
        y = patients.disease.to_numpy()
        risks = score_of(model, datasets.heart_features(patients).to_numpy())
        for name, version in repaired(y, risks).items():
            o_over_e.loc[f"{family}, {sample} ({len(y)})", name] = y.sum() / version.sum()
o_over_e.rename_axis("O/E").round(2)

# %% [markdown] slide=["The repair is local: another hospital would need its own."]
# Including the 53 moves the original O/E from below 1 to above it, so these patients do matter. The wrong pairing does great harm in some rows and little in others. In every row, the slope with its own constant brings O/E to 1. It is a local repair: another hospital would need its own. [Lab 1](labs/lab_1_calibration.ipynb) looks more closely at the patients without an exercise test.

# %%
# Checking code: see the start page.
assert (len(long_beach), len(exercised)) == (200, 147)
assert np.isclose(slope, metrics.calibration_slope(away_y, away_risk), atol=1e-3)
intercept = calibration_intercept(away_y, away_risk)
assert np.isclose(intercept, metrics.calibration_intercept(away_y, away_risk), atol=1e-3)
assert intercept < 0 < constant, "the two even differ in sign"
assert calibration["original"].loc["calibration slope", "high"] < 1 and change.high < 0
for seed in range(5):
    _, right, wrong = repaired(away_y, away_risk, seed).values()
    assert abs(metrics.observed_expected(away_y, right) - 1) < 0.03
    assert abs(metrics.calibration_slope(away_y, right) - 1) < 0.25
    assert metrics.observed_expected(away_y, wrong) > 1.5
    brier = [metrics.brier_score(away_y, risks) for risks in (right, away_risk, wrong)]
    assert brier == sorted(brier)
assert (abs(o_over_e["slope with its constant"] - 1) < 0.03).all()
assert (o_over_e["slope with the intercept"] > o_over_e["slope with its constant"] + 0.02).all()

# %% [markdown] slide=["# One call gives the report that guidance asks for", "It has the AUC, a calibration plot, a decision curve, and the risks of the sick and the healthy.", "Give it the outcomes, held-out risks, and the threshold that you chose beforehand.", "We return to the breast masses:"]
# ### 12. A report for your own model (8 min)
#
# Current guidance asks for the AUC, a calibration plot, a decision curve, and the distribution of risks among the sick and the healthy (Van Calster et al. 2025). `reports.report` computes them all. Give it the outcomes, each model's risks for patients on whom it was not trained, and the threshold that you chose beforehand. We return to the masses, where the reference model has the rating and age.

# %% slide=["@code", "# Read the report: first discrimination, then calibration", "@output 1 rows 2-5", "The AUCs differ by 0.016.", "The intervals of O/E and the slope include 1, and those of the intercept include 0.", "That is to be expected within one hospital.", "# Then read the net benefit, per woman", "@output 1 rows 11-13"]
both_models = {"combined": combined, "reference": reference}
report = reports.report(malignant, both_models, threshold=0.1)
report.show("table")

# %% [markdown] slide=["The difference of 0.007 is our 0.7 per 100.", "These intervals allow for how few cancers were missed.", "Even the gain over treating all could be almost 0."]
# *Events* are cancers, and the last column compares the models. Read the table in three steps.
#
# 1. **Discrimination.** The AUCs differ by 0.016, as in section 7.
# 2. **Calibration.** For both models, the intervals of O/E and the slope include 1, and that of the intercept includes 0. That is to be expected within one hospital.
# 3. **Net benefit.** This is given per woman, so the difference of 0.007 is our 0.7 per 100. The report's intervals reach a little lower than ours, because they allow for how few cancers were missed. The last row, "gain over treating all", is section 9's improvement over biopsying everybody. Even that could be almost 0.

# %% slide=["# At our threshold, the curves have only just left “treat all”", "@figure"]
# Figure: The report's four plots for the two models: risks by outcome, similar ROC curves,
# calibration curves near the diagonal, and decision curves that have barely left treat all at 0.1.
report.show("figure")

# %% [markdown] slide=["The combined model moves more benign masses below the threshold."]
# The first panel shows where the models differ: the combined one moves more benign masses below the threshold. Both calibration curves follow the diagonal. At our threshold, the decision curves have only just left "treat all".

# %% [markdown] slide=["# For your own model, start from a spreadsheet", "It needs a row per patient, a column of outcomes, and a column of risks per model.", "`reports.read_predictions` reads it, and `reports.report` does the rest."]
# For your own models, save a spreadsheet beside the notebook, as CSV or as an Excel workbook (`.xlsx`). It needs one row per patient, a column of outcomes (1 for sick, 0 for healthy), and a column of risks for each model. Put your own headings, file name and threshold into these lines:
#
# ```python
# outcome_column = "outcome"
# risk_columns = ["new_risk", "old_risk"]  # for one model, list one heading
#
# mine = reports.read_predictions("my_predictions.csv", outcome=outcome_column, risk=risk_columns)
# risks = {heading: mine[heading] for heading in risk_columns}
# result = reports.report(mine[outcome_column], risks, threshold=0.1)
# result.save("my_report.html")
# result
# ```

# %% [markdown] slide=["The outcome must be yes or no, and known for everyone. If not, see the workbook.", "The report cannot detect leakage or choose a threshold. Its intervals ignore retraining."]
# These lines are for a yes/no outcome that is known for every patient. If some patients' follow-up ended early (censoring), counting them as healthy gives wrong results. The workbook [Your own model](labs/your_own_model.ipynb) covers that case, as well as numerical outcomes, several classes and yes/no tests.
#
# The report cannot detect leakage or choose your threshold, and its intervals ignore retraining. The TRIPOD+AI checklist (Collins et al. 2024) lists what else a paper must say.

# %%
# Checking code: see the start page.
for name in both_models:
    for measure, ideal in {"O/E": 1, "calibration intercept": 0, "calibration slope": 1}.items():
        _, low, high = report.table.loc[(name, measure)]
        assert low < ideal < high
_, low, high = report.table.loc[("combined − reference", "net benefit")]
assert low < 0 < high

# %% [markdown] slide=["# It is the right kind of model, but it adds little", "**Is this the right kind of model?** Yes, of those that we tried, all untuned.", "**Is it better than what the clinic has?** Not by itself: its AUC is 0.865, against 0.889.", "Combined with the rating it reaches 0.905, higher by 0.016 (95% CI 0.003 to 0.029).", "That is probably more than chance, but it is small."]
# ### 13. The answer to the clinic (5 min)
#
# **Is this the right kind of model? Yes, of those that we tried.** None of five other families, all untuned, ranked the masses clearly better than logistic regression, which is also small, quick and interpretable.
#
# **Is it better than what the clinic already has, by more than chance? Not by itself.** Its AUC is 0.865, and the rating with age reaches 0.889. Combined with the rating it reaches 0.905, which is higher by 0.016 (95% CI 0.003 to 0.029). That is probably more than chance, but it is small.

# %% [markdown] slide=["# Should it decide who has a biopsy? Not on this evidence", "At a threshold of 10%, net benefit improves by 0.7 cancers per 100 women (95% CI −0.1 to 1.5).", "That may be worthwhile, or may be nothing.", "At the customary 2%, there is no sign that either model beats biopsying everybody.", "Next would come a larger study at another hospital, with a threshold fixed beforehand."]
# **Should it decide who has a biopsy? No, not on this evidence.** At a threshold of 10% the combined model would have spared 181 of 423 needless biopsies and missed 11 of 392 cancers, eight of them in women under 50. The rating and age alone would have spared 94 and missed 7. The improvement in net benefit is 0.7 cancers per 100 women (95% CI −0.1 to 1.5), which may be worthwhile or may be nothing. At the customary 2%, there is no sign that either model does better than biopsying everybody. The next step would be a larger study at another hospital, which compares both models at a threshold fixed beforehand.
#
# No single measure could have given that answer. The chart shows which of the course's measures answers which question.

# %% slide=["# Each question about a model has its own measure", "**How far off is a number?** MAE and RMSE.", "**Which mistakes does it make?** Sensitivity, specificity, PPV and NPV.", "**Does it rank well?** AUC, or nDCG for the top of a list.", "**Are its risks right?** The calibration plot, O/E and the slope.", "**Does acting on it help?** Net benefit.", "# Ask three more questions of every result", "**Will it hold for new patients?** A holdout, cross-validation, or another hospital.", "**How precise is it?** A Wilson, DeLong or bootstrap interval.", "**Is a difference chance?** McNemar's test, DeLong's test or the corrected t-test."]
# Figure: A chart that leads from twelve questions about a model to the measures that answer them,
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
        ("Are the risks calibrated?", "Calibration plot, O/E, slope", "5, 10"),
        ("Whose risks are better overall?", "Brier score, log loss", "5, 10"),
        ("Does acting on it help?", "Net benefit, beside the alternatives", "10"),
    ],
    "Any of these": [
        ("Will it hold for new patients?", "Holdout, cross-validation, another hospital", "7, 8"),
        ("How precise is this estimate?", "Wilson, DeLong or bootstrap interval", "3, 5, 8"),
        ("Is the difference chance?", "McNemar, DeLong or corrected t-test", "10"),
    ],
}
fig, ax = plt.subplots(figsize=(11, 5.2))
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
ax.set(xlim=(0, 1), ylim=(row, -1.2), title="Which measure answers which question")
ax.axis("off")
plt.show()

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The slides that this course grew from print no result for this lecture. They do define accuracy as the correct predictions divided by all predictions, so we compare the package with that rule on the test masses of section 5.

# %%
by_rule = np.sum(model_right) / len(model_right)
slides.check_rule("the model's accuracy", metrics.accuracy(cancer, risk >= 0.5), by_rule)

# %% [markdown] slide=["# Take-aways: which model is better?", "@item"]
# ## Take-aways
#
# - No family is best on every task. Compare on the same folds, and include a simple model.
# - A p-value is the chance of a difference at least this large if there is no real one. Report the difference and its interval too.
# - Use McNemar's test for paired yes/no predictions, DeLong's for paired AUCs, and the corrected t-test for repeated splits.

# %% [markdown] slide=["# Take-aways: judging and repairing risks", "@item 1", "@item 4", "# Take-aways: does it help patients?", "@item 2-3"]
# - The Brier score and log loss are best for the true risks. Accuracy and F1 can be improved by false ones.
# - A threshold states the harm of a miss. A useful model has more net benefit there than treating all, treating none, and what the clinic already knows.
# - Report subgroups. The patients who benefit most may also have most of the errors.
# - To recalibrate, use the slope and the constant of one logistic regression, and test the result on other patients.

# %% [markdown] slide=[]
# ## Further reading
#
# - Christodoulou E et al. A systematic review shows no performance benefit of machine learning over logistic regression for clinical prediction models. *Journal of Clinical Epidemiology* 2019;110:12–22.
# - Collins GS et al. TRIPOD+AI statement. *BMJ* 2024;385:e078378.
# - DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver operating characteristic curves. *Biometrics* 1988;44:837–845.
# - Gneiting T, Raftery AE. Strictly proper scoring rules, prediction, and estimation. *Journal of the American Statistical Association* 2007;102:359–378.
# - Nadeau C, Bengio Y. Inference for the generalization error. *Machine Learning* 2003;52:239–281.
# - Van Calster B et al. Evaluation of performance measures in predictive artificial intelligence models to support medical decisions. *Lancet Digital Health* 2025;7:100916.
# - Vickers AJ, Elkin EB. Decision curve analysis. *Medical Decision Making* 2006;26:565–574.

# %% [markdown] slide=[]
# **Data:** masses from Elter, Schulz-Wendtland and Wittenberg (2007); hearts from Janosi, Steinbrunn, Pfisterer and Detrano; thyroid records from Quinlan and the Garvan Institute; breast cells from Wolberg, Street and Mangasarian. All CC BY 4.0.
#
# **Now try** [the exercises](../exercises/10_choosing_a_model.ipynb), and then the [project](../exercises/project.ipynb). **Optional:** [model families](labs/model_families.ipynb), the workbook for [your own model](labs/your_own_model.ipynb), [lab 3](labs/lab_3_added_value_and_fairness.ipynb), on added value and fairness, [lab 5](labs/lab_5_audit_a_claim.ipynb), an audit, [lab 8](labs/lab_8_language_models.ipynb), on language models, and [lab 9](labs/lab_9_does_it_help.ipynb), on whether a model helps patients. **Back to** the [start page](../start.ipynb).
