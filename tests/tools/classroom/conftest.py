"""An instructor's desk, where `course` is real but for the running of notebooks."""

import csv
import functools
import json
import os
import re
import zipfile

import pytest
from places import FROZEN

from course_tools import cli
from course_tools.classroom import lms, marking
from course_tools.runner import pool
from course_tools.runner.scheme import Result
from course_utils.grading._judge import Verdict

POINTS = {"bias": 1, "typical_error": 2, "halves": 4, "mean_stay": 8, "robust": 16}
_parser = functools.cache(cli._parser)
_known = {}


class Desk:
    def __init__(self, folder, answered, capsys):
        self.folder, self.out = folder, folder / "out"
        self._answered, self._capsys = answered, capsys
        self.runs, self.machine_fails = 0, False

    def work(self, score=31, *cells):
        """A notebook that earns this many of the ward set's 31 points."""
        return self._answered(f"# earns {score}", *cells)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def zip(self, files, name="download.zip"):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for file, content in files.items():
                archive.writestr(file, self.work(content) if isinstance(content, int) else content)
        return self.folder / name

    def course(self, *words):
        args = _parser().parse_args(map(str, words))
        self._capsys.readouterr()
        assert args.run(args) == 0
        self.said = self._capsys.readouterr().out
        return self.scores

    def grade(self, source=None, *options, export=None):
        """`source` may be the files of a zip, and `export` the text of a gradebook."""
        source = self.zip(source) if isinstance(source, dict) else source
        if export is not None:
            options += ("--gradebook", self.write("export.csv", export))
        if "--solutions" not in options and not (self.out / "run.json").exists():
            options += ("--solutions", FROZEN / "solutions")
        return self.course("grade", *filter(None, [source]), "--out", self.out, *options)

    def settle(self, student, *options):
        return self.course("settle", self.out, student, *options)

    def table(self, name="grades.csv"):
        with (self.out / name).open(encoding="utf-8", newline="") as table:
            return list(csv.DictReader(table))

    @property
    def scores(self):
        rows = self.table()
        assert len({(row["student"], row["exercise"]) for row in rows}) == len(rows)
        return {row["student"]: float(row["score"]) if row["score"] else "review" for row in rows}

    def read(self, name="gradebook.csv"):
        if name == "gradebook.csv":
            return self._after_upload()
        return (self.out / name).read_text(encoding="utf-8")

    def _after_upload(self):
        """What the export would be once gradebook.csv has been imported."""
        book = json.loads(self.read("run.json"))["gradebook"]
        export, upload = ((self.out / n).read_bytes() for n in (book["path"], "gradebook.csv"))
        _, roster = lms.read_roster("export", export, book["column"], None)
        lines = [list(line) for line in roster.table.sheet.lines]
        if len(upload.splitlines()) > 1:
            for row in lms.read_roster("upload", upload, book["column"], None)[1].rows:
                for place in roster.by_id[row.student.id].places:
                    lines[place][roster.column] = row.grade or ""
        return roster.table.sheet.style.write(lines).decode()

    def returned(self):
        if not (self.out / "feedback.zip").exists():
            return {}
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def files(self):
        paths = (path for path in self.out.rglob("*") if path.is_file())
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in paths}

    def grade_all(self, jobs, workers, preload, **confinement):
        self.confinement = confinement
        for name, job in jobs.items():
            scheme, work = job()
            self.runs += 1
            code = "\n".join(work.code)
            score = int(next(iter(re.findall(r"# earns (\d+)", code)), 31))
            wrong = Verdict("wrong", "You gave <7>.", "That is a `sum`.")
            verdicts = {
                key.probe.name: Verdict("right") if score & POINTS.get(key.probe.name, 0) else wrong
                for key in scheme.keys
            }
            review = "has its answer to bias, halves in a Markdown cell" * ("# prose" in code)
            failure = Result(review="could not be run", final=False)
            yield name, failure if self.machine_fails else Result(verdicts, [], review)


def once(function, key):
    def remembered(*arguments):
        name = function, json.dumps(key(*arguments))
        if name not in _known:
            _known[name] = function(*arguments)
        return _known[name]

    return remembered


@pytest.fixture
def desk(tmp_path, answered, capsys, monkeypatch):
    desk = Desk(tmp_path, answered, capsys)
    monkeypatch.setattr(pool, "grade_all", desk.grade_all)
    monkeypatch.setattr(os, "fsync", lambda file: None)
    # Running a solution and drawing its cases would take most of each test's time.
    for name, key in {
        "run_solution": lambda solution: solution.cells,
        "scheme_of": lambda solution, *settings: solution.cells,
        "_outline": id,
    }.items():
        monkeypatch.setattr(marking, name, once(getattr(marking, name), key))
    return desk
