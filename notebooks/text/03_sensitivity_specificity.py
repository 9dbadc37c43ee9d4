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

# %% [markdown] slide=["# Lecture 3 · Sensitivity, specificity and what a result means", "A woman's blood test for an underactive thyroid comes back positive.", "The test finds 89% of the people who have the disease, and clears 95% of those who do not.", "**How likely is it that she is sick?**", "# By the end you will be able to", "@item"]
# # Lecture 3 · Sensitivity, specificity and what a result means
#
# A woman has a blood test for an underactive thyroid, and it comes back positive. The laboratory says that the test finds 89% of the people who have the disease, and clears 95% of those who do not. She has one question. **How likely is it that she is sick?**
#
# By the end you will be able to:
#
# - compute sensitivity and specificity, and say how a threshold changes them;
# - work out what a result means at any prevalence, by counting 1,000 people;
# - give a confidence interval for a proportion, a mean or a difference, and say what it means.
#
# **You need** the confusion matrix and prevalence ([lecture 2](02_confusion_matrix.ipynb)). **Time:** about 90 minutes.

# %% tags=["setup"]
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, metrics, plots, slides
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# A high TSH suggests an underactive thyroid", "We call thyroid-stimulating hormone (TSH) positive at 10 mU/L or more.", "The patients were referred. The reference standard is their recorded diagnosis."]
# ## 1. Sensitivity and specificity (10 min)
#
# When the thyroid makes too little hormone (*hypothyroidism*), the body responds by making more thyroid-stimulating hormone, or **TSH**. So a high TSH is suspicious. We take lecture 2's referred patients, keep those whose TSH was measured, and call a result of 10 mU/L or more positive.
#
# As in lecture 2, the reference standard is each patient's recorded diagnosis.

# %% slide=["@output", "In the table, 1 means sick (rows) or a positive test (columns)."]
everyone = datasets.load_hypothyroid()
patients = everyone.dropna(subset="tsh")  # drops those with no TSH result
sick = patients.hypothyroid.to_numpy()  # 1s and 0s, so the mask of the sick is sick == 1
tsh = patients.tsh.to_numpy()
positive = tsh >= 10
print(f"{len(patients)} patients, {sick.sum()} sick: prevalence {sick.mean():.1%}")
metrics.confusion_matrix(sick, positive)


# %% [markdown] slide=["# Judge the sick and the healthy separately", "**Sensitivity** is the proportion of the sick who test positive.", "**Specificity** is the proportion of the healthy who test negative.", "@formula"]
# Accuracy would mostly describe the healthy, who far outnumber the sick. So we judge each row by itself. **Sensitivity** is the proportion of the sick who test positive. **Specificity** is the proportion of the healthy who test negative.
#
# $$\text{sensitivity} = \frac{TP}{TP + FN} \qquad\qquad \text{specificity} = \frac{TN}{TN + FP}$$
#
# These are lecture 2's two recognition rates. In code, a mask picks one group, and a mean gives the proportion.

# %% slide=[]
def sensitivity(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The proportion of the sick who test positive."""
    results_of_sick = predicted[actual == 1]
    return float(np.mean(results_of_sick == 1))


def specificity(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The proportion of the healthy who test negative."""
    results_of_healthy = predicted[actual == 0]
    return float(np.mean(results_of_healthy == 0))


# %% [markdown] slide=["TSH finds 134 of the 150 sick (89%), and clears 2,419 of the 2,545 healthy (95%)."]
# By hand, the matrix gives 134 of 150 and 2,419 of 2,545. `check_by_hand` prints a tick if our functions agree with those fractions. scikit-learn calls either rate a *recall*, and `pos_label` says which class is meant.

# %% slide=[]
from sklearn.metrics import recall_score

sens = sensitivity(sick, positive)
spec = specificity(sick, positive)
slides.check_by_hand("sensitivity, specificity", [sens, spec], [134 / 150, 2419 / 2545])
print(f"scikit-learn, sensitivity: {recall_score(sick, positive, pos_label=1):.4f}")
print(f"scikit-learn, specificity: {recall_score(sick, positive, pos_label=0):.4f}")

# %% [markdown] slide=["# The rates have several names", "@table"]
# Those are the laboratory's 89% and 95%. The course's package has them as `metrics.recall` and `metrics.specificity`. You will meet other names:
#
# | Among the | Proportion who test | Names | The error |
# |---|---|---|---|
# | sick | positive | sensitivity, recall, true positive rate (**TPR**) | |
# | sick | negative | false negative rate, 1 − sensitivity | a miss, or **type II error** |
# | healthy | negative | specificity, true negative rate (**TNR**) | |
# | healthy | positive | false positive rate (**FPR**), fall-out, 1 − specificity | a false alarm, or **type I error** |

# %% [markdown] slide=["# Predict: how good is this system?", "It rates each of 240 items as good (1, the positive class) or bad (0)."]
# ### One rate is not enough
#
# Here is an example from outside medicine. A system looks for good items among 240, and rates each as good (1, the positive class) or bad (0). We tabulate its ratings against the actual classes.

# %% slide=["@output"]
items = slides.good_bad()
pd.crosstab(items.actual, items.predicted, margins=True)  # margins adds the totals

# %% [markdown] slide=["It finds 100 of the 120 good items. How much better is that than guessing?", "> No better. It also passes 100 of the 120 bad items."]
# **Predict.** The system finds 100 of the 120 good items. How much better is that than rating the items without looking at them?
#
# <details><summary>Show the answer</summary>
#
# No better. It also passes 100 of the 120 bad items. Roll a die for each item, say "good" unless it shows a six, and on average you get this table.
#
# </details>

# %% slide=["# Always quote sensitivity and specificity together", "The system has a high sensitivity (TPR), but a low specificity (TNR).", "@output"]
tpr = sensitivity(items.actual, items.predicted)
tnr = specificity(items.actual, items.predicted)
print(f"TPR {tpr:.2f}, TNR {tnr:.2f}, FPR {1 - tnr:.2f}")

# %% [markdown] slide=["**TPR equals FPR:** a positive result is as common in one class as in the other, so it tells us nothing.", "Any test can reach a high sensitivity by saying “positive” often enough."]
# TPR equals FPR: a positive result is as common in one class as in the other, so it tells us nothing. Any test can reach a high sensitivity by saying "positive" often enough. **Always quote sensitivity and specificity together.**

# %% [markdown] slide=["# A threshold turns a score into a decision", "A **score** rises with suspicion. A patient is positive when score ≥ **threshold**."]
# ## 2. Choosing a threshold (7 min)
#
# The laboratory reports TSH as a number. Any number that rises with suspicion is a **score**, whether it comes from blood or from a model. A **threshold** $t$, which clinicians call a cut-off, turns a score into a decision. In this course a patient is positive when score $\geq t$, so a patient exactly on the threshold is positive.

# %% slide=["@figure"]
# Figure: Every patient's TSH as a dot. The sick mostly lie above the threshold of 10 and the
# healthy below it, but the groups overlap.
jitter = np.random.default_rng(0).uniform(-0.35, 0.35, len(tsh))
_, ax = plt.subplots(figsize=(9, 3.2))
for label, colour in enumerate([plots.HEALTHY, plots.SICK]):
    ax.plot(tsh[sick == label], label + jitter[sick == label], ".", color=colour, alpha=0.5)
ax.axvline(10, color="black", linewidth=1.5)
ax.set_xscale("symlog", linthresh=1)
ticks = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500]
ax.set_xticks(ticks, ticks)
ax.set(xlim=(-0.1, 700), yticks=[0, 1], yticklabels=["healthy", "sick"])
ax.set_xlabel("TSH (mU/L), on a logarithmic axis above 1")
ax.set_title("The sick have higher TSH, but the two groups overlap")
plt.show()

