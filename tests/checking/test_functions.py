from dataclasses import replace

import pytest

from lessontutor.checking.judge import judge_source
from lessontutor.notebook.calling import call_in_file
from tests.checking.samples import TOTAL

EMPTIES = """\
def total(numbers):
    result = 0
    while numbers:
        result += numbers.pop()
    return result
"""


def test_a_known_mistake_is_recognised_in_other_code():
    verdict = judge_source(TOTAL, "def total(xs):\n    return sum(1 for x in xs)")
    assert verdict.mistake == "counted"
    assert verdict.message.startswith("`total([3])` returns `1`, but it should return `3`.")


def test_changing_an_argument_fails_unless_it_is_allowed():
    assert judge_source(TOTAL, EMPTIES).mistake == "changes-argument"
    assert judge_source(replace(TOTAL, may_change_arguments=True), EMPTIES)


@pytest.mark.parametrize(
    "source",
    ["", "# nothing\n", "def total( numbers ):  # mine\n\n  return ...\nprint(total([1]))"],
)
def test_a_starter_is_not_attempted(source):
    verdict = judge_source(TOTAL, source)
    assert (verdict.passed, verdict.attempted, verdict.mistake) == (False, False, None)


def test_a_starter_that_cannot_run_is_not_attempted_until_it_changes():
    exercise = replace(TOTAL, starter="def total(numbers)\n    return sum(numbers)")
    assert not judge_source(exercise, exercise.starter + "  # hm").attempted
    assert judge_source(exercise, exercise.solution)


def test_a_check_in_the_same_cell_is_left_out():
    assert judge_source(TOTAL, TOTAL.solution + '\ncheck("total", total)')


def test_right_answers_that_take_too_long_in_all_fail():
    exercise = replace(TOTAL, cases=lambda: [([n],) for n in range(200)])
    source = "def total(numbers):\n    for _ in range(1_000_000): pass\n    return sum(numbers)"
    verdict = judge_source(exercise, source)
    assert verdict.mistake == "too-slow"
    assert "too slow to finish" in verdict.message


WRONG_TOTALS = [
    ("[7, 0, 0, 0][len(numbers)] * 0 + 99", "wrong-answer-returned"),
    ("max(numbers, default=0) * 1 + 3 * len(numbers) ** 2", "wrong-answer-returned"),
    ("round(sum(numbers) + 1 / 2 + 1 / 4)", "always-off"),
    ("numbers[0] + sum(numbers[1:]) if len(numbers) > 1 else 0", "wrong-comparison"),
    ("sum(numbers) if len(numbers) > 1 else 0", "wrong-answer-returned"),  # And not the test.
    ("sum(numbers or [5]) if len(numbers) == 0 else 0", "inverted-condition"),
    ("sum(-n for n in numbers)", "wrong-answer-returned"),
    (
        "len(numbers) - (sum(numbers) + len(numbers)) if len(numbers) > 1 else sum(numbers)",
        "swapped-operands",
    ),
    ("sum(numbers) % 10", "wrong-answer-returned"),
]


@pytest.mark.parametrize(("value", "mistake"), WRONG_TOTALS)
def test_every_exercise_gains_from_the_general_layers(value, mistake):
    exercise = replace(TOTAL, cases=lambda: [([],), ([3],), ([1, 2],), ([4, 6],)])
    assert judge_source(exercise, f"def total(numbers):\n    return {value}").mistake == mistake


def test_a_wrong_starting_value_is_pointed_at():
    source = "def total(numbers):\n    skip = 1\n    return sum(numbers[skip:])"
    verdict = judge_source(TOTAL, source)
    assert (verdict.mistake, verdict.excerpt) == ("wrong-starting-value", (2, "    skip = 1"))


def test_a_call_in_a_file_gives_values_or_a_sentence(tmp_path):
    file = tmp_path / "twice.py"
    file.write_text("def twice(n):\n    return 2 * n\nprint(twice(input()))", encoding="utf-8")
    assert call_in_file(file, "twice", [(2,), ("a",)], typed=("x",)) == [4, "aa"]
    with pytest.raises(ValueError, match="None"):
        call_in_file(file, "twice", [(None,)], typed=("x",))
