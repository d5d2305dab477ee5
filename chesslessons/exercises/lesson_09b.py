"""Exercises of lesson 09b: sorting by a key, and Warnsdorff's rule."""

from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.board import SQUARES, parse_square
from chesslessons.exercises.cases import Cases, is_square
from chesslessons.exercises.lesson_09 import (
    GIVEN,
    SHORTCUTS,
    SOLVER,
    follow_rule,
    free_moves,
    is_path,
    judge_finish,
    small_searches,
)

NOTEBOOK = "09b_the_best_jump_first.ipynb"
TITLE = "The best jump first"
NEEDS = ("05c", "09")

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


def _beginnings() -> Cases:
    tours = [(follow_rule(start, size), size) for start, size in (("c3", 5), ("b2", 6), ("d5", 8))]
    paths = [(tour[:length], size) for tour, size in tours for length in range(1, len(tour) + 1)]
    # From c4, one of the jumps leads to a dead end.
    return [*paths, (["b3", "d2", "c4"], 5)]


WAYS_ON = FunctionExercise(
    id="ways-on",
    name="ways_on",
    cases=lambda: [
        (["a1", "b3"], "a5", 5),
        *((path, end, size) for path, size in _beginnings() for end in free_moves(path, size)),
    ],
    given=GIVEN,
    allowed=lambda path, end, size: is_path([*path, end], size),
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


def _judge_order(arguments: tuple[Any, ...], moves: object) -> str | None:
    path, size = arguments
    if not isinstance(moves, list) or sorted(moves, key=repr) != free_moves(path, size):
        return f"The list must hold exactly the free moves: {free_moves(path, size)}."
    onward = [len(free_moves([*path, end], size)) for end in moves]
    if onward != sorted(onward):
        return f"Those squares have {onward} ways on. The fewest must come first."
    return None


FEWEST_FIRST = FunctionExercise(
    id="fewest-first",
    name="fewest_first",
    cases=_beginnings,
    judge=_judge_order,
    given=f"{GIVEN}\n{WAYS_ON.solution}",
    allowed=is_path,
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
            "Your key is the list of free jumps. Sort by how many there are.",
            "def fewest_first(p, n):\n"
            "    return sorted(free_moves(p, n), key=lambda end: free_moves(p + [end], n))",
        ),
    ),
)

# Nor can this one by the first three. On a board of 5 by 5 there is no such path.
_FOURTH_CHOICE = "f1 e3 c4 a5 c6 b4 a6 c5 d3 e5 f3 e1 c2 a1 b3 c1 a2 c3"

WARNSDORFF = FunctionExercise(
    id="warnsdorff",
    name="warnsdorff",
    cases=lambda: [
        *small_searches(),
        (["a1"], 5),
        (["a1"], 6),
        (["a1"], 8),
        (["h8"], 8),
        (_FOURTH_CHOICE.split(), 6),
    ],
    judge=lambda arguments, tour: (
        "But this board has a tour."
        if tour is None and arguments[1] > 5
        else judge_finish(arguments, tour)
    ),
    may_change_arguments=True,
    given=f"{FEWEST_FIRST.given}\n{FEWEST_FIRST.solution}",
    forbidden=SHORTCUTS,
    allowed=is_path,
    starter="""\
def warnsdorff(path, size):
    return ...""",
    solution=SOLVER.format(name="warnsdorff", moves="fewest_first"),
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
    if len(follow_rule(parse_square(start), 8, backwards=tie_break == "last")) == len(SQUARES):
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