# %% [markdown] slide=["# Predict: can we miss nobody?", "@figure", "A threshold of 10 misses 16. How low must it go to miss nobody, and at what specificity?", "> To 0, as one sick patient has a TSH of 0. Everybody is then positive: the specificity is 0."]
# Each dot is a patient, and the dots are spread up and down only to make them visible. The many values of 0 were probably too low to measure. Moving the line left finds more of the sick, and raises more false alarms among the healthy.
#
# **Predict.** A threshold of 10 misses 16 patients. How far must we lower it to miss nobody, and what is the specificity then?
#
# <details><summary>Show the answer</summary>
#
# To 0, because one sick patient has a recorded TSH of 0. Everybody is then positive, so the specificity is 0.
#
# </details>
#
# We compute both rates at every whole threshold from 0 to 50, and show six of them.

# %% slide=[]
rates = pd.DataFrame({"threshold": np.arange(51)})
rates["sensitivity"] = [sensitivity(sick, tsh >= t) for t in rates.threshold]
rates["specificity"] = [specificity(sick, tsh >= t) for t in rates.threshold]
rates.query("threshold in [0, 1, 5, 10, 20, 50]").round(3)


# %% slide=["# The best threshold depends on the harm of each error", "@figure"]
# Figure: Sensitivity falls and specificity rises as the TSH threshold goes from 0 to 50.
def draw_rates(ax: plt.Axes, threshold: float) -> None:
    ax.plot(rates.sensitivity, ".-", color=plots.SICK, label="sensitivity")
    ax.plot(rates.specificity, ".-", color=plots.HEALTHY, label="specificity")
    ax.axvline(threshold, color="black", linewidth=1.5)
    ax.set(xlabel="Threshold for TSH (mU/L)", ylabel="Proportion classified correctly")
    plots.legend_below(ax, columns=2)


_, ax = plt.subplots(figsize=(7, 4))
draw_rates(ax, threshold=10)
ax.set_title("A higher threshold raises specificity and lowers sensitivity")
plt.show()


# %% [markdown] slide=["It need not be where the lines cross.", "If a miss is grave and a false alarm is minor, choose a low one.", "If a positive result leads straight to surgery, choose a high one."]
# In these patients, going from 1 to 5 raises specificity from 0.60 to 0.89 and misses no more of the sick. Going from 20 to 50 adds less than 0.02 to specificity, and nearly halves the sensitivity.
#
# The best threshold need not be where the lines cross. It depends on the harm of each error. If a miss is grave and a false alarm means only another blood test, choose a low threshold. If a positive result leads straight to surgery, choose a high one.

# %% [markdown] slide=["# Predictive values start from the result, as a patient does", "**Positive predictive value:** the proportion of positive results that are right.", "**Negative predictive value:** the proportion of negative results that are right.", "@formula"]
# ## 3. What does my result mean? (18 min)
#
# Sensitivity starts from the diagnosis and asks about the result. The woman knows her result and asks about the diagnosis, so she needs the *columns* of the matrix. The **positive predictive value** (PPV) is the proportion of positive results that are right. The **negative predictive value** (NPV) is the proportion of negative results that are right.
#
# $$\text{PPV} = \frac{TP}{TP + FP} \qquad\qquad \text{NPV} = \frac{TN}{TN + FN}$$

# %% slide=[]
def predictive_values(tp: float, fp: float, fn: float, tn: float) -> tuple[float, float]:
    """PPV and NPV: the proportions of positive and of negative results that are right."""
    ppv = tp / (tp + fp)
    npv = tn / (tn + fn)
    return ppv, npv


# %% [markdown] slide=["In our referred patients, the PPV is 134 of 260, or about half. The NPV is 2,419 of 2,435."]
# From the matrix we expect 134 of 260 and 2,419 of 2,435. scikit-learn calls either a *precision*; the package has `metrics.precision` and `metrics.npv`.

# %% slide=[]
from sklearn.metrics import precision_score

tp, fp, fn, tn = metrics.counts(sick, positive)
slides.check_by_hand("PPV, NPV", predictive_values(tp, fp, fn, tn), [134 / 260, 2419 / 2435])
print(f"scikit-learn, PPV: {precision_score(sick, positive, pos_label=1):.4f}")
print(f"scikit-learn, NPV: {precision_score(sick, positive, pos_label=0):.4f}")


