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

# %% [markdown] slide=["# Lecture 7 · Holding patients out", "A paper's model diagnoses coronary disease with “80% accuracy in a held-out test set”.", "Somebody chose which patients to hold out.", "**Would other patients have given the same answer, and will those in your clinic?**", "# By the end you will be able to", "@item"]
# # Lecture 7 · Holding patients out
#
# A paper reports that its model diagnoses coronary disease with "80% accuracy in a held-out test set". Somebody chose which patients to hold out. **Would other patients have given the same answer, and will those in your clinic?**
#
# By the end you will be able to:
#
# - build a plain, a stratified and a repeated holdout, and say how far to trust each;
# - tune a model without overestimating its accuracy;
# - choose between splitting by row, by patient and by hospital.
#
# **You need** overfitting and trees ([lecture 1](01_regression_errors.ipynb)), standard errors and confidence intervals ([lecture 3](03_sensitivity_specificity.ipynb)), and logistic regression, imputation, and the AUC with its interval ([lecture 5](05_roc_curves.ipynb)). **Time:** about 90 minutes, without the optional section.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, inference, metrics, plots, resampling, slides
from course_utils.widgets import explore

plots.use_style()


# %% [markdown] slide=["# A holdout keeps some patients back for testing", "A model can score well on the patients it learnt from just by remembering them.", "Fit it to the **training set**, by custom two thirds of the data.", "Score it once on the rest, the **test set**."]
# ## 1. One split (11 min)
#
# A model can score well on the patients it learnt from just by remembering them. So the **holdout** method keeps some patients back. We fit the model to the **training set**, by custom two thirds of the data, and score it once on the rest, the **test set**. Earlier lectures took their splits from the package, and now we build them. Our function shuffles the row numbers and divides the list in two.

# %% slide=["@code 1"]
def holdout(n: int, test_size: float, rng: np.random.Generator) -> tuple:
    """The row numbers of a training set, and of a test set with this proportion of the n rows."""
    shuffled = rng.permutation(n)  # 0 to n - 1, in a random order
    n_test = round(test_size * n)
    return shuffled[n_test:], shuffled[:n_test]


# %% [markdown] slide=["# The model must learn from the training set alone", "We split Cleveland's 303 heart patients: 202 train, and 101 test.", "A **seed** makes the shuffle the same on every run."]
# We split Cleveland's 303 heart patients, with their features in `X` and their diagnoses in `y`. The generator's **seed**, here 0, makes the shuffle the same on every run.

# %% slide=[]
heart = datasets.load_heart()
features = datasets.heart_features(heart).to_numpy()
disease = heart.disease.to_numpy()
X = features[heart.hospital == "Cleveland"]
y = disease[heart.hospital == "Cleveland"]
train, test = holdout(len(y), 1 / 3, np.random.default_rng(0))
print(len(train), "train and", len(test), "test")

# %% [markdown] slide=[]
# In your own work you will probably use scikit-learn's `train_test_split`. It returns the split data in place of row numbers, and calls its seed `random_state`.

# %% slide=[]
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=1 / 3, random_state=0)
print(len(y_train), "train and", len(y_test), "test")

# %% [markdown] slide=["The model scales the features, then fits a logistic regression.", "If either step uses the test patients, even their mean age, that is **leakage**."]
# Our model is lecture 5's pipeline, which scales the features and then fits a logistic regression. Both steps must learn from the training set alone. If anything about the test patients reaches the model before the test, even their mean age, that is **leakage**. The next function fits on one part of a split and scores on the other.

# %% slide=[]
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler


def held_out_accuracy(model: Pipeline, X: np.ndarray, y: np.ndarray, split: tuple) -> float:
    """Fit on the training rows; return the proportion of test rows classified correctly."""
    train, test = split
    model.fit(X[train], y[train])
    return np.mean(model.predict(X[test]) == y[test])


# %% [markdown] slide=["# Report the interval, and the size of the test set", "We call a patient sick when the risk is over 0.5.", "Accuracy is a proportion of the test patients, so it has a Wilson interval."]
# `predict` calls a patient sick when the risk is over 0.5. Accuracy is a proportion of the test patients, so we can give it lecture 3's Wilson interval.

# %% slide=["@output"]
logistic = make_pipeline(StandardScaler(), LogisticRegression())
accuracy = held_out_accuracy(logistic, X, y, (train, test))
correct = round(accuracy * len(test))
_, low, high = inference.wilson_interval(correct, len(test))
print(f"{correct} of {len(test)} right: {accuracy:.2f} (95% CI {low:.2f} to {high:.2f})")

# %% [markdown] slide=["With only 101 test patients, the interval covers a mediocre model and a good one."]
# The accuracy is 0.78 (95% CI 0.69 to 0.85). With only 101 test patients, the interval covers both a mediocre model and a good one. So always report the interval, and the size of the test set.

# %% [markdown] slide=["# Shuffle, because a file is often in some order", "Suppose that we simply test on the last third of Hungary's 294 patients."]
# ## 2. A test set that resembles the whole (11 min)
#
# We shuffle because the rows of a file are often in some order. See what happens if we simply test on the last third of Hungary's 294 patients.

# %% slide=["@output"]
hungarian = disease[heart.hospital == "Hungary"]
print(f"sick in the first two thirds: {hungarian[:196].mean():.0%}")
print(f"sick in the last third: {hungarian[196:].mean():.0%}")


# %% [markdown] slide=["The file lists the healthy first, so we would test nobody healthy.", "# Stratification splits each class separately", "One shuffle may still put too many or too few of the sick in the test set.", "So we split each class by itself, and join the pieces."]
# The file lists the healthy first, so we would test nobody healthy. Shuffling is fair on average, but one shuffle may still put too many or too few of the sick in the test set. **Stratification** prevents this: we split each class separately, and then join the pieces.

