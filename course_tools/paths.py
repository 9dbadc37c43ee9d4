"""Where the course's notebooks are: in a checkout, or packed into the installed wheel."""

from pathlib import Path

from course_tools.errors import UserError

_PACKAGE = Path(__file__).resolve().parent
PACKED_FOLDER = "_edition_files"
_PACKED = _PACKAGE / PACKED_FOLDER


def checkout() -> Path | None:
    """The root of the checkout that this code runs from; None when it came from a wheel."""
    return None if _PACKED.is_dir() else _PACKAGE.parent


def require_own_checkout() -> None:
    """Refuse to go on in another clone, since a command works on the one that is installed."""
    here = Path.cwd().resolve()
    clones = (each for each in (here, *here.parents) if (each / "course_tools/cli.py").is_file())
    clone = next(clones, None)
    if clone and clone != _PACKAGE.parent:
        raise UserError(
            f"This `course` is installed from {_PACKAGE.parent}, and would not use the notebooks "
            f"in {clone}. Activate that clone's environment, or run `pip install -e .` in it."
        )


def material() -> Path:
    """The folder that holds the start page, `notebooks/` and `exercises/`."""
    return checkout() or _PACKED


def files_in(folder: Path, suffix: str = ".ipynb") -> list[Path]:
    """Without hidden files, such as the `._name` that macOS leaves beside each one it copies."""
    return sorted(folder.glob(f"[!.]*{suffix}"))
