import re
from collections import Counter
from itertools import takewhile
from random import Random

import pytest

from chesslessons.tours import (
    CARD,
    allowed_moves,
    basic_tour,
    broken_rule,
    challenge_tour,
)
from chesslessons.tours import coach as coaching
from chesslessons.tours.coach import Coach
from chesslessons.tours.traps import find_trap
from tests.tours import referee
from tests.tours.referee import NEIGHBOURS, shape_of, system_of
from tests.tours.test_card import deciding_rule


def free_jumps(path):
    return [to for to in NEIGHBOURS[path[-1]] if to not in path]


def follow(coach, path, listen=True):
    """Take the advice to the end, and test each reason against what then happens."""
    path, said = list(path), []
    while (advice := coach.advise(path)).move:
        assert advice.finishable
        said.append((len(path), advice))
        path.append(advice.move)
    referee.assert_tour(path)
    assert coach.end in (None, path[-1])
    for length, advice in said if listen else ():
        assert_true_reason(path[:length], advice, None if advice.slip else path[length:])
        if not advice.slip:
            assert advice.move in allowed_moves(path[:length], coach.end)
            assert advice.reason.endswith(deciding_rule(path[: length + 1], coach.end).text)
    return path


def assert_true_reason(path, advice, later):
    here, to, reason = path[-1], advice.move, advice.reason
    assert to in reason
    assert "None" not in reason
    if way := re.search(r"(anti)?clockwise, to", reason):
        assert shape_of(here) == shape_of(to)
        assert referee.is_clockwise(here, to) == (not way[1])
    for words, group in (("This shape is finished", shape_of), ("system is finished", system_of)):
        if words in reason:
            assert sum(group(square) == group(here) for square in path) == (
                4 if group is shape_of else 16
            )
    if named := re.search(r"to \w\d, in the ([a-z -]+) system", reason):
        assert referee.SYSTEM_NAMES[system_of(to)] == named[1]
    if named := re.search(r"(\w+) square of the ([a-z -]+) in the ([a-z ]+) quadrant", reason):
        name, quadrant = shape_of(to)
        assert named.groups() == (referee.place_of(to), referee.SYSTEM_NAMES[name], quadrant)
    if named := re.search(r"same system, in the ([a-z ]+) quadrant", reason):
        assert (system_of(here), named[1]) == shape_of(to)
    if stuck := re.search(r"other way ends on (\w\d), which has no onward jump", reason):
        free = [s for s in referee.SQUARES if s not in path and shape_of(s) != shape_of(here)]
        wanted = [s for s in free if system_of(s) == system_of(here)] or free
        assert not set(wanted) & set(NEIGHBOURS[stuck[1]])
    if later and (door := re.search(r"The door is (\w\d)", reason)):
        assert shape_of(door[1]) == shape_of(later[14])
        assert referee.place_of(door[1]) == "middle"
    if "the only free jump" in reason:
        assert free_jumps(path) == [to]
    if "No other choice has fewer" in reason:
        onward = {choice: len(free_jumps([*path, choice])) for choice in free_jumps(path)}
        assert onward[to] == min(onward.values())
    if later and (ending := re.search(r"that ends on (\w\d), (which can jump)?", reason)):
        leg = list(takewhile(lambda square: shape_of(square) == shape_of(here), later))
        assert leg[-1] == ending[1]
        assert bool(ending[2]) == (len(later) > len(leg))


def test_the_advice_finishes_by_the_method_from_every_start():
    for start in referee.SQUARES:
        path = follow(Coach(), [start])
        referee.assert_method(path)
        assert path == list(basic_tour(start))


@pytest.mark.parametrize("step", [19, pytest.param(1, marks=pytest.mark.slow)])
def test_the_advice_finishes_by_the_card_for_every_pair(step):
    for number, (start, end) in enumerate(referee.PAIRS[::step]):
        referee.assert_card(follow(Coach(end), [start], listen=number % 7 == 0), end)


@pytest.mark.parametrize("games", [18, pytest.param(60, marks=pytest.mark.slow)])
def test_the_advice_still_finishes_after_the_learner_goes_their_own_way(games):
    random, seen = Random(2), Counter()
    for game in range(games):
        start, end = random.choice(referee.PAIRS)
        coach, path = Coach(end if game % 2 else None), [start]
        for _ in range(random.randrange(2, 50)):
            own_way = [*path, random.choice(free_jumps(path))]
            strays = random.random() < (0.9 if game % 3 == 0 else 0.1)
            finishable = strays and coach.advise(own_way).finishable
            path = own_way if finishable else [*path, coach.advise(path).move]
        slipped = coach.advise(path).slip is not None
        assert slipped == bool(broken_rule(path, coach.end))
        tour = follow(coach, path)
        seen[slipped] += 1
        if not slipped:
            referee.assert_card(tour, coach.end)
    assert min(seen[True], seen[False]) > games / 6


