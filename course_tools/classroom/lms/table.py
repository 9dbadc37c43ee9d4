"""A sheet seen as a table: a header, and the lines below it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from course_tools.classroom.names import folded, printable
from course_tools.classroom.sheet import (
    Line,
    Sheet,
    cell,
    decimal_mark_in,
    is_ambiguous,
    number,
    sheets,
)
from course_tools.errors import UserError

_MOST_TITLE_LINES = 20  # that a spreadsheet's user may have put above the header


@dataclass(frozen=True)
class Table:
    """A sheet, and the line of it that is taken for the header."""

    name: str  # of the file, for messages
    sheet: Sheet
    header_place: int

    @cached_property
    def header(self) -> Line:
        """The titles, without case or extra spaces."""
        return tuple(map(folded, self.sheet.lines[self.header_place]))

    @cached_property
    def body(self) -> dict[int, Line]:
        """The lines below the header, by their place in the sheet. A repeated header is none."""
        header = self.sheet.lines[self.header_place]
        below = enumerate(self.sheet.lines[self.header_place + 1 :], self.header_place + 1)
        return {place: line for place, line in below if line != header}

    @property
    def group_column(self) -> int | None:
        return self.titled("group", "team")

    def titled(self, *titles: str) -> int | None:
        """Return the column of the first of these titles that the header has."""
        return next((self.header.index(title) for title in titles if title in self.header), None)

    def title(self, column: int) -> str:
        """Return a column's title as it is written."""
        return cell(self.sheet.lines[self.header_place], column)

    def cells(self, column: int) -> list[str]:
        return [cell(line, column) for line in self.body.values()]

    def decimal_mark(self, column: int) -> str | None:
        """Return the decimal mark that a column's numbers show, or else the table's, if any."""
        everything = (text.strip() for line in self.body.values() for text in line)
        return decimal_mark_in(self.cells(column)) or decimal_mark_in(everything)

    def points_possible(self, written: Iterable[str], decimal_mark: str | None) -> float | None:
        """Return the one number that these cells give, or None if they are blank."""
        texts = sorted(set(written))
        if not any(texts):
            return None
        values = {number(text, decimal_mark) for text in texts}
        value = values.pop()
        if value is None or value < 0 or values:
            listed = ", ".join(repr(printable(text)) for text in texts)
            raise UserError(
                f"{self.name}: the points possible must be one plain number, not {listed}."
            )
        if decimal_mark is None and is_ambiguous(texts[0]):
            raise UserError(
                f"{self.name}: the points possible are {texts[0]}, which could mean {value:g} or "
                f"{1000 * value:g}. Write {value:.4f} or {1000 * value:g} there."
            )
        return value


def tables_in(name: str, content: bytes) -> list[Table]:
    """Return each way to read a file as a table: with each delimiter, from each first line."""
    return [
        Table(name, sheet, place)
        for sheet in sheets(content, name)
        for place in range(min(len(sheet.lines), _MOST_TITLE_LINES))
    ]
