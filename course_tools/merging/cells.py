"""Merge notebooks: the text of their cells, and the tags, marks and attachments that go with it."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import nbformat
from nbformat import NotebookNode

from course_tools.merging.three_way import ALIKE, Cells, changed_one, matcher, merge_text
from course_tools.merging.tokens import CellText, Token, split
from course_tools.notebook_io import slide_metadata

Cell = Mapping[str, Any]
_PHRASE = 4  # this many tokens in a row are not shared by chance


def merge_notebooks(
    base: NotebookNode, ours: NotebookNode, theirs: NotebookNode
) -> tuple[NotebookNode, NotebookNode]:
    """Merge twice, as `merge_text` does. The results have no outputs and no cell ids."""
    versions = [_without_estimates(notebook) for notebook in (base, ours, theirs)]
    base_cells, our_cells, their_cells = versions
    metadata = _merge_settings(base.metadata, ours.metadata, theirs.metadata)

    def notebook(texts: Cells, *, prefer_ours: bool) -> NotebookNode:
        origins = zip(*(_origins(texts, version) for version in versions))
        cells = [_cell(text, origin, prefer_ours) for text, origin in zip(texts, origins)]
        _keep_edited_outlines(cells, base_cells, our_cells if prefer_ours else their_cells)
        merged = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        return nbformat.from_dict(deepcopy(merged))

    with_ours, with_theirs = merge_text(*map(_texts, versions))
    return notebook(with_ours, prefer_ours=True), notebook(with_theirs, prefer_ours=False)


def authored(notebook: NotebookNode) -> list[str]:
    """Give what can conflict in each cell, in a form that can be compared."""
    return [
        json.dumps([cell.cell_type, cell.source, for_slides, cell.get("attachments")])
        for cell, for_slides in zip(notebook.cells, slide_metadata(notebook))
    ]


def _without_estimates(notebook: NotebookNode) -> list[Cell]:
    """Drop the slide types that an earlier build stored, which would pass for someone's choice."""
    cells = deepcopy(notebook.cells)
    for cell, chosen in zip(cells, slide_metadata(notebook)):
        cell.metadata.pop("slideshow", None)
        cell.metadata.update(chosen)
    return cells


def _texts(cells: Sequence[Cell]) -> list[CellText]:
    return [CellText(cell["cell_type"], cell["source"]) for cell in cells]


def _positions(texts: Cells, others: Cells) -> list[int | None]:
    """Find where in `others` each cell has its own version, if it has one."""
    unchanged: dict[int, int] = {}
    in_place: dict[int, int] = {}
    for tag, start, end, other_start, other_end in matcher(texts, others).get_opcodes():
        if end - start == other_end - other_start:
            pairs = unchanged if tag == "equal" else in_place
            pairs.update(zip(range(start, end), range(other_start, other_end)))
    rest = {at: split(text)[1:] for at, text in enumerate(others) if at not in unchanged.values()}

    def position(number: int, text: CellText) -> int | None:
        if number in unchanged:
            return unchanged[number]
        tokens = split(text)[1:]
        likeness = {at: _likeness(tokens, other) for at, other in rest.items()}
        alike = [at for at in likeness if max(likeness[at]) >= ALIKE]
        return max(alike, key=likeness.__getitem__, default=in_place.get(number))

    return [position(number, text) for number, text in enumerate(texts)]


def _likeness(part: list[Token], whole: list[Token]) -> tuple[float, float]:
    """Measure how similar two cells are, and how much of the first was taken from the second."""
    match = matcher(part, whole)
    taken = sum(run.size for run in match.get_matching_blocks() if run.size >= _PHRASE)
    return match.ratio(), taken / max(len(part), 1)


def _origins(merged: Cells, version: Sequence[Cell]) -> list[Cell]:
    """Find the cell that each merged cell comes from. It is empty if there is none."""
    positions = _positions(merged, _texts(version))
    origins = [{} if at is None else deepcopy(version[at]) for at in positions]
    for number, (at, origin) in enumerate(zip(positions, origins)):
        if origin and at in positions[:number]:
            origin["metadata"].pop("slide", None)  # a cell that was split keeps one outline
    return origins


def _keep_edited_outlines(merged: list[Cell], base: Sequence[Cell], side: Sequence[Cell]) -> None:
    """Put back a cell that the other side deleted, if this side edited its slide's outline."""
    in_merged = _positions(_texts(side), _texts(merged))
    originals = _origins(_texts(side), base)
    for number, cell in reversed(list(enumerate(side))):
        outline = cell["metadata"].get("slide")
        original = originals[number].get("metadata", {}).get("slide")
        if in_merged[number] is None and outline and original and outline != original:
            before = [at for at in in_merged[:number] if at is not None]
            kept = _cell(_texts(side)[number], ({}, cell, {}), prefer_ours=True)
            merged.insert(before[-1] + 1 if before else 0, kept)


def _cell(text: CellText, origins: Sequence[Cell], prefer_ours: bool) -> Cell:
    base, ours, theirs = origins
    versions = (base, ours or base, theirs or base)
    settings = [version.get("metadata", {}) for version in versions]
    metadata = _merge_settings(*settings)
    if "slide" in metadata:
        metadata["slide"] = _merge_outline(*_in_order(settings, "slide", prefer_ours))
    if "slideshow" in metadata:
        metadata["slideshow"] = _merge_setting("", *_in_order(settings, "slideshow", prefer_ours))
    cell = {**text._asdict(), "metadata": _without_none(metadata)}
    if text.cell_type == "code":
        return {**cell, "execution_count": None, "outputs": []}
    attachments = _merge_setting("", *_in_order(versions, "attachments", prefer_ours))
    return {**cell, "attachments": attachments} if attachments else cell


def _in_order(versions: Sequence[Mapping[str, Any]], key: str, prefer_ours: bool) -> list[Any]:
    """Give the base's value, that of the side which is preferred, and the other side's."""
    base, ours, theirs = (version.get(key) for version in versions)
    return [base, ours, theirs] if prefer_ours else [base, theirs, ours]


def _merge_outline(base: Any, preferred: Any, other: Any) -> Any:
    """Merge a slide's title and points word by word, as if each were a cell."""
    outlines = (base, preferred, other)
    if not all(isinstance(each, list) and set(map(type, each)) == {str} for each in outlines):
        return changed_one(*outlines)
    merged, _ = merge_text(*([CellText("markdown", line) for line in each] for each in outlines))
    return [cell.source for cell in merged]


def _merge_settings(*versions: Mapping[str, Any]) -> dict[str, Any]:
    keys = dict.fromkeys(key for version in versions for key in version)
    return _without_none(
        {key: _merge_setting(key, *(version.get(key) for version in versions)) for key in keys}
    )


def _merge_setting(key: str, base: Any, ours: Any, theirs: Any) -> Any:
    """Merge one value, which is None where it is absent. If both changed it, ours is kept."""
    versions = (base, ours, theirs)
    if base in (ours, theirs):
        return changed_one(*versions)
    if all(isinstance(version, dict | None) for version in versions):
        return _merge_settings(*(version or {} for version in versions))
    if all(isinstance(version, list | None) for version in versions):  # tags, for one
        return _merge_names(*(version or [] for version in versions))
    if key == "cell_metadata_filter":  # a twin is written without whatever this leaves out
        return ",".join(_merge_names(*((version or "-all").split(",") for version in versions)))
    return theirs if ours is None else ours


def _merge_names(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    names = ours + [name for name in theirs if name not in ours]
    return [name for name in names if changed_one(name in base, name in ours, name in theirs)]


def _without_none(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}
