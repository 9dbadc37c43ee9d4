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
# # Lab 8 exercises: Marking a language model
#
# The hospital library wants a marking scheme that it can apply to any language model that it is offered. [Lab 8](../notebooks/labs/lab_8_language_models.ipynb) tested three small models. In these seven tasks you build the scheme, and then answer a supplier. Allow about 90 minutes for the 19 points.

# %% [markdown]
# The options are always `"yes"`, `"no"` and `"maybe"`. Arrays are NumPy arrays with one value for each question, and hold at least one. Give proportions, not percentages, and do not round your results unless a task allows it.
#
# You may use `words_of`, which splits a reply into words as the lab did.

# %%
import re

import numpy as np

from course_utils.datasets import load_pubmedqa_answers

OPTIONS = ["yes", "no", "maybe"]


def words_of(reply: str) -> list[str]:
    """The unbroken runs of letters in a reply, in lower case."""
    return re.findall("[a-z]+", reply.lower())


# %% [markdown]
# ## 1. No marks for hedging (2 points)
#
# Smol sometimes replies "Yes, no". Two of the lab's rules read that as yes, and the library finds that too kind.
#
# Write `read_reply`. If exactly one of the three options appears among the reply's words, however often, return that option. If two or three different ones appear, return `"conflicting"`. If none does, return `"unreadable"`. Ignore capitals and punctuation. The reply may be empty.
#
# *Reread: [Lab 8, section 2: From a reply to a score](../notebooks/labs/lab_8_language_models.ipynb)*

# %%
def read_reply(reply: str) -> str:
    """The one option that a reply names, or "conflicting", or "unreadable"."""
    found = [option for option in OPTIONS if option in words_of(reply)]
    if len(found) > 1:
        return "conflicting"
    return found[0] if found else "unreadable"


# %% [markdown]
# **Why.** Going through the options, and not through the words, counts "No, no, no." as one answer. Whole words keep "normal" and "eyes" from counting. This rule makes errors too: "Yes, there was no difference" is a clear answer, and it is called conflicting. Every rule needs checking against a sample of replies that a person has read.

# %%
# Marking: the cases and recognised mistakes of read_reply.
from course_utils.grading import Task


def some_reply(rng: np.random.Generator) -> dict:
    pieces = ["Yes,", "yes", "No.", "no", "Maybe", "it is", "not", "normal", "eyes", "so"]
    return {"reply": " ".join(rng.choice(pieces, rng.integers(1, 5)))}


replies = [
    "The answer is yes.",
    "Yes, no",
    "No, no, no.",
    "It is not normal.",
    "MAYBE",
    "Yes: the eyes were normal",
    "no, or maybe",
    "Yes, no or maybe",
    "",
]
task = Task("read_reply", points=2, examples=[{"reply": r} for r in replies], draw=some_reply)


def outcome(found: list) -> str:
    return "conflicting" if len(found) > 1 else found[0] if found else "unreadable"


@task.mistake
def first_option(reply: str) -> str:
    """You return the first option in the reply, even when a different one follows."""
    return outcome([word for word in words_of(reply) if word in OPTIONS][:1])


@task.mistake
def repeats_conflict(reply: str) -> str:
    """You call a reply conflicting when it only repeats the same option."""
    return outcome([word for word in words_of(reply) if word in OPTIONS])


@task.mistake
def inside_words(reply: str) -> str:
    """You find options inside longer words, such as the "no" in "normal"."""
    return outcome([option for option in OPTIONS if option in reply.lower()])


@task.mistake
def punctuation_kept(reply: str) -> str:
    """You miss an option that has a comma or a full stop after it."""
    return outcome([option for option in OPTIONS if option in reply.lower().split()])


@task.also_right
def read_by_sets(reply: str) -> str:
    found = set(words_of(reply)) & set(OPTIONS)
    return found.pop() if len(found) == 1 else "conflicting" if found else "unreadable"


# %% [markdown]
# ## 2. A score that notices "maybe" (3 points)
#
# Base and Large never said maybe, and that could cost them only about a tenth of the questions. The macro average of F1 gives each option an equal say. Take each option in turn as the positive class, compute
#
# $$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$
#
# and return the mean of the three. `key` holds only options, but `given` may also hold `"unreadable"`. Such a reply is a false negative for its question's key, and a false positive for no option. An option that is in neither array has an F1 of 0, and still counts in the mean. Write `macro_f1`.
#
# *Reread: [Lab 8, section 3: Better than always saying yes?](../notebooks/labs/lab_8_language_models.ipynb)*

