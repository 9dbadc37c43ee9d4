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
# # Lab 5 · Audit a claim
#
# A liver clinic is offered a model that warns when a patient is likely to die within two years. The vendor's figures are excellent, and every one of them was computed correctly. The clinic asks for your opinion. **What would this model do for the next patient through the door?**
#
# By the end you will be able to:
#
# - reproduce a claim, and find five faults that its figures do not show;
# - repair each fault, and measure what it was worth;
# - write a verdict, and put the same questions to any paper.
#
# **You need** PPV ([lecture 3](../03_sensitivity_specificity.ipynb)), leakage ([lecture 7](../07_holdout.ipynb)), grouped folds ([lecture 8](../08_cross_validation_bootstrap.ipynb)), and O/E and net benefit ([lecture 10](../10_choosing_a_model.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import datasets, inference, metrics, plots
from course_utils.resampling import kfold
from course_utils.widgets import explore

plots.use_style()

# %% [markdown]
# ## 1. Reproduce the claim (15 min)
#
# The vendor and its report are made up. The patients are real: they are lecture 7's, from a Mayo Clinic trial, and the faults are ours and not the trial's. Read the report, and note down whatever you would ask about.
#
# > We studied 1,754 clinic visits. Our nearest-neighbours model uses age at enrolment, bilirubin, albumin, prothrombin time, oedema, days in the clinic's care, and whether the examination for ascites was recorded. In five-fold cross-validation its **AUC was 0.93**. We then took the held-out risks of 50 visits that were followed by death and 50 that were not. At the optimal threshold, **accuracy was 89% and PPV was 95%**.

# %% [markdown]
# An audit begins by getting the same numbers. A *case* is a visit followed by death within 730 days. The vendor left out visits whose follow-up ended sooner without a death, some by a liver transplant. That removes one patient altogether. We do the same, and return to that in the verdict.

# %%
recorded = datasets.load_liver()
recorded["days_left"] = recorded.follow_up_days - recorded.day
visits = recorded.query("died == 1 or days_left > 730").reset_index(drop=True)  # renumber the rows
y = np.where((visits.died == 1) & (visits.days_left <= 730), 1, 0)
visits["log_bilirubin"] = np.log(visits.bilirubin)
visits["days_in_care"] = visits.follow_up_days
visits["not_examined"] = np.where(visits.ascites.isna(), 1, 0)  # isna finds the blanks
clinical = ["age", "log_bilirubin", "albumin", "prothrombin_time", "oedema"]
X = visits[clinical + ["not_examined", "days_in_care"]]
print(f"{len(y)} visits, of which {y.sum()} are cases; {len(recorded) - len(y)} left out")

# %% [markdown]
# The model polls the 15 most similar past visits, and gives nearer ones more say. Our one tool is cross-validation with an extra argument. It trains on `X`, but can test on `live`: the same visits as they would look in real use.

# %%
neighbours = make_pipeline(StandardScaler(), KNeighborsClassifier(15, weights="distance"))


# %%
def held_out(
    X: pd.DataFrame,
    live: pd.DataFrame | None = None,
    groups: np.ndarray | None = None,
    seed: int = 0,
    model: Pipeline = neighbours,
) -> np.ndarray:
    """Each visit's risk, from a model that was trained without it."""
    if live is None:  # none was given, so test on X itself
        live = X
    risk = np.zeros(len(y))
    for train, test in kfold(len(y), k=5, groups=groups, seed=seed):
        risk[test] = model.fit(X.iloc[train], y[train]).predict_proba(live.iloc[test])[:, 1]
    return risk


# %%
claimed = held_out(X)
print(f"AUC {metrics.roc_auc(y, claimed):.2f}")


# %% [markdown]
# Next we draw the vendor's hundred visits. Its "optimal" threshold turns out to be the one with the highest accuracy among them.

# %%
def hundred_visits(rng: np.random.Generator) -> np.ndarray:
    """The rows of 50 cases and 50 other visits."""
    return np.concatenate([rng.permutation(np.flatnonzero(y == each))[:50] for each in (1, 0)])


