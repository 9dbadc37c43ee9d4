"""`course merge`: have git merge notebooks word by word, from now on and in a pull that stopped."""

import os
import shlex
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from course_tools import paths
from course_tools.authoring.conflicts import was_merged_by_line
from course_tools.errors import UserError
from course_tools.files import write_whole
from course_tools.merging.driver import CONFLICT, merge_file
from course_tools.merging.git import git

_STAGES = (1, 2, 3)  # how git's index numbers the base, our and their version


def merge() -> int:
    """Set up the merge driver, and return 1 if conflicts remain."""
    root = paths.checkout()
    if root is None or not (root / ".git").exists():
        raise UserError(
            "course merge needs the course installed from a git clone: pip install -e ."
        )
    with chdir(root):
        git("config", "merge.course.driver", _driver_command())
        print("git now merges this clone's notebooks and twins word by word.")
        stopped = _unmerged()
        for path in stopped:
            if git("check-attr", "merge", "--", path).endswith(b": course\n"):
                _merge_again(path)
        remaining = _unmerged()
    for path in stopped:
        print(f"{'conflict in' if path in remaining else 'merged'} {path.as_posix()}")
    if stopped:
        steps = "Resolve each conflict, run" if remaining else "Run"
        print(f"{steps} `course build`, and commit. See docs/corrections.md.")
    return int(bool(remaining))


def _driver_command() -> str:
    """Write the command that git runs with sh, on Windows too, filling in the quoted file names.

    If the driver cannot run, the file is merged by line. git would leave it as ours, unmarked.
    """
    python = shlex.quote(Path(sys.executable).as_posix())
    return (
        f"{python} -m course_tools.merging %O %A %B %P; case $? in 0) ;; {CONFLICT}) exit 1 ;; "
        "*) git merge-file -L ours -L base -L theirs %A %O %B ;; esac"
    )


def _unmerged() -> list[Path]:
    names = git("diff", "--name-only", "--diff-filter=U", "-z").split(b"\0")
    return [Path(os.fsdecode(name)) for name in names if name]


def _merge_again(path: Path) -> None:
    """Merge a file from its versions in git's index, unless someone has resolved it."""
    if len(git("ls-files", "--unmerged", "--", path).splitlines()) < len(_STAGES):
        return  # one side deleted it, or both added it
    if not was_merged_by_line(path):
        return
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        versions = [Path(folder, str(stage)) for stage in _STAGES]
        for stage, version in zip(_STAGES, versions):
            version.write_bytes(git("cat-file", "blob", f":{stage}:{path.as_posix()}"))
        try:
            merged, conflicts = merge_file(path, versions)
        except ValueError as error:
            print(f"{path} cannot be merged word by word, because {error}")
            return
    if not _is_as_git_left_it(path):
        copy = path.with_name(f"{path.name}.orig")
        write_whole(copy, path.read_bytes())
        print(f"kept {copy.as_posix()}, in case you had begun to resolve it")
    write_whole(path, merged)
    if not conflicts:
        git("add", "--", path)


def _is_as_git_left_it(path: Path) -> bool:
    try:
        return not git("diff", "--name-only", "AUTO_MERGE", "--", path)
    except UserError:  # an older git does not record what it wrote
        return False
