"""Read Moodle's grading worksheet, in any language.

Its titles are translated, but `mod/assign/gradingtable.php` always writes them in this order:

    Identifier, [Full name, e-mail address and the like], Status, [Group], [Marker],
    Grade, Maximum Grade or Scale, [Marking workflow state], Grade can be changed,
    [Last modified (submission)], [Online text], Last modified (grade), [Feedback comments]

So a column is found by its English title, or else by its place and by what its cells hold.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.classroom.lms.columns import Wanted, ask_for_column, choose_column
from course_tools.classroom.lms.roster import Closed, RosterRow, filled, one_row_each
from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import folded, printable
from course_tools.classroom.sheet import Line, cell, number
from course_tools.students import Student

SYSTEM = "Moodle"

_PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t@]*(\d+)")  # "Participant 12", in any language
_DATE_OR_DASH = re.compile(r"'?-|.{,60}(\d[:.h]\d\d|\d{4}).{,30}")

# How Moodle's language packs say "Draft (not submitted)", "2 hours late" and "No". In any other
# language these go unnoticed, though Moodle itself still refuses a grade that is locked.
_DRAFT = re.compile(
    "(draft|entwurf|brouillon|borrador|rascunho|bozza|kladwerk|versión preliminar|zirriborroa"
    r"|черновик|草稿) ?[(（].*"
)
_LATE = re.compile(
    r"\d.*(late|später|zu spät|verspätet|después|tarde?|atrasado|laat|ritardo|fora de prazo"
    r"|beranduago|sonrası|之后)"
    r"|(en retard de|muộn) \d.*"
)
_NO = {"no", "nein", "non", "não", "nee", "ez", "hayır", "không", "нет", "否"}


@dataclass(frozen=True)
class Layout:
    """Which column of a worksheet holds what."""

    id: int
    name: int | None  # there is none if the assignment is marked anonymously
    identities: Sequence[int]  # those that may hold a name, number or address
    status: int | None
    groups: Sequence[int]  # those that may hold the student's group
    grade: int
    maximum: int | None
    can_change: Sequence[int]  # those that may say whether the grade can be changed
    marked: int | None  # "Last modified (grade)"
    is_on_a_scale: bool
    is_translated: bool


def is_worksheet(table: Table) -> bool:
    """Whether a table is a grading worksheet."""
    if len(filled(table.header)) < 4:
        return False
    lines = list(_participants(table).values())
    if not lines or "identifier" in table.header:
        return bool(lines)
    # It may be translated. A login such as "abc12" looks the same, but not in all of these ways.
    first = _id_column(table)
    stems = {cell(line, first).rstrip("0123456789") for line in lines}
    columns = range(first + 3, len(table.header))
    return (
        len(stems) == 1
        and not re.fullmatch("[a-z]+|[A-Za-z]{,4}", min(stems))
        and not re.search(r"\d|user|login|name|student", table.header[first])
        and any(_is_maximum(lines, column) or _scale(lines, column) for column in columns)
    )


def grade_column(table: Table, wanted: Wanted) -> int:
    """Return the grade's column, which always stands before the maximum or the scale."""
    columns = range(2, len(table.header))
    if wanted.title:
        return choose_column(table, {column: table.header[column] for column in columns}, wanted)
    if "grade" in table.header:
        return table.header.index("grade")
    lines = list(_participants(table).values())
    for column in reversed(columns):
        grades = filled(cell(line, column) for line in lines)
        steps = _scale(lines, column + 1)
        is_on_a_scale = bool(steps) and set(grades) <= steps
        is_in_points = _is_maximum(lines, column + 1) and None not in map(number, grades)
        if is_on_a_scale or is_in_points:
            return column
    raise ask_for_column(table, "does not show which column holds the grade", columns)