# %% slide=["@code 1"]
def stratified(y: np.ndarray, test_size: float, rng: np.random.Generator) -> tuple:
    """A holdout that takes the same proportion of every class."""
    train, test = [], []
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)  # the row numbers of this class
        kept, held = holdout(len(rows), test_size, rng)
        train.extend(rows[kept])  # extend appends each of them
        test.extend(rows[held])
    return np.array(train), np.array(test)


# %% [markdown] slide=["# Stratified test sets all hold the same number of the sick", "Of 30 patients, 6 are sick. A stratified third must hold 6/3 = 2 of them."]
# Take 30 patients, 6 of them sick. A stratified third must hold 6/3 = 2 of the sick. We draw six test sets each way, and count the sick in each.

# %% slide=[]
rng = np.random.default_rng(0)
thirty = np.repeat([0, 1], [24, 6])
plain_tests = [holdout(30, 1 / 3, rng)[1] for _ in range(6)]  # [1] is the test set
stratified_tests = [stratified(thirty, 1 / 3, rng)[1] for _ in range(6)]
print("sick, plain:", np.array([thirty[rows].sum() for rows in plain_tests]))
slides.check_by_hand("sick, stratified", [thirty[rows].sum() for rows in stratified_tests], [2] * 6)

# %% slide=["@figure"]
# Figure: Twelve test sets of ten patients as rows of dots: the number of sick varies in the plain
# ones and is always two in the stratified ones.
fig, panels = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True)
for ax, name, tests in zip(panels, ["Plain", "Stratified"], [plain_tests, stratified_tests]):
    outcomes = np.sort(thirty[np.array(tests)])[:, ::-1]
    for label, word, colour in [(1, "sick", plots.SICK), (0, "healthy", plots.HEALTHY)]:
        row, column = np.nonzero(outcomes == label)
        ax.scatter(column + 1, row + 1, s=190, color=colour, label=word)
    ax.set(title=name, xlabel="Test patient", xticks=range(1, 11), ylim=(6.6, 0.4))
panels[0].set_ylabel("Split")
fig.legend(handles=ax.collections, loc="outside lower center", ncols=2)
fig.suptitle("Stratifying fixes how many of the sick are tested")
plt.show()

# %% [markdown] slide=["# Predict: how many rare cases are tested?", "Stratifying matters most for a small class, which a plain split can leave untested.", "Two of 100 patients have a rare disease, and we hold out a stratified 20%.", "How many of the two are tested?", "@answer"]
# Stratifying matters most when a class is small, because a plain split can then leave it out of the test set altogether.
#
# **Predict.** Two of 100 patients have a rare disease, and we hold out a stratified 20%. How many of the two are tested?
#
# <details><summary>Show the answer</summary>
#
# None. A fifth of two patients is 0.4, which rounds to 0. Stratifying divides the patients that you have, and cannot make up for having too few.
#
# </details>

# %% slide=[]
rare = np.repeat([0, 1], [98, 2])
_, held = stratified(rare, 0.2, rng)
_, rare_test = train_test_split(rare, test_size=0.2, stratify=rare, random_state=0)
print("sick patients tested:", rare[held].sum(), "| scikit-learn:", rare_test.sum())

# %% [markdown] slide=[]
# Neither function tests a sick patient. The package's `resampling.holdout` does the work of both our functions. It takes `stratify=`, and returns a list of (train, test) pairs, one for each of its `repeats`.

# %%
# Checking code: see the start page.
assert rare[held].sum() == 0, "a very rare class is not tested"


# %% [markdown] slide=["# A repeated holdout averages over many splits", "Stratifying fixes how many sick patients are tested, but not which ones.", "So we split $r$ times, and fit the model afresh each time.", "@formula"]
# ## 3. Repeating the split (17 min)
#
# Stratifying fixes how many sick patients are tested, but not which ones, and some are much easier to diagnose than others. To see how much that matters, we split many times, and fit the model afresh each time. This is **repeated holdout**, or *random subsampling*. Its estimate is the mean over the $r$ repeats:
#
# $$\text{accuracy} = \frac{\text{accuracy}_1 + \dots + \text{accuracy}_r}{r}$$

# %% slide=[]
def repeated(model: Pipeline, X: np.ndarray, y: np.ndarray, test_size: float, r: int) -> np.ndarray:
    """The test accuracy in each of r stratified holdouts."""
    splits = resampling.holdout(len(y), test_size, stratify=y, repeats=r)
    return np.array([held_out_accuracy(model, X, y, split) for split in splits])


# %% [markdown] slide=["# Any of these dots could have been the paper's result"]
# We test on 10%, 30%, 50%, 70% or 90% of the patients, with 40 repeats of each. The figure shows the repeats that test 30%.

# %% slide=[]
runs = pd.DataFrame()
for percent in (10, 30, 50, 70, 90):
    runs[percent] = repeated(logistic, X, y, percent / 100, r=40)


# %% slide=[]
# Drawing code: the 40 accuracies for one size of test set.
def draw_repeats(percent_tested: int = 30) -> None:
    scores = runs[percent_tested]
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    ax.plot(range(1, 41), scores, "o", color=plots.TEST)
    ax.axhline(scores.mean(), color="black", linewidth=1)
    ax.set(xlabel="Repeat (the line is the mean)", ylabel="Test accuracy", ylim=(0.6, 1))
    spread = f"from {scores.min():.2f} to {scores.max():.2f}, mean {scores.mean():.2f}"
    ax.set_title(f"Testing on {percent_tested}%: the accuracy ranges {spread}")
    plt.show()


# %% slide=["@figure", "Each dot is one of 40 holdouts of Cleveland's patients."]
# Figure: The test accuracies of 40 holdouts of the same patients, scattered widely around 0.8.
draw_repeats()

# %% [markdown] slide=["Reporting the best seed overestimates the accuracy. Fix the seed before you look."]
# Any of these dots could have been the paper's result. An author who tries several seeds and reports the best will overestimate the accuracy, so fix the seed before you look.

