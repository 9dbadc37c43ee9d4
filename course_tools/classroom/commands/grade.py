"""`course grade`: add a download to the record, mark what is new, and write the reports."""

import argparse
import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from course_tools.classroom.assignment import Assignment, private_paths
from course_tools.classroom.commands import lookup
from course_tools.classroom.downloads import DownloadedFile, open_download
from course_tools.classroom.intake import take_in
from course_tools.classroom.lms.roster import RosterRow as Member
from course_tools.classroom.reports.publish import publish, say
from course_tools.classroom.sheet import read_export
from course_tools.classroom.shelf import Shelf
from course_tools.classroom.store.folder import HANDED_IN, RECORDS, RUN, Folder, digest, opened
from course_tools.classroom.store.record import Gradebook, Submission
from course_tools.errors import UserError
from course_tools.runner import pool


def grade(args: argparse.Namespace) -> None:
    _require_sense(args)
    with opened(args.out) as folder, ExitStack() as download:
        record = folder.record
        column = record.gradebook.column if record.gradebook else ""
        _remember_options(args, folder)
        shelf, arrived, last_run = Shelf(folder), [], record.last_run
        if args.source:
            uploads = download.enter_context(
                open_download(args.source, private_paths(folder, shelf))
            )
            arrived = take_in(_without_results(uploads, args.source), folder, shelf)
        assignment = Assignment(folder, shelf)
        if record.gradebook and record.gradebook.column != column:
            record.gradebook.ours = {}
        replace = _to_replace(args.replace, assignment)
        assignment.mark(args.jobs or pool.cores(), [args.source] if args.source else [])
        reviews = sum(bool(row.review) for row in assignment.rows)
        new = sum(
            row.was_run or any(each.run > last_run for each in row.person.submissions)
            for row in assignment.rows
        )
        headline = (
            f"{len(assignment.rows) - reviews} graded and {reviews} to review, "
            f"with seed {record.seed}. {new} new or changed."
        )
        lines = publish(assignment, replace)
        stale = "" if args.gradebook else stale_export(assignment)
        say([headline, *_passed_over(arrived, assignment), *lines, stale])


def stale_export(assignment: Assignment) -> str:
    if not assignment.record.gradebook:
        return ""
    return (
        "gradebook.csv is built on the export that you gave earlier. If anyone has entered a grade "
        "since, export again and give --gradebook before you upload."
    )


def _require_sense(args: argparse.Namespace) -> None:
    if args.seed is not None and args.seed < 0:
        raise UserError("--seed must be 0 or more.")
    if args.jobs is not None and args.jobs < 1:
        raise UserError("--jobs must be 1 or more.")
    if args.time_limit is not None and not 0 < args.time_limit < math.inf:
        raise UserError("--time-limit must be a number of seconds above 0.")
    if args.gradebook and not args.gradebook.is_file():
        raise UserError(f"{args.gradebook} is not a file.")
    if not args.source and not (args.out / RUN).is_file():
        raise UserError(f"Nothing has been graded into {args.out} yet. Name the submissions.")
    source, out = args.source and args.source.resolve(), args.out.resolve()
    if source == out or out.is_file():
        raise UserError("--out must be a folder of its own, apart from the submissions.")
    if source and any(source.is_relative_to(out / own) for own in (HANDED_IN, "feedback", RECORDS)):
        raise UserError(
            f"{args.source} is part of the record. To choose a file, use course settle."
        )


def _remember_options(args: argparse.Namespace, folder: Folder) -> None:
    record = folder.record
    record.seed = record.seed if args.seed is None else args.seed
    record.time_limit = args.time_limit or record.time_limit
    record.solutions = str(args.solutions.resolve()) if args.solutions else record.solutions
    if args.gradebook:
        content = read_export(args.gradebook)
        book = record.gradebook = record.gradebook or Gradebook("", "")
        book.origin = str(args.gradebook.resolve())
        book.path = f"{RECORDS}/export-{digest(content)}.csv"
        folder.stage(book.path, lambda: content)
    if not record.gradebook and (args.column or args.replace is not None):
        raise UserError(f"{'--column' if args.column else '--replace'} needs --gradebook.")
    if record.gradebook and args.column:
        record.gradebook.column, record.gradebook.exercise = args.column, ""


def _without_results(uploads: Sequence[DownloadedFile], source: Path) -> list[DownloadedFile]:
    """An earlier --out may lie among the submissions."""
    beside = [
        {each.parts[:-1] for each in uploads if each.name == name} for name in (RUN, "tasks.csv")
    ]
    results = beside[0] & beside[1]
    work = [u for u in uploads if not any(u.parts[: len(place)] == place for place in results)]
    if not work:
        raise UserError(f"{source} holds no submissions.")
    return work


def _to_replace(names: list[str] | None, assignment: Assignment) -> set[Member]:
    roster = assignment.roster
    if names is None or not roster:
        return set()
    if not names:  # an "EX" is replaced only for a student who is named
        return {each for each in roster.rows if roster.value_of(each.grade or "") is not None}
    return {each for name in names for each in lookup.require(name, assignment).match.rows}


def _passed_over(arrived: Sequence[Submission], assignment: Assignment) -> Iterator[str]:
    """A student may have gone back to an earlier version, which looks like an old download."""
    here = set(map(id, arrived))
    names = [
        person.label
        for person in assignment.people
        if not person.decisions
        and not here.isdisjoint(map(id, person.submissions))
        and id(person.submissions[-1]) not in here
    ]
    if names:
        yield f"A later file still counts, not the one in this download: {'; '.join(names)}"
