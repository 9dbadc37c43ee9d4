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

# %% [markdown] slide=["# Lab 3 · Added value and fairness", "A family doctor wants to invite her frailest patients to a thorough medical review.", "She knows their age and sex, and is offered a blood test that is linked to early death.", "**Would the test tell her anything new? Would it change whom she invites?**", "**And would it serve all her patients alike?**", "# By the end you will be able to", "@item"]
# # Lab 3 · Added value and fairness
#
# Suppose that a family doctor wants to invite her frailest patients to a thorough medical review. She knows their age and sex. A laboratory offers her a blood test that is linked to early death. **Would the test tell her anything new? Would it change whom she invites? And would it serve all her patients alike?**
#
# By the end you will be able to:
#
# - test whether a new measurement adds to a model, and estimate how much;
# - compute a reclassification index, and explain why it misleads;
# - audit a model by group, and say why groups cannot be equal on every measure;
# - explain how a model of a biased outcome can pass an audit.

# %% [markdown] slide=[]
# **You need** logistic regression and calibration ([lecture 5](../05_roc_curves.ipynb)), cross-validation and the bootstrap ([lecture 8](../08_cross_validation_bootstrap.ipynb)), and p-values, net benefit and O/E ([lecture 10](../10_choosing_a_model.ipynb)). **Time:** about 90 minutes, without the optional section at the end.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from course_utils import datasets, inference, metrics, plots
from course_utils.resampling import bootstrap, holdout, kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# A marker is a measurement offered as a new feature", "Ours is the logarithm of the blood's **free light chains**, which are parts of antibodies.", "The patients are residents of Olmsted County, Minnesota, aged 50 or more.", "Those who died within five years are **cases**.", "We leave out the **censored**, who were last seen alive before five years."]
# ## 1. Does the marker add anything? (16 min)
#
# The patients are residents of Olmsted County, Minnesota, aged 50 or more. Their blood was tested for *free light chains*, parts of antibodies that come in two kinds, kappa and lambda. A measurement that is offered as a new feature is called a **marker**. Ours is the logarithm of the total of both kinds.
#
# Our outcome is death within five years, and we call those who died **cases**. People who were last seen alive before five years are censored (lecture 7), so their outcome is unknown. We leave them out, and check in section 2 whether that matters.

# %% slide=["@output rows 1", "# The marker's own AUC does not answer the doctor", "@output rows 2-4"]
everyone = datasets.load_flchain()
ended_early = everyone.follow_up_days < 5 * 365.25
everyone["case"] = (ended_early & (everyone.died == 1)).astype(int)
everyone["censored"] = ended_early & (everyone.died == 0)
everyone["male"] = everyone.sex == "male"
everyone["marker"] = np.log2(everyone.kappa_chain + everyone.lambda_chain)  # 1 more is a doubling

people = everyone[~everyone.censored].copy()
y = people.case.to_numpy()
young = (people.age < 70).to_numpy()
print(f"{everyone.censored.sum()} are censored. Of the other {len(y)}, {y.sum()} are cases.")
print(f"The marker's own AUC is {metrics.roc_auc(y, people.marker):.2f}.")
print(f"Mean marker under 70: {people.marker[young].mean():.1f}")
print(f"Mean marker at 70 and over: {people.marker[~young].mean():.1f}")


# %% [markdown] slide=["Light chains rise with age, so the marker might only repeat what she knows.", "# Compare two nested logistic regressions", "The **old** model has age and sex. The **new** one has these and the marker.", "They are **nested**: with the marker's weight at 0, the new model becomes the old one.", "A very large `C` switches off the penalty, as the coming test requires."]
# That AUC does not answer the doctor's question. Light chains rise with age, so the marker might only repeat what she already knows.
#
# We therefore compare two logistic regressions. The *old* one has age and sex, and the *new* one has these and the marker. They are **nested models** (which has nothing to do with nested cross-validation): if we set the marker's weight to 0, the new model becomes the old one. A very large `C` switches off scikit-learn's penalty, as the coming test requires. The other two settings make the fit precise.

# %% slide=["@code 1"]
def fit(X: np.ndarray, y: np.ndarray) -> LogisticRegression:
    """A logistic regression without a penalty."""
    return LogisticRegression(C=1e9, solver="newton-cholesky", tol=1e-8).fit(X, y)


X_old = people[["age", "male"]].to_numpy(dtype=float)
X_new = people[["age", "male", "marker"]].to_numpy(dtype=float)


# %% [markdown] slide=["# The likelihood is the probability given to what happened", "A person with a risk of 0.3 contributes 0.3 if she died, and 0.7 if she lived.", "The product over everyone is the **likelihood**. It is tiny, so we add logarithms.", "Fitting a logistic regression makes this **log-likelihood** as high as possible."]
# To score a fit, we ask what probability it gave to what really happened. A person with a risk of 0.3 contributes 0.3 if she died, and 0.7 if she lived. The product over all the people is the **likelihood**. For two such people, of whom one died, it is 0.3 × 0.7 = 0.21.
#
# For thousands of people the product is tiny, so we add logarithms instead of multiplying. Fitting a logistic regression means making this **log-likelihood** as high as possible.

# %% slide=["@code 1"]
def log_likelihood(X: np.ndarray, y: np.ndarray) -> float:
    """The logarithm of the probability that a model fitted to X gives to the outcomes y."""
    risk = fit(X, y).predict_proba(X)[:, 1]
    probability = np.where(y == 1, risk, 1 - risk)
    return np.log(probability).sum()


old_fit = log_likelihood(X_old, y)
new_fit = log_likelihood(X_new, y)
loss = log_loss(y, fit(X_new, y).predict_proba(X_new), normalize=False)
print(f"Log-likelihood: old {old_fit:.1f}, new {new_fit:.1f}; scikit-learn's log loss {loss:.1f}")

