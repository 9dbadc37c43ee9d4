"""Lectures that were built with an estimated slide type in every cell, from git's history."""

import subprocess

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from places import LECTURES, ROOT

from course_tools.authoring.twins import edited_side, pair, twin_of, twin_text
from course_tools.notebook_io import built_from, fingerprint, parse_json, slide_metadata


def released(lecture):
    show = ["git", "show", f"c15853a:notebooks/{lecture.name}"]
    return subprocess.check_output(show, cwd=ROOT)


@pytest.fixture
def notebook():
    return nbformat.reads(released(LECTURES[4]).decode(), 4)


def chosen_types(notebook):
    chosen = enumerate(slide_metadata(notebook))
    return {place: each["slideshow"]["slide_type"] for place, each in chosen if each}


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_an_untouched_copy_has_no_choices_and_counts_as_unedited(lecture):
    notebook = parse_json(released(lecture))
    assert chosen_types(notebook) == {}
    assert fingerprint(notebook) == built_from(notebook)


@pytest.mark.parametrize("kind", ["notes", "skip", "slide", "subslide", "-"])
def test_only_the_owners_choice_reaches_the_twin(notebook, kind):
    notebook.cells[6].metadata.slideshow.slide_type = kind
    notebook.cells.insert(7, new_markdown_cell("- one\n- two"))
    assert chosen_types(notebook) == {6: kind}
    pair(notebook)
    assert twin_text(notebook).count("slide_type") == 1
    assert fingerprint(notebook) == built_from(notebook)


def test_an_edit_does_not_turn_estimates_into_choices(notebook):
    notebook.cells[2].source += "\n\nMore words." * 20
    notebook.cells[4].metadata.slideshow.slide_type = "notes"
    assert chosen_types(notebook) == {4: "notes"}


def test_a_mark_in_an_old_notebook_joins_a_correction_in_its_twin(notebook, tmp_path):
    path = tmp_path / LECTURES[4].name
    twin_of(path).parent.mkdir()
    twin_of(path).write_text(twin_text(notebook).replace("Most 5s", "Nearly all 5s"), "utf-8")
    notebook.cells[6].metadata.slideshow.slide_type = "notes"
    nbformat.write(notebook, path)
    joined = edited_side(path)
    assert chosen_types(joined) == {6: "notes"} and "Nearly all 5s" in joined.cells[4].source
