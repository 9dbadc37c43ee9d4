"""gradebook.csv holds every grade of ours that the latest export lacks, and no other."""

import pytest

CLASS = {"one_11_901_w.ipynb": 20, "two_12_902_w.ipynb": 9}
EXPORT = "Student,ID,Ward (7)\nOne,11,{}\nTwo,12,{}\nThree,13,\nFour,14,\n"
THREE = {"three_13_903_w.ipynb": 7}


@pytest.fixture
def week(desk):
    desk.grade(CLASS, export=EXPORT.format("", ""))
    return desk


def test_a_late_notebook_and_a_decision_add_to_the_upload(week):
    assert "gave earlier" not in week.said
    week.grade(THREE)
    assert week.upload() == {"11": "20", "12": "9", "13": "7"} and "gave earlier" in week.said
    week.settle("Four", "--points", 1)
    assert week.upload() == {"11": "20", "12": "9", "13": "7", "14": "1"}


def test_a_fresh_export_leaves_out_what_was_uploaded_or_changed_by_hand(week):
    week.grade(THREE, export=EXPORT.format(25, 9))
    assert week.upload() == {"13": "7"}


def test_a_run_that_changes_nothing_leaves_the_upload_as_it_is(week):
    before = week.files()
    week.grade()
    assert week.files() == before


def test_a_grade_that_goes_back_to_the_exports_is_written(week):
    week.grade({"one_11_905_w.ipynb": 31}, export=EXPORT.format(20, 9))
    assert week.upload() == {"11": "31"}
    week.settle("One", "--points", 20)
    assert week.upload() == {"11": "20"}


def test_a_plain_table_stays_whole(desk):
    table = "Name,Mark\nOne,{}\nTwo,{}\n"
    desk.grade({"One.ipynb": 20}, "--column", "Mark", export=table.format("", ""))
    desk.grade({"Two.ipynb": 9})
    assert desk.read("gradebook.csv") == table.format(20, 9)
