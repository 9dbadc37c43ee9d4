"""Check that each exam paper was handed in by the student whom it was set for, and by one only."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from course_tools.classroom.choosing import Choice
from course_tools.classroom.names import agree, rotations, squashed
from course_tools.classroom.portfolios import Portfolio
from course_tools.classroom.remarks import Review, SharedPaper, SomeoneElsesPaper
from course_tools.students import Student


def doubts_about_papers(
    choices: Sequence[Choice], owners: Mapping[str, Student | None]
) -> list[list[Review]]:
    """Return the doubts about each choice. There are none unless it is an exam paper."""
    papers = [
        choice.exercise if choice.file and choice.exercise in owners else None for choice in choices
    ]
    labels = defaultdict(list)
    for choice, paper in zip(choices, papers):
        if paper:
            labels[paper].append(choice.portfolio.label)
    shared = {paper: SharedPaper(tuple(each)) for paper, each in labels.items() if len(each) > 1}
    class_list = _ClassList(owner for owner in owners.values() if owner)

    def doubts(choice: Choice, paper: str) -> list[Review]:
        found: list[Review] = []
        owner = owners[paper]
        if owner and not class_list.could_be(choice.portfolio, owner):
            found.append(SomeoneElsesPaper(owner))
        if paper in shared:
            found.append(shared[paper])
        return found

    return [doubts(choice, paper) if paper else [] for choice, paper in zip(choices, papers)]


class _ClassList:
    """Everyone for whom a paper was set, by their names and their aliases."""

    def __init__(self, owners: Iterable[Student]) -> None:
        self._spellings: set[str] = set()
        self._by_alias: dict[str, list[Student]] = defaultdict(list)
        for owner in owners:
            self._spellings |= rotations(owner.name)
            logins = [alias.partition("@")[0] for alias in owner.aliases]
            for alias in {squashed(each) for each in [*owner.aliases, *logins]} - {""}:
                self._by_alias[alias].append(owner)

    def could_be(self, portfolio: Portfolio, owner: Student) -> bool:
        """Go by name, and among namesakes by id. An id alone counts if the name is nobody's."""
        students = [portfolio.student, *(row.student for row in portfolio.match.rows)]
        names = [student.name for student in students]
        aliases = [alias for student in students for alias in student.aliases]
        handles = map(squashed, [*names, portfolio.student.id, *aliases])
        with_same_id = [each for handle in handles for each in self._by_alias.get(handle, [])]

        def has_their_name(other: Student) -> bool:
            return any(agree(name, other.name) for name in names)

        if has_their_name(owner):
            return owner in with_same_id or not any(map(has_their_name, with_same_id))
        is_named_as_another = any(squashed(name) in self._spellings for name in names)
        return owner in with_same_id and not is_named_as_another