# %% [markdown] slide=["# Predict: what if she was tested at a routine check?", "We screen 1,000 people, of whom 1% are sick.", "Sensitivity is still 89%, and specificity 95%.", "Is a positive result right about nine times in ten, one in two, or one in six?", "> About one time in six."]
# About half of the positive results are right. But these were referred patients, and the woman may have been tested at a routine check.
#
# **Predict.** We screen 1,000 people, of whom 1% are sick. Sensitivity is still 89% and specificity 95%. Is a positive result right about nine times in ten, one time in two, or one time in six?
#
# <details><summary>Show the answer</summary>
#
# About one time in six. The diagram below does the counting.
#
# </details>
#
# To find out, we divide the 1,000 into sick and healthy, and then divide each group by its result.

# %% slide=[]
def screen(sens: float, spec: float, prevalence: float) -> np.ndarray:
    """The expected TP, FP, FN and TN among 1,000 people."""
    n_sick = 1000 * prevalence
    n_healthy = 1000 - n_sick
    tp = n_sick * sens
    fn = n_sick - tp
    tn = n_healthy * spec
    fp = n_healthy - tn
    return np.array([tp, fp, fn, tn])


print("TP, FP, FN, TN:", screen(sens, spec, 0.01).round())

# %% slide=["# Count 1,000 people: the PPV is 9 out of 58", "@figure"]
# Figure: 1,000 people branch into 10 sick and 990 healthy, of whom 9 and 49 test positive.
tp, fp, fn, tn = screen(sens, spec, 0.01).round().astype(int)
_, ax = plt.subplots(figsize=(9, 3.6))
ax.text(4, 2, "1,000 people", ha="center", va="center", bbox=dict(boxstyle="round,pad=.5", fc="w"))
branches = [
    (4, 2, 1, "1%", f"{tp + fn} sick"),
    (4, 6, 1, "99%", f"{fp + tn} healthy"),
    (2, 1, 0, f"{sens:.0%}", f"{tp} positive"),
    (2, 3, 0, f"{1 - sens:.0%}", f"{fn} negative"),
    (6, 5, 0, f"{1 - spec:.0%}", f"{fp} positive"),
    (6, 7, 0, f"{spec:.0%}", f"{tn} negative"),
]
for parent, x, y, percentage, words in branches:
    colour, filled = plots.SICK if x < 4 else plots.HEALTHY, "positive" in words
    box = dict(boxstyle="round,pad=.5", ec=colour, fc=colour if filled else "w", lw=2)
    ax.plot([parent, x], [y + 1, y], color=plots.GREY, linewidth=1)
    ax.text((parent + x) / 2, y + 0.5, percentage, ha="center", va="center", backgroundcolor="w")
    ax.text(x, y, words, ha="center", va="center", color="w" if filled else "k", bbox=box)
ax.set(xlim=(0.2, 7.8), ylim=(-0.3, 2.3), title=f"Only {tp} of the {tp + fp} positives are sick")
ax.set_axis_off()
plt.show()

# %% [markdown] slide=["The healthy rarely test positive, but they are so many that false alarms outnumber true ones.", "# Bayes' rule is the same count, written with proportions", "@formula", "The top is the true positives. The bottom adds the false positives.", "Doctors reason better with counts, called **natural frequencies**, than with percentages."]
# The woman is in one of the two filled boxes. The healthy rarely test positive, but there are so many of them that their 49 false alarms outnumber the 9 true ones. The PPV is 9 out of 58.
#
# Such counts are called **natural frequencies**, and doctors reason better with them than with percentages (Gigerenzer et al. 2007). Written with proportions, the same calculation is **Bayes' rule**:
#
# $$\text{PPV} = \frac{\text{sensitivity} \times \text{prevalence}}{\text{sensitivity} \times \text{prevalence} + (1 - \text{specificity}) \times (1 - \text{prevalence})}$$

# %% [markdown] slide=["# Predictive values depend on the test and on the population"]
# Now we repeat the count at three prevalences, supposing that the test keeps its sensitivity and specificity.

# %% slide=[]
settings = {"screening": 0.01, "referred": sick.mean(), "strong suspicion": 0.5}
for name, prevalence in settings.items():
    tp, fp, fn, tn = screen(sens, spec, prevalence)
    ppv, npv = predictive_values(tp, fp, fn, tn)
    print(f"{name}, {prevalence:.1%} sick: PPV {ppv:.3f}, NPV {npv:.3f}")

# %% slide=["@figure"]
# Figure: As prevalence rises, the PPV of one test rises from 0 to 1 and its NPV falls.
grid = np.linspace(0, 1, 501)
tp, fp, fn, tn = screen(sens, spec, grid)
_, ax = plt.subplots(figsize=(7.5, 3.9))
ax.plot(grid, tp / (tp + fp), label="PPV")
ax.plot(grid, tn / (tn + fn), label="NPV")
for name, prevalence in settings.items():
    ppv = np.interp(prevalence, grid, tp / (tp + fp))
    ax.plot(prevalence, ppv, "o", color="C0")
    ax.text(prevalence + 0.015, ppv + (0.06 if ppv > 0.9 else -0.02), name, color="C0")
ax.set(xlabel="Prevalence among those tested", ylabel="Proportion of results that are right")
ax.set(title="The PPV of the same test depends on the prevalence", ylim=(0, 1.08))
plots.legend_below(ax, columns=2)
plt.show()


