"""Show plain data in feedback, as a student would type them."""

import itertools
from collections.abc import Iterable
from typing import Any

from course_utils.grading._cases import Case, unpack
from course_utils.grading._values import form_of, native, plain, same


def case_lines(case: Case) -> list[str]:
    """Show each argument of a case on an indented line."""
    return [f"  {name} = {show(plain(unpack(value)), 6)}" for name, value in case.items()]


def show(value: Any, digits: int = 4) -> str:
    """Plain data as a student would type them, cut short if they are long."""
    if isinstance(value, float):
        return _number(value + 0.0, digits)
    if form_of(value) == "object":
        return str(native(value))
    if _is_labelled(value) and value["keys"] == list(range(len(value["keys"]))):
        value = value["values"]  # pandas's default labels say nothing
    if isinstance(value, list):
        text = "[" + ", ".join(show(item, digits) for item in value[:200]) + "]"
    elif form_of(value) == "set":
        items = ", ".join(show(item, digits) for item in value["values"][:200])
        text = "{" + items + "}" if items else "set()"
    elif isinstance(value, dict):
        pairs = zip(value["keys"][:200], value["values"])
        text = "{" + ", ".join(f"{show(key)}: {show(item, digits)}" for key, item in pairs) + "}"
    else:
        text = repr(value)
    return text if len(text) <= 400 else text[:400].rsplit(",", 1)[0] + ", …"


def contrast(given: Any, expected: Any, tolerance: float) -> str:
    """Two unequal results side by side, such that what differs can be seen."""
    given = _as_compared(given, expected)
    place, one, other = _first_difference(given, expected, tolerance)
    digits = 10 if show(one) == show(other) else 4
    mine, theirs = show(given, digits), show(expected, digits)
    text = f"gave {mine}; expected {theirs}."
    if not (mine.endswith("…") or theirs.endswith("…")):
        return text
    if isinstance(one, list) and isinstance(other, list):
        return f"{text} Your result{place} has length {len(one)}; expected {len(other)}."
    found = f" Your result{place} is {show(one, digits)}; expected {show(other, digits)}."
    return text + found if place else text


def _is_labelled(value: Any) -> bool:
    return form_of(value) == "labelled"


def _as_compared(given: Any, expected: Any) -> Any:
    """Without the labels that the comparison ignores, so that a DataFrame reads as its rows."""
    if isinstance(given, dict) and isinstance(expected, dict) and "keys" in given:
        wanted = dict(zip(map(repr, expected.get("keys", [])), expected["values"]))
        pairs = zip(given["keys"], given["values"])
        return {**given, "values": [_as_compared(item, wanted.get(repr(k))) for k, item in pairs]}
    items = given["values"] if _is_labelled(given) else given
    if isinstance(items, list) and isinstance(expected, list):
        # Surplus rows are shown like the last expected one.
        models = itertools.chain(expected, itertools.repeat(expected[-1] if expected else None))
        return list(map(_as_compared, items, models))
    return given


def _first_difference(given: Any, expected: Any, tolerance: float) -> tuple[str, Any, Any]:
    """Its subscripts, and what each result holds there."""
    parts: Iterable[tuple[Any, Any, Any]] = []
    if isinstance(given, list) and isinstance(expected, list) and len(given) == len(expected):
        parts = zip(itertools.count(), given, expected)
    elif isinstance(given, dict) and isinstance(expected, dict):
        own = dict(zip(map(repr, given.get("keys", [])), given["values"]))
        wanted = zip(expected.get("keys", []), expected["values"])
        parts = ((key, own[repr(key)], item) for key, item in wanted if repr(key) in own)
    for key, one, other in parts:
        if not same(one, other, tolerance):
            place, one, other = _first_difference(one, other, tolerance)
            return f"[{show(key)}]{place}", one, other
    return "", given, expected


def _number(value: float, digits: int) -> str:
    """A large number keeps its decimals, and a fraction never passes for a whole number."""
    text = f"{value:.{min(digits - 1 + len(f'{abs(value) // 1:.0f}'), 12)}g}"
    return f"{value:.12g}" if float(text).is_integer() else text
