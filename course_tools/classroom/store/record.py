"""What an output folder remembers, and how `run.json` stores it.

Instructors keep these files, so the names in quotes below can never change.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from course_tools.runner.results import Result
from course_utils.grading._judge import Verdict

FORMAT = 2


class Student(NamedTuple):
    """Who sent a file, as `run.json` has them."""

    name: str
    lms: str = ""
    id: str = ""


class File(NamedTuple):
    name: str
    digest: str = ""
    path: str = ""  # of our copy, within the output folder
    refusal: str = ""  # why there is no copy
    notes: tuple[str, ...] = ()


class Carried(NamedTuple):
    """A result from format 1, which kept no notebooks."""

    exercise: str
    points: dict[str, int]
    result: Result


@dataclass
class Submission:
    student: Student
    run: int  # which download brought it
    order: int  # the system's own, or 0
    files: list[File]
    carried: list[Carried] = field(default_factory=list)


@dataclass
class Decision:
    """One `course settle`."""

    student: Student
    run: int  # the last download before it
    exercise: str = ""
    file: File | None = None
    stray: Student | None = None  # whose file that seemed to be
    task: str = ""
    points: float | None = None
    comment: str | None = None
    ignore: bool = False
    undo: bool = False


@dataclass
class Gradebook:
    origin: str  # where the export was
    path: str  # of our copy
    column: str = ""
    exercise: str = ""
    # By row, the grades that we have written or may replace, the oldest first.
    ours: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Record:
    seed: int
    solutions: str = ""  # the checkout's, if empty
    time_limit: float | None = None
    gradebook: Gradebook | None = None
    submissions: list[Submission] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    scores: dict[str, dict[str, float]] = field(default_factory=dict)  # by exercise and student
    written: dict[str, list[str]] = field(default_factory=dict)  # digests, by report

    @property
    def last_run(self) -> int:
        return max((submission.run for submission in self.submissions), default=0)


def stored(record: Record) -> dict[str, Any]:
    book = record.gradebook
    return {
        "format": FORMAT,
        "seed": record.seed,
        "solutions": record.solutions,
        "time_limit": record.time_limit,
        "gradebook": book
        and {
            "origin": book.origin,
            "path": book.path,
            "column": book.column,
            "exercise": book.exercise,
            "ours": book.ours,
        },
        "submissions": [_stored_submission(each) for each in record.submissions],
        "decisions": [_stored_decision(each) for each in record.decisions],
        "scores": record.scores,
        "written": record.written,
    }


def restored(run: dict[str, Any]) -> Record:
    book = run["gradebook"]
    return Record(
        seed=run["seed"],
        solutions=run["solutions"],
        time_limit=run["time_limit"],
        gradebook=book
        and Gradebook(book["origin"], book["path"], book["column"], book["exercise"], book["ours"]),
        submissions=[_submission(each) for each in run["submissions"]],
        decisions=[_decision(each) for each in run["decisions"]],
        scores=run["scores"],
        written=run["written"],
    )


def stored_result(result: Result) -> dict[str, Any]:
    verdicts = {name: [v.status, v.detail, v.hint] for name, v in result.verdicts.items()}
    return {"verdicts": verdicts, "notes": result.notes, "review": result.review}


def restored_result(result: dict[str, Any]) -> Result:
    verdicts = {
        name: Verdict(status=status, detail=detail, hint=hint)
        for name, (status, detail, hint) in result["verdicts"].items()
    }
    return Result(verdicts=verdicts, notes=result["notes"], review=result["review"])


def _stored_student(student: Student) -> dict[str, str]:
    return {"name": student.name, "lms": student.lms, "id": student.id}


def _student(student: dict[str, str]) -> Student:
    return Student(student["name"], student["lms"], student["id"])


def _stored_file(file: File) -> dict[str, Any]:
    return {
        "name": file.name,
        "digest": file.digest,
        "path": file.path,
        "refusal": file.refusal,
        "notes": file.notes,
    }


def _file(file: dict[str, Any]) -> File:
    return File(file["name"], file["digest"], file["path"], file["refusal"], tuple(file["notes"]))


def _stored_submission(submission: Submission) -> dict[str, Any]:
    return {
        "student": _stored_student(submission.student),
        "run": submission.run,
        "order": submission.order,
        "files": [_stored_file(file) for file in submission.files],
        "carried": [
            {"exercise": each.exercise, "points": each.points, **stored_result(each.result)}
            for each in submission.carried
        ],
    }


def _submission(submission: dict[str, Any]) -> Submission:
    return Submission(
        student=_student(submission["student"]),
        run=submission["run"],
        order=submission["order"],
        files=[_file(file) for file in submission["files"]],
        carried=[
            Carried(each["exercise"], each["points"], restored_result(each))
            for each in submission["carried"]
        ],
    )


def _stored_decision(decision: Decision) -> dict[str, Any]:
    return {
        "student": _stored_student(decision.student),
        "run": decision.run,
        "exercise": decision.exercise,
        "file": decision.file and _stored_file(decision.file),
        "stray": decision.stray and _stored_student(decision.stray),
        "task": decision.task,
        "points": decision.points,
        "comment": decision.comment,
        "ignore": decision.ignore,
        "undo": decision.undo,
    }


def _decision(decision: dict[str, Any]) -> Decision:
    return Decision(
        student=_student(decision["student"]),
        run=decision["run"],
        exercise=decision["exercise"],
        file=decision["file"] and _file(decision["file"]),
        stray=decision["stray"] and _student(decision["stray"]),
        task=decision["task"],
        points=decision["points"],
        comment=decision["comment"],
        ignore=decision["ignore"],
        undo=decision["undo"],
    )
