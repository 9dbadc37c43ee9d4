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
# # Exercises 5: Where on the ROC curve?
#
# A chest pain clinic decides who goes on to angiography, an X-ray of the heart's arteries that needs a catheter and carries a small risk. [Lecture 5](../notebooks/05_roc_curves.ipynb) drew the ROC curve, which shows every threshold at once. A clinic has to work at *one* threshold, and these seven tasks are about finding it. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `y` is a NumPy array with 1 for each sick patient and 0 for each healthy one. It always holds both.
# - `score` is a NumPy array with one number per patient, in no particular order. Higher is more suspicious, and scores may tie.
# - A patient tests positive when `score >= threshold`.
# - Sensitivity, specificity and prevalence are proportions between 0 and 1. Do not round them.
#
# You may use the course's `roc_curve(y, score)`. It returns three arrays, `.fpr`, `.tpr` and `.thresholds`, with one entry for each distinct score from the highest down. Before them comes the point (0, 0), whose threshold is infinite: nobody tests positive.

# %%
import numpy as np

from course_utils.datasets import load_heart
from course_utils.metrics import roc_auc, roc_curve


# %% [markdown]
# ## 1. Youden's threshold (2 points)
#
# The clinic's new blood test comes without a threshold, or *cut-off*. Papers often report the one with the largest *Youden index*,
#
# $$J = \text{sensitivity} + \text{specificity} - 1.$$
#
# Write `youden_threshold`. Try each score that occurs as the threshold, and return the one with the largest $J$. If several share the largest $J$, return the highest of them. At least one has $J > 0$.
#
# *Reread: [Lecture 5, section 1: One threshold, one point](../notebooks/05_roc_curves.ipynb)*

# %%
def youden_threshold(y: np.ndarray, score: np.ndarray) -> float:
    """The score that, as a threshold, gives the largest Youden index."""
    curve = roc_curve(y, score)
    return curve.thresholds[np.argmax(curve.tpr - curve.fpr)]


# %% [markdown]
# **Why.** Specificity is 1 − FPR, so $J$ = TPR − FPR: the height of the curve above the diagonal. `argmax` takes the first of equal values, and the thresholds run from high to low, which settles ties. Both rates are proportions *within* a group, so $J$ gives the sick and the healthy the same total weight however few the sick are. Task 4 asks whether a clinic should.

# %%
# Marking: the cases and recognised mistakes of youden_threshold.
from course_utils.grading import Task


def clinic(rng: np.random.Generator) -> dict:
    """Shuffled patients with tied scores. In these group sizes, rounding never decides a tie."""
    sick, healthy = rng.choice([(8, 16), (8, 32), (9, 23), (12, 29), (14, 37)])
    y = rng.permutation([1] * sick + [0] * healthy)
    centre = rng.choice([0, 20])
    lead = rng.choice([5, 5, -3])  # a negative lead is worse than chance
    return {"y": y, "score": np.round(rng.normal(centre + lead * y, 4))}


def clinic_with_a_positive_index(rng: np.random.Generator) -> dict:
    case = clinic(rng)
    curve = roc_curve(case["y"], case["score"])
    return case if np.any(curve.tpr > curve.fpr) else clinic_with_a_positive_index(rng)


task = Task(
    "youden_threshold",
    points=2,
    examples=[
        {"y": [0, 1, 0, 0, 1, 0, 0, 0], "score": [3, 9, 6, 1, 5, 7, 2, 3]},
        {"y": [1, 0, 1, 0, 0, 1, 0, 1], "score": [8, 6, 4, 2, 1, 7, 5, 3]},
        {"y": [0, 1, 1, 0, 0, 1, 0], "score": [4, 4, 7, 4, 4, 6, 1]},
        {"y": [1, 0, 1, 0, 1, 0, 1, 0], "score": [5, 2, 9, 8, 3, 6, 7, 4]},
        {"y": [1, 1, 1, 0, 1, 0, 0, 1], "score": [0.9, 0.8, 0.65, 0.5, 0.4, 0.3, 0.2, 0.1]},
        {"y": [1, 0, 0, 0, 1, 1], "score": [6, 5, 4, 3, 2, 1]},
        {"y": [0, 1, 1, 0, 1, 0], "score": [-2.5, -0.5, 0.4, -1.5, -1.0, 0.1]},
    ],
    draw=clinic_with_a_positive_index,
)


