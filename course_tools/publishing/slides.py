"""A lecture as one file of reveal.js slides."""

import base64
import sys
from pathlib import Path

from nbformat import NotebookNode

from course_tools.errors import UserError
from course_tools.files import write_whole
from course_tools.notebook_io import read_notebook
from course_tools.publishing import cells, markup
from course_tools.publishing.deck.layout import listing_size
from course_tools.publishing.deck.outline import Slide, make_slides
from course_tools.publishing.frames import SliderFrames, slider_frames

_LICENCES = ("deck/reveal.js/LICENSE", "deck/reveal.js/LICENSE-marked", "assets/math-LICENSE.txt")
_SCRIPTS = (
    "deck/reveal.js/reveal.js",
    "deck/reveal.js/notes.js",
    "assets/slider.js",
    "deck/deck.js",
)


def write_slides(path: Path, *, sliders: bool = True) -> Path:
    """Export the stored outputs beside the notebook. Only a slider's frames are drawn afresh."""
    notebook, frames = read_notebook(path), []
    try:
        frames = slider_frames(notebook, path) if sliders else []
    except UserError as error:
        print(f"course: {error} The slides go without it.", file=sys.stderr)
    made = make_slides(notebook, frames, cells.inline, private_notes=True)
    if made.missing:
        print(
            f"course: the slides of {path} lack {len(made.missing)} part(s), such as "
            f"{made.missing[0]}. Run and save the notebook, or correct that cell's outline.",
            file=sys.stderr,
        )
    page = _page(made.slides, frames, cells.inline)
    if markup.UNREAD_FORMULA in page:
        print(f"course: a formula in {path} cannot be typeset, and is in red.", file=sys.stderr)
    target = path.with_suffix(".slides.html")
    write_whole(target, page.encode())
    return target


def deck(notebook: NotebookNode, frames: list[SliderFrames], place: cells.Place) -> str:
    """Write the slides as a page for the public, without the cells that are marked Notes."""
    return _page(make_slides(notebook, frames, place).slides, frames, place)


def _page(slides: list[Slide], frames: list[SliderFrames], place: cells.Place) -> str:
    font = base64.b64encode((cells.ASSETS / "math.woff2").read_bytes()).decode()
    return cells.TEMPLATES.get_template("deck/deck.html").render(
        slides=slides,
        slider_data=[cells.slider_data(slider, place) for slider in frames],
        licences="\n".join(map(_read, _LICENCES)).replace("*/", "* /"),
        reveal_css=_read("deck/reveal.js/reveal.css"),
        cells_css=_read("assets/cells.css").replace("math.woff2", cells.inline(font, "font/woff2")),
        deck_css=_read("deck/deck.css"),
        scripts=map(_read, _SCRIPTS),
        listing_size=listing_size,
        zip=zip,
    )


def _read(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")
