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

# %% [markdown] slide=["# Lab 7 · When the truth is an opinion", "A model for lung nodules has an AUC near 0.9, “better than a radiologist”.", "No nodule was biopsied: *malignant* means that a panel found it suspicious.", "**What does accuracy tell you when the reference standard can be wrong, or is missing for some patients?**", "# By the end you will be able to", "@item"]
# # Lab 7 · When the truth is an opinion
#
# Suppose that your hospital is offered a model that tells malignant from benign lung nodules on CT, with an AUC near 0.9, "better than a radiologist". The small print says that no nodule was biopsied: *malignant* means that a panel of radiologists found it suspicious. **What does a test's accuracy tell you when the reference standard can be wrong, or is missing for some patients?**
#
# By the end you will be able to:
#
# - measure the agreement between readers with kappa, and give it a confidence interval;
# - say how the choice of a reference standard, and its errors, change sensitivity, specificity and the AUC;
# - recognise incorporation bias, and correct verification bias;
# - say what a reader study adds.
#
# **You need** sensitivity, specificity, predictive values and standard errors ([lecture 3](../03_sensitivity_specificity.ipynb)), and the AUC ([lecture 5](../05_roc_curves.ipynb)). **Time:** about 90 minutes, without the two optional sections at the end.

# %% tags=["setup"]
from collections.abc import Callable
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.metrics import cohen_kappa_score

from course_utils import datasets, inference, metrics, plots
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# Radiologists disagree even about what is a nodule", "Four **readers** marked the nodules on each chest CT. There are no diagnoses.", "They rated malignancy from 1 to 5. We call a 4 or 5 *suspicious*."]
# ## 1. Four opinions of each nodule (7 min)
#
# So far we have taken the reference standard to be right. In imaging it is often the judgement of a **reader**, also called a *rater*: someone who interprets the image.
#
# In the public LIDC-IDRI collection, four radiologists read each chest CT (Armato et al. 2011). They rated the nodules of 3 mm or more from 1 (highly unlikely to be malignant) through 3 (indeterminate) to 5 (highly suspicious). We call a rating of 4 or 5 *suspicious*. Our table has one row for each mark, and no diagnoses. First we count how many radiologists marked each nodule.

# %% slide=["@output"]
marks = datasets.load_nodule_marks()
marks["marks"] = marks.groupby("nodule").mark.transform("size")  # how many this nodule has
marks["suspicious"] = marks.malignancy >= 4
by_marks = marks.query("marks <= 4").groupby("marks")
by_marks.agg({"nodule": "nunique", "diameter_mm": "median", "suspicious": "mean"}).round(2)

# %% [markdown] slide=["771 nodules were marked by only one reader, and 897 by all four.", "# We keep the 897 nodules that have four marks", "They are larger and more often suspicious than the rest.", "The readers saw each other's marks, so they were not fully independent.", "The data do not say who made which mark, so we shuffle them into A, B, C and D.", "“Reader A” thus means *a radiologist picked at random*."]
# The radiologists disagree even about what is a nodule of that size: 771 were marked by only one. We keep the 897 that have four marks, and these are larger and more often suspicious than the rest. (The table leaves out 14 groups with more than four marks, in which neighbouring nodules run together.) The readers also saw each other's marks before they finished, so they were not fully independent.
#
# The data do not say who made which mark. So we shuffle each nodule's four marks, and call them readers A, B, C and D. "Reader A" thus means *a radiologist picked at random*. `pivot` makes a table with a row for each nodule and a column for each reader.

# %% slide=[]
four = marks.query("marks == 4").sample(frac=1, random_state=0)  # all the rows, shuffled
four["reader"] = four.groupby("nodule").cumcount()  # numbers each nodule's rows 0 to 3
nodules = four.pivot(index="nodule", columns="reader")
ratings = nodules.malignancy.to_numpy()
patient = nodules.patient[0].to_numpy()
suspicious = ratings >= 4
print(f"{len(ratings)} nodules in {len(set(patient))} patients")
print(f"the most in one patient: {np.bincount(patient).max()}")
print("nodules that 0, 1, 2, 3 and 4 readers find suspicious:", np.bincount(suspicious.sum(axis=1)))

# %% slide=["# Two readers agree on only 345 of the 897 ratings", "@figure"]
# Figure: A five-by-five table of reader A's ratings against reader B's. Most nodules lie off the
# diagonal, usually by one grade.
both = pd.crosstab(ratings[:, 0], ratings[:, 1]).to_numpy()
_, ax = plt.subplots(figsize=(6, 4.8))
ax.imshow(both, origin="lower", extent=(0.5, 5.5, 0.5, 5.5), vmin=0, vmax=2 * both.max())
for (row, column), count in np.ndenumerate(both):
    ax.text(column + 1, row + 1, count, ha="center", va="center")
for grade in range(1, 6):
    ax.add_patch(plt.Rectangle((grade - 0.5, grade - 0.5), 1, 1, fill=False, linewidth=1.5))
ax.set(xlabel="Reader B's rating of malignancy", ylabel="Reader A's rating of malignancy")
ax.figure.suptitle("Two radiologists usually give different ratings")
plt.show()
print(f"the same rating: {np.trace(both)} of {both.sum()} nodules")


# %% [markdown] slide=["The boxes on the diagonal hold the agreements.", "Even on “suspicious or not”, the four readers are unanimous about fewer than half."]
# The boxes on the diagonal hold the nodules on which A and B agree. Even on the simpler question, suspicious or not, the four readers are unanimous about fewer than half: 330 nodules that nobody suspects, and 51 that everybody does.

# %% [markdown] slide=["# Some agreement needs no skill", "Two readers each call 30% of nodules suspicious, without looking at them.", "Both say yes for 0.3 × 0.3 = 9% of the nodules.", "Both say no for 0.7 × 0.7 = 49%.", "So they agree on **58% by chance alone**.", "# Cohen's kappa is the agreement beyond chance", "@formula", "If those readers looked, and agreed on 79%: (0.79 − 0.58) / 0.42 = 0.5.", "Kappa is 1 for perfect agreement, 0 for chance, and negative below that."]
# ## 2. Agreement beyond chance (14 min)
#
# Some agreement needs no skill. Suppose that two readers each call 30% of nodules suspicious, without looking at them. Both say yes for 0.3 × 0.3 = 9% of the nodules, and both say no for 0.7 × 0.7 = 49%. So they agree on 58% by chance alone.
#
# **Cohen's kappa** (Cohen 1960), which you may have met in lecture 2's exercises, is the agreement beyond chance, as a proportion of the most that there could be:
#
# $$\kappa = \frac{\text{observed agreement} - \text{chance agreement}}{1 - \text{chance agreement}}$$
#
# If those readers looked, and agreed on 79%, kappa would be (0.79 − 0.58) / 0.42 = 0.5. It is 1 for perfect agreement, 0 for chance, and negative below that. If both always give one and the same answer, it is 0/0, and undefined.

