import ast
import functools
import re

import notebook_rules
import pytest
import slide_rules
from notebook_rules import code_cells, lecture_faults
from places import LABS, LECTURES, PRACTICE_PAPER, ROOT, SOLUTIONS, WITH_A_SLIDER, WORKBOOK

from course_tools.authoring.collapsing import ASSERTIONS
from course_tools.notebook_io import tags
from course_utils import slides

TIMING_CELLS = {"10_choosing_a_model": 1}
each_lecture = pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
each_notebook = pytest.mark.parametrize("path", LECTURES + LABS, ids=lambda path: path.stem)
each_with_a_slider = pytest.mark.parametrize("path", WITH_A_SLIDER, ids=lambda path: path.stem)


read = functools.cache(notebook_rules.read)


def number(path):
    return int(path.name[:2])


def prose(path):
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def test_there_are_ten_lectures_each_with_a_solution_and_an_exercise():
    assert [number(path) for path in LECTURES] == list(range(1, 11))
    taught = [path.name for path in [*LECTURES, *sorted(ROOT.glob("notebooks/labs/lab_*.ipynb"))]]
    for folder in ("solutions", "exercises"):
        found = set(ROOT.glob(f"{folder}/*.ipynb")) - {PRACTICE_PAPER}
        assert sorted(path.name for path in found) == [*taught, "project.ipynb"]


@each_notebook
def test_lecture_is_executed_synced_and_unmarked(path):
    assert lecture_faults(path) == []


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_solution_is_executed_synced_and_has_its_marking_collapsed(path):
    assert lecture_faults(path) == []
    for cell in code_cells(read(path)):
        assert tags(cell) == []
        assert ("= Task(" in cell.source) <= ("jupyter" in cell.metadata), cell.source


@each_with_a_slider
def test_only_the_slider_and_listed_timings_go_uncompared(path):
    ignored = [cell for cell in read(path).cells if "nbval-ignore-output" in tags(cell)]
    [slider] = [cell.source for cell in ignored if "slider" in tags(cell)]
    assert re.fullmatch(r"explore\(.*\)", slider)
    assert len(ignored) - 1 == TIMING_CELLS.get(path.stem, 0)


def test_every_output_of_the_workbook_is_compared():
    assert not [cell for cell in read(WORKBOOK).cells if "nbval-ignore-output" in tags(cell)]


@each_notebook
def test_assertions_are_collapsed_silent_and_never_spoken_of(path):
    for cell in code_cells(read(path)):
        asserts = any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(cell.source)))
        assert asserts == cell.source.startswith(ASSERTIONS), cell.source
        if asserts:
            assert cell.metadata.jupyter.source_hidden and not cell.outputs, cell.source
    assert not re.findall(r"(?i)\bassert\w*|nbval", prose(path))


@each_with_a_slider
def test_lecture_has_its_words_figures_and_questions(path):
    cells = read(path).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 4
    assert len(prose(path).split()) >= (2800 if path in LECTURES[7:] else 1800)
    assert len(re.findall(r"\*\*Predict\.\*\*.*?<details>", prose(path), re.DOTALL)) >= 3


@each_notebook
def test_each_figure_has_its_code_collapsed_and_a_sentence_of_alternative_text(path):
    for cell in code_cells(read(path)):
        figures = sum("image/png" in output.get("data", {}) for output in cell.outputs)
        assert figures == ("alt" in cell.metadata), cell.source
        if figures:
            assert len(cell.metadata.alt.split()) >= 8 and cell.metadata.alt.endswith(".")
        if "plt.show()" in cell.source and path.stem != "primer":  # which teaches plotting
            assert cell.metadata.jupyter.source_hidden, cell.source


@each_with_a_slider
def test_the_sliders_questions_have_folded_answers(path):
    cells = read(path).cells
    [after] = [cells[place + 1] for place, cell in enumerate(cells) if "slider" in tags(cell)]
    assert "<details>" in after.source


@each_notebook
def test_each_slide_has_its_own_title_few_words_and_readable_labels(path):
    assert slide_rules.deck_faults(read(path)) == []


@each_notebook
def test_it_links_to_the_start_page(path):
    assert "start.ipynb)" in prose(path)


@each_lecture
def test_the_source_slides_come_up_in_one_section_only(path):
    sections = re.split(r"(?m)^## ", prose(path))
    speaking = [each for each in sections if re.search(r"(?i)\bthe (source )?slides?\b", each)]
    assert [each.splitlines()[0] for each in speaking] == ["Check against the source slides"]


def test_each_ledger_row_belongs_to_a_lecture_and_each_lecture_checks_something():
    """That the rows are checked is tested in each lecture's kernel: see after_last_cell.py."""
    ledger = slides.ledger()
    assert len(ledger) == 109 and ledger.lecture.between(1, 10).all()
    for path in LECTURES:
        if number(path) not in set(ledger.lecture):
            assert "slides.check_by_hand(" in "".join(cell.source for cell in read(path).cells)


@each_lecture
def test_checked_values_are_computed_not_typed_in(path):
    tree = ast.parse("\n".join(cell.source for cell in code_cells(read(path))))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    checks = [call for call in calls if ast.unparse(call.func).startswith("slides.check")]
    assert checks
    for call in checks:
        for value in [*call.args[1:2], *(keyword.value for keyword in call.keywords)]:
            assert any(isinstance(node, ast.Name) for node in ast.walk(value)), ast.unparse(call)


def test_errata_lists_every_number_that_needs_correcting():
    errata = (ROOT / "docs/errata.md").read_text("utf-8")
    wrong = slides.ledger().query("verdict in ['wrong', 'truncated']")
    assert len(wrong) == 8
    for key, row in wrong.iterrows():
        assert f"`{key}` | {row.printed} |" in errata


def test_every_relative_link_leads_to_a_file():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "start.ipynb", *LECTURES, *LABS]
    broken = []
    for page in [*pages, *SOLUTIONS, *ROOT.glob("exercises/*.ipynb")]:
        text = prose(page) if page.suffix == ".ipynb" else page.read_text("utf-8")
        text = re.sub(r"```.*?```|`.*?`", "", text, flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", text):
            place = (page.parent / target).resolve()
            in_edition = place.suffix == ".ipynb" and place.parent.name != "solutions"
            if not place.exists() or (page.suffix == ".ipynb" and not in_edition):
                broken.append(f"{page.name}: {target}")
    assert broken == []
