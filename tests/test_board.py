import pytest

from chesslessons import all_squares, knight_distance, knight_moves, square_colour
from chesslessons.board import column_name, parse_square, place, square_name
from tests.tours import referee


def test_the_board_has_64_squares_whose_colours_alternate():
    assert all_squares() == referee.SQUARES
    assert square_colour("a1") == "dark"
    for square in all_squares():
        assert square_colour(square) == ["dark", "light"][sum(referee.xy(square)) % 2]


@pytest.mark.parametrize("name", ["e4", "E4", " e4 ", "e4\n"])
def test_capitals_and_spaces_are_understood(name):
    assert parse_square(name) == "e4"


@pytest.mark.parametrize(
    "name", ["", "e", "4e", "i1", "a9", "a0", "e04", "e 4", "e4e5", "e４", 44, None, ["e4"]]
)
@pytest.mark.parametrize("function", [square_colour, knight_moves])
def test_anything_else_is_refused_with_an_example(function, name):
    with pytest.raises(ValueError, match=r"is not a square.*like 'e4'"):
        function(name)


def test_wide_boards_go_on_after_z():
    assert [column_name(column) for column in (0, 25, 26, 99)] == ["a", "z", "aa", "cv"]
    assert all(place(square_name(column, 70), 100, 100) == (column, 70) for column in range(100))
    with pytest.raises(ValueError, match="from a to e"):
        place("f1", 5, 5)


def test_knight_moves_are_the_sorted_jumps_and_a_fresh_list():
    knight_moves("a1").clear()
    assert {square: knight_moves(square) for square in all_squares()} == referee.NEIGHBOURS
    assert knight_moves("c3", 4, 4) == ["a2", "a4", "b1", "d1"]


def test_each_distance_is_one_more_than_that_of_the_nearest_neighbour():
    for start in all_squares():
        for end in all_squares():
            nearest = min(knight_distance(start, before) for before in referee.NEIGHBOURS[end])
            assert knight_distance(start, end) == (0 if start == end else nearest + 1)


def test_a_list_of_squares_is_told_to_come_one_at_a_time():
    with pytest.raises(ValueError, match=r"It is a list\. Give one square at a time"):
        square_colour(["a1", "b3"])
