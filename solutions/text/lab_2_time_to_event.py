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
# # Lab 2 exercises: What to tell the patient
#
# A breast clinic is rewriting its leaflets, and every figure in them comes from incomplete follow-up. [Lab 2](../notebooks/labs/lab_2_time_to_event.ipynb) estimated one risk at one horizon. These six tasks answer the other questions that patients ask. Allow about 90 minutes for the 16 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `time` is a NumPy array with each patient's years of follow-up, all above 0, in no particular order. Times may tie.
# - `event` is a NumPy array that is `True` if follow-up ended in the event, and `False` if it was censored. There may be no events.
# - In a tie, events come first: a patient censored at a time is still at risk at that time.
# - An event exactly at the horizon counts. The horizon is above 0, and no later than the longest follow-up.
# - Risks are proportions between 0 and 1. Do not round your results.
#
# You may use the lab's `kaplan_meier` and `risk_by`. The second is written more briefly here, and gives the same results.

# %%
import numpy as np

from course_utils.datasets import load_rotterdam


def kaplan_meier(time: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each time at which an event happened, and the chance of being event-free just after it."""
    steps, events = np.unique(time[event], return_counts=True)
    at_risk = (time >= steps[:, None]).sum(axis=1)
    return steps, np.cumprod(1 - events / at_risk)


def risk_by(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """The Kaplan–Meier risk of an event up to and including the horizon."""
    steps, survival = kaplan_meier(time, event)
    return 1 - survival[steps <= horizon].min(initial=1)


# %% [markdown]
# ## 1. Events per 100 patient-years (2 points)
#
# Papers often allow for unequal follow-up by dividing the events by the total years of follow-up. Every patient, censored or not, adds the years for which she was followed.
#
# Write `event_rate`: the number of events per **100** years of follow-up. Ignore everything after `horizon`, both events and years.
#
# *Reread: [Lab 2, section 1: Two wrong answers](../notebooks/labs/lab_2_time_to_event.ipynb)*

# %%
def event_rate(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """Events per 100 patient-years, up to the horizon."""
    return 100 * np.sum(event & (time <= horizon)) / np.minimum(time, horizon).sum()


# %% [markdown]
# **Why.** A woman followed past the horizon gives all her years up to it, and no event. The result is an average hazard, not a risk: it can exceed 100. It treats one woman followed for ten years like ten women followed for one year each. That is reasonable only if the hazard is constant, which Kaplan–Meier does not need to assume.

# %%
# Marking: the cases and recognised mistakes of event_rate.
from course_utils.grading import Task


def cohort(rng: np.random.Generator) -> dict:
    """Times in half years, which tie often and are exact in floating point."""
    time = rng.permutation(np.append(rng.integers(1, 17, rng.integers(8, 18)) / 2, 8))
    return {"time": time, "event": rng.random(len(time)) < 0.6, "horizon": rng.integers(4, 15) / 2}


def fast_or_slow(rng: np.random.Generator) -> dict:
    """Follow-up that is sometimes so short that the rate passes 100."""
    case, speed = cohort(rng), rng.choice([1, 1, 16])
    return {**case, "time": case["time"] / speed, "horizon": case["horizon"] / speed}


ward = {"time": [3, 1, 6, 2, 2, 8], "event": [True, True, True, False, True, False]}
quiet = {"time": [2, 5, 4], "event": [False, False, False]}
task = Task(
    "event_rate",
    points=2,
    examples=[
        {**ward, "horizon": 5},
        {**ward, "horizon": 3},
        {**ward, "horizon": 8},
        {**quiet, "horizon": 4},
        {"time": [0.25, 2, 0.5], "event": [True, False, True], "horizon": 0.75},
    ],
    draw=fast_or_slow,
)


@task.mistake
def all_follow_up(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """That is the rate over the whole follow-up. The horizon has made no difference."""
    return 100 * event.sum() / time.sum()


@task.mistake
def late_years(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """You stop counting events at the horizon, but go on counting years."""
    return 100 * np.sum(event & (time <= horizon)) / time.sum()


@task.mistake
def late_events(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """You stop counting years at the horizon, but go on counting events."""
    return 100 * event.sum() / np.minimum(time, horizon).sum()


@task.mistake
def long_follow_up_dropped(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """You leave out the patients who were followed beyond the horizon. Their years up to it
    count too."""
    return 100 * event[time <= horizon].sum() / time[time <= horizon].sum()


@task.mistake
def horizon_excluded(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """You miss the events that fall exactly on the horizon."""
    return event_rate(time, event & (time < horizon), horizon)


@task.mistake
def per_year(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """That is the rate per year of follow-up. The task asks for it per 100 years."""
    return event_rate(time, event, horizon) / 100


@task.also_right
def rate_by_loop(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    events = sum(1 for t, e in zip(time, event) if e and t <= horizon)
    return events / sum(min(t, horizon) for t in time) * 100


# %% [markdown]
# ## 2. How many good years? (3 points)
#
# "Of the next five years, how many can I expect to be alive and free of cancer?" The answer is the *restricted mean survival time*: the area under the Kaplan–Meier survival curve from time 0 to the horizon.
#
# Write `event_free_years`. The curve starts at 1. It drops at each event time, and is flat in between and after the last one.
#
# *Reread: [Lab 2, section 2: Kaplan–Meier](../notebooks/labs/lab_2_time_to_event.ipynb)*

# %%
def event_free_years(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """The area under the Kaplan–Meier curve up to the horizon."""
    steps, survival = kaplan_meier(time, event)
    edges = np.minimum([0, *steps, horizon], horizon)
    return np.sum(np.diff(edges) * np.append(1, survival))


# %% [markdown]
# **Why.** Between two event times, the proportion who are still well stays the same. Those years add their length times that proportion to the mean, which is the area of a rectangle. The first rectangle has height 1, and the last ends at the horizon. Steps after the horizon are moved back to it, and have no width. With no censoring, the area is just the mean of the times, each limited to the horizon. Unlike a five-year risk, it tells an early relapse from a late one.

# %%
# Marking: the cases and recognised mistakes of event_free_years.
task = Task(
    "event_free_years",
    points=3,
    examples=[
        {**ward, "horizon": 5},
        {**ward, "horizon": 3},
        {**ward, "horizon": 7.5},
        {**ward, "horizon": 0.5},
        {**quiet, "horizon": 4},
    ],
    draw=cohort,
)


def rectangles(time: np.ndarray, event: np.ndarray, horizon: float) -> tuple:
    steps, survival = kaplan_meier(time, event)
    return np.diff([0, *steps[steps <= horizon], horizon]), np.append(1, survival[steps <= horizon])


@task.mistake
def mean_follow_up(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """That is the mean follow-up up to the horizon. It treats a censored woman as if her good
    years ended when she was last seen."""
    return np.minimum(time, horizon).mean()


@task.mistake
def first_stretch_missing(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """Your area lacks the stretch before the first event, in which everyone is well."""
    widths, heights = rectangles(time, event, horizon)
    return np.sum(widths[1:] * heights[1:])


@task.mistake
def last_stretch_missing(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """Your area stops at the last event within the horizon. The curve goes on from there."""
    widths, heights = rectangles(time, event, horizon)
    return np.sum(widths[:-1] * heights[:-1])


@task.mistake
def drops_too_soon(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """Each stretch that ends in an event has the height after that event. The curve drops only at
    the end of the stretch."""
    widths, heights = rectangles(time, event, horizon)
    return np.sum(widths * np.append(heights[1:], heights[-1]))


@task.mistake
def slanting(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """That is the area with the steps joined by slanting lines. Between events the curve is
    flat."""
    widths, heights = rectangles(time, event, horizon)
    return np.sum(widths * (heights + np.append(heights[1:], heights[-1])) / 2)


@task.mistake
def years_lost(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """That is the area under the risk curve: the years lost, not the good ones."""
    return horizon - event_free_years(time, event, horizon)


@task.mistake
def late_steps_kept(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """Events after the horizon change your area. Look at the width of your last stretch when there
    is such an event."""
    steps, survival = kaplan_meier(time, event)
    return np.sum(np.diff([0, *steps, horizon]) * np.append(1, survival))


@task.also_right
def years_by_loop(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    marks = sorted({0, horizon, *time[time < horizon]})
    return sum((end - t) * (1 - risk_by(time, event, t)) for t, end in zip(marks, marks[1:]))


# %% [markdown]
# ## 3. Who left the study? (1 point)
#
# A clinic validates a model of death within five years. Patients who become very frail move to a hospice, and the clinic censors them on the day that they leave. Nobody else is censored early. With Kaplan–Meier, O/E comes out at 1.00. What would complete follow-up most likely show?
#
# - **A.** The same, because Kaplan–Meier allows for censoring.
# - **B.** That the model's risks are too high.
# - **C.** That the model's risks are too low.
# - **D.** The same as the censoring weights of the lab's section 5 would show, as they correct this bias.
#
# Set `hospice_effect` to one letter, in quotes.
#
# *Reread: [Lab 2, section 3: When Kaplan–Meier fails](../notebooks/labs/lab_2_time_to_event.ipynb)*

# %%
hospice_effect = "C"

# %% [markdown]
# **Why.** Kaplan–Meier assumes that those who leave have the same future as those who stay, but here those who stay are less likely to die. So the observed risk is too low, and a model that agrees with it is too low as well. The lab's weights rest on the same assumption and give the same risk. The best remedy is to find the outcomes, for example in a register of deaths.

# %%
# Marking: the cases and recognised mistakes of hospice_effect.
task = Task("hospice_effect", points=1, options="ABCD")
task.mistake("A", "It assumes that those who leave have the same risk as those who stay. Do they?")
task.mistake("B", "Would full follow-up find more deaths than Kaplan–Meier estimated, or fewer?")
task.mistake("D", "Who receives the weight of a patient who leaves? Are they as frail as she is?")


# %% [markdown]
# ## 4. Bug hunt: three years on (3 points)
#
# "I have been well for three years. What is my risk over the next two?" A colleague wrote `risk_from_now` to answer such questions. It should follow these rules:
#
# - The risk is for a patient who is still event-free just after time `now`, which may be 0. An event exactly at `now` is in the past.
# - It covers the next `years` years, including their very last day, and uses Kaplan–Meier.
# - In the checks, someone is always followed for at least `now + years`.
#
# The function is wrong in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 2, section 2: Kaplan–Meier](../notebooks/labs/lab_2_time_to_event.ipynb)*

# %%
def risk_from_now(time: np.ndarray, event: np.ndarray, now: float, years: float) -> float:
    """The risk of an event in the coming years, for a patient who has had none so far."""
    still_well = time > now
    return risk_by(time[still_well], event[still_well], now + years)


# %% [markdown]
# **Why.** With `>=`, women whose event came exactly at `now` were counted among the well, and their events as future ones. And the times still run from the start of follow-up, so the horizon is `now + years`. The result equals $1 - S(\text{now} + \text{years}) / S(\text{now})$. Subtracting the two risks would not do, because that difference is a proportion of everyone who started, not of those who are still well.

# %%
# Marking: the cases and recognised mistakes of risk_from_now.
def survivors(rng: np.random.Generator) -> dict:
    time, event, _ = cohort(rng).values()
    now, years = rng.integers(1, 7) / 2, rng.integers(1, 6)
    return {"time": time, "event": event, "now": now, "years": years}


task = Task(
    "risk_from_now",
    points=3,
    examples=[
        {**ward, "now": 1.5, "years": 2},
        {**ward, "now": 2, "years": 3},
        {**ward, "now": 3, "years": 3},
        {**ward, "now": 0, "years": 2},
        {**quiet, "now": 1, "years": 3},
    ],
    draw=survivors,
)


@task.starter
def colleagues_risk(time: np.ndarray, event: np.ndarray, now: float, years: float) -> float:
    """The risk of an event in the coming years, for a patient who has had none so far."""
    still_well = time >= now
    return risk_by(time[still_well], event[still_well], years)


@task.mistake
def today_included(time: np.ndarray, event: np.ndarray, now: float, years: float) -> float:
    """The period ends at the right time. But an event exactly at `now` still counts as a future
    one."""
    return risk_by(time[time >= now], event[time >= now], now + years)


@task.mistake
def old_clock(time: np.ndarray, event: np.ndarray, now: float, years: float) -> float:
    """You have the right patients. But your period ends `years` after the start of follow-up.
    When should it end?"""
    return risk_by(time[time > now], event[time > now], years)


@task.mistake
def risks_subtracted(time: np.ndarray, event: np.ndarray, now: float, years: float) -> float:
    """That is the proportion of all who started that have their event in this period. Our patient
    is one of those who are still well."""
    return risk_by(time, event, now + years) - risk_by(time, event, now)


@task.mistake
def from_the_start(time: np.ndarray, event: np.ndarray, now: float, years: float) -> float:
    """That is the risk from the start of follow-up to the end of the period. It includes events
    that our patient has already escaped."""
    return risk_by(time, event, now + years)


@task.also_right
def risk_by_ratio(time: np.ndarray, event: np.ndarray, now: float, years: float) -> float:
    return 1 - (1 - risk_by(time, event, now + years)) / (1 - risk_by(time, event, now))


# %% [markdown]
# ## 5. Recurrence, when death can come first (4 points)
#
# Here `cause` takes the place of `event`. It is 0 for a censored patient, 1 for a recurrence, and 2 for death without recurrence.
#
# To have a recurrence at time $t$, a woman must be free of **both** events until just before $t$, and then be one of those at risk who have a recurrence. The **cumulative incidence** adds up these chances over the times up to the horizon:
#
# $$\sum_{t} S(\text{just before } t) \times \frac{\text{recurrences at } t}{\text{women at risk at } t}$$
#
# $S$ is the Kaplan–Meier chance of having had neither event. Everyone whose follow-up ends at $t$ or later is at risk at $t$. Write `cumulative_incidence`.
#
# *Reread: [Lab 2, section 7: Competing risks](../notebooks/labs/lab_2_time_to_event.ipynb)*

# %%
def cumulative_incidence(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    """The risk of a recurrence by the horizon, allowing for those who die first."""
    incidence, free = 0, 1
    for t in np.unique(time[time <= horizon]):
        ending, at_risk = cause[time == t], np.sum(time >= t)
        incidence += free * np.sum(ending == 1) / at_risk
        free *= 1 - np.sum(ending != 0) / at_risk
    return incidence


# %%
old = load_rotterdam().query("age >= 70")
first = np.where(old.recurred == 1, 1, 2 * old.died)
when = np.where(first == 2, old.death_days, old.recurrence_days) / 365.25
relapse = cumulative_incidence(when, first, 10)
death = cumulative_incidence(when, np.where(first == 0, 0, 3 - first), 10)
print(f"recurrence {relapse:.2f} + death first {death:.2f} = {risk_by(when, first > 0, 10):.2f}")
print(f"recurrence with the deaths censored: {risk_by(when, first == 1, 10):.2f}")

# %% [markdown]
# **Why.** A death lowers `free`, so women who have died add nothing to later recurrences. Censoring them would leave `free` as it was. In the lab's women aged 70 or more, the two parts now add up to the whole, and the risk of recurrence is below the one that Kaplan–Meier gave. This is the *Aalen–Johansen* estimate.

# %%
# Checking code: see the start page.
assert np.isclose(relapse + death, risk_by(when, first > 0, 10)), "the parts make the whole"


# %%
# Marking: the cases and recognised mistakes of cumulative_incidence.
def two_causes(rng: np.random.Generator) -> dict:
    time, _, horizon = cohort(rng).values()
    return {"time": time, "cause": rng.choice([0, 1, 1, 2], len(time)), "horizon": horizon}


task = Task(
    "cumulative_incidence",
    points=4,
    examples=[
        {"time": [3, 1, 2, 6, 4], "cause": [1, 2, 0, 1, 1], "horizon": 5},
        {"time": [2, 2, 2, 2, 1, 4, 5], "cause": [1, 2, 0, 1, 1, 1, 0], "horizon": 4},
        {"time": [1, 3, 4], "cause": [2, 0, 1], "horizon": 3},
        {"time": [2, 1], "cause": [0, 0], "horizon": 2},
    ],
    draw=two_causes,
)


@task.mistake
def deaths_censored(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    """That is the Kaplan–Meier risk with the deaths censored. Which events must a woman have
    escaped to reach time t?"""
    return risk_by(time, cause == 1, horizon)


@task.mistake
def either_event(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    """That is the risk of either event. Deaths lower S, but are not recurrences."""
    return risk_by(time, cause > 0, horizon)


@task.mistake
def plain_share(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    """That is the proportion of all the women who were seen to have a recurrence by the horizon.
    It counts the censored as if they never had one."""
    return np.mean((cause == 1) & (time <= horizon))


@task.mistake
def survival_after(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    """You use S just after each time, when that time's events have already lowered it."""
    times = time[(cause == 1) & (time <= horizon)]
    return sum((1 - risk_by(time, cause > 0, t)) / np.sum(time >= t) for t in times)


@task.mistake
def stops_short(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    """You miss the recurrences that fall exactly on the horizon."""
    return cumulative_incidence(time, cause, horizon - 1e-9)


@task.mistake
def lone_deaths_missed(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    """A death lowers your S only if there is a recurrence at the same time. S must decrease at
    every time with an event of either kind."""
    lone = ~np.isin(time, time[cause == 1])
    return cumulative_incidence(time, np.where(lone, 0, cause), horizon)


@task.also_right
def incidence_by_steps(time: np.ndarray, cause: np.ndarray, horizon: float) -> float:
    steps, survival = kaplan_meier(time, cause > 0)
    hazards = np.array([np.mean(((cause == 1) & (time == t))[time >= t]) for t in steps])
    return np.sum((np.append(1, survival)[:-1] * hazards)[steps <= horizon])


# %% [markdown]
# ## 6. Are the results getting better? (3 points)
#
# A draft leaflet says that the latest patients do best, and offers this table as proof. It shows the proportion of Rotterdam's women who were seen to die, by period of surgery. `years` is each woman's follow-up for death.

# %%
women = load_rotterdam()
periods = np.array(["early", "middle", "late", "latest"])  # from 1978, 1986, 1989 and 1992
women = women.assign(
    period=periods[np.digitize(women.year, [1986, 1989, 1992])],
    years=women.death_days / 365.25,
    died=women.died == 1,
)
women.groupby("period").died.mean()[periods].round(2)

# %% [markdown]
# Make the comparison fair. As the horizon, take the largest whole number of years at which **every** period still has at least 50 women at risk. Find the period with the lowest Kaplan–Meier risk of death by then. (The lab's functions need arrays, so use `.to_numpy()`.)
#
# Set `best_period` to a dictionary of the form `{"horizon": 0, "period": "its name", "risk": 0.0}`. Give the risk to at least three decimals.
#
# *Reread: [Lab 2, section 2: Kaplan–Meier](../notebooks/labs/lab_2_time_to_event.ipynb)*

# %%
cohorts = {name: (w.years.to_numpy(), w.died.to_numpy()) for name, w in women.groupby("period")}
fair = min(int(np.sort(time)[-50]) for time, _ in cohorts.values())
risks = {name: risk_by(time, died, fair) for name, (time, died) in cohorts.items()}
lowest = min(risks, key=risks.get)
best_period = {"horizon": fair, "period": lowest, "risk": risks[lowest]}

# %%
for name in periods:
    followed = cohorts[name][0]
    at_risk = f"{np.sum(followed >= fair)} at risk at {fair} years"
    print(f"{name:7} risk {risks[name]:.3f}, {at_risk}, longest follow-up {followed.max():.0f}")


# %% [markdown]
# **Why.** The latest women have had the least time in which to die, so the draft's table mostly measures follow-up. At a common horizon the earliest period is still the worst, but the other three are close, and the latest is not the lowest. Differences that small could be chance. The periods may also differ in case mix, so none of this shows that treatment changed anything.

# %%
# Marking: the cases and recognised mistakes of best_period.
def seen_to_die(name: str) -> dict:
    time, died = cohorts[name]
    return {"horizon": fair, "period": name, "risk": np.mean(died & (time <= fair))}


def lowest_at(horizon: int) -> dict:
    risk, name = min((risk_by(*cohorts[name], horizon), name) for name in cohorts)
    return {"horizon": horizon, "period": name, "risk": risk}


task = Task("best_period", points={"horizon": 1, "period": 0.5, "risk": 1.5}, tolerance=0.0011)
task.mistake(
    seen_to_die("latest"),
    "The horizon is right, but that is the proportion who were seen to die by then. It counts the "
    "women censored earlier as survivors.",
)
task.mistake(
    lowest_at(fair + 1),
    "That is the lowest risk at your horizon. How many of the latest women are at risk then?",
)
task.mistake(
    lowest_at(fair - 1),
    "That is the lowest risk at your horizon, but every period has 50 women at risk for longer.",
)
task.mistake(
    lowest_at(5),
    "That is the lowest risk at five years. Here the numbers at risk set the horizon.",
)
task.mistake(
    {**best_period, "risk": 1 - best_period["risk"]},
    "That is the chance of surviving to the horizon. The task asks for the risk of death.",
)
task.also_right({"risk": 0.308, "period": "late", "horizon": 7})
