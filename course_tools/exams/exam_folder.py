"""The folder of an exam: where its files lie, and how they are kept from other people."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from course_tools import privacy
from course_tools.errors import UserError
from course_tools.exams.exam_file import FILE, Exam, read_exam
from course_tools.files import DRAFTS, locked, write_whole


@dataclass(frozen=True)
class ExamFolder:
    """The DIR of `course exam`. It may hold other things too, which are left alone."""

    path: Path

    @property
    def papers(self) -> Path:
        return self.path / "papers"

    @property
    def keys(self) -> Path:
        return self.path / "key"

    @property
    def moodle_zip(self) -> Path:
        return self.path / "moodle.zip"

    def paper_path(self, name: str) -> Path:
        return self.papers / f"{name}.ipynb"

    def key_path(self, name: str) -> Path:
        return self.keys / f"{name}.ipynb"

    def read(self) -> Exam | None:
        """Return the exam that was set here, or None if a new one can be."""
        exam = read_exam(self.keys)
        for subfolder in (self.keys, self.papers):
            if exam is None and any(subfolder.glob("[!.]*")):
                raise UserError(
                    f"{self.path} has files in {subfolder.name}/ but no key/{FILE}. "
                    "Put that back, or name a new folder."
                )
        return exam

    def unwritten(self, exam: Exam) -> list[str]:
        """Return the names of the papers that lack their notebook or their key."""
        return [
            name
            for name in exam.papers
            if not (self.paper_path(name).exists() and self.key_path(name).exists())
        ]

    @contextmanager
    def writing(self, last_read: Exam | None) -> Iterator[None]:
        """Make the exam's files private, and keep every other command out.

        A command reads the exam and checks its own arguments first, so that a refusal leaves no
        folder behind. If another has set or changed the exam since `last_read`, this one stops.
        """
        self._make_private()
        with locked(self.keys):
            if read_exam(self.keys) != last_read:
                raise UserError(
                    f"Another command has just changed the exam in {self.path}, "
                    "so this one has done nothing. Run it again to add to that exam."
                )
            yield

    def write_moodle_zip(self, content: bytes) -> None:
        privacy.ignore_in_git(self.path, [self.moodle_zip.name])
        write_whole(self.moodle_zip, content, private=True)

    def _make_private(self) -> None:
        if self._holds_only_the_exam():
            privacy.private_folder(self.path)
        privacy.private_folder(self.keys)
        if privacy.ignored_by_git(self.path) == ["*"]:
            self.papers.mkdir(exist_ok=True)  # so that it holds nothing but what is handed out
        else:
            privacy.private_folder(self.papers)
        notebooks = [*self.keys.glob("*.ipynb"), *self.papers.glob("*.ipynb")]
        for path in [self.papers, self.keys / FILE, *notebooks]:
            privacy.shut_out_others(path)
        if self.moodle_zip.exists() and (self.keys / FILE).exists():
            privacy.shut_out_others(self.moodle_zip)
            privacy.ignore_in_git(self.path, [self.moodle_zip.name])

    def _holds_only_the_exam(self) -> bool:
        ours = {self.keys, self.papers, self.moodle_zip, *self.path.glob(DRAFTS)}
        has_own_gitignore = privacy.ignored_by_git(self.path) not in ([], ["*"])
        return privacy.holds_only(self.path, ours) and not has_own_gitignore
