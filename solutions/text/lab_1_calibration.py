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
# # Lab 1 exercises: Checking and repairing a model's risks
#
# Your hospital has bought a risk model, and you are to look after its calibration. [Lab 1](../notebooks/labs/lab_1_calibration.ipynb) measured risks and updated them. In these six tasks you will write two more repairs, summarise a calibration plot, read a slope, mend a drift alarm and audit groups of patients. Allow about 90 minutes for the 16 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `y` is a NumPy array with 1 for each patient who had the outcome and 0 for each who did not.
# - `risk` is a NumPy array with one risk per patient, above 0 and below 1.
# - Do not round your results.
#
# You may use the lab's `logit` and `sigmoid`, and the course's `calibration_intercept(y, risk)`, which takes risks and not logits.

# %%
import numpy as np

from course_utils.datasets import load_flchain
from course_utils.metrics import calibration_intercept


def logit(risk: np.ndarray) -> np.ndarray:
    """The logarithm of the odds."""
    return np.log(risk / (1 - risk))


def sigmoid(z: np.ndarray) -> np.ndarray:
    """The risk whose logit is z."""
    return 1 / (1 + np.exp(-z))


# %% [markdown]
# ## 1. Undo the oversampling (2 points)
#
# The vendor balanced its training set, so that a proportion `trained_on` of it had the outcome. Among real patients the proportion is `prevalence`. Balancing multiplied the *odds* ([lecture 5](../notebooks/05_roc_curves.ipynb)) of the outcome in the training set by some factor. Assume that it multiplied each patient's predicted odds by that same factor.
#
# Write `restore_risks`, which undoes this and returns an array of risks. Both proportions are above 0 and below 1. `trained_on` need not be one half, and may be the smaller of the two.
#
# *Reread: [Lab 1, section 6: Oversampling](../notebooks/labs/lab_1_calibration.ipynb)*

# %%
def restore_risks(risk: np.ndarray, trained_on: float, prevalence: float) -> np.ndarray:
    """The risks as they would have been without balancing."""
    return sigmoid(logit(risk) + logit(prevalence) - logit(trained_on))


# %% [markdown]
# **Why.** Multiplying the odds by a factor adds its logarithm to the logit. So this is an update of the intercept, whose size is known without any new outcomes. A patient whose risk equals `trained_on` ends at `prevalence`. The assumption is reasonable when patients were copied or dropped at random within each class. It need not hold for a hospital whose prevalence differs because its patients do. There you must estimate the calibration intercept from local outcomes.

# %%
# Marking: the cases and recognised mistakes of restore_risks.
from course_utils.grading import Task


def balanced(rng: np.random.Generator) -> dict:
    shares = {"trained_on": rng.uniform(0.1, 0.9), "prevalence": rng.uniform(0.02, 0.8)}
    return {"risk": rng.uniform(0.02, 0.98, rng.integers(2, 6)).round(2), **shares}


task = Task(
    "restore_risks",
    points=2,
    examples=[
        {"risk": [0.5, 0.9, 0.2], "trained_on": 0.5, "prevalence": 0.1},
        {"risk": [0.25, 0.75], "trained_on": 0.25, "prevalence": 0.05},
        {"risk": [0.6, 0.1], "trained_on": 0.5, "prevalence": 0.8},
        {"risk": [0.8, 0.5], "trained_on": 0.8, "prevalence": 0.6},
    ],
    draw=balanced,
)


@task.mistake
def scales_risks(risk: np.ndarray, trained_on: float, prevalence: float) -> np.ndarray:
    """Your results are the risks times the ratio of the two proportions, which could even pass 1.
    The factor belongs to the odds."""
    return risk * prevalence / trained_on


@task.mistake
def ratio_of_shares(risk: np.ndarray, trained_on: float, prevalence: float) -> np.ndarray:
    """You change each patient's odds, but by the ratio of the two proportions. By what factor did
    the odds of the outcome change in the training set?"""
    return sigmoid(logit(risk) + np.log(prevalence / trained_on))


@task.mistake
def balances_again(risk: np.ndarray, trained_on: float, prevalence: float) -> np.ndarray:
    """Your correction has the right size and the wrong direction. If the training set had too many
    patients with the outcome, should the risks rise or fall?"""
    return restore_risks(risk, prevalence, trained_on)


