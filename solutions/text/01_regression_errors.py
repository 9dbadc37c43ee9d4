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
# # Exercises 1: Close enough for the clinic?
#
# [Lecture 1](../notebooks/01_regression_errors.ipynb) summarised a model's errors with MAE and RMSE. Clinics ask other questions too. How far off is a *typical* prediction? How often is a meter close enough? Can a new device replace the old one? These seven tasks answer them, and a few more. Allow about 90 minutes for the 17 points. A wrong answer earns a hint, so try early and often.

# %% [markdown]
# Unless a task says otherwise:
#
# - `actual` and `predicted` are NumPy arrays of the same length, with one number per patient and none missing.
# - An error is `actual - predicted`.
# - A function gives its result with `return`. Do not print it, and do not round it.
#
# A plain `for` loop is always welcome. So are these short cuts, shown for `a = np.array([3, -8, 1])`:
#
# | You write | You get |
# |---|---|
# | `np.abs(a)` | `[3, 8, 1]` |
# | `np.median(a)` | `1.0` |
# | `a > 0` | `[True, False, True]` |
# | `np.mean(a > 0)` | `0.667`, the proportion that is `True` |
# | `np.where(a > 0, a, 0)` | `[3, 0, 1]`: from `a` where the test holds, and otherwise 0 |

# %%
import numpy as np
from sklearn.linear_model import LinearRegression

from course_utils.datasets import load_liver
from course_utils.metrics import mae, rmse


# %% [markdown]
# ## 1. The typical miss (2 points)
#
# A surgical ward predicts each patient's length of stay. A few patients have complications and stay for months, and they dominate even the MAE. The ward wants to be able to say: "for half of our patients, we are out by no more than this many days".
#
# Write `median_absolute_error`, the median of the errors' sizes, whatever their sign. With an even number of patients, the median lies halfway between the middle two. You may use NumPy, but nothing from `sklearn.metrics`.
#
# *Reread: [Lecture 1, section 4: Choosing between MAE and RMSE](../notebooks/01_regression_errors.ipynb)*

