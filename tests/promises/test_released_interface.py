"""A program that follows a release's user docs keeps working. Anything may be added to them."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from course_tools.cli import main

LINES = Path(__file__).with_name("documented_interface.txt").read_text("utf-8").splitlines()
COMMANDS = [line for line in LINES if line.startswith("course ")]
CALLS = [line for line in LINES if not line.startswith(("#", "course "))]


@pytest.mark.parametrize("call", CALLS)
def test_a_documented_call_can_still_be_made(call):
    name, _, arguments = call.removesuffix(")").partition("(")
    thing = pkgutil.resolve_name(f"course_utils.{name}")
    if "(" not in call:
        assert isinstance(thing, str)  # a colour
        return
    signature = inspect.signature(thing)
    parameters = [each for each in signature.parameters.values() if each.name != "self"]
    signature = signature.replace(parameters=parameters)
    documented = [each for each in arguments.split(", ") if each not in ("", "/")]
    by_position = documented[: documented.index("*")] if "*" in documented else documented
    by_position = [each.rstrip("=") for each in by_position if not each.startswith("**")]

    assert {each.strip("*=") for each in documented} - {""} <= set(signature.parameters)
    assert list(signature.bind_partial(*by_position).arguments) == by_position
    required = {
        each.name
        for each in parameters
        if each.default is each.empty and each.kind is not each.VAR_KEYWORD
    }
    assert required <= set(documented)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_documented_command_still_takes_its_argument(line, capsys):
    _, command, argument = line.split()
    with pytest.raises(SystemExit) as stop:
        main([command, "--help"])
    assert stop.value.code == 0
    assert argument in re.findall(r"[\w-]+", capsys.readouterr().out)
