"""A student's first evening, in JupyterLab as `course lab` starts it."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser
DOCUMENTS = "@jupyterlab/docmanager-extension:plugin"
YOUDEN = (
    "def youden_threshold(y, score): return max((np.mean(score[y == 1] >= t)"
    " - np.mean(score[y == 0] >= t) + 1e-9 * t, t) for t in score)[1]"
)
# A kernel that is late every time, so that a step which does not wait for it fails every time.
SLOW_KERNEL = """{
    const fetchNow = window.fetch;
    window.fetch = async (request, ...options) => {
        if (request.method === "POST" && request.url.includes("/api/sessions"))
            await new Promise(resume => setTimeout(resume, 3000));
        return fetchNow(request, ...options);
    };
}"""
# The WCAG contrast of an element's text against the first background behind it.
CONTRAST = """element => {
    const channels = colour => colour.match(/[\\d.]+/g).map(Number);
    const light = rgb => [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, i) => sum + weight * ((rgb[i] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
    let behind = element;
    while (channels(getComputedStyle(behind).backgroundColor)[3] < 1) behind = behind.parentElement;
    const ink = light(channels(getComputedStyle(element).color));
    const paper = light(channels(getComputedStyle(behind).backgroundColor));
    return Math.max(ink, paper) / Math.min(ink, paper);
}"""


@pytest.fixture
def lab(page, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    address, token = f"http://127.0.0.1:{port}", secrets.token_hex()
    settings = tmp_path / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    # So that cells outside the window can be found, too.
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    offline = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    offline += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    private = {f"JUPYTER_{kind.upper()}_DIR": str(tmp_path / kind) for kind in ("config", "data")}
    server = subprocess.Popen(
        [Path(sys.executable).with_name("course"), "lab", tmp_path / "mine", *options, *offline],
        env={
            **os.environ,
            **private,
            "JUPYTER_TOKEN": token,
            "SHELL": "/bin/bash",
            "HOME": tmp_path,
        },
    )
    try:
        for _ in range(240):
            try:
                urllib.request.urlopen(f"{address}/api").close()
                break
            except OSError:
                assert server.poll() is None, "course lab has stopped"
                time.sleep(0.5)
        page.add_init_script(SLOW_KERNEL)
        page.goto(f"{address}/?token={token}")
        page.get_by_role("link", name="Begin with lecture 1").wait_for()
        yield page
    finally:
        server.terminate()
        server.wait(timeout=60)


def menu(page, *path):
    page.locator(".lm-MenuBar-item", has_text=re.compile(f"^{path[0]}$")).click()
    for label in path[1:]:
        page.locator(".lm-Menu").get_by_text(label, exact=True).last.click()


def follow(page, link, heading):
    page.locator(".lm-DockPanel-tabBar").get_by_text("start.ipynb").click()
    page.get_by_role("link", name=link, exact=True).click()
    notebook = page.locator(".jp-NotebookPanel", has=page.locator("h1", has_text=heading))
    notebook.wait_for()
    # JupyterLab drops a run that comes before the kernel. The toolbar's circle says idle even then,
    # and so does the status bar for as long as it still describes the start page.
    status = page.locator("#jp-main-statusbar", has_text=re.compile(r"\d_\w+\.ipynb"))
    status.get_by_text("| Idle").wait_for()
    return notebook


def answer(notebook, name, code):
    """Type into the answer's cell, run it and its check, and return the check's output."""
    cell = notebook.locator(".jp-CodeCell", has_text=f"def {name}").first
    cell.locator(".cm-content").fill(code)
    notebook.page.keyboard.press("Shift+Enter")
    notebook.page.keyboard.press("Shift+Enter")
    check = notebook.locator(".jp-CodeCell", has_text=f'self_check("{name}")')
    return check.locator(".jp-OutputArea-output")


def text_once_written(path):
    deadline = time.monotonic() + 180  # only so that a failure ends
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.1)
    return path.read_text()


def assert_legible_in_both_themes(page, *elements):
    for theme in ("JupyterLab Dark", "JupyterLab Light"):
        menu(page, "Settings", "Theme", theme)
        page.locator(f'body[data-jp-theme-name="{theme}"]').wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        for element in elements:
            assert element.evaluate(CONTRAST) >= 4.5, (theme, element)


@pytest.mark.parametrize(
    ("exercise", "title", "section"),
    [
        ("Set 10", "Exercises 10", "5: Could it be chance? The p-value"),
        ("Lab set 2", "Lab 2 exercises", "3: When Kaplan–Meier fails"),
    ],
)
def test_a_link_to_reread_opens_the_lecture_at_its_section(lab, exercise, title, section):
    from playwright.sync_api import expect

    follow(lab, exercise, title).get_by_role("link", name=section).first.click()
    heading = lab.get_by_role("heading", name=section.replace(":", "."))
    expect(heading).to_be_in_viewport(timeout=60_000)


def test_run_a_lecture_and_move_its_slider(lab):
    follow(lab, "Begin with lecture 1 →", "Lecture 1")
    lecture = follow(lab, "ROC curves", "Lecture 5")
    menu(lab, "Run", "Run All Cells")
    panel = lecture.locator(".widget-interact")
    before = panel.locator("img").get_attribute("src")
    panel.locator(".noUi-target").click(position={"x": 30, "y": 2})
    changed = "old => (document.querySelector('.widget-interact img')?.src ?? old) !== old"
    lab.wait_for_function(changed, arg=before)
    assert float(panel.locator(".widget-readout").inner_text()) < 0.3
    for typed, shown in [("6%", "0.06"), ("0,46", "0.46"), ("46", "Not changed")]:
        panel.get_by_placeholder("or type a value").fill(typed)
        lab.keyboard.press("Enter")
        panel.get_by_text(shown).wait_for()
    readout = panel.locator(".widget-readout")
    readout.focus()
    lab.keyboard.type("6")
    assert readout.inner_text() == "0.46"
    assert lecture.get_by_text("If the controls are missing").is_visible()
    assert lecture.locator(".jp-InputPlaceholder", has_text="# Figure:").count() > 4
    assert lab.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    parts = ["mjx-container", "table.dataframe td", "details summary", ".widget-readout"]
    assert_legible_in_both_themes(lab, *(lecture.locator(part).first for part in parts))


def test_answer_wrongly_read_the_hint_and_answer_rightly(lab):
    exercise = follow(lab, "Set 5", "Exercises 5")
    menu(lab, "Run", "Run All Cells")
    exercise.locator(".jp-CodeCell").last.locator(".jp-OutputArea-output").first.wait_for()
    feedback = answer(exercise, "youden_threshold", YOUDEN.replace(">=", ">"))
    feedback.get_by_text("✗").wait_for()
    assert "exactly on the threshold" in feedback.inner_text()
    assert_legible_in_both_themes(lab, feedback.get_by_text("✗"))
    answer(exercise, "youden_threshold", YOUDEN).get_by_text("✓").wait_for()


def test_an_opened_lecture_is_clean_and_an_edit_is_soon_saved(lab, tmp_path):
    copy = tmp_path / "mine/notebooks/05_roc_curves.ipynb"
    before = copy.read_bytes()
    lecture = follow(lab, "ROC curves", "Lecture 5")
    lab.wait_for_timeout(8000)  # longer than the autosave takes to write any change
    assert lab.locator(".lm-TabBar-tab.jp-mod-dirty").count() == 0
    assert copy.read_bytes() == before

    settings = lab.request.get(re.sub("/lab/.*", "/lab/api/settings/" + DOCUMENTS, lab.url)).json()
    assert settings["schema"]["properties"]["autosaveInterval"]["default"] == 5
    lecture.locator(".jp-CodeCell .cm-content").first.fill("my_note = 1")
    lab.locator(".lm-TabBar-tab.jp-mod-dirty").wait_for()
    lab.locator(".lm-TabBar-tab.jp-mod-dirty").wait_for(state="detached")
    assert "my_note = 1" in json.dumps(json.loads(copy.read_bytes())["cells"])


def test_the_terminal_check_works_though_another_pytest_comes_first(lab, tmp_path):
    (other := tmp_path / "pytest").write_text("#!/bin/sh\necho unrecognized arguments")
    other.chmod(0o755)
    (tmp_path / ".bashrc").write_text(f"PATH={tmp_path}:$PATH; touch started")
    menu(lab, "File", "New", "Terminal")
    lab.locator(".jp-Terminal .xterm-screen").click()
    text_once_written(tmp_path / "mine/started")
    lab.keyboard.type("course check exercises/05_roc_curves.ipynb > draft; mv draft said\n")
    assert "Still to do: youden_threshold" in text_once_written(tmp_path / "mine/said")
