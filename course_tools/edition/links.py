"""Find a notebook's links to other files, and take away those that would lead nowhere."""

import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote, unquote

# Code and formulas come first, so that what only looks like a link in them is passed over.
_LINK_OR_LITERAL = re.compile(
    r"""(?P<ticks>`+).+?(?P=ticks)
    | \$\$.+?\$\$ | \$[^\s$](?:[^$\n]*[^\s$])?\$(?!\d)
    | !?\[(?P<words>(?:[^\[\]]|\[[^\[\]]*\])*)\]
      \((?P<address><[^>]*>|(?:[^()\s]|\([^()\s]*\))+)(?:\s+"[^"]*")?\)
    | <a\s[^>]*?href=["'](?P<href>[^"']*)["'][^>]*>(?P<inner>.*?)</a>
    | <img\s[^>]*?src=["'](?P<src>[^"']*)["'][^>]*>""",
    re.VERBOSE | re.DOTALL,
)
_NOT_A_FILE = re.compile(r"#|//|[a-zA-Z][\w+.-]*:")


@dataclass(frozen=True)
class Link:
    """A link to a file, or a picture that is read from one."""

    markdown: str
    words: str
    target: str  # from the course's root


def links_in(text: str, page: str) -> list[Link]:
    """List the links in some Markdown of the notebook whose path is `page`.

    >>> [link.target for link in links_in("[a](../start.ipynb#top) `[b](c)`", "notebooks/x.ipynb")]
    ['start.ipynb']
    """
    links = (_link(found, page) for found in _LINK_OR_LITERAL.finditer(text))
    return [link for link in links if link]


def without_dead_links(text: str, page: str, handed_out: Collection[str]) -> str:
    """Keep only the words of each link to a file that students do not get."""

    def replace(found: re.Match[str]) -> str:
        link = _link(found, page)
        return link.words if link and link.target not in handed_out else found[0]

    return _LINK_OR_LITERAL.sub(replace, text)


def link_to(target: str, words: str, page: str) -> str:
    """Write a link from the notebook `page` to another file of the course."""
    address = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{page}"))
    return f"[{words}]({quote(address)})"


def as_text(words: str) -> str:
    """Escape words, so that Markdown shows them as they are, on one line."""
    return re.sub(r"([\\`*_\[\]<>|$#&~])", r"\\\1", " ".join(words.split()))


def _link(found: re.Match[str], page: str) -> Link | None:
    address = (found["address"] or found["href"] or found["src"] or "").strip("<>")
    if not address or _NOT_A_FILE.match(address):
        return None
    file = unquote(re.split(r"[#?]", address)[0])
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), file))
    return Link(found[0], found["words"] or found["inner"] or "", target)
