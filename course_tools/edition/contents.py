"""Read `edition.toml`, and list the notebooks and data files that it chooses."""

import difflib
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from course_tools import paths
from course_tools.data_files import data_files_in, data_named_in, is_stray
from course_tools.errors import UserError
from course_tools.notebook_io import is_private_note, read_json

SETTINGS = "edition.toml"
START_PAGE = "start.ipynb"
TITLE = "Does It Work? Evaluating Prediction Models in Medicine"
COURSE_LECTURES = range(1, 11)
ON_THE_WHOLE_COURSE = ("project", "practice_paper")

Kind = Literal["lecture", "lab", "set"]
_FOLDERS: dict[Kind, str] = {"lecture": "notebooks", "lab": "notebooks/labs", "set": "exercises"}
_KEYS = ("title", "subtitle", "include", "url")


@dataclass(frozen=True)
class Notebook:
    """A lecture or a lab with its set, or a set that stands alone, such as the project."""

    name: str  # as in `include`
    kind: Kind  # the primer and the readings count as labs
    path: str  # from the course's root, with forward slashes
    exercise: str | None = None  # the path of its set

    @property
    def lecture_number(self) -> int | None:
        number = re.match(r"(\d\d)_", self.name)
        return int(number[1]) if number and self.kind == "lecture" else None


@dataclass(frozen=True)
class Edition:
    """The course that students get. Without an `edition.toml`, that is all of it."""

    root: Path
    title: str
    subtitle: str | None
    url: str | None  # ends with a slash
    notebooks: tuple[Notebook, ...]  # in teaching order
    left_out: tuple[Notebook, ...]
    data_files: tuple[str, ...]
    include: tuple[str, ...] | None  # as it was written
    has_settings: bool

    @property
    def notebook_paths(self) -> list[str]:
        """The start page, and then each notebook followed by its set."""
        pairs = ((notebook.path, notebook.exercise) for notebook in self.notebooks)
        return [START_PAGE, *(path for pair in pairs for path in pair if path)]

    @property
    def paths(self) -> list[str]:
        return [*self.notebook_paths, *self.data_files]

    @property
    def left_out_paths(self) -> set[str]:
        return {path for each in self.left_out for path in (each.path, each.exercise) if path}

    @property
    def lectures(self) -> list[Notebook]:
        return [notebook for notebook in self.notebooks if notebook.kind == "lecture"]

    @property
    def lecture_numbers(self) -> list[int]:
        return sorted({each.lecture_number for each in self.lectures if each.lecture_number})

    def read_texts(self, path: str) -> list[str]:
        """Read those Markdown cells of a notebook that students get."""
        cells = [cell for cell in read_json(self.root / path)["cells"] if not is_private_note(cell)]
        return [cell["source"] for cell in cells if cell["cell_type"] == "markdown"]


def load_edition(root: Path | None = None) -> Edition:
    """Read the edition in `root`, by default that of this checkout or installed wheel."""
    root = (root or paths.material()).resolve()
    settings = _read_settings(root / SETTINGS)
    available = _available(root)
    chosen = _choose(settings["include"], available, root) if "include" in settings else available
    url = settings.get("url")
    return Edition(
        root=root,
        title=settings.get("title") or TITLE,
        subtitle=settings.get("subtitle") or None,
        url=url.rstrip("/") + "/" if url else None,
        notebooks=tuple(chosen),
        left_out=tuple(notebook for notebook in available if notebook not in chosen),
        data_files=tuple(path.relative_to(root).as_posix() for path in _data(chosen, root)),
        include=tuple(settings["include"]) if "include" in settings else None,
        has_settings=(root / SETTINGS).exists(),
    )


def _read_settings(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError(f"{path} cannot be read. Save it with the encoding UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} cannot be read as TOML: {error}.") from None
    for key, value in settings.items():
        if key not in _KEYS:
            raise UserError(f"{SETTINGS} has an unknown key, {key!r}. {_suggestion(key, _KEYS)}")
        if key != "include" and not isinstance(value, str):
            raise UserError(f"In {SETTINGS}, {key} takes a text in quotation marks.")
    _check_values(settings)
    return settings


def _check_values(settings: Mapping[str, Any]) -> None:
    names = settings.get("include")
    is_list_of_names = isinstance(names, list) and all(isinstance(name, str) for name in names)
    if names is not None and not (names and is_list_of_names):
        raise UserError(
            f'In {SETTINGS}, include takes a list of names, such as ["primer", "05_roc_curves"].'
        )
    url = settings.get("url")
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%+@-]*)?", url):
        raise UserError(
            f'In {SETTINGS}, url takes the site\'s address, such as "https://example.org/course/", '
            f"not {url!r}."
        )


def _available(root: Path) -> list[Notebook]:
    """List the primer, the lectures, the labs, and then the sets that belong to none of them."""
    names = {
        kind: [path.stem for path in paths.files_in(root / folder) if not is_stray(path)]
        for kind, folder in _FOLDERS.items()
    }
    found = []
    for kind, folder in _FOLDERS.items():
        for name in names[kind]:
            path = f"{folder}/{name}.ipynb"
            if kind != "set":
                exercise = f"exercises/{name}.ipynb" if name in names["set"] else None
                found.append(Notebook(name, kind, path, exercise))
            elif name not in names["lecture"] + names["lab"]:
                found.append(Notebook(name, kind, path))
    return sorted(found, key=lambda notebook: notebook.name != "primer")


def _choose(names: list[str], available: list[Notebook], root: Path) -> list[Notebook]:
    known = [notebook.name for notebook in available]
    for name in names:
        if name not in known:
            raise UserError(f"{SETTINGS} includes {name!r}, {_why_unknown(name, known, root)}")
    numbers = {notebook.lecture_number for notebook in available if notebook.name in names}
    if numbers.issuperset(COURSE_LECTURES):
        names = [*names, *ON_THE_WHOLE_COURSE]
    return [each for name in dict.fromkeys(names) for each in available if each.name == name]


def _data(chosen: list[Notebook], root: Path) -> list[Path]:
    """List all of `notebooks/data`, and what the chosen sets read from `exercises/data`."""
    found = data_files_in(root / "notebooks/data")
    if (root / "exercises/data").is_dir():
        sets = [each.path if each.kind == "set" else each.exercise for each in chosen]
        cells = [cell for path in sets if path for cell in read_json(root / path)["cells"]]
        text = "\n".join(cell["source"] for cell in cells)
        found += data_named_in(text, root / "exercises/data")
    return found


def _why_unknown(name: str, known: Collection[str], root: Path) -> str:
    sources = (
        f"notebooks/text/{name}.py",
        f"notebooks/labs/text/{name}.py",
        f"solutions/text/{name}.py",
        f"solutions/{name}.ipynb",
    )
    if any((root / source).is_file() for source in sources):
        return "which has not been built yet. Run: course build"
    return f"but no notebook has that name. {_suggestion(name, known)}"


def _suggestion(word: str, known: Collection[str]) -> str:
    """Name the nearest of the known words, or else all of them.

    >>> _suggestion("5", ["01_regression_errors", "05_roc_curves"])
    "Did you mean '05_roc_curves'?"
    """
    bare = Path(word).stem.lower().zfill(2)
    starting = [each for each in known if each.lower().startswith(bare)]
    near = starting or difflib.get_close_matches(bare, known)
    return f"Did you mean {near[0]!r}?" if near else f"There are: {', '.join(known)}."
