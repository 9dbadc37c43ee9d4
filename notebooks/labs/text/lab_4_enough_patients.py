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

# %% [markdown] slide=["# Lab 4 · How many patients are enough?", "A health service asks you to test its model of the risk of dying within five years.", "The ethics committee asks: **how many people must the study recruit?**", "And if the model fails, how many would it take to build a new one?", "# By the end you will be able to", "@item"]
# # Lab 4 · How many patients are enough?
#
# A health service wants to offer a medical review to older people at high risk of dying within five years. It has a risk model, and asks you to test it. The ethics committee has one question: **how many people must the study recruit?** And if the model fails, how many would it take to build a new one?
#
# By the end you will be able to:
#
# - calculate the size of a study that validates a model, and of one that develops a model;
# - check both sizes by simulation;
# - show how much one patient's risk depends on who was in the training set;
# - say what shrinkage can and cannot correct.

# %% [markdown] slide=[]
# **You need** standard errors and confidence intervals ([lecture 3](../03_sensitivity_specificity.ipynb)), the logit, the AUC and calibration ([lecture 5](../05_roc_curves.ipynb)), optimism ([lecture 7](../07_holdout.ipynb)) and the bootstrap ([lecture 8](../08_cross_validation_bootstrap.ipynb)). **Time:** about 90 minutes, without the optional section.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, inference, metrics, plots
from course_utils.widgets import explore

plots.use_style()
rng = np.random.default_rng(0)

# %% [markdown] slide=["# Our event is death within five years", "An **event** is the outcome that we predict.", "The people are residents of Olmsted County, Minnesota, aged 50 or more.", "The five features are age, sex and the logarithms of three blood tests."]
# ## 1. Count the events (12 min)
#
# Our people are residents of Olmsted County, Minnesota, aged 50 or more. An **event** is the outcome that we predict: here, death within five years. We leave out those who were censored sooner (lecture 7), as their outcome is unknown.
#
# There are five features: age, sex, and the logarithms of three blood tests. Kappa and lambda chains are parts of antibodies, and creatinine reflects kidney function. Where creatinine is missing, we impute the median.

# %% slide=["@output rows 1", "Those left out were censored before five years, so their outcome is unknown."]
everyone = datasets.load_flchain()
people = everyone.query("died == 1 or follow_up_days >= 5 * 365.25")
y = np.where(people.follow_up_days < 5 * 365.25, 1, 0)
blood = people[["kappa_chain", "lambda_chain", "creatinine"]]
log_blood = np.log(blood.fillna(blood.median()))
X = np.column_stack([people.age, people.sex == "male", log_blood])

missing = people.creatinine.isna().to_numpy()
print(f"{len(y)} people, {y.sum()} events ({y.mean():.1%}); {len(everyone) - len(y)} left out")
print(f"{missing.sum()} lack creatinine, of whom {y[missing].mean():.1%} had the event")

# %% [markdown] slide=[]
# Those without a creatinine result died less often than the rest, so a real study would have to impute with more care. We therefore also compute the model's AUC without them.
#
# We fit a logistic regression with no penalty, because the formulas in this lab assume none. A huge `C` turns scikit-learn's penalty off, and `solver` picks a method of fitting that is quick with few features. `decision_function` returns each person's logit.

# %% slide=[]
from sklearn.linear_model import LogisticRegression


def fit(X: np.ndarray, y: np.ndarray) -> LogisticRegression:
    """A logistic regression with no penalty, fitted to these people."""
    return LogisticRegression(C=1e9, solver="newton-cholesky").fit(X, y)


def sigmoid(z: np.ndarray) -> np.ndarray:
    """The risk whose logit is z."""
    return 1 / (1 + np.exp(-z))


z = fit(X, y).decision_function(X)
print(f"AUC {metrics.roc_auc(y, z):.2f}")
print(f"AUC in those with a creatinine result {metrics.roc_auc(y[~missing], z[~missing]):.2f}")

# %% [markdown] slide=["# We simulate studies in which we know the true value", "We treat the 7,679 people as the whole population.", "The model to test is a logistic regression, fitted to them all with no penalty.", "Its true AUC is then 0.82.", "A simulated study draws people from the population, with replacement."]
# The AUC is 0.82 either way.
#
# To see how far a study's result can be from the true value, we must know that value. So we treat these 7,679 people as the **whole population**, and this model as the one to be tested. Its true AUC is then 0.82. A *simulated study* draws people from the population, with replacement. The people are real, and only the recruiting is simulated.

# %% [markdown] slide=["# Predict: which study measures the AUC more precisely?", "One study has 2,000 people, of whom 20 died.", "Another has only 200, of whom 100 died.", "@answer"]
# **Predict.** One study has 2,000 people, of whom 20 died. Another has only 200, of whom 100 died. Which measures the AUC more precisely?
#
# <details><summary>Show the answer</summary>
#
# The small one. The AUC compares those who died with those who lived, and in the large study every comparison rests on the same 20 deaths.
#
# </details>
#
# We simulate each design 300 times, and add a third as a control: 20 deaths among 200 people. `rng.choice` draws the given number of items from an array, with replacement. The standard deviation (SD) of a design's results is its standard error (SE).

# %% slide=["# Count the people with the rarer outcome"]
dead = np.flatnonzero(y == 1)  # their row numbers
alive = np.flatnonzero(y == 0)
aucs = pd.DataFrame()
for events, n in [(20, 200), (20, 2000), (100, 200)]:
    results = []
    for _ in range(300):
        rows = np.concatenate([rng.choice(dead, events), rng.choice(alive, n - events)])
        results.append(metrics.roc_auc(y[rows], z[rows]))
    aucs[f"{events} deaths in {n}"] = results
aucs.agg(["mean", "std"]).round(3)


# %% slide=["@figure"]
# Figure: The AUCs of 300 studies of each design. With 20 deaths they scatter widely, among 200
# people or 2,000. With 100 deaths in 200 they scatter much less.
def draw_rows(results: pd.DataFrame, ax: plt.Axes, reference: float) -> None:
    for row, name in enumerate(results):
        heights = row + np.linspace(-0.25, 0.25, len(results))
        ax.plot(results[name], heights, ".", color="C0", alpha=0.4)
    ax.axvline(reference, color="black", linestyle="--", linewidth=1)
    ax.set_yticks(range(results.shape[1]), results.columns)
    ax.invert_yaxis()


_, ax = plt.subplots(figsize=(8, 3.2))
draw_rows(aucs, ax, metrics.roc_auc(y, z))
ax.set(title="The precision of the AUC depends mainly on the deaths")
ax.set(xlabel="AUC in one simulated study (dashed: the true AUC)")
plt.show()

