"""Find the student whom the instructor has named."""

import difflib

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.lms.roster import Match
from course_tools.classroom.names import printable, rotations, squashed
from course_tools.classroom.people import Person, listed
from course_tools.errors import UserError


def find(name: str, assignment: Assignment) -> Person | None:
    """By their name in grades.csv, or by a name, login, id or address in the export."""
    people, roster = assignment.people, assignment.roster
    exact = [person for person in people if person.label == printable(name)]
    match = roster.match_name(name) if roster and not exact else Match()
    if roster and not exact and (member := roster.by_id.get(name)):
        is_clear = not match.doubt and list(match.rows) in ([], [member])
        match = Match((member,)) if is_clear else Match(doubt="more than one student has that id")
    if roster and match.rows:
        same = [each for each in people if each.match.group == match.group]
        known = [each for each in same if list(each.match.rows) == list(match.rows)]
        if known or not match.group:
            member = match.rows[0]
            return known[0] if known else Person(listed(member), match, roster.label(member))
    wanted = rotations(name)
    found = exact or [person for person in people if squashed(person.label) == squashed(name)]
    found = found or [
        each for each in people if squashed(each.student.name) in wanted or each.student.id == name
    ]
    if match.doubt and not any(squashed(each.label) == squashed(name) for each in found):
        raise UserError(f"{name!r} will not do, as {match.doubt}. Give an id or a login of theirs.")
    if len(found) > 1:
        raise UserError(f"{name!r} could be {' or '.join(repr(each.label) for each in found)}.")
    return found[0] if found else None


def require(name: str, assignment: Assignment) -> Person:
    if person := find(name, assignment):
        return person
    names = {person.label for person in assignment.people}
    names |= {row.student.name for row in assignment.roster.rows} if assignment.roster else set()
    close = " or ".join(map(repr, difflib.get_close_matches(name, sorted(names), cutoff=0.5)))
    raise UserError(f"Nobody is called {name!r}." + f" Do you mean {close}?" * bool(close))
