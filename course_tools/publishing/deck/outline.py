"""Deal a notebook's cells onto slides, as each cell's `slide` outline says, or else by default."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from markupsafe import escape
from nbformat import NotebookNode

from course_tools.authoring.collapsing import is_collapsed
from course_tools.errors import UserError
from course_tools.notebook_io import slide_metadata, tags
from course_tools.publishing import cells, markup
from course_tools.publishing.deck.layout import Layout, lay_out
from course_tools.publishing.deck.parts import (
    Part,
    code_parts,
    excerpt,
    halves,
    markdown_parts,
    output_parts,
    row_count,
    shortened,
    visible_text,
)
from course_tools.publishing.frames import SliderFrames

MOST_WORDS = 80
_SECTION_OF_CHECKS = "Check against the source slides"
_RANGE = r"[1-9]\d*(?:-[1-9]\d*)?"
_REFERENCE = re.compile(rf"@(?P<kind>\w+)(?: (?P<parts>{_RANGE}))?(?: rows (?P<rows>{_RANGE}))?")


@dataclass
class Slide:
    title: str  # HTML
    section: str = ""  # named at the foot
    is_outlined: bool = False
    is_opening: bool = False
    continues: int = 0  # how many slides with this title come before it
    parts: list[Part] = field(default_factory=list)
    clicks: list[int] = field(default_factory=list)  # for each part, the click that shows it
    notes: list[str] = field(default_factory=list)

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.continues + 1})" if self.continues else self.title

    @property
    def footer(self) -> str:
        """The section's heading, unless it repeats the title or might give an answer away."""
        return "" if self.answers or self.section == visible_text(self.title) else self.section

    @property
    def words(self) -> int:
        frame = Part("text", f"{self.full_title} {escape(self.footer)}")
        return sum(part.words for part in [frame, *self.parts])

    @property
    def answers(self) -> list[Part]:
        return [part for part in self.parts if part.kind == "answer"]

    @property
    def layout(self) -> Layout:
        return lay_out(self.full_title, self.parts, is_opening=self.is_opening)

    def has_room_for(self, parts: Sequence[Part]) -> bool:
        fuller = replace(self, parts=[*self.parts, *parts])
        return fuller.words <= MOST_WORDS and fuller.layout.fits


@dataclass(frozen=True)
class Deck:
    slides: list[Slide]
    missing: list[str]  # what outlines ask for, and their cells do not have


def make_slides(
    notebook: NotebookNode,
    frames: list[SliderFrames],
    place: cells.Place,
    *,
    private_notes: bool = False,
) -> Deck:
    """Make a notebook's slides. Cells marked Notes are left out, unless `private_notes` is set."""
    copies = [
        NotebookNode(cell, chosen=chosen)
        for cell, chosen in zip(notebook.cells, slide_metadata(notebook))
    ]
    builder = _Builder(place, has_labels=any(map(is_collapsed, copies)))
    for cell in cells.place_sliders(copies, frames):
        slide_type = cell.chosen.get("slideshow", {}).get("slide_type")
        if slide_type == "notes" and private_notes:
            builder.add_note(cell)
        if slide_type in ("notes", "skip"):
            builder.leave_out(cell)
        else:
            builder.add(cell, slide_type)
    return Deck(_without_empty(builder.slides), builder.missing)


