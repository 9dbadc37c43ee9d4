"""Diagrams of who trains and who tests: a band for each split, and a column for each row."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from .. import _columns, _labels, _options
from ._style import HEALTHY, SICK, TEST, TRAIN, VALIDATION, axes, legend_below, plain

Splits = Iterable[Sequence[ArrayLike]]
RowsByRole = dict[str, np.ndarray]

LEAK = "#FFC20A"
_ROLE_COLOURS = {"train": TRAIN, "validation": VALIDATION, "test": TEST}
_CLASS_COLOURS = ["#DDCC77", "#AA4499", "#88CCEE", "#882255", "#999933", "#EE99AA", "#44AA99"]
_GROUP_TINTS = ["#F6EEDC", "#E2CFA6"]
_FEW_ROWS = 80  # up to this many, each gets a cell of its own


def plot_splits(
    splits: Splits,
    *,
    classes: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw which rows train, validate and test in each split.

    A yellow stripe marks a leak: a row that is in two sets or, with `groups`, a patient who is.
    A row that the bootstrap drew more than once shows how often.

    Args:
        splits: The row positions of each `(train, test)` or `(train, validation, test)`.
        classes: Each row's class, for a band under the splits.
        groups: Each row's patient, for another band.
        names: A name for each split.
        ax: The axes to draw on.

    >>> ax = plot_splits([([0, 1, 2], [3, 4, 5])], groups=["a", "a", "b", "b", "c", "c"])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['train', 'test', 'patient in two sets']
    """
    by_role = [_by_role(split) for split in splits]
    if names is None:
        names = [f"split {number}" for number in range(1, len(by_role) + 1)]
    if len(names) != len(by_role):
        raise ValueError(
            f"names has {len(names)} entries for {len(by_role)} splits. Give one each."
        )
    return _diagram(by_role, names, classes, groups, ax)


