import pytest

import course_tools
from course_tools.runner.fingerprint import fingerprint


@pytest.mark.parametrize(
    ("file", "matters"), [("runner/limits.py", True), ("publishing/site.py", False)]
)
def test_only_a_change_to_grading_changes_the_fingerprint(file, matters, tmp_path, monkeypatch):
    monkeypatch.setattr(course_tools, "__path__", [str(tmp_path)])
    (tmp_path / file).parent.mkdir()
    found = []
    for code in ("LIMIT = 1", "LIMIT = 2", "LIMIT = 1"):
        (tmp_path / file).write_text(code)
        found.append(fingerprint.__wrapped__())
    assert found[0] == found[2] and (found[0] != found[1]) == matters
