"""The kernel's part in the lenient run: remember each answer, and undo each accident."""

import __future__

import builtins
import copy
import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from course_tools.runner.in_kernel.observer import Observer, Request
from course_utils.grading._probe import Probe

# What a notebook does to these modules is undone. Hundreds more would cost more than its code.
_PROTECTED = re.compile(
    r"json|math|os|random|statistics|numpy(\.(random|linalg))?|pandas|course_utils(\.[a-z]+)?"
    r"|course_utils\.grading\..*"
)

Namespace = dict[str, Any]


@dataclass
class Answer:
    """The latest definition of one task's name."""

    place: list[int]  # its cell and statement
    value: Any  # a function, or a copy of a variable
    seen: Namespace  # each name as it stood then, or as it was first defined afterwards


class Leniency:
    """Watches the statements of a notebook, from the state that its given cells have left."""

    def __init__(self, shell: Any, observer: Observer, probes: Mapping[str, Probe]) -> None:
        self._shell = shell
        self._observer = observer
        self._probes = probes
        self._names: Namespace = shell.user_ns
        self._of_ipython = {**shell.user_ns_hidden, "self_check": self._names["self_check"]}
        self._given = self._copied(self._names)
        self._modules = [(module, dict(vars(module))) for module in _protected_modules()]
        self._answers: dict[str, Answer] = {}
        self._code: Namespace = {}  # the last function or module that each name held
        self._final: Namespace | None = None
        self._folder = os.getcwd()
        for magic in ("reset", "reset_selective"):
            shell.register_magic_function(lambda _: observer.skip("%reset"), magic_name=magic)
        observer.around_cell = self._around_cell

    def show(self, name: str, view: str) -> int | None:
        """Switch to the names "as defined", "as ended" or "cleaned", with the answer among them.

        A cleaned variable is left out, to be computed again. Return the cell that defined it.
        """
        if self._final is None:
            self._final = dict(self._names)
        answer = self._answers.get(name)
        if view == "cleaned":
            names = self._cleaned(self._final)
        else:
            names = answer.seen if answer and view == "as defined" else self._final
        self._names.clear()  # in place, because the student's functions hold on to this dict
        self._names.update(names)
        self._names.pop(name, None)
        if answer and (self._probes[name].is_function or view != "cleaned"):
            self._names[name] = answer.value
        return answer.place[0] if answer else None

    @contextmanager
    def _around_cell(self, source: str, request: Request) -> Iterator[None]:
        before = {name: self._names.get(name) for name in self._probes}
        with self._undoing(lazy_annotations=request.get("lazy_annotations", False)):
            yield
        if "place" in request:
            self._remember_code()
            for name, earlier_value in before.items():
                self._remember_answer(name, earlier_value, request["place"], source)

    @contextmanager
    def _undoing(self, *, lazy_annotations: bool) -> Iterator[None]:
        """Undo what a cell does to the libraries and the process."""
        depth = sys.getrecursionlimit()
        flags = __future__.annotations.compiler_flag if lazy_annotations else 0
        self._observer.new_streams()
        with (
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            self._shell.compile.extra_flags(flags),
        ):
            try:
                yield
            finally:
                for module, names in self._modules:
                    module.__dict__.update(names)
                self._names.update({**self._of_ipython, **self._names, "__name__": "__main__"})
                sys.setrecursionlimit(depth)
                sys.settrace(None)
                sys.setprofile(None)
        with suppress(OSError):
            os.chdir(self._folder)

    def _remember_code(self) -> None:
        """Keep each name's function or module. A library's never replaces the student's own."""
        for name, value in list(self._names.items()):
            if _is_own(value) or (_is_code(value) and not _is_own(self._code.get(name))):
                self._code[name] = value

    def _remember_answer(self, name: str, before: Any, place: list[int], source: str) -> None:
        value = self._names.get(name)
        earlier = self._answers.get(name)
        if earlier:
            earlier.seen = {**self._names, **earlier.seen}
        if value is None or value is ... or (earlier and earlier.place > place):
            return
        if self._probes[name].is_function:
            # Neither `f1 = f1(y, p)` nor importing a library's `f1` takes an answer back.
            is_imported_over = earlier and source.startswith(("from ", "import "))
            if value is not before and callable(value) and not is_imported_over:
                self._answers[name] = Answer(place, value, dict(self._names))
        elif value is not before or name in source:
            copied = _copy(value)
            if not earlier or not self._is_same(name, copied, earlier.value):
                self._answers[name] = Answer(place, copied, dict(self._names))

    def _is_same(self, name: str, one: Any, other: Any) -> bool:
        """Compare two values as plain data, and on copies, since reading may use a value up."""
        probe = self._probes[name]
        return repr(probe.run_case(_copy(one), {})) == repr(probe.run_case(_copy(other), {}))

    def _cleaned(self, final: Namespace) -> Namespace:
        """Give the last state, with whatever was overwritten by accident put back."""
        own_code = {name: value for name, value in self._code.items() if _is_own(value)}
        names = {**final, **self._code}
        unshadowed = {name: value for name, value in names.items() if not hasattr(builtins, name)}
        return {**unshadowed, **self._copied(self._given), **own_code}

    def _copied(self, names: Namespace) -> Namespace:
        return {
            name: value
            if _is_code(value) or name in self._of_ipython or name[:2] == "__"
            else _copy(value)
            for name, value in names.items()
        }


def _protected_modules() -> list[ModuleType]:
    return [module for name, module in list(sys.modules.items()) if _PROTECTED.fullmatch(name)]


def _is_code(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _is_own(value: Any) -> bool:
    return isinstance(value, type | FunctionType) and value.__module__ == "__main__"


def _copy(value: Any) -> Any:
    try:
        return copy.deepcopy(value)
    except Exception:  # a generator or an open file cannot be copied
        return value
