"""The learning management systems: who sent each file, who is in the course, and what to upload.

Three steps use this package, and each takes values and returns values:

1. `senders` says whose each file in a download is, going by its name.
2. `read_roster` finds the students and the assignment's column in an export. Its system's `match`
   then finds a sender's rows.
3. That system's `upload` writes the file that enters our grades.

Each system has a file of its own, behind `system.System`.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from course_tools.classroom.downloads import DownloadedFile, work_among
from course_tools.classroom.lms.blackboard import Blackboard
from course_tools.classroom.lms.brightspace import Brightspace
from course_tools.classroom.lms.canvas import Canvas
from course_tools.classroom.lms.columns import Wanted
from course_tools.classroom.lms.moodle import Moodle
from course_tools.classroom.lms.plain import Plain
from course_tools.classroom.lms.roster import Roster
from course_tools.classroom.lms.system import Sent, System
from course_tools.classroom.lms.table import tables_in
from course_tools.errors import UserError

# The most distinctive file names come first. The last, which is no LMS, takes whatever is left.
_ALL = [Moodle(), Blackboard(), Brightspace(), Canvas(), Plain()]
SYSTEMS: dict[str | None, System] = {system.name: system for system in _ALL}


def senders(
    files: Sequence[DownloadedFile], used_before: Collection[str | None] = ()
) -> list[Sent]:
    """Return each file that could be a student's work, with its sender.

    A student's own zip gives way to the notebooks in it. Data files and the system's receipts are
    left out. `used_before` names the systems of this assignment's earlier downloads.
    """
    work: list[Sent] = []
    for system in SYSTEMS.values():
        claim = system.claim(files, expected=system.name in used_before)
        work += _work_in(claim.sent, system)
        taken = {*claim.receipts, *(sent.file for sent in claim.sent)}
        files = [file for file in files if file not in taken]
    return work


def read_roster(
    name: str, content: bytes, column: str | None, exercise: str | None
) -> tuple[System, Roster]:
    """Return the system that an export is from, and its students with their grades so far.

    `content` comes from `sheet.read_export`, and `name` is what messages call it. Without a
    `column`, the grade's column is the one that is named after the `exercise`.
    """
    tables = tables_in(name, content)
    if len(content.strip().splitlines()) < 2:
        raise UserError(f"{name} lists no students.")
    wanted = Wanted(column, exercise)
    for system in SYSTEMS.values():
        for table in tables:
            if system.recognises(table, wanted):
                return system, system.roster(table, wanted)
    lack = f"has no column called {column!r}" if column else "needs --column, to name the grade's"
    raise UserError(
        f"{name} is no export of Canvas, Moodle, Blackboard or Brightspace, and as another table "
        f'it {lack}. If it came from a spreadsheet, save it as "CSV UTF-8".'
    )


def _work_in(claimed: Sequence[Sent], system: System) -> list[Sent]:
    submissions = defaultdict(list)
    for sent in claimed:
        attempt = sent.order if system.lists_every_attempt else None
        submissions[sent.student, attempt].append(sent)
    work = []
    for submission in submissions.values():
        by_file = {sent.file: sent for sent in submission}
        for file in work_among(list(by_file)):
            # A notebook out of a zip was sent when the rest of the submission was.
            work.append(replace(by_file.get(file, submission[0]), file=file))
    return work
