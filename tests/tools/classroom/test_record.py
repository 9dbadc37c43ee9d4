"""The output folder over several runs."""

import json
import shutil
from pathlib import Path

import pytest
from places import FROZEN, WARD

from course_tools import files
from course_tools.classroom import running
from course_tools.classroom.store.folder import open_folder
from course_tools.errors import UserError

CLASS = {"onestudent_11_901_w.ipynb": 31, "twostudent_12_902_w.ipynb": 20}
SCORES = {"onestudent": 31, "twostudent": 20}
EXPORT = 'Student,ID,HW (7)\n"One, Student",11,{}\n"Two, Student",12,{}\n"Three, Student",13,{}\n'


@pytest.fixture
def week(desk):
    desk.grade(CLASS, "--column", "HW", "--time-limit", 5, export=EXPORT.format("", "", ""))
    return desk


def another_set(content):
    for task in (b"typical_error", b"bias", b"halves", b"mean_stay", b"robust"):
        content = content.replace(task, task + b"2")
    return content


def test_a_late_notebook_joins_the_class_with_every_option_remembered(week):
    seed = json.loads(week.read("run.json"))["seed"]
    (week.folder / "download.zip").unlink()
    (week.folder / "export.csv").write_text("next week's")
    late = week.write("threestudent_LATE_13_903_w.ipynb", week.work(7))
    assert week.grade(late) == SCORES | {"threestudent": 7}
    assert week.gradebook() == EXPORT.format(31, 20, 7) and len(week.returned()) == 3
    assert f"seed {seed}. 1 new" in week.said
    assert len(list(week.out.glob("feedback/*"))) == 3


def test_a_later_submission_replaces_an_earlier_one_which_is_kept(week):
    assert week.grade({"twostudent_12_905_w.ipynb": 9})["twostudent"] == 9
    assert "Changed: twostudent (from 20 to 9)" in week.said
    assert week.work(20) in week.files().values()
    for old in (CLASS, {"twostudent_12_903_w.ipynb": 1}):
        assert week.grade(old)["twostudent"] == 9
        assert "A later file still counts, not the one in this download: twostudent" in week.said


@pytest.mark.parametrize("name", ["twostudent", "Student Two", "two_student", "12"])
def test_a_file_named_after_the_student_is_theirs(week, name):
    assert week.grade(week.write(f"{name}.ipynb", week.work(9))) == SCORES | {"twostudent": 9}
    assert week.grade(CLASS)["twostudent"] == 9
    assert "9 of 31" in week.returned()["twostudent-feedback_12_902_w.ipynb"]


@pytest.mark.parametrize("mended", ["one_11_901_w.ipynb", "one_11_901_w copy.ipynb", "One.ipynb"])
def test_a_mended_copy_in_the_unpacked_folder_outlasts_a_fresh_download(desk, mended):
    folder = desk.write("class/one_11_901_w.ipynb", "{").parent
    assert desk.grade(folder) == {"one": "review"}
    desk.write(f"class/{mended}", desk.work(20))
    assert desk.grade(folder) == desk.grade({"one_11_901_w.ipynb": "{"}) == {"one": 20}


def test_emailed_files_with_the_handouts_name_do_not_replace_each_other(desk):
    for score in (1, 2):
        scores = desk.grade(desk.write("ward.ipynb", desk.work(score)))
    assert sorted(scores.values()) == [1, 2]


def test_what_lies_beside_a_notebook_or_comes_after_it_costs_nothing(desk):
    lecture = json.dumps({"cells": [{"cell_type": "code", "source": "print(1)"}]})
    beside = {"w.ipynb": 31, "w-copy.ipynb": 31, "w.ipynb.pdf": b"%PDF", "lecture.ipynb": lecture}
    download = {f"one_11_90{i}_{name}": beside[name] for i, name in enumerate(beside)}
    assert desk.grade(download) == desk.grade({"one_11_909_w.pdf": b"%PDF"}) == {"one": 31}
    assert "no grade yet" not in desk.read("feedback/one.html").lower()


