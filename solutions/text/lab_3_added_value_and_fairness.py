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
# # Lab 3 exercises: Is the test worth it, and for whom?
#
# [Lab 3](../notebooks/labs/lab_3_added_value_and_fairness.ipynb) found that a blood test adds a little to age and sex. These six tasks ask whether that is worth its cost, who needs the test at all, and how to audit the result. Allow about 90 minutes for the 16 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `y` is a NumPy array with 1 for each case and 0 for everyone else. It always holds both.
# - `old` and `new` are NumPy arrays of the same people's risks, without and with the marker.
# - A person is invited when `risk >= threshold`. A threshold is strictly between 0 and 1.
# - Proportions are between 0 and 1. Do not round them.
#
# You may use the course's `net_benefit(y, risk, [threshold])[0]`, which is the net benefit per person.

# %%
import numpy as np
from sklearn.linear_model import LogisticRegression

from course_utils.datasets import load_heart
from course_utils.metrics import net_benefit, roc_auc


# %% [markdown]
# ## 1. Moving between categories (3 points)
#
# A guideline sorts risks into categories such as low, medium and high. A reviewer wants the NRI for these categories, with its two parts kept apart.
#
# Write `reclassification`. `cutoffs` holds one or more risks in increasing order, at each of which a new category begins. We call these *cut-offs*, to tell them from the threshold for an invitation. So a person's category is the number of cut-offs that their risk has reached, and a risk exactly on a cut-off is in the higher category. A person moves only if their category changes, and counts once however many categories they cross. Return a dictionary:
#
# - `"cases"`: the proportion of the cases who move up, minus the proportion who move down;
# - `"others"`: the proportion of the others who move down, minus the proportion who move up.
#
# *Reread: [Lab 3, section 3: Why reclassification misleads](../notebooks/labs/lab_3_added_value_and_fairness.ipynb)*

# %%
def reclassification(
    y: np.ndarray, old: np.ndarray, new: np.ndarray, cutoffs: np.ndarray
) -> dict[str, float]:
    """The net proportion of cases who move up a category, and of others who move down."""
    before = (old[:, None] >= cutoffs).sum(axis=1)
    after = (new[:, None] >= cutoffs).sum(axis=1)
    move = np.sign(after - before)
    return {"cases": move[y == 1].mean(), "others": -move[y == 0].mean()}


# %% [markdown]
# **Why.** Comparing every risk with every cut-off, and adding up, gives the categories. With one cut-off, the two parts are just the increase in sensitivity and the increase in specificity. Adding them would give 1% of the few cases the same weight as 1% of the many others, whatever the harms. With more cut-offs, a jump from low to high counts no more than a step from low to medium.

# %%
# Marking: the cases and recognised mistakes of reclassification.
from collections.abc import Callable

from course_utils.grading import Task


def practice(rng: np.random.Generator, raised: int = 0) -> dict:
    """Risks in twentieths, so that some lie exactly on a threshold. `raised` adds twentieths."""
    y = rng.permutation([1] * rng.integers(4, 8) + [0] * rng.integers(9, 15))
    old = rng.integers(1, 10, len(y)) + 2 * y + raised
    signal = y if rng.random() < 0.65 else 2 - 3 * y  # some markers point the wrong way
    new = np.clip(old + rng.integers(-4, 4, len(y)) + 2 * signal, 1, 19)
    return {"y": y, "old": old / 20, "new": new / 20}


def practice_with_cutoffs(rng: np.random.Generator) -> dict:
    cutoffs = np.sort(rng.choice([0.1, 0.2, 0.3, 0.5], rng.integers(1, 4), replace=False))
    return {**practice(rng), "cutoffs": cutoffs}


