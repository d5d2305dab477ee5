"""The method as rules: which jumps it allows, and how it finishes a tour that has begun."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from chesslessons.board import parse_square, place, square_colour
from chesslessons.tours.bits import BIT, BOARD, NAME, bits, each, jumps
from chesslessons.tours.systems import shape, system, system_squares

# For the bit of each square: its shape, its system, and how far out it lies.
SHAPE_BITS = {BIT[square]: bits(shape(square)) for square in BIT}
SYSTEM_BITS = {BIT[square]: bits(system_squares(system(square))) for square in BIT}
_FROM_CENTRE = {BIT[square]: sum((at - 3.5) ** 2 for at in place(square)) for square in BIT}


@dataclass(frozen=True)
class Recipe:
    """The order of work. A stage is an unbroken stay in one system, counted from 0."""

    end: str | None = None
    last_stage: int = 3
    short_stage: int | None = None
    """The stage that only visits the end's system, and leaves the rest of it for the finish."""
    short_squares: int = 0


def choose_recipe(start: str, end: str | None) -> Recipe:
    """Pick the recipe for a start and an end. Without an end, it is the basic tour."""
    if end is None or kind(start) != kind(end):
        return Recipe(end)
    if system(start) == system(end):
        return Recipe(end, last_stage=4, short_stage=0, short_squares=3)
    return Recipe(end, last_stage=4, short_stage=2, short_squares=1)


def parse_pair(start: str, end: str) -> tuple[str, str]:
    """Tidy a start and an end, or say why no tour joins them."""
    start, end = parse_square(start), parse_square(end)
    colour = square_colour(start)
    if colour == square_colour(end):
        fault = (
            f"A tour cannot start and end on {start}: it visits each square once."
            if start == end
            else f"No tour goes from {start} to {end}: both are {colour} squares."
        )
        raise ValueError(
            f"{fault} A tour has 63 jumps, an odd number, and each jump changes colour. "
            f"So choose a {'light' if colour == 'dark' else 'dark'} square as the end."
        )
    return start, end


def kind(square: str) -> str:
    """Say whether a square's shape is a 'diamond' or a 'square'."""
    return system(square).split()[-1]


def stage_of(path: Sequence[str]) -> int:
    """Count the changes of system so far."""
    return len(list(groupby(map(BIT.__getitem__, path), SYSTEM_BITS.get))) - 1


def allowed_jumps(path: Sequence[str], recipe: Recipe) -> list[str]:
    """List the next jumps that break no rule, for a path that has broken none."""
    allowed = _allowed(BIT[path[-1]], BOARD - bits(path), stage_of(path), recipe)
    return sorted(NAME[to] for to in each(allowed))


def finish_by_method(path: Sequence[str], recipe: Recipe) -> list[str] | None:
    """List the squares that finish a path within the rules. None: the method cannot finish it."""
    here, free, stage = BIT[path[-1]], BOARD - bits(path), stage_of(path)
    # The shorter the first visit, the less there is to remember.
    lengths = range(1, recipe.short_squares + 1) if stage == recipe.short_stage else [1]
    for length in lengths:
        route = _finish(here, free, stage, replace(recipe, short_squares=length), set())
        if route is not None:
            return [NAME[square] for square in reversed(route)]
    return None


def outermost_first(squares: int) -> list[int]:
    """Sort by the rule of thumb: who starts round a shape on the outside ends near the centre."""
    return sorted(each(squares), key=_FROM_CENTRE.__getitem__, reverse=True)


def _finish(
    here: int, free: int, stage: int, recipe: Recipe, dead: set[tuple[int, int]]
) -> list[int] | None:
    if not free:
        return []
    if (here, free) not in dead:
        for to in outermost_first(_allowed(here, free, stage, recipe)):
            next_stage = stage if to & SYSTEM_BITS[here] else stage + 1
            if (route := _finish(to, free ^ to, next_stage, recipe, dead)) is not None:
                route.append(to)
                return route
        dead.add((here, free))
    return None


def _allowed(here: int, free: int, stage: int, recipe: Recipe) -> int:
    own_system = free & SYSTEM_BITS[here]
    stay = free & SHAPE_BITS[here] or own_system
    leave = 0 if own_system and stage != recipe.short_stage else free ^ own_system
    if stage == recipe.short_stage and 16 - own_system.bit_count() >= recipe.short_squares:
        stay = 0
    if recipe.end and free != (end := BIT[recipe.end]):
        if stage + 1 not in (recipe.short_stage, recipe.last_stage):
            leave &= ~SYSTEM_BITS[end]
        free ^= end
    return jumps(here) & free & (stay | leave)
