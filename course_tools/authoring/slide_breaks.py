"""The slide types that a build stores in a lecture, and which of them a user has changed.

The stored breaks are estimates, for exporters such as nbconvert. Our own decks measure the fit.
Changing the estimate would make the breaks in users' older copies look like their own choices.
"""

import base64
import math
import re
import struct
from collections import deque
from collections.abc import Iterator
from copy import deepcopy

from nbformat import NotebookNode

from course_tools.authoring.collapsing import is_collapsed
from course_tools.notebook_io import tags

_WIDTH = 1280
# Heights in pixels, as measured on nbconvert's slides.
_ROOM, _CELL_GAP, _TEXT_LINE, _CODE_LINE, _TABLE_ROW, _FORMULA = 690, 22, 32, 24, 37, 90
_LINE_LENGTH = 108


def _figure_sizes(cell: NotebookNode) -> list[tuple[int, int]]:
    """The width and height of each figure, from its PNG header."""
    shown = [output.get("data", {}).get("image/png") for output in cell.get("outputs", [])]
    return [struct.unpack(">II", base64.b64decode(png)[16:24]) for png in shown if png]


def _leaves_room_beside(cell: NotebookNode) -> bool:
    texts = [output.get("text", "") for output in cell.get("outputs", [])]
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


def _height(cell: NotebookNode) -> int:
    if cell.cell_type != "code":
        return _CELL_GAP + _text_height(cell.source)
    figures = [height + 2 * _CELL_GAP for _, height in _figure_sizes(cell)]
    height = _CELL_GAP + (sum(figures) or _CELL_GAP + _CODE_LINE * len(cell.source.splitlines()))
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            continue
        text = output.get("text") or data.get("text/plain", "")
        rows = data.get("text/html", "").count("<tr")
        height += _CELL_GAP + (rows * _TABLE_ROW or _CODE_LINE * len(text.splitlines()))
    return height


def _is_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("#")


def _is_shown(cell: NotebookNode) -> bool:
    draws = is_collapsed(cell) or "plt.show()" in cell.source
    only_plotting_code = draws and cell.get("outputs") == []
    return not (only_plotting_code or {"setup", "slider"} & set(tags(cell)))


def _blocks(cells: list[NotebookNode]) -> Iterator[tuple[list[NotebookNode], int]]:
    """Cells to keep on one slide, and their height: a result stays with the words that read it."""
    queue = deque(cells)
    while queue:
        cell = queue.popleft()
        block, height = [cell], _height(cell)
        if cell.get("outputs") and queue and queue[0].cell_type == "markdown":
            words = _height(queue[0])
            both = max(height, 2 * words) if _leaves_room_beside(cell) else height + words
            if both <= _ROOM and not _is_heading(queue[0]):
                block, height = [cell, queue.popleft()], both
        yield block, height


def mark_slides(notebook: NotebookNode) -> None:
    """Start a slide at each heading, and a further one when it is full. Cells come one by one."""
    for cell in notebook.cells:
        cell.metadata["slideshow"] = {"slide_type": "fragment" if _is_shown(cell) else "skip"}
    used = 0
    for (first, *_), height in _blocks(list(filter(_is_shown, notebook.cells))):
        used += height
        if _is_heading(first) or used > _ROOM:
            first.metadata.slideshow["slide_type"] = "slide" if _is_heading(first) else "subslide"
            used = height


def chosen_types(notebook: NotebookNode) -> list[str | None]:
    """For each cell, the slide type that its user set. None where it is unset, or the build's."""
    cells = deepcopy(notebook.cells)
    stored = [_slide_type(cell) for cell in cells]
    mark_slides(NotebookNode(cells=[cell for cell in cells if _was_built(cell)]))
    return [
        None if _was_built(cell) and kind == _slide_type(cell) else kind
        for cell, kind in zip(cells, stored)
    ]


def _slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type") or None


def _was_built(cell: NotebookNode) -> bool:
    """Jupyter gives a new cell a random id."""
    return bool(re.fullmatch(r"cell-\d+", cell.get("id", "")))
