"""`course grade`: add a download to the record, mark what is new, and write the reports."""

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from course_tools.classroom import lookup
from course_tools.classroom.assignment import Assignment, read_assignment
from course_tools.classroom.digests import digest_of_file
from course_tools.classroom.downloads import DownloadedFile, open_download
from course_tools.classroom.grades import Grade
from course_tools.classroom.intake import take_in
from course_tools.classroom.pipeline import grade_class
from course_tools.classroom.portfolios import gather
from course_tools.classroom.record import (
    FEEDBACK,
    HANDED_IN,
    RECORDS,
    Gradebook,
    Mark,
    Record,
    Submission,
)
from course_tools.classroom.running import Machine
from course_tools.classroom.sheet import read_export
from course_tools.classroom.solution_folder import read_solution_folder
from course_tools.classroom.store.folder import AssignmentFolder, open_folder
from course_tools.classroom.store.run_file import RUN
from course_tools.commands.console import say
from course_tools.commands.shared_steps import private_paths, publish, require_sandbox, runner_for
from course_tools.errors import UserError
from course_tools.runner import pool
from course_tools.students import Student

_OLD_EXPORT = (
    "gradebook.csv goes by the gradebook that you gave earlier. If someone has changed these "
    "grades there since, export it again and give --gradebook, so that their changes are kept."
)


def grade(args: argparse.Namespace) -> None:
    _require_sensible_options(args)
    with open_folder(args.out) as folder, ExitStack() as open_files:
        before = folder.record
        if not args.source and not before.submissions:
            raise UserError(f"Nothing has been graded into {args.out} yet. Name the submissions.")
        record = _with_options(before, args)
        require_sandbox(record, "add --unsandboxed")
        if args.gradebook:
            record = _with_export(record, args.gradebook, folder)
        record = _with_column(record, args)
        solutions = read_solution_folder(record.solutions)
        hidden = private_paths(record, solutions, args.out)

        arrived: Sequence[Submission] = ()
        if args.source:
            files = open_files.enter_context(open_download(args.source, hidden))
            intake = take_in(_without_results(files, args.source), record, solutions)
            folder.add_copies(intake.copies)
            record, arrived = intake.record, intake.arrived
            hidden.append(args.source)
        is_all_new = all(each.download > before.last_download for each in arrived)
        assignment = read_assignment(record, solutions, folder.read, arrived if is_all_new else ())
        record = _with_column_found(record, assignment, before.gradebook)
        overwrite = _to_overwrite(args.replace, record, assignment)
        runner = runner_for(record, solutions, folder)
        if assignment.exercise and assignment.exercise in solutions.exercises:
            runner.require_sound(assignment.exercise)

        folder.save(record)  # so that after a kill the seed and the results so far are still good
        machine = Machine(args.jobs or pool.workers_that_fit(), hidden)
        graded = grade_class(record, assignment, runner, machine)
        lines = publish(graded, assignment, record, folder, overwrite)
    if record.gradebook and not args.gradebook:
        lines.append(_OLD_EXPORT)
    headline = _headline(graded.grades, record.seed, before.last_download)
    say([headline, *_passed_over(arrived, graded.grades), *lines])


def _require_sensible_options(args: argparse.Namespace) -> None:
    if args.seed is not None and args.seed < 0:
        raise UserError("--seed must be 0 or more.")
    if args.jobs is not None and args.jobs < 1:
        raise UserError("--jobs must be 1 or more.")
    if args.time_limit is not None and not 0 < args.time_limit < math.inf:
        raise UserError("--time-limit must be a number of seconds above 0.")
    out = args.out.resolve()
    source = args.source.resolve() if args.source else None
    if source == out or out.is_file():
        raise UserError("--out must be a folder of its own, apart from the submissions.")
    if source and any(source.is_relative_to(out / own) for own in (HANDED_IN, FEEDBACK, RECORDS)):
        raise UserError(
            f"{args.source} is part of the record. To choose a file, use course settle."
        )


