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

# %% [markdown] slide=["# Lab 1 · Calibration", "A model from Cleveland gives a man in Long Beach a 15% risk of coronary disease.", "His doctor decides against angiography. That decision rests on the number itself.", "**Is 15% true in this hospital? If not, why not, and can the model be repaired?**", "# By the end you will be able to", "@item"]
# # Lab 1 · Calibration
#
# Suppose that a model from Cleveland gives a man in Long Beach a 15% risk of coronary disease, and his doctor decides against angiography. That decision rests on the number itself, so it is not enough that the model ranks patients well. **Is 15% true in this hospital? If not, why not, and can the model be repaired?**
#
# By the end you will be able to:
#
# - compute and read O/E, the calibration intercept and slope, and a smooth calibration curve;
# - recognise what missing values, overfitting and oversampling do to risks;
# - update a model, test the update, and watch for drift.

# %% [markdown] slide=[]
# **You need** confidence intervals ([lecture 3](../03_sensitivity_specificity.ipynb)); logistic regression, imputation, the calibration plot and the Brier score ([lecture 5](../05_roc_curves.ipynb)); external validation ([lecture 7](../07_holdout.ipynb)); and cross-validation and the bootstrap ([lecture 8](../08_cross_validation_bootstrap.ipynb)). **Time:** about 90 minutes, without the optional section at the end.

# %% tags=["setup"]
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import datasets, inference, metrics, plots
from course_utils.resampling import bootstrap, holdout, kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# We take Cleveland's model to three other hospitals", "It is a logistic regression, fitted to Cleveland's 303 patients.", "Its 11 features come from history, bedside, blood tests and an exercise test.", "It imputes any missing value with Cleveland's median."]
# ## 1. Observed over expected (8 min)
#
# We fit lecture 5's pipeline to Cleveland's 303 patients. Its 11 features come from the history, the bedside, blood tests and an exercise test, and it imputes any missing value with Cleveland's median. We then give a risk to every patient in the other three hospitals.

# %% slide=["@code 1"]
heart = datasets.load_heart()
features = datasets.heart_features(heart)
at_home = heart.hospital == "Cleveland"
model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
model.fit(features[at_home], heart.disease[at_home])
heart["risk"] = model.predict_proba(features)[:, 1]

sites = {}  # each hospital's outcomes and risks
for name, site in heart[~at_home].groupby("hospital"):
    sites[name] = (site.disease.to_numpy(), site.risk.to_numpy())


# %% [markdown] slide=["# O/E compares the observed sick with the expected", "Ten patients who each have a risk of 0.3 should include about three who are sick.", "@formula", "If six of those ten are sick, O/E is 6 / 3 = 2.", "Above 1, the risks are too low. Below 1, they are too high."]
# Ten patients who each have a risk of 0.3 should include about three who are sick. In the same way, the sum of any patients' risks is the number of sick patients that the model expects among them. The ratio of **observed to expected (O/E)** compares this with the number who really are sick:
#
# $$\text{O/E} = \frac{\text{number of sick patients}}{\text{sum of the risks}}$$
#
# If six of those ten are sick, O/E is 6 / 3 = 2. An O/E above 1 means that the risks are too low, and one below 1 that they are too high.

# %% slide=[]
def observed_expected(y: np.ndarray, risk: np.ndarray) -> float:
    """The number of sick patients, divided by the number that the risks predict."""
    return y.sum() / risk.sum()


# %% [markdown] slide=[]
# We shall need many of lecture 8's bootstrap intervals, so we write two small helpers: one computes an interval, and the other puts it into words. An `Interval` holds three numbers: the estimate, and its low and high limits.

# %% slide=["# Only in Long Beach is the total about right", "@output"]
def estimate(metric: Callable, y: np.ndarray, risk: np.ndarray) -> inference.Interval:
    """A metric's value, with its 95% bootstrap interval."""
    return inference.bootstrap_interval(metric, y, risk, repeats=1000)


def in_words(interval: inference.Interval) -> str:
    """An estimate and its interval, as a paper gives them."""
    value, low, high = interval
    return f"{value:.2f} (95% CI {low:.2f} to {high:.2f})"


for name, (y, risk) in sites.items():
    print(f"{name:12} O/E {in_words(estimate(observed_expected, y, risk))}")

# %% [markdown] slide=["Hungary has 18% fewer sick patients than expected, and Switzerland 31% more.", "But a total can be right while some risks are too high and others too low."]
# Hungary has 18% fewer sick patients than expected, and Switzerland has 31% more. Neither interval includes 1. In Long Beach the total is about right. However, a total can be right while some risks are too high and others too low, so we need more than O/E.

# %%
# Checking code: see the start page.
assert estimate(observed_expected, *sites["Hungary"]).high < 1
assert estimate(observed_expected, *sites["Switzerland"]).low > 1
_, low, high = estimate(observed_expected, *sites["Long Beach"])
assert low < 1 < high
assert np.isclose(observed_expected(y, risk), metrics.observed_expected(y, risk))


# %% [markdown] slide=["# To see how risks are wrong, ask what correction they need", "We correct the **logits**, and the **sigmoid** turns them back into risks.", "Risks of 0.1, 0.5 and 0.9 become:"]
# ## 2. Intercept and slope (15 min)
#
# To describe *how* risks are wrong, we ask what correction they would need (Cox 1958). Adding 0.2 to every risk could take some past 1. So we correct the logits instead, which can be any number, and then turn them back into risks. Here are lecture 5's two conversions.

# %% slide=["@output"]
def logit(risk: np.ndarray) -> np.ndarray:
    """The logarithm of the odds."""
    return np.log(risk / (1 - risk))


def sigmoid(z: np.ndarray) -> np.ndarray:
    """The risk whose logit is z."""
    return 1 / (1 + np.exp(-z))


three_risks = np.array([0.1, 0.5, 0.9])
print("logits plus 1:", sigmoid(logit(three_risks) + 1).round(2))
print("logits halved:", sigmoid(0.5 * logit(three_risks)).round(2))


# %% [markdown] slide=["Adding raises all three, and halving draws them together. We can do both:", "@formula", "Risks that need no correction have $a = 0$ and $b = 1$."]
# Adding 1 to the logits raises all three risks. Halving the logits draws the risks together: 0.1 becomes 0.25, and 0.9 becomes 0.75. A general correction does both, with a constant $a$ and a multiplier $b$:
#
# $$\text{corrected risk} = \text{sigmoid}(a + b \times \text{logit of the risk})$$
#
# Risks that need no correction have $a = 0$ and $b = 1$. A **calibration curve** shows the proportion who are sick at each predicted risk. The figure has the curves of four imaginary models, each with the correction that it needs. Where a curve lies above the diagonal, more patients are sick than the model says.

# %% slide=[]
# Drawing code: the square frame of a calibration plot.
def frame(ax: plt.Axes, title: str) -> None:
    ax.plot([0, 1], [0, 1], "--", color=plots.GREY, linewidth=1)
    ax.set(title=title, xlabel="Predicted risk", ylabel="Proportion who are sick", aspect=1)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))


