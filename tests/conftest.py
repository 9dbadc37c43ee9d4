import csv
import json

import matplotlib
import pytest
from places import FROZEN
from systems import UNSANDBOXED

from course_tools.cli import _parser


@pytest.fixture(scope="module", autouse=True)
def restore_plot_style():
    """A notebook's cells may set the course's style, which would change later tests' figures."""
    with matplotlib.rc_context():
        yield


@pytest.fixture(scope="session")
def grade():
    """Run `course grade`, by default against the small ward set, and return grades.csv's rows."""

    def run(source, out, *options, solutions=FROZEN / "solutions"):
        arguments = ["grade", source, "--out", out, *UNSANDBOXED, *options]
        arguments += ["--solutions", solutions] if solutions else []
        args = _parser().parse_args(map(str, arguments))
        assert args.run(args) == 0
        with (out / "grades.csv").open(encoding="utf-8", newline="") as table:
            return list(csv.DictReader(table))

    return run


@pytest.fixture(scope="session")
def answered():
    """The ward set with right answers, worth 2, 1, 4, 8 and 16 points, and any further cells."""

    def notebook(*cells):
        stored = json.loads((FROZEN / "answered.ipynb").read_bytes())
        blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        stored["cells"] += [{**blank, "source": source} for source in cells]
        return json.dumps(stored).encode()

    return notebook
