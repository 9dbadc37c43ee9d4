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
# # Exercises 2: Which mistakes matter?
#
# [Lecture 2](../notebooks/02_confusion_matrix.ipynb) showed how much one accuracy can hide. These seven tasks get more out of the confusion matrix: what its errors cost, which of them are common, and how much of its diagonal is due to chance. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise, `matrix` is an $m \times m$ NumPy array of counts, with $m \ge 2$. Its **rows are the actual classes** and its columns the predicted ones, in the same order, numbered from 0. Every row holds at least one patient. Do not round your results.
#
# Loops are welcome. These may help too:
#
# | You write | You get |
# |---|---|
# | `len(matrix)` | The number of classes |
# | `matrix[i, j]` | The patients of class `i` who were called class `j` |
# | `matrix.sum(axis=1)`, `matrix.sum(axis=0)` | The totals of the rows, and of the columns |
# | `np.trace(matrix)` | The sum of the diagonal |
# | `np.zeros((3, 3))` | A 3 × 3 array of zeros |

# %%
import numpy as np

from course_utils.datasets import load_mammography
from course_utils.metrics import accuracy, confusion_matrix, counts


# %% [markdown]
# ## 1. What the errors cost (2 points)
#
# An emergency department sorts patients into classes such as *can wait*, *urgent* and *immediate*. Leaving an immediate patient to wait is far worse than the reverse. So the staff have written a *cost matrix*, of the same shape as the confusion matrix: `costs[i, j]` is the cost of calling one patient of class `i` class `j`. Right answers may have a cost too, since treatment is not free.
#
# Write `mean_cost`, which returns the average cost per patient.
#
# *Reread: [Lecture 2, section 2: Two ways to be right, two to be wrong](../notebooks/02_confusion_matrix.ipynb)*

# %%
def mean_cost(matrix: np.ndarray, costs: np.ndarray) -> float:
    """The average cost per patient, when each cell of the matrix has its own cost."""
    return np.sum(matrix * costs) / np.sum(matrix)


# %% [markdown]
# **Why.** Each cell holds patients who all cost the same, so we multiply cell by cell, add up, and divide by the number of patients. This is lecture 1's mean loss, with the losses looked up in a table. Put 0 on the diagonal and 1 everywhere else, and you get the error rate. Whoever ranks models by accuracy has chosen that cost matrix, perhaps without noticing.

# %%
# Marking: the cases and recognised mistakes of mean_cost.
from course_utils.grading import Task


def study(rng: np.random.Generator, fewest: int = 2) -> np.ndarray:
    """A lopsided confusion matrix with classes of unequal size."""
    m = rng.integers(fewest, 7)
    return rng.integers(0, 16, (m, m)) + np.diag(rng.integers(10, 120, m))


def study_with_costs(rng: np.random.Generator) -> dict:
    matrix = study(rng)
    return {"matrix": matrix, "costs": rng.integers(0, 20, matrix.shape)}


triage = np.array([[50, 8, 2], [6, 20, 4], [1, 3, 6]])
task = Task(
    "mean_cost",
    points=2,
    examples=[
        {"matrix": np.array([[80, 12], [3, 5]]), "costs": np.array([[0, 1], [10, 0]])},
        {"matrix": triage, "costs": np.array([[0, 2, 4], [8, 1, 3], [50, 20, 2]])},
    ],
    draw=study_with_costs,
)


@task.mistake
def total_cost(matrix: np.ndarray, costs: np.ndarray) -> float:
    """That is the cost of all the patients together. It would make a busy department look worse
    than a quiet one."""
    return np.sum(matrix * costs)


@task.mistake
def per_cell(matrix: np.ndarray, costs: np.ndarray) -> float:
    """You average over the cells of the table. The cells hold different numbers of patients, and
    the task asks for the cost per patient."""
    return np.mean(matrix * costs)


@task.mistake
def costs_transposed(matrix: np.ndarray, costs: np.ndarray) -> float:
    """You charge each error the cost of its opposite, so a miss is priced as a false alarm. Both
    tables have the actual class in rows."""
    return mean_cost(matrix, costs.T)


