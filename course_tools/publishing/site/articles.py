"""Turn a notebook or a Markdown file into the HTML in the middle of its page."""

import posixpath
import re
from collections import Counter

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from course_tools.authoring.collapsing import ASSERTIONS, is_collapsed
from course_tools.authoring.exercises import NOTEBOOK_ONLY
from course_tools.edition.contents import Edition
from course_tools.notebook_io import tags
from course_tools.publishing import cells, markup
from course_tools.publishing.frames import SliderFrames
from course_tools.publishing.site import glossary
from course_tools.publishing.site.contents import GLOSSARY, Page
from course_tools.publishing.site.links import anchor
from course_tools.publishing.site.templating import render


def of_notebook(
    notebook: NotebookNode, frames: list[SliderFrames], place: cells.Place
) -> BeautifulSoup:
    """Show a notebook's text, code and stored outputs."""
    shown = [cell for cell in cells.place_sliders(notebook.cells, frames) if _is_for_readers(cell)]
    return _parse("\n".join(_cell(cell, place) for cell in shown))


def of_document(edition: Edition, page: Page) -> BeautifulSoup:
    """Show one of the docs."""
    article = _parse(markup.markdown((edition.root / page.source).read_text("utf-8-sig")))
    if page.source == GLOSSARY:
        glossary.fit_to_edition(article, page, edition)
    return article


def on_setting_up(edition: Edition, page: Page, wheel: str) -> BeautifulSoup:
    """Give the commands that install the wheel of this name, on a laptop and in Colab."""
    folders = {posixpath.dirname(path) for path in edition.notebook_paths}
    html = render("setup.html", edition=edition, title=page.title, wheel=wheel, folders=folders)
    return _parse(html)


def _is_for_readers(cell: NotebookNode) -> bool:
    """Leave out advice on running Jupyter, a lecture's assertions and an exercise's checks."""
    if cell.cell_type == "raw" or NOTEBOOK_ONLY in tags(cell):
        return False
    is_check = cell.source.startswith(ASSERTIONS) or re.search(r"(?m)^self_check\b", cell.source)
    return cell.cell_type == "markdown" or not is_check


def _cell(cell: NotebookNode, place: cells.Place) -> str:
    is_code = cell.cell_type == "code"
    return render(
        "cell.html",
        anchor=anchor(f"cell-id={cell.id}") if "id" in cell else None,
        code=markup.python(cell.source) if is_code else "",
        is_folded=is_collapsed(cell) or cell.metadata.get("jupyter", {}).get("source_hidden"),
        content=cells.outputs(cell, place) if is_code else cells.text(cell, place),
    )


def _parse(html: str) -> BeautifulSoup:
    """Parse an article, and give each heading an anchor of its own."""
    article = BeautifulSoup(html, "html.parser")
    seen: Counter[str] = Counter()
    for heading in article.select("h1, h2, h3, h4, h5, h6"):
        name = anchor(heading.get_text())
        heading["id"] = f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1
    return article
