"""What a student is told, as a page and as a notebook."""

import json
import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.names import printable
from course_tools.classroom.reports import html
from course_tools.classroom.rows import Row
from course_utils.grading._judge import SYMBOLS

_OUTCOMES = {"right": "is right", "wrong": "is not right", "not attempted": "was not attempted"}
_COMMENT = "From your instructor:"
_OVERRULED = "The gradebook has another entry for you, and that is the one that counts."


class Item(NamedTuple):
    """One task."""

    style: str
    symbol: str
    title: str
    points: str
    outcome: str
    detail: str
    hint: str
    comment: str
    reread: str


class Part(NamedTuple):
    """One exercise."""

    title: str
    score: str
    remarks: list[str]
    comment: str
    items: list[Item]
    notes: list[str]


def part_of(row: Row, assignment: Assignment, *, is_overruled: bool = False) -> Part:
    title = assignment.title(row.exercise) or "Your file"
    notes, comment = [printable(note) for note in row.notes], row.comments.get("", "")
    if row.review:
        cause = f"For your instructor to review: {printable(row.review).rstrip('.')}."
        return Part(title, "No grade yet", [cause], comment, [], notes)
    remarks = ["Your instructor set this total."] * ("" in row.awarded) + [
        _OVERRULED
    ] * is_overruled
    score = f"{row.score:g} of {row.max_score} points"
    return Part(title, score, remarks, comment, list(items(row, assignment)), notes)


def page(name: str, parts: Sequence[Part]) -> bytes:
    return html.page(f"Feedback for {name}", (line for part in parts for line in _html(part)))


def notebook(name: str, parts: Sequence[Part]) -> bytes:
    texts = [f"# Feedback for {_plain(name)}", *(t for part in parts for t in _markdown(part))]
    cells = [{"cell_type": "markdown", "metadata": {}, "source": text} for text in texts]
    metadata = {
        "course_feedback": True,  # so that it is not graded if it comes back
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    }
    stored = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(stored, indent=1, ensure_ascii=False).encode(errors="replace")


def items(row: Row, assignment: Assignment) -> Iterator[Item]:
    solution = assignment.shelf.solutions.get(row.exercise)
    headings, rereading = (solution.headings, solution.rereading) if solution else ({}, {})
    for task, (status, detail, hint) in row.verdicts.items():
        earned, points = row.earned[task], row.points[task]
        is_full = earned >= points
        outcome = "" if is_full else f"`{task}` {_OUTCOMES[status]}."
        style = "right" if is_full else status.replace("right", "wrong")
        yield Item(
            style=style.split()[-1],
            symbol=SYMBOLS[style],
            title=headings.get(task, task),
            points=f"{earned:g} / {points}",
            outcome="Your instructor set these points." if task in row.awarded else outcome,
            detail="" if is_full else detail,
            hint="" if is_full else hint,
            comment=row.comments.get(task, ""),
            reread="" if is_full else rereading.get(task, ""),
        )


def _html(part: Part) -> Iterator[str]:
    def labelled(label: str, text: str) -> str:
        return f"<p><b>{label}</b> {html.prose(text)}</p>" if text else ""

    yield f'<h2>{html.prose(part.title)}</h2>\n<p class="score">{part.score}</p>'
    yield from (f"<p>{escape(remark)}</p>" for remark in part.remarks)
    yield labelled(_COMMENT, part.comment)
    for item in part.items:
        yield f'<section class="{item.style}">'
        yield f"<h3><span>{item.symbol} {html.prose(item.title)}</span>"
        yield f"<span>{item.points}</span></h3>"
        yield f"<p>{html.prose(item.outcome)}</p>" if item.outcome else ""
        yield f"<pre>{escape(item.detail)}</pre>" if item.detail else ""
        yield f"<p>{html.prose(item.hint)}</p>" if item.hint else ""
        yield labelled(_COMMENT, item.comment)
        yield labelled("Reread:", item.reread)
        yield "</section>"
    if part.notes:
        yield "<h3>Notes</h3>" + html.items(map(escape, part.notes))


def _markdown(part: Part) -> Iterator[str]:
    def labelled(label: str, text: str) -> str:
        return f"**{label}** {_prose(text)}" if text else ""

    def paragraphs(*texts: str) -> str:
        return "\n\n".join(filter(None, texts))

    heading = f"## {_prose(part.title)}\n\n**{part.score}**"
    yield paragraphs(heading, *map(_plain, part.remarks), labelled(_COMMENT, part.comment))
    for item in part.items:
        yield paragraphs(
            f"### {item.symbol} {_prose(item.title)} ({item.points})",
            _prose(item.outcome),
            _fenced(item.detail),
            _prose(item.hint),
            labelled(_COMMENT, item.comment),
            labelled("Reread:", item.reread),
        )
    if part.notes:
        yield paragraphs("### Notes", _fenced("\n".join(part.notes)))


def _plain(text: str) -> str:
    """Text that Markdown leaves alone. Two dollars in separate elements make no formula."""
    escaped = re.sub(r"[\\`*_\[\]#|~]", r"\\\g<0>", escape(printable(text), quote=False))
    return escaped.replace("$", "<span>&#36;</span>")


def _prose(text: str) -> str:
    pieces = re.split(r"(`[^`\n]+`)", text)
    spaced = (p if i % 2 else _plain(f".{p}.")[1:-1] for i, p in enumerate(pieces))
    return "".join(spaced).strip()


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}" if text else ""
