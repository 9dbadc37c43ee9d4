"""Draw one paper, and write it as two notebooks: the student's, and its key.

The key is an ordinary solution notebook, so `course grade` marks a paper as it does an exercise.
"""

import csv
import inspect
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from course_tools import paths
from course_tools.authoring import solutions
from course_tools.authoring.checks import examples_check, faults
from course_tools.authoring.exercises import points_of_parts
from course_tools.authoring.solutions import Cell, Solution, blaming, run_solution
from course_tools.edition.contents import load_edition
from course_tools.edition.links import link_to
from course_tools.errors import UserError
from course_tools.exams import codes, form_check
from course_tools.exams.bank import MINUTES_A_POINT
from course_tools.exams.questions import Columns, DrawnQuestion, Part, Question

_TITLE = """\
# Exam: Does it work?

{owner}{code}. This paper has {count} questions for {points} points. Allow about {minutes} minutes.

Your paper has its own patients, and its clinics have their own rules, so go by the words of each
question. All the patients, clinics and vendors are made up."""

RULES = """\
- The questions are independent, and you may take them in any order. If a question lists points
  for each part of its answer, each right part earns them. Otherwise every part has to be right.
- Each answer is a dictionary, such as `{"model": "B", "error": 1.234}`. You may compute its values
  or type them in.
- Give proportions and probabilities between 0 and 1, not as percentages. Round only at the end, or
  not at all.
- In every table, `sick` is 1 for a patient who has the disease and 0 for one who does not.
- You may use NumPy, pandas, SciPy, scikit-learn and `course_utils`."""

_HOW = """\
Run the cells from the top. The collapsed ones hold your data: run them, and leave them as they are.
Replace each `...` with your answer, and add as many cells as you like. The check below an answer
says whether it has the right form. **It does not say whether it is right.**"""

_END = """\
## Before you hand in

Choose *Kernel → Restart Kernel and Run All Cells*, read the list below, and save. Hand in this
file."""

IMPORTS = """\
from io import StringIO

import numpy as np
import pandas as pd

from course_utils import inference, metrics"""

_COLLAPSED = ("# Data:", "# Checking code:", "# Marking:")  # the first words of such a cell
_SHOWN_ROWS = 10  # a longer table shows only its head


@dataclass(frozen=True)
class Paper:
    """One student's versions of an exam's questions."""

    questions: tuple[DrawnQuestion, ...]
    points_by_part: Mapping[str, Mapping[str, float]]  # by question, unless it is all or none
    owner: str | None = None

    @cached_property
    def code(self) -> str:
        """The code by which the paper finds its key."""
        return codes.code_of(json.dumps([(drawn.text, drawn.tables) for drawn in self.questions]))


def draw_paper(questions: Sequence[Question], seed_of: Callable[[str], int]) -> Paper:
    """Draw each question from the seed for its name."""
    drawn = []
    for question in questions:
        with blaming(f"question {question.name}"):
            drawn.append(question.draw(seed_of(question.name)))
    variables = Counter(name for each in drawn for name in (each.question.name, *each.tables))
    if repeated := [name for name, count in variables.items() if count > 1]:
        raise UserError(f"Two tables or questions in the bank are called {min(repeated)}.")
    return Paper(tuple(drawn), {each.name: each.points_by_part for each in questions})


def verify(paper: Paper) -> None:
    """Stop unless the worked code, run on the tables as printed, gives each question's answer."""
    for name, marked in run_solution(key_of(paper)).items():
        with blaming(f"question {name}"):
            if found := faults(*marked, examples_check(*marked)):
                raise ValueError(f"its worked code gives {marked.answer}, so {found[0]}")


def key_of(paper: Paper) -> Solution:
    """Return the paper with its worked answers, their reasons and the recognised mistakes."""
    return Solution("key", _whole_paper(paper, solved_cells))


def key_file(paper: Paper) -> bytes:
    """Return the notebook that the instructor keeps."""
    return _notebook_file(key_of(paper).cells, solutions.FORMAT)


def paper_file(paper: Paper) -> bytes:
    """Return the notebook that the student gets."""
    return _notebook_file(_whole_paper(paper, _unsolved_cells), codes.FORMAT)


def solved_cells(
    number: int, drawn: DrawnQuestion, by_part: Mapping[str, float], code: str | None
) -> list[Cell]:
    """Return a question's cells in a solution. A paper's `code` is repeated in its data cells."""
    name = drawn.question.name
    return [
        Cell("text", _statement(number, drawn)),
        Cell("text", _rereading(drawn.question)),
        *_data_cells(drawn, code),
        Cell("answer", re.sub(r"(?m)^answer =", f"{name} =", drawn.worked), name),
        Cell("why", f"**Answer.** `{_literal(drawn.answer)}`\n\n{drawn.why}", name),
        Cell("marking", _marking(drawn, by_part), name),
    ]


def collapse(cell: dict[str, Any]) -> None:
    """Fold away a notebook's cell, if it is one that nobody need read."""
    if "".join(cell["source"]).startswith(_COLLAPSED):
        cell["metadata"]["jupyter"] = {"source_hidden": True}


def _unsolved_cells(
    number: int, drawn: DrawnQuestion, by_part: Mapping[str, float], code: str
) -> list[Cell]:
    name = drawn.question.name
    return [
        Cell("text", f"{_statement(number, drawn)}\n\n{points_of_parts(by_part)}".strip()),
        *_data_cells(drawn, code),
        Cell("answer", f"{name} = ...  # your answer", name),
    ]


