"""Read the students in any table of the class. Unlike a gradebook, it needs no grade's column."""

from dataclasses import replace
from pathlib import Path

from course_tools.classroom.lms import canvas, worksheet
from course_tools.classroom.lms.columns import Wanted
from course_tools.classroom.lms.plain import (
    FAMILY_NAME,
    FULL_NAME,
    GIVEN_NAME,
    IDENTITY,
    is_student,
)
from course_tools.classroom.lms.roster import filled
from course_tools.classroom.lms.table import Table, tables_in
from course_tools.classroom.names import printable
from course_tools.classroom.sheet import cell, id_cell, read_export
from course_tools.errors import UserError
from course_tools.students import Student


def read_class_list(path: Path) -> list[Student]:
    """Return a student for each line that has one, with their ids as `aliases`.

    Only those of Moodle's worksheet have a `system`, as its numbers can address a file to them.
    """
    tables = tables_in(str(path), read_export(path))
    for table in tables:
        if worksheet.is_worksheet(table):
            return _participants(table)
    headed = [table for table in tables if _identity_columns(table)]
    students = _students(min(headed, key=_best_first)) if headed else []
    if not students:
        raise UserError(
            f'{path} lists no students under a heading such as "Name", "Last name", "Login" or '
            '"ID". If it came from a spreadsheet, save it as "CSV UTF-8".'
        )
    return students


def _participants(table: Table) -> list[Student]:
    grade = worksheet.grade_column(table, Wanted(title=None, exercise=None))
    students = []
    for row in worksheet.rows_of(table, worksheet.layout_of(table, grade)):
        # A name is no id: namesakes share it.
        ids = tuple(alias for alias in row.student.aliases if printable(alias) != row.student.name)
        students.append(replace(row.student, aliases=ids))
    return students


def _best_first(table: Table) -> tuple[int, int]:
    """Prefer more known titles, and then fewer cells: a comma in a lone name is no delimiter."""
    return -len(_identity_columns(table)), max(map(len, table.sheet.lines))


def _identity_columns(table: Table) -> list[int]:
    known = (*FAMILY_NAME, *GIVEN_NAME, "orgdefinedid")
    titles = enumerate(table.header)
    return [column for column, title in titles if title in known or IDENTITY.fullmatch(title)]


def _students(table: Table) -> list[Student]:
    halves = [table.titled(*FAMILY_NAME), table.titled(*GIVEN_NAME)]
    full = table.titled(*FULL_NAME)
    id_columns = [i for i in _identity_columns(table) if i not in (*halves, full)]
    is_from_canvas = canvas.is_export(table) and "section" in table.header
    students = []
    for line in table.body.values():
        ids = filled(id_cell(line, column).removeprefix("#") for column in id_columns)
        name = cell(line, full) or ", ".join(filled(cell(line, half) for half in halves))
        is_listed = canvas.is_student(table, line) if is_from_canvas else is_student(name, ids)
        if is_listed:
            name = printable(name or ids[0])
            students.append(Student(" ".join(ids) or name, name, None, ids))
    return students
