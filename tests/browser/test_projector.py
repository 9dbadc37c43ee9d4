"""The slides, in a room with no network."""

import base64
import functools
import re
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
from browsers import in_both_browsers
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from places import LABS, LECTURES, ROOT
from slide_rules import MEASURE

from course_tools.publishing import cells
from course_tools.publishing.deck.outline import make_slides
from course_tools.publishing.frames import slider_frames
from course_tools.publishing.slides import deck, write_slides

pytestmark = pytest.mark.browser
QUESTION = "**Predict.** Which?\n\n<details><summary>Show</summary>\n\nThe second.\n\n</details>"
SLIDER = """\
import matplotlib.pyplot as plt
from course_utils.widgets import explore

def draw(slope=1):
    plt.plot([0, 1], [0, slope])
    plt.show()
    print("slope", slope)
"""
# Firefox counts the space around a sign as part of its element, so this measures the text.
TEXT_BOX = """element => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getBoundingClientRect().toJSON();
}"""


def open_deck(page, address):
    page.goto(address)
    page.wait_for_selector(".reveal.ready")


def project(page, notebook, sliders=False):
    page.set_viewport_size({"width": 1280, "height": 720})
    open_deck(page, write_slides(Path(notebook), sliders=sliders).as_uri())


def fitting_slides(page):
    slides = page.evaluate(MEASURE)
    assert [
        each for each in slides if each["spills"] or each["shrunk"] or each["smallest"] < 20
    ] == []
    return slides


def save(folder, *content):
    made = [new_markdown_cell(each) if isinstance(each, str) else each for each in content]
    nbformat.write(new_notebook(cells=made), folder / "talk.ipynb")
    return folder / "talk.ipynb"


def slide_number(page):
    return page.evaluate("Reveal.getIndices().h + 1")


@pytest.fixture
def talk(tmp_path):
    note = new_markdown_cell(r"Say $\frac{a}{b}$", metadata={"slideshow": {"slide_type": "notes"}})
    return save(tmp_path, "# Talk", "## Asking", QUESTION, note, "## End\n\nBye")


@pytest.fixture(scope="module")
def with_slider(tmp_path_factory):
    code = map(new_code_cell, [SLIDER, "explore(draw, slope=(1, 3, 1))"])
    return save(tmp_path_factory.mktemp("slider"), "## Slider", *code, "## End\n\nBye")


@in_both_browsers
@pytest.mark.parametrize("lecture", LECTURES + LABS, ids=lambda path: path.stem)
def test_every_slide_fits_and_its_figure_has_the_size_that_was_planned(lecture, offline, tmp_path):
    project(offline, shutil.copy(lecture, tmp_path))
    planned = make_slides(nbformat.read(lecture, 4), [], cells.inline).slides
    for slide, measured in zip(planned, fitting_slides(offline), strict=True):
        width = sum(part.size[0] for part in slide.parts) * slide.layout.scale
        assert measured["figure"] == pytest.approx(width, abs=1), slide.title
    assert offline.locator(".math-core-error, img[alt*='no description']").count() == 0


@pytest.mark.parametrize("commit", ["bb27e6a", "c15853a"])
def test_a_released_lecture_fits_and_loses_its_plotting_code(commit, offline, tmp_path):
    show = ["git", "show", f"{commit}:notebooks/08_cross_validation_bootstrap.ipynb"]
    (old := tmp_path / "old.ipynb").write_bytes(subprocess.check_output(show, cwd=ROOT))
    project(offline, old, sliders=commit == "bb27e6a")
    assert not [
        each for each in fitting_slides(offline) if re.search(r"plt\.|assert ", each["text"])
    ]
    assert offline.locator(".slider input").count() == (3 if commit == "bb27e6a" else 0)


@in_both_browsers
def test_the_documented_keys(offline, talk):
    project(offline, talk)
    answer = offline.locator(".slides [data-kind=answer]")
    for forward, back in [("ArrowRight", "ArrowLeft"), ("ArrowDown", "ArrowUp"), (" ", "PageUp")]:
        offline.keyboard.press("PageDown")
        answer.wait_for(state="hidden")
        offline.keyboard.press(forward)
        answer.wait_for()
        offline.keyboard.press(back)
        offline.keyboard.press(back)
        assert slide_number(offline) == 1
    for keys, number in [(["End"], 3), (["Home"], 1), (["Escape", "ArrowRight", "Enter"], 2)]:
        for key in keys:
            offline.keyboard.press(key)
        assert (slide_number(offline), offline.evaluate("Reveal.isOverview()")) == (number, False)


@in_both_browsers
def test_the_clicker_works_from_the_notes_which_show_the_number_and_formulas(offline, talk):
    project(offline, talk)
    offline.keyboard.press("End")
    with offline.expect_popup() as popup:
        offline.keyboard.press("s")
    window = popup.value
    notes = window.locator(".speaker-controls-notes")
    notes.get_by_text("Slide 3 of 3").wait_for()
    assert (
        "Bye"
        in window.frame_locator("#current-slide iframe").locator("section.present").inner_text()
    )
    window.keyboard.press("Home")
    window.keyboard.press("PageDown")
    notes.get_by_text("Slide 2 of 3").wait_for()
    above, below = (notes.locator("mfrac mi").nth(i).bounding_box() for i in (0, 1))
    assert above["y"] < below["y"] and "Course Math" in notes.locator("math").evaluate(
        "e => getComputedStyle(e).fontFamily"
    )
    window.wait_for_function("document.readyState === 'complete'")
    assert "Say" not in offline.locator(".slides").inner_text()
    window.keyboard.press("PageDown")
    window.keyboard.press("PageDown")
    notes.get_by_text("Slide 3 of 3").wait_for()
    assert slide_number(offline) == 3


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390), (820, 1180)])
def test_a_touch_screen_shows_the_whole_slide_and_turns_it(browser, talk, width, height):
    screen = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**screen) as context:
        page = context.new_page()
        open_deck(page, write_slides(talk).as_uri())
        box = page.locator(".present .sheet").bounding_box()
        scale = round(min(width / 1280, height / 720), 2)  # as reveal.js rounds it
        assert box["width"] == pytest.approx(1280 * scale, abs=1)
        assert box["x"] > -1 and box["y"] > -1
        page.locator(".navigate-right").tap()
        assert slide_number(page) == 2
        touch = functools.partial(context.new_cdp_session(page).send, "Input.dispatchTouchEvent")
        for kind, x in [("touchStart", 100), ("touchMove", 180), ("touchMove", 260)]:
            touch({"type": kind, "touchPoints": [{"x": x, "y": height / 2}]})
        touch({"type": "touchEnd", "touchPoints": []})
        page.wait_for_function("Reveal.isFirstSlide()")


