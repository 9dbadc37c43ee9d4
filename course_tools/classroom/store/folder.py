"""The assignment's folder, written so that a kill at any point leaves it whole.

Copies of files go in before the `run.json` that names them, and reports after it.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from course_tools import files, privacy
from course_tools.classroom.digests import digest_of_file
from course_tools.classroom.record import FEEDBACK, HANDED_IN, RECORDS, Record
from course_tools.classroom.store import run_file
from course_tools.classroom.store.cache import Cache

_SUBFOLDERS = (HANDED_IN, FEEDBACK, RECORDS)
_REPORTS = ("grades.csv", "tasks.csv", "gradebook.csv", "feedback.zip", "class.html")
_EDITED_REPORTS = tuple(name.replace(".", ".edited-*.") for name in _REPORTS)
_OURS = (run_file.RUN, files.LOCK, *_SUBFOLDERS, *_REPORTS, *_EDITED_REPORTS)


class AssignmentFolder:
    """The folder after `--out`. Until `save`, a command that is refused leaves no trace in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cache = Cache(path / RECORDS)
        self.record, kept = run_file.load(path)  # as it was when the folder was opened
        self._unsaved: dict[str, Callable[[], bytes]] = {}
        self.add_copies({name: partial(bytes, content) for name, content in kept.items()})

    def add_copies(self, copies: Mapping[str, Callable[[], bytes]]) -> None:
        """Have the next `save` keep these files, each of which is read by calling it."""
        for name, read in copies.items():
            if not (self.path / name).exists():
                self._unsaved[name] = read

    def read(self, name: str) -> bytes:
        """Return a copy's content, whether or not it has been saved yet."""
        if name in self._unsaved:
            return self._unsaved[name]()
        return (self.path / name).read_bytes()

    def save(self, record: Record) -> None:
        privacy.protect(self.path, _OURS)
        for name in list(self._unsaved):
            files.write_whole(self.path / name, self._unsaved.pop(name)(), private=True)
        run_file.save(self.path, record)

    def save_with_reports(self, record: Record, reports: Mapping[str, bytes]) -> list[Path]:
        """Replace the last run's reports, and return where any that were edited by hand now are."""
        new = {name: (digest_of_file(content),) for name, content in reports.items()}
        # After a kill either version of a report may be there, and its changes are still news.
        either = dict(record.written)
        for name, digests in new.items():
            either[name] = tuple(dict.fromkeys(either.get(name, ()) + digests))
        self.save(replace(record, written=either, scores=self.record.scores))

        # Outdated reports go first, as to some file systems a student's new name is the old one.
        for name in either.keys() - reports.keys():
            if self._digest_of(name) in either[name]:
                files.remove(self.path / name)
        edited = []
        for name, content in reports.items():
            found = self._digest_of(name)
            if found and found not in either[name]:
                edited.append(_set_aside(self.path / name))
            if found not in new[name]:
                files.write_whole(self.path / name, content, private=True)
        self.save(replace(record, written=new))
        return edited

    def _digest_of(self, name: str) -> str | None:
        path = self.path / name
        return digest_of_file(path.read_bytes()) if path.exists() else None


@contextmanager
def open_folder(path: Path) -> Iterator[AssignmentFolder]:
    """Open the folder, for one command at a time. A new one that stays empty is removed again."""
    is_new = not path.exists()
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise files.unwritable(path, error) from error
    try:
        with files.locked(path):
            try:
                _remove_drafts(path)
                yield AssignmentFolder(path)
            finally:
                if is_new and {each.name for each in path.iterdir()} <= {files.LOCK}:
                    with suppress(OSError):  # on Windows, it goes when the lock is released
                        (path / files.LOCK).unlink()
    finally:
        if is_new:
            with suppress(OSError):  # unless it is empty
                path.rmdir()


def _remove_drafts(folder: Path) -> None:
    for place in ("", f"{FEEDBACK}/", f"{RECORDS}/**/", f"{HANDED_IN}/*/"):
        for draft in folder.glob(place + files.DRAFTS):
            files.remove(draft)


def _set_aside(path: Path) -> Path:
    copies = (path.with_stem(f"{path.stem}.edited-{number}") for number in itertools.count(1))
    kept = next(copy for copy in copies if not copy.exists())
    try:
        files.move(path, kept)
    except OSError as error:
        raise files.unwritable(path, error) from error
    return kept
