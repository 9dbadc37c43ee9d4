"""Find the statements that an answer may rest on. In doubt, it rests on them."""

import ast
import builtins
import re
from collections import defaultdict
from typing import NamedTuple

from course_tools.runner.reading.statements import Place
from course_tools.syntax import bound_names

_MAY_DEFINE_ANYTHING = re.compile(r"import +\*|\.run_(?:line|cell)_magic\(|\bexec\(")
_MAY_CHANGE_ANYTHING = re.compile(
    r"\b(?:del|global|globals|locals|vars|eval|setattr|patch|builtins|__dict__|get_ipython)\b"
)
_ALWAYS_THERE = {*vars(builtins), "get_ipython", "display"}


class _Effect(NamedTuple):
    """What one statement does with the notebook's names."""

    source: str
    defines: set[str]
    changes: set[str]  # as `table` in `table["x"] = 1` or `table.update(...)`
    reads: set[str]
    is_code: bool  # a function or an import, which holds no data that a later cell could spoil

    @property
    def touches(self) -> set[str]:
        return self.defines | self.changes


class Dependencies:
    """The statements of a notebook, linked by the names that they use."""

    def __init__(self) -> None:
        self._effects: dict[Place, _Effect] = {}
        self._imported: set[str] = set()
        self._changed_by: dict[str, set[str]] = {}  # by function, the globals that it changes
        self._has_hidden_effects = False  # on names or libraries, which cannot be traced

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
        is_code = isinstance(tree, ast.FunctionDef | ast.Import | ast.ImportFrom)
        self._effects[place] = _Effect(source, defines, changes - self._imported, reads, is_code)
        self._has_hidden_effects |= _may_have_hidden_effects(source, tree)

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

    def stands_alone(self, name: str) -> bool:
        """Whether an answer is written at most once, and uses only code that is written once."""
        effects = [self._effects[place] for place in self.of(name)]
        helpers = [effect for effect in effects if name not in effect.defines]
        return (
            not self._has_hidden_effects
            and len(effects) - len(helpers) <= 1
            and all(each.is_code and each.defines.isdisjoint(_ALWAYS_THERE) for each in helpers)
            and not self.are_redefined(name)
        )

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


def _may_have_hidden_effects(source: str, tree: ast.stmt) -> bool:
    """Any attribute that is set may be a library's, under another name."""
    if _MAY_DEFINE_ANYTHING.search(source) or _MAY_CHANGE_ANYTHING.search(source):
        return True
    attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return any(isinstance(attribute.ctx, ast.Store) for attribute in attributes)


def _root(node: ast.expr) -> set[str]:
    """Give the name that a chain such as `table.loc[0]` starts from, if it starts from one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
