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
# # Exercises 7: Planning and checking a test set
#
# You are the statistician on a hospital's prediction projects. [Lecture 7](../notebooks/07_holdout.ipynb) showed how a test set can be too small, hold patients from the training set, or be used too often. In these seven tasks you plan test sets, inspect other people's and run one of your own. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - Columns of data are NumPy arrays with one entry per row, in no particular order.
# - A training, validation or test set is an array of row positions, counted from 0.
# - Accuracy, sensitivity and prevalence are proportions between 0 and 1. Do not round them.

# %%
import numpy as np
from scipy.stats import binom
from sklearn.tree import DecisionTreeClassifier

from course_utils.datasets import load_liver
from course_utils.metrics import roc_auc


# %% [markdown]
# ## 1. How large a test set? (2 points)
#
# The ethics committee asks how many patients you need to test a sepsis alert. You expect a sensitivity of about $s$, and want its 95% confidence interval to reach no further than `margin` to either side. For planning, take that distance to be
#
# $$1.96 \sqrt{\frac{s\,(1 - s)}{\text{number of sick patients}}}.$$
#
# Patients are enrolled as they come, and a proportion `prevalence` of them is sick. Write `patients_needed`: the smallest number of patients, sick and healthy together, that meets the margin. Treat the number of sick as exactly `prevalence` times that total, even if it is not whole, so that you round only once, at the end.
#
# *Reread: [Lecture 7, section 1: One split](../notebooks/07_holdout.ipynb)*

# %%
def patients_needed(sensitivity: float, prevalence: float, margin: float) -> int:
    """The size of test set that measures this sensitivity to within the margin."""
    sick = sensitivity * (1 - sensitivity) * (1.96 / margin) ** 2
    return int(np.ceil(sick / prevalence))


# %% [markdown]
# **Why.** Set the formula equal to the margin, and solve for the number of sick patients. Only they tell us anything about sensitivity, so a rare disease multiplies the total. To measure a sensitivity of 0.8 to within 0.05 takes 246 sick patients, or 4,918 in all at a prevalence of 5%. Halving the margin needs four times as many. A test set should be sized like this, and "one third of what we have" may be far too little. The formula is rough when $s$ is near 1, so report the Wilson interval afterwards.

# %%
# Marking: the cases and recognised mistakes of patients_needed.
from course_utils.grading import Task


def plan(rng: np.random.Generator) -> dict:
    low, high = [0.2, 0.05, 0.03], [0.9, 0.8, 0.1]
    return dict(zip(["sensitivity", "prevalence", "margin"], rng.uniform(low, high)))


task = Task(
    "patients_needed",
    points=2,
    examples=[
        {"sensitivity": 0.8, "prevalence": 0.05, "margin": 0.05},
        {"sensitivity": 0.7, "prevalence": 0.3, "margin": 0.1},
        {"sensitivity": 0.3, "prevalence": 0.6, "margin": 0.1},
    ],
    draw=plan,
)


@task.mistake
def only_the_sick(sensitivity: float, prevalence: float, margin: float) -> int:
    """That is how many sick patients you need. How many people must you enrol to meet them?"""
    return patients_needed(sensitivity, 1, margin)


@task.mistake
def one_standard_error(sensitivity: float, prevalence: float, margin: float) -> int:
    """With so few, one standard error equals the margin. A 95% interval reaches further."""
    return patients_needed(sensitivity, prevalence, 1.96 * margin)


@task.mistake
def factor_not_squared(sensitivity: float, prevalence: float, margin: float) -> int:
    """You have about half as many as you need. When you square both sides to undo the root, what
    happens to the factor in front of it?"""
    return int(np.ceil(1.96 * sensitivity * (1 - sensitivity) / margin**2 / prevalence))


@task.mistake
def rounded_down(sensitivity: float, prevalence: float, margin: float) -> int:
    """You are one patient short, so the interval is slightly too wide. Which way must a required
    size be rounded?"""
    return patients_needed(sensitivity, prevalence, margin) - 1


@task.mistake
def rounded_twice(sensitivity: float, prevalence: float, margin: float) -> int:
    """Your totals are those that come from rounding up the number of sick patients first. That is a
    safe habit, but this task rounds only the total."""
    return int(np.ceil(patients_needed(sensitivity, 1, margin) / prevalence))


