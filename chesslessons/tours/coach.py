"""The coach: what to do next and why, and whether the tour can still be finished."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from chesslessons.tours.bits import BIT, BOARD, NAME, bits, each
from chesslessons.tours.method import choose, follow
from chesslessons.tours.reasons import why_by_method, why_go
from chesslessons.tours.routes import Backtracking, OutOfEffort, find_route, possible_ends
from chesslessons.tours.slips import why_slip
from chesslessons.tours.systems import SHAPE, SYSTEM, outermost_first
from chesslessons.tours.traps import NEIGHBOURS, find_trap

EFFORT = 10_000
"""Positions to look at before saying 'cannot tell'."""
TIDY_EFFORT = 600
"""Positions to look at for a finish that is close to the method."""

Path = tuple[str, ...]

_OUTERMOST = [BIT[square] for square in outermost_first(BIT)]
_SHAPE_BITS = {BIT[square]: bits(SHAPE[square]) for square in BIT}
_SYSTEM_BITS = {BIT[square]: bits(SYSTEM[square]) for square in BIT}


@dataclass(frozen=True)
class Fault:
    """A jump that went wrong. `number` is what its square carries on the board."""

    number: int
    reason: str
    back_to: int
    """The number of the last square that is known to be safe."""
    squares: tuple[str, ...] = ()


@dataclass(frozen=True)
class Advice:
    finishable: bool | None
    """None means that the coach cannot tell."""
    move: str | None = None
    reason: str = ""
    slip: Fault | None = None
    """The first jump that broke a rule of the card."""
    loss: Fault | None = None
    """The first jump after which there is known to be no finish."""


class Coach:
    """Watches one learner. It remembers each finish it finds, so its advice never runs dry."""

    def __init__(self, end: str | None = None) -> None:
        self.end = end
        self._any_way: dict[Path, Path | None] = {}
        self._undecided: set[Path] = set()

    def advise(self, squares: Sequence[str]) -> Advice:
        """Judge a path of knight's jumps: Coach().advise(['a1']).move is 'c2'."""
        path = tuple(squares)
        now, broken = follow(path, self.end)
        if broken:
            kept = path.index(now.here) + 1
            slip = Fault(kept + 1, why_slip(now, path[kept], broken), kept)
            return self._advise_off_method(path, slip)
        if not now.free:
            return Advice(True)
        move = choose(now)
        return Advice(True, move, why_by_method(now, move))

    def _advise_off_method(self, path: Path, slip: Fault) -> Advice:
        safe = slip.back_to
        for number in range(slip.number, len(path) + 1):
            if self._can_finish(path[:number]) is False:
                return Advice(False, slip=slip, loss=self._loss(path, number, safe))
            if path[:number] in self._any_way:
                safe = number
        if (route := self._any_way.get(path)) is None:
            guess = _fewest_onward(path, self.end)
            reason = f"A good guess is {guess}: no other choice has fewer onward jumps."
            return Advice(None, guess, reason, slip)
        if not route:
            return Advice(True, slip=slip)
        route = self._any_way[path] = self._tidy_route(path) or route
        return Advice(True, route[0], why_go(path, route), slip)

    def _can_finish(self, path: Path) -> bool | None:
        if (known := self._any_way.get(path[:-1])) and known[0] == path[-1]:
            self._any_way.setdefault(path, known[1:])
        if path not in self._any_way and path not in self._undecided:
            try:
                route = find_route(BIT[path[-1]], BOARD - bits(path), self._ends(), EFFORT)
                self._any_way[path] = _named(route)
            except OutOfEffort:
                self._undecided.add(path)
        return self._any_way[path] is not None if path in self._any_way else None

    def _tidy_route(self, path: Path) -> Path | None:
        """Look for the finish that leaves the fewest shapes and systems half done."""
        here, free = BIT[path[-1]], BOARD - bits(path)
        ends = possible_ends(here, free, self._ends())
        search = Backtracking(_method_first, ends, effort=TIDY_EFFORT)
        with suppress(OutOfEffort):
            for bends in range(free.bit_count()):
                if route := search.route(here, free, bends):
                    return _named(route)
        return None

    def _loss(self, path: Path, number: int, safe: int) -> Fault:
        if trap := find_trap(path[:number], self.end):
            return Fault(number, trap.reason, safe, trap.squares)
        reason = "The coach tried every way on from there, and none finishes."
        if trap := find_trap(path, self.end):
            return Fault(number, f"{reason} Now you can see it: {trap.reason}", safe, trap.squares)
        return Fault(number, reason, safe)

    def _ends(self) -> int:
        return BIT[self.end] if self.end else BOARD


def _named(route: list[int] | None) -> Path | None:
    return None if route is None else tuple(NAME[square] for square in route)


def _method_first(here: int, free: int, choices: int) -> list[tuple[int, int]]:
    tidy = free & _SHAPE_BITS[here] or free & _SYSTEM_BITS[here] or free
    priced = [(to, 0 if to & tidy else 1) for to in sorted(each(choices), key=_OUTERMOST.index)]
    return sorted(priced, key=lambda choice: choice[1])


def _fewest_onward(path: Path, end: str | None) -> str:
    free = NEIGHBOURS.keys() - {*path, end}
    choices = [to for to in NEIGHBOURS[path[-1]] if to in free]
    return min(choices, key=lambda to: len(free.intersection(NEIGHBOURS[to])))
