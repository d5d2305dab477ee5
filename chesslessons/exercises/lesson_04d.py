"""Exercises of lesson 04d: dictionaries."""

import re

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    TraceExercise,
    ValueExercise,
)
from chesslessons.exercises.cases import (
    any_order,
    each_list,
    without_zeros,
)

NOTEBOOK = "04d_which_systems_are_joined.ipynb"
TITLE = "Which systems are joined?"
NEEDS = ("04a",)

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
_MATERIAL = """\
def material(pieces, points):
    total = 0
    for piece in pieces:
        total += {}
    return total"""
_PIECE_LISTS = ("king rook rook", "rook", "king", "pawn knight pawn queen", "")

MATERIAL = FunctionExercise(
    id="material",
    name="material",
    cases=lambda: [
        (pieces.split(), points)
        for points in ({"rook": 5}, {"pawn": 1, "knight": 3, "queen": 9}, {"king": 4})
        for pieces in _PIECE_LISTS
    ],
    starter=_MATERIAL.format("..."),
    solution=_MATERIAL.format("points.get(piece, 0)"),
    hints=(
        "In each round, add what `points` holds for this piece.",
        "Square brackets give a `KeyError` for a piece that is not there.",
        "The method `get` takes the key, and the value to use when the key is missing.",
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


GIVEN = "from chesslessons import knight_moves, quadrant, system"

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
        Mistake(
            "record-never-raised",
            "You give the last square, whatever its jumps. When a square beats the record, the "
            "record must change too.",
            "def most_jumps(squares): return squares[-1]",
        ),
    ),
)

RUNNING_LOW = FunctionExercise(
    id="running-low",
    name="running_low",
    extra=True,
    cases=lambda: [
        (stock, least)
        for stock in ({"tea": 2, "rice": 9, "oil": 0}, {"salt": 3, "milk": 4}, {})
        for least in (3, 0, 1, 4, 10)
    ],
    tidy=any_order,
    starter="def running_low(stock, least):\n    return ...",
    solution="""\
def running_low(stock, least):
    found = []
    for thing, count in stock.items():
        if count < least:
            found.append(thing)
    return found""",
    hints=(
        "This is collecting, with a condition.",
        "A loop over `stock.items()` gives you each key together with its value.",
        "Compare the value, and append the key.",
    ),
    mistakes=(
        Mistake(
            "enough-is-low",
            "A thing of which the shop has exactly `least` is not running low.",
            "def running_low(stock, least): return [k for k in stock if stock[k] <= least]",
        ),
        Mistake(
            "values-for-keys",
            "You collect the numbers. Collect the names, which are the keys.",
            "def running_low(stock, least): return [n for n in stock.values() if n < least]",
        ),
    ),
)
