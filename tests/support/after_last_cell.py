"""A test that goes on in a lecture's kernel, so that no lecture has to run twice."""

from pathlib import Path

import pytest


class AfterLastCell(pytest.Item):
    def runtest(self):
        code = (
            f"import pathlib, sys; sys.path.append({str(Path(__file__).parent)!r})\n"
            f"import move_sliders; move_sliders.check(pathlib.Path({str(self.path)!r}))"
        )
        client = self.parent.kernel.kc
        reply = client.execute_interactive(code, timeout=300, output_hook=lambda _: None)["content"]
        if reply["status"] != "ok":
            pytest.fail("\n".join(reply["traceback"]), pytrace=False)

    def reportinfo(self):
        return self.path, 0, f"{self.path.name}::{self.name}"
