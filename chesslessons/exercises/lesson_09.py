"""Exercises of lesson 09: recursion, backtracking and Warnsdorff's rule."""

from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise
from chesslessons.board import SQUARES, parse_square
from chesslessons.exercises.cases import Cases, first_gap, is_square, judge_jumps, squares_of_board
from chesslessons.knight import knight_moves

NOTEBOOK = "09_computer_search.ipynb"
TITLE = "Computer search"


GIVEN = """\
from chesslessons import knight_moves
def free_moves(path, size):
    return [end for end in knight_moves(path[-1], size, size) if end not in path]"""

SHORTCUTS = ("search_tour", "basic_tour", "challenge_tour")

# It can be finished, but only by a jump that Warnsdorff's rule puts last, whatever the tie-break.
_AGAINST_THE_RULE = "a1 c2 e1 d3 e5 c4 b2 a4 c5 e4 d2 b1 a3 b5 d4 e2"

# It can be finished, but not by the two jumps that the rule puts first.
_THIRD_CHOICE = "a1 b3 d4 b5 a3 b1 d2 e4 c5 a4 b2 d1 e3"

# Nor can this one by the first three. On a board of 5 by 5 there is no such path.
_FOURTH_CHOICE = "f1 e3 c4 a5 c6 b4 a6 c5 d3 e5 f3 e1 c2 a1 b3 c1 a2 c3"


def _free_moves(path: list[str], size: int) -> list[str]:
    return [end for end in knight_moves(path[-1], size, size) if end not in path]


def _follow_rule(start: str, size: int, *, backwards: bool = False) -> list[str]:
    path = [start]
    while moves := sorted(_free_moves(path, size), reverse=backwards):
        path.append(min(moves, key=lambda end: len(_free_moves([*path, end], size))))
    return path


def _is_path(path: list[str], size: int) -> bool:
    """Say whether a knight can walk this path, on this board, without repeating a square."""
    if not path or len(set(path)) != len(path):
        return False
    return set(path) <= squares_of_board(size) and first_gap(path, size) is None


def _can_finish(path: list[str], size: int) -> bool:
    onward = (_can_finish([*path, end], size) for end in _free_moves(path, size))
    return len(path) == size * size or any(onward)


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


def _judge_finish(arguments: tuple[Any, ...], tour: object) -> str | None:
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
        return f"A tour of this board has {size * size} squares, all different."
    return judge_jumps(tour, size)


def _small_searches() -> Cases:
    """Finished, nearly finished and lost paths, which any order of search decides quickly."""
    tours = [_follow_rule(start, 5) for start in ("a1", "c3", "e1")]
    beginnings = [tour[:length] for length in range(25, 9, -1) for tour in tours]
    detours = [[*path, end] for path in beginnings for end in _free_moves(path, 5)[:1]]
    whole_board = _follow_rule("a1", 6)
    return [
        (["a1"], 3),
        *((path, 5) for path in beginnings + detours),
        (_AGAINST_THE_RULE.split(), 5),
        (whole_board[:-3], 6),
        (["a1"], 4),
        (_THIRD_CHOICE.split(), 5),
    ]


_SOLVER = """\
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
    cases=_small_searches,
    judge=_judge_finish,
    may_change_arguments=True,
    given=GIVEN,
    forbidden=SHORTCUTS,
    allowed=_is_path,
    starter="""\
def backtrack(path, size):
    return ...""",
    solution=_SOLVER.format(name="backtrack", moves="free_moves"),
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
    ),
)

READ_KEY = ValueExercise(
    id="read-key",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["h1", "b1", "d4"]',
    hints=(
        "The key of a square is its number of jumps. How many has each of the three?",
        "`sorted` puts the smallest key first.",
        "The result holds the squares themselves, and not their keys.",
    ),
    mistakes=(
        Mistake(
            "keys-for-items",
            "Those are the keys, in the right order. `sorted` returns the items.",
            "prediction = [2, 3, 8]",
        ),
    ),
)


def _judge_order(arguments: tuple[Any, ...], moves: object) -> str | None:
    path, size = arguments
    if not isinstance(moves, list) or sorted(moves, key=repr) != _free_moves(path, size):
        return f"The list must hold exactly the free moves: {_free_moves(path, size)}."
    onward = [len(_free_moves([*path, end], size)) for end in moves]
    if onward != sorted(onward):
        return f"Those squares have {onward} onward jumps. The fewest must come first."
    return None


def _beginnings() -> Cases:
    tours = [(_follow_rule(start, size), size) for start, size in (("c3", 5), ("b2", 6), ("d5", 8))]
    paths = [(tour[:length], size) for tour, size in tours for length in range(1, len(tour) + 1)]
    # From c4, one of the jumps leads to a dead end.
    return [*paths, (["b3", "d2", "c4"], 5)]


WAYS_ON = FunctionExercise(
    id="ways-on",
    name="ways_on",
    cases=lambda: [
        (["a1", "b3"], "a5", 5),
        *((path, end, size) for path, size in _beginnings() for end in _free_moves(path, size)),
    ],
    given=GIVEN,
    allowed=lambda path, end, size: _is_path([*path, end], size),
    starter="""\
def ways_on(path, end, size):
    return ...""",
    solution="""\
