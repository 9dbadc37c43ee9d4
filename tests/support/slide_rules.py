"""What the course's own decks must keep to."""

import re

from course_tools.publishing import cells
from course_tools.publishing.deck.layout import SMALLEST_LABEL
from course_tools.publishing.deck.outline import MOST_WORDS, make_slides
from course_tools.publishing.deck.parts import rows, visible_text

MOST_LINES_OF_CODE = 12
NEARBY_CELLS = 6
# Runs in a deck's page, and measures each slide with all of its parts shown.
MEASURE = """() => Reveal.getSlides().map((slide, number) => {
    Reveal.slide(number, 0, 99);
    const edge = slide.querySelector('.sheet').getBoundingClientRect(), scale = edge.width / 1280;
    const floor = slide.querySelector('footer').getBoundingClientRect().top;
    const shown = [...slide.querySelectorAll('h2, .content *')].filter(e => e.checkVisibility());
    const boxes = shown.map(e => e.getBoundingClientRect());
    const hasText = e => [...e.childNodes].some(node => node.nodeType === 3 && node.data.trim());
    const sizes = shown.filter(e => hasText(e) && !e.closest('math'))
        .map(e => parseFloat(getComputedStyle(e).fontSize));
    return {
        text: slide.querySelector('.sheet').innerText,
        spills: boxes.some(box => box.bottom > floor + 5 || box.right > edge.right + 1
            || box.left < edge.left - 1),
        shrunk: Boolean(slide.querySelector('.words').style.zoom),
        smallest: Math.min(...sizes),
        figure: slide.querySelector('.drawing img')?.getBoundingClientRect().width / scale || 0,
    };
})"""


def smallest_label(slide):
    """The font size of the smallest label in a slide's figure, or None if it was not measured."""
    labels = [part.smallest_label for part in slide.parts if part.smallest_label]
    return round(min(labels) * slide.layout.scale, 2) if labels else None


def deck_faults(notebook, frames=()):
    deck = make_slides(notebook, list(frames), cells.inline)
    faults = [f"missing: {each}" for each in deck.missing] + numbers_without_a_source(notebook)
    titles = [slide.title for slide in deck.slides if not slide.continues]
    for number, slide in enumerate(deck.slides, start=1):
        found = slide_faults(slide)
        if slide.continues:
            found.append("did not fit on the slide before, or would give away its answer")
        elif not slide.is_outlined or titles.count(slide.title) > 1:
            found.append("has no title of its own")
        faults += [f"slide {number} ({slide.title}) {fault}" for fault in found]
    return faults


def slide_faults(slide):
    faults = []
    if not slide.parts:
        faults.append("is empty")
    if slide.words > MOST_WORDS:
        faults.append(f"has {slide.words} words")
    code = [line for part in slide.parts if part.kind == "code" for line in rows(part)]
    if len(code) > MOST_LINES_OF_CODE:
        faults.append(f"has {len(code)} lines of code")
    if any(part.kind == "figure" for part in slide.parts):
        label = smallest_label(slide)
        if label is None or label < SMALLEST_LABEL:
            faults.append(f"has a label of {label} px")
    if any("math-core-error" in part.html for part in slide.parts):
        faults.append("has a formula that cannot be typeset")
    return faults


def numbers_without_a_source(notebook):
    """Find numbers in an outline that no cell nearby says or prints, as after a correction."""
    faults = []
    for place, cell in enumerate(notebook.cells):
        nearby = notebook.cells[max(place - NEARBY_CELLS, 0) : place + NEARBY_CELLS + 1]
        known = set(numbers(" ".join(map(said_or_printed, nearby))))
        points = [line for line in cell.metadata.get("slide", []) if not line.startswith("@")]
        for number in numbers(" ".join(points)):
            if len(number) > 1 and number not in known:
                faults.append(f"{number} is in the outline of cell {place}, but in no cell nearby")
    return faults


def numbers(text):
    return re.findall(r"\d+(?:[.,]\d+)*", text)


def said_or_printed(cell):
    outputs = [cells.output_html(each, "", lambda *_: "") for each in cell.get("outputs", [])]
    return " ".join([cell.source, *map(visible_text, outputs)])
