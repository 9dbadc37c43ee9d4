"""Put a build in place of an earlier one, and leave any other files alone."""

import json
import shutil
from pathlib import Path

from course_tools import paths
from course_tools.errors import UserError
from course_tools.files import remove

_WRITTEN = ".course-site.json"  # the files of the last build, which the next may remove


def files_of_earlier_build(folder: Path) -> set[str]:
    """List what the last build wrote. Refuse a folder that holds files but no build."""
    if (folder / _WRITTEN).exists():
        return set(json.loads((folder / _WRITTEN).read_bytes()))
    if folder.is_file() or paths.files_in(folder, ""):
        raise UserError(f"{folder} holds other files. Name a new or empty folder for the site.")
    return set()


def replace_build(folder: Path, build: Path, earlier: set[str]) -> None:
    """Copy `build` into `folder`, and remove those of the `earlier` files that it lacks."""
    files = {path.relative_to(build).as_posix() for path in build.rglob("*") if path.is_file()}
    folder.mkdir(parents=True, exist_ok=True)
    # If the copy is interrupted, the next build must still know every file as its own.
    (folder / _WRITTEN).write_text(json.dumps(sorted(earlier | files)), "utf-8")
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(build / name, folder / name)
    stale = {folder / name for name in earlier - files}
    for path in stale.intersection(folder.rglob("*")):
        remove(path)
    (folder / _WRITTEN).write_text(json.dumps(sorted(files)), "utf-8")
