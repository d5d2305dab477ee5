"""Whole tours by the method, each with its plan in words."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import groupby

from chesslessons.board import parse_square
from chesslessons.tours.card import finish_first, goal_last
from chesslessons.tours.method import choose, parse_pair
from chesslessons.tours.position import Position, first_position
from chesslessons.tours.systems import SHAPE, SYSTEM, kind, quadrant, shape, system
from chesslessons.tours.tour import Tour


def basic_tour(start: str) -> Tour:
    """Tour the board shape by shape and system by system. The tour's `plan` says how.

    >>> basic_tour("a1")[:4]
    ['a1', 'c2', 'd4', 'b3']
    """
    return _planned_tour(parse_square(start), None)


def challenge_tour(start: str, end: str) -> Tour:
    """Tour the board from a start to an end of the other colour.

    >>> challenge_tour("a1", "h1")
    <tour of 64 squares, from a1 to h1>
    """
    return _planned_tour(*parse_pair(start, end))


def direction(here: str, to: str) -> str:
    """Say which way a jump goes round its shape: direction('a8', 'c7') is 'clockwise'."""
    return "clockwise" if shape(here)[1] == to else "anticlockwise"


def _planned_tour(start: str, end: str | None) -> Tour:
    now = first_position(start, end)
    squares = [start, *(_open_briefly(now) if end in SYSTEM[start] else _by_the_card(now))]
    lines = _idea(start, end)
    for number, (_, stage) in enumerate(groupby(squares, SYSTEM.get), 1):
        visit = list(stage)
        lines.append(f"{number}. {_heading(visit)}")
        lines += [f"   {_leg(tuple(leg))}" for _, leg in groupby(visit, SHAPE.get)]
    return Tour(tuple(squares), plan="\n".join(lines))


def _by_the_card(now: Position) -> Iterator[str]:
    while now.free:
        now = now.after(choose(now))
        yield now.here


def _open_briefly(start: Position) -> list[str]:
    """Search for the shortest opening. The card's is often longer, but it needs no search."""
    dead: set[Position] = set()

    def finish(now: Position) -> list[str] | None:
        if not now.free:
            return []
        if now not in dead:
            for to in now.jumps():
                stays = now.part == "short opening" and to in SYSTEM[now.here]
                allowed = not stays and finish_first(now, to) and goal_last(now, to)
                if allowed and (rest := finish(now.after(to))) is not None:
                    return [to, *rest]
            dead.add(now)
        return None

    start = start._replace(parts=("short opening", *start.parts[1:]))
    ring = shape(start.here)
    for more in (0, 1, 2):
        for walk in (ring[1:][:more], ring[:0:-1][:more]):
            if start.goal not in walk and (rest := finish(reduce(Position.after, walk, start))):
                return walk + rest
    raise AssertionError("three squares are enough for every pair")


def _idea(start: str, end: str | None) -> list[str]:
    opening = f"Start on {start}, in the {system(start)} system."
    if end is None:
        return [opening, "Finish each shape, then each system. Diamonds and squares take turns."]
    lines = [opening, f"End on {end}, in the {system(end)} system."]
    if kind(start) != kind(end):
        return [*lines, "The shapes differ: do four whole systems, and keep the end's for last."]
    if end in SYSTEM[start]:
        return [*lines, "It is the same system: leave it early, and come back to it last."]
    other = "square" if kind(start) == "diamond" else "diamond"
    return [
        *lines,
        "The systems are twins: keep the end's for last,",
        f"but borrow one square of it to step between the two {other} systems.",
    ]


def _heading(stage: list[str]) -> str:
    name = system(stage[0])
    if len(stage) <= 3:
        count = ("One square", "Two squares", "Three squares")[len(stage) - 1]
        return f"{count} of the {name} system"
    return f"{'All' if len(stage) == 16 else 'The rest'} of the {name} system"


@cache
def _leg(leg: tuple[str, ...]) -> str:
    way = f", {direction(*leg[:2])}" if len(leg) > 1 else ""
    return f"{quadrant(leg[0])}{way}: {' '.join(leg)}"
