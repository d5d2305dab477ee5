"""Rules for judging tours that share no code with the library."""

import re
from functools import cache
from itertools import groupby, pairwise

SQUARES = [column + row for column in "abcdefgh" for row in "12345678"]
_QUADRANT_ROWS = ["RD RS LS LD", "LS LD RD RS", "RS RD LD LS", "LD LS RS RD"]
SYSTEM_NAMES = {
    "LD": "left-hand diamond",
    "RD": "right-hand diamond",
    "LS": "left-hand square",
    "RS": "right-hand square",
}


@cache
def xy(square):
    letters, digits = re.fullmatch(r"([a-z]+)(\d+)", square).groups()
    column = sum((ord(letter) - 96) * 26**power for power, letter in enumerate(letters[::-1]))
    return column - 1, int(digits) - 1


def is_jump(one, other):
    (x1, y1), (x2, y2) = xy(one), xy(other)
    return abs((x1 - x2) * (y1 - y2)) == 2


NEIGHBOURS = {one: [other for other in SQUARES if is_jump(one, other)] for one in SQUARES}
PAIRS = [(a, b) for a in SQUARES for b in SQUARES if (sum(xy(a)) + sum(xy(b))) % 2]


@cache
def system_of(square):
    x, y = xy(square)
    return _QUADRANT_ROWS[y % 4].split()[x % 4]


def quadrant_of(square):
    x, y = xy(square)
    return f"{['bottom', 'top'][y // 4]} {['left', 'right'][x // 4]}"


@cache
def shape_of(square):
    return system_of(square), quadrant_of(square)


def place_of(square):
    return ("outer", "side", "middle")[sum(2 <= at <= 5 for at in xy(square))]


def is_clockwise(one, other):
    (x1, y1), (x2, y2) = ((x % 4 - 1.5, y % 4 - 1.5) for x, y in (xy(one), xy(other)))
    return x1 * y2 < x2 * y1


def stages(squares):
    return [(name, len(list(run))) for name, run in groupby(squares, system_of)]


def assert_tour(squares, columns=8, rows=8, closed=False):
    squares = list(squares)
    assert sorted(map(xy, squares)) == [(x, y) for x in range(columns) for y in range(rows)]
    assert all(is_jump(*jump) for jump in pairwise(squares))
    assert not closed or is_jump(squares[-1], squares[0])


def assert_method(squares, end=None, openings=(1, 2, 3)):
    """A tour by whole shapes, in the order of systems that its start and end call for."""
    squares = list(squares)
    assert_tour(squares)
    assert end in (None, squares[-1])
    for number, (here, to) in enumerate(pairwise(squares), 1):
        if system_of(here) == system_of(to) and shape_of(here) != shape_of(to):
            assert shape_of(here) not in map(shape_of, squares[number:])
    lengths = [length for _, length in stages(squares)]
    if end is None or system_of(end)[1] != system_of(squares[0])[1]:
        assert lengths == [16, 16, 16, 16]
    elif system_of(end) != system_of(squares[0]):
        assert lengths == [16, 16, 1, 16, 15]
    else:
        assert lengths in [[few, 16, 16, 16, 16 - few] for few in openings]


def assert_card(squares, end=None):
    """A tour by the method, with the opening, the bridge and the entry that the card asks for."""
    short = end and shape_of(end) == shape_of(squares[0])
    assert_method(squares, end, openings=(1, 2, 3) if short else (8,))
    if end:
        *_, before, second_last, _ = (list(run) for _, run in groupby(squares, system_of))
        assert place_of(second_last[0]) != "side"
        assert len(before) == 16 or place_of(*before) == "middle"


def can_finish(path, end=None, neighbours=NEIGHBOURS):
    """Brute force: try every route, with no pruning."""

    @cache
    def onward(here, free):
        if not free:
            return end in (None, here)
        return any(onward(to, free - {to}) for to in neighbours[here] if to in free)

    return onward(path[-1], frozenset(neighbours) - set(path))