# %% slide=["# Readers A and B have a kappa of 0.20", "Chance agreement: for each grade, multiply the two readers' proportions, and add.", "@code 2", "@output rows 1"]
def proportions(given: np.ndarray, grades: np.ndarray) -> np.ndarray:
    """The proportion of the ratings that equal each grade."""
    return np.array([np.mean(given == grade) for grade in grades])


def kappa(first: np.ndarray, second: np.ndarray) -> float:
    """Cohen's kappa between two readers' ratings of the same cases."""
    grades = np.union1d(first, second)  # every grade that either reader used
    chance = np.sum(proportions(first, grades) * proportions(second, grades))
    return (np.mean(first == second) - chance) / (1 - chance)


a, b = ratings[:, 0], ratings[:, 1]
print(f"agreement {np.mean(a == b):.2f}, kappa {kappa(a, b):.2f}")
print(f"scikit-learn {cohen_kappa_score(a, b):.2f}")


# %% [markdown] slide=["# Weighted kappa counts the size of each disagreement", "Plain kappa treats 4 against 5 as no better than 1 against 5.", "@formula", "**Linear** weights: the disagreement is the mean gap between the two ratings.", "**Quadratic** weights: it is the mean squared gap."]
# ### Weighted kappa
#
# Plain kappa treats 4 against 5 as no better than 1 against 5. When the grades have an order, we can measure each disagreement by its size. Rearranged, the formula above reads
#
# $$\kappa = 1 - \frac{\text{observed disagreement}}{\text{chance disagreement}}$$
#
# **Weighted kappa** (Cohen 1968) takes the disagreement to be the mean gap between the two ratings (*linear* weights), or the mean squared gap (*quadratic* weights). These are lecture 1's MAE and mean squared error, between two readers. By chance, each pair of grades occurs as often as the product of their proportions, and `np.outer` makes the grid of those products.

# %% slide=[]
def weighted_kappa(first: np.ndarray, second: np.ndarray, power: int) -> float:
    """Kappa with linear (power 1) or quadratic (power 2) weights."""
    grades = np.union1d(first, second)
    how_often = np.outer(proportions(first, grades), proportions(second, grades))
    gaps = np.abs(grades[:, None] - grades)
    observed = np.mean(np.abs(first - second) ** power)
    return 1 - observed / np.sum(how_often * gaps**power)


for name, power in {"linear": 1, "quadratic": 2}.items():
    by_sklearn = cohen_kappa_score(a, b, labels=[1, 2, 3, 4, 5], weights=name)
    print(f"{name}: ours {weighted_kappa(a, b, power):.2f}, scikit-learn {by_sklearn:.2f}")


# %% [markdown] slide=["# A paper must say which weights it used", "The same ratings give 0.20 (plain), 0.34 (linear) or 0.47 (quadratic).", "The weights raise kappa here because most disagreements are small.", "Choose the weights before you see the results.", "# Fleiss' kappa extends kappa to many readers", "Observed agreement comes from all the pairs: four readers make six.", "Chance agreement comes from all the ratings together."]
# The same ratings have a kappa of 0.20, 0.34 or 0.47, because most disagreements are small. So a paper must say which weights it used, and choose them before it sees the results. (Give scikit-learn all the `labels`. Otherwise it skips a grade that nobody used, and the gaps across it shrink.)
#
# ### Many readers
#
# Four readers make six pairs, which `combinations` lists. **Fleiss' kappa** (Fleiss 1971) takes the observed agreement over all the pairs, and the chance agreement from all the ratings together. It does not need to know who gave which rating, so our shuffle cannot affect it.

# %% slide=["@code"]
def fleiss_kappa(ratings: np.ndarray) -> float:
    """Fleiss' kappa, from a row for each case and a column for each reader."""
    pairs = combinations(range(ratings.shape[1]), 2)
    observed = np.mean([ratings[:, i] == ratings[:, j] for i, j in pairs])
    chance = np.sum(proportions(ratings, np.unique(ratings)) ** 2)
    return (observed - chance) / (1 - chance)


# %% [markdown] slide=["# The jackknife gives kappa a standard error", "Kappa is not a simple mean, and one patient's nodules may be rated alike.", "Leave out one patient, with all their nodules, and compute kappa again.", "Do this for each of the $n$ patients. The results share nearly all their patients, so scale up their spread:", "@formula"]
# ## 3. An interval that counts patients (8 min)
#
# Kappa is not a simple mean, so lecture 3's standard error does not apply. And our nodules are not separate patients: one patient has eight, and nodules that share a patient and a set of readers may be rated alike.
#
# The **jackknife** (Efron 1982) deals with both problems. We leave out one patient, with all their nodules, and compute the measure again. We do this for each of the $n$ patients. If the result depends much on who is left out, it would also vary much between studies. Any two of these results share nearly all their patients, so their standard deviation must be scaled up:
#
# $$\text{SE} = \sqrt{n - 1} \times \text{SD of the } n \text{ results}$$

# %% [markdown] slide=["# The same code works for any measure", "`measure` is itself a function, such as `kappa`."]
# In the code, `measure` is itself a function, such as `kappa`. The star in `*columns` collects any number of arrays, and the star in a call passes them on one by one. To check the scaling, we try it on a mean of five made-up patients, whose standard error we know from lectures 3 and 5.

# %% slide=["@code 1"]
def jackknife(measure: Callable, patient: np.ndarray, *columns: np.ndarray) -> float:
    """The standard error of a measure, from leaving out each patient in turn."""
    results = []
    for left_out in np.unique(patient):
        kept = patient != left_out
        results.append(measure(*[column[kept] for column in columns]))
    return np.sqrt(len(results) - 1) * np.std(results)


ages = np.array([52, 60, 61, 70, 77])
print(f"jackknife {jackknife(np.mean, np.arange(5), ages):.3f}")
print(f"SD / √n   {ages.std(ddof=1) / np.sqrt(5):.3f}")

# %% [markdown] slide=["For a mean, it gives the familiar $\\text{SD}/\\sqrt{n}$."]
# For a mean, the two are the same. As before, a 95% confidence interval reaches 1.96 standard errors to either side. `report` prints one, and keeps it in `results`.

# %% slide=["# The radiologists agree more than chance, but not much", "A 95% confidence interval reaches 1.96 standard errors to either side.", "@output"]
results = {}


def report(name: str, measure: Callable, patient: np.ndarray, *columns: np.ndarray) -> None:
    """Print a measure with its 95% jackknife confidence interval."""
    estimate = measure(*columns)
    margin = 1.96 * jackknife(measure, patient, *columns)
    results[name] = (estimate, estimate - margin, estimate + margin)
    print(f"{name}: {estimate:.2f} (95% CI {estimate - margin:.2f} to {estimate + margin:.2f})")