# %% [markdown] slide=["# Change the percentage tested, and watch the scatter", "@figure", "At which percentage do the dots scatter most, and why?", "> At 10%. With only 30 test patients, each one changes the accuracy by 0.03.", "# Change it again, and watch the mean", "@figure", "At which percentage is the mean lowest, and why?", "> At 90%, where the model learns from only 30 patients."]
# Patients who test the model cannot also train it. Move the slider to change the percentage tested.
#
# 1. At which percentage do the dots scatter most, and why?
# 2. At which percentage is the mean lowest, and why?
# 3. The final model will be trained on all 303 patients. Does a holdout tend to overestimate or underestimate its accuracy?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_repeats, percent_tested=(10, 90, 20))

# %% [markdown] slide=["# What does a holdout say about the final model?", "Patients who test the model cannot also train it.", "The final model will be trained on all 303 patients.", "Does a holdout tend to overestimate or underestimate its accuracy?", "> It tends to underestimate it, because the tested model learnt from fewer patients. We call such an estimate **pessimistic**."]
# <details><summary>Show the answers</summary>
#
# 1. At 10%. With only 30 test patients, each one changes the accuracy by 0.03.
# 2. At 90%, where the model learns from only 30 patients.
# 3. It tends to underestimate it, because the tested model learnt from fewer patients. We call such an estimate **pessimistic**.
#
# </details>

# %% [markdown] slide=["# Testing and training compete for the same patients", "Each column is a percentage tested, with the mean and SD (`std`) of 40 accuracies."]
# This table summarises the five settings. Each column is a percentage tested, and `std` is the standard deviation of its 40 accuracies.

# %% slide=["@output", "A small test set makes the score imprecise.", "A small training set makes it pessimistic."]
runs.agg(["mean", "std"]).round(3)

# %% [markdown] slide=["# Repeats are not new studies", "If we hold out a third, two test sets have about a third of their patients in common.", "The standard error $\\text{SD}/\\sqrt{n}$ needs **independent** values, where one tells us nothing about the next.", "Our repeats have patients in common, so they are not independent."]
# ### Repeats are not new studies
#
# Repeats reuse the same people. If we hold out a third, each patient has a one in three chance of being in any test set. So two test sets have about a third of their patients in common, and in a few repeats some patients are never tested.
#
# Lecture 3 gave the standard error of a mean as $\text{SD}/\sqrt{n}$. That formula needs **independent** values, such as those of separate patients, where one value tells us nothing about the next. Our repeats have patients in common, so they are not independent.

# %% [markdown] slide=["# The naive interval treats the repeats as independent", "It is tempting to use the SD of the $r$ accuracies anyway:", "$$\\text{mean} \\pm 1.96 \\times \\text{SD}/\\sqrt{r}$$", "To try this **naive interval**, we simulate 50 studies.", "Each recruits 92 of four hospitals' 920 patients, and runs its own repeated holdout."]
# It is still tempting to take the SD of the $r$ accuracies, divide it by $\sqrt{r}$, and report the mean plus or minus 1.96 such standard errors. We call this the *naive interval*. To try it out, we simulate 50 studies. Each recruits 92 patients at random from the 920 of all four hospitals, and runs its own repeated holdout.

# %% [markdown] slide=["# Predict: how far off is the naive standard error?", "A standard error should equal the SD of the results of repeated studies.", "Will the naive one be too small by about a tenth, or by more than half?", "@answer"]
# **Predict.** A standard error should equal the SD of the results of repeated studies. Will the naive one be too small by about a tenth, or by more than half?
#
# <details><summary>Show the answer</summary>
#
# By more than half. Repeating averages out the variation between splits. It does nothing about the variation that comes from which 92 patients entered the study.
#
# </details>
#
# Outside Cleveland some values are missing, so this pipeline first imputes them. Section 6 looks at them closely.

# %% slide=[]
from sklearn.impute import SimpleImputer

imputing = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
rng = np.random.default_rng(0)
means, naive_ses = [], []
for _ in range(50):
    rows = rng.permutation(920)[:92]
    accuracies = repeated(imputing, features[rows], disease[rows], 1 / 3, r=20)
    means.append(accuracies.mean())
    naive_ses.append(accuracies.std() / np.sqrt(20))
print(f"mean naive standard error: {np.mean(naive_ses):.3f}")
print(f"SD of the 50 studies' results: {np.std(means):.3f}")

# %% slide=["# The spread of the repeats is not a confidence interval", "@figure"]
# Figure: Ten studies' mean accuracies with their naive intervals, many of which do not overlap.
naive = {}
for number, (mean, error) in enumerate(sorted(zip(means[:10], naive_ses)), start=1):
    naive[f"study {number}"] = (mean, mean - 1.96 * error, mean + 1.96 * error)
ax = plots.plot_intervals(naive)
ax.figure.set_size_inches(7.5, 4)
ax.set_xlabel("Mean accuracy of 20 holdouts, with the naive interval")
ax.set_title("In ten studies, sorted by result, many intervals do not overlap")
plt.show()

# %% [markdown] slide=["The studies' results have an SD of 0.045. The naive standard error is 0.014.", "More repeats would narrow every interval, without adding one patient.", "Report the mean, but not the naive interval."]
# The studies' results have an SD of 0.045, about three times the naive standard error of 0.014. More repeats would make every interval narrower still, without adding one patient. So report the mean of a repeated holdout, but do not present the spread of its repeats as a confidence interval. [Lecture 10](10_choosing_a_model.ipynb) gives a corrected standard error.

# %%
# Checking code: see the start page.
assert runs[10].std() > runs[50].std(), "a small test set makes the score noisy"
assert runs[90].mean() < runs[30].mean() - 0.02, "a small training set lowers the score"
assert np.std(means) > 2 * np.mean(naive_ses), "the naive standard error is far too small"