# %% [markdown] slide=["Her chance is about 15% at screening, 52% if referred, and 95% on strong suspicion.", "# A study's predictive values can mislead", "A study that recruits equal numbers of sick and healthy people has chosen a prevalence of 50%.", "So do not rely on its PPV.", "A high NPV can mislead too. When 1% are sick, calling everybody negative gives an NPV of 0.99."]
# That answers her question, if all we know is "positive". Her chance is about 15% at screening, 52% among referred patients, and 95% if her doctor already thought the disease as likely as not. **A predictive value depends on both the test and the population.**
#
# So do not rely on the PPV of a study that recruits equal numbers of sick and healthy people: its authors chose a prevalence of 50%. A high NPV can mislead too. When 1% are sick, calling everybody negative gives an NPV of 0.99.

# %% [markdown] slide=["# Move only the prevalence. Which panel stays still, and why?"]
# ### Threshold and prevalence together
#
# On the left of the next figure are the two rates at a threshold of 5. On the right are 1,000 people, 10% of them sick, tested at that threshold. A filled dot is a positive result.

# %% slide=["@figure"]
# Figure: The two rates at a threshold of 5, beside 1,000 people as dots: 98 true positives and
# 96 false ones.
def draw_screening(threshold: int = 5, prevalence: float = 0.1) -> None:
    _, (left, right) = plt.subplots(1, 2, figsize=(11, 3.8), width_ratios=[1, 2])
    sens = rates.sensitivity[threshold]
    spec = rates.specificity[threshold]
    draw_rates(left, threshold)
    left.set_title(f"Sensitivity {sens:.2f}, specificity {spec:.2f}")
    tp, fp, fn, tn = screen(sens, spec, prevalence).round().astype(int)
    plots.plot_patients(tp=tp, fp=fp, fn=fn, tn=tn, ax=right)
    right.set_title(f"Of those who test positive, {tp} are sick and {fp} are healthy")
    plt.show()
    print(f"TP {tp}, FP {fp}, FN {fn}, TN {tn}")


draw_screening()

# %% [markdown] slide=[]
# Move the sliders.
#
# 1. Move only the prevalence. Which panel stays still, and why?
# 2. At a threshold of 10, what prevalence first makes true positives outnumber false ones?
# 3. At 1% prevalence, can any threshold here make most positive results right?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_screening, threshold=(0, 50, 1), prevalence=(0.01, 0.5, 0.01))

# %% [markdown] slide=["> The left. Each rate is a proportion within one group, whatever its size.", "# At threshold 10, what prevalence first gives more TP than FP?", "@figure", "> 6%, with 54 true positives and 47 false ones.", "# Go to 1% prevalence. Can most positives be right?", "@figure", "> Not here. Even a threshold of 50 gives 4 true positives and 5 false ones."]
# <details><summary>Show the answers</summary>
#
# 1. The left. Each rate is a proportion within one group, whatever that group's size.
# 2. 6%, with 54 true positives and 47 false ones.
# 3. No. Even 50 gives 4 true positives against 5 false ones, and misses 6 of the 10 sick.
#
# </details>

# %% [markdown] slide=["# Another study would give another number", "Our sensitivity of 89% rests on 150 sick patients.", "A study's **sampling error** is the chance difference between its result and the true value.", "We simulate one study, with a true sensitivity of 0.9."]
# ## 4. Sampling error and the standard error (13 min)
#
# ### Another study gives another number
#
# Our sensitivity of 89% rests on 150 sick patients. With another 150, the test would happen to find a few more or a few fewer. This is lecture 1's sampling variation. The difference that it makes between one study's result and the true value is that study's **sampling error**.
#
# We can watch it in a **simulation**, in which we invent the patients and so know the true value. Let the true sensitivity be 0.9. Each sick patient draws a random number between 0 and 1, and tests positive if it is below 0.9. Here is one study.

# %% slide=["@code", "@output"]
rng = np.random.default_rng(0)
found = rng.random(150) < 0.9
print(f"This study finds {found.sum()} of 150, and reports {found.mean():.3f}")


# %% [markdown] slide=["# We repeat the simulated study 10,000 times"]
# It did not report exactly 0.9, although nothing was done wrong. Now we run 10,000 such studies, and keep the sensitivity that each reports.

# %% slide=[]
def simulate(true_value: float, n: int) -> np.ndarray:
    """The sensitivities reported by 10,000 studies of n sick patients each."""
    draws = rng.random((10_000, n))  # a row per study, a column per patient; 10_000 is 10000
    found = draws < true_value
    return found.mean(axis=1)


reported = simulate(0.9, 150)
print("The first five report", reported[:5].round(3))

# %% slide=["@figure"]
# Figure: A histogram of 10,000 reported sensitivities, mostly within 0.05 of the true 0.9.
_, ax = plt.subplots(figsize=(7.5, 3.4))
ax.hist(reported, bins=(np.arange(152) - 0.5) / 150, alpha=0.6, rwidth=0.9)
ax.axvline(0.9, linestyle="--", color="black", linewidth=1)
ax.set(xlabel="Reported sensitivity", ylabel="Number of studies", xlim=(0.8, 1))
ax.set_title("Simulated studies of 150 patients vary around the true 0.9")
plt.show()


# %% [markdown] slide=["Most of the studies report between 0.85 and 0.95."]
# Each bar of this **histogram** counts the studies that reported one value. Most lie between 0.85 and 0.95.

# %% [markdown] slide=["# The standard error is the spread over repeated studies", "The **standard deviation** (SD) is a typical distance from the mean.", "$$\\text{SD} = \\sqrt{\\text{mean of }(\\text{value} - \\text{mean})^2}$$"]
# ### The standard deviation
#
# We want one number for this spread. Take each value's distance from the mean, square it, average the squares, and take the square root. The result is the **standard deviation** (SD), a typical distance from the mean. It is lecture 1's RMSE, with the mean as the prediction. (Many books, and pandas, divide the sum of squares by $n - 1$ instead of $n$. That matters only when there are few values.)

# %% slide=["@output"]
def standard_deviation(values: np.ndarray) -> float:
    """The typical distance of the values from their mean. NumPy's version is np.std."""
    distances = values - values.mean()
    return float(np.sqrt(np.mean(distances**2)))


print(f"SD of the 10,000 results: {standard_deviation(reported):.3f}")