five = {"y": [1, 0, 1, 0, 0], "old": [0.05, 0.4, 0.15, 0.25, 0.05]}
task = Task(
    "reclassification",
    points={"cases": 1.5, "others": 1.5},
    examples=[
        {**five, "new": [0.25, 0.15, 0.18, 0.3, 0.02], "cutoffs": [0.2]},
        {**five, "new": [0.4, 0.05, 0.18, 0.15, 0.15], "cutoffs": [0.1, 0.2]},
        {**five, "new": [0.1, 0.2, 0.05, 0.1, 0.1], "cutoffs": [0.1, 0.2]},
        {**five, "new": [0.02, 0.6, 0.1, 0.25, 0.3], "cutoffs": [0.05, 0.25, 0.5]},
    ],
    draw=practice_with_cutoffs,
)


def balances(y: np.ndarray, move: np.ndarray) -> dict[str, float]:
    return {"cases": move[y == 1].mean(), "others": -move[y == 0].mean()}


@task.mistake
def any_move(y: np.ndarray, old: np.ndarray, new: np.ndarray, cutoffs: np.ndarray) -> dict:
    """That is the category-free index. Here a risk that changes within its category has not
    moved."""
    return balances(y, np.sign(new - old))


@task.mistake
def counts_steps(y: np.ndarray, old: np.ndarray, new: np.ndarray, cutoffs: np.ndarray) -> dict:
    """Someone who crosses two cut-offs counts twice in your result. Count people, not steps."""
    return balances(y, np.digitize(new, cutoffs) - np.digitize(old, cutoffs))


@task.mistake
def lower_category(y: np.ndarray, old: np.ndarray, new: np.ndarray, cutoffs: np.ndarray) -> dict:
    """A risk exactly on a cut-off lands in your lower category. Where does the task put it?"""
    return balances(y, np.sign(np.searchsorted(cutoffs, new) - np.searchsorted(cutoffs, old)))


@task.mistake
def up_for_all(y: np.ndarray, old: np.ndarray, new: np.ndarray, cutoffs: np.ndarray) -> dict:
    """The others' part has the wrong sign. Which way should their risks move?"""
    right = reclassification(y, old, new, cutoffs)
    return {**right, "others": -right["others"]}


@task.mistake
def of_everyone(y: np.ndarray, old: np.ndarray, new: np.ndarray, cutoffs: np.ndarray) -> dict:
    """Your parts are proportions of all the people. Divide each by the size of its own group."""
    right = reclassification(y, old, new, cutoffs)
    return {"cases": right["cases"] * y.mean(), "others": right["others"] * (1 - y.mean())}


@task.also_right
def moves_by_loop(y: np.ndarray, old: np.ndarray, new: np.ndarray, cutoffs: np.ndarray) -> dict:
    net = [0, 0]
    for case, before, after in zip(y, old, new):
        net[case] += any(before < c <= after for c in cutoffs)
        net[case] -= any(after < c <= before for c in cutoffs)
    return {"others": -net[0] / sum(y == 0), "cases": net[1] / sum(y)}


# %% [markdown]
# ## 2. The cost in blood tests (2 points)
#
# The practice manager asks how many people must be tested to add one case's worth of net benefit. This is the *test trade-off*.
#
# Write `tests_per_case`. Without the test, the doctor would follow the **best** of three policies at this threshold: use `old`, invite everybody, or invite nobody. The *added net benefit* is the net benefit of `new` minus that best net benefit, both per person. Return 1 divided by the added net benefit, unrounded. If the added net benefit is 0 or negative, return `np.inf`.
#
# *Reread: [Lab 3, section 2: How much does it add?](../notebooks/labs/lab_3_added_value_and_fairness.ipynb)*

