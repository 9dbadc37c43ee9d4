"""A notebook's text twin: the same cells as a Python file, which can be diffed and reviewed."""

import json
import re
from difflib import SequenceMatcher
from pathlib import Path
from urllib.parse import unquote

import jupytext
import nbformat
from nbformat import NotebookNode

from course_tools.errors import UserError
from course_tools.notebook_io import (
    built_from,
    cell_ids,
    fingerprint,
    read_notebook,
    slide_metadata,
    tags,
)
from course_tools.paths import files_in

_PAIRING = {
    "formats": "ipynb,text//py:percent",
    "cell_metadata_filter": "tags,slide,slideshow,-all",
    "notebook_metadata_filter": "-all,jupytext.formats,jupytext.cell_metadata_filter,"
    "jupytext.notebook_metadata_filter,kernelspec",
}
_JSON_STRING = re.compile(r'''"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*"''')


def twin_of(notebook: Path) -> Path:
    return notebook.parent / "text" / f"{notebook.stem}.py"


def sides_of(notebook: Path) -> list[Path]:
    return [side for side in (notebook, twin_of(notebook)) if side.exists()]


def notebooks_in(folder: Path) -> list[Path]:
    """Those too that so far exist only as a twin."""
    twins = (folder / f"{twin.stem}.ipynb" for twin in files_in(folder / "text", ".py"))
    return sorted({*files_in(folder), *twins})


def edited_side(path: Path) -> NotebookNode:
    """The notebook or its twin, whichever changed. File times would not survive a git checkout."""
    sides = [read_notebook(side) for side in sides_of(path)]
    built = built_from(sides[0])
    edited = {fingerprint(side): side for side in sides if fingerprint(side) != built}
    if len(edited) > 1 and _take_slide_types(*sides):
        return sides[1]
    if len(edited) > 1:
        raise UserError(
            f"{path} and {twin_of(path)} have both been edited since the last build. "
            "Copy your changes into one of them and delete the other."
        )
    chosen = next(iter(edited.values()), sides[0])
    _keep_attachments(chosen, sides[0])
    return chosen


def _keep_attachments(notebook: NotebookNode, stored: NotebookNode) -> None:
    """Give each cell the pasted pictures that it shows, which a twin has no room for."""
    for cell in notebook.cells:
        if cell.cell_type != "markdown" or "attachment:" not in cell.source:
            continue
        # Pictures in different cells may have one name. That of the most similar cell comes last.
        holders = [other for other in stored.cells if other.get("attachments")]
        holders.sort(key=lambda other: SequenceMatcher(None, cell.source, other.source).ratio())
        shown = {
            name: picture
            for holder in holders
            for name, picture in holder.attachments.items()
            if f"attachment:{name}" in unquote(cell.source)
        }
        if shown:
            cell.setdefault("attachments", nbformat.from_dict(shown))


def _take_slide_types(notebook: NotebookNode, twin: NotebookNode) -> bool:
    """Copy slide types to the twin if they are the notebook's only edit, and all find their cell.

    Earlier versions kept them in the notebook alone, so a correction to its twin meets them here.
    """
    unmarked = [{**cell, "metadata": {"tags": tags(cell)}} for cell in notebook.cells]
    chosen = zip(cell_ids(notebook.cells), slide_metadata(notebook))
    marks = {cell_id: metadata for cell_id, metadata in chosen if metadata}
    twin_cells = dict(zip(cell_ids(twin.cells), twin.cells))
    if fingerprint({"cells": unmarked}) != built_from(notebook) or marks.keys() - twin_cells.keys():
        return False
    for cell_id, metadata in marks.items():
        twin_cells[cell_id].metadata.update(metadata)
    return True


def pair(notebook: NotebookNode) -> None:
    """Keep only what a twin can hold, so that either side builds to the same bytes."""
    stamp = {"built_from": fingerprint(notebook)}
    chosen = slide_metadata(notebook)
    notebook.metadata = nbformat.from_dict({"jupytext": dict(_PAIRING), "course": stamp})
    notebook.nbformat_minor = 5
    # Twins keep no ids, and random ones would differ on each build.
    for cell, cell_id, for_slides in zip(notebook.cells, cell_ids(notebook.cells), chosen):
        cell.id = cell_id
        tagged = {"tags": tags(cell)} if tags(cell) else {}
        cell.metadata = nbformat.from_dict(for_slides | tagged)


def twin_text(notebook: NotebookNode) -> str:
    text = jupytext.writes(notebook, fmt="py:percent")
    return re.sub(r"(?m)^# %% .*", lambda line: _JSON_STRING.sub(_unescaped, line[0]), text)


def _unescaped(string: re.Match[str]) -> str:
    """Write a letter such as é as itself, where jupytext writes its number."""
    return json.dumps(json.loads(string[0]), ensure_ascii=False)