# %% [markdown] slide=["The SD of a result over repeated studies is its **standard error** (SE)."]
# A study of this size is typically about 0.024 from the true value. The standard deviation of a result over repeated studies has its own name: the **standard error** (SE) of that result.

# %% [markdown] slide=["# Four times as many patients halve the standard error", "For a proportion with true value $p$, measured on $n$ separate patients:", "@formula"]
# ### A formula for the standard error
#
# Nobody can repeat a real study 10,000 times, and there is no need to. For a proportion with true value $p$, measured on $n$ separate patients,
#
# $$\text{SE} = \sqrt{\frac{p\,(1 - p)}{n}}$$
#
# We compare this formula with simulated studies of 150 patients and of 600.

# %% slide=["@output"]
def standard_error(p: float, n: int) -> float:
    """The standard error of a proportion measured on n patients, when its true value is p."""
    return np.sqrt(p * (1 - p) / n)


large_studies = simulate(0.9, 600)
for n, results in [(150, reported), (600, large_studies)]:
    simulated = standard_deviation(results)
    print(f"{n} patients: simulated {simulated:.3f}, formula {standard_error(0.9, n):.3f}")

# %% [markdown] slide=["For sensitivity, $n$ is the number of **sick** patients."]
# They agree. Because of the square root, it takes four times as many patients to halve the standard error. Here $n$ is the proportion's own denominator: for sensitivity, the number of sick patients.

# %%
# Checking code: see the start page.
for n, results in [(150, reported), (600, large_studies)]:
    assert abs(standard_deviation(results) - standard_error(0.9, n)) < 0.001, "the formula holds"

# %% [markdown] slide=["# The results of large studies follow a normal distribution"]
# ## 5. The confidence interval (12 min)
#
# ### The normal distribution
#
# The results of large studies form a symmetric, bell-shaped histogram, called the **normal distribution**. Its centre and its standard deviation fix its whole shape. We need one fact about it: **95% of the values lie within 1.96 standard deviations of the centre.**
#
# For our studies of 600, the centre is 0.9 and the standard deviation is the standard error, 0.012. So about 95% of the results should lie within 1.96 × 0.012 = 0.024 of the centre. We count them.

# %% slide=[]
margin = 1.96 * standard_error(0.9, 600)
near = np.mean(np.abs(large_studies - 0.9) <= margin)
print(f"{near:.0%} of the studies are within {margin:.3f} of the true value")

# %% slide=["@figure"]
# Figure: A normal curve closely follows the histogram of 10,000 studies of 600 patients. Its
# central 95%, within 1.96 standard errors of 0.9, is shaded.
x = np.linspace(0.85, 0.95, 501)
se = standard_error(0.9, 600)
density = np.exp(-0.5 * ((x - 0.9) / se) ** 2) / (se * np.sqrt(2 * np.pi))
height = len(large_studies) / 600 * density
edges = (np.arange(602) - 0.5) / 600
_, ax = plt.subplots(figsize=(8, 4))
ax.hist(large_studies, edges, histtype="step", color=plots.GREY, label="simulated studies")
ax.plot(x, height, color="C0", label="normal distribution")
ax.fill_between(x, height, where=np.abs(x - 0.9) <= margin, color="C0", alpha=0.2)
ax.annotate("", (0.9 - margin, 50), (0.9 + margin, 50), arrowprops=dict(arrowstyle="<->"))
ax.text(0.9, 75, "95%\n1.96 SE each way", ha="center")
for tail in (0.866, 0.934):
    ax.text(tail, 50, "2.5%", ha="center")
ax.set(xlabel="Reported sensitivity", ylabel="Number of studies", xlim=(0.85, 0.95))
ax.set_title("95% of large studies are within 1.96 SE of the true value")
plots.legend_below(ax, columns=2)
plt.show()


# %% [markdown] slide=["With 600 patients the SE is 0.012, so 95% lie within 1.96 × 0.012 = 0.024 of the centre."]
# The shaded part holds 95% of the area under the curve. One study in twenty falls in the two **tails** outside it.

# %% [markdown] slide=["# The standard error gives a confidence interval", "If a result is within 0.024 of the true value, the true value is within 0.024 of it.", "In about 95% of studies, this **95% confidence interval** (CI) contains the true value:", "$$\\text{result} \\pm 1.96 \\times \\text{SE}$$", "The SE needs the true $p$. The **Wald interval** uses the observed proportion instead."]
# ### From the standard error to an interval
#
# If a result is within 0.024 of the true value, then the true value is within 0.024 of that result. So a study can report its result plus or minus 1.96 standard errors, and in about 95% of studies that range will contain the true value. A range made by such a method is a **95% confidence interval** (95% CI).
#
# The standard error needs the true $p$, which a real study does not know. The simplest method, the **Wald interval**, uses the observed proportion instead.

# %% slide=[]
def wald(proportion: float, n: int) -> tuple[float, float]:
    """The observed proportion, plus or minus 1.96 standard errors computed from it."""
    margin = 1.96 * standard_error(proportion, n)
    return proportion - margin, proportion + margin


# %% [markdown] slide=["# The 95% says how often the method succeeds", "**Coverage** is the proportion of intervals that contain the true value."]
# To see whether this works, we give every simulated study its interval. The proportion of intervals that contain the true value is the method's **coverage**, and it should be near 95%. The argument `method` is itself a function, such as `wald`. The type hint for a function is `Callable`.

# %% slide=["@output"]
def coverage(method: Callable, results: np.ndarray, n: int, true_value: float) -> float:
    """The proportion of studies whose interval contains the true value."""
    contains = []
    for proportion in results:
        low, high = method(proportion, n)
        contains.append(low <= true_value <= high)
    return float(np.mean(contains))


covered = coverage(wald, large_studies, 600, true_value=0.9)
print(f"Coverage with 600 patients: {covered:.0%}")

