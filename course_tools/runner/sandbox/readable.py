"""What student code may read: Python, its libraries, the course's code, the system's programs."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import course_tools
import course_utils

PACKAGES = [Path(package.__path__[0]).resolve() for package in (course_utils, course_tools)]

# Never a prefix as a whole: /usr/src may hold a checkout, and a venv may be made in any folder.
_IN_A_PREFIX = """
    bin sbin lib lib32 lib64 libexec pyvenv.cfg share/fonts share/zoneinfo fonts"""
_OF_THE_SYSTEM = """
    /usr/share /nix/store /etc/alternatives /etc/fonts /etc/ld.so.cache /etc/localtime
    /etc/mime.types /etc/os-release /etc/passwd /etc/group /etc/nsswitch.conf /etc/ssl/openssl.cnf
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu /sys/fs/cgroup/cpu.max"""


def is_library(entry: str) -> bool:
    """Of an entry in `sys.path`. An editable install puts a whole checkout there."""
    path = Path(entry)
    return (
        path.is_relative_to(Path(os.__file__).parent)
        or path.name in ("site-packages", "dist-packages", "lib-dynload", "DLLs")
        or any(path.glob("*.dist-info"))
    )


def paths(hidden: Iterable[str]) -> list[str]:
    prefixes = ["/", "/usr", "/usr/local", sys.prefix, sys.base_prefix]
    roots: list[str | Path] = [
        *(Path(prefix, part) for prefix in prefixes for part in _IN_A_PREFIX.split()),
        *_OF_THE_SYSTEM.split(),
        *filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)),
        *filter(is_library, sys.path),
        *PACKAGES,
    ]
    real = {Path(root).resolve() for root in roots if os.path.exists(root)}
    secrets = [Path(path) for path in hidden]
    return sorted({str(path) for root in real for path in _around(root, secrets)})


def _around(path: Path, hidden: list[Path]) -> Iterator[Path]:
    """Landlock can only allow. So a folder with a hidden path in it is allowed piece by piece."""
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
    elif path not in hidden:
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _around(child, hidden)
