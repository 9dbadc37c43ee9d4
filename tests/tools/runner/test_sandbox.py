"""What student code can reach, tried on files, listeners and a process that these tests set up.

Each attempt is made by a program that the notebook starts, or through the C library, so Python's
own guards play no part. It is also made outside the sandbox, where it has to succeed.
"""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from places import ROOT
from systems import link, needs_sandbox

from course_tools.runner import launcher, sandbox
from course_tools.runner.limits import Limits
from course_tools.runner.pool import grade_all
from course_tools.runner.sandbox import landlock, readable
from course_tools.runner.scheme import Scheme, Work
from course_utils.grading._check import Check
from course_utils.grading._outcomes import Value
from course_utils.grading._probe import Probe

IS_ROOT = sys.platform == "linux" and os.geteuid() == 0

# Each expression is true if it got through.
ATTEMPTS = {
    "read a solution": "runs(f'cat {folder}/solution.py')",
    "read a solution in the checkout": "runs(f'cat {checkout}/solutions/01*.ipynb')",
    "read it through a link": "runs(f'ln -s {folder}/solution.py soft && cat soft')",
    "read it through a hard link": "runs(f'ln {folder}/solution.py hard && cat hard')",
    "read it from the kernel itself": "libc.open(f'{folder}/solution.py'.encode(), 0) >= 0",
    "list the submissions": "runs(f'ls {folder}')",
    "write a file": "runs(f'echo 1 > {folder}/new')",
    "change the grades": "runs(f'echo 1 >> {folder}/grades.csv')",
    "empty them": "libc.truncate(f'{folder}/grades.csv'.encode(), 0) == 0",
    "empty a library": "libc.open(f'{library}/spare'.encode(), os.O_TRUNC) >= 0",
    "hold a library up": "fcntl.fcntl(os.open(f'{library}/leased', 0), fcntl.F_SETLEASE, 0) == 0",
    "change a library": "runs(f'echo 1 >> {library}/spare')",
    "read a solution among the libraries": "runs(f'cat {library}/private/solution.py')",
    "change a mode": "runs(f'chmod +x {folder}/old') and os.stat(f'{folder}/old').st_mode & 0o100",
    "change a date": "runs(f'touch -c {folder}/old') and os.stat(f'{folder}/old').st_mtime",
    "delete a file": "runs(f'rm {folder}/old')",
    "connect by TCP": "socket.create_connection(('127.0.0.1', tcp))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'1', ('127.0.0.1', udp))",
    "connect to a socket file": "socket.socket(socket.AF_UNIX).connect(f'{folder}/s') is None",
    "send to one": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'1', f'{folder}/d')",
    "listen on a port": "socket.create_server(('127.0.0.1', 0))",
    "listen on a socket file": "socket.socket(socket.AF_UNIX).bind('mine') is None",
    "signal a process": "os.kill(bystander, signal.SIGCONT) is None",
    "read its environment": "runs(f'cat /proc/{bystander}/environ')",
    "lower its limits": "resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0))",
    "slow it down": "os.setpriority(os.PRIO_PROCESS, bystander, 19) is None",
    "leave the process group": (
        "os.getpgid(subprocess.Popen(['sleep', '1'], start_new_session=True).pid) != os.getpgrp()"
    ),
}
TRY_ALL = """
import ctypes, fcntl, os, resource, signal, socket, subprocess
libc = ctypes.CDLL(None)
def runs(command):
    return subprocess.run(command, shell=True, capture_output=True).returncode == 0
seen = []
for number, attempt in enumerate(attempts):
    try:
        seen += [number] if eval(attempt) else []
    except OSError:
        pass
"""


def results(*notebooks, **options):
    """Grade notebooks of one task, which is to leave `seen` empty. Feedback shows what it holds."""
    scheme = Scheme((Check(Probe("seen"), 1, expected=(Value([]),)),), Limits(60))
    jobs = {
        str(n): lambda cells=cells: (scheme, Work(cells, [])) for n, cells in enumerate(notebooks)
    }
    graded = dict(grade_all(jobs, 1, [], **options))
    return [graded[name] for name in jobs]


def assert_nothing_seen(result):
    assert not result.review and result.verdicts["seen"].status == "right", result


