"""Print what a command has to say."""

from collections.abc import Iterable


def say(lines: Iterable[str]) -> None:
    print("\n".join(lines), flush=True)
