"""Work out what a record is about: its exercise, its notebooks and its gradebook.

Options that contradict the record are refused here, before anything is run or saved.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from course_tools.classroom import lms
from course_tools.classroom.choosing import Chooser, Recognised
from course_tools.classroom.portfolios import Export, Portfolio, gather, is_from_download
from course_tools.classroom.recognising import Notebook, ReadCopy, recognise
from course_tools.classroom.record import Gradebook, Record, Submission
from course_tools.classroom.remarks import Unmarkable
from course_tools.classroom.solution_folder import SolutionFolder
from course_tools.errors import UserError


@dataclass(frozen=True)
class Assignment:
    solutions: SolutionFolder
    recognised: Recognised
    exercise: str | None  # the gradebook's, or else the one that most students handed in
    export: Export | None

    def is_for(self, exercise: str | None) -> bool:
        """Tell whether work on this exercise counts. Work that could not be read may."""
        if exercise is None or self.exercise is None:
            return True
        return self.solutions.are_versions(exercise, self.exercise)


def read_assignment(
    record: Record, solutions: SolutionFolder, read: ReadCopy, download: Sequence[Submission] = ()
) -> Assignment:
    """Read the record's files. Give the `download` too if all of it is new to the record."""
    recognised = {file: recognise(file, solutions, read) for file in record.files}
    _require_same_assignment(record, download, recognised, solutions)
    _require_solutions(record, solutions)
    exercise = _exercise(record, Chooser(solutions, recognised))
    if record.gradebook is None:
        return Assignment(solutions, recognised, exercise, export=None)
    subject = "exam" if solutions.papers else exercise  # and not one student's paper
    export = _read_export(record.gradebook, subject, read)
    _require_export_fits(gather(record, export), export, record.gradebook.origin)
    return Assignment(solutions, recognised, exercise, export)


def _exercise(record: Record, chooser: Chooser) -> str | None:
    if record.gradebook and record.gradebook.exercise:
        return record.gradebook.exercise
    choices = (choice for each in gather(record, None) for choice in chooser.choose(each))
    commonest = chooser.solutions.commonest(each.exercise for each in choices if each.exercise)
    if record.gradebook and len(commonest) > 1:
        raise UserError(f"--gradebook takes one exercise at a time, not {', '.join(commonest)}.")
    return commonest[0] if commonest else None


def _read_export(book: Gradebook, subject: str | None, read: ReadCopy) -> Export:
    try:
        content = read(book.path)
    except OSError as error:
        raise UserError(f"{error.filename} has gone. Give --gradebook again.") from error
    return Export(*lms.read_roster(book.origin, content, book.column, subject))


def _require_solutions(record: Record, solutions: SolutionFolder) -> None:
    """Refuse a folder of solutions that would turn grades into reviews."""
    portfolios = [each for each in gather(record, None) if not each.is_ignored]
    listed = {student for portfolio in portfolios for student in portfolio.known_as}
    graded = {score.exercise for score in record.scores if score.student in listed}
    if lost := sorted(graded - solutions.exercises.keys()):
        raise UserError(
            f"This assignment has grades for {lost[0]}, and {solutions.path} has no solution of "
            "that name. Name the right folder with course grade --solutions."
        )


def _require_export_fits(portfolios: Sequence[Portfolio], export: Export, origin: str) -> None:
    system = export.system.name
    if system is None:
        return
    senders = [
        each for each in portfolios if is_from_download(each.student) and not each.is_ignored
    ]
    if others := {str(each.student.system) for each in senders} - {system}:
        raise UserError(f"{origin} is from {system}, but the download is from {min(others)}.")
    # If no id comes with its name, this is a download of groups, or another course's export.
    mismatched = [each for each in senders if each.student.id in export.roster.by_id]
    if mismatched and not any(each.match.rows for each in portfolios):
        first = mismatched[0]
        raise UserError(
            f"No submission fits {origin}. One is from {first.label}, but {first.match.doubt}. "
            'If these are groups, add a column headed "Group" that names the group of each '
            "student. Or else the export is wrong."
        )


def _require_same_assignment(
    record: Record, arrived: Sequence[Submission], recognised: Recognised, solutions: SolutionFolder
) -> None:
    """Refuse a new download that is mostly of another exercise than the record."""

    def exercises(submissions: Iterable[Submission]) -> list[str]:
        found = []
        for submission in submissions:
            files = (recognised[file] for file in submission.files)
            found += [each.exercise for each in files if isinstance(each, Notebook)]
            found += [result.exercise for result in submission.results if result.exercise]
        return found

    def is_unrelated(submission: Submission) -> bool:
        files = (recognised[file] for file in submission.files)
        has_other = any(isinstance(each, Unmarkable) and not each.is_attempt for each in files)
        return has_other and not exercises([submission])

    earlier = [each for each in record.submissions if each.download < record.last_download]
    held = solutions.commonest(exercises(earlier))
    if not held:
        return
    known = exercises(arrived)
    is_mostly_unrelated = sum(map(is_unrelated, arrived)) > max(len(known), 1)
    new = ["something else"] if is_mostly_unrelated else solutions.commonest(known)
    if new and not any(solutions.are_versions(one, other) for one in held for other in new):
        raise UserError(
            f"The folder after --out is the record of {held[0]}, and this is {new[0]}. "
            "Give each assignment an --out of its own. Nothing was changed."
        )
