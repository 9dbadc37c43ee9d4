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

# %% [markdown] slide=["# Lecture 2 · The confusion matrix", "An underactive thyroid, or hypothyroidism, is easy to overlook and easy to treat.", "A colleague's model looks for it from the referral form alone, with no blood test.", "It gives the right answer for 94% of new patients.", "**Should the clinic use it?**", "# By the end you will be able to", "@item"]
# # Lecture 2 · The confusion matrix
#
# An underactive thyroid, or hypothyroidism, makes people tired, cold and slow. It is easy to overlook, and easy to treat. A colleague has trained a model to spot it from the referral form alone, with no blood test, and reports that it gives the right answer for 94% of new patients. **Should the clinic use it?**
#
# By the end you will be able to:
#
# - count a model's right and wrong diagnoses in a confusion matrix;
# - read such a matrix whichever way round it is printed;
# - say when accuracy misleads, and what to report beside it.
#
# **You need** test sets, baselines, trees and the spread over splits ([lecture 1](01_regression_errors.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, metrics, plots, slides
from course_utils.resampling import holdout
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# A diagnosis is either right or wrong", "The possible answers are **classes**, and a **classifier** picks one.", "The actual class comes from the **reference standard**, the best available way of making the diagnosis.", "The **positive** class, coded 1, is the disease.", "The **negative** class, coded 0, is \"healthy\": not having that disease."]
# ## 1. Predicting a diagnosis (10 min)
#
# In lecture 1 a prediction could be nearly right, but a diagnosis is either right or wrong. The possible answers are called **classes**, and a model that picks one is a **classifier**. We compare its predicted class with the patient's **actual class**. That comes from the best available way of making the diagnosis, which is called the **reference standard**.
#
# With two classes, the one we are looking for is the **positive class**, coded 1. The other is the **negative class**, coded 0. In this course the positive class is always the disease, and "healthy" is our shorthand for not having that disease.

# %% [markdown] slide=["# Our patients were referred for thyroid tests in Sydney", "The reference standard is the diagnosis in their records.", "We keep those who had two hormones measured, T4 and TSH.", "The proportion who have the disease is its **prevalence**."]
# Our patients were referred for thyroid tests in Sydney, and our reference standard is the diagnosis in their records. We keep those who had two hormones measured: thyroxine (T4), which the thyroid makes, and TSH, which stimulates it to make more.
#
# The proportion of patients who have the disease is its **prevalence**. Since `y` holds 0s and 1s, the prevalence is its mean.

# %% slide=["@output"]
referred = datasets.load_hypothyroid()
thyroid = referred.dropna(subset=["tt4", "tsh"])  # drops those who lack either; tt4 is total T4
y = thyroid.hypothyroid.to_numpy()
print(f"referred: {len(referred):,} patients, {referred.hypothyroid.sum()} hypothyroid")
print(f"kept:     {len(y):,} patients, {y.sum()} hypothyroid, prevalence {y.mean():.1%}")

# %% [markdown] slide=["Our results describe only patients who had both tests."]
# We have left out 469 patients, and only one of them is hypothyroid. So the disease is much commoner among patients who had both tests, and our results describe only them.
#
# As before, a third of the patients form the test set. With so few sick patients, a random split could put too few of them there. `stratify=y` prevents that, by giving both sets the same prevalence.

# %% [markdown] slide=["# We start with a tree that asks one question, about T4", "We test on a third, and **stratify**, so both sets have the same prevalence.", "Each leaf of a **classification tree** predicts its commonest training class."]
# A **classification tree** is a series of yes/no questions, as a regression tree is. Each leaf predicts the commonest class among its training patients. We allow one question, about T4, and print the tree.

# %% slide=["@output"]
from sklearn.tree import DecisionTreeClassifier, export_text

train, test = holdout(len(y), stratify=y)[0]  # the first and only split
t4 = thyroid[["tt4"]].to_numpy()
tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(t4[train], y[train])
actual = y[test]
predicted = tree.predict(t4[test])
print(export_text(tree, feature_names=["T4"], class_names=["healthy", "hypothyroid"]))


# %% [markdown] slide=["A doctor would expect this rule: a failing thyroid makes too little T4.", "The diagnosis usually rests on these same hormones, so the task is easy."]
# The tree calls a patient hypothyroid if T4 is 52.5 nmol/L or less. A doctor would expect such a rule, since a failing thyroid makes too little T4. Hypothyroidism is usually diagnosed from these same hormones, so the tree has an easy task. We learn to evaluate this simple model first, and then turn to the colleague's.

# %% [markdown] slide=["# There are two ways to be right, and two to be wrong", "@table", "The second word is the prediction, and the first says whether it was true.", "A missed patient goes home untreated.", "A false alarm brings worry, more tests and perhaps needless tablets."]
# ## 2. Two ways to be right, two to be wrong (13 min)
#
# | | Predicted negative | Predicted positive |
# |---|---|---|
# | **Healthy** | **true negative** (TN): rightly reassured | **false positive** (FP): a false alarm |
# | **Sick** | **false negative** (FN): missed | **true positive** (TP): found |
#
# In each name, the second word is what the model predicted, and the first is whether that was true. So a false negative is a *sick* patient who was wrongly called negative.
#
# The two errors do different harm. A missed patient goes home untreated. A false alarm brings worry, more tests and perhaps needless tablets.

# %% [markdown] slide=["# Two masks count the four groups", "A patient is **flagged** when predicted positive. In code, `&` is \"and\", and `~` is \"not\"."]
# To count the four groups we need two masks: who is sick, and who is **flagged**, that is, predicted positive.

# %% slide=["@code"]
def counts(actual: np.ndarray, predicted: np.ndarray) -> dict[str, int]:
    """The numbers of true and false positives and negatives."""
    sick = actual == 1
    flagged = predicted == 1
    return {
        "tp": int(np.sum(sick & flagged)),
        "fp": int(np.sum(~sick & flagged)),
        "fn": int(np.sum(sick & ~flagged)),
        "tn": int(np.sum(~sick & ~flagged)),
    }


