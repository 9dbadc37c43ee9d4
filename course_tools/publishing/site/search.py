"""Collect the passages that static/search.js looks through."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

from course_tools.publishing.site.contents import GLOSSARY, Page, PageKind
from course_tools.publishing.site.glossary import where_taught

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PASSAGES = ", ".join([*_HEADINGS, "p", "li:not(:has(p, li))", "tbody tr", "pre"])
_NOT_SEARCHED = ".result, .printed, .slider, details.code, .online, .downloaded"


@dataclass(frozen=True)
class Passage:
    """A heading, a paragraph, an item of a list, a row of a table or a block of code."""

    anchor: str
    text: str
    terms: list[str]  # those that it defines
    is_code: bool


@dataclass(frozen=True)
class Section:
    """A heading, which is its first passage, and the passages under it."""

    address: str
    page: str
    kind: PageKind
    is_opening: bool  # the title, and what comes before the first section
    passages: list[Passage] = field(default_factory=list)


def index_articles(articles: Mapping[Page, BeautifulSoup]) -> bytes:
    """Give each passage an anchor at which a result can open, and return what the search needs.

    That is all the sections, and the pages on which the glossary says that its terms are taught.
    They come as a script, since a page that is opened from a folder can fetch no data.
    """
    sections = [each for page, article in articles.items() for each in _sections(article, page)]
    data = json.dumps([asdict(section) for section in sections], separators=(",", ":"))
    taught = [
        (term, quote(address))
        for page, article in articles.items()
        if page.source == GLOSSARY
        for term, address in where_taught(article, page)
    ]
    return f"const SECTIONS = {data};\nconst TAUGHT = {json.dumps(taught)};\n".encode()


def _sections(article: BeautifulSoup, page: Page) -> list[Section]:
    sections: list[Section] = []
    for number, element in enumerate(article.select(_PASSAGES)):
        if element.css.closest(_NOT_SEARCHED):
            continue
        if element.name in _HEADINGS or not sections:
            is_opening = not sections and article.h2 is not None
            sections.append(Section(quote(page.address), page.title, page.kind, is_opening))
        anchor = element.attrs.setdefault("id", f"passage-{number}")
        passage = Passage(str(anchor), _text(element), _terms(element), element.name == "pre")
        sections[-1].passages.append(passage)
    return sections


def _terms(element: Tag) -> list[str]:
    """List the terms in bold, and the abbreviations that are given in brackets, as in "(PPV)"."""
    bold = [_text(each) for each in element.select("strong")]
    return bold + re.findall(r"\(([A-Z]{2,})\)", element.get_text())


def _text(element: Tag) -> str:
    if element.name == "tr":
        return " · ".join(filter(None, map(_text, element.select("td, th"))))
    return " ".join(element.get_text().split())
