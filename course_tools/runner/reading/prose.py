"""Find answers that were written as text, where no check can see them."""

import re
from collections import Counter
from collections.abc import Sequence

from course_tools.runner.scheme import Scheme
from course_utils.grading._check import Check
from course_utils.grading._judge import Verdict

# These open the cells that the build adds below a statement.
RUBRIC_OPENING = "**Marked by hand.** Each item earns the points in its brackets:"
PARTS_OPENING = "Each part earns its own points:"
_FROM_THE_BUILD = re.compile(
    rf"(?m)^{re.escape(RUBRIC_OPENING)}\n(?:\n- .* \[[\d.]+\]$)*|^{re.escape(PARTS_OPENING)}.*"
)
# The instructions above the first task and below the last, up to the end of their paragraph.
_INSTRUCTIONS = re.compile(r"\A(?:\*\*How this works\.|## Your score\n\n).*(?:\n.+)*")
PASTED_PICTURE = re.compile(
    r"!\[[^\]\n]{0,200}\]\((?:attachment:[^)\n]+|data:image/\w+;base64,([\w+/=]+))\)"
)
_LINK = re.compile(r"(?<!!)\[([^][\n]+)\]\((?:[^()\s]|\([^()\s]*\))*\)")
_OUR_HEADING = re.compile(r"(?m)^#+ (?:.*\(\d+ points?\)|Your score)$")
_SAYS_SO = re.compile(
    r"(?i)\bmy answer\b|\banswer(?: is\b|\W*[:=])|^\W*[a-z]\W*$|"
    r"\bI (?:choose|chose|pick|think|got|get)\b"
)


def definitions(name: str, text: str) -> list[str]:
    """The lines of a text that look like the start of an answer."""
    return re.findall(rf"(?m)^[ `]*(?:def +{name}\b|{name} *(?::[^=\n]+)?=(?!=| *\.\.\.)).*", text)


def answers_in_prose(
    scheme: Scheme, prose: Sequence[str], verdicts: dict[str, Verdict]
) -> list[str]:
    """The tasks that earned nothing, and that a Markdown or raw cell seems to answer."""
    text, added = "\n".join(prose), _added_lines(scheme, prose)
    found = []
    for check in scheme.checks:
        if check.asks_for:  # there such a cell is simply marked
            continue
        name, status = check.name, verdicts[check.name].status
        as_code = any(line not in scheme.statements for line in definitions(name, text))
        in_words = any(_answers(check, line, under == name) for under, line in added)
        if (as_code and status != "right") or (in_words and status == "not attempted"):
            found.append(name)
    return found


def tasks_above(scheme: Scheme, prose: Sequence[str]) -> list[str | None]:
    """Give, for each cell of prose, the task whose statement it is or stands under."""
    known = _lines_of(scheme.statements)
    lines_by_task = {task: _lines_of(text) for task, text in scheme.statement_of.items()}
    in_statements = Counter(line for lines in lines_by_task.values() for line in lines)
    tasks: list[str | None] = []
    under = None
    for cell in prose:
        telling = {line for line in _lines_of(cell) & known if in_statements[line] < 2}
        if telling or _OUR_HEADING.search(cell):
            stated = [task for task, lines in lines_by_task.items() if lines & telling]
            named = [task for task in lines_by_task if f"`{task}`" in cell]  # if it was reworded
            under = next(reversed(stated or named), None)
        tasks.append(under)
    return tasks


def own_words(scheme: Scheme, cell: str) -> str:
    """Take out of a cell of prose whatever was handed out."""
    known = _lines_of(scheme.statements)
    lines = _INSTRUCTIONS.sub("", _FROM_THE_BUILD.sub("", cell)).splitlines()
    return "\n".join(line for line in lines if _wording(line) not in known).strip()


def _lines_of(text: str) -> set[str]:
    return {_wording(line) for line in text.splitlines()} - {""}


def _wording(line: str) -> str:
    """Take out the addresses of links, in which an exercise differs from its solution."""
    return _LINK.sub(r"\1", line).strip()


def _added_lines(scheme: Scheme, prose: Sequence[str]) -> list[tuple[str | None, str]]:
    """The student's own lines, each with the task that it stands under."""
    names = [check.name for check in scheme.checks]
    known = _lines_of(scheme.statements)
    added = []
    under: str | None = None
    for cell in (_FROM_THE_BUILD.sub("", each) for each in prose):
        lines = [_wording(line) for line in cell.splitlines()]
        named = [name for name in names if f"`{name}`" in cell]
        # The statements may have been reworded since this copy was handed out.
        is_handed_out = bool(known.intersection(lines)) or bool(
            re.search(r"\(\d+ points?\)|Your score|How this works", cell)
            or (named and len(cell) > 200)
        )
        if named:
            under = named[-1]
        elif is_handed_out:
            under = None
        own = [line for line in lines if line and line not in known]
        added += [(under, line) for line in own if not is_handed_out or _SAYS_SO.search(line)]
    return added


def _answers(check: Check, line: str, is_under_it: bool) -> bool:
    """Whether a line reads like the number or the letter that a task asks for."""
    if check.probe.is_function:
        return False
    if not check.options:
        is_about_it = is_under_it or check.name in line
        return is_about_it and bool(re.search(r"\d", line) or _SAYS_SO.search(line))
    letters = re.escape(check.options.upper())
    # "A model that…" starts with an article, and "C statistic" is a term.
    letter = rf"(?<![\w'-])[{letters}](?![\w'-])(?! (?!is|because|since|as|seems|must)[a-z])"
    small = rf"(?i:\banswer(?: is)?\W+|^\W*)[{letters.lower()}](?:\W*$|[,.)])"
    return bool(re.search(f"{letter}|{small}", line))
