"""Make the files that students get from those of a checkout."""

import re
from typing import Any

from course_tools import paths
from course_tools.data_files import read_data
from course_tools.edition.contents import START_PAGE, Edition
from course_tools.edition.links import without_dead_links
from course_tools.edition.next_steps import with_next_steps
from course_tools.edition.stamps import stamp
from course_tools.edition.start_page import adapt_start_page
from course_tools.errors import UserError
from course_tools.notebook_io import is_private_note, notebook_bytes, read_json

_IMPORTS_TASK = re.compile(r"(?m)^from course_utils\.grading import .*\bTask\b")


def handed_out_files(edition: Edition) -> dict[str, bytes]:
    """Return every notebook and data file as students get it, by its path in their copy."""
    if edition.root.name == paths.PACKED_FOLDER:  # the wheel's build has done the rest
        return {path: (edition.root / path).read_bytes() for path in edition.paths}
    notebooks = {path: notebook_bytes(_notebook(path, edition)) for path in edition.notebook_paths}
    return notebooks | {path: read_data(edition.root / path) for path in edition.data_files}


def _notebook(path: str, edition: Edition) -> dict[str, Any]:
    notebook = read_json(edition.root / path)
    _refuse_solution(notebook, path)
    cells = notebook["cells"] = [cell for cell in notebook["cells"] if not is_private_note(cell)]
    if path == START_PAGE and edition.has_settings:
        adapt_start_page(cells, edition)
    taught = next((each for each in edition.notebooks if each.path == path), None)
    for cell in cells:
        if cell["cell_type"] == "markdown":
            if taught and edition.has_settings:
                cell["source"] = with_next_steps(cell["source"], taught, edition)
            cell["source"] = without_dead_links(cell["source"], path, edition.paths)
        cell["source"] = cell["source"].splitlines(keepends=True)
    notebook["metadata"].pop("jupytext", None)  # or saving would scatter twins in a student's copy
    stamp(notebook)
    return notebook


def _refuse_solution(notebook: dict[str, Any], path: str) -> None:
    code = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    if _IMPORTS_TASK.search(code):
        raise UserError(f"{path} is a solution, and students would get it. Move it to solutions/.")