# %% [markdown] slide=["The SD of a design's 300 results is its **standard error** (SE).", "With 20 deaths the SE is about 0.05, and with 100 it is about 0.03."]
# With 20 deaths the SE is about 0.05, and adding 1,800 survivors hardly changes it. With 100 deaths it is about 0.03. **The precision of an AUC depends mainly on the number of people with the rarer outcome**, which is usually the event. So when a paper reports thousands of patients, look for the number of events.

# %%
# Checking code: see the start page.
fully_converged = LogisticRegression(C=1e9, solver="newton-cholesky", tol=1e-8).fit(X, y)
assert np.allclose(z, fully_converged.decision_function(X), atol=0.01), "the fit has converged"
few, more_rows, more_events = aucs.std()
assert more_rows > 0.75 * few, "ten times the rows hardly help"
assert more_events < 0.75 * more_rows, "more events do"


# %% [markdown] slide=["# A validation study tests a finished model on new people", "Ours reports the **AUC**, and the **sensitivity** at a risk of 10% or more.", "**O/E**, observed over expected, is the number of events divided by the sum of the risks. Above 1, the risks are too low on the whole.", "The **calibration slope** is the weight of the model's logit in a new logistic regression. Below 1, the risks are too extreme."]
# ## 2. Four things to measure (10 min)
#
# A **validation study** tests a finished model on new people, who are thus a test set in lecture 7's sense. Ours will report the AUC, and the sensitivity when a review is offered at a risk of 10% or more. It will also summarise the calibration plot in two numbers.
#
# - **O/E**, observed over expected, is the number of events divided by the sum of the risks. Above 1, the risks are too low on the whole.
# - For the **calibration slope**, we fit a new logistic regression with the model's logit as its only feature. The slope is that feature's weight (its coefficient). Ideally it is 1. Below 1, the risks are too extreme: the high ones too high, and the low ones too low.

# %% slide=[]
def measure(y: np.ndarray, z: np.ndarray) -> dict[str, float]:
    """What a validation study reports, from its outcomes and the model's logits."""
    risk = sigmoid(z)
    return {
        "sensitivity": np.mean(risk[y == 1] >= 0.1),
        "AUC": metrics.roc_auc(y, z),
        "O/E": y.sum() / risk.sum(),
        "slope": metrics.calibration_slope(y, risk),
    }


# %% [markdown] slide=["# A slope of 0.5 says that the logits need halving", "We spoil our model on purpose: we double every logit and add 1."]
# To see what the slope means, we spoil our model on purpose: we double every logit and add 1.

# %% slide=["@output"]
spoilt = 2 * z + 1
versions = {"our model": measure(y, z), "spoilt": measure(y, spoilt)}
pd.DataFrame(versions).round(2)


# %% [markdown] slide=["The ranking is the same, so the AUC is unchanged."]
# Our model has an O/E and a slope of exactly 1, because it was fitted to this population. The spoilt one ranks people in the same order, so its AUC is unchanged. But its logits lie twice as far apart as they should, and its slope of 0.5 says that they need halving.
#
# From here on we validate the unspoilt model, so an O/E or a slope other than 1 is due to sampling variation alone. We simulate 400 studies, each of 400 people, which brings about 50 events.

# %% slide=["# Simulation shows how much a study's results can vary", "We validate the unspoilt model, whose true O/E and slope are exactly 1.", "`y` holds everyone's outcome, `z` their logit, and `measure` gives the four results.", "@code 1"]
def simulate(n: int) -> pd.DataFrame:
    """One row of results for each of 400 validation studies of n people."""
    results = []
    for _ in range(400):
        rows = rng.choice(len(y), n)  # n row numbers, from 0 to len(y) - 1
        results.append(measure(y[rows], z[rows]))
    return pd.DataFrame(results)


small = simulate(400)
misleading = (abs(small["O/E"] - 1) > 0.2) | (abs(small["slope"] - 1) > 0.2)
proportion, low, high = inference.wilson_interval(misleading.sum(), 400)
print(f"O/E or slope off by more than 0.2: {proportion:.0%} (95% CI {low:.0%} to {high:.0%})")

# %% slide=["# Studies of 400 people measure calibration poorly", "@figure"]
# Figure: Histograms of sensitivity, AUC, O/E and slope in 400 studies of 400 people. The two
# measures of calibration scatter from about 0.7 to 1.4.
fig, panels = plt.subplots(1, 4, figsize=(11, 3), sharey=True)
for ax, (name, true_value) in zip(panels, versions["our model"].items()):
    ax.hist(small[name], bins=true_value + np.linspace(-0.6, 0.6, 41))
    ax.axvline(true_value, color="black", linestyle="--", linewidth=1)
    ax.set(xlabel=name, xlim=(true_value - 0.6, true_value + 0.6))
    if name in ("sensitivity", "AUC"):
        ax.set_xticks([0.4, 0.6, 0.8, 1.0])
panels[0].set_ylabel("Simulated studies")
fig.suptitle("With 400 people, a calibrated model can look miscalibrated (dashed: true values)")
plt.show()

# %% [markdown] slide=["Each study has about 50 events.", "O/E or the slope is wrong by more than 0.2 in 26% of studies (95% CI 22% to 31%)."]
# In about a quarter of the studies, O/E or the slope is wrong by more than 0.2. A study of this size gives a rough idea of the AUC, and a poor one of calibration.

# %%
# Checking code: see the start page.
assert np.isclose(versions["spoilt"]["slope"], 0.5, atol=0.005), "doubling halves the slope"
assert misleading.mean() > 0.15, "a small study often makes a calibrated model look faulty"


# %% [markdown] slide=["# To plan a study, choose a width and find the size", "A 95% interval is 3.92 SE wide. Choose a width that is narrow enough to act on.", "Of $n$ people, a proportion $p$ have the event, so we expect $np$ events.", "@formula", "Here $s$ is the sensitivity. The second formula holds for an O/E near 1."]
# ## 3. The size of a validation study (23 min)
#
# In lecture 3 we went from a study's size to its confidence interval. To plan a study, we go the other way. A 95% interval reaches 1.96 standard errors to each side, so its **width** is 3.92 SE. We choose a width that is narrow enough to act on, and find the $n$ that gives it.
#
# Write $p$ for the proportion of people who have the event, so that $np$ is the expected number of events. Sensitivity $s$ is a proportion of the events, so lecture 3's formula applies. The formula for O/E is from Riley et al. (2021a), and holds for an O/E near 1.
#
# $$\text{SE}_\text{sensitivity} = \sqrt{\frac{s(1-s)}{np}} \qquad\qquad \text{SE}_\text{O/E} = \sqrt{\frac{1-p}{np}}$$