# %%
def macro_f1(key: np.ndarray, given: np.ndarray) -> float:
    """The mean of the three options' F1 scores."""
    scores = []
    for option in OPTIONS:
        hits = np.sum((key == option) & (given == option))
        total = np.sum(key == option) + np.sum(given == option)  # 2 TP + FP + FN
        scores.append(2 * hits / total if total else 0)
    return np.mean(scores)


# %% [markdown]
# **Why.** An option's keys number TP + FN and its answers TP + FP, so their sum is the denominator. A model that never says maybe has an F1 of 0 for it, and cannot score above 2/3. Always saying yes has an accuracy of 0.55 on PubMedQA, but a macro F1 of only 0.24. "Unreadable" is not a fourth class, because it is never the key.

# %%
# Marking: the cases and recognised mistakes of macro_f1.
def some_answers(rng: np.random.Generator) -> dict:
    key = rng.choice(OPTIONS, rng.integers(6, 13), p=[0.5, 0.35, 0.15])
    other = rng.choice([*OPTIONS, "unreadable"], len(key))
    return {"key": key, "given": np.where(rng.random(len(key)) < 0.4, key, other)}


task = Task(
    "macro_f1",
    points=3,
    examples=[
        {"key": ["yes", "yes", "no", "maybe"], "given": ["yes", "yes", "yes", "yes"]},
        {"key": ["yes", "yes", "no", "maybe"], "given": ["yes", "unreadable", "no", "maybe"]},
        {"key": ["yes", "no", "no"], "given": ["yes", "no", "no"]},
        {"key": ["yes", "no", "maybe"], "given": ["no", "maybe", "yes"]},
        {"key": ["yes", "no"], "given": ["unreadable", "unreadable"]},
    ],
    draw=some_answers,
)


def f1_of(key: np.ndarray, given: np.ndarray, option: str) -> float:
    total = np.sum(key == option) + np.sum(given == option)
    return 2 * np.sum((key == option) & (given == option)) / max(total, 1)


@task.mistake
def plain_accuracy(key: np.ndarray, given: np.ndarray) -> float:
    """That is the accuracy, in which the common options count for more."""
    return np.mean(key == given)


@task.mistake
def unreadable_dropped(key: np.ndarray, given: np.ndarray) -> float:
    """You leave out the questions with unreadable replies. Each is a false negative."""
    return macro_f1(key[given != "unreadable"], given[given != "unreadable"])


@task.mistake
def every_label_seen(key: np.ndarray, given: np.ndarray) -> float:
    """You average over whatever appears in the arrays, "unreadable" included. The mean is always
    over the three options."""
    return np.mean([f1_of(key, given, label) for label in {*key, *given}])


@task.mistake
def weighted_by_keys(key: np.ndarray, given: np.ndarray) -> float:
    """You weight each option by how often it is the key. Each should count equally."""
    return sum(f1_of(key, given, option) * np.mean(key == option) for option in OPTIONS)


@task.also_right
def f1_by_library(key: np.ndarray, given: np.ndarray) -> float:
    from sklearn.metrics import f1_score

    return f1_score(key, given, labels=OPTIONS, average="macro", zero_division=0)


# %% [markdown]
# ## 3. Bug hunt: negative marking (3 points)
#
# Accuracy among the answered questions rewards a model for declining almost everything. So the library uses negative marking, and a colleague wrote `net_mark` for it. It should follow these rules:
#
# - The model answers a question if its confidence is at least `threshold`, and otherwise declines.
# - A right answer earns 1, a wrong answer loses `penalty`, and a declined question earns 0. `right` is `True` where the model's answer would be right.
# - The result is the mean mark over **all** the questions. It may be negative.
#
# The function is wrong in **two** ways. Repair it, and keep its name and arguments.
#
# *Reread: [Lab 8, section 6: Confidence, and declining to answer](../notebooks/labs/lab_8_language_models.ipynb)*

# %%
def net_mark(right: np.ndarray, confidence: np.ndarray, threshold: float, penalty: float) -> float:
    """The mean mark per question, when the model may decline."""
    answered = confidence >= threshold
    earned = np.sum(right & answered)
    lost = penalty * np.sum(~right & answered)
    return (earned - lost) / len(right)


# %% [markdown]
# **Why.** `~(right & answered)` is true of every declined question too, so declining cost as much as a wrong answer. And dividing by the number answered hid how few there were. The repaired mark has the form of lecture 10's net benefit: the right answers minus the weighted wrong ones, per question asked. Declining everything scores 0, as treating nobody does.

