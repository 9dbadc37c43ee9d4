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

# %% [markdown] slide=["# Model families · How four kinds of model work", "A man of 62 has an exercise test for heart disease. His heart rate reaches only 135.", "Papers offer naive Bayes, belief networks, support vector machines and neural networks.", "Each is a **model family**, with its own way of turning features into a prediction.", "**What does each one calculate, and when does it go wrong?**", "# By the end you will be able to", "@item"]
# # Model families · How four kinds of model work
#
# Suppose that a man of 62 has an exercise test for suspected heart disease, and his heart rate reaches only 135. Papers offer naive Bayes, belief networks, support vector machines and neural networks to judge such patients. Each is a **model family**: a kind of model, with its own way of turning features into a prediction. **What does each one calculate, and when does it go wrong?**
#
# By the end you will be able to:
#
# - work out a prediction of each family by hand, and in a few lines of code;
# - explain how each is trained, including backpropagation;
# - name a weakness of each, and show it on real patients.
#
# **You need** Bayes' rule and the normal distribution ([lecture 3](../03_sensitivity_specificity.ipynb)), logistic regression, the AUC and the Brier score ([lecture 5](../05_roc_curves.ipynb)), and cross-validation and the bootstrap ([lecture 8](../08_cross_validation_bootstrap.ipynb)). You need no calculus. This reading is optional, and has no exercises. **Time:** about two hours. Sections 1 to 3 make one sitting, and sections 4 to 6 another.

# %% tags=["setup"]
from collections.abc import Callable
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from scipy import optimize, stats
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from course_utils import datasets, inference, metrics, plots
from course_utils.resampling import kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# Logistic regression is the model to compare with"]
# ## 1. The patients, and a model to compare with (8 min)
#
# We use Cleveland's heart patients. All had been referred for angiography, so nearly half are sick, and our risks would not suit a general practice. Mostly we use just two features, so that we can draw what a model does: age, and the highest heart rate reached during exercise. No value is missing in any column that we use.

# %% slide=["Of Cleveland's 303 patients, 139 are sick. All had been referred for angiography, so our risks would not suit a general practice.", "We mostly use two features: age, and the highest heart rate during exercise."]
cleveland = datasets.load_heart().query("hospital == 'Cleveland'")
X = cleveland[["age", "max_heart_rate"]].to_numpy(float)
y = cleveland.disease.to_numpy()
new_patients = np.array([[45.0, 170.0], [62.0, 135.0]])  # a younger patient, and our man of 62
print(f"{len(y)} patients, of whom {y.sum()} are sick")

# %% [markdown] slide=["A **held-out** score comes from ten-fold cross-validation, with scaled features."]
# As in lecture 8, we write each modelling procedure as a function of three things: the training features, the training outcomes, and the features of new patients. `held_out` takes such a function and runs ten-fold cross-validation, so that every patient is scored by a model that was trained without them. It scales the features first, as in lecture 5.

# %% slide=[]
folds = kfold(len(y), k=10, stratify=y)


def held_out(procedure: Callable, X: np.ndarray) -> np.ndarray:
    """Each patient's score, from the model trained on the other nine folds."""
    scores = np.zeros(len(y))
    for train, test in folds:
        scaler = StandardScaler().fit(X[train])  # learns the training set's means and SDs
        scaled = scaler.transform(X)  # scales every patient with them
        scores[test] = procedure(scaled[train], y[train], scaled[test])
    return scores


# %% [markdown] slide=[]
# Logistic regression is the model to compare with. `show` prints any estimate with its interval.

