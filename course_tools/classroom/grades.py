"""A student's grade for one exercise, which is one row of grades.csv."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from course_tools.classroom.portfolios import Portfolio
from course_tools.classroom.record import File
from course_tools.classroom.remarks import Hold, Note, Review
from course_tools.students import Student
from course_utils.grading._judge import Verdict


@dataclass(frozen=True)
class Grade:
    """What the grader found, and what the instructor has said of it."""

    portfolio: Portfolio
    exercise: str | None  # unknown if no file could be read
    file: File | None  # the one that was marked
    candidates: tuple[File, ...]  # the files for the instructor to look at
    points: Mapping[str, int]  # that each task is worth
    verdicts: Mapping[str, Verdict]
    reviews: tuple[Review, ...]  # while there is one, the score means nothing
    holds: tuple[Hold, ...]
    notes: tuple[Note, ...]
    was_run: bool  # by this command, and not taken from the cache

    # From the instructor's decisions:
    set_points: Mapping[str, float] = field(default_factory=dict)  # by task
    set_total: float | None = None
    task_comments: Mapping[str, str] = field(default_factory=dict)
    comment: str | None = None

    def earned(self, task: str) -> float:
        if task in self.set_points:
            return self.set_points[task]
        is_right = task in self.verdicts and self.verdicts[task].status == "right"
        return self.points[task] if is_right else 0

    @property
    def score(self) -> float:
        if self.set_total is not None:
            return self.set_total
        return round(sum(map(self.earned, self.points)), 6)

    @property
    def max_score(self) -> int:
        return sum(self.points.values())

    @property
    def can_be_uploaded(self) -> bool:
        return not self.reviews and not self.holds


def grades_by_row(grades: Sequence[Grade]) -> dict[Student, list[Grade]]:
    """Return the grades for each student in the export: their own, or else their group's."""
    own: dict[Student, list[Grade]] = defaultdict(list)
    through_group: dict[Student, list[Grade]] = defaultdict(list)
    for grade in grades:
        match = grade.portfolio.match
        claims = through_group if match.group else own
        for row in match.rows:
            claims[row.student].append(grade)
    return {**through_group, **own}
