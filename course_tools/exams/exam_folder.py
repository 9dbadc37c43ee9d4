"""The folder of an exam: where its files lie, and how they are kept from other people."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from course_tools.errors import UserError
from course_tools.exams.exam_file import FILE, Exam, read_exam
from course_tools.files import DRAFTS, locked, private_folder, write_whole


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
        self._have_git_ignore(self.moodle_zip)
        write_whole(self.moodle_zip, content, private=True)

    def _make_private(self) -> None:
        if self._holds_only_the_exam():
            private_folder(self.path)
        private_folder(self.keys)
        if self._ignored_by_git() == ["*"]:  # then papers/ holds nothing but what is handed out
            self.papers.mkdir(exist_ok=True)
        else:
            private_folder(self.papers)
        notebooks = [*self.keys.glob("*.ipynb"), *self.papers.glob("*.ipynb")]
        for path in [self.papers, self.keys / FILE, *notebooks]:
            _shut_out_others(path)
        if self.moodle_zip.exists() and (self.keys / FILE).exists():
            _shut_out_others(self.moodle_zip)
            self._have_git_ignore(self.moodle_zip)

    def _holds_only_the_exam(self) -> bool:
        ours = {self.keys, self.papers, self.moodle_zip, *self.path.glob(DRAFTS)}
        others = {path.name for path in self.path.glob("*") if path not in ours}
        return others <= {".gitignore", ".DS_Store"} and self._ignored_by_git() in ([], ["*"])

    def _ignored_by_git(self) -> list[str]:
        """Return the lines of the folder's .gitignore."""
        path = self.path / ".gitignore"
        return path.read_text("utf-8", "replace").splitlines() if path.exists() else []

    def _have_git_ignore(self, file: Path) -> None:
        pattern = f"/{file.name}"
        if {"*", pattern}.isdisjoint(self._ignored_by_git()):
            with (self.path / ".gitignore").open("a", encoding="utf-8") as gitignore:
                gitignore.write(f"\n{pattern}\n")


def _shut_out_others(path: Path) -> None:
    # A memory stick or a network drive may have no modes.
    with suppress(FileNotFoundError, PermissionError):
        path.chmod(stat.S_IMODE(path.stat().st_mode) & stat.S_IRWXU)
