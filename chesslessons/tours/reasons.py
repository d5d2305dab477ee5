"""The coach's reasons in words: why a jump is advised."""

from collections.abc import Sequence
from itertools import takewhile

from chesslessons.tours.card import (
    CARD,
    door,
    end_of_shape,
    forbidding,
    last_middle,
    onward_jumps,
)
from chesslessons.tours.method import rule_for
from chesslessons.tours.planning import direction
from chesslessons.tours.position import Position
from chesslessons.tours.slips import dead_end
from chesslessons.tours.systems import SHAPE, place_in_shape, quadrant, shape, system
from chesslessons.tours.traps import NEIGHBOURS, listed


def why_by_method(now: Position, to: str) -> str:
    """Describe a jump that the card allows, and quote the rule behind it."""
    words, rule = _describe(now, to), rule_for(now, to)
    if rule.allows is door:
        second = onward_jumps(end_of_shape(now.after(to)))[0]
        words += f" {last_middle(now, second)} is a door, so go away from it first."
    if now.part == "last" and to not in SHAPE[now.here] | SHAPE[now.goal]:
        words += " That is the long way round."
    return f"{words} {rule.quoted()}"


def why_go(path: Sequence[str], route: Sequence[str]) -> str:
    """Explain the first jump of any route, by the method's habits where it keeps to them."""
    here, to = path[-1], route[0]
    if len(route) == 1:
        return f"Jump to {to}, the last square."
    in_shape = [square for square in shape(here) if square not in path]
    leg = list(takewhile(in_shape.__contains__, route))
    if leg and len(leg) < len(in_shape):
        return (
            f"Go {direction(here, to)}, to {to}. To finish the tour, make an exception: "
            f"leave this shape at {leg[-1]}, and come back to the rest later."
        )
    if len(leg) == 3:
        ending = _onward(leg[-1], route[3:])
        return f"Go {direction(here, to)}, to {to}: that ends on {leg[-1]}, {ending}."
    if leg:
        last = "That finishes the shape." if len(leg) == 1 else f"The shape ends on {leg[-1]}."
        return f"Carry on {direction(here, to)}, to {to}. {last}"
    if not in_shape and system(to) == system(here):
        return (
            f"This shape is finished. Jump to {to}: the same system, "
            f"in the {quadrant(to)} quadrant."
        )
    if all(system(square) != system(here) for square in route):
        return (
            "This system is finished, and diamonds and squares take turns. "
            f"Jump to {to}, in the {system(to)} system."
        )
    return f"Make an exception to the method, and jump to {to}. {_why_bend(here, route)}"


def _whereabouts(to: str) -> str:
    role = place_in_shape(to)
    return (
        f"{'a' if role == 'side' else 'the'} {role} square "
        f"of the {system(to)} in the {quadrant(to)} quadrant"
    )


def _describe(now: Position, to: str) -> str:
    if len(now.free) == 1:
        return f"Jump to {to}, the last square."
    if now.enters(to) and not now.goal:
        return f"Change system. Jump to {to}, in the {system(to)} system."
    if now.enters(to):
        return f"Change system. Jump to {to}, {_whereabouts(to)}."
    if to not in SHAPE[now.here]:
        return f"Jump to {to}: the same system, in the {quadrant(to)} quadrant."
    last = end_of_shape(now.after(to))
    ending = (
        f"which can jump to {listed(sorted(onward_jumps(last)))}"
        if last.free
        else "the last square"
    )
    words = f"Go {direction(now.here, to)}, to {to}"
    words += "." if last.here == to else f": that ends on {last.here}, {ending}."
    for other in now.jumps():
        if forbidding(now, other) is CARD[1]:
            words += f" The other way {dead_end(now, other)}"
    return words


def _onward(last: str, rest: Sequence[str]) -> str:
    if not rest:
        return "the last square of the tour"
    if system(rest[0]) == system(last):
        return "which can jump to the next quadrant"
    return f"which can jump to the {system(rest[0])} system"


def _why_bend(here: str, route: Sequence[str]) -> str:
    to, free = route[0], set(route)
    onward = {square: len(free.intersection(NEIGHBOURS[square])) for square in NEIGHBOURS[here]}
    choices = [onward[square] for square in onward if square in free]
    if len(choices) == 1:
        return "It is the only free jump."
    if onward[to] == 1:
        return "If you pass it now, it becomes a dead end."
    if onward[to] == min(choices):
        return "It has the fewest ways out, so visit it before it is cut off."
    return "The coach looked ahead, and the tour can be finished from there."
