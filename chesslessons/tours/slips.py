"""Why a jump breaks a rule: what is wrong with it, and what the rules allow instead."""

from collections.abc import Callable

from chesslessons.tours import card
from chesslessons.tours.card import end_of_shape, forbidding, last_middle
from chesslessons.tours.face import Rule
from chesslessons.tours.position import Position
from chesslessons.tours.systems import (
    MIDDLE,
    SHAPE,
    SYSTEM,
    is_beside,
    place_in_shape,
    quadrant,
    system,
)
from chesslessons.tours.traps import NEIGHBOURS, listed


def why_slip(now: Position, to: str, rule: Rule) -> str:
    """Say what is wrong with a jump and what was needed, and quote the rule that it breaks."""
    fact = _FACTS[rule.allows](now, to)
    if to == now.goal and rule.allows is not card.goal_last:
        fact += f" Also, {to} is the goal, so it must wait for the last jump."
    allowed = sorted(other for other in now.jumps() if not forbidding(now, other))
    return f"{fact} From {now.here}, the rules allow only {listed(allowed)}. {rule.quoted()}"


def dead_end(now: Position, to: str) -> str:
    """Say why a way round has no onward jump: there is none, or a later rule forbids it."""
    last = end_of_shape(now.after(to))
    if barred := _barred_exit(last):
        onward, rule = barred
        forbids = f"rule {rule.number} ({rule.name}) forbids the jump to {onward}"
        return f"ends on {last.here}, where {forbids}."
    within = " within its system" if last.jumps() else ""
    return f"ends on {last.here}, which has no onward jump{within}."


def _barred_exit(last: Position) -> tuple[str, Rule] | None:
    """Find an onward jump that the basic tour would allow, and the later rule against it."""
    for onward in sorted(last.jumps(), key=lambda square: square not in SYSTEM[last.here]):
        if (rule := forbidding(last, onward)) and rule.number > 2:
            return onward, rule
    return None


def why_no_door(now: Position, middle: str) -> str:
    """Say where the last system must be entered, and what is wrong with each jump from here."""
    there = at_door(now, middle)
    ways_in = [
        square
        for square in SYSTEM[now.goal] & now.free
        if card.enter_beside(there, square) and card.mind_the_gap(there, square)
    ]
    jumps = " ".join(_no_way_in(there, to) for to in sorted(there.jumps()))
    return (
        f"{middle} is no door, as it has no jump to the {_quadrants(ways_in)} quadrant, "
        f"where the last system must be entered. {jumps}"
    ).strip()


def _no_way_in(there: Position, to: str) -> str:
    if not card.enter_beside(there, to):
        return f"Against rule 4, {_not_beside(there, to)}"
    return f"Against rule 7, {_at_the_gap(there, to)}"


def at_door(now: Position, middle: str) -> Position:
    """Imagine that the knight has finished its system, on a middle square."""
    return now._replace(here=middle, free=now.free - SYSTEM[middle])


def _quadrants(squares: list[str]) -> str:
    return " or the ".join(sorted({quadrant(square) for square in squares}))


def _unfinished(now: Position, to: str) -> str:
    if left := now.free & SHAPE[now.here]:
        return f"{to} is outside the shape, which still had {listed(sorted(left))}."
    return f"{to} is in another system, and the {system(now.here)} system was not finished."


def _wrong_way(now: Position, to: str) -> str:
    words, last = f"That way round {dead_end(now, to)}", end_of_shape(now.after(to))
    if barred := _barred_exit(last):
        onward, rule = barred
        return f"{words} {_FACTS[rule.allows](last, onward)}"
    return words


def _too_soon(now: Position, to: str) -> str:
    if to == now.goal:
        return f"{to} is the goal, so it must wait for the last jump."
    if now.enters(to):
        return f"{to} is in the goal's system, which must wait for the other systems."
    return f"{to} is in the goal's shape, but other shapes are left. Go the long way round."


def _not_beside(now: Position, to: str) -> str:
    where = "the goal's own" if quadrant(to) == quadrant(now.goal) else "opposite the goal's"
    return f"{to} enters the last system in the {quadrant(to)} quadrant, which is {where}."


def _side_square(now: Position, to: str) -> str:
    return f"{to} enters the second-last system on a side square."


def _bad_bridge(now: Position, to: str) -> str:
    if now.part == "bridge":
        return f"{to} is in the same system as the bridge, {now.here}. A bridge is one square."
    place = "a side" if place_in_shape(to) == "side" else "an outer"
    return f"{to} would be the bridge, but it is {place} square, and not a middle square."


def _at_the_gap(now: Position, to: str) -> str:
    enters = f"{to} enters the last system in the {quadrant(to)} quadrant"
    if MIDDLE[now.goal] in now.free:
        return f"{enters}, where the bridge was, on {MIDDLE[to]}."
    faced = [s for s in NEIGHBOURS[now.goal] if s in SYSTEM[now.goal] and is_beside(s, now.goal)]
    return (
        f"{enters}. But {MIDDLE[now.goal]}, the middle square of the goal's shape, is visited, "
        f"and the goal faces the {_quadrants(faced)}."
    )


def _no_door(now: Position, to: str) -> str:
    middle = last_middle(now, to)
    return f"{to} keeps the quadrant of {middle} for last. But {why_no_door(now, middle)}"


def _bad_opening(now: Position, to: str) -> str:
    if to not in SYSTEM[now.here]:
        return f"{to} is in another system, but the opening needs a second shape first."
    if len(now.free & SYSTEM[now.here]) > 8:
        return f"{to} is in the goal's shape, which must stay out of the opening."
    return f"Two shapes are done, so the opening is over. But {to} is in the same system."


def _bad_short_opening(now: Position, to: str) -> str:
    middle = MIDDLE[now.here]
    stays = f"But {to} is in the same system."
    if now.here == middle:
        return f"The start is the middle square, so the knight must change system at once. {stays}"
    if card.squares_ahead(now):
        return (
            f"{to} leaves the start's shape too soon: the knight can still go round, "
            f"away from the goal, before it comes to the middle square, {middle}."
        )
    if to == middle:
        return f"{to} is the middle square, and the knight must change system just before it."
    return f"The middle square, {middle}, comes next, so the knight must change system. {stays}"


_FACTS: dict[object, Callable[[Position, str], str]] = {
    card.finish_first: _unfinished,
    card.way_round: _wrong_way,
    card.goal_last: _too_soon,
    card.enter_beside: _not_beside,
    card.no_side_square: _side_square,
    card.bridge: _bad_bridge,
    card.mind_the_gap: _at_the_gap,
    card.door: _no_door,
    card.opening: _bad_opening,
    card.short_opening: _bad_short_opening,
}
