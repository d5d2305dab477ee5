"""An exercise in which the learner writes the test."""

from dataclasses import replace

import pytest

from lessontutor.checking.judge import judge_source
from lessontutor.teaching.review import review
from lessontutor.work.editions import edition
from tests.checking.samples import LARGEST


def written(*lines, above=""):
    return f"{above}def test_largest(f):\n    " + "\n    ".join(lines)


EVERY_CALL = "f([2, 1]); f([])"
WEAK_TESTS = [
    (written("assert f([1, 2]) == 2"), "takes-last", "catches 0 of our 3 wrong ones"),
    (written("assert f([2, 1]) == 2"), "no-empty", "1 of our 3 wrong ones. Here is one it misses."),
    (written("assert f([2, 1]) == 2", "assert not f([])"), "sorts", "catches 2 of our 3"),
    (written("return f([2, 1]) == 2"), "test-without-assert", "no `assert`"),
    (written("print(f([2, 1]) == 2, f([]))"), "test-without-assert", "no `assert`"),
    (written("assert max([2, 1]) == 2"), "test-never-calls", "never calls the function"),
    (written("assert f == 2"), "test-never-calls", "stops on line 2, before"),
    (
        written("assert f([1]) == 1", "assert f(ns=[3, 4]) == 3"),
        "test-rejects-right",
        "line 3 fails for the right `largest`. Your last call was "
        "`largest(ns=[3, 4])`, and its right answer is `4`.",
    ),
    (written("assert f(5)"), "test-crashes-right", "`largest(5)` makes even the right"),
    (written("assert f([1])[0]"), "index-on-number", "With the right `largest`, your test"),
    (written("assert f([1]) == ..."), "blank", "still a blank"),
    (written("exit()"), "exit-in-function", "stops too early"),
    (written("n = f([1])", "while n:", "    pass"), "endless-loop", "does not finish"),
    ("def test_largest():\n    assert 1", "wrong-parameters", "`test_largest(largest)`"),
    (
        written(EVERY_CALL, "runs.append(1)", "assert len(runs) == 1", above="runs = []\n"),
        "test-rejects-right",
        "on more than answers",
    ),
]


@pytest.mark.parametrize(("code", "mistake", "words"), WEAK_TESTS, ids=range(len(WEAK_TESTS)))
def test_a_weak_test_is_told_why(code, mistake, words):
    verdict = judge_source(LARGEST, code)
    assert (verdict.passed, verdict.mistake) == (False, mistake)
    assert words in verdict.message


def test_a_test_passes_if_each_wrong_function_fails_an_assert_or_crashes():
    verdict = judge_source(LARGEST, LARGEST.solution)
    assert verdict.message.endswith("the right `largest`, and catches all 3 of our wrong ones.")
    assert verdict.passed
    assert not judge_source(LARGEST, LARGEST.starter).attempted


@pytest.mark.parametrize(
    "clue",
    [
        "f.__name__ == f.__qualname__ == 'largest'",
        "'default' in str(f.__code__.co_consts)",
        "0 in [cell.cell_contents for cell in f.__closure__ if type(cell.cell_contents) is int]",
        "next(turns) in (0, 4)",
    ],
)
def test_only_the_answers_may_tell_the_functions_apart(clue):
    code = written("f([1])", f"assert {clue}", above="turns = iter(range(99))\n")
    assert not judge_source(LARGEST, code).passed


def test_a_review_finds_a_wrong_function_that_the_solution_misses():
    assert list(review(LARGEST)) == []
    (fault,) = review(replace(LARGEST, solution=written("assert f([2, 1]) == 2")))
    assert "It needs an item." in fault
    (fault,) = review(replace(LARGEST, subject="biggest"))
    assert "must define biggest" in fault


def test_the_edition_follows_the_functions_and_not_their_messages():
    reworded = [replace(each, message="?", code=f"{each.code}  # Hm.") for each in LARGEST.wrong]
    assert edition(replace(LARGEST, wrong=reworded)) == edition(LARGEST)
    assert edition(replace(LARGEST, wrong=LARGEST.wrong[1:])) != edition(LARGEST)
