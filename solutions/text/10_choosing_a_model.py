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
# # Exercises 10: Which model should the hospital adopt?
#
# You sit on the committee that approves prediction models for a group of hospitals. Vendors arrive with rankings of models and small p-values. [Lecture 10](../notebooks/10_choosing_a_model.ipynb) gave you the means to question them, and these seven tasks take you from the shortlist to the decision. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `y` is a NumPy array with 1 for each sick patient and 0 for each healthy one.
# - `risk` is a NumPy array with one risk between 0 and 1 per patient, from a model that was not trained on them.
# - A patient is referred, or biopsied, when `risk >= threshold`.
# - Tests are two-sided: a difference in either direction counts.
# - Do not round your results.
#
# You may use the course's `counts(y, calls)`, which returns `.tp`, `.fp`, `.fn` and `.tn`, and `net_benefit(y, risk, thresholds)`, which returns an array with one value per threshold.

# %%
from itertools import product

import numpy as np

from course_utils.datasets import heart_features, load_heart
from course_utils.metrics import counts, net_benefit, roc_auc


# %% [markdown]
# ## 1. The shortlist (2 points)
#
# The stroke unit wants a model that reads scans both well and quickly. The committee cannot agree on how much AUC a second is worth, but it can agree to drop any model that is *beaten*. A model is beaten if another is at least as good on both counts, and strictly better on at least one. Those that remain are the **Pareto front**.
#
# Write `shortlist`. The NumPy arrays `auc` (higher is better) and `seconds` (lower is better) hold one entry per model. Return the positions of the unbeaten models, counted from 0, in increasing order. Two models with identical figures do not beat each other.
#
# *Reread: [Lecture 10, section 4: Size, speed and interpretability](../notebooks/10_choosing_a_model.ipynb)*