@task.mistake
def assumes_half(risk: np.ndarray, trained_on: float, prevalence: float) -> np.ndarray:
    """That is right only if exactly half of the training set had the outcome."""
    return restore_risks(risk, 0.5, prevalence)


@task.mistake
def leaves_odds(risk: np.ndarray, trained_on: float, prevalence: float) -> np.ndarray:
    """Those are the corrected odds. Turn them back into risks."""
    return np.exp(logit(restore_risks(risk, trained_on, prevalence)))


@task.mistake
def leaves_logits(risk: np.ndarray, trained_on: float, prevalence: float) -> np.ndarray:
    """Those are the corrected logits. Turn them back into risks."""
    return logit(restore_risks(risk, trained_on, prevalence))


@task.also_right
def restore_by_weights(risk: np.ndarray, trained_on: float, prevalence: float) -> list:
    sick, healthy = prevalence / trained_on, (1 - prevalence) / (1 - trained_on)
    return [r * sick / (r * sick + (1 - r) * healthy) for r in risk]


# %% [markdown]
# ## 2. One number for the plot (3 points)
#
# Machine-learning papers often sum up a calibration plot as the *expected calibration error*. In each bin, take the distance between the proportion of patients with the outcome and their mean risk, without its sign. Then average these distances, weighting each bin by its number of patients.
#
# Write `calibration_error`. The array `edges` rises from 0 to 1, not always in equal steps, and each two neighbours bound a bin. A risk exactly on an edge belongs to the bin **below** it. An empty bin counts for nothing.
#
# *Reread: [Lab 1, section 3: Bins or a smooth curve?](../notebooks/labs/lab_1_calibration.ipynb)*

