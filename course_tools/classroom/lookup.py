"""Find the student whom the instructor has named, and name one so that nobody else is found."""

import difflib
import re
from collections.abc import Sequence

from course_tools.classroom.digests import digest_of_values
from course_tools.classroom.lms.roster import Match, Roster
from course_tools.classroom.names import bare, printable, rotations, squashed
from course_tools.classroom.portfolios import Portfolio, empty_portfolio
from course_tools.errors import UserError
from course_tools.students import Student

_CODE = re.compile(r"id-[0-9a-f]{10}")


def handle(portfolio: Portfolio) -> str:
    """Return the word for this student in a command: their label, or else a code.

    Students choose their names. One that a shell could act on, or that could be taken for an
    option or for another's code, is not used.
    """
    label = portfolio.label
    is_plain = label == bare(label, keep=".,()_-'") and label[:1].isalnum()
    return label if is_plain and not _CODE.fullmatch(label) else _code(portfolio.student)


def find(name: str, portfolios: Sequence[Portfolio], roster: Roster | None) -> Portfolio | None:
    """Look for a handle or a label, then in the export, and then for a name spelt another way."""
    exact = [each for each in portfolios if name in map(_code, each.known_as)]
    exact += [each for each in portfolios if each.label == printable(name)]
    if exact:
        return exact[0]
    match = _in_export(name, roster) if roster else Match()
    if roster and match.rows:
        known = [each for each in portfolios if each.match == match]
        if known:
            return known[0]
        if not match.group:
            return empty_portfolio(match.rows[0], roster)

    alike = [each for each in portfolios if squashed(each.label) == squashed(name)]
    if match.doubt and not alike:
        raise UserError(f"{name!r} will not do, as {match.doubt}. Give an id or a login of theirs.")
    found = alike or [each for each in portfolios if _is_called(each.student, name)]
    if len(found) > 1:
        raise UserError(f"{name!r} could be {' or '.join(repr(each.label) for each in found)}.")
    return found[0] if found else None


def require(name: str, portfolios: Sequence[Portfolio], roster: Roster | None) -> Portfolio:
    """Find a student, or else refuse the name and suggest those that come close."""
    if portfolio := find(name, portfolios, roster):
        return portfolio
    names = {each.label for each in portfolios}
    if roster:
        names.update(row.student.name for row in roster.rows)
    message = f"Nobody is called {name!r}."
    if close := difflib.get_close_matches(name, sorted(names), cutoff=0.5):
        message += f" Do you mean {' or '.join(map(repr, close))}?"
    raise UserError(message)


def _code(student: Student) -> str:
    return f"id-{digest_of_values(student.system, student.id)[:10]}"


def _in_export(name: str, roster: Roster) -> Match:
    match = roster.match_name(name)
    row = roster.by_id.get(name)
    if row is None:
        return match
    if match.doubt or match.rows not in ((), (row,)):
        return Match(doubt="more than one student has that id")
    return Match((row,))


def _is_called(student: Student, name: str) -> bool:
    return student.id == name or squashed(student.name) in rotations(name)
