"""Run `course mark` as a process of its own, and talk to it as its page does."""

import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from urllib.parse import urlsplit

from systems import MAIN, OWN_TERMINAL


class Server:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().removeprefix("Mark at ").strip()
        self.parts = urlsplit(self.address)
        assert self.parts.hostname == "127.0.0.1", self.address

    def fetch(self, path, method="GET", content=None, query=None):
        query = self.parts.query if query is None else query
        body = None if content is None else json.dumps(content).encode()
        address = self.parts._replace(path=path, query=query).geturl()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return direct.open(urllib.request.Request(address, body, method=method), timeout=120)

    def ask(self, *arguments):
        with self.fetch(*arguments) as response:
            return json.load(response)

    def place_of(self, student, pile):
        return self.ask("/names")["names"][pile].index(student)

    def entry(self, student, pile):
        return self.ask("/piles")["piles"][pile]["entries"][self.place_of(student, pile)]

    def answer(self, student, pile):
        return self.ask(f"/piles/{pile}")["answers"][self.place_of(student, pile)]

    def mark(self, student, pile, ticked, comment=""):
        path = f"/piles/{pile}/{self.place_of(student, pile)}"
        self.ask(path, "PUT", {"ticked": ticked, "comment": comment})

    def finish(self):
        lines = self.ask("/finish", "POST", {})["lines"]
        assert self.process.wait(120) == 0
        return "\n".join(lines)


@contextmanager
def marking(out):
    """Whatever has not finished by the end is killed."""
    command = [sys.executable, "-c", MAIN, "mark", str(out), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **OWN_TERMINAL) as process:
        try:
            yield Server(process)
        finally:
            process.kill()