# %%
def tests_per_case(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    """People tested for each case's worth of net benefit over the best policy without the test."""
    rivals = [net_benefit(y, risk, [threshold])[0] for risk in (old, np.ones(len(y)))]
    added = net_benefit(y, new, [threshold])[0] - max(*rivals, 0)
    return 1 / added if added > 0 else np.inf


# %% [markdown]
# **Why.** An added net benefit of 0.0045 a person, as in the lab, means about 220 tests for one case's worth of benefit: one more case invited, or four needless reviews avoided. The lab's interval allows anything from about 135 to about 700 tests. The marker is worth having if that matters more than the cost and trouble of 220 tests. The comparison must be with the best policy that needs no test. Otherwise a marker gets credit for beating an old model that nobody should have used.

# %%
# Marking: the cases and recognised mistakes of tests_per_case.
def policies(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> list[float]:
    """The net benefits of new, old, inviting everybody and inviting nobody."""
    return [net_benefit(y, risk, [threshold])[0] for risk in (new, old, np.ones(len(y)))] + [0]


def price(gain: float) -> float:
    return 1 / gain if gain > 0 else np.inf


def practice_with_threshold(rng: np.random.Generator) -> dict:
    """No two policies tie, so rounding never decides whether the marker adds anything."""
    threshold = rng.choice([0.15, 0.2, 0.3, 0.45, 0.6, 0.7])
    case = {**practice(rng, raised=4 if threshold > 0.5 else 0), "threshold": threshold}
    new, *rivals = policies(**case)
    return case if min(abs(new - each) for each in rivals) > 1e-3 else practice_with_threshold(rng)


sharp, blunt = [0.6, 0.1, 0.5, 0.1, 0.1], [0.6, 0.5, 0.3, 0.1, 0.1]
task = Task(
    "tests_per_case",
    points=2,
    examples=[
        {"y": five["y"], "old": blunt, "new": sharp, "threshold": 0.2},
        {**five, "new": sharp, "threshold": 0.2},
        {**five, "new": sharp, "threshold": 0.4},
        {"y": five["y"], "old": [0.1, 0.6, 0.1, 0.1, 0.1], "new": sharp, "threshold": 0.5},
        {"y": five["y"], "old": sharp, "new": blunt, "threshold": 0.2},
        {"y": five["y"], "old": sharp, "new": sharp, "threshold": 0.5},
        {**five, "new": [0.1, 0.6, 0.1, 0.6, 0.1], "threshold": 0.5},
        {**five, "new": sharp, "threshold": 0.6},
    ],
    draw=practice_with_threshold,
)


@task.mistake
def only_old(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    """You compare with the old model, even where that is not the best policy. What else
    could the doctor do without a test?"""
    benefit = policies(y, old, new, threshold)
    return price(benefit[0] - benefit[1])


@task.mistake
def forgets_nobody(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    """Your best rival can have a negative net benefit. Which policy never has?"""
    benefit = policies(y, old, new, threshold)
    return price(benefit[0] - max(benefit[1:3]))


@task.mistake
def forgets_all(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    """Your result is off where inviting everybody is the best policy without the test. Check that
    rival."""
    benefit = policies(y, old, new, threshold)
    return price(benefit[0] - max(benefit[1], 0))


@task.mistake
def negative_price(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    """You return a negative number of tests when the marker does harm. No number of tests would
    add any benefit then."""
    benefit, *rivals = policies(y, old, new, threshold)
    return 1 / (benefit - max(rivals)) if benefit != max(rivals) else np.inf


@task.mistake
def rounded_up(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    """That is the right number, rounded up to whole people. It is an average, so keep its
    decimals."""
    benefit, *rivals = policies(y, old, new, threshold)
    return np.ceil(price(benefit - max(rivals)))


@task.mistake
def harm_as_benefit(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    """Where the marker does harm, you return 1 divided by the size of that harm. Would any number
    of tests add a benefit then?"""
    benefit, *rivals = policies(y, old, new, threshold)
    return price(abs(benefit - max(rivals)))


@task.also_right
def price_by_counts(y: np.ndarray, old: np.ndarray, new: np.ndarray, threshold: float) -> float:
    worth = np.where(y == 1, 1, -threshold / (1 - threshold))
    gain = worth[new >= threshold].sum() - max(0, worth.sum(), worth[old >= threshold].sum())
    return float("inf") if gain <= 0 else len(y) / gain


# %% [markdown]
# ## 3. Two demands (1 point)
#
# A disease has a prevalence of 5% in one district and 20% in another. A screening rule has a sensitivity of 0.8 and a false positive rate of 0.1 in both. Its PPV is lower in the first district, and a committee wants the PPVs made equal. Which statement is true?
#
# - **A.** The unequal PPVs show that the model's risks are wrongly calibrated in one district.
# - **B.** With more training data, a sensitivity of 0.9 and a false positive rate of 0.05 in both districts would make them equal.
# - **C.** They would become equal if the model were not told the district.
# - **D.** While the rule gives both true and false alarms, equal PPVs require the districts to differ in sensitivity, false positive rate or both.
#
# Set `equal_ppvs` to one letter, in quotes.
#
# *Reread: [Lab 3, section 5: Why they cannot all be equal](../notebooks/labs/lab_3_added_value_and_fairness.ipynb)*

# %%
equal_ppvs = "D"

# %% [markdown]
# **Why.** The odds of the PPV are the odds of the prevalence times sensitivity over FPR. Here the PPVs are 0.30 and 0.67. B's better rule raises them to 0.49 and 0.82, which are still unequal. The formula contains neither the risks (A) nor the model's features (C), so it holds whatever these are.

# %%
# Marking: the cases and recognised mistakes of equal_ppvs.
task = Task("equal_ppvs", points=1, options="ABCD")
task.mistake("A", "Work out both PPVs from the figures given. Did you need to know any risk?")
task.mistake("B", "Try those rates on 1,000 people from each district, and count the alarms.")
task.mistake("C", "Hiding a feature does not change either district's prevalence. What sets a PPV?")


# %% [markdown]
# ## 4. Bug hunt: the audit that found little difference (3 points)
#
# A colleague's audit of equalised odds finds reassuringly small differences between hospitals. `group` is an array with each person's hospital number, in no particular order. The protocol says:
#
# - Work out the sensitivity and the false positive rate within each hospital. Every hospital has both cases and others.
# - For each of the two rates, take the difference between the highest hospital's rate and the lowest's. There are at least two hospitals.
# - Return the larger of the two differences.
#
# `largest_gap` departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 3, section 4: For whom does it work?](../notebooks/labs/lab_3_added_value_and_fairness.ipynb)*

# %%
def largest_gap(y: np.ndarray, risk: np.ndarray, group: np.ndarray, threshold: float) -> float:
    """The largest difference between hospitals in sensitivity or in false positive rate."""
    invited, gaps = risk >= threshold, []
    for outcome in (1, 0):
        rates = []
        for hospital in np.unique(group):
            here = group == hospital
            rates.append(np.mean(invited[here & (y == outcome)]))
        gaps.append(max(rates) - min(rates))
    return max(gaps)


# %% [markdown]
# **Why.** The first fault divided by everyone in the hospital. That multiplies each sensitivity by the prevalence, so with a rare disease even a large difference looks tiny. The second fault measured from the average hospital, which halves the difference between two of them. In a real audit, add intervals: the highest and lowest of many small hospitals will differ by chance alone.

# %%
# Marking: the cases and recognised mistakes of largest_gap.
def hospitals(rng: np.random.Generator) -> dict:
    numbers = rng.choice(9, rng.integers(2, 5), replace=False)
    group = np.concatenate([numbers, numbers, rng.choice(numbers, 18)])
    y = np.concatenate([np.repeat([1, 0], len(numbers)), rng.integers(0, 2, 18)])
    # In one hospital, the model may be worse than chance.
    signal = np.where(group == numbers[0], rng.choice([2, -2]), 2) * y
    risk, order = (rng.integers(3, 8, len(y)) + signal) / 10, rng.permutation(len(y))
    threshold = rng.choice([0.4, 0.5, 0.6, 0.7])
    return {"y": y[order], "risk": risk[order], "group": group[order], "threshold": threshold}


two_sites = {"y": [1, 1, 0, 0, 1, 0, 0], "group": [1, 1, 1, 1, 2, 2, 2], "threshold": 0.3}
task = Task(
    "largest_gap",
    points=3,
    examples=[
        {**two_sites, "risk": [0.6, 0.1, 0.1, 0.2, 0.5, 0.1, 0.2]},
        {**two_sites, "risk": [0.6, 0.1, 0.3, 0.4, 0.5, 0.1, 0.2]},
        {
            "y": [1, 0, 1, 0, 1, 0, 1],
            "risk": [0.5, 0.1, 0.1, 0.1, 0.4, 0.1, 0.1],
            "group": [7, 2, 4, 7, 2, 4, 2],
            "threshold": 0.2,
        },
        {**two_sites, "risk": [0.9, 0.5, 0.4, 0.5, 0.8, 0.5, 0.4], "threshold": 0.7},
    ],
    draw=hospitals,
)


@task.starter
def colleagues_gap(y: np.ndarray, risk: np.ndarray, group: np.ndarray, threshold: float) -> float:
    """The largest difference between hospitals in sensitivity or in false positive rate."""
    invited, gaps = risk >= threshold, []
    for outcome in (1, 0):
        rates = []
        for hospital in np.unique(group):
            here = group == hospital
            rates.append(np.mean(invited[here] & (y[here] == outcome)))
        gaps.append(max(rates) - np.mean(rates))
    return max(gaps)


def rates_of(y: np.ndarray, invited: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Sensitivity and false positive rate in rows, hospitals in columns."""
    return np.array([[invited[(group == g) & (y == k)].mean() for g in set(group)] for k in (1, 0)])


@task.mistake
def still_of_all(y: np.ndarray, risk: np.ndarray, group: np.ndarray, threshold: float) -> float:
    """The difference runs from highest to lowest now. One fault is left: of which people is each
    rate a proportion?"""
    hits = [(risk >= threshold) & (y == outcome) for outcome in (1, 0)]
    return max(np.ptp([hit[group == g].mean() for g in set(group)]) for hit in hits)


@task.mistake
def still_from_mean(y: np.ndarray, risk: np.ndarray, group: np.ndarray, threshold: float) -> float:
    """The rates are right now. One fault is left: which two values should be subtracted?"""
    return max(rates.max() - rates.mean() for rates in rates_of(y, risk >= threshold, group))


@task.mistake
def cases_only(y: np.ndarray, risk: np.ndarray, group: np.ndarray, threshold: float) -> float:
    """That is the difference in sensitivity. The one in the false positive rate may be larger."""
    return np.ptp(rates_of(y, risk >= threshold, group)[0])


@task.also_right
def gap_by_pandas(y: np.ndarray, risk: np.ndarray, group: np.ndarray, threshold: float) -> float:
    import pandas as pd

    rates = pd.crosstab(group, y, values=1.0 * (risk >= threshold), aggfunc="mean")
    return (rates.max() - rates.min()).max()


# %% [markdown]
# ## 5. Test only the undecided (4 points)
#
# A marker will hardly change the decision for someone whose old risk is 0.01, or 0.9. So the doctor tests only those whose **old** risk is at least `low` and below `high`. She decides by the new risk for them, and by the old risk for everyone else.
#
# Each test has a `cost`, in the units of net benefit: 0.01 means that a hundred tests cancel one case found. Write `two_stage`, which returns a dictionary:
#
# - `"tested"`: the proportion of all the people who are tested, which may be 0;
# - `"benefit"`: the policy's net benefit at `threshold`, per person in the whole group, after paying for the tests. It may be negative.
#
# Leave the arrays that you are given unchanged.
#
# *Reread: [Lab 3, section 2: How much does it add?](../notebooks/labs/lab_3_added_value_and_fairness.ipynb)*

# %%
def two_stage(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict[str, float]:
    """The proportion tested and the net benefit, when only the undecided get the marker."""
    tested = (old >= low) & (old < high)
    benefit = net_benefit(y, np.where(tested, new, old), [threshold])[0]
    return {"tested": tested.mean(), "benefit": benefit - cost * tested.mean()}


# %% [markdown]
# **Why.** Only the old risk can choose who is tested, because the new one does not exist until the blood is taken. The untested still count: some are invited on their old risk, and all are in the denominator. A test can help only by carrying someone across the threshold, so a band around it can keep much of the added net benefit for a fraction of the tests. Choosing the band is tuning, and needs its own validation patients.

# %%
# Marking: the cases and recognised mistakes of two_stage.
def practice_with_band(rng: np.random.Generator) -> dict:
    band = {"low": rng.choice([0.1, 0.15, 0.2]), "high": rng.choice([0.35, 0.4, 0.5])}
    threshold = rng.choice([0.05, 0.25, 0.25, 0.3, 0.3, 0.55])  # not always within the band
    case = practice(rng, raised=3 if threshold > 0.5 else 0)
    return {**case, "threshold": threshold, **band, "cost": rng.random() / 9}


def watching_inputs(
    answer: Callable,
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    given = [y.copy(), old.copy(), new.copy()]
    result = answer(*given, threshold, low, high, cost)
    if not all(np.array_equal(a, b) for a, b in zip(given, [y, old, new])):
        raise ValueError("your function changed an array that it was given: work on a copy")
    return result


stage = {**five, "new": [0.3, 0.1, 0.2, 0.1, 0.25], "threshold": 0.2}
task = Task(
    "two_stage",
    points={"tested": 1, "benefit": 3},
    examples=[
        {**stage, "low": 0.1, "high": 0.3, "cost": 0.0},
        {**stage, "low": 0.1, "high": 0.3, "cost": 0.05},
        {**stage, "low": 0.15, "high": 0.4, "cost": 0.01},
        {**stage, "low": 0.18, "high": 0.22, "cost": 0.01},
        {**stage, "low": 0.3, "high": 0.5, "cost": 0.01},
        {**stage, "threshold": 0.6, "low": 0.1, "high": 0.3, "cost": 0.05},
    ],
    draw=practice_with_band,
    call=watching_inputs,
)


def staged(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    tested: np.ndarray,
    cost: float,
) -> dict[str, float]:
    benefit = net_benefit(y, np.where(tested, new, old), [threshold])[0]
    return {"tested": tested.mean(), "benefit": benefit - cost * tested.mean()}


@task.mistake
def band_on_new(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    """You choose whom to test by the new risk. Does the doctor know it before the test?"""
    return staged(y, old, new, threshold, (new >= low) & (new < high), cost)


@task.mistake
def high_included(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    """You test someone whose old risk equals `high`. The band ends just below it."""
    return staged(y, old, new, threshold, (old >= low) & (old <= high), cost)


@task.mistake
def low_excluded(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    """You do not test someone whose old risk equals `low`. "At least" lets them in."""
    return staged(y, old, new, threshold, (old > low) & (old < high), cost)


@task.mistake
def everyone_pays(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    """You pay for a test for every person. How many were really tested?"""
    free = two_stage(y, old, new, threshold, low, high, 0)
    return {**free, "benefit": free["benefit"] - cost}


@task.mistake
def total_cost(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    """You subtract the cost of all the tests from a benefit that is per person."""
    return two_stage(y, old, new, threshold, low, high, cost * len(y))


@task.mistake
def free_tests(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    """That is the net benefit before paying for the tests."""
    return two_stage(y, old, new, threshold, low, high, 0)


@task.mistake
def band_decides(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    """Your results are those of inviting everyone above the band and nobody below it. The threshold
    need not lie within the band. What decides for those who are not tested?"""
    return staged(y, 1.0 * (old >= high), new, threshold, (old >= low) & (old < high), cost)


@task.also_right
def one_at_a_time(
    y: np.ndarray,
    old: np.ndarray,
    new: np.ndarray,
    threshold: float,
    low: float,
    high: float,
    cost: float,
) -> dict:
    tests = total = 0
    for case, risk, updated in zip(y, old, new):
        if low <= risk < high:
            tests, risk = tests + 1, updated
        if risk >= threshold:
            total += 1 if case else -threshold / (1 - threshold)
    return {"tested": tests / len(y), "benefit": (total - cost * tests) / len(y)}


# %% [markdown]
# ## 6. One more measurement (3 points)
#
# A chest pain clinic in Cleveland predicts `disease` from three things that it asks every patient. They are in `history`. It has room on its form for one of the five measurements in `candidates`. No value is missing.

# %%
cleveland = load_heart().query("hospital == 'Cleveland'")
disease = cleveland.disease.to_numpy()
history = cleveland[["age"]].assign(
    male=cleveland.sex == "male", no_pain=cleveland.chest_pain == "asymptomatic"
)
candidates = cleveland[
    ["blood_pressure", "cholesterol", "max_heart_rate", "exercise_angina", "st_depression"]
]
unpenalised = LogisticRegression(C=1e9, solver="newton-cholesky", tol=1e-8)
history.join(candidates).head()


# %% [markdown]
# Add each candidate to `history` on its own, as it stands, and fit `unpenalised` to all 303 patients. Which has the largest likelihood-ratio statistic $G$ against `history` alone? And which comes second?
#
# Set `best_addition` to a dictionary of the form `{"best": "a column's name", "G": 0.0, "second": "a column's name"}`. Give the best one's $G$ to at least one decimal.
#
# *Reread: [Lab 3, section 1: Does the marker add anything?](../notebooks/labs/lab_3_added_value_and_fairness.ipynb)*

# %%
def log_likelihood(X: np.ndarray) -> float:
    """The log-likelihood of the unpenalised model on these features."""
    risk = unpenalised.fit(X, disease).predict_proba(X)[:, 1]
    return np.sum(np.log(np.where(disease == 1, risk, 1 - risk)))


G = {}
for name in candidates:
    G[name] = 2 * (log_likelihood(history.join(candidates[name])) - log_likelihood(history))
best, second = sorted(G, key=G.get, reverse=True)[:2]
best_addition = {"best": best, "G": G[best], "second": second}

# %%
for name in candidates:
    auc = roc_auc(disease, candidates[name].astype(float))
    print(f"{name:16} AUC alone {max(auc, 1 - auc):.3f}   G {G[name]:4.1f}")

# %% [markdown]
# **Why.** Alone, heart rate has the largest AUC, by a very small margin. But more of what it says is already in the history, and ST depression adds nearly twice as much by $G$. Four of the five pass 3.84, so significance would not have chosen between them. The largest of five results tends to be an overestimate, and $G$ says nothing of what an exercise test costs. The next step is held-out net benefit.

# %%
# Marking: the cases and recognised mistakes of best_addition.
task = Task("best_addition", points={"best": 0.5, "G": 2, "second": 0.5}, tolerance=0.06)
task.mistake(
    {**best_addition, "G": G[best] / 2},
    "The order is right, but that is the increase in log-likelihood. How is G made from it?",
)
task.mistake(
    {"best": "st_depression", "G": 60.8, "second": "exercise_angina"},
    "That is what the candidates add to knowing nothing. Both models must contain the history.",
)
task.mistake(
    {**best_addition, "G": -G[best]},
    "The order is right, but G cannot be negative. Which log-likelihood is subtracted from which?",
)
task.mistake(
    {**best_addition, "second": "exercise_angina"},
    "The best and its G are right. Rank the others by their G against `history` alone.",
)
task.also_right({"second": "max_heart_rate", "best": "st_depression", "G": 28.4})
