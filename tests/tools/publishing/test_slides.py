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
from course_tools.publishing import cells, frames, markup
from course_tools.publishing.deck.outline import make_slides
from course_tools.publishing.slides import deck

DRAWS = """\
import matplotlib.pyplot as plt
from course_utils.widgets import explore

def draw(red=0.5, blue=False):
    plt.figure(figsize=(1, 1), facecolor=(red, 0, float(blue)))
    plt.axes().set(facecolor="none", xticks=[], yticks=[])
    plt.show()
    print(red, blue, "</script>")
"""


def export(folder, *content):
    nbformat.write(new_notebook(cells=list(content)), folder / "talk.ipynb")
    assert main(["slides", str(folder / "talk.ipynb")]) == 0
    return (folder / "talk.slides.html").read_text("utf-8")


def slides_of(*content):
    notebook = new_notebook(cells=list(content))
    return make_slides(notebook, [], cells.inline, private_notes=True).slides


def shown(*content):
    """Each slide as its title, followed by the text of its parts."""
    return [
        [slide.full_title, *(" ".join(part.text.split()) for part in slide.parts)]
        for slide in slides_of(*content)
    ]


def text(source, slide=None, mark=None):
    metadata = {"slideshow": {"slide_type": mark}} if mark else {}
    return new_markdown_cell(
        source, metadata=metadata | ({} if slide is None else {"slide": slide})
    )


def code(source, printed, **metadata):
    return new_code_cell(source, outputs=[new_output("stream", text=printed)], metadata=metadata)


def test_an_outline_picks_parts_and_the_paragraphs_go_to_the_notes():
    outline = ["# First", "A *point*", "@item 2", "# Second", "@table rows 2"]
    content = [
        text("## Part (5 min)\n\nWhy.\n\n- one\n- two\n\n| h |\n|-|\n| a |\n| b |", outline),
        code("x = 1\n\nprint(x)", "1", slide=["@code 2", "@output"]),
        text("More on the second."),
    ]
    assert shown(*content) == [["First", "A point", "two"], ["Second", "h b", "print(x)", "1"]]
    first, second = slides_of(*content)
    assert "Why." in "".join(first.notes) and "More on the second." in second.notes[-1]
    assert (first.footer, second.clicks) == ("Part", [0, 1, 1])


def test_without_outlines_long_prose_is_shortened_and_checks_are_left_out():
    prose = "It starts. " + "It goes on. " * 20 + "**Is it so? It is.** The end."
    content = [
        text(f"## Heading\n\nShort.\n\n{prose}"),
        code("import math\n\nx = 1\n\nassert x", ""),
        text("## Check against the source slides\n\nLeft out."),
        code("check()", "✓"),
        text("## End\n\nBye."),
    ]
    assert shown(*content) == [["Heading", "Short.", "Is it so? It is.", "x = 1"], ["End", "Bye."]]
    assert "The end." in slides_of(*content)[0].notes[-1]


def test_an_answer_waits_for_a_click_and_its_result_for_the_next_slide():
    question = text(
        "## H\n\n**Predict.** Why?\n\n<details><summary>Show</summary>\n\nSo.\n\n</details>"
    )
    asking, result = slides_of(question, code("f()", "42"))
    assert ([part.kind for part in asking.parts], asking.clicks) == (["question", "answer"], [0, 1])
    assert result.parts[-1].text == "42\n"


def test_a_questions_foot_is_empty_since_a_heading_can_give_the_answer():
    asks = text("## It fails", ["# Does it work?", "> No."])
    assert [slide.footer for slide in slides_of(asks, text("x", ["# Why", "y"]))] == [
        "",
        "It fails",
    ]


def test_the_foot_names_the_numbered_section_of_a_part():
    headings = ["# Talk", "## Part 1", "### 1. Folds (5 min)", "### An aside", "## End"]
    slides = slides_of(*(text(each, ["# Title", "Point"]) for each in headings))
    assert [slide.footer for slide in slides] == ["", "Part 1", "1. Folds", "1. Folds", "End"]


def test_slide_types_are_honoured():
    marks = ["slide", "subslide", "fragment", "skip", "notes", "-"]
    content = [text("## H"), *(text(f"is {mark}", mark=mark) for mark in marks)]
    assert shown(*content) == [["H", "is slide"], ["H", "is subslide", "is fragment", "is -"]]
    last = slides_of(*content)[-1]
    assert last.clicks == [0, 1, 1] and "<p>is notes</p>\n" in last.notes


def test_skipping_the_cell_with_a_title_does_not_put_the_rest_under_the_title_before():
    content = [text("## H", ["# A", "a"]), text("x", ["# B"], "skip"), text("y", ["b"])]
    assert shown(*content) == [["A", "a"], ["H", "b"]]


def test_a_public_deck_holds_no_private_note(tmp_path):
    content = [text("# Talk"), text("Ask the back row", ["# Ask the back row"], "notes")]
    assert "back row" not in deck(new_notebook(cells=content), [], cells.inline)
    assert export(tmp_path, *content).count("back row") == 1


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (text("Of 10 patients, $x + y$ are $\\text{very sick}$ — so."), 7),
        (text("| age | 2 |\n|-|-|\n| old | 0.5 |"), 2),
        (code("total = 1  # two words", "mean 0.5"), 3),
    ],
)
def test_what_counts_as_a_word(cell, words):
    assert slides_of(text("## Title"), cell)[0].words == 1 + words


def test_an_outline_that_asks_for_a_missing_part_is_announced(tmp_path, capsys):
    assert "Kept" in export(tmp_path, text("Words", ["# Title", "Kept", "@table"]))
    assert "@table in the cell that starts 'Words'" in capsys.readouterr().err


def test_an_outline_that_is_no_list_is_refused(tmp_path, capsys):
    nbformat.write(new_notebook(cells=[text("Words", "Title")]), tmp_path / "talk.ipynb")
    assert main(["slides", str(tmp_path / "talk.ipynb")]) == 1
    assert "must be a list of lines" in capsys.readouterr().err


def test_slides_show_a_figure_without_its_code(tmp_path):
    assert main(["slides", "--no-sliders", str(shutil.copy(LECTURES[4], tmp_path))]) == 0
    page = (tmp_path / "05_roc_curves.slides.html").read_text("utf-8")
    assert "data:image/png" in page and "pair_results" in page and "<mfrac>" in page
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
    sources = [DRAWS, "1 / 0", "explore(draw, red=(0.0, 1.0, 0.5), blue=False)"]
    page = export(tmp_path, *map(new_code_cell, sources))
    slider = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    settings = [(red, blue) for red in (0.0, 0.5, 1.0) for blue in (False, True)]
    assert settings[slider["start"]] == (0.5, False)
    for (red, blue), (address, _, printed) in zip(settings, slider["frames"], strict=True):
        picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        assert picture.convert("RGB").getpixel((60, 60)) == (round(255 * red), 0, 255 * blue)
        assert printed == f"{red} {blue} </script>"
    monkeypatch.delattr(frames, "_run")
    assert export(tmp_path, *map(new_code_cell, sources)) == page


@pytest.mark.slow
def test_a_broken_slider_costs_only_the_slider(tmp_path, capsys):
    page = export(tmp_path, new_markdown_cell("Words"), new_code_cell("explore(draw, a=(0, 1))"))
    assert "Words" in page and "The slider is left out" in page
    assert "NameError: name 'explore' is not defined" in capsys.readouterr().err
