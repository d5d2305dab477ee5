"""Exercises of lesson 05b: slices, sets and `zip`."""

from random import Random
from typing import Any

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ValueExercise,
)
from chesslessons.board import SQUARES
from chesslessons.drawing.boards import draw_board
from chesslessons.exercises.cases import (
    Cases,
    each_list,
    first_gap,
    some_tours,
)
from chesslessons.knight import knight_moves
from chesslessons.tours import basic_tour

NOTEBOOK = "05b_checking_a_tour.ipynb"
TITLE = "Checking a tour"
NEEDS = ("03c", "04d")

READ_SLICE = ValueExercise(
    id="read-slice",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["c3", "d5"]',
    hints=(
        "Index 1 is the second item. The slice begins there.",
        "Index -1 is the last item, so -2 is the one before it.",
        "A slice stops before its second index, and it is a list.",
    ),
    mistakes=(
        Mistake(
            "end-included",
            "Index -2 is f6, and a slice stops before its second index.",
            'prediction = ["c3", "d5", "f6"]',
        ),
        Mistake(
            "counted-from-one", "Index 1 is the second item.", 'prediction = ["b1", "c3", "d5"]'
        ),
    ),
)


GIVEN = "from chesslessons import all_squares, knight_moves, square_colour, system"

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


def _apart(start: str, end: str) -> tuple[int, int]:
    return abs(ord(start[0]) - ord(end[0])), abs(int(start[1]) - int(end[1]))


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


JUMPS_LEGAL = "all(b in knight_moves(a) for a, b in zip(p, p[1:]))"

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
            f"def is_tour(p): return len(p) == 64 and {JUMPS_LEGAL}",
        ),
        Mistake(
            "too-long-accepted",
            "You accept a path that covers the board and then jumps on. How long is a tour?",
            f"def is_tour(p): return len(set(p)) == 64 and {JUMPS_LEGAL}",
        ),
        Mistake(
            "length-unchecked",
            "You accept a path that stops early. How many squares does a tour have?",
            f"def is_tour(p): return len(set(p)) == len(p) and {JUMPS_LEGAL}",
        ),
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
        *((tour[:9] + tour[start:20],) for tour in some_tours() for start in (9, 10)),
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
