"""Pack the edition into the wheel and the sdist, under a version that rises with every build."""

import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RELEASE = "0.2.0"
# pip keeps an installed course of the same version, and a correction may be in no commit.
VERSION = f"{RELEASE}.post{datetime.now(UTC):%Y%m%d%H%M%S}"


class EditionHook(BuildHookInterface):
    """Add the files that students get. An sdist has them, and an editable install needs none."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        try:
            from course_tools import paths
            from course_tools.edition.wheel import write_packed_files
            from course_tools.errors import UserError
        finally:
            sys.path.remove(self.root)

        if version == "editable" and not self.root.isascii():
            # On Windows, Python 3.11 reads a .pth file in the system's code page, which garbles
            # such a path. Hatchling's other kind of editable install keeps it in a module.
            self.build_config.dev_mode_dirs = []
            self.build_config.dev_mode_exact = True

        self.scratch = Path(tempfile.mkdtemp())
        packed = f"course_tools/{paths.PACKED_FOLDER}"
        if Path(self.root, packed).is_dir():
            build_data["force_include"][str(Path(self.root, packed))] = packed
        elif version != "editable":
            try:
                advice = write_packed_files(Path(self.root), self.scratch)
            except UserError as error:
                shutil.rmtree(self.scratch)
                raise SystemExit(f"course: {error}") from None
            for line in advice:
                self.app.display_warning(f"Note: {line}")
            build_data["force_include"][str(self.scratch)] = packed

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch)
