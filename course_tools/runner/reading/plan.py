"""Decide which statements the lenient run keeps, and note what each defines."""

import ast
import re
import threading
import warnings
from contextlib import suppress

from course_tools.runner.reading.dependencies import Dependencies
from course_tools.runner.reading.prose import definitions
from course_tools.runner.reading.statements import Statement, statements
from course_tools.runner.scheme import Scheme
from course_tools.syntax import bound_names, marked_name

# Python's parser and its filters of warnings are both shared by all threads.
_ONE_AT_A_TIME = threading.Lock()
# The kernel has a stand-in for the checks. Reading their 100 kB would be a sixth of its work.
_ENCODED_CHECKS = re.compile(r"""(\bself_check = SelfCheck\(\s*"[^"\n]*",\s*")[\w+/=]+""")
_ONLY_CHECKS = re.compile(r"""self_check(?:\.score\(\)|\(["']\w+["']\))""")


class Plan:
    """A step is a statement's place, as "cell.statement", both counted from 0."""

    def __init__(self, scheme: Scheme, code: list[str]) -> None:
        self.code = [_ENCODED_CHECKS.sub(r"\1", source) for source in code]
        self.cells: list[dict[str, str]] = []  # the source of each step that is kept
        self.binds: dict[str, set[str]] = {}  # the tasks that each of those defines
        self.stubs: set[str] = set()
        self.attempted: set[str] = set()
        self.syntax_errors: dict[str, str] = {}  # by task
        self.handed_out: set[int] = set()  # cells whose prints and errors are not the student's
        self.dependencies = Dependencies()
        self._unparsable: set[int] = set()
        self._has_all_given = {source.strip() for source in code}.issuperset(scheme.given)
        self._tasks = {key.probe.name for key in scheme.keys}
        with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
            self._starters = {_behaviour(ast.parse(each).body[0]) for each in scheme.starters}
            for number, source in enumerate(self.code):
                found = statements(source)
                is_marking = marked_name(ast.Module([s.tree for s in found if s.tree], []))
                if is_marking or source.strip() in scheme.given:
                    self.handed_out.add(number)
                steps = {f"{number}.{i}": each for i, each in enumerate(found) if not is_marking}
                self.cells.append(
                    {s: each.source for s, each in steps.items() if self._keeps(s, each)}
                )

    def has_nothing_to_forgive(self, name: str) -> bool:
        """Whether an answer that ran in Jupyter would do just the same in the lenient run."""
        return (
            self._has_all_given and name not in self.stubs and self.dependencies.stands_alone(name)
        )

    def _keeps(self, step: str, statement: Statement) -> bool:
        source, tree, error = statement
        if tree is None:
            self.syntax_errors |= {name: error for name in self._tasks if definitions(name, source)}
            # IPython reports the error, or knows the line, such as `mkdir figures`, as a magic.
            is_first = bool(error) and cell_of(step) not in self._unparsable
            self._unparsable |= {cell_of(step)} if error else set()
            return is_first
        if _ONLY_CHECKS.fullmatch(source):
            return False
        bound: set[str] = set()
        with suppress(RecursionError):  # some trees that parse are too deep to walk
            bound = bound_names(tree) & self._tasks
            # A bug hunt's faulty code never replaces an attempt. Above one it runs, for the
            # repair may call it, or lie in a helper.
            left_below = bound and bound <= self.attempted and _behaviour(tree) in self._starters
            if bound and (_is_blank(tree) or left_below):
                self.stubs |= bound
                return False
            self.dependencies.add(step, source, tree)
        self.binds[step] = bound
        self.attempted |= bound
        return True


def cell_of(step: str) -> int:
    return int(step.partition(".")[0])


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[ast.get_docstring(function) is not None :]


def _behaviour(statement: ast.stmt) -> tuple[str, ...]:
    """A function's name and body, whatever its layout, comments, annotations and docstring."""
    if not isinstance(statement, ast.FunctionDef):
        return (ast.dump(statement),)
    signature = statement.args
    arguments = [argument.arg for argument in signature.args + signature.kwonlyargs]
    settings = [*signature.defaults, *signature.kw_defaults, *statement.decorator_list]
    parts = [ast.dump(each) for each in [*settings, *_body(statement)] if each]
    return (statement.name, *arguments, *parts)


def _is_blank(statement: ast.stmt) -> bool:
    match _body(statement) if isinstance(statement, ast.FunctionDef) else statement:
        case [] | [ast.Pass()]:
            return True
        case [ast.Raise(ast.Name(name) | ast.Call(ast.Name(name), []))]:
            return name == NotImplementedError.__name__
        case (
            [ast.Expr(ast.Constant(value)) | ast.Return(ast.Constant(value))]
            | ast.Assign(value=ast.Constant(value))
            | ast.AnnAssign(value=ast.Constant(value))
        ):
            return value is ...
    return False