# %% [markdown] slide=["# Predict: how many events does a precise O/E take?", "We want an interval of about 0.9 to 1.1, so an SE of 0.2/3.92 = 0.051.", "$$\\text{SE}_\\text{O/E} = \\sqrt{\\frac{1-p}{np}}$$", "If the event is rare, about how many events does that take?", "@answer"]
# **Predict.** We want an interval for O/E of about 0.9 to 1.1, so an SE of 0.2/3.92 = 0.051. If the event is rare, about how many events does that take?
#
# <details><summary>Show the answer</summary>
#
# With $1-p$ close to 1, the SE is $1/\sqrt{\text{events}}$. So it takes $1/0.051^2$, or nearly 400 events.
#
# </details>

# %% [markdown] slide=["# We can approximate the AUC's SE before the study", "We have no scores yet. Newcombe's approximation needs only the expected AUC, $A$.", "@formula", "The denominator counts the pairs: people with the event times people without."]
# Lecture 5's standard error of the AUC needs the patients' scores, which we do not have before the study. Riley et al. therefore use Newcombe's approximation, which needs only the expected AUC, $A$. Its denominator is the number of pairs: the people with the event times the people without.
#
# $$\text{SE}_\text{AUC} = \sqrt{\frac{A(1-A)\left[1 + \left(\frac{n}{2}-1\right)\left(\frac{1-A}{2-A} + \frac{A}{1+A}\right)\right]}{np \times n(1-p)}}$$

# %% slide=[]
def auc_se(n: np.ndarray, p: float, auc: float) -> np.ndarray:
    """The standard error of the AUC in n people, a proportion p of whom have the event."""
    bracket = 1 + (n / 2 - 1) * ((1 - auc) / (2 - auc) + auc / (1 + auc))
    pairs = n * p * n * (1 - p)
    return np.sqrt(auc * (1 - auc) * bracket / pairs)


# %% [markdown] slide=["# A slope is easier to measure when logits lie far apart", "For a calibrated model, with logits $z$ and a mean logit $\\bar z$:", "@formula", "Each person counts in proportion to $v = \\text{risk} \\times (1 - \\text{risk})$, in $\\bar z$ too.", "So an outcome that is nearly certain tells us little."]
# A slope is easier to measure when people's logits $z$ lie far apart, so its formula uses their squared distances from the mean logit, $\bar z$. An outcome that is nearly certain tells us little, so each person counts in proportion to $v = \text{risk} \times (1 - \text{risk})$, both in $\bar z$ and in the formula. This $v$ is 0.25 at a risk of 50%, and about 0.01 at a risk of 1%. For a calibrated model:
#
# $$\text{SE}_\text{slope} = \frac{1}{\sqrt{n \times \text{mean of } v\,(z - \bar z)^2}}$$

# %% slide=[]
def slope_se(n: np.ndarray, z: np.ndarray) -> np.ndarray:
    """The standard error of the calibration slope in n people with logits like z."""
    v = sigmoid(z) * (1 - sigmoid(z))
    mean_logit = np.sum(v * z) / np.sum(v)
    return 1 / np.sqrt(n * np.mean(v * (z - mean_logit) ** 2))


# %% [markdown] slide=["# Every formula needs a guess at what the study will find", "A real planner takes guesses from earlier papers or a pilot study, and tries several.", "We take ours from the population."]
# Every formula needs a guess at what the study will find. A real planner takes these guesses from earlier papers or a pilot study, and tries several. We can take them from the population. This function gives the four widths for each size in `n`.

# %% slide=[]
def widths(n: np.ndarray, y: np.ndarray, z: np.ndarray) -> pd.DataFrame:
    """The expected widths of the 95% intervals, when recruiting from people like these."""
    p = y.mean()
    guess = measure(y, z)
    s = guess["sensitivity"]
    standard_errors = {
        "sensitivity": np.sqrt(s * (1 - s) / (n * p)),
        "AUC": auc_se(n, p, guess["AUC"]),
        "O/E": np.sqrt((1 - p) / (n * p)),
        "slope": slope_se(n, z),
    }
    return 3.92 * pd.DataFrame(standard_errors, index=n)


# %% [markdown] slide=["Our target widths are 0.1 for sensitivity and the AUC, and 0.2 for O/E and the slope."]
# We ask for widths of 0.1 for sensitivity and the AUC, and 0.2 for O/E and the slope. The last three are the defaults of `pmvalsampsize`, the program that goes with the paper. We try sizes in steps of ten. In each column, `idxmax` finds the first `True`, which is the smallest size that meets the target.

# %% slide=["# Meeting every target takes a little over 3,000 people", "Each row is the smallest study that meets one target. We take the largest.", "@output"]
target = pd.Series({"sensitivity": 0.1, "AUC": 0.1, "O/E": 0.2, "slope": 0.2})
planned = widths(np.arange(100, 6000, 10), y, z)
needed = (planned <= target).idxmax()
pd.DataFrame({"people": needed, "events": (needed * y.mean()).round().astype(int)})

# %% [markdown] slide=["That is our answer to the ethics committee, before allowing for drop-outs."]
# The study must meet every target, so **we take the largest size**: a little over 3,000 people, with 370 events. That is our answer to the committee, before allowing for people who drop out. The AUC alone would have asked for a fifth of it.
#
# The formulas are approximations, so we compare them with simulated studies of three sizes. The table gives each formula's width divided by the simulated width, which is 3.92 times the SD of 400 results.

# %% slide=["# Simulated studies roughly agree with the formulas"]
runs = {400: small, 1000: simulate(1000), needed.max(): simulate(needed.max())}
simulated = pd.DataFrame({n: 3.92 * results.std() for n, results in runs.items()}).T
ratio = planned.loc[simulated.index] / simulated
ratio.round(2)

# %% slide=["@figure"]
# Figure: The width of each interval decreases with the number of people, by formula and by
# simulation. The AUC meets its target at 640 people, and the other three at over 2,000.
fig, panels = plt.subplots(1, 4, figsize=(11, 3.5), sharex=True, sharey=True)
for ax, name in zip(panels, target.index):
    ax.plot(planned[name], label="formula")
    ax.plot(simulated[name], "o", color="black", label="simulation")
    ax.axhline(target[name], color=plots.GREY, linestyle="--", label="target")
    ax.set(title=f"{name}: {needed[name]:,}", xlabel="People", xlim=(0, 4000), ylim=(0, 0.7))
