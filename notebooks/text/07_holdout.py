# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: tags,-all
#     formats: ipynb,text//py:percent
#     notebook_metadata_filter: -all,jupytext.formats,jupytext.cell_metadata_filter,jupytext.notebook_metadata_filter,kernelspec
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Lecture 7 · Holding patients out
#
# A paper reports that its model diagnoses coronary disease with "80% accuracy in a held-out test set". Somebody chose which patients to hold out. **Would other patients have given the same answer, and will those in your clinic?**
#
# By the end you will be able to:
#
# - build a plain, a stratified and a repeated holdout, and say how far to trust each;
# - tune a model on a validation set without flattering it;
# - choose between splitting by row, by patient and by hospital.
#
# **You need** overfitting and trees ([lecture 1](01_regression_errors.ipynb)), standard errors and Wilson intervals ([lecture 3](03_sensitivity_specificity.ipynb)), and logistic regression and AUC ([lecture 5](05_roc_curves.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, inference, metrics, plots, resampling, slides
from course_utils.widgets import explore

plots.use_style()


# %% [markdown]
# ## 1. One split (10 min)
#
# A model can score well on the patients it learnt from just by remembering them. So the **holdout** method keeps some patients back. We fit the model to the **training set**, by custom two thirds of the data, and score it once on the rest, the **test set**. Our function shuffles the row numbers and cuts the list in two.

# %%
def holdout(n: int, share: float, rng: np.random.Generator) -> tuple:
    """The row numbers of a training set, and of a test set with this share of the n rows."""
    shuffled = rng.permutation(n)  # 0 to n - 1, in a random order
    n_test = round(share * n)
    return shuffled[n_test:], shuffled[:n_test]


# %% [markdown]
# We split Cleveland's 303 heart patients, with their features in `X` and their diagnoses in `y`. The generator's **seed**, here 0, makes the shuffle the same on every run.

# %%
heart = datasets.load_heart()
features, disease = datasets.heart_features(heart).to_numpy(), heart.disease.to_numpy()
X, y = features[heart.hospital == "Cleveland"], disease[heart.hospital == "Cleveland"]
train, test = holdout(len(y), 1 / 3, np.random.default_rng(0))
print(len(train), "train and", len(test), "test")

# %% [markdown]
# In your own work you will type scikit-learn's `train_test_split`. It returns the split data in place of row numbers, and calls its seed `random_state`.

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=1 / 3, random_state=0)
print(len(y_train), "train and", len(y_test), "test")

# %% [markdown]
# Our model is lecture 5's pipeline: scale the features, then fit a logistic regression. Both steps must learn from the training set alone. If anything about the test patients reaches the model before the test, even their mean age, that is **leakage**. The next function fits on one part of a split and scores on the other.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler


def held_out_accuracy(model: Pipeline, X: np.ndarray, y: np.ndarray, split: tuple) -> float:
    """Fit on the training rows; return the share of test rows classified correctly."""
    train, test = split
    model.fit(X[train], y[train])
    return np.mean(model.predict(X[test]) == y[test])


# %% [markdown]
# `predict` calls a patient sick when the risk is over 0.5. We count the test patients whom it gets right, and put lecture 3's interval round the result.

# %%
logistic = make_pipeline(StandardScaler(), LogisticRegression())
correct = round(held_out_accuracy(logistic, X, y, (train, test)) * len(test))
accuracy, low, high = inference.wilson_interval(correct, len(test))
print(f"{correct} of {len(test)} right: {accuracy:.2f} (95% interval {low:.2f} to {high:.2f})")

# %% [markdown]
# With only 101 test patients, the Wilson interval runs from 0.69 to 0.85. That covers both a mediocre model and a good one, so always report the size of the test set.

# %% [markdown]
# ## 2. A test set that resembles the whole (15 min)
#
# Why shuffle? Because files have an order. See what happens if we simply test on the last third of Hungary's file.

