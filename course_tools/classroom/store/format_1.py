"""Carry over a folder in format 1. It kept no notebooks, so its reports are all the record."""

import html
import itertools
import re
import statistics
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from course_tools.classroom import lms
from course_tools.classroom.sheet import number, sheets
from course_tools.classroom.store.record import (
    Carried,
    Decision,
    Gradebook,
    Record,
    Student,
    Submission,
)
from course_tools.errors import UserError
from course_tools.runner.results import Result
from course_utils.grading._judge import SYMBOLS, Verdict

_KEPT = "records/format-1"
_DETAIL = re.compile(r"<code>(\w+)</code>: [\w ]+</span>\n.*</h3>\n<pre>([^<]*)</pre>")


def carry_over(folder: Path, record: Record) -> dict[str, Callable[[], bytes]]:
    """Fill in the record, and return the files to keep copies of."""
    grades = _table(folder / "grades.csv", {"student", "exercise", "score", "status", "note"})
    tasks = _table(folder / "tasks.csv", {"student", "exercise", "task", "max_score", "result"})
    details = _details(folder)
    found: dict[str, dict[str, Carried]] = defaultdict(dict)

    def carried(line: dict[str, Any]) -> Carried:
        new = Carried(line["exercise"], {}, Result())
        return found[line["student"]].setdefault(line["exercise"], new)

    for line in tasks:
        if line["result"] in SYMBOLS:
            task, each = line["task"], carried(line)
            detail = details.get((line["student"], line["exercise"], task), "")
            each.points[task] = int(number(line["max_score"]) or 0)
            each.result.verdicts[task] = Verdict(line["result"], detail, line.get("hint", ""))
    usual = statistics.mode([line["exercise"] for line in tasks] or [""])
    for line in grades:
        each, score = carried(line), number(line["score"])
        verdicts = each.result.verdicts
        if verdicts or score is not None:
            each.result.notes = re.split("; (?=[a-z])", line["note"]) if line["note"] else []
        if not verdicts:
            each.result.review = line["note"] or "has no result"
        if score is not None and (score != _earned(each) or not verdicts):  # typed in by hand
            record.decisions.append(
                Decision(Student(line["student"]), 0, each.exercise or usual, points=score)
            )
        if score is not None and each.exercise:
            record.scores.setdefault(each.exercise, {})[line["student"]] = score
    for name, rows in found.items():
        record.submissions.append(Submission(Student(name), 0, 0, [], list(rows.values())))
    names = ["run.json", "grades.csv", "tasks.csv", *_gradebook(folder, record)]
    kept = [folder / name for name in names if (folder / name).exists()]
    return {f"{_KEPT}/{path.name}": path.read_bytes for path in kept}


def _earned(carried: Carried) -> int:
    verdicts = carried.result.verdicts
    return sum(carried.points[task] for task in verdicts if verdicts[task].status == "right")


def _table(path: Path, titles: set[str]) -> list[dict[str, Any]]:
    """It may have been through a spreadsheet."""
    if not path.exists():
        return []
    for sheet in sheets(path.read_bytes()):
        header, *lines = sheet.lines or [()]
        if titles <= set(header):
            padded = ([*line, *[""] * len(header)] for line in lines if any(line))
            return [dict(zip(header, map(_unguarded, line))) for line in padded]
    raise UserError(
        f"{path} has lost its columns, and it is the only record of the earlier grades. "
        "Put its first line back, or move it away and grade the whole download again."
    )


def _unguarded(text: str) -> str:
    return re.sub(r"(^|;)'(?=\s*[=+@-])", r"\1", text)


def _details(folder: Path) -> dict[tuple[str, str, str], str]:
    """By student, exercise and task, the failing case. Only the feedback pages tie it to them."""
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


def _gradebook(folder: Path, record: Record) -> list[str]:
    """The filled export stands in for the export. The class page names its column."""
    filled = folder / "gradebook.csv"
    with suppress(OSError, UserError, IndexError):  # then the next --gradebook starts afresh
        page = html.unescape((folder / "class.html").read_text("utf-8", "replace"))
        column = re.findall('Filled in .*? rows of "(.*)", (?:out of|in the)', page)[0]
        _, roster = lms.read_roster(filled.name, filled.read_bytes(), column, "")
        record.gradebook = Gradebook(filled.name, f"{_KEPT}/{filled.name}", column)
        for submission in record.submissions:
            name = submission.student.name
            members = roster.match_name(name).rows
            for member, each in itertools.product(members, submission.carried):
                if out_of := sum(each.points.values()):
                    grade = roster.as_grade(_earned(each), out_of)
                    record.gradebook.ours.setdefault(member.student.id, []).append(grade)
        return [filled.name]
    return []
