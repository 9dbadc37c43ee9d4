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

# %% [markdown] slide=["# Lab 2 · When follow-up ends too soon", "After surgery for breast cancer, a woman asks: will I be alive and well in five years?", "A model built in Rotterdam has an answer, and a German trial could test it.", "But four in ten of the German women were last seen, still well, before five years.", "**How do you check a five-year risk when so many of the outcomes are unknown?**", "# By the end you will be able to", "@item"]
# # Lab 2 · When follow-up ends too soon
#
# After surgery for breast cancer, a woman asks for her chance of being alive and free of it in five years. A model built in Rotterdam has an answer, and a German trial could test it. But four in ten of the German women were last seen, still well, before five years were up. **How do you check a five-year risk when so many of the outcomes are unknown?**
#
# By the end you will be able to:
#
# - estimate a risk from incomplete follow-up, and say when the estimate fails;
# - measure a model's discrimination, calibration and net benefit at five years, with confidence intervals;
# - recognise a competing risk.
#
# **You need** the AUC, the calibration plot and the Brier score ([lecture 5](../05_roc_curves.ipynb)), external validation ([lecture 7](../07_holdout.ipynb)) and the bootstrap ([lecture 8](../08_cross_validation_bootstrap.ipynb)). **Time:** about 90 minutes, without the optional section at the end.

# %% tags=["setup"]
from collections.abc import Callable
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.stats import CensoredData, ecdf
from sklearn.metrics import roc_auc_score

from course_utils import datasets, plots
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# Follow-up ends in an event or in censoring", "The **event** is recurrence or death. The **horizon** that we predict for is five years.", "A woman is **censored** if her follow-up ends without the event.", "We have 686 German women, all with cancer in their lymph nodes. At five years:"]
# ## 1. Two wrong answers (6 min)
#
# The **event** is recurrence or death, whichever comes first. Each woman has two values: `time`, the years for which she was followed, and `event`, which is `True` if her follow-up ended in the event. Otherwise she is **censored**: we know only that she was well until then. The time that we predict for, five years, is the **horizon**. We ignore whatever happens after it.
#
# We follow a published validation of the model (McLernon et al. 2023), which we call *the paper*. Our table holds the 686 of the trial's 720 women whose records are complete. All had cancer in their lymph nodes.

# %% slide=["@output"]
germany = datasets.load_gbsg()
time = germany.follow_up_days.to_numpy() / 365.25
event = germany.recurred_or_died.to_numpy() == 1

event_by_five = event & (time <= 5)
well_at_five = time > 5
unknown = ~event & (time < 5)
print(f"events: {event_by_five.sum()}, well: {well_at_five.sum()}, unknown: {unknown.sum()}")

# %% slide=["# We know only that a censored woman was well when last seen", "@figure"]
# Figure: The follow-up of 24 women as lines, which end in an event, at five years, or earlier with
# the outcome unknown.
few = np.arange(0, len(time), 29)
few = few[np.argsort(time[few], kind="stable")]
ends = np.minimum(time[few], 5)
_, ax = plt.subplots(figsize=(8, 4.2))
ax.hlines(range(len(few)), 0, ends, color="0.75")
endings = [
    ("event", event_by_five, "X", plots.SICK),
    ("censored: outcome unknown", unknown, "o", plots.GREY),
    ("well at five years", well_at_five, ">", plots.HEALTHY),
]
for name, ended, marker, colour in endings:
    ax.plot(ends[ended[few]], np.flatnonzero(ended[few]), marker, color=colour, label=name)
ax.set(xlabel="Years of follow-up", ylabel="24 of the women", yticks=[], xlim=(0, 5.1))
ax.set_title("Many women are censored before five years")
ax.legend(loc="lower right")
plt.show()

# %% [markdown] slide=["# Predict: which way does each short cut go wrong?", "We could count the 280 women with unknown outcomes as healthy, or drop them.", "Will each make the five-year risk too low, or too high?", "> Counting them as healthy misses their later events, so that risk is too low.", "> Dropping them makes it too high: a woman who relapses early stays in, but one who is well needs all five years."]
# **Predict.** We could count the 280 women with unknown outcomes as healthy, or drop them. Does either give the right five-year risk?
#
# <details><summary>Show the answer</summary>
#
# Neither does. Counting them as healthy misses the events that they had later, so that risk is too low. Dropping them makes it too high: a woman who relapses after one year stays in, but one who is well must be followed for all five to be counted.
#
# </details>

# %% slide=["# Two wrong answers lie far apart", "The five-year risk, with the unknown outcomes handled in each way:", "@output"]
as_healthy = event_by_five.mean()
dropped = event_by_five[~unknown].mean()
print(f"counted as healthy: {as_healthy:.1%}; dropped: {dropped:.1%}")


# %% [markdown] slide=["We need a method that uses each woman for exactly as long as she was followed."]
# The two answers are 42% and 70%, so the choice matters a great deal. We need a method that uses each woman for exactly as long as she was followed.

# %% [markdown] slide=["# Kaplan–Meier goes through time one event at a time", "The women still followed and still well are **at risk**.", "At each event, some proportion of them stay well. The proportions multiply (∏):", "@formula", "**Survival**, $S(t)$, is the chance of being event-free at time $t$. The risk is $1 - S(t)$."]
# ## 2. Kaplan–Meier (11 min)
#
# A woman censored after three years tells us about those three years. So we go through time one event at a time. At each, the women still followed and still well are **at risk**, and some proportion of them stay well. To be well at five years, a woman must stay well at every step, so the proportions multiply:
#
# $$S(t) = \prod_{\text{event times up to } t} \left(1 - \frac{\text{events}}{\text{women at risk}}\right)$$
#
# The sign $\prod$ means "multiply". $S(t)$ is the chance of being event-free at time $t$, called **survival** whatever the event. This is the **Kaplan–Meier** estimate (Kaplan and Meier 1958), and the risk is $1 - S(t)$.

# %% [markdown] slide=["# Kaplan–Meier by hand, for five made-up women", "Three have events, at years 1, 2 and 3. Two are censored, at years 2 and 5.", "@table", "Events come first in a tie, so the woman censored at year 2 is still at risk then."]
# Take five made-up women. Three have events, at years 1, 2 and 3, and two are censored, at years 2 and 5. By convention **events come first in a tie**, so the woman censored at year 2 is still at risk then.
#
# | Year | At risk | Events | Proportion who stay well | Survival |
# |--:|--:|--:|--:|--:|
# | 1 | 5 | 1 | 4/5 | 0.8 |
# | 2 | 4 | 1 | 3/4 | 0.8 × 3/4 = 0.6 |
# | 3 | 2 | 1 | 1/2 | 0.6 × 1/2 = 0.3 |
#
# To count those at risk, the code uses a grid with a row for each event time and a column for each woman. It is `True` where she was followed for at least that long.

