"""The shell of Jupyter's own kernel, with no front end: nothing is drawn, asked or installed."""

import builtins
import getpass
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

from traitlets.config import Config

from course_tools.runner.kernel.journal import Journal

sys.modules["debugpy"] = None  # type: ignore[assignment]  # optional, and slow to import

from ipykernel import zmqshell  # noqa: E402
from ipykernel.ipkernel import IPythonKernel  # noqa: E402
from jupyter_client.session import Session  # noqa: E402

_INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
_INSTALLS = re.compile(rf"[^;&|\n]*\b(?:{'|'.join(_INSTALLERS)}|pip3) +(?:un)?install\b[^;&|\n]*")


class _Unheard(Session):
    def send(self, *_: Any, **__: Any) -> None:
        pass


class ZMQInteractiveShell(zmqshell.ZMQInteractiveShell):
    """Named like its parent, because code tells by this name that it is in a notebook."""

    journal: Journal
    runs_commands = False
    _depth = 0
    _goes_on: Callable[[], bool] | None = None

    def move_in(self, folder: str, journal: Journal, *, runs_commands: bool) -> None:
        self.journal, self.runs_commands = journal, runs_commands
        self.home_dir = folder
        self.db = type(self.db)(os.path.join(folder, ".db"))
        self.user_ns["_dh"][:] = [os.getcwd()]

    async def execute(self, source: str, goes_on: Callable[[], bool] | None = None) -> None:
        """Run a cell as ipykernel does. `goes_on` is asked before each of its statements."""
        self._goes_on = goes_on
        if not sys.stdout or not sys.stderr or sys.stdout.closed or sys.stderr.closed:
            self.journal.new_streams()
        try:
            if "await" in source or "async" in source:
                python = self.transform_cell(source)
                if self.should_run_async(source, transformed_cell=python):
                    await self.run_cell_async(source, store_history=True, transformed_cell=python)
                    self.events.trigger("post_execute")
                    return
            self.run_cell(source, store_history=True)
        except Exception as error:
            self.journal.raised(error)
        finally:
            self.journal.end()

    async def run_code(self, *arguments: Any, **named: Any) -> bool:
        """IPython calls this for each top-level statement. True ends the cell."""
        if not self._depth and self._goes_on and not self._goes_on():
            return True
        self._depth += 1  # `%%capture` runs a cell within the cell
        try:
            return bool(await super().run_code(*arguments, **named))
        finally:
            self._depth -= 1
            if self._goes_on:
                self.journal.end()

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.journal.raised(error)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def system(self, cmd: str) -> None:
        """IPython's own needs a terminal, and the sandbox has none."""
        command = self.var_expand(cmd, depth=1)
        if _INSTALLS.fullmatch(command):
            self.skip("installing")
        elif not self.runs_commands:
            self.skip("a shell command")
            self.journal.refuse("has a shell command, which is not run without a sandbox")
        else:
            with tempfile.TemporaryFile("w+", errors="replace") as output:
                ended = subprocess.run(command, shell=True, stdout=output, stderr=output)
                output.seek(0)
                sys.stdout.writelines(output)
            self.user_ns["_exit_code"] = ended.returncode

    def skip(self, what: str) -> None:
        self.journal.remarks[f"{what} was skipped"] = None

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> Any:
        return super().enable_matplotlib("inline")


@cache
def the_shell() -> ZMQInteractiveShell:
    config = Config()
    config.HistoryManager.enabled = False
    kernel = IPythonKernel(config=config, session=_Unheard(), shell_class=ZMQInteractiveShell)
    shell: Any = kernel.shell
    kernel.do_shutdown = lambda *_, **__: shell.skip("a restart")  # type: ignore[method-assign]
    shell.db.keys()  # made on first use, in a folder that a kernel cannot write to
    shell.extension_manager.load_extension("storemagic")
    # Nobody sees these, and they would take most of the time.
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.InteractiveTB.structured_traceback = lambda *_, **__: []
    for name in _INSTALLERS:
        shell.register_magic_function(lambda line: shell.skip("installing"), magic_name=name)
    builtins.input = getpass.getpass = _no_input
    shell.run_cell("def warm(): pass\nwarm()")  # IPython imports much on first use
    del shell.user_ns["warm"]
    return shell


def _no_input(*_: Any, **__: Any) -> NoReturn:
    raise EOFError("input() has nobody to ask while grading")