# %% [markdown] slide=["# Tuning keeps the setting that scores best", "Fitting finds the **parameters**, such as the weights of a regression.", "**Hyperparameters**, such as a tree's depth, must be chosen before fitting.", "To **tune** one is to try several values, and keep the one that scores best.", "Can we trust that best score?", "# Predict: how well does the best of fifty guessers do?", "Fifty “models” each guess the diagnosis of 40 patients by tossing a coin.", "We keep the most accurate. What does it score? And on 40 new patients?", "@answer"]
# ## 4. Choosing needs a third set (18 min)
#
# Fitting finds a model's **parameters**, such as the weights of a regression. Settings that we must choose before fitting, such as a tree's depth, are **hyperparameters**. To **tune** one is to try several values and keep the one that scores best. Can we trust that best score? We begin with a simulation.
#
# **Predict.** Fifty "models" each guess the diagnosis of 40 patients by tossing a coin. We keep the most accurate. What does it score? And on 40 new patients?
#
# <details><summary>Show the answer</summary>
#
# About 0.68, and then 0.50. The winner did well by chance, and has no advantage with new patients.
#
# </details>

# %% slide=["# The winner's score is optimistic", "@output"]
rng = np.random.default_rng(0)
# binomial draws the number of right guesses in 40. Rows are contests, and columns are "models"
contests = rng.binomial(40, 0.5, size=(10_000, 50)) / 40
best = contests.max(axis=1)
again = rng.binomial(40, 0.5, size=10_000) / 40  # each winner guesses for 40 new patients
print(f"mean accuracy of the winner: {best.mean():.2f}; on new patients: {again.mean():.2f}")


# %% [markdown] slide=["**Optimism** is the amount by which a score overestimates performance in new patients.", "The **winner's optimism** comes from choosing the best of several candidates.", "Here it is 0.18.", "# One set chooses the winner, and another scores it", "@table", "Beware that medical papers often say *validation* for what we call testing."]
# The amount by which a score overestimates performance in new patients is its **optimism**. Optimism that comes from choosing the best of several candidates is called the **winner's optimism**, or the *winner's curse*, and here it is 0.18. To avoid it, we let one set of patients choose the winner, and another score it. That makes three sets:
#
# | Set | Its purpose | How often it is used |
# |---|---|---|
# | Training | Fit the parameters | Once for each candidate |
# | **Validation** | Choose the hyperparameters | Once for each candidate |
# | Test | Score the chosen model | Once, at the end |
#
# Beware that medical papers often say *validation* for what we call testing. To get three sets, we split twice.

# %% slide=[]
def three_way(y: np.ndarray, rng: np.random.Generator) -> tuple:
    """Training, validation and test rows: 60%, 20% and 20% of each class."""
    rest, test = stratified(y, 0.2, rng)
    train, validation = stratified(y[rest], 0.25, rng)  # a quarter of the other 80%
    return rest[train], rest[validation], test


# %% slide=["# To get three sets, split twice", "@figure", "First hold out 20% of each class for the test set.", "Then hold out a quarter of the other 80% for the validation set."]
# Figure: Thirty patients split into 18 for training, 6 for validation and 6 for testing.
ax = plots.plot_splits([three_way(thirty, rng)], classes=thirty, names=["three-way split"])
ax.set_title("Each patient is in exactly one of the three sets")
plt.show()

# %% [markdown] slide=["# We tune a tree, and watch what choosing does", "We try depths 1 to 10 on Cleveland's patients.", "A real study would test only the winner. We score every tree in all three sets."]
# Now we tune a tree on Cleveland's patients, trying depths 1 to 10. A real study would test only the winner. To see what choosing does, we record every tree's accuracy in all three sets.

# %% slide=[]
from sklearn.tree import DecisionTreeClassifier


def by_depth(train: np.ndarray, validation: np.ndarray, test: np.ndarray) -> pd.DataFrame:
    """Each depth's accuracy in each of the three sets."""
    table = []
    for depth in range(1, 11):
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X[train], y[train])
        right = tree.predict(X) == y
        table.append([right[train].mean(), right[validation].mean(), right[test].mean()])
    return pd.DataFrame(table, index=range(1, 11), columns=["training", "validation", "test"])


# %% [markdown] slide=["In each of 300 splits, we rank the ten trees by their validation accuracy.", "Rank 1 is the winner."]
# In each of 300 splits we rank the ten trees by their validation accuracy. Rank 1 is the winner, and of tied trees the shallower ranks higher. We then average each rank's accuracies over the splits.

# %% slide=["# Most of the winner's apparent improvement is chance", "Mean accuracy in each set, over the 300 splits:", "@output", "The winner is 0.056 above an average tree in validation, but only 0.011 in the test."]
rng = np.random.default_rng(0)
tables = []
for _ in range(300):
    table = by_depth(*three_way(y, rng))  # the * passes the three sets as three arguments
    table["rank"] = table.validation.rank(ascending=False, method="first").astype(int)
    tables.append(table)
trees = pd.concat(tables)  # one long table of 3,000 trees
by_rank = trees.groupby("rank").mean()
pd.DataFrame({"winner": by_rank.loc[1], "average tree": by_rank.mean()}).round(3)

# %% slide=["# The winner's validation accuracy is optimistic by 0.042", "@figure"]
# Figure: Mean accuracy of the ten trees by their rank in the validation set. The winner's
# validation accuracy is above its test accuracy on average, though not in every split.
winners = trees.query("rank == 1")
optimism = winners.validation - winners.test
fig, (left, right) = plt.subplots(1, 2, figsize=(10.5, 4.4), width_ratios=[5, 4])
for role, colour, style in [("validation", plots.VALIDATION, "o-"), ("test", plots.TEST, "s--")]:
    left.plot(by_rank[role], style, color=colour, label=f"{role} set")
ends = by_rank.loc[1, ["validation", "test"]]
left.annotate("", (0.6, ends.iloc[0]), (0.6, ends.iloc[1]), arrowprops={"arrowstyle": "<->"})
left.text(0.25, ends.mean(), "optimism", rotation=90, ha="center", va="center")
left.set(title="Mean of 300 splits", ylabel="Accuracy", xticks=range(1, 11), xlim=(-0.1, 10.4))
left.set_xlabel("Rank of the tree in the validation set (1 is the winner)")
left.legend(loc="upper right")
right.hist(optimism, np.arange(-19.5, 20, 3) / 61, color="C0", alpha=0.5)
right.axvline(0, color=plots.GREY, linestyle="--", linewidth=1)
right.axvline(optimism.mean(), color="black", label=f"mean {optimism.mean():.3f}")
right.set(title="The winner in each split", ylabel="Splits")
right.set_xlabel("Validation accuracy minus test accuracy")
right.legend(loc="upper right")
fig.suptitle("On average, the validation set overestimates the tree that it chose")
plt.show()
print(f"The winner's validation accuracy is higher in {np.mean(optimism > 0):.0%} of splits")

