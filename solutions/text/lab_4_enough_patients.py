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
# # Lab 4 exercises: Planning for enough patients
#
# [Lab 4](../notebooks/labs/lab_4_enough_patients.ipynb) calculated the sizes of a validation study and a development study, and showed what small samples do to a model. Here you write a short size calculation of your own, allow for chance in recruiting, and compute a model's risks after shrinkage. Allow about 75 minutes for the 16 points.
#
# `p` is always the proportion of people who have the event, above 0 and below 1. Do not round a result unless the task says so.

# %%
import numpy as np
from scipy.stats import binom

from course_utils.datasets import load_flchain


def sigmoid(z: np.ndarray) -> np.ndarray:
    """The risk whose logit is z."""
    return 1 / (1 + np.exp(-z))


# %% [markdown]
# ## 1. Enough to build a model (2 points)
#
# A team plans a model with $k$ weights, not counting the intercept. From earlier papers it expects a *Cox–Snell* $R^2$ of `r2`, which is already the square. This measures a model's strength: 0 is useless, and it is never above 0.75. For a first estimate, the team uses only two of the lab's three criteria, those for overfitting and for the overall risk:
#
# $$1 + \frac{k}{n \, \ln(1 - R^2 / 0.9)} \geq 0.9 \qquad\qquad 1.96 \sqrt{\frac{p\,(1 - p)}{n}} \leq 0.05$$
#
# Here $n$ is the number of people, and ln is the natural logarithm. The lab tried one size after another, but a protocol should give a formula. On paper, make each criterion an equation and solve it for $n$. That gives you a first and a second size.
#
# Write `development_size`, which uses your two formulas and no search. It returns the smallest whole number of people that meets both criteria. `r2` is above 0.
#
# *Reread: [Lab 4, section 6: The size of a development study](../notebooks/labs/lab_4_enough_patients.ipynb)*

# %%
def development_size(k: int, r2: float, p: float) -> int:
    """The fewest people that meet both criteria for developing a model."""
    for_shrinkage = k / ((0.9 - 1) * np.log(1 - r2 / 0.9))
    for_overall_risk = (1.96 / 0.05) ** 2 * p * (1 - p)
    return int(np.ceil(max(for_shrinkage, for_overall_risk)))


# %%
for r2 in (0.02, 0.2):
    n = development_size(10, r2, 0.12)
    print(f"R² {r2}: {n} people, {n * 0.12 / 10:.0f} events per variable")

# %% [markdown]
# **Why.** The two sizes are $k / (-0.1 \ln(1 - R^2 / 0.9))$ and $(1.96 / 0.05)^2 \, p\,(1 - p)$. A study must meet every criterion, so the larger size decides, and rounding down would fall short of it. With the same ten weights and 12% events, a weak model needs about ten times the events of a strong one. No fixed number of events per variable can suit both. For a real study, add the criterion for the optimism in $R^2$, which asks for more when the model is very strong.

# %%
# Marking: the cases and recognised mistakes of development_size.
from course_utils.grading import Task


def both_sizes(k: int, r2: float, p: float) -> np.ndarray:
    return np.array([-10 * k / np.log(1 - r2 / 0.9), 1536.64 * p * (1 - p)])


def planned_model(rng: np.random.Generator) -> dict:
    if rng.random() < 0.25:  # a very strong model, which only a common event allows
        return {"k": rng.integers(30, 70), "r2": rng.uniform(0.5, 0.65), "p": rng.uniform(0.4, 0.6)}
    return {"k": rng.integers(1, 16), "r2": rng.uniform(0.03, 0.35), "p": rng.uniform(0.1, 0.7)}


task = Task(
    "development_size",
    points=2,
    examples=[
        {"k": 10, "r2": 0.1, "p": 0.2},
        {"k": 2, "r2": 0.3, "p": 0.5},
        {"k": 5, "r2": 0.05, "p": 0.1},
        {"k": 1, "r2": 0.2, "p": 0.9},
        {"k": 30, "r2": 0.4, "p": 0.1},
        {"k": 50, "r2": 0.6, "p": 0.5},
    ],
    draw=planned_model,
)


