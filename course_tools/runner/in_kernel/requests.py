"""What the runner can ask of a kernel. It does so with a cell of its own that calls `answer`."""

import builtins
import importlib
import io
from contextlib import redirect_stderr, suppress
from dataclasses import replace
from functools import cache, wraps
from time import monotonic
from typing import Any

from IPython.core.getipython import get_ipython

from course_tools.runner.in_kernel.lenient import Leniency
from course_tools.runner.in_kernel.observer import Observer
from course_tools.runner.in_kernel.unattended import (
    StandIn,
    make_unattended,
    replace_shell_commands,
)
from course_tools.runner.messages import ANSWER
from course_utils.grading._cases import Case
from course_utils.grading._outcomes import Outcome, Raised
from course_utils.grading._probe import Probe, code_digest

_SECONDS_A_REPLY = 0.1


class Requests:
    """Each public method is one request. What it returns is the reply."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._probes: dict[str, Probe] = {}
        self._leniency: Leniency | None = None
        self.observer = Observer(shell)
        replace_shell_commands(shell, self.observer, may_run=True)

    def set_up(self, probes: list[dict[str, Any]], modules: list[str], rehearses: bool) -> None:
        """Prepare for the notebook's cells. If it `rehearses`, a check calls its answer once."""
        import_all(modules)
        self._probes = {probe["name"]: Probe(**probe) for probe in probes}
        make_unattended(self._shell, self.observer, StandIn(self._rehearse if rehearses else None))

    def try_answer(self, name: str, first_case: int, view: str | None) -> dict[str, Any] | None:
        """Try an answer on its next cases, for a short while. Reply nothing if there is none."""
        if view and first_case == 0:
            self.show(name, view)
        if name not in self._shell.user_ns:
            return None
        probe, answer = self._probes[name], self._shell.user_ns[name]
        outcomes = []
        until = monotonic() + _SECONDS_A_REPLY
        for case in probe.calls[first_case:]:
            outcomes.append(vars(self._run_case(probe, answer, case)))
            if monotonic() > until:
                break
        return {"outcomes": outcomes, "code": code_digest(answer)}

    def become_lenient(self) -> None:
        """Remember the state that the given cells have left, and undo accidents from now on."""
        self._leniency = Leniency(self._shell, self.observer, self._probes)

    def show(self, name: str, view: str) -> int | None:
        """Put the notebook's names into one state, and reply which cell defined the answer."""
        assert self._leniency
        return self._leniency.show(name, view)

    def call(self, function: str, argument: str) -> Any:
        return self._shell.user_ns[function](argument)

    def defined_among(self, names: list[str]) -> list[str]:
        return [name for name in names if name in self._shell.user_ns]

    def _rehearse(self, name: Any) -> None:
        """Call an answer as the student's check does: later cells may use what that leaves."""
        probe = self._probes.get(name)
        answer = self._shell.user_ns.get(name)
        if probe and probe.is_function and callable(answer):
            self._run_case(replace(probe, forbid=()), answer, probe.cases[0])

    def _run_case(self, probe: Probe, answer: Any, case: Case) -> Outcome:
        self._shell.user_ns["__name__"] = "__main__"  # by which the student's code is known
        if probe.is_function and callable(answer):
            answer = self._watched(answer)
        try:
            return probe.run_case(answer, case)
        except KeyboardInterrupt as error:  # nobody interrupts this kernel: the answer raised it
            return Raised.of(error)

    def _watched(self, answer: Any) -> Any:
        @wraps(answer)
        def watched(*arguments: Any, **named: Any) -> Any:
            try:
                return answer(*arguments, **named)
            except Exception as error:
                self.observer.suspect(error)
                raise

        return watched


@cache
def installed() -> Requests:
    setattr(builtins, ANSWER, answer)
    return Requests(get_ipython())


def answer() -> None:
    """Carry out the request that came with the current cell."""
    requests = installed()
    request = requests.observer.request
    requests.observer.reply(getattr(requests, request["method"])(**request["arguments"]))


def import_all(modules: list[str]) -> None:
    with redirect_stderr(io.StringIO()):
        for module in modules:
            with suppress(Exception):  # the notebook that needs it will show the error
                importlib.import_module(module)
