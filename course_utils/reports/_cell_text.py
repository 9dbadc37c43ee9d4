"""Finding the table in a file: its headings, and the text of each cell under them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from .._messages import listed
from .._text import decode
from ._workbook import read_sheets

Row = list[str]

_MOST_BYTES = 200 * 10**6
_MOST_TITLE_ROWS = 50
_SEPARATORS = [",", ";", "\t", "|", " "]
_ROW_NAME = "row name"
_FRACTION = re.compile(r"0[.,]|[0-9.,]+e-")  # how 0.25 and 1e-04 begin


class _Table(NamedTuple):
    """The headings, and the rows under them by the number that a spreadsheet gives each."""

    headings: Row
    rows: dict[int, Row]


def read_cells(path: Path, outcome: str, risks: list[str]) -> pd.DataFrame:
    """Return the cells as text, indexed by row number, without empty rows and columns."""
    wanted = [outcome, *risks]
    if path.stat().st_size > _MOST_BYTES:
        raise ValueError(f"the file is over {_MOST_BYTES // 10**6} MB. Keep fewer columns.")
    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):  # a zip archive, which is what a workbook is
        table = _table_in_workbook(content, wanted)
    else:
        table = _table_in_text(content, wanted)
    return _as_frame(table, wanted)


def _table_in_workbook(content: bytes, wanted: list[str]) -> _Table:
    sheets = read_sheets(content, _MOST_BYTES)
    tables = {}
    for name, rows in sheets.items():
        for position, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
            if _has_headings(row, wanted):
                tables[name] = _Table(row, _numbered(rows[position + 1 :], first=position + 2))
                break
    if not tables:
        raise _no_headings([row for rows in sheets.values() for row in rows[:10]], wanted)
    if len(tables) > 1:
        raise ValueError(
            f"the sheets {listed(list(tables))} each have the headings {listed(wanted)}. "
            "Save the one that you mean as a file of its own."
        )
    [table] = tables.values()
    return table


def _table_in_text(content: bytes, wanted: list[str]) -> _Table:
    decoded = decode(content)
    if decoded is None:
        raise ValueError("this is neither text nor an .xlsx workbook. Save it as .xlsx or as CSV.")
    text = decoded.text.removesuffix("\x1a")  # DOS's mark for the end of a file
    lines = io.StringIO(text, newline=None).readlines()
    tried = []
    for start, separator in _places_for_headings(lines):
        headings = _first_row(lines, start, separator)
        if _has_headings(headings, wanted):
            rows = _rows_under_headings(lines, start, separator)
            return _with_equal_rows(_Table(_trimmed(headings), rows), separator, wanted)
        if separator != " ":
            tried.append(headings)
    raise _no_headings(tried, wanted)


def _places_for_headings(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yield each line that could hold the headings, with each separator that it could have."""
    starts = range(min(len(lines), _MOST_TITLE_ROWS + 1))
    for start in starts:
        for separator in _SEPARATORS[:-1]:
            yield start, separator
    # Spaces come last, and from the bottom up, because a title may be a sentence with the headings.
    for start in reversed(starts):
        yield start, " "


def _reader(lines: list[str], start: int, separator: str, strict: bool = False) -> Iterator[Row]:
    return csv.reader(
        islice(lines, start, None),
        delimiter=separator,
        skipinitialspace=True,
        escapechar="\\" if separator == " " else None,  # as R's write.table has it
        strict=strict,
    )


def _first_row(lines: list[str], start: int, separator: str) -> Row:
    try:
        return next(_reader(lines, start, separator))
    except csv.Error:  # a title with a stray quote, which runs on through the file
        return []


def _rows_under_headings(lines: list[str], start: int, separator: str) -> dict[int, Row]:
    # Only a strict reader notices a quote that is left open, which would swallow patients.
    # It would also stop at spaces after a closing quote.
    if separator != " ":
        padding = re.compile(f'" +(?={re.escape(separator)}|$)')
        lines = [padding.sub('"', line) for line in lines]
    rows: list[Row] = []
    try:
        for row in _reader(lines, start, separator, strict=True):
            rows.append(row)
    except csv.Error:
        raise ValueError(
            f"row {start + len(rows) + 1} has a quotation mark that is not closed at the end of "
            f"its cell, or a cell of over {csv.field_size_limit():,} characters. Correct that cell."
        ) from None
    return _numbered(rows[1:], first=start + 2)


