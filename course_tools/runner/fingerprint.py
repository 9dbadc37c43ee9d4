"""Tell one grader from another, so that a corrected one does not reuse the old one's results."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import course_tools
import course_utils

_LIBRARIES = ("ipykernel", "ipython", "nbval", "numpy", "pandas", "scikit-learn", "scipy")
# The tools that draw the cases and run a notebook. No other can change a result.
_TOOLS = (
    "runner/**/*.py",
    "authoring/checks.py",
    "authoring/exercises.py",
    "authoring/released_checks.json",
    "authoring/schemes.py",
    "authoring/solutions.py",
    "data_files.py",
    "notebook_io.py",
    "syntax.py",
)
_FOR_ANSWERS = ("**/*.py", "datasets/*.csv*")


@cache
def fingerprint() -> str:
    """Digest the code and data that grading uses, and the versions that answers run on."""
    digest = hashlib.sha256(repr([sys.version_info[:2], *map(version, _LIBRARIES)]).encode())
    for package, patterns in [(course_tools, _TOOLS), (course_utils, _FOR_ANSWERS)]:
        for pattern in patterns:
            for path in sorted(Path(package.__path__[0]).glob(pattern)):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:32]
