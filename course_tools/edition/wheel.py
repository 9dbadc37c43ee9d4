"""Build the edition's wheel, and write the files that `hatch_build.py` packs into it."""

import json
from pathlib import Path

from course_tools import paths
from course_tools.edition.advice import advice_on
from course_tools.edition.contents import SETTINGS, Edition, load_edition
from course_tools.edition.handed_out import handed_out_files
from course_tools.errors import UserError


def build_wheel(folder: Path) -> Path:
    """Build this checkout's wheel into `folder`, without a network, and return its path."""
    root = paths.checkout()
    if not root:
        raise UserError("A wheel is built in a clone of the repository.")
    try:
        from hatchling.builders.wheel import WheelBuilder
    except ImportError:
        raise UserError('The wheel needs its builder. Run: pip install -e ".[site]"') from None
    builder = WheelBuilder(str(root))
    (wheel,) = builder.build(directory=str(folder.resolve()), versions=["standard"])
    return Path(wheel)


def write_packed_files(root: Path, folder: Path) -> list[str]:
    """Write the edition of the checkout `root` into `folder`, and return the advice on it."""
    edition = load_edition(root)
    files = handed_out_files(edition)
    if edition.has_settings:
        files[SETTINGS] = _settings(edition).encode()
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return advice_on(edition)


def _settings(edition: Edition) -> str:
    """Write `edition.toml` again, without the lecturer's comments."""
    names = [notebook.name for notebook in edition.notebooks]
    values = dict(title=edition.title, subtitle=edition.subtitle, url=edition.url, include=names)
    lines = (f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in values.items() if v)
    return "".join(lines)
