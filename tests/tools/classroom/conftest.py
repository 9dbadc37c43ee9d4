"""An instructor's desk, where `course` is real but for the running of notebooks."""

import csv
import functools
import json
import os
import re
import shlex
import zipfile

import pytest
from places import FROZEN

from course_tools import cli
from course_tools.authoring.schemes import prepare
from course_tools.classroom import lms, running
from course_tools.notebook_io import loaded_checks
from course_tools.runner import pool, sandbox
from course_tools.runner.results import Result, Review
from course_utils.grading._judge import Verdict

POINTS = {"bias": 1, "typical_error": 2, "halves": 4, "mean_stay": 8, "robust": 16}
_parser = functools.cache(cli._parser)
_prepared = {}
FAILURE = Result(review=Review("could not be run", is_final=False))


def words_of(command):
    """Split a command as this system's shell does. Windows has no escapes with a backslash."""
    return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)


class Desk:
    def __init__(self, folder, answered, capsys):
        self.folder, self.out = folder, folder / "out"
        self._answered, self._capsys = answered, capsys
        self.runs, self.machine_fails = 0, False

    def work(self, score=31, *cells):
        """A notebook that earns this many of the ward set's 31 points."""
        return self._answered(f"# earns {score}", *cells)

    def with_other_checks(self, notebook):
        """The notebook, as if a variant of the set had handed it out."""
        cells = json.loads(notebook)["cells"]
        checks = loaded_checks("".join(cell["source"]) for cell in cells)
        return notebook.replace(checks.encode(), checks.encode() + b"AAAA")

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

    def offered(self):
        """The arguments of each `course settle` that the last command printed."""
        lines = [line for line in self.said.splitlines() if line.startswith("    course settle")]
        return [words_of(line)[1:] for line in lines]

    def table(self, name="grades.csv"):
        with (self.out / name).open(encoding="utf-8", newline="") as table:
            return list(csv.DictReader(table))

    @property
    def scores(self):
        rows = self.table()
        assert len({(row["student"], row["exercise"]) for row in rows}) == len(rows)
        return {row["student"]: float(row["score"]) if row["score"] else "review" for row in rows}

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def upload(self):
        """The grades in gradebook.csv, by the id of their row."""
        column = json.loads(self.read("run.json"))["gradebook"]["column"]
        content = (self.out / "gradebook.csv").read_bytes()
        if len(content.splitlines()) < 2:
            return {}
        _, roster = lms.read_roster("upload", content, column, None)
        return {row.student.id: row.grade for row in roster.rows if row.grade}

    def gradebook(self):
        """What the export would be once gradebook.csv has been imported."""
        book = json.loads(self.read("run.json"))["gradebook"]
        export = (self.out / book["path"]).read_bytes()
        _, roster = lms.read_roster("export", export, book["column"], None)
        lines = [list(line) for line in roster.table.sheet.lines]
        for row_id, grade in self.upload().items():
            for place in roster.by_id[row_id].places:
                lines[place][roster.column] = grade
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
            self.limits = scheme.limits
            code = "\n".join(work.code)
            score = int(next(iter(re.findall(r"# earns (\d+)", code)), 31))
            wrong = Verdict("wrong", "You gave <7>.", "That is a `sum`.")
            verdicts = {
                check.name: Verdict("right") if score & POINTS.get(check.name, 0) else wrong
                for check in scheme.checks
            }
            yield name, FAILURE if self.machine_fails else self._result(verdicts, code)

    def _result(self, verdicts, code):
        if "# prose" in code:
            reason = "has its answer to bias, halves in a Markdown cell"
            return Result(verdicts, review=Review(reason, ("bias", "halves")))
        if "import mine" in code:
            reason = "needs a look: bias rests on code cell 9, which raised ImportError"
            return Result(verdicts, ("code cell 9 raised ImportError",), Review(reason, ("bias",)))
        return Result(verdicts)


def prepare_once(solution, seed, seconds):
    """Running a solution and drawing its cases would take most of each test's time."""
    if repr(solution) not in _prepared:
        _prepared[repr(solution)] = prepare(solution, seed, seconds)
    return _prepared[repr(solution)]


@pytest.fixture
def desk(tmp_path, answered, capsys, monkeypatch):
    desk = Desk(tmp_path, answered, capsys)
    monkeypatch.setattr(pool, "grade_all", desk.grade_all)
    monkeypatch.setattr(sandbox, "missing", lambda: None)
    monkeypatch.setattr(running, "prepare", prepare_once)
    monkeypatch.setattr(os, "fsync", lambda file: None)
    return desk