# %% [markdown] slide=["# Predict: can a useless marker make the fit worse?", "The marker raises the log-likelihood from −2281.1 to −2179.8.", "Twice the increase is the **likelihood-ratio statistic**:", "@formula", "We replace the marker with random numbers. Can $G$ be negative?", "> No. The new model can copy the old one, and usually fits some chance pattern too."]
# The logarithm of a probability is negative, and the new model's total is nearer 0, so it fits better. Lecture 10's log loss is the mean of the same logarithms, with the opposite sign, and `normalize=False` asks for their sum. Twice the increase is the **likelihood-ratio statistic**:
#
# $$G = 2 \times (\text{new log-likelihood} - \text{old log-likelihood})$$
#
# **Predict.** We replace the marker with random numbers. Can $G$ be negative?
#
# <details><summary>Show the answer</summary>
#
# No. The new model can always copy the old one, and it usually fits some chance pattern as well. So an increase alone proves nothing: we must know how large an increase chance gives.
#
# </details>

# %% [markdown] slide=["# The likelihood-ratio test says that the marker adds something", "For a useless marker, $G$ is chi-squared with one degree of freedom.", "Its mean is 1, and it exceeds 3.84 one time in twenty. We simulate sixty such markers."]
# For a useless marker, $G$ follows lecture 10's chi-squared distribution, with one degree of freedom because we added one weight. Its mean is 1, and it exceeds 3.84 one time in twenty. The p-value is the area of that distribution beyond our $G$, which `stats.chi2.sf` computes. We simulate sixty useless markers, and then test the real one.

# %% slide=["@output"]
rng = np.random.default_rng(0)
by_chance = np.zeros(60)
for repeat in range(60):
    with_noise = np.column_stack([X_old, rng.normal(size=len(y))])  # adds a random column
    by_chance[repeat] = 2 * (log_likelihood(with_noise, y) - old_fit)
G = 2 * (new_fit - old_fit)
print(f"Useless markers: mean G {by_chance.mean():.1f}; {np.sum(by_chance > 3.84)} above 3.84")
print(f"Light chains: G = {G:.0f}, p = {stats.chi2.sf(G, df=1):.0e}")

# %% [markdown] slide=["The light chains are far beyond chance. But the test does not say how much they add."]
# The useless markers behave as the theory says, and the light chains are far beyond anything that chance gives (`6e-46` means 6 × 10⁻⁴⁶). This is the **likelihood-ratio test**. It needs no held-out patients, because the chi-squared distribution already allows for the fitting of chance patterns. But it says only that the marker adds *something*, and not how much.

# %%
# Checking code: see the start page.
assert 0.4 < by_chance.mean() < 1.8 and by_chance.max() < G / 10, "far beyond chance"
assert np.isclose(new_fit, -loss)


# %% [markdown] slide=["# Despite its tiny p-value, the marker adds about 0.02 of AUC", "To estimate how much it adds, we need held-out risks.", "We use five-fold cross-validation, with the same folds for both models."]
# ## 2. How much does it add? (20 min)
#
# To estimate how much, we do need held-out risks. We get them by five-fold cross-validation, with the same folds for both models. We also write a helper that puts an interval into words.

# %% slide=[]
def held_out(table: pd.DataFrame, columns: list[str], seed: int = 0) -> np.ndarray:
    """Each person's risk, from a model on these columns that was fitted without them."""
    X = table[columns].to_numpy(dtype=float)
    y = table.case.to_numpy()
    risk = np.zeros(len(y))
    for train, test in kfold(len(y), k=5, stratify=y, seed=seed):
        risk[test] = fit(X[train], y[train]).predict_proba(X[test])[:, 1]
    return risk


def in_words(interval: inference.Interval, digits: int = 2) -> str:
    """An estimate and its interval, as a paper gives them."""
    value, low, high = interval
    return f"{value:.{digits}f} (95% CI {low:.{digits}f} to {high:.{digits}f})"


# %% [markdown] slide=["Three repeats show that the choice of folds matters little."]
# We repeat the cross-validation three times, to see that the choice of folds matters little, and work with the first repeat.

# %% slide=["@output"]
repeats = []
for seed in range(3):
    old = held_out(people, ["age", "male"], seed)
    new = held_out(people, ["age", "male", "marker"], seed)
    repeats.append((old, new))
    print(f"AUC: old {metrics.roc_auc(y, old):.3f}, new {metrics.roc_auc(y, new):.3f}")
old, new = repeats[0]
print("Difference:", in_words(inference.auc_difference(y, new, old), digits=3))


# %% [markdown] slide=["# Does the marker improve the doctor's decisions?", "We assume that a review helps the cases. Anyone else's review is **needless**.", "She invites from a risk of 0.2, so an overlooked case is as bad as four needless reviews.", "**Net benefit** is the cases invited, minus a quarter of the needless reviews."]
# Despite its tiny p-value, the marker adds only about 0.02 to the AUC. Does it improve the doctor's decisions?
#
# We assume that a review helps the cases, and call anyone else's review needless. Suppose that she invites people from a risk of 0.2, which means that overlooking a case is as bad as four needless reviews. We subtract the old model's net benefit from the new one's, and bootstrap the difference. We also count the invitations, to see where the difference comes from.

# %% slide=["# Most of the improvement is in needless reviews avoided", "@output", "The doctor invites hardly any more cases."]
def per_1000(y: np.ndarray, risk: np.ndarray) -> float:
    """The net benefit of inviting from a risk of 0.2, per 1,000 people."""
    return 1000 * metrics.net_benefit(y, risk, [0.2])[0]


def added_benefit(y: np.ndarray, old: np.ndarray, new: np.ndarray) -> inference.Interval:
    """The new model's net benefit minus the old one's, per 1,000 people, with its interval."""
    return inference.bootstrap_difference(per_1000, y, new, old, repeats=500)


print("Difference in net benefit per 1,000:", in_words(added_benefit(y, old, new), digits=1))
for name, risk in {"old": old, "new": new}.items():
    tp, fp, _, _ = metrics.counts(y, risk >= 0.2)
    print(f"{name}: {tp} cases invited, {fp} needless reviews")
