"""A grade that has been uploaded is not written again from an export that is out of date."""

import os

import pytest

from course_tools.classroom.entering import SITTING

CLASS = {"one_11_901_w.ipynb": 20, "two_12_902_w.ipynb": 9}
EXPORT = "Student,ID,Ward (7)\nOne,11,{}\nTwo,12,{}\nThree,13,\nFour,14,\n"
BLANK = EXPORT.format("", "")
THREE, FOUR = {"three_13_903_w.ipynb": 7}, {"four_14_904_w.ipynb": 4}


@pytest.fixture
def week(desk):
    desk.grade(CLASS, export=BLANK)
    return desk


def test_a_later_run_writes_only_what_is_new(week):
    week.grade(THREE)
    assert week.upload() == {"13": "7"} and "not uploaded the other 2" in week.said
    week.grade(FOUR)
    assert week.upload() == {"13": "7", "14": "4"}
    week.grade(export=EXPORT.format(25, ""))
    assert week.upload() == {"12": "9", "13": "7", "14": "4"}


def test_a_run_that_changes_nothing_leaves_the_upload_as_it_is(week):
    before = week.files()
    week.now += 2 * SITTING
    week.grade()
    assert week.files() == before


def test_settling_adds_to_the_upload_in_the_same_sitting_only(week):
    week.settle("Three", "--points", 1)
    assert week.upload() == {"11": "20", "12": "9", "13": "1"}
    week.now += 2 * SITTING
    week.settle("Two", "--points", 10)
    assert week.upload() == {"12": "10"}


def test_a_grade_that_goes_back_to_the_exports_is_written(week):
    week.grade({"one_11_905_w.ipynb": 31}, export=EXPORT.format(20, 9))
    assert week.upload() == {"11": "31"}
    week.now += 2 * SITTING
    week.settle("One", "--points", 20)
    assert week.upload() == {"11": "20"}


def test_last_weeks_export_is_not_fresh_for_being_named_again(week):
    export = week.folder / "export.csv"
    os.utime(export, (week.now - 60, week.now - 60))
    week.now += 2 * SITTING
    week.grade(THREE, "--gradebook", export)
    assert week.upload() == {"13": "7"}
    week.now += 2 * SITTING
    os.utime(export, (week.now, week.now))  # exported again, and nothing had been uploaded
    week.grade(None, "--gradebook", export)
    assert week.upload() == {"11": "20", "12": "9", "13": "7"}


def test_a_plain_table_stays_whole(desk):
    table = "Name,Mark\nOne,{}\nTwo,{}\n"
    desk.grade({"One.ipynb": 20}, "--column", "Mark", export=table.format("", ""))
    desk.grade({"Two.ipynb": 9})
    assert desk.read("gradebook.csv") == table.format(20, 9)
