"""Runs in a lecture's kernel, and draws its slider's figure at each setting."""

import io
import itertools
import json
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

import ipywidgets
import matplotlib.pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from course_tools.authoring import figures
from course_tools.publishing.steps import needed_steps, numbers_in, shares, thin
from course_utils import widgets
from course_utils.plots._style import smallest_label

_PIXEL_RATIO = 1.5  # less than a stored figure's, as a deck holds up to 200 frames


def record(source: str, namespace: dict[str, Any], words: str, most: int, target: str) -> None:
    """Run the slider's cell, and write its controls and frames to `target` as JSON."""
    with patch.object(widgets, "display") as shown, patch.object(ipywidgets.interactive, "update"):
        exec(source, namespace)
    panel = shown.call_args.args[0]
    slider = draw_frames(panel, kept_choices(panel.kwargs_widgets, words, most))
    Path(target).write_text(json.dumps(slider), "utf-8")


def kept_choices(controls: list[Any], words: str, most: int) -> list[dict[str, Any]]:
    """Choose each control's values to draw, by label. Those that `words` name always stay."""
    offered = [all_choices(control) for control in controls]
    needed = []
    for control, choices in zip(controls, offered):
        values = list(choices.values())
        if _kind(control) == "slider":
            values = needed_steps(values, control.value, numbers_in(words))
        needed.append(values)
    counts = shares([*map(len, offered)], [*map(len, needed)], most)
    kept = []
    for choices, values, count in zip(offered, needed, counts):
        if count < len(choices):
            steps = thin(list(choices.values()), values, count)
            choices = {label: value for label, value in choices.items() if value in steps}
        kept.append(choices)
    return kept


def draw_frames(panel: Any, kept: list[dict[str, Any]]) -> dict[str, Any]:
    """Draw a frame for each combination of the kept values, and describe the controls."""
    controls = panel.kwargs_widgets
    names = [control._kwarg for control in controls]
    settings = itertools.product(*(choices.values() for choices in kept))
    return {
        "controls": [
            {
                "name": control.description,
                "kind": _kind(control),
                "labels": list(choices),
                "start": list(choices.values()).index(control.value),
            }
            for control, choices in zip(controls, kept)
        ],
        "thinned": kept != [all_choices(control) for control in controls],
        "frames": [_frame(panel.f, dict(zip(names, values))) for values in settings],
    }


def _kind(control: Any) -> str:
    if isinstance(control, ipywidgets.IntSlider | ipywidgets.FloatSlider):
        return "slider"
    return "box" if isinstance(control, ipywidgets.Checkbox) else "menu"


def all_choices(control: Any) -> dict[str, Any]:
    """Every value that the control offers, by its label."""
    if _kind(control) == "box":
        return {"no": False, "yes": True}
    if _kind(control) == "menu":
        return dict(zip(control._options_labels, control._options_values))
    last = int((control.max - control.min) / control.step + 1e-9)
    steps = (round(control.min + i * control.step, 10) + 0 for i in range(last + 1))  # no -0.0
    return {f"{step:{control.readout_format}}": step for step in sorted({control.value, *steps})}


def _frame(draw: Any, arguments: dict[str, Any]) -> dict[str, Any]:
    with patch.object(plt, "show"), redirect_stdout(io.StringIO()) as printed:
        draw(**arguments)
    if len(plt.get_fignums()) != 1:
        raise ValueError("its function must draw one figure")
    figure = plt.gcf()
    picture = _picture(figure)
    titles = [ax.get_title(side) for ax in figure.axes for side in ("left", "center")]
    plt.close("all")
    return {
        "image": figures.encoded(picture, "webp", lossless=True, method=1, quality=20),
        "size": [round(side / _PIXEL_RATIO) for side in picture.size],
        "smallest_label": smallest_label(figure),
        "titles": ". ".join(filter(None, [figure.get_suptitle(), *titles])),
        "printed": printed.getvalue().rstrip(),
    }


def _picture(figure: Figure) -> Image.Image:
    """Jupyter draws twice, to find the figure's edges. Once will do if nothing sticks out."""
    canvas, dpi = FigureCanvasAgg(figure), figure.dpi
    figure.set_dpi(_PIXEL_RATIO * dpi)
    canvas.draw()
    picture = Image.frombytes("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))
    inked, paper = figure.get_tightbbox(), figure.bbox_inches.padded(0.01)
    figure.set_dpi(dpi)
    if paper.contains(*inked.min) and paper.contains(*inked.max):
        return picture
    return figures.trimmed_picture(figure, _PIXEL_RATIO)
