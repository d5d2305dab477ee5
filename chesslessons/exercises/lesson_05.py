"""Exercises of lesson 05: the way round a shape, and checking a tour."""

from itertools import pairwise
from random import Random
from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.drawing.boards import draw_board
from chesslessons.exercises.cases import Cases, any_spelling, each_list
from chesslessons.knight import knight_moves
from chesslessons.tours import basic_tour

NOTEBOOK = "05_basic_tour.ipynb"
TITLE = "The basic tour"


GIVEN = "from chesslessons import all_squares, knight_moves, system"

WAY_ROUND = ValueExercise(
    id="way-round",
    name="first_jump",
    starter="first_jump = ...",
    solution='first_jump = "h8"',
    tidy=any_spelling,
    hints=(
        "The knight has two neighbours in its shape. It starts with one and ends on the other.",
        "Which of the two is nearer the centre? That is where you want to end.",
        "So the first jump goes to the other one.",
    ),
    mistakes=(
        Mistake(
            "centre-first",
            "Then you end in the corner, with no way out. Keep the centre for the end.",
            'first_jump = "e5"',
        ),
        Mistake("opposite-corner", "f7 is in the shape, but two jumps away.", 'first_jump = "f7"'),
    ),
)

RULE_OF_THUMB = ValueExercise(
    id="rule-of-thumb",
    name="last_square",
    starter="last_square = ...",
    solution='last_square = "c8"',
    tidy=any_spelling,
    hints=(
        "The knight can end this shape on b5 or on c8. Look at the jumps from each.",
        "An onward jump lands on a free square of the same system, in another quadrant.",
        "The bottom left shape is full already. From which square can you reach the top right?",
    ),
    mistakes=(
        Mistake(
            "nearer-the-centre",
            "b5 is nearer the centre. But its only jump to this system in another quadrant "
            "goes to a3, and the knight has been there.",
            'last_square = "b5"',
        ),
        Mistake("middle-square", "Both ways round pass a7 in the middle.", 'last_square = "a7"'),
    ),
)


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
    gaps = [jump for jump in pairwise(path) if jump[1] not in knight_moves(jump[0])]
    faults = [f"its length is {len(path)}"] * (len(path) != len(SQUARES))
    faults += [f"it visits {square} more than once" for square in twice[:1]]
    faults += [f"{start} to {end} is not a jump" for start, end in gaps[:1]]
    alt = f"This path is no tour: {', and '.join(faults)}." if faults else "This path is a tour."
    return draw_board(path=path, highlight=[*twice, *(gaps[0] if gaps else ())], alt=alt)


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
