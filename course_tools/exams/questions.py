"""What the author of a question works with. See docs/writing-questions.md.

Instructors keep banks of their own, so `question` and the methods of `Draft` never change.
"""

import itertools
import math
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from course_utils.grading._task import total_points
from course_utils.grading._values import same

T = TypeVar("T")
Answer = Mapping[str, Any]  # a number or an option, by the name of each part
Columns = Mapping[str, list[Any]]  # a table's cells, by the title of each column

# Conventions outlast many draws of the data, or those with narrow margins would seldom be set.
_DRAWS_OF_DATA = 60
_DRAWS_OF_CONVENTIONS = 30
_MARGIN = 2.5  # the least distance between an answer and a mistake, in tolerances
_DRAWS_FOR_RANGES = 12


class Unfair(Exception):
    """Chance has made this draw a poor question."""


@dataclass(frozen=True)
class Part:
    """One entry of an answer: a number, or else a choice among options."""

    meaning: str
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that is recognised, and what to tell the student who gives it."""

    answer: Answer
    hint: str


@dataclass(frozen=True)
class DrawnQuestion:
    """A question as it stands on one paper, with its answer."""

    question: "Question"
    tables: Mapping[str, Columns]
    text: str
    parts: Mapping[str, Part]
    decimals: int
    answer: Answer
    worked: str  # code that sets `answer`
    why: str
    mistakes: tuple[Mistake, ...]

    @property
    def tolerance(self) -> float:
        """How far a number may be off: by 2 in the last decimal that is asked for."""
        return 2 / 10**self.decimals

    @property
    def proportions(self) -> list[str]:
        """The parts that are proportions, or differences of two, and so no percentages."""
        return [part for part in _within_one(self.answer) if part in self.question.never_over_one]


class Draft:
    """One draw of one question, while its author's function fills it in.

    `rng` draws the data. `pick`, `between` and `shuffled` draw the conventions in the prose.
    """

    def __init__(self, conventions: np.random.Generator, data: np.random.Generator) -> None:
        self.rng = data
        self._conventions = conventions
        self._tables: dict[str, Columns] = {}
        self._text: str | None = None
        self._parts: dict[str, Part] = {}
        self._decimals = 3
        self._solution: tuple[Answer, str, str] | None = None  # the answer, its code, its reason
        self._mistakes: list[Mistake] = []

    def pick(self, options: Iterable[T]) -> T:
        """Return one of the options."""
        return self.shuffled(options)[0]

    def between(self, low: int, high: int) -> int:
        """Return a whole number. Both ends can occur."""
        return int(self._conventions.integers(low, high + 1))

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """Return the options in a random order."""
        items = list(options)
        return [items[place] for place in self._conventions.permutation(len(items))]

    def require(self, condition: Any) -> None:
        """Draw again unless this holds."""
        if not condition:
            raise Unfair

    def table(self, name: str, /, **columns: Any) -> None:
        """Give the student a DataFrame. Round its numbers before you compute with them."""
        self._tables[name] = {title: np.asarray(each).tolist() for title, each in columns.items()}

    def ask(
        self, text: str, /, *, decimals: int = 3, **parts: str | tuple[str, Sequence[str]]
    ) -> None:
        """State the question in Markdown. Give each part's meaning, with a choice's options."""
        if all(isinstance(part, tuple) for part in parts.values()):
            raise ValueError("a choice alone can be guessed: ask for a number too")
        self._text = _dedented(text)
        self._decimals = decimals
        self._parts = {
            name: Part(part[0], tuple(part[1])) if isinstance(part, tuple) else Part(part)
            for name, part in parts.items()
        }

    def answer(self, values: Sequence[Any], *, worked: str, why: str) -> None:
        """Give the right values in the order of `ask`, and code that sets `answer` to them."""
        self._solution = self._by_part(values), _dedented(worked), why

    def mistake(self, values: Sequence[Any], hint: str) -> None:
        """Name a wrong answer that a student may well give."""
        self._mistakes.append(Mistake(self._by_part(values), hint))

    def finished(self, question: "Question") -> DrawnQuestion:
        """Return what the author's function has written. `Question.draw` calls this."""
        if self._text is None or self._solution is None:
            raise ValueError("a question must call ask, and then answer")
        answer, worked, why = self._solution
        return DrawnQuestion(
            question=question,
            tables=self._tables,
            text=self._text,
            parts=self._parts,
            decimals=self._decimals,
            answer=answer,
            worked=worked,
            why=why,
            mistakes=tuple(self._mistakes),
        )

    def _by_part(self, values: Sequence[Any]) -> Answer:
        plain = [np.asarray(value).item() for value in values]
        self.require(all(isinstance(each, str) or math.isfinite(each) for each in plain))
        rounded = (round(x, self._decimals + 2) if isinstance(x, float) else x for x in plain)
        return dict(zip(self._parts, rounded, strict=True))


@dataclass(frozen=True)
class Question:
    """A question in the bank: a function that writes a new version of it for each paper."""

    name: str
    title: str
    lectures: tuple[int, ...]
    points: int
    section: str | None  # of its lecture, to reread
    write: Callable[[Draft], None]
    points_by_part: Mapping[str, float] = field(default_factory=dict)  # if not all or none

    @cached_property
    def never_over_one(self) -> set[str]:
        """The parts that lie within 1 of 0 on a dozen other papers, and so tell nothing of one."""
        answers = [self.draw(seed).answer for seed in range(_DRAWS_FOR_RANGES)]
        larger = {part for each in answers for part in each if part not in _within_one(each)}
        return {part for each in answers for part in each} - larger

    def draw(self, seed: int) -> DrawnQuestion:
        """Return the first fair version that this seed gives."""
        data = np.random.default_rng([seed, 0])
        for attempt in range(_DRAWS_OF_CONVENTIONS * _DRAWS_OF_DATA):
            conventions = np.random.default_rng([seed, 1 + attempt // _DRAWS_OF_DATA])
            draft = Draft(conventions, data)
            try:
                with np.errstate(divide="ignore", invalid="ignore"):  # NaN means another draw
                    self.write(draft)
            except Unfair:
                continue
            drawn = draft.finished(self)
            if _has_margins(drawn):
                return drawn
        raise ValueError("no draw meets every `require` and keeps the mistakes and answer apart")


def question(
    title: str,
    *,
    lectures: Sequence[int],
    points: int | Mapping[str, float] = 3,
    section: str | None = None,
) -> Callable[[Callable[[Draft], None]], Question]:
    """Put a function in the bank. Its name is the name of the student's answer."""

    def add(write: Callable[[Draft], None]) -> Question:
        name = write.__name__
        by_part = dict(points) if isinstance(points, Mapping) else {}
        total = total_points(name, points)
        return Question(name, title, tuple(lectures), total, section, write, by_part)

    return add


def _within_one(answer: Answer) -> list[str]:
    return [part for part, value in answer.items() if isinstance(value, float) and abs(value) <= 1]


def _has_margins(drawn: DrawnQuestion) -> bool:
    """Whether no rounding can turn a mistake into the answer, or into another mistake."""
    answers = [drawn.answer, *(mistake.answer for mistake in drawn.mistakes)]
    return not any(
        same(list(one.values()), list(other.values()), _MARGIN * drawn.tolerance)
        for one, other in itertools.combinations(answers, 2)
    )


def _dedented(text: str) -> str:
    return textwrap.dedent(text).strip()
