"""`course site`: what a student is handed, and the docs, as static pages that Sphinx binds."""

import base64
import hashlib
import io
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

from course_tools import paths
from course_tools.edition.contents import START_PAGE, load_edition
from course_tools.edition.student_copy import write_copy
from course_tools.errors import UserError
from course_tools.notebook_io import read_notebook
from course_tools.publishing import cells, markup
from course_tools.publishing.frames import SliderFrames, slider_frames
from course_tools.publishing.slides import deck

_WRITTEN = ".course-site.json"  # the files of the last build, which the next may remove
_QUOTES_SOLUTIONS = {"writing-tasks.md"}
_TITLES = {"README.md": "Install and run"}
_WELCOME = """\
*Here you can read the whole course and move its sliders. To run the code and answer the exercises,
[install it](README.md) or [use Colab](docs/publishing.md#in-colab).*"""
_COLOURS = {"color-brand-primary": "#332288", "color-brand-content": "#005a8c"}
_DARK_COLOURS = {"color-brand-primary": "#b9b0f5", "color-brand-content": "#7cc4f0"}
_SPHINX = {
    "project": "Does It Work?",
    "html_title": "Does It Work?",
    "smartquotes": False,
    "html_theme": "furo",
    "html_theme_options": {
        "light_css_variables": {**_COLOURS, "color-brand-visited": "#6b2a8c"},
        "dark_css_variables": {**_DARK_COLOURS, "color-brand-visited": "#d2a8f0"},
    },
    "html_static_path": ["_static"],
    "html_css_files": ["cells.css", "site.css"],
    "html_js_files": ["slider.js", "site.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
}


def write_site(folder: Path) -> Path:
    """Build the site into `folder`, and return its first page."""
    root, earlier = paths.checkout(), _earlier_build(folder)
    if not root:
        raise UserError("The site holds the docs too, so build it in a clone of the repository.")
    if not find_spec("furo"):
        raise UserError('The site needs its generator. Run: pip install -e ".[site]"')
    with TemporaryDirectory() as scratch:
        sources, site = Path(scratch, "sources"), Path(scratch, "site")
        _write_sources(root, sources, site)
        _run_sphinx(sources, site)
        files = sorted(p.relative_to(site).as_posix() for p in site.rglob("*") if p.is_file())
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _WRITTEN).write_text(json.dumps(sorted({*earlier, *files})))
        shutil.copytree(site, folder, dirs_exist_ok=True)
    stale = {folder / name for name in earlier - {*files}}
    for path in stale.intersection(folder.rglob("*")):
        path.unlink()
    (folder / _WRITTEN).write_text(json.dumps(files))
    return folder / "index.html"


def _earlier_build(folder: Path) -> set[str]:
    if (folder / _WRITTEN).exists():
        return set(json.loads((folder / _WRITTEN).read_bytes()))
    if folder.is_file() or paths.files_in(folder, ""):
        raise UserError(f"{folder} holds other files. Name a new or empty folder for the site.")
    return set()


def _write_sources(root: Path, sources: Path, site: Path) -> None:
    """Sphinx's input goes to `sources`. Downloads, pictures and slides go straight to `site`."""
    from course_tools.publishing.pages import notebook_html, page_name, relink, write_page

    with redirect_stdout(io.StringIO()):
        write_copy(load_edition(), site, update=False)
    notebooks = sorted(path.relative_to(site).as_posix() for path in site.rglob("*.ipynb"))
    docs = [
        doc for doc in paths.files_in(root / "docs", ".md") if doc.name not in _QUOTES_SOLUTIONS
    ]
    docs += [root / "README.md", root / "CHANGELOG.md", root / "course_utils/datasets/CREDITS.md"]
    published = notebooks + [path.relative_to(root).as_posix() for path in docs]
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # each waits for a kernel of its own
        drawn = dict(zip(notebooks, pool.map(_frames, [root / name for name in notebooks])))
    for name in published:
        place, links = _shelf(site, name), []
        if name in notebooks:
            html = notebook_html(read_notebook(root / name), drawn[name], place)
            links.append(f'<a href="{quote(Path(name).name)}" download>Download the notebook</a>')
        else:
            html = _with_pictures(
                markup.markdown((root / name).read_text("utf-8")), root / name, place
            )
        if name.startswith("notebooks/"):
            slides = (site / name).with_suffix(".slides.html")
            page = deck(read_notebook(root / name), drawn[name], place)
            slides.write_text(relink(page, name, published), "utf-8")
            links.append(f'<a href="{quote(slides.name)}">Open as slides</a>')
        lead = f'<p class="other-forms">{" ".join(links)}</p>' if links else ""
        if name == START_PAGE:
            lead = relink(markup.markdown(_WELCOME), name, published)
        html = relink(html, name, published)
        write_page(sources / f"{page_name(name)}.rst", html, lead, _TITLES.get(name, ""))
    with (sources / "index.rst").open("a", encoding="utf-8") as index:
        for caption, names in _contents(published).items():
            index.write(f"\n.. toctree::\n   :hidden:\n   :caption: {caption}\n\n")
            index.writelines(f"   {page_name(name)}\n" for name in names)


def _frames(path: Path) -> list[SliderFrames]:
    return slider_frames(read_notebook(path), path)


def _shelf(site: Path, page: str) -> cells.Place:
    """Keep a page's pictures as files, named by their content, which its slides then share."""
    (site / "pictures").mkdir(exist_ok=True)

    def place(picture: str, kind: str) -> str:
        content, ending = base64.b64decode(picture), re.split(r"\W", kind)[1]
        name = f"pictures/{hashlib.sha256(content).hexdigest()[:16]}.{ending}"
        (site / name).write_bytes(content)
        return "../" * page.count("/") + name

    return place


def _with_pictures(html: str, source: Path, place: cells.Place) -> str:
    def shelve(image: re.Match[str]) -> str:
        file = source.parent / unquote(image[1])
        picture = base64.b64encode(file.read_bytes()).decode()
        address = place(picture, f"image/{file.suffix[1:]}")
        return f'<img src="{address}"'

    return re.sub(r'<img src="([^":]+)"', shelve, html)


def _contents(published: list[str]) -> dict[str, list[str]]:
    groups = {
        "Before you begin": r"README|.*primer",
        "Lectures": r"notebooks/[^/]*$",
        "Labs": r"notebooks/",
        "Exercises": r".*\.ipynb",
        "Reference": r"",
    }
    contents: dict[str, list[str]] = {caption: [] for caption in groups}
    for name in published:
        if name != START_PAGE:
            contents[next(key for key, start in groups.items() if re.match(start, name))].append(
                name
            )
    return contents


def _run_sphinx(sources: Path, site: Path) -> None:
    from sphinx.cmd.build import build_main

    shutil.copytree(
        cells.ASSETS, sources / "_static", ignore=shutil.ignore_patterns("deck.*", "layout.*")
    )
    settings = "".join(f"{name} = {value!r}\n" for name, value in _SPHINX.items())
    (sources / "conf.py").write_text(settings, "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages, serving a branch, would leave out _static
    trees = sources.with_name("trees")
    if build_main(["--quiet", "--fail-on-warning", "-d", str(trees), str(sources), str(site)]):
        raise UserError("Sphinx could not build the site, for the reason above.")
