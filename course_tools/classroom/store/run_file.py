"""Read and write `run.json`, and notice if it has been swapped for an older one.

A second copy in `records/` shows what was last saved. A save has three steps, so that after a kill
at any point `run.json` is equal to that copy or to the one that is about to replace it.
"""

import json
import secrets
from pathlib import Path

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from course_tools import files, privacy
from course_tools.classroom.record import FEEDBACK, HANDED_IN, RECORDS, Action, Record
from course_tools.classroom.store import format_1, format_2
from course_tools.errors import UserError, require_format
from course_utils.grading._judge import Verdict

FORMAT = 4  # which only adds to format 3, so the same code reads both
RUN = "run.json"
_LAST_SAVED = f"{RECORDS}/saved/run.json"
_BEING_SAVED = f"{RECORDS}/saved/next.json"

_CONVERTER = make_converter(omit_if_default=True, forbid_extra_keys=True)
_CONVERTER.register_structure_hook(Verdict, lambda fields, _: Verdict(*fields))  # 3 had one less
configure_tagged_union(Action, _CONVERTER, tag_name="kind")


def load(folder: Path) -> tuple[Record, dict[str, bytes]]:
    """Return a folder's record, and any files to be kept because its format is an earlier one."""
    _finish_saving(folder)
    path = folder / RUN
    if not path.exists():
        _require_nothing_lost(folder)
        return Record(seed=secrets.randbelow(10**9)), {}
    try:
        stored = json.loads(path.read_bytes())
        version = stored.pop("format")
        require_format(version, FORMAT, path)
        _require_latest(folder)
        if version == 1:
            return format_1.upgrade(stored, folder)
        if version == 2:
            return format_2.upgrade(stored, folder), {}
        return _CONVERTER.structure(stored, Record), {}
    except (ValueError, KeyError, TypeError, AttributeError, BaseValidationError) as error:
        raise UserError(f"{path} is damaged. {_how_to_restore(folder)}") from error


def save(folder: Path, record: Record) -> None:
    stored = {"format": FORMAT, **_CONVERTER.unstructure(record)}
    content = json.dumps(stored, indent=1).encode()
    if _content(folder / RUN) == _content(folder / _LAST_SAVED) == content:
        return
    files.write_whole(folder / _BEING_SAVED, content, private=True)
    files.write_whole(folder / RUN, content, private=True)
    _finish_saving(folder)


def _finish_saving(folder: Path) -> None:
    pending = folder / _BEING_SAVED
    if not pending.exists():
        return
    if pending.read_bytes() == _content(folder / RUN):
        files.move(pending, folder / _LAST_SAVED)
    else:
        files.remove(pending)


def _require_latest(folder: Path) -> None:
    last_saved = _content(folder / _LAST_SAVED)
    # Line ends do not count, as a copy from another system may have its own.
    if last_saved and last_saved.split() != (folder / RUN).read_bytes().split():
        raise UserError(
            f"{folder / RUN} is not the one that was last saved here. It may be an older copy, as "
            "after a sync conflict, and then later submissions and decisions would be lost. "
            f"To go on from the last save, copy {folder / _LAST_SAVED} over it. "
            f"To go on from this {RUN}, delete that other file."
        )


def _require_nothing_lost(folder: Path) -> None:
    """Refuse to start afresh beside an earlier record's files, or in the user's own folders."""
    has_results = any((folder / RECORDS).glob("*.json")) or (folder / _LAST_SAVED).exists()
    # A kill during the first save leaves copies of files, but only after the .gitignore.
    is_stopped_first_run = privacy.is_ignored(folder, HANDED_IN) and not has_results
    unexpected = [FEEDBACK] if is_stopped_first_run else [FEEDBACK, RECORDS, HANDED_IN]
    for name in unexpected:
        if (folder / name).exists():
            raise UserError(
                f"{folder} has {name}/, but {RUN} is missing, which holds the seed and your "
                f"decisions. {_how_to_restore(folder)}"
            )


def _how_to_restore(folder: Path) -> str:
    if (folder / _LAST_SAVED).exists():
        return f"Copy {folder / _LAST_SAVED} to {folder / RUN}, and run the command again."
    return "Put back a copy of it, or choose another --out."


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
