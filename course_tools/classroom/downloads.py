"""List the files in a download. A zip is read in place and never unpacked."""

import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from course_tools.classroom.names import printable
from course_tools.errors import UserError
from course_tools.runner import limits

FEEDBACK_MARK = b"feedback from course grade"  # the comment of a zip that we packed
_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_TABLES = {".csv", ".tsv", ".xls", ".xlsx", ".ods"}


class Unreadable(Exception):
    """Why a file needs a person to look at it."""


@dataclass(frozen=True)
class Upload:
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    refusal: str = ""
    around: str = ""  # the folder that holds the whole download

    @property
    def file(self) -> str:
        return printable(self.parts[-1])

    def read(self) -> bytes:
        if self.refusal:
            raise Unreadable(self.refusal)
        if self.size > limits.NOTEBOOK:
            raise Unreadable(f"is over the limit of {limits.NOTEBOOK // limits.MEGABYTE} MB")
        try:
            with self.open() as file:
                return file.read(limits.NOTEBOOK)
        except Exception as error:  # each of a zip's compression methods has errors of its own
            raise Unreadable(f"cannot be read ({error})") from error


@contextmanager
def uploads_in(source: Path, ignore: Sequence[Path] = ()) -> Iterator[list[Upload]]:
    if source.is_dir():
        found = _in_folder(source.resolve(), [path.resolve() for path in ignore])
        yield sorted(found, key=lambda each: each.parts)
    elif not source.is_file():
        raise UserError(f"{source} does not exist.")
    elif source.suffix.lower() in _TABLES:
        raise UserError(f"{source} is a table, not submissions. An export goes after --gradebook.")
    elif source.suffix.lower() == ".zip":
        with _open_zip(source) as archive:
            yield sorted(_in_zip(archive), key=lambda each: each.parts)
    else:
        yield [_on_disk(source.resolve(), (source.name,), source.absolute().parent.name)]


def _is_clutter(parts: Sequence[str]) -> bool:
    *folders, file = parts
    hidden_file = file.startswith("._") or (file.startswith(".") and not file.endswith(".ipynb"))
    hidden_folder = any(folder.startswith(".") and folder != ".." for folder in folders)
    return hidden_file or hidden_folder or not _CLUTTER.isdisjoint(parts)


def _in_folder(source: Path, ignore: Sequence[Path]) -> Iterator[Upload]:
    def refuse(error: OSError) -> None:
        raise UserError(f"{error.filename} cannot be listed: {error.strerror}.")

    for folder, subfolders, files in os.walk(source, onerror=refuse):
        subfolders[:] = [name for name in subfolders if Path(folder, name) not in ignore]
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in files + links):
            parts = path.relative_to(source).parts
            if path not in ignore and not _is_clutter(parts):
                yield _on_disk(path, parts, source.name)


def _on_disk(path: Path, parts: tuple[str, ...], around: str) -> Upload:
    # A link could point at the solution, or at another student's work.
    refusal = "is a link or a device, not a file" if path.is_symlink() or not path.is_file() else ""
    return Upload(parts, path.lstat().st_size, lambda: path.open("rb"), refusal, around)


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except zipfile.BadZipFile as error:
        raise UserError(f"{path} is not a whole zip file. Download it again.") from error
    except UnicodeDecodeError as error:
        raise UserError(
            f"The file names in {path} are not UTF-8. Unpack it, and grade the folder."
        ) from error


def _in_zip(archive: zipfile.ZipFile) -> list[Upload]:
    if archive.comment == FEEDBACK_MARK:
        raise UserError(f"{archive.filename} is the feedback for students, not their submissions.")
    uploads = []
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if name.endswith("/") or not parts or _is_clutter(parts):
            continue
        escapes = name.startswith("/") or ".." in parts
        refusal = "has a path that leads out of the zip" if escapes else ""
        parts = tuple(part for part in parts[:-1] if part != "..") + parts[-1:]
        uploads.append(Upload(parts, entry.file_size, partial(archive.open, entry), refusal))
    if sum(each.size for each in uploads if each.size <= limits.NOTEBOOK) > limits.UNPACKED:
        limit = limits.UNPACKED // limits.MEGABYTE
        raise UserError(f"{archive.filename} unpacks to over {limit} MB. Grade it in parts.")
    tops = {each.parts[0] if len(each.parts) > 1 else "" for each in uploads if not each.refusal}
    if len(tops) == 1 and (top := tops.pop()):  # a folder was zipped as a whole
        return [
            each if each.refusal else replace(each, parts=each.parts[1:], around=top)
            for each in uploads
        ]
    return uploads
