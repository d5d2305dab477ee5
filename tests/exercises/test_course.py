"""What must hold for every exercise of every lesson."""

import pytest

from chesslessons.authoring import PlotExercise
from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.exercises.kinds import Kind
from lessontutor.values import Opaque
from tests.exercises import transcript

SAID = transcript.stored()
EXERCISES = [exercise for lesson in COURSE.lessons for exercise in lesson.exercises]
MISTAKES = [
    # Each check of a picture waits for a new process to import matplotlib.
    pytest.param(e, m, id=f"{e.id}:{m.id}", marks=[pytest.mark.slow] * isinstance(e, PlotExercise))
    for e in EXERCISES
    for m in e.mistakes
]


def test_ids_are_unique_and_a_wrong_one_suggests_the_right_one():
    assert len({exercise.id for exercise in EXERCISES}) == len(EXERCISES)
    with pytest.raises(ValueError, match="Did you mean 'knight-move'"):
        COURSE.find("knight_moves")


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
def test_the_solution_passes_and_the_starter_is_not_attempted(exercise):
    assert judge_source(exercise, exercise.solution).passed == (exercise.kind is not Kind.GAME)
    verdict = judge_source(exercise, exercise.starter)
    assert (verdict.passed, verdict.attempted) == (False, False)
    assert len(exercise.hints) >= 3


@pytest.mark.parametrize(("exercise", "mistake"), MISTAKES)
def test_each_known_mistake_is_named_for_its_wrong_code(exercise, mistake):
    verdict = judge_source(exercise, mistake.code)
    assert (verdict.passed, verdict.mistake) == (False, mistake.id)
    transcript.assert_as_stored(verdict, SAID[transcript.key(exercise.id, mistake.code)])


def test_a_search_that_leaves_the_board_is_told_so():
    complaint = COURSE.find("backtrack").judge((["a1"], 3), ["a1", "b3", "d4"])
    assert "d4 is not on a board of 3 by 3" in complaint


def test_a_path_that_is_no_tour_is_drawn_with_its_fault():
    code = "def is_tour(path): return len(path) == len(set(path)) == 64"
    assert "is not a jump" in judge_source(COURSE.find("is-tour"), code).picture().alt


ODD_ITEMS = [None, True, 3, 2.5, "", "a1", "é9", ..., [], ["a1"], {}, {1}, ("a1",), Opaque("map")]
ODD_VALUES = [
    *ODD_ITEMS,
    range(3),
    {"top left": [1]},
    *([item] * length for item in ODD_ITEMS for length in (1, 2, 4)),
    *(kind(("a1", item)) for item in ODD_ITEMS for kind in (list, tuple)),
]


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
def test_judges_and_tidies_take_any_kind_of_value(exercise):
    judge, tidy = getattr(exercise, "judge", None), getattr(exercise, "tidy", None)
    if isinstance(exercise, PlotExercise):
        pytest.skip("Its judge is only ever given a drawing.")
    arguments = exercise.cases()[1:2] if judge and hasattr(exercise, "cases") else []
    for value in ODD_VALUES:
        if judge:
            assert isinstance(judge(*arguments, value), str | None)
        if tidy and exercise.kind is not Kind.PROGRAM:  # A program's is given only text.
            assert tidy(value) == tidy(value)