# %%
hungarian = disease[heart.hospital == "Hungary"]
early, late = hungarian[:196], hungarian[196:]
print(f"sick: {early.mean():.0%} of the first two thirds, {late.mean():.0%} of the last third")


# %% [markdown]
# The file lists the healthy first, so we would test nobody healthy. Shuffling is fair on average, but one shuffle may still put too many or too few of the sick in the test set. **Stratification** prevents this: split each class separately, then join the pieces.

# %%
def stratified(y: np.ndarray, share: float, rng: np.random.Generator) -> tuple:
    """A holdout that takes the same share of every class."""
    train, test = [], []
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)  # the row numbers at which the mask is True
        kept, held = holdout(len(rows), share, rng)
        train.extend(rows[kept])  # extend appends each of them
        test.extend(rows[held])
    return np.array(train), np.array(test)


# %% [markdown]
# Take 30 patients, 6 of them sick. A stratified third must hold 6/3 = 2 of the sick. We draw six test sets each way, and `check_by_hand` holds the code to our arithmetic.

# %%
rng = np.random.default_rng(0)
thirty = np.array([0] * 24 + [1] * 6)
plain_tests = [holdout(30, 1 / 3, rng)[1] for _ in range(6)]  # [1] is the test set
stratified_tests = [stratified(thirty, 1 / 3, rng)[1] for _ in range(6)]
print("sick, plain:", np.array([thirty[rows].sum() for rows in plain_tests]))
slides.check_by_hand("sick, stratified", [thirty[rows].sum() for rows in stratified_tests], [2] * 6)

# %%
# Figure: Twelve test sets of ten patients as rows of dots: the number of sick varies in the plain
# ones and is always two in the stratified ones.
fig, panels = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True)
for ax, name, tests in zip(panels, ["Plain", "Stratified"], [plain_tests, stratified_tests]):
    outcomes = np.sort(thirty[np.array(tests)])[:, ::-1]
    for label, word, colour in [(1, "sick", plots.SICK), (0, "healthy", plots.HEALTHY)]:
        row, place = np.nonzero(outcomes == label)
        ax.scatter(place + 1, row + 1, s=190, color=colour, label=word)
    ax.set(title=name, xlabel="Test patient", xticks=range(1, 11), ylim=(6.6, 0.4))
panels[0].set_ylabel("Split")
fig.legend(handles=ax.collections, loc="outside lower center", ncols=2)
fig.suptitle("Stratifying fixes how many of the sick are tested")
plt.show()

# %% [markdown]
# This matters most when a class is small. Only 8 of the 123 Swiss patients are healthy. How many of them reach the test set, in 1,000 splits of each kind?

# %%
swiss = disease[heart.hospital == "Switzerland"]
plain, even = [], []
for _ in range(1000):
    _, held = holdout(len(swiss), 1 / 3, rng)
    plain.append(np.sum(swiss[held] == 0))
    _, held = stratified(swiss, 1 / 3, rng)
    even.append(np.sum(swiss[held] == 0))
print(f"plain: none in {plain.count(0)} splits; stratified: from {min(even)} to {max(even)}")
assert min(plain) == 0 and min(even) == 3, "only a plain split can miss the healthy"

# %% [markdown]
# A few plain splits in every hundred test nobody healthy, and so have no specificity and no AUC. Every stratified split tests three. The `assert` line checks this claim, and would stop the notebook if it were false.
#
# **Predict.** Two of 100 patients have a rare disease, and we hold out a stratified 20%. How many of the two are tested?
#
# <details><summary>Show the answer</summary>
#
# None. A fifth of two patients is 0.4, which rounds to 0. Stratifying shares out the patients you have, and cannot make more.
#
# </details>

# %%
rare = np.array([0] * 98 + [1] * 2)
_, held = stratified(rare, 0.2, rng)
_, rare_test = train_test_split(rare, test_size=0.2, stratify=rare, random_state=0)
print("sick patients tested:", rare[held].sum(), "| scikit-learn:", rare_test.sum())