report("Fleiss' kappa, five grades", fleiss_kappa, patient, ratings)
report("Fleiss' kappa, suspicious or not", fleiss_kappa, patient, suspicious)

# %% [markdown] slide=["On suspicion, they get about a quarter of the way from chance to perfect agreement.", "The interval allows for picking other patients, and not other radiologists."]
# On whether a nodule is suspicious, kappa is 0.27 (95% CI 0.23 to 0.31). The radiologists agree more than chance would, but they get only about a quarter of the way from chance to perfect agreement. The interval allows for picking other patients, and not for picking other radiologists.

# %%
# Checking code: see the start page.
for seed in range(20):
    shuffled = np.random.default_rng(seed).permuted(ratings, axis=1)
    first, second = shuffled[:, 0], shuffled[:, 1]
    assert np.mean(first == second) < 0.5 < np.mean(np.abs(first - second)[first != second] == 1)
    linear = weighted_kappa(first, second, 1)
    assert kappa(first, second) < linear < weighted_kappa(first, second, 2)
    assert np.isclose(kappa(first, second), cohen_kappa_score(first, second))
assert np.isclose(fleiss_kappa(shuffled), fleiss_kappa(ratings))
assert np.isclose(jackknife(np.mean, np.arange(5), ages), ages.std(ddof=1) / np.sqrt(5))
assert np.bincount(patient).max() == 8 and marks.query("marks > 4").nodule.nunique() == 14
_, low, high = results["Fleiss' kappa, suspicious or not"]
assert 0.2 < low < high < 0.35

# %% [markdown] slide=["# Predict: what if the readers move to screening?", "Two made-up readers err independently, with sensitivity and specificity 0.9.", "They move from a clinic where half are sick to screening, where 1% are.", "What happens to their agreement, and to their kappa?", "> They agree on 0.9 × 0.9 + 0.1 × 0.1 = 0.82 in either place. But in screening chance agreement is high, so kappa is low."]
# ## 4. Kappa depends on the patients (6 min)
#
# **Predict.** Two made-up readers each have a sensitivity and a specificity of 0.9, and make their errors independently. They move from a clinic where half the patients are sick to a screening programme where 1% are. What happens to their agreement, and to their kappa?
#
# <details><summary>Show the answer</summary>
#
# They agree when both are right or both are wrong, which is 0.9 × 0.9 + 0.1 × 0.1 = 0.82 in either place. But in screening both nearly always say no, so chance agreement is high, and kappa is low.
#
# </details>
#
# Each reader says yes to 90% of the sick and 10% of the healthy. From that we work out the chance agreement and kappa at every prevalence.

# %% slide=[]
clinics = pd.DataFrame(index=np.arange(1, 100) / 100)  # the prevalences
says_yes = 0.9 * clinics.index + 0.1 * (1 - clinics.index)  # true and false positives
clinics["observed"] = 0.82
clinics["chance"] = says_yes**2 + (1 - says_yes) ** 2
clinics["kappa"] = (clinics.observed - clinics.chance) / (1 - clinics.chance)
clinics.loc[[0.5, 0.1, 0.01]].round(2)

# %% slide=["# Kappa decreases from 0.64 to 0.07 with the same readers", "@figure"]
# Figure: Observed agreement is 0.82 at every prevalence. Chance agreement rises towards it at both
# ends, where kappa decreases from 0.64 to almost 0.
_, ax = plt.subplots(figsize=(7.5, 4))
ax.plot(clinics.observed, color="black", label="observed agreement")
ax.plot(clinics.chance, "--", color=plots.GREY, label="chance agreement")
ax.plot(clinics.kappa, linewidth=3, label="kappa")
ax.set(xlabel="Prevalence", ylabel="Agreement, or kappa", xlim=(0, 1), ylim=(0, 1))
ax.set_title("The same two readers have a low kappa where disease is rare")
ax.legend(loc="lower center")
plt.show()

# %% [markdown] slide=["So fixed labels such as “good above 0.6” can mislead.", "# Kappa describes the readers and their patients", "Report it with the observed agreement and the proportion of positive ratings.", "Compare two kappas only if the patients are alike.", "Agreement is not accuracy: two readers with the same mistakes have a kappa of 1."]
# Kappa decreases from 0.64 to 0.07, although neither reader has changed. So it describes the readers *and* their patients, and fixed labels such as "good above 0.6" can mislead (Feinstein and Cicchetti 1990). Report kappa with the observed agreement and the proportion of positive ratings, and compare two kappas only if the patients are alike.
#
# Nor is agreement accuracy. Two readers who make the same mistakes have a kappa of 1.

# %%
# Checking code: see the start page.
draws = np.random.default_rng(0).random((3, 200_000))
for prevalence in (0.5, 0.01):
    first, second = (draws[0] < prevalence) ^ (draws[1:] < 0.1)
    assert abs(kappa(first, second) - clinics.kappa[prevalence]) < 0.015


# %% [markdown] slide=["# Predict: which panel gives the highest sensitivity?", "Reader A is now the test. The other three decide what counts as malignant.", "We could require one, two or all three of their votes.", "Against which rule will A's sensitivity be highest?", "> “All three”. Only the most obvious nodules then count as malignant. The doubtful ones count as benign, so A's specificity is lowest there."]
# ## 5. One reader, several reference standards (13 min)
#
# Now let reader A be the test, in the place of a model. The other three readers are the panel that decides which nodules count as malignant. We could take one colleague's word, or require one, two or all three of their votes.
#
# **Predict.** Reader A's answers stay the same. Against which rule will A's sensitivity be highest?
#
# <details><summary>Show the answer</summary>
#
# Against "all three". Only the most obvious nodules then count as malignant, and A finds more of those. The doubtful ones count as benign, so A's specificity is lowest there.
#
# </details>

# %% slide=[]
def sensitivity(actual: np.ndarray, positive: np.ndarray) -> float:
    """The proportion of the reference standard's positives that the test calls positive."""
    return positive[actual].mean()


def specificity(actual: np.ndarray, positive: np.ndarray) -> float:
    """The proportion of the reference standard's negatives that the test calls negative."""
    return np.mean(~positive[~actual])


# %% slide=[]
reader_a = suspicious[:, 0]
votes = suspicious[:, 1:].sum(axis=1)
references = {"one colleague": suspicious[:, 1], "any of three": votes >= 1}
references["majority"] = votes >= 2
references["all three"] = votes == 3
for name, actual in references.items():
    print(f"{name}: {actual.mean():.0%} of the nodules count as malignant")
    report(f"  sensitivity, {name}", sensitivity, patient, actual, reader_a)
    report(f"  specificity, {name}", specificity, patient, actual, reader_a)

