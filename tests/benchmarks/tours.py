"""How fast tours are found.

Times are CPU time. The challenges are all 2,048 pairs, plans included, beside general backtracking
on the same pairs. Each board size is the best of three runs with empty caches, beside Warnsdorff's
rule, which looks at each square's neighbours once and so is linear (but may get stuck). The coach
is asked about every position of seeded random walks, up to the first that is lost.
"""

from contextlib import suppress
from random import Random
from time import process_time

from chesslessons.board import SQUARES, square_colour
from chesslessons.knight import JUMPS, knight_moves
from chesslessons.tours import challenge_tour, search, search_tour
from chesslessons.tours.bits import BIT, BOARD
from chesslessons.tours.coach import EFFORT, Coach
from chesslessons.tours.routes import OutOfEffort, find_route
from tests.benchmarks.row import Row

PAIRS = [(a, b) for a in SQUARES for b in SQUARES if square_colour(a) != square_colour(b)]


def seconds(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began


def challenges():
    def backtrack():
        for start, end in PAIRS:
            with suppress(OutOfEffort):
                find_route(BIT[start], BOARD - BIT[start], BIT[end], EFFORT)

    ours = seconds(lambda: [challenge_tour(*pair) for pair in PAIRS])
    baseline = f"{seconds(backtrack):.1f} s by general backtracking"
    return Row("All 2,048 challenges", f"{ours:.1f} s", baseline, "under 5 s", ours < 5)


def warnsdorff(side):
    free = {(x, y) for x in range(side) for y in range(side)} - {(0, 0)}

    def onward(square):
        return free.intersection((square[0] + x, square[1] + y) for x, y in JUMPS)

    here = (0, 0)
    while choices := onward(here):
        here = min(choices, key=lambda to: len(onward(to)))
        free.remove(here)
    return side * side - len(free)


def growth():
    def afresh(side):
        search._cross_block.cache_clear()
        search_tour(side, side)

    sides = (50, 100, 200, 400)
    each = [1e6 * min(seconds(afresh, side) for _ in range(3)) / side**2 for side in sides]
    began = process_time()
    visited = warnsdorff(100)
    greedy = 1e6 * (process_time() - began) / visited
    return Row(
        "Open tour, time for each square at 50², 100², 200² and 400²",
        ", ".join(f"{micro:.1f}" for micro in each) + " µs",
        f"{greedy:.1f} µs by Warnsdorff's rule at 100²",
        "at most 2 times as much at 400² as at 100²",
        each[-1] <= 2 * each[1],
    )


def verdicts():
    random, times, undecided = Random(1), [], 0
    for walk in range(400):
        start, end = random.choice(PAIRS)
        coach, path = Coach(end if walk % 2 else None), [start]
        while len(path) < 64:
            began = process_time()
            finishable = coach.advise(path).finishable
            times.append(process_time() - began)
            undecided += finishable is None
            if finishable is False:
                break
            path.append(random.choice([to for to in knight_moves(path[-1]) if to not in path]))
    decided = 1 - undecided / len(times)
    slow = 1000 * sorted(times)[len(times) * 99 // 100]
    return Row(
        f"Coach on {len(times):,} positions of random play",
        f"{decided:.1%} decided; 99% within {slow:.0f} ms",
        "none",
        "at least 99% decided",
        decided >= 0.99,
    )


def measure() -> list[Row]:
    return [challenges(), growth(), verdicts()]
