"""Recognise the slide types that earlier builds estimated and stored in every cell of a lecture.

Copies still hold them, among the types that their owners chose. The estimate is repeated here
to tell the two apart, so it can never change.
"""

import base64
import math
import re
import struct
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Cell = Mapping[str, Any]

_COLLAPSED = ("# Figure:", "# Drawing code:", "# Checking code:", "# Marking:")
_WIDTH = 1280
# Heights in pixels, as measured on nbconvert's slides.
_ROOM, _CELL_GAP, _TEXT_LINE, _CODE_LINE, _TABLE_ROW, _FORMULA = 690, 22, 32, 24, 37, 90
_LINE_LENGTH = 108


def has_estimate(cell: Cell) -> bool:
    """Tell whether such a build wrote the cell. It numbered them, which Jupyter never does."""
    return "slideshow" in cell["metadata"] and bool(re.fullmatch(r"cell-\d+", cell.get("id", "")))


def possible_estimates(cells: Sequence[Cell], *, is_edited: bool) -> dict[str, set[str]]:
    """List, by cell id, the types that the build may have stored.

    An edit changes the cells' heights, after which nobody can tell where a slide was full.
    """
    types = {cell["id"]: {"fragment" if _is_shown(cell) else "skip"} for cell in cells}
    used = 0
    for first, height in _blocks([cell for cell in cells if _is_shown(cell)]):
        used += height
        if _is_heading(first) or used > _ROOM:
            types[first["id"]] = {"slide" if _is_heading(first) else "subslide"}
            used = height
    for cell in cells:
        if is_edited and not _is_heading(cell):
            types[cell["id"]] |= {"fragment", "subslide"}
    return types


def _source(cell: Cell) -> str:
    return "".join(cell["source"])


def _is_heading(cell: Cell) -> bool:
    return cell["cell_type"] == "markdown" and _source(cell).startswith("#")


def _is_shown(cell: Cell) -> bool:
    draws = _source(cell).startswith(_COLLAPSED) or "plt.show()" in _source(cell)
    only_plotting_code = draws and cell.get("outputs") == []
    return not (only_plotting_code or {"setup", "slider"} & set(cell["metadata"].get("tags", [])))


def _blocks(cells: list[Cell]) -> Iterator[tuple[Cell, int]]:
    """Yield the first cell and the height of each group: a result and the words that read it."""
    queue = deque(cells)
    while queue:
        cell = queue.popleft()
        height = _height(cell)
        if cell.get("outputs") and queue and queue[0]["cell_type"] == "markdown":
            words = _height(queue[0])
            both = max(height, 2 * words) if _leaves_room_beside(cell) else height + words
            if both <= _ROOM and not _is_heading(queue[0]):
                queue.popleft()
                height = both
        yield cell, height


def _figure_sizes(cell: Cell) -> list[tuple[int, int]]:
    """Read the width and height of each figure from its PNG header."""
    shown = [output.get("data", {}).get("image/png") for output in cell.get("outputs", [])]
    return [struct.unpack(">II", base64.b64decode("".join(png))[16:24]) for png in shown if png]


def _leaves_room_beside(cell: Cell) -> bool:
    texts = ["".join(output.get("text", "")) for output in cell.get("outputs", [])]
    printed = max((len(line) for text in texts for line in text.splitlines()), default=0)
    return [width < _WIDTH / 2 for width, _ in _figure_sizes(cell)] == [True] and printed < 48


def _text_height(source: str) -> int:
    source = re.sub(r"\]\(.*?\)|</?(details|summary)>|\*\*", "", source)
    source, formulas = re.subn(r"\$\$.*?\$\$", "", source, flags=re.DOTALL)
    height = formulas * _FORMULA + 18 * source.count("\n\n")
    for line in filter(None, source.splitlines()):
        wrapped = math.ceil(len(line) / _LINE_LENGTH)
        if line.startswith("|"):
            height += 0 if "---" in line else wrapped * _TABLE_ROW
        else:
            height += 70 if line.startswith("#") else wrapped * _TEXT_LINE
    return height


def _height(cell: Cell) -> int:
    if cell["cell_type"] != "code":
        return _CELL_GAP + _text_height(_source(cell))
    figures = [height + 2 * _CELL_GAP for _, height in _figure_sizes(cell)]
    height = _CELL_GAP + (sum(figures) or _CELL_GAP + _CODE_LINE * len(_source(cell).splitlines()))
    for output in cell["outputs"]:
        data = output.get("data", {})
        if "image/png" in data:
            continue
        text = "".join(output.get("text") or data.get("text/plain", ""))
        rows = "".join(data.get("text/html", "")).count("<tr")
        height += _CELL_GAP + (rows * _TABLE_ROW or _CODE_LINE * len(text.splitlines()))
    return height