@task.mistake
def shrinkage_only(k: int, r2: float, p: float) -> int:
    """In every check, that is the first size. With a few strong features, it can be too small to
    measure the overall risk."""
    return np.ceil(both_sizes(k, r2, p)[0])


@task.mistake
def overall_risk_only(k: int, r2: float, p: float) -> int:
    """In every check, that is the second size. Print your first size: it should be positive, and
    often the larger."""
    return np.ceil(both_sizes(k, r2, p)[1])


@task.mistake
def all_three_criteria(k: int, r2: float, p: float) -> int:
    """Your size also meets the lab's criterion for optimism, as a real study's should. Which two
    criteria does this task ask for?"""
    shrinkage = r2 / (r2 + 0.05 * (1 - (p**p * (1 - p) ** (1 - p)) ** 2))
    for_optimism = k / ((shrinkage - 1) * np.log(1 - r2 / shrinkage))
    return np.ceil(max(for_optimism, *both_sizes(k, r2, p)))


@task.mistake
def the_smaller(k: int, r2: float, p: float) -> int:
    """That is the smaller of the two sizes. Does it meet the other criterion?"""
    return np.ceil(both_sizes(k, r2, p).min())


@task.mistake
def to_the_nearest(k: int, r2: float, p: float) -> int:
    """That is the nearest whole number, which sometimes falls just short of the size needed."""
    return np.round(both_sizes(k, r2, p).max())


@task.mistake
def rounded_down(k: int, r2: float, p: float) -> int:
    """You are one person short, as happens when the decimals are cut off."""
    return int(both_sizes(k, r2, p).max())


@task.mistake
def not_whole(k: int, r2: float, p: float) -> float:
    """The size is right, but a study recruits whole people."""
    return both_sizes(k, r2, p).max()


@task.also_right
def size_by_counting(k: int, r2: float, p: float) -> int:
    import math

    n = 1
    while n * -0.1 * math.log(1 - r2 / 0.9) < k or 1.96 * math.sqrt(p * (1 - p) / n) > 0.05:
        n += 1
    return n


# %% [markdown]
# ## 2. Allow for chance (3 points)
#
# A protocol needs 100 events, and one person in ten has the event. Recruiting 1,000 gives 100 *on average*, but nearly half of such studies get fewer.
#
# Write `safe_size`: the smallest number of people for which the chance of **at least** `events` events is at least `chance`. People have the event independently, each with chance `p`. `events` is 1 or more, and `chance` lies between 0 and 1. It may be low, so the answer can be under `events / p`. In the checks the answer is under 1,000, and no size gives exactly `chance`.
#
# SciPy's `binom.cdf(k, n, p)` is the chance of **at most** `k` events among `n` people. `n` may be an array.
#
# *Reread: [Lab 4, section 3: The size of a validation study](../notebooks/labs/lab_4_enough_patients.ipynb)*

# %%
def safe_size(events: int, p: float, chance: float) -> int:
    """The fewest people who bring at least `events` events with the given chance."""
    n = events
    while 1 - binom.cdf(events - 1, n, p) < chance:
        n += 1
    return n


# %%
print(f"Chance of under 100 events in 1,000 people: {binom.cdf(99, 1000, 0.1):.2f}")
print(f"People for a 90% chance of 100 events: {safe_size(100, 0.1, 0.9)}")

# %% [markdown]
# **Why.** "At least 100" is the opposite of "at most 99". Each extra person raises that chance, so we count up until it is high enough. Here a 90% chance costs about an eighth more people. This covers sampling variation alone: if the guess of `p` is too high, the study still falls short. Recruiting until the events have been counted avoids both problems, when outcomes are known quickly.

# %%
# Marking: the cases and recognised mistakes of safe_size.
SIZES = np.arange(1, 1000)

