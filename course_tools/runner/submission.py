"""Grade one submission: test each task as in Jupyter, and those that fail once more, leniently."""

import pytest

from course_tools.runner import findings
from course_tools.runner.exercise_tests import ExerciseFile, run_tests
from course_tools.runner.kernels import GradingKernel
from course_tools.runner.launcher import Launcher
from course_tools.runner.logbook import Logbook, OutOfTime
from course_tools.runner.reading.plan import read_plan
from course_tools.runner.results import Result, Review
from course_tools.runner.runs import JupyterRun, LenientRun
from course_tools.runner.scheme import Scheme, Work


def grade_submission(
    scheme: Scheme, work: Work, session: pytest.Session, launcher: Launcher
) -> Result:
    """Run a notebook's tests. A task earns the points of the better run."""
    log = Logbook(scheme, work, read_plan(scheme, work.code))
    failing = list(scheme.checks)
    try:
        for kind_of_run in (JupyterRun, LenientRun):
            file = ExerciseFile.from_parent(
                session,
                path=session.path / "submission.ipynb",  # only a name: nothing is read from it
                log=log,
                checks=failing,
                kind_of_run=kind_of_run,
                start_kernel=lambda: GradingKernel(launcher, scheme.limits, scheme.data),
            )
            failed = [test.check for test in run_tests(file) if not test.has_passed]
            if kind_of_run is JupyterRun:
                log.in_jupyter = dict(log.reports)
            failing = [check for check in failed if _may_be_an_accident(check.name, log)]
    except OutOfTime as reason:
        return Result(notes=findings.notes_on(log), review=Review(str(reason), is_final=False))
    return findings.result_of(log)


def _may_be_an_accident(name: str, log: Logbook) -> bool:
    """Tell whether another state of the notebook could mend an answer. In doubt, it could."""
    plan = log.plan
    has_given_cells = {source.strip() for source in plan.code}.issuperset(log.scheme.given)
    if not has_given_cells or not plan.dependencies.stands_alone(name):
        return True
    if name in plan.stubs:  # it may have replaced an attempt
        return name in plan.attempted or name in plan.syntax_errors
    attempt = log.judged[name][0].trial.attempt
    return attempt is None or attempt.has_errors
