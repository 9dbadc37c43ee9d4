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

# %% [markdown] slide=["# Lecture 5 · ROC curves and the area beneath them", "A radiologist rates a breast mass from 1 to 5. A model says “risk 0.37”.", "Neither has said *biopsy* or *do not biopsy*.", "**Which is better at telling cancer from benign disease, before anyone has chosen a threshold?**", "# By the end you will be able to", "@item"]
# # Lecture 5 · ROC curves and the area beneath them
#
# A radiologist rates a breast mass from 1 (nothing wrong) to 5 (almost certainly cancer). A computer model says "risk 0.37". Neither has said *biopsy* or *do not biopsy*. **Which is better at telling cancer from benign disease, before anyone has chosen a threshold?**
#
# By the end you will be able to:
#
# - build a ROC curve, and explain the area under it;
# - give a confidence interval for one area, and for the difference between two;
# - say how logistic regression turns features into a risk;
# - say what the curve ignores, and check risks with a calibration plot.
#
# **You need** sensitivity, specificity, standard errors and confidence intervals ([lecture 3](03_sensitivity_specificity.ipynb)), and the precision-recall curve ([lecture 4](04_precision_recall.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, inference, metrics, plots, slides
from course_utils.resampling import holdout
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# Most 5s are malignant, and most 4s are benign", "Radiologists rate suspicion from 1 to 5, on the BI-RADS scale.", "A biopsy showed whether each mass was malignant (1) or benign (0)."]
# ## 1. One threshold, one point (6 min)
#
# The radiologists' scale is called BI-RADS. Every mass in our table was biopsied, which showed whether it was *malignant* (cancer) or *benign*. The table does not identify the women, so we treat each mass as a separate patient. Of the 830, we leave out 15 whose code is not a rating of suspicion: 0 (assessment incomplete), 6 (cancer already proven) and one mistyped 55.

# %% slide=["@output"]
all_masses = datasets.load_mammography()
masses = all_masses.query("1 <= birads <= 5")
malignant = masses.malignant.to_numpy()
birads = masses.birads.to_numpy()
pd.crosstab(masses.birads, masses.malignant, margins=True)  # margins adds the totals


# %% [markdown] slide=["# A threshold gives a rule, and two rates describe it", "Flag the mass when its rating is at least $t$. The table has a row for each $t$.", "**True positive rate:** the proportion of the sick who are flagged.", "**False positive rate:** the proportion of the healthy who are flagged.", "@formula"]
# Most 5s are malignant, and most 4s are benign. A threshold $t$ gives a rule: *flag the mass when its rating is at least $t$*. Two rates from lecture 3 describe the rule. The **true positive rate** (sensitivity) is the proportion of the sick who are flagged. The **false positive rate** (1 − specificity) is the proportion of the healthy who are flagged.
#
# $$\text{TPR} = \frac{TP}{TP + FN} \qquad\qquad \text{FPR} = \frac{FP}{FP + TN}$$

# %% slide=["@output"]
def roc_point(actual: np.ndarray, score: np.ndarray, threshold: float) -> dict[str, float]:
    """The four counts and the two rates when a score at or above the threshold is positive."""
    tp, fp, fn, tn = metrics.counts(actual, score >= threshold)
    return dict(tp=tp, fp=fp, tn=tn, fn=fn, tpr=tp / (tp + fn), fpr=fp / (fp + tn))


pd.DataFrame([roc_point(malignant, birads, t) for t in (5, 4, 3)], index=[5, 4, 3]).round(2)

# %% [markdown] slide=["# Each rule is one point on the ROC curve", "ROC stands for *receiver operating characteristic*.", "Flagging the 5s finds 73% of the cancers, and flags 7% of the benign masses.", "Adding the 4s raises these to 99% and 94%."]
# Flagging only the 5s finds 73% of the cancers, and flags 7% of the benign masses. Adding the 4s raises these figures to 99% and 94%. If we plot TPR against FPR, each rule becomes a point in **ROC space**, and the line through the points is the **ROC curve**. The name, *receiver operating characteristic*, comes from signal detection (Fawcett 2006).

# %% slide=["@figure"]
# Figure: The ROC curve of BI-RADS, which rises steeply to the rule "rating 5" and then slowly.
_, ax = plt.subplots(figsize=(6.2, 4.6))
plots.plot_roc(malignant, birads, thresholds=[5, 4], ax=ax).get_legend().remove()
ax.text(0.0, 0.98, "← perfect", color=plots.GREY)
ax.text(0.06, 0.0, "← flag nobody", color=plots.GREY)
ax.text(0.5, 0.45, "chance", color=plots.GREY, rotation=45)
ax.figure.suptitle("A lower threshold flags more cancers,\nand more benign masses")
plt.show()

# %% [markdown] slide=["The diagonal is what chance alone achieves."]
# At (0, 0) nobody is flagged, at (1, 1) everybody is, and at the top left the test is perfect. The diagonal shows what chance alone achieves: if we flag a random 30% of patients, we expect to flag 30% of the sick and 30% of the healthy.

# %% [markdown] slide=["# Ten patients: try each score as the threshold", "Five are sick, and five healthy. A row has one patient's score, and 1.00 flags nobody."]
# ## 2. Building the curve, patient by patient (11 min)
#
# Here are ten patients, of whom five are sick (`actual` is 1). We try each of their scores as the threshold, since nothing changes between two scores, and add one threshold above them all.

# %% slide=["@output 2"]
ten = slides.ten_scores()
actual = ten.actual.to_numpy()
score = ten.score.to_numpy()
thresholds = np.append(score, 1.0)  # the scores, with 1.0 added at the end
print("score ", score)
print("actual", actual)
pd.DataFrame([roc_point(actual, score, t) for t in thresholds], index=thresholds)


# %% [markdown] slide=["Read from the bottom: each new sick patient raises TPR, and each healthy one FPR."]
# Read the table from the bottom. At 1.0 nobody is flagged. At 0.95 one sick patient is, so TPR rises by 1/5. At 0.93 that happens again. At 0.87 a healthy patient is added, so FPR rises by 1/5. So as we go down the ranking, **the curve moves up for each sick patient, and right for each healthy one.**