# %% [markdown] slide=["The validation accuracy falls steeply with rank, but the test accuracy hardly changes."]
# In the validation set, the winner looks 0.056 better than an average tree (0.746 against 0.690). In the test set it is only 0.011 better (0.704 against 0.693). So choosing helped a little, but most of the apparent improvement was chance.
#
# The left panel shows how this happens. The validation accuracy decreases steeply with rank, because we sorted by it, while the test accuracy hardly changes. For an average tree the two sets agree. For the winner, the validation accuracy is optimistic by 0.042.

# %% [markdown] slide=["With only 61 patients in each set, a single split can go either way.", "# Use the test set once", "Do not trust the score by which you chose, even if it happens to agree with the test.", "This holds for any choice made from a score, such as a threshold or a set of features.", "If you change something after seeing the test result, your test set has become a validation set."]
# The right panel shows that a single split can go either way, because each set has only 61 patients. So if the two accuracies happen to agree in your study, that does not show that the validation accuracy can be trusted.
#
# The same holds for any choice made by looking at a score, such as a threshold or a set of features. If you change something after seeing the test result, your test set has become a validation set.

# %%
# Checking code: see the start page.
assert best.mean() > again.mean() + 0.15, "the winner's score is too good"
improvement = by_rank.loc[1] - by_rank.mean()
assert 0 < improvement.test < improvement.validation / 2, "most of the improvement is chance"
assert optimism.mean() > 0.015, "the winner's validation accuracy is optimistic"
assert abs(trees.validation.mean() - trees.test.mean()) < 0.015, "an average tree's is not"
assert 0.5 < np.mean(optimism > 0) < 0.8, "a single split can go either way"

# %% [markdown] slide=["# In a liver trial, each patient gives several rows", "Each row is a visit: there are 1945 visits by 312 patients."]
# ## 5. Split patients, not rows (16 min)
#
# So far each row has been a different person. In a Mayo Clinic trial, patients with a chronic liver disease came back year after year, and each visit is a row. We shall predict from one visit whether the patient died during follow-up. First we look at how long the patients were followed, in years, and how their follow-up ended.

# %% slide=["We predict from one visit whether the patient died during follow-up."]
visits = datasets.load_liver()
people = visits.groupby("patient").first()  # one row for each patient
years = people.follow_up_days / 365.25
print(f"{len(visits)} visits by {len(people)} patients")
years.groupby(people.status).agg(["count", "min", "max"]).round(1)


# %% [markdown] slide=["For 172, the time of death is **censored**: we know only that it came after follow-up ended.", "A real study needs *survival analysis*. Our outcome serves only to compare splits."]
# Follow-up ended with 143 patients still alive, and for another 29 it ended at a liver transplant. These 172 were followed for 1.5 to 14.3 years. Their time of death is *censored*: we know only that it came later. This is called **censoring**. Coding them all as "did not die" treats two years of survival like fourteen, so a real study needs other methods (*survival analysis*). Our yes-or-no outcome serves only to compare ways of splitting.

# %% [markdown] slide=["# A split by patient keeps each person on one side", "Hold out patients, and put all of a patient's rows in the same set."]
# To keep each person on one side of the split, we hold out patients, and put all of a patient's rows in the same set. `resampling.holdout` does this when given `groups=`.

# %% slide=[]
def by_patient(patient: np.ndarray, test_size: float, rng: np.random.Generator) -> tuple:
    """A holdout of this proportion of the patients, each with all of their rows."""
    numbers = np.unique(patient)
    _, held = holdout(len(numbers), test_size, rng)
    in_test = np.isin(patient, numbers[held])  # for each row: is its patient one of these?
    return np.flatnonzero(~in_test), np.flatnonzero(in_test)


# %% slide=["@figure"]
# Figure: Nine patients' visits, split by row and by patient. Split by row, all nine are marked as
# being in both sets; split by patient, none is.
rng = np.random.default_rng(0)
few = visits.query("patient <= 9").patient.to_numpy()
both = [holdout(len(few), 1 / 3, rng), by_patient(few, 1 / 3, rng)]
ax = plots.plot_splits(both, groups=few, names=["by row", "by patient"])
ax.set(title="A split by row puts the same patients in both sets", xlabel="Visit")
plt.show()

# %% [markdown] slide=[]
# Now we split the whole trial, five times each way. Our features are the age on joining the trial and six signs of the liver's state, none of which is ever missing.

# %% slide=[]
columns = ["age", "bilirubin", "albumin", "ast", "prothrombin_time", "oedema", "stage"]
signs = visits[columns].to_numpy()
died = visits.died.to_numpy()
patient = visits.patient.to_numpy()
row_splits = [holdout(len(died), 1 / 3, rng) for _ in range(5)]
patient_splits = [by_patient(patient, 1 / 3, rng) for _ in range(5)]
kept, held = row_splits[0]
print(f"test visits by a training patient: {np.isin(patient[held], patient[kept]).mean():.0%}")


# %% [markdown] slide=["In the whole trial split by row, **98%** of test visits are by someone in the training set."]
# In a split by row, 98% of the test visits are by someone in the training set. To see whether that matters, we score a model in all ten splits.

# %% slide=[]
def both_ways(model: Pipeline, outcome: np.ndarray) -> pd.DataFrame:
    """The test AUC in each split by row and each split by patient."""
    aucs = []
    for train, test in row_splits + patient_splits:
        model.fit(signs[train], outcome[train])
        risk = model.predict_proba(signs[test])[:, 1]
        aucs.append(metrics.roc_auc(outcome[test], risk))
    return pd.DataFrame({"by row": aucs[:5], "by patient": aucs[5:]})


