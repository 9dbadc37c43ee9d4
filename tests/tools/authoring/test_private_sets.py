"""A private set's handout keeps its secrets, and its solution knows every handout as its own."""

import base64
import json
import shutil

import pytest
from places import FROZEN, ROOT, WARD

from course_tools.authoring.schemes import prepare
from course_tools.authoring.solutions import read_solution
from course_tools.cli import main
from course_tools.notebook_io import checks_digest, loaded_checks, read_json

PUBLIC = ROOT / "solutions/02_confusion_matrix.ipynb"


def code_of(path):
    return [cell["source"] for cell in read_json(path)["cells"] if cell["cell_type"] == "code"]


def known_checks(solution):
    return prepare(read_solution(solution), 0, 20).known_checks


def build(folder):
    assert main(["build", "--solutions", str(folder), "--exercises", str(folder / "out")]) == 0
    return folder / "out" / WARD.name


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    shutil.copy(WARD, folder)
    return build(folder)


def test_it_holds_no_answer_to_a_decision_or_a_choice(handout):
    stored = json.loads(base64.b64decode(loaded_checks(code_of(handout))))
    assert stored["format"] == read_json(handout)["metadata"]["course"]["format"] == 2
    for check in stored["keys"]:
        told = check["expected"] or check["mistakes"] or check["properties"] or check["tolerance"]
        assert bool(told) == (check["probe"]["name"] not in ("mean_stay", "robust"))


def test_its_check_says_the_same_of_every_option(handout, capsys):
    names = {"__name__": "__main__"}
    exec(code_of(handout)[0], names)
    for answer in ("'A'", "'B'", "'Z'", "..."):
        exec(f"robust = {answer}\nself_check('robust')", names)
    said = [line for line in capsys.readouterr().out.splitlines() if "robust" in line]
    statuses = ["answered", "answered", "wrong", "not attempted"]
    assert [line.partition(": ")[2] for line in said] == [f"{each}." for each in statuses]


def test_its_score_passes_once_all_is_answered_and_claims_no_more_than_it_knows(handout, capsys):
    answers = read_solution(WARD).sources("answer")
    *cells, score = code_of(handout)
    exec("\n".join([*cells, *answers, score]), {"__name__": "__main__"})
    assert "Score: 7 of 31\nUp to 24 more are decided" in capsys.readouterr().out


def test_a_mended_solution_still_knows_the_handout(handout, tmp_path):
    solution = tmp_path / handout.parents[1].name / WARD.name
    solution.parent.mkdir()
    solution.write_text((handout.parents[1] / WARD.name).read_text().replace("a sum.", "a total."))
    assert checks_digest(code_of(handout)) in known_checks(solution)
    mended = build(solution.parent)
    digests = {checks_digest(code_of(each)) for each in (handout, mended)}
    assert len(digests) == 2 and digests <= known_checks(solution)


@pytest.mark.parametrize(
    ("old", "new"), [("3.0, 20.0", "3.0, 24.0"), ("B: the median", "B: the mode")]
)
def test_variants_that_differ_only_in_a_hidden_answer_are_told_apart(handout, tmp_path, old, new):
    original = handout.parents[1] / WARD.name
    assert old in original.read_text()
    (tmp_path / WARD.name).write_text(original.read_text().replace(old, new))
    assert checks_digest(code_of(build(tmp_path))) not in known_checks(original)
    assert checks_digest(code_of(handout)) not in known_checks(tmp_path / WARD.name)


@pytest.mark.parametrize(
    "old", [FROZEN / "answered.ipynb", ROOT / "tests/format_2/handout/ward.ipynb"]
)
def test_a_solution_knows_what_earlier_releases_handed_out_for_it(old):
    assert checks_digest(code_of(old)) in known_checks(WARD)


def test_a_variant_of_a_published_set_knows_none_of_its_handouts(tmp_path):
    released = json.loads((ROOT / "course_tools/authoring/released_checks.json").read_bytes())
    published = {*released[PUBLIC.stem], checks_digest(code_of(ROOT / "exercises" / PUBLIC.name))}
    variant = tmp_path / PUBLIC.name
    variant.write_text(PUBLIC.read_text("utf-8").replace("points=2", "points=4"), "utf-8")
    assert len(published) > 1 and published <= known_checks(PUBLIC)
    assert published.isdisjoint(known_checks(variant))
