"""Choose the column of an export that takes the grades. It is never guessed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import folded, printable, words
from course_tools.errors import UserError

# A title may have these beside the exercise's name, and still be the exercise's.
_NEUTRAL = {"assignment", "exercise", "exercises", "homework", "hw", "problem", "set", "week"}


@dataclass(frozen=True)
class Wanted:
    """What shows the grade's column: the title that the instructor gave, or the exercise's name."""

    title: str | None
    exercise: str | None


def choose_column(table: Table, assignments: Mapping[int, str], wanted: Wanted) -> int:
    """Return the wanted column. `assignments` has each candidate's title, without id or points."""
    if not assignments:
        raise UserError(f"{table.name} has no assignment. Create one and export it again.")
    if wanted.title:
        title = folded(wanted.title)
        found = [i for i, name in assignments.items() if title in (table.header[i], folded(name))]
        if len(found) == 1:
            return found[0]
        raise ask_for_column(table, f"has no one grade column called {wanted.title!r}", assignments)
    if wanted.exercise:
        found = [i for i, name in assignments.items() if _could_be_for(name, wanted.exercise)]
        if len(found) == 1 and _is_named_after(assignments[found[0]], wanted.exercise):
            return found[0]
    problem = f"does not show which column is for {wanted.exercise or 'this exercise'}"
    raise ask_for_column(table, problem, assignments)


def ask_for_column(table: Table, problem: str, columns: Iterable[int]) -> UserError:
    """Return the error that lists these columns, and asks the instructor to name one."""
    titles = "; ".join(printable(table.title(column)) for column in columns)
    return UserError(f"{table.name} {problem}. Name it with --column. It has: {titles}")


def _words_and_numbers(title: str) -> tuple[set[str], set[int]]:
    parts = re.findall(r"\d+|[^\d ]+", " ".join(words(title)))
    numbers = {int(part) for part in parts if part.isdecimal()}
    return {part for part in parts if not part.isdecimal()}, numbers


def _could_be_for(title: str, exercise: str) -> bool:
    """Whether a title has the exercise's name or its number."""
    name, numbers = _words_and_numbers(exercise)
    title_words, title_numbers = _words_and_numbers(title)
    has_name = bool(name) and name <= title_words
    return has_name or bool(numbers & title_numbers)


def _is_named_after(title: str, exercise: str) -> bool:
    """Whether a title has the exercise's name, no other subject and no other number."""
    name, numbers = _words_and_numbers(exercise)
    title_words, title_numbers = _words_and_numbers(title)
    if not name <= title_words <= name | _NEUTRAL:
        return False
    if title_numbers or name <= _NEUTRAL:  # "Homework" alone does not say which
        return title_numbers == numbers
    return True
