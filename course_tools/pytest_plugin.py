"""Under `pytest --nbval`, make each task of an exercise one test. Other notebooks stay nbval's.

pytest loads this module in every run, so it imports the runner only when it meets a notebook.
"""

from collections import Counter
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
    earned: Counter[str] = Counter()
    possible: Counter[str] = Counter()
    for outcome in ("passed", "failed"):
        for report in terminalreporter.stats.get(outcome, []):
            facts = dict(report.user_properties)
            if report.fspath.endswith(".ipynb") and "points" in facts:
                possible[report.fspath] += facts["points"]
                if facts.get("result") == "right":
                    earned[report.fspath] += facts["points"]
    for notebook in sorted(possible):
        score = f"{earned[notebook]} of {possible[notebook]} points"
        terminalreporter.write_line(f"{notebook}: {score} shown to be right")
