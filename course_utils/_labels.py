"""Class labels: how they are coded, and who is sick."""

from collections.abc import Hashable
from numbers import Number

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._columns import check_category_order, columns, numbers, probabilities
from ._messages import listed, warn

Label = Hashable

_RARELY = 5  # a class that is predicted less often may be absent from y_true by chance


class LabelMismatch(ValueError):
    """A label was expected in a column that lacks it: a slip, or a sample without that class."""


def _distinct(array: np.ndarray, name: str) -> list:
    """Return the sorted labels of one column."""
    if array.dtype.kind in "biu":  # usually two neighbouring values, which need no search
        lowest = array.min().item()
        highest = array.max().item()
        if highest - lowest <= 1:
            return sorted({lowest, highest})
    if array.dtype.kind == "f":
        array = numbers(array, name)
    found = pd.unique(array)
    if isinstance(found[0], Number) and (found % 1).any():
        raise ValueError(
            f"{name} must hold class labels, but holds {listed(found)}, which look like "
            "probabilities or scores. Apply a threshold first, as in risk >= 0.5, "
            "and check that the arguments are in the right order."
        )
    return sorted(found.tolist())


def _kind(label: Label) -> type:
    """Return the kind of a label. Labels of different kinds are never equal."""
    if isinstance(label, np.bool_ | Number):
        return Number
    if isinstance(label, str):
        return str
    return type(label)


def _union(found: dict[str, list]) -> list:
    """Merge the labels of several columns, which must all be of one kind."""
    if len({_kind(labels[0]) for labels in found.values()}) > 1:
        held = "; ".join(f"{name} holds {listed(labels)}" for name, labels in found.items())
        raise ValueError(
            f"These kinds of label are never equal: {held}. Use one coding for all. To match "
            "True/False or 1/0, pass y_true == the label of the disease, and no positive=."
        )
    return sorted(set().union(*found.values()))


def classes(**arrays: np.ndarray) -> list:
    """Return the sorted labels that occur in any of the columns."""
    return _union({name: _distinct(array, name) for name, array in arrays.items()})


def matched_classes(y_true: np.ndarray, **predictions: np.ndarray) -> list:
    """Return the sorted labels, refusing predictions that are coded otherwise than the truth."""
    actual = _distinct(y_true, "y_true")
    predicted = {name: _distinct(array, name) for name, array in predictions.items()}
    labels = _union({"y_true": actual, **predicted})
    for name, array in predictions.items():
        if _coded_differently(set(actual), set(predicted[name]), array):
            raise LabelMismatch(
                f"y_true holds {listed(actual)}, but {name} holds {listed(predicted[name])}. They "
                "seem to be coded differently: use one coding for both. If these really are "
                "different classes, list them all in confusion_matrix(…, labels=)."
            )
    return labels


def _coded_differently(actual: set, predicted: set, predictions: np.ndarray) -> bool:
    """Tell another coding, such as 0 to 2 for 1 to 3, from a sample that lacks a rare class."""
    only_predicted = predicted - actual
    if not only_predicted:
        return False
    if _spelt_loosely(only_predicted) & _spelt_loosely(actual):
        return True
    if len(actual) == 1:
        return False  # with one class in the sample, any other may be predicted
    if len(only_predicted) > len(actual):
        return True
    if actual <= predicted:
        return False
    # Now one label is never predicted, and another is never true.
    if len(actual) == 2 or not actual & predicted or _off_by_one(actual, predicted):
        return True
    return pd.Series(predictions).isin(only_predicted).sum() >= _RARELY


def _spelt_loosely(labels: set) -> set[str]:
    return {label.strip().casefold() for label in labels if isinstance(label, str)}


def _off_by_one(actual: set, predicted: set) -> bool:
    if _kind(next(iter(actual))) is not Number:
        return False
    return any({label + shift for label in predicted} <= actual for shift in (-1, 1))