def best_threshold(y: np.ndarray, risk: np.ndarray) -> float:
    """The threshold with the highest accuracy in these very visits."""
    candidates = np.unique(risk)
    right = [np.sum((risk >= t) == y) for t in candidates]
    return candidates[np.argmax(right)]


# %%
rows = hundred_visits(np.random.default_rng(0))
alarm = claimed[rows] >= best_threshold(y[rows], claimed[rows])
print(f"accuracy {np.mean(alarm == y[rows]):.0%}, PPV {y[rows][alarm].mean():.0%}")

# %% [markdown]
# The claim reproduces. That shows that the arithmetic is right, and nothing more.

# %% [markdown]
# ## 2. When was each feature known? (15 min)
#
# A feature that holds news from after the moment of prediction is a **leak from the future**. A common check is to score each feature alone, and distrust any that is too good. An AUC under 0.5 only means that low values are the worrying ones, so we turn those round.
#
# **Predict.** One of the seven features is such a leak. Will it have the highest AUC?
#
# <details><summary>Show the answer</summary>
#
# No. Bilirubin does, and bilirubin is honest. A leak need not be perfect, so this check can miss it.
#
# </details>

# %%
alone = pd.Series({name: metrics.roc_auc(y, X[name].astype(float)) for name in X})
np.maximum(alone, 1 - alone).sort_values(ascending=False).round(2).to_frame("AUC alone")

# %% [markdown]
# A better check is to pick a moment, and ask what the record could have said then. On the day of enrolment, nobody has spent any days in care. What does the vendor's table say?

# %%
first = visits.query("day == 0")
print(f"days in care at the first visit: {first.days_in_care.min()} to {first.days_in_care.max()}")

# %%
# Figure: Timelines of eight patients, whose days in care run past their first visit to the day on
# which they died or were last seen.
fig, ax = plt.subplots(figsize=(10, 3.8))
for place, (_, one) in enumerate(visits.query("patient <= 8").groupby("patient"), start=1):
    end, case = one.days_in_care.iloc[0], y[one.index] == 1
    ax.plot([0, end], [place, place], color="lightgrey", linewidth=7, label="days in care")
    ax.plot(one.day[~case], [place] * sum(~case), "o", color=plots.HEALTHY, label="other visit")
    ax.plot(one.day[case], [place] * sum(case), "o", color=plots.SICK, label="case")
    ax.plot([end] * one.died.iloc[0], [place] * one.died.iloc[0], "kx", label="death")
ax.set(xlabel="Days since enrolment", ylabel="Patient", yticks=range(1, 9), ylim=(8.6, 0.4))
ax.set_title("Every visit was given the whole grey bar, including the part still to come")
fig.legend(*(each[:4] for each in ax.get_legend_handles_labels()), loc="outside right center")
plt.show()

# %% [markdown]
# The column was filled in when the study closed. For those who died, it is the day of death. In the clinic, the same field would hold the days *so far*, which is our column `day`. So we ask two questions. What would the model do if it were installed as sold? And what if it were retrained on the days so far?

# %%
so_far = X.assign(days_in_care=visits.day)
as_sold, retrained = held_out(X, live=so_far), held_out(so_far)
for name, risk in {"claimed": claimed, "as sold": as_sold, "retrained": retrained}.items():
    print(f"{name:>9}: AUC {metrics.roc_auc(y, risk):.3f}, O/E {y.sum() / risk.sum():.2f}")
assert y.sum() / as_sold.sum() < 0.7, "as sold, the risks are far too high"

# %% [markdown]
# As sold, the model expects nearly twice the cases that occur. It has learnt that few days in care mean an early death, and so it fears for every new patient. No split of the vendor's table could have shown this, because the test rows held the same leak. **The repair is to rebuild each feature as it stood at the visit, and retrain.**

# %% [markdown]
# ## 3. Who is in the test set? (10 min)
#
# The report counts visits, and never says how many people made them. Lecture 7 showed the danger. Here we can catch the model in the act, by asking whose visit lies nearest to each test visit.