def test_a_broken_resubmission_is_one_review_that_offers_the_earlier_file(week):
    assert week.grade({"twostudent_12_905_w.ipynb": "{"})["twostudent"] == "review"
    assert len(week.table()) == 2
    assert week.course(*week.offered()[0]) == SCORES


def test_a_mended_solution_regrades_everyone_from_the_kept_copies(desk):
    solution = desk.write("private/ward.ipynb", WARD.read_bytes())
    desk.grade(CLASS, "--solutions", solution.parent)
    (desk.folder / "download.zip").unlink()
    solution.write_bytes(WARD.read_bytes().replace(b"points=16", b"points=6"))
    assert desk.grade() == {"onestudent": 21, "twostudent": 10}
    shutil.rmtree(solution.parent)
    with pytest.raises(UserError, match="private is not a folder of solution"):
        desk.grade()


def test_a_failure_of_the_machine_is_tried_again(desk):
    desk.machine_fails = True
    assert set(desk.grade(CLASS).values()) == {"review"}
    assert not list(desk.out.glob("records/*.json"))
    desk.machine_fails = False
    assert desk.grade() == SCORES


def test_students_code_is_kept_from_all_that_is_private(week):
    names = {path.name for path in week.confinement["hidden"]}
    assert names == {"out", "solutions", "export.csv", "download.zip"}


def test_mistakes_on_the_command_line_change_nothing(week):
    other = week.write("other/next.ipynb", another_set(WARD.read_bytes())).parent
    both = shutil.copytree(other, week.folder / "both")
    shutil.copy(WARD, both)
    second = week.zip({name: another_set(week.work()) for name in CLASS}, "second.zip")
    returned = shutil.copy(week.out / "feedback.zip", week.folder)
    before = week.files()
    for arguments, message in [
        ([second, "--solutions", both], "record of ward, and this is next"),
        ([second, "--column", "HW"], "record of ward, and this is something else"),
        ([week.folder / "export.csv"], "goes after --gradebook"),
        ([returned], "is the feedback"),
        ([week.out / "handed-in"], "part of the record"),
        ([None, "--solutions", other], "has grades for ward"),
        ([None, "--column", "Exam"], "no one grade column"),
        ([None, "--replace", "twostudnet"], "Do you mean 'twostudent'"),
    ]:
        with pytest.raises(UserError, match=message):
            week.grade(*arguments)
        assert week.files() == before


def test_feedback_that_a_student_hands_in_replaces_nothing(week):
    feedback = week.returned()["onestudent-feedback_11_901_w.ipynb"]
    assert week.grade({"onestudent_11_909_w.ipynb": feedback}) == SCORES


def test_another_exercise_does_not_earn_this_ones_grade(desk):
    both = desk.write("both/next.ipynb", another_set(WARD.read_bytes())).parent
    shutil.copy(WARD, both)
    download = CLASS | {"threestudent_13_903_w.ipynb": another_set(desk.work())}
    desk.grade(download, "--solutions", both, "--column", "HW", export=EXPORT.format("", "", ""))
    assert desk.gradebook() == EXPORT.format(31, 20, "")
    assert "another exercise: Three, Student" in desk.said


def test_papers_with_the_same_tasks_are_one_assignment_and_only_new_ones_are_run(desk, monkeypatch):
    papers = {}
    for number, name in enumerate([*CLASS, "threestudent_13_903_w.ipynb"]):
        solution = WARD.read_bytes().replace(b"A small set", b"Paper %d" % number)
        folder = desk.write(f"exam/paper_{number}.ipynb", solution).parent
        papers[name] = desk.work(number, f'load("paper_{number}", "")')
    late = dict([papers.popitem()])
    desk.grade(papers, "--solutions", folder, "--column", "HW", export=EXPORT.format("", "", ""))
    run, real = [], running.prepare
    monkeypatch.setattr(running, "prepare", lambda s, *rest: run.append(s.name) or real(s, *rest))
    desk.grade(late)
    assert desk.gradebook() == EXPORT.format(0, 1, 2) and run == ["paper_2"]