# %% slide=["# Four imaginary models, and the correction that each needs", "@figure", "A **calibration curve** shows the proportion who are sick at each predicted risk.", "Above the diagonal, more patients are sick than the model says."]
# Figure: Four calibration curves: above the diagonal for risks that are too low, below it for risks
# that are too high, too flat for extreme risks and too steep for moderate ones.
fig, panels = plt.subplots(1, 4, figsize=(11, 3.4), sharey=True)
kinds = {"Too low": (1, 1), "Too high": (-1, 1), "Too extreme": (0, 0.5), "Too moderate": (0, 2)}
across = np.linspace(0.001, 0.999, 200)
for ax, (kind, (a, b)) in zip(panels, kinds.items()):
    frame(ax, f"{kind}\na = {a}, b = {b}".replace("-", "−"))
    ax.plot(across, sigmoid(a + b * logit(across)))
    ax.label_outer()
plt.show()


# %% [markdown] slide=["# The calibration intercept makes expected equal observed", "Hold $b$ at 1, and find $a$ by halving a wide range thirty times."]
# ### The calibration intercept
#
# First we hold $b$ at 1. The **calibration intercept**, also called *calibration-in-the-large*, is the number that we must add to every logit to make expected equal observed.
#
# We find it by trial. We try the middle of a wide range. If the corrected risks then expect too few sick patients, the answer lies in the upper half of the range, and otherwise in the lower half. Thirty such halvings leave a very narrow range.

# %% slide=["@code"]
def calibration_intercept(y: np.ndarray, risk: np.ndarray) -> float:
    """The number to add to every logit so that the risks sum to the number of sick patients."""
    low, high = -10, 10
    for _ in range(30):
        middle = (low + high) / 2
        expected = sigmoid(logit(risk) + middle).sum()
        if expected < y.sum():
            low = middle
        else:
            high = middle
    return middle


# %% [markdown] slide=["# The calibration slope comes from a logistic regression", "Its only feature is the logit of the risk, and that feature's weight $b$ is the **slope**.", "Below 1, the risks are too extreme. Above 1, they are too moderate.", "We call its $a$ the **constant**. A very large `C` switches off the penalty."]
# ### The calibration slope
#
# Now we let both numbers vary. The formula for the corrected risk is a constant plus a weight times one feature, passed through the sigmoid. That is a logistic regression. So we fit a logistic regression of the outcome, **with the logit of the risk as its only feature**. Its weight $b$ is the **calibration slope**. Below 1, the risks are too extreme, and above 1 they are too moderate.
#
# A very large `C` (`1e9` is 10⁹) switches off scikit-learn's penalty, which would pull the weight towards 0. The other two settings make the fit precise. scikit-learn stores $a$ as `intercept_`, but we call it the *constant*, to keep it apart from the calibration intercept.

# %% slide=["@code 1", "# Never combine the calibration intercept with the slope", "In Long Beach, the two fits give different values of $a$:", "@output"]
def constant_and_slope(y: np.ndarray, risk: np.ndarray) -> tuple[float, float]:
    """The constant and the weight of a logistic regression on the logit of the risk."""
    only_feature = logit(risk)[:, None]  # a table with one column
    regression = LogisticRegression(C=1e9, solver="newton-cholesky", tol=1e-8)
    regression.fit(only_feature, y)
    return regression.intercept_[0], regression.coef_[0, 0]


y, risk = sites["Long Beach"]
constant, slope = constant_and_slope(y, risk)
print(f"Slope held at 1: calibration intercept {calibration_intercept(y, risk):.2f}")
print(f"Both fitted: constant {constant:.2f}, calibration slope {slope:.2f}")

# %% [markdown] slide=["Most logits there are positive, so multiplying them by 0.56 lowers most risks.", "The constant must make up for that. To correct a risk, use the slope with its own constant."]
# In Long Beach the constant that goes with the slope is 0.50, whereas the calibration intercept is 0.25. Most logits there are positive, so multiplying them by 0.56 lowers most risks, and the constant must make up for that. The two numbers come from different fits, so **never combine the calibration intercept with the slope** to correct a risk.
#
# The package computes the same intercept and slope, and we use its faster versions for the intervals.

# %% slide=["# The slope shows something that O/E missed", "@output"]
for name, (outcomes, risks) in sites.items():
    intercept_here = estimate(metrics.calibration_intercept, outcomes, risks)
    slope_here = estimate(metrics.calibration_slope, outcomes, risks)
    print(f"{name:12} intercept {in_words(intercept_here):30} slope {in_words(slope_here)}")

# %% [markdown] slide=["The intercept is negative where risks are too high, and positive where too low.", "Long Beach's slope is clearly below 1, so its risks are too extreme.", "With only eight healthy patients, the Swiss slope tells us little."]
# The intercepts agree with O/E: negative in Hungary, where the risks are too high, and positive in Switzerland, where they are too low. The slope shows something that O/E missed. In Long Beach its whole interval lies below 1, so the risks there are too extreme. The Swiss slope is also 0.56, but with only eight healthy patients its interval is too wide to tell us much.

# %%
# Checking code: see the start page.
for outcomes, risks in sites.values():
    ours = calibration_intercept(outcomes, risks)
    assert abs(ours - metrics.calibration_intercept(outcomes, risks)) < 0.0001
    _, ours = constant_and_slope(outcomes, risks)
    assert abs(ours - metrics.calibration_slope(outcomes, risks)) < 0.0001
assert estimate(metrics.calibration_slope, y, risk).high < 1, "too extreme in Long Beach"
assert constant > calibration_intercept(y, risk) + 0.2, "the two fits differ"


# %% [markdown] slide=["# A smooth calibration curve needs no bins", "At each risk, fit a line to the outcomes, in which the patients nearby count most.", "Like the number of bins, `width` is a choice: a smaller one gives a wavier curve."]
# ## 3. Bins or a smooth curve? (14 min)
#
# Lecture 5 drew calibration in bins. Wide bins hide detail, and narrow ones hold too few patients. A **smooth calibration curve** needs no bins. To find its height at a risk of 0.3, we fit a straight line to the outcomes, in which the patients whose risk is near 0.3 count most. How much each counts, their `sample_weight`, follows a bell-shaped curve around 0.3. We read that line at 0.3, and do the same at every other risk. The *loess* curves in papers work in much this way.

# %% slide=["@code"]
def smooth(y: np.ndarray, risk: np.ndarray, at: np.ndarray, width: float = 0.2) -> np.ndarray:
    """The proportion who are sick at each risk in `at`, from a line through the patients nearby."""
    heights = []
    for point in at:
        distance = (risk - point) / width
        nearness = np.exp(-(distance**2) / 2)  # 1 at the point, and near 0 far from it
        line = LinearRegression().fit(risk[:, None], y, sample_weight=nearness)
        heights.append(line.intercept_ + line.coef_[0] * point)
    return np.clip(heights, 0, 1)  # keeps each proportion between 0 and 1


