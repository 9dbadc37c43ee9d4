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
# # Exercises 4: The review list
#
# A laboratory sends its suspicious results to a specialist for review. [Lecture 4](../notebooks/04_precision_recall.ipynb) judged such a list by precision, recall and F1, and showed what each of them ignores. In these seven tasks you try two alternatives to F1, and then use the precision-recall curve to meet the clinic's requirements. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `y` is a NumPy array with 1 for each sick patient and 0 for each healthy one. It always holds both.
# - `flagged` is a NumPy array with 1 for each patient on the list and 0 for the others.
# - `score` is a NumPy array with one number per patient, in no particular order. Higher is more suspicious, and scores may tie. A patient is on the list when `score >= threshold`.
# - Precision and recall are proportions between 0 and 1. Do not round anything.
#
# You may use two of the course's functions. `counts(y, flagged)` returns TP, FP, FN and TN, in that order. `pr_curve(y, score)` returns three arrays, `.precision`, `.recall` and `.thresholds`, with one entry for each distinct score from the highest down.

# %%
import numpy as np

from course_utils.datasets import load_hypothyroid
from course_utils.metrics import average_precision, counts, pr_curve


# %% [markdown]
# ## 1. When a miss matters more (2 points)
#
# The specialist cares more about recall than about precision. The *F-beta* score lets her say so, with a number $\beta$ above 0:
#
# $$F_\beta = \frac{(1 + \beta^2) \times \text{precision} \times \text{recall}}{\beta^2 \times \text{precision} + \text{recall}}$$
#
# Write `f_beta`. Like the first form of F1, this formula breaks when the list holds no sick patient. Your function must then return 0, even if the list is empty. Do not use `sklearn.metrics`.
#
# *Reread: [Lecture 4, section 2: One number for both: F1](../notebooks/04_precision_recall.ipynb)*

