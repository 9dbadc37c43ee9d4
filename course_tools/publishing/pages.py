"""One page of the site: its HTML, and the reStructuredText that tells Sphinx of its headings."""

import posixpath
import re
from collections.abc import Collection
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from docutils.nodes import make_id
from nbformat import NotebookNode

from course_tools.authoring.collapsing import ASSERTIONS, is_collapsed
from course_tools.publishing import cells, markup
from course_tools.publishing.frames import SliderFrames

_UNDERLINES = "=-~^+*"


def page_name(source: str) -> str:
    """A page keeps its source's place in the repository, so that relative links still hold."""
    return "index" if source == "start.ipynb" else posixpath.splitext(source)[0]


def notebook_html(notebook: NotebookNode, drawn: list[SliderFrames], place: cells.Place) -> str:
    parts = []
    for cell in cells.place_sliders(notebook.cells, drawn):
        if cell.cell_type == "markdown":
            parts.append(cells.text(cell, place))
        elif cell.cell_type == "code" and not _needs_a_kernel(cell):
            code = markup.python(cell.source)
            if is_collapsed(cell) or cell.metadata.get("jupyter", {}).get("source_hidden"):
                code = f'<details class="code"><summary>Show the code</summary>{code}</details>'
            parts.append(code + cells.outputs(cell, place))
    return "\n".join(parts)


def _needs_a_kernel(cell: NotebookNode) -> bool:
    """Recognise a lecture's assertions and an exercise's checks, which say nothing on a page."""
    return cell.source.startswith(ASSERTIONS) or bool(re.search(r"(?m)^self_check\b", cell.source))


def relink(html: str, source: str, published: Collection[str]) -> str:
    """Point links at pages. A link to a file that is not published keeps only its words."""
    folder = posixpath.dirname(source)

    def mend(link: re.Match[str]) -> str:
        address = urlsplit(unescape(link[1]))
        if address.scheme or address.netloc:
            return link[0]
        target = posixpath.normpath(posixpath.join(folder, unquote(address.path)))
        if address.path and target not in published:
            return link[2]
        page = posixpath.relpath(f"{page_name(target)}.html", folder or ".") if address.path else ""
        fragment = f"#{_anchor(unquote(address.fragment))}" if address.fragment else ""
        return f'<a href="{quote(page)}{escape(fragment)}">{link[2]}</a>'

    return re.sub(r'(?s)<a href="([^"]*)"[^>]*>(.*?)</a>', mend, html)


def _anchor(heading: str) -> str:
    """The same for a heading, for Jupyter's link to it and for GitHub's."""
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def write_page(path: Path, html: str, lead: str, title: str = "") -> None:
    """Headings become sections, for navigation and search. `lead` goes under the first."""
    if not html.startswith("<h1>"):
        html = f"<h1>{escape(path.stem)}</h1>\n{html}"
    _, *pieces = re.split(r"(?m)^<h([1-6])>(.*)</h\1>$", html)
    path.parent.mkdir(parents=True, exist_ok=True)
    blocks: list[str] = []
    levels: list[str] = []

    def include(content: str) -> None:
        part = path.with_name(f"{path.stem}.{len(blocks)}.part")
        part.write_text(content, "utf-8")
        blocks.append(f".. raw:: html\n   :file: {part.name}\n")

    for level, heading, body in zip(pieces[::3], pieces[1::3], pieces[2::3]):
        words = unescape(re.sub(r"<.*?>", "", heading))
        if not levels:
            words, body = title or words, lead + body
        elif _anchor(words) != make_id(words):
            include(f'<span id="{_anchor(words)}"></span>')
        levels = [*levels[:1], *(each for each in levels[1:] if each < level), level]
        words = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", words)
        blocks.append(f"{words}\n{_UNDERLINES[len(levels) - 1] * 2 * len(words)}\n")
        include(f'<div class="cells">{body}</div>')
    path.write_text("\n".join(blocks), "utf-8")
