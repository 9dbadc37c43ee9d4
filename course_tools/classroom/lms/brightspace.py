"""Brightspace: files named `user-folder - Name - time - file`, and the export of its grades."""

import re
from collections.abc import Sequence

from course_tools.classroom.downloads import DownloadedFile
from course_tools.classroom.lms.columns import Wanted, choose_column
from course_tools.classroom.lms.roster import Match, Roster, RosterRow, filled, one_row_each
from course_tools.classroom.lms.system import Claim, Grades, Sent, System, graded_lines
from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import printable
from course_tools.classroom.sheet import cell, decimal_mark_in
from course_tools.errors import UserError
from course_tools.students import Student

# The name of a file, or of the folder that holds it.
_NAMED = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\d{4}.*?)(?: - .*)?", re.S)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_TIME = re.compile(
    r"(?P<date>[a-z]+ \d\d?|\d\d? [a-z]+),? (?P<year>\d{4}) "
    r"(?P<hour>\d\d?)[_:]?(?P<minute>\d\d)\s?(?P<half>[ap]m)?"
)
_COLUMN = re.compile(
    r"(?P<title>.*) points grade(?: <numeric maxpoints:(?P<points>\d(?:[\d.,'’ ]*\d)?).*)?"
)
_IDS = ("orgdefinedid", "username")  # the import goes by either
_NAMES = ("last name", "first name")


class Brightspace(System):
    """The id in a file's name is not in the export, so students are matched by name."""

    name = "Brightspace"
    lists_every_attempt = True

    def claim(self, files: Sequence[DownloadedFile], *, expected: bool) -> Claim:
        sent = []
        for file in files:
            if named := next(filter(None, map(_NAMED.fullmatch, file.names_on_path)), None):
                student = Student(named["id"], printable(named["name"]), self.name)
                sent.append(Sent(file, student, _order(named["time"])))
        if not sent:
            return Claim()
        return Claim(sent, receipts=[file for file in files if file.parts == ("index.html",)])

    def recognises(self, table: Table, wanted: Wanted) -> bool:
        has_grades = any(map(_COLUMN.fullmatch, table.header[1:]))
        return has_grades or "end-of-line indicator" in table.header

    def roster(self, table: Table, wanted: Wanted) -> Roster:
        if table.titled(*_IDS) is None:
            raise UserError(
                f"{table.name} lacks a column to match on. Export it with a key field, "
                "Last Name and First Name."
            )
        titles = enumerate(table.header)
        columns = {i: found for i, title in titles if (found := _COLUMN.fullmatch(title))}
        column = choose_column(table, {i: found["title"] for i, found in columns.items()}, wanted)
        rows = [row for place in table.body if (row := _row(table, place, column))]
        # A spreadsheet rewrites the numbers in the cells, but not those in the titles.
        mark_in_titles = decimal_mark_in(filled(found["points"] for found in columns.values()))
        mark_in_cells = table.decimal_mark(column)
        points = filled([columns[column]["points"]])
        maximum = table.points_possible(points, mark_in_titles or mark_in_cells)
        return Roster(table, column, one_row_each(rows), maximum, mark_in_cells or mark_in_titles)

    def upload(self, roster: Roster, grades: Grades) -> bytes:
        """Brightspace's help says not to import names or e-mail addresses."""
        table = roster.table
        columns = [table.header.index(title) for title in _IDS if title in table.header]
        titles = [table.title(column) for column in (*columns, roster.column)]
        lines = [[*titles, "End-of-Line Indicator"]]
        for _, line, grade in graded_lines(roster, grades):
            lines.append([*(cell(line, column) for column in columns), grade, "#"])
        return table.sheet.style.write(lines)

    def match(self, sender: Student, roster: Roster) -> Match:
        found = roster.match_name(sender.name)
        if not found.rows and not set(_NAMES) <= set(roster.table.header):
            return Match(doubt="the export needs the columns Last Name and First Name")
        return found


def _row(table: Table, place: int, column: int) -> RosterRow | None:
    """Return None for a line with no id, such as one of averages."""
    line = table.body[place]
    ids = filled(cell(line, table.titled(title)).removeprefix("#") for title in _IDS)
    halves = filled(cell(line, table.titled(title)) for title in _NAMES)
    has_names = table.titled(*_NAMES) is not None
    if not ids or (has_names and not halves):
        return None
    name = printable(", ".join(halves) or ids[-1])
    aliases = ids + filled([cell(line, table.titled("email"))])
    return RosterRow(
        # The id is the institution's. It must not be taken for the number in a file's name.
        Student(ids[0], name, None, aliases),
        places=(place,),
        grade=cell(line, column) or None,
        groups=filled([cell(line, table.group_column)]),
    )


def _order(time: str) -> int | None:
    """Return the time as a number, or None if it is in another language.

    >>> _order("Sep 24, 2024 126 PM"), _order("24 September 2024 1205 AM")
    (202409241326, 202409240005)
    """
    found = _TIME.fullmatch(time.lower())
    if not found:
        return None
    day, month_name = sorted(found["date"].split())  # digits sort before letters
    if month_name[:3] not in _MONTHS:
        return None
    month = _MONTHS.index(month_name[:3]) + 1
    hour = int(found["hour"])
    if found["half"]:
        hour %= 12
    if found["half"] == "pm":
        hour += 12
    return int(f"{found['year']}{month:02}{day:0>2}{hour:02}{found['minute']}")
