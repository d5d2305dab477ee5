"""The method as rules: which jumps it allows, and how it finishes a tour that has begun."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from chesslessons.board import parse_square, place, square_colour
from chesslessons.tours.bits import BIT, BOARD, NAME, bits, each, jumps
from chesslessons.tours.systems import quadrant, shape, system, system_squares

# These are asked many thousands of times, and only ever about tidy names.
quadrant_of, shape_of, system_of = cache(quadrant), cache(shape), cache(system)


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
    return system_of(square).split()[-1]


def stage_of(path: Sequence[str]) -> int:
    """Count the changes of system so far."""
    return len(list(groupby(path, system_of))) - 1


@cache
def shape_bits(square: int) -> int:
    """Give the four squares of a square's shape."""
    return bits(shape(NAME[square]))


@cache
def system_bits(square: int) -> int:
    """Give the 16 squares of a square's system."""
    return _system_bits(system(NAME[square]))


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
    return sorted(each(squares), key=_from_centre, reverse=True)


def _finish(
    here: int, free: int, stage: int, recipe: Recipe, dead: set[tuple[int, int]]
) -> list[int] | None:
    if not free:
        return []
    if (here, free) not in dead:
        for to in outermost_first(_allowed(here, free, stage, recipe)):
            next_stage = stage if to & system_bits(here) else stage + 1
            if (route := _finish(to, free ^ to, next_stage, recipe, dead)) is not None:
                route.append(to)
                return route
        dead.add((here, free))
    return None


def _allowed(here: int, free: int, stage: int, recipe: Recipe) -> int:
    own_system = free & system_bits(here)
    stay = free & shape_bits(here) or own_system
    leave = 0 if own_system and stage != recipe.short_stage else free ^ own_system
    if stage == recipe.short_stage and 16 - own_system.bit_count() >= recipe.short_squares:
        stay = 0
    if recipe.end and free != (end := BIT[recipe.end]):
        if stage + 1 not in (recipe.short_stage, recipe.last_stage):
            leave &= ~system_bits(end)
        free ^= end
    return jumps(here) & free & (stay | leave)


@cache
def _system_bits(name: str) -> int:
    return bits(system_squares(name))


@cache
def _from_centre(square: int) -> float:
    column, row = place(NAME[square])
    return (column - 3.5) ** 2 + (row - 3.5) ** 2