# %% [markdown] slide=["# We try two models, and a control", "The features are the age on joining the trial, and six signs of the liver's state.", "The models are logistic regression and a **random forest**.", "A forest fits many deep trees, each to a random sample of the rows, and averages their answers. It can learn fine detail.", "The control is an invented outcome that is pure noise: one coin toss for each patient.", "# Predict: can a forest predict a coin toss?", "Every visit has its patient's toss as the outcome.", "In a split by row, what AUC does the forest reach?", "@answer"]
# We try logistic regression and a **random forest**. A forest fits many deep trees, each to a random sample of the rows, and averages their answers, so it can learn fine detail. As a control, we also give it an invented outcome that is pure noise: one coin toss for each patient.
#
# **Predict.** In a split by row, what AUC does the forest reach on the coin toss?
#
# <details><summary>Show the answer</summary>
#
# About 0.8, although the true AUC in new patients is 0.5. The features identify the patient: the age, for one, is the same at every visit. And the training set holds that patient's toss.
#
# </details>

# %% slide=["# The forest seems much better only in a split by row", "Mean test AUC in five splits, for each model and outcome:", "@output", "By row, the forest scores 0.90 for death, and logistic regression 0.82.", "By patient, they score 0.80 and 0.79."]
from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(n_estimators=20, random_state=0)  # 20 trees
tosses = rng.integers(2, size=patient.max() + 1)  # a 0 or 1 for each patient number
results = {
    "logistic, death": both_ways(logistic, died),
    "forest, death": both_ways(forest, died),
    "forest, coin toss": both_ways(forest, tosses[patient]),  # each visit gets its patient's toss
}
pd.DataFrame({name: aucs.mean() for name, aucs in results.items()}).round(2)

# %% slide=["# Split by row, the forest recognises patients", "@figure"]
# Figure: Test AUCs in five splits by row and by patient: the forest excels only by row, where it
# even predicts a coin toss.
fig, panels = plt.subplots(1, 3, figsize=(9, 3.6), sharey=True)
for ax, (name, aucs) in zip(panels, results.items()):
    ax.plot(list(aucs), aucs.T.to_numpy(), "o", color="C0", alpha=0.5)
    ax.plot(aucs.mean(), color="C0")
    ax.axhline(0.5, linestyle="--", color=plots.GREY, linewidth=1)
    ax.set(title=name.capitalize(), xlim=(-0.4, 1.4))
panels[0].set_ylabel("Test AUC in five splits")
fig.suptitle("A split by row overestimates the forest's AUC")
plt.show()

# %% [markdown] slide=["Nothing can predict a new patient's toss, yet by row the forest's AUC for it is 0.80.", "# Look for this leak wherever one person gives several rows", "Two eyes, many slices of a scan and several admissions are all examples.", "Repeating a split by row only repeats the leak.", "Such rows are not independent, so lecture 5's interval does not apply to them either."]
# Split by row, the forest seems much better than logistic regression, with a mean AUC of 0.90 against 0.82. Split by patient, they score 0.80 and 0.79. The control shows why. Nothing can predict a new patient's toss, yet split by row the forest has an AUC of 0.80 for it. That can only come from recognising patients, which is of no use with new ones.
#
# Repeating a split by row only repeats the leak. Look for it wherever one person gives several rows: two eyes, many slices of a scan, several admissions (Saeb et al. 2017). Such rows are not independent, so lecture 5's interval does not apply to them either. That is why we have shown only the spread over splits.

# %%
# Checking code: see the start page.
advantage = (results["forest, death"] - results["logistic, death"]).mean()
coin = results["forest, coin toss"]
assert advantage["by row"] > 2 * abs(advantage["by patient"]), "most of the advantage is a leak"
assert coin["by row"].min() > 0.7, "by row, the forest predicts a coin"
assert coin["by patient"].mean() < 0.6, "by patient, it cannot"

# %% [markdown] slide=["# External validation tests a finished model elsewhere", "**Internal validation:** the test and training patients come from the same source.", "Another hospital has other referrals, machines and habits.", "**External validation:** we test a finished model there.", "We take Cleveland's heart model to three other hospitals."]
# ## 6. Another hospital (17 min)
#
# So far the test patients came from the same source as the training patients. That is **internal validation**. Another hospital has other referrals, machines and habits, and testing a finished model there is **external validation**.
#
# Another hospital may not even record the same features. So before we predict anything, we count the missing values. `isna` marks each one as `True`.

# %% slide=["# Before predicting, count the missing values", "@output"]
feature_table = datasets.heart_features(heart)
missing = feature_table.isna().groupby(heart.hospital).sum().T
missing[missing.sum(axis=1) > 0]  # only the features that are ever missing

# %% [markdown] slide=["No Swiss patient has a cholesterol result. In Long Beach, 53 of 200 have no exercise test, which supplies the last three features.", "Our pipeline fills in Cleveland's medians, without any warning."]
# Cleveland's records are complete. None of the 123 Swiss patients has a cholesterol result. In Long Beach, 53 of the 200 have no result from the exercise test, which supplies the last three of these features. Our pipeline will give them all Cleveland's medians without any warning, so we must check whether our conclusions depend on that.
#
# We fit the model to section 1's training set, and give a risk to everyone else. From here on, "Cleveland" means its 101 test patients.

# %% slide=[]
imputing.fit(X[train], y[train])
heart["risk"] = imputing.predict_proba(features)[:, 1]
unseen = heart.drop(train)  # Cleveland comes first in the table, so the row numbers match
unseen.groupby("hospital")[["disease", "risk"]].mean().round(2)


