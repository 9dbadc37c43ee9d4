"""Work out a task's check, on its typed examples and on cases drawn from a seed."""

import inspect
import itertools
import json
import math
import textwrap
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from course_utils.grading._cases import Case, pack_case, unpack_case
from course_utils.grading._check import Check
from course_utils.grading._judge import judge
from course_utils.grading._outcomes import Attempt, Outcome, Raised, Value
from course_utils.grading._parts import right_by_key
from course_utils.grading._probe import Probe, function_from
from course_utils.grading._task import Task
from course_utils.grading._values import native, objects_in
from course_utils.grading._written import written

DRAWN_CASES = 20
MOST_DRAWS = 400
_HANDOUT_SEED = 2**64  # beyond any that a grading run draws
_HANDOUT_ROOM = 30_000  # characters for the arguments of one task's drawn cases


def examples_check(task: Task, answer: Any) -> Check:
    """Check on the typed examples alone, which is all that the first release's exercises do."""
    return replace(_check(task, answer, _examples(task, answer)), starter_code=None)


def handout_check(task: Task, answer: Any) -> Check:
    """Check as an exercise does. A few examples cannot tell a known mistake from an unknown one."""
    draws = map(_to_ten_digits, _draws(task, answer, _HANDOUT_SEED))
    # Small ones go first, since feedback shows the first that fails.
    drawn = sorted(itertools.islice(draws, DRAWN_CASES), key=_size)
    room_used = itertools.accumulate(map(_size, drawn))
    fitting = [case for case, used in zip(drawn, room_used) if used <= _HANDOUT_ROOM]
    return _telling_check(task, answer, _examples(task, answer) + fitting, draws)


def grading_check(task: Task, answer: Any, seed: int) -> Check:
    """Check as the grader does: on the examples, which are the smallest, and on drawn cases."""
    examples = _examples(task, answer)
    draws = _draws(task, answer, seed)
    cases = [*examples, *itertools.islice(draws, DRAWN_CASES)]
    return _telling_check(task, answer, cases, draws, public=len(examples))


def drawn_check(task: Task, answer: Any, seed: int) -> Check:
    """Check on drawn cases alone."""
    draws = _draws(task, answer, seed)
    return _telling_check(task, answer, list(itertools.islice(draws, DRAWN_CASES)), draws)


def without_secrets(check: Check) -> Check:
    """Take the answer out of a variable's check, with the hints, which rule out the other options.

    A function's check keeps its results: it is graded on other cases.
    """
    if check.probe.is_function:
        return check
    return Check(check.probe, check.points, options=check.options, asks_for=check.asks_for)


def faults(task: Task, answer: Any, check: Check) -> list[str]:
    """List everything in a marking cell that this check does not bear out."""
    if task.rubric:
        is_compared = task.mistakes or task.alternatives or task.faulty
        return (
            ["a task with a rubric has no mistakes, also_right or starter"] if is_compared else []
        )
    if not check.can_tell_right:
        objects = objects_in([each.data for each in check.expected])
        result = f"an object of type {objects[0]}" if objects else "None"
        return [
            f"the answer gives {result}, which cannot be compared. Have it give numbers or text, "
            "or read them out of its result in call=. For a figure, give the task a rubric"
        ]
    found = _faults_in_parts(check)
    rights = [("the right answer", answer), *(("also_right", each) for each in task.alternatives)]
    for role, right in rights:
        verdict = judge(check, check.probe.run(right))
        if verdict.status != "right":
            said = verdict.text(task.name)
            found.append(f"{role} {_label(right)} fails. A student who gave it is told:\n{said}")
    for wrong, hint in task.mistakes:
        verdict = judge(check, check.probe.run(wrong))
        if (verdict.status, verdict.hint) != ("wrong", hint):
            found.append(f"the mistake {_label(wrong)} is judged:\n{verdict.text(task.name)}")
    if task.faulty and judge(check, check.probe.run(task.faulty)).status != "not attempted":
        found.append("no case shows the bug in the starter")
    if len(check.mistakes) != len(task.mistakes):
        found.append("two mistakes share a hint")
    if task.options and len(task.mistakes) != len(task.options) - 1:
        found.append("every wrong option needs a hint")
    return found


def _faults_in_parts(check: Check) -> list[str]:
    if not check.parts:
        return []
    expected = [each.data for each in check.expected]
    if right_by_key(expected, expected, 0).keys() != check.parts.keys():
        return [f"points names {list(check.parts)}, so the answer must be a dict of just those"]
    faulty = [each.data for each in check.starter if isinstance(each, Value)]
    if len(faulty) == len(expected):
        is_right = right_by_key(faulty, expected, check.tolerance)
        return [f"the starter would earn {part!r} unmended" for part in is_right if is_right[part]]
    return []


def source_of(function: Callable[..., Any]) -> str:
    return textwrap.dedent(inspect.getsource(function))


def _examples(task: Task, answer: Any) -> list[Case]:
    return [_case(task, answer, example) for example in task.examples]


