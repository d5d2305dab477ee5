"""Backtracking: find a route that visits every free square once, or show that there is none."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from chesslessons.tours.bits import STRIDE, each, jumps, neighbour_counts


class OutOfEffort(Exception):
    """The search looked at as many positions as it may, and still does not know."""


def find_route(
    start: int, free: int, ends: int, effort: int, stride: int = STRIDE, seed: int = 0
) -> list[int] | None:
    """List the free squares in an order that stops on one of the ends. None: there is no way."""
    if not free:
        return []
    ends = possible_ends(start, free, ends, stride)
    random = Random(seed)

    def fewest_jumps_first(here: int, free: int, choices: int) -> list[tuple[int, int]]:
        ranked = sorted(
            each(choices), key=lambda to: (jumps(to, stride) & free).bit_count() + random.random()
        )
        return [(to, 0) for to in ranked]

    # An early bad choice can take very long to disprove, so start again often, with other
    # tie-breaks. Dead positions are remembered, so no work is lost.
    search = Backtracking(fewest_jumps_first, ends, stride)
    share = 2 * free.bit_count()
    while effort > 0:
        search.effort = min(share, effort)
        effort -= search.effort
        try:
            return search.route(start, free)
        except OutOfEffort:
            share += share // 4
    raise OutOfEffort


@dataclass
class Backtracking:
    """A depth-first search. `rank` puts the jumps in order and gives each a price."""

    rank: Callable[[int, int, int], list[tuple[int, int]]]
    ends: int
    stride: int = STRIDE
    effort: int = 0
    dead: dict[tuple[int, int], int] = field(default_factory=dict)

    def route(self, here: int, free: int, budget: int = 0) -> list[int] | None:
        """Find a route whose prices add up to no more than the budget."""
        if not free:
            return []
        if self.dead.get((here, free), -1) >= budget:
            return None
        self.effort -= 1
        if self.effort < 0:
            raise OutOfEffort
        for to, price in self.rank(here, free, _worth_trying(here, free, self.ends, self.stride)):
            if price <= budget and (rest := self.route(to, free ^ to, budget - price)) is not None:
                return [to, *rest]
        self.dead[here, free] = budget
        return None


def possible_ends(start: int, free: int, ends: int, stride: int = STRIDE) -> int:
    """Keep the ends of the colour that the last jump lands on; none if the colours do not fit."""
    same, other = start, 0
    while (grown := jumps(same, stride) & free) != other:
        other = grown
        same |= jumps(other, stride) & free
    count = free.bit_count()
    if other.bit_count() != (count + 1) // 2:
        return 0
    return ends & free & (other if count % 2 else same)


def _worth_trying(here: int, free: int, ends: int, stride: int) -> int:
    """Give the jumps from here that are not ruled out at a glance."""
    choices = jumps(here, stride) & free
    ends &= free
    if free == choices and free.bit_count() == 1:
        return ends
    two_ways, three_ways = neighbour_counts(free | here, stride)
    if dead_ends := free & ~two_ways:
        ends &= dead_ends
    if not ends or dead_ends.bit_count() > 1:
        return 0

    # A square with two ways that is not the end needs both of them.
    narrow = free & ~three_ways & ~ends
    if neighbour_counts(narrow | dead_ends, stride)[1] & free:
        return 0
    if urgent := choices & narrow:
        choices = urgent if urgent.bit_count() == 1 else 0

    reached = edge = choices & -choices
    while edge:
        edge = jumps(edge, stride) & free & ~reached
        reached |= edge
    return choices if reached == free else 0
