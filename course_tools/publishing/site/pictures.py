"""Keep pictures as files, named by their content, which a page and its slides then share."""

import base64
import hashlib
import mimetypes
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from course_tools.publishing import cells
from course_tools.publishing.site.contents import Page


def picture_store(site: Path, page: Page) -> cells.Place:
    """Return a function that stores a picture and gives its address from `page`."""
    (site / "pictures").mkdir(exist_ok=True)

    def place(picture: str, kind: str) -> str:
        content = base64.b64decode(picture)
        ending = re.split(r"\W", kind)[1]
        name = f"pictures/{hashlib.sha256(content).hexdigest()[:16]}.{ending}"
        (site / name).write_bytes(content)
        return page.link_to(name)

    return place


def store_linked_pictures(document: BeautifulSoup, folder: Path, place: cells.Place) -> None:
    """Publish the pictures that the text shows from files in `folder`."""
    for image in document.find_all("img", src=True):
        address = urlsplit(str(image["src"]))
        if address.scheme or address.netloc:
            continue
        file = folder / unquote(address.path)
        kind = mimetypes.guess_type(file.name)[0] or ""
        if kind.startswith("image/") and file.is_file():
            image["src"] = place(base64.b64encode(file.read_bytes()).decode(), kind)
