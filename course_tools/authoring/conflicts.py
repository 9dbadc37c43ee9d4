"""Recognise the conflicts that a merge has left in a notebook or its twin."""

import re
from pathlib import Path

from course_tools.authoring.twins import twin_of
from course_tools.errors import UserError
from course_tools.notebook_io import built_from, fingerprint, read_json, read_notebook

START, MIDDLE, END = "<<<<<<< current", "=======", ">>>>>>> incoming"

_MARKER = re.compile(r"^(?:<{7}|>{7}) .*", re.MULTILINE)


def was_merged_by_line(path: Path) -> bool:
    """Tell whether a file has the markers that git writes when it lacks the course's driver."""
    return any(marker not in (START, END) for marker in _MARKER.findall(_text(path)))


def require_resolved(notebook: Path) -> None:
    """Stop if a notebook or its twin still holds a conflict, and say what to do."""
    twin = twin_of(notebook)
    for path in (notebook, twin):
        if was_merged_by_line(path):
            raise UserError(
                f"{path} has conflicts from a git merge. Run `course merge`, which merges it again "
                "word by word. See docs/corrections.md."
            )
    if re.search(f'"({START}|{END})', _text(notebook)):
        raise UserError(
            f"{notebook} has a conflict, between `{START}` and `{END}`. Open it as a notebook, "
            "keep the version that you want and delete the three markers. Then build again."
        )
    if (marker := _MARKER.search(_text(twin))) and not _will_be_overwritten(twin, notebook):
        line = marker.string.count("\n", 0, marker.start()) + 1
        raise UserError(
            f"{twin} has a conflict at line {line}. Keep the version that you want and delete the "
            "three marker lines. Then build again."
        )


def _will_be_overwritten(twin: Path, notebook: Path) -> bool:
    """A notebook that was merged with edits of its own shows its twin's conflicts as well."""
    return notebook.exists() and fingerprint(read_notebook(twin)) == built_from(read_json(notebook))


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace") if path.exists() else ""
