"""Exercises of lesson 05b: slices, while, sets, and checking a tour and its checker."""

from random import Random
from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, TestsExercise, TraceExercise
from chesslessons.board import SQUARES
from chesslessons.drawing.boards import draw_board
from chesslessons.exercises.cases import Cases, each_list, first_gap
from chesslessons.knight import knight_moves
from chesslessons.tours import basic_tour

NOTEBOOK = "05b_checking_a_tour.ipynb"
TITLE = "Checking a tour"


GIVEN = "from chesslessons import all_squares, knight_moves, square_colour, system"


def _some_tours() -> list[list[str]]:
    return [list(basic_tour(start)) for start in ("a1", "d4", "g7", "b5")]


TOUR_SHAPE = FunctionExercise(
    id="tour-shape",
    name="tour_shape",
    cases=lambda: [(tour, number) for tour in _some_tours() for number in range(16)],
    starter="""\
def tour_shape(tour, number):
    first = ...
    return tour[first:...]""",
    solution="""\
def tour_shape(tour, number):
    first = 4 * number
    return tour[first : first + 4]""",
    hints=(
        "Shape 0 begins at index 0, shape 1 at index 4, and shape 2 at index 8.",
        "So `first` is a multiplication.",
        "A slice stops just before its second number, and you want four squares.",
    ),
    mistakes=(
        Mistake(
            "slice-one-short",
            "One square is missing at the end. A slice stops just before its second number.",
            "def tour_shape(tour, number): return tour[4 * number : 4 * number + 3]",
        ),
        Mistake(
            "slice-end-as-length",
            "The second number of a slice is the index where it stops, not its length.",
            "def tour_shape(tour, number): return tour[4 * number : 4]",
        ),
        Mistake(
            "number-as-index",
            "You begin at index `number`. But every earlier shape takes up four places.",
            "def tour_shape(tour, number): return tour[number : number + 4]",
        ),
    ),
)

TRACE_WHILE = TraceExercise(
    id="trace-while",
    code="""\
players = 20
rounds = 0
while players > 1:
    players = players // 2
    rounds += 1""",
    watch=("players", "rounds", "players > 1"),
    hints=(
        "`//` rounds down, so half of 5 is 2.",
        "The last column is the condition, as Python finds it when it goes back up.",
        "The loop ends when that condition is `False`.",
    ),
    reminders={"players": "`//` divides and rounds down, so it gives a whole number."},
)


def _leaving_paths() -> Cases:
    """Ends of basic tours, and paths that come back to their system or repeat a square."""
    ends = [tour[skip:] for tour in _some_tours() for skip in range(47, -1, -1)]
    returning = ["a1 b3 c1 b3", "b1 a3 c2 d4 e6", "e4 f6 g8 f6 h5 g3", "a1 b3 a1 c2 a3"]
    circling = ["a1", "b3", "d4", "c2"] * 5 + ["a3"]
    return [(path,) for path in [*ends, *map(str.split, returning), circling]]


FIRST_STRETCH = FunctionExercise(
    id="first-stretch",
    name="first_stretch",
    cases=_leaving_paths,
    given=GIVEN,
    starter="""\
def first_stretch(path):
    count = 0
    while system(path[count]) == system(path[0]):
        count + 1
    return count""",
    solution="""\
def first_stretch(path):
    count = 0
    while system(path[count]) == system(path[0]):
        count += 1
    return count""",
    other_solutions=(
        """\
def first_stretch(path):
    count = 0
    for square in path:
        if system(square) != system(path[0]):
            break
        count += 1
    return count""",
    ),
    hints=(
        "This loop never ends. For it to end, something in its condition must change.",
        "What is `count` after the first round? And after the second?",
        "`count + 1` works out a number, but nothing stores it.",
    ),
    mistakes=(
        Mistake(
            "counts-after-leaving",
            "You also count the squares that the path visits when it comes back to its system. "
            "Stop at the first square of another system.",
            "def first_stretch(path): return sum(system(s) == system(path[0]) for s in path)",
        ),
    ),
)