# %%
patient, own = visits.patient.to_numpy(), []
for train, test in kfold(len(y), k=5):
    neighbours.fit(so_far.iloc[train], y[train])
    scaled = neighbours[0].transform(so_far.iloc[test])  # step 0 scales, step 1 finds neighbours
    nearest = neighbours[1].kneighbors(scaled, 1, return_distance=False)[:, 0]
    own.extend(patient[train][nearest] == patient[test])
print(f"{len(np.unique(patient))} patients, of whom {len(np.unique(patient[y == 1]))} give cases")
print(f"the nearest visit is the same patient's for {np.mean(own):.0%} of test visits")

# %% [markdown]
# For nearly one test visit in five, the nearest neighbour is the same patient. By chance that would be about one in 300. It may even be a *later* visit, labelled with how things turned out. The repair is to deal whole patients to the folds.

# %%
by_patient = held_out(so_far, groups=patient)
print(f"AUC by patient {metrics.roc_auc(y, by_patient):.3f}")

# %% [markdown]
# The AUC hardly moves in this deal of the folds, and on average it falls only a little (section 4). You could not have known that without the repair. The count matters too: 265 cases are only 123 deaths, so intervals must redraw patients and not visits.

# %% [markdown]
# ## 4. What does a blank mean? (15 min)
#
# Ascites is fluid in the abdomen. The vendor uses no result of that examination, only whether the result is blank. Such a feature is a **missing indicator**.
#
# **Predict.** Of all visits, 15% are cases. What share of the visits with a blank are?
#
# <details><summary>Show the answer</summary>
#
# 94%. You might expect doctors to skip the examination in those who look well. Here it was the reverse, and only someone who knows the clinic could have told you.
#
# </details>

# %%
pd.crosstab(visits.not_examined, y, colnames=["case"], margins=True)


# %% [markdown]
# The trial's documentation explains it. Planned visits followed a full protocol. Extra visits, often made because the patient was getting worse, did not always. The blanks are **informative**: their presence says something about the outcome. Deleting these rows would be no cure, as it would remove a fifth of the cases.
#
# This is no leak, since the blank is there on the day. But it describes the habits of one trial. Suppose that our clinic holds some routine visits by telephone. Blood is taken near home, but nobody feels the abdomen. We simulate that by blanking visits at random, in the test rows only.

# %%
def with_telephone(share: float, seed: int = 0) -> np.ndarray:
    """The risks when this share of the visits is blank for a harmless reason."""
    by_telephone = np.random.default_rng(seed).random(len(y)) < share
    live = so_far.assign(not_examined=np.where(by_telephone, 1, so_far.not_examined))
    return held_out(so_far, live=live, groups=patient, seed=seed)


# %% [markdown]
# For comparison we train a model without the indicator. It has all our repairs so far, and we use its risks, `repaired`, for the rest of the lab.

# %%
sturdy = so_far.drop(columns="not_examined")
repaired = held_out(sturdy, groups=patient)
print(f"AUC without the indicator {metrics.roc_auc(y, repaired):.3f}")
for seed in range(3):
    assert metrics.roc_auc(y, with_telephone(0.2, seed)) < metrics.roc_auc(y, repaired) - 0.03


# %% [markdown]
# The `assert` checks that, with a fifth of the visits by telephone, the model does clearly worse than one that never had the indicator. The figure counts alarms too. Our clinic would raise one from a risk of 0.2, and then review the patient for a transplant.

# %%
# Figure: With a fifth of visits by telephone, the model with the missing indicator has a lower ROC
# curve and about twice the false alarms of the model without it.
def draw_telephone(share_by_telephone: float = 0.2) -> None:
    risks = {"with the indicator": with_telephone(share_by_telephone), "without": repaired}
    fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4.4))
    plots.plot_roc(y, risks, ax=left)
    for shift, outcome, name, colour in [
        (-0.2, 1, "true alarms", plots.SICK),
        (0.2, 0, "false alarms", plots.HEALTHY),
    ]:
        alarms = [np.sum(risk[y == outcome] >= 0.2) for risk in risks.values()]
        right.bar_label(right.bar(np.arange(2) + shift, alarms, 0.38, color=colour, label=name))
    right.set_xticks([0, 1], list(risks))
    right.set(ylabel="Visits with an alarm", ylim=(0, 950))
    right.legend()
    ratio = y.sum() / risks["with the indicator"].sum()
    fig.suptitle(f"{share_by_telephone:.0%} by telephone: with the indicator, O/E is {ratio:.2f}")
    plt.show()


