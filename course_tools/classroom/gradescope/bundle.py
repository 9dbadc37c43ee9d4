"""The zip that Gradescope builds an autograder from. It holds this copy of the course's code."""

import json
import posixpath
from collections.abc import Iterator, Mapping
from importlib.metadata import requires
from pathlib import Path

import course_tools
import course_utils
from course_tools.files import zipped
from course_tools.paths import PACKED_FOLDER

_SCRIPTS = ("setup.sh", "run_autograder")


def bundle(solution: Path, data: Mapping[str, bytes], seed: int) -> bytes:
    needed = [each for each in requires("does-it-work") or [] if "extra ==" not in each]
    scripts = {name: Path(__file__).with_name(name).read_text("utf-8") for name in _SCRIPTS}
    entries = {
        **{name: text.encode() for name, text in scripts.items()},  # with Unix's line ends
        "requirements.txt": "\n".join([*needed, ""]).encode(),
        "settings.json": json.dumps({"seed": seed}).encode(),
        f"solutions/{solution.name}": solution.read_bytes(),
        **{posixpath.normpath(f"solutions/{name}"): content for name, content in data.items()},
        **dict(_code()),
    }
    return zipped(entries, programs=_SCRIPTS)


def _code() -> Iterator[tuple[str, bytes]]:
    for package in (course_utils, course_tools):
        folder = Path(package.__path__[0])
        for path in folder.rglob("*"):
            inside = path.relative_to(folder.parent)
            if path.is_file() and {"__pycache__", PACKED_FOLDER}.isdisjoint(inside.parts):
                yield f"course/{inside.as_posix()}", path.read_bytes()
