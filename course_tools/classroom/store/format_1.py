"""Read a folder in format 1. It kept no notebooks, so its reports are all the record there is."""

import html
import re
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from course_tools.classroom import lms
from course_tools.classroom.record import (
    RECORDS,
    Decision,
    Gradebook,
    Record,
    ResultWithoutNotebook,
    Score,
    SetPoints,
    Submission,
)
from course_tools.classroom.sheet import number, sheets
from course_tools.classroom.store.format_2 import LATE
from course_tools.errors import UserError
from course_tools.students import Student
from course_utils.grading._judge import Status, Verdict

_KEPT = f"{RECORDS}/format-1"
_STATUSES: dict[str, Status] = {status: status for status in get_args(Status)}
_DETAIL = re.compile(r"<code>(\w+)</code>: [\w ]+</span>\n.*</h3>\n<pre>([^<]*)</pre>")

Line = dict[str, str]  # of a table, by the columns' titles


def upgrade(run: dict[str, Any], folder: Path) -> tuple[Record, dict[str, bytes]]:
    """Return the record, and the old tables by the paths at which to keep them."""
    grades = _table(folder / "grades.csv", {"student", "exercise", "score", "status", "note"})
    tasks = _table(folder / "tasks.csv", {"student", "exercise", "task", "max_score", "result"})
    results = _results(grades, tasks, _details(folder))
    submissions = tuple(
        Submission(Student.called(name), download=0, results=tuple(by_exercise.values()))
        for name, by_exercise in results.items()
    )
    record = Record(
        seed=run["seed"],
        gradebook=_gradebook(folder, submissions),
        submissions=submissions,
        decisions=tuple(_typed_scores(grades, tasks, results)),
        scores=tuple(
            Score(Student.called(line["student"]), line["exercise"], score)
            for line in grades
            if line["exercise"] and (score := number(line["score"])) is not None
        ),
        written={name: (digest,) for name, digest in run["written"].items()},
    )
    tables = (folder / name for name in ("run.json", "grades.csv", "tasks.csv", "gradebook.csv"))
    return record, {f"{_KEPT}/{path.name}": path.read_bytes() for path in tables if path.exists()}


def _results(
    grades: Sequence[Line], tasks: Sequence[Line], details: dict[tuple[str, str, str], str]
) -> dict[str, dict[str, ResultWithoutNotebook]]:
    """Return the results by student and exercise."""
    marked = defaultdict(list)
    for line in tasks:
        if line["result"] in _STATUSES:
            marked[line["student"], line["exercise"]].append(line)

    results: dict[str, dict[str, ResultWithoutNotebook]] = defaultdict(dict)
    for (name, exercise), lines in marked.items():
        points, verdicts = {}, {}
        for line in lines:
            task = line["task"]
            detail = details.get((name, exercise, task), "")
            points[task] = int(number(line["max_score"]) or 0)
            verdicts[task] = Verdict(_STATUSES[line["result"]], detail, line.get("hint", ""))
        results[name][exercise] = ResultWithoutNotebook(exercise, points, verdicts)

    for line in grades:
        name, exercise, note = line["student"], line["exercise"], line["note"]
        unmarked = ResultWithoutNotebook(exercise or None, {}, {}, review=note or "has no result")
        result = results[name].get(exercise, unmarked)
        if note and (result.verdicts or number(line["score"]) is not None):
            notes = re.split("; (?=[a-z])", note)
            others = tuple(each for each in notes if each != LATE)
            result = replace(result, notes=others, is_late=LATE in notes)
        results[name][exercise] = result
    return results


def _typed_scores(
    grades: Sequence[Line],
    tasks: Sequence[Line],
    results: dict[str, dict[str, ResultWithoutNotebook]],
) -> Iterator[Decision]:
    """A score that the tasks do not add up to was typed in by the instructor."""
    usual = statistics.mode(line["exercise"] for line in tasks) if tasks else None
    for line in grades:
        result = results[line["student"]][line["exercise"]]
        score = number(line["score"])
        exercise = result.exercise or usual
        if exercise and score is not None and (not result.verdicts or score != result.score):
            yield Decision(Student.called(line["student"]), 0, SetPoints(exercise, None, score))


def _table(path: Path, titles: set[str]) -> list[Line]:
    """Read a table that may have been through a spreadsheet."""
    if not path.exists():
        return []
    for sheet in sheets(path.read_bytes(), str(path)):
        header, *lines = sheet.lines or [()]
        if titles <= set(header):
            blank = dict.fromkeys(header, "")
            return [blank | dict(zip(header, map(_unguarded, line))) for line in lines if any(line)]
    raise UserError(
        f"{path} has lost its columns, and it is the only record of the earlier grades. "
        "Put its first line back, or move it away and grade the whole download again."
    )


def _unguarded(text: str) -> str:
    """Take out the apostrophes that kept a spreadsheet from running the text."""
    return re.sub(r"(^|;)'(?=\s*[=+@-])", r"\1", text)


def _details(folder: Path) -> dict[tuple[str, str, str], str]:
    """Read each failing case from the feedback pages, by student, exercise and task."""
    found = {}
    for path in folder.glob("feedback/*.html"):
        head, *sections = path.read_text("utf-8", "replace").split("<h2>")
        for student in re.findall("<h1>Feedback for (.*)</h1>", head):
            for section in sections:
                exercise = section.partition("</h2>")[0].rpartition(": ")[0]
                for task, detail in _DETAIL.findall(section):
                    key = html.unescape(student), html.unescape(exercise), task
                    found[key] = html.unescape(detail)
    return found


def _gradebook(folder: Path, submissions: Sequence[Submission]) -> Gradebook | None:
    """The filled export stands in for the export, and the class page names its column."""
    filled = folder / "gradebook.csv"
    try:
        page = html.unescape((folder / "class.html").read_text("utf-8", "replace"))
        column = re.findall('Filled in .*? rows of "(.*)", (?:out of|in the)', page)[0]
        _, roster = lms.read_roster(filled.name, filled.read_bytes(), column, None)
    except (OSError, UserError, IndexError):  # then the next --gradebook starts afresh
        return None
    ours: dict[str, tuple[str, ...]] = {}
    for submission in submissions:
        marked = [result for result in submission.results if any(result.points.values())]
        grades = tuple(roster.as_grade(each.score, sum(each.points.values())) for each in marked)
        for row in roster.match_name(submission.student.name).rows:
            if grades:
                ours[row.student.id] = grades
    book = Gradebook(filled.name, f"{_KEPT}/{filled.name}", column, ours=ours)
    return book
