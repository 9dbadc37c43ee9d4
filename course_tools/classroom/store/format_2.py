"""Read a folder in format 2.

It has an empty string or 0 where there is no value, one entry for each `course settle`, and its
scores under each student's label.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from course_tools.classroom.record import (
    RECORDS,
    Action,
    ChooseFile,
    Comment,
    Decision,
    File,
    Gradebook,
    Ignore,
    Record,
    ResultWithoutNotebook,
    Score,
    SetPoints,
    Submission,
    Undo,
)
from course_tools.classroom.solution_folder import locate
from course_tools.errors import UserError
from course_tools.students import Student
from course_utils.grading._judge import Verdict

LATE = "late"
_REPEAT = "repeated upload, going by the file's name"

Stored = dict[str, Any]


def upgrade(run: Stored, folder: Path) -> Record:
    submissions = tuple(map(_submission, run["submissions"]))
    decisions = tuple(
        Decision(_student(each["student"]), each["run"], action)
        for each in run["decisions"]
        for action in _actions(each)
    )
    students = [each.student for each in decisions] + [each.student for each in submissions]
    solutions = run["solutions"] or None
    return Record(
        seed=run["seed"],
        solutions=solutions,
        time_limit=run["time_limit"],
        gradebook=_gradebook(run["gradebook"]) if run["gradebook"] else None,
        submissions=submissions,
        decisions=decisions,
        checks=_checks(folder, solutions),
        scores=tuple(_scores(run["scores"], students)),
        written={name: tuple(digests) for name, digests in run["written"].items()},
    )


def _student(stored: Stored) -> Student:
    return Student(stored["id"] or stored["name"], stored["name"], stored["lms"] or None)


def _file(stored: Stored) -> File:
    return File(
        name=stored["name"],
        digest=stored["digest"] or None,
        path=stored["path"] or None,
        refusal=stored["refusal"] or None,
        is_late=LATE in stored["notes"],
        is_repeat=_REPEAT in stored["notes"],
    )


def _submission(stored: Stored) -> Submission:
    return Submission(
        student=_student(stored["student"]),
        download=stored["run"],
        files=tuple(map(_file, stored["files"])),
        order=stored["order"] or None,
        results=tuple(map(_result, stored["carried"])),
    )


def _result(stored: Stored) -> ResultWithoutNotebook:
    return ResultWithoutNotebook(
        exercise=stored["exercise"] or None,
        points=stored["points"],
        verdicts={task: Verdict(*fields) for task, fields in stored["verdicts"].items()},
        notes=tuple(note for note in stored["notes"] if note != LATE),
        is_late=LATE in stored["notes"],
        review=stored["review"] or None,
    )


def _actions(stored: Stored) -> Iterator[Action]:
    exercise, task = stored["exercise"], stored["task"] or None
    if stored["undo"]:
        yield Undo()
    if stored["ignore"]:
        yield Ignore()
    if stored["file"]:
        sender = _student(stored["stray"]) if stored["stray"] else None
        yield ChooseFile(exercise, _file(stored["file"]), sender)
    if stored["points"] is not None:
        yield SetPoints(exercise, task, stored["points"])
    if stored["comment"] is not None:
        yield Comment(exercise, task, stored["comment"])


def _gradebook(stored: Stored) -> Gradebook:
    return Gradebook(
        origin=stored["origin"],
        path=stored["path"],
        column=stored["column"] or None,
        exercise=stored["exercise"] or None,
        ours={row: tuple(grades) for row, grades in stored["ours"].items()},
    )


def _scores(stored: dict[str, dict[str, float]], students: Sequence[Student]) -> Iterator[Score]:
    """A label is a name, with the id after it for a namesake."""
    by_label = {student.name: student for student in students}
    by_label |= {student.id: student for student in students if not student.has_id}
    by_label |= {f"{student.name} ({student.id})": student for student in students}
    for exercise, scores in stored.items():
        for label, points in scores.items():
            if label in by_label:
                yield Score(by_label[label], exercise, points)


def _checks(folder: Path, solutions: str | None) -> dict[str, tuple[str, ...]]:
    """Its cache has the checks of every solution that it was graded with."""
    digests = set()
    for path in (folder / RECORDS / "solutions").glob("*.json"):
        with suppress(ValueError, KeyError, TypeError):
            digests.update(json.loads(path.read_bytes())["checks"])
    with suppress(UserError):  # they were the checkout's, and this course is installed
        solutions = str(locate(solutions))
    return {str(solutions): tuple(sorted(digests))}
