"""What the pool is given for one submission, and what comes back. Neither holds solution code."""

from dataclasses import dataclass, field
from typing import NamedTuple

from course_utils.grading._verdict import Key, Verdict


@dataclass
class Scheme:
    """How to mark one exercise."""

    given: list[str]
    statements: str
    starters: list[str]
    keys: list[Key]
    seconds: float


class Work(NamedTuple):
    """All that is read of a submission. Its ids, metadata, tags and outputs play no part."""

    code: list[str]
    prose: list[str]


@dataclass
class Result:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    review: str = ""
    final: bool = True  # False if the fault may be the machine's: the next run then tries again