def _draws(task: Task, answer: Any, seed: int) -> Iterator[Case]:
    rng = np.random.default_rng([seed, zlib.crc32(task.name.encode())])
    if task.draw:
        for _ in range(MOST_DRAWS):
            yield _case(task, answer, task.draw(rng))


def _case(task: Task, answer: Any, arguments: Mapping[str, Any]) -> Case:
    if task.call:
        return pack_case(arguments)
    bound = inspect.signature(answer).bind(**arguments)
    by_keyword = sum(name in bound.kwargs for name in _keywords(answer))
    if len(bound.args) + by_keyword < len(arguments):
        bound.apply_defaults()  # a skipped argument would shift the later ones
    return pack_case(bound.arguments)


def _keywords(answer: Any) -> tuple[str, ...]:
    parameters = inspect.signature(answer).parameters.values() if callable(answer) else []
    return tuple(each.name for each in parameters if each.kind is each.KEYWORD_ONLY)


def _size(case: Case) -> int:
    return len(json.dumps(case))


def _to_ten_digits(case: Case) -> Case:
    """Ten digits are the same on every machine, and so is the exercise."""
    return dict(json.loads(json.dumps(case), parse_float=lambda text: float(f"{float(text):.10g}")))


def _telling_check(
    task: Task, answer: Any, cases: list[Case], draws: Iterator[Case], public: int = 0
) -> Check:
    """Draw on until all the known answers can be told apart, so that no mistake has a lucky seed.

    The first `public` cases do not count towards that: an answer may have them by heart.
    """
    check = _check(task, answer, cases)
    confused = _confused_pairs(check, public)
    further = []
    while confused and (case := next(draws, None)) is not None:
        still_confused = confused & _confused_pairs(_check(task, answer, [case]), 0)
        if still_confused != confused:
            further.append(case)
            confused = still_confused
    return _check(task, answer, cases + further) if further else check


def _confused_pairs(check: Check, start: int) -> set[tuple[int, int]]:
    """Find the pairs of known answers that behave alike from case `start` on."""
    known: list[Sequence[Outcome]] = [check.expected, *check.mistakes.values()]
    pairs = list(itertools.combinations(range(len(known)), 2))
    if check.starter:  # it may behave like a mistake: a half-done repair that the other bug hides
        pairs.append((0, len(known)))
        known.append(check.starter)
    return {(i, j) for i, j in pairs if check.alike(known[i][start:], known[j][start:])}


def _check(task: Task, answer: Any, cases: list[Case]) -> Check:
    if task.rubric:
        return _check_by_hand(task, answer)
    call = source_of(task.call) if task.call else None
    properties = source_of(task.properties) if task.properties else None
    probe = Probe(task.name, tuple(cases), _keywords(answer), call, tuple(task.forbid))
    check = Check(probe, task.points, task.tolerance, task.options, properties, parts=task.parts)
    run = replace(probe, forbid=()).run  # watching for forbidden calls is slow

    def known(attempt: Attempt) -> tuple[Outcome, ...]:
        return tuple(
            Value(_rounded(each.data, task.tolerance)) if isinstance(each, Value) else each
            for each in check.comparable(attempt.outcomes)
        )

    right = run(answer)
    _require_sound(right, check)
    faulty = run(task.faulty) if task.faulty else Attempt(())
    return replace(
        check,
        expected=tuple(each for each in known(right) if isinstance(each, Value)),
        mistakes={hint: known(run(wrong)) for wrong, hint in task.mistakes},
        starter=known(faulty),
        starter_code=faulty.code,
    )


def _check_by_hand(task: Task, model_answer: Any) -> Check:
    """The model answer shows what the task asks for, and stays out of the check."""
    kinds = written(model_answer).kinds
    if not kinds:
        raise ValueError("the model answer is empty. Give it text, a figure, or a tuple of both")
    return Check(Probe(task.name, is_marked_by_hand=True), task.points, asks_for=kinds)


def _require_sound(right: Attempt, check: Check) -> None:
    """Stop at a worked answer that raises or breaks its own claims, or at faulty `properties`."""
    for outcome, case in zip(right.outcomes, check.probe.calls):
        if isinstance(outcome, Raised):
            raise ValueError(f"the answer raises {outcome.description}")
        if check.properties:
            claims = function_from(check.properties)(native(outcome.data), **unpack_case(case))
            for claim, holds in claims.items():
                if not holds:
                    raise ValueError(f"the answer breaks its own property: {claim}")


def _rounded(value: Any, tolerance: float) -> Any:
    """Drop the digits that differ between machines, well inside the tolerance."""
    if isinstance(value, list):
        return [_rounded(item, tolerance) for item in value]
    if isinstance(value, dict):
        return {key: _rounded(item, tolerance) for key, item in value.items()}
    if isinstance(value, float):
        decimals = 2 - math.floor(math.log10(tolerance)) if tolerance else 11
        return float(f"{round(value, decimals):.9g}") + 0.0  # adding zero turns -0.0 into 0.0
    return value


def _label(answer: Any) -> str:
    return str(getattr(answer, "__name__", answer))
