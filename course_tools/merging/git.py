"""What the merge asks of git."""

import subprocess
from pathlib import Path

from course_tools.errors import UserError


def git(*arguments: str | Path, folder: Path | None = None) -> bytes:
    """Run git, and give what it prints."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except FileNotFoundError:
        raise UserError("git is not on the PATH. Install it, and try again.") from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UserError(f"git {arguments[0]} failed: {reason}")
    return done.stdout


def committed_with(version: Path, path: Path, other: Path) -> bytes | None:
    """Read `other` from the commit that gave `path` the content of the file `version`.

    git tells a merge driver about one file only, and not which commits it is merging.
    """
    blob = git("hash-object", "--no-filters", version).decode().strip()
    everywhere = ("--all", "--ignore-missing", "HEAD", "FETCH_HEAD", "--full-history", "-m")
    commits = git("log", *everywhere, f"--find-object={blob}", "-s", "--format=%H", "--", path)
    for commit in commits.decode().split():
        if blob in git("ls-tree", commit, "--", path).decode():
            listed = git("ls-tree", commit, "--", other)
            return git("cat-file", "blob", f"{commit}:{other.as_posix()}") if listed else None
    return None