# %% slide=["# In code: count those at risk, and multiply", "@code 1", "For the five women, it gives the table's last column:", "@output"]
def kaplan_meier(time: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each time at which an event happened, and the chance of being event-free just after it."""
    steps, events = np.unique(time[event], return_counts=True)  # the times, and how many at each
    at_risk = (time >= steps[:, None]).sum(axis=1)
    return steps, np.cumprod(1 - events / at_risk)  # cumprod: the product so far


five_times = np.array([1, 2, 2, 3, 5])
five_events = np.array([True, True, False, True, False])
steps, survival = kaplan_meier(five_times, five_events)
print("years", steps, "survival", survival.round(2))


# %% [markdown] slide=[]
# That is the table's last column. The risk by a horizon comes from the last step up to it.

# %% slide=[]
def risk_by(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """The Kaplan–Meier risk of an event up to and including the horizon."""
    steps, survival = kaplan_meier(time, event)
    so_far = survival[steps <= horizon]
    if len(so_far) == 0:  # nobody has had an event yet
        return 0.0
    return 1 - so_far[-1]


observed = risk_by(time, event, 5)
print(f"five-year risk {observed:.1%}")


# %% [markdown] slide=[]
# SciPy's `ecdf` makes the same estimate when it is told who was censored. It also gives a confidence interval, from a standard error that adds up the uncertainty of every step (Greenwood's formula). `np.minimum` takes the smaller of two values for each woman, and so ends her follow-up at the horizon. The result's `cdf` is the curve of risk against time, which we read at the horizon.

# %% slide=[]
def risk_interval(time: np.ndarray, event: np.ndarray, horizon: float) -> tuple:
    """SciPy's Kaplan–Meier risk by the horizon, and the limits of its 95% confidence interval."""
    censored = ~event | (time > horizon)
    curve = ecdf(CensoredData.right_censored(np.minimum(time, horizon), censored)).cdf
    low, high = curve.confidence_interval()
    return tuple(float(line.evaluate(horizon)) for line in (curve, low, high))


by_scipy, low, high = risk_interval(time, event, 5)
print(f"SciPy: {by_scipy:.1%} (95% CI {low:.1%} to {high:.1%})")

# %% slide=["# The five-year risk is 51% (95% CI 46% to 55%)", "@figure"]
# Figure: The Kaplan–Meier risk rises to 51% at five years, between the two wrong answers of 42%
# and 70%. The number at risk decreases from 686 to 121.
steps, survival = kaplan_meier(time, event_by_five)
_, ax = plt.subplots(figsize=(8, 4.2))
ax.step([0, *steps, 5], [0, *(1 - survival), observed], where="post", color=plots.SICK)
ax.vlines(5, low, high, color=plots.SICK, alpha=0.5)
answers = {"dropped": dropped, "Kaplan–Meier": observed, "counted as healthy": as_healthy}
for name, value in answers.items():
    colour = plots.SICK if value == observed else plots.GREY
    ax.plot(5, value, "o", color=colour)
    ax.text(5.1, value, f"{name}: {value:.0%}", va="center", color=colour)
ax.set_xticks(range(6), [f"{year}\n({np.sum(time >= year)})" for year in range(6)])
ax.set(xlabel="Years (women at risk)", ylabel="Risk of recurrence or death", xlim=(0, 6.8))
ax.set(title="The five-year risk is about one half", ylim=(0, 0.8))
plt.show()

# %% [markdown] slide=["Always read the numbers at risk: the right end rests on far fewer women."]
# The risk is 51% (95% CI 46% to 55%), and both of the first answers lie outside that interval. Always read the numbers at risk under such a curve: its right end rests on far fewer women than its left.

# %%
# Checking code: see the start page.
assert np.allclose(kaplan_meier(five_times, five_events)[1], [0.8, 0.6, 0.3])
assert np.isclose(observed, by_scipy) and as_healthy < observed < dropped
assert as_healthy < low and high < dropped

# %% [markdown] slide=["# To test the method, we need women whose risk we know", "Rotterdam's five-year follow-up is nearly complete. We drop the few unknowns."]
# ## 3. When Kaplan–Meier fails (12 min)
#
# To test the method, we need women whose true risk we know. Rotterdam's five-year follow-up is nearly complete, so we drop the few unknown outcomes, and treat the other women as our whole population.
#
# Rotterdam recorded recurrence and death separately. Like the paper, we count a woman who died with no known recurrence as well until her death. For 43 such women that is an assumption, because their checks for recurrence had ended earlier.

# %% slide=["@output"]
rotterdam = datasets.load_rotterdam()
recurred = rotterdam.recurred.to_numpy() == 1
died_first = (rotterdam.died.to_numpy() == 1) & ~recurred
dutch_time = np.where(died_first, rotterdam.death_days, rotterdam.recurrence_days) / 365.25
dutch_event = recurred | died_first
dutch_by_five = dutch_event & (dutch_time <= 5)

known = dutch_by_five | (dutch_time >= 5)
true_time = np.minimum(dutch_time[known], 5)
true_event = dutch_by_five[known]
true_risk = true_event.mean()
print(f"{known.sum()} of {len(known)} outcomes are known, and the risk is {true_risk:.1%}")


# %% [markdown] slide=["We give some women a random leaving date, and hide whatever happens after it.", "A woman is **sick** if she has an event within five years, and otherwise **healthy**."]
# Now we simulate censoring. Some women get a random leaving date within the five years, and we hide whatever happens after it. For short, we call a woman *sick* if she has an event within the five years, and otherwise *healthy*. A sick woman gets a leaving date with chance `sick_leaving`, and a healthy one with chance `healthy_leaving`.

# %% slide=[]
def simulate_study(sick_leaving: float, healthy_leaving: float, seed: int) -> tuple:
    """The times and events that a study would record, had it lost some of these women."""
    rng = np.random.default_rng(seed)
    n = len(true_time)
    leaves = rng.random(n) < np.where(true_event, sick_leaving, healthy_leaving)
    last_seen = np.where(leaves, rng.uniform(0, 5, n), 5)  # uniform: any time from 0 to 5
    return np.minimum(true_time, last_seen), true_event & (true_time <= last_seen)


# %% [markdown] slide=["# Predict: does it matter who leaves?", "Suppose that the women who leave are mostly those who are getting worse.", "Will Kaplan–Meier still find the true risk?", "@answer"]
# **Predict.** Suppose that the women who leave are mostly those who are getting worse. Will Kaplan–Meier still find the true risk?
#
# <details><summary>Show the answer</summary>
#
# No, it will be too low. It assumes that those who leave have the same future as those who stay.
#
# </details>
#
# We simulate 30 studies in which anyone may leave, and 30 in which mostly the sick do. The table shows each method's error: its estimate minus the true risk.

# %% slide=["# Kaplan–Meier is right on average if anyone may leave", "Each method's error (estimate minus true risk), in 30 simulated studies of each kind:", "@output"]
rows = []
for leavers, healthy_leaving in {"anyone": 0.6, "mostly the sick": 0.1}.items():
    for seed in range(30):
        seen_time, seen_event = simulate_study(0.6, healthy_leaving, seed)
        complete = seen_event | (seen_time == 5)
        rows.append([leavers, "counted as healthy", seen_event.mean() - true_risk])
        rows.append([leavers, "dropped", seen_event[complete].mean() - true_risk])
        rows.append([leavers, "Kaplan–Meier", risk_by(seen_time, seen_event, 5) - true_risk])
studies = pd.DataFrame(rows, columns=["who leaves", "method", "error"])
errors = studies.groupby(["who leaves", "method"]).error.agg(["mean", "min", "max"])
errors.round(3)


# %% [markdown] slide=["When mostly the sick leave, all three methods are too low in every study."]
# When anyone may leave, Kaplan–Meier is right on average, and the other two methods are out by more than 0.1. When mostly the sick leave, all three are too low in every study, Kaplan–Meier by about 0.08. Dropping happens to come closest: it loses many of the sick, but also some of the healthy, and these errors partly cancel. The figure shows one study of each kind.

# %% slide=["# Censoring that is related to the outcome is called informative", "@figure", "The sliders set each kind of woman's chance of leaving, for the orange curve."]
# Figure: Three curves of risk against time. When anyone may leave, the Kaplan–Meier curve lies on
# the true curve. When mostly the sick leave, it ends far below it.
def draw_losses(sick_leaving: float = 0.6, healthy_leaving: float = 0.1) -> None:
    chosen = simulate_study(sick_leaving, healthy_leaving, seed=0)
    chances = f"{sick_leaving:.0%} of the sick, {healthy_leaving:.0%} of the healthy"
    curves = [
        ("true risk, with complete follow-up", (true_time, true_event), "0.8", 7),
        ("leaving dates for 60% of both", simulate_study(0.6, 0.6, seed=0), "C0", 1.5),
        (f"leaving dates for {chances}", chosen, plots.SICK, 2.5),
    ]
    _, ax = plt.subplots(figsize=(8, 3.9))
    for name, study, colour, width in curves:
        steps, survival = kaplan_meier(*study)
        ax.step(steps, 1 - survival, where="post", label=name, color=colour, linewidth=width)
    estimate = risk_by(*chosen, 5)
    ax.vlines(5.08, estimate, true_risk, color="black", linewidth=1.5)
    error = round(estimate, 3) - round(true_risk, 3)  # of the values in the title
    ax.text(5.15, (estimate + true_risk) / 2, f"error\n{error:+.3f}", va="center")
    ax.set(xlabel="Years", ylabel="Risk of recurrence or death", xlim=(0, 5.7))
    ax.set_ylim(0, max(0.6, estimate + 0.1))
    kind = "Uninformative" if np.isclose(sick_leaving, healthy_leaving) else "Informative"
    ax.set_title(f"{kind} censoring: Kaplan–Meier gives {estimate:.3f}, for a true {true_risk:.3f}")
    ax.legend(loc="upper left")
    plt.show()


draw_losses()

# %% [markdown] slide=["# Ask why follow-up ended", "A real study has no grey curve to compare its estimate with.", "Closing a study on a fixed date is usually harmless.", "Losing the patients who are too ill to attend is not.", "From here on, we assume that the German censoring is not informative."]
# Censoring that is related to the outcome is called **informative**. Nothing in the orange curve looks wrong, and a real study has no grey curve to compare it with. So ask why follow-up ended. Closing a study on a fixed date is usually harmless, but losing the patients who are too ill to attend is not. The rest of this lab assumes that the German censoring is not informative.
#
# The sliders control the orange curve.
#
# 1. Set both to 0.9. Does heavy censoring alone bias the estimate?
# 2. Set *sick leaving* to 0 and *healthy leaving* to 0.9, as if the cured stopped attending. Which way is the error?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_losses, sick_leaving=(0.0, 0.9, 0.1), healthy_leaving=(0.0, 0.9, 0.1))

# %% [markdown] slide=["# Set both sliders to 0.9", "@figure", "Does heavy censoring alone bias the estimate?", "> No, but the right end of the curve is less precise.", "# Let the cured stop attending", "@figure", "Set *sick leaving* to 0 and *healthy leaving* to 0.9. Which way is the error?", "> Far too high: the sick make up too much of the group at risk."]
# <details><summary>Show the answers</summary>
#
# 1. No. The curve stays near the true one, though its right end rests on fewer women and is less precise.
# 2. The estimate is far too high, because the sick make up too much of the group at risk.
#
# </details>

# %%
# Checking code: see the start page.
fair = errors.loc["anyone", "mean"]
assert abs(fair["Kaplan–Meier"]) < 0.01
assert fair["counted as healthy"] < -0.1 and fair["dropped"] > 0.1
informative = errors.loc["mostly the sick"]
assert informative["mean"]["Kaplan–Meier"] < -0.05, "if the sick leave, the risk is too low"
assert (informative["max"] < 0).all()
assert abs(risk_by(*simulate_study(0.9, 0.9, seed=0), 5) - true_risk) < 0.05
assert risk_by(*simulate_study(0, 0.9, seed=0), 5) > true_risk + 0.1
assert np.sum(died_first & (rotterdam.death_days > rotterdam.recurrence_days)) == 43


# %% [markdown] slide=["# The Rotterdam model is a Cox model", "Like logistic regression, it adds up weighted features into a **score**.", "They are the tumour's size, its grade and the number of nodes with cancer."]
# ## 4. The model, and Harrell's C (17 min)
#
# The Rotterdam model is a **Cox model**. Like logistic regression, it adds up weighted features into a score, which papers call the **linear predictor**. The features are the tumour's size, its grade and the number of lymph nodes with cancer. We type in the published formula. Its `bend` term makes the effect of the nodes level off: going from 1 node to 2 adds 0.25 to the score, and going from 9 to 10 adds only 0.03.

# %% slide=[]
def linear_predictor(size_mm: np.ndarray, grade: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """The published model's score for each woman."""
    size_term = 0.34184 * ((size_mm > 20) & (size_mm <= 50)) + 0.57355 * (size_mm > 50)
    grade_term = 0.36171 * (grade == 3)
    n = np.minimum(nodes, 19)
    bend = (n**3 - 9 / 8 * np.maximum(n - 1, 0) ** 3 + np.maximum(n - 9, 0) ** 3 / 8) / 81
    return size_term + grade_term + 0.30397 * n - 0.81117 * bend


# %% [markdown] slide=["The **hazard** is the chance of an event today, for a woman who is still at risk.", "The model assumes that her hazard is always $e^{\\text{score}}$ times that of a woman with score 0.", "# Doubling the hazard squares the survival", "A woman with score 0 has a five-year survival of 0.80385.", "Double a hazard of 0.001, and a day's chance of staying well is $0.998 \\approx 0.999^2$.", "Survival is the product of these daily chances, so it is squared too. In general:", "@formula"]
# The **hazard** is the chance of an event today, for a woman who is still at risk. Cox's model assumes that a woman's hazard is always $e^{\text{score}}$ times that of a woman with score 0, whose five-year survival is 0.80385.
#
# Suppose that a hazard doubles from 0.001 to 0.002. The chance of staying well that day goes from 0.999 to 0.998, which is almost exactly $0.999^2$. Survival is the product of these daily chances, so it is squared too, and the five-year risk becomes $1 - 0.80385^2 = 0.35$. Three times the hazard would cube it. In general,
#
# $$\text{five-year risk} = 1 - 0.80385^{\exp(\text{score})}$$
#
# Rotterdam's table has no tumours of grade 1, so the model treats the 81 German ones as grade 2.

# %% slide=["For the German women:", "@output"]
score = linear_predictor(germany.size_mm, germany.grade, germany.nodes).to_numpy()
risk = 1 - 0.80385 ** np.exp(score)
print(f"risks run from {risk.min():.2f} to {risk.max():.2f}, with a mean of {risk.mean():.2f}")


# %% [markdown] slide=["# Harrell's C asks who has the event first", "A pair is **usable** if one woman had the event while the other was still at risk.", "It is **concordant** if the first woman had the higher risk. Equal risks count half."]
# Do the women with higher risks have their events sooner? The AUC counts pairs of one sick and one healthy patient. **Harrell's C** counts the pairs in which we know who had the event *first*, because one woman had it while the other was still at risk. Such a pair is **concordant** if the first woman had the higher risk, and equal risks count half. C is the proportion of these usable pairs that are concordant.
#
# Two events on the same day make no pair. An event and a censoring on the same day do, since events come first.

# %% slide=["@code"]
def harrell_c(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The proportion of usable pairs in which the earlier event had the higher risk."""
    sick = event & (time <= horizon)
    sick_time = time[sick][:, None]  # the grids have a row per event, and a column per woman
    sick_risk = risk[sick][:, None]
    usable = (sick_time < time) | ((sick_time == time) & ~event)
    concordant = (sick_risk > risk) + 0.5 * (sick_risk == risk)
    return concordant[usable].mean()


# %% [markdown] slide=[]
# Among our five made-up women, the three events have 4, 3 and 1 usable partners. With the risks below, only one of those eight pairs is in the wrong order: the first woman has a lower risk than the second. So C should be 7/8.

# %% slide=[]
five_risks = np.array([0.6, 0.8, 0.3, 0.5, 0.1])
print("C of the five women:", harrell_c(five_times, five_events, five_risks, 5))


# %% [markdown] slide=["# The model puts about two pairs in three in the right order", "**Bootstrap:** draw 686 women with replacement, and compute C again.", "Keep the middle 95% of 1,000 such values. The model is not fitted again."]
# ### A confidence interval for any measure
#
# For the real women we also want an interval, and lecture 8's bootstrap gives one. We draw 686 women with replacement, each with her own time, event and risk, and compute the measure again. The middle 95% of 1,000 such values is the confidence interval. The model is not fitted again, because we are judging this published model as it stands.
#
# The argument `measure` is itself a function, such as `harrell_c`, so the same code will serve for every measure in this lab. `np.percentile` is `np.quantile` with percentages.

# %% slide=[]
def bootstrap_ci(
    measure: Callable, time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float
) -> tuple[float, float, float]:
    """A measure's value, and the limits of its 95% bootstrap confidence interval."""
    rng = np.random.default_rng(0)
    values = []
    for _ in range(1000):
        drawn = rng.integers(len(time), size=len(time))  # positions, drawn with replacement
        values.append(measure(time[drawn], event[drawn], risk[drawn], horizon))
    low, high = np.percentile(values, [2.5, 97.5])
    return measure(time, event, risk, horizon), low, high


# %% [markdown] slide=[]
# One more small function measures the German women, prints the result, and keeps it in `results`. Each use takes a few seconds.

# %% slide=["@output"]
results = {}


def report(name: str, measure: Callable, decimals: int = 2) -> None:
    """Print a five-year measure of the model in Germany, with its interval."""
    estimate, low, high = bootstrap_ci(measure, time, event, risk, 5)
    results[name] = (estimate, low, high)
    print(f"{name}: {estimate:.{decimals}f} (95% CI {low:.{decimals}f} to {high:.{decimals}f})")


report("Harrell's C", harrell_c)

# %% [markdown] slide=["The interval rules out guessing, and also a model that ranks women very well."]
# C is 0.65 (95% CI 0.62 to 0.69). The model puts about two pairs in three in the right order, where guessing would manage one in two. The interval rules out guessing, and it also rules out a model that ranks women very well.

# %%
# Checking code: see the start page.
assert harrell_c(five_times, five_events, five_risks, 5) == 7 / 8
assert 0.6 < results["Harrell's C"][1] < results["Harrell's C"][2] < 0.7
assert np.sum(germany.grade == 1) == 81 and rotterdam.grade.min() == 2
by_nodes = linear_predictor(np.zeros(4), np.zeros(4), np.array([1, 2, 9, 10]))
assert np.allclose(np.diff(by_nodes)[[0, 2]], [0.25, 0.03], atol=0.005)


# %% [markdown] slide=["# Women with known outcomes can represent the others", "The AUC and the Brier score need a yes-or-no outcome for everyone.", "Each woman starts with a **weight** of 1.", "If she is censored before the horizon, it is divided among those followed for longer."]
# ## 5. The AUC and the Brier score, with censoring weights (12 min)
#
# Our patient asked whether she will have an event within five years, not whether she will have it before someone else. The AUC and the Brier score judge that kind of prediction, but they need a yes-or-no outcome for everyone.
#
# The solution is to let the women with known outcomes represent the others. Everyone starts with a weight of 1. When a woman is censored before the horizon, her weight is divided equally among the women who were followed for longer.

# %% slide=["@code 1", "# Censoring weights give Kaplan–Meier's answer again", "These are the weights of our five made-up women, in order of time:", "@output"]
def censoring_weights(time: np.ndarray, event: np.ndarray, horizon: float) -> np.ndarray:
    """How many women each one represents: 0 if she was censored before the horizon."""
    weight = np.ones(len(time))
    censored = ~event & (time < horizon)
    for t in np.unique(time[censored]):  # from the earliest
        leaving = censored & (time == t)
        staying = time > t
        weight[staying] += weight[leaving].sum() / staying.sum()
        weight[leaving] = 0
    return weight


censoring_weights(five_times, five_events, 5)


# %% [markdown] slide=["The third woman, censored at year 2, gave her weight to the last two.", "The three events weigh 1 + 1 + 1.5 out of 5, which is a risk of 0.7.", "Papers call these **inverse probability of censoring weights**."]
# The third woman's weight went to the last two. The three events now weigh 1 + 1 + 1.5 out of 5, a risk of 0.7, which is Kaplan–Meier's answer again. Papers call these **inverse probability of censoring weights**: of the three women who were still well at year 2, two were followed further. That is a probability of 2/3, and each counts 3/2 (Graf et al. 1999).
#
# In the AUC, each pair of a sick and a healthy woman now counts by the product of their weights. The censored are among the `~sick`, but with a weight of 0 they do not count. `np.average` takes a weighted mean: it multiplies each value by its weight, adds up, and divides by the total weight.

# %% slide=["# The time-dependent AUC weights every pair", "A pair of a sick and a healthy woman counts by the product of their weights.", "@code 1", "@output rows 1"]
def auc_at(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The AUC for an event by the horizon, weighted for censoring."""
    weight = censoring_weights(time, event, horizon)
    sick = event & (time <= horizon)
    sick_risk = risk[sick][:, None]
    concordant = (sick_risk > risk[~sick]) + 0.5 * (sick_risk == risk[~sick])
    pair_weight = weight[sick][:, None] * weight[~sick]
    return np.average(concordant, weights=pair_weight)


report("AUC", auc_at)
by_sklearn = roc_auc_score(event_by_five, risk, sample_weight=censoring_weights(time, event, 5))
print(f"scikit-learn, given our weights: {by_sklearn:.2f}")


# %% [markdown] slide=["# The model removes about a tenth of the baseline's error", "In the Brier score, each squared error counts by its woman's weight.", "The baseline gives every woman the Kaplan–Meier risk.", "The **scaled Brier score** is the proportion of its error that the model removes."]
# This **time-dependent AUC** is 0.68 (95% CI 0.63 to 0.73), and scikit-learn gives the same result.
#
# In the Brier score, each squared error counts by its woman's weight. As a baseline, we give every woman the Kaplan–Meier risk $r$. A proportion $r$ of them then have an error of $(1-r)^2$ and the rest one of $r^2$, which averages to $r(1-r)$. The **scaled Brier score** is the proportion of that baseline error which the model removes, like lecture 1's R².

# %% slide=[]
def brier_at(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The Brier score for an event by the horizon, weighted for censoring."""
    sick = event & (time <= horizon)
    return np.average((risk - sick) ** 2, weights=censoring_weights(time, event, horizon))


def scaled_brier(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The proportion of the baseline's Brier score that the model removes."""
    r = risk_by(time, event, horizon)
    return 1 - brier_at(time, event, risk, horizon) / (r * (1 - r))


# %% slide=["@output"]
print(f"baseline: {observed * (1 - observed):.3f}")
report("Brier score", brier_at, decimals=3)
report("scaled Brier score", scaled_brier)

# %% [markdown] slide=[]
# The model removes about a tenth of the baseline's error, 0.10 (95% CI 0.04 to 0.16). The interval lies above 0, so the model is better than giving everyone the same risk, but most of the error remains.

# %%
# Checking code: see the start page.
assert np.allclose(censoring_weights(five_times, five_events, 5), [1, 1, 0, 1.5, 1.5])
assert np.isclose(results["AUC"][0], by_sklearn)
assert np.isclose(brier_at(time, event, np.full(len(time), observed), 5), observed * (1 - observed))
assert 0 < results["scaled Brier score"][1] < results["scaled Brier score"][2] < 0.2


# %% [markdown] slide=["# On average, the risks are about right", "**O/E** is the observed risk, from Kaplan–Meier, divided by the mean predicted risk.", "It is 1 if the risks are right on average, and above 1 if they are too low."]
# ## 6. Calibration and net benefit (27 min)
#
# Can the risks be taken literally? The simplest check divides the observed risk, from Kaplan–Meier, by the expected risk, which is the mean of the predictions. This **O/E ratio** is 1 if the risks are right on average, and above 1 if they are too low.

# %% slide=["@output"]
def oe_ratio(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The Kaplan–Meier risk by the horizon, divided by the mean predicted risk."""
    return risk_by(time, event, horizon) / risk.mean()


report("O/E", oe_ratio)
print(f"with the censored counted as healthy: {as_healthy / risk.mean():.2f}")

# %% [markdown] slide=["Counting the censored as healthy would wrongly make the risks look too high."]
# O/E is 1.02 (95% CI 0.93 to 1.11), so on average the risks are right to within about a tenth of their size. Counting the censored as healthy would give 0.83, and we would wrongly conclude that they are too high.
#
# For a calibration plot, we make the same comparison in five groups of increasing risk.

# %% slide=[]
group = pd.qcut(risk, 5, labels=False)  # numbers the groups 0 to 4, and makes them similar in size
rows = []
for number in range(5):
    members = group == number
    estimate, low, high = risk_interval(time[members], event[members], 5)
    rows.append([risk[members].mean(), estimate, low, high, well_at_five[members].sum()])
calibration = pd.DataFrame(rows, columns=["predicted", "observed", "low", "high", "at risk at 5"])
calibration.round(2)

# %% slide=["# No group by risk shows a clear error", "@figure"]
# Figure: Kaplan–Meier risks in five groups lie near the diagonal, within their intervals. Counting
# the censored as healthy puts every group lower.
_, ax = plt.subplots(figsize=(5.6, 5.2))
ax.vlines(calibration.predicted, calibration.low, calibration.high, alpha=0.4)
ax.plot(calibration.predicted, calibration.observed, "o-", label="Kaplan–Meier, with 95% CI")
uncorrected = [event_by_five[group == number].mean() for number in range(5)]
ax.plot(calibration.predicted, uncorrected, "x", color="black", label="censored counted as healthy")
ax.plot([0, 1], [0, 1], "--", color=plots.GREY, linewidth=1, label="perfect calibration")
ax.set(xlabel="Predicted five-year risk", ylabel="Observed five-year risk", aspect=1)
ax.set(title="Five groups by risk lie near the diagonal", xlim=(0, 1), ylim=(0, 1))
ax.legend(loc="lower right")
plt.show()

# %% [markdown] slide=["But each interval could hide an error of about 0.1.", "In the highest group, only 8 women are still at risk at five years."]
# Every interval reaches the diagonal, so no group shows a clear error. But each is wide enough to hide an error of about 0.1, and only 8 women in the highest group are still at risk at five years.
#
# Grouping by risk can also hide an error in one kind of patient. We have a reason to look at the women with grade 1 tumours, since the model was built without any.

# %% slide=["# The model overestimates the risk for grade 1 tumours", "Grouping by risk can hide an error in one kind of patient.", "The model was built without grade 1 tumours, and treats them as grade 2.", "@output"]
grade_1 = germany.grade.to_numpy() == 1
for name, members in {"grade 1": grade_1, "grades 2 and 3": ~grade_1}.items():
    estimate, low, high = bootstrap_ci(oe_ratio, time[members], event[members], risk[members], 5)
    print(f"{name}: O/E {estimate:.2f} (95% CI {low:.2f} to {high:.2f})")


# %% [markdown] slide=["As it stands, it should not be used for the 81 women with grade 1."]
# For the 81 women with grade 1 tumours, O/E is 0.60 (95% CI 0.37 to 0.87). The model overestimates their risk, and should not be used for them as it stands. For the others there is no clear error.

# %% [markdown] slide=["# The calibration slope asks whether risks are too extreme", "It is the number $b$ by which the scores should be multiplied to fit the new women.", "Below 1 the risks are too extreme, and above 1 they are too close together.", "To find it, compare the score at each event with the average of those at risk.", "That average is weighted by their hazards, $e^{b \\times \\text{score}}$."]
# ### The calibration slope
#
# Risks can be right on average and still be too extreme: too high for high-risk women, and too low for low-risk ones. The **calibration slope** is the number $b$ by which the scores should be multiplied to fit the new women best. Ideally it is 1. Below 1 the risks are too extreme, and above 1 they are too close together.
#
# To find $b$, we go through the events. At each, we compare that woman's score with the average score of those still at risk, herself included. The average is weighted by their hazards, $e^{b \times \text{score}}$, so it is the score that the model expects of the next woman to have an event.

# %% [markdown] slide=["# Try two slopes on three made-up women", "X (score 1) has an event, then Y (score 2). Z (score 0) is censored last.", "With $b = 0$ their hazards are equal. With $b = 1$ they are 2.72, 7.39 and 1.", "@table"]
# Take three made-up women. X has score 1 and an event at year 1. Y has score 2 and an event at year 2. Z has score 0 and is censored at year 3. With $b = 0$ their hazards are equal, and with $b = 1$ they are 2.72, 7.39 and 1, which add up to 11.11.
#
# | Event | At risk | Average, $b = 0$ | Her score minus it | Average, $b = 1$ | Her score minus it |
# |---|---|--:|--:|--:|--:|
# | X, score 1 | X, Y, Z | 1 | 0 | (2.72 × 1 + 7.39 × 2) / 11.11 = 1.58 | −0.58 |
# | Y, score 2 | Y, Z | 1 | +1 | (7.39 × 2) / 8.39 = 1.76 | +0.24 |
# | Total | | | +1 | | −0.34 |

# %% [markdown] slide=["# The slope is the value at which the total is 0", "If the women with events score higher than expected, $b$ is too small.", "If they score lower than expected, it is too large."]
# With $b = 0$, the women with events have higher scores than expected, so $b$ is too small. With $b = 1$ they have lower scores than expected, so it is too large. The slope is the value in between at which the total is 0. SciPy's `brentq` finds it: given a function and two limits, it narrows them down to the point where the function is 0. It passes `args` on as the function's other arguments.

# %% slide=["@output"]
def excess_score(b: float, time: np.ndarray, sick: np.ndarray, score: np.ndarray) -> float:
    """Over all events, the total of the woman's score minus the average of those at risk."""
    at_risk = time >= time[sick][:, None]  # a row per event, and a column per woman
    hazard = at_risk * np.exp(b * score)  # 0 for a woman who is no longer at risk
    average = (hazard * score).sum(axis=1) / hazard.sum(axis=1)
    return np.sum(score[sick] - average)


three_women = (np.array([1, 2, 3]), np.array([True, True, False]), np.array([1, 2, 0]))
for b in (0, 1):
    print(f"b = {b}: total {excess_score(b, *three_women):+.2f}")
print(f"the total is 0 at b = {brentq(excess_score, 0, 1, args=three_women):.2f}")


# %% [markdown] slide=["This is how a Cox model is fitted."]
# The totals agree with the table. This is how a Cox model is fitted, and papers call it maximising the **partial likelihood**.
#
# Often you have only a model's risks, and not its scores. Taking logarithms twice undoes section 4's formula: $\log(-\log(1 - \text{risk}))$ is the score plus a constant. The constant is the same for every woman, so it cancels in each comparison.

# %% slide=["# In Germany, the slope is near 1 but uncertain", "@output"]
def calibration_slope(
    time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float
) -> float:
    """The weight of the score in a Cox model of the events up to the horizon."""
    score = np.log(-np.log(1 - risk))
    sick = event & (time <= horizon)
    return brentq(excess_score, -10, 10, args=(time, sick, score))


report("calibration slope", calibration_slope)


# %% [markdown] slide=["There is no sign that the risks are too extreme or too close together.", "But this study could not detect a moderate fault of either kind."]
# The slope is 1.06 (95% CI 0.80 to 1.32). There is no sign that the risks are too extreme or too close together, but this study could not detect a moderate fault of either kind.

# %% [markdown] slide=["# Net benefit weighs needed against needless treatments", "Women whose risk reaches a threshold $p$ get further treatment.", "Choosing $p = 0.2$ accepts four needless treatments for one needed one.", "@formula", "Here $r$ is the Kaplan–Meier risk of the treated women."]
# ### Net benefit
#
# Suppose that women whose risk reaches a threshold $p$ get further treatment. Of five women with a risk of 0.2, one has an event. So choosing $p = 0.2$ means accepting four needless treatments for one needed one. The harm of a needless treatment is then $p/(1-p)$, here a quarter, of the benefit of a needed one. **Net benefit** is the number of needed treatments minus that harm, per woman:
#
# $$\text{net benefit} = \text{proportion treated} \times \left(r - (1 - r) \times \frac{p}{1-p}\right)$$
#
# Here $r$ is the Kaplan–Meier risk of the treated women (Vickers et al. 2008). If half are treated and $r$ is 0.6, the net benefit at $p = 0.2$ is 0.5 × (0.6 − 0.4 × 0.25) = 0.25. [Lecture 10](../10_choosing_a_model.ipynb) teaches net benefit in full.

# %% slide=[]
def net_benefit(
    time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float, threshold: float
) -> float:
    """Needed treatments per woman, minus the harm of the needless ones."""
    treated = risk >= threshold
    r = risk_by(time[treated], event[treated], horizon)
    harm = threshold / (1 - threshold)
    return treated.mean() * (r - (1 - r) * harm)


# %% [markdown] slide=["# Predict: does the model beat treating everyone?", "A useful model must beat both treating everyone and treating nobody.", "The paper that validated ours uses a threshold of 0.23. The lowest predicted risk is 0.25.", "By how much is the model better than treating everyone?", "> It is no better. The lowest risk is above the threshold, so it treats them all."]
# **Predict.** To be useful, a model must do better than treating everyone, and better than treating nobody, which has a net benefit of 0. The paper's threshold is 0.23. Look back at the range of the risks: by how much is the model better than treating everyone?
#
# <details><summary>Show the answer</summary>
#
# It is no better. Every woman in this trial had cancer in her lymph nodes, and the lowest risk is 0.25. So the model treats them all.
#
# </details>

# %% slide=[]
thresholds = np.arange(10, 61) / 100
treat_all = np.ones(len(time))  # a risk of 1 reaches every threshold
benefit = pd.DataFrame(index=thresholds)
benefit["model"] = [net_benefit(time, event, risk, 5, p) for p in thresholds]
benefit["treat all"] = [net_benefit(time, event, treat_all, 5, p) for p in thresholds]
benefit.loc[[0.23, 0.35, 0.5]].round(3)

# %% slide=["# At a threshold of 0.23, the model changes no decision", "@figure"]
# Figure: Net benefit by threshold. The model matches treating everyone up to about 0.4, and is
# better than both treating everyone and treating nobody above that.
_, ax = plt.subplots(figsize=(7.5, 4))
ax.plot(benefit["treat all"], color="0.75", linewidth=5, label="treat all")
ax.plot(benefit["model"], label="model")
ax.axhline(0, color="black", linewidth=1, label="treat none")
ax.axvline(0.23, linestyle="--", color=plots.GREY, linewidth=1, label="the paper's threshold")
ax.set(xlabel="Threshold (five-year risk)", ylabel="Net benefit per woman", ylim=(-0.1, 0.5))
ax.set_title("The model helps only at high thresholds")
ax.legend(loc="upper right")
plt.show()


# %% [markdown] slide=["Up to a threshold of 0.4, it is within about 0.01 of treating everyone."]
# Up to a threshold of 0.4, the model is within about 0.01 of treating everyone. At 0.5 it looks better, so we find the interval of that difference. `partial` fixes one argument of a function, here the threshold, which leaves the four that `report` supplies.

# %% slide=["# The model would help with a very burdensome treatment", "The differences in net benefit, at thresholds of 0.35 and 0.5:", "@output"]
def over_treat_all(
    time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float, threshold: float
) -> float:
    """The model's net benefit minus that of treating everyone."""
    everyone = net_benefit(time, event, np.ones(len(time)), horizon, threshold)
    return net_benefit(time, event, risk, horizon, threshold) - everyone


report("at 0.35, model minus treat all", partial(over_treat_all, threshold=0.35), decimals=3)
report("at 0.5, model minus treat all", partial(over_treat_all, threshold=0.5), decimals=3)
report("at 0.5, model minus treat none", partial(net_benefit, threshold=0.5), decimals=3)

# %% [markdown] slide=["At 0.35 there is no clear difference. At 0.5, both intervals lie above 0.", "We picked 0.5 after seeing the curve. A clinic must choose its threshold from the harms.", "# Our patient can take the model's risk as a rough guide", "That holds unless her tumour is of grade 1.", "It holds for women with cancer in their lymph nodes.", "A clinic that also sees women with clear nodes needs its own validation."]
# At 0.35 there is no clear difference. At 0.5 both intervals lie above 0, so the model would help where the treatment is so burdensome that it takes a risk of one half to justify it. We picked 0.5 after seeing the curve, whereas a clinic must choose its threshold from the harms. At the paper's threshold, the model changes no decision at all.
#
# So our patient can take the model's risk as a rough guide, unless her tumour is of grade 1. That holds for women with cancer in their lymph nodes. A clinic that also sees women with clear nodes needs its own validation.

# %%
# Checking code: see the start page.
assert 0.88 < results["O/E"][1] < 1 < results["O/E"][2] < 1.13
assert as_healthy / risk.mean() < results["O/E"][1]
assert calibration.predicted.between(calibration.low, calibration.high).all()
assert bootstrap_ci(oe_ratio, time[grade_1], event[grade_1], risk[grade_1], 5)[2] < 1
assert np.isclose(excess_score(0, *three_women), 1)
assert abs(excess_score(1, *three_women) + 0.34) < 0.005
assert results["calibration slope"][1] < 0.9 and results["calibration slope"][2] > 1.2
assert (benefit["model"] - benefit["treat all"]).loc[:0.4].abs().max() < 0.015
_, low, high = results["at 0.35, model minus treat all"]
assert low < 0 < high
assert results["at 0.5, model minus treat all"][1] > 0
assert results["at 0.5, model minus treat none"][1] > 0
better = []
for half in np.random.default_rng(0).random((50, len(time))) < 0.5:
    study = (time[half], event[half], risk[half], 5, 0.5)
    better.append(min(over_treat_all(*study), net_benefit(*study)) > 0)
assert np.mean(better) > 0.9, "at 0.5 it beats both simple policies"

# %% [markdown] slide=["# A competing risk rules out the event of interest", "Suppose that we want the risk of recurrence alone, and censor those who die first.", "Kaplan–Meier treats them as if they could still relapse.", "Each woman has only one first event, so the two risks should add up to that of either."]
# ## 7. Competing risks (5 min)
#
# Why count recurrence *or death*? Suppose that we wanted the risk of recurrence alone, and censored the women who died first. Kaplan–Meier would give them the same future as the women who stay, as if they could still relapse. An event that rules out the one of interest is a **competing risk**.
#
# Take Rotterdam's women aged 70 or more. Each can have only one first event, so the ten-year risks of the two kinds should add up to the risk of either.

# %% slide=["# Censoring a competing event makes a risk too high", "Ten-year Kaplan–Meier risks, in Rotterdam's women aged 70 or more:", "@output"]
older = rotterdam.age.to_numpy() >= 70
kinds = {"recurrence": recurred, "death first": died_first, "either": dutch_event}
ten_year_risk = {}
for kind, happened in kinds.items():
    ten_year_risk[kind] = risk_by(dutch_time[older], happened[older], 10)
    print(f"{kind}: {ten_year_risk[kind]:.2f}")

# %% [markdown] slide=["The two parts add up to 0.98, but the risk of either is only 0.74.", "The remedy is the **cumulative incidence**, which you will build in the exercises."]
# The two parts add up to 0.98, but the risk of either is only 0.74. Each part is too high, because it assumes that the women who had the other event could still have this one. The remedy is the **cumulative incidence** (Austin et al. 2016), which you will build in the exercises.

# %%
# Checking code: see the start page.
parts = ten_year_risk["recurrence"] + ten_year_risk["death first"]
assert parts > ten_year_risk["either"] + 0.2, "the parts exceed the whole"

# %% [markdown] slide=[]
# ## Optional: a closer look
#
# You may skip to the take-aways. The exercises do not need this section.
#
# ### Comparison with the publication
#
# The table sets our results beside those of the paper and its companion code. For the AUC and the Brier score the authors use a horizon of 4.99 years, because their software needs women who are followed beyond it, so here we do the same.

# %% slide=[]
pairs = {
    "events in Rotterdam": (1275, dutch_by_five.sum()),
    "events in Germany": (285, event_by_five.sum()),
    "Harrell's C": (0.65, harrell_c(time, event, risk, 5)),
    "AUC": (0.68, auc_at(time, event, risk, 4.99)),
    "Brier score": (0.22, brier_at(time, event, risk, 4.99)),
    "O/E": (1.017, oe_ratio(time, event, risk, 5)),
    "calibration slope": (1.0562, calibration_slope(time, event, risk, 5)),
    "net benefit at 0.23": (0.3615, benefit["model"][0.23]),
    "of treating all": (0.3615, benefit["treat all"][0.23]),
}
for name, (published, ours) in pairs.items():
    print(f"{name:20} published {published:<7} ours {round(ours, 4)}")

# %% [markdown] slide=[]
# They agree to the published rounding, apart from the last digit of O/E and a small difference in the slope. That difference comes from ties. When events tie, we compare each woman with everyone at risk at that time, which is **Breslow's method**. The paper uses Efron's method, which allows for the tied women leaving one after another. To see what many ties would do, we round the times to whole years.

# %% slide=[]
in_whole_years = calibration_slope(np.ceil(time), event, risk, 5)  # ceil rounds up
print(f"with times in whole years: {in_whole_years:.2f}")

# %% [markdown] slide=[]
# The ties pull Breslow's slope towards 0, from 1.06 to 0.94. Programs also differ in how they weight an event and a censoring at the same time. Neither matters much when times are in days, so keep times as exact as you can.

# %%
# Checking code: see the start page.
allowed = [0, 0, 0.005, 0.005, 0.005, 0.001, 0.0005, 0.00005, 0.00005]
for (name, (published, ours)), limit in zip(pairs.items(), allowed, strict=True):
    assert abs(ours - published) <= limit, name
assert in_whole_years < results["calibration slope"][0] - 0.05


# %% [markdown] slide=[]
# ### Where statisticians disagree
#
# Harrell's C is the customary measure, and papers often compute it over all the follow-up that they have. But it changes with the length of follow-up. Here is the same model, in both studies, if follow-up stops after one year or after five.

# %% slide=[]
def c_difference(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """Harrell's C over the first year, minus C up to the horizon."""
    return harrell_c(time, event, risk, 1) - harrell_c(time, event, risk, horizon)


# Rotterdam records only bands of size. The model uses the same bands, so any size in each will do.
size_mm = rotterdam.size_group.map({"up to 20": 20, "21 to 50": 50, "over 50": 51}).astype(int)
dutch_score = linear_predictor(size_mm, rotterdam.grade, rotterdam.nodes).to_numpy()
for horizon in (1, 5):
    german_c = harrell_c(time, event, score, horizon)  # scores rank the women just as risks do
    dutch_c = harrell_c(dutch_time, dutch_event, dutch_score, horizon)
    print(f"C up to year {horizon}: Germany {german_c:.2f}, Rotterdam {dutch_c:.2f}")
report("difference in Germany", c_difference)

# %% [markdown] slide=[]
# In Germany the shorter study has a C that is higher by 0.07 (95% CI 0.01 to 0.12), and Rotterdam shows the same pattern. So compare two papers' values only if their follow-up is alike.
#
# Blanche et al. (2019) also show that C can be higher for wrong five-year risks than for the true ones, and argue for the time-dependent AUC. That changes with the horizon too, but the horizon is chosen to fit the clinical question. McLernon et al. report both.

# %%
# Checking code: see the start page.
for study in [(time, event, score), (dutch_time, dutch_event, dutch_score)]:
    assert c_difference(*study, 5) > 0.04, "here a shorter study has a higher C"
assert results["difference in Germany"][1] > 0

# %% [markdown] slide=["# Take-aways: estimating a risk", "@item 1-2", "@item 6", "# Take-aways: checking a model", "@item 3-5"]
# ## Take-aways
#
# - Even if patients leave at random, counting them as healthy makes a risk too low, and dropping them makes it too high.
# - Kaplan–Meier uses each patient for as long as she was followed. It fails if leaving is related to the outcome.
# - Harrell's C asks who has the event first. Censoring weights give an AUC and a Brier score at a horizon.
# - Check calibration and net benefit against Kaplan–Meier risks. A model that is right on average may be wrong for one kind of patient, and may change no decision.
# - The bootstrap gives each measure an interval. Even 285 events leave the calibration slope uncertain.
# - To estimate the risk of one kind of event, do not treat competing events as censoring.

# %% [markdown] slide=[]
# ## Further reading
#
# - Austin PC, Lee DS, Fine JP. Introduction to the analysis of survival data in the presence of competing risks. *Circulation* 2016;133:601–609.
# - Blanche P, Kattan MW, Gerds TA. The c-index is not proper for the evaluation of t-year predicted risks. *Biostatistics* 2019;20:347–357.
# - Graf E et al. Assessment and comparison of prognostic classification schemes for survival data. *Statistics in Medicine* 1999;18:2529–2545.
# - Kaplan EL, Meier P. Nonparametric estimation from incomplete observations. *JASA* 1958;53:457–481.
# - McLernon DJ et al. Assessing performance and clinical usefulness in prediction models with survival outcomes. *Annals of Internal Medicine* 2023;176:105–114. Start here.
# - Vickers AJ et al. Extensions to decision curve analysis. *BMC Medical Informatics and Decision Making* 2008;8:53.

# %% [markdown] slide=[]
# **Data:** Royston and Altman (2013), through Therneau's R package `survival`, LGPL 2 or later.
#
# **Now try** [the exercises](../../exercises/lab_2_time_to_event.ipynb), or return to the [start page](../../start.ipynb).
