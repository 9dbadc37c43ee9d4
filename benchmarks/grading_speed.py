"""Time `course grade` against nbgrader on the same answers, under load, and as the class grows.

    pip install -e ".[bench]"
    python benchmarks/grading_speed.py

Both graders run the same checks on the same cases, and must agree on every score.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil
from nbformat.v4 import new_code_cell, new_notebook
from support.measure import print_machine, print_table

from course_tools.authoring.checks import grading_check, source_of
from course_tools.authoring.exercises import exercise_notebook, stub
from course_tools.authoring.solutions import Marked, read_solution, run_solution
from course_tools.runner import sandbox
from course_tools.runner.pool import cores
from course_utils.grading._stored_checks import encode_checks

SOLUTIONS = Path(__file__).parents[1] / "solutions"
SOLUTION = read_solution(SOLUTIONS / "05_roc_curves.ipynb")
TASKS = run_solution(SOLUTION)
RIGHT = dict(zip(SOLUTION.task_names, SOLUTION.sources("answer")))
SEED = 1
BUSY_PER_CORE = 3
COURSE = "import sys; from course_tools.cli import main; sys.exit(main())"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    scores: dict[str, float]


def wrong_answers(name: str, marked: Marked) -> list[str]:
    """The stub, and each recognised mistake that does not lean on the right answer."""
    found = [stub(name, RIGHT[name], marked)]
    for wrong, _ in marked.task.mistakes:
        if not callable(wrong):
            found += [f"{name} = {wrong!r}"] if "np." not in repr(wrong) else []
        elif name not in wrong.__code__.co_names:
            found.append(f"def {name}({source_of(wrong).partition('(')[2]}")
    return found


def make_class(size: int) -> dict[str, dict[str, str]]:
    """About 70% of the answers are right. No two notebooks are alike, so none is skipped."""
    rng = random.Random(0)
    wrong = {name: wrong_answers(name, marked) for name, marked in TASKS.items()}
    return {
        f"student{number:03}": {
            name: f"{right if rng.random() < 0.7 else rng.choice(wrong[name])}\n# {number}"
            for name, right in RIGHT.items()
        }
        for number in range(size)
    }


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds on the clock, and the peak resident memory of all the processes together."""
    peak, start, log = 0, time.perf_counter(), folder / "log.txt"
    with log.open("w") as output:
        process = psutil.Popen(command, cwd=folder, stdout=output, stderr=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):  # a closer watch would take time from the run
                process.wait(0.5)
    if process.returncode:
        sys.exit(log.read_text())
    return time.perf_counter() - start, peak / 2**20


@contextmanager
def load() -> Iterator[None]:
    """Endless loops on every core. Each has a session, for Linux may share cores out by session."""
    command = [sys.executable, "-c", "while True: pass"]
    loops = [
        subprocess.Popen(command, start_new_session=True) for _ in range(BUSY_PER_CORE * cores())
    ]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def read_scores(table: Path, student: str) -> dict[str, float]:
    with table.open(encoding="utf-8") as file:
        return {row[student]: float(row["score"] or "nan") for row in csv.DictReader(file)}


def ours(students: dict[str, dict[str, str]], folder: Path, *options: str) -> Run:
    (folder / "class").mkdir(parents=True)
    handed_out = exercise_notebook(SOLUTION, TASKS)
    stubs = {stub(name, RIGHT[name], marked): name for name, marked in TASKS.items()}
    for student, answers in students.items():
        notebook = nbformat.from_dict(handed_out)
        for cell in notebook.cells:
            source = "".join(cell.source)
            cell.source = answers[stubs[source]] if source in stubs else source
        nbformat.write(notebook, folder / "class" / f"{student}.ipynb")
    arguments = ["class", "--out", "out", "--solutions", str(SOLUTIONS), "--seed", str(SEED)]
    cost = measure([sys.executable, "-c", COURSE, "grade", *arguments, *options], folder)
    return Run(*cost, read_scores(folder / "out" / "grades.csv", "student"))


def nbgraders(students: dict[str, dict[str, str]], folder: Path) -> Run:
    checks = encode_checks([grading_check(*marked, SEED) for marked in TASKS.values()])
    load = f"from course_utils.grading import SelfCheck\nchecks = SelfCheck('', '{checks}')"

    def cell(source: str, name: str, **flags: object) -> nbformat.NotebookNode:
        settings = {"grade": False, "solution": False, "locked": True, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": {**settings, "grade_id": name, **flags}})

    def write(answers: dict[str, str], *place: str) -> None:
        cells = [cell(load, "checks")]
        for number, (role, source, name, _) in enumerate(SOLUTION.cells):
            if role == "given":
                cells.append(cell(source, f"given{number}"))
            elif role == "answer":
                points = TASKS[name].task.points
                # nbgrader takes a test's value for its points, which allows for points by part.
                test = f"float(checks._verdict('{name}').earned({points}))"
                cells.append(cell(answers[name], name, solution=True, locked=False))
                cells.append(cell(test, f"test_{name}", grade=True, points=points))
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        path = folder.joinpath(*place, "set", "roc.ipynb")
        path.parent.mkdir(parents=True)
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)

    write(RIGHT, "source")
    for student, answers in students.items():
        write(answers, "submitted", student)
    nbgrader = [sys.executable, "-m", "nbgrader"]
    measure([*nbgrader, "generate_assignment", "set"], folder)
    cost = measure([*nbgrader, "autograde", "set"], folder)
    subprocess.run([*nbgrader, "export"], cwd=folder, check=True, capture_output=True)
    return Run(*cost, read_scores(folder / "grades.csv", "student_id"))


def line(grader: str, run: Run, rival: Run | None = None) -> list[object]:
    if rival and run.scores != rival.scores:
        sys.exit(f"The graders disagree:\n{run.scores}\n{rival.scores}")
    size = len(run.scores)
    ratio = f"{rival.seconds / run.seconds:.1f}×" if rival else ""
    figures = [f"{run.seconds:.1f}", f"{60 * size / run.seconds:.0f}", f"{run.megabytes:.0f}"]
    return [grader, size, *figures, ratio]


def lines(compare: int, sizes: list[int], scratch: Path) -> Iterator[list[object]]:
    if compare:
        students = make_class(compare)
        rival = nbgraders(students, scratch / "rival")
        yield line(f"nbgrader {version('nbgrader')}", rival)
        yield line("course grade", ours(students, scratch / "all"), rival)
        yield line("course grade --jobs 1", ours(students, scratch / "one", "--jobs", "1"), rival)
        with load():
            busy = ours(students, scratch / "busy", "--time-limit", "1")
        yield line(f"course grade --time-limit 1, {BUSY_PER_CORE} busy loops a core", busy, rival)
    for size in sizes:
        yield line("course grade", ours(make_class(size), scratch / str(size)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--compare", type=int, default=100, help="class size against nbgrader")
    parser.add_argument("--sizes", type=int, nargs="*", default=[20, 400, 1000], help="ours alone")
    args = parser.parse_args()
    # nbgrader starts alembic by its name, and the venv may not be activated.
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    print_machine()
    print("There is no sandbox." if sandbox.missing() else "The sandbox is on.")
    header = ["Grader", "Submissions", "Seconds", "Per minute", "Peak MB", "Against nbgrader"]
    with tempfile.TemporaryDirectory() as scratch:
        print_table(header, lines(args.compare, args.sizes, Path(scratch)))


if __name__ == "__main__":
    main()