changed = (old >= 0.2) != (new >= 0.2)
print(f"The decision changes for {changed.sum()} people ({changed.mean():.0%}).")

# %% slide=["# The marker is worth four or five more cases per 1,000 people", "@figure"]
# Figure: Decision curves of the old and new models lie close together, and their difference is a
# few cases per 1,000 people at every threshold from 0.05 to 0.4.
thresholds = np.arange(5, 41) / 100
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4))
for name, risk in {"with the marker": new, "age and sex": old}.items():
    left.plot(thresholds, 1000 * metrics.net_benefit(y, risk, thresholds), label=name)
invite_all = 1000 * metrics.net_benefit(y, np.ones(len(y)), thresholds)
left.plot(thresholds, invite_all, "--", color=plots.GREY, label="invite all")
left.set(xlabel="Risk threshold", ylabel="Net benefit per 1,000 people", ylim=(0, 95))
left.set_title("Decision curves", weight="normal")
left.legend()
for before, after in repeats:
    curve = metrics.net_benefit(y, after, thresholds) - metrics.net_benefit(y, before, thresholds)
    right.plot(thresholds, 1000 * curve, color="C0", alpha=0.6, linewidth=1.3)
right.set(xlabel="Risk threshold", ylabel="New minus old, per 1,000 people", ylim=(0, 8))
right.set_title("Their difference, enlarged, in three repeats", weight="normal")
fig.suptitle("Age and sex give most of the benefit, and the marker adds a little")
plt.show()

# %% [markdown] slide=["That is at the doctor's threshold of 0.2, and before the cost of the blood tests.", "# Was our old model too easy to beat?", "The marker may partly repeat **creatinine**, a routine test of the kidneys.", "But not everyone had it measured. These are the mean age and proportion of cases:"]
# The marker changes the decision for 7% of the people, in one direction or the other, but the doctor invites hardly any more cases. Most of the improvement is in needless reviews avoided, four of which count as one case. In all, that is *as good as* finding four or five more cases per 1,000 people. We have not yet counted the cost of the 1,000 blood tests, which the exercises do.
#
# ### A stronger old model, and the people left out
#
# Perhaps our old model was too easy to beat. The kidneys clear light chains, so the marker may partly repeat *creatinine*, a routine test of the kidneys. But not everyone had creatinine measured. Before we leave anyone out, we look at who they are.

# %% slide=["@output"]
people["has_creatinine"] = people.creatinine.notna()  # True where it is not missing
overview = people.groupby("has_creatinine")[["age", "case"]].mean()
overview["people"] = people.has_creatinine.value_counts()
overview.round(2)

# %% [markdown] slide=["Those without a result are younger, and fewer died. They are not a random sample.", "# A sensitivity analysis measures the added value again", "We look separately at the people with and without a creatinine result.", "A **stronger old model** also has creatinine, and the squares of age and creatinine.", "We bring back the censored, as if all had survived, and as if all had died."]
# The 1,306 people without a creatinine result are younger, and only 5% of them died, against 14% of the others. They are not a random sample, so we look at the two groups separately.
#
# For those with a result, we build a stronger old model. It has creatinine, and the squares of age and creatinine, which let its logit follow a curve. We also bring back the censored people in two opposite ways: as if all had survived, and as if all had died.

# %% slide=[]
people["age_squared"] = (people.age - 65) ** 2 / 100  # 65 and 100 only keep the numbers small
people["kidney"] = np.log2(people.creatinine)
people["kidney_squared"] = people.kidney**2
simple = ["age", "male"]
stronger = ["age", "male", "age_squared", "kidney", "kidney_squared"]
all_died = everyone.assign(case=np.where(everyone.censored, 1, everyone.case))
analyses = {  # who is included, and the old model's features
    "Main analysis": (people, simple),
    "Censored as survivors": (everyone, simple),
    "Censored as cases": (all_died, simple),
    "No creatinine result": (people[~people.has_creatinine], simple),
    "Creatinine result": (people[people.has_creatinine], simple),
    "Creatinine result, stronger model": (people[people.has_creatinine], stronger),
}

# %% [markdown] slide=[]
# This is a sensitivity analysis, as in lecture 4. In each version we add the marker to the old model, and measure both differences again.

# %% slide=[]
added_auc = {}
added_net = {}
for name, (table, columns) in analyses.items():
    before = held_out(table, columns)
    after = held_out(table, columns + ["marker"])
    added_auc[name] = inference.auc_difference(table.case, after, before)
    added_net[name] = added_benefit(table.case.to_numpy(), before, after)

# %% slide=["# The marker does not merely repeat creatinine", "@figure"]
# Figure: Two forest plots of what the marker adds in six analyses: about 0.02 of AUC and four cases
# per 1,000 in five of them, and nothing clear in the people with no creatinine result.
fig, (above, below) = plt.subplots(2, 1, figsize=(10, 5.2))
plots.plot_intervals(added_auc, reference=0, ax=above)
above.set_xlabel("Increase in AUC, with 95% CI")
plots.plot_intervals(added_net, reference=0, ax=below)
below.set_xlabel("Increase in net benefit per 1,000 people, with 95% CI")
fig.suptitle("Five analyses find a small improvement, and one is inconclusive")
plt.show()

# %% [markdown] slide=["# Added value depends on what is known, and on who is studied", "The censored hardly change the result, whichever outcome we give them.", "Against the stronger model, the marker adds 0.016 of AUC instead of 0.023.", "For the people without a creatinine result, we have not shown that it helps.", "Alone, its AUC was about 0.2 above chance: ten times what it adds to age and sex."]
# The censored people hardly change the result, whichever outcome we give them. Against the stronger old model the increase in AUC is estimated at 0.016 instead of 0.023. Its interval stays above 0, as does that of the net benefit, so the marker does not merely repeat creatinine. For the people without a creatinine result, we have not shown that it helps.
#
# **Added value always depends on what is already known, and on the people studied.** Alone, the marker's AUC was about 0.2 above chance, which is ten times what it adds to age and sex. We continue with the main analysis, as the doctor knows everyone's age and sex.

