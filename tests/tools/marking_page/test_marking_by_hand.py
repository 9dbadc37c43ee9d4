"""A class with written answers, from `course grade` through `course mark` to the upload."""

import base64
import csv
import io
import json
import shutil
from urllib.error import HTTPError

import clinic_set
import pytest
from clinic_set import ADVICE, RIGHT, answered, report, stored
from marking import marking
from PIL import Image
from systems import UNSANDBOXED, press_ctrl_c

from course_tools.classroom.gradescope import autograder
from course_tools.cli import main
from course_tools.publishing.markup import untrusted_markdown

ADVICE_PILE, REPORT_PILE = 0, 1
ANN = {**RIGHT, "advice": "advice = 'A leak, so $x^2$.'", "report": report("Fine.")}
CLASS = {
    "Ann": ANN,
    "Blank": {**RIGHT, "rule": "rule = {'reading': 'age', 'cutoff': 90}"},
    "Markdown": {"advice": (None, "### Mine\n\nIt is a leak.")},
    "Broken": {"advice": "advice = f'The AUC is {auc}.'", "report": 'report = "It is "fine"."'},
}


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory, grade):
    folder = tmp_path_factory.mktemp("class")
    exercise = clinic_set.handout(folder)
    (folder / "in").mkdir()
    for name, answers in CLASS.items():
        (folder / f"in/{name}.ipynb").write_bytes(answered(exercise, **answers))
    (folder / "export.csv").write_text("Name,Clinic\n" + "".join(f"{name},\n" for name in CLASS))
    options = ["--gradebook", folder / "export.csv", "--column", "Clinic"]
    grade(folder / "in", folder / "out", *options, solutions=folder / "solutions")
    return folder


class Week:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def grade(self, *words):
        solutions = ["--solutions", self.folder / "solutions"]
        assert (
            main([*map(str, ["grade", *words, "--out", self.out, *solutions]), *UNSANDBOXED]) == 0
        )
        return self.scores()

    def hand_in(self, name, **answers):
        path = self.folder / f"{name}.ipynb"
        path.write_bytes(answered(self.folder / "exercises/clinic.ipynb", **answers))
        return self.grade(path)

    def mend(self, cells):
        clinic_set.write_solution(self.folder / "solutions", cells)
        return self.grade()

    def table(self, name):
        with (self.out / name).open(encoding="utf-8") as table:
            return list(csv.DictReader(table))

    def scores(self):
        return {row["student"]: row["score"] or row["status"] for row in self.table("grades.csv")}

    def upload(self):
        return {row["Name"]: row["Clinic"] for row in self.table("gradebook.csv") if row["Clinic"]}

    def page(self, name):
        return (self.out / name).read_text("utf-8")


@pytest.fixture
def week(graded_once, tmp_path):
    week = Week(shutil.copytree(graded_once, tmp_path / "week"))
    week.grade()
    return week


@pytest.fixture
def ann_is_marked(week):
    with marking(week.out) as server:  # and then it is killed
        server.mark("Ann", ADVICE_PILE, [True, False], "Give the <b>figure</b>.")
        server.mark("Ann", REPORT_PILE, [True, True])
    return week


def test_a_grade_waits_for_its_marks_and_a_blank_answer_needs_none(week, capsys):
    waiting = dict.fromkeys(["Ann", "Broken", "Markdown"], "unmarked")
    assert week.grade() == {**waiting, "Blank": "4.5"} and week.upload() == {"Blank": "4.5"}
    assert "5 answer(s) in 3 notebook(s). Run: course mark" in capsys.readouterr().out
    assert "No grade yet" in week.page("feedback/Ann.html")