draw_telephone()

# %% [markdown]
# Run the next cell and change the share of visits held by telephone.
#
# 1. With none, does the indicator help?
# 2. From what share is the AUC better without it?
# 3. The patients are the same at every setting. What has changed?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_telephone, share_by_telephone=(0.0, 0.5, 0.05))

# %% [markdown]
# <details><summary>Show the answers</summary>
#
# 1. Perhaps a little. The AUC is 0.892 against 0.882, a difference that could be chance in so few patients.
# 2. Already at 0.05, one visit in twenty.
# 3. Only the reason for a blank. A new form or rota could do the same, without anybody touching the model.
#
# </details>

# %% [markdown]
# We drop the indicator, and so have made three repairs. Each result came from one deal of the folds, so we average five deals. The `assert` checks that every repair lowers the mean AUC, and the first by most.

# %%
steps = {"as claimed": (X, None), "days so far": (so_far, None)}
steps["and split by patient"], steps["and no indicator"] = (so_far, patient), (sturdy, patient)
aucs = pd.DataFrame()
for name, (columns, groups) in steps.items():
    aucs[name] = [metrics.roc_auc(y, held_out(columns, groups=groups, seed=s)) for s in range(5)]
falls = -np.diff(aucs.mean())  # diff subtracts each value from the next
assert falls.min() > 0 and falls.argmax() == 0, "each costs something, and the leak most"

# %%
# Figure: The AUC in five deals of the folds steps down from 0.94 to 0.88 over three repairs, and
# ends just above that of bilirubin alone.
_, ax = plt.subplots(figsize=(9, 3.8))
ax.plot(list(aucs), aucs.T.to_numpy(), "o", color="C0", alpha=0.35)
ax.plot(aucs.mean(), color="C0")
for place, name in enumerate(aucs):
    ax.text(place + 0.06, aucs[name].mean() + 0.004, f"{aucs[name].mean():.3f}")
ax.axhline(alone.log_bilirubin, linestyle="--", color=plots.GREY, linewidth=1)
ax.text(-0.15, alone.log_bilirubin + 0.002, "bilirubin alone", color=plots.GREY)
ax.set(ylabel="AUC in five deals", xlim=(-0.2, 3.4), ylim=(0.85, 0.955))
ax.set_title("Three repairs remove most of the advantage over one blood test")
plt.show()

# %% [markdown]
# ## 5. Who chose the threshold? (10 min)
#
# The word "optimal" should always make you ask: in which patients? The vendor chose its threshold on the hundred visits that then scored it, which invites lecture 7's winner's optimism. To measure this, we repeat its study 300 times with the repaired risks, and try each threshold again on all the other visits.
#
# Those are mostly not cases, so we use balanced accuracy, the mean of sensitivity and specificity. With 50 of each, that equals accuracy. As a control, we also try a threshold of 0.2, fixed beforehand.

# %%
rng, optimism = np.random.default_rng(0), {"tuned on the test set": [], "fixed beforehand": []}
for _ in range(300):
    rows = hundred_visits(rng)
    rest = np.delete(np.arange(len(y)), rows)  # every row but those
    best = best_threshold(y[rows], repaired[rows])
    for name, t in {"tuned on the test set": best, "fixed beforehand": 0.2}.items():
        here, there = [metrics.balanced_accuracy(y[r], repaired[r] >= t) for r in (rows, rest)]
        optimism[name].append(100 * (here - there))
tuned, fixed = [np.mean(points) for points in optimism.values()]
assert tuned > 1.5 and abs(fixed) < 1, "only the tuned threshold flatters itself"