# %% [markdown] slide=[]
# We try it on ten invented patients. The first four are sick: three are found and one is missed. Of the six healthy ones, two get a false alarm and four are reassured.

# %% slide=[]
ten_actual = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0])
ten_predicted = np.array([1, 1, 1, 0, 1, 1, 0, 0, 0, 0])
counts(ten_actual, ten_predicted)

# %% [markdown] slide=["# The T4 tree finds 38 of the 50 sick test patients"]
# The function agrees with our count. Now we count the real test patients, and draw a dot for each. Its colour shows the actual class, and it is filled if the tree flagged the patient.

# %% slide=[]
cells = counts(actual, predicted)
print(len(actual), "test patients:", cells)

# %% slide=["@figure"]
# Figure: One dot for each of 898 test patients. Of the 50 sick, 38 are flagged; of the 848 healthy,
# only 18.
ax = plots.plot_patients(**cells)
ax.set_title("Few patients are sick, and the T4 tree finds most of them")
for words in ax.get_legend().get_texts():
    entry = words.get_text().replace("test positive", "flagged")
    words.set_text(entry.replace("test negative", "not flagged"))
plt.show()


# %% [markdown] slide=[]
# The 50 sick patients fit in little more than the top row. The tree finds 38 of them.

# %% [markdown] slide=["# Accuracy is the proportion put in the right class", "@formula"]
# The best-known summary is **accuracy**, the proportion of the $n$ patients who are put in the right class. The proportion put in a wrong class is the **error rate**.
#
# $$\text{accuracy} = \frac{TP + TN}{n} \qquad\qquad \text{error rate} = \frac{FP + FN}{n} = 1 - \text{accuracy}$$
#
# For our ten patients, accuracy is (3 + 4)/10. In code, it is the mean of a mask that is `True` where the prediction is right.

