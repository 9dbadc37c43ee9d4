"""Estimate the room that parts take on a slide, and give its figure the rest.

Lengths are pixels of a 1280 × 720 slide, and follow deck.css. The browser tests compare the two.
"""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.publishing.deck.parts import Part, rows, visible_text

SMALLEST_LABEL = 16
_USUAL_LABEL = 13.33  # 10 points, for a figure whose labels were not measured
_WIDTH, _HEIGHT, _GAP = 1224, 672, 14
_WIDEST_FIGURE, _LARGEST_SCALE = 1280, 1.8
_ENLARGEMENT, _SPARE = 1.2, 40
_COLUMNS = (330, 400, 480, 560, 640)  # widths to try for the words beside a figure
_TITLE_LINE, _TITLE_LETTER, _LARGER_TITLE = 44, 19, 104
_TEXT_LINE, _TEXT_LETTER, _INDENT = 36, 13.4, 40
_TABLE_LINE, _TABLE_LETTER, _CELL_HEIGHT, _CELL_WIDTH = 29, 12.5, 7, 28
_CONTROL_HEIGHT, _CONTROL_WIDTH = 36, 350
_FORMULA_LINE, _TALL_FORMULA_LINE, _FORMULA_LETTER, _PICTURE = 56, 112, 17, 480


@dataclass(frozen=True)
class Layout:
    fits: bool
    scale: float = 0  # of the figure
    is_beside: bool = False  # whether the other parts stand beside the figure, or under it
    is_enlarged: bool = False  # whether a slide with no figure has room for larger type


def lay_out(title: str, parts: Sequence[Part], *, is_opening: bool = False) -> Layout:
    """Arrange a slide so that its figure is largest. It fits if that leaves the labels readable."""
    title_lines = math.ceil(len(visible_text(title)) * _TITLE_LETTER / _WIDTH)
    room = _HEIGHT - title_lines * _TITLE_LINE - _GAP
    if is_opening:
        room -= _LARGER_TITLE
    figures = [part for part in parts if part.kind == "figure"]
    others = [part for part in parts if part.kind != "figure"]
    if not figures:
        narrower = round(_WIDTH / _ENLARGEMENT)
        is_roomy = _fit_in(others, narrower, room / _ENLARGEMENT - _SPARE)
        return Layout(_height(others, _WIDTH) <= room + _GAP, is_enlarged=is_roomy)
    width, height = figures[0].size
    readable = SMALLEST_LABEL / (figures[0].smallest_label or _USUAL_LABEL)
    # A figure runs into the margins only as far as its labels need.
    widest = min(max(_WIDTH / width, readable), _WIDEST_FIGURE / width)
    alone = min(widest, room / height, _LARGEST_SCALE)
    options = [(min(alone, (room - _height(others, _WIDTH)) / height), False)]
    for column in _COLUMNS:
        if others and _fit_in(others, column, room):
            options.append((min(alone, (_WIDTH - column - 2 * _GAP) / width), True))
    scale, is_beside = max(options)
    return Layout(len(figures) == 1 and scale >= min(alone, readable), scale, is_beside)


def listing_size(part: Part) -> int:
    """Choose the font size of code or printed text: smaller only if its lines are long."""
    return 24 if max(map(len, _lines(part)), default=0) <= 80 else 20


def _fit_in(parts: Sequence[Part], width: int, height: float) -> bool:
    return all(_least_width(part) <= width for part in parts) and _height(parts, width) <= height


def _height(parts: Sequence[Part], width: int) -> float:
    return sum(_part_height(part, width) + _GAP for part in parts)


def _part_height(part: Part, width: int) -> float:
    if part.kind == "picture":
        return _PICTURE
    if part.kind == "controls":
        is_one_row = _controls_width(part) + _listing_width(part) <= width
        if is_one_row:
            return max(_CONTROL_HEIGHT, _listing_height(part, width))
        per_row = max(1, width // max(_control_widths(part)))
        control_rows = math.ceil(len(_control_widths(part)) / per_row)
        return control_rows * _CONTROL_HEIGHT + _listing_height(part, width)
    if "<table" in part.html:
        return _table_height(part, width)
    if "<pre" in part.html:
        return _listing_height(part, width) + (_GAP if part.kind == "code" else 0)
    is_tall = bool(re.search("<mfrac|<munder", part.html))
    if 'display="block"' in part.html:
        formula = max(1, part.html.count("<mtr")) * (
            _TALL_FORMULA_LINE if is_tall else _FORMULA_LINE
        )
        if part.kind == "formula":
            return formula
    else:
        formula = _GAP * is_tall
    paragraphs = re.split("<li>|<p>|<br", part.html)
    lengths = [len(" ".join(visible_text(each).split())) for each in paragraphs]
    lines = sum(_wrapped(length, (width - _INDENT) / _TEXT_LETTER) for length in lengths)
    return lines * _TEXT_LINE + formula


def _wrapped(length: int, per_line: float) -> int:
    """Count the lines of a text. Each line but the last loses about half a word."""
    return math.ceil(max(length - 4, min(length, 1)) / (per_line - 4))


def _least_width(part: Part) -> float:
    if part.kind == "controls":
        return max(*_control_widths(part), _listing_width(part))
    if "<table" in part.html:
        return sum(_column_widths(part))
    if part.kind == "formula":
        return len(part.text) * _FORMULA_LETTER
    return _WIDTH if part.kind == "picture" else _listing_width(part)


def _control_widths(part: Part) -> list[int]:
    labels = re.findall(r"(?s)<label>.*?</label>", part.html)
    return [
        round(len(visible_text(label).strip()) * _TABLE_LETTER)
        + (_CONTROL_WIDTH if '"range"' in label else 3 * _CELL_WIDTH)
        for label in labels
    ]


def _controls_width(part: Part) -> int:
    return sum(_control_widths(part))


def _lines(part: Part) -> list[str]:
    """List the lines of a listing. A slider's are those of its longest printed text."""
    if room := re.search(r"--lines: (\d+); --columns: (\d+)", part.html):
        return [" " * int(room[2])] * int(room[1])
    return [visible_text(row).rstrip() for row in rows(part)] if "<pre" in part.html else []


def _listing_width(part: Part) -> float:
    longest = max(map(len, _lines(part)), default=0)
    return longest and longest * 0.602 * listing_size(part) + 16


def _listing_height(part: Part, width: int) -> float:
    size = listing_size(part)
    per_line = (width - 16) // (0.602 * size)
    return sum(math.ceil(len(line) / per_line) or 1 for line in _lines(part)) * 1.25 * size


def _cell_lengths(part: Part) -> list[list[int]]:
    cells = (re.findall(r"(?s)<t[hd]\b.*?</t[hd]>", row) for row in rows(part))
    return [[len(visible_text(cell).strip()) for cell in row] for row in cells]


def _column_widths(part: Part) -> list[float]:
    columns = itertools.zip_longest(*_cell_lengths(part), fillvalue=0)
    return [max(column) * _TABLE_LETTER + _CELL_WIDTH for column in columns]


def _table_height(part: Part, width: int) -> float:
    """Assume that a table which is too wide narrows all its columns in proportion."""
    widths = _column_widths(part)
    squeeze = min(1, width / max(sum(widths), 1))
    height = 0
    for row in _cell_lengths(part):
        needed = [length * _TABLE_LETTER / (each * squeeze) for length, each in zip(row, widths)]
        height += math.ceil(max([1, *needed])) * _TABLE_LINE + _CELL_HEIGHT
    return height
