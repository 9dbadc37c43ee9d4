"""A notebook's cells and sliders as HTML, alike on a slide and on the site."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode
from PIL import Image

from course_tools.authoring.collapsing import alternative_text
from course_tools.publishing import markup
from course_tools.publishing.frames import SliderFrames, is_slider

ASSETS = Path(__file__).with_name("assets")
Place = Callable[[str, str], str]  # from a picture's base64 and its type to its address
NO_SLIDER = '<p class="aside">The slider is left out here. Run the notebook to move it.</p>'
TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
_SLIDER: Any = TEMPLATES.get_template("slider.html").module


def inline(picture: str, kind: str) -> str:
    return f"data:{kind};base64,{''.join(picture.split())}"


def has_figure(cell: NotebookNode) -> bool:
    kinds = (kind for output in cell.get("outputs", []) for kind in output.get("data", {}))
    return any(kind.startswith("image/") for kind in kinds)


def place_sliders(cells: list[NotebookNode], drawn: list[SliderFrames]) -> list[NotebookNode]:
    """Put each slider above its questions, in place of the still figure that its function drew.

    The cell that shows a slider gets its `frames`, which is None if there is none to show.
    """
    placed: list[NotebookNode] = []
    unused = iter(drawn)
    for cell in cells:
        if not is_slider(cell):
            placed.append(cell)
            continue
        code = [each for each in placed if each.cell_type == "code"]
        if code and _is_still_of(code[-1], cell) and not cell.get("chosen"):
            cell = code[-1]
        else:
            cell.outputs = []
            placed.append(cell)
        cell["frames"] = next(unused, None)
    return placed


def _is_still_of(figure: NotebookNode, slider: NotebookNode) -> bool:
    functions = re.findall(r"(?m)^explore\(\s*(\w+)", slider.source)
    return has_figure(figure) and any(f"{f}()" in figure.source.splitlines() for f in functions)


def text(cell: NotebookNode, place: Place) -> str:
    return with_attachments(markup.markdown(cell.source), cell, place)


def with_attachments(html: str, cell: NotebookNode, place: Place) -> str:
    for name, bundle in cell.get("attachments", {}).items():
        for kind, picture in bundle.items():
            html = html.replace(f'"attachment:{escape(name)}"', f'"{place(picture, kind)}"')
    return html


def description(cell: NotebookNode) -> str:
    written = alternative_text(cell) or cell.metadata.get("alt")
    titles = first_frame(cell["frames"])["titles"] if cell.get("frames") else ""
    return written or titles or "A figure with no description."


def outputs(cell: NotebookNode, place: Place) -> str:
    alt = description(cell)
    if slider := cell.get("frames"):
        pieces = (
            slider_picture(slider, alt, place),
            slider_controls(slider),
            slider_data(slider, place),
        )
        return f'<figure class="slider">{"".join(pieces)}</figure>'
    shown = "".join(output_html(output, alt, place) for output in cell.outputs)
    return shown + NO_SLIDER if "frames" in cell else shown


def picture_type(output: NotebookNode) -> str | None:
    return next(
        (kind for kind in ("image/png", "image/jpeg") if kind in output.get("data", {})), None
    )


def output_html(output: NotebookNode, alt: str, place: Place) -> str:
    if output.output_type == "stream":
        return markup.printed(output.text)
    if output.output_type == "error":
        return markup.printed(f"{output.ename}: {output.evalue}")
    data = output.data
    if kind := picture_type(output):
        return f"<figure>{_image(place(data[kind], kind), alt, shown_size(output, kind))}</figure>"
    if "image/svg+xml" in data:
        address = place(base64.b64encode(data["image/svg+xml"].encode()).decode(), "image/svg+xml")
        return f'<div class="result"><img src="{address}" alt="{escape(alt)}"></div>'
    if "text/html" in data:
        html = re.sub(r"(?s)<style scoped>.*?</style>", "", data["text/html"])  # pandas' own
        return f'<div class="result">{html.replace("<th></th>", "<td></td>")}</div>'
    if words := data.get("text/markdown") or data.get("text/latex"):
        return f'<div class="result">{markup.markdown(words)}</div>'
    return markup.printed(data.get("text/plain", ""))


def shown_size(output: NotebookNode, kind: str) -> tuple[int, int]:
    """Return a picture's width and height in a notebook, where a sharp one is scaled down."""
    width, height = Image.open(io.BytesIO(base64.b64decode(output.data[kind]))).size
    shown = output.get("metadata", {}).get(kind, {}).get("width")
    return (
        (round(shown), round(height * shown / width)) if isinstance(shown, int) else (width, height)
    )


def _image(address: str, alt: str, size: tuple[int, int]) -> str:
    return f'<img src="{address}" alt="{escape(alt)}" width="{size[0]}" height="{size[1]}">'


def first_frame(slider: SliderFrames) -> dict[str, Any]:
    return slider["frames"][_start(slider)]


def slider_picture(slider: SliderFrames, alt: str, place: Place) -> str:
    frame = first_frame(slider)
    return _image(place(frame["image"], "image/webp"), alt, frame["size"])


def slider_controls(slider: SliderFrames) -> str:
    """Write the controls, with room for the most that any frame prints."""
    printed = [frame["printed"].splitlines() for frame in slider["frames"]]
    lines = max(map(len, printed))
    columns = max((len(line) for text in printed for line in text), default=0)
    first = first_frame(slider)["printed"]
    return str(_SLIDER.controls(slider, _key(slider), first, lines, columns))


def slider_data(slider: SliderFrames, place: Place) -> str:
    """Write the frames for slider.js, which a page needs once however often it shows the slider."""
    values = {
        "names": [control["name"] for control in slider["controls"]],
        "labels": [control["labels"] for control in slider["controls"]],
        "frames": [
            [place(frame["image"], "image/webp"), frame["titles"], frame["printed"]]
            for frame in slider["frames"]
        ],
        "start": _start(slider),
    }
    return str(_SLIDER.data(_key(slider), values))


def _start(slider: SliderFrames) -> int:
    """Find the first frame by the controls' positions, the last of which counts fastest."""
    position = 0
    for control in slider["controls"]:
        position = position * len(control["labels"]) + control["start"]
    return position


def _key(slider: SliderFrames) -> str:
    return hashlib.sha256(json.dumps(slider).encode()).hexdigest()[:12]
