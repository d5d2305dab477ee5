"""The proof: whatever a player chooses within the card's rules, the tour ends on the goal."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from chesslessons.tours import CARD, allowed_moves, basic_tour, broken_rule, card
from chesslessons.tours.coach import Coach
from chesslessons.tours.method import follow, rule_for
from chesslessons.tours.position import first_position
from tests.tours import referee

# From a1 up to the end of its system, and on through the left-hand square system.
FIRST = "a1 c2 d4 b3 a5 b7 d8 c6 e5 f7 h8 g6 h4 g2 e1 f3"
SECOND = f"{FIRST} g1 h3 f4 e2 c1 a2 b4 d3 c5 a6 b8 d7 f8"
THIRD = f"{SECOND} h7 g5 e6 g7 h5 f6 e8 c7 a8 b6 d5 c3 a4 b2 d1 f2 h1 g3 e4"


def deciding_rule(path, end):
    """The rule that the coach gives as the reason for a path's last jump."""
    return rule_for(follow(tuple(path[:-1]), end)[0], path[-1])


def count_tours(pairs):
    """Follow every choice, and count each pair's tours. Getting stuck raises an error."""
    known = {}

    def tours(path, now, end):
        if now not in known:
            if len(path) == 64:
                referee.assert_card(path, end)
                return 1
            moves = allowed_moves(path, end)
            assert moves, f"stuck on the way to {end}: {' '.join(path)}"
            assert all(referee.is_jump(path[-1], to) and to not in path for to in moves)
            known[now] = sum(tours([*path, to], now.after(to), end) for to in moves)
        return known[now]

    # The rules see nothing but the position, so paths that meet in one share their future.
    return [tours([start], first_position(start, end), end) for start, end in pairs]


def test_every_choice_finishes_from_every_start():
    counts = count_tours((start, None) for start in referee.SQUARES)
    assert (sum(counts), min(counts), max(counts)) == (43_008, 384, 896)


def test_every_choice_finishes_for_some_pairs_of_each_sort():
    pairs = Random(1).sample(referee.PAIRS, 2048)
    # A pair's sort is its case, and the places of its two squares in their shapes.
    sorts = {(first_position(*p).parts, *map(referee.place_of, p)): p for p in pairs}
    assert all(count_tours(sorts.values()))


@pytest.mark.slow
@pytest.mark.parametrize("column", "abcdefgh")
def test_every_choice_finishes_for_every_pair(column):
    counts = count_tours(pair for pair in referee.PAIRS if pair[1][0] == column)
    assert len(counts) == 2048 // 8
    assert all(counts)


@pytest.mark.parametrize("dropped", [None, *CARD], ids=lambda rule: rule and rule.name)
def test_some_tour_fails_exactly_when_a_rule_is_dropped(dropped, monkeypatch):
    rules = [r._replace(allows=lambda now, to: True) if r is dropped else r for r in CARD]
    monkeypatch.setattr(card, "CARD", rules)

    @cache
    def always_finishes(now):
        moves = [to for to in now.jumps() if not card.forbidding(now, to)]
        if not moves:
            return not now.free and now.here == now.goal
        return all(always_finishes(now.after(to)) for to in moves)

    pairs = [("a1", "c8"), ("a1", "h1"), ("d4", "f7"), ("a3", "c4")]
    assert all(always_finishes(first_position(*pair)) for pair in pairs) == (dropped is None)


@pytest.mark.parametrize(
    ("moves", "end", "wrong", "number", "right"),
    [
        ("a1 c2", None, "e1", 1, "d4"),
        ("a3 b1 d2 c4 d6", None, "c8", 2, "b5"),
        (FIRST, "c8", "d2", 3, "g1"),
        (THIRD, "c8", "d6", 4, "d2"),
        (f"{SECOND} h7 g5 e6", "c8", "c7", 5, "g7"),
        ("d4 c2 a1 b3", "f7", "c1", 9, "a5"),
        ("a3", "c4", "c2", 10, "b1"),
    ],
)
def test_the_rule_against_one_jump_is_the_reason_for_the_other(moves, end, wrong, number, right):
    path = moves.split()
    assert right in allowed_moves(path, end)
    assert broken_rule([*path, right], end) is None
    assert broken_rule([*path, wrong], end).number == number
    assert deciding_rule([*path, right], end).number == number


def test_the_door_and_the_gap_are_given_as_reasons():
    path = f"{SECOND} e6 g5 h7 f6 g8".split()
    assert allowed_moves(path, "h1") == ["h6"]
    assert deciding_rule([*path, "h6"], "h1").name == "Door"
    assert broken_rule([*path[:-1], "e4"], "h1").name == "Bridge"
    assert "e3 is a door, so go away from it" in Coach("h1").advise(path).reason
    assert "rule 8 (Door) forbids" in Coach("h1").advise([*path, "e7"]).slip.reason
    path += ["h6", "f5", "e7", "c8", "a7", "b5", "d6", "c4", "a3", "b1", "d2", "f1", "h2", "g4"]
    assert deciding_rule([*path, "e3", "d1"], "h1").name == "Gap"


def test_a_jump_is_allowed_exactly_when_it_breaks_no_rule():
    random, seen = Random(2), Counter()
    for start, end in random.sample(referee.PAIRS, 40):
        path = [start]
        while moves := allowed_moves(path, end):
            for to in set(referee.NEIGHBOURS[path[-1]]) - set(path):
                rule = broken_rule([*path, to], end)
                assert (rule is None) == (to in moves)
                seen[rule and rule.number] += 1
            path.append(random.choice(moves))
        referee.assert_card(path, end)
    assert set(seen) >= {None, 1, 2, 3, 4, 5, 6, 9}


def test_nothing_is_allowed_after_the_end_or_after_a_broken_rule():
    assert allowed_moves(basic_tour("a1")) == []
    assert allowed_moves(["a1", "c2", "e1"]) == []
    assert broken_rule(["a1", "c2", "e1", "g2"]) is CARD[0]


def test_names_are_tidied_and_sorted():
    assert allowed_moves((" D4",)) == ["b3", "c2"]
    assert allowed_moves(["d4"], end="B3") == ["b5", "e2", "e6", "f5"]


@pytest.mark.parametrize("ask", [allowed_moves, broken_rule])
@pytest.mark.parametrize(
    ("path", "end", "message"),
    [
        *[(bad, None, "as a list") for bad in ([], "a1", None, 7, {"a1", "b3"})],
        (["a1", "z9"], None, "is not a square"),
        (["a1"], "", "is not a square"),
        (["a1", "b2"], None, "cannot jump from a1 to b2"),
        (["a1", "b3", "a1"], None, "a1 is in the path twice"),
        (["a1"], "h8", "both are dark"),
    ],
)
def test_bad_input_gets_a_short_message(ask, path, end, message):
    with pytest.raises(ValueError, match=message):
        ask(path, end)