_RICE = """\
def first_square_with(wanted):
    square = {}
    grains = 1
    while grains {} wanted:
        square += 1
        grains = grains * 2
    return square"""

RICE_SQUARES = FunctionExercise(
    id="rice-squares",
    name="first_square_with",
    cases=lambda: [(wanted,) for wanted in (5, *range(1, 70), 1000, 1024, 1025, 10**18)],
    allowed=lambda wanted: wanted >= 1,
    starter="""\
def first_square_with(wanted):
    return ...""",
    solution=_RICE.format(1, "<"),
    other_solutions=(
        """\
def first_square_with(wanted):
    square = 1
    while 2 ** (square - 1) < wanted:
        square += 1
    return square""",
    ),
    hints=(
        "Keep two variables: the number of the square, and its grains. Both begin at 1.",
        "Go on `while` the grains are fewer than `wanted`.",
        "In each round, go one square further and double the grains. Return the square.",
    ),
    mistakes=(
        Mistake(
            "condition-for-stopping",
            "The condition of `while` says when to go on, and not when to stop.",
            _RICE.format(1, ">="),
        ),
        Mistake(
            "one-square-too-far",
            "You go on when a square has exactly enough grains. Stop there too.",
            _RICE.format(1, "<="),
        ),
        Mistake(
            "squares-from-zero",
            "Every answer is one too small. The first square has the number 1.",
            _RICE.format(0, "<"),
        ),
    ),
)

MISSED_SQUARES = FunctionExercise(
    id="missed-squares",
    name="missed_squares",
    cases=each_list,
    given=GIVEN,
    starter="""\
def missed_squares(path):
    return ... - ...""",
    solution="""\
def missed_squares(path):
    return set(all_squares()) - set(path)""",
    hints=(
        "Take the whole board, and remove the squares of the path.",
        "`all_squares()` and `path` are lists, but `-` works only between sets.",
        "`set(...)` makes a set from a list. You need it on both sides.",
    ),
    mistakes=(
        Mistake(
            "always-empty",
            "Your set is always empty. With `-`, the set that you take from comes first.",
            "def missed_squares(path): return set(path) - set(all_squares())",
        ),
    ),
)

FALSE_STEP = FunctionExercise(
    id="false-step",
    name="false_step",
    shuffled=True,
    cases=lambda: [(path.split(),) for path in ("a1 a2", "a1 b3", "a1 b3 b4 b5", "a1 b3 c5", "")],
    given=GIVEN,
    starter="""\
    return None
        if end not in knight_moves(start):
def false_step(path):
            return start, end
    for start, end in zip(path, path[1:]):""",
    solution="""\
def false_step(path):
    for start, end in zip(path, path[1:]):
        if end not in knight_moves(start):
            return start, end
    return None""",
    hints=(
        "Follow the indentation: `def`, then the loop, then the question inside it.",
        "One bad step settles the matter, so that `return` is under the `if`.",
        "You know that all steps are good only after the loop.",
    ),
)


def _paths() -> Cases:
    """Tours, and paths that each break one rule of a tour in one place."""
    tours = [list(basic_tour(start)) for start in SQUARES]
    paths = [["a1"], ["a1", "b3"], ["a1", "b3"] * 32]
    for tour in tours[::9]:
        paths += [tour, tour[:-1], [*tour[:-1], tour[-3]], [*tour, tour[-2]], tour[::-1]]
    Random(5).shuffle(tours)
    for cut in range(1, 64):
        # Turning the tail round leaves every jump legal, except the one at the cut.
        turned = ([*tour[:cut], *tour[: cut - 1 : -1]] for tour in tours)
        paths += [path for path in turned if path[cut] not in knight_moves(path[cut - 1])][:1]
    paths += [path[::-1] for path in paths[-62:-60]]
    # One path for each length of a false step, such as three squares in a straight line.
    false_steps = {
        _apart(tour[cut - 1], tour[-1]): [*tour[:cut], *tour[: cut - 1 : -1]]
        for tour in tours
        for cut in range(1, 63)
    }
    paths += [path for step, path in sorted(false_steps.items()) if max(step) <= 3]
    # Twice round one shape: the repeats are at the start, or far from both ends.
    paths += [[*tours[0][: first + 4], *tours[0][first:60]] for first in (0, 20)]
    # Only the very first square comes again.
    paths += [[tours[0][1], *tours[0][:-1]]]
    return [(path,) for path in [*paths, list(SQUARES), []]]


