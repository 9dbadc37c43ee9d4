"""A row of grades.csv: which of a person's files counts, and what the instructor said of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from course_tools.classroom.names import printable
from course_tools.classroom.people import Person
from course_tools.classroom.recognise import Unrelated
from course_tools.classroom.shelf import Notebook, Shelf
from course_tools.classroom.store.record import Carried, File, Submission
from course_utils.grading._judge import Verdict

LATE = "late"
OTHER_VERSION = "handed out from another version of the solution"
SOLUTION = "has the marking cells of the solution notebook"
SINCE = "handed in again after your decision, which stands"
_EDITED = "the kept copy was changed after it was handed in"


@dataclass(eq=False)
class Row:
    """One person's work on one exercise."""

    person: Person
    exercise: str
    notes: list[str] = field(default_factory=list)
    review: str = ""
    file: File | None = None  # the one to mark
    candidates: list[File] = field(default_factory=list)  # those to look at, under review
    points: dict[str, int] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    awarded: dict[str, float] = field(default_factory=dict)  # by task, or "" for the total
    comments: dict[str, str] = field(default_factory=dict)  # likewise
    remarks: list[str] = field(default_factory=list)  # for the instructor alone
    was_run: bool = False  # now, and not taken from an earlier run

    @property
    def earned(self) -> dict[str, float]:
        right = {name for name, verdict in self.verdicts.items() if verdict.status == "right"}
        return {
            name: self.awarded.get(name, points * (name in right))
            for name, points in self.points.items()
        }

    @property
    def score(self) -> float:
        return round(self.awarded.get("", sum(self.earned.values())), 6)

    @property
    def max_score(self) -> int:
        return sum(self.points.values())

    @property
    def in_doubt(self) -> list[str]:
        """The tasks that the review names, and that still have no points from the instructor."""
        named = set(re.findall(r"\w+", self.review)) - self.awarded.keys()
        return [task for task in self.verdicts if task in named]

    @property
    def note(self) -> str:
        settled = [f"{task or 'the total'} set by the instructor" for task in self.awarded]
        said = self.review.replace(", which ", " ")  # a review quotes the error that caused it
        unsaid = [each for each in self.notes if each == LATE or each not in said]
        notes = [self.review, *unsaid, *self.remarks, *settled]
        return "; ".join(printable(each) for each in notes if each)


def rows_of(person: Person, shelf: Shelf) -> list[Row]:
    """Before marking. Each submission, and then the instructor's choice, replaces what it can."""
    rows: dict[str, Row] = {}
    previous: set[str] = set()
    ignored = max((each.run for each in person.decisions if each.ignore), default=-1)
    for files, carried in _together([each for each in person.submissions if each.run > ignored]):
        rows |= {each.exercise: _carried_row(person, each) for each in carried}
        # A file that was added to those of last time is the later attempt.
        new = [file for file in files if file.digest not in previous] or files
        _hand_in(new, person, rows, shelf)
        previous = {file.digest for file in files} - {""} if files else previous
    if (chosen := person.chosen) and chosen.file:
        _hand_in([chosen.file], person, rows, shelf)
    for decision in person.decisions:
        is_said = decision.points is not None or decision.comment is not None
        if is_said and decision.exercise and decision.exercise not in rows:
            rows[decision.exercise] = rows.pop("", Row(person, "", review="has handed in nothing"))
            rows[decision.exercise].exercise = decision.exercise
    if any(match.is_late for match in person.match.rows):
        for row in rows.values():
            row.notes = list(dict.fromkeys([LATE, *row.notes]))
    return [rows[exercise] for exercise in sorted(rows)]


def apply_decisions(row: Row) -> None:
    """After marking."""
    person = row.person
    for decision in person.decisions:
        if decision.exercise != row.exercise:
            continue
        is_outdated = _has_new_work(person, decision.run)
        row.remarks = [each for each in row.remarks if each != SINCE] + [SINCE] * is_outdated
        if decision.file or (decision.task and decision.points is not None):
            row.awarded.pop("", None)
        if decision.task and decision.task not in row.points:
            row.remarks.append(f"your decision on {decision.task} names no task of the solution")
            continue
        if decision.comment is not None:
            row.comments[decision.task] = decision.comment
        if decision.points is not None:
            row.awarded[decision.task] = decision.points
            if decision.task and row.verdicts and not is_outdated and not row.in_doubt:
                row.review = ""
    if "" in row.awarded and row.points:
        row.review = ""


