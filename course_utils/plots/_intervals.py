"""The forest plot."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from .._formatting import with_limits
from ._style import GREY, axes, plain


def plot_intervals(
    intervals: Mapping[str, tuple[float, float, float]],
    *,
    reference: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a forest plot: a row for each interval, with its numbers beside it.

    Args:
        intervals: Each row's name and its `(estimate, low, high)`.
        reference: Where to draw a dashed line, such as 0 for a difference.
        ax: The axes to draw on.

    >>> ax = plot_intervals({"Cleveland": (0.87, 0.83, 0.91)}, reference=0.5)
    >>> ax.texts[0].get_text()
    '0.87 (0.83 to 0.91)'
    """
    if not intervals:
        raise ValueError("intervals is empty. Give {name: (estimate, low, high), …}.")
    backwards = [name for name, (_, low, high) in intervals.items() if low > high]
    if backwards:
        raise ValueError(f"low exceeds high for {backwards}. Give (estimate, low, high).")
    ax = axes(ax, 7, 1.3 + 0.42 * len(intervals))
    beside = ax.get_yaxis_transform()
    for row, (estimate, low, high) in enumerate(intervals.values()):
        ax.plot([low, high], [row, row], color="C0")
        ax.plot(estimate, row, "o", color="C0", markersize=8)
        text = with_limits(estimate, low, high)
        ax.text(1.02, row, text, transform=beside, va="center", fontsize=10)
    if reference is not None:
        ax.axvline(reference, linestyle="--", color=GREY, linewidth=1)
    ax.set_yticks(range(len(intervals)), [plain(name) for name in intervals])
    ax.set_ylim(len(intervals) - 0.5, -0.5)
    return ax
