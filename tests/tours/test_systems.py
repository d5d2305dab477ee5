import pytest

from chesslessons import quadrant, system
from chesslessons.tours.systems import shape, system_squares
from tests.tours import referee


def test_the_systems_are_those_of_the_known_table():
    for square in referee.SQUARES:
        assert system(square) == referee.SYSTEM_NAMES[referee.system_of(square)]
        assert quadrant(square) == referee.quadrant_of(square)


def test_a_shape_is_four_jumps_clockwise():
    for square in referee.SQUARES:
        ring = shape(square)
        assert ring[0] == square
        assert {referee.shape_of(corner) for corner in ring} == {referee.shape_of(square)}
        for jump in zip(ring, [*ring[1:], square], strict=True):
            assert referee.is_jump(*jump) and referee.is_clockwise(*jump)


def test_an_unknown_system_gets_the_list_of_names():
    assert len(system_squares(" Left-hand  Square")) == 16
    with pytest.raises(ValueError, match="right-hand diamond"):
        system_squares("triangle")
