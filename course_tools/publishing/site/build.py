"""Build the site: its pages, their slides and downloads, the search and the package."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from course_tools.edition.contents import Edition
from course_tools.edition.handed_out import handed_out_files
from course_tools.edition.wheel import build_wheel
from course_tools.files import write_whole
from course_tools.publishing import cells
from course_tools.publishing.frames import SliderFrames, slider_frames
from course_tools.publishing.site import articles, folder, links, search
from course_tools.publishing.site.contents import Page, list_contents
from course_tools.publishing.site.pictures import picture_store, store_linked_pictures
from course_tools.publishing.site.templating import render
from course_tools.publishing.slides import deck

_STATIC = Path(__file__).with_name("static")
_SHARED_WITH_SLIDES = ("cells.css", "slider.js", "math.woff2", "math-LICENSE.txt")


def write_site(edition: Edition, target: Path) -> Path:
    """Build the edition's site into `target`, and return its first page."""
    earlier = folder.files_of_earlier_build(target)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _build(edition, Path(scratch))
        folder.replace_build(target, Path(scratch), earlier)
    return target / "index.html"


def _build(edition: Edition, site: Path) -> None:
    wheel = _write_package(edition, site)
    files = handed_out_files(edition)
    contents = list_contents(edition, files)
    frames = _draw_sliders(edition, files)

    def mend_addresses(document: BeautifulSoup, page: Page, place: cells.Place) -> None:
        store_linked_pictures(document, (edition.root / page.source).parent, place)
        links.point_at_pages(document, page, contents)

    article_of = {contents.setup: articles.on_setting_up(edition, contents.setup, wheel)}
    for page in contents.pages:
        place = picture_store(site, page)
        if page.is_notebook:
            article = articles.of_notebook(_read(files[page.source]), frames[page.source], place)
        else:
            article = articles.of_document(edition, page)
        mend_addresses(article, page, place)
        article_of[page] = article
        if page.download:
            write_whole(site / page.download, files[page.source])
        if page.slides:
            slides = deck(_read(files[page.source]), frames[page.source], place)
            document = BeautifulSoup(slides, "html.parser")
            mend_addresses(document, page, place)
            write_whole(site / page.slides, document.encode())

    _copy_static_files(site / "static")
    write_whole(site / "static/sections.js", search.index_articles(article_of))
    for page, article in article_of.items():
        html = render(
            "article.html", edition=edition, contents=contents, page=page, article=article
        )
        write_whole(site / page.address, html.encode())
    html = render("search.html", edition=edition, contents=contents, page=contents.search)
    write_whole(site / contents.search.address, html.encode())


def _write_package(edition: Edition, site: Path) -> str:
    """Build the edition's wheel into the site, and return its name."""
    wheel = build_wheel(site).name
    if edition.url:
        # The wheel's name changes with each build, and a student's saved command must not.
        write_whole(site / "requirements.txt", f"{edition.url}{wheel}\n".encode())
    return wheel


def _read(content: bytes) -> NotebookNode:
    return nbformat.reads(content.decode(), as_version=4)


def _draw_sliders(edition: Edition, files: dict[str, bytes]) -> dict[str, list[SliderFrames]]:
    def draw(path: str) -> list[SliderFrames]:
        return slider_frames(_read(files[path]), edition.root / path)

    with ThreadPoolExecutor(os.cpu_count()) as pool:  # each waits for a kernel of its own
        return dict(zip(edition.notebook_paths, pool.map(draw, edition.notebook_paths)))


def _copy_static_files(static: Path) -> None:
    shutil.copytree(_STATIC, static)
    for name in _SHARED_WITH_SLIDES:
        shutil.copy(cells.ASSETS / name, static)
