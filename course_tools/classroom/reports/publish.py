"""Write every report, and say what the instructor needs to know."""

import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.lms.roster import RosterRow as Member
from course_tools.classroom.names import file_name
from course_tools.classroom.people import Person
from course_tools.classroom.reports import feedback, gradebook
from course_tools.classroom.reports.class_page import class_page
from course_tools.classroom.reports.questions import questions
from course_tools.classroom.reports.returns import feedback_zip
from course_tools.classroom.reports.tables import grades_table, tasks_table
from course_tools.classroom.rows import OTHER_VERSION

_MOST_WITH_COMMANDS = 10


def publish(assignment: Assignment, replace: Collection[Member] = ()) -> list[str]:
    rows, folder = assignment.rows, assignment.folder
    filled, asked = gradebook.fill(assignment, replace), list(questions(assignment))
    parts: dict[Person, list[feedback.Part]] = {}
    for row in rows:
        is_overruled = not row.person.match.group and bool(filled.kept & {*row.person.match.rows})
        part = feedback.part_of(row, assignment, is_overruled=is_overruled)
        parts.setdefault(row.person, []).append(part)
    places = _places(parts)
    packed, on_packing = feedback_zip(assignment, parts)
    reports = {
        "grades.csv": grades_table(rows),
        "tasks.csv": tasks_table(rows),
        "gradebook.csv": filled.content,
        "feedback.zip": packed,
        "class.html": class_page(assignment, filled, asked, places),
    }
    reports = {name: content for name, content in reports.items() if content}
    pages = {places[person]: feedback.page(person.name, parts[person]) for person in parts}
    changes = list(_changes(assignment))
    edited = folder.publish(reports | pages)
    _remember_scores(assignment)  # last, so that a run that is killed has not used up the news

    others = sum(OTHER_VERSION in row.notes for row in rows)
    doubt = f"{others} notebook(s) were {OTHER_VERSION}: see grades.csv, and check --solutions."
    lines = [doubt] * bool(others) + [f"Changed: {'; '.join(changes)}"] * bool(changes)
    for kind, person, cause, _, commands in asked:
        lines.append(f"{kind} {person.label}: {cause}")
        lines += [f"    {each}" for each in commands if len(asked) <= _MOST_WITH_COMMANDS]
    lines += ["class.html has the command that settles each."] * (len(asked) > _MOST_WITH_COMMANDS)
    return [
        *lines,
        *filled.remarks,
        *on_packing,
        *([assignment.system.advice or ""] if assignment.system and packed else []),
        *(
            f"Your edited copy is kept as {path}. To change a grade, use course settle."
            for path in edited
        ),
        f"Wrote {', '.join(reports)} and feedback/ in {folder.path}",
    ]


def say(lines: Iterable[str]) -> None:
    # A console that lacks a student's script must not turn a finished run into an error.
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(filter(None, lines)).encode(encoding, "replace").decode(encoding))


def _places(people: Collection[Person]) -> dict[Person, str]:
    folded = Counter(person.label.casefold() for person in people)
    return {
        each: f"feedback/{file_name(each.label, shared=folded[each.label.casefold()] > 1)}.html"
        for each in people
    }


def _changes(assignment: Assignment) -> Iterator[str]:
    for row in assignment.rows:
        before = assignment.record.scores.get(row.exercise, {}).get(row.person.label)
        if before is not None and (row.review or row.score != before):
            now = "review" if row.review else f"{row.score:g}"
            yield f"{row.person.label} (from {before:g} to {now})"


def _remember_scores(assignment: Assignment) -> None:
    assignment.record.scores = {}
    for row in assignment.rows:
        if not row.review:
            assignment.record.scores.setdefault(row.exercise, {})[row.person.label] = row.score
    assignment.folder.save()
