"""Which statements an answer may rest on. In doubt, it rests on them."""

import ast
import builtins
import re
from collections import defaultdict
from typing import NamedTuple

from course_tools.syntax import bound_names

_MAY_DEFINE_ANYTHING = re.compile(r"import +\*|\.run_(?:line|cell)_magic\(|\bexec\(")
_MAY_CHANGE_ANYTHING = re.compile(r"\b(?:del|global|globals|vars|setattr|builtins|__dict__)\b")
_ALWAYS_THERE = {*vars(builtins), "get_ipython", "display"}


class _Step(NamedTuple):
    source: str
    defines: set[str]
    changes: set[str]  # as `table` in `table["x"] = 1` or `table.update(...)`
    reads: set[str]
    is_code: bool  # a function or an import, and no data


class Dependencies:
    def __init__(self) -> None:
        self._steps: dict[str, _Step] = {}
        self._imported: set[str] = set()
        self._is_plain = True  # whether the text shows all that happens to names and libraries
        self._set_by: dict[str, set[str]] = defaultdict(set)  # the globals, by function

    def add(self, step: str, source: str, tree: ast.stmt) -> None:
        defines, changes, reads, local, shared = bound_names(tree), set(), set(), set(), set()
        for node in ast.walk(tree):
            match node:
                case ast.Name(name, ast.Load()):
                    reads.add(name)
                case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name):
                    local.add(name)
                case ast.Global(names):
                    shared.update(names)
                case ast.alias(name, alias):
                    self._imported.add(alias := alias or name.partition(".")[0])
                    (local if isinstance(tree, ast.FunctionDef) else defines).add(alias)
                case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    changes.add(_root(node))
                    self._is_plain &= _root(node) not in self._imported
                case ast.Expr(ast.Call(ast.Attribute() as method)):
                    changes.add(_root(method))
        if isinstance(tree, ast.FunctionDef):
            reads -= local - shared
            self._set_by[tree.name] = shared | changes - local
            changes = set()
        else:
            reads -= local - defines
            changes = changes.union(*(self._set_by.get(name, ()) for name in reads))
        if _MAY_DEFINE_ANYTHING.search(source) or _MAY_CHANGE_ANYTHING.search(source):
            self._is_plain = False
        is_code = isinstance(tree, ast.FunctionDef | ast.Import | ast.ImportFrom)
        self._steps[step] = _Step(source, defines, changes - self._imported, reads, is_code)

    def of(self, name: str) -> list[str]:
        """The steps that define or change the name, and those that they rest on."""
        names = self._names_behind(name)
        known = _ALWAYS_THERE.union(*(step.defines for step in self._steps.values()))
        return [
            place
            for place, step in self._steps.items()
            if names & (step.defines | step.changes)
            or (names - known and _MAY_DEFINE_ANYTHING.search(step.source))
        ]

    def are_redefined(self, name: str) -> bool:
        """Whether something that the answer uses is not the same all through the notebook."""
        return any(
            len(
                {
                    step.source
                    for step in self._steps.values()
                    if used in step.defines | step.changes
                }
            )
            > 1
            for used in self._names_behind(name) - {name}
        )

    def stands_alone(self, name: str) -> bool:
        """Whether the answer is written once, and uses only code that is written once too."""
        steps = [self._steps[place] for place in self.of(name)]
        helpers = [step for step in steps if name not in step.defines]
        return (
            self._is_plain
            and len(steps) == len(helpers) + 1
            and all(step.is_code and not step.defines & _ALWAYS_THERE for step in helpers)
            and not self.are_redefined(name)
        )

    def _names_behind(self, name: str) -> set[str]:
        reads = defaultdict(list)
        for step in self._steps.values():
            for each in step.defines | step.changes:
                reads[each].append(step.reads)
        names, unseen = {name}, [name]
        while unseen:
            new = set().union(*reads[unseen.pop()]) - names
            names |= new
            unseen += new
        return names


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
