from collections import Counter

import pytest

from lessontutor.checking.judge import judge_source
from lessontutor.values import Opaque, plain, same, show
from tests.checking.samples import value_exercise

WRONG_VALUES = [
    ("1", "True", "wrong-type", "a boolean"),
    ("True", "1", "wrong-type", "a whole number"),
    ("2", "'2'", "wrong-type", "text"),
    ("2", "4 / 2", "wrong-type", "decimal"),
    ("[1, 2]", "(1, 2)", "wrong-type", "a list, but this is a tuple"),
    ("[1, 2]", "['1', '2']", "wrong-type", "Each item"),
    ("{1, 2}", "[1, 2]", "wrong-type", "a set"),
    ("[1, 2]", "[2, 1]", "wrong-order", "order"),
    ("[1, 2]", "[1, 2, 2]", "repeated-items", "more than once"),
    ("[1, 2]", "[1, 2, 7]", None, "`7` does not belong"),
    ("[1, 2]", "[1, ...]", "blank", "line 1"),
    ("'dark'", "'Dark '", "nearly-right-text", "capitals"),
    ("'AB'", "'ab'.upper", "method-not-called", "brackets"),
    ("4", "5", None, "not the right value"),
]


@pytest.mark.parametrize(("right", "given", "mistake", "words"), WRONG_VALUES)
def test_a_wrong_value_is_explained(right, given, mistake, words):
    verdict = judge_source(value_exercise(right), f"answer = {given}")
    assert (verdict.passed, verdict.mistake) == (False, mistake)
    assert words in verdict.message


def test_the_right_value_is_never_given_away():
    assert "4321" not in judge_source(value_exercise("[7, 4321]"), "answer = [7]").message


def test_a_misspelt_variable_is_named():
    verdict = judge_source(value_exercise("1"), "anwser = 1")
    assert verdict.mistake == "missing-variable"
    assert "`anwser`" in verdict.message


def test_tidy_forgives_order_and_container_but_does_not_crash():
    exercise = value_exercise("[1, 2]", tidy=sorted)
    assert judge_source(exercise, "answer = (2, 1)")
    assert judge_source(exercise, "answer = (3, 1)").mistake != "wrong-type"
    assert judge_source(exercise, "answer = 12").mistake == "wrong-type"


def test_a_judge_speaks_for_itself_and_may_raise():
    exercise = value_exercise("2", judge=lambda n: "That is odd." if n % 2 else None)
    assert judge_source(exercise, "answer = 8")
    verdict = judge_source(exercise, "answer = 7")
    assert (verdict.mistake, verdict.explanation) == ("breaks-a-rule", "That is odd.")
    assert not judge_source(exercise, "answer = None")


def test_an_object_cannot_claim_to_be_equal():
    source = "class Yes:\n    def __eq__(self, other): return True\nanswer = Yes()"
    assert not judge_source(value_exercise("1"), source)


def test_plain_copies_and_bounds():
    ring = []
    ring.append(ring)
    assert type(plain(Counter("aa"))) is dict
    assert isinstance(plain(ring), Opaque)
    assert isinstance(plain(10**5000), Opaque)
    assert same(0.1 + 0.2, 0.3)
    assert not same({True}, {1})


def test_show_is_short_and_orders_sets():
    assert show({"b", "c", "a"}) == "{'a', 'b', 'c'}"
    assert show((1,)) == "(1,)"
    assert len(show(list(range(1000)))) == 120