# %% slide=[]
def roc_curve(actual: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """FPR and TPR at every distinct score, from the highest threshold to the lowest."""
    thresholds = np.append(np.inf, np.unique(score)[::-1])  # np.inf is infinity: nobody is flagged
    fpr = [np.mean(score[actual == 0] >= t) for t in thresholds]
    tpr = [np.mean(score[actual == 1] >= t) for t in thresholds]
    return np.array(fpr), np.array(tpr)


# %% slide=["# Going down the ranking draws the curve", "@figure"]
# Figure: The ten patients' ROC curve in four stages, with a slanted stretch at the tied scores.
fpr, tpr = roc_curve(actual, score)
fig, panels = plt.subplots(1, 4, figsize=(10, 3.2), sharex=True, sharey=True)
for ax, t in zip(panels, [0.93, 0.87, 0.85, 0.25]):
    reached = 1 + len(np.unique(score[score >= t]))
    ax.plot([0, 1], [0, 1], "--", color=plots.GREY, linewidth=1)
    ax.plot(fpr[:reached], tpr[:reached], "o-")
    ax.set(title=f"≥ {t}: {np.sum(score >= t)} flagged", xlabel="False positive rate", aspect=1)
panels[0].set(ylabel="True positive rate", xticks=np.arange(6) / 5)
fig.suptitle("The curve moves up for a sick patient, and right for a healthy one")
plt.show()


# %% [markdown] slide=["One sick and two healthy patients **tie** at 0.85, so the curve moves up and right at once."]
# The third panel has a slanted stretch, because one sick and two healthy patients **tie** at 0.85. No threshold can separate them, so the curve moves up and right at once.

# %% [markdown] slide=["# The AUC summarises all thresholds in one number", "The **area under the curve** is a sum of trapezoids: width × mean height."]
# ### The area under the curve
#
# A better score has a curve nearer to the top left, with more area beneath it. So the **area under the ROC curve**, or **AUC**, summarises all thresholds in one number. We add up its trapezoids, each a width times a mean height. Unlike in lecture 4, straight lines are valid here: flagging a random part of the tied patients moves us, on average, along the line.

# %% slide=["@code 1", "@output"]
def auc(actual: np.ndarray, score: np.ndarray) -> float:
    """The area under the ROC curve, as a sum of trapezoids."""
    fpr, tpr = roc_curve(actual, score)
    widths = fpr[1:] - fpr[:-1]  # each point's FPR minus the one before
    mean_heights = (tpr[1:] + tpr[:-1]) / 2
    return float(np.sum(widths * mean_heights))


perfect = auc(actual, actual)  # the score is the outcome itself
useless = auc(actual, np.zeros(10))  # everyone has the same score
print(f"our ten {auc(actual, score):.2f}, perfect {perfect:.2f}, useless {useless:.2f}")

# %% [markdown] slide=["# Predict: does the order of tied patients matter?", "Three patients tie at 0.85: one sick and two healthy.", "Suppose that we added them to the curve one at a time. Would their order matter?", "@answer"]
# A perfect score has an AUC of 1. A useless one runs along the diagonal, with an AUC of 0.5.
#
# **Predict.** Suppose that we added the three tied patients to the curve one at a time. Would their order matter?
#
# <details><summary>Show the answer</summary>
#
# Yes. If the sick patient comes first, the curve rises before it moves right, and the area is larger.
#
# </details>

# %% slide=["# Keep tied patients together", "@output"]
untied_score = np.arange(10)[::-1]  # 9, 8, ..., 0
for tied in ([1, 0, 0], [0, 1, 0], [0, 0, 1]):
    ranked = np.array([1, 1, 0] + tied + [0, 1, 0, 1])  # the ten outcomes, highest score first
    print(f"tied patients in the order {tied}: AUC {auc(ranked, untied_score):.2f}")


# %% [markdown] slide=["Taken one at a time, they make the AUC depend on the order of the rows in a file.", "Kept together, they always give 0.56, the mean of the three."]
# The AUC would be 0.60, 0.56 or 0.52, depending on the order of the rows in a file. Keeping tied patients together always gives 0.56, the mean of the three.

# %% [markdown] slide=["# Compare every sick patient with every healthy one", "A pair is *ranked correctly* if the sick patient has the higher score.", "A tie counts as half correct."]
# ## 3. The AUC as a proportion of pairs, and its interval (20 min)
#
# Take one sick and one healthy patient. The pair is *ranked correctly* if the sick patient has the higher score, and a tie counts as half correct. Our ten patients make 5 × 5 = 25 such pairs, which broadcasting compares all at once.

# %% slide=["@code 1", "@output"]
def pair_results(actual: np.ndarray, score: np.ndarray) -> np.ndarray:
    """For each sick (row) and healthy (column) patient: 1 if correct, ½ if tied, else 0."""
    sick = score[actual == 1][:, None]  # as a column
    healthy = score[actual == 0]
    return (sick > healthy) + 0.5 * (sick == healthy)


results = pair_results(actual, score)
print(f"{results.sum():.0f} of {results.size} pairs are ranked correctly: {results.mean():.2f}")

# %% [markdown] slide=["# The AUC is the proportion of correctly ranked pairs"]
# That is the AUC again. To see why, we draw the grid of pairs, with the highest scores at the bottom left, and lay the ROC curve over it.

# %% slide=["@figure"]
# Figure: A grid of the 25 pairs, in which the ROC curve divides those ranked correctly from the
# rest. The mean of each row and of each column stands beside it.
grid = np.flip(results)
fig, ax = plt.subplots(figsize=(6.6, 5))
ax.pcolormesh(grid, vmin=0, vmax=2.5, edgecolor="white")
for (row, column), result in np.ndenumerate(grid):
    ground = {"fc": "white", "ec": "none", "pad": 1} if result == 0.5 else None
    ax.text(column + 0.5, row + 0.5, f"{result:g}", ha="center", va="center", bbox=ground)
ax.plot(5 * fpr, 5 * tpr, linewidth=3, clip_on=False)
centres = np.arange(5) + 0.5
ax.set_xticks(centres, score[actual == 0][::-1], color=plots.HEALTHY)
ax.set_yticks(centres, score[actual == 1][::-1], color=plots.SICK)
ax.set(xlabel="Healthy patient's score", ylabel="Sick patient's score", aspect=1)
top = ax.secondary_xaxis("top", xlabel="Mean of the column")
top.set_xticks(centres, grid.mean(axis=0), color=plots.HEALTHY)
side = ax.secondary_yaxis("right", ylabel="Mean of the row")
side.set_yticks(centres, grid.mean(axis=1), color=plots.SICK)
fig.suptitle("The correctly ranked pairs lie under the ROC curve")
plt.show()

# %% [markdown] slide=["The chance that a random sick patient outscores a random healthy one.", "Ties count half.", "Medical papers call it the *c-statistic*."]
# Each column is one healthy patient. The height of the curve there counts the sick patients with higher scores, so every square beneath it is a correctly ranked pair. **The AUC is the probability that a random sick patient has a higher score than a random healthy one, with ties counting half** (Hanley and McNeil 1982). Medical papers also call it the *c-statistic*. We try both methods on BI-RADS, beside two libraries.

# %% slide=["# Area and pairs agree on the radiologists' AUC", "@output"]
from sklearn.metrics import roc_auc_score

pairs = pair_results(malignant, birads)
print(f"trapezoids {auc(malignant, birads):.4f}, pairs {pairs.mean():.4f}")
print(f"scikit-learn {roc_auc_score(malignant, birads):.4f}")
print(f"course_utils {metrics.roc_auc(malignant, birads):.4f}")
print(f"{pairs.size} pairs: {np.mean(pairs == 1):.0%} correct, {np.mean(pairs == 0.5):.0%} tied")


# %% [markdown] slide=["They rank 69% of the pairs correctly and tie 28%: 0.69 + 0.28/2 = 0.83."]
# All four agree. The radiologists rank 69% of the pairs correctly and tie 28%, so their AUC is 0.69 + 0.28/2 = 0.83.

# %% [markdown] slide=["# Predict: how large is our sample?", "The mean of $n$ separate patients has a standard error of $\\text{SD}/\\sqrt{n}$.", "The radiologists' AUC is the mean of 165,816 pairs. May we use that number as $n$?", "@answer"]
# ### The standard error of an AUC
#
# Another sample of women would give another AUC, so we need a standard error. Lecture 3 showed that the mean of $n$ separate patients' values has a standard error of $\text{SD}/\sqrt{n}$, where SD is their standard deviation.
#
# **Predict.** The radiologists' AUC is the mean of 165,816 pairs. May we use that number as $n$?
#
# <details><summary>Show the answer</summary>
#
# No. The pairs come from only 815 masses, and one cancer with a low rating affects all of its 423 pairs. We need one value for each patient.
#
# </details>

# %% [markdown] slide=["# A placement value gives each patient one number", "It is the proportion of that patient's own pairs that are ranked correctly.", "The sick patient at 0.85 is below one healthy patient, tied with two and above two:", "$$(0 + \\tfrac{1}{2} + \\tfrac{1}{2} + 1 + 1)/5 = 0.6$$"]
# A patient's **placement value** is the proportion of their own pairs that are ranked correctly. These are the row and column means in the figure. For example, the sick patient who scores 0.85 is below one healthy patient, tied with two and above two. That patient's placement value is (0 + ½ + ½ + 1 + 1)/5 = 0.6. The healthy patient who scores 0.43 is correctly below four of the five sick, and so has 0.8.
#
# We also print each group's SD. With `ddof=1`, NumPy divides the sum of the squared distances by $n - 1$ in place of $n$. This usual correction matters only in small groups.

# %% slide=["@output"]
def placements(actual: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The placement values of the sick patients, and those of the healthy."""
    results = pair_results(actual, score)
    return results.mean(axis=1), results.mean(axis=0)


of_sick, of_healthy = placements(actual, score)
print(f"sick    {of_sick}: mean {of_sick.mean():.2f}, SD {of_sick.std(ddof=1):.3f}")
print(f"healthy {of_healthy}: mean {of_healthy.mean():.2f}, SD {of_healthy.std(ddof=1):.3f}")


# %% [markdown] slide=["# DeLong's standard error combines the two groups", "Sampling other sick patients: 0.456/√5 = 0.204.", "Sampling other healthy patients: 0.152/√5 = 0.068.", "The groups are independent, so **add the squares, and take the root.**", "@formula"]
# In each group the mean is the AUC, 0.56, so lecture 3's formula applies. Sampling other sick patients would change the AUC, with a standard error of 0.456/√5 = 0.204. Sampling other healthy patients would too, with a standard error of 0.152/√5 = 0.068.
#
# The two groups are different people, so their errors are **independent**: one tells us nothing about the other, and they often partly cancel. We combine them as we did for two separate groups in lecture 3: **add the squares of the standard errors, and take the root.** The result is **DeLong's standard error** (DeLong et al. 1988):
#
# $$\text{SE} = \sqrt{\text{SE}_\text{sick}^2 + \text{SE}_\text{healthy}^2} = \sqrt{0.204^2 + 0.068^2} = 0.215$$

# %% slide=[]
def standard_error_of_mean(values: np.ndarray) -> float:
    """The standard error of the mean of one value per patient."""
    return values.std(ddof=1) / np.sqrt(len(values))


def delong_error(of_sick: np.ndarray, of_healthy: np.ndarray) -> float:
    """The standard error of an AUC, from the two groups' placement values."""
    sick_error = standard_error_of_mean(of_sick)
    healthy_error = standard_error_of_mean(of_healthy)
    return np.sqrt(sick_error**2 + healthy_error**2)


slides.check_by_hand("standard error", round(delong_error(of_sick, of_healthy), 3), 0.215)


# %% [markdown] slide=["# Ten patients say almost nothing about an AUC", "A 95% confidence interval reaches 1.96 standard errors to either side."]
# As in lecture 3, a 95% confidence interval reaches 1.96 standard errors to either side of the estimate. We compute it for the ten patients and for the radiologists.

# %% slide=["@output"]
def with_interval(estimate: float, error: float) -> str:
    """An estimate and its 95% confidence interval, as text."""
    margin = 1.96 * error
    return f"{estimate:.3f} (95% CI {estimate - margin:.3f} to {estimate + margin:.3f})"


print("ten patients:", with_interval(of_sick.mean(), delong_error(of_sick, of_healthy)))
of_sick, of_healthy = placements(malignant, birads)
print("BI-RADS:     ", with_interval(of_sick.mean(), delong_error(of_sick, of_healthy)))
print("auc_interval:", np.round(inference.auc_interval(malignant, birads), 3))

# %% [markdown] slide=["This simple interval is unreliable in a small study, or near an AUC of 1.", "The package's `auc_interval` gives the AUC with safer limits."]
# Ten patients say almost nothing about an AUC. With 815 masses, the radiologists' AUC is 0.83 (95% CI 0.81 to 0.86).
#
# Like lecture 3's Wald interval, our simple interval is unreliable in a small study or near an AUC of 1. The package's `inference.auc_interval` starts from the same standard error, but adjusts its limits for these cases, so they need not be equally far from the estimate. It returns the AUC, the lower limit and the upper limit. Here the two nearly agree, and from now on we use the package's.

# %%
# Checking code: see the start page.
margin = 1.96 * delong_error(of_sick, of_healthy)
simple = of_sick.mean() + np.array([0, -margin, margin])
assert np.allclose(simple, inference.auc_interval(malignant, birads, method="wald"))
assert np.allclose(simple, inference.auc_interval(malignant, birads), atol=0.005)
assert np.allclose([of_sick.mean(), of_healthy.mean()], auc(malignant, birads))

# %% [markdown] slide=["# Odds and logits stretch a risk over all numbers", "A **risk** lies between 0 and 1, but a linear model's prediction can be any number.", "The **odds** are risk / (1 − risk), and have no upper limit.", "The **logit** is the logarithm of the odds, and can be any number."]
# ## 4. Where a risk comes from (11 min)
#
# Lecture 1's linear model adds up weighted features. The total can be any number, but a **risk**, the probability of disease, lies between 0 and 1. Two steps connect them.
#
# The **odds** are risk / (1 − risk). A risk of 0.8 means odds of 4: four sick patients for each healthy one. Odds have no upper limit.
#
# The natural logarithm of the odds (`np.log`) is the **logit**, or log-odds. It is negative for odds below 1, so a logit can be any number, just as the total can.

# %% slide=["@output"]
scales = pd.DataFrame({"risk": [0.01, 0.2, 0.5, 0.8, 0.99]})
scales["odds"] = scales.risk / (1 - scales.risk)
scales["logit"] = np.log(scales.odds)
scales.round(2)


# %% [markdown] slide=["# Logistic regression turns a weighted total into a risk", "The **sigmoid** takes a logit $z$ back to its risk.", "@formula"]
# A risk of one half has a logit of 0. The **sigmoid** function goes the other way, from a logit $z$ back to its risk. In the formula, $e$ is about 2.718, and `np.exp` raises it to a power.
#
# $$\text{risk} = \frac{1}{1 + e^{-z}}$$

# %% slide=[]
def sigmoid(z: np.ndarray) -> np.ndarray:
    """The risk whose logit is z."""
    return 1 / (1 + np.exp(-z))


sigmoid(scales.logit).round(2).tolist()

# %% [markdown] slide=["The model's logit is an intercept plus the weighted features. With age alone:"]
# Those are our five risks again. **Logistic regression** adds up an intercept and the weighted features, treats the total as a logit, and applies the sigmoid. Fitting chooses the weights that give high risks to the sick training patients and low risks to the healthy. We first fit a model with one feature, age, to two thirds of the masses.

# %% slide=["@output"]
from sklearn.linear_model import LogisticRegression

train, test = holdout(len(masses), stratify=malignant)[0]  # the first split in the list
age = masses[["age"]].to_numpy()
by_age = LogisticRegression().fit(age[train], malignant[train])
intercept = by_age.intercept_[0]  # scikit-learn keeps both numbers inside arrays
weight = by_age.coef_[0, 0]
print(f"z = {intercept:.1f} + {weight:.3f} × age")
print(f"at 70: z = {intercept + weight * 70:.2f}, risk {sigmoid(intercept + weight * 70):.2f}")

# %% slide=["# Each year adds the same amount to the logit", "@figure"]
# Figure: The logit is a straight line in age. The risk is an S-shaped curve, close to the
# proportion of malignant masses in each age group.
years = np.arange(15, 100)
groups = masses.groupby(masses.age.clip(20, 89) // 10)[["age", "malignant"]].mean()
_, (left, right) = plt.subplots(1, 2, figsize=(10, 3.5))
left.plot(years, intercept + weight * years)
left.set(title="The logit is a straight line in age", xlabel="Age (years)", ylabel="Logit, z")
right.plot(years, sigmoid(intercept + weight * years))
right.plot(groups.age, groups.malignant, "o", color=plots.SICK)
right.set(title="The risk is an S-shaped curve", ylim=(0, 1))
right.set(xlabel="Age (years)", ylabel="Risk of cancer")
plt.show()

# %% [markdown] slide=["The dots are the observed proportions of malignant masses, by decade of age."]
# Each year adds the same amount to the logit, and the risk follows the S-shaped **logistic curve**. The dots are the observed proportions of malignant masses, by decade of age.

# %% [markdown] slide=["# A pipeline scales the features, then fits the model", "The features are age, shape, margin and density, but not the rating.", "A **penalty** shrinks the weights towards 0, to limit overfitting.", "It treats all features alike only if they are on the same scale."]
# ### A pipeline
#
# Our full model uses age and the mass's shape, margin (its edge) and density, but not the rating. The last three are words, such as "oval" or "irregular". `mammography_features` turns them into columns of 0s and 1s, so that each description can have its own weight.
#
# To limit overfitting, scikit-learn shrinks the weights towards 0. This **penalty** treats all features alike only if they are on the same scale. So we first **scale** each feature: we subtract its mean, and divide by its standard deviation. A **pipeline** joins such steps into one model. Its `fit` learns every step afresh from the training patients, and its `predict_proba` gives risks.

# %% slide=["@code 1"]
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def held_out_risk(X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The test patients' risks, from a pipeline fitted to the training patients."""
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    pipeline.fit(X[train], y[train])
    return pipeline.predict_proba(X[test])[:, 1]  # column 0 is for healthy, 1 for sick


features = datasets.mammography_features(masses).to_numpy()
risk = held_out_risk(features, malignant, train, test)

# %% [markdown] slide=["# On 272 test masses, the model's AUC is a little higher"]
# ## 5. Radiologists against the model (16 min)
#
# We can now compare the two on the 272 test masses. The model knows each woman's age, which is strongly related to cancer. So for fairness we add a third score, from a logistic regression on the rating and age.

# %% slide=["@output"]
cancer = malignant[test]
rating_and_age = masses[["birads", "age"]].to_numpy()
scores = {"rating": birads[test], "model": risk}
scores["rating + age"] = held_out_risk(rating_and_age, malignant, train, test)
for name, values in scores.items():
    estimate, low, high = inference.auc_interval(cancer, values)
    print(f"{name}: AUC {estimate:.3f} (95% CI {low:.3f} to {high:.3f})")

# %% [markdown] slide=["“Rating + age” is a second logistic regression, on those two features.", "Could the differences be chance? The separate intervals do not tell us.", "All were tested on the same masses, and a mass that is hard for one is often hard for the others.", "# To compare two AUCs, use the interval of the difference", "Subtract each patient's two placement values, and apply DeLong's formula."]
# The model's AUC is a little higher than the rating's. Could that be chance? The separate intervals do not tell us, because both scores were tested on the same masses, and a mass that is hard for one is often hard for the other. We need the **interval of the difference**.
#
# Each patient has a placement value under each score, so we subtract one from the other. In either group, the mean of these paired differences is the difference in AUC, and DeLong's formula gives its standard error.

# %% slide=["@output"]
sick_by_model, healthy_by_model = placements(cancer, scores["model"])
sick_by_rating, healthy_by_rating = placements(cancer, scores["rating"])
sick_differences = sick_by_model - sick_by_rating
healthy_differences = healthy_by_model - healthy_by_rating
error = delong_error(sick_differences, healthy_differences)
print("model minus rating:", with_interval(sick_differences.mean(), error))

# %% [markdown] slide=["The interval includes 0, so the model is not shown to be better.", "Nor are they shown to be equal: it could be 0.02 worse, or 0.07 better."]
# The interval includes 0, so this test set does not show that the model is better. Nor does it show that the two are equal: the model could be 0.02 worse, or 0.07 better. The package's `inference.auc_difference` does the same calculation, with slightly wider limits to allow for small samples.

# %% slide=["# Of three differences, only one is clear", "@output"]
differences = {}
for first, second in [("model", "rating"), ("rating + age", "model"), ("rating + age", "rating")]:
    interval = inference.auc_difference(cancer, scores[first], scores[second])
    differences[f"{first} minus {second}"] = interval
pd.DataFrame(differences, index=["difference", "low", "high"]).T.round(3)

# %% [markdown] slide=["These are the package's intervals, which are slightly wider than ours.", "Age raises the rating's AUC by 0.06 (95% CI 0.03 to 0.09).", "We cannot say that the model is better than the radiologists."]
# Only the last difference is clear: adding age to the rating raises the AUC by 0.06 (95% CI 0.03 to 0.09). By the second row, the rating with age is somewhere between 0.003 worse than the model and 0.07 better. So this test set does not settle our opening question: we cannot say that the model is better than the radiologists, who also described the shapes and margins that it uses.
#
# To see whether our split was typical, we repeat the comparison in 50 splits.

# %% slide=[]
trials = []
for train_rows, test_rows in holdout(len(masses), stratify=malignant, repeats=50):
    trial = pd.DataFrame({"malignant": malignant[test_rows], "rating": birads[test_rows]})
    trial["model"] = held_out_risk(features, malignant, train_rows, test_rows)
    trial["rating + age"] = held_out_risk(rating_and_age, malignant, train_rows, test_rows)
    trials.append(trial)

# %% [markdown] slide=[]
# Each table in `trials` holds one test set's outcomes and three scores. We compute their AUCs.

# %% slide=["# Our split was typical of 50 others", "@output"]
areas = pd.DataFrame()
for name in scores:
    areas[name] = [metrics.roc_auc(trial.malignant, trial[name]) for trial in trials]
for first, second in [("model", "rating"), ("rating + age", "model")]:
    print(f"{first} is above {second} in {np.sum(areas[first] > areas[second])} of 50 splits")
areas.agg(["mean", "min", "max"]).round(3)

# %% [markdown] slide=["All 50 splits reuse the same women, so their spread is not a confidence interval."]
# The order is usually the same as in our split, and the mean AUCs are about 0.03 apart. This does not overrule the intervals. All 50 splits reuse the same women, so their spread is not a confidence interval. [Lecture 10](10_choosing_a_model.ipynb) returns to this comparison. Next we look at the curves themselves.

# %% slide=["# When curves cross, the better score depends on the threshold", "@figure"]
# Figure: ROC curves of the model and of the rating, in our split and in 50 splits. The rating is
# higher at low false positive rates, and the model is higher further right.
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 4.9))
plots.plot_roc(cancer, {"model": risk, "rating": birads[test]}, thresholds={"rating": [5]}, ax=left)
for trial in trials:
    for name, colour in [("model", "C0"), ("rating", "C1")]:
        curve = metrics.roc_curve(trial.malignant, trial[name])
        right.plot(curve.fpr, curve.tpr, color=colour, linewidth=0.8, alpha=0.25)
right.plot([0, 1], [0, 1], "--", color=plots.GREY, linewidth=1)
right.set(xlim=left.get_xlim(), ylim=left.get_ylim(), aspect=1)
right.set(title="50 splits", xlabel=left.get_xlabel())
left.set_title("Our split")
left.get_legend().remove()
fig.legend(left.lines[:3], ["model", "rating", "chance"], loc="outside lower center", ncols=3)
fig.suptitle("The ROC curves of the model and the rating cross")
plt.show()

# %% [markdown] slide=[]
# The figure shows something that the AUC hides: in these masses, the curves cross. The rule "rating 5" finds more cancers than the model does at the same false positive rate. The model is higher further right, where BI-RADS has no grade between 4 and 5. When curves cross, the better score depends on how many false positives the clinic will accept.

# %%
# Checking code: see the start page.
simple = sick_differences.mean() + np.array([0, -1.96 * error, 1.96 * error])
textbook = inference.auc_difference(cancer, risk, birads[test], method="wald")
assert np.allclose(simple, textbook, atol=1e-5)
shown = {"model": 0, "rating + age": 0}
crossed = 0
for trial in trials:
    for name in shown:
        shown[name] += inference.auc_difference(trial.malignant, trial[name], trial.rating).low > 0
    heights = {}
    for name in ("model", "rating"):
        curve = metrics.roc_curve(trial.malignant, trial[name])
        heights[name] = np.interp([0.05, 0.5], curve.fpr, curve.tpr)
    on_left, on_right = heights["model"] - heights["rating"]
    if on_left < 0 < on_right:
        crossed += 1
assert shown["model"] < 25, "one test set seldom shows that the model is better than the rating"
assert shown["rating + age"] > 40, "it nearly always shows that age improves the rating"
for better, worse in [("model", "rating"), ("rating + age", "model")]:
    assert np.sum(areas[better] > areas[worse]) > 35, "the order holds in most splits"
assert crossed > 35, "the curves cross in most splits"


# %% [markdown] slide=["# To use the model, choose an operating point"]
# ### Choosing a threshold
#
# To use the model we must choose an **operating point**: one threshold, and so one point on the curve. In the figure, TPR is the part of the orange histogram to the right of the line, and FPR is that part of the blue one.

# %% slide=["@figure"]
# Figure: A threshold of 0.5 in three views: the histograms of risk, the confusion matrix and a
# point on the ROC curve.
def draw_threshold(threshold: float = 0.5) -> None:
    fig, (left, middle, right) = plt.subplots(1, 3, figsize=(11, 3.9), width_ratios=[4, 2, 3])
    names, bins = ("benign", "malignant"), np.linspace(0, 1, 11)
    plots.plot_scores(cancer, risk, threshold=threshold, bins=bins, names=names, ax=left)
    left.set(xlabel="Predicted risk", ylabel="Proportion of the class", title="Risks")
    flagged = risk >= threshold
    plots.plot_confusion_matrix(cancer, flagged, names=dict(enumerate(names)), ax=middle)
    middle.set_title("Confusion matrix")
    plots.plot_roc(cancer, risk, thresholds=[threshold], ax=right)
    right.set(xlabel="False positive rate", ylabel="True positive rate", title="ROC curve")
    fig.suptitle("One threshold gives one confusion matrix, and one point on the curve")
    plt.show()
    print(f"TPR {flagged[cancer == 1].mean():.2f}, FPR {flagged[cancer == 0].mean():.2f}")


draw_threshold()

# %% [markdown] slide=["Which is the highest threshold that misses no more than 5 cancers?"]
# Move the slider.
#
# 1. Which is the highest threshold that misses no more than 5 cancers? How many benign masses does it flag?
# 2. Where does the point go at thresholds 0 and 1?
# 3. Does any threshold change the AUC?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_threshold, threshold=(0.0, 1.0, 0.01))

# %% [markdown] slide=["> 0.23, which flags 47 of the 141 benign masses.", "# Try the extreme thresholds", "@figure", "Where does the point go at thresholds 0 and 1?", "> To (1, 1), as everybody is flagged, and to (0, 0), as nobody is.", "# Watch the AUC as the threshold moves", "@figure", "Does any threshold change the AUC?", "> No. The AUC describes the whole curve."]
# <details><summary>Show the answers</summary>
#
# 1. It is 0.23, which flags 47 of the 141 benign masses. We chose it by looking at these masses, so it may miss a larger proportion of new cancers.
# 2. To (1, 1), as everybody is flagged, and to (0, 0), as nobody is.
# 3. No. The AUC describes the whole curve.
#
# </details>

# %% [markdown] slide=["# Predict: what if cancer were rare?", "About half of the test masses are malignant. We copy each benign one until only 2% are.", "What happens to the ROC curve? And to the precision-recall curve?", "@answer"]
# ## 6. What changes the curve? (11 min)
#
# ### Prevalence does not
#
# **Predict.** About half of the test masses are malignant. We copy each benign one until only 2% are. What happens to the ROC curve? And to the precision-recall curve?
#
# <details><summary>Show the answer</summary>
#
# The ROC curve is unchanged, because each of its rates is a proportion within one group. Precision mixes the two groups, so it decreases.
#
# </details>

# %% slide=[]
copies = np.where(cancer == 1, 1, 45)  # each malignant mass once, each benign one 45 times
clinics = {"48% malignant": (cancer, risk)}
clinics["2% malignant"] = (np.repeat(cancer, copies), np.repeat(risk, copies))
for name, (outcomes, risks) in clinics.items():
    ap = metrics.average_precision(outcomes, risks)
    print(f"{name}: AUC {auc(outcomes, risks):.3f}, average precision {ap:.3f}")

# %% slide=["# Prevalence does not change the ROC curve", "@figure"]
# Figure: With 48% or 2% of masses malignant the ROC curve is the same, but precision decreases
# from about 0.8 to about 0.1.
fig, (left, right) = plt.subplots(1, 2, figsize=(8.5, 4.4))
looks = [dict(color="C0", linewidth=6, alpha=0.35), dict(color="black", linewidth=1.5)]
for (name, clinic), look in zip(clinics.items(), looks):
    left.plot(*roc_curve(*clinic), label=name, **look)
    precision, recall, _ = metrics.pr_curve(*clinic)
    right.step(recall, precision, where="pre", **look)
    right.axhline(precision[-1], linestyle="--", linewidth=1, color=plots.GREY)
left.plot([0, 1], [0, 1], "--", color=plots.GREY, linewidth=1, label="chance")
left.set(title="The ROC curve is unchanged")
left.set(xlabel="False positive rate", ylabel="True positive rate")
right.set(title="Precision is much lower", xlabel="Recall", ylabel="Precision")
for ax in (left, right):
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect=1)
fig.legend(loc="outside lower center", ncols=3)
plt.show()

# %% [markdown] slide=["To choose a threshold, you must supply the prevalence and the harms yourself."]
# A ROC curve does not record the sizes of the two groups, so it cannot tell you what proportion of positive results are right. Nor does it record the harm of either error. To choose a threshold, you must supply the prevalence and the harms yourself.

# %% [markdown] slide=["# Case mix does change the curve: easy patients raise the AUC", "**Case mix** is the kinds of patient in a sample.", "Our masses were all sent for biopsy. We add 423 invented, plainly benign masses, all rated 2."]
# ### Case mix does
#
# Copying changed *how many* patients were healthy, but not *what they were like*. The kinds of patient in a sample are its **case mix**.
#
# Our masses were all sent for biopsy, so only 7 are rated below 3. What if the table also held the plainly benign masses that radiologists do not send? We invent 423 of them, all rated 2, which doubles the benign group. We also try putting back the 15 masses of section 1, with their codes as scores.

# %% slide=[]
wider_malignant = np.append(malignant, np.zeros(423))
wider_birads = np.append(birads, np.full(423, 2))
print(f"with 423 invented masses: AUC {auc(wider_malignant, wider_birads):.3f}")
print(f"with the 15 other codes:  AUC {auc(all_masses.malignant, all_masses.birads):.3f}")

# %% [markdown] slide=["The radiologists' AUC rises **from 0.831 to 0.915**, with no change in their skill.", "So our results apply to women sent for biopsy, and not to screening."]
# The 15 other codes hardly change the radiologists' AUC, but the easy masses raise it from 0.831 to 0.915. So our results apply to women sent for biopsy, and not to screening. Our table also lacks 131 of the study's 961 masses, which had a missing value. We cannot check their effect.

# %% [markdown] slide=["# Severe cases raise the AUC too", "In heart patients from Cleveland, the score is ST depression: a dip in the ECG during exercise.", "We compare the same healthy patients with mild cases, and then with severe ones."]
# The mix of the sick matters too. In Cleveland, 303 patients had angiography, an X-ray of the heart's arteries, which graded the `severity` of their disease from 0 (none) to 4. Our score is a single result of their exercise test: **ST depression**, the depth of a dip in the ECG. We compare the same healthy patients first with the mild cases, and then with the severe ones.

# %% slide=["@output"]
heart = datasets.load_heart()
home = heart.query("hospital == 'Cleveland'")
mild = home.query("severity in [0, 1]")  # the healthy, and grade 1
severe = home.query("severity in [0, 2, 3, 4]")  # the same healthy, and grades 2 to 4
of_mild, healthy_with_mild = placements(mild.disease, mild.st_depression.to_numpy())
of_severe, healthy_with_severe = placements(severe.disease, severe.st_depression.to_numpy())
print(f"AUC with mild cases {of_mild.mean():.2f}, with severe cases {of_severe.mean():.2f}")

# %% [markdown] slide=[]
# The difference between these AUCs has three independent sources of error: the mild cases, the severe cases, and the healthy. Each healthy patient is in both comparisons, so for them we take paired differences. Again we add the squares of the standard errors, and take the root.

# %% slide=["@output"]
mild_error = standard_error_of_mean(of_mild)
severe_error = standard_error_of_mean(of_severe)
healthy_error = standard_error_of_mean(healthy_with_severe - healthy_with_mild)
error = np.sqrt(mild_error**2 + severe_error**2 + healthy_error**2)
print("difference:", with_interval(of_severe.mean() - of_mild.mean(), error))

# %% [markdown] slide=["A study of severe cases overestimates the AUC in a clinic that sees mild ones."]
# The same test has an AUC of 0.62 or of 0.81, a difference of 0.19 (95% CI 0.09 to 0.28). So a study of severe cases overestimates the AUC in a clinic that sees mild ones (Ransohoff and Feinstein 1978).

# %%
# Checking code: see the start page.
for name, (outcomes, risks) in clinics.items():
    assert name == f"{outcomes.mean():.0%} malignant"
    assert np.isclose(auc(outcomes, risks), auc(cancer, risk)), "prevalence leaves the AUC alone"
assert auc(wider_malignant, wider_birads) > auc(malignant, birads) + 0.05
assert abs(auc(all_masses.malignant, all_masses.birads) - auc(malignant, birads)) < 0.01
assert of_severe.mean() - of_mild.mean() > 1.96 * error, "the interval excludes 0"
severe_is_higher = []
X = datasets.heart_features(home).to_numpy()
y = home.disease.to_numpy()
for train_rows, test_rows in holdout(len(y), stratify=y, repeats=50):
    trial = home.iloc[test_rows].assign(risk=held_out_risk(X, y, train_rows, test_rows))
    with_mild, with_severe = trial.query("severity <= 1"), trial.query("severity != 1")
    mild_auc = metrics.roc_auc(with_mild.disease, with_mild.risk)
    severe_is_higher.append(metrics.roc_auc(with_severe.disease, with_severe.risk) > mild_auc)
assert np.mean(severe_is_higher) > 0.9, "severe disease is easier to spot, for a model too"

# %% [markdown] slide=["# Predict: does a high AUC mean high accuracy?", "Two healthy patients get risks of 0.1 and 0.2, and two sick ones 0.3 and 0.4.", "What is the AUC? What is the accuracy at a threshold of 0.5?", "@answer"]
# ## 7. What the AUC does not measure (15 min)
#
# The AUC measures how well a score ranks patients, which is called **discrimination**.
#
# **Predict.** Two healthy patients get risks of 0.1 and 0.2, and two sick ones 0.3 and 0.4. What is the AUC? What is the accuracy at a threshold of 0.5?
#
# <details><summary>Show the answer</summary>
#
# All four pairs are ranked correctly, so the AUC is 1. Nobody reaches 0.5, so the accuracy is one half.
#
# </details>

# %% slide=[]
four = np.array([0, 0, 1, 1])
low_risks = np.array([0.1, 0.2, 0.3, 0.4])
print("AUC", auc(four, low_risks), "| accuracy", metrics.accuracy(four, low_risks >= 0.5))
print("AUC with the scores negated", auc(four, -low_risks))

# %% [markdown] slide=["# Calibrated risks can be taken literally", "Of the patients given 20%, about one in five should be sick.", "To check, sort all the patients into **bins** of similar risk, and compare each bin's mean risk with its proportion sick."]
# Negating the scores reverses every pair. If you meet an AUC far below 0.5, check which class was taken as positive.
#
# ### Calibration
#
# If we divide every risk by three, the ranking and the AUC stay the same. Yet a woman who was told "60%" is now told "20%". Risks are **calibrated** if they can be taken literally: of the patients given 20%, about one in five is sick. To check, we sort the patients into five **bins** of similar risk, and compare each bin's mean risk with its proportion of sick patients.

# %% slide=["@output"]
from sklearn.calibration import calibration_curve

women = pd.DataFrame({"risk": risk, "sick": cancer})
women["bin"] = np.ceil(5 * risk)  # rounds up: bin 1 reaches to 0.2, bin 2 to 0.4, and so on
by_bin = women.groupby("bin").mean()
proportions, _ = calibration_curve(cancer, risk, n_bins=5)
by_bin["sick, by scikit-learn"] = proportions
by_bin.round(2)

# %% [markdown] slide=["# The AUC is blind to calibration"]
# The risks and the proportions agree roughly. A **calibration plot** draws one against the other, with lecture 3's Wilson intervals. (The package's function for the bins is `metrics.calibration_curve`.)

# %% slide=["@figure"]
# Figure: Two calibration plots. The model's risks lie near the diagonal, and the same risks divided
# by three lie far above it.
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 4.6))
for ax, name, divisor in [(left, "Model", 1), (right, "Model ÷ 3", 3)]:
    plots.plot_calibration(cancer, risk / divisor, bins=5 * divisor, ax=ax).get_legend().remove()
    ax.set(title=f"{name}: AUC {auc(cancer, risk / divisor):.2f}", ylabel="Proportion malignant")