# %% [markdown]
# Neither function tests a sick patient. The package has its own version of our two functions, `resampling.holdout`. It also takes `stratify=`, and returns a *list* of (train, test) pairs, one for each of its `repeats`.

# %% [markdown]
# ## 3. The luck of the split (20 min)
#
# Stratifying fixes how many sick patients are tested, but not which ones. Some are textbook cases and some would fool anyone. To see how much that matters, split many times, and refit each time. This is **repeated holdout**, or *random subsampling*. Its estimate is the mean over the $r$ repeats:
#
# $$\text{accuracy} = \frac{\text{accuracy}_1 + \dots + \text{accuracy}_r}{r}$$

# %%
def repeated(model: Pipeline, X: np.ndarray, y: np.ndarray, share: float, r: int) -> np.ndarray:
    """The test accuracy in each of r stratified holdouts."""
    splits = resampling.holdout(len(y), share, stratify=y, repeats=r)
    return np.array([held_out_accuracy(model, X, y, split) for split in splits])


# %% [markdown]
# We test on 10%, 30%, 50%, 70% or 90% of the patients, with 40 repeats of each. The figure shows those that test 30%.

# %%
runs = pd.DataFrame({p: repeated(logistic, X, y, p / 100, r=40) for p in (10, 30, 50, 70, 90)})


# %%
# Drawing code: the 40 accuracies for one size of test set.
def draw_share(percent_tested: int = 30) -> None:
    scores = runs[percent_tested]
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    ax.plot(range(1, 41), scores, "o", color=plots.TEST)
    ax.axhline(scores.mean(), color="black", linewidth=1)
    ax.set(xlabel="Repeat (the line is the mean)", ylabel="Test accuracy", ylim=(0.6, 1))
    spread = f"from {scores.min():.2f} to {scores.max():.2f}, mean {scores.mean():.2f}"
    ax.set_title(f"Testing on {percent_tested}%: one method scores {spread}")
    plt.show()


# %%
# Figure: The test accuracies of 40 holdouts of the same patients, scattered widely around 0.8.
draw_share()

# %% [markdown]
# Any dot could have been the paper's headline. An author who tries several seeds and reports the best is reporting luck, so fix the seed before you look.

# %% [markdown]
# Patients who test the model cannot also train it. Run the next cell and change the share tested.
#
# 1. At which share do the dots scatter most, and why?
# 2. At which share is the mean lowest, and why?
# 3. The final model will be trained on all 303 patients. Does a holdout tend to overrate or underrate it?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_share, percent_tested=(10, 90, 20))

# %% [markdown]
# <details><summary>Show the answers</summary>
#
# 1. At 10%. With only 30 test patients, each one moves the accuracy by 0.03.
# 2. At 90%, where the model learns from only 30 patients.
# 3. It tends to underrate it, because the tested model learnt from fewer patients. We call such an estimate **pessimistic**.
#
# </details>

# %% [markdown]
# Each column of the table is a percentage tested, and `std` is the standard deviation of the repeats. The two assertions check the first two answers.

# %%
assert runs[10].std() > runs[50].std(), "a small test set makes the score noisy"
assert runs[90].mean() < runs[30].mean() - 0.02, "a small training set lowers the score"
runs.agg(["mean", "std"]).round(3)  # agg: these summaries of every column

# %% [markdown]
# ### Repeats are not new studies
#
# Repeats reuse the same people. If we hold out a third, each patient has a one in three chance of being in any test set. So two test sets share about a third of their patients, while some patients are left out again and again. Let us count, in five repeats.

# %%
five = [held for _, held in resampling.holdout(len(y), stratify=y, repeats=5)]
shared = np.isin(five[0], five[1])  # for each row of the first: is it in the second?
print(f"in both of the first two test sets: {shared.sum()} of 101")
print(f"never tested: {1 - len(np.unique(five)) / len(y):.0%}")

