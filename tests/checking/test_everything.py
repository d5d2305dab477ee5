"""Whatever the solution does is compared: output, files, arguments, errors, objects and chance."""

from dataclasses import replace

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.exercises.course import read_lesson
from lessontutor.teaching.handout import hand_out
from lessontutor.teaching.review import notes_on, review
from tests.checking.everything import (
    MIX,
    PILE,
    RIGHT_ANSWERS,
    ROLL,
    ROOT,
    WELCOME,
    WRONG_ANSWERS,
    drawing,
    function,
)

EXERCISES = {row[0].id: row[0] for row in RIGHT_ANSWERS + WRONG_ANSWERS}


def names(rows):
    return [row[0].id for row in rows]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes(name):
    assert judge_source(EXERCISES[name], EXERCISES[name].solution)


@pytest.mark.parametrize(("exercise", "source"), RIGHT_ANSWERS, ids=names(RIGHT_ANSWERS))
def test_another_way_to_do_the_same_passes(exercise, source):
    assert judge_source(exercise, source)


@pytest.mark.parametrize(
    ("exercise", "source", "mistake", "words"), WRONG_ANSWERS, ids=names(WRONG_ANSWERS)
)
def test_a_failure_shows_the_first_difference(exercise, source, mistake, words):
    verdict = judge_source(exercise, source)
    assert verdict.judged and not verdict.passed
    assert words in verdict.message
    assert mistake in (None, verdict.mistake)


@pytest.mark.slow
def test_the_sandbox_gives_the_same_verdicts(sandbox):
    for exercise, source, *_ in RIGHT_ANSWERS + WRONG_ANSWERS:
        here, there = judge_source(exercise, source), judge_source(exercise, source, sandbox)
        assert (there.passed, there.happened) == (here.passed, here.happened), there


def test_a_class_is_refused_as_a_function():
    exercise = function("Pile", PILE.solution, [()])
    verdict = judge_source(exercise, "class Pile:\n    def __init__(self): pass")
    assert not verdict.judged and "ClassExercise" in verdict.message
    assert "ClassExercise" in next(review(exercise))


@pytest.mark.parametrize("exercise", [PILE, ROLL, MIX, WELCOME], ids=lambda each: each.id)
def test_a_review_finds_no_fault(exercise):
    assert list(review(exercise)) == []


def test_a_review_tells_an_error_that_is_meant_from_one_that_is_not():
    assert not any("stops" in fault for fault in review(ROOT))
    (fault,) = review(function("first", "def first(ns): return ns[0]", [([1],), ([],)]))
    assert "IndexError" in fault and "say so with `raise`" in fault


def test_a_review_says_how_chance_and_early_lines_are_judged():
    assert "any way of drawing passes" in next(notes_on(ROLL))
    assert "`Welcome`" in next(notes_on(WELCOME))
    assert "`fair=True`" in next(review(replace(MIX, judge=None)))
    lenient = replace(MIX, fair=False)
    assert "`fair=True`" in next(notes_on(lenient))
    assert judge_source(lenient, drawing(MIX, "return items[::-1]"))


def test_a_solution_that_seeds_itself_is_compared_exactly():
    seeded = function("pick", drawing(ROLL, "return random.Random(n).random()"), [(1,)])
    seeded = replace(seeded, name="roll")
    assert not judge_source(seeded, drawing(ROLL, "return random.random()"))
    assert judge_source(seeded, drawing(ROLL, "random.seed(n)\n    return random.random()"))


@pytest.mark.slow
def test_a_students_copy_judges_as_the_original_does(tmp_path):
    file = tmp_path / "week.py"
    file.write_text(
        "import chesslessons.authoring\n"
        "from tests.checking.everything import RIGHT_ANSWERS, WRONG_ANSWERS\n"
        "ALL = [row[0] for row in RIGHT_ANSWERS + WRONG_ANSWERS if row[0].id != 'mix']"
    )
    copy = {
        each.id: each for each in read_lesson(hand_out(COURSE, file, tmp_path / "out")[0]).exercises
    }
    for exercise, source, *_ in RIGHT_ANSWERS + WRONG_ANSWERS:
        if exercise is not MIX:
            ours, theirs = judge_source(exercise, source), judge_source(copy[exercise.id], source)
            assert (theirs.passed, theirs.happened) == (ours.passed, ours.happened)
    assert not judge_source(copy["triangle"], copy["triangle"].solution)
