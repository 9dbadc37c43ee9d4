"""Checks of the arguments that hold one value per patient: complete, paired, and really numbers."""

from numbers import Number, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._messages import listed
from ._pairing import check_pairing

_EXACT = 2**53  # beyond this, neighbouring whole numbers share one float


def column(values: ArrayLike, name: str) -> np.ndarray:
    """Return a flat array with no value missing: all numbers, all text or all dates."""
    array = _flat(values, name)
    if array.dtype.kind in "biu":  # booleans and integers cannot be missing
        return array
    _refuse_missing(pd.isna(array), name)
    if array.dtype != object:
        return array
    if pd.api.types.infer_dtype(array) == "string":
        _refuse_missing(array == "", name)  # a blank cell is not a class
        return array
    return _from_objects(array, name)


def _refuse_missing(missing: np.ndarray, name: str) -> None:
    if missing.any():
        raise ValueError(
            f"{name} has {missing.sum()} missing value(s), the first at position "
            f"{missing.argmax()}. Drop those patients from every argument, or fill the gaps."
        )


def _from_objects(array: np.ndarray, name: str) -> np.ndarray:
    """Convert Python objects to NumPy's own numbers, where that loses nothing."""
    items = array.tolist()
    if any(isinstance(item, str) for item in items):
        raise ValueError(
            f"{name} mixes text with other values: {listed(pd.unique(array))}. "
            "Convert them all to numbers, or all to text."
        )
    if isinstance(items[0], list | tuple | np.ndarray):  # a table, with a list for each row
        return column(items, name)
    converted = np.array(items)
    is_unchanged = (converted.astype(object) == array).all()
    return converted if is_unchanged else array


def _flat(values: Any, name: str) -> np.ndarray:
    """Return any list, array, Series or one-column table as a one-dimensional array."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        values = np.where(values.mask, None, values.data)  # type: ignore[call-overload]
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length. Give one value per row.") from None
    if array.ndim == 0:
        raise ValueError(
            f"{name} must be a list, array or Series with one value per patient, "
            f"but is a {type(values).__name__}."
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty. Did a filter remove every patient?")
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"{name} has shape {array.shape}, but must hold one value per patient. If it comes "
            "from predict_proba, pass the positive class's column: predict_proba(X)[:, 1]. If its "
            "columns are models, pass one at a time, or {name: column} to a report or a plot."
        )
    if array.dtype.kind in "mM":  # NumPy would hand dates back as counts of nanoseconds
        return pd.Series(array.reshape(-1)).to_numpy(dtype=object)
    if _may_have_changed(values, array):
        array = np.asarray(values, dtype=object)
    return array.reshape(-1)


def _may_have_changed(values: Any, array: np.ndarray) -> bool:
    """Say whether NumPy may have made a NaN the text "nan", or long numbers into equal floats."""
    if array.dtype.kind in "UST":
        return True
    if array.dtype.kind == "f" and isinstance(values, list | tuple):
        return float(np.abs(array).max()) >= _EXACT
    return False


def columns(**named: ArrayLike) -> list[np.ndarray]:
    """Return columns that describe the same patients in the same order."""
    arrays = [column(values, name) for name, values in named.items()]
    if len({len(array) for array in arrays}) > 1:
        sizes = " and ".join(f"{name} has {len(array)}" for name, array in zip(named, arrays))
        raise ValueError(f"Unequal lengths: {sizes} values. Give each one value per patient.")
    check_pairing(named)
    return arrays


def given_columns(**named: ArrayLike | None) -> dict[str, np.ndarray]:
    """Return by name those of some optional columns that are not None."""
    given = {name: values for name, values in named.items() if values is not None}
    return dict(zip(given, columns(**given)))


def check_category_order(**named: Any) -> None:
    """Refuse an ordered categorical whose own order is not that of its values as numbers."""
    for name, values in named.items():
        if isinstance(values, pd.DataFrame):
            values = values.iloc[:, 0]
        dtype = getattr(values, "dtype", None)
        if not isinstance(dtype, pd.CategoricalDtype) or not dtype.ordered:
            continue
        order = dtype.categories
        if isinstance(order[0], Number) and not order.is_monotonic_increasing:
            raise ValueError(
                f"{name} orders its categories as {listed(order)}, unlike the numbers "
                "themselves. Pass .cat.codes for that order, or .astype(float) for the numbers."
            )


def holds_numbers(array: np.ndarray) -> bool:
    """Say whether a column holds numbers, and not text or dates."""
    if array.dtype == object:
        return all(isinstance(value, Number) for value in array)
    return array.dtype.kind in "biuf"


def numbers(array: np.ndarray, name: str) -> np.ndarray:
    """Return finite 64-bit floats, so that narrow and unsigned types cannot wrap round."""
    if not holds_numbers(array):
        raise ValueError(
            f"{name} must hold numbers, but holds {listed(pd.unique(array))}. Use pd.to_numeric "
            "for digits, .cat.codes for ordered categories, or a number of days for dates."
        )
    floats = array.astype(float, copy=False)
    if not np.isfinite(floats).all():
        raise ValueError(f"{name} holds an infinite value. Look for a log of 0 or a division by 0.")
    may_be_rounded = array.dtype.kind in "iuO" and np.abs(floats).max() >= _EXACT
    if may_be_rounded and (floats.astype(object) != array).any():
        raise ValueError(
            f"{name} holds numbers too long for a float, which would make different values equal. "
            "Subtract the smallest from them all, or pass their ranks."
        )
    return floats


def numeric_columns(**named: ArrayLike) -> list[np.ndarray]:
    """Return paired columns as floats."""
    arrays = columns(**named)
    check_category_order(**named)
    return [numbers(array, name) for name, array in zip(named, arrays)]


def probabilities(array: np.ndarray, name: str) -> np.ndarray:
    """Return floats from 0 to 1. Narrow floats stay narrow, to be compared with thresholds."""
    floats = numbers(array, name)
    if floats.min() < 0 or floats.max() > 1:
        raise ValueError(
            f"{name} must lie between 0 and 1, but runs from {floats.min()} to {floats.max()}. "
            "Divide percentages by 100, so that 10% is 0.1. Risks come from predict_proba."
        )
    return array if array.dtype.kind == "f" else floats


def for_everyone(prediction: Any, y_true: ArrayLike) -> ArrayLike:
    """Repeat a prediction that is one number, such as the mean, for every patient."""
    if isinstance(prediction, Real):
        return np.full(np.size(y_true), prediction)
    return prediction
