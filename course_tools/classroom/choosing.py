"""Choose which of a student's files counts, going through their submissions in order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from course_tools.classroom.portfolios import Portfolio
from course_tools.classroom.recognising import Notebook
from course_tools.classroom.record import (
    Comment,
    File,
    Ignore,
    ResultWithoutNotebook,
    SetPoints,
    Submission,
)
from course_tools.classroom.remarks import (
    BrokenFiles,
    EarlierScore,
    Flag,
    IgnoredFiles,
    Note,
    NothingHandedIn,
    Review,
    SeveralNotebooks,
    Unmarkable,
)
from course_tools.classroom.solution_folder import SolutionFolder

Recognised = Mapping[File, Notebook | Unmarkable]


@dataclass(frozen=True)
class Choice:
    """One student's work on one exercise: a notebook to mark, a result that stands, or a review."""

    portfolio: Portfolio
    exercise: str | None  # unknown if no file could be read
    file: File | None = None
    notebook: Notebook | None = None  # what that file is
    result: ResultWithoutNotebook | None = None
    review: Review | None = None
    candidates: tuple[File, ...] = ()  # the files for the instructor to look at
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Chooser:
    """The rules of "Which file counts" in docs/lms.md."""

    solutions: SolutionFolder
    recognised: Recognised
    exercise: str | None = None  # the assignment's, once that is known

    def choose(self, portfolio: Portfolio) -> list[Choice]:
        """Return a choice for each exercise that the student has handed in, which is mostly one."""
        choices: list[Choice] = []
        seen: set[str] = set()  # the digests of the submission before
        for files, results in _hand_ins(portfolio):
            for result in results:
                choices.append(Choice(portfolio, result.exercise, result=result))
            if files:
                # A file that was added to those of last time is the later attempt.
                added = [file for file in files if file.digest not in seen]
                choices = self._after(choices, portfolio, added or files, still_there=files)
                seen = {file.digest for file in files if file.digest}
        if portfolio.chosen:
            files = [portfolio.chosen.file]
            choices = self._after(choices, portfolio, files, still_there=files)
        choices = self._with_settled_exercise(choices, portfolio)
        return sorted(choices, key=lambda choice: choice.exercise or "")

    def _after(
        self,
        earlier: list[Choice],
        portfolio: Portfolio,
        files: Sequence[File],
        still_there: Sequence[File],
    ) -> list[Choice]:
        """Return the choices as they are once these files have been handed in."""
        notes = _notes_in_names(files)
        new = [self._among(rivals, portfolio, notes) for rivals in self._rivals(files)]
        kept = [each for each in earlier if not self._is_replaced(each, new, still_there)]
        unmarkable = {
            file: found for file in files if isinstance(found := self.recognised[file], Unmarkable)
        }
        # A picture, a PDF or a lecture beside a notebook needs nobody's attention.
        extras = tuple(
            file
            for file, found in unmarkable.items()
            if not (found.is_attempt and file.is_named_as_notebook)
        )
        if extras and (new or any(map(_has_work, kept))):
            if new:
                new = [_noting(each, IgnoredFiles(extras)) for each in new]
            else:
                kept = [_noting(each, IgnoredFiles(extras)) for each in kept]
            for file in extras:
                del unmarkable[file]
        if unmarkable:
            return _with_broken_files(kept + new, portfolio, unmarkable, notes)
        return kept + new

    def _rivals(self, files: Sequence[File]) -> list[dict[File, Notebook]]:
        """Group the notebooks by assignment. Of two with the same text, only the first is kept."""
        groups: dict[frozenset[str], dict[File, Notebook]] = defaultdict(dict)
        texts = set()
        for file in files:
            found = self.recognised[file]
            if isinstance(found, Notebook) and found.work_digest not in texts:
                texts.add(found.work_digest)
                groups[self.solutions.version_key(found.exercise)][file] = found
        return list(groups.values())

    def _among(
        self, rivals: dict[File, Notebook], portfolio: Portfolio, notes: tuple[Note, ...]
    ) -> Choice:
        files = tuple(rivals)
        first = rivals[files[0]]
        choice = Choice(portfolio, first.exercise, candidates=files, notes=notes)
        if len(files) == 1:
            return replace(choice, file=files[0], notebook=first)
        exercises = {notebook.exercise for notebook in rivals.values()}
        are_papers = len(exercises) > 1 and first.exercise in self.solutions.owners
        return replace(choice, review=SeveralNotebooks(files, are_papers))

    def _is_replaced(self, old: Choice, new: list[Choice], still_there: Sequence[File]) -> bool:
        if not new:
            return False
        if old.exercise is None or any(self._are_versions(old.exercise, n.exercise) for n in new):
            return True
        # Handing in another exercise by mistake must not cost the grade for this one.
        if self._are_versions(old.exercise, self.exercise):
            return False
        digests = {file.digest for file in still_there}
        return old.result is None and all(file.digest not in digests for file in old.candidates)

    def _with_settled_exercise(self, choices: list[Choice], portfolio: Portfolio) -> list[Choice]:
        """Make room for points or a comment, if the student has no notebook for the exercise."""
        for action in (decision.action for decision in portfolio.decisions):
            if not isinstance(action, SetPoints | Comment):
                continue
            has_room = any(self._are_versions(action.exercise, each.exercise) for each in choices)
            is_wanted = self.exercise is None or self._are_versions(action.exercise, self.exercise)
            if is_wanted and not has_room:
                unknown = [each for each in choices if each.exercise is None]
                choice = (
                    unknown[0] if unknown else Choice(portfolio, None, review=NothingHandedIn())
                )
                choices = [each for each in choices if each.exercise is not None]
                choices.append(replace(choice, exercise=action.exercise))
        return choices

    def _are_versions(self, one: str, other: str | None) -> bool:
        return other is not None and self.solutions.are_versions(one, other)


