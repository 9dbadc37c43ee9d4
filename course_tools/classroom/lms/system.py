"""What the grader asks of a learning management system."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from course_tools.classroom.downloads import DownloadedFile
from course_tools.classroom.lms.columns import Wanted
from course_tools.classroom.lms.roster import Match, Roster, RosterRow
from course_tools.classroom.lms.table import Table
from course_tools.classroom.sheet import Line, Style
from course_tools.students import Student

Grades = Mapping[Student, str]  # by the student of a roster's row, as `Roster.as_grade` writes them


@dataclass(frozen=True)
class Sent:
    """A file in a download, and what its name says of it."""

    file: DownloadedFile
    student: Student  # who may turn out to be a group, with an id that is also some student's
    order: int | None = None  # higher for what was handed in later, if the name tells
    is_late: bool = False
    is_repeat: bool = False  # the system has numbered it, as a second file of that name


@dataclass(frozen=True)
class Claim:
    """The files of a download that one system has named."""

    sent: Sequence[Sent] = ()
    receipts: Sequence[DownloadedFile] = ()  # written by the system, not by a student


class System(ABC):
    """One system's names for files, its export, and its import."""

    name: str | None  # None is no LMS: files that are named by hand, and any table
    lists_every_attempt = False  # a download holds a student's earlier submissions too
    feedback_form: Literal["page", "notebook"] | None = None  # of what it takes back in a zip
    advice: str | None = None  # for whoever uploads the grades

    @abstractmethod
    def claim(self, files: Sequence[DownloadedFile], *, expected: bool) -> Claim:
        """Return the files that this system has named. It is `expected` if it was used before."""

    @abstractmethod
    def recognises(self, table: Table, wanted: Wanted) -> bool:
        """Whether a table has the header of this system's export."""

    @abstractmethod
    def roster(self, table: Table, wanted: Wanted) -> Roster:
        """Read the students and the grade's column from a table that this system recognises."""

    @abstractmethod
    def upload(self, roster: Roster, grades: Grades) -> bytes:
        """Return the CSV file that enters these grades into the system, and changes nothing else.

        It has a row for each student in `grades` and for nobody else. Of the columns, it has the
        assignment's and those by which the system knows a row. So give only the grades that we
        stand by: a student who is left out keeps whatever the system has by then. A plain table
        has no system behind it, and is returned whole with these cells filled in.

        `read_roster` reads the file again, as a roster of these students with the same ids, title
        and points possible. Brightspace's has no names, so its downloads cannot be matched to it.
        """

    def match(self, sender: Student, roster: Roster) -> Match:
        """Return the rows of this system's export that belong to a sender in its download."""
        return roster.match_name(sender.name)

    def feedback_names(self, files: Sequence[str], rows: Sequence[RosterRow] | None) -> list[str]:
        """Return the names in the feedback zip under which the system gives a sender their page.

        `files` are the names of what they sent, the latest first. `rows` are theirs in the export,
        or None if there is no export.
        """
        return []


def graded_lines(roster: Roster, grades: Grades) -> Iterator[tuple[Student, Line, str]]:
    """Yield each student who gets a grade, with their line of the export and that grade."""
    for row in roster.rows:
        if row.student in grades:
            yield row.student, roster.table.sheet.lines[row.places[0]], grades[row.student]


def as_utf8(style: Style, delimiters: str) -> Style:
    """Return the nearest style for a system that reads UTF-8 with one of these delimiters."""
    encoding = "utf_8_sig" if style.encoding == "utf_8_sig" else "utf_8"
    delimiter = style.delimiter if style.delimiter in delimiters else ","
    return replace(style, encoding=encoding, delimiter=delimiter)
