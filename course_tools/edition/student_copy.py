"""Write a student's own copy of the edition, and bring it up to date without losing their work."""

import hashlib
import itertools
import json
from collections.abc import Mapping
from enum import Enum, auto
from os.path import lexists
from pathlib import Path

from course_tools import paths
from course_tools.edition import stamps
from course_tools.edition.contents import START_PAGE, Edition
from course_tools.edition.handed_out import handed_out_files
from course_tools.errors import UserError
from course_tools.files import move, unwritable, write_whole
from course_tools.notebook_io import notebook_bytes, parse_json, read_json

_DATA_RECORD = ".course-data.json"  # a digest of each data file as it was handed out
_REPLACED = ".replaced"
_FIRST_START_PAGE = (
    "6b4fe56b8d5c428f"  # the digest of the one notebook that went out without a stamp
)


class _State(Enum):
    MISSING = auto()
    CURRENT = auto()  # of the newest version, whatever was typed in it since
    OLD = auto()
    OLD_WITH_WORK = auto()


def default_folder() -> Path:
    return (paths.checkout() or Path.cwd()) / "my-course"


def write_copy(edition: Edition, folder: Path, *, update: bool) -> None:
    """Add what `folder` lacks, and name or fetch what has a newer version."""
    if folder.resolve() == edition.root:
        raise UserError(f"{folder} is the course itself. Name another folder for your own copy.")
    files = handed_out_files(edition)
    record = _read_record(folder)
    states = {path: _state(folder, path, content, record) for path, content in files.items()}
    missing = [path for path in files if states[path] is _State.MISSING]
    old = [path for path in files if states[path] in (_State.OLD, _State.OLD_WITH_WORK)]

    def write(path: str) -> None:
        if path in edition.data_files:
            write_whole(folder / path, files[path])
            record[path] = _digest(files[path])
            write_whole(folder / _DATA_RECORD, json.dumps(record, indent=1).encode())
        else:
            write_whole(folder / path, _for_this_jupyter(files[path]))

    for path in missing:
        write(path)
    print(f"{folder}: {len(missing)} file(s) added; {len(files) - len(missing)} already there.")
    if update:
        if any(states[path] is _State.OLD for path in old):
            print(f"Old versions that you had not changed go to {folder / _REPLACED}")
        for path in old:
            _set_aside(folder, path, has_work=states[path] is _State.OLD_WITH_WORK)
            write(path)
            print(f"Updated {Path(path)}", flush=True)
    elif old:
        print("The course has a newer version of:")
        print("\n".join(f"  {Path(path)}" for path in old))
        print("Add --update to this command to fetch them. Any that you have changed is kept too.")


def _state(folder: Path, path: str, newest: bytes, record: Mapping[str, str]) -> _State:
    copy = folder / path
    if not lexists(copy):
        return _State.MISSING
    try:
        if copy.suffix == ".ipynb":
            return _state_of_notebook(copy, newest)
        digest = _digest(copy.read_bytes())
    except (UserError, OSError):  # nothing can be said of it, so it is left alone
        return _State.CURRENT
    if _digest(newest) in (digest, record.get(path)):
        return _State.CURRENT
    return _State.OLD if digest == record.get(path) else _State.OLD_WITH_WORK


def _state_of_notebook(copy: Path, content: bytes) -> _State:
    theirs, newest = read_json(copy), parse_json(content)
    handed_out = stamps.stamp_in(theirs) or (_FIRST_START_PAGE if copy.name == START_PAGE else None)
    if stamps.matches(newest, handed_out) or stamps.matches(theirs, stamps.stamp_in(newest)):
        return _State.CURRENT
    return _State.OLD if stamps.matches(theirs, handed_out) else _State.OLD_WITH_WORK


def _set_aside(folder: Path, path: str, *, has_work: bool) -> None:
    """Move a file out of the way. Even one without work is kept, for its outputs may matter."""
    copy = folder / path
    beside, word = (copy, "mine") if has_work else (folder / _REPLACED / path, "old")
    endings = itertools.chain([word], (f"{word}-{number}" for number in itertools.count(2)))
    places = (beside.with_stem(f"{copy.stem}.{ending}") for ending in endings)
    kept = next(place for place in places if not lexists(place))
    try:
        kept.parent.mkdir(parents=True, exist_ok=True)
        move(copy, kept)
    except OSError as error:
        raise unwritable(copy, error) from error
    if has_work:
        print(
            f"Your own {copy.name}, with your work, is now {kept.relative_to(folder)}", flush=True
        )


def _read_record(folder: Path) -> dict[str, str]:
    """Without a record, a data file that differs from the course's counts as the student's work."""
    try:
        return dict(json.loads((folder / _DATA_RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _for_this_jupyter(content: bytes) -> bytes:
    """Add what JupyterLab writes when the kernel starts, or it would call the notebook unsaved."""
    from ipykernel.ipkernel import IPythonKernel
    from ipykernel.kernelspec import get_kernel_dict

    notebook = json.loads(content)
    notebook["metadata"]["language_info"] = IPythonKernel.language_info
    kernel = {"display_name": get_kernel_dict()["display_name"], "language": "python"}
    notebook["metadata"]["kernelspec"] = {**kernel, "name": "python3"}
    return notebook_bytes(notebook)
