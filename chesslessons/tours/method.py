"""Ask the card about a tour that has begun: what it allows, what it forbids, and why."""

from collections.abc import Iterable
from functools import lru_cache

from chesslessons.board import parse_square, square_colour
from chesslessons.tours.card import CARD, forbidding, mind_the_gap
from chesslessons.tours.face import Card, Rule
from chesslessons.tours.position import Position, first_position
from chesslessons.tours.systems import SYSTEM, is_beside, kind
from chesslessons.tours.traps import NEIGHBOURS

# The number of the rule that calls for each special part of a tour.
_RULE_OF_PART = {"last": 4, "last but one": 5, "bridge": 6, "opening": 9, "short opening": 10}


def allowed_moves(path: Iterable[str], end: str | None = None) -> list[str]:
    """List the next jumps that the card allows. Without an end, it is the basic tour.

    The list is empty when the tour is finished, and when the path has broken a rule.
    To read a rule's code, try CARD[0].allows?? after: from chesslessons.tours import CARD

    >>> allowed_moves(["a1", "b3"], end="h1")
    ['d4']
    """
    now, broken = follow(*_parse(path, end))
    if broken:
        return []
    return sorted(to for to in now.jumps() if all(rule.allows(now, to) for rule in CARD))


def broken_rule(path: Iterable[str], end: str | None = None) -> Rule | None:
    """Give the first rule that a path breaks. To ask about a move, put it at the path's end.

    >>> broken_rule(["a1", "c2", "e1"]).name
    'Finish first'
    """
    return follow(*_parse(path, end))[1]


@lru_cache(maxsize=256)
def follow(path: tuple[str, ...], end: str | None) -> tuple[Position, Rule | None]:
    """Walk a path to its end, or up to the first jump that a rule forbids."""
    if len(path) == 1:
        return first_position(path[0], end), None
    now, broken = follow(path[:-1], end)
    broken = broken or forbidding(now, path[-1])
    return (now, broken) if broken else (now.after(path[-1]), None)


def choose(now: Position) -> str:
    """Pick an allowed jump. Who starts round a shape on the outside ends near the centre."""
    return next(to for to in now.jumps() if not forbidding(now, to))


def rule_for(now: Position, to: str) -> Rule:
    """Give the rule that calls for an allowed jump, or else the last that forbids a rival."""
    if number := _turning_point(now, to):
        return CARD[number - 1]
    numbers = [rule.number for other in now.jumps() if (rule := forbidding(now, other))]
    return CARD[max(numbers, default=1) - 1]


def _turning_point(now: Position, to: str) -> int | None:
    """Number the rule for a jump at which a player must stop and think."""
    if not now.goal:
        return None
    if now.part in ("opening", "short opening"):
        return _RULE_OF_PART[now.part]
    entered = now.enters(to)
    if entered == "last" and _gap_matters(now):
        return 7
    if entered in ("bridge", "last but one", "last"):
        return _RULE_OF_PART[entered]
    if to == now.goal or (entered and kind(to) == kind(now.goal)):
        return 3
    has_just_entered = len(now.free & SYSTEM[now.here]) == 15
    has_gap = not SYSTEM[now.goal] <= now.free
    if now.part == "last but one" and has_just_entered and has_gap:
        return 8
    return None


def _gap_matters(now: Position) -> bool:
    return not all(mind_the_gap(now, to) for to in now.free if is_beside(to, now.goal))


def card_for(start: str, goal: str | None) -> Card:
    """Give the rules that a tour needs. Without a goal, it is the basic tour."""
    if goal is None:
        return CARD.only([1, 2])
    if kind(goal) != kind(start):
        return CARD.only([1, 2, 3, 4, 5])
    if goal not in SYSTEM[start]:
        return CARD.only([1, 2, 3, 4, 5, 6, 7, 8])
    return CARD.only([1, 2, 3, 4, 5, 7, 8, 9, 10])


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


def _parse(path: Iterable[str], end: str | None) -> tuple[tuple[str, ...], str | None]:
    is_list = isinstance(path, Iterable) and not isinstance(path, str | set | frozenset)
    squares = tuple(map(parse_square, path)) if is_list else ()
    if not squares:
        raise ValueError("Give the squares so far as a list, start first, such as ['a1', 'b3'].")
    for before, to in enumerate(squares[1:], 1):
        if to in squares[:before]:
            raise ValueError(f"{to} is in the path twice. A tour visits each square once.")
        if to not in NEIGHBOURS[here := squares[before - 1]]:
            raise ValueError(f"A knight cannot jump from {here} to {to}. Check the path there.")
    return squares, None if end is None else parse_pair(squares[0], end)[1]
