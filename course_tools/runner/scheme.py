"""What the runner is given: a marking scheme, and a student's work. Neither holds solution code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from course_tools.runner.limits import Limits
from course_utils.grading._check import Check


@dataclass(frozen=True)
class Scheme:
    """How to mark one exercise."""

    checks: tuple[Check, ...]
    limits: Limits = Limits()
    given: tuple[str, ...] = ()  # the code cells that every student receives
    statements: str = ""  # the text that they receive
    starters: tuple[str, ...] = ()  # the faulty functions of the bug hunts
    statement_of: Mapping[str, str] = field(default_factory=dict)  # by task, from its heading on
    stubs: tuple[str, ...] = ()  # the cells that await the answers that a person marks
    data: Mapping[str, bytes] = field(default_factory=dict)  # their files, by relative path


class Work(NamedTuple):
    """All that is read of a submission. Its ids, metadata, tags and outputs play no part."""

    code: Sequence[str]
    prose: Sequence[str] = ()
    prose_above: Sequence[int] = ()  # for each code cell, how many cells of prose come before it
