"""Let `multiprocessing` work without /dev/shm, which all the machine's processes share."""

import _multiprocessing  # type: ignore[import-not-found]
import ctypes
import mmap
from multiprocessing import heap
from typing import Any

_NAMED: Any = _multiprocessing.SemLock
_pages: list[mmap.mmap] = []  # kept for as long as the process lives


class _Unnamed(_NAMED):
    """A semaphore in memory, which forked processes inherit."""

    def __new__(cls, kind: int, value: int, most: int, *_: Any) -> Any:
        _pages.append(page := mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return _NAMED._rebuild(address, kind, most, None)


def keep_in_memory() -> None:
    _multiprocessing.SemLock = _Unnamed
    heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
