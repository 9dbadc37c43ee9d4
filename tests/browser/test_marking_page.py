"""The marking page, from the keyboard alone."""

import csv

import clinic_set
import pytest
from browsers import in_both_browsers
from clinic_set import answered, report
from marking import marking

pytestmark = pytest.mark.browser

HOSTILE = (
    '<script>document.title = "ran"</script> <img src=x onerror="document.title = \'ran\'"> '
    r"[a](javascript:document.title='ran') $\frac{1}{2}$"
)
STUDENTS = ["Ann", "Bob", "<img src=x onerror=alert(1)>"]


@pytest.fixture
def out(tmp_path, grade):
    exercise = clinic_set.handout(tmp_path)
    (tmp_path / "in").mkdir()
    for number, name in enumerate(STUDENTS):
        advice = (f"advice = {HOSTILE!r}", HOSTILE)
        notebook = answered(exercise, advice=advice, report=report(f"Report {number}.", number))
        (tmp_path / "in" / f"{name}.ipynb").write_bytes(notebook)
    grade(tmp_path / "in", tmp_path / "out", solutions=tmp_path / "solutions")
    return tmp_path / "out"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@in_both_browsers
def test_a_class_is_marked_without_the_mouse(offline, out, barriers):
    from playwright.sync_api import expect

    page = offline
    with marking(out) as server:
        page.goto(server.address)
        expect(page.locator("#who")).to_have_text("Answer 1 of 3")
        expect(page.locator("#answer mfrac")).to_be_visible()
        expect(page.locator("#answer")).to_contain_text("<script>")
        expect(page.locator("#model")).to_contain_text("The scan came after")
        assert "Ann" not in page.content() and "Bob" not in page.content()

        press(page, "1", "c")
        page.keyboard.type("Give 1 number, a <b>real</b> one.")
        press(page, "Enter", "Enter")
        expect(page.locator("#who")).to_have_text("Answer 2 of 3")
        press(page, "0", "Shift+Digit1")
        expect(page.locator("#comment")).to_have_value("Give 1 number, a <b>real</b> one.")
        assert barriers() == []
        press(page, "Enter", "Enter")  # Enter by itself gives nobody a 0
        expect(page.locator("#points")).to_have_text("Not marked (3 points)")
        press(page, "a", "Enter")

        expect(page.locator("#answer")).to_contain_text("Report")
        page.wait_for_selector("#answer img")
        assert page.locator("#answer img").evaluate("img => img.decode().then(() => img.width)")
        expect(page.locator("#saving")).to_have_text("Saved")
        page.reload()
        expect(page.locator("#progress")).to_have_text("3 left in all")
        press(page, "n")
        expect(page.locator("#who")).to_contain_text(":")
        press(page, "2", "Enter", "2", "Enter", "2", "Enter")
        expect(page.locator("#finish")).to_be_focused()
        press(page, "Enter")
        expect(page.locator("#summary")).to_contain_text("Wrote grades.csv")
        assert server.process.wait(60) == 0 and page.title() == "Marking"

    with (out / "grades.csv").open(encoding="utf-8") as table:
        assert sorted(row["score"] for row in csv.DictReader(table)) == ["3", "5", "6"]
    pages = [path.read_text("utf-8") for path in (out / "feedback").iterdir()]
    assert sum("a &lt;b&gt;real" in page for page in pages) == 2


@in_both_browsers
def test_a_mark_that_cannot_be_saved_is_not_passed_over(page, out):
    from playwright.sync_api import expect

    with marking(out) as server:
        page.goto(server.address)
        expect(page.locator("#who")).to_have_text("Answer 1 of 3")
    press(page, "1")
    expect(page.get_by_role("alert")).to_contain_text("1 mark(s) are not saved")