# %% slide=["@output"]
def logistic(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The risks of new patients, from logistic regression."""
    return LogisticRegression().fit(X, y).predict_proba(new)[:, 1]


def show(name: str, interval: tuple, decimals: int = 2) -> None:
    estimate, low, high = interval  # the z in the format drops the minus sign from -0.00
    print(f"{name}: {estimate:z.{decimals}f} (95% CI {low:.{decimals}f} to {high:.{decimals}f})")


logistic_risk = held_out(logistic, X)
show("AUC of logistic regression", inference.auc_interval(y, logistic_risk))

# %% [markdown] slide=[]
# Two features give an AUC of 0.74 (95% CI 0.68 to 0.79). In section 6 we will see whether any other family does better with them.

# %%
# Checking code: see the start page.
assert not np.isnan(X).any() and not datasets.heart_features(cleveland).isna().any().any()
assert 0.7 < metrics.roc_auc(y, logistic_risk) < 0.78

# %% [markdown] slide=["# Naive Bayes asks how common a finding is in each class", "We start with two findings: angina (chest pain) on exercise, and a low heart rate (under 150)."]
# ## 2. Naive Bayes (22 min)
#
# **Naive Bayes** asks how common a patient's findings are among the sick, and how common among the healthy. We start with two yes-or-no findings: whether exercise brought on angina (chest pain), and whether the heart rate stayed low, which we define as under 150.

# %% slide=["The proportions with each finding, in the healthy (False) and the sick (True):", "@output 2"]
findings = pd.DataFrame({"sick": cleveland.disease == 1})
findings["angina"] = cleveland.exercise_angina == 1
findings["low_rate"] = cleveland.max_heart_rate < 150
print(f"prevalence {findings.sick.mean():.3f}")
findings.groupby("sick").mean().round(3)

# %% [markdown] slide=["# Multiply the proportions, then apply Bayes' rule", "A **joint probability** is the proportion of all patients who are in a class and have both findings.", "@table", "Of 1,000 patients, we expect 161 sick and 20 healthy ones to have both.", "So the risk is 161 / (161 + 20) = **0.89**."]
# Take a patient with both findings. Of all patients, 0.459 are sick. Among the sick, 0.547 have angina, and 0.640 have a low rate. Multiplying the three estimates the proportion of all patients who are sick *and* have both findings, which is called a **joint probability**. We do the same for the healthy.
#
# | Class | Proportion of patients | With angina | With a low rate | Joint probability |
# |---|--:|--:|--:|--:|
# | Sick | 0.459 | 0.547 | 0.640 | 0.161 |
# | Healthy | 0.541 | 0.140 | 0.262 | 0.020 |
#
# So of 1,000 patients, we expect 161 sick and 20 healthy ones to have both findings. By Bayes' rule, the risk is 161 / (161 + 20) = 0.89.

# %% [markdown] slide=["# Multiplying assumes conditional independence", "We used 0.640 for the sick with angina, although it was counted among all the sick.", "**Conditional independence:** within each class, one feature tells you nothing about another.", "This assumption is the naive part.", "# For a measurement, a density replaces the proportion", "We cannot count the patients of each exact age.", "So we fit a normal distribution, once among the sick and once among the healthy.", "The curve's height at a patient's value is its **density**.", "A density of 0.04 at age 62 means that about 4% of the class are within half a year of 62."]
# The multiplication made an assumption. We used 0.640 for the sick patients *with angina*, although it was counted among all the sick. Naive Bayes assumes that, within each class, one feature tells you nothing about another. This is called **conditional independence**, and it is the naive part.
#
# ### Features that are measurements
#
# For a measurement such as age, we cannot count the patients with each exact value. Instead we fit a normal distribution to it, once among the sick and once among the healthy. The curve's height at a patient's value, its **density**, says how common such values are in that class. A density of 0.04 at age 62 means that about 4% of the class are within half a year of that age. Densities take the place of the proportions in the table.

# %% slide=["# Four densities give our man of 62 a risk of 0.70", "@figure"]
# Figure: Histograms of age and of highest heart rate among the sick and the healthy, each with its
# normal curve. At age 62 and at a heart rate of 135, the curve of the sick is the higher one.
fig, panels = plt.subplots(1, 2, figsize=(10, 4))
names = ["Age (years)", "Highest heart rate (beats a minute)"]
classes = [(0, "healthy", plots.HEALTHY), (1, "sick", plots.SICK)]
for ax, values, name, his in zip(panels, X.T, names, new_patients[1]):
    grid = np.linspace(values.min(), values.max(), 200)
    for outcome, label, colour in classes:
        members = values[y == outcome]
        curve = stats.norm(members.mean(), members.std())
        ax.hist(members, np.linspace(grid[0], grid[-1], 13), density=True, color=colour, alpha=0.15)
        ax.plot(grid, curve.pdf(grid), color=colour, label=f"{label}: {curve.pdf(his):.4f}")
        ax.plot(his, curve.pdf(his), "o", color=colour)
    ax.axvline(his, color=plots.GREY, linestyle="--", linewidth=1)
    ax.set(xlabel=name, ylabel="Density")
    ax.legend(title=f"Density at {his:.0f}", loc="upper left")
fig.suptitle("An age of 62 and a heart rate of 135 are both more common among the sick")
plt.show()


# %% [markdown] slide=["Sick: 0.459 × 0.0400 × 0.0174 = 0.00032. Healthy: 0.541 × 0.0257 × 0.0099 = 0.00014.", "His risk is the first divided by their sum."]
# Read the four densities of our man of 62 from the figure. For the sick class, the product is 0.459 × 0.0400 × 0.0174 = 0.00032. For the healthy class it is 0.541 × 0.0257 × 0.0099 = 0.00014. His risk is the first divided by their sum, which is 0.70.
#
# The code takes the same steps. Training is nothing more than finding the means, the standard deviations and the prevalence.

# %% slide=["# Training naive Bayes is just finding a few summaries", "It needs only the means, the standard deviations and the prevalence.", "@code 1"]
def naive_bayes(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The risks of new patients, with a normal distribution for each feature in each class."""
    joint = {}
    for outcome in (0, 1):
        members = X[y == outcome]
        density = stats.norm.pdf(new, members.mean(axis=0), members.std(axis=0))  # curve heights
        joint[outcome] = np.mean(y == outcome) * density.prod(axis=1)  # prod multiplies along a row
    return joint[1] / (joint[0] + joint[1])


by_sklearn = GaussianNB().fit(X, y).predict_proba(new_patients)[:, 1]
print("ours        ", naive_bayes(X, y, new_patients).round(3))
print("scikit-learn", by_sklearn.round(3))

# %% [markdown] slide=["# Predict: what if every column is repeated?", "Naive Bayes gives our man a risk of 0.70.", "A faulty export repeats each column five times, which adds no information.", "What happens to his risk? And to the AUC?", "@answer"]
# The younger patient's risk is 0.16, and our man's is the 0.70 that we found by hand. scikit-learn gives the same result. (*Gaussian* is another name for the normal distribution.)
#
# ### Where it fails
#
# **Predict.** A faulty export repeats each column five times, which adds no information. What happens to our man's risk? And to the AUC?
#
# <details><summary>Show the answer</summary>
#
# His risk moves towards 1, because the same evidence is multiplied in five times. Low risks move towards 0. The patients stay in the same order, so the AUC hardly changes.
#
# </details>

# %% slide=["# Repeated evidence makes the risks too extreme", "@output rows 2-4"]
five_copies = np.tile(X, 5)  # tile sets copies side by side
print("risks with five copies:", naive_bayes(five_copies, y, np.tile(new_patients, 5)).round(3))

bayes_risk = held_out(naive_bayes, X)
copied_risk = held_out(naive_bayes, five_copies)
for name, risk in {"one copy": bayes_risk, "five copies": copied_risk}.items():
    print(f"{name}: AUC {metrics.roc_auc(y, risk):.2f}, Brier {metrics.brier_score(y, risk):.3f}")
worse = inference.bootstrap_difference(metrics.brier_score, y, copied_risk, bayes_risk)
show("increase in Brier score", worse, decimals=3)

# %% [markdown] slide=["Our man's risk goes from 0.70 to 0.99. The ranking is as good, but the Brier score is worse.", "Real features often repeat each other more mildly, as weight and waist size do.", "Check the calibration before you quote such a risk."]
# Our man's risk goes from 0.70 to 0.99. The AUC stays at 0.74, but the Brier score worsens by 0.057 (95% CI 0.034 to 0.080). So naive Bayes can rank and classify patients well even when its assumption is false (Domingos and Pazzani 1997), while its risks are too extreme. Real features often repeat each other in a milder way, as weight and waist size do, so check the calibration before you quote such a risk.

# %%
# Checking code: see the start page.
assert np.allclose(naive_bayes(X, y, new_patients), by_sklearn)
assert naive_bayes(five_copies, y, np.tile(new_patients, 5))[1] > 0.98
assert abs(metrics.roc_auc(y, copied_risk) - metrics.roc_auc(y, bayes_risk)) < 0.005
assert worse.low > 0

# %% [markdown] slide=["# Angina and a low heart rate are not independent", "The proportion with a low heart rate, by class and by angina:"]
# ## 3. Belief networks (20 min)
#
# Are angina and a low heart rate really independent within each class? Here is the proportion with a low rate, by class and by angina. Given two columns, `groupby` makes a group for each pair of their values.

# %% slide=["@output"]
for (sick, angina), rows in findings.groupby(["sick", "angina"]):
    interval = inference.wilson_interval(rows.low_rate.sum(), len(rows))
    show(f"sick {sick}, angina {angina}", interval)

# %% [markdown] slide=["Among the sick, it is 0.80 with angina and 0.44 without.", "Naive Bayes used 0.64 for both.", "# A belief network adds arrows to allow for dependence"]
# Among the sick, it is 0.80 with angina and 0.44 without, and the two intervals are far apart. Naive Bayes used 0.64 for both.
#
# A **Bayesian belief network** allows for such dependence. It is a diagram with a box for each *variable*, that is, for the class and for each feature. An arrow from A to B says that the chance of B depends on A, and A is then called a **parent** of B. Each variable has a table, like the one just printed, with a proportion for every combination of its parents' values. Naive Bayes is the network in which the class is the only parent of each feature.

# %% slide=["@figure", "An arrow from A to B says that the chance of B depends on its **parent**, A.", "Each variable has a proportion for every combination of its parents' values."]
# Figure: Two arrow diagrams: in naive Bayes, sick points to angina and to a low heart rate, and
# the belief network adds an arrow from angina to the low heart rate.
positions = {"sick": (0.5, 0.85), "angina": (0.15, 0.15), "low rate": (0.85, 0.15)}
arrows = [("sick", "angina", plots.GREY), ("sick", "low rate", plots.GREY)]
diagrams = {"naive Bayes": arrows, "belief network": [*arrows, ("angina", "low rate", "C0")]}
box = {"boxstyle": "round,pad=0.5", "facecolor": "whitesmoke", "edgecolor": plots.GREY}
fig, panels = plt.subplots(1, 2, figsize=(9, 2.8), gridspec_kw={"wspace": 0.2})
for ax, (title, drawn) in zip(panels, diagrams.items()):
    for name, position in positions.items():
        ax.text(*position, name, ha="center", va="center", bbox=box)
    for parent, child, colour in drawn:
        style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 32, "shrinkB": 32}
        ax.annotate("", positions[child], positions[parent], arrowprops=style)
    ax.set_title(title, loc="center", weight="normal")
    ax.axis("off")
