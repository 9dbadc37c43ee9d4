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

# %% [markdown] slide=["# Lecture 6 · Ranked lists and nDCG", "Three hundred patients are waiting for coronary angiography, and there are twenty slots this week.", "A model puts them in order. Nobody will ask how well it sorted ranks 200 to 300.", "**Are the patients who most need a slot at the top of the list?**", "# By the end you will be able to", "@item"]
# # Lecture 6 · Ranked lists and nDCG
#
# Three hundred patients are waiting for coronary angiography, and the hospital has twenty slots this week. A model puts the waiting list in order. Nobody will ask how well it sorted ranks 200 to 300. **Are the patients who most need a slot at the top of the list?**
#
# By the end you will be able to:
#
# - score a ranked list by precision at $k$, DCG and nDCG, against a baseline;
# - recognise the choices that give one list different scores;
# - test a recommender system by the errors of its ratings, and by their order.
#
# **You need** MAE and RMSE ([lecture 1](01_regression_errors.ipynb)), confidence intervals ([lecture 3](03_sensitivity_specificity.ipynb)), precision ([lecture 4](04_precision_recall.ipynb)), and risks and AUC ([lecture 5](05_roc_curves.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, metrics, plots, slides
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# The AUC gives no extra weight to the top of a list", "An item's **relevance** is how much it was wanted: 1 for a **hit**, and 0 otherwise.", "Here are two lists of ten patients, rank 1 first. A hit is a sick patient."]
# ## 1. Precision at k (6 min)
#
# Many models answer with a list: of papers, of likely diseases, of drugs to try. People start at the top, and soon stop.
#
# To judge a list we need to know how much each item was wanted, which is called its **relevance**. The simplest kind is **binary**: 1 for an item that was wanted, a **hit**, and 0 for one that was not. We write the relevances in ranked order, with rank 1 first.
#
# Why not use the AUC? We compute it for two lists of ten patients, in which a hit is a sick patient.

# %% slide=["@output"]
falling = np.arange(10, 0, -1)  # scores of 10, 9, ... 1 keep each list in its order
for relevance in ([1, 1, 0, 0, 0, 0, 1, 0, 0, 0], [0, 1, 1, 0, 1, 0, 0, 0, 0, 0]):
    print(relevance, f"AUC {metrics.roc_auc(relevance, falling):.2f}")


# %% [markdown] slide=["With two slots, the first list treats two sick patients, and the second only one.", "# Precision at k looks only at the first k items", "The rank $k$ is called the **cut-off**.", "@formula"]
# The AUCs are equal. Yet with two slots, the first list treats two sick patients and the second treats one. The AUC counts a correctly ordered pair the same wherever it lies in the list.
#
# We need a measure that looks only at the first $k$ items. The number $k$ is called the **cut-off**. Clinicians also use that word for a threshold on a score, but in this lecture it always means a rank. **Precision at $k$** is the proportion of those items that are hits:
#
# $$\text{P@}k = \frac{\text{hits among the first } k}{k}$$
#
# We try it on three orders of the same five items.

# %% slide=["@output"]
def precision_at(relevance: np.ndarray, k: int) -> float:
    """The proportion of the first k items that are hits."""
    return float(np.sum(relevance[:k] > 0) / k)


hits = slides.five_hits()
lists = [np.array([1, 1, 1, 0, 0]), hits, np.array([0, 0, 1, 1, 1])]
for relevance in lists:
    print(relevance, f"P@3 {precision_at(relevance, 3):.2f}, P@5 {precision_at(relevance, 5):.2f}")


# %% [markdown] slide=["It ignores the order within the first $k$, and counts mild and grave disease alike."]
# Anyone would prefer the first list, yet all three have a P@5 of 0.60. Precision at $k$ ignores the order within the first $k$ ranks. It also counts a mildly ill patient the same as a gravely ill one. The next section deals with both faults.

# %% [markdown] slide=["# A discount gives each rank a weight"]
# ## 2. DCG and nDCG (12 min)
#
# To make order matter, we give each rank a weight, or **discount**, that decreases down the list. The usual discount for rank $i$ is $1/\log_2(i+1)$. The logarithm $\log_2$ counts doublings: it is 1 for 2, 2 for 4 and 3 for 8. So a hit counts in full at rank 1, a half at rank 3 and a third at rank 7.

# %% slide=[]
def discounts(length: int) -> np.ndarray:
    """The weight of each rank from 1 to length."""
    ranks = np.arange(1, length + 1)
    return 1 / np.log2(ranks + 1)


print(discounts(7).round(2))

# %% slide=["@figure"]
# Figure: The discount over twenty ranks, which falls fast and then slowly, beside precision's
# all-or-nothing weights.
ranks = np.arange(1, 21)
_, ax = plt.subplots()
ax.bar(ranks, ranks <= 5, color="0.85", label="precision at 5")
ax.plot(ranks, discounts(20), "o-", label="logarithmic discount")
ax.set(xlabel="Rank", ylabel="Weight of a hit", xticks=[1, 3, 5, 7, 10, 15, 20])
ax.set_title("The discount decreases fastest at the top of the list")
ax.legend()
plt.show()


# %% [markdown] slide=["The usual **discount** for rank $i$ is $1/\\log_2(i+1)$.", "A hit counts in full at rank 1, a half at rank 3 and a third at rank 7.", "This convention has no medical basis."]
# A hit loses more by moving from rank 1 to rank 2 than by moving from rank 3 to rank 20. This discount is a convention from search engines, and has no medical basis.

# %% [markdown] slide=["# The discounted cumulative gain (DCG) adds up the list", "An item's **gain** is what it is worth. For now it is the relevance, $\\text{rel}_i$.", "Multiply each gain by its discount, and add up to the cut-off.", "@formula"]
# What an item is worth is called its **gain**. For now it is just the relevance, $\text{rel}_i$. Multiply each gain by its discount and add up to the cut-off. This is the **discounted cumulative gain**:
#
# $$\text{DCG@}k = \sum_{i=1}^{k} \frac{\text{rel}_i}{\log_2(i+1)}$$