right.text(0.55, 0.5, "calibrated", color=plots.GREY, rotation=45)
fig.suptitle("Dividing the risks by three changes the calibration, but not the AUC")
plt.show()

# %% [markdown] slide=["Above the diagonal, more women are sick than the risks say. Bars are 95% intervals."]
# Calibrated risks lie on the diagonal. The model's points are near it, though the intervals are too wide to rule out errors of 0.1. With the divided risks, four of the five bins lie far above it: more women are sick than these risks say.

# %% [markdown] slide=["# The Brier score needs both ranking and calibration", "@formula", "Lower is better. The baseline gives everyone the prevalence as their risk."]
# ### The Brier score
#
# For a single number, we take lecture 1's mean squared error between the risk and the outcome $y$ (0 or 1). This is the **Brier score**, `metrics.brier_score`:
#
# $$\text{Brier} = \frac{1}{n} \sum_{i=1}^{n} (\text{risk}_i - y_i)^2$$
#
# Lower is better, and a low score needs both discrimination and calibration. The baseline gives every patient the training set's prevalence as their risk. The Brier score is a mean over patients, so a difference from the baseline has lecture 3's standard error.

# %% slide=["@output"]
from sklearn.metrics import brier_score_loss

baseline = np.full(len(test), malignant[train].mean())
baseline_errors = (baseline - cancer) ** 2
print(f"baseline: Brier {baseline_errors.mean():.3f}")
for name, risks in {"model": risk, "model ÷ 3": risk / 3}.items():
    errors = (risks - cancer) ** 2
    print(f"{name}: Brier {errors.mean():.3f}, scikit-learn {brier_score_loss(cancer, risks):.3f}")
    excess = errors - baseline_errors
    print("  minus the baseline:", with_interval(excess.mean(), standard_error_of_mean(excess)))