# %% [markdown] slide=["# With 200 patients, chance alone bends the curve too", "We simulate, 200 times, a Long Beach in which the model is right.", "Each patient keeps their risk, and is sick with exactly that probability."]
# Like the number of bins, `width` is a choice: a smaller one gives a wavier curve.
#
# With 200 patients, chance alone bends the curve too. To see how much, we simulate a Long Beach in which the model is right: each patient keeps their risk, and is sick with exactly that probability. We do this 200 times, and draw the first 40 curves in grey behind the real one.

# %% slide=["@output", "The real slope of 0.56 lies below this range."]
rng = np.random.default_rng(0)
simulated = [rng.random(len(y)) < risk for _ in range(200)]
chance_slopes = [metrics.calibration_slope(outcomes, risk) for outcomes in simulated]
print("Middle 95% of the simulated slopes:", np.quantile(chance_slopes, [0.025, 0.975]).round(2))

# %% slide=["# At low risks, the real curve lies above the simulated ones", "@figure"]
# Figure: Long Beach's calibration in 3 bins, in 20 noisy bins, and as a smooth curve that lies
# above the diagonal at low risks, where the simulated curves also fan out widely.
grid = np.linspace(0.1, 0.99, 20)
fig, panels = plt.subplots(1, 3, figsize=(11, 4.2), sharey=True)
for ax, bins, title in zip(panels, [3, 20], ["3 bins: little detail", "20 bins: much noise"]):
    plots.plot_calibration(y, risk, bins=bins, strategy="uniform", ax=ax).get_legend().remove()
    frame(ax, title)
for outcomes in simulated[:40]:
    panels[2].plot(grid, smooth(outcomes, risk, grid), color="0.8", linewidth=0.8)
panels[2].plot([], [], color="0.8", label="if the model is right")
panels[2].plot(grid, smooth(y, risk, grid), color="C0", linewidth=3, label="real")
panels[2].legend(loc="upper left")
panels[2].plot(risk, np.zeros(len(risk)), "|", color="black", alpha=0.4)
frame(panels[2], "Smooth: low risks look too low")
for ax in panels:
    ax.label_outer()
plt.show()


# %% [markdown] slide=["But the ticks, one for each patient, show that few people have low risks."]
# The real slope of 0.56 lies below the range that chance gives, and at low risks the real curve lies above the grey ones. But the ticks along the bottom, one for each patient, show that few people have low risks. So we read the curve at the man's 15% with an interval.

# %% slide=["# The man's 15% is probably too low", "We read the smooth curve at his risk, with a bootstrap interval.", "@output"]
def height_at_15(y: np.ndarray, risk: np.ndarray) -> float:
    """The smooth curve's proportion of sick patients, at a predicted risk of 0.15."""
    return smooth(y, risk, np.array([0.15]))[0]


height_15 = estimate(height_at_15, y, risk)
print("Proportion sick at a predicted 0.15:", in_words(height_15))

# %% [markdown] slide=["About 35% of such patients seem to be sick. The error could be slight or large.", "# Predict: are the two numbers enough?", "A model has a calibration intercept of 0 and a slope of 1 in 5,000 patients.", "Must its curve follow the diagonal?", "@answer"]
# Of the patients who are given 15%, about 35% seem to be sick, but the interval runs from 16% to 57%. So 15% is probably too low, and the error could be slight or large. Section 4 asks who these patients are.
#
# **Predict.** A model has a calibration intercept of 0 and a slope of 1 in 5,000 patients. Must its curve follow the diagonal?
#
# <details><summary>Show the answer</summary>
#
# No. The two numbers say only that adding to the logits, or multiplying them, would not help. The curve can still wind around the diagonal.
#
# </details>

# %% [markdown] slide=["# Perfect summaries can hide wrong risks", "In this simulation, the true risk is either 0.15 or 0.85."]
# We simulate such a model. Patients whose score is above 0.5 have a true risk of 0.85, and all the others have 0.15. We give the score its best correction, and measure the corrected risks.

# %% slide=[]
score = rng.uniform(0.02, 0.98, 5000)
sick = rng.random(5000) < np.where(score > 0.5, 0.85, 0.15)
a, b = constant_and_slope(sick, score)
corrected = sigmoid(a + b * logit(score))
new_intercept = abs(calibration_intercept(sick, corrected))  # abs avoids printing -0.00
print(f"Intercept {new_intercept:.2f}, slope {metrics.calibration_slope(sick, corrected):.2f}")

# %% slide=["@figure"]
# Figure: A simulated model with intercept 0 and slope 1, whose curve is a step that crosses the
# diagonal three times.
fine_grid = np.linspace(0.02, 0.98, 49)
winding = smooth(sick, corrected, fine_grid, width=0.05)
_, ax = plt.subplots(figsize=(5.4, 4))
frame(ax, "Intercept 0, slope 1, wrong risks")
ax.plot(fine_grid, winding)
plt.show()

# %% [markdown] slide=["Only about 15% of the patients who are given 35% are sick.", "A report needs the curve as well as the numbers."]
# Both numbers are perfect, yet only about 15% of the patients who are given 35% are sick. A report therefore needs the curve as well as the numbers.

# %%
# Checking code: see the start page.
assert np.mean(np.array(chance_slopes) > slope) > 0.975, "chance does not explain the slope"
assert 0.1 < height_15.low < 0.22 and height_15.high > 0.5, "the height at 15% is uncertain"
assert np.abs(winding - fine_grid).max() > 0.15, "two perfect numbers, a curve far from the line"

# %% [markdown] slide=["# The pipeline filled in missing values without any warning"]
# ## 4. Why the risks are wrong (20 min)
#
# ### Missing values
#
# Before correcting a model, we should look at what it was given. Cleveland's features are complete, but many of Long Beach's are not, and the pipeline filled them in without any warning. We count the missing values in the three features of the exercise test, and in the resting blood pressure. The table also has Cleveland's medians, which replaced them, and the medians of Long Beach's recorded values.

# %% slide=["@output"]
in_beach = heart.hospital == "Long Beach"
beach = features[in_beach]
test_columns = ["max_heart_rate", "exercise_angina", "st_depression", "blood_pressure"]
overview = pd.DataFrame({"missing in Long Beach": beach.isna().sum()})  # isna: True if missing
overview["Cleveland's median"] = features[at_home].median()
overview["Long Beach's median"] = beach.median()
overview.loc[test_columns]

# %% [markdown] slide=["For 53 of the 200 patients, no exercise test is recorded. We call them **untested**.", "Cleveland's medians replaced their missing values.", "# Predict: what does imputation do to O/E?", "The pipeline treats the untested as if they had reached 153 beats a minute without angina.", "That is much more reassuring than is usual in Long Beach.", "Will O/E among them be above or below 1?", "@answer"]
# For 53 of the 200 patients no exercise test is recorded, and the same 53 also lack a resting blood pressure. We call them *untested*. The pipeline treats each of them as if they had reached 153 beats a minute without angina, which is a much more reassuring result than is usual in Long Beach.
#
# **Predict.** Will O/E among the untested patients be above or below 1?
#
# <details><summary>Show the answer</summary>
#
# Above. A reassuring result that was never measured lowers their risks, so the model expects too few of them to be sick.
#
# </details>