# %% slide=["@output"]
def dcg(relevance: np.ndarray, k: int) -> float:
    """The discounted gains of the first k items, added up."""
    top = relevance[:k]
    return float(np.sum(top * discounts(len(top))))


print(hits, "discounted:", (hits * discounts(5)).round(2), f"DCG {dcg(hits, 5):.2f}")


# %% [markdown] slide=["# nDCG is the DCG as a proportion of the best possible", "Is a DCG of 1.56 good? That depends on what there was to find.", "Sort the same items, most relevant first. That list has the **ideal DCG**, or IDCG.", "The **normalised DCG** runs from 0 to 1:", "@formula", "# Predict: what does the worst order score?", "The list 0, 0, 1, 1, 1 is the worst possible order of its five items.", "What is its nDCG@5?", "@answer"]
# Is 1.56 good? That depends on what there was to find. So sort the same items into the best order, most relevant first. The DCG of that list is the **ideal DCG**, or IDCG. The **normalised DCG** (nDCG) is our DCG as a proportion of the ideal, from 0 to 1:
#
# $$\text{nDCG@}k = \frac{\text{DCG@}k}{\text{IDCG@}k}$$
#
# **Predict.** Our third list, 0, 0, 1, 1, 1, is the worst possible order. What is its nDCG@5?
#
# <details><summary>Show the answer</summary>
#
# About 0.62, because a hit at the last rank still counts for something. nDCG is 0 only when the first $k$ ranks hold no hit.
#
# </details>

# %% slide=["# With nDCG, the order matters", "Precision at 5 could not tell these three lists apart.", "@output"]
def ideal(relevance: np.ndarray) -> np.ndarray:
    """The same items in the best possible order."""
    return np.sort(relevance)[::-1]  # sort upwards, then reverse


def ndcg(relevance: np.ndarray, k: int) -> float:
    """The DCG at k, as a proportion of the ideal list's."""
    return dcg(relevance, k) / dcg(ideal(relevance), k)


for relevance in lists:
    print(relevance, f"DCG {dcg(relevance, 5):.2f}, nDCG {ndcg(relevance, 5):.2f}")

# %% [markdown] slide=["The first list is the ideal, so the middle one scores 1.56 / 2.13 = 0.73.", "# Grades tell mild disease from grave disease", "Let relevance be a **grade**: 0 for no disease, and more for worse disease.", "Three patients have grades 1, 3 and 2, in that order. Precision is perfect.", "But the ideal order is 3, 2, 1, so nDCG is below 1:", "@formula"]
# The first list is the ideal, so the middle one scores 1.56 / 2.13 = 0.73. Order now matters.
#
# ### Graded relevance
#
# To tell mild disease from grave disease we need no new formula. Let relevance be a **grade**: 0 for no disease, and more for worse disease. Take three patients with grades 1, 3 and 2, in that order. Precision is perfect, but the ideal order is 3, 2, 1, so nDCG is below 1:
#
# $$\text{nDCG@}3 = \frac{1 + 3/\log_2 3 + 2/2}{3 + 2/\log_2 3 + 1/2} = 0.817$$

# %% slide=[]
three = np.array([1, 3, 2])
print(f"{ndcg(three, 3):.3f}")

# %% [markdown] slide=["# Imagine each hospital's patients as one waiting list", "Relevance is the angiography grade, from 0 (no disease) to 4."]
# ## 3. A real waiting list (18 min)
#
# Our heart patients all had angiography, and the file grades the result from 0 (no disease) to 4. We take a higher grade to mean worse disease. Imagine each hospital's patients as one waiting list, with the grade as relevance. A real clinic would also consider symptoms and time waited. First we count the grades.

# %% slide=["@output"]
heart = datasets.load_heart()
pd.crosstab(heart.hospital, heart.severity, margins=True)

# %% [markdown] slide=["By a fault in our copy of the data, Hungary's relevance is only **binary**: 0 or 1."]
# In Switzerland nearly everyone is sick. Hungary seems to have only mild disease, but that is a fault of our copy of the data. The data set's documentation gives Hungary 188, 37, 26, 28 and 15 patients of grades 0 to 4. In our copy, all 106 sick patients have been given a 1. So **for Hungary we have only binary relevance**.
#
# To order a hospital's list we use lecture 5's logistic regression pipeline, trained at the *other* three hospitals. It predicts the risk of any disease from the history, examination and exercise test, and imputes missing values with the training median.

# %% slide=[]
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
features = datasets.heart_features(heart)
for hospital in heart.hospital.unique():
    here = heart.hospital == hospital
    model.fit(features[~here], heart.disease[~here])
    risks = model.predict_proba(features[here])[:, 1]
    heart.loc[here, "risk"] = risks  # fills this hospital's rows of a new column


# %% [markdown] slide=["# Predict: how good is Cleveland's list?", "A logistic regression, trained at the other three hospitals, predicts any disease.", "We sort Cleveland's patients by that risk, and read off their grades.", "All twenty slots go to sick patients. Is nDCG@20 then close to 1?", "@answer"]
# Now we sort Cleveland's patients by risk, and read off their grades in that order.
#
# **Predict.** All twenty slots go to sick patients. Is nDCG@20 then close to 1?
#
# <details><summary>Show the answer</summary>
#
# No, it is 0.64. The ideal list starts with all 13 patients of grade 4.
#
# </details>

# %% slide=[]
def ranked(relevance: np.ndarray, score: np.ndarray) -> np.ndarray:
    """The relevances in order of score, highest first."""
    # The minus sign puts the highest first. A stable sort leaves equal scores in their row order.
    order = np.argsort(-score, kind="stable")
    return relevance[order]


cleveland = heart.query("hospital == 'Cleveland'")
grades = cleveland.severity.to_numpy()
risks = cleveland.risk.to_numpy()
queue = ranked(grades, risks)
print(queue[:20], f"P@20 {precision_at(queue, 20):.2f}, nDCG@20 {ndcg(queue, 20):.2f}")