class _Builder:
    def __init__(self, place: cells.Place, *, has_labels: bool) -> None:
        self.slides = [Slide("Introduction")]
        self.missing: list[str] = []
        self._place = place
        self._has_labels = has_labels
        self._heading = "Introduction"
        self._section = ""
        self._latest_figure: list[Part] = []
        self._needs_click = False
        self._follows_question = False

    def add_note(self, cell: NotebookNode) -> None:
        self.slides[-1].notes += [part.html for part in self._parts(cell)]

    def leave_out(self, cell: NotebookNode) -> None:
        """End the slide if the cell would have, so that the next cells get no wrong title."""
        if any(line.startswith("# ") for line in _outline(cell) or []):
            self._start(self._heading)

    def add(self, cell: NotebookNode, slide_type: str | None) -> None:
        parts, outline = self._parts(cell), _outline(cell)
        if parts and parts[0].kind == "heading":
            self._enter(parts[0])
        if not cell.chosen and self._is_left_out(cell):
            return
        self._needs_click = slide_type != "-"
        self._follows_question = any(
            p.kind in ("question", "answer") for p in self.slides[-1].parts
        )
        if slide_type in ("slide", "subslide"):
            self._start(self._heading)
        if outline is None:
            self._add_by_default(cell, parts, slide_type)
        else:
            self._add_outlined(cell, parts, outline)
        self._latest_figure = [p for p in parts if p.kind == "figure"][-1:] or self._latest_figure

    def _parts(self, cell: NotebookNode) -> list[Part]:
        if cell.cell_type == "markdown":
            return markdown_parts(cell, self._place)
        if cell.cell_type == "code":
            return code_parts(cell.source) + output_parts(cell, self._place)
        return [Part("output", markup.printed(cell.source))] if cell.source.strip() else []

    def _is_left_out(self, cell: NotebookNode) -> bool:
        is_set_up = bool({"setup", "notebook-only"} & set(tags(cell)))
        return is_set_up or self._section == _SECTION_OF_CHECKS

    def _add_by_default(
        self, cell: NotebookNode, parts: list[Part], slide_type: str | None
    ) -> None:
        for part in parts:
            if part.kind == "heading":
                self._enter(part)
                if slide_type not in ("fragment", "-"):
                    self._start(self._heading, is_opening=part.html.startswith("<h1"))
                else:
                    self._show(part)
            elif part.kind == "text":
                if slide_type or not self.slides[-1].is_outlined:
                    for short in shortened(part):
                        self._show(short)
            elif part.kind != "code" or self._shows_code(cell, slide_type):
                self._show(part)
            if part.kind in ("text", "answer"):
                self.slides[-1].notes.append(part.html)

    def _shows_code(self, cell: NotebookNode, slide_type: str | None) -> bool:
        """Hide code that only draws. Without labelled cells, its names give it away."""
        if cell.cell_type != "code" or (slide_type and not cell.outputs and "frames" not in cell):
            return True
        drawing = r"plt\.show\(\)" if self._has_labels else r"\b(plt|ax)\."
        draws = cells.has_figure(cell) or "frames" in cell or re.search(drawing, cell.source)
        return not (draws or is_collapsed(cell))

    def _add_outlined(self, cell: NotebookNode, parts: list[Part], outline: list[str]) -> None:
        for heading in (part for part in parts if part.kind == "heading"):
            self._enter(heading)
        opens = any(part.html.startswith("<h1") for part in parts)
        first = len(self.slides) - (not outline or not outline[0].startswith("# "))
        shown: list[Part] = []
        for line in outline:
            if line.startswith("# "):
                self._start(_inline(line[2:]), is_outlined=True, is_opening=opens)
                opens = False
                continue
            for part in self._read(line, cell, parts):
                self._show(part)
                shown.append(part)
        if cell.cell_type == "markdown":
            notes = [part.html for part in parts if part not in shown or part.kind == "answer"]
            for slide in self.slides[first:]:
                slide.notes += notes

    def _read(self, line: str, cell: NotebookNode, parts: list[Part]) -> list[Part]:
        """Turn a line of an outline, other than a title, into the parts that it stands for."""
        if line.startswith("> "):
            return [Part("answer", _inline(line[2:]))]
        if line.startswith("$$"):
            return [Part("formula", markup.markdown(line))]
        if not (reference := _REFERENCE.fullmatch(line)):
            return [Part("point", _inline(line))]
        found = [part for part in parts if part.kind == reference["kind"]]
        if reference["kind"] == "figure":
            found = found or self._latest_figure
        if reference["parts"]:
            first, last = _ends(reference["parts"])
            found = found[first - 1 : last] if last <= len(found) else []
        if reference["rows"]:
            first, last = _ends(reference["rows"])
            found = [excerpt(part, first, last) for part in found if last <= row_count(part)]
        if not found:
            self.missing.append(f"{line} in the cell that starts {cell.source[:40]!r}")
        return found

    def _enter(self, heading: Part) -> None:
        self._heading = re.sub(r"</?h\d>|\s*\(\d+ min\)", "", heading.html).strip()
        if heading.html.startswith("<h1"):
            self._section = ""
        elif re.match(r"<h2|<h3>\d+\. ", heading.html):  # a part's sections are a level down
            self._section = visible_text(self._heading)

    def _start(self, title: str, **options: Any) -> None:
        self.slides.append(Slide(title, self._section, **options))
        self._follows_question = False

    def _show(self, part: Part) -> None:
        """Put a part on the last slide, or on a further one with the same title."""
        slide = self.slides[-1]
        together = [part, part.controls] if part.controls else [part]
        # On paper, a result beside its question would give the answer away.
        gives_away = self._follows_question and part.kind in ("code", "output", "figure")
        asks_anew = part.kind == "question" and slide.parts and not slide.is_outlined
        if gives_away or asks_anew or not slide.has_room_for(together):
            further = Slide(slide.title, slide.section, continues=slide.continues + 1)
            if not further.has_room_for(together) and len(pieces := halves(part)) > 1:
                for piece in pieces:
                    self._show(piece)
                return
            if slide.parts:
                self._start(slide.title, continues=further.continues, is_outlined=slide.is_outlined)
                slide = self.slides[-1]
        waits = part.kind == "answer" or (self._needs_click and bool(slide.parts))
        slide.clicks += [max(slide.clicks, default=0) + waits] * len(together)
        slide.parts += together
        self._needs_click = part.kind == "answer"  # the next question waits too


def _outline(cell: NotebookNode) -> list[str] | None:
    lines = cell.chosen.get("slide")
    if lines is None or (isinstance(lines, list) and all(isinstance(line, str) for line in lines)):
        return lines
    raise UserError(
        f'The "slide" of the cell that starts {cell.source[:40]!r} must be a list of lines, '
        'such as ["# A title", "A point"].'
    )


def _ends(numbers: str) -> tuple[int, int]:
    first, _, last = numbers.partition("-")
    return int(first), int(last or first)


def _inline(text: str) -> str:
    return str(markup.PARSER.renderInline(text))


def _without_empty(slides: list[Slide]) -> list[Slide]:
    """Drop the slides of headings that got no part, and pass their notes on to the next."""
    kept: list[Slide] = []
    notes: list[str] = []
    for slide in slides:
        notes += slide.notes
        if slide.parts or slide.is_opening or slide.is_outlined:
            slide.notes, notes = notes, []
            kept.append(slide)
    kept = kept or slides[-1:]
    kept[-1].notes = list(dict.fromkeys(kept[-1].notes + notes))
    return kept
