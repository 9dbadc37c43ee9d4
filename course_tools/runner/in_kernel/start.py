"""Start ipykernel for grading: confine its process, and then leave it to serve the grader."""

import multiprocessing
import os
import platform
import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from course_tools.data_files import write_data
from course_tools.runner import sandbox
from course_tools.runner.in_kernel import guards, requests, unattended
from course_tools.runner.in_kernel.application import GradingApp, prepared_app
from course_tools.runner.sandbox import Confinement, readable


def prepare(modules: list[str], confinement: Confinement, scratch: Path) -> Confinement:
    """Do once, in the launcher, what every kernel needs."""
    _load(modules)
    scratch.chmod(0o711)  # another user has to get through to its own folder
    allowed = readable.paths([*confinement.hidden, str(scratch)])
    if confinement.is_sandboxed:
        # The checkout cannot be listed in the sandbox, so programs find the packages through links.
        links = scratch / "packages"
        links.mkdir()
        for package in readable.PACKAGES:
            (links / package.name).symlink_to(package)
        sys.path[:] = [str(links), *filter(readable.is_library, sys.path)]
        os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
        allowed.append(str(links))
    return replace(confinement, readable=tuple(allowed))


def serve(
    connection: dict[str, Any],
    folder: str,
    modules: list[str],
    confinement: Confinement,
    data: dict[str, bytes],
) -> None:
    """Live the life of a kernel's process. It listens in `folder`, and has a home inside it."""
    try:
        if sys.platform != "win32":
            os.setsid()  # so that whatever the student starts can be ended along with the kernel
        if multiprocessing.get_start_method() == "fork":
            os.closerange(3, 2**16)  # the launcher's pipes
        else:
            _load(modules)  # only a fork inherits them
        app = _set_up(connection, folder, confinement, data)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # so far, an error reached the instructor
        app.start()
    except Exception as error:
        os.write(2, f"A kernel could not be started: {error!r}\n".encode())
    finally:
        os._exit(0)


def _load(modules: list[str]) -> None:
    """Import the libraries before anything is timed, and before the guards blame the student."""
    prepared_app()  # first, as some libraries ask on import whether they are in a notebook
    requests.import_all(modules)
    # Libraries ask for these. Python may start a program to find them, and then remembers them.
    platform.uname()
    platform.processor()


def _set_up(
    connection: dict[str, Any], folder: str, confinement: Confinement, data: dict[str, bytes]
) -> GradingApp:
    home = os.path.join(folder, "home")
    os.mkdir(home)
    # Matplotlib would take seconds to list the fonts again.
    font_lists = {name: Path(name).read_bytes() for name in os.listdir() if "fontlist" in name}
    app = prepared_app()
    guards.limit_resources()
    sandbox.restrict_files(confinement, home, sockets=folder)
    _move_in(home, font_lists)
    write_data(data, Path.cwd())

    app.listen(connection, home)
    sandbox.restrict_calls(confinement)

    observer = requests.installed().observer
    unattended.replace_shell_commands(app.shell, observer, may_run=confinement.is_sandboxed)
    _seed_globals()
    guards.watch(home, confinement, observer)
    return app


def _move_in(home: str, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        Path(home, name).write_bytes(content)
    for name in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR", "PIP_TARGET"):
        os.environ[name] = home
    tempfile.tempdir = None
    work = os.path.join(home, "work")  # so that `../` is the student's own too
    os.mkdir(work)
    os.chdir(work)
    sys.dont_write_bytecode = True
    sys.path.insert(0, "")


def _seed_globals() -> None:
    """Make a run repeat exactly, even if the student's code draws without a seed."""
    fresh_generator = np.random.default_rng
    seeds = random.Random(0)

    def default_rng(seed: Any = None) -> np.random.Generator:
        return fresh_generator(seeds.getrandbits(64) if seed is None else seed)

    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    np.random.default_rng = default_rng
