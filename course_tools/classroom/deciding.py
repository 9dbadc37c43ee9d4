"""Apply the instructor's decisions to a grade."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from course_tools.classroom.grades import Grade
from course_tools.classroom.portfolios import Portfolio
from course_tools.classroom.record import ChooseFile, Comment, Decision, SetPoints
from course_tools.classroom.remarks import (
    DecisionOnUnknownTask,
    DoubtfulRun,
    Flag,
    OtherChecks,
    Review,
    SharedPaper,
    SomeoneElsesPaper,
)
from course_tools.classroom.solution_folder import SolutionFolder


def apply_decisions(grade: Grade, solutions: SolutionFolder) -> Grade:
    """Return the grade with its points and comments set, and without the doubts that they end."""
    decisions = [
        decision
        for decision in grade.portfolio.decisions
        if isinstance(decision.action, ChooseFile | SetPoints | Comment)
        and grade.exercise
        and solutions.are_versions(decision.action.exercise, grade.exercise)
    ]
    if not decisions:
        return grade
    for decision in decisions:
        grade = _apply(decision, grade)
    if _has_new_work(grade.portfolio, since=decisions[-1]):
        grade = replace(grade, notes=(*grade.notes, Flag.NEW_WORK_SINCE_DECISION))
    return _without_settled_doubts(grade, decisions)


def _apply(decision: Decision, grade: Grade) -> Grade:
    """A total gives way to a later file, or to later points for a task."""
    match decision.action:
        case ChooseFile():
            return replace(grade, set_total=None)
        case SetPoints(task=None, points=points):
            return replace(grade, set_total=points)
        case Comment(task=None, text=text):
            return replace(grade, comment=text)
        case SetPoints(task=str(task)) | Comment(task=str(task)) if task not in grade.points:
            return replace(grade, notes=(*grade.notes, DecisionOnUnknownTask(task)))
        case SetPoints(task=str(task), points=points):
            return replace(grade, set_points={**grade.set_points, task: points}, set_total=None)
        case Comment(task=str(task), text=text):
            return replace(grade, task_comments={**grade.task_comments, task: text})
    return grade


def _without_settled_doubts(grade: Grade, decisions: Sequence[Decision]) -> Grade:
    if grade.set_total is not None and grade.points:
        return replace(grade, reviews=(), holds=())
    portfolio = grade.portfolio
    is_chosen = portfolio.chosen is not None and portfolio.chosen.file == grade.file
    # Points that were given for one notebook end no review of the next.
    settled_tasks = {
        decision.action.task
        for decision in decisions
        if isinstance(decision.action, SetPoints)
        and (is_chosen or not _has_new_work(portfolio, since=decision))
    }
    left = (_what_is_left(review, settled_tasks, is_chosen) for review in grade.reviews)
    reviews = tuple(review for review in left if review)
    return replace(grade, reviews=reviews, holds=() if is_chosen else grade.holds)


def _what_is_left(
    review: Review, settled_tasks: Collection[str | None], is_chosen: bool
) -> Review | None:
    match review:
        case SomeoneElsesPaper() | SharedPaper() if is_chosen:
            return None
        case DoubtfulRun() | OtherChecks() if review.tasks:
            in_doubt = tuple(task for task in review.tasks if task not in settled_tasks)
            return replace(review, tasks=in_doubt) if in_doubt else None
    return review


def _has_new_work(portfolio: Portfolio, since: Decision) -> bool:
    """Tell whether a notebook has come in that the instructor had not seen when deciding."""
    earlier = [each for each in portfolio.submissions if each.download <= since.download]
    later = [each for each in portfolio.submissions if each.download > since.download]
    if earlier and all(each.results for each in earlier):
        later = later[1:]  # the first file to come is the one that those results were for
    actions = (decision.action for decision in portfolio.decisions)
    seen = {file.digest for each in earlier for file in each.files}
    seen |= {action.file.digest for action in actions if isinstance(action, ChooseFile)}
    files = (file for each in later for file in each.files)
    return any(file.is_named_as_notebook and file.digest not in seen for file in files)
