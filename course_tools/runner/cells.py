"""Run cells on one kernel, each as a test of nbval's."""

from collections import defaultdict
from typing import Any

from nbformat import NotebookNode
from nbval.plugin import IPyNbCell, IPyNbFile

from course_tools.runner import limits
from course_tools.runner.kernels import WatchedKernel
from course_tools.runner.messages import ANSWER, MEDIA_TYPE, Report, report_from
from course_tools.runner.watchdog import KernelLost, Stop

# The first request adds the built-in name that the others use, since a short cell is quicker.
_FIRST_REQUEST = "__import__('course_tools.runner.in_kernel.requests', fromlist=['_']).answer()"
_REQUEST = f"{ANSWER}()"
# An error in a cell fails no task, and stored outputs and markers such as NBVAL_SKIP have no say.
_OPTIONS = defaultdict(bool, check_exception=True, check=False, skip=False)


class RequestFailed(RuntimeError):
    """Our own code in the kernel raised an error."""


class Cells:
    """The cells that go to one kernel. Each may depend on what the last one reported."""

    def __init__(self, file: IPyNbFile, kernel: WatchedKernel) -> None:
        self._file = file
        self._kernel = file.kernel = kernel
        self._count = 0

    @property
    def seconds(self) -> float:
        """The time that the kernel has used since `begin`."""
        return self._kernel.watchdog.seconds

    def begin(self, allowed: float) -> None:
        """Start a step of one or more cells, which is stopped after so many seconds."""
        self._kernel.watchdog.begin(allowed)
        self._kernel.bytes_received = 0

    def run(self, source: str, **request: Any) -> Report:
        """Run code from the notebook. `request` tells our code in the kernel what it is."""
        report, _ = self._test(source, request, is_ours=False)
        self._kernel.watchdog.require_room()
        return report

    def ask(self, method: str, **arguments: Any) -> Report:
        """Run a cell of our own, which calls a method of `in_kernel.requests.Requests`."""
        request = {"method": method, "arguments": arguments}
        source = _REQUEST if self._count else _FIRST_REQUEST
        report, error = self._test(source, request, is_ours=True)
        if error:
            raise RequestFailed(error)
        return report

    def close(self) -> None:
        self._kernel.stop()
        self._file.kernel = None

    def _test(
        self, source: str, request: dict[str, Any], *, is_ours: bool
    ) -> tuple[Report, str | None]:
        """Have nbval run a cell. Return our report in its outputs, and the error in them."""
        cell = NotebookNode(source=source, outputs=[], execution_count=None)
        test = IPyNbCell.from_parent(
            self._file,
            name=f"Cell {self._count}",
            cell_num=self._count,
            cell=cell,
            options=_OPTIONS,
        )
        self._count += 1
        self._kernel.request = request
        self._kernel.is_silent = is_ours
        report, error = Report(), None
        try:
            test.runtest()
            for output in test.test_outputs:
                if output.output_type == "error":
                    error = f"{output.ename}: {output.evalue}"[:200]
                else:
                    report = report_from(output.data[MEDIA_TYPE])
        except (ValueError, KeyError, TypeError):  # the student's code has sent nonsense
            raise KernelLost(Stop.CRASHED) from None
        if report.is_too_big or self._kernel.bytes_received > 2 * limits.REPORT:
            raise KernelLost(Stop.TOO_BIG)
        return report, error
