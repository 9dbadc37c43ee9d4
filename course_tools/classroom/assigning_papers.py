"""Give each student on a class list an exam paper: the one that they have, or a new one.

The list may be of another kind than last time, with other ids and the names another way round.
Students are looked up in indexes, so the time grows only in step with the class.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from course_tools.classroom.names import agree, bare, file_name, folded, rotations, words
from course_tools.errors import UserError
from course_tools.students import Student

Listed = Mapping[int, Student]  # by their place in the class list
Owners = Mapping[str, Student]  # by the name of their paper
Pairs = dict[int, str]  # the name of a paper, by its student's place in the class list


def assign_papers(
    students: Sequence[Student], papers: Mapping[str, Student | None], class_list: Path
) -> dict[str, Student]:
    """Return each student by the name of their paper. `papers` are those that the exam has."""
    listed = dict(enumerate(_each_once(students, class_list)))
    owners = {name: owner for name, owner in papers.items() if owner}
    pairs = _by_id_and_name(listed, owners)
    pairs |= _by_name(*_unpaired(listed, owners, pairs), len(pairs), class_list)
    pairs |= _by_all_ids(*_unpaired(listed, owners, pairs), is_same_class=bool(pairs))
    newcomers, _ = _unpaired(listed, owners, pairs)
    pairs |= _new_papers(newcomers, taken=list(papers))
    return {pairs[place]: student for place, student in listed.items()}


def _each_once(students: Sequence[Student], class_list: Path) -> list[Student]:
    """Drop the lines that repeat a student, as an export may for two sections."""
    distinct: dict[object, Student] = {}
    for student in students:
        line = _spelling(student), student.aliases
        if line in distinct and not student.aliases:
            raise UserError(
                f"{class_list} has {student.name} twice. If they are two students, add a column ID."
            )
        distinct.setdefault(line, student)
    return list(distinct.values())


def _unpaired(listed: Listed, owners: Owners, pairs: Pairs) -> tuple[Listed, Owners]:
    paired_papers = set(pairs.values())
    return (
        {place: student for place, student in listed.items() if place not in pairs},
        {paper: owner for paper, owner in owners.items() if paper not in paired_papers},
    )


def _by_id_and_name(listed: Listed, owners: Owners) -> Pairs:
    """Pair those who share an id and a name. Two systems may give one number to two people."""
    papers_by_id = defaultdict(list)
    for paper, owner in owners.items():
        for alias in _ids(owner):
            papers_by_id[alias].append(paper)
    holders = Counter(alias for student in listed.values() for alias in _ids(student))
    place_by_paper: dict[str, int] = {}
    for place, student in listed.items():
        # A cell that several students have, such as their department, is no id.
        for alias in (alias for alias in _ids(student) if holders[alias] == 1):
            fitting = [p for p in papers_by_id[alias] if agree(student.name, owners[p].name)]
            if len(fitting) == 1 and fitting[0] not in place_by_paper:
                place_by_paper[fitting[0]] = place
                break
    return {place: paper for paper, place in place_by_paper.items()}


def _by_name(listed: Listed, owners: Owners, already_paired: int, class_list: Path) -> Pairs:
    """Pair those who share only a name, unless the list's student is likelier to be a namesake."""
    places, papers = defaultdict(list), defaultdict(list)
    for place, student in listed.items():
        places[_spelling(student)].append(place)
    for paper, owner in owners.items():
        papers[_spelling(owner)].append(paper)
    spellings = [spelling for spelling in places if spelling in papers]
    # A list of latecomers has few of those who have a paper. A list of the class has most.
    recognised = already_paired + sum(len(places[spelling]) for spelling in spellings)
    is_whole_class = recognised > max(1, (already_paired + len(owners)) / 2)
    pairs: Pairs = {}
    for spelling in spellings:
        student, owner = listed[places[spelling][0]], owners[papers[spelling][0]]
        is_same_kind = bool(student.aliases) and _kinds_of_ids(student) == _kinds_of_ids(owner)
        if is_same_kind and not is_whole_class:
            continue
        if len(papers[spelling]) > 1 or (len(places[spelling]) > 1 and owner.aliases):
            raise UserError(
                f"More than one student is called {student.name}, and {class_list} has other ids "
                "than their papers. Give the kind of list that the exam was set from."
            )
        pairs[places[spelling][0]] = papers[spelling][0]
    return pairs


def _by_all_ids(listed: Listed, owners: Owners, *, is_same_class: bool) -> Pairs:
    """Pair those whose name has changed, but none of whose ids.

    The list of another section may be numbered from 1 again, so something more must agree.
    """
    papers = {owner.aliases: paper for paper, owner in owners.items() if owner.aliases}
    pairs: Pairs = {}
    for place, student in listed.items():
        if student.aliases not in papers:
            continue
        former_name = owners[papers[student.aliases]].name
        if is_same_class or set(words(student.name)) & set(words(former_name)):
            pairs[place] = papers.pop(student.aliases)
    return pairs


def _new_papers(newcomers: Listed, taken: Sequence[str]) -> Pairs:
    """Name each paper after its student, adding an id or a number if another has that name."""
    unavailable = set(map(folded, taken))  # some file systems ignore case
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: itertools.count(2))
    pairs: Pairs = {}
    for place, student in newcomers.items():
        short = student.name[:25]
        endings = itertools.chain(student.aliases, map(str, numbers[short]))
        names = itertools.chain([student.name], (f"{short} {ending}" for ending in endings))
        safe_names = (file_name(bare(name, keep="-") or "student") for name in names)
        pairs[place] = next(name for name in safe_names if folded(name) not in unavailable)
        unavailable.add(folded(pairs[place]))
    return pairs


def _ids(student: Student) -> list[str]:
    return list(dict.fromkeys(map(folded, student.aliases)))


def _spelling(student: Student) -> str:
    """Return a form of the name that is the same whether the family name is first or last."""
    return min(rotations(student.name), default=student.name)


def _kinds_of_ids(student: Student) -> list[tuple[bool, bool]]:
    """Say of each id whether it is a number and whether an address, which marks a kind of list."""
    return [(alias.isdecimal(), "@" in alias) for alias in student.aliases]
