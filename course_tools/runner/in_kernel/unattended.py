"""Fit the kernel for a run that nobody watches: nothing is rendered, installed or restarted."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any, NoReturn

from course_tools.runner.in_kernel.observer import Observer
from course_utils import grading

_INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
_INSTALLS = re.compile(rf"[^;&|\n]*\b(?:{'|'.join(_INSTALLERS)}|pip3) +(?:un)?install\b[^;&|\n]*")


class StandIn:
    """Takes the place of `self_check`, whose verdicts nobody would read."""

    def __init__(self, on_check: Callable[[Any], None] | None) -> None:
        self._on_check = on_check

    def __call__(self, name: Any) -> None:
        if self._on_check:
            self._on_check(name)

    def score(self) -> None:
        pass


def make_unattended(shell: Any, observer: Observer, stand_in: StandIn) -> None:
    grading.SelfCheck = lambda *_, **__: stand_in  # type: ignore[assignment, misc]
    shell.user_ns["self_check"] = stand_in

    # Nobody sees figures, tables and tracebacks, and they would take most of the time.
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.InteractiveTB.structured_traceback = lambda *_, **__: []
    enable_matplotlib = shell.enable_matplotlib
    shell.enable_matplotlib = lambda gui=None: enable_matplotlib("inline")

    shell.ask_exit = _exit_the_cell
    shell.kernel.do_shutdown = lambda *_, **__: observer.skip("a restart")
    for name in _INSTALLERS:
        shell.register_magic_function(lambda _: observer.skip("installing"), magic_name=name)


def replace_shell_commands(shell: Any, observer: Observer, *, may_run: bool) -> None:
    """Run `!` commands with no terminal, which the sandbox lacks, unless they install something."""

    def system(command: str) -> None:
        expanded = shell.var_expand(command, depth=1)
        if _INSTALLS.fullmatch(expanded):
            observer.skip("installing")
        elif may_run:
            shell.user_ns["_exit_code"] = _run_command(expanded)
        else:
            observer.skip("a shell command")
            observer.refuse("has a shell command, which is not run without a sandbox")

    shell.system = system


def _run_command(command: str) -> int:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        ended = subprocess.run(command, shell=True, stdout=output, stderr=output)
        output.seek(0)
        sys.stdout.writelines(output)
    return ended.returncode


def _exit_the_cell() -> NoReturn:
    raise SystemExit
