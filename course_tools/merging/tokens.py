"""Split cells into the pieces that are merged whole: a word of prose, a formula, a line of code."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class CellText(NamedTuple):
    cell_type: str
    source: str


@dataclass(frozen=True)
class Token:
    """One piece. The space before it is not compared, so rewrapping a paragraph changes none."""

    kind: Literal["cell", "word", "break", "line"]
    text: str
    space: str = field(default=" ", compare=False)


_WORD = re.compile(
    r"""(?P<space>\s*)
    (?: (?P<fenced> ```.*?```(?!\S) )
      | (?P<word> (?: \$\$.*?\$\$ | \$[^$\n]+\$ | `[^`\n]+` | \S )+ )
      | \Z )""",
    re.DOTALL | re.VERBOSE,
)
# A list item, a heading, a quotation, a table's row, HTML or a displayed formula.
_OPENS_BLOCK = re.compile(r"([-*+]|#+|\d+[.)])$|[>|<]|\$\$")


def split(cell: CellText) -> list[Token]:
    """Give the token that starts a cell, and those of its text."""
    start = Token("cell", cell.cell_type)
    if cell.cell_type != "markdown":
        return [start, *_lines(cell.source)]
    tokens = [start]
    for match in _WORD.finditer(cell.source):
        space, word = match["space"], match["word"]
        if space and (match.start() == 0 or not word or _is_layout(space, word)):
            tokens.append(Token("break", space, space=""))
            space = ""
        if word:
            tokens.append(Token("word", word, space or " "))
        elif match["fenced"]:
            tokens += _lines(match["fenced"])
    return tokens


def join(tokens: Iterable[Token]) -> list[CellText]:
    """Put tokens together again as cells."""
    cells: list[CellText] = []
    needs_space = False
    for token in tokens:
        if token.kind == "cell":
            cells.append(CellText(token.text, ""))
        else:
            added = token.space + token.text if needs_space else token.text
            cells[-1] = CellText(cells[-1].cell_type, cells[-1].source + added)
        needs_space = token.kind in ("word", "line")
    return cells


def _lines(code: str) -> list[Token]:
    return [Token("line", line, space="\n") for line in code.split("\n")]


def _is_layout(space: str, next_word: str) -> bool:
    """Tell whether a line ends here for a reason other than its length."""
    if "\n" not in space:
        return False
    return space.count("\n") > 1 or space.startswith("  ") or bool(_OPENS_BLOCK.match(next_word))
