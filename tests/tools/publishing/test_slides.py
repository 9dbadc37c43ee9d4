import base64
import io
import json
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from places import LECTURES

from course_tools.cli import main
from course_tools.publishing import frames, markup

DRAWS = """\
import matplotlib.pyplot as plt
from course_utils.widgets import explore

def draw(red=0.5, blue=False):
    plt.figure(figsize=(1, 1), facecolor=(red, 0, float(blue)))
    plt.axes().set(facecolor="none", xticks=[], yticks=[])
    plt.show()
    print(red, blue, "</script>")
"""


def export(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "talk.ipynb")
    assert main(["slides", str(folder / "talk.ipynb")]) == 0
    return (folder / "talk.slides.html").read_text("utf-8")


def test_slides_show_a_figure_without_its_code(tmp_path):
    assert main(["slides", "--no-sliders", str(shutil.copy(LECTURES[4], tmp_path))]) == 0
    page = (tmp_path / "05_roc_curves.slides.html").read_text("utf-8")
    assert "data:image/png" in page and "roc_point" in page and "<mfrac>" in page
    assert "set_title" not in page and "no description" not in page


def test_code_and_what_it_printed_stay_text(tmp_path):
    cell = new_code_cell("'<u>'", outputs=[new_output("stream", text="<u>{{ title }}")])
    page = export(tmp_path, cell)
    assert "<u>" not in page and "&lt;u&gt;{{ title }}" in page


def test_a_formula_that_cannot_be_typeset_is_announced(tmp_path, capsys):
    assert r"\nonsense</code>" in export(tmp_path, new_markdown_cell(r"$\nonsense$"))
    assert "cannot be typeset" in capsys.readouterr().err


def test_a_formula_keeps_the_space_after_a_percent_sign():
    assert re.search(r"95%\s", markup.markdown(r"$\text{95\% interval}$"))


@pytest.mark.slow
def test_each_frame_is_the_functions_own_and_is_drawn_once(tmp_path, monkeypatch):
    cells = [DRAWS, "1 / 0", "explore(draw, red=(0.0, 1.0, 0.5), blue=False)"]
    page = export(tmp_path, *map(new_code_cell, cells))
    slider = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    settings = [(red, blue) for red in (0.0, 0.5, 1.0) for blue in (False, True)]
    assert settings[slider["start"]] == (0.5, False)
    for (red, blue), (address, _, printed) in zip(settings, slider["frames"], strict=True):
        picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        assert picture.getpixel((40, 40)) == (round(255 * red), 0, 255 * blue)
        assert printed == f"{red} {blue} </script>"
    monkeypatch.delattr(frames, "_run")
    assert export(tmp_path, *map(new_code_cell, cells)) == page


@pytest.mark.slow
def test_a_broken_slider_costs_only_the_slider(tmp_path, capsys):
    page = export(tmp_path, new_markdown_cell("Words"), new_code_cell("explore(draw, a=(0, 1))"))
    assert "Words" in page and "The slider is left out" in page
    assert "NameError: name 'explore' is not defined" in capsys.readouterr().err
