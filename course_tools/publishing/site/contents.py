"""List the site's pages: their titles, their addresses and their order."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import quote

from bs4 import BeautifulSoup

from course_tools import paths
from course_tools.edition.contents import START_PAGE, Edition, Notebook
from course_tools.notebook_io import parse_json
from course_tools.publishing import markup

GLOSSARY = "docs/glossary.md"
_CREDITS = "course_utils/datasets/CREDITS.md"
_FOR_STUDENTS = (GLOSSARY, "docs/api.md", "docs/data.md", _CREDITS)
_QUOTES_SOLUTIONS = "docs/writing-tasks.md"

PageKind = Literal["lesson", "exercise", "other"]


@dataclass(frozen=True)
class Page:
    """A page of the site. Its paths start at the site's root."""

    address: str
    title: str
    kind: PageKind
    source: str = ""  # the notebook or Markdown file that it shows
    download: str | None = None
    slides: str | None = None

    @property
    def is_notebook(self) -> bool:
        return self.source.endswith(".ipynb")

    def link_to(self, path: str) -> str:
        """Return a relative address, which holds wherever the site is put."""
        return quote(posixpath.relpath(f"/{path}", posixpath.dirname(f"/{self.address}")))


@dataclass(frozen=True)
class Contents:
    """All the pages."""

    start: Page
    lessons: list[tuple[Page, Page | None]]  # in teaching order, each with its set
    documents: list[Page]
    setup: Page = Page("setup.html", "Install the course, or use Colab", "lesson")
    search: Page = Page("search.html", "Search", "other")

    @property
    def course(self) -> list[Page]:
        """The pages through which Previous and Next lead."""
        return [self.start, *(page for lesson in self.lessons for page in lesson if page)]

    @property
    def pages(self) -> list[Page]:
        """The pages that show a notebook or a document."""
        return self.course + self.documents

    def neighbours(self, page: Page) -> tuple[Page | None, Page | None]:
        """Return the pages before and after this one in the course."""
        if page not in self.course:
            return None, None
        padded = [None, *self.course, None]
        position = padded.index(page)
        return padded[position - 1], padded[position + 1]


def list_contents(edition: Edition, files: Mapping[str, bytes]) -> Contents:
    """List the pages of an edition, whose handed-out `files` give them their titles."""
    return Contents(
        start=Page("index.html", "Start page", "other", START_PAGE),
        lessons=[_lesson(notebook, files) for notebook in edition.notebooks],
        documents=[_document(edition, path) for path in _documents(edition)],
    )


def _lesson(notebook: Notebook, files: Mapping[str, bytes]) -> tuple[Page, Page | None]:
    first = _notebook(notebook.path, files, download=notebook.path)
    if not notebook.exercise:
        return first, None
    # A set has its lecture's file name, and both would land in one folder of downloads.
    download = f"exercises/{notebook.name}_exercises.ipynb"
    return first, _notebook(notebook.exercise, files, download)


def _notebook(path: str, files: Mapping[str, bytes], download: str) -> Page:
    cells = parse_json(files[path])["cells"]
    text = "\n\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    address, title = _address(path), _title(text, path)
    if path.startswith("exercises/"):
        return Page(address, title, "exercise", path, download)
    return Page(address, title, "lesson", path, download, slides=_address(path, ".slides.html"))


def _document(edition: Edition, path: str) -> Page:
    text = (edition.root / path).read_text("utf-8-sig")
    return Page(_address(path), _title(text, path), "other", path)


def _documents(edition: Edition) -> list[str]:
    """An edition leaves out the pages for lecturers, which describe the whole course."""
    if edition.has_settings:
        chosen = list(_FOR_STUDENTS)
    else:
        docs = [f"docs/{path.name}" for path in paths.files_in(edition.root / "docs", ".md")]
        chosen = list(dict.fromkeys([*_FOR_STUDENTS, "README.md", *docs, "CHANGELOG.md"]))
    return [path for path in chosen if path != _QUOTES_SOLUTIONS and (edition.root / path).exists()]


def _address(source: str, suffix: str = ".html") -> str:
    return str(PurePosixPath(source).with_suffix(suffix))


def _title(text: str, source: str) -> str:
    heading = BeautifulSoup(markup.markdown(text), "html.parser").h1
    return heading.get_text() if heading else PurePosixPath(source).stem