# %% [markdown]
# Results are **independent** if one tells you nothing about another's luck, as when they come from separate patients. The mean of $r$ independent results has a standard error of
#
# $$\frac{\text{their standard deviation}}{\sqrt{r}}$$
#
# So, as in lecture 3, four times as many results halve the standard error.

# %% [markdown]
# Our repeats share patients. Still, it is tempting to use that formula, and report their mean give or take 1.96 standard errors. To test that interval, we deal all 920 heart patients at random into ten studies of 92. Each runs its own repeated holdout.
#
# **Predict.** All ten studies use the same method in the same population. Will their intervals all overlap?
#
# <details><summary>Show the answer</summary>
#
# No. Repeating averages away the luck of the split. It does nothing about the luck of which 92 patients entered the study.
#
# </details>

# %%
from sklearn.impute import SimpleImputer

# Some values are missing, so this pipeline first fills them in
filled = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
dealt = np.random.default_rng(0).permutation(920).reshape(10, 92)  # ten rows of 92
scores = np.array([repeated(filled, features[rows], disease[rows], 1 / 3, r=20) for rows in dealt])

# %% [markdown]
# `scores` has a row of 20 accuracies for each study. From its row, each study works out a mean and the standard error that it would claim. We compare that claim with the standard deviation of the ten means.

# %%
means, claimed = scores.mean(axis=1), scores.std(axis=1) / np.sqrt(20)
print(f"claimed standard error {claimed.mean():.3f}; real scatter of the studies {means.std():.3f}")
assert means.std() > 1.4 * claimed.mean(), "the claimed standard error is far too small"

# %%
# Figure: Ten studies' mean accuracies with the tempting intervals, many of which do not overlap.
ranked = sorted(zip(means, 1.96 * claimed))
ax = plots.plot_intervals({f"study {i}": (m, m - e, m + e) for i, (m, e) in enumerate(ranked, 1)})
ax.figure.set_size_inches(7.5, 4)
ax.set_xlabel("Mean accuracy of 20 holdouts, with the tempting interval")
ax.set_title("Ten confident studies that cannot all be right")
plt.show()

# %% [markdown]
# A standard error should say how much such studies scatter. They scatter far more than they claim, which is what the assertion checks. More repeats would shrink every interval further, without adding one patient. So report the mean of a repeated holdout, but not this interval. [Lecture 10](10_choosing_a_model.ipynb) corrects it.

# %% [markdown]
# ## 4. Choosing needs a third set (20 min)
#
# Fitting finds a model's **parameters**, such as the weights of a regression. Settings that we must choose before fitting, such as a tree's depth, are **hyperparameters**. To **tune** one is to try several values and keep the one that scores best. Can we trust that best score?
#
# **Predict.** Fifty "models" each guess the diagnosis of 40 patients by tossing a coin. We keep the most accurate. What does it score? And on 40 new patients?
#
# <details><summary>Show the answer</summary>
#
# About 0.68, and then 0.50. The winner is whoever had the most luck, and luck does not carry over to new patients.
#
# </details>

# %%
rng = np.random.default_rng(0)
# binomial counts the lucky guesses among 40. A row for each contest, a column for each guesser
contests = rng.binomial(40, 0.5, size=(10_000, 50)) / 40
best = contests.max(axis=1)
again = rng.binomial(40, 0.5, size=10_000) / 40  # each winner guesses for 40 new patients
print(f"the winner: {best.mean():.2f}; on new patients: {again.mean():.2f}")
assert best.mean() > again.mean() + 0.15, "the winner's score is too good"