# %% slide=["# Most of the sickest patients are not at the top", "@figure"]
# Figure: Grades and DCG over twenty slots, where the model's list stays below the ideal one.
fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
orders = [("ideal", ideal(queue), "0.75", 0.9), ("model", queue, "C0", 0.5)]
for name, order, colour, width in orders:
    left.bar(ranks, order[:20], color=colour, width=width, label=name)
    right.plot(ranks, [dcg(order, k) for k in ranks], "o-", color=colour)
left.set(title="All twenty are sick, but few are grade 4", xlabel="Rank", yticks=range(5))
left.set(ylabel="Grade of disease", xticks=[1, 5, 10, 15, 20])
right.set_title("The model's DCG is below the ideal")
right.set(xlabel="Cut-off k (slots)", ylabel="DCG")
right.set(xticks=[1, 5, 10, 15, 20], ylim=0)
fig.legend(loc="outside lower center", ncols=2)
plt.show()

# %% [markdown] slide=["Only two of the 13 with grade 4 get a slot. The model was never told the grades."]
# This answers our opening question. Most of the sickest patients are not at the top: only two of the 13 with grade 4 get a slot. The model was trained to predict any disease, and was never told the grades. Precision does not show this weakness. On the right, nDCG is the height of the lower line as a proportion of the upper one.
#
# scikit-learn and our package give the same result. Both take the unsorted grades with their scores.

# %% slide=[]
from sklearn.metrics import ndcg_score

print(f"ours          {ndcg(queue, 20):.4f}")
print(f"scikit-learn  {ndcg_score([grades], [risks], k=20):.4f}")  # takes several lists at once
print(f"course_utils  {metrics.ndcg(grades, 20, scores=risks):.4f}")


# %% [markdown] slide=["# Predict: what does a random order score?", "For a baseline, we shuffle Cleveland's waiting list 500 times, and score each shuffle.", "When all 303 ranks count, is their nDCG near 0, near one half, or more?", "@answer"]
# ### A baseline: random order
#
# To see what chance alone would give, we shuffle the waiting list 500 times and score each shuffle. We report the mean, and the range that holds the middle 95% of the shuffles. `np.quantile` finds the values below which 2.5% and 97.5% of them lie.
#
# **Predict.** When all 303 ranks count, does a random order score near 0, near one half, or more?
#
# <details><summary>Show the answer</summary>
#
# About 0.71. The discount is nearly flat over most of a long list, so any order collects much of the gain.
#
# </details>

# %% slide=[]
def random_orders(relevance: np.ndarray, k: int) -> dict[str, float]:
    """The mean nDCG at k of 500 shuffles, and the limits of their middle 95%."""
    rng = np.random.default_rng(0)
    scores = [ndcg(rng.permutation(relevance), k) for _ in range(500)]
    low, high = np.quantile(scores, [0.025, 0.975])
    return {"random mean": np.mean(scores), "random low": low, "random high": high}


cutoffs = [1, 2, 3, 5, 10, 20, 50, 100, 200, 303]
by_k = pd.DataFrame([random_orders(queue, k) for k in cutoffs], index=cutoffs)
by_k["model"] = [ndcg(queue, k) for k in cutoffs]
by_k.loc[[1, 5, 20, 100, 303]].round(2)

# %% slide=["# Always report k and the baseline", "@figure"]
# Figure: nDCG by cut-off. The model stays above the mean of the random orders, but both rise on
# long lists.
_, ax = plt.subplots(figsize=(8, 4.2))
ax.plot(by_k.model, "o-", label="model")
ax.plot(by_k["random mean"], "--", color=plots.GREY, label="random orders: mean")
band = "random orders: middle 95%"
ax.fill_between(cutoffs, by_k["random low"], by_k["random high"], color="0.9", label=band)
ax.set(xscale="log", ylim=(0, 1.03), xlabel="Cut-off k (slots, log scale)", ylabel="nDCG at k")
ax.set_xticks([1, 5, 20, 100, 303], [1, 5, 20, 100, 303])
ax.set_title("On a long list even a random order has a high nDCG")
plots.legend_below(ax, columns=3)
plt.show()

# %% [markdown] slide=["At twenty slots, the model scores 0.64 and random orders average 0.25.", "Take $k$ from the clinic's capacity, before you see any result."]
# At twenty slots the model's 0.64 is far above the random orders, which average 0.25 and seldom exceed 0.42. But on the whole list a random order averages 0.71, so always report $k$ and the baseline. With a very small $k$, the wide grey band shows that chance alone can give a high score. Take $k$ from the clinic's capacity, before you see any result.

# %% [markdown] slide=["# Move one patient in a list of ten"]
# ### Move one patient
#
# For a list that we can rearrange by hand, take the first ten patients in Cleveland's file, in the model's order.

# %% slide=[]
ten = ranked(grades[:10], risks[:10])
print(ten, f"nDCG@10 {ndcg(ten, 10):.3f}")


# %% slide=[]
# Drawing code: the ten patients after one has moved.
def draw_move(from_rank: int = 4, to_rank: int = 1) -> None:
    order = np.insert(np.delete(ten, from_rank - 1), to_rank - 1, ten[from_rank - 1])
    _, ax = plt.subplots(figsize=(7.5, 4.2))
    ax.bar(range(1, 11), order, color="0.8", label="grade")
    kept = order * discounts(10)
    ax.bar(range(1, 11), kept, label="gain after the discount")
    ax.plot(to_rank, 3.3, "v", color="black", label="the patient who moved")
    ax.set(xlabel="Rank", ylabel="Gain", ylim=(0, 3.5), xticks=range(1, 11), yticks=range(4))
    change = f"nDCG@10 goes from {ndcg(ten, 10):.3f} to {ndcg(order, 10):.3f}"
    ax.set_title(f"Rank {from_rank} to rank {to_rank}: {change}")
    plots.legend_below(ax, columns=3)
    plt.show()
    print(f"grades in the new order: {order}; DCG {kept.sum():.2f}")


