"""A cause is true, or it is not said. The wrong code here is model-written."""

import ast
import re
from collections import Counter
from dataclasses import replace

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor import Code, FunctionExercise, ProgramExercise, ValueExercise
from lessontutor.checking.judge import judge_source
from lessontutor.diagnosis.edits.numbers import WRONG_OPERATOR, other_operator
from tests.exercises.slips import EXERCISES, blame, slips_in


@pytest.mark.parametrize("each", [1, pytest.param(6, marks=pytest.mark.slow)])
def test_one_slip_in_a_solution_is_blamed_on_its_own_line_or_on_none(each):
    exercises = EXERCISES if each > 1 else EXERCISES[:40]
    counts = Counter(blame(slip) for exercise in exercises for slip in slips_in(exercise)[:each])
    failing = counts.total() - counts["harmless"]
    assert counts["wrong"] < 0.01 * failing, counts
    assert counts["right"] > 0.5 * failing, counts


def function(solution, *cases):
    return FunctionExercise(
        id="f", name="f", starter="", solution=solution, hints=(), cases=lambda: cases
    )


def program(solution, *cases):
    return ProgramExercise(
        id="p", filename="p.py", starter="", solution=solution, hints=(), cases=lambda: cases
    )


THIRDS = function("def f(x):\n    return x % 3 == 0", *((n,) for n in range(1, 20)))
HUNDRED = function("def f(k):\n    return sum(n * k for n in range(100))", (1,), (2,), (3,))
TOTAL = program(
    "total = 0\nfor _ in range(2):\n    total = total + int(input())\nprint(total)",
    *[("1", "2"), ("3", "5")],
)
DECIMALS = program(
    "a = float(input())\nb = float(input())\nprint(1.0 * a + b)",
    *[("1", "2"), ("3", "4"), ("5", "6"), ("5.5", "0")],
)
HALVES = function("def f(ns):\n    return ns if len(ns) < 2 else f(ns[1:])", ([1, 2],), ([3, 4],))

# An exercise, a part of its solution, what stands in its place, the line, the cause, and words.
BLAMED = [
    ("board-half", '"bottom"', "row < 5", 6, "wrong-type", "Line 6 returns"),
    ("board-half", ">= 5", '>= "5"', 3, "number-in-quotes", "`'5'` has quotes"),
    ("board-half", ">= 5", '== "5" or row > 5', 3, "number-in-quotes", "`'5'` has quotes"),
    ("square-above", "str(", "chr(", 3, "wrong-function", "`chr` on line 3"),
    ("square-above", "str(row)", '"{row}"', 3, "missing-f-prefix", "`{row}` stays"),
    ("backtrack", "path + [end]", "path", 5, "endless-recursion", r"call, `path` stays [^ ]*\.$"),
    (HALVES, "ns[1:]", "ns", 2, "endless-recursion", r"`ns` stays `\[1, 2\]`"),
    ("is-jump", "columns_apart(start, end)", "columns_apart", 2, "method-not-called", "`columns_"),
    (THIRDS, "== 0", "== 1", 2, "wrong-number", "the number `1`"),
    (HUNDRED, "100", "10", 2, "wrong-constant", r"`10` is not the right value\.$"),
    (TOTAL, "total = 0", "", 3, "no-starting-value", "`total` is updated"),
    (DECIMALS, "float(", "int(", 1, "int-of-decimal", r"error\. On line 1.*`float` reads"),
]


@pytest.mark.parametrize(("exercise", "old", "new", "line", "cause", "words"), BLAMED)
def test_the_slip_itself_is_named(exercise, old, new, line, cause, words):
    exercise = COURSE.find(exercise) if isinstance(exercise, str) else exercise
    assert old in exercise.solution
    verdict = judge_source(exercise, exercise.solution.replace(old, new))
    assert (verdict.mistake, verdict.excerpt[0]) == (cause, line), verdict
    assert re.search(words, verdict.message), verdict


@pytest.mark.parametrize("name", ["sum", "max"])
def test_a_total_named_like_a_built_in_function_has_no_starting_value(name):
    source = TOTAL.solution.replace("total = 0\n", "").replace("total", name)
    assert judge_source(TOTAL, source).mistake == "no-starting-value"


def test_a_wrong_bound_is_told_in_one_sentence():
    loop = "def f(k):\n    t = 0\n    for n in range(100):\n        t += n * k\n    return t"
    verdict = judge_source(replace(HUNDRED, solution=loop), loop.replace("100", "10"))
    assert verdict.message.endswith("The last number of this `range` is 9, but it must be 99.")


def test_a_function_that_is_compared_is_named_although_nothing_repairs_it():
    source = "def is_jump(a, b):\n    return columns_apart == 1 and rows_apart == 2"
    verdict = judge_source(COURSE.find("is-jump"), source)
    assert "`columns_apart` is used without being called" in verdict.message


GIVEN = "def f(n):\n    half = n // 2\n    return {}"


@pytest.mark.parametrize("withheld", [False, True])
def test_a_line_that_the_starter_gave_is_never_blamed(withheld):
    """Here `n % 2` on line 2 would make the code right."""
    exercise = function(GIVEN.format("n - 2 * half"), *((n,) for n in range(2, 9)))
    exercise = replace(exercise, withheld=withheld)
    if withheld:  # With no solution to go by, only the starter can tell.
        assert judge_source(exercise, GIVEN.format("half")).excerpt[0] == 2
    verdict = judge_source(replace(exercise, starter=GIVEN.format("...")), GIVEN.format("half"))
    assert "line 2" not in verdict.message.lower() and (verdict.excerpt or [3])[0] == 3


def test_an_attribute_of_ones_own_is_not_borrowed_but_that_of_a_module_is():
    exercise = replace(THIRDS, forbidden=["fmod"])
    own = "class A: pass\ndef f(x):\n    a = A()\n    a.fmod = x % 3\n    return a.fmod == 0"
    assert judge_source(exercise, own).passed
    borrowed = "import math\n" + own.replace("x % 3", "math.fmod(x, 3)")
    assert judge_source(exercise, borrowed).mistake == "borrows-the-work"


WORKED_OUT = [e for e in COURSE.exercises.values() if isinstance(e, ValueExercise) and e.work_out]


@pytest.mark.parametrize("exercise", WORKED_OUT, ids=lambda exercise: exercise.id)
def test_no_value_is_right_with_a_wrong_operator(exercise):
    code = Code.of(exercise.solution)
    edits = [edit for edit in other_operator(code) if edit.is_a(WRONG_OPERATOR)]
    sources = [ast.unparse(code.changed(edit.repair)) for edit in edits]
    assert [source for source in sources if judge_source(exercise, source)] == []
