"""Choose the libraries to import before any cell runs, so that no statement is timed for them."""

import ast
from collections.abc import Iterable

from course_tools.runner.scheme import Scheme, Work

# Each is imported if a notebook mentions the word.
_SLOW_IMPORTS = {
    "course_utils": "course_utils.metrics",
    "matplotlib": "matplotlib.pyplot",
    "plots": "course_utils.plots",
    "scipy": "scipy.stats",
    "sklearn": "sklearn.metrics",
}


def modules_to_preload(schemes: Iterable[Scheme], works: Iterable[Work]) -> list[str]:
    """List what the given cells import, and the slow libraries that the students use."""
    modules = {"pandas"}
    for scheme in schemes:
        for node in ast.walk(ast.parse("\n".join(scheme.given))):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module)
                # What is imported from a package may be a module too. If not, nothing is lost.
                modules.update(f"{node.module}.{alias.name}" for alias in node.names)
    for work in works:
        code = "\n".join(work.code)
        modules.update(module for word, module in _SLOW_IMPORTS.items() if word in code)
    return sorted(modules)