# %% slide=["# The risks of the untested are too low", "@output", "Among the tested, the total is about right.", "Among the untested, the whole interval of O/E lies above 1."]
untested = beach.max_heart_rate.isna().to_numpy()
tested = ~untested
groups = {"tested": tested, "untested": untested}
for name, rows in groups.items():
    ratio = estimate(observed_expected, y[rows], risk[rows])
    low_risk = rows & (risk < 0.3)
    print(f"{rows.sum()} {name}: O/E {in_words(ratio)}")
    print(f"    {low_risk.sum()} have a risk under 0.3, and {y[low_risk].sum()} of those are sick")

# %% slide=["# Who is at the left end of the calibration curve?", "@figure"]
# Figure: Each Long Beach patient's risk, in two rows. Tested patients crowd at high risks, and 19
# of the 27 patients with risks under 0.3 are untested.
_, ax = plt.subplots(figsize=(9, 3.6))
height = tested + np.random.default_rng(0).uniform(-0.3, 0.3, len(y))
ax.axvspan(0, 0.3, color="0.93")
ax.plot(risk[y == 1], height[y == 1], "o", color=plots.SICK, ms=5, label="sick")
ax.plot(risk[y == 0], height[y == 0], "o", color=plots.HEALTHY, mfc="none", ms=5, label="healthy")
ax.set_yticks([0, 1], [f"Untested ({untested.sum()})", f"Tested ({tested.sum()})"])
ax.set(xlabel="Predicted risk (shaded: under 0.3)", xlim=(0, 1.01))
ax.set_title("Most of the low risks belong to patients with no exercise test")
plots.legend_below(ax, columns=2)
plt.show()

# %% [markdown] slide=["Of the 27 patients with a risk under 0.3, 19 had their exercise test imputed."]
# The tested patients have an O/E of 0.98, and the untested 1.32. Of the 27 patients with a risk under 0.3, 19 are untested. So the left end of the calibration curve mostly describes patients whose exercise test was imputed.
#
# Could the two groups differ by chance? We compute the difference between their O/E in each of 1,000 bootstrap samples, and keep the middle 95%.

# %% slide=["# Imputation alone is enough to make the risks too low", "Chance is an unlikely explanation of the difference in O/E:", "@output"]
differences = []
for drawn, _ in bootstrap(len(y), repeats=1000):
    was_tested = tested[drawn]  # True or False for each drawn patient
    with_test = drawn[was_tested]
    without_test = drawn[~was_tested]
    ratio_with = observed_expected(y[with_test], risk[with_test])
    ratio_without = observed_expected(y[without_test], risk[without_test])
    differences.append(ratio_without - ratio_with)
print("Untested minus tested, 95% CI:", np.quantile(differences, [0.025, 0.975]).round(2))

# %% [markdown] slide=["But the untested might differ in other ways. So we hide the results of the *tested*:"]
# The interval lies above 0, so chance is an unlikely explanation. But the untested might differ in other ways than their imputed values. So we do an experiment: we hide the results of the *tested* patients, and let the pipeline impute them.

# %% slide=["@output"]
hidden = beach[tested].copy()
hidden[test_columns] = np.nan
hidden_ratio = estimate(observed_expected, y[tested], model.predict_proba(hidden)[:, 1])
print("Tested, with their results hidden: O/E", in_words(hidden_ratio))

# %% [markdown] slide=["The patients and their outcomes are the same, yet O/E rises from 0.98 to 1.36."]
# The patients and their outcomes are the same, yet O/E rises from 0.98 to 1.36. The imputation alone is therefore enough to produce the error that we saw in the untested. Does it also explain the slope?

# %% slide=["# Imputation does not seem to explain the slope", "@output"]
tested_slope = estimate(metrics.calibration_slope, y[tested], risk[tested])
print("Slope among the tested:", in_words(tested_slope))
low_tested = y[tested & (risk < 0.3)]  # the outcomes of the tested patients with low risks
proportion = inference.wilson_interval(low_tested.sum(), len(low_tested))
print("Proportion sick, of the tested with a risk under 0.3:", in_words(proportion))

# %% [markdown] slide=["The slope is below 1 among the tested too, but its interval reaches to about 1.", "Only eight of them have a risk under 0.3, so it says little about low risks."]
# It does not seem to. The slope is 0.57 among the tested too, although its interval now reaches to about 1. Most of them have high risks, so this slope says little about low ones. Only eight have a risk under 0.3, and the proportion sick among such patients could be anywhere from 7% to 59%.

# %%
# Checking code: see the start page.
assert untested.sum() == 53 and beach[untested][test_columns].isna().all().all()
assert features[at_home].notna().all().all()
assert np.sum(risk < 0.3) == 27 and np.sum(risk[untested] < 0.3) == 19
assert y[tested & (risk < 0.3)].sum() == 2
assert np.quantile(differences, 0.025) > 0, "O/E is higher in the untested"
assert hidden_ratio.low > 1.15, "imputation alone raises O/E"
assert abs(tested_slope.estimate - slope) < 0.1, "but it does not explain the slope"

# %% [markdown] slide=["# Predict: what does overfitting do to the slope?", "We fit the model to only 60, 100 or 200 Cleveland patients, and test it on the rest.", "With 60 patients and 11 features, will the test slope be above or below 1?", "@answer"]
# ### Overfitting
#
# Another common cause of wrong risks is overfitting. We fit the model to only 60, 100 or 200 Cleveland patients, and test it on the rest of them, in 30 splits for each size.
#
# **Predict.** With 60 patients and 11 features, will the slope in the test set be above or below 1?
#
# <details><summary>Show the answer</summary>
#
# Below. The model mistakes chance patterns in its training set for signs of disease, so its risks are more extreme than new patients justify.
#
# </details>

# %% slide=["# The training set cannot reveal overfitting", "The median calibration slope in 30 splits, for each size of training set:", "@output", "A slope below 1 **in new patients** is the usual sign of overfitting.", "In the training set it would be exactly 1, but the penalty makes it larger."]
X_home = features[at_home].to_numpy()
y_home = heart.disease[at_home].to_numpy()
plain_model = make_pipeline(StandardScaler(), LogisticRegression())  # it does not impute
results = []
for n in (60, 100, 200):
    for train, test in holdout(303, test_size=1 - n / 303, repeats=30):
        risks = plain_model.fit(X_home[train], y_home[train]).predict_proba(X_home)[:, 1]
        in_training = metrics.calibration_slope(y_home[train], risks[train])
        in_test = metrics.calibration_slope(y_home[test], risks[test])
        results.append({"patients": n, "training slope": in_training, "test slope": in_test})
