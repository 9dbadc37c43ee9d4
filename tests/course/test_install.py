"""The course outside the checkout, installed from a wheel or from git."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import nbformat
import own_edition as own
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from packaging.version import Version
from places import FROZEN, HANDED_OUT, LABS, LECTURES, ROOT
from sitting import answered_paper
from systems import MAIN, UNSANDBOXED

pytestmark = pytest.mark.install
DESCRIBE_KERNEL = """\
import json, pathlib, sys
import course_utils, ipykernel
facts = {"command": sys.orig_argv, "modules": [course_utils.__file__, ipykernel.__file__]}
pathlib.Path("kernel.json").write_text(json.dumps(facts))
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    """Install the course alone, and borrow its dependencies from the running environment."""
    place = folder / "environment"
    venv.create(place)
    paths = sysconfig.get_paths("venv", vars={"base": place, "platbase": place})
    python, scripts = Path(paths["scripts"], "python"), Path(paths["scripts"])
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-deps", requirement, cwd=folder)
    borrowed = [entry for entry in sys.path if entry.endswith("-packages")]
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(borrowed))
    found = run(python, "-c", "import course_utils; print(course_utils.__file__)", cwd=folder)
    assert Path(found.strip()).is_relative_to(place)
    return python, scripts / "course"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_student_edition_and_no_solutions(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert sum(name.endswith(".ipynb") for name in names) == HANDED_OUT
    assert not [name for name in names if "solutions/" in name or "/text/" in name]
    assert "course_utils/datasets/CREDITS.md" in names
    assert "course_tools/_edition_files/exercises/practice_paper.ipynb" in names


def test_an_exam_is_set_from_a_copy_of_the_bank_when_installed(wheel, tmp_path):
    _, course = install(wheel, tmp_path)
    shutil.copytree(ROOT / "solutions/exam", tmp_path / "bank")
    run(course, "exam", "final", "--papers", "1", "--bank", "bank", cwd=tmp_path)
    (tmp_path / "answered.ipynb").write_bytes(answered_paper(tmp_path / "final", "paper-001"))
    options = ["--out", "out", "--solutions", "final/key", *UNSANDBOXED]
    run(course, "grade", "answered.ipynb", *options, cwd=tmp_path)
    assert "paper-001,40,40,graded" in (tmp_path / "out/grades.csv").read_text()


def test_every_lecture_and_lab_passes_plain_nbval_on_the_stock_kernel(wheel, tmp_path, monkeypatch):
    """The README's row "No clone", in an environment that has only what the wheel asks for."""
    for name in list(os.environ):
        if name.startswith(("PYTHONPATH", "PYTEST_")):  # conftest.py hides modules through one
            monkeypatch.delenv(name)
    place, notebooks = tmp_path / "environment", tmp_path / "my-course/notebooks"
    venv.create(place, with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", vars={"base": place}))
    run(scripts / "pip", "install", wheel, cwd=tmp_path)
    run(scripts / "course", "init", "my-course", cwd=tmp_path)
    probe = new_notebook(cells=[new_code_cell(DESCRIBE_KERNEL)])
    probe.metadata.kernelspec = nbformat.read(LECTURES[0], 4).metadata.kernelspec
    nbformat.write(probe, notebooks / "probe.ipynb")

    said = run(scripts / "pytest", "--nbval", "my-course/notebooks", cwd=tmp_path)

    assert [path.name for path in LECTURES + LABS if path.name not in said] == []
    assert not re.search("skipped|xfailed|xpassed", said.splitlines()[-1])
    kernel = json.loads((notebooks / "kernel.json").read_bytes())
    assert kernel["command"][1:3] == ["-m", "ipykernel_launcher"]
    assert [path for path in kernel["modules"] if not Path(path).is_relative_to(place)] == []


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_init_nbval_and_grading_work_when_installed(source, wheel, tmp_path):
    python, course = install(wheel if source == "wheel" else f"git+{ROOT.as_uri()}", tmp_path)
    run(course, "init", "mine", cwd=tmp_path)
    nbval = ["pytest", "--nbval", "--nbval-current-env", "--runxfail"]
    run(python, "-m", *nbval, "notebooks/05_roc_curves.ipynb", cwd=tmp_path / "mine")
    with zipfile.ZipFile(tmp_path / "canvas.zip", "w") as download:
        download.write(FROZEN / "answered.ipynb", "onestudent_11_901_ward.ipynb")
    export = "Student,ID,Section,Ward (7)\n    Points Possible,,,62\nStudent One,11,A,{}\n"
    (tmp_path / "export.csv").write_text(export.format(""))
    options = ["--solutions", FROZEN / "solutions", "--gradebook", "export.csv", "--out", "out"]
    run(course, "grade", *UNSANDBOXED, "canvas.zip", *options, cwd=tmp_path)
    assert (tmp_path / "out/gradebook.csv").read_text() == export.format(62)


def test_an_edition_goes_from_a_lecturers_checkout_to_a_students_grade(tmp_path):
    root, copy = tmp_path / "lecturer's é", tmp_path / "copy"
    own.copy_material(root)
    for folder in ("course_tools", "course_utils", "solutions"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, root)
    names = [*own.SIX_LECTURES, "our ward", *own.TWO_LABS]
    own.write_settings(root, title="Clinical Models", include=names)
    own.write(root / "notebooks/data/mine.csv", "days\n3\n4\n")
    own.write_own_lecture(root)
    own.write_own_set(root / "private", "../notebooks/data/mine.csv")
    lecturers_course = [sys.executable, "-c", MAIN]  # Python looks in the current folder first

    def publish(folder):
        run(*lecturers_course, "build", "our ward", cwd=root)
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path / folder, cwd=root)
        return next((tmp_path / folder).glob("does_it_work-*.whl"))

    first = publish("first")
    with zipfile.ZipFile(first) as wheel:
        packed = [wheel.read(name) for name in wheel.namelist() if "_edition_files" in name]
    assert not [content for content in packed if b"SECRET" in content or b"Task(" in content]
    python, course = install(first, tmp_path)
    run(course, "init", copy, cwd=tmp_path)
    assert len(list(copy.rglob("*.ipynb"))) == 18 and own.dead_links(copy) == []
    assert own.text_of(copy / "start.ipynb").startswith("# Clinical Models\n")
    nbval = [python, "-m", "pytest", "--nbval", "--nbval-current-env", "notebooks/our ward.ipynb"]
    run(*nbval, cwd=copy)

    lecture = copy / "notebooks/our ward.ipynb"
    own.write(lecture, lecture.read_text("utf-8").replace("Our ward", "My notes"))
    own.write(root / "notebooks/data/mine.csv", "days\n3\n5\n")
    twin = root / "notebooks/text/our ward.py"
    own.write(twin, twin.read_text("utf-8").replace("are short", "are long"))
    second = publish("second")
    assert Version(second.name.split("-")[1]) > Version(first.name.split("-")[1])
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", second, cwd=copy)
    said = run(course, "init", copy, "--update", cwd=tmp_path)
    assert (said.count("Updated"), said.count("your work")) == (2, 1)
    assert "are long" in own.text_of(lecture)
    assert "My notes" in own.text_of(copy / "notebooks/our ward.mine.ipynb")
    assert (copy / "notebooks/data/mine.csv").read_text() == "days\n3\n5\n"

    run(*lecturers_course, "build", "--solutions", "private", "--exercises", "handout", cwd=root)
    answered = own.answer(root / "handout/stays.ipynb", copy / "exercises/stays.ipynb")
    run(course, "check", answered, cwd=copy)
    options = ["--solutions", "private", "--out", "out", *UNSANDBOXED]
    run(*lecturers_course, "grade", answered, *options, cwd=root)
    assert "stays,2,2,graded" in (root / "out/grades.csv").read_text()
