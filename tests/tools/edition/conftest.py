import pytest
from own_edition import copy_material


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A lecturer's notebooks and exercises, which `course` takes for the course."""
    root = tmp_path / "checkout"
    copy_material(root)
    monkeypatch.setattr("course_tools.paths.material", lambda: root)
    return root