def layout_of(table: Table, grade: int) -> Layout:
    """Return the layout of a worksheet whose grades are in this column."""
    lines = list(_participants(table).values())
    is_on_a_scale = "scale" in table.header or bool(_scale(lines, grade + 1))
    maximum = table.titled("maximum grade")
    if maximum is None and _is_maximum(lines, grade + 1):
        maximum = grade + 1
    first = _id_column(table)
    if "identifier" in table.header:
        status = table.titled("status")
        leading = range(min(4, grade))
        return Layout(
            id=first,
            name=table.titled("full name"),
            identities=[i for i in leading if i not in (status, table.group_column)],
            status=status,
            groups=_present(table.group_column),
            grade=grade,
            maximum=maximum,
            can_change=_present(table.titled("grade can be changed")),
            marked=table.titled("last modified (grade)"),
            is_on_a_scale=is_on_a_scale,
            is_translated=False,
        )
    name = first + 1 if grade > first + 2 else None
    # The status is followed by the group and the marker, if there are any.
    last_three = range(max(grade - 3, (name or first) + 1), grade)
    known = [i for i in last_three if any(map(_is_known_status, table.cells(i)))]
    dates = [i for i in range(grade + 2, len(table.header)) if _holds_dates(table, lines, i)]
    return Layout(
        id=first,
        name=name,
        identities=[i for i in range(first, min(first + 4, grade)) if i != table.group_column],
        status=known[0] if known else grade - 1,
        groups=[*_present(table.group_column), *range(max(grade - 2, first + 2), grade)],
        grade=grade,
        maximum=maximum,
        can_change=range(grade + 2, dates[0] if dates else grade + 3),
        marked=dates[-1] if dates else None,
        is_on_a_scale=is_on_a_scale,
        is_translated=True,
    )


def rows_of(table: Table, layout: Layout) -> tuple[RosterRow, ...]:
    """Return a row for each participant."""
    return one_row_each(_row(place, line, layout) for place, line in _participants(table).items())


def _row(place: int, line: Line, layout: Layout) -> RosterRow:
    identifier = cell(line, layout.id)
    participant = re.findall(r"\d+", identifier)[-1]
    name = printable(cell(line, layout.name) or identifier)
    aliases = filled(cell(line, column) for column in layout.identities)
    status = _parts(cell(line, layout.status))
    is_locked = any(folded(cell(line, column)) in _NO for column in layout.can_change)
    return RosterRow(
        Student(participant, name, SYSTEM, aliases),
        places=(place,),
        grade=cell(line, layout.grade) or None,
        groups=filled(cell(line, column) for column in layout.groups),
        is_late=any(map(_LATE.fullmatch, status)),
        is_draft=any(map(_DRAFT.fullmatch, status)),
        closed=Closed.LOCKED if is_locked else None,
    )


def _id_column(table: Table) -> int:
    if "identifier" in table.header:
        return table.header.index("identifier")
    return next(column for column, title in enumerate(table.header) if title)


def _participants(table: Table) -> dict[int, Line]:
    column = _id_column(table)
    lines = table.body.items()
    return {place: line for place, line in lines if _PARTICIPANT.fullmatch(cell(line, column))}


def _present(column: int | None) -> list[int]:
    return [] if column is None else [column]


def _parts(status: str) -> list[str]:
    """Split a status such as "Submitted for grading - 2 hours late - Graded"."""
    return folded(status).split(" - ")


def _is_known_status(text: str) -> bool:
    return any(_LATE.fullmatch(part) or _DRAFT.fullmatch(part) for part in _parts(text))


def _holds_dates(table: Table, lines: Sequence[Line], column: int) -> bool:
    """Whether a column is one of the two of "Last modified", which say in brackets of what."""
    has_brackets = table.header[column].endswith((")", "）"))
    return has_brackets and all(_DATE_OR_DASH.fullmatch(cell(line, column)) for line in lines)


def _scale(lines: Sequence[Line], column: int) -> set[str]:
    """Return the steps of a scale, if every row of this column lists them with one to a line."""
    texts = {cell(line, column) for line in lines}
    steps = {step.strip() for step in min(texts).splitlines()}
    return steps if len(texts) == 1 and len(steps) > 1 else set()


def _is_maximum(lines: Sequence[Line], column: int) -> bool:
    values = {number(cell(line, column)) for line in lines}
    return len(values) == 1 and None not in values
