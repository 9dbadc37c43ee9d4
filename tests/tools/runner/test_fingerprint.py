import course_tools
from course_tools.runner.fingerprint import fingerprint


def test_a_corrected_grader_has_another_fingerprint(tmp_path, monkeypatch):
    monkeypatch.setattr(course_tools, "__path__", [str(tmp_path)])
    found = []
    for code in ("LIMIT = 1", "LIMIT = 2", "LIMIT = 1"):
        (tmp_path / "limits.py").write_text(code)
        found.append(fingerprint.__wrapped__())
    assert found[0] == found[2] != found[1]
