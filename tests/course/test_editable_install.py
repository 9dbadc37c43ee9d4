"""The README's `pip install -e .`, in a folder whose name has accents."""

import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distribution

import pytest
from places import ROOT

BUILD = "from hatchling.build import build_editable; build_editable('..')"
FIND = """
import site
site.addsitedir("installed")
import course_tools, course_utils
print(ascii([*course_tools.__path__, *course_utils.__path__]))
"""


@pytest.mark.install
def test_the_checkout_is_found_whatever_encoding_python_reads_a_pth_file_in(tmp_path):
    clone = tmp_path / "Álvaro 李"
    packages = [clone / "course_tools", clone / "course_utils"]
    for package in packages:
        shutil.copytree(ROOT / package.name, package)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, clone)
    subprocess.run([sys.executable, "-c", BUILD], cwd=clone, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    shutil.copytree(
        distribution("editables").locate_file("editables"), tmp_path / "installed/editables"
    )
    (pth,) = tmp_path.glob("installed/*.pth")
    assert pth.read_bytes().isascii()
    # With -S, this Python's own install of the course is not on the path.
    command = [sys.executable, "-I", "-S", "-c", FIND]
    found = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert found.strip() == ascii([str(package) for package in packages])
