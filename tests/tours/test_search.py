from itertools import product
from random import Random

import pytest

from chesslessons.board import square_name
from chesslessons.tours import NoTour, SearchLimit, search, search_tour
from tests.tours import referee


def names(columns, rows):
    return [square_name(x, y) for x in range(columns) for y in range(rows)]


def has_tour(columns, rows, start=None, closed=False):
    try:
        tour = search_tour(columns, rows, start, closed)
    except NoTour:
        return False
    referee.assert_tour(tour, columns, rows, closed)
    assert (tour.columns, tour.rows) == (columns, rows)
    assert start in (None, tour[0])
    return True


@pytest.mark.parametrize(
    ("columns", "rows"),
    [
        pytest.param(columns, rows, marks=[pytest.mark.slow] if columns * rows > 18 else [])
        for columns, rows in product(range(1, 9), repeat=2)
        if columns * rows < 22
    ],
)
def test_small_boards_agree_with_brute_force_from_every_start(columns, rows):
    squares = names(columns, rows)
    neighbours = {a: [b for b in squares if referee.is_jump(a, b)] for a in squares}
    possible = [start for start in squares if referee.can_finish([start], None, neighbours)]
    assert [start for start in squares if has_tour(columns, rows, start)] == possible
    assert has_tour(columns, rows) == bool(possible)


def test_closed_tours_are_found_exactly_where_schwenk_says():
    random = Random(1)
    for columns, rows in product(range(1, 21), repeat=2):
        m, n = sorted((columns, rows))
        none = m * n % 2 or m in (1, 2, 4) or (m == 3 and n in (4, 6, 8))
        assert has_tour(columns, rows, random.choice(names(columns, rows)), True) == (not none)


@pytest.mark.parametrize(
    ("columns", "rows"), [(5, 5), (8, 8), (3, 25), (26, 3), (4, 23), (24, 4), (5, 19), (13, 13)]
)
def test_every_start_that_theory_allows_has_a_tour(columns, rows):
    for start in names(columns, rows):
        x, y = referee.xy(start)
        wrong_colour = columns * rows % 2 and (x + y) % 2
        inner = (columns == 4 and x in (1, 2)) or (rows == 4 and y in (1, 2))
        assert has_tour(columns, rows, start) == (not wrong_colour and not inner)


@pytest.mark.parametrize(
    ("columns", "rows", "start", "closed"),
    [
        (100, 100, None, False),
        (100, 100, "ax50", True),
        (101, 77, "bb40", False),
        (3, 1001, "b500", False),
        (1000, 3, "sf2", True),
        (4, 999, "d333", False),
        (5, 1000, "c999", True),
    ],
)
def test_large_and_long_boards(columns, rows, start, closed):
    assert has_tour(columns, rows, start, closed)


def test_the_same_call_gives_the_same_tour():
    assert search_tour(20, 9, "e4") == search_tour(20, 9, "E4")


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ((5, 5, "a2"), "start on a dark square"),
        ((1001, 1001, None, True), "even number of squares"),
        ((4, 9, "b1"), "two outer columns"),
        ((9, 4, None, True), "Schwenk"),
        ((3, 7, "b4"), "tried every route"),
        ((2, 10**9), "too narrow"),
    ],
)
def test_no_tour_comes_with_its_reason(call, reason):
    with pytest.raises(NoTour, match=f"There is no .*{reason}"):
        search_tour(*call)


@pytest.mark.parametrize("size", [(501, 500), (3, 10_000), (10**9, 10**9)])
def test_the_limit_of_size_is_stated(size):
    with pytest.raises(SearchLimit, match=r"250,000 squares.*9,999"):
        search_tour(*size)


def test_running_out_of_effort_is_not_called_no_tour(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 10)
    with pytest.raises(SearchLimit, match=r"20 attempts of 10 positions.*may still be one"):
        search_tour(8, 8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ((0, 5), "number of columns"),
        ((5, -1), "number of rows"),
        ((5.5, 5), "whole number"),
        (("5", 5), "whole number"),
        ((True, 5), "whole number"),
        ((5, 5, "f1"), "column from a to e"),
        ((6, 6, None, "no"), "True or False"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        search_tour(*call)