# %% slide=["For the T4 tree's $n = 898$ test patients, accuracy is 96.7%, and the error rate 3.3%."]
def accuracy(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The proportion of patients whose predicted class is their actual class."""
    return float(np.mean(actual == predicted))


print("ten patients:", accuracy(ten_actual, ten_predicted))
t4_accuracy = accuracy(actual, predicted)
print(f"T4 tree: accuracy {t4_accuracy:.1%}, error rate {1 - t4_accuracy:.1%}")

# %% [markdown] slide=["That adds 12 missed patients to 18 false alarms, as if they did the same harm.", "To tell them apart, we need the whole table."]
# That error rate adds 12 missed patients to 18 false alarms, as if they did the same harm. To tell them apart, we need the whole table.

# %% [markdown] slide=["# A confusion matrix counts each pair of classes", "It has a row for each actual class, and a column for each predicted class.", "A classifier has sorted 15 people into short, medium and tall. The first five:"]
# ## 3. The whole table (19 min)
#
# A **confusion matrix** has a row for each actual class and a column for each predicted class. Each cell counts the patients with that pair. With $m$ classes it is $m \times m$, and it shows which class is confused with which.
#
# Here is a small example with three classes. A classifier has sorted 15 people into short, medium and tall. These are the first five.

# %% slide=["@output"]
people = slides.heights()
people.head()


# %% [markdown] slide=["The first person adds 1 to the row \"short\", in the column \"medium\"."]
# To build the matrix, we start with zeros, and for each person add 1 to one cell. The first person is short but was called medium, and so counts in the first row and the second column. `classes.index` finds a class's position in the list.

# %% slide=[]
def confusion_matrix(actual: np.ndarray, predicted: np.ndarray, classes: list) -> np.ndarray:
    """Patients by actual class (rows) and predicted class (columns)."""
    matrix = np.zeros((len(classes), len(classes)), dtype=int)
    for actual_class, predicted_class in zip(actual, predicted):
        row = classes.index(actual_class)
        column = classes.index(predicted_class)
        matrix[row, column] += 1
    return matrix


sizes = ["short", "medium", "tall"]
heights = confusion_matrix(people.actual, people.predicted, sizes)
print(heights)

# %% slide=["# The diagonal holds the right answers", "@figure"]
# Figure: The confusion matrix of 15 heights. The column for short is empty, and 7 people lie on the
# diagonal.
ax = plots.plot_confusion_matrix(people.actual, people.predicted, labels=sizes, shade="count")
ax.set_title("Nobody is called short")
plt.show()


# %% [markdown] slide=["Accuracy is (0 + 5 + 2)/15.", "Every other cell is one particular mistake.", "Three people of medium height were called tall."]
# In this **heat map**, a darker cell holds more people. The **diagonal**, from top left to bottom right, holds the right answers, so accuracy is (0 + 5 + 2)/15. Every other cell is one particular mistake. For example, three people of medium height were called tall.

# %% [markdown] slide=["# A row shows how well one class is recognised", "@formula"]
# ### Reading the rows and the columns
#
# A row shows what was predicted for the members of one class. The proportion of a class that is predicted correctly is its **recognition rate**:
#
# $$\text{recognition rate of a class} = \frac{\text{its cell on the diagonal}}{\text{the total of its row}}$$
#
# `np.diag` picks out the diagonal, and `sum(axis=1)` gives the total of each row.

# %% slide=["@output"]
def recognition_rates(matrix: np.ndarray) -> np.ndarray:
    """For each actual class, the proportion of its patients who are put in it."""
    return np.diag(matrix) / matrix.sum(axis=1)


pd.DataFrame({"recognition rate": recognition_rates(heights)}, index=sizes).round(3)

# %% [markdown] slide=["The classifier recognises two of the three tall people, and none of the short.", "For the positive class, this rate is also called **sensitivity** or **recall**.", "# A column shows how often a prediction is right", "@figure", "Only two of the five who are called tall are tall.", "Lecture 4 calls this proportion **precision**.", "For \"short\" it is 0/0, and has no value."]
# The classifier recognises two of the three tall people, and none of the short. Later lectures use the names *sensitivity* and *recall* for the recognition rate of the positive class.
#
# A column answers another question: when the model predicts "tall", how often is it right? Only two of the five whom it calls tall are tall. For "short" the column is empty, so the proportion is 0/0 and has no value. [Lecture 4](04_precision_recall.ipynb) calls this proportion *precision*.

# %% [markdown] slide=["# Any class can be the positive one", "@figure", "For \"tall\", TP is its diagonal cell, and FN the rest of its row.", "FP is the rest of its column, and TN everything else.", "What are the four counts?"]
# Any class can be the positive one, with the rest as negative. For "tall", TP is its diagonal cell, FN the rest of its row, FP the rest of its column, and TN everything else. Find them in the heat map, and compare.

# %% slide=["> TP 2, FN 1, FP 3 and TN 9."]
counts(people.actual == "tall", people.predicted == "tall")  # True counts as 1

# %% [markdown] slide=["# There is no agreed layout for the matrix", "This course and scikit-learn put the actual class in rows, with 0 before 1."]
# ### Layouts differ
#
# There is no agreed layout for the matrix. This course and scikit-learn put the actual class in rows and sort the classes, so 0 comes before 1. For the T4 tree, scikit-learn gives the same result as our function. So does the course's package, which also labels the rows and columns.

# %% slide=[]
import sklearn.metrics

matrix = confusion_matrix(actual, predicted, [0, 1])
print("ours:        ", matrix.tolist())
print("scikit-learn:", sklearn.metrics.confusion_matrix(actual, predicted).tolist())
metrics.confusion_matrix(actual, predicted)

# %% [markdown] slide=["Others put the positive class first. Many medical textbooks put predictions in rows."]
# Other authors put the positive class first. Many medical textbooks also put the *predictions* in rows.

# %% slide=["@figure"]
# Figure: The T4 tree's matrix in three layouts. The 12 missed patients are at the bottom left in
# two of them, and at the top right in the other.
names = np.array([["tn", "fp"], ["fn", "tp"]])
layouts = {
    "This course, scikit-learn": (names, "Actual", "Predicted", ["healthy", "sick"]),
    "Positive class first": (np.flip(names), "Actual", "Predicted", ["sick", "healthy"]),
    "Predictions in rows": (np.flip(names).T, "Predicted", "Actual", ["sick", "healthy"]),
}
fig, panels = plt.subplots(1, 3, figsize=(10.5, 3.5), gridspec_kw={"wspace": 0.1})
for ax, (title, (layout, rows, columns, ticks)) in zip(panels, layouts.items()):
    ax.imshow(layout == "fn", vmin=-0.1, vmax=2.5)
    for (row, column), name in np.ndenumerate(layout):
        ax.text(column, row, f"{name.upper()}\n{cells[name]}", ha="center", va="center")
    ax.axhline(0.5, color="white", linewidth=3)
    ax.axvline(0.5, color="white", linewidth=3)
    ax.set(title=title, xlabel=columns, ylabel=rows)
    ax.set(xticks=[0, 1], xticklabels=ticks, yticks=[0, 1], yticklabels=ticks)
fig.suptitle("The same result in three layouts, with the missed patients shaded")
plt.show()

# %% [markdown] slide=["# Predict: what if you misread the layout?", "@figure", "Someone takes the left table for the middle one, and reads TP, FN, FP, TN.", "Will their accuracy be wrong? Will their recognition rate for the sick?", "> Accuracy is still right, but their rate for the sick is really that for the healthy."]
# **Predict.** Someone takes the left table for the middle one, and reads its cells as TP, FN, FP, TN. Will their accuracy be wrong? Will their recognition rate for the sick?
#
# <details><summary>Show the answer</summary>
#
# Accuracy is still right, because TP and TN are merely swapped, so the mistake is easy to overlook. But their recognition rate for the sick is really the rate for the *healthy*.
#
# </details>

# %% slide=["# Read the labels before the numbers", "@output"]
tp, fn, fp, tn = matrix.ravel()  # ravel lists the cells row by row
print(f"misread: accuracy {(tp + tn) / len(actual):.1%}, finds {tp} of {tp + fn} sick")
tn, fp, fn, tp = matrix.ravel()
print(f"correct: accuracy {(tp + tn) / len(actual):.1%}, finds {tp} of {tp + fn} sick")

# %% [markdown] slide=["TP and TN are merely swapped, so accuracy does not reveal the mistake.", "But the misread table has 848 sick patients, when we know that there are 50.", "Check that the sick add up to as many as you expect."]
# The misread table has 848 sick patients, when we know that there are 50. So read the labels before the numbers, and check that the sick add up to as many as you expect. The package's `metrics.counts` avoids the problem by returning the four cells with their names, always in the order `tp, fp, fn, tn`.

# %%
# Checking code: see the start page.
assert np.array_equal(matrix, sklearn.metrics.confusion_matrix(actual, predicted))
assert np.array_equal(matrix, metrics.confusion_matrix(actual, predicted))

# %% [markdown] slide=["# We compare the colleague's model with two others", "**Form:** the colleague's tree, of depth 2, on the referral form's eleven tick boxes.", "**T4:** our tree with one question.", "**TSH and T4:** a tree of depth 2, on both hormones."]
# ## 4. The colleague's model (24 min)
#
# The referral form has eleven tick boxes, such as previous thyroid surgery, pregnancy and a swollen thyroid (goitre). They are neighbouring columns of the table, so a slice of names picks them all. We rebuild the colleague's model as a tree on those. We compare it with the T4 tree, and with a tree that uses both hormones. These two dictionaries give each tree its features and its depth.

# %% slide=[]
tick_boxes = list(thyroid.loc[:, "on_thyroxine":"goitre"].columns)  # from the first to the last
features = {"form": tick_boxes, "T4": ["tt4"], "TSH and T4": ["tsh", "tt4"]}
depths = {"form": 2, "T4": 1, "TSH and T4": 2}


# %% [markdown] slide=[]
# The next function takes a table of training patients and a table of test patients. It fits all three trees, and returns their predictions.

# %% slide=["@output"]
def three_trees(training: pd.DataFrame, testing: pd.DataFrame) -> dict[str, np.ndarray]:
    """Each tree's predictions for the test patients."""
    predictions = {}
    for name, columns in features.items():
        tree = DecisionTreeClassifier(max_depth=depths[name], random_state=0)
        tree.fit(training[columns], training.hypothyroid)
        predictions[name] = tree.predict(testing[columns])
    return predictions


predictions = three_trees(thyroid.iloc[train], thyroid.iloc[test])
for name, prediction in predictions.items():
    print(f"{name}: accuracy {accuracy(actual, prediction):.1%}")

# %% [markdown] slide=["# Predict: how many of the sick does the form find?", "Its accuracy is only about three percentage points below that of two blood tests.", "Of the 50 sick test patients, roughly how many does it find?", "@answer"]
# **Predict.** The form's accuracy is only about three percentage points below that of two blood tests. Of the 50 sick test patients, roughly how many does it find?
#
# <details><summary>Show the answer</summary>
#
# None. It calls everyone healthy, and 94.4% of these patients are.
#
# </details>

# %% slide=["# The form is 94.4% accurate, and flags nobody", "@figure"]
# Figure: Confusion matrices of the three trees. The form finds none of the 50 sick patients, T4
# finds 38, and both hormones 32.
fig, panels = plt.subplots(1, 3, figsize=(10.5, 3.5), gridspec_kw={"wspace": 0.1})
for ax, (name, prediction) in zip(panels, predictions.items()):
    plots.plot_confusion_matrix(actual, prediction, names={0: "healthy", 1: "sick"}, ax=ax)
    ax.set_title(f"{name}: {accuracy(actual, prediction):.1%}")
    print(f"{name:>10}: {counts(actual, prediction)}")
fig.suptitle("The accuracies are similar, but the form finds none of the sick")
plt.show()

# %% [markdown] slide=["Each cell is shaded by its percentage of the row.", "On the diagonal, these percentages are the recognition rates."]
# Shading by count would leave the few sick patients almost white. So from here on, each cell is shaded by its percentage of the row, which is printed under the count. On the diagonal, these percentages are the recognition rates.
#
# The form's right-hand column is empty, which means that it flags nobody. To see why, we count the training patients in each of its leaves. `apply` gives the number of each patient's leaf, which is only a label.

# %% slide=["# The healthy outnumber the sick in every leaf", "Each column counts the training patients in one of the form's four leaves.", "Row 0 is the healthy, and row 1 the sick. A leaf's number is only a label.", "@output"]
forms = thyroid[tick_boxes].to_numpy()
form_tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(forms[train], y[train])
leaf = form_tree.apply(forms[train])
pd.crosstab(y[train], leaf, rownames=["sick"], colnames=["leaf"])

# %% [markdown] slide=["The disease is commoner in some leaves than in others.", "But every leaf predicts its commonest class, which is \"healthy\".", "# For a rare disease, the majority baseline is very accurate", "The **majority baseline** always predicts the commonest class of the training set.", "Classes are **imbalanced** when one is much rarer than the other.", "Suppose that 1% of the connections to a hospital's network are attacks.", "An alarm that is switched off has an accuracy of 99%."]
# The disease is commoner in some leaves than in others. But the healthy outnumber the sick in all four, so every leaf predicts "healthy".
#
# Always predicting the commonest class of the training set is the **majority baseline**, the counterpart of lecture 1's mean. When one class is much rarer than the other, the classes are **imbalanced**, and this baseline is very accurate. For example, if 1% of the connections to a hospital's network are attacks, an alarm that is switched off has an accuracy of 99%.

# %% slide=[]
attack = np.repeat([1, 0], [1, 99])  # one attack among 100 connections
switched_off = accuracy(attack, np.zeros(100))
switched_off


# %% [markdown] slide=["# In balanced accuracy, every class counts equally", "In accuracy every patient counts equally, so the large class determines the result.", "@formula", "With $m = 2$ classes, recognising 3 of 4 sick and 4 of 6 healthy gives 0.708.", "Calling everyone healthy gives one half, however rare the disease."]
# ### Balanced accuracy
#
# In accuracy every patient counts equally, so the large class determines the result. In **balanced accuracy** every *class* counts equally (Brodersen et al. 2010):
#
# $$\text{balanced accuracy} = \frac{\text{sum of the } m \text{ recognition rates}}{m}$$
#
# Among our ten invented patients, 3 of 4 sick and 4 of 6 healthy were recognised, which gives (3/4 + 4/6)/2 = 0.708. Calling everyone healthy recognises all of one class and none of the other. Its balanced accuracy is one half, however rare the disease.

# %% slide=[]
def balanced_accuracy(actual: np.ndarray, predicted: np.ndarray, classes: list) -> float:
    """The mean of the classes' recognition rates."""
    matrix = confusion_matrix(actual, predicted, classes)
    return float(np.mean(recognition_rates(matrix)))


round(balanced_accuracy(ten_actual, ten_predicted, [0, 1]), 3)

# %% [markdown] slide=["# The clinic should not use the colleague's model"]
# Here are the two recognition rates and both summaries for each tree. scikit-learn gives the same results with `accuracy_score` and `balanced_accuracy_score`.

# %% slide=["@output"]
results = pd.DataFrame(index=["rate in healthy", "rate in sick", "accuracy", "balanced accuracy"])
for name, prediction in predictions.items():
    in_healthy, in_sick = recognition_rates(confusion_matrix(actual, prediction, [0, 1]))
    balanced = balanced_accuracy(actual, prediction, [0, 1])
    results[name] = [in_healthy, in_sick, accuracy(actual, prediction), balanced]
results.round(3)

# %% [markdown] slide=["The first two rows are the recognition rates.", "The form has a balanced accuracy of 0.5, as tossing a coin would have on average.", "In this split, the two measures disagree about which of the other trees is better."]
# The form has a balanced accuracy of 0.5, as tossing a coin would have on average. This answers our opening question: the clinic should not use it.
#
# In this split, the two measures disagree about the other trees. The one with both hormones raises 15 fewer false alarms, but misses 6 more of the sick. It makes fewer errors in all, so it has the higher accuracy.

# %% [markdown] slide=["# The two measures weigh a miss differently", "The tree with both hormones raises 15 fewer false alarms than T4, but misses 6 more.", "Accuracy counts all errors alike, and prefers it.", "Balanced accuracy counts one miss as 848/50, or 17, false alarms, and prefers T4.", "That 17 comes from the sizes of the classes. **It is no judgement of harm.**"]
# Balanced accuracy counts a miss as 1/50 of one class, and a false alarm as 1/848 of the other. One miss therefore counts as much as 848/50, or 17, false alarms, and the T4 tree has the higher value.
#
# That factor of 17 comes from the sizes of the classes. It is not a judgement by doctors or patients of how much harm a miss does.

# %% [markdown] slide=["# The form's balanced accuracy is 0.5 in all fifty splits"]
# ### The spread over splits
#
# We repeat the comparison on fifty splits. We pass the measure to the function as an argument (its type is `Callable`, something that can be called), and use the package's versions of our two measures.

# %% slide=[]
from collections.abc import Callable


def fifty_results(patients: pd.DataFrame, measure: Callable) -> pd.DataFrame:
    """The measure for each tree (columns) in each of fifty splits (rows)."""
    outcome = patients.hypothyroid.to_numpy()
    rows = []
    for train, test in holdout(len(patients), stratify=outcome, repeats=50):
        by_tree = three_trees(patients.iloc[train], patients.iloc[test])
        rows.append({name: measure(outcome[test], by_tree[name]) for name in by_tree})
    return pd.DataFrame(rows)


# %% [markdown] slide=[]
# As in lecture 1, we draw a dot for each split, and make a paired comparison.

# %% slide=[]
measures = {"accuracy": metrics.accuracy, "balanced accuracy": metrics.balanced_accuracy}
spread = {}
for name, measure in measures.items():
    spread[name] = fifty_results(thyroid, measure)
    times_higher = np.sum(spread[name]["TSH and T4"] > spread[name]["T4"])
    print(f"{name}: higher with both hormones than with T4 in {times_higher} of 50 splits")

# %% slide=["@figure"]
# Figure: Accuracy and balanced accuracy of the three trees in fifty splits. The accuracies are all
# high and vary little. Balanced accuracy is always 0.5 for the form, and varies widely for the
# other two trees.
fig, panels = plt.subplots(1, 2, figsize=(10, 4), sharey=True)
sideways = np.linspace(-0.28, 0.28, 50)
titles = ["Accuracy is high for all three trees", "Balanced accuracy is only 0.5 for the form"]
for ax, title, (name, values) in zip(panels, titles, spread.items()):
    for position, tree_name in enumerate(values):
        ax.plot(position + sideways, values[tree_name], ".", color=plots.TEST, alpha=0.7)
    ax.set_xticks(range(3), values.columns)
    ax.set(title=title, xlabel="Tree (each dot is one split)", ylabel=name.capitalize())
    ax.set_ylim(0.45, 1.01)
    ax.tick_params(labelleft=True)
plt.show()
for tree_name, values in spread["balanced accuracy"].items():
    extent = f"range {values.min():.2f} to {values.max():.2f}"
    print(f"Balanced accuracy, {tree_name}: mean {values.mean():.2f}, {extent}")

# %% [markdown] slide=["For the other trees it varies widely, as one of its rates rests on just 50 patients.", "# Balanced accuracy does not separate the two hormone trees", "The tree with both hormones is more accurate than the T4 tree in all fifty splits.", "By balanced accuracy it is better in 20, and worse in 30.", "This does not show what measuring TSH is worth: the trees also differ in depth, and in their balance of misses and false alarms."]
# The form's balanced accuracy is 0.5 in every split. The tree with both hormones is more accurate than the T4 tree in all fifty. By balanced accuracy it is better in 20 and worse in 30, so we cannot call either tree better by that measure.
#
# Balanced accuracy varies so widely because one of its two rates rests on just 50 patients. The comparison does not show what measuring TSH is worth, since the trees also differ in depth, and in their balance of misses and false alarms. [Lecture 3](03_sensitivity_specificity.ipynb) shows how to set that balance yourself.

# %% [markdown] slide=["# Repeated rows do not change our conclusions", "A patient entered twice could be in both the training set and the test set.", "A tree may then look better than it is, so we remove the copies and compare again."]
# Some rows of the thyroid table are exact copies of others. If they are the same patient entered twice, one copy can be in the training set and the other in the test set. A tree is then tested on a patient it has seen, and may look better than it is. We remove the copies to see whether that matters.

# %% slide=["@output"]
no_copies = thyroid.drop_duplicates()
print(len(thyroid) - len(no_copies), "copies removed")
for name, measure in measures.items():
    values = fifty_results(no_copies, measure)
    times_higher = np.sum(values["TSH and T4"] > values["T4"])
    print(f"{name}: higher with both hormones than with T4 in {times_higher} of 50 splits")

# %% [markdown] slide=["With the copies, these counts were 50 and 20."]
# Without the 64 copies, the counts are 49 and 19 instead of 50 and 20. Our conclusions do not depend on them.

# %%
# Checking code: see the start page.
for prediction in predictions.values():
    ours = accuracy(actual, prediction)
    assert np.isclose(ours, sklearn.metrics.accuracy_score(actual, prediction))
    ours = balanced_accuracy(actual, prediction, [0, 1])
    assert np.isclose(ours, sklearn.metrics.balanced_accuracy_score(actual, prediction))
flagged = fifty_results(thyroid, lambda _, predicted: predicted.sum())
assert flagged["form"].max() < 5, "the form flags next to nobody"
wins = {name: np.sum(each["TSH and T4"] > each["T4"]) for name, each in spread.items()}
assert wins["accuracy"] > 45 and wins["balanced accuracy"] < 25, "the two measures often disagree"
assert wins["balanced accuracy"] > 2, "neither tree always has the higher balanced accuracy"
assert 2 < times_higher < 30, "the same holds without the copies"


# %% [markdown] slide=["# Accuracy combines the two rates according to prevalence", "@formula", "Suppose that each tree keeps its two recognition rates in another clinic.", "That may not hold if the disease is milder there.", "At a prevalence of 25%, the T4 tree has 0.25 × 0.760 + 0.75 × 0.979 = 0.924."]
# ## 5. Accuracy depends on the clinic (11 min)
#
# Now we take the three trees of our first split to a clinic with another prevalence. We suppose that each keeps its two recognition rates, although that may not hold if the disease is milder there.
#
# The sick are classified correctly at one rate, and the healthy at the other. Accuracy combines the two rates according to the size of each group:
#
# $$\text{accuracy} = \text{prevalence} \times \text{rate in the sick} + (1 - \text{prevalence}) \times \text{rate in the healthy}$$
#
# For the T4 tree at a prevalence of 25%, that is 0.25 × 0.760 + 0.75 × 0.979 = 0.924. We get the same result by counting the errors among 1,000 patients.

# %% slide=["The form, which finds nobody, has only 0.750."]
def expected(name: str, prevalence: float) -> dict[str, float]:
    """A tree's errors per 1,000 patients, and its accuracy, at this prevalence."""
    sick = 1000 * prevalence
    healthy = 1000 - sick
    missed = sick * (1 - results.loc["rate in sick", name])
    false_alarms = healthy * (1 - results.loc["rate in healthy", name])
    correct = 1000 - missed - false_alarms
    return {"missed": missed, "false alarms": false_alarms, "accuracy": correct / 1000}


for name in predictions:
    print(f"{name}: accuracy {expected(name, 0.25)['accuracy']:.3f} at a prevalence of 25%")

# %% [markdown] slide=["# Predict: which is more accurate in general practice?", "Suppose that 1% of those tested there are hypothyroid.", "The T4 tree finds 76% of the sick, and the form finds nobody. Which is more accurate?", "@answer"]
# **Predict.** In a general practice, suppose that 1% of those tested are hypothyroid. Which is more accurate there: the T4 tree, which finds 76% of the sick, or the form, which finds nobody?
#
# <details><summary>Show the answer</summary>
#
# The form. In 1,000 patients it makes 10 errors, all of them misses. The T4 tree misses only about 2, but raises 21 false alarms among the 990 healthy.
#
# </details>

# %% slide=["# Accuracies at different prevalences cannot rank models", "Errors per 1,000 patients, and accuracy, at a prevalence of 1%:", "@output"]
practice = {name: expected(name, 0.01) for name in predictions}
pd.DataFrame(practice).T.round({"missed": 1, "false alarms": 1, "accuracy": 3})


# %% slide=["Here the form is more accurate than the T4 tree. At 25% it was far less accurate.", "The trees have not changed. Only the prevalence has."]
# Drawing code: each tree's accuracy by prevalence, and its errors at one prevalence.
def draw_clinic(percent_sick: int = 1) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(10.5, 3.6), width_ratios=[3, 2])
    here = pd.DataFrame({name: expected(name, percent_sick / 100) for name in predictions}).T
    percents = [0, percent_sick, 55]
    for name in predictions:
        line = [100 * expected(name, percent / 100)["accuracy"] for percent in percents]
        left.plot(percents, line, "o-", markevery=[1], label=f"{name}: {line[1]:.2f}%")
    left.axvline(percent_sick, linestyle="--", color=plots.GREY, linewidth=1, zorder=0)
    # The axes start close up, where the lines cross, and widen to keep the three dots in view.
    left.set_xlim(-0.3, max(18, percent_sick + 2))
    left.set_ylim(min(92, 98 - percent_sick), 100.3)
    left.locator_params(integer=True, steps=[1, 2, 5, 10])
    left.set(xlabel="Prevalence (%)", ylabel="Accuracy (%)")
    left.set_title("The order of the trees changes with prevalence")
    plots.legend_below(left, columns=3)
    alarms = here["false alarms"]
    right.bar(here.index, here.missed, color=plots.SICK, label="missed")
    right.bar(here.index, alarms, bottom=here.missed, color=plots.HEALTHY, label="false alarms")
    right.set(title=f"Errors when {percent_sick}% are sick", xlabel="Tree")
    right.set(ylabel="Errors per 1,000 patients", ylim=(0, 1.1 * max(here.missed + alarms)))
    plots.legend_below(right, columns=2)
    plt.show()
    errors = (here.missed + alarms).items()
    print("errors per 1,000 patients:", ", ".join(f"{name} {count:.0f}" for name, count in errors))


