import json
import os
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp
from notebook_rules import read
from places import FROZEN, HANDED_OUT, ROOT

from course_tools.cli import main


def test_init_writes_lectures_and_exercises_and_no_solutions(tmp_path):
    folder = tmp_path / "Ιατρική course"
    assert main(["init", str(folder)]) == 0
    assert {path.name for path in folder.iterdir()} == {"start.ipynb", "notebooks", "exercises"}
    copies = list(folder.rglob("*.ipynb"))
    assert len(copies) == HANDED_OUT
    for copy in copies:
        assert read(copy).cells == read(ROOT / copy.relative_to(folder)).cells
        assert "jupytext" not in read(copy).metadata


def test_init_restores_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    main(["init", str(tmp_path)])
    worked = tmp_path / "exercises/05_roc_curves.ipynb"
    worked.write_text("my answers")
    (tmp_path / "start.ipynb").unlink()
    assert main(["init", str(tmp_path)]) == 0
    assert worked.read_text() == "my answers"
    assert f"1 file(s) added; {HANDED_OUT - 1} already there.\n" in capsys.readouterr().out


def test_work_in_a_current_copy_is_not_taken_for_an_old_version(tmp_path, capsys):
    main(["init", str(tmp_path)])
    for copy in tmp_path.rglob("*.ipynb"):
        notebook = json.loads(copy.read_bytes())
        notebook["cells"][0]["source"] = "my notes"
        copy.write_text(json.dumps(notebook))
    assert main(["init", str(tmp_path), "--update"]) == 0
    assert "Updated" not in capsys.readouterr().out and not list(tmp_path.rglob("*.mine*"))


def test_older_copies_are_named_and_an_update_keeps_each_beside_the_new_one(tmp_path, capsys):
    main(["init", str(tmp_path)])
    copy, older = tmp_path / "exercises/05_roc_curves.ipynb", FROZEN / "answered.ipynb"
    current = copy.read_bytes()
    for kept in ("05_roc_curves.mine.ipynb", "05_roc_curves.mine-2.ipynb"):
        copy.write_bytes(older.read_bytes())
        main(["init", str(tmp_path)])
        assert f"newer version of:\n  {copy.relative_to(tmp_path)}\nAdd" in capsys.readouterr().out
        assert copy.read_bytes() == older.read_bytes()
        main(["init", str(tmp_path), "--update"])
        assert kept in capsys.readouterr().out
        assert copy.read_bytes() == current
        assert copy.with_name(kept).read_bytes() == older.read_bytes()


@pytest.mark.parametrize(
    ("place", "cause"), [(ROOT, "course itself"), (__file__, "test_student_copy")]
)
def test_init_refuses_the_checkout_and_a_file(place, cause, capsys):
    assert main(["init", str(place)]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("folder", [[], ["mine"]])
def test_lab_opens_the_copy_and_passes_options_on(folder, tmp_path, monkeypatch):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(
        "course_tools.edition.student_copy.default_folder", lambda: tmp_path / "my-course"
    )
    monkeypatch.setattr(LabApp, "launch_instance", lambda argv: launched.extend(argv))
    assert main(["lab", *folder, "--port", "9999", "--update", "--no-browser"]) == 0
    assert Path.cwd() == tmp_path / (folder or ["my-course"])[0]
    assert Path("start.ipynb").exists()
    assert launched[-3:] == ["--port", "9999", "--no-browser"]


@pytest.mark.parametrize("content", [b"%PDF-1.7 \xff", b'{"cells": [', b"[]", b"{}"])
def test_slides_of_something_else_name_the_file(content, tmp_path, capsys):
    (tmp_path / "talk.ipynb").write_bytes(content)
    assert main(["slides", str(tmp_path / "talk.ipynb")]) == 1
    assert "talk.ipynb cannot be read as a notebook" in capsys.readouterr().err
