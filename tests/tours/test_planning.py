import re
from collections import Counter

import pytest

from chesslessons.tours import basic_tour, broken_rule, challenge_tour
from tests.tours import referee


@pytest.fixture(scope="module")
def challenges():
    return {pair: challenge_tour(*pair) for pair in referee.PAIRS}


def test_every_start_has_a_basic_tour_by_the_method():
    for start in referee.SQUARES:
        tour = basic_tour(start)
        assert tour[0] == start
        referee.assert_method(tour)


def test_every_pair_has_a_tour_by_its_recipe(challenges):
    assert len(challenges) == 2048
    for (start, end), tour in challenges.items():
        assert tour[0] == start
        referee.assert_method(tour, end)


def test_the_first_visit_is_as_short_as_it_can_be(challenges):
    first_stages = Counter(referee.stages(tour)[0][1] for tour in challenges.values())
    assert first_stages == {16: 1536, 1: 352, 2: 456 - 352, 3: 512 - 456}


def test_a_tour_keeps_to_the_card_unless_it_needs_the_shortest_opening(challenges):
    for (start, end), tour in list(challenges.items())[::7]:
        if referee.system_of(start) != referee.system_of(end):
            assert broken_rule(tour, end) is None


def test_a_plan_spells_out_its_tour_truly(challenges):
    for tour in [*map(basic_tour, referee.SQUARES), *challenges.values()]:
        followed = []
        for line in tour.plan.splitlines():
            assert len(line) <= 80
            if re.match(r"\d\. ", line):
                heading = line
            elif leg := re.fullmatch(r"   ([a-z ]+)(?:, (\w+))?: (.+)", line):
                squares = leg[3].split()
                assert {referee.quadrant_of(square) for square in squares} == {leg[1]}
                assert referee.SYSTEM_NAMES[referee.system_of(squares[0])] in heading
                if len(squares) > 1:
                    assert (leg[2] == "clockwise") == referee.is_clockwise(*squares[:2])
                followed += squares
        assert followed == list(tour)


def test_names_are_tidied():
    assert challenge_tour(" A1 ", "H1") == challenge_tour("a1", "h1")
    assert basic_tour("D4")[0] == "d4"


@pytest.mark.parametrize(
    ("start", "end", "advice"), [("a1", "h8", "light"), ("b1", "a2", "dark"), ("d4", "D4", "light")]
)
def test_one_colour_gets_the_parity_reason(start, end, advice):
    with pytest.raises(ValueError, match=f"63 jumps.*changes colour.*choose a {advice} square"):
        challenge_tour(start, end)


@pytest.mark.parametrize("bad", ["i1", "a9", "", None, 11])
def test_a_bad_square_is_refused(bad):
    for call in (lambda: basic_tour(bad), lambda: challenge_tour("a1", bad)):
        with pytest.raises(ValueError, match="is not a square"):
            call()
