"""Moodle: folders named `Name_id_assignsubmission_file`, and the assignment's grading worksheet.

The import follows `mod/assign/feedback/offline/importgradeslib.php` in Moodle's source.
"""

import re
from collections.abc import Sequence

from course_tools.classroom.downloads import DownloadedFile
from course_tools.classroom.lms import worksheet
from course_tools.classroom.lms.columns import Wanted
from course_tools.classroom.lms.roster import Match, Roster, RosterRow
from course_tools.classroom.lms.system import Claim, Grades, Sent, System, as_utf8, graded_lines
from course_tools.classroom.lms.table import Table
from course_tools.classroom.names import bare, printable, squashed
from course_tools.classroom.sheet import cell, decimal_mark_in
from course_tools.errors import UserError
from course_tools.students import Student

# The id is a participant's or a group's. Those who are in no group share a folder without one.
_FOLDER = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_.*)?", re.S)


class Moodle(System):
    name = worksheet.SYSTEM
    feedback_form = "page"
    advice = (
        "Upload gradebook.csv before feedback.zip: Moodle skips rows that have changed since the "
        "export. If its preview leaves out a grade of 0, enter that by hand."
    )

    def claim(self, files: Sequence[DownloadedFile], *, expected: bool) -> Claim:
        sent = []
        for file in files:
            if folder := next(filter(None, map(_FOLDER.fullmatch, file.names_on_path)), None):
                name = printable(folder["name"]) or folder["id"] or "unnamed"
                sent.append(Sent(file, Student(folder["id"] or name, name, self.name)))
        return Claim(sent)

    def recognises(self, table: Table, wanted: Wanted) -> bool:
        return worksheet.is_worksheet(table)

    def roster(self, table: Table, wanted: Wanted) -> Roster:
        layout = worksheet.layout_of(table, worksheet.grade_column(table, wanted))
        if layout.is_on_a_scale:
            raise UserError(f"{table.name} is for an assignment graded on a scale, not in points.")
        rows = worksheet.rows_of(table, layout)
        maxima = {cell(table.body[row.places[0]], layout.maximum) for row in rows}
        # Moodle separates no thousands, so "100.000" is a hundred, shown with three decimals.
        lone_mark = "," if "," in min(maxima) else "."
        shown_mark = decimal_mark_in(maxima) or table.decimal_mark(layout.grade)
        maximum = table.points_possible(maxima, shown_mark or lone_mark)
        return Roster(table, layout.grade, rows, maximum, shown_mark)

    def upload(self, roster: Roster, grades: Grades) -> bytes:
        """No feedback column is written, as Moodle would put its cells in place of newer comments.

        Moodle ignores the name, the status and the maximum, which are there to be read by us.
        """
        table = roster.table
        layout = worksheet.layout_of(table, roster.column)
        wanted = (
            layout.id,
            layout.name,
            layout.status,
            layout.grade,
            layout.maximum,
            layout.marked,
        )
        columns = [column for column in wanted if column is not None]
        style = as_utf8(table.sheet.style, delimiters=",")
        lines = [[table.title(column) for column in columns]]
        for _, line, grade in graded_lines(roster, grades):
            if style.delimiter != table.sheet.style.delimiter:
                # The decimal comma may be the spreadsheet's. Moodle reads a point in any language.
                grade = grade.replace(",", ".")
            lines.append([grade if i == layout.grade else cell(line, i) for i in columns])
        if layout.marked is None and not layout.is_translated:
            # Moodle needs this column. With no date in it, it overwrites no grade that it has.
            header, *students = lines
            lines = [[*header, "Last modified (grade)"], *([*line, "-"] for line in students)]
        return style.write(lines)

    def match(self, sender: Student, roster: Roster) -> Match:
        row = roster.by_id.get(sender.id)
        if row and squashed(sender.name + sender.id) in map(squashed, row.student.aliases):
            return Match((row,))  # marked anonymously: the name is "Participant"
        return roster.match_id(sender.id, sender.name)

    def feedback_names(self, files: Sequence[str], rows: Sequence[RosterRow] | None) -> list[str]:
        """Moodle goes by the number alone, and only the worksheet shows that it is no group's."""
        return [f"{feedback_folder(row.student)}/feedback.html" for row in rows or ()]


def feedback_folder(student: Student) -> str:
    """Return the folder of a zip whose files Moodle gives to this participant as feedback."""
    return f"{bare(student.name)}_{student.id}_assignsubmission_file"
