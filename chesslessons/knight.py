"""The knight: where it can jump, and how many jumps a journey takes."""

from collections import deque
from collections.abc import Collection
from functools import lru_cache

from chesslessons.board import SIZE, parse_square, place, square_name

JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


def knight_moves(square: str, columns: int = SIZE, rows: int = SIZE) -> list[str]:
    """List the squares one jump away, sorted.

    >>> knight_moves("a1")
    ['b3', 'c2']
    >>> knight_moves("c3", columns=4, rows=4)
    ['a2', 'a4', 'b1', 'd1']
    """
    if isinstance(columns, str) and columns[:1].isalpha():
        raise ValueError(
            "knight_moves takes one square. To ask about a jump, write 'b3' in knight_moves('a1')."
        )
    column, row = place(square, columns, rows)
    return list(_landings(column, row, columns, rows))


@lru_cache(maxsize=1024)
def _landings(column: int, row: int, columns: int, rows: int) -> list[str]:
    return sorted(
        square_name(column + across, row + up)
        for across, up in JUMPS
        if 0 <= column + across < columns and 0 <= row + up < rows
    )


def distances(start: str, blocked: Collection[str] = ()) -> dict[str, int]:
    """Count the fewest jumps to each square in reach: distances('a1')['b3'] is 1."""
    start = parse_square(start)
    found = {start: 0}
    waiting = deque([start])
    while waiting:
        square = waiting.popleft()
        for target in knight_moves(square):
            if target not in found and target not in blocked:
                found[target] = found[square] + 1
                waiting.append(target)
    return found


def knight_distance(start: str, end: str) -> int:
    """Count the fewest jumps between two squares.

    >>> knight_distance("a1", "h8")
    6
    """
    return _on_empty_board(parse_square(start))[parse_square(end)]


_on_empty_board = lru_cache(maxsize=SIZE * SIZE)(distances)
