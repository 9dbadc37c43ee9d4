"""Read what a notebook says of itself at its top: its title, its question and what it needs."""

import re
from dataclasses import dataclass

from course_tools.edition.contents import (
    COURSE_LECTURES,
    ON_THE_WHOLE_COURSE,
    Edition,
    Notebook,
)
from course_tools.edition.links import as_text, links_in


@dataclass(frozen=True)
class Opening:
    label: str  # such as "Lecture 5", if the heading starts with one
    title: str  # in Markdown
    question: str  # the one in bold, if there is one
    prerequisites: tuple[Notebook, ...]  # those that "**You need**" links to


def read_opening(notebook: Notebook, edition: Edition) -> Opening:
    texts = edition.read_texts(notebook.path)
    first = texts[0] if texts else ""
    heading = re.search(r"(?m)^# +(?:(\w+ \d+) *[·:] +)?(.+)", first)
    question = re.search(r"\*\*([^*]+\?)\*\*", first)
    return Opening(
        label=heading[1] or "" if heading else "",
        title=heading[2].strip() if heading else as_text(notebook.name),
        question=" ".join(question[1].split()) if question else "",
        prerequisites=_prerequisites(notebook, "\n\n".join(texts), edition),
    )


def _prerequisites(notebook: Notebook, text: str, edition: Edition) -> tuple[Notebook, ...]:
    every = (*edition.notebooks, *edition.left_out)
    if notebook.name in ON_THE_WHOLE_COURSE:
        return tuple(each for each in every if each.lecture_number in COURSE_LECTURES)
    stated = re.search(r"(?s)\*\*You need\*\*.*?(?=\n\n|$)", text)
    targets = {link.target for link in links_in(stated[0], notebook.path)} if stated else set()
    return tuple(each for each in every if each.path in targets)