fig.suptitle("A belief network lets one feature depend on another")
plt.show()


# %% [markdown] slide=["# The joint probability is still a product", "For the patient with both findings, only the last factor changes.", "@table", "The risk is 0.201 / (0.201 + 0.030) = **0.87**."]
# The joint probability is still a product, with one factor for each variable. For the patient with both findings, only the last factor changes: we now take it from the patients *with angina*.
#
# | Class | Proportion of patients | With angina | With a low rate, given angina | Joint probability |
# |---|--:|--:|--:|--:|
# | Sick | 0.459 | 0.547 | 0.80 | 0.201 |
# | Healthy | 0.541 | 0.140 | 0.39 | 0.030 |
#
# The risk is 0.201 / (0.201 + 0.030) = 0.87. In code, a network is a dictionary that lists each variable's parents. For each factor, we keep the rows that match the patient on the parents, and count how many also match on the variable itself.

# %% slide=["# Each factor is counted among rows that match on the parents", "`network` is a dictionary that lists each variable's parents.", "@code"]
def joint_probability(table: pd.DataFrame, network: dict, patient: dict) -> float:
    """The product, over the variables, of the chance of the patient's value given its parents."""
    product = 1.0
    for variable, parents in network.items():
        rows = table
        for parent in parents:
            rows = rows[rows[parent] == patient[parent]]
        product *= np.mean(rows[variable] == patient[variable])
    return product


# %% [markdown] slide=[]
# We do not know whether a new patient is sick, so we try both possibilities and apply Bayes' rule. Between two dictionaries, `|` makes one with the entries of both.

# %% slide=["@code 2"]
def network_risk(table: pd.DataFrame, network: dict, patient: dict) -> float:
    """The chance that a patient with these findings is sick."""
    if_sick = joint_probability(table, network, patient | {"sick": True})
    if_healthy = joint_probability(table, network, patient | {"sick": False})
    return if_sick / (if_sick + if_healthy)


naive = {"sick": [], "angina": ["sick"], "low_rate": ["sick"]}
linked = {"sick": [], "angina": ["sick"], "low_rate": ["sick", "angina"]}

# %% [markdown] slide=["# With every arrow, a network just reproduces the counts", "The risks of the four kinds of patient, and the proportion counted as sick:"]
# With two findings there are only four kinds of patient, so we can compare both networks with simply counting the sick of each kind.

# %% slide=["@output"]
rows = []
for (angina, low_rate), alike in findings.groupby(["angina", "low_rate"]):
    patient = {"angina": angina, "low_rate": low_rate}
    by_naive = network_risk(findings, naive, patient)
    by_linked = network_risk(findings, linked, patient)
    rows.append([angina, low_rate, len(alike), by_naive, by_linked, alike.sick.mean()])
columns = ["angina", "low rate", "patients", "naive Bayes", "belief network", "counted"]
four_kinds = pd.DataFrame(rows, columns=columns)
four_kinds.round(2)

# %% [markdown] slide=["Such a network assumes nothing, so this agreement is no test of its predictions.", "# Predict: why not always draw every arrow?", "Two yes-or-no findings gave four kinds of patient.", "With eight findings, how many kinds of patient would we have to count?", "@answer"]
# The last row has our two answers by hand, 0.89 and 0.87. The belief network agrees with counting in every row. That is no test of its predictions: a network with every possible arrow assumes nothing, so it must reproduce the counts of its training patients.
#
# ### Where it fails
#
# **Predict.** Why not always draw every arrow? Two yes-or-no findings gave four kinds of patient. With eight findings, how many kinds of patient would we have to count?
#
# <details><summary>Show the answer</summary>
#
# Each finding doubles the number, so there are 2⁸ = 256 kinds, and we have only 303 patients. Many kinds will have one patient or none.
#
# </details>

# %% slide=["# Too many arrows leave too few patients to count", "@output"]
findings["older"] = cleveland.age >= 55
findings["male"] = cleveland.sex == "male"
findings["high_pressure"] = cleveland.blood_pressure >= 140
findings["high_cholesterol"] = cleveland.cholesterol >= 240
findings["high_sugar"] = cleveland.high_blood_sugar == 1
findings["ecg_change"] = cleveland.st_depression >= 1
sizes = findings.drop(columns="sick").value_counts()  # the patients of each kind that occurs
empty = 2**8 - len(sizes)
single = np.sum(sizes == 1)
print(f"of {2**8} kinds, {empty} have no patient and {single} have one")

# %% [markdown] slide=["With no patient there is nothing to count. With one, the risk is exactly 0 or 1.", "But with too few arrows, a network counts evidence twice.", "So choose arrows from medical knowledge, or learn them with a limit on the number of parents."]
# We have added six findings, to make eight. Now 134 of the 256 kinds have no patient, so there is nothing to count when a new patient of such a kind arrives. Another 60 have a single patient, and counting gives them a risk of exactly 0 or 1.
#
# A useful network therefore lies between the two extremes. With too few arrows it counts evidence twice, and with too many it has too few patients for each proportion. The arrows are chosen from medical knowledge, or learnt from the data with a limit on the number of parents (Friedman et al. 1997).

