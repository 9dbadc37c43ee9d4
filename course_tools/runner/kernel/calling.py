"""Call an answer on its cases. Whatever it returns is judged in another process."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from time import monotonic
from typing import Any

from course_tools.runner.kernel.journal import Journal
from course_tools.runner.kernel.shell import the_shell
from course_utils import grading
from course_utils.grading._probe import Outcome, Probe

_NOTICEABLE = 0.05  # seconds


class StandIn:
    """Takes the place of `self_check`, whose verdicts nobody would read."""

    def __init__(self, on_check: Callable[[Any], None] = lambda name: None) -> None:
        self._on_check = on_check

    def __call__(self, name: Any) -> None:
        self._on_check(name)

    def score(self) -> None:
        pass

    def install(self) -> None:
        grading.SelfCheck = lambda *_, **__: self  # type: ignore[assignment, misc]
        the_shell().user_ns["self_check"] = self


def outcomes_of(probe: Probe, answer: Any, journal: Journal) -> list[Outcome]:
    shell = the_shell()
    shell.user_ns["__name__"] = "__main__"  # by which the student's code is known
    if not (probe.cases and callable(answer)):
        return probe.run(answer)
    told = monotonic()

    @wraps(answer)
    def watched(*arguments: Any, **named: Any) -> Any:
        nonlocal told
        try:
            return answer(*arguments, **named)
        except Exception as error:
            journal.raised(error)
            raise
        finally:
            if monotonic() > told + _NOTICEABLE:  # slow progress is no endless loop
                journal.tell("returned")
                told = monotonic()

    with shell.builtin_trap:
        outcomes = probe.run(watched)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        with suppress(Exception):
            pyplot.close("all")  # as the end of a cell does
    return outcomes
