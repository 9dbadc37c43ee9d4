"""Tell the folders that wrap a whole class from those that are named after one student.

In `Sheet 1/Submissions/Student One/final/a.ipynb`, two folders wrap the class, the third is a
student's, and the fourth is that student's own arrangement. Only the names and the shape of the
tree can show this. A doubt is settled for one student, whose rival notebooks then go to review.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from course_tools.classroom.names import words

Parts = tuple[str, ...]

_DEEPEST = 20  # wrapping folders, one inside the other

# What a folder of many students' work is called.
_COLLECTIONS = {"submissions", "students", "class", "handins", "abgaben", "entregas", "rendus"}
# What an instructor or a student may call the folder of an assignment.
_ASSIGNMENTS = _COLLECTIONS | {
    *("assignment", "download", "downloads", "exam", "exercise", "exercises", "homework"),
    *("hw", "lab", "late", "problem", "set", "sheet", "week"),
}
# What students call their own files and subfolders.
_ARRANGEMENTS = _ASSIGNMENTS | {
    *("answers", "archive", "attempt", "backup", "code", "copy", "data", "doc", "docs", "draft"),
    *("drafts", "figs", "figures", "final", "images", "img", "main", "my", "new", "notebook"),
    *("notebooks", "of", "old", "output", "outputs", "part", "plots", "report", "results"),
    *("scratch", "scripts", "solution", "solutions", "src", "submission", "task", "untitled"),
    *("v", "version", "work", "analysis", "extra", "files", "lecture", "lectures", "misc"),
    *("notes", "practice", "project", "temp", "test", "tests", "tmp"),
}


def wrapping_folders(paths: Sequence[Parts], *, is_zip: bool) -> set[Parts]:
    """Return the folders, among these files' paths, that are no student's.

    >>> sorted(wrapping_folders([("Stats", "One", "a.ipynb"), ("Stats", "Two", "a.ipynb")],
    ...                         is_zip=False))
    [('Stats',)]
    >>> wrapping_folders([("One", "old", "a.ipynb"), ("One", "final", "a.ipynb")], is_zip=True)
    set()
    """
    folders = _by_folder(paths)
    if is_zip and len(folders) == 1 and not _loose_notebooks(paths):
        # A folder was zipped whole. It stands for the download, unless it is plainly a student's.
        ((top, inside),) = folders.items()
        if _could_be_students(list(_by_folder(inside)) + _loose_notebooks(inside)):
            return {(top,)} | _wrappers(inside, (top,))
    return _wrappers(paths, ())


def is_one_students_zip(name: str, paths: Sequence[Parts]) -> bool:
    """Whether only a zip's own name says whose work it holds. `paths` are without wrapping.

    >>> is_one_students_zip("Student One", [("05_roc_curves.ipynb",), ("figures", "roc.png")])
    True
    """
    notebooks = _loose_notebooks(paths)
    names_inside = _could_be_students(notebooks + list(_by_folder(paths)))
    return len(notebooks) == 1 and not names_inside and bool(_could_be_students([name]))


def _wrappers(paths: Sequence[Parts], above: Parts) -> set[Parts]:
    folders = _by_folder(paths)
    is_alone = len(folders) == 1 and not _loose_notebooks(paths)
    found: set[Parts] = set()
    if len(above) < _DEEPEST:
        for name, inside in folders.items():
            if _is_made_of(name, _ASSIGNMENTS) or (is_alone and _holds_a_class(inside)):
                found.add((*above, name))
                found |= _wrappers(inside, (*above, name))
    return found


def _holds_a_class(paths: Sequence[Parts]) -> bool:
    """Whether a folder with these paths branches out into students, at whatever depth."""
    for _ in range(_DEEPEST):
        folders, notebooks = _by_folder(paths), _loose_notebooks(paths)
        if any(_COLLECTIONS.intersection(words(name)) for name in folders):
            return True
        # Two notebooks side by side are as likely to be one student's attempts.
        if len(_could_be_students(notebooks)) > 2:
            return True
        if notebooks or len(folders) != 1:
            return len(_could_be_students(list(folders))) > max(1, len(notebooks))
        (paths,) = folders.values()
    return False


def _could_be_students(names: Sequence[str]) -> list[str]:
    handout = re.compile(r"\d\d_[a-z]+_|lab_\d_")  # such as 05_roc_curves
    return [
        name for name in names if not _is_made_of(name, _ARRANGEMENTS) and not handout.match(name)
    ]


def _is_made_of(name: str, vocabulary: set[str]) -> bool:
    """Whether a name has these words and no others, apart from a short number as in "hw5"."""
    parts = re.findall(r"\d+|[^\d ]+", " ".join(words(name)))
    said = {part for part in parts if not (part.isdecimal() and len(part) <= 2)}
    return bool(said) and said <= vocabulary


def _by_folder(paths: Sequence[Parts]) -> dict[str, list[Parts]]:
    """Return the paths within each of the outermost folders."""
    folders = defaultdict(list)
    for path in paths:
        if len(path) > 1:
            folders[path[0]].append(path[1:])
    return folders


def _loose_notebooks(paths: Sequence[Parts]) -> list[str]:
    """Return the names, without their suffix, of the notebooks that are in no folder."""
    files = (PurePosixPath(path[0]) for path in paths if len(path) == 1)
    return [file.stem for file in files if file.suffix.lower() in (".ipynb", ".zip")]
