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
# # Lab 7 exercises: Check the labels first
#
# An imaging department is about to label its scans, and to test a model against those labels. [Lab 7](../notebooks/labs/lab_7_reference_standard.ipynb) showed how a reference standard can mislead. In these seven tasks you build the checks that the department needs, and review a claim. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - Yes-or-no values come in NumPy arrays of `True` and `False`, with one entry for each case.
# - Rates are proportions between 0 and 1. Do not round your results.
#
# You may use these functions from the lab.

# %%
from collections.abc import Callable
from itertools import combinations

import numpy as np

from course_utils import datasets, metrics


def fleiss_kappa(ratings: np.ndarray) -> float:
    """Fleiss' kappa, from a row for each case and a column for each reader."""
    pairs = combinations(range(ratings.shape[1]), 2)
    observed = np.mean([ratings[:, i] == ratings[:, j] for i, j in pairs])
    chance = sum(np.mean(ratings == grade) ** 2 for grade in np.unique(ratings))
    return (observed - chance) / (1 - chance)


def jackknife(measure: Callable, patient: np.ndarray, *columns: np.ndarray) -> float:
    """The standard error of a measure, from leaving out each patient in turn."""
    results = []
    for left_out in np.unique(patient):
        kept = patient != left_out
        results.append(measure(*[column[kept] for column in columns]))
    return np.sqrt(len(results) - 1) * np.std(results)


def verification_weights(verified: np.ndarray, group: np.ndarray) -> np.ndarray:
    """How many patients of their group each one stands for: 0 if they were not verified."""
    weight = np.zeros(len(group))
    for name in np.unique(group):
        members = group == name
        if not verified[members].any():
            raise ValueError("A group has nobody verified to stand for it.")
        weight[members & verified] = members.sum() / verified[members].sum()
    return weight


# %% [markdown]
# ## 1. Agreement on yes, and on no (2 points)
#
# When a finding is rare, two readers can agree on nearly every case and still seldom agree that it is present. Two numbers show this better than one. Take all the yeses that either reader gave, counting a case twice if both said yes. **Positive agreement** is the proportion of these yeses with which the other reader agreed. **Negative agreement** is the same for the noes.
#
# Write `specific_agreement`, which returns a dictionary with the keys `"positive"` and `"negative"`. Between them, the readers give at least one yes and one no.
#
# *Reread: [Lab 7, section 4: Kappa depends on the patients](../notebooks/labs/lab_7_reference_standard.ipynb)*

