"""Run a notebook as far as its sliders, and keep the frames that they draw."""

import hashlib
import json
import re
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

import course_utils
from course_tools.authoring import figures
from course_tools.errors import UserError
from course_tools.files import write_whole
from course_tools.notebook_io import execute
from course_tools.publishing import steps

SliderFrames = dict[str, Any]  # one slider's controls and frames, from frame_drawing.draw_frames


def is_slider(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(re.search(r"(?m)^explore\(", cell.source))


def slider_frames(notebook: NotebookNode, path: Path) -> list[SliderFrames]:
    """Draw each slider's frames, or reuse them if neither the code nor its outputs have changed."""
    script = _script(notebook.cells)
    if not script:
        return []
    cache, key = path.parent / "__pycache__" / f"{path.stem}.frames.json", _key(script, notebook)
    with suppress(OSError, ValueError, KeyError):
        return list(json.loads(cache.read_bytes())[key])
    print(f"drawing the slider of {path.name}", flush=True)
    drawn = _run(script, path)
    with suppress(UserError):  # a folder that cannot be written only costs time
        write_whole(cache, json.dumps({key: drawn}).encode())
    return drawn


def words_around(cells: list[NotebookNode], place: int) -> str:
    """Join a slider's questions and answers: the nearest Markdown cell on either side of it."""
    before = [cell.source for cell in cells[:place] if cell.cell_type == "markdown"]
    after = [cell.source for cell in cells[place:] if cell.cell_type == "markdown"]
    return "\n".join(before[-1:] + after[:1])


def _script(cells: list[NotebookNode]) -> list[tuple[str, str | None]]:
    """The code up to the last slider. Each slider comes with the words on either side of it."""
    script: list[tuple[str, str | None]] = []
    for place, cell in enumerate(cells):
        if cell.cell_type == "code":
            script.append((cell.source, words_around(cells, place) if is_slider(cell) else None))
    while script and script[-1][1] is None:
        script.pop()
    return script


def _key(script: object, notebook: NotebookNode) -> str:
    outputs = [cell.get("outputs") for cell in notebook.cells if cell.cell_type == "code"]
    libraries = [version(name) for name in ("matplotlib", "numpy", "pandas", "scikit-learn")]
    digest = hashlib.sha256(json.dumps([script, outputs, libraries, steps.MOST_FRAMES]).encode())
    package = Path(course_utils.__file__).parent
    ours = [
        Path(__file__).with_name("frame_drawing.py"),
        Path(steps.__file__),
        Path(figures.__file__),
    ]
    for file in [*ours, *sorted(package.rglob("*"))]:
        if file.suffix in (".py", ".csv", ".mplstyle"):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _run(script: list[tuple[str, str | None]], path: Path) -> list[SliderFrames]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        cells: list[NotebookNode] = []
        targets: list[Path] = []
        for source, words in script:
            if words is not None:
                targets.append(Path(folder, f"{len(targets)}.json"))
                source = (
                    "from course_tools.publishing.frame_drawing import record as _record\n"
                    f"_record({source!r}, globals(), {words!r}, {steps.MOST_FRAMES}, "
                    f"{str(targets[-1])!r})"
                )
            cells.append(nbformat.v4.new_code_cell(source))
        ran = nbformat.v4.new_notebook(cells=cells)
        try:
            # A cell that fails need not matter to the slider.
            execute(ran, path.parent, timeout=1800, allow_errors=True)
        except (CellTimeoutError, DeadKernelError):
            raise UserError(f"{path} hangs or crashes before its slider is drawn.") from None
        if not all(target.exists() for target in targets):
            outputs = (output for cell in ran.cells for output in cell.outputs)
            errors = [f"{each.ename}: {each.evalue}" for each in outputs if "ename" in each]
            raise UserError(f"The slider of {path} cannot be drawn ({'; '.join(errors[:2])}).")
        return [json.loads(target.read_bytes()) for target in targets]