@task.mistake
def not_rounded(sensitivity: float, prevalence: float, margin: float) -> float:
    """Your total is not a whole number of patients. Which whole number first meets the margin?"""
    return sensitivity * (1 - sensitivity) * (1.96 / margin) ** 2 / prevalence


@task.mistake
def rounded_to_nearest(sensitivity: float, prevalence: float, margin: float) -> int:
    """You round to the nearest patient, which is sometimes downwards. Is the margin met then?"""
    return round(not_rounded(sensitivity, prevalence, margin))


@task.mistake
def times_prevalence(sensitivity: float, prevalence: float, margin: float) -> int:
    """Your study shrinks as the disease gets rarer. Must you enrol more people than the sick
    patients you need, or fewer?"""
    return patients_needed(sensitivity, 1 / prevalence, margin)


@task.also_right
def enrol_until_enough(sensitivity: float, prevalence: float, margin: float) -> int:
    n = 1
    while 1.96 * (sensitivity * (1 - sensitivity) / (prevalence * n)) ** 0.5 > margin:
        n += 1
    return n


# %% [markdown]
# ## 2. A leak detector (2 points)
#
# A team sends you its split of a collection of chest X-rays. No row is in two sets, and some rows are in none. But many patients were X-rayed more than once. `patient` holds the patient's number for every row.
#
# Write `leaking_patients`. Return a Python `set` of the numbers of the patients who have rows in **more than one** of the three sets. If there are none, return an empty set. `set(values)` makes one, and for two of them `a & b` holds what is in both, and `a | b` what is in either.
#
# *Reread: [Lecture 7, section 5: Split patients, not rows](../notebooks/07_holdout.ipynb)*

