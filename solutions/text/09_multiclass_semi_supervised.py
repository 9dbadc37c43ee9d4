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
# # Exercises 9: A model in the skin clinic
#
# A skin clinic has a model that gives a probability for each of several diseases. [Lecture 9](../notebooks/09_multiclass_semi_supervised.ipynb) always took the most probable one. A doctor might rather have a shortlist, or a model that refers uncertain patients for a biopsy. These seven tasks evaluate such uses, and take a closer look at pseudo-labels. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - The $m$ diseases are numbered from 0 to $m - 1$. `y` is a NumPy array with each patient's actual disease.
# - `chances` is a NumPy array with a row for each patient and a column for each disease. Each row holds the model's probabilities, which add up to 1. The lecture calls this array `probs`.
# - The model's *diagnosis* is the disease with the largest probability, and its *confidence* is that probability. If several diseases are tied, the diagnosis is the one with the lowest number.
# - In an array of labels, −1 means "no label".
# - Proportions lie between 0 and 1. Do not round them.

# %%
import numpy as np

from course_utils.datasets import dermatology_views, load_dermatology
from course_utils.metrics import roc_auc


# %% [markdown]
# ## 1. Is it on the shortlist? (2 points)
#
# Doctors work with a *differential diagnosis*, a shortlist of the likeliest diseases. The proportion of patients whose actual disease is on the model's shortlist is known as *top-k accuracy*.
#
# Write `shortlist_accuracy`, for a shortlist of the `length` most probable diseases, where `length` is from 1 to $m$. In this task the model gets no benefit from ties: the actual disease is ranked **after** every other disease with the same probability. Do not use `sklearn.metrics`.
#
# *Reread: [Lecture 9, section 1: One-vs-all](../notebooks/09_multiclass_semi_supervised.ipynb)*

# %%
def shortlist_accuracy(y: np.ndarray, chances: np.ndarray, length: int) -> float:
    """The proportion of patients whose actual disease is among the `length` most probable."""
    listed = []
    for actual, row in zip(y, chances):
        rank = np.sum(row >= row[actual])
        listed.append(rank <= length)
    return np.mean(listed)


# %% [markdown]
# **Why.** No sorting is needed. The actual disease's rank is the number of diseases that are at least as probable, itself included. A sort would settle ties by column number, so renaming the diseases could change the result. Always compare this measure with its baseline: with six diseases, a random shortlist of three is right half the time, and a shortlist of six is never wrong.

# %%
# Marking: the cases and recognised mistakes of shortlist_accuracy.
from course_utils.grading import Task


def clinic(rng: np.random.Generator) -> dict:
    """Every disease, in unequal numbers. Sixteenths tie often, and are exact in binary."""
    m = rng.integers(3, 7)
    y = rng.permutation(np.repeat(np.arange(m), rng.choice(range(2, 10), m, replace=False)))
    favour = rng.choice([2, 2, -0.7])  # one model in three is worse than chance
    leaning = [rng.dirichlet(1 + favour * row) for row in np.eye(m)[y]]
    return {"y": y, "chances": np.array([rng.multinomial(16, row) for row in leaning]) / 16}


five = {
    "y": [0, 2, 1, 2, 0],
    "chances": np.array(
        [[0.7, 0.2, 0.1], [0.5, 0.1, 0.4], [0.6, 0.2, 0.2], [0.1, 0.3, 0.6], [0.4, 0.4, 0.2]]
    ),
}
task = Task(
    "shortlist_accuracy",
    points=2,
    examples=[{**five, "length": length} for length in (2, 1, 3)]
    + [{"y": [2, 2], "chances": np.array([[0.4, 0.2, 0.4], [0.1, 0.2, 0.7]]), "length": 1}],
    draw=lambda rng: {**clinic(rng), "length": rng.integers(1, 4)},
    forbid=["sklearn.metrics"],
)


@task.mistake
def ties_forgiven(y: np.ndarray, chances: np.ndarray, length: int) -> float:
    """You put the actual disease first among its equals. A model that gave every disease the same
    probability would then never be wrong."""
    return np.mean(np.sum(chances > chances[np.arange(len(y)), y][:, None], axis=1) < length)


