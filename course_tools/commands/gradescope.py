"""`course gradescope`: write the autograder for one set."""

import argparse
import secrets

from course_tools import privacy
from course_tools.authoring.schemes import prepare
from course_tools.authoring.solutions import read_solution
from course_tools.classroom.gradescope.bundle import bundle
from course_tools.errors import UserError
from course_tools.exams.codes import codes_in
from course_tools.files import write_whole
from course_tools.runner import limits


def gradescope(args: argparse.Namespace) -> None:
    if args.seed is not None and args.seed < 0:
        raise UserError("--seed must be 0 or more.")
    if args.out.suffix.lower() != ".zip":
        raise UserError("--out must name a .zip file.")
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    solution = read_solution(args.solution)
    if codes_in(solution.sources("text")):
        raise UserError(
            f"{args.solution} is the key of one exam paper. Use course grade for exams."
        )
    prepared = prepare(solution, seed, limits.SECONDS)  # a fault in the solution shows here

    privacy.ignore_in_git(args.out.parent, [privacy.literal(args.out.name)])
    write_whole(args.out, bundle(args.solution, solution.data, seed), private=True)
    points = sum(worth for task, worth in prepared.points.items() if task not in prepared.rubrics)
    print(f"Wrote {args.out}, with seed {seed}. Give the assignment {points} autograder points.")
    if prepared.rubrics:
        print(
            "Enable its manual grading, and add these questions and their rubrics to its outline:"
        )
    for task, rubric in prepared.rubrics.items():
        print(f"  {solution.headings[task]}: {prepared.points[task]} point(s)")
        for item, worth in rubric.items.items():
            print(f"    +{worth:g}  {item}")
