"""Landlock decides which files a process can open, and whom it can signal or trace.

See https://docs.kernel.org/userspace-api/landlock.html. The C library has no wrappers for it.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from typing import Any

SCOPES_SIGNALS = 6  # the first version that does

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_MAKE_SOCKET = 1 << 9
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many bits; 16 from then on
_ABSTRACT_SOCKETS_AND_SIGNALS = 3


def version() -> int:
    """The version of Landlock's interface, or 0 where there is none."""
    try:
        return _call(_CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0
    except OSError:
        return 0


def restrict(version: int, readable: Iterable[str], writable: Iterable[str], sockets: str) -> None:
    """Deny this thread, and all that it starts, everything that is not beneath these paths.

    In the folder `sockets` it can only make sockets. The grader connects to those, so they must
    never be replaced by links to others.
    """
    everything = 2 ** _RIGHTS_BY_VERSION.get(version, 16) - 1
    scopes = _ABSTRACT_SOCKETS_AND_SIGNALS if version >= SCOPES_SIGNALS else 0
    handled = struct.pack("=QQQ", everything, 0, scopes)
    ruleset = _call(_CREATE_RULESET, handled, len(handled), 0)
    for paths, of_folder, of_file in [
        (readable, _EXECUTE | _READ_FILE | _READ_DIR, _EXECUTE | _READ_FILE),
        (writable, everything, _READ_FILE | _WRITE_FILE),
        ([sockets], _MAKE_SOCKET, 0),
    ]:
        for path in paths:
            opened = os.open(path, os.O_PATH)
            rights = of_folder if os.path.isdir(path) else of_file
            _call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, opened), 0)
            if not path.startswith("/proc/"):  # there a rule lasts only while its path is open
                os.close(opened)
    _call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _call(*arguments: Any) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