# %% [markdown]
# The gap, which the assertion checks, is the **winner's optimism**. To avoid it, let one set of patients choose the winner and another score it. That makes three sets:
#
# | Set | Its job | How often it is used |
# |---|---|---|
# | Training | Fit the parameters | Once for each candidate |
# | **Validation** | Choose the hyperparameters | Once for each candidate |
# | Test | Score the chosen model | Once, at the end |
#
# Beware that medical papers often say *validation* for what we call testing. To get three sets, we split twice.

# %%
def three_way(y: np.ndarray, rng: np.random.Generator) -> tuple:
    """Training, validation and test rows: 60%, 20% and 20% of each class."""
    rest, test = stratified(y, 0.2, rng)
    train, validation = stratified(y[rest], 0.25, rng)  # a quarter of the other 80%
    return rest[train], rest[validation], test


# %%
# Figure: Thirty patients split into 18 for training, 6 for validation and 6 for testing.
ax = plots.plot_splits([three_way(thirty, rng)], classes=thirty, names=["three-way split"])
ax.set_title("Each patient has one job: to fit, to choose or to judge")
plt.show()

# %% [markdown]
# Now we tune a tree on Cleveland's patients, trying depths 1 to 10. A real study would test only the winner. We record every tree's accuracy in all three sets, to see what the choosing does.

# %%
from sklearn.tree import DecisionTreeClassifier


def by_depth(train: np.ndarray, validation: np.ndarray, test: np.ndarray) -> pd.DataFrame:
    """Each depth's accuracy in each of the three sets."""
    table = []
    for depth in range(1, 11):
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X[train], y[train])
        right = tree.predict(X) == y
        table.append([right[train].mean(), right[validation].mean(), right[test].mean()])
    return pd.DataFrame(table, index=range(1, 11), columns=["training", "validation", "test"])


# %% [markdown]
# In each of 100 splits, the winner is the depth with the best validation accuracy, the shallowest if several tie. Its *gain* is its accuracy minus the mean of all ten depths. The assertion checks that less than half of the gain survives the test.

# %%
rng, winners, gains = np.random.default_rng(0), [], []
for _ in range(100):
    table = by_depth(*three_way(y, rng))  # the * passes the three sets as three arguments
    winner = table.loc[table.validation.idxmax()]  # the row with the highest validation accuracy
    winners.append(winner)
    gains.append(winner - table.mean())  # in each set: the winner minus the mean of ten depths
winners, gains = pd.DataFrame(winners), pd.DataFrame(gains)
assert gains.test.mean() < gains.validation.mean() / 2, "most of the gain is luck"
summary = pd.DataFrame({"winner": winners.mean(), "average tree": winners.mean() - gains.mean()})
summary.assign(gain=gains.mean()).loc[["validation", "test"]].round(3)

# %%
# Figure: Accuracy by tree depth in one split, and the winner's gain in 100 splits, which is
# mostly smaller in the test set than in the validation set.
_, (left, right) = plt.subplots(1, 2, figsize=(10.5, 4.2), width_ratios=[5, 4])
for role, colour in zip(table, [plots.TRAIN, plots.VALIDATION, plots.TEST]):
    left.plot(table[role], "o-", color=colour, label=role, ms=10 if role == "validation" else 5)
left.axvline(winner.name, linestyle="--", color="black", linewidth=1, label="chosen")
left.set(title="One split: we choose the validation peak", xlabel="Tree depth", ylabel="Accuracy")
plots.legend_below(left, columns=4)
pairs = gains[["validation", "test"]]
right.plot(list(pairs), pairs.T.to_numpy(), color="0.8", linewidth=1)
right.plot(pairs.mean(), "o-", color="black")
right.set(title="Most of the winner's gain is luck", xlabel="100 splits and their mean")
right.set(ylabel="Gain in accuracy", xlim=(-0.2, 1.2))
plt.show()