# %%
# Figure: Histograms of 300 studies: a tuned threshold overstates accuracy by about three points on
# average, while a fixed one errs equally in both directions.
fig, panels = plt.subplots(1, 2, figsize=(10, 3.4), sharex=True, sharey=True)
for ax, (name, points) in zip(panels, optimism.items()):
    ax.hist(points, np.arange(-15, 16, 1.5), edgecolor="white")
    ax.axvline(0, color="black", linewidth=1)
    ax.set_title(f"{name}: mean {np.mean(points):+.1f}", weight="normal")
    ax.set_xlabel("Reported minus retested (percentage points)")
panels[0].set_ylabel("Studies")
fig.suptitle("Tuning adds a bias to the luck of a small test set")
plt.show()

# %% [markdown]
# Tuning overstates accuracy by about three points, and the luck of a hundred visits often moves it further. The bias grows as studies get smaller (Leeflang et al. 2008). The repair is to fix the threshold first, from the harms, as in lecture 10. We keep the clinic's 0.2.

# %% [markdown]
# ## 6. Who chose the prevalence? (10 min)
#
# Picking people by their outcome makes a **case-control study**. If each group is a random sample of its kind, the study can estimate sensitivity and specificity. But its PPV belongs to a world in which half of all visits are cases.
#
# We can put the missing visits back. The study holds 50 of 265 cases, so each stands for 5.3. It holds 50 of 1,489 others, so each stands for nearly 30. With these **weights**,
#
# $$\text{PPV} = \frac{w_\text{case} \times TP}{w_\text{case} \times TP + w_\text{other} \times FP}$$

# %% [markdown]
# **Predict.** Which will weighting change: the sensitivity, the PPV, or both?
#
# <details><summary>Show the answer</summary>
#
# Only the PPV. Sensitivity is a share among cases, who all have the same weight.
#
# </details>

# %%
alarm, ppvs = repaired >= 0.2, []
for _ in range(300):
    rows = hundred_visits(rng)
    tp, fp, _, _ = metrics.counts(y[rows], alarm[rows])
    true, false = tp * np.sum(y == 1) / 50, fp * np.sum(y == 0) / 50
    ppvs.append([tp / (tp + fp), true / (true + false)])
plain, weighted = np.median(ppvs, axis=0)
counted = metrics.precision(y, alarm)
print(f"median PPV: unweighted {plain:.2f}, weighted {weighted:.2f}; in all visits {counted:.2f}")
assert plain > counted + 0.25 and abs(weighted - counted) < 0.05, "weights recover the real PPV"

# %% [markdown]
# Counting every visit gives a second opinion, and it agrees with the weights. About half of the alarms are false. Unlike the leak, the split and the blanks, this fifth fault needed no data to find: the report said "50 and 50".

# %% [markdown]
# ## 7. The verdict (8 min)
#
# An audit that only finds fault is unfinished, as a repaired model may still be useful. We compare it with two plain rivals on the same folds: logistic regression on bilirubin alone, and on the five clinical features. Intervals redraw whole patients.

# %%
logistic = make_pipeline(StandardScaler(), LogisticRegression())
rivals = {"bilirubin alone": ["log_bilirubin"], "five features": clinical}
risks = {name: held_out(visits[c], groups=patient, model=logistic) for name, c in rivals.items()}
verdict = pd.DataFrame()
for name, risk in [("vendor, repaired", repaired), *risks.items()]:
    verdict.loc[name, "AUC"] = metrics.roc_auc(y, risk)
    verdict.loc[name, "O/E"] = metrics.observed_expected(y, risk)
    verdict.loc[name, "sensitivity"] = metrics.recall(y, risk >= 0.2)
    verdict.loc[name, "PPV"] = metrics.precision(y, risk >= 0.2)
    verdict.loc[name, "net benefit per 100"] = 100 * metrics.net_benefit(y, risk, [0.2])[0]
verdict.round(2)

# %% [markdown]
# All three beat reviewing nobody, which scores 0. Reviewing everybody scores below 0, as only 15% are cases, and a review pays only from 20%. Are the differences in AUC more than chance? The `assert` adds that the vendor's model trails the five features in every deal.