def plot_nested_cv(
    outer: Splits,
    inner: Callable[[np.ndarray], Splits],
    *,
    classes: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw nested cross-validation: each outer split, under the inner splits that tune for it.

    Leaks are marked as in `plot_splits`.

    Args:
        outer: The row positions of each outer `(train, test)`.
        inner: A function that is given an outer training set, and splits positions within it.
        classes: Each row's class, for a band under the splits.
        groups: Each row's patient, for another band.
        ax: The axes to draw on.

    >>> from course_utils.resampling import kfold
    >>> ax = plot_nested_cv(kfold(8, k=2), lambda train: kfold(len(train), k=2))
    >>> [label.get_text() for label in ax.get_yticklabels()][:3]
    ['tune 1.1', 'tune 1.2', 'outer test 1']
    """
    by_role = []
    names = []
    for number, (outer_train, outer_test) in enumerate(outer, 1):
        train = _options.positions(outer_train, "train")
        for step, (fit, tune) in enumerate(inner(train), 1):
            fit_rows = train[_options.positions(fit, "train")]
            tune_rows = train[_options.positions(tune, "validation")]
            by_role.append({"train": fit_rows, "validation": tune_rows})
            names.append(f"tune {number}.{step}")
        by_role.append(_by_role((train, outer_test)))
        names.append(f"outer test {number}")
    return _diagram(by_role, names, classes, groups, ax)


def _by_role(split: Sequence[ArrayLike]) -> RowsByRole:
    if len(split) not in (2, 3):
        raise ValueError("splits must be a list of (train, test) pairs. Put just one in [].")
    roles = ["train", "test"] if len(split) == 2 else ["train", "validation", "test"]
    return {role: _options.positions(rows, role) for role, rows in zip(roles, split)}


def _diagram(
    splits: list[RowsByRole],
    names: Sequence[str],
    classes: ArrayLike | None,
    groups: ArrayLike | None,
    ax: Axes | None,
) -> Axes:
    if not splits:
        raise ValueError("splits is empty. A generator can be read only once: make it a list.")
    given = _columns.given_columns(classes=classes, groups=groups)
    n = _number_of_rows(splits, given)

    bands = [_split_band(split, n) for split in splits]
    band_names = [plain(name) for name in names]
    legend = {
        role: colour
        for role, colour in _ROLE_COLOURS.items()
        if any(role in split for split in splits)
    }
    if classes is not None:
        band, class_legend = _class_band(given["classes"])
        bands.append(band)
        band_names.append("class")
        legend |= class_legend
    if groups is not None:
        bands.append(_group_band(given["groups"]))
        band_names.append("patient")

    ax = axes(ax, 8.5, 1.7 + 0.28 * len(bands))
    _draw_bands(ax, np.array(bands), band_names)
    if n <= _FEW_ROWS:
        ax.vlines(np.arange(1, n) - 0.5, -0.5, len(splits) - 0.5, color="white", linewidth=0.8)
        _write_copies(ax, splits)
    if groups is None:
        patient = np.arange(n)
        leak_name = "row in two sets"
    else:
        _write_group_names(ax, len(bands) - 1, given["groups"])
        patient, _ = pd.factorize(given["groups"])
        leak_name = "patient in two sets"
    leaks = [_leaked_rows(split, patient) for split in splits]
    if any(len(rows) for rows in leaks):
        _draw_leaks(ax, leaks)
        legend[leak_name] = LEAK
    handles = [Patch(color=colour, label=label) for label, colour in legend.items()]
    legend_below(ax, columns=min(len(handles), 5), handles=handles)
    return ax


def _number_of_rows(splits: list[RowsByRole], given: dict[str, np.ndarray]) -> int:
    covered = 1 + max(int(rows.max(initial=0)) for split in splits for rows in split.values())
    n = min((len(values) for values in given.values()), default=covered)
    if n < covered:
        raise ValueError(f"The splits cover {covered} rows, but {' and '.join(given)} only {n}.")
    return n


def _split_band(split: RowsByRole, n: int) -> np.ndarray:
    """Return each row's colour. A row that the split does not use stays white."""
    band = np.ones((n, 3))
    for role, rows in split.items():
        band[rows] = to_rgb(_ROLE_COLOURS[role])
    return band


def _class_band(classes: np.ndarray) -> tuple[np.ndarray, dict[str, str]]:
    """Return each row's colour, and each class's name and colour."""
    found = _labels.classes(classes=classes)
    if _labels.is_standard(found):
        looks = [("sick", SICK) if label == 1 else ("healthy", HEALTHY) for label in found]
    elif len(found) <= len(_CLASS_COLOURS):
        looks = [(plain(label), colour) for label, colour in zip(found, _CLASS_COLOURS)]
    else:
        raise ValueError(
            f"classes holds {len(found)} labels; at most {len(_CLASS_COLOURS)} can be told apart."
        )
    palette = np.array([to_rgb(colour) for _, colour in looks])
    return palette[_labels.codes(classes, found, "classes")], dict(looks)


def _runs(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the start and the length of each run of rows that belong to one group."""
    codes, _ = pd.factorize(groups)
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    return starts, np.diff(starts, append=len(groups))


def _group_band(groups: np.ndarray) -> np.ndarray:
    """Return each row's colour: two pale tints that take turns from one group to the next."""
    _, lengths = _runs(groups)
    tints = np.array([to_rgb(tint) for tint in _GROUP_TINTS])
    return np.repeat(tints[np.arange(len(lengths)) % 2], lengths, axis=0)


def _draw_bands(ax: Axes, bands: np.ndarray, names: list[str]) -> None:
    count, n, _ = bands.shape
    ax.pcolormesh(np.arange(n + 1) - 0.5, np.arange(count + 1) - 0.5, bands)
    ax.hlines(np.arange(1, count) - 0.5, -0.5, n - 0.5, color="white", linewidth=3)
    ax.set_yticks(range(count), names)
    ax.set(xlim=(-0.5, n - 0.5), ylim=(count - 0.5, -0.5), xlabel="Row of the data")
    ax.locator_params(axis="x", integer=True)
    ax.spines[:].set_visible(False)
    ax.tick_params(axis="y", length=0)


def _write_copies(ax: Axes, splits: list[RowsByRole]) -> None:
    for height, split in enumerate(splits):
        copies = np.bincount(split["train"])
        for row in np.flatnonzero(copies > 1).tolist():
            ax.text(row, height, str(copies[row]), ha="center", va="center", fontsize=10)


def _write_group_names(ax: Axes, height: int, groups: np.ndarray) -> None:
    for start, length in zip(*_runs(groups)):
        name = plain(groups[start])
        has_room = length / len(groups) > 0.012 * len(name)
        if has_room:
            ax.text(start + (length - 1) / 2, height, name, ha="center", va="center", fontsize=10)


def _leaked_rows(split: RowsByRole, patient: np.ndarray) -> np.ndarray:
    """Return the rows of every patient who is in more than one of the split's sets."""
    sets_per_patient = np.zeros(patient.max() + 1, dtype=int)
    for rows in split.values():
        sets_per_patient[np.unique(patient[rows])] += 1
    used = np.unique(np.concatenate(list(split.values())))
    return used[sets_per_patient[patient[used]] > 1]


def _draw_leaks(ax: Axes, leaks: list[np.ndarray]) -> None:
    for height, rows in enumerate(leaks):
        spans = [(row - 0.5, 1) for row in rows.tolist()]
        # The outline keeps one leaked row visible among thousands.
        ax.broken_barh(spans, (height + 0.25, 0.2), color=LEAK, linewidth=1)
