"""What holds for the judge whatever an answer does. The random answers come from fixed seeds."""

import json
import random

import pytest
from places import WARD

from course_tools.authoring.checks import handout_check, without_secrets
from course_tools.authoring.solutions import read_solution, run_solution
from course_utils.grading._check import Check
from course_utils.grading._judge import judge
from course_utils.grading._outcomes import Attempt, Raised, Value, outcome_from
from course_utils.grading._probe import Probe
from course_utils.grading._stored_checks import decode_checks, encode_checks
from course_utils.grading._values import is_plain, plain, same

TASKS = run_solution(read_solution(WARD))
CHECKS = {name: handout_check(*marked) for name, marked in TASKS.items()}
each_check = pytest.mark.parametrize("check", CHECKS.values(), ids=list(CHECKS))
NAMES = ["", " ", " x", ":", "value", "None", "B", "7", "Value: 7", "\n", "ValueError"]


class Unprintable(Exception):
    def __str__(self):
        raise SystemExit


def raising(error):
    """As a function it raises when called, and as a variable when it is read."""

    class Answer:
        def __call__(self, *_, **__):
            raise error

        def __iter__(self):
            raise error

    return Answer()


def anything(rng, depth=0):
    single = [None, True, 0, -1, 7, 7.0, 1e308, 2**70, float("nan"), float("inf"), "B", "", "7"]
    single += [b"B", 1j, object(), len, int, frozenset("AB"), (), range(3), "\ud800"]
    if depth > 2 or rng.random() < 0.5:
        return rng.choice(single)
    items = [anything(rng, depth + 1) for _ in range(rng.randrange(4))]
    keys = [rng.choice([*single, (1, frozenset([(2,)]))]) for _ in items]
    return rng.choice([items, tuple(items), set(keys), dict(zip(keys, items))])


@each_check
@pytest.mark.parametrize("name", NAMES)
def test_an_error_earns_nothing_whatever_it_is_called(check, name):
    attempt = check.probe.run(raising(type(name, (Exception,), {})()))
    assert judge(check, attempt).status == "wrong"


@each_check
@pytest.mark.parametrize("error", [Unprintable(), GeneratorExit(), SystemExit(0), BaseException()])
def test_nor_does_any_other_kind_of_error(check, error):
    assert judge(check, check.probe.run(raising(error))).status == "wrong"


@each_check
def test_one_error_among_right_results_loses_the_task(check):
    rng = random.Random(0)
    right = check.probe.run(TASKS[check.name].answer)
    assert judge(check, right).status == "right"
    for _ in range(50):
        outcomes = list(right.outcomes)
        outcomes[rng.randrange(len(outcomes))] = Raised(rng.choice(NAMES), rng.choice(NAMES))
        for either in (check, without_secrets(check)):
            assert judge(either, Attempt(tuple(outcomes))).status == "wrong"


def test_an_error_never_agrees_with_a_value():
    rng = random.Random(1)
    for _ in range(500):
        error, value = Raised(rng.choice(NAMES)), Value(plain(rng.choice([*NAMES, anything(rng)])))
        assert not CHECKS["bias"].agree(error, value) and not CHECKS["bias"].agree(value, error)


@each_check
def test_any_result_gets_a_verdict_and_reaches_the_judge_unchanged(check):
    rng = random.Random(2)
    for _ in range(150):
        result = anything(rng)
        attempt = check.probe.run((lambda *_, r=result, **__: r) if check.probe.cases else result)
        verdict = judge(check, attempt)
        assert check.name in verdict.text(check.name)
        assert verdict.status != "right" or not check.probe.cases
        sent = json.loads(json.dumps(vars(attempt.outcomes[0])))
        assert repr(outcome_from(sent)) == repr(attempt.outcomes[0])


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"form": "set"},
        {"form": "dict", "keys": [1], "values": []},
        {"form": "dict", "keys": 1, "values": 1},
        {"form": "object", "values": []},
        [10**400],
        json.loads("[" * 50 + "]" * 50),
    ],
)
def test_what_is_not_plain_data_is_refused_where_it_leaves_the_kernel(data):
    assert not is_plain(data)
    with pytest.raises(ValueError, match="no outcome"):
        outcome_from({"data": data, "printed": "", "forbidden": None})


def test_an_object_equals_nothing():
    figure = plain(object())
    assert not same(figure, figure) and not same("<object>", figure)
    assert not same(figure, "object") and not same([figure], [figure])


@pytest.mark.parametrize("result", [object(), (0.5, object()), None])
def test_a_check_with_nothing_to_compare_calls_nothing_right(result):
    check = Check(Probe("draw", ({"x": 1},)), 1, expected=(Value(plain(result)),))
    assert judge(check, check.probe.run(lambda x: result)).status == "answered"


def test_checks_are_read_as_they_were_written():
    for checks in ([*CHECKS.values()], [*map(without_secrets, CHECKS.values())]):
        assert decode_checks("ward", encode_checks(checks)) == checks


def test_damaged_checks_are_named_as_such():
    with pytest.raises(ValueError, match="checks of ward are damaged"):
        decode_checks("ward", encode_checks([*CHECKS.values()])[:-40])