def codes(array: np.ndarray, labels: list, name: str) -> np.ndarray:
    """Return each value's position in `labels`."""
    if array.dtype.kind in "biuf" and labels == list(range(len(labels))):
        positions = array.astype(np.intp, copy=False)
    else:
        position_of = {label: position for position, label in enumerate(labels)}
        found_codes, found = pd.factorize(array)
        found_positions = np.array([position_of.get(label, -1) for label in found.tolist()])
        positions = found_positions[found_codes]
    if positions.min() < 0 or positions.max() >= len(labels):
        raise ValueError(
            f"{name} holds {listed(pd.unique(array))}, but labels lists only {listed(labels)}. "
            "Add the others, or those patients would go uncounted."
        )
    return positions


def is_standard(labels: list) -> bool:
    """Say whether the labels are 0/1, −1/1 or booleans, in which 1 means the disease."""
    return set(labels) <= {0, 1} or set(labels) <= {-1, 1}


def positives(positive: Label, **arrays: np.ndarray) -> list[np.ndarray]:
    """Return columns of two-class labels as booleans: True for the positive class."""
    found = classes(**arrays)
    names = " and ".join(arrays)
    if len(found) > 2:
        raise ValueError(
            f"Expected two classes in {names}, but found {listed(found)}. Use one "
            "coding throughout. For one class against the rest, pass labels == that_class; "
            "precision, recall and f1 also take average='macro'."
        )
    if positive is None:
        if not is_standard(found):
            raise ValueError(
                f"The labels in {names} are {listed(found)}. "
                "Say which one means the disease with positive=."
            )
        positive = 1
    else:
        _check_positive(positive, found)
    if len(_spelt_loosely(set(found))) == 1 and len(found) == 2:
        raise ValueError(
            f"The labels in {names} are {listed(found)}, which differ only in case or spaces. "
            "Spell each class in one way."
        )
    return [array == positive for array in arrays.values()]


def _check_positive(positive: Label, found: list) -> None:
    absent = f"positive={positive!r} is not among the labels found: {listed(found)}."
    if not isinstance(positive, Hashable):
        raise ValueError(absent)
    if positive in found or is_standard([*found, positive]):
        return
    if len(found) == 2:
        raise ValueError(absent)
    raise LabelMismatch(
        f"{absent} Check its spelling. If this sample really has no such patient, "
        f"pass labels == {positive!r} in place of the labels, and no positive=."
    )


def check_comparable(positive: Label, **arrays: np.ndarray) -> None:
    """Check labels that are only compared with each other, so that no class need be positive."""
    if positive is None:
        matched_classes(**arrays)
    else:
        positives(positive, **arrays)


def sick_and_scores(y_true: ArrayLike, positive: Label, **scores: ArrayLike) -> list[np.ndarray]:
    """Return who is sick, followed by each column of scores."""
    truth, *arrays = columns(y_true=y_true, **scores)
    check_category_order(**scores)
    result = positives(positive, y_true=truth)
    for name, array in zip(scores, arrays):
        floats = numbers(array, name)
        _warn_of_labels(array, name)
        # Scores are only compared, and a float32 0.7 would fall under 0.7 if it were widened.
        result.append(array if array.dtype == np.float32 else floats)
    return result


def sick_and_risks(
    y_true: ArrayLike,
    risk: ArrayLike,
    positive: Label,
    *,
    name: str = "risk",
    may_be_yes_or_no: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """Return who is sick, and each patient's risk."""
    truth, given = columns(y_true=y_true, **{name: risk})
    check_category_order(**{name: risk})
    [sick] = positives(positive, y_true=truth)
    risks = probabilities(given, name)
    if not may_be_yes_or_no:
        _warn_of_labels(given, name)
    return sick, risks


def _warn_of_labels(array: np.ndarray, name: str) -> None:
    if array.dtype.kind not in "biu":  # a fully grown tree's risks really are all 0.0 or 1.0
        return
    if array.max() == 1 and array.min() in (0, -1) and is_standard(_distinct(array, name)):
        warn(
            f"{name} holds only yes/no labels, which say much less than a model's risks. Pass "
            "predict_proba(X)[:, 1], not predict(X). For a true yes/no test, pass .astype(float)."
        )
