"""Exercises of lesson 09: recursion and backtracking."""

from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.exercises.cases import Cases, first_gap, judge_jumps, squares_of_board
from chesslessons.knight import knight_moves

NOTEBOOK = "09_computer_search.ipynb"
TITLE = "Computer search"
NEEDS = ("05b",)

TRACE_RECURSION = TraceExercise(
    id="trace-recursion",
    code="""\
def triangle(rows):
    if rows == 0:
        return 0
    return rows + triangle(rows - 1)


triangle(3)""",
    watch=("rows",),
    rows="call",
    filled=0,
    hints=(
        "The first call has 3 rows, and each call makes one with a row less.",
        "The last call is the base case. You know at once what it returns.",
        "Each other call returns its own `rows`, plus what the call below it returns.",
    ),
    reminders={
        "returns": "Begin at the bottom. A call adds its `rows` to what the call below it returns."
    },
)

READ_RECURSION = ValueExercise(
    id="read-recursion",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = 8",
    hints=(
        "Begin at the bottom. What is `grains(1)`?",
        "`grains(2)` is twice `grains(1)`.",
        "Go on in the same way to `grains(3)`, and then to `grains(4)`.",
    ),
    mistakes=(
        Mistake("one-doubling-more", "One doubling too many: `grains(1)` is 1.", "prediction = 16"),
        Mistake(
            "no-recursion", "That is `2 * 3`. The function needs `2 * grains(3)`.", "prediction = 6"
        ),
    ),
)


GIVEN = """\
from chesslessons import knight_moves
def free_moves(path, size):
    return [end for end in knight_moves(path[-1], size, size) if end not in path]"""

COUNT_ROUTES = FunctionExercise(
    id="count-routes",
    name="count_routes",
    cases=lambda: [(square, jumps) for jumps in (1, 0, 2, 3) for square in SQUARES],
    given=GIVEN,
    starter="""\
def count_routes(square, jumps):
    if jumps == 0:
        return 1
    total = 0
    for end in knight_moves(square):
        total += count_routes(end, jumps)
    return total""",
    solution="""\
def count_routes(square, jumps):
    if jumps == 0:
        return 1
    total = 0
    for end in knight_moves(square):
        total += count_routes(end, jumps - 1)
    return total""",
    other_solutions=(
        """\
def count_routes(square, jumps):
    if jumps == 0:
        return 1
    return sum(count_routes(end, jumps - 1) for end in knight_moves(square))""",
    ),
    hints=(
        "The base case is there. Does the function ever reach it?",
        "Each call must pass on a smaller problem.",
        "The knight has jumped to `end`. How many jumps are left to make?",
    ),
)

SHORTCUTS = ("search_tour", "basic_tour", "challenge_tour")


def is_path(path: list[str], size: int) -> bool:
    """Say whether a knight can walk this path, on this board, without repeating a square."""
    if not path or len(set(path)) != len(path):
        return False
    return set(path) <= squares_of_board(size) and first_gap(path, size) is None


def free_moves(path: list[str], size: int) -> list[str]:
    return [end for end in knight_moves(path[-1], size, size) if end not in path]


def _can_finish(path: list[str], size: int) -> bool:
    onward = (_can_finish([*path, end], size) for end in free_moves(path, size))
    return len(path) == size * size or any(onward)


def judge_finish(arguments: tuple[Any, ...], tour: object) -> str | None:
    path, size = arguments
    if tour is None:
        if len(path) == size * size:
            return f"But this path is a whole tour already: it has {size} * {size} squares."
        return "But this path can be finished." if _can_finish(path, size) else None
    if not isinstance(tour, list) or not all(isinstance(square, str) for square in tour):
        return "The answer must be a list of squares, or None if there is no tour."
    if tour[: len(path)] != path:
        return "The tour must begin with the path that was given."
    board = squares_of_board(size)
    if outside := [square for square in tour if square not in board]:
        return f"{outside[0]} is not on a board of {size} by {size}. Does your code use size?"
    if len(tour) != size * size or len(set(tour)) != len(tour):
        return f"A tour here has {size * size} different squares. This list has {len(tour)} items."
    return judge_jumps(tour, size)


# It can be finished, but only by a jump that Warnsdorff's rule puts last, whatever the tie-break.
_AGAINST_THE_RULE = "a1 c2 e1 d3 e5 c4 b2 a4 c5 e4 d2 b1 a3 b5 d4 e2"

