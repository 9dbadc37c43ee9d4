"""A notebook's cells and sliders as HTML, alike on a slide and on the site."""

import base64
import io
import json
import math
import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from PIL import Image

from course_tools.authoring.collapsing import alternative_text
from course_tools.publishing import markup
from course_tools.publishing.frames import SliderFrames, is_slider

ASSETS = Path(__file__).with_name("assets")
Place = Callable[[str, str], str]  # from a picture's base64 and its type to its address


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
    html = markup.markdown(cell.source)
    for name, bundle in cell.get("attachments", {}).items():
        for kind, picture in bundle.items():
            html = html.replace(f'"attachment:{escape(name)}"', f'"{place(picture, kind)}"')
    return html


def outputs(cell: NotebookNode, place: Place) -> str:
    alt = alternative_text(cell) or cell.metadata.get("alt") or "A figure with no description."
    if cell.get("frames"):
        return _slider(cell["frames"], alt, place)
    shown = "".join(_output(output, alt, place) for output in cell.outputs)
    if "frames" in cell:
        shown += '<p class="aside">The slider is left out here. Run the notebook to move it.</p>'
    return shown


def _output(output: NotebookNode, alt: str, place: Place) -> str:
    if output.output_type == "stream":
        return markup.printed(output.text)
    if output.output_type == "error":
        return markup.printed(f"{output.ename}: {output.evalue}")
    data = output.data
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            size = shown_size(output, kind)
            return f"<figure>{_image(place(data[kind], kind), alt, size)}</figure>"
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


def _slider(slider: SliderFrames, alt: str, place: Place) -> str:
    """slider.js finds a frame by the controls' positions, the last of which counts fastest."""
    controls, frames = slider["controls"], slider["frames"]
    lengths = [len(control["labels"]) for control in controls]
    start = sum(each["start"] * math.prod(lengths[i + 1 :]) for i, each in enumerate(controls))
    shown = [
        [place(each["image"], "image/webp"), each["titles"], each["printed"]] for each in frames
    ]
    names, labels = ([each[key] for each in controls] for key in ("name", "labels"))
    data = {"names": names, "labels": labels, "frames": shown, "start": start, "alt": alt}
    script = json.dumps(data).replace("<", r"\u003c")
    address, _, printed = shown[start]
    lines = max(len(each["printed"].splitlines()) for each in frames)
    said = f'<pre class="printed" style="min-height: {1.4 * lines}em">{escape(printed)}</pre>'
    thinned = (
        '<span class="aside">The notebook has finer steps.</span>' if slider["thinned"] else ""
    )
    return (
        f'<figure class="slider">{_image(address, alt, frames[start]["size"])}'
        f'<div class="controls">{"".join(map(_control, controls))}{thinned}</div>'
        f'{said if lines else ""}<script type="application/json">{script}</script></figure>'
    )


def _control(control: dict[str, Any]) -> str:
    name, labels, start = escape(control["name"]), control["labels"], control["start"]
    if control["kind"] == "box":
        ticked = " checked" if start else ""
        return f'<label><input type="checkbox" autocomplete="off"{ticked}> {name}</label>'
    if control["kind"] == "menu":
        options = "".join(
            f'<option value="{i}"{" selected" if i == start else ""}>{escape(label)}</option>'
            for i, label in enumerate(labels)
        )
        return f'<label>{name} <select autocomplete="off">{options}</select></label>'
    return (
        f'<label>{name} <input type="range" min="0" max="{len(labels) - 1}" value="{start}" '
        f'aria-valuetext="{labels[start]}" autocomplete="off">'
        f'<b aria-hidden="true">{labels[start]}</b></label>'
    )