# %%
def median_absolute_error(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The size of error that half of the patients do not exceed."""
    return np.median(np.abs(actual - predicted))


# %% [markdown]
# **Why.** The order of the steps matters: first each patient's error, then its size, and only then the median. Make the worst error a thousand times larger and the result does not move. That protects the measure from outliers, but it also hides them: a model could be far out for four patients in ten, and the median would not show it. Report it beside MAE or RMSE, never alone.

# %%
# Marking: the cases and recognised mistakes of median_absolute_error.
from course_utils.grading import Task


def ward(rng: np.random.Generator) -> dict:
    """Stays in whole days, with errors of both signs and one very long stay."""
    n = rng.integers(6, 16)
    longest = rng.choice([5, 25])  # where stays are short, some predictions are negative
    actual = rng.integers(1, longest, n)
    predicted = actual - rng.integers(-7, 10, n)
    actual[rng.integers(n)] += rng.integers(30, 90)
    return {"actual": actual, "predicted": predicted}


task = Task(
    "median_absolute_error",
    points=2,
    examples=[
        {"actual": [3, 9, 4, 60, 6], "predicted": [8, 7, 7, 12, 7]},
        {"actual": [2, 10, 5, 30], "predicted": [9, 9, 7, 12]},
        {"actual": [4, 6, 9, 3, 20], "predicted": [5, 5, 8, 7, 11]},
        {"actual": [1, 2, 9], "predicted": [-2, 3, 14]},
    ],
    draw=ward,
    forbid=["sklearn.metrics"],
)


@task.mistake
def mean_size(actual: np.ndarray, predicted: np.ndarray) -> float:
    """That is the mean of the errors' sizes, the MAE, which one very long stay can drag up. The
    ward asks about the patient in the middle."""
    return mae(actual, predicted)


@task.mistake
def signs_kept(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Your errors still have their signs. Three days too many is as far off as three too few."""
    return np.median(actual - predicted)


@task.mistake
def sign_dropped_last(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You drop the sign after finding the middle error. By then the negative errors have been
    sorted as the smallest, however large they are."""
    return abs(np.median(actual - predicted))


@task.mistake
def gap_between_medians(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You compare the middle stay with the middle prediction, which may belong to another
    patient. An error compares two numbers for the same patient."""
    return abs(np.median(actual) - np.median(predicted))


@task.mistake
def upper_middle(actual: np.ndarray, predicted: np.ndarray) -> float:
    """That works for an odd number of patients. With an even number there are two in the middle,
    and you take only the larger."""
    return np.sort(np.abs(actual - predicted))[len(actual) // 2]


@task.mistake
def lower_middle(actual: np.ndarray, predicted: np.ndarray) -> float:
    """That works for an odd number of patients. With an even number there are two in the middle,
    and you take only the smaller."""
    return np.sort(np.abs(actual - predicted))[(len(actual) - 1) // 2]


@task.mistake
def not_sorted(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You take the middle of the array as it comes. The median is the middle in order of size."""
    sizes = np.abs(actual - predicted)
    return (sizes[(len(sizes) - 1) // 2] + sizes[len(sizes) // 2]) / 2


@task.mistake
def signs_dropped_first(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Your errors still have their signs, while a negative prediction loses its own. The size to
    take is that of the difference, not those of the two numbers."""
    return np.median(np.abs(actual) - np.abs(predicted))


@task.also_right
def median_by_sorting(actual: np.ndarray, predicted: np.ndarray) -> float:
    sizes = sorted(abs(truth - guess) for truth, guess in zip(actual, predicted))
    return (sizes[len(sizes) // 2] + sizes[(len(sizes) - 1) // 2]) / 2


# %% [markdown]
# ## 2. Close enough to act on (2 points)
#
# A finger-prick meter estimates blood glucose, and the laboratory gives the actual value, both in mg/dL. The diabetes clinic accepts a reading that is, in either direction:
#
# - at most 15 mg/dL from the actual value, when the actual value is below 100;
# - at most 15% of the actual value from it, when the actual value is 100 or more.
#
# A reading exactly on the limit is accepted. Write `share_acceptable`, which returns the proportion of accepted readings, between 0 and 1.
#
# *Reread: [Lecture 1, section 2: From many errors to one number](../notebooks/01_regression_errors.ipynb)*

# %%
def share_acceptable(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The proportion of the meter's readings that are close enough to the laboratory's."""
    allowed = np.where(actual < 100, 15, 0.15 * actual)
    return np.mean(np.abs(actual - predicted) <= allowed)


# %% [markdown]
# **Why.** Each patient has a limit of their own, which is set by the laboratory's value and never by the meter under test. The comparison gives `True` or `False` for each, and the mean of those is a proportion. The proportion that fails is another mean loss, in which every failure costs 1, however far it lies beyond the limit. It is easy to explain, but does not show how large the failures are.

# %%
# Marking: the cases and recognised mistakes of share_acceptable.
def meter(rng: np.random.Generator) -> dict:
    # Rounding must not decide the 15% limit (1.15 * 200 is below 230). An odd value never meets it,
    # and the seven multiples of 20 meet it exactly in each usual way of writing the rule.
    low, high = rng.integers(45, 100, rng.integers(4, 9)), 2 * rng.integers(51, 160, 9) + 1
    near = rng.choice([-22, -16, -15, -13, -4, 0, 6, 14, 15, 16, 19], len(low))
    readings = np.concatenate([low + near, np.rint(high * rng.uniform(0.75, 1.25, 9)).astype(int)])
    actual = np.concatenate([low, high])
    if rng.random() < 0.5:
        actual[-1] = rng.choice([120, 140, 160, 240, 260, 280, 300])
        readings[-1] = actual[-1] * 115 // 100
    order = rng.permutation(len(readings))
    return {"actual": actual[order], "predicted": readings[order]}


task = Task(
    "share_acceptable",
    points=2,
    examples=[
        {"actual": [60, 80, 200, 250, 150], "predicted": [75, 70, 228, 300, 152]},
        {"actual": [90, 200, 300, 50], "predicted": [110, 172, 270, 62]},
        {"actual": [100, 50, 180], "predicted": [104, 35, 240]},
        {"actual": [120, 300, 160], "predicted": [138, 346, 150]},
        {"actual": [70, 99, 90], "predicted": [86, 84, 104]},
        {"actual": [96, 100.5, 60], "predicted": [111.5, 115.55, 58]},
        {"actual": [80, 200, 150], "predicted": [60, 160, 145]},
    ],
    draw=meter,
)


@task.mistake
def limit_excluded(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You reject a reading that is exactly on the limit. Does "at most 15" include 15?"""
    return np.mean(np.abs(actual - predicted) < np.maximum(15, 0.15 * actual))


@task.mistake
def one_direction(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You accept every reading that is too high, however high. Its error is negative, and so
    below any limit. It is the size of the error that counts."""
    return np.mean(actual - predicted <= np.maximum(15, 0.15 * actual))


@task.mistake
def always_fifteen(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You allow 15 mg/dL to everyone. At high glucose levels the allowance grows with the
    level."""
    return np.mean(np.abs(actual - predicted) <= 15)


@task.mistake
def always_a_share(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You allow 15% to everyone. At low glucose levels that is stricter than the clinic's
    rule."""
    return np.mean(np.abs(actual - predicted) <= 0.15 * actual)


@task.mistake
def meter_sets_limit(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Your allowance depends on the meter's reading, so a meter that reads high is allowed a
    larger error. Which of the two values should set it?"""
    return np.mean(np.abs(actual - predicted) <= np.maximum(15, 0.15 * predicted))


@task.mistake
def counted(actual: np.ndarray, predicted: np.ndarray) -> float:
    """That is the number of accepted readings. It would grow with the size of the study; a
    proportion would not."""
    return share_acceptable(actual, predicted) * len(actual)


@task.mistake
def one_limit_for_all(actual: np.ndarray, predicted: np.ndarray) -> float:
    """If the message says that a truth value is ambiguous, a whole array has reached `if`, `and`,
    `or` or `max`, which make only one choice. Each patient needs a limit of their own. The top of
    this notebook names two ways to get that."""
    return np.mean(np.abs(actual - predicted) <= (15 if actual < 100 else 0.15 * actual))


@task.mistake
def low_limit_excluded(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Below 100 you reject a reading that is exactly 15 mg/dL out. The limit itself is accepted,
    in both parts of the rule."""
    gap = np.abs(actual - predicted)
    return np.mean(np.where(actual < 100, gap < 15, gap <= 0.15 * actual))


@task.mistake
def high_limit_excluded(actual: np.ndarray, predicted: np.ndarray) -> float:
    """From 100 up you reject a reading that is exactly 15% out. The limit itself is accepted, in
    both parts of the rule."""
    gap = np.abs(actual - predicted)
    return np.mean(np.where(actual < 100, gap <= 15, gap < 0.15 * actual))


@task.also_right
def acceptable_by_loop(actual: np.ndarray, predicted: np.ndarray) -> float:
    accepted = 0
    for truth, reading in zip(actual, predicted):
        gap = abs(reading - truth)
        if (truth < 100 and gap <= 15) or (truth >= 100 and gap / truth <= 0.15):
            accepted += 1
    return accepted / len(actual)


# %% [markdown]
# ## 3. One model, two clinics (1 point)
#
# A model that predicts blood pressure is tested in two clinics. Its RMSE is 8 mmHg in both. Yet its $R^2$ is 0.75 in the first clinic and 0.20 in the second. What must be true?
#
# - **A.** The model's squared errors are larger on average in the second clinic.
# - **B.** The patients' pressures are closer to one another in the second clinic.
# - **C.** The model was tested on a smaller number of patients in the second clinic.
# - **D.** The patients' mean pressure is a good deal higher in the second clinic.
#
# Set `why_r_squared_fell` to one letter, in quotes.
#
# *Reread: [Lecture 1, section 3: Better than a guess?](../notebooks/01_regression_errors.ipynb)*

# %%
why_r_squared_fell = "B"

# %% [markdown]
# **Why.** $R^2$ is 1 minus the model's MSE divided by the MSE of predicting the clinic's mean. The model's MSE is 64 in both clinics, so only the divisor can differ: it is 256 in the first and 80 in the second. Where patients are alike, their mean is already a good guess and is hard to beat. So $R^2$ describes a model *and* a group of patients. A patient in either clinic gets an equally good prediction.

# %%
# Marking: the cases and recognised mistakes of why_r_squared_fell.
task = Task("why_r_squared_fell", points=1, options="ABCD")
task.mistake(
    "A",
    "The mean of the squared errors is the square of the RMSE, which is the same in both clinics. "
    "What else goes into R²?",
)
task.mistake(
    "C",
    "The number of patients cancels out of a relative error. List every patient twice: does R² "
    "change?",
)
task.mistake(
    "D",
    "Add 30 mmHg to every pressure and every prediction. Neither the model's errors nor those of "
    "predicting the mean would change.",
)


# %% [markdown]
# ## 4. Between the two losses (3 points)
#
# An anticoagulation clinic predicts each patient's weekly dose. It wants small errors treated as the squared loss treats them, but it does not want one mistyped dose to dominate the result. The *Huber loss* is squared up to a size $\delta$ ("delta"), and grows in a straight line beyond it. For an error $e$:
#
# $$\text{loss} = \begin{cases} \tfrac{1}{2} e^2 & \text{if } |e| \le \delta \\ \delta \left(|e| - \tfrac{1}{2}\delta\right) & \text{otherwise} \end{cases}$$
#
# Write `huber_loss`, which returns the mean of this loss over the patients. `delta` is a positive number. Do not use `scipy.special.huber`.
#
# *Reread: [Lecture 1, section 4: Choosing between MAE and RMSE](../notebooks/01_regression_errors.ipynb)*

# %%
def huber_loss(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """The mean Huber loss: squared for errors up to `delta`, and straight beyond."""
    size = np.abs(actual - predicted)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * (size - delta / 2)))


# %% [markdown]
# **Why.** The choice between the two formulas is made for each patient, before averaging. The second formula is chosen so that the two pieces join smoothly: at $|e| = \delta$ both give $\delta^2/2$, and both are equally steep. With a huge $\delta$ the result is half the MSE. With a tiny one it is close to $\delta$ times the MAE. So $\delta$ says where an ordinary error ends and an outlier begins.

# %%
# Marking: the cases and recognised mistakes of huber_loss.
def ward_with_delta(rng: np.random.Generator) -> dict:
    return {**ward(rng), "delta": rng.choice([1.0, 2.0, 2.5, 4.0, 5.0])}


task = Task(
    "huber_loss",
    points=3,
    examples=[
        {"actual": [30, 35, 20, 42], "predicted": [29, 38, 30, 35], "delta": 3.0},
        {"actual": [25, 40, 31], "predicted": [25, 38, 32], "delta": 5.0},
        {"actual": [280, 21], "predicted": [30, 22], "delta": 2.5},
        {"actual": [20, 31.5, 18], "predicted": [20.5, 30, 20.25], "delta": 1.5},
        {"actual": [2, 30], "predicted": [-3, 31], "delta": 2.0},
    ],
    draw=ward_with_delta,
    forbid=["scipy.special"],
)


@task.mistake
def summed(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """That is the total loss. It would double if the same patients were listed twice."""
    return huber_loss(actual, predicted, delta) * len(actual)


@task.mistake
def signed_choice(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """A large negative error gets the squared formula from you, because it is below delta. The
    choice should depend on how large the error is, in either direction."""
    error = actual - predicted
    return np.mean(np.where(error <= delta, error**2 / 2, delta * (np.abs(error) - delta / 2)))


@task.mistake
def half_lost(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """Your small errors cost twice what they should. Try an error equal to delta in both of your
    formulas: they ought to agree."""
    size = np.abs(actual - predicted)
    return np.mean(np.where(size <= delta, size**2, delta * (size - delta / 2)))


@task.mistake
def plain_size_beyond(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """Beyond delta you charge the plain absolute loss, so the loss jumps there. The straight part
    has to carry on from where the curve ends."""
    size = np.abs(actual - predicted)
    return np.mean(np.where(size <= delta, size**2 / 2, size))


@task.mistake
def averaged_first(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """You average the errors first and apply the loss once. Each patient has a loss of their own,
    and some need one formula while others need the other."""
    size = mae(actual, predicted)
    return size**2 / 2 if size <= delta else delta * (size - delta / 2)


@task.mistake
def not_averaged(actual: np.ndarray, predicted: np.ndarray, delta: float) -> np.ndarray:
    """Those are the right losses, one for each patient. The task asks for a single number."""
    size = np.abs(actual - predicted)
    return np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))


@task.mistake
def one_choice_for_all(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """If the message says that a truth value is ambiguous, a whole array has reached `if`, `and`,
    `or` or `min`, which make only one choice. Each patient needs a choice of their own. The top of
    this notebook names two ways to get that."""
    size = np.abs(actual - predicted)
    return np.mean(size**2 / 2 if size <= delta else delta * (size - delta / 2))


@task.mistake
def signed_line(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    """A large negative error earns a negative loss from you. The straight part, too, depends only
    on the error's size."""
    error = actual - predicted
    return np.mean(np.where(np.abs(error) <= delta, error**2 / 2, delta * (error - delta / 2)))


@task.also_right
def huber_by_loop(actual: np.ndarray, predicted: np.ndarray, delta: float) -> float:
    losses = []
    for error in (actual - predicted).tolist():
        curved = min(abs(error), delta)
        losses.append(0.5 * curved**2 + delta * (abs(error) - curved))
    return sum(losses) / len(losses)


# %% [markdown]
# ## 5. Bug hunt: right to within hours (3 points)
#
# A colleague's model predicts length of stay, and `stay_error` reports an MAE of a fraction of a day. The ward does not believe it. The study's protocol says:
#
# - A few stays are very long, so the linear model is fitted to the *logarithm* of the stay. (`np.log` takes the logarithm, and `np.exp` undoes it.)
# - The result is the MAE, in days, for patients whom the model has never seen.
#
# `X` holds the features, one row per patient, and `days` the stays, all above 0. `train` and `test` are arrays of row numbers, as in the lecture. The function departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 1, section 1: A model and a test set](../notebooks/01_regression_errors.ipynb)*

# %%
def stay_error(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """The test error of the length-of-stay model, as the protocol defines it."""
    model = LinearRegression().fit(X[train], np.log(days[train]))
    return mae(days[test], np.exp(model.predict(X[test])))


# %% [markdown]
# **Why.** The first fault was to fit on everyone. The error was measured on the test rows, which looks proper, but the model had already seen their outcomes. The second was to measure it on the logarithmic scale, where predicting 20 days for a stay of 40 is an error of only 0.69. A model that learns a transformed outcome also *predicts* a transformed outcome. Turn each prediction back into days before comparing it with the actual stay.

# %%
# Marking: the cases and recognised mistakes of stay_error.
def admissions(rng: np.random.Generator) -> dict:
    n = rng.integers(12, 25)
    X = np.column_stack([rng.integers(30, 90, n), rng.integers(0, 5, n)])
    days = np.ceil(np.exp(X @ [0.02, 0.3] + rng.normal(0, 0.5, n))).astype(int)
    X = X - rng.choice([0, 1]) * np.array([60, 2])  # centred features have both signs
    if rng.random() < 0.4:
        days = days / 8  # a stay of under a day has a negative logarithm
    rows = rng.permutation(n)
    return {"X": X, "days": days, "train": rows[n // 3 :], "test": rows[: n // 3]}


ages = np.array([[40], [50], [60], [70], [80], [90]])
task = Task(
    "stay_error",
    points=3,
    examples=[
        {"X": ages, "days": [2, 7, 4, 9, 40, 15], "train": [0, 2, 3, 5], "test": [1, 4]},
        {"X": ages, "days": [5, 2, 6, 3, 12, 30], "train": [4, 1, 2], "test": [5, 0, 3]},
        {"X": ages - 60, "days": [0.25, 0.5, 2, 0.75, 4, 9], "train": [1, 2, 3, 5], "test": [0, 4]},
    ],
    draw=admissions,
)


@task.starter
def colleagues_error(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """The test error of the length-of-stay model, as the protocol defines it."""
    outcome = np.log(days)
    model = LinearRegression().fit(X, outcome)
    return mae(outcome[test], model.predict(X[test]))


@task.mistake
def still_peeks(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """The error is in days now. One fault is left: whose outcomes did the model learn from?"""
    return stay_error(X, days, np.arange(len(days)), test)


@task.mistake
def still_logs(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """The test patients are held out now. One fault is left: in what unit is your result?"""
    model = LinearRegression().fit(X[train], np.log(days[train]))
    return mae(np.log(days[test]), model.predict(X[test]))


@task.mistake
def undone_last(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """You undo the logarithm after averaging. That tells you by what factor the predictions are
    out, not by how many days. What has to be in days before you subtract?"""
    return np.exp(still_logs(X, days, train, test))


@task.mistake
def mixed_units(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """Your actual stays are in days, but your predictions are not. A model predicts on the scale
    on which it was trained."""
    model = LinearRegression().fit(X[train], np.log(days[train]))
    return mae(days[test], model.predict(X[test]))


@task.mistake
def no_logarithm(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """That is a test error, but of another model. The protocol's model learns the logarithm of the
    stay; only the error is in days."""
    return mae(days[test], LinearRegression().fit(X[train], days[train]).predict(X[test]))


@task.mistake
def fits_the_test(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """The error is in days, but your model learns from the very patients on whom it is tested.
    Which rows are for learning?"""
    return stay_error(X, days, test, test)


@task.mistake
def training_error(X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """That is the error, in days, for the patients from whom the model learnt. For whom does the
    protocol want it?"""
    return stay_error(X, days, train, train)


@task.also_right
def stay_error_by_loop(
    X: np.ndarray, days: np.ndarray, train: np.ndarray, test: np.ndarray
) -> float:
    model = LinearRegression().fit(X[train], np.log10(days)[train])
    predictions = 10 ** model.predict(X)
    return sum(abs(days[row] - predictions[row]) for row in test) / len(test)


# %% [markdown]
# ## 6. Can the new device replace the old? (3 points)
#
# A wrist monitor and the clinic's arm cuff each measure the same patients' blood pressure. Bland and Altman's method describes how well they agree. Take each patient's difference $d$ = **wrist − cuff**.
#
# - The *bias* $\bar d$ is the mean of the differences.
# - Their *standard deviation* $s$ says how widely they scatter around the bias. For $n$ patients it is $s = \sqrt{\sum (d_i - \bar d)^2 / (n - 1)}$.
# - The *limits of agreement* are $\bar d - 1.96\,s$ and $\bar d + 1.96\,s$. About 95% of the differences lie between the two if they follow a *normal distribution*, the symmetric bell shape that lecture 3 explains.
#
# Write `limits_of_agreement`, which returns three numbers in this order: the bias, the lower limit, the upper limit. Both arguments are arrays, with at least two patients.
#
# *Reread: [Lecture 1, section 2: From many errors to one number](../notebooks/01_regression_errors.ipynb)*

# %%
def limits_of_agreement(cuff: np.ndarray, wrist: np.ndarray) -> tuple[float, float, float]:
    """The bias of the wrist monitor, and the lower and upper limits of agreement."""
    difference = wrist - cuff
    bias = np.mean(difference)
    spread = np.sqrt(np.sum((difference - bias) ** 2) / (len(difference) - 1))
    return bias, bias - 1.96 * spread, bias + 1.96 * spread


# %% [markdown]
# **Why.** RMSE combines two kinds of error, bias and scatter, and this method separates them. A monitor that always reads 10 too high has a bias of 10 and no scatter: subtract 10 and it is perfect. One with no bias and limits of ±25 cannot be mended that way. Here we *keep* the signs, because the direction matters. Whether the limits are narrow enough is for clinicians to say, ideally before the study. (`np.std` divides by $n$ unless you pass `ddof=1`.)
#
# The method is from Bland JM and Altman DG, *Lancet* 1986;327:307–310.

# %%
# Marking: the cases and recognised mistakes of limits_of_agreement.
def two_devices(rng: np.random.Generator) -> dict:
    cuff = rng.integers(100, 180, rng.integers(4, 15))
    bias = rng.integers(-20, 21)  # a large one puts both limits on the same side of zero
    return {"cuff": cuff, "wrist": cuff + bias + rng.integers(-9, 10, len(cuff))}


def around(bias: float, reach: float) -> tuple[float, float, float]:
    return bias, bias - reach, bias + reach


task = Task(
    "limits_of_agreement",
    points=3,
    examples=[
        {"cuff": [120, 140, 160], "wrist": [119, 144, 169]},
        {"cuff": [135, 110, 150, 128], "wrist": [125, 112, 141, 125]},
        {"cuff": [118, 142], "wrist": [128, 152]},
        {"cuff": [130, 150, 170], "wrist": [120, 138, 156]},
    ],
    draw=two_devices,
)


@task.mistake
def cuff_minus_wrist(cuff: np.ndarray, wrist: np.ndarray) -> tuple:
    """Your differences run the other way. Here a wrist monitor that reads too high should have a
    positive bias."""
    return limits_of_agreement(wrist, cuff)


@task.mistake
def over_n(cuff: np.ndarray, wrist: np.ndarray) -> tuple:
    """Your limits are a little too narrow: your standard deviation divides by the number of
    patients, as NumPy's does unless told otherwise. Compare the formula's divisor."""
    return around(np.mean(wrist - cuff), 1.96 * np.std(wrist - cuff))


@task.mistake
def no_root(cuff: np.ndarray, wrist: np.ndarray) -> tuple:
    """Your scatter is in squared mmHg, like an MSE. It must be in mmHg before it can be added to
    the bias."""
    return around(np.mean(wrist - cuff), 1.96 * np.var(wrist - cuff, ddof=1))


@task.mistake
def sizes_only(cuff: np.ndarray, wrist: np.ndarray) -> tuple:
    """You drop the signs, so your bias is the MAE. A bias has a direction: readings that are too
    high and too low are meant to cancel in it."""
    size = np.abs(wrist - cuff)
    return around(np.mean(size), 1.96 * np.std(size, ddof=1))


@task.mistake
def scatter_around_zero(cuff: np.ndarray, wrist: np.ndarray) -> tuple:
    """You measure the scatter around zero, which counts the bias twice. A monitor that is always
    exactly 10 too high has no scatter at all."""
    spread = np.sqrt(np.sum((wrist - cuff) ** 2) / (len(cuff) - 1))
    return around(np.mean(wrist - cuff), 1.96 * spread)


@task.mistake
def limits_around_zero(cuff: np.ndarray, wrist: np.ndarray) -> tuple:
    """Your limits are the right distance apart, but centred on zero. Around which value do the
    differences scatter?"""
    reach = 1.96 * np.std(wrist - cuff, ddof=1)
    return np.mean(wrist - cuff), -reach, reach


@task.mistake
def size_of_the_bias(cuff: np.ndarray, wrist: np.ndarray) -> tuple:
    """Your limits are the right distance apart, but your bias is never negative. What should it be
    for a wrist monitor that reads too low?"""
    return around(abs(np.mean(wrist - cuff)), 1.96 * np.std(wrist - cuff, ddof=1))


@task.also_right
def limits_by_pandas(cuff: np.ndarray, wrist: np.ndarray) -> list:
    import pandas as pd

    difference = pd.Series(wrist - cuff)
    return [difference.mean() + steps * difference.std() for steps in (0, -1.96, 1.96)]


# %% [markdown]
# ## 7. Forecast the next blood test (3 points)
#
# A liver clinic follows its patients' prothrombin time, the seconds that blood takes to clot. These real patients had it measured at three visits in a row. The cell below gives you three arrays, `first`, `second` and `third`, with the patients in the same order.

# %%
visits = load_liver()
visits["visit"] = visits.groupby("patient").cumcount() + 1
clotting = visits.pivot(index="patient", columns="visit", values="prothrombin_time")
clotting = clotting[[1, 2, 3]].dropna()
first, second, third = clotting.to_numpy().T
clotting.head()

# %% [markdown]
# The clinic wants to forecast `third`, and four rules are proposed. None of them looks at `third`, so all the patients can serve as the test set.
#
# | Rule | Forecast |
# |---|---|
# | `"latest"` | The patient's second value |
# | `"average"` | The mean of the patient's first and second values |
# | `"trend"` | The second value, plus the change from the first to the second |
# | `"clinic"` | The same for everyone: the mean of all the patients' second values |
#
# The doctors say that one forecast that is 2 seconds out does as much harm as four that are 1 second out. Decide which of MAE and RMSE matches their view, and find the best rule by that measure. You may use the `mae` and `rmse` imported above.
#
# Set `best_forecast` to a dictionary of the form `{"rule": "its name", "error": 0.0}`, with that rule's error in seconds, to at least two decimals.
#
# *Reread: [Lecture 1, section 2: From many errors to one number](../notebooks/01_regression_errors.ipynb)*

# %%
forecasts = {
    "latest": second,
    "average": (first + second) / 2,
    "trend": second + (second - first),
    "clinic": np.full(len(third), second.mean()),
}
winner = min(forecasts, key=lambda rule: rmse(third, forecasts[rule]))
best_forecast = {"rule": winner, "error": rmse(third, forecasts[winner])}

# %%
for rule, forecast in forecasts.items():
    means = f"MAE {mae(third, forecast):.2f}  RMSE {rmse(third, forecast):.2f}"
    worst = np.abs(third - forecast).max()
    print(f"{rule:8} {means}  worst {worst:.1f}")

# %%
rng = np.random.default_rng(0)
firsts, lasts = [], []
for _ in range(200):
    half = rng.permutation(len(third))[: len(third) // 2]
    by_rule = {rule: rmse(third[half], forecast[half]) for rule, forecast in forecasts.items()}
    firsts.append(min(by_rule, key=by_rule.get))
    lasts.append(max(by_rule, key=by_rule.get))
print(f"Of 200 random halves, clinic wins {firsts.count('clinic')}")
print(f"and average wins {firsts.count('average')}. Trend is last in {lasts.count('trend')}")

# %%
usual = second < 18
print(f"Without the {np.sum(~usual)} patients whose second value was 18 seconds or more:")
for rule, forecast in forecasts.items():
    print(f"{rule:8} RMSE {rmse(third[usual], forecast[usual]):.2f}")

# %% [markdown]
# **Why.** If twice the error does four times the harm, the loss is the squared loss, so the measure is RMSE. By that measure the `"clinic"` rule, a baseline that knows nothing about the patient, has the smallest error. By MAE, the patient's own average has. The reason is that five of the 259 patients had a very high second value that did not last. The other three rules carry such a value forward, and `"trend"` even enlarges it. Without those five, the patient's own average is best by RMSE too. That explains the result, but is no reason to remove them.
#
# The difference between 0.94 and 0.96 is too small to rely on: in random halves of the patients, each of the two rules is often the best. We can conclude that the trend rule is poor, and that the loss must be chosen before the results are seen. The comparison also covers only the patients who came to a third visit.

# %%
# Checking code: see the start page.
assert rmse(third[usual], forecasts["average"][usual]) < rmse(third[usual], second.mean())
assert min(firsts.count("clinic"), firsts.count("average")) > 40, "either of the two may win"
assert lasts.count("trend") > 190, "the trend rule is nearly always the worst"

# %%
# Marking: the cases and recognised mistakes of best_forecast.
task = Task("best_forecast", points={"rule": 0.5, "error": 2.5}, tolerance=0.006)
task.mistake(
    {"rule": "average", "error": mae(third, forecasts["average"])},
    "That is the winner by MAE, for which one error of 2 seconds equals two errors of 1 second. "
    "How many do the doctors say it equals?",
)
task.mistake(
    {"rule": "average", "error": rmse(third, forecasts["average"])},
    "The measure is right, and that is the best of the rules that use the patient's own values. "
    "Have you tried the baseline?",
)
task.mistake(
    {"rule": "clinic", "error": rmse(third, forecasts["clinic"]) ** 2},
    "The rule is right, but your error is in squared seconds.",
)
task.mistake(
    {"rule": "clinic", "error": mae(third, forecasts["clinic"])},
    "The rule is right, but that is its MAE. Which measure matches the doctors' view?",
)
task.mistake(
    {"rule": "latest", "error": rmse(third, forecasts["latest"])},
    "That is this rule's RMSE, but another rule has a smaller one. Compare all four.",
)
task.also_right({"error": 0.94, "rule": "clinic"})
