"""Mend the paragraph that closes a notebook: "**Now try** …", "**Next:** …", "**Optional:** …"."""

import re

from course_tools.edition.contents import Edition, Notebook
from course_tools.edition.links import link_to, links_in
from course_tools.edition.openings import read_opening

_NEXT = "**Next:**"
_NOW_TRY = "**Now try**"
_LEAD = r"\*\*(?:Now try|Next:|Later:|Optional[^*]*:)\*\*"
_PARAGRAPH = re.compile(rf"(?m)^{_LEAD} .*(?:\n.+)*")
_BETWEEN_SENTENCES = re.compile(r"(?<=\.)\s+(?=\*\*|Or )")


def with_next_steps(text: str, notebook: Notebook, edition: Edition) -> str:
    """Make a cell's closing paragraphs lead through this edition, and to nothing outside it."""

    def mend(paragraph: re.Match[str]) -> str:
        sentences = _BETWEEN_SENTENCES.split(paragraph[0])
        mended = [_mended(sentence, notebook, edition) for sentence in sentences]
        names_no_next = sentences[0].startswith(_NOW_TRY) and _NEXT not in text
        if notebook.kind == "lecture" and names_no_next:
            mended.insert(1, _next_lecture(notebook, edition))
        return " ".join(filter(None, mended))

    return _PARAGRAPH.sub(mend, text)


def _mended(sentence: str, notebook: Notebook, edition: Edition) -> str:
    lead = re.match(_LEAD, sentence)
    links = links_in(sentence, notebook.path)
    if not lead or not links:
        return sentence
    kept = [link for link in links if link.target not in edition.left_out_paths]
    if lead[0] == _NEXT:
        others = [each for each in edition.lectures if each != _following(notebook, edition)]
        is_out_of_turn = links[0].target in {lecture.path for lecture in others}
        is_true = kept == links and not (notebook.kind == "lecture" and is_out_of_turn)
        return sentence if is_true else _next_lecture(notebook, edition)
    after = re.search(r"after lecture (\d+)", lead[0])
    lead_is_false = after and int(after[1]) not in edition.lecture_numbers
    if kept == links and not lead_is_false:
        return sentence
    by_path = {each.path: each for each in edition.notebooks}
    offers = [
        _offer(by_path[link.target], notebook, edition) if link.target in by_path else link.markdown
        for link in kept
    ]
    return f"{'**Later:**' if lead_is_false else lead[0]} {'; '.join(offers)}." if offers else ""


def _following(notebook: Notebook, edition: Edition) -> Notebook | None:
    later = edition.notebooks[edition.notebooks.index(notebook) + 1 :]
    return next((each for each in later if each.kind == "lecture"), None)


def _next_lecture(notebook: Notebook, edition: Edition) -> str:
    following = _following(notebook, edition)
    return f"{_NEXT} {_offer(following, notebook, edition)}." if following else ""


def _offer(offered: Notebook, notebook: Notebook, edition: Edition) -> str:
    opening = read_opening(offered, edition)
    words = f"{opening.label.lower()}, {opening.title}" if opening.label else opening.title
    return link_to(offered.path, words, notebook.path)
