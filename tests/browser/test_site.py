"""The site, from a folder, from a sub-path and on a phone."""

import re
import threading
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from places import LABS, LECTURES, ROOT, SOLUTIONS

from course_tools.authoring.solutions import read_solution
from course_tools.cli import main
from course_tools.paths import files_in
from course_tools.publishing import site as builder

pytestmark = pytest.mark.browser
WITH_SLIDER = "notebooks/08_cross_validation_bootstrap"
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built over an earlier one, and with one slider: drawing them all takes minutes."""
    folder = tmp_path_factory.mktemp("server") / "my course"
    folder.mkdir()
    (folder / ".course-site.json").write_text('["gone.html", "../outside.txt"]')
    for name in ("gone.html", "CNAME", "../outside.txt"):
        (folder / name).touch()
    drawn = builder._frames
    with pytest.MonkeyPatch.context() as patch:
        chosen = ROOT / f"{WITH_SLIDER}.ipynb"
        patch.setattr(builder, "_frames", lambda path: drawn(path) if path == chosen else [])
        assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(params=["folder", "sub-path"])
def address(request, site):
    if request.param == "folder":
        yield site.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/my%20course"
        server.shutdown()


def pages(site):
    return {path: path.read_text("utf-8") for path in sorted(site.rglob("*.html"))}


def test_a_second_build_removes_only_its_own_stale_files(site):
    assert not (site / "gone.html").exists()
    assert (site / "CNAME").exists() and (site.parent / "outside.txt").exists()


def test_every_notebook_and_doc_is_in_the_menu_and_every_link_leads_somewhere(site):
    found = pages(site)
    for source in LECTURES + LABS + files_in(ROOT / "exercises") + files_in(ROOT / "docs", ".md"):
        name = source.relative_to(ROOT).with_suffix(".html").as_posix()
        assert (f'href="{name}"' in found[site / "index.html"]) == (source.stem != "writing-tasks")
    for path, html in found.items():
        for link in re.findall(r'<a [^>]*href="([^":]*)"', html):
            _, _, file, _, anchor = map(unquote, urlsplit(link))
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path, link)
            assert not anchor or f'id="{anchor}"' in found[target], (path, link)


def test_a_page_loads_under_2_mb_and_nothing_from_outside(site):
    for path, html in pages(site).items():
        # No browser fetches the previous page. Some fetch the next one ahead, so that counts.
        loaded = r'<(?:img|script|link(?! rel="prev"))[^>]* (?:src|href)="(?!data:)([^"?]+)'
        needed = re.findall(loaded, html)
        files = {path, site / "_static/math.woff2", *(path.parent / name for name in needed)}
        assert sum(file.stat().st_size for file in files if file.name != "#") < 2e6, path
        assert 'class="math-core-error"' not in html, path


def test_no_solution_is_published(site):
    assert not [path for path in site.rglob("*") if "solutions" in path.relative_to(site).parts]
    words = "".join(unescape(re.sub(r"<[^>]*>", "", html)) for html in pages(site).values())
    for solution in map(read_solution, SOLUTIONS):
        assert solution.sources("answer")
        for hidden in solution.sources("answer") + solution.sources("marking"):
            assert hidden not in words


def test_search_read_move_the_slider_and_download(address, offline):
    offline.goto(f"{address}/index.html")
    offline.get_by_role("textbox", name="Search").fill("stratified folds")
    offline.keyboard.press("Enter")
    offline.locator("ul.search a", has_text="Lecture 8").first.click()
    slider = offline.locator(".slider")
    picture = slider.locator("img")
    offline.wait_for_url(f"**/{WITH_SLIDER}.html*")
    frames = []
    offline.on("request", lambda request: frames.append(request.url))
    slider.get_by_role("slider").press("End")
    slider.get_by_label("grouped").press("Space")
    assert "k: 8, stratified: yes, grouped: no" in picture.get_attribute("alt")
    picture.evaluate("picture => picture.decode()")
    assert len([url for url in frames if url.endswith(".webp")]) <= 3
    answers = offline.locator(".slider ~ details").first
    assert not answers.locator("li").first.is_visible()
    answers.locator("summary").press("Enter")
    assert answers.locator("li").first.is_visible()
    download = offline.get_by_role("link", name="Download the notebook").evaluate("a => a.href")
    assert download == f"{address}/{WITH_SLIDER}.ipynb"
    offline.get_by_role("link", name="Open as slides").click()
    offline.wait_for_selector(".ready")


@pytest.mark.parametrize(
    ("name", "scheme"),
    [("index", "dark"), (WITH_SLIDER, "light"), ("exercises/05_roc_curves", "dark")],
)
def test_a_phone_shows_a_page_with_no_serious_barrier(name, scheme, site, offline, barriers):
    offline.set_viewport_size(PHONE)
    offline.emulate_media(color_scheme=scheme)
    offline.goto((site / f"{name}.html").as_uri())
    offline.wait_for_function(
        """() => document.fonts.status === 'loaded' && [...document.querySelectorAll('.cells *')]
            .every(e => getComputedStyle(e).overflowX !== 'auto' || !e.checkVisibility()
                || e.scrollWidth <= e.clientWidth || e.hasAttribute('tabindex'))"""
    )
    assert offline.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert barriers() == []
    offline.locator("label.nav-overlay-icon").press("Enter")
    assert offline.locator("#__navigation").is_checked()
