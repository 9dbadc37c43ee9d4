"""Start JupyterLab on a student's copy of the course."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from jupyterlab.labapp import LabApp

from course_tools.edition.contents import START_PAGE

_SETTINGS = {
    "ServerApp.root_dir": ".",
    "LabApp.default_url": f"/lab/tree/{START_PAGE}",
}


def launch(folder: Path, options: Sequence[str]) -> None:
    # So that `course` in JupyterLab's terminal is the course's, with no environment to activate.
    _put_first("PATH", Path(sys.executable).parent)
    # Autosave every few seconds: File → Shut Down does not save.
    _put_first("JUPYTER_CONFIG_PATH", Path(__file__).with_name("lab_settings"))
    os.chdir(folder)
    settings = dict(_SETTINGS)
    if sys.platform != "win32":  # never a login shell, which may reset PATH
        shell = {"shell_command": [os.environ.get("SHELL") or "sh"]}
        settings["ServerApp.terminado_settings"] = repr(shell)
    given = {option.lstrip("-").partition("=")[0] for option in options}
    ours = [f"--{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.launch_instance(argv=[*ours, *options])


def _put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