# %% slide=["@figure"]
# Figure: Ten patients' discounted gains after a healthy one moves to the top, which lowers nDCG.
draw_move()

# %% [markdown] slide=["The grades began 1, 1, 2, 0, 2, 3. The healthy patient at rank 4 has moved up."]
# A healthy patient has moved from rank 4 to rank 1. That patient adds no gain, and three sick patients each move down a rank. Try other moves with the sliders.
#
# 1. Move the sickest patient from rank 6 to rank 5, then to 4, and so on. Which step adds most?
# 2. Which moves change nothing?
# 3. Is it worse to send the sickest patient to the bottom, or to bring the last one to the top?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_move, from_rank=(1, 10, 1), to_rank=(1, 10, 1))

# %% [markdown] slide=["# Move the sickest patient up from rank 6. Which step adds most?", "@figure", "> From rank 2 to rank 1: 0.817 to 0.938. The discount is steepest at the top.", "# Which moves change nothing?", "@figure", "> Those that pass only patients of the same grade, such as rank 1 to 2, or 7 to 10.", "# Which is worse: sickest to the bottom, or last to the top?", "@figure", "> The last to the top: 0.609 against 0.703. It pushes every sick patient down."]
# <details><summary>Show the answers</summary>
#
# 1. From rank 2 to rank 1: 0.817 to 0.938. The discount is steepest at the top.
# 2. Those that pass only patients of the same grade, such as 1 to 2, or 7 to 10.
# 3. Bringing the last, healthy patient to the top: 0.609 against 0.703. It pushes every sick patient down.
#
# </details>

# %%
# Checking code: see the start page.
shuffles = [np.random.default_rng(seed).permutation(queue) for seed in range(500)]
beaten = [ndcg(order, 20) < ndcg(queue, 20) for order in shuffles]
assert np.mean(beaten) > 0.99, "at 20 slots the model beats a random order"
assert by_k.loc[303, "random mean"] > by_k.loc[20, "model"], "the cut-off matters more than that"
assert heart.query("hospital == 'Hungary'").severity.sum() == 37 + 26 + 28 + 15, "grades collapsed"

# %% [markdown] slide=["# Choice 1: build the ideal from every judged item", "An item has been **judged** if we know its relevance, whether or not the list holds it.", "Suppose that our list 0, 1, 1, 1, 0 missed a fourth relevant item. Its nDCG@5 is:"]
# ## 4. Three choices that change nDCG (15 min)
#
# Two analysts can score the same list differently, for three usual reasons.
#
# ### The items that the list missed
#
# Suppose that our list 0, 1, 1, 1, 0 missed a fourth relevant item. The best list of five would then have four hits. An item whose relevance we know has been **judged**, whether or not the list holds it. For the ideal, **sort everything that has been judged, and then take the first $k$.**

# %% slide=["@output"]
judged = np.append(hits, 1)  # the five items and the missed one
print(f"ideal from the list    {ndcg(hits, 5):.3f}")
print(f"ideal from all judged  {dcg(hits, 5) / dcg(ideal(judged), 5):.3f}")

# %% [markdown] slide=["The missed item lowers the score, as it should."]
# The missed item lowers the score, as it should. (`metrics.ndcg` takes the full set as `judged=`.) On the waiting list, taking the first twenty before sorting hides every patient who was missed:

# %% slide=["# An ideal from the chosen twenty hides who was missed", "Here is nDCG@20 for Cleveland's waiting list, both ways.", "@output"]
print(f"ideal from all 303 patients:  {ndcg(queue, 20):.2f}")
print(f"ideal from the chosen twenty: {ndcg(queue[:20], 20):.2f}")

# %% [markdown] slide=["The second asks only whether the twenty are well ordered among themselves.", "To learn whom a list misses, someone must examine patients that it did not choose."]
# The second number asks only whether the chosen twenty are well ordered among themselves. To learn whom a list misses, someone must examine patients that it did not choose.

# %% [markdown] slide=["# Choice 2: state the gain of each grade", "**Linear gain** is the grade itself: one patient of grade 4 is worth two of grade 2.", "**Exponential gain**, $2^{\\text{rel}} - 1$, gives grades 0 to 4 gains of 0, 1, 3, 7 and 15."]
# ### The gain of a grade
#
# Using the grade as the gain, which is called **linear gain**, says that one patient of grade 4 is worth two of grade 2. Search engines often use the **exponential gain** $2^{\text{rel}} - 1$ instead, so that grades 0 to 4 have gains of 0, 1, 3, 7 and 15. We score three lists both ways.

# %% slide=["@output"]
for name, relevance, k in [("binary", hits, 5), ("1, 3, 2", three, 3), ("Cleveland", queue, 20)]:
    exponential = 2**relevance - 1
    print(f"{name}: linear {ndcg(relevance, k):.3f}, exponential {ndcg(exponential, k):.3f}")

# %% [markdown] slide=["Cleveland's nDCG falls, as the missed patients of grade 4 count for far more."]
# With binary relevance the two agree. Cleveland's nDCG decreases to 0.404, because the missed patients of grade 4 now count for far more. Grades say only which disease is worse. *How much* worse is a clinical judgement, so state the gains that you used.

# %% [markdown] slide=["# Predict: does the order of the rows matter?", "In Hungary, we put first the patients who had angina during the exercise test.", "This score has only two values, so many patients tie.", "We reverse the rows of the file. How much can nDCG@20 change?", "@answer"]
# ### Ties
#
# Here is a simple rule: patients who had angina (chest pain) during the exercise test go first. This score has two values, so many patients tie. We try it in Hungary, with binary relevance.
#
# **Predict.** We score the rule, reverse the rows of the file, and score it again. How much can nDCG@20 change?
#
# <details><summary>Show the answer</summary>
#
# Over almost its whole range. The order of the rows decides which tied patients get a slot, and this file lists the healthy first.
#
# </details>

