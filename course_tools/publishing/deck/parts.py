"""Cut a cell into the parts that a slide can show, such as a formula, a list item or a figure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from typing import Literal

from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup
from nbformat import NotebookNode

from course_tools.publishing import cells, markup

Kind = Literal[
    "heading", "text", "point", "item", "question", "answer", "formula", "table", "picture",
    "code", "output", "figure", "controls",
]  # fmt: skip

_KINDS: dict[str, Kind] = {
    "heading": "heading",
    "math_block": "formula",
    "amsmath": "formula",
    "table": "table",
    "fence": "code",
    "code_block": "code",
}
_CHECKS = re.compile(r"(?m)^(\s*assert\b|slides\.(check|confirm))")
_IMPORTS = re.compile(r"((import|from|%matplotlib) .*\n?)+")
_ROW = re.compile(r"(?s)<tr\b.*?</tr>|<span>.*?\n</span>")
_LONGEST_PARAGRAPH = 45  # words


@dataclass(frozen=True)
class Part:
    kind: Kind
    html: str
    size: tuple[int, int] = (0, 0)  # of a figure, as a notebook shows it
    smallest_label: float | None = None  # at that size, if the build measured it
    controls: "Part | None" = None  # of a figure that has a slider

    @property
    def text(self) -> str:
        return visible_text(self.html)

    @property
    def words(self) -> int:
        """Count the words. Of code, only comments count. Numbers count only in a sentence."""
        if self.kind == "code":
            comments = re.findall(r'<span class="py-(?:c1|sd)">(.*?)</span>', self.html)
            return _count(unescape(" ".join(comments)), r"[^\W\d]")
        # A formula's symbols are not words, but its \text is.
        html = re.sub(r"<(mi|mo|mn)\b[^>]*>[^<]*</\1>", " ", self.html)
        is_data = self.kind in ("table", "output", "controls")
        return _count(visible_text(html), r"[^\W\d]" if is_data else r"\w")


def visible_text(html: str) -> str:
    html = re.sub(r"(?s)<(script|style)\b.*?</\1>|<option(?![^>]*selected).*?</option>", "", html)
    return unescape(re.sub(r"(?s)<.*?>", "", re.sub(r"</(td|th|label|option)>|<br>", " ", html)))


def _count(text: str, needed: str) -> int:
    return sum(bool(re.search(needed, word)) for word in text.split())


def markdown_parts(cell: NotebookNode, place: cells.Place) -> list[Part]:
    """Cut a Markdown cell. What is folded in `<details>` is an answer."""
    parts: list[Part] = []
    for i, source in enumerate(re.split(r"(?s)<details\b.*?>(.*?)</details>", cell.source)):
        if i % 2 == 0:
            parts += _blocks(source)
            continue
        if parts and parts[-1].kind == "text":
            parts[-1] = replace(parts[-1], kind="question")
        answer = re.sub(r"(?s)<summary>.*?</summary>", "", source)
        parts += [replace(part, kind="answer") for part in _blocks(answer)]
    return [replace(part, html=cells.with_attachments(part.html, cell, place)) for part in parts]


def _blocks(source: str) -> Iterator[Part]:
    unclosed = ""
    for node in SyntaxTreeNode(markup.PARSER.parse(source)).children:
        html = unclosed + _rendered(node)
        if html.count("<div") > html.count("</div"):
            unclosed = html
        elif node.type.endswith("_list"):
            yield from _items(node)
        else:
            unclosed = ""
            yield _block(node, html)
    if unclosed:
        yield Part("text", unclosed)


def _rendered(node: SyntaxTreeNode) -> str:
    return str(markup.PARSER.renderer.render(node.to_tokens(), markup.PARSER.options, {}))


def _items(node: SyntaxTreeNode) -> Iterator[Part]:
    for number, item in enumerate(node.children, start=int(node.attrs.get("start", 1))):
        shape = '<ol start="{0}">{1}</ol>' if node.tag == "ol" else "<ul>{1}</ul>"
        yield Part("item", Markup(shape).format(number, Markup(_rendered(item))))


def _block(node: SyntaxTreeNode, html: str) -> Part:
    if _KINDS.get(node.type) == "code":
        is_python = node.info.strip() in ("python", "py")
        return Part("code", (markup.python if is_python else markup.printed)(node.content))
    if "<img" in html:
        return Part("picture", html)
    if html.startswith("<p><strong>Predict"):
        return Part("question", html)
    return Part(_KINDS.get(node.type, "table" if html.startswith("<table") else "text"), html)


def code_parts(source: str) -> list[Part]:
    """Cut code at its blank lines, but not within a function. Imports and checks are left out."""
    blocks = re.split(r"\n{2,}(?=\S)", source.strip())
    kept = [block for block in blocks if not (_IMPORTS.fullmatch(block) or _CHECKS.search(block))]
    return [Part("code", markup.python(block)) for block in kept if block]


def output_parts(cell: NotebookNode, place: cells.Place) -> list[Part]:
    """Make a part of each stored output, or one figure of a slider's frames."""
    alt = cells.description(cell)
    if slider := cell.get("frames"):
        frame = cells.first_frame(slider)
        # A frame of another size is scaled into the first one's box.
        labels = [
            each["smallest_label"] * min(a / b for a, b in zip(frame["size"], each["size"]))
            for each in slider["frames"]
            if each["smallest_label"]
        ]
        controls = Part("controls", cells.slider_controls(slider))
        picture = cells.slider_picture(slider, alt, place)
        return [Part("figure", picture, tuple(frame["size"]), min(labels, default=None), controls)]
    parts = []
    for output in cell.outputs:
        html = cells.output_html(output, alt, place)
        if kind := cells.picture_type(output):
            label = output.get("metadata", {}).get(kind, {}).get("smallest_label")
            parts.append(Part("figure", html, cells.shown_size(output, kind), label))
        elif "<img" in html or visible_text(html).strip():
            parts.append(Part("picture" if "<img" in html else "output", html))
    if "frames" in cell and not parts:
        parts.append(Part("output", cells.NO_SLIDER))
    return parts


