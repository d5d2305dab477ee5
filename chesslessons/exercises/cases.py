"""Inputs and small comparisons that several lessons' exercises share."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from random import Random
from typing import Any

from chesslessons.board import SIZE, SQUARES, parse_square, square_name
from chesslessons.drawing.boards import draw_board
from chesslessons.knight import knight_moves
from chesslessons.tours import basic_tour

Cases = list[tuple[Any, ...]]


def each_square() -> Cases:
    return [(square,) for square in SQUARES]


def each_pair() -> Cases:
    return [(start, end) for start in SQUARES for end in SQUARES]


def square_lists() -> list[list[str]]:
    """Lists of squares: small ones, seeded ones, the whole board, and some with repeats."""
    random = Random(64)
    seeded = [random.sample(SQUARES, length) for length in range(2, 20) for _ in range(3)]
    repeating = [
        ["a1", "a1"],
        ["b1", "b1"],
        ["a1", "b3", "a1", "c2"],
        random.choices(SQUARES, k=70),
    ]
    return [*([square] for square in SQUARES), *seeded, list(SQUARES), *repeating, []]


def each_list() -> Cases:
    return [(squares,) for squares in square_lists()]


def some_tours() -> list[list[str]]:
    return [list(basic_tour(start)) for start in ("a1", "d4", "g7", "b5")]


def any_order(answer: object) -> object:
    """Forgive the order of a list, but not its type or its repeats."""
    return sorted(answer, key=repr) if isinstance(answer, list) else answer


def any_spelling(answer: object) -> object:
    """Forgive capitals, and spaces at the ends of a text."""
    return answer.strip().lower() if isinstance(answer, str) else answer


def rounded(answer: object) -> object:
    """Forgive the last digits of a float, which depend on the order of a calculation."""
    return round(answer, 6) if isinstance(answer, float) else answer


def any_number(answer: object) -> object:
    """Forgive an integer for a float, as 6 for 6.0, and the last digits of a float."""
    if isinstance(answer, int | float) and not isinstance(answer, bool) and abs(answer) < 1e15:
        return rounded(float(answer))
    return answer


def without_zeros(answer: object) -> object:
    """Forgive a dictionary of counts for listing what it never met."""
    if isinstance(answer, dict):
        return {key: count for key, count in answer.items() if count != 0}
    return answer


def is_square(answer: object) -> bool:
    try:
        return isinstance(answer, str) and bool(parse_square(answer))
    except ValueError:
        return False


def squares_of_board(size: int) -> set[str]:
    return {square_name(column, row) for column in range(size) for row in range(size)}


def first_gap(path: Iterable[str], size: int = SIZE) -> tuple[str, str] | None:
    """Find the first step of a path that is no knight's jump."""
    for start, end in pairwise(path):
        if end not in knight_moves(start, size, size):
            return start, end
    return None


def judge_jumps(path: Iterable[str], size: int = SIZE) -> str | None:
    """Say which step of a path is no jump, or None if all are."""
    if gap := first_gap(path, size):
        return f"A knight cannot jump from {gap[0]} to {gap[1]}."
    return None


def squares_picture(
    right: Callable[..., Iterable[str]], *, knight: bool = True
) -> Callable[[tuple[Any, ...], dict[tuple[Any, ...], Any]], object]:
    """Make the `picture` of an exercise whose answer is some squares: the missing and the extra."""

    def picture(arguments: tuple[Any, ...], answers: dict[tuple[Any, ...], Any]) -> object:
        answer = answers.get(arguments)
        if not isinstance(answer, list | tuple | set) or not all(map(is_square, answer)):
            return None
        theirs, wanted = set(map(parse_square, answer)), set(right(*arguments))
        return draw_board(
            {arguments[0]: "N"} if knight else {},
            dots=sorted(theirs & wanted),
            rings=sorted(wanted - theirs),
            crosses=sorted(theirs - wanted),
            alt=f"Your squares: dots are right, {len(wanted - theirs)} missing (rings), "
            f"{len(theirs - wanted)} extra (crosses).",
        )

    return picture
