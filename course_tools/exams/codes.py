"""The code by which a handed-in paper finds its key.

It stands in the text, which no editor strips. It is a digest of what the student can see anyway,
so it tells nothing, and a paper can never be marked by the key of a different one.
"""

import hashlib
import re
from collections.abc import Iterable

FORMAT = 1

_CODE = re.compile(r"\bPaper code (\d+-[0-9a-f]{12})\b")


def code_of(content: str) -> str:
    """Return the code of the paper that has these statements and data."""
    return f"{FORMAT}-{hashlib.sha256(content.encode()).hexdigest()[:12]}"


def label(code: str) -> str:
    """Return the code as a paper shows it."""
    return f"Paper code {code}"


def codes_in(texts: Iterable[str]) -> set[str]:
    """Return the codes that these cells show."""
    return {code for text in texts for code in _CODE.findall(text)}
