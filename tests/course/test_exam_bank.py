"""Every question of the bank is fair, and copying an answer to it does not pay."""

import functools
import json
import math
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from places import PRACTICE_PAPER, ROOT
from sklearn.metrics import accuracy_score, precision_score, recall_score

from course_tools.authoring.checks import examples_check
from course_tools.authoring.solutions import run_solution
from course_tools.exams.bank import LECTURES, choose, default_bank, load_bank
from course_tools.exams.papers import IMPORTS, draw_paper, key_of, verify
from course_tools.exams.practice import practice_notebook
from course_utils.grading._judge import judge
from course_utils.grading._values import plain, same

BANK = load_bank(default_bank())
AUDITS = [name for name in BANK if name.endswith("_audit")]
each_question = pytest.mark.parametrize("name", BANK)


def tables(drawn):
    return {name: pd.DataFrame(columns) for name, columns in drawn.tables.items()}


@functools.cache
def versions_of(name):
    return [BANK[name].draw(seed) for seed in range(120)]


def result_of(code, frames):
    names = dict(frames)
    exec(f"{IMPORTS}\n{code}", names)
    return names["answer"]


def is_right(code, drawn, frames):
    return same(plain(result_of(code, frames)), plain(drawn.answer), drawn.tolerance)


def test_the_bank_covers_the_course():
    counts = Counter(each.lectures for each in BANK.values())
    assert all(counts[lecture,] >= 3 for lecture in LECTURES) and len(AUDITS) == 2
    for each in BANK.values():
        if each.section:
            (lecture,) = ROOT.glob(f"notebooks/text/{each.lectures[0]:02}_*.py")
            assert f"## {each.section.replace(':', '.', 1)}" in lecture.read_text("utf-8")


@each_question
def test_a_choice_is_worth_less_than_any_number_beside_it(name):
    points, parts = BANK[name].points_by_part, BANK[name].draw(0).parts
    choices = [points[each] for each in parts if parts[each].options]
    numbers = [points[each] for each in parts if not parts[each].options]
    assert max(choices, default=0) < min(numbers)


def test_the_worked_code_of_each_question_gives_its_answer():
    verify(draw_paper(list(BANK.values()), lambda name: 0))


@pytest.mark.parametrize(("lectures", "points"), [(LECTURES, 40), (range(1, 6), 39), ([3], 9)])
def test_an_exam_spreads_over_its_lectures_and_no_others(lectures, points):
    for seed in range(20):
        chosen = choose(BANK, lectures, seed)
        counts = Counter(each.lectures for each in chosen if each.name not in AUDITS)
        assert sum(each.points for each in chosen) == points
        assert sorted(counts) == [(lecture,) for lecture in lectures]
        assert max(counts.values()) - min(counts.values()) <= 1


def test_the_practice_paper_is_the_one_that_the_bank_gives():
    stored = json.loads(PRACTICE_PAPER.read_bytes())
    assert stored == practice_notebook(), "run python -m course_tools.exams.practice"


@pytest.mark.slow
@each_question
def test_no_rounding_and_no_order_of_rows_decides(name):
    """The worked code uses pandas and the course's functions, and the question its own NumPy."""
    for seed in range(25):
        paper = draw_paper([BANK[name]], lambda name, seed=seed: seed)
        (drawn,) = paper.questions
        (marked,) = run_solution(key_of(paper)).values()
        mistakes = [(mistake.answer, mistake.hint) for mistake in drawn.mistakes]
        check = examples_check(*marked)
        scale = 10**drawn.decimals
        for values, hint in [(drawn.answer, ""), *mistakes]:
            for cut in (math.floor, math.ceil):
                typed = {
                    part: cut(x * scale) / scale if isinstance(x, float) else x
                    for part, x in values.items()
                }
                verdict = judge(check, check.probe.run(typed))
                assert (verdict.status, verdict.hint) == ("wrong" if hint else "right", hint)
        frames = {k: x.sample(frac=1, random_state=seed) for k, x in tables(drawn).items()}
        assert is_right(drawn.worked, drawn, frames)


@pytest.mark.slow
@each_question
def test_a_classmates_code_and_a_fixed_guess_seldom_fit(name):
    versions = versions_of(name)[:80]
    copied = 0
    for drawn, classmate in zip(versions[1:], versions):
        try:
            copied += is_right(classmate.worked, drawn, tables(drawn))
        except (NameError, AttributeError, KeyError, ValueError):
            assert name in AUDITS or name == "chosen_cutoff"  # the others must not rely on a crash
    answers = [list(each.answer.values()) for each in versions]
    guessed = max(sum(same(x, y, 2 * versions[0].tolerance) for y in answers) for x in answers)
    assert max(copied, guessed) < 0.2 * len(versions)


@pytest.mark.slow
@each_question
def test_the_points_name_the_parts_that_are_asked_for_on_every_draw(name):
    for drawn in versions_of(name):
        assert list(drawn.parts) == list(BANK[name].points_by_part)


@pytest.mark.slow
@each_question
def test_the_form_check_limits_the_same_parts_on_every_paper_and_exposes_no_mistake(name):
    versions = versions_of(name)
    for drawn in versions:
        assert drawn.proportions == versions[0].proportions
        for mistake in drawn.mistakes:
            assert all(abs(mistake.answer[part]) <= 1 for part in drawn.proportions)


def chances_by_copying(name):
    """By part, how often a classmate's worked code gives the right value."""
    versions, hits = versions_of(name), Counter()
    for drawn, classmate in zip(versions[1:], versions):
        try:
            result = result_of(classmate.worked, tables(drawn))
        except (NameError, AttributeError, KeyError, ValueError):
            continue
        for part, value in drawn.answer.items():
            hits[part] += same(plain(result[part]), value, drawn.tolerance)
    return {part: hits[part] / (len(versions) - 1) for part in versions[0].parts}


