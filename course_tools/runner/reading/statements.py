"""Cut a student's cells into top-level statements, so that each can fail or be left out alone."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from course_utils.grading._outcomes import located

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
# These magics only wrap ordinary code, which may be an answer.
_CELL_WRAPPERS = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+")
_LINE_WRAPPER = re.compile(r"(?m)(?:^|(?<=[= ] )|(?<=[=\t]))%time +")
_NEW_STATEMENT = re.compile(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)")
_LONGEST_STATEMENT = 40  # pieces
_UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF")


class Place(NamedTuple):
    """Where some code is: a code cell and, unless all of it is meant, a statement in it."""

    cell: int
    statement: int | None = None

    def covers(self, other: "Place") -> bool:
        return self in (other, Place(other.cell))


class Statement(NamedTuple):
    source: str
    tree: ast.stmt | None = None
    error: str | None = None  # why there is no tree


def statements(cell: str) -> list[Statement]:
    """Cut a cell into statements. What does not parse becomes one too, with its error."""
    with suppress(*UNPARSABLE):
        return _cut(cell)
    python = _as_python(cell)
    with suppress(*UNPARSABLE):
        return _cut(python)
    return list(_around_errors(python))


def describe_unparsable(error: BaseException) -> str:
    """Put a syntax error in one line, with the line that has it."""
    # Python 3.13 has a private subclass, whose name would tell a student nothing.
    kind = next(each.__name__ for each in type(error).__mro__ if each.__name__[0] != "_")
    message = f"{kind}: {getattr(error, 'msg', error)}"
    return located(message, getattr(error, "text", None))


def _cut(source: str) -> list[Statement]:
    """Keep the student's own text, as `ast.unparse` fails on some valid code."""
    found = []
    lines = source.encode().splitlines(keepends=True)  # columns count bytes
    for node in ast.parse(source).body:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        own = lines[first - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        found.append(Statement(b"".join(own)[node.col_offset :].decode(), node))
    return found


def _around_errors(source: str) -> Iterator[Statement]:
    """Cut wherever a line starts at the margin, and keep the pieces that parse."""
    pieces = _NEW_STATEMENT.split(source)
    start = 0
    while start < len(pieces):
        found, used = _first_statements(pieces[start : start + _LONGEST_STATEMENT])
        yield from found
        start += used


def _first_statements(pieces: list[str]) -> tuple[list[Statement], int]:
    """Parse the first piece, and return its statements and how many pieces they took.

    A decorator, or a string or bracket that runs on at the margin, needs the next pieces too.
    """
    errors = []
    for used in range(1, len(pieces) + 1):
        try:
            return _cut("".join(pieces[:used])), used
        except UNPARSABLE as error:
            errors.append(describe_unparsable(error))
        if not pieces[0].startswith("@") and not _UNFINISHED.search(errors[-1]):
            break
    return [Statement(pieces[0], error=errors[0])], 1


def _as_python(source: str) -> str:
    """Turn `%cd` and `!ls` into calls of `get_ipython()`, as IPython does."""
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    source = _LINE_WRAPPER.sub("", _CELL_WRAPPERS.sub("", source))
    if len(source) > 20_000:  # pasted data, on which IPython could spend minutes
        return source
    try:
        return str(TransformerManager().transform_cell(source))
    except (*UNPARSABLE, RuntimeError):
        return source
