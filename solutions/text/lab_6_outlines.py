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
# # Lab 6 exercises: Should the clinic buy it?
#
# A lung clinic is choosing software to find and outline nodules. [Lab 6](../notebooks/labs/lab_6_outlines.ipynb) gave it the basic measures. In these seven tasks you build the rest of its test, and then judge a brochure. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - A mask is a NumPy array of `True` and `False`, with an axis each for slices, rows and columns.
# - A spacing is a tuple of a voxel's three sides in mm, in the same order. The sides may all differ.
# - Do not round your results.
#
# You may use the lab's `dice` and `surface_distances`. The second needs two masks that are not empty.

# %%
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.ndimage import binary_erosion
from scipy.spatial import KDTree

from course_utils.datasets import load_nodule_marks, load_nodule_outlines


def dice(reference: np.ndarray, tested: np.ndarray) -> float:
    """The overlap of two masks, divided by their mean size."""
    total = reference.sum() + tested.sum()
    return 2 * np.sum(reference & tested) / total if total > 0 else np.nan


def surface_distances(reference: np.ndarray, tested: np.ndarray, spacing: tuple) -> tuple:
    """The distances from the reference's surface to the tested one, and those back."""
    one = np.argwhere(reference & ~binary_erosion(reference)) * spacing
    other = np.argwhere(tested & ~binary_erosion(tested)) * spacing
    return KDTree(other).query(one)[0], KDTree(one).query(other)[0]


# %% [markdown]
# ## 1. Has it grown? (2 points)
#
# A patient returns after three months, and is scanned on another machine. So the two masks of her nodule may differ in shape and in spacing.
#
# Write `volume_growth`: the change in the nodule's volume, as a **proportion** of its earlier volume. Growth by a quarter is 0.25, and shrinking by a quarter is −0.25. The earlier mask is never empty, but the later one may be.
#
# *Reread: [Lab 6, section 1: An outline classifies voxels](../notebooks/labs/lab_6_outlines.ipynb)*

# %%
def volume_growth(
    before: np.ndarray, after: np.ndarray, spacing_before: tuple, spacing_after: tuple
) -> float:
    """The change in volume, as a proportion of the earlier volume."""
    earlier = before.sum() * np.prod(spacing_before)
    later = after.sum() * np.prod(spacing_after)
    return (later - earlier) / earlier


# %% [markdown]
# **Why.** A volume is the number of voxels times the volume of one, which is the product of its three sides. With slices half as far apart, an unchanged nodule has twice the voxels, so counts alone would report that it had doubled. The sign matters too: a nodule that has vanished gives −1. Another machine also changes the measured volume in ways that no formula corrects, so a clinic tries to keep to the same one.

# %%
# Marking: the cases and recognised mistakes of volume_growth.
from course_utils.grading import Task


def strip(*slices: str) -> np.ndarray:
    """A mask with one row in each slice, in which # is nodule."""
    return np.array([[[pixel == "#" for pixel in row]] for row in slices])


def blob(rng: np.random.Generator, shape: tuple) -> np.ndarray:
    mask = rng.random(shape) < rng.uniform(0.1, 0.6)
    mask.flat[rng.integers(mask.size)] = True
    return mask


def voxel(rng: np.random.Generator) -> tuple:
    return tuple(float(rng.choice(sides)) for sides in ([1, 2, 2.5], [0.5, 0.8], [0.6, 0.75]))


def visits(before: np.ndarray, after: np.ndarray, first: tuple, second: tuple) -> dict:
    return {"before": before, "after": after, "spacing_before": first, "spacing_after": second}


task = Task(
    "volume_growth",
    points=2,
    examples=[
        visits(strip("####."), strip("#####"), (2, 1, 1), (2, 1, 1)),
        visits(strip(".###"), strip(".###", ".##."), (2, 1, 1), (1, 1, 1)),
        visits(strip("##"), strip("###."), (2, 1, 1), (2, 0.5, 0.8)),
        visits(strip(".#."), strip("..."), (1, 1, 1), (2.5, 0.7, 0.7)),
    ],
    draw=lambda rng: visits(blob(rng, (2, 2, 3)), blob(rng, (3, 2, 3)), voxel(rng), voxel(rng)),
)


