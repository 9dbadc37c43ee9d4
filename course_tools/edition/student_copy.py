"""The student edition: a copy of the lectures and exercises to work in."""

import itertools
import json
from os.path import lexists
from pathlib import Path

from course_tools import paths
from course_tools.edition.contents import START_PAGE
from course_tools.errors import UserError
from course_tools.files import write_whole
from course_tools.notebook_io import fingerprint, notebook_bytes, read_json

_FOLDERS = ("notebooks", "notebooks/labs", "exercises")


def default_folder() -> Path:
    return (paths.checkout() or Path.cwd()) / "my-course"


def write_edition(folder: Path, *, update: bool) -> None:
    """Add what `folder` lacks, and name or fetch what has a newer version. Overwrite nothing."""
    source = paths.material()
    if folder.resolve() == source:
        raise UserError(f"{folder} is the course itself. Name another folder for your own copy.")
    notebooks = [path for name in _FOLDERS for path in paths.files_in(source / name)]
    originals = [source / START_PAGE, *notebooks]
    copies = {folder / original.relative_to(source): original for original in originals}
    missing = [copy for copy in copies if not lexists(copy)]
    outdated = [copy for copy in copies if _version(copy) not in (None, _version(copies[copy]))]
    for copy in missing:
        write_whole(copy, _handed_out(copies[copy]))
    print(f"{folder}: {len(missing)} file(s) added; {len(copies) - len(missing)} already there.")
    if update:
        for copy in outdated:
            content, kept = _handed_out(copies[copy]), _set_aside(copy)
            write_whole(copy, content)
            print(f"Updated {copy.relative_to(folder)}. Your own, with your work, is {kept.name}")
    elif outdated:
        print("The course has a newer version of:")
        print("\n".join(f"  {copy.relative_to(folder)}" for copy in outdated))
        print("Add --update to this command to fetch them. Your own are kept beside them.")


def _version(path: Path) -> str | None:
    """What the file was when it was handed out, whatever was typed since. None if unreadable."""
    try:
        notebook = read_json(path)
        stamp = notebook["metadata"].get("course", {})
        return stamp.get("built_from") or stamp.get("handed_out") or fingerprint(notebook)
    except (UserError, AttributeError):
        return None


def _set_aside(copy: Path) -> Path:
    endings = itertools.chain(["mine"], (f"mine-{number}" for number in itertools.count(2)))
    places = (copy.with_stem(f"{copy.stem}.{ending}") for ending in endings)
    return copy.rename(next(place for place in places if not lexists(place)))


def _handed_out(original: Path) -> bytes:
    from ipykernel.ipkernel import IPythonKernel
    from ipykernel.kernelspec import get_kernel_dict

    notebook = json.loads(original.read_bytes())
    metadata = notebook["metadata"]
    metadata.pop("jupytext", None)  # or saving would scatter text twins in the student's folder
    metadata.setdefault("course", {"built_from": fingerprint(notebook)})
    # JupyterLab writes these when the kernel starts, and calls the notebook unsaved if they differ.
    metadata["language_info"] = IPythonKernel.language_info
    metadata["kernelspec"]["display_name"] = get_kernel_dict()["display_name"]
    return notebook_bytes(notebook)
