"""Cut a student's cells into top-level statements, so that each can fail or be left out alone."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from course_utils.grading._probe import located

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
# These magics only wrap ordinary code, which may be an answer.
_CELL_WRAPPERS = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+")
_LINE_WRAPPER = re.compile(r"(?m)(?:^|(?<=[= ] )|(?<=[=\t]))%time +")
_NEW_STATEMENT = re.compile(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)")
_UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF")


class Statement(NamedTuple):
    source: str
    tree: ast.stmt | None = None  # none if it does not parse
    error: str = ""


def statements(cell: str) -> list[Statement]:
    """Numbered as IPython runs them. Where it sees the cell as one, number 0 is left empty."""
    source, tree = cell, _parse(cell)
    if isinstance(tree, str):
        source = _as_python(cell)
        tree = _parse(source)
    if isinstance(tree, str):
        return [Statement(""), *_around_errors(source)]
    return [Statement("")] * bool(_CELL_WRAPPERS.match(cell)) + list(_cut(source, tree))


def describe_unparsable(error: BaseException) -> str:
    # Python 3.13 has a private subclass, whose name would tell a student nothing.
    kind = next(each.__name__ for each in type(error).__mro__ if each.__name__[0] != "_")
    message = f"{kind}: {getattr(error, 'msg', error)}"
    return located(message, getattr(error, "text", None))


def _cut(source: str, tree: ast.Module) -> Iterator[Statement]:
    """The student's own text: `ast.unparse` fails on some valid code."""
    lines = source.encode().splitlines(keepends=True)  # columns count bytes
    for node in tree.body:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        own = lines[first - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        yield Statement(b"".join(own)[node.col_offset :].decode(), node)


def _around_errors(source: str) -> Iterator[Statement]:
    chunks = _NEW_STATEMENT.split(source)
    start = 0
    while start < len(chunks):
        # A decorator, or a string or bracket that runs on at the margin, needs the next chunks.
        for end in range(start + 1, min(start + 40, len(chunks)) + 1):
            if not isinstance(tree := _parse(text := "".join(chunks[start:end])), str):
                yield from _cut(text, tree)
                break
            if not (chunks[start].startswith("@") or _UNFINISHED.search(tree)):
                break
        if isinstance(tree, str):
            yield Statement(chunks[start], error=str(_parse(chunks[start])))
            end = start + 1
        start = end


def _parse(source: str) -> ast.Module | str:
    try:
        return ast.parse(source)
    except UNPARSABLE as error:
        return describe_unparsable(error)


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