# %% slide=["# Neither order of the rows describes the rule", "Here is nDCG@20 for “angina first”, with the same patients both times.", "@output"]
hungary = heart.query("hospital == 'Hungary'")
sick = hungary.disease.to_numpy()
angina = hungary.exercise_angina.fillna(0).to_numpy()  # the one missing result counts as no angina
print(f"{angina.sum():.0f} patients tie for rank 1, and {sick[angina == 1].sum()} are sick")
print(f"rows as filed:  {ndcg(ranked(sick, angina), 20):.2f}")
print(f"rows reversed:  {ndcg(ranked(sick[::-1], angina[::-1]), 20):.2f}")


# %% [markdown] slide=["# Choice 3: give tied patients their mean gain", "Tied patients must be treated alike. The ideal still uses the actual relevances."]
# Neither number describes the rule. Tied patients must be treated alike, so we give each the mean gain of all the patients with that score. The ideal still comes from the actual relevances.

# %% slide=["@code"]
def ndcg_with_ties(relevance: np.ndarray, score: np.ndarray, k: int) -> float:
    """nDCG at k when items with equal scores each get their mean gain."""
    mean_gains = np.array([relevance[score == value].mean() for value in score])
    return dcg(ranked(mean_gains, score), k) / dcg(ideal(relevance), k)


# %% [markdown] slide=["This should equal the mean nDCG over all possible orders of the rows."]
# The result should equal the mean nDCG over all possible orders of the rows. We compare it with the mean over 2,000 random orders, and with scikit-learn.

# %% slide=[]
rng = np.random.default_rng(0)
by_row_order = []
for _ in range(2000):
    rows = rng.permutation(len(sick))
    by_row_order.append(ndcg(ranked(sick[rows], angina[rows]), 20))
print(f"mean gain for ties    {ndcg_with_ties(sick, angina, 20):.3f}")
print(f"mean over row orders  {np.mean(by_row_order):.3f}")
print(f"scikit-learn          {ndcg_score([sick], [angina], k=20):.3f}")

# %% [markdown] slide=["“Angina first” scores 0.787, and the mean over 2,000 random orders is 0.784."]
# They agree, apart from the sampling error of 2,000 orders. `metrics.ndcg` treats ties in the same way when you pass `scores=`.

# %%
# Checking code: see the start page.
assert abs(ndcg_with_ties(sick, angina, 20) - np.mean(by_row_order)) < 0.01, "the mean over orders"


# %% [markdown] slide=["# To judge a method, take the mean nDCG of its lists", "Score each list against its own ideal. A mean of raw DCGs would give most weight to the lists with the sickest patients."]
# ## 5. Several lists (10 min)
#
# To judge a ranking *method*, score each of its lists against that list's own ideal, and take the mean. A mean of raw DCGs would give most weight to the lists with the sickest patients.
#
# We compare the model with a single feature: lecture 5's ST depression, a dip in the ECG during exercise. The deepest dip goes first, and patients with no measurement go last. For the baseline we give everyone the same score. That makes one large tie, whose nDCG is the mean over all random orders.

# %% slide=[]
def compare(patients: pd.DataFrame, relevance: str) -> pd.DataFrame:
    """Each method's nDCG@20 at each hospital, with the named column as relevance."""
    table = pd.DataFrame()  # empty: assigning to table.loc adds the rows and columns
    for hospital, rows in patients.groupby("hospital"):
        methods = {
            "model": rows.risk,
            "ST depression": rows.st_depression.fillna(-99),  # -99 sorts last
            "random order": np.zeros(len(rows)),
        }
        for method, score in methods.items():
            table.loc[hospital, method] = metrics.ndcg(rows[relevance], 20, scores=score)
    table.loc["mean"] = table.mean()
    return table


# %% [markdown] slide=["All the lists must use one kind of relevance: grades at three hospitals, or binary relevance at all four.", "We compare the model with one feature: **ST depression**, a dip in the ECG."]
# The lists in a mean must all use the same kind of relevance. Hungary has no grades, so we make two comparisons: with grades at the other three hospitals, and with binary relevance at all four.

# %% slide=[]
with_grades = heart.query("hospital != 'Hungary'")
graded = compare(with_grades, "severity")
binary = compare(heart, "disease")
print("Graded relevance", graded.round(2), sep="\n")  # sep="\n" starts a new line
print("\nBinary relevance", binary.round(2), sep="\n")

# %% slide=["# Each method is higher at some hospitals", "@figure"]
# Figure: Bars of nDCG by hospital, with graded and with binary relevance. The model and ST
# depression are each higher at some hospitals, and both score much higher with binary relevance.
fig, axes = plt.subplots(1, 2, figsize=(11, 4), sharey=True, width_ratios=[4, 5])
for ax, table, title in zip(axes, [graded, binary], ["Graded relevance", "Binary relevance"]):
    table.plot.bar(ax=ax, color=["C0", "C2", "0.75"], rot=0, width=0.75, legend=False)
    ax.axvline(len(table) - 1.5, color=plots.GREY, linewidth=1)
    ax.set(title=title, xlabel="Waiting list", ylabel="nDCG at 20 slots", ylim=(0, 1.02))
fig.suptitle("Neither the model nor ST depression is higher at every hospital")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
plt.show()

# %% [markdown] slide=["The model and ST depression average 0.69 and 0.71 with grades, and 0.96 and 0.93 with binary relevance.", "# Three or four lists cannot show which method is better", "Nor can they show that the two are equal. An interval needs a few dozen lists.", "Compare methods only on the same lists: in Switzerland even a random order scores 0.93 with binary relevance."]
# With grades, the model averages 0.69 and ST depression 0.71. With binary relevance they average 0.96 and 0.93, because any twenty sick patients then make a perfect list. A mean that mixed the two kinds would describe neither.
#
# These numbers describe the lists that we have, and other patients would give others. Each depends heavily on just twenty patients, and each method is higher at some hospitals. Lecture 3's interval for a mean difference needs a few dozen lists, and we have three or four. So we can say neither that one method is better, nor that they are equally good.
#
# Nor does a higher nDCG show that a method suits one hospital better than another: in Switzerland even a random order scores 0.93 with binary relevance. Compare methods only on the same lists.