panels[0].set(ylabel="Width of the 95% interval", xticks=[0, 1500, 3000])
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("The AUC needs far fewer people than the other three measures")
plt.show()

# %% [markdown] slide=["For the AUC and the slope, the formulas' widths are up to about a tenth too narrow.", "For O/E they are too large, because the formula treats E as fixed."]
# A ratio of 1 is perfect agreement, and one from 400 studies is itself uncertain by about 0.07 either way. The formulas for the AUC and the slope give widths up to about a tenth too narrow here. Four times the people halve a width, and by the same rule it takes a fifth more people to narrow it by a tenth.
#
# The formula for O/E gives widths that are too large, because it treats E as fixed. In fact a study that happens to recruit frailer people has both more deaths and higher risks, and the two partly cancel.

# %% [markdown] slide=["No size of study makes up for recruiting the wrong people."]
# All these widths describe sampling variation alone. No size of study makes up for recruiting the wrong people, or tells you how the model will do in another country.

# %%
# Checking code: see the start page.
# For 20% events, an AUC of 0.8 and these logits, pmvalsampsize asks for 471 and 2,415 people.
made_up = np.random.default_rng(1).normal(-1.75, 1.47, 100_000)
ours = 3.92 * np.array([auc_se(471, 0.2, 0.8), slope_se(2415, made_up)])
assert np.allclose(ours, [0.1, 0.2], rtol=0.01), "we agree with the authors' program"
assert np.all(abs(ratio - 1) < 0.28), "formula and simulation roughly agree"
assert ratio["O/E"].mean() > 1.03, "the formula for O/E errs on the safe side"


# %% [markdown] slide=["# Plan a study: it is large enough when no bar passes 1"]
# ### Plan a study
#
# Each bar is an interval's expected width, divided by its target. A study is large enough when no bar passes 1.

# %% slide=["@figure"]
# Figure: Bars of expected width over target for a study of 800 people. Only the AUC's is under 1.
def draw_plan(recruits: int = 800, oldest_age: int = 105) -> None:
    eligible = people.age.to_numpy() <= oldest_age
    width = widths(np.array([recruits]), y[eligible], z[eligible]).iloc[0]
    _, ax = plt.subplots(figsize=(8, 3))
    ax.barh(range(4), width / target, alpha=0.5)
    ax.set_yticks(range(4), [f"{name}: {width[name]:.3f} ÷ {target[name]}" for name in width.index])
    ax.axvline(1, color="black", linestyle="--", linewidth=1)
    ax.set(xlabel="Expected width ÷ target", xlim=(0, max(3, 1.05 * max(width / target))))
    events = recruits * y[eligible].mean()
    met = sum(width <= target)
    ax.set_title(f"{recruits:,} people, {events:.0f} events: {met} of 4 targets met")
    ax.invert_yaxis()
    plt.show()


draw_plan()

# %% [markdown] slide=["Go from 800 recruits to 3,200. What happens to the widths?"]
# Move the sliders.
#
# 1. Go from 800 recruits to 3,200. What happens to the widths?
# 2. Keep 3,200, but recruit nobody over 65. How many events are left, and which targets are met?
# 3. With that age limit, recruit enough to get the events of question 1 back. Is the slope as precise as it was?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_plan, recruits=(200, 10000, 200), oldest_age=(60, 105, 5))


# %% [markdown] slide=["> Four times the people halve every width, and all four targets are met.", "# Try 3,200 recruits, with nobody over 65", "@figure", "How many events are left, and which targets are met?", "> Only 134 of the 390 events are left, and only the AUC meets its target.", "# Try 9,200 recruits, with nobody over 65", "@figure", "That gives 386 events. Is the slope as precise as with 390 events at all ages?", "> No: its width is 0.27, against 0.195. People of similar age have similar logits."]
# <details><summary>Show the answers</summary>
#
# 1. Four times the people halve every width, and all four targets are met.
# 2. Only 134 of the 390 events are left, and only the AUC meets its target.
# 3. No. With 9,200 recruits there are 386 events, but the slope's width is 0.27, against 0.195. People of similar age have similar logits, which makes a slope harder to measure. So the number of events is not all that matters.
#
# </details>

# %% [markdown] slide=["# A development study builds a new model", "With too few people, the model itself depends on who was recruited.", "We simulate 200 development studies at each of three sizes.", "Each study's model then gives a risk to everyone in the population."]
# ## 4. How stable is one patient's risk? (10 min)
#
# Now suppose that the service builds its own model, in a **development study**. With too few people, the model itself then depends on who was recruited. We simulate 200 development studies at each of three sizes, and let each study's model give a risk to everyone in the population.

# %% slide=[]
def develop(X: np.ndarray, n: int, studies: int) -> np.ndarray:
    """Everyone's risk (columns) from the model of each development study of n people (rows)."""
    risks = []
    for _ in range(studies):
        rows = rng.choice(len(y), n)
        model = fit(X[rows], y[rows])
        risks.append(model.predict_proba(X)[:, 1])
    return np.array(risks)


refits = {n: develop(X, n, studies=200) for n in (200, 400, 3200)}

# %% [markdown] slide=["# Predict: how stable is one person's risk?", "The population's model gives one person a risk of 20%.", "What range of risks will that person get from models fitted to 400 people?", "@answer"]
# **Predict.** The population's model gives one person a risk of 20%. What range of risks will that person get from models fitted to 400 people?
#
# <details><summary>Show the answer</summary>
#
# About 11% to 30%, even after leaving out the most extreme tenth of the models.
#
# </details>
#
# We take the person whose risk is nearest to 20%. `quantile` gives the 5th and 95th percentiles, which enclose the middle 90% of that person's risks.

# %% slide=["# Instability: her risk depends on who was recruited"]
person = np.argmin(abs(sigmoid(z) - 0.2))
own_risks = pd.DataFrame({f"{n} people": risks[:, person] for n, risks in refits.items()})
print(f"A {people.sex.iloc[person]} resident aged {people.age.iloc[person]}")
own_risks.quantile([0.05, 0.95]).round(2)

# %% slide=["@figure"]
# Figure: One person's risk from 200 models at each size. It scatters widely when models are fitted
# to 200 or 400 people, and stays near 20% with 3,200.
_, ax = plt.subplots(figsize=(8, 3.2))
draw_rows(100 * own_risks, ax, 100 * sigmoid(z[person]))
ax.set(title="Small studies give the same person very different risks", ylabel="Model fitted to")
ax.set(xlabel="Five-year risk, % (dashed: the population's model)", xlim=(0, None))
plt.show()

