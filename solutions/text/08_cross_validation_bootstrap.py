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
# # Exercises 8: Making the most of few patients
#
# Four hospitals are building a model for coronary disease, and none has patients to spare. [Lecture 8](../notebooks/08_cross_validation_bootstrap.ipynb) built cross-validation and the bootstrap. These seven tasks apply them to the questions that a study team asks: which model is best, how precise is its estimate, and would more patients help? Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `X` is a NumPy array with a row for each patient and a column for each feature. `y` holds 1 for each sick patient and 0 for each healthy one.
# - The argument `procedure` is a modelling procedure, written as a function as in the lecture. `procedure(X_train, y_train, X_new)` learns from the first two arguments, and returns a score for each row of the third. Higher is more suspicious.
# - The error rate is the proportion of patients in the wrong class, when a score of 0.5 or more is called sick.
# - Rows and candidates are numbered from 0. Do not round your results.

# %%
from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils.datasets import heart_features, load_heart
from course_utils.metrics import roc_auc


# %% [markdown]
# ## 1. One figure from several hospitals (2 points)
#
# Each hospital has estimated the model's error rate, with a standard error. A precise estimate should count for more than an imprecise one. *Inverse-variance pooling*, the simplest form of meta-analysis, gives each hospital the weight $w = 1 / \text{SE}^2$. The combined estimate is the mean of the estimates with these weights, and its standard error is $1 / \sqrt{\sum w}$.
#
# Write `combine_hospitals`. It gets two arrays with one entry for each hospital, and returns the pair `(estimate, standard_error)`. Every standard error is above 0. There may be just one hospital.
#
# *Reread: [Lecture 8, section 3: Repeated and leave-one-out cross-validation](../notebooks/08_cross_validation_bootstrap.ipynb)*

# %%
def combine_hospitals(estimates: np.ndarray, standard_errors: np.ndarray) -> tuple[float, float]:
    """The inverse-variance mean of the estimates, and its standard error."""
    weights = 1 / standard_errors**2
    estimate = np.sum(weights * estimates) / weights.sum()
    return estimate, 1 / np.sqrt(weights.sum())


# %% [markdown]
# **Why.** Halving a standard error takes four times the patients, so it gets four times the weight. With two or more hospitals, the combined standard error is smaller than any one's. But the method assumes that all the hospitals share one true error rate, and that their estimates are independent. If they differ by more than their standard errors allow, report the range as well: a fifth hospital may lie anywhere in it, or outside. Never apply the formula to repeats of a cross-validation, which reuse the same patients.

# %%
# Marking: the cases and recognised mistakes of combine_hospitals.
from course_utils.grading import Task


def hospitals(rng: np.random.Generator) -> dict:
    count, usual = rng.integers(2, 7), rng.choice([0.22, 0.22, 0.6])
    return {
        "estimates": (usual + rng.uniform(-0.12, 0.12, count)).round(3),
        "standard_errors": rng.uniform(0.01, 0.08, count).round(3),
    }


task = Task(
    "combine_hospitals",
    points=2,
    examples=[
        {"estimates": [0.2, 0.3], "standard_errors": [0.02, 0.04]},
        {"estimates": [0.23, 0.2, 0.28], "standard_errors": [0.03, 0.02, 0.05]},
        {"estimates": [0.25], "standard_errors": [0.04]},
        {"estimates": [0.7, 0.4], "standard_errors": [0.02, 0.04]},
    ],
    draw=hospitals,
)


@task.mistake
def equal_say(estimates: np.ndarray, standard_errors: np.ndarray) -> tuple:
    """Your estimate gives every hospital the same weight, however imprecise its result. Where do
    the weights come in?"""
    return estimates.mean(), combine_hospitals(estimates, standard_errors)[1]


@task.mistake
def not_squared(estimates: np.ndarray, standard_errors: np.ndarray) -> tuple:
    """Your weights follow the standard error itself. A hospital with half the standard error has
    about four times the patients. How much more should it count?"""
    return combine_hospitals(estimates, np.sqrt(standard_errors))


@task.mistake
def variance_returned(estimates: np.ndarray, standard_errors: np.ndarray) -> tuple:
    """The estimate is right, but your second number is a variance. A standard error is in the
    same units as the estimate."""
    estimate, standard_error = combine_hospitals(estimates, standard_errors)
    return estimate, standard_error**2


@task.mistake
def over_the_count(estimates: np.ndarray, standard_errors: np.ndarray) -> tuple:
    """Your estimate is far beyond any hospital's: it is the weighted sum over the number of
    hospitals. What does a weighted mean divide by?"""
    return np.mean(estimates / standard_errors**2), combine_hospitals(estimates, standard_errors)[1]


@task.mistake
def weights_rescaled(estimates: np.ndarray, standard_errors: np.ndarray) -> tuple:
    """The estimate is right, but your standard error is always 1. Have you scaled the weights to
    add up to 1 before using their sum?"""
    return combine_hospitals(estimates, standard_errors)[0], 1.0


