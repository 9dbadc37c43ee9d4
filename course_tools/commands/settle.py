"""`course settle`: put the instructor's word on one student into the record."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from course_tools.classroom import lookup
from course_tools.classroom.assignment import Assignment, read_assignment
from course_tools.classroom.choosing import Chooser
from course_tools.classroom.downloads import open_download
from course_tools.classroom.grades import Grade
from course_tools.classroom.intake import describe
from course_tools.classroom.names import printable
from course_tools.classroom.pipeline import grade_class
from course_tools.classroom.portfolios import Portfolio, gather
from course_tools.classroom.recognising import recognise
from course_tools.classroom.record import (
    HANDED_IN,
    Action,
    ChooseFile,
    Comment,
    Decision,
    File,
    Ignore,
    Record,
    SetPoints,
    Undo,
)
from course_tools.classroom.remarks import Unmarkable
from course_tools.classroom.render import wording
from course_tools.classroom.render.shell import command_line
from course_tools.classroom.running import Machine
from course_tools.classroom.solution_folder import read_solution_folder
from course_tools.classroom.store.folder import AssignmentFolder, open_folder
from course_tools.commands.console import say
from course_tools.commands.shared_steps import private_paths, publish, require_sandbox, runner_for
from course_tools.errors import UserError
from course_tools.runner import pool
from course_tools.students import Student


def settle(args: argparse.Namespace) -> None:
    _require_sensible_options(args)
    with open_folder(args.out) as folder:
        record = folder.record
        if not record.submissions:
            raise UserError(
                f"Nothing has been graded into {args.out}. Name the --out of course grade."
            )
        allowing = command_line("course", "grade", "--out", args.out, "--unsandboxed")
        require_sandbox(record, f"first run `{allowing}`")
        solutions = read_solution_folder(record.solutions)
        assignment = read_assignment(record, solutions, folder.read)
        portfolio = _named_student(args, record, assignment)

        actions: list[Action] = []
        if args.undo:
            actions.append(Undo())
        if args.ignore:
            actions.append(Ignore())
        chosen = None
        if args.file:
            chosen, assignment = _choose_file(args.file, portfolio, assignment, folder)
            actions.append(chosen)
        if args.points is not None or args.comment is not None:
            exercise = chosen.exercise if chosen else _their_exercise(portfolio, assignment)
            actions.extend(_points_and_comment(args, exercise, assignment))
        record = _with_decisions(record, portfolio.student, actions)

        machine = Machine(pool.workers_that_fit(), private_paths(record, solutions, args.out))
        graded = grade_class(record, assignment, runner_for(record, solutions, folder), machine)
        theirs = [each for each in graded.grades if portfolio.student in each.portfolio.known_as]
        for action in actions:
            if isinstance(action, SetPoints | Comment):
                _require_it_fits(action, args.points, theirs, graded.grades)
        lines = publish(graded, assignment, record, folder)
    say([*lines, *_outcome(portfolio, theirs), *_no_longer_listed(chosen, graded.grades)])


def _require_sensible_options(args: argparse.Namespace) -> None:
    says_something = args.points is not None or args.comment is not None
    kinds = [bool(args.file) or says_something, args.ignore, args.undo]
    if sum(kinds) != 1 or (args.task and not says_something):
        raise UserError("Give --file, --points or --comment; or --ignore or --undo by itself.")


def _named_student(args: argparse.Namespace, record: Record, assignment: Assignment) -> Portfolio:
    """Find the student. Where there is no export to go by, a file may be given to a new name."""
    portfolios = gather(record, assignment.export)
    if assignment.export:
        return lookup.require(args.student, portfolios, assignment.export.roster)
    name = printable(args.student)
    if args.file and name:
        return lookup.find(name, portfolios, None) or Portfolio(Student.called(name), name)
    return lookup.require(args.student, portfolios, None)


def _choose_file(
    path: Path, portfolio: Portfolio, assignment: Assignment, folder: AssignmentFolder
) -> tuple[ChooseFile, Assignment]:
    """Return the decision, and the assignment with that file in it."""
    file, sender = _find_file(path, portfolio, folder)
    notebook = recognise(file, assignment.solutions, folder.read)
    if isinstance(notebook, Unmarkable):
        raise UserError(f"{wording.flaw_in(str(path), notebook)}. Nothing was changed.")
    # With no export to say otherwise, an LMS's user exists, and may have handed in for a partner.
    if sender and sender.system and not assignment.export:
        sender = None
    recognised = {**assignment.recognised, file: notebook}
    exercise = assignment.exercise or notebook.exercise
    assignment = replace(assignment, recognised=recognised, exercise=exercise)
    return ChooseFile(notebook.exercise, file, sender), assignment


def _find_file(
    path: Path, portfolio: Portfolio, folder: AssignmentFolder
) -> tuple[File, Student | None]:
    """Return the file at this path or of this name, and its sender if it was in a download."""
    senders = {file: each.student for each in folder.record.submissions for file in each.files}
    named = [file for file in senders if file.name == printable(path.name)]
    if not path.is_file():
        own = {file for each in portfolio.submissions for file in each.files}
        found = [file for file in named if file in own] or named
        if len(found) != 1:
            problem = f"{len(found)} files are called {path}" if found else f"{path} is not a file"
            raise UserError(f"{problem}. Those handed in are in {folder.path / HANDED_IN}.")
        return found[0], senders[found[0]]

    for file, sender in senders.items():
        if file.path and (folder.path / file.path).resolve() == path.resolve():
            return file, sender
    if path.suffix.lower() == ".zip":
        raise UserError(f"{path} is a zip. Unpack it, and name the notebook.")
    with open_download(path) as (given,):
        file = describe(given, portfolio.student)
    same = [each for each in named if each.digest == file.digest]
    if len(same) == 1:
        return same[0], senders[same[0]]
    if file.path:
        folder.add_copies({file.path: given.read})
    return file, None


def _their_exercise(portfolio: Portfolio, assignment: Assignment) -> str:
    """Return the version of the assignment that the student has handed in, if they have."""
    if assignment.exercise is None:
        raise UserError("No notebook shows yet which exercise this is. Give one with --file.")
    chooser = Chooser(assignment.solutions, assignment.recognised, assignment.exercise)
    exercises = [choice.exercise for choice in chooser.choose(portfolio) if choice.exercise]
    return next(filter(assignment.is_for, exercises), assignment.exercise)


def _points_and_comment(
    args: argparse.Namespace, exercise: str, assignment: Assignment
) -> Iterator[Action]:
    task = _task(args.task, exercise, assignment) if args.task else None
    if args.points is not None:
        yield SetPoints(exercise, task, args.points)
    if args.comment is not None:
        yield Comment(exercise, task, args.comment)


def _task(named: str, exercise: str, assignment: Assignment) -> str:
    known = assignment.solutions.exercises.get(exercise)
    tasks = known.tasks if known else ()
    by_number = {str(number): task for number, task in enumerate(tasks, 1)}
    task = by_number.get(named, named)
    if task not in tasks:
        listed = ", ".join(f"{number} {task}" for number, task in by_number.items())
        raise UserError(f"{exercise} has no task {named!r}. It has: {listed}.")
    return task


def _with_decisions(record: Record, student: Student, actions: Sequence[Action]) -> Record:
    new = tuple(Decision(student, record.last_download, action) for action in actions)
    is_repeated = record.decisions[-len(new) :] == new  # as after a command that was stopped
    return record if is_repeated else replace(record, decisions=record.decisions + new)


def _require_it_fits(
    action: SetPoints | Comment,
    points: float | None,
    theirs: Sequence[Grade],
    everyone: Sequence[Grade],
) -> None:
    """Refuse a decision that makes no sense for the student's work. Nothing is saved by then."""
    grade = next(each for each in theirs if each.exercise == action.exercise)
    portfolio = grade.portfolio
    is_only_a_comment = points is None and not portfolio.submissions
    if not grade.verdicts and (action.task or is_only_a_comment):
        message = f"No notebook of {portfolio.label}'s own has been marked. "
        if group := _group_of(portfolio, everyone):
            message += f"For the group's work, name {group!r}. "
        message += "Choose a notebook with --file, or give the total with --points alone."
        raise UserError(message)
    most = grade.points[action.task] if action.task else grade.max_score
    if points is not None and not 0 <= points <= most:
        what = action.task or action.exercise
        raise UserError(f"--points must be from 0 to {most}, which is what {what} is worth.")


def _group_of(portfolio: Portfolio, grades: Sequence[Grade]) -> str | None:
    rows = set(portfolio.match.rows)
    others = (grade.portfolio.match for grade in grades if grade.portfolio is not portfolio)
    return next((match.group for match in others if rows.intersection(match.rows)), None)


def _outcome(portfolio: Portfolio, theirs: Sequence[Grade]) -> Iterator[str]:
    if not theirs:
        yield f"{portfolio.label} is not listed now. The files are kept."
    for grade in theirs:
        name = grade.portfolio.name
        if grade.reviews:
            yield f"{name} is under review: {wording.note_for_instructor(grade)}"
        else:
            yield f"{name} now has {grade.score:g} of {grade.max_score} points."


def _no_longer_listed(chosen: ChooseFile | None, grades: Sequence[Grade]) -> Iterator[str]:
    listed = {student for grade in grades for student in grade.portfolio.known_as}
    if chosen and chosen.sender and chosen.sender not in listed:
        yield f"{chosen.sender.name} is no longer listed by that name."
