"""Tell a student how they did, as a page or as a notebook."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.classroom.grades import Grade
from course_tools.classroom.recognising import FEEDBACK_KEY
from course_tools.classroom.render import wording
from course_tools.classroom.render.templating import html_page, markdown_macros
from course_tools.classroom.solution_folder import Exercise, SolutionFolder
from course_utils.grading._judge import SYMBOLS, Status


@dataclass(frozen=True)
class TaskFeedback:
    title: str
    status: Status
    earned: float
    points: int
    outcome: str | None
    comment: str | None
    detail: str | None = None  # the first case that failed
    hint: str | None = None
    reread: str | None = None

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.status]


@dataclass(frozen=True)
class ExerciseFeedback:
    title: str
    score: str
    remarks: Sequence[str]
    comment: str | None
    tasks: Sequence[TaskFeedback]
    notes: Sequence[str]


def feedback_on(grade: Grade, solutions: SolutionFolder, *, is_overruled: bool) -> ExerciseFeedback:
    """Say how a student did. They are overruled if someone has entered another grade for them."""
    exercise = _exercise_of(grade, solutions)
    title = exercise.title if exercise else grade.exercise or "Your file"
    notes = wording.notes_for_student(grade)
    if grade.reviews:
        cause = f"For your instructor to review: {wording.review_for_student(grade)}."
        return ExerciseFeedback(title, "No grade yet", [cause], grade.comment, [], notes)
    remarks = []
    if grade.set_total is not None:
        remarks.append("Your instructor set this total.")
    if is_overruled:
        remarks.append("The gradebook has another entry for you, and that is the one that counts.")
    score = f"{grade.score:g} of {grade.max_score} points"
    tasks = feedback_on_tasks(grade, solutions)
    return ExerciseFeedback(title, score, remarks, grade.comment, tasks, notes)


def feedback_on_tasks(grade: Grade, solutions: SolutionFolder) -> list[TaskFeedback]:
    exercise = _exercise_of(grade, solutions)
    return [_feedback_on_task(task, grade, exercise) for task in grade.verdicts]


def as_page(name: str, exercises: Sequence[ExerciseFeedback]) -> bytes:
    return html_page("feedback.html", name=name, exercises=exercises)


def as_notebook(name: str, exercises: Sequence[ExerciseFeedback]) -> bytes:
    macros = markdown_macros("feedback.md")
    texts = [macros.greeting(name)]
    for exercise in exercises:
        texts.append(macros.exercise(exercise))
        texts.extend(map(macros.task, exercise.tasks))
        if exercise.notes:
            texts.append(macros.notes(exercise.notes))
    cells = [{"cell_type": "markdown", "metadata": {}, "source": text.strip()} for text in texts]
    metadata = {
        FEEDBACK_KEY: True,  # so that it is not graded if it comes back
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode(errors="replace")


def _exercise_of(grade: Grade, solutions: SolutionFolder) -> Exercise | None:
    return solutions.exercises.get(grade.exercise) if grade.exercise else None


def _feedback_on_task(task: str, grade: Grade, exercise: Exercise | None) -> TaskFeedback:
    title = exercise.headings.get(task, task) if exercise else task
    earned, points = grade.earned(task), grade.points[task]
    comment = grade.task_comments.get(task)
    outcome = "Your instructor set these points." if task in grade.set_points else None
    if earned >= points:
        return TaskFeedback(title, "right", earned, points, outcome, comment)

    verdict = grade.verdicts[task]
    is_blank = verdict.status == "not attempted"
    lost = "was not attempted" if is_blank else "is not right"
    return TaskFeedback(
        title=title,
        status="not attempted" if is_blank else "wrong",
        earned=earned,
        points=points,
        outcome=outcome or f"`{task}` {lost}.",
        comment=comment,
        detail=verdict.detail,
        hint=verdict.hint,
        reread=exercise.rereading.get(task) if exercise else None,
    )
