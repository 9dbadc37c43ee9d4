"""What must hold for every exercise set. To test one: pytest tests/course -k 03_ -m ''"""

import ast
import functools
import json
import re
import warnings

import pytest
from places import PRACTICE_PAPER, PROJECT, ROOT, SOLUTIONS

from course_tools.authoring.checks import _examples, drawn_check, faults
from course_tools.authoring.exercises import exercise_notebook
from course_tools.authoring.section_links import with_section_anchors
from course_tools.authoring.solutions import read_solution, run_solution
from course_utils.grading._judge import judge
from course_utils.grading._outcomes import Attempt
from course_utils.grading._parts import right_by_key


@functools.cache
def check_of(name, solution, seed):
    return drawn_check(*tasks_of(solution)[name], seed)


@functools.cache
def tasks_of(solution):
    return run_solution(read_solution(solution))


@pytest.fixture(
    params=[pytest.param(p, marks=[pytest.mark.slow] * ("lab" in p.name)) for p in SOLUTIONS],
    ids=lambda path: path.stem,
)
def solution(request):
    return request.param


@pytest.fixture
def exercise(solution):
    return ROOT / "exercises" / solution.name


def kind_of(task):
    if task.rubric:
        return "by hand"
    if task.examples:
        return "bug hunt" if task.faulty else "function"
    return "concept" if task.options else "decision"


def code_cells(path):
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def run_all(sources):
    namespace = {"__name__": "__main__", "display": print}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "FigureCanvasAgg")
        for source in sources:
            exec(source, namespace)
    return namespace


def test_exercise_has_not_drifted_from_its_solution(solution, exercise):
    derived = exercise_notebook(read_solution(solution), tasks_of(solution))
    assert json.loads(exercise.read_bytes()) == derived, "run `course build`"


def test_set_has_six_tasks_of_four_kinds_each_explained(solution):
    tasks = tasks_of(solution)
    assert len(tasks) >= 6
    kinds = {kind_of(task) for task, _ in tasks.values()}
    if solution == PROJECT:
        assert kinds == {"decision", "by hand"}
    else:
        assert kinds - {"by hand"} == {"function", "bug hunt", "decision", "concept"}
    explained = {cell.task for cell in read_solution(solution).cells if cell.role == "why"}
    assert explained == set(tasks)


def test_every_task_names_a_section_to_reread_and_the_section_exists(solution):
    read = read_solution(solution)
    assert all(read.rereading.values())
    lines = "\n".join(re.findall("Reread:.*", "\n".join(read.statements.values())))
    for words, link in re.findall(r"\[(.+?)\]\((.+?)\)", lines):
        number, title = re.fullmatch(r"\w+ \d+, section (\d+): (.+)", words).groups()
        cells = json.loads((solution.parent / link).read_bytes())["cells"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
        assert re.search(rf"(?m)^##+ {number}\. {re.escape(title)}( \(|$)", text), words


def test_every_link_to_reread_opens_at_the_heading_that_it_names(solution):
    statements = with_section_anchors("\n".join(read_solution(solution).statements.values()))
    lines = "\n".join(re.findall("Reread:.*", statements))
    links = re.findall(r"\[[^]]*section (\d+): ([^]]+)\]\(([^#\s]+)#(\S+)\)", lines)
    assert len(links) == lines.count("](")
    for number, title, file, anchor in links:
        headings = {}
        for cell in json.loads((solution.parent / file).read_bytes())["cells"]:
            for heading in re.findall(r"(?m)^##+ (.+)", "".join(cell["source"])):
                headings[heading.replace(" ", "-")] = heading
                headings.setdefault(f"cell-id={cell['id']}", heading)
        assert anchor.isascii() and headings[anchor].startswith(f"{number}. {title}")


def test_every_task_knows_mistakes_and_every_function_another_right_answer(solution):
    for name, (task, answer) in tasks_of(solution).items():
        assert task.mistakes or task.rubric, name
        assert task.alternatives or not callable(answer), name


# Deriving the exercise has tried the student's cases and seed 0.
@pytest.mark.parametrize("seed", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_mistakes_get_their_own_hints_and_right_answers_pass(solution, seed):
    for name, marked in tasks_of(solution).items():
        found = faults(*marked, check_of(name, solution, seed))
        assert not found, "\n".join([name, *found])


def test_drawn_arguments_come_in_the_same_containers_as_the_examples(solution):
    def containers(cases):
        return {
            (name, next(iter(packed)) if isinstance(packed, dict) else "scalar")
            for case in cases
            for name, packed in case.items()
        }

    for name, marked in tasks_of(solution).items():
        drawn = check_of(name, solution, 1).probe.cases
        assert containers(drawn) <= containers(_examples(*marked)), name


def test_a_constant_never_passes_for_a_function(solution):
    for name, marked in tasks_of(solution).items():
        check = check_of(name, solution, 1)
        if check.probe.is_function:
            first = check.probe.run(marked.answer).outcomes[0]
            assert judge(check, Attempt((first,) * len(check.probe.cases))).status == "wrong", name


def test_exercise_holds_no_answer_and_no_hint_in_sight(solution, exercise):
    code = code_cells(exercise)
    handed_out = {ast.dump(each) for source in code for each in ast.parse(source).body}
    for source in read_solution(solution).sources("answer"):
        assert {ast.dump(each) for each in ast.parse(source).body} - handed_out
    text = exercise.read_text(encoding="utf-8")
    assert "import Task" not in text, "import Task in the first marking cell"
    for task, _ in tasks_of(solution).values():
        assert not [hint for _, hint in task.mistakes if hint in text]


def test_run_all_reaches_the_score_which_fails_until_all_is_right(solution, exercise, capsys):
    tasks = tasks_of(solution)
    total = sum(task.points for task, _ in tasks.values())
    *cells, last = code_cells(exercise)
    namespace = run_all(cells)
    assert capsys.readouterr().out.count(": not attempted.") == len(tasks)
    with pytest.raises(AssertionError, match="Still to do"):
        exec(last, namespace)
    assert f"Score: 0 of {total}" in capsys.readouterr().out

    for source in [*read_solution(solution).sources("answer"), last]:
        exec(source, namespace)
    by_hand = sum(task.points for task, _ in tasks.values() if task.rubric)
    assert f"Score: {total - by_hand} of {total}" in capsys.readouterr().out


def test_a_dictionary_of_several_parts_earns_points_for_each(solution):
    for name, marked in tasks_of(solution).items():
        task, check = marked.task, check_of(name, solution, 1)
        results = [each.data for each in check.expected]
        if len(right_by_key(results, results, 0)) > 1 and not task.call and not task.faulty:
            assert task.parts, name


def test_the_course_recognises_120_mistakes():
    sets = [tasks_of(path) for path in SOLUTIONS]
    assert len(sets) >= 10
    assert sum(len(task.mistakes) for tasks in sets for task, _ in tasks.values()) >= 120


def test_no_exercise_is_left_without_a_solution():
    exercises, solutions = (
        {path.name for path in (ROOT / folder).glob("*.ipynb")}
        for folder in ("exercises", "solutions")
    )
    assert exercises == {*solutions, PRACTICE_PAPER.name}
