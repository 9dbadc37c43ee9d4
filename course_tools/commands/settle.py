"""`course settle`: put the instructor's word on one student into the record."""

import argparse
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from course_tools.classroom import lookup
from course_tools.classroom.assignment import Assignment, read_assignment
from course_tools.classroom.choosing import Choice, Chooser
from course_tools.classroom.downloads import open_download
from course_tools.classroom.grades import Grade
from course_tools.classroom.intake import describe
from course_tools.classroom.names import printable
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
    OnTime,
    Penalty,
    Record,
    SetPoints,
    Undo,
)
from course_tools.classroom.remarks import Unmarkable
from course_tools.classroom.render import wording
from course_tools.classroom.solution_folder import read_solution_folder
from course_tools.classroom.store.folder import AssignmentFolder, open_folder
from course_tools.commands.console import say
from course_tools.commands.shared_steps import graded_record, publish, regrade
from course_tools.errors import UserError
from course_tools.students import Student

_DISOWNED = (
    "Their answers no longer count as their own, so their feedback and tasks.csv show no tasks. "
    "To give 0 for late work and keep the feedback, use --undo and then --penalty 100%."
)


def settle(args: argparse.Namespace) -> None:
    _require_sensible_options(args)
    with open_folder(args.out) as folder:
        record = graded_record(folder)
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
        if args.penalty is not None:
            actions.append(Penalty(_percentage(args.penalty)))
        if args.on_time:
            actions.append(OnTime())
        record = _with_decisions(record, portfolio.student, actions)

        graded = regrade(record, assignment, folder)
        theirs = [each for each in graded.grades if portfolio.student in each.portfolio.known_as]
        for action in actions:
            if isinstance(action, SetPoints | Comment):
                _require_it_fits(action, args.points, theirs)
        lines = publish(graded, assignment, record, folder)
    say([*lines, *_outcome(portfolio, theirs, actions), *_no_longer_listed(chosen, graded.grades)])


def _require_sensible_options(args: argparse.Namespace) -> None:
    says_something = args.points is not None or args.comment is not None
    is_about_lateness = args.penalty is not None or args.on_time
    kinds = [bool(args.file) or says_something or is_about_lateness, args.ignore, args.undo]
    if sum(kinds) != 1 or (args.task and not says_something):
        raise UserError(
            "Give --file, --points, --comment, --penalty or --on-time; "
            "or --ignore or --undo by itself."
        )
    if args.penalty is not None:
        _percentage(args.penalty)
        if args.on_time or args.task:
            raise UserError(
                "--penalty is on the whole score, and goes with no --task or --on-time."
            )


def _percentage(text: str) -> float:
    """Read a penalty. Without its sign, 2 could be points and 0.2 a proportion."""
    found = re.fullmatch(r"\s*(\d+(?:[.,]\d+)?)\s*%\s*", text)
    percent = float(found[1].replace(",", ".")) if found else None
    if percent is None or percent > 100:
        raise UserError(f"--penalty takes a percentage from 0% to 100%, as in 20%, not {text!r}.")
    return percent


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
    # The instructor has been told whose a paper is only if it counted as the student's before.
    is_paper = notebook.exercise in assignment.solutions.owners
    so_far = {each.exercise for each in _choices(portfolio, assignment) if each.notebook}
    accepts_paper = not is_paper or notebook.exercise in so_far
    recognised = {**assignment.recognised, file: notebook}
    exercise = assignment.exercise or notebook.exercise
    assignment = replace(assignment, recognised=recognised, exercise=exercise)
    return ChooseFile(notebook.exercise, file, sender, accepts_paper), assignment


def _choices(portfolio: Portfolio, assignment: Assignment) -> list[Choice]:
    chooser = Chooser(assignment.solutions, assignment.recognised, assignment.exercise)
    return chooser.choose(portfolio)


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
    exercises = [each.exercise for each in _choices(portfolio, assignment) if each.exercise]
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
    action: SetPoints | Comment, points: float | None, theirs: Sequence[Grade]
) -> None:
    """Refuse a decision that makes no sense for the student's work. Nothing is saved by then."""
    grade = next((each for each in theirs if each.exercise == action.exercise), theirs[0])
    portfolio = grade.portfolio
    has_work = portfolio.submissions or grade.is_from_group
    if not grade.verdicts and (action.task or (points is None and not has_work)):
        raise UserError(
            f"No notebook of {portfolio.label}'s has been marked. "
            "Choose a notebook with --file, or give the total with --points alone."
        )
    most = grade.points[action.task] if action.task else grade.max_score
    if points is not None and not 0 <= points <= most:
        what = action.task or action.exercise
        raise UserError(f"--points must be from 0 to {most}, which is what {what} is worth.")


def _outcome(
    before: Portfolio, theirs: Sequence[Grade], actions: Sequence[Action]
) -> Iterator[str]:
    if not theirs and isinstance(actions[-1], Penalty | OnTime):
        yield f"{before.label} has handed in nothing yet. This will apply to what comes."
    elif not theirs:
        yield f"{before.label} is not listed now. The files are kept."
    for grade in theirs:
        name = grade.portfolio.name
        if grade.has_score:
            how = f": {wording.penalty(grade)}" if grade.penalty else ""
            yield f"{name} now has {grade.score:g} of {grade.max_score} points{how}."
            if grade.is_disowned:
                yield _DISOWNED
        else:
            state = "is under review" if grade.reviews else "has no grade yet"
            yield f"{name} {state}: {wording.note_for_instructor(grade)}"


def _no_longer_listed(chosen: ChooseFile | None, grades: Sequence[Grade]) -> Iterator[str]:
    listed = {student for grade in grades for student in grade.portfolio.known_as}
    if chosen and chosen.sender and chosen.sender not in listed:
        yield f"{chosen.sender.name} is no longer listed by that name."
