"""Read a solution notebook: find its tasks, and run the cells that define them."""

import ast
import linecache
import os
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple
from unittest.mock import patch

from course_tools.data_files import data_named_in, read_data, write_data
from course_tools.errors import UserError, require_format
from course_tools.notebook_io import is_private_note, read_json
from course_tools.runner import limits
from course_tools.syntax import bound_names, marked_name
from course_utils.grading._outcomes import describe
from course_utils.grading._probe import Sink
from course_utils.grading._task import Task

FORMAT = 1
HANDED_OUT = "checks_handed_out"  # in a solution's `metadata.course`

Role = Literal["text", "given", "answer", "why", "marking"]


class Cell(NamedTuple):
    """A cell of a solution, with the task that it belongs to unless it is text or given."""

    role: Role
    source: str
    task: str = ""
    is_markdown: bool = False  # said only of a "why", which may also be code


@dataclass(frozen=True)
class Solution:
    """A solution notebook, read but not run."""

    name: str
    cells: Sequence[Cell]
    checks_handed_out: tuple[str, ...] = ()  # digests, of each version that was built from it
    data: Mapping[str, bytes] = field(default_factory=dict)  # by the path that the set reads

    def sources(self, role: Role) -> list[str]:
        return [cell.source for cell in self.cells if cell.role == role]

    @property
    def task_names(self) -> list[str]:
        return [cell.task for cell in self.cells if cell.role == "marking"]

    @property
    def statements(self) -> dict[str, str]:
        """By task, the text between the marking cell before it and its answer."""
        found, texts = {}, []
        for role, source, task, _ in self.cells:
            if role == "text":
                texts.append(source)
            elif role == "marking":
                found[task], texts = "\n".join(texts), []
        return found

    @property
    def statements_from_heading(self) -> dict[str, str]:
        """By task, its statement without whatever comes before its own heading."""
        return {
            task: re.split(r"(?m)^(?=##+ )", text)[-1] for task, text in self.statements.items()
        }

    @property
    def explanations(self) -> dict[str, str]:
        """By task, the Markdown between its answer and its marking cell."""
        texts = defaultdict(list)
        for cell in self.cells:
            if cell.role == "why" and cell.is_markdown:
                texts[cell.task].append(cell.source)
        return {task: "\n\n".join(each) for task, each in texts.items()}

    @property
    def headings(self) -> dict[str, str]:
        """By task, its number and title, such as "3. What the area promises"."""
        return self._in_statements(r"(?m)^##+ +(.+?)(?: *\(\d+ points?\))? *$", lambda task: task)

    @property
    def rereading(self) -> dict[str, str]:
        """By task, the words of the links after "Reread:" in its statement."""
        lines = self._in_statements(r"Reread:(.*)", lambda task: "")
        return {task: " · ".join(re.findall(r"\[(.+?)\]\(", line)) for task, line in lines.items()}

    def _in_statements(self, pattern: str, otherwise: Callable[[str], str]) -> dict[str, str]:
        found = {task: re.findall(pattern, text) for task, text in self.statements.items()}
        return {task: each[-1] if each else otherwise(task) for task, each in found.items()}


class Marked(NamedTuple):
    """A task, and its worked answer."""

    task: Task
    answer: Any


def stamp_of(notebook: Mapping[str, Any]) -> Mapping[str, Any]:
    """Give what the build has noted in a notebook's metadata."""
    stamp = notebook["metadata"].get("course")
    return stamp if isinstance(stamp, Mapping) else {}


def read_solution(path: Path) -> Solution:
    """Read a solution. Roles follow from the cells' order, so there are no tags to keep in step."""
    notebook = read_json(path)
    require_format(stamp_of(notebook).get("format", 1), FORMAT, path)
    cells: list[Cell] = []
    notes = set()
    for number, cell in enumerate(notebook["cells"], 1):
        source = cell["source"]
        if not source.strip():
            continue
        if is_private_note(cell):
            notes.add(len(cells))
        if cell["cell_type"] != "code":
            cells.append(Cell("text", source))
            continue
        with blaming(f"{path.name}, cell {number}"):
            if name := marked_name(ast.parse(source)):
                _claim_answer(cells, name)
            cells.append(Cell("marking" if name else "given", source, name))
    cells = [c for i, c in enumerate(cells) if i not in notes or c.role in ("answer", "marking")]
    handed_out = tuple(stamp_of(notebook).get(HANDED_OUT, ()))
    solution = Solution(path.stem, cells, handed_out, _data_of(cells, path.parent))
    if not solution.task_names:
        raise UserError(f"{path} has no marking cell, so it is not a solution notebook.")
    return solution