def chances_by_guessing(name):
    """By part, how often the best fixed guess is right. It is chosen with hindsight."""
    versions, chances = versions_of(name), {}
    for part_name, part in versions[0].parts.items():
        values = np.array([each.answer[part_name] for each in versions])
        if part.options:
            commonest = max(Counter(values).values()) / len(values)
            chances[part_name] = max(commonest, 1 / len(part.options))  # an audit's options vary
        else:
            gaps = values - values[:, None]
            fits = (gaps >= 0) & (gaps <= 2 * versions[0].tolerance + 1e-9)
            chances[part_name] = fits.mean(axis=1).max()
    return chances


@functools.cache
def points_for_no_work(name):
    """What copying earns on average, what guessing does, and the better of them for each part."""
    copying, guessing = chances_by_copying(name), chances_by_guessing(name)
    either = {part: max(copying[part], guessing[part]) for part in copying}
    points = BANK[name].points_by_part
    ways = [copying, guessing, either]
    return np.array([sum(points[part] * way[part] for part in points) for way in ways])


@pytest.mark.slow
@pytest.mark.parametrize(
    "lectures", [LECTURES, range(1, 6), *([each] for each in LECTURES)], ids=str
)
def test_copying_and_guessing_earn_little_of_an_exam_with_credit_for_parts(lectures):
    for seed in range(200):
        chosen = choose(BANK, lectures, seed)
        earned = sum(points_for_no_work(each.name) for each in chosen)
        assert earned.max() < 0.16 * sum(each.points for each in chosen)


@pytest.mark.slow
@each_question
def test_every_option_is_sometimes_right_and_none_nearly_always(name):
    versions = versions_of(name)[:60]
    for part_name, part in versions[0].parts.items():
        if part.options:
            counts = Counter(each.answer[part_name] for each in versions)
            assert set(part.options) <= set(counts) and max(counts.values()) < 0.7 * len(versions)


def by_the_cutoffs(text):
    a, b = map(int, re.findall(r"at (\d+) or more", text))
    return "A" if (a < b) == ("misses fewer" in text) else "B"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "part", "guess"),
    [
        ("paired_test", "better", by_the_cutoffs),
        ("approval", "approved", lambda text: "yes" if "negative" in text else "no"),
        ("better_marker", "marker", lambda text: re.search(r"Low values of `(\w)", text)[1]),
    ],
)
def test_the_words_alone_do_not_give_a_choice_away(name, part, guess):
    versions = [BANK[name].draw(seed) for seed in range(150)]
    hits = [
        each.answer[part] == guess(each.text) for each in versions if each.answer[part] != "neither"
    ]
    assert 0.35 < np.mean(hits) < 0.65


def repaired(worry, words, frames, figure, threshold):
    """What a student would do, from the worry's words alone."""
    rows = next(iter(frames.values()))
    numbers = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", words)]
    match worry:
        case "overlap":
            rows = rows[~rows.patient.isin(frames["training_list"].patient)]
        case "repeats":
            rows = rows.loc[rows.groupby("patient").day.idxmin()]
        case "home_ground":
            rows = rows[[f" {each} " not in words for each in rows.hospital]]
        case "own_labels":
            rows = rows[rows.source != re.search(r"(\w) is the model", words)[1]]
        case "exclusions":
            rows = pd.concat([rows, frames["left_out"].query(f"age >= {numbers[0]}")])
        case "prevalence":
            real, here = numbers[0] / 100, rows.sick.mean()
            weights = np.where(rows.sick, real / here, (1 - real) / (1 - here))
            return figure(rows.sick, rows.risk >= threshold, sample_weight=weights)
        case "future":
            in_time = rows.lab_hour <= rows.decision_hour
            rows = rows.assign(risk=np.where(in_time, rows.risk, rows.risk_no_lab))
        case "blanks":
            rows = rows.assign(risk=rows.risk_no_blank)
        case "cutoff":
            tuning = frames["tuning_set"]
            threshold = max(numbers, key=lambda t: accuracy_score(tuning.sick, tuning.risk >= t))
        case "version":
            rows = rows.assign(risk=rows[frames["versions"].sort_values("brier").column.iloc[0]])
    return figure(rows.sick, rows.risk >= threshold)


@pytest.mark.slow
@pytest.mark.parametrize("name", AUDITS)
def test_the_flaw_changes_the_figure_and_no_innocent_suspect_does(name):
    functions = {"accuracy": accuracy_score, "PPV": precision_score, "sensitivity": recall_score}
    flaws, places = Counter(), Counter()
    for seed in range(150):
        drawn = BANK[name].draw(seed)
        found = re.search(r"of (0\.\d+) or more.*?the (\w+) was (0\.\d+)", drawn.text)
        setting = tables(drawn), functions[found[2]], float(found[1])
        worries = dict(re.findall(r"(?m)^- \*\*(\w+)\.\*\* (.*)", drawn.text))
        flaw, honest = drawn.answer.values()
        for worry, words in worries.items():
            expected = honest if worry == flaw else repaired("none", "", *setting)
            assert repaired(worry, words, *setting) == pytest.approx(expected, abs=1e-4)
        assert float(found[3]) - honest > 0.029
        flaws[flaw] += 1
        places[list(worries).index(flaw)] += 1
    assert len(flaws) == 6 and max(flaws.values()) < 45 and max(places.values()) < 55