# %% [markdown] slide=["Each dot is one model's risk for the same woman, aged 79."]
# This variation is called **instability**. To be sure that our person is not unusual, we work out the same range for everyone whose risk is 15% to 25%, and take its median width. Beside it we put the models' median AUC in the population.

# %% slide=["# A good AUC does not make one patient's risk reliable", "For each person at a risk of 15% to 25%, we find the range that holds 90% of the models' risks.", "The table gives its median width, and the median AUC, for each size of study.", "@output"]
similar = abs(sigmoid(z) - 0.2) < 0.05
stability = pd.DataFrame()
for n, risks in refits.items():
    low, high = np.quantile(risks[:, similar], [0.05, 0.95], axis=0)
    stability.loc[n, "width of the range"] = np.median(high - low)  # fills one cell of the table
    stability.loc[n, "AUC"] = np.median([metrics.roc_auc(y, risk) for risk in risks])
stability.round(2)

# %% [markdown] slide=["A real team can refit its model on bootstrap samples, and report how the risks vary."]
# Models from 400 people rank almost as well as those from 3,200, yet their risks for one person range about three times as widely. **A good AUC does not make one patient's risk reliable.** A real team has only one sample, but it can refit its model on bootstrap samples, and report how much the risks vary (Riley and Collins 2023).

# %%
# Checking code: see the start page.
span = stability["width of the range"]
assert span[400] > 0.12 and span[400] > 2 * span[3200], "small studies give unstable risks"
assert stability.AUC[3200] - stability.AUC[400] < 0.02, "and the AUC hardly shows it"


# %% [markdown] slide=["# Shrinkage reduces the weights towards 0", "A model from a small sample overfits: its slope in new people tends to be below 1.", "We multiply every weight by one **shrinkage factor**, and refit the intercept.", "The ideal factor is the model's slope in the population, which a real team does not know.", "# The bootstrap estimates the shrinkage factor", "Treat the sample as the population.", "Fit a model to a bootstrap sample, and measure its slope in the original sample.", "Average the slopes of many such models."]
# ## 5. Shrinkage (13 min)
#
# A model from a small sample also overfits. Its risks tend to be too extreme, so its calibration slope in new people is below 1. **Shrinkage** reduces the weights towards 0, as scikit-learn's penalty does. The simplest kind multiplies every feature's weight by one **shrinkage factor**, and then estimates the intercept again so that the mean risk is right.
#
# The ideal factor is the model's slope in the population, which a real team does not know. The bootstrap estimates it by treating the sample as the population. We fit a model to a bootstrap sample, measure its slope in the original sample, and average over many such models.

