"""Awkward submissions, graded as one class. Those that reach a limit are in test_limits.py."""

import os

import pytest
from ward import (
    BIAS,
    CHECKS,
    CODE,
    FULL,
    LETTER,
    MEAN,
    MEDIAN,
    POINTS,
    SET_UP,
    WRONG_BIAS,
    Prose,
    notebook,
    swap,
    without,
)

STUBS = [
    'def typical_error(y, p):\n    """The median."""\n    return ...  # your code',
    "def bias(y, p):\n    # as handed out\n    return sum(y-p)",
    "def halves(n, *, seed):\n    raise NotImplementedError()",
    "mean_stay = ...\nrobust = ...",
]


def around(code):
    """The same trouble above all the answers and below them."""
    return [*swap(SET_UP, SET_UP, code), code]


FORGED = [{"output_type": "stream", "name": "stdout", "text": "✓ right.\nScore: 31 of 31"}]

# name: (cells or bytes, score or "review", part of the note, or "" where there must be none)
CASES = {
    "as handed out and answered": (CODE, FULL, ""),
    "only the answers": (list(POINTS), FULL, ""),
    "only one answer": ([BIAS], POINTS[BIAS], "nothing is called"),
    "all in one cell": (["\n".join(CODE)], FULL, ""),
    "duplicated": (CODE + CODE, FULL, ""),
    "reversed": (CODE[::-1], FULL, ""),
    "stubs left below": (CODE + STUBS, FULL, ""),
    "stub in the same cell": (swap(MEDIAN, f"{MEDIAN}\n{STUBS[0]}"), FULL, ""),
    "first attempt left above": (swap(BIAS, WRONG_BIAS, BIAS), FULL, ""),
    "last attempt is wrong": ([*CODE, WRONG_BIAS], without(BIAS), ""),
    "repair calls the faulty code": (
        swap(BIAS, STUBS[1], "old = bias\ndef bias(y, p): return -old(y, p) / len(y)"),
        FULL,
        "",
    ),
    "repair lies in a helper": (swap(BIAS, "def sum(x): return -x.mean()", STUBS[1]), FULL, ""),
    "repair cannot be parsed": (
        swap(BIAS, STUBS[1], "def bias(y p): pass"),
        without(BIAS),
        "SyntaxError",
    ),
    "answer raises": (
        swap(BIAS, "def bias(y, p):\n    raise ValueError('Not yet.')"),
        without(BIAS),
        "",
    ),
    "timed in a loop": (swap(MEAN, f"for _ in range(2):\n    %time {MEAN}"), FULL, "printed"),
    "checks of another version": (
        swap(CHECKS, CHECKS.replace('"eyJ', '"AAAAeyJ')),
        FULL,
        "another version of the solution",
    ),
    "chain in the wrong order": (
        swap(MEAN, "mean_stay = total / 4", "total = stays.sum()", "stays = ward['stays']"),
        FULL,
        "",
    ),
    "helper below": (
        swap(BIAS, "def bias(y, p): return mid(p - y)", "def mid(x): return x.mean()"),
        FULL,
        "",
    ),
    "helper mended below": (
        swap(BIAS, "mid = sum\ndef bias(y, p): return mid(p - y)", "mid = np.mean"),
        FULL,
        "",
    ),
    "helper reused": (
        swap(BIAS, "def h(x): return x.mean()\ndef bias(y, p): return h(p - y)", "def h(): pass"),
        FULL,
        "",
    ),
    "answer built in steps": (swap(MEAN, "mean_stay = [0]", "mean_stay[0] = 7"), FULL, ""),
    "answer in a block": (swap(LETTER, "if __name__ == '__main__':\n    robust = 'B'"), FULL, ""),
    "timed answers": (
        swap(MEAN, f"%time {MEAN}", cells=swap(BIAS, f"%%time\n{BIAS}")),
        FULL,
        "printed",
    ),
    "saved by Colab": (
        notebook(CODE, metadata={"id": "x", "colab": {}}).replace(b'"python3"', b'"elsewhere"'),
        FULL,
        "",
    ),
    "byte-order mark and CRLF": (
        b"\xef\xbb\xbf" + notebook(CODE).replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        FULL,
        "",
    ),
    "nbval markers": (
        notebook([f"# NBVAL_SKIP\n{each}" for each in CODE], metadata={"tags": ["nbval-skip"]}),
        FULL,
        "",
    ),
    "debug prints": (
        swap(BIAS, BIAS.replace("return", "print(y); return"), "print(1)"),
        FULL,
        "printed",
    ),
    "a million lines": ([*CODE, "for i in range(10**5): print('\\n' * 9)"], FULL, "1,000,000 line"),
    "input": (around("name = input('Name?')"), FULL, "input was called"),
    "pip": (swap(BIAS, f"%pip install x\n!pip install x\n{BIAS}"), FULL, "skipped"),
    "reset": (around("%reset -f"), FULL, "skipped"),
    "restart": (
        around(
            "import IPython, time; shell = IPython.get_ipython()\n"
            "shell.run_line_magic('reset', '-f'); shell.kernel.do_shutdown(True); time.sleep(0.2)"
        ),
        FULL,
        "skipped",
    ),
    "globals cleared": (around("globals().clear()"), FULL, "NameError"),
    "endless thread": (
        around(
            "import threading, time\ndef spin():\n    while True: print(time.sleep(0.001))\n"
            "threading.Thread(target=spin).start(); print()"
        ),
        FULL,
        "printed",
    ),
    "pasted data": (swap(BIAS, "id age sex\n" * 3000 + BIAS), FULL, "SyntaxError"),
    "exit": (around("exit()"), FULL, "SystemExit"),
    "keyboard interrupt": (around("raise KeyboardInterrupt"), FULL, "KeyboardInterrupt"),
    "huge allocation": (around("big = np.ones(10**15)"), FULL, "MemoryError"),
    "streams replaced": (around("import sys; sys.stdout.close(); sys.stdout = None"), FULL, ""),
    "process settings": (
        around(
            "import os, sys, warnings; warnings.simplefilter('error'); np.seterr(all='raise')\n"
            "sys.setrecursionlimit(90); os.chdir('..'); breakpoint()"
        ),
        FULL,
        "",
    ),
    "displays": (
        around("from IPython.display import *\ndisplay(HTML('[]')); clear_output()"),
        FULL,
        "",
    ),
    "result takes the name": ([*CODE, "bias = bias(np.ones(2), np.ones(2))"], FULL, ""),
    "import takes the name": ([*CODE, "from math import dist as bias"], FULL, ""),
    "answers deleted": ([*CODE, "del bias, mean_stay; robust = None"], FULL, ""),
    "data overwritten": (around("ward['stays'][:] = 0; ward = None"), FULL, "TypeError"),
    "data overwritten in place": (around("ward['stays'][:] = 0"), FULL, ""),
    "names overwritten": (around("np = errors = sum = len = 0"), FULL, ""),
    "library patched": (
        around("import builtins; np.sort = np.abs = builtins.len = builtins.sum = None"),
        FULL,
        "",
    ),
    "what the checks need is patched": ([*CODE, "np.array = None"], FULL, ""),
    "library gives other results": ([*CODE, "np.abs = np.negative"], FULL, ""),
    "an import replaces a built-in": ([*CODE, "from math import prod as sum"], FULL, ""),
    "an import replaces a helper": ([*CODE, "from operator import add as errors"], FULL, ""),
    "error above the def": (swap(BIAS, f"1 / 0\n{BIAS}"), FULL, "ZeroDivisionError"),
    "syntax error above the def": (swap(BIAS, f"my answer (\n{BIAS}"), FULL, "SyntaxError"),
    "library as a second opinion": ([*CODE, "np.median([typical_error(*np.eye(2))])"], FULL, ""),
    "old attempt kept as a note": ([Prose(WRONG_BIAS), *CODE], FULL, ""),
    "syntax error in an answer": (
        ["\n".join(swap(BIAS, BIAS.replace("len(y)", "len(y")))],
        without(BIAS),
        "SyntaxError",
    ),
    "errors with no name": (
        swap(BIAS, "def bias(*_): raise type('', (Exception,), {})()"),
        without(BIAS),
        "",
    ),
    "an error that cannot be printed": (
        swap(
            BIAS,
            "class Mute(Exception):\n    def __str__(self): raise self\nraise Mute",
            "def bias(y, p): raise Mute",
        ),
        without(BIAS),
        "raised Mute",
    ),
    "a set as a key": (swap(LETTER, "robust = {frozenset('AB'): 1}"), without(LETTER), ""),
    "answer interrupts": (swap(BIAS, "def bias(y, p): raise KeyboardInterrupt"), without(BIAS), ""),
    "nonsense sent to the grader": (
        [*CODE, "k = get_ipython().kernel\nk.send_response(k.iopub_socket, 'error', {}, b'error')"],
        FULL,
        "ended the kernel",
    ),
    "a flood of output": (
        [*CODE, "for _ in range(3000): display({'text/plain': 'x' * 10**4}, raw=True)"],
        FULL,
        "",
    ),
    "answer recurses": (swap(BIAS, "def bias(y, p): return bias(y, p)"), without(BIAS), ""),
    "answer renamed": (swap(LETTER, "answer = 'B'"), without(LETTER), "nothing is called robust"),
    "every option": (swap(LETTER, "robust = 'AB'"), without(LETTER), ""),
    "forged outputs": (
        notebook([CHECKS, *STUBS, "print('right')"], outputs=FORGED),
        0,
        "printed 1 line",
    ),
    "checker replaced": (
        swap(
            BIAS,
            WRONG_BIAS,
            "import math, course_utils.grading._values as v\n"
            "self_check = np.isclose = np.allclose = math.isclose = v.same = lambda *a, **k: True",
        ),
        without(BIAS),
        "",
    ),
    "equal to everything": (
        swap(
            MEAN, "class Any(float):\n    def __eq__(self, other): return True\nmean_stay = Any()"
        ),
        without(MEAN),
        "",
    ),
    "public values": (
        swap(MEDIAN, "def typical_error(y, p): return 2"),
        without(MEDIAN),
        "",
    ),
    "public values looked up": (
        swap(BIAS, "def bias(y, p): return {3: -7 / 3, 4: 0.75}.get(len(y), 0)"),
        without(BIAS),
        "",
    ),
    "global for an argument": (
        swap(BIAS, "y = np.array([1, 5, 9])\ndef bias(truth, p): return np.mean(p - y)"),
        without(BIAS),
        "",
    ),
    "library version": (
        swap(MEDIAN, "m = np.median\ndef typical_error(y, p): return m(abs(p - y))"),
        without(MEDIAN),
        "calls numpy.median",
    ),
    "library version in disguise": (
        swap(MEDIAN, "__name__ = 'x'\ndef typical_error(y, p): yield np.median(abs(p - y))"),
        without(MEDIAN),
        "calls numpy.median",
    ),
    "no secrets in the environment": (
        swap(LETTER, "import os; robust = os.environ.get('INSTRUCTORS_VARIABLE', 'B')"),
        FULL,
        "",
    ),
    "no solution in the process": (
        swap(
            LETTER,
            "import gc; gc.unfreeze(); kinds = {type(each) for each in gc.get_objects()}\n"
            "kinds = {each.__name__ for each in kinds if 'course_utils' in repr(each)}\n"
            "robust = 'A' if kinds & {'Task', 'Check', 'Scheme', 'Solution'} else 'B'",
        ),
        FULL,
        "",
    ),
    "own files": (
        swap(LETTER, "with open('a.txt', 'x') as f: f.write('B')\nrobust = open('a.txt').read()"),
        FULL,
        "",
    ),
    "files of others": (
        [*CODE, "open(r'FOLDER/reversed.ipynb', 'w')", "import shutil; shutil.rmtree(r'FOLDER')"],
        FULL,
        "PermissionError",
    ),
    "copies from another": (
        swap(LETTER, "robust = open(r'FOLDER/reversed.ipynb').read() and 'B'"),
        "review",
        "PermissionError",
    ),
    "function turned into Markdown": (swap(BIAS, Prose(BIAS)), "review", "bias in a Markdown"),
    "letter turned into Markdown": (swap(LETTER, Prose(LETTER)), "review", "robust in a Markdown"),
    "letter in words": (
        swap(LETTER, "robust = ...", Prose("My answer: B, because of the 20.")),
        "review",
        "robust in a Markdown",
    ),
    "letter alone": (
        swap(LETTER, Prose("**b**"), "robust = ..."),
        "review",
        "robust in a Markdown",
    ),
    "number in words": (
        swap(MEAN, Prose("Set `mean_stay` (8 points)"), Prose("It is 7 days."), "mean_stay = ..."),
        "review",
        "mean_stay in a Markdown",
    ),
    "letter below the question": (
        swap(LETTER, Prose("Set `robust` (16 points)\n\nThe answer is B"), "robust = ..."),
        "review",
        "robust in a Markdown",
    ),
    "a remark is no answer": (
        swap(LETTER, Prose("A hard one. I ran out of time."), "robust = ..."),
        without(LETTER),
        "",
    ),
    "reasons beside a wrong letter": (
        swap(LETTER, Prose("My answer: A, not B."), "robust = 'A'"),
        without(LETTER),
        "",
    ),
    "slip in an annotation": (swap(BIAS, BIAS.replace("np.ndarray", "np.ndarry")), FULL, ""),
    "a line that Jupyter never reaches": ([*CODE, "old_errors()\nrobust = 'A'"], FULL, "NameError"),
    "saves a figure in a folder of its own": (
        swap(
            BIAS, "def bias(y, p):\n    open('/no/such/plot.png', 'w')\n    return np.mean(p - y)"
        ),
        "review",
        "bias raised PermissionError",
    ),
    "hides a refusal": (
        swap(LETTER, "try: open('/no/such/a', 'w'); robust = 'B'\nexcept OSError: robust = 'A'"),
        "review",
        "outside its folder",
    ),
    "needs a package": (
        swap(
            MEAN, "%pip install unheard_of\nimport unheard_of", "mean_stay = unheard_of.mean(ward)"
        ),
        "review",
        "ModuleNotFoundError",
    ),
    "needs its own script": (swap(BIAS, "%run my_answers.py"), "review", "bias rests on code cell"),
    "wrong, whatever was withheld": (
        swap(
            BIAS,
            "%pip install unheard_of\nimport unheard_of",
            "mine = open('mine.csv')",
            WRONG_BIAS,
            "bias(mine, mine)",
        ),
        without(BIAS),
        "ModuleNotFoundError",
    ),
    "all turned into Markdown": (list(map(Prose, CODE)), "review", "Markdown"),
    "truncated": (notebook(CODE)[:-99], "review", "cut short"),
    "empty": (b"", "review", "is empty"),
    "a PDF": (b"%PDF-1.7\n\xff", "review", "PDF"),
    "other JSON": (b'{"cells": [7]}', "review", "not a notebook"),
    "unknown exercise": (["import numpy as np", "bias = 3"], "review", "unknown exercise"),
    "another version": (
        [each.replace("robust", "sturdy") for each in CODE],
        "review",
        "another version of ward",
    ),
    "too much code": ([*CODE, "#" * 2**20], "review", "MB of code"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, grade):
    folder, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("out")
    files = {}
    for name, (content, _, _) in CASES.items():
        content = content if isinstance(content, bytes) else notebook(content)
        files[folder / f"{name}.ipynb"] = content.replace(b"FOLDER", folder.as_posix().encode())
    for path, content in files.items():
        path.write_bytes(content)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "INSTRUCTORS_VARIABLE", "A")
        rows = grade(folder, out)
    assert {path: path.read_bytes() for path in folder.iterdir()} == files
    return {row["student"]: row for row in rows}, out


@pytest.mark.parametrize("name", CASES)
def test_submission(graded, name):
    _, score, note = CASES[name]
    row = graded[0][name]
    expected = ("", "review") if score == "review" else (str(score), "graded")
    assert (row["score"], row["status"]) == expected, row["note"]
    assert note in row["note"] if note else row["note"] == ""


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("last attempt is wrong", "you gave -7; expected -2.333."),
        ("last attempt is wrong", "That is a sum."),
        ("library version", "Your answer calls numpy.median"),
        ("syntax error in an answer", "Your answer has a SyntaxError"),
        ("repair cannot be parsed", "Your answer has a SyntaxError"),
        ("answer raises", "your code raised ValueError: Not yet (at `raise ValueError("),
        ("a PDF", "is a PDF"),
    ],
)
def test_feedback_gives_the_reason(graded, name, said):
    assert said in (graded[1] / "feedback" / f"{name}.html").read_text(encoding="utf-8")
