"""The whole course's site, from a folder, from a sub-path and on a phone."""

import re
import threading
import urllib.request
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsers import in_both_browsers
from places import LABS, LECTURES, ROOT, SOLUTIONS
from site_pages import dead_links, read_pages

from course_tools.authoring.solutions import read_solution
from course_tools.cli import main
from course_tools.notebook_io import parse_json
from course_tools.paths import files_in
from course_tools.publishing.site import build

pytestmark = pytest.mark.browser
WITH_SLIDER = "notebooks/08_cross_validation_bootstrap"
PHONE = {"width": 390, "height": 740}
ORDERS_TO_RUN = re.compile(
    r"(?i)\b(?:run (?:the|each|this|that) (?:\w+ )?cells?|next cells?|collapsed (?:cell|one))"
    r"|Shift\+Enter|Restart Kernel"
)
# Each term, the start of the page that teaches it, and words of the passage that does.
TAUGHT = [
    ("NPV", "03", "negative predictive value"),
    ("ppv", "03", "positive predictive value"),
    ("calibration slope", "10", "is the calibration slope"),
    ("residuals", "01", "actual value minus the prediction"),
    ("prevalence", "02", "is its prevalence"),
    ("confidence interval", "03", "95% confidence interval"),
    ("threshold", "03", "turns a score into a decision"),
    ("imputation", "05", "fills in each missing value"),
    ("pipeline", "05", "joins such steps"),
    ("calibration", "05", "draws one against the other"),
    ("censoring", "07", "only that it came later"),
    ("F1", "04", "harmonic mean"),
    ("AUC", "05", "more area"),
    ("Brier score", "05", "mean squared error"),
    ("cross validation", "08", "repeated holdout"),
    ("p value", "10", "null hypothesis"),
    ("McNemar", "10", "by counting"),
    ("net benefit", "10", "cancers found"),
    ("Cox model", "lab_2", "is a Cox model"),
    ("kaplan-meier", "lab_2", "Kaplan–Meier"),
    ("randomized trial", "lab_9", "randomised trial"),
]
# What reaches beyond the window or its own box, unless a sign says that the box scrolls.
CUT_OFF_UNSEEN = """async () => {
    for (const folded of document.querySelectorAll("details")) folded.open = true;
    await document.fonts.ready;
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    const hasSign = (box) => box.previousElementSibling?.matches(".scrolls:not([hidden])");
    const scrolling = [...document.querySelectorAll("main [tabindex]")].filter(hasSign);
    const hidesSome = (box) =>
        getComputedStyle(box).overflowX !== "visible" && box.scrollWidth > box.clientWidth + 1;
    return [...document.querySelectorAll("main *")]
        .filter((each) => hidesSome(each) || each.getBoundingClientRect().right > innerWidth)
        .filter((each) => !scrolling.some((box) => box.contains(each)))
        .map((each) => each.outerHTML.slice(0, 100));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built with one slider, since drawing them all takes minutes."""
    folder = tmp_path_factory.mktemp("server") / "my course (new)"
    draw = build.slider_frames

    def draw_one(notebook, path):
        return draw(notebook, path) if path == ROOT / f"{WITH_SLIDER}.ipynb" else []

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "slider_frames", draw_one)
        assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return read_pages(site)


@pytest.fixture(params=["folder", "sub-path"])
def address(request, site):
    if request.param == "folder":
        yield site.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/my%20course%20(new)"
        server.shutdown()


def test_every_notebook_and_doc_is_in_the_menu_and_every_link_leads_somewhere(site, pages):
    menu = {link["href"] for link in pages[site / "index.html"].select("#menu a")}
    for source in LECTURES + LABS + files_in(ROOT / "exercises") + files_in(ROOT / "docs", ".md"):
        name = source.relative_to(ROOT).with_suffix(".html").as_posix()
        assert (name in menu) == (source.stem != "writing-tasks")
    assert dead_links(pages) == []