# %%
def shortlist(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """The positions of the models that no other model beats."""
    unbeaten = []
    for model in range(len(auc)):
        no_worse = (auc >= auc[model]) & (seconds <= seconds[model])
        better = (auc > auc[model]) | (seconds < seconds[model])
        if not np.any(no_worse & better):
            unbeaten.append(model)
    return unbeaten


# %% [markdown]
# **Why.** A beaten model loses whatever a second is worth, so dropping it needs no judgement. Both conditions matter. Without "strictly better", every model would beat itself. Without "at least as good", a slower model with the same AUC would survive. The front usually holds compromises as well as the most accurate and the fastest model, and choosing among them is a clinical question. Remember that each AUC is an estimate: a model beaten by 0.002 may not be worse at all.

# %%
# Marking: the cases and recognised mistakes of shortlist.
from course_utils.grading import Task


def tenders(rng: np.random.Generator) -> dict:
    """Few distinct values, so that models often tie on one count or on both."""
    grade = rng.integers(0, 6, rng.integers(5, 11))
    auc = (rng.choice([80, 80, 43]) + 2 * grade) / 100
    return {"auc": auc, "seconds": 1 + grade + rng.integers(0, 4, len(grade))}


task = Task(
    "shortlist",
    points=2,
    examples=[
        {"auc": [0.85, 0.80, 0.91, 0.83, 0.88], "seconds": [4, 1, 30, 9, 12]},
        {"auc": [0.90, 0.90, 0.82, 0.84], "seconds": [8, 5, 2, 2]},
        {"auc": [0.86, 0.78, 0.86, 0.92], "seconds": [3, 6, 3, 7]},
        {"auc": [0.75, 0.89, 0.81], "seconds": [5, 2, 4]},
        {"auc": [0.2, 0.7, 0.45, 0.4], "seconds": [6, 5, 2, 1]},
    ],
    draw=tenders,
)


@task.mistake
def slower_is_better(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """You treat a larger number as better on both counts. Does the stroke unit want more
    seconds?"""
    return shortlist(auc, -seconds)


@task.mistake
def must_lose_twice(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """You drop a model only if it loses outright on both counts. Would anyone buy a model that is
    just as accurate as another, but slower?"""
    return [i for i in range(len(auc)) if not np.any((auc > auc[i]) & (seconds < seconds[i]))]


@task.mistake
def twins_dropped(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """Two models with identical figures knock each other out in your version. To beat a model,
    a rival has to be better at something."""
    return [i for i in range(len(auc)) if np.sum((auc >= auc[i]) & (seconds <= seconds[i])) == 1]


@task.mistake
def champions_only(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """You keep only the most accurate and the fastest. A model that is first at nothing can still
    be a compromise that no single rival beats."""
    return np.flatnonzero((auc == auc.max()) | (seconds == seconds.min())).tolist()


@task.mistake
def the_beaten(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """Those are the models to drop. The committee wants the ones that remain."""
    return [i for i in range(len(auc)) if i not in shortlist(auc, seconds)]


@task.mistake
def nobody_left(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """Your shortlist is empty in every case, but some model is always unbeaten. Try your rule on
    a single model: does it survive?"""
    return []


@task.mistake
def counted_from_one(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """Those are the right models, but you count their positions from 1."""
    return [i + 1 for i in shortlist(auc, seconds)]


@task.mistake
def true_or_false(auc: np.ndarray, seconds: np.ndarray) -> list[bool]:
    """You mark the right models with True. The committee wants their positions."""
    return [i in shortlist(auc, seconds) for i in range(len(auc))]


@task.mistake
def equal_auc_survives(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """In your version, only a higher AUC can beat a model. What about a rival that has the same
    AUC, and is faster?"""
    return [i for i in range(len(auc)) if not np.any((auc > auc[i]) & (seconds <= seconds[i]))]


@task.mistake
def equal_time_survives(auc: np.ndarray, seconds: np.ndarray) -> list[int]:
    """In your version, only a faster rival can beat a model. What about one that takes the same
    time, and has a higher AUC?"""
    return [i for i in range(len(auc)) if not np.any((auc >= auc[i]) & (seconds < seconds[i]))]


@task.also_right
def shortlist_by_grid(auc: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    gain, saving = auc[:, None] - auc, seconds - seconds[:, None]
    beats = (gain >= 0) & (saving >= 0) & (gain + saving > 0)
    return np.flatnonzero(~beats.any(axis=0))


# %% [markdown]
# ## 2. What the p-value says (1 point)
#
# A vendor compares its sepsis model with the ward's paper score on the same 400 patients. The model's AUC is higher by 0.04, with a 95% interval from −0.02 to 0.10, and DeLong's test gives p = 0.19. Which statement is justified?
#
# - **A.** Given these patients, the chance that the two are really equally good is about 19%.
# - **B.** If the two were equally good, about 19% of such studies would show a difference at least this large.
# - **C.** Since p is above 0.05, the study has shown that the paper score ranks patients as well as the model.
# - **D.** If the study were run again, the model would come out ahead in about 81% of the repeats.
#
# Set `what_p_says` to one letter, in quotes.
#
# *Reread: [Lecture 10, section 5: Could it be chance? The p-value](../notebooks/10_choosing_a_model.ipynb)*

# %%
what_p_says = "B"

# %% [markdown]
# **Why.** A p-value is computed by *assuming* that the two are equal, so it cannot also be the chance that they are (A). Confusing the two is like confusing the false positive rate with the chance that a patient who tests positive is healthy. Nor does it forecast a repeat (D), which depends on the true difference. And the interval reaches 0.10, a large advantage, so equality has not been shown (C). The study was too small to tell.

# %%
# Marking: the cases and recognised mistakes of what_p_says.
task = Task("what_p_says", points=1, options="ABCD")
task.mistake(
    "A",
    "That turns the condition round. What did the lecture's coin tosses take for granted before "
    "any p-value was counted?",
)
task.mistake(
    "C",
    "Failing to show a difference is not showing that there is none. How large an advantage does "
    "the interval still allow?",
)
task.mistake(
    "D",
    "How often the model would do better again depends on the true difference, which nobody "
    "knows. Under which assumption is a p-value computed?",
)


# %% [markdown]
# ## 3. Biopsies avoided (2 points)
#
# The breast surgeons biopsy every mass, and "cancers found per patient" means little to them. They ask for the model's advantage in a unit that they know: needless biopsies avoided.
#
# Write `biopsies_avoided`. Compared with biopsying everybody, each benign mass that the model spares counts as one biopsy avoided. Each cancer that it misses cancels $h$ of them, where $h$ is the harm of a miss that `threshold` implies, as in the lecture. Return the balance **per 100 patients**. It may be negative. The threshold is strictly between 0 and 1.
#
# *Reread: [Lecture 10, section 9: Would it spare anyone a biopsy?](../notebooks/10_choosing_a_model.ipynb)*

# %%
def biopsies_avoided(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """Needless biopsies avoided per 100 patients, less the harm of the missed cancers."""
    _, _, missed, spared = counts(y, risk >= threshold)
    harm = (1 - threshold) / threshold
    return 100 * (spared - harm * missed) / len(y)


# %% [markdown]
# **Why.** Only the patients who go home are treated differently from today, so only TN and FN enter. Solving $t = 1/(1 + h)$ gives $h = (1 - t)/t$. The result is the model's improvement in net benefit over biopsying everybody, times $100h$, so it gives the same conclusion in another unit. In the lecture, 181 spared and 11 missed at $h = 9$ leave 82 among 815 women, or about 10 per 100. The rating and age alone (94 spared, 7 missed) leave about 4 per 100, so not all of that is due to the new features. Report the two counts as well, since a reader may not share your $h$.

# %%
# Marking: the cases and recognised mistakes of biopsies_avoided.
def breast_clinic(rng: np.random.Generator) -> dict:
    risk = rng.choice([0.02, 0.05, 0.1, 0.2, 0.25, 0.4, 0.6, 0.9], rng.integers(25, 60))
    y = (rng.random(len(risk)) < 0.1 + 0.8 * risk).astype(int)
    return {"y": y, "risk": risk, "threshold": rng.choice([0.05, 0.1, 0.2, 0.25, 0.6, 0.75])}


clinic = {
    "y": [0, 0, 1, 0, 0, 0, 1, 0, 0, 1],
    "risk": [0.05, 0.1, 0.15, 0.1, 0.25, 0.2, 0.7, 0.05, 0.4, 0.9],
}
task = Task(
    "biopsies_avoided",
    points=2,
    examples=[
        {**clinic, "threshold": 0.25},
        {**clinic, "threshold": 0.1},
        {"y": [1, 0, 1, 0, 1], "risk": [0.05, 0.02, 0.6, 0.3, 0.1], "threshold": 0.1},
        {**clinic, "threshold": 0.8},
    ],
    draw=breast_clinic,
)


@task.mistake
def misses_are_free(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """That is the benign masses spared, with nothing subtracted for the missed cancers. By that
    measure the best model would biopsy nobody."""
    return 100 * counts(y, risk >= threshold).tn / len(y)


@task.mistake
def rate_upside_down(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """Your weight is the one in net benefit, which turns biopsies into cancers. Here
    cancers are turned into biopsies. At a low threshold, should a miss cost more than one biopsy
    or less?"""
    _, _, fn, tn = counts(y, risk >= threshold)
    return 100 * (tn - fn * threshold / (1 - threshold)) / len(y)


@task.mistake
def harm_one_too_many(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """You charge one biopsy too many for each miss. At a threshold of one half the two errors are
    equally bad: what harm does your formula give there?"""
    _, _, fn, tn = counts(y, risk >= threshold)
    return 100 * (tn - fn / threshold) / len(y)


@task.mistake
def per_patient(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """That is the balance for one patient. For how many did the surgeons ask?"""
    return biopsies_avoided(y, risk, threshold) / 100


@task.mistake
def boundary_goes_home(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """You send home a woman whose risk is exactly the threshold. What happens to her under this
    course's convention?"""
    _, _, fn, tn = counts(y, risk > threshold)
    return 100 * (tn - fn * (1 - threshold) / threshold) / len(y)


@task.mistake
def whole_clinic(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """That is the balance for all these patients together, so it grows with the clinic. For how
    many did the surgeons ask?"""
    return biopsies_avoided(y, risk, threshold) * len(y) / 100


@task.mistake
def still_in_cancers(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """That is the improvement in net benefit, whose unit is cancers found. How many needless
    biopsies is one cancer worth?"""
    return biopsies_avoided(y, risk, threshold) * threshold / (1 - threshold)


@task.mistake
def misses_count_as_avoided(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    """Each miss costs you one biopsy too little, as when everyone who is sent home counts as a
    biopsy avoided. Would that woman's biopsy have been needless?"""
    missed = counts(y, risk >= threshold).fn
    return biopsies_avoided(y, risk, threshold) + 100 * missed / len(y)


@task.also_right
def from_net_benefit(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    model, everybody = (net_benefit(y, r, [threshold])[0] for r in (risk, np.ones(len(y))))
    return 100 * (model - everybody) * (1 / threshold - 1)


@task.also_right
def woman_by_woman(y: np.ndarray, risk: np.ndarray, threshold: float) -> float:
    balance = [1 - 1 / threshold if sick else 1 for sick, r in zip(y, risk) if r < threshold]
    return sum(balance) * 100 / len(y)


# %% [markdown]
# ## 4. Bug hunt: the remarkably precise vendor (3 points)
#
# A vendor compared two models by repeated k-fold cross-validation, and claims to have used the corrected t-test. Its intervals are remarkably narrow.
#
# `leads` is a two-dimensional NumPy array with one row per repeat and one column per fold; there are at least two of each. Each entry is a difference, which the vendor calls a lead: one model's AUC minus the other's on that fold. All folds are equally large. `lead_error` should return the lecture's corrected standard error of the mean difference,
#
# $$\sqrt{\left(\frac{1}{J} + \frac{n_\text{test}}{n_\text{train}}\right) s^2},$$
#
# where $J$ is the number of train/test splits and $s^2$ is the variance of their differences, with `ddof=1`.
#
# The vendor's function goes wrong in **two** ways. Repair it, and keep its name and argument.
#
# *Reread: [Lecture 10, section 6: Fifty splits are not fifty studies](../notebooks/10_choosing_a_model.ipynb)*

# %%
def lead_error(leads: np.ndarray) -> float:
    """The corrected standard error of the mean lead in repeated k-fold cross-validation."""
    k = leads.shape[1]
    return np.sqrt((1 / leads.size + 1 / (k - 1)) * leads.var(ddof=1))


# %% [markdown]
# **Why.** The serious fault was to average each repeat first. Every repeat tests the very same patients, so the averages barely differ, and their variance says almost nothing about what *other* patients would show. Each fold of each repeat is one split, and the formula needs the variance between those. The smaller fault was the ratio: one fold tests while $k - 1$ train, which gives $1/(k - 1)$, not $1/k$, the proportion of all patients who are tested.

# %%
# Marking: the cases and recognised mistakes of lead_error.
def repeated_folds(rng: np.random.Generator) -> dict:
    shape = rng.integers(2, 5), rng.choice([5, 6, 10])
    return {"leads": rng.normal(rng.choice([-0.02, 0.02]), 0.04, shape).round(3)}


task = Task(
    "lead_error",
    points=3,
    examples=[
        {"leads": np.array([[0.06, -0.02, 0.05], [0.01, 0.08, 0.03]])},
        {"leads": np.array([[0.04, -0.03], [-0.01, 0.05], [0.07, -0.05]])},
    ],
    draw=repeated_folds,
)


@task.starter
def vendors_error(leads: np.ndarray) -> float:
    """The corrected standard error of the mean lead in repeated k-fold cross-validation."""
    k = leads.shape[1]
    results = leads.mean(axis=1)
    return np.sqrt((1 / len(results) + 1 / k) * results.var(ddof=1))


@task.mistake
def still_averages(leads: np.ndarray) -> float:
    """The ratio of sizes is right now. One fault is left: you measure how much whole repeats
    differ, and they all test the same patients. What counts as one split?"""
    return np.sqrt((1 / len(leads) + 1 / (leads.shape[1] - 1)) * leads.mean(axis=1).var(ddof=1))


@task.mistake
def still_test_share(leads: np.ndarray) -> float:
    """Every split counts now. One fault is left: you compare the test fold with all the patients.
    How many folds does a model train on?"""
    return np.sqrt((1 / leads.size + 1 / leads.shape[1]) * leads.var(ddof=1))


@task.mistake
def repeats_as_splits(leads: np.ndarray) -> float:
    """The variance and the ratio are right, but your J is the number of repeats. How many
    train/test splits does each repeat hold?"""
    return np.sqrt((1 / len(leads) + 1 / (leads.shape[1] - 1)) * leads.var(ddof=1))


@task.mistake
def folds_as_splits(leads: np.ndarray) -> float:
    """The variance and the ratio are right, but your J counts the splits of a single repeat. The
    other repeats made splits too."""
    return np.sqrt((1 / leads.shape[1] + 1 / (leads.shape[1] - 1)) * leads.var(ddof=1))


@task.mistake
def divides_by_all(leads: np.ndarray) -> float:
    """Both faults are gone, but your variance is a little too small. NumPy's default is not the
    one that the task asks for."""
    return np.sqrt((1 / leads.size + 1 / (leads.shape[1] - 1)) * leads.var())


@task.mistake
def variance_of_averages(leads: np.ndarray) -> float:
    """J and the ratio are right, but your variance is still that of the repeats' averages. Which
    differences should it be computed from?"""
    return np.sqrt((1 / leads.size + 1 / (leads.shape[1] - 1)) * leads.mean(axis=1).var(ddof=1))


@task.mistake
def averages_the_other_way(leads: np.ndarray) -> float:
    """That is the result with each column averaged first. Any averaging hides how much the splits
    differ. What counts as one split?"""
    k = leads.shape[1]
    return np.sqrt((1 / k + 1 / (k - 1)) * leads.mean(axis=0).var(ddof=1))


@task.mistake
def ratio_upside_down(leads: np.ndarray) -> float:
    """Every split counts now, but your ratio of sizes is upside down. Is a test set larger than
    its training set, or smaller?"""
    return np.sqrt((1 / leads.size + leads.shape[1] - 1) * leads.var(ddof=1))


@task.also_right
def error_from_a_list(leads: np.ndarray) -> float:
    from statistics import stdev

    flat, test_share = [float(lead) for row in leads for lead in row], 1 / len(leads[0])
    return stdev(flat) * (1 / len(flat) + test_share / (1 - test_share)) ** 0.5


# %% [markdown]
# ## 5. Many subgroups, one small p-value (3 points)
#
# Another vendor tested its model against usual care in many subgroups, and advertises the one with p = 0.02. Test often enough and something will be significant. **Holm's correction** raises the p-values so that, if you then use 0.05 as usual, the chance of even one type I error is at most 5%:
#
# 1. Sort the p-values from smallest to largest.
# 2. Multiply the smallest by the number of tests, the next by one fewer, and so on down to 1 for the largest.
# 3. Going along the sorted list, raise any result that is below an earlier one to that earlier value.
# 4. Lower any result above 1 to 1.
#
# Write `holm`. It takes a NumPy array of one or more p-values, which may tie, and returns the corrected values **in the original order**. Do not use a library's correction.
#
# *Reread: [Lecture 10, section 10: Who benefits, and whose cancers are missed?](../notebooks/10_choosing_a_model.ipynb)*

# %%
def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's corrected p-values, in the order in which they were given."""
    corrected = np.empty(len(p_values))
    highest = 0.0
    for rank, position in enumerate(np.argsort(p_values)):  # from the smallest p-value up
        scaled = p_values[position] * (len(p_values) - rank)
        highest = max(highest, scaled)
        corrected[position] = min(highest, 1)
    return corrected


# %% [markdown]
# **Why.** Any of the tests could have produced the smallest p-value by chance, so it is multiplied by their number. With eight subgroups the vendor's 0.02 becomes 0.16. The next is the smallest of the remaining tests, so its factor is one less. Step 3 stops a larger p-value from ending below a smaller one, and gives tied p-values the same result. Writing each result at its p-value's own position keeps the original order. No correction helps if the vendor does not say how many tests were run.

# %%
# Marking: the cases and recognised mistakes of holm.
def subgroups(rng: np.random.Generator) -> dict:
    values = [0.001, 0.004, 0.011, 0.012, 0.02, 0.03, 0.04, 0.2, 0.45, 0.6, 0.9]
    return {"p_values": rng.choice(values, rng.integers(3, 10))}


task = Task(
    "holm",
    points=3,
    examples=[
        {"p_values": [0.04, 0.3, 0.01]},
        {"p_values": [0.03, 0.02, 0.5, 0.021]},
        {"p_values": [0.7, 0.02, 0.6, 0.02]},
        {"p_values": [0.03]},
    ],
    draw=subgroups,
    forbid=["statsmodels.stats.multitest"],
)


def holm_factors(p_values: np.ndarray) -> np.ndarray:
    return len(p_values) - np.argsort(np.argsort(p_values, kind="stable"))


@task.mistake
def same_factor(p_values: np.ndarray) -> np.ndarray:
    """You multiply every p-value by the number of tests. That is Bonferroni's correction, which
    is safe but harsher. In Holm's, which is the only p-value that gets so large a factor?"""
    return np.minimum(p_values * len(p_values), 1)


@task.mistake
def left_sorted(p_values: np.ndarray) -> np.ndarray:
    """The values are right, but they are still sorted, so they now belong to the wrong
    subgroups."""
    return np.sort(holm(p_values))


@task.mistake
def sorted_twice(p_values: np.ndarray) -> np.ndarray:
    """The values are right, but they are placed as if the sorting order had been applied a second
    time, and not undone. Follow the smallest p-value by hand: where must its result end up?"""
    return np.sort(holm(p_values))[np.argsort(p_values, kind="stable")]


@task.mistake
def overtaking(p_values: np.ndarray) -> np.ndarray:
    """A larger p-value can end up below a smaller one in your version, so weaker evidence looks
    stronger. Which step prevents that?"""
    return np.minimum(p_values * holm_factors(p_values), 1)


@task.mistake
def above_one(p_values: np.ndarray) -> np.ndarray:
    """Some of your results are too large to be probabilities. One step is missing."""
    scaled = p_values * holm_factors(p_values)
    return np.array([scaled[p_values <= p].max() for p in p_values])


@task.mistake
def factors_one_short(p_values: np.ndarray) -> np.ndarray:
    """Each of your factors is one too small. What should the largest p-value be multiplied by?"""
    scaled = p_values * (holm_factors(p_values) - 1)
    return np.minimum([scaled[p_values <= p].max() for p in p_values], 1)


@task.mistake
def factors_rising(p_values: np.ndarray) -> np.ndarray:
    """Your factors run the wrong way. Which p-value should get the largest factor?"""
    order, corrected = np.argsort(p_values, kind="stable"), np.empty(len(p_values))
    corrected[order] = p_values[order] * np.arange(1, len(p_values) + 1)
    return np.minimum(corrected, 1)


@task.mistake
def looks_back_one_place(p_values: np.ndarray) -> np.ndarray:
    """You compare each result only with the one before it, as that was before it was raised. How
    far along the list may a high value have to be carried?"""
    order, corrected = np.argsort(p_values, kind="stable"), np.empty(len(p_values))
    scaled = (p_values * holm_factors(p_values))[order]
    corrected[order] = np.maximum(scaled, np.append(0, scaled[:-1]))
    return np.minimum(corrected, 1)


@task.also_right
def holm_by_arrays(p_values: np.ndarray) -> np.ndarray:
    order, corrected = np.argsort(p_values), np.empty(len(p_values))
    scaled = p_values[order] * np.arange(len(p_values), 0, -1)
    corrected[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return corrected


@task.also_right
def holm_by_loop(p_values: np.ndarray) -> list[float]:
    corrected, highest = {}, 0.0
    for place, p in enumerate(sorted(p_values)):
        highest = max(highest, p * (len(p_values) - place))
        corrected[p] = min(highest, 1.0)
    return [corrected[p] for p in p_values]


# %% [markdown]
# ## 6. A test for the Brier score (4 points)
#
# In a small pilot, two models each gave a risk for the same patients, and one has the better Brier score. McNemar's test needs yes/no predictions, so it will not do. But its idea carries over. If the models are interchangeable, a coin might as well have decided, for each patient separately, which of the two risks came from which model. This is a **paired permutation test**.
#
# Write `brier_p_value`. For $n$ patients there are $2^n$ ways to swap or not swap each patient's two risks, counting the way that swaps nobody. Try them all; $n$ is at most 10. Return the proportion in which the two Brier scores are at least as far apart, in either direction, as they really were.
#
# Rounding can make equal differences look unequal, so count a difference that falls short by less than `1e-9` as equal. `for signs in product([1, -1], repeat=n)` runs through every sequence of $n$ signs, which you can read as keep or swap. Start each one from the original risks. Do not use SciPy's `permutation_test`.
#
# *Reread: [Lecture 10, section 5: Could it be chance? The p-value](../notebooks/10_choosing_a_model.ipynb)*

# %%
def brier_p_value(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """The exact two-sided p-value for the difference between two paired Brier scores."""
    differences = (risk_a - y) ** 2 - (risk_b - y) ** 2
    signs = np.array(list(product([1, -1], repeat=len(y))))
    swapped = (signs * differences).mean(axis=1)
    return np.mean(np.abs(swapped) >= abs(differences.mean()) - 1e-9)


# %% [markdown]
# **Why.** The difference between two Brier scores is the mean of the patients' own differences in squared error, and swapping a patient's risks just flips the sign of theirs. If every difference were +1, −1 or 0, this would be McNemar's test exactly; here a large difference weighs more than a small one. The real data and their mirror image always count, so p is at least $2/2^n$, and five patients can never give p below 0.05. With hundreds of patients, draw a few thousand sign sequences at random instead of listing them all.

# %%
# Marking: the cases and recognised mistakes of brier_p_value.
def pilot(rng: np.random.Generator) -> dict:
    """Risks in tenths, so that two differences are either equal or far more than 1e-9 apart."""
    y = rng.permutation([0, 1, *rng.integers(0, 2, rng.integers(3, 8))])
    better, worse = rng.integers(1, 7, len(y)) + 3 * y, rng.integers(1, 10, len(y))
    first, second = rng.permutation([better, worse]) / 10
    return {"y": y, "risk_a": first, "risk_b": second}


task = Task(
    "brier_p_value",
    points=4,
    examples=[
        {"y": [1, 0, 1, 0], "risk_a": [0.9, 0.2, 0.4, 0.3], "risk_b": [0.7, 0.6, 0.6, 0.4]},
        {
            "y": [0, 1, 1, 0, 1],
            "risk_a": [0.5, 0.2, 0.9, 0.7, 0.6],
            "risk_b": [0.1, 0.5, 0.6, 0.4, 0.6],
        },
        {"y": [1, 0, 0], "risk_a": [0.8, 0.3, 0.1], "risk_b": [0.8, 0.3, 0.1]},
        {"y": [1, 0, 1, 0], "risk_a": [0.8, 0.3, 0.9, 0.1], "risk_b": [0.7, 0.2, 0.4, 0.5]},
    ],
    draw=pilot,
    forbid=["scipy.stats.permutation_test"],
)


def replay(gaps: np.ndarray) -> tuple[np.ndarray, float]:
    return (np.array(list(product([1, -1], repeat=len(gaps)))) * gaps).mean(axis=1), gaps.mean()


@task.mistake
def one_direction(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """Your p-value is what one direction alone gives. Would an equally large difference in
    favour of the other model have been any less surprising?"""
    replayed, real = replay((risk_a - y) ** 2 - (risk_b - y) ** 2)
    return np.mean(replayed >= abs(real) - 1e-9)


@task.mistake
def signed_gap(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """You compare the differences with their signs, so your answer depends on which model is
    called A. The question is how far apart the two scores are."""
    replayed, real = replay((risk_a - y) ** 2 - (risk_b - y) ** 2)
    return np.mean(replayed >= real - 1e-9)


@task.mistake
def strictly_further(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """You leave out the swaps whose difference equals the real one. The real data are one of
    the possible outcomes, so can a p-value ever be 0?"""
    replayed, real = replay((risk_a - y) ** 2 - (risk_b - y) ** 2)
    return np.mean(np.abs(replayed) > abs(real) + 1e-9)


@task.mistake
def absolute_errors(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """That tests the mean absolute error. What does the Brier score do to each patient's
    error?"""
    replayed, real = replay(np.abs(risk_a - y) - np.abs(risk_b - y))
    return np.mean(np.abs(replayed) >= abs(real) - 1e-9)


@task.mistake
def outcomes_ignored(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """That tests whether one model gives higher risks than the other. To know which gives better
    ones, you need to know who was sick."""
    replayed, real = replay(risk_a - risk_b)
    return np.mean(np.abs(replayed) >= abs(real) - 1e-9)


@task.mistake
def real_gap_signed(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """Your p-value is right if model A has the higher Brier score, and 1 otherwise. When the real
    difference is negative, which distances fail to reach it?"""
    replayed, real = replay((risk_a - y) ** 2 - (risk_b - y) ** 2)
    return np.mean(np.abs(replayed) >= real - 1e-9)


@task.mistake
def count_of_swaps(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """That is the number of swaps that reach the real difference. A p-value is a proportion."""
    return brier_p_value(y, risk_a, risk_b) * 2 ** len(y)


@task.mistake
def doubled(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    """Your p-value is twice the right one, up to a limit of 1. Once the differences have lost
    their signs, are both directions not counted already?"""
    return min(1, 2 * brier_p_value(y, risk_a, risk_b))


@task.also_right
def by_swapping(y: np.ndarray, risk_a: np.ndarray, risk_b: np.ndarray) -> float:
    def apart(swap: tuple) -> float:
        a, b = np.where(swap, risk_b, risk_a), np.where(swap, risk_a, risk_b)
        return abs(np.mean((a - y) ** 2) - np.mean((b - y) ** 2))

    gaps = [apart(swap) for swap in product([False, True], repeat=len(y))]
    return sum(gap > gaps[0] - 1e-9 for gap in gaps) / len(gaps)


# %% [markdown]
# ## 7. Where should it be rolled out? (3 points)
#
# Cleveland offers its heart model to three other hospitals, to decide who needs angiography. The table `away` has a row for each of their patients, with the `hospital`, the model's `risk` and the outcome in `disease`. Missing values were imputed with Cleveland's medians, and 53 of Long Beach's 200 patients had no exercise test.

# %%
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

heart = load_heart()
home, away = heart.query("hospital == 'Cleveland'"), heart.query("hospital != 'Cleveland'")
model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
model.fit(heart_features(home), home.disease)
risks = model.predict_proba(heart_features(away))[:, 1]
away = away[["hospital", "disease"]].assign(risk=risks)
for hospital, patients in away.groupby("hospital"):
    auc = roc_auc(patients.disease, patients.risk)
    print(f"{hospital}: {len(patients)} patients, AUC {auc:.2f}")

# %% [markdown]
# The cardiologists judge a missed case to be as bad as **three** needless angiographies. At the threshold that this implies, a hospital's *improvement* is the model's net benefit among its own patients, minus that of the better policy that needs no model: referring everybody or referring nobody. The committee will take the model forward wherever the improvement is above 0.
#
# Set `rollout` to a dictionary of the form `{"hospitals": ["a name", …], "largest_gain": 0.0, "smallest_gain": 0.0}`. List the hospitals that go forward, in alphabetical order. The two numbers are the largest and the smallest improvement over all three hospitals, and a loss counts as a negative improvement. Give them per patient, to at least three decimals.
#
# *Reread: [Lecture 10, section 9: Would it spare anyone a biopsy?](../notebooks/10_choosing_a_model.ipynb)*

# %%
threshold = 1 / (1 + 3)
improvements = {}
for hospital, patients in away.groupby("hospital"):
    with_model = net_benefit(patients.disease, patients.risk, [threshold])[0]
    refer_all = net_benefit(patients.disease, np.ones(len(patients)), [threshold])[0]
    improvements[hospital] = with_model - max(refer_all, 0)

rollout = {
    "hospitals": sorted(hospital for hospital, value in improvements.items() if value > 0),
    "largest_gain": max(improvements.values()),
    "smallest_gain": min(improvements.values()),
}

# %%
for hospital, patients in away.groupby("hospital"):
    _, _, missed, spared = counts(patients.disease, patients.risk >= threshold)
    prevalence = patients.disease.mean()
    improvement = improvements[hospital]
    print(f"{hospital:12} {prevalence:.0%} sick, improvement {improvement:6.3f},", end=" ")
    print(f"healthy spared {spared}, sick missed {missed}")


# %% [markdown]
# **Why.** The model's AUC is about 0.75 or more in all three hospitals, yet at this threshold it helps only in Hungary, where it spares 113 healthy patients and misses 10 sick ones. In Switzerland 93% are sick, so there is hardly anyone to spare: it sends home 2 healthy patients and 9 sick ones. Long Beach's small loss rests on 6 misses and could be chance. Four of the six had no exercise test, so their low risks rest partly on imputed values. Whether a model is useful depends on the threshold and on the patients, as well as on the model. Before Hungary goes ahead, run the lecture's `report` on its patients.

# %%
# Marking: the cases and recognised mistakes of rollout.
def verdict(t: float, rival: float = 1.0) -> dict:
    """The committee's result at threshold t, against a policy that gives everyone this risk."""
    gain = {
        name: net_benefit(p.disease, p.risk, [t])[0]
        - net_benefit(p.disease, np.full(len(p), rival), [t])[0]
        for name, p in away.groupby("hospital")
    }
    return {
        "hospitals": [name for name in gain if gain[name] > 0],
        "largest_gain": max(gain.values()),
        "smallest_gain": min(gain.values()),
    }


task = Task(
    "rollout", points={"hospitals": 0.5, "largest_gain": 1, "smallest_gain": 1.5}, tolerance=0.0011
)
task.mistake(
    verdict(0.25, rival=0.0),
    "Those are improvements over referring nobody. Every one of these patients was in fact "
    "referred. How does that policy score?",
)
task.mistake(
    verdict(1 / 3),
    "Those are the results at a threshold of one third, which counts a miss as two needless "
    "angiographies. The cardiologists said three. At which risk do the two harms balance?",
)
task.mistake(
    {"hospitals": ["Hungary", "Long Beach"], "largest_gain": 0.285, "smallest_gain": -0.2195},
    "Those are the results at a threshold of three quarters, which makes a needless angiography "
    "the worse error. If a miss is worse, should you refer at a low risk or only at a high one?",
)
task.mistake(
    verdict(0.5),
    "Those are the results at a threshold of one half, which treats a miss and a needless "
    "angiography as equally bad. Let the cardiologists' judgement set it.",
)
task.mistake(
    {"hospitals": ["Hungary"], "largest_gain": 0.094, "smallest_gain": -0.012},
    "Your smallest value is the one nearest to zero. A larger loss is a smaller improvement.",
)
task.mistake(
    {**rollout, "smallest_gain": -rollout["smallest_gain"]},
    "Your smallest value has the right size. Is it an improvement or a loss?",
)
task.mistake(
    {**rollout, "hospitals": "Hungary"},
    "Only the form is wrong. Give the hospitals as a list, in square brackets, however few.",
)
task.mistake(
    {**rollout, "smallest_gain": rollout["largest_gain"]},
    "Your smallest value is that of a hospital that goes forward. Over which hospitals does the "
    "task take it?",
)
task.also_right({"smallest_gain": -0.068, "largest_gain": 0.094, "hospitals": ("Hungary",)})
