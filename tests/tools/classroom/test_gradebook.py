import csv
import io
import re

import pytest

from course_tools.classroom.lms import read_roster
from course_tools.errors import UserError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (70),Ward (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,15.50,(read only)
"Un, Élève",11,007,one@example.org,A,4.50,{},90.00
"Two, Student",12,008,two@example.org,A,N/A,,
"Three, Student",13,009,three@example.org,A,3.00,,60.00
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 11,Élève Un,one@example.org,Submitted,{},15.50,Yes,"Two
lines"
Participant 12,Student Two,two@example.org,Submitted,,15.50,Yes,-2 for lateness
Participant 13,Student Three,three@example.org,No submission,,15.50,Yes,
"""
BLACKBOARD = """\
Last Name,First Name,Username,Student ID,Total [Total Pts: up to 20 Score] |70,\
Ward [Total Pts: 15.5 Score] |71
Un,Élève,one,007,4.50,{}
Two,Student,two,008,,Needs Grading
Three,Student,three,009,3.00,
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,\
Ward Points Grade <Numeric MaxPoints:15.5 Weight:10>,End-of-Line Indicator
#007,#one,Un,Élève,4.50,{},#
#008,#two,Two,Student,,,#
#009,#three,Three,Student,3.00,,#
"""
GERMAN = (
    MOODLE.replace("Participant ", "Teilnehmer/in")
    .replace("Identifier,Full name", "ID,Vollständiger Name")
    .replace("Maximum Grade", "Bestwertung")
    .replace("Grade", "Bewertung")
)
FRENCH = CANVAS.replace("Points Possible", "Points possibles").replace("read only", "lecture seule")
SPLIT = re.sub(r'(?m)^"(\w+), (\w+)"', r"\1,\2", CANVAS).replace(
    "Student,ID", "LastName,FirstName,ID"
)
SPLIT = SPLIT.replace(",Manual", ",,Manual").replace("Possible,", "Possible,,")
SORTED = re.sub(r"(?m)^(Identifier|Participant \d+),([^,]+)", r"\2,\1", MOODLE)
NAMES = {
    "Canvas": "{squashed}_{id}_90{id}_w.ipynb",
    "Moodle": "{name}_{id}_assignsubmission_file/w.ipynb",
    "Blackboard": "Ward_{login}_attempt_2026-01-02-03-04-05_w.ipynb",
    "Brightspace": "5{id}-7 - {name} - Jan 2, 2026 304 AM - w.ipynb",
}


def download(lms):
    """15 of 31 points, which is 7.5 of 15.5; a review; and someone from another course."""
    people = [
        (dict(name="Élève Un", squashed="unélève", id=11, login="one"), 15),
        (dict(name="Student Two", squashed="twostudent", id=12, login="two"), b"%PDF"),
        (dict(name="stray", squashed="stray", id=99, login="stray"), 31),
    ]
    return {NAMES[lms].format(**person): work for person, work in people}


def european(text):
    out = io.StringIO()
    lines = csv.reader(io.StringIO(text))
    cells = [[c.replace(".", ",") if c[:1].isdigit() else c for c in line] for line in lines]
    csv.writer(out, delimiter=";").writerows(cells)
    return out.getvalue().replace("15.5", "15,5")


@pytest.mark.parametrize(
    ("lms", "export"),
    [
        pytest.param("Canvas", CANVAS, id="Canvas"),
        pytest.param("Canvas", FRENCH, id="French"),
        pytest.param("Canvas", SPLIT, id="two names"),
        pytest.param("Moodle", MOODLE, id="Moodle"),
        pytest.param("Moodle", GERMAN, id="German"),
        pytest.param("Moodle", SORTED, id="columns moved"),
        pytest.param("Blackboard", BLACKBOARD, id="Blackboard"),
        pytest.param("Brightspace", BRIGHTSPACE, id="Brightspace"),
    ],
)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: european(text).encode("utf-8-sig"),
        lambda text: european(text).encode("cp1252"),
        lambda text: ("\ufeff" + european(text).replace(";", "\t")).encode("utf-16-le"),
        lambda text: f"Autumn term\n\n{text}\n".encode(),
    ],
    ids=["as exported", "Windows", "semicolons", "Windows-1252", "UTF-16", "title"],
)
def test_only_the_grade_changes(desk, lms, export, saved):
    desk.grade(download(lms), export=saved(export.format("")))
    _, roster = read_roster("upload", desk.files()["gradebook.csv"], None, "ward")
    assert [roster.value_of(row.grade) for row in roster.rows] == [7.5]
    assert "Filled in 1 of 3 rows" in desk.said and "Unmatched stray" in desk.said
    assert re.search("Not filled in, to review: .*Two", desk.said)
    assert re.search("Missing, with no submission: .*Three", desk.said)


@pytest.mark.parametrize("export", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
@pytest.mark.parametrize("name", ["élève un", "Un_Eleve", "one", "ONE@example.org"])
def test_a_plain_folder_is_matched_by_name_or_login(desk, export, name):
    desk.grade({f"{name}.ipynb": 15}, export=export.format(""))
    assert desk.gradebook() == export.format("7.5")


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("Name,Mark\nÉlève Un,{}\nStudent Two,\n", "un, élève"),
        ("Surname,Forename,Tutor,Mark\nUn,Élève,,{}\nTwo,Student,Élève Un,\n", "Élève Un"),
        (
            "username,email,year,quiz,Mark\nabc1,a@example.org,1,7,{}\nabc2,b@example.org,1,7,\n",
            "abc1",
        ),
        ("Nom,Prénom,Matricule,Mark\nUn,Élève,20261,{}\nTwo,Student,20262,\n", "Élève Un"),
        ("Nom,Prénom,Matricule,Mark\nUn,Élève,20261,{}\nTwo,Student,20262,\n", "20261"),
    ],
)
def test_any_table_of_the_class_is_filled_in(desk, table, name):
    desk.grade({f"{name}.ipynb": 15}, "--column", "mark", export=table.format(""))
    assert desk.gradebook() == table.format(15)


def test_a_canvas_download_goes_into_a_plain_table_by_name_and_never_by_number(desk):
    table = "ID,Name,Mark\n12,Élève Un,{}\n11,Someone Else,\n"
    desk.grade({"unélève_11_901_w.ipynb": 15}, "--column", "Mark", export=table.format(""))
    assert desk.gradebook() == table.format(15)


@pytest.mark.parametrize(
    "files",
    [{"one.ipynb": 1, "Élève Un.ipynb": 2}, {"one/a.ipynb": 1, "one/b.ipynb": "{", "x.ipynb": 1}],
    ids=["two claim one row", "a second notebook is broken"],
)
def test_a_doubtful_row_stays_empty(desk, files):
    desk.grade(files, export=CANVAS.format(""))
    assert desk.gradebook() == CANVAS.format("")
    assert "Not filled in, to review: Un, Élève" in desk.said


@pytest.mark.parametrize(
    ("export", "grade"),
    [
        ("Ward,Student,ID\n15.5,Points Possible,\n{},One,11\n", 7.5),
        ("Student,ID,Ward\nOne,11,{}\n    Points Possible,,15.5\nMean,,3\n", 7.5),
        ("Student,ID,Ward,Quiz\nOne,11,{},3\nMean,,,3\n", 15),
        ("Student,ID,Section,Ward\nOne,11,A,{0}\nOne,11,B,{0}\n", 15),
        ("Student,ID,Notes,Ward\nOne,11," + "x" * 140_000 + ",{}\n", 15),
        ("Student,ID,Notes,Ward\nOne,11,=A1+1,{}\n", 15),
    ],
    ids=["columns moved", "sorted", "a mean below", "two sections", "a huge cell", "a formula"],
)
def test_exports_that_have_been_worked_on(desk, export, grade):
    desk.grade({"one.ipynb": 15}, export=export.format(""))
    assert desk.gradebook() == export.format(grade)


@pytest.mark.parametrize(
    ("titles", "chosen"),
    [
        (["Quiz 1", "ROC curves"], "ROC curves"),
        (["Exercises 5: ROC curves", "Homework 6"], "Exercises 5: ROC curves"),
        (["05_roc_curves"], "05_roc_curves"),
        (["Quiz: ROC curves", "Homework 5"], None),
        (["ROC curves", "Homework 5"], None),
        (["Quiz: ROC curves"], None),
        (["Week 5 attendance"], None),
        (["Homework 5"], None),
        (["ROC curves 2"], None),
        (["Essay"], None),
    ],
)
def test_a_column_is_never_guessed(titles, chosen):
    header = ",".join(f"{title} ({70 + i})" for i, title in enumerate(titles))
    export = f"Student,ID,{header}\nOne,11\n".encode()
    if chosen:
        assert read_roster("x", export, "", "05_roc_curves")[1].title.startswith(f"{chosen} (")
    else:
        with pytest.raises(UserError, match=rf"--column.*{titles[0]} \(70\)"):
            read_roster("x", export, "", "05_roc_curves")
        assert read_roster("x", export, titles[0].upper(), "05_roc_curves")[1].column == 2


@pytest.mark.parametrize(
    ("export", "column", "message"),
    [
        (MOODLE, "", "is from Moodle, but the download is from Canvas"),
        (CANVAS, "Exam", "no one grade column"),
        (CANVAS, "ID", "no one grade column"),
        (CANVAS, "Current Score", "no one grade column"),
        (b"PK\x03\x04", "", "CSV UTF-8"),
        (MOODLE.replace("15.50", "n/a", 1), "", "one plain number"),
        (MOODLE.replace("Maximum Grade", "Scale"), "", "on a scale"),
        (GERMAN.replace("15.50", '"schlecht\ngut"').format("gut"), "", "on a scale"),
        (BLACKBOARD.replace("5 Score", "5 Percentage"), "", "show a score"),
        ("Student,ID,Ward\nOne,11,\n    Points possibles,,10\n", "", "row 3 .*above the students"),
        ("name,grade\nOne,\n", "", "needs --column"),
        ("name,grade\nOne,\n", "name", "no one grade column"),
        ("name,grade\nOne,\n", "Mark", "no column called 'Mark'"),
        ("", "", "lists no students"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_refusals(desk, export, column, message):
    export = export.replace("{}", "") if isinstance(export, str) else export
    with pytest.raises(UserError, match=message):
        desk.grade(download("Canvas"), *["--column", column] * bool(column), export=export)
    assert not desk.out.exists() and not desk.runs


THREE = {"one_11_901_w.ipynb": 20, "two_12_902_w.ipynb": 20, "three_13_903_w.ipynb": 20}
SHORT = "Student,ID,Ward (7)\nOne,11,{}\nTwo,12,{}\nThree,13,{}\n"


def test_what_someone_else_entered_is_kept_until_the_instructor_says_otherwise(desk):
    desk.grade(THREE, export=SHORT.format("", "", ""))
    desk.grade(THREE, export=SHORT.format("EX", 18, 25))
    assert desk.gradebook() == SHORT.format("EX", 18, 25)
    assert "One (has EX, marked 20); Two (has 18, marked 20); Three (has 25" in desk.said
    assert "the one that counts" in desk.read("feedback/two.html")
    desk.grade(None, "--replace", "two")
    assert desk.gradebook() == SHORT.format("EX", 20, 25) and "Two (from 18 to 20)" in desk.said
    desk.grade()
    assert desk.gradebook() == SHORT.format("EX", 20, 25)
    desk.grade(None, "--replace")
    assert desk.gradebook() == SHORT.format("EX", 20, 20)
    desk.grade(None, "--replace", "One")
    assert desk.gradebook() == SHORT.format(20, 20, 20)


def test_our_own_grade_follows_a_new_submission_but_not_once_someone_has_gone_back_to_it(desk):
    desk.grade(THREE, export=SHORT.format("", "", ""))
    desk.grade({"one_11_904_w.ipynb": 31}, export=SHORT.format("20.00", "20.00", "20.00"))
    assert desk.gradebook() == SHORT.format(31, "20.00", "20.00")
    desk.grade(export=SHORT.format(31, 20, 20))
    desk.grade(export=SHORT.format(20, 20, 20))
    assert desk.gradebook() == SHORT.format(20, 20, 20) and "One (has 20, marked 31)" in desk.said


def test_a_grade_in_another_column_is_not_taken_for_ours(desk):
    export = "Student,ID,Ward (7),Retake (8)\nOne,11,{},{}\n"
    desk.grade({"one_11_901_w.ipynb": 20}, export=export.format("", 20))
    desk.grade({"one_11_902_w.ipynb": 31}, "--column", "Retake")
    assert desk.gradebook() == export.format("", 20)


def test_rows_that_take_no_grade_are_left_and_listed(desk):
    desk.grade(THREE, "--replace", "one", export=SHORT.format("N/A", "", ""))
    assert desk.gradebook() == SHORT.format("N/A", 20, 20) and "N/A for them: One" in desk.said
    desk.out = desk.folder / "moodle"
    locked = MOODLE.format("").replace("Yes", "No")
    desk.grade(download("Moodle"), export=locked)
    assert desk.gradebook() == locked and "locked in Moodle: Élève Un" in desk.said


def test_blackboards_placeholder_is_no_grade(desk):
    desk.grade(download("Blackboard"), export=BLACKBOARD.format("Needs Grading"))
    assert desk.gradebook() == BLACKBOARD.format(7.5)


def test_our_grade_follows_a_new_attempt_for_which_blackboard_says_needs_grading(desk):
    export = "Last Name,First Name,Username,Ward [Total Pts: 31 Score] |7\nA,B,ab,{}\nC,D,cd,{}\n"
    file = "HW_{}_attempt_2026-06-0{}-10-00-00_w.ipynb".format
    desk.grade({file("ab", 1): 20, file("cd", 1): 20}, export=export.format("Needs Grading", ""))
    fresh = export.format("Needs Grading(20.00)", "Needs Grading(25.00)")
    desk.grade({file("ab", 2): 31, file("cd", 2): 31}, export=fresh)
    assert desk.gradebook() == export.format(31, "Needs Grading(25.00)")


def test_blackboards_grade_is_scaled_even_if_its_column_was_moved_to_the_front(desk):
    export = "Ward [Total Pts: 62 Score] |7,Username,First Name,Last Name\n{},ab,B,A\n"
    desk.grade({"HW_ab_attempt_2026-06-01-10-00-00_w.ipynb": 20}, export=export.format(""))
    assert desk.gradebook() == export.format(40)
