import json
from functools import partial

import nbformat
import pytest
from places import WARD

from course_tools.authoring import exercises
from course_tools.errors import UserError

write_exercise = partial(exercises.write_exercise, private=False)


def edited(folder, old, new):
    text = WARD.read_text(encoding="utf-8")
    old, new = (json.dumps(each)[1:-1] for each in (old, new))
    assert old in text
    (folder / WARD.name).write_text(text.replace(old, new), encoding="utf-8")
    return folder / WARD.name


def test_exercise_is_a_valid_notebook_and_the_same_each_time(tmp_path):
    write_exercise(WARD, tmp_path)
    first = (tmp_path / WARD.name).read_bytes()
    write_exercise(WARD, tmp_path)
    assert (tmp_path / WARD.name).read_bytes() == first
    nbformat.validate(json.loads(first))


def test_exercise_that_was_only_run_follows_its_solution(tmp_path):
    exercise = tmp_path / "out" / WARD.name
    write_exercise(WARD, exercise.parent)
    notebook = nbformat.read(exercise, 4)
    notebook.cells[-1].outputs = [nbformat.v4.new_output("stream", text="Score: 0")]
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(notebook, exercise)
    write_exercise(edited(tmp_path, "A small set", "A tiny set"), exercise.parent)
    assert "A tiny set" in exercise.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "work",
    [
        lambda text: text.replace("robust = ...", "robust = 1"),
        lambda text: text.replace("## Your score", "My notes"),
        lambda text: text[:-50],
    ],
    ids=["an answer", "a note", "a damaged file"],
)
def test_work_is_never_overwritten(tmp_path, work):
    exercise = tmp_path / WARD.name
    write_exercise(WARD, tmp_path)
    worked = work(exercise.read_text(encoding="utf-8")).encode()
    exercise.write_bytes(worked)
    with pytest.raises(UserError, match="has been worked in"):
        write_exercise(WARD, tmp_path)
    assert exercise.read_bytes() == worked


def test_solution_is_never_overwritten_by_its_exercise(tmp_path):
    with pytest.raises(UserError, match="left as it is"):
        write_exercise(edited(tmp_path, "A small", "A tiny"), tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(16 points)", "(6 points)", "must name robust and say"),
        ('options="AB"', 'options="ABC"', "every wrong option needs a hint"),
        ("task.mistake(3,", "task.mistake(7,", "the mistake 7 is judged"),
        ("task.mistake(3,", "task.also_right(8)\ntask.mistake(3,", "also_right 8 fails"),
        ("return sum(y - p)", "return np.mean(p - y)", "no case shows the bug"),
        ('Task("robust"', 'Task("sturdy"', "no cell .* defines sturdy"),
        ('ward["stays"].mean()', "bias(0, ward)", "see only the given cells"),
        ("len(first) == n // 2", "len(first) == n", "breaks its own property"),
        ('"""The median absolute error."""', "pass", "with a docstring"),
        ('"numpy.median"', '"numpy.sort"', "calls numpy.sort"),
        ('ward["stays"].mean()', "object()", "gives an object of type object, which cannot be"),
        ("return sum(p - y) / len(y)", "return 1, len", "an object of type builtin_function"),
        ("return sum(p - y) / len(y)", "print(y)", "gives None, which cannot be compared"),
        ('robust = "B"', "robust = ", "ward.ipynb, cell .*SyntaxError"),
    ],
)
def test_faulty_solution_is_refused_with_the_cause(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        write_exercise(edited(tmp_path, old, new), tmp_path / "out")
    assert not (tmp_path / "out").exists()
