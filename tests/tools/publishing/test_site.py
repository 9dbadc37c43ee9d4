"""The site of a small edition, without its sliders and its wheel. tests/browser has the rest."""

import pytest
from nbformat.v4 import new_markdown_cell
from own_edition import copy_material, write, write_notebook, write_own_lecture, write_settings
from PIL import Image
from places import ROOT
from site_pages import dead_links, read_pages

from course_tools.cli import main
from course_tools.edition.contents import load_edition
from course_tools.publishing.site import build

TITLE = "Models <b>& more"
URL = "https://example.org/course/"
WHEEL = "does_it_work-1-py3-none-any.whl"
INCLUDED = ["03_sensitivity_specificity", "our ward", "02_confusion_matrix", "untitled"]


def build_site(root, folder):
    def build_wheel(site):
        write(site / WHEEL, "")
        return site / WHEEL

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "build_wheel", build_wheel)
        patch.setattr(build, "slider_frames", lambda *_: [])
        return build.write_site(load_edition(root), folder).parent


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built over an earlier one."""
    root, folder = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("server") / "site"
    copy_material(root)
    for name in ("README.md", "docs/glossary.md", "docs/instructors.md"):
        write(root / name, (ROOT / name).read_text("utf-8"))
    write_own_lecture(root, "![The ward](data/ward.png)")
    write_notebook(root / "notebooks/labs/untitled.ipynb", new_markdown_cell("Only words."))
    write(root / "notebooks/data/mine.csv", "days\n3\n")
    Image.new("RGB", (4, 4)).save(root / "notebooks/data/ward.png")
    write_settings(root, title=TITLE, subtitle="Spring", include=INCLUDED, url=URL)
    write(folder / ".course-site.json", '["gone.html", "../outside.txt"]')
    for name in ("gone.html", "CNAME", "../outside.txt"):
        (folder / name).touch()
    return build_site(root, folder)


@pytest.fixture(scope="module")
def pages(site):
    return read_pages(site)


def test_the_site_is_not_built_over_someones_files(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_second_build_removes_only_its_own_stale_files(site):
    assert not (site / "gone.html").exists()
    assert (site / "CNAME").exists() and (site.parent / "outside.txt").exists()


def test_the_site_has_the_editions_title_and_no_dead_link(site, pages):
    start = pages[site / "index.html"]
    assert start.title.string == start.select_one("header a").string == TITLE
    assert start.select_one("#menu p").string == "Spring"
    assert dead_links(pages) == []


def test_next_leads_through_the_edition_in_its_order_and_previous_leads_back(site, pages):
    def walk(path, direction):
        while True:
            yield path.relative_to(site).with_suffix("").as_posix()
            link = pages[path].select_one(f"a[rel={direction}]")
            if not link:
                return
            path = (path.parent / link["href"].replace("%20", " ")).resolve()

    order = [
        "index",
        "notebooks/03_sensitivity_specificity",
        "exercises/03_sensitivity_specificity",
        "notebooks/our ward",
        "notebooks/02_confusion_matrix",
        "exercises/02_confusion_matrix",
        "notebooks/labs/untitled",
    ]
    assert list(walk(site / "index.html", "next")) == order
    assert list(walk(site / f"{order[-1]}.html", "prev")) == order[::-1]


def test_a_lecturers_notes_are_in_no_file(site):
    assert "How long do they stay?" in (site / "notebooks/our ward.slides.html").read_text("utf-8")
    files = [path for path in site.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"SECRET" in path.read_bytes()] == []


def test_no_two_downloads_have_one_name(site):
    names = [path.name for path in site.rglob("*.ipynb")]
    assert len(names) == len(set(names)) == 6


def test_the_docs_promise_nothing_that_the_edition_lacks(site, pages):
    assert not (site / "README.html").exists()
    assert [path.name for path in (site / "docs").iterdir()] == ["glossary.html"]
    glossary = pages[site / "docs/glossary.html"].article
    lecture_of = {row.td.string: row.select("td")[-1] for row in glossary.select("tbody tr")}
    assert lecture_of["Sensitivity"].get_text() == "3"  # and not lecture 4
    assert lecture_of["Sensitivity"].a["href"] == "../notebooks/03_sensitivity_specificity.html"
    assert lecture_of["Brier score"].get_text() == ""
    assert "Drift" not in lecture_of and "In the labs" not in glossary.get_text()


def test_the_commands_use_the_editions_address_and_hold_for_the_next_wheel(site, pages):
    setup = pages[site / "setup.html"]
    assert (site / "requirements.txt").read_text() == f"{URL}{WHEEL}\n"
    online = [each.get_text() for each in setup.select(".online:not([hidden]) pre")]
    assert len(online) == 5
    assert all(f" -r {URL}requirements.txt\n" in commands for commands in online)
    folders = [cell.split("%cd /content/my-course/")[1] for cell in online[2:]]
    assert folders == ["notebooks", "notebooks/labs", "exercises"]