def _whole_paper(
    paper: Paper, cells_of: Callable[[int, DrawnQuestion, Mapping[str, float], str], list[Cell]]
) -> list[Cell]:
    """Put the title, the rules and the checks around each question's cells."""
    points = sum(drawn.question.points for drawn in paper.questions)
    title = _TITLE.format(
        owner=f"**This paper is for {_as_text(paper.owner)}.** " if paper.owner else "",
        code=codes.label(paper.code),
        count=len(paper.questions),
        points=points,
        minutes=points * MINUTES_A_POINT,
    )
    cells = [
        Cell("text", title),
        Cell("text", f"{_HOW}\n\n{RULES}"),
        Cell("given", IMPORTS),
        Cell("given", _checking_code(paper)),
    ]
    for number, drawn in enumerate(paper.questions, 1):
        by_part = paper.points_by_part.get(drawn.question.name, {})
        cells += cells_of(number, drawn, by_part, paper.code)
        cells.append(Cell("given", f'check_form("{drawn.question.name}")'))
    return [*cells, Cell("text", _END), Cell("given", "check_form()")]


def _as_text(name: str) -> str:
    """Keep a name from being read as Markdown, HTML or a formula."""
    return re.sub(r"[^\w ,.'()@-]|_", lambda found: f"&#{ord(found[0])};", name)


def _checking_code(paper: Paper) -> str:
    lines = [
        "# Checking code: run this cell. There is nothing in it to read or edit.",
        "from typing import Any",
        "",
        "FORMS = {",
    ]
    for drawn in paper.questions:
        form = {name: list(part.options) for name, part in drawn.parts.items()}
        lines.append(f"    {drawn.question.name!r}: {form},")
    lines += ["}", "PROPORTIONS = {"]
    lines += [f"    {drawn.question.name!r}: {drawn.proportions}," for drawn in paper.questions]
    lines.append("}\n")
    functions = map(inspect.getsource, form_check.CARRIED)
    return "\n\n".join(["\n".join(lines), *functions]).strip()


def _statement(number: int, drawn: DrawnQuestion) -> str:
    question = drawn.question
    paragraphs = [
        f"## {number}. {question.title} ({_counted(question.points, 'point')})",
        drawn.text,
        f"Set `{question.name}` to a dictionary with these keys:",
        "\n".join(f'- `"{name}"`: {_described(part)}.' for name, part in drawn.parts.items()),
    ]
    if any(isinstance(value, float) for value in drawn.answer.values()):
        paragraphs.append(f"If you round, keep at least {_counted(drawn.decimals, 'decimal')}.")
    return "\n\n".join(paragraphs)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _described(part: Part) -> str:
    if not part.options:
        return part.meaning
    *others, last = (f'`"{option}"`' for option in part.options)
    return f"{part.meaning} ({', '.join(others)} or {last})"


def _rereading(question: Question) -> str:
    links = []
    for lecture in question.lectures:
        words = f"Lecture {lecture}"
        if question.section and len(question.lectures) == 1:
            words += f", section {question.section}"
        path = _lecture_paths(paths.material()).get(lecture)
        links.append(link_to(path, words, "exercises/paper.ipynb") if path else words)
    return f"*Reread: {', '.join(links)}*"


@cache
def _lecture_paths(root: Path) -> dict[int | None, str]:
    """Find each lecture by its number. An edition's own may stand in for one that is left out."""
    edition = load_edition(root)
    return {each.lecture_number: each.path for each in (*edition.left_out, *edition.lectures)}


def _data_cells(drawn: DrawnQuestion, code: str | None) -> list[Cell]:
    return [Cell("given", _data(name, columns, code)) for name, columns in drawn.tables.items()]


def _data(name: str, columns: Columns, code: str | None) -> str:
    rows = list(zip(*columns.values(), strict=True))
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([list(columns), *rows])
    escaped = text.getvalue().replace("\\", "\\\\").replace('"', '\\"')
    comment = f"# Data: run this cell to load {name}, which has {len(rows)} rows."
    if code:
        comment += f" {codes.label(code)}."
    loading = f'{name} = pd.read_csv(\n    StringIO("""\\\n{escaped}""")\n)'
    showing = f"{name}.head()" if len(rows) > _SHOWN_ROWS else name
    return "\n".join([comment, loading, showing])


def _marking(drawn: DrawnQuestion, by_part: Mapping[str, float]) -> str:
    question = drawn.question
    points = _literal(by_part or question.points)
    lines = [
        f"# Marking: the recognised mistakes of {question.name}.",
        "from course_utils.grading import Task\n",
        f'task = Task("{question.name}", points={points}, tolerance={drawn.tolerance})',
        f"task.also_right({_literal(drawn.answer)})",
    ]
    for mistake in drawn.mistakes:
        lines.append(f"task.mistake({_literal(mistake.answer)}, {_literal(mistake.hint)})")
    return "\n".join(lines)


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _notebook_file(cells: Sequence[Cell], format_number: int) -> bytes:
    notebook = {
        "cells": [_stored_cell(number, cell) for number, cell in enumerate(cells)],
        "metadata": {
            "course": {"format": format_number},
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def _stored_cell(number: int, cell: Cell) -> dict[str, Any]:
    stored: dict[str, Any] = {"cell_type": "markdown", "id": f"cell-{number}", "metadata": {}}
    if cell.role not in ("text", "why"):
        stored |= {"cell_type": "code", "execution_count": None, "outputs": []}
    stored["source"] = cell.source
    collapse(stored)
    return stored
