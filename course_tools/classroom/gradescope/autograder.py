"""Grade the one submission in a Gradescope container, as `course grade` would."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.downloads import open_download, work_among
from course_tools.classroom.intake import kept_copy
from course_tools.classroom.reports import feedback
from course_tools.classroom.rows import Row
from course_tools.classroom.shelf import Shelf
from course_tools.classroom.store.folder import Folder
from course_tools.classroom.store.record import Student, Submission
from course_tools.files import write_whole

USER = "nobody"
# Students can hand in again and again. Shown at once, results would give away the hidden cases.
LATER = "after_published"


def main(root: Path) -> None:
    with tempfile.TemporaryDirectory() as out, open_download(root / "submission") as sent:
        folder, student = Folder(Path(out)), Student("student")
        folder.record.seed = json.loads((root / "source/settings.json").read_bytes())["seed"]
        folder.record.solutions = str(root / "source/solutions")
        files = [kept_copy(upload, student, folder) for upload in work_among(sent)]
        folder.record.submissions.append(Submission(student, 1, 0, files))
        assignment = Assignment(folder, Shelf(folder))
        private = [root / name for name in ("source", "submission", "results")]
        assignment.mark(1, private, user=USER)
        content = json.dumps(results(assignment)).encode()
    write_whole(root / "results/results.json", content)


def results(assignment: Assignment) -> dict[str, Any]:
    """Gradescope has no "no grade yet", so a review is a failed test that shows at once."""
    if not assignment.rows:
        return {"score": 0, "tests": [_receipt("Needs review", "No file was handed in.")]}
    (row,) = assignment.rows  # there is one solution
    if row.review:
        advice = "Hand in again, or ask your instructor to look at it."
        receipt = _receipt("Needs review", f"{row.review.rstrip('.')}.\n{advice}")
    else:
        receipt = _receipt("Received", "Your results will show when grades are published.")
    tests = [receipt, *_tasks(row, assignment)]
    if row.notes:
        tests.append(_test("Notes", 0, 0, "\n".join(row.notes), LATER))
    if row.remarks:
        tests.append(_test("For the instructor", 0, 0, "\n".join(row.remarks), "hidden"))
    return {"score": sum(test["score"] for test in tests), "tests": tests}


def _tasks(row: Row, assignment: Assignment) -> list[dict[str, Any]]:
    tests = []
    for task, item in zip(row.verdicts, feedback.items(row, assignment)):
        lines = [item.outcome, item.detail, item.hint, item.reread and f"Reread: {item.reread}"]
        output = "\n".join(filter(None, lines))
        tests.append(_test(item.title, row.earned[task], row.points[task], output, LATER))
    return tests


def _receipt(name: str, output: str) -> dict[str, Any]:
    status = "passed" if name == "Received" else "failed"
    return {**_test(name, 0, 0, output, "visible"), "status": status}


def _test(name: str, score: float, most: int, output: str, visibility: str) -> dict[str, Any]:
    return {
        "name": name,
        "score": score,
        "max_score": most,
        "output": output,
        "output_format": "text",
        "visibility": visibility,
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
