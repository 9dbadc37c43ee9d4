"""Lecture 10's snippet for a student's own file is prose, so nbval does not run it."""

import re
from pathlib import Path

from course_tools.notebook_io import read_notebook
from course_utils import reports

LECTURE = Path(__file__).parents[2] / "notebooks/10_choosing_a_model.ipynb"


def test_the_snippet_reports_on_a_saved_file(tmp_path, monkeypatch):
    cells = read_notebook(LECTURE).cells
    [prose] = [cell.source for cell in cells if "my_predictions.csv" in cell.source]
    [snippet] = re.findall(r"```python\n(.*?)```", prose, flags=re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("my_predictions.csv").write_text("outcome,risk\n1,0.9\n0,0.25\n1,0.2\n0,0.05\n")
    names = {"reports": reports}
    exec(snippet, names)
    assert names["result"].table.estimate["AUC"] == 3 / 4
    assert "0.750" in Path("my_report.html").read_text("utf-8")
