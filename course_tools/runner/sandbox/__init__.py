"""Confine a kernel, and every program that it starts, with what the Linux kernel enforces."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from course_tools.runner.sandbox import landlock, privileges, readable, seccomp, semaphores


@dataclass(frozen=True)
class Confinement:
    """What a kernel is to be kept from."""

    landlock_version: int | None  # none where there is no sandbox
    hidden: tuple[str, ...]
    user: str | None
    readable: tuple[str, ...] = ()  # the launcher works these out

    @property
    def is_sandboxed(self) -> bool:
        return self.landlock_version is not None


def missing() -> str | None:
    """Say why this system offers no sandbox, if it offers none."""
    if not landlock.version():
        return "it needs Linux 5.13 or later, with Landlock switched on"
    return None if seccomp.is_available() else "it needs the system's libseccomp"


def confinement(hidden: Iterable[Path], user: str | None) -> Confinement:
    paths = tuple(os.path.realpath(path) for path in hidden)
    return Confinement(None if missing() else landlock.version(), paths, user)


def restrict_files(confinement: Confinement, home: str, sockets: str) -> None:
    """Take the first step in, before the kernel has threads: Landlock holds only later ones.

    There is no way back. If any part fails, the error keeps student code from running.
    """
    version = confinement.landlock_version
    if version and len(os.listdir("/proc/self/task")) > 1:
        raise RuntimeError("a library has started a thread, which the sandbox would not hold")
    if confinement.user:
        privileges.become(confinement.user, [home, sockets], keep_reading=bool(version))
    if sys.platform == "linux":
        privileges.end_with_parent()
    if version:
        privileges.drop()
        opened = [*confinement.readable, f"/proc/{os.getpid()}"]
        landlock.restrict(version, opened, writable=[home, os.devnull], sockets=sockets)
        semaphores.keep_in_memory()
    elif confinement.user:
        for path in (Path(os.__file__).parent, *readable.PACKAGES):
            if not os.access(path, os.R_OK):
                raise RuntimeError(f"the user {confinement.user} cannot read {path}")


def restrict_calls(confinement: Confinement) -> None:
    """Take the second step, once the kernel listens. From here on no thread can open a socket."""
    if confinement.landlock_version:
        seccomp.restrict(confinement.landlock_version)