# %% [markdown] slide=["The divided risks do worse than the baseline, although their AUC is still 0.88."]
# The model is clearly better than the baseline. The divided risks are somewhat worse than the baseline, which uses no features at all, although their AUC is still 0.88.

# %% [markdown] slide=["# Risks can be wrong in another hospital", "A model of heart disease from Cleveland, applied to 123 Swiss patients."]
# ### Another hospital
#
# Nobody divides risks on purpose, but using a model in another hospital can have a similar effect. We fit a model of heart disease to Cleveland's patients, from their history, blood tests and exercise test, and apply it to 123 Swiss patients. All of these lack a cholesterol result, 75 lack a blood sugar result, and a few lack others. So the pipeline gets a first step that fills in each missing value with Cleveland's median. This is called **imputation**. In case that distorts the risks, we also fit a model without cholesterol and blood sugar.

# %% slide=[]
from sklearn.impute import SimpleImputer

swiss = heart.query("hospital == 'Switzerland'")
imputing = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
choices = {"all features": [], "two left out": ["cholesterol", "high_blood_sugar"]}
swiss_risks = {}
for name, left_out in choices.items():
    imputing.fit(datasets.heart_features(home).drop(columns=left_out), home.disease)
    swiss_features = datasets.heart_features(swiss).drop(columns=left_out)
    swiss_risks[name] = imputing.predict_proba(swiss_features)[:, 1]
    print(f"{name}: mean risk {swiss_risks[name].mean():.2f}")
