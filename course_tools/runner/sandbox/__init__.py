"""Confine a kernel, and every program that it starts, with what the Linux kernel enforces."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from course_tools.runner.sandbox import landlock, privileges, readable, seccomp, semaphores


@dataclass
class Confinement:
    landlock_version: int  # 0 where there is no sandbox
    hidden: list[str]
    user: str | None
    readable: list[str] = field(default_factory=list)  # the launcher fills this in


def missing() -> str:
    """Why this system offers no sandbox, or "" if it offers one."""
    if not landlock.version():
        return "it needs Linux 5.13 or later, with Landlock switched on"
    return "" if seccomp.is_available() else "it needs the system's libseccomp"


def notice() -> str:
    """What the instructor has to know before grading starts, or "" if there is a sandbox."""
    return missing() and (
        f"There is no sandbox here: {missing()}. Students' code is guarded against accidents "
        "only, and their shell commands are not run. If you do not trust it, grade in a container."
    )


def confinement(hidden: Iterable[Path], user: str | None) -> Confinement:
    paths = [os.path.realpath(path) for path in hidden]
    return Confinement(0 if missing() else landlock.version(), paths, user)


def enter(confinement: Confinement, folder: str) -> None:
    """There is no way back. If any part fails, the error keeps student code from running."""
    version = confinement.landlock_version
    if version and len(os.listdir("/proc/self/task")) > 1:
        raise RuntimeError("a library has started a thread, which the sandbox would not hold")
    if confinement.user:
        privileges.become(confinement.user, folder, keep_reading=bool(version))
    if sys.platform == "linux":
        privileges.end_with_parent()
    if version:
        privileges.drop()
        opened = [*confinement.readable, f"/proc/{os.getpid()}"]
        landlock.restrict(version, opened, writable=[folder, os.devnull])
        seccomp.restrict(version)
        semaphores.keep_in_memory()
    elif confinement.user:
        for path in (Path(os.__file__).parent, *readable.PACKAGES):
            if not os.access(path, os.R_OK):
                raise RuntimeError(f"the user {confinement.user} cannot read {path}")
