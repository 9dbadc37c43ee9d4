"""What the adapter assumes of nbval's insides."""

import json

import pytest

from course_tools.runner import nbval_adapter
from course_tools.runner.nbval_adapter import Notebook


class Echo:
    def execute(self, source, metadata):
        return "report", json.dumps([source, metadata])


def test_nbval_sends_each_cell_to_our_kernel_and_keeps_what_it_displays():
    notebook = Notebook(Echo())
    assert notebook.run("x = 6", do="one") == ["x = 6", {"do": "one"}]
    assert notebook.run("") == ["", {}]


def test_a_cell_runs_only_through_nbvals_test(monkeypatch):
    monkeypatch.setattr(nbval_adapter.nbval.IPyNbCell, "runtest", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Notebook(Echo()).run("pass")


@pytest.mark.parametrize("marker", ["NBVAL_SKIP", "NBVAL_CHECK_OUTPUT", "NBVAL_RAISES_EXCEPTION"])
def test_markers_in_a_cell_have_no_say(marker):
    assert Notebook(Echo()).run(f"# {marker}") == [f"# {marker}", {}]


def test_an_error_message_fails_the_cell_and_leaves_the_notebook_usable(monkeypatch):
    kernel = Echo()
    notebook = Notebook(kernel)
    with monkeypatch.context() as patch:
        patch.setattr(kernel, "execute", lambda *_: ("error", "KeyError: 7"))
        with pytest.raises(RuntimeError, match="KeyError: 7"):
            notebook.run("pass")
    assert notebook.run("pass") == ["pass", {}]


def test_our_kernels_own_error_comes_out_unchanged(monkeypatch):
    def lost(*_):
        raise EOFError("lost")

    monkeypatch.setattr(Echo, "execute", lost)
    with pytest.raises(EOFError, match="lost"):
        Notebook(Echo()).run("pass")


def test_the_instructors_pytest_settings_play_no_part(monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    monkeypatch.setenv("PYTEST_PLUGINS", "no_such_plugin")
    config = nbval_adapter._session().config
    assert not config.option.nbval_lax and not config.pluginmanager.hasplugin("xdist")
