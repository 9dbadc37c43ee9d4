"""Read a CSV file as a spreadsheet or an LMS saved it, and write one in the same style."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_tools.errors import UserError
from course_utils._text import decode

# The limits of a gradebook or a class list.
MOST_MEGABYTES = 20
MOST_LINES = 200_000

Line = tuple[str, ...]

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin
_SPACING = r"\s'’"  # these separate thousands in French and Swiss numbers

# How a number is written, by its decimal mark. The other mark may separate its thousands.
_NUMBERS = {
    ".": re.compile(rf"-?(\d+|[1-9]\d?\d?([,{_SPACING}]\d\d\d)+)(\.\d+)?"),
    ",": re.compile(rf"-?(\d+|[1-9]\d?\d?([.{_SPACING}]\d\d\d)+)(,\d+)?"),
}


@dataclass(frozen=True)
class Style:
    """How a CSV file was saved."""

    delimiter: str
    encoding: str
    newline: str

    def write(self, lines: Iterable[Sequence[str]]) -> bytes:
        """Return the content of a file in this style."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(lines)
        return text.getvalue().encode(self.encoding)


@dataclass(frozen=True)
class Sheet:
    """The cells of a CSV file, line by line."""

    lines: tuple[Line, ...]
    style: Style


def read_export(path: Path) -> bytes:
    """Return the content of a gradebook or class list. One over the limit is refused unread."""
    if not path.is_file():
        raise UserError(f"{path} is not a file.")
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        raise UserError(
            f"{path} is over the limit of {MOST_MEGABYTES} MB for a gradebook or class list. "
            "Export fewer columns, or delete those that hold long texts."
        )
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror}).") from error


def sheets(content: bytes, name: str = "The file") -> Iterator[Sheet]:
    """Yield the file split at each delimiter. The caller knows by the header which is right."""
    if content.startswith(_WORKBOOK):
        raise UserError(f'{name} is a workbook or a zip. Save the table as "CSV UTF-8".')
    decoded = decode(content)
    if decoded is None:
        raise UserError(f'{name} is not text. Save the table as "CSV UTF-8".')
    first_break = re.search(r"\r\n|\r|\n", decoded.text)
    newline = first_break[0] if first_break else "\n"
    if decoded.text.count(newline) > MOST_LINES:
        raise UserError(f"{name} is over the limit of {MOST_LINES:,} lines for a table of a class.")
    # Moodle puts a student's whole online text, pictures included, into one cell.
    csv.field_size_limit(max(csv.field_size_limit(), len(decoded.text)))
    for delimiter in ",;\t":
        lines = csv.reader(io.StringIO(decoded.text, newline=""), delimiter=delimiter)
        yield Sheet(tuple(map(tuple, lines)), Style(delimiter, decoded.encoding, newline))


def cell(line: Sequence[str], column: int | None) -> str:
    """Return a cell's text. A column that the line or the table lacks reads as a blank cell."""
    if column is None or column >= len(line):
        return ""
    return line[column].strip()


def id_cell(line: Sequence[str], column: int | None) -> str:
    """Return the id in a cell, which a spreadsheet may have formatted as a number.

    >>> [id_cell([text], 0) for text in ("20261.0", "20,261", "007", "1.10")]
    ['20261', '20261', '007', '1.10']
    """
    text = cell(line, column)
    whole = re.fullmatch(r"(\d+|\d{1,3}(?:[.,\s]\d{3})+)(?:[.,]00?)?", text)
    return re.sub(r"\D", "", whole[1]) if whole else text


def number(text: str, decimal_mark: str | None = None) -> float | None:
    """Return the number in a cell, or None if it holds none.

    >>> number("7,5"), number("1,000.00"), number("1.000,00"), number("EX")
    (7.5, 1000.0, 1000.0, None)

    `decimal_mark` decides what can be read in two ways. Without it, a lone mark is a decimal one.

    >>> number("1,000", "."), number("1,000", ","), number("1,000")
    (1000.0, 1.0, 1.0)
    """
    readings = _readings(text)
    if decimal_mark in readings:
        return readings[decimal_mark]
    return min(readings.values(), key=abs, default=None)


def is_ambiguous(text: str) -> bool:
    """Whether a number's one mark could be its decimal mark or separate its thousands."""
    return len(set(_readings(text).values())) > 1


def decimal_mark_in(texts: Iterable[str]) -> str | None:
    """Return the decimal mark that these cells show, unless they show none or both.

    >>> decimal_mark_in(["1,000", "12", "4.50"]), decimal_mark_in(["1,000", "12"])
    ('.', None)
    """
    marks: set[str] = set()
    for text in set(texts):
        readings = _readings(text)
        if len(readings) == 1:
            marks.update(readings)
    return marks.pop() if len(marks) == 1 else None


def _readings(text: str) -> dict[str, float]:
    """Return the text's value under each decimal mark with which it is a number."""
    readings = {}
    for mark, pattern in _NUMBERS.items():
        if pattern.fullmatch(text):
            ungrouped = re.sub(rf"[^-\d{mark}]", "", text)
            readings[mark] = float(ungrouped.replace(mark, "."))
    return readings
