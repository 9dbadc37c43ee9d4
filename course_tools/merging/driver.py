"""Merge one file for git: a twin, a notebook or a derived exercise."""

from collections.abc import Sequence
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_raw_cell

from course_tools.authoring.conflicts import END, MIDDLE, START
from course_tools.authoring.exercises import is_as_derived
from course_tools.authoring.twins import twin_of, twin_text
from course_tools.merging.cells import authored, merge_notebooks
from course_tools.merging.git import committed_with
from course_tools.merging.three_way import changed_one, matcher
from course_tools.notebook_io import built_from, cell_ids, fingerprint, parse_json

CONFLICT = 3  # the exit status that tells a conflict from a failure to run


def merge_file(path: Path, versions: Sequence[Path]) -> tuple[bytes, bool]:
    """Merge the files with the base, our and their version of `path`, and say if they conflict."""
    contents = [version.read_bytes() for version in versions]
    if path.suffix == ".py":
        text, conflicts = _merge_twins([_read_twin(content) for content in contents])
        return text.encode(), conflicts
    notebooks = [_read_notebook(content) for content in contents]
    _, ours, theirs = notebooks
    if is_as_derived(ours) and is_as_derived(theirs):
        return contents[1], False  # the build derives it again, from the merged solution
    with_ours, with_theirs = merge_notebooks(*notebooks)
    merged = _with_markers(with_ours, with_theirs)
    conflicts = authored(with_ours) != authored(with_theirs)
    if built_from(ours) and built_from(theirs):
        twins = [_committed_twin(version, path) for version in versions]
        is_ahead = any(map(_is_ahead, notebooks[1:], twins[1:]))
        if is_ahead or _attachments(with_ours) != _attachments(with_theirs):
            stamp = _merged_twin_fingerprint(notebooks, twins) or built_from(ours)
        else:
            # The twin has every edit and shows any conflict, so the build is to follow it.
            merged, conflicts, stamp = with_ours, False, fingerprint(with_ours)
        merged.metadata.course.built_from = stamp
    _restore_outputs(merged, *notebooks)
    for cell, cell_id in zip(merged.cells, cell_ids(merged.cells)):
        cell.id = cell_id
    return nbformat.writes(merged).encode() + b"\n", conflicts


def _read_twin(content: bytes) -> NotebookNode:
    return jupytext.reads(content.decode("utf-8-sig").replace("\r\n", "\n"), fmt="py:percent")


def _read_notebook(content: bytes) -> NotebookNode:
    """The base is empty where both sides added the file."""
    return nbformat.from_dict(parse_json(content or b'{"cells": []}'))


def _merge_twins(twins: Sequence[NotebookNode]) -> tuple[str, bool]:
    """Give the merged text, with markers around the lines that conflict, and say if any do."""
    ours, theirs = (twin_text(merged).split("\n") for merged in merge_notebooks(*twins))
    lines = []
    for tag, start, end, their_start, their_end in matcher(ours, theirs).get_opcodes():
        if tag == "equal":
            lines += ours[start:end]
        else:
            lines += [START, *ours[start:end], MIDDLE, *theirs[their_start:their_end], END]
    return "\n".join(lines), ours != theirs


def _with_markers(ours: NotebookNode, theirs: NotebookNode) -> NotebookNode:
    """Keep both versions of the cells that conflict, between raw cells that hold the markers."""
    cells = []
    differences = matcher(authored(ours), authored(theirs)).get_opcodes()
    for tag, start, end, their_start, their_end in differences:
        if tag == "equal":
            cells += ours.cells[start:end]
        else:
            cells += [new_raw_cell(START), *ours.cells[start:end], new_raw_cell(MIDDLE)]
            cells += [*theirs.cells[their_start:their_end], new_raw_cell(END)]
    return NotebookNode({**ours, "cells": cells})


def _committed_twin(version: Path, path: Path) -> NotebookNode | None:
    content = committed_with(version, path, twin_of(path))
    return None if content is None else _read_twin(content)


def _is_ahead(notebook: NotebookNode, twin: NotebookNode | None) -> bool:
    """Tell whether a notebook was committed with edits that its twin lacks."""
    return twin is None or fingerprint(notebook) not in (built_from(notebook), fingerprint(twin))


def _merged_twin_fingerprint(
    notebooks: Sequence[NotebookNode], twins: Sequence[NotebookNode | None]
) -> str | None:
    """Work out the `built_from` that lets the build take the notebook and overwrite the twin.

    There is none if a twin has edits that its notebook lacks. The build then stops.
    """
    known = [
        twin
        for notebook, twin in zip(notebooks, twins)
        if twin is not None and fingerprint(twin) in (fingerprint(notebook), built_from(notebook))
    ]
    if len(known) < len(twins):
        return None
    text, _ = _merge_twins(known)
    return fingerprint(_read_twin(text.encode()))


def _attachments(notebook: NotebookNode) -> list[NotebookNode]:
    """A twin has no room for these, so it cannot show a conflict over one."""
    return [cell.attachments for cell in notebook.cells if "attachments" in cell]


def _restore_outputs(
    merged: NotebookNode, base: NotebookNode, ours: NotebookNode, theirs: NotebookNode
) -> None:
    """Take the outputs of a side that has exactly the merged code. Any others may be stale."""
    code, *versions = (
        [cell for cell in notebook.cells if cell.cell_type == "code"]
        for notebook in (merged, base, ours, theirs)
    )
    base_run, *runs = (
        [(cell.source, cell.execution_count, cell.outputs) for cell in cells] for cells in versions
    )
    sources = [cell.source for cell in code]
    if valid := [run for run in runs if [source for source, _, _ in run] == sources]:
        for cell, (_, count, outputs) in zip(code, changed_one(base_run, valid[0], valid[-1])):
            cell.update(execution_count=count, outputs=outputs)
