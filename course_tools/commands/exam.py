"""`course exam`: a paper and its key for each student, or a number of them to hand round."""

import argparse
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from course_tools.classroom.assigning_papers import assign_papers
from course_tools.classroom.lms.class_list import read_class_list
from course_tools.classroom.lms.moodle import Moodle, feedback_folder
from course_tools.commands.console import say
from course_tools.edition.contents import load_edition
from course_tools.errors import UserError
from course_tools.exams.bank import MINUTES_A_POINT, default_bank, lectures_in, load_bank
from course_tools.exams.exam_file import Exam
from course_tools.exams.exam_folder import ExamFolder
from course_tools.exams.papers import verify
from course_tools.exams.setting import new_exam, paper_called, write_papers
from course_tools.files import zipped
from course_tools.students import Student


def exam(args: argparse.Namespace) -> None:
    """Set a new exam, or add papers to the one in this folder."""
    if args.papers is not None and args.papers < 1:
        raise UserError("--papers must be 1 or more.")
    students = read_class_list(args.students) if args.students else []
    folder = ExamFolder(args.folder)
    stored = folder.read()
    taught = load_edition().lecture_numbers
    known = {*taught, *stored.lectures} if stored else taught  # the edition may have changed
    lectures = None if args.lectures is None else lectures_in(args.lectures, known)
    if stored and lectures not in (None, stored.lectures):
        held = ",".join(map(str, stored.lectures))
        raise UserError(
            f"{folder.path} is an exam on lectures {held}. Give another its own folder."
        )
    bank_folder = _bank_folder(args.bank, stored)
    bank = load_bank(bank_folder or default_bank())

    before = stored or new_exam(bank, lectures or taught)
    listed = assign_papers(students, before.papers, args.students)
    after = replace(before, papers=_all_papers(before, listed, args.papers or 0), bank=bank_folder)
    unwritten = folder.unwritten(after)
    if unwritten:  # a faulty bank stops the command here, before it has left an exam behind
        verify(paper_called(unwritten[0], after, bank))

    is_for_moodle = any(student.system == Moodle.name for student in students)
    with folder.writing(last_read=stored):
        if unwritten:
            write_papers(unwritten, after, bank, folder)
        if is_for_moodle:
            folder.write_moodle_zip(_moodle_zip(listed, folder))
    say(_summary(after, len(unwritten), folder, is_for_moodle))


def _bank_folder(named: Path | None, stored: Exam | None) -> Path | None:
    """Return the bank that was named, now or before. None stands for the checkout's."""
    if named:
        return named.resolve()
    if stored and stored.bank and not stored.bank.is_dir():
        raise UserError(f"This exam's bank was {stored.bank}. Say where it is now with --bank.")
    return stored.bank if stored else None


def _all_papers(
    before: Exam, listed: Mapping[str, Student], numbered: int
) -> dict[str, Student | None]:
    """Add the listed students' papers and the numbered ones. Every paper keeps its owner."""
    papers = dict(before.papers)
    for name, student in listed.items():
        papers.setdefault(name, student)
    for number in range(1, numbered + 1):
        papers.setdefault(f"paper-{number:03}", None)
    if not papers:
        raise UserError("Say who sits the exam, with --students FILE or --papers N.")
    return papers


def _moodle_zip(listed: Mapping[str, Student], folder: ExamFolder) -> bytes:
    entries = {
        f"{feedback_folder(student)}/{name}.ipynb": folder.paper_path(name).read_bytes()
        for name, student in listed.items()
    }
    return zipped(entries)


def _summary(exam: Exam, new: int, folder: ExamFolder, is_for_moodle: bool) -> list[str]:
    points = sum(exam.questions.values())
    lines = [
        f"{len(exam.papers)} paper(s), {new} of them new. Each has {len(exam.questions)} "
        f"questions for {points} points, and takes about {points * MINUTES_A_POINT} minutes.",
        f"Hand out {folder.papers}. Back up {folder.keys}, which grading needs.",
    ]
    if is_for_moodle:
        lines.append(f"{folder.moodle_zip} gives each student their paper, as a feedback file.")
    return lines