# %% [markdown]
# On the validation set, the winner looks 0.055 better than an average tree. On the test set it is only 0.020 better. Choosing did help a little, but most of the apparent gain was luck with those 61 validation patients. That is an average: in the single split on the left, the gain happens to survive.
#
# The same holds for any choice made by looking at a score, such as a threshold or a set of features. If you change something after seeing the test result, your test set has become a validation set.

# %% [markdown]
# ## 5. Split patients, not rows (15 min)
#
# So far each row has been a different person. In a Mayo Clinic trial, patients with a chronic liver disease came back year after year, and each visit is a row. We shall predict from one visit whether the patient died during follow-up. First, how long was each followed, and how did it end?

# %%
visits = datasets.load_liver()
people = visits.groupby("patient").first()  # one row for each patient
years = people.follow_up_days / 365.25
print(f"{len(visits)} visits by {len(people)} patients")
years.groupby(people.status).agg(["count", "min", "max"]).round(1)


# %% [markdown]
# 172 patients were still alive when their follow-up ended, after 1.5 to 14.3 years (29 of them at a transplant). Their time of death is **censored**: we know only that it came later. Coding them all as "did not die" treats two years of survival like fourteen, so a real study needs other methods (*survival analysis*). Our yes-or-no outcome serves only to compare ways of splitting.

# %% [markdown]
# Now to the split. To keep each person on one side of the split, hold out patients, and let each bring all their rows. `resampling.holdout` does this when given `groups=`.

# %%
def by_patient(patient: np.ndarray, share: float, rng: np.random.Generator) -> tuple:
    """A holdout of this share of the patients, each with all of their rows."""
    numbers = np.unique(patient)
    _, held = holdout(len(numbers), share, rng)
    in_test = np.isin(patient, numbers[held])
    return np.flatnonzero(~in_test), np.flatnonzero(in_test)


# %%
# Figure: Nine patients' visits, split by row and by patient. Split by row, all nine are marked as
# being in both sets; split by patient, none is.
rng, few = np.random.default_rng(0), visits.query("patient <= 9").patient.to_numpy()
both = [holdout(len(few), 1 / 3, rng), by_patient(few, 1 / 3, rng)]
ax = plots.plot_splits(both, groups=few, names=["by row", "by patient"])
ax.set(title="Split by row, the same people train and test", xlabel="Visit")
plt.show()

# %% [markdown]
# Now we split the whole trial, five times each way. Our features are age on joining the trial and six signs of the liver's state.

# %%
signs = visits[["age", "bilirubin", "albumin", "ast", "prothrombin_time", "oedema", "stage"]]
signs, died, patient = signs.to_numpy(), visits.died.to_numpy(), visits.patient.to_numpy()
row_splits = [holdout(len(died), 1 / 3, rng) for _ in range(5)]
patient_splits = [by_patient(patient, 1 / 3, rng) for _ in range(5)]
kept, held = row_splits[0]
print(f"test visits by someone already met: {np.isin(patient[held], patient[kept]).mean():.0%}")


# %% [markdown]
# Split by row, nearly every test visit is by someone in the training set. To see whether that matters, we score a model in all ten splits.

# %%
def both_ways(model: Pipeline, outcome: np.ndarray) -> pd.DataFrame:
    """The test AUC in each split by row and each split by patient."""
    aucs = []
    for train, test in row_splits + patient_splits:
        risk = model.fit(signs[train], outcome[train]).predict_proba(signs[test])[:, 1]
        aucs.append(metrics.roc_auc(outcome[test], risk))
    return pd.DataFrame({"by row": aucs[:5], "by patient": aucs[5:]})


# %% [markdown]
# We try logistic regression and a **random forest**. A forest grows many deep trees, each on a random sample of the rows, and averages their answers. It can learn fine detail. As a control, we also give it an outcome that is pure noise: one coin toss for each patient.
#
# **Predict.** Split by row, what AUC does the forest reach on the coin toss?
#
# <details><summary>Show the answer</summary>
#
# About 0.8, where an honest test gives about 0.5. The features give the patient away: the age, for one, is the same at every visit. And the training set holds that patient's toss.
#
# </details>

