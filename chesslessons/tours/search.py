"""The computer's way: a tour of any rectangular board.

Backtracking tours a small block round the start. The rest of the board is cut into blocks too, and
each is added as a detour between two squares of the tour so far. The same few detours fit again
and again, so the time grows in proportion to the number of squares.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, product

from chesslessons.board import SIZE, column_name, parse_size, place, square_name
from chesslessons.knight import JUMPS
from chesslessons.tours.bits import bit, jumps
from chesslessons.tours.routes import OutOfEffort, find_route
from chesslessons.tours.tour import Tour

MOST_SQUARES = 250_000
LONGEST_SIDE = 9_999
ATTEMPTS = 20
EFFORT = 10_000

Place = tuple[int, int]


class NoTour(ValueError):
    """It is known that there is no such tour."""


class SearchLimit(ValueError):
    """The search stopped at its limit, so there may or may not be a tour."""


def search_tour(
    columns: int = SIZE, rows: int = SIZE, start: str | None = None, closed: bool = False
) -> Tour:
    """Find a tour of any rectangle. A closed one could jump back home.

    >>> len(search_tour(5, 5, "c3"))
    25
    """
    if isinstance(columns, str) and columns[:1].isalpha():
        raise ValueError("Write the start with its name, as in search_tour(start='a1').")
    columns, rows = parse_size(columns, rows)
    if not isinstance(closed, bool):
        raise ValueError(f"closed must be True or False, not {closed!r:.40}.")
    first = (0, 0) if start is None else place(start, columns, rows)
    wanted = f"{'closed ' if closed else ''}tour of the {columns}×{rows} board"
    if reason := _why_none(columns, rows, closed):
        raise NoTour(f"There is no {wanted}: {reason}.")
    wanted_here = f"{wanted} from {square_name(*first)}"
    if reason := _why_not_from(first, columns, rows):
        raise NoTour(f"There is no {wanted_here}: {reason}.")
    if columns * rows > MOST_SQUARES or max(columns, rows) > LONGEST_SIDE:
        raise SearchLimit(
            f"The {columns}×{rows} board is too large. The search stops at {MOST_SQUARES:,} "
            f"squares, and at {LONGEST_SIDE:,} along one side."
        )

    core, *others = _blocks(columns, rows, first)
    for seed in range(ATTEMPTS):
        with suppress(OutOfEffort):
            route = _tour_block(core, first, closed, seed)
            if route is None and not others:
                raise NoTour(f"There is no {wanted_here}: the search tried every route.")
            if route and (places := _add_detours(route, others, seed)):
                letters = [column_name(column) for column in range(columns)]
                return Tour(tuple(f"{letters[x]}{y + 1}" for x, y in places), columns, rows)
    raise SearchLimit(
        f"The search found no {wanted_here} in {ATTEMPTS} attempts of {EFFORT:,} positions, "
        "and stopped. There may still be one. Try another start."
    )


def _why_none(columns: int, rows: int, closed: bool) -> str | None:
    short, long = sorted((columns, rows))
    if short == 1 and (long > 1 or closed):
        return "the knight has no room to jump"
    if short == 2:
        return "the board is too narrow for the knight to reach every square"
    if short == long == 3:
        return "no jump reaches the middle square"
    if closed and columns * rows % 2:
        return "each jump changes colour, so a round trip needs an even number of squares"
    if closed and short == 4:
        return "no board that is 4 squares wide has one (Schwenk's theorem)"
    if closed and short == 3 and long in (4, 6, 8):
        return "a board that is 3 squares wide must be at least 10 long (Schwenk's theorem)"
    if (short, long) in ((3, 5), (3, 6), (4, 4)):
        return "a search of every route from every start finds none"
    return None


def _why_not_from(first: Place, columns: int, rows: int) -> str | None:
    if columns * rows % 2 and sum(first) % 2:
        return (
            "each jump changes colour, and this board has one more dark square than light ones, "
            "so a tour must start on a dark square"
        )
    for side, position, lines in ((columns, first[0], "columns"), (rows, first[1], "rows")):
        if side == 4 and position in (1, 2):
            return f"on a board with 4 {lines}, every tour starts and ends in the two outer {lines}"
    return None


def _blocks(columns: int, rows: int, first: Place) -> list[list[Place]]:
    """Cut the board up. The block with the start comes first; each other touches an earlier one."""
    width = min(columns, rows)
    blocks = [
        list(product(across, up))
        for across in _cut(columns, first[0], width)
        for up in _cut(rows, first[1], width)
    ]
    if width != 4:
        return blocks

    # A tour of a board 4 wide has two halves that only one jump joins, so each needs its detour.
    def half(square: Place) -> int:
        column, row = square
        is_inner = (row if rows == 4 else column) in (1, 2)
        colour = (column + row) % 2
        return 1 - colour if is_inner else colour

    halves = [[at for at in block if half(at) == side] for block in blocks[1:] for side in (0, 1)]
    return [blocks[0], *halves]


def _cut(length: int, start: int, width: int) -> list[range]:
    # Even steps keep the colours of the first block the same as those of the whole board.
    step, shortest = (4, 10) if width == 3 else (6, 5)
    low, high, pieces = 0, length, []
    while high - low - step >= shortest and (low + step <= start or start < high - step):
        if start - low > high - 1 - start:
            pieces.append(range(low, low + step))
            low += step
        else:
            pieces.append(range(high - step, high))
            high -= step
    return [range(low, high), *reversed(pieces)]


def _tour_block(
    block: list[Place], first: Place, closed: bool, seed: int, last: Place | None = None
) -> list[Place] | None:
    left, bottom = min(x for x, _ in block), min(y for _, y in block)
    stride = max(x for x, _ in block) - left + 3
    bit_of = {(x, y): bit(x - left, y - bottom, stride) for x, y in block}
    free = sum(bit_of.values()) - bit_of[first]
    ends = bit_of[last] if last else jumps(bit_of[first], stride) if closed else free
    route = find_route(bit_of[first], free, ends, EFFORT, stride, seed)
    place_of = {one: square for square, one in bit_of.items()}
    return None if route is None else [first, *(place_of[one] for one in route)]


def _add_detours(route: list[Place], blocks: list[list[Place]], seed: int) -> list[Place] | None:
    after = dict(pairwise(route))
    for block in blocks:
        detour = next(_detours(block, after, seed), None)
        if detour is None:
            return None
        after.update(pairwise(detour))
    places = [route[0]]
    while places[-1] in after:
        places.append(after[places[-1]])
    return places


def _detours(block: list[Place], after: dict[Place, Place], seed: int) -> Iterator[list[Place]]:
    """Find ways to leave the tour, visit the whole block, and come back on the next square."""
    left, bottom = block[0]
    moved = tuple((x - left, y - bottom) for x, y in block)
    inside = dict(zip(block, moved, strict=True))
    for way_in in block:
        for leave in filter(after.__contains__, _around(way_in)):
            for way_out in _around(after[leave]):
                if way_out in inside and (
                    route := _cross_block(moved, inside[way_in], inside[way_out], seed)
                ):
                    yield [leave, *((x + left, y + bottom) for x, y in route), after[leave]]


@lru_cache(maxsize=1024)
def _cross_block(
    block: tuple[Place, ...], first: Place, last: Place, seed: int
) -> list[Place] | None:
    try:
        return _tour_block(list(block), first, False, seed, last)
    except OutOfEffort:
        return None


def _around(square: Place) -> list[Place]:
    return [(square[0] + across, square[1] + up) for across, up in JUMPS]
