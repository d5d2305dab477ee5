"""The notebooks of commit 670b448, handed in with nothing done in them."""

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.grading.cells import answers_in
from lessontutor.work.saved import read_cells
from tests.released.fixtures import SURFACE, packed


@pytest.mark.parametrize("name", SURFACE["lessons"])
def test_a_starter_that_was_given_out_is_no_attempt(name):
    cells = read_cells(packed(name))
    for exercise in map(COURSE.find, SURFACE["lessons"][name]):
        (answer,) = answers_in(cells, exercise)
        assert not judge_source(exercise, answer).attempted, exercise.id