def test_every_link_to_reread_opens_at_a_section(site, pages):
    for exercise in files_in(site / "exercises", ".html"):
        links = pages[exercise].select("em:-soup-contains(Reread) a:-soup-contains(section)")
        assert links and all("#" in link["href"] for link in links), exercise


def test_a_page_loads_under_2_mb_and_nothing_from_outside(site, pages):
    for path, page in pages.items():
        loaded = [each.get("src") or each["href"] for each in page.select("[src], link")]
        needed = {path.parent / name for name in loaded if not name.startswith("data:")}
        files = {path, site / "static/math.woff2", *needed}
        assert sum(file.stat().st_size for file in files) < 2e6, path
        assert not page.select(".math-core-error"), path


def test_no_solution_is_on_a_page_or_in_the_wheel(site, pages):
    [wheel] = map(zipfile.ZipFile, site.glob("*.whl"))
    names = wheel.namelist() + [path.relative_to(site).as_posix() for path in site.rglob("*")]
    assert [name for name in names if "solutions/" in name] == []
    notebooks = [wheel.read(name) for name in wheel.namelist() if name.endswith(".ipynb")]
    notebooks += [path.read_bytes() for path in site.rglob("*.ipynb")]
    texts = [cell["source"] for each in notebooks for cell in parse_json(each)["cells"]]
    words = "\n".join(texts + [page.get_text() for page in pages.values()])
    for solution in map(read_solution, SOLUTIONS):
        assert solution.sources("answer")
        for hidden in solution.sources("answer") + solution.sources("marking"):
            assert hidden not in words


def test_no_page_tells_its_reader_to_run_a_cell_unless_it_says_in_jupyter(site, pages):
    folders = ("notebooks", "notebooks/labs", "exercises")
    notebooks = [path for folder in folders for path in files_in(site / folder, ".html")]
    blocks = [
        block.get_text()
        for path in [site / "index.html", *notebooks]
        for block in pages[path].select("article :is(p, li)")
    ]
    assert [text for text in blocks if ORDERS_TO_RUN.search(text) and "Jupyter" not in text] == []


@in_both_browsers
def test_the_commands_name_a_wheel_that_is_there(address, site, offline):
    [wheel] = site.glob("*.whl")
    offline.goto(f"{address}/setup.html")
    [commands] = offline.locator("[data-for=unix]:visible").all_inner_texts()
    package = re.search(r"pip install (.+)", commands)[1]
    if address.startswith("file:"):
        assert package == f"Downloads/{wheel.name}"
    else:
        assert not re.search("[ ()]", package)
        assert urllib.request.urlopen(package).read() == wheel.read_bytes()
    # Colab can reach neither a folder nor this computer.
    [cell] = offline.locator("[data-for=colab]:visible").all_inner_texts()
    assert cell == f"%pip install --quiet /content/{wheel.name}"


def test_the_commands_need_no_script(site, browser):
    [wheel] = site.glob("*.whl")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "setup.html").as_uri())
        commands = page.locator(".commands:visible").all_inner_texts()
    assert [wheel.name in each for each in commands] == [True, True, True]


def test_a_terms_first_hit_is_the_passage_that_teaches_it(site, offline):
    for term, name, words in TAUGHT:
        offline.goto(f"{site.as_uri()}/search.html?q={term}")
        offline.locator("#results a").first.click()
        offline.wait_for_url("**/notebooks/**")
        assert offline.url.split("/")[-1].startswith(name), term
        passage = offline.locator(":target")
        assert words in passage.inner_text(), term
        assert 0 < passage.bounding_box()["y"] < 200, term


