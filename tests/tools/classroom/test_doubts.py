"""A grade that cannot be trusted waits for the instructor, and one that changes is listed."""

import json

import pytest
from places import WARD

EXPORT = "Student,ID,Ward (7)\nOne,11,\nTwo,12,\nThree,13,\n"
MENDED = WARD.read_bytes().replace(b"That is a sum", b"You gave a sum")
CLASS = {"one_11_901_w.ipynb": 30, "two_12_902_w.ipynb": 20, "three_13_903_w.ipynb": 31}
SCORES = {"one": 30, "two": 20, "three": 31}


def other_set(content):
    for task in (b"typical_error", b"bias", b"halves", b"mean_stay", b"robust"):
        content = content.replace(task, task + b"2")
    return content.replace(b"= SelfCheck(", b"= dict(")  # those checks were the first set's


def test_other_checks_and_a_lost_task_are_a_review(desk):
    files = {name: desk.with_other_checks(desk.work(score)) for name, score in CLASS.items()}
    assert desk.grade(files, export=EXPORT) == {"one": "review", "two": "review", "three": 31}
    assert desk.upload() == {"13": "31"} and "--solutions" in desk.said
    assert "something else in bias" in desk.table()[0]["note"]
    accept_twos_score = desk.offered()[-1]
    assert desk.settle("one", "--task", "bias", "--points", 1)["one"] == 31
    assert desk.course(*accept_twos_score) == {"one": 31, "two": 20, "three": 31}


@pytest.mark.parametrize("folder", ["private", "moved"])
def test_a_mended_solution_sends_nobody_to_review(desk, folder):
    desk.grade(CLASS, "--solutions", desk.write("private/ward.ipynb", WARD.read_bytes()).parent)
    mended = desk.write(f"{folder}/ward.ipynb", MENDED).parent
    assert desk.grade(None, "--solutions", mended) == SCORES
    assert desk.grade({"four_14_904_w.ipynb": 7}) == SCORES | {"four": 7}
    assert "another version" not in desk.said


@pytest.mark.parametrize("is_early", [False, True], ids=["fitted nobody", "fitted one"])
def test_the_checks_of_a_folder_that_was_named_by_mistake_are_not_trusted(desk, is_early):
    private = {name: desk.with_other_checks(desk.work()) for name in CLASS}
    public = {"four_14_904_w.ipynb": 30}
    desk.grade(private | public if is_early else private)
    right = desk.write("private/ward.ipynb", MENDED).parent
    assert desk.grade(private | public, "--solutions", right)["four"] == "review"


@pytest.mark.parametrize(("command", "grade"), [(0, "31"), (1, "0")], ids=["accepted", "refused"])
def test_the_solution_notebook_is_marked_but_not_uploaded_until_settled(desk, command, grade):
    files = {"one_11_901_w.ipynb": WARD.read_bytes(), "two_12_902_w.ipynb": 20}
    assert desk.grade(files, export=EXPORT) == {"one": 31, "two": 20}
    assert desk.upload() == {"12": "20"} and len(desk.returned()) == 1
    assert "Held one: has the marking cells" in desk.said
    offered = desk.offered()
    desk.settle("one", "--comment", "Come and see me.")
    assert "11" not in desk.upload()
    desk.course(*offered[command])
    assert desk.upload() == {"11": grade, "12": "20"} and len(desk.returned()) == 2


def test_a_draft_in_moodle_waits_until_it_is_submitted_or_settled(desk):
    export = "Identifier,Full name,Status,Grade,Maximum Grade\n"
    export += "Participant 1,Student One,{},,31\nParticipant 2,Student Two,{},,31\n"
    draft, submitted = "Draft (not submitted)", "Submitted for grading"
    files = {
        "Student One_1_assignsubmission_file/w.ipynb": 20,
        "Student Two_2_assignsubmission_file/w.ipynb": 9,
    }
    desk.grade(files, export=export.format(draft, draft))
    assert not desk.upload() and not desk.returned() and "a draft in Moodle" in desk.said
    desk.course(*desk.offered()[0])
    assert desk.upload() == {"1": "20"}
    desk.grade(export=export.format(draft, submitted))
    assert desk.upload() == {"1": "20", "2": "9"}


@pytest.mark.parametrize("export", [None, 'Student,ID,Ward (7)\n"One, Student",11,\n'])
def test_a_changed_grade_is_listed_under_the_students_new_name(desk, export):
    desk.grade(desk.write("Student One.ipynb", desk.work(18)))
    assert desk.grade({"onestudent_11_901_w.ipynb": 0}, export=export) == {"onestudent": 0}
    assert "Changed: onestudent (from 18 to 0)" in desk.said


def test_a_namesakes_arrival_hides_no_change_and_invents_none(desk):
    desk.grade({"same_1_7_w.ipynb": 1})
    desk.grade({"same_1_9_w.ipynb": 3, "same_2_8_w.ipynb": 2})
    assert "Changed: same (1) (from 1 to 3)\n" in desk.said


def test_a_change_is_listed_for_a_group_and_for_a_member_who_leaves_it(desk):
    export = "Student,ID,Group,Ward (7)\nOne,11,Team A,\nTwo,12,Team A,\n"
    desk.grade({"teama_11_901_w.ipynb": 20}, export=export)
    desk.grade({"teama_11_902_w.ipynb": 25})
    assert "Changed: teama (from 20 to 25)\n" in desk.said
    desk.grade({"two_12_903_w.ipynb": 9})
    assert "Changed: two (from 25 to 9)\n" in desk.said


@pytest.fixture
def two_sets(desk):
    desk.write("both/ward.ipynb", WARD.read_bytes())
    return "--solutions", desk.write("both/earlier.ipynb", other_set(WARD.read_bytes())).parent


def test_the_right_set_replaces_one_that_was_handed_in_by_mistake(desk, two_sets):
    desk.grade(CLASS | {"two_12_902_w.ipynb": other_set(desk.work(0))}, *two_sets)
    desk.grade({"two_12_905_w.ipynb": 20})
    assert "Changed: two (from 0 in earlier to 20 in ward)" in desk.said
    assert [(row["student"], row["exercise"]) for row in desk.table()] == [
        ("one", "ward"),
        ("three", "ward"),
        ("two", "ward"),
    ]
    assert "0 of 31" not in desk.read("feedback/two.html").replace("20 of 31", "")
    assert "another exercise" not in desk.read("class.html")


def test_another_set_after_the_right_one_costs_no_grade(desk, two_sets):
    desk.grade(CLASS, *two_sets, export=EXPORT)
    later = {"one_11_901_w.ipynb": 30, "two_12_905_w.ipynb": other_set(desk.work(0))}
    desk.course("grade", desk.zip(later), "--out", desk.out)
    assert desk.upload()["12"] == "20"


@pytest.mark.parametrize(
    "notebook",
    [
        {"cells": [], "metadata": 5},
        {"cells": None},
        {"cells": {"a": 1}},
        {"cells": [5]},
        {"cells": [{"source": "1"}]},
        {"cells": [{"cell_type": [], "source": "1"}]},
        {"cells": [{"cell_type": "code", "source": [1]}]},
        {"cells": [{"cell_type": "code", "source": {"a": 1}}]},
        {"cells": [{"cell_type": "code", "source": "\ud800"}]},
        [{}],
    ],
    ids=repr,
)
def test_a_malformed_notebook_is_a_review_of_that_file_only(desk, notebook):
    assert desk.grade({"a.ipynb": 30, "b.ipynb": json.dumps(notebook)}) == {"a": 30, "b": "review"}
