"""Derive the notebook that students receive from a solution notebook."""

import ast
import hashlib
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from course_tools.authoring.checks import (
    drawn_check,
    faults,
    handout_check,
    source_of,
    without_secrets,
)
from course_tools.authoring.section_links import with_section_anchors
from course_tools.authoring.solutions import (
    Marked,
    Solution,
    beside_its_data,
    blaming,
    read_solution,
    run_solution,
    stamp_of,
)
from course_tools.errors import UserError
from course_tools.files import write_whole
from course_tools.notebook_io import cell_ids, notebook_bytes, read_json
from course_tools.runner.reading.prose import PARTS_OPENING, RUBRIC_OPENING
from course_utils.grading._check import Check
from course_utils.grading._stored_checks import encode_checks, format_for
from course_utils.grading._task import Task
from course_utils.grading._written import written

NOTEBOOK_ONLY = "notebook-only"  # the tag of a cell on running Jupyter, which the site leaves out

_INSTRUCTIONS = """\
**How this works.** Run the cells from the top. Replace each `...` with your answer, keep its name,
and run the check below it. Add as many cells as you like."""
_OTHER_CASES = """ Grading tries other cases than the
checks do, so a function has to work from its arguments alone."""

_SCORE = """\
## Your score

This cell fails until every task is right. Before you hand in, choose *Kernel → Restart Kernel and
Run All Cells*, then save."""

_PRIVATE_SCORE = """\
## Your score

This cell fails until every function is right and every other task is answered. Whether a decision
or a choice is right is known only once your work is graded. Before you hand in, choose *Kernel →
Restart Kernel and Run All Cells*, then save."""

_SCORE_WITH_RUBRICS = """\
## Your score

This cell fails until every task is answered, and every answer that it can check is right. The rest
of your score is known only once your work is graded. Before you hand in, choose *Kernel → Restart
Kernel and Run All Cells*, then save."""

_TEXT = 'r"""\n...\n"""'  # the r keeps the backslashes of a formula
_STUBS_BY_HAND: dict[tuple[str, ...], str] = {
    ("text",): "# Write between the quotes. Markdown and $formulas$ work.\n{name} = " + _TEXT,
    ("figure",): "{name} = ...  # your figure",
    ("text", "figure"): (
        "{name}_figure = ...  # your figure\n\n"
        "# Write between the quotes. Markdown and $formulas$ work.\n"
        "{name}_text = " + _TEXT + "\n\n"
        "{name} = {name}_text, {name}_figure"
    ),
}

_CHECKS = """\
# Run this cell first, to load the checks. There is nothing in it to read or edit.
# ruff: noqa: F401  (some imports wait for your answers)
from course_utils.grading import SelfCheck

self_check = SelfCheck(
    {name},
    "{checks}",
)"""

_COLLAPSED = "# Checking code:"  # opens a given cell that students need not read
_CHECK = 'self_check("{}")  # NameError? Run the collapsed cell at the top first.'


def write_exercise(solution: Path, exercises_dir: Path, *, private: bool) -> Path:
    """Write the exercise under the solution's file name, unless someone has worked in it."""
    target = exercises_dir / solution.name
    read = read_solution(solution)
    with beside_its_data(read):
        notebook = exercise_notebook(read, run_solution(read), private=private)
    if target.exists() and not _is_untouched(target):
        raise UserError(
            f"{target} has been worked in, so it was left as it is. Move it away and build again."
        )
    write_whole(target, notebook_bytes(notebook))
    for name, content in read.data.items():
        if name.startswith("data/"):  # the rest is in the student's notebooks/data
            write_whole(exercises_dir / name, content)
    return target


