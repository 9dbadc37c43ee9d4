"""Turn links between the repository's files into links between the site's pages."""

import posixpath
import re
from urllib.parse import unquote, urlsplit

from bs4 import Tag

from course_tools.publishing.site.contents import Contents, Page


def point_at_pages(html: Tag, page: Page, contents: Contents) -> None:
    """Point each link at a page. A link to a file that is not published keeps only its words."""
    published = {each.source: each for each in contents.pages}
    for link in html.find_all("a", href=True):  # select() would skip a deck's <template>s
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc:
            continue
        target = published.get(linked_file(link, page))
        if not target:
            link.unwrap()
            continue
        fragment = f"#{anchor(unquote(address.fragment))}" if address.fragment else ""
        link["href"] = page.link_to(target.address) + fragment


def linked_file(link: Tag, page: Page) -> str:
    """Return the file to which a link in the page's source leads, from the course's root."""
    path = unquote(urlsplit(str(link["href"])).path)
    if not path:
        return page.source
    return posixpath.normpath(posixpath.join(posixpath.dirname(page.source), path))


def anchor(heading: str) -> str:
    """Return one anchor for a heading, for Jupyter's link to it and for GitHub's.

    >>> anchor("2. Is it chance? (9 min)"), anchor("2.-Is-it-chance?-(9-min)")
    ('2-is-it-chance-9-min', '2-is-it-chance-9-min')
    """
    return re.sub(r"[^\w=-]", "", heading.lower().replace(" ", "-"))
