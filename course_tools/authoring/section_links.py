"""Make a link such as [Lecture 5, section 3: …](../notebooks/05_….ipynb) open at that section."""

import re
from urllib.parse import quote, unquote

from course_tools import paths
from course_tools.notebook_io import read_json

_LINK_TO_SECTION = re.compile(
    r"(?P<words>\[[^][]*\bsection (?P<number>\d+)\b[^][]*\])"
    r"\(\.\./(?P<notebook>notebooks/[^()#]+\.ipynb)\)"
)


def with_section_anchors(text: str) -> str:
    """Add the anchor of its section's heading to each link whose words name a section."""
    return _LINK_TO_SECTION.sub(_with_anchor, text)


def _with_anchor(link: re.Match[str]) -> str:
    lecture = paths.material() / unquote(link["notebook"])
    if not lecture.is_file():
        return link[0]
    cells = read_json(lecture)["cells"]
    text = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    heading = re.search(rf"(?m)^##+ +({link['number']}\. .*\S)", text)
    if not heading:
        return link[0]
    return f"{link['words']}(../{link['notebook']}#{_jupyter_anchor(heading[1])})"


def _jupyter_anchor(heading: str) -> str:
    """JupyterLab's anchor is the heading's text as it is shown, with hyphens for spaces."""
    return quote(re.sub(r"[*`]", "", heading).replace(" ", "-"))