@task.mistake
def ties_to_low_columns(y: np.ndarray, chances: np.ndarray, length: int) -> float:
    """Of two equally probable diseases, your shortlist takes the lower-numbered. Where does the
    task put the actual disease in a tie?"""
    return np.mean((np.argsort(-chances, kind="stable")[:, :length] == y[:, None]).any(axis=1))


@task.mistake
def ties_to_high_columns(y: np.ndarray, chances: np.ndarray, length: int) -> float:
    """Of two equally probable diseases, your shortlist takes the higher-numbered. The result should
    not depend on how the diseases are numbered."""
    return np.mean((np.argsort(chances, kind="stable")[:, -length:] == y[:, None]).any(axis=1))


@task.mistake
def least_probable(y: np.ndarray, chances: np.ndarray, length: int) -> float:
    """Your shortlist holds the least probable diseases. In which direction does a sort run?"""
    return ties_to_low_columns(y, -chances, length)


@task.mistake
def one_short(y: np.ndarray, chances: np.ndarray, length: int) -> float:
    """Your shortlist is one disease too short. If the actual disease has exactly the last rank
    on it, does your comparison count it?"""
    return shortlist_accuracy(y, chances, length - 1)


@task.also_right
def shortlist_by_sorting(y: np.ndarray, chances: np.ndarray, length: int) -> float:
    hits = 0
    for truth, row in zip(y, chances):
        ranked = sorted((-chance, c == truth) for c, chance in enumerate(row))
        hits += any(is_true for _, is_true in ranked[:length])
    return hits / len(y)


# %% [markdown]
# ## 2. A model that may say "I don't know" (2 points)
#
# With a *reject option*, the model answers only when its confidence is **at least** `threshold`. The other patients go for biopsy.
#
# Write `answer_or_refer`, which returns the pair `(coverage, accuracy)`. Here *coverage* means the proportion of all patients who get an answer, and has nothing to do with an interval. The accuracy is the proportion of those answers that are right. If nobody gets an answer, return `(0, np.nan)`.
#
# *Reread: [Lecture 9, section 6: Self-training](../notebooks/09_multiclass_semi_supervised.ipynb)*

