import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from places import FROZEN
from systems import MAIN, OWN_TERMINAL, UNSANDBOXED, press_ctrl_c

WRONG_BIAS = "def bias(y, p): return sum(p - y)"


def folder_of(path, **notebooks):
    path.mkdir(exist_ok=True)
    for name, content in notebooks.items():
        (path / f"{name}.ipynb").write_bytes(content)
    return path


def start(folder, out, *options):
    arguments = [folder, "--out", out, "--solutions", FROZEN / "solutions", "--jobs", 1, *options]
    command = [sys.executable, "-c", MAIN, "grade", *map(str, arguments), *UNSANDBOXED]
    return psutil.Popen(command, text=True, stderr=subprocess.PIPE, **OWN_TERMINAL)


def wait_until(found):
    deadline = time.monotonic() + 300  # only so that a failure ends
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def waiting_kernel(command):
    """The process whose notebook has reached WAITS."""
    for process in reversed(command.children(recursive=True)):
        with suppress(psutil.Error):
            if Path(process.cwd(), "waiting").exists():
                return process
    return None


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def waits_for(path):
    waits = f"while not os.path.exists({str(path)!r}): time.sleep(0.01)"
    return f"import os, time\nopen('waiting', 'x')\n{waits}"


@pytest.mark.parametrize("stop", ["Ctrl-C", "kill"])
def test_a_stopped_run_leaves_no_kernel_and_resumes(tmp_path, grade, answered, capsys, stop):
    child = "import subprocess; subprocess.Popen(['sleep', '600'], start_new_session=True)"
    waiting = answered(child, waits_for(tmp_path / "go"))
    folder = folder_of(tmp_path / "class", a=answered(), b=waiting, c=answered(WRONG_BIAS))
    with start(folder, tmp_path / "out", "--time-limit", 300) as command:
        scratch = Path(wait_until(lambda: waiting_kernel(command)).cwd())
        wait_until(lambda: list(tmp_path.glob("out/records/*.json")))
        family = command.children(recursive=True)
        if stop == "Ctrl-C":
            press_ctrl_c(command)
        else:
            command.kill()
        said = command.communicate()[1]
    if stop == "Ctrl-C":
        assert (command.returncode, said) == (
            130,
            "Stopped. The same command carries on from here.\n",
        )
    wait_until(lambda: all(map(has_ended, family)) and not scratch.exists())

    (tmp_path / "go").touch()
    before = set(psutil.Process().children(recursive=True))
    rows = grade(folder, tmp_path / "out", "--time-limit", 300)
    assert [row["score"] for row in rows] == ["31", "31", "30"]
    assert "2 new or changed" in capsys.readouterr().out
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_kernel_that_is_starved_and_a_launcher_that_is_killed_lose_nothing(tmp_path, answered):
    waits = waits_for(tmp_path / "go")
    folder = folder_of(tmp_path / "class", a=answered(waits))
    with start(folder, tmp_path / "out", "--time-limit", 1) as command:
        kernel = wait_until(lambda: waiting_kernel(command))
        kernel.suspend()
        time.sleep(2.5)
        assert not has_ended(kernel)
        (tmp_path / "go").touch()
        for process in (kernel.parent(), kernel):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        command.communicate()
    assert (tmp_path / "out" / "grades.csv").read_text().splitlines()[1] == "a,ward,31,31,graded,"
