"""The arguments of the `course` command. Each command imports its code only when it runs."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from course_tools import paths
from course_tools.edition import student_copy
from course_tools.edition.advice import advice_on
from course_tools.edition.contents import TITLE, Edition, load_edition
from course_tools.errors import UserError
from course_tools.runner import limits


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status.

    >>> main(["build", "--solutions", "private"])
    1
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # on Windows, a pipe or a file lacks most scripts
    ours, passed_on = _split(list(sys.argv[1:] if argv is None else argv))
    args = _parser().parse_args(ours, argparse.Namespace(options=passed_on))
    try:
        return args.run(args) or 0
    except (UserError, OSError) as error:  # any other error is a bug of ours, and gets a traceback
        print(f"course: {error}", file=sys.stderr)
        return 1


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments, and JupyterLab's. argparse would take the 9999 of `--port 9999` for DIR."""
    if words[:1] != ["lab"] or {"-h", "--help"} & set(words):
        return words, []
    update = ["--update"] if "--update" in words else []
    words = [word for word in words if word not in update]
    first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
    return words[:first] + update, words[first:]


def _init(args: argparse.Namespace) -> None:
    edition = load_edition()
    student_copy.write_copy(edition, args.folder, update=args.update)
    _advise(edition)


def _advise(edition: Edition) -> None:
    for line in advice_on(edition):
        print(f"Note: {line}")


def _lab(args: argparse.Namespace) -> None:
    from course_tools.lab import launch

    student_copy.write_copy(load_edition(), args.folder, update=args.update)
    launch(args.folder, args.options)


def _check(args: argparse.Namespace) -> int:
    from course_tools.commands.check import check

    return check(args.exercise)


def _slides(args: argparse.Namespace) -> None:
    from course_tools.publishing.slides import write_slides

    for notebook in args.notebooks:
        print(f"wrote {write_slides(notebook, sliders=not args.no_sliders)}")


def _site(args: argparse.Namespace) -> None:
    from course_tools.publishing.site.build import write_site

    paths.require_own_checkout()
    edition = load_edition()
    _advise(edition)
    print(f"wrote {write_site(edition, args.folder)}")


def _grade(args: argparse.Namespace) -> int:
    from course_tools.commands.grade import grade

    return _resumable(grade, args)


def _settle(args: argparse.Namespace) -> int:
    from course_tools.commands.settle import settle

    return _resumable(settle, args)


def _mark(args: argparse.Namespace) -> int:
    from course_tools.commands.mark import mark

    return _resumable(mark, args)


def _gradescope(args: argparse.Namespace) -> None:
    from course_tools.commands.gradescope import gradescope

    gradescope(args)


def _exam(args: argparse.Namespace) -> int:
    from course_tools.commands.exam import exam

    return _resumable(exam, args)


def _resumable(command: Callable[[argparse.Namespace], None], args: argparse.Namespace) -> int:
    try:
        command(args)
    except KeyboardInterrupt:
        print("Stopped. The same command carries on from here.", file=sys.stderr)
        return 130
    return 0


def _build(args: argparse.Namespace) -> None:
    from course_tools.authoring.build import build

    if not args.solutions:
        paths.require_own_checkout()
    build(args.names, args.solutions, args.exercises)
    if not args.names and not args.solutions:
        _advise(load_edition())


