"""Fit the glossary to an edition, and link its terms to their lectures."""

import posixpath
import re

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


def where_taught(glossary: BeautifulSoup, page: Page) -> list[tuple[str, str]]:
    """Pair each term and synonym with each file to which its row links."""
    return [
        (term, linked_file(link, page))
        for row in glossary.select("tbody tr")
        for names in row.select("td")[:-2]  # the last two are the meaning and the lecture
        for term in re.split("[;,] ", names.get_text())
        for link in row.select("td:last-child a[href]")
    ]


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
