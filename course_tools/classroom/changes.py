"""Compare the grades with those that were last reported, whatever a student is called now."""

from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.classroom.grades import Grade
from course_tools.classroom.record import Score
from course_tools.classroom.solution_folder import SolutionFolder


@dataclass(frozen=True)
class Change:
    label: str
    before: float
    after: Grade | None  # None if the student has no row for that exercise now


def scores_of(grades: Sequence[Grade]) -> tuple[Score, ...]:
    return tuple(
        Score(grade.portfolio.student, grade.exercise, grade.score)
        for grade in grades
        if grade.exercise and not grade.reviews
    )


def changes_since(
    scores: Sequence[Score], grades: Sequence[Grade], solutions: SolutionFolder
) -> list[Change]:
    """List each earlier score that no longer stands. An ignored sender's is not listed."""
    labels = {}
    current = {}
    for grade in grades:
        for student in grade.portfolio.known_as:
            labels[student] = grade.portfolio.label
            if grade.exercise:
                current[student, solutions.version_key(grade.exercise)] = grade
    changes = []
    for score in scores:
        after = current.get((score.student, solutions.version_key(score.exercise)))
        stands = after and not after.reviews and after.score == score.points
        if score.student in labels and not stands:
            changes.append(Change(labels[score.student], score.points, after))
    return changes
