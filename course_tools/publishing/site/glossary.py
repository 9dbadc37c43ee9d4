"""Fit the glossary to an edition, and link its terms to their lectures."""

import posixpath

from bs4 import BeautifulSoup

from course_tools.edition.contents import Edition
from course_tools.publishing.site.contents import Page
from course_tools.publishing.site.links import linked_file


def fit_to_edition(glossary: BeautifulSoup, page: Page, edition: Edition) -> None:
    """Drop the terms of labs that are left out. A lecture's stay, since others may use them."""
    left_out = {notebook.path for notebook in edition.left_out}
    for link in glossary.select("tr a[href]"):
        if linked_file(link, page) in left_out:
            link.find_parents("tr")[0].extract()
    for table in glossary.select("table:not(:has(td))"):
        table.find_previous_siblings("h2")[0].extract()
        table.extract()
    _link_lectures(glossary, page, edition)


def _link_lectures(glossary: BeautifulSoup, page: Page, edition: Edition) -> None:
    lectures = {str(lecture.lecture_number): lecture.path for lecture in edition.lectures}
    for cell in glossary.select("table:has(th:-soup-contains(Lecture)) td:last-child"):
        numbers = [number for number in cell.get_text().split(", ") if number in lectures]
        cell.clear()
        for number in numbers:
            if cell.contents:
                cell.append(", ")
            address = posixpath.relpath(lectures[number], posixpath.dirname(page.source))
            cell.append(glossary.new_tag("a", href=address, string=number))
