"""The run that counts first: every cell as it is, in order, going on after errors."""

import itertools
from dataclasses import replace
from typing import Any

from course_tools.runner.kernel.calling import StandIn, outcomes_of
from course_tools.runner.kernel.journal import Journal
from course_tools.runner.kernel.shell import the_shell
from course_utils.grading._probe import Probe


class AsJupyter:
    """Each public method is one kind of cell in the notebook that nbval runs."""

    def __init__(self, journal: Journal, probes: dict[str, Probe]) -> None:
        self._journal, self._probes, self._shell = journal, probes, the_shell()

    async def set_up(self, given: list[str]) -> None:
        """The given cells run only where the student has them."""
        StandIn(self._call_once).install()

    async def run_cell(self, source: str, cell: int, left_out: list[str]) -> None:
        """A statement that is left out ends its cell, as an interrupt would."""
        steps = (f"{cell}.{number}" for number in itertools.count())

        def goes_on() -> bool:
            self._journal.begin(step := next(steps))
            return step not in left_out

        if f"{cell}.0" not in left_out:
            self._journal.begin(f"{cell}.0")
            await self._shell.execute(source, goes_on)

    async def finish(self) -> dict[str, Any]:
        return self._journal.report()

    async def check(self, name: str, view: str, cell: int) -> dict[str, Any]:
        self._journal.begin(name)
        names, probe = self._shell.user_ns, self._probes[name]
        outcomes = outcomes_of(probe, names[name], self._journal) if name in names else []
        self._journal.end()
        return {"outcomes": outcomes, "refused": self._journal.refused.get(name)}

    def _call_once(self, name: Any) -> None:
        """The student's check calls the answer, and later cells may use what that leaves behind."""
        probe, answer = self._probes.get(name), self._shell.user_ns.get(name)
        if probe and probe.cases and callable(answer):
            outcomes_of(replace(probe, cases=probe.cases[:1], forbid=[]), answer, self._journal)
