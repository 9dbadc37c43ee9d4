import json
import re
from html import unescape
from urllib.parse import unquote

import nbformat
from nbconvert.filters import markdown2html
from places import WARD

EXPORT = 'Student,ID,Ward (7)\n"Müller, Jürgen",11,\n"Two, Student",12,\n"Three, Student",13,\n'
CLASS = {"müllerjürgen_11_901_w.ipynb": 30, "twostudent_LATE_12_902_w.ipynb": 6}


def text(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.partition("</style>")[2])).split())


def test_feedback_has_the_real_name_the_tasks_title_and_what_to_reread(desk):
    link = rb"(1 point)\n\nReread: [Lecture 2, section 1: Signs](x.ipynb)"
    solution = desk.write("private/ward.ipynb", WARD.read_bytes().replace(b"(1 point)", link))
    desk.grade(CLASS, "--solutions", solution.parent, export=EXPORT)
    notebook = nbformat.reads(desk.returned()["müllerjürgen-feedback_11_901_w.ipynb"], 4)
    nbformat.validate(notebook)
    shown = "</style>" + "".join(markdown2html(cell.source) for cell in notebook.cells)
    for page in (desk.read("feedback/müllerjürgen.html"), shown):
        for said in (
            "Feedback for Jürgen Müller",
            "30 of 31 points",
            "✗ 2. Repair bias",
            "You gave <7>.",
            "That is a sum",
            "Reread: Lecture 2, section 1: Signs",
        ):
            assert said in text(page)


def test_a_name_or_comment_stays_text_in_the_notebook(desk):
    typed = "<img src=x> ![a](b) *c*"
    desk.grade({"<img src=x>![a](b)_11_901_w.ipynb": 30})
    desk.settle("11", "--comment", typed)
    (notebook,) = desk.returned().values()
    shown = "".join(markdown2html(cell["source"]) for cell in json.loads(notebook)["cells"])
    assert "<img" not in shown and typed in unescape(shown)


def test_canvas_gets_no_notebook_under_the_name_of_a_pdf_and_none_under_review(desk):
    desk.grade(CLASS | {"threestudent_13_903_w.pdf": b"%PDF"}, export=EXPORT)
    assert len(desk.returned()) == 2
    desk.settle("threestudent", "--points", 3)
    assert len(desk.returned()) == 2 and "from feedback/: Student Three" in desk.said


def test_the_class_page_says_what_to_teach_again_and_whom_to_talk_to(desk):
    strays = {"a_99_903_notes.txt": "x", "b_98_904_w.ipynb": WARD.read_bytes()}
    desk.grade(CLASS | strays, export=EXPORT)
    page = desk.read("class.html")
    said = text(page)
    assert said.startswith("A small set that uses every part of the task format 3 graded.")
    assert re.search(
        r"teach again 2\. Repair bias .*? 33% right 2 got the hint: That is a sum", said
    )
    for line in (
        "Under half the points: Student Two (6)",
        "Handed in nothing: Three, Student",
        "Late: Student Two",
        "Handed in the solution notebook: b",
    ):
        assert line in said
    links = set(re.findall('href="([^#"]+)"', page))
    assert len(links) == 6 and all((desk.out / unquote(link)).is_file() for link in links)


def test_the_solution_handed_in_is_marked_and_only_the_instructor_is_told(desk):
    assert desk.grade({"a.ipynb": WARD.read_bytes()}) == {"a": 31}
    assert "solution" in desk.table()[0]["note"] and "solution" not in desk.read("feedback/a.html")


def test_an_excused_student_is_nobody_to_talk_to(desk):
    desk.grade(CLASS, export=EXPORT.replace("12,", "12,EX").replace("13,", "13,Exempt"))
    assert "Whom to talk to Nobody stands out." in text(desk.read("class.html"))
    assert "Excused, with no submission: Three" in desk.said and "Missing" not in desk.said


def test_the_class_page_tells_namesakes_apart(desk):
    export = 'Student,ID,Ward (7)\n"Wang, Li",11,\n"Wang, Li",12,\n'
    desk.grade({"wangli_LATE_12_902_w.ipynb": 30}, export=export)
    assert "Late: Li Wang (12)" in text(desk.read("class.html"))


def test_a_new_students_work_is_counted_as_new_even_if_its_result_is_known(desk):
    desk.grade({"a.ipynb": 30, "b.ipynb": 30})
    assert "2 new or changed" in desk.said
    desk.grade({"a.ipynb": 30, "b.ipynb": 30, "c.ipynb": 30})
    assert "1 new or changed" in desk.said and desk.runs == 1


def test_a_script_or_a_page_is_not_said_to_be_cut_short(desk):
    desk.grade({"a.ipynb": 30, "b.py": "import numpy", "c.html": "<p>See my link</p>"})
    assert "b.py is not a notebook\n" in desk.said and "JSON" not in desk.said


def test_a_plain_file_with_numbers_in_its_name_is_not_sent_back_as_a_canvas_attachment(desk):
    desk.grade({"Two_12_5_ward.ipynb": 30}, export=EXPORT)
    desk.settle("12", "--file", "Two_12_5_ward.ipynb")
    assert '"Two, Student",12,30' in desk.gradebook() and not desk.returned()


def test_a_review_gives_its_cause_once(desk):
    desk.grade({"a/w.ipynb": desk.work(30, "import mine"), "a/mine.py": "x", "b.ipynb": 1})
    note = desk.table()[0]["note"]
    assert note.count("raised ImportError") == 1 and note.endswith("; ignored mine.py")