def _data_of(cells: Sequence[Cell], folder: Path) -> dict[str, bytes]:
    """Read the data files that students are told of, in the set's text or in its given code."""
    told = "\n".join(cell.source for cell in cells if cell.role in ("text", "given"))
    # A file of the course's must not bring its namesake from a private folder.
    of_own_data = re.sub(r"notebooks/data/[^\"'`)\n]*", "", told)
    named = data_named_in(of_own_data, folder / "data")
    named += data_named_in(told, folder / "../notebooks/data")
    if sum(path.lstat().st_size for path in named) > limits.DATA:
        most = limits.DATA // limits.MEGABYTE
        raise UserError(f"A set in {folder} names over {most} MB of data, which is the limit.")
    return {path.relative_to(folder).as_posix(): read_data(path) for path in named}


@contextmanager
def beside_its_data(solution: Solution) -> Iterator[None]:
    """Work in a folder with just the set's data, so that its solution finds what students do."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work = Path(scratch, "exercises")
        work.mkdir()
        write_data(solution.data, work)
        with chdir(work):
            yield


def _claim_answer(cells: list[Cell], name: str) -> None:
    """The answer is the last cell that defines `name`. What follows it explains it."""
    if any(cell.task == name for cell in cells):
        raise ValueError(f"two tasks are called {name}")
    for index in reversed(range(len(cells))):
        role, source = cells[index].role, cells[index].source
        if role == "marking":
            break
        if role == "given" and name in bound_names(ast.parse(source)):
            cells[index] = Cell("answer", source, name)
            return
        cells[index] = Cell("why", source, name, is_markdown=role == "text")
    raise ValueError(f"no cell between this marking cell and the one before it defines {name}")


def run_solution(solution: Solution) -> dict[str, Marked]:
    """Run a solution's cells. An answer sees only the given ones, so no task rests on another."""
    given: dict[str, Any] = {"__name__": "__main__", "display": print}
    answered: dict[str, Any] = {}
    marking: dict[str, Any] = {}
    tasks = {}
    for number, (role, source, name, _) in enumerate(solution.cells):
        place = f"<{solution.name}:{number}>"
        with blaming(f"{solution.name}, {role} cell {name or source.splitlines()[0]}"):
            if role == "given":
                _execute(source, place, given)
            elif role == "answer":
                answered = _execute(source, place, dict(given))
            elif role == "marking":
                marking = _execute(source, place, {**marking, **answered})
                made = [each for each in marking.values() if isinstance(each, Task)]
                task = next((each for each in made if each.name == name), None)
                if task is None:
                    raise ValueError("keep the task in a variable: task = Task(...)")
                if callable(answered[name]) != bool(task.examples):
                    raise ValueError("a function needs examples and draw; a variable takes neither")
                tasks[name] = Marked(task, answered[name])
    return tasks


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turn a fault in an author's code into a message that says where it is."""
    try:
        yield
    except NameError as error:
        raise UserError(
            f"{place}: {describe(error)}. Given cells and answers see only the given cells above "
            "them, and `call` and `properties` only np and pd."
        ) from error
    except FileNotFoundError as error:
        raise UserError(
            f"{place}: {describe(error)}. A set can read a file in data/ or ../notebooks/data/, "
            "seen from its solution's folder, if its text or a given cell has the file's name."
        ) from error
    except Exception as error:
        reason = str(error) if type(error) is ValueError else describe(error)
        raise UserError(f"{place}: {reason}") from error


def _execute(source: str, place: str, namespace: dict[str, Any]) -> dict[str, Any]:
    # inspect.getsource finds a starter's code through this cache.
    linecache.cache[place] = (len(source), None, f"{source}\n".splitlines(keepends=True), place)
    with (
        patch.dict(os.environ, MPLBACKEND="agg"),
        redirect_stdout(Sink()),
        warnings.catch_warnings(action="ignore"),
    ):
        exec(compile(source, place, "exec"), namespace)
    return namespace
