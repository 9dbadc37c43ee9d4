import os
import re
import shutil
from pathlib import Path

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # so that none of its background services reaches a host
    # Playwright relaxes these two, which users' Firefox applies to a site or deck in a folder.
    "security.fileuri.strict_origin_policy": True,
    "dom.disable_open_during_load": True,
}
AXE = Path(__file__).with_name("node_modules") / "axe-core/axe.min.js"


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright  # only the browser tests need it installed

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Put chromium on the PATH, or set CHROMIUM to a Chrome or Chromium program."
    with playwright.chromium.launch(executable_path=program, args=QUIET) as launched:
        yield launched


@pytest.fixture(scope="session")
def firefox(playwright):
    program = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
    assert program, "Put firefox on the PATH, or set FIREFOX to a Firefox program."
    # This channel drives a stock Firefox over WebDriver BiDi. The default needs Playwright's build.
    with playwright.firefox.launch(
        channel="moz-firefox", executable_path=program, firefox_user_prefs=FIREFOX_PREFERENCES
    ) as launched:
        yield launched


@pytest.fixture
def browser(request):
    """Chromium, unless the test is marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(180_000)
        yield context.new_page()


@pytest.fixture
def offline(page):
    """A page that fails its test if it asks for anything outside, or if a script fails."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.route(re.compile(r"^(?!file:|http://127\.0\.0\.1:)"), refuse)
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    assert faults == []


@pytest.fixture
def barriers(page):
    """What axe-core finds serious on the page as it stands."""
    assert AXE.exists(), "Run: npm install --prefix tests/browser --no-package-lock"

    def find():
        page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"][:150]) for each in grave for node in each["nodes"]]

    return find