def exercise_notebook(
    solution: Solution,
    tasks: dict[str, Marked],
    instructions: str = _INSTRUCTIONS,
    *,
    private: bool = False,
) -> dict[str, Any]:
    """Derive an exercise. That of a private solution holds no answer to a decision or a choice."""
    checks = [_verified_check(solution, marked) for marked in tasks.values()]
    if private:
        checks = [without_secrets(check) for check in checks]
    encoded = encode_checks(checks, version_of(solution) if private else None)
    cells = []
    for role, source, name, _ in solution.cells:
        if role == "text":
            cells.append(_cell("markdown", with_section_anchors(source)))
        elif role == "given" and source.startswith(_COLLAPSED):
            cells.append(_cell("code", source, jupyter={"source_hidden": True}))
        elif role == "given":
            cells.append(_cell("code", source))
        elif role == "answer":
            if breakdown := _breakdown(tasks[name].task):
                cells.append(_cell("markdown", breakdown))
            cells.append(_cell("code", stub(name, source, tasks[name])))
            cells.append(_cell("code", _CHECK.format(name)))
    if any(check.probe.is_function for check in checks):
        instructions += _OTHER_CASES
    loading = _CHECKS.format(name=json.dumps(solution.name), checks=encoded)
    after_title = int(solution.cells[0].role == "text")
    cells[after_title:after_title] = [
        _cell("markdown", instructions, tags=[NOTEBOOK_ONLY]),
        _cell("code", loading, jupyter={"source_hidden": True}),
    ]
    closing = _PRIVATE_SCORE if private else _SCORE
    if any(check.asks_for for check in checks):
        closing = _SCORE_WITH_RUBRICS
    cells.append(_cell("markdown", closing, tags=[NOTEBOOK_ONLY]))
    cells.append(_cell("code", "self_check.score()"))
    return {
        "cells": [{**cell, "id": cell_id} for cell, cell_id in zip(cells, cell_ids(cells))],
        "metadata": {
            "course": {"format": format_for(checks), "handed_out": _digest(cells)},
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def version_of(solution: Solution) -> str:
    """Digest what a student is told and given, which tells a variant but gives away no answer."""
    told = [cell.source for cell in solution.cells if cell.role in ("text", "given")]
    return _digest([{"source": source} for source in told])


def stub(name: str, source: str, marked: Marked) -> str:
    """Write the cell in an answer's place: a signature and docstring, a blank, or faulty code."""
    if marked.task.faulty:
        return _renamed(marked.task.faulty, name)
    if marked.task.rubric:
        return _STUBS_BY_HAND[written(marked.answer).kinds].format(name=name)
    if not callable(marked.answer):
        return f"{name} = ...  # your answer"
    for function in ast.parse(source).body:
        if isinstance(function, ast.FunctionDef) and function.name == name:
            docstring = function.body[0]
            if not ast.get_docstring(function):
                break
            kept = source.splitlines()[function.lineno - 1 : docstring.end_lineno]
            return "\n".join([*kept, "    return ...  # your code"])
    raise UserError(f"{name}: the answer must be a def with a docstring, which students receive")


def _breakdown(task: Task) -> str:
    """Tell the student what each point is for, if a task's points are not all or none."""
    if task.rubric:
        items = [f"- {' '.join(item.split())} [{worth:g}]" for item, worth in task.rubric.items()]
        return "\n".join([RUBRIC_OPENING, "", *items])
    return points_of_parts(task.parts)


def points_of_parts(parts: Mapping[str, float]) -> str:
    """Say what each part of an answer earns, or nothing if there are no points by part."""
    listed = ", ".join(f"{worth:g} for `{part}`" for part, worth in parts.items())
    return f"{PARTS_OPENING} {listed}." if parts else ""


def _renamed(function: Callable[..., Any], name: str) -> str:
    source = source_of(function)
    start = f"def {function.__name__}("
    return f"def {name}({source.partition(start)[2]}".rstrip()


def _verified_check(solution: Solution, marked: Marked) -> Check:
    name, points = marked.task.name, marked.task.points
    with blaming(f"{solution.name}, task {name}"):
        statement = solution.statements[name]
        if name not in statement or not re.search(rf"\b{points} points?\b", statement):
            raise ValueError(f'the statement must name {name} and say "{points} point(s)"')
        handout = handout_check(*marked)
        trials = {"the exercise's cases": handout, "drawn cases": drawn_check(*marked, 0)}
        for cases, check in trials.items():
            if found := faults(*marked, check):
                raise ValueError(f"on {cases}, " + "\n".join(found))
    return handout


def _cell(kind: str, source: str, **metadata: Any) -> dict[str, Any]:
    cell = {"cell_type": kind, "metadata": metadata, "source": source.splitlines(keepends=True)}
    if kind == "code":
        metadata["tags"] = ["nbval-ignore-output"]  # for an install without the course's plugin
        return {**cell, "execution_count": None, "outputs": []}
    return cell


def _digest(cells: list[dict[str, Any]]) -> str:
    sources = ("".join(cell["source"]).strip() for cell in cells)
    return hashlib.sha256(json.dumps([each for each in sources if each]).encode()).hexdigest()[:16]


def _is_untouched(exercise: Path) -> bool:
    """Running a notebook is not work in it. A file that cannot be read may be."""
    try:
        notebook = read_json(exercise)
    except UserError:
        return False
    return is_as_derived(notebook)


def is_as_derived(notebook: Mapping[str, Any]) -> bool:
    """Tell whether a notebook is an exercise whose cells are as the build wrote them."""
    return stamp_of(notebook).get("handed_out") == _digest(notebook["cells"])