# %%
# Checking code: see the start page.
for before, after in repeats:
    assert per_1000(y, after) - per_1000(y, before) > 2, "the marker improves decisions"
assert 0.03 < changed.mean() < 0.1, "a minority of the decisions change"
with_stronger = added_auc["Creatinine result, stronger model"].estimate
assert added_auc["Creatinine result"].estimate > with_stronger > 0.01
for name in analyses:
    is_clear = name != "No creatinine result"
    assert (added_auc[name].low > 0) == is_clear and (added_net[name].low > 0) == is_clear
for name in ("Censored as survivors", "Censored as cases"):
    assert abs(added_auc[name].estimate - added_auc["Main analysis"].estimate) < 0.004


# %% [markdown] slide=["# The NRI asks whose risk moved the right way", "The **net reclassification index** compares the proportions who move each way:", "@formula", "In the **category-free** version, any move counts.", "Three cases move up and one down. Three others move down and two up.", "The NRI is then 2/4 + 1/5 = 0.7."]
# ## 3. Why reclassification misleads (14 min)
#
# An increase of 0.02 looks small, and many papers report a larger number beside it. The **net reclassification index (NRI)** asks whose risk moved the right way: up for the cases, and down for the others. Within each of the two groups, it takes the proportion who moved the right way minus the proportion who moved the wrong way. It then adds the two results:
#
# $$\text{NRI} = (\text{up} - \text{down})_\text{cases} + (\text{down} - \text{up})_\text{others}$$
#
# In the *category-free* version, any move counts. Suppose that three of four cases move up and one down, while three of five others move down and two up. The NRI is 2/4 + 1/5 = 0.7. In the code, a move up counts 1 and a move down −1, so a group's mean is its proportion up minus its proportion down.

# %% slide=["# An NRI of 0.34 does not mean “34% better classified”", "@code 1", "@output"]
def nri(y: np.ndarray, change: np.ndarray) -> float:
    """The category-free NRI, from each person's new risk minus their old risk."""
    move = np.sign(change)  # 1 for up, -1 for down, 0 for no change
    return move[y == 1].mean() - move[y == 0].mean()


nine_outcomes = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0])
nine_changes = np.array([0.1, 0.1, 0.1, -0.1, -0.1, -0.1, -0.1, 0.1, 0.1])
print(f"Our example: {nri(nine_outcomes, nine_changes):.2f}")
print("Light chains:", in_words(inference.bootstrap_interval(nri, y, new - old, repeats=500)))

# %% [markdown] slide=["The NRI adds proportions of two different groups, and can reach 2.", "It ignores how far a risk moved, and whether any decision changed.", "# Predict: what is the NRI with no blood test at all?", "We only exaggerate the old risks, so that high risks rise and low ones fall.", "We double each logit's distance from the logit of the prevalence.", "What is the NRI?", "@answer"]
# It is tempting to say that "34% of patients were better classified". That is wrong, because the NRI adds proportions of two different groups, and can reach 2. It also ignores how far a risk moved, and whether any decision changed.
#
# **Predict.** We take no blood at all. We only exaggerate the old risks, by doubling each logit's distance from the logit of the prevalence. High risks rise, and low ones fall. What is the NRI?
#
# <details><summary>Show the answer</summary>
#
# About 0.9, far more than the real marker's. Most cases had high risks, so they move up. Most of the others had low risks, so they move down.
#
# </details>

# %% slide=["# Only the NRI rewards exaggerated risks", "@output"]
centre = np.log(y.mean() / (1 - y.mean()))  # the logit of the prevalence
old_logit = np.log(old / (1 - old))
exaggerated_logit = centre + 2 * (old_logit - centre)
exaggerated = 1 / (1 + np.exp(-exaggerated_logit))

false_nri = inference.bootstrap_interval(nri, y, exaggerated - old, repeats=500)
brier_change = inference.bootstrap_difference(metrics.brier_score, y, exaggerated, old, repeats=500)
benefit_change = added_benefit(y, old, exaggerated)
print("NRI:", in_words(false_nri))
print(f"AUC: old {metrics.roc_auc(y, old):.3f}, exaggerated {metrics.roc_auc(y, exaggerated):.3f}")
print("Change in Brier score:", in_words(brier_change, digits=3))
print("Change in net benefit per 1,000:", in_words(benefit_change, digits=1))

# %% [markdown] slide=["The AUC is unchanged, because the order of the people is the same.", "The Brier score is clearly worse, and the net benefit probably is too.", "# Overfitting exaggerates risks too", "We simulate forty small studies. Each fits both models to 500 of our people.", "Its “markers” are twenty columns of random noise.", "Each study is then tested properly, on all the other people."]
# The AUC is unchanged, because the order of the people is the same. The Brier score clearly increases, which shows that the risks have become worse. The net benefit probably decreases too, although its interval reaches almost to 0. Only the NRI reports an improvement, and a large one.
#
# Nobody exaggerates risks on purpose, but overfitting has the same effect. We simulate forty small studies. Each fits both models to 500 of our people, with twenty columns of random noise as its "markers". Each is then tested properly, on all the other people.

# %% slide=[]
results = []
for train, test in holdout(len(y), test_size=1 - 500 / len(y), stratify=y, repeats=40):
    X_noise = np.column_stack([X_old, rng.normal(size=(len(y), 20))])
    before = fit(X_old[train], y[train]).predict_proba(X_old[test])[:, 1]
    after = fit(X_noise[train], y[train]).predict_proba(X_noise[test])[:, 1]
    auc_change = metrics.roc_auc(y[test], after) - metrics.roc_auc(y[test], before)
    net_change = per_1000(y[test], after) - per_1000(y[test], before)
    results.append([nri(y[test], after - before), auc_change, net_change])
studies = pd.DataFrame(results, columns=["NRI", "Change in AUC", "Change in net benefit per 1,000"])

