"""The program that git runs: `python -m course_tools.merging BASE OURS THEIRS PATH`."""

import subprocess
import sys
from pathlib import Path

from course_tools.errors import UserError
from course_tools.merging.driver import merge_file


def main(base: Path, ours: Path, theirs: Path, path: Path) -> int:
    """Write the result over `ours`, and return 1 if it holds a conflict."""
    try:
        merged, conflicts = merge_file(path, [base, ours, theirs])
    except (UserError, ValueError) as error:
        print(f"course: {path} is merged line by line, because {error}", file=sys.stderr)
        labels = ["-L", "ours", "-L", "base", "-L", "theirs"]
        return int(
            subprocess.run(["git", "merge-file", *labels, ours, base, theirs]).returncode != 0
        )
    ours.write_bytes(merged)
    return int(conflicts)


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
