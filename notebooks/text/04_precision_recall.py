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

# %% [markdown] slide=["# Lecture 4 · Precision, recall and F1", "A laboratory has 2,695 thyroid results, and one specialist to review them.", "A computer picks out the suspicious ones, and she reads only that list.", "She wants every hypothyroid patient to be on it, and few others.", "**How good is the list, and how long should it be?**", "# By the end you will be able to", "@item"]
# # Lecture 4 · Precision, recall and F1
#
# A laboratory has 2,695 thyroid results and one specialist to review them. A computer picks out the suspicious ones, and she reads only that list. She wants every hypothyroid patient to be on it, and few others. **How good is the list, and how long should it be?**
#
# By the end you will be able to:
#
# - compute precision and recall, and combine them into F1;
# - build a precision-recall curve, and summarise it with average precision;
# - say what these numbers ignore, and why the best F1 may be a poor choice for patients;
# - see whether a conclusion depends on doubtful rows.
#
# **You need** thresholds, sensitivity, predictive values and confidence intervals ([lecture 3](03_sensitivity_specificity.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, metrics, plots, slides
from course_utils.inference import wilson_interval
from course_utils.widgets import explore

plots.use_style()


# %% [markdown] slide=["# Precision and recall judge a list", "**Precision** is the proportion of the list that is wanted.", "**Recall** is the proportion of the wanted items that are on the list.", "@formula", "You know both already: precision is the PPV, and recall is sensitivity."]
# ## 1. Precision and recall (14 min)
#
# People who build search engines have the specialist's problem: a few documents are wanted, and millions are not. They use two measures. **Precision** is the proportion of the list that is wanted. **Recall** is the proportion of the wanted items that are on the list.
#
# $$\text{precision} = \frac{TP}{TP + FP} \qquad\qquad \text{recall} = \frac{TP}{TP + FN}$$
#
# You know both already: precision is the positive predictive value, and recall is sensitivity. We call a patient on the list *flagged*. In code, a mask picks the flagged or the sick, and a mean gives the proportion.

