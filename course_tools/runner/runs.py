"""The ways to run a notebook and then try its answers. Every cell goes through nbval.

A run starts its kernel when the first answer is wanted. If a statement hangs or ends the kernel,
the run starts again without it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from course_tools.runner import limits
from course_tools.runner.cells import Cells, RequestFailed
from course_tools.runner.logbook import Logbook, Trial
from course_tools.runner.messages import Report
from course_tools.runner.preload import modules_to_preload
from course_tools.runner.reading.statements import Place
from course_tools.runner.watchdog import KernelLost, Stop
from course_utils.grading._check import Check
from course_utils.grading._outcomes import Attempt, Outcome, outcome_from

_SET_UP_SECONDS = 120.0  # for importing the libraries, which is no student's doing


class Run(ABC):
    """One way to run a notebook."""

    def __init__(self, log: Logbook, checks: Sequence[Check], start: Callable[[], Cells]) -> None:
        self.log = log
        self._checks = checks
        self._start = start
        self._limits = log.scheme.limits
        self._allowed = self._limits.grace * self._limits.seconds
        self._cells: Cells | None = None

    @abstractmethod
    def trials(self, check: Check) -> Iterator[Trial]:
        """Try an answer in each way that this run has, for as long as more are wanted."""

    @abstractmethod
    def _run_notebook(self, cells: Cells) -> None:
        """Run the student's code in a new kernel."""

    def call(self, function: str, argument: str) -> Any:
        """Call one of the notebook's functions, and return its result."""
        cells = self._ready()
        cells.begin(self._allowed)
        return cells.ask("call", function=function, argument=argument).reply

    def close(self) -> None:
        if self._cells:
            self._cells.close()
            self._cells = None

    def _ready(self) -> Cells:
        """Give a kernel in which the notebook has run."""
        while self._cells is None:
            self.log.kernels += 1
            self.log.require_time()
            self.log.reports.clear()
            try:
                self._cells = self._started()
                self._run_notebook(self._cells)
            except KernelLost:  # the logbook now knows what to leave out
                self.close()
            except BaseException:
                self.close()
                raise
        return self._cells

    def _started(self) -> Cells:
        try:
            return self._start()
        except KernelLost as loss:
            if self.log.is_to_blame("the start", loss.stop):
                raise RuntimeError("the kernel did not start") from loss
            raise

    def _set_up(self, cells: Cells, *, rehearses: bool) -> None:
        probes = [vars(check.probe) for check in self._checks]
        modules = modules_to_preload([], [self.log.work])
        cells.begin(_SET_UP_SECONDS)
        cells.ask("set_up", probes=probes, modules=modules, rehearses=rehearses)

    def _run_code(self, cells: Cells, place: Place, source: str, /, **request: Any) -> Report:
        """Run some of the student's code. If it costs the kernel, it is left out from now on."""
        self.log.require_time()
        cells.begin(self._allowed)
        try:
            report = cells.run(source, **request)
        except KernelLost as loss:
            if self.log.is_to_blame(place, loss.stop):
                self.log.left_out[place] = loss.stop
            raise
        finally:
            self.log.charge(cells.seconds)
        if cells.seconds > self._limits.seconds:
            self.log.slow.add(place)
        self.log.note(place, report)
        return report

    def _try(self, check: Check, view: str | None = None) -> Trial:
        """Try an answer once. In a lenient run, `view` names the state of the notebook."""
        while True:
            cells = self._ready()
            self.log.require_time()
            cells.begin(self._allowed)
            trial = self._trial(cells, check, view)
            self.log.charge(cells.seconds)
            if trial.stop is None:
                return trial
            self.close()
            if self.log.is_to_blame(check.name, trial.stop):
                return trial

    def _prepare(self, cells: Cells, check: Check, view: str | None) -> str | None:
        """Do what a trial needs first, and return the view that the kernel has still to show."""
        return view

    def _trial(self, cells: Cells, check: Check, view: str | None) -> Trial:
        """Collect the outcomes a few cases at a time, so that slow progress differs from a hang."""
        outcomes: list[Outcome] = []
        refusal = code = None
        seconds_at_last_reply = 0.0
        try:
            view = self._prepare(cells, check, view)
            while len(outcomes) < len(check.probe.calls):
                report = cells.ask(
                    "try_answer", name=check.name, first_case=len(outcomes), view=view
                )
                refusal = refusal or report.refusal
                if report.reply is None:
                    return Trial(refusal=refusal)
                new, code = _outcomes_in(report.reply, len(check.probe.calls) - len(outcomes))
                outcomes += new
                seconds_at_last_reply = cells.seconds
        except KernelLost as loss:
            was_getting_on = cells.seconds - seconds_at_last_reply < self._limits.seconds
            is_slow = loss.stop is Stop.TOO_SLOW and was_getting_on
            return Trial(stop=loss.stop, is_slow=is_slow)
        except RequestFailed as failure:  # the notebook may have broken a library that we need
            return Trial(refusal=f"could not be checked ({failure})")
        is_slow = cells.seconds > self._limits.seconds
        return Trial(Attempt(tuple(outcomes), code), is_slow=is_slow, refusal=refusal)


