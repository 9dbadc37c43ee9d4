"""Make `pytest --nbval` judge an exercise by its checks, whatever outputs the file has stored."""

from collections.abc import Generator
from copy import deepcopy
from typing import Any

import pytest

SCORE = "self_check.score()"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: Any) -> Generator[None, Any, Any]:
    """An exercise ends on its score, even if that cell was deleted."""
    report = yield
    cells = [item for item in report.result if hasattr(item, "cell")]
    sources = [item.cell.source.strip() for item in cells]
    if cells and "self_check" in str(collector.nb.cells) and sources[-1] != SCORE:
        cell = deepcopy(cells[-1].cell)
        cell.source = SCORE
        options = {"skip": False, "check_exception": False}
        added = {"name": "Score", "cell_num": len(cells), "cell": cell, "options": options}
        report.result.append(type(cells[-1]).from_parent(collector, **added))
    return report


def pytest_runtest_setup(item: pytest.Item) -> None:
    if hasattr(item, "cell") and hasattr(item, "options"):
        item.cell.outputs = []
        item.options["check"] = False