# %% slide=["# A separate test set does not make the NRI trustworthy", "@figure"]
# Figure: Three histograms of forty simulated studies of noise markers: the NRI is nearly always
# above 0, while the changes in AUC and net benefit are below it.
fig, panels = plt.subplots(1, 3, figsize=(11, 3.3), sharey=True)
for ax, name in zip(panels, studies):
    reach = 1.05 * studies[name].abs().max()
    ax.hist(studies[name], np.linspace(-reach, reach, 21), edgecolor="white")
    ax.axvline(0, color="black", linewidth=1)
    ax.set(xlabel=name)
    ax.locator_params(axis="x", nbins=4)
    ax.locator_params(axis="y", integer=True)
    ax.set_title(f"positive in {np.sum(studies[name] > 0)} of 40", weight="normal")
panels[0].set_ylabel("Simulated studies")
fig.suptitle("Noise makes the model worse, yet the NRI is usually positive")
plt.show()

# %% [markdown] slide=["The noise lowers the AUC and net benefit, yet the NRI is positive in 39 of 40 studies.", "When a paper rests on the NRI, ask for the calibration plot and the decision curve."]
# The noise lowers the AUC and the net benefit, as it should, while the NRI is positive in 39 of the 40 studies. So a separate test set does not make the NRI trustworthy (Pepe et al. 2015). When a paper's argument for a marker rests on it, ask for the calibration plot and the decision curve.

# %%
# Checking code: see the start page.
assert false_nri.estimate > 2 * nri(y, new - old), "the NRI rewards exaggeration"
assert brier_change.low > 0 and benefit_change.estimate < 0, "these measures do not"
positive = (studies > 0).mean()
assert positive.iloc[0] > 0.7 and positive.iloc[1:].max() < 0.15, "only the NRI rewards noise"


# %% [markdown] slide=["# Each idea of fairness asks for something to be equal", "A model that works well on average may still serve some groups badly.", "@table"]
# ## 4. For whom does it work? (20 min)
#
# A model that works well on average may still serve some groups badly. There are several ideas of fairness, and each asks for something to be equal between groups.
#
# | Criterion | What is equal | The complaint that it prevents |
# |---|---|---|
# | **Calibration by group** | The meaning of a risk | "My 20% is really 40%." |
# | **Equalised odds** (not lecture 5's odds) | Sensitivity, and false positive rate (FPR) | "Cases like me are overlooked more often." |
# | **Predictive parity** | PPV | "My invitation is more often needless." |

# %% [markdown] slide=["# We audit the new model by sex and by age", "**O/E** is observed over expected cases: in the whole group, and in those invited.", "**PPV** is the proportion of the invited who are cases."]
# We audit the new model by sex and by age, at the doctor's threshold. We take O/E twice: in the whole group, and among those whom she invites.

# %% slide=[]
def audit(y: np.ndarray, risk: np.ndarray, threshold: float = 0.2) -> pd.Series:
    """One group's prevalence, calibration and error rates."""
    invited = risk >= threshold
    tp, fp, fn, tn = metrics.counts(y, invited)
    measures = {
        "prevalence": y.mean(),
        "O/E": y.sum() / risk.sum(),
        "O/E if invited": tp / risk[invited].sum(),
        "sensitivity": tp / (tp + fn),
        "FPR": fp / (fp + tn),
        "PPV": tp / (tp + fp),
    }
    return pd.Series(measures)


# %% [markdown] slide=[]
# Each group is a mask, and gets one column of the table.

# %% slide=["@output"]
male = people.male.to_numpy()
groups = {"women": ~male, "men": male, "under 70": young, "70 and over": ~young}
by_group = pd.DataFrame({name: audit(y[rows], new[rows]) for name, rows in groups.items()})
by_group.round(2)


# %% [markdown] slide=["# Women and men show no clear difference", "Each difference has a 95% bootstrap interval, from *low* to *high*."]
# Fairness is about the differences between groups, so these need intervals. We audit both groups again in each of 1,000 bootstrap samples, and keep the middle 95% of the differences.

# %% slide=["@output"]
def compare(first: str, second: str) -> pd.DataFrame:
    """One group's audit minus that of the other group, with the limits of the 95% intervals."""
    differences = []
    for drawn, _ in bootstrap(len(y), repeats=1000):
        is_first = groups[first][drawn]  # True or False for each drawn person
        one, other = drawn[is_first], drawn[~is_first]
        differences.append(audit(y[one], new[one]) - audit(y[other], new[other]))
    samples = pd.DataFrame(differences)
    table = pd.DataFrame({f"({first}) − ({second})": by_group[first] - by_group[second]})
    return table.assign(low=samples.quantile(0.025), high=samples.quantile(0.975))


by_sex = compare("men", "women")
by_sex.round(3)

# %% [markdown] slide=["Every interval includes 0, although the men's sensitivity could be up to 0.1 lower."]
# Women and men show no clear difference: every interval includes 0, although the men's sensitivity could be up to 0.1 lower. Next we compare the age groups.

# %% slide=["# The age groups are far from equalised odds", "@output"]
by_age = compare("under 70", "70 and over")
by_age.round(3)

# %% [markdown] slide=["The model invites 81% of the older cases, and only 11% of the younger ones.", "It also invites half of the older people who will live."]
# The age groups show no clear difference in overall O/E or in PPV, but they are far from equalised odds. The model invites 81% of the older cases and only 11% of the younger ones. It also invites half of the older people who will live.
#
# An O/E near 1 is only an average. For sex it even had to be near 1: when a logistic regression has a yes/no feature, fitting makes O/E exactly 1 in the training patients of both kinds. So we also draw calibration, with bins that reach beyond the threshold, where the invitations are made.

