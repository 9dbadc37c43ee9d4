"""Take the text out of a handed-in notebook, and tell from it which exercise it answers."""

import json
import re
from collections.abc import Mapping, Sequence

from course_tools.authoring.solutions import Solution
from course_tools.classroom.downloads import Unreadable
from course_tools.exams.codes import codes_in
from course_tools.runner import limits
from course_tools.runner.scheme import Work


class Unrelated(Unreadable):
    """No attempt at an exercise, so that beside one it needs nobody's attention."""


def read_work(content: bytes) -> Work:
    if not content.strip():
        raise Unreadable("is empty")
    if content.startswith((b"%PDF", b"PK\x03\x04")):
        kind = "a PDF" if content.startswith(b"%PDF") else "a zip or an office document"
        raise Unreadable(f"is {kind}, not a notebook")
    if b"{" not in content.lstrip()[:8]:  # there is room for a byte-order mark
        raise Unreadable("is not a notebook")
    work = Work([], [])
    kinds = {"code": work.code, "markdown": work.prose, "raw": work.prose}
    try:
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            source = "".join(cell.get("source") or "").replace("\r\n", "\n")
            kinds[cell["cell_type"]].append(source)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"is not a notebook, or its JSON is cut short ({error})") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable("is JSON, but not a notebook in format 4") from error
    if not work.code and "course_feedback" in (notebook.get("metadata") or {}):
        raise Unrelated("is the feedback that was sent back")
    if sum(map(len, work.code)) > limits.CODE:
        raise Unreadable(f"holds over {limits.CODE // limits.MEGABYTE} MB of code")
    return work


def loaded_checks(work: Work) -> str:
    """The encoded checks that the notebook was handed out with, if it still has them."""
    found = re.search(r"""SelfCheck\(\s*["'].*?["'],\s*["']([\w+/=]+)""", "\n".join(work.code))
    return found[1] if found else ""


def holds_marking(work: Work, solution: Solution) -> bool:
    """Whether it has cells that only the solution has. Right answers alone prove nothing."""
    marked = re.findall(r"""\bTask\(\s*["'](\w+)""", "\n".join(work.code))
    return not set(solution.task_names).isdisjoint(marked)


def key_of(work: Work, keys: Mapping[str, Solution]) -> Solution:
    """The papers of an exam have the same tasks, so only the code tells them apart."""
    codes = codes_in([*work.prose, *work.code])
    if len(codes) > 1:
        raise Unreadable("has cells from more than one paper")
    if not codes:
        tasks = next(iter(keys.values())).task_names
        is_attempt = not loaded_checks(work) and any(name in "".join(work.code) for name in tasks)
        raise (Unreadable if is_attempt else Unrelated)("has no paper code")
    if (code := codes.pop()) not in keys:
        raise Unreadable(f"is paper {code}, which has no key in this exam")
    return keys[code]


def recognise(work: Work, solutions: Sequence[Solution]) -> Solution:
    code = "\n".join(work.code)
    words = set(re.findall(r"\w+", "\n".join([code, *work.prose])))
    functions = set(re.findall(r"(?m)^def (\w+)", code))
    checked = set(re.findall(r"""(?m)^self_check\(["'](\w+)""", code))

    found = [s for s in solutions if 2 * len(words.intersection(s.task_names)) > len(s.task_names)]
    # Of a notebook cut down to a few tasks. One function among many could be a coincidence.
    found = found or [
        s
        for s in solutions
        if checked.intersection(s.task_names)
        or len(functions.intersection(s.task_names)) > (len(functions) > 2)
    ]
    if len(found) > 1 and len(checked) <= max(len(each.task_names) for each in found):
        # Versions of one set share their tasks' names, but each loads its own checks.
        found = [each for each in found if f"{json.dumps(each.name)}," in code] or found
    if not found:
        raise Unrelated("is an unknown exercise: its tasks are not those of any solution")
    if len(found) > 1:
        raise Unreadable(f"mixes the tasks of {' and '.join(each.name for each in found)}")
    tasks = set(found[0].task_names)
    if checked - tasks and tasks - words:
        missing = ", ".join(sorted(tasks - words))
        raise Unreadable(f"is another version of {found[0].name}: it has no {missing}")
    return found[0]
