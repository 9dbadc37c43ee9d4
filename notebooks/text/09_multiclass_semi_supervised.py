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

# %% [markdown] slide=["# Lecture 9 · Many diagnoses, few labels", "A patient has a red, scaly rash. It could be any of six diseases that look much alike.", "Logistic regression answers only yes or no.", "**How do we choose among six diagnoses and judge the result?**", "**Can patients without a diagnosis improve a model?**", "# By the end you will be able to", "@item"]
# # Lecture 9 · Many diagnoses, few labels
#
# A patient has a red, scaly rash. It could be any of six diseases that look much alike. Lecture 2's tree could name all six, but lecture 5's logistic regression answers only yes or no. And so far every training patient has had a diagnosis. **How do we choose among six diagnoses and judge the result? And can patients without a diagnosis improve a model?**
#
# By the end you will be able to:
#
# - build a classifier for six classes from yes-or-no classifiers, in two ways;
# - choose between macro, micro and weighted averages;
# - build self-training and co-training, and test whether they helped.

# %% [markdown] slide=[]
# **You need** the confusion matrix ([lecture 2](02_confusion_matrix.ipynb)), confidence intervals ([lecture 3](03_sensitivity_specificity.ipynb)), precision, recall and F1 ([lecture 4](04_precision_recall.ipynb)), logistic regression ([lecture 5](05_roc_curves.ipynb)), and cross-validation and bootstrap intervals ([lecture 8](08_cross_validation_bootstrap.ipynb)). **Time:** two sittings of about 90 minutes, and 20 minutes more for the optional section 8.

# %% tags=["setup"]
from collections.abc import Callable
from functools import partial
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, inference, metrics, plots, slides
from course_utils.resampling import kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# Each of 358 patients has one of six skin diseases", "Choosing one of more than two classes is **multiclass classification**."]
# ## Part 1 · Six diagnoses from yes-or-no classifiers
#
# ### 1. One-vs-all (20 min)
#
# Choosing one of more than two classes is called **multiclass classification**. Each of our 358 patients has one of six skin diseases, and was examined and had a biopsy. The examination gives 12 features, such as itching, scaling and age. The biopsy gives 22 more, which we leave until part 2.
#
# We load the patients, number the diseases from 0 to 5, and count them. Nearly all the features are graded from 0 to 3, so we divide age by 25 to bring it into the same range.

# %% slide=["@output"]
skin = datasets.load_dermatology()
skin["age"] = skin.age / 25
examination_table, biopsy_table = datasets.dermatology_views(skin)  # the two sets of features
examination = examination_table.to_numpy(dtype=float)
biopsy = biopsy_table.to_numpy(dtype=float)
# The six names in alphabetical order, and each patient's disease as a position in that list
diseases, diagnosis = np.unique(skin.diagnosis.to_numpy(), return_inverse=True)
class_sizes = np.bincount(diagnosis)
pd.DataFrame({"disease": diseases, "patients": class_sizes})

# %% [markdown] slide=["Always answering “psoriasis” gives a baseline accuracy of 0.31.", "# Every patient had an examination and a biopsy", "The **examination** gives 12 features, such as itching, scaling and age.", "The **biopsy** gives 22 more, which we leave until part 2.", "The biopsy probably helped to decide the diagnosis, which would favour models that use it.", "Nobody has a seventh disease, although a real clinic sees many others."]
# There are $m = 6$ classes, and their numbers are only names. Always answering "psoriasis" would be right for 111 of the 358 patients, so the baseline accuracy is 0.31.
#
# The data have limits. Eight further patients were left out because their age is missing. Nobody has a seventh disease, although a real clinic sees many others. And these diagnoses usually need a biopsy, so the biopsy findings probably helped to decide the reference standard. That would favour the models in part 2 that use them.

# %% [markdown] slide=["# Our building block says yes or no, with a score", "Logistic regression is a **binary classifier**: it separates two classes.", "Its **score** is the logit, the weighted sum before the sigmoid.", "A score above 0 is a risk above one half, and means yes.", "The further a score is from 0, the more confident the answer."]
# Our building block is logistic regression, which is a **binary classifier**: it separates two classes. As its score we take the logit, the weighted sum that the sigmoid would turn into a risk. A score above 0 is a risk above one half, and means yes. The further a score is from 0, the more confident the answer.

# %% slide=[]
from sklearn import set_config
from sklearn.linear_model import LogisticRegression

set_config(skip_parameter_validation=True, assume_finite=True)  # fewer input checks, for speed
model = LogisticRegression(solver="newton-cholesky")  # the usual model, fitted more quickly


