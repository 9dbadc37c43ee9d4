"""Tell one grader from another, so that a corrected one does not reuse the old one's results."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import course_tools
import course_utils

_LIBRARIES = ("ipython", "numpy", "pandas", "scikit-learn", "scipy")


@cache
def fingerprint() -> str:
    """A digest of the course's code and data, and of the versions that answers run on."""
    digest = hashlib.sha256(repr([sys.version_info[:2], *map(version, _LIBRARIES)]).encode())
    for package in (course_tools, course_utils):
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix == ".py" or ".csv" in path.suffixes:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:32]