# %%
def specific_agreement(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """The proportions of the yeses, and of the noes, that the other reader shares."""
    both_yes = np.sum(first & second)
    both_no = np.sum(~first & ~second)
    split = np.sum(first != second)
    return {
        "positive": 2 * both_yes / (2 * both_yes + split),
        "negative": 2 * both_no / (2 * both_no + split),
    }


# %% [markdown]
# **Why.** A case on which both say yes holds two yeses, and both are shared. A split case holds one yes and one no, and neither is shared. Positive agreement is lecture 4's F1 with either reader as the truth, so it does not matter which reader comes first. Unlike kappa, the pair of numbers shows *where* the readers disagree, but it makes no allowance for chance.

# %%
# Marking: the cases and recognised mistakes of specific_agreement.
from course_utils.grading import Task


def flags(digits: str) -> list[bool]:
    return [digit == "1" for digit in digits]


def two_readers(rng: np.random.Generator) -> dict:
    first = np.append([True, False], rng.random(rng.integers(8, 20)) < rng.uniform(0.1, 0.8))
    second = np.append([False, True], first[2:] ^ (rng.random(len(first) - 2) < rng.random()))
    return {"first": first, "second": second}


task = Task(
    "specific_agreement",
    points={"positive": 1, "negative": 1},
    examples=[
        {"first": flags("11100000"), "second": flags("10010000")},
        {"first": flags("11010"), "second": flags("11110")},
        {"first": flags("1100"), "second": flags("0011")},
        {"first": flags("101"), "second": flags("101")},
        {"first": flags("0000"), "second": flags("0100")},
    ],
    draw=two_readers,
)


@task.mistake
def shared_once(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """You count a case on which the readers agree once. It holds two answers, one from each."""
    return {
        "positive": np.sum(first & second) / np.sum(first | second),
        "negative": np.sum(~first & ~second) / np.sum(~first | ~second),
    }


@task.mistake
def of_all_cases(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """Those are proportions of all the cases. Divide by the yeses, and by the noes."""
    return {"positive": np.mean(first & second), "negative": np.mean(~first & ~second)}


@task.mistake
def half(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """Your values are half of what they should be. What do you get for two readers who always
    agree?"""
    return {key: value / 2 for key, value in specific_agreement(first, second).items()}


@task.mistake
def swapped(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """The two values are the wrong way round. `True` means yes."""
    return specific_agreement(~first, ~second)


@task.also_right
def by_pooling(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    own, other = np.append(first, second), np.append(second, first)
    return {"positive": other[own].mean(), "negative": 1 - other[~own].mean()}


# %% [markdown]
# ## 2. Which finding can be labelled reliably? (3 points)
#
# The department will start with one of five findings. `findings` holds the four radiologists' yes or no for each of the lab's 897 nodules, with a row for each nodule. `patient` says whose nodule each row is.

# %%
marks = datasets.load_nodule_marks()
four = marks[marks.groupby("nodule").mark.transform("size") == 4]
nodules = four.pivot(index="nodule", columns="mark")
patient = nodules.patient[1].to_numpy()
findings = {
    "elongated": nodules.sphericity.to_numpy() <= 2,
    "not soft tissue": nodules.internal_structure.to_numpy() != 1,
    "not solid": nodules.texture.to_numpy() <= 3,
    "poorly defined": nodules.margin.to_numpy() <= 2,
    "subtle": nodules.subtlety.to_numpy() <= 2,
}
for name, says in findings.items():
    print(f"{name}: all four agree on {np.mean(says.all(axis=1) | ~says.any(axis=1)):.0%}")

# %% [markdown]
# A colleague picks the finding with the highest figure above. Choose instead the one with the highest Fleiss' kappa. Give that kappa, and the lower limit of its 95% jackknife confidence interval, allowing for patients who have several nodules.
#
# Set `most_reliable` to a dictionary of the form `{"finding": "its name", "kappa": 0.0, "low": 0.0}`. Give the numbers to at least three decimals.
#
# *Reread: [Lab 7, section 3: An interval that counts patients](../notebooks/labs/lab_7_reference_standard.ipynb)*

# %%
kappas = {name: fleiss_kappa(says) for name, says in findings.items()}
best = max(kappas, key=kappas.get)
error = jackknife(fleiss_kappa, patient, findings[best])
most_reliable = {"finding": best, "kappa": kappas[best], "low": kappas[best] - 1.96 * error}

# %%
for name, says in findings.items():
    margin = 1.96 * jackknife(fleiss_kappa, patient, says)
    print(f"{name:16} yes in {says.mean():5.1%}, kappa {kappas[name]:.2f} ± {margin:.2f}")


# %% [markdown]
# **Why.** The radiologists nearly always agree about "not soft tissue" because they almost never say it: it gets 0.5% of their answers. Its kappa is 0.18, with a very wide interval. "Not solid" has a kappa of 0.53 (95% CI 0.44 to 0.62). The other three findings are about as common as it is, so it is fair to compare their kappas, and these are much lower. Leaving out single nodules would give too narrow an interval, because one patient's nodules tend to be alike.

# %%
# Marking: the cases and recognised mistakes of most_reliable.
def summary(name: str, unit: np.ndarray, errors: float = 1.96) -> dict:
    low = kappas[name] - errors * jackknife(fleiss_kappa, unit, findings[name])
    return {"finding": name, "kappa": kappas[name], "low": low}


task = Task("most_reliable", points={"finding": 0.5, "kappa": 1, "low": 1.5}, tolerance=0.0011)
task.mistake(
    summary("not soft tissue", patient),
    "That finding has the most agreement. How often does anyone say yes to it, and how much "
    "agreement would chance give?",
)
task.mistake(
    summary(best, np.arange(len(patient))),
    "That is the limit from leaving out one nodule at a time. Some patients have several.",
)
task.mistake(
    summary(best, patient, errors=1),
    "Your limit is one standard error below kappa. How far does a 95% interval reach?",
)
task.mistake(summary(best, patient, errors=-1.96), "That is the upper limit.")
task.also_right({"finding": "not solid", "kappa": 0.529, "low": 0.435})


# %% [markdown]
# ## 3. Bug hunt: a reader against the rest (3 points)
#
# To see how well a radiologist does, the department scores each against the others. A colleague wrote `against_colleagues`, which should follow these rules:
#
# - `says` has a row for each case and a column for each of two or more readers. `reader` is the number of one column, counting from 0.
# - A case counts as sick if **more than half of the other readers** say yes. Otherwise it counts as healthy.
# - The result is that reader's sensitivity. In the checks, at least one case counts as sick.
#
# The function is wrong in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 7, section 5: One reader, several reference standards](../notebooks/labs/lab_7_reference_standard.ipynb)*

# %%
def against_colleagues(says: np.ndarray, reader: int) -> float:
    """One reader's sensitivity, with the majority of the others as the reference standard."""
    own = says[:, reader]
    votes = says.sum(axis=1) - own
    sick = votes > (says.shape[1] - 1) / 2
    return own[sick].mean()


# %% [markdown]
# **Why.** The reader's own vote was counted, which is incorporation bias. Removing it also makes the panel one smaller. And `>=` let an evenly split panel call a case sick. That second fault shows only when the panel has an even number of readers, which is one reason to choose an odd number.

# %%
# Marking: the cases and recognised mistakes of against_colleagues.
def panel(*cases: str) -> np.ndarray:
    return np.array([flags(case) for case in cases])


def some_panel(rng: np.random.Generator) -> dict:
    says = rng.random((rng.integers(8, 13), rng.integers(3, 7))) < 0.55
    says[0] = True
    return {"says": says, "reader": int(rng.integers(says.shape[1]))}


task = Task(
    "against_colleagues",
    points=3,
    examples=[
        {"says": panel("111", "011", "110", "101", "010", "000"), "reader": 0},
        {"says": panel("1111", "1100", "0110", "1010", "1101", "0010", "1001"), "reader": 2},
        {"says": panel("11", "10", "10", "01", "00"), "reader": 1},
        {"says": panel("11110", "00001", "11001", "11100"), "reader": 4},
    ],
    draw=some_panel,
)


@task.starter
def colleagues_version(says: np.ndarray, reader: int) -> float:
    """One reader's sensitivity, with the majority of the others as the reference standard."""
    own = says[:, reader]
    in_favour = says.mean(axis=1)
    sick = in_favour >= 0.5
    return own[sick].mean()


@task.mistake
def still_on_the_panel(says: np.ndarray, reader: int) -> float:
    """An even split now counts as healthy. But whose votes decide which cases are sick?"""
    return says[says.mean(axis=1) > 0.5, reader].mean()


@task.mistake
def split_is_sick(says: np.ndarray, reader: int) -> float:
    """You have the right panel. What should happen when it is evenly split?"""
    return says[np.delete(says, reader, axis=1).mean(axis=1) >= 0.5, reader].mean()


@task.mistake
def panel_too_large(says: np.ndarray, reader: int) -> float:
    """You count the right votes, but ask for more than half of all the readers. How many are on the
    panel?"""
    return says[np.delete(says, reader, axis=1).sum(axis=1) > says.shape[1] / 2, reader].mean()


@task.also_right
def by_deleting(says: np.ndarray, reader: int) -> float:
    sick = np.delete(says, reader, axis=1).mean(axis=1) > 0.5
    return np.sum(says[:, reader] & sick) / np.sum(sick)


# %% [markdown]
# ## 4. A second look (1 point)
#
# A model disagrees with the department's labels on 80 of 1,000 scans. An expert, who is not told either answer, rereads those 80 and changes 30 labels. Nobody rereads the other 920. The model's accuracy against the labels rises from 92% to 95%. What should you make of the 95%?
#
# - **A.** It is unbiased, because the expert was blinded.
# - **B.** It is probably too low, because the labels still have errors.
# - **C.** It is probably too high, because of which scans were reread.
# - **D.** It would be unbiased if the expert never made a mistake.
#
# Set `second_look` to one letter, in quotes.
#
# *Reread: [Lab 7, section 6: An imperfect reference caps the AUC](../notebooks/labs/lab_7_reference_standard.ipynb)*

# %%
second_look = "C"

# %% [markdown]
# **Why.** A wrong label is corrected only if that helps the model. Where the model and the label are both wrong, they agree, so nobody looks and the model keeps the credit. Accuracy can therefore only rise, and even a perfect expert leaves it too high by the proportion of shared errors. The model's answers have shaped the reference standard, although the expert never saw them. This design is called *discrepant analysis*. The remedy is to reread a random sample of the 920 too, and to weight it as in the lab's section 7.

# %%
# Marking: the cases and recognised mistakes of second_look.
task = Task("second_look", points=1, options="ABCD")
task.mistake("A", "The expert did not see the model's answers. But what chose the scans to reread?")
task.mistake("B", "Does a wrong label among the 920 count for the model, or against it?")
task.mistake("D", "Think of a scan on which the model and the label are both wrong. Who sees it?")


# %% [markdown]
# ## 5. The worst and the best case (2 points)
#
# Weighting assumes that the unverified patients are like the verified ones. Without that assumption we can still give limits, because each unverified patient is either sick or healthy.
#
# Write `sensitivity_limits`. It returns a dictionary with the keys `"lowest"` and `"highest"`: the extremes that the sensitivity in **all** the patients could take, whatever the missing diagnoses are. `positive` is the test's result. `actual` is 1 for sick, 0 for healthy and `np.nan` for unverified, which `np.isnan` detects. At least one patient is known to be sick, and there may be no unverified ones.
#
# *Reread: [Lab 7, section 7: When only some patients are verified](../notebooks/labs/lab_7_reference_standard.ipynb)*

# %%
def sensitivity_limits(actual: np.ndarray, positive: np.ndarray) -> dict[str, float]:
    """The lowest and highest sensitivity that the missing diagnoses allow."""
    sick, unknown = actual == 1, np.isnan(actual)
    worst = sick | (unknown & ~positive)
    best = sick | (unknown & positive)
    return {"lowest": positive[worst].mean(), "highest": positive[best].mean()}


# %%
scans = datasets.load_liver_scans()
limits = sensitivity_limits(scans.disease.to_numpy(), scans.abnormal_scan.to_numpy() == 1)
print(f"liver scans: from {limits['lowest']:.2f} to {limits['highest']:.2f}")


# %% [markdown]
# **Why.** Sensitivity is lowest if every unverified negative is a missed case and every unverified positive is healthy. It is highest the other way round. For the liver scans of the lab's optional section, the limits are 0.58 and 0.94. So the weighted estimate of 0.84 owes much to its assumption. These limits are not a confidence interval, and a larger study with the same design would not narrow them.

# %%
# Marking: the cases and recognised mistakes of sensitivity_limits.
def partly_verified(rng: np.random.Generator) -> dict:
    actual = np.append(1, rng.choice([0, 1, 1, np.nan, np.nan], rng.integers(8, 18)))
    return {"actual": actual, "positive": rng.random(len(actual)) < rng.uniform(0.2, 0.8)}


task = Task(
    "sensitivity_limits",
    points={"lowest": 1, "highest": 1},
    examples=[
        {"actual": np.array([1, 1, 1, 0, np.nan, np.nan, np.nan]), "positive": flags("1101100")},
        {"actual": np.array([1.0, 1, 1, 0]), "positive": flags("1001")},
        {"actual": np.array([1, 0, np.nan, np.nan, np.nan]), "positive": flags("11000")},
        {"actual": np.array([1, 0, np.nan]), "positive": flags("011")},
    ],
    draw=partly_verified,
)


@task.mistake
def all_or_none(actual: np.ndarray, positive: np.ndarray) -> dict[str, float]:
    """You try the unverified as all sick and as all healthy. The extremes come when their diagnoses
    depend on the test's result."""
    both = positive[actual == 1].mean(), positive[actual != 0].mean()
    return {"lowest": min(both), "highest": max(both)}


@task.mistake
def results_changed(actual: np.ndarray, positive: np.ndarray) -> dict[str, float]:
    """You count every unverified patient as a missed case, and then as a found one. Their test
    results are known: only their diagnoses are missing."""
    found, unknown = np.sum(positive[actual == 1]), np.isnan(actual).sum()
    total = np.sum(actual != 0)
    return {"lowest": found / total, "highest": (found + unknown) / total}


@task.mistake
def verified_only(actual: np.ndarray, positive: np.ndarray) -> dict[str, float]:
    """Both values are the sensitivity among the verified. If you looked for the others with `==`,
    note that `np.nan` does not equal even itself."""
    return dict.fromkeys(["lowest", "highest"], positive[actual == 1].mean())


@task.also_right
def by_counts(actual: np.ndarray, positive: np.ndarray) -> dict[str, float]:
    tp, fn = np.sum(positive[actual == 1]), np.sum(~positive[actual == 1])
    up, down = np.sum(positive[np.isnan(actual)]), np.sum(~positive[np.isnan(actual)])
    return {"lowest": tp / (tp + fn + down), "highest": (tp + up) / (tp + up + fn)}


# %% [markdown]
# ## 6. The AUC when only some are verified (3 points)
#
# Verification bias affects the AUC too. Write `corrected_auc`: the proportion of sick–healthy pairs in which the sick patient has the higher `score`, when each verified patient stands for as many patients as their weight says. A tie counts half. Work out for yourself how many pairs one verified pair stands for.
#
# `actual` is 1, 0 or `np.nan`, as in task 5. Verification was random within each `group`, which is a whole number. Every group has someone verified, and at least one patient is known to be sick and one to be healthy. The result may be below 0.5. Use nothing from `sklearn.metrics`.
#
# *Reread: [Lab 7, section 7: When only some patients are verified](../notebooks/labs/lab_7_reference_standard.ipynb)*

# %%
def corrected_auc(actual: np.ndarray, score: np.ndarray, group: np.ndarray) -> float:
    """The AUC when the verified patients stand for the rest of their group."""
    weight = verification_weights(~np.isnan(actual), group)
    sick, healthy = actual == 1, actual == 0
    gap = score[sick][:, None] - score[healthy]
    pair_weight = np.outer(weight[sick], weight[healthy])
    return np.average((gap > 0) + 0.5 * (gap == 0), weights=pair_weight)


# %% [markdown]
# **Why.** A sick patient who stands for 2 and a healthy one who stands for 10 together stand for 2 × 10 pairs. The weights must come from all the patients, before the unverified are dropped, or every weight is 1. To check the method, we simulate 50 studies of the Wilms tumours, in which the local positives and a tenth of the others are verified. The score is the stage of disease, plus 4 for a positive local reading.

# %%
children = datasets.load_wilms()
central, local = children.central_unfavourable.to_numpy(), children.local_unfavourable.to_numpy()
score = children.stage.to_numpy() + 4 * local
rng = np.random.default_rng(0)
plain, corrected = [], []
for _ in range(50):
    verified = (local == 1) | (rng.random(len(local)) < 0.1)
    plain.append(metrics.roc_auc(central[verified], score[verified]))
    corrected.append(corrected_auc(np.where(verified, central, np.nan), score, local))
print(f"everyone verified: {metrics.roc_auc(central, score):.3f}")
for name, areas in {"verified only": plain, "corrected": corrected}.items():
    print(f"{name}: mean {np.mean(areas):.3f}, from {min(areas):.3f} to {max(areas):.3f}")

# %% [markdown]
# Among the verified the AUC is too high in all 50 studies. The corrected AUC is right on average, but varies much more. With another score or design, the bias could go the other way.

# %%
# Checking code: see the start page.
assert min(plain) > metrics.roc_auc(central, score)
assert abs(np.mean(corrected) - metrics.roc_auc(central, score)) < 0.015


# %%
# Marking: the cases and recognised mistakes of corrected_auc.
def two_phases(rng: np.random.Generator) -> dict:
    n = rng.integers(8, 15)
    group = np.append([0, 1, 2], rng.integers(3, size=n))
    actual = np.append(rng.permutation([0, 1, 1]), rng.choice([0, 1, np.nan, np.nan], n))
    return {"actual": actual, "score": rng.integers(1, 7, n + 3), "group": group}


clinic = {"actual": np.array([1, 0, 1, 0, np.nan, np.nan, np.nan, np.nan])}
clinic["group"] = [1, 1, 0, 0, 0, 0, 0, 0]
task = Task(
    "corrected_auc",
    points=3,
    examples=[
        {**clinic, "score": [9, 7, 3, 2, 1, 4, 2, 1]},
        {**clinic, "score": [5, 5, 2, 2, 1, 3, 2, 1]},
        {**clinic, "score": [3, 8, 1, 2, 5, 5, 2, 1]},
        {"actual": np.array([1.0, 0, 1, 0]), "score": [4, 3, 2, 1], "group": [0, 0, 0, 0]},
    ],
    draw=two_phases,
    forbid=["sklearn.metrics"],
)


def pairs_of(actual: np.ndarray, score: np.ndarray, group: np.ndarray, tie: float = 0.5) -> tuple:
    weight = verification_weights(~np.isnan(actual), group)
    gap = score[actual == 1][:, None] - score[actual == 0]
    return (gap > 0) + tie * (gap == 0), weight[actual == 1][:, None], weight[actual == 0]


@task.mistake
def unweighted(actual: np.ndarray, score: np.ndarray, group: np.ndarray) -> float:
    """That is the plain AUC of the verified patients. If you have weights, print them: are they all
    1?"""
    return pairs_of(actual, score, group)[0].mean()


@task.mistake
def weights_added(actual: np.ndarray, score: np.ndarray, group: np.ndarray) -> float:
    """You add the two patients' weights. How many pairs do 2 sick and 10 healthy patients make?"""
    results, of_sick, of_healthy = pairs_of(actual, score, group)
    return np.average(results, weights=of_sick + of_healthy)


@task.mistake
def ties_lost(actual: np.ndarray, score: np.ndarray, group: np.ndarray) -> float:
    """Your weights are right, but a tied pair earns nothing. It should count half."""
    results, of_sick, of_healthy = pairs_of(actual, score, group, tie=0)
    return np.average(results, weights=of_sick * of_healthy)


@task.mistake
def unverified_as_healthy(actual: np.ndarray, score: np.ndarray, group: np.ndarray) -> float:
    """That is the AUC with every unverified patient counted as healthy. Some may be sick."""
    return pairs_of(np.nan_to_num(actual), score, group)[0].mean()


@task.mistake
def reversed_pairs(actual: np.ndarray, score: np.ndarray, group: np.ndarray) -> float:
    """You count the pairs in which the healthy patient has the higher score."""
    return 1 - corrected_auc(actual, score, group)


@task.also_right
def by_loop(actual: np.ndarray, score: np.ndarray, group: np.ndarray) -> float:
    weight = verification_weights(~np.isnan(actual), group)
    won = 0
    for i in np.flatnonzero(actual == 1):
        for j in np.flatnonzero(actual == 0):
            won += weight[i] * weight[j] * (1 + np.sign(score[i] - score[j])) / 2
    return won / weight[actual == 1].sum() / weight[actual == 0].sum()


# %% [markdown]
# ## 7. Review a claim (4 points)
#
# This abstract is made up, but its figures come from the cell below. Its "model" is the nodule's diameter.
#
# > To ensure a reliable ground truth, we used the 381 nodules on which four radiologists were unanimous. Our model detected lung cancer with an AUC of 0.996, and is ready to assist radiologists.

# %%
votes = (nodules.malignancy >= 4).sum(axis=1).to_numpy()  # how many find each nodule suspicious
diameter = nodules.diameter_mm.mean(axis=1).to_numpy()
unanimous = (votes == 0) | (votes == 4)
claimed = metrics.roc_auc(votes[unanimous] == 4, diameter[unanimous])
print(f"{unanimous.sum()} nodules, AUC {claimed:.3f}")

# %% [markdown]
# The head of department asks whether to believe it. Set `review` to your reply, in at most 200 words. Say what the choice of nodules does to the result, and support that with an AUC of your own on all 897 nodules. Then say how far the last sentence is justified, and what evidence you would ask for.
#
# *Reread: [Lab 7, section 5: One reader, several reference standards](../notebooks/labs/lab_7_reference_standard.ipynb)*

# %%
review = r"""
I would not rely on this claim.

The authors left out 516 of the 897 nodules, the ones on which the radiologists disagreed. That
keeps the easy cases and inflates the AUC. In the clinic we cannot know beforehand which nodules
those are, and the doubtful ones are where we need help. On all 897, counting a nodule as positive
if at least three of the four found it suspicious, the AUC is 0.90 (95% CI 0.88 to 0.93, by a
jackknife over patients).

Even that is not an AUC for cancer. The reference standard is the radiologists' opinion, and
unanimous readers can all be wrong. They suspect large nodules, and the model measures size, so the
two may well share their errors.

I would ask for a test on consecutive patients against biopsy or follow-up, including those whom the
model calls negative. "Ready to assist" also needs a reader study, in which several radiologists
read the same cases with and without the model. Nothing here shows that it improves their decisions.
"""

# %%
for needed in (1, 2, 3, 4):
    area = metrics.roc_auc(votes >= needed, diameter)
    margin = 1.96 * jackknife(metrics.roc_auc, patient, votes >= needed, diameter)
    limits = f"{area - margin:.3f} to {area + margin:.3f}"
    print(f"at least {needed} of 4 votes: AUC {area:.3f} (95% CI {limits})")

# %% [markdown]
# **Notes for the marker.** Tick the first item if the reply says that dropping the disputed nodules leaves easier cases, and so raises the AUC. "The sample is small" is not enough. For the second, any stated rule will do: at least one, two, three or four votes give 0.85, 0.91, 0.90 and 0.92. An interval is welcome, but not required. The third needs the point that the labels are opinions and not diagnoses. For the fourth, accept either biopsy or follow-up, or a reader study, if the reply says what it would show. More nodules with the same labels would not help.

# %%
# Marking: the rubric of review.
task = Task(
    "review",
    rubric={
        "Says how the choice of nodules affects the AUC, and why": 1,
        "Gives an AUC on all 897 nodules, with the rule that made a nodule positive": 1,
        "Says what this reference standard can and cannot show": 1,
        "Asks for a further study, and says what it would add": 1,
    },
)
