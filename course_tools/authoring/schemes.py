"""Prepare a solution for grading: draw its cases, and know the exercises that came from it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from course_tools import paths
from course_tools.authoring.checks import (
    examples_check,
    grading_check,
    handout_check,
    without_secrets,
)
from course_tools.authoring.exercises import stub, version_of
from course_tools.authoring.solutions import (
    Marked,
    Solution,
    beside_its_data,
    blaming,
    run_solution,
)
from course_tools.notebook_io import checks_digest, digest_of_checks, read_json
from course_tools.runner.limits import Limits
from course_tools.runner.scheme import Scheme
from course_utils.grading._stored_checks import encode_checks
from course_utils.grading._written import Written, written

# By set, the digests of the checks in each release of the course. A release adds its own.
_RELEASED = Path(__file__).with_name("released_checks.json")


@dataclass(frozen=True)
class Rubric:
    """What a person marks one task by."""

    items: Mapping[str, float]  # the points of each
    model_answer: Written


@dataclass(frozen=True)
class Prepared:
    """A solution that has been run."""

    scheme: Scheme
    points: Mapping[str, int]  # by task
    known_checks: frozenset[str]  # digests of those that its exercise may carry
    rubrics: Mapping[str, Rubric]  # by task


def prepare(solution: Solution, seed: int, seconds: float) -> Prepared:
    """Run a solution, and draw the cases that its students are graded on."""
    with beside_its_data(solution):
        return _prepare(solution, seed, seconds)


def _prepare(solution: Solution, seed: int, seconds: float) -> Prepared:
    tasks = run_solution(solution)
    checks = []
    for name, marked in tasks.items():
        with blaming(f"{solution.name}, task {name}, seed {seed}"):
            checks.append(grading_check(*marked, seed))
    scheme = Scheme(
        checks=tuple(checks),
        limits=Limits(seconds),
        given=tuple(source.strip() for source in solution.sources("given")),
        statements="\n".join(solution.sources("text")),
        starters=tuple(stub(name, "", each) for name, each in tasks.items() if each.task.faulty),
        stubs=tuple(stub(name, "", each) for name, each in tasks.items() if each.task.rubric),
        statement_of=solution.statements_from_heading,
        data=solution.data,
    )
    points = {check.name: check.points for check in checks}
    with blaming(solution.name):
        rubrics = {
            name: Rubric(task.rubric, written(answer))
            for name, (task, answer) in tasks.items()
            if task.rubric
        }
        return Prepared(scheme, points, _known_checks(solution, tasks), rubrics)


def _known_checks(solution: Solution, tasks: Mapping[str, Marked]) -> frozenset[str]:
    """Digest the checks that this release or an earlier one would hand out for this solution."""
    public = [handout_check(*marked) for marked in tasks.values()]
    private = [without_secrets(check) for check in public]
    first_release = [examples_check(*marked) for marked in tasks.values()]
    encodings = [
        encode_checks(public),
        encode_checks(private, version_of(solution)),
        encode_checks(first_release),
    ]
    derived = set(map(digest_of_checks, encodings))
    known = derived.union(solution.checks_handed_out)
    published = _published_checks(solution.name)
    # A private variant has a published set's name, but none of its checks.
    is_published = not derived.isdisjoint(published)
    return frozenset(known | published if is_published else known)


def _published_checks(name: str) -> set[str]:
    digests = set(json.loads(_RELEASED.read_bytes()).get(name, []))
    exercise = paths.material() / "exercises" / f"{name}.ipynb"
    if exercise.exists():
        digests.add(checks_digest(cell["source"] for cell in read_json(exercise)["cells"]))
    return digests