# %% slide=["# The most accurate tree depends on the prevalence", "@figure"]
# Figure: Accuracy falls as prevalence rises, fastest for the form, so the three lines cross. At 1%
# the T4 tree makes the most errors, nearly all false alarms.
draw_clinic()

# %% [markdown] slide=["The left panel is a close-up of where the lines cross."]
# The trees have not changed, yet the form is more accurate than the T4 tree at 1%, and far less accurate at 25%. So you cannot rank models by accuracies from clinics with different prevalences.
#
# The left panel is a close-up of where the lines cross, and widens as you raise the prevalence. Move the slider.
#
# 1. What is the lowest prevalence at which the T4 tree is more accurate than the form?
# 2. From what prevalence is it the most accurate of the three? Which kind of error decides that?
# 3. Go to 50%. Where have you seen these three accuracies before?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_clinic, percent_sick=(0, 50, 1))

# %% [markdown] slide=["# Raise the prevalence from 1%", "@figure", "What is the lowest prevalence at which T4 is more accurate than the form?", "> 3%. Below that, it raises more false alarms than it finds sick patients.", "# Raise the prevalence further", "@figure", "From what prevalence is T4 the most accurate? Which kind of error decides?", "> From 13% in our split. Misses decide it, and T4 has the fewest.", "# Go to a prevalence of 50%", "@figure", "Where have you seen these three accuracies before?", "> They are the three trees' balanced accuracies."]
# <details><summary>Show the answers</summary>
#
# 1. At 3%. Below that, it raises more false alarms than it finds sick patients.
# 2. From 13%. Misses decide it: they increase with prevalence, and the T4 tree has the fewest. This crossing depends on our split, because in some splits the tree with both hormones misses fewer.
# 3. They are the balanced accuracies in the table of section 4. Balanced accuracy is the accuracy in a clinic where half the patients are sick.
#
# </details>

