"""Make the files that students get from those of a checkout."""

import json

from course_tools.edition.contents import Edition
from course_tools.notebook_io import notebook_bytes


def handed_out_files(edition: Edition) -> dict[str, bytes]:
    """Return every notebook and data file as students get it, by its path in their copy."""
    files = {}
    for path in edition.notebook_paths:
        notebook = json.loads((edition.root / path).read_bytes())
        notebook["metadata"].pop("jupytext", None)
        files[path] = notebook_bytes(notebook)
    return files | {path: (edition.root / path).read_bytes() for path in edition.data_files}