def _apart(start: str, end: str) -> tuple[int, int]:
    return abs(ord(start[0]) - ord(end[0])), abs(int(start[1]) - int(end[1]))


def _draw_fault(arguments: tuple[Any, ...], answers: object) -> object:
    """A list of 64 names is too long to read, so draw it and say what is wrong with it."""
    (path,) = arguments
    twice = sorted({square for square in path if path.count(square) > 1})
    gap = first_gap(path)
    faults = []
    if len(path) != len(SQUARES):
        faults.append(f"its length is {len(path)}")
    if twice:
        faults.append(f"it visits {twice[0]} more than once")
    if gap:
        faults.append(f"{gap[0]} to {gap[1]} is not a jump")
    alt = f"This path is no tour: {', and '.join(faults)}." if faults else "This path is a tour."
    return draw_board(path=path, highlight=[*twice, *(gap or ())], alt=alt)


_JUMPS_LEGAL = "all(b in knight_moves(a) for a, b in zip(p, p[1:]))"

IS_TOUR = FunctionExercise(
    id="is-tour",
    name="is_tour",
    cases=_paths,
    picture=_draw_fault,
    given=GIVEN,
    starter="""\
def is_tour(path):
    return ...""",
    solution="""\
def is_tour(path):
    if len(path) != 64 or len(set(path)) != 64:
        return False
    for start, end in zip(path, path[1:]):
        if end not in knight_moves(start):
            return False
    return True""",
    other_solutions=(
        """\
def is_tour(path):
    if sorted(path) != sorted(all_squares()):
        return False
    for index in range(len(path) - 1):
        if path[index + 1] not in knight_moves(path[index]):
            return False
    return True""",
    ),
    hints=(
        "Test one rule at a time. Return `False` as soon as a rule is broken.",
        "`len(path)` counts the squares, and `len(set(path))` counts the different ones.",
        "Loop over `zip(path, path[1:])` to test the jumps. Return `True` only after that loop.",
    ),
    mistakes=(
        Mistake(
            "jumps-unchecked",
            "You accept all 64 squares in any order. Every step must be a knight's jump too.",
            "def is_tour(p): return len(p) == len(set(p)) == 64",
        ),
        Mistake(
            "repeats-unchecked",
            "You accept a path that visits a square twice. A set can show that.",
            f"def is_tour(p): return len(p) == 64 and {_JUMPS_LEGAL}",
        ),
        Mistake(
            "too-long-accepted",
            "You accept a path that covers the board and then jumps on. How long is a tour?",
            f"def is_tour(p): return len(set(p)) == 64 and {_JUMPS_LEGAL}",
        ),
        Mistake(
            "length-unchecked",
            "You accept a path that stops early. How many squares does a tour have?",
            f"def is_tour(p): return len(set(p)) == len(p) and {_JUMPS_LEGAL}",
        ),
    ),
)


def _checker(rule: str) -> str:
    return f"def is_tour(p): return {rule}"


