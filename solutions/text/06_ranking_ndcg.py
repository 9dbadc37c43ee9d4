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
# # Exercises 6: Who is at the top of the list?
#
# A hospital uses many ranked lists: papers to read, diagnoses to consider, patients to call. [Lecture 6](../notebooks/06_ranking_ndcg.ipynb) scored a list with precision and nDCG. In these seven tasks you build four measures that suit other uses of a list, and apply nDCG to an audit and to real patients. Allow about 90 minutes for the 18 points.

# %% [markdown]
# Unless a task says otherwise:
#
# - `relevance` is a NumPy array of grades in ranked order, the top of the list first. An item is relevant when its grade is above 0.
# - The top of the list is rank 1.
# - Proportions lie between 0 and 1. Do not round them.
#
# You may use the course's `dcg(gains, k)`, which takes gains in ranked order, and `ndcg(gains, k, scores=...)`, which ranks them by score, highest first, and gives tied items their mean gain.

# %%
import numpy as np

from course_utils.datasets import load_liver
from course_utils.metrics import dcg, ndcg


# %% [markdown]
# ## 1. Recall at k (2 points)
#
# A registrar searches the hospital's library for guidance on sepsis, and reads the first `k` results. Precision asks how much of her reading was useful. She is more worried about what she has missed.
#
# Write `recall_at_k`: the proportion of all the relevant documents that are among the first `k` results. The library holds `n_relevant` relevant documents, at least one, and the search may not have returned them all. Each counts once, whatever its grade. `k` is at least 1, and may exceed the length of the list.
#
# *Reread: [Lecture 6, section 1: Precision at k](../notebooks/06_ranking_ndcg.ipynb)*

