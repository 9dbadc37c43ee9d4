"""What the runner gives back for one submission."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from course_utils.grading._judge import Verdict


@dataclass(frozen=True)
class Review:
    """Why a person has to look before there is a grade."""

    reason: str  # a phrase that follows the file's name
    tasks: tuple[str, ...] = ()  # those in doubt, if it is not the whole notebook
    is_final: bool = True  # if not, the machine may be the cause, and the next run tries again


@dataclass(frozen=True)
class Result:
    """The verdict on each task, and what else a student should know of the run."""

    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    review: Review | None = None
