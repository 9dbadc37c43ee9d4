"""Load a folder of questions, and choose those of one exam."""

import importlib
import itertools
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from types import ModuleType

import numpy as np

from course_tools import paths
from course_tools.authoring.solutions import blaming
from course_tools.edition.contents import COURSE_LECTURES
from course_tools.errors import UserError
from course_tools.exams.questions import Question

LECTURES = COURSE_LECTURES
MINUTES_A_POINT = 3
MOST_POINTS = 40

_loaded = itertools.count()  # gives each bank a module name of its own


def default_bank() -> Path:
    """Return the folder of the course's own questions."""
    if root := paths.checkout():
        return root / "solutions/exam"
    raise UserError(
        "The installed course holds no questions. Copy solutions/exam from the repository, "
        "and name the copy with --bank."
    )


def load_bank(folder: Path) -> dict[str, Question]:
    """Return the questions in a folder, by name.

    It is imported as a package of its own, so that its files can share code by relative imports.
    """
    package = ModuleType(f"exam_bank_{next(_loaded)}")
    package.__path__ = [str(folder.resolve())]
    sys.modules[package.__name__] = package
    bank: dict[str, Question] = {}
    for path in sorted(folder.rglob("*.py")):
        parts = path.relative_to(folder).with_suffix("").parts
        if any(part.startswith("_") or "." in part for part in parts):
            continue
        with blaming(str(path)):
            module = importlib.import_module(".".join([package.__name__, *parts]))
            found = [each for each in vars(module).values() if isinstance(each, Question)]
            for question in found:
                if bank.get(question.name, question) is not question:
                    raise ValueError(f"another file has a question called {question.name}")
                bank[question.name] = question
    if not bank:
        raise UserError(f"{folder} holds no questions. --bank names a copy of solutions/exam.")
    return bank


def lectures_in(text: str, taught: Collection[int] = LECTURES) -> tuple[int, ...]:
    """Read the value of --lectures. A range passes over lectures that are not taught.

    >>> lectures_in("1-3,7")
    (1, 2, 3, 7)
    """
    found: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r"\s*(\d{1,2})\s*(?:[-–]\s*(\d{1,2})\s*)?", part)
        span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        last = max(*LECTURES, *taught)
        if not span or span[0] < 1 or span[-1] > last:
            raise UserError(
                f"--lectures takes numbers from 1 to {last}, as in 1-5,7, not {text!r}."
            )
        if set(span).isdisjoint(taught):
            raise UserError(f"--lectures names {part.strip()}, which this edition leaves out.")
        found.update(number for number in span if number in taught)
    return tuple(sorted(found))


def choose(bank: Mapping[str, Question], lectures: Collection[int], seed: int) -> list[Question]:
    """Choose up to two hours of questions on these lectures, and put them in the course's order.

    Those that span several lectures are taken first, and then one from each lecture in turn.
    """
    taught = [question for question in bank.values() if set(question.lectures) <= set(lectures)]
    shuffled = [taught[place] for place in np.random.default_rng(seed).permutation(len(taught))]
    spanning = [question for question in shuffled if len(question.lectures) > 1]
    by_lecture = defaultdict(list)
    for question in shuffled:
        if len(question.lectures) == 1:
            by_lecture[question.lectures].append(question)
    rounds = itertools.zip_longest(*by_lecture.values())
    in_turn = [question for each_round in rounds for question in each_round if question]
    chosen: list[Question] = []
    for question in spanning + in_turn:
        if question.points + sum(other.points for other in chosen) <= MOST_POINTS:
            chosen.append(question)
    if not chosen:
        raise UserError("The bank has no question on those lectures.")
    return sorted(chosen, key=lambda each: (len(each.lectures), each.lectures, taught.index(each)))
