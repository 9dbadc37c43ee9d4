"""Canvas: files named `name[_LATE]_user_attachment_file`, and the gradebook's export.

The import follows `lib/gradebook_importer.rb` in Canvas's source.
"""

import itertools
import re
from collections.abc import Sequence

from course_tools.classroom.downloads import DownloadedFile
from course_tools.classroom.lms.columns import Wanted, choose_column
from course_tools.classroom.lms.roster import (
    Closed,
    Match,
    Roster,
    RosterRow,
    filled,
    one_row_each,
)
from course_tools.classroom.lms.system import Claim, Grades, Sent, System, as_utf8, graded_lines
from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import folded, printable, words
from course_tools.classroom.sheet import Line, cell, id_cell, number
from course_tools.errors import UserError
from course_tools.students import Student

_FILE = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)"
    r"|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)",
    re.S,
)
_NAMES = ("student", "lastname", "firstname")
_IDS = ("id", "sis user id", "sis login id", "integration id")
_SIS_COLUMNS = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
_NO_ASSIGNMENTS = {*_NAMES, *_IDS, "root account", "section", "notes", ""}
# Such as "Homework Current Score (Term 1)". The importer takes no such title for an assignment.
_TOTAL = re.compile(r"\b(Current|Final|Override) (Score|Points|Grade|Status)\b")
_ANONYMOUS = "Canvas's anonymous grading hides who sent it, so it cannot be matched to the export"


class Canvas(System):
    name = "Canvas"
    feedback_form = "notebook"  # it is shown under the name of the student's own file
    advice = (
        "Upload feedback.zip with Re-Upload Submissions. Canvas adds a comment for everyone at "
        "each upload, so send a latecomer their page from feedback/ instead."
    )

    def claim(self, files: Sequence[DownloadedFile], *, expected: bool) -> Claim:
        found = [sent for sent in map(_sent, files) if sent]
        # Names with two numbers in them do not turn a plain folder into a download. In one,
        # they are the rule, and no two people share an attachment.
        are_the_rule = 2 * len(found) >= len(files)
        attachments = {(sent.order, sent.student.name) for sent in found if sent.order}
        are_distinct = len(attachments) == len({order for order, _ in attachments})
        return Claim(found) if expected or (are_the_rule and are_distinct) else Claim()

    def recognises(self, table: Table, wanted: Wanted) -> bool:
        return is_export(table)

    def roster(self, table: Table, wanted: Wanted) -> Roster:
        assignments = {
            column: re.sub(r" *\(\d+\)$", "", title)
            for column, title in enumerate(table.header)
            if title not in _NO_ASSIGNMENTS
            and column != table.group_column
            and not _TOTAL.search(table.title(column))
        }
        column = choose_column(table, assignments, wanted)
        rows = [
            _row(table, place, column)
            for place, line in table.body.items()
            if is_student(table, line)
        ]
        decimal_mark = table.decimal_mark(column)
        maximum = table.points_possible(_points_possible(table, column), decimal_mark)
        return Roster(table, column, one_row_each(rows), maximum, decimal_mark)

    def upload(self, roster: Roster, grades: Grades) -> bytes:
        """The importer goes by the places of its first columns, and needs "Section" to end them."""
        table = roster.table
        sis_titles = _sis_titles(table)
        copied = [table.titled(folded(title)) for title in (*sis_titles, "Section")]
        lines = [["Student", "ID", *sis_titles, "Section", table.title(roster.column)]]
        if roster.maximum is not None:  # Canvas reads this only for an assignment that is new
            blanks = ["" for _ in range(1 + len(copied))]
            lines.append(["    Points Possible", *blanks, roster.as_grade(1, out_of=1)])
        for student, line, grade in graded_lines(roster, grades):
            cells = [cell(line, column) for column in copied]
            lines.append([student.name, student.id, *cells, grade])
        return as_utf8(table.sheet.style, delimiters=",;").write(lines)

    def match(self, sender: Student, roster: Roster) -> Match:
        if sender.name == f"anon_{sender.id}":
            return Match(doubt=_ANONYMOUS)
        found = roster.match_id(sender.id, sender.name)
        group = roster.match_group(f"{sender.name} {sender.id}")  # `lab_1` was read as user 1
        return group if group.rows and not found.rows else found

    def feedback_names(self, files: Sequence[str], rows: Sequence[RosterRow] | None) -> list[str]:
        for file in files:
            # Feedback on a notebook out of a zip would be shown under the name of the zip.
            is_notebook = file.lower().endswith(".ipynb") and ".zip" not in file.lower()
            found = _FILE.fullmatch(file)
            if not is_notebook or not found:
                continue
            if rows is None:
                return [file]
            if not found["anon"] and (name := _addressed_to(file, rows)):
                return [name]
        return []


