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

# %% [markdown]
# # Lab 9 exercises: Before the hospital switches it on
#
# A hospital's committee decides which models may be used on its wards, and you are its analyst. [Lab 9](../notebooks/labs/lab_9_does_it_help.ipynb) followed one model from its acceptance criteria to its monitoring. These seven tasks are other questions that reach the committee. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise, the arguments are NumPy arrays with one value for each row, and an outcome of 1 is a bad one. Do not round your results.
#
# You may use the lab's `difference_between` and `risk_difference`. The second is written more briefly here, and gives the same results. Both return an estimate, its lower limit and its upper limit.

# %%
import numpy as np

from course_utils.datasets import load_indomethacin
from course_utils.inference import wilson_interval


def difference_between(first: tuple, second: tuple) -> tuple[float, float, float]:
    """First minus second, with 95% limits, for two intervals from separate patients."""
    a, a_low, a_high = first
    b, b_low, b_high = second
    return a - b, a - b - np.hypot(a - a_low, b_high - b), a - b + np.hypot(a_high - a, b - b_low)


def risk_difference(new: np.ndarray, old: np.ndarray) -> tuple[float, float, float]:
    """New minus old risk in percentage points, with 95% limits, from two groups' 0/1 outcomes."""
    of_new, of_old = wilson_interval(new.sum(), len(new)), wilson_interval(old.sum(), len(old))
    return tuple(100 * value for value in difference_between(of_new, of_old))


# %% [markdown]
# ## 1. Silence the repeats (3 points)
#
# A ward complains that it gets the same alert every day. The vendor offers a quiet period: once an alert has been **shown**, further alerts about that patient are hidden for a while. Write `alerts_shown`, which returns how many alerts the ward would see.
#
# - `patient` and `day` have one value for each alert that the model raised. There may be none. The days are whole numbers from 0, the rows are in no particular order, and a patient may have two alerts on one day.
# - A patient's earliest alert is shown.
# - A later one is shown if it comes **at least** `quiet_days` after that patient's last *shown* alert. `quiet_days` is 1 or more.
#
# *Reread: [Lab 9, section 2: The silent trial](../notebooks/labs/lab_9_does_it_help.ipynb)*

