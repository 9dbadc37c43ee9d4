"""A student's copies of released lectures still run, and print what they printed then."""

import subprocess
import sys
import zipfile

import nbformat
import pytest
from places import ROOT

# By release and lecture: a line of each cell that now prints other numbers, with the reason.
# These cells must still run without an error.
CORRECTED = {
    "bb27e6a": {
        "10_choosing_a_model.ipynb": {
            "inference.delong_test(cancer, risk, rating)": "The default test is not the z-test",
            "inference.auc_interval(malignant, score)": "The default interval is not Wald's",
            "report(malignant, pooled, threshold=0.1)": "It has that interval, and a bootstrap",
            "key_figures(ten, ten_risks, 0.2)": "It has that interval, and a bootstrap",
        }
    }
}


def ignore_output(path, lines):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for line in lines:
        [cell] = [cell for cell in code if line in cell.source]
        cell.metadata.setdefault("tags", []).append("nbval-ignore-output")
    nbformat.write(notebook, path)


@pytest.mark.slow
@pytest.mark.parametrize("release", CORRECTED)
def test_released_lectures_pass_strict_nbval(release, tmp_path):
    archive = tmp_path / "lectures.zip"
    subprocess.run(["git", "archive", "-o", archive, release, "notebooks"], cwd=ROOT, check=True)
    zipfile.ZipFile(archive).extractall(tmp_path)
    for name, lines in CORRECTED[release].items():
        ignore_output(tmp_path / "notebooks" / name, lines)
    lectures = sorted(tmp_path.glob("notebooks/*.ipynb"))
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--runxfail"]
    run = subprocess.run([*command, *lectures], cwd=tmp_path, capture_output=True, text=True)
    assert len(lectures) == 10 and run.returncode == 0, run.stdout
