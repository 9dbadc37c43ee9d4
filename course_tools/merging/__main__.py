"""The program that git runs: `python -m course_tools.merging BASE OURS THEIRS PATH`."""

import sys
from pathlib import Path

from course_tools.merging.driver import CONFLICT, merge_file


def main(base: Path, ours: Path, theirs: Path, path: Path) -> int:
    """Write the result over `ours`, and return the exit status."""
    try:
        merged, conflicts = merge_file(path, [base, ours, theirs])
    except ValueError as error:
        print(f"course: {path} is merged line by line, because {error}", file=sys.stderr)
        return 1
    ours.write_bytes(merged)
    return CONFLICT if conflicts else 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