# %% slide=["# The panel's rule changes reader A's accuracy", "@figure"]
# Figure: Reader A's sensitivity rises and specificity decreases as the panel's rule goes from any
# of three to all three. Twenty other shuffles of the readers show the same pattern.
shuffles = [np.random.default_rng(seed).permuted(ratings, axis=1) for seed in range(20)]
fig, panels = plt.subplots(1, 2, figsize=(9.5, 3.8), sharey=True)
for ax, measure, colour in zip(panels, [sensitivity, specificity], [plots.SICK, plots.HEALTHY]):
    for each in shuffles:
        says = each >= 4
        rules = [says[:, 1], *(says[:, 1:].sum(axis=1) >= needed for needed in (1, 2, 3))]
        others = [measure(rule, says[:, 0]) for rule in rules]
        (grey,) = ax.plot(others, np.arange(4) + 0.2, "|", color=plots.GREY, alpha=0.6)
    estimate, low, high = np.array([results[f"  {measure.__name__}, {n}"] for n in references]).T
    ax.hlines(range(4), low, high, color=colour)
    ax.plot(estimate, range(4), "o", color=colour)
    ax.set(xlabel=f"Reader A's {measure.__name__}, with 95% CI", xlim=(0.3, 1), ylim=(3.6, -0.5))
panels[0].set_yticks(range(4), references)
panels[0].set_ylabel("Reference standard")
fig.legend([grey], ["20 other shuffles of the readers"], loc="outside lower center")
fig.suptitle("A stricter panel raises the same reader's sensitivity, and lowers specificity")
plt.show()


# %% [markdown] slide=["From “any of three” to “all three”, sensitivity rises from 0.46 to 0.60.", "Specificity decreases from 0.87 to 0.71.", "# Compare models only against the same reference standard", "The two sensitivities come from the same nodules, so we jackknife their difference."]
# From "any of three" to "all three", sensitivity rises from 0.46 to 0.60, and specificity decreases from 0.87 to 0.71. The two intervals for sensitivity overlap, but they come from the same nodules, so we need the interval of the difference. The jackknife gives that too.

# %% slide=["@output"]
def gain(first: np.ndarray, second: np.ndarray, positive: np.ndarray) -> float:
    """How much higher the sensitivity is against the second reference standard."""
    return sensitivity(second, positive) - sensitivity(first, positive)


report("gain from the stricter rule", gain, patient, votes >= 1, votes == 3, reader_a)

# %% [markdown] slide=["The interval lies above 0, although reader A has not changed a single answer.", "Each rule defines a different “disease”, so fix the rule in advance.", "# A reader who sits on the panel looks better", "**Incorporation bias:** the test's answer is part of the truth that it is scored against.", "We replace the majority of B, C and D by that of A, B and C."]
# The interval lies above 0, although reader A has not changed a single answer. Each rule defines a different "disease", with its own prevalence and case mix. So two models can be compared only against the same reference standard, and its rule must be fixed in advance.
#
# ### Incorporation bias
#
# It is tempting to save a reader, and let A sit on the panel too. Then A's answer is part of the truth that it is scored against, which is called **incorporation bias**. We replace the majority of B, C and D by that of A, B and C.

# %% slide=[]
majority = references["majority"]
including_a = suspicious[:, :3].sum(axis=1) >= 2
print(f"sensitivity {sensitivity(including_a, reader_a):.2f}")
print(f"specificity {specificity(including_a, reader_a):.2f}")
report("gain from sitting on the panel", gain, patient, majority, including_a, reader_a)

# %% [markdown] slide=["A's sensitivity rises from 0.56 to 0.77, and specificity from 0.78 to 0.87.", "The remedy is **blinding**: the panel must not know the test's result."]
# Sensitivity rises from 0.56 to 0.77, and specificity from 0.78 to 0.87. This time both rise, because whenever B and C disagree, A has the deciding vote and so counts as right. The same happens to a model if the panel can see its output while they label. The remedy is **blinding**: those who set the reference standard must not know the test's result.

# %%
# Checking code: see the start page.
for says in (each >= 4 for each in [ratings, *shuffles]):
    own, count = says[:, 0], says[:, 1:].sum(axis=1)
    assert sensitivity(count == 3, own) > sensitivity(count >= 1, own) + 0.05
    assert specificity(count == 3, own) < specificity(count >= 1, own) - 0.05
    for measure in (sensitivity, specificity):
        assert measure(says[:, :3].sum(axis=1) >= 2, own) > measure(count >= 2, own) + 0.03
assert results["gain from the stricter rule"][1] > 0
assert results["gain from sitting on the panel"][1] > 0.1

# %% [markdown] slide=["# Wilms tumours have a reference, and a better one", "In this childhood kidney cancer, “sick” means an unfavourable histology (1).", "Each tumour was read locally, and again by a central laboratory.", "We take the central reading as the truth, although it too is a judgement."]
# ## 6. An imperfect reference caps the AUC (17 min)
#
# To see what a reference standard's errors do, we need patients who also have a better one. Wilms tumour is a kidney cancer of children, and its histology is either *favourable* or *unfavourable*. In two American trials, each tumour was read at the child's own hospital, and again by a central laboratory (Breslow and Chatterjee 1999). We take the central reading as the truth, although it too is a judgement.

# %% slide=["@output 2", "The local readings have sensitivity 0.72, specificity 0.98, PPV 0.81 and NPV 0.96."]
children = datasets.load_wilms()
local = children.local_unfavourable.to_numpy() == 1
central = children.central_unfavourable.to_numpy() == 1
ppv = metrics.precision(central, local)
npv = metrics.npv(central, local)
print(f"sensitivity {sensitivity(central, local):.2f}, PPV {ppv:.2f}")
print(f"specificity {specificity(central, local):.2f}, NPV {npv:.2f}")
pd.crosstab(children.central_unfavourable, children.local_unfavourable)

# %% [markdown] slide=["# Predict: what does a perfect model score?", "A perfect model always gives the central laboratory's answer.", "A study scores it against the local readings, which are all that the study has.", "Will it find an AUC of 1?", "@answer"]
# **Predict.** A perfect model always gives the central laboratory's answer. A study scores it against the local readings, which are all that the study has. Will it find an AUC of 1?
#
# <details><summary>Show the answer</summary>
#
# No. Wherever the local pathologist is wrong, the model is blamed.
#
# </details>

# %% slide=["# Wrong labels cost the perfect model some of its pairs", "@output"]
estimate, low, high = inference.auc_interval(local, central.astype(float))
print(f"AUC of a perfect model: {estimate:.2f} (95% CI {low:.2f} to {high:.2f})")


# %% [markdown] slide=["Pair a child labelled sick with one labelled healthy. PPV and NPV are the reference's.", "@table", "# Adding up the three kinds of pair gives a formula", "@formula"]
# The perfect model scores 0.89. To see where that comes from, take a pair of one child labelled sick and one labelled healthy. The first label is right with a chance of the reference's PPV, and the second with a chance of its NPV. There are three kinds of pair:
#
# | The labels | Proportion of pairs | The model seems right in |
# |---|---|---|
# | Both are right | PPV × NPV | its true AUC |
# | Both are wrong | (1 − PPV) × (1 − NPV) | 1 − its true AUC |
# | One is wrong, so the children are in the same class | the rest | one half |
#
# Adding these up and simplifying gives
#
# $$\text{measured AUC} = 0.5 + (\text{true AUC} - 0.5) \times (\text{PPV} + \text{NPV} - 1)$$

