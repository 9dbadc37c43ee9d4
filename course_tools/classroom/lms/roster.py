"""An export once it is understood: its students, their grades so far, and how to find them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import agree, folded, printable, rotations, squashed
from course_tools.classroom.sheet import number
from course_tools.students import Student

_EXCUSED = ("ex", "excused", "exempt", "exempted")


class Closed(Enum):
    """Why the system takes no grade for a student."""

    NOT_ASSIGNED = auto()  # Canvas has N/A for them
    LOCKED = auto()  # Moodle says that their grade cannot be changed


@dataclass(frozen=True)
class RosterRow:
    """What an export says of one student."""

    student: Student
    places: tuple[int, ...]  # of their lines in the sheet: several if they are in two sections
    grade: str | None = None  # what the assignment's column has for them, as it is written
    groups: tuple[str, ...] = ()
    is_late: bool = False
    is_draft: bool = False  # they have uploaded a file to Moodle, but not submitted it
    closed: Closed | None = None

    @property
    def is_excused(self) -> bool:
        return self.grade is not None and folded(self.grade) in _EXCUSED


@dataclass(frozen=True)
class Match:
    """The rows that a name or a sender stands for: none, one student's, or a group's."""

    rows: tuple[RosterRow, ...] = ()
    group: str | None = None
    doubt: str | None = None  # why there are no rows, if some came close


@dataclass(frozen=True)
class Roster:
    """The students of an export, and the column that takes their grades."""

    table: Table
    column: int
    rows: tuple[RosterRow, ...]  # one for each student
    maximum: float | None  # the points possible
    decimal_mark: str | None  # if the export shows one

    @property
    def title(self) -> str:
        """The title of the grade's column."""
        return printable(self.table.title(self.column))

    @cached_property
    def by_id(self) -> dict[str, RosterRow]:
        return {row.student.id: row for row in self.rows}

    def label(self, row: RosterRow) -> str:
        """Return a student's name, with their id if they have a namesake."""
        name = row.student.name
        has_namesake = len(self._by_spelling.get(squashed(name), ())) > 1
        return f"{name} ({printable(row.student.id)})" if has_namesake else name

    def as_grade(self, score: float, out_of: float) -> str:
        """Write a score as a grade: scaled to the points possible, in the export's style."""
        scaled = score * self.maximum / out_of if self.maximum else score
        return f"{scaled:.2f}".rstrip("0").rstrip(".").replace(".", self._likely_decimal_mark)

    def value_of(self, grade: str) -> float | None:
        """Return the number that a grade stands for, or None for such as "EX"."""
        return number(grade, self._likely_decimal_mark)

    def match_id(self, student_id: str, name: str) -> Match:
        """Match an id that comes with a name. In a group's file name, the id is no member's."""
        row = self.by_id.get(student_id)
        if row and agree(name, row.student.name):
            return Match((row,))
        group = self.match_group(name)
        if row and not group.rows:
            owner = row.student.name or "a row with no name"
            return Match(doubt=f"its id {student_id} is that of {owner}")
        return group

    def match_name(self, name: str) -> Match:
        """Match a full name, login, id or address that fits one student only, or a group's name."""
        if with_id := re.fullmatch(r"(.+) \((\d+)\)", name):  # as an instructor names a namesake
            name, student_id = with_id.groups()
            return self.match_id(student_id, name) if student_id in self.by_id else Match()
        spelling = squashed(name)
        rows = self._by_spelling.get(spelling) or self._by_rotation.get(spelling, ())
        if len(rows) > 1:
            return Match(doubt=f"{len(rows)} students have that name")
        return Match(rows) if rows else self.match_group(name)

    def match_group(self, name: str) -> Match:
        """Match the members of the group of this name."""
        spelling = squashed(name)
        rows = self._by_group.get(spelling, ())
        groups = {group for row in rows for group in row.groups if squashed(group) == spelling}
        if len(groups) > 1:
            return Match(doubt=f"the groups {' and '.join(sorted(groups))} are spelt too alike")
        return Match(rows, min(groups, default=None))

    @property
    def _likely_decimal_mark(self) -> str:
        if self.decimal_mark:
            return self.decimal_mark
        # A spreadsheet takes semicolons for its delimiter where the comma is the decimal mark.
        return "," if self.table.sheet.style.delimiter == ";" else "."

    @cached_property
    def _by_spelling(self) -> dict[str, tuple[RosterRow, ...]]:
        def spellings(row: RosterRow) -> Iterable[str]:
            logins = [alias.partition("@")[0] for alias in row.student.aliases]
            return map(squashed, [row.student.name, *row.student.aliases, *logins])

        return self._index(spellings)

    @cached_property
    def _by_rotation(self) -> dict[str, tuple[RosterRow, ...]]:
        return self._index(lambda row: rotations(row.student.name))

    @cached_property
    def _by_group(self) -> dict[str, tuple[RosterRow, ...]]:
        return self._index(lambda row: map(squashed, row.groups))

    def _index(
        self, spellings: Callable[[RosterRow], Iterable[str]]
    ) -> dict[str, tuple[RosterRow, ...]]:
        index = defaultdict(list)
        for row in self.rows:
            for spelling in filter(None, set(spellings(row))):
                index[spelling].append(row)
        return {spelling: tuple(rows) for spelling, rows in index.items()}


def one_row_each(rows: Iterable[RosterRow]) -> tuple[RosterRow, ...]:
    """Join the rows of a student whom an export repeats, as it may for two sections."""
    joined: dict[Student, RosterRow] = {}
    for row in rows:
        if first := joined.get(row.student):
            row = replace(first, places=first.places + row.places, grade=first.grade or row.grade)
        joined[row.student] = row
    return tuple(joined.values())


def filled(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the cells that are not blank."""
    return tuple(text for text in texts if text)
