"""Add what is new in a download to the record. Nothing is ever taken out of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_tools.classroom import lms
from course_tools.classroom.digests import digest_of_file
from course_tools.classroom.downloads import DownloadedFile, Unreadable
from course_tools.classroom.names import bare, file_name, squashed
from course_tools.classroom.record import HANDED_IN, File, Record, Submission
from course_tools.classroom.solution_folder import SolutionFolder
from course_tools.students import Student


@dataclass(frozen=True)
class Intake:
    record: Record
    arrived: tuple[Submission, ...]  # the download's, as the record has them, be they new or not
    copies: Mapping[str, Callable[[], bytes]]  # how to read each file, by the path of its copy


def take_in(files: Sequence[DownloadedFile], record: Record, solutions: SolutionFolder) -> Intake:
    """Return the record with a download's submissions in it."""
    systems = {submission.student.system for submission in record.submissions}
    handouts = _handout_names(solutions)
    copies = {}
    sent_together = defaultdict(list)
    for sent in lms.senders(files, systems):
        file = describe(sent.file, sent.student)
        file = replace(file, is_late=sent.is_late, is_repeat=sent.is_repeat)
        if file.path:
            copies[file.path] = sent.file.read
        attempt = sent.order if lms.SYSTEMS[sent.student.system].lists_every_attempt else None
        sent_together[_told_apart(sent.student, file, handouts), attempt].append((file, sent.order))

    download = record.last_download + 1
    submissions = {_identity(submission): submission for submission in record.submissions}
    arrived = []
    for (student, _), together in sent_together.items():
        first = min((order for _, order in together if order is not None), default=None)
        submission = Submission(student, download, tuple(file for file, _ in together), first)
        if known := submissions.get(_identity(submission)):
            # The names may have changed: an extension takes "LATE" out of them.
            submission = replace(submission, download=known.download)
        submissions[_identity(submission)] = submission
        arrived.append(submission)

    spelt_now = {submission.student: submission.student for submission in arrived}
    renamed = tuple(
        replace(submission, student=spelt_now.get(submission.student, submission.student))
        for submission in submissions.values()
    )
    return Intake(replace(record, submissions=renamed), tuple(arrived), copies)


def describe(file: DownloadedFile, student: Student) -> File:
    """Return a file as the record has it, with the place for its copy."""
    try:
        digest = digest_of_file(file.read())
    except Unreadable as error:
        return File(file.name, refusal=str(error))
    # These paths are printed in commands, so they hold nothing that a shell acts on.
    owner = f"{student.name[:30]} {student.id}" if student.has_id else student.name[:30]
    folder = file_name(bare(owner) or "unnamed")
    name = Path(bare(file.name, keep="._-"))
    path = f"{HANDED_IN}/{folder}/{digest[:8]}-{name.stem[:40]}{name.suffix[:10]}"
    return File(file.name, digest, path.rstrip(". "))


def _identity(submission: Submission) -> object:
    """Return what is the same when the same submission comes in another download.

    The notebooks decide, as what is kept beside them differs from one release to another.
    """
    notebooks = [file for file in submission.files if file.name.lower().endswith(".ipynb")]
    contents = frozenset(file.digest or file.name for file in notebooks or submission.files)
    return submission.student, submission.order, contents


def _told_apart(student: Student, file: File, handouts: set[str]) -> Student:
    """Two files that came by e-mail as `Untitled.ipynb` are not one student's two attempts."""
    if student.system is None and file.digest and _stem(student.name) in handouts:
        return replace(student, id=file.digest[:6])
    return student


def _handout_names(solutions: SolutionFolder) -> set[str]:
    """Return the names that a student may have left as they were. An exam paper's is their own."""
    versions = Counter(map(solutions.version_key, solutions.exercises))
    names = [name for name in solutions.exercises if versions[solutions.version_key(name)] == 1]
    return {_stem(name) for name in [*names, "untitled"]} - {""}


def _stem(name: str) -> str:
    return squashed(name).removeprefix("copyof").removesuffix("copy").rstrip("0123456789")
