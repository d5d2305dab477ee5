"""The drills on the card, played from what their boards show."""

import re
from copy import deepcopy
from random import Random

import pytest

from chesslessons.tours import allowed_moves, broken_rule
from chesslessons.tours.systems import quadrant
from chesslessons.tours.traps import listed
from chesslessons.widgets.drill import DRILLS
from tests.tours import referee
from tests.widgets.test_drills import words

# For each question of a round: the rules that it is about, and how many jumps it may take.
PLAYED = {
    "which-way": [({2}, [1])] * 5,
    "last-system": [({2, 3}, [15])] * 5,
    "pick-entry": [({4}, [4]), ({5}, [4])] * 3,
    "pick-bridge": [({6}, [5])] * 5,
    "pick-opening": [({9}, [8]), ({10}, [1, 2, 3])] * 3,
}


def rules_named(drill):
    return set(map(int, re.findall(r"[Rr]ule (\d+)", words(drill))))


def shown(drill):
    scene = drill.scene()
    return list(scene.path), next(iter(scene.flags), None)


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.parametrize("seed", range(4))
def test_allowed_jumps_are_right_and_every_other_is_told_its_rule(name, seed):
    drill, random = DRILLS[name][0](seed=seed), Random(seed)
    for number, (rules, lengths) in enumerate(PLAYED[name][:5]):
        met, jumps = set(), 0
        while drill.done == number:
            (path, goal), scene = shown(drill), drill.scene()
            allowed = allowed_moves(path, goal)
            assert not (scene.highlight or scene.arrows or scene.dots)
            assert not scene.rings or set(scene.rings) > set(allowed)
            for to in set(referee.NEIGHBOURS[path[-1]]) - {*path, *allowed}:
                rule, clumsy = broken_rule([*path, to], goal), deepcopy(drill)
                clumsy.click(to)
                assert rule.quoted() in words(clumsy) and clumsy.missed
                assert f"the rules allow only {listed(allowed)}." in words(clumsy)
                assert rules_named(clumsy) <= set(drill.card().numbers)
                assert (shown(clumsy)[0], clumsy.scene().crosses) == (path, [to])
                met.add(rule.number)
            drill.click(to := random.choice(allowed))
            jumps += 1
        assert met & rules and jumps in lengths
        assert shown(drill) == ([*path, to], goal) and f"{to} keeps to the rules" in words(drill)
        assert rules_named(drill) <= set(drill.card().numbers)
        drill.go_on()
        assert drill.over or "Yes" not in words(drill)
    assert "5 of 5 right first time" in words(drill)


@pytest.mark.parametrize("seed", range(4))
def test_the_door_is_in_the_shape_that_the_card_keeps_for_last(seed):
    drill = DRILLS["pick-door"][0](seed=seed)
    for number in range(5):
        (path, goal), rings = shown(drill), drill.scene().rings
        while len(path) < 49:
            path.append(allowed_moves(path, goal)[-1])
        (door,), (other,) = set(rings) & set(path[-4:]), set(rings) - set(path[-4:])
        drill.click(other)
        assert "Rule 8 (Door)" in words(drill) and f"The door is {door}." in words(drill)
        entry = allowed_moves(path, goal)[0]
        assert quadrant(entry) in re.search("no jump to (.*?),", words(drill))[1]
        drill.click(door)
        assert drill.scene().rings == [door] and f"{door} is the door" in words(drill)
        assert drill.done == number + 1
        drill.go_on()


def test_a_click_that_is_no_jump_is_no_miss_and_a_missed_position_comes_back():
    drill = DRILLS["which-way"][0](seed=1)
    first = drill.scene()
    drill.click(first.path[-1])
    assert "already on" in words(drill) and not drill.missed
    drill.click(*set(first.rings) - set(allowed_moves(first.path)))
    for _ in range(5):
        drill.click(*allowed_moves(drill.scene().path))
        drill.go_on()
    assert drill.scene() == first
