"""What `edition.toml` hands out, and what it keeps back."""

import json
import shutil

import pytest
from nbformat.v4 import new_markdown_cell
from own_edition import (
    SIX_LECTURES,
    TWO_LABS,
    dead_links,
    text_of,
    write,
    write_notebook,
    write_own_lecture,
    write_settings,
)
from places import LECTURES, ROOT, WARD

from course_tools.cli import main
from course_tools.edition.contents import load_edition
from course_tools.edition.handed_out import handed_out_files
from course_tools.edition.links import without_dead_links


@pytest.fixture
def init(root, tmp_path):
    def init(**settings):
        write_settings(root, **settings)
        assert main(["init", str(tmp_path / "copy")]) == 0
        return tmp_path / "copy"

    return init


def test_a_selection_has_its_sets_and_leads_from_one_lecture_to_the_next(init):
    copy = init(include=SIX_LECTURES + TWO_LABS)
    assert sorted(path.stem for path in copy.glob("exercises/*")) == SIX_LECTURES + TWO_LABS
    assert len(list(copy.rglob("*.ipynb"))) == 17
    assert dead_links(copy) == []
    for name, following in zip(SIX_LECTURES, SIX_LECTURES[1:]):
        next_step = text_of(copy / f"notebooks/{name}.ipynb").partition("**Next:**")[2]
        assert next_step.partition("](")[2].startswith(following)
    assert "the precision-recall curve (lecture 4)." in text_of(
        copy / "notebooks/05_roc_curves.ipynb"
    )
    assert "after lecture 8" not in text_of(copy / "notebooks/07_holdout.ipynb")
    assert text_of(copy / "notebooks/10_choosing_a_model.ipynb").endswith(
        "**Now try** [the exercises](../exercises/10_choosing_a_model.ipynb). "
        "**Back to** the [start page](../start.ipynb)."
    )


def test_the_order_of_include_is_the_teaching_order(init, capsys):
    copy = init(include=["02_confusion_matrix", "01_regression_errors"])
    assert "[Begin with lecture 2 →]" in text_of(copy / "start.ipynb")
    assert "**Next:** [lecture 1, " in text_of(copy / "notebooks/02_confusion_matrix.ipynb")
    assert "**Next:**" not in text_of(copy / "notebooks/01_regression_errors.ipynb")
    assert "needs 01_regression_errors, which edition.toml puts after it" in capsys.readouterr().out


def test_the_start_page_has_the_title_and_lists_just_the_edition(root, init):
    write_own_lecture(root)
    names = ["03_sensitivity_specificity", "our ward", "lab_6_outlines"]
    page = text_of(init(title="A <b>*", subtitle="Spring", include=names) / "start.ipynb")
    assert page.startswith("# A \\<b\\>\\*\n\n*Spring*\n\nSomeone")
    assert "|  | [Our ward](notebooks/our%20ward.ipynb) | How long do they stay? |  |" in page
    assert "| Is this outline of a lung nodule right? | Lecture 3 | [Lab set 6](" in page
    assert "course check exercises/03_sensitivity_specificity.ipynb" in page
    for absent in ("ten lectures", "primer", "project", "practice", "ROC", "Nine"):
        assert absent not in page


def test_a_title_alone_changes_nothing_else(root):
    before = handed_out_files(load_edition())
    write_settings(root, title="Mine")
    after = handed_out_files(load_edition())
    assert [path for path in before if before[path] != after[path]] == ["start.ipynb"]
    assert (
        json.loads(before["start.ipynb"])["cells"][1:]
        == json.loads(after["start.ipynb"])["cells"][1:]
    )


@pytest.mark.parametrize(
    ("names", "sets"),
    [
        ([path.stem for path in LECTURES], ["project", "practice_paper"]),
        ([path.stem for path in LECTURES[1:]], []),
        (["05_roc_curves", "project"], ["project"]),
    ],
)
def test_the_project_and_practice_paper_come_with_all_lectures_or_by_name(names, sets, root):
    write_settings(root, include=names)
    assert [each.name for each in load_edition().notebooks if each.kind == "set"] == sets


def test_a_lecturer_is_told_what_students_would_miss(root, init, capsys):
    write_own_lecture(root, "![A chart](chart.png)")
    write_notebook(root / "notebooks/draft.ipynb", new_markdown_cell("# Draft"))
    init(include=["our ward", "project"])
    said = capsys.readouterr().out
    assert "our ward needs 04_precision_recall, which edition.toml leaves out." in said
    assert "project needs 01_regression_errors, 02_confusion_matrix, " in said
    assert "notebooks/draft.ipynb is not handed out" in said
    assert "links to notebooks/chart.png, which students do not get" in said
    assert said.count("Note:") == 4