# %%
def leaking_patients(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """The patients who appear in more than one of the three sets."""
    fit, choose, judge = (set(patient[rows]) for rows in (train, validation, test))
    return (fit & choose) | (fit & judge) | (choose & judge)


# %% [markdown]
# **Why.** Turn rows into people first, and then compare. All three pairs matter. A patient in both the training and the test set makes the final score optimistic. One in the training and the validation set favours the candidate that memorises best, so the wrong model may be chosen. One in the validation and the test set helps to choose the model that is then tested on them. Several rows within one set are no leak. Run a check like this on every split before you fit anything.

# %%
# Marking: the cases and recognised mistakes of leaking_patients.
def x_rays(rng: np.random.Generator) -> dict:
    train, validation, test, _ = np.split(rng.permutation(26), [10, 16, 23])
    patient = rng.integers(101, 119, 26)
    return {"patient": patient, "train": train, "validation": validation, "test": test}


task = Task(
    "leaking_patients",
    points=2,
    examples=[
        {
            "patient": [11, 12, 13, 14, 14, 11, 15, 12, 15],
            "train": [0, 1, 3, 4],
            "validation": [5, 6],
            "test": [2, 7, 8],
        },
        {"patient": [21, 21, 22, 23, 22], "train": [0, 1], "validation": [2], "test": [3]},
        {"patient": [31, 31, 32, 31], "train": [3, 2], "validation": [0], "test": [1]},
    ],
    draw=x_rays,
)


@task.mistake
def compares_rows(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """Your set is empty in every case, even where there is a leak. The three sets hold row
    positions. Do you turn those into patients' numbers before you compare?"""
    return set()


@task.mistake
def validation_ignored(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """You compare only training with test. A patient shared with the validation set distorts the
    choice of model."""
    return set(patient[train]) & set(patient[test])


@task.mistake
def only_from_training(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """You find only the patients who are in the training set. Three sets make three pairs. Which
    pair is missing?"""
    return set(patient[train]) & {*patient[validation], *patient[test]}


@task.mistake
def in_all_three(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """You report only the patients who are in all three sets. Two are enough for a leak."""
    return set(patient[train]) & set(patient[validation]) & set(patient[test])


@task.mistake
def any_repeat(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """You report everyone with several rows. Is it a leak if all of them are in the same set?"""
    people, rows = np.unique(patient[np.r_[train, validation, test]], return_counts=True)
    return set(people[rows > 1])


@task.mistake
def only_from_test(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """You find only the patients who are in the test set. Can the other two sets share someone?"""
    return set(patient[test]) & {*patient[train], *patient[validation]}


@task.mistake
def any_repeat_in_the_file(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    """You report everyone with several rows in the collection, wherever those rows went. In how
    many of the three sets is each of them?"""
    people, rows = np.unique(patient, return_counts=True)
    return set(people[rows > 1])


@task.also_right
def leaks_by_counting(
    patient: np.ndarray, train: np.ndarray, validation: np.ndarray, test: np.ndarray
) -> set:
    parts = [patient[rows].tolist() for rows in (train, validation, test)]
    return {p for p in patient.tolist() if sum(p in part for part in parts) > 1}


# %% [markdown]
# ## 3. Five hundred repeats (1 point)
#
# A study of 120 patients from one clinic, one row each, reports the mean accuracy of 10 stratified holdouts. A reviewer asks for 500 holdouts, of the same size, in their place. What will that achieve?
#
# - **A.** The mean will rise, because the model learns a little more about the patients with each repeat.
# - **B.** The mean will become as precise as if the study had enrolled fifty times as many patients.
# - **C.** The scores of single splits will scatter much less, because the test sets overlap more often.
# - **D.** The mean will depend less on the seed, and just as much on which patients were enrolled.
#
# Set `more_repeats` to one letter, in quotes.
#
# *Reread: [Lecture 7, section 3: Repeating the split](../notebooks/07_holdout.ipynb)*

# %%
more_repeats = "D"

# %% [markdown]
# **Why.** The result varies for two reasons: which patients entered the study, and how they were split. Repeats average out only the second, because they reuse the same 120 people (B). Each repeat fits a fresh model, so nothing is learnt from one to the next (A). And each is drawn in the same way as before, so single scores scatter as much as ever (C). Only their mean becomes more stable.

# %%
# Marking: the cases and recognised mistakes of more_repeats.
task = Task("more_repeats", points=1, options="ABCD")
task.mistake("A", "Each repeat fits a model from nothing. What could it carry over to the next?")
task.mistake(
    "B",
    "That would need 500 independent studies. If these 120 patients happen to be unusually easy, "
    "how many of the repeats are affected?",
)
task.mistake(
    "C",
    "Is the 400th split drawn any differently from the 4th? The scatter of single scores is "
    "not the same as the stability of their mean.",
)


# %% [markdown]
# ## 4. Bug hunt: preparing the test patients (3 points)
#
# A model needs its laboratory values filled in and scaled. `train` and `test` here are two-dimensional arrays of *values*, with a row per patient, a column per blood test and `np.nan` for a missing value. The protocol says that both steps are learnt from the training patients alone:
#
# 1. Fill each missing value with the median of the measured training values in its column.
# 2. Subtract the mean of the filled training column, and divide by its standard deviation, as `np.std` computes it. That is never 0.
#
# A colleague's `prepared_test` returns the test patients' values, ready for the model. It learns from them in **two** places. Repair it, and keep its name and arguments. (`np.vstack` puts one array's rows below another's, `np.isnan` marks the missing values, and `np.nanmedian` is a median that skips them.)
#
# *Reread: [Lecture 7, section 1: One split](../notebooks/07_holdout.ipynb)*

# %%
def prepared_test(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The test patients' values, filled and scaled as the protocol says."""
    median = np.nanmedian(train, axis=0)
    train = np.where(np.isnan(train), median, train)
    test = np.where(np.isnan(test), median, test)
    return (test - train.mean(axis=0)) / train.std(axis=0)


# %% [markdown]
# **Why.** The first fault took the medians from all the patients together. The second scaled the test patients by their own mean and standard deviation, so that a ward of very ill people would look average. One question exposes both: *would this patient's prepared values change if other patients were tested with them?* They must not, because in the clinic patients arrive one at a time. A scikit-learn pipeline keeps this rule for you, provided that you fit it to the training set only.

# %%
# Marking: the cases and recognised mistakes of prepared_test.
def laboratory(rng: np.random.Generator) -> dict:
    width = rng.integers(2, 4)
    usual = rng.choice([40, 40, -6], width)  # some results, such as base excess, can be negative
    train = rng.normal(usual, 8, (rng.integers(7, 12), width)).round(1)
    test = rng.normal(usual + rng.choice([-8, 8]), 12, (rng.integers(4, 7), width)).round(1)
    for values in (train, test):
        values[rng.integers(len(values), size=width), np.arange(width)] = np.nan
    return {"train": train, "test": test}


task = Task(
    "prepared_test",
    points=3,
    examples=[
        {
            "train": np.array([[1, 30], [2, np.nan], [6, 34], [np.nan, 44]]),
            "test": np.array([[8, np.nan], [np.nan, 50], [9, 46]]),
        },
        {"train": np.array([[2.0, 10], [4, 30]]), "test": np.array([[5.0, 10], [3, 0]])},
        {"train": np.array([[-4.0, 10], [-2, 30]]), "test": np.array([[np.nan, 20], [-6, 50]])},
    ],
    draw=laboratory,
)


@task.starter
def colleagues_preparation(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The test patients' values, filled and scaled as the protocol says."""
    median = np.nanmedian(np.vstack([train, test]), axis=0)
    train = np.where(np.isnan(train), median, train)
    test = np.where(np.isnan(test), median, test)
    return (test - test.mean(axis=0)) / test.std(axis=0)


def filled(values: np.ndarray, source: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(values), np.nanmedian(source, axis=0), values)


@task.mistake
def still_pools_medians(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The scaling is right now. One leak is left: whose results decide what is imputed?"""
    everyone = np.vstack([train, test])
    return prepared_test(filled(train, everyone), filled(test, everyone))


@task.mistake
def still_scales_by_test(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The imputation is right now. One leak is left: your prepared columns always average 0,
    however ill the test patients are. Whose mean and SD did the model learn with?"""
    return prepared_test(filled(test, train), filled(test, train))


@task.mistake
def only_the_mean_mended(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The centre comes from the training patients now. Whose SD do you divide by?"""
    train, test = filled(train, train), filled(test, train)
    return (test - train.mean(axis=0)) / test.std(axis=0)


@task.mistake
def each_fills_its_own(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """You fill the test patients' missing values from the other test patients. What would you do
    for one patient who arrived alone?"""
    return prepared_test(train, filled(test, test))


@task.mistake
def scales_before_filling(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Nothing leaks now, but your mean and SD skip the missing training values. The protocol
    takes them from the column after it has been filled."""
    return (filled(test, train) - np.nanmean(train, axis=0)) / np.nanstd(train, axis=0)


@task.mistake
def sample_spread(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Nothing leaks now, but your standard deviation is a little too large. By default pandas
    divides by one less than the number of patients, and NumPy does not."""
    return prepared_test(train, test) * np.sqrt((len(train) - 1) / len(train))


@task.mistake
def one_median_for_all(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """You fill in the same number, whichever blood test is missing. Each column needs
    a median of its own."""
    median = np.nanmedian(train)
    return prepared_test(np.nan_to_num(train, nan=median), np.nan_to_num(test, nan=median))


@task.mistake
def fills_with_the_mean(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Nothing leaks now, but you fill each missing value with its column's mean. Which average
    does the protocol use for that?"""
    mean = np.nanmean(train, axis=0)
    return prepared_test(*(np.where(np.isnan(values), mean, values) for values in (train, test)))


@task.also_right
def prepared_by_pipeline(train: np.ndarray, test: np.ndarray) -> list:
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return steps.fit(train).transform(test).tolist()


# %% [markdown]
# ## 5. The chance of a false winner (3 points)
#
# The hospital will buy any model that gets **at least** `needed` of its `n` test patients right. Several vendors apply. Suppose that none is good enough: each model is right about each patient with the same chance, `accuracy`, independently of the others.
#
# Write `chance_of_a_purchase`: the chance that at least one of the `vendors` models passes anyway. Compute it exactly, with no simulation. Two facts are enough:
#
# - `binom.cdf(c, n, accuracy)` is the chance that one model gets `c` **or fewer** patients right.
# - The chance that several independent things all happen is the product of their chances.
#
# *Reread: [Lecture 7, section 4: Choosing needs a third set](../notebooks/07_holdout.ipynb)*

# %%
def chance_of_a_purchase(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """The chance that at least one of the vendors gets `needed` or more of n patients right."""
    one_fails = binom.cdf(needed - 1, n, accuracy)
    return 1 - one_fails**vendors


# %%
for n, vendors in [(50, 1), (50, 20), (500, 20)]:
    chance = chance_of_a_purchase(0.7, n, round(0.8 * n), vendors)
    print(f"70% accurate, 80% to pass, {n:3} patients, {vendors:2} vendor(s): {chance:.2f}")


# %% [markdown]
# **Why.** "At least one passes" is the opposite of "all fail", and all failing is a product. A single poor model seldom passes on 50 patients, but the best of twenty usually does. A test set that is used to pick a winner has become a validation set, and the winner must then be tested on new patients. A larger set helps too. Real models tend to get the same patients wrong, so they are not independent and the true chance is usually lower than this.

# %%
# Marking: the cases and recognised mistakes of chance_of_a_purchase.
def tender(rng: np.random.Generator) -> dict:
    accuracy, n = rng.uniform(0.3, 0.75), rng.integers(30, 90)
    needed = int(accuracy * n) + rng.choice([-1, 0, 4, 5, 6, 7])
    return {"accuracy": accuracy, "n": n, "needed": needed, "vendors": rng.integers(2, 15)}


task = Task(
    "chance_of_a_purchase",
    points=3,
    examples=[
        {"accuracy": 0.5, "n": 3, "needed": 3, "vendors": 2},
        {"accuracy": 0.7, "n": 50, "needed": 40, "vendors": 20},
        {"accuracy": 0.6, "n": 10, "needed": 8, "vendors": 1},
        {"accuracy": 0.4, "n": 4, "needed": 1, "vendors": 2},
    ],
    draw=tender,
)


@task.mistake
def one_vendor(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """That is the chance for one vendor named in advance. The hospital buys if any of them
    passes."""
    return chance_of_a_purchase(accuracy, n, needed, 1)


@task.mistake
def chances_added(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """You add up the vendors' chances. That counts twice the occasions on which two pass, and can
    exceed 1. What must happen for the hospital to buy nothing?"""
    return vendors * chance_of_a_purchase(accuracy, n, needed, 1)


@task.mistake
def all_pass(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """That is the chance that every vendor passes. More vendors should make a purchase more
    likely, and yours makes it less."""
    return chance_of_a_purchase(accuracy, n, needed, 1) ** vendors


@task.mistake
def pass_mark_fails(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """A model exactly on the pass mark fails in your version. What is the highest number right
    that still fails?"""
    return chance_of_a_purchase(accuracy, n, needed + 1, vendors)


@task.mistake
def nobody_passes(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """That is the chance that every vendor fails. You are one step from the answer."""
    return 1 - chance_of_a_purchase(accuracy, n, needed, vendors)


@task.mistake
def somebody_fails(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """That is the chance that at least one vendor fails. What must happen to every vendor for the
    hospital to buy nothing?"""
    return 1 - all_pass(accuracy, n, needed, vendors)


@task.mistake
def exactly_on_the_mark(accuracy: float, n: int, needed: int, vendors: int) -> float:
    """A model passes in your version only if it is exactly on the pass mark. What about one that
    does better?"""
    return 1 - (1 - binom.pmf(needed, n, accuracy)) ** vendors


@task.also_right
def vendor_by_vendor(accuracy: float, n: int, needed: int, vendors: int) -> float:
    passes, bought = binom.sf(needed - 1, n, accuracy), 0.0
    for _ in range(vendors):
        bought += (1 - bought) * passes
    return bought


# %% [markdown]
# ## 6. Train on the past, test on the future (4 points)
#
# A model predicts complications after an admission. It is meant for patients who are new to it, and you want to know how it would have done had it gone live on day `launch`. Each row is an admission, with its `day` and its `patient` number. An admission's outcome becomes known on day `day + wait`, where `wait` is 0 or more.
#
# Write `split_by_time`, which returns the pair `(train, test)` of row positions, each in increasing order.
#
# - Train on every admission whose outcome was known **before** the day of the launch.
# - Test on every admission on or after that day, unless its patient has a row in the training set.
# - Leave all other rows out. Neither set is ever empty.
#
# *Reread: [Lecture 7, section 6: Another hospital](../notebooks/07_holdout.ipynb)*

# %%
def split_by_time(
    day: np.ndarray, patient: np.ndarray, launch: int, wait: int
) -> tuple[np.ndarray, np.ndarray]:
    """Training rows from before the launch, and test rows of new patients from then on."""
    known = day + wait < launch
    new_patient = ~np.isin(patient, patient[known])
    return np.flatnonzero(known), np.flatnonzero((day >= launch) & new_patient)


# %% [markdown]
# **Why.** On the day of the launch, the latest admissions have no outcome yet. Training on them would use knowledge from the future, so they belong to neither set. This waiting period is taken from the *training* set, as the model can be used from its first day. Returning patients are removed from the *test* set, because on the day of the launch nobody knows who will come back. Someone seen only during the waiting period is still new to the model. If it were meant for returning patients as well, you would keep them: the split imitates the use.

# %%
# Marking: the cases and recognised mistakes of split_by_time.
def admissions(rng: np.random.Generator) -> dict:
    launch, wait = rng.integers(18, 25), rng.integers(0, 8)
    day = np.r_[1, launch, launch - wait, 40, rng.integers(1, 41, 20)]
    patient = np.r_[100, 99, 98, 97, rng.integers(101, 115, 20)]
    order = rng.permutation(24)
    return {"day": day[order], "patient": patient[order], "launch": launch, "wait": wait}


task = Task(
    "split_by_time",
    points=4,
    examples=[
        {
            "day": [12, 3, 7, 10, 6, 15, 9, 14],
            "patient": [21, 21, 22, 23, 24, 25, 25, 26],
            "launch": 10,
            "wait": 3,
        },
        {"day": [5, 2, 4, 8, 6], "patient": [31, 32, 33, 31, 34], "launch": 5, "wait": 0},
    ],
    draw=admissions,
)


@task.mistake
def no_gap(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """You train on admissions right up to the launch. On that morning, which of their outcomes
    would you have had?"""
    return split_by_time(day, patient, launch, 0)


@task.mistake
def known_on_the_day(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """You train on an outcome that arrives on the day of the launch itself. By then the model
    must be finished."""
    return split_by_time(day, patient, launch, wait - 1)


@task.mistake
def launch_day_untested(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """The admissions on the day of the launch are missing from your test set. The model is
    already live on that day."""
    train, test = split_by_time(day, patient, launch, wait)
    return train, test[day[test] > launch]


@task.mistake
def returners_tested(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """The dates are right, but some people are on both sides. For whom is the model meant?"""
    return np.flatnonzero(day + wait < launch), np.flatnonzero(day >= launch)


@task.mistake
def gap_patients_barred(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """You exclude everyone who was admitted before the launch. Has the model met a patient whose
    only earlier admission was too late for training?"""
    return np.flatnonzero(day + wait < launch), split_by_time(day, patient, launch, 0)[1]


@task.mistake
def masks_for_positions(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """You have chosen the right rows, but return a yes or no for every row. The task asks for
    the positions of the chosen ones."""
    rows = np.arange(len(day))
    return tuple(np.isin(rows, part) for part in split_by_time(day, patient, launch, wait))


@task.mistake
def gap_tested(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """You test on the admissions that were too late for training. Was the model live when those
    patients came in?"""
    return split_by_time(day, patient, launch - wait, 0)


@task.mistake
def wrapped_positions(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """The rows are right, but each set is wrapped in a tuple of its own, which is how np.where
    returns positions. Take them out of it."""
    train, test = split_by_time(day, patient, launch, wait)
    return (train,), (test,)


@task.mistake
def only_returners_tested(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> tuple:
    """Your test set holds only patients who are in the training set too. Those are the ones to
    leave out."""
    train = np.flatnonzero(day + wait < launch)
    return train, np.flatnonzero((day >= launch) & np.isin(patient, patient[train]))


@task.also_right
def split_with_lists(day: np.ndarray, patient: np.ndarray, launch: int, wait: int) -> list:
    train = [row for row, d in enumerate(day) if d < launch - wait]
    met = {patient[row] for row in train}
    return [train, [row for row, d in enumerate(day) if d >= launch and patient[row] not in met]]


# %% [markdown]
# ## 7. Choose a tree, and report its AUC (3 points)
#
# The liver clinic wants a tree that predicts, from one visit by a new patient, whether that patient will die during follow-up. As in the lecture, we ignore censoring, which a real study could not. `X` and `died` have one row per visit, and `make_tree(depth)` gives you an unfitted tree. Two ways of dividing the visits are on offer, as columns of `visits`. Only one suits the clinic's purpose.

# %%
visits = load_liver()
X = visits[["age", "bilirubin", "albumin", "ast", "prothrombin_time", "oedema", "stage"]].to_numpy()
died = visits.died.to_numpy()
roles = np.array(["train", "train", "train", "validation", "test"])
visits["plan_a"], visits["plan_b"] = roles[visits.index % 5], roles[visits.patient % 5]


def make_tree(depth: int) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=depth, min_samples_leaf=10, random_state=0)


visits[["patient", "day", "died", "plan_a", "plan_b"]].head(12)

# %% [markdown]
# Take the suitable plan. Fit trees of depth 1 to 8 to its training rows, and choose the depth by AUC, computed over visits from the risks `tree.predict_proba(...)[:, 1]`. Do not refit the chosen tree.
#
# Set `tree_report` to a dictionary of the form `{"depth": 0, "auc": 0.0}`: the depth that you choose, and the AUC that you would publish for that tree, to at least three decimals.
#
# *Reread: [Lecture 7, section 4: Choosing needs a third set](../notebooks/07_holdout.ipynb)*

# %%
train = visits.plan_b == "train"
trees = {depth: make_tree(depth).fit(X[train], died[train]) for depth in range(1, 9)}


def auc_in(role: str, tree: DecisionTreeClassifier) -> float:
    rows = visits.plan_b == role
    return roc_auc(died[rows], tree.predict_proba(X[rows])[:, 1])


on_validation = {depth: auc_in("validation", tree) for depth, tree in trees.items()}
chosen = max(on_validation, key=on_validation.get)
tree_report = {"depth": chosen, "auc": auc_in("test", trees[chosen])}

# %%
# The answer opened the test set once. With the report written, we look at everything.
print("depth            ", *(f"{depth:5}" for depth in range(1, 9)))
for column in ("plan_a", "plan_b"):
    fit = visits[column] == "train"
    risks = [make_tree(d).fit(X[fit], died[fit]).predict_proba(X)[:, 1] for d in range(1, 9)]
    for role in ("validation", "test"):
        rows = visits[column] == role
        print(f"{column} {role:10}", *(f"{roc_auc(died[rows], risk[rows]):.3f}" for risk in risks))


# %% [markdown]
# **Why.** Plan A splits by row, so a tree can score by recognising patients, in the validation set and the test set alike. There the deepest tree reaches 0.863 in both sets. Plan B keeps all of a patient's rows in one set. Its validation set picks depth 7 at 0.774, and the test set gives that tree 0.695. That is the number to report, though with censoring ignored it is no measure of a real prognosis.
#
# Depth 2 would have scored 0.741 in the test set, and it is tempting to switch. But then the test set would have made the choice, and no patients would be left to test it. Each of the two sets holds only 62 people, so both figures are imprecise, and the difference between them need not all be the winner's optimism. Lecture 8 makes better use of so few.

# %%
# Marking: the cases and recognised mistakes of tree_report.
def auc_by_depth(plan: str, role: str) -> dict[int, float]:
    fit, judged = visits[plan] == "train", visits[plan] == role
    fitted = {depth: make_tree(depth).fit(X[fit], died[fit]) for depth in range(1, 9)}
    return {d: roc_auc(died[judged], t.predict_proba(X[judged])[:, 1]) for d, t in fitted.items()}


def report(plan: str, choose_on: str, quote: str) -> dict:
    scores = auc_by_depth(plan, choose_on)
    depth = max(scores, key=scores.get)
    return {"depth": depth, "auc": auc_by_depth(plan, quote)[depth]}


task = Task("tree_report", points={"depth": 1, "auc": 2}, tolerance=0.002)
task.mistake(
    report("plan_a", "validation", "test"),
    "That is the result of the plan that puts the same people on both sides. Follow one patient's "
    "visits down each of the two columns.",
)
task.mistake(
    report("plan_b", "validation", "validation"),
    "The depth is right, but you quote the score with which it won. Which patients played no part "
    "in the choice?",
)
task.mistake(
    report("plan_b", "test", "test"),
    "That is the depth that does best in the test set, with its score there. The best of eight "
    "scores is optimistic. Which set is meant for choosing?",
)
task.mistake(
    {"depth": chosen - 1, "auc": tree_report["auc"]},
    "The AUC is right, but it belongs to another depth. Did you report a position in a list, which "
    "counts from 0?",
)
in_test = visits.plan_b == "test"
task.mistake(
    {"depth": chosen, "auc": roc_auc(died[in_test], 1.0 * trees[chosen].predict(X[in_test]))},
    "The depth is right, but that is the AUC of the tree's yes/no answers. What does it need in "
    "order to rank the visits?",
)
task.also_right({"auc": 0.695, "depth": 7})
