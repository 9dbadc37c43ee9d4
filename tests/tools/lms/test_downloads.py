import io
import unicodedata
import zipfile

import pytest
from systems import link

from course_tools.classroom import downloads
from course_tools.classroom.downloads import Unreadable, open_download
from course_tools.classroom.lms import senders
from course_tools.errors import UserError
from course_tools.runner import limits


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def listed(source):
    with open_download(source, []) as uploads:
        return [described(each) for each in senders(uploads)]


def described(sent):
    marks = [mark for mark in ("is_late", "is_repeat") if getattr(sent, mark)]
    return (sent.student.name, sent.student.system, sent.student.id, *marks)


def kept(source):
    """By sender, the files that are worth a copy."""
    found = {}
    with open_download(source) as files:
        for sent in senders(files):
            found.setdefault(sent.student.name, {})[sent.file.name] = content_of(sent.file)
    return found


def content_of(file):
    try:
        return file.read().decode(errors="replace")
    except Unreadable as error:
        return f"unread: {error}"


def own_zip(files, method=zipfile.ZIP_DEFLATED):
    return zipped(io.BytesIO(), files, method).getvalue()


@pytest.fixture(params=["zip", "folder"])
def download(request, tmp_path):
    def make(files):
        archive = zipped(tmp_path / "class.zip", files)
        if request.param == "zip":
            return archive
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(tmp_path / "unpacked")
        return tmp_path / "unpacked"

    return make


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("onestudent_11_901_05_roc_curves.ipynb", ("onestudent", "Canvas", "11")),
        ("onestudent_11_901_05_2_3_copy.ipynb", ("onestudent", "Canvas", "11")),
        ("学生一_LATE_12_902_課題.ipynb", ("学生一", "Canvas", "12", "is_late")),
        ("LATE_anon_aB3x9_903_work.ipynb", ("anon_aB3x9", "Canvas", "aB3x9", "is_late")),
        ("onestudent_14_text.html", ("onestudent", "Canvas", "14")),
        (
            "onestudent_15_905_work-1.ipynb",
            ("onestudent", "Canvas", "15", "is_repeat"),
        ),
        ("Студент Один_21_assignsubmission_file/w.ipynb", ("Студент Один", "Moodle", "21")),
        ("Student_One_22_assignsubmission_file_/a/w.ipynb", ("Student_One", "Moodle", "22")),
        ("طالب_23_assignsubmission_file_w_1_2_x.ipynb", ("طالب", "Moodle", "23")),
        ("export/Student One_24_assignsubmission_file/w.ipynb", ("Student One", "Moodle", "24")),
        (
            "Default group_assignsubmission_file/w.ipynb",
            ("Default group", "Moodle", "Default group"),
        ),
        ("Set 5_one_attempt_2026-01-02-03-04-05_w_1_2_x.ipynb", ("one", "Blackboard", "one")),
        (
            "31-7 - Élève Un-Deux - Jan 2, 2026 926 PM - w.ipynb",
            ("Élève Un-Deux", "Brightspace", "31"),
        ),
        ("32-7 - Student Two - Jan 2, 2026 926 PM/w.ipynb", ("Student Two", "Brightspace", "32")),
        ("Wang_2024102_5_roc.ipynb", ("Wang_2024102_5_roc", None, "Wang_2024102_5_roc")),
        ("student_2024_05_roc.ipynb", ("student_2024_05_roc", None, "student_2024_05_roc")),
        (unicodedata.normalize("NFD", "élève.ipynb"), ("élève", None, "élève")),
    ],
)
def test_names_in_a_zip_and_in_its_unpacked_folder(tmp_path, name, student):
    clutter = [f"__MACOSX/._{name}", f".ipynb_checkpoints/{name}", ".DS_Store", "Thumbs.db"]
    archive = zipped(tmp_path / "class.zip", dict.fromkeys([name, *clutter], "{}"))
    assert listed(archive) == [student]
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(tmp_path / "class")
    assert listed(tmp_path / "class") == [student]


def test_a_folder_zipped_whole_is_looked_into(tmp_path):
    files = dict.fromkeys(["class/a.ipynb", "class\\b\\05.ipynb"], "{}")
    assert [each[0] for each in listed(zipped(tmp_path / "c.zip", files))] == ["a", "b"]


