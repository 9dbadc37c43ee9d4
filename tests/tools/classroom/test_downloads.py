import unicodedata
import zipfile

import pytest

from course_tools.classroom.downloads import Unreadable, uploads_in
from course_tools.classroom.lms import senders
from course_tools.errors import UserError
from course_tools.runner import limits


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def listed(source):
    with uploads_in(source, []) as uploads:
        return [(*each.student, *each.notes) for each in senders(uploads)]


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("onestudent_11_901_05_roc_curves.ipynb", ("onestudent", "Canvas", "11")),
        ("onestudent_11_901_05_2_3_copy.ipynb", ("onestudent", "Canvas", "11")),
        ("学生一_LATE_12_902_課題.ipynb", ("学生一", "Canvas", "12", "late")),
        ("LATE_anon_aB3x9_903_work.ipynb", ("anon_aB3x9", "Canvas", "aB3x9", "late")),
        ("onestudent_14_text.html", ("onestudent", "Canvas", "14")),
        (
            "onestudent_15_905_work-1.ipynb",
            ("onestudent", "Canvas", "15", "repeated upload, going by the file's name"),
        ),
        ("Студент Один_21_assignsubmission_file/w.ipynb", ("Студент Один", "Moodle", "21")),
        ("Student_One_22_assignsubmission_file_/a/w.ipynb", ("Student_One", "Moodle", "22")),
        ("طالب_23_assignsubmission_file_w_1_2_x.ipynb", ("طالب", "Moodle", "23")),
        ("export/Student One_24_assignsubmission_file/w.ipynb", ("Student One", "Moodle", "24")),
        ("Default group_assignsubmission_file/w.ipynb", ("Default group", "Moodle", "")),
        ("Set 5_one_attempt_2026-01-02-03-04-05_w_1_2_x.ipynb", ("one", "Blackboard", "one")),
        (
            "31-7 - Élève Un-Deux - Jan 2, 2026 926 PM - w.ipynb",
            ("Élève Un-Deux", "Brightspace", "31"),
        ),
        ("32-7 - Student Two - Jan 2, 2026 926 PM/w.ipynb", ("Student Two", "Brightspace", "32")),
        ("Wang_2024102_5_roc.ipynb", ("Wang_2024102_5_roc", "", "")),
        ("student_2024_05_roc.ipynb", ("student_2024_05_roc", "", "")),
        (unicodedata.normalize("NFD", "élève.ipynb"), ("élève", "", "")),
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
    assert [each[1] for each in listed(zipped(tmp_path / "c.zip", files))] == ["", ""]


def test_one_file_is_known_by_the_folder_around_it(desk):
    path = desk.write("Student One_11_assignsubmission_file/ward.ipynb", "{}")
    assert listed(path) == listed(path.parent) == [("Student One", "Moodle", "11")]


def test_namesakes_stay_apart(desk):
    files = {"same_1_7_w.ipynb": 1, "same_2_8_w.ipynb": 2}
    assert desk.grade(files) == {"same (1)": 1, "same (2)": 2}


@pytest.mark.parametrize("name", ["../../out.ipynb", "/out.ipynb", "a\\..\\..\\out.ipynb"])
def test_an_entry_that_leads_out_of_the_zip_is_refused(tmp_path, name):
    archive = zipped(tmp_path / "c.zip", {name: "{}"})
    with uploads_in(archive, []) as (upload,), pytest.raises(Unreadable, match="leads out"):
        upload.read()


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "solution.ipynb").write_text("{}")
    (tmp_path / "class" / "a.ipynb").symlink_to(tmp_path / "solution.ipynb")
    with uploads_in(tmp_path / "class", []) as (upload,), pytest.raises(Unreadable, match="link"):
        upload.read()


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "NOTEBOOK", limits.MEGABYTE)
    monkeypatch.setattr(limits, "UNPACKED", 2 * limits.MEGABYTE)
    one_bomb = zipped(tmp_path / "1.zip", {"a.ipynb": " " * 2**22, "b.ipynb": "{}"})
    with uploads_in(one_bomb, []) as (bomb, other):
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