# %% slide=["# An O/E near 1 is only an average, so draw calibration too", "@figure"]
# Figure: Calibration plots by sex and by age. Women, men and older people lie near the diagonal.
# People under 70 lie near it below the threshold, and above it, with wide intervals, beyond.
fig, panels = plt.subplots(1, 2, figsize=(9.6, 5), sharey=True)
edges = [0, 0.05, 0.1, 0.2, 0.4, 1]
for ax, names in zip(panels, [["women", "men"], ["under 70", "70 and over"]]):
    for name, shape in zip(names, "os"):
        rows = groups[name]
        predicted, observed, size = metrics.calibration_curve(y[rows], new[rows], bins=edges)
        bars = [inference.wilson_interval(round(p * n), n) for p, n in zip(observed, size)]
        _, low, high = np.transpose(bars)
        reach = np.abs([observed - low, high - observed])
        ax.errorbar(predicted, observed, reach, fmt=f"{shape}-", ms=5, lw=1.3, label=name)
    ax.plot([0, 0.9], [0, 0.9], "--", color=plots.GREY, linewidth=1)
    ax.axvline(0.2, color="black", linewidth=1, label="threshold")
    ax.set(xlabel="Predicted risk", aspect=1)
    ax.legend(loc="lower right")
panels[0].set_ylabel("Proportion who died, with 95% CI")
panels[0].set_title("Both sexes lie near the diagonal")
panels[1].set_title("Under 70, high risks may be too low")
plt.show()

# %% [markdown] slide=[]
# Below the threshold, all four groups lie near the diagonal. Beyond it, the people under 70 lie above the diagonal, with wide intervals. Their overall O/E could not show this, because so few of them have high risks. We look at these few.

# %% slide=["# We cannot claim that a high risk means the same at all ages", "@output"]
for name in ["under 70", "70 and over"]:
    invited = groups[name] & (new >= 0.2)
    died = inference.wilson_interval(y[invited].sum(), invited.sum())
    print(f"{name}: {invited.sum()} invited, with a mean risk of {new[invited].mean():.2f}")
    print("    proportion who died", in_words(died))

# %% [markdown] slide=["Under 70, the mean risk lies at the very edge of the interval.", "We have made many comparisons, so this could be chance."]
# The 76 younger people who are invited have a mean risk of 0.29, but 0.39 of them died. Their mean risk lies at the very edge of that interval. Likewise, the age groups' difference in "O/E if invited" has an interval that only just excludes 0. We have made many comparisons, so this could be chance. But **we cannot claim that a high risk means the same at all ages**.
#
# The error would not make these invitations wrong, since a higher risk justifies them all the more. It would also explain the similar PPVs. The PPV is the proportion of the invited who die, so with correct risks it should equal their mean risk: 0.29 under 70, against 0.39 in the older group.

# %% [markdown] slide=["# Does the marker improve decisions in every group?"]
# Finally, does the marker improve decisions in every group?

# %% slide=["@output"]
benefit_by_group = {}
for name, rows in groups.items():
    benefit_by_group[name] = added_benefit(y[rows], old[rows], new[rows])
    print(f"{name:12} added net benefit per 1,000: {in_words(benefit_by_group[name], digits=1)}")
print(f"Without the marker, {np.sum(old[young] >= 0.2)} people under 70 are invited.")

# %% [markdown] slide=["All four estimates are positive, but two of the intervals include 0.", "They are too wide for us to rank the groups.", "# We can now answer the doctor", "The test does tell her something new.", "It changes her decision for about one person in fourteen.", "Its main benefit is fewer needless reviews.", "It finds a few younger people at high risk, but she would still overlook most younger cases."]
# All four estimates are positive, but the intervals for women and for older people include 0, and they are too wide for us to rank the groups. Under 70, the marker is the only reason that anyone is invited at all.
#
# We can now answer the doctor. The test does tell her something new. It changes her decision for about one person in fourteen, and its main benefit is fewer needless reviews. It gives her a way to find a few younger people at high risk, but she would still overlook most of the younger cases.

# %%
# Checking code: see the start page.
for _, risk in repeats:
    younger = audit(y[young], risk[young])
    older = audit(y[~young], risk[~young])
    assert abs(younger["O/E"] - older["O/E"]) < 0.1 and abs(younger["PPV"] - older["PPV"]) < 0.1
    assert older["sensitivity"] > 5 * younger["sensitivity"], "yet sensitivities are far apart"
    assert younger["O/E if invited"] > 1.25 and abs(older["O/E if invited"] - 1) < 0.05
assert abs(by_age.low["O/E if invited"]) < 0.1, "borderline"
assert (by_sex.low < 0.005).all() and (by_sex.high > 0).all()
assert all(each.estimate > 0 for each in benefit_by_group.values())
assert np.sum(old[young] >= 0.2) == 0
assert benefit_by_group["women"].low < 0 and benefit_by_group["70 and over"].low < 0

# %% [markdown] slide=["# Could a better model meet all the criteria?", "At prevalence $p$, a proportion $p \\times \\text{sensitivity}$ of the people are true positives.", "A proportion $(1 - p) \\times \\text{FPR}$ are false positives. Divide the first by the second:", "@formula", "With equal sensitivity and FPR, different prevalences give different PPVs.", "The exceptions are a rule with no false positives, and one that finds no case."]
# ## 5. Why they cannot all be equal (11 min)
#
# Could a better model meet all the criteria? In a group with prevalence $p$, the true positives make up a proportion $p \times \text{sensitivity}$ of the people, and the false positives $(1 - p) \times \text{FPR}$. Dividing the first by the second gives the odds that an invited person is a case:
#
# $$\frac{\text{PPV}}{1 - \text{PPV}} = \frac{p}{1 - p} \times \frac{\text{sensitivity}}{\text{FPR}}$$
#
# So if two groups have the same sensitivity and FPR, but different prevalences, their PPVs must differ (Chouldechova 2017). The only exceptions are a rule with no false positives, and one that finds no case. We apply the older group's error rates to each group's prevalence.

# %% slide=["# No amount of training can remove the conflict", "We apply the older group's sensitivity and FPR to each group's prevalence.", "@output"]
older = by_group["70 and over"]
for name in ["70 and over", "under 70"]:
    prevalence = by_group.loc["prevalence", name]
    odds = prevalence / (1 - prevalence) * older["sensitivity"] / older["FPR"]
    print(f"{name}: prevalence {prevalence:.2f}, PPV by the formula {odds / (1 + odds):.2f}")


