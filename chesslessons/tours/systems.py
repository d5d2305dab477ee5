"""The four quadrants, the four shapes in each, and the systems that the shapes make up."""

from functools import cache

from chesslessons.board import SQUARES, parse_square, place
from chesslessons.knight import knight_moves

QUADRANTS = ("top left", "top right", "bottom left", "bottom right")
SYSTEMS = ("left-hand diamond", "right-hand diamond", "left-hand square", "right-hand square")


def quadrant(square: str) -> str:
    """Name a square's quarter of the board: quadrant('a8') is 'top left'."""
    column, row = place(square)
    return f"{'top' if row >= 4 else 'bottom'} {'right' if column >= 4 else 'left'}"


def system(square: str) -> str:
    """Name a square's system: system('a8') is 'left-hand diamond'."""
    top = max(shape(square), key=lambda name: name[1])
    across = place(top)[0] % 4
    # A diamond's topmost square is a corner of its quadrant.
    return f"{'left' if across < 2 else 'right'}-hand {'diamond' if across in (0, 3) else 'square'}"


def shape(square: str) -> list[str]:
    """Go clockwise round a square's shape: shape('a8') is ['a8', 'c7', 'd5', 'b6']."""
    return list(_ring(parse_square(square)))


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


@cache
def _ring(start: str) -> tuple[str, ...]:
    # Only one round trip of four jumps stays in the quadrant and meets every row and column.
    for second in _jumps_in_quadrant(start):
        for third in _jumps_in_quadrant(second):
            for fourth in _jumps_in_quadrant(third):
                ring = [start, second, third, fourth]
                columns, rows = zip(*map(place, ring), strict=True)
                closes = start in knight_moves(fourth)
                if closes and len(set(columns)) == len(set(rows)) == 4 and _turns_right(ring):
                    return tuple(ring)
    raise AssertionError("every square lies on a shape")


def _jumps_in_quadrant(square: str) -> list[str]:
    return [target for target in knight_moves(square) if quadrant(target) == quadrant(square)]


def _turns_right(ring: list[str]) -> bool:
    (x1, y1), (x2, y2), (x3, y3) = map(place, ring[:3])
    return (x2 - x1) * (y3 - y2) < (y2 - y1) * (x3 - x2)
