"""ipykernel's own application and shell, arranged so that a forked kernel starts quickly."""

import os
import sys
from functools import cache
from typing import Any, Self

sys.modules["debugpy"] = None  # type: ignore[assignment]  # optional, and slow to import

import ipykernel.debugger  # noqa: E402, F401  (every kernel would import it as it starts)
from ipykernel import kernelapp  # noqa: E402
from ipykernel.compiler import XCachingCompiler  # noqa: E402
from ipykernel.iostream import IOPubThread  # noqa: E402
from ipykernel.zmqshell import ZMQInteractiveShell  # noqa: E402
from traitlets.config import Config  # noqa: E402


@cache
def prepared_shell() -> Any:
    """Make the shell before any fork. It is a singleton, so ipykernel then takes this one."""
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Any = ZMQInteractiveShell.instance(config=config, compiler_class=XCachingCompiler)
    shell.db.keys()  # made on first use, in a folder that a kernel cannot write to
    shell.extension_manager.load_extension("storemagic")
    shell.run_cell("pass")  # IPython imports much on first use
    return shell


class GradingApp(kernelapp.IPKernelApp):
    """ipykernel's application, less its settings files and two listeners that nobody would use."""

    @classmethod
    def listening(cls, connection: Any, shell: Any, home: str) -> Self:
        """Open the kernel's sockets, and give the shell its new folders."""
        file = os.path.join(home, "kernel.json")
        app = cls.instance(connection_file=file, capture_fd_output=False, log_level="CRITICAL")
        app.log.disabled = True  # or else each message is formatted, for nobody
        app.load_connection_info(connection)
        app.initialize([])
        app.debug_shell_socket.close()  # it would try to connect again and again
        shell.kernel = app.kernel
        shell.home_dir = home
        shell.db = type(shell.db)(os.path.join(home, ".db"))
        shell.user_ns["_dh"][:] = [os.getcwd()]
        return app

    def parse_command_line(self, argv: Any = None) -> None:
        """There is none."""

    def load_config_file(self, *_: Any, **__: Any) -> None:
        """There are none in a new home."""

    def init_heartbeat(self) -> None:
        """The watchdog sees whether the kernel is alive."""

    def init_iopub(self, context: Any) -> None:
        """Open no TCP port for the output of forked processes."""

        def without_port(socket: Any, **options: Any) -> IOPubThread:
            return IOPubThread(socket, **{**options, "pipe": False})

        kernelapp.IOPubThread = without_port  # type: ignore[assignment, misc]
        super().init_iopub(context)
