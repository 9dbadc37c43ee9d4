"""A kernel's processes: find them, measure them and kill them."""

import os
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil

from course_tools.runner import limits

_RESTING = (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)


class Usage(NamedTuple):
    seconds: float  # of processor time
    is_too_big: bool
    is_alone: bool
    is_held_up: bool  # by something other than its own sleep: no free core, a disk, a suspension


def usage(pid: int) -> Usage | None:
    """None once the kernel has ended."""
    members = _members(pid)
    seconds, memory = 0.0, 0
    states: dict[int, str] = {}
    for process in members:
        with suppress(psutil.Error):
            # Only Linux tells a process that waits for a core from one that sleeps.
            threads = (
                [psutil.Process(each.id) for each in process.threads()] if psutil.LINUX else []
            )
            states |= {each.pid: each.status() for each in [process, *threads]}
            seconds += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    if memory > limits.MEMORY and 1 < len(members) <= limits.PROCESSES:
        with suppress(psutil.Error):  # forks share most of their memory; this count is slower
            sizes = [process.memory_full_info() for process in members]
            memory = sum(getattr(size, "pss", size.uss) for size in sizes)
    if not members or states.get(pid) == psutil.STATUS_ZOMBIE:
        return None
    stopped = psutil.STATUS_STOPPED in states.values()
    waiting = psutil.LINUX and any(state not in _RESTING for state in states.values())
    too_big = memory > limits.MEMORY or len(members) > limits.PROCESSES
    return Usage(seconds, too_big, len(members) == 1, stopped or waiting)


def kill(pid: int) -> None:
    strays = []
    with suppress(psutil.Error):
        kernel = psutil.Process(pid)
        strays = [kernel, *kernel.children(recursive=True)]  # with no sandbox, some leave the group
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for process in strays:
        with suppress(psutil.Error):
            process.kill()


def _members(pid: int) -> list[psutil.Process]:
    """A kernel leads a process group, which holds its orphans too."""
    try:
        found = [psutil.Process(pid)]
        if sys.platform == "win32":
            return found + found[0].children(recursive=True)
    except psutil.Error:
        return []
    for other in psutil.pids():
        with suppress(OSError, psutil.Error):
            if other not in (0, pid) and os.getpgid(other) == pid:
                found.append(psutil.Process(other))
    return found