# %%
# Checking code: see the start page.
assert practice["form"]["accuracy"] > practice["T4"]["accuracy"], "the form is ahead at 1%"
assert expected("form", 0.25)["accuracy"] < expected("T4", 0.25)["accuracy"], "and behind at 25%"
for name in predictions:
    assert np.isclose(expected(name, 0.5)["accuracy"], results.loc["balanced accuracy", name])

# %% [markdown] slide=["# Six diseases cause red, scaly skin", "We predict the disease of 358 patients from the clinical examination alone."]
# ## 6. Six diseases that look alike (13 min)
#
# With more classes there are more ways to be wrong. These 358 patients each have one of six diseases that cause red, scaly skin. (Another eight had incomplete records, and are not in the table.) We shall predict the disease from the clinical examination alone. First we count the patients with each.

# %% slide=["@output"]
skin = datasets.load_dermatology()
examination, _ = datasets.dermatology_views(skin)  # we leave out the biopsy's features
X = examination.to_numpy()
diagnosis = skin.diagnosis.to_numpy()
diseases = sorted(set(diagnosis))  # each name once, in alphabetical order
skin.groupby("diagnosis").size().to_frame("patients")  # size counts each group's rows


# %% [markdown] slide=["The majority baseline always predicts psoriasis."]
# Psoriasis is the commonest, so the majority baseline always predicts psoriasis. We compare it with trees of two depths.