# %% slide=[]
def slope_in(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> float:
    """Fit a model to these rows, and return its calibration slope among everyone in X."""
    model = fit(X[rows], y[rows])
    return metrics.calibration_slope(y, model.predict_proba(X)[:, 1])


def shrinkage_factor(X: np.ndarray, y: np.ndarray) -> float:
    """The mean slope, in this sample, of models fitted to bootstrap samples of it."""
    samples = rng.choice(len(y), (20, len(y)))  # a row for each of 20; a real study takes hundreds
    return np.mean([slope_in(X, y, rows) for rows in samples])


# %% [markdown] slide=["# Predict: will the bootstrap shrink the bad models more?", "Some samples of 400 give a badly overfitted model, and others, by chance, do not.", "@answer"]
# **Predict.** Some samples of 400 give a badly overfitted model, and others, by chance, do not. Will the bootstrap shrink the bad ones more?
#
# <details><summary>Show the answer</summary>
#
# No. A sample in which the features look stronger than they are gives weights that are too large. The features look just as strong in its bootstrap samples, so the bootstrap finds nothing wrong.
#
# </details>
#
# We simulate 100 studies. Multiplying the logits by a factor divides their slope by it: a slope of 0.8 and a factor of 0.9 leave a slope of 0.8/0.9 = 0.89.

# %% slide=[]
results = []
for _ in range(100):
    rows = rng.choice(len(y), 400)
    slope = slope_in(X, y, rows)
    factor = shrinkage_factor(X[rows], y[rows])
    results.append({"factor": factor, "slope before": slope, "slope after": slope / factor})
shrunk = pd.DataFrame(results)


# %% [markdown] slide=[]
# The simulated studies are independent, so the mean of their results has a standard error of SD/√100, and a confidence interval as in lecture 3.

# %% slide=["# Shrinkage works on average, but not for each model"]
def mean_with_ci(results: np.ndarray) -> str:
    """The mean of independent results, with its 95% confidence interval."""
    mean = np.mean(results)
    margin = 1.96 * np.std(results) / np.sqrt(len(results))
    return f"{mean:.2f} (95% CI {mean - margin:.2f} to {mean + margin:.2f})"


for name in shrunk.columns:
    print(f"{name}: mean {mean_with_ci(shrunk[name])}, SD {shrunk[name].std():.2f}")

# %% slide=["@figure"]
# Figure: Left, the slopes of 100 models move up towards 1 after shrinkage and stay as scattered.
# Right, the estimated factor stays near 0.9, whatever factor the model needed.
_, (left, right) = plt.subplots(1, 2, figsize=(10, 3.8))
draw_rows(shrunk[["slope before", "slope after"]], left, 1)
left.set_yticks([0, 1], ["before\nshrinkage", "after\nshrinkage"])
left.set(title="Shrinkage corrects the mean slope", xlabel="Calibration slope in the population")
right.plot(shrunk["slope before"], shrunk["factor"], ".")
right.axline((1, 1), slope=1, color=plots.GREY, linestyle="--")
right.text(1.17, 1.1, "ideal", color=plots.GREY)
right.set(title="The estimated factor stays near 0.9", ylim=(0.5, 1.3))
right.set(xlabel="Factor needed (slope before shrinkage)", ylabel="Factor estimated")
plt.show()

# %% [markdown] slide=["In 100 studies of 400 people, the mean slope moves from 0.92 to 1.01.", "The slopes vary no less than before: an SD of 0.17, against 0.14.", "So it is better to recruit enough people that little shrinkage is needed."]
# The mean slope moves from 0.92 to 1.01, so shrinkage works on average. But the slopes vary no less than before (an SD of 0.17, against 0.14), and the right-hand panel shows that the models that most need shrinking get no more of it. Other kinds of shrinkage are unreliable in small samples too (Van Calster et al. 2020; Riley et al. 2021b). **So it is better to recruit enough people that little shrinkage is needed.**

# %%
# Checking code: see the start page.
before = shrunk["slope before"]
after = shrunk["slope after"]
assert abs(after.mean() - 1) < abs(before.mean() - 1), "better on average"
assert after.std() > before.std(), "but no less scattered"
worst = before < before.median()
assert shrunk.factor[worst].mean() > shrunk.factor[~worst].mean() - 0.01, "the worst get no more"

# %% [markdown] slide=["# An old rule asks for ten events per variable (EPV)", "Our five features would need 50 events, or about 410 people.", "The rule ignores how well the features predict.", "To see whether that matters, we make a **weak** set by shuffling three of the five."]
# ## 6. The size of a development study (22 min)
#
# ### Ten events per variable
#
# An old rule of thumb asks for ten **events per variable** (EPV): ten events for each weight that is fitted, apart from the intercept. Every candidate feature counts, even one that is later dropped. Our five features would need 50 events, or about 410 people.
#
# The rule ignores how well the features predict. To see whether that matters, we make a weak set of features by shuffling age and the two chains among the people, which makes those three useless. Both sets have five features, so the rule treats them alike.

# %% slide=["@output"]
weak = X.copy()
useless = [0, 2, 3]  # the columns of age and the two chains
weak[:, useless] = rng.permutation(X[:, useless])
feature_sets = {"strong": X, "weak": weak}
best_risk = {}
for name, features in feature_sets.items():
    best_risk[name] = fit(features, y).predict_proba(features)[:, 1]
    print(f"{name} features, fitted to everyone: AUC {metrics.roc_auc(y, best_risk[name]):.2f}")


# %% [markdown] slide=[]
# The weak features give an AUC of 0.61, against 0.82. When the true weights are small, a larger part of each fitted weight is noise, so we expect the weak set to need more people.

# %% [markdown] slide=["# To allow for a model's strength, we must measure it", "Take the probability that the model gave to what actually happened.", "With a risk of 0.2, that is 0.2 for someone who died, and 0.8 for someone who lived.", "Average the logarithms of these probabilities, and undo the logarithm.", "The result is their **geometric mean**, $L$, which is 1 for a perfect model."]
# ### A formula that allows for the model's strength
#
# Riley et al. (2019) calculate the size from the number of weights $k$, the proportion of events $p$, and the model's expected strength. They measure strength by the **Cox–Snell $R^2$**, a counterpart of lecture 1's $R^2$ for yes/no outcomes.
#
# To compute it, take the probability that the model gave to what actually happened. With a risk of 0.2, that is 0.2 for someone who died and 0.8 for someone who lived. Average the logarithms of these probabilities, and undo the logarithm with `np.exp`. The result is their *geometric mean*, $L$, which is 1 for a perfect model.

# %% [markdown] slide=["# The Cox–Snell R² compares the model with a baseline", "The baseline gives everyone the risk $p$, the proportion of events. Its $L$ is $L_0$.", "@formula", "It is 0 if the model does no better than the baseline. For our two sets of features:"]
# Now do the same for a baseline that gives everyone the risk $p$, and call the result $L_0$. The Cox–Snell $R^2$ compares the two. It is 0 if the model does no better than the baseline, and increases with $L$:
#
# $$R^2 = 1 - \left(\frac{L_0}{L}\right)^2$$
#
# The baseline gives the probability $p$ to a proportion $p$ of the people, and $1 - p$ to the rest. So $L_0$ can also be worked out without any data, as $p^p \, (1-p)^{1-p}$.

# %% slide=["@output"]
def geometric_mean_probability(y: np.ndarray, risk: np.ndarray) -> float:
    """The geometric mean of the probabilities given to the actual outcomes."""
    probability = np.where(y == 1, risk, 1 - risk)
    return np.exp(np.mean(np.log(probability)))


p = y.mean()
baseline = geometric_mean_probability(y, np.full(len(y), p))
r2 = {}
for name, risk in best_risk.items():
    with_model = geometric_mean_probability(y, risk)
    r2[name] = 1 - (baseline / with_model) ** 2
    print(f"{name}: L {with_model:.3f}, L0 {baseline:.3f}, R² {r2[name]:.3f}")


# %% [markdown] slide=["# A formula predicts how much shrinkage a model will need", "A model that needs a factor $S$ shows an **apparent** $R^2$ of about $R^2/S$ in training.", "With $n$ people and $k$ weights:", "@formula", "The logarithm is negative, so the factor is below 1. It comes nearer to 1 with more people, fewer weights or a stronger model."]
# The strong features have an $R^2$ of 0.159, and the weak ones 0.028. A real planner takes $R^2$ from an earlier model of the same outcome, corrected for optimism.
#
# A model looks stronger in its own training set. If it needs a shrinkage factor $S$, the **apparent** $R^2$ that it shows there is about $R^2 / S$. From that, a formula predicts the factor in a study of $n$ people:
#
# $$\text{expected factor} = 1 + \frac{k}{n \, \ln(1 - \text{apparent } R^2)}$$
#
# The natural logarithm, ln, is negative here, so the factor is below 1. It comes nearer to 1 with more people, fewer weights or a stronger model.

# %% [markdown] slide=["# Criterion 1: the model should overfit only a little", "Riley et al. (2019) set three criteria for a development study's size.", "We aim at $S = 0.9$, so the strong features' apparent $R^2$ is 0.159/0.9.", "The expected factor must be at least 0.9."]
# The size must meet three criteria, which we follow for the strong features.
#
# **Criterion 1: little overfitting.** We aim at $S = 0.9$, so the apparent $R^2$ is 0.159/0.9, and the expected factor must be at least 0.9. We try 200 people and 300.

# %% slide=[]
def expected_factor(n: np.ndarray, k: int, apparent_r2: float) -> np.ndarray:
    """The shrinkage factor that a model with k weights is expected to need, from n people."""
    return 1 + k / (n * np.log(1 - apparent_r2))


print("200 and 300 people:", expected_factor(np.array([200, 300]), 5, r2["strong"] / 0.9).round(2))


# %% [markdown] slide=["With 200 people it is 0.87, so they are too few. With 300 it is 0.91.", "# Criterion 2: R² should be only a little optimistic", "Even a perfect model reaches only an $R^2$ of $1 - L_0^2$, which is 0.523 here.", "The apparent $R^2$ may exceed $R^2$ by 5% of that: 0.159 + 0.026 = 0.185.", "The expected factor must then be at least 0.159/0.185 = 0.86.", "# Criterion 3: the overall risk should be precise", "The 95% interval for the proportion of events should reach at most 0.05 to each side.", "$$1.96 \\sqrt{\\frac{p(1-p)}{n}} \\le 0.05$$"]
# With 200 people the factor is 0.87, so they are too few. With 300 it is 0.91, which is enough.
#
# **Criterion 2: little optimism in $R^2$.** Even a perfect model, with $L = 1$, reaches only $R^2_\text{max} = 1 - L_0^2$, which is 0.523 here. The apparent $R^2$ may exceed $R^2$ by at most 5% of that maximum, so it may be 0.159 + 0.026 = 0.185. The expected factor must then be at least 0.159/0.185 = 0.86.
#
# **Criterion 3: a precise overall risk.** The 95% interval for $p$, by lecture 3's formula, should reach at most 0.05 to each side.

# %% [markdown] slide=[]
# As in section 3, we try one size after another, and find the first that meets each criterion.

# %% slide=[]
def development_sizes(k: int, r2: float, p: float) -> pd.Series:
    """The fewest people that meet each of the three criteria of Riley et al. (2019)."""
    n = np.arange(1, 100_000)
    baseline = p**p * (1 - p) ** (1 - p)  # L0, worked out from p alone
    highest_apparent = r2 + 0.05 * (1 - baseline**2)
    met = {
        "1: overfitting": expected_factor(n, k, r2 / 0.9) >= 0.9,
        "2: optimism": expected_factor(n, k, highest_apparent) >= r2 / highest_apparent,
        "3: overall risk": 1.96 * np.sqrt(p * (1 - p) / n) <= 0.05,
    }
    return pd.DataFrame(met, index=n).idxmax()


# %% [markdown] slide=["# Weak features need far more people", "Each row gives the fewest people that meet one criterion. We take the largest."]
# We apply it to both sets of features. We also try the example in the manual of the authors' program, `pmsampsize`: 24 weights, an $R^2$ of 0.288 and 17.4% events. For that, the program prints 623, 662 and 221.

# %% slide=["@output"]
sizes = pd.DataFrame({name: development_sizes(5, r2[name], p) for name in feature_sets})
sizes["published example"] = development_sizes(24, 0.288, 0.174)
sizes


# %% [markdown] slide=["Strong features need 257 people, and weak ones 1,607. Ten EPV gave 410 for both.", "The last column matches the manual of the authors' program, `pmsampsize`."]
# Our function gives the same result as the program. Again we take the largest of the three sizes: 257 people for the strong features, and 1,607 for the weak ones. The rule of thumb asked for 410 in both cases.
#
# The formula aims at a mean slope of 0.9. To see whether it achieves that, we simulate 400 development studies of each recommended size.

# %% slide=["# The formula comes near its aim of a mean slope of 0.9"]
def slopes_at(features: np.ndarray, n: int, studies: int) -> np.ndarray:
    """The slope in the population of the model from each development study of n people."""
    return np.array([metrics.calibration_slope(y, risk) for risk in develop(features, n, studies)])


at_formula = {}
for name, features in feature_sets.items():
    n = sizes[name].max()
    at_formula[name] = slopes_at(features, n, studies=400)
    print(f"{name}: {n} people, {n * p / 5:.0f} EPV, mean slope {mean_with_ci(at_formula[name])}")
    print(f"  slope below 0.8 in {np.mean(at_formula[name] < 0.8):.0%} of studies")

# %% slide=["@figure"]
# Figure: The calibration slopes of 400 models at each recommended size. For both strong and weak
# features they are centred near 0.9, and scatter from about 0.6 to over 1.2.
_, ax = plt.subplots(figsize=(8, 3))
draw_rows(pd.DataFrame(at_formula), ax, 0.9)
ax.plot(pd.DataFrame(at_formula).mean(), [0, 1], "D", color="black")
ax.set_yticks([0, 1], [f"{name} features,\n{sizes[name].max():,} people" for name in at_formula])
ax.set_xlabel("Slope in the population (diamond: mean; dashed: the aim)")
ax.set_title("At the formula's size, slopes average near 0.9 but vary widely")
plt.show()

# %% [markdown] slide=["Strong features, 6 EPV: the mean slope is 0.88 (95% CI 0.86 to 0.90).", "Weak features, 39 EPV: it is 0.94 (95% CI 0.92 to 0.95)."]
# The formula asks for 6 EPV in one case and 39 in the other, and comes near its aim in both. With the weak features the mean slope is 0.94 (95% CI 0.92 to 0.95). With the strong ones it is 0.88 (95% CI 0.86 to 0.90), which is probably a little short. Pavlou et al. (2024) found that the formula asks for too few people when the AUC is above about 0.8.
#
# The aim concerns only the mean over many studies, and you will run one. The slope is below 0.8 in 34% of the simulated studies with strong features, and in 22% of those with weak ones.

# %% [markdown] slide=["# Treat the formula's size as a minimum", "The aim concerns the mean over many studies, and you will run one.", "The slope is below 0.8 in 34% of studies with strong features, and 22% with weak.", "Even models from 400 people gave one patient very different risks.", "If individual risks are to guide care, the study needs thousands."]
# So what do we tell the committee about a new model? With our strong features, the formula's 257 people are a minimum. Section 4 showed that even models from 400 people still give one patient very different risks. If individual risks are to guide care, the study needs thousands.

# %%
# Checking code: see the start page.
assert list(sizes["published example"]) == [623, 662, 221], "we agree with the authors' program"
assert sizes["weak"].max() > 4 * sizes["strong"].max(), "weak features need far more people"
for found in at_formula.values():
    assert abs(found.mean() - 0.9) < 0.07, "the formula comes close to its aim on average"
    assert np.mean(found < 0.8) > 0.15, "but many single models fall well short"
assert at_formula["strong"].mean() < 0.9, "for a strong model it asks for too few"

# %% [markdown] slide=["# Statisticians disagree about rules, and about the aim", "A simple rule for a validation asks for at least 100 events, and ideally 200.", "Here 100 were enough for the AUC, but 200 fell short for the other three targets.", "The formulas fit the study in hand, but are only as good as their guesses.", "Some ask instead whether more patients would change the decision to use the model."]
# ### Where statisticians disagree
#
# **Rules or formulas?** Collins et al. (2016) advise at least 100 events for a validation, and ideally 200. That needs no guesses, and here 100 events were enough for the AUC, though 200 fell short for the other three targets. The formulas fit the study in hand, but are only as good as the guesses put in.
#
# **Is precision the right aim?** A width of 0.2 is a convention. Sadatsafavi et al. (2025) ask instead whether more patients would be likely to change the decision to use the model. In their example that took far fewer people than precise calibration did.

# %% [markdown] slide=["# Optional: no single EPV suits every problem"]
# ## Optional: a closer look
#
# You may skip to the take-aways. The exercises do not need this section.
#
# ### Testing the rule of ten events
#
# For section 6's strong and weak features, we simulate 120 development studies at each of four values of EPV. The table gives their models' median calibration slope in the population. Above it we print the difference between the two mean slopes at ten EPV. For its interval we subtract the first weak study's slope from the first strong one's, and so on, which gives 120 independent differences.

# %% slide=[]
slopes = {}  # each key is a pair: the set's name, and the EPV
median_slope = pd.DataFrame()
for name, features in feature_sets.items():
    for epv in (5, 10, 20, 50):
        n = round(epv * 5 / y.mean())
        slopes[name, epv] = slopes_at(features, n, studies=120)
        median_slope.loc[name, f"{epv} EPV"] = np.median(slopes[name, epv])
print("10 EPV, strong minus weak:", mean_with_ci(slopes["strong", 10] - slopes["weak", 10]))
median_slope.round(2)

# %% slide=["@figure"]
# Figure: Calibration slope against events per variable. With strong features it is near 0.9 at ten
# events per variable. With weak ones it is near 0.7, and needs several times as many to reach 0.9.
_, ax = plt.subplots(figsize=(8, 4))
epvs = np.array([5, 10, 20, 50])
for name, shift, marker in [("strong", 0.97, "o"), ("weak", 1.03, "s")]:
    low, middle, high = np.quantile([slopes[name, epv] for epv in epvs], [0.1, 0.5, 0.9], axis=1)
    reach = [middle - low, high - middle]
    ax.errorbar(shift * epvs, middle, reach, marker=marker, label=f"{name} features")
ax.axhline(1, color=plots.GREY, linestyle="--", linewidth=1)
ax.set(xscale="log", xlabel="Events per variable", ylabel="Slope: median and middle 80%")
ax.set_xticks(epvs, epvs)
ax.minorticks_off()
ax.set_title("At the same EPV, models with weak features overfit more")
ax.legend(loc="lower right")
plt.show()

# %% [markdown] slide=["At ten EPV, the two mean slopes differ by 0.26 (95% CI 0.21 to 0.31)."]
# At ten EPV the strong features typically give a slope near 0.9, and the weak ones near 0.7. Their means differ by 0.26 (95% CI 0.21 to 0.31). So no single EPV suits every problem, as a far larger simulation also found (van Smeden et al. 2019).

# %% [markdown] slide=[]
# ### Correcting a model with its slope
#
# We fit the regression behind the slope ourselves, for section 2's spoilt model. It has a weight, which is the slope, and also a constant of its own, which scikit-learn calls `intercept_`. Together they correct the model, which is called **recalibration**:
#
# $$\text{corrected logit} = \text{constant} + \text{slope} \times \text{logit}$$

# %% slide=[]
regression = fit(spoilt[:, None], y)  # a table with one column
slope = regression.coef_[0, 0]
constant = regression.intercept_[0]
print(f"slope {slope:.2f}, constant {constant:.2f}")

versions["slope × logit"] = measure(y, slope * spoilt)
versions["constant + slope × logit"] = measure(y, constant + slope * spoilt)
pd.DataFrame(versions).round(2)

# %% [markdown] slide=[]
# Multiplying the spoilt logits by 0.5 corrects the slope, but leaves an O/E of 0.72. Only the slope together with its own constant restores the model.
#
# Papers also report a *calibration intercept*. That comes from a different fit, in which the slope is held at 1, so it must never be combined with this slope. [Lab 1](lab_1_calibration.ipynb) and [lecture 10](../10_choosing_a_model.ipynb) explain it.

# %%
# Checking code: see the start page.
assert median_slope.loc["strong", "10 EPV"] - median_slope.loc["weak", "10 EPV"] > 0.1
assert np.isclose(slope, versions["spoilt"]["slope"], atol=0.005), "the course's slope is ours"
assert np.allclose(constant + slope * spoilt, z, atol=0.02), "recalibration restores the model"
assert versions["slope × logit"]["O/E"] < 0.8, "the slope alone does not"
other_intercept = metrics.calibration_intercept(y, sigmoid(spoilt))
assert abs(measure(y, other_intercept + slope * spoilt)["O/E"] - 1) > 0.1, "nor does a mixture"

# %% [markdown] slide=["# Take-aways: validating a model", "@item 1-2", "# Take-aways: developing a model", "@item 3-5"]
# ## Take-aways
#
# - Count the people with the rarer outcome, usually the events, before you count rows.
# - For a validation study, choose a width for each measure, calculate each size, and take the largest. A study that is large enough for the AUC can be far too small for calibration.
# - A model from a small sample can rank well and still give one patient an unstable risk.
# - Shrinkage corrects overfitting on average, but not reliably in your one model.
# - Ten events per variable can be roughly enough or far too few. The formula for a development study allows for the model's strength. Treat its result as a minimum, and check it by simulation.

# %% [markdown] slide=[]
# ## Further reading
#
# - Riley RD et al. Minimum sample size for external validation of a clinical prediction model with a binary outcome. *Statistics in Medicine* 2021a, doi:10.1002/sim.9025.
# - Riley RD et al. Minimum sample size for developing a multivariable prediction model: part II. *Statistics in Medicine* 2019;38:1276–1296.
# - Riley RD et al. Penalization and shrinkage methods produced unreliable clinical prediction models especially when sample size was small. *Journal of Clinical Epidemiology* 2021b;132:88–96.
# - Riley RD, Collins GS. Stability of clinical prediction models developed using statistical or machine learning methods. *Biometrical Journal* 2023;65:2200302.

# %% [markdown] slide=[]
# - Collins GS, Ogundimu EO, Altman DG. Sample size considerations for the external validation of a multivariable prognostic model: a resampling study. *Statistics in Medicine* 2016;35:214–226.
# - Pavlou M et al. An evaluation of sample size requirements for developing risk prediction models with binary outcomes. *BMC Medical Research Methodology* 2024;24:146.

# %% [markdown] slide=[]
# - Sadatsafavi M et al. Bayesian sample size calculations for external validation studies of risk prediction models. arXiv:2504.15923, 2025.
# - Van Calster B et al. Regression shrinkage methods for clinical prediction models do not guarantee improved performance. *Statistical Methods in Medical Research* 2020.
# - van Smeden M et al. Sample size for binary logistic prediction models: beyond events per variable criteria. *Statistical Methods in Medical Research* 2019;28:2455–2474.
#
# **Data:** Dispenzieri et al., *Mayo Clinic Proceedings* 2012;87:517, from Therneau's R package `survival`. LGPL 2 or later.
#
# **Now try** [the exercises](../../exercises/lab_4_enough_patients.ipynb), or return to the [start page](../../start.ipynb).