# %% [markdown] slide=["For the older group, the formula gives the PPV that we counted.", "With the same error rates, the younger group's PPV would be only 0.08."]
# For the older group, the formula gives the PPV of 0.38 that we counted. With the same error rates, the younger group's PPV would be only 0.08. This follows from arithmetic, so no amount of training can remove it.
#
# In practice, the doctor could bring the sensitivities closer by giving younger people a lower threshold. The figure shows a threshold of 0.1 for them. If an overlooked case is still as bad as four needless reviews, their net benefit (in the title) is then below 0, which is the net benefit of inviting nobody.

# %% slide=["# A lower threshold under 70 brings the sensitivities closer", "@figure", "Net benefit keeps the doctor's weighing of the harms. Inviting nobody gives 0."]
# Figure: Bars of sensitivity, false positive rate and PPV by age group: with a threshold of 0.1 for
# people under 70, all three are lower than in the older group.
def draw_groups(threshold_under_70: float = 0.1) -> None:
    measures = ["sensitivity", "FPR", "PPV"]
    rates = {
        f"under 70, from {threshold_under_70:.2f}": audit(y[young], new[young], threshold_under_70),
        "70 and over, from 0.20": audit(y[~young], new[~young]),
    }
    invited = new[young] >= threshold_under_70
    benefit = inference.bootstrap_interval(per_1000, y[young], invited.astype(float), repeats=500)
    _, ax = plt.subplots(figsize=(8, 4))
    for offset, (name, rate) in zip([-0.2, 0.2], rates.items()):
        bars = ax.bar(np.arange(3) + offset, rate[measures], 0.38, label=name)
        ax.bar_label(bars, fmt="%.2f")
    ax.set_xticks(range(3), ["Sensitivity", "False positive rate", "PPV"])
    ax.set(ylim=(0, 1.1), ylabel="Proportion")
    net = in_words(benefit, digits=1).replace("-", "−")
    ax.set_title(f"Under 70: {invited.sum():,} invited\nNet benefit per 1,000: {net}")
    plots.legend_below(ax, columns=2)
    plt.show()


draw_groups()

# %% [markdown] slide=[]
# Move the younger group's threshold.
#
# 1. Where do the sensitivities come closest? What has happened to the PPV?
# 2. Where do the PPVs come closest?
# 3. At equal sensitivity, are younger people better off than if none were invited?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_groups, threshold_under_70=(0.01, 0.25, 0.01))

# %% [markdown] slide=["# Try to match the sensitivities", "@figure", "Where do they come closest? What has happened to the PPV?", "> At 0.03. The PPV is then 0.07: about thirteen needless reviews for each case.", "# Try to match the PPVs", "@figure", "Where do they come closest?", "> At 0.2, where the sensitivities are far apart.", "# Who gains from equal sensitivity?", "@figure", "At equal sensitivity, are younger people better off than if none were invited?", "> Not by the doctor's weighing of the harms: their net benefit is far below 0.", "# Work out a threshold from the harms", "If a younger person's death is the greater loss, that is a good reason for a lower threshold.", "But the threshold should then follow from the harms, and not be chosen to match a rate."]
# <details><summary>Show the answers</summary>
#
# 1. At 0.03. The PPV is then 0.07, which means about thirteen needless reviews for each case.
# 2. At 0.2, where the sensitivities are far apart.
# 3. Not by the doctor's own weighing of the harms, as their net benefit is far below 0. If a younger person's death is the greater loss, that is a good reason for a lower threshold. But the threshold should then be worked out from the harms, and not chosen to match a rate.
#
# </details>

# %%
# Checking code: see the start page.
rates = by_group.T
odds = rates.prevalence / (1 - rates.prevalence)
assert np.allclose(rates.PPV / (1 - rates.PPV), odds * rates.sensitivity / rates.FPR)
assert per_1000(y[young], new[young] >= 0.1) < 0, "a threshold of 0.1 does harm under 70"

# %% [markdown] slide=["# The label may be only a substitute for what we care about", "Every check so far has trusted the recorded outcome, or **label**.", "One widely used algorithm chose patients for extra care by predicting their costs.", "Less was spent on Black patients with the same needs.", "So at the same score, they were sicker than White patients (Obermeyer et al. 2019)."]
# ## 6. A biased label (9 min)
#
# Every check so far has trusted the recorded outcome, which machine learning calls the **label**. Often the label is only a substitute for what we care about. One widely used algorithm chose patients for extra care by predicting their costs. Less was spent on Black patients with the same needs, so at the same score they were sicker than White patients (Obermeyer et al. 2019).
#
# We simulate such a fault. An imaginary register records every man's death, but loses each woman's with a probability of one half. We train on five such registers, and audit each model against its register and against the actual deaths.

# %% [markdown] slide=["# Predict: will an audit find a biased label?", "An imaginary register records every man's death, but loses about half of the women's.", "We train on it. An auditor checks women's O/E and AUC against the same register.", "Which of the two reveals the fault?", "@answer"]
# **Predict.** An auditor checks O/E and the AUC among women, using the same register. Which of the two reveals the fault?
#
# <details><summary>Show the answer</summary>
#
# Neither. The model has learnt to predict *recorded* deaths, and it does that well.
#
# </details>

# %% slide=["# A model can be well calibrated to a biased label", "The lowest and highest results from five simulated registers:", "@output"]
results = []
for seed in range(5):
    lost = ~male & (np.random.default_rng(seed).random(len(y)) < 0.5)
    recorded = np.where(lost, 0, y)
    risk = held_out(people.assign(case=recorded), ["age", "male", "marker"])
    for against, label in {"register": recorded, "actual deaths": y}.items():
        for sex in ["women", "men"]:
            rows = groups[sex]
            found = audit(label[rows], risk[rows])
            auc = metrics.roc_auc(label[rows], risk[rows])
            results.append([against, sex, found["O/E"], auc, found["sensitivity"]])