def is_export(table: Table) -> bool:
    return "id" in table.header and table.titled("student", "lastname") is not None


def is_student(table: Table, line: Line) -> bool:
    """Whether a line of an export has an id, and is not the account for previewing the course."""
    is_preview = set(words(_name(table, line))) == {"test", "student"}
    if is_preview and not cell(line, table.titled("sis user id")):
        return False
    return re.search(r"\d", cell(line, table.titled("id"))) is not None


def _sent(file: DownloadedFile) -> Sent | None:
    found = _FILE.fullmatch(file.parts[-1])
    if not found or (found["name"] and found["name"] != found["name"].lower()):
        return None  # Canvas writes names in lower case
    user = found["id"] or found["anon"]
    return Sent(
        file,
        Student(user, printable(found["name"] or f"anon_{user}"), Canvas.name),
        order=int(found["attachment"]) if found["attachment"] else None,
        is_late=bool(found["late"] or found["late_anon"]),
        is_repeat=bool(found["file"] and re.search(r"-[1-9]\d?\.ipynb$", found["file"])),
    )


def _name(table: Table, line: Line) -> str:
    return printable(", ".join(filled(cell(line, table.titled(title)) for title in _NAMES)))


def _row(table: Table, place: int, column: int) -> RosterRow:
    line = table.body[place]
    user = id_cell(line, table.titled("id"))
    aliases = filled(id_cell(line, table.titled(title)) for title in _IDS)
    grade = cell(line, column)
    is_assigned = grade != "N/A"
    return RosterRow(
        Student(user, _name(table, line), Canvas.name, aliases),
        places=(place,),
        grade=grade if grade and is_assigned else None,
        groups=filled([cell(line, table.group_column)]),
        closed=None if is_assigned else Closed.NOT_ASSIGNED,
    )


def _points_possible(table: Table, column: int) -> list[str]:
    """Return the cells that give a column's points possible. Sorting can move their row."""
    id_column, name_column = table.titled("id"), table.titled(*_NAMES)
    lines = table.body.values()
    titled = [line for line in lines if folded(cell(line, name_column)) == "points possible"]
    if titled:
        return [cell(line, column) for line in titled]
    # If its title is translated, it is the last line with numbers above the students.
    above = itertools.takewhile(lambda line: not cell(line, id_column), lines)
    numbered = [line for line in above if re.search(r"\d", "".join(line))]
    if numbered:
        return [cell(numbered[-1], column)]
    for place, line in table.body.items():
        if not cell(line, id_column) and number(cell(line, column)) is not None:
            raise UserError(
                f"{table.name}: row {place + 1} has a number but no student. If it gives the "
                "points possible, move it above the students. Otherwise delete it."
            )
    return []


def _sis_titles(table: Table) -> list[str]:
    """Return the export's SIS columns, as far as they form a sequence that the importer knows."""
    present = [title for title in _SIS_COLUMNS if folded(title) in table.header]
    if "SIS Login ID" not in present:
        return []
    return present if "SIS User ID" in present else ["SIS Login ID"]


def _addressed_to(file: str, rows: Sequence[RosterRow]) -> str | None:
    """Rename a file so that its first two numbers, which Canvas goes by, are one of these users
    and their attachment. A group's name may have a number of its own before them.
    """
    parts = file.split("_")
    users = {row.student.id for row in rows}
    numbers = [place for place, part in enumerate(parts[:-1]) if part.isdecimal()]
    for place in numbers[:2]:
        if parts[place] in users and parts[place + 1].isdecimal():
            return "_".join(["".join(parts[:place]) + "-feedback", *parts[place:]])
    return None
