"""What a player sees during a tour: the knight, the free squares, and the parts still to do."""

from typing import Literal, NamedTuple

from chesslessons.tours.systems import SHAPE, SYSTEM, kind, outermost_first
from chesslessons.tours.traps import NEIGHBOURS

Part = Literal["whole", "bridge", "opening", "short opening", "last but one", "last"]
"""A part of a tour is an unbroken stay in one system."""

_JUMPS = {square: outermost_first(NEIGHBOURS[square]) for square in NEIGHBOURS}


class Position(NamedTuple):
    here: str
    goal: str
    """Empty in the basic tour."""
    free: frozenset[str]
    parts: tuple[Part, ...]
    """The part that the knight is in, and then those to come."""

    @property
    def part(self) -> Part:
        return self.parts[0]

    def jumps(self, square: str = "") -> list[str]:
        """List the free jumps from the knight, or from another square, outermost first."""
        return [to for to in _JUMPS[square or self.here] if to in self.free]

    def enters(self, to: str) -> Part | None:
        """Name the part that a jump begins. None: the jump stays in the system."""
        return None if to in SYSTEM[self.here] else self._later()[0]

    def after(self, to: str) -> "Position":
        parts = self.parts if to in SYSTEM[self.here] else self._later()
        return Position(to, self.goal, self.free - {to}, parts)

    def _later(self) -> tuple[Part, ...]:
        return self.parts[1:] or self.parts


def first_position(start: str, goal: str | None) -> Position:
    """See which case a start and a goal make. Without a goal, it is the basic tour."""
    parts: tuple[Part, ...]
    if goal is None:
        parts = ("whole",)
    elif kind(goal) != kind(start):
        parts = ("whole", "whole", "last but one", "last")
    elif goal not in SYSTEM[start]:
        parts = ("whole", "whole", "bridge", "last but one", "last")
    else:
        opening: Part = "short opening" if goal in SHAPE[start] else "opening"
        parts = (opening, "whole", "whole", "last but one", "last")
    return Position(start, goal or "", frozenset(NEIGHBOURS) - {start}, parts)
