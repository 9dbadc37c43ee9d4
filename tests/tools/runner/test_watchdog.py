"""The time that counts where the system does not say why a kernel is not computing."""

import itertools

import pytest

from course_tools.runner import processes, watchdog
from course_tools.runner.limits import Limits


@pytest.mark.parametrize(
    ("computed", "idle", "counted"),
    [(0.1, 0.7, 10), (0, 0.7, 10), (0.04, 0, 4), (0, 0, 2.5)],
    ids=["computes", "sleeps beside idle cores", "shares a core", "gets no busy core"],
)
@pytest.mark.parametrize("earlier", [0, 30], ids=["new", "slow to start"])
def test_of_ten_seconds_on_the_clock(monkeypatch, computed, idle, counted, earlier):
    usages = (processes.Usage(earlier + n * computed, 0, 1, False) for n in itertools.count())
    monkeypatch.setattr(processes, "SEES_WAITING", False)
    monkeypatch.setattr(processes, "usage", lambda *_: next(usages))
    monkeypatch.setattr(processes, "idle_seconds", itertools.count(0, idle).__next__)
    monkeypatch.setattr(watchdog, "monotonic", itertools.count().__next__)
    watch = watchdog.Watchdog(0, Limits())
    watch.begin(20)
    for _ in range(100):
        watch.look()
    assert watch.seconds == pytest.approx(counted)
