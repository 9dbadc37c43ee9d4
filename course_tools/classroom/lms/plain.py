"""No LMS: files that are named after their students, and any table of the class."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from course_tools.classroom.downloads import DownloadedFile
from course_tools.classroom.lms.columns import Wanted, ask_for_column, choose_column
from course_tools.classroom.lms.roster import Roster, RosterRow, filled
from course_tools.classroom.lms.system import Claim, Grades, Sent, System
from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import folded, printable, words
from course_tools.classroom.sheet import Line, cell, id_cell
from course_tools.students import Student

# The titles of the columns that say who a student is.
FAMILY_NAME = ("last name", "lastname", "last_name", "last", "surname", "family name")
GIVEN_NAME = ("first name", "firstname", "first_name", "first", "given name", "forename")
FULL_NAME = ("name", "full name", "full_name", "student", "student name", "student_name")
IDENTITY = re.compile(
    r"(?:(?:student|user|full|sis|login|candidate)[ _]?)*"
    r"(?:name|student|login|id|id number|number|netid|e-?mail(?:[ _]address)?)"
)

# What a line of totals is called, and the words that may stand beside that.
_TOTALS = {
    *("total", "totals", "subtotal", "sum", "count", "mean", "average", "avg", "median", "sd"),
    *("deviation", "maximum", "minimum", "highest", "lowest", "possible", "students", "notes"),
    *("summe", "gesamt", "durchschnitt", "mittelwert", "moyenne", "promedio"),
}
_BESIDE_TOTALS = {"class", "grand", "overall", "standard", "points", "score", "number", "of"}
_NOTE = re.compile(
    r"[*#]+ ?\w+ .*|\(.*\)|[\W_]+"  # a footnote, an aside or a rule
    r"|[\w ]+:( .*)?"  # "Source: the registry"
    r"|.+ (is|are|was|were|will|from|for|by|with|on|of|and) .+"  # a sentence
)


class Plain(System):
    name = None

    def claim(self, files: Sequence[DownloadedFile], *, expected: bool) -> Claim:
        # A table beside the notebooks is the exercise's data or the class list, and has no sender.
        owned = [file for file in files if len(file.parts) > 1 or not file.is_data]
        return Claim([Sent(file, Student.called(_sender_name(file))) for file in owned])

    def recognises(self, table: Table, wanted: Wanted) -> bool:
        if not wanted.title:
            return False
        return folded(wanted.title) in table.header and len(filled(table.header)) > 1

    def roster(self, table: Table, wanted: Wanted) -> Roster:
        column = choose_column(table, dict(enumerate(table.header)), wanted)
        others = [i for i in range(len(table.header)) if i not in (column, table.group_column)]
        title = table.header[column]
        if title in FAMILY_NAME + GIVEN_NAME or IDENTITY.fullmatch(title):
            raise ask_for_column(table, f"has no one grade column called {wanted.title!r}", others)
        id_columns = [i for i in others if IDENTITY.fullmatch(table.header[i])]
        is_titled = bool(id_columns) or table.titled(*FAMILY_NAME, *GIVEN_NAME) is not None
        rows = []
        seen: Counter[str] = Counter()
        for place, line in table.body.items():
            name = _name(table, line)
            if is_titled:
                aliases = filled(id_cell(line, i) for i in id_columns)
            else:
                aliases = _untitled_aliases([cell(line, i) for i in others])
            if not is_student(name, aliases):
                continue
            row_id = " ".join(aliases) or name
            seen[row_id] += 1
            if seen[row_id] > 1:  # two lines that read alike are still two students
                row_id = f"{row_id} {seen[row_id]}"
            student = Student(row_id, printable(name or aliases[0]), None, aliases)
            groups = filled([cell(line, table.group_column)])
            rows.append(RosterRow(student, (place,), cell(line, column) or None, groups))
        return Roster(table, column, tuple(rows), None, table.decimal_mark(column))

    def upload(self, roster: Roster, grades: Grades) -> bytes:
        """The table is the instructor's own mark book, so every other cell stays as it is."""
        sheet = roster.table.sheet
        lines = [list(line) for line in sheet.lines]
        for row in roster.rows:
            if row.student in grades:
                line = lines[row.places[0]]
                line.extend("" for _ in range(len(line), roster.column + 1))
                line[roster.column] = grades[row.student]
        return sheet.style.write(lines)


def is_student(name: str, ids: Sequence[str]) -> bool:
    """Whether a line with this name and these ids is a student's, and no total or note.

    >>> is_student("Class average", []), is_student("Source: the registry", [])
    (False, False)
    >>> is_student("Mean", ["20261"])
    True
    """
    texts = set(filled([name, *ids]))
    if any(_is_total_or_note(text) for text in texts):
        # Someone who happens to be called so has an id too. A total may have a count beside it.
        return any(not _is_total_or_note(text) and len(text) > 3 for text in texts)
    return bool(texts)


def _is_total_or_note(text: str) -> bool:
    said = {word for word in words(text) if not word.isdecimal()}
    is_total = bool(said & _TOTALS) and said <= _TOTALS | _BESIDE_TOTALS
    return is_total or _NOTE.fullmatch(text) is not None


def _sender_name(file: DownloadedFile) -> str:
    """Return the name of the file's folder or, if it is in none, its own without the suffix."""
    name = file.parts[0]
    if len(file.parts) == 1:
        name = PurePosixPath(name).stem.removesuffix(".ipynb")
    return printable(name) or "unnamed"


def _name(table: Table, line: Line) -> str:
    halves = filled(cell(line, table.titled(*titles)) for titles in (FAMILY_NAME, GIVEN_NAME))
    return ", ".join(halves) or cell(line, table.titled(*FULL_NAME))


def _untitled_aliases(cells: Sequence[str]) -> tuple[str, ...]:
    """Return what could name a student under titles in another language.

    That is every cell that is no mark, and any two neighbours as the halves of a name.
    """
    ids = [text for text in cells if re.search(r"[^\W\d]|\d{4}", text)]
    halves = [text for text in ids if not re.search(r"[\d@]", text)]
    names = []
    for left, right in itertools.pairwise(halves):
        names += [f"{left} {right}", f"{right} {left}"]
    return (*names, *ids)
