"""Reasons that a person can see on the board why a tour can no longer be finished."""

from collections.abc import Sequence
from dataclasses import dataclass

from chesslessons.board import SQUARES, square_colour
from chesslessons.knight import distances, knight_moves
from lessontutor.words import in_a_row

NEIGHBOURS = {square: knight_moves(square) for square in SQUARES}


@dataclass(frozen=True)
class Trap:
    reason: str
    squares: tuple[str, ...] = ()


def find_trap(path: Sequence[str], end: str | None) -> Trap | None:
    """Give the plainest reason why a path cannot be finished, if one can be seen."""
    here, free = path[-1], set(SQUARES) - set(path)
    if not free:
        return None
    if end and end not in free:
        return Trap(f"{end} must be the last square, but it has been visited.", (end,))
    if not free.intersection(NEIGHBOURS[here]):
        return Trap(f"The knight has no free square to jump to from {here}.")
    if cut_off := sorted(free - distances(here, set(path)).keys()):
        verb, them = ("is", "it") if len(cut_off) == 1 else ("are", "them")
        reason = f"{listed(cut_off)} {verb} cut off: no free route leads to {them}."
        return Trap(reason, tuple(cut_off))

    ways = {square: (free | {here}).intersection(NEIGHBOURS[square]) for square in sorted(free)}
    dead_ends = [square for square in ways if len(ways[square]) == 1]
    last_colour = "light" if square_colour(path[0]) == "dark" else "dark"
    if len(dead_ends) > 1:
        reason = "are dead ends, each with a way in but no way out. A tour can stop on only one."
        return Trap(f"{listed(dead_ends)} {reason}", tuple(dead_ends))
    for square in dead_ends:
        opening = f"{square} is a dead end, with a way in but no way out, and the tour must end on"
        if end not in (None, square):
            return Trap(f"{opening} {end}.", (square,))
        if square_colour(square) != last_colour:
            return Trap(f"{opening} a {last_colour} square.", (square,))
        if ways[square] == {here} and len(free) > 1:
            reason = "has no free neighbour. The knight gets stuck there, or else cuts it off."
            return Trap(f"{square} {reason}", (square,))
        end = square

    # A square with two ways needs both, unless the tour stops there.
    for hub in (here, *ways):
        needy = [square for square in ways if len(ways[square]) <= 2 and hub in ways[square]]
        needy = [square for square in needy if square != end or square in dead_ends]
        excused = end is None and square_colour(hub) != last_colour
        if len(needy) - excused > (1 if hub == here else 2):
            spare = " The tour can stop on only one of them." if excused else ""
            need = (
                f"the next jump from {hub}, or it becomes a dead end."
                if hub == here
                else f"a jump to or from {hub}, but {hub} has only one jump in and one out."
            )
            return Trap(f"Each of {listed(needy)} needs {need}{spare}", tuple(needy))
    return None


def listed(squares: Sequence[str]) -> str:
    """Join names for a sentence: listed(['a1', 'b3', 'c2']) is 'a1, b3 and c2'."""
    if len(squares) > 5:
        return f"{', '.join(squares[:3])} and {len(squares) - 3} more squares"
    return in_a_row(squares)
