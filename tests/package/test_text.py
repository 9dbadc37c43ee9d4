"""Short files in each encoding give their text, and can be written back byte for byte."""

import pytest

from course_utils._text import decode

TEXTS = [
    "",
    "é",
    "a,b\n1,2\n",
    "a,b\nü,1\n",
    "a,b\n1,ÉÈÀ\n",
    "Name\r\nO’Neil\r\n",
    "outcome,risk,µg/L,°C,±,€\n1,0.2\n",
    "outcome;risk\n" + "1;0,25\n" * 5000 + "0;0,5;Zoë\n",
    "coding: latin-1\nZoë\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_is_read_and_can_be_written_back(text, encoding):
    content = text.encode(encoding)
    decoded = decode(content)
    assert decoded.text == text
    assert decoded.text.encode(decoded.encoding) == content


@pytest.mark.parametrize("content", [b"PK\x03\x04\x14\x00\x00\x00", b"\x89PNG\r\n\x1a\n\x00\x81"])
def test_other_files_hold_no_text(content):
    assert decode(content) is None