@task.mistake
def voxels_counted(
    before: np.ndarray, after: np.ndarray, spacing_before: tuple, spacing_after: tuple
) -> float:
    """That is the change in the number of voxels. The two scans' voxels differ in size."""
    return after.sum() / before.sum() - 1


@task.mistake
def sign_dropped(
    before: np.ndarray, after: np.ndarray, spacing_before: tuple, spacing_after: tuple
) -> float:
    """The size of the change is right, but a nodule that shrinks needs a negative result."""
    return abs(volume_growth(before, after, spacing_before, spacing_after))


@task.mistake
def sign_reversed(
    before: np.ndarray, after: np.ndarray, spacing_before: tuple, spacing_after: tuple
) -> float:
    """Your sign is the wrong way round. Growth should be positive."""
    return -volume_growth(before, after, spacing_before, spacing_after)


@task.mistake
def plain_ratio(
    before: np.ndarray, after: np.ndarray, spacing_before: tuple, spacing_after: tuple
) -> float:
    """That is the ratio of the volumes. What should an unchanged nodule give?"""
    return volume_growth(before, after, spacing_before, spacing_after) + 1


@task.mistake
def in_cubic_mm(
    before: np.ndarray, after: np.ndarray, spacing_before: tuple, spacing_after: tuple
) -> float:
    """That is the change in mm³. The task asks for a proportion of the earlier volume."""
    return after.sum() * np.prod(spacing_after) - before.sum() * np.prod(spacing_before)


@task.also_right
def growth_by_ratios(
    before: np.ndarray, after: np.ndarray, spacing_before: tuple, spacing_after: tuple
) -> float:
    return after.sum() / before.sum() * np.prod(np.divide(spacing_after, spacing_before)) - 1


# %% [markdown]
# ## 2. What a Dice of 0.8 allows (1 point)
#
# A program always draws too generously. Its mask of one nodule contains the whole of the reference mask, and has a Dice of exactly 0.8. How much larger is its volume than the reference's?
#
# - **A.** 20% larger.
# - **B.** 25% larger.
# - **C.** 50% larger.
# - **D.** That depends on the size of the nodule.
#
# Set `excess_volume` to one letter, in quotes.
#
# *Reread: [Lab 6, section 2: Overlap: Dice and IoU](../notebooks/labs/lab_6_outlines.ipynb)*

# %%
excess_volume = "C"

# %% [markdown]
# **Why.** Give the reference 100 voxels. All are in the overlap, so Dice is 200 / (100 + tested), and that is 0.8 when the tested mask has 150. Any other size gives the same ratio. So a Dice as good as a radiologist's can go with an error of twice the 25% that counts as growth.

# %%
# Marking: the cases and recognised mistakes of excess_volume.
task = Task("excess_volume", points=1, options="ABCD")
task.mistake("A", "Dice is not 1 minus the error in volume. Try masks of 100 and 120 voxels.")
task.mistake("B", "That would give an IoU of 0.8. What does Dice divide the overlap by?")
task.mistake("D", "Multiply TP, FP and FN all by ten. Does Dice change? Does the ratio of volumes?")


# %% [markdown]
# ## 3. The typical distance (3 points)
#
# HD and HD95 describe the worst parts of an outline. The *mean average surface distance* describes a typical part. Take the mean distance from the reference's surface to the tested one, and the mean distance back. The result is the mean of those **two** numbers, in mm.
#
# Write `mean_surface_distance`. If exactly one mask is empty, return `penalty`, the distance that the clinic charges for a missed or invented nodule. If both are empty, return `np.nan`. The penalty plays no part in any other case.
#
# *Reread: [Lab 6, section 4: Distance, in millimetres](../notebooks/labs/lab_6_outlines.ipynb)*

