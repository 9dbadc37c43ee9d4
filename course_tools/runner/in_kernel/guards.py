"""Keep a kernel's accidents inside its folder, and note what it was refused.

These guards see only what goes through Python. The sandbox, where there is one, holds the rest.
"""

import os
import sys
from socket import AF_INET, AF_INET6
from typing import Any

from course_tools.runner import limits
from course_tools.runner.in_kernel.observer import Observer
from course_tools.runner.sandbox import Confinement

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# Audit events, and how many of their first arguments are paths that they change.
_CHANGES = {"os.rename": 2, "os.link": 2, "os.symlink": 2, "shutil.rmtree": 1} | {
    f"os.{call}": 1 for call in ("remove", "rmdir", "mkdir", "truncate", "chmod", "chown", "utime")
}
_PROGRAMS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn"}
_NETWORK = {"socket.__new__", "socket.getaddrinfo"}
_WATCHED = frozenset({"open", *_CHANGES, *_PROGRAMS, *_NETWORK})
_PROBED_BY_LIBRARIES = ("/proc/", "/sys/", "/etc/", "/dev/")
_OUTSIDE = "uses a file outside its folder"


def limit_resources() -> None:
    """Have the system refuse a huge file, and on Linux a huge array."""
    if sys.platform != "win32":
        import resource

        caps = {resource.RLIMIT_FSIZE: limits.WRITTEN_FILE, resource.RLIMIT_CORE: 0}
        if sys.platform == "linux":  # refuses a huge array at once; elsewhere the watch ends it
            caps[resource.RLIMIT_DATA] = 2 * limits.MEMORY
        for kind, cap in caps.items():
            _, hard = resource.getrlimit(kind)
            cap = cap if hard == resource.RLIM_INFINITY else min(cap, hard)
            resource.setrlimit(kind, (cap, cap))


def watch(folder: str, confinement: Confinement, observer: Observer) -> None:
    """Refuse what leaves the folder, and note it even if the student's code catches the error."""
    own = (_as_prefix(folder), _as_prefix(os.devnull))
    hidden = tuple(os.path.join(path, "") for path in confinement.hidden)
    readable = (*(os.path.join(path, "") for path in confinement.readable), *_PROBED_BY_LIBRARIES)
    is_sandboxed = confinement.is_sandboxed

    def require_own(path: Any, is_changed: bool) -> None:
        if isinstance(path, int) or (place := _as_prefix(path)).startswith(own):
            return
        is_library = place.startswith(readable)
        is_notebook = place[:-1].lower().endswith(".ipynb")
        if is_changed or is_notebook or (place.startswith(hidden) and not is_library):
            observer.refuse(_OUTSIDE)
            raise PermissionError("while it is graded, a notebook has to stay in its own folder")
        if is_sandboxed and not is_library:
            observer.refuse(_OUTSIDE)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _WATCHED:
            return
        if event == "open":
            require_own(arguments[0], bool(arguments[2] & _WRITING))
        elif event in _CHANGES:
            for path in arguments[: _CHANGES[event]]:
                require_own(path, True)
        elif event in _PROGRAMS:
            observer.refuse("starts a program, which may not do here what it did for the student")
            if not is_sandboxed:
                raise PermissionError("without a sandbox, a notebook cannot start a program")
        elif is_sandboxed and (
            event != "socket.__new__" or arguments[1] in (-1, AF_INET, AF_INET6)
        ):
            observer.refuse("uses the network")

    sys.addaudithook(audit)


def _as_prefix(path: Any) -> str:
    return os.path.join(os.path.realpath(os.fsdecode(path)), "")