# %% [markdown] slide=["We test it on made-up models: noise, plus a signal for the truly sick children."]
# We test the formula by simulation, with the real children's two readings. Each made-up model's score is random noise from a normal distribution, plus a `signal` for the children who are truly sick.

# %% slide=["@output"]
def measured_auc(true_auc: float, ppv: float, npv: float) -> float:
    """The AUC expected against a reference whose errors are unrelated to the score."""
    return 0.5 + (true_auc - 0.5) * (ppv + npv - 1)


rng = np.random.default_rng(0)
rows = []
for signal in np.repeat([0.5, 1, 2, 6], 20):  # 20 models of each strength
    score = signal * central + rng.normal(size=len(central))
    rows.append([signal, metrics.roc_auc(central, score), metrics.roc_auc(local, score)])
models = pd.DataFrame(rows, columns=["signal", "true", "measured"])
models["by the formula"] = measured_auc(models.true, ppv, npv)
models.groupby("signal").mean().round(2)


# %% slide=["# Errors unrelated to the score pull the AUC towards 0.5", "@figure"]
# Figure: Measured against true AUC. The simulated models lie along the formula's line, which is
# below the diagonal and ends at 0.89.
def draw_ceiling(
    prevalence: float = 0.11, sensitivity: float = 0.72, specificity: float = 0.98
) -> None:
    true_positive, true_negative = prevalence * sensitivity, (1 - prevalence) * specificity
    labelled_sick = true_positive + (1 - prevalence) * (1 - specificity)
    its_ppv, its_npv = true_positive / labelled_sick, true_negative / (1 - labelled_sick)
    ceiling = measured_auc(1, its_ppv, its_npv)
    fig, ax = plt.subplots(figsize=(8.4, 3.7))
    ax.plot([0.5, 1], [0.5, 1], "--", color=plots.GREY, linewidth=1, label="a perfect reference")
    name = f"a reference with PPV {its_ppv:.2f}\nand NPV {its_npv:.2f}"
    ax.plot([0.5, 1], [0.5, ceiling], label=name)
    name = "simulated models, against\nthe local pathologists"
    ax.plot(models.true, models.measured, ".", color="C1", alpha=0.6, label=name)
    ax.set(xlabel="True AUC", ylabel="Measured AUC", xlim=(0.5, 1.01), ylim=(0.49, 1.01), aspect=1)
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), labelspacing=1)
    fig.suptitle(f"Against this reference, a perfect model has an AUC of {ceiling:.2f}")
    plt.show()


limits = (0.5, 1.0, 0.01)  # of the sliders for the two rates
draw_ceiling(central.mean(), sensitivity(central, local), specificity(central, local))

# %% [markdown] slide=["Differences between models shrink too.", "More patients would only give a narrower interval around the wrong value."]
# The errors pull every AUC towards 0.5, so differences between models shrink too. More patients would not help: they would give a narrower interval around the wrong value.
#
# The sliders set the prevalence, and the sensitivity and specificity of the *reference standard*. They start at the local pathologists' values, rounded.
#
# 1. Lower the prevalence to 0.01, as in screening. What does a perfect model score?
# 2. At that prevalence, which helps more: raising the reference's sensitivity to 1, or its specificity?

# %% slide=["# The sliders set the prevalence and the reference's two rates", "@figure", "Lower the prevalence to 0.01. What does a perfect model score?"] tags=["slider", "nbval-ignore-output"]
explore(draw_ceiling, prevalence=(0.01, 0.5, 0.01), sensitivity=limits, specificity=limits)


# %% [markdown] slide=["> Only 0.63. The reference's PPV is now 0.27: most of its positives are healthy.", "# Try a better reference", "@figure", "At prevalence 0.01, which helps more: a sensitivity of 1, or a specificity of 1?", "> Specificity, which raises the AUC to almost 1. Sensitivity raises it to 0.67."]
# <details><summary>Show the answers</summary>
#
# 1. It scores only 0.63. The reference's PPV is now 0.27, so most of those labelled sick are healthy.
# 2. Its specificity. A sensitivity of 1 raises the AUC to 0.67, but a specificity of 1 raises it to almost 1. The few missed cases hardly matter among so many healthy patients.
#
# </details>

# %% [markdown] slide=["# A model can share the reference's errors", "The formula assumes that the score is unrelated to the reference's errors.", "But a model that was trained on such labels may learn their errors too.", "A copy of the local pathologists would score 1, and beat the perfect model.", "Yet it misses 28% of the unfavourable tumours.", "# On the lung nodules, a ruler seems to beat a radiologist", "The ruler's score is the nodule's diameter. Reader A's is the rating from 1 to 5.", "Their AUCs against the majority of the other three readers:"]
# ### When the model shares the reference's errors
#
# The formula assumes that, among the truly sick and among the truly healthy, the score is unrelated to the reference's errors. A model that was trained on such labels may learn their errors too. A perfect copy of the local pathologists would score 1 against them, and so beat the perfect model, although it misses 28% of the unfavourable tumours.
#
# This matters for our lung nodules. We try the simplest of models, a ruler: its score is the diameter of reader A's outline. We compare it with A's own rating from 1 to 5, which is still in `a`.

