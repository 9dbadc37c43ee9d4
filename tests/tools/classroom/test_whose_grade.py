"""Never the wrong student."""

import pytest

from course_tools.errors import UserError

TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 7308,Student One,Submitted,Team A,{},31
Participant 12,Student Two,Submitted,Team B,{},31
Participant 13,Student Three,Submitted,Team B,{},31
"""
TRANSLATED = TEAMS.replace(TEAMS.splitlines()[0], "ID,Name,Status,Gruppe,Bewertung,Bestwertung")
TEAM_B = {"Team B_7308_assignsubmission_file/w.ipynb": 20}
CANVAS = 'Student,ID,Ward (7)\n"One, Student",1,{}\n"Two, Student",12,{}\n"Three, Student",13,{}\n'


@pytest.mark.parametrize("export", [TEAMS, TRANSLATED], ids=["English", "German"])
def test_a_moodle_groups_grade_and_feedback_go_to_its_members(desk, export):
    assert desk.grade(TEAM_B, export=export.format("", "", "")) == {"Team B": 20}
    assert desk.gradebook() == export.format("", 20, 20)
    assert list(desk.returned()) == [
        "Student Three_13_assignsubmission_file/feedback.html",
        "Student Two_12_assignsubmission_file/feedback.html",
    ]


def test_one_member_can_be_given_a_grade_of_their_own(desk):
    desk.grade(TEAM_B, export=TEAMS.format("", "", ""))
    desk.settle("Student Two", "--points", 5)
    desk.settle("team b", "--task", "bias", "--points", 1)
    assert desk.gradebook() == TEAMS.format("", 5, 21)
    assert "5 of 31" in desk.returned()["Student Two_12_assignsubmission_file/feedback.html"]


def test_without_the_worksheet_no_number_is_trusted_with_moodles_feedback(desk):
    desk.grade(TEAM_B)
    assert not desk.returned() and "feedback.zip needs the export from Moodle" in desk.said


def test_groups_are_refused_where_the_export_does_not_say_who_is_in_them(desk):
    with pytest.raises(UserError, match='id 7308 is that of Student One.*"Group"'):
        desk.grade(TEAM_B, export=TEAMS.replace("Team", "").format("", "", ""))
    with pytest.raises(UserError, match='id 12 is that of Two, Student.*"Group"'):
        desk.grade({"teamb_12_901_w.ipynb": 20}, export=CANVAS.format("", "", ""))


@pytest.mark.parametrize(("group", "lead"), [("Team B", "teamb"), ("lab_1", "lab_1")])
def test_a_canvas_group_is_filled_in_from_a_column_that_is_not_uploaded(desk, group, lead):
    export = CANVAS.replace("Ward (7)", "Ward (7),Group").format(",A", f",{group}", f",{group}")
    desk.grade({f"{lead}_12_901_w.ipynb": 20}, export=export)
    assert desk.read("gradebook.csv").splitlines()[0] == "Student,ID,Section,Ward (7)"
    assert desk.gradebook().count(",20,") == 2
    (name,) = desk.returned()
    assert [part for part in name.split("_") if part.isdigit()][:2] == ["12", "901"]
    desk.grade({f"{lead}_13_902_w.ipynb": 31})  # another member hands in again
    assert desk.gradebook().count(",31,") == 2


def test_an_id_with_another_name_waits_for_the_instructor(desk):
    files = {"onestudent_1_901_w.ipynb": 31, "formername_12_902_w.ipynb": 20}
    desk.grade(files, export=CANVAS.format("", "", ""))
    assert desk.gradebook() == CANVAS.format(31, "", "") and len(desk.returned()) == 1
    assert "Unmatched formername: its id 12 is that of Two, Student" in desk.said
    desk.settle("Student Two", "--file", "formername_12_902_w.ipynb")
    assert len(desk.grade(files)) == 2 and "Unmatched" not in desk.said
    assert desk.gradebook() == CANVAS.format(31, 20, "") and len(desk.returned()) == 2


def test_a_change_of_name_keeps_the_student_and_the_decisions(desk):
    desk.grade({"formername_12_902_w.ipynb": 20})
    desk.settle("formername", "--points", 25)
    renamed = desk.grade({"twostudent_12_902_w.ipynb": 20}, export=CANVAS.format("", "", ""))
    assert renamed == {"twostudent": 25} and desk.gradebook() == CANVAS.format("", 25, "")


def test_a_file_by_a_name_that_two_students_have_is_neithers(desk):
    export = CANVAS.replace("Three", "Two").replace("One", "Two")
    desk.grade({"twostudent_1_901_w.ipynb": 31}, export=export.format("", "", ""))
    assert "Two, Student (12); Two, Student (13)" in desk.said
    desk.grade(desk.write("Student Two.ipynb", desk.work(5)))
    assert (
        desk.gradebook() == export.format(31, "", "") and "3 students have that name" in desk.said
    )
    desk.settle("13", "--file", "Student Two.ipynb")
    assert desk.gradebook() == export.format(31, "", 5)
    with pytest.raises(UserError, match="Give an id"):
        desk.settle("Student Two", "--points", 1)


def test_anonymous_marking_in_moodle(desk):
    export = "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted,{},31\n"
    desk.grade({"Participant_11_assignsubmission_file/w.ipynb": 20}, export=export.format(""))
    assert desk.gradebook() == export.format(20)


def test_an_anonymous_canvas_download_is_graded_and_says_why_it_fills_no_row(desk):
    files = {"anon_aB3x9_903_w.ipynb": 20}
    assert desk.grade(files, export=CANVAS.format("", "", "")) == {"anon_aB3x9": 20}
    assert "anonymous grading hides who sent it" in desk.said
    assert "Filled in 0 of 3 rows" in desk.said


def test_blackboard_counts_the_last_attempt_and_reads_usernames_from_receipts(desk):
    export = "Last Name,First Name,Username,Ward [Total Pts: 31 Score] |7\nA,B,s_one,{}\nC,D,one,\n"
    lead = "Set_5_s_one_attempt_2026-01-{}-03-04-05"
    files = {f"{lead.format(12)}_w.ipynb": 20, f"{lead.format('09')}_w.ipynb": 31}
    desk.grade(files, export=export.format(""))
    assert desk.gradebook() == export.format("") and "fits the usernames s_one and one" in desk.said
    desk.out = desk.folder / "with receipts"
    files[f"{lead.format(12)}.txt"] = "Name: B A (s_one)\r\nAssignment: Set_5\r\n"
    assert desk.grade(files, export=export.format("")) == {"B A": 20}
    assert desk.gradebook() == export.format(20) and desk.table()[0]["note"] == ""


def test_brightspace_counts_the_last_attempt_and_keeps_namesakes_apart(desk):
    export = "Username,Last Name,First Name,Ward Points Grade,End-of-Line Indicator\n"
    export += "#one,One,Student,{},#\n#two,Two,Student,,#\n"
    files = {
        "index.html": "<html>",
        "1-7 - Student One - Jan 9, 2026 1159 AM - w.ipynb": 31,
        "1-7 - Student One - Jan 9, 2026 101 PM - w.ipynb": 20,
        "2-7 - Student Two - Jan 9, 2026 101 PM - w.ipynb": 2,
        "3-7 - Student Two - Jan 9, 2026 102 PM - w.ipynb": 3,
    }
    scores = desk.grade(files, export=export.format(""))
    assert scores == {"Student One": 20, "Student Two (2)": 2, "Student Two (3)": 3}
    assert desk.gradebook() == export.format(20)
