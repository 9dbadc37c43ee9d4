"""The grader's limits. docs/marking.md states each of them."""

from dataclasses import dataclass

MEGABYTE = 2**20

SECONDS = 20.0
MEMORY = 2048 * MEGABYTE
MOST_KERNELS = 60  # for one submission, each without the statement that ended the one before
RETRIES = 4  # per submission, of answers that hung or crashed, in another state of the notebook
PROCESSES = 100
REPORT = 32 * MEGABYTE  # of what one answer returns on all its cases
WRITTEN_FILE = 256 * MEGABYTE
NOTEBOOK = 50 * MEGABYTE
DATA = 100 * MEGABYTE  # of the files that one set reads
CODE = MEGABYTE
UNPACKED = 4096 * MEGABYTE


@dataclass(frozen=True)
class Limits:
    """The limits that differ from one way of grading to another."""

    seconds: float = SECONDS  # for one top-level statement, or all the cases of one task
    memory: int = MEMORY  # of a kernel and what it starts
    seconds_in_all: float | None = None  # for a submission; by default 15 times `seconds`
    grace: float = 2  # times `seconds`, after which code is stopped. Until then it is only slow

    @property
    def total_seconds(self) -> float:
        return self.seconds_in_all or 15 * self.seconds

    @property
    def memory_kept(self) -> float:
        """What a statement may leave in use, so that there is room for the answers."""
        return 0.75 * self.memory
