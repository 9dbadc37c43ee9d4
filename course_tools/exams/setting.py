"""Set an exam: choose its questions, and write the papers and keys that its folder lacks."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from tqdm import tqdm

from course_tools.errors import UserError
from course_tools.exams.bank import choose
from course_tools.exams.exam_file import Exam, seed_for, write_exam
from course_tools.exams.exam_folder import ExamFolder
from course_tools.exams.papers import Paper, draw_paper, key_file, paper_file, verify
from course_tools.exams.questions import Question
from course_tools.files import write_whole

Bank = Mapping[str, Question]


def new_exam(bank: Bank, lectures: Sequence[int]) -> Exam:
    """Return an exam with a new secret, which chooses its questions. It has no papers yet."""
    secret = secrets.token_bytes(32)
    chosen = choose(bank, lectures, seed_for(secret, "questions"))
    questions = {question.name: question.points for question in chosen}
    return Exam(secret, tuple(lectures), questions, papers={})


def paper_called(name: str, exam: Exam, bank: Bank) -> Paper:
    """Draw one of an exam's papers. The same secret, name and bank always give the same one."""
    for question, points in exam.questions.items():
        if question not in bank or bank[question].points != points:
            raise UserError(
                f"This exam has {question} for {points} points, and the bank does not. "
                "Name the bank that it was set from with --bank."
            )
    questions = [bank[question] for question in exam.questions]
    return draw_paper(questions, partial(seed_for, exam.secret, "paper", name))


def write_papers(names: Sequence[str], exam: Exam, bank: Bank, folder: ExamFolder) -> None:
    """Save the exam, and write these papers and their keys. No notebook is ever overwritten.

    The secret is saved before any paper, so after a kill the same command carries on.
    """
    for name in names:
        _require_same_as_other_half(name, exam, bank, folder)
    write_exam(folder.keys, exam)
    # Without a size, tqdm draws nothing on a terminal that reports none.
    for name in tqdm(names, unit="paper", disable=None, ncols=80, nrows=2):
        paper = paper_called(name, exam, bank)
        verify(paper)
        if not folder.key_path(name).exists():
            write_whole(folder.key_path(name), key_file(paper), private=True)
        if not folder.paper_path(name).exists():
            write_whole(folder.paper_path(name), paper_file(paper), private=True)


def _require_same_as_other_half(name: str, exam: Exam, bank: Bank, folder: ExamFolder) -> None:
    """Stop if a paper or its key is lost, and what would be drawn does not fit the other."""
    for path in filter(Path.exists, [folder.key_path(name), folder.paper_path(name)]):
        if paper_called(name, exam, bank).code.encode() not in path.read_bytes():
            raise UserError(
                f"{path} has lost its other half, and this bank or this NumPy draws a "
                "different paper. Put back the missing file, or delete this one too."
            )