def test_the_handout_has_every_slide_and_the_answers_only_at_the_end(offline, talk, barriers):
    project(offline, talk)
    assert len(re.findall(rb"/Type /Page\b", offline.pdf())) == 3
    offline.emulate_media(media="print")
    assert offline.locator(".sheet:visible").count() == 3
    slides, _, answers = offline.locator("body").inner_text().partition("Answers")
    assert "Which?" in slides and "The second." not in slides and "Say" not in slides + answers
    assert answers.split() == ["Slide", "2.", "Asking", "The", "second."]
    assert barriers() == []


@in_both_browsers
def test_the_slider_moves_by_keyboard_and_by_pointer(offline, barriers, with_slider):
    project(offline, with_slider, sliders=True)
    picture, control = offline.locator(".slider img"), offline.get_by_role("slider")
    before = picture.get_attribute("src")
    control.press("End")
    assert picture.get_attribute("src") != before and "slope: 3" in picture.get_attribute("alt")
    assert slide_number(offline) == 1 and barriers() == []
    control.press("PageDown")
    assert slide_number(offline) == 2
    offline.keyboard.press("PageUp")
    control.click(position={"x": 2, "y": 10})
    offline.wait_for_function("document.activeElement === document.body")
    offline.keyboard.press("ArrowRight")  # goes on with the talk, and leaves the slider alone
    assert (slide_number(offline), offline.locator(".slider pre").text_content()) == (2, "slope 1")


def test_a_served_deck_keeps_its_slider_when_the_server_is_gone(page, with_slider, tmp_path):
    def place(picture, kind):
        name = f"{abs(hash(picture))}.webp"
        (tmp_path / name).write_bytes(base64.b64decode(picture))
        return name

    notebook = nbformat.read(with_slider, 4)
    html = deck(notebook, slider_frames(notebook, with_slider), place)
    (tmp_path / "deck.html").write_text(html, "utf-8")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            open_deck(page, f"http://127.0.0.1:{server.server_port}/deck.html")
        finally:
            server.shutdown()
    page.context.set_offline(True)
    page.get_by_role("slider").press("End")
    picture = page.locator(".slider img")
    assert "slope: 3" in picture.get_attribute("alt")
    assert picture.evaluate("e => e.decode().then(() => e.naturalWidth)") > 0


@in_both_browsers
def test_what_is_too_long_is_continued_and_an_open_tag_spoils_nothing(offline, tmp_path):
    rows = "".join(f"| row {n} | x |\n" for n in range(60))
    code = "\n".join(f"line_{n} = 1" for n in range(70))
    content = [
        "# Talk\n\n" + "".join(f"- point {n}\n" for n in range(50)),
        "<b>never closed",
        "<div>nor this",
        f"| a | b |\n|-|-|\n{rows}",
        new_code_cell(code, outputs=[new_output("stream", text=code.replace("line", "said"))]),
    ]
    project(offline, save(tmp_path, *content))
    text = "".join(slide["text"] for slide in fitting_slides(offline))
    assert [text.count(word) for word in ("point", "row", "line_", "said_")] == [50, 60, 70, 70]


@in_both_browsers
def test_what_cannot_be_divided_shrinks_to_fit(offline, tmp_path):
    project(offline, save(tmp_path, "## Wide\n\n" + "| column " * 20 + "|\n" + "|-" * 20 + "|"))
    [slide] = offline.evaluate(MEASURE)
    assert slide["shrunk"] and not slide["spills"]


@in_both_browsers
def test_a_sign_between_two_words_has_space_around_it(offline, tmp_path):
    project(offline, save(tmp_path, r"$$\frac{\text{a} - \text{b}}{2}$$"))
    word, sign = (offline.locator(tag).first.evaluate(TEXT_BOX) for tag in ("mtext", "mo"))
    assert sign["left"] - word["right"] > 3


@in_both_browsers
def test_hats_roots_and_subscripts_are_typeset(offline, tmp_path):
    project(offline, save(tmp_path, r"$$\hat{y} = \sqrt{\frac{a}{b}} + \text{SE}_\text{sick}$$"))
    assert offline.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    letter, hat = (each.bounding_box() for each in offline.locator("mover > *").all())
    assert hat["y"] + hat["height"] / 2 < letter["y"] + letter["height"] / 2
    root = offline.locator("msqrt").bounding_box()
    above, below = (each.bounding_box() for each in offline.locator("mfrac > *").all())
    assert root["x"] < above["x"] - 10 and root["y"] < above["y"] < below["y"]
    word, subscript = offline.locator("mtext").evaluate_all(
        "words => words.map(word => parseFloat(getComputedStyle(word).fontSize))"
    )
    assert subscript < 0.8 * word
