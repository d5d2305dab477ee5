"""Two knights jump in turn. A square that was left is gone, and whoever cannot jump loses.

A game is its history: White's start, Black's start, and then each jump.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from chesslessons.knight import knight_moves

SIDE = 5
START = ("a1", "e5")
MATCH_STARTS = (START, ("a1", "e1"), ("b1", "d5"), ("c1", "c5"), ("b2", "d4"), ("a2", "e3"))

Opponent = Callable[[list[str]], object]


class Duel(NamedTuple):
    history: list[str]
    their_colour: str

    @property
    def is_won(self) -> bool:
        return player(self.history) != self.their_colour


def player(history: Sequence[str]) -> str:
    """Say whose turn it is: player(['a1', 'e5']) is 'White'."""
    return "Black" if len(history) % 2 else "White"


def free_jumps(history: Sequence[str], square: str) -> list[str]:
    return [end for end in knight_moves(square, SIDE, SIDE) if end not in history]


def legal_moves(history: Sequence[str]) -> list[str]:
    """List the jumps of the knight whose turn it is: legal_moves(['a1', 'e5']) is ['b3', 'c2']."""
    return free_jumps(history, history[-2])


def our_move(history: Sequence[str]) -> str:
    """Jump to the square with the most free jumps: our_move(['a1', 'e5']) is 'b3'."""
    return max(legal_moves(history), key=lambda end: len(free_jumps(history, end)))


def match(theirs: Opponent) -> list[Duel]:
    """Let an opponent play ours from each start, once with each colour."""
    return [_duel(theirs, start, colour) for start in MATCH_STARTS for colour in ("White", "Black")]


def _duel(theirs: Opponent, start: Sequence[str], colour: str) -> Duel:
    history = list(start)
    while legal := legal_moves(history):
        move = theirs(list(history)) if player(history) == colour else our_move(history)
        if not isinstance(move, str) or move not in legal:
            raise ValueError(
                f"For the history {history}, your function returned {move!r:.40}. "
                f"It must return one of the legal moves, {legal}."
            )
        history.append(move)
    return Duel(history, colour)