def test_the_glossarys_terms_lead_first_to_where_it_says_that_they_are_taught(site, pages, offline):
    offline.goto(f"{site.as_uri()}/search.html")
    astray, terms = [], []
    for row in pages[site / "docs/glossary.html"].select("tr:has(a)"):
        taught_in = [link["href"].removeprefix("../") for link in row.select("a")]
        names = ", ".join(cell.get_text() for cell in row.select("td")[:-2])
        for term in re.split("[;,] ", names):
            found = offline.evaluate("term => search(term).map(hit => hit.section.address)", term)
            terms.append(term)
            # A synonym that no lecture uses is found in the glossary, which links to the lecture.
            if found[0] not in [*taught_in, "docs/glossary.html"]:
                astray.append(term)
    assert len(terms) > 200
    # Another notebook defines each of these in bold, and the one that the glossary names does not.
    assert astray == ["bias", "Cases", "Marker", "operating point"]


@in_both_browsers
def test_search_read_move_the_slider_and_download(address, offline):
    offline.goto(f"{address}/index.html")
    offline.get_by_role("searchbox").fill("stratified folds")
    offline.keyboard.press("Enter")
    offline.locator("#results li", has_text="Lecture 8").first.locator("a").click()
    offline.wait_for_url(f"**/{WITH_SLIDER}.html*")
    slider = offline.locator(".slider")
    picture = slider.locator("img")
    frames = []
    offline.on("request", lambda request: frames.append(request.url))
    slider.get_by_role("slider").press("End")
    slider.get_by_label("grouped").press("Space")
    assert "k: 8, stratified: yes, grouped: no" in picture.get_attribute("alt")
    picture.evaluate("picture => picture.decode()")
    assert len([url for url in frames if url.endswith(".webp")]) <= 3
    answers = offline.locator(".cell:has(.slider) ~ .cell details:not(.code)").first
    assert not answers.locator("li").first.is_visible()
    answers.locator("summary").press("Enter")
    assert answers.locator("li").first.is_visible()
    download = offline.get_by_role("link", name="Download the notebook").evaluate("a => a.href")
    assert download == f"{address}/{WITH_SLIDER}.ipynb"
    offline.get_by_role("link", name="Open as slides").click()
    offline.wait_for_selector(".reveal.ready")


@in_both_browsers
def test_no_page_cuts_anything_off_unseen_on_a_phone(pages, offline):
    offline.set_viewport_size(PHONE)
    for path in pages:
        if not path.name.endswith(".slides.html"):
            offline.goto(path.as_uri())
            assert offline.evaluate(CUT_OFF_UNSEEN) == [], path
            overflow = offline.locator("html").evaluate("e => e.scrollWidth - e.clientWidth")
            assert overflow == 0, path


@in_both_browsers
def test_a_figure_enlarges_to_its_full_width_on_a_phone(site, offline):
    offline.set_viewport_size(PHONE)
    offline.goto((site / f"{WITH_SLIDER}.html").as_uri())
    figure, enlarged = offline.locator(".slider img"), offline.locator("#enlarged img")
    offline.locator(".slider").get_by_role("button", name="Enlarge").click()
    assert enlarged.bounding_box()["width"] == int(figure.get_attribute("width")) > PHONE["width"]
    offline.get_by_role("button", name="Close").click()
    assert not enlarged.is_visible()


@pytest.mark.parametrize(
    ("name", "scheme"),
    [
        ("index.html", "dark"),
        ("setup.html", "light"),
        ("search.html?q=risk", "dark"),
        (f"{WITH_SLIDER}.html", "light"),
        ("notebooks/01_regression_errors.html", "dark"),
        ("exercises/05_roc_curves.html", "dark"),
    ],
)
def test_a_phone_shows_a_page_with_no_serious_barrier(name, scheme, site, offline, barriers):
    offline.set_viewport_size(PHONE)
    offline.emulate_media(color_scheme=scheme)
    offline.goto(f"{site.as_uri()}/{name}")
    assert offline.evaluate(CUT_OFF_UNSEEN) == []
    assert barriers() == []
    offline.get_by_role("button", name="Menu").press("Enter")
    assert offline.locator("#menu").is_visible()