@task.mistake
def right_is_free(matrix: np.ndarray, costs: np.ndarray) -> float:
    """You leave out the diagonal. In this department a right answer can have a cost too."""
    return mean_cost(matrix, costs - np.diag(np.diag(costs)))


@task.mistake
def per_class(matrix: np.ndarray, costs: np.ndarray) -> float:
    """You divide by the number of classes, which is what `len(matrix)` gives. How many patients
    are there?"""
    return np.sum(matrix * costs) / len(matrix)


@task.mistake
def per_error(matrix: np.ndarray, costs: np.ndarray) -> float:
    """You divide the total cost among the wrongly classed patients only. The average is over all
    the patients."""
    return np.sum(matrix * costs) / (np.sum(matrix) - np.trace(matrix))


@task.mistake
def matrix_product(matrix: np.ndarray, costs: np.ndarray) -> float:
    """That is what the matrix product gives (`@` or `np.dot`), which charges patients the costs of
    other cells. Each count should meet only the cost in the same position."""
    return np.sum(matrix @ costs) / np.sum(matrix)


@task.also_right
def cost_by_loop(matrix: np.ndarray, costs: np.ndarray) -> float:
    bills = []
    for row, prices in zip(matrix.tolist(), costs.tolist()):
        for patients, price in zip(row, prices):
            bills += [price] * patients
    return sum(bills) / len(bills)


# %% [markdown]
# ## 2. The most confused pair (2 points)
#
# A skin clinic has time for one teaching session, on telling two diseases apart. It wants the two *different* diseases that are mixed up in the largest **number** of patients, counting both directions: the first taken for the second, and the second taken for the first.
#
# Write `most_confused_pair`. `names` is an array with the diseases' names in the matrix's order, so `names[0]` belongs to row 0. Return the two names, in either order, as a set, list or tuple. In the checks, one pair always has more patients than any other.
#
# *Reread: [Lecture 2, section 3: The whole table](../notebooks/02_confusion_matrix.ipynb)*

# %%
def most_confused_pair(matrix: np.ndarray, names: np.ndarray) -> set[str]:
    """The names of the two classes that are most often taken for each other."""
    most = -1
    for i in range(len(matrix)):
        for j in range(i):
            confused = matrix[i, j] + matrix[j, i]
            if confused > most:
                most = confused
                pair = {names[i], names[j]}
    return pair


# %% [markdown]
# **Why.** Each pair of diseases has two cells, `matrix[i, j]` and `matrix[j, i]`, and we add them. Letting `j` stop short of `i` visits each pair once. It also leaves out the diagonal, whose large counts are right answers. Counting patients favours common diseases, which suits a clinic that wants fewer errors in all. A rare disease that is missed every time may never come top, so read the recognition rates too.

# %%
# Marking: the cases and recognised mistakes of most_confused_pair.
skin = np.array(["psoriasis", "eczema", "lichen planus", "ringworm", "rosacea", "scabies"])


def study_with_names(rng: np.random.Generator) -> dict:
    matrix = study(rng, fewest=3)
    *_, runner_up, top = np.sort(np.tril(matrix + matrix.T, -1), axis=None)
    names = rng.permutation(skin)[: len(matrix)]
    return {"matrix": matrix, "names": names} if top > runner_up else study_with_names(rng)


task = Task(
    "most_confused_pair",
    points=2,
    examples=[
        {"matrix": np.array([[40, 7, 5], [0, 30, 1], [4, 2, 20]]), "names": skin[:3]},
        {"matrix": np.array([[90, 6, 0], [5, 70, 1], [7, 1, 3]]), "names": skin[:3]},
        {"matrix": np.array([[9, 2], [0, 5]]), "names": skin[2:4]},
        {"matrix": np.array([[20, 1, 6], [8, 30, 1], [4, 0, 9]]), "names": skin[3:]},
    ],
    draw=study_with_names,
)


