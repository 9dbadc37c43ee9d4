"""The life of a kernel's process: confine it, then answer the grader one cell at a time."""

import asyncio
import json
import os
import random
import sys
import tempfile
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from course_tools.runner import sandbox
from course_tools.runner.kernel import guards
from course_tools.runner.kernel.as_jupyter import AsJupyter
from course_tools.runner.kernel.journal import Journal
from course_tools.runner.kernel.lenient import Lenient
from course_tools.runner.kernel.shell import the_shell
from course_tools.runner.sandbox import Confinement, readable
from course_utils.grading._probe import Probe, describe


def prepare(confinement: Confinement, scratch: Path) -> Confinement:
    """Do once, in the launcher, what every kernel needs."""
    the_shell()
    scratch.chmod(0o711)  # another user has to get through to its own folder
    allowed = readable.paths([*confinement.hidden, str(scratch)])
    if confinement.landlock_version:
        # The checkout cannot be listed in the sandbox, so programs find the packages through links.
        (links := scratch / "packages").mkdir()
        for package in readable.PACKAGES:
            (links / package.name).symlink_to(package)
        sys.path[:] = [str(links), *filter(readable.is_library, sys.path)]
        os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
        allowed.append(str(links))
    return replace(confinement, readable=allowed)


def serve(connection: Connection, folder: str, confinement: Confinement) -> None:
    try:
        journal = Journal(connection)
        try:
            _move_in(connection, folder, confinement, journal)
        except Exception as error:
            connection.recv_bytes()
            journal.tell("error", f"the kernel could not be set up: {describe(error)}")
        else:
            asyncio.run(_answer(connection, journal))
    finally:
        os._exit(0)


def _move_in(
    connection: Connection, folder: str, confinement: Confinement, journal: Journal
) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    if sys.platform != "win32":
        os.setsid()  # so that whatever the student starts can be ended along with the kernel
        os.closerange(3, connection.fileno())  # the launcher's pipes
        os.closerange(connection.fileno() + 1, 2**16)
        os.register_at_fork(after_in_child=connection.close)
    fonts = {path.name: path.read_bytes() for path in Path().glob("fontlist*.json")}
    shell = the_shell()
    guards.limit_resources()
    sandbox.enter(confinement, folder)
    for name, content in fonts.items():  # Matplotlib would take seconds to list them again
        Path(folder, name).write_bytes(content)
    for name in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR", "PIP_TARGET"):
        os.environ[name] = folder
    tempfile.tempdir = None
    os.mkdir(work := os.path.join(folder, "work"))  # so that `../` is the student's own too
    os.chdir(work)
    sys.dont_write_bytecode = True
    sys.path.insert(0, "")
    shell.move_in(folder, journal, runs_commands=bool(confinement.landlock_version))
    _seed_globals()
    guards.watch(folder, confinement, journal)


async def _answer(connection: Connection, journal: Journal) -> None:
    """The metadata of a cell name the method that it is for, and hold its arguments."""
    loads, dumps = json.loads, json.dumps  # student code may replace them
    run: Any = None
    while True:
        source, metadata = loads(connection.recv_bytes())
        try:
            if (action := metadata.pop("do")) == "set_up":
                probes = {each["name"]: Probe(**each) for each in metadata.pop("probes")}
                run = (Lenient if metadata.pop("lenient") else AsJupyter)(journal, probes)
            arguments = [source] if action == "run_cell" else []
            journal.tell("report", dumps(await getattr(run, action)(*arguments, **metadata)))
        except Exception as error:
            journal.tell("error", describe(error))
        await asyncio.sleep(0)  # tasks that a cell has started go on, as in Jupyter


def _seed_globals() -> None:
    """With this a run repeats exactly, even if the student's code draws without a seed."""
    fresh_generator = np.random.default_rng
    seeds = random.Random(0)

    def default_rng(seed: Any = None) -> np.random.Generator:
        return fresh_generator(seeds.getrandbits(64) if seed is None else seed)

    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    np.random.default_rng = default_rng
