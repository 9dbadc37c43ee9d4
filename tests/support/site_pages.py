"""Read a site that has been built."""

from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


def read_pages(site):
    paths = sorted(site.rglob("*.html"))
    return {path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in paths}


def dead_links(pages):
    """List the links, pictures and scripts that lead to no file, or to no anchor in it."""
    anchors = {path: {each["id"] for each in page.select("[id]")} for path, page in pages.items()}
    dead = []
    for path, page in pages.items():
        for element in page.find_all(href=True) + page.find_all(src=True):
            address = urlsplit(element.get("href") or element["src"])
            if address.scheme:
                continue
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            anchor = unquote(address.fragment)
            if not target.is_file() or (anchor and anchor not in anchors[target]):
                dead.append((path.name, address.geturl()))
    return dead