def binary_scores(X: np.ndarray, is_positive: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Train on X, then score each new patient: above 0 for yes, below 0 for no."""
    model.fit(X, is_positive)
    return model.decision_function(new)  # the logit, before the sigmoid


# %% [markdown] slide=["# One-vs-all trains one classifier for each disease", "One tells psoriasis from everything else, another lichen planus, and so on.", "With $m$ classes it needs $m$ classifiers, each trained on all the training patients."]
# The first method trains one binary classifier for each disease. One learns to tell psoriasis from everything else, another lichen planus from everything else, and so on. This is **one-vs-all**, also called *one-vs-rest*. It needs $m$ classifiers, each trained on all the training patients.

# %% slide=["`binary_scores` trains one logistic regression, and scores the new patients.", "@code"]
def one_vs_all(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Each new patient's (row) score from each class's classifier (column)."""
    columns = [binary_scores(X, y == c, new) for c in np.unique(y)]
    return np.column_stack(columns)  # side by side, as one table


# %% [markdown] slide=["All scores are held out, by five-fold cross-validation."]
# Each patient must be scored by classifiers that were trained without that patient. The function `held_out` therefore runs a modelling procedure, such as `one_vs_all`, through five stratified folds. It keeps the output for each test patient.

# %% slide=[]
def held_out(procedure: Callable, X: np.ndarray, seed: int = 0) -> np.ndarray:
    """The procedure's output for every patient, from the fold that tested that patient."""
    outputs = [None] * len(X)  # a list with an empty entry for each patient
    for train, test in kfold(len(X), k=5, stratify=diagnosis, seed=seed):
        test_outputs = procedure(X[train], diagnosis[train], X[test])
        for row, output in zip(test, test_outputs):
            outputs[row] = output
    return np.array(outputs)


# %% [markdown] slide=["# Predict: will exactly one classifier say yes?", "Every patient has exactly one of the six diseases.", "Will exactly one of the six classifiers say yes for every patient?", "@answer"]
# **Predict.** Every patient has exactly one of the six diseases. Will exactly one of the six classifiers say yes for every patient?
#
# <details><summary>Show the answer</summary>
#
# No. The classifiers were trained separately, and nothing makes their answers consistent.
#
# </details>

# %% slide=["# One-vs-all predicts the class with the highest score", "For 46 patients no classifier says yes, and for 7 patients two do.", "@output 2"]
scores = held_out(one_vs_all, examination)
yes_count = np.sum(scores > 0, axis=1)
print("patients with 0, 1 and 2 answers of yes:", np.bincount(yes_count))
no_yes = yes_count == 0
example = np.flatnonzero(no_yes)[0]
print(f"The first patient with no yes has {diseases[diagnosis[example]]}.")
pd.DataFrame({"score": scores[example]}, index=diseases).round(1)

# %% [markdown] slide=["This patient has no yes. The highest score, −0.1, gives the correct diagnosis."]
# For 46 patients no classifier says yes, and for 7 patients two do. The table shows one patient whose six scores are all negative. To give everyone a single diagnosis, **one-vs-all predicts the class with the highest score**, even if that score is negative. Here the highest is −0.1, for seborrheic dermatitis, which is correct.
#
# `argmax(axis=1)` finds the column of each row's highest score. We compare our predictions with scikit-learn's, whose `cross_val_predict` does the work of `held_out`.

# %% slide=[]
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier

predicted_ova = scores.argmax(axis=1)
folds = kfold(len(diagnosis), k=5, stratify=diagnosis, seed=0)
theirs = cross_val_predict(OneVsRestClassifier(model), examination, diagnosis, cv=folds)
print(f"same as scikit-learn for {np.sum(predicted_ova == theirs)} of {len(theirs)} patients")


# %% [markdown] slide=["# With no yes, the prediction is much less reliable", "From the examination alone, one-vs-all is far more accurate than the baseline."]
# scikit-learn gives the same result. Now we compare the predictions with the actual diagnoses, in all the patients and then according to whether any classifier said yes. Each accuracy is a proportion, so it gets a Wilson interval.

# %% slide=["@output"]
def with_ci(interval: inference.Interval, digits: int = 2) -> str:
    """An estimate and its confidence interval, as text."""
    estimate, low, high = interval
    return f"{estimate:.{digits}f} (95% CI {low:.{digits}f} to {high:.{digits}f})"


correct = predicted_ova == diagnosis
groups = {"all patients": correct, "at least one yes": correct[~no_yes], "no yes": correct[no_yes]}
for name, group in groups.items():
    accuracy = inference.wilson_interval(group.sum(), len(group))
    print(f"{name}: accuracy {with_ci(accuracy)}")


# %% [markdown] slide=[]
# From the examination alone, the accuracy is 0.88 (95% CI 0.85 to 0.91), far above the baseline. Among the patients for whom no classifier says yes, it is only 0.59 (95% CI 0.44 to 0.72), against 0.93 in the rest. For an interval of that difference, we write it as a function and pass it to lecture 8's bootstrap.

# %% slide=[]
def accuracy_difference(correct: np.ndarray, no_yes: np.ndarray) -> float:
    """The accuracy in patients with at least one yes, minus that in patients with none."""
    return correct[no_yes == 0].mean() - correct[no_yes == 1].mean()


difference = inference.bootstrap_interval(accuracy_difference, correct, no_yes)
print("difference in accuracy:", with_ci(difference))

# %% [markdown] slide=["The last two groups differ by 0.34 (95% CI 0.20 to 0.50).", "When no classifier says yes, it may be wise to wait for the biopsy."]
# The difference is 0.34 (95% CI 0.20 to 0.50). When no classifier says yes, the prediction is much less reliable, and it may be wise to wait for the biopsy.

# %%
# Checking code: see the start page.
assert np.array_equal(predicted_ova, theirs)
assert difference.low > 0.1, "accuracy is much lower without a yes"


# %% [markdown] slide=["# All-vs-all trains one classifier for each pair of diseases", "Each asks a narrower question: is this psoriasis or seborrheic dermatitis?", "It is trained only on the patients who have one of its two diseases.", "$$\\text{number of classifiers} = \\frac{m(m-1)}{2}$$", "That is 15 for six diseases, and 4,950 for a hundred."]
# ### 2. All-vs-all (20 min)
#
# A doctor often asks a narrower question: is this psoriasis or seborrheic dermatitis? **All-vs-all**, also called *one-vs-one*, trains a binary classifier for every pair of classes. Each of these **pairwise classifiers** is trained only on the patients who have one of its two diseases.
#
# Each of the $m$ classes can be paired with $m - 1$ others. That counts every pair twice, so there are
#
# $$\frac{m(m-1)}{2} \text{ classifiers,}$$
#
# which is 15 for six diseases and 4,950 for a hundred. Python's `combinations` lists the pairs for us.

# %% slide=[]
def pairs(m: int) -> list[tuple[int, int]]:
    """Every pair of classes. For three classes: (0, 1), (0, 2) and (1, 2)."""
    return list(combinations(range(m), 2))


def all_vs_all(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Each new patient's (row) score for each pair (column): positive favours the second class."""
    m = len(np.unique(y))
    columns = []
    for first, second in pairs(m):
        in_pair = (y == first) | (y == second)
        columns.append(binary_scores(X[in_pair], y[in_pair] == second, new))
    return np.column_stack(columns)


# %% [markdown] slide=["# Each classifier votes, and the most votes win"]
# A new patient is scored by all 15 classifiers. Each gives one **vote** to whichever of its two classes it favours, and the class with the most votes is the prediction. We count the votes for every patient, and look again at the patient with six negative scores.

# %% slide=[]
def count_votes(pair_scores: np.ndarray, m: int) -> np.ndarray:
    """Each patient's (row) number of votes for each class (column)."""
    votes = np.zeros((len(pair_scores), m), dtype=int)
    for column, (first, second) in enumerate(pairs(m)):
        favours_second = pair_scores[:, column] > 0  # True or False for each patient
        votes[favours_second, second] += 1
        votes[~favours_second, first] += 1
    return votes


pair_scores = held_out(all_vs_all, examination)
votes = count_votes(pair_scores, 6)
print("votes for the six diseases:", votes[example])

# %% slide=["@figure"]
# Figure: A grid of one patient's 15 pairwise comparisons, in which seborrheic dermatitis gets the
# vote in all five of its own.
gets_vote = np.full((6, 6), np.nan)
for score, (first, second) in zip(pair_scores[example], pairs(6)):
    gets_vote[second, first] = score > 0
    gets_vote[first, second] = score <= 0
_, ax = plt.subplots(figsize=(9.5, 4.2))
ax.imshow(gets_vote, vmin=-0.15, vmax=1.8, aspect="auto")
for row, column in np.argwhere(gets_vote == 1):
    ax.text(column, row, "vote", ha="center", va="center")
ax.set_xticks(range(6), [name.replace(" ", "\n") for name in diseases])
ax.set_yticks(range(6), diseases)
ax.secondary_yaxis("right").set_yticks(range(6), [f"total: {v}" for v in votes[example]])
ax.set(xlabel="Compared with", ylabel="Disease that gets the vote")
ax.set_title("For this patient, seborrheic dermatitis gets all five possible votes")
plt.show()

# %% [markdown] slide=["This is our patient with no yes. Each row shows one disease's five comparisons.", "# The actual class needs only its own five votes", "The other ten classifiers have never seen that disease, so each votes for a wrong one.", "If the actual class gets its five votes, no other class can have more than four."]
# Each row shows the five comparisons of one disease. The patient's actual disease, in the bottom row, gets all five votes.
#
# The other ten classifiers have never seen that disease, so each must vote for a wrong one. This does no harm as long as the actual class gets its own five votes. Every other class has then lost at least one comparison, and can have at most four. Next we check the predictions for all the patients.

# %% slide=["No patient's vote is tied here. The accuracy is 0.87 (95% CI 0.84 to 0.90)."]
predicted_ava = votes.argmax(axis=1)
theirs = cross_val_predict(OneVsOneClassifier(model), examination, diagnosis, cv=folds)
print(f"same as scikit-learn for {np.sum(predicted_ava == theirs)} of {len(theirs)} patients")
print(f"patients for whom one class gets five votes: {np.sum(votes.max(axis=1) == 5)}")
correct = predicted_ava == diagnosis
print("accuracy", with_ci(inference.wilson_interval(correct.sum(), len(correct))))

# %% [markdown] slide=[]
# scikit-learn again gives the same result, and no patient's vote is tied. The accuracy, 0.87, is close to that of one-vs-all. Section 3 compares the two properly.

# %% [markdown] slide=["# To draw the methods, we use two axes and three diseases", "The axes are **principal components**: the two weighted sums of our twelve features that spread the patients out the most."]
# #### The two methods in a picture
#
# A picture has room for only two features. scikit-learn's `PCA` (*principal component analysis*) replaces our twelve features by the two weighted sums of them that spread the patients out the most. These **components** serve as the axes. To keep the picture simple, we use only three diseases.

# %% slide=[]
from sklearn.decomposition import PCA

in_picture = skin.diagnosis.isin(["lichen planus", "psoriasis", "seborrheic dermatitis"])  # a mask
three_names, three_classes = np.unique(skin.diagnosis[in_picture], return_inverse=True)
components = PCA(n_components=2).fit_transform(examination[in_picture])  # two columns


# %% [markdown] slide=["We classify each point of a fine grid as if it were a new patient.", "Points that get the same prediction form a **decision region**.", "Each mark will be a patient, and each colour a disease."]
# We cover the picture with a fine grid of points, and classify each point as if it were a new patient. The points that get the same prediction form a **decision region**.

# %% slide=[]
# Drawing code: the grid, as an array called points, with a row for each point.
def grid(left: float, right: float, bottom: float, top: float) -> np.ndarray:
    """250 by 250 evenly spaced points in a rectangle, with one row for each point."""
    across, up = np.meshgrid(np.linspace(left, right, 250), np.linspace(bottom, top, 250))
    return np.column_stack([across.ravel(), up.ravel()])


points = grid(-4, 4.5, -3, 4.5)

# %% slide=[]
point_scores = one_vs_all(components, three_classes, points)
point_pair_scores = all_vs_all(components, three_classes, points)
point_votes = count_votes(point_pair_scores, 3)
one_yes = np.sum(point_scores > 0, axis=1) == 1
tied = point_votes.max(axis=1) == 1  # one vote for each class
print(f"of {len(points)} points, {np.sum(~one_yes)} have no yes or two, and {tied.sum()} are tied")

# %% slide=["# The highest score fills the gaps, but votes can tie", "@figure"]
# Figure: Four panels of decision regions. Yes-or-no answers leave large white areas, which the
# highest score fills. Voting leaves one small white triangle, which the last panel enlarges.
whole, enlarged = (-4, 4.5, -3, 4.5), (0.3, 0.85, -0.8, -0.3)
near = grid(*enlarged)
near_votes = count_votes(all_vs_all(components, three_classes, near), 3)
near_tied = near_votes.max(axis=1) == 1
regions = [
    ("A. One-vs-all, exactly one yes", whole, point_scores, one_yes),
    ("B. One-vs-all, highest score", whole, point_scores, True),
    ("C. All-vs-all, most votes", whole, point_votes, ~tied),
    ("D. The box in C, enlarged", enlarged, near_votes, ~near_tied),
]
fig, panels = plt.subplots(2, 2, figsize=(9.5, 5.2))
palette = plt.matplotlib.colors.ListedColormap(["C0", "C1", "C2"])
for ax, (name, extent, values, decided) in zip(panels.flat, regions):
    region = np.where(decided, values.argmax(axis=1), np.nan).reshape(250, 250)
    frame = {"extent": extent, "origin": "lower", "aspect": "auto"}
    ax.imshow(region, palette, alpha=0.3, interpolation="nearest", **frame)
    ax.set(title=name, xlabel="First component of the examination", ylabel="Second component")
for ax in panels.flat[:3]:
    for c, marker in enumerate("o^s"):
        ax.plot(*components[three_classes == c].T, marker, markersize=3, label=three_names[c])
arrow = {"arrowprops": {"arrowstyle": "->", "color": "black"}, "ha": "center", "va": "center"}
panels[0, 0].annotate("no yes", (0.25, -0.6), (3.6, -0.8), **arrow)
panels[0, 0].text(1.9, 3.5, "two say yes", ha="center")
panels[1, 0].add_patch(plt.Rectangle((0.3, -0.8), 0.55, 0.5, fill=False, linewidth=1.5, zorder=3))
panels[1, 0].annotate("enlarged in D", (0.85, -0.7), (3.1, -2), **arrow)
panels[1, 1].annotate("tie: one vote each", near[near_tied].mean(axis=0), (0.41, -0.37), **arrow)
handles, names = panels[0, 0].get_legend_handles_labels()
fig.legend(handles, names, loc="outside lower center", ncols=3, markerscale=2)
fig.suptitle("Yes-or-no answers leave large areas undecided (white), and votes only a small one")
plt.show()

# %% [markdown] slide=[]
# Each mark is a patient, and each colour is a disease. In panel A, each one-vs-all classifier draws one straight line, and says yes on one side of it. In the central white triangle no classifier says yes, and in each white wedge two do. Panel B takes the highest score instead, which gives every point a diagnosis.
#
# In panel C, each border comes from one pairwise classifier. The three borders do not quite meet at one point. Panel D enlarges the small triangle between them, where each disease gets one vote. Such ties affect only 12 of the 62,500 points, but we need a rule for them.

# %%
# Checking code: see the start page.
assert np.array_equal(predicted_ava, theirs)
assert 0 < tied.sum() < np.sum(~one_yes) / 100, "ties exist, and are far rarer than no single yes"

# %% [markdown] slide=["# One narrow error can tie the vote", "A patient has A. The classifiers favour A over B, A over C, and B over C.", "Now the classifier for A and C makes an error, and favours C by 0.25."]
# ### 3. Breaking ties, and choosing a method (22 min)
#
# To see how a tie arises, take three classes and a patient who has A. Suppose that the classifiers favour A over B, A over C, and B over C. The votes are then 2, 1 and 0. Now let the classifier for A and C make a narrow error, with a score of 0.25 in favour of C.

# %% slide=["The votes for A, B and C:", "@output"]
no_error = np.array([[-2.0, -1.0, -0.5]])  # A-B, A-C and B-C: a negative score favours the first
one_error = np.array([[-2.0, 0.25, -0.5]])
print("votes with no error: ", count_votes(no_error, 3))
print("votes with one error:", count_votes(one_error, 3))


# %% [markdown] slide=["Taking the first would make the diagnosis depend on alphabetical order.", "# Break a tie with the sizes of the scores", "A class's **margin** is the scores in its favour minus the scores against it.", "A was favoured over B by 2, and C over A by 0.25.", "So A's margin is 2 − 0.25 = 1.75."]
# Each class now has one vote. `argmax` would take the first, so the diagnosis would depend on alphabetical order. It is better to use the sizes of the scores, which the votes ignore. For each class we add the scores in its favour and subtract those against it, and call the total its **margin**. A was favoured over B by 2, and C over A by 0.25, so A's margin is 2 − 0.25 = 1.75.

# %% slide=["@output"]
def margins(pair_scores: np.ndarray, m: int) -> np.ndarray:
    """For each patient and class, the scores in its favour minus the scores against it."""
    total = np.zeros((len(pair_scores), m))
    for column, (first, second) in enumerate(pairs(m)):
        total[:, second] += pair_scores[:, column]
        total[:, first] -= pair_scores[:, column]
    return total


print("margins of A, B and C:", margins(one_error, 3))


# %% [markdown] slide=["Among the classes with the most votes, take the one with the largest margin."]
# A has the largest margin, so the patient gets the right diagnosis after all. The full rule is to take the classes with the most votes, and among them the one with the largest margin. We try it on the grid of points, because that includes ties.

# %% slide=[]
def predict_by_votes(pair_scores: np.ndarray, m: int) -> np.ndarray:
    """For each patient, the class with most votes and, among those, the largest margin."""
    votes = count_votes(pair_scores, m)
    most = votes.max(axis=1)
    has_most = votes == most[:, None]  # True for each patient's leading class or classes
    # Minus infinity is below every number, so the other classes cannot be chosen
    candidates = np.where(has_most, margins(pair_scores, m), -np.inf)
    return candidates.argmax(axis=1)


ours = predict_by_votes(point_pair_scores, 3)
theirs = OneVsOneClassifier(model).fit(components, three_classes).predict(points)
print(f"points that differ from scikit-learn: {np.sum(ours != theirs)}")

# %% [markdown] slide=["# Predict: can a class afford one error?", "A patient's actual class has all five votes.", "One of its five classifiers now makes an error, which leaves it with four.", "Will it usually still have more votes than any other class?", "> No. The class in second place has usually lost only to the first, so it already has four votes."]
# scikit-learn breaks ties in the same way. None of our real patients had a tie, but how close did they come?
#
# **Predict.** A patient's actual class has all five votes. Now one of its five classifiers makes an error, which leaves it with four. Will it usually still have more votes than any other class?
#
# <details><summary>Show the answer</summary>
#
# No. The class in second place has usually lost only to the first, so it already has four votes. If the error is in the comparison between these two, it now has five. Otherwise the two are tied on four.
#
# </details>

# %% slide=["# Nearly every patient is one error away from a tie", "@output"]
second_most = np.sort(votes, axis=1)[:, -2]  # sort each row, and take its last but one
print(f"patients whose second class has four votes: {np.sum(second_most == 4)} of {len(votes)}")


# %% [markdown] slide=["After one error, the margins would often have to decide.", "So the rule for ties matters more than their rarity here suggests."]
# Nearly every patient is one error away from a tie, which the margins would then have to decide. So the rule for ties matters more than their rarity here suggests.

# %% [markdown] slide=["# Multinomial logistic regression is a third method", "It has a weighted sum for each class, as one-vs-all has.", "But it fits all the weights together.", "It turns a patient's six sums into six probabilities that add up to 1.", "It predicts the most probable class."]
# #### Which method is better?
#
# There is also a third method. Given more than two classes, scikit-learn's `LogisticRegression` fits a **multinomial logistic regression**. This has a weighted sum for each class, as one-vs-all has, but fits all the weights together. It turns a patient's six sums into six probabilities that add up to 1, and predicts the most probable class. We compare the three methods in five repeats of cross-validation.

# %% slide=[]
def multinomial(X: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Each new patient's (row) probability of each class (column)."""
    model.fit(X, y)
    return model.predict_proba(new)


# %% slide=["# The three mean accuracies lie within 0.01 of each other", "Accuracy in five repeats of cross-validation:", "@output"]
repeats = {"one-vs-all": [], "all-vs-all": [], "multinomial": []}
for seed in range(5):
    predictions = {
        "one-vs-all": held_out(one_vs_all, examination, seed).argmax(axis=1),
        "all-vs-all": predict_by_votes(held_out(all_vs_all, examination, seed), 6),
        "multinomial": held_out(multinomial, examination, seed).argmax(axis=1),
    }
    for name, predicted in predictions.items():
        repeats[name].append(predicted == diagnosis)  # True for each correct patient
accuracies = pd.DataFrame({name: np.mean(repeats[name], axis=1) for name in repeats})
accuracies.agg(["mean", "min", "max"]).round(3)  # three summaries of the five repeats


# %% [markdown] slide=["The repeats reuse the same patients, so their range is not a confidence interval.", "# For an interval, compare the methods patient by patient", "A patient is diagnosed correctly in five repeats by one method, and in four by another.", "That patient's difference is 1.0 − 0.8 = 0.2.", "The mean of the 358 differences is the difference in accuracy.", "Its standard error is their standard deviation divided by $\\sqrt{n}$."]
# The means lie within 0.01 of each other, and each method varies by more than that between repeats. But the repeats reuse the same patients, so their range is not a confidence interval.
#
# For an interval, we work patient by patient. Someone who is diagnosed correctly in five repeats by one method, and in four by another, has a difference of 1.0 − 0.8 = 0.2. The mean of the 358 differences is the difference in accuracy. As in lecture 3, its standard error is their standard deviation divided by $\sqrt{n}$.

# %% slide=["# Here the three methods are about equally accurate", "@output"]
def mean_interval(values: np.ndarray) -> inference.Interval:
    """The mean of one value for each patient, with its 95% confidence interval."""
    mean = np.mean(values)
    standard_error = np.std(values, ddof=1) / np.sqrt(len(values))
    return inference.Interval(mean, mean - 1.96 * standard_error, mean + 1.96 * standard_error)


for name in ["all-vs-all", "multinomial"]:
    differences = np.mean(repeats["one-vs-all"], axis=0) - np.mean(repeats[name], axis=0)
    print(f"one-vs-all minus {name}: {with_ci(mean_interval(differences), digits=3)}")

# %% [markdown] slide=["Both intervals include 0, and neither allows much more than 0.02.", "Published comparisons have no agreed winner, so choose on practical grounds.", "The multinomial model supplies a probability for each diagnosis."]
# Both intervals include 0, and neither allows a difference of much more than 0.02. In these patients the three methods are about equally accurate.
#
# Published comparisons have no agreed winner. Hsu and Lin (2002) favoured all-vs-all, while Rifkin and Klautau (2004) found a well-tuned one-vs-all just as accurate. So we can choose on practical grounds. If the doctor wants a probability for each diagnosis, the multinomial model supplies it.

# %%
# Checking code: see the start page.
assert np.array_equal(ours, theirs)
assert np.mean(second_most == 4) > 0.9, "nearly everyone is one error away from a tie"
correct = predicted_ava == diagnosis
records = []
for column, pair in enumerate(pairs(6)):
    altered = pair_scores[correct].copy()
    altered[:, column] = -altered[:, column]  # this comparison now goes the other way
    for recount, actual in zip(count_votes(altered, 6), diagnosis[correct]):
        records.append([actual in pair, recount[actual] > np.delete(recount, actual).max()])
positions = pd.DataFrame(records, columns=["involved", "still first"]).groupby("involved").mean()
assert positions.loc[True, "still first"] < 0.1, "one error costs the outright majority"
assert positions.loc[False, "still first"] == 1, "an error elsewhere changes nothing"
assert accuracies.mean().max() - accuracies.mean().min() < 0.015, "about equally accurate"
assert mean_interval(differences).high < 0.03, "any advantage of one-vs-all is small"

# %% [markdown] slide=["# The confusion matrix shows who is misdiagnosed"]
# ### 4. Macro, weighted and micro averages (28 min)
#
# An accuracy of 0.88 does not say which patients are misdiagnosed. For that we need the confusion matrix, here of one-vs-all.

# %% slide=["@figure"]
# Figure: The confusion matrix of the six diseases, with most errors among the two kinds of
# dermatitis and pityriasis rosea.
_, ax = plt.subplots(figsize=(7.5, 5))
plots.plot_confusion_matrix(diseases[diagnosis], diseases[predicted_ova], ax=ax)
ax.set_title("Most errors are among three diseases")
plt.show()


# %% [markdown] slide=["One-vs-all nearly always recognises three diseases.", "Most errors confuse the two kinds of dermatitis and pityriasis rosea.", "# Treat one disease at a time as positive", "@figure", "Its **true positives** (TP) are on the diagonal.", "The rest of its row are **false negatives** (FN).", "The rest of its column are **false positives** (FP).", "Chronic dermatitis has TP 35, FN 13 and FP 10."]
# Three diseases are nearly always recognised. Most errors confuse the two kinds of dermatitis and pityriasis rosea with each other.
#
# Precision and recall need a positive class, so we treat one disease at a time as positive and the other five as negative. Its true positives are on the diagonal. The rest of its row are its false negatives, and the rest of its column are its false positives. Chronic dermatitis, for example, has 35 true positives, 13 false negatives and 10 false positives.

# %% slide=[]
def class_counts(actual: np.ndarray, predicted: np.ndarray) -> pd.DataFrame:
    """TP, FP and FN for each class (row), with that class as the positive one."""
    matrix = metrics.confusion_matrix(actual, predicted)
    tp = np.diag(matrix)  # the diagonal
    fp = matrix.sum(axis=0) - tp  # the rest of each column
    fn = matrix.sum(axis=1) - tp  # the rest of each row
    return pd.DataFrame({"tp": tp, "fp": fp, "fn": fn})


# %% [markdown] slide=["# Each disease has its own precision, recall and F1"]
# Lecture 4's formulas turn each row of counts into precision, recall and F1.

# %% slide=["@output", "Precision is TP / (TP + FP), and recall is TP / (TP + FN).", "F1 is 2 TP / (2 TP + FP + FN)."]
def rates(counts: pd.DataFrame) -> pd.DataFrame:
    """Precision, recall and F1 for each row of counts."""
    precision = counts.tp / (counts.tp + counts.fp)
    recall = counts.tp / (counts.tp + counts.fn)
    f1 = 2 * counts.tp / (2 * counts.tp + counts.fp + counts.fn)
    return pd.DataFrame({"precision": precision, "recall": recall, "F1": f1})


counts = class_counts(diseases[diagnosis], diseases[predicted_ova])
counts.join(rates(counts)).round(2)  # the two tables side by side

# %% [markdown] slide=["This table shows where the model is weak, so always report it.", "# Each disease's recall rests on few patients"]
# This table shows where the model is weak, so always report it. Each row rests on far fewer patients than the overall accuracy does, and is less precise. Here are the intervals of the six recalls.

# %% slide=["@output"]
for disease, row in counts.iterrows():  # one row at a time, with its name
    recall = inference.wilson_interval(row.tp, row.tp + row.fn)
    print(f"{disease}: recall {with_ci(recall)}")


# %% [markdown] slide=["All 20 with pityriasis rubra pilaris were recognised, yet its recall could be as low as 0.84.", "# There are three ways to average over the classes", "**Macro:** the plain mean. Every disease counts equally.", "**Weighted:** class $c$ is weighted by its $n_c$ of the $n$ patients.", "@formula", "**Micro:** add up the counts first, then compute the rate. Every patient counts equally."]
# All 20 patients with pityriasis rubra pilaris were recognised, yet its recall could be as low as 0.84.
#
# When a single number is needed as well, there are three ways to average over the classes:
#
# - The **macro average** is the plain mean of the classes' values. Every disease counts equally.
# - The **weighted average** weights each class by the number of patients who actually have it.
# - The **micro average** adds up the counts first, and computes the rate once. Every patient counts equally.
#
# With $n_c$ of the $n$ patients in class $c$:
#
# $$\text{macro F1} = \frac{1}{m} \sum_c \text{F1}_c \qquad\qquad \text{weighted F1} = \sum_c \frac{n_c}{n}\, \text{F1}_c$$

# %% [markdown] slide=["# By hand: fifteen people, classed by height", "@table", "Macro F1 is (10/18 + 0 + 4/8) / 3 = **0.352**.", "Weighted F1 is (8 × 10/18 + 4 × 0 + 3 × 4/8) / 15 = **0.396**.", "The totals are TP 7, FP 8 and FN 8, so micro F1 is 14/30 = **0.467**."]
# We first work these out by hand, for lecture 2's fifteen people who were classed by height.
#
# | Class | People | TP | FP | FN | F1 |
# |---|---|---|---|---|---|
# | medium | 8 | 5 | 5 | 3 | 10/18 |
# | short | 4 | 0 | 0 | 4 | 0 |
# | tall | 3 | 2 | 3 | 1 | 4/8 |
#
# Macro F1 is (10/18 + 0 + 4/8) / 3 = 0.352. Weighted F1 is (8 × 10/18 + 4 × 0 + 3 × 4/8) / 15 = 0.396. The totals are TP 7, FP 8 and FN 8, so micro F1 is 14/30 = 0.467.

# %% slide=["# Every micro average equals the accuracy", "@output"]
def averages(counts: pd.DataFrame) -> pd.DataFrame:
    """The macro, weighted and micro averages of precision, recall and F1."""
    by_class = rates(counts)
    macro = np.average(by_class, axis=0)  # a mean, which can also take weights
    weighted = np.average(by_class, axis=0, weights=counts.tp + counts.fn)
    totals = pd.DataFrame([counts.sum()])  # a table of one row
    micro = rates(totals).iloc[0]
    return pd.DataFrame({"macro": macro, "weighted": weighted, "micro": micro})


people = slides.heights()
height_averages = averages(class_counts(people.actual, people.predicted))
height_averages.round(3)

# %% [markdown] slide=["Each error is a false negative for one class and a false positive for another.", "So all three micro averages are the proportion classed correctly, 7/15.", "Nobody was predicted to be short. That precision is 0/0, so its means are undefined (NaN)."]
# The F1 row agrees with our calculation. The table shows two more things.
#
# **Every micro average equals the accuracy,** 7/15. Each person gets exactly one class, so each error is a false negative for one class and a false positive for another, so FP and FN have the same total. All three rates then reduce to the proportion of people who are classed correctly. Macro recall is also familiar: it is lecture 2's balanced accuracy.
#
# **Two precisions are missing** (NaN). Nobody was predicted to be short, so that class's precision is 0/0, and any mean that includes it is undefined. scikit-learn gives a warning and counts it as 0.

# %% [markdown] slide=[]
# Now we return to the skin patients, and compare our three F1 averages with those of scikit-learn and of the course's package.

# %% slide=[]
from sklearn.metrics import f1_score

agreement = pd.DataFrame({"ours": averages(counts).loc["F1"]})
for kind in agreement.index:
    agreement.loc[kind, "scikit-learn"] = f1_score(diagnosis, predicted_ova, average=kind)
    agreement.loc[kind, "course_utils"] = metrics.f1(diagnosis, predicted_ova, average=kind)
agreement.round(4)

# %% [markdown] slide=["# Predict: which average notices a missing disease?", "In our skin patients, all three F1 averages are close to each other.", "After a faulty update, the model never predicts the rarest disease (20 patients). It gives its second choice instead.", "Which average decreases most?", "@answer"]
# Both give the same results as ours. Here the three averages are also close to each other, because the rare diseases are on the whole recognised about as well as the common ones. To see them differ, we simulate a fault.
#
# **Predict.** After a faulty update, the model never predicts the rarest disease, pityriasis rubra pilaris (20 patients). It gives its second choice instead. Which average decreases most?
#
# <details><summary>Show the answer</summary>
#
# The macro average. That disease is a sixth of the classes, but only one patient in eighteen.
#
# </details>

# %% slide=[]
faulty_scores = scores.copy()
faulty_scores[:, diseases == "pityriasis rubra pilaris"] = -np.inf  # never the highest score
predicted_faulty = faulty_scores.argmax(axis=1)
f1s = pd.DataFrame({"working": agreement.ours})
f1s["faulty"] = averages(class_counts(diagnosis, predicted_faulty)).loc["F1"]

# %% slide=["# The macro average decreases most", "@figure"]
# Figure: Bars of the three F1 averages before and after the fault, of which the macro average
# decreases most.
ax = f1s.plot.bar(rot=0, xlabel="Average", ylabel="F1", ylim=(0, 1), color=["0.75", "C0"])
for bars in ax.containers:
    ax.bar_label(bars, fmt="%.3f")
ax.set_title("Missing a rare disease shows most in the macro average")
plots.legend_below(ax, columns=2)
plt.show()

# %% [markdown] slide=["Everyone with the rarest disease is now misdiagnosed."]
# Every patient with one disease is now misdiagnosed, yet micro F1 only goes from 0.883 to 0.827. Macro F1 goes from 0.876 to 0.690. Lecture 8's bootstrap gives an interval for each decrease. It needs a function of just the actual and the predicted classes, so we use `partial`, which makes a copy of a function with one option already filled in.

# %% slide=[]
for kind in f1s.index:
    f1 = partial(metrics.f1, average=kind)
    decrease = inference.bootstrap_difference(f1, diagnosis, predicted_ova, predicted_faulty)
    print(f"decrease in {kind} F1: {with_ci(decrease)}")

# %% [markdown] slide=["Macro F1 decreases by 0.19 (95% CI 0.18 to 0.20).", "Micro F1 decreases by only 0.06 (95% CI 0.03 to 0.08).", "# Choose the average before you see the results", "Use the macro average if a rare disease matters as much as a common one.", "Use accuracy if an error costs the same in every patient.", "No average knows which errors would change the treatment, so read the confusion matrix as well."]
# The macro average decreases by 0.19 (95% CI 0.18 to 0.20), and the micro average by only 0.06 (95% CI 0.03 to 0.08). The first interval is narrow because one class in six has an F1 of 0 in every bootstrap sample.
#
# Choose the average before you see the results. Use the macro average if a rare disease matters as much as a common one, and accuracy if an error costs the same in every patient. No average takes account of which errors would change the treatment, so read the confusion matrix as well.

# %%
# Checking code: see the start page.
assert np.allclose(agreement.ours, agreement["scikit-learn"])
assert np.allclose(agreement.ours, agreement["course_utils"])
decreases = f1s.working - f1s.faulty
assert decreases.macro > 2 * decreases.micro, "the macro average decreases more than twice as much"

# %% [markdown] slide=["# Part 2 · Can patients without a diagnosis help?", "A confirmed diagnosis, the **label**, may need an expert or months of follow-up.", "**Supervised learning** trains on the labelled patients alone.", "**Semi-supervised learning** uses the unlabelled patients too.", "It assumes that each disease forms a cluster, which unlabelled patients help to locate."]
# ## Part 2 · Learning from patients without a diagnosis
#
# In Jupyter, a new sitting starts by running all the code above.
#
# ### 5. When labels are scarce (18 min)
#
# Hospital records hold features for many patients. A confirmed diagnosis, the **label**, may need an expert's review or months of follow-up. So a hospital often has a few labelled patients and many unlabelled ones. **Supervised learning**, which we have used so far, trains on the labelled patients alone. **Semi-supervised learning** uses both kinds. It assumes that patients with the same disease resemble each other and form a *cluster*, so that unlabelled patients help to show where each cluster lies.

# %% [markdown] slide=["# We hide all but two labels for each disease", "Seven repeats of three-fold cross-validation make **21 runs**.", "Much depends on which twelve labels are kept, so each run chooses anew."]
# We simulate this by hiding labels that we have. In each training set we keep two labels for each disease, and replace the rest by −1 for "unlabelled". Much depends on which twelve are kept, so we use seven repeats of three-fold cross-validation, with a new choice each time. That makes 21 **runs**, and tests every patient seven times.

# %% slide=["The skin patients in the first run:", "@output"]
rng = np.random.default_rng(0)
runs = []
for train, test in kfold(len(diagnosis), k=3, repeats=7, stratify=diagnosis, seed=0):
    labels = np.full(len(train), -1)
    for c in range(6):
        with_disease = np.flatnonzero(diagnosis[train] == c)
        kept = rng.choice(with_disease, size=2, replace=False)  # two different patients
        labels[kept] = c
    runs.append((train, test, labels))
train, test, labels = runs[0]
print(f"{np.sum(labels >= 0)} labelled, {np.sum(labels < 0)} unlabelled, {len(test)} for testing")


# %% [markdown] slide=[]
# Two functions serve all of part 2. The first trains the multinomial model on the patients who have a label, and returns everyone's probabilities (`probs`). The second takes the probabilities from all 21 runs, and marks each test patient as correct (1) or wrong (0). Its table is blank (NaN) where a patient was not tested, and pandas leaves blanks out of a mean.

# %% slide=[]
def fit_labelled(X: np.ndarray, train: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """All 358 patients' probabilities, from a model of the training patients who have a label."""
    labelled = labels >= 0
    probs = multinomial(X[train][labelled], labels[labelled], X)
    return probs.round(9)  # so that identical patients tie exactly, on every computer


def mark(probs_by_run: list[np.ndarray]) -> pd.DataFrame:
    """For each run (row) and test patient (column), 1 if the prediction is correct and 0 if not."""
    marks = np.full((len(runs), len(diagnosis)), np.nan)
    for number, run in enumerate(runs):
        _, test, _ = run
        predicted = probs_by_run[number].argmax(axis=1)
        marks[number, test] = predicted[test] == diagnosis[test]
    return pd.DataFrame(marks)


# %% [markdown] slide=["# We compare two models by patient and by run", "The patients' differences give an interval, as in part 1.", "It leaves out much of the variation from the choice of labels, so it is **too narrow**.", "A small difference could vanish with another seed.", "So we also count the runs, out of 21, in which a method is higher."]
# The function `compare` sets each method's marks against those of another model, `against`, as in section 3. The mean of a column is one patient's result, and the patients' differences give an interval.
#
# That interval describes sampling variation among the test patients. It leaves out much of the variation that comes from the choice of the twelve labels, so it is too narrow, and a small difference could vanish with another seed. We therefore also count the runs, out of 21, in which the method is higher.

# %% slide=[]
def compare(methods: dict, against: pd.DataFrame, measure: str = "accuracy") -> pd.DataFrame:
    """Each method's mean mark, and how it differs from that of the other model."""
    rows = []
    for marks in methods.values():
        differences = marks - against
        interval = mean_interval(differences.mean(axis=0))  # one value for each patient
        higher = np.sum(differences.mean(axis=1) > 0)  # one value for each run
        rows.append([marks.mean(axis=0).mean(), *interval, higher])  # * unpacks its three numbers
    columns = [measure, "difference", "CI low", "CI high", "runs higher"]
    return pd.DataFrame(rows, index=list(methods), columns=columns).round(3)


# %% [markdown] slide=["# Twelve labels give an accuracy of 0.724, and all give 0.874", "Our **baseline** is now the multinomial model of the examination, with twelve labels."]
# We begin with two supervised models of the examination. The one to improve on, which part 2 calls the **baseline**, is trained on the twelve labels alone. The other is trained on all the training patients' actual diagnoses.

# %% slide=["The same model with every label, compared with the baseline:", "@output 2"]
baseline = mark([fit_labelled(examination, train, labels) for train, _, labels in runs])
all_labels = mark([fit_labelled(examination, train, diagnosis[train]) for train, _, _ in runs])
by_run = baseline.mean(axis=1)
print(f"baseline accuracy {by_run.mean():.3f}; runs from {by_run.min():.2f} to {by_run.max():.2f}")
compare({"all labels": all_labels}, baseline)


# %% [markdown] slide=["Single runs of the baseline range from 0.53 to 0.86.", "A useful semi-supervised method should lie between 0.724 and 0.874."]
# Ignoring the unlabelled patients gives an accuracy of 0.724, though single runs range from 0.53 to 0.86. Obtaining every label gives 0.874, which is higher by 0.150 (95% CI 0.122 to 0.179), and higher in all 21 runs. A useful semi-supervised method should lie between the two.

# %% [markdown] slide=["# Self-training retrains a model on its own predictions", "@item"]
# ### 6. Self-training (30 min)
#
# In **self-training**, a model is retrained on its own predictions:
#
# 1. Train the model on the labelled patients.
# 2. Predict the unlabelled patients. The model's **confidence** in a prediction is its largest probability.
# 3. Where the confidence is above a threshold, record the prediction as if it were a diagnosis. It is now a **pseudo-label**.
# 4. Go back to step 1 for another **round**.
#
# Here is step 3, tried on four patients and two classes with a threshold of 0.8.

# %% slide=["# Only a confident prediction becomes a pseudo-label", "Here are four patients and two classes. A label of −1 means unlabelled.", "@code 2", "@output"]
def label_by_threshold(labels: np.ndarray, probs: np.ndarray, threshold: float) -> np.ndarray:
    """The labels, with a pseudo-label for each unlabelled patient above the threshold."""
    confident = probs.max(axis=1) > threshold
    return np.where((labels < 0) & confident, probs.argmax(axis=1), labels)


four_labels = np.array([0, -1, -1, -1])
four_probs = np.array([[0.1, 0.9], [0.1, 0.9], [0.8, 0.2], [0.4, 0.6]])  # of classes 0 and 1
print(label_by_threshold(four_labels, four_probs, threshold=0.8))


# %% [markdown] slide=["The first patient keeps the real label, although the model disagrees.", "The second gets the pseudo-label 1. The other two are not above 0.8."]
# The first patient keeps the real label 0, although the model disagrees. The second gets the pseudo-label 1. The other two are not above 0.8, and stay unlabelled for now.
#
# The whole method repeats these steps. We keep a history of each round's labels and probabilities. Round 0 uses only the real labels, so it is the baseline.

# %% slide=[]
def self_train(run: tuple, threshold: float) -> list[dict]:
    """For rounds 0 to 5, the labels in use and the examination model's probabilities."""
    train, _, labels = run
    history = []
    for _ in range(6):
        probs = fit_labelled(examination, train, labels)
        history.append({"labels": labels, "examination": probs})
        labels = label_by_threshold(labels, probs[train], threshold)
    return history


def mark_round(histories: list, round_number: int, name: str = "examination") -> pd.DataFrame:
    """The marks of the named model in one round, from the histories of all the runs."""
    return mark([history[round_number][name] for history in histories])


# %% [markdown] slide=["# Later rounds reach harder patients, and add wrong labels", "The first run, with a threshold of 0.7:"]
# We try the first run with a threshold of 0.7. Because we hid the labels ourselves, we can count the wrong pseudo-labels, which a real clinic could not do. We also compare our final labels with scikit-learn's, which it calls `transduction_`.

# %% slide=["@output rows 1-6", "We can count the wrong labels only because we hid the real ones. A clinic could not."]
from sklearn.semi_supervised import SelfTrainingClassifier

train, test, labels = runs[0]
history = self_train(runs[0], threshold=0.7)
for round_number, state in enumerate(history):
    labelled = state["labels"] >= 0
    wrong = labelled & (state["labels"] != diagnosis[train])
    print(f"round {round_number}: {labelled.sum()} labels, of which {wrong.sum()} are wrong")
theirs = SelfTrainingClassifier(model, threshold=0.7, max_iter=5).fit(examination[train], labels)
print("same labels as scikit-learn:", np.array_equal(theirs.transduction_, history[5]["labels"]))

# %% [markdown] slide=["# Predict: how much will self-training add?", "Twelve labels give an accuracy of 0.724, and all the labels give 0.874.", "We self-train in all 21 runs, with thresholds of 0.5, 0.7 and 0.9.", "Will any threshold take the accuracy halfway from 0.724 to 0.874?", "@answer"]
# scikit-learn gives the same labels. The first round adds 59 pseudo-labels, all correct. Later rounds reach the harder patients, and by round 5 there are 24 wrong labels. To see the effect on the test patients, we use all 21 runs and three thresholds.
#
# **Predict.** Will any threshold take the accuracy halfway from 0.724 to 0.874?
#
# <details><summary>Show the answer</summary>
#
# No. Halfway is about 0.80, and the best of the three ends at 0.753.
#
# </details>

# %% slide=["# Self-training adds little here", "Test accuracy after five rounds, compared with the baseline:", "@output"]
self_trained = {}
final_marks = {}
for threshold in (0.5, 0.7, 0.9):
    self_trained[threshold] = [self_train(run, threshold) for run in runs]
    final_marks[f"threshold {threshold}"] = mark_round(self_trained[threshold], 5)
self_training = compare(final_marks, baseline)
self_training


# %% [markdown] slide=["Only 0.9 clearly helps, by about a fifth of what all the real labels would add.", "It need not be the right threshold: it is the best of three on the same test patients."]
# At thresholds of 0.5 and 0.7 the intervals include 0, so there is no clear improvement. At 0.9 the accuracy improves by 0.030 (95% CI 0.011 to 0.049). That is only about a fifth of what all the real labels would add.
#
# Do not conclude that 0.9 is the right threshold. It is the best of three on the same test patients, and differences this small also depend on which labels were kept: another seed in section 5 can change their order. What we can conclude is that self-training adds little here.

# %% slide=["# Some runs improve, and others get worse", "@figure"]
# Figure: Self-training at a threshold of 0.7, in which the mean accuracy changes little over five
# rounds while wrong labels accumulate.
def draw_self_training(threshold: float = 0.7) -> None:
    histories = self_trained[round(threshold, 1)]
    accuracy = np.array([mark_round(histories, number).mean(axis=1) for number in range(6)])
    in_use, wrong = np.zeros(6), np.zeros(6)
    for (train, _, _), history in zip(runs, histories):
        given = np.array([state["labels"] for state in history])
        in_use += np.sum(given >= 0, axis=1) / len(runs)
        wrong += np.sum((given >= 0) & (given != diagnosis[train]), axis=1) / len(runs)
    fig, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6))
    mean = accuracy.mean(axis=1)
    left.plot(accuracy, color=plots.GREY, alpha=0.4, linewidth=0.8)
    left.plot(mean, "o-", linewidth=3, label="mean of the runs")
    left.axhline(all_labels.mean().mean(), linestyle="--", color="black", label="with all labels")
    left.set(xlabel="Round", ylabel="Test accuracy", ylim=(0.4, 1))
    left.set_title(f"Accuracy goes from {mean[0]:.2f} to {mean[5]:.2f}")
    layers = [in_use - wrong, wrong]
    right.stackplot(range(6), layers, labels=["correct", "wrong"], colors=["0.8", "C2"])
    right.set(xlabel="Round", ylabel="Labels in use (mean of the runs)", ylim=(0, 245))
    right.set_title(f"Round 5: {layers[0][5]:.0f} correct, {wrong[5]:.0f} wrong")
    plots.legend_below(left, columns=2)
    plots.legend_below(right, columns=2)
    fig.suptitle(f"Self-training at a threshold of {threshold:.1f}")
    plt.show()
    print(f"after round 5, on average: {layers[0][5]:.0f} correct labels and {wrong[5]:.0f} wrong")


draw_self_training()

# %% [markdown] slide=["Each grey line is one run. A single run could suggest either conclusion.", "# Try a threshold of 0.5", "@figure", "The number of wrong labels never decreases. Why not?", "> A pseudo-label is never revised, so an early error stays in the training set.", "# Find a threshold that gives almost no wrong labels", "@figure", "What proportion of the roughly 239 training patients has a label by round 5?", "> At 0.9, on average 81 patients have one, which is about a third.", "# Compare the correct labels with the accuracy", "@figure", "Why do so many correct labels improve the accuracy so little?", "> They belong to patients whom the model could already diagnose with confidence."]
# On the left, each grey line is one run. Some improve and others get worse, so a single run could suggest either conclusion. On the right, wrong labels accumulate as the rounds go on. Use the slider to change the threshold.
#
# 1. At 0.5, the number of wrong labels never decreases. Why not?
# 2. Which threshold gives almost no wrong labels? What proportion of the roughly 239 training patients then has a label by round 5?
# 3. Why do so many correct labels improve the accuracy so little?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_self_training, threshold=(0.5, 0.9, 0.2))


# %% [markdown] slide=[]
# <details><summary>Show the answers</summary>
#
# 1. A pseudo-label is never revised, so an early error stays in the training set.
# 2. The highest, 0.9. On average 81 patients then have a label, which is about a third.
# 3. They belong to patients whom the model could already diagnose with confidence. They say little about the patients whom it gets wrong.
#
# </details>

# %% [markdown] slide=["# Does self-training reinforce its own errors?", "Each new model is trained to agree with the pseudo-labels, including the wrong ones.", "It may become more confident of its errors, which is called **confirmation bias**.", "We count **confident errors**: a wrong diagnosis of the baseline, repeated with a probability above 0.7."]
# #### Does self-training reinforce its own errors?
#
# Each new model is trained to agree with the pseudo-labels, including the wrong ones. It may therefore become more confident of its own errors, which is called **confirmation bias**. To measure this, we say that a model makes a *confident error* when it repeats a wrong diagnosis of the baseline model, with a probability above 0.7.

# %% slide=[]
def confident_errors(first: np.ndarray, later: np.ndarray) -> np.ndarray:
    """For each patient, whether the later model confidently repeats an error of the first."""
    first_wrong = first.argmax(axis=1) != diagnosis
    repeated = later.argmax(axis=1) == first.argmax(axis=1)
    confident = later.max(axis=1) > 0.7
    return first_wrong & repeated & confident


# %% [markdown] slide=["# More rows alone raise confidence, so we need a control", "The penalty on the weights matters less when there are more training rows.", "So even duplicated rows give probabilities nearer to 0 or 1.", "Our **control** copies the twelve labelled patients, to about as many rows as self-training has.", "We self-train at 0.5, which gives the most wrong pseudo-labels."]
# Confidence can also increase for another reason. Lecture 5's penalty keeps the weights small, and it matters less when there are more training rows. So even duplicated rows give larger weights, and probabilities nearer to 0 or 1.
#
# We therefore need a **control**: a model with about as many rows as the self-trained one, but no pseudo-labels. We make it by copying the twelve labelled patients. We use the threshold of 0.5, which gives the most wrong pseudo-labels.

# %% slide=[]
errors = {"baseline": [], "control": [], "self-trained": []}
for (train, _, labels), history in zip(runs, self_trained[0.5]):
    first = history[0]["examination"]
    last = history[5]["examination"]
    copies_of_each = round(np.sum(history[5]["labels"] >= 0) / 12)
    copied_rows = np.repeat(train[labels >= 0], copies_of_each)  # the twelve, many times over
    control = fit_labelled(examination, copied_rows, diagnosis[copied_rows])
    errors["baseline"].append(confident_errors(first, first))
    errors["control"].append(confident_errors(first, control))
    errors["self-trained"].append(confident_errors(first, last))

# %% [markdown] slide=[]
# We subtract the control's proportion of confident errors from each model's, separately in the training patients, who received the pseudo-labels, and in the test patients, who did not. A table's `where` keeps the entries for which a mask is true, and leaves the others blank.

# %% slide=[]
tested = baseline.notna()  # True where a patient is in a run's test set
in_training = {name: pd.DataFrame(errors[name], dtype=float).where(~tested) for name in errors}
in_test = {name: pd.DataFrame(errors[name], dtype=float).where(tested) for name in errors}
training_errors = compare(in_training, in_training["control"], measure="proportion")
test_errors = compare(in_test, in_test["control"], measure="proportion")
pd.concat({"training": training_errors, "test": test_errors})  # one table above the other

# %% slide=["# The control makes nearly as many confident errors", "@figure", "Each grey line is one run, and the thick line is their mean."]
# Figure: Each run's proportion of patients with a confident error under the three models. Copying
# the twelve labels gives most of the increase in training patients and all of it in test patients.
fig, panels = plt.subplots(1, 2, figsize=(10, 4.2), sharey=True)
for ax, name, tables in zip(panels, ["Training", "Test"], [in_training, in_test]):
    by_model = np.array([table.mean(axis=1) for table in tables.values()])
    ax.plot(by_model, color=plots.GREY, alpha=0.4, linewidth=0.8)
    ax.plot(by_model.mean(axis=1), "o-", linewidth=3)
    ax.set_xticks(range(3), ["baseline", "control\n(real labels, copied)", "self-trained"])
    ax.set(title=f"{name} patients", xlim=(-0.3, 2.3))
panels[0].set_ylabel("Proportion with a confident error")
fig.suptitle("Copying the real labels is enough to give most of the increase in confident errors")
plt.show()

# %% [markdown] slide=["# More confidence is not evidence of a better model", "In training patients, confident errors rise from 0.007 to 0.166. The control reaches 0.128.", "The pseudo-labels add only 0.039 (95% CI 0.027 to 0.050).", "In test patients they add 0.005 (95% CI −0.010 to 0.020): no clear difference.", "The model is much more confident, and hardly more accurate."]
# Among the training patients, self-training increases the proportion with a confident error from 0.007 to 0.166. That looks like strong confirmation bias, but the control reaches 0.128 with no pseudo-labels. The pseudo-labels add only 0.039 (95% CI 0.027 to 0.050). Among the test patients they add 0.005 (95% CI −0.010 to 0.020), which is no clear difference.
#
# Whatever the cause, the model has become much more confident and hardly more accurate. An increase in confidence is therefore not evidence that a model has improved.

# %%
# Checking code: see the start page.
assert np.array_equal(theirs.transduction_, self_trained[0.7][0][5]["labels"])
halfway = (baseline.mean().mean() + all_labels.mean().mean()) / 2
assert self_training.accuracy.max() < halfway, "no threshold gets halfway to all the labels"
assert self_training.difference["threshold 0.9"] > 0, "the highest threshold helps a little"
start, copied, end = training_errors.proportion
assert copied - start > end - copied > 0, "copying explains most of the increase, but not all"
assert test_errors.difference["self-trained"] < 0.015, "no excess in the test patients"

# %% [markdown] slide=["# In co-training, two models label patients for each other", "A model cannot detect its own errors, but one with different information might.", "We divide the features into two **views**: the examination and the biopsy.", "Each view has a model, which supplies pseudo-labels for the other.", "A patient with a typical biopsy and an unusual rash can then teach the examination model.", "# Each disease has a quota of new pseudo-labels per round", "We divide 30 in proportion to the prevalences, and assume that the clinic knows these."]
# ### 7. Co-training (33 min)
#
# A model cannot detect its own errors, but a model with different information might. **Co-training** (Blum and Mitchell 1998) divides the features into two sets, called **views**, and trains a model on each. Our views are the examination and the biopsy. In each round, each model supplies pseudo-labels for the other. A patient whose biopsy is typical but whose rash is unusual can then become a useful training case for the examination model.
#
# Instead of a threshold, each class has a **quota**: a fixed number of new pseudo-labels per round. We divide 30 among the diseases in proportion to their prevalences, and assume that the clinic knows these.

# %% slide=["@output"]
quotas = np.round(30 * class_sizes / class_sizes.sum()).astype(int)
pd.DataFrame({"quota": quotas}, index=diseases)


# %% [markdown] slide=["Each model picks, for the other, the nine unlabelled patients most likely to have psoriasis."]
# Psoriasis has a quota of nine. So the biopsy model picks the nine unlabelled patients who are most likely to have psoriasis, and the examination model trains on them with that label. The same happens for each disease, and in the other direction. We try the rule on our four patients, with a quota of one for each class.

# %% slide=[]
def label_by_quota(labels: np.ndarray, probs: np.ndarray, quotas: np.ndarray) -> np.ndarray:
    """The labels, with quotas[c] new pseudo-labels for each class c, if enough patients remain."""
    new_labels = labels.copy()
    for c, quota in enumerate(quotas):
        remaining = np.sum(new_labels < 0)
        for _ in range(min(quota, remaining)):
            unlabelled = np.flatnonzero(new_labels < 0)
            most_likely = unlabelled[probs[unlabelled, c].argmax()]
            new_labels[most_likely] = c
    return new_labels


print(label_by_quota(four_labels, four_probs, quotas=np.array([1, 1])))


# %% [markdown] slide=["# Each round trains both models, then swaps pseudo-labels", "Each model is trained on its own set of labels, which starts with the real twelve.", "The biopsy model fills the quotas of the examination model, and the reverse.", "We also record a **combined** prediction, which multiplies the two models' probabilities.", "The largest product goes to a disease that both find plausible."]
# The third patient is the most likely to be in class 0 (0.8), and the second in class 1 (0.9). This rule fills a quota even with patients for whom another disease is more probable. In the exercises you will build a more cautious one.
#
# In the loop, each model has its own labels. We also record a *combined* prediction from both views. It multiplies the two models' probabilities for each disease, so the largest product goes to a disease that both find plausible. With `swap=False`, each model uses its own pseudo-labels, which will be our control.

# %% slide=[]
def co_train(run: tuple, rule: Callable, quotas: np.ndarray, swap: bool = True) -> list[dict]:
    """For rounds 0 to 6, each model's probabilities and the biopsy model's labels."""
    train, _, labels = run
    exam_labels = labels
    biopsy_labels = labels
    history = []
    for _ in range(7):
        exam_probs = fit_labelled(examination, train, exam_labels)
        biopsy_probs = fit_labelled(biopsy, train, biopsy_labels)
        state = {"examination": exam_probs, "biopsy": biopsy_probs, "labels": biopsy_labels}
        state["combined"] = exam_probs * biopsy_probs
        history.append(state)
        for_exam = biopsy_probs if swap else exam_probs
        for_biopsy = exam_probs if swap else biopsy_probs
        exam_labels = rule(exam_labels, for_exam[train], quotas)
        biopsy_labels = rule(biopsy_labels, for_biopsy[train], quotas)
    return history


# %% [markdown] slide=["# Predict: which model will co-training improve more?", "With twelve labels, the biopsy model is much more accurate than the examination model.", "We run six rounds. Which of the two will improve more?", "@answer"]
# We run six rounds, and compare each model's last round with its own round 0.
#
# **Predict.** With twelve labels, the biopsy model is much more accurate than the examination model. Which of them will co-training improve more?
#
# <details><summary>Show the answer</summary>
#
# The examination model. It has more room to improve, and it receives its pseudo-labels from the more accurate model.
#
# </details>

# %% slide=["# Co-training improves the examination model most", "Each model's round 6 is compared with its own round 0:", "@output"]
def first_to_last(histories: list) -> pd.DataFrame:
    """Each model's accuracy in round 6, and its difference from round 0."""
    tables = []
    for name in ["examination", "biopsy", "combined"]:
        last = mark_round(histories, 6, name)
        tables.append(compare({name: last}, mark_round(histories, 0, name)))
    return pd.concat(tables)


with_quotas = [co_train(run, label_by_quota, quotas) for run in runs]
first_to_last(with_quotas)

# %% [markdown] slide=["The examination model gains three quarters of what all the real labels would add.", "It can serve future patients who have had no biopsy.", "# Is the improvement due to the second view?", "The quotas alone might explain it, since they tell the models how common each disease is.", "**Quotas, no swap:** as a control, each model uses its own pseudo-labels.", "**Labelled once:** as a simpler method, the first biopsy model labels every unlabelled patient."]
# The examination model improves by 0.113 (95% CI 0.089 to 0.137), to 0.836. That is three quarters of what all the real labels would add. It is useful, because this model can serve future patients who have had no biopsy. The biopsy model and the combined prediction began higher, and improve much less.
#
# Is the improvement due to the second view? The quotas alone might explain it, since they tell the models how common each disease is. So we compare co-training with the control that keeps the quotas but does not swap. We also try a simpler method, in which the first biopsy model labels every unlabelled patient once.

# %% slide=["# The quotas help, and the second view adds more", "Two examination models, compared with the co-trained one (0.836):", "@output"]
without_swap = [co_train(run, label_by_quota, quotas, swap=False) for run in runs]
labelled_once = []
for train, _, labels in runs:
    biopsy_probs = fit_labelled(biopsy, train, labels)
    new_labels = label_by_threshold(labels, biopsy_probs[train], threshold=0)
    labelled_once.append(fit_labelled(examination, train, new_labels))
co_trained = mark_round(with_quotas, 6)
simpler = {"quotas, no swap": mark_round(without_swap, 6), "labelled once": mark(labelled_once)}
compare(simpler, co_trained)


# %% [markdown] slide=["The quotas alone take the accuracy from 0.724 to 0.772. The second view adds 0.064.", "Much of the gain can be had simply by taking labels once from a more accurate model."]
# Both rows are examination models, compared with the co-trained one. The quotas alone take the accuracy from 0.724 to 0.772, and the second view adds a further 0.064 (95% CI 0.045 to 0.084). Labelling once with the biopsy model already reaches 0.802, which is 0.034 (95% CI 0.013 to 0.055) below co-training. So much of the improvement can be had simply by taking labels from a more accurate model.

# %% [markdown] slide=["# What if the quotas are missing or wrong?", "**No quotas:** take the 30 most confident predictions, whatever their disease.", "**Equal quotas:** take five for every disease, as a clinic might if it did not know the prevalences."]
# #### How co-training fails
#
# To see why quotas are needed, we replace them with a rule that takes the 30 most confident predictions, whatever their disease. We also try wrong quotas, of five for every disease, as a clinic might if it did not know the prevalences.

# %% slide=[]
def label_most_confident(labels: np.ndarray, probs: np.ndarray, quotas: np.ndarray) -> np.ndarray:
    """As many new pseudo-labels as the quotas add up to, but chosen regardless of class."""
    new_labels = labels.copy()
    remaining = np.sum(labels < 0)
    for _ in range(min(quotas.sum(), remaining)):
        unlabelled = np.flatnonzero(new_labels < 0)
        most_confident = unlabelled[probs[unlabelled].max(axis=1).argmax()]
        new_labels[most_confident] = probs[most_confident].argmax()
    return new_labels


no_quotas = [co_train(run, label_most_confident, quotas) for run in runs]
equal_quotas = [co_train(run, label_by_quota, np.full(6, 5)) for run in runs]
pd.concat({"no quotas": first_to_last(no_quotas), "equal quotas": first_to_last(equal_quotas)})

# %% slide=["# Without the right quotas, co-training can do harm", "@figure"]
# Figure: Accuracy by round for each view and for both combined. It increases with quotas that match
# the prevalences. With equal quotas or none, the biopsy and combined models end below their start.
fig, panels = plt.subplots(1, 3, figsize=(10.5, 4.4), sharey=True)
rules = [
    ("quotas by prevalence", with_quotas, "C0", "o-"),
    ("equal quotas", equal_quotas, "C1", "^:"),
    ("no quotas", no_quotas, "C2", "s--"),
]
for ax, view in zip(panels, ["examination", "biopsy", "combined"]):
    for name, histories, colour, style in rules:
        by_round = np.array([mark_round(histories, n, view).mean(axis=1) for n in range(7)])
        ax.plot(by_round, color=colour, alpha=0.13, linewidth=0.7)
        ax.plot(by_round.mean(axis=1), style, color=colour, linewidth=2.5, label=name, zorder=3)
    ax.set(title=view.capitalize(), xlabel="Round", xticks=range(7))
panels[0].set_ylabel("Test accuracy")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
fig.suptitle("Without the right quotas, co-training harms the biopsy and combined models")
plt.show()

# %% [markdown] slide=["With no quotas, the combined accuracy decreases by 0.174 (95% CI 0.137 to 0.211).", "A clinic with no labelled test patients would not know when to stop."]
# Thin lines are runs, and thick lines are their means. Without quotas, the accuracy of the combined prediction decreases by 0.174 (95% CI 0.137 to 0.211), nearly all of it after round 3. A clinic with no labelled test patients would not know when to stop. To see what goes wrong, we count the labels that the biopsy model ends with, in each run and then by disease in the first run.

# %% slide=["# Without quotas, the easy diseases take the pseudo-labels", "The biopsy model's final labels in the first run, beside the actual numbers:", "@output 2"]
label_counts = []
for history in no_quotas:
    labels = history[6]["labels"]
    label_counts.append(np.bincount(labels[labels >= 0]))
fewest = np.min(label_counts, axis=1)
print(f"runs in which some disease ends with at most 4 labels: {np.sum(fewest <= 4)}")
train, _, _ = runs[0]
pd.DataFrame({"labels": label_counts[0], "patients": np.bincount(diagnosis[train])}, index=diseases)

# %% [markdown] slide=["In 19 of the 21 runs, some disease ends with at most four labels.", "The model learns that the hard diseases are very rare."]
# The most confident predictions are of the easy diseases, so these receive most of the pseudo-labels. By round 6 of the first run, psoriasis has 88 labels although only 74 patients have it, while seborrheic dermatitis has 3 labels for 40 patients. In 19 of the 21 runs, some disease ends with at most four labels. A model trained on such labels learns that the hard diseases are very rare, and gives their patients other diagnoses.

# %% [markdown] slide=["# The quotas have to be roughly right", "With equal quotas, the combined accuracy still decreases by 0.057 (95% CI 0.033 to 0.081).", "Six rounds of five require 30 new patients with the rarest disease.", "A training set holds only about 13, so the rest must go to patients who do not have it."]
# Equal quotas do less harm, but the combined accuracy still decreases by 0.057 (95% CI 0.033 to 0.081). Six rounds of five require 30 new patients with the rarest disease, and a training set holds only about 13. The rest of that quota must go to patients who do not have it. So the quotas have to be roughly right.

# %% [markdown] slide=["# Co-training's theory rests on two conditions", "**Each view is sufficient:** given enough labels, it could make the diagnosis alone.", "Our examination is not: its accuracy is 0.874 with every label.", "**The views are conditionally independent:** among patients with the same disease, one view tells us nothing about the other.", "We have not tested this second condition."]
# #### The assumptions of co-training
#
# Blum and Mitchell proved that co-training can work under two conditions.
#
# - **Each view is sufficient:** given enough labels, it could make the diagnosis alone. Our examination is not, since its accuracy is 0.874 with every label.
# - **The views are conditionally independent:** *among patients with the same disease*, one view tells us nothing about the other. A psoriasis patient with a very typical biopsy is then no more likely than any other to have a typical rash. So one model's easy cases include hard cases for the other.
#
# Over *all* patients the views are not independent, since both depend on the diagnosis. We have not tested the second condition here.

# %%
# Checking code: see the start page.
for rule in (label_by_quota, label_most_confident):
    assert rule(four_labels, four_probs, np.array([2, 2]))[0] == 0, "real labels stay"
improvements = (co_trained - baseline).mean(axis=1)
assert np.mean(improvements > 0.05) > 0.75, "the examination improves by 0.05 in most runs"
right, none, equal = (first_to_last(each) for each in (with_quotas, no_quotas, equal_quotas))
assert right.difference["biopsy"] > 0, "on average the stronger view is not harmed"
against = compare(simpler, co_trained)
assert against["CI high"]["quotas, no swap"] < -0.02, "the second view adds to the quotas"
once = (simpler["labelled once"] - baseline).mean().mean()
assert improvements.mean() / 2 < once < improvements.mean(), "most of the improvement, not all"
assert none["CI high"]["combined"] < -0.1, "without quotas, the combined model gets much worse"
assert np.mean(fewest <= 4) > 0.5, "in most runs, some disease gets almost no labels"
assert none.difference["combined"] < equal.difference["combined"] < 0, "less harm, but still harm"


# %% [markdown] slide=["# Optional: expectation-maximisation alternates two steps", "In a **Gaussian mixture model**, each feature varies normally around the disease's mean."]
# ### 8. Expectation-maximisation (optional)
#
# You may go straight to section 9: neither it nor the exercises need this section.
#
# A third method uses a model of how the features are distributed in each disease. As in lecture 8's nearest mean rule, each disease has a mean for every feature. We assume that the diseases are equally common, and that each feature varies around its mean independently, in a normal distribution with standard deviation 1. Together these assumptions say how likely each combination of features and diagnosis is, which is called their **joint distribution**. A model of this kind is a **Gaussian mixture model**, as *Gaussian* is another name for normal.

# %% [markdown] slide=["A patient's probability of each disease is called a **responsibility**.", "**Expectation:** given the means, find the responsibilities.", "**Maximisation:** with the responsibilities as weights, find the means."]
# If we knew the means, we could find each patient's probability of each disease, which is here called a **responsibility**. At a distance $d$ from a mean, the height of the normal curve is proportional to $e^{-d^2/2}$. With two means, at distances 1 and 2, that gives 0.607 and 0.135. Dividing by their sum gives responsibilities of 0.82 and 0.18.
#
# If we knew the responsibilities, we could find the means. That patient would count with a weight of 0.82 in the first disease's mean, and 0.18 in the second's.

# %% slide=[]
def expectation(X: np.ndarray, means: np.ndarray) -> np.ndarray:
    """Each patient's (row) responsibility for each disease (column). A row adds up to 1."""
    squared_distances = [np.sum((X - mean) ** 2, axis=1) for mean in means]
    heights = np.exp(-np.column_stack(squared_distances) / 2)
    return heights / heights.sum(axis=1)[:, None]


def maximisation(X: np.ndarray, responsibilities: np.ndarray) -> np.ndarray:
    """Each disease's (row) weighted mean of each feature (column)."""
    means = [np.average(X, axis=0, weights=responsibilities[:, c]) for c in range(6)]
    return np.array(means)


# %% [markdown] slide=[]
# We know neither, so we start from the means of the labelled patients and alternate between the two steps. This is **expectation-maximisation** (EM). Unlike a pseudo-label, a responsibility is revised in every round. The real labels stay fixed.

# %% slide=[]
def fit_em(X: np.ndarray, run: tuple, rounds: int) -> np.ndarray:
    """All 358 patients' probabilities, after this many rounds of EM on the training patients."""
    train, _, labels = run
    unlabelled = labels < 0
    responsibilities = np.zeros((len(train), 6))
    for c in range(6):
        responsibilities[labels == c, c] = 1
    means = maximisation(X[train], responsibilities)
    for _ in range(rounds):
        responsibilities[unlabelled] = expectation(X[train][unlabelled], means)
        means = maximisation(X[train], responsibilities)
    return expectation(X, means).round(9)


# %% [markdown] slide=["# Optional: EM helps only if the clusters are the diseases", "Ten rounds of expectation-maximisation (EM), compared with none:"]
# We compare ten rounds with none, which is the nearest mean rule on the twelve labels. We do so first for the examination alone and then for all 34 features.

# %% slide=["@output"]
feature_sets = {"examination": examination, "all features": np.column_stack([examination, biopsy])}
tables = []
for name, X in feature_sets.items():
    before = mark([fit_em(X, run, rounds=0) for run in runs])
    after = mark([fit_em(X, run, rounds=10) for run in runs])
    tables.append(compare({name: after}, before))
em = pd.concat(tables)
em

# %% [markdown] slide=["EM moves the means towards clusters of similar patients.", "That helps with all 34 features, and harms with the examination alone."]
# With all the features, EM improves the accuracy by 0.039 (95% CI 0.021 to 0.057). With the examination alone, it decreases the accuracy by 0.053 (95% CI 0.031 to 0.075). EM moves the means towards clusters of similar patients, which helps only if those clusters correspond to the diseases.

# %%
# Checking code: see the start page.
assert em.difference["examination"] < 0 < em.difference["all features"], "EM can harm or help"

# %% [markdown] slide=["# Matching co-training takes roughly 50 to 100 more labels", "We reveal more real labels, and train the supervised examination model.", "The difference is its accuracy minus that of the co-trained one (0.836)."]
# ### 9. Unlabelled patients or more labels? (9 min)
#
# A clinic could also ask its expert for more diagnoses. We reveal the labels of extra training patients, chosen at random, and train the supervised examination model. In the upper half of the table, `difference` is its accuracy minus that of the co-trained examination model. In the lower half, it is its accuracy minus the best result of self-training.

# %% slide=["@output rows 1-4"]
more_labels = {}
for extra in (12, 24, 48, 96):
    probs_by_run = []
    for seed, (train, _, labels) in enumerate(runs):
        shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(labels < 0))
        revealed = shuffled[:extra]
        new_labels = labels.copy()
        new_labels[revealed] = diagnosis[train][revealed]
        probs_by_run.append(fit_labelled(examination, train, new_labels))
    more_labels[f"{extra} more labels"] = mark(probs_by_run)
against_co = compare(more_labels, co_trained)
against_self = compare(more_labels, final_marks["threshold 0.9"])
pd.concat({"against co-training": against_co, "against self-training": against_self})

# %% [markdown] slide=["But co-training needed every training patient's biopsy, and the right prevalences.", "# On average, 24 more real labels beat self-training", "With 24 more labels, the accuracy is 0.789.", "That is 0.036 (95% CI 0.018 to 0.053) above the best result of self-training, which had over 200 unlabelled patients.", "But it is higher in only 12 of the 21 runs.", "These results come from one small data set, and would have to be shown again on another."]
# With 24 more real labels the accuracy is 0.789, which is 0.036 (95% CI 0.018 to 0.053) above what self-training achieved with over 200 unlabelled patients. But it is higher in only 12 of the 21 runs, so a clinic could not count on it. To match co-training's 0.836 takes roughly 50 to 100 more labels. But co-training needed every training patient's biopsy, and the right prevalences. These results come from one small data set, and would have to be shown again on another.

# %% [markdown] slide=["# Ask these questions of a semi-supervised study", "Is it compared with the same model on the real labels alone, over many choices of labels?", "Are the test labels real? We used about 119, in a clinic that supposedly had twelve.", "Were the test patients kept out of the unlabelled set, and out of the choice of settings?", "Do the unlabelled patients resemble the labelled ones?"]
# Each of our runs used about 119 labelled test patients, in a clinic that supposedly had twelve labels. Published studies often rely on many labels in this way, even to choose their settings (Oliver et al. 2018). When you read one, ask:
#
# - Is the method compared with the same model trained on the real labels alone, over many choices of those labels?
# - Are the test labels real? Were the test patients kept out of the unlabelled set, and out of the choice of threshold and rounds?
# - Do the unlabelled patients resemble the labelled ones? Ours did by design. In a hospital, the puzzling cases may be the ones that get a confirmed diagnosis.

# %%
# Checking code: see the start page.
assert against_self.difference["24 more labels"] > 0, "24 more labels do better than self-training"
assert against_self["runs higher"]["24 more labels"] == 12, "but only in about half of the runs"
assert against_co.difference["48 more labels"] < 0, "48 more labels do not match co-training"
assert abs(against_co.difference["96 more labels"]) < 0.04, "96 more labels are close to it"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The slides behind this course print no results on these topics, so we check their rules, and then our own worked examples.
#
# Three of their statements need care. One-vs-all takes the highest score, since yes-or-no votes left 53 patients without a single answer. All-vs-all is said to be better, which is disputed. And co-training's views need to be independent only *given the class*, while each must be sufficient alone.

# %%
slides.check_rule("one-vs-all classifiers for 6 classes", scores.shape[1], 6)
slides.check_rule("all-vs-all classifiers for 6 classes", pair_scores.shape[1], 6 * 5 / 2)
slides.check_rule("for 3 and 100 classes", [len(pairs(3)), len(pairs(100))], [3, 100 * 99 / 2])
slides.check_by_hand("votes", count_votes(no_error, 3), [[2, 1, 0]])
slides.check_by_hand("after one error", count_votes(one_error, 3), [[1, 1, 1]])
all_zero = np.zeros((1, 3))
slides.check_by_hand("a score of 0 goes to the first class", count_votes(all_zero, 3), [[2, 1, 0]])
slides.check_by_hand("margins", margins(one_error, 3), [[1.75, -1.5, -0.25]])

# %%
height_f1s = height_averages.loc["F1"]
slides.check_by_hand("macro, weighted, micro F1", height_f1s, [19 / 54, 107 / 270, 7 / 15])
slides.check_by_hand("accuracy", metrics.accuracy(people.actual, people.predicted), 7 / 15)
by_threshold = label_by_threshold(four_labels, four_probs, 0.8)
slides.check_by_hand("labels by threshold", by_threshold, [0, 1, -1, -1])
by_quota = label_by_quota(four_labels, four_probs, np.array([1, 1]))
slides.check_by_hand("labels by quota", by_quota, [0, 1, 0, -1])

# %% [markdown] slide=["# Take-aways: many diagnoses", "@item 1-2", "# Take-aways: few labels", "**Self-training** retrains a model on its own confident predictions. Here it added little.", "In **co-training**, two views supply each other's pseudo-labels. The right quotas improved the weaker model. Wrong quotas, or none, harmed the stronger one.", "@item 5"]
# ## Take-aways
#
# - One-vs-all trains $m$ classifiers and takes the highest score. All-vs-all trains $m(m-1)/2$ and counts votes. Neither is always better.
# - A macro average counts diseases equally, and a micro average counts patients equally. Micro F1 equals the accuracy. Report each class as well.
# - Self-training retrains a model on its own confident predictions. Here it improved the accuracy only a little, and at a low threshold it made errors more confident.
# - In co-training, the models of two views supply each other's pseudo-labels. With the right quotas it clearly improved the weaker model. With wrong quotas or none, it harmed the stronger one.
# - Unlabelled patients can help or harm. To find out which, compare with a supervised baseline on held-out patients with real labels.

# %% [markdown] slide=[]
# ## Further reading
#
# - Rifkin R, Klautau A. In defense of one-vs-all classification. *Journal of Machine Learning Research* 2004;5:101–141.
# - Hsu CW, Lin CJ. A comparison of methods for multiclass support vector machines. *IEEE Transactions on Neural Networks* 2002;13:415–425.
# - Hand DJ, Till RJ. A simple generalisation of the area under the ROC curve for multiple class classification problems. *Machine Learning* 2001;45:171–186. Used in the exercises.
# - Blum A, Mitchell T. Combining labeled and unlabeled data with co-training. *Proceedings of COLT* 1998:92–100. Their two models add to one common set of labels, whereas each of ours has its own.
# - Oliver A, Odena A, Raffel C, Cubuk ED, Goodfellow IJ. Realistic evaluation of deep semi-supervised learning algorithms. *NeurIPS* 2018;31:3235–3246.

# %% [markdown] slide=[]
# **Data:** skin diseases from Ilter and Güvenir (CC BY 4.0).
#
# **Now try** [the exercises](../exercises/09_multiclass_semi_supervised.ipynb). **Next:** [lecture 10](10_choosing_a_model.ipynb), on choosing a model. Or go back to the [start page](../start.ipynb).
