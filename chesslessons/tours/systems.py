"""The four quadrants, the four shapes in each, and the systems that the shapes make up."""

from collections.abc import Iterable
from functools import cache

from chesslessons.board import SQUARES, place, square_name

QUADRANTS = ("top left", "top right", "bottom left", "bottom right")

# The shapes of the bottom left quadrant, each in clockwise order. Every quadrant has the same.
_SHAPES = {
    "left-hand diamond": ("a4", "c3", "d1", "b2"),
    "right-hand diamond": ("d4", "c2", "a1", "b3"),
    "left-hand square": ("b4", "d3", "c1", "a2"),
    "right-hand square": ("c4", "d2", "b1", "a3"),
}
SYSTEMS = tuple(_SHAPES)
_SYSTEM_AT = {place(square): name for name in SYSTEMS for square in _SHAPES[name]}


def quadrant(square: str) -> str:
    """Name a square's quarter of the board.

    >>> quadrant("a8")
    'top left'
    """
    column, row = place(square)
    return QUADRANTS[(0 if row >= 4 else 2) + column // 4]


def system(square: str) -> str:
    """Name a square's system.

    >>> system("a8")
    'left-hand diamond'
    """
    if square in SYSTEMS:
        raise ValueError(f"{square!r} is a system already. Only a square, like 'e4', has a system.")
    column, row = place(square)
    return _SYSTEM_AT[column % 4, row % 4]


def shape(square: str) -> list[str]:
    """Go clockwise round a square's shape: shape('a8') is ['a8', 'c7', 'd5', 'b6']."""
    return list(_ring(*place(square)))


@cache
def _ring(column: int, row: int) -> list[str]:
    corners = [place(corner) for corner in _SHAPES[_SYSTEM_AT[column % 4, row % 4]]]
    first = corners.index((column % 4, row % 4))
    left, bottom = column - column % 4, row - row % 4
    return [square_name(left + x, bottom + y) for x, y in corners[first:] + corners[:first]]


def parse_system(name: str) -> str:
    """Tidy a system's name, or list the names there are."""
    tidy = " ".join(str(name).lower().split())
    if tidy not in SYSTEMS:
        raise ValueError(f"{name!r:.40} is not a system. Choose from {str(SYSTEMS)[1:-1]}.")
    return tidy


def system_squares(name: str) -> list[str]:
    """List the 16 squares of a system, sorted."""
    name = parse_system(name)
    return [square for square in SQUARES if system(square) == name]


def kind(square: str) -> str:
    """Say whether a square's shape is a 'diamond' or a 'square'."""
    return system(square).split()[-1]


def outermost_first(squares: Iterable[str]) -> list[str]:
    """Sort by the rule of thumb. Of two squares equally far out, the lower one comes first."""
    return sorted(squares, key=lambda s: (-sum((at - 3.5) ** 2 for at in place(s)), s[::-1]))


# For each square: the squares of its shape, those of its system, and its shape's middle square.
SHAPE = {square: frozenset(shape(square)) for square in SQUARES}
SYSTEM = {square: frozenset(system_squares(system(square))) for square in SQUARES}
MIDDLE = {square: outermost_first(shape(square))[-1] for square in SQUARES}


def place_in_shape(square: str) -> str:
    """Say whether a square is its shape's 'middle' square, its 'outer' one or a 'side' one."""
    return ("middle", "side", "outer", "side")[shape(square).index(MIDDLE[square])]


def is_beside(one: str, other: str) -> bool:
    """Say whether the quadrants of two squares share a side."""
    return ((one[0] < "e") == (other[0] < "e")) != ((one[1] < "5") == (other[1] < "5"))
