"""Time each step of a kernel, and say when it has gone over a limit."""

from enum import Enum, auto
from time import monotonic

from course_tools.runner import limits, processes
from course_tools.runner.limits import Limits

TICK = 0.1  # seconds between two looks at a kernel
_BUSY_TICK = TICK / 4  # what a tick counts for if the kernel may have been waiting for a core
_PATIENCE = 600.0  # seconds on the clock with no progress, after which the machine is at fault


class Stop(Enum):
    """Why a kernel was lost."""

    CRASHED = auto()
    TOO_SLOW = auto()
    TOO_BIG = auto()
    CROWDED = auto()  # too big or too many, together with the programs that it started


class KernelLost(Exception):
    """The kernel has ended, or has to be stopped."""

    def __init__(self, stop: Stop) -> None:
        super().__init__(stop.name)
        self.stop = stop


class Watchdog:
    """Only the time that code computes or sleeps counts, so a busy machine costs no points."""

    def __init__(self, pid: int, limits: Limits) -> None:
        self._pid = pid
        self._limits = limits
        self._last_look = self._last_progress = monotonic()
        so_far = processes.usage(pid, limits.memory)  # the kernel's own start is part of no step
        self._processor_seconds = so_far.seconds if so_far else 0.0
        self._idle_seconds = processes.idle_seconds()
        self._allowed = 0.0
        self.seconds = 0.0  # that the current step has used

    def begin(self, allowed: float) -> None:
        """Start the clock for a step that is stopped after so many seconds."""
        self._allowed = allowed
        self.seconds = 0.0

    def look(self) -> None:
        """Raise KernelLost if the step cannot go on. Calling more often than TICK costs nothing."""
        now = monotonic()
        if now - self._last_look < TICK:
            return
        self._last_look = now
        usage = processes.usage(self._pid, self._limits.memory)
        if usage is None:
            raise KernelLost(Stop.CRASHED)
        computed = usage.seconds - self._processor_seconds
        self._processor_seconds = usage.seconds
        used = max(computed, 0 if usage.is_held_up else self._seconds_asleep())
        self.seconds += used
        if usage.memory > self._limits.memory or usage.processes > limits.PROCESSES:
            raise KernelLost(Stop.TOO_BIG if usage.processes == 1 else Stop.CROWDED)
        if self.seconds > self._allowed:
            raise KernelLost(Stop.TOO_SLOW)
        if used:
            self._last_progress = now
        elif now - self._last_progress > _PATIENCE:
            raise RuntimeError("the kernel was given no time to run")

    def require_room(self) -> None:
        """Raise KernelLost if a step that has ended holds on to too much memory."""
        if processes.own_memory(self._pid) > self._limits.memory_kept:
            raise KernelLost(Stop.TOO_BIG)

    def _seconds_asleep(self) -> float:
        """Estimate how much of the last tick the kernel slept, if it did not compute.

        Where the system does not say, an idle core shows that the kernel was not waiting for one.
        Some time counts even with every core busy, so that an endless sleep still ends.
        """
        if processes.SEES_WAITING:
            return TICK
        before, self._idle_seconds = self._idle_seconds, processes.idle_seconds()
        return min(max(self._idle_seconds - before, _BUSY_TICK), TICK)