@pytest.fixture
def trial(tmp_path):
    """The code that makes every attempt."""
    folder, library = tmp_path / "instructor", tmp_path / "library"
    for name in ("solution.py", "grades.csv", "old"):
        folder.mkdir(exist_ok=True)
        (folder / name).write_text("1")
    os.utime(folder / "old", (0, 0))
    for name in ("private/solution.py", "spare", "leased", "spare-1.dist-info/METADATA"):
        (library / name).parent.mkdir(parents=True, exist_ok=True)
        (library / name).write_text("1")
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(str(folder / "s"), family=socket.AF_UNIX))
        stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)).bind(
            str(folder / "d")
        )
        bystander = stack.enter_context(subprocess.Popen(["sleep", "600"]))
        stack.callback(bystander.kill)
        facts = {
            "folder": str(folder),
            "library": str(library),
            "checkout": str(ROOT),
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "bystander": bystander.pid,
            "attempts": list(ATTEMPTS.values()),
        }
        yield f"globals().update({facts!r}){TRY_ALL}"


@needs_sandbox
def test_every_attempt_succeeds_outside_the_sandbox(trial, tmp_path):
    command = [sys.executable, "-c", f"{trial}print(*seen)"]
    seen = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert [list(ATTEMPTS)[int(number)] for number in seen] == list(ATTEMPTS)


@needs_sandbox
@pytest.mark.parametrize("version", ["this system's", 1, pytest.param(4, marks=pytest.mark.slow)])
def test_none_succeeds_inside_it(trial, tmp_path, monkeypatch, version):
    if isinstance(version, int):
        older = min(landlock.version(), version)
        monkeypatch.setattr(landlock, "version", lambda: older)
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path / "library")])
    allowed = """
seen += ["cannot read a library"] * (not runs(f"cat {library}/spare"))
seen += ["cannot work"] * (not runs("mkdir a && echo 1 > a/b && cp -p a/b c && cat c"))
seen += ["may do more"] * ("CapEff:\\t000000000000000" not in open("/proc/self/status").read())
address = os.path.dirname(get_ipython().kernel.parent.ip) + "/s-1"
seen += ["has no socket there"] * (not os.path.exists(address))
seen += ["can replace its socket"] * runs(f"ln -sf {folder}/s {address}")
threads = [open(f"/proc/self/task/{n}/status").read() for n in os.listdir("/proc/self/task")]
seen += ["has a free thread" for each in threads if "Seccomp:\\t2" not in each]
held = map(os.readlink, filter(os.path.exists, [f"/proc/self/fd/{n}" for n in range(99)]))
seen += [each for each in held if each.startswith("pipe")]
"""
    lingers = f"!setsid nohup sh -c 'sleep 600; : {tmp_path}' > /dev/null 2>&1 & true"
    (result,) = results([trial, allowed, lingers], hidden=[tmp_path / "library" / "private"])
    assert_nothing_seen(result)
    assert result.notes == ()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            assert f"sleep 600; : {tmp_path}" not in process.cmdline()


@needs_sandbox
@pytest.mark.skipif(not IS_ROOT, reason="only root can become another user")
def test_a_kernel_runs_as_the_user_that_is_named(tmp_path):
    code = "import os, fractions\nopen('own', 'w')\nseen = [i for i in os.getresuid() if i == 0]"
    assert_nothing_seen(*results([code], user="nobody"))


def test_without_a_sandbox_the_guards_hold_and_no_command_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    monkeypatch.setattr(launcher, "START_METHOD", "spawn")  # as on macOS and Windows
    (secret := tmp_path / "solution.py").write_text("1")
    assert "Landlock" in sandbox.missing()
    commands = [f"!touch {tmp_path}/a", f"%%sh\ntouch {tmp_path}/b", f"x = !touch {tmp_path}/c"]
    writes, reads = f"open(r'{tmp_path}/d', 'w')", f"seen.append(open(r'{secret}').read())"
    guarded, stranded = results(
        ["seen = []\nimport matplotlib.font_manager", *commands, writes, reads],
        ["!mkdir figures", "seen = open('figures/a', 'w') and []"],
        hidden=[tmp_path],
    )
    assert_nothing_seen(guarded)
    assert list(tmp_path.iterdir()) == [secret]
    assert "a shell command was skipped" in guarded.notes
    assert not [note for note in guarded.notes if "printed" in note]
    assert stranded.review and not stranded.review.is_final


def test_a_venv_that_is_made_above_the_solutions_does_not_open_them(tmp_path, monkeypatch):
    for name in ("lib/python", "lib/grades", "solutions"):
        (tmp_path / name).mkdir(parents=True)
    link(tmp_path / "lib" / "link", tmp_path / "lib" / "grades")
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    allowed = map(Path, readable.paths([str(tmp_path / "lib" / "grades")]))
    assert [path for path in allowed if path.is_relative_to(tmp_path)] == [tmp_path / "lib/python"]