# %%
def alerts_shown(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    """How many alerts are shown, if each one that is shown starts a quiet period."""
    shown = 0
    for number in np.unique(patient):
        next_allowed = 0
        for today in np.sort(day[patient == number]):
            if today >= next_allowed:
                shown += 1
                next_allowed = today + quiet_days
    return shown


# %% [markdown]
# **Why.** Only a shown alert starts a quiet period. If hidden ones did too, a patient who stayed ill and raised an alert every day would never be shown again. A quiet period lowers the burden, but it can also hide the one alert that came in time. It is therefore part of the system, and the silent trial must measure the warnings with it switched on.

# %%
# Marking: the cases and recognised mistakes of alerts_shown.
from course_utils.grading import Task


def ward_alerts(rng: np.random.Generator) -> dict:
    n = rng.integers(10, 25)
    patient, day = rng.choice([3, 7, 12], n), rng.integers(0, 20, n)
    return {"patient": patient, "day": day, "quiet_days": int(rng.integers(1, 7))}


task = Task(
    "alerts_shown",
    points=3,
    examples=[
        {"patient": [1, 1, 1, 1, 1], "day": [0, 2, 4, 6, 8], "quiet_days": 3},
        {"patient": [1, 1], "day": [4, 7], "quiet_days": 3},
        {"patient": [1, 2, 1, 2], "day": [9, 1, 1, 2], "quiet_days": 5},
        {"patient": [4, 4, 4], "day": [2, 2, 3], "quiet_days": 1},
        {"patient": np.array([], int), "day": np.array([], int), "quiet_days": 2},
    ],
    draw=ward_alerts,
)


@task.mistake
def hidden_restart(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    """You measure each gap from the patient's previous alert, even if that one was hidden."""
    gaps = [np.diff(np.sort(day[patient == number])) for number in set(patient)]
    return sum(1 + np.sum(each >= quiet_days) for each in gaps)


@task.mistake
def a_day_too_long(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    """You hide an alert that comes exactly `quiet_days` after the last one shown."""
    return alerts_shown(patient, day, quiet_days + 1)


@task.mistake
def one_clock(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    """An alert about one patient hides alerts about the others. Each has their own quiet period."""
    return alerts_shown(np.zeros(len(day)), day, quiet_days)


@task.mistake
def in_row_order(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    """You take the alerts in the order of the rows, which need not be the order of the days."""
    shown, next_allowed = 0, {}
    for number, today in zip(patient, day):
        if today >= next_allowed.get(number, 0):
            shown += 1
            next_allowed[number] = today + quiet_days
    return shown


@task.mistake
def once_each(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    """That is the number of patients. When a quiet period is over, the next alert is shown."""
    return len(set(patient))


@task.mistake
def hidden_counted(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    """That is the number of alerts that are hidden."""
    return len(day) - alerts_shown(patient, day, quiet_days)


@task.also_right
def by_earlier_alerts(patient: np.ndarray, day: np.ndarray, quiet_days: int) -> int:
    shown = []
    for today, number in sorted(zip(day, patient)):
        if all(today - then >= quiet_days for then, whose in shown if whose == number):
            shown.append((today, number))
    return len(shown)


# %% [markdown]
# ## 2. Home a day sooner (2 points)
#
# A model picks patients who can go home a day sooner. A randomised trial asks whether this is safe, and its outcome is **readmission**, so here a higher risk is worse. `new` and `old` hold the outcomes of the two arms, and neither is empty. `margin` is in percentage points, and above 0.
#
# Write `trial_verdict`. Use the interval of `risk_difference`, and return the **first** of these that is true:
#
# | Return | If the whole interval says that the new arm's risk is |
# |---|---|
# | `"better"` | lower than the old arm's |
# | `"non-inferior"` | less than `margin` points above the old arm's |
# | `"inferior"` | more than `margin` points above the old arm's |
# | `"inconclusive"` | none of these |
#
# *Reread: [Lab 9, section 1: Decide first what would be good enough](../notebooks/labs/lab_9_does_it_help.ipynb)*

# %%
def trial_verdict(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    """What a trial with a bad outcome shows about the new arm."""
    _, low, high = risk_difference(new, old)
    if high < 0:
        return "better"
    if high < margin:
        return "non-inferior"
    if low > margin:
        return "inferior"
    return "inconclusive"


# %% [markdown]
# **Why.** In the lab a higher value was better, so the lower limit decided. With a bad outcome the danger lies above 0, and the upper limit decides. Two arms of ten patients with no readmission at all are inconclusive at a margin of 10 points, because the upper limit is 28. Failing to show non-inferiority is also different from showing inferiority, which needs the whole interval beyond the margin.

# %%
# Marking: the cases and recognised mistakes of trial_verdict.
def arm(events: int, n: int) -> np.ndarray:
    return np.repeat([1, 0], [events, n - events])


def two_arms(rng: np.random.Generator) -> dict:
    new, old = (rng.random(rng.integers(30, 70)) < rng.choice([0.05, 0.2, 0.5]) for _ in range(2))
    return {"new": new.astype(int), "old": old.astype(int), "margin": int(rng.integers(5, 30))}


task = Task(
    "trial_verdict",
    points=2,
    examples=[
        {"new": arm(1, 10), "old": arm(8, 10), "margin": 10},
        {"new": arm(8, 10), "old": arm(1, 10), "margin": 10},
        {"new": arm(0, 10), "old": arm(0, 10), "margin": 10},
        {"new": arm(0, 10), "old": arm(0, 10), "margin": 30},
        {"new": arm(1, 10), "old": arm(4, 10), "margin": 15},
        {"new": arm(8, 10), "old": arm(1, 10), "margin": 40},
        {"new": arm(6, 40), "old": arm(0, 40), "margin": 30},
        # The upper limit is just above 0, and then just below it.
        {"new": arm(1, 10), "old": arm(5, 10), "margin": 10},
        {"new": arm(1, 20), "old": arm(6, 20), "margin": 10},
    ],
    draw=two_arms,
)


def first_true(better: bool, non_inferior: bool, inferior: bool) -> str:
    names = ["better", "non-inferior", "inferior", "inconclusive"]
    return names[[better, non_inferior, inferior, True].index(True)]


@task.mistake
def higher_is_better(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    """Your verdicts fit an outcome for which higher is better, or the two arms exchanged."""
    return trial_verdict(old, new, margin)


@task.mistake
def estimate_only(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    """Your verdicts follow the estimate alone. Each must hold over the whole interval."""
    estimate, _, _ = risk_difference(new, old)
    return first_true(estimate < 0, estimate < margin, estimate > margin)


@task.mistake
def labs_limit(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    """For non-inferiority you ask whether the lower limit is above minus the margin. With a bad
    outcome, at which end of the interval does the danger lie?"""
    _, low, high = risk_difference(new, old)
    return first_true(high < 0, low > -margin, low > margin)


@task.mistake
def any_harm(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    """You say "inferior" when the interval is above 0 and only partly beyond the margin."""
    _, low, high = risk_difference(new, old)
    return first_true(high < 0, high < margin, low > 0)


@task.mistake
def never_inconclusive(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    """You say "inferior" whenever non-inferiority is not shown. An interval may show neither."""
    _, _, high = risk_difference(new, old)
    return first_true(high < 0, high < margin, True)


@task.mistake
def never_better(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    """You say "non-inferior" of an arm that is better. Both are true, so the order matters."""
    _, low, high = risk_difference(new, old)
    return first_true(False, high < margin, low > margin)


@task.also_right
def by_benefit(new: np.ndarray, old: np.ndarray, margin: float) -> str:
    _, low, high = risk_difference(old, new)
    return first_true(low > 0, low > -margin, high < -margin)


# %% [markdown]
# ## 3. Bug hunt: treat only the high scorers (3 points)
#
# A randomised trial recorded each patient's `score`, whether they were `treated` (1 or 0), and their `outcome`. The committee asks what would happen if it treated only the patients who score `threshold` or more. A colleague wrote `events_prevented`, which should follow these rules:
#
# - The result is the number of events prevented per **100 of all the patients**, chosen or not, compared with treating nobody. It is negative if the treatment does harm.
# - The benefit to the chosen patients is estimated from the two arms, among such patients.
# - If nobody is chosen, the result is 0. Otherwise, in the checks, both arms have a chosen patient.
#
# The function is wrong in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 9, section 5: Risk is not benefit](../notebooks/labs/lab_9_does_it_help.ipynb)*

# %%
def events_prevented(
    score: np.ndarray, treated: np.ndarray, outcome: np.ndarray, threshold: float
) -> float:
    """Events prevented per 100 patients, by treating those who reach the threshold."""
    chosen = score >= threshold
    if not chosen.any():
        return 0.0
    without = outcome[chosen & (treated == 0)].mean()
    with_treatment = outcome[chosen & (treated == 1)].mean()
    return 100 * chosen.mean() * (without - with_treatment)


# %%
patients = load_indomethacin()
columns = patients[["risk_score", "indomethacin", "pancreatitis"]].to_numpy().T
for threshold in (1, 2.5):
    treats = np.mean(patients.risk_score >= threshold)
    prevents = events_prevented(*columns, threshold)
    print(f"from a score of {threshold}: treats {treats:.0%}, and prevents {prevents:.1f} per 100")


# %% [markdown]
# **Why.** The colleague compared the treated high scorers with *all* the controls. That throws away the randomisation: the high scorers began at a higher risk, so the treatment looks less useful than it is. The colleague also gave the benefit per 100 *chosen* patients, although the others gain nothing. In the indomethacin trial, treating only those above 2 gives an estimate of 5.2 cases prevented per 100, against 7.8 for treating everybody. Choosing patients by a model is worthwhile only if the treatment's harms or costs outweigh what the others would have gained.

# %%
# Marking: the cases and recognised mistakes of events_prevented.
def small_trial(rng: np.random.Generator) -> dict:
    n = rng.integers(14, 26)
    score = np.append([5, 5], rng.integers(1, 6, n - 2))
    treated = np.append([0, 1], rng.integers(0, 2, n - 2))
    outcome = (rng.random(n) < score / 7).astype(int)
    threshold = int(rng.integers(2, 6))
    return {"score": score, "treated": treated, "outcome": outcome, "threshold": threshold}


eight = {"score": [1, 1, 1, 2, 2, 3, 3, 3], "treated": [0, 0, 1, 0, 1, 0, 1, 1]}
task = Task(
    "events_prevented",
    points=3,
    examples=[
        {**eight, "outcome": [0, 0, 0, 1, 0, 1, 1, 0], "threshold": 2},
        {**eight, "outcome": [1, 0, 0, 0, 1, 0, 1, 0], "threshold": 3},
        {**eight, "outcome": [0, 0, 0, 1, 0, 1, 0, 0], "threshold": 1},
        {**eight, "outcome": [0, 0, 0, 0, 0, 0, 0, 0], "threshold": 2},
        {**eight, "outcome": [0, 0, 0, 1, 0, 1, 1, 0], "threshold": 4},
    ],
    draw=small_trial,
)


@task.starter
def colleagues_count(
    score: np.ndarray, treated: np.ndarray, outcome: np.ndarray, threshold: float
) -> float:
    """Events prevented per 100 patients, by treating those who reach the threshold."""
    chosen = score >= threshold
    if not chosen.any():
        return 0.0
    without = outcome[treated == 0].mean()
    with_treatment = outcome[chosen & (treated == 1)].mean()
    return 100 * (without - with_treatment)


@task.mistake
def per_chosen(
    score: np.ndarray, treated: np.ndarray, outcome: np.ndarray, threshold: float
) -> float:
    """That is the benefit per 100 chosen patients. What do the other patients gain?"""
    chosen = score >= threshold
    return events_prevented(score[chosen], treated[chosen], outcome[chosen], threshold)


@task.mistake
def all_controls(
    score: np.ndarray, treated: np.ndarray, outcome: np.ndarray, threshold: float
) -> float:
    """The result is now per 100 of all the patients. But are the two groups that you compare alike
    in everything except the treatment?"""
    return np.mean(score >= threshold) * colleagues_count(score, treated, outcome, threshold)


@task.mistake
def events_added(
    score: np.ndarray, treated: np.ndarray, outcome: np.ndarray, threshold: float
) -> float:
    """The sign is reversed. A treatment that lowers the risk should give a positive result."""
    return -events_prevented(score, treated, outcome, threshold)


@task.mistake
def harm_hidden(
    score: np.ndarray, treated: np.ndarray, outcome: np.ndarray, threshold: float
) -> float:
    """A treatment that does harm gets a positive result from you. Keep the sign."""
    return abs(events_prevented(score, treated, outcome, threshold))


@task.also_right
def by_risk_difference(
    score: np.ndarray, treated: np.ndarray, outcome: np.ndarray, threshold: float
) -> float:
    chosen = score >= threshold
    if chosen.sum() == 0:
        return 0
    arms = [outcome[chosen & (treated == each)] for each in (0, 1)]
    return risk_difference(*arms)[0] * chosen.sum() / len(score)


# %% [markdown]
# ## 4. Does one hospital gain more? (3 points)
#
# Nearly all the patients of the indomethacin trial came from two sites, and each site randomised its own. Their risks under placebo differ greatly.

# %%
trial = load_indomethacin().query("site in ['Michigan', 'Indiana']")
trial.query("indomethacin == 0").groupby("site").pancreatitis.agg(["size", "mean"]).round(2)

# %% [markdown]
# A member of the committee says that the drug clearly does more good at one site than at the other. Find each site's benefit, which is the risk with placebo minus the risk with the drug. Set `site_claim` to a dictionary with these keys:
#
# - `"site"`: the name of the site with the larger estimated benefit;
# - `"extra"`: its benefit minus the other site's, in percentage points;
# - `"low"`: the lower 95% limit of that difference, by the lab's method;
# - `"shown"`: `"yes"` if the interval supports the member's claim, and `"no"` if not.
#
# Give the numbers to at least one decimal.
#
# *Reread: [Lab 9, section 5: Risk is not benefit](../notebooks/labs/lab_9_does_it_help.ipynb)*

# %%
benefit = {}
for site, rows in trial.groupby("site"):
    on_drug = rows.indomethacin == 1
    benefit[site] = risk_difference(rows.pancreatitis[~on_drug], rows.pancreatitis[on_drug])
smaller, larger = sorted(benefit, key=benefit.get)
extra, low, high = difference_between(benefit[larger], benefit[smaller])
site_claim = {"site": larger, "extra": extra, "low": low, "shown": "yes" if low > 0 else "no"}

# %%
for name, interval in {**benefit, "difference": (extra, low, high)}.items():
    print("{}: {:.1f} (95% CI {:.1f} to {:.1f})".format(name, *interval))
ratios = trial.groupby(["indomethacin", "site"]).pancreatitis.mean()
print("risk ratios:", (ratios[1] / ratios[0]).round(2).to_dict())

# %% [markdown]
# **Why.** Michigan's interval excludes 0 and Indiana's does not, which makes the claim tempting. But the interval of the difference includes 0, so it has not been shown. Nor has it been shown that the benefits are equal: Michigan's could be far larger. The two estimated risk ratios are close, so the difference between the estimates comes mostly from Michigan's higher risk without the drug.

# %%
# Marking: the cases and recognised mistakes of site_claim.
task = Task("site_claim", points={"site": 0.5, "extra": 1, "low": 1, "shown": 0.5}, tolerance=0.11)
task.mistake(
    {**site_claim, "shown": "yes"},
    "Your numbers are right. Does the interval of the difference rule out equal benefits?",
)
task.mistake(
    {**site_claim, "low": benefit[larger][1], "shown": "yes"},
    "That is the lower limit of one site's own benefit. The claim is about a difference of two.",
)
task.mistake(
    {**site_claim, "low": benefit[larger][1] - benefit[smaller][2]},
    "That limit puts both sites at their extremes at once. Add the squares of the two distances.",
)
task.mistake(
    {**site_claim, "low": benefit[larger][1] - benefit[smaller][1], "shown": "yes"},
    "That is one lower limit minus the other, which is not the lower limit of the difference.",
)
task.mistake(
    {**site_claim, "site": smaller},
    "The numbers are right, but belong to the other site. A benefit is placebo minus drug.",
)
task.also_right({**site_claim, "extra": round(extra, 1), "low": round(low, 1)})


# %% [markdown]
# ## 5. Who follows the advice? (2 points)
#
# In a live study, a doctor makes a diagnosis (`before`), sees the model's (`advice`), and then makes a final one (`after`). `truth` is the reference standard. All four hold 1 for sick and 0 for healthy.
#
# Write `reliance`, which returns a dictionary of two proportions:
#
# - `"rescued"`: of the patients about whom the doctor was at first **wrong and the model right**, the proportion whose final diagnosis is right;
# - `"misled"`: of those about whom the doctor was at first **right and the model wrong**, the proportion whose final diagnosis is wrong.
#
# If there are no such patients, that proportion is `np.nan`. A doctor may also change a diagnosis with which the model agreed.
#
# *Reread: [Lab 9, section 7: The doctor and the model together](../notebooks/labs/lab_9_does_it_help.ipynb)*

# %%
def reliance(truth: np.ndarray, before: np.ndarray, advice: np.ndarray, after: np.ndarray) -> dict:
    """How often the doctor gives way to right advice, and how often to wrong advice."""
    disagree = before != advice
    groups = {"rescued": disagree & (advice == truth), "misled": disagree & (advice != truth)}
    followed = after == advice
    return {name: followed[rows].mean() if rows.any() else np.nan for name, rows in groups.items()}


# %% [markdown]
# **Why.** Advice can correct or mislead only where it differs from the doctor's first opinion. A doctor who could tell good advice from bad would have a high first proportion and a low second one. If both are near 1, the doctor simply follows the model, and is no safeguard against its errors. Overall accuracy would hide this, because following a good model raises it.

# %%
# Marking: the cases and recognised mistakes of reliance.
def readings(rng: np.random.Generator) -> dict:
    truth, before, advice, guess = rng.integers(0, 2, (4, rng.integers(16, 30)))
    after = np.where(rng.random(len(truth)) < rng.uniform(0, 0.6), advice, guess)
    return {"truth": truth, "before": before, "advice": advice, "after": after}


task = Task(
    "reliance",
    points={"rescued": 1, "misled": 1},
    examples=[
        {
            "truth": [1, 1, 0, 0, 1, 0, 1, 0],
            "before": [0, 0, 1, 0, 1, 0, 1, 1],
            "advice": [1, 1, 0, 1, 0, 1, 1, 1],
            "after": [1, 0, 0, 1, 1, 0, 0, 0],
        },
        {"truth": [1, 0, 1], "before": [0, 0, 1], "advice": [1, 0, 1], "after": [1, 0, 1]},
        {"truth": [1, 0], "before": [1, 0], "advice": [0, 1], "after": [0, 1]},
        {"truth": [1, 0], "before": [1, 1], "advice": [1, 1], "after": [1, 1]},
    ],
    draw=readings,
)


def among(happened: np.ndarray, rows: np.ndarray) -> float:
    return happened[rows].mean() if rows.any() else np.nan


@task.mistake
def of_everybody(
    truth: np.ndarray, before: np.ndarray, advice: np.ndarray, after: np.ndarray
) -> dict:
    """You divide by all the patients. Each proportion has its own, smaller group."""
    gave_way = (before != advice) & (after == advice)
    right = advice == truth
    return {"rescued": np.mean(gave_way & right), "misled": np.mean(gave_way & ~right)}


@task.mistake
def first_opinion_ignored(
    truth: np.ndarray, before: np.ndarray, advice: np.ndarray, after: np.ndarray
) -> dict:
    """Your groups depend only on whether the model was right. They include patients about whom the
    doctor already agreed with it."""
    followed, right = after == advice, advice == truth
    return {"rescued": among(followed, right), "misled": among(followed, ~right)}


@task.mistake
def advice_ignored(
    truth: np.ndarray, before: np.ndarray, advice: np.ndarray, after: np.ndarray
) -> dict:
    """Your groups depend only on whether the doctor was right at first. What did the model say?"""
    changed, right = after != before, before == truth
    return {"rescued": among(changed, ~right), "misled": among(changed, right)}


@task.mistake
def zero_for_nobody(
    truth: np.ndarray, before: np.ndarray, advice: np.ndarray, after: np.ndarray
) -> dict:
    """You give 0 for an empty group. That would say that the doctor never gave way, when the doctor
    never had the chance."""
    return {key: np.nan_to_num(v) for key, v in reliance(truth, before, advice, after).items()}


@task.also_right
def by_definition(
    truth: np.ndarray, before: np.ndarray, advice: np.ndarray, after: np.ndarray
) -> dict:
    return {
        "misled": among(after != truth, (before == truth) & (advice != truth)),
        "rescued": among(after == truth, (before != truth) & (advice == truth)),
    }


# %% [markdown]
# ## 6. The dashboard looks fine (1 point)
#
# A model of pressure ulcers was well calibrated in its silent trial. For a year since, each alert should have brought the patient a special mattress, which trials have shown to prevent many ulcers. Among the patients with an alert, O/E is now 1.00 (95% CI 0.93 to 1.07). What should the committee conclude?
#
# - **A.** The system is working as intended, because the model is still calibrated.
# - **B.** The mattresses are preventing ulcers, because there are no more than expected.
# - **C.** Something needs looking into: the mattresses may not be arriving, or the model may now underestimate the risk without one.
# - **D.** The model's risks have become too high, and it should be recalibrated.
#
# Set `dashboard` to one letter, in quotes.
#
# *Reread: [Lab 9, section 6: A model that works seems to fail](../notebooks/labs/lab_9_does_it_help.ipynb)*

# %%
dashboard = "C"

# %% [markdown]
# **Why.** The model predicts what happens under the old care. If the alerts led to an effective treatment, there would be fewer ulcers than it expects, and O/E would be well below 1. So either the treatment is not reaching the patients or not working here, or its effect is cancelled by risks that have become too low. The records of what was done after each alert are the first place to look.

# %%
# Marking: the cases and recognised mistakes of dashboard.
task = Task("dashboard", points=1, options="ABCD")
task.mistake("A", "The risks were right for the old care. Should they be right for the new care?")
task.mistake("B", "The expected number is for patients who get the old care. Were there fewer?")
task.mistake("D", "On which side of 1 would O/E lie if the risks were too high?")

# %% [markdown]
# ## 7. Answer the vendor (4 points)
#
# This made-up letter reaches the committee.
#
# > Last year we installed our sepsis alert on the three wards of another hospital that had had the highest death rates in the year before. Deaths among their patients with sepsis fell from 60 of 300 (20%) to 63 of 450 (14%), a difference of −6 points (95% CI −12 to −1). The wards admitted as many patients as before, and thanks to the alert far more sepsis was diagnosed. The alert saves lives, and you should install it everywhere.
#
# Set `reply` to your advice to the committee, in at most 200 words. Say whether the claim follows, and give two reasons that rest on the letter's own details. Then propose a study that would settle the question, with its main outcome and the patients in whom that is counted.
#
# *Reread: [Lab 9, section 4: Before and after, or at random?](../notebooks/labs/lab_9_does_it_help.ipynb)*

# %%
reply = """
The letter does not show that the alert saves lives. Its interval allows for chance within these
groups, but not for the way in which they were chosen.

First, the wards were picked for having the worst year. Part of that was probably bad luck, so their
death rates would tend to fall with no alert at all. This is regression to the mean.

Second, the alert changed who is counted. Admissions were the same, but diagnoses of sepsis rose
from 300 to 450. If the extra cases were mild, the proportion who died would fall even if nobody
were saved. The number of deaths did not fall: it went from 60 to 63.

The alert may still help. After a silent trial here, we should join other hospitals in randomising
wards to the alert or to usual care over the same months. Randomising wards keeps staff from
carrying what they learn over to the control patients. The main outcome, fixed beforehand, should be
death within 30 days among all admitted patients, as the alert cannot change who belongs to that
group. The interval must treat the ward as the unit.
"""

# %%
# Checking code: see the start page.
assert np.round(risk_difference(np.arange(450) < 63, np.arange(300) < 60)).tolist() == [-6, -12, -1]
assert len(reply.split()) <= 200
assert benefit["Indiana"][1] < 0 < benefit["Michigan"][1] and low < 0 < 15 < high

# %% [markdown]
# **Why.** The two groups differ in more than the alert. One was chosen for its bad results, and the other was enlarged by the alert itself. A fair comparison needs groups that are formed by chance, and defined by something that the alert cannot affect.
#
# **For the marker.** The two reasons are the choice of the worst wards, and the larger and probably milder group with a diagnosis. Neither needs its technical name. Accept other changes between the two years as one reason, if the student says how they would lower the death rate. "Small sample" and "correlation is not causation" do not count. Accept randomising either patients or wards. For the last item, accept all admissions, or any group that is defined in the same way in both arms, such as those for whom the model raises an alert, shown or hidden. "Patients diagnosed with sepsis" repeats the letter's fault.

# %%
# Marking: the rubric of reply.
task = Task(
    "reply",
    rubric={
        "Says plainly whether the claim follows from the letter": 0.5,
        "Gives one reason from the letter's details, and says which way it moves the result": 1,
        "Gives a second, different reason, and says which way it moves the result": 1,
        "Proposes a study, and says how its groups would be formed so that they are alike": 1,
        "Names an outcome, and counts it in patients who are comparable between the groups": 0.5,
    },
)
