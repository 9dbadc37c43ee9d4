"""Merge the text of two lists of cells that were edited from the same base.

The cells are merged as one run of tokens, so one side may split a cell that the other corrects.
git and nbdime merge whole lines, and a paragraph here is one line.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import chain
from typing import TypeVar

from course_tools.merging.tokens import CellText, Token, join, split

Value = TypeVar("Value")
Cells = Sequence[CellText]
ALIKE = 0.5  # the similarity from which two texts are taken for versions of one


@dataclass(frozen=True)
class Edit:
    """Tokens that take the place of `base[start:end]`."""

    start: int
    end: int
    tokens: tuple[Token, ...]
    is_ours: bool = field(compare=False)


def merge_text(base: Cells, ours: Cells, theirs: Cells) -> tuple[list[CellText], list[CellText]]:
    """Merge twice: with our version of each conflict, and with theirs. Equal if there is none."""
    base, ours = _follow_moves(base, moved=ours, edited=theirs)
    base, theirs = _follow_moves(base, moved=theirs, edited=ours)
    tokens = _tokens(base)
    our_edits, our_spaces = _changes(base, ours, is_ours=True)
    their_edits, their_spaces = _changes(base, theirs, is_ours=False)
    spaces = their_spaces | our_spaces
    with_ours, with_theirs = [], []
    for group in _clashing_groups(our_edits + their_edits, tokens):
        our_part = [edit for edit in group if edit.is_ours]
        their_part = [edit for edit in group if not edit.is_ours]
        with_ours += our_part or their_part
        with_theirs += their_part or our_part
    return join(_applied(with_ours, tokens, spaces)), join(_applied(with_theirs, tokens, spaces))


def changed_one(base: Value, ours: Value, theirs: Value) -> Value:
    """Choose the version that differs from the base, and ours if both do."""
    return theirs if ours == base else ours


def matcher(old: Sequence[Hashable], new: Sequence[Hashable]) -> SequenceMatcher:
    return SequenceMatcher(None, old, new, autojunk=False)


def _tokens(cells: Cells) -> list[Token]:
    return list(chain.from_iterable(map(split, cells)))


def _follow_moves(base: Cells, *, moved: Cells, edited: Cells) -> tuple[Cells, Cells]:
    """Give `base` and `moved` the other side's edits to each cell that was only moved."""
    displaced = {
        cell
        for tag, start, end, _, _ in matcher(base, moved).get_opcodes()
        for cell in base[start:end]
        if tag != "equal" and base.count(cell) == moved.count(cell) == 1
    }
    newer = {
        old: new
        for tag, start, end, new_start, new_end in matcher(base, edited).get_opcodes()
        if tag == "replace" and end - start == new_end - new_start
        for old, new in zip(base[start:end], edited[new_start:new_end])
        if old in displaced and old not in edited
    }
    return [newer.get(cell, cell) for cell in base], [newer.get(cell, cell) for cell in moved]


def _changes(base: Cells, side: Cells, *, is_ours: bool) -> tuple[list[Edit], dict[int, str]]:
    """Find a side's edits, and the spaces that it changed, by position among the base's tokens."""
    edits, spaces = [], {}
    for tag, first, last, new_first, new_last in matcher(base, side).get_opcodes():
        if tag == "equal":
            continue
        offset = len(_tokens(base[:first]))
        old, new = _tokens(base[first:last]), _tokens(side[new_first:new_last])
        old_done = new_done = 0
        for old_at, new_at, size in _kept_runs(old, new):
            if (old_at, new_at) != (old_done, new_done):
                added = tuple(new[new_done:new_at])
                edits.append(Edit(offset + old_done, offset + old_at, added, is_ours))
            for step in range(size):
                if new[new_at + step].space != old[old_at + step].space:
                    spaces[offset + old_at + step] = new[new_at + step].space
            old_done, new_done = old_at + size, new_at + size
    return edits, spaces


def _kept_runs(old: list[Token], new: list[Token]) -> Iterator[tuple[int, int, int]]:
    """Match runs of tokens, but not the odd word that a rewritten passage shares by chance."""
    runs = matcher(old, new).get_matching_blocks()
    for before, run, after in zip(runs[:1] + runs, runs[:-1], runs[1:]):
        changed_before = max(run.a - before.a, run.b - before.b) - before.size
        changed_after = max(after.a - run.a, after.b - run.b) - run.size
        is_words = all(token.kind == "word" for token in old[run.a : run.a + run.size])
        if not (is_words and run.size <= 2 < min(changed_before, changed_after)):
            yield run
    yield runs[-1]  # empty, and at the end of both


def _clashing_groups(edits: list[Edit], base: list[Token]) -> list[list[Edit]]:
    """Put edits in order, with those that clash in one group. One that both made counts once."""

    def place(edit: Edit) -> tuple[int, int, bool]:
        return edit.start, edit.end, _adds_cells(edit, base)

    groups: list[list[Edit]] = []
    for edit in sorted(dict.fromkeys(edits), key=place):
        groups.append([edit])
        for number, group in enumerate(groups):
            if any(_clash(earlier, edit, base) for earlier in group):
                groups[number:] = [list(chain.from_iterable(groups[number:]))]
                break
    return groups


def _clash(first: Edit, second: Edit, base: list[Token]) -> bool:
    """Tell whether two edits, of which `first` starts no later, cannot both be made."""
    if first.is_ours == second.is_ours or first.end < second.start:
        return False
    if first.end > second.start or _joins_cells(first, base) or _joins_cells(second, base):
        return True
    # They only touch. New cells can stand beside anything but another version of themselves.
    if _adds_cells(first, base) and _adds_cells(second, base):
        return matcher(first.tokens[1:], second.tokens[1:]).ratio() >= ALIKE
    if _adds_cells(first, base) or _adds_cells(second, base):
        return False
    # What is added to a passage that the other side cut would be left dangling.
    if second.start == second.end:
        return first.start == first.end or _cuts(first)
    return first.start == first.end and _cuts(second) and not _is_between_cells(first.end, base)


def _is_between_cells(position: int, base: list[Token]) -> bool:
    return position == len(base) or base[position].kind == "cell"


def _adds_cells(edit: Edit, base: list[Token]) -> bool:
    inserts = edit.start == edit.end
    return inserts and edit.tokens[0].kind == "cell" and _is_between_cells(edit.start, base)


def _joins_cells(edit: Edit, base: list[Token]) -> bool:
    removes_start = any(token.kind == "cell" for token in base[edit.start : edit.end])
    return removes_start and not _is_between_cells(edit.end, base)


def _cuts(edit: Edit) -> bool:
    return len(edit.tokens) < edit.end - edit.start


def _applied(edits: list[Edit], base: list[Token], spaces: dict[int, str]) -> list[Token]:
    respaced = [replace(token, space=spaces.get(at, token.space)) for at, token in enumerate(base)]
    merged, done = [], 0
    for edit in edits:
        tokens = list(edit.tokens)
        if tokens and edit.start < edit.end and edit.start in spaces and tokens[0].kind == "word":
            tokens[0] = replace(tokens[0], space=spaces[edit.start])  # the other side's line break
        merged += respaced[done : edit.start] + tokens
        done = edit.end
    return merged + respaced[done:]
