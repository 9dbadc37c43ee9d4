"""Read, write, execute and digest a notebook.

nbformat, jupytext and nbclient take seconds to import, so each is imported only where it is used.
"""

import hashlib
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from course_tools.errors import UserError
from course_tools.old_slide_types import has_estimate, possible_estimates

if TYPE_CHECKING:
    from nbformat import NotebookNode

_LOADS_CHECKS = re.compile(r"""SelfCheck\(\s*["'].*?["'],\s*["']([\w+/=]+)""")


def read_json(path: Path) -> dict[str, Any]:
    """Read a notebook as plain JSON, in which each cell has its text as one string."""
    try:
        return parse_json(path.read_bytes())
    except OSError as error:
        raise UserError(f"{path} cannot be read as a notebook: {error.strerror}.") from None
    except ValueError as error:
        raise UserError(f"{path} cannot be read as a notebook: {error}.") from None


def parse_json(content: bytes) -> dict[str, Any]:
    """Do the same for a file's content. A ValueError says what is wrong with it."""
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not JSON, or is cut short ({error})") from None
    match notebook:
        case {"cells": list(cells)} if isinstance(notebook.setdefault("metadata", {}), dict):
            return {**notebook, "cells": [_cell(cell) for cell in cells]}
    raise ValueError("it is JSON, but not a notebook in format 4")


def read_notebook(path: Path) -> "NotebookNode":
    """Read a notebook as Jupyter's libraries want it, from its own file or from its text twin."""
    import jupytext
    import nbformat

    try:
        if path.suffix == ".py":
            return jupytext.reads(path.read_text("utf-8-sig"), fmt="py:percent")
        return nbformat.reads(json.dumps({"nbformat": 4, **read_json(path)}), as_version=4)
    except (ValueError, TypeError, KeyError, AttributeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0]
        raise UserError(f"{path} cannot be read as a notebook: {cause}") from None


def notebook_bytes(notebook: Mapping[str, Any]) -> bytes:
    """Lay out a notebook's JSON as Jupyter saves it."""
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False).encode() + b"\n"


def execute(
    notebook: "NotebookNode", folder: Path, extensions: Iterable[str] = (), **options: Any
) -> None:
    """Run a notebook in this Python, whatever kernels are installed. Options go to nbclient."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient

    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        extra_arguments=[
            "--IPKernelApp.log_level=ERROR",
            *(f"--ext={name}" for name in extensions),
        ],
        resources={"metadata": {"path": str(folder)}},
        **options,
    )
    with warnings.catch_warnings():
        # On Windows, pyzmq says that it has started a thread to help the event loop.
        warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
        client.execute(cleanup_kc=True)


def is_private_note(cell: Mapping[str, Any]) -> bool:
    """Tell whether a lecturer has marked a cell as Notes, which students never get."""
    return slide_type(cell) == "notes"


def slide_type(cell: Mapping[str, Any]) -> str:
    """Return the Slide Type that a cell has stored, which is empty if it has none."""
    slideshow = cell["metadata"].get("slideshow")
    return str(slideshow.get("slide_type") or "") if isinstance(slideshow, dict) else ""


def tags(cell: Mapping[str, Any]) -> list[str]:
    return cell["metadata"].get("tags", [])


def slide_metadata(notebook: Mapping[str, Any]) -> list[dict[str, Any]]:
    """List what each cell's author chose for the slides: its `slide` outline and its slide type."""
    built = [cell for cell in notebook["cells"] if has_estimate(cell)]
    is_as_built = _digest(map(_content, built)) == built_from(notebook)
    is_run = all(cell.get("execution_count", True) for cell in built)
    estimates = possible_estimates(built, is_edited=not (is_as_built and is_run))
    chosen = []
    for cell in notebook["cells"]:
        kept = {"slide": cell["metadata"]["slide"]} if "slide" in cell["metadata"] else {}
        stored = slide_type(cell)
        if stored and stored not in estimates.get(cell.get("id"), ()):
            kept["slideshow"] = {"slide_type": stored}
        chosen.append(kept)
    return chosen


def built_from(notebook: Mapping[str, Any]) -> str | None:
    """Return the fingerprint that the notebook had when it was last built."""
    stamp = notebook.get("metadata", {}).get("course")
    return stamp.get("built_from") if isinstance(stamp, dict) else None


def fingerprint(notebook: Mapping[str, Any]) -> str:
    """Digest what an author writes: each cell's kind, text, tags and choices for the slides."""
    cells = zip(map(_content, notebook["cells"]), slide_metadata(notebook))
    # A cell with no such choice is digested as it always was, so stored fingerprints still hold.
    return _digest([*content, chosen] if chosen else content for content, chosen in cells)


def cell_ids(cells: Iterable[Mapping[str, Any]]) -> list[str]:
    """Derive each cell's id from its kind and text, so that it stays when other cells change."""
    seen: Counter[str] = Counter()
    ids = []
    for cell in cells:
        digest = _digest([cell["cell_type"], "".join(cell["source"]).strip()])[:8]
        seen[digest] += 1
        ids.append(digest if seen[digest] == 1 else f"{digest}-{seen[digest]}")
    return ids


def loaded_checks(code_cells: Iterable[str]) -> str | None:
    """Find the encoded checks that an exercise was handed out with, if it still has them."""
    found = _LOADS_CHECKS.search("\n".join(code_cells))
    return found[1] if found else None


def checks_digest(code_cells: Iterable[str]) -> str | None:
    """Digest those checks, which tells one version of an exercise from another."""
    checks = loaded_checks(code_cells)
    return digest_of_checks(checks) if checks else None


def digest_of_checks(encoded: str) -> str:
    """Digest encoded checks. Solutions and output folders store these, so it can never change."""
    return hashlib.sha256(json.dumps(encoded).encode()).hexdigest()[:32]


def _content(cell: Mapping[str, Any]) -> list[Any]:
    return [cell["cell_type"], "".join(cell["source"]).strip(), tags(cell)]


def _digest(values: Iterable[Any]) -> str:
    return hashlib.sha256(json.dumps(list(values)).encode()).hexdigest()[:16]


def _cell(stored: Any) -> dict[str, Any]:
    match stored:
        case {"cell_type": "code" | "markdown" | "raw"}:
            source = stored.get("source") or ""
            metadata = stored.get("metadata") or {}
            is_text = isinstance(source, str | list) and all(isinstance(s, str) for s in source)
            if is_text and isinstance(metadata, dict):
                text = "".join(source).replace("\r\n", "\n")
                unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
                defaults = unrun if stored["cell_type"] == "code" else {}
                return {**defaults, **stored, "source": text, "metadata": metadata}
    raise ValueError("it is JSON, but its cells are not a notebook's")
