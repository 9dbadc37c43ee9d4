"""Where the course's notebooks are: in a checkout, or packed into the installed wheel."""

import re
from pathlib import Path

from course_tools.errors import UserError

_PACKAGE = Path(__file__).resolve().parent
_PACKED = _PACKAGE / "_edition_files"
# Hidden files, what Office, Windows, Python and editors leave behind, and a student's `.mine` copy.
_STRAY = re.compile(r"[.~].*|.*~|thumbs\.db|desktop\.ini|__\w+__|.*\.mine(-\d+)?(\.\w+)?", re.I)


def checkout() -> Path | None:
    """The root of the checkout that this code runs from; None when it came from a wheel."""
    return None if _PACKED.is_dir() else _PACKAGE.parent


def material() -> Path:
    """The folder that holds the start page, `notebooks/` and `exercises/`."""
    return checkout() or _PACKED


def files_in(folder: Path, suffix: str = ".ipynb") -> list[Path]:
    """Without hidden files, such as the `._name` that macOS leaves beside each one it copies."""
    return sorted(folder.glob(f"[!.]*{suffix}"))


def is_stray(path: Path) -> bool:
    """Tell whether a file or folder is one that nobody means to hand out."""
    return bool(_STRAY.fullmatch(path.name))


def data_files_in(folder: Path) -> list[Path]:
    """List the data in a folder and its subfolders. A notebook is no data: it may be a solution."""
    found = []
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if is_stray(path) or path.suffix == ".ipynb":
            continue
        if path.is_symlink():
            raise UserError(
                f"{path} is a link. Students get this folder, so copy the data into it."
            )
        found += data_files_in(path) if path.is_dir() else [path]
    return found
