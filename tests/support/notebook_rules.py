"""What nbval cannot see. Each function returns a notebook's faults, in words."""

import re

import jupytext
import nbformat

from course_tools.authoring.twins import twin_of
from course_tools.notebook_io import fingerprint, tags

ALLOWED_TAGS = [
    [],
    ["setup"],
    ["notebook-only"],
    ["slider", "nbval-ignore-output"],
    ["timing", "nbval-ignore-output"],
]


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def execution_faults(notebook):
    cells, faults = code_cells(notebook), []
    if [cell.execution_count for cell in cells] != list(range(1, len(cells) + 1)):
        faults.append("not executed from top to bottom")
    for cell in cells:
        if re.search(r"NBVAL_|PYTEST_VALIDATE", cell.source):
            faults.append("an nbval marker in a comment")
        if any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs):
            faults.append("a stored error or warning")
    return faults


def lecture_faults(path):
    notebook = read(path)
    faults = execution_faults(notebook)
    faults += [f"tags {tags(cell)}" for cell in notebook.cells if tags(cell) not in ALLOWED_TAGS]
    if fingerprint(jupytext.read(twin_of(path))) != fingerprint(notebook):
        faults.append("differs from its text twin")
    if notebook.metadata.course.built_from != fingerprint(notebook):
        faults.append("edited since it was built")
    return faults