# %% slide=["@output"]
def lead(actual: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """The first score's AUC minus the second's."""
    return metrics.roc_auc(actual, first) - metrics.roc_auc(actual, second)


ruler = nodules.diameter_mm[0].to_numpy()
report("ruler against the majority", metrics.roc_auc, patient, majority, ruler)
report("reader A against the majority", metrics.roc_auc, patient, majority, a)
report("ruler minus reader A", lead, patient, majority, ruler, a)

# %% [markdown] slide=["But we chose to count the panel's “indeterminate” rating, 3, as benign."]
# So a ruler can make the claim that we began with: its AUC is 0.87, and is higher than a radiologist's by 0.13 (95% CI 0.10 to 0.17). But we chose to count the panel's "indeterminate" ratings as benign. What if we count them as malignant?

# %% slide=["# Count the 3s as malignant, and the ruler's lead is gone", "@output"]
not_cleared = (ratings[:, 1:] >= 3).sum(axis=1) >= 2  # the majority gives a 3 or more
print(f"{np.mean(ratings == 3):.0%} of the ratings are 3")
report("ruler against the new majority", metrics.roc_auc, patient, not_cleared, ruler)
report("ruler minus reader A, new majority", lead, patient, not_cleared, ruler, a)

# %% [markdown] slide=["Neither the ruler nor reader A has changed.", "Neither result says who finds more cancers. Only biopsy or follow-up could."]
# The ruler's AUC decreases to 0.77, and its lead is gone: −0.01 (95% CI −0.06 to 0.04). Neither the ruler nor reader A has changed. "Better than a radiologist" rested on what we did with a third of the ratings.
#
# Neither result says who finds more cancers. Size is a real warning sign, but a large benign nodule that misleads both the ruler and the panel counts as a success, and a reader who correctly disagrees is marked wrong. (Our reader A is also handicapped by having only five grades, and by being a mixture of stricter and milder radiologists.) Only biopsy or follow-up could settle it.

# %%
# Checking code: see the start page.
assert np.isclose(metrics.roc_auc(local, central.astype(float)), measured_auc(1, ppv, npv))
assert (models.measured - models["by the formula"]).groupby(models.signal).mean().abs().max() < 0.01
for found, cleared, expected in [(0.72, 0.98, 0.63), (1, 0.98, 0.67), (0.72, 1, 1)]:
    yes = 0.01 * found + 0.99 * (1 - cleared)
    assert round(measured_auc(1, 0.01 * found / yes, 0.99 * cleared / (1 - yes)), 2) == expected
assert results["ruler minus reader A"][1] > 0.05
for own in range(4):
    panel, size = np.delete(suspicious, own, axis=1), nodules.diameter_mm[own].to_numpy()
    most = panel.sum(axis=1) >= 2
    assert lead(most, size, ratings[:, own]) > 0.05
    assert metrics.roc_auc(most, size) > 0.85
    wider = (np.delete(ratings, own, axis=1) >= 3).sum(axis=1) >= 2
    assert abs(lead(wider, size, ratings[:, own])) < 0.05
_, low, high = results["ruler minus reader A, new majority"]
assert low < 0 < high


# %% [markdown] slide=["# Predict: what if few negatives are verified?", "Patients who get the reference standard are **verified**.", "The local Wilms reading is now the test: sensitivity 0.72, specificity 0.98.", "A study verifies every positive and a random tenth of the negatives, and reports on those. What happens to the two rates?", "> Nine in ten false negatives disappear, so sensitivity is too high. So do nine in ten true negatives, so specificity is too low."]
# ## 7. When only some patients are verified (17 min)
#
# A good reference standard is often costly or harmful, so it is used mostly on patients who test positive. Those who get it are **verified**. Now let the local reading be the test. Every child in our table was verified, so we know the right answers: a sensitivity of 0.72 and a specificity of 0.98. We can hide some central readings, and see what a study would have found.
#
# **Predict.** The hospitals send every local positive to the central laboratory, but only a random tenth of the negatives. The study reports on the verified children. What happens to its sensitivity and specificity?
#
# <details><summary>Show the answer</summary>
#
# Nine in ten false negatives disappear, so sensitivity is too high. Nine in ten true negatives disappear too, so specificity is too low.
#
# </details>

# %% [markdown] slide=["# Verification bias raises the sensitivity to 0.96", "On average, the study sees all 330 true positives, but 13 of the 129 false negatives.", "$$330/343 = 0.96$$", "Let each verified negative stand for ten children, and the 13 count as 130.", "$$330/460 = 0.72$$", "# Weights let the verified stand for the rest", "Form groups within which verification was random.", "@formula", "The unverified get a weight of 0. This is **inverse probability weighting**."]
# This is **verification bias**. On average, the study sees all 330 true positives but only 13 of the 129 false negatives, so its sensitivity is 330/343 = 0.96.
#
# The repair is to let each verified negative stand for ten children (Begg and Greenes 1983). The 13 then count as 130, and 330/460 is 0.72 again. In general, we form groups within which verification was random, and give each verified patient a **weight**:
#
# $$\text{weight} = \frac{\text{patients in the group}}{\text{verified patients in the group}}$$
#
# The unverified get a weight of 0, so their diagnoses are never used. This is called **inverse probability weighting**.

# %% slide=[]
def verification_weights(verified: np.ndarray, group: np.ndarray) -> np.ndarray:
    """How many patients of their group each one stands for: 0 if they were not verified."""
    weight = np.zeros(len(group))
    for name in np.unique(group):
        members = group == name
        if not verified[members].any():
            raise ValueError("A group has nobody verified to stand for it.")
        weight[members & verified] = members.sum() / verified[members].sum()
    return weight


# %% [markdown] slide=["If *only* positives are verified, no weight can repair the sensitivity."]
# If *only* positives are verified, the sensitivity appears to be 1, and no weight can repair it. A study must verify some negatives, or follow them up.
#
# `np.average` takes a weighted mean, in which a patient with a weight of 10 counts ten times. Specificity is the sensitivity for being healthy, so the same function gives it if we negate both arrays with `~`.

# %% slide=[]
def weighted_sensitivity(
    actual: np.ndarray, positive: np.ndarray, verified: np.ndarray, group: np.ndarray
) -> float:
    """The sensitivity when the verified patients stand for the rest of their group."""
    weight = verification_weights(verified, group)
    return np.average(positive[actual], weights=weight[actual])


# %% [markdown] slide=["# In 200 simulated studies, weighting is right on average"]
# We simulate 200 such studies of the real children. The groups are the two results of the test.

# %% slide=[]
rows = []
for _ in range(200):
    verified = local | (rng.random(len(local)) < 0.1)
    seen = central[verified], local[verified]
    rows.append(["sensitivity", "verified only", sensitivity(*seen)])
    rows.append(["specificity", "verified only", specificity(*seen)])
    design = verified, local  # who was verified, and the groups
    rows.append(["sensitivity", "weighted", weighted_sensitivity(central, local, *design)])
    rows.append(["specificity", "weighted", weighted_sensitivity(~central, ~local, *design)])
studies = pd.DataFrame(rows, columns=["measure", "method", "estimate"])
spread = studies.groupby(["measure", "method"]).estimate.agg(["mean", "min", "max"])
spread.round(2)

# %% slide=["@figure"]
# Figure: Histograms of 200 simulated studies. Among the verified, sensitivity is always too high
# and specificity too low. The weighted estimates are centred on the right values.
fig, panels = plt.subplots(1, 2, figsize=(10, 3.8))
for ax, measure, start in zip(panels, [sensitivity, specificity], [0.5, 0.75]):
    for method, colour in {"verified only": "0.65", "weighted": "C0"}.items():
        chosen = studies[(studies.measure == measure.__name__) & (studies.method == method)]
        ax.hist(chosen.estimate, np.linspace(start, 1, 51), color=colour, label=method)
    ax.axvline(measure(central, local), color="C1", linestyle="--", label="everyone verified")
    ax.set(xlabel=f"Estimated {measure.__name__}", ylabel="Simulated studies")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("Weighting removes the bias, but leaves sensitivity uncertain")
plt.show()

# %% [markdown] slide=["The weighted sensitivity rests on about 13 false negatives, each counted ten times.", "# Doctors verify the negatives that worry them", "The weights assume that the verified negatives are like the unverified ones.", "Suppose that we verify the positives, a random sample, and every child who relapses."]
# Among the verified, every study is wrong about both rates. The weighted estimates are right on average. The weighted sensitivity varies widely, however, because it rests on about 13 false negatives, each counted ten times.
#
# ### When weighting fails
#
# The weights assume that the verified negatives are like the unverified ones. But doctors verify the negatives that worry them. Suppose that the laboratory gets the local positives, a random sample of the children (the table's *subcohort*), and also every child who relapses. We try two groupings: by the test alone, and by the test and relapse. The last line shows, for the local negatives, how relapse is related to the truth.

# %% slide=["Among the local negatives, 11% of those who relapse have an unfavourable tumour, against 3% of the others.", "# The groups must reflect the reasons for verification", "The right sensitivity is 0.72. We group by the test alone, and then by relapse too.", "@output 1"]
relapsed = children.relapsed.to_numpy() == 1
verified = local | relapsed | (children.in_subcohort.to_numpy() == 1)
seen = central[verified], local[verified]
print(f"verified only: sensitivity {sensitivity(*seen):.2f}, specificity {specificity(*seen):.2f}")
groupings = {"by test": local, "by test and relapse": 2 * local + relapsed}  # groups 0 to 3
for name, group in groupings.items():
    columns = central, local, verified, group
    report(f"weighted {name}", weighted_sensitivity, children.patient.to_numpy(), *columns)
children[~local].groupby("relapsed")[["central_unfavourable"]].mean().round(2)

# %% [markdown] slide=["Only the second interval includes 0.72.", "No weighting can allow for an unrecorded reason, such as a doctor's unease."]
# Weighting by the test alone gives a sensitivity of 0.57 (95% CI 0.50 to 0.63), which misses the right answer of 0.72 on the other side. Among the local negatives, 11% of those who relapse have an unfavourable tumour, against 3% of the others, and we let the first kind stand for the second. With relapse in the groups, the estimate is 0.67 (95% CI 0.60 to 0.75), and its interval includes 0.72.
#
# So the groups must reflect every reason for verification that is related to the disease. If a reason was not recorded, such as a doctor's unease, no weighting can allow for it.

# %%
# Checking code: see the start page.
right = {"sensitivity": sensitivity(central, local), "specificity": specificity(central, local)}
assert spread["min"]["sensitivity", "verified only"] > right["sensitivity"] + 0.15
assert spread["max"]["specificity", "verified only"] < right["specificity"] - 0.1
for name, value in right.items():
    assert abs(spread["mean"][name, "weighted"] - value) < 0.02
assert results["weighted by test"][2] < right["sensitivity"]
_, low, high = results["weighted by test and relapse"]
assert low < right["sensitivity"] < high
assert central[~local & relapsed].mean() > 3 * central[~local & ~relapsed].mean()


# %% [markdown] slide=["# A reader study tests the doctor with the model", "Several readers each read the same cases, without the model and with it.", "We have no such data, so we **simulate** ten readers and 200 proven cancers.", "The model changes each reader's sensitivity by between −0.10 and +0.20.", "So the true mean gain is 0.05."]
# ## 8. What a reader study adds (8 min)
#
# Even against a perfect reference, we have only scored the model alone. In the hospital, a radiologist will see its output and then decide. A **reader study** tests that: several readers each read the same cases, once without the model and once with it. This design is called *multi-reader, multi-case*. The reading with the model either follows the other at once, or takes place in a separate session (Schalekamp et al. 2014).
#
# We have no such data, so this is a **simulation**. Ten readers look for 200 proven cancers, some of which are easier than others. The model changes each reader's sensitivity by an amount between −0.10 and +0.20, so the true mean gain is 0.05.

# %% slide=[]
def simulate_gains(rng: np.random.Generator) -> np.ndarray:
    """For each cancer (row) and reader: 1 if found only with the model, −1 if only without."""
    ease = rng.uniform(0.5, 0.8, (200, 1))  # each cancer's chance of being found without it
    benefit = rng.uniform(-0.1, 0.2, 10)
    alone = rng.random((200, 10)) < ease
    aided = rng.random((200, 10)) < ease + benefit
    return aided.astype(int) - alone


# %% [markdown] slide=["# An interval that ignores the readers is too narrow", "One standard error comes from the cancers, and another from the readers.", "Adding their squares is a rough rule that allows for both.", "How often does each 95% interval cover the true gain, in 1,000 studies?"]
# These are lecture 3's paired differences, and their mean is the gain in sensitivity. One standard error comes from the 200 cancers' means, and another from the ten readers' means. We combine them as in lecture 5, by adding their squares. That is only a rough rule here, because both include the luck of single readings, which is thus counted twice. We repeat the study 1,000 times with new cancers and new readers, and count how often each interval covers the true 0.05.

# %% slide=["@output"]
rows = []
for _ in range(1000):
    gains = simulate_gains(rng)
    of_cases = gains.mean(axis=1).std(ddof=1) / np.sqrt(200)
    of_readers = gains.mean(axis=0).std(ddof=1) / np.sqrt(10)
    rows.append([gains.mean(), of_cases, np.sqrt(of_cases**2 + of_readers**2)])
trials = pd.DataFrame(rows, columns=["gain", "cases only", "cases and readers"])
covers = {name: abs(trials.gain - 0.05) < 1.96 * trials[name] for name in trials.columns[1:]}
pd.DataFrame(covers).mean().round(2).to_frame("coverage")

# %% slide=["# The narrow intervals describe only these ten readers", "@figure"]
# Figure: Intervals from 100 simulated reader studies. Those that allow only for the cases are
# narrow and often miss the true gain. Those that also allow for the readers seldom do.
fig, panels = plt.subplots(1, 2, figsize=(10, 3.9), sharey=True)
shown = trials.head(100)
for ax, (name, covered) in zip(panels, covers.items()):
    for hit, label, colour in [(True, "covers it", "0.6"), (False, "misses it", "C0")]:
        some = shown[covered.head(100) == hit]
        ax.errorbar(some.index + 1, some.gain, 1.96 * some[name], fmt=".", c=colour, label=label)
    ax.axhline(0.05, color="C1", linestyle="--", linewidth=1.5, label="true gain")
    ax.set(title=f"Allowing for {name}", xlabel="Simulated study")
panels[0].set_ylabel("Gain in sensitivity, with 95% CI")
fig.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("The readers are a sample too")
plt.show()

# %% [markdown] slide=["How far they fall short depends on how much readers differ, which we chose.", "# A real reader study needs more, and has its limits", "It uses a more exact method, such as that of Obuchowski and Rockette.", "It includes healthy cases, to measure specificity too.", "It still needs a sound reference standard.", "It does not show that patients fare better."]
# The interval that ignores the readers covers the true gain in only 63% of the studies, against 94% for the other. It describes these ten readers, and your hospital has others. How far it falls short depends on how much readers differ, which we chose.
#
# A real study uses a more exact method, such as that of Obuchowski and Rockette (1995), and includes healthy cases to measure specificity too. It still needs a sound reference standard, and it does not show that patients fare better.

# %%
# Checking code: see the start page.
assert 0.55 < covers["cases only"].mean() < 0.75
assert 0.92 < covers["cases and readers"].mean() < 0.98

# %% [markdown] slide=[]
# ## Optional: what to ask of a paper
#
# You may skip to the take-aways. The exercises need neither this section nor the next.
#
# **STARD** is the checklist for reporting a study of diagnostic accuracy (Bossuyt et al. 2015), and **STARD-AI** extends it to AI (Sounderajah et al. 2025). They call the test under study the *index test*. These items tell you where to look.
#
# | Question | Our section | STARD 2015 | STARD-AI |
# |---|--:|--:|--:|
# | Who labelled the data, with what experience, and how? | 1 to 4 | | 12 |
# | What was the reference standard, and why? | 6 | 10b, 11 | 16a, 16b |
# | What counted as positive, and was that fixed in advance? | 5 | 12b | 16c |
# | Did its assessors know the index test's result? | 5 | 13b | 17b |
# | Who lacked it, and what was done about them? | 7 | 16, 19 | 20, 24 |
# | Who is meant to use the model? | 8 | | 15d |

# %% [markdown] slide=[]
# ## Optional: a real study with unverified patients
#
# A well-known note on sensitivity and specificity uses the liver scans of 344 patients, and finds 0.90 and 0.63 (Altman and Bland 1994). Those are the patients who were verified by biopsy, surgery or autopsy. The original study scanned 650 (Drum and Christacopoulos 1972).

# %% slide=[]
scans = datasets.load_liver_scans()
abnormal = scans.abnormal_scan.to_numpy() == 1
verified = scans.verified.to_numpy() == 1
sick = scans.disease.to_numpy() == 1  # False where it is unknown, but those have a weight of 0
print(f"verified: {verified[abnormal].mean():.0%} of abnormal scans")
print(f"          {verified[~abnormal].mean():.0%} of normal scans")
seen = sick[verified], abnormal[verified]
print(f"verified only: sensitivity {sensitivity(*seen):.2f}, specificity {specificity(*seen):.2f}")
each = np.arange(len(scans))  # every row is a separate patient
report("weighted sensitivity", weighted_sensitivity, each, sick, abnormal, verified, abnormal)
report("weighted specificity", weighted_sensitivity, each, ~sick, ~abnormal, verified, abnormal)

# %% [markdown] slide=[]
# We get the published figures from the verified patients. But an abnormal scan was more likely to be verified, and weighting moves the two rates to 0.84 and 0.74. This time we cannot check them. Nobody has surgery or an autopsy at random, so the verified patients with normal scans may well have been sicker than the unverified ones. That would pull the weighted sensitivity too low, as the relapses did in section 7.

# %%
# Checking code: see the start page.
assert np.allclose([sensitivity(*seen), specificity(*seen)], [0.90, 0.63], atol=0.005)
assert round(results["weighted sensitivity"][0], 2) == 0.84
assert round(results["weighted specificity"][0], 2) == 0.74

# %% [markdown] slide=["# Accuracy against a panel is agreement with that panel", "Under one rule for the panel, a ruler has an AUC near 0.9 and beats a radiologist.", "Under another, it does not beat the radiologist.", "So the offered model's AUC does not show that it recognises cancer.", "**Ask for biopsy or follow-up, and then for a reader study.**", "# Take-aways: readers and panels", "@item 2-3", "@item 6", "# Take-aways: wrong and missing labels", "@item 4-5"]
# ## Take-aways
#
# - Accuracy against a panel measures agreement with that panel. Under one rule for the panel, a mere ruler has an AUC near 0.9 and beats a radiologist. Under another it does not. So the offered model's AUC does not show that it recognises cancer. Ask for biopsy or follow-up, and then for a reader study.
# - Kappa is agreement beyond chance. It changes with the weights and the prevalence, so report both.
# - A stricter panel tends to raise a test's sensitivity and lower its specificity. Letting the test into the reference standard raises both.
# - Errors in the reference pull the AUC towards 0.5 if they are unrelated to the score. Errors that the model shares can raise it.
# - Verifying mostly the positives makes sensitivity too high and specificity too low. Weighting repairs that only if verification was random within known groups.
# - An interval must allow for what was sampled: patients, and in a reader study the readers too.

# %% [markdown] slide=[]
# ## Further reading
#
# - Altman DG, Bland JM. Diagnostic tests 1: sensitivity and specificity. *BMJ* 1994;308:1552.
# - Begg CB, Greenes RA. Assessment of diagnostic tests when disease verification is subject to selection bias. *Biometrics* 1983;39:207–215.
# - Bossuyt PM et al. STARD 2015: an updated list of essential items for reporting diagnostic accuracy studies. *BMJ* 2015;351:h5527. Start here.
# - Cohen J. A coefficient of agreement for nominal scales. *Educational and Psychological Measurement* 1960;20:37–46. For the weights, *Psychological Bulletin* 1968;70:213–220.
# - Efron B. *The Jackknife, the Bootstrap and Other Resampling Plans.* SIAM, 1982.

# %% [markdown] slide=[]
# - Feinstein AR, Cicchetti DV. High agreement but low kappa: I. The problems of two paradoxes. *Journal of Clinical Epidemiology* 1990;43:543–549.
# - Fleiss JL. Measuring nominal scale agreement among many raters. *Psychological Bulletin* 1971;76:378–382.
# - Obuchowski NA, Bullen J. Multireader diagnostic accuracy imaging studies: fundamentals of design and analysis. *Radiology* 2022;303:26–34.
# - Schalekamp S et al. Influence of study design in receiver operating characteristics studies: sequential versus independent reading. *Journal of Medical Imaging* 2014;1:015501.
# - Sounderajah V et al. The STARD-AI reporting guideline for diagnostic accuracy studies using artificial intelligence. *Nature Medicine* 2025;31:3283–3289.

# %% [markdown] slide=[]
# **Data:** nodules from LIDC-IDRI (Armato et al., *Medical Physics* 2011;38:915), CC BY 3.0, with thanks to the National Cancer Institute and the Foundation for the NIH. Wilms tumours from Breslow and Chatterjee (*Applied Statistics* 1999;48:457), through the R package `survival`, LGPL 2 or later. Liver scans from Drum and Christacopoulos (*Journal of Nuclear Medicine* 1972;13:908), through the R package `modeldata`, MIT.
#
# **Now try** [the exercises](../../exercises/lab_7_reference_standard.ipynb), or return to the [start page](../../start.ipynb).