def test_the_marker_sees_every_kind_of_answer_and_no_name(week):
    with marking(week.out) as server:
        assert "<msup>" in server.answer("Ann", ADVICE_PILE)["html"]
        assert "<h3>Mine</h3>" in server.answer("Markdown", ADVICE_PILE)["inMarkdown"]
        assert "NameError" in server.answer("Broken", ADVICE_PILE)["trouble"]
        unparsed = server.answer("Broken", REPORT_PILE)
        assert "SyntaxError" in unparsed["trouble"] and '"fine"' in unparsed["code"]
        assert not server.answer("Ann", ADVICE_PILE)["inMarkdown"]
        for whose in ("model", server.place_of("Ann", REPORT_PILE)):
            assert server.fetch(f"/piles/1/{whose}/0").read().startswith(b"\x89PNG")
        overview = server.ask("/piles")
        assert "Accept any word" in overview["piles"][ADVICE_PILE]["notes"]
        assert "Ann" not in json.dumps([overview, server.ask("/piles/0"), server.ask("/piles/1")])


def test_a_mark_survives_a_kill_and_reaches_the_upload_and_the_feedback(ann_is_marked):
    week = ann_is_marked
    assert week.grade()["Ann"] == week.upload()["Ann"] == "11"
    page = " ".join(week.page("feedback/Ann.html").split())
    assert "✓ names the leak (2 / 2)" in page and "✗ gives the honest figure (0 / 1)" in page
    assert "Give the &lt;b&gt;figure" in page and "0.78" not in page
    assert "missed the item: <i>gives the honest figure" in week.page("class.html")


@pytest.mark.slow
def test_a_mark_survives_a_regrade_and_follows_the_rubric(ann_is_marked):
    week = ann_is_marked
    assert week.grade("--seed", 99)["Ann"] == "11"
    assert week.mend(clinic_set.cells({**ADVICE, "names the leak": 5}))["Ann"] == "14"
    assert week.mend(clinic_set.cells({"names the leak": 2}))["Ann"] == "11"
    reworded = [c.replace("went", "has gone") if "went" in c else c for c in clinic_set.cells()]
    assert week.mend(reworded)["Ann"] == "11"
    changed = {"names a leak": 2, "gives the honest figure": 1, "is brief": 1}
    assert week.mend(clinic_set.cells(changed))["Ann"] == "unmarked"
    with marking(week.out) as server:
        entry = server.entry("Ann", ADVICE_PILE)
        assert (entry["state"], entry["ticked"]) == ("rubric changed", [True, False, False])


@pytest.mark.slow
def test_only_a_changed_answer_comes_back(ann_is_marked, capsys):
    week = ann_is_marked
    assert week.hand_in("Ann", **{**ANN, "rule": "rule = ..."})["Ann"] == "9"
    assert "after your decision" not in capsys.readouterr().out
    assert week.hand_in("Ann", **{**ANN, "report": report("Fine.", 2)})["Ann"] == "unmarked"
    assert "Changed: Ann (from 9 to unmarked)" in capsys.readouterr().out
    assert "Ann" not in week.upload()
    with marking(week.out) as server:
        states = [server.entry("Ann", pile)["state"] for pile in (ADVICE_PILE, REPORT_PILE)]
        assert states == ["marked", "answer changed"]


def test_a_large_cell_and_a_large_answer_get_through_the_sandbox(week):
    noise = "import numpy as np\nfigure, ax = plt.subplots()\nax.imshow(np.random.rand(300, 300))"
    week.hand_in("Ann", report=f"# {'x' * 100_000}\n{noise}\nreport = 'é ' * 20_000, figure")
    with marking(week.out) as server:
        answer = server.answer("Ann", REPORT_PILE)
    assert (answer["trouble"], answer["words"], answer["figures"]) == ("", 20_000, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "# It is a leak.\nadvice = ...",
        'advice = r"""\n...\n"""\nIt is a leak.',
        "my_advice = 'It is a leak.'",
        "print('It is a leak.')",
    ],
)
def test_work_that_gives_no_answer_is_not_taken_for_a_blank(week, code):
    assert week.hand_in("Blank", advice=code)["Blank"] == "unmarked"
    with marking(week.out) as server:
        answer = server.answer("Blank", ADVICE_PILE)
        assert answer["trouble"] and answer["code"] == code
        assert "Blank" not in server.ask("/names")["names"][REPORT_PILE]


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (9, 9), colour).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