# %% slide=[]
def diagnose(depth: int, train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The diseases that a tree of this depth predicts for the test patients."""
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
    return tree.fit(X[train], diagnosis[train]).predict(X[test])


skin_splits = holdout(len(skin), stratify=diagnosis, repeats=50)
skin_train, skin_test = skin_splits[0]
skin_predictions = {"baseline": np.full(len(skin_test), "psoriasis")}
for depth in (3, 6):
    skin_predictions[f"depth {depth}"] = diagnose(depth, skin_train, skin_test)

# %% [markdown] slide=["# Our two measures need no change for six classes", "We compare the baseline with trees of two depths, in one split."]
# Our two measures need no change for six classes. Here they are for the first of the fifty splits.

# %% slide=["@output"]
skin_actual = diagnosis[skin_test]
for name, prediction in skin_predictions.items():
    balanced = balanced_accuracy(skin_actual, prediction, diseases)
    print(f"{name}: accuracy {accuracy(skin_actual, prediction):.0%}, balanced {balanced:.0%}")

# %% [markdown] slide=["The baseline recognises one class of six, so its balanced accuracy is one sixth.", "The shallow tree's 71% is far above this baseline. The form's 94% only equalled its own."]
# The baseline has an accuracy of 31%. It recognises one class of six, so its balanced accuracy is one sixth. The shallow tree's 71% is far above this baseline, whereas the form's 94% only equalled its own. The matrices show where the remaining errors lie.

# %% slide=["# The matrices show where the errors lie", "@figure"]
# Figure: Confusion matrices for six skin diseases. At depth 3 the column for chronic dermatitis is
# empty; at depth 6 most patients lie on the diagonal.
fig, panels = plt.subplots(1, 2, figsize=(11, 5.1), sharey=True)
titles = {"depth 3": "Depth 3 predicts only five diseases", "depth 6": "Depth 6 predicts all six"}
for ax, (name, title) in zip(panels, titles.items()):
    plots.plot_confusion_matrix(skin_actual, skin_predictions[name], ax=ax)
    ax.set_title(title)
panels[1].set_ylabel("")
plt.show()
times = np.sum(skin_predictions["depth 3"] == "seborrheic dermatitis")
print(f"Depth 3 predicts seborrheic dermatitis for {times} patients")


# %% [markdown] slide=["# A well-recognised disease can be predicted too often", "The shallow tree recognises 18 of the 20 patients with seborrheic dermatitis.", "But it gives this diagnosis to 44 patients.", "They include all 16 who have chronic dermatitis.", "The deeper tree does better, though it still mixes up the two kinds of dermatitis."]
# The shallow tree recognises 18 of the 20 patients with seborrheic dermatitis, which sounds good. But read down that column: it gives this diagnosis to 44 patients, including all 16 who have chronic dermatitis. The deeper tree does better, though it still mixes up the two kinds of dermatitis.
#
# Some rows hold very few patients, so we look at the recognition rates in all fifty splits.

# %% slide=[]
def fifty_rates(depth: int) -> pd.DataFrame:
    """Each disease's recognition rate (columns) in each split (rows)."""
    rows = []
    for train, test in skin_splits:
        matrix = confusion_matrix(diagnosis[test], diagnose(depth, train, test), diseases)
        rows.append(recognition_rates(matrix))
    return pd.DataFrame(rows, columns=diseases)


rates = {depth: fifty_rates(depth) for depth in (3, 6)}

# %% slide=["# The shallow tree misses chronic dermatitis in all fifty splits", "@figure"]
# Figure: Recognition rates of six diseases in fifty splits. At depth 3 the rate for chronic
# dermatitis is zero. At depth 6 every mean is above 0.7, and the rarest disease varies the most.
fig, panels = plt.subplots(1, 2, figsize=(10.5, 4.2), sharey=True)
titles = {3: "Depth 3: two mean rates are low", 6: "Depth 6: every mean rate is above 0.7"}
for ax, (depth, title) in zip(panels, titles.items()):
    for row, disease in enumerate(diseases):
        ax.plot(rates[depth][disease], row + sideways, ".", color=plots.TEST, alpha=0.5)
        ax.vlines(rates[depth][disease].mean(), row - 0.45, row + 0.45, color="#009E73", zorder=0)
    ax.set_yticks(range(6), diseases)
    ax.set(title=title, xlim=(-0.04, 1.04), ylim=(5.6, -0.6))
fig.supxlabel("Recognition rate (each dot is one split, and the bar is their mean)", fontsize=11)
plt.show()
pd.DataFrame({f"mean, depth {depth}": rates[depth].mean() for depth in rates}).round(2)

# %% [markdown] slide=["Its accuracy of 71% did not reveal that.", "The rates vary most for the rarest disease, with six or seven patients in each test set.", "# Ask three questions of any confusion matrix", "Which classes are poorly recognised?", "What are their patients called instead?", "Would that mistake change the treatment?"]
# The shallow tree misses chronic dermatitis in every split, and on average recognises only a quarter of the patients with pityriasis rubra pilaris. Its accuracy of 71% revealed neither. The deeper tree recognises most patients with each disease, on average. The rates vary most for the rarest disease, which has only six or seven patients in each test set.
#
# Ask three questions of any confusion matrix. Which classes are poorly recognised? What are their patients called instead? And would that mistake change the treatment?

# %%
# Checking code: see the start page.
assert rates[3]["chronic dermatitis"].mean() < 0.1, "the shallow tree overlooks chronic dermatitis"
assert rates[6].mean().min() > 0.5, "the deeper tree recognises most patients with each disease"
assert rates[6].std().idxmax() == "pityriasis rubra pilaris", "the rarest disease varies the most"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The heights and the network alarm come from the slides credited on the [start page](../start.ipynb). The table puts our results beside theirs.

# %%
by_cell = {}
for row, actual_size in enumerate(sizes):
    for column, predicted_size in enumerate(sizes):
        by_cell[f"{actual_size}_as_{predicted_size}"] = heights[row, column]
for_heights = slides.check("heights", **by_cell)  # ** passes a dictionary as named arguments
for_alarm = slides.check("intrusion", accuracy=100 * switched_off)
pd.concat([for_heights, for_alarm])  # one table under the other

# %% [markdown]
# Their other example, *buy_computer*, predicts which of 10,000 customers will buy a computer. The slides put the positive class first, so here we do too. One of their tables also has the predictions in rows.

# %%
shop = slides.buy_computer()
bought = confusion_matrix(shop.actual, shop.predicted, [1, 0])
print(bought)
found = {"total": bought.sum(), "accuracy": 100 * accuracy(shop.actual, shop.predicted)}
found["actual_yes"], found["actual_no"] = bought.sum(axis=1)
found["predicted_yes"], found["predicted_no"] = bought.sum(axis=0)
found["recognition_yes"], found["recognition_no"] = 100 * recognition_rates(bought)
slides.check("buy_computer", **found)

# %% [markdown]
# "Overall recognition" is another name for accuracy. The slide prints 95.52%, a slip of one digit: (6,954 + 2,588)/10,000 is 95.42%. We could tell only because its authors published the counts, which is a good reason to publish yours.

# %%
slides.confirm(2)

# %% [markdown] slide=["# Take-aways: the matrix", "@item 1-2", "# Take-aways: accuracy and balanced accuracy", "@item 3-5"]
# ## Take-aways
#
# - The positive class is the disease. A false negative is a missed patient, and a false positive is a false alarm.
# - The confusion matrix counts every pair of actual and predicted class. Layouts differ, so read the labels first.
# - Accuracy is the proportion of patients on the diagonal. It changes with prevalence, and for a rare disease it is high even for a model that finds nobody.
# - Balanced accuracy is the mean of the recognition rates. Always predicting one of $m$ classes gives $1/m$. Neither measure takes account of the harm that each error does.
# - Report the counts, and put the majority baseline beside every accuracy.

# %% [markdown] slide=[]
# ## Further reading
#
# - Brodersen KH, Ong CS, Stephan KE, Buhmann JM. The balanced accuracy and its posterior distribution. *20th International Conference on Pattern Recognition* 2010:3121–3124.
# - Provost F, Fawcett T, Kohavi R. The case against accuracy estimation for comparing induction algorithms. *15th International Conference on Machine Learning* 1998:445–453.
# - Van Calster B et al. Evaluation of performance measures in predictive artificial intelligence models to support medical decisions. *Lancet Digital Health* 2025;7:100916.
#
# **Data:** thyroid records from Quinlan and the Garvan Institute; skin diseases from Ilter and Güvenir. Both CC BY 4.0.
#
# **Now try** [the exercises](../exercises/02_confusion_matrix.ipynb). **Next:** [lecture 3](03_sensitivity_specificity.ipynb), where the two recognition rates get their clinical names, and we trade one for the other. Or go back to the [start page](../start.ipynb).
