"""A lecture as one file of slides. The browser parts the cells into slides (assets/layout.js)."""

import base64
import re
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from course_tools.authoring.collapsing import is_collapsed
from course_tools.errors import UserError
from course_tools.files import write_whole
from course_tools.notebook_io import read_notebook, slide_metadata, tags
from course_tools.publishing import cells, markup
from course_tools.publishing.frames import SliderFrames, slider_frames


def write_slides(path: Path, *, sliders: bool = True) -> Path:
    """Export the stored outputs beside the notebook. Only a slider's frames are drawn afresh."""
    notebook, drawn = read_notebook(path), []
    try:
        drawn = slider_frames(notebook, path) if sliders else []
    except UserError as error:
        print(f"course: {error} The slides go without it.", file=sys.stderr)
    page = deck(notebook, drawn, cells.inline)
    if markup.UNREAD_FORMULA in page:
        print(f"course: a formula in {path} cannot be typeset, and is in red.", file=sys.stderr)
    target = path.with_suffix(".slides.html")
    write_whole(target, page.encode())
    return target


def deck(notebook: NotebookNode, drawn: list[SliderFrames], place: cells.Place) -> str:
    parts = {
        name: (cells.ASSETS / name).read_text("utf-8")
        for name in ("cells.css", "deck.css", "slider.js", "layout.js", "deck.js")
    }
    font = base64.b64encode((cells.ASSETS / "math.woff2").read_bytes()).decode()
    parts["cells.css"] = parts["cells.css"].replace("math.woff2", cells.inline(font, "font/woff2"))
    parts["licence"] = (cells.ASSETS / "math-LICENSE.txt").read_text("utf-8")
    words = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    parts["title"] = escape(next(iter(re.findall(r"(?m)^#+ +(.+)", words)), "Slides"))
    parts["cells"] = "\n".join(_sections(notebook, drawn, place))
    template = (cells.ASSETS / "deck.html").read_text("utf-8")
    return re.sub(r"\{\{ (\S+) \}\}", lambda found: parts[found[1]], template)


def _sections(
    notebook: NotebookNode, drawn: list[SliderFrames], place: cells.Place
) -> Iterator[str]:
    labelled = any(map(is_collapsed, notebook.cells))
    for cell, chosen in zip(notebook.cells, slide_metadata(notebook)):
        cell["chosen"] = chosen.get("slideshow", {}).get("slide_type")
    for cell in cells.place_sliders(notebook.cells, drawn):
        if cell.chosen == "skip" or not (cell.chosen or _is_worth_showing(cell, labelled)):
            continue
        if cell.cell_type == "code":
            bare = (
                cells.has_figure(cell) or "frames" in cell or (is_collapsed(cell) and cell.outputs)
            )
            html = ("" if bare else markup.python(cell.source)) + cells.outputs(cell, place)
        elif cell.cell_type == "markdown":
            html = cells.text(cell, place)
        else:
            html = markup.printed(cell.source)
        kind = "code" if cell.cell_type == "code" else "text"
        yield f'<section class="{kind}" data-type="{escape(cell.chosen or "")}">{html}</section>'


def _is_worth_showing(cell: NotebookNode, labelled: bool) -> bool:
    """Code that only draws is not. A notebook with no labels gives it away by its names."""
    if "setup" in tags(cell) or not cell.source.strip():
        return False
    if cell.cell_type != "code" or cell.outputs or "frames" in cell:
        return True
    drawing = r"plt\.show\(\)" if labelled else r"\b(plt|ax)\."
    return not (is_collapsed(cell) or re.search(drawing, cell.source))