def _hand_ins(portfolio: Portfolio) -> Iterator[tuple[list[File], Sequence[ResultWithoutNotebook]]]:
    """Yield the files and results of each submission that the instructor has not ignored."""
    ignored = [each.download for each in portfolio.decisions if isinstance(each.action, Ignore)]
    last_ignored = max(ignored, default=-1)
    submissions = [each for each in portfolio.submissions if each.download > last_ignored]
    files: list[File] = []
    for submission, following in zip(submissions, [*submissions[1:], None]):
        files += submission.files
        if not _came_together(submission, following):
            yield files, submission.results
            files = []


def _came_together(one: Submission, other: Submission | None) -> bool:
    """If one download has a student under two names, neither file is the later."""
    if other is None or one.results:
        return False
    return one.download == other.download and one.student != other.student


def _notes_in_names(files: Sequence[File]) -> tuple[Note, ...]:
    notes: list[Note] = []
    if any(file.is_late for file in files):
        notes.append(Flag.LATE)
    if any(file.is_repeat for file in files):
        notes.append(Flag.REPEATED_UPLOAD)
    return tuple(notes)


def _has_work(choice: Choice) -> bool:
    return bool(choice.file or (choice.result and choice.result.verdicts))


def _noting(choice: Choice, note: Note) -> Choice:
    return replace(choice, notes=(*choice.notes, note))


def _with_broken_files(
    choices: list[Choice],
    portfolio: Portfolio,
    broken: Mapping[File, Unmarkable],
    notes: tuple[Note, ...],
) -> list[Choice]:
    """A broken file may be the one that was meant, so it holds up the grade from another."""
    review = BrokenFiles(tuple(broken.items()))
    choice = Choice(portfolio, None, review=review, candidates=tuple(broken), notes=notes)
    if len(choices) != 1:
        return [*(each for each in choices if each.exercise is not None), choice]
    (other,) = choices
    if other.result and other.result.verdicts:
        choice = _noting(choice, EarlierScore(other.result.score))
    candidates = tuple(dict.fromkeys([*broken, *other.candidates]))
    return [replace(choice, exercise=other.exercise, candidates=candidates)]
