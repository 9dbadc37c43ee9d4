"""The run that can only add points: a cell for each statement, and accidents undone."""

import __future__

import builtins
import copy
import json
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from course_tools.runner.kernel.calling import StandIn, outcomes_of
from course_tools.runner.kernel.journal import Journal
from course_tools.runner.kernel.shell import the_shell
from course_tools.runner.sandbox.readable import PACKAGES
from course_utils.grading._probe import Outcome, Probe

_PROTECTED = {"json", "math", "os", "random", "numpy", "pandas", *(each.name for each in PACKAGES)}

Namespace = dict[str, Any]


@dataclass
class Answer:
    place: tuple[int, ...]  # the cell and statement that last defined it
    value: Any  # a function, or the outcome of a variable
    seen: Namespace  # each name as it stood then, or as it was first defined afterwards


class Lenient:
    """Each public method is one kind of cell in the notebook that nbval runs."""

    def __init__(self, journal: Journal, probes: dict[str, Probe]) -> None:
        self._journal, self._probes, self._shell = journal, probes, the_shell()
        self._names: Namespace = self._shell.user_ns
        self._of_ipython = dict(self._names)
        self._folder = os.getcwd()
        self._waiting: dict[int, set[str]] = {}  # cells, and the names that they lacked
        self._cells: dict[int, dict[str, str]] = {}
        self._answers: dict[str, Answer] = {}
        self._code: Namespace = {}  # the last function or module that each name held
        self._modules: list[tuple[ModuleType, Namespace]] = []

    async def set_up(self, given: list[str]) -> None:
        StandIn().install()
        for magic in ("reset", "reset_selective"):
            self._shell.register_magic_function(lambda _: self._shell.skip("%reset"), "line", magic)
        for source in given:
            with self._step("the set-up"):
                await self._shell.execute(source)
        if error := self._journal.errors.get("the set-up"):
            raise RuntimeError(f"a given cell raised {error}")
        self._given = _copied(self._names, self._shell.user_ns_hidden)
        self._modules = [
            (module, dict(vars(module)))
            for name, module in list(sys.modules.items())
            if name.partition(".")[0] in _PROTECTED and ("._" not in name or "course_" in name)
        ]

    async def run_cell(self, source: str, cell: int, statements: dict[str, str]) -> None:
        self._cells[cell] = statements
        for step, statement in statements.items():
            self._journal.errors.pop(step, None)
            before = {name: self._names.get(name) for name in self._probes}
            with self._step(step):
                await self._execute(statement)
                self._take_answers(tuple(map(int, step.split("."))), statement, before)
            if self._journal.lacking:
                self._waiting.setdefault(cell, set()).update(self._journal.lacking)

    async def finish(self) -> dict[str, Any]:
        """Run again the cells that stood above something they need, then report."""
        for _ in range(len(self._cells)):
            ready = [cell for cell, names in self._waiting.items() if names & self._names.keys()]
            for cell in ready:
                del self._waiting[cell]
                await self.run_cell("", cell, self._cells[cell])
        self._final = dict(self._names)
        return self._journal.report()

    async def check(self, name: str, view: str, cell: int) -> dict[str, Any]:
        """Call an answer among the names "as defined", "as ended" or "cleaned".

        `cell` is the last one that assigns the name. A cleaned variable is computed again by it.
        """
        outcomes: list[Outcome] = []
        probe, answer = self._probes[name], self._answers.get(name)
        with self._step(name):
            if probe.cases and answer:
                views = {"as defined": answer.seen, "as ended": self._final}
                self._switch_to(views.get(view) or self._cleaned())
                self._names[name] = answer.value
                outcomes = outcomes_of(probe, answer.value, self._journal)
            elif not probe.cases and view == "cleaned":
                outcomes = await self._recomputed(
                    name, max(cell, answer.place[0] if answer else -1)
                )
            elif answer:
                outcomes = answer.value
            self._journal.end()
        refused = self._journal.refused.get(name) if probe.cases else None
        return {"outcomes": outcomes, "refused": refused}

    async def _execute(self, statement: str) -> None:
        """A definition that fails gets another try, in case an annotation was the cause."""
        await self._shell.execute(statement)
        errors, step = self._journal.errors, self._journal.step
        if step in errors and statement.startswith(("def ", "class ", "@")):
            del errors[step]
            self._journal.begin(step)
            with self._shell.compile.extra_flags(__future__.annotations.compiler_flag):
                await self._shell.execute(statement)

    def _switch_to(self, names: Namespace) -> None:
        self._names.clear()  # in place, because the student's functions hold on to this dict
        self._names.update(names)

    def _take_answers(self, place: tuple[int, ...], source: str, before: Namespace) -> None:
        for name, value in list(self._names.items()):
            if _is_code(value) and (_is_own(value) or not _is_own(self._code.get(name))):
                self._code[name] = value
        for name, probe in self._probes.items():
            value, earlier = self._names.get(name), self._answers.get(name)
            if earlier:
                earlier.seen = {**self._names, **earlier.seen}
            if value is None or value is ... or (earlier and earlier.place > place):
                continue
            if probe.cases:
                # Neither `f1 = f1(y, p)` nor importing a library's `f1` takes an answer back.
                imported = earlier and source.startswith(("from ", "import "))
                if value is not before[name] and callable(value) and not imported:
                    self._answers[name] = Answer(place, value, dict(self._names))
            elif value is not before[name] or name in source:
                outcomes = probe.run(value)
                if not earlier or json.dumps(outcomes) != json.dumps(earlier.value):
                    self._answers[name] = Answer(place, outcomes, {})

    def _cleaned(self) -> Namespace:
        """The last state, with whatever was overwritten by accident put back."""
        own = {name: value for name, value in self._code.items() if _is_own(value)}
        names = {**self._final, **self._code}
        unshadowed = {name: value for name, value in names.items() if not hasattr(builtins, name)}
        return {**unshadowed, **_copied(self._given, self._shell.user_ns_hidden), **own}

    async def _recomputed(self, name: str, cell: int) -> list[Outcome]:
        self._switch_to(self._cleaned())
        self._names.pop(name, None)
        for source in self._cells.get(cell, {}).values():
            with self._step(name):
                await self._shell.execute(source)
        return self._probes[name].run(self._names.get(name))

    @contextmanager
    def _step(self, step: str) -> Iterator[None]:
        """Undo what a step does to the process."""
        self._journal.begin(step)
        self._journal.new_streams()
        depth, modules = sys.getrecursionlimit(), self._modules
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                yield
            finally:
                for module, names in modules:
                    module.__dict__.update(names)
                self._names.update({**self._of_ipython, **self._names, "__name__": "__main__"})
                sys.setrecursionlimit(depth)
                sys.settrace(None)
                sys.setprofile(None)
        with suppress(OSError):
            os.chdir(self._folder)


def _is_code(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _is_own(value: Any) -> bool:
    return isinstance(value, type | FunctionType) and value.__module__ == "__main__"


def _copied(names: Namespace, of_ipython: Namespace) -> Namespace:
    copies = dict(names)
    for name, value in names.items():
        if not _is_code(value) and not name.startswith("__") and name not in of_ipython:
            with suppress(Exception):  # a generator or an open file cannot be copied
                copies[name] = copy.deepcopy(value)
    return copies