def ways_on(path, end, size):
    return len(free_moves(path + [end], size))""",
    hints=(
        "After the jump, the path would be `path + [end]`.",
        "Give that longer path to `free_moves`, together with the size.",
        "You need the number of those moves, and not their list.",
    ),
    mistakes=(
        Mistake(
            "not-counted",
            "Those are the right squares. Return how many there are.",
            "def ways_on(path, end, size): return free_moves(path + [end], size)",
        ),
        Mistake(
            "before-the-jump",
            "You count the free jumps before the jump. Add `end` to the path first.",
            "def ways_on(path, end, size): return len(free_moves(path, size))",
        ),
    ),
)

FEWEST_FIRST = FunctionExercise(
    id="fewest-first",
    name="fewest_first",
    cases=_beginnings,
    judge=_judge_order,
    given=f"{GIVEN}\n{WAYS_ON.solution}",
    allowed=_is_path,
    starter="""\
def fewest_first(path, size):
    return sorted(free_moves(path, size), key=lambda end: ...)""",
    solution="""\
def fewest_first(path, size):
    return sorted(free_moves(path, size), key=lambda end: len(free_moves(path + [end], size)))""",
    hints=(
        "The key of a square is a number: how many free moves the knight would have there.",
        "You have just written a function that gives that number.",
        "Call `ways_on`. The `lambda` has `end`, and can use `path` and `size` from around it.",
    ),
    mistakes=(
        Mistake(
            "same-key",
            "The order does not change, so every square has the same key. The key must use `end`.",
            "def fewest_first(path, size): return free_moves(path, size)",
        ),
        Mistake(
            "key-not-counted",
            "Your key is the list of onward jumps. Sort by how many there are.",
            "def fewest_first(p, n):\n"
            "    return sorted(free_moves(p, n), key=lambda end: free_moves(p + [end], n))",
        ),
    ),
)

WARNSDORFF = FunctionExercise(
    id="warnsdorff",
    name="warnsdorff",
    cases=lambda: [
        *_small_searches(),
        (["a1"], 5),
        (["a1"], 6),
        (["a1"], 8),
        (["h8"], 8),
        (_FOURTH_CHOICE.split(), 6),
    ],
    judge=lambda arguments, tour: (
        "But this board has a tour."
        if tour is None and arguments[1] > 5
        else _judge_finish(arguments, tour)
    ),
    may_change_arguments=True,
    given=f"{FEWEST_FIRST.given}\n{FEWEST_FIRST.solution}",
    forbidden=SHORTCUTS,
    allowed=_is_path,
    starter="""\
def warnsdorff(path, size):
    return ...""",
    solution=_SOLVER.format(name="warnsdorff", moves="fewest_first"),
    hints=(
        "Copy the body of your `backtrack`.",
        "The loop must try the jumps in the order that `fewest_first` gives.",
        "Too slow? Look at the call in the loop. It must call `warnsdorff`, not `backtrack`.",
    ),
    mistakes=(
        Mistake(
            "never-backtracks",
            "You give up when the best jump fails. The rule is only a good guess, "
            "so after a `None` the loop must try the next jump.",
            "def warnsdorff(path, size):\n"
            "    if len(path) == size * size: return path\n"
            "    for end in fewest_first(path, size): return warnsdorff(path + [end], size)",
        ),
    ),
)


def _judge_failure(answer: object) -> str | None:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        return 'Give a start and a tie-break, like `("a1", "first")`.'
    start, tie_break = answer
    if not is_square(start) or tie_break not in ("first", "last"):
        return 'Give the name of a square, and then "first" or "last".'
    if len(_follow_rule(parse_square(start), 8, backwards=tie_break == "last")) == len(SQUARES):
        return f"From {start} with that tie-break, the rule visits all 64 squares."
    return None


RULE_FAILS = ValueExercise(
    id="rule-fails",
    name="failure",
    extra=True,
    given="from chesslessons import all_squares",
    starter="failure = ...",
    solution="""\
failure = ("d4", "first")  # one of several: len(follow_rule("d4", "first")) is less than 64""",
    judge=_judge_failure,
    hints=(
        "Let Python do the looking: try every start.",
        'The rule has failed when `follow_rule(start, "first")` is shorter than 64 squares.',
        "Loop over `all_squares()`, and print each start where that happens.",
    ),
)

HAS_CLOSED_TOUR = FunctionExercise(
    id="has-closed-tour",
    name="has_closed_tour",
    extra=True,
    cases=lambda: [(short, long) for long in range(2, 15) for short in range(1, long + 1)],
    forbidden=SHORTCUTS,
    allowed=lambda short, long: 1 <= short <= long and long > 1,
    starter="""\
def has_closed_tour(short, long):
    return ...""",
    old_starters=[
        """\
def has_closed_tour(short, long):
    if short % 2 == 1 and ...:
        return False
    if short in ...:
        return False
    return ..."""
    ],
    solution="""\
def has_closed_tour(short, long):
    if short % 2 == 1 and long % 2 == 1:
        return False
    if short in [1, 2, 4]:
        return False
    return not (short == 3 and long in [4, 6, 8])""",
    hints=(
        "Give each of Schwenk's three cases an `if` of its own, which returns `False`.",
        "`in` with a list of numbers is shorter than three comparisons.",
        "A board that is in none of the cases has a closed tour.",
    ),
    mistakes=(
        Mistake(
            "third-exception-missing",
            "The third case is missing: the one for boards with a short side of 3.",
            "def has_closed_tour(s, n): return s * n % 2 == 0 and s not in (1, 2, 4)",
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