def largest_cell(table: np.ndarray, names: np.ndarray) -> set:
    return {names[i] for i in np.unravel_index(np.argmax(table), table.shape)}


@task.mistake
def one_direction(matrix: np.ndarray, names: np.ndarray) -> set:
    """You pick the largest single cell off the diagonal. Two diseases can be mixed up in two
    directions, and each direction has its own cell."""
    return largest_cell(matrix - np.diag(np.diag(matrix)), names)


@task.mistake
def upper_half(matrix: np.ndarray, names: np.ndarray) -> set:
    """You count only the cells above the diagonal. Those below it hold other patients, who were
    mistaken in the opposite direction."""
    return largest_cell(np.triu(matrix, 1), names)


@task.mistake
def diagonal_included(matrix: np.ndarray, names: np.ndarray) -> list:
    """You pair a disease with itself. The patients on the diagonal were diagnosed correctly."""
    return [names[np.argmax(np.diag(matrix))]] * 2


@task.mistake
def by_shares(matrix: np.ndarray, names: np.ndarray) -> set:
    """You compare proportions of each row, which favours the rare diseases. This clinic asks for
    the largest number of patients."""
    shares = matrix / matrix.sum(axis=1, keepdims=True)
    return largest_cell(np.triu(shares + shares.T, 1), names)


@task.mistake
def positions(matrix: np.ndarray, names: np.ndarray) -> set:
    """Those are the right rows, but the clinic needs the diseases' names."""
    return most_confused_pair(matrix, np.arange(len(matrix)))


@task.mistake
def one_name(matrix: np.ndarray, names: np.ndarray) -> set:
    """You name one disease, the one with the largest cell on the diagonal. Those patients were
    diagnosed correctly, and a pair needs two different diseases."""
    return {names[np.argmax(np.diag(matrix))]}


@task.also_right
def pair_by_loop(matrix: np.ndarray, names: np.ndarray) -> tuple:
    most, pair = -1, ()
    for i in range(len(names)):
        for j in range(len(names)):
            if i != j and matrix[i, j] + matrix[j, i] > most:
                most, pair = matrix[i, j] + matrix[j, i], (names[j], names[i])
    return pair


# %% [markdown]
# ## 3. What 97% tells you (1 point)
#
# A screening model was tested on 1,000 people, of whom 20 were sick. The paper reports an accuracy of 97% and nothing else. What **must** be true?
#
# - **A.** It found at least one of the 20 sick people.
# - **B.** Its balanced accuracy cannot have been higher than 0.5.
# - **C.** It does more harm than calling everyone healthy.
# - **D.** It raised an alarm in at least 10 healthy people.
#
# Set `what_must_be_true` to one letter, in quotes.
#
# *Reread: [Lecture 2, section 4: The colleague's model](../notebooks/02_confusion_matrix.ipynb)*

# %%
what_must_be_true = "D"

# %% [markdown]
# **Why.** The model made 30 errors. At most 20 can be misses, so at least 10 are false alarms. Beyond that we know very little. It may have missed all 20 and raised 10 false alarms, which is worthless. Or it may have found all 20 at the price of 30 false alarms, a balanced accuracy of 0.98 and a fine screening test. Both are less accurate than the majority baseline's 98%. So failing to beat that baseline's accuracy does not prove a model useless.

# %%
# Marking: the cases and recognised mistakes of what_must_be_true.
task = Task("what_must_be_true", points=1, options="ABCD")
task.mistake(
    "A",
    "A high accuracy can come from the healthy alone. How many errors did the model make, and is "
    "there room among them for every sick person?",
)
task.mistake(
    "B",
    "Balanced accuracy depends on where the errors fall. Work it out for the case in which all of "
    "them are false alarms.",
)
task.mistake(
    "C",
    "It makes more errors than the majority baseline, but harm depends on their kind. Could it "
    "have found every sick person?",
)


