"""Grade several submissions at a time: a thread for each, and one launcher for their kernels."""

import os
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

import psutil

from course_tools.runner import limits, sandbox
from course_tools.runner.launcher import Launcher
from course_tools.runner.results import Result, Review
from course_tools.runner.scheme import Scheme, Work

Job = Callable[[], tuple[Scheme, Work]]


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def workers_that_fit() -> int:
    """Return one for each core, or as many as could all use their full memory at once."""
    return max(1, min(cores(), psutil.virtual_memory().total // limits.MEMORY))


def grade_all(
    jobs: Mapping[str, Job],
    workers: int,
    preload: list[str],
    *,
    hidden: Iterable[Path] = (),
    user: str | None = None,
) -> Generator[tuple[str, Result], None, None]:
    """Yield results as they come. A job loads its notebook only when its turn comes.

    Student code cannot read the `hidden` files and folders. With `user`, which needs root, it runs
    as that user, who has to be able to read Python and the course.
    """
    if not jobs:
        return
    launcher = Launcher(preload, sandbox.confinement(hidden, user))
    threads = ThreadPoolExecutor(workers)
    try:
        # pytest and nbval take a second to import, as the launcher's libraries do meanwhile.
        from course_tools.runner.exercise_tests import own_session
        from course_tools.runner.submission import grade_submission

        session = own_session()

        def grade(name: str) -> tuple[str, Result]:
            try:
                return name, grade_submission(*jobs[name](), session, launcher)
            except Exception as error:  # whatever one submission does, the batch goes on
                cause = str(error).partition("\n")[0][:200] or type(error).__name__
                reason = f"could not be run ({cause}), and is tried again when you next grade"
                return name, Result(review=Review(reason, is_final=False))

        pending = {threads.submit(grade, name) for name in jobs}
        while pending:
            # On Windows, Ctrl-C is noticed only when a wait ends.
            done, pending = wait(pending, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        launcher.close()
        threads.shutdown()