def test_a_number_that_everyone_has_is_no_attachment(tmp_path):
    files = dict.fromkeys(["one_2024102_5_roc.ipynb", "two_2024103_5_roc.ipynb"], "{}")
    assert [each[1] for each in listed(zipped(tmp_path / "c.zip", files))] == [None, None]


def test_one_file_is_known_by_the_folder_around_it(tmp_path):
    path = tmp_path / "Student One_11_assignsubmission_file" / "ward.ipynb"
    path.parent.mkdir()
    path.write_text("{}")
    assert listed(path) == listed(path.parent) == [("Student One", "Moodle", "11")]


def test_namesakes_stay_apart(download):
    files = dict.fromkeys(["same_1_7_w.ipynb", "same_2_8_w.ipynb"], "{}")
    assert listed(download(files)) == [("same", "Canvas", "1"), ("same", "Canvas", "2")]


@pytest.mark.parametrize("name", ["../../out.ipynb", "/out.ipynb", "a\\..\\..\\out.ipynb"])
def test_an_entry_that_leads_out_of_the_zip_is_refused(tmp_path, name):
    archive = zipped(tmp_path / "c.zip", {name: "{}"})
    with open_download(archive, []) as (upload,), pytest.raises(Unreadable, match="leads out"):
        upload.read()


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "solution.ipynb").write_text("{}")
    link(tmp_path / "class" / "a.ipynb", tmp_path / "solution.ipynb")
    with (
        open_download(tmp_path / "class", []) as (upload,),
        pytest.raises(Unreadable, match="link"),
    ):
        upload.read()


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "NOTEBOOK", limits.MEGABYTE)
    monkeypatch.setattr(limits, "UNPACKED", 2 * limits.MEGABYTE)
    one_bomb = zipped(tmp_path / "1.zip", {"a.ipynb": " " * 2**22, "b.ipynb": "{}"})
    with open_download(one_bomb, []) as (bomb, other):
        assert other.read() == b"{}"
        with pytest.raises(Unreadable, match="limit of 1 MB"):
            bomb.read()
    with pytest.raises(UserError, match="unpacks to over 2 MB"):
        listed(zipped(tmp_path / "2.zip", dict.fromkeys("abc", " " * 2**20)))


def test_a_download_that_broke_off(tmp_path):
    archive = zipped(tmp_path / "c.zip", {"a.ipynb": "{}"})
    archive.write_bytes(archive.read_bytes()[:-10])
    with pytest.raises(UserError, match="Download it again"):
        listed(archive)


@pytest.mark.parametrize(
    "wrapping",
    ["", "Statistik/", "Sheet 1/Submissions/", "Blatt 1/Gruppe A/Dienstag/", "a/b/c/d/e/f/"],
)
@pytest.mark.parametrize("inside", ["/a.ipynb", "/final/a.ipynb", "/hw5/code/a.ipynb"])
def test_students_folders_are_found_at_any_depth(download, wrapping, inside):
    files = {f"{wrapping}{name}{inside}": name for name in ("Student One", "Student Two")}
    assert kept(download(files)) == {name: {"a.ipynb": name} for name in files.values()}


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["One/code/a.ipynb", "One/data/x.csv", "One/figures/roc.png"], ["One"]),
        (["One/final/a.ipynb", "One/old/a.ipynb", "One/part 2/b.ipynb"], ["One"]),
        (["One/05_roc_curves.ipynb", "One/Untitled1.ipynb"], ["One"]),
        (["One/x/a.ipynb", "One/y/a.ipynb", "Two/a.ipynb"], ["One", "Two"]),
        (["Sheet 1/Submissions/One/a.ipynb"], ["One"]),
        (["Stats/Submissions/One/x/a.ipynb"], ["One"]),
        (["Sheet 1/Submissions/One.ipynb", "Sheet 1/Submissions/Two.ipynb"], ["One", "Two"]),
        (["x/y/One.ipynb", "x/y/Two.ipynb", "x/y/Three.ipynb"], ["One", "Three", "Two"]),
        (["x/y/One/a.ipynb", "x/y/Two/a.pdf", "x/list.xlsx"], ["One", "Two"]),
        (["One.ipynb", "late/Two.ipynb"], ["One", "Two"]),
        (["week 5/20261/a.ipynb", "week 5/20262/a.ipynb"], ["20261", "20262"]),
        (["student1/a.ipynb", "student2/a.ipynb"], ["student1", "student2"]),
    ],
)
def test_whose_folder_it_is(download, paths, students):
    assert sorted(kept(download(dict.fromkeys(paths, "{}")))) == students


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("One.zip", "One"),
        ("One/work.zip", "One"),
        ("one_11_901_work.zip", "one"),
        ("One_11_assignsubmission_file/work.zip", "One"),
        ("HW_one_attempt_2026-01-02-03-04-05_work.zip", "one"),
        ("31-7 - One - Jan 2, 2026 926 PM - work.zip", "One"),
    ],
)
def test_the_notebook_in_a_students_own_zip_is_theirs(download, name, student):
    inside = ["hw/.ipynb_checkpoints/a.ipynb", "__MACOSX/._a.ipynb", "venv/a.ipynb", "hw/x.csv"]
    own = own_zip({"hw/two_12_902_a.ipynb": "the work", **dict.fromkeys(inside, "clutter")})
    ((sender, files),) = kept(download({name: own})).items()
    assert (sender, list(files.values())) == (student, ["the work"])