# %% slide=["@figure"]
# Figure: The intervals of 100 simulated studies. All but a few cross the true sensitivity of 0.9.
low, high = wald(large_studies[:100], 600)
contains = (low <= 0.9) & (high >= 0.9)
studies = np.arange(1, 101)
colours = np.where(contains, "silver", "black")
_, ax = plt.subplots(figsize=(10, 3.4))
ax.vlines(studies, low, high, colors=colours)
ax.scatter(studies, large_studies[:100], c=colours, s=14)
ax.axhline(0.9, linestyle="--", color="C0", linewidth=1.5)
ax.set(xlabel="Simulated study (black: its interval misses the true value)", ylabel="Sensitivity")
ax.set_title(f"Of the first 100 intervals, {contains.sum()} contain the true 0.9")
plt.show()

# %% [markdown] slide=["A real study gets one interval, and never learns whether it is a black one."]
# Coverage is 94%, close to the intended 95%. In the figure the true value is fixed, and the intervals vary from study to study. A real study gets just one of them, and never learns whether it is a black one. The 95% says how often the method succeeds.

# %%
# Checking code: see the start page.
assert 0.94 < near < 0.96, "about 95% lie within 1.96 standard errors"
assert 0.93 < covered < 0.97, "in large studies, Wald's coverage is near 95%"

# %% [markdown] slide=["# Predict: what does a perfect pilot study show?", "A pilot study finds 20 of its 20 sick patients.", "What is its Wald interval?", "@answer"]
# ## 6. A better interval for small studies (9 min)
#
# **Predict.** A pilot study finds 20 of its 20 sick patients. What is its Wald interval?
#
# <details><summary>Show the answer</summary>
#
# From 1 to 1. With $p = 1$ the standard error is zero, so twenty patients seem to prove that the test never misses.
#
# </details>
#
# We also count how often a test with a true sensitivity of only 0.9 gives that result.

# %% slide=["# Wald's interval can wrongly claim certainty", "@output", "About one such study in eight would claim that the test never misses.", "The fault lies in taking the standard error from the observed proportion."]
low, high = wald(20 / 20, 20)
print(f"20 of 20: Wald interval {low:.2f} to {high:.2f}")
found_all = np.mean(simulate(0.9, 20) == 1)
print(f"Studies that find all 20 when the true sensitivity is 0.9: {found_all:.0%}")


# %% [markdown] slide=["# Wilson tries each candidate for the true value", "We found 20 of 20. Each candidate has its own standard error.", "Could it be 0.9? Then 1.96 SE is 0.13. Our result is 0.10 away, so we **keep** 0.9.", "Could it be 0.8? Then 1.96 SE is 0.18. Our result is 0.20 away, so we **reject** 0.8.", "# The Wilson interval spans the candidates that we keep"]
# About one such study in eight would wrongly claim certainty. The fault lies in taking the standard error from the observed proportion. Wilson (1927) instead tries each candidate for the true value, with that candidate's own standard error:
#
# - Could it be 0.9? With 20 patients, 1.96 SE is then 1.96 × √(0.9 × 0.1/20) = 0.13. Our result, 1, is only 0.10 away, so we keep 0.9.
# - Could it be 0.8? Then 1.96 SE is 0.18. Our result is 0.20 away, so we reject 0.8.
#
# The **Wilson interval** runs from the lowest candidate that we keep to the highest.

# %% slide=["@code"]
def wilson(proportion: float, n: int) -> tuple[float, float]:
    """The range of candidates within 1.96 of their own standard errors of the proportion."""
    candidates = np.arange(10_001) / 10_000  # 0, 0.0001, 0.0002, ..., 1
    margins = 1.96 * standard_error(candidates, n)
    kept = candidates[np.abs(proportion - candidates) <= margins]
    return kept.min(), kept.max()


# %% [markdown] slide=[]
# We compare our search with the SciPy library, and with the package's `wilson_interval`, which later lectures use. Both take two counts: the number found, then the total.

# %% slide=[]
from scipy.stats import binomtest

from course_utils.inference import wilson_interval

print("ours        ", np.round(wilson(20 / 20, 20), 4))
print("SciPy       ", np.round(binomtest(20, 20).proportion_ci(method="wilson"), 4))
estimate, low, high = wilson_interval(20, 20)
print("course_utils", np.round([low, high], 4))

# %% [markdown] slide=["20 out of 20 is compatible with a sensitivity as low as 0.84."]
# All three say that 20 out of 20 is compatible with a sensitivity as low as 0.84. Now we compare the coverage of the two methods in simulated studies of 20, for three true sensitivities.

# %% slide=["# Wilson's interval is a sound default for a proportion", "The coverage in simulated studies of 20 sick patients should be near 0.95.", "@output"]
coverages = pd.DataFrame()
for true_value in (0.8, 0.9, 0.95):
    small_studies = simulate(true_value, 20)
    row = f"true sensitivity {true_value:.2f}"  # loc makes the row or column if it is new
    coverages.loc[row, "Wald"] = coverage(wald, small_studies, 20, true_value)
    coverages.loc[row, "Wilson"] = coverage(wilson, small_studies, 20, true_value)
coverages.round(2)

# %% [markdown] slide=["Wald's drops to 0.64 as the true value nears 1, which is where good tests are."]
# Wald's coverage drops to 0.64 as the true value nears 1, which is where good tests are. Wilson's is not exactly 0.95 either, but it is a sound default for a proportion (Brown, Cai and DasGupta 2001).

# %%
# Checking code: see the start page.
shortfall = (coverages - 0.95).abs()
assert all(shortfall.Wilson < shortfall.Wald), "Wilson comes closer to 95%"


# %% [markdown] slide=["# Any mean has a standard error and an interval", "A proportion is a mean of 0s and 1s. For any mean of $n$ separate patients:", "@formula", "The SD says how much patients differ, and the SE how much studies would differ.", "The interval, mean ± 1.96 SE, is approximate. It needs at least a few dozen patients."]
# ## 7. The interval of a mean, and of a difference (10 min)
#
# A proportion is a mean of 0s and 1s: write 1 for each sick patient who is found and 0 for each who is missed, and the mean is the sensitivity. Section 4's formula is a special case of one that holds for **any mean** of $n$ separate patients' values:
#
# $$\text{SE of a mean} = \frac{\text{SD of the values}}{\sqrt{n}}$$
#
# The SD describes how much patients differ. The SE describes how much their mean would differ between studies. We try both formulas on our 150 sick patients.

