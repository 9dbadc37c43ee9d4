"""The one judge. A notebook's own check, pytest and the grader all take its verdict."""

import textwrap
from collections.abc import Sequence
from typing import Literal, NamedTuple

from course_utils.grading._check import Check
from course_utils.grading._display import case_lines, contrast, show
from course_utils.grading._form import slip_of_form
from course_utils.grading._outcomes import Attempt, Outcome, Raised, Value
from course_utils.grading._values import BLANK, native

# "answered" is all that a check can say if it cannot tell what is right. It earns nothing.
Status = Literal["right", "wrong", "not attempted", "answered"]
SYMBOLS = {"right": "✓", "wrong": "✗", "not attempted": "○", "answered": "●"}

_PRINTED = "Your function prints but returns nothing. Printing shows a value; `return` hands it on."
_NO_RETURN = "Your function ends without a `return`, so it hands nothing back."
_UNCHANGED = "It still behaves as it was handed out."
_UNTOLD = "This check does not say whether it is right."


class Verdict(NamedTuple):
    """How one answer did, and what its student is told."""

    status: Status
    detail: str = ""
    hint: str = ""

    @property
    def finds_no_fault(self) -> bool:
        return self.status in ("right", "answered")

    def text(self, name: str) -> str:
        lines = [f"{SYMBOLS[self.status]} {name}: {self.status}."]
        for line in [*self.detail.splitlines(), self.hint]:
            indent = "      " if line.startswith(" ") else "  "
            lines += textwrap.wrap(line, 96, initial_indent="  ", subsequent_indent=indent)
        return "\n".join(lines)


def judge(check: Check, attempt: Attempt | None) -> Verdict:
    """Decide on one answer. There is no attempt if nothing has the task's name."""
    if attempt is None:
        return Verdict("not attempted", f"Nothing is called `{check.name}` yet.")
    outcomes = attempt.outcomes
    if len(outcomes) != len(check.probe.calls):
        raise ValueError(f"{check.name} needs one outcome for each case")
    if all(_is_blank(each, check) for each in outcomes):
        return Verdict("not attempted")
    if attempt.forbidden:
        return Verdict("wrong", f"Your answer calls {attempt.forbidden}. This task is to build it.")
    if check.options:
        letter = _letter(outcomes[0])
        if letter not in list(check.options.upper()):
            return Verdict("wrong", f"Give one letter in quotes: {', '.join(check.options)}.")
        outcomes = (Value(letter),)

    compared = check.comparable(outcomes)
    first = _first_failure(check, compared)
    if first is None:
        return Verdict("right") if check.can_tell_right else Verdict("answered", _UNTOLD)
    detail = _detail(check, first, outcomes[first], compared[first])
    if check.starter and check.alike(compared, check.starter):
        detail = f"{_UNCHANGED}\n{detail}"
        # One bug can hide the repair of another, so code that is known to differ is an attempt.
        codes = {attempt.code, check.starter_code}
        if None in codes or len(codes) == 1:
            return Verdict("not attempted", detail)
    return Verdict("wrong", detail, _hint(check, outcomes, compared) or "")


def _is_blank(outcome: Outcome, check: Check) -> bool:
    if isinstance(outcome, Raised):
        return outcome.kind == NotImplementedError.__name__
    blanks = [BLANK] if check.probe.is_function else [BLANK, None, ""]
    return outcome.data in blanks


def _letter(outcome: Outcome) -> str | None:
    if isinstance(outcome, Raised):
        return None
    return str(native(outcome.data)).strip(" .()[]{}'\n").upper()


def _first_failure(check: Check, compared: Sequence[Outcome]) -> int | None:
    """Find the first case with an error or a wrong result."""
    can_tell = check.can_tell_right
    for index, outcome in enumerate(compared):
        if isinstance(outcome, Raised):
            return index
        if can_tell and not check.agree(outcome, check.expected[index]):
            return index
    return None


def _detail(check: Check, index: int, outcome: Outcome, compared: Outcome) -> str:
    """Say what the answer did on one case, and what it should have done."""
    if isinstance(outcome, Raised) or isinstance(compared, Raised):
        assert isinstance(outcome, Raised)
        said = f"your code raised {outcome.description}"
    elif check.properties:
        said = f"you gave {show(outcome.data)}; expected that {' and '.join(compared.data)}."
    elif check.probe.is_function:
        said = f"you {contrast(outcome.data, check.expected[index].data, check.tolerance)}"
    else:  # here the expected value is the whole answer
        said = f"you gave {show(outcome.data)}."
    arguments = case_lines(check.probe.calls[index])
    lines = ["For", *arguments, said] if arguments else [said[0].upper() + said[1:]]
    if outcome.printed:
        lines += ["It printed:", textwrap.indent(outcome.printed.rstrip(), "  ")]
    return "\n".join(lines)


def _hint(check: Check, outcomes: Sequence[Outcome], compared: Sequence[Outcome]) -> str | None:
    for hint, known in check.mistakes.items():
        if check.alike(compared, known):
            return hint
    results = [each.data for each in outcomes if isinstance(each, Value)]
    if len(results) < len(outcomes):
        return None
    if check.probe.is_function and all(result is None for result in results):
        return _PRINTED if outcomes[0].printed else _NO_RETURN
    if check.properties or check.options:
        return None
    return slip_of_form(results, [each.data for each in check.expected], check.tolerance)
