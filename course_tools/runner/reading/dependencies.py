"""Find the statements that an answer may rest on. In doubt, it rests on them."""

import ast
import builtins
import re
from collections import defaultdict
from typing import NamedTuple

from course_tools.runner.reading.statements import Place
from course_tools.syntax import bound_names

_MAY_DEFINE_ANYTHING = re.compile(r"import +\*|\.run_(?:line|cell)_magic\(|\bexec\(")
_ALWAYS_THERE = {*vars(builtins), "get_ipython", "display"}


class _Effect(NamedTuple):
    """What one statement does with the notebook's names."""

    source: str
    defines: set[str]
    changes: set[str]  # as `table` in `table["x"] = 1` or `table.update(...)`
    reads: set[str]

    @property
    def touches(self) -> set[str]:
        return self.defines | self.changes


class Dependencies:
    """The statements of a notebook, linked by the names that they use."""

    def __init__(self) -> None:
        self._effects: dict[Place, _Effect] = {}
        self._imported: set[str] = set()
        self._changed_by: dict[str, set[str]] = {}  # by function, the globals that it changes

    def add(self, place: Place, source: str, tree: ast.stmt) -> None:
        """Take in the notebook's next statement."""
        is_function = isinstance(tree, ast.FunctionDef)
        defines = bound_names(tree)
        reads: set[str] = set()
        changes: set[str] = set()
        local: set[str] = set()
        declared_global: set[str] = set()
        for node in ast.walk(tree):
            match node:
                case ast.Name(name, ast.Load()):
                    reads.add(name)
                case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name):
                    local.add(name)
                case ast.Global(names):
                    declared_global.update(names)
                case ast.alias(module, alias):
                    name = alias or module.partition(".")[0]
                    self._imported.add(name)
                    (local if is_function else defines).add(name)
                case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    changes |= _root(node)
                case ast.Expr(ast.Call(ast.Attribute() as method)):
                    changes |= _root(method)
        if isinstance(tree, ast.FunctionDef):  # it changes nothing until it is called
            reads -= local - declared_global
            self._changed_by[tree.name] = declared_global | (changes - local)
            changes = set()
        else:
            reads -= local - defines
            changes = changes.union(*(self._changed_by.get(name, ()) for name in reads))
        self._effects[place] = _Effect(source, defines, changes - self._imported, reads)

    def of(self, name: str) -> list[Place]:
        """List the statements that define or change a name, and those that they rest on."""
        names = self._names_behind(name)
        known = _ALWAYS_THERE.union(*(effect.defines for effect in self._effects.values()))
        has_unknown = not names <= known
        return [
            place
            for place, effect in self._effects.items()
            if names & effect.touches
            or (has_unknown and _MAY_DEFINE_ANYTHING.search(effect.source))
        ]

    def are_redefined(self, name: str) -> bool:
        """Whether something that an answer uses is not the same all through the notebook."""
        for used in self._names_behind(name) - {name}:
            sources = {each.source for each in self._effects.values() if used in each.touches}
            if len(sources) > 1:
                return True
        return False

    def _names_behind(self, name: str) -> set[str]:
        reads: dict[str, set[str]] = defaultdict(set)
        for effect in self._effects.values():
            for each in effect.touches:
                reads[each] |= effect.reads
        names = {name}
        unseen = [name]
        while unseen:
            new = reads[unseen.pop()] - names
            names |= new
            unseen += new
        return names


def _root(node: ast.expr) -> set[str]:
    """Give the name that a chain such as `table.loc[0]` starts from, if it starts from one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