slopes = pd.DataFrame(results)
medians = slopes.groupby("patients").median()
medians.round(2)

# %% slide=["# Overfitting probably explains little of Long Beach's slope", "@figure"]
# Figure: Test slopes in 30 splits for each size of training set. They lie mostly below 1 with 60
# patients, and closer to 1 with 200.
_, ax = plt.subplots(figsize=(7.5, 3.6))
beside = slopes.patients + np.tile(np.linspace(-5, 5, 30), 3)
ax.plot(beside, slopes["test slope"], "o", color=plots.TEST, alpha=0.5)
ax.plot(medians["test slope"], color="black")
ax.axhline(1, linestyle="--", color=plots.GREY, linewidth=1)
ax.set(xlabel="Training patients (the line joins the medians)", ylabel="Slope in the test set")
ax.set(title="The fewer the training patients, the lower the slope", xticks=[60, 100, 200])
plt.show()

# %% [markdown] slide=["Our model learnt from 303 patients, and 200 already give a median slope of about 0.9.", "Case mix or ways of measuring could explain the rest, but we have not shown that."]
# A slope below 1 in new patients is the usual sign of overfitting. The training set cannot reveal it: there, fitting without a penalty would make the slope exactly 1, and scikit-learn's penalty makes it larger.
#
# Our model learnt from 303 patients, and 200 already give a median slope of about 0.9. So overfitting probably explains only a small part of Long Beach's slope. A different case mix, or different ways of measuring, could explain the rest, but we have not shown that.

# %%
# Checking code: see the start page.
assert medians["test slope"][60] < min(0.85, medians["test slope"][200]), "small fits are extreme"
assert slopes["training slope"].min() > 1, "the training patients never show it"


# %% [markdown] slide=["# Recalibration applies a correction fitted to local patients", "Add the calibration intercept alone, or use the slope with its own constant."]
# ## 5. Repairing the model (18 min)
#
# The correction that measures the error can also reduce it. Applying a correction that was fitted to local patients is called **recalibration**, and is the simplest way to **update** a model. We can add the calibration intercept alone, or use the slope with its own constant. First try it by hand in Long Beach.

# %% slide=["@figure"]
# Figure: Long Beach's smooth calibration curve before any update, above a histogram of the risks,
# most of which are high.
def draw_update(constant: float = 0.0, slope: float = 1.0) -> None:
    outcomes, original = sites["Long Beach"]
    updated = sigmoid(constant + slope * logit(original))
    _, (ax, below) = plt.subplots(2, 1, figsize=(5.4, 4.9), height_ratios=[5, 1], sharex=True)
    frame(ax, f"Long Beach: constant {constant:.1f}, slope {slope:.1f}".replace("-", "−"))
    span = np.linspace(updated.min(), updated.max(), 30)
    ax.plot(span, smooth(outcomes, updated, span))
    ax.set(xlabel="", aspect="auto")
    below.hist(updated, np.linspace(0, 1, 21), color=plots.GREY)
    below.set(xlabel="Predicted risk", ylabel="Patients")
    plt.show()
    for name, rows in groups.items():
        print(f"O/E in the {name} {observed_expected(outcomes[rows], updated[rows]):.2f}")
    print(f"O/E in all {observed_expected(outcomes, updated):.2f}")
    print(f"AUC {metrics.roc_auc(outcomes, updated):.3f}")
    print(f"A risk of 15% becomes {sigmoid(constant + slope * logit(0.15)):.0%}")


draw_update()

# %% [markdown] slide=[]
# Move the sliders.
#
# 1. Leave the slope at 1. Which constant brings O/E to 1 in all the patients? Can any do so in both groups?
# 2. Set the slope to 0.6. Which constant do you need now, and what becomes of a risk of 15%?
# 3. Which settings raise the AUC?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_update, constant=(-1.5, 1.5, 0.1), slope=(0.3, 2.0, 0.1))


# %% [markdown] slide=["# Leave the slope at 1, and move the constant", "@figure", "Which constant brings O/E to 1 overall? Can any do so in both groups?", "> 0.2 or 0.3. None suits both: the tested need about −0.1, and the untested about 0.8.", "# Set the slope to 0.6", "@figure", "Which constant do you need now? What becomes of 15%?", "> About 0.5. Then 15% becomes 37% for everyone, tested or not.", "# Watch the AUC as the sliders move", "@figure", "Which settings raise the AUC?", "> None. The patients stay in the same order."]
# <details><summary>Show the answers</summary>
#
# 1. 0.2 or 0.3, on either side of the calibration intercept. No constant suits both groups: the tested need about −0.1, and the untested about 0.8.
# 2. About 0.5. Drawing the risks towards one half lowers most of them, so the constant must grow. The two groups are now closer, because the untested have most of the low risks. But 15% becomes 37% for everyone, whether or not their exercise test was imputed.
# 3. None. Adding a constant and multiplying by a positive slope leave the patients in the same order.
#
# </details>

# %% [markdown] slide=["# Remove a known cause first", "Recalibration cannot tell a measured result from an imputed one.", "A **submodel** is fitted in Cleveland without the features that the untested lack.", "For comparison, we also try imputing Long Beach's own medians."]
# ### Remove a known cause first
#
# Recalibration sees only the risk, so it cannot tell a measured result from an imputed one. A more direct repair is to fit a second model to Cleveland's patients, without the features that are missing, and to use it for the untested. This is called a **submodel** (Fletcher Mercaldo and Blume 2020). For comparison, we also try imputing Long Beach's own medians.

# %% slide=["@code 1"]
def risks_without(columns: list[str]) -> np.ndarray:
    """Every patient's risk from a model that is fitted in Cleveland without these features."""
    fewer = features.drop(columns=columns)
    submodel = clone(model).fit(fewer[at_home], y_home)  # clone makes an unfitted copy
    return submodel.predict_proba(fewer)[:, 1]


submodel_risk = risks_without(test_columns)[in_beach]
locally_imputed = beach.fillna(beach.median())  # fills each blank with its column's median
local_risk = model.predict_proba(locally_imputed)[:, 1]

# %% [markdown] slide=["# The submodel brings O/E in the untested from 1.32 to 1.07"]
# We measure O/E in the untested patients again, and compare the submodel's Brier score with the original model's.

# %% slide=["@output"]
for name, risks in {"Long Beach's medians": local_risk, "Submodel": submodel_risk}.items():
    ratio = estimate(observed_expected, y[untested], risks[untested])
    print(f"{name}: O/E in the untested {in_words(ratio)}")
brier_change = inference.bootstrap_difference(
    metrics.brier_score, y[untested], submodel_risk[untested], risk[untested]
)
print("Submodel: change in their Brier score", in_words(brier_change))


