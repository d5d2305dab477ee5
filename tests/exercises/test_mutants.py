"""No small change to a solution passes, unless it agrees with the solution on many more inputs."""

from dataclasses import replace
from random import Random

import pytest

from chesslessons.authoring import PlotExercise
from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Kind
from lessontutor.teaching.review import review

EXERCISES = [
    exercise
    for exercise in COURSE.exercises.values()
    if exercise.kind in Kind.FUNCTION | Kind.PROGRAM
]
QUICK = [exercise for exercise in EXERCISES if not isinstance(exercise, PlotExercise)]


def faults(exercise, most_mutants=None):
    return list(review(replace(exercise, mistakes=()), most_mutants))  # test_course tries those.


@pytest.mark.parametrize("exercise", Random(1).sample(QUICK, 4), ids=lambda each: each.id)
def test_no_wrong_mutant_of_a_few_passes(exercise):
    assert faults(exercise, 5) == []


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.id)
def test_no_wrong_mutant_passes(exercise):
    assert faults(exercise) == []


def test_cases_without_a_repeated_square_are_found_wanting():
    exercise = COURSE.find("count-dark")
    different = [case for case in exercise.cases() if len(set(case[0])) == len(case[0])]
    (fault,) = faults(replace(exercise, cases=lambda: different))
    assert "with `set(squares)` for `squares` on line 3 is wrong, but passes" in fault
    (squares,) = eval(fault.partition("the case ")[2].removesuffix("."))
    assert len(set(squares)) < len(squares)
