"""A bad week, in random order, against a plain model of what each grade should be."""

import csv
import io
import random
from dataclasses import dataclass, field

import pytest

NAMES = {11: "One", 12: "Two", 13: "Three", 14: "Four"}


@dataclass
class Student:
    id: int
    online: dict = field(default_factory=dict)  # what a download would hold
    online_score: object = None
    is_new: bool = False
    entry: str = ""  # in the system's gradebook
    is_foreign: bool = False
    exported: tuple = ("", False)  # both, in the last export
    handed_in: object = None  # a score, "review", or nothing
    chosen: object = None
    total: object = None
    bias: object = None
    is_settled: bool = False

    @property
    def name(self):
        return f"Student {NAMES[self.id]}"

    @property
    def marked(self):
        return self.handed_in if self.chosen is None else self.chosen

    @property
    def score(self):
        if self.total is not None:
            return self.total
        if self.bias is None or self.marked in (None, "review"):
            return self.marked
        return self.marked - self.marked % 2 + self.bias


class Week:
    def __init__(self, desk, lms, seed):
        self.desk, self.lms, self.random = desk, lms, random.Random(seed)
        self.students = [Student(each) for each in NAMES]
        self.serial, self.downloads = 100, []

    def work(self):
        self.serial += 1
        score = self.random.randrange(32)
        return score, self.desk.work(score, f"# version {self.serial}")

    def export(self):
        for each in self.students:
            each.exported = each.entry, each.is_foreign
        header, line = {
            "Canvas": ("Student,ID,Grade", '"{last}, Student",{id},{entry}'),
            "Moodle": (
                "Identifier,Full name,Status,Grade,Maximum Grade",
                "Participant {id},Student {last},,{entry},31",
            ),
        }[self.lms]
        lines = [line.format(last=NAMES[s.id], id=s.id, entry=s.entry) for s in self.students]
        return "\n".join([header, *self.random.sample(lines, len(lines))])

    def gradebook(self):
        lines = csv.DictReader(io.StringIO(self.desk.gradebook()))
        return {int((x.get("ID") or x["Identifier"])[-2:]): x["Grade"] for x in lines}

    def hands_in(self, student, *, may_break=True):
        score, content = self.work()
        if may_break and self.random.random() < 0.25:
            score, content = "review", f"{{{self.serial}"
        name = f"{student.name}_{student.id}_assignsubmission_file/w.ipynb"
        if self.lms == "Canvas":
            name = f"{NAMES[student.id].lower()}student_{student.id}_{self.serial}_w.ipynb"
        student.online, student.online_score, student.is_new = {name: content}, score, True

    def downloads_all(self, student, *options):
        self.downloads.append({n: c for s in self.students for n, c in s.online.items()})
        is_fresh = options or self.random.random() < 0.5
        self.desk.grade(self.downloads[-1], *options, export=self.export() if is_fresh else None)
        for each in self.students:
            self.arrives(each)

    def downloads_one(self, student):
        if student.online:
            self.desk.grade(self.desk.write(*next(iter(student.online.items()))))
            self.arrives(student)

    def arrives(self, student):
        if student.is_new:
            student.handed_in, student.is_new = student.online_score, False

    def grades_an_old_download(self, student):
        self.desk.grade(self.random.choice(self.downloads))

    def gets_an_email(self, student):
        student.handed_in, content = self.work()
        self.desk.grade(self.desk.write(f"{student.name}.ipynb", content))

    def changes_the_seed(self, student):
        self.desk.grade(None, "--seed", self.random.randrange(3))

    def chooses_a_file(self, student):
        student.chosen, content = self.work()
        student.total, student.is_settled = None, True
        self.desk.settle(student.id, "--file", self.desk.write("mended.ipynb", content))

    def sets_the_total(self, student):
        student.total, student.is_settled = self.random.randrange(32), True
        self.desk.settle(student.name, "--points", student.total)

    def sets_a_task(self, student):
        if student.marked not in (None, "review"):
            student.bias, student.total = self.random.choice([0, 0.5, 1]), None
            student.is_settled = True
            self.desk.settle(student.name, "--task", "bias", "--points", student.bias)

    def undoes(self, student):
        if student.is_settled:
            student.chosen = student.total = student.bias = None
            student.is_settled = False
            self.desk.settle(student.name, "--undo")

    def a_colleague_enters_a_grade(self, student):
        self.serial += 1
        student.entry, student.is_foreign = self.random.choice(["EX", f"9.{self.serial}1"]), True

    def replaces(self, student):
        if student.score not in (None, "review"):
            self.desk.grade(None, "--replace", student.name, export=self.export())
            student.exported = student.entry, False
            self.uploads(student, is_exported=True)
            student.is_foreign = False

    def uploads(self, student, *, is_exported=False):
        if not is_exported:
            self.desk.grade(export=self.export())
        for each in self.students:
            each.entry = self.gradebook()[each.id]

    def check(self):
        listed, filled, uploaded = self.desk.scores, self.gradebook(), self.desk.upload()
        assert len(listed) == sum(each.score is not None for each in self.students)
        for each in self.students:
            found = [s for name, s in listed.items() if NAMES[each.id].lower() in name.lower()]
            assert found == [each.score] * (each.score is not None), each
            _, is_foreign = each.exported
            if is_foreign or each.score in (None, "review"):
                assert str(each.id) not in uploaded, each
            else:
                assert filled[each.id] == f"{each.score:g}", each


STEPS = [
    *[Week.hands_in] * 4,
    *[Week.downloads_all] * 3,
    *[Week.uploads, Week.undoes] * 2,
    Week.downloads_one,
    Week.grades_an_old_download,
    Week.gets_an_email,
    Week.changes_the_seed,
    Week.chooses_a_file,
    Week.sets_the_total,
    Week.sets_a_task,
    Week.a_colleague_enters_a_grade,
    Week.replaces,
]
SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 30))]


@pytest.mark.parametrize("lms", ["Canvas", "Moodle"])
@pytest.mark.parametrize("seed", SEEDS)
def test_no_step_changes_a_grade_that_it_has_no_reason_to(desk, lms, seed):
    week = Week(desk, lms, f"{lms} {seed}")
    week.hands_in(week.students[0], may_break=False)
    week.downloads_all(None, "--column", "Grade")
    for step in week.random.choices(STEPS, k=40):
        step(week, week.random.choice(week.students))
        week.check()
