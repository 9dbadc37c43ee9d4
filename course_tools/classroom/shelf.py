"""The solutions, and the kept copies of what was handed in: which file answers which."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from course_tools import paths
from course_tools.authoring.solutions import read_solution
from course_tools.classroom.downloads import Unreadable
from course_tools.classroom.recognise import (
    holds_marking,
    key_of,
    loaded_checks,
    read_work,
    recognise,
)
from course_tools.classroom.store.folder import Folder, digest
from course_tools.classroom.store.record import File
from course_tools.errors import UserError
from course_tools.exams.codes import codes_in
from course_tools.exams.exam_file import owners_of
from course_tools.runner.scheme import Work


class Notebook(NamedTuple):
    """What is known of a file without running it."""

    exercise: str
    work: str  # a digest of its text
    checks: str  # a digest of those that it loads, if it does
    holds_marking: bool
    is_edited: bool


class Shelf:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.solutions_folder = _solutions_folder(folder.record.solutions)
        found = map(read_solution, paths.files_in(self.solutions_folder))
        self.solutions = {solution.name: solution for solution in found}
        self._keys = {
            code: solution
            for solution in self.solutions.values()
            for code in codes_in(solution.sources("text")[:1])
        }
        self.papers = owners_of(self.solutions_folder, [key.name for key in self._keys.values()])
        self._seen: dict[str, Notebook | Unreadable] = {}

    def notebook(self, file: File) -> Notebook | Unreadable:
        if file.refusal:
            return Unreadable(file.refusal)
        if file.path not in self._seen:
            try:
                self._seen[file.path] = self._examined(file)
            except Unreadable as error:
                self._seen[file.path] = type(error)(str(error))  # without the frames' memory
        return self._seen[file.path]

    def work(self, file: File) -> Work:
        return read_work(self._content(file))

    def tasks(self, exercise: str) -> frozenset[str]:
        """Solutions with the same tasks are versions of one assignment, as exam papers are."""
        solution = self.solutions.get(exercise)
        return frozenset(solution.task_names if solution else [exercise])

    def commonest(self, exercises: Iterable[str]) -> list[str]:
        """An exercise for each assignment that ties for the most."""
        names = sorted(filter(None, exercises))
        counts = Counter(map(self.tasks, names))
        first = {self.tasks(name): name for name in reversed(names)}
        return [first[tasks] for tasks in counts if counts[tasks] == max(counts.values())]

    def _content(self, file: File) -> bytes:
        try:
            return self._folder.read(file.path)
        except OSError as error:
            raise Unreadable(f"has gone from {file.path}. Grade its download again") from error

    def _examined(self, file: File) -> Notebook:
        content = self._content(file)
        work = read_work(content)
        solutions, checks = list(self.solutions.values()), loaded_checks(work)
        solution = key_of(work, self._keys) if self._keys else recognise(work, solutions)
        return Notebook(
            exercise=solution.name,
            work=fingerprint(work),
            checks=checks and fingerprint(checks),
            holds_marking=holds_marking(work, solution),
            is_edited=digest(content) != file.digest,
        )


def fingerprint(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def _solutions_folder(named: str) -> Path:
    root = paths.checkout()
    folder = Path(named) if named else root and root / "solutions"
    if folder is None:
        raise UserError("The installed course holds no solutions. Name yours with --solutions.")
    if not paths.files_in(folder):
        raise UserError(
            f"{folder} is not a folder of solution notebooks. Name one with --solutions."
        )
    return folder