# %%
def answer_or_refer(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple[float, float]:
    """The proportion of patients answered, and the accuracy among them."""
    answered = chances.max(axis=1) >= threshold
    if not answered.any():
        return 0, np.nan
    right = chances.argmax(axis=1) == y
    return answered.mean(), right[answered].mean()


# %% [markdown]
# **Why.** The two numbers have different denominators, and must be read together. A model can usually increase its accuracy by referring the hard patients, so "99% accurate" means little until you know what proportion of patients got an answer. With no answers the accuracy is 0/0. Calling it 0 or 1 would report a result that nobody measured.

# %%
# Marking: the cases and recognised mistakes of answer_or_refer.
task = Task(
    "answer_or_refer",
    points=2,
    examples=[{**five, "threshold": threshold} for threshold in (0.6, 0.4, 0.5, 0.9)]
    + [{**five, "y": [1, 2, 1, 2, 0], "threshold": 0.5}],
    draw=lambda rng: {**clinic(rng), "threshold": rng.choice([0.375, 0.5, 0.625, 0.75, 1.0])},
)


@task.mistake
def strictly_above(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """You refer a patient whose confidence is exactly on the threshold. "At least" gives that
    patient an answer."""
    return answer_or_refer(y, chances, threshold + 1e-9)


@task.mistake
def referred_as_wrong(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """Your accuracy counts each referred patient as an error. The model gave them no answer, so
    do they belong in its denominator?"""
    coverage, accuracy = answer_or_refer(y, chances, threshold)
    return coverage, accuracy * coverage


@task.mistake
def confidence_in_the_truth(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """You decide whom to answer from the probability of the actual disease. In the clinic nobody
    knows yet which disease that is."""
    answered = chances[np.arange(len(y)), y] >= threshold
    right = chances.argmax(axis=1) == y
    return answered.mean(), right[answered].mean() if answered.any() else np.nan


@task.mistake
def share_referred(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """Your first number is the proportion sent for biopsy. Coverage counts the others."""
    coverage, accuracy = answer_or_refer(y, chances, threshold)
    return 1 - coverage, accuracy


@task.mistake
def number_answered(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """Your first number counts the patients who get an answer. Coverage is a proportion."""
    coverage, accuracy = answer_or_refer(y, chances, threshold)
    return coverage * len(y), accuracy


@task.mistake
def silence_as_zero(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """An accuracy of 0 says that every answer was wrong. Were there any answers to judge?"""
    coverage, accuracy = answer_or_refer(y, chances, threshold)
    return coverage, accuracy if coverage else 0


@task.mistake
def divides_by_nobody(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """Your code divides by zero when nobody gets an answer. What does the task ask for then?"""
    right = (chances.argmax(axis=1) == y)[chances.max(axis=1) >= threshold].tolist()
    return len(right) / len(y), sum(right) / len(right)


@task.mistake
def accuracy_first(y: np.ndarray, chances: np.ndarray, threshold: float) -> tuple:
    """Both numbers are right, but they are in the wrong order."""
    return answer_or_refer(y, chances, threshold)[::-1]


@task.also_right
def refer_by_loop(y: np.ndarray, chances: np.ndarray, threshold: float) -> list:
    rows = zip(y, chances.tolist())
    marks = [row.index(max(row)) == truth for truth, row in rows if max(row) >= threshold]
    return [len(marks) / len(y), sum(marks) / len(marks) if marks else float("nan")]


# %% [markdown]
# ## 3. Reading an abstract (1 point)
#
# A paper's model gives each patient exactly one of ten diagnoses. On the test set it has a micro-averaged recall of 0.93 and a macro-averaged recall of 0.60. Which statement **must** be true?
#
# - **A.** At least one of the ten diseases is never recognised by the model.
# - **B.** At least one disease is missed in 40% or more of those who have it.
# - **C.** The model gives a wrong diagnosis to 40% of the patients in the test set.
# - **D.** Each of the ten diagnoses is right at least 60% of the times it is given.
# - **E.** The model has overfitted, since the two averages would otherwise agree.
#
# Set `must_be_true` to one letter, such as `"F"`.
#
# *Reread: [Lecture 9, section 4: Macro, weighted and micro averages](../notebooks/09_multiclass_semi_supervised.ipynb)*

# %%
must_be_true = "B"

# %% [markdown]
# **Why.** Macro recall is the plain mean of ten recalls, and they cannot all lie above their mean. So at least one is 0.60 or lower. Micro recall is accuracy, so only 7% of patients are misdiagnosed, and the poorly recognised diseases must be uncommon ones. None need be at zero: one very common disease with recall 0.96 and nine rare ones at 0.56 would fit. Ask for the table by disease.

# %%
# Marking: the cases and recognised mistakes of must_be_true.
task = Task("must_be_true", points=1, options="ABCDE")
task.mistake("A", "That could be so, but must it? Try to reach a mean of 0.60 with no zero in it.")
task.mistake("C", "One of the two averages counts patients, and one counts diseases. Which is it?")
task.mistake(
    "D",
    "How often a given diagnosis is right is its precision, which the abstract does not report. "
    "Nor is a mean a minimum.",
)
task.mistake(
    "E",
    "Overfitting is a difference between training and test patients. Both figures come from the "
    "same test patients. How do they weight them?",
)


# %% [markdown]
# ## 4. Bug hunt: the audit of pseudo-labels (3 points)
#
# After self-training, a dermatologist reviews every record, so that each patient's actual disease `y` is known. `given` holds the labels before self-training and `final` those after it. Real labels never change, and some patients may still have none. The audit's protocol says:
#
# - Judge only the labels that self-training added. There is at least one.
# - For each disease that was used as a pseudo-label, find the proportion of those pseudo-labels that are right.
# - Report the plain mean of these proportions.
#
# A colleague's `pseudo_label_quality` departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 9, section 4: Macro, weighted and micro averages](../notebooks/09_multiclass_semi_supervised.ipynb)*

# %%
def pseudo_label_quality(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """How far the pseudo-labels can be trusted, averaged over the diseases."""
    judged = (final >= 0) & (given < 0)
    actual, label = y[judged], final[judged]
    proportions = []
    for c in np.unique(label):
        proportions.append(np.mean(actual[label == c] == c))
    return np.mean(proportions)


# %% [markdown]
# **Why.** The first fault was to count the real labels. They are not the model's work and are nearly always right, so including them overestimates the quality, most of all for a disease with few pseudo-labels. The second was to group the patients by their actual disease, which gives macro *recall*. The protocol asks whether a label can be believed, and that is *precision*. A label that is also given to many patients with other diseases, as psoriasis was in the lecture's co-training without quotas, can have a high recall and a poor precision.

# %%
# Marking: the cases and recognised mistakes of pseudo_label_quality.
def audited(rng: np.random.Generator) -> dict:
    y, chances = clinic(rng).values()
    given = np.where(rng.random(len(y)) < 0.25, y, -1)
    final = np.where((given < 0) & (rng.random(len(y)) < 0.8), chances.argmax(axis=1), given)
    return {"y": y, "given": given, "final": final} if np.any(final != given) else audited(rng)


task = Task(
    "pseudo_label_quality",
    points=3,
    examples=[
        {
            "y": [0, 1, 0, 0, 1, 1, 1, 0],
            "given": [0, 1, -1, -1, -1, -1, -1, -1],
            "final": [0, 1, 0, 0, 0, 0, 1, -1],
        },
        {"y": [0, 1, 2, 1, 2, 0], "given": [0, 1, 2, -1, -1, -1], "final": [0, 1, 2, 1, 1, 0]},
        {"y": [2, 0, 1, 1], "given": [2, -1, -1, -1], "final": [2, 0, 1, 2]},
        {"y": [0, 1, 0, 0], "given": [-1, -1, -1, -1], "final": [1, 0, 1, 0]},
    ],
    draw=audited,
)


@task.starter
def colleagues_quality(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """How far the pseudo-labels can be trusted, averaged over the diseases."""
    judged = final >= 0
    truth, label = y[judged], final[judged]
    shares = []
    for c in np.unique(truth):
        shares.append(np.mean(label[truth == c] == c))
    return np.mean(shares)


@task.mistake
def still_counts_real(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """The grouping is right now. One fault is left: some of the labels that you judge were not
    the model's work."""
    return pseudo_label_quality(y, np.full(len(y), -1), final)


@task.mistake
def still_recall(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """The real labels are out now. One fault is left: you ask how many patients with a disease
    got its label. The protocol starts from the label. Is that recall or precision?"""
    return colleagues_quality(y, given, np.where(given < 0, final, -1))


@task.mistake
def unknown_as_a_disease(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """You judge the patients who never got a label, as if "no label" were one more disease, and
    always wrong."""
    truth, label = y[given < 0], final[given < 0]
    return np.mean([np.mean(truth[label == c] == c) for c in np.unique(label)])


@task.mistake
def micro_quality(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """That is the proportion of all pseudo-labels that are right, in which a common disease counts
    for more than a rare one. The protocol gives each disease the same weight."""
    return np.mean((y == final)[final != given])


@task.mistake
def over_true_diseases(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """Each proportion is right now, but you take one for every disease that the patients have. A
    disease that was never used as a pseudo-label has none. Which diseases should count?"""
    truth, label = y[final != given], final[final != given]
    shares = [np.mean(truth[label == c] == c) if c in label else np.nan for c in np.unique(truth)]
    return np.mean(shares)


@task.mistake
def disease_zero_lost(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    """You leave out the pseudo-labels of disease 0. Which number means "no label"?"""
    truth, label = y[(given < 0) & (final > 0)], final[(given < 0) & (final > 0)]
    return np.mean([np.mean(truth[label == c] == c) for c in np.unique(label)])


@task.also_right
def quality_by_pandas(y: np.ndarray, given: np.ndarray, final: np.ndarray) -> float:
    import pandas as pd

    added = pd.DataFrame({"label": final, "right": final == y})[final != given]
    return added.groupby("label").right.mean().mean()


# %% [markdown]
# ## 5. A more cautious quota (3 points)
#
# In the lecture, quotas kept the easy diseases from taking nearly all the pseudo-labels. But the lecture's rule always filled a quota, even with patients for whom another disease was more probable. Here you build a more cautious rule, in which a quota is a maximum and need not be filled.
#
# Write `adopt_by_quota`. The *candidates* for a disease are the patients who have no label, and whose diagnosis by the model is that disease. Give the disease's label to the `quota` most confident of them, or to all of them if there are fewer. Among equally confident candidates, the earlier row goes first. (`np.argsort` is sure to keep ties in order only with `kind="stable"`.) `quota` is at least 1.
#
# Return the labels of all the patients: real labels as they were, the new pseudo-labels, and −1 for the rest.
#
# *Reread: [Lecture 9, section 7: Co-training](../notebooks/09_multiclass_semi_supervised.ipynb)*

# %%
def adopt_by_quota(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """The labels, with up to `quota` pseudo-labels added for each disease."""
    adopted = labels.copy()
    for c in range(chances.shape[1]):
        candidates = np.flatnonzero((labels < 0) & (chances.argmax(axis=1) == c))
        order = np.argsort(-chances[candidates, c], kind="stable")  # the most confident first
        chosen = candidates[order[:quota]]
        adopted[chosen] = c
    return adopted


# %% [markdown]
# **Why.** The candidates are ranked separately for each disease, so those of a hard disease are not compared with the more confident ones of an easy disease. A patient is a candidate for one disease only, so nobody is labelled twice. Unlike the lecture's rule, this one leaves a quota unfilled when the model predicts that disease for too few of the remaining patients. That matters when the quotas are wrong, as equal quotas are for a rare disease. A hard disease's best candidates may still be doubtful, so the rule must again be tested on held-out patients with real labels.

# %%
# Marking: the cases and recognised mistakes of adopt_by_quota.
def partly_labelled(rng: np.random.Generator) -> dict:
    y, chances = clinic(rng).values()
    labels = np.where(rng.random(len(y)) < 0.25, y, -1)
    return {"labels": labels, "chances": chances, "quota": rng.integers(1, 4)}


six = np.array([[0.95, 0.05], [0.7, 0.3], [0.9, 0.1], [0.4, 0.6], [0.8, 0.2], [0.8, 0.2]])
task = Task(
    "adopt_by_quota",
    points=3,
    examples=[
        {"labels": [1, -1, -1, -1, -1, -1], "chances": six, "quota": 2},
        {"labels": [0, -1, -1, -1, -1, -1], "chances": six, "quota": 1},
        {"labels": [-1, 0, -1, 1, -1, -1], "chances": six, "quota": 5},
        {"labels": [-1, -1], "chances": np.array([[0.2, 0.4, 0.4], [0.4, 0.3, 0.3]]), "quota": 1},
    ],
    draw=partly_labelled,
)


@task.mistake
def one_contest(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """You label the most confident patients overall, so an easy disease can still get all the
    pseudo-labels. Rank each disease's candidates separately."""
    unknown, adopted = np.flatnonzero(labels < 0), labels.copy()
    order = np.argsort(-chances[unknown].max(axis=1), kind="stable")
    chosen = unknown[order[: quota * chances.shape[1]]]
    adopted[chosen] = chances[chosen].argmax(axis=1)
    return adopted


@task.mistake
def labelled_compete(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """The real labels are kept, but their patients use up part of the quota. Who counts as a
    candidate?"""
    return np.where(labels < 0, adopt_by_quota(np.full(len(labels), -1), chances, quota), labels)


@task.mistake
def overwrites(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """Patients with a real label count towards the quota, and a prediction can replace a
    confirmed diagnosis."""
    chosen = adopt_by_quota(np.full(len(labels), -1), chances, quota)
    return np.where(chosen < 0, labels, chosen)


@task.mistake
def fills_the_quota(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """You fill a disease's quota even with patients for whom the model prefers another disease.
    A quota is a maximum, and need not be filled."""
    unknown, adopted = np.flatnonzero(labels < 0), labels.copy()
    for c in range(chances.shape[1]):
        adopted[unknown[np.argsort(-chances[unknown, c], kind="stable")[:quota]]] = c
    return adopted


@task.mistake
def later_row_first(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """Of two equally confident candidates, you take the later. Reading a sorted list from its end
    reverses the ties as well."""
    return adopt_by_quota(labels[::-1], chances[::-1], quota)[::-1]


@task.mistake
def least_confident(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """You label each disease's least confident candidates. In which direction does a sort run?"""
    adopted = labels.copy()
    for c in range(chances.shape[1]):
        candidates = np.flatnonzero((labels < 0) & (chances.argmax(axis=1) == c))
        adopted[candidates[np.argsort(chances[candidates, c], kind="stable")[:quota]]] = c
    return adopted


@task.mistake
def lectures_rule(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """That is the lecture's rule, which fills a quota even if the model prefers another disease
    for that patient. Here a quota is a maximum. Who counts as a candidate?"""
    adopted = labels.copy()
    for c in np.repeat(np.arange(chances.shape[1]), quota)[: np.sum(labels < 0)]:
        adopted[np.where(adopted < 0, chances[:, c], -1).argmax()] = c
    return adopted


@task.mistake
def real_labels_lost(labels: np.ndarray, chances: np.ndarray, quota: int) -> np.ndarray:
    """Your pseudo-labels are right, but the patients with real labels come back as -1."""
    return np.where(labels < 0, adopt_by_quota(labels, chances, quota), -1)


@task.also_right
def quota_by_queue(labels: np.ndarray, chances: np.ndarray, quota: int) -> list:
    adopted, taken = labels.tolist(), [0] * chances.shape[1]
    for row in sorted(range(len(labels)), key=lambda row: -chances[row].max()):
        c = int(chances[row].argmax())
        if adopted[row] == -1 and taken[c] < quota:
            adopted[row], taken[c] = c, taken[c] + 1
    return adopted


# %% [markdown]
# ## 6. An AUC for many diseases (4 points)
#
# The clinic wants a measure of ranking that does not change when one disease becomes more common. Hand and Till (2001) built one from pairwise comparisons, as in all-vs-all.
#
# For a pair of diseases $a$ and $b$, keep only the patients who have one of the two. Among them, take the AUC of column $a$ for finding disease $a$, and the AUC of column $b$ for finding disease $b$. Use the probabilities as they are, without rescaling. The pair's score is the mean of these two AUCs.
#
# Write `pairwise_auc`: the plain mean of the scores of all pairs. Leave out any disease that no patient in `y` has; at least two occur. You may use the course's `roc_auc(is_positive, score)`, but not `sklearn.metrics`.
#
# *Reread: [Lecture 9, section 2: All-vs-all](../notebooks/09_multiclass_semi_supervised.ipynb)*

# %%
def pairwise_auc(y: np.ndarray, chances: np.ndarray) -> float:
    """The mean AUC over all pairs of diseases, each pair judged in both directions."""
    aucs = []
    for a in np.unique(y):
        for b in np.unique(y[y != a]):
            pair = (y == a) | (y == b)
            aucs.append(roc_auc(y[pair] == a, chances[pair, a]))
    return np.mean(aucs)


# %% [markdown]
# **Why.** The loops visit each pair twice, once in each direction. Every pair has two AUCs, so the mean of all the AUCs equals the mean of the pairs' scores. With two diseases the directions agree, because one probability is 1 minus the other. With more they can differ, since the other diseases take part of the probability. Each AUC compares one disease with one other, so it does not depend on how common they are, as we saw for prevalence in lecture 5. A one-vs-all AUC does, because it depends on the mix of diseases among the other patients. Look at the single pairs too. With six diseases, one pair at chance and fourteen perfect ones still average 0.97.

# %%
# Marking: the cases and recognised mistakes of pairwise_auc.
def clinic_with_gap(rng: np.random.Generator) -> dict:
    y, chances = clinic(rng).values()
    kept = y != rng.integers(0, 12)  # sometimes nobody has one of the diseases
    return {"y": y[kept], "chances": chances[kept]}


eighths = (
    np.array([[5, 2, 1], [2, 1, 5], [3, 4, 1], [1, 2, 5], [4, 2, 2], [3, 3, 2], [2, 5, 1]]) / 8
)
task = Task(
    "pairwise_auc",
    points=4,
    examples=[
        {"y": [0, 0, 1, 2, 1, 0, 0], "chances": eighths},
        {"y": [0, 2, 0, 2, 2, 0, 2], "chances": eighths},
        {"y": [2, 0, 2, 1], "chances": eighths[:4]},
    ],
    draw=clinic_with_gap,
    forbid=["sklearn.metrics"],
)


def ordered_pairs(y: np.ndarray) -> list:
    return [(a, b, np.isin(y, [a, b])) for a in np.unique(y) for b in np.unique(y) if a != b]


@task.mistake
def against_the_rest(y: np.ndarray, chances: np.ndarray) -> float:
    """You set each disease against all the other patients, which is the one-vs-all AUC. Which
    patients belong in the comparison of two diseases?"""
    return np.mean([roc_auc(y == c, chances[:, c]) for c in np.unique(y)])


@task.mistake
def one_direction(y: np.ndarray, chances: np.ndarray) -> float:
    """You judge each pair by only one of its two columns. With a third disease taking part of
    the probability, the other column can rank the same patients differently."""
    return np.mean([roc_auc(y[k] == a, chances[k, a]) for a, b, k in ordered_pairs(y) if a < b])


@task.mistake
def by_pair_size(y: np.ndarray, chances: np.ndarray) -> float:
    """You give more weight to pairs with more patients, so the result changes when a disease
    becomes more common."""
    aucs = [roc_auc(y[k] == a, chances[k, a]) for a, _, k in ordered_pairs(y)]
    return np.average(aucs, weights=[k.sum() for _, _, k in ordered_pairs(y)])


@task.mistake
def hard_diagnoses(y: np.ndarray, chances: np.ndarray) -> float:
    """You rank the patients by the model's final diagnosis, which is only a yes or a no. An AUC
    needs the probabilities."""
    return pairwise_auc(y, np.eye(chances.shape[1])[chances.argmax(axis=1)])


@task.mistake
def absent_disease(y: np.ndarray, chances: np.ndarray) -> float:
    """Your result is NaN whenever there is a disease that no patient has. A pair with that disease
    has no AUC. Should the diseases come from the columns, or from the patients?"""
    return pairwise_auc(y, chances) if len(set(y)) == chances.shape[1] else np.nan


@task.mistake
def sum_of_directions(y: np.ndarray, chances: np.ndarray) -> float:
    """Your result is twice what it should be. Is a pair's score the sum of its two AUCs, and how
    many pairs are there?"""
    return 2 * pairwise_auc(y, chances)


@task.mistake
def never_below_chance(y: np.ndarray, chances: np.ndarray) -> float:
    """Your results are those that come from replacing each AUC below 0.5 by 1 minus that AUC. A
    model that ranks two diseases the wrong way round should lose by it."""
    aucs = np.array([roc_auc(y[k] == a, chances[k, a]) for a, _, k in ordered_pairs(y)])
    return np.maximum(aucs, 1 - aucs).mean()


@task.also_right
def by_pairs_won(y: np.ndarray, chances: np.ndarray) -> float:
    from itertools import combinations

    def won(a: int, b: int) -> float:
        gap = chances[y == a, a][:, None] - chances[y == b, a]
        return np.mean((gap > 0) + (gap == 0) / 2)

    return float(np.mean([(won(a, b) + won(b, a)) / 2 for a, b in combinations(set(y), 2)]))


# %% [markdown]
# ## 7. Who can skip the biopsy? (3 points)
#
# These are the lecture's 358 patients. `diagnosis` holds their actual diseases, and `bedside` their probabilities from the examination alone, each from a model that never saw that patient.

# %%
from sklearn.linear_model import LogisticRegression

from course_utils.resampling import kfold

skin = load_dermatology()
skin["age"] = skin.age / 25
examination = dermatology_views(skin)[0].to_numpy(dtype=float)
diseases, diagnosis = np.unique(skin.diagnosis.to_numpy(), return_inverse=True)
bedside = np.zeros((len(skin), len(diseases)))
for train, test in kfold(len(skin), k=5, stratify=diagnosis):
    model = LogisticRegression(solver="newton-cholesky").fit(examination[train], diagnosis[train])
    bedside[test] = model.predict_proba(examination[test])


# %% [markdown]
# A patient will skip the biopsy when the model's confidence is at least some threshold. The head of the clinic sets one condition: "Whichever of the six diseases the model names for a patient who skips the biopsy, it must be right at least 90% of the times that it names it."
#
# Try the thresholds 0.50, 0.55, 0.60, …, 0.95. Among those that meet her condition in these patients, choose the one that spares the most biopsies. Set `biopsy_rule` to a dictionary of the form `{"threshold": 0.0, "spared": 0}`, where `spared` is a number of patients.
#
# *Reread: [Lecture 9, section 4: Macro, weighted and micro averages](../notebooks/09_multiclass_semi_supervised.ipynb)*

# %%
def lowest_precision(threshold: float) -> float:
    spared = bedside.max(axis=1) >= threshold
    named, truth = bedside.argmax(axis=1)[spared], diagnosis[spared]
    return min(np.mean(truth[named == c] == c) for c in np.unique(named))


thresholds = np.arange(50, 100, 5) / 100
lowest = min(t for t in thresholds if lowest_precision(t) >= 0.9)
biopsy_rule = {"threshold": lowest, "spared": np.sum(bedside.max(axis=1) >= lowest)}

# %%
from course_utils.inference import wilson_interval

for t in (0.5, 0.6, 0.7, 0.75):
    spared = bedside.max(axis=1) >= t
    right = (bedside.argmax(axis=1) == diagnosis)[spared]
    print(f"{t:.2f}: {spared.sum()} spared, accuracy {right.mean():.2f}", end=", ")
    print(f"lowest precision {lowest_precision(t):.2f}")
told = right[bedside.argmax(axis=1)[spared] == 5]
_, low, high = wilson_interval(told.sum(), len(told))
print(f"{diseases[5]}: right {told.sum()} times in {len(told)} ({low:.2f} to {high:.2f})")


# %% [markdown]
# **Why.** Her condition is on the precision of each disease. Overall accuracy passes 90% at the lowest threshold, because the easy diseases are common, while one of the six diagnoses is wrong three times in ten. The lowest threshold at which every disease meets the condition is 0.75, which still spares 254 of the 358 patients. But the weakest precision rests on 22 patients, so its interval reaches far below 0.90, and we chose the threshold on these same patients. The rule should be tested on new patients before the clinic uses it.

# %%
# Marking: the cases and recognised mistakes of biopsy_rule.
def rule_at(threshold: float) -> dict:
    return {"threshold": threshold, "spared": np.sum(bedside.max(axis=1) >= threshold)}


task = Task("biopsy_rule", points={"threshold": 1, "spared": 2})
task.mistake(
    rule_at(0.5),
    "At that threshold 90% of all the answers are right, but that average hides the hard "
    "diseases. Her condition has to hold for each disease.",
)
task.mistake(
    rule_at(0.55),
    "There the mean over the six diseases passes 90%. A mean can pass while one of its parts "
    "fails.",
)
task.mistake(
    rule_at(0.85),
    "That threshold is stricter than it need be. It is the one that a condition of 90% recall "
    "gives, but she asks how often the model is right when it names a disease.",
)
task.mistake(
    {"threshold": 0.75, "spared": 104},
    "The threshold is right, but that is the number of patients who still need a biopsy.",
)
task.mistake(
    rule_at(0.95),
    "That threshold meets her condition, but it is the strictest that does. Which way must the "
    "threshold move to spare more biopsies?",
)
task.mistake(
    {"threshold": 0.75, "spared": biopsy_rule["spared"] / len(skin)},
    "The threshold is right, but that is a proportion. The task asks for a number of patients.",
)
task.also_right({"spared": 254, "threshold": 0.75})
