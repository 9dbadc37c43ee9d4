"""What only the instructor can decide, each with the command that would settle it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.names import bare
from course_tools.classroom.papers import DOUBTS
from course_tools.classroom.people import Person
from course_tools.classroom.rows import SINCE, Row
from course_tools.classroom.store.record import File


class Question(NamedTuple):
    kind: str
    person: Person
    cause: str
    files: list[File]
    commands: list[str]


def questions(assignment: Assignment) -> Iterator[Question]:
    for row in assignment.rows:
        person, files = row.person, [file for file in row.candidates if file.path]
        settle = _settle(assignment, _handle(person))
        if row.review:
            yield Question("Review", person, row.note, files, _ways(row, settle, assignment))
        elif assignment.roster and not person.match.rows:
            cause = person.match.doubt or "no student in the gradebook has that name or id"
            if _may_be_groups(person, assignment):
                cause += '. If this is a group, add a column headed "Group" to the export'
            unknown = _settle(assignment, "STUDENT")
            give = [f"{unknown} --file {_path(file, assignment)}" for file in files]
            give = give or [f"{unknown} --points {row.score:g}"]
            yield Question("Unmatched", person, cause, files, [*give, f"{settle} --ignore"])
        elif SINCE in row.remarks:
            latest = [file for file in person.submissions[-1].files if file.path]
            yield Question("Check", person, SINCE, latest, [f"{settle} --undo"])


def _may_be_groups(person: Person, assignment: Assignment) -> bool:
    """A download of groups matches nobody, unless the export says who they are."""
    return bool(person.student.lms) and not any(each.match.rows for each in assignment.people)


def _ways(row: Row, settle: str, assignment: Assignment) -> list[str]:
    if row.review in DOUBTS and row.file:
        return [f"{settle} --file {_path(row.file, assignment)}", f"{settle} --points 0"]
    if row.verdicts:
        return [f"{settle} --task {task} --points N" for task in row.in_doubt or ["TASK"]]
    readable = [
        file
        for file in row.candidates
        if file != row.file and not isinstance(assignment.shelf.notebook(file), Exception)
    ]
    choices = [f"{settle} --file {_path(file, assignment)}" for file in readable]
    return choices or [f"{settle} --file MENDED.ipynb", f"{settle} --points N"]


def _handle(person: Person) -> str:
    """Students choose their names. Without its punctuation a name still finds them."""
    return _quoted(bare(person.label) or "STUDENT")


def _settle(assignment: Assignment, student: str) -> str:
    return f"course settle {_quoted(str(assignment.folder.path))} {student}"


def _path(file: File, assignment: Assignment) -> str:
    return _quoted(str(assignment.folder.path / file.path))


def _quoted(word: str) -> str:
    return word if re.fullmatch(r"[\w./-]+", word) else f'"{word}"'
