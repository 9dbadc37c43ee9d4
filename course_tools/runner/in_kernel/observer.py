"""Note what each cell does, and add a report to its output."""

import builtins
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from json import dumps, loads  # by name, since a student's code may replace them in their module
from typing import Any

from IPython.core.error import StdinNotImplementedError

from course_tools.runner import limits
from course_tools.runner.messages import MEDIA_TYPE, TOPIC, Report
from course_tools.runner.reading.statements import describe_unparsable
from course_utils.grading._outcomes import describe
from course_utils.grading._probe import Sink

# On the student's machine the file, module, network or keyboard may well have been there.
_WITHHELD = (OSError, ModuleNotFoundError, EOFError, StdinNotImplementedError)

Request = dict[str, Any]


class Observer:
    """Watches every cell that one kernel executes from now on."""

    def __init__(self, shell: Any) -> None:
        self._kernel = shell.kernel
        self._builtins = {name: value for name, value in vars(builtins).items() if name != "_"}
        self._report = Report()
        self.around_cell: Callable[[str, Request], AbstractContextManager[None]] | None = None
        self.new_streams()
        shell.events.register("post_run_cell", self._note_error)
        self._execute = self._kernel.do_execute
        self._kernel.do_execute = self._observed

    @property
    def request(self) -> Request:
        """What the runner has sent along with the current cell."""
        return dict(loads(self._kernel.get_parent("shell")["metadata"].get(TOPIC, "{}")))

    def new_streams(self) -> None:
        """Count what is printed, and send none of it."""
        sys.stdout = self._output = Sink()
        sys.stderr = Sink()

    def reply(self, reply: Any) -> None:
        self._report = replace(self._report, reply=reply)

    def skip(self, what: str) -> None:
        if what not in self._report.skipped:
            self._report = replace(self._report, skipped=(*self._report.skipped, what))

    def refuse(self, what: str) -> None:
        if not self._report.refusal:
            self._report = replace(self._report, refusal=what)

    def suspect(self, error: BaseException) -> None:
        """Note an error as a refusal if the student may not have had it on their own machine."""
        for cause in (error, error.__cause__, error.__context__):
            if isinstance(cause, _WITHHELD) and not isinstance(cause, FileExistsError):
                self._report = replace(self._report, refusal=f"raised {describe(error)}")

    async def _observed(self, code: str, **options: Any) -> Any:
        around = self.around_cell(code, self.request) if self.around_cell else nullcontext()
        try:
            with around:
                try:
                    return await self._execute(code, **options)
                finally:
                    self._restore_builtins()
        finally:
            self._send_report()

    def _restore_builtins(self) -> None:
        builtins.__dict__.update(self._builtins)  # neither ipykernel nor we can run without

    def _note_error(self, result: Any) -> None:
        self._restore_builtins()
        if result is None or result.success or self._report.error:
            return
        error = (
            result.error_in_exec if result.error_before_exec is None else result.error_before_exec
        )
        text = describe_unparsable(error) if isinstance(error, SyntaxError) else describe(error)
        lacking = error.name if isinstance(error, NameError) else None
        self._report = replace(self._report, error=text, lacking=lacking)
        self.suspect(error)

    def _send_report(self) -> None:
        report = replace(self._report, printed=self._output.lines)
        self._report = Report()
        self._output.lines = 0
        if not all(stream and not stream.closed for stream in (sys.stdout, sys.stderr)):
            self.new_streams()
        if report == Report():
            return
        text = dumps(vars(report))
        if len(text) > limits.REPORT:
            text = dumps(vars(Report(is_too_big=True)))
        content = {"data": {MEDIA_TYPE: text}, "metadata": {}}
        # Not through `display`, which `%%capture` and output widgets intercept.
        kernel = self._kernel
        kernel.send_response(kernel.iopub_socket, "display_data", content, ident=TOPIC.encode())