# %% slide=[]
def precision(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The proportion of the flagged who are sick."""
    return float(np.mean(actual[predicted == 1]))


def recall(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The proportion of the sick who are flagged."""
    return float(np.mean(predicted[actual == 1]))


# %% [markdown] slide=["# A precise list can miss most of what we want", "We search for the trials of one drug. Of 40 papers, 24 are wanted, or **relevant**."]
# We try them on a search for the trials of one drug. Of 40 papers, 24 are wanted, or *relevant*, and the search selects 12.

# %% slide=["@output 2"]
papers = slides.retrieval()
relevant = papers.actual.to_numpy()
selected = papers.predicted.to_numpy()
print(f"precision {precision(relevant, selected)}, recall {recall(relevant, selected)}")
pd.crosstab(relevant, selected, rownames=["relevant"], colnames=["selected"], margins=True)

# %% [markdown] slide=["Precision is 9/12 = 0.75, but recall is only 9/24 = 0.375.", "To learn recall, you must look at what was left off the list."]
# Nine of the 12 selected papers are relevant, so precision is 0.75. They are only 9 of the 24 that exist, so recall is 0.375. Someone reading the list would be pleased, and would never know that most trials were missing. **You can see precision by reading the list. To learn recall you must look at what was left off.**
#
# The next example has 100 sick and 1,000 healthy patients. A cautious classifier flags just one, and is right. We add a Wilson interval for that "1 out of 1".

# %% slide=["# We always need both numbers", "Of 100 sick and 1,000 healthy patients, a cautious classifier lists, or **flags**, just one. It is right.", "@output"]
cautious = slides.one_hit()
cautious_precision = precision(cautious.actual, cautious.predicted)
cautious_recall = recall(cautious.actual, cautious.predicted)
estimate, low, high = wilson_interval(1, 1)
print(f"precision {cautious_precision} (95% CI {low:.2f} to {high:.2f}), recall {cautious_recall}")

# %% [markdown] slide=["The precision is perfect, yet 99 sick patients go home.", "At the other extreme, flagging everybody gives a perfect recall."]
# The precision is perfect, yet 99 sick patients go home. It also rests on one patient, so the true precision could be as low as 0.21. At the other extreme, flagging everybody gives a perfect recall. So we always need both numbers.

# %% [markdown] slide=["# The specialist reads about two records for each one found", "We flag lecture 3's patients if their TSH is at least 10 mU/L."]
# ### The specialist's list
#
# We return to lecture 3's patients, and list everyone whose TSH is at least 10 mU/L. Section 6 looks more closely at these records. scikit-learn gives the same results as our functions, and the package has them as `metrics.precision` and `metrics.recall`.

# %% slide=[]
from sklearn.metrics import precision_score, recall_score

everyone = datasets.load_hypothyroid()
patients = everyone.dropna(subset="tsh")
sick = patients.hypothyroid.to_numpy()
tsh = patients.tsh.to_numpy()
listed = tsh >= 10
print(metrics.counts(sick, listed), f"| prevalence {sick.mean():.3f}")
print(f"precision {precision(sick, listed):.3f}, scikit-learn {precision_score(sick, listed):.3f}")
print(f"recall    {recall(sick, listed):.3f}, scikit-learn {recall_score(sick, listed):.3f}")

# %% [markdown] slide=["Precision rests on the 260 flagged patients, and recall on the 150 sick.", "Both are proportions, so each has a Wilson interval."]
# Both are proportions, so each has a Wilson interval. Precision rests on the 260 flagged patients, and recall on the 150 sick.

# %% slide=["@output"]
tp, fp, fn, tn = metrics.counts(sick, listed)
for name, total in [("precision", tp + fp), ("recall", tp + fn)]:
    estimate, low, high = wilson_interval(tp, total)
    print(f"{name}: {tp}/{total} = {estimate:.2f} (95% CI {low:.2f} to {high:.2f})")


# %% [markdown] slide=["# Predict: what if more healthy people take the test?", "Neither the formula for precision nor that for recall contains TN.", "So if many more healthy people take the same test, do both stay the same?", "@answer"]
# She finds 89% of the sick, and reads about two records for each one found.
#
# **Predict.** Neither formula contains TN. So if many more healthy people take the same test, do both stay the same?
#
# <details><summary>Show the answer</summary>
#
# Only recall does. Some of the newcomers test positive, and every false positive lowers precision.
#
# </details>
#
# To see this, we invent two clinics, each with 10 sick patients and a test that is right for 90% of either group. One has 10 healthy patients, the other 990.

# %% slide=["# Precision depends on prevalence", "Two invented clinics use a test that is right for 90% of the sick and of the healthy.", "Each has 10 sick patients. One has 10 healthy patients, and the other 990.", "@output"]
def clinic(tp: int, fp: int, fn: int, tn: int) -> tuple[np.ndarray, np.ndarray]:
    """The actual and the predicted class, patient by patient, for the given counts."""
    times = [tp, fp, fn, tn]  # how often np.repeat writes each of the four values
    actual = np.repeat([1, 0, 1, 0], times)
    predicted = np.repeat([1, 1, 0, 0], times)
    return actual, predicted


for actual, predicted in [clinic(tp=9, fp=1, fn=1, tn=9), clinic(tp=9, fp=99, fn=1, tn=891)]:
    print(f"prevalence {actual.mean():.0%}")
    print(f"  precision {precision(actual, predicted):.3f}, recall {recall(actual, predicted):.3f}")


# %% [markdown] slide=[]
# The test is the same, yet precision falls from 0.90 to 0.083. Like any predictive value, it depends on prevalence.

# %% [markdown] slide=["# F1 is the harmonic mean of precision and recall", "We want one number that is high only when both are.", "The **harmonic mean** averages one over each number, and takes one over the result.", "@formula", "For the cautious classifier, 1 and 0.01 become 1 and 100. F1 is 1/50.5 = 0.02."]
# ## 2. One number for both: F1 (12 min)
#
# To compare several lists we would like one number. The ordinary, or *arithmetic*, mean of precision and recall will not do. It gives the cautious classifier about a half, for finding one patient in a hundred.
#
# We want a mean that is high only when *both* numbers are. The **harmonic mean** takes one over each number, averages these, and takes one over the result. For the cautious classifier, 1 and 0.01 become 1 and 100. Their average is 50.5, and one over that is 0.02. The harmonic mean of precision and recall is called **F1**:
#
# $$F_1 = \frac{2}{\dfrac{1}{\text{precision}} + \dfrac{1}{\text{recall}}} = \frac{2 \times \text{precision} \times \text{recall}}{\text{precision} + \text{recall}}$$

# %% [markdown] slide=["# The ordinary mean rewards useless lists", "Here are the two means of precision and recall, for four lists."]
# We compare the two means on four lists.

# %% slide=[]
def two_means(a: float, b: float) -> dict[str, float]:
    """Two ways to average two positive numbers."""
    return {"arithmetic": (a + b) / 2, "harmonic": 2 / (1 / a + 1 / b)}


# %% slide=["@output"]
everybody = np.ones(len(sick))  # a 1, or flag, for each patient
means = {
    "search": two_means(precision(relevant, selected), recall(relevant, selected)),
    "TSH ≥ 10": two_means(precision(sick, listed), recall(sick, listed)),
    "flag one": two_means(cautious_precision, cautious_recall),
    "flag everybody": two_means(precision(sick, everybody), recall(sick, everybody)),
}
pd.DataFrame(means).round(3)

# %% [markdown] slide=["Flagging one patient and flagging everybody are both useless to the specialist.", "Yet the ordinary, or **arithmetic**, mean gives each about 0.5."]
# Flagging one patient and flagging everybody are both useless to the specialist, yet the arithmetic mean gives each about 0.5. The harmonic mean gives them 0.02 and 0.105, far below the TSH list's 0.654.

# %% slide=["# As recall falls to 0, so does the harmonic mean", "@figure"]
# Figure: Two means of a precision of 0.9 and a recall from 0 to 1. The harmonic mean is the
# lower, and stays near the smaller number.
recalls = np.linspace(0.001, 1, 300)
_, ax = plt.subplots(figsize=(7, 4.2))
for name, values in two_means(0.9, recalls).items():
    ax.plot(recalls, values, label=name)
ax.plot(recalls, np.minimum(0.9, recalls), ":", color=plots.GREY, label="the smaller number")
ax.set(xlabel="Recall, with precision fixed at 0.9", ylabel="Mean of precision and recall")
ax.set_title("The harmonic mean stays near the smaller number")
plots.legend_below(ax, columns=3)
plt.show()

# %% [markdown] slide=["The two means agree where recall equals precision."]
# The two means agree where recall equals precision. As recall falls to 0, so does the harmonic mean, while the arithmetic mean stays above 0.45.

# %% [markdown] slide=["# Compute F1 from the counts", "@formula", "For the search, that is 18 / (18 + 3 + 15) = 0.5."]
# ### F1 from the counts
#
# One over precision is $(TP + FP)/TP$, and one over recall is $(TP + FN)/TP$. Their sum is $(2\,TP + FP + FN)/TP$, and F1 is 2 divided by that sum:
#
# $$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$
#
# For the search, that is 18 / (18 + 3 + 15) = 0.5. We compare our function with this, and with scikit-learn on the TSH list.

# %% slide=[]
from sklearn.metrics import f1_score


def f1(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The harmonic mean of precision and recall, from the counts."""
    tp, fp, fn, tn = metrics.counts(actual, predicted)
    return 2 * tp / (2 * tp + fp + fn)


slides.check_by_hand("F1 of the search", f1(relevant, selected), 18 / (18 + 3 + 15))
print(f"TSH: ours {f1(sick, listed):.3f}, scikit-learn {f1_score(sick, listed):.3f}")

# %% [markdown] slide=["When a list holds no sick patient, the first formula divides by zero."]
# That is the 0.654 of the table. Prefer this form, as `metrics.f1` does. When a list holds no sick patient, recall is 0, and the first form divides by zero. We try the second form on such a list, and on an empty one.

# %% slide=[]
for name, false_alarms in [("two healthy patients", 2), ("nobody", 0)]:
    actual, predicted = clinic(tp=0, fp=false_alarms, fn=5, tn=93)
    print(f"A list of {name}: F1 {f1(actual, predicted)}")


# %% [markdown] slide=["This one gives 0, a sensible score for finding nobody."]
# Both get 0, a sensible score for finding nobody.

# %% [markdown] slide=["# Predict: must precision fall as recall rises?", "Sort the patients by score, highest first. Each lower threshold takes a longer list.", "A longer list keeps all the sick of a shorter one, so recall never falls.", "Must precision fall? Try three patients, ranked healthy, sick, sick.", "@answer"]
# ## 3. The precision-recall curve (20 min)
#
# A threshold of 10 was only one choice. Sort the patients by score, highest first. Each lower threshold then takes a longer list from the top of this **ranking**. A longer list keeps all the sick of a shorter one, so recall never falls.
#
# **Predict.** Must precision fall as recall rises? Try three patients, ranked healthy, sick, sick.
#
# <details><summary>Show the answer</summary>
#
# No. The three lists have precision 0, 1/2 and 2/3, while recall goes 0, 1/2, 1. Only adding a healthy patient can lower precision.
#
# </details>
#
# This function tries every score as the threshold. We run it on those three patients.

# %% slide=[]
def pr_curve(actual: np.ndarray, score: np.ndarray) -> pd.DataFrame:
    """Precision and recall at every distinct score, from the highest threshold to the lowest."""
    thresholds = np.unique(score)[::-1]  # [::-1] reverses the order
    points = pd.DataFrame({"threshold": thresholds})
    points["precision"] = [precision(actual, score >= t) for t in thresholds]
    points["recall"] = [recall(actual, score >= t) for t in thresholds]
    return points


pr_curve(np.array([0, 1, 1]), np.array([3, 2, 1])).round(2)

# %% [markdown] slide=["# Nine patients: try each score as the threshold", "Sick: TSH of 90, 40, 25 and 8. Healthy: 60, 25, 12, 3 and 1.", "The two at 25 **tie**, so they join the list together."]
# Here both rise together. In a good ranking precision *tends* to fall, because there are fewer sick patients further down. Take nine invented patients, four of them sick. Two have the same TSH of 25, which is called a **tie**. No threshold can separate them, so they join the list together.

# %% slide=["@output"]
nine_tsh = np.array([90, 60, 40, 25, 25, 12, 8, 3, 1])
nine_sick = np.array([1, 0, 1, 1, 0, 0, 1, 0, 0])
steps = pr_curve(nine_sick, nine_tsh)
steps.round(2)

# %% [markdown] slide=["# Each threshold is a point on the precision-recall (PR) curve"]
# With recall on the horizontal axis and precision on the vertical, each row becomes a point in **precision-recall space**. The perfect list is at the top right. To join the points, we go straight up or down to the next point's precision, and then across to its recall. That is the **precision-recall curve**, or PR curve.

# %% slide=["@figure"]
# Figure: The PR curve of nine patients, in steps from precision 1 down to the prevalence, with
# the area beneath it shaded.
_, ax = plt.subplots(figsize=(5.6, 4.6))
across = np.r_[0, steps.recall]
up = np.r_[steps.precision[0], steps.precision]
ax.fill_between(across, up, step="pre", alpha=0.12)
ax.step(across, up, "o-", where="pre", markevery=slice(1, None))
for point in steps.itertuples():
    ax.text(point.recall + 0.025, point.precision + 0.025, f"≥ {point.threshold}", va="center")
ax.hlines(nine_sick.mean(), 0, 1, linestyle="--", color=plots.GREY, linewidth=1)
ax.text(0.02, 0.38, "prevalence", color=plots.GREY)
ax.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.15), ylim=(0, 1.07), aspect="equal")
ax.set_title("The PR curve of nine patients, by TSH threshold")
plt.show()

# %% [markdown] slide=["A sick patient moves the curve to the right, and a healthy one straight down.", "The perfect list is at the top right.", "The **baseline** is the prevalence: the precision that we expect of a random list."]
# A sick patient moves the curve to the right. A healthy patient moves it straight down, and the next sick one may raise it again. The last list holds everybody, so every curve ends at recall 1, with precision equal to the prevalence. That height is the **baseline**: in a list picked at random, we expect the same proportion of sick patients as in the whole group.

# %% [markdown] slide=["# In the real patients, precision tends to fall as recall rises", "In a good ranking, there are fewer sick patients further down."]
# ### The real patients
#
# We compute the curve for TSH, and show a few rows. The package's version is `metrics.pr_curve`.

# %% slide=[]
curve = pr_curve(sick, tsh)
curve.query("threshold in [50, 25, 10, 5, 0]").round(2)

# %% [markdown] slide=["A TSH threshold of 50 gives a list that is 81% sick, but finds only 39% of the sick.", "A threshold of 5 finds 98%, but only 35% of its list is sick."]
# A threshold of 50 gives a list that is 81% sick, but finds only 39% of the sick. A threshold of 5 finds 98%, but only 35% of its list is sick.
#
# scikit-learn gives the same points. It lists them in the opposite order, and adds a last point at recall 0 and precision 1, which we drop. `np.allclose` asks whether two arrays are equal apart from rounding errors.

# %% slide=[]
from sklearn.metrics import precision_recall_curve

precisions, recalls, _ = precision_recall_curve(sick, tsh)
print("same precisions:", np.allclose(curve.precision[::-1], precisions[:-1]))
print("same recalls:   ", np.allclose(curve.recall[::-1], recalls[:-1]))

# %% [markdown] slide=["# A useless score runs along the baseline"]
# For comparison we make a useless score, by shuffling the TSH values among the patients.

# %% slide=[]
rng = np.random.default_rng(0)
shuffled = rng.permutation(tsh)  # the same values in a random order

# %% slide=["@figure"]
# Figure: PR curves of TSH, which is far above the baseline up to a recall of 0.98, and of shuffled
# TSH, which runs along it.
_, ax = plt.subplots(figsize=(8, 4.6))
scores = {"TSH": tsh, "TSH shuffled": shuffled}
plots.plot_pr(sick, scores, thresholds={"TSH": [50, 10]}, iso_f1=[0.3, 0.5, 0.7, 0.9], ax=ax)
key = ax.legend(loc="center left", bbox_to_anchor=(1.15, 0.5))
key.get_texts()[-1].set_text(f"baseline (prevalence {sick.mean():.3f})")
ax.set_title("TSH is far above the baseline, except for the last few sick")
plt.show()


# %% [markdown] slide=["Shuffling TSH among the patients makes it useless. (“AP” comes in the next section.)"]
# The shuffled score runs along the baseline. Both curves are jagged on the left, where lists are so short that one patient changes their precision a great deal. The drop at the far right comes from just three sick patients with a very low TSH. Each dotted line joins points of equal F1. Section 4 explains the legend's "AP".

# %% [markdown] slide=["# Each point on the curve has a confusion matrix"]
# ### The confusion matrix behind a point
#
# Each threshold gives one confusion matrix, and so one point on the curve. Precision comes from the right-hand column of the matrix, and recall from the bottom row. The true negatives, at the top left, are in neither. The percentages in the figure are taken within each row.

# %% slide=["@figure"]
# Figure: The confusion matrix at a threshold of 10, beside its point on the PR curve: precision
# 0.52 and recall 0.89.
def draw_list(threshold: int = 10) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 4.2), width_ratios=[3, 4])
    flagged = tsh >= threshold
    p = precision(sick, flagged)
    r = recall(sick, flagged)
    plots.plot_confusion_matrix(sick, flagged, names={0: "healthy", 1: "sick"}, ax=left)
    left.set_title(f"TSH ≥ {threshold} lists {flagged.sum():,}")
    right.step(curve.recall, curve.precision, where="pre")
    right.axhline(sick.mean(), linestyle="--", color=plots.GREY, linewidth=1)
    right.plot(r, p, "o", color="black", markersize=9)
    right.set(xlabel="Recall", ylabel="Precision", xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect=1)
    right.set_title(f"Precision {p:.2f}, recall {r:.2f}, F1 {f1(sick, flagged):.2f}")
    plt.show()
    print(metrics.counts(sick, flagged))


draw_list()

# %% [markdown] slide=[]
# Move the slider.
#
# 1. The specialist has time for 200 records. What is the lowest threshold that she can afford, and how many of the sick does it miss?
# 2. Go from 6 down to 1. Why does the point drop straight down?
# 3. At which threshold are precision and recall closest? What do you notice about the two kinds of error?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_list, threshold=(0, 100, 1))


# %% [markdown] slide=["# She has time for 200 records. How low can the threshold go?", "@figure", "> To 16, which lists exactly 200 patients and misses 28 of the sick.", "# Go from 6 down to 1. Why does the point drop straight down?", "@figure", "> All 791 patients who join the list are healthy, so only precision falls.", "# Where are precision and recall closest, and why?", "@figure", "> At 25, with 44 false alarms and 43 misses. The formulas differ only in FP and FN."]
# <details><summary>Show the answers</summary>
#
# 1. A threshold of 16, which lists exactly 200 patients and misses 28 of the sick.
# 2. All 791 patients who join the list are healthy. Recall stays at 0.98 while precision falls.
# 3. At 25, with 44 false alarms and 43 misses. The two formulas differ only in FP and FN, so they agree when those do.
#
# </details>

# %% [markdown] slide=["# Average precision (AP) judges the whole ranking", "Each time a sick patient joins the list, note the precision. AP is the mean of these.", "For our nine patients they are 1, 2/3, 3/5 and 4/7, whose mean is 0.71.", "@formula", "Each term is a step's width times its height, so AP is the area under the steps."]
# ## 4. Average precision (14 min)
#
# To judge a score before choosing a threshold, go down the ranking. Each time a sick patient joins the list, note the list's precision. The mean of these precisions is the **average precision** (AP). For our nine patients they are 1, 2/3, 3/5 and 4/7, whose mean is 0.71.
#
# Each of the four sick patients adds 1/4 to recall. So taking the mean is the same as multiplying each precision by the increase in recall, and adding up:
#
# $$\text{AP} = \sum_{\text{thresholds}} \text{increase in recall} \times \text{precision}$$
#
# Each term is the width of a step times its height, so AP is the area under the steps.

# %% slide=[]
def average_precision(actual: np.ndarray, score: np.ndarray) -> float:
    """The precision at each threshold, weighted by the increase in recall there."""
    points = pr_curve(actual, score)
    increase = np.diff(points.recall, prepend=0)  # each recall minus the one before, from 0
    return float(np.sum(increase * points.precision))


# %% [markdown] slide=[]
# We compare the function with our arithmetic for the nine patients, and with scikit-learn and the package for TSH.

# %% slide=[]
from sklearn.metrics import average_precision_score

by_hand = (1 + 2 / 3 + 3 / 5 + 4 / 7) / 4
slides.check_by_hand("AP of the nine", average_precision(nine_sick, nine_tsh), by_hand)
print(f"TSH: ours    {average_precision(sick, tsh):.4f}")
print(f"scikit-learn {average_precision_score(sick, tsh):.4f}")
print(f"course_utils {metrics.average_precision(sick, tsh):.4f}")

# %% [markdown] slide=["# TSH's AP of 0.74 is far better than chance", "A perfect ranking scores 1, and a useless one about the prevalence, 0.056.", "To see what chance alone can give, we shuffle TSH 200 times."]
# Is 0.74 good? A perfect ranking scores 1. A useless one should score about the prevalence, 0.056. To see what chance alone can give, we shuffle TSH 200 times.

# %% slide=["@output"]
by_chance = [metrics.average_precision(sick, rng.permutation(tsh)) for _ in range(200)]
print(f"Shuffled TSH: mean AP {np.mean(by_chance):.3f}")
print(f"lowest {min(by_chance):.3f}, highest {max(by_chance):.3f}")

# %% [markdown] slide=["# Take care when you compare APs", "AP has sampling error, but it is not a simple proportion: Wilson's interval does not apply.", "Lecture 8's bootstrap gives intervals for AP and F1. Without one, do not call a slightly higher score better.", "Report the prevalence beside every AP, and compare scores only on the same patients."]
# No shuffle comes near 0.74, so TSH ranks these patients far better than chance. The 0.74 has sampling error of its own, but AP is not a simple proportion, so Wilson's interval does not apply. The bootstrap of [lecture 8](08_cross_validation_bootstrap.ipynb) can give intervals for AP and F1. Without one, do not call a score better because its AP or F1 is a little higher.
#
# The baseline differs from clinic to clinic, so **report the prevalence beside every AP**, and compare scores only on the same patients.

# %% [markdown] slide=["# Predict: may we join the points with straight lines?", "A common shortcut starts at recall 0 and precision 1, and adds up trapezoids.", "Ten of 100 patients are sick, and a broken analyser gives all the same score.", "What is its AP? What area does the shortcut give?", "> The one list has precision 0.10, so the AP is 0.10. The shortcut gives 0.55."]
# ### Why steps?
#
# A common shortcut starts the curve at recall 0 and precision 1, and joins the points with straight lines. It then adds up the **trapezoids** beneath: strips with a slanted top, whose area is their width times their mean height.
#
# **Predict.** Ten of 100 patients are sick, and a broken analyser gives all 100 the same score. What is its AP? What area does the shortcut give?
#
# <details><summary>Show the answer</summary>
#
# There is one list, with recall 1 and precision 0.10, so the AP is 0.10. The shortcut draws a line from height 1 down to 0.10, whose mean height is 0.55.
#
# </details>

# %% slide=["# Trapezoids can overestimate the area when many scores tie"]
ten_in_100 = np.repeat([1, 0], [10, 90])
constant = np.ones(100)
for name, actual, score in [("broken analyser", ten_in_100, constant), ("TSH", sick, tsh)]:
    precisions, recalls, _ = precision_recall_curve(actual, score)  # adds recall 0, precision 1
    shortcut = np.trapezoid(precisions[::-1], recalls[::-1])  # adds up the trapezoids
    print(f"{name}: AP {average_precision(actual, score):.2f}, trapezoids {shortcut:.2f}")

# %% slide=["@figure"]
# Figure: For a constant score, average precision is a strip of height 0.10. A straight line from
# the top left adds a large triangle.
_, ax = plt.subplots(figsize=(7.5, 3.8))
height = average_precision(ten_in_100, constant)
ax.fill_between([0, 1], [1, height], height, color="C2", alpha=0.3, label="added by the shortcut")
ax.fill_between([0, 1], height, color="C0", alpha=0.5, label="average precision")
ax.plot(1, height, "o", color="black", clip_on=False, label="the only real list")
ax.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1), aspect="equal")
ax.set_title("Trapezoids overestimate the area for a useless score")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
plt.show()

# %% [markdown] slide=["No list lies on the sloping line.", "TSH has many distinct values, so both methods give it 0.74.", "Ask how a paper computed its “area under the PR curve”."]
# No list lies on the sloping line. In any handful of these patients we expect one in ten to be sick, so the true line is flat (Davis and Goadrich 2006).
#
# TSH has many distinct values, so its strips are narrow and the two methods agree. The danger is with scores that take few values, as a small tree's do. When a paper reports an "area under the PR curve", or **AUPRC**, ask how it was computed.

# %%
# Checking code: see the start page.
assert abs(np.mean(by_chance) - sick.mean()) < 0.005, "a useless score gets about the prevalence"
assert average_precision(sick, tsh) > max(by_chance), "TSH beats every shuffle"
assert np.sum(tsh[sick == 1] < 1) == 3, "three sick patients make the drop at the right"

# %% [markdown] slide=["# F1 ignores the true negatives", "Two invented clinics both have TP 80, FP 30 and FN 20. Only TN differs."]
# ## 5. What these numbers ignore (16 min)
#
# ### True negatives
#
# We invent two clinics with the same TP, FP and FN, and change only TN.

# %% slide=["@output"]
for tn in (0, 9000):
    actual, predicted = clinic(tp=80, fp=30, fn=20, tn=tn)
    specificity = metrics.specificity(actual, predicted)
    print(f"TN {tn:4}: specificity {specificity:.3f}, F1 {f1(actual, predicted):.3f}")

# %% [markdown] slide=["The first test is worse than guessing: it flags all of the healthy, and 80% of the sick.", "The second clears nearly all of the healthy. Yet their F1 is the same."]
# The first test is worse than guessing: it flags every healthy patient, and only 80% of the sick. The second clears nearly all of the healthy. Yet their F1 is the same.
#
# Because F1 counts TP and leaves out TN, it also depends on which class we call positive. We score the TSH list both ways, each beside the baseline of calling everybody positive.

# %% slide=["# F1 depends on which class we call positive", "We score the TSH list both ways. The baseline calls everybody positive.", "@output"]
for name, actual, predicted in [("sick", sick, listed), ("healthy", sick == 0, tsh < 10)]:
    baseline = f1(actual, everybody)
    print(f"{name} as positive: F1 {f1(actual, predicted):.2f}, baseline {baseline:.2f}")


# %% [markdown] slide=["No decision has changed, yet F1 rises from 0.65 to 0.97.", "Calling everybody healthy also scores 0.97, so **put the baseline beside every F1.**"]
# No decision has changed, yet F1 rises from 0.65 to 0.97. But calling everybody healthy also scores 0.97. So put the baseline beside every F1.

# %% [markdown] slide=["# Predict: what does the best F1 mean for patients?", "People often choose the threshold with the best F1.", "A threshold of 10 misses 16 of our 150 sick patients.", "Does the threshold with the best F1 miss fewer, or more?", "@answer"]
# ### The harm of each error
#
# Nothing in F1's formula says how much worse an untreated patient is than a needless blood test. Yet people often choose the threshold with the best F1.
#
# **Predict.** A threshold of 10 misses 16 of our 150 sick patients. Does the threshold with the best F1 miss fewer, or more?
#
# <details><summary>Show the answer</summary>
#
# More. In these patients F1 is highest at a threshold of 28, which misses 49.
#
# </details>
#
# We tabulate the counts and F1 at every whole threshold up to 60.

# %% slide=["# Here F1 accepts one more miss to avoid three false alarms", "Each row is a TSH threshold.", "@output", "Moving from 10 to 28 avoids 94 false alarms, and adds 33 misses.", "Few patients would accept that, if a false alarm means only a second blood test."]
def threshold_table(actual: np.ndarray, score: np.ndarray) -> pd.DataFrame:
    """The four counts and F1, with a row for each whole threshold from 1 to 60."""
    thresholds = np.arange(1, 61)
    table = pd.DataFrame([metrics.counts(actual, score >= t) for t in thresholds], index=thresholds)
    table["records read"] = table.tp + table.fp
    table["F1"] = 2 * table.tp / (2 * table.tp + table.fp + table.fn)
    return table


by_threshold = threshold_table(sick, tsh)
best = by_threshold.F1.idxmax()  # the label of the row with the largest F1
by_threshold.loc[[6, 10, 15, best]].round(3)

# %% slide=["# F1 hardly changes while the misses double", "@figure"]
# Figure: F1 is almost flat between thresholds of 15 and 28, while the number of missed patients
# doubles.
_, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), sharex=True)
left.plot(by_threshold.F1)
left.set(title="F1 hardly changes from 15 to 28", ylabel="F1", ylim=(0, 1))
right.plot(by_threshold.fn, color=plots.SICK)
right.set_title("The misses double from 15 to 28")
right.set(ylabel="Sick patients missed, of 150", ylim=(0, None))
for ax in (left, right):
    ax.axvspan(15, best, color=plots.GREY, alpha=0.15, linewidth=0)
    ax.set_xlabel("Threshold for TSH (mU/L)")
plt.show()

# %% [markdown] slide=["A threshold of 15 misses 24 patients, and one of 28 misses 49.", "From 10 to 28, recall decreases by 0.22 (95% CI 0.16 to 0.29)."]
# Thresholds of 15 and 28 have almost the same F1, yet one misses 24 patients and the other 49. Moving from 10 to 28 avoids 94 false alarms, and adds 33 misses. So in preferring 28, F1 accepts one more miss for every three false alarms that it avoids. Few patients would accept that, if a false alarm means only a second blood test.
#
# How much recall would a laboratory lose by adopting 28? The 33 are a proportion of the 150 sick, so the decrease has a Wilson interval. And would other patients have led us to 28? We look for the best F1 again in 50 random halves of ours.

# %% slide=["# That F1 peaks at 28 is largely chance", "We look for the best F1 again, in 50 random halves of our patients."]
extra_misses = by_threshold.fn[best] - by_threshold.fn[10]
estimate, low, high = wilson_interval(extra_misses, sick.sum())
print(f"From 10 to {best}, recall decreases by {estimate:.2f} (95% CI {low:.2f} to {high:.2f})")

peaks = []
for _ in range(50):
    half = rng.random(len(sick)) < 0.5  # a mask that keeps each patient with chance 1/2
    table = threshold_table(sick[half], tsh[half])
    peaks.append(table.F1.idxmax())
print(f"In the halves, the threshold with the best F1 runs from {min(peaks)} to {max(peaks)}")

# %% [markdown] slide=["The peak lies anywhere from 14 to 29, so the loss in recall is uncertain.", "But in all 50 it is above 10.", "F1 accepts more misses for fewer false alarms, at a rate that no doctor or patient chose."]
# At a threshold of 28, recall is lower by 0.22 (95% CI 0.16 to 0.29). But the 28 itself is largely chance: in the halves the peak lies anywhere from 14 to 29. In all 50 it is above 10. So the size of the loss is uncertain, but F1 consistently accepts more misses for fewer false alarms, at a rate that no doctor or patient chose.

# %% [markdown] slide=["# A review of 32 measures for medical models rated F1 lowest", "It advises against the area under the PR curve too (Van Calster et al. 2025).", "Both leave out true negatives and clinical harms. You will still meet them in papers.", "The review prefers the AUC and calibration plot (lecture 5), and net benefit (lecture 10)."]
# A review of 32 measures for medical models rated F1 lowest, partly for this reason. **It advises against the area under the PR curve too**, which also leaves out true negatives and clinical harms (Van Calster et al. 2025). You will meet both in papers, and need to understand them. To judge a medical model, the review prefers the AUC and calibration plot of [lecture 5](05_roc_curves.ipynb), and the net benefit of [lecture 10](10_choosing_a_model.ipynb).

# %%
# Checking code: see the start page.
assert np.mean(np.array(peaks) > 10) > 0.9, "F1 nearly always prefers a threshold above 10"
assert max(peaks) - min(peaks) >= 10, "the peak moves a long way"
assert low > 0.1, "the threshold with the best F1 loses much of the recall"

# %% [markdown] slide=["# Four kinds of row in our records are doubtful", "The list could never find a patient with no TSH result.", "A TSH of 0 is probably too low to measure, but could hide a missing result.", "A repeat may be one patient entered twice.", "On thyroxine, TSH reflects the treatment too."]
# ## 6. Do the results depend on doubtful rows? (14 min)
#
# Real records are untidy, so before advising the specialist we look at ours. Four kinds of row deserve attention:
#
# - **No TSH result.** We left these patients out, but the list could never find them.
# - **A TSH of exactly 0.** This probably means too low to measure, but it could hide a missing result.
# - **Repeats** of an earlier row, which may be one patient entered twice.
# - **Patients on thyroxine,** whose TSH reflects their treatment as well as their thyroid.

# %% slide=["@output"]
doubtful = {
    "no TSH result": everyone[everyone.tsh.isna()],
    "TSH of 0": patients.query("tsh == 0"),
    "repeats": patients[patients.duplicated()],  # True for a row that equals an earlier one
    "on thyroxine": patients.query("on_thyroxine == 1"),
}
for name, rows in doubtful.items():
    print(f"{name}: {len(rows)} rows, {rows.hypothyroid.sum()} sick")


# %% [markdown] slide=["# Predict: what if we leave out the zeros?", "A third of the rows have a TSH of 0, and all but one are healthy.", "Leaving them out raises the prevalence.", "What happens to the precision at a threshold of 10?", "> Nothing. None of these patients is flagged, so TP and FP stay the same."]
# We cannot tell from the file how each kind should be handled. So we repeat the analysis with each handled the other way, and see what changes. Papers call this a **sensitivity analysis**, which has nothing to do with the sensitivity of a test.
#
# **Predict.** A third of the rows have a TSH of 0, and all but one are healthy. Leaving them out raises the prevalence. What happens to the precision at a threshold of 10?
#
# <details><summary>Show the answer</summary>
#
# Nothing. None of these patients is flagged, so TP and FP stay the same. Adding or removing healthy patients changes precision only if some of them are false positives.
#
# </details>

# %% slide=[]
def summarise(rows: pd.DataFrame) -> dict[str, float]:
    """The main results for one version of the data. Precision and recall are for TSH ≥ 10."""
    actual = rows.hypothyroid.to_numpy()
    score = rows.tsh.to_numpy()
    return {
        "prevalence": actual.mean(),
        "precision": precision(actual, score >= 10),
        "recall": recall(actual, score >= 10),
        "AP": average_precision(actual, score),
        "threshold with best F1": threshold_table(actual, score).F1.idxmax(),
    }


# %% slide=["# A sensitivity analysis tries each kind of row both ways", "The name is unrelated to a test's sensitivity. The threshold is 10.", "@output"]
versions = {
    "as analysed": patients,
    "no TSH counts as unflagged": everyone.fillna({"tsh": 0}),  # writes 0 for a missing TSH
    "without TSH of 0": patients.query("tsh > 0"),
    "without repeats": patients.drop_duplicates(),
    "without those on thyroxine": patients.query("on_thyroxine == 0"),
}
summaries = pd.DataFrame([summarise(rows) for rows in versions.values()], index=versions.keys())
summaries.round(2)

# %% [markdown] slide=["Leaving out those on thyroxine changes precision and AP most.", "In every version, F1 prefers a threshold above 10."]
# The missing results, the zeros and the repeats hardly change precision, recall or AP. Leaving out the patients on thyroxine changes them more: in this file, precision becomes 0.57 and AP 0.79. The best F1 then moves to a threshold of 15, but chance alone moved it as far in section 5. Our conclusion holds in every version: F1 prefers a threshold above 10.
#
# Last, who are the false positives? For each cell of the confusion matrix, we count the patients who take thyroxine. We also give the median of `tt4`, the total thyroxine in the blood (lecture 2's T4). Its normal range is roughly 60 to 150 nmol/L.

# %% slide=["# Precision depends on how the disease is defined", "We give the number on thyroxine, and the median T4 (normal: 60 to 150).", "@output"]
groups = patients.assign(flagged=listed).groupby(["hypothyroid", "flagged"])
groups.agg({"on_thyroxine": "sum", "tt4": "median"})  # a different summary for each column

# %% [markdown] slide=["The false positives (second row) typically have a high TSH but a normal T4.", "If this **subclinical hypothyroidism** counts as disease, precision is above 0.52."]
# The false positives are in the second row. Although labelled healthy, 33 of the 126 take thyroxine. The group's median T4 of 81 is normal, but below the 107 of the true negatives. A high TSH with a normal T4 is called *subclinical* hypothyroidism, and this file appears to label such patients healthy. If the specialist wants to see them too, her list is more precise than 0.52. Precision always depends on how the reference standard defines the disease.

# %% [markdown] slide=["# Show the specialist the counts, and let her choose", "A threshold of 6 finds 147 of the 150 sick, for 380 records read.", "A threshold of 15 finds 126, for 207 records.", "She can weigh the work against the misses.", "Her choice is made on these patients, so it should be checked on new ones."]
# What should we tell the specialist? We show her the counts behind a few points of the curve. A threshold of 6 finds 147 of the 150, for 380 records read. A threshold of 15 finds 126, for 207. She can weigh the work against the misses. Her choice will have been made on these patients, so it should be checked on new ones.

# %%
# Checking code: see the start page.
changes = (summaries - summaries.loc["as analysed"]).abs()
minor = changes.drop("without those on thyroxine")[["precision", "recall", "AP"]]
assert minor.max().max() < 0.015, "missing results, zeros and repeats change little"
assert changes.loc["without TSH of 0", "precision"] == 0, "no zero is flagged"
assert summaries.loc["without those on thyroxine", "threshold with best F1"] == 15
assert all(summaries["threshold with best F1"] > 10), "F1 prefers more misses in every version"
medians = groups.tt4.median().loc[[(1, True), (0, True), (0, False)]].tolist()
assert medians == sorted(medians), "the false positives lie between the TP and the TN"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. It compares our results for the search and the cautious classifier with those printed on the slides that the course is checked against.

# %%
slides.check(
    "retrieval",
    relevant=np.sum(relevant == 1),
    irrelevant=np.sum(relevant == 0),
    selected=np.sum(selected == 1),
    not_selected=np.sum(selected == 0),
    total=len(papers),
    precision=precision(relevant, selected),
    recall=recall(relevant, selected),
)

# %%
slides.check_rule("F1 is the harmonic mean", f1(sick, listed), means["TSH ≥ 10"]["harmonic"])
print(f"Proportion of papers predicted positive: {selected.mean():.2f}")
slides.check("one_hit", precision=100 * cautious_precision, recall=100 * cautious_recall)

# %% [markdown]
# The numbers agree. One slide calls precision the "predicted positive rate", a name better kept for the proportion of all cases that are flagged: 0.30 in the search, not 0.75. The slides also say that precision concerns only the positive class, and typically falls as recall rises. Sections 1 and 3 show the limits of both statements.

# %%
slides.confirm(4)

# %% [markdown] slide=["# Take-aways: judging one list", "@item 1-2", "# Take-aways: judging a ranking", "@item 3-4", "# Take-aways: what to beware of", "@item 5-6"]
# ## Take-aways
#
# - Precision (PPV) is the proportion of the list that is sick. Recall (sensitivity) is the proportion of the sick on the list. Report both, with their intervals.
# - F1 is their harmonic mean, and stays near the smaller. Compute it from the counts.
# - The PR curve shows every threshold. It can rise as well as fall, and its baseline is the prevalence.
# - Average precision is the area under its steps. Trapezoids can overestimate it when many scores tie.
# - F1 and AP depend on prevalence, and ignore true negatives and clinical harms. Do not choose a threshold by F1, or a model by AP alone.
# - Repeat an analysis with and without doubtful rows, and report what changes.

# %% [markdown] slide=[]
# ## Further reading
#
# - Manning CD, Raghavan P, Schütze H. *Introduction to Information Retrieval*. Cambridge University Press, 2008. Chapter 8.
# - Davis J, Goadrich M. The relationship between precision-recall and ROC curves. *Proceedings of the 23rd International Conference on Machine Learning* 2006:233–240. Why straight lines mislead.
# - Hand D, Christen P. A note on using the F-measure for evaluating record linkage algorithms. *Statistics and Computing* 2018;28:539–547. The weights hidden in F1.
# - Van Calster B et al. Evaluation of performance measures in predictive artificial intelligence models to support medical decisions. *Lancet Digital Health* 2025;7:100916.

# %% [markdown] slide=[]
# **Data:** thyroid records from Quinlan and the Garvan Institute, CC BY 4.0.
#
# **Now try** [the exercises](../exercises/04_precision_recall.ipynb). **Next:** [lecture 5](05_roc_curves.ipynb), and a curve that does not depend on prevalence. **Optional:** [lab 6](labs/lab_6_outlines.ipynb), in which F1 over the pixels of a scan judges an outline. Or return to the [start page](../start.ipynb).
