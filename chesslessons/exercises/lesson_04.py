"""Exercises of lesson 04: tuples, shapes and systems."""

from itertools import pairwise

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ValueExercise,
)
from chesslessons.board import parse_square
from chesslessons.exercises import played
from chesslessons.exercises.cases import (
    any_order,
    each_square,
    is_square,
    judge_jumps,
    squares_picture,
)
from chesslessons.tours.systems import quadrant, shape

NOTEBOOK = "04_quadrants_and_systems.ipynb"
TITLE = "Quadrants and systems"
NEEDS = ("03b",)

READ_UNPACKING = ValueExercise(
    id="read-unpacking",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = (5, 3)",
    hints=(
        "After the first line, `column` is 2 and `row` is 5.",
        "Work out both values on the right of the second line, with those old numbers.",
        "The last line is a tuple. Write it in round brackets, with a comma.",
    ),
    mistakes=(
        Mistake(
            "stored-too-early",
            "You used the new `column`. Both values are worked out before either is stored.",
            "prediction = (5, 6)",
        ),
        Mistake("list-for-tuple", "Right numbers! But that is a list.", "prediction = [5, 3]"),
    ),
)

QUADRANT_PAIR = FunctionExercise(
    id="quadrant-pair",
    name="quadrant_pair",
    cases=each_square,
    forbidden=("quadrant",),
    starter="""\
def quadrant_pair(square):
    column, row = ord(square[0]) - ord("a"), int(square[1]) - 1
    return ..., ...""",
    solution="""\
def quadrant_pair(square):
    column, row = ord(square[0]) - ord("a"), int(square[1]) - 1
    return column // 4, row // 4""",
    hints=(
        "Here `column` and `row` both run from 0 to 7.",
        "0, 1, 2 and 3 must become 0. 4, 5, 6 and 7 must become 1.",
        "How many whole times does 4 fit into the number? There is an operator for that.",
    ),
    mistakes=(
        Mistake(
            "remainder-for-quotient",
            "`%` gives what is left over. You need how many whole times 4 fits.",
            "def quadrant_pair(s): return (ord(s[0]) - 97) % 4, (int(s[1]) - 1) % 4",
        ),
        Mistake(
            "single-slash",
            "One slash keeps the fraction. Two slashes round down to a whole number.",
            "def quadrant_pair(s): return (ord(s[0]) - 97) / 4, (int(s[1]) - 1) / 4",
        ),
        Mistake(
            "pair-swapped",
            "The two numbers are swapped. The column's number comes first.",
            "def quadrant_pair(s): return (int(s[1]) - 1) // 4, (ord(s[0]) - 97) // 4",
        ),
    ),
)


def _judge_round_trip(answer: object) -> str | None:
    if not isinstance(answer, list | tuple) or not all(map(is_square, answer)):
        return 'Write a list of square names, each between quotes, like `["a1", "h8"]`.'
    trip = [parse_square(square) for square in answer]
    if trip[4:] == ["a1"]:
        return "Leave out the last a1. The list has only the four different squares."
    if len(trip) != 4 or len(set(trip)) != 4 or trip[0] != "a1":
        return "The list needs four different squares, and the first is a1."
    for start, end in pairwise([*trip, "a1"]):
        if quadrant(end) != quadrant("a1"):
            return f"{end} lies outside the quadrant. Stay in columns a to d and rows 1 to 4."
        if complaint := judge_jumps([start, end]):
            return complaint
    return None


ROUND_TRIP = ValueExercise(
    id="round-trip",
    name="round_trip",
    starter='round_trip = ["a1", ..., ..., ...]',
    solution='round_trip = ["a1", "b3", "d4", "c2"]',
    judge=_judge_round_trip,
    hints=(
        "A knight has only two jumps from a1. It leaves by one and comes home by the other.",
        "So those two squares are the second and the fourth in the list.",
        "Which other square is one jump from both of them?",
    ),
)

WALK_A_SYSTEM = played.WALK_A_SYSTEM


GIVEN = "from chesslessons import knight_moves, quadrant, system"

SHAPE_JUMPS = FunctionExercise(
    id="shape-jumps",
    name="shape_jumps",
    cases=each_square,
    tidy=any_order,
    picture=squares_picture(lambda square: shape(square)[1::2]),
    given=GIVEN,
    forbidden=("shape",),
    starter="""\
def shape_jumps(square):
    return ...""",
    solution="""\
def shape_jumps(square):
    found = []
    for end in knight_moves(square):
        if system(end) == system(square) and quadrant(end) == quadrant(square):
            found.append(end)
    return found""",
    hints=(
        "Start with an empty list, and loop over `knight_moves(square)`.",
        "Two squares are in one shape if they have the same system and the same quadrant.",
        "Append the squares that pass both tests. Return the list after the loop.",
    ),
    mistakes=(
        Mistake(
            "quadrant-ignored",
            "You keep jumps to the same system in other quadrants. A shape lies in one quadrant.",
            "def shape_jumps(s): return [e for e in knight_moves(s) if system(e) == system(s)]",
        ),
        Mistake(
            "system-ignored",
            "You keep jumps to other shapes in this quadrant. The system must be the same too.",
            "def shape_jumps(s): return [e for e in knight_moves(s) if quadrant(e) == quadrant(s)]",
        ),
        Mistake(
            "whole-shape",
            "You return the whole shape. Keep only the squares that are one jump away.",
            "from chesslessons import all_squares\n"
            "def shape_jumps(s):\n"
            "    here = system(s), quadrant(s)\n"
            "    return [e for e in all_squares() if (system(e), quadrant(e)) == here]",
        ),
    ),
)

HOURS_AND_MINUTES = FunctionExercise(
    id="hours-and-minutes",
    name="hours_and_minutes",
    extra=True,
    cases=lambda: [(minutes,) for minutes in (135, *range(200), 1440, 1501)],
    allowed=lambda minutes: minutes >= 0,
    starter="""\
def hours_and_minutes(minutes):
    return ...""",
    solution="""\
def hours_and_minutes(minutes):
    return minutes // 60, minutes % 60""",
    hints=(
        "How many whole times does 60 fit into the number? Those are the hours.",
        "What is left over are the minutes.",
        "Return both, with a comma between them.",
    ),
    mistakes=(
        Mistake(
            "single-slash",
            "One slash keeps the fraction. You need whole hours.",
            "def hours_and_minutes(minutes): return minutes / 60, minutes % 60",
        ),
    ),
)