@pytest.mark.slow
def test_work_is_found_wherever_it_stands_and_a_name_at_the_top_is_none(week):
    def hand_in(name, change):
        notebook = json.loads(answered(week.folder / "exercises/clinic.ipynb"))
        notebook["cells"] = change(notebook["cells"])
        (week.folder / f"{name}.ipynb").write_text(json.dumps(notebook))
        return week.grade(week.folder / f"{name}.ipynb")[name]

    def typed_over(cells):
        return [stored("It is a leak.") if "## 3." in str(c["source"]) else c for c in cells]

    def drawn(colour):
        outputs = [{"output_type": "display_data", "data": {"image/png": picture(colour)}}]
        return {**stored(["plt.plot([1, 2])\nplt.show()"]), "outputs": outputs}

    pasted = stored("![a.png](attachment:a.png)")
    pasted["attachments"] = {"a.png": {"image/png": picture("blue")}}
    assert hand_in("Blank", lambda cells: [stored("Name: Blank"), *cells, stored(["x = 1"])]) == "0"
    assert (
        hand_in("Markdown", lambda cells: [*cells, stored("It is a leak."), pasted]) == "unmarked"
    )
    assert hand_in("Broken", typed_over) == "unmarked"
    assert hand_in("Ann", lambda cells: [*cells, drawn("red")]) == "unmarked"
    with marking(week.out) as server:
        for name in ("Markdown", "Broken"):
            assert "It is a leak." in server.answer(name, ADVICE_PILE)["inMarkdown"]
        for name, colour in {"Ann": "red", "Markdown": "blue"}.items():
            served = server.fetch(f"/piles/1/{server.place_of(name, REPORT_PILE)}/0").read()
            assert served == base64.b64decode(picture(colour))
        server.mark("Ann", REPORT_PILE, [True, False])
    assert week.grade()["Ann"] == "1"
    assert hand_in("Ann", lambda cells: [*cells, drawn("green")]) == "unmarked"


def test_taking_back_a_penalty_leaves_the_marks(ann_is_marked):
    week = ann_is_marked
    for options, score in [(["--penalty", "50%"], "5.5"), (["--undo"], "11")]:
        assert main(["settle", str(week.out), "Ann", *options]) == 0
        assert week.scores()["Ann"] == score


def test_a_groups_file_that_came_under_each_member_is_marked_once(week):
    week.hand_in("Blank", **ANN)
    week.hand_in("Broken", **ANN)
    (week.folder / "export.csv").write_text(
        "Name,Group,Clinic\nAnn,Red,\nBlank,Red,\nBroken,Blue,\n"
    )
    week.grade("--gradebook", week.folder / "export.csv")
    with marking(week.out) as server:
        assert sorted(server.ask("/names")["names"][REPORT_PILE]) == ["Ann, Blank", "Broken"]
        for pile in (ADVICE_PILE, REPORT_PILE):
            server.mark("Ann, Blank", pile, [True, True])
        server.finish()
    assert week.upload() == {"Ann": "12", "Blank": "12"}


