"""The numbers that the lessons state, worked out apart from the library."""

from collections import Counter
from functools import cache
from itertools import permutations

import chess
import numpy as np
import pytest

from chesslessons import duel
from chesslessons.tours import challenge_tour
from tests.notebooks.lessons import NOTEBOOKS, number, prose, read
from tests.tours.referee import NEIGHBOURS, PAIRS, SQUARES, shape_of, stages, system_of, xy

SHAPES = {shape_of(one): [s for s in SQUARES if shape_of(s) == shape_of(one)] for one in SQUARES}


def lesson(wanted):
    return read(next(path for path in NOTEBOOKS if number(path) == wanted))


def says(wanted, words):
    return words in prose(lesson(wanted))


def test_jumps_and_links():
    jumps = Counter((system_of(a), system_of(b)) for a in SQUARES for b in NEIGHBOURS[a])
    assert says("03b", f"all {jumps.total()} jumps") and says("04d", f"{jumps.total() // 2} links")
    assert {count // 2 for (a, b), count in jumps.items() if a == b} == {24}
    assert {(a[1] != b[1], count) for (a, b), count in jumps.items() if a != b} == {(True, 18)}
    assert says("04d", "24 links lie inside each system, and 18 join")
    assert len({system_of(square) for square in NEIGHBOURS["d4"]}) == 3


def test_the_way_home_of_a_wandering_knight():
    """The average number of jumps from each square to home solves one equation for each square."""
    for home, words in (("a1", "is **{}** jumps"), ("d4", "once in every {}.")):
        chances = np.array(
            [
                [(b in NEIGHBOURS[a] and b != home) / len(NEIGHBOURS[a]) for b in SQUARES]
                for a in SQUARES
            ]
        )
        averages = np.linalg.solve(np.eye(64) - chances, np.ones(64))
        assert says("03d", words.format(round(averages[SQUARES.index(home)])))


def test_the_numbers_of_the_ratings():
    assert says("02c", f"about {10 / (1 + 10**0.5):.1f} points from ten games")
    assert says("02c", f"`10 ^ 3` is {10 ^ 3}")
    assert says("02c", f"`round(2.5)` is {round(2.5)} and `round(3.5)` is {round(3.5)}")


def test_the_match_of_two_knights():
    def can_win(history):
        return any(not can_win([*history, end]) for end in duel.legal_moves(history))

    def sure_move(history):
        moves = duel.legal_moves(history)
        return next((end for end in moves if not can_win([*history, end])), moves[0])

    games = duel.match(sure_move)
    assert says("11b", f"of the {len(games)} games") and says("11b", "from six starts")
    assert all(
        one.is_won or other.is_won for one, other in zip(games[::2], games[1::2], strict=True)
    )
    assert 2 * sum(game.is_won for game in duel.match(duel.our_move)) == len(games)


def test_the_famous_games_are_legal_and_end_in_mate():
    lines = NOTEBOOKS[0].with_name("games.txt").read_text(encoding="ascii").splitlines()
    assert len(lines) == 7 and says("07b", "seven famous games")
    for line in lines:
        board = chess.Board()
        for move in line.split(":")[1].split():
            assert board.san_and_push(board.parse_san(move)) == move
        assert board.is_checkmate()


@pytest.mark.slow
def test_the_tours_of_the_smallest_board():
    @cache
    def tours(here, free):
        return sum(tours(to, free - {to}) for to in free & set(NEIGHBOURS[here])) if free else 1

    board = frozenset(square for square in SQUARES if max(xy(square)) < 5)
    # A tour has 13 squares of the corners' colour, so it starts on one. The rest are mirror images.
    copies = {"a1": 4, "c1": 4, "b2": 4, "c3": 1}
    total = sum(count * tours(start, board - {start}) for start, count in copies.items())
    assert says("09b", f"5 by 5 has {total:,} tours")


def strict_moves(here, free):
    """Stay in the shape while it has a free square, and then in the system."""
    for same in (shape_of, system_of):
        if left := {square for square in free if same(square) == same(here)}:
            return left.intersection(NEIGHBOURS[here])
    return free.intersection(NEIGHBOURS[here])


@cache
def strict_tours(here, free):
    return sum(strict_tours(to, free - {to}) for to in strict_moves(here, free)) if free else 1


def test_the_count_of_tours_by_the_method():
    counts = [strict_tours(start, frozenset(SQUARES) - {start}) for start in SQUARES]
    assert says("05", f"at least {min(counts)} tours that follow the method")


def test_the_safe_rule_never_fails():
    @cache
    def goes_on(here, free):
        """Whether there is a way to end this shape that has an onward jump."""
        inside = [to for to in strict_moves(here, free) if shape_of(to) == shape_of(here)]
        if any(shape_of(square) == shape_of(here) for square in free):
            return any(goes_on(to, free - {to}) for to in inside)
        return not free or bool(strict_moves(here, free))

    @cache
    def always_finishes(here, free):
        moves = strict_moves(here, free)
        safe = [to for to in moves if shape_of(to) != shape_of(here) or goes_on(to, free - {to})]
        return not free or (bool(safe) and all(always_finishes(to, free - {to}) for to in safe))

    assert all(always_finishes(start, frozenset(SQUARES) - {start}) for start in SQUARES)


def test_the_rule_of_thumb_breaks_where_the_lesson_says():
    free = frozenset(SQUARES) - {"a3", "b1", "d2", "c4", "d6", "c8", "a7", "b5"}
    assert (strict_moves("b5", free), strict_moves("c8", free)) == (set(), {"e7"})


def test_the_cases_of_the_challenge():
    # tests/tours/test_planning.py shows this for every pair.
    assert says("06c", "one to three squares is in fact enough for *every* pair")
    assert sum(system_of(a)[1] != system_of(b)[1] for a, b in PAIRS) == len(PAIRS) / 2
    assert says("06", "Half of all pairs are in this case") and says("06", f"{len(PAIRS):,} pairs")
    assert [length for _, length in stages(challenge_tour("a1", "h1"))][:3] == [16, 16, 1]
    assert stages(challenge_tour("a1", "g6"))[0][1] == 2


def test_either_system_of_the_other_kind_may_be_b():
    def finishes(here, free, steps, end, dead):
        """`steps` has a system for each square to come."""
        if not free or (here, free) in dead:
            return not free
        dead.add((here, free))
        unfinished = steps[0] == system_of(here) and any(s in free for s in SHAPES[shape_of(here)])
        return any(
            finishes(to, free - {to}, steps[1:], end, dead)
            for to in NEIGHBOURS[here]
            if to in free and system_of(to) == steps[0] and (to == end) == (len(free) == 1)
            if not unfinished or shape_of(to) == shape_of(here)
        )

    # Turning and mirroring the board keeps the pattern, so an eighth of the starts will do.
    for start, end in PAIRS:
        a, last = system_of(start), system_of(end)
        if a[1] == last[1] and xy(start)[0] <= xy(start)[1] < 4:
            twin = {"L": "R", "R": "L"}[a[0]] + a[1]
            for b, b2 in permutations(["LS", "RS"] if a[1] == "D" else ["LD", "RD"]):
                plans = [[a] * 16 + [b] * 16 + [twin] + [b2] * 16 + [twin] * 15]
                if last == a:
                    middle = [b] * 16 + [twin] * 16 + [b2] * 16
                    plans = [[a] * few + middle + [a] * (16 - few) for few in (1, 2, 3)]
                free = frozenset(SQUARES) - {start}
                assert any(finishes(start, free, plan[1:], end, set()) for plan in plans), (
                    start,
                    end,
                    b,
                )


def test_how_often_warnsdorffs_rule_fails():
    directions = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
    ranks = np.array(list(permutations(range(8))))

    def failures(here, free, orders):
        """Follow the rule for many orders at once, parting them only where there is a tie."""
        onward = {
            to: len(free.intersection(NEIGHBOURS[to])) for to in NEIGHBOURS[here] if to in free
        }
        if not onward:
            return len(orders) if free else 0
        tied = [to for to in onward if onward[to] == min(onward.values())]
        if len(tied) == 1:
            return failures(tied[0], free - {tied[0]}, orders)
        steps = [directions.index(tuple(np.subtract(xy(to), xy(here)))) for to in tied]
        choice = orders[:, steps].argmin(axis=1)
        parts = [(to, orders[choice == index]) for index, to in enumerate(tied)]
        return sum(failures(to, free - {to}, part) for to, part in parts if len(part))

    # Turning or mirroring the board only shuffles the orders, so an eighth of the starts will do.
    starts = Counter(tuple(sorted(min(n, 7 - n) for n in xy(square))) for square in SQUARES)
    total = 0
    for (x, y), copies in starts.items():
        start = f"{'abcd'[x]}{y + 1}"
        total += copies * failures(start, frozenset(SQUARES) - {start}, ranks)
    assert says(
        "09b", f"on average they fail on about {round(total / len(ranks))} of the 64 starts"
    )