def test_own_notebooks_and_data_travel_and_nothing_private_does(root):
    before = set(handed_out_files(load_edition()))
    write_own_lecture(root)
    kept = {"notebooks/data/mine.csv", "notebooks/data/scans/é 1.txt"}
    for name in kept:
        write(root / name, "days\n3\n")
    strays = [
        ".env",
        ".git/x",
        "~$a.xlsx",
        "a.csv~",
        "Thumbs.db",
        "__pycache__/a.pyc",
        "a.mine.csv",
        "key.ipynb",
    ]
    strays += ["../a.mine-2.ipynb", "../._a.ipynb", "../.ipynb_checkpoints/a.ipynb", "../marks.csv"]
    for name in [*strays, "../../exercises/data/of_another_set.csv"]:
        write((root / "notebooks/data" / name).resolve(), "SECRET")
    files = handed_out_files(load_edition())
    assert set(files) - before == {*kept, "notebooks/our ward.ipynb"}
    assert not [path for path, content in files.items() if b"SECRET" in content]


def test_a_solution_among_the_notebooks_is_refused(root, tmp_path, capsys):
    shutil.copy(WARD, root / "exercises")
    assert main(["init", str(tmp_path / "copy")]) == 1
    assert "exercises/ward.ipynb is a solution" in capsys.readouterr().err
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (b'titel = "A"', "unknown key, 'titel'. Did you mean 'title'?"),
        (b'include = ["05_roc_curve"]', "Did you mean '05_roc_curves'?"),
        (b'include = ["5"]', "Did you mean '05_roc_curves'?"),
        (b'include = ["notebooks/labs/primer.ipynb"]', "Did you mean 'primer'?"),
        (b'include = ["zzz"]', "There are: primer, 01_regression_errors"),
        (b'include = ["unbuilt"]', "Run: course build"),
        (b'include = "primer"', "takes a list of names"),
        (b"include = [5]", "takes a list of names"),
        (b"include = []", "takes a list of names"),
        (b"title = 2026", "title takes a text"),
        (b"title = Mine", "line 1"),
        (b'url = "example.org"', "https://"),
        ('title = "é"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_mistake_in_the_settings_is_named(settings, cause, root, tmp_path, capsys):
    write(root / "notebooks/text/unbuilt.py", "")
    (root / "edition.toml").write_bytes(settings)
    assert main(["init", str(tmp_path / "copy")]) == 1
    assert cause in capsys.readouterr().err


def test_settings_may_be_saved_by_notepad(root):
    (root / "edition.toml").write_bytes(
        'title = "é"\r\nurl = "https://a.org/b"\r\n'.encode("utf-8-sig")
    )
    assert (load_edition().title, load_edition().url) == ("é", "https://a.org/b/")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[a [1]](gone.ipynb#part "Title")', "a [1]"),
        ("[a](<gone too.ipynb>) and <a href='gone.ipynb'>b</a>", "a and b"),
        ("[a](../start.ipynb#top) [b](#top) [c](https://a.org) ![d](attachment:d.png)", None),
        ("`f[0](x)` and\n```\n[a](gone.ipynb)\n```", None),
        ("$E[X](t)$ and $$f[a](b)$$", None),
        ("$5 for [a](gone.ipynb), or $6", "$5 for a, or $6"),
    ],
)
def test_a_dead_link_keeps_its_words_and_all_else_stays(text, expected):
    assert without_dead_links(text, "notebooks/a.ipynb", ["start.ipynb"]) == (expected or text)


def test_an_exam_is_on_the_editions_lectures(root, tmp_path, capsys):
    write_settings(root, include=SIX_LECTURES)
    exam = ["exam", "--papers", "1", "--bank", str(ROOT / "solutions/exam")]
    assert main([*exam, str(tmp_path / "all")]) == 0
    assert main([*exam, str(tmp_path / "half"), "--lectures", "1-6"]) == 0
    for name, lectures in [("all", [1, 2, 3, 5, 7, 10]), ("half", [1, 2, 3, 5])]:
        assert json.loads((tmp_path / name / "key/exam.json").read_bytes())["lectures"] == lectures
    assert main([*exam, str(tmp_path / "other"), "--lectures", "3,4"]) == 1
    assert "names 4, which this edition leaves out" in capsys.readouterr().err