proportion, low, high = inference.wilson_interval(swiss.disease.sum(), len(swiss))
print(f"proportion sick {proportion:.2f} (95% CI {low:.2f} to {high:.2f})")

# %% slide=["@figure"]
# Figure: The Swiss calibration plot lies above the diagonal: in every bin, at least 80% are sick.
_, ax = plt.subplots(figsize=(5.4, 4.3))
swiss_risk = swiss_risks["all features"]
plots.plot_calibration(swiss.disease, swiss_risk, bins=5, ax=ax).get_legend().remove()
ax.set(title="In Switzerland the risks are too low", ylabel="Proportion sick")
ax.text(0.55, 0.5, "calibrated", color=plots.GREY, rotation=45)
plt.show()
lowest_bin = swiss.disease[swiss_risk <= 0.2]
print(f"Risks up to 0.2: {lowest_bin.sum()} of {len(lowest_bin)} are sick")

# %% [markdown] slide=["The mean risk is 0.71, but 93% are sick.", "Of the ten with the lowest risks, eight are sick.", "Report a calibration plot beside the AUC."]
# The mean risk is 0.71, but 93% are sick (95% CI 88% to 97%). The model without the two features is just as far off, so imputing them is not the cause. Even of the ten patients with the lowest risks, eight are sick, and a doctor who trusted the model would wrongly reassure them. An AUC cannot show this, which is why current guidance asks for a calibration plot beside it (Van Calster et al. 2025).