# %%
for name, risk in risks.items():
    ahead = inference.bootstrap_difference(metrics.roc_auc, y, repaired, risk, groups=patient)
    print(f"vendor's AUC minus {name}: {ahead.estimate:.3f} ({ahead.low:.3f} to {ahead.high:.3f})")
assert aucs["and no indicator"].max() < verdict.AUC["five features"], "behind in all five deals"

# %% [markdown]
# Both intervals just reach 0, so neither difference is certain. Our verdict might read:
#
# > We reproduced the vendor's figures. As sold, the model uses information from after the visit, and would predict nearly twice the cases that occur. Repaired and tested on new patients, it has an AUC of about 0.88. At our threshold about half of its alarms are false. It beats reviewing nobody or everybody, but is not clearly better than bilirubin alone, and a plain logistic regression does as well or better. We advise against buying it.
#
# Our own audit has limits. The patients come from one old trial. Leaving out visits before a transplant removed some of the sickest. And we have now used these patients for many choices, so our logistic regression needs a test elsewhere too.

# %% [markdown]
# ## 8. Questions for any paper (7 min)
#
# Usually you get no data, only the paper. Two published tools help. **TRIPOD+AI** lists what authors should report (Collins et al. 2024). **PROBAST+AI** helps a reader to judge the risk of bias, and whether the study applies to their patients (Moons et al. 2025). A study can be fully reported and still be biased. These questions are our own short selection, under PROBAST+AI's four headings. For a formal review, use the tool itself.

# %% [markdown]
# | About | Ask | Our vendor |
# |---|---|---|
# | Participants and data | Who was included, and who left out? Are they like mine? | A trial; 191 visits dropped |
# | | Were they picked by their outcome? | Yes, for the PPV |
# | Predictors (features) | Would I have each one, in this form, when I decide? | Not the days in care |
# | | Why are values missing, there and here? | Extra visits of the very ill |
# | Outcome | Was it established alike for all, without using the features? | Yes: death |
# | Analysis | How many *people* had the outcome? | 123, not stated |
# | | Did test patients shape the model or the threshold? | Both |
# | | Are there intervals, calibration, net benefit and subgroups? | None |
# | | Was it compared with something simple, and tested elsewhere? | No |

# %% [markdown]
# ### Where statisticians disagree
#
# Dropping the missing indicator was a judgement. Prediction may use what blanks reveal, provided that they arise in the same way in real use (Sperrin et al. 2020). Yet in later simulations by the same group, indicators often helped but could do harm when missingness depended on the outcome (Sisk et al. 2023). A clinic that runs like the trial could reasonably keep ours. Nor is a patient's own past always forbidden: a model for *returning* patients may learn from it, if it is tested only on later visits.

# %% [markdown]
# ## Take-aways
#
# - Reproduce the claim, repair one thing at a time, and compare with something simple.
# - Ask when each feature was written down. No split reveals a leak that the test rows share.
# - Count people, and keep each on one side of the split.
# - A blank reflects a clinic's habits, and habits change.
# - Ask who chose the threshold and who chose the prevalence.

# %% [markdown]
# ## Further reading
#
# - Collins GS et al. TRIPOD+AI statement. *BMJ* 2024;385:e078378.
# - Leeflang MMG et al. Bias in sensitivity and specificity caused by data-driven selection of optimal cutoff values. *Clinical Chemistry* 2008; doi:10.1373/clinchem.2007.096032.
# - Moons KGM et al. PROBAST+AI. *BMJ* 2025;388:e082505.
# - Sisk R et al. Imputation and missing indicators for handling missing data in the development and deployment of clinical prediction models. *Statistical Methods in Medical Research* 2023;32:1461–1477.
# - Sperrin M et al. Missing data should be handled differently for prediction than for description or causal explanation. *Journal of Clinical Epidemiology* 2020; doi:10.1016/j.jclinepi.2020.03.028.

# %% [markdown]
# **Data:** Murtaugh et al., *Hepatology* 1994;20:126, the table `pbcseq` of Therneau's R package `survival`. LGPL 2 or later.
#
# **Now try** [the exercises](../../exercises/lab_5_audit_a_claim.ipynb), or return to the [start page](../../start.ipynb).
