"""Keep our files from other users and from git, and leave alone any that lie beside them."""

import re
import stat
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from course_tools import files

_GITIGNORE = ".gitignore"
_LEFT_BY_THE_SYSTEM = (".DS_Store", "Thumbs.db", "desktop.ini")


def protect(folder: Path, patterns: Sequence[str]) -> None:
    """Make private what fits these patterns: the whole folder, if there is nothing else in it."""
    ours = {path for pattern in patterns for path in folder.glob(pattern)}
    if holds_only(folder, ours):
        private_folder(folder)
    ignore_in_git(folder, patterns)
    for path in ours:
        shut_out_others(path)


def holds_only(folder: Path, ours: Collection[Path]) -> bool:
    """Tell whether nobody has put anything of their own into a folder."""
    others = {path.name for path in folder.glob("*") if path not in ours}
    return others <= {_GITIGNORE, *_LEFT_BY_THE_SYSTEM}


def private_folder(path: Path) -> None:
    """Make a folder, or an existing one, its owner's alone, and have git ignore all of it."""
    try:
        path.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    except OSError as error:
        raise files.unwritable(path, error) from error
    shut_out_others(path)
    if not (path / _GITIGNORE).exists():
        files.write_whole(path / _GITIGNORE, b"*\n", private=True)


def shut_out_others(path: Path) -> None:
    """Take every right on a file or folder from all but its owner, if it exists."""
    if path.exists():
        files.set_mode(path, path.stat().st_mode & stat.S_IRWXU)


def ignored_by_git(folder: Path) -> list[str]:
    """Return the lines of a folder's .gitignore."""
    path = folder / _GITIGNORE
    return path.read_text("utf-8", "replace").splitlines() if path.exists() else []


def ignore_in_git(folder: Path, patterns: Iterable[str]) -> None:
    """Add patterns for a folder's own entries to its .gitignore, unless they are there."""
    path = folder / _GITIGNORE
    content = path.read_bytes() if path.exists() else b""
    missing = "".join(f"/{each}\n" for each in patterns if not is_ignored(folder, each))
    if missing:
        if content and not content.endswith(b"\n"):
            content += b"\n"
        files.write_whole(path, content + missing.encode())


def is_ignored(folder: Path, pattern: str) -> bool:
    """Tell whether the folder's .gitignore has this pattern as we write it, or has `*`."""
    return not {"*", f"/{pattern}"}.isdisjoint(ignored_by_git(folder))


def literal(name: str) -> str:
    """Return the .gitignore pattern that fits this name only."""
    return re.sub(r"[\\*?\[]", r"\\\g<0>", name)
