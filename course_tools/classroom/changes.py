"""Compare the grades with those that were last reported, whatever a student is called now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.classroom.grades import Grade, grades_by_row
from course_tools.classroom.portfolios import as_in_gradebook
from course_tools.classroom.record import Score
from course_tools.classroom.solution_folder import SolutionFolder
from course_tools.students import Student


@dataclass(frozen=True)
class Change:
    label: str
    before: Score
    after: Grade
    is_same_exercise: bool


def scores_of(grades: Sequence[Grade]) -> tuple[Score, ...]:
    """Return the scores to remember. A group's members have theirs too, as they may leave it."""
    owners = [(grade.portfolio.student, grade) for grade in grades]
    for member, theirs in grades_by_row(grades).items():
        owners += [(as_in_gradebook(member), each) for each in theirs if each.portfolio.match.group]
    return tuple(
        Score(student, grade.exercise, grade.score)
        for student, grade in owners
        if grade.exercise and not grade.reviews
    )


def changes_since(
    scores: Sequence[Score], grades: Sequence[Grade], solutions: SolutionFolder
) -> list[Change]:
    """List each earlier score in whose place there is now another, or a review."""
    current: dict[Student, list[Grade]] = defaultdict(list)
    for member, theirs in grades_by_row(grades).items():
        current[as_in_gradebook(member)] = theirs
    for grade in grades:
        for student in grade.portfolio.known_as:
            current[student] = [*current[student], grade]

    changes: dict[object, Change] = {}
    for score in scores:
        theirs = current[score.student]
        if not theirs:  # they are ignored, or their file has been given to someone else
            continue
        same = [
            g for g in theirs if g.exercise and solutions.are_versions(g.exercise, score.exercise)
        ]
        after = (same or theirs)[0]
        if same and not after.reviews and after.score == score.points:
            continue
        portfolio = after.portfolio
        label = portfolio.label
        if portfolio.match.group and score.student not in portfolio.known_as:
            label = score.student.name
        # A group's change, which comes first, stands for its members'.
        key = portfolio.student, score.exercise, score.points
        changes.setdefault(key, Change(label, score, after, bool(same)))
    return list(changes.values())
