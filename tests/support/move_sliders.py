"""Runs in a lecture's kernel after its last cell, and so sees what Run All leaves behind."""

import gc
import itertools
import math
import re
import warnings

import ipywidgets
import notebook_rules
import slide_rules

from course_tools.publishing import frame_drawing, frames, steps
from course_utils.slides import _ledger


def check(path):
    [panel] = [each for each in gc.get_objects() if type(each) is ipywidgets.interactive]
    at_ends = every_control_matters(panel)
    notebook = notebook_rules.read(path)
    named_values_are_drawn(panel, notebook)
    if any("slide" in cell.metadata for cell in notebook.cells):
        slides_suit_the_frames(panel, at_ends, notebook)
    if path.name[:2].isdigit():
        rows = _ledger.ledger().query(f"lecture == {int(path.name[:2])}").index
        assert set(rows) <= _ledger._checked, f"not checked: {set(rows) - _ledger._checked}"


def named_values_are_drawn(panel, notebook):
    """Each step that the questions or answers name is among the frames of the site and slides."""
    [place] = [i for i, cell in enumerate(notebook.cells) if frames.is_slider(cell)]
    words = frames.words_around(notebook.cells, place)
    assert re.search(r"(?ms)^1\. .*<details>", words), "the questions are beside the slider"
    plain = re.sub(r"(?m)^\d\. ", "", words).replace("−", "-")
    written = re.findall(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?%?", plain)
    named = [float(each.rstrip("%").replace(",", "")) for each in written]
    named += [number / 100 for number, each in zip(named, written) if each.endswith("%")]
    kept = frame_drawing.kept_choices(panel.kwargs_widgets, words, steps.MOST_FRAMES)
    for control, drawn in zip(panel.kwargs_widgets, kept):
        for label, value in frame_drawing.all_choices(control).items():
            if any(math.isclose(value, number) for number in named):
                assert label in drawn, f"{control.description} lacks {label}"


def slides_suit_the_frames(panel, at_ends, notebook):
    """Judge the deck with its controls, and with the labels and printed text of these frames."""
    starts = [
        {label: v for label, v in frame_drawing.all_choices(each).items() if v == each.value}
        for each in panel.kwargs_widgets
    ]
    slider = frame_drawing.draw_frames(panel, starts)
    slider["frames"] += at_ends
    faults = slide_rules.deck_faults(notebook, [slider])
    assert not faults, faults


def every_control_matters(panel):
    """Draw at every combination of the controls' ends, and return the frames."""
    names = [control._kwarg for control in panel.kwargs_widgets]
    settings = list(itertools.product(*map(ends, panel.kwargs_widgets)))
    with warnings.catch_warnings(action="error"):
        drawn = [frame_drawing._frame(panel.f, dict(zip(names, values))) for values in settings]
    pictures = [frame["image"] for frame in drawn]
    for index, name in enumerate(names):
        seen = {}
        for values, picture in zip(settings, pictures):
            seen.setdefault(str(values[:index] + values[index + 1 :]), set()).add(picture)
        assert any(len(each) == 2 for each in seen.values()), f"{name} changes nothing"
    return drawn


def ends(control):
    if isinstance(control, ipywidgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        return control._options_values[0], control._options_values[-1]
    return control.min, control.max
