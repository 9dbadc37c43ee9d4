"""Turning the bytes of a saved file into text."""

import math
from typing import NamedTuple

import charset_normalizer

# Windows-1252, which is Excel's plain CSV, comes last because almost any bytes are valid in it.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class Decoded(NamedTuple):
    """A file's text, without its byte order mark. `text.encode(encoding)` gives the file back."""

    text: str
    encoding: str


def decode(content: bytes) -> Decoded | None:
    """Return the text of a UTF-8, UTF-16 or Windows-1252 file, or None if it holds no text.

    >>> decode(b"Zo\\xeb")
    Decoded(text='Zoë', encoding='cp1252')
    """
    # The library's own ranking favours what looks like prose, which a table of numbers does not.
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    reading = min(readings, key=lambda found: _ENCODINGS.index(found.encoding), default=None)
    if reading is None or "\0" in str(reading):
        return None
    if reading.encoding == "utf_8" and reading.bom:
        return Decoded(str(reading), "utf_8_sig")
    return Decoded(str(reading), reading.encoding)
