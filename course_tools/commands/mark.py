"""`course mark`: open the page for marking by hand, and write the reports when it is closed."""

import argparse
import asyncio
import threading
import webbrowser
from contextlib import suppress
from html import escape
from pathlib import Path

from course_tools.classroom.assignment import read_assignment
from course_tools.classroom.record import RECORDS
from course_tools.classroom.solution_folder import read_solution_folder
from course_tools.classroom.store.folder import open_folder
from course_tools.commands.console import say
from course_tools.commands.shared_steps import graded_record, publish, regrade
from course_tools.files import remove, write_whole
from course_tools.marking_page.piles import MarkBook, sort_into_piles
from course_tools.marking_page.server import Sitting, serve


def mark(args: argparse.Namespace) -> None:
    with open_folder(args.out) as folder:
        record = graded_record(folder)
        assignment = read_assignment(record, read_solution_folder(record.solutions), folder.read)
        graded = regrade(record, assignment, folder)
        piles = sort_into_piles(graded.grades, assignment.solutions, record.seed)
        if not piles:
            say([f"Nothing in {args.out} is marked by hand: no task with a rubric has an answer."])
            return
        book = MarkBook(record, folder.save)
        forwarding = folder.path / RECORDS / "mark.html"

        def write_reports() -> list[str]:
            lines = publish(
                regrade(book.record, assignment, folder), assignment, book.record, folder
            )
            say(lines)
            return lines

        def announce(address: str) -> None:
            say([f"Mark at {address}", "Each mark is saved at once. Finish there, or with Ctrl-C."])
            if not args.no_browser:
                _open_in_browser(address, forwarding)

        sitting = Sitting(piles, book, write_reports)
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(serve(sitting, args.port, announce))
        finally:
            remove(forwarding)
        if not sitting.is_finished.is_set():
            write_reports()


def _open_in_browser(address: str, forwarding: Path) -> None:
    """Go through a private file, since other users can read the browser's command line."""
    page = f'<meta http-equiv="refresh" content="0; url={escape(address)}">'
    write_whole(forwarding, page.encode(), private=True)
    # Some browsers do not return until they are closed.
    threading.Thread(
        target=webbrowser.open, args=[forwarding.resolve().as_uri()], daemon=True
    ).start()