# %%
from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(n_estimators=20, random_state=0)  # 20 trees
tosses = rng.integers(2, size=patient.max() + 1)  # a 0 or 1 for each patient number
of_logistic, of_forest = both_ways(logistic, died), both_ways(forest, died)
coin = both_ways(forest, tosses[patient])  # every visit gets its patient's toss
results = {"logistic, death": of_logistic, "forest, death": of_forest, "forest, coin": coin}
pd.DataFrame({name: aucs.mean() for name, aucs in results.items()}).round(2)

# %%
# Figure: Test AUCs in five splits by row and by patient: the forest excels only by row, where it
# even predicts a coin toss.
fig, panels = plt.subplots(1, 3, figsize=(9, 3.6), sharey=True)
names = ["Logistic: death", "Forest: death", "Forest: coin toss"]
for ax, name, aucs in zip(panels, names, [of_logistic, of_forest, coin]):
    ax.plot(list(aucs), aucs.T.to_numpy(), "o", color="C0", alpha=0.5)
    ax.plot(aucs.mean(), color="C0")
    ax.axhline(0.5, linestyle="--", color=plots.GREY, linewidth=1)
    ax.set(title=name, xlim=(-0.4, 1.4))
panels[0].set_ylabel("Test AUC in five splits")
fig.suptitle("The forest's advantage comes from recognising patients")
plt.show()

# %% [markdown]
# Split by row, the forest beats logistic regression by 0.90 to 0.82. Split by patient, they are nearly level, at 0.80 and 0.79. The coin shows why. Nothing can predict a new patient's toss, so an AUC of 0.80 can only come from recognising people. That is no help with the next patient through the door. The next lines check both results.

# %%
advantage = (of_forest - of_logistic).mean()
assert advantage["by row"] > 2 * abs(advantage["by patient"]), "most of the advantage is a leak"
assert coin["by row"].min() > 0.7, "by row, the forest predicts a coin"
assert coin["by patient"].mean() < 0.6, "by patient, it cannot"

# %% [markdown]
# Repeating a split by row only repeats the leak. Look for it wherever one person gives several rows: two eyes, many slices of a scan, several admissions (Saeb et al. 2017).

# %% [markdown]
# ## 6. Another hospital (10 min)
#
# So far the test patients came from the same source as the training patients. That is **internal validation**. Another hospital has other referrals, machines and habits, and testing a finished model there is **external validation**. We fit the model to section 1's training set, and give a risk to everyone else.

# %%
risk = filled.fit(X[train], y[train]).predict_proba(features)[:, 1]
# Drop the training rows. Cleveland comes first in the table, so the row numbers match
unseen = heart.assign(risk=risk).drop(train)
unseen.groupby("hospital")[["disease", "risk"]].mean().round(2)

# %% [markdown]
# The mean risk is close to the share who are sick in Cleveland and Long Beach, somewhat high in Hungary, and far too low in Switzerland. And the ranking? Here is each hospital's AUC, with a 95% confidence interval that lecture 10 explains. Like Wilson's interval in lecture 3, it reaches further on the side away from 1.

# %%
intervals = {}
for name, site in unseen.groupby("hospital"):
    intervals[name] = inference.auc_interval(site.disease, site.risk)
    print(f"{name}: {intervals[name].estimate:.2f}")

# %%
# Figure: The Cleveland model's AUC by hospital: similar in Hungary, lower in Long Beach but with
# overlapping intervals, and very uncertain in Switzerland.
ax = plots.plot_intervals(intervals, reference=0.5)
ax.set_xlabel("AUC of the model trained in Cleveland")
ax.set_title("The AUC is similar in Hungary, and probably lower in Long Beach")
plt.show()