# %% slide=[]
def standard_error_of_mean(values: np.ndarray) -> float:
    """The standard error of the mean of one value per patient."""
    return standard_deviation(values) / np.sqrt(len(values))


found = positive[sick == 1].astype(int)  # astype(int) turns True and False into 1 and 0
print(f"SD / √n:          {standard_error_of_mean(found):.4f}")
print(f"√(p (1 − p) / n): {standard_error(sens, 150):.4f}")

# %% [markdown] slide=["# Two tests on the same patients give paired differences", "T3, another hormone, is low in the disease. We match its specificity to TSH's.", "The **paired difference** is 1 if only TSH is right, −1 if only T3 is, and 0 if they agree."]
# They are the same. So a mean has a 95% confidence interval too: the mean plus or minus 1.96 standard errors. Lecture 1's MAE is such a mean, of one absolute error per test patient. Like Wald's interval, it is an approximation. It needs a few dozen patients, and more if nearly all of them have the same value.
#
# ### Two tests on the same patients
#
# Is TSH better than T3, a thyroid hormone that is low in the disease? We call a T3 below 0.8 nmol/L positive, a threshold chosen to match TSH's specificity. Each patient who had both tests gets a **paired difference**: 1 if only TSH is right, −1 if only T3 is right, and 0 if they agree.

# %% slide=["@output"]
both = patients.dropna(subset="t3")
is_sick = both.hypothyroid == 1
tsh_right = (both.tsh >= 10) == is_sick  # positive and sick, or negative and healthy
t3_right = (both.t3 < 0.8) == is_sick
differences = tsh_right.astype(int) - t3_right.astype(int)
pd.crosstab(both.hypothyroid, differences, colnames=["difference"], margins=True)

# %% [markdown] slide=["Among the sick, the mean is (60 − 3)/137 = 0.42: TSH's sensitivity minus T3's."]
# Among the 137 sick, only TSH is right for 60 and only T3 for 3. The mean difference is (60 − 3)/137 = 0.42, which is TSH's sensitivity minus T3's. Among the healthy, the mean is the difference in specificity. Each is a mean of one value per patient, so the new formula gives its interval.

# %% slide=["# To compare two tests, use the interval of their difference", "@output"]
for name, values in [("sensitivity", differences[is_sick]), ("specificity", differences[~is_sick])]:
    mean = values.mean()
    margin = 1.96 * standard_error_of_mean(values)
    print(f"Difference in {name}: {mean:.3f} (95% CI {mean - margin:.3f} to {mean + margin:.3f})")

# %% [markdown] slide=["Here TSH is more sensitive than T3: the whole interval is above 0.", "Any difference in specificity is likely to be small, but the two are not proved equal.", "Checking whether two separate intervals overlap can hide a real difference."]
# TSH's sensitivity is higher by 0.42 (95% CI 0.33 to 0.51). The whole interval is above 0, so sampling error is an unlikely explanation. The interval for specificity, −0.012 to 0.012, includes 0, as our choice of threshold intended. That does not prove the two equal, but it does say that any difference is likely to be small.
#
# **To compare two methods, use the interval of their difference.** Looking at whether two separate intervals overlap ignores the pairing, and can hide a real difference. Lectures 5 and 6 compare models in this way.

# %%
# Checking code: see the start page.
assert np.isclose(standard_error_of_mean(found), standard_error(sens, 150)), "the formulas agree"
among_sick = differences[is_sick]
among_healthy = differences[~is_sick]
assert among_sick.mean() > 1.96 * standard_error_of_mean(among_sick), "TSH is more sensitive"
assert abs(among_healthy.mean()) < 1.96 * standard_error_of_mean(among_healthy), "as specific"

# %% [markdown] slide=["# Report every rate with its counts and its interval", "Here is TSH at a threshold of 10, with Wilson intervals."]
# ## 8. Reporting the test (11 min)
#
# A paper should give every rate with its counts and its confidence interval. Here is TSH at a threshold of 10, with Wilson intervals.

# %% slide=["@output"]
tp, fp, fn, tn = metrics.counts(sick, positive)
tallies = {"Sensitivity": (tp, fn), "Specificity": (tn, fp), "PPV": (tp, fp), "NPV": (tn, fn)}
for name, (right, wrong) in tallies.items():
    estimate, low, high = wilson_interval(right, right + wrong)
    print(f"{name}: {right}/{right + wrong} = {estimate:.3f} (95% CI {low:.3f} to {high:.3f})")

# %% [markdown] slide=["Specificity's interval is narrower than sensitivity's, mainly because it rests on more patients."]
# The laboratory's 89% should be written as 0.89 (95% CI 0.83 to 0.93). The interval for specificity is narrower, mainly because it rests on 2,545 patients.
#
# An interval allows only for sampling error, and not for the kind of patients who were studied. For example, some of our healthy patients take thyroxine (T4) as replacement tablets. We compare the specificity with and without it. These are separate groups, so there are no pairs. The standard error of the difference between two separate groups is $\sqrt{\text{SE}_1^2 + \text{SE}_2^2}$.

# %% slide=["# The rates depend on the kind of patients studied", "Some of our healthy patients take thyroxine (T4) tablets.", "@output"]
negative_off = patients.query("hypothyroid == 0 and on_thyroxine == 0").tsh < 10
negative_on = patients.query("hypothyroid == 0 and on_thyroxine == 1").tsh < 10
print(f"Specificity off thyroxine {negative_off.mean():.3f}, on it {negative_on.mean():.3f}")

