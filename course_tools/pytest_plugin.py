"""Under `pytest --nbval`, make each task of an exercise one test. Other notebooks stay nbval's.

pytest loads this module in every run, so it imports the runner only when it meets a notebook.
"""

from collections import Counter, defaultdict
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    collectors = yield
    options = parent.config.option
    uses_nbval = getattr(options, "nbval", False) or getattr(options, "nbval_lax", False)
    if not uses_nbval or file_path.suffix != ".ipynb":
        return collectors
    from nbval.plugin import IPyNbFile

    from course_tools.handouts import tests_of

    ours = tests_of(file_path, parent, options.nbval_kernel_name)
    if ours is None:
        return collectors
    return [ours, *(each for each in collectors if not isinstance(each, IPyNbFile))]


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """Add up the points of each exercise."""
    points: defaultdict[str, Counter[str | None]] = defaultdict(Counter)  # by notebook and result
    for outcome in ("passed", "failed"):
        for report in terminalreporter.stats.get(outcome, []):
            facts = dict(report.user_properties)
            if report.fspath.endswith(".ipynb") and "points" in facts:
                points[report.fspath][facts.get("result")] += facts["points"]
    for notebook in sorted(points):
        terminalreporter.write_line(f"{notebook}: {_score(points[notebook])}")


def _score(points: Counter[str | None]) -> str:
    right, answered, total = points["right"], points["answered"], points.total()
    if not answered:
        return f"{right} of {total} points"
    unjudged = "which only grading can judge"
    if not right:
        return f"answers for {answered} of {total} points, {unjudged}"
    return f"{right} of {total} points, and answers for {answered} more, {unjudged}"
