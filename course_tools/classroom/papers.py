"""An exam paper counts only for the student whom it was set for, and only for one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from course_tools.classroom.names import agree, squashed
from course_tools.classroom.people import Person
from course_tools.classroom.rows import Row
from course_tools.students import Student as Candidate

NOT_THEIRS = "handed in a paper that was set for someone else"
SHARED = "handed in the same paper as someone else"
SEVERAL = "handed in more than one paper"
DOUBTS = (NOT_THEIRS, SHARED, SEVERAL)


def question_papers(rows: Sequence[Row], papers: Mapping[str, Candidate | None]) -> None:
    """After the instructor's decisions. Students read the review, so only remarks name others."""
    by_paper, by_person = defaultdict(list), defaultdict(list)
    handed_in = [row for row in rows if row.file and row.exercise in papers]
    for row in handed_in:
        by_paper[row.exercise].append(row)
        by_person[row.person].append(row)
    owners = [each for each in papers.values() if each]
    for row in handed_in:
        doubts, owner = [], papers[row.exercise]
        if owner and owner not in _could_be(row.person, owner, owners):
            doubts.append(NOT_THEIRS)
            row.remarks.append(f"the paper is {owner.name}'s")
        if others := [other.person.label for other in by_paper[row.exercise] if other is not row]:
            doubts.append(SHARED)
            row.remarks.append(f"also handed in by {', '.join(others)}")
        doubts += [SEVERAL] * (len(by_person[row.person]) > 1)
        if doubts and not row.person.chosen and "" not in row.awarded:
            row.review = doubts[0]


def _could_be(person: Person, owner: Candidate, owners: Sequence[Candidate]) -> list[Candidate]:
    """By name, and among namesakes by id. An id alone counts only if the name is nobody's."""
    members = person.match.rows
    names = [person.student.name, *(member.student.name for member in members)]
    ids = [*names, person.student.id, *(each for row in members for each in row.student.aliases)]
    handles = set(map(squashed, ids)) - {""}

    def has_name(each: Candidate) -> bool:
        return any(agree(name, each.name) for name in names)

    def has_id(each: Candidate) -> bool:
        logins = (alias.partition("@")[0] for alias in each.aliases)
        return not handles.isdisjoint(map(squashed, [*each.aliases, *logins]))

    if has_name(owner) and has_id(owner):  # the usual case, without going through the class
        return [owner]
    named = list(filter(has_name, owners))
    return list(filter(has_id, named or owners)) or named
