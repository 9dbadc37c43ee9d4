"""A lecturer's own material: a lecture and a set that read data, and their settings."""

import json
import re
import shutil
from urllib.parse import unquote

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from places import ROOT

from course_tools.notebook_io import read_json

SIX_LECTURES = [
    "01_regression_errors",
    "02_confusion_matrix",
    "03_sensitivity_specificity",
    "05_roc_curves",
    "07_holdout",
    "10_choosing_a_model",
]
TWO_LABS = ["lab_1_calibration", "lab_7_reference_standard"]
NOTES = {"slideshow": {"slide_type": "notes"}}


def copy_material(root):
    for folder in ("notebooks", "exercises"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns(".*", "__*"))
    shutil.copy(ROOT / "start.ipynb", root)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def write_settings(root, **settings):
    write(root / "edition.toml", "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items()))


def write_notebook(path, *cells):
    write(path, nbformat.writes(new_notebook(cells=list(cells))))


def write_own_lecture(root, text="Stays are short."):
    write_notebook(
        root / "notebooks/our ward.ipynb",
        new_markdown_cell(f"# Our ward\n\n**How long do they stay?** {text}"),
        new_markdown_cell("**You need** [lecture 4](04_precision_recall.ipynb#top)."),
        new_markdown_cell("SECRET: ask the back row.", metadata=NOTES),
        new_code_cell("import pandas as pd\n\nprint(pd.read_csv('data/mine.csv').days.sum())"),
    )


def write_own_set(folder, data_path):
    """Its one task reads the file again when the answer is called."""
    given = f"import pandas as pd\n\n\ndef stays():\n    return pd.read_csv('{data_path}').days"
    write_notebook(
        folder / "stays.ipynb",
        new_markdown_cell("# Stays"),
        new_markdown_cell("SECRET: most get this wrong.", metadata=NOTES),
        new_code_cell(given),
        new_code_cell("stays()"),
        new_markdown_cell("## 1. Long stays (2 points)\n\nWrite `days_over`."),
        new_code_cell(
            'def days_over(limit):\n    """Total the stays over the limit."""\n'
            "    return int(stays()[stays() > limit].sum())"
        ),
        new_code_cell(
            "from course_utils.grading import Task\n\n"
            "task = Task('days_over', points=2, examples=[{'limit': 0}],\n"
            "    draw=lambda rng: {'limit': rng.uniform(0, 9)})"
        ),
    )


def answer(exercise, target, result="stays()[stays() > limit].sum()"):
    write(target, exercise.read_text("utf-8").replace("...  # your code", result))
    return target


def text_of(path):
    return "\n\n".join(cell["source"] for cell in read_json(path)["cells"])


def dead_links(folder):
    return [
        f"{page.name}: {target}"
        for page in folder.rglob("*.ipynb")
        for cell in read_json(page)["cells"]
        if cell["cell_type"] == "markdown"
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", cell["source"])
        if not (page.parent / unquote(target)).exists()
    ]