# %% [markdown] slide=[]
# Many patients, mostly in Long Beach, have no ST measurement. In case that distorts the graded comparison, we repeat it without them.

# %% slide=[]
measured = with_grades.dropna(subset="st_depression")
print(f"Without {len(with_grades) - len(measured)} patients who have no ST measurement:")
compare(measured, "severity").round(2)

# %% [markdown] slide=["ST depression was the best of eleven features on these same lists, so its result may be optimistic."]
# Without those patients the means are almost the same, 0.70 and 0.72. One caution remains. Of the model's eleven features, we have shown the one with the highest graded nDCG on these same lists. The best of several results tends to be optimistic, so ST depression needs checking on new patients.

# %%
# Checking code: see the start page.
for table in (graded, binary):
    assert all(table.idxmin(axis=1) == "random order"), "a random order's mean is always lowest"
    difference = table.model - table["ST depression"]
    assert difference.min() < 0 < difference.max(), "neither method wins at every hospital"
assert all(binary.loc["mean"] - graded.loc["mean"] > 0.2), "binary relevance scores much higher"
change = compare(measured, "severity").loc["mean"] - graded.loc["mean"]
assert all(change.abs() < 0.02), "the missing ST measurements change little"
single = pd.DataFrame()
for name in features:
    for direction, sign in [("highest first", 1), ("lowest first", -1)]:
        score = (sign * features[name]).fillna(-9999)  # missing values go last
        table = compare(with_grades.assign(risk=score), "severity")  # in place of the model's risk
        single.loc[name, direction] = table.loc["mean", "model"]
best_direction = single.max(axis=1)
assert best_direction.idxmax() == "st_depression", "no other single feature does as well"


# %% [markdown] slide=["# To test a recommender, hold out cells of its table"]
# ## 6. A recommender's ratings: MAE and RMSE (17 min)
#
# A **recommender system** makes a personal list, say of drugs for one patient. It learns from a table with a row for each patient and a column for each drug. Each cell is a **rating** of how much that drug helped that patient, from 0 to 4.
#
# To test it, we hold out *cells* instead of whole patients. The recommender sees the rest of a patient's row, and must predict the held-out ratings. We simulate such a table, with three kinds of patient who respond differently.