# %% [markdown] slide=["Long Beach's medians make the opposite error: the risks become too high.", "We chose the submodel after seeing these 53 patients. It needs a check in others."]
# Long Beach's medians make the opposite error: they give every untested patient an abnormal result, and the risks become too high. The submodel brings O/E from 1.32 to 1.07, without learning from any outcome in Long Beach. It also lowers their Brier score, but that interval includes 0. With only 53 patients, and a repair that we chose after looking at them, it needs a check in others.
#
# A submodel does not always help. Lecture 7 fitted one without the blood tests, and the risks were still too high in Hungary and too low in Switzerland. When we cannot remove the cause, we recalibrate.

# %% [markdown] slide=["# Test an update on patients who did not help to fit it", "These are Brier scores from ten-fold cross-validation. Lower is better."]
# ### Test the update
#
# A recalibration is fitted to outcomes, so it must be tested on patients who did not help to fit it. We use ten-fold cross-validation within each hospital, and keep each patient's squared error. The baseline gives every patient the prevalence in the training folds. For once we do not stratify. That would give the training folds the same prevalence as the test fold, which is the very thing that the update has to estimate.

# %% slide=[]
def squared_errors(y: np.ndarray, risk: np.ndarray, seed: int = 0) -> pd.DataFrame:
    """Each patient's squared error after each kind of update, fitted without that patient."""
    updated = pd.DataFrame({"original": risk})
    for train, test in kfold(len(y), k=10, seed=seed):
        z = logit(risk[test])
        intercept = calibration_intercept(y[train], risk[train])
        constant, slope = constant_and_slope(y[train], risk[train])
        updated.loc[test, "intercept"] = sigmoid(intercept + z)
        updated.loc[test, "constant and slope"] = sigmoid(constant + slope * z)
        updated.loc[test, "baseline"] = y[train].mean()
    return (updated - y[:, None]) ** 2  # subtracts the outcomes from each column


# %% [markdown] slide=[]
# The mean of the squared errors is the Brier score, for which lower is better. We try Long Beach twice: as it was, and with the submodel's risks for the untested.

# %% slide=["@output", "The **baseline** gives every patient the prevalence in the training folds."]
sites["Long Beach, submodel"] = (y, np.where(untested, submodel_risk, risk))
errors = {}
briers = pd.DataFrame()
for name in sorted(sites):
    outcomes, risks = sites[name]
    errors[name] = squared_errors(outcomes, risks)
    briers[name] = errors[name].mean()
briers.round(3)


# %% [markdown] slide=["# Which of these differences are more than chance?"]
# Which of these differences are more than chance? A difference between two Brier scores is a mean of one difference for each patient, so lecture 3's standard error of a mean gives it an interval. The interval is approximate, as it treats the updated risks as fixed. Each panel of the figure compares two rows of the table.

# %% slide=[]
def improvement(errors: pd.DataFrame, before: str, after: str) -> inference.Interval:
    """The decrease in Brier score from one update to another, with its 95% interval."""
    decrease = errors[before] - errors[after]
    margin = 1.96 * decrease.std() / np.sqrt(len(decrease))
    return inference.Interval(decrease.mean(), decrease.mean() - margin, decrease.mean() + margin)


# %% slide=["@figure"]
# Figure: Three forest plots of the decrease in Brier score. Updating the intercept clearly helps in
# Hungary and Switzerland, the slope adds nothing clear anywhere, and only in Hungary does the
# intercept update clearly beat the baseline.
steps = {
    "Intercept, against no update": ("original", "intercept"),
    "Constant and slope, against intercept": ("intercept", "constant and slope"),
    "Intercept, against baseline": ("baseline", "intercept"),
}
other_folds = {}
for name in errors:
    other_folds[name] = [squared_errors(*sites[name], seed) for seed in range(1, 5)]
fig, panels = plt.subplots(3, 1, figsize=(11, 5.2), sharex=True)
for ax, (title, step) in zip(panels, steps.items()):
    rows = {name: improvement(errors[name], *step) for name in errors}
    plots.plot_intervals(rows, reference=0, ax=ax)
    for row, repeats in enumerate(other_folds.values()):
        others = [improvement(each, *step).estimate for each in repeats]
        ax.plot(others, np.full(4, row + 0.33), "|", color=plots.GREY)
    ax.set_title(title, weight="normal")
panels[2].set_xlabel(
    "Decrease in Brier score, with 95% CI (right of 0 is better)\n"
    "Grey ticks: the estimates with four other sets of folds"
)
fig.suptitle("A new intercept helps in two hospitals, and a new slope adds nothing clear")
plt.show()

# %% [markdown] slide=["# Start with the smallest update", "Each number that we estimate brings its own sampling error.", "**Hungary:** the intercept helps, and the slope adds nothing clear.", "**Switzerland:** the intercept helps, but telling everyone “about 93%” does about as well.", "**Long Beach:** 200 patients are too few to confirm any improvement."]
# In Hungary, updating the intercept helps, and also fitting the slope adds nothing clear. Each number that we estimate brings its own sampling error, so start with the smallest update (Vergouwe et al. 2017).
#
# In Switzerland the intercept removes over half of the Brier score, but the baseline, which tells every patient "about 93%", does about as well. Where nearly everyone is sick, the model has little to add.
#
# In Long Beach every interval includes 0. The slope lowers the Brier score a little, and the submodel alone lowers it about as much, but 200 patients are too few to confirm either improvement. They do not even show clearly that the model with a new intercept beats the baseline.

# %% [markdown] slide=["# Is 15% true? First ask whether the man had an exercise test", "**If he did not,** his 15% rests on an imputed result, and is probably too low.", "He then needs the test, or a risk from the submodel.", "**If he did,** we cannot yet say: only eight tested patients had a risk under 0.3."]
# We can now answer the opening question. **First ask whether the man had an exercise test.** If he did not, his 15% rests on a reassuring result that was imputed, and is probably too low. He needs the test, or a risk from the submodel. If he did, we cannot yet say whether 15% is right. The slope suggests that it may be too low, but only eight tested patients in Long Beach had a risk under 0.3.

# %%
# Checking code: see the start page.
hungary, swiss = briers["Hungary"], briers["Switzerland"]
assert hungary["intercept"] < min(hungary["original"], hungary["constant and slope"] + 0.002)
assert briers["Long Beach"]["constant and slope"] < briers["Long Beach"]["intercept"]
assert swiss["intercept"] < swiss["original"] / 2, "the intercept removes most of the Swiss error"
assert swiss["intercept"] > swiss["baseline"] - 0.003, "but hardly beats the baseline"
for name in errors:
    for each in [errors[name], *other_folds[name]]:
        clearly_helps = improvement(each, "original", "intercept").low > 0
        assert clearly_helps == (name in ("Hungary", "Switzerland"))
        assert improvement(each, "intercept", "constant and slope").low < 0, "nothing clear"
