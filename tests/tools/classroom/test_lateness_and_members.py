"""Penalties, extensions, a group member's own decisions, and what each student is then told."""

import pytest
from places import WARD

from course_tools.errors import UserError

EXPORT = "Student,ID,Ward (7)\nPoints Possible,,62\nOne,11,\nTwo,12,\n"
LATE = {"one_LATE_11_901_w.ipynb": 30}
GROUPS = "Student,ID,Group,Ward (7)\nOne,11,Team B,\nTwo,12,Team B,\n"
TEAM = {"teamb_99_901_w.ipynb": 30}


def test_a_penalty_follows_every_later_score(desk):
    desk.grade(LATE, export=EXPORT)
    assert desk.settle("One", "--penalty", "20%") == {"one": 24}
    assert "24 of 31 points: 30 points, less a penalty of 20%" in desk.said
    assert desk.upload() == {"11": "48"}
    page = desk.read("feedback/one.html")
    assert "less a penalty of 20%" in page and "that is 48 of 62" in page
    assert desk.settle("One", "--task", "bias", "--points", 1) == {"one": 24.8}
    assert desk.settle("One", "--points", 10) == {"one": 8}
    assert desk.settle("One", "--penalty", "12,5 %") == {"one": 8.75}
    assert desk.settle("One", "--undo") == {"one": 30}


def test_a_penalty_follows_a_new_notebook_and_the_instructor_is_told(desk):
    desk.grade(LATE)
    desk.settle("one", "--penalty", "50%")
    assert desk.grade({"one_LATE_11_902_w.ipynb": 31}) == {"one": 15.5}
    assert "handed in again after your decision" in desk.said
    assert desk.course(*desk.offered()[0]) == {"one": 15.5} and not desk.offered()


def test_an_extension_ends_the_lateness_and_the_penalty(desk):
    desk.grade(LATE, export=EXPORT)
    desk.settle("One", "--penalty", "20%")
    assert desk.settle("One", "--on-time") == desk.grade(LATE) == {"one": 30}
    assert desk.table()[0]["note"] == "on time, by your decision"
    assert "late" not in desk.read("feedback/one.html") and "Late:" not in desk.read("class.html")


def test_an_extension_can_be_given_before_the_work_comes(desk):
    desk.grade(LATE, export=EXPORT)
    assert desk.settle("Two", "--on-time") == {"one": 30}
    assert "will apply to what comes" in desk.said and "Missing, with no submission" in desk.said
    desk.grade({"two_LATE_12_902_w.ipynb": 31})
    assert desk.table()[1]["note"] == "on time, by your decision" and not desk.offered()


@pytest.mark.parametrize(
    "options",
    [["20"], ["0.2"], ["120%"], ["nan%"], ["5%", "--on-time"], ["5%", "--undo"]],
)
def test_an_unclear_penalty_is_refused(desk, options):
    desk.grade(LATE)
    before = desk.files()
    with pytest.raises(UserError, match="--penalty"):
        desk.settle("one", "--penalty", *options)
    assert desk.files() == before


@pytest.mark.parametrize(
    ("options", "grade"),
    [
        (["--points", 12], "12"),
        (["--points", 0], "0"),
        (["--task", "bias", "--points", 1], "31"),
        (["--penalty", "10%"], "27"),
        (["--comment", "Thank you for leading."], "30"),
    ],
)
def test_a_members_own_decision_goes_on_top_of_the_groups_grade(desk, options, grade):
    desk.grade(TEAM, export=GROUPS)
    desk.settle("Team B", "--comment", "Good work, all.")
    desk.settle("One", *options)
    assert desk.upload() == {"11": grade, "12": "30"}
    page = desk.read("feedback/One.html")
    assert "Repair" in page and "Good work, all." in page
    assert ("leading" in page) == ("--comment" in options)
    assert "leading" not in desk.read("feedback/teamb.html")
    assert "<b>1</b> got the hint" in desk.read("class.html")  # the work is counted once


def test_a_member_with_a_comment_follows_the_groups_next_notebook(desk):
    desk.grade(TEAM, export=GROUPS)
    desk.settle("One", "--comment", "Thank you.")
    desk.grade({"teamb_99_902_w.ipynb": 31})
    assert desk.upload() == {"11": "31", "12": "31"}


def test_a_copier_settled_at_0_sees_no_marks_and_is_not_in_the_class_figures(desk):
    desk.grade({"author.ipynb": 30, "copier.ipynb": 30, "key.ipynb": WARD.read_bytes()})
    desk.settle("copier", "--points", 0, "--comment", "See me.")
    assert "show no tasks" in desk.said and "--penalty 100%" in desk.said
    desk.settle("key", "--points", 5)
    page = desk.read("feedback/copier.html")
    assert "See me." in page and "Repair" not in page + desk.read("feedback/key.html")
    assert {row["student"] for row in desk.table("tasks.csv")} == {"author"}
    assert "<b>1</b> got the hint" in desk.read("class.html")


@pytest.mark.parametrize("cell", ["# prose", "import mine"])
def test_feedback_names_no_partners_file_and_holds_no_word_for_the_instructor(desk, cell):
    desk.grade({"one_11_901_secret-1.ipynb": desk.work(30, cell)}, export=EXPORT)
    desk.settle("Two", "--file", "one_11_901_secret-1.ipynb")
    page = desk.read("feedback/Two.html")
    assert "No grade yet" in page and "bias" in page
    assert not [words for words in ("secret", "needs a look", "repeated upload") if words in page]


def test_scaling_is_mentioned_only_where_the_gradebook_gets_another_number(desk):
    desk.grade(LATE, export=EXPORT.replace("62", "31"))
    assert "Scaled" not in desk.read("feedback/one.html")
