"""Sliders for a lecture's figure."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.display import display

__all__ = ["explore"]


def explore(draw: Callable[..., object], **controls: Any) -> None:
    """Show a figure with controls, and redraw it when one moves.

    Args:
        draw: A function that draws the figure, and ends in `plt.show()`.
        controls: A control for each named argument of `draw`, which starts at its default:
            `(low, high, step)` for a slider, a list for a menu, or a bool for a tick box.

    >>> from IPython.utils.capture import capture_output
    >>> def draw(threshold=0.5):
    ...     print("drawn at", threshold)
    >>> with capture_output() as shown:  # in a notebook, the next line is all you need
    ...     explore(draw, threshold=(0.0, 1.0, 0.05))
    >>> "drawn at 0.5" in shown.stdout
    True
    """
    panel = ipywidgets.interactive(draw, **controls)
    for control in panel.kwargs_widgets:
        control.description = control.description.replace("_", " ")
        control.style.description_width = "11em"
        control.layout.width = "34em"
        if control.has_trait("continuous_update"):
            control.continuous_update = False  # a redraw for every pixel dragged would queue up
        if isinstance(control, ipywidgets.FloatSlider):
            _, decimals = f"{control.step:f}".rstrip("0").split(".")
            control.readout_format = f".{len(decimals)}f"
        if isinstance(control, ipywidgets.IntSlider | ipywidgets.FloatSlider):
            _keep_on_steps(control, panel.update)
    # A saved notebook keeps these words, while the widget dies with its kernel.
    print("If the controls are missing or show an error, choose Run → Run All Cells.")
    display(panel)


def _keep_on_steps(slider: Any, redraw: Callable[..., None]) -> None:
    """Move a number typed into the slider's box to the nearest step before anything is drawn."""

    def on_change(change: Any) -> None:
        last_step = int((slider.max - slider.min) / slider.step + 1e-9)
        nearest_step = round((change.new - slider.min) / slider.step)
        steps = min(nearest_step, last_step)
        slider.value = round(slider.min + steps * slider.step, 10)  # a new value comes back here
        if slider.value == change.new:
            redraw()

    slider.unobserve(redraw, "value")
    slider.observe(on_change, "value")
