"""The one process that starts kernels and clears up after them.

It imports the libraries once. It is never sent a check or a notebook, and gets none of the
instructor's environment, so a kernel forked from it finds none of them in its memory.
"""

import gc
import multiprocessing
import os
import pickle
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, Any

from course_tools.runner import processes
from course_tools.runner.sandbox import Confinement, readable

# Forking is unsafe with macOS's system libraries, and Windows has no fork.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# The launcher has to outlive the command, to clear up, so Ctrl-C must not reach it or its kernels.
if sys.platform == "win32":
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _DETACHED: dict[str, Any] = {"start_new_session": True}


class Launcher:
    """The command's end of that process. Any thread may use it."""

    def __init__(self, preload: list[str], confinement: Confinement) -> None:
        self._settings = START_METHOD, preload, confinement
        self._lock = threading.Lock()
        self._closed = False
        self._open()

    def start_kernel(self, data: Mapping[str, bytes]) -> tuple[int, Any]:
        """Start a kernel beside a copy of `data`. Return its process id, and how to connect."""
        with self._lock:
            if self._closed:
                raise RuntimeError("grading was stopped")
            try:
                return self._ask_for_kernel(data)
            except (EOFError, OSError):  # the launcher was killed from outside
                self._shut()
                self._open()
                return self._ask_for_kernel(data)

    def end_kernel(self, pid: int) -> None:
        with self._lock, suppress(OSError, ValueError):  # a launcher that has ended has cleared up
            self._send(pid)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._shut()

    def _ask_for_kernel(self, data: Mapping[str, bytes]) -> tuple[int, Any]:
        self._send(dict(data))
        pid, connection = pickle.load(self._replies)
        return pid, connection

    def _open(self) -> None:
        self._scratch = mkdtemp(prefix="grade-")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import launch; launch()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._scratch,
            env=_environment(self._scratch),
            **_DETACHED,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._send(self._settings)

    def _shut(self) -> None:
        with suppress(OSError):
            self._requests.close()
        self._process.wait()
        self._replies.close()
        _remove(self._scratch)

    def _send(self, request: Any) -> None:
        _write(self._requests, request)


def launch() -> None:
    """Start a kernel for each set of data files that is read, and end one for each process id."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    scratch = os.getcwd()
    kernels: dict[int, tuple[Any, str]] = {}

    def end(pid: int) -> None:
        if pid in kernels:
            process, folder = kernels.pop(pid)
            processes.kill(pid)
            process.join()
            process.close()
            _remove(folder)

    try:
        from course_tools.runner.in_kernel.start import prepare, serve

        method, preload, confinement = pickle.load(requests)
        context: Any = multiprocessing.get_context(method)
        confinement = prepare(preload, confinement, Path(scratch))
        gc.freeze()  # collecting would copy every page that a fork shares
        while True:
            request = pickle.load(requests)
            if isinstance(request, int):
                end(request)
                continue
            folder = mkdtemp(prefix="", dir=scratch)
            connection = _new_connection(folder)
            arguments = connection, folder, preload, confinement, request
            process = context.Process(target=serve, args=arguments)
            process.start()
            kernels[process.pid] = process, folder
            _write(replies, (process.pid, connection))
    except (EOFError, BrokenPipeError):
        pass  # the pipes close however the command ends, even by a kill
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        for pid in list(kernels):
            end(pid)
        os.chdir(os.path.dirname(scratch))  # Windows cannot remove a process's working folder
        _remove(scratch)
        os._exit(0)


def _new_connection(folder: str) -> dict[str, Any]:
    """Choose where a kernel listens: on sockets in its folder, or on Windows on local ports."""
    from jupyter_client.connect import write_connection_file

    file = os.path.join(folder, "kernel.json")
    key = secrets.token_hex(16).encode()
    if sys.platform == "win32":
        return dict(write_connection_file(file, ip="127.0.0.1", key=key)[1])
    prefix = os.path.join(folder, "s")  # on macOS, a socket's path has at most 103 bytes
    return dict(write_connection_file(file, transport="ipc", ip=prefix, key=key)[1])


def _write(stream: IO[bytes], message: Any) -> None:
    pickle.dump(message, stream)
    stream.flush()


def _remove(folder: str) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)


def _environment(scratch: str) -> dict[str, str]:
    """Give the launcher, and so every kernel, nothing of the instructor's but search paths."""
    # Windows and some Python builds cannot start without these.
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH")
    folders = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR")
    programs = [os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)]
    modules = [os.path.abspath(path) for path in sys.path[1:]]
    ours = [str(each.parent) for each in readable.PACKAGES if str(each.parent) not in modules]
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(folders, scratch),
        **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
        "LOKY_MAX_CPU_COUNT": "1",
        "JOBLIB_MULTIPROCESSING": "0",
        "PATH": os.pathsep.join(programs),
        "PYTHONPATH": os.pathsep.join(ours + modules),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONBREAKPOINT": "0",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PIP_NO_INDEX": "1",
        "PIP_DRY_RUN": "1",
    }
