"""A kernel's processes: find them, measure them and kill them."""

import os
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil

from course_tools.runner import limits

# Only Linux tells a process that waits for a core from one that sleeps.
SEES_WAITING = psutil.LINUX
_RESTING = {psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE}


class Usage(NamedTuple):
    """What a kernel uses, together with the programs that it has started."""

    seconds: float  # of processor time
    memory: int
    processes: int
    is_held_up: bool  # by something other than its own sleep: no free core, a disk, a suspension


def usage(pid: int, memory_limit: int) -> Usage | None:
    """Measure a kernel, or give None once it has ended."""
    members = _members(pid)
    seconds = 0.0
    memory = 0
    states: set[str] = set()
    for process in members:
        with suppress(psutil.Error):
            if process.pid == pid and process.status() == psutil.STATUS_ZOMBIE:
                return None
            seconds += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
            states |= _states(process)
    if not members:
        return None
    if memory > memory_limit and 1 < len(members) <= limits.PROCESSES:
        with suppress(psutil.Error):  # forks share most of their memory; this count is slower
            sizes = [process.memory_full_info() for process in members]
            memory = sum(getattr(size, "pss", size.uss) for size in sizes)
    is_waiting = SEES_WAITING and not states <= _RESTING
    return Usage(seconds, memory, len(members), is_waiting or psutil.STATUS_STOPPED in states)


def idle_seconds() -> float:
    """Add up the time for which the machine's cores have had nothing to do."""
    return float(sum(core.idle for core in psutil.cpu_times(percpu=True)))


def own_memory(pid: int) -> int:
    """Measure the memory of the kernel alone, which is quick."""
    try:
        return int(psutil.Process(pid).memory_info().rss)
    except psutil.Error:
        return 0


def kill(pid: int) -> None:
    """End a kernel, and every program that it has started."""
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


def _states(process: psutil.Process) -> set[str]:
    states = {process.status()}
    for thread in process.threads() if psutil.LINUX else []:
        with suppress(psutil.Error):
            states.add(psutil.Process(thread.id).status())
    return states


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
