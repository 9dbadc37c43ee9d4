"""Programs written against a release keep working: this list may only grow."""

import inspect
from importlib import import_module
from pathlib import Path

from course_tools.cli import _parser

MODULES = [
    "datasets",
    "grading",
    "inference",
    "metrics",
    "plots",
    "reports",
    "resampling",
    "slides",
    "widgets",
]


def call_forms(name, thing):
    if not callable(thing):
        return [name]
    signature = inspect.signature(thing)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    forms = [f"{name}{inspect.Signature(bare)}"]
    if inspect.isclass(thing) and not issubclass(thing, tuple):
        for method, function in inspect.getmembers(thing, inspect.isfunction):
            if not method.startswith("_") or method == "__call__":
                forms += call_forms(f"{name}.{method}", function)
    return forms


def interface():
    for short in MODULES:
        module = import_module(f"course_utils.{short}")
        for name in module.__all__:
            yield from call_forms(f"{short}.{name}", getattr(module, name))
    for command, parser in _parser()._subparsers._group_actions[0].choices.items():
        for action in parser._actions[1:]:
            yield f"course {command} {' '.join(action.option_strings) or action.metavar}"


def test_names_arguments_and_flags_are_those_on_record():
    recorded = Path(__file__).with_name("released_interface.txt").read_text("utf-8").splitlines()
    assert list(interface()) == recorded