# %%
# Checking code: see the start page.
assert np.allclose(four_kinds["belief network"], four_kinds["counted"])
assert np.allclose(four_kinds.loc[3, ["naive Bayes", "counted"]].tolist(), [0.89, 0.87], atol=0.005)
low_among_sick = findings[findings.sick].groupby("angina").low_rate.agg(["sum", "size"])
without_angina = inference.wilson_interval(*low_among_sick.loc[False])
with_angina = inference.wilson_interval(*low_among_sick.loc[True])
assert with_angina.low > without_angina.high + 0.1
assert empty > 128 and single > 30


# %% [markdown] slide=["# A support vector machine (SVM) looks for a wide margin", "It adds weighted features and an intercept to get a **score**. Above 0 means “sick”.", "The **margin** is the band around the boundary where the score is between −1 and +1.", "It should be as wide and as empty as possible.", "Smaller weights make the score change more slowly, so the margin is wider."]
# ## 4. Support vector machines (28 min)
#
# In Jupyter, a new sitting starts by running all the code above.
#
# A **support vector machine** (SVM) does not estimate a risk. It looks for a boundary between the classes, with a band around it that is as wide and as empty as possible. The band is called the **margin** (Cortes and Vapnik 1995).
#
# Like logistic regression, the simplest SVM adds weighted features and an intercept to get a score. A score above 0 means "sick". The margin is the region where the score is between −1 and +1. Smaller weights make the score change more slowly, so they make the margin wider.

# %% [markdown] slide=["# Training balances a wide margin against an empty one", "A sick patient should score at least +1, and a healthy one at most −1.", "The shortfall is the **hinge loss**: a sick patient who scores −1 has a loss of 2.", "@formula", "The first term is small when the margin is wide, and the second when it is empty."]
# A sick patient should score at least +1, and a healthy one at most −1. The amount by which a patient falls short is their **hinge loss**. A sick patient who scores 3 has a loss of 0, one who scores 0.5 has a loss of 0.5, and one who scores −1 has a loss of 2. Training makes this **cost** as small as possible:
#
# $$\text{cost} = \tfrac{1}{2} \times \text{sum of squared weights} + \text{sum of hinge losses}$$
#
# The first term is small when the margin is wide, and the second when it is empty. (A setting called `C` multiplies the second term. We leave it at 1.)

# %% [markdown] slide=["# Here the widest empty margin has the lowest cost", "Four made-up patients have a marker, $x$. The healthy ones have 1 and 2, and the sick ones 4 and 7.", "All three formulas for the score put the boundary at $x = 3$.", "@table", "The second is best."]
# Take four made-up patients with one marker, $x$. The healthy ones have values 1 and 2, and the sick ones 4 and 7. Here are three formulas for the score, all of which give 0 at $x = 3$, the boundary. The first has a weight of 0.5. It gives −1 at $x = 1$ and +1 at $x = 5$, so those are the edges of its margin. Its cost is ½ × 0.5² = 0.125, plus hinge losses that add up to 1.
#
# | Formula | Margin | The four scores | Hinge losses | Cost |
# |---|---|---|---|--:|
# | $0.5x - 1.5$ | 1 to 5 | −1, −0.5, 0.5, 2 | 0, 0.5, 0.5, 0 | 0.125 + 1 = 1.125 |
# | $x - 3$ | 2 to 4 | −2, −1, 1, 4 | 0, 0, 0, 0 | 0.5 + 0 = 0.5 |
# | $2x - 6$ | 2.5 to 3.5 | −4, −2, 2, 8 | 0, 0, 0, 0 | 2 + 0 = 2 |
#
# The second is best: its margin is the widest that is still empty.

