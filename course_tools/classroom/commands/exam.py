"""`course exam`: a paper and its key for each student, or a number of them to hand round."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from course_tools.classroom.lms.class_list import read_class_list
from course_tools.classroom.lms.moodle import Moodle, feedback_folder
from course_tools.classroom.names import agree, bare, file_name, folded, rotations, squashed
from course_tools.classroom.reports.publish import say
from course_tools.errors import UserError
from course_tools.exams.bank import MINUTES_A_POINT, default_bank, lectures_in, load_bank
from course_tools.exams.record import Candidate, Exam
from course_tools.exams.setting import KEY, PAPERS, open_exam, write_papers
from course_tools.files import write_whole, zipped
from course_tools.students import Student as Member


def exam(args: argparse.Namespace) -> None:
    if args.papers is not None and args.papers < 1:
        raise UserError("--papers must be 1 or more.")
    lectures = None if args.lectures is None else lectures_in(args.lectures)
    members = read_class_list(args.students) if args.students else []
    is_moodle = any(member.system == Moodle.name for member in members)
    folder, bank = args.folder, load_bank(args.bank or default_bank())
    record = open_exam(folder, bank, lectures)
    names = _assign(members, record, args.students)
    for number in range(1, 1 + (args.papers or 0)):
        record.papers.setdefault(f"paper-{number:03}", None)
    if not record.papers:
        raise UserError("Say who sits the exam, with --students FILE or --papers N.")
    drawn, points = write_papers(folder, record, bank), sum(record.questions.values())
    lines = [
        f"{len(record.papers)} paper(s), {drawn} of them new. Each has {len(record.questions)} "
        f"questions for {points} points, and takes about {points * MINUTES_A_POINT} minutes.",
        f"Hand out {folder / PAPERS}. Keep {folder / KEY} private, and back it up.",
    ]
    if is_moodle:
        write_whole(folder / "moodle.zip", _for_moodle(dict(zip(members, names)), folder))
        lines.append(f"{folder / 'moodle.zip'} gives each student their paper, as a feedback file.")
    say(lines)


def _assign(members: Sequence[Member], record: Exam, origin: Path) -> list[str]:
    """Each member's paper. Those who have none get one."""
    names: list[str] = []
    for member in members:
        student = Candidate(member.name, tuple(filter(None, member.aliases)))
        name = next((n for n, other in record.papers.items() if _is_same(student, other)), "")
        if name in names and not student.ids:
            raise UserError(
                f"{origin} has {student.name} twice. If they are two students, add a column ID."
            )
        name = name or _free_name(student, record)
        record.papers.setdefault(name, student)
        names.append(name)
    return names


def _is_same(one: Candidate, other: Candidate | None) -> bool:
    """Two systems may use one number for different people, so one shared id is not enough."""
    if other is None:
        return False
    if not one.ids or not other.ids:
        return squashed(one.name) in rotations(other.name)
    shares_an_id = not set(map(folded, one.ids)).isdisjoint(map(folded, other.ids))
    return one.ids == other.ids or (shares_an_id and agree(one.name, other.name))


def _free_name(student: Candidate, record: Exam) -> str:
    """A namesake's has their id. Some file systems ignore case."""
    taken = set(map(folded, record.papers))
    names = [student.name, *(f"{student.name[:25]} {each}" for each in student.ids)]
    names += [f"{student.name[:25]} {number}" for number in range(2, len(taken) + 3)]
    safe = (file_name(bare(name, keep="-") or "student") for name in names)
    return next(name for name in safe if folded(name) not in taken)


def _for_moodle(papers: dict[Member, str], folder: Path) -> bytes:
    entries = {}
    for member, name in papers.items():
        place = feedback_folder(member)
        entries[f"{place}/{name}.ipynb"] = (folder / PAPERS / f"{name}.ipynb").read_bytes()
    return zipped(entries)
