"""What need not be worked out again. If one of these files is lost, it simply is."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from course_tools import files
from course_tools.classroom.store.folder import RECORDS
from course_tools.classroom.store.record import FORMAT, restored_result, stored_result
from course_tools.runner.results import Result


class Outline(NamedTuple):
    """All that the reports need from running a solution."""

    points: dict[str, int]
    checks: list[str]  # digests of those that its exercise may load


class Results:
    def __init__(self, out: Path) -> None:
        self._folder = out / RECORDS

    def result(self, key: str) -> Result | None:
        try:
            record = self._read(key)
            return restored_result(record) if record["final"] else None
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def keep_result(self, key: str, result: Result) -> None:
        if not result.review:
            self._write(key, {**stored_result(result), "final": True})

    def outline(self, key: str) -> Outline | None:
        try:
            record = self._read(f"solutions/{key}")
            return Outline(record["points"], record["checks"])
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def keep_outline(self, key: str, outline: Outline) -> None:
        self._write(f"solutions/{key}", {"points": outline.points, "checks": outline.checks})

    def _read(self, key: str) -> Any:
        return json.loads((self._folder / f"{key}.json").read_bytes())

    def _write(self, key: str, record: dict[str, Any]) -> None:
        content = json.dumps({"format": FORMAT, **record}).encode()
        files.write_whole(self._folder / f"{key}.json", content)