task = Task(
    "safe_size",
    points=3,
    examples=[
        {"events": 2, "p": 0.5, "chance": 0.8},
        {"events": 1, "p": 0.1, "chance": 0.9},
        {"events": 3, "p": 0.95, "chance": 0.8},
        {"events": 10, "p": 0.2, "chance": 0.25},
        {"events": 1, "p": 0.9, "chance": 0.6},
    ],
    draw=lambda rng: {
        "events": rng.integers(2, 20),
        "p": rng.uniform(0.15, 0.6),
        "chance": rng.uniform(0.15, 0.97),
    },
)


@task.mistake
def one_event_more(events: int, p: float, chance: float) -> int:
    """That size is for one event more than was asked. A study with exactly `events` events has
    succeeded. What is the most that a failed study can have?"""
    return SIZES[binom.sf(events, SIZES, p) >= chance][0]


@task.mistake
def on_average(events: int, p: float, chance: float) -> int:
    """That size brings enough events on average. It takes no account of `chance`."""
    return np.ceil(events / p)


@task.mistake
def chance_of_failing(events: int, p: float, chance: float) -> int:
    """That size would be right if `chance` were the allowed chance of too few events. It is the
    wanted chance of enough."""
    return SIZES[binom.cdf(events - 1, SIZES, p) <= chance][0]


@task.mistake
def one_person_short(events: int, p: float, chance: float) -> int:
    """You are always one person short. Is that the last size that fails, or a position in an
    array?"""
    return np.argmax(binom.sf(events - 1, SIZES, p) >= chance)


@task.mistake
def starts_at_the_average(events: int, p: float, chance: float) -> int:
    """You never go below the size that brings enough events on average. For a modest `chance`, or a
    very common event, fewer people can do."""
    return max(np.ceil(events / p), SIZES[binom.sf(events - 1, SIZES, p) >= chance][0])


@task.also_right
def size_from_an_array(events: int, p: float, chance: float) -> int:
    n = np.arange(1, 1000)
    return n[binom.cdf(events - 1, n, p) <= 1 - chance].min()


# %% [markdown]
# ## 3. A reassuring validation (1 point)
#
# A made-up paper validates a model in 6,000 patients, of whom 30 had the event. It finds an O/E of 1.00, gives no interval, and calls the risks "right on average". Which comment is sound?
#
# - **A.** With 6,000 patients, the true O/E is very likely between 0.9 and 1.1.
# - **B.** Drawing bootstrap samples of 60,000 from these patients would settle the matter.
# - **C.** With under 100 events, the model has been shown to be badly calibrated.
# - **D.** The true O/E could well be 0.75 or 1.3.
#
# Set `sound_comment` to one letter, in quotes.
#
# *Reread: [Lab 4, section 3: The size of a validation study](../notebooks/labs/lab_4_enough_patients.ipynb)*

# %%
sound_comment = "D"

# %% [markdown]
# **Why.** The SE is $\sqrt{0.995 / 30} = 0.18$. Going 1.96 of those each way gives a 95% CI of roughly 0.64 to 1.36, so D holds and A does not. (Papers work with the logarithm of O/E, which gives 0.70 to 1.43.) Copies of the same 30 events add no information (B). And a study that is too small shows neither that the model is good nor that it is bad (C).

# %%
# Marking: the cases and recognised mistakes of sound_comment.
task = Task("sound_comment", points=1, options="ABCD")
task.mistake("A", "Work out the standard error of O/E. Which count is under the fraction's line?")
task.mistake("B", "How many different patients with the event would those samples hold?")
task.mistake("C", "Few events make the interval wide. Does a wide interval rule out an O/E of 1?")


# %% [markdown]
# ## 4. Bug hunt: would the decision change? (3 points)
#
# A team has published a model, and refitted it on bootstrap samples. For each patient it wants the proportion of refits that would **change the decision**, which Riley and Collins (2023) call classification instability.
#
# - `published` holds each patient's risk from the published model.
# - `refits` has one row for each refit, and one column for each patient.
# - A patient is treated when the risk is at or above `threshold`.
# - The result has one proportion for each patient: that of the refits whose decision differs from the published model's.
#
# A colleague's `changed_decisions` departs from this in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 4, section 4: How stable is one patient's risk?](../notebooks/labs/lab_4_enough_patients.ipynb)*