# %% slide=[]
def make_table(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Simulated ratings for 60 patients and 12 drugs, and a mask of four test cells in each row."""
    rng = np.random.default_rng(seed)
    typical = rng.uniform(-2, 4, size=(3, 12))  # each kind's response to each drug
    kind = rng.integers(3, size=60)  # 0, 1 or 2 for each patient
    noise = rng.normal(0, 0.7, size=(60, 12))  # normal, with mean 0 and SD 0.7
    ratings = (typical[kind] + noise).clip(0, 4).round()  # clip keeps them from 0 to 4
    four_of_twelve = np.arange(12) < 4
    is_test = np.array([rng.permutation(four_of_twelve) for _ in range(60)])
    return ratings, is_test


ratings, is_test = make_table(seed=0)

# %% slide=["@figure", "A **recommender** makes a personal list, say of drugs for one patient.", "Each simulated **rating** says how much a drug helped, from 0 to 4."]
# Figure: Eight rows of the patient by drug table, each with eight training and four test cells.
_, ax = plt.subplots(figsize=(8, 4))
palette = plt.matplotlib.colors.ListedColormap([plots.TRAIN, plots.TEST])
ax.pcolormesh(range(12), range(8), is_test[:8], cmap=palette, edgecolor="white")
for (row, drug), value in np.ndenumerate(ratings[:8]):
    ink = "white" if is_test[row, drug] else "black"
    ax.text(drug, row, int(value), color=ink, ha="center", va="center")
ax.set_xticks(range(12), list("ABCDEFGHIJKL"))
ax.set(xlabel="Drug", ylabel="Patient", ylim=(7.5, -0.5))
ax.set_title("Simulated ratings: training cells (grey) and test cells (dark)")
plt.show()


# %% [markdown] slide=["# We compare a recommender with two baselines", "Our recommender finds the 15 patients with the most similar training ratings.", "For each drug, it predicts their mean rating."]
# Our recommender looks for similar patients. The distance between two patients is the mean absolute difference between their training ratings of the same drugs. For each drug, it predicts the mean rating among the 15 closest patients. The test cells are set to NaN, which `np.nanmean` skips when it takes a mean.

# %% slide=[]
def recommend(training: np.ndarray) -> np.ndarray:
    """A predicted rating for every cell: the drug's mean among the most similar patients."""
    predicted = np.zeros(training.shape)
    for patient, own_ratings in enumerate(training):
        distance = np.nanmean(np.abs(training - own_ratings), axis=1)  # one for each patient
        similar = distance <= np.sort(distance)[14]  # the closest 15 (self included), and ties
        predicted[patient] = np.nanmean(training[similar], axis=0)
    return predicted


# %% [markdown] slide=["One baseline, the **overall mean**, predicts the same rating for every cell.", "The baseline to beat is the **drug mean**: each drug's mean training rating."]
# We compare it with two baselines. The **overall mean** predicts the same rating for every cell. The **drug mean** predicts each drug's mean training rating, whoever the patient is. The recommender must beat this one to show that a *personal* list is worth having.

# %% slide=[]
def predict_all(ratings: np.ndarray, is_test: np.ndarray) -> dict[str, np.ndarray]:
    """Each method's table of predicted ratings, made from the training cells alone."""
    training = np.where(is_test, np.nan, ratings)
    return {
        "overall mean": np.full(ratings.shape, np.nanmean(training)),
        "drug mean": np.full(ratings.shape, np.nanmean(training, axis=0)),  # the same in every row
        "recommender": recommend(training),
    }


predictions = predict_all(ratings, is_test)
print("Patient 0, actual:   ", ratings[0, is_test[0]])
print("Patient 0, predicted:", predictions["recommender"][0, is_test[0]].round(1))

# %% [markdown] slide=["# MAE and RMSE measure how close the ratings are", "Each of the $n$ test cells has an actual rating $r$ and a prediction $\\hat r$.", "@formula"]
# Patient 0's absolute errors are 1.2, 1.4, 0.1 and 1.8, with a mean of 1.1. Lecture 1's **mean absolute error** and **root mean squared error** summarise such errors over all $n$ test cells. With $r$ for an actual rating and $\hat r$ for its prediction,
#
# $$\text{MAE} = \frac{1}{n} \sum_{\text{test cells}} |\hat r - r| \qquad\qquad \text{RMSE} = \sqrt{\frac{1}{n} \sum_{\text{test cells}} (\hat r - r)^2}$$
#
# Both are in rating points, and lower is better. RMSE gives more weight to large errors. We built both in lecture 1, so here we take the package's.

# %% slide=["@output", "Both are in rating points. RMSE gives more weight to large errors."]
from course_utils.metrics import mae, rmse

held_out = ratings[is_test]  # the mask picks all 240 test cells
for method, table in predictions.items():
    predicted = table[is_test]
    print(f"{method:12}  MAE {mae(held_out, predicted):.2f}, RMSE {rmse(held_out, predicted):.2f}")


# %% [markdown] slide=["# For the interval, take one difference for each patient", "The recommender is wrong by 0.59 points on average, and the drug mean by 1.01.", "One patient's four test cells are not separate evidence.", "So we subtract each patient's two MAEs, and use lecture 3's interval for a mean."]
# The recommender is wrong by 0.59 points on average, and the drug mean by 1.01. For the interval of that difference we use lecture 3's mean of paired differences. One patient's four cells are not separate evidence, so we take one difference in MAE for each patient.

# %% slide=["@output"]
def print_interval(name: str, differences: np.ndarray) -> None:
    """Print the mean of one difference per patient, with its 95% confidence interval."""
    mean = np.mean(differences)
    margin = 1.96 * np.std(differences, ddof=1) / np.sqrt(len(differences))
    print(f"{name}: {mean:.2f} (95% CI {mean - margin:.2f} to {mean + margin:.2f})")


test_ratings = np.where(is_test, ratings, np.nan)  # hides the training cells
baseline = np.nanmean(np.abs(predictions["drug mean"] - test_ratings), axis=1)  # each patient's MAE
personal = np.nanmean(np.abs(predictions["recommender"] - test_ratings), axis=1)
mae_differences = baseline - personal
print_interval("MAE, drug mean minus recommender", mae_differences)

# %% [markdown] slide=[]
# In this table the recommender's MAE is lower by 0.42 points (95% CI 0.34 to 0.50).

# %%
# Checking code: see the start page.
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

for table in predictions.values():
    assert np.isclose(mae(held_out, table[is_test]), mean_absolute_error(held_out, table[is_test]))
    theirs = root_mean_squared_error(held_out, table[is_test])
    assert np.isclose(rmse(held_out, table[is_test]), theirs)
assert np.mean(mae_differences) > 1.96 * np.std(mae_differences) / np.sqrt(60), "a lower MAE"

# %% [markdown] slide=["# Predict: does a lower MAE mean a better order?", "A patient's four ratings are 3, 2, 1 and 0.", "Method A predicts 4, 3, 2 and 1. Method B predicts 2.4, 2.6, 1 and 0.", "Which has the lower MAE, and which has the higher nDCG@2?", "> B has the lower MAE, 0.3 against 1. But A has the right order, so its nDCG is 1, against B's 0.91."]
# ## 7. A recommender's order: a list for every patient (12 min)
#
# A doctor who tries the top drug first cares about the order of the predictions. Does a lower MAE mean a better order?
#
# **Predict.** A patient's four ratings are 3, 2, 1 and 0. Method A predicts 4, 3, 2 and 1. Method B predicts 2.4, 2.6, 1 and 0. Which has the lower MAE, and which has the higher nDCG@2?
#
# <details><summary>Show the answer</summary>
#
# B has the lower MAE, 0.3 against 1. But A has the order right, so its nDCG is 1, while B puts the second-best drug first.
#
# </details>

# %% slide=[]
actual = np.array([3, 2, 1, 0])
for method, predicted in [("A", np.array([4, 3, 2, 1])), ("B", np.array([2.4, 2.6, 1, 0]))]:
    errors = f"MAE {mae(actual, predicted):.2f}, RMSE {rmse(actual, predicted):.2f}"
    print(f"{method}: {errors}, nDCG@2 {ndcg_with_ties(actual, predicted, 2):.2f}")


# %% [markdown] slide=["# The recommender's order is better too", "Each patient's four test drugs are a list, with the actual ratings as relevance.", "If none of the four helps, nDCG is 0/0. We leave such lists out, and count them."]
# MAE and RMSE measure how close the ratings are, and count an error on a drug that nobody would choose as much as one at the top. nDCG, like the AUC, measures only the order. So we also score each patient's four test drugs as a list, with the actual ratings as relevance.
#
# If none of the four helps, the ideal DCG is 0 and nDCG is 0/0. We leave such lists out, and count them. (scikit-learn would score them 0, although no order could do better.)

# %% slide=[]
def score_lists(ratings: np.ndarray, is_test: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The nDCG@2 of each patient who has at least one helpful drug among the test cells."""
    scores = []
    for patient, cells in enumerate(is_test):
        actual = ratings[patient, cells]
        if actual.max() > 0:
            scores.append(ndcg_with_ties(actual, predicted[patient, cells], 2))
    return np.array(scores)


# %% [markdown] slide=[]
# Both methods are scored on the same patients, so the difference again has an interval.

# %% slide=["@output"]
personal = score_lists(ratings, is_test, predictions["recommender"])
baseline = score_lists(ratings, is_test, predictions["drug mean"])
print(f"Lists left out: {60 - len(personal)} of 60")
print(f"nDCG@2: recommender {personal.mean():.2f}, drug mean {baseline.mean():.2f}")
print_interval("nDCG@2, recommender minus drug mean", personal - baseline)

# %% [markdown] slide=["# Adding one point changes MAE, but not nDCG"]
# The recommender's order is better too, by 0.22 (95% CI 0.15 to 0.29). Finally we repeat the simulation with twenty tables. We add a fourth method, which makes every prediction of the recommender one point too high.

# %% slide=[]
results = []
for seed in range(20):
    ratings, is_test = make_table(seed)
    predictions = predict_all(ratings, is_test)
    predictions["recommender + 1"] = predictions["recommender"] + 1
    for method, predicted in predictions.items():
        error = mae(ratings[is_test], predicted[is_test])
        order = score_lists(ratings, is_test, predicted).mean()
        results.append({"method": method, "MAE": error, "nDCG@2": order})
results = pd.DataFrame(results)
results.groupby("method", sort=False).agg(["mean", "min", "max"]).round(2)

# %% slide=["@figure"]
# Figure: MAE and nDCG of four methods in twenty simulated tables. Adding one point to the
# recommender's predictions doubles its MAE, and leaves its nDCG unchanged.
fig, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), sharey=True)
methods = list(predictions)
jitter = np.linspace(-0.2, 0.2, 20)
for row, (method, colour) in enumerate(zip(methods, [plots.GREY, plots.GREY, "C0", "C2"])):
    rows = results[results.method == method]
    left.plot(rows.MAE, row + jitter, "o", color=colour, alpha=0.7, markersize=5)
    right.plot(rows["nDCG@2"], row + jitter, "o", color=colour, alpha=0.7, markersize=5)
left.set(xlabel="MAE in rating points (lower is better)", xlim=(0, 1.6), ylim=(3.5, -0.5))
left.set_yticks(range(4), methods)
right.set(xlabel="Mean nDCG@2 (higher is better)", xlim=(0, 1.02))
right.tick_params(left=False)
fig.suptitle("Adding 1 to every prediction doubles the MAE, and leaves nDCG unchanged")
plt.show()

# %% [markdown] slide=["Each dot is one of twenty simulated tables.", "In all twenty, the recommender beats both baselines on both measures.", "# Choose the measure by how the predictions will be used", "Report **MAE or RMSE** if people will read the predicted ratings.", "Report **nDCG** if they will act on the order.", "Our simulation shows only how to run the test. It says nothing about real drugs."]
# Each dot is one table. The overall mean ties all the drugs, so its nDCG is that of a random order. In all twenty, the recommender beats both baselines on both measures. With one point added, its mean MAE is 1.07 against the drug mean's 1.01, yet its lists are exactly as good as before. So report MAE or RMSE if people will read the predicted ratings, and nDCG if they will act on the order.
#
# This simulation shows how to run the test, and says nothing about real drugs, since we built the kinds of patient into the table. Real records are harder: they hold only the drugs that a doctor chose to try.

# %%
# Checking code: see the start page.
improvement = personal - baseline
assert improvement.mean() > 1.96 * improvement.std() / np.sqrt(len(improvement)), "a better order"
errors = {method: rows.MAE.to_numpy() for method, rows in results.groupby("method")}
orders = {method: rows["nDCG@2"].to_numpy() for method, rows in results.groupby("method")}
for simple in ("overall mean", "drug mean"):
    assert np.mean(orders["recommender"] > orders[simple]) > 0.75, "personal lists win mostly"
    assert np.mean(errors["recommender"] < errors[simple]) > 0.75, "and have a lower MAE"
assert np.allclose(orders["recommender + 1"], orders["recommender"]), "the order is unchanged"
assert errors["recommender + 1"].mean() > 0.95 * errors["drug mean"].mean(), "the MAE is no better"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The list 0, 1, 1, 1, 0 comes from the slides behind this course, and we recompute their results. The slides build the ideal from the list alone, which is right only if it holds every judged item. They also define MAE and RMSE for held-out ratings, as in section 6, but print no result for them.

# %%
slides.check("ndcg", dcg=dcg(hits, 5), idcg=dcg(ideal(hits), 5), ndcg=ndcg(hits, 5))

# %%
by_hand = (1 + 3 / np.log2(3) + 2 / 2) / (3 + 2 / np.log2(3) + 1 / 2)
slides.check_by_hand("nDCG@3", ndcg(three, 3), by_hand)
slides.confirm(6)

# %% [markdown] slide=["# Take-aways: scoring one list", "@item 1-4", "# Take-aways: several lists, and recommenders", "@item 5-6"]
# ## Take-aways
#
# - Precision at $k$ counts the hits among the first $k$ items. DCG also weights each by its grade and its rank.
# - nDCG is DCG as a proportion of the ideal list's. Build the ideal from every judged item.
# - A random order does not score 0, and on a long list it can score well. Report it beside your result.
# - State the cut-off, the gain and the rule for ties.
# - Over several lists, take the mean nDCG. Use one kind of relevance, and compare methods on the same lists.
# - Test a recommender on held-out cells, against a baseline. MAE and RMSE judge its ratings, and nDCG judges their order. One can be good while the other is poor.

# %% [markdown] slide=[]
# ## Further reading
#
# - Järvelin K, Kekäläinen J. Cumulated gain-based evaluation of IR techniques. *ACM Transactions on Information Systems* 2002;20:422–446. The origin of nDCG.
# - Burges C et al. Learning to rank using gradient descent. *International Conference on Machine Learning* 2005:89–96. Uses the exponential gain.
# - McSherry F, Najork M. Computing information retrieval performance measures efficiently in the presence of tied scores. *European Conference on Information Retrieval* 2008:414–421.
# - Wang Y et al. A theoretical analysis of NDCG type ranking measures. *Conference on Learning Theory* 2013:25–54. Why nDCG nears 1 on long lists.

# %% [markdown] slide=[]
# **Data:** heart disease records from Janosi, Steinbrunn, Pfisterer and Detrano. CC BY 4.0.
#
# **Now try** [the exercises](../exercises/06_ranking_ndcg.ipynb). **Next:** [lecture 7](07_holdout.ipynb), on choosing the patients that a model is tested on. Or go back to the [start page](../start.ipynb).
