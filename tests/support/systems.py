"""What a test has to do differently on Windows and macOS."""

import sys

import pytest

from course_tools.runner import sandbox

# The option that `course grade` needs on this system, if any.
UNSANDBOXED = ["--unsandboxed"] if sandbox.missing() else []

needs_sandbox = pytest.mark.skipif(
    bool(sandbox.missing()), reason=f"there is no sandbox: {sandbox.missing()}"
)
has_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


def link(path, target):
    """Make a symbolic link, or skip the test where the user may not, as is usual on Windows."""
    try:
        path.symlink_to(target)
    except OSError:
        if sys.platform != "win32":
            raise
    if not path.is_symlink():
        pytest.skip("this user cannot make symbolic links")