@pytest.mark.parametrize(
    "own",
    [
        own_zip({"a.ipynb": " " * 2**21}),
        own_zip(dict.fromkeys(["a.ipynb", "b.ipynb"], " " * (2**19 + 1))),
        own_zip({"a.ipynb": "{}"}, zipfile.ZIP_BZIP2),
        own_zip({f"{number}.ipynb": "{}" for number in range(11)}),
        own_zip({"inner.zip": own_zip({"a.ipynb": "{}"})}),
        own_zip({"a.ipynb": "{}"})[:-10],
    ],
    ids=["a bomb", "two halves of one", "bzip2", "a class", "a zip in it", "cut short"],
)
def test_a_students_zip_that_is_past_a_limit_stays_packed(download, monkeypatch, own):
    monkeypatch.setattr(limits, "NOTEBOOK", limits.MEGABYTE)
    assert list(kept(download({"One.zip": own}))["One"]) == ["One.zip"]


def test_only_what_could_be_work_is_kept(download):
    files = {
        "One/a.ipynb": "{}",
        "One/data/patients.csv": "1",
        "One/settings.json": '{"seed": 1}',
        "Two/report.pdf": "%PDF",
        "Three/patients.csv": "1",
        "Four/saved.json": '{"cells": []}',
        "class list.csv": "Name",
    }
    assert kept(download(files)) == {
        "One": {"a.ipynb": "{}"},
        "Two": {"report.pdf": "%PDF"},
        "Three": {"patients.csv": "unread: is data, not a notebook"},
        "Four": {"saved.json": '{"cells": []}'},
    }


def test_a_heap_of_other_files_hides_no_notebook(download):
    pictures = {f"One/{number}.png": "" for number in range(30)}
    files = kept(download(pictures | {"One/z/a.ipynb.txt": "{}", "Two/a.ipynb": "{}"}))["One"]
    assert "a.ipynb.txt" in files and len(files) == downloads.MOST_OTHER_FILES


def test_too_many_files_are_refused_but_an_environment_does_not_count(download, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_FILES", 10)
    files = {"One/a.ipynb": "{}", "Two/a.ipynb": "{}"}
    for folder in ("venv/bin", ".git", "mine/lib/site-packages", "node_modules"):
        files |= {f"One/{folder}/{number}.ipynb": "" for number in range(11)}
    assert kept(download(files)) == {"One": {"a.ipynb": "{}"}, "Two": {"a.ipynb": "{}"}}
    with pytest.raises(UserError, match="over 10 files"):
        kept(download({f"One/{number}.png": "" for number in range(11)}))


def test_an_environment_of_any_name_is_not_entered(tmp_path):
    for name in ("One/a.ipynb", "One/mine/pyvenv.cfg", "One/mine/share/example.ipynb"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("{}")
    assert kept(tmp_path) == {"One": {"a.ipynb": "{}"}}


@pytest.mark.parametrize(
    ("name", "inside", "student"),
    [
        ("One.zip", "05_roc_curves.ipynb", "One"),
        ("one_11_901_work.zip", "hw5/Untitled.ipynb", "one"),
        ("from the office.zip", "Two.ipynb", "Two"),
    ],
)
def test_a_students_own_zip_may_be_the_whole_download(tmp_path, name, inside, student):
    ((sender, files),) = kept(zipped(tmp_path / name, {inside: "the work"})).items()
    assert (sender, list(files.values())) == (student, ["the work"])
