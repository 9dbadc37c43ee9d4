"""Give up what root may do. Landlock and the filter would leave it the clock, modules and more."""

import ctypes
import os
import signal
import struct

_SET_PARENT_DEATH_SIGNAL, _KEEP_CAPABILITIES, _NO_NEW_PRIVILEGES = 1, 8, 38
_CAPABILITIES_VERSION = 0x20080522
_READ_ANY_FILE = 1 << 2


def become(user: str, folders: list[str], *, keep_reading: bool) -> None:
    """Run as another user from here on, who is given these folders."""
    import pwd  # not on Windows

    account = pwd.getpwnam(user)
    for folder in folders:
        os.chown(folder, account.pw_uid, account.pw_gid)
    if keep_reading:
        _prctl(_KEEP_CAPABILITIES, 1)
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)


def end_with_parent() -> None:
    _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def drop() -> None:
    """Root keeps only its reach into others' folders, where Python may lie. Landlock narrows it."""
    libc = ctypes.CDLL(None, use_errno=True)
    header, held = struct.pack("Ii", _CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    _require(libc.capget(header, held))
    kept = held[1] & _READ_ANY_FILE
    _require(libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))
    _prctl(_NO_NEW_PRIVILEGES, 1)


def _prctl(option: int, value: int) -> None:
    words = map(ctypes.c_ulong, (value, 0, 0, 0))
    _require(ctypes.CDLL(None, use_errno=True).prctl(option, *words))


def _require(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
