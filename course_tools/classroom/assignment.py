"""The state of an assignment, worked out afresh from its record."""

from collections.abc import Sequence
from pathlib import Path

from course_tools.classroom import lms
from course_tools.classroom.lms.roster import Roster
from course_tools.classroom.lms.roster import RosterRow as Member
from course_tools.classroom.lms.system import System
from course_tools.classroom.marking import Marking
from course_tools.classroom.papers import question_papers
from course_tools.classroom.people import Person, people_in
from course_tools.classroom.rows import Row, apply_decisions, rows_of
from course_tools.classroom.shelf import Shelf
from course_tools.classroom.store.folder import Folder
from course_tools.errors import UserError


class Assignment:
    """Making one writes nothing, so whatever it refuses leaves the folder as it was."""

    def __init__(self, folder: Folder, shelf: Shelf) -> None:
        self.folder, self.shelf, self.record = folder, shelf, folder.record
        self.system: System | None = None
        self.roster: Roster | None = None
        self._sort_out()
        self._require_solutions()
        self.exercise = self._exercise()
        if self.record.gradebook:
            self._read_export()
            self._sort_out()
            self._require_a_match()

    def mark(self, workers: int, hidden: Sequence[Path] = (), user: str | None = None) -> None:
        """Save the record, and fill in the rows."""
        marking = Marking(self.rows, self.folder, self.shelf)
        self.folder.save()
        marking.run(workers, [*self.private, *hidden], user)
        for row in self.rows:
            apply_decisions(row)
        question_papers(self.rows, self.shelf.papers)

    @property
    def private(self) -> list[Path]:
        return private_paths(self.folder, self.shelf)

    def is_this(self, row: Row) -> bool:
        """Another exercise must not earn this one's grade."""
        tasks = self.shelf.tasks
        return not row.exercise or tasks(row.exercise) == tasks(self.exercise)

    def claims(self) -> dict[Member, list[Row]]:
        """Each student's rows. Their own, if they have any, come before their group's."""
        found: dict[Member, list[Row]] = {}
        for is_group in (False, True):
            own = set(found)
            for row in self.rows:
                if bool(row.person.match.group) == is_group:
                    for member in set(row.person.match.rows) - own:
                        found.setdefault(member, []).append(row)
        return found

    def title(self, exercise: str) -> str:
        solution = self.shelf.solutions.get(exercise)
        first = "".join(solution.sources("text")[:1]).partition("\n")[0] if solution else ""
        return first.removeprefix("# ") if first.startswith("# ") else exercise

    def _sort_out(self) -> None:
        self.people: Sequence[Person] = people_in(self.record, self.system, self.roster)
        self.rows = [row for person in self.people for row in rows_of(person, self.shelf)]

    def _require_solutions(self) -> None:
        labels = {row.person.label for row in self.rows}
        graded = {name for name, scores in self.record.scores.items() if labels & scores.keys()}
        if lost := sorted(graded - self.shelf.solutions.keys()):
            raise UserError(
                f"{self.folder.path} has grades for {lost[0]}, and {self.shelf.solutions_folder} "
                "has no solution of that name. Name the right folder with course grade --solutions."
            )

    def _exercise(self) -> str:
        book = self.record.gradebook
        if book and book.exercise:
            return book.exercise
        commonest = self.shelf.commonest(row.exercise for row in self.rows)
        if book and len(commonest) > 1:
            raise UserError(
                f"--gradebook takes one exercise at a time, not {', '.join(commonest)}."
            )
        return commonest[0] if commonest else ""

    def _read_export(self) -> None:
        book = self.record.gradebook
        assert book
        try:
            content = self.folder.read(book.path)
        except OSError as error:
            raise UserError(f"{error.filename} has gone. Give --gradebook again.") from error
        subject = "exam" if self.shelf.papers else self.exercise  # not one student's paper
        self.system, self.roster = lms.read_roster(book.origin, content, book.column, subject)
        book.column, book.exercise = self.roster.title, self.exercise
        others = {row.person.student.lms for row in self.rows} & set(filter(None, lms.SYSTEMS))
        if self.system.name and (others := others - {"", self.system.name}):
            raise UserError(
                f"{book.origin} is from {self.system.name}, but the download is from {min(others)}."
            )

    def _require_a_match(self) -> None:
        """If no id has its name, this is a download of groups, or another course's export."""
        assert self.system and self.roster and self.record.gradebook
        sent = [each for each in self.people if each.student.lms == self.system.name != ""]
        wrong = [each for each in sent if each.student.id in self.roster.by_id]
        if wrong and not any(person.match.rows for person in self.people):
            raise UserError(
                f"No submission fits {self.record.gradebook.origin}. One is from "
                f"{wrong[0].label}, but {wrong[0].match.doubt}. If these are groups, add a column "
                'headed "Group" that names the group of each student. Or else the export is wrong.'
            )


def private_paths(folder: Folder, shelf: Shelf) -> list[Path]:
    """These are nobody's submission, and no student's code may read them."""
    book = folder.record.gradebook
    paths = [folder.path, shelf.solutions_folder, *([Path(book.origin)] if book else [])]
    return [path for path in paths if path.exists()]
