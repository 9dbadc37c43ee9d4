"""What a test has to do differently on Windows and macOS."""

import os
import signal
import subprocess
import sys

import pytest

from course_tools.runner import sandbox

# The option that `course grade` needs on this system, if any.
UNSANDBOXED = ["--unsandboxed"] if sandbox.missing() else []

needs_sandbox = pytest.mark.skipif(
    bool(sandbox.missing()), reason=f"there is no sandbox: {sandbox.missing()}"
)
HAS_FILE_MODES = sys.platform != "win32"

# Options of Popen, so that a test's Ctrl-C reaches the command and not pytest.
if sys.platform == "win32":
    OWN_TERMINAL = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    OWN_TERMINAL = {"start_new_session": True}
# `course`, with Ctrl-C switched on even if the tests run in the background.
MAIN = """
import ctypes, signal, sys
from course_tools.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
if sys.platform == "win32":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
sys.exit(main())
"""
_CTRL_C = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def link(path, target):
    """Make a symbolic link, or skip the test where the user may not, as is usual on Windows."""
    try:
        path.symlink_to(target)
    except OSError:
        if sys.platform != "win32":
            raise
    if not path.is_symlink():
        pytest.skip("this user cannot make symbolic links")


def press_ctrl_c(process):
    """Interrupt every process of the terminal that `process` got with OWN_TERMINAL."""
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", _CTRL_C, str(process.pid)], check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)