# %%
# Marking: the cases and recognised mistakes of net_mark.
def some_confidences(rng: np.random.Generator) -> dict:
    n = rng.integers(5, 12)
    return {
        "right": rng.random(n) < 0.6,
        "confidence": rng.integers(8, 17, n) / 16,
        "threshold": rng.integers(9, 15) / 16,
        "penalty": rng.integers(1, 9) / 2,
    }


four = {"right": [True, False, True, False], "confidence": [0.9, 0.8, 0.7, 0.6]}
task = Task(
    "net_mark",
    points=3,
    examples=[
        {**four, "threshold": 0.65, "penalty": 0.5},
        {**four, "threshold": 0.8, "penalty": 3},
        {**four, "threshold": 0.5, "penalty": 2},
        {**four, "threshold": 0.95, "penalty": 2},
    ],
    draw=some_confidences,
)


@task.starter
def colleagues_mark(
    right: np.ndarray, confidence: np.ndarray, threshold: float, penalty: float
) -> float:
    """The mean mark per question, when the model may decline."""
    answered = confidence >= threshold
    earned = np.sum(right & answered)
    lost = penalty * np.sum(~(right & answered))
    return (earned - lost) / max(answered.sum(), 1)


@task.mistake
def declining_punished(
    right: np.ndarray, confidence: np.ndarray, threshold: float, penalty: float
) -> float:
    """The mean is over the right questions. But a declined question still loses the penalty."""
    return np.mean(np.where(right & (confidence >= threshold), 1, -penalty))


@task.mistake
def per_answer(
    right: np.ndarray, confidence: np.ndarray, threshold: float, penalty: float
) -> float:
    """The total mark is right, but that is its mean over the answered questions only."""
    answered = confidence >= threshold
    return np.sum(np.where(right, 1, -penalty)[answered]) / max(answered.sum(), 1)


@task.mistake
def declined_errors_punished(
    right: np.ndarray, confidence: np.ndarray, threshold: float, penalty: float
) -> float:
    """A wrong answer loses the penalty even when the model declined to give it."""
    return np.mean((right & (confidence >= threshold)) - penalty * ~right)


@task.mistake
def threshold_excluded(
    right: np.ndarray, confidence: np.ndarray, threshold: float, penalty: float
) -> float:
    """You decline a question whose confidence is exactly the threshold."""
    return net_mark(right, confidence, threshold + 1e-9, penalty)


@task.also_right
def mark_each(right: np.ndarray, confidence: np.ndarray, threshold: float, penalty: float) -> float:
    return np.mean(np.where(right, 1, -penalty) * (confidence >= threshold))


# %% [markdown]
# ## 4. Choose a threshold, and then test it (3 points)
#
# The library decides that a wrong answer should lose **2** marks, under the rules of task 3. The table holds Large's 100 answers. The questions with even numbers are for choosing the threshold, and those with odd numbers are for testing it.

# %%
large = load_pubmedqa_answers().query("model == 'flan-t5-large' and condition == 'abstract'")
probabilities = large[["p_yes", "p_no", "p_maybe"]].to_numpy()
large = large.assign(
    right=np.array(OPTIONS)[probabilities.argmax(axis=1)] == large.key,
    confidence=probabilities.max(axis=1) / probabilities.sum(axis=1),
    part=np.where(large.question % 2 == 0, "choosing", "testing"),
)[["question", "part", "right", "confidence"]]
large.part.value_counts().sort_index()


# %% [markdown]
# Of the thresholds 0.5, 0.6, 0.7, 0.8 and 0.9, find the one with the highest mean mark on the choosing part. Then find the mark that the library should report as its estimate for new questions.
#
# Set `declining_rule` to a dictionary of the form `{"threshold": 0.0, "mark": 0.0}`. Give the mark to at least three decimals.
#
# *Reread: [Lab 8, section 6: Confidence, and declining to answer](../notebooks/labs/lab_8_language_models.ipynb)*

# %%
def mark_on(part: str, threshold: float) -> float:
    rows = large[large.part == part]
    return np.mean(np.where(rows.right, 1, -2) * (rows.confidence >= threshold))


candidates = [0.5, 0.6, 0.7, 0.8, 0.9]
chosen = max(candidates, key=lambda threshold: mark_on("choosing", threshold))
declining_rule = {"threshold": chosen, "mark": mark_on("testing", chosen)}

# %%
for threshold in candidates:
    on_each = [f"{part} {mark_on(part, threshold):.3f}" for part in ("choosing", "testing")]
    print(threshold, *on_each)
testing = large[large.part == "testing"]
marks = np.where(testing.right, 1, -2) * (testing.confidence >= chosen)
margin = 1.96 * np.std(marks) / np.sqrt(len(marks))
print(f"95% CI of the test mark: {marks.mean() - margin:.2f} to {marks.mean() + margin:.2f}")