def _merge(args: argparse.Namespace) -> int:
    from course_tools.commands.merge import merge

    paths.require_own_checkout()
    return merge()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="course", description=TITLE)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    update = "fetch the files that have a newer version, and keep your work beside them"

    lab = commands.add_parser(
        "lab",
        help="open your own copy of the course in JupyterLab",
        usage="course lab [DIR] [--update] [JupyterLab's options ...]",
    )
    where = "made if needed (default: my-course)"
    lab.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=where)
    lab.add_argument("--update", action="store_true", help=update)
    lab.set_defaults(run=_lab, folder=student_copy.default_folder())

    init = commands.add_parser("init", help="write the lectures and exercises; overwrite nothing")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument("--update", action="store_true", help=update)
    init.set_defaults(run=_init)

    check = commands.add_parser("check", help="run an exercise afresh; fail unless all is right")
    check.add_argument("exercise", type=Path, metavar="NOTEBOOK")
    check.set_defaults(run=_check)

    slides = commands.add_parser("slides", help="turn lectures into slides for a projector")
    slides.add_argument("notebooks", nargs="+", type=Path, metavar="NOTEBOOK")
    still = "run no code, and show still figures instead"
    slides.add_argument("--no-sliders", action="store_true", help=still)
    slides.set_defaults(run=_slides)

    site = commands.add_parser("site", help="build the course as a static website")
    site.add_argument("folder", type=Path, metavar="DIR", help="new, empty or an earlier build")
    site.set_defaults(run=_site)

    _add_grade(commands.add_parser("grade", help="grade handed-in exercises"))
    _add_settle(
        commands.add_parser("settle", help="decide one student's file, points, comment or lateness")
    )

    mark = commands.add_parser("mark", help="mark written answers and figures, in a browser")
    mark.add_argument("out", type=Path, metavar="DIR", help="the --out of course grade")
    mark.add_argument("--port", type=int, default=0, metavar="N", help="default: any free one")
    mark.add_argument("--no-browser", action="store_true", help="only print the page's address")
    mark.set_defaults(run=_mark)

    gradescope = commands.add_parser("gradescope", help="write Gradescope's autograder for one set")
    add = gradescope.add_argument
    add("solution", type=Path, metavar="SOLUTION", help="the set's solution notebook")
    add("--out", type=Path, default="autograder.zip", metavar="FILE", help="default: %(default)s")
    add("--seed", type=int, metavar="N", help="for the cases (default: a new one)")
    gradescope.set_defaults(run=_gradescope)

    _add_exam(commands.add_parser("exam", help="set an exam, with a paper for every student"))

    build = commands.add_parser("build", help="sync and re-execute notebooks; derive exercises")
    build.add_argument("names", nargs="*", metavar="NAME", help="a number or a path (default: all)")
    build.add_argument("--solutions", type=Path, metavar="DIR", help="build these solutions only")
    build.add_argument("--exercises", type=Path, metavar="DIR", help="write their exercises here")
    build.set_defaults(run=_build)

    merge = commands.add_parser("merge", help="have git merge this clone's notebooks word by word")
    merge.set_defaults(run=_merge)
    return parser


def _add_grade(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "DIR remembers the submissions and every option but --jobs and --replace."
    add = parser.add_argument
    source = "a notebook, a folder, or an LMS's zip (none: only bring DIR up to date)"
    add("source", nargs="?", type=Path, metavar="SOURCE", help=source)
    add("--out", type=Path, metavar="DIR", required=True, help="the assignment's own folder")
    add("--solutions", type=Path, metavar="DIR", help="default: the checkout's")
    add("--seed", type=int, metavar="N", help="for the cases (default: a new one)")
    add(
        "--gradebook", type=Path, metavar="FILE", help="an LMS's export or a class list, to fill in"
    )
    add("--column", metavar="TITLE", help="the gradebook's column, if it is not evident")
    add("--jobs", type=int, metavar="N", help="notebooks at a time (default: by cores and memory)")
    limit = f"for one statement or one task (default: {limits.SECONDS:g})"
    add("--time-limit", type=float, metavar="SECONDS", help=limit)
    replace = "overwrite grades that someone else entered: these students', or else every number"
    add("--replace", nargs="*", metavar="STUDENT", help=replace)
    unsandboxed = "where there is no sandbox, run students' code without one"
    add("--unsandboxed", action="store_true", help=unsandboxed)
    parser.set_defaults(run=_grade)


def _add_exam(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run again, it changes no paper. Grade with: course grade --solutions DIR/key"
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="gets papers/, to hand out, and key/, to keep")
    add("--papers", type=int, metavar="N", help="this many numbered papers in all")
    add("--students", type=Path, metavar="FILE", help="a paper for everyone in this class list")
    add("--lectures", metavar="LIST", help="such as 1-5,7 (default: all of the edition's)")
    add(
        "--bank",
        type=Path,
        metavar="DIR",
        help="the questions (default: the checkout's)",
    )
    parser.set_defaults(run=_exam)


def _add_settle(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A decision stands through every later run, until you change or undo it."
    add = parser.add_argument
    add("out", type=Path, metavar="DIR", help="the --out of course grade")
    add("student", metavar="STUDENT", help="a name in grades.csv, or a name or id in the gradebook")
    add("--file", type=Path, metavar="NOTEBOOK", help="grade this as their work")
    add(
        "--task", metavar="TASK", help="the number or name of the task that is meant (default: all)"
    )
    add("--points", type=float, metavar="N", help="in the exercise's points, before any scaling")
    add("--comment", metavar="TEXT", help="for their feedback")
    add("--penalty", metavar="20%", help="take this percentage off whatever they earn")
    add("--on-time", action="store_true", help="record an extension: not late, and no penalty")
    add("--ignore", action="store_true", help="leave out what has come in under this name so far")
    add("--undo", action="store_true", help="take back all that you settled for this student")
    parser.set_defaults(run=_settle)
