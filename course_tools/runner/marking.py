"""Grade one submission: run it as Jupyter would, then leniently, and judge outside the kernel."""

from course_tools.runner import limits
from course_tools.runner.findings import Findings
from course_tools.runner.launcher import Launcher
from course_tools.runner.nbval_adapter import CellFailed, Notebook
from course_tools.runner.reading.plan import Plan, cell_of
from course_tools.runner.scheme import Result, Scheme, Work
from course_tools.runner.watchdog import CRASHED, CROWDED, Clock, KernelLost, WatchedKernel

# An answer is right if it is right in one of these states of the notebook. The first is that of
# the run as in Jupyter, and the others are those of the lenient run.
_IN_JUPYTER = "in Jupyter"
_FUNCTION_VIEWS = (_IN_JUPYTER, "as defined", "as ended", "cleaned")
_VARIABLE_VIEWS = (_IN_JUPYTER, "as defined", "cleaned")


class Marking:
    """One submission's grading, over as many runs as its hangs and crashes make necessary."""

    def __init__(self, scheme: Scheme, work: Work, launcher: Launcher) -> None:
        self._scheme, self._launcher = scheme, launcher
        self._plan = Plan(scheme, work.code)
        self._clock = Clock(scheme.seconds)
        self._findings = Findings(scheme, work.prose, self._plan, self._clock)
        self._keys = {key.probe.name: key for key in scheme.keys}
        self._untried = {name: self._views(name) for name in self._keys}
        self._retries = limits.RETRIES
        self._crashed_once: set[str] = set()

    def result(self) -> Result:
        for _ in range(limits.MOST_RUNS):
            if not any(self._untried.values()):
                return self._findings.result()
            if self._clock.has_run_out:
                break
            try:
                with WatchedKernel(self._launcher, self._clock) as kernel:
                    self._run(Notebook(kernel))
            except KernelLost as loss:
                self._learn_from(loss)
            except CellFailed as failure:
                self._go_on_leniently(failure)
        return self._findings.given_up()

    def _views(self, name: str) -> list[str]:
        views = list(_FUNCTION_VIEWS if self._keys[name].probe.cases else _VARIABLE_VIEWS)
        if "as ended" in views and not self._plan.dependencies.are_redefined(name):
            views.remove("as ended")  # it is the same as "as defined"
        return views

    def _run(self, notebook: Notebook) -> None:
        first = [name for name, views in self._untried.items() if _IN_JUPYTER in views]
        names = first or [name for name, views in self._untried.items() if views]
        probes = [vars(self._keys[name].probe) for name in names]
        notebook.run("", do="set_up", lenient=not first, probes=probes, given=self._scheme.given)
        left_out = self._findings.left_out
        for number, (source, steps) in enumerate(zip(self._plan.code, self._plan.cells)):
            if first:
                notebook.run(source, do="run_cell", cell=number, left_out=list(left_out))
            elif kept := {step: text for step, text in steps.items() if step not in left_out}:
                notebook.run(source, do="run_cell", cell=number, statements=kept)
        self._findings.take_journal(notebook.run("", do="finish"))
        for name in names:
            views = self._untried[name]
            while views and (not first or views[0] == _IN_JUPYTER):
                self._check(notebook, name, views)

    def _check(self, notebook: Notebook, name: str, views: list[str]) -> None:
        steps = [step for step, names in self._plan.binds.items() if name in names]
        cell = cell_of(steps[-1]) if steps else -1
        report = notebook.run("", do="check", name=name, view=views[0], cell=cell)
        status = self._findings.take_check(name, report, is_first=views[0] == _IN_JUPYTER)
        del views[0]
        has_run = report["outcomes"] and not any("error" in each for each in report["outcomes"])
        is_untouched = name in self._plan.stubs and not self._plan.dependencies.of(name)
        if (
            status == "right"
            or (status == "not attempted" and is_untouched)
            or (has_run and self._plan.has_nothing_to_forgive(name))
        ):
            views.clear()

    def _go_on_leniently(self, failure: CellFailed) -> None:
        """The notebook may have broken a library that the checks need. That run puts it back."""
        unchecked = [name for name, views in self._untried.items() if _IN_JUPYTER in views]
        if not unchecked:
            raise failure
        for name in unchecked:
            self._untried[name].remove(_IN_JUPYTER)
            self._findings.refuse(name, f"could not be checked as in Jupyter ({failure})")

    def _learn_from(self, loss: KernelLost) -> None:
        step, reason = loss.step, loss.reason
        # A kernel may be killed from outside. A step is blamed only if it does it again.
        if reason == CRASHED and step not in self._crashed_once:
            self._crashed_once.add(step)
        elif step in self._keys:
            self._findings.take_loss(step, reason)
            if reason == CROWDED:  # any cell may have started them
                self._findings.refuse(step, reason)
            views = self._untried[step]
            # The fault may lie in a helper that is mended below, so the next view gets a try.
            if self._retries and self._plan.dependencies.are_redefined(step):
                self._retries -= 1
                del views[:1]
            else:
                views.clear()
        elif step.replace(".", "", 1).isdecimal():
            self._findings.left_out[step] = reason
        else:
            raise loss