def _with_options(record: Record, args: argparse.Namespace) -> Record:
    return replace(
        record,
        seed=record.seed if args.seed is None else args.seed,
        time_limit=args.time_limit or record.time_limit,
        solutions=str(args.solutions.resolve()) if args.solutions else record.solutions,
        allows_unsandboxed=args.unsandboxed or record.allows_unsandboxed,
    )


def _with_export(record: Record, export: Path, folder: AssignmentFolder) -> Record:
    content = read_export(export)
    origin, path = str(export.resolve()), f"{RECORDS}/export-{digest_of_file(content)}.csv"
    folder.add_copies({path: lambda: content})
    book = replace(record.gradebook or Gradebook(origin, path), origin=origin, path=path)
    return replace(record, gradebook=book)


def _with_column(record: Record, args: argparse.Namespace) -> Record:
    if record.gradebook is None:
        if args.column or args.replace is not None:
            raise UserError(f"{'--column' if args.column else '--replace'} needs --gradebook.")
        return record
    if not args.column:
        return record
    return replace(record, gradebook=replace(record.gradebook, column=args.column, exercise=None))


def _with_column_found(record: Record, assignment: Assignment, before: Gradebook | None) -> Record:
    """Remember the column and its exercise. No grade in another column is ours."""
    if record.gradebook is None or assignment.export is None:
        return record
    title = assignment.export.roster.title
    book = replace(record.gradebook, column=title, exercise=assignment.exercise)
    if before and before.column != title:
        book = replace(book, ours={})
    return replace(record, gradebook=book)


def _without_results(files: Sequence[DownloadedFile], source: Path) -> list[DownloadedFile]:
    """Leave out any assignment's folder that lies among the submissions."""
    with_record = {file.parts[:-1] for file in files if file.name == RUN}
    with_tasks = {file.parts[:-1] for file in files if file.name == "tasks.csv"}
    results = with_record & with_tasks
    work = [file for file in files if not any(file.parts[: len(each)] == each for each in results)]
    if not work:
        raise UserError(f"{source} holds no submissions.")
    return work


def _to_overwrite(names: list[str] | None, record: Record, assignment: Assignment) -> set[Student]:
    """Return those whom --replace names or, if it names nobody, all who have a number."""
    if names is None or assignment.export is None:
        return set()
    roster = assignment.export.roster
    if not names:
        graded = [(row.student, row.grade) for row in roster.rows if row.grade]
        return {student for student, grade in graded if roster.value_of(grade) is not None}
    portfolios = gather(record, assignment.export)
    named = [lookup.require(name, portfolios, roster) for name in names]
    return {row.student for portfolio in named for row in portfolio.match.rows}


def _headline(grades: Sequence[Grade], seed: int, last_download: int) -> str:
    def is_new(grade: Grade) -> bool:
        submissions = grade.portfolio.submissions
        return grade.was_run or any(each.download > last_download for each in submissions)

    counts = Counter(grade.status for grade in grades)
    unmarked = f", {counts['unmarked']} to mark by hand" if counts["unmarked"] else ""
    return (
        f"{counts['graded']} graded{unmarked} and {counts['review']} to review, with seed {seed}. "
        f"{sum(map(is_new, grades))} new or changed."
    )


def _passed_over(arrived: Sequence[Submission], grades: Sequence[Grade]) -> Iterator[str]:
    """Handing in an earlier file again looks like an old download, so the student is listed."""
    in_download = {submission.files for submission in arrived}
    labels = {}
    for portfolio in (grade.portfolio for grade in grades):
        are_here = [each.files in in_download for each in portfolio.submissions]
        is_settled = any(not isinstance(each.action, Mark) for each in portfolio.decisions)
        if any(are_here) and not are_here[-1] and not is_settled:
            labels[portfolio.student] = portfolio.label
    if labels:
        names = "; ".join(labels.values())
        yield f"A later file still counts, not the one in this download: {names}"
        yield "If they did hand in the earlier file again, choose it with course settle --file."
