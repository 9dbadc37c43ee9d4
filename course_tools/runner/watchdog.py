"""Talk to one kernel, and stop it when it goes over a limit."""

import json
import threading
from typing import Any, Self

from course_tools.runner import family, limits
from course_tools.runner.launcher import Launcher

_TICK = 0.1
_PATIENCE = 600.0  # seconds on the clock, after which the fault is taken to be the machine's
CRASHED = "ended the kernel"
TOO_BIG = "went over the memory limit"
CROWDED = "went over the limit of memory or processes, with the programs that were running"


class KernelLost(Exception):
    """A step ended the kernel, or had to be stopped."""

    def __init__(self, step: str, reason: str) -> None:
        super().__init__(f"{step or 'the start'} {reason}")
        self.step, self.reason = step, reason


class Clock:
    """The time that one submission has used, over all its kernels."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.too_slow = f"went over the time limit of {limit:g} s"
        self.spent = 0.0  # without the grace that steps were given
        self.slow: set[str] = set()  # steps that went over the limit, but showed no endless loop

    @property
    def has_run_out(self) -> bool:
        return self.spent > limits.SECONDS_IN_ALL * self.limit


class WatchedKernel:
    """Only the time that the code computes or sleeps counts, so a busy machine costs nothing."""

    def __init__(self, launcher: Launcher, clock: Clock) -> None:
        self._launcher, self._clock = launcher, clock
        self._step = ""
        self._charged = self._charged_at_return = 0.0
        self._ticks = 0
        self._is_working = False
        self._loss: Exception | None = None
        self._done = threading.Event()
        self._watcher = threading.Thread(target=self._watch)

    def __enter__(self) -> Self:
        self._pid, self._connection = self._launcher.start_kernel()
        self._watcher.start()
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error:  # the launcher may be what has ended
            family.kill(self._pid)
        self._done.set()
        self._watcher.join()
        self._launcher.end_kernel(self._pid)
        self._connection.close()

    def execute(self, source: str, metadata: dict[str, Any]) -> tuple[str, str]:
        """Run a cell: ("report", JSON), or ("error", text) if the grader's own part failed."""
        try:
            self._connection.send_bytes(json.dumps([source, metadata]).encode())
            while True:
                # Never pickle: student code can write here.
                kind, text = map(str, json.loads(self._connection.recv_bytes(limits.REPORT)))
                if kind == "step":
                    self._begin(text[:200])
                elif kind == "returned":
                    self._charged_at_return = self._charged
                elif kind == "too big":
                    raise KernelLost(self._step, TOO_BIG)
                else:
                    self._begin(self._step)
                    self._is_working = False
                    return kind, text
        except (OSError, EOFError, ValueError, TypeError, RecursionError):
            raise self._loss or KernelLost(self._step, CRASHED) from None

    def _begin(self, step: str) -> None:
        if self._charged > self._clock.limit:
            self._clock.slow.add(self._step)
        self._step, self._charged, self._charged_at_return = step, 0.0, 0.0
        self._is_working = True

    def _watch(self) -> None:
        """Killing the kernel is what wakes `execute`."""
        used = 0.0
        while not self._done.wait(_TICK):
            usage = family.usage(self._pid)
            if usage:
                self._charge(max(usage.seconds - used, 0 if usage.is_held_up else _TICK))
                used = usage.seconds
                self._loss = self._broken_limit(usage)
            if self._loss or not usage:
                family.kill(self._pid)
                return

    def _charge(self, seconds: float) -> None:
        self._ticks += 1
        if self._is_working:
            self._ticks = 0 if seconds else self._ticks
            self._clock.spent += max(0, min(seconds, self._clock.limit - self._charged))
            self._charged += seconds

    def _broken_limit(self, usage: family.Usage) -> Exception | None:
        if usage.is_too_big:
            return KernelLost(self._step, TOO_BIG if usage.is_alone else CROWDED)
        if self._charged > limits.GRACE * self._clock.limit or self._clock.has_run_out:
            if self._charged - self._charged_at_return < self._clock.limit:
                self._clock.slow.add(self._step)  # it was still getting through its cases
            return KernelLost(self._step, self._clock.too_slow)
        if self._ticks * _TICK > _PATIENCE:
            return RuntimeError("the kernel was given no time to run")
        return None