assert brier_change.estimate < 0 < brier_change.high
in_swiss = heart.hospital == "Switzerland"
swiss_risk = risks_without(["cholesterol", "high_blood_sugar"])[in_swiss]
swiss_ratio = estimate(observed_expected, heart.disease[in_swiss].to_numpy(), swiss_risk)
assert swiss_ratio.low > 1.15, "imputation does not explain Switzerland"
assert estimate(observed_expected, y[untested], local_risk[untested]).high < 1
_, low, high = estimate(observed_expected, y[untested], submodel_risk[untested])
assert low < 1 < high
assert round(calibration_intercept(y[tested], risk[tested]), 1) == -0.1
assert round(calibration_intercept(y[untested], risk[untested]), 1) == 0.8

# %% [markdown] slide=["# Oversampling is common advice for a rare outcome", "It copies the training patients who had the outcome, to balance the classes.", "We predict death within five years in Olmsted County, Minnesota.", "The features are age, sex and two blood proteins, the free light chains.", "We leave out the **censored**, who were last seen alive before five years."]
# ## 6. Oversampling (8 min)
#
# When an outcome is rare, a common piece of advice is to **oversample**: to copy the training patients who had it until the classes are about equal in size. We try this on residents of Olmsted County, Minnesota. The outcome is death within five years. The features are age, sex and two blood proteins, the free light chains.
#
# People who were last seen alive before five years are censored (lecture 7), so their outcome is unknown. We leave them out, and the optional section at the end checks whether that matters.

# %% slide=["@output"]
people = datasets.load_flchain()
ended_early = people.follow_up_days < 5 * 365.25
dead = (ended_early & (people.died == 1)).to_numpy()
censored = (ended_early & (people.died == 0)).to_numpy()
chains = np.log(people[["kappa_chain", "lambda_chain"]])  # so that a few huge values count less
X = np.column_stack([people.age, people.sex == "male", chains])  # side by side, as columns
X_known, y_known = X[~censored], dead[~censored]
print(f"{censored.sum()} are censored. Of the other {len(y_known)}, {y_known.mean():.0%} died.")

# %% [markdown] slide=["# Predict: what does oversampling change?", "We put each death into the training set seven times, to match the survivors.", "What happens to the AUC in the test set, and to O/E?", "@answer"]
# **Predict.** We put each death into the training set seven times, to match the number of survivors. What happens to the AUC in the test set, and to O/E?
#
# <details><summary>Show the answer</summary>
#
# The AUC hardly changes. But the model learns that about half of all people die, so its risks are far too high, and O/E falls far below 1.
#
# </details>
#
# We try it in ten splits. Only training rows are copied, and the test set stays as it is.

# %% slide=["# Oversampling changes O/E, and not the AUC", "We try ten splits, and copy only training rows.", "@output", "The oversampled model expects about three deaths for each one that happens."]
results = []
latest_risks = {}
for train, test in holdout(len(y_known), stratify=y_known, repeats=10):
    copies = np.where(y_known[train], 7, 1)  # np.repeat lists each row this many times
    for way, rows in {"original": train, "oversampled": np.repeat(train, copies)}.items():
        plain_model.fit(X_known[rows], y_known[rows])
        risks = plain_model.predict_proba(X_known[test])[:, 1]
        auc = metrics.roc_auc(y_known[test], risks)
        results.append({"way": way, "AUC": auc, "O/E": observed_expected(y_known[test], risks)})
        latest_risks[way] = risks
balancing = pd.DataFrame(results)
balancing.groupby("way").agg(["min", "mean", "max"]).round(2)

# %% slide=["# Lower the threshold instead of oversampling", "@figure"]
# Figure: Two calibration plots from the last split. The original model follows the diagonal, and
# the oversampled one lies far below it.
_, panels = plt.subplots(1, 2, figsize=(9.5, 4.4))
titles = ["Original: near the diagonal", "Oversampled: risks far too high"]
for ax, risks, title in zip(panels, latest_risks.values(), titles):
    plots.plot_calibration(y_known[test], risks, strategy="quantile", ax=ax).get_legend().remove()
    frame(ax, f"{title}\nO/E {in_words(estimate(observed_expected, y_known[test], risks))}")
    ax.set_ylabel("Proportion who died")
plt.show()

# %% [markdown] slide=["That also puts more people above the threshold, and leaves the risks correct."]
# In all ten splits the oversampled model expects about three deaths for each one that happens, and its AUCs are the same to two decimals. Van den Goorbergh et al. (2022) found the same for logistic regression with other ways of balancing the classes. Oversampling does put more people above a threshold of 0.5, but lowering the threshold does that too, and leaves the risks correct.

# %%
# Checking code: see the start page.
original = balancing.query("way == 'original'")
oversampled = balancing.query("way == 'oversampled'")
assert np.abs(oversampled.AUC.to_numpy() - original.AUC).max() < 0.005, "no split improves in AUC"
assert oversampled["O/E"].max() < 0.4 and original["O/E"].min() > 0.9, "in every split"

# %% [markdown] slide=["# Calibration can drift while a model is in use", "Patients, treatments and laboratories change.", "We fit the model to the samples of 1995 and 1996, and then follow O/E and the slope.", "We also simulate a fault: from 1999, a new assay doubles both light chains."]
# ## 7. Watching for drift (7 min)
#
# Patients, treatments and laboratories change, so calibration can worsen while a model is in use. This is called **drift** (Davis et al. 2017). We fit the model to the blood samples of 1995 and 1996, and follow both O/E and the slope afterwards, pooling the later years because they have few samples.
#
# To see what a fault would look like, we also simulate one: from 1999, a new assay reports both light chains at twice their value.

# %% slide=[]
year = people.sample_year.to_numpy()
early = (year <= 1996) & ~censored
plain_model.fit(X[early], dead[early])
real = plain_model.predict_proba(X)[:, 1]

new_assay = X.copy()
# Columns 2 and 3 hold the chains' logarithms, and doubling a value adds log 2 to its logarithm
new_assay[year >= 1999, 2:] += np.log(2)
faulty = plain_model.predict_proba(new_assay)[:, 1]

# %% slide=["# Each measure can show a fault that another misses", "@figure"]
# Figure: O/E and the slope in four periods, with 95% intervals. The simulated assay lowers O/E from
# 1999 and leaves the slope alone. In the real data the slope rises well above 1 in the last period.
periods = {}
for first, last in [(1997, 1997), (1998, 1998), (1999, 2000), (2001, 2003)]:
    periods[first, last] = (year >= first) & (year <= last) & ~censored
fig, panels = plt.subplots(1, 2, figsize=(11, 4.2))
labels = [str(first) if first == last else f"{first}–{last}" for first, last in periods]
watched = {"O/E": observed_expected, "Calibration slope": metrics.calibration_slope}
lines = [("real data", real, -0.08, "o"), ("simulated new assay", faulty, 0.08, "s")]
for ax, (measure, metric) in zip(panels, watched.items()):
    for name, risks, offset, shape in lines:
        shown = np.arange(4) if name == "real data" else np.arange(2, 4)
        masks = [list(periods.values())[each] for each in shown]
        value, low, high = np.transpose([estimate(metric, dead[m], risks[m]) for m in masks])
        ax.errorbar(shown + offset, value, [value - low, high - value], fmt=shape, label=name)
    ax.axhline(1, linestyle="--", color=plots.GREY, linewidth=1)
    ax.set_xticks(range(4), labels)
    ax.set(xlabel="Year of the blood sample", ylabel=f"{measure}, with 95% CI", xlim=(-0.5, 3.5))
