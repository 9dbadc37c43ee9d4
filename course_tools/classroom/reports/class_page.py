"""class.html: what to teach again, and whom to talk to."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.people import Person
from course_tools.classroom.reports import html
from course_tools.classroom.reports.gradebook import MISSING, Filled
from course_tools.classroom.reports.questions import Question
from course_tools.classroom.rows import LATE, SOLUTION, Row

TEACH_AGAIN_BELOW = 0.7  # of the class got the task right
TALK_BELOW = 0.5  # of the points


def class_page(
    assignment: Assignment,
    filled: Filled,
    questions: Sequence[Question],
    pages: Mapping[Person, str],
) -> bytes:
    links = {person: html.link(_name(person, assignment), path) for person, path in pages.items()}
    graded = [row for row in assignment.rows if assignment.is_this(row) and not row.review]
    parts = [
        _headline(graded, questions),
        *_teach_again([row for row in graded if row.verdicts], assignment),
        *_talk_to(assignment, filled, links),
        *_waiting(questions, links),
        *_distribution(graded),
        *_everyone(assignment, links),
    ]
    if filled.remarks:
        parts += ["<h2>Gradebook</h2>", *(f"<p>{escape(each)}</p>" for each in filled.remarks)]
    return html.page(assignment.title(assignment.exercise) or "How the class did", parts)


def _name(person: Person, assignment: Assignment) -> str:
    """Namesakes have their id after their name."""
    if not assignment.roster or person.match.group or not person.match.rows:
        return person.name
    member = person.match.rows[0]
    return person.name + assignment.roster.label(member).removeprefix(member.student.name)


def _headline(graded: Sequence[Row], questions: Sequence[Question]) -> str:
    text, scores = f"{len(graded)} graded.", [row.score for row in graded]
    if scores:
        median, mean = statistics.median(scores), statistics.mean(scores)
        text += f" Median {median:g} and mean {mean:.1f}, of {graded[0].max_score} points."
    if questions:
        text += f' <a href="#waiting">{len(questions)} waiting for you.</a>'
    return f"<p>{text}</p>"


def _teach_again(rows: Sequence[Row], assignment: Assignment) -> Iterator[str]:
    if not rows:
        return
    solution = assignment.shelf.solutions.get(assignment.exercise)
    headings, rereading = (solution.headings, solution.rereading) if solution else ({}, {})
    tasks = dict.fromkeys(task for row in rows for task in row.verdicts)
    asked = {task: [row for row in rows if task in row.verdicts] for task in tasks}
    lost = {task: [r for r in asked[task] if r.earned[task] < r.points[task]] for task in tasks}
    share = {task: 1 - len(lost[task]) / len(asked[task]) for task in tasks}
    weak = sorted(
        (task for task in tasks if share[task] < TEACH_AGAIN_BELOW), key=share.__getitem__
    )
    yield "<h2>What to teach again</h2>"
    if not weak:
        yield f"<p>Nothing stands out: {TEACH_AGAIN_BELOW:.0%} or more got each task right.</p>"
    lines = []
    for task in [*weak, *(task for task in tasks if task not in weak)]:
        heading, causes = html.prose(headings.get(task, task)), _causes(task, lost[task])
        if task in weak:
            yield f'<section class="wrong"><h3><span>{heading}</span>'
            yield f"<span>{share[task]:.0%} right</span></h3>{html.items(causes)}"
            where = rereading.get(task)
            yield f'<p class="aside">Taught in {html.prose(where)}</p>' if where else ""
            yield "</section>"
        else:
            lines.append([heading, f"{share[task]:.0%}", "".join(causes[:1])])
    if lines:
        yield html.table(["Other tasks" if weak else "Task", "Right", "Commonest slip"], lines)


def _causes(task: str, rows: Sequence[Row]) -> list[str]:
    verdicts = [row.verdicts[task] for row in rows]
    hints = Counter(verdict.hint for verdict in verdicts if verdict.hint).most_common(3)
    blank = sum(verdict.status == "not attempted" and not verdict.hint for verdict in verdicts)
    other = len(rows) - blank - sum(count for _, count in hints)
    causes = [(count, f"got the hint: <i>{html.prose(hint)}</i>") for hint, count in hints]
    causes += [(blank, "did not attempt it"), (other, "went wrong in another way")]
    causes.sort(key=lambda cause: -cause[0])
    return [f"<b>{count}</b> {what}" for count, what in causes if count]


def _talk_to(assignment: Assignment, filled: Filled, links: Mapping[Person, str]) -> Iterator[str]:
    rows = [row for row in assignment.rows if not _is_excused(row.person, assignment)]
    graded = [row for row in rows if assignment.is_this(row) and not row.review]
    low = [row for row in graded if row.score < TALK_BELOW * row.max_score]
    lists = {
        "Under half the points": [
            f"{links[row.person]} ({row.score:g})" for row in sorted(low, key=lambda r: r.score)
        ],
        "Handed in nothing": [escape(name) for name in filled.lists.get(MISSING, [])],
        "Handed in another exercise": [links[r.person] for r in rows if not assignment.is_this(r)],
        "Late": [links[row.person] for row in rows if LATE in row.notes],
        "Handed in the solution notebook": [links[r.person] for r in rows if SOLUTION in r.remarks],
    }
    yield "<h2>Whom to talk to</h2>"
    for why, names in lists.items():
        yield f"<p><b>{why}:</b> {'; '.join(names)}</p>" if names else ""
    if not any(lists.values()):
        yield "<p>Nobody stands out.</p>"
    if not assignment.roster:
        yield '<p class="aside">With --gradebook, this also lists who handed in nothing.</p>'


def _is_excused(person: Person, assignment: Assignment) -> bool:
    roster, members = assignment.roster, person.match.rows
    return bool(roster and members and all(member.is_excused for member in members))


def _waiting(questions: Sequence[Question], links: Mapping[Person, str]) -> Iterator[str]:
    if questions:
        yield '<h2 id="waiting">Waiting for you</h2>'
    for kind, person, cause, files, commands in questions:
        yield f'<section class="review"><h3><span>{links[person]}</span><span>{kind}</span></h3>'
        yield f"<p>{escape(cause)}</p>"
        yield f"<p>{', '.join(html.link(file.name, file.path) for file in files)}</p>"
        yield "".join(f"<pre>{escape(command)}</pre>" for command in commands) + "</section>"


def _distribution(graded: Sequence[Row]) -> Iterator[str]:
    if not graded:
        return
    top = max(row.max_score for row in graded)
    width = top // 10 + 1
    counts = Counter(max(top - round(row.score), 0) // width for row in graded)
    lines = []
    for band in range(top // width + 1):
        high, low = top - band * width, max(top - (band + 1) * width + 1, 0)
        label = f"{low}–{high}" if low < high else str(high)
        lines.append([label, str(counts[band]), html.bar(counts[band] / max(counts.values()))])
    yield "<h2>Scores</h2>" + html.table(["Points", "Students", ""], lines)


def _everyone(assignment: Assignment, links: Mapping[Person, str]) -> Iterator[str]:
    lines = []
    for row in sorted(assignment.rows, key=lambda row: row.person.label.casefold()):
        score = "review" if row.review else f"{row.score:g}&nbsp;/&nbsp;{row.max_score}"
        notes = [row.exercise * (not assignment.is_this(row)), row.note * (not row.review)]
        lines.append([links[row.person], score, escape("; ".join(filter(None, notes)))])
    yield "<h2>Everyone's feedback</h2>" + html.table(["Student", "Points", "Notes"], lines)
