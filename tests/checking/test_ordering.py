"""Given lines, in right and in wrong orders."""

import re
from dataclasses import replace
from itertools import permutations

import pytest

from lessontutor.checking.judge import judge_source
from tests.checking.given import COUNT, DOUBLE, HALVE


def order(exercise, numbers):
    """The solution's lines, by their numbers."""
    return "\n".join(exercise.solution.split("\n")[int(number) - 1] for number in numbers)


def changed(old, new):
    return COUNT.solution.replace(old, new)


def small(solution, numbers):
    exercise = replace(DOUBLE, starter=solution, solution=solution, mistakes=())
    return exercise, order(exercise, numbers)


WRONG_ORDERS = [
    (COUNT, changed("> 2", ">= 3"), "order-line-edited", "given as `if len(word) > 2:`"),
    (COUNT, changed("    return", "        return"), "order-line-shifted", "given with 4 spaces"),
    (COUNT, order(COUNT, "23456"), "order-line-lost", "`def count_long(words):` is missing"),
    (COUNT, order(COUNT, "1223456"), "order-line-added", "Line 4 is there once too often"),
    (COUNT, COUNT.solution + "\nx = 1", "order-line-added", "not one of the given lines"),
    (DOUBLE, DOUBLE.solution.replace("#", "#!"), "order-line-edited", '`sign = "#"`'),
    (COUNT, order(COUNT, "213456"), "order-no-opener", "Line 2 is indented"),
    (COUNT, order(COUNT, "123546"), "order-no-opener", "Line 5 is indented"),
    (COUNT, order(COUNT, "132456"), "order-empty-block", "Line 3 ends with `:`"),
    (COUNT, order(COUNT, "134526"), "order-used-too-early", "5 uses `count` before line 6"),
    (COUNT, order(COUNT, "126345"), "order-never-runs", "Line 5 never runs"),
    (DOUBLE, order(DOUBLE, "2341"), "order-used-too-early", "3 uses `sign` before line 5"),
    (DOUBLE, order(DOUBLE, "2143"), "doubles-first", "You double before you add."),
    (
        replace(DOUBLE, mistakes=()),
        order(DOUBLE, "1243"),
        None,
        "Python can run the lines in this order, but they do something else.",
    ),
    (HALVE, order(HALVE, "123546"), "order-never-ends", "never ends"),
    (*small("total = 1\ntotal = 2", "21"), "order-overwritten", "what line 2 did to it is lost"),
    (*small("xs = []\nxs.append(1)\ntotal = xs[0]", "132"), "order-crashes", "`IndexError`"),
    (*small("if 1:\n  total = 1\nelse:\n  pass", "3412"), "order-stray-line", "of an `if`"),
]


@pytest.mark.parametrize(("exercise", "code", "mistake", "words"), WRONG_ORDERS)
def test_a_wrong_order_or_a_changed_line_is_explained(exercise, code, mistake, words):
    verdict = judge_source(exercise, exercise.cell(code))
    assert (verdict.passed, verdict.attempted, verdict.mistake) == (False, True, mistake)
    assert words in verdict.message


def test_every_order_that_works_passes_and_no_other_does():
    orders = ["".join(each) for each in permutations("1234")]
    passing = [each for each in orders if judge_source(DOUBLE, order(DOUBLE, each))]
    assert passing == ["1234", "2134"]


def test_comments_blank_lines_and_our_own_lines_may_be_anywhere():
    lines = COUNT.solution.split("\n")
    lines[1:1] = ["%%order", "", "# it's mine", 'check("count-long")']
    assert judge_source(COUNT, "  # why\n".join(lines[:1] + lines[5:]) + "\n")
    assert judge_source(COUNT, "\n".join([*lines, 'hint("count-long")']))


def test_the_starter_is_not_attempted_and_keeps_its_first_indentation():
    cell = COUNT.cell(COUNT.starter)
    assert cell.startswith("%%order\n            count += 1\n")
    assert not judge_source(COUNT, cell + "\n# hm").attempted


@pytest.mark.slow
@pytest.mark.parametrize("exercise", [COUNT, HALVE], ids=lambda each: each.id)
def test_no_order_is_told_to_change_a_line(exercise):
    for numbers in permutations("123456"):
        verdict = judge_source(exercise, order(exercise, numbers))
        assert verdict.judged
        assert not re.search(r"order-line|order-stray", verdict.mistake or ""), numbers