# %% [markdown]
# ## 4. Diagnoses with the same treatment (3 points)
#
# Mixing up two diseases matters less if both get the same cream. The skin clinic therefore wants its matrix by *treatment group*: the rows are the treatment that the patient needed, and the columns the treatment that the predicted disease would get.
#
# Write `merge_classes`. `group` is an array with one whole number per class: class `i` belongs to group `group[i]`. For example, `[1, 0, 1]` puts classes 0 and 2 in group 1, and class 1 in group 0. The groups are numbered from 0 with no gaps. Return the confusion matrix of the groups, in the order of their numbers, as an array or a list of rows.
#
# *Reread: [Lecture 2, section 6: Six diseases that look alike](../notebooks/02_confusion_matrix.ipynb)*

# %%
def merge_classes(matrix: np.ndarray, group: np.ndarray) -> np.ndarray:
    """The confusion matrix that results when each class is replaced by its group."""
    merged = np.zeros((group.max() + 1, group.max() + 1), dtype=int)
    for (actual, predicted), patients in np.ndenumerate(matrix):
        merged[group[actual], group[predicted]] += patients
    return merged


# %% [markdown]
# **Why.** Every cell's patients move together to one cell of the smaller table, so the total stays the same. A confusion *within* a group lands on the new diagonal and becomes a right answer, while no right answer can leave the diagonal. So merging never lowers accuracy, although the model has not improved at all. Choose the groups for clinical reasons before you see the matrix, and never compare an accuracy on six classes with one on two.

# %%
# Marking: the cases and recognised mistakes of merge_classes.
def study_with_groups(rng: np.random.Generator) -> dict:
    matrix = study(rng, fewest=3)
    groups = rng.integers(2, len(matrix))
    group = np.concatenate([np.arange(groups), rng.integers(0, groups, len(matrix) - groups)])
    return {"matrix": matrix, "group": rng.permutation(group)}


task = Task(
    "merge_classes",
    points=3,
    examples=[
        {"matrix": triage, "group": [1, 0, 1]},
        {"matrix": triage, "group": [0, 1, 1]},
        {"matrix": np.array([[9, 2], [4, 5]]), "group": [1, 0]},
        {"matrix": np.arange(1, 17).reshape(4, 4), "group": [2, 0, 1, 0]},
    ],
    draw=study_with_groups,
)


@task.mistake
def rows_only(matrix: np.ndarray, group: np.ndarray) -> list:
    """You merge the actual classes, but the predictions are still single diseases. A confusion
    matrix has the same classes along both sides."""
    return [matrix[group == g].sum(axis=0) for g in range(group.max() + 1)]