# %%
def calibration_error(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    """The distance between observed and predicted in a patient's bin, averaged over patients."""
    total = 0
    for low, high in zip(edges[:-1], edges[1:]):
        inside = (risk > low) & (risk <= high)
        total += abs(y[inside].sum() - risk[inside].sum())
    return total / len(y)


# %%
rng = np.random.default_rng(0)
true_risks = rng.uniform(0.01, 0.99, (100, 200))
outcomes = (rng.random((100, 200)) < true_risks).astype(int)
for bins in (2, 5, 20):
    cuts = np.linspace(0, 1, bins + 1)
    errors = [calibration_error(*study, cuts) for study in zip(outcomes, true_risks)]
    print(f"a perfect model in 200 patients, {bins} bins: {np.mean(errors):.2f}")


# %% [markdown]
# **Why.** A bin's size times its distance is just observed minus expected, without the sign, so empty bins need no special care. Treat the number with caution. Chance errors in different bins cannot cancel once their signs are dropped, so even the simulated perfect model above has an error, which grows with the number of bins. Two papers' values are comparable only with similar bins and numbers of patients.

# %%
# Marking: the cases and recognised mistakes of calibration_error.
def binned_clinic(rng: np.random.Generator) -> dict:
    risk = rng.integers(1, 20, rng.integers(8, 20)) / 20
    inner = np.sort(rng.choice(np.arange(1, 10), rng.integers(1, 5), replace=False)) / 10
    y = rng.random(len(risk)) < (risk if rng.random() < 0.6 else risk < 0.5)
    return {"y": y.astype(int), "risk": risk, "edges": np.r_[0, inner, 1]}


def bins_of(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> tuple:
    """The size of each bin that holds anyone, and its observed minus predicted."""
    place = np.digitize(risk, edges, right=True)
    masks = [place == each for each in np.unique(place)]
    return np.array([m.sum() for m in masks]), np.array([np.mean((y - risk)[m]) for m in masks])


task = Task(
    "calibration_error",
    points=3,
    examples=[
        {"y": [0, 1, 0, 1, 0], "risk": [0.1, 0.2, 0.3, 0.9, 0.7], "edges": [0, 0.5, 1]},
        {"y": [1, 0, 0, 1], "risk": [0.5, 0.1, 0.8, 0.9], "edges": [0, 0.5, 1]},
        {"y": [1, 0, 0, 1], "risk": [0.05, 0.15, 0.9, 0.7], "edges": [0, 0.1, 0.2, 0.6, 1]},
        {"y": [1, 1, 0], "risk": [0.1, 0.3, 0.8], "edges": [0, 0.5, 1]},
    ],
    draw=binned_clinic,
)


@task.mistake
def bins_alike(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    """In your average, a bin with one patient counts as much as a bin with a hundred."""
    return np.abs(bins_of(y, risk, edges)[1]).mean()


@task.mistake
def signs_kept(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    """That is the overall proportion with the outcome minus the overall mean risk. Bins that are
    too high cancel bins that are too low. Where should the sign be dropped?"""
    return np.mean(y - risk)


@task.mistake
def sign_dropped_last(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    """That is the distance for all the patients as one bin, in which errors of opposite sign
    cancel. Each bin needs its own distance."""
    return abs(np.mean(y - risk))


@task.mistake
def patient_by_patient(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    """That is the mean distance between each patient's own outcome and risk, so the bins make no
    difference. Average within a bin before you drop the sign."""
    return np.abs(y - risk).mean()


@task.mistake
def edge_goes_up(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    """You put a risk that is exactly on an edge into the bin above it."""
    return calibration_error(y, risk, edges - 1e-9)


@task.mistake
def empty_bin_spoils(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    """You get NaN whenever a bin is empty. The mean of no patients is undefined, and such a bin
    should count for nothing."""
    full = len(bins_of(y, risk, edges)[0]) == len(edges) - 1
    return calibration_error(y, risk, edges) if full else np.nan


@task.also_right
def error_by_groupby(y: np.ndarray, risk: np.ndarray, edges: np.ndarray) -> float:
    import pandas as pd

    groups = pd.Series(y - risk).groupby(pd.cut(risk, edges), observed=True)
    return np.average(groups.mean().abs(), weights=groups.size())


# %% [markdown]
# ## 3. Reading a validation (1 point)
#
# In 20,000 of your patients, a model has O/E 1.00 and a calibration slope of 0.5. Its risks are spread evenly from 2% to 98%, and its calibration curve has no bends beyond what the slope describes. Which statement is right?
#
# - **A.** Its risks are about twice as high as they should be.
# - **B.** Patients who are told 5% have the outcome more often than that.
# - **C.** Updating the intercept alone would put the curve on the diagonal.
# - **D.** Recalibrating with the slope and its constant would raise its AUC.
# - **E.** Patients who are told 95% have the outcome more often than that.
#
# Set `reading_a_slope` to one letter, in quotes.
#
# *Reread: [Lab 1, section 2: Intercept and slope](../notebooks/labs/lab_1_calibration.ipynb)*

# %%
reading_a_slope = "B"

# %% [markdown]
# **Why.** A slope below 1 means that the risks are too extreme: the low risks are too low, and the high ones too high (not E). The two errors cancel in the total, so the risks are not all too high (A), and the calibration intercept is 0 (C). Adding a constant to the logits, or multiplying them by a positive slope, leaves the order of the patients and the AUC unchanged (D).

# %%
# Marking: the cases and recognised mistakes of reading_a_slope.
task = Task("reading_a_slope", points=1, options="ABCDE")
task.mistake("A", "The slope multiplies logits, not risks. What would O/E be if that were so?")
task.mistake("C", "The intercept is added to the logits to make O/E 1. How large is it here?")
task.mistake("D", "The AUC depends on the order of the patients. Does an update change it?")
task.mistake("E", "That would make the risks too moderate. Multiply the logit of 95% by 0.5.")


# %% [markdown]
# ## 4. Bug hunt: the drift alarm (3 points)
#
# A colleague's monitor is meant to ring when calibration drifts. The patients are in the order in which they came, and the protocol says:
#
# - After each patient, take observed minus expected over all the patients so far.
# - Divide it by its standard error: the square root of the sum of risk × (1 − risk) over those patients.
# - Ring as soon as the result is `limit` or more away from 0, in either direction.
# - Return how many patients have been seen by then, or 0 if the alarm never rings.
#
# `first_alarm` departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 1, section 7: Watching for drift](../notebooks/labs/lab_1_calibration.ipynb)*

# %%
def first_alarm(y: np.ndarray, risk: np.ndarray, limit: float) -> int:
    """The number of patients seen when the alarm first rings, or 0."""
    excess = np.cumsum(y - risk)
    error = np.sqrt(np.cumsum(risk * (1 - risk)))
    ringing = np.flatnonzero(np.abs(excess / error) >= limit)
    return ringing[0] + 1 if len(ringing) else 0


# %%
rng = np.random.default_rng(0)
steady = np.full(2000, 0.3)
years = (rng.random((300, 2000)) < steady).astype(int)
for far in (2, 3):
    rang = np.mean([first_alarm(year, steady, far) > 0 for year in years])
    print(f"a perfect model, 2,000 patients, limit {far}: rings in {rang:.0%} of simulations")


# %% [markdown]
# **Why.** The colleague added up the patients' standard errors. It is their squares that add, so the colleague's standard error grows too fast, and the alarm hardly ever rings. The monitor also rang only for too many events, and would miss a model whose risks have become too high. Choose the limit with care: two standard errors give 5% false alarms at *one* look, but we look after every patient, and the simulation shows how often a perfect model then rings.

# %%
# Marking: the cases and recognised mistakes of first_alarm.
def drifting(rng: np.random.Generator) -> dict:
    # Risks of one half meet a limit of 2 without rounding. Other limits are never met exactly.
    if rng.random() < 0.3:
        y = rng.random(8) < rng.choice([0.1, 0.9])
        return {"y": y.astype(int), "risk": np.full(8, 0.5), "limit": 2.0}
    risk = rng.uniform(0.2, 0.8, rng.integers(10, 25)).round(2)
    y = rng.random(len(risk)) < risk + rng.choice([-0.4, 0, 0.4])
    return {"y": y.astype(int), "risk": risk, "limit": rng.uniform(1.5, 2.5)}


task = Task(
    "first_alarm",
    points=3,
    examples=[
        {"y": [1, 1, 1, 1, 0], "risk": [0.5, 0.5, 0.5, 0.5, 0.5], "limit": 1.5},
        {"y": [0, 0, 0, 1], "risk": [0.6, 0.7, 0.8, 0.5], "limit": 1.8},
        {"y": [1, 1, 1, 1, 1], "risk": [0.5, 0.5, 0.5, 0.5, 0.5], "limit": 2.0},
        {"y": [0, 0, 0, 0], "risk": [0.5, 0.5, 0.5, 0.5], "limit": 2.0},
        {"y": [1, 0, 0, 1], "risk": [0.6, 0.3, 0.4, 0.5], "limit": 2.0},
        {"y": [1, 0, 0], "risk": [0.1, 0.3, 0.4], "limit": 2.5},
        {"y": [0, 1], "risk": [0.9, 0.6], "limit": 2.5},
    ],
    draw=drifting,
)


@task.starter
def colleagues_alarm(y: np.ndarray, risk: np.ndarray, limit: float) -> int:
    """The number of patients seen when the alarm first rings, or 0."""
    excess = np.cumsum(y - risk)
    error = np.cumsum(np.sqrt(risk * (1 - risk)))
    ringing = np.flatnonzero(excess / error >= limit)
    return ringing[0] + 1 if len(ringing) else 0


def first_true(rings: np.ndarray) -> int:
    return np.argmax(rings) + 1 if rings.any() else 0


@task.mistake
def one_direction(y: np.ndarray, risk: np.ndarray, limit: float) -> int:
    """The standard error is right now. But your alarm rings only for more events than expected.
    What if there are fewer?"""
    return first_true(np.cumsum(y - risk) / np.sqrt(np.cumsum(risk * (1 - risk))) >= limit)


@task.mistake
def errors_added(y: np.ndarray, risk: np.ndarray, limit: float) -> int:
    """Both directions count now. But your standard error is too large after the first patient.
    Which comes first in the protocol, the sum or the square root?"""
    return first_true(np.abs(np.cumsum(y - risk)) / np.cumsum(np.sqrt(risk * (1 - risk))) >= limit)


@task.mistake
def surprises_pile_up(y: np.ndarray, risk: np.ndarray, limit: float) -> int:
    """You drop the sign of each patient's error before adding, so even a perfect model would soon
    ring. Errors in opposite directions should cancel."""
    return first_true(np.cumsum(np.abs(y - risk)) / np.sqrt(np.cumsum(risk * (1 - risk))) >= limit)


@task.mistake
def beyond_only(y: np.ndarray, risk: np.ndarray, limit: float) -> int:
    """Your alarm stays silent when the result is exactly on the limit."""
    return first_alarm(y, risk, limit + 1e-9)


@task.also_right
def alarm_by_loop(y: np.ndarray, risk: np.ndarray, limit: float) -> int:
    for n in range(1, len(y) + 1):
        if abs(sum(y[:n]) - sum(risk[:n])) >= limit * sum(risk[:n] * (1 - risk[:n])) ** 0.5:
            return n
    return 0


# %% [markdown]
# ## 5. A more flexible recalibration (4 points)
#
# A constant and a slope could not mend the lab's step-shaped curve. *Isotonic regression* can. It gives each level of a score the proportion of its patients who were sick, except that a higher level may never get a lower risk.
#
# Start with each level as a block of its own. Wherever a block has a higher proportion than the next, merge the two: their proportion is now all their sick over all their patients. Go on until no block is higher than the next. The order of the merges makes no difference.
#
# Write `rising_risks`. The arrays `sick` and `patients` hold the counts at each level, from the lowest score up. There is at least one level, and none is empty. Return one risk for each level: the proportion in its block. Do not use `sklearn.isotonic` or SciPy's `isotonic_regression`.
#
# *Reread: [Lab 1, section 3: Bins or a smooth curve?](../notebooks/labs/lab_1_calibration.ipynb)*

# %%
def rising_risks(sick: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """The proportion who are sick at each level, pooled wherever it would otherwise fall."""
    blocks = []
    for cases, size in zip(sick, patients):
        levels = 1
        while blocks and blocks[-1][0] / blocks[-1][1] > cases / size:
            more_cases, more_size, more_levels = blocks.pop()
            cases, size, levels = cases + more_cases, size + more_size, levels + more_levels
        blocks.append((cases, size, levels))
    return np.array([cases / size for cases, size, levels in blocks for _ in range(levels)])


# %% [markdown]
# **Why.** A merge lowers the earlier block's proportion, which may now be below the block before it. So the `while` looks back until the order holds. Pooling the counts, rather than averaging the proportions, keeps expected equal to observed. This flexibility has two drawbacks: a small end block with no sick patient gets a risk of exactly 0, and merged levels can no longer be told apart. Like any update, it must be tested in other patients.

# %%
# Marking: the cases and recognised mistakes of rising_risks.
def score_levels(rng: np.random.Generator) -> dict:
    patients = rng.integers(2, 15, rng.integers(4, 10))
    sick = rng.binomial(patients, np.linspace(rng.choice([0.3, 0.3, 0.8]), 0.6, len(patients)))
    return {"sick": sick, "patients": patients}


task = Task(
    "rising_risks",
    points=4,
    examples=[
        {"sick": [1, 4, 2, 9], "patients": [10, 10, 20, 10]},
        {"sick": [4, 5, 0, 8], "patients": [10, 10, 10, 10]},
        {"sick": [3, 2, 1], "patients": [4, 5, 6]},
        {"sick": [0, 1, 2, 5], "patients": [3, 4, 8, 5]},
        {"sick": [2], "patients": [5]},
    ],
    draw=score_levels,
    forbid=["sklearn.isotonic", "scipy.optimize.isotonic_regression"],
)


@task.mistake
def nothing_merged(sick: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """Those are the levels' own proportions, which do not always rise. Nothing has been merged."""
    return sick / patients


@task.mistake
def shares_averaged(sick: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """In your merged blocks each level counts equally, however many patients it has. Pool the
    counts."""
    return rising_risks(sick / patients, np.ones(len(sick)))


@task.mistake
def highest_so_far(sick: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """You raise a low level to the highest proportion before it, so the risks predict too many
    sick patients. A merge also lowers the earlier block."""
    return np.maximum.accumulate(sick / patients)


@task.mistake
def shares_sorted(sick: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """Those are the proportions in rising order, which gives some levels the outcomes of other
    patients. The levels stay in their order, and neighbours merge."""
    return np.sort(sick / patients)


@task.mistake
def never_looks_back(sick: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """Your risks still fall in places. After a merge, the new block may be lower than the one
    before it."""
    blocks = []
    for block in np.column_stack([sick, patients, np.ones_like(sick)]):
        if blocks and blocks[-1][0] / blocks[-1][1] > block[0] / block[1]:
            block = block + blocks.pop()
        blocks.append(block)
    return np.array([cases / size for cases, size, levels in blocks for _ in range(levels)])


@task.mistake
def one_for_each_block(sick: np.ndarray, patients: np.ndarray) -> np.ndarray:
    """Those are the right proportions, but one for each block. Every level needs a risk, so a
    block of three levels gives its proportion three times."""
    blocks = []
    for block in np.column_stack([sick, patients]):
        while blocks and blocks[-1][0] / blocks[-1][1] > block[0] / block[1]:
            block = block + blocks.pop()
        blocks.append(block)
    return np.array([cases / size for cases, size in blocks])


@task.also_right
def rising_by_labels(sick: np.ndarray, patients: np.ndarray) -> list:
    block = np.arange(len(sick))
    while True:
        shares = [sick[block == b].sum() / patients[block == b].sum() for b in block]
        falls = [i for i in range(len(sick) - 1) if shares[i] > shares[i + 1]]
        if not falls:
            return shares
        block[block == block[falls[-1] + 1]] = block[falls[-1]]


# %% [markdown]
# ## 6. Right on average, wrong for whom? (3 points)
#
# A model gives the risk of death within five years from age and sex alone. It was fitted to Olmsted County's samples of 1995 and 1996. `later` holds the people sampled afterwards, with their outcome in `dead` and the model's `risk`. Before seeing any results, the audit committee named the six groups in `groups`, each a mask for the rows of `later`. The few who were censored before five years are left out, as in the lab. *Gammopathy* is a disorder of antibody-making cells. The last two groups are the lowest three tenths and the highest tenth of light chain levels.

# %%
later = load_flchain().query("sample_year > 1996 and (died == 1 or follow_up_days >= 5 * 365.25)")
later = later.assign(
    dead=(later.follow_up_days < 5 * 365.25).astype(int),
    risk=sigmoid(-10.29 + 0.116 * later.age + 0.554 * (later.sex == "male")),
)
groups = {
    "men": later.sex == "male",
    "over 80": later.age > 80,
    "gammopathy": later.mgus == 1,
    "high creatinine": later.creatinine >= 1.5,
    "low chains": later.chain_group <= 3,
    "high chains": later.chain_group == 10,
}
later[["age", "sex", "dead", "risk"]].head().round(2)

# %% [markdown]
# First update the model's intercept, once, on all of `later`. Then take each group's O/E with the updated risks. Leave out any group with fewer than 20 expected deaths. Of the others, find the one whose risks are wrong by the largest *factor*: an O/E of 0.5 is as bad as one of 2.
#
# Set `worst_served` to a dictionary of the form `{"group": "its name", "ratio": 0.0}`, where the ratio is its O/E, to at least two decimals.
#
# *Reread: [Lab 1, section 1: Observed over expected](../notebooks/labs/lab_1_calibration.ipynb)*

# %%
updated = sigmoid(logit(later.risk) + calibration_intercept(later.dead, later.risk))
audit = [
    {"group": name, "ratio": later.dead[rows].sum() / updated[rows].sum()}
    for name, rows in groups.items()
    if updated[rows].sum() >= 20
]
worst_served = max(audit, key=lambda row: abs(np.log(row["ratio"])))

# %%
for name, rows in {"everyone": later.age > 0, **groups}.items():
    deaths, expected = later.dead[rows].sum(), updated[rows].sum()
    print(f"{name:16} observed {deaths:3}  expected {expected:5.1f}  O/E {deaths / expected:.2f}")


# %% [markdown]
# **Why.** After the update O/E is exactly 1 overall, yet people with low light chains are told a risk that is far too high, and those with high chains one that is far too low. The two factors are close, and chance could swap them, so report both. No recalibration is likely to mend this, because the model does not see the light chains. Calibration is a property of a model *in a group of patients*. The gammopathy group looks worse still, but its O/E rests on only two deaths, where four were expected.

# %%
# Marking: the cases and recognised mistakes of worst_served.
def audited(name: str, risks: np.ndarray) -> dict:
    return {"group": name, "ratio": later.dead[groups[name]].sum() / risks[groups[name]].sum()}


task = Task("worst_served", points={"group": 0.5, "ratio": 2.5}, tolerance=0.006)
task.mistake(
    audited("high chains", updated),
    "That O/E is right, and it is the furthest from 1 by subtraction. By what factor are the risks "
    "wrong in a group whose O/E is below 1?",
)
task.mistake(
    audited("high chains", later.risk),
    "That is the group's O/E with the original risks. Update the intercept first.",
)
task.mistake(
    audited("low chains", later.risk),
    "That O/E uses the original risks. The audit is of the updated ones.",
)
task.mistake(
    audited("gammopathy", updated),
    "That O/E is right, but how many deaths does the model expect in this group?",
)
task.mistake(
    {"group": "low chains", "ratio": 1 / worst_served["ratio"]},
    "That is expected over observed. Give the ratio the other way up.",
)
task.also_right({"ratio": round(worst_served["ratio"], 2), "group": "low chains"})