# %%
# Checking code: see the start page.
for trial in trials:
    plain = metrics.brier_score(trial.malignant, trial.model)
    divided = metrics.brier_score(trial.malignant, trial.model / 3)
    of_baseline = metrics.brier_score(trial.malignant, baseline)
    assert plain < of_baseline < divided, "only the model beats the baseline"
excess = (risk - cancer) ** 2 - baseline_errors
assert excess.mean() + 1.96 * standard_error_of_mean(excess) < 0, "the model is clearly better"
for risks in swiss_risks.values():
    assert risks.mean() < low, "the Swiss risks are too low"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. It compares our areas and our table of ten patients with the slides that the course is checked against, and shows the entries that differ.

# %%
checks = [slides.check("roc", perfect_area=perfect, diagonal_area=useless)]
for column, t in enumerate(thresholds, start=1):
    point = roc_point(actual, score, t)
    checks.append(slides.check(f"roc_table.{column}", **point))  # ** passes each entry by name
slides.confirm(5)
pd.concat(checks).query("verdict != 'exact'")

# %% [markdown]
# The slide adds the tied patients one at a time, the sick one first, which gives an area of 0.60 instead of 0.56. Three statements also need care:
#
# - The AUC measures ranking, and not accuracy (section 7).
# - A ROC point does not hold the whole confusion matrix, because it loses the class totals. Section 6's two prevalences give the same points.
# - The curve is independent of prevalence, but not of case mix (section 6).

