"""A seccomp filter refuses the system calls that Landlock has no say in. libseccomp builds it."""

import ctypes
import errno
import os
from collections.abc import Iterator
from typing import NamedTuple

from course_tools.runner.sandbox import landlock

_LIBRARY = "libseccomp.so.2"
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_ALL_THREADS = 4  # SCMP_FLTATR_CTL_TSYNC
_DIFFERS, _MASKED_EQUALS = 1, 7
_INT = 0xFFFFFFFF  # Linux ignores the upper half of an `int`, so a filter has to as well

_NETWORK = "socket socketcall connect bind"
_SHARED_WITH_OTHERS = """
    shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl ipc
    mq_open mq_unlink add_key request_key keyctl syslog inotify_add_watch fanotify_init"""
_WAYS_ROUND = """
    io_uring_setup open_by_handle_at unshare setns bpf perf_event_open userfaultfd
    ptrace process_vm_readv process_vm_writev pidfd_getfd setpriority ioprio_set"""
# These report success and do nothing. A filter cannot see paths, and copying a file needs them.
_FILE_ATTRIBUTES = """
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"""
# So do these. Every process then stays in the kernel's group, and ends with it.
_DETACHING = "setsid setpgid"
_ONLY_ON_ITSELF = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
# Libraries fall back on older calls, whose arguments a filter can read.
_OPAQUE = "clone3 openat2"
_NEWER_THAN_THESE_LISTS = range(451, 512)


class _Test(ctypes.Structure):
    _fields_ = [
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    ]


class _Rule(NamedTuple):
    calls: str
    error: int = errno.EACCES
    only_if: _Test | None = None


def is_available() -> bool:
    try:
        return bool(ctypes.CDLL(_LIBRARY).seccomp_api_get() >= 2)
    except (OSError, AttributeError):
        return False


def restrict(landlock_version: int) -> None:
    """Filter the calls of every thread, and what they start. Another architecture's are fatal."""
    library = ctypes.CDLL(_LIBRARY)
    library.seccomp_init.restype = ctypes.c_void_p
    built = ctypes.c_void_p(library.seccomp_init(_ALLOW))
    _require(library.seccomp_attr_set(built, _ALL_THREADS, 1))

    def add(call: int, error: int, test: _Test | None) -> None:
        tests = (1, ctypes.byref(test)) if test else (0, None)
        _require(library.seccomp_rule_add_array(built, _FAIL | error, call, *tests))

    for calls, error, test in _rules(landlock_version):
        for name in calls.split():
            add(library.seccomp_syscall_resolve_name(name.encode()), error, test)
    for number in _NEWER_THAN_THESE_LISTS:
        add(number, errno.ENOSYS, None)
    _require(library.seccomp_load(built))


def _rules(landlock_version: int) -> Iterator[_Rule]:
    yield _Rule(f"{_NETWORK} {_SHARED_WITH_OTHERS} {_WAYS_ROUND}")
    yield _Rule(f"{_FILE_ATTRIBUTES} {_DETACHING}", error=0)
    yield _Rule(_OPAQUE, error=errno.ENOSYS)
    yield _Rule(_ONLY_ON_ITSELF, only_if=_Test(0, _DIFFERS, 0))
    datagrams, new_user_namespace = 2, 0x10000000  # a datagram pair can send to any address
    yield _Rule("socketpair", only_if=_Test(1, _MASKED_EQUALS, datagrams, datagrams))
    yield _Rule("socketpair", only_if=_Test(0, _DIFFERS, 1))
    yield _Rule("clone", only_if=_Test(0, _MASKED_EQUALS, new_user_namespace, new_user_namespace))
    lease = 1024  # on a library, it would hold up every other process that opens the file
    yield _Rule("fcntl", only_if=_Test(1, _MASKED_EQUALS, _INT, lease))
    for family in (ord("f"), ord("X"), 0x89, 0x94):  # of requests to file systems and sockets
        yield _Rule("ioctl", errno.ENOTTY, _Test(1, _MASKED_EQUALS, 0xFF00, family << 8))
    if landlock_version < landlock.SCOPES_SIGNALS:
        signalling = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
        yield _Rule(signalling, only_if=_Test(0, _DIFFERS, os.getpid()))
        yield _Rule("pidfd_send_signal")
        for set_owner in (8, 15):  # of a file, who then gets its signals
            yield _Rule("fcntl", only_if=_Test(1, _MASKED_EQUALS, _INT, set_owner))
    if landlock_version < 3:  # which lets a file be emptied without the right to write it
        yield _Rule("truncate")
        for call, flags in [("open", 1), ("openat", 2)]:
            for mode in (os.O_RDONLY, os.O_ACCMODE):
                emptying = _Test(
                    flags, _MASKED_EQUALS, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode
                )
                yield _Rule(call, only_if=emptying)


def _require(status: int) -> None:
    if status < 0:
        raise OSError(-status, f"seccomp: {os.strerror(-status)}")