def _numbered(rows: list[Row], first: int) -> dict[int, Row]:
    """Number the rows, and leave out the empty ones."""
    trimmed = enumerate(map(_trimmed, rows), first)
    return {number: row for number, row in trimmed if row}


def _trimmed(row: Row) -> Row:
    """Strip each cell, and drop the empty ones at the end."""
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _with_equal_rows(table: _Table, separator: str, wanted: list[str]) -> _Table:
    """Refuse rows whose values may have slipped into other columns."""
    if _has_row_names(table, separator, wanted):
        table = _Table(["", *table.headings], table.rows)
    width = len(table.headings)
    for number, row in table.rows.items():
        if separator == " " and len(row) != width:
            advice = "Between spaces, text that has a space needs quotes, and a blank must be NA"
        elif len(row) > width:
            advice = "Look for a missing heading, or a stray separator such as the comma in 0,25"
        else:
            continue
        raise ValueError(f"row {number} has {len(row)} values under {width} headings. {advice}.")
    return table


def _has_row_names(table: _Table, separator: str, wanted: list[str]) -> bool:
    """Say whether each row starts with a name that has no heading, as R's write.table has it."""
    rows = list(table.rows.values())
    if not rows or max(map(len, rows)) != len(table.headings) + 1:
        return False
    if len({row[0] for row in rows}) < len(rows):
        return False
    if separator == " ":
        return len(rows[0]) == len(table.headings) + 1
    # An unquoted decimal comma adds a value too, and so does a last column without a heading.
    # So the risks must really be found one column further on.
    headings = [_comparable(heading) for heading in table.headings]
    risk_column = headings.index(_comparable(wanted[-1])) + 1
    if any(len(row) <= risk_column for row in rows):
        return False
    outcome_column = headings.index(_comparable(wanted[0])) + 1
    outcomes = {row[outcome_column] for row in rows if len(row) > outcome_column}
    has_fractions = any(_FRACTION.match(row[risk_column]) for row in rows)
    return has_fractions and len(outcomes) <= 2


def _comparable(heading: str) -> str:
    return _on_one_line(heading).casefold()


def _on_one_line(heading: str) -> str:
    return " ".join(heading.split())


def _has_headings(row: Row, wanted: list[str]) -> bool:
    return set(map(_comparable, wanted)) <= set(map(_comparable, row))


def _no_headings(rows: list[Row], wanted: list[str]) -> ValueError:
    """Name what is missing from the row that is most like the headings."""
    rows = [row for row in map(_trimmed, rows) if row]
    if not rows:
        return ValueError("the file is empty.")

    def missing_from(row: Row) -> list[str]:
        return [name for name in wanted if not _has_headings(row, [name])]

    likeliest = min(rows, key=lambda row: (len(missing_from(row)), -len(row)))
    headings = [_on_one_line(heading)[:60] for heading in likeliest]
    return ValueError(
        f"no column is headed {listed(missing_from(likeliest))}. The headings seem to be "
        f"{listed(headings)}. Rename the columns, or name yours with outcome= and risk=."
    )


def _as_frame(table: _Table, wanted: list[str]) -> pd.DataFrame:
    if not table.rows:
        raise ValueError(f"there are no patients under the headings {listed(wanted)}.")
    as_wanted = {_comparable(name): name for name in wanted}
    width = max(len(table.headings), *map(len, table.rows.values()))
    headings = _padded(table.headings, width)
    columns = zip(*(_padded(row, width) for row in table.rows.values()))
    cells: dict[str, tuple[str, ...]] = {}
    for position, (heading, column) in enumerate(zip(headings, columns)):
        name = as_wanted.get(_comparable(heading), _on_one_line(heading))
        if not name:
            if not any(column) or _only_counts_rows(column):
                continue
            name = _ROW_NAME if position == 0 else f"column {position + 1}"
        if name in cells and name in wanted:
            raise ValueError(f"two columns are headed {name!r}. Rename one.")
        cells[_unused(name, cells)] = column
    return pd.DataFrame(cells, index=list(table.rows))


def _padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))


def _only_counts_rows(column: tuple[str, ...]) -> bool:
    """Say whether the cells are 1, 2, 3, … as R writes them, or 0, 1, 2, … as pandas does."""
    return any(
        all(cell == str(count) for count, cell in enumerate(column, first)) for first in (0, 1)
    )


def _unused(name: str, taken: dict) -> str:
    """Tell a repeated heading apart as pandas does: age, age.1, age.2."""
    candidate = name
    repeats = 0
    while candidate in taken:
        repeats += 1
        candidate = f"{name}.{repeats}"
    return candidate
