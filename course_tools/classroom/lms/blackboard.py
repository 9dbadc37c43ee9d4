"""Blackboard: files named `assignment_username_attempt_time_file`, and the Grade Centre."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.classroom.downloads import DownloadedFile, Unreadable
from course_tools.classroom.lms.columns import Wanted, choose_column
from course_tools.classroom.lms.roster import Match, Roster, RosterRow, filled, one_row_each
from course_tools.classroom.lms.system import Claim, Grades, Sent, System, graded_lines
from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import folded, printable
from course_tools.classroom.sheet import cell, decimal_mark_in, id_cell
from course_tools.errors import UserError
from course_tools.students import Student

# `lead` is the assignment's title and the username. A receipt has no `file`.
_FILE = re.compile(
    r"(?P<lead>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
_RECEIPT = re.compile(r"[^:\n]*: *(?P<name>.*) \((?P<username>.+)\)")  # its first line
# Such as "Homework 5 [Total Pts: 1,000 Score] |4411".
_COLUMN = re.compile(
    r"(?P<title>.*?) *\[(?P<lead>[^\[\d]*)(?P<points>\d(?:[\d.,'’ ]*\d)?)"
    r"(?P<shown_as>[^\[]*)\] *\|\d+"
)
# After a new attempt, the grade so far follows in brackets.
_UNGRADED = re.compile(r"(?:Needs Grading|Needs Marking|In Progress)(?: ?\((?P<grade>.+)\))?")
# Ultra needs all of these in an upload. The original Grade Centre needs only the username.
_IDENTITY = ("last name", "first name", "username", "student id", "last access", "availability")


@dataclass(frozen=True)
class _Identity:
    """The columns that say who a student is."""

    names: tuple[int | None, int | None]
    username: int
    number: int | None
    in_upload: tuple[int, ...]


class Blackboard(System):
    name = "Blackboard"
    lists_every_attempt = True

    def claim(self, files: Sequence[DownloadedFile], *, expected: bool) -> Claim:
        named = {file: found for file in files if (found := _FILE.fullmatch(file.parts[-1]))}
        receipts = {found["lead"]: file for file, found in named.items() if not found["file"]}
        with_files = {found["lead"] for found in named.values() if found["file"]}
        sent, spare_receipts = [], []
        for file, found in named.items():
            lead = found["lead"]
            if found["file"] or lead not in with_files:  # a receipt alone gets its sender a review
                order = int(found["time"].replace("-", ""))
                sent.append(Sent(file, _sender(lead, receipts.get(lead)), order))
            else:
                spare_receipts.append(file)
        return Claim(sent, spare_receipts)

    def recognises(self, table: Table, wanted: Wanted) -> bool:
        return len(table.header) > 1 and bool(_grade_columns(table))

    def roster(self, table: Table, wanted: Wanted) -> Roster:
        columns = _grade_columns(table)
        column = choose_column(table, {i: found["title"] for i, found in columns.items()}, wanted)
        heading = columns[column]
        if re.search("percentage|letter|complete|text", heading["shown_as"]):
            raise UserError(f"{table.name}: set that column to show a score, and export it again.")
        identity = _identity(table)
        rows = [
            _row(table, place, column, identity)
            for place, line in table.body.items()
            if cell(line, identity.username)
        ]
        # A spreadsheet rewrites the numbers in the cells, but not those in the titles.
        mark_in_titles = decimal_mark_in(found["points"] for found in columns.values())
        if heading["lead"].startswith("total pts") and "," in heading["points"]:
            mark_in_titles = mark_in_titles or "."  # in English, a comma separates thousands
        mark_in_cells = table.decimal_mark(column)
        maximum = table.points_possible([heading["points"]], mark_in_titles or mark_in_cells)
        return Roster(table, column, one_row_each(rows), maximum, mark_in_cells or mark_in_titles)

    def upload(self, roster: Roster, grades: Grades) -> bytes:
        """The title keeps its id, without which Blackboard would make a new column."""
        table = roster.table
        columns = _identity(table).in_upload
        lines = [[table.title(column) for column in (*columns, roster.column)]]
        for _, line, grade in graded_lines(roster, grades):
            lines.append([*(cell(line, column) for column in columns), grade])
        return table.sheet.style.write(lines)

    def match(self, sender: Student, roster: Roster) -> Match:
        if row := roster.by_id.get(folded(sender.id)):
            return Match((row,))
        rows: tuple[RosterRow, ...] = ()
        if not sender.has_id:  # all that is known is the title and the username, run together
            lead = folded(sender.name)
            rows = tuple(row for row in roster.rows if lead.endswith(f"_{row.student.id}"))
        if len(rows) > 1:
            usernames = " and ".join(row.student.id for row in rows)
            return Match(doubt=f"it fits the usernames {usernames}")
        return Match(rows) if rows else roster.match_group(sender.name)


def _sender(lead: str, receipt: DownloadedFile | None) -> Student:
    """Titles and usernames can both have underscores. The receipt says where one ends."""
    found = _first_line(receipt) if receipt else None
    if found and lead.endswith(f"_{found['username']}"):
        username = printable(found["username"])
        return Student(username, printable(found["name"]) or username, Blackboard.name)
    if lead.count("_") > 1:
        return Student.called(printable(lead), Blackboard.name)
    return Student.called(printable(lead.partition("_")[2]), Blackboard.name)


def _first_line(receipt: DownloadedFile) -> re.Match[str] | None:
    try:
        return _RECEIPT.match(receipt.read().decode(errors="replace"))
    except Unreadable:
        return None


def _grade_columns(table: Table) -> dict[int, re.Match[str]]:
    titles = enumerate(table.header)
    return {column: found for column, title in titles if (found := _COLUMN.fullmatch(title))}


def _identity(table: Table) -> _Identity:
    last, first, username, number, *_ = titled = [table.titled(title) for title in _IDENTITY]
    if username is not None:
        present = tuple(column for column in titled if column is not None)
        return _Identity((last, first), username, number, present)
    # The titles are translated, so only the order tells.
    leading = [column for column in range(min(_grade_columns(table))) if table.header[column]]
    columns = [column for column in leading if column != table.group_column][: len(_IDENTITY)]
    if len(columns) < 3:
        raise UserError(f"{table.name} has no column Username. Export it again.")
    return _Identity((columns[0], columns[1]), columns[2], None, tuple(columns))


def _row(table: Table, place: int, column: int, identity: _Identity) -> RosterRow:
    line = table.body[place]
    username = cell(line, identity.username)
    name = ", ".join(filled(cell(line, half) for half in identity.names)) or username
    aliases = filled([username, id_cell(line, identity.number)])
    ungraded = _UNGRADED.fullmatch(cell(line, column))
    grade = ungraded["grade"] if ungraded else cell(line, column)
    return RosterRow(
        Student(folded(username), printable(name), Blackboard.name, aliases),
        places=(place,),
        grade=grade or None,
        groups=filled([cell(line, table.group_column)]),
    )