@task.also_right
def combine_by_loop(estimates: np.ndarray, standard_errors: np.ndarray) -> list:
    total = weight = 0.0
    for estimate, standard_error in zip(estimates, standard_errors):
        total += estimate / standard_error**2
        weight += 1 / standard_error**2
    return [total / weight, weight**-0.5]


# %% [markdown]
# ## 2. The simplest model that will do (2 points)
#
# The team has cross-validated trees of several depths. The cardiologists would gladly give up an improvement that may be due to chance, to get a tree that is small enough to print on a card. The *one-standard-error rule* does this. Its standard error treats the folds as independent, so it is only a rough guide for choosing, and gives no confidence interval.
#
# Write `simplest_good_enough`. `errors` has a row for each candidate, **simplest first**, and a column for each of $k$ folds.
#
# 1. The best candidate has the lowest mean error. Only one has.
# 2. Its standard error is the standard deviation of *its* $k$ errors, divided by $\sqrt{k}$. Give `std` the argument `ddof=1`, which makes it average the squares over $k - 1$ in place of $k$, as is usual for a small sample.
# 3. Return the row number of the simplest candidate whose mean error is at most the best mean plus that standard error.
#
# *Reread: [Lecture 8, section 7: Tuning, and nested cross-validation](../notebooks/08_cross_validation_bootstrap.ipynb)*

# %%
def simplest_good_enough(errors: np.ndarray) -> int:
    """The first row whose mean error is within one standard error of the best."""
    means = errors.mean(axis=1)
    best = errors[means.argmin()]
    limit = means.min() + best.std(ddof=1) / np.sqrt(len(best))
    return np.flatnonzero(means <= limit)[0]


# %% [markdown]
# **Why.** The bottom of a tuning curve is usually flat, and which candidate has the lowest error there is largely a matter of chance. The rule treats the candidates near the bottom as tied, and lets simplicity decide. The best always qualifies, so there is always an answer. The folds have training patients in common, which is why their standard error is only rough. And the rule is still a form of tuning, so it belongs inside the procedure when you estimate the error.

# %%
# Marking: the cases and recognised mistakes of simplest_good_enough.
def tuning_table(rng: np.random.Generator) -> dict:
    if rng.random() < 0.1:  # a mean right on the limit, in numbers that are exact in binary
        steps = np.array([[3, 3, 3, 3], [2, 2, 2, 2], [0, 0, 0, 4]]) * rng.integers(1, 3)
        return {"errors": (rng.integers(2, 6) + steps) / 32}
    # Otherwise, unrounded errors keep a mean from landing on the limit.
    count, k = rng.integers(5, 10), rng.integers(3, 7)
    curve = rng.choice([0.2, 0.2, 0.55]) + 0.15 * (np.linspace(0, 1, count) - 0.7) ** 2
    return {"errors": curve[:, None] + rng.uniform(-0.06, 0.06, (count, k))}


task = Task(
    "simplest_good_enough",
    points=2,
    examples=[
        {"errors": np.array(rows)}
        for rows in (
            [[0.25] * 3, [0.23] * 3, [0.22] * 3, [0.14, 0.2, 0.26], [0.21] * 3],
            [[0.1, 0.3, 0.5], [0.2, 0.25, 0.3], [0.19, 0.2, 0.21]],
            [[0.2, 0.3], [0.25, 0.5], [0.5, 0.5]],
            [[0.24] * 4, [0.14, 0.14, 0.26, 0.26]],
            [[0.252] * 4, [0.25] * 4, [0.245] * 4, [0.23] * 4, [0.125, 0.125, 0.125, 0.375]],
            [[0.8, 0.9], [0.65, 0.65], [0.56, 0.56], [0.4, 0.7]],
        )
    ],
    draw=tuning_table,
)


def first_within(errors: np.ndarray, allowance: float | np.ndarray) -> int:
    means = errors.mean(axis=1)
    return np.flatnonzero(means <= means.min() + allowance)[0]


@task.mistake
def the_best(errors: np.ndarray) -> int:
    """That candidate has the lowest mean error. Is there a simpler one that cannot be told apart
    from it?"""
    return errors.mean(axis=1).argmin()


@task.mistake
def whole_sd(errors: np.ndarray) -> int:
    """Your allowance is too large, as it is with the standard deviation of single folds. The rule
    allows one standard error of a mean, which varies less than one fold does."""
    return first_within(errors, errors[the_best(errors)].std(ddof=1))


@task.mistake
def default_ddof(errors: np.ndarray) -> int:
    """Your allowance is slightly too small, as it is with NumPy's default standard deviation.
    Check both the standard deviation and what you divide it by."""
    return first_within(errors, errors[the_best(errors)].std() / np.sqrt(errors.shape[1]))


@task.mistake
def own_allowance(errors: np.ndarray) -> int:
    """You give each candidate its own standard error, which rewards a candidate for being
    erratic. Whose standard error sets the limit?"""
    return first_within(errors, errors.std(axis=1, ddof=1) / np.sqrt(errors.shape[1]))


@task.mistake
def most_complex(errors: np.ndarray) -> int:
    """Your candidate is within the limit, but it is the most complex one that is. Which end of
    the table is the simple end?"""
    return len(errors) - 1 - simplest_good_enough(errors[::-1])


