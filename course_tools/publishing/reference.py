"""Write the API reference in docs/api.md from the docstrings of `course_utils`.

Run `python -m course_tools.publishing.reference` after changing a docstring. What stands above
the marker in that page is written by hand, and is kept.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from course_utils import datasets, inference, metrics, plots, reports, resampling, slides, widgets
from course_utils.reports._display import Report

MODULES = [metrics, resampling, inference, reports, plots, widgets, datasets, slides]

_MARKER = "<!-- The rest is written by: python -m course_tools.publishing.reference -->\n"
_PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def updated(page: str) -> str:
    """Return the page with everything under its marker written anew."""
    by_hand, _ = page.split(_MARKER)
    blocks = [block for module in MODULES for block in _module(module)]
    return by_hand + _MARKER + "\n" + "\n\n".join(blocks) + "\n"


def _module(module: ModuleType) -> Iterator[str]:
    yield f"## `{module.__name__.removeprefix('course_utils.')}`"
    yield from _docstring(module)
    public = [getattr(module, name) for name in module.__all__]
    functions = sorted(filter(inspect.isfunction, public), key=_place_in_source)
    yield ", ".join(f"[`{each.__name__}`](#{each.__name__})" for each in functions)
    for function in functions:
        yield f"### `{function.__name__}`"
        yield from _function(function, function.__name__)
    for named_tuple in filter(inspect.isclass, public):
        yield from _named_tuple(named_tuple)
    if module is reports:
        yield from _report()


def _place_in_source(function: Callable) -> tuple[str, int]:
    """Keep related functions together, in the order in which their file has them."""
    return function.__module__, function.__code__.co_firstlineno


def _function(function: Callable, name: str) -> Iterator[str]:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    yield f"`{name}{inspect.Signature(parameters)}`"
    yield from _docstring(function)


def _named_tuple(kind: Any) -> Iterator[str]:
    yield f"### `{kind.__name__}`"
    yield f"`{kind.__name__}({', '.join(kind._fields)})`"
    yield from _docstring(kind)


def _report() -> Iterator[str]:
    yield "### `Report`"
    yield from _docstring(Report)
    yield "#### `Report.figure`"
    yield from _docstring(Report.figure)
    for method in (Report.show, Report.save):
        yield f"#### `Report.{method.__name__}`"
        yield from _function(method, method.__name__)


def _docstring(thing: object) -> Iterator[str]:
    """Yield each paragraph as Markdown. Only examples and lists of arguments need changing."""
    for paragraph in (inspect.getdoc(thing) or "").split("\n\n"):
        if paragraph.startswith(">>> "):
            yield f"```pycon\n{paragraph}\n```"
        elif paragraph.startswith(("Args:\n", "Attributes:\n")):
            _, entries = paragraph.split("\n", 1)
            bullets = re.sub(r"(?m)^    (\w+): ", r"- `\1`: ", entries)
            yield re.sub(r"(?m)^ +", "  ", bullets)
        else:
            yield paragraph


if __name__ == "__main__":
    _PAGE.write_text(updated(_PAGE.read_text("utf-8")), "utf-8", newline="\n")
