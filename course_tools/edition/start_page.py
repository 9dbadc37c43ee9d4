"""Give the start page an edition's title, and a table of its own notebooks."""

import re
from collections.abc import Sequence
from typing import Any

from course_tools.edition.contents import START_PAGE, TITLE, Edition, Notebook
from course_tools.edition.links import as_text, link_to, links_in
from course_tools.edition.openings import read_opening
from course_tools.notebook_io import tags

_CONTENTS_TAG = "contents"
_LECTURES_HEAD = "| | Lecture | The question | Exercises |\n|--:|:--|:--|:--|"
_LABS_HEAD = "| | Lab or reading | The question | After | Exercises |\n|--:|:--|:--|:--|:--|"
_SELECTION = (
    "This course is drawn from a longer one, and keeps its numbers. So the text sometimes "
    "mentions a lecture or a lab that is not here."
)


def adapt_start_page(cells: Sequence[dict[str, Any]], edition: Edition) -> None:
    """Rewrite the heading, the cell tagged `contents`, and the example of `course check`."""
    texts = [cell for cell in cells if cell["cell_type"] == "markdown"]
    sets = [path for path in edition.notebook_paths if path.startswith("exercises/")]
    for cell in texts:
        if cell is texts[0]:
            cell["source"] = _with_title(cell["source"], edition)
        if _CONTENTS_TAG in tags(cell):
            cell["source"] = _contents(cell["source"], edition)
        example = re.search(r"course check (exercises/\S+\.ipynb)", cell["source"])
        if example and sets and example[1] not in sets:
            cell["source"] = cell["source"].replace(example[0], f"course check {sets[0]}")


def _with_title(text: str, edition: Edition) -> str:
    heading, _, rest = text.partition("\n") if text.startswith("# ") else ("", "", text)
    if edition.title != TITLE:
        heading = f"# {as_text(edition.title)}"
    subtitle = f"*{as_text(edition.subtitle)}*" if edition.subtitle else ""
    return "\n\n".join(filter(None, [heading, subtitle, rest.strip()]))


def _contents(original: str, edition: Edition) -> str:
    listed = {link.target for link in links_in(original, START_PAGE)}
    if edition.include is None and listed.issuperset(edition.notebook_paths[1:]):
        return original
    labs = [each for each in edition.notebooks if each.kind == "lab" and each.name != "primer"]
    sets = [each for each in edition.notebooks if each.kind == "set"]
    paragraphs = [_invitation(edition)]
    if edition.lectures:
        rows = [_row(lecture, original, edition) for lecture in edition.lectures]
        paragraphs.append("\n".join([_LECTURES_HEAD, *rows]))
    if labs:
        paragraphs.append("\n".join([_LABS_HEAD, *(_row(lab, original, edition) for lab in labs)]))
    if sets:
        links = [link_to(s.path, read_opening(s, edition).title, START_PAGE) for s in sets]
        paragraphs.append(f"More to work on: {'; '.join(links)}.")
    if any(each.path in listed for each in edition.left_out):
        paragraphs.append(_SELECTION)
    return "\n\n".join(paragraphs)


def _invitation(edition: Edition) -> str:
    first = (edition.lectures or edition.notebooks)[0]
    opening = read_opening(first, edition)
    words = f"Begin with {opening.label.lower() or opening.title} →"
    invitation = f"**{link_to(first.path, words, START_PAGE)}**"
    for primer in edition.notebooks:
        if primer.name == "primer" and primer != first:
            link = link_to(primer.path, "primer", START_PAGE)
            invitation += f" New to NumPy or pandas? Take the {link} first: it needs an hour."
    return invitation


def _row(notebook: Notebook, original: str, edition: Edition) -> str:
    opening = read_opening(notebook, edition)
    number = opening.label.partition(" ")[2]
    title = link_to(notebook.path, opening.title, START_PAGE)
    columns = [number, *(_title_and_question(notebook, original) or [title, opening.question])]
    if notebook.kind == "lab":
        taught = [each for each in edition.lectures if each in opening.prerequisites]
        last = read_opening(taught[-1], edition) if taught else None
        columns.append(last.label or last.title if last else "")
    words = f"{'Lab set' if notebook.kind == 'lab' else 'Set'} {number}" if number else "Exercises"
    columns.append(link_to(notebook.exercise, words, START_PAGE) if notebook.exercise else "")
    return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", column) for column in columns) + " |"


def _title_and_question(notebook: Notebook, original: str) -> list[str]:
    """Take these from the notebook's row in the whole course's tables, if it has one."""
    for title, question in re.findall(r"(?m)^\|[^|\n]*\| (.+?) \| (.+?) \|", original):
        if [link.target for link in links_in(title, START_PAGE)] == [notebook.path]:
            return [title, question]
    return []
