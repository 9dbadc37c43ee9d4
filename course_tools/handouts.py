"""Find the tests in a student's own exercise or exam paper, which carries its checks with it."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pytest
from nbval.kernel import CURRENT_ENV_KERNEL_NAME

from course_tools.errors import UserError
from course_tools.exams.codes import codes_in
from course_tools.notebook_io import loaded_checks, read_json
from course_tools.runner.cells import RequestFailed
from course_tools.runner.exercise_tests import ExerciseFile, TaskTest
from course_tools.runner.kernels import OrdinaryKernel
from course_tools.runner.limits import Limits
from course_tools.runner.logbook import Logbook
from course_tools.runner.reading.plan import read_plan
from course_tools.runner.runs import StudentsRun
from course_tools.runner.scheme import Scheme, Work
from course_utils.grading._check import Check
from course_utils.grading._judge import Verdict
from course_utils.grading._probe import Probe
from course_utils.grading._stored_checks import decode_checks

# A student is waiting, so an endless loop is stopped sooner than the grader would stop it.
LIMITS = Limits(seconds=15, grace=1)

_INSTRUCTIONS = "**How this works.** Run the cells from the top."
_NO_CHECKS = (
    "The collapsed cell that holds the checks is gone. "
    "Copy it from a fresh copy of this notebook, and keep it near the top."
)


class PaperFile(ExerciseFile):
    """An exam paper, which can tell only whether an answer has the right form."""

    def test_of(self, check: Check, name: str) -> TaskTest:
        return FormTest.from_parent(self, name=name, check=check)


class FormTest(TaskTest):
    """Ask the paper's own check about one question."""

    def decide(self) -> Verdict:
        verdict = super().decide()
        if verdict.status != "answered":
            return verdict
        try:
            fault = self.parent.run.call("_fault_of_form", self.check.name)
        except RequestFailed as failure:
            return Verdict("wrong", f"The paper's own check has been changed ({failure}).")
        return Verdict("wrong", f"For the right form, {fault}") if fault else verdict


class Uncheckable(pytest.File):
    """An exercise whose checks cannot be read. It has one test, which fails."""

    def __init__(self, *, reason: str, **node: Any) -> None:
        super().__init__(**node)
        self.reason = reason

    def collect(self) -> Iterator[pytest.Item]:
        yield _ChecksAreThere.from_parent(self, name="checks")


class _ChecksAreThere(pytest.Item):
    parent: Uncheckable

    def runtest(self) -> None:
        pytest.fail(self.parent.reason, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def tests_of(
    path: Path, parent: pytest.Collector, kernel_name: str | None = None
) -> ExerciseFile | Uncheckable | None:
    """Collect a notebook's tests, or give None if it is no exercise and no paper."""
    try:
        notebook = read_json(path)
    except UserError:
        return None
    work = Work(
        code=[cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"],
        prose=[cell["source"] for cell in notebook["cells"] if cell["cell_type"] != "code"],
    )
    is_paper = _is_paper(work)
    if not is_paper and not _is_exercise(work, notebook["metadata"]):
        return None
    try:
        checks = _questions(work) if is_paper else _tasks(work, path.name)
    except ValueError as reason:
        return Uncheckable.from_parent(parent, path=path, reason=str(reason))
    scheme = Scheme(tuple(checks), LIMITS)
    kernel = kernel_name or CURRENT_ENV_KERNEL_NAME  # this Python is sure to have the course
    return (PaperFile if is_paper else ExerciseFile).from_parent(
        parent,
        path=path,
        log=Logbook(scheme, work, read_plan(scheme, work.code)),
        checks=checks,
        kind_of_run=StudentsRun,
        start_kernel=lambda: OrdinaryKernel(kernel, path.parent, LIMITS),
    )


def _is_paper(work: Work) -> bool:
    is_key = any(source.startswith("# Marking:") for source in work.code)
    return bool(codes_in([*work.prose, *work.code])) and not is_key


def _is_exercise(work: Work, metadata: Mapping[str, Any]) -> bool:
    """Any one sign will do: students delete cells, and editors strip metadata."""
    stamp = metadata.get("course")
    return (
        (isinstance(stamp, dict) and "handed_out" in stamp)
        or any(re.search(r"(?m)^self_check\b", source) for source in work.code)
        or any(text.startswith(_INSTRUCTIONS) for text in work.prose)
    )


def _tasks(work: Work, file_name: str) -> list[Check]:
    encoded = loaded_checks(work.code)
    checks = decode_checks(file_name, encoded) if encoded else []
    if not checks:
        raise ValueError(_NO_CHECKS)
    return checks


def _questions(work: Work) -> list[Check]:
    """Read a paper's questions from its `FORMS`, and their points from their headings."""
    forms = re.search(r"(?ms)^FORMS = (\{.*?^\})", "\n".join(work.code))
    try:
        names = list(ast.literal_eval(forms[1])) if forms else []
    except (ValueError, SyntaxError):
        names = []
    if not names:
        raise ValueError(_NO_CHECKS)
    points = {}
    for text in work.prose:
        if found := re.match(r"(?s)## [^\n]*\((\d+) points?\)\n.*\nSet `(\w+)` to", text):
            points[found[2]] = int(found[1])
    return [Check(Probe(name), points.get(name, 0)) for name in names]