difference = negative_off.mean() - negative_on.mean()
se_off = standard_error_of_mean(negative_off)
se_on = standard_error_of_mean(negative_on)
margin = 1.96 * np.sqrt(se_off**2 + se_on**2)
low, high = difference - margin, difference + margin
print(f"Difference {difference:.3f} (95% CI {low:.3f} to {high:.3f})")

# %% [markdown] slide=["For separate groups, the SE of the difference is $\\sqrt{\\text{SE}_1^2 + \\text{SE}_2^2}$.", "Carry the rates over only where the sick and the healthy resemble ours."]
# Specificity is lower on thyroxine, by 0.037 (95% CI 0.010 to 0.065). Section 3 supposed that the two rates carry over to other people. Rely on that only where the sick and the healthy resemble ours.
#
# We also look at the patients whom we left out, and at rows that occur twice in the file.

# %% slide=[]
untested = everyone[everyone.tsh.isna()]  # isna: the value is missing
print(f"No TSH result: {len(untested)} patients, {untested.hypothyroid.sum()} labelled sick")

distinct = patients.drop_duplicates()  # keeps one copy of each repeated row
print(f"Without {len(patients) - len(distinct)} repeated rows:")
print(f"  sensitivity {sensitivity(distinct.hypothyroid, distinct.tsh >= 10):.3f}")
print(f"  specificity {specificity(distinct.hypothyroid, distinct.tsh >= 10):.3f}")

# %% [markdown] slide=["# A larger study would cure neither of these problems", "@item"]
# The repeated rows hardly change the two rates. Two other problems remain, and a larger study would cure neither:
#
# - **Who was left out.** Of the 468 patients with no TSH result, only one is labelled sick. Either they differ from the tested, or their disease went unnoticed.
# - **The reference standard.** These diagnoses were probably made with the TSH in view. That would make TSH agree with them too well, and would favour it over T3.
#
# The reference standard also decides what counts as a false alarm. Here is the total T4 of the patients whose TSH is positive. The normal range starts at about 60 nmol/L.

# %% slide=["# The reference standard decides what a false alarm is", "The normal range of T4 starts at about 60 nmol/L.", "@output"]
median_t4 = patients[positive].groupby("hypothyroid").tt4.median()
print(f"Median T4: true positives {median_t4.loc[1]:.0f}, false positives {median_t4.loc[0]:.0f}")

# %% [markdown] slide=["High TSH with normal T4 is **subclinical hypothyroidism**, and is often treated.", "These records count it as healthy. A wider definition would raise the PPV.", "# What can we tell the woman?", "If 1% of those at a routine check are sick, **about one positive result in six** means the disease, as these records define it.", "That supposes that the test works there as it did here.", "The next step is to measure her T4."]
# The typical false positive has a high TSH with a normal T4. Doctors call that *subclinical* hypothyroidism, and often treat it, but these records count such patients as healthy. With a wider definition of the disease, the same test would have a higher PPV.
#
# So we can tell the woman that, if 1% of those at a routine check are sick, about one positive result in six means the disease as these records define it. That supposes that the test works there as it did here. The next step is to measure her T4.

# %%
# Checking code: see the start page.
assert difference - margin > 0, "specificity is lower on thyroxine"
assert median_t4.loc[1] < 60 < median_t4.loc[0], "the typical false positive has a normal T4"
assert abs(sensitivity(distinct.hypothyroid, distinct.tsh >= 10) - sens) < 0.01, "repeats aside"
assert abs(specificity(distinct.hypothyroid, distinct.tsh >= 10) - spec) < 0.01, "repeats aside"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. It compares our results for the 240 items with those printed on the slides that the course is checked against.

# %%
slides.check(
    "good_bad",
    actually_good=np.sum(items.actual == 1),
    actually_bad=np.sum(items.actual == 0),
    rated_good=np.sum(items.predicted == 1),
    rated_bad=np.sum(items.predicted == 0),
    total=len(items),
    tpr=tpr,
    tnr=tnr,
    fpr=1 - tnr,
)

# %% [markdown]
# The TNR of 1/6 rounds to 0.17, which the slide truncates to 0.16. Its table has the predictions in rows, and it does not mention that this system is no better than chance.

# %%
slides.confirm(3)

# %% [markdown] slide=["# Take-aways: what a result means", "@item 1-3", "# Take-aways: how sure we can be", "@item 4-6"]
# ## Take-aways
#
# - Sensitivity is measured among the sick and specificity among the healthy. Quote both: if TPR equals FPR, the test is no better than guessing.
# - A higher threshold raises specificity and lowers sensitivity. The harms of the two errors decide where it should be.
# - PPV and NPV answer the patient's question, and change with prevalence. When in doubt, count 1,000 people.
# - Give every rate with its counts and a Wilson interval. Halving the width takes about four times as many patients.
# - The standard error of a mean is SD/√n. To compare two methods on the same patients, use the interval of their mean paired difference.
# - An interval allows for sampling error only, and not for unrepresentative patients or a flawed reference standard.

# %% [markdown] slide=[]
# ## Further reading
#
# - Altman DG, Bland JM. Diagnostic tests 1: sensitivity and specificity. *BMJ* 1994;308:1552. Diagnostic tests 2: predictive values. *BMJ* 1994;309:102.
# - Gigerenzer G et al. Helping doctors and patients make sense of health statistics. *Psychological Science in the Public Interest* 2007;8:53–96.
# - Wilson EB. Probable inference, the law of succession, and statistical inference. *Journal of the American Statistical Association* 1927;22:209–212.
# - Brown LD, Cai TT, DasGupta A. Interval estimation for a binomial proportion. *Statistical Science* 2001;16:101–133.
#
# **Data:** thyroid records from Quinlan and the Garvan Institute, CC BY 4.0. We read TSH in its usual unit, mU/L.
#
# **Now try** [the exercises](../exercises/03_sensitivity_specificity.ipynb). **Next:** [lecture 4](04_precision_recall.ipynb), which judges the list of patients that a test flags. Or return to the [start page](../start.ipynb).