# It can be finished, but not by the two jumps that the rule puts first.
_THIRD_CHOICE = "a1 b3 d4 b5 a3 b1 d2 e4 c5 a4 b2 d1 e3"


def follow_rule(start: str, size: int, *, backwards: bool = False) -> list[str]:
    path = [start]
    while moves := sorted(free_moves(path, size), reverse=backwards):
        path.append(min(moves, key=lambda end: len(free_moves([*path, end], size))))
    return path


def small_searches() -> Cases:
    """Finished, nearly finished and lost paths, which any order of search decides quickly."""
    tours = [follow_rule(start, 5) for start in ("a1", "c3", "e1")]
    beginnings = [tour[:length] for length in range(25, 9, -1) for tour in tours]
    detours = [[*path, end] for path in beginnings for end in free_moves(path, 5)[:1]]
    whole_board = follow_rule("a1", 6)
    return [
        (["a1"], 3),
        *((path, 5) for path in beginnings + detours),
        (_AGAINST_THE_RULE.split(), 5),
        (whole_board[:-3], 6),
        (["a1"], 4),
        (_THIRD_CHOICE.split(), 5),
    ]


SOLVER = """\
def {name}(path, size):
    if len(path) == size * size:
        return path
    for end in {moves}(path, size):
        tour = {name}(path + [end], size)
        if tour is not None:
            return tour
    return None"""

BACKTRACK = FunctionExercise(
    id="backtrack",
    name="backtrack",
    cases=small_searches,
    judge=judge_finish,
    may_change_arguments=True,
    given=GIVEN,
    forbidden=SHORTCUTS,
    allowed=is_path,
    starter="""\
def backtrack(path, size):
    return ...""",
    solution=SOLVER.format(name="backtrack", moves="free_moves"),
    hints=(
        "The base case is a path that is a whole tour. How many squares does it have then?",
        "Loop over `free_moves(path, size)`, and call `backtrack` with a path one jump longer.",
        "If that call gives a tour, return it. Return `None` only when the loop has tried all.",
    ),
    mistakes=(
        Mistake(
            "never-backtracks",
            "You give up when the first jump fails. "
            "After a `None`, the loop must try the next jump.",
            "def backtrack(path, size):\n"
            "    if len(path) == size * size: return path\n"
            "    for end in free_moves(path, size): return backtrack(path + [end], size)",
        ),
        Mistake(
            "tour-not-passed-up",
            "The tour is found by a deep call, but it is lost on the way back. "
            "Each call must return the tour that it receives.",
            "def backtrack(path, size): return path if len(path) == size * size else None",
        ),
        Mistake(
            "size-shrinks",
            "The board keeps its size in every call. It is the path that changes.",
            "def backtrack(path, size):\n"
            "    if len(path) == size * size: return path\n"
            "    for end in free_moves(path, size):\n"
            "        if tour := backtrack(path + [end], size - 1): return tour",
        ),
        Mistake(
            "path-is-shared",
            "`append` changes the one list that all the calls share, so a failed jump stays in "
            "it. Hand on a new list.",
            "def backtrack(path, size):\n"
            "    if len(path) == size * size: return path\n"
            "    for end in free_moves(path, size):\n"
            "        path.append(end)\n"
            "        if tour := backtrack(path, size): return tour",
        ),
    ),
)

WAYS_UP = FunctionExercise(
    id="ways-up",
    name="ways_up",
    extra=True,
    cases=lambda: [(stairs,) for stairs in range(1, 16)],
    allowed=lambda stairs: 1 <= stairs <= 20,
    starter="""\
def ways_up(stairs):
    return ...""",
    solution="""\
def ways_up(stairs):
    if stairs <= 2:
        return stairs
    return ways_up(stairs - 1) + ways_up(stairs - 2)""",
    hints=(
        "Your first move takes one stair or two. How many stairs are left in each case?",
        "Add up the ways for those two smaller staircases.",
        "A step of two can pass over a base case, so you need two: for 1 stair, and for 2.",
    ),
    mistakes=(
        Mistake(
            "one-base-case",
            "A move of two stairs steps over your base case: from 2 to 0, and on from there. "
            "You need a second one.",
            "def ways_up(stairs):\n"
            "    if stairs == 1:\n"
            "        return 1\n"
            "    return ways_up(stairs - 1) + ways_up(stairs - 2)",
        ),
    ),
)
