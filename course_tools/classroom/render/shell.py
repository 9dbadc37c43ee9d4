"""Write a command so that it can be pasted into this computer's shell."""

import os
import re
import shlex
from pathlib import Path

IS_WINDOWS = os.name == "nt"


def command_line(*words: str | Path) -> str:
    return " ".join(_quoted(_spelt(word)) for word in words)


def _spelt(word: str | Path) -> str:
    """Keep a path that starts with a dash from being taken for an option."""
    if isinstance(word, Path) and str(word).startswith("-"):
        return os.path.join(os.curdir, word)
    return str(word)


def _quoted(word: str) -> str:
    if not IS_WINDOWS:
        return shlex.quote(word)
    if re.fullmatch(r"(?:--|\.\\)?[^\W\d][\w.:\\/-]*|\d+(?:\.\d+)?", word):
        return word
    # Both of Windows's shells know double quotes, but PowerShell, its default, acts on these.
    if re.search("[$`“”„]", word):
        return "'{}'".format(re.sub("['‘’‚‛]", r"\g<0>\g<0>", word))
    return f'"{word}"'