@task.mistake
def root_of_candidates(errors: np.ndarray) -> int:
    """Your choices are those that come from dividing by the root of the number of candidates. How
    many errors went into the best candidate's mean?"""
    return first_within(errors, errors[the_best(errors)].std(ddof=1) / np.sqrt(len(errors)))


@task.mistake
def no_root(errors: np.ndarray) -> int:
    """Your allowance is too small, as it is when the standard deviation is divided by k itself.
    What does a standard error divide by?"""
    return first_within(errors, errors[the_best(errors)].std(ddof=1) / errors.shape[1])


@task.mistake
def limit_excluded(errors: np.ndarray) -> int:
    """You turn down a candidate whose mean is exactly on the limit. The rule says "at most"."""
    standard_error = errors[the_best(errors)].std(ddof=1) / np.sqrt(errors.shape[1])
    return first_within(errors, standard_error - 1e-9)


@task.also_right
def simplest_by_pandas(errors: np.ndarray) -> int:
    import pandas as pd

    table = pd.DataFrame(errors).T
    limit = table.mean().min() + table.sem()[table.mean().idxmin()]
    return next(row for row, mean in table.mean().items() if mean <= limit)


# %% [markdown]
# ## 3. Five folds, five answers (1 point)
#
# The team tunes a tree's depth by nested cross-validation. The five outer folds choose depths 3, 5, 3, 4 and 6, and have test errors of 0.24, 0.15, 0.21, 0.22 and 0.23, whose mean is 0.21. Tuning once more on all the patients picks depth 4, with a cross-validated error of 0.18. What should go to the clinic, and with what estimate of its error?
#
# - **A.** The depth-5 tree from the second outer fold, with 0.15, since that was measured on unseen patients.
# - **B.** A depth-4 tree fitted to all the patients, with 0.18, since that score belongs to this very depth.
# - **C.** A depth-4 tree fitted to all the patients, with 0.22, since that outer fold chose the same depth.
# - **D.** A depth-4 tree fitted to all the patients, with 0.21, since that tested this way of choosing.
# - **E.** No tree yet, and no estimate, since the outer folds must agree on the depth before either is valid.
#
# Set `what_to_deliver` to one letter, such as `"F"`.
#
# *Reread: [Lecture 8, section 7: Tuning, and nested cross-validation](../notebooks/08_cross_validation_bootstrap.ipynb)*

# %%
what_to_deliver = "D"

# %% [markdown]
# **Why.** The procedure is "tune the depth, then fit". The outer folds tested it five times, and their mean is its estimate. The clinic gets the result of following the same procedure on every patient. Both 0.15 and 0.18 are the best of several noisy scores, and 0.22 throws away four fifths of the test patients. Folds that disagree on the depth suggest only that several depths do about equally well.

# %%
# Marking: the cases and recognised mistakes of what_to_deliver.
task = Task("what_to_deliver", points=1, options="ABCDE")
task.mistake(
    "A",
    "Those patients were unseen by the tree, but that fold has the lowest error of five. Is its "
    "tree better, or were its test patients easier?",
)
task.mistake("B", "That is the lowest of several depths' errors. Is the lowest one unbiased?")
task.mistake(
    "C",
    "That figure rests on a fifth of the patients. Do the outer folds each test a depth, or "
    "something that all five have in common?",
)
task.mistake(
    "E",
    "Different training sets often choose different settings. Is it the job of the outer folds to "
    "choose a setting at all?",
)


# %% [markdown]
# ## 4. Would more patients help? (3 points)
#
# Recruiting another hundred patients would take a year. A *learning curve* shows whether the error is still falling as the training set grows.
#
# Write `learning_curve`. `splits` is a sequence of `(train, test)` pairs, each an array of row numbers. For each `size` in `sizes`, and in each split, train `procedure` on only the **first `size` entries of `train`** (they are already shuffled), and take its error rate on the whole of `test`. Return one number for each size, in the order given: the mean of the splits' error rates.
#
# No size exceeds the length of any `train`. Test sets may differ in length. Do not use scikit-learn's function of the same name.
#
# *Reread: [Lecture 8, section 4: How many folds?](../notebooks/08_cross_validation_bootstrap.ipynb)*