# %%
def changed_decisions(published: np.ndarray, refits: np.ndarray, threshold: float) -> np.ndarray:
    """For each patient, the proportion of refits that decide otherwise than the published model."""
    treated = published >= threshold
    treated_by_refit = refits >= threshold
    return np.mean(treated_by_refit != treated, axis=0)


# %% [markdown]
# **Why.** The first fault was to compare the refits with their own mean. Patients are treated by the published model, and most refits may disagree with that. The second was to count only patients who lose their treatment, which makes every untreated patient look perfectly stable. A proportion near one half says that the decision is close to a coin toss. Expect that right beside the threshold, however large the study; the worry is when it also happens far away.

# %%
# Marking: the cases and recognised mistakes of changed_decisions.
def refitted(rng: np.random.Generator) -> dict:
    patients, models = rng.integers(3, 7, 2)
    raised = rng.choice([0, 0, 50])
    published = raised + rng.integers(6, 25, patients)
    refits = published + rng.integers(-5, 6, (models, patients))
    threshold = (raised + rng.integers(12, 19)) / 100
    return {"published": published / 100, "refits": refits / 100, "threshold": threshold}


task = Task(
    "changed_decisions",
    points=3,
    examples=[
        {
            "published": [0.25, 0.1],
            "refits": np.array([[0.3, 0.1], [0.1, 0.3], [0.1, 0.05]]),
            "threshold": 0.2,
        },
        {
            "published": [0.5, 0.4, 0.9],
            "refits": np.array([[0.5, 0.5, 0.8], [0.6, 0.7, 0.7]]),
            "threshold": 0.5,
        },
        {"published": [0.8, 0.6], "refits": np.array([[0.6, 0.9], [0.5, 0.4]]), "threshold": 0.7},
    ],
    draw=refitted,
)


@task.starter
def colleagues_shares(published: np.ndarray, refits: np.ndarray, threshold: float) -> np.ndarray:
    """For each patient, the proportion of refits that decide otherwise than the published model."""
    treated = refits.mean(axis=0) >= threshold
    treated_by_refit = refits >= threshold
    return np.mean(treated & ~treated_by_refit, axis=0)


@task.mistake
def one_direction(published: np.ndarray, refits: np.ndarray, threshold: float) -> np.ndarray:
    """You compare with the right model. One fault is left: a patient whom it does not treat always
    gets 0. Can that patient's decision not change?"""
    return np.mean((published >= threshold) & (refits < threshold), axis=0)


@task.mistake
def against_the_mean(published: np.ndarray, refits: np.ndarray, threshold: float) -> np.ndarray:
    """Changes count in both directions now. One fault is left: whose decision are the refits
    compared with?"""
    return changed_decisions(refits.mean(axis=0), refits, threshold)


@task.mistake
def for_each_refit(published: np.ndarray, refits: np.ndarray, threshold: float) -> np.ndarray:
    """That is one proportion for each refit. The team wants one for each patient."""
    return np.mean((refits >= threshold) != (published >= threshold), axis=1)


@task.mistake
def agreeing(published: np.ndarray, refits: np.ndarray, threshold: float) -> np.ndarray:
    """That is the proportion of refits that agree with the published model."""
    return 1 - changed_decisions(published, refits, threshold)


@task.mistake
def strictly_above(published: np.ndarray, refits: np.ndarray, threshold: float) -> np.ndarray:
    """Your results are those of a rule that leaves a risk exactly on the threshold untreated."""
    return np.mean((refits > threshold) != (published > threshold), axis=0)


@task.also_right
def shares_by_loop(published: np.ndarray, refits: np.ndarray, threshold: float) -> list:
    return [
        np.mean(column < threshold) if risk >= threshold else np.mean(column >= threshold)
        for risk, column in zip(published, refits.T)
    ]