TEST_THE_CHECKER = TestsExercise(
    id="test-the-checker",
    name="test_checker",
    subject="is_tour",
    given=f"{GIVEN}\nfrom chesslessons.tours import basic_tour",
    right=IS_TOUR.solution,
    wrong=(
        Mistake(
            "always-no",
            "This checker says `False` to everything. Do you try a real tour?",
            _checker("False"),
        ),
        Mistake(
            "length-unchecked",
            "This checker accepts a path that is good, but stops too early.",
            _checker(f"len(set(p)) == len(p) and {_JUMPS_LEGAL}"),
        ),
        Mistake(
            "jumps-unchecked",
            "This checker accepts all 64 squares in any order. It never looks at the jumps.",
            _checker("len(p) == len(set(p)) == 64"),
        ),
        Mistake(
            "repeats-unchecked",
            "This checker never looks for repeats. It does look at the length and the jumps, so "
            "your path with a repeat must have 64 squares, and only real jumps.",
            _checker(f"len(p) == 64 and {_JUMPS_LEGAL}"),
        ),
        Mistake(
            "too-long-accepted",
            "This checker counts only the different squares. It accepts a tour that goes on with "
            "one more real jump, such as the jump back.",
            _checker(f"len(set(p)) == 64 and {_JUMPS_LEGAL}"),
        ),
        Mistake(
            "last-jump-unchecked",
            "This checker looks at every jump except the very last one.",
            _checker("len(p) == len(set(p)) == 64 and " + _JUMPS_LEGAL.replace("p[1:]", "p[1:-1]")),
        ),
    ),
    starter="""\
def test_checker(is_tour):
    good = list(basic_tour("a1"))
    assert ...""",
    solution="""\
def test_checker(is_tour):
    good = list(basic_tour("a1"))
    assert is_tour(good)
    assert not is_tour(good[:-1])
    assert not is_tour(good + [good[-2]])
    assert not is_tour(good[1:] + [good[0]])
    assert not is_tour(["a1", "b3"] * 32)""",
    hints=(
        "Begin with the real tour. Then add an `assert not` for each way to break a rule.",
        "A slice of a tour has good jumps and no repeats. Only its length is wrong.",
        "A knight that goes to and fro between two squares makes only real jumps. "
        "`*` repeats a list.",
    ),
)

COLOURS_ALTERNATE = FunctionExercise(
    id="colours-alternate",
    name="colours_alternate",
    extra=True,
    cases=lambda: [
        (["a1", "a2", "c2"],),
        (["a1", "a2", "a3"],),
        *each_list(),
        *((tour[:9] + tour[start:20],) for tour in _some_tours() for start in (9, 10)),
    ],
    given=GIVEN,
    starter="""\
def colours_alternate(squares):
    return ...""",
    solution="""\
def colours_alternate(squares):
    for before, after in zip(squares, squares[1:]):
        if square_colour(before) == square_colour(after):
            return False
    return True""",
    hints=(
        "You need each square together with the next one. `zip` gives you those pairs.",
        "One pair with the same colour settles the matter.",
        "Return `True` only after the loop.",
    ),
    mistakes=(
        Mistake(
            "squares-compared",
            "You compare the squares themselves. Compare their colours.",
            "def colours_alternate(s): return all(a != b for a, b in zip(s, s[1:]))",
        ),
    ),
)

_FOODS = ["rice", "egg", "oil", "egg", "salt", "milk", "rice", "tea"]

TO_BUY = FunctionExercise(
    id="to-buy",
    name="to_buy",
    extra=True,
    cases=lambda: [
        (_FOODS[:few], have) for few in (4, 1, 8, 0) for have in (["oil"], [], ["rice", "jam"])
    ],
    starter="""\
def to_buy(needed, have):
    return ...""",
    solution="""\
def to_buy(needed, have):
    return sorted(set(needed) - set(have))""",
    hints=(
        "A set has nothing in it twice.",
        "Make a set from each list, and take one away from the other.",
        "`sorted` turns a set into a list in order.",
    ),
    mistakes=(
        Mistake(
            "repeats-kept",
            "Something is on your list twice. A set would drop the repeats.",
            "def to_buy(needed, have): return sorted(x for x in needed if x not in have)",
        ),
    ),
)
