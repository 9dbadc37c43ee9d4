"""Tell the watchdog what is running, in case it never ends, and keep what each step did."""

import builtins
import os
import sys
from collections import Counter
from json import dumps
from multiprocessing.connection import Connection
from typing import Any

import psutil

from course_tools.runner import limits
from course_tools.runner.reading.statements import describe_unparsable
from course_utils.grading._probe import Sink, describe

# On the student's machine the file, module, network or keyboard may well have been there.
_WITHHELD = (OSError, ModuleNotFoundError, EOFError)


class Journal:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._process = psutil.Process()
        self._builtins = {name: value for name, value in vars(builtins).items() if name != "_"}
        self.step = ""
        self.errors: dict[str, str] = {}
        self.refused: dict[str, str] = {}  # what the grader withheld, or may have
        self.remarks: dict[str, None] = {}
        self.lacking: set[str] = set()  # names that the step did not find
        self._printed: Counter[str] = Counter()
        self.new_streams()

    def tell(self, kind: str, text: str = "") -> None:
        message = dumps([kind, text]).encode()
        if len(message) > limits.REPORT:
            self._give_up()
        self._connection.send_bytes(message)

    def new_streams(self) -> None:
        sys.stdout = self._output = Sink()
        sys.stderr = Sink()

    def begin(self, step: str) -> None:
        self.step, self.lacking = step, set()
        self.tell("step", step)

    def end(self) -> None:
        builtins.__dict__.update(self._builtins)  # neither IPython nor the grader runs without
        self._printed[self.step] += self._output.lines
        self._output.lines = 0
        if self._process.memory_info().rss > limits.MEMORY_KEPT:
            self._give_up()

    def raised(self, error: BaseException) -> None:
        builtins.__dict__.update(self._builtins)
        text = describe_unparsable(error) if isinstance(error, SyntaxError) else describe(error)
        self.errors.setdefault(self.step, text)
        if isinstance(error, NameError) and error.name:
            self.lacking.add(error.name)
        causes = [error, error.__cause__, error.__context__]
        if any(isinstance(c, _WITHHELD) and not isinstance(c, FileExistsError) for c in causes):
            self.refused[self.step] = f"raised {text}"

    def refuse(self, what: str) -> None:
        self.refused.setdefault(self.step, what)

    def report(self) -> dict[str, Any]:
        return {
            "errors": self.errors,
            "refused": self.refused,
            "remarks": list(self.remarks),
            "printed": self._printed,
        }

    def _give_up(self) -> None:
        self.tell("too big")
        os._exit(0)