panels[0].set_title("The simulated fault lowers O/E")
panels[1].set_title("The real slope is above 1 in the last period")
fig.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
plt.show()

# %% [markdown] slide=["In the real data, the risks may have become too moderate.", "# Watch O/E, the slope and the curve together", "The simulated fault adds the same amount to every logit, so it shows in O/E.", "It keeps the patients' order. Someone who watched only the AUC would miss it."]
# The simulated fault adds the same amount to every logit. It therefore shows clearly in O/E, but changes neither the slope nor the order of the patients. Someone who watched only the AUC would miss it.
#
# In the real data, every interval for O/E includes 1. But the slope of the last period is about 1.6, and its interval lies above 1, so the risks may have become too moderate. Watch O/E, the slope and the curve together, because each can show a fault that another misses.

# %% [markdown] slide=["A five-year outcome is complete only after five years.", "So also watch the features, their missing values and the mean risk."]
# A five-year outcome is complete only after five years. So also watch the features, their missing values and the mean risk, which change at once.

# %% [markdown] slide=[]
# ## Optional: a closer look
#
# You may skip to the take-aways. The exercises do not need this section.
#
# ### Is the drift real?
#
# Each period is small, so we take the years from 1999 together. We also test our handling of censoring. Everyone whom we left out was alive when last seen, so leaving them out raises O/E, and they are more common in the later years. The last row makes the opposite error, and counts them all as survivors. [Lab 2](lab_2_time_to_event.ipynb) shows how to handle censoring properly.

# %% slide=[]
late = year >= 1999
print(f"Censored: {censored[~late].mean():.0%} before 1999, {censored[late].mean():.0%} from 1999")
checks = {
    "simulated assay": (faulty, late & ~censored),
    "real data": (real, late & ~censored),
    "real, censored as survivors": (real, late),
}
drift = pd.DataFrame()
for name, (risks, rows) in checks.items():
    outcomes, predicted = dead[rows], risks[rows]
    drift.loc[name, "O/E"] = in_words(estimate(observed_expected, outcomes, predicted))
    drift.loc[name, "slope"] = in_words(estimate(metrics.calibration_slope, outcomes, predicted))
    drift.loc[name, "AUC"] = round(metrics.roc_auc(outcomes, predicted), 3)
drift

# %% [markdown] slide=[]
# The first two rows confirm that the simulated fault changes only O/E. In the real data there are 18% more deaths than expected. That excess is not certain, because with the censored counted as survivors it is 12%, and its interval includes 1. The slope is about 1.2 either way, and its interval stays just above 1. So the risks have probably become too moderate, and the figure shows that this comes mostly from the last period. We look at whom it affects.

# %% slide=[]
high_risk = late & ~censored & (real >= 0.2)
died = inference.wilson_interval(dead[high_risk].sum(), high_risk.sum())
print(f"{high_risk.sum()} people had risks of 0.2 or more, with mean {real[high_risk].mean():.2f}")
print("Proportion of them who died:", in_words(died))

# %% [markdown] slide=[]
# The people at highest risk died more often than the model said. We have looked at several periods and measures, and the data do not tell us the cause, so this is a reason to investigate and to consider an update.

# %%
# Checking code: see the start page.
rows = late & ~censored
assert estimate(observed_expected, dead[rows], faulty[rows]).high < 1, "the fault shows in O/E"
_, low, high = estimate(observed_expected, dead[late], real[late])
assert low < 1 < high, "the real excess of deaths depends on the censored"
assert estimate(metrics.calibration_slope, dead[rows], real[rows]).low > 1, "the slope has drifted"
assert estimate(metrics.calibration_slope, dead[late], real[late]).low > 0.98
for metric in (metrics.roc_auc, metrics.calibration_slope):
    assert np.isclose(metric(dead[rows], real[rows]), metric(dead[rows], faulty[rows]))
for period in periods.values():
    _, low, high = estimate(observed_expected, dead[period], real[period])
    assert low < 1 < high, "no single period shows a clear error in O/E"
last = periods[2001, 2003]
assert estimate(metrics.calibration_slope, dead[last], real[last]).low > 1.1
assert real[high_risk].mean() < died.low, "the high risks are too low"

# %% [markdown] slide=[]
# ### Where statisticians disagree
#
# Many papers give the slope as their only measure of calibration. Stevens and Poppe (2020) object that it measures the spread of the risks, and can be 1 when they are badly wrong. Van Calster et al. (2019) keep it, beside the intercept and the curve. They also advise against the *Hosmer–Lemeshow test*, which is still widely reported. It reduces the bins to a single verdict, which says neither how wrong the risks are nor in which direction.

# %% [markdown] slide=["# Take-aways: finding wrong risks", "@item 1-3", "# Take-aways: repairing and watching a model", "@item 4-6"]
# ## Take-aways
#
# - O/E and the calibration intercept say whether risks are right on average. A slope below 1 says that they are too extreme, as after overfitting.
# - Perfect summaries can hide wrong risks. Draw the curve, and show where the patients are.
# - Before recalibrating, look for a cause. An imputed value can lower a risk without any warning.
# - Recalibrate with the intercept alone, or with the slope and its own constant. Test the update on held-out patients, against a baseline.
# - Oversampling makes risks too high. Lower the threshold instead.
# - Check calibration in each new hospital, and again as the years pass.

# %% [markdown] slide=[]
# ## Further reading
#
# - Cox DR. Two further applications of a model for binary regression. *Biometrika* 1958;45:562–565.
# - Davis SE et al. Calibration drift in regression and machine learning models for acute kidney injury. *JAMIA* 2017;24:1052–1061.
# - Fletcher Mercaldo S, Blume JD. Missing data and prediction: the pattern submodel. *Biostatistics* 2020;21:236–252.
# - van den Goorbergh R et al. The harm of class imbalance corrections for risk prediction models. *JAMIA* 2022;29:1525–1534.
# - Stevens RJ, Poppe KK. Validation of clinical prediction models: what does the "calibration slope" really measure? *Journal of Clinical Epidemiology* 2020;118:93–99.
# - Van Calster B et al. Calibration: the Achilles heel of predictive analytics. *BMC Medicine* 2019;17:230. Start here.
# - Vergouwe Y et al. A closed testing procedure to select an appropriate method for updating prediction models. *Statistics in Medicine* 2017;36:4529–4539.

# %% [markdown] slide=[]
# **Data:** hearts from Janosi, Steinbrunn, Pfisterer and Detrano, CC BY 4.0; light chains from Dispenzieri et al. (2012), through Therneau's R package `survival`, LGPL 2 or later.
#
# **Now try** [the exercises](../../exercises/lab_1_calibration.ipynb), or return to the [start page](../../start.ipynb).
