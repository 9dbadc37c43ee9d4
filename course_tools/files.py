"""Write files whole or not at all, and lock a folder."""

import io
import os
import stat
import sys
import time
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from course_tools.errors import UserError

DRAFTS = ".[0-9]*.part"  # what a kill can leave behind
LOCK = ".lock"
# On Windows, a virus scanner or OneDrive that is reading a file keeps it from being moved or
# removed. These are the seconds to wait before each further try.
_PAUSES = (0.05, 0.1, 0.25, 0.5, 1, 2) if sys.platform == "win32" else ()


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Write a file so that a kill leaves the old one or the new one, never a half.

    A file that is replaced keeps its mode. A private one is for its owner alone.
    """
    draft = path.with_name(f".{os.getpid()}.part")

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, 0o600 if private or path.exists() else 0o666)

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        remove(draft)
        with open(draft, "xb", opener=create) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            mode = stat.S_IMODE(path.stat().st_mode)
            set_mode(draft, mode & stat.S_IRWXU if private else mode)
        move(draft, path)
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        with suppress(OSError):
            remove(draft)


def move(path: Path, target: Path) -> None:
    """Rename a file, replacing any that has the new name."""
    _retry_while_held(lambda: path.replace(target))


def remove(path: Path) -> None:
    """Remove a file, if it exists."""
    _retry_while_held(lambda: path.unlink(missing_ok=True))


def _retry_while_held(change: Callable[[], object]) -> None:
    for pause in _PAUSES:
        try:
            change()
            return
        except PermissionError:
            time.sleep(pause)
    change()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep every other command out of a folder. The lock ends with the process that holds it."""
    lock = FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(
            f"Another command is working in {folder}. Wait until it has finished."
        ) from None
    except OSError as error:
        raise unwritable(folder / LOCK, error) from error
    try:
        yield
    finally:
        lock.release()


def zipped(
    entries: Mapping[str, bytes], *, comment: bytes = b"", programs: Collection[str] = ()
) -> bytes:
    """Pack a zip with no dates in it, so that the same entries make the same file."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = comment
        for name in sorted(entries):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or else the mode is ignored
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(entry, entries[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unwritable(path: Path, error: OSError) -> UserError:
    message = f"{path} cannot be written ({error.strerror})."
    if isinstance(error, PermissionError):
        message += (
            " Close it if another program has it open, check that you may write there,"
            " and try again."
        )
    return UserError(message)


def set_mode(path: Path, mode: int) -> None:
    if sys.platform == "win32":  # it has no modes, and chmod could only make a draft undeletable
        return
    with suppress(PermissionError):  # a memory stick or a network drive may have no modes
        path.chmod(mode)
