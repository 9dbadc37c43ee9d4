"""Each system's export is read, and its upload holds our grades and nothing else."""

import csv
import io
from pathlib import Path

import pytest

from course_tools.classroom.lms import read_roster
from course_tools.classroom.lms.class_list import read_class_list
from course_tools.classroom.lms.roster import Closed
from course_tools.classroom.sheet import read_export
from course_tools.errors import UserError
from course_tools.students import Student

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Group,Quiz (70),Ward (71),Current Score (Term 1)
,,,,,,,,Manual Posting,
    Points Possible,,,,,,,5.00,15.50,(read only)
"Un, Élève",11,007,one@example.org,A,ill,Team A,4.50,,90.00
"Two, Student",12,008,two@example.org,A,,Team A,N/A,3.00,
"Student, Test",99,,0a1b2c3d,A,,,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Online text,Last modified (grade),Feedback comments
Participant 11,Élève Un,one@example.org,Submitted,,15.50,Yes,"2 January 2026, 9:26 PM",,-,
Participant 12,Student Two,two@example.org,Submitted,3.00,15.50,Yes,-,,"3 January 2026, 9:00 AM",Hm
"""
GERMAN = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
Zuletzt geändert (Abgabe),Texteingabe online,Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in11,Élève Un,one@example.org,Abgegeben,,"15,50",Ja,"2. Januar 2026, 21:26",,-,
Teilnehmer/in12,Student Two,two@example.org,Abgegeben,"3,00","15,50",Ja,-,,"3. Januar 2026, 09:00",-
"""
BLACKBOARD = """\
Last Name,First Name,Username,Student ID,Last Access,Availability,Group,\
Total [Total Pts: up to 20 Score] |70,Ward [Total Pts: 15.5 Score] |71,Feedback to Learner
Un,Élève,one,007,2026-01-02,Yes,Team A,4.50,Needs Grading,
Two,Student,two,008,2026-01-03,Yes,Team A,3.00,3.00,Hm
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Email,Quiz Points Grade <Numeric MaxPoints:5>,\
Ward Points Grade <Numeric MaxPoints:15.5 Weight:10>,End-of-Line Indicator,Group
#007,#one,Un,Élève,one@example.org,4.50,,#,Team A
#008,#two,Two,Student,two@example.org,,3.00,#,Team A
"""
# Each export, and the upload that gives its first student 15 of 31 points.
UPLOADS = {
    CANVAS: """\
Student,ID,SIS User ID,SIS Login ID,Section,Ward (71)
    Points Possible,,,,,15.5
"Un, Élève",11,007,one@example.org,A,7.5
""",
    MOODLE: """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)
Participant 11,Élève Un,Submitted,7.5,15.50,-
""",
    GERMAN: """\
ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)
Teilnehmer/in11,Élève Un,Abgegeben,"7,5","15,50",-
""",
    BLACKBOARD: """\
Last Name,First Name,Username,Student ID,Last Access,Availability,Ward [Total Pts: 15.5 Score] |71
Un,Élève,one,007,2026-01-02,Yes,7.5
""",
    BRIGHTSPACE: """\
OrgDefinedId,Username,Ward Points Grade <Numeric MaxPoints:15.5 Weight:10>,End-of-Line Indicator
#007,#one,7.5,#
""",
}
each_export = pytest.mark.parametrize(
    "export", UPLOADS, ids=["Canvas", "Moodle", "German", "Blackboard", "Brightspace"]
)


def read(export, column=None):
    content = export.encode() if isinstance(export, str) else export
    return read_roster("export.csv", content, column, "ward")


def upload_of(export, score=15, column=None):
    system, roster = read(export, column)
    return system.upload(roster, {roster.rows[0].student: roster.as_grade(score, 31)})


def resaved(export, delimiter=",", change=lambda line: line):
    text = io.StringIO()
    lines = map(change, csv.reader(io.StringIO(export)))
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(lines)
    return text.getvalue()


@each_export
@pytest.mark.parametrize(
    "edited",
    [
        lambda export: export,
        lambda export: f"Autumn term\n\n{export}\nChecked by the office\n",
        lambda export: export + export.splitlines()[0],
        lambda export: resaved(export, change=lambda line: ["", *line, ""]),
    ],
    ids=["as exported", "a title and a note", "the header again", "empty columns"],
)
def test_the_upload_has_our_grade_and_what_the_system_needs(export, edited):
    assert len(read(edited(export))[1].rows) == 2
    assert upload_of(edited(export)).decode() == UPLOADS[export]


