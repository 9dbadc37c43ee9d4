"""Load the templates. Whatever is put into one is escaped, as HTML or as Markdown."""

import html
import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from course_tools.classroom.names import printable

_CODE_SPAN = re.compile(r"(`[^`\n]+`)")


class _Markdown(str):
    """Text that is Markdown already."""


def html_page(template: str, **values: object) -> bytes:
    return _html().get_template(template).render(values).encode(errors="replace")


def markdown_macros(template: str) -> Any:
    """Return a template's macros, each of which is called as a function."""
    return _markdown().get_template(template).module


@cache
def _html() -> Environment:
    environment = _environment(autoescape=True)
    environment.filters["prose"] = _prose_as_html
    return environment


@cache
def _markdown() -> Environment:
    environment = _environment(finalize=_text_as_markdown)
    environment.filters["prose"] = _prose_as_markdown
    environment.filters["fenced"] = _fenced
    return environment


def _environment(**escaping: Any) -> Environment:
    environment = Environment(
        loader=PackageLoader("course_tools.classroom.render"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **escaping,
    )
    environment.filters["number"] = "{:g}".format
    environment.filters["percent"] = "{:.0%}".format
    return environment


def _prose_as_html(text: str) -> Markup:
    """Show text as it is, but for the code between backticks."""
    pieces = _CODE_SPAN.split(text)
    pieces[1::2] = [Markup("<code>{}</code>").format(span[1:-1]) for span in pieces[1::2]]
    return Markup().join(map(escape, pieces))


def _prose_as_markdown(text: str) -> _Markdown:
    """Do the same in Markdown."""
    pieces = _CODE_SPAN.split(printable(text))
    pieces[::2] = map(_escaped, pieces[::2])
    return _Markdown("".join(pieces))


def _text_as_markdown(value: object) -> str:
    return value if isinstance(value, _Markdown) else _escaped(printable(str(value)))


def _escaped(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]#|~]", r"\\\g<0>", html.escape(text, quote=False))
    return escaped.replace("$", "<span>&#36;</span>")  # two in separate elements make no formula


def _fenced(text: str) -> _Markdown:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return _Markdown(f"{fence}text\n{text}\n{fence}")
