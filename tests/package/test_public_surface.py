"""What the public functions return and import, and that the reference lists them."""

import inspect
import re
import subprocess
import sys

import pytest
from places import ROOT

from course_tools.publishing import reference
from course_utils import inference, metrics

PUBLIC_FUNCTIONS = [
    getattr(module, name)
    for module in reference.MODULES
    for name in module.__all__
    if inspect.isfunction(getattr(module, name))
]


@pytest.mark.parametrize("function", PUBLIC_FUNCTIONS, ids=lambda function: function.__name__)
def test_a_docstring_gives_every_argument_and_an_example(function):
    docstring = inspect.getdoc(function)
    described = re.findall(r"(?m)^    (\w+): ", docstring)
    assert described == list(inspect.signature(function).parameters)
    assert ">>> " in docstring


def test_the_reference_is_what_the_docstrings_give():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert page == reference.updated(page), "Run: python -m course_tools.publishing.reference"


def test_the_reference_names_everything_public():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    public = {name for module in reference.MODULES for name in module.__all__}
    assert public - set(re.findall(r"`(\w+)", page)) == set()


def test_scalars_are_python_numbers(table):
    results = [inference.wilson_interval(0, 3), inference.error_632(0, 1, no_information=1)]
    for entry in table:
        if entry.name in metrics.__all__ + inference.__all__:
            results.append(entry.function(**entry.columns(), **entry.options))
    for result in results:
        for part in result if isinstance(result, tuple) else [result]:
            assert getattr(part, "ndim", 0) or type(part) in (float, int), result


def test_the_numbers_need_neither_matplotlib_nor_scikit_learn():
    code = "import sys, course_utils.metrics, course_utils.inference; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "course_utils.inference" in loaded
    assert not {"matplotlib", "sklearn"} & set(loaded)