@task.mistake
def index_itself(y: np.ndarray, score: np.ndarray) -> float:
    """That is the largest Youden index itself. The clinic needs the score at which it is
    reached."""
    curve = roc_curve(y, score)
    return np.max(curve.tpr - curve.fpr)


@task.mistake
def most_accurate(y: np.ndarray, score: np.ndarray) -> float:
    """That threshold has the best accuracy, in which the larger group counts for more.
    Youden's index uses a proportion within each group, so both count equally."""
    return max(np.unique(score)[::-1], key=lambda t: np.sum((score >= t) == y))


@task.mistake
def strictly_above(y: np.ndarray, score: np.ndarray) -> float:
    """Your threshold is one step too low, as it would be if a patient exactly on the threshold
    tested negative. On which side does this course put that patient?"""
    sick, healthy = score[y == 1], score[y == 0]
    return max(np.unique(score)[::-1], key=lambda t: np.mean(sick > t) - np.mean(healthy > t))


@task.mistake
def lowest_of_equals(y: np.ndarray, score: np.ndarray) -> float:
    """Your threshold has the largest index, but so has another. Which of the two does the task
    ask for?"""
    sick, healthy = score[y == 1], score[y == 0]
    return max(np.unique(score), key=lambda t: np.mean(sick >= t) - np.mean(healthy >= t))


@task.mistake
def first_of_equals(y: np.ndarray, score: np.ndarray) -> float:
    """When several thresholds share the largest index, you keep the one that comes first in the
    array. The patients are in no particular order. Which one does the task ask for?"""
    sick, healthy = score[y == 1], score[y == 0]
    return max(score, key=lambda t: np.mean(sick >= t) - np.mean(healthy >= t))


@task.mistake
def position(y: np.ndarray, score: np.ndarray) -> float:
    """That is the position of the best point along the curve. Which threshold belongs to it?"""
    curve = roc_curve(y, score)
    return np.argmax(curve.tpr - curve.fpr)


@task.mistake
def position_among_patients(y: np.ndarray, score: np.ndarray) -> float:
    """That is the score of the patient whose position in the array is the best point's position
    along the curve. The two are in different orders. Which array runs in step with the rates?"""
    curve = roc_curve(y, score)
    return score[np.argmax(curve.tpr - curve.fpr)]


@task.mistake
def size_of_the_index(y: np.ndarray, score: np.ndarray) -> float:
    """Your threshold's point is the one furthest from the diagonal, on either side. Below the
    diagonal the healthy test positive more often than the sick. What is the sign of J there?"""
    curve = roc_curve(y, score)
    return curve.thresholds[np.argmax(np.abs(curve.tpr - curve.fpr))]


@task.also_right
def youden_by_loop(y: np.ndarray, score: np.ndarray) -> float:
    best, best_index = None, 0
    for threshold in sorted(set(score.tolist())):
        index = np.mean(score[y == 1] >= threshold) + np.mean(score[y == 0] < threshold) - 1
        if index >= best_index:
            best, best_index = threshold, index
    return best


# %% [markdown]
# ## 2. Sensitivity at a fixed specificity (2 points)
#
# The catheter laboratory has few free slots, so its head sets a floor on specificity: the lowest that is acceptable. How many of the sick can the test still find?
#
# Write `sensitivity_at_specificity`. Among the thresholds whose specificity is **at least** `floor`, return the highest sensitivity. Use real thresholds only, with no interpolation between them. Calling nobody positive always meets the floor, and has sensitivity 0.
#
# *Reread: [Lecture 5, section 1: One threshold, one point](../notebooks/05_roc_curves.ipynb)*

