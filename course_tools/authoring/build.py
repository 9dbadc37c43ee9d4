"""`course build`: bring notebooks, their text twins, their outputs and the exercises in step."""

from collections.abc import Callable, Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_tools import paths
from course_tools.authoring import twins
from course_tools.authoring.collapsing import collapse
from course_tools.authoring.conflicts import require_resolved
from course_tools.authoring.exercises import write_exercise
from course_tools.authoring.outputs import refresh_outputs
from course_tools.authoring.solutions import FORMAT, HANDED_OUT, stamp_of
from course_tools.errors import UserError, require_format
from course_tools.files import write_whole
from course_tools.notebook_io import checks_digest, read_json, read_notebook


def build(names: Sequence[str], solutions: Path | None, exercises: Path | None) -> None:
    root = paths.checkout()
    if solutions and exercises:
        lectures, solutions = [], solutions.resolve()
    elif solutions or exercises:
        raise UserError("--solutions and --exercises go together: name both folders.")
    elif root:
        folders = (root / "notebooks", root / "notebooks/labs")
        lectures = [path for folder in folders for path in twins.notebooks_in(folder)]
        solutions, exercises = root / "solutions", root / "exercises"
    else:
        raise UserError("Outside a checkout, name your own --solutions and --exercises folders.")
    notebooks = lectures + twins.notebooks_in(solutions)
    if not notebooks:
        raise UserError(f"{solutions} holds no notebook.")
    chosen = select(notebooks, names)
    derived = [exercises / path.name for path in chosen if path not in lectures]
    start_page = [root / "start.ipynb"] if root and lectures else []
    for path in chosen + derived + start_page:
        require_resolved(path)
    for path in chosen:
        if path in lectures:
            _rebuild(path, paired=True)
        else:
            is_published = root is not None and path.parent == root / "solutions"
            _build_solution(path, exercises, private=not is_published)
        print(f"built {path.parent.name}/{path.name}", flush=True)


def select(notebooks: list[Path], names: Sequence[str]) -> list[Path]:
    """The notebooks that `names` mean: a number, the start of a file name, or a path."""
    chosen = set() if names else set(notebooks)
    for name in names:
        start, place = name.zfill(2), Path(name).resolve()
        found = {
            path
            for path in notebooks
            if path.name.startswith(start) or place in (path, path.parent, twins.twin_of(path))
        }
        if not found:
            known = ", ".join(sorted({path.stem for path in notebooks}))
            raise UserError(f"No notebook matches {name!r}. There are: {known}.")
        chosen |= found
    return [path for path in notebooks if path in chosen]


def _build_solution(path: Path, exercises: Path, *, private: bool) -> None:
    earlier = stamp_of(read_json(path)) if path.exists() else {}
    require_format(earlier.get("format", 1), FORMAT, path)

    def stamp(notebook: NotebookNode) -> None:
        notebook.metadata.setdefault("course", {})["format"] = FORMAT
        if private:  # a twin has no room for these
            place = f"{path.parent.name}/{path.name}"
            # A copy that is built elsewhere is a new variant, with handouts of its own.
            digests = earlier.get(HANDED_OUT, []) if earlier.get("built_as") == place else []
            notebook.metadata["course"].update({"built_as": place, HANDED_OUT: digests})

    # An instructor's own folder gets twins only if it asks for them, by having a `text/`.
    _rebuild(path, paired=twins.twin_of(path).parent.is_dir(), finish=stamp)
    exercise = write_exercise(path, exercises, private=private)
    if private:
        _remember_handout(path, exercise)


def _remember_handout(solution: Path, exercise: Path) -> None:
    """Note the exercise's checks in the solution, which then knows them however it is mended."""
    digest = checks_digest(cell["source"] for cell in read_json(exercise)["cells"])
    notebook = read_notebook(solution)
    digests = notebook.metadata.course[HANDED_OUT]
    if digest not in digests:
        digests.append(digest)
        _write(solution, nbformat.writes(notebook))


def _rebuild(
    path: Path, *, paired: bool, finish: Callable[[NotebookNode], None] | None = None
) -> None:
    before = [side.read_bytes() for side in twins.sides_of(path)]
    notebook = twins.edited_side(path)
    if paired:
        twins.pair(notebook)
    refresh_outputs(notebook, path)
    if before != [side.read_bytes() for side in twins.sides_of(path)]:
        raise UserError(f"{path} or its twin was edited during the build. Build it again.")
    if paired:
        _write(twins.twin_of(path), twins.twin_text(notebook))
    collapse(notebook)
    if finish:
        finish(notebook)
    _write(path, nbformat.writes(notebook))


def _write(path: Path, text: str) -> None:
    content = text.rstrip("\n").encode() + b"\n"
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)
