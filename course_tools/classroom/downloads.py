"""List the files in a download: a folder, a zip or one file. A zip is never unpacked to disk."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from course_tools.classroom.names import printable
from course_tools.classroom.wrapping import is_one_students_zip, wrapping_folders
from course_tools.errors import UserError
from course_tools.runner import limits

FEEDBACK_MARK = b"feedback from course grade"  # the comment of a zip that we packed

MOST_FILES = 50_000  # in a download, not counting clutter
MOST_OTHER_FILES = 5  # that are kept of one submission, beside its notebooks
MOST_ZIPPED_NOTEBOOKS = 10  # in a student's own zip

_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_ENVIRONMENTS = {"venv", "site-packages", "node_modules"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}  # these lie in one, whatever it is called
_TABLES = {".csv", ".tsv", ".xls", ".xlsx", ".ods"}
_DATA = _TABLES | {
    *(".parquet", ".feather", ".npy", ".npz", ".h5", ".hdf5", ".mat", ".dat", ".data"),
    *(".pkl", ".pickle", ".joblib", ".pt", ".pth", ".pyc"),
    *(".sav", ".dta", ".rds", ".rdata", ".db", ".sqlite", ".dcm", ".nii"),
}
_ZIP_ENTRY = b"PK\x01\x02"  # how each entry in a zip's table of contents begins


class Unreadable(Exception):
    """Why a file needs a person to look at it."""


@dataclass(frozen=True)
class DownloadedFile:
    """A file in a download, which has not been read yet."""

    parts: tuple[str, ...]  # its path, from the file or folder that is named after its sender
    size: int
    open: Callable[[], IO[bytes]]
    refusal: str | None = None  # why it is not to be read
    around: tuple[str, ...] = ()  # the folders above `parts`, the outermost first

    @property
    def name(self) -> str:
        return printable(self.parts[-1])

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def names_on_path(self) -> tuple[str, ...]:
        """Every name that could be the one that an LMS gave, the likeliest first."""
        return (*self.parts, *reversed(self.around))

    @property
    def is_data(self) -> bool:
        """Whether this is a data set or a saved model, which is nobody's work."""
        if self.suffix != ".json" or self.refusal:
            return self.suffix in _DATA
        try:  # a browser may save a notebook as .json
            start = self._first(4096)
        except Unreadable:
            return False
        return not re.search(rb'"(cells|nbformat)"', start)

    def read(self) -> bytes:
        """Return the content, or raise `Unreadable`."""
        if self.refusal:
            raise Unreadable(self.refusal)
        if self.size > limits.NOTEBOOK:
            raise Unreadable(f"is over the limit of {limits.NOTEBOOK // limits.MEGABYTE} MB")
        return self._first(limits.NOTEBOOK)

    def _first(self, count: int) -> bytes:
        try:
            with self.open() as file:
                return file.read(count)
        except Exception as error:  # each of a zip's compression methods has errors of its own
            raise Unreadable(f"cannot be read ({error})") from error


@contextmanager
def open_download(source: Path, ignore: Sequence[Path] = ()) -> Iterator[list[DownloadedFile]]:
    """List a download's files, without clutter. They can be read until the block ends."""
    if source.is_dir():
        ignored = {path.resolve() for path in ignore}
        yield _listed(_in_folder(source.resolve(), ignored), source, is_zip=False)
    elif not source.is_file():
        raise UserError(f"{source} does not exist.")
    elif source.suffix.lower() in _TABLES:
        raise UserError(f"{source} is a table, not submissions. An export goes after --gradebook.")
    elif source.suffix.lower() == ".zip":
        with _open_zip(source) as archive:
            files = _listed(_in_zip(archive), source, is_zip=True)
            _require_room(files, source)
            if is_one_students_zip(source.stem, [file.parts for file in files]):
                files = [_by_itself(source)]
            yield files
    else:
        yield [_by_itself(source)]


def work_among(files: Sequence[DownloadedFile]) -> list[DownloadedFile]:
    """Return the files of one submission that could be its work, and so are worth a copy.

    These are its notebooks, or else those in its zips, and a few other files such as a PDF. Data
    are left out. If there is nothing else they stay, unread, so that the sender gets a review.
    """
    notebooks = [file for file in files if file.suffix == ".ipynb"]
    rest = sorted((file for file in files if file.suffix != ".ipynb"), key=_likeliest_first)
    others = list(islice((file for file in rest if not file.is_data), MOST_OTHER_FILES))
    if notebooks:
        return notebooks + others
    if others:
        return [found for file in others for found in _unzipped(file)]
    return [replace(file, refusal="is data, not a notebook") for file in rest[:MOST_OTHER_FILES]]


def _likeliest_first(file: DownloadedFile) -> tuple[bool, int]:
    could_hold_notebook = ".ipynb" in file.name or file.suffix in (".zip", ".json")
    return not could_hold_notebook, len(file.parts)


def _listed(found: Iterator[DownloadedFile], source: Path, *, is_zip: bool) -> list[DownloadedFile]:
    """Return the files in order, each with its path from below the folders that wrap the class."""
    files = list(islice(found, MOST_FILES + 1))
    if len(files) > MOST_FILES:
        raise UserError(
            f"{source} holds over {MOST_FILES:,} files. "
            "Take out the folders of data, or grade it in parts."
        )
    paths = [file.parts for file in files if not file.refusal and file.suffix not in _DATA]
    wrappers = wrapping_folders(paths, is_zip=is_zip)
    return sorted((_unwrapped(file, wrappers) for file in files), key=lambda file: file.parts)


