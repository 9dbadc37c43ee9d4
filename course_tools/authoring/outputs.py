"""Run an author's notebook, to store its outputs."""

from pathlib import Path

from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_tools.authoring import figures
from course_tools.errors import UserError
from course_tools.notebook_io import execute, read_notebook, tags

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def refresh_outputs(notebook: NotebookNode, path: Path) -> None:
    """Run a notebook, and keep only the outputs that are the same on every run."""
    stored = read_notebook(path).cells if path.exists() else []
    timings = {cell.source: cell.outputs for cell in stored if "timing" in tags(cell)}
    # A widget means nothing without its kernel, and can hang nbclient. The tests run sliders.
    sliders = [(cell, cell.source) for cell in notebook.cells if "slider" in tags(cell)]
    for cell, _ in sliders:
        cell.source = "pass"
    try:
        execute(
            notebook,
            path.parent,
            extensions=[figures.__name__],
            timeout=600,
            record_timing=False,
            coalesce_streams=True,
        )
    except CellExecutionError as error:
        raise UserError(f"{path} failed, and was left as it was.\n{error}") from None
    for cell, source in sliders:
        cell.source = source
    for cell in notebook.cells:
        if "timing" in tags(cell):
            cell.outputs = timings.get(cell.source) or cell.outputs
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise UserError(f"{path} warns, and was left as it was.\n{output.text}")
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=_KERNEL, language_info={"name": "python"})