# %% [markdown]
# ## 5. The risks after shrinkage (4 points)
#
# The lab estimated a shrinkage factor, but never produced the shrunk risks. `z` holds a model's logits for some patients, and `y` their outcomes, with both 1s and 0s. The shrunk risks are
#
# $$\text{sigmoid}(a + \text{factor} \times z),$$
#
# where the constant $a$ is chosen so that **the mean of these risks equals the proportion of patients with the event**.
#
# Write `shrunk_risks`, which returns them in the patients' order, each correct to within 0.0001. `factor` is from 0 to 1, and $a$ lies between −10 and 10.
#
# There is no formula for $a$, but the mean risk rises with it. So you can try the middle of the range, keep the half that holds the answer, and repeat about thirty times. SciPy's solvers are allowed too.
#
# *Reread: [Lab 4, section 5: Shrinkage](../notebooks/labs/lab_4_enough_patients.ipynb)*

# %%
def shrunk_risks(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """The risks after shrinking the logits and resetting the constant."""
    low, high = -10, 10
    for _ in range(40):
        a = (low + high) / 2
        risks = sigmoid(a + factor * z)
        if risks.mean() < y.mean():
            low = a
        else:
            high = a
    return risks


# %% [markdown]
# **Why.** Multiplying alone pulls every logit towards 0, which is a risk of one half. For a rare event, that would raise nearly everyone's risk. With the constant reset, the risks close in on the proportion of events instead, and at a factor of 0 everyone gets exactly that proportion. Any factor above 0 keeps the patients' order, so this kind of shrinkage cannot change the AUC.

# %%
# Marking: the cases and recognised mistakes of shrunk_risks.
def logit(risk: np.ndarray) -> np.ndarray:
    return np.log(risk / (1 - risk))


def overfitted(rng: np.random.Generator) -> dict:
    n = rng.integers(5, 11)
    y = rng.permutation(np.arange(n) < rng.integers(1, n - 1)).astype(int)
    z = np.round(rng.normal(rng.choice([2, 2, -2]) * y - 2, 1.5), 1)
    return {"y": y, "z": z, "factor": rng.integers(40, 96) / 100}


task = Task(
    "shrunk_risks",
    points=4,
    tolerance=0.0001,
    examples=[
        {"y": [0, 1, 0, 0], "z": [-3.0, 1.0, -1.0, -4.0], "factor": 0.5},
        {"y": [1, 0, 1], "z": [2.0, -1.0, 0.5], "factor": 0.0},
        {"y": [1, 1, 0, 1], "z": [-7.0, -6.0, -10.0, -8.0], "factor": 1.0},
        {"y": [0, 0, 1], "z": [9.0, 8.0, 11.0], "factor": 0.9},
        {"y": [1, 0, 0], "z": [-1.0, 2.0, 0.5], "factor": 0.5},
    ],
    draw=overfitted,
)


@task.mistake
def no_constant(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """Those risks have a constant of 0. Compare their mean with the proportion of events."""
    return sigmoid(factor * z)


@task.mistake
def mean_logit_matched(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """Your mean logit is the logit of the proportion of events. The sigmoid is curved, so the
    mean risk still misses that proportion."""
    return sigmoid(logit(y.mean()) + factor * (z - z.mean()))


@task.mistake
def one_step(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """Your constant is the difference between the logits of two means. The sigmoid is curved, so
    that one step does not bring the mean risk to the proportion of events."""
    return sigmoid(logit(y.mean()) - logit(sigmoid(factor * z).mean()) + factor * z)


@task.mistake
def risks_rescaled(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """The mean is right, but those are the risks with a constant of 0, all multiplied by one
    number. That can take one above 1. The constant is added to the logits."""
    return sigmoid(factor * z) * y.mean() / sigmoid(factor * z).mean()


@task.mistake
def old_mean_kept(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """Your risks keep the mean of the unshrunk risks. Which mean does the task ask for?"""
    return shrunk_risks(sigmoid(z), z, factor)


@task.mistake
def never_shrunk(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """The mean is right, but the logits are as far apart as before. Where does `factor` enter?"""
    return shrunk_risks(y, z, 1)


@task.mistake
def still_logits(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """Those are the right logits. The task asks for risks."""
    return logit(shrunk_risks(y, z, factor))


@task.mistake
def wrong_half(y: np.ndarray, z: np.ndarray, factor: float) -> np.ndarray:
    """Your constant ends at the far end of its range. When the mean risk is too high, should the
    constant rise or fall?"""
    a = 10 if sigmoid(factor * z).mean() > y.mean() else -10
    return sigmoid(a + factor * z)


@task.also_right
def risks_by_solver(y: np.ndarray, z: np.ndarray, factor: float) -> list:
    from scipy.optimize import brentq

    a = brentq(lambda a: sigmoid(a + factor * z).sum() - y.sum(), -10, 10, xtol=1e-5)
    return list(sigmoid(a + factor * z))


# %% [markdown]
# ## 6. Precise at every age (3 points)
#
# The health service wants to know whether the risks are right on average *in each age band*. Here are the lab's people, with their band and whether they died within five years.

# %%
people = load_flchain().query("died == 1 or follow_up_days >= 5 * 365.25")
people = people.assign(
    band=(people.age // 10 * 10).clip(upper=90),
    event=(people.follow_up_days < 5 * 365.25).astype(int),
)[["band", "event"]]
people.head()

# %% [markdown]
# A band is named by its first age: 50, 60, 70, 80 or 90. The study will recruit people as they come. So expect the proportion of the recruits who fall in each band, and the proportion `p` of that band who die, to be as in this table. In **every** band, the 95% interval for O/E must have an expected width of at most **0.4**, by the lab's formula: $3.92\sqrt{(1-p)/(np)}$, for the $n$ recruits in that band.
#
# Which band decides the size, and how many people must be recruited **in all**? Set `plan` to a dictionary of the form `{"band": 0, "people": 0}`. The number of people may be off by up to 5.
#
# *Reread: [Lab 4, section 3: The size of a validation study](../notebooks/labs/lab_4_enough_patients.ipynb)*

# %%
bands = people.groupby("band").event.agg(size="size", events="sum", p="mean")
bands["in_band"] = (3.92 / 0.4) ** 2 * (1 - bands.p) / bands.p
bands["in_all"] = np.ceil(bands.in_band * len(people) / bands["size"])
plan = {"band": bands.in_all.idxmax(), "people": bands.in_all.max()}

# %%
bands.round(2)

# %% [markdown]
# **Why.** Each band needs its own number of recruits, and receives only a part of the total. The people in their fifties decide, although they are the largest band, because so few of them die. Those aged 90 or more have even fewer deaths, but there death is the usual outcome, and the factor $1 - p$ makes their O/E precise. So counting events is a guide only while events are rare. Recruiting just the number that each band needs would take about a third fewer people, but the study would no longer have the population's case mix.

# %%
# Marking: the cases and recognised mistakes of plan.
task = Task("plan", points={"band": 0.5, "people": 2.5}, tolerance=5.5)
task.mistake(
    {"band": 50, "people": bands.in_band[50]},
    "That many are needed in this band alone. What proportion of all the recruits will fall in it?",
)
task.mistake(
    {"band": 50, "people": bands.in_band.sum()},
    "That adds up what each band needs, as if you could choose the recruits by age. They come in "
    "the table's proportions.",
)
task.mistake(
    {"band": 90, "people": bands.in_all[90]},
    "That band has the fewest people and the fewest deaths. But at that total, how wide is the "
    "interval in each of the others?",
)
task.mistake(
    {"band": 90, "people": 9.8**2 * len(people) / bands.events[90]},
    "That counts deaths alone, which works only when they are rare. Keep the formula's 1 − p.",
)
task.mistake(
    {"band": 50, "people": bands.in_all[50] / 4},
    "At that size the interval reaches 0.4 to each side. Its whole width should be 0.4.",
)
task.also_right({"people": 6783, "band": 50})