def rows(part: Part) -> list[str]:
    """List the HTML of each row of a table, or each line of code or of printed text."""
    return _ROW.findall(part.html)


def excerpt(part: Part, first: int, last: int) -> Part:
    """Keep some rows of a table, with its head, or some lines of a listing. They count from 1."""
    html, found = str(part.html), _body_rows(part)
    kept = "".join(row[0] for row in found[first - 1 : last])
    return replace(part, html=html[: found[0].start()] + kept + html[found[-1].end() :])


def row_count(part: Part) -> int:
    return len(_body_rows(part))


def _body_rows(part: Part) -> list[re.Match[str]]:
    return list(_ROW.finditer(part.html, part.html.find("</thead>") + 1))


def halves(part: Part) -> list[Part]:
    """Divide a table or a listing in two. Any other part stays whole."""
    count = row_count(part)
    if count < 2 or part.html.count("<table") > 1:
        return [part]
    return [excerpt(part, 1, count // 2), excerpt(part, count // 2 + 1, count)]


def shortened(paragraph: Part) -> list[Part]:
    """Keep a short paragraph whole. Of a long one, keep the sentences in bold, or the first."""
    if paragraph.words <= _LONGEST_PARAGRAPH:
        return [paragraph]
    inner = re.sub(r"</?(p|blockquote)>", "", paragraph.html).strip()
    sentences = [""]
    for piece in re.split(r"(?:(?<=[.?!] )|(?<=[.?!]</strong> ))(?=[A-Z<])", inner):
        is_complete = len(re.findall(r"<\w", sentences[-1])) == sentences[-1].count("</")
        if sentences[-1] and is_complete:
            sentences.append("")
        sentences[-1] += piece
    chosen = [each for each in sentences if "<strong>" in each] or sentences[:1]
    points = [Part("point", sentence) for sentence in chosen]
    return [point for point in points if point.words <= _LONGEST_PARAGRAPH]
