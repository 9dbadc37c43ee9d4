"""Add what is new in a download to the record. Nothing is ever taken out of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from course_tools.classroom import lms
from course_tools.classroom.downloads import DownloadedFile, Unreadable
from course_tools.classroom.lms.system import Sent
from course_tools.classroom.names import bare, file_name, squashed
from course_tools.classroom.recognise import Unrelated
from course_tools.classroom.shelf import Notebook, Shelf
from course_tools.classroom.store.folder import HANDED_IN, Folder, digest
from course_tools.classroom.store.record import File, Record, Student, Submission
from course_tools.errors import UserError


def take_in(uploads: Sequence[DownloadedFile], folder: Folder, shelf: Shelf) -> list[Submission]:
    """Return the download's submissions as the record has them, be they new or not."""
    record, run = folder.record, folder.record.last_run + 1
    used = {submission.student.lms for submission in record.submissions}
    handouts = _handout_names(shelf)
    groups: dict[tuple[Student, int], list[tuple[Sent, File]]] = defaultdict(list)
    for sent in lms.senders(uploads, used):
        student = _recorded(sent)
        file = kept_copy(sent.file, student, folder)._replace(notes=_notes(sent))
        attempt = (sent.order or 0) * lms.SYSTEMS[sent.student.system].lists_every_attempt
        groups[_told_apart(student, file, handouts), attempt].append((sent, file))
    arrived = [
        Submission(student, run, min(sent.order or 0 for sent, _ in each), [f for _, f in each])
        for (student, _), each in groups.items()
    ]
    _refuse_another_assignment(arrived, folder, shelf)
    _follow_renaming(arrived, record)
    known = {_identity(submission): submission for submission in record.submissions}
    for submission in arrived:
        if earlier := known.get(_identity(submission)):
            earlier.files = submission.files  # an extension takes "LATE" out of a name
        else:
            record.submissions.append(submission)
    return [known.get(_identity(submission), submission) for submission in arrived]


def _recorded(sent: Sent) -> Student:
    sender = sent.student
    is_username = sender.system == "Blackboard" and "_" not in sender.id
    return Student(sender.name, sender.system or "", sender.id * (sender.has_id or is_username))


def _notes(sent: Sent) -> tuple[str, ...]:
    notes = {"late": sent.is_late, "repeated upload, going by the file's name": sent.is_repeat}
    return tuple(note for note, applies in notes.items() if applies)


def kept_copy(upload: DownloadedFile, student: Student, folder: Folder) -> File:
    try:
        content = digest(upload.read())
    except Unreadable as error:
        return File(upload.name, refusal=str(error))
    # These paths are printed in commands, so no shell may act on them.
    owner = file_name(bare(f"{student.name[:30]} {student.id}") or "unnamed")
    name = Path(bare(upload.name, keep="._-"))
    path = f"{HANDED_IN}/{owner}/{content[:8]}-{name.stem[:40]}{name.suffix[:10]}".rstrip(". ")
    folder.stage(path, upload.read)
    return File(upload.name, content, path)


def _handout_names(shelf: Shelf) -> set[str]:
    """Not those of exam papers, which may be their students' names."""
    versions = Counter(map(shelf.tasks, shelf.solutions))
    names = [name for name in shelf.solutions if versions[shelf.tasks(name)] == 1]
    return {_stem(name) for name in [*names, "untitled"]} - {""}


def _stem(name: str) -> str:
    return squashed(name).removeprefix("copyof").removesuffix("copy").rstrip("0123456789")


def _told_apart(student: Student, file: File, handouts: set[str]) -> Student:
    """Two files that came by e-mail as `Untitled.ipynb` are not one student's two attempts."""
    is_nameless = not student.lms and _stem(student.name) in handouts
    return student._replace(id=file.digest[:6]) if is_nameless else student


def _sender(student: Student) -> Student:
    return student._replace(name="") if student.lms and student.id else student


def _identity(submission: Submission) -> object:
    contents = frozenset(file.digest or file.name for file in submission.files)
    return _sender(submission.student), submission.order, contents


def _follow_renaming(arrived: Sequence[Submission], record: Record) -> None:
    latest = {_sender(submission.student): submission.student for submission in arrived}
    senders = {submission.student for submission in [*record.submissions, *arrived]}
    renamed = {student: latest.get(_sender(student), student) for student in senders}
    for submission in [*record.submissions, *arrived]:
        submission.student = renamed[submission.student]
    for decision in record.decisions:
        decision.student = renamed.get(decision.student, decision.student)
        decision.stray = decision.stray and renamed.get(decision.stray, decision.stray)


def _refuse_another_assignment(arrived: Sequence[Submission], folder: Folder, shelf: Shelf) -> None:
    def exercises(submissions: Sequence[Submission]) -> list[str]:
        read = [shelf.notebook(file) for each in submissions for file in each.files]
        carried = [row.exercise for each in submissions for row in each.carried]
        return carried + [each.exercise for each in read if isinstance(each, Notebook)]

    earlier = folder.record.submissions
    held, known = shelf.commonest(exercises(earlier)), exercises(arrived)
    if not held or not set(map(_identity, earlier)).isdisjoint(map(_identity, arrived)):
        return
    unknown = [
        each
        for each in arrived
        if not exercises([each])
        and any(isinstance(shelf.notebook(file), Unrelated) for file in each.files)
    ]
    new = ["something else"] if len(unknown) > max(len(known), 1) else shelf.commonest(known)
    if new and set(map(shelf.tasks, held)).isdisjoint(map(shelf.tasks, new)):
        raise UserError(
            f"{folder.path} is the record of {held[0]}, and this is {new[0]}. "
            "Give each assignment an --out of its own. Nothing was changed."
        )