def _unwrapped(file: DownloadedFile, wrappers: Collection[tuple[str, ...]]) -> DownloadedFile:
    depth = 0
    while depth + 1 < len(file.parts) and file.parts[: depth + 1] in wrappers:
        depth += 1
    return replace(file, parts=file.parts[depth:], around=file.around + file.parts[:depth])


def _is_clutter_folder(name: str) -> bool:
    is_hidden = name.startswith(".") and name != ".."
    return is_hidden or name in _CLUTTER or name in _ENVIRONMENTS


def _is_clutter_file(name: str) -> bool:
    is_hidden = name.startswith("._") or (name.startswith(".") and not name.endswith(".ipynb"))
    return is_hidden or name in _CLUTTER or name.startswith("~$")  # the last is Office's lock


def _is_environment(names: Collection[str]) -> bool:
    """Whether a folder with these entries is a Python environment, and holds no work."""
    has_notebook = any(name.endswith(".ipynb") for name in names)
    return not _ENVIRONMENT_MARKS.isdisjoint(names) and not has_notebook


def _in_folder(source: Path, ignored: Collection[Path]) -> Iterator[DownloadedFile]:
    def refuse(error: OSError) -> None:
        raise UserError(f"{error.filename} cannot be listed: {error.strerror}.")

    for folder, subfolders, files in os.walk(source, onerror=refuse):
        place = Path(folder)
        if place != source and _is_environment(subfolders + files):
            subfolders.clear()
            continue
        subfolders[:] = [
            name
            for name in subfolders
            if not _is_clutter_folder(name) and place / name not in ignored
        ]
        links = [name for name in subfolders if (place / name).is_symlink()]
        above = place.relative_to(source).parts
        for name in files + links:
            if not _is_clutter_file(name) and place / name not in ignored:
                yield _on_disk(place / name, (*above, name), source.name)


def _by_itself(path: Path) -> DownloadedFile:
    return _on_disk(path.resolve(), (path.name,), path.absolute().parent.name)


def _on_disk(path: Path, parts: tuple[str, ...], around: str) -> DownloadedFile:
    # A link could point at the solution, or at another student's work.
    is_plain_file = path.is_file() and not path.is_symlink()
    refusal = None if is_plain_file else "is a link or a device, not a file"
    return DownloadedFile(parts, path.lstat().st_size, lambda: path.open("rb"), refusal, (around,))


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(path, metadata_encoding="utf-8")
    except zipfile.BadZipFile as error:
        raise UserError(f"{path} is not a whole zip file. Download it again.") from error
    except UnicodeDecodeError as error:
        raise UserError(
            f"The file names in {path} are not UTF-8. Unpack it, and grade the folder."
        ) from error
    if archive.comment == FEEDBACK_MARK:
        archive.close()
        raise UserError(f"{path} is the feedback for students, not their submissions.")
    return archive


def _entries(archive: zipfile.ZipFile) -> Iterator[tuple[zipfile.ZipInfo, tuple[str, ...]]]:
    """Yield each file in a zip that is no clutter, with the parts of its path."""
    for entry in archive.infolist():
        *folders, name = entry.filename.replace("\\", "/").split("/")
        folders = [folder for folder in folders if folder not in ("", ".")]
        if name and not _is_clutter_file(name) and not any(map(_is_clutter_folder, folders)):
            yield entry, (*folders, name)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[DownloadedFile]:
    for entry, parts in _entries(archive):
        leads_out = entry.filename.startswith(("/", "\\")) or ".." in parts
        refusal = "has a path that leads out of the zip" if leads_out else None
        inside = (*(folder for folder in parts[:-1] if folder != ".."), parts[-1])
        yield DownloadedFile(inside, entry.file_size, partial(archive.open, entry), refusal)


def _require_room(files: Sequence[DownloadedFile], source: Path) -> None:
    sizes = (file.size for file in files if file.suffix not in _DATA)
    if sum(size for size in sizes if size <= limits.NOTEBOOK) > limits.UNPACKED:
        limit = limits.UNPACKED // limits.MEGABYTE
        raise UserError(f"{source} unpacks to over {limit} MB. Grade it in parts.")


def _unzipped(file: DownloadedFile) -> list[DownloadedFile]:
    """Return the notebooks in a student's own zip. Any other file is returned as it is."""
    if file.suffix != ".zip":
        return [file]
    try:
        entries = _zipped_notebooks(file.read())
    except Unreadable:  # the zip itself is kept, and goes to review
        return [file]
    notebooks = [
        DownloadedFile(
            parts=(*file.parts[:-1], f"{file.parts[-1]} - {name}"),
            size=entry.file_size,
            open=partial(_open_zipped, file, entry),
            around=file.around,
        )
        for entry, name in entries
    ]
    return notebooks or [file]


def _zipped_notebooks(content: bytes) -> list[tuple[zipfile.ZipInfo, str]]:
    """Return the entry and the name of each notebook in a zip, or none if it is past a limit."""
    if content.count(_ZIP_ENTRY) > 2 * MOST_FILES:  # parsing them all would take the memory
        return []
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            found = [(entry, parts[-1]) for entry, parts in _entries(archive)]
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable("is not a whole zip file") from error
    notebooks = [(entry, name) for entry, name in found if name.lower().endswith(".ipynb")]
    entries = [entry for entry, _ in notebooks]
    # Python unpacks bzip2 and LZMA without a bound, whatever size the entry declares.
    is_bounded = all(e.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries)
    size = sum(entry.file_size for entry in entries)
    if not is_bounded or size > limits.NOTEBOOK or len(entries) > MOST_ZIPPED_NOTEBOOKS:
        return []
    return notebooks


def _open_zipped(file: DownloadedFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    """Open an entry of a student's zip. The zip is read afresh, so that no class fills memory."""
    return zipfile.ZipFile(io.BytesIO(file.read())).open(entry)
