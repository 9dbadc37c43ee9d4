"""Decide which grades go into the gradebook, so that none undoes what someone else has entered.

Two things can go wrong. The export may have a grade that is not ours, which is kept. Or the export
may be out of date, so a grade that has been uploaded once is not written again.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.grades import Grade, grades_by_row
from course_tools.classroom.lms.roster import Closed, Roster, RosterRow
from course_tools.classroom.portfolios import Export
from course_tools.classroom.record import Gradebook
from course_tools.students import Student

SITTING = 12 * 60 * 60  # seconds, after which gradebook.csv is taken to have been uploaded


class Outcome(Enum):
    """What became of a row of the export."""

    FILLED = auto()
    KEPT = auto()  # someone else has entered another grade
    MISSING = auto()
    EXCUSED = auto()
    NOT_SET = auto()  # they have handed in nothing, and the system would take no grade
    NOT_ASSIGNED = auto()
    LOCKED = auto()
    OTHER_EXERCISE = auto()
    TWO_SUBMISSIONS = auto()
    REVIEW = auto()
    HELD = auto()


@dataclass(frozen=True)
class Entry:
    row: RosterRow
    outcome: Outcome
    grade: str | None = None  # ours, scaled and written as the export writes its own
    is_change: bool = False  # from what the export has


@dataclass(frozen=True)
class Request:
    """What the command asks of the gradebook."""

    now: float  # in seconds since 1970
    is_later_run: bool = False  # it is `course grade`, with no fresh export
    overwrite: Collection[Student] = ()  # those whose grade is replaced, whoever entered it


@dataclass(frozen=True)
class Entries:
    entries: tuple[Entry, ...]  # one for each row of the export
    upload: Mapping[Student, str]  # the grades for gradebook.csv
    left_out: int  # how many grades are not among those, having been uploaded before
    gradebook: Gradebook  # for the record to remember


def enter(
    grades: Sequence[Grade],
    assignment: Assignment,
    export: Export,
    book: Gradebook,
    request: Request,
) -> Entries:
    """Say what becomes of each row of the export."""
    roster = export.roster
    claims = grades_by_row(grades)
    entries = []
    ours = dict(book.ours)
    for row in roster.rows:
        claimed = claims.get(row.student, [])
        own = [grade for grade in claimed if assignment.is_for(grade.exercise)]
        if obstacle := _obstacle(row, claimed, own):
            entries.append(Entry(row, obstacle))
            continue
        grade = roster.as_grade(own[0].score, own[0].max_score)
        history = book.ours.get(row.student.id, ())
        entry, history = _fill(row, grade, history, roster, row.student in request.overwrite)
        entries.append(entry)
        if history:
            ours[row.student.id] = history

    filled = [entry for entry in entries if entry.outcome is Outcome.FILLED]
    book = replace(book, ours=ours)
    if export.system.name is None:  # a plain table is not uploaded, but replaced as a whole
        book = replace(book, offered=_still_to_upload(filled, {}))
    else:
        book = _with_next_upload(book, filled, request)
    upload = {roster.by_id[row_id].student: grade for row_id, grade in book.offered.items()}
    left_out = sum(entry.is_change and entry.row.student not in upload for entry in filled)
    return Entries(tuple(entries), upload, left_out, book)


def _obstacle(row: RosterRow, claimed: Sequence[Grade], own: Sequence[Grade]) -> Outcome | None:
    if not claimed:
        if row.closed:
            return Outcome.NOT_SET
        return Outcome.EXCUSED if row.is_excused else Outcome.MISSING
    if row.closed:
        return Outcome.LOCKED if row.closed is Closed.LOCKED else Outcome.NOT_ASSIGNED
    if not own:
        return Outcome.OTHER_EXERCISE
    if len(own) > 1:
        return Outcome.TWO_SUBMISSIONS
    if own[0].reviews:
        return Outcome.REVIEW
    return Outcome.HELD if own[0].holds else None


def _fill(
    row: RosterRow, grade: str, history: tuple[str, ...], roster: Roster, may_overwrite: bool
) -> tuple[Entry, tuple[str, ...]]:
    """Return a row's entry, and the grades that are ours to replace there from now on."""

    def is_in_export(text: str) -> bool:
        if row.grade is None:
            return False
        value = roster.value_of(text)
        return text == row.grade or (value is not None and value == roster.value_of(row.grade))

    places = [place for place, earlier in enumerate(history) if is_in_export(earlier)]
    if places:
        # The system has this one. Should an older one come back, someone else has entered it.
        history = history[places[0] :]
    elif row.grade and may_overwrite:
        history = (row.grade,)
    elif row.grade and not is_in_export(grade):
        return Entry(row, Outcome.KEPT, grade), history
    is_change = not is_in_export(grade)
    if is_change and grade not in history:
        history = (*history, grade)
    return Entry(row, Outcome.FILLED, grade, is_change), history


def _with_next_upload(book: Gradebook, filled: Sequence[Entry], request: Request) -> Gradebook:
    """Add to the upload in hand, or start a new one if that has probably been uploaded.

    Nothing shows whether it has. But settling belongs to the sitting before the upload, and so
    does a second late notebook, while a run after the whole class's is a new occasion.
    """
    offered = _still_to_upload(filled, book.uploaded)
    if offered == book.offered:
        return book
    follows_whole_class = request.is_later_run and not book.uploaded
    if follows_whole_class or is_past_sitting(book, request.now):
        book = replace(book, uploaded={**book.uploaded, **book.offered})
        offered = _still_to_upload(filled, book.uploaded)
    return replace(book, offered=offered, offered_at=request.now)


def is_past_sitting(book: Gradebook, now: float) -> bool:
    return now - book.offered_at > SITTING


def _still_to_upload(filled: Sequence[Entry], uploaded: Mapping[str, str]) -> dict[str, str]:
    grades = {}
    for entry in filled:
        row_id = entry.row.student.id
        is_new = uploaded[row_id] != entry.grade if row_id in uploaded else entry.is_change
        if is_new and entry.grade is not None:
            grades[row_id] = entry.grade
    return grades
