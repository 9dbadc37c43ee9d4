"""Find the data files that go to students, with the course or with one set."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from unicodedata import normalize

from course_tools.errors import UserError

# Hidden files, what Office, Windows, Python and editors leave behind, and a student's `.mine` copy.
_STRAY = re.compile(r"[.~].*|.*~|thumbs\.db|desktop\.ini|__\w+__|.*\.mine(-\d+)?(\.\w+)?", re.I)
_FILE = r"(?<![\w.-]){}(?![\w-]|\.\w)"  # not as a part of a longer name
_SUBFOLDER = r"data/{}(?![\w.-]|/[\w./-]+[\"'`)])"  # nor on the way to one file in it


def is_stray(path: Path) -> bool:
    """Tell whether a file or folder is one that nobody means to hand out."""
    return bool(_STRAY.fullmatch(path.name))


def data_files_in(folder: Path) -> list[Path]:
    """List the data in a folder and its subfolders. A notebook is no data: it may be a solution."""
    found = []
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if is_stray(path) or path.suffix == ".ipynb":
            continue
        if path.is_dir() and not path.is_symlink():
            found += data_files_in(path)
        else:
            found.append(path)
    return found


def data_named_in(text: str, folder: Path) -> list[Path]:
    """List the files of a `data` folder that a text names, or whose subfolder it names.

    Only these go with a set, so that other sets' data and a lecturer's own files stay behind.
    """
    text = normalize("NFC", text)  # macOS may store an accent apart from its letter

    def is_named(path: Path) -> bool:
        subfolders = [each.as_posix() for each in path.relative_to(folder).parents[:-1]]
        patterns = [_FILE.format(re.escape(path.name))]
        patterns += [_SUBFOLDER.format(re.escape(each)) for each in subfolders]
        return any(re.search(normalize("NFC", pattern), text) for pattern in patterns)

    return [path for path in data_files_in(folder) if is_named(path)]


def read_data(path: Path) -> bytes:
    """Read a data file for students. A link is refused, as it could lead to anything."""
    if path.is_symlink():
        raise UserError(f"{path} is a link. Students get this file, so put a copy in its place.")
    return path.read_bytes()


def write_data(data: Mapping[str, bytes], folder: Path) -> None:
    """Put a set's data where a notebook that runs in `folder` looks for them."""
    for name, content in data.items():
        path = Path(os.path.normpath(folder / name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
