"""Tell a lecturer what students would miss in an edition."""

from collections.abc import Iterator

from course_tools import paths
from course_tools.edition.contents import SETTINGS, START_PAGE, Edition
from course_tools.edition.links import links_in
from course_tools.edition.openings import read_opening


def advice_on(edition: Edition) -> list[str]:
    """Name missing prerequisites, and the lecturer's own files that stay behind."""
    if edition.root.name == paths.PACKED_FOLDER:
        return []
    return [*_on_prerequisites(edition), *_on_own_notebooks(edition), *_on_linked_files(edition)]


def _on_prerequisites(edition: Edition) -> Iterator[str]:
    for place, notebook in enumerate(edition.notebooks):
        needed = read_opening(notebook, edition).prerequisites
        if missing := [each.name for each in needed if each in edition.left_out]:
            yield f"{notebook.name} needs {', '.join(missing)}, which {SETTINGS} leaves out."
        later = [
            each.name
            for each in needed
            if each in edition.lectures and each in edition.notebooks[place + 1 :]
        ]
        if later and edition.include:
            yield f"{notebook.name} needs {', '.join(later)}, which {SETTINGS} puts after it."


def _on_own_notebooks(edition: Edition) -> Iterator[str]:
    listed = _linked_from(START_PAGE, edition)
    for notebook in edition.left_out:
        if notebook.path not in listed:
            yield f"{notebook.path} is not handed out. If it should be, include it in {SETTINGS}."
    for notebook in edition.notebooks:
        has_solution = (edition.root / "solutions" / f"{notebook.name}.ipynb").exists()
        if has_solution and notebook.kind != "set" and not notebook.exercise:
            yield f"The set of {notebook.name} has not been built yet. Run: course build"


def _on_linked_files(edition: Edition) -> Iterator[str]:
    known = edition.left_out_paths.union(edition.paths)
    for page in edition.notebook_paths:
        for target in sorted(_linked_from(page, edition) - known):
            yield (
                f"{page} links to {target}, which students do not get. "
                "Files that they need go in notebooks/data/."
            )


def _linked_from(page: str, edition: Edition) -> set[str]:
    return {link.target for text in edition.read_texts(page) for link in links_in(text, page)}