def test_after_one_slip_the_advice_goes_back_to_whole_shapes():
    tour = follow(Coach(), ["a3", "b1", "d2", "c4", "d6", "c8"])
    assert all(len(set(map(shape_of, tour[at : at + 4]))) == 1 for at in range(0, 64, 4))


def late_positions(count):
    """Paths that follow a real tour for a long way, and then wander."""
    random = Random(3)
    for game in range(count):
        start, end = random.choice(referee.PAIRS)
        path = challenge_tour(start, end)[: random.randrange(44, 54)]
        for _ in range(random.randrange(1, 7)):
            path += random.sample(free_jumps(path), min(1, len(free_jumps(path))))
        yield path, end if game % 2 else None


def test_the_verdict_and_the_losing_move_agree_with_brute_force():
    seen = Counter()
    for path, end in late_positions(300):
        advice = Coach(end).advise(path)
        assert advice.finishable == referee.can_finish(path, end)
        seen[advice.finishable] += 1
        if loss := advice.loss:
            assert not referee.can_finish(path[: loss.number], end)
            assert referee.can_finish(path[: loss.back_to], end)
            assert loss.back_to == loss.number - 1
        else:
            assert find_trap(path, end) is None
    assert min(seen[True], seen[False]) > 50


def test_no_stage_of_a_real_tour_is_called_lost():
    random = Random(4)
    for _ in range(12):
        # Turning a tour's tail round, again and again, makes tours that keep to no method.
        tour = list(basic_tour(random.choice(referee.SQUARES)))
        for _ in range(300):
            cut = tour.index(random.choice(NEIGHBOURS[tour[-1]])) + 1
            tour[cut:] = reversed(tour[cut:])
        for end in (None, tour[-1]):
            coach = Coach(end)
            for length in range(1, 65, 3):
                assert coach.advise(tour[:length]).finishable is not False
                assert find_trap(tour[:length], end) is None


@pytest.mark.parametrize(
    ("moves", "end", "reason", "squares"),
    [
        ("c1 b3 d4 c2 e3", None, "a1 is cut off", ("a1",)),
        ("c2 d4 b3 a1", None, "no free square to jump to from a1", ()),
        ("c2 d4 f5 g3 e4", None, "a1 and h1 are dead ends", ("a1", "h1")),
        ("d4 b3 c5", None, "a1 is a dead end.*must end on a light square", ("a1",)),
        ("b3 c5", "h8", "a1 is a dead end.*must end on h8", ("a1",)),
        ("a1 b3", "b3", "b3 must be the last square", ("b3",)),
        ("b3 d4 c2", None, "a1 has no free neighbour", ("a1",)),
    ],
)
def test_a_trap_is_named(moves, end, reason, squares):
    trap = find_trap(moves.split(), end)
    assert re.search(reason, trap.reason)
    assert trap.squares == squares


@pytest.mark.parametrize(
    ("moves", "end", "number", "rule", "reason"),
    [
        ("a3 b1 d2 c4 d6 c8 a7", None, 6, 2, "ends on b5, which has no onward jump"),
        ("a1 c2 e1", None, 3, 1, "still had b3 and d4"),
        ("a1 c2 d4 b3 c5", None, 5, 1, "right-hand diamond system was not finished"),
        ("a1 b3", "b3", 2, 3, "b3 is the goal"),
        ("d4 c6", "f7", 2, 1, "still had a1, b3 and c2"),
        ("a3 c2", "c4", 2, 10, "c2 leaves the start's shape too soon"),
        ("a1 c2", "c6", 2, 2, "ends on b3, where rule 9 (Opening) forbids the jump to a5"),
    ],
)
def test_the_first_slip_is_named_with_its_rule(moves, end, number, rule, reason):
    slip = Coach(end).advise(moves.split()).slip
    assert (slip.number, slip.back_to) == (number, number - 1)
    assert reason in slip.reason
    assert slip.reason.endswith(f"Rule {rule} ({CARD[rule - 1].name}): {CARD[rule - 1].text}")


def test_leaving_the_method_is_not_losing():
    advice = Coach().advise(["a1", "c2", "e1"])
    assert advice.slip and advice.finishable and not advice.loss


def test_a_coach_that_runs_out_of_effort_says_it_cannot_tell(monkeypatch):
    monkeypatch.setattr(coaching, "EFFORT", 5)
    coach = Coach()
    advice = coach.advise(["a1", "c2", "e1"])
    assert (advice.finishable, advice.loss) == (None, None)
    assert advice.move in NEIGHBOURS["e1"]
    assert "guess" in advice.reason

    loss = coach.advise(["a1", "c2", "e1", "d3", "f2", "e4", "g3", "f5"]).loss
    assert loss.back_to == 2 < loss.number - 1
