"""Exercises of lesson 04: quadrants, shapes and systems."""

import re
from itertools import pairwise

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise
from chesslessons.board import parse_square
from chesslessons.exercises import played
from chesslessons.exercises.cases import (
    any_order,
    each_list,
    each_square,
    is_square,
    judge_jumps,
    squares_picture,
    without_zeros,
)
from chesslessons.tours.systems import quadrant, shape

NOTEBOOK = "04_quadrants_and_systems.ipynb"
TITLE = "Quadrants and systems"


GIVEN = "from chesslessons import knight_moves, quadrant, system"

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

READ_DICTIONARY = ValueExercise(
    id="read-dictionary",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = 7",
    hints=(
        "Write down the whole dictionary after each line.",
        "The second line stores under a key that is there already. What happens to the old value?",
        "The third line looks up two values, adds them, and stores the sum under a new key.",
    ),
    mistakes=(
        Mistake("old-value", "The second line has replaced the 8.", "prediction = 10"),
        Mistake(
            "added-to-old", "`=` replaces the old value. It does not add to it.", "prediction = 15"
        ),
    ),
)

TRACE_TALLY = TraceExercise(
    id="trace-tally",
    code="""\
counts = {}
for square in ["e4", "d5", "c4", "f4"]:
    digit = square[1]
    if digit not in counts:
        counts[digit] = 0
    counts[digit] += 1""",
    watch=("digit", "counts[digit]", "len(counts)"),
    hints=(
        "Keep the whole dictionary on paper, and change it in each round.",
        "`digit` is a character out of a string, so it needs quotes.",
        "A digit that was seen before adds no key. Its count goes on from where it was.",
    ),
    reminders={
        "counts[digit]": "Each key has a counter of its own. How often has this digit come so far?",
        "len(counts)": "Count the different digits so far. A known digit adds no key.",
    },
)

COUNT_QUADRANTS = FunctionExercise(
    id="count-quadrants",
    name="count_quadrants",
    cases=each_list,
    tidy=without_zeros,
    given=GIVEN,
    starter="""\
def count_quadrants(squares):
    counts = {}
    for square in squares:
        name = quadrant(square)
        counts[name] = 0
        counts[name] += 1
    return counts""",
    solution="""\
def count_quadrants(squares):
    counts = {}
    for square in squares:
        name = quadrant(square)
        if name not in counts:
            counts[name] = 0
        counts[name] += 1
    return counts""",
    other_solutions=(
        """\
def count_quadrants(squares):
    counts = {}
    for square in squares:
        if quadrant(square) in counts:
            counts[quadrant(square)] += 1
        else:
            counts[quadrant(square)] = 1
    return counts""",
        """\
def count_quadrants(squares):
    counts = {}
    for square in squares:
        name = quadrant(square)
        counts[name] = counts.get(name, 0) + 1
    return counts""",
    ),
    hints=(
        'Try `count_quadrants(["a1", "b2"])` in a new cell. Both squares are in one quadrant.',
        "What happens to the count when the loop meets a quadrant for the second time?",
        "Set a count to 0 only if its key is not in the dictionary yet.",
    ),
)

TOTAL_COUNT = FunctionExercise(
    id="total-count",
    name="total_count",
    shuffled=True,
    cases=lambda: [({"a": 2, "b": 1},), ({"h": 5},), ({"a": 1, "c": 4, "d": 9},), ({},)],
    starter="""\
    for key in counts:
        total += value
    return total
    total = 0
        value = counts[key]
def total_count(counts):""",
    solution="""\
def total_count(counts):
    total = 0
    for key in counts:
        value = counts[key]
        total += value
    return total""",
    hints=(
        "After the `def` line, sort the others into before, inside and after the loop.",
        "The total starts at 0 before the loop.",
        "The loop gives a key. Look its value up before you add it.",
    ),
)

LANDING_SYSTEMS = FunctionExercise(
    id="landing-systems",
    name="landing_systems",
    cases=each_list,
    tidy=without_zeros,
    given=GIVEN,
    starter="""\
def landing_systems(starts):
    return ...""",
    solution="""\
def landing_systems(starts):
    counts = {}
    for start in starts:
        for end in knight_moves(start):
            name = system(end)
            if name not in counts:
                counts[name] = 0
            counts[name] += 1
    return counts""",
    other_solutions=(
        """\
def landing_systems(starts):
    counts = {}
    for start in starts:
        for end in knight_moves(start):
            if system(end) in counts:
                counts[system(end)] += 1
            else:
                counts[system(end)] = 1
    return counts""",
    ),
    hints=(
        "This is counting with a dictionary again. Begin with an empty one.",
        "Loop over `starts`. Inside that loop, loop over the jumps from one start.",
        "The key is the system of the square where the jump ends.",
    ),
    mistakes=(
        Mistake(
            "starts-counted",
            "You count the systems of the starts. Count the squares where their jumps end.",
            "from collections import Counter\n"
            "def landing_systems(starts): return dict(Counter(map(system, starts)))",
        ),
        Mistake(
            "key-from-start",
            "You count every jump under the system where it starts. The key is where it ends.",
            "from collections import Counter\n"
            "def landing_systems(starts):\n"
            "    return dict(Counter(system(s) for s in starts for _ in knight_moves(s)))",
        ),
    ),
)


def _key_words(name: object) -> object:
    """Forgive any wording that names the hand and the kind."""
    if isinstance(name, str):
        return set(re.findall("left|right|diamond|square", name.lower()))
    return name


THIRD_SYSTEM = ValueExercise(
    id="third-system",
    name="third",
    starter="third = ...",
    solution='third = "right-hand diamond"',
    tidy=_key_words,
    hints=(
        "Two systems are still unvisited. Which two?",
        "The knight stands in a square system. No jump leads from there to the other square.",
        'Write the name as `system` gives it, like `"left-hand square"`.',
    ),
    mistakes=(
        Mistake(
            "twin-next",
            "No jump joins the two square systems, so the knight cannot get there yet.",
            'third = "right-hand square"',
        ),
        Mistake("system-used", "That system is already full.", 'third = "left-hand diamond"'),
        Mistake(
            "no-hand",
            "Yes, a diamond system. But which of the two? Write its whole name.",
            'third = "diamond"',
        ),
    ),
)

MOST_JUMPS = FunctionExercise(
    id="most-jumps",
    name="most_jumps",
    extra=True,
    cases=lambda: [(["a1", "d4", "b1"],), *(case for case in each_list() if case[0])],
    allowed=lambda squares: len(squares) > 0,
    given=GIVEN,
    starter="""\
def most_jumps(squares):
    return ...""",
    solution="""\
def most_jumps(squares):
    best = None
    record = 0
    for square in squares:
        jumps = len(knight_moves(square))
        if jumps > record:
            best = square
            record = jumps
    return best""",
    hints=(
        "Remember the best square so far, and its number of jumps, in two variables.",
        "The number of jumps is the length of the list that `knight_moves` gives.",
        "When a square beats the record, change both variables.",
    ),
    mistakes=(
        Mistake(
            "last-of-equals",
            "Of squares with equally many jumps, you return the last. Only a larger number "
            "should beat the record.",
            "def most_jumps(them): return max(them[::-1], key=lambda s: len(knight_moves(s)))",
        ),
        Mistake(
            "number-returned",
            "That is the number of jumps. Return the square that has them.",
            "def most_jumps(squares): return max(len(knight_moves(s)) for s in squares)",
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