# %%
def mean_surface_distance(
    reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float
) -> float:
    """The mean of the two directions' mean distances, in mm."""
    if not reference.any() and not tested.any():
        return np.nan
    if not reference.any() or not tested.any():
        return penalty
    there, back = surface_distances(reference, tested, spacing)
    return (there.mean() + back.mean()) / 2


# %% [markdown]
# **Why.** Each direction sees an error that the other does not: one a part left out, the other a part added. Averaging the two means gives them equal weight. One mean over all the distances is a different measure, the *average symmetric surface distance*, in which the larger surface counts for more. Without a penalty, software could improve its mean by giving up on the hard nodules. The penalty is a choice, so a report must state it.

# %%
# Marking: the cases and recognised mistakes of mean_surface_distance.
def pair(reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float) -> dict:
    return {"reference": reference, "tested": tested, "spacing": spacing, "penalty": penalty}


def two_masks(rng: np.random.Generator) -> dict:
    reference, tested = (blob(rng, (2, 2, 4)) & (rng.random() > 0.1) for _ in range(2))
    return pair(reference, tested, voxel(rng), rng.integers(10, 50))


task = Task(
    "mean_surface_distance",
    points=3,
    examples=[
        pair(strip("####."), strip("...##"), (1, 1, 1), 20),
        pair(strip("#..", "..."), strip("#.#", "#.."), (2.5, 1, 0.5), 20),
        pair(strip(".##"), strip("..."), (1, 1, 1), 20),
        pair(strip("..."), strip("#.."), (2, 1, 1), 35),
        pair(strip("..."), strip("..."), (1, 1, 1), 20),
        pair(strip(".##"), strip(".##"), (2, 1, 1), 20),
        pair(strip("#.", "..", ".."), strip("..", "..", "##"), (5, 1, 1), 8),
    ],
    draw=two_masks,
)


@task.mistake
def one_mean(reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float) -> float:
    """That is one mean over all the distances, in which the larger surface counts for more. The
    two directions should count equally."""
    if reference.any() and tested.any():
        return np.concatenate(surface_distances(reference, tested, spacing)).mean()
    return mean_surface_distance(reference, tested, spacing, penalty)


@task.mistake
def only_there(reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float) -> float:
    """You measure only from the reference's surface. That cannot see a part that was added."""
    if reference.any() and tested.any():
        return surface_distances(reference, tested, spacing)[0].mean()
    return mean_surface_distance(reference, tested, spacing, penalty)


@task.mistake
def only_back(reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float) -> float:
    """You measure only from the tested surface. That cannot see a part that was left out."""
    return only_there(tested, reference, spacing, penalty)


@task.mistake
def in_voxels(reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float) -> float:
    """Your distances are counted in voxels. They should be in millimetres."""
    return mean_surface_distance(reference, tested, (1, 1, 1), penalty)


@task.mistake
def both_empty_charged(
    reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float
) -> float:
    """Two empty masks get your penalty, although nothing was missed or invented."""
    if reference.any() or tested.any():
        return mean_surface_distance(reference, tested, spacing, penalty)
    return penalty


@task.mistake
def no_penalty(reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float) -> float:
    """When just one mask is empty you give no number, so that case would drop out of a mean."""
    return mean_surface_distance(reference, tested, spacing, np.nan)


@task.also_right
def by_counting(reference: np.ndarray, tested: np.ndarray, spacing: tuple, penalty: float) -> float:
    empty = [reference.sum(), tested.sum()].count(0)
    if empty:
        return penalty if empty == 1 else float("nan")
    return np.mean([np.mean(way) for way in surface_distances(tested, reference, spacing)])


# %% [markdown]
# ## 4. Bug hunt: a flattering mean (3 points)
#
# A colleague has scored some software in a number of regions of the lung. The arrays `tp`, `fp` and `fn` hold each region's counts of voxels, and `patient` holds its patient's number, in no particular order. Her `study_dice` should follow these rules:
#
# - Each region gets its own Dice. A region in which both masks are empty is left out, and no other is.
# - The regions are averaged within each patient, and then the patients are averaged. A patient with no region left is left out.
# - In the checks, at least one region always remains.
#
# The function is wrong in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 6, section 5: From one nodule to a study](../notebooks/labs/lab_6_outlines.ipynb)*

