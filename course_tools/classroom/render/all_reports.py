"""Render every report, and the lines that tell the instructor what happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.changes import Change
from course_tools.classroom.entering import Entries, Outcome
from course_tools.classroom.grades import Grade
from course_tools.classroom.names import file_name
from course_tools.classroom.portfolios import Portfolio
from course_tools.classroom.record import FEEDBACK
from course_tools.classroom.remarks import BrokenFiles, Flag, Flaw, OtherPapersAnswers
from course_tools.classroom.render import feedback, wording
from course_tools.classroom.render.class_page import class_page
from course_tools.classroom.render.feedback_zip import feedback_zip
from course_tools.classroom.render.gradebook_lines import gradebook_lines
from course_tools.classroom.render.tables import grades_table, tasks_table
from course_tools.classroom.render.waiting import WaitingCase, marking_to_do, waiting_cases
from course_tools.students import Student

_MOST_WITH_COMMANDS = 10  # cases, beyond which the terminal has their causes only


@dataclass(frozen=True)
class Reports:
    for_instructor: Mapping[str, bytes]  # by path within the assignment's folder
    for_students: Mapping[str, bytes]
    lines: Sequence[str]  # for the terminal


def render(
    grades: Sequence[Grade],
    assignment: Assignment,
    entries: Entries | None,
    changes: Sequence[Change],
    out: Path,
) -> Reports:
    """Render the reports. `out` is the assignment's folder, as a command would name it."""
    export = assignment.export
    portfolios = {grade.portfolio.student: grade.portfolio for grade in grades}
    paths = _feedback_paths(list(portfolios.values()))
    feedback_for = _feedback(grades, assignment, entries)
    pages = {
        paths[student]: feedback.as_page(portfolio.name, feedback_for[student])
        for student, portfolio in portfolios.items()
    }
    waiting = waiting_cases(grades, assignment, out)
    packed = feedback_zip(grades, feedback_for, export)

    files = {"grades.csv": grades_table(grades), "tasks.csv": tasks_table(grades)}
    lines = [*_copied(grades), *_changes(changes), *_waiting(waiting)]
    lines += [*_other_versions(grades), *_unknown_exercises(grades)]
    to_mark = marking_to_do(grades, out)
    if export and entries:
        files["gradebook.csv"] = export.system.upload(export.roster, entries.upload)
        lines += gradebook_lines(entries, export.roster)
    if packed.content:
        files["feedback.zip"] = packed.content
    files["class.html"] = class_page(grades, assignment, entries, waiting, to_mark, paths)
    return Reports(files, pages, [*lines, *packed.advice, *filter(None, [to_mark])])


def _feedback_paths(portfolios: Sequence[Portfolio]) -> dict[Student, str]:
    """Name each page after its student. Some file systems ignore case."""
    counts = Counter(portfolio.label.casefold() for portfolio in portfolios)
    paths = {}
    for portfolio in portfolios:
        name = file_name(portfolio.label, shared=counts[portfolio.label.casefold()] > 1)
        paths[portfolio.student] = f"{FEEDBACK}/{name}.html"
    return paths


def _feedback(
    grades: Sequence[Grade], assignment: Assignment, entries: Entries | None
) -> dict[Student, list[feedback.ExerciseFeedback]]:
    rows = entries.entries if entries else ()
    overruled = {entry.row.student for entry in rows if entry.outcome is Outcome.KEPT}
    filled = {entry.row.student for entry in rows if entry.outcome is Outcome.FILLED}
    found = defaultdict(list)
    # The assignment's own exercise comes first.
    for grade in sorted(grades, key=lambda grade: not assignment.is_for(grade.exercise)):
        match = grade.portfolio.match
        is_overruled = not match.group and any(row.student in overruled for row in match.rows)
        is_entered = assignment.is_for(grade.exercise) and any(
            r.student in filled for r in match.rows
        )
        in_gradebook = wording.OVERRULED if is_overruled else None
        if is_entered and assignment.export:
            in_gradebook = wording.scaling(grade, assignment.export.roster)
        said = feedback.feedback_on(grade, assignment.solutions, in_gradebook)
        found[grade.portfolio.student].append(said)
    return found


def _copied(grades: Sequence[Grade]) -> Iterator[str]:
    for grade in grades:
        for note in grade.notes:
            if isinstance(note, OtherPapersAnswers) and grade.set_total is None:
                yield f"Look at {grade.portfolio.label}: {wording.note_in_words(note)}"


def _other_versions(grades: Sequence[Grade]) -> Iterator[str]:
    if count := sum(Flag.OTHER_VERSION in grade.notes for grade in grades):
        cause = wording.FLAGS[Flag.OTHER_VERSION]
        yield f"{count} notebook(s) were {cause}. Check that --solutions names the right folder."


def _unknown_exercises(grades: Sequence[Grade]) -> Iterator[str]:
    """If no notebook is recognised, the cause is more likely the command than the students."""
    reviews = [review for grade in grades for review in grade.reviews]
    flaws = {why.flaw for each in reviews if isinstance(each, BrokenFiles) for _, why in each.files}
    if Flaw.UNKNOWN_EXERCISE in flaws and not any(grade.verdicts for grade in grades):
        yield (
            "No notebook fits the solutions. For a private set, grade again with --solutions DIR. "
            "For an exam, DIR is its key/ folder."
        )


def _changes(changes: Sequence[Change]) -> Iterator[str]:
    if changes:
        yield f"Changed: {'; '.join(map(_change, changes))}"


def _change(change: Change) -> str:
    before = f"{change.before.points:g}"
    after = f"{change.after.score:g}" if change.after.has_score else change.after.status
    if not change.is_same_exercise and change.after.has_score:
        before += f" in {change.before.exercise}"
        after += f" in {change.after.exercise}"
    return f"{change.label} (from {before} to {after})"


def _waiting(cases: Sequence[WaitingCase]) -> Iterator[str]:
    has_room = len(cases) <= _MOST_WITH_COMMANDS
    for case in cases:
        yield f"{case.kind} {case.portfolio.label}: {case.cause}"
        if has_room:
            yield from (f"    {command}" for command in case.commands)
    if not has_room:
        yield "class.html has the command that settles each."