# %% [markdown]
# **Why.** The mark on the choosing part is the best of five, so on average it is too high. Only the testing part gives a fair estimate, and with so few questions its interval is wide. If the confidence were calibrated, answering would pay from 2/3 upwards, where the expected gain of 2/3 × 1 equals the expected loss of 1/3 × 2. Large tends to be overconfident, so a higher threshold is no surprise, but 47 questions cannot locate the best one precisely.

# %%
# Marking: the cases and recognised mistakes of declining_rule.
answered = large[(large.part == "testing") & (large.confidence >= chosen)]
given_marks = np.where(answered.right, 1, -2)
task = Task("declining_rule", points={"threshold": 1, "mark": 2}, tolerance=0.0011)
task.mistake(
    {"threshold": chosen, "mark": mark_on("choosing", chosen)},
    "That is the mark on the questions that chose the threshold. Which questions had no say in it?",
)
task.mistake(
    {"threshold": chosen, "mark": net_mark(large.right, large.confidence, chosen, 2)},
    "That is the mark on all 100 questions, which include those that chose the threshold.",
)
task.mistake(
    {"threshold": chosen, "mark": given_marks.mean()},
    "That is the mean over the answered questions only. A declined question counts, with 0.",
)


# %% [markdown]
# ## 5. Correcting a judge's score (3 points)
#
# Clinicians have checked a judge on a sample of a model's replies. It passes a proportion `sensitivity` of the right replies, and fails a proportion `specificity` of the wrong ones. It then marks thousands more from the same model, and passes a proportion `passed`.
#
# The passes are of two kinds: right replies that were passed, and wrong replies that were not failed. Write that down as an equation, with the model's true accuracy as the unknown, and solve it.
#
# Write `corrected_accuracy`. Sampling error can put the solution outside 0 to 1: return the nearer limit then. The judge may be worse than chance. If `sensitivity + specificity` is exactly 1, its verdicts say nothing about the accuracy, so return `np.nan`.
#
# *Reread: [Lab 8, section 7: A model as the judge](../notebooks/labs/lab_8_language_models.ipynb)*

# %%
def corrected_accuracy(passed: float, sensitivity: float, specificity: float) -> float:
    """The true accuracy at which this judge would pass this proportion of the replies."""
    if sensitivity + specificity == 1:
        return np.nan
    accuracy = (passed - (1 - specificity)) / (sensitivity + specificity - 1)
    return np.clip(accuracy, 0, 1)


# %% [markdown]
# **Why.** With a true accuracy $a$, the judge passes $a \times \text{sensitivity} + (1 - a)(1 - \text{specificity})$. The denominator of the solution is the difference between the pass rates of right and of wrong replies. For the lab's judge it is about 0.11, so an error of one point in `passed` would move the result by about nine points. No correction can rescue such a judge. The two rates also belong to one model's replies, and must be measured again for another's.

# %%
# Marking: the cases and recognised mistakes of corrected_accuracy.
def some_judge(rng: np.random.Generator) -> dict:
    """Sixteenths, whose sums are exact in floating point."""
    sensitivity, specificity = rng.integers(5, 17, 2) / 16
    passed = rng.integers(4, 14) / 16
    return {"passed": passed, "sensitivity": sensitivity, "specificity": specificity}


task = Task(
    "corrected_accuracy",
    points=3,
    examples=[
        {"passed": 0.8, "sensitivity": 0.9, "specificity": 0.6},
        {"passed": 0.95, "sensitivity": 0.9, "specificity": 0.6},
        {"passed": 0.3, "sensitivity": 0.9, "specificity": 0.6},
        {"passed": 0.4, "sensitivity": 0.3, "specificity": 0.2},
        {"passed": 0.7, "sensitivity": 0.75, "specificity": 0.25},
    ],
    draw=some_judge,
)


@task.mistake
def rates_swapped(passed: float, sensitivity: float, specificity: float) -> float:
    """The two rates have changed places. Which of them is about the wrong replies?"""
    return corrected_accuracy(passed, specificity, sensitivity)


@task.mistake
def not_limited(passed: float, sensitivity: float, specificity: float) -> float:
    """Your equation is right, but an accuracy cannot lie below 0 or above 1."""
    gap = sensitivity + specificity - 1
    return (passed + specificity - 1) / gap if gap else np.nan


@task.mistake
def poor_judges_refused(passed: float, sensitivity: float, specificity: float) -> float:
    """You give up on a judge that is worse than chance. The equation still has a solution."""
    if sensitivity + specificity < 1:
        return np.nan
    return corrected_accuracy(passed, sensitivity, specificity)


