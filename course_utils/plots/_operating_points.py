"""Marking thresholds on a curve, each with a label that covers no line."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from numpy.typing import ArrayLike

from .. import _columns, _thresholds

Thresholds = Sequence[float] | Mapping[str, Sequence[float]]

_LABEL_SHAPE = np.array([2.5, 1])  # text is wider than it is tall


class DrawnCurve(NamedTuple):
    """A model's line, and the threshold of each of its points, from the highest down."""

    line: Line2D
    thresholds: np.ndarray


def checked_thresholds(values: ArrayLike) -> np.ndarray:
    """Return one threshold, several or none as an array of floats."""
    given = np.atleast_1d(values)
    if given.size == 0:
        return given
    [thresholds] = _columns.numeric_columns(thresholds=given)
    return thresholds


def thresholds_by_model(thresholds: Thresholds, models: list[str]) -> dict[str, list[float]]:
    """Return the thresholds to mark for each model. A plain list is for all of them."""
    wanted = thresholds if isinstance(thresholds, Mapping) else dict.fromkeys(models, thresholds)
    unknown = [name for name in wanted if name not in models]
    if unknown:
        raise ValueError(f"thresholds names {unknown}, but the models are {models}.")
    return {name: checked_thresholds(values).tolist() for name, values in wanted.items()}


def mark(ax: Axes, curves: dict[str, DrawnCurve], wanted: dict[str, list[float]]) -> None:
    """Draw a dot at each wanted threshold. Then label them all, keeping clear of the dots."""
    marks = []
    for name, thresholds in wanted.items():
        curve = curves[name]
        colour = curve.line.get_color()
        for threshold in thresholds:
            points_reached = _points_reached(curve.thresholds, threshold)
            if points_reached == 0:  # nobody is flagged, so precision is undefined
                continue
            point = np.asarray(curve.line.get_xydata())[points_reached - 1]
            ax.plot(*point, "o", color=colour, markersize=9, markeredgecolor="white")
            marks.append((f"≥ {threshold:g}", point, colour))
    for text, point, colour in marks:
        spot = tuple(_clear_spot(ax, point))
        leader = {"arrowstyle": "-", "color": colour, "lw": 0.6}
        ax.annotate(text, point, spot, arrowprops=leader, color=colour, ha="center", va="center")


def _points_reached(of_curve: np.ndarray, threshold: float) -> int:
    return int(_thresholds.at_or_above(of_curve, threshold).sum())


def _clear_spot(ax: Axes, point: np.ndarray) -> np.ndarray:
    """Return the nearest place inside the square that is clear of every line and label."""
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    rings = [0.08, 0.13, 0.19, 0.26]
    radii = np.repeat(rings, len(angles))
    spots = point + np.tile(directions, (len(rings), 1)) * np.outer(radii, _LABEL_SHAPE)

    is_inside = (np.abs(spots - 0.5) < [0.4, 0.49]).all(axis=1)
    to_ink = (spots[:, None] - _ink(ax)) / _LABEL_SHAPE
    room = np.linalg.norm(to_ink, axis=2).min(axis=1)
    # Being inside matters most, then having enough room, and then being near.
    merit = room.clip(max=0.06) - radii / 20 + is_inside
    return spots[np.argmax(merit)]


def _ink(ax: Axes) -> np.ndarray:
    """Return points spread along every label and line."""
    ink = []
    labels = [text.xyann for text in ax.texts if isinstance(text, Annotation)]
    if labels:
        ink += [np.add(labels, [sideways, 0]) for sideways in (-0.1, 0, 0.1)]
    for line in ax.lines:
        x, y = np.transpose(line.get_xydata())
        segments = np.hypot(np.diff(x), np.diff(y))
        travelled = np.concatenate([[0], segments.cumsum()])
        stops = np.linspace(0, travelled[-1], 100)
        ink.append(np.column_stack([np.interp(stops, travelled, xy) for xy in (x, y)]))
    return np.concatenate(ink)