# %% [markdown]
# With 8 healthy patients, Switzerland's AUC says little. Is Long Beach's really below Cleveland's? Their intervals overlap, so we need an interval for the difference itself. Call the distance from an estimate to one of its limits a *margin*. The fall would be smaller if Cleveland's AUC were really lower, or Long Beach's higher. For two independent groups of patients, square those two margins, add them, and take the root. The other two margins say how much larger it could be.

# %%
home, away = intervals["Cleveland"], intervals["Long Beach"]
fall = home.estimate - away.estimate
least = fall - np.sqrt((home.estimate - home.low) ** 2 + (away.high - away.estimate) ** 2)
most = fall + np.sqrt((home.high - home.estimate) ** 2 + (away.estimate - away.low) ** 2)
print(f"the AUC falls by {fall:.2f} (95% interval {least:.2f} to {most:.2f})")
assert abs(least) < 0.08 and most > 0.15, "it could be slight, or large"

# %% [markdown]
# The fall could be slight or large, as the assertion checks. The interval only just clears 0, and we singled out Long Beach after seeing the results, so we say "probably". A different case mix (lecture 5) could explain it. Refitting the model on other training sets would not settle the matter, because it would meet the same 200 Long Beach patients. Only more patients would.

# %% [markdown]
# The Swiss risks are a clearer failure: 0.70 on average, where 93% are sick. No split of Cleveland's patients could have shown that, and no model is validated once and for all (Van Calster et al. 2023). **Make the split imitate the use:** hold out whatever will be new when the model is used. For new patients, hold out patients. For new hospitals, hold out hospitals. For next year, hold out the latest year.

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The slides behind this course print no result on the holdout, only the rule of thirds, checked below. Three of their statements need care:
#
# - The parts of a random split are independent only if each row is a different patient (section 5).
# - Stratifying cannot put a very rare class in both sets (section 2).
# - The "parameters" that a validation set estimates are hyperparameters (section 4).

# %%
slides.check_rule("shares", [len(train) / len(y), len(test) / len(y)], [2 / 3, 1 / 3])

# %% [markdown]
# ## Take-aways
#
# - A holdout score is one random draw. A small test set makes it noisy, and a small training set makes it pessimistic.
# - Shuffle, and stratify by outcome. Then count the rarest class in the test set.
# - Repeating averages away the luck of the split, but not the luck of who entered the study.
# - Fit on the training set, choose on the validation set, and use the test set once. A winner's own score is optimistic.
# - Keep all of a patient's rows on one side, and test at another hospital before you promise anything there.

# %% [markdown]
# ## Further reading
#
# - Cawley GC, Talbot NLC. On over-fitting in model selection and subsequent selection bias in performance evaluation. *Journal of Machine Learning Research* 2010;11:2079–2107. The winner's optimism.
# - Saeb S et al. The need to approximate the use-case in clinical machine learning. *GigaScience* 2017;6:gix019. Rows against patients.
# - Steyerberg EW, Harrell FE. Prediction models need appropriate internal, internal-external, and external validation. *Journal of Clinical Epidemiology* 2016;69:245–247. Why a single split wastes a small study.
# - Van Calster B, Steyerberg EW, Wynants L, van Smeden M. There is no such thing as a validated prediction model. *BMC Medicine* 2023;21:70.

# %% [markdown]
# **Data:** hearts from Janosi, Steinbrunn, Pfisterer and Detrano, CC BY 4.0; liver visits from the Mayo Clinic trial in primary biliary cholangitis, through Therneau's R package `survival`, LGPL 2 or later.
#
# **Now try** [the exercises](../exercises/07_holdout.ipynb). **Next:** [lecture 8](08_cross_validation_bootstrap.ipynb), where every patient gets a turn in the test set. **Optional:** [lab 1](labs/lab_1_calibration.ipynb) repairs the Swiss risks, and [lab 2](labs/lab_2_time_to_event.ipynb) takes censoring seriously. Or return to the [start page](../start.ipynb).
