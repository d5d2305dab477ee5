"""Sets of squares held as the bits of one whole number, which makes searching fast.

Column c of row r is bit r * stride + c. The stride is two more than the number of columns, so a
jump over the edge lands on a bit that is no square.
"""

from collections.abc import Iterable, Iterator

from chesslessons.board import SIZE, SQUARES, place

STRIDE = SIZE + 2


def bit(column: int, row: int, stride: int = STRIDE) -> int:
    """Give the set that holds one square: bit(2, 0) is 0b100."""
    return 1 << (row * stride + column)


BIT = {square: bit(*place(square)) for square in SQUARES}
NAME = {one: square for square, one in BIT.items()}
BOARD = sum(BIT.values())


def bits(squares: Iterable[str]) -> int:
    """Give the set of some squares of the chessboard: bits(['a1', 'b1']) is 0b11."""
    return sum(map(BIT.__getitem__, squares))


def each(squares: int) -> Iterator[int]:
    """Take a set apart: each(0b101) gives 0b1 and 0b100."""
    while squares:
        lowest = squares & -squares
        yield lowest
        squares ^= lowest


def jumps(squares: int, stride: int = STRIDE) -> int:
    """Give all that is one jump from a set of squares, places off the board included."""
    one, two = squares << 1 | squares >> 1, squares << 2 | squares >> 2
    return two << stride | two >> stride | one << 2 * stride | one >> 2 * stride


def neighbour_counts(squares: int, stride: int = STRIDE) -> tuple[int, int]:
    """Give what is a jump from at least two of these squares, and from at least three."""
    once = twice = thrice = 0
    for step in (stride - 2, stride + 2, 2 * stride - 1, 2 * stride + 1):
        for landed in (squares << step, squares >> step):
            thrice |= twice & landed
            twice |= once & landed
            once |= landed
    return twice, thrice