# %% [markdown] slide=["# Take-aways: the curve and its area", "@item 1-4", "# Take-aways: what the AUC leaves out", "@item 5-7"]
# ## Take-aways
#
# - One threshold gives one point (FPR, TPR), and all thresholds give the ROC curve.
# - The AUC is the proportion of sick–healthy pairs that are ranked correctly, with ties counting half.
# - Its standard error comes from the patients' placement values. To compare two AUCs, use the interval of their difference.
# - Logistic regression computes a logit, and the sigmoid turns it into a risk.
# - When curves cross, the score with the larger AUC may be the worse one at your threshold.
# - The curve ignores prevalence and harms, but changes with case mix.
# - A high AUC does not mean that the risks are right. Draw the calibration plot too.

# %% [markdown] slide=[]
# ## Further reading
#
# - DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. *Biometrics* 1988;44:837–845.
# - Fawcett T. An introduction to ROC analysis. *Pattern Recognition Letters* 2006;27:861–874.
# - Hanley JA, McNeil BJ. The meaning and use of the area under a receiver operating characteristic (ROC) curve. *Radiology* 1982;143:29–36.
# - Ransohoff DF, Feinstein AR. Problems of spectrum and bias in evaluating the efficacy of diagnostic tests. *New England Journal of Medicine* 1978;299:926–930.
# - Van Calster B et al. Evaluation of performance measures in predictive artificial intelligence models to support medical decisions. *Lancet Digital Health* 2025;7:100916.

# %% [markdown] slide=[]
# **Data:** masses from Elter, Schulz-Wendtland and Wittenberg (2007); hearts from Janosi, Steinbrunn, Pfisterer and Detrano. Both CC BY 4.0.
#
# **Now try** [the exercises](../exercises/05_roc_curves.ipynb). **Next:** [lecture 6](06_ranking_ndcg.ipynb), on rankings in which the top of the list counts most. **Optional:** [lab 7](labs/lab_7_reference_standard.ipynb), on what an AUC means when the reference standard is an opinion. **Later:** [lab 1](labs/lab_1_calibration.ipynb), on calibration. Or return to the [start page](../start.ipynb).
