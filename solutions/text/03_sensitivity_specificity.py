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
# # Exercises 3: Planning a screening programme
#
# A health authority is thinking of screening for an underactive thyroid. [Lecture 3](../notebooks/03_sensitivity_specificity.ipynb) measured one test. The authority needs more: how much a result tells, how much work each case takes to find, and how high a sensitivity the evidence supports. Allow about 90 minutes for these seven tasks and their 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `y` is a NumPy array with 1 for each sick patient and 0 for each healthy one. It always holds both.
# - `score` is a NumPy array with one number per patient, in no particular order. Higher is more suspicious, and scores may tie.
# - A patient tests positive when `score >= threshold`.
# - Sensitivity, specificity and prevalence are proportions between 0 and 1. Do not round anything.
#
# You may use two of the course's functions. `counts(y, positive)` returns TP, FP, FN and TN, in that order. `wilson_interval(successes, n)` takes two whole numbers, and returns the proportion with its 95% limits, as `.estimate`, `.low` and `.high`.

# %%
import numpy as np

from course_utils.datasets import load_hypothyroid
from course_utils.inference import wilson_interval
from course_utils.metrics import counts


# %% [markdown]
# ## 1. Likelihood ratios (2 points)
#
# In the lecture, a test was useless when the sick and the healthy tested positive equally often. A *likelihood ratio* measures how far a result is from useless:
#
# $$\text{LR} = \frac{\text{proportion of the sick who get this result}}{\text{proportion of the healthy who get this result}}$$
#
# Write `likelihood_ratios`. The array `positive` holds 1 for each positive test and 0 for each negative one. Return two numbers: the ratio for a positive result (LR+), then the ratio for a negative result (LR−). None of the four counts is zero. Do not use scikit-learn's `class_likelihood_ratios`.
#
# *Reread: [Lecture 3, section 1: Sensitivity and specificity](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
def likelihood_ratios(y: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """The likelihood ratio of a positive result, and that of a negative result."""
    tp, fp, fn, tn = counts(y, positive)
    sensitivity, specificity = tp / (tp + fn), tn / (tn + fp)
    return sensitivity / (1 - specificity), (1 - sensitivity) / specificity


# %% [markdown]
# **Why.** Both ratios have the sick in the numerator. A useless result has ratio 1; a good test has LR+ well above 1 and LR− near 0. Clinicians like them because they turn Bayes' rule into one multiplication. The lecture's TSH test has an LR+ of about 18. Before the test, 1% prevalence means 1 sick person to 99 healthy. After a positive result it is 18 to 99, which is the lecture's PPV of 15%.

# %%
# Marking: the cases and recognised mistakes of likelihood_ratios.
from course_utils.grading import Task


def tested(tp: int, fp: int, fn: int, tn: int) -> dict:
    sizes = [tp, fp, fn, tn]
    return {"y": np.repeat([1, 0, 1, 0], sizes), "positive": np.repeat([1, 1, 0, 0], sizes)}


def study(rng: np.random.Generator) -> dict:
    """Shuffled patients, with four distinct counts."""
    case = tested(*rng.choice(np.arange(1, 25), 4, replace=False))
    order = rng.permutation(len(case["y"]))
    return {name: values[order] for name, values in case.items()}


task = Task(
    "likelihood_ratios",
    points=2,
    examples=[tested(3, 2, 1, 4), tested(2, 1, 3, 7), tested(1, 3, 4, 2)],
    draw=study,
    forbid=["sklearn.metrics.class_likelihood_ratios"],
)


@task.mistake
def over_specificity(y: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """Your LR+ divides by the specificity, which counts the healthy who test negative. Numerator
    and denominator must be about the same result. How often do the healthy test positive?"""
    tp, fp, fn, tn = counts(y, positive)
    return tp / (tp + fn) / (tn / (tn + fp)), likelihood_ratios(y, positive)[1]


@task.mistake
def negative_upside_down(y: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """Your LR− is upside down. The sick are in the numerator for either result, so a reassuring
    result has a ratio below 1."""
    plus, minus = likelihood_ratios(y, positive)
    return plus, 1 / minus


@task.mistake
def raw_counts(y: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """Your ratios compare numbers of patients, so they change with the prevalence. A likelihood
    ratio compares proportions, each taken within its own group."""
    tp, fp, fn, tn = counts(y, positive)
    return tp / fp, fn / tn


@task.mistake
def wrong_margin(y: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """Your proportions are taken among those with a given result, like predictive values. Take them
    among the sick and among the healthy. Have you swapped the diagnosis and the test result, or FP
    and FN?"""
    return likelihood_ratios(positive, y)


@task.mistake
def reciprocal(y: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """Your LR+ is right, but LR− is not one over it. It has two proportions of its own: how often
    does each group test negative?"""
    plus, _ = likelihood_ratios(y, positive)
    return plus, 1 / plus


@task.mistake
def larger_first(y: np.ndarray, positive: np.ndarray) -> list:
    """Your larger ratio always comes first. If the healthy test positive more often than the sick,
    LR+ is below 1 and LR− is above it. The order goes by the result, not by the size."""
    return sorted(likelihood_ratios(y, positive), reverse=True)


@task.also_right
def ratios_by_masks(y: np.ndarray, positive: np.ndarray) -> list:
    return [np.mean(positive[y == 1] == r) / np.mean(positive[y == 0] == r) for r in (1, 0)]


# %% [markdown]
# ## 2. The work needed to find one case (2 points)
#
# The authority budgets by the case *found*, which means a sick person who tests positive.
#
# Write `work_per_case`. Return two numbers: how many people are screened for each case found, then how many false alarms are raised for each case found. Both are averages, so do not round them to whole people. Sensitivity and prevalence are above 0.
#
# *Reread: [Lecture 3, section 3: What does my result mean?](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
def work_per_case(sensitivity: float, specificity: float, prevalence: float) -> tuple[float, float]:
    """People screened, and false alarms raised, for each case found."""
    found = prevalence * sensitivity
    alarmed = (1 - prevalence) * (1 - specificity)
    return 1 / found, alarmed / found


# %% [markdown]
# **Why.** Count 1,000 people, as in the lecture. At 1% prevalence, with sensitivity 0.8 and specificity 0.9, we find 8 cases and raise 99 false alarms. That is 125 people screened and about 12 false alarms per case. The first figure is the *number needed to screen* to find a case. Trials use the same name for the number screened to prevent one death, which is larger, because finding a disease does not always change its course.

# %%
# Marking: the cases and recognised mistakes of work_per_case.
task = Task(
    "work_per_case",
    points=2,
    examples=[
        {"sensitivity": 0.8, "specificity": 0.9, "prevalence": 0.01},
        {"sensitivity": 0.6, "specificity": 0.95, "prevalence": 0.2},
        {"sensitivity": 0.25, "specificity": 0.4, "prevalence": 0.8},
    ],
    draw=lambda rng: {
        "sensitivity": rng.uniform(0.2, 0.99),
        "specificity": rng.uniform(0.2, 0.99),
        "prevalence": rng.uniform(0.005, 0.8),
    },
)


@task.mistake
def per_sick_person(sensitivity: float, specificity: float, prevalence: float) -> tuple:
    """That is the work per sick person screened. The test misses some of them, and a missed case
    has not been found."""
    return work_per_case(1, specificity, prevalence)


@task.mistake
def everyone_can_be_alarmed(sensitivity: float, specificity: float, prevalence: float) -> tuple:
    """You apply the false positive rate to everybody screened. Which of them can have a false
    alarm?"""
    found = prevalence * sensitivity
    return 1 / found, (1 - specificity) / found


@task.mistake
def counts_the_cleared(sensitivity: float, specificity: float, prevalence: float) -> tuple:
    """Your second number counts the healthy who are rightly cleared. Specificity is the proportion
    of the healthy for whom the test gets it right."""
    return work_per_case(sensitivity, 1 - specificity, prevalence)


@task.mistake
def brackets_lost(sensitivity: float, specificity: float, prevalence: float) -> tuple:
    """By your numbers, a more sensitive test makes more work per case. Python reads `a / b * c` as
    `(a / b) * c`: does the sensitivity end up above the line or below it?"""
    return work_per_case(1 / sensitivity, specificity, prevalence)


@task.mistake
def alarms_per_person(sensitivity: float, specificity: float, prevalence: float) -> tuple:
    """Your second number is the false alarms for each person screened. The authority wants them
    for each case found."""
    return 1 / (prevalence * sensitivity), (1 - prevalence) * (1 - specificity)


@task.also_right
def work_per_thousand(sensitivity: float, specificity: float, prevalence: float) -> np.ndarray:
    sick = 1000 * prevalence
    healthy = 1000 - sick
    return np.array([1000, healthy - healthy * specificity]) / (sick * sensitivity)


# %% [markdown]
# ## 3. More volunteers (1 point)
#
# A study of 40 sick and 200 healthy people reports a sensitivity of 0.85, with a wide interval. Its authors add 2,000 more healthy people, of the same kind as before, and analyse everyone together at the same threshold. What should they expect?
#
# - **A.** The interval for sensitivity narrows, and the PPV stays about the same.
# - **B.** The interval for sensitivity narrows, and the PPV goes down.
# - **C.** The interval for sensitivity is unchanged, and the PPV stays about the same.
# - **D.** The interval for sensitivity is unchanged, and the PPV goes down.
#
# Set `more_volunteers` to one letter, in quotes.
#
# *Reread: [Lecture 3, section 4: Sampling error and the standard error](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
more_volunteers = "D"

# %% [markdown]
# **Why.** Sensitivity is still 34 of the same 40 people, so neither it nor its interval moves. It is the specificity that becomes more certain. The new volunteers bring about ten times as many false positives as there were, and no true ones, so the PPV falls. The test is no worse: the authors have lowered the prevalence in their study.

# %%
# Marking: the cases and recognised mistakes of more_volunteers.
task = Task("more_volunteers", points=1, options="ABCD")
task.mistake(
    "A",
    "A larger study does not narrow every interval. Write out the fractions for sensitivity and "
    "for PPV, and mark the counts that a healthy volunteer can enter.",
)
task.mistake(
    "B",
    "The n in a standard error is the rate's own denominator, not the size of the study. Among "
    "whom is sensitivity measured?",
)
task.mistake(
    "C",
    "The test is the same, but a predictive value also depends on the population. Will any of "
    "the 2,000 test positive?",
)


# %% [markdown]
# ## 4. Two tests in series (3 points)
#
# To reduce false alarms, everyone takes a cheap first test, and only those who test positive go on to a second. The final result is positive only if **both** are. Assume that the second test keeps its sensitivity and specificity among those who reach it.
#
# Write `in_series`. `first` and `second` are pairs, each (sensitivity, specificity). Return three numbers: the sensitivity of the whole programme, its specificity, and the proportion of all those screened who need the second test.
#
# *Reread: [Lecture 3, section 3: What does my result mean?](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
def in_series(first: tuple, second: tuple, prevalence: float) -> tuple[float, float, float]:
    """The programme's sensitivity and specificity, and the proportion who take the second test."""
    (sens_1, spec_1), (sens_2, spec_2) = first, second
    retested = prevalence * sens_1 + (1 - prevalence) * (1 - spec_1)
    return sens_1 * sens_2, 1 - (1 - spec_1) * (1 - spec_2), retested


# %% [markdown]
# **Why.** Follow each group through. A sick person must test positive twice, so the sensitivities multiply. A healthy person must be *wrongly* flagged twice, so it is the false positive rates that multiply. The programme is less sensitive and more specific than either test. Everyone with a first positive, true or false, needs the second test.
#
# The assumption matters. If both tests tend to be wrong in the same people, as they may when one blood test is simply repeated, the second clears fewer false alarms than this calculation predicts.

# %%
# Marking: the cases and recognised mistakes of in_series.
def two_tests(rng: np.random.Generator) -> dict:
    first, second = (tuple(rng.uniform(0.05, 0.99, 2).tolist()) for _ in range(2))
    return {"first": first, "second": second, "prevalence": rng.uniform(0.005, 0.8)}


task = Task(
    "in_series",
    points=3,
    examples=[
        {"first": (0.9, 0.8), "second": (0.7, 0.95), "prevalence": 0.1},
        {"first": (1.0, 0.6), "second": (0.8, 0.9), "prevalence": 0.02},
        {"first": (0.4, 0.2), "second": (0.3, 0.25), "prevalence": 0.6},
    ],
    draw=two_tests,
)


@task.mistake
def specificities_multiplied(first: tuple, second: tuple, prevalence: float) -> tuple:
    """Multiplying the specificities asks a healthy person to be cleared twice. Here one negative
    is enough. What has to happen for a healthy person to end up positive?"""
    sensitivity, _, retested = in_series(first, second, prevalence)
    return sensitivity, first[1] * second[1], retested


@task.mistake
def in_parallel(first: tuple, second: tuple, prevalence: float) -> tuple:
    """Those are the rates when either positive test is enough. If both are needed, can a second
    test ever find someone whom the first has missed?"""
    retested = in_series(first, second, prevalence)[2]
    return 1 - (1 - first[0]) * (1 - second[0]), first[1] * second[1], retested


@task.mistake
def only_the_sick_retested(first: tuple, second: tuple, prevalence: float) -> tuple:
    """You send only the true positives to the second test. After the first test, does anyone know
    which of its positives are true?"""
    return *in_series(first, second, prevalence)[:2], prevalence * first[0]


@task.mistake
def false_positive_rate_returned(first: tuple, second: tuple, prevalence: float) -> tuple:
    """Your second number is the proportion of the healthy who are wrongly flagged twice.
    Specificity is about the rest of them."""
    sensitivity, specificity, retested = in_series(first, second, prevalence)
    return sensitivity, 1 - specificity, retested


@task.mistake
def final_positives(first: tuple, second: tuple, prevalence: float) -> tuple:
    """Your third number is the proportion who are positive on both tests. Who has to take the
    second?"""
    sensitivity, specificity, _ = in_series(first, second, prevalence)
    return sensitivity, specificity, prevalence * sensitivity + (1 - prevalence) * (1 - specificity)


@task.mistake
def cleared_retested(first: tuple, second: tuple, prevalence: float) -> tuple:
    """Your third number counts the healthy whom the first test clears. Which of the healthy go on
    to the second?"""
    retested = prevalence * first[0] + (1 - prevalence) * first[1]
    return *in_series(first, second, prevalence)[:2], retested


@task.also_right
def cleared_at_either_stage(first: tuple, second: tuple, prevalence: float) -> list:
    sent_home = prevalence * (1 - first[0]) + (1 - prevalence) * first[1]
    return [first[0] * second[0], first[1] + (1 - first[1]) * second[1], 1 - sent_home]


# %% [markdown]
# ## 5. Bug hunt: an interval that is too narrow (3 points)
#
# A colleague's pilot study had 12 sick patients among 600. Her function `sensitivity_report` gives an interval only a few hundredths wide, and the authority is impressed. The laboratory is puzzled for another reason: it counts one more case found than she does.
#
# The function should return the sensitivity at `threshold`, then the lower and upper limits of its 95% Wilson interval. It has **two** faults. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 3, section 8: Reporting the test](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
def sensitivity_report(y: np.ndarray, score: np.ndarray, threshold: float) -> tuple:
    """The sensitivity at the threshold, and the two limits of its 95% Wilson interval."""
    tp, _, fn, _ = counts(y, score >= threshold)
    return wilson_interval(tp, tp + fn)


# %% [markdown]
# **Why.** The first fault was `>`, which sends home a patient exactly on the threshold. Laboratories round their results, so such patients are common. The second was to give the interval all the patients as its $n$. Only the sick say anything about sensitivity, so counting the healthy too makes the study look fifty times as large as it is. The same observed proportion gives these two intervals.

# %%
for hits, n in [(10, 12), (500, 600)]:
    print("{} of {}: {:.2f}, from {:.2f} to {:.2f}".format(hits, n, *wilson_interval(hits, n)))


# %%
# Marking: the cases and recognised mistakes of sensitivity_report.
def clinic(rng: np.random.Generator) -> dict:
    """Shuffled patients with tied scores."""
    y = rng.permutation([1] * rng.integers(8, 25) + [0] * rng.integers(26, 45))
    centre = rng.choice([0, 20])
    lead = rng.choice([5, 5, -3])  # a negative lead is worse than chance
    return {"y": y, "score": np.round(rng.normal(centre + lead * y, 4))}


def clinic_with_threshold(rng: np.random.Generator) -> dict:
    case = clinic(rng)
    return {**case, "threshold": rng.choice(case["score"][case["y"] == 1])}


task = Task(
    "sensitivity_report",
    points=3,
    examples=[
        {"y": [1, 0, 1, 0, 0, 1, 0, 1, 0], "score": [9, 2, 5, 6, 1, 7, 5, 3, 2], "threshold": 5},
        {"y": [0, 1, 0, 0, 1, 0, 1], "score": [1, 8, 4, 2, 4, 3, 6], "threshold": 4},
        {"y": [1, 0, 1, 1, 0], "score": [0.8, 0.6, 0.3, 0.7, 0.1], "threshold": 0.5},
        {"y": [1, 0, 1, 1, 0], "score": [-3, 2, -1, -2, 0], "threshold": -1},
    ],
    draw=clinic_with_threshold,
)


@task.starter
def colleagues_report(y: np.ndarray, score: np.ndarray, threshold: float) -> tuple:
    """The sensitivity at the threshold, and the two limits of its 95% Wilson interval."""
    sensitivity = np.mean(score[y == 1] > threshold)
    n = len(y)
    interval = wilson_interval(round(sensitivity * n), n)
    return sensitivity, interval.low, interval.high


@task.mistake
def still_everybody(y: np.ndarray, score: np.ndarray, threshold: float) -> tuple:
    """The sensitivity is now right, but its interval is still too narrow. How many of these
    patients tell us anything about sensitivity?"""
    sensitivity = np.mean(score[y == 1] >= threshold)
    return sensitivity, *wilson_interval(round(sensitivity * len(y)), len(y))[1:]


@task.mistake
def still_strict(y: np.ndarray, score: np.ndarray, threshold: float) -> tuple:
    """The interval now rests on the right patients, but the laboratory still finds more cases
    than you. Look for a sick patient whose score equals the threshold."""
    return wilson_interval(np.sum(score[y == 1] > threshold), np.sum(y))


@task.mistake
def found_out_of_everybody(y: np.ndarray, score: np.ndarray, threshold: float) -> tuple:
    """Your interval is for the cases found as a proportion of all the patients. It should be for
    the same fraction as the sensitivity, with the same numerator and denominator."""
    hits = np.sum(score[y == 1] >= threshold)
    return hits / np.sum(y), *wilson_interval(hits, len(y))[1:]


@task.mistake
def all_of_everybody(y: np.ndarray, score: np.ndarray, threshold: float) -> tuple:
    """Your three numbers are for the cases found as a proportion of all the patients. Among whom is
    sensitivity measured?"""
    return wilson_interval(np.sum(score[y == 1] >= threshold), len(y))


@task.also_right
def report_by_loop(y: np.ndarray, score: np.ndarray, threshold: float) -> list:
    results = [value >= threshold for truth, value in zip(y, score) if truth]
    return list(wilson_interval(sum(results), len(results)))


# %% [markdown]
# ## 6. A threshold that rules out (4 points)
#
# A negative result will send people home, so the authority wants *evidence* that the sensitivity reaches a target. An observed proportion is not enough. The lower limit of the sensitivity's 95% Wilson interval must be at least `target`.
#
# Write `rule_out_threshold`. Try each score that occurs as the threshold. Among those that meet this requirement, return the one that raises the fewest false alarms, which is the highest. If the study is too small for any threshold to meet it, return `np.nan`.
#
# *Reread: [Lecture 3, section 6: A better interval for small studies](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
def rule_out_threshold(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """The highest threshold whose sensitivity has a lower Wilson limit of at least `target`."""
    of_sick = score[y == 1]
    for threshold in np.unique(score)[::-1]:
        if wilson_interval(np.sum(of_sick >= threshold), len(of_sick)).low >= target:
            return threshold
    return np.nan


# %% [markdown]
# **Why.** Lowering the threshold can only find more of the sick, so we go down from the top and stop at the first success. The requirement concerns only the sick, but we stop at the first success because a lower threshold would raise more false alarms. Sometimes even finding every patient is not enough. To show a sensitivity of at least 0.90, a study needs at least 35 sick patients, with no miss among them.

# %%
for n in (20, 34, 35):
    print(f"{n} of {n}: lower limit {wilson_interval(n, n).low:.3f}")

# %%
# Marking: the cases and recognised mistakes of rule_out_threshold.
pilot = {"y": [1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0], "score": [9, 6, 4, 8, 3, 1, 7, 5, 6, 8, 6, 2]}
task = Task(
    "rule_out_threshold",
    points=4,
    examples=[
        *({**pilot, "target": target} for target in (0.5, 0.35, 0.6, 0.9)),
        {"y": [1, 0, 1, 1, 0, 1], "score": [-0.5, -2.5, 1.2, -1.5, -1.2, 0.4], "target": 0.25},
        {"y": [0, 0, 1, 1, 1, 1], "score": [6, 5, 4, 3, 2, 1], "target": 0.25},
    ],
    draw=lambda rng: {**clinic(rng), "target": rng.uniform(0.4, 0.88)},
)


def passing(y: np.ndarray, score: np.ndarray, target: float, part: str = "low") -> list:
    intervals = {t: sensitivity_report(y, score, t) for t in np.unique(score)}
    return [t for t, interval in intervals.items() if getattr(interval, part) >= target]


@task.mistake
def trusts_the_estimate(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """At your threshold the observed sensitivity reaches the target, but that may be chance. Which
    number did the authority ask to reach it?"""
    return max(passing(y, score, target, "estimate"), default=np.nan)


@task.mistake
def upper_limit(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """You use the upper limit of the interval. That shows only that the target is possible, and
    gets easier as the study gets smaller. Which limit shows that the target has been reached?"""
    return max(passing(y, score, target, "high"), default=np.nan)


@task.mistake
def lowest_that_passes(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """Your threshold meets the requirement by calling everybody positive. Of all those that meet
    it, which one spares the most healthy people?"""
    return min(passing(y, score, target), default=np.nan)


@task.mistake
def strictly_above(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """Your threshold is too low, as it would be if a patient exactly on it tested negative. On
    which side does this course put that patient?"""
    lows = {t: wilson_interval(np.sum(score[y == 1] > t), np.sum(y)).low for t in score}
    return max([t for t, low in lows.items() if low >= target], default=np.nan)


@task.mistake
def never_gives_up(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """You return a threshold even when none meets the requirement. With few sick patients, finding
    them all may still prove too little. What does the task ask for then?"""
    return max(passing(y, score, target), default=score.min())


@task.mistake
def returns_nothing(y: np.ndarray, score: np.ndarray, target: float) -> float | None:
    """When no threshold meets the requirement, your function returns None, which is also what
    Python does if it reaches no `return`. What does the task ask for then?"""
    return max(passing(y, score, target), default=None)


@task.mistake
def first_in_the_file(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """You stop at the first score that meets the requirement, but the patients come in no
    particular order. A higher score further on may meet it too."""
    good = passing(y, score, target)
    return next((t for t in score if t in good), np.nan)


@task.mistake
def always_gives_up(y: np.ndarray, score: np.ndarray, target: float) -> float:
    """You return NaN even when a threshold meets the requirement. Does your search give up before
    it has tried every score? Or does it compare with NaN, which is never smaller or larger?"""
    return np.nan


@task.also_right
def rule_out_by_counting(y: np.ndarray, score: np.ndarray, target: float) -> float:
    ranked = sorted(score[y == 1].tolist(), reverse=True)
    enough = [v for i, v in enumerate(ranked, 1) if wilson_interval(i, len(ranked)).low >= target]
    return enough[0] if enough else float("nan")


# %% [markdown]
# ## 7. Screening with thyroxine (3 points)
#
# One district's laboratory can measure only total thyroxine, `tt4`, in nmol/L. This is the hormone that the thyroid fails to make, so a **low** value is suspicious. Here are the referred patients in whom it was measured.

# %%
thyroid = load_hypothyroid().dropna(subset="tt4")
thyroid.groupby("hypothyroid").tt4.agg(["count", "median"])

# %% [markdown]
# A patient is positive when `tt4` is **at or below** the threshold, which must be a value that occurs in the column. The lower limit of the sensitivity's 95% Wilson interval must be at least 0.90. Within that requirement, raise as few false alarms as possible.
#
# The district will screen people of whom **2%** are sick. Assume that the sensitivity and specificity observed at your threshold carry over to them.
#
# Set `screening_plan` to a dictionary of the form `{"cutoff": 0.0, "ppv": 0.0}`. Under `"cutoff"` give the threshold, and under `"ppv"` the PPV that the district should expect, as a proportion, to at least three decimals.
#
# *Reread: [Lecture 3, section 3: What does my result mean?](../notebooks/03_sensitivity_specificity.ipynb)*

# %%
sick, thyroxine = thyroid.hypothyroid.to_numpy(), thyroid.tt4.to_numpy()
for cutoff in np.unique(thyroxine):
    tp, fp, fn, tn = counts(sick, thyroxine <= cutoff)
    if wilson_interval(tp, tp + fn).low >= 0.90:
        break
found, alarmed = 0.02 * tp / (tp + fn), 0.98 * fp / (fp + tn)

screening_plan = {"cutoff": cutoff, "ppv": found / (found + alarmed)}

# %%
print(f"Threshold {cutoff:g}: finds {tp} of {tp + fn}, specificity {tn / (tn + fp):.3f}")
print(f"PPV {tp / (tp + fp):.3f} in the study, {screening_plan['ppv']:.3f} in the district")
print(f"False alarms per case found in the district: {alarmed / found:.1f}")


# %% [markdown]
# **Why.** Low values are suspicious, so the search runs upwards. For a lower limit of 0.90 we must find 144 of 151, which takes a threshold of 75. The study's own PPV of 0.275 belongs to referred patients. In the district only one positive in eight is sick, and each case found costs seven false alarms. So thyroxine could be a first test, but it needs a second in series, as in task 4. Check the sensitivity on new patients too: we chose the threshold on these, and people at screening may have milder disease than those who are referred.

# %%
# Marking: the cases and recognised mistakes of screening_plan.
def plan(cutoff: float, prevalence: float = 0.02) -> dict:
    tp, fp, fn, tn = counts(sick, thyroxine <= cutoff)
    found, alarmed = prevalence * tp / (tp + fn), (1 - prevalence) * fp / (fp + tn)
    return {"cutoff": cutoff, "ppv": found / (found + alarmed)}


task = Task("screening_plan", points={"cutoff": 1.5, "ppv": 1.5}, tolerance=0.0011)
task.mistake(
    plan(75, sick.mean()),
    "The threshold is right, but that is the PPV of the referred patients, who are sick more often "
    "than the district's. Which two rates carry over? Count 1,000 people with them.",
)
task.mistake(
    plan(66),
    "At that threshold the observed sensitivity passes 0.90, but the requirement is about the "
    "lower limit of its interval.",
)
task.mistake(
    plan(66, sick.mean()),
    "There are two things to change. The requirement is about the interval's lower "
    "limit, and the PPV is wanted for people who are sick less often than these.",
)
task.mistake(
    {**plan(75), "cutoff": 76},
    "Your threshold is the right one only if a patient exactly on it tests negative. Here that "
    "patient is positive.",
)
task.mistake(
    plan(74),
    "Look at that threshold's lower limit without rounding it. Does it really reach 0.90?",
)
task.mistake(
    {**plan(75), "cutoff": -75},
    "The PPV is right, but the threshold has the wrong sign. If you negated the values, change it "
    "back: the laboratory needs a value of thyroxine.",
)
task.mistake(
    plan(75, 0.2),
    "The threshold is right, but that is the PPV when 20 people in 100 are sick. What is 2% as a "
    "proportion?",
)
task.also_right({"ppv": 0.124, "cutoff": 75})
