"""The grader's cells really go through nbval, to a real ipykernel."""

from nbval.plugin import IPyNbCell
from ward import CODE, FULL, LETTER, hand_in, swap

from course_tools.runner.exercise_tests import own_session

SEES_A_REAL_KERNEL = """\
import ipykernel.ipkernel, ipykernel.zmqshell
shell = get_ipython()
stock = (ipykernel.zmqshell.ZMQInteractiveShell, ipykernel.ipkernel.IPythonKernel)
request = shell.kernel.get_parent("shell")
if (type(shell), type(shell.kernel)) == stock and request["msg_type"] == "execute_request":
    robust = "B"
"""


def test_nbval_sends_each_cell_to_ipykernel_as_it_is(grade, tmp_path, monkeypatch):
    sent = []
    runtest = IPyNbCell.runtest
    monkeypatch.setattr(IPyNbCell, "runtest", lambda t: sent.append(t.cell.source) or runtest(t))
    cells = swap(LETTER, SEES_A_REAL_KERNEL)
    (row,) = grade(hand_in(tmp_path / "in", {"one": cells}), tmp_path / "out")
    assert row["score"] == str(FULL)
    assert [source for source in sent if source in cells] == cells[1:]  # less the encoded checks


def test_without_nbval_nothing_is_graded(grade, tmp_path, monkeypatch):
    monkeypatch.setattr(IPyNbCell, "runtest", lambda test: 1 / 0)
    (row,) = grade(hand_in(tmp_path / "in", {"one": CODE}), tmp_path / "out")
    assert (row["status"], row["score"]) == ("review", "")


def test_the_instructors_pytest_settings_play_no_part(monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    monkeypatch.setenv("PYTEST_PLUGINS", "no_such_plugin")
    config = own_session().config
    assert not config.option.nbval_lax and not config.pluginmanager.hasplugin("xdist")
