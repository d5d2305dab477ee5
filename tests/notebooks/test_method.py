"""What lessons 04 to 06c say and show about the method is true, and is what the card says."""

import re
from itertools import pairwise

import pytest

from chesslessons.drawing.method import CHOICES
from chesslessons.tours import CARD, allowed_moves
from tests.notebooks.lessons import NOTEBOOKS, lesson_of, number, prose, read
from tests.tours.referee import NEIGHBOURS, PAIRS, SQUARES, shape_of, system_of, xy

LESSONS = {number(path): read(path) for path in NOTEBOOKS if lesson_of(path).road}
TEXT = "\n".join(map(prose, LESSONS.values()))
# Where the knight began, in the tour from which each picture shows a stretch.
STARTS = {"finish-first": "c2", "opening": "d4", "short-opening": "a3"}


def on_grid(square):
    return tuple(at // 2 for at in xy(square))


def quadrant_of(square):
    return tuple(at // 4 for at in xy(square))


def place_of(square):
    return ("outer", "side", "middle")[sum(at in (1, 2) for at in on_grid(square))]


def is_one_step(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def within(square):
    return {to for to in NEIGHBOURS[square] if system_of(to) == system_of(square)}


def test_every_system_unfolds_into_a_grid():
    for square in SQUARES:
        others = (other for other in SQUARES if system_of(other) == system_of(square))
        assert within(square) == {to for to in others if is_one_step(on_grid(to), on_grid(square))}


def test_the_jumps_of_middle_outer_and_side_squares():
    for square in SQUARES:
        onward = [place_of(to) for to in within(square) if shape_of(to) != shape_of(square)]
        assert onward == {"outer": [], "side": ["side"], "middle": ["middle"] * 2}[place_of(square)]
        out = set(NEIGHBOURS[square]) - within(square)
        if place_of(square) != "middle":
            continue
        assert len(out) == 4
        for name in set(map(system_of, out)):
            assert is_one_step(*(quadrant_of(to) for to in out if system_of(to) == name))


def test_the_table_of_short_openings():
    found = set()
    for start, goal in (pair for pair in PAIRS if shape_of(pair[0]) == shape_of(pair[1])):
        path = [start]
        while (to := allowed_moves(path, goal)[0]) in within(path[-1]):
            path.append(to)
        found.add((place_of(start), place_of(goal), " ".join(map(place_of, path))))
    assert found == {
        ("side", "middle", "side outer side"),
        ("side", "outer", "side"),
        ("outer", "side", "outer side"),
        ("middle", "side", "middle"),
    }


@pytest.mark.parametrize("rule", CARD, ids=lambda rule: rule.name)
def test_each_rule_is_taught_in_the_words_of_the_card(rule):
    assert f"**Rule {rule.number}, {rule.name}.** {rule.text}" in TEXT


def has_stretch(path, stretch, choice, dead):
    """Say whether some tour by the card begins with this path, and later takes that stretch."""
    goal = choice.goal or None
    if path[-1] == stretch[0] and (not choice.used or choice.used in path):
        # A picture begins where the knight enters a system, or leaves one.
        is_at_a_change = len(path) == 1 or len(set(map(system_of, [path[-2], *stretch[:2]]))) > 1
        steps = range(1, len(stretch))
        return is_at_a_change and all(
            stretch[n] in allowed_moves(path + stretch[1:n], goal) for n in steps
        )
    if path[-1] in stretch or (here := (path[-1], frozenset(path))) in dead:
        return False
    dead.add(here)
    return any(has_stretch([*path, to], stretch, choice, dead) for to in allowed_moves(path, goal))


@pytest.mark.parametrize("name", CHOICES)
def test_the_card_allows_the_right_way_of_each_picture_and_not_the_wrong_way(name):
    choice, start = CHOICES[name], [STARTS.get(name, "a1")]
    assert f'illustration("{name}")' in str(
        [cell.source for n in LESSONS.values() for cell in n.cells]
    )
    for way in (choice.wrong, choice.right):
        stretch = way.path.split()
        assert all(end in NEIGHBOURS[here] for here, end in pairwise(stretch))
        assert has_stretch(start, stretch, choice, set()) == (way is choice.right)


def test_the_pairs_that_a_lesson_suggests_are_of_the_case_that_it_teaches():
    def case(start, goal):
        one, other = system_of(start), system_of(goal)
        return 1 if one[1] != other[1] else 2 if one != other else 3

    for wanted in (1, 2, 3):
        section = TEXT.partition(f"## Play case {wanted}")[2].partition("\n## ")[0]
        pairs = re.findall(r'`"(..)"` (?:and|to) `"(..)"`', section)
        assert pairs and all(pair in PAIRS and case(*pair) == wanted for pair in pairs)
