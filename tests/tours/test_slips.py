"""What is said of each jump that the card forbids, and of each turning point of a tour."""

import re
from random import Random

import pytest

from chesslessons.tours import allowed_moves, broken_rule
from chesslessons.tours.card import onward_jumps
from chesslessons.tours.coach import Coach
from chesslessons.tours.method import card_for, follow
from chesslessons.tours.slips import at_door, why_no_door, why_slip
from chesslessons.tours.systems import MIDDLE, SHAPE, SYSTEM, is_beside, place_in_shape, quadrant
from chesslessons.widgets.activities.steering import PickDoor
from tests.tours import referee

# Each sentence on a slip: its rule, and when it is true of a path, a jump and a goal.
CLAIMS = {
    "outside the shape": (1, lambda path, to, goal: to not in SHAPE[path[-1]] - {*path}),
    "system was not finished": (1, lambda path, to, goal: SYSTEM[path[-1]] - {*path}),
    "That way round ends": (2, lambda path, to, goal: to in SHAPE[path[-1]]),
    "is the goal, so": (3, lambda path, to, goal: to == goal),
    "is in the goal's system": (3, lambda path, to, goal: to in SYSTEM[goal]),
    "other shapes are left": (3, lambda path, to, goal: SYSTEM[goal] - SHAPE[goal] - {*path}),
    "the goal's own": (4, lambda path, to, goal: quadrant(to) == quadrant(goal)),
    "opposite the goal's": (4, lambda path, to, goal: not is_beside(to, goal)),
    "on a side square": (5, lambda path, to, goal: place_in_shape(to) == "side"),
    "same system as the bridge": (6, lambda path, to, goal: len(path) == 33),
    "would be the bridge": (6, lambda path, to, goal: len(path) == 32 and to != MIDDLE[to]),
    "keeps the quadrant": (8, lambda path, to, goal: to in SYSTEM[path[-1]]),
    "needs a second shape": (9, lambda path, to, goal: len(path) == 4),
    "stay out of the opening": (9, lambda path, to, goal: to in SHAPE[goal]),
    "Two shapes are done": (9, lambda path, to, goal: len(path) == 8 and to in SYSTEM[goal]),
    "at once. But": (10, lambda path, to, goal: path == [MIDDLE[goal]] and to in SYSTEM[goal]),
    "too soon": (10, lambda path, to, goal: {*allowed_moves(path, goal)} <= SHAPE[goal] - {to}),
    "just before it": (10, lambda path, to, goal: to == MIDDLE[goal]),
    "comes next": (10, lambda path, to, goal: to in SYSTEM[goal] - SHAPE[goal]),
}


def tours(pairs):
    random = Random(1)
    for start, goal in pairs:
        path = [start]
        while allowed := allowed_moves(path, goal):
            path.append(random.choice(allowed))
        yield path, goal


def claims_made(path, goal):
    """Check what is said of every wrong jump from the end of a path."""
    now, allowed = follow(tuple(path), goal)[0], allowed_moves(path, goal)
    for to in sorted(set(referee.NEIGHBOURS[path[-1]]) - {*path, *allowed}):
        rule = broken_rule([*path, to], goal)
        words = why_slip(now, to, rule)
        fact, needed, quoted = re.fullmatch(r"(.*) From .* only (.*?)\. (Rule .*)", words).groups()
        assert re.findall("[a-h][1-8]", needed) == allowed and quoted == rule.quoted()
        assert rule in card_for(path[0], goal)
        yield true_claim(fact, rule.number, path, to, goal)
        if later := re.search(r"ends on (..), where rule (\d+) .*? to (..)\. (.*)", fact):
            last, number, onward, fact = later.groups()
            yield true_claim(fact, int(number), round_to(last, [*path, to]), onward, goal)


def true_claim(fact, number, path, to, goal):
    (claim,) = (words for words, (rule, _) in CLAIMS.items() if words in fact and rule == number)
    assert CLAIMS[claim][1](path, to, goal), fact
    return claim


def round_to(last, path):
    while path[-1] != last:
        (ahead,) = SHAPE[last].intersection(referee.NEIGHBOURS[path[-1]]) - {*path}
        path = [*path, ahead]
    return path


@pytest.mark.parametrize("step", [29, pytest.param(1, marks=pytest.mark.slow)])
def test_every_wrong_jump_is_told_a_true_fact_of_its_rule_and_what_was_needed(step):
    made = set()
    rare = [("a3", None), ("a1", "b3"), ("a2", "b4"), ("c3", "a4")]
    for tour, goal in tours([*rare, *sorted(referee.PAIRS)[::step]]):
        for length in range(1, 64):
            made.update(claims_made(tour[:length], goal))
    assert made == set(CLAIMS)


@pytest.mark.parametrize("seed", range(8))
def test_each_jump_from_a_false_door_is_told_its_rule(seed):
    for question in PickDoor(seed=seed).questions:
        path, goal = question.path, question.goal
        now, bridge = follow(tuple(path), goal)[0], path[-2]
        rings = {MIDDLE[square] for square in SYSTEM[now.here] if is_beside(square, now.here)}
        (false,) = (ring for ring in rings if not onward_jumps(at_door(now, ring)))
        words = why_no_door(now, false)
        for to in now.free & SYSTEM[goal] & set(referee.NEIGHBOURS[false]):
            assert f"rule {7 if is_beside(to, goal) else 4}, {to} enters" in words
        if "where the bridge was" in words:
            assert f"{quadrant(bridge)} quadrant, where the bridge was, on {bridge}" in words
        if faces := re.search("the goal faces the (.*?)[.]", words):
            assert bridge == MIDDLE[goal] and f"no jump to the {faces[1]} quadrant" in words


def rule_named(path, goal):
    return int(re.search(r"Rule (\d+)", Coach(goal).advise(path).reason)[1])


def test_the_coach_names_the_rule_of_each_moment_to_think():
    for tour, goal in tours(sorted(referee.PAIRS)[::29]):
        card = card_for(tour[0], goal).numbers
        changes = [n for n in range(1, 64) if tour[n] not in SYSTEM[tour[n - 1]]]
        *_, onto_bridge, second_last, last = changes
        assert rule_named(tour[:second_last], goal) == 5
        assert rule_named(tour[:last], goal) in (4, 7)
        if 6 in card:
            assert rule_named(tour[:onto_bridge], goal) == 6
        if 8 in card:
            assert rule_named(tour[: second_last + 1], goal) == 8
        assert all(rule_named(tour[:length], goal) in card for length in range(1, 64))


def test_the_coach_of_a_basic_tour_uses_no_words_that_are_taught_later():
    for tour, _ in tours([("a1", None), ("d4", None), ("g6", None)]):
        said = " ".join(Coach().advise(tour[:length]).reason for length in range(1, 64))
        assert not re.search("middle|outer|side square|card", said)
