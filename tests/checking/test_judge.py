"""What an exercise may forbid, demand and ask for."""

from dataclasses import replace

import pytest

from chesslessons.authoring import Part
from lessontutor.checking.judge import judge_source
from tests.checking.samples import GREETING, TOTAL, value_exercise

NO_SUM = replace(TOTAL, forbidden=("sum", "fsum", "numpy", "count"))
LOOP = "def total(ns):\n    count = 0\n    for n in ns:\n        count += n\n    return count"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("def total(ns):\n    return sum(ns)", 2),
        ("total = sum", 1),
        ("def total(ns):\n    return add(ns)\ndef add(ns):\n    return sum(ns)", 4),
        ("add = sum\ndef total(ns):\n    return add(ns)", 1),
        ("import math\ndef total(ns):\n    return int(math.fsum(ns))", 3),
        ("from math import fsum as f\ndef total(ns):\n    return int(f(ns))", 1),
        ("def total(ns):\n    import numpy as np\n    return int(np.add.reduce(ns))", 2),
    ],
)
def test_what_is_forbidden_is_found_under_any_name(source, line):
    verdict = judge_source(NO_SUM, source)
    assert (verdict.mistake, verdict.excerpt[0]) == ("borrows-the-work", line)
    assert "work it out yourself" in verdict.message


@pytest.mark.parametrize(
    "source",
    [
        LOOP,
        LOOP.replace("count", "sum"),
        f"from math import fsum, pi\n{LOOP}\nprint(total([1]) == sum([1]))  # sum",
        f"{LOOP.replace('total', 'sum')}\ndef total(ns):\n    return sum(ns)",
    ],
)
def test_own_names_and_trial_calls_are_not_forbidden(source):
    assert judge_source(NO_SUM, source)


@pytest.mark.parametrize(
    ("work_out", "source", "mistake"),
    [
        (True, "answer = 2 * 3", None),
        (True, "side = 3\nanswer = side + side", None),
        (True, "answer = 3\nanswer += 3", None),
        (True, "answer = 6", "typed-value"),
        (True, "print(2 * 3)\nsix = (6)\nanswer = six", "typed-value"),
        (("word",), "word = 'knight'\nanswer = len(word)", None),
        (("word",), "word = 'knight'\nanswer = 3 + 3", "typed-value"),
        (("word",), "word = 'knight'\nprint(len(word))\nanswer = 6", "typed-value"),
    ],
)
def test_a_value_that_must_be_worked_out(work_out, source, mistake):
    verdict = judge_source(value_exercise("6", work_out=work_out), source)
    assert (verdict.passed, verdict.mistake) == (not mistake, mistake)


def test_each_of_several_functions_is_judged():
    double = "def double(n):\n    return 2 * n\n"
    exercise = replace(
        TOTAL, solution=double + TOTAL.solution, parts=[Part("double", lambda: [(1,), (5,)])]
    )
    assert "`double` is right in both" in judge_source(exercise, exercise.solution).message
    assert "`double(5)`" in judge_source(exercise, exercise.solution.replace("2 *", "1 +")).message
    assert "`total([3])`" in judge_source(exercise, exercise.solution.replace("sum", "len")).message
    assert "`double`" in judge_source(exercise, TOTAL.solution).message


def test_an_exercise_with_no_input_is_spoken_of_in_good_english():
    hello = replace(GREETING, solution="print('Hi')", cases=lambda: [()])
    assert judge_source(hello, "print('Hi')").message == "Your program prints the right answer."
    assert judge_source(hello, "print('Ho')").message.startswith("Your program prints `Ho`, but")


@pytest.mark.parametrize("terms", [400, 3000, 10_000])
def test_a_very_long_expression_gets_the_same_verdict_on_every_python(terms):
    verdict = judge_source(value_exercise(str(terms)), "answer = 0" + "+1" * terms)
    assert verdict.passed if terms == 400 else verdict.mistake == "too-complex"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("print('a\\nx\\nc')", "prints `x` as line 2 of its output, but it should print `b`"),
        ("print('a\\nb')", "prints nothing as line 3 of its output, but it should print `c`"),
    ],
)
def test_of_several_lines_the_first_that_differs_is_shown(source, words):
    rows = replace(GREETING, solution="print('a\\nb\\nc')", cases=lambda: [()])
    assert words in judge_source(rows, source).message


@pytest.mark.parametrize(
    ("exercise", "source", "ending"),
    [
        (TOTAL, "def total(ns): return 1 / 0", "stops with an error"),
        (TOTAL, "def total(ns):\n    while True: pass", "does not finish"),
        (GREETING, "print(int(input()))", "stops with an error"),
    ],
)
def test_the_table_says_how_a_run_with_no_answer_ended(exercise, source, ending):
    """A notebook shows the table in place of the sentence, and a known mistake may not say it."""
    verdict = judge_source(exercise, source)
    assert ending in verdict.happened
    assert verdict.evidence[-1] == ("Result", ending)
