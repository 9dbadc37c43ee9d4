"""Results as plain data: reduce them and compare them.

Plain data are None, booleans, numbers, strings and lists, and for other containers a dict with
`values` and a `form`: "set", "dict" (found by `keys`) or "labelled" (by `keys` or by position).
Anything else, such as a figure or a model, has the form "object". Its one value is the name of its
type, and it equals nothing.
"""

import math
import numbers
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any

MOST_ITEMS = 200_000
DEEPEST = 30  # containers within containers
BLANK = "..."  # what Python's `...` becomes
RELATIVE_TOLERANCE = 1e-6
ABSOLUTE_TOLERANCE = 1e-9


def plain(result: Any) -> Any:
    """Reduce a result to JSON. No object of the student's, with its own `==`, gets further."""
    room = MOST_ITEMS

    def reduce(value: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0:
            raise OverflowError(f"the result holds more than {MOST_ITEMS:,} values")
        if depth > DEEPEST:
            raise OverflowError(f"the result is nested more than {DEEPEST} deep")

        def each(items: Iterable[Any]) -> list[Any]:
            return [reduce(item, depth + 1) for item in items]

        if value is None or value is True or value is False:
            return value
        if value is ...:
            return BLANK
        if isinstance(value, str):
            return str(value)[:1000]
        if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, numbers.Real | Decimal):
            return float(value)
        if isinstance(value, Mapping):
            return {"form": "dict", "keys": each(value), "values": each(value.values())}
        if isinstance(value, Set):
            return {"form": "set", "values": sorted(each(value), key=repr)}
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return {"form": "labelled", "keys": each(value._fields), "values": each(value)}
        if isinstance(value, type):
            return {"form": "object", "values": ["type"]}
        if hasattr(value, "iloc"):
            is_table = hasattr(value, "iterrows")
            rows = (row for _, row in value.iterrows()) if is_table else value.tolist()
            return {"form": "labelled", "keys": each(value.index), "values": each(rows)}
        if hasattr(value, "tolist"):
            return reduce(value.tolist(), depth)
        if hasattr(value, "isoformat"):
            return reduce(value.isoformat(), depth)
        if isinstance(value, Iterable):
            return each(value)
        if type(value).__name__ == "NAType":  # pandas's missing value
            return math.nan
        return {"form": "object", "values": [type(value).__name__]}

    return reduce(result, 0)


def is_plain(value: Any, depth: int = 0) -> bool:
    """Whether `plain` could have given this. What a kernel sends back may be anything."""
    if depth > DEEPEST:
        return False
    match value:
        case None | bool() | float() | str():
            return True
        case int():
            return abs(value) < 2**63
        case list():
            return all(is_plain(item, depth + 1) for item in value)
        case {"form": "object", "values": [str()], **rest}:
            return not rest
        case {"form": "set", "values": list(values), **rest}:
            return not rest and is_plain(values, depth)
        case {"form": "dict" | "labelled", "keys": list(keys), "values": list(values), **rest}:
            return not rest and len(keys) == len(values) and is_plain(keys + values, depth)
    return False


def form_of(value: Any) -> str | None:
    """The form of a container, or None for a list or a single value."""
    return value["form"] if isinstance(value, dict) else None


def objects_in(value: Any) -> list[str]:
    """The types of the objects in plain data, which no comparison can look into."""
    if form_of(value) == "object":
        return list(value["values"])
    if isinstance(value, dict):
        return objects_in(value.get("keys", []) + value["values"])
    if isinstance(value, list):
        return [name for item in value for name in objects_in(item)]
    return []


def native(value: Any) -> Any:
    """Turn plain data into the lists and dicts that an author's `properties` can work with."""
    if isinstance(value, list):
        return [native(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value["form"] == "object":
        return f"<{value['values'][0]}>"
    values = native(value["values"])
    if value["form"] != "dict":
        return values
    return dict(zip(map(_hashable, value["keys"]), values))


def _hashable(key: Any) -> Any:
    items = key["values"] if isinstance(key, dict) else key
    return tuple(map(_hashable, items)) if isinstance(items, list) else items


def same(given: Any, expected: Any, tolerance: float = 0.0) -> bool:
    """Whether `given` holds the expected values, in any reasonable container."""
    form = form_of(given)
    if "object" in (form, form_of(expected)):
        return False
    items = given["values"] if form else given
    if form_of(expected) == "set":
        return isinstance(items, list) and _same_in_any_order(items, expected["values"], tolerance)
    if isinstance(expected, dict):
        if form in ("dict", "labelled") and _same_in_any_order(given["keys"], expected["keys"], 0):
            pairs = [list(pair) for pair in zip(given["keys"], items)]
            wanted = [list(pair) for pair in zip(expected["keys"], expected["values"])]
            return _same_in_any_order(pairs, wanted, tolerance)
        return expected["form"] == "labelled" and same(given, expected["values"], tolerance)
    if isinstance(expected, list):
        return (
            isinstance(items, list)
            and form in (None, "labelled")
            and len(items) == len(expected)
            and all(same(item, wanted, tolerance) for item, wanted in zip(items, expected))
        )
    if isinstance(items, list):
        return len(items) == 1 and same(items[0], expected, tolerance)
    if isinstance(given, str) and isinstance(expected, str):
        return given.strip().casefold() == expected.strip().casefold()
    if isinstance(given, int | float) and isinstance(expected, int | float):
        margin = tolerance + ABSOLUTE_TOLERANCE
        close = math.isclose(given, expected, rel_tol=RELATIVE_TOLERANCE, abs_tol=margin)
        return close or (math.isnan(given) and math.isnan(expected))
    return given is None and expected is None


def _same_in_any_order(given: list[Any], expected: list[Any], tolerance: float) -> bool:
    if len(given) != len(expected):
        return False
    left = list(given)
    for wanted in expected:
        place = next((i for i, item in enumerate(left) if same(item, wanted, tolerance)), None)
        if place is None:
            return False
        del left[place]
    return True
