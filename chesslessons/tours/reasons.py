"""The method's reasons in words: why a jump is advised, and why another one leaves the method."""

from collections.abc import Sequence
from itertools import takewhile

from chesslessons.tours.method import (
    Recipe,
    allowed_jumps,
    finish_by_method,
    kind,
    stage_of,
)
from chesslessons.tours.planning import direction
from chesslessons.tours.systems import quadrant, shape, system
from chesslessons.tours.traps import NEIGHBOURS, listed


def why_by_method(path: Sequence[str], route: Sequence[str], recipe: Recipe) -> str:
    """Explain the first jump of a route, for a path that has kept to the method."""
    here, to, end = path[-1], route[0], recipe.end
    stage = stage_of(path)
    if stage == recipe.short_stage:
        return _during_short_visit(here, route, stage)
    if stage + 1 == recipe.short_stage and system(to) != system(here):
        reason = (
            f"This system is finished. No jump joins the two {kind(here)} systems, "
            f"so borrow one square of the end's system: jump to {to}."
        )
    else:
        reason = why_go(path, route)

    others = [other for other in allowed_jumps(path, recipe) if other != to]
    failing = [other for other in others if finish_by_method([*path, other], recipe) is None]
    if to in shape(here):
        if failing:
            return f"{reason} The other way {_wrong_way([*path, *failing], recipe)}."
        return f"{reason} The other way round works too." if others else reason
    if end and system(to) != system(end) and system(to) != system(here):
        reason += f" Keep the {system(end)} system for last: the end is there."
    elif end and stage_of([*path, to]) == recipe.last_stage and to not in shape(end):
        reason += f" Keep the {quadrant(end)} quadrant for last: the end is there."
    if failing:
        reason += f" From {listed(failing)} the recipe cannot reach {end}."
    return reason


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


def why_slip(path: Sequence[str], recipe: Recipe) -> str:
    """Explain why the last jump of a path is the first that leaves the method."""
    *before, to = path
    here, short = before[-1], stage_of(before) == recipe.short_stage
    if to in allowed_jumps(before, recipe):
        if to in shape(here) and not short:
            return f"That way round {_wrong_way(path, recipe)}."
        return f"It breaks no rule, but from there the recipe cannot reach {recipe.end}."
    if to == recipe.end:
        return f"{to} is the end, so it must wait for the last jump."
    if short:
        most = "one square" if recipe.short_squares == 1 else "up to three squares, in one shape,"
        return f"The recipe takes only {most} of the end's system now. The rest waits until last."
    if left := [square for square in shape(here) if square not in before]:
        return f"Finish a shape before you leave it: this one still had {listed(sorted(left))}."
    if any(system(square) == system(here) for square in NEIGHBOURS if square not in before):
        return f"Finish the {system(here)} system in all four quadrants before you change system."
    return f"The end is in the {system(to)} system, so the recipe keeps that for later."


def _onward(last: str, rest: Sequence[str]) -> str:
    if not rest:
        return "the last square of the tour"
    if system(rest[0]) == system(last):
        return "which can jump to the next quadrant"
    return f"which can jump to the {system(rest[0])} system"


def _during_short_visit(here: str, route: Sequence[str], stage: int) -> str:
    to = route[0]
    if to in shape(here):
        return (
            "The end is in this system too, so leave it early. But leaving from "
            f"{here} does not work, so first go {direction(here, to)}, to {to}."
        )
    why = "One square is enough" if stage else "The end is here too"
    jump = f"Jump to {to}, in the {system(to)} system."
    return f"{why}, so keep the rest of this system for last. {jump}"


def _wrong_way(path: Sequence[str], recipe: Recipe) -> str:
    """Say what goes wrong, for a path that has begun to go round a shape the wrong way."""
    path = list(path)
    while ahead := [to for to in allowed_jumps(path, recipe) if to in shape(path[-1])]:
        path.append(ahead[0])
    last = path[-1]
    free = [square for square in NEIGHBOURS if square not in path]
    if recipe.end in shape(last) and recipe.end in free:
        return f"comes to {recipe.end} too soon"
    if set(free) & set(shape(last)):
        return "leaves a square of the shape behind"
    same_system = any(system(square) == system(last) for square in free)
    if not any(
        to in free and (system(to) == system(last)) == same_system for to in NEIGHBOURS[last]
    ):
        goal = "a new quadrant in its system" if same_system else "a new system"
        return f"ends on {last}, which cannot jump to {goal}"
    return f"ends on {last}, and from there the recipe cannot reach {recipe.end}"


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
