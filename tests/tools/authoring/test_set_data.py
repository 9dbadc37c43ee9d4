"""A private set reads its data by one path, wherever it runs."""

import zipfile

import pytest
from own_edition import answer, text_of, write, write_own_set
from systems import UNSANDBOXED

from course_tools.authoring.solutions import read_solution
from course_tools.cli import main
from course_tools.data_files import data_named_in


def course(*words):
    return main([str(word) for word in words])


@pytest.mark.parametrize("path", ["data/stays.csv", "../notebooks/data/stays.csv"])
def test_it_is_built_checked_and_graded_with_its_data_alone(path, tmp_path):
    private, handout = tmp_path / "private", tmp_path / "handout"
    write_own_set(private, path)
    write(private / "data/marks.csv", "SECRET")
    write((private / path).resolve(), "days\n3\n4\n")
    assert course("build", "--solutions", private, "--exercises", handout) == 0
    assert "SECRET" not in text_of(handout / "stays.ipynb")
    assert not (handout / "data/marks.csv").exists()
    assert course("check", answer(handout / "stays.ipynb", handout / "answered.ipynb")) == 0

    answer(handout / "stays.ipynb", tmp_path / "in/reads.ipynb")
    answer(
        handout / "stays.ipynb", tmp_path / "in/typed.ipynb", "sum(d for d in (3, 4) if d > limit)"
    )
    others = "len(list(__import__('pathlib').Path('..').rglob('marks.csv')))"
    lists = f"stays()[stays() > limit].sum() + {others}"
    answer(handout / "stays.ipynb", tmp_path / "in/lists.ipynb", lists)
    grade = ["grade", tmp_path / "in", "--solutions", private, "--out", tmp_path / "out"]
    grade += UNSANDBOXED
    for days, typed in [("3\n4", 2), ("3\n5", 0)]:
        write((private / path).resolve(), f"days\n{days}\n")
        assert course(*grade) == 0
        rows = (tmp_path / "out/grades.csv").read_text("utf-8").splitlines()[1:]
        scores = {row.split(",")[0]: row.split(",")[2] for row in rows}
        assert scores == {"lists": "2", "reads": "2", "typed": str(typed)}

    assert course("gradescope", private / "stays.ipynb", "--out", tmp_path / "a.zip") == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as bundle:
        bundle.extractall(tmp_path / "source")
    assert read_solution(tmp_path / "source/solutions/stays.ipynb").data == {
        path: (private / path).read_bytes()
    }


def test_a_file_that_students_would_lack_stops_the_build(tmp_path, capsys, monkeypatch):
    write_own_set(tmp_path, "stays.csv")
    write(tmp_path / "stays.csv", "days\n3\n")
    monkeypatch.chdir(tmp_path)
    assert course("build", "--solutions", ".", "--exercises", "handout") == 1
    assert "A set can read a file in data/" in capsys.readouterr().err


def test_a_file_of_the_courses_does_not_bring_its_private_namesake(tmp_path):
    write_own_set(tmp_path / "private", "../notebooks/data/stays.csv")
    write(tmp_path / "notebooks/data/stays.csv", "days")
    write(tmp_path / "private/data/stays.csv", "days,name")
    data = read_solution(tmp_path / "private/stays.ipynb").data
    assert data == {"../notebooks/data/stays.csv": b"days"}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Read data/a.csv.", ["a.csv"]),
        ("Path('data') / 'a.csv'", ["a.csv"]),
        ("'data/extra.csv', 'data/a.csv.gz'", []),
        ("'data/scans/1.txt'", ["1.txt"]),
        ("f'data/scans/{n}.txt'", ["1.txt", "2.txt"]),
        ("Path('data/scans').iterdir()", ["1.txt", "2.txt"]),
    ],
)
def test_a_set_gets_the_files_that_it_names(text, names, tmp_path):
    for name in ("a.csv", "scans/1.txt", "scans/2.txt"):
        write(tmp_path / name, "")
    assert [path.name for path in data_named_in(text, tmp_path)] == names