@each_export
def test_the_upload_can_be_read_again(export):
    system, roster = read(export)
    same_system, again = read(upload_of(export))
    assert (same_system, again.title, again.maximum) == (system, roster.title, 15.5)
    assert [row.student for row in again.rows] == [roster.rows[0].student]
    assert again.value_of(again.rows[0].grade) == 7.5
    assert upload_of(upload_of(export)) == upload_of(export)


@pytest.mark.parametrize("export", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_canvas_and_moodle_get_utf8_without_tabs(export, encoding):
    assert upload_of(resaved(export, "\t").encode(encoding)).decode() == UPLOADS[export]


def test_canvas_takes_semicolons_and_moodle_does_not():
    assert upload_of(resaved(CANVAS.replace(".", "§"), ";").replace("§", ",")).endswith(b";A;7,5\n")
    assert b",Abgegeben,7.5," in upload_of(resaved(GERMAN, ";"))


def test_blackboard_gets_its_own_utf16_back():
    export = resaved(BLACKBOARD, "\t").encode("utf-16")
    assert upload_of(export) == resaved(UPLOADS[BLACKBOARD], "\t").encode("utf-16")


def test_blackboard_in_another_language_keeps_the_columns_before_the_grades():
    def translated(text):
        return text.replace("Last Name,First Name,Username", "Nom,Prénom,Nom d'utilisateur")

    assert upload_of(translated(BLACKBOARD)).decode() == translated(UPLOADS[BLACKBOARD])


@pytest.mark.parametrize(
    ("export", "upload"),
    [
        ("Ward (7),ID,Student\n,11.00,One\n", "Student,ID,Section,Ward (7)\nOne,11,,15\n"),
        (
            'LastName,FirstName,ID,SIS User ID,Ward (7)\nOne,Student,"1,100",007,\n',
            'Student,ID,Section,Ward (7)\n"One, Student",1100,,15\n',
        ),
        (
            "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted,,31\n",
            "Identifier,Status,Grade,Maximum Grade,Last modified (grade)\n"
            "Participant 11,Submitted,15,31,-\n",
        ),
    ],
)
def test_the_upload_has_the_columns_that_a_trimmed_export_lost(export, upload):
    assert upload_of(export).decode() == upload


def test_a_plain_table_stays_whole():
    table = "Autumn term\nName;Group;Quiz;Mark\nÉlève Un;A;4,5{}\nStudent Two;A;;3\nMean;;4,5;3\n"
    upload = upload_of(table.format("").encode("cp1252"), score=7.5, column="mark")
    assert upload == table.format(";7,5").encode("cp1252")


def canvas_out_of(points, grade=""):
    return f'Student,ID,Section,Ward (7)\nPoints Possible,,,"{points}"\nOne,11,A,"{grade}"\n'


def blackboard_out_of(points, grade="", words="Total Pts"):
    return f'Last,First,Username,"Ward [{words}: {points} Score] |4411"\nA,B,ab,"{grade}"\n'


@pytest.mark.parametrize(
    ("export", "maximum", "grade"),
    [
        (blackboard_out_of("1,000"), 1000, None),
        (blackboard_out_of("1,000", "1,000"), 1000, 1000),
        (blackboard_out_of("1,000", "950,50"), 1000, 950.5),
        (blackboard_out_of("1,250.5", "1,000.00"), 1250.5, 1000),
        (blackboard_out_of("1.000", "12,50", "Gesamtpunktzahl"), 1000, 12.5),
        (blackboard_out_of("1\u00a0000", words="Total des points"), 1000, None),
        (canvas_out_of("1,000.00", "1,000.00"), 1000, 1000),
        (canvas_out_of("1.000,00", "1.000"), 1000, 1000),
        (canvas_out_of("1\u202f000,00"), 1000, None),
        (canvas_out_of("1,000", "12.5"), 1000, 12.5),
        (canvas_out_of("0,125"), 0.125, None),
        (MOODLE.replace("15.50", "100.000").replace("3.00", ""), 100, None),
        ('Username,"Ward Points Grade <Numeric MaxPoints:1,000>"\n#one,2.5\n', 1000, 2.5),
    ],
)
def test_thousands_separators(export, maximum, grade):
    _, roster = read(export)
    found = roster.rows[0].grade
    assert (roster.maximum, found and roster.value_of(found)) == (maximum, grade)
    assert roster.as_grade(31, 31).replace(",", ".") == f"{round(maximum, 2):g}"


@pytest.mark.parametrize(
    "export", [canvas_out_of("1,000"), blackboard_out_of("1.000", words="Gesamtpunktzahl")]
)
def test_points_possible_that_could_be_one_or_a_thousand_are_refused(export):
    with pytest.raises(UserError, match="could mean 1 or 1000"):
        read(export)


@pytest.mark.parametrize(
    "total", ["Current Score (Term 1)", "Ward Unposted Final Score (Term 1)", "Ward Final Points"]
)
def test_canvass_totals_are_no_assignments(total):
    export = f"Student,ID,Section,Ward (7),{total}\nOne,11,A,,\n"
    assert read(export)[1].title == "Ward (7)"
    with pytest.raises(UserError, match=r"It has: Ward \(7\)$"):
        read(export, column=total)


def test_canvass_preview_account_is_no_student_but_its_enrolled_namesake_is():
    assert list(read(CANVAS)[1].by_id) == ["11", "12"]
    assert list(read(CANVAS.replace("99,,", "99,009,"))[1].by_id) == ["11", "12", "99"]


@pytest.mark.parametrize(
    ("export", "status", "is_draft", "is_late"),
    [
        (MOODLE, "Submitted for grading - Graded", False, False),
        (MOODLE, "Draft (not submitted)", True, False),
        (MOODLE, "Draft (not submitted) - 2 hours late", True, True),
        (MOODLE, "No submission - Assignment is overdue by: 2 days", False, False),
        (GERMAN, "Entwurf (nicht abgegeben)", True, False),
        (GERMAN, "Zur Bewertung abgegeben - 1 Tag 2 Stunden später - Bewertet", False, True),
        (GERMAN, "Brouillon (non remis) - En retard de 2 heures", True, True),
        (GERMAN, "Pas de travail remis - Le devoir est en retard de 2 jours", False, False),
        (GERMAN, "草稿（未提交） - 2 小时之后", True, True),
    ],
)
@pytest.mark.parametrize("group", [[], ["Team (Monday)"]], ids=["alone", "in a group"])
def test_moodles_drafts_and_lateness(export, status, is_draft, is_late, group):
    def change(line):
        return [*line[:3], status if "Élève Un" in line else line[3], *group, *line[4:]]

    first, second = read(resaved(export, change=change))[1].rows
    assert (first.is_draft, first.is_late) == (is_draft, is_late)
    assert not second.is_draft and not second.is_late


@pytest.mark.parametrize(
    "export", [MOODLE.replace("Yes", "No", 1), GERMAN.replace("Ja,", "Nein,", 1)]
)
def test_a_grade_that_is_locked_in_moodle(export):
    assert [row.closed for row in read(export)[1].rows] == [Closed.LOCKED, None]


def test_brightspace_says_why_an_export_without_names_matches_nobody():
    system, roster = read(UPLOADS[BRIGHTSPACE])
    match = system.match(Student("511", "Élève Un", "Brightspace"), roster)
    assert not match.rows and "Last Name and First Name" in match.doubt


@pytest.mark.parametrize(
    "line",
    [
        "Total,,9",
        ",Class average,4.5",
        "Total (2 students),,",
        "Students,2,",
        "Source: the registry,,",
        "* resits in January,,",
        "Marks are out of 31,,",
        "---,---,---",
        "```,,",
        "Name,ID,Mark",
    ],
)
def test_totals_and_notes_in_a_plain_table_are_no_students(tmp_path, line):
    names = ["Mean", "Max", "Aa da Bb dos Cc de Dd e Ee Jr."]
    table = f"Name,ID,Mark\n{names[0]},20261,\n{names[1]},,\n{line}\n{names[2]},,\n"
    assert [row.student.name for row in read(table, "Mark")[1].rows] == names
    (tmp_path / "class.csv").write_text(table)
    assert [student.name for student in read_class_list(tmp_path / "class.csv")] == names


@each_export
def test_any_export_is_a_class_list(tmp_path, export):
    (tmp_path / "class.csv").write_bytes(export.encode())
    students = read_class_list(tmp_path / "class.csv")
    assert len(students) == 2 and "Élève" in students[0].name
    assert (students[0].system == "Moodle") == (export in (MOODLE, GERMAN))


@pytest.mark.parametrize("reader", [read_export, read_class_list])
def test_a_huge_export_is_refused_unread(tmp_path, monkeypatch, reader):
    with (tmp_path / "export.csv").open("wb") as file:
        file.truncate(190 * 2**20)
    monkeypatch.delattr(Path, "read_bytes")
    with pytest.raises(UserError, match="over the limit of 20 MB"):
        reader(tmp_path / "export.csv")


def test_endless_lines_are_refused():
    with pytest.raises(UserError, match="over the limit of 200,000 lines"):
        read("a,b\n" * 200_001)


def test_an_id_that_was_formatted_as_a_number_is_not_another_students():
    _, roster = read("Name,ID,Mark\nOne,20261.0,\nTwo,202610,\n", "Mark")
    names = [roster.match_name(number).rows[0].student.name for number in ("20261", "202610")]
    assert names == ["One", "Two"]
