"""Note in a notebook what was handed out, so that a student's changes can be told from ours."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from course_tools.notebook_io import slide_type, tags

# Today's stamp, and those of earlier releases' lectures and exercises.
_KEYS = ("copy_of", "built_from", "handed_out")


def stamp(notebook: dict[str, Any]) -> None:
    notebook["metadata"].setdefault("course", {})["copy_of"] = _digests(notebook)[0]


def stamp_in(notebook: Mapping[str, Any]) -> str | None:
    """Return the digest of what a notebook held when it was handed out, if it says."""
    noted = notebook["metadata"].get("course")
    found = [noted[key] for key in _KEYS if key in noted] if isinstance(noted, dict) else []
    return found[0] if found else None


def matches(notebook: Mapping[str, Any], digest: str | None) -> bool:
    """Tell whether a notebook holds what a stamp stands for, apart from outputs and blank cells."""
    return digest in _digests(notebook)


def _digests(notebook: Mapping[str, Any]) -> list[str]:
    """Digest a notebook for each of the keys. Students' copies hold these, so none can change."""
    cells = [(cell, "".join(cell["source"]).strip()) for cell in notebook["cells"]]
    while cells and not cells[-1][1]:  # Shift+Enter in the last cell adds a blank one
        cells.pop()
    copy_of = [(c["cell_type"], text, tags(c), slide_type(c)) for c, text in cells if text]
    built_from = [(cell["cell_type"], text, tags(cell)) for cell, text in cells]
    handed_out = [text for _, text in cells if text]
    contents = (copy_of, built_from, handed_out)
    return [hashlib.sha256(json.dumps(each).encode()).hexdigest()[:16] for each in contents]
