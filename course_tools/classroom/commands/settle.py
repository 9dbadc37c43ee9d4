"""`course settle`: put the instructor's word on one student into the record."""

import argparse
from pathlib import Path

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.commands import lookup
from course_tools.classroom.commands.grade import stale_export
from course_tools.classroom.downloads import Unreadable, open_download
from course_tools.classroom.intake import kept_copy
from course_tools.classroom.marking import Marking
from course_tools.classroom.names import printable
from course_tools.classroom.people import Person
from course_tools.classroom.reports.publish import publish, say
from course_tools.classroom.rows import Row, rows_of
from course_tools.classroom.shelf import Shelf
from course_tools.classroom.store.folder import RUN, opened
from course_tools.classroom.store.record import Decision, File, Student
from course_tools.errors import UserError
from course_tools.runner import pool


def settle(args: argparse.Namespace) -> None:
    _require_sense(args)
    with opened(args.out) as folder:
        shelf = Shelf(folder)
        before = Assignment(folder, shelf)
        person = _person(args, before)
        decision = Decision(person.student, folder.record.last_run)
        decision.undo, decision.ignore, decision.comment = args.undo, args.ignore, args.comment
        if args.file:
            _choose_file(args.file, decision, person, before)
            person.decisions.append(decision)
        if args.points is not None or args.comment is not None:
            _award(args, decision, person, before)
        if folder.record.decisions[-1:] != [decision]:  # as when a stopped command is repeated
            folder.record.decisions.append(decision)
        after = Assignment(folder, shelf)
        after.mark(pool.cores())
        say([*publish(after), stale_export(after), *_outcome(decision, person, after)])


def _require_sense(args: argparse.Namespace) -> None:
    if not (args.out / RUN).is_file():
        raise UserError(f"Nothing has been graded into {args.out}. Name the --out of course grade.")
    says = args.points is not None or args.comment is not None
    if bool(args.file or says) + args.ignore + args.undo != 1 or (args.task and not says):
        raise UserError("Give --file, --points or --comment; or --ignore or --undo by itself.")


def _person(args: argparse.Namespace, assignment: Assignment) -> Person:
    if args.file and not assignment.roster and (name := printable(args.student)):
        return lookup.find(name, assignment) or Person(Student(name), label=name)
    return lookup.require(args.student, assignment)


def _choose_file(path: Path, decision: Decision, person: Person, assignment: Assignment) -> None:
    file, sender = _on_record(path, person, assignment)
    notebook = assignment.shelf.notebook(file)
    if isinstance(notebook, Unreadable):
        raise UserError(f"{path} {notebook}. Nothing was changed.")
    decision.file, decision.exercise = file, notebook.exercise
    # Someone who is known to exist keeps their row: they may have handed in for a partner too.
    if sender and (assignment.roster or not sender.lms):
        decision.stray = sender


def _on_record(path: Path, person: Person, assignment: Assignment) -> tuple[File, Student | None]:
    """The file, and who sent it if it was in a download."""
    folder = assignment.folder
    sent = [(f, each.student) for each in assignment.record.submissions for f in each.files]
    named = [(file, sender) for file, sender in sent if file.name == printable(path.name)]
    own = [file for each in person.submissions for file in each.files]
    if not path.is_file():
        found = dict([each for each in named if each[0] in own] or named)
        if len(found) != 1:
            problem = f"{len(found)} files are called {path}" if found else f"{path} is not a file"
            raise UserError(f"{problem}. Those handed in are in {folder.path / 'handed-in'}.")
        return found.popitem()
    for file, sender in sent:
        if (folder.path / file.path).resolve() == path.resolve():
            return file, sender
    if path.suffix.lower() == ".zip":
        raise UserError(f"{path} is a zip. Unpack it, and name the notebook.")
    with open_download(path) as (upload,):
        copy = kept_copy(upload, person.student, folder)
    same = dict(each for each in named if each[0].digest == copy.digest)
    return same.popitem() if len(same) == 1 else (copy, None)


def _award(
    args: argparse.Namespace, decision: Decision, person: Person, assignment: Assignment
) -> None:
    row = _row(person, decision, assignment)
    row.file = row.file if args.task else None  # a total needs only the points possible
    Marking([row], assignment.folder, assignment.shelf).run(1, assignment.private)
    decision.exercise, decision.points = row.exercise, args.points
    if args.task:
        decision.task = _task(args.task, row)
    if not row.verdicts and (args.task or (args.points is None and not person.submissions)):
        members, rows = set(person.match.rows), assignment.rows
        theirs = (each.person.match for each in rows if members & {*each.person.match.rows})
        group = next((each.group for each in theirs if each != person.match), None)
        raise UserError(
            f"No notebook of {person.label}'s own has been marked. "
            + f"For the group's work, name {group!r}. " * bool(group)
            + "Choose a notebook with --file, or give the total with --points alone."
        )
    most = row.points[decision.task] if args.task else row.max_score
    if args.points is not None and not 0 <= args.points <= most:
        what = decision.task or row.exercise
        raise UserError(f"--points must be from 0 to {most}, which is what {what} is worth.")


def _row(person: Person, decision: Decision, assignment: Assignment) -> Row:
    rows = rows_of(person, assignment.shelf)
    chosen = [row for row in rows if row.exercise == decision.exercise != ""]
    found = chosen or [row for row in rows if row.exercise and assignment.is_this(row)]
    if not found and not assignment.exercise:
        raise UserError("No notebook shows yet which exercise this is. Give one with --file.")
    return found[0] if found else Row(person, assignment.exercise)


def _task(named: str, row: Row) -> str:
    tasks = {str(number): task for number, task in enumerate(row.points, 1)}
    if named not in (*tasks, *row.points):
        listed = ", ".join(f"{number} {task}" for number, task in tasks.items())
        raise UserError(f"{row.exercise} has no task {named!r}. It has: {listed}.")
    return tasks.get(named, named)


def _outcome(decision: Decision, person: Person, assignment: Assignment) -> list[str]:
    rows = [row for row in assignment.rows if row.person.student == person.student]
    lines = [
        f"{row.person.name} is under review: {row.note}"
        if row.review
        else f"{row.person.name} now has {row.score:g} of {row.max_score} points."
        for row in rows
    ]
    left = {row.person.student for row in assignment.rows}
    if decision.stray and decision.stray not in {*left, person.student}:
        lines.append(f"{decision.stray.name} is no longer listed by that name.")
    return lines or [f"{person.label} is not listed now. The files are kept."]
