"""Who is who. Names in downloads that lead to the same row of the export are one person."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from course_tools import students as identity
from course_tools.classroom.lms.roster import Match, Roster
from course_tools.classroom.lms.roster import RosterRow as Member
from course_tools.classroom.lms.system import System
from course_tools.classroom.names import first_name_first, rotations, squashed
from course_tools.classroom.store.record import Decision, Record, Student, Submission

_LISTED = "gradebook"  # in place of a system, for a student who is known from the export alone


@dataclass(eq=False)
class Person:
    """A student, or a group that hands in as one."""

    student: Student
    match: Match = Match()
    label: str = ""  # as in grades.csv: the name in the download, and the id of a namesake
    submissions: list[Submission] = field(default_factory=list)  # the earliest first
    decisions: list[Decision] = field(default_factory=list)  # those that stand

    @property
    def name(self) -> str:
        if self.match.group or not self.match.rows:
            return self.match.group or self.label
        return first_name_first(self.match.rows[0].student.name)

    @property
    def chosen(self) -> Decision | None:
        """The decision on which file counts."""
        return next((each for each in reversed(self.decisions) if each.file), None)


def listed(member: Member) -> Student:
    return Student(member.student.name, _LISTED, member.student.id)


def people_in(record: Record, system: System | None, roster: Roster | None) -> list[Person]:
    senders = [each.student for each in record.submissions]
    students = list(dict.fromkeys([*senders, *(each.student for each in record.decisions)]))
    matches = _matches(students, system, roster)
    by_anchor: dict[object, Person] = {}
    people: dict[Student, Person] = {}
    # The system's own name for someone comes first, and so becomes their label.
    for student in sorted(students, key=lambda each: each.lms in ("", _LISTED)):
        match = matches[student]
        anchor = match.group or tuple(match.rows) or student
        if not match.rows and not match.doubt and (same := _same_name(student, people)):
            people[student] = same
        else:
            people[student] = by_anchor.setdefault(anchor, Person(student, match))
    for submission in record.submissions:
        _insert(submission, people[submission.student].submissions)
    for decision in record.decisions:
        person = people[decision.student]
        if decision.undo or decision.ignore:
            person.decisions.clear()
        if not decision.undo:
            person.decisions.append(decision)
    for person in by_anchor.values():
        if (chosen := person.chosen) and chosen.stray and chosen.stray in people:
            _take_from(people[chosen.stray], chosen, person)
    found = [each for each in by_anchor.values() if each.submissions or each.decisions]
    _label(found)
    return sorted(found, key=lambda person: person.label)


def _matches(
    students: Sequence[Student], system: System | None, roster: Roster | None
) -> dict[Student, Match]:
    def match(student: Student) -> Match:
        if not system or not roster:
            return Match()
        if student.lms == _LISTED and student.id in roster.by_id:
            return roster.match_id(student.id, student.name)
        if student.lms == system.name:
            sender = identity.Student(student.id or student.name, student.name, student.lms)
            return system.match(sender, roster)
        return _by_login_or_name(student, roster)

    matches = {student: match(student) for student in students}
    claims = defaultdict(list)
    for student, found in matches.items():
        if student.id and student.lms not in ("", _LISTED) and found.rows and not found.group:
            claims[found.rows[0]].append(student)
    for member, rivals in claims.items():
        if len({student.id for student in rivals}) > 1:
            doubt = f"{len(rivals)} people who handed in could be {member.student.name}"
            matches |= dict.fromkeys(rivals, Match(doubt=doubt))
    return matches


def _by_login_or_name(student: Student, roster: Roster) -> Match:
    """For a download and a table from different places. A mere number means nothing there."""
    is_login = student.lms not in ("", _LISTED) and not student.id.isdecimal()
    found = roster.match_name(student.id) if is_login else Match()
    return found if found.rows else roster.match_name(student.name)


def _same_name(student: Student, people: dict[Student, Person]) -> Person | None:
    """Whose is a file that was named by hand? Only a sender in a download can claim it."""
    if student.lms not in ("", _LISTED) or (student.id and not student.lms):
        return None
    spellings = rotations(student.name)
    found = {
        person
        for other, person in people.items()
        if other.lms not in ("", _LISTED)
        and (student.lms == "" or student.id == other.id)
        and (squashed(other.name) in spellings or student.name == f"{other.name} ({other.id})")
    }
    return found.pop() if len(found) == 1 else None


def _insert(submission: Submission, ordered: list[Submission]) -> None:
    """In the order of arrival, unless the system says otherwise: an old download may come last."""
    later = (i for i, other in enumerate(ordered) if 0 < submission.order < other.order)
    ordered.insert(next(later, len(ordered)), submission)


def _take_from(stray: Person, decision: Decision, owner: Person) -> None:
    def is_taken(submission: Submission) -> bool:
        contents = {file.digest for file in submission.files}
        is_earlier = bool(submission.student.lms) and submission.run <= decision.run
        return is_earlier or bool(decision.file and decision.file.digest in contents)

    if stray is not owner and not stray.match.rows:
        stray.submissions = [each for each in stray.submissions if not is_taken(each)]


def _label(people: Sequence[Person]) -> None:
    namesakes = Counter(person.student.name for person in people)
    for person in people:
        name, _, key = person.student
        person.label = f"{name} ({key})" if namesakes[name] > 1 and key else name
    taken: Counter[str] = Counter()
    for person in people:  # a group and a student can share both
        taken[person.label] += 1
        person.label += f" {taken[person.label]}" * (taken[person.label] > 1)
