"""A student keeps their paper from one class list to the next, and nobody shares one."""

from pathlib import Path

import pytest

from course_tools.classroom import assigning_papers
from course_tools.errors import UserError
from course_tools.students import Student


def assigned(lines, papers=None):
    """Each line is a name, and then any ids after slashes."""
    cells = [line.split("/") for line in lines]
    students = [Student(name, name, aliases=tuple(ids)) for name, *ids in cells]
    return assigning_papers.assign_papers(students, papers or {}, Path("class.csv"))


@pytest.mark.parametrize(
    ("first", "second", "papers"),
    [
        (["A B/1/ab"], ["B, A/ab"], ["A B"]),
        (["A B/1"], ["B, A/a@example.org"], ["A B"]),
        (["A B/1", "C D/2"], ["C D/71", "A B/72", "E F/73"], ["C D", "A B", "E F"]),
        (["A B"], ["A B/1", "A B/2"], ["A B", "A B 2"]),
        (["A B/1"], ["A C/1"], ["A B"]),
        (["A B/1"], ["A B/2", "A B/1"], ["A B 2", "A B"]),
        (["A B/1", "C D/2"], ["A B/3"], ["A B 3"]),
        (["C D/1", "E F/2"], ["A B/1", "C D/2", "E F/3"], ["A B", "C D", "E F"]),
        (["A B/1", "C D/2"], ["E F/1", "G H/2"], ["E F", "G H"]),
        (["A B/1/Medicine", "A B/2/Medicine"], ["A B/Medicine/2"], ["A B 2"]),
    ],
    ids=[
        "fewer ids",
        "another kind of id",
        "other numbers",
        "ids at last",
        "a new name",
        "a namesake joins",
        "a namesake comes late",
        "numbered afresh",
        "another section",
        "a cell that namesakes share",
    ],
)
def test_a_second_list(first, second, papers):
    assert list(assigned(second, assigned(first))) == papers


def test_namesakes_whose_ids_have_changed_are_not_guessed_at():
    with pytest.raises(UserError, match="More than one student is called A B"):
        assigned(["A B/a@example.org", "A B/b@example.org"], assigned(["A B/1", "A B/2"]))


@pytest.mark.parametrize("name", ["Student {}", "Same Name"])
def test_the_work_grows_in_step_with_the_class(name, monkeypatch):
    calls = []
    for function in ("agree", "folded", "rotations"):
        original = getattr(assigning_papers, function)
        counted = lambda *texts, call=original: calls.append(1) or call(*texts)  # noqa: E731
        monkeypatch.setattr(assigning_papers, function, counted)

    def work(size):
        calls.clear()
        lines = [f"{name.format(number)}/Medicine/{number}" for number in range(size)]
        papers = assigned(lines)
        assert len(papers) == size and list(assigned(lines, papers)) == list(papers)
        return len(calls)

    assert work(300) < 11 * work(30)