audits = pd.DataFrame(results, columns=["against", "sex", "O/E", "AUC", "sensitivity"])
audits.groupby(["against", "sex"], sort=False).agg(["min", "max"]).round(2)

# %% [markdown] slide=["Against the register, women's O/E is 1, and their AUC is good.", "In fact they die about twice as often as the model says."]
# The table gives the lowest and highest results of the five simulations. Against the register, women's O/E is 1 and their AUC is good. Their sensitivity is low, but that need not alarm the auditor: section 4 found a low sensitivity in a group with a low prevalence, and women now seem to be such a group. Against the actual deaths, women die about twice as often as the model says, and only about a third of their cases are invited, compared with 62% in section 4.

# %% [markdown] slide=["# Ask how the label was made", "“Women die less often” and “women's deaths are lost” look the same in the register.", "No measure that is computed from the register alone can distinguish them.", "Check a sample from each group against a better source."]
# No measure that is computed from the register alone can distinguish "women die less often" from "women's deaths are lost". You must ask how the label was made, and check a sample from each group against a better source.

# %%
# Checking code: see the start page.
women = audits.query("sex == 'women'")
assert women.query("against == 'register'")["O/E"].between(0.95, 1.05).all(), "it looks right"
assert (women.query("against == 'actual deaths'")["O/E"] > 1.7).all(), "and is far too low"

# %% [markdown] slide=[]
# ## Optional: a closer look
#
# You may skip to the take-aways. The exercises do not need this section.
#
# ### A smaller group
#
# A model can also fail in a smaller group than those that section 4 audited. We take the people in their fifties, and try the model with the square of age added.

# %% slide=[]
fifties = (people.age < 60).to_numpy()
curved = held_out(people, ["age", "male", "marker", "age_squared"])
for name, risk in {"new model": new, "with the square of age": curved}.items():
    in_fifties = inference.bootstrap_interval(metrics.observed_expected, y[fifties], risk[fifties])
    invited_young = audit(y[young], risk[young])["O/E if invited"]
    print(f"{name}: O/E under 60 {in_words(in_fifties)}")
    print(f"    O/E of the invited under 70: {invited_young:.2f}")

# %% [markdown] slide=[]
# People in their fifties die about a quarter more often than the model says. That error disappears when the logit may curve with age, so an audit can point to a repair, although this one does not help the invited under 70. We picked the group after looking, so both the error and the repair need a check in other patients.

# %%
# Checking code: see the start page.
assert audit(y[fifties], new[fifties])["O/E"] > 1.2 and in_fifties.low < 1 < in_fifties.high

# %% [markdown] slide=[]
# ### Where statisticians disagree
#
# **On added value.** Pepe et al. (2013) advise testing once, as in section 1, and then only estimating the size of the improvement. DeLong's test is too cautious for nested models that are scored on their training patients. Some authors accept the NRI, if it uses clinically meaningful categories of risk and its two parts are reported (Leening et al. 2014). Others reply that with two categories it only renames the changes in sensitivity and FPR, and that with more it counts unequal moves alike (Kerr et al. 2014).

# %% [markdown] slide=[]
# **On fairness.** One side holds that people at the same risk should be treated alike, and that forcing error rates to match can harm the group that it is meant to protect (Corbett-Davies and Goel 2018). The other notes that past data may already be unjust, and that equal performance is sometimes the right aim (Rajkomar et al. 2018). Requiring equalised odds also gives a model's makers a reason to improve it for the group that it serves worst (Hardt et al. 2016). In your own work, report calibration, error rates and net benefit by group, and say which you put first.

# %% [markdown] slide=["# Take-aways: added value", "@item 1-4", "# Take-aways: fairness", "@item 5-7"]
# ## Take-aways
#
# - Judge a marker by what it adds to everything already known, and not by its own AUC.
# - The likelihood-ratio test says whether it adds anything. Held-out differences in AUC and net benefit say how much.
# - Look at who was left out, and test whether the result depends on them.
# - The category-free NRI rewards exaggerated risks, even in new patients.
# - Check each group's calibration where the decisions are made, and not only on average.
# - Where prevalence differs, a useful but imperfect rule cannot make sensitivity, FPR and PPV all equal.
# - A model can be well calibrated to a biased label.

# %% [markdown] slide=[]
# ## Further reading
#
# - Chouldechova A. Fair prediction with disparate impact. *Big Data* 2017;5:153–163.
# - Corbett-Davies S, Goel S. The measure and mismeasure of fairness: a critical review of fair machine learning. Preprint, 2018.
# - Hardt M, Price E, Srebro N. Equality of opportunity in supervised learning. *Advances in Neural Information Processing Systems* 2016;29.
# - Kerr KF et al. Net reclassification indices for evaluating risk prediction instruments. *Epidemiology* 2014;25:114–121.
# - Leening MJG et al. Net reclassification improvement: computation, interpretation, and controversies. *Annals of Internal Medicine* 2014;160:122–131.
# - Obermeyer Z et al. Dissecting racial bias in an algorithm used to manage the health of populations. *Science* 2019;366:447–453.

# %% [markdown] slide=[]
# - Pepe MS et al. Testing for improvement in prediction model performance. *Statistics in Medicine* 2013;32:1467–1482.
# - Pepe MS et al. The net reclassification index (NRI): a misleading measure of prediction improvement even with independent test data sets. *Statistics in Biosciences* 2015;7:282–295.
# - Rajkomar A et al. Ensuring fairness in machine learning to advance health equity. *Annals of Internal Medicine* 2018;169:866–872.
#
# **Data:** Dispenzieri et al., *Mayo Clinic Proceedings* 2012;87:517, from Therneau's R package `survival`. LGPL 2 or later.
#
# **Now try** [the exercises](../../exercises/lab_3_added_value_and_fairness.ipynb), or return to the [start page](../../start.ipynb).