# %%
def f_beta(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """A harmonic mean of precision and recall that weights recall more when beta is above 1."""
    tp, fp, fn, _ = counts(y, flagged)
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


# %% [markdown]
# **Why.** Put the counts into the formula, and the fractions cancel as they did for F1. Somebody is always sick, so the new denominator is never zero and no special case is needed. This form also shows what $\beta$ does: in the denominator a miss counts as $\beta^2$ false alarms, so four in $F_2$. With $\beta = 1$ we are back at F1, and as $\beta$ grows the score approaches recall. True negatives are still absent.

# %%
# Marking: the cases and recognised mistakes of f_beta.
from course_utils.grading import Task


def listed(tp: int, fp: int, fn: int, tn: int) -> dict:
    sizes = [tp, fp, fn, tn]
    return {"y": np.repeat([1, 0, 1, 0], sizes), "flagged": np.repeat([1, 1, 0, 0], sizes)}


def review(rng: np.random.Generator) -> dict:
    """Shuffled patients, with four distinct counts."""
    case = listed(*rng.choice(np.arange(1, 25), 4, replace=False))
    order = rng.permutation(len(case["y"]))
    return {name: values[order] for name, values in case.items()}


def any_review(rng: np.random.Generator) -> dict:
    """Now and then the list is empty, holds everybody, or holds only the healthy."""
    case = review(rng)
    y = case["y"]
    lists = [case["flagged"], 0 * y, 0 * y + 1, case["flagged"] * (1 - y)]
    return {"y": y, "flagged": lists[rng.choice(4, p=[0.7, 0.1, 0.1, 0.1])]}


task = Task(
    "f_beta",
    points=2,
    examples=[
        {**listed(3, 2, 1, 4), "beta": 2},
        {**listed(2, 1, 4, 3), "beta": 0.5},
        {**listed(0, 1, 2, 3), "beta": 2},
        {**listed(0, 0, 2, 3), "beta": 3},
        {**listed(1, 3, 2, 1), "beta": 0.25},
    ],
    draw=lambda rng: {**any_review(rng), "beta": rng.choice([0.25, 0.5, 1.5, 2, 3])},
    forbid=["sklearn.metrics"],
)


@task.mistake
def beta_not_squared(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """You weight by beta itself. Look again at how it enters the formula, above and below."""
    return f_beta(y, flagged, beta**0.5)


@task.mistake
def favours_precision(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """You have swapped precision and recall, so a large beta gives more weight to false alarms. It
    should give more to misses. Which of the two is measured among the sick?"""
    return f_beta(y, flagged, 1 / beta)


@task.mistake
def undefined_without_a_find(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """Your score is right until the list finds nobody, when it becomes zero divided by zero. How
    did the lecture get round that for F1?"""
    return f_beta(y, flagged, beta) or np.nan


@task.mistake
def divides_by_zero(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """Your score is right until the list finds nobody. Precision and recall then leave nothing to
    divide by. What does the task ask for in that case?"""
    tp, fp, fn, _ = counts(y, flagged)
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


@task.mistake
def guards_only_the_empty_list(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """You have dealt with the empty list. A list can also hold patients, none of whom is sick.
    What are its precision and recall?"""
    return divides_by_zero(y, flagged, beta) if flagged.any() else 0


@task.mistake
def guards_too_late(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """Only the empty list still makes you divide by zero. Its precision is 0/0, so deal with it
    before you work out the precision."""
    tp, fp, _, _ = counts(y, flagged)
    return f_beta(y, flagged, beta) if tp / (tp + fp) else 0


@task.mistake
def beta_doubled(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    """You weight by twice beta, which equals its square only when beta is 2. In Python a power
    takes two stars."""
    return f_beta(y, flagged, (2 * beta) ** 0.5)


@task.also_right
def f_beta_by_rates(y: np.ndarray, flagged: np.ndarray, beta: float) -> float:
    if not np.any(y & flagged):
        return 0
    precision, recall = y[flagged == 1].mean(), flagged[y == 1].mean()
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


# %% [markdown]
# ## 2. A score that uses all four cells (2 points)
#
# F1 gives no credit for clearing the healthy. The *Matthews correlation coefficient* does:
#
# $$\text{MCC} = \frac{TP \times TN - FP \times FN}{\sqrt{\text{sick} \times \text{healthy} \times \text{flagged} \times \text{not flagged}}}$$
#
# Under the root are the numbers of patients in those four groups. MCC is 1 for a perfect list, about 0 for guessing, and negative for a list that is worse than guessing.
#
# Write `matthews`. If nobody is flagged, or everybody is, return 0. Do not use `sklearn.metrics`.
#
# *Reread: [Lecture 4, section 5: What these numbers ignore](../notebooks/04_precision_recall.ipynb)*

# %%
def matthews(y: np.ndarray, flagged: np.ndarray) -> float:
    """The Matthews correlation between the actual class and the list."""
    tp, fp, fn, tn = counts(y, flagged)
    totals = (tp + fn) * (tn + fp) * (tp + fp) * (tn + fn)
    return (tp * tn - fp * fn) / totals**0.5 if totals else 0.0


# %% [markdown]
# **Why.** The four groups are the row and column totals of the matrix. The numerator is zero exactly when the sick and the healthy are flagged equally often, which is how lecture 3 recognised a useless test. Swapping the two classes changes nothing. The lecture's two clinics both had an F1 of 0.762, but their MCCs differ, as the next cell shows. MCC still depends on prevalence, and like F1 it takes no account of harms.

# %%
for tn in (0, 9000):
    sizes = [80, 30, 20, tn]
    mcc = matthews(np.repeat([1, 0, 1, 0], sizes), np.repeat([1, 1, 0, 0], sizes))
    print(f"TN {tn:4}: MCC {mcc:.2f}")

# %%
# Marking: the cases and recognised mistakes of matthews.
task = Task(
    "matthews",
    points=2,
    examples=[
        listed(3, 2, 1, 5),
        listed(1, 4, 3, 2),
        listed(0, 0, 2, 3),
        listed(2, 3, 0, 0),
        listed(0, 1, 2, 3),
        listed(2, 3, 1, 0),
        listed(2, 0, 0, 3),
    ],
    draw=any_review,
    forbid=["sklearn.metrics"],
)


@task.mistake
def no_root(y: np.ndarray, flagged: np.ndarray) -> float:
    """You divide by the whole product of the four totals, so even a perfect list would score far
    below 1. What does the formula do to that product first?"""
    tp, fp, fn, tn = counts(y, flagged)
    totals = (tp + fn) * (tn + fp) * (tp + fp) * (tn + fn)
    return (tp * tn - fp * fn) / totals if totals else 0.0


@task.mistake
def sign_lost(y: np.ndarray, flagged: np.ndarray) -> float:
    """The size is right, but you have lost the sign. A list that favours the healthy is worse
    than guessing, and must not score like a good one."""
    return abs(matthews(y, flagged))


@task.mistake
def cells_for_totals(y: np.ndarray, flagged: np.ndarray) -> float:
    """You multiply the four cells under the root. It asks for four totals: the sick, for example,
    are those found and those missed together."""
    tp, fp, fn, tn = counts(y, flagged)
    cells = tp * fp * fn * tn
    return (tp * tn - fp * fn) / cells**0.5 if cells else 0.0


@task.mistake
def undefined_for_one_answer(y: np.ndarray, flagged: np.ndarray) -> float:
    """When every patient gets the same answer, one of the totals is zero and so is the numerator.
    The task says what such a list should score."""
    return matthews(y, flagged) if 0 < flagged.sum() < len(y) else np.nan


@task.mistake
def zero_total(y: np.ndarray, flagged: np.ndarray) -> float:
    """If nobody is flagged, or everybody is, one of the four totals is zero, and you divide by it.
    The task says what such a list should score."""
    tp, fp, fn, tn = counts(y, flagged)
    return (tp * tn - fp * fn) / ((tp + fn) * (tn + fp) * (tp + fp) * (tn + fn)) ** 0.5


@task.mistake
def undefined_for_everybody(y: np.ndarray, flagged: np.ndarray) -> float:
    """You have dealt with the empty list, but the list of everybody gives NaN. Which of the four
    totals is zero then?"""
    return np.nan if flagged.all() else matthews(y, flagged)


@task.mistake
def zero_total_for_everybody(y: np.ndarray, flagged: np.ndarray) -> float:
    """You have dealt with the empty list, but the list of everybody still makes you divide by
    zero. Which of the four totals is zero then?"""
    return zero_total(y, flagged) if flagged.any() else 0


@task.also_right
def matthews_by_pandas(y: np.ndarray, flagged: np.ndarray) -> float:
    import pandas as pd

    return pd.Series(y).corr(pd.Series(flagged)) if len(set(flagged)) == 2 else 0


# %% [markdown]
# ## 3. Two brochures (1 point)
#
# Vendor X reports an average precision of 0.50, from a study in which half of the patients were sick. Vendor Y reports 0.30, from a study in which 1% were sick. Both studies were large. What can you conclude?
#
# - **A.** X ranks patients better than Y does, and both do better than guessing.
# - **B.** Y does better than guessing, while X has shown no sign of doing so.
# - **C.** X is level with guessing, and Y falls some way short even of that.
# - **D.** Y's list will be 30% sick in any clinic, and X's list will be 50% sick.
#
# Set `two_brochures` to one letter, in quotes.
#
# *Reread: [Lecture 4, section 4: Average precision](../notebooks/04_precision_recall.ipynb)*

# %%
two_brochures = "B"

# %% [markdown]
# **Why.** A useless score has an AP near the prevalence. X equals its baseline of 0.50, and Y is thirty times its baseline of 0.01. The raw numbers cannot be compared, because they come from different patients. Nor is AP the precision of any one list: it averages over thresholds, and would change in a clinic with another prevalence.

# %%
# Marking: the cases and recognised mistakes of two_brochures.
task = Task("two_brochures", points=1, options="ABCD")
task.mistake(
    "A",
    "Two APs from different patients need not have the same baseline. What AP would shuffled "
    "scores have in each study?",
)
task.mistake(
    "C",
    "That would hold if guessing had an AP of one half in both studies. Pick patients at random "
    "from Y's study: what proportion of your list is sick?",
)
task.mistake(
    "D",
    "AP averages the precision of many lists, so it describes no single one. And does precision "
    "stay the same when a test moves to another clinic?",
)


# %% [markdown]
# ## 4. Recall at a required precision (3 points)
#
# The specialist has stopped reading lists that waste her time. She will take one only if its precision is **at least** `floor`.
#
# Write `recall_at_precision`. Try each score that occurs as the threshold, and return the highest recall among the lists that she accepts. If she accepts none, return 0.
#
# *Reread: [Lecture 4, section 3: The precision-recall curve](../notebooks/04_precision_recall.ipynb)*

# %%
def recall_at_precision(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """The best recall among the thresholds whose precision is at least `floor`."""
    curve = pr_curve(y, score)
    return curve.recall[curve.precision >= floor].max(initial=0)


# %% [markdown]
# **Why.** The floor is a horizontal line through precision-recall space, and we want the point furthest to the right that is on or above it. It is tempting to go down the ranking and stop when precision first drops below the floor. But precision can recover: a run of sick patients raises it again, so every threshold must be tried. On real data, the best point owes part of its precision to chance, so in new patients the precision may be below the floor.

# %%
# Marking: the cases and recognised mistakes of recall_at_precision.
def clinic(rng: np.random.Generator) -> dict:
    """Shuffled patients with tied scores. In these group sizes, rounding never decides a tie."""
    sick, healthy = rng.choice([(8, 13), (8, 21), (16, 23), (16, 37)])
    y = rng.permutation([1] * sick + [0] * healthy)
    centre = rng.choice([0, 20])
    lead = rng.choice([5, 5, -3])  # a negative lead is worse than chance
    return {"y": y, "score": np.round(rng.normal(centre + lead * y, 4))}


task = Task(
    "recall_at_precision",
    points=3,
    examples=[
        {"y": [1, 0, 1, 1, 0, 0, 0, 1], "score": [9, 8, 7, 6, 5, 4, 3, 2], "floor": 0.71},
        {"y": [0, 1, 1, 0, 1, 0, 1, 0], "score": [5, 9, 5, 3, 8, 2, 1, 1], "floor": 0.75},
        {"y": [1, 1, 0, 0, 1, 0], "score": [8, 6, 6, 6, 2, 1], "floor": 0.875},
        {"y": [0, 1, 0, 1, 0], "score": [7, 5, 4, 3, 1], "floor": 0.75},
        {"y": [1, 0, 1, 0, 1], "score": [-0.4, 0.6, 0.8, 0.1, 0.3], "floor": 0.5},
        {"y": [0, 0, 1, 0, 0, 0, 1], "score": [2, 1, -1, -2, -3, -4, -5], "floor": 0.3},
        {"y": [1, 0, 0], "score": [-1, -2, -3], "floor": 0.75},
    ],
    draw=lambda rng: {**clinic(rng), "floor": rng.choice(np.arange(2, 9) / 8)},
)


@task.mistake
def stops_at_first_dip(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You stop as soon as precision drops below the floor. Must it stay below as the list grows
    longer?"""
    curve = pr_curve(y, score)
    return curve.recall[np.minimum.accumulate(curve.precision) >= floor].max(initial=0)


@task.mistake
def floor_excluded(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You turn down a list whose precision equals the floor. "At least" lets it in."""
    curve = pr_curve(y, score)
    return curve.recall[curve.precision > floor].max(initial=0)


@task.mistake
def splits_ties(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You let patients with the same score join the list one at a time. No threshold gives such a
    list: they are all on it or all off it."""
    found = np.cumsum(y[np.argsort(-score, kind="stable")])
    return (found / y.sum())[found / np.arange(1, len(y) + 1) >= floor].max(initial=0)


@task.mistake
def shortest_accepted(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """That is the recall of the shortest list that she accepts. She may accept a longer one too,
    and find more of the sick."""
    curve = pr_curve(y, score)
    return next(iter(curve.recall[curve.precision >= floor]), 0)


@task.mistake
def largest_of_nothing(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """Here she accepts no list, so there is nothing to take the largest of. What does the task ask
    for then?"""
    curve = pr_curve(y, score)
    return curve.recall[curve.precision >= floor].max()


@task.mistake
def last_in_the_file(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    """You keep the last acceptable score in the array, but the patients come in no particular
    order. An earlier one may give a higher recall."""
    recalls = [np.mean(score[y == 1] >= t) for t in score if np.mean(y[score >= t]) >= floor]
    return recalls[-1] if recalls else 0


@task.also_right
def recall_by_loop(y: np.ndarray, score: np.ndarray, floor: float) -> float:
    lists = [y[score >= t] for t in set(score.tolist())]
    return max([sum(on) / sum(y) for on in lists if sum(on) / len(on) >= floor], default=0)


# %% [markdown]
# ## 5. Bug hunt: an audit that overestimates precision (3 points)
#
# Checking records is slow, so an audit kept **every** sick patient but only a random one in `one_in` of the healthy. Each healthy patient in `y` therefore stands for `one_in` healthy patients in the clinic, whether flagged or not.
#
# A colleague's `clinic_scores` should estimate the list's precision, recall and F1 **in the whole clinic**, and return them in that order. She remembered the sampling, yet the specialist finds the real list far worse than reported. At least one sick patient is always flagged.
#
# The function has **two** faults. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 4, section 1: Precision and recall](../notebooks/04_precision_recall.ipynb)*

# %%
def clinic_scores(y: np.ndarray, flagged: np.ndarray, one_in: int) -> tuple[float, float, float]:
    """Precision, recall and F1 in the whole clinic, from an audit that thinned out the healthy."""
    tp, fp, fn, _ = counts(y, flagged)
    fp = fp * one_in
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)


# %% [markdown]
# **Why.** The healthy fill two cells of the matrix. She scaled up the true negatives, which none of the three scores uses, and forgot the false positives. So she reported the audit's precision, at a prevalence far above the clinic's. Recall needs no repair, as it is measured among the sick. The second fault was an arithmetic mean, which lets a high recall hide a poor precision. Whenever a data set has been "balanced" by dropping healthy patients, ask whether its precision, F1 or AP was put back on the clinic's scale.

# %%
# Marking: the cases and recognised mistakes of clinic_scores.
task = Task(
    "clinic_scores",
    points=3,
    examples=[{**listed(4, 2, 1, 3), "one_in": 10}, {**listed(3, 1, 2, 5), "one_in": 4}],
    draw=lambda rng: {**review(rng), "one_in": int(rng.integers(2, 30))},
)


@task.starter
def colleagues_scores(
    y: np.ndarray, flagged: np.ndarray, one_in: int
) -> tuple[float, float, float]:
    """Precision, recall and F1 in the whole clinic, from an audit that thinned out the healthy."""
    tp, fp, fn, tn = counts(y, flagged)
    tn = tn * one_in  # put back the healthy patients who were left out
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return precision, recall, (precision + recall) / 2


@task.mistake
def still_the_audit(y: np.ndarray, flagged: np.ndarray, one_in: int) -> tuple:
    """F1 is now the right kind of mean, but these are still the audit's own scores. Healthy
    patients were left out of two cells of the matrix. Which one does precision use?"""
    return clinic_scores(y, flagged, 1)


@task.mistake
def still_arithmetic(y: np.ndarray, flagged: np.ndarray, one_in: int) -> tuple:
    """Precision and recall are now right. Your third number lies halfway between them, but F1
    stays nearer the smaller one."""
    precision, recall, _ = clinic_scores(y, flagged, one_in)
    return precision, recall, (precision + recall) / 2


@task.mistake
def scales_both_errors(y: np.ndarray, flagged: np.ndarray, one_in: int) -> tuple:
    """You scale up the misses too. They tested negative, but were they healthy? The audit kept
    every sick patient."""
    tp, fp, fn, _ = counts(y, flagged)
    fp, fn = fp * one_in, fn * one_in
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)


@task.mistake
def scales_too_late(y: np.ndarray, flagged: np.ndarray, one_in: int) -> tuple:
    """Your change has altered none of the three numbers. Which counts does precision use, and have
    they been scaled by the time that it is worked out? Then look at how F1 is made."""
    precision, recall, _ = clinic_scores(y, flagged, 1)
    return precision, recall, (precision + recall) / 2


@task.mistake
def f1_of_the_audit(y: np.ndarray, flagged: np.ndarray, one_in: int) -> tuple:
    """Precision and recall are now right, but your F1 is the audit's own. It needs the same counts
    as your precision."""
    return *clinic_scores(y, flagged, one_in)[:2], clinic_scores(y, flagged, 1)[2]


@task.also_right
def scores_by_copying(y: np.ndarray, flagged: np.ndarray, one_in: int) -> list:
    copies = np.where(y == 1, 1, one_in)
    y, flagged = np.repeat(y, copies), np.repeat(flagged, copies)
    precision, recall = y[flagged == 1].mean(), flagged[y == 1].mean()
    return [precision, recall, 2 / (1 / precision + 1 / recall)]


# %% [markdown]
# ## 6. Interpolated precision (4 points)
#
# The clinic asks, "If we must find at least half of the sick, how high can the precision be? And for three quarters?" The answer is the *interpolated precision* at that level of recall: the highest precision of any list whose recall is **at least** the level. Despite the name, no line is drawn between points.
#
# Write `interpolated_precision`. `levels` is a NumPy array of recalls from 0 to 1, in any order. Return one precision for each, in the same order. The lists to consider are those given by each score that occurs, so the empty list is not among them.
#
# *Reread: [Lecture 4, section 3: The precision-recall curve](../notebooks/04_precision_recall.ipynb)*

# %%
def interpolated_precision(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """For each level, the best precision among the lists that reach that recall."""
    curve = pr_curve(y, score)
    return np.array([curve.precision[curve.recall >= level].max() for level in levels])


# %% [markdown]
# **Why.** If a longer list also has a higher precision, nobody would choose the shorter one. So each dip in the curve is filled to the height of the best point on its right, and the result never rises with recall. The list of everybody has recall 1, so there is always a candidate. Some benchmarks average these values over fixed levels and call that "average precision" too. It is a different number from the lecture's AP, and often a higher one, so check which a paper means.

# %%
# Marking: the cases and recognised mistakes of interpolated_precision.
def clinic_with_levels(rng: np.random.Generator) -> dict:
    # A recall can equal a multiple of 1/8 exactly, and cannot come close to the other two.
    levels = rng.choice([*np.arange(9) / 8, 0.3, 0.9], 4, replace=False)
    return {**clinic(rng), "levels": levels}


task = Task(
    "interpolated_precision",
    points=4,
    examples=[
        {"y": [1, 0, 1, 1, 0, 0, 1], "score": [9, 8, 7, 6, 5, 4, 3], "levels": [0.25, 0.5, 1.0]},
        {"y": [1, 0, 0, 1, 0], "score": [6, 8, 6, 4, 2], "levels": [0.9, 0.0, 0.5]},
        {"y": [1, 1, 0, 0, 0, 1, 1], "score": [7, 5, 5, 3, 2, 5, 1], "levels": [0.9, 0.3, 0.75]},
        {"y": [1, 0, 1, 0], "score": [-0.4, 0.6, 0.8, -0.7], "levels": [1.0, 0.5]},
        {"y": [0, 0, 1, 0, 1], "score": [5, 4, 3, 2, 1], "levels": [0.5, 1.0]},
    ],
    draw=clinic_with_levels,
)


@task.mistake
def first_to_reach(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> list:
    """You take the shortest list that reaches each level. A longer list reaches it too, and may
    have a higher precision."""
    curve = pr_curve(y, score)
    return [curve.precision[curve.recall >= level][0] for level in levels]


@task.mistake
def straight_lines(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """You read heights from straight lines between the curve's points. Every answer must be the
    precision of a real list."""
    curve = pr_curve(y, score)
    return np.interp(levels, curve.recall, curve.precision)


@task.mistake
def looks_left(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> list:
    """You look among the lists whose recall is at most the level. The level is the least that the
    clinic will accept."""
    curve = pr_curve(y, score)
    return [curve.precision[curve.recall <= level].max(initial=0) for level in levels]


@task.mistake
def level_excluded(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> list:
    """You leave out a list whose recall equals the level. It finds just as many as were asked
    for, so it counts."""
    curve = pr_curve(y, score)
    return [curve.precision[curve.recall > level].max(initial=0) for level in levels]


@task.mistake
def empty_list_counts(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """At level 0 you give a precision of 1 that no list achieves. Some libraries add that point
    for drawing, but an empty list has no precision."""
    return np.where(levels == 0, 1, interpolated_precision(y, score, levels))


@task.mistake
def nothing_above_one(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> list:
    """Your code fails when a level is 1, and elsewhere leaves out a list whose recall equals the
    level. No recall is above 1. Does "at least" let in an equal one?"""
    curve = pr_curve(y, score)
    return [curve.precision[curve.recall > level].max() for level in levels]


@task.mistake
def levels_sorted(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Those are the right precisions, from the lowest level to the highest. They should come in
    the order in which the levels were given."""
    return interpolated_precision(y, score, np.sort(levels))


@task.also_right
def by_running_maximum(y: np.ndarray, score: np.ndarray, levels: np.ndarray) -> list:
    precision, recall, _ = pr_curve(y, score)
    ironed = np.maximum.accumulate(precision[::-1])[::-1]
    return ironed[np.searchsorted(recall, levels)].tolist()


# %% [markdown]
# ## 7. Which result gives the shortest list? (3 points)
#
# The laboratory has three results for each of these patients. For `tsh`, **high** is suspicious. For total thyroxine, `tt4`, and the free thyroxine index, `fti`, **low** is suspicious. A colleague has computed each one's average precision.

# %%
thyroid = load_hypothyroid().dropna(subset=["tsh", "tt4", "fti"])
direction = {"tsh": 1, "tt4": -1, "fti": -1}
print(f"{len(thyroid)} patients, {thyroid.hypothyroid.sum()} sick")
for name, sign in direction.items():
    print(f"{name}: AP {average_precision(thyroid.hypothyroid, sign * thyroid[name]):.2f}")


# %% [markdown]
# The clinic will accept missing **at most 3** of these sick patients. Within that limit, the specialist wants the shortest list that one result and one threshold can give.
#
# Set `review_rule` to a dictionary of the form `{"result": "a column's name", "cutoff": 0.0, "records": 0}`. Under `"cutoff"` give the threshold, which is a value that occurs in that column, and a patient exactly on it is listed. `records` is the number of patients on the list.
#
# *Reread: [Lecture 4, section 3: The precision-recall curve](../notebooks/04_precision_recall.ipynb)*

# %%
def shortest_list(name: str, misses: int) -> dict:
    sick, score = thyroid.hypothyroid, direction[name] * thyroid[name]
    threshold = np.sort(score[sick == 1])[misses]
    records = int(np.sum(score >= threshold))
    return {"result": name, "cutoff": direction[name] * threshold, "records": records}


review_rule = min((shortest_list(name, 3) for name in direction), key=lambda rule: rule["records"])

# %%
print("{result}, threshold {cutoff:g}: {records} records".format(**review_rule))
for misses in (2, 3, 4, 7):
    lengths = {name: shortest_list(name, misses)["records"] for name in direction}
    print(f"Records to read with at most {misses} missed: {lengths}")

# %% [markdown]
# **Why.** With three misses allowed, the threshold sits on the fourth least suspicious sick patient. TSH then needs 363 records and the index 378, although the index has the higher AP. AP averages over all recalls, and this clinic works at 0.98.
#
# The difference is small, and it is not stable. If we allow one miss more, or one fewer, the index gives the shorter list. At two misses TSH needs 1,670 records, because three sick patients have a very low TSH. The far right of a PR curve rests on a handful of patients, just as the far left does. A good report gives the rule, says that these data cannot settle the choice between the two, and asks for new patients.

# %%
# Marking: the cases and recognised mistakes of review_rule.
task = Task("review_rule", points={"result": 0.5, "cutoff": 1, "records": 1.5}, tolerance=0.001)
task.mistake(
    shortest_list("fti", 3),
    "That is the best rule for the result with the highest AP. AP averages over every recall. "
    "Compare all three at the recall that this clinic requires.",
)
task.mistake(
    shortest_list("fti", 2),
    "That is the shortest list with fewer than 3 misses. The clinic accepts exactly 3 as well.",
)
task.mistake(
    shortest_list("fti", 4),
    "Count the sick patients whom that list leaves out. It is one too many.",
)
task.mistake(
    {"result": "tsh", "cutoff": 6.3, "records": 363},
    "That list is right, but your threshold gives it only if a patient exactly on the threshold "
    "is left off. Here that patient is listed.",
)
task.mistake(
    {"result": "tsh", "cutoff": 6.4, "records": 147},
    "The rule is right, but that is the number of sick patients on its list. The specialist has to "
    "read the false alarms too.",
)
task.mistake(
    {**shortest_list("fti", 3), "cutoff": -78},
    "Your threshold is negative, and must be a value in the column. Also compare all three "
    "results: is this the shortest list?",
)
task.mistake(
    shortest_list("tsh", 2),
    "That list misses only 2 of the sick. The clinic accepts exactly 3 as well.",
)
task.also_right({"records": 363, "cutoff": 6.4, "result": "TSH"})
