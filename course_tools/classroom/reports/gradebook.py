"""Fill one column of the export, and leave the rest as it is. Others' grades are kept."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from course_tools.classroom.assignment import Assignment
from course_tools.classroom.lms.roster import Closed
from course_tools.classroom.lms.roster import RosterRow as Member
from course_tools.classroom.names import printable
from course_tools.classroom.rows import Row
from course_tools.classroom.sheet import number

KEPT = "Kept, because someone else entered them (--replace STUDENT overwrites)"
MISSING = "Missing, with no submission"
EXCUSED = "Excused, with no submission"


@dataclass
class Filled:
    content: bytes = b""
    headline: str = ""
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    kept: set[Member] = field(default_factory=set)

    @property
    def remarks(self) -> list[str]:
        lists = (f"{why}: {'; '.join(names)}" for why, names in self.lists.items())
        return [self.headline, *lists] if self.content else []


def fill(assignment: Assignment, replace: Collection[Member] = ()) -> Filled:
    """Also notes in the record which grades are ours, so as to know them in the next export."""
    roster, book, filled = assignment.roster, assignment.record.gradebook, Filled()
    if not roster or not book or not assignment.system:
        return filled
    grades, claims, count = {}, assignment.claims(), 0
    for member in roster.rows:
        name, found = roster.label(member), printable(member.grade or "")
        own = [row for row in claims.get(member, []) if assignment.is_this(row)]
        if why := _why_not(member, claims.get(member, []), own):
            why = EXCUSED if why == MISSING and member.is_excused else why
            filled.lists[why].append(f"{name} (has {found})" if found not in ("", "N/A") else name)
            continue
        grade = roster.as_grade(own[0].score, own[0].max_score)
        ours = book.ours.get(member.student.id, [])
        values = [_value(each) for each in ours]
        if _value(found) in values:  # the system has this one, so those before it are history
            ours = ours[values.index(_value(found)) :]
        elif found and member in replace:
            ours = [found]
        elif found and _value(found) != _value(grade):
            filled.lists[KEPT].append(f"{name} (has {found}, marked {grade})")
            filled.kept.add(member)
            continue
        count += 1
        if _value(found) != _value(grade):
            book.ours[member.student.id] = ours if grade in ours else [*ours, grade]
            grades[member.student] = grade
            if found:
                filled.lists["An earlier grade was replaced"].append(
                    f"{name} (from {found} to {grade})"
                )
        elif ours:
            book.ours[member.student.id] = ours
    maximum = roster.maximum
    scale = f"out of {maximum:g}" if maximum else "in the exercise's points"
    filled.headline = f'Filled in {count} of {len(roster.rows)} rows of "{roster.title}", {scale}.'
    filled.content = assignment.system.upload(roster, grades)
    return filled


def _why_not(member: Member, rows: list[Row], own: list[Row]) -> str:
    if not rows:
        return "Not set this assignment, or locked" if member.closed else MISSING
    if member.closed:
        why = (
            "it is locked in Moodle"
            if member.closed is Closed.LOCKED
            else "Canvas has N/A for them"
        )
        return f"Not filled in, because {why}"
    if not own:
        return "Not filled in, having handed in another exercise"
    if len(own) > 1:
        return "Not filled in, with two submissions or groups"
    return "Not filled in, to review" if own[0].review else ""


def _value(grade: str) -> float | str:
    value = number(grade)
    return grade if value is None else value
