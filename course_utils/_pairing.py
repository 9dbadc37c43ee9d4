"""Refusing pandas columns whose indexes show that they hold different patients.

Every function pairs its columns by position, whereas pandas pairs them by label.
"""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

_ADVICE = (
    "Put both in one table, joined on a unique patient label, "
    "or pass .to_numpy() if they really do go by position."
)


def check_pairing(named: dict[str, Any]) -> None:
    """Refuse any two Series that position and label would pair differently."""
    indexes = {
        name: values.index
        for name, values in named.items()
        if isinstance(values, pd.Series | pd.DataFrame)
    }
    for first, second in combinations(indexes, 2):
        if not indexes[first].equals(indexes[second]):
            _check_indexes(indexes[first], indexes[second], names=f"{first} and {second}")


def _check_indexes(first: pd.Index, second: pd.Index, names: str) -> None:
    first_codes, second_codes = _common_codes(first, second)
    if (first_codes == second_codes).all():
        return
    shared = np.isin(first_codes, second_codes)
    if not shared.any():
        return  # the two indexes have nothing to do with each other
    if shared.all() and np.isin(second_codes, first_codes).all():
        raise ValueError(
            f"{names} have the same index labels in another order, so position and label "
            f"disagree. {_ADVICE}"
        )
    if _is_renumbered(first, second) or _is_renumbered(second, first):
        return
    raise ValueError(
        f"{names} share only some of their index labels. Did each lose different patients? "
        f"{_ADVICE}"
    )


def _common_codes(first: pd.Index, second: pd.Index) -> list[np.ndarray]:
    """Number the labels of both indexes, so that equal labels match whatever their dtype."""
    has_named_levels = first.nlevels > 1 and None not in first.names
    if has_named_levels and set(first.names) == set(second.names):
        second = second.reorder_levels(first.names)
    labels = np.concatenate([first.to_numpy(dtype=object), second.to_numpy(dtype=object)])
    codes, _ = pd.factorize(labels)
    return np.split(codes, 2)


def _is_renumbered(index: pd.Index, other: pd.Index) -> bool:
    """Say whether `index` is the 0, 1, 2, … of a new Series, such as a test set's predictions.

    A column that lost only its last few patients has that index too. So it does not count as new
    beside one that is still in the table's order and lost as few.
    """
    rows = len(index)
    if not index.equals(pd.RangeIndex(rows)):
        return False
    if not pd.api.types.is_numeric_dtype(other) or not other.is_monotonic_increasing:
        return True
    lost = other[-1] + 1 - rows
    return not 0 < lost <= max(3, rows / 10)