# %% [markdown] slide=["# We ask two questions at each hospital", "The model learnt from Cleveland's training set. “Cleveland” now means its 101 test patients.", "**Discrimination:** does the model rank the patients well? We use the AUC.", "**Calibration:** are the risks right on average?", "$$\\text{observed minus predicted} = \\text{proportion sick} - \\text{mean risk}$$", "This is the mean of one value per patient, so it has lecture 3's interval."]
# We ask two questions at each hospital. Does the model rank the patients well? For that we have lecture 5's AUC and its interval. And are the risks right on average? For that we take the proportion who are sick minus the mean risk, or **observed minus predicted**. It is the mean of one value per patient, outcome minus risk, so it has lecture 3's interval.

# %% slide=[]
def observed_minus_predicted(patients: pd.DataFrame) -> tuple[float, float, float]:
    """The proportion sick minus the mean risk, with its 95% confidence interval."""
    errors = patients.disease - patients.risk
    margin = 1.96 * errors.std() / np.sqrt(len(errors))
    return errors.mean(), errors.mean() - margin, errors.mean() + margin


# %% [markdown] slide=["# The same model performs differently at other hospitals"]
# We compute both for each hospital, and separately for the Long Beach patients with and without an exercise test. Each result holds three numbers, of which the first, `[0]`, is the estimate.

# %% slide=[]
groups = {name: patients for name, patients in unseen.groupby("hospital")}
no_test = groups["Long Beach"].max_heart_rate.isna()
groups["Long Beach, exercise test"] = groups["Long Beach"][~no_test]
groups["Long Beach, no exercise test"] = groups["Long Beach"][no_test]
aucs, calibration = {}, {}
for name, patients in groups.items():
    aucs[name] = inference.auc_interval(patients.disease, patients.risk)
    calibration[name] = observed_minus_predicted(patients)
    print(f"{name}: AUC {aucs[name][0]:.2f}, observed minus predicted {calibration[name][0]:.2f}")

# %% slide=["@figure"]
# Figure: The Cleveland model's AUC, and observed minus predicted, at four hospitals and in the
# Long Beach patients with and without an exercise test.
fig, (top, bottom) = plt.subplots(2, 1, figsize=(10.5, 5.2))
plots.plot_intervals(aucs, reference=0.5, ax=top)
top.set(title="The AUC is probably lower in Long Beach, but not clearly so in Hungary")
top.set_xlabel("AUC, with 95% CI")
plots.plot_intervals(calibration, reference=0, ax=bottom)
bottom.set(title="The risks are too high in Hungary, and too low in Switzerland")
bottom.set_xlabel("Proportion sick minus mean risk, with 95% CI")
for ax in (top, bottom):
    ax.axhspan(3.5, 5.5, color="0.94", zorder=0)
plt.show()


# %% [markdown] slide=["# To compare two hospitals, use the interval of the difference", "Their patients are independent: add the squares of the AUCs' standard errors, and take the root."]
# ### Discrimination
#
# Switzerland's AUC says little, as it rests on only 8 healthy patients. To compare the other two hospitals with Cleveland, we need the interval of each difference.
#
# Two hospitals' patients are independent, so we use lecture 5's rule: add the squares of the standard errors, and take the root. With `method="wald"`, the package gives the simple interval, which reaches 1.96 standard errors to each side. From it we can recover the standard error.

# %% slide=["@output", "In Hungary there is no clear difference.", "Switzerland's AUC says little, as it rests on only 8 healthy patients."]
def auc_se(patients: pd.DataFrame) -> float:
    """DeLong's standard error of the AUC in these patients."""
    estimate, low, _ = inference.auc_interval(patients.disease, patients.risk, method="wald")
    return (estimate - low) / 1.96


for name in ["Hungary", "Long Beach", "Long Beach, exercise test"]:
    difference = aucs["Cleveland"][0] - aucs[name][0]
    margin = 1.96 * np.sqrt(auc_se(groups["Cleveland"]) ** 2 + auc_se(groups[name]) ** 2)
    limits = f"{difference - margin:.2f} to {difference + margin:.2f}"
    print(f"Cleveland minus {name}: {difference:.2f} (95% CI {limits})")

# %% [markdown] slide=["# The AUC is probably lower in Long Beach", "It is lower by 0.12 (95% CI 0.02 to 0.23), which could be slight or large.", "But the interval only just excludes 0, and we singled out Long Beach after seeing the results.", "Missing exercise tests do not explain it: the difference is as large in those who had one.", "A different case mix could."]
# In Hungary there is no clear difference: 0.00 (95% CI −0.08 to 0.08). The AUC is lower in Long Beach by 0.12 (95% CI 0.02 to 0.23), so the difference could be slight or large. The interval only just excludes 0, and we singled out Long Beach after seeing the results, so we say that its AUC is *probably* lower.
#
# The missing exercise tests do not explain this, because the difference is as large in the patients who had the test. A different case mix (lecture 5) could.

# %% [markdown] slide=["# A hospital's average can hide a group with wrong risks", "In Long Beach as a whole, the mean risk is close to the proportion sick.", "In the 53 without an exercise test, observed minus predicted is 0.12 (95% CI 0.002 to 0.24). Their risks are probably too low.", "A likely reason: all were given the exercise results of a typical Cleveland patient."]
# ### Calibration
#
# In Long Beach as a whole, the mean risk is close to the proportion who are sick. But in the 53 patients without an exercise test, observed minus predicted is 0.12 (95% CI 0.002 to 0.24). Their risks are probably too low, and a likely reason is that they were all given the exercise results of a typical Cleveland patient. A hospital's average can hide such a group.
#
# The risks are too high in Hungary, and far too low in Switzerland. The optional section shows that the imputed blood tests are not the cause. No split of Cleveland's patients could have revealed these errors, and no model is validated once and for all (Van Calster et al. 2023).

# %% [markdown] slide=["# The split should imitate the use", "The risks are too high in Hungary, and far too low in Switzerland.", "No split of Cleveland's patients could have revealed these errors.", "**Hold out whatever will be new when the model is used.**", "For new patients, hold out patients. For new hospitals, hold out hospitals. For next year, hold out the latest year."]
# The general rule is that **the split should imitate the use**. Hold out whatever will be new when the model is used. For new patients, hold out patients. For new hospitals, hold out hospitals. For next year, hold out the latest year.