# %%
def sensitivity_at_specificity(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """The best sensitivity among the thresholds whose specificity is at least `floor`."""
    curve = roc_curve(y, score)
    return curve.tpr[1 - curve.fpr >= floor].max()


# %% [markdown]
# **Why.** The floor is a vertical line through ROC space at FPR = 1 − `floor`. Every point on it or to its left is allowed, and we take the highest. The point *nearest* to the line will not do, because it may lie on the wrong side. The origin is always allowed, so there is always something to take the maximum of.

# %%
# Marking: the cases and recognised mistakes of sensitivity_at_specificity.
def clinic_with_floor(rng: np.random.Generator) -> dict:
    # A specificity can equal the first four exactly, and cannot come close to the others.
    return {**clinic(rng), "floor": rng.choice([0.25, 0.75, 0.875, 1.0, 0.36, 0.83, 0.91])}


task = Task(
    "sensitivity_at_specificity",
    points=2,
    examples=[
        {"y": [1, 0, 1, 0, 1, 0, 1, 0, 1], "score": [9, 8, 7, 5, 6, 3, 4, 1, 2], "floor": 0.75},
        {"y": [0, 1, 1, 0, 0, 1, 0], "score": [2, 6, 5, 5, 1, 3, 4], "floor": 0.83},
        {"y": [1, 0, 0, 1, 0], "score": [7, 7, 2, 5, 4], "floor": 1.0},
        {"y": [1, 0, 1, 0, 1], "score": [-0.2, -0.4, 0.6, 0.3, -0.7], "floor": 0.5},
        {"y": [0, 0, 1, 0, 1, 0, 1], "score": [3, 2, 1, -1, -2, -3, -4], "floor": 0.25},
        {"y": [0, 0, 1, 1], "score": [4, 3, 2, 1], "floor": 0.5},
    ],
    draw=clinic_with_floor,
)


@task.mistake
def floor_excluded(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You leave out a threshold whose specificity equals the floor. "At least" lets it in."""
    curve = roc_curve(y, score)
    return curve.tpr[1 - curve.fpr > floor].max(initial=0)


@task.mistake
def nearest_point(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You take the point whose specificity is nearest to the floor. That point may be below the
    floor, and another with the same specificity may find more of the sick."""
    curve = roc_curve(y, score)
    return curve.tpr[np.argmin(np.abs(1 - curve.fpr - floor))]


@task.mistake
def floor_as_fpr(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You compare the floor with the false positive rate. Specificity counts the healthy who test
    negative; the curve's horizontal axis counts those who test positive."""
    curve = roc_curve(y, score)
    return curve.tpr[curve.fpr <= floor].max()


@task.mistake
def between_points(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You read the height of the line between two points of the curve. No threshold gives that
    sensitivity, because patients with the same score cannot be split."""
    curve = roc_curve(y, score)
    return np.interp(1 - floor, curve.fpr, curve.tpr)


@task.mistake
def largest_of_nothing(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """Your code fails just when no patient's score meets the floor as a threshold. One more choice
    is always open. What is its sensitivity?"""
    curve = roc_curve(y, score)
    return curve.tpr[1:][1 - curve.fpr[1:] >= floor].max()


@task.mistake
def always_nobody(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You return 0 for every study, which is the sensitivity of calling nobody positive. That
    point is the first on the curve and always meets the floor. Do you look beyond it?"""
    return 0


@task.mistake
def always_everybody(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You return 1 for every study. Calling everybody positive has that sensitivity, but a
    specificity of 0. Does your test of the floor keep it out?"""
    return 1


@task.also_right
def sensitivity_by_loop(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    sick, healthy = score[y == 1], score[y == 0]
    return max([np.mean(sick >= t) for t in score if np.mean(healthy < t) >= floor], default=0)


# %% [markdown]
# ## 3. What an AUC tells you (1 point)
#
# A vendor's risk model for coronary disease has an AUC of 0.90 in your clinic's patients. Which statement follows from that?
#
# - **A.** At its best threshold, it classifies 90% of the patients correctly.
# - **B.** Of the patients to whom it gives a risk of 30%, close to 30% are sick.
# - **C.** If every risk that it reports were halved, its AUC would still be 0.90.
# - **D.** At a specificity of 0.95, it finds more of the sick than any model with an AUC of 0.85.
#
# Set `what_auc_promises` to one letter, in quotes.
#
# *Reread: [Lecture 5, section 7: What the AUC does not measure](../notebooks/05_roc_curves.ipynb)*

# %%
what_auc_promises = "C"

# %% [markdown]
# **Why.** The AUC is the proportion of sick–healthy pairs that are ranked correctly, and halving every risk changes nobody's rank. That also rules out B: the halved risks and the original ones cannot both be calibrated, yet they have the same AUC. Accuracy (A) depends on prevalence, which the curve ignores. Curves can cross (D), as the lecture's did for the radiologists and the model.

# %%
# Marking: the cases and recognised mistakes of what_auc_promises.
task = Task("what_auc_promises", points=1, options="ABCD")
task.mistake(
    "A",
    "Accuracy counts patients at one threshold and moves with prevalence. The AUC counts pairs "
    "of patients and does neither.",
)
task.mistake(
    "B",
    "That is calibration. Think about whether the ROC curve uses the size of a risk or only "
    "its rank.",
)
task.mistake(
    "D",
    "The AUC averages over all specificities. Sketch two curves that cross: can the one with "
    "the smaller area be higher at the left edge?",
)


# %% [markdown]
# ## 4. The cheapest threshold (3 points)
#
# The test was studied in hospital, where many were sick. General practitioners now want to use it where few are, and they count a missed case as several times worse than a needless referral. Assume that each threshold keeps its sensitivity and specificity in the new setting.
#
# Write `cheapest_threshold`. A proportion `prevalence` of the *new* patients is sick. Each sick patient who tests negative costs `miss_cost`, each healthy one who tests positive costs `alarm_cost`, and a right result costs nothing. Return the threshold with the lowest average cost per new patient. Try each score that occurs, and also `np.inf`, which refers nobody. In the checks, one threshold is always cheaper than all others.
#
# *Reread: [Lecture 5, section 6: What changes the curve?](../notebooks/05_roc_curves.ipynb)*

# %%
def cheapest_threshold(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """The threshold with the lowest expected cost per patient, at the given prevalence."""
    curve = roc_curve(y, score)
    missed = prevalence * (1 - curve.tpr)
    alarmed = (1 - prevalence) * curve.fpr
    return curve.thresholds[np.argmin(miss_cost * missed + alarm_cost * alarmed)]


# %% [markdown]
# **Why.** To be missed, a patient must be sick, which has chance `prevalence`, and then test negative, which has chance 1 − TPR. False alarms follow in the same way from the healthy. The study supplies only the two rates; its own mix of sick and healthy must not enter. When `prevalence * miss_cost` equals `(1 - prevalence) * alarm_cost`, the cheapest threshold is Youden's. So using Youden's index is also a judgement about costs: it assumes that these two products are equal.

# %%
# Marking: the cases and recognised mistakes of cheapest_threshold.
def clinic_with_costs(rng: np.random.Generator) -> dict:
    # A prevalence with many digits keeps two thresholds from costing the same.
    costs = {"miss_cost": rng.integers(3, 20), "alarm_cost": rng.integers(1, 3)}
    return {**clinic(rng), "prevalence": rng.uniform(0.02, 0.3), **costs}


study = {"y": [1, 0, 1, 0, 1, 1, 0, 0, 1, 0], "score": [9, 8, 7, 4, 7, 5, 6, 1, 2, 3]}
few_sick = {"y": [1, 0, 0, 1, 0, 0, 0, 0], "score": [9, 8, 7, 6, 5, 4, 3, 2]}
false_lead = {"y": [0, 1, 1, 0, 0], "score": [8, 6, 5, 3, 1]}
backwards = {"y": [0, 0, 1, 0, 1], "score": [2, 1, -1, -2, -3]}
risks = {"y": [1, 0, 1, 0, 0], "score": [0.35, 0.2, 0.85, 0.6, 0.4]}
task = Task(
    "cheapest_threshold",
    points=3,
    examples=[
        {**study, "prevalence": 0.1, "miss_cost": 6, "alarm_cost": 1},
        {**study, "prevalence": 0.3, "miss_cost": 12, "alarm_cost": 2},
        {**study, "prevalence": 0.2, "miss_cost": 5, "alarm_cost": 1},
        {**few_sick, "prevalence": 0.2, "miss_cost": 5, "alarm_cost": 1},
        {**false_lead, "prevalence": 0.02, "miss_cost": 5, "alarm_cost": 1},
        {**risks, "prevalence": 0.2, "miss_cost": 9, "alarm_cost": 4},
        {**backwards, "prevalence": 0.2, "miss_cost": 9, "alarm_cost": 1},
    ],
    draw=clinic_with_costs,
)


@task.mistake
def study_prevalence(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """That threshold is the cheapest for the study's own patients. The new patients have another
    prevalence, so the study's counts of misses and false alarms do not carry over. What does?"""
    return cheapest_threshold(y, score, np.mean(y), miss_cost, alarm_cost)


@task.mistake
def counts_for_rates(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """You weight the study's numbers of misses and false alarms by the new prevalence. Those
    numbers still depend on how many sick and healthy people the study took. What does not?"""
    sick, healthy = np.sum(y == 1), np.sum(y == 0)
    return cheapest_threshold(y, score, prevalence, miss_cost * sick, alarm_cost * healthy)


@task.mistake
def costs_swapped(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """Your thresholds would be the cheapest if the two costs were swapped. Which error happens to
    the sick, and which to the healthy?"""
    return cheapest_threshold(y, score, prevalence, alarm_cost, miss_cost)


@task.mistake
def always_refers(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """You always refer somebody. When the disease is rare enough, even the strictest score
    causes more harm than it prevents. Which choice have you left out?"""
    fpr, tpr, thresholds = roc_curve(y, score)
    cost = miss_cost * prevalence * (1 - tpr) + alarm_cost * (1 - prevalence) * fpr
    return thresholds[1:][np.argmin(cost[1:])]


@task.mistake
def costs_left_out(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """Your thresholds make the fewest errors, as if a miss and a false alarm cost the same. Where
    do `miss_cost` and `alarm_cost` come in?"""
    return cheapest_threshold(y, score, prevalence, 1, 1)


@task.mistake
def prevalence_left_out(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """Your thresholds would be the cheapest if half of the new patients were sick. Each error rate
    is a proportion of one group. How large is each group?"""
    return cheapest_threshold(y, score, 0.5, miss_cost, alarm_cost)


@task.mistake
def cost_itself(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """That is the lowest average cost itself. The doctors need the threshold that gives it."""
    fpr, tpr, _ = roc_curve(y, score)
    return np.min(miss_cost * prevalence * (1 - tpr) + alarm_cost * (1 - prevalence) * fpr)


@task.also_right
def cheapest_by_loop(
    y: np.ndarray, score: np.ndarray, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    def cost(t: float) -> float:
        misses = prevalence * np.mean(score[y == 1] < t)
        return miss_cost * misses + alarm_cost * (1 - prevalence) * np.mean(score[y == 0] >= t)

    return min([*score, float("inf")], key=cost)


# %% [markdown]
# ## 5. Bug hunt: no marker is ever useless (3 points)
#
# A colleague screens laboratory markers with `marker_auc`, and is delighted that not one has come out below 0.5. The study's protocol says:
#
# - Each marker's direction is fixed beforehand. `higher_is_worse` is `True` if high values are thought to signal disease, and `False` if low values are.
# - A patient whose marker was not measured has `np.nan`, and is left out for that marker. (`np.isnan` finds these missing values; `==` does not.) Some sick and some healthy patients always remain.
#
# The function departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 5, section 3: The AUC as a proportion of pairs, and its interval](../notebooks/05_roc_curves.ipynb)*

# %%
def marker_auc(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """The AUC of one laboratory marker, as the protocol defines it."""
    measured = ~np.isnan(marker)
    score = marker if higher_is_worse else -marker
    return roc_auc(y[measured], score[measured])


# %% [markdown]
# **Why.** The first fault was to fill missing values with 0. That gives every unmeasured patient an extreme result, so the AUC partly measures whom the doctors chose to test. The second was `max(auc, 1 - auc)`, which lets the outcomes choose the direction. A useless marker lands on either side of 0.5 by chance, and reporting the larger of the two values makes it look useful on average. An AUC below 0.5 should be reported as it is, once you have checked which class is positive: in these patients, the marker did not point the way we expected.

# %%
# Marking: the cases and recognised mistakes of marker_auc.
def laboratory(rng: np.random.Generator) -> dict:
    y, score = clinic(rng).values()
    score[rng.choice(len(y), rng.integers(0, 7), replace=False)] = np.nan
    marker = rng.choice([score, -score])
    return {"y": y, "marker": marker, "higher_is_worse": rng.random() < 0.5}


task = Task(
    "marker_auc",
    points=3,
    examples=[
        {"y": [1, 0, 1, 0, 1, 0], "marker": [7, 3, np.nan, 5, 4, 2], "higher_is_worse": True},
        {"y": [0, 1, 0, 1, 0], "marker": [9, 2, np.nan, 6, 6], "higher_is_worse": False},
        {"y": [1, 0, 0, 1, 0], "marker": [2, 5, 3, 4, 8], "higher_is_worse": True},
        {"y": [1, 0, 1, 0, 0], "marker": [0, 2, 3, -1, np.nan], "higher_is_worse": False},
    ],
    draw=laboratory,
)


@task.starter
def colleagues_auc(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """The AUC of one laboratory marker, as the protocol defines it."""
    score = np.nan_to_num(marker)
    auc = roc_auc(y, score)
    return max(auc, 1 - auc)


@task.mistake
def still_fills(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """The direction is right now. One fault is left: what result does your code give to a patient
    who was never measured?"""
    return marker_auc(y, np.nan_to_num(marker), higher_is_worse)


@task.mistake
def still_folds(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """The unmeasured patients are out now. One fault is left: the outcomes still decide which way
    the marker points, so it can never do worse than chance."""
    auc = marker_auc(y, marker, higher_is_worse)
    return max(auc, 1 - auc)


@task.mistake
def always_upwards(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """You treat a high value as suspicious for every marker. For some, such as haemoglobin in
    anaemia, it is the low values. How does the function learn which?"""
    return marker_auc(y, marker, True)


@task.mistake
def fills_with_mean(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """The mean is a better guess than zero, but it is still a result that nobody measured.
    What does the protocol do with those patients?"""
    return marker_auc(y, np.nan_to_num(marker, nan=np.nanmean(marker)), higher_is_worse)


@task.mistake
def direction_undone(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """Your change has altered no result. The AUC still never falls below 0.5, so if you have set
    the direction, another step undoes it. And the unmeasured patients still count."""
    auc = roc_auc(y, np.nan_to_num(marker if higher_is_worse else -marker))
    return max(auc, 1 - auc)


@task.mistake
def only_unfolded(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """The outcomes no longer choose the direction, but neither does the protocol: high is always
    suspicious. And what result do you give to a patient who was never measured?"""
    return roc_auc(y, np.nan_to_num(marker))


@task.mistake
def trips_over_gaps(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    """You are right for a complete marker, and your code fails for one with missing values. An
    unmeasured patient has to leave both arrays, and neither `==` nor `!=` can find `np.nan`."""
    return roc_auc(y, marker if higher_is_worse else -marker)


@task.also_right
def marker_auc_by_pandas(y: np.ndarray, marker: np.ndarray, higher_is_worse: bool) -> float:
    import pandas as pd

    measured = pd.DataFrame({"y": y, "marker": marker}).dropna()
    auc = roc_auc(measured.y, measured.marker)
    return auc if higher_is_worse else 1 - auc


# %% [markdown]
# ## 6. The part of the area that matters (4 points)
#
# The clinic would never work at a false positive rate of 0.6, yet that end of the curve counts towards the AUC like any other. The *partial AUC* keeps only the left of the plot.
#
# Write `partial_auc`: the area under the ROC curve from FPR 0 to `max_fpr`, divided by `max_fpr`, so that a perfect test scores 1. Join the curve's points by straight lines, as in the lecture. The limit usually falls between two points, and the area then ends exactly at the limit, part of the way along that line. `max_fpr` is above 0 and at most 1.
#
# Do not use scikit-learn's `roc_auc_score`. For a line through points at `across` and `up`, these may help:
#
# - `np.trapezoid(up, across)` is the area under it. The heights come first.
# - `np.interp(x, across, up)` is its height at `x`. Where the line is vertical, you get the top.
#
# *Reread: [Lecture 5, section 2: Building the curve, patient by patient](../notebooks/05_roc_curves.ipynb)*

# %%
def partial_auc(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """The area under the ROC curve up to `max_fpr`, divided by the largest possible area."""
    curve = roc_curve(y, score)
    inside = curve.fpr <= max_fpr
    fpr = np.append(curve.fpr[inside], max_fpr)
    tpr = np.append(curve.tpr[inside], np.interp(max_fpr, curve.fpr, curve.tpr))
    return np.trapezoid(tpr, fpr) / max_fpr


# %% [markdown]
# **Why.** We keep the points up to the limit, add the point where the curve crosses it, and sum trapezoids as before. If a point lies exactly on the limit, the added trapezoid has no width and does no harm. An area divided by its width is a mean height, so the result is the *average sensitivity* over the false positive rates that the clinic can accept. Chance is no longer 0.5: the diagonal scores `max_fpr / 2`.

# %%
# Marking: the cases and recognised mistakes of partial_auc.
def clinic_with_limit(rng: np.random.Generator) -> dict:
    # The eighths and sixteenths often fall exactly on a point of the curve.
    return {**clinic(rng), "max_fpr": rng.choice([0.0625, 0.1, 0.125, 0.125, 0.25, 0.4, 1.0])}


task = Task(
    "partial_auc",
    points=4,
    examples=[
        {"y": [1, 0, 1, 1, 0, 0, 0], "score": [9, 6, 6, 4, 5, 2, 1], "max_fpr": 0.4},
        {"y": [0, 1, 1, 0, 1], "score": [5, 5, 8, 2, 5], "max_fpr": 0.2},
        {"y": [1, 0, 1, 0, 0, 1, 0], "score": [7, 6, 5, 3, 2, 2, 1], "max_fpr": 0.25},
        {"y": [0, 0, 1, 1, 0], "score": [1, 3, 3, 4, 2], "max_fpr": 1.0},
        {"y": [0, 0, 1, 0, 1, 0], "score": [2, 1, -1, -3, -4, -5], "max_fpr": 0.6},
    ],
    draw=clinic_with_limit,
    forbid=["sklearn.metrics.roc_auc_score"],
)


@task.mistake
def not_divided(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """That is the area itself. What would a perfect test score on this scale, and what should it
    score?"""
    return partial_auc(y, score, max_fpr) * max_fpr


@task.mistake
def stops_early(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """Your area stops at the last point of the curve within the limit. The strip between that
    point and the limit is missing."""
    fpr, tpr, _ = roc_curve(y, score)
    return np.trapezoid(tpr[fpr <= max_fpr], fpr[fpr <= max_fpr]) / max_fpr


@task.mistake
def flat_last_strip(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """Your last strip has a flat top. Where sick and healthy patients tie, the curve rises at a
    slant, so it is higher at the limit than at the point before."""
    fpr, tpr, _ = roc_curve(y, score)
    fpr, tpr = fpr[fpr <= max_fpr], tpr[fpr <= max_fpr]
    return (np.trapezoid(tpr, fpr) + tpr[-1] * (max_fpr - fpr[-1])) / max_fpr


@task.mistake
def squeezed_last_strip(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """Your last strip ends at the limit, but at the height of the first point beyond it. A
    slanting stretch that is cut short has not risen all the way."""
    fpr, tpr, _ = roc_curve(y, score)
    return np.trapezoid(tpr, np.minimum(fpr, max_fpr)) / max_fpr


@task.mistake
def cuts_the_corner(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """Here the curve rises vertically exactly at the limit. You leave out the foot of that rise,
    so your last strip slants up to its top and takes in area above the curve."""
    fpr, tpr, _ = roc_curve(y, score)
    up = np.append(tpr[fpr < max_fpr], np.interp(max_fpr, fpr, tpr))
    return np.trapezoid(up, np.append(fpr[fpr < max_fpr], max_fpr)) / max_fpr


@task.mistake
def axes_swapped(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """You measure the area to the left of the curve, as if the axes were swapped. Which rate
    gives a strip's height, and which its width?"""
    fpr, tpr, _ = roc_curve(y, score)
    up = np.append(tpr[fpr <= max_fpr], np.interp(max_fpr, fpr, tpr))
    return np.trapezoid(np.append(fpr[fpr <= max_fpr], max_fpr), up) / max_fpr


@task.mistake
def never_below_chance(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    """Your result is never below that of the diagonal. A curve can run under the diagonal, and its
    area is then reported as it is."""
    return max(partial_auc(y, score, max_fpr), max_fpr / 2)


@task.also_right
def partial_auc_by_loop(y: np.ndarray, score: np.ndarray, max_fpr: float) -> float:
    fpr, tpr, _ = roc_curve(y, score)
    area = 0.0
    for left, right, low, high in zip(fpr, fpr[1:], tpr, tpr[1:]):
        if (width := min(right, max_fpr) - left) > 0:
            area += width * (low + (high - low) * width / (right - left) / 2)
    return float(area / max_fpr)


# %% [markdown]
# ## 7. Write the referral rule (3 points)
#
# These patients took an exercise test in Cleveland, and all of them then had angiography. Two readings might decide who is referred in future: `st_depression`, a dip in the ECG trace in millimetres, where **high** is suspicious, and `max_heart_rate`, in beats a minute, where **low** is suspicious.

# %%
cleveland = load_heart().query("hospital == 'Cleveland'")
cleveland[["st_depression", "max_heart_rate", "disease"]].head()

# %% [markdown]
# The laboratory demands a specificity of at least 0.90. Within that limit, the clinic wants to find as many of the sick as it can, with one reading and one threshold.
#
# Set `referral_rule` to a dictionary of the form `{"reading": "a column's name", "cutoff": 0.0, "sensitivity": 0.0}`. The threshold, `cutoff`, is a value that occurs in that column, and a patient exactly on it is referred. If several thresholds find equally many of the sick, take the one that refers the fewest patients. Give the sensitivity to at least two decimals.
#
# *Reread: [Lecture 5, section 5: Radiologists against the model](../notebooks/05_roc_curves.ipynb)*

# %%
rules = []
for reading, sign in {"st_depression": 1, "max_heart_rate": -1}.items():
    curve = roc_curve(cleveland.disease, sign * cleveland[reading])
    best = np.argmax(np.where(1 - curve.fpr >= 0.90, curve.tpr, 0))
    cutoff, sensitivity = sign * curve.thresholds[best], curve.tpr[best]
    rules.append({"reading": reading, "cutoff": cutoff, "sensitivity": sensitivity})

referral_rule = max(rules, key=lambda rule: rule["sensitivity"])

# %%
for rule, sign in zip(rules, [1, -1]):
    auc = roc_auc(cleveland.disease, sign * cleveland[rule["reading"]])
    found = "{reading:15} threshold {cutoff:5.1f}  sensitivity {sensitivity:.2f}".format(**rule)
    print(f"{found}  AUC {auc:.3f}")

# %%
from course_utils.inference import auc_difference

rng = np.random.default_rng(0)
finds_more = larger_area = 0
for _ in range(200):
    half = cleveland.iloc[rng.permutation(len(cleveland))[: len(cleveland) // 2]]
    scores = half.st_depression, -half.max_heart_rate
    curves = [roc_curve(half.disease, score) for score in scores]
    by_st, by_rate = (curve.tpr[1 - curve.fpr >= 0.90].max() for curve in curves)
    finds_more += by_st > by_rate
    larger_area += roc_auc(half.disease, scores[0]) > roc_auc(half.disease, scores[1])
print(f"Of 200 random halves, ST depression finds more of the sick in {finds_more}")
print(f"and has the larger AUC in {larger_area}")
estimate, low, high = auc_difference(
    cleveland.disease, -cleveland.max_heart_rate, cleveland.st_depression
)
print(f"Heart rate's AUC minus ST depression's: {estimate:.2f} (95% CI {low:.2f} to {high:.2f})")

# %%
# Checking code: see the start page.
assert low < 0 < high, "the AUCs do not clearly differ"
assert 120 < finds_more < 190, "ST depression usually finds more, but not always"
assert 50 < larger_area < 150, "either reading may have the larger AUC"

# %% [markdown]
# **Why.** Heart rate has the slightly larger AUC, yet ST depression finds more of the sick where this clinic has to work. So in these patients the curves cross, and heart rate's extra area comes from specificities that the laboratory will not accept. The interval of the difference in AUC includes 0, so the AUCs give no reason to prefer either. ST depression finds more of the sick in most random halves of the patients, but not in all, so its advantage is not certain either.
#
# Two more cautions belong in the report. Even the better rule misses more than half of the sick, so a negative result rules nothing out. And we chose the rule on the same patients in whom we measured it, so its results are optimistic. Lecture 7 shows how to test such a choice fairly.

# %%
# Marking: the cases and recognised mistakes of referral_rule.
task = Task(
    "referral_rule", points={"reading": 0.5, "cutoff": 1.5, "sensitivity": 1}, tolerance=0.006
)
task.mistake(
    rules[1],
    "That is the best rule for the reading with the larger AUC. The AUC averages over every "
    "specificity. Compare the two readings where this clinic has to work.",
)
task.mistake(
    {"reading": "st_depression", "cutoff": 0.8, "sensitivity": 0.719},
    "That is Youden's threshold, which ignores the laboratory's demand. What is its specificity?",
)
task.mistake(
    {"reading": "st_depression", "cutoff": 1.6, "sensitivity": 0.432},
    "Your threshold works only if a patient exactly on it stays at home. Here that patient is "
    "referred, so check its specificity again.",
)
task.mistake(
    {**rules[1], "cutoff": -rules[1]["cutoff"]},
    "Your threshold is negative, and must be a value in the column. Also compare the two "
    "readings: which finds more of the sick within the limit?",
)
task.also_right({"sensitivity": 0.43, "cutoff": 1.8, "reading": "st_depression"})