def test_the_last_word_counts_but_a_comment_alone_is_no_mark(week):
    settle = ["settle", str(week.out)]
    assert main([*settle, "Markdown", "--task", "advice", "--points", "0.5"]) == 0
    assert main([*settle, "Broken", "--points", "1"]) == 0
    assert week.upload() == {"Blank": "4.5", "Markdown": "0.5", "Broken": "1"}
    with marking(week.out) as server:
        assert server.ask("/names")["names"][REPORT_PILE] == ["Ann"]
        assert server.entry("Markdown", ADVICE_PILE)["state"] == "settled"
        for ticks in ([True, True], [False, True]):
            server.mark("Markdown", ADVICE_PILE, ticks)
        server.mark("Ann", ADVICE_PILE, [False, False])
        server.mark("Ann", REPORT_PILE, None, "Look again.")
        assert "1 answer(s) in 1 notebook(s)" in server.finish()
    assert week.upload() == {"Blank": "4.5", "Markdown": "1", "Broken": "1"}
    assert week.page("run.json").count('"Mark"') == 3


def test_ctrl_c_writes_the_reports_and_until_then_the_folder_is_locked(week, capsys):
    with marking(week.out) as server:
        server.mark("Markdown", ADVICE_PILE, [True, True])
        assert main(["settle", str(week.out), "Ann", "--points", "1"]) == 1
        assert "Another command" in capsys.readouterr().err
        press_ctrl_c(server.process)
        assert server.process.wait(120) == 0
    assert week.upload()["Markdown"] == "3"


def test_nothing_is_served_or_saved_without_the_token_or_from_bad_input(week):
    mark = {"ticked": [True, True], "comment": ""}
    paths = ["/", "/piles", "/names", "/piles/0", "/piles/1/model/0"]
    requests = [
        *((p, "GET", None) for p in paths),
        ("/piles/0/0", "PUT", mark),
        ("/finish", "POST", {}),
    ]
    before = week.page("run.json")
    with marking(week.out) as server:
        for query in ("", "token=", "token=0", "token=%C3%A9"):
            for request in requests:
                with pytest.raises(HTTPError, match="403"):
                    server.fetch(*request, query)
        for content in ([], {**mark, "ticked": [True]}, {**mark, "comment": 5}):
            with pytest.raises(HTTPError, match="400"):
                server.fetch("/piles/0/0", "PUT", content)
        with pytest.raises(HTTPError, match="404"):
            server.fetch("/piles/0/99", "PUT", mark)
    assert week.page("run.json") == before


@pytest.mark.parametrize(
    "text",
    [
        "<script>go()</script><img src=x onerror=go()>",
        "[a](javascript:go()) ![b](x.png) <http://localhost/> [c]\n\n[c]: x",
        r"$\text{<script>go()</script>}$ $\href{javascript:go()}{a}$",
        "```<img src=x>\n<script>\n```",
        "$" + "{" * 20_000 + "$ \ud800",
        r"$\def\a#1{" + "{" * 200 + "#1" + "}" * 201 + r"\a{" * 130 + "x" + "}" * 130 + "$",
    ],
    ids=range(6),
)
def test_what_a_student_wrote_stays_text(text):
    html = untrusted_markdown(text)
    assert html and not [tag for tag in ("<script", "<img", "<a ") if tag in html]


def test_prices_are_no_formula():
    assert "$5 a test and $10" in untrusted_markdown("It costs $5 a test and $10 a scan.")


def test_gradescope_leaves_the_written_answers_to_its_manual_grading(week, capsys, monkeypatch):
    solution = week.folder / "solutions/clinic.ipynb"
    assert main(["gradescope", str(solution), "--out", str(week.folder / "a.zip")]) == 0
    said = capsys.readouterr().out
    assert "5 autograder points" in said and "3. Advice: 3 point(s)\n    +2  names the leak" in said
    root = week.folder / "container"
    shutil.unpack_archive(week.folder / "a.zip", root / "source")
    (root / "submission").mkdir()
    shutil.copy(week.folder / "in/Ann.ipynb", root / "submission")
    monkeypatch.setattr(autograder, "USER", None)
    autograder.main(root)
    results = json.loads((root / "results/results.json").read_bytes())
    receipt, *tests = results["tests"]
    assert results["score"] == sum(test["max_score"] for test in tests) == 5
    assert receipt["name"] == "Received" and "A leak" in tests[2]["output"]
