"""The card: the ten rules of the method, each in words and as a function.

Each function is given the position `now` and a free square `to`, one jump from the knight.
It says whether its rule lets the knight go there.
"""

from chesslessons.tours.face import Card, Rule
from chesslessons.tours.position import Position
from chesslessons.tours.systems import MIDDLE, SHAPE, SYSTEM, is_beside, place_in_shape


def finish_first(now: Position, to: str) -> bool:
    """Stay in the shape while it has a free square, and then in the system."""
    if now.part in ("bridge", "short opening"):
        return True
    if now.free & SHAPE[now.here]:
        return to in SHAPE[now.here]
    if now.free & SYSTEM[now.here] and now.part != "opening":
        return to in SYSTEM[now.here]
    return True


def way_round(now: Position, to: str) -> bool:
    """Look round the shape to its last square, and one jump further."""
    if to not in SHAPE[now.here]:
        return True
    last = end_of_shape(now.after(to))
    return not last.free or bool(onward_jumps(last))


def goal_last(now: Position, to: str) -> bool:
    """Keep out of the goal's system, then out of its shape, then off the goal."""
    if not now.goal or to not in SYSTEM[now.goal]:
        return True
    if to == now.goal:
        return len(now.free) == 1
    if now.enters(to):
        return now.enters(to) in ("bridge", "last")
    if now.part == "last" and to in SHAPE[now.goal]:
        return now.free <= SHAPE[now.goal]
    return True


def enter_beside(now: Position, to: str) -> bool:
    """Whole shapes end in a quadrant beside the one where they began."""
    return now.enters(to) != "last" or is_beside(to, now.goal)


def no_side_square(now: Position, to: str) -> bool:
    """A system that begins on a middle or an outer square can end on a middle square."""
    return now.enters(to) != "last but one" or place_in_shape(to) != "side"


def bridge(now: Position, to: str) -> bool:
    """Step onto a middle square, and straight off it into the next system."""
    if now.part == "bridge":
        return to not in SYSTEM[now.here]
    return now.enters(to) != "bridge" or to == MIDDLE[to]


def mind_the_gap(now: Position, to: str) -> bool:
    """A shape without its middle square is a passage, from one side square to the other."""
    if now.enters(to) != "last":
        return True
    if MIDDLE[now.goal] not in now.free:
        return any(square in SHAPE[to] for square in now.jumps(now.goal))
    return MIDDLE[to] in now.free


def door(now: Position, to: str) -> bool:
    """The jump out of the first quadrant settles the last one, so look for the door then."""
    left = now.free & SYSTEM[now.here]
    if now.part != "last but one" or len(left) != 12 or to not in left:
        return True
    at_door = now._replace(here=last_middle(now, to), free=now.free - left)
    return bool(onward_jumps(at_door))


def opening(now: Position, to: str) -> bool:
    """Two shapes are done when 8 squares of the system are left."""
    if now.part != "opening":
        return True
    if len(now.free & SYSTEM[now.here]) > 8:
        return to in SYSTEM[now.here] and to not in SHAPE[now.goal]
    return to not in SYSTEM[now.here]


def short_opening(now: Position, to: str) -> bool:
    """Walk while there is a square ahead that is neither the goal nor the middle square."""
    if now.part != "short opening":
        return True
    if ahead := squares_ahead(now):
        return to in ahead
    return to not in SYSTEM[now.here]


_LINES = {
    finish_first: "Finish first: Finish a shape before you leave it. "
    "Finish a system before you change system.",
    way_round: "Way round: Go the way round whose last square has an onward jump "
    "that the rules allow.",
    goal_last: "Goal last: Keep the goal's system for last. In it, keep the goal's shape "
    "for last, and then the goal.",
    enter_beside: "Beside: Enter the last system in a quadrant beside the goal's.",
    no_side_square: "No side square: Enter the second-last system on a middle or an outer square.",
    bridge: "Bridge: Is the goal in the twin of the start's system? After the first two systems, "
    "visit just one middle square of that twin. Then change system again.",
    mind_the_gap: "Gap: Do not enter the last system in the bridge's quadrant. If the middle "
    "square of the goal's shape is visited, enter in the quadrant that the goal faces.",
    door: "Door: As you enter the second-last system, look at the two quadrants beside you. "
    "Keep one for last whose middle square is a door: it has a jump that rules 4 and 7 allow.",
    opening: "Opening: Is the goal in another shape of the start's system? "
    "Do the start's shape and one more, not the goal's. Then change system.",
    short_opening: "Short opening: Is the goal in the start's shape? Go round away from the goal, "
    "and change system just before the middle square (at once, if you start on it).",
}
CARD = Card(
    Rule(number, allows, *line.split(": ", 1))
    for number, (allows, line) in enumerate(_LINES.items(), 1)
)


def forbidding(now: Position, to: str, *, look_ahead: bool = True) -> Rule | None:
    """Find the rule that forbids a jump. The way round comes last, as it rests on the others."""
    for rule in CARD:
        if rule.allows is not way_round and not rule.allows(now, to):
            return rule
    return CARD[1] if look_ahead and not CARD[1].allows(now, to) else None


def onward_jumps(now: Position) -> list[str]:
    """List the jumps that the rules allow, without looking round the next shape."""
    return [to for to in now.jumps() if not forbidding(now, to, look_ahead=False)]


def end_of_shape(now: Position) -> Position:
    """Carry on round a shape for as long as the rules allow."""
    for to in now.jumps():
        if to in SHAPE[now.here] and not forbidding(now, to, look_ahead=False):
            return end_of_shape(now.after(to))
    return now


def squares_ahead(now: Position) -> frozenset[str]:
    """Find where a short opening can still go in its shape."""
    middle = MIDDLE[now.here]
    if now.here == middle:
        return frozenset()
    return SHAPE[now.here].intersection(now.jumps()) - {now.goal, middle}


def last_middle(now: Position, second: str) -> str:
    """Find the middle square of a system's last quadrant, which lies opposite its second."""
    others = SYSTEM[now.here] - SHAPE[second]
    return next(MIDDLE[square] for square in others if not is_beside(square, second))