# %%
def recall_at_k(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """The proportion of all relevant documents that are among the first k results."""
    return np.sum(relevance[:k] > 0) / n_relevant


# %% [markdown]
# **Why.** The hits are the same as in precision at $k$, and only the denominator changes. It has to come from outside the list, for the same reason as nDCG's ideal: a search that returns one relevant document and misses nine must not score 1. Recall never falls as $k$ grows, so it means little unless $k$ is stated.

# %%
# Marking: the cases and recognised mistakes of recall_at_k.
from course_utils.grading import Task


def search(rng: np.random.Generator) -> dict:
    relevance = rng.choice([0, 0, 1, 2, 3], rng.integers(6, 15))
    n_relevant = np.count_nonzero(relevance) + rng.integers(1, 6)
    return {"relevance": relevance, "k": rng.integers(1, 17), "n_relevant": n_relevant}


task = Task(
    "recall_at_k",
    points=2,
    examples=[
        {"relevance": [2, 0, 1, 3, 1, 0, 2], "k": 4, "n_relevant": 8},
        {"relevance": [0, 1, 1], "k": 5, "n_relevant": 3},
        {"relevance": [0, 2, 0, 1], "k": 1, "n_relevant": 2},
    ],
    draw=search,
)


@task.mistake
def precision_instead(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """That is precision at k: the proportion of her reading that was relevant. Recall is a
    proportion of something else."""
    return np.sum(relevance[:k] > 0) / k


@task.mistake
def only_the_returned(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """You compare with the relevant documents that the search returned. That ignores those that it
    never found. How many were there to find?"""
    return np.sum(relevance[:k] > 0) / np.sum(relevance > 0)


@task.mistake
def adds_grades(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """You add up the grades, so one excellent document counts as several. Recall counts
    documents."""
    return np.sum(relevance[:k]) / n_relevant


@task.mistake
def only_grade_one(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """You count only the documents of grade 1. Those with higher grades are relevant too."""
    return np.sum(relevance[:k] == 1) / n_relevant


@task.mistake
def no_cut_off(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """You count the hits in the whole list. Where does she stop reading?"""
    return recall_at_k(relevance, len(relevance), n_relevant)


@task.mistake
def one_result_short(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """You stop one result early. The result at rank k is the last that she reads."""
    return recall_at_k(relevance, k - 1, n_relevant)


@task.mistake
def one_result_more(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """You read one result too many. Ranks start at 1. Where do Python's positions start?"""
    return recall_at_k(relevance, k + 1, n_relevant)


@task.mistake
def past_the_end(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    """You look for a result beyond the end of the list. What does she read when the search
    returns fewer than k?"""
    return sum(relevance[position] > 0 for position in range(k)) / n_relevant


@task.also_right
def recall_by_loop(relevance: np.ndarray, k: int, n_relevant: int) -> float:
    return sum(1 for rank, grade in enumerate(relevance, 1) if grade and rank <= k) / n_relevant


# %% [markdown]
# ## 2. The rank of the right diagnosis (2 points)
#
# A diagnostic aid lists possible diseases for each patient. The doctor needs only one right answer, and wants it early. A list's *reciprocal rank* is 1 divided by the rank of its **first** right answer: 1 at the top, 1/2 at rank 2, and so on. A list with no right answer scores 0.
#
# Write `mean_reciprocal_rank`, the mean over all patients. `lists` is a two-dimensional array with one row per patient, in ranked order. It holds 1 for a disease that the patient has, and 0 for any other. A patient may have more than one.
#
# *Reread: [Lecture 6, section 2: DCG and nDCG](../notebooks/06_ranking_ndcg.ipynb)*

# %%
def mean_reciprocal_rank(lists: np.ndarray) -> float:
    """The mean over patients of 1 / (rank of the first right answer), or 0 if there is none."""
    ranks = np.arange(1, lists.shape[1] + 1)
    return np.mean(np.max(lists / ranks, axis=1))


# %% [markdown]
# **Why.** Dividing by the rank is a discount, and a steeper one than DCG's. The first hit has the largest discounted value, so taking the maximum instead of the sum keeps that hit alone. A row of zeros gives 0 with no special case.
#
# Section 7 of the lecture left out lists for which there was nothing to find. These are different. Every patient has *some* diagnosis, so a row of zeros is the aid's failure, and leaving it out would reward the aid for failing.

# %%
# Marking: the cases and recognised mistakes of mean_reciprocal_rank.
def diagnoses(rng: np.random.Generator) -> dict:
    lists = (rng.random((rng.integers(4, 9), rng.integers(4, 7))) < 0.25).astype(int)
    return {"lists": lists} if lists.any() else diagnoses(rng)


task = Task(
    "mean_reciprocal_rank",
    points=2,
    examples=[
        {"lists": np.array([[0, 1, 0, 1], [0, 0, 0, 0], [0, 0, 1, 0]])},
        {"lists": np.array([[1, 0, 0], [0, 0, 1]])},
    ],
    draw=diagnoses,
)


@task.mistake
def failures_left_out(lists: np.ndarray) -> float:
    """You leave out the patients whose list holds no right answer. Those are the aid's worst
    failures. What does the task give them?"""
    return mean_reciprocal_rank(lists[lists.any(axis=1)])


@task.mistake
def failure_ranked_first(lists: np.ndarray) -> float:
    """A list with no right answer gets full marks from you. Where does your search for the first
    hit end up when there is none?"""
    return np.mean(1 / (lists.argmax(axis=1) + 1))


@task.mistake
def every_hit(lists: np.ndarray) -> float:
    """You give credit for every right answer in a list. This doctor stops at the first."""
    return np.mean(np.sum(lists / np.arange(1, lists.shape[1] + 1), axis=1))


@task.mistake
def total_not_mean(lists: np.ndarray) -> float:
    """That is the total over the patients, which grows with the size of the study. The task asks
    for a typical patient's score."""
    return mean_reciprocal_rank(lists) * len(lists)


@task.mistake
def last_hit(lists: np.ndarray) -> float:
    """You score the last right answer in each list. Does your search stop when it finds one?"""
    return np.mean([1 / (np.flatnonzero(row)[-1] + 1) if row.any() else 0 for row in lists])


@task.mistake
def mean_rank_inverted(lists: np.ndarray) -> float:
    """You average the ranks, and take one over the result. Each patient needs a score of their
    own before you take the mean."""
    return 1 / np.mean(lists[lists.any(axis=1)].argmax(axis=1) + 1)


@task.mistake
def ranks_from_zero(lists: np.ndarray) -> float:
    """You use Python's positions, which start at 0, as ranks. What is the rank of the top of the
    list?"""
    return np.mean([1 / row.index(1) if 1 in row else 0 for row in lists.tolist()])


@task.mistake
def assumes_a_hit(lists: np.ndarray) -> float:
    """Your code stops with an error whenever a list holds no right answer. What does the task
    give such a list?"""
    return np.mean([1 / (np.flatnonzero(row)[0] + 1) for row in lists])


@task.also_right
def reciprocal_by_loop(lists: np.ndarray) -> float:
    scores = [1 / (row.index(1) + 1) if 1 in row else 0 for row in lists.tolist()]
    return sum(scores) / len(scores)


# %% [markdown]
# ## 3. Two brochures (1 point)
#
# Two vendors sell models that order a waiting list. The first reports an nDCG of 0.86 over a whole list of 500 patients at one hospital. The second reports an nDCG@10 of 0.62 at another. Your clinic has ten slots a week. What can you conclude about the models?
#
# - **A.** The first is better, because normalising puts every list and cut-off on the same footing.
# - **B.** Neither has been shown to be better, because a random order might score 0.86 on the first list.
# - **C.** The second is better for you, because its cut-off is the one at which your clinic works.
# - **D.** The second gives about six of its ten slots to sick patients, and the first nearly nine.
#
# Set `two_brochures` to one letter, in quotes.
#
# *Reread: [Lecture 6, section 3: A real waiting list](../notebooks/06_ranking_ndcg.ipynb)*

# %%
two_brochures = "B"

# %% [markdown]
# **Why.** On a long list the discount is nearly flat, so any order collects most of the gain, especially where most patients are sick. Normalising fixes the top of the scale at 1 and does not fix the score of a random order (A). The second vendor chose the right cut-off, but we do not know what the first would score there (C). And nDCG is a proportion of discounted gain, not of slots (D): in Cleveland, twenty sick patients in twenty slots scored 0.64. Ask for both models on the same lists, at $k$ = 10, beside a random order.

# %%
# Marking: the cases and recognised mistakes of two_brochures.
task = Task("two_brochures", points=1, options="ABCD")
task.mistake(
    "A",
    "Normalising makes the best order score 1 on every list. Does it also give a shuffled order "
    "the same score at every cut-off?",
)
task.mistake(
    "C",
    "That makes the second report more useful to you, which is not the same as a better model. "
    "What would the first model score at ten slots, on the same patients?",
)
task.mistake(
    "D",
    "That reads nDCG as precision. Can a list give every slot to a sick patient and still have "
    "an nDCG well under 1?",
)


# %% [markdown]
# ## 4. A reader who gives up (3 points)
#
# A pharmacist sees a ranked list of prescribing alerts. She always reads the first. After each alert she goes on to the next with chance `persistence`, and otherwise closes the window. To reach an alert she must go on at every step above it, and the chances of those steps multiply. So each rank has a chance of being read, which we can use as its discount in place of the logarithm.
#
# Write `rank_biased_precision`. Add up, over the relevant alerts, the chance that each is read. Divide by the number of alerts that she would read on average if the list never ended, which is 1 / (1 − `persistence`). A relevant alert counts as 1, whatever its grade. `persistence` is above 0 and below 1.
#
# *Reread: [Lecture 6, section 2: DCG and nDCG](../notebooks/06_ranking_ndcg.ipynb)*

# %%
def rank_biased_precision(relevance: np.ndarray, persistence: float) -> float:
    """The relevant alerts that she can expect to read, per alert read in an endless list."""
    chance_read = persistence ** np.arange(len(relevance))
    return (1 - persistence) * np.sum(chance_read[relevance > 0])


# %% [markdown]
# **Why.** To reach rank $i$ she must go on $i - 1$ times, so with persistence $p$ the chance is $p^{i-1}$. This discount comes from a claim about the reader, which you could check by watching her: $p$ = 0.8 means five alerts on average. The measure needs no ideal list, so it does not depend on relevant items that nobody has found. Its drawback is that a short perfect list scores under 1. It is due to Moffat and Zobel (*ACM Transactions on Information Systems* 2008;27:2).

# %%
# Marking: the cases and recognised mistakes of rank_biased_precision.
def alerts(rng: np.random.Generator) -> dict:
    return {"relevance": search(rng)["relevance"], "persistence": rng.uniform(0.2, 0.95)}


task = Task(
    "rank_biased_precision",
    points=3,
    examples=[
        {"relevance": [1, 0, 1], "persistence": 0.8},
        {"relevance": [0, 2, 3, 0, 1], "persistence": 0.6},
        {"relevance": [0, 0], "persistence": 0.9},
        {"relevance": [1, 1, 0, 2], "persistence": 0.25},
    ],
    draw=alerts,
)


@task.mistake
def first_alert_discounted(relevance: np.ndarray, persistence: float) -> float:
    """Every alert is discounted one step too much. She always reads the first. How many times
    must she go on to reach the third?"""
    return persistence * rank_biased_precision(relevance, persistence)


@task.mistake
def count_not_rate(relevance: np.ndarray, persistence: float) -> float:
    """That is the number of relevant alerts that she can expect to read. A precision compares it
    with how much she reads."""
    return rank_biased_precision(relevance, persistence) / (1 - persistence)


@task.mistake
def list_ends(relevance: np.ndarray, persistence: float) -> float:
    """You divide by what she would read of this list, which ends. The measure divides by what
    she would read of an endless one."""
    return np.average(relevance > 0, weights=persistence ** np.arange(len(relevance)))


@task.mistake
def stops_for_goes_on(relevance: np.ndarray, persistence: float) -> float:
    """You treat persistence as the chance that she stops. A more persistent reader should get
    further down the list."""
    return rank_biased_precision(relevance, 1 - persistence)


@task.mistake
def grades_as_gains(relevance: np.ndarray, persistence: float) -> float:
    """You weigh each alert by its grade, as DCG does. Here an alert is relevant or it is not."""
    return (1 - persistence) * np.sum(relevance * persistence ** np.arange(len(relevance)))


@task.mistake
def multiplies_by_reading(relevance: np.ndarray, persistence: float) -> float:
    """You multiply by the number of alerts that she would read, where the task divides by it. Can
    a precision be above 1?"""
    return rank_biased_precision(relevance, persistence) / (1 - persistence) ** 2


@task.mistake
def tires_only_at_hits(relevance: np.ndarray, persistence: float) -> float:
    """Your reader can give up only after a relevant alert. May she not close the window after a
    useless one too?"""
    return rank_biased_precision(relevance[relevance > 0], persistence)


@task.mistake
def only_mild_alerts(relevance: np.ndarray, persistence: float) -> float:
    """You count only the alerts of grade 1. Those with higher grades are relevant too."""
    return rank_biased_precision(relevance == 1, persistence)


@task.also_right
def follow_the_reader(relevance: np.ndarray, persistence: float) -> float:
    still_reading, found = 1.0, 0.0
    for grade in relevance:
        found += still_reading if grade else 0
        still_reading *= persistence
    return found / (1 / (1 - persistence))


# %% [markdown]
# ## 5. Bug hunt: an audit that overestimates nDCG (3 points)
#
# Each week a model orders a clinic's referrals, and the first `k` are seen urgently. Everyone is graded in the end. `weeks` is a two-dimensional array with one row of grades per week, in the model's order. The audit's protocol says:
#
# - The gain of grade `g` is `worth[g]`, from an array that the clinicians agreed on. Only grade 0 is worth 0.
# - Each week gets an nDCG at `k`, against the best that could have been done with that week's referrals.
# - The result is the mean over weeks, with equal weight for each. A week with nothing to gain is left out, and at least one week always remains.
#
# A colleague's `audit_score` departs from the protocol in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lecture 6, section 4: Three choices that change nDCG](../notebooks/06_ranking_ndcg.ipynb)*

# %%
def audit_score(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """The clinic's nDCG at k over several weeks, as the protocol defines it."""
    scores = []
    for grades in weeks:
        gains = worth[grades]
        best = dcg(np.sort(gains)[::-1], k)
        if best > 0:
            scores.append(dcg(gains, k) / best)
    return np.mean(scores)


# %% [markdown]
# **Why.** The first fault was to keep only each week's first `k` patients before sorting. The ideal then held only the patients whom the model had chosen, so a gravely ill patient left in the routine queue cost nothing. The second was to divide total DCG by total IDCG. That is a weighted mean, in which a week full of severe disease counts for more than several mild ones. It can be a reasonable thing to report, but it is not what the protocol specifies. It also hid the weeks with nothing to gain, which the repaired function has to leave out.

# %%
# Marking: the cases and recognised mistakes of audit_score.
def referrals(rng: np.random.Generator) -> dict:
    weeks = rng.choice([0, 0, 1, 1, 2, 3], (rng.integers(3, 7), rng.integers(6, 10)))
    weeks[:, 1] = rng.integers(1, 4, len(weeks))
    weeks[0, :4] *= rng.integers(2)
    weeks[rng.integers(len(weeks))] *= rng.integers(2)
    worth = np.cumsum([0, *rng.integers(1, 5, 3)])
    return {"weeks": weeks, "worth": worth, "k": rng.integers(2, 5)}


task = Task(
    "audit_score",
    points=3,
    examples=[
        {"weeks": np.array([[1, 2, 0, 3], [0, 1, 1, 0]]), "worth": [0, 1, 4, 10], "k": 2},
        {"weeks": np.array([[2, 0, 1], [0, 0, 0], [0, 1, 2]]), "worth": [0, 2, 3], "k": 2},
        {"weeks": np.array([[0, 0, 1], [1, 1, 0]]), "worth": [0, 1], "k": 2},
    ],
    draw=referrals,
)


@task.starter
def colleagues_score(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """The clinic's nDCG at k over several weeks, as the protocol defines it."""
    earned, best = [], []
    for grades in weeks:
        gains = worth[grades[:k]]
        earned.append(dcg(gains, k))
        best.append(dcg(np.sort(gains)[::-1], k))
    return np.sum(earned) / np.sum(best)


@task.mistake
def still_cuts_first(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """The weeks have equal weight now. One fault is left: what does it cost the model to leave
    the week's sickest patient just outside the urgent slots?"""
    return audit_score(weeks[:, :k], worth, k)


@task.mistake
def still_pools(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """The ideal is right now. One fault is left: a week with much to gain counts for more than a
    week with little. Does each week ever get a score of its own?"""
    gains = worth[weeks]
    return sum(dcg(g, k) for g in gains) / sum(dcg(np.sort(g)[::-1], k) for g in gains)


@task.mistake
def empty_week_scores_zero(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """A week in which nobody was ill counts as a total failure in your mean. No order could have
    done better. What does the protocol do with such a week?"""
    return audit_score(weeks, worth, k) * weeks.any(axis=1).mean()


@task.mistake
def empty_week_undefined(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """One week's 0/0 has spread to the whole mean. Which kind of week has an ideal DCG of 0, and
    what does the protocol do with it?"""
    return audit_score(weeks, worth, k) if weeks.any(axis=1).all() else np.nan


@task.mistake
def worth_ignored(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """You use the grades themselves as gains. The clinicians agreed on what each grade is worth,
    and that part of your colleague's code was right."""
    return audit_score(weeks, np.arange(len(worth)), k)


@task.mistake
def cuts_first_and_undefined(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """The weeks have equal weight now, but your ideal holds only the patients whom the model
    chose. Who else was referred that week? Look out, too, for a week whose ideal DCG is 0."""
    return empty_week_undefined(weeks[:, :k], worth, k)


@task.mistake
def failed_week_left_out(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """You leave out a week in which the model gained nothing, although there was something to
    gain. Those are its worst weeks. Which weeks does the protocol leave out?"""
    return audit_score(weeks[weeks[:, :k].any(axis=1)], worth, k)


@task.mistake
def divides_by_zero(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """Each week has its own score now, but one week's is 0/0. Which kind of week is that, and what
    does the protocol do with it?"""
    return np.mean([dcg(gains, k) / dcg(np.sort(gains)[::-1], k) for gains in worth[weeks]])


@task.mistake
def cuts_first_and_divides_by_zero(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """The weeks have equal weight now. But what does it cost the model to leave the sickest patient
    just outside the urgent slots? Take care, too, not to divide by an ideal DCG of 0."""
    return divides_by_zero(weeks[:, :k], worth, k)


@task.mistake
def only_skips_empty_weeks(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    """Your changes have not altered any result yet. Does each week get a score of its own? And
    does its ideal draw on all of that week's referrals?"""
    return colleagues_score(weeks[weeks.any(axis=1)], worth, k)


@task.also_right
def audit_with_the_package(weeks: np.ndarray, worth: np.ndarray, k: int) -> float:
    scores = [ndcg([worth[g] for g in week], k) for week in weeks.tolist() if max(week) > 0]
    return sum(scores) / len(scores)


# %% [markdown]
# ## 6. How much must the reviewers read? (4 points)
#
# A systematic review has to find nearly every trial of a drug among thousands of abstracts. A model scores the abstracts, and the team reads from the highest score down. Here the top of the list matters little. The question is how far down the *last* trials lie.
#
# Write `reading_needed`: the smallest number of abstracts that they must read to find **at least** the proportion `target` of the trials, such as 0.95.
#
# - `is_trial` holds 1 for a trial and 0 otherwise, with at least one trial. `score` holds the model's scores. Both are NumPy arrays, in **no particular order**.
# - Abstracts with equal scores form a batch. Once the team starts a batch, it reads all of it.
# - `target` is above 0 and at most 1.
#
# *Reread: [Lecture 6, section 4: Three choices that change nDCG](../notebooks/06_ranking_ndcg.ipynb)*

# %%
def reading_needed(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """How many abstracts must be read, in whole batches, to find this proportion of the trials."""
    trial_scores = np.sort(score[is_trial == 1])[::-1]
    share_found = np.arange(1, len(trial_scores) + 1) / len(trial_scores)
    last_needed = trial_scores[share_found >= target][0]
    return np.sum(score >= last_needed)


# %% [markdown]
# **Why.** Find the last trial that the team needs, and count every abstract that scores at least as high. The `>=` brings in the whole of its batch, so the order of the rows cannot matter. In effect the number of trials is rounded *up*: 95% of 30 is 28.5, and 28 would fall short. With fewer than 20 trials, 95% means all of them, and one oddly worded abstract decides the whole result. A model can have a high nDCG and still save these reviewers no work.

# %%
# Marking: the cases and recognised mistakes of reading_needed.
def abstracts(rng: np.random.Generator) -> dict:
    # With these targets, rounding never decides whether a count of trials is enough.
    is_trial = rng.permutation([1] * rng.choice([7, 12, 20, 23]) + [0] * rng.integers(25, 50))
    centre = rng.choice([0, 20])
    lead = rng.choice([6, 6, -4])  # a negative lead is worse than chance
    score = np.round(rng.normal(centre + lead * is_trial, 5))
    target = rng.choice([0.25, 0.5, 0.75, 0.95, 1.0])
    return {"is_trial": is_trial, "score": score, "target": target}


task = Task(
    "reading_needed",
    points=4,
    examples=[
        {"is_trial": [0, 1, 1, 0, 0, 1, 0, 0], "score": [8, 4, 9, 1, 4, 7, 5, 2], "target": 0.75},
        {"is_trial": [1, 0, 1, 1, 0, 1, 0], "score": [2, 7, 9, 6, 3, 5, 1], "target": 0.75},
        {"is_trial": [1, 1, 1, 0], "score": [3, 3, 3, 1], "target": 0.5},
        {"is_trial": [0, 1, 0], "score": [1, 2, 3], "target": 1.0},
        {"is_trial": [1, 0, 0, 1, 1], "score": [6, 5, 2, 1, 4], "target": 0.95},
        {"is_trial": [0, 0, 1, 1, 1, 1], "score": [2, 1, -1, -3, -4, -5], "target": 0.25},
    ],
    draw=abstracts,
)


@task.mistake
def stops_inside_a_batch(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """You stop in the middle of a batch of equal scores, so your answer depends on the order of
    the rows. What does the team do once it has started a batch?"""
    found = np.cumsum(is_trial[np.argsort(-score, kind="stable")])
    return np.argmax(found >= target * found[-1]) + 1


@task.mistake
def rounds_down(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """You stop one trial short when the target is not a whole number of trials. Is the proportion
    that you have found by then at least the target?"""
    trial_scores = np.sort(score[is_trial == 1])[::-1]
    return np.sum(score >= trial_scores[int(target * len(trial_scores)) - 1])


@task.mistake
def last_batch_unread(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """You count the abstracts that outscore the last trial needed. That trial has to be read too,
    and so has the rest of its batch."""
    last = np.sort(score)[::-1][reading_needed(is_trial, score, target) - 1]
    return np.sum(score > last)


@task.mistake
def from_the_bottom(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """Your team starts with the lowest scores. In which direction does a sort run unless you tell
    it otherwise?"""
    return reading_needed(is_trial, -score, target)


@task.mistake
def share_of_the_pile(is_trial: np.ndarray, score: np.ndarray, target: float) -> float:
    """That is the proportion of the pile that must be read. The task asks for a number of
    abstracts."""
    return reading_needed(is_trial, score, target) / len(score)


@task.mistake
def stops_inside_a_reversed_batch(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """You stop at the very abstract that meets the target, though others have the same score.
    What does the team do once it has started a batch?"""
    return stops_inside_a_batch(is_trial[::-1], score[::-1], target)


@task.mistake
def beyond_the_target(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """Your team reads on when it has found exactly the target proportion. Is that not enough?"""
    if target == 1:
        return len(score)
    return reading_needed(is_trial, score, target + 1e-9)


@task.mistake
def counts_batches(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """That is the number of batches read. How many abstracts do they hold?"""
    return len(set(np.sort(score)[::-1][: reading_needed(is_trial, score, target)]))


@task.mistake
def rounds_to_nearest(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    """You round the number of trials to the nearest whole one, which is sometimes downwards. Have
    you found at least the target then?"""
    trial_scores = np.sort(score[is_trial == 1])[::-1]
    return np.sum(score >= trial_scores[round(target * len(trial_scores)) - 1])


@task.also_right
def reading_by_batches(is_trial: np.ndarray, score: np.ndarray, target: float) -> int:
    import pandas as pd

    batches = pd.Series(is_trial).groupby(-score).agg(["sum", "size"]).cumsum()
    return batches["size"][batches["sum"] / is_trial.sum() >= target].iloc[0]


# %% [markdown]
# ## 7. Order the biopsy list (3 points)
#
# These 312 patients with a chronic liver disease are at their first visit. A biopsy gave each a `stage`, from 1 (early) to 4 (cirrhosis). Four blood tests might decide who is biopsied first in future. **High** values are suspicious for `bilirubin`, `ast` and `prothrombin_time`, and **low** values for `albumin`.

# %%
first_visits = load_liver().query("day == 0")
first_visits[["bilirubin", "ast", "prothrombin_time", "albumin", "stage"]].head()

# %% [markdown]
# The clinic has 30 slots. Its doctors put the gain of finding stage 4 at 3, of stage 3 at 1, and of the earlier stages at 0. Patients with equal results each get their mean gain, as they do when `ndcg` is given `scores=`.
#
# Which one test gives the highest nDCG at the clinic's cut-off? Set `biopsy_order` to a dictionary of the form `{"test": "a column's name", "ndcg": 0.0}`, with at least three decimals.
#
# *Reread: [Lecture 6, section 4: Three choices that change nDCG](../notebooks/06_ranking_ndcg.ipynb)*

# %%
gain = first_visits.stage.map({1: 0, 2: 0, 3: 1, 4: 3})
signs = {"bilirubin": 1, "ast": 1, "prothrombin_time": 1, "albumin": -1}
at_30 = {test: ndcg(gain, 30, scores=sign * first_visits[test]) for test, sign in signs.items()}
best_test = max(at_30, key=at_30.get)

biopsy_order = {"test": best_test, "ndcg": at_30[best_test]}

# %%
for test, sign in {**signs, "stage": 0}.items():
    row = [ndcg(gain, k, scores=sign * first_visits[test]) for k in (10, 30, 312)]
    name = test if sign else "random order"
    print(f"{name:17}", "k = 10: {:.3f}   k = 30: {:.3f}   whole list: {:.3f}".format(*row))


# %% [markdown]
# **Why.** Prothrombin time has the highest nDCG at 30 slots, yet albumin has the highest at 10 and over the whole list. So the cut-off has to be fixed before the results are seen. Report the size of the difference too. Both tests score far above a random order, but the difference between 0.804 and 0.795 is less than one patient of stage 4 adds, even in the last slot. Another 312 patients might reverse it, so these data do not show that either test is better.

# %%
# Marking: the cases and recognised mistakes of biopsy_order.
def best_by(gains: np.ndarray, k: int) -> dict:
    found = {test: ndcg(gains, k, scores=sign * first_visits[test]) for test, sign in signs.items()}
    return {"test": max(found, key=found.get), "ndcg": max(found.values())}


as_filed = gain.to_numpy()[np.argsort(-first_visits.prothrombin_time.to_numpy(), kind="stable")]
task = Task("biopsy_order", points={"test": 0.5, "ndcg": 2.5}, tolerance=0.0011)
task.mistake(
    best_by(gain, 312),
    "That test is best over the whole list, most of which will never get a slot. Where does "
    "this clinic stop?",
)
task.mistake(
    best_by(first_visits.stage, 30),
    "That is the result with the stage itself as the gain, which rewards a biopsy of early "
    "disease. What did the doctors say that each stage is worth?",
)
task.mistake(
    {"test": "prothrombin_time", "ndcg": ndcg(as_filed, 30)},
    "The test is right, but that is its nDCG if the order of the rows breaks the ties. Many "
    "patients have equal results. How should they be treated?",
)
task.mistake(
    {"test": "albumin", "ndcg": at_30["albumin"]},
    "That is the right nDCG for that test. Is it the highest of the four?",
)
task.also_right({"ndcg": 0.804, "test": "prothrombin_time"})