@task.also_right
def between_the_rates(passed: float, sensitivity: float, specificity: float) -> float:
    if_all_wrong, if_all_right = 1 - specificity, sensitivity
    if if_all_wrong == if_all_right:
        return float("nan")
    return min(1, max(0, (passed - if_all_wrong) / (if_all_right - if_all_wrong)))


# %% [markdown]
# ## 6. Has it seen the test? (1 point)
#
# A model scores 92% on a public exam from 2019. Its training text is secret, and was collected up to 2024. Which further result would do most to show that the score is not due to contamination?
#
# - **A.** It scores 92% again when the options are rotated.
# - **B.** It scores 91% on a larger public exam from 2021, with a narrow interval.
# - **C.** Its confidence on the exam is well calibrated.
# - **D.** It scores 91% on many questions of the same kind and difficulty, first written in 2025.
#
# Set `against_contamination` to one letter, in quotes.
#
# *Reread: [Lab 8, section 8: What the score leaves out](../notebooks/labs/lab_8_language_models.ipynb)*

# %%
against_contamination = "D"

# %% [markdown]
# **Why.** Only questions that did not yet exist cannot have been in the training text. Rotation shows that the model has not merely learnt the letters, but it may remember the words of the right option. A second public exam may be contaminated too, and a narrow interval says nothing about bias. A model that remembers a key is both confident and right, so it can be well calibrated.

# %%
# Marking: the cases and recognised mistakes of against_contamination.
task = Task("against_contamination", points=1, options="ABCD")
task.mistake("A", "Would rotation trouble a model that remembers the words of the right option?")
task.mistake("B", "More questions reduce sampling error. Could these be in the training text too?")
task.mistake("C", "How confident, and how often right, is a model on questions that it remembers?")

# %% [markdown]
# ## 7. Answer the supplier (4 points)
#
# A supplier sends the library this summary. The supplier and its numbers are made up.
#
# > Our assistant is 90% accurate on PubMedQA, far above the 33% of guessing and the 78% of a human expert. It is therefore safe for answering clinicians' questions on the ward. *Methods:* we tried 30 prompts on the 500 test questions, and report the best. The assistant declined 200 questions, which were excluded. It was trained on a large collection of recent web pages.
#
# Write the librarian a note of at most 200 words. Say what the 90% does and does not show, with numbers where you can work them out, and what study you would want before the tool is used. Set `note_to_library` to your text.
#
# *Reread: [Lab 8, section 8: What the score leaves out](../notebooks/labs/lab_8_language_models.ipynb)*

# %%
note_to_library = r"""
The summary does not show that the tool is safe.

The 90% covers only the 300 questions that it chose to answer. That is 270 right answers, or 54% of
all 500, with 30 wrong and 200 declined. Declining may be useful, but the person's 78% was on all
the questions, so the two cannot be compared. The fair baseline is not 33% either: always saying
yes scores 55% on the 500, and may score more on these 300. We need paired comparisons on the same
questions, with intervals.

Even the 90% is probably too high. The best of 30 prompts was picked on the test questions
themselves. And PubMedQA has been public since 2019, so the keys may be in the training text.

One-word answers about a supplied abstract are also not the ward's task. I would fix the model's
version, prompt and rule for declining, and test it on new questions from our own clinicians. Two
clinicians, blind to the source, should mark each reply with a rubric for unsupported statements,
omissions and possible harm. Report their agreement, and how often the tool declines.
"""

# %% [markdown]
# **Why.** The summary's methods undo its claim, and each fault is one that the lab met. **For the marker:**
#
# - *Denominator:* tick for 270 of 500, or 54%, or for saying that the 90% rests on only 60% of the questions. "Some were excluded", with no number, is not enough.
# - *Comparison:* tick for naming the majority answer (about 55%) as the baseline, or for saying that the 78% comes from a different set of questions. One of these is enough.
# - *Bias:* tick only if the note has both the prompt chosen on the test questions and possible contamination. It should not claim that contamination is proven.
# - *Study:* tick if it asks for new or local questions **and** for clinicians to review the replies. Another public benchmark, or an unchecked model as the judge, earns nothing.

# %%
# Marking: the rubric of note_to_library.
task = Task(
    "note_to_library",
    rubric={
        "Says, with a number, which questions the accuracy describes": 1,
        "Judges the supplier's comparisons, and gives a reason": 1,
        "Gives two reasons why the score may not hold on new questions": 1,
        "Proposes a study, saying which questions it uses and who marks the replies": 1,
    },
)