# %%
def learning_curve(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list[float]:
    """The mean test error over the splits, for each size of training set."""
    curve = []
    for size in sizes:
        errors = []
        for train, test in splits:
            rows = train[:size]
            called_sick = procedure(X[rows], y[rows], X[test]) >= 0.5
            errors.append(np.mean(called_sick != y[test]))
        curve.append(np.mean(errors))
    return curve


# %% [markdown]
# **Why.** Only the training set shrinks. The test patients stay the same at every size, so a change in the error comes from learning, and not from easier patients. Here is the curve of a logistic regression on Cleveland's patients.

# %%
from course_utils.resampling import kfold


def logistic(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    return make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y).predict_proba(new)[:, 1]


cleveland = load_heart().query("hospital == 'Cleveland'")
rng, sizes = np.random.default_rng(0), [20, 60, 120, 240]
folds = [(rng.permutation(train), test) for train, test in kfold(303, k=5, repeats=3)]
table = heart_features(cleveland).to_numpy(), cleveland.disease.to_numpy()
for size, found in zip(sizes, learning_curve(logistic, *table, folds, sizes)):
    print(f"{size:3} patients: error {found:.2f}")


# %% [markdown]
# Each new patient helps less. Going from 20 to 60 patients lowers the error by about 0.05, and going from 120 to 240 by about 0.02, which one study of this size cannot measure well. Once a curve is flat, more patients make the *estimate* more precise but the *model* little better. That would take new features or another procedure. The curve also explains the bias of cross-validation: two folds estimate the error at half your sample size, and ten folds at nine tenths.

# %%
# Marking: the cases and recognised mistakes of learning_curve.
def with_two_neighbours(
    answer: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    def two_neighbours(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
        X, y, new = np.asarray(X), np.asarray(y), np.asarray(new)
        if (X.ndim, y.ndim, new.ndim) != (2, 1, 2):
            raise ValueError("the procedure needs a 2-D X_train, a 1-D y_train and a 2-D X_new")
        if len(X) != len(y):
            raise ValueError(f"the procedure got {len(X)} training rows but {len(y)} outcomes")
        if len(X) < 2 or len(new) == 0:
            raise ValueError(f"the procedure got {len(X)} training row(s) and {len(new)} to score")
        if X.shape[1] != new.shape[1] or not np.isfinite(np.vstack([X, new])).all():
            raise ValueError("the procedure needs the same features in both tables, and no NaN")
        if not np.isin(y, [0, 1]).all():
            raise ValueError("the procedure needs outcomes of 0 or 1 as its second argument")
        distance = ((new[:, None] - X) ** 2).sum(axis=2)
        first, second = y[np.argsort(distance, axis=1, kind="stable")[:, :2]].T
        # Neighbours who disagree give a score on the threshold, or just under it.
        return np.where(first == second, first, np.where(first, 0.5, 0.49))

    return answer(two_neighbours, X, y, splits, sizes)


def patients(rng: np.random.Generator, n: int) -> dict:
    y = rng.permutation((np.arange(n) % 3 == 0).astype(int))
    return {"X": rng.normal(size=(n, 2)) + y[:, None], "y": y}


def study_with_sizes(rng: np.random.Generator) -> dict:
    n = rng.choice([22, 25, 29])
    fold = rng.permutation(np.arange(n) % 3)
    splits = tuple(
        (rng.permutation(np.flatnonzero(fold != f)), np.flatnonzero(fold == f)) for f in range(3)
    )
    return {**patients(rng, n), "splits": splits, "sizes": rng.choice(range(3, 15), 3, False)}


seven = {
    "X": np.array([[1.0], [2.5], [4.5], [7.0], [10.0], [13.5], [17.5]]),
    "y": [0, 0, 1, 0, 1, 1, 1],
}
two_splits = (
    (np.array([5, 0, 3, 2]), np.array([1, 4, 6])),
    (np.array([1, 3, 6, 4, 0]), np.array([2, 5])),
)
task = Task(
    "learning_curve",
    points=3,
    examples=[
        {**seven, "splits": two_splits, "sizes": [2, 3, 4]},
        {**seven, "splits": two_splits[:1], "sizes": [4, 2]},
    ],
    draw=study_with_sizes,
    call=with_two_neighbours,
    forbid=["sklearn.model_selection.learning_curve"],
)


@task.mistake
def training_error(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """You score each model on the patients that it learnt from. Which patients can tell you
    whether it has become better?"""
    return [learning_curve(procedure, X, y, [(a, a[:s]) for a, _ in splits], [s])[0] for s in sizes]


@task.mistake
def top_of_the_file(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """You train on the first rows of the whole table, and some of those are test patients. The
    first entries of which array does the task ask for?"""
    return learning_curve(procedure, X, y, [(np.arange(len(y)), b) for _, b in splits], sizes)


@task.mistake
def never_shrinks(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """Your curve is flat, at the error of models that get the whole training set. Where does the
    size come in?"""
    return learning_curve(procedure, X, y, splits, [len(y)] * len(sizes))


@task.mistake
def pooled_curve(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """You pool the test patients, so a larger test set has more weight. The task gives each
    split the same weight."""
    curves = [learning_curve(procedure, X, y, [split], sizes) for split in splits]
    return np.average(curves, axis=0, weights=[len(test) for _, test in splits])


@task.mistake
def half_is_healthy(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """You call a patient healthy when the score is exactly one half, as rounding also does. On
    which side does this course put a patient on the threshold?"""
    return learning_curve(lambda *data: procedure(*data) > 0.5, X, y, splits, sizes)


@task.mistake
def accuracy_curve(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """That is the proportion of patients in the right class. Which proportion is the error rate?"""
    return [1 - found for found in learning_curve(procedure, X, y, splits, sizes)]


@task.mistake
def scores_as_classes(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """You compare the scores themselves with the outcomes, so any score between 0 and 1 counts as
    an error. What turns a score into a class?"""
    return [
        np.mean([np.mean(procedure(X[a[:size]], y[a[:size]], X[b]) != y[b]) for a, b in splits])
        for size in sizes
    ]


@task.mistake
def never_starts_afresh(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> list:
    """Your first number is right, but each later one is averaged with the sizes before it. Where
    should the list of errors start afresh?"""
    return np.cumsum(learning_curve(procedure, X, y, splits, sizes)) / np.arange(1, len(sizes) + 1)


@task.also_right
def curve_by_table(
    procedure: Callable, X: np.ndarray, y: np.ndarray, splits: tuple, sizes: np.ndarray
) -> np.ndarray:
    right = np.zeros((len(splits), len(sizes)))
    for row, (train, test) in enumerate(splits):
        for column, size in enumerate(sizes):
            risk = procedure(X[train][:size], y[train][:size], X[test])
            right[row, column] = np.mean(np.where(risk < 0.5, 0, 1) == y[test])
    return 1 - right.mean(axis=0)


# %% [markdown]
# ## 5. Bug hunt: oversampling (3 points)
#
# The sick are a minority, so the team *oversamples*: it enters each sick patient twice, so that they count for more in the model. A colleague reports that this has greatly improved the sensitivity of the three-neighbour rule below.

# %%
def three_neighbours(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The proportion who are sick among each new patient's three closest training rows."""
    order = np.argsort(cdist(new, X), axis=1, kind="stable")
    closest = order[:, :3]
    return y[closest].mean(axis=1)


# %% [markdown]
# The protocol says:
#
# - The patients are already shuffled. The patient in row `i` belongs to fold `i % k`.
# - The model learns from each healthy training patient once, and from each sick one twice.
# - The sensitivity is pooled: the proportion of all the sick patients who are called sick when their fold is tested. Every fold holds at least one of them.
#
# `oversampled_sensitivity` departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 8, section 8: Leakage from selecting features](../notebooks/08_cross_validation_bootstrap.ipynb)*

# %%
def oversampled_sensitivity(X: np.ndarray, y: np.ndarray, k: int) -> float:
    """The cross-validated sensitivity of three neighbours, with the sick entered twice."""
    fold, found = np.arange(len(y)) % k, []
    for f in range(k):
        train = np.flatnonzero(fold != f)
        train = np.concatenate([train, train[y[train] == 1]])
        risk = three_neighbours(X[train], y[train], X[(fold == f) & (y == 1)])
        found.extend(risk >= 0.5)
    return np.mean(found)


# %% [markdown]
# **Why.** The colleague copied the patients first and assigned the folds afterwards. A sick test patient then had a copy in the training set, at distance zero, which counted as a sick neighbour. Oversampling is part of the procedure, so it happens inside each training set. The second fault was to average the folds' sensitivities, which gives a fold with one sick patient the same weight as a fold with five. Even done properly, oversampling raises the sensitivity at the cost of more false positives, and makes the risks too high. Lowering the threshold has the same effect on the classes, and leaves the risks unchanged (van den Goorbergh et al., *JAMIA* 2022;29:1525–1534).

# %%
# Marking: the cases and recognised mistakes of oversampled_sensitivity.
def shuffled_study(rng: np.random.Generator) -> dict:
    study, k = patients(rng, rng.integers(24, 40)), rng.integers(3, 6)
    enough = len(set(np.flatnonzero(study["y"]) % k)) == k
    return {**study, "k": k} if enough else shuffled_study(rng)


task = Task(
    "oversampled_sensitivity",
    points=3,
    examples=[
        {
            "X": np.array([[1.0], [2.1], [3.3], [4.6], [6.0], [7.5], [9.1], [10.8], [12.6]]),
            "y": [1, 0, 0, 0, 1, 0, 1, 1, 0],
            "k": 2,
        },
        {
            "X": np.array([[1.0], [2.1], [3.3], [4.6], [6.0], [7.5], [9.1], [10.8], [12.6], [15]]),
            "y": [1, 0, 0, 0, 0, 0, 1, 1, 1, 0],
            "k": 3,
        },
        {"X": np.array([[1.0], [2.1], [3.3], [4.6], [6], [7.5]]), "y": [1, 0, 0, 1, 0, 1], "k": 2},
    ],
    draw=shuffled_study,
)


@task.starter
def colleagues_sensitivity(X: np.ndarray, y: np.ndarray, k: int) -> float:
    """The cross-validated sensitivity of three neighbours, with the sick entered twice."""
    rows = np.repeat(np.arange(len(y)), y + 1)  # a healthy row once, a sick row twice
    X, y = X[rows], y[rows]
    fold, found = np.arange(len(y)) % k, []
    for f in range(k):
        train = np.flatnonzero(fold != f)
        sick_tested = np.flatnonzero((fold == f) & (y == 1))
        if len(sick_tested) > 0:
            risk = three_neighbours(X[train], y[train], X[sick_tested])
            found.append(np.mean(risk >= 0.5))
    return np.mean(found)


def calls_by_fold(X: np.ndarray, y: np.ndarray, fold: np.ndarray) -> list:
    return [
        three_neighbours(X[fold != f], y[fold != f], X[(fold == f) & (y == 1)]) >= 0.5
        for f in np.unique(fold)
    ]


@task.mistake
def still_leaks(X: np.ndarray, y: np.ndarray, k: int) -> float:
    """The sensitivity is pooled now. One fault is left: when a sick patient is tested, where is
    that patient's copy?"""
    rows = np.repeat(np.arange(len(y)), y + 1)
    return np.concatenate(calls_by_fold(X[rows], y[rows], np.arange(len(rows)) % k)).mean()


@task.mistake
def still_averages(X: np.ndarray, y: np.ndarray, k: int) -> float:
    """No copy leaks now. One fault is left: a sick patient in a fold with few others counts for
    more than one in a fold with many."""
    rows = np.repeat(np.arange(len(y)), y + 1)
    return np.mean([calls.mean() for calls in calls_by_fold(X[rows], y[rows], rows % k)])


@task.mistake
def no_copies(X: np.ndarray, y: np.ndarray, k: int) -> float:
    """The leak has gone, but so has the oversampling, so you are testing a different procedure. At
    what point is it safe to make the copies?"""
    return np.concatenate(calls_by_fold(X, y, np.arange(len(y)) % k)).mean()


@task.mistake
def copies_of_all_the_sick(X: np.ndarray, y: np.ndarray, k: int) -> float:
    """The sensitivity is pooled now, but each training set gets a copy of every sick patient. Are
    some of those about to be tested?"""
    fold, found = np.arange(len(y)) % k, []
    for f in range(k):
        train = np.append(np.flatnonzero(fold != f), np.flatnonzero(y))
        found.extend(three_neighbours(X[train], y[train], X[(fold == f) & (y == 1)]) >= 0.5)
    return np.mean(found)


@task.also_right
def copies_follow_their_patient(X: np.ndarray, y: np.ndarray, k: int) -> float:
    rows = np.repeat(np.arange(len(y)), y + 1)
    return float(np.concatenate(calls_by_fold(X[rows], y[rows], rows % k)).mean())


# %% [markdown]
# ## 6. Subtract the optimism (4 points)
#
# The journal's statistician asks for an *optimism-corrected* AUC. The idea is to measure how much a procedure's AUC on its own training patients overestimates its AUC on others. A bootstrap sample stands for the study, and the original patients stand for the population.
#
# 1. Train on all the patients, and take the AUC on those same patients. This is the *apparent* AUC.
# 2. Train on a bootstrap sample. Take that model's AUC on the bootstrap sample itself, repeats included, and its AUC on **all** the original patients. The first minus the second is the *optimism*, which may be negative.
# 3. Subtract the mean optimism of the samples from the apparent AUC.
#
# Write `corrected_auc`. Each row of `samples` holds the row numbers of one bootstrap sample. A sample that holds only one class has no AUC: skip it. At least one holds both. You may use `roc_auc(y, score)`.
#
# *Reread: [Lecture 8, section 6: The .632 and .632+ estimates](../notebooks/08_cross_validation_bootstrap.ipynb)*

# %%
def corrected_auc(procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray) -> float:
    """The apparent AUC minus the mean optimism over the bootstrap samples."""
    optimism = []
    for rows in samples:
        if len(set(y[rows])) == 2:
            score = procedure(X[rows], y[rows], X)
            optimism.append(roc_auc(y[rows], score[rows]) - roc_auc(y, score))
    return roc_auc(y, procedure(X, y, X)) - np.mean(optimism)


# %% [markdown]
# **Why.** A bootstrap model stands to the original patients as our real model stands to the population, so its optimism estimates that of our model. One fit for each sample is enough, because the sample's patients are among the originals. The whole procedure must be redone each time, including any tuning or selection. The method works well for logistic regression (Steyerberg et al., *Journal of Clinical Epidemiology* 2001;54:774–781). It shares the weakness of .632, though: about 63% of the "population" were in the training sample, so a procedure that memorises is corrected too little.

# %%
# Marking: the cases and recognised mistakes of corrected_auc.
def with_mean_difference(
    answer: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    import pandas as pd

    def mean_difference(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
        X, y, new = np.asarray(X), np.asarray(y), np.asarray(new)
        if (X.ndim, y.ndim, new.ndim) != (2, 1, 2):
            raise ValueError("the procedure needs a 2-D X_train, a 1-D y_train and a 2-D X_new")
        if len(X) != len(y):
            raise ValueError(f"the procedure got {len(X)} training rows but {len(y)} outcomes")
        if len(X) == 0 or len(new) == 0:
            raise ValueError(f"the procedure got {len(X)} training row(s) and {len(new)} to score")
        if X.shape[1] != new.shape[1] or not np.isfinite(np.vstack([X, new])).all():
            raise ValueError("the procedure needs the same features in both tables, and no NaN")
        if not np.isin(y, [0, 1]).all():
            raise ValueError("the procedure needs outcomes of 0 or 1 as its second argument")
        if y.min() != y.max():
            return (new * (X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))).sum(axis=1).round(9)
        if refuses_one_class:
            raise ValueError("the procedure got training patients of only one class")
        return np.zeros(len(new))

    # A logistic regression refuses one class and a tree does not. An answer may rely on either.
    refuses_one_class = True
    try:
        return answer(mean_difference, X, y, samples)
    except ValueError:
        refuses_one_class = False
        result = answer(mean_difference, X, y, samples)
        if np.any(pd.isna(result)):
            raise
        return result


def study_with_samples(rng: np.random.Generator) -> dict:
    n = rng.integers(15, 25)
    study, samples = patients(rng, n), rng.integers(n, size=(5, n))
    if rng.random() < 0.4:  # one extreme patient turns the model round, so that its AUC is low
        study["X"][study["y"].argmax()] -= 2 * n
    if rng.random() < 0.3:
        samples[2] = rng.choice(np.flatnonzero(study["y"] == rng.integers(2)), n)
    return {**study, "samples": samples}


six = {"X": np.array([[1.0, 5], [2, 1], [4, 4], [3, 2], [5, 6], [7, 0]]), "y": [0, 0, 0, 1, 1, 1]}
outlier = {**six, "X": np.array([[2.0], [3], [4], [0], [1], [20]])}
draws = np.array([[0, 0, 2, 3, 5, 5], [1, 1, 2, 3, 4, 4], [0, 1, 1, 2, 2, 2], [1, 2, 2, 3, 3, 5]])
task = Task(
    "corrected_auc",
    points=4,
    examples=[
        {**six, "samples": draws[:2]},
        {**six, "samples": draws},
        {**six, "samples": np.array([[3, 3, 4, 5, 5, 5], [4, 0, 2, 3, 1, 2]])},
        {**outlier, "samples": draws[:2]},
        {**outlier, "samples": np.array([[0, 0, 1, 5, 5, 5]])},
    ],
    draw=study_with_samples,
    call=with_mean_difference,
)


def refits(procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray) -> list:
    return [(rows, procedure(X[rows], y[rows], X)) for rows in samples if len(set(y[rows])) == 2]


@task.mistake
def optimism_only(procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray) -> float:
    """That is the mean optimism. It is the size of the correction: what should it correct?"""
    return roc_auc(y, procedure(X, y, X)) - corrected_auc(procedure, X, y, samples)


@task.mistake
def wrong_way(procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray) -> float:
    """Your correction goes the wrong way. If models look better on their own training patients
    than on others, should the apparent AUC rise or fall?"""
    return roc_auc(y, procedure(X, y, X)) + optimism_only(procedure, X, y, samples)


@task.mistake
def mean_on_originals(
    procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    """That is the bootstrap models' mean AUC on the original patients. Each model's optimism
    starts from its AUC on its own bootstrap sample. Have you measured that?"""
    return np.mean([roc_auc(y, score) for _, score in refits(procedure, X, y, samples)])


@task.mistake
def repeats_dropped(
    procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    """You count a patient who was drawn twice only once. A bootstrap sample imitates a study of
    the full size, and its repeats are part of it."""
    return corrected_auc(procedure, X, y, [np.unique(rows) for rows in samples])


@task.mistake
def skipped_as_zero(
    procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    """A sample with one class still counts in your mean, as if it had shown no optimism. It
    showed nothing at all."""
    usable = len(refits(procedure, X, y, samples)) / len(samples)
    return roc_auc(y, procedure(X, y, X)) - usable * optimism_only(procedure, X, y, samples)


@task.mistake
def against_apparent(
    procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    """You set each bootstrap model against the model trained on everyone. Optimism is the
    difference between two AUCs of one and the same model."""
    own = [roc_auc(y[rows], score[rows]) for rows, score in refits(procedure, X, y, samples)]
    return 2 * roc_auc(y, procedure(X, y, X)) - np.mean(own)


@task.mistake
def nothing_skipped(
    procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    """Your code fails whenever a sample holds only the sick or only the healthy. What does the
    task do with such a sample?"""
    aucs = [roc_auc(y[rows], procedure(X[rows], y[rows], X[rows])) for rows in samples]
    return np.nan if np.isnan(aucs).any() else corrected_auc(procedure, X, y, samples)


@task.mistake
def never_negative(procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray) -> float:
    """Your results are those that come from dropping the sign of each optimism. Can a model do
    better on the original patients than on its own sample?"""
    fits = refits(procedure, X, y, samples)
    differences = [roc_auc(y[rows], score[rows]) - roc_auc(y, score) for rows, score in fits]
    return roc_auc(y, procedure(X, y, X)) - np.mean(np.abs(differences))


@task.mistake
def never_below_chance(
    procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    """Your results are those that come from replacing each AUC below 0.5 by 1 minus that AUC. A
    higher score is always more suspicious here, so a model can be worse than chance."""

    def folded(y: np.ndarray, score: np.ndarray) -> float:
        return max(roc_auc(y, score), roc_auc(y, -score))

    fits = refits(procedure, X, y, samples)
    differences = [folded(y[rows], score[rows]) - folded(y, score) for rows, score in fits]
    return folded(y, procedure(X, y, X)) - np.mean(differences)


@task.also_right
def corrected_by_two_fits(
    procedure: Callable, X: np.ndarray, y: np.ndarray, samples: np.ndarray
) -> float:
    usable = [rows for rows in samples.tolist() if 0 < y[rows].sum() < len(rows)]
    own = [roc_auc(y[rows], procedure(X[rows], y[rows], X[rows])) for rows in usable]
    original = [roc_auc(y, procedure(X[rows], y[rows], X)) for rows in usable]
    return roc_auc(y, procedure(X, y, X)) - (sum(own) - sum(original)) / len(usable)


# %% [markdown]
# ## 7. Which procedure for a fifth hospital? (3 points)
#
# Many values are missing in the four hospitals' records, whose features are in the array `findings`. There are two procedures, stored by name in the dictionary `recipes`. `"plain"` imputes each missing value with the median. `"flags"` does the same, and also tells the model which values were missing. A colleague prefers `"flags"`, which has the higher AUC when all 920 patients are shuffled into ten folds.

# %%
def make_recipe(flags: bool) -> Callable:
    """A logistic regression that imputes missing values, with or without a flag for each."""
    filler = SimpleImputer(strategy="median", add_indicator=flags)
    model = make_pipeline(filler, StandardScaler(), LogisticRegression())

    def recipe(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
        return model.fit(X, y).predict_proba(new)[:, 1]

    return recipe


recipes = {"plain": make_recipe(flags=False), "flags": make_recipe(flags=True)}
heart = load_heart()
findings, disease = heart_features(heart).to_numpy(), heart.disease.to_numpy()
hospital = heart.hospital.to_numpy()
heart.groupby("hospital").disease.agg(patients="size", prevalence="mean").round(2)


# %% [markdown]
# The model is meant for a **fifth hospital**, which supplies no training patients and will use it to rank its own patients. Design the cross-validation that imitates this use with the four hospitals that you have. It needs no random numbers. Give each hospital the same weight.
#
# Set `for_a_new_hospital` to a dictionary of the form `{"recipe": "its name", "auc": 0.0}`. Under the first key goes the name of the procedure with the higher estimate, and under the second that estimate of the AUC, to at least three decimals.
#
# *Reread: [Lecture 8, section 2: Stratified and grouped folds](../notebooks/08_cross_validation_bootstrap.ipynb)*

# %%
def auc_in(name: str, procedure: Callable) -> float:
    test = hospital == name
    return roc_auc(disease[test], procedure(findings[~test], disease[~test], findings[test]))


aucs = {}
for key, procedure in recipes.items():
    aucs[key] = [auc_in(name, procedure) for name in np.unique(hospital)]
winner = "plain" if np.mean(aucs["plain"]) > np.mean(aucs["flags"]) else "flags"
for_a_new_hospital = {"recipe": winner, "auc": np.mean(aucs[winner])}

# %%
print("hospitals:", ", ".join(np.unique(hospital)))
for key, found in aucs.items():
    print(f"{key}: {np.round(found, 2)}, mean {np.mean(found):.3f}")

# %%
shuffled = kfold(len(disease), k=10)
for key, procedure in recipes.items():
    found = [
        roc_auc(disease[test], procedure(findings[train], disease[train], findings[test]))
        for train, test in shuffled
    ]
    print(f"{key}, on the colleague's shuffled folds: mean {np.mean(found):.3f}")

# %%
missing = heart[["cholesterol", "high_blood_sugar", "max_heart_rate"]].isna()
missing.groupby(hospital).mean().round(2)  # the proportion that is missing

# %% [markdown]
# **Why.** Each hospital is a fold, and the AUC is taken within it. The advantage of the flags then vanishes. As the table shows, which tests were left undone often identifies the hospital, and the hospitals differ greatly in prevalence. That helps to rank a Swiss patient above a Hungarian one, which shuffled folds and pooled AUCs both reward. It does not help to rank two patients of the same hospital. The difference of 0.003 is too small to show that `"plain"` is better, but there is no sign that the flags would help a new hospital. Report the range too, since the fifth hospital may be like the worst of these.

# %%
# Marking: the cases and recognised mistakes of for_a_new_hospital.
task = Task("for_a_new_hospital", points={"recipe": 0.5, "auc": 2.5}, tolerance=0.002)
task.mistake(
    {"recipe": "flags", "auc": 0.889},
    "That is what shuffled folds give: every test patient has others from the same hospital in "
    "the training set. Will the fifth hospital's patients?",
)
task.mistake(
    {"recipe": "flags", "auc": 0.854},
    "That is what the right folds give when their risks are pooled. Pooling gives credit for "
    "ranking a patient of one hospital against a patient of another. Which pairs will the fifth "
    "hospital compare?",
)
task.mistake(
    {"recipe": "plain", "auc": np.average(aucs["plain"], weights=heart.groupby("hospital").size())},
    "That is the mean with the hospitals weighted by their size. The question is about a new "
    "hospital, so each of the four is one example.",
)
task.mistake(
    {"recipe": "flags", "auc": np.mean(aucs["flags"])},
    "That is the right estimate for that procedure. Is it the higher one?",
)
task.also_right({"auc": 0.809, "recipe": "plain"})
