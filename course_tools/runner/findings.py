"""Gather what the runs of one submission showed into its verdicts, notes and review."""

from typing import Any

from course_tools.runner.reading.plan import Plan, cell_of
from course_tools.runner.reading.prose import answers_in_prose
from course_tools.runner.scheme import Result, Scheme
from course_tools.runner.watchdog import Clock
from course_utils.grading._verdict import Status, Verdict

_MOST_NOTES = 10


class Findings:
    def __init__(self, scheme: Scheme, prose: list[str], plan: Plan, clock: Clock) -> None:
        self._scheme, self._prose, self._plan, self._clock = scheme, prose, plan, clock
        self._keys = {key.probe.name: key for key in scheme.keys}
        self.left_out: dict[str, str] = {}  # why, by step
        self._verdicts: dict[str, Verdict] = {}
        self._provisional: set[str] = set()  # tasks of which the lenient run may say more
        self._stopped: dict[str, str] = {}  # why, by task
        self._forbidden: dict[str, str] = {}  # the call, by task
        self._refused: dict[str, str] = {}  # what the grader withheld, by step or task
        self._errors: dict[str, str] = {}  # by step, in the latest run
        self._printed = 0
        self._remarks: list[str] = []

    def take_journal(self, journal: dict[str, Any]) -> None:
        def own(by_step: dict[str, Any]) -> dict[str, Any]:
            steps = [step for step in by_step if step[:1].isdecimal()]
            return {s: by_step[s] for s in steps if cell_of(s) not in self._plan.handed_out}

        self._errors = {step: str(text)[:400] for step, text in own(journal["errors"]).items()}
        self._printed = max(self._printed, sum(own(journal["printed"]).values()))
        self._remarks += [str(remark)[:200] for remark in journal["remarks"]]
        self._refused = {
            s: str(text)[:400] for s, text in journal["refused"].items()
        } | self._refused

    def take_check(self, name: str, report: dict[str, Any], *, is_first: bool) -> Status:
        key, outcomes = self._keys[name], report["outcomes"]
        if outcomes and len(outcomes) != len(key.expected):
            raise RuntimeError(f"the check of {name} was tampered with")
        verdict = key.judge(outcomes)
        if report["refused"]:
            self.refuse(name, str(report["refused"]))
        says_more = name in self._provisional and (outcomes or name in self._plan.stubs)
        self._provisional.discard(name)
        if verdict.status == "right" or name not in self._verdicts or says_more:
            self._verdicts[name] = verdict
            self._forbidden[name] = next((o["forbidden"] for o in outcomes if "forbidden" in o), "")
        if is_first and (verdict.status != "wrong" or any("error" in each for each in outcomes)):
            self._provisional.add(name)
        if verdict.status == "right":
            self._stopped.pop(name, None)
        return verdict.status

    def refuse(self, name: str, cause: str) -> None:
        self._refused.setdefault(name, cause[:400])

    def take_loss(self, name: str, reason: str) -> None:
        if name not in self._verdicts or name in self._provisional:
            self._verdicts[name] = Verdict("wrong", f"Your answer {reason}.")
        self._provisional.discard(name)
        self._stopped[name] = reason

    def result(self) -> Result:
        self._verdicts = {name: self._explained(name) for name in self._keys}
        if doubts := [doubt for name in self._keys if (doubt := self._doubt(name))]:
            review = f"needs a look, as the grader may be the cause: {'; '.join(doubts)}"
            return Result(self._verdicts, self._notes(), review, final=False)
        names = ", ".join(answers_in_prose(self._scheme, self._prose, self._verdicts))
        review = names and f"has its answer to {names} in a Markdown or raw cell"
        return Result(self._verdicts, self._notes(), review)

    def given_up(self) -> Result:
        review = "is too slow in all, or hangs or ends the kernel in too many places"
        return Result(notes=self._notes(), review=review, final=False)

    def _explained(self, name: str) -> Verdict:
        """An answer that is missing may have been written, and have failed."""
        if self._verdicts[name].status != "not attempted":
            return self._verdicts[name]
        if name in self._plan.syntax_errors:
            return Verdict("wrong", f"Your answer has a {self._plan.syntax_errors[name]}")
        for step, trouble in self._troubles().items():
            if name in self._plan.binds.get(step, ()):
                return Verdict("wrong", f"Your answer {trouble}.")
        return Verdict("not attempted") if name in self._plan.stubs else self._verdicts[name]

    def _doubt(self, name: str) -> str:
        """How the grader, and not a mistake, may have decided this task."""
        is_right = self._verdicts[name].status == "right"
        own = [step for step, names in self._plan.binds.items() if name in names]
        if (is_right or name in self._stopped) and self._clock.slow.intersection([name, *own]):
            return f"{name} is slow, and {self._clock.too_slow}"
        if is_right or self._forbidden.get(name):
            return ""
        if name in self._refused:
            return f"{name} {self._refused[name]}"
        stopped = {step: why for step, why in self.left_out.items() if step not in own}
        for step in self._plan.dependencies.of(name):
            if cause := self._refused.get(step) or stopped.get(step):
                return f"{name} rests on code cell {cell_of(step) + 1}, which {cause}"
        return ""

    def _troubles(self) -> dict[str, str]:
        raised = {step: f"raised {error}" for step, error in self._errors.items()}
        return self.left_out | {s: what for s, what in raised.items() if s not in self.left_out}

    def _notes(self) -> list[str]:
        absent = [n for n, verdict in self._verdicts.items() if verdict == self._keys[n].judge([])]
        slow = {step: self._clock.too_slow for step in sorted(self._clock.slow - self._keys.keys())}
        in_cells = {s: what for s, what in (self._troubles() | slow).items() if s[:1].isdecimal()}
        notes = [
            *(f"{name} {reason}" for name, reason in self._stopped.items()),
            *(f"{name} calls {rule}" for name, rule in self._forbidden.items() if rule),
            *(f"nothing is called {name}" for name in absent),
            *self._remarks,
            *[f"printed {self._printed:,} line(s), which were not read"] * bool(self._printed),
            *(f"code cell {cell_of(step) + 1} {what}" for step, what in in_cells.items()),
        ]
        notes = list(dict.fromkeys(notes))
        more = len(notes) - _MOST_NOTES
        return notes[:_MOST_NOTES] + [f"and {more} more"] * (more > 0)