# %%
def study_dice(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    """The mean Dice of a study, in which every patient counts equally."""
    regions = pd.DataFrame({"tp": tp, "fp": fp, "fn": fn, "patient": patient})
    regions = regions[regions.tp + regions.fp + regions.fn > 0]
    scores = 2 * regions.tp / (2 * regions.tp + regions.fp + regions.fn)
    return scores.groupby(regions.patient).mean().mean()


# %% [markdown]
# **Why.** Keeping only the regions with `tp > 0` avoids 0/0, but it also drops every missed or invented nodule. Those are the software's worst results, and each should score 0. And adding up a patient's counts before dividing pools her voxels, so that one large nodule hides the errors in her small ones.

# %%
# Marking: the cases and recognised mistakes of study_dice.
def regions_drawn(rng: np.random.Generator) -> dict:
    n = rng.integers(6, 12)
    tp, fp, fn = rng.integers(1, 40, (3, n)) * (rng.random((3, n)) < 0.6)
    tp[0] += 1
    return {"tp": tp, "fp": fp, "fn": fn, "patient": rng.choice([3, 7, 8, 12], n)}


task = Task(
    "study_dice",
    points=3,
    examples=[
        {"tp": [90, 1, 4], "fp": [10, 3, 1], "fn": [10, 3, 1], "patient": [1, 1, 2]},
        {"tp": [8, 0], "fp": [3, 0], "fn": [1, 5], "patient": [1, 2]},
        {"tp": [6, 0, 3], "fp": [1, 4, 0], "fn": [3, 0, 0], "patient": [5, 2, 5]},
        {"tp": [4, 0, 0, 1], "fp": [2, 0, 0, 1], "fn": [0, 0, 0, 1], "patient": [1, 1, 2, 3]},
        {"tp": [0, 0], "fp": [2, 0], "fn": [3, 0], "patient": [4, 9]},
    ],
    draw=regions_drawn,
)


@task.starter
def colleagues_dice(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    """The mean Dice of a study, in which every patient counts equally."""
    regions = pd.DataFrame({"tp": tp, "fp": fp, "fn": fn, "patient": patient})
    regions = regions[regions.tp > 0]
    patients = regions.groupby("patient").sum()
    scores = 2 * patients.tp / (2 * patients.tp + patients.fp + patients.fn)
    return scores.mean()


@task.mistake
def zeros_dropped(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    """Your averaging is right, but regions with no overlap are still left out. Are both of their
    masks always empty?"""
    return study_dice(tp[tp > 0], fp[tp > 0], fn[tp > 0], patient[tp > 0])


@task.mistake
def still_pooled(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    """You keep the right regions. But a patient's voxels are still pooled, so her large regions
    count for more than her small ones."""
    totals = pd.DataFrame({"tp": tp, "fp": fp, "fn": fn}).groupby(patient).sum()
    return study_dice(totals.tp, totals.fp, totals.fn, totals.index)


@task.mistake
def by_region(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    """That is the mean over regions, in which a patient with many regions counts for more."""
    return study_dice(tp, fp, fn, np.arange(len(tp)))


@task.mistake
def invented_dropped(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    """You leave out every region whose reference is empty, even if the software drew in it."""
    kept = tp + fn > 0
    return study_dice(tp[kept], fp[kept], fn[kept], patient[kept])


@task.mistake
def empty_as_zero(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    """A region with two empty masks counts as 0 in your mean. It should be left out."""
    return study_dice(tp, fp + (tp == 0), fn, patient)


@task.also_right
def dice_by_loop(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, patient: np.ndarray) -> float:
    scores = {}
    for both, extra, missed, who in zip(tp, fp, fn, patient):
        if both or extra or missed:
            scores.setdefault(who, []).append(both / (both + (extra + missed) / 2))
    return np.mean([np.mean(own) for own in scores.values()])


# %% [markdown]
# ## 5. One mark for each nodule (3 points)
#
# Under the lab's rule, software may put five marks on one nodule at no cost, and one mark may find two nodules. The clinic wants each mark to claim at most one nodule, and each nodule to be claimed at most once. For one scan:
#
# 1. Go through the marks from the highest `score` to the lowest. No two scores are equal.
# 2. A mark can claim a nodule that is still unclaimed, if its distance is **at most** that nodule's `radius`. Of those, it claims the nearest. If they tie, it claims the one that is listed first.
# 3. A mark that claims nothing is false.
#
# `distance` is an array with a row for each mark and a column for each nodule. `score` has a value for each row, and `radius` one for each column. There may be no marks, or no nodules. Write `match_marks`, which returns three counts in a dictionary of the form `{"found": 0, "missed": 0, "false": 0}`.
#
# *Reread: [Lab 6, section 7: Finding the nodules](../notebooks/labs/lab_6_outlines.ipynb)*

# %%
def match_marks(distance: np.ndarray, score: np.ndarray, radius: np.ndarray) -> dict[str, int]:
    """The numbers of nodules found and missed, and of false marks, in one scan."""
    claimed = np.zeros(len(radius), dtype=bool)
    for mark in np.argsort(-score):
        within_reach = (distance[mark] <= radius) & ~claimed
        if within_reach.any():
            nearest = np.argmin(np.where(within_reach, distance[mark], np.inf))
            claimed[nearest] = True
    found = int(claimed.sum())
    return {"found": found, "missed": len(radius) - found, "false": len(score) - found}


# %% [markdown]
# **Why.** Each claim uses up one mark and one nodule, so the other two counts follow from the number found. Setting the other nodules' distances to infinity makes `argmin` choose among those that are free and in reach, and it takes the first in a tie. Starting from the highest score means that lowering the threshold never undoes a claim, so one pass serves for a whole free-response curve. Studies differ in whether a second mark on a nodule is false or ignored, which is one more rule to report.

# %%
# Marking: the cases and recognised mistakes of match_marks.
def one_scan(distance: list, score: list, radius: list) -> dict:
    grid = np.array(distance, dtype=float).reshape(len(score), len(radius))
    return {"distance": grid, "score": np.array(score, float), "radius": np.array(radius, float)}


def crowded_scan(rng: np.random.Generator) -> dict:
    n_marks, n_nodules = rng.integers(2, 5, 2)
    score = rng.permutation(9)[:n_marks] / 10 + 0.1
    return one_scan(rng.integers(1, 9, (n_marks, n_nodules)), score, rng.integers(2, 7, n_nodules))


task = Task(
    "match_marks",
    points={"found": 1, "missed": 1, "false": 1},
    examples=[
        one_scan([[1, 30], [2, 28], [40, 15]], [0.9, 0.6, 0.3], [4, 5]),
        one_scan([[3, 4]], [0.5], [5, 5]),
        one_scan([[3]], [0.7], [3]),
        one_scan([[2, 9], [1, 3]], [0.4, 0.8], [4, 4]),
        one_scan([[3, 1], [2, 9]], [0.8, 0.4], [4, 4]),
        one_scan([[1, 9], [2, 3]], [0.8, 0.4], [4, 4]),
        one_scan([[3, 5]], [0.6], [2, 6]),
        one_scan([[2, 2], [3, 9]], [0.9, 0.2], [4, 4]),
        one_scan([], [], [3, 4]),
        one_scan([], [0.5, 0.2], []),
    ],
    draw=crowded_scan,
)


@task.mistake
def labs_rule(distance: np.ndarray, score: np.ndarray, radius: np.ndarray) -> dict:
    """That is the lab's rule, under which marks and nodules can each be used more than once."""
    hits = distance <= radius
    found = hits.any(axis=0).sum()
    return {"found": found, "missed": len(radius) - found, "false": np.sum(~hits.any(axis=1))}


@task.mistake
def listed_order(distance: np.ndarray, score: np.ndarray, radius: np.ndarray) -> dict:
    """You take the marks in the order in which they are listed. Which should choose first?"""
    return match_marks(distance, -np.arange(len(score)), radius)


@task.mistake
def lowest_first(distance: np.ndarray, score: np.ndarray, radius: np.ndarray) -> dict:
    """The mark with the lowest score chooses first in your function."""
    return match_marks(distance, -score, radius)


@task.mistake
def edge_excluded(distance: np.ndarray, score: np.ndarray, radius: np.ndarray) -> dict:
    """A mark at exactly the radius should be able to claim its nodule."""
    return match_marks(distance, score, radius - 1e-9)


@task.mistake
def first_in_reach(distance: np.ndarray, score: np.ndarray, radius: np.ndarray) -> dict:
    """When several nodules are free and in reach, you claim the first, even if another is
    nearer."""
    return match_marks(np.where(distance <= radius, 0, np.inf), score, radius)


@task.also_right
def match_by_lists(distance: np.ndarray, score: np.ndarray, radius: np.ndarray) -> dict:
    free, false = list(range(len(radius))), 0
    for _, row in sorted(zip(score, distance.tolist()), reverse=True):
        options = [(row[nodule], nodule) for nodule in free if row[nodule] <= radius[nodule]]
        if options:
            free.remove(min(options)[1])
        else:
            false += 1
    return {"false": false, "found": len(radius) - len(free), "missed": len(free)}


# %% [markdown]
# ## 6. Compare like with like (3 points)
#
# A brochure, invented for this exercise, says:
#
# > Our software labels 99.99% of voxels correctly. It found 94% of the solid nodules of 10 mm or more in our test. On those that it found, its mean Dice against one radiologist was 0.79, averaged by patient. Radiologists reach only 0.77 against each other, so it outlines better than a radiologist.
#
# The 0.77 is the lab's figure for nodules of every kind. This table has those 897 nodules, with the mean Dice of their six pairs of outlines. `texture` is the median of the four radiologists' ratings, from 1 (hazy) to 5 (solid).

# %%
outlines = load_nodule_outlines()
ratings = load_nodule_marks().groupby("nodule")
agreement = outlines[["patient"]].assign(
    diameter_mm=ratings.diameter_mm.mean().round(3),
    texture=ratings.texture.median(),
    dice=[np.mean([dice(*two) for two in combinations(masks, 2)]) for masks in outlines.masks],
)
agreement.head().round(2)

# %% [markdown]
# Work out what radiologists reach on nodules like the brochure's, averaged in the brochure's way. Count a `texture` of 4 or more as solid. Give the number of patients, the mean Dice, and the lower limit of its 95% confidence interval, which is 1.96 standard errors below it.
#
# Set `benchmark` to a dictionary of the form `{"patients": 0, "dice": 0.0, "low": 0.0}`. Give the last two to at least four decimals.
#
# *Reread: [Lab 6, section 5: From one nodule to a study](../notebooks/labs/lab_6_outlines.ipynb)*

# %%
alike = agreement.query("diameter_mm >= 10 and texture >= 4")
by_patient = alike.groupby("patient").dice.mean()
standard_error = np.std(by_patient) / np.sqrt(len(by_patient))
benchmark = {
    "patients": len(by_patient),
    "dice": by_patient.mean(),
    "low": by_patient.mean() - 1.96 * standard_error,
}

# %%
print(f"{len(alike)} nodules in {benchmark['patients']} patients")
print(f"Dice {benchmark['dice']:.4f}, lower limit {benchmark['low']:.4f}")

# %% [markdown]
# **Why.** After averaging within patients there is one value for each, so lecture 3's SD/√n applies. On such nodules radiologists reach 0.80, and the whole interval lies above the brochure's 0.79. Its lead came from the choice of nodules. This does not prove the software worse: its figure has sampling error too, and comes from other patients and another reference. Only a test on the same nodules can rank the two.

# %%
# Checking code: see the start page.
assert 0.79 < benchmark["low"] < benchmark["dice"] < 0.805


# %%
# Marking: the cases and recognised mistakes of benchmark.
def summary(values: pd.Series) -> dict:
    low = values.mean() - 1.96 * np.std(values) / np.sqrt(len(values))
    return {"patients": len(values), "dice": values.mean(), "low": low}


def of_patients(rule: str) -> dict:
    return summary(agreement.query(rule).groupby("patient").dice.mean())


task = Task("benchmark", points={"patients": 1, "dice": 1, "low": 1}, tolerance=0.00015)
task.mistake(
    summary(alike.dice),
    "Those figures count nodules. The brochure averages within each patient first.",
)
task.mistake(
    {**summary(alike.dice), "patients": len(by_patient)},
    "You have the right patients, but that is the mean by nodule.",
)
task.mistake(
    of_patients("diameter_mm >= 10"),
    "Those are the figures for large nodules of any texture. The brochure's were solid.",
)
task.mistake(
    of_patients("texture >= 4"),
    "Those are the figures for solid nodules of any size. How large were the brochure's?",
)
task.mistake(
    {**benchmark, "low": by_patient.mean() - 1.96 * np.std(by_patient)},
    "Your limit lies 1.96 standard deviations below the mean. It needs the standard error.",
)
task.also_right({key: round(value, 4) for key, value in benchmark.items()})

# %% [markdown]
# ## 7. Advise the clinic (3 points)
#
# The clinic would use the software of task 6 to find nodules of 5 to 8 mm, and to follow their volume from scan to scan. Its director has read the brochure, and asks whether it shows that the software will do the job.
#
# Set `advice` to your reply, of at most 200 words, in plain language. Weigh the brochure's claims, and say what test the clinic should ask for. A person marks this task.
#
# *Reread: [Lab 6, section 6: How close is close enough?](../notebooks/labs/lab_6_outlines.ipynb)*

# %%
advice = """
The brochure does not show that the software will do our job.

The 99.99% tells us nothing. Nodules are so small that drawing none at all scores about the same.

The Dice of 0.79 measures overlap, but only on large, solid nodules, and leaves out those that the
software missed. On such nodules radiologists reach 0.80 (95% CI 0.796 to 0.812), not 0.77, so there
is no evidence that it beats them. Our nodules are smaller, and small nodules score lower.

Finding 94% could be good or useless. We are not told how many false marks it makes in a scan, or
how close a mark had to be to count.

I would ask for a test on our own scans, with nodules of 5 to 8 mm and scans with none. The software
and a radiologist should be scored against the same panel of other radiologists, with the misses
counted and intervals by patient. Since we act on growth of 25%, we also need to know how often its
volumes differ by that much between two scans taken on the same day.
"""

# %% [markdown]
# **Why.** Each of the brochure's numbers may be true, and yet none answers the clinic's question. Notes for the marker:
#
# - **Accuracy:** tick if the reply says that true negatives, or the tiny size of nodules, make it uninformative.
# - **Dice:** tick for either fault, explained: the nodules are larger than those behind the 0.77 or than the clinic's, or the misses were left out. Do not demand task 6's number. Withhold the tick if the reply claims to have proved the software worse.
# - **Sensitivity:** tick for asking about false marks per scan, or about the rule for a hit. Asking for specificity alone earns nothing.
# - **The test:** it must use nodules of the clinic's size, and score a radiologist on the same nodules.
# - **The purpose:** tick for any direct check of volumes, such as their error or how well they repeat. Another score of overlap is not enough.

# %%
# Marking: the rubric of advice.
task = Task(
    "advice",
    rubric={
        "Says how much weight the 99.99% deserves, and why": 0.5,
        "Judges the comparison of the two Dice values, with a reason": 1,
        "Says what else is needed to interpret the 94%": 0.5,
        "Proposes a test, naming its nodules and what the software is compared with": 0.5,
        "Names a measure that fits the way in which the clinic follows nodules": 0.5,
    },
)