@task.mistake
def overwritten(matrix: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Patients have gone missing. Several old cells land in one new cell, and yours keeps only the
    last to arrive."""
    merged = np.zeros((group.max() + 1, group.max() + 1))
    for (actual, predicted), patients in np.ndenumerate(matrix):
        merged[group[actual], group[predicted]] = patients
    return merged


@task.mistake
def mix_ups_dropped(matrix: np.ndarray, group: np.ndarray) -> np.ndarray:
    """You lose the patients who were taken for another disease of the same group. They got the
    treatment that they needed, so where do they belong?"""
    kept = (group[:, None] != group) | np.eye(len(group), dtype=bool)
    return merge_classes(matrix * kept, group)


@task.mistake
def turned(matrix: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Your counts are right, but the predicted groups are in the rows. The actual groups belong
    there."""
    return merge_classes(matrix.T, group)


@task.mistake
def order_of_appearance(matrix: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Your groups come in the order in which they first appear. Row 0 should be group 0, wherever
    its classes stand."""
    order = list(dict.fromkeys(group))
    return merge_classes(matrix, group)[np.ix_(order, order)]


@task.mistake
def old_size(matrix: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Your counts are right, but the table still has a row and a column for every disease. How
    many groups are there?"""
    merged = merge_classes(matrix, group)
    return np.pad(merged, (0, len(matrix) - len(merged)))


@task.mistake
def rows_are_one_list(matrix: np.ndarray, group: np.ndarray) -> list:
    """Each of your rows holds the totals of the columns. One cause is `[[0] * k] * k`, which
    repeats a single list k times. `np.zeros` makes separate rows."""
    merged = merge_classes(matrix, group)
    return [merged.sum(axis=0)] * len(merged)


@task.also_right
def merge_by_lists(matrix: np.ndarray, group: np.ndarray) -> list:
    groups = sorted(set(group))
    return [[matrix[group == g][:, group == h].sum() for h in groups] for g in groups]


@task.also_right
def merge_by_pandas(matrix: np.ndarray, group: np.ndarray) -> object:
    import pandas as pd

    return pd.DataFrame(matrix).groupby(group).sum().T.groupby(group).sum().T


# %% [markdown]
# ## 5. Bug hunt: the pathology audit (3 points)
#
# A laboratory audits its classifiers with a colleague's `audit`. Here `actual` and `predicted` are arrays of words, such as `"cancer"` and `"normal"`, or `"benign"` and `"malignant"`. Exactly two words occur, both of them in each array, and `disease` is the one that means sick. The protocol asks for a dictionary of two proportions, between 0 and 1:
#
# - `"missed"`: the proportion of the sick who were called healthy;
# - `"alarmed"`: the proportion of the healthy who were called sick.
#
# The course's `confusion_matrix` puts the actual class in rows and sorts the classes, unless you give it their order as `labels=[…]`. The function departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 2, section 3: The whole table](../notebooks/02_confusion_matrix.ipynb)*

# %%
def audit(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict[str, float]:
    """The proportions of the sick who are missed and of the healthy who are alarmed."""
    tp, fp, fn, tn = counts(actual == disease, predicted == disease)
    return {"missed": fn / (tp + fn), "alarmed": fp / (fp + tn)}


# %% [markdown]
# **Why.** The first fault was to take whichever word comes first in the alphabet as the positive class. That happens to work for *cancer* and *normal*, and fails silently for *benign* and *malignant*. Reversing the four names only moves the fault to the other pair of words, so the repair has to use `disease`. The second fault was to divide by the totals of the columns. "Of the sick, how many were missed?" is a question about a row. "Of those called healthy, how many were sick?" is another question, with another answer.

# %%
# Marking: the cases and recognised mistakes of audit.
def specimens(disease: str, other: str, *, tp: int, fp: int, fn: int, tn: int) -> dict:
    cells = [[disease, disease], [other, disease], [disease, other], [other, other]]
    actual, predicted = np.repeat(cells, [tp, fp, fn, tn], axis=0).T
    return {"actual": actual, "predicted": predicted, "disease": disease}


def laboratory(rng: np.random.Generator) -> dict:
    words = [
        ("cancer", "normal"),
        ("malignant", "benign"),
        ("infected", "sterile"),
        ("tumour", "cyst"),
    ]
    tp, fp, fn, tn = rng.choice(np.arange(1, 15), 4, replace=False)
    case = specimens(*words[rng.integers(4)], tp=tp, fp=fp, fn=fn, tn=tn)
    order = rng.permutation(tp + fp + fn + tn)
    return {**case, "actual": case["actual"][order], "predicted": case["predicted"][order]}


task = Task(
    "audit",
    points={"missed": 1.5, "alarmed": 1.5},
    examples=[
        specimens("cancer", "normal", tp=3, fp=2, fn=1, tn=4),
        specimens("malignant", "benign", tp=2, fp=1, fn=3, tn=4),
        specimens("infected", "sterile", tp=1, fp=4, fn=2, tn=3),
    ],
    draw=laboratory,
)


@task.starter
def colleagues_audit(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict[str, float]:
    """The proportions of the sick who are missed and of the healthy who are alarmed."""
    tp, fn, fp, tn = confusion_matrix(actual, predicted).to_numpy().ravel()
    return {"missed": fn / (fn + tn), "alarmed": fp / (fp + tp)}


@task.mistake
def first_word_is_sick(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict:
    """The proportions are taken of the right groups now. One fault is left: how does your code
    know which of the two words is the disease?"""
    return audit(actual, predicted, min(actual))


@task.mistake
def last_word_is_sick(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict:
    """Your proportions are right only when the disease comes last in the alphabet, as in
    scikit-learn's order of the cells. No fixed order suits every pair of words."""
    return audit(actual, predicted, max(actual))


@task.mistake
def still_columns(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict:
    """The disease is the positive class now. One fault is left: you divide by the number who
    were given each label. Which two cells hold the patients who really are sick?"""
    tp, fp, fn, tn = counts(actual, predicted, positive=disease)
    return {"missed": fn / (fn + tn), "alarmed": fp / (fp + tp)}


@task.mistake
def of_everyone(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict:
    """You take both as proportions of all the patients, so missing every case of a rare disease
    would look harmless. Who can be missed, and who can get a false alarm?"""
    _, fp, fn, _ = counts(actual, predicted, positive=disease)
    return {"missed": fn / len(actual), "alarmed": fp / len(actual)}


@task.mistake
def errors_swapped(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict:
    """Your misses and false alarms are swapped. Check that the actual class comes first, and
    the order in which you read the four cells: `counts` gives TP, FP, FN, TN."""
    return audit(predicted, actual, disease)


@task.also_right
def audit_by_labels(actual: np.ndarray, predicted: np.ndarray, disease: str) -> dict:
    [other] = set(actual) - {disease}
    table = confusion_matrix(actual, predicted, labels=[disease, other])
    tp, fn, fp, tn = table.to_numpy().ravel()
    return {"alarmed": 1 - tn / (tn + fp), "missed": 1 - tp / (tp + fn)}


# %% [markdown]
# ## 6. Agreement beyond chance (4 points)
#
# A model grades biopsies, and a pathologist's grades are the reference standard. Even a model that never looked at a biopsy would sometimes agree with her by chance. *Cohen's kappa* rescales accuracy so that this chance agreement gives 0, and perfect agreement gives 1:
#
# $$\kappa = \frac{\text{accuracy} - \text{chance}}{1 - \text{chance}}$$
#
# Here *chance* is the accuracy to be expected if the model's own predictions were shuffled and assigned to the patients at random. For example, if 20% of the patients are in some class and the model names that class for 30%, then chance alone puts 0.2 × 0.3 = 6% of all patients in that class's diagonal cell.
#
# Write `cohens_kappa`, for any number of classes. The result can be negative, and the model may never name some class. Use nothing from `sklearn.metrics`.
#
# *Reread: [Lecture 2, section 4: The colleague's model](../notebooks/02_confusion_matrix.ipynb)*

# %%
def cohens_kappa(matrix: np.ndarray) -> float:
    """Accuracy, rescaled so that shuffled predictions score 0 and perfect ones 1."""
    proportions = matrix / matrix.sum()
    chance = np.sum(proportions.sum(axis=1) * proportions.sum(axis=0))
    return (np.trace(proportions) - chance) / (1 - chance)


# %% [markdown]
# **Why.** Shuffling keeps the totals of the rows and of the columns, but removes any link between a patient's class and their prediction. Each class then adds its row's proportion times its column's proportion to the diagonal. A model that always gives one answer is unchanged by shuffling, so its kappa is exactly 0, even at 94% accuracy. Kappa has the form of lecture 1's $R^2$: one minus the model's error over a baseline's error. Like $R^2$, it depends on the patients as well as the model, and it treats all errors alike.
#
# The measure is from Cohen J, *Educational and Psychological Measurement* 1960;20:37–46.

# %%
# Marking: the cases and recognised mistakes of cohens_kappa.
def study_of_any_model(rng: np.random.Generator) -> dict:
    """One model in three mostly names the next class along, and so does worse than chance."""
    return {"matrix": np.roll(study(rng), rng.choice([0, 0, 1]), axis=1)}


task = Task(
    "cohens_kappa",
    points=4,
    examples=[
        {"matrix": np.array([[65, 15], [5, 15]])},
        {"matrix": triage},
        {"matrix": np.array([[94, 0], [6, 0]])},
        {"matrix": np.array([[2, 9], [6, 3]])},
        {"matrix": np.array([[1, 6, 2], [3, 2, 5], [4, 1, 0]])},
    ],
    draw=study_of_any_model,
    forbid=["sklearn.metrics"],
)


def beyond(chance: float, matrix: np.ndarray) -> float:
    return (np.trace(matrix) / matrix.sum() - chance) / (1 - chance)


@task.mistake
def equal_classes(matrix: np.ndarray) -> float:
    """Your chance agreement is that of a fair die, with every class equally likely. When one class
    is common and often predicted, chance agreement is much higher."""
    return beyond(1 / len(matrix), matrix)


@task.mistake
def majority_as_chance(matrix: np.ndarray) -> float:
    """You compare with the majority baseline. Kappa uses another baseline, which names each class
    as often as the model does, but at random."""
    return beyond(matrix.sum(axis=1).max() / matrix.sum(), matrix)


@task.mistake
def rows_twice(matrix: np.ndarray) -> float:
    """Your chance agreement uses the actual classes' proportions twice. The model need not name a
    class as often as it occurs. Where in the matrix do you see how often it does?"""
    return beyond(np.sum((matrix.sum(axis=1) / matrix.sum()) ** 2), matrix)


@task.mistake
def not_rescaled(matrix: np.ndarray) -> float:
    """That is the difference between accuracy and chance. Kappa compares it with the largest
    possible difference, so that a perfect model scores 1."""
    shares = matrix / matrix.sum()
    return np.trace(shares) - shares.sum(axis=1) @ shares.sum(axis=0)


@task.mistake
def chance_as_count(matrix: np.ndarray) -> float:
    """Your chance agreement is a number of patients, while your accuracy is a proportion. They
    must be on the same scale."""
    return beyond(matrix.sum(axis=1) @ matrix.sum(axis=0) / matrix.sum(), matrix)


@task.mistake
def columns_twice(matrix: np.ndarray) -> float:
    """Your chance agreement uses the predicted classes' proportions twice. An agreement also needs
    the patient to be in that class. Where in the matrix do you see how many are?"""
    return rows_twice(matrix.T)


@task.mistake
def brackets_lost(matrix: np.ndarray) -> float:
    """You divide only the chance agreement, and not the accuracy. Python divides before it
    subtracts, so the top of a fraction needs brackets."""
    shares = matrix / matrix.sum()
    chance = shares.sum(axis=1) @ shares.sum(axis=0)
    return np.trace(shares) - chance / (1 - chance)


@task.mistake
def sign_lost(matrix: np.ndarray) -> float:
    """The size is right, but your kappa is never negative. A model that agrees less often than
    chance must not score like one that agrees more often."""
    return abs(cohens_kappa(matrix))


@task.also_right
def kappa_by_counts(matrix: np.ndarray) -> float:
    rows, classes = matrix.tolist(), range(len(matrix))
    n, agreed = sum(map(sum, rows)), sum(rows[i][i] for i in classes)
    lucky = sum(sum(rows[i]) * sum(row[i] for row in rows) / n for i in classes)
    return (agreed - lucky) / (n - lucky)


# %% [markdown]
# ## 7. Who gets a biopsy? (3 points)
#
# These real breast masses were rated by radiologists on a scale called BI-RADS, where 5 is the most suspicious. We leave out 15 whose rating is not between 1 and 5. All were then biopsied, so `malignant` holds the reference standard, with 1 for cancer. The unit wonders whether it could biopsy fewer. Each of four proposed rules is an array in the dictionary `rules`, with `True` for "biopsy".

# %%
masses = load_mammography().query("1 <= birads <= 5")
malignant, rated_5 = masses.malignant.to_numpy(), masses.birads.to_numpy() == 5
rules = {
    "everyone": np.full(len(masses), True),
    "rated 5": rated_5,
    "rated 5 or irregular": rated_5 | (masses["shape"] == "irregular").to_numpy(),
    "rated 5 or unclear edge": rated_5 | (masses["margin"] != "circumscribed").to_numpy(),
}
for name, biopsy in rules.items():
    print(f"{name}: {biopsy.sum()} biopsies, accuracy {accuracy(malignant, biopsy):.1%}")

# %% [markdown]
# For this exercise, a cancer that is not biopsied costs 5 units, a biopsy of a benign mass costs 1, and a right decision costs nothing.
#
# Set `biopsy_policy` to a dictionary of the form `{"rule": "its name", "missed": 0, "cost": 0.0}`: the rule with the lowest average cost per mass, the number of cancers that it misses, and that average cost, to at least two decimals. The course's `counts(actual, predicted)` returns `tp, fp, fn, tn`, in that order.
#
# *Reread: [Lecture 2, section 4: The colleague's model](../notebooks/02_confusion_matrix.ipynb)*

# %%
policies = []
for name, biopsy in rules.items():
    tp, fp, fn, tn = counts(malignant, biopsy)
    policies.append({"rule": name, "missed": fn, "cost": (5 * fn + fp) / len(malignant)})

biopsy_policy = min(policies, key=lambda policy: policy["cost"])

# %%
print(f"{'':24} missed  needless  cost if a miss is 5, or 10")
for name, biopsy in rules.items():
    _, fp, fn, _ = counts(malignant, biopsy)
    low = (5 * fn + fp) / len(malignant)
    high = (10 * fn + fp) / len(malignant)
    print(f"{name:24} {fn:6} {fp:9} {low:20.3f} {high:6.3f}")

# %%
rng = np.random.default_rng(0)
cheapest = []
for _ in range(200):
    half = rng.permutation(len(malignant))[: len(malignant) // 2]
    total_costs = {}
    for name, biopsy in rules.items():
        _, fp, fn, _ = counts(malignant[half], biopsy[half])
        total_costs[name] = 5 * fn + fp
    cheapest.append(min(total_costs, key=total_costs.get))
for name in rules:
    print(f"{name}: cheapest in {cheapest.count(name)} of 200 random halves")

# %% [markdown]
# **Why.** The most accurate rule misses 46 cancers. The cheapest is only third in accuracy: it adds 57 needless biopsies to find 18 more cancers, which is worthwhile if one miss costs as much as five biopsies. It is the cheapest in most random halves of the masses, though not in all.
#
# But the 5 was a judgement, and the answer depends on it. If a miss costs 10, biopsying everyone costs about the same as that rule (0.519 against 0.521), although it is the least accurate rule of all. A woman may well put the figure higher still, and not accept a rule that misses 28 cancers. When you report a cheapest rule, show how it changes with the costs.

# %%
# Checking code: see the start page.
assert 150 < cheapest.count("rated 5 or unclear edge") < 200, "usually the cheapest, but not always"

# %%
# Marking: the cases and recognised mistakes of biopsy_policy.
task = Task("biopsy_policy", points={"rule": 0.5, "missed": 1, "cost": 1.5}, tolerance=0.006)
task.mistake(
    policies[2],
    "That is the most accurate rule. Accuracy charges the same for a missed cancer and a needless "
    "biopsy. Have you priced all four rules?",
)
strict = counts(malignant, rules["rated 5"])
swapped = {"rule": "rated 5", "cost": (5 * strict.fp + strict.fn) / len(masses)}
task.mistake(
    {**swapped, "missed": strict.fn},
    "That rule wins if a needless biopsy is the costly error. Is a missed cancer a false positive "
    "or a false negative?",
)
task.mistake(
    {**swapped, "missed": strict.fp},
    "That number of misses is the rule's number of false alarms. Check that the actual class "
    "comes first, and the order in which you read the four counts.",
)
task.mistake(
    {**biopsy_policy, "cost": biopsy_policy["cost"] * len(masses)},
    "The rule is right, but that is the cost of all the masses together.",
)
task.mistake(
    {**biopsy_policy, "missed": biopsy_policy["missed"] / malignant.sum()},
    "The rule and its cost are right, but you give the proportion of the cancers that it misses. "
    "The task asks how many.",
)
task.also_right({"cost": 0.35, "missed": 28, "rule": "rated 5 or unclear edge"})
