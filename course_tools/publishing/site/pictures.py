"""Keep pictures as files, named by their content, which a page and its slides then share."""

import base64
import hashlib
import re
from pathlib import Path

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
