"""One look for every figure, in colours that colour-blind readers can tell apart."""

from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

SICK = "#D55E00"
HEALTHY = "#0072B2"
# The three roles get darker in turn, so that they differ without their hues.
TRAIN = "#A3A3A3"
VALIDATION = "#117733"
TEST = "#3B0F70"
GREY = "#777777"
STYLE = Path(__file__).with_name("course.mplstyle")


def use_style() -> None:
    """Give all later figures the course's look.

    >>> import matplotlib.pyplot as plt
    >>> use_style()
    >>> plt.rcParams["axes.titlelocation"]
    'left'
    """
    plt.style.use(STYLE)


def legend_below(ax: Axes, columns: int = 1, **options: Any) -> None:
    """Put the legend under the x-axis label, where it cannot cover data.

    Args:
        ax: The axes whose lines are named.
        columns: The number of columns in the legend.
        options: Further arguments for Matplotlib's `legend`.

    >>> import matplotlib.pyplot as plt
    >>> fig, ax = plt.subplots()
    >>> lines = ax.plot([0, 1], label="model")
    >>> legend_below(ax)
    >>> ax.get_legend().texts[0].get_text()
    'model'
    """
    # The pad is in font sizes, so the gap is the same for tall and for flat axes.
    below: dict = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 3.8}
    ax.legend(ncols=columns, **below, **options)


def axes(ax: Axes | None, width: float, height: float) -> Axes:
    """Return the given axes, or those of a new figure of this size in inches."""
    if ax is None:
        _, ax = plt.subplots(figsize=(width, height))
    return ax


def unit_square(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    """Return square axes that run from 0 to 1 both ways."""
    ax = axes(ax, 5.2, 5)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal", xlabel=xlabel, ylabel=ylabel)
    return ax


def plain(label: object) -> str:
    """Keep a user's label as text: Matplotlib reads $…$ as a formula and hides names like _this."""
    text = str(label).replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text


def smallest_label(figure: Figure) -> float | None:
    """Return the smallest font size in a drawn figure, in the pixels that a notebook shows."""
    labels = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]
    points = min((float(label.get_fontsize()) for label in labels), default=None)
    return points and round(points * figure.dpi / 72, 2)
