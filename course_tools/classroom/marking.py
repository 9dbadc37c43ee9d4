"""Get each row its verdicts: from an earlier run if nothing has changed, or else by running it."""

import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from tqdm import tqdm

from course_tools.authoring.schemes import prepare
from course_tools.authoring.solutions import Marked, Solution
from course_tools.classroom.downloads import Unreadable
from course_tools.classroom.rows import OTHER_VERSION, Row
from course_tools.classroom.shelf import Notebook, Shelf, fingerprint
from course_tools.classroom.store.folder import Folder
from course_tools.classroom.store.record import File
from course_tools.classroom.store.results import Outline, Results
from course_tools.runner import limits, pool, sandbox
from course_tools.runner.fingerprint import fingerprint as graders_fingerprint
from course_tools.runner.preload import modules_to_preload as imports_of
from course_tools.runner.results import Result
from course_tools.runner.scheme import Scheme, Work

# Imported once for all kernels, if any notebook mentions the package.
_SLOW_IMPORTS = {
    "matplotlib": "matplotlib.pyplot",
    "sklearn": "sklearn.metrics",
    "scipy": "scipy.stats",
}


class Marking:
    """Making one runs the solutions that it needs, so a fault in one stops the command early."""

    def __init__(self, rows: Sequence[Row], folder: Folder, shelf: Shelf) -> None:
        self._rows, self._shelf, self._kept = rows, shelf, Results(folder.path)
        seed, seconds = folder.record.seed, folder.record.time_limit or limits.SECONDS
        settings = [seed, seconds, graders_fingerprint()]
        names = sorted({row.exercise for row in rows} & shelf.solutions.keys())
        self._versions = {n: fingerprint([shelf.solutions[n].cells, settings]) for n in names}
        self._results: dict[str, Result] = {}
        self._waiting: dict[str, tuple[File, Notebook]] = {}
        for row in rows:
            if row.file and isinstance(notebook := shelf.notebook(row.file), Notebook):
                if result := self._kept.result(key := self._key(notebook)):
                    self._results[key] = result
                else:
                    self._waiting[key] = row.file, notebook
        wanted = {notebook.exercise for _, notebook in self._waiting.values()}
        self._schemes: dict[str, Scheme] = {}
        self._outlines: dict[str, Outline] = {}
        for name in names:  # an exam has a solution for each student, and few of them are needed
            outline = self._kept.outline(self._versions[name])
            if name in wanted or not outline:
                prepared = prepare(shelf.solutions[name], seed, seconds)
                self._schemes[name] = prepared.scheme
                outline = Outline(dict(prepared.points), sorted(prepared.known_checks))
            self._outlines[name] = outline

    def run(self, workers: int, hidden: Sequence[Path], user: str | None = None) -> None:
        """Fill in the rows."""
        for name in self._schemes:
            self._kept.keep_outline(self._versions[name], self._outlines[name])
        jobs = {key: partial(self._job, *each) for key, each in self._waiting.items()}
        works = (self._shelf.work(file) for file, _ in self._waiting.values())
        preload = imports_of(self._schemes.values(), works)
        if jobs and (notice := sandbox.missing()):
            print(notice, file=sys.stderr)
        with closing(pool.grade_all(jobs, workers, preload, hidden=hidden, user=user)) as results:
            # Without a size, tqdm draws nothing on a terminal that reports none.
            bar = tqdm(results, total=len(jobs), unit="notebook", disable=None, ncols=80, nrows=2)
            for key, result in bar:
                self._kept.keep_result(key, result)
                self._results[key] = result
        for row in self._rows:
            self._fill(row)

    def _key(self, notebook: Notebook) -> str:
        return fingerprint([notebook.work, self._versions[notebook.exercise]])

    def _job(self, file: File, notebook: Notebook) -> tuple[Scheme, Work]:
        work = self._shelf.work(file)
        if fingerprint(work) != notebook.work:
            raise Unreadable("the file changed during the run")
        return self._schemes[notebook.exercise], work

    def _fill(self, row: Row) -> None:
        if not (outline := self._outlines.get(row.exercise)):
            return
        row.points = row.points or outline.points
        if row.file and isinstance(notebook := self._shelf.notebook(row.file), Notebook):
            result = self._results[self._key(notebook)]
            row.verdicts, row.was_run = result.verdicts, self._key(notebook) in self._waiting
            row.notes += [OTHER_VERSION] * (notebook.checks not in ("", *outline.checks))
            row.notes += result.notes
            row.review = f"{row.file.name} {result.review.reason}" if result.review else ""


def scheme_of(solution: Solution, tasks: dict[str, Marked], seed: int, seconds: float) -> Scheme:
    return prepare(solution, seed, seconds).scheme