# %%
# Checking code: see the start page.
for name in ["Long Beach", "Long Beach, exercise test"]:
    difference = aucs["Cleveland"].estimate - aucs[name].estimate
    margin = 1.96 * np.hypot(auc_se(groups["Cleveland"]), auc_se(groups[name]))
    assert abs(difference - margin) < 0.08 and difference + margin > 0.15, "slight, or large"
exercise = groups["Long Beach"][["max_heart_rate", "exercise_angina", "st_depression"]]
assert no_test.sum() == 53 and exercise[no_test].isna().all(axis=None)
assert abs(aucs["Long Beach, exercise test"].estimate - aucs["Long Beach"].estimate) < 0.04
untested = calibration["Long Beach, no exercise test"][0]
assert untested > calibration["Long Beach, exercise test"][0] + 0.08, "imputed risks are too low"
assert calibration["Switzerland"][1] > 0.1, "the Swiss risks are too low"
assert calibration["Hungary"][0] < 0, "the Hungarian ones are too high"
assert abs(aucs["Cleveland"].estimate - aucs["Hungary"].estimate) < 0.08, "no clear difference"

# %% [markdown] slide=[]
# ## Optional: a closer look
#
# You may skip to the take-aways. The exercises do not need this section.
#
# ### A small class in a plain split
#
# Only 8 of the 123 Swiss patients are healthy. How many of them reach the test set, in 1,000 splits of each kind?

# %% slide=[]
rng = np.random.default_rng(0)
swiss = disease[heart.hospital == "Switzerland"]
healthy_plain, healthy_stratified = [], []
for _ in range(1000):
    _, held = holdout(len(swiss), 1 / 3, rng)
    healthy_plain.append(np.sum(swiss[held] == 0))
    _, held = stratified(swiss, 1 / 3, rng)
    healthy_stratified.append(np.sum(swiss[held] == 0))
print(f"plain: none in {healthy_plain.count(0)} splits")
print(f"stratified: at least {min(healthy_stratified)}, at most {max(healthy_stratified)}")

# %% [markdown] slide=[]
# In 31 of the plain splits nobody healthy is tested, so we could compute neither a specificity nor an AUC. Every stratified split tests three healthy patients.
#
# ### Without the imputed blood tests
#
# Section 6 found the risks too high in Hungary, and too low in Switzerland. Both hospitals lack some cholesterol and blood sugar results, so we fit the model again without these two features.

# %% slide=[]
fewer = feature_table.drop(columns=["cholesterol", "high_blood_sugar"]).to_numpy()
imputing.fit(fewer[train], y[train])
refitted = heart.assign(risk=imputing.predict_proba(fewer)[:, 1])
for name in ["Hungary", "Switzerland"]:
    estimate, low, high = observed_minus_predicted(refitted[refitted.hospital == name])
    print(f"{name}: observed minus predicted {estimate:.2f} (95% CI {low:.2f} to {high:.2f})")

# %% [markdown] slide=[]
# Both errors remain, so they do not come from those imputed values.

# %%
# Checking code: see the start page.
assert min(healthy_plain) == 0, "a plain split can miss the healthy"
assert min(healthy_stratified) == 3, "a stratified split cannot"
assert observed_minus_predicted(refitted.query("hospital == 'Switzerland'"))[1] > 0.1
assert observed_minus_predicted(refitted.query("hospital == 'Hungary'"))[0] < 0

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The slides behind this course print no result on the holdout, only the rule of thirds, which we check below. Three of their statements need care:
#
# - The parts of a random split are independent only if each row is a different patient (section 5).
# - Stratifying cannot put a very rare class in both sets (section 2).
# - The "parameters" that a validation set estimates are hyperparameters (section 4).

# %%
slides.check_rule("proportions", [len(train) / len(y), len(test) / len(y)], [2 / 3, 1 / 3])

# %% [markdown] slide=["# Take-aways: making a holdout", "@item 1-3", "# Take-aways: what to hold out", "@item 4-6"]
# ## Take-aways
#
# - A holdout score depends on the split. A small test set makes it imprecise, and a small training set makes it pessimistic.
# - Shuffle, and stratify by outcome. Then count the rarest class in the test set.
# - Repeating averages out the variation between splits, but not the variation from who entered the study.
# - Fit on the training set, choose on the validation set, and use the test set once. The score by which a model was chosen is optimistic.
# - Keep all of a patient's rows in the same set.
# - Test a model at another hospital before it is used there. Count the missing values first, and check whether your conclusions depend on them.

# %% [markdown] slide=[]
# ## Further reading
#
# - Cawley GC, Talbot NLC. On over-fitting in model selection and subsequent selection bias in performance evaluation. *Journal of Machine Learning Research* 2010;11:2079–2107. On the winner's optimism.
# - Saeb S et al. The need to approximate the use-case in clinical machine learning. *GigaScience* 2017;6:gix019. On splitting by row and by patient.
# - Steyerberg EW, Harrell FE. Prediction models need appropriate internal, internal-external, and external validation. *Journal of Clinical Epidemiology* 2016;69:245–247. Why a single split wastes a small study.
# - Van Calster B, Steyerberg EW, Wynants L, van Smeden M. There is no such thing as a validated prediction model. *BMC Medicine* 2023;21:70.

# %% [markdown] slide=[]
# **Data:** hearts from Janosi, Steinbrunn, Pfisterer and Detrano, CC BY 4.0; liver visits from the Mayo Clinic trial in primary biliary cholangitis, through Therneau's R package `survival`, LGPL 2 or later.
#
# **Now try** [the exercises](../exercises/07_holdout.ipynb). **Next:** [lecture 8](08_cross_validation_bootstrap.ipynb), where every patient is tested once. **Optional, after lecture 8:** [lab 1](labs/lab_1_calibration.ipynb) corrects a model's risks for another hospital, and [lab 2](labs/lab_2_time_to_event.ipynb) evaluates a model with censored outcomes. Or return to the [start page](../start.ipynb).