# %% slide=["# To train an SVM, search for the lowest cost", "@code 1"]
def svm_cost(parameters: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    """The cost of a straight boundary. The parameters are the weights, then the intercept."""
    weights = parameters[:-1]
    score = (X * weights).sum(axis=1) + parameters[-1]
    shortfall = np.where(y == 1, 1 - score, 1 + score)
    hinge_loss = np.maximum(shortfall, 0)  # a negative shortfall becomes 0
    return np.sum(weights**2) / 2 + hinge_loss.sum()


marker = np.array([[1], [2], [4], [7]])
four_outcomes = np.array([0, 0, 1, 1])
for parameters in ([0.5, -1.5], [1, -3], [2, -6]):
    print(parameters, "costs", svm_cost(np.array(parameters), marker, four_outcomes))


# %% [markdown] slide=[]
# Those are the table's costs. To train, we hand this function to SciPy's `minimize`. Its Nelder–Mead method tries a few sets of parameters, replaces the worst with a better one, and repeats until the changes are smaller than `tol` (`1e-8` means 10⁻⁸). `args` passes our patients on to `svm_cost`. We run it on the four patients, and then on Cleveland's scaled features.

# %% slide=[]
def train_svm(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The weights and the intercept with the lowest cost."""
    start = np.ones(X.shape[1] + 1)
    search = optimize.minimize(svm_cost, start, args=(X, y), method="Nelder-Mead", tol=1e-8)
    return search.x  # the best parameters that it found


scaler = StandardScaler().fit(X)
scaled = scaler.transform(X)
ours = train_svm(scaled, y)
straight = SVC(kernel="linear").fit(scaled, y)
print("four patients:", train_svm(marker, four_outcomes).round(2))
print("Cleveland:    ", ours.round(2))
print("scikit-learn: ", np.append(straight.coef_, straight.intercept_).round(2))

# %% [markdown] slide=["For the four patients, SciPy's `minimize` finds a weight of 1 and an intercept of −3.", "# Predict: does an extreme patient move the boundary?", "The healthy patients have 1 and 2, the sick ones 4 and 7, and the boundary is at 3.", "Suppose that the patient with 7 had 70 instead. Where would the boundary move?", "> It would stay at 3. That patient's hinge loss is 0 either way."]
# For the four patients, the search finds a weight of 1 and an intercept of −3, which is $x - 3$. In Cleveland, age has a weight of only 0.08 and the heart rate one of −0.97, so a low heart rate means a high score. scikit-learn gives the same result.
#
# **Predict.** Suppose that the sick patient with a marker of 7 had 70 instead. Where would the boundary move?
#
# <details><summary>Show the answer</summary>
#
# It would stay at 3. That patient's hinge loss is 0 either way. Only the patients on the edge of the margin, inside it or on the wrong side of it affect the boundary. They are the **support vectors**, here the patients at 2 and 4.
#
# </details>

# %% slide=[]
moved = train_svm(np.array([[1], [2], [4], [70]]), four_outcomes)
print("with 70 in place of 7:", moved.round(2))
print(f"support vectors in Cleveland: {len(straight.support_)} of {len(y)}")

# %% slide=[]
# Drawing code: Cleveland's patients by age and heart rate, and a grid on which to draw a model.
ages, rates = np.meshgrid(np.linspace(27, 79, 100), np.linspace(65, 208, 100))
grid = scaler.transform(np.column_stack([ages.ravel(), rates.ravel()]))


def draw_patients(ax: plt.Axes, score: np.ndarray | None = None) -> None:
    """Draw the patients. Given a score for each point of the grid, shade the predicted class."""
    if score is not None:
        tints = [plots.HEALTHY, plots.SICK]
        ax.contourf(ages, rates, score.reshape(ages.shape), [-99, 0, 99], colors=tints, alpha=0.15)
    for outcome, label, colour in classes:
        ax.plot(*X[y == outcome].T, ".", color=colour, markersize=5, label=label)
    ax.set(xlabel=names[0], ylabel="Highest heart rate (beats a minute)")


# %% slide=["# Only the support vectors affect the boundary", "@figure", "**Support vectors** are the patients on the margin's edge, inside it or on its wrong side."]
# Figure: Cleveland's patients with the straight boundary of an SVM. The margin around it is wide
# and holds many patients of both classes.
_, ax = plt.subplots(figsize=(7.5, 4.8))
grid_score = (grid * ours[:-1]).sum(axis=1) + ours[-1]
draw_patients(ax, grid_score)
lines = {"colors": "black", "linestyles": ["--", "-", "--"], "linewidths": [1, 2, 1]}
ax.contour(ages, rates, grid_score.reshape(ages.shape), [-1, 0, 1], **lines)
ax.plot([], [], color="black", label="boundary")
ax.plot([], [], "--", color="black", linewidth=1, label="edges of the margin")
ax.set_title("The classes overlap, so the margin cannot be empty")
plots.legend_below(ax, columns=4, markerscale=2)
plt.show()

# %% [markdown] slide=["In Cleveland, they are 217 of the 303.", "The shading shows the predicted class.", "# A kernel measures similarity, and lets the boundary bend", "The SVM scores a new patient by their similarity to each support vector.", "The usual measure, or **kernel**, is the radial basis function:", "$$\\text{similarity} = e^{-\\gamma \\times \\text{distance}^2}$$", "It is 1 for identical patients, and decreases with distance at a speed set by $\\gamma$ (gamma).", "# The score is a weighted sum of similarities", "A support vector's weight is positive if sick, and negative if healthy.", "Take $\\gamma = 0.5$, a weight of +1 at distance 1, and a weight of −1 at distance 2.", "With an intercept of 0, the score is:", "$$e^{-0.5 \\times 1} - e^{-0.5 \\times 4} = 0.61 - 0.14 = 0.47$$"]
# The shading shows the class that the model predicts. Real classes overlap, so the margin is far from empty, and 217 of the 303 patients are support vectors.
#
# ### Curved boundaries
#
# To bend the boundary, an SVM scores a new patient by their similarity to each support vector. The measure of similarity is called a **kernel**. The usual one, the radial basis function, uses lecture 8's distance between two patients. It is $e^{-\gamma \times \text{distance}^2}$, which is 1 for identical patients, and decreases towards 0 with distance, at a speed set by $\gamma$ (gamma).
#
# Each support vector has a weight, positive if sick and negative if healthy. Suppose that $\gamma$ is 0.5, with a weight of +1 at distance 1 and a weight of −1 at distance 2. The similarities are $e^{-0.5 \times 1} = 0.61$ and $e^{-0.5 \times 4} = 0.14$, so with an intercept of 0 the score is 0.61 − 0.14 = 0.47.

# %% [markdown] slide=["# Our man's score is 1.15, so the SVM calls him sick", "scikit-learn's `SVC` finds the weights. We then score him ourselves."]
# Training again balances the margin against the hinge losses. There is now a weight for every patient, which is too many for our simple search, so we let scikit-learn's `SVC` find them. Then we score our man of 62 ourselves.

# %% slide=["@code 1", "@code 2 rows 1-4"]
curved = SVC(gamma=0.5).fit(scaled, y)
man = scaler.transform(new_patients)[1]

squared_distance = np.sum((curved.support_vectors_ - man) ** 2, axis=1)
similarity = np.exp(-0.5 * squared_distance)
vector_weights = curved.dual_coef_[0]  # one for each support vector
his_score = np.sum(vector_weights * similarity) + curved.intercept_[0]
print(f"ours {his_score:.2f}, scikit-learn {curved.decision_function([man])[0]:.2f}")


# %% [markdown] slide=["Such scores can rank patients and give an AUC, but **they are not risks**."]
# His score is above 0, so the SVM calls him sick. Such scores can rank patients and give an AUC, but they are not risks.
#
# ### Where it fails
#
# The result depends heavily on $\gamma$. When it is large, only very close patients count as similar. We compare the AUC on the training patients with the held-out AUC. `partial` fixes one argument of a function, here `gamma`, which leaves the three that `held_out` supplies.

# %% slide=[]
def svm(X: np.ndarray, y: np.ndarray, new: np.ndarray, gamma: float) -> np.ndarray:
    """The scores of new patients, from an SVM with a curved boundary."""
    return SVC(gamma=gamma).fit(X, y).decision_function(new)


svm_score = {}
for gamma in (0.5, 100):
    svm_score[gamma] = held_out(partial(svm, gamma=gamma), X)
    training_auc = metrics.roc_auc(y, svm(scaled, y, scaled, gamma))
    held_out_auc = metrics.roc_auc(y, svm_score[gamma])
    print(f"gamma {gamma}: training AUC {training_auc:.2f}, held-out AUC {held_out_auc:.2f}")
decrease = inference.auc_difference(y, svm_score[0.5], svm_score[100])
show("decrease in held-out AUC", decrease)


# %% slide=["# A large gamma overfits the training patients", "@figure"]
# Figure: Two maps of an SVM's predictions. With gamma 0.5 the boundary is smoothly curved. With
# gamma 100 there are small islands around single training patients.
def draw_svm(gamma: float = 100) -> None:
    fig, panels = plt.subplots(1, 2, figsize=(10, 3.7), sharey=True)
    for ax, value in zip(panels, (0.5, gamma)):
        draw_patients(ax, svm(scaled, y, grid, value))
        training = metrics.roc_auc(y, svm(scaled, y, scaled, value))
        testing = metrics.roc_auc(y, held_out(partial(svm, gamma=value), X))
        title = f"gamma {value:g}: AUC {training:.2f} in training, {testing:.2f} held out"
        ax.set_title(title, weight="normal")
        ax.label_outer()
    fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2, markerscale=2)
    fig.suptitle("The larger gamma is, the more closely the boundary follows the training patients")
    plt.show()


draw_svm()


# %% [markdown] slide=["The held-out AUC decreases by 0.16 (95% CI 0.09 to 0.22).", "So $\\gamma$ must be tuned on validation patients."]
# With $\gamma = 0.5$ the boundary is smooth. (Do not trust it in the lower left corner, where there are no patients.) With $\gamma = 100$, the SVM draws small regions around single training patients. Its training AUC is 0.98, but its held-out AUC is lower than with $\gamma = 0.5$, by 0.16 (95% CI 0.09 to 0.22). This is overfitting, so $\gamma$ must be tuned on validation patients, as in lecture 8.
#
# The slider sets the right panel's $\gamma$ as a power of ten, so −2 means 0.01 and 2 means 100.
#
# 1. What shape has the boundary at −2?
# 2. Move up to 2. If you chose $\gamma$ by the training AUC, which would you choose?

# %% slide=[]
# Drawing code: the same figure, with gamma given as a power of ten.
def draw_power(power_of_ten: float = 0.0) -> None:
    draw_svm(round(10**power_of_ten, 2))


# %% slide=["# Try a small gamma", "@figure", "At −2, the right panel's $\\gamma$ is 0.01. What shape has the boundary?", "> It is almost a straight line, much like our first SVM's.", "# Move the slider up to 2", "@figure", "If you chose $\\gamma$ by the training AUC, which would you choose?", "> You would choose 100, which has the lowest held-out AUC."] tags=["slider", "nbval-ignore-output"]
explore(draw_power, power_of_ten=(-2.0, 2.0, 0.5))

# %% [markdown] slide=[]
# <details><summary>Show the answers</summary>
#
# 1. It is almost a straight line, much like our first SVM's.
# 2. You would choose 100, where the training AUC is highest. That is the value with the lowest held-out AUC.
#
# </details>

# %%
# Checking code: see the start page.
assert svm_cost(np.array([0.5, -1.5]), marker, four_outcomes) == 1.125
assert np.allclose(train_svm(marker, four_outcomes), [1, -3], atol=0.001)
assert np.allclose(moved, [1, -3], atol=0.001)
assert np.allclose(ours, np.append(straight.coef_, straight.intercept_), atol=0.005)
assert np.isclose(his_score, curved.decision_function([man])[0]) and his_score > 0
assert training_auc > 0.95 and decrease.low > 0

# %% [markdown] slide=["# A neural network makes features of its own"]
# ## 5. Neural networks and backpropagation (37 min)
#
# A **neural network** makes features of its own. Each **hidden unit** is like a small logistic regression: a weighted sum of the inputs, passed through lecture 5's sigmoid. One more weighted sum and sigmoid turn the units' values into a risk. Each unit responds to one straight boundary, and several together can make a curved one. A **deep network** has many layers of units, each feeding the next.

# %% slide=["@figure", "Each **hidden unit** is a weighted sum of the inputs, passed through the sigmoid.", "One more weighted sum and sigmoid turn the units' values into a risk."]
# Figure: A diagram of a network. Age, heart rate and a constant 1 are each joined to four hidden
# units, and each hidden unit is joined to the risk.
layers = [["age", "heart rate", "1"], [f"unit {n}" for n in range(1, 5)], ["risk"]]
heights = [np.arange(len(layer))[::-1] - (len(layer) - 1) / 2 for layer in layers]
_, ax = plt.subplots(figsize=(10, 3.4))
for across, layer in enumerate(layers):
    for name, height in zip(layer, heights[across]):
        ax.text(across, height, name, ha="center", va="center", bbox=box)
        if across < 2:
            for following in heights[across + 1]:
                ax.plot([across, across + 1], [height, following], color="0.7", linewidth=1)
ax.text(0.5, -2, "12 weights: into", ha="center")
ax.text(1.5, -2, "4 weights: out", ha="center")
ax.set(title="A network with four hidden units: each line is a weight", ylim=(-2.2, 1.9))
ax.axis("off")
plt.show()


# %% [markdown] slide=["The input 1 supplies each unit's intercept.", "# The forward pass turns features into a risk", "Take the smallest network: one feature and one unit. A patient's feature is 2.", "The weight into the unit is 0.5, and the weight out of it is 2.", "The unit's value is sigmoid(2 × 0.5) = 0.731.", "The risk is sigmoid(0.731 × 2) = **0.812**."]
# The box marked 1 is an input that equals 1 for every patient, so its weight acts as a unit's intercept. To keep the code short, our last weighted sum has no intercept.
#
# ### From features to a risk
#
# Start with the smallest network: one feature and one unit. A patient's feature is 2, the weight into the unit is 0.5, and the weight out of it is 2. The unit's value is sigmoid(2 × 0.5) = 0.731, and the risk is sigmoid(0.731 × 2) = 0.812. This calculation is the **forward pass**.
#
# The code keeps the weights in two arrays. `out` has one for each unit, and `into` has a row for each feature and a column for each unit. The operator `@`, matrix multiplication, does all the weighted sums at once: `X @ into` multiplies each patient's row by each unit's column, and adds up the products. For example, the row (1, 2) and the column (3, 4) give 1 × 3 + 2 × 4 = 11.

# %% slide=["# Matrix multiplication does all the weighted sums at once", "`X @ into` multiplies each patient's row by each unit's column, and adds up.", "The row (1, 2) and the column (3, 4) give 1 × 3 + 2 × 4 = 11.", "@code 1-2"]
def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


def forward(X: np.ndarray, into: np.ndarray, out: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hidden units' values and the risks, given the weights into and out of the units."""
    hidden = sigmoid(X @ into)  # a row for each patient, a column for each unit
    return hidden, sigmoid(hidden @ out)


tiny_X = np.array([[2.0]])  # one patient with one feature
tiny_into = np.array([[0.5]])
tiny_out = np.array([2.0])
hidden, risk = forward(tiny_X, tiny_into, tiny_out)
print(f"hidden unit {hidden[0, 0]:.3f}, risk {risk[0]:.3f}")

# %% [markdown] slide=["# A gradient says which way a weight should move", "If that patient is healthy, the squared error is $(0.812 - 0)^2 = 0.659$.", "We increase the weight out by a tiny amount, 0.0001:"]
# ### Which way should each weight move?
#
# Suppose that this patient is healthy, so that the squared error is $(0.812 - 0)^2 = 0.659$. To reduce it, we need to know which way to move each weight. One way to find out is to increase a weight by a tiny amount, and see what happens to the error.

# %% slide=["@output"]
_, risk_after = forward(tiny_X, tiny_into, tiny_out + 0.0001)
change = risk_after[0] ** 2 - risk[0] ** 2
print(f"the error changes by {change:.7f}, or {change / 0.0001:.3f} times as much as the weight")


# %% [markdown] slide=["This rate of change is the weight's **gradient**.", "Finding it in this way takes a forward pass for each of perhaps millions of weights."]
# The error increases 0.181 times as fast as the weight out. This rate of change is that weight's **gradient**. Finding it in this way takes another forward pass for each weight, and a large network has millions. There is a quicker way.

# %% [markdown] slide=["# Rates of change multiply along a chain", "A weight affects the error through a chain of steps. We need just three rates.", "A **product** changes with one factor at a rate equal to the other factor.", "A **square**, $d^2$, changes with $d$ at the rate $2d$.", "A **sigmoid** whose value is $s$ changes with its input at the rate $s(1 - s)$."]
# A weight affects the error through a chain of steps, and the rates of change along a chain multiply. If B increases twice as fast as A, and C three times as fast as B, then C increases six times as fast as A. We need just three rates:
#
# - A product changes with one factor at a rate equal to the other factor. If $w$ increases by 0.01, then $3 \times w$ increases by 0.03.
# - A square, $d^2$, changes with $d$ at the rate $2d$. If $d$ goes from 3 to 3.01, its square increases by about 0.06.
# - A sigmoid whose value is $s$ changes with its input at the rate $s(1 - s)$. That is 0.25 in the middle, where the curve is steepest, and nearly 0 at its flat ends.

# %% [markdown] slide=["# Backpropagation works backwards from the error", "@table"]
# **Backpropagation** starts at the error and works backwards, multiplying by one rate at each step (Rumelhart et al. 1986).
#
# | The error's rate of change with | Is | Value |
# |---|---|--:|
# | 1. the risk | 2 × (0.812 − 0) | 1.624 |
# | 2. the weighted sum that gives the risk | row 1 × 0.812 × (1 − 0.812) | 0.248 |
# | 3. **the weight out** | row 2 × the unit's value, 0.731 | **0.181** |
# | 4. the unit's value | row 2 × the weight out, 2 | 0.496 |
# | 5. the weighted sum that gives the unit's value | row 4 × 0.731 × (1 − 0.731) | 0.0975 |
# | 6. **the weight in** | row 5 × the feature, 2 | **0.195** |

# %% [markdown] slide=["Row 3 is the 0.181 that we found by trying.", "# One backward pass gives every gradient", "The code has a line for each row of the table.", "With many patients, the error is their mean squared error: the Brier score."]
# Row 3 is the 0.181 that we found by trying. Both gradients are positive, so decreasing either weight would reduce this patient's error. The code has a line for each row of the table. With many patients, the error is their mean squared error, the Brier score, so we divide by their number. In rows 3 and 6, `.T` swaps rows and columns, so that `@` adds up over the patients.

# %% slide=["@code 1"]
def gradients(X: np.ndarray, y: np.ndarray, into: np.ndarray, out: np.ndarray) -> tuple:
    """How fast the Brier score increases with each weight in `into` and in `out`."""
    hidden, risk = forward(X, into, out)
    by_risk = 2 * (risk - y) / len(y)  # row 1
    by_risk_sum = by_risk * risk * (1 - risk)  # row 2
    by_out = hidden.T @ by_risk_sum  # row 3
    by_hidden = by_risk_sum[:, None] * out  # row 4
    by_hidden_sum = by_hidden * hidden * (1 - hidden)  # row 5
    by_into = X.T @ by_hidden_sum  # row 6
    return by_into, by_out


tiny_by_into, tiny_by_out = gradients(tiny_X, np.array([0]), tiny_into, tiny_out)
print(f"weight in {tiny_by_into[0, 0]:.3f}, weight out {tiny_by_out[0]:.3f}")


# %% [markdown] slide=["# Gradient descent moves each weight to reduce the error", "It starts from random weights. Each step subtracts the gradient times a **learning rate**.", "Ours is 1, so after one step the weight out is 2 − 0.181 = 1.819."]
# Those are the table's values. One backward pass gives every gradient, however many weights there are.
#
# ### Training
#
# **Gradient descent** starts from random weights, and repeatedly moves each one a little in the direction that reduces the error. Each step subtracts the gradient times a **learning rate**. Ours is 1, so one step would take the small network's weight out from 2 to 2 − 0.181 = 1.819. We now train the diagram's network, with its four units.

# %% slide=[]
def network(
    X: np.ndarray, y: np.ndarray, new: np.ndarray, steps: int = 300, seed: int = 0
) -> np.ndarray:
    """The risks of new patients, from four hidden units trained by gradient descent."""
    inputs = np.column_stack([X, np.ones(len(X))])  # adds a column of ones, for the intercepts
    rng = np.random.default_rng(seed)
    into = rng.normal(size=(inputs.shape[1], 4))
    out = rng.normal(size=4)
    for _ in range(steps):
        by_into, by_out = gradients(inputs, y, into, out)
        into = into - by_into
        out = out - by_out
    _, risk = forward(np.column_stack([new, np.ones(len(new))]), into, out)
    return risk


# %% [markdown] slide=["Now we train the network of four units on Cleveland's patients:"]
# Here is the Brier score of the training patients at the start, and after 30 and 300 steps.

# %% slide=["@output"]
training_brier = {}
for steps in (0, 30, 300):
    training_brier[steps] = metrics.brier_score(y, network(scaled, y, scaled, steps))
    print(f"after {steps} steps: training Brier score {training_brier[steps]:.3f}")

# %% slide=["# The network learns that a low heart rate means a high risk", "@figure"]
# Figure: Three maps of the network's risks. They are low everywhere at the start, and a little
# higher after 30 steps. After 300 steps, patients with low heart rates have high risks.
shades = LinearSegmentedColormap.from_list("risk", ["#80B8D8", "white", "#EAAE80"])
fig, panels = plt.subplots(1, 3, figsize=(11, 4.2), sharey=True)
for ax, (steps, brier) in zip(panels, training_brier.items()):
    risks = network(scaled, y, grid, steps).reshape(ages.shape)
    shading = ax.contourf(ages, rates, risks, np.linspace(0, 1, 11), cmap=shades)
    if risks.min() < 0.5 < risks.max():
        ax.contour(ages, rates, risks, [0.5], colors="black")
    draw_patients(ax)
    ax.set_title(f"{steps} steps: Brier score {brier:.3f}", weight="normal")
    ax.label_outer()
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2, markerscale=2)
fig.colorbar(shading, ax=panels, label="Risk (black line: 0.5)", pad=0.02)
fig.suptitle("Gradient descent gradually fits the risks to the patients")
plt.show()

# %% [markdown] slide=["The boundary at a risk of 0.5 is free to bend, but here it bends only a little.", "# Predict: what if we train for much longer?", "We give the network eleven features, and train it for up to 10,000 steps.", "What happens to the Brier score of the training patients? And of held-out patients?", "@answer"]
# The random starting weights give everyone a low risk. After 30 steps the risks have begun to depend on the heart rate, and after 300 they do so strongly. The boundary at a risk of 0.5 is free to bend, but with these patients it bends only a little.
#
# ### Where it fails
#
# **Predict.** We give the network eleven features from the history and the exercise test, and train it for up to 10,000 steps. What happens to the Brier score of the training patients, and to that of held-out patients?
#
# <details><summary>Show the answer</summary>
#
# The training score keeps decreasing. The held-out score decreases at first and then increases, as the network starts to fit chance patterns in its training patients.
#
# </details>

# %% slide=[]
eleven = datasets.heart_features(cleveland).to_numpy(float)
eleven_scaled = StandardScaler().fit_transform(eleven)
learning = pd.DataFrame(columns=["training", "held out"], dtype=float)
for steps in (10, 30, 100, 300, 1000, 3000, 10000):
    fitted = network(eleven_scaled, y, eleven_scaled, steps)
    risk = held_out(partial(network, steps=steps), eleven)
    learning.loc[steps, "training"] = metrics.brier_score(y, fitted)
    learning.loc[steps, "held out"] = metrics.brier_score(y, risk)
learning.T.round(2)

# %% slide=["# Training for too long overfits", "@figure"]
# Figure: Brier score against the number of training steps. The training score keeps decreasing,
# while the held-out score is lowest after 300 to 1,000 steps and then increases.
_, ax = plt.subplots(figsize=(7.5, 4))
ax.plot(learning["training"], "o-", color=plots.TRAIN, label="training patients")
ax.plot(learning["held out"], "o-", color=plots.TEST, label="held-out patients")
ax.set(xscale="log", xlabel="Steps of gradient descent (log scale)", ylabel="Brier score")
ax.set_xticks(learning.index, [f"{steps:,}" for steps in learning.index])
ax.minorticks_off()
ax.set(title="With long training, the network overfits", ylim=(0, 0.2))
ax.legend(loc="lower left")
plt.show()

# %% [markdown] slide=["The training score decreases all the way to 0.08.", "The held-out score reaches 0.14, and then increases to 0.19."]
# The training score decreases all the way to 0.08, while the held-out score reaches 0.14 and then increases to 0.19. This could depend on the random starting weights. So we compare 10,000 steps with our usual 300, from this start and from two others.

# %% slide=["# Long training overfits from other starting weights too", "We compare 10,000 steps with 300, from three random starts:", "@output"]
increases = []
for seed in (0, 1, 2):
    short = held_out(partial(network, steps=300, seed=seed), eleven)
    long = held_out(partial(network, steps=10000, seed=seed), eleven)
    increases.append(inference.bootstrap_difference(metrics.brier_score, y, long, short))
    show(f"start {seed}, increase in held-out Brier score", increases[-1])

# %% [markdown] slide=["One remedy is a penalty on large weights.", "Another is **early stopping**: end training when the error on a validation set stops decreasing."]
# From every start, the longer training increases the held-out Brier score by about 0.04, and each interval lies above 0. The usual remedies are a penalty on large weights, and **early stopping**, which ends training when the error on a validation set stops decreasing. Libraries such as scikit-learn's `MLPClassifier` offer both. They use another measure of error and more refined steps, but find the gradients just as we did.

# %%
# Checking code: see the start page.
assert np.allclose([tiny_by_into[0, 0], tiny_by_out[0]], [0.195, 0.181], atol=0.0005)
assert np.isclose(change / 0.0001, tiny_by_out[0], atol=1e-4), "trying gives the same gradient"
inputs = np.column_stack([scaled, np.ones(len(y))])
rng = np.random.default_rng(0)
into = rng.normal(size=(3, 4))
out = rng.normal(size=4)
_, risk_before = forward(inputs, into, out)
by_into, by_out = gradients(inputs, y, into, out)
for weights, expected in [(into, by_into), (out, by_out)]:
    for position in np.ndindex(weights.shape):
        weights[position] += 1e-6
        after = metrics.brier_score(y, forward(inputs, into, out)[1])
        weights[position] -= 1e-6
        nudge_effect = after - metrics.brier_score(y, risk_before)
        assert np.isclose(nudge_effect / 1e-6, expected[position], atol=1e-6)
assert training_brier[0] > training_brier[30] > training_brier[300]
assert learning["training"].is_monotonic_decreasing
assert all(increase.estimate > 0.01 for increase in increases)

# %% [markdown] slide=["# Here no family is shown to beat logistic regression", "Differences in held-out AUC, with age and heart rate (*network* is the neural one):"]
# ## 6. Does any of them do better? (5 min)
#
# Three of our models can use age and heart rate as measurements. We compare the held-out AUC of each with that of logistic regression, on the same patients.

# %% slide=["@output"]
scores = {"naive Bayes": bayes_risk, "SVM": svm_score[0.5], "network": held_out(network, X)}
differences = {}
for name, score in scores.items():
    differences[name] = inference.auc_difference(y, score, logistic_risk)
    show(f"{name} minus logistic regression", differences[name], decimals=3)

# %% [markdown] slide=["The intervals leave out the variation from training, and we have not tuned the models.", "The best boundary here seems nearly straight, so bending has little to add."]
# All three intervals include 0, and none reaches above 0.02. (They leave out the variation that comes from training, and we have not tuned $\gamma$ or the number of steps.) With these two features the best boundary seems to be nearly straight, so a family that can bend has little to add. [Lecture 10](../10_choosing_a_model.ipynb) compares the families on several tasks, including some on which they differ widely.

# %%
# Checking code: see the start page.
assert all(abs(each.estimate) < 0.03 and each.high < 0.04 for each in differences.values())

# %% [markdown] slide=["# Take-aways: naive Bayes and belief networks", "@item 1-2", "# Take-aways: SVMs and neural networks", "@item 3-5"]
# ## Take-aways
#
# - Naive Bayes multiplies the evidence of separate features. If they overlap, it counts evidence twice, and its risks are too extreme.
# - A belief network lets features depend on one another. Each added parent leaves fewer patients for each proportion.
# - An SVM looks for a wide margin between the classes, and a kernel lets its boundary bend. Its scores are not risks.
# - A neural network feeds weighted sums into further weighted sums. Backpropagation finds the gradients, and gradient descent uses them to reduce the error.
# - A flexible model can fit its training patients almost perfectly. Judge it on held-out patients, beside logistic regression.

# %% [markdown] slide=[]
# ## Further reading
#
# - Cortes C, Vapnik V. Support-vector networks. *Machine Learning* 1995;20:273–297.
# - Domingos P, Pazzani M. On the optimality of the simple Bayesian classifier under zero-one loss. *Machine Learning* 1997;29:103–130.
# - Friedman N, Geiger D, Goldszmidt M. Bayesian network classifiers. *Machine Learning* 1997;29:131–163.
# - Rumelhart DE, Hinton GE, Williams RJ. Learning representations by back-propagating errors. *Nature* 1986;323:533–536.
#
# **Data:** heart disease records from Janosi, Steinbrunn, Pfisterer and Detrano, CC BY 4.0.
#
# **Next:** [lecture 10](../10_choosing_a_model.ipynb), on choosing among the families. Or return to the [start page](../../start.ipynb).
