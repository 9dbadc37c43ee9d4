"""Keep our files from other users and from git, and leave alone any that lie beside them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from course_tools import files

_GITIGNORE = ".gitignore"
_LEFT_BY_THE_SYSTEM = (".DS_Store", "Thumbs.db", "desktop.ini")


def protect(folder: Path, patterns: Sequence[str]) -> None:
    """Make private what fits these patterns: the whole folder, if there is nothing else in it."""
    ours = {path for pattern in patterns for path in folder.glob(pattern)}
    others = {path.name for path in folder.iterdir() if path not in ours}
    if others <= {_GITIGNORE, *_LEFT_BY_THE_SYSTEM}:
        files.private_folder(folder)
    ignore_in_git(folder, patterns)
    for path in ours:
        with suppress(PermissionError):  # a memory stick or a network drive may have no modes
            path.chmod(0o700 if path.is_dir() else 0o600)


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
    path = folder / _GITIGNORE
    lines = path.read_bytes().splitlines() if path.exists() else []
    return b"*" in lines or f"/{pattern}".encode() in lines


def literal(name: str) -> str:
    """Return the .gitignore pattern that fits this name only."""
    return re.sub(r"[\\*?\[]", r"\\\g<0>", name)
