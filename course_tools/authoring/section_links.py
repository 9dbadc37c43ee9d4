"""Make a link such as [Lecture 5, section 3: …](../notebooks/05_….ipynb) open at that section."""

import re
from urllib.parse import unquote

from course_tools import paths
from course_tools.notebook_io import read_json

_LINK_TO_SECTION = re.compile(
    r"(?P<words>\[[^][]*\bsection (?P<number>\d+)\b[^][]*\])"
    r"\(\.\./(?P<notebook>notebooks/[^()#]+\.ipynb)\)"
)
_NEEDS_NO_ESCAPING = re.compile(r"[A-Za-z0-9.,:;!?'()+-]+")


def with_section_anchors(text: str) -> str:
    """Add the anchor of its section's heading to each link whose words name a section."""
    return _LINK_TO_SECTION.sub(_with_anchor, text)


def _with_anchor(link: re.Match[str]) -> str:
    lecture = paths.material() / unquote(link["notebook"])
    if not lecture.is_file():
        return link[0]
    for cell in read_json(lecture)["cells"]:
        heading = re.search(rf"(?m)^##+ +({link['number']}\. .*\S)", cell["source"])
        if heading and cell["cell_type"] == "markdown":
            anchor = _anchor(heading[1], cell.get("id"))
            return f"{link['words']}(../{link['notebook']}{anchor})"
    return link[0]


def _anchor(heading: str, cell_id: str | None) -> str:
    """Name a heading as JupyterLab does, or else its cell, since JupyterLab decodes no anchor."""
    hyphenated = heading.replace(" ", "-")
    if _NEEDS_NO_ESCAPING.fullmatch(hyphenated) and heading.count("(") == heading.count(")"):
        return f"#{hyphenated}"
    return f"#cell-id={cell_id}" if cell_id else ""