def test_an_earlier_output_folder_among_the_submissions_is_not_graded(desk):
    folder = desk.write("class/a.ipynb", desk.work()).parent
    for desk.out in (folder / "first", folder / "second"):  # noqa: B020
        assert desk.grade(folder) == {"a": 31}


def test_a_deleted_copy_comes_back_with_its_download(week):
    shutil.rmtree(week.out / "handed-in")
    assert set(week.grade().values()) == {"review"} and "Grade its download again" in week.said
    assert week.grade(CLASS) == SCORES


def test_a_second_command_is_refused_while_the_first_works(week):
    with open_folder(week.out), pytest.raises(UserError, match="Another command is working"):
        week.grade(CLASS)
    assert week.grade(CLASS) == SCORES


def test_a_folder_that_cannot_be_written_is_refused_before_grading(desk, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)  # root may write anywhere
    with pytest.raises(UserError, match=r"out cannot be written \(Permission denied\)"):
        desk.grade(CLASS)
    assert not desk.runs


def test_a_table_that_is_open_in_excel(week, monkeypatch):
    def replace(draft, path, real=Path.replace):
        if path.name == "grades.csv":
            raise PermissionError(13, "Access is denied")
        return real(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        with pytest.raises(UserError, match="grades.csv cannot be written.*Close it"):
            week.grade({"threestudent_13_903_w.ipynb": 7})
    assert not list(week.out.rglob("*.part"))
    assert week.grade() == SCORES | {"threestudent": 7}


class Killed(BaseException):
    pass


@pytest.mark.parametrize("step", ["first", "later", "settle", "from format 1"])
def test_after_a_kill_at_any_write_the_same_command_gives_the_same_folder(desk, monkeypatch, step):
    export, start = EXPORT.format("", "", ""), desk.folder / "start"
    options = "--solutions", FROZEN / "solutions", "--seed", 7
    late = {"twostudent_12_905_w.ipynb": 9, "fourstudent_14_906_w.ipynb": 7}
    commands = {
        "first": lambda: desk.grade(CLASS, *options, "--column", "HW", export=export),
        "later": lambda: desk.grade(late, export=EXPORT.format(31, 20, "")),
        "settle": lambda: desk.settle("two student", "--file", desk.write("x.ipynb", desk.work(3))),
        "from format 1": lambda: desk.grade(late, *options),
    }
    desk.out.mkdir()
    if step == "from format 1":
        shutil.copytree(FROZEN / "week/out", desk.out, dirs_exist_ok=True)
    elif step != "first":
        commands["first"]()
    shutil.copytree(desk.out, start)
    commands[step]()
    expected, write = desk.files(), files.write_whole

    for writes in range(100):
        shutil.rmtree(desk.out)
        shutil.copytree(start, desk.out)
        left = iter(range(writes))

        def dying(path, content, left=left, **options):
            if next(left, None) is None:
                desk.write(path.with_name(".1.part"), content[:9])
                raise Killed
            write(path, content, **options)

        with monkeypatch.context() as patch:
            patch.setattr(files, "write_whole", dying)
            try:
                commands[step]()
                break
            except Killed:
                pass
        commands[step]()
        assert desk.files() == expected, f"killed at write {writes}"
    assert 8 < writes < 99


def test_a_paper_that_is_named_after_its_student_can_be_handed_in_again(desk):
    for name in ("one", "two"):
        folder = desk.write(f"exam/{name}.ipynb", WARD.read_bytes()).parent
    for score in (1, 2):
        work = desk.write("one.ipynb", desk.work(score, 'load("one", "")'))
        assert desk.grade(work, "--solutions", folder) == {"one": score}
