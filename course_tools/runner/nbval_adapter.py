"""Run cells as nbval's tests, on a kernel of ours. No other module knows nbval.

nbval has no interface for this. Each assumption about its insides has a test in
test_nbval_adapter.py.
"""

import json
import os
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, Protocol
from unittest.mock import patch

import pytest

# nbformat would load this optional checker of web addresses, which takes seconds.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

from nbformat import NotebookNode  # noqa: E402
from nbval import kernel as nbval_kernel  # noqa: E402
from nbval import plugin as nbval  # noqa: E402


class CellFailed(RuntimeError):
    """The grader's own part of a cell raised an error. A student's error is only reported."""


class Kernel(Protocol):
    def execute(self, source: str, metadata: dict[str, Any]) -> tuple[str, str]: ...


def _session() -> pytest.Session:
    """One for all notebooks, which none of the instructor's settings or plugins reach."""
    folder = str(Path(__file__).parent)
    options = ["-c", os.devnull, "--rootdir", folder, "--noconftest", "--assert=plain", "-s"]
    options += ["-p", nbval.__name__, "-pno:legacypath", "-pno:cacheprovider", folder]
    with patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_PLUGINS=""):
        return pytest.Session.from_config(pytest.Config.fromdictargs({}, options))


_SESSION = _session()


class Notebook:
    """A notebook whose next cell may depend on what the last one reported."""

    def __init__(self, kernel: Kernel) -> None:
        self._file = nbval.IPyNbFile.from_parent(_SESSION, path=_SESSION.path / "graded.ipynb")
        self._file.kernel = self._kernel = _BorrowedKernel(kernel)

    def run(self, source: str, **metadata: Any) -> Any:
        """The cell's report. Its `# NBVAL_SKIP` or other markers have no say."""
        cell = NotebookNode(source=source, outputs=[], execution_count=None)
        test = nbval.IPyNbCell.from_parent(
            self._file, name="cell", cell_num=0, cell=cell, options=defaultdict(bool)
        )
        self._kernel.metadata = metadata
        try:
            test.runtest()
        except nbval.NbCellError:
            raise CellFailed(test.test_outputs[-1].evalue) from None
        return json.loads(test.test_outputs[-1].data["text/plain"])


class _BorrowedKernel(nbval_kernel.RunningKernel):
    """Gives nbval a kernel's answer as Jupyter's messages. Time limits are the kernel's affair."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self.metadata: dict[str, Any] = {}

    def execute_cell_input(self, cell_input: str, allow_stdin: bool | None = None) -> str:
        kind, text = self._kernel.execute(cell_input, self.metadata)
        output = ("display_data", {"data": {"text/plain": text}, "metadata": {}})
        error = ("error", {"ename": "Error", "evalue": text, "traceback": []})
        self._messages: dict[str, list[tuple[str, Any]]] = {
            "shell": [("execute_reply", {"status": "error" if kind == "error" else "ok"})],
            "iopub": [
                error if kind == "error" else output,
                ("status", {"execution_state": "idle"}),
            ],
        }
        return "request"

    def get_message(self, stream: str, timeout: float | None = None) -> dict[str, Any]:
        kind, content = self._messages[stream].pop(0)
        return {"msg_type": kind, "content": content, "parent_header": {"msg_id": "request"}}

    def is_alive(self) -> bool:
        return True  # the kernel notices its own death, and knows which step to blame