def _has_new_work(person: Person, run: int) -> bool:
    """Since that run. What format 1 had graded comes back as a file, and is not new."""
    earlier = [each for each in person.submissions if each.run <= run]
    later = [each for each in person.submissions if each.run > run]
    later = later[1:] if earlier and all(each.carried for each in earlier) else later
    seen = {file.digest for each in earlier for file in each.files}
    seen |= {each.file.digest for each in person.decisions if each.file}
    return any(_is_notebook(f) and f.digest not in seen for each in later for f in each.files)


def _together(submissions: Sequence[Submission]) -> Iterator[tuple[list[File], list[Carried]]]:
    """If one download has someone under two names, neither file is the later."""
    files: list[File] = []
    for submission, following in zip(submissions, [*submissions[1:], None]):
        files += submission.files
        is_twin = following and following.run == submission.run
        if submission.carried or not (
            following and is_twin and following.student != submission.student
        ):
            yield files, submission.carried
            files = []


def _carried_row(person: Person, carried: Carried) -> Row:
    result = carried.result
    row = Row(person, carried.exercise, list(result.notes), result.review)
    row.points, row.verdicts = carried.points, result.verdicts
    return row


def _hand_in(files: Sequence[File], person: Person, rows: dict[str, Row], shelf: Shelf) -> None:
    found: dict[str, dict[str, tuple[File, Notebook]]] = defaultdict(dict)
    causes, extras = {}, []
    for file in files:
        read = shelf.notebook(file)
        if isinstance(read, Notebook):
            found[read.exercise].setdefault(read.work, (file, read))  # a mere copy is no rival
        else:
            causes[file] = f"{file.name} {read}"
            extras += [file] * (isinstance(read, Unrelated) or not _is_notebook(file))
    notes = sorted({note for file in files for note in file.notes})
    if found:
        rows.pop("", None)
        for paper in rows.keys() & shelf.papers.keys():  # a student sits only one
            del rows[paper]
    for exercise, attempts in found.items():
        rows[exercise] = _row(person, exercise, list(attempts.values()), list(notes))
    # A picture, a PDF or a lecture beside a notebook needs nobody's attention. A broken one does.
    if extras and (found or any(each.file or each.verdicts for each in rows.values())):
        for row in [rows[exercise] for exercise in found] or list(rows.values()):
            row.notes.append(f"ignored {', '.join(file.name for file in extras[:5])}")
        causes = {file: cause for file, cause in causes.items() if file not in extras}
    if causes:
        _put_under_review(causes, notes, person, rows)


def _row(
    person: Person, exercise: str, attempts: list[tuple[File, Notebook]], notes: list[str]
) -> Row:
    if len(attempts) > 1:
        files = [file for file, _ in attempts]
        cause = (
            f"repeated: {len(files)} files for one exercise ({', '.join(f.name for f in files)})"
        )
        return Row(person, exercise, notes, cause, candidates=files)
    ((file, notebook),) = attempts
    remarks = [SOLUTION] * notebook.holds_marking + [_EDITED] * notebook.is_edited
    return Row(person, exercise, notes, file=file, candidates=[file], remarks=remarks)


def _put_under_review(
    causes: dict[File, str], notes: list[str], person: Person, rows: dict[str, Row]
) -> None:
    """The broken file may be the one that was meant, so it holds up a grade from another."""
    row = Row(person, "", notes, "; ".join(list(causes.values())[:5]), candidates=list(causes))
    if len(rows) == 1:
        row.exercise, other = rows.popitem()
        if other.verdicts:
            row.remarks = [f"an earlier file earned {other.score:g}"]
        row.candidates = list(dict.fromkeys(row.candidates + other.candidates))
    rows[row.exercise] = row


def _is_notebook(file: File) -> bool:
    return file.name.lower().endswith(".ipynb")