class StudentsRun(Run):
    """Run every cell as it is, in order, going on after errors. A cell that hangs is left out."""

    def trials(self, check: Check) -> Iterator[Trial]:
        yield self._try(check)

    def _run_notebook(self, cells: Cells) -> None:
        self._set_up(cells, rehearses=False)
        for number, source in enumerate(self.log.plan.code):
            if Place(number) not in self.log.left_out:
                self._run_code(cells, Place(number), source)


class JupyterRun(StudentsRun):
    """Do the same for a grade, and so find the very statement that hangs, and keep the rest."""

    def _run_notebook(self, cells: Cells) -> None:
        self._set_up(cells, rehearses=True)
        for number, source in enumerate(self.log.plan.code):
            statements = self.log.plan.statements[number]
            if len(statements) <= 1:
                self._run_statements(cells, {next(iter(statements), Place(number)): source})
            elif number in self.log.split_cells:
                self._run_statements(cells, statements)
            else:
                self._run_whole_cell(cells, number, source)

    def _run_whole_cell(self, cells: Cells, number: int, source: str) -> None:
        """The limits are for one statement, so a cell that reaches one is split, at no cost."""
        self.log.require_time()
        cells.begin(self._limits.seconds)
        try:
            self.log.note(Place(number), cells.run(source))
        except KernelLost:
            self.log.split_cells.add(number)
            raise
        self.log.charge(cells.seconds)

    def _run_statements(self, cells: Cells, statements: dict[Place, str]) -> None:
        """An error ends a cell, and so does a statement that is left out, as an interrupt would."""
        for place, source in statements.items():
            if place in self.log.left_out or self._run_code(cells, place, source).error:
                return


class LenientRun(Run):
    """Run the given cells, and then each statement as a cell of its own, undoing accidents."""

    def trials(self, check: Check) -> Iterator[Trial]:
        """Try an answer among the names as they were at its definition, at the end, and cleaned."""
        views = ["as defined", "as ended", "cleaned"]
        if not check.probe.is_function:  # a variable has the same value at the end
            views.remove("as ended")
        for view in views:
            if not self._may_try_again(check.name):
                return
            yield self._try(check, view)

    def _may_try_again(self, name: str) -> bool:
        """An answer that hung may do so through a helper that is mended further down."""
        if self.log.judged[name][-1].trial.stop is None:
            return True
        if self.log.retries == limits.RETRIES or not self.log.plan.dependencies.are_redefined(name):
            return False
        self.log.retries += 1
        return True

    def _prepare(self, cells: Cells, check: Check, view: str | None) -> str | None:
        """Among cleaned names, compute a variable again with the last cell that defines it."""
        if view != "cleaned" or check.probe.is_function:
            return view
        numbers = [place.cell for place in self.log.plan.definitions_of(check.name)]
        seen_in = cells.ask("show", name=check.name, view=view).reply
        if isinstance(seen_in, int):  # as by `exec`, which the text does not show
            numbers.append(seen_in)
        for source in self._kept(max(numbers, default=-1)).values():
            cells.run(source)
        return None

    def _run_notebook(self, cells: Cells) -> None:
        self._set_up(cells, rehearses=False)
        for source in self.log.scheme.given:
            self._run_given(cells, source)
        cells.begin(_SET_UP_SECONDS)
        cells.ask("become_lenient")
        every_cell = range(len(self.log.plan.code))
        lacking = {number: self._run_cell(cells, number) for number in every_cell}
        for _ in every_cell:  # a cell may stand above something that it needs
            ready = self._no_longer_lacking(cells, lacking)
            if not ready:
                break
            lacking |= {number: self._run_cell(cells, number) for number in ready}

    def _run_given(self, cells: Cells, source: str) -> None:
        cells.begin(max(self._allowed, limits.SECONDS))
        try:
            report = cells.run(source)
        except KernelLost as loss:
            if self.log.is_to_blame("a given cell", loss.stop):
                raise RuntimeError("a given cell hangs, or ends the kernel") from loss
            raise
        if report.error:
            raise RuntimeError(f"a given cell raised {report.error}")

    def _run_cell(self, cells: Cells, number: int) -> set[str]:
        """Run the statements of one cell, and return the names that they did not find."""
        lacking = set()
        for place, source in self._kept(number).items():
            report = self._run_code(cells, place, source, place=place)
            if report.error and source.startswith(("def ", "class ", "@")):
                # An annotation may be the cause.
                report = self._run_code(cells, place, source, place=place, lazy_annotations=True)
            if report.lacking:
                lacking.add(report.lacking)
        return lacking

    def _kept(self, number: int) -> dict[Place, str]:
        kept = self.log.plan.kept.get(number, {})
        return {place: code for place, code in kept.items() if place not in self.log.left_out}

    def _no_longer_lacking(self, cells: Cells, lacking: dict[int, set[str]]) -> list[int]:
        names = sorted(set().union(*lacking.values()))
        if not names:
            return []
        cells.begin(self._allowed)
        defined = cells.ask("defined_among", names=names).reply or []
        return [number for number, own in lacking.items() if any(n in defined for n in own)]


def _outcomes_in(reply: Any, most: int) -> tuple[list[Outcome], str | None]:
    match reply:
        case {"outcomes": list(sent), "code": str() | None as code} if 0 < len(sent) <= most:
            with suppress(ValueError):
                return [outcome_from(each) for each in sent], code
    raise RequestFailed("its check was tampered with")
