"""Exercises of lesson 03e: mixed problems on chapters 0 to 3."""

from itertools import product

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ProgramExercise,
)
from chesslessons.exercises.cases import any_number, any_order, each_pair, square_lists

NOTEBOOK = "03e_looking_back.ipynb"
TITLE = "Looking back at chapters 0 to 3"
NEEDS = ("03d",)

GIVEN = "from chesslessons import all_squares, knight_moves"

MEETING_SQUARES = FunctionExercise(
    id="meeting-squares",
    name="meeting_squares",
    cases=lambda: [("b1", "e4"), *each_pair()[::7]],
    tidy=any_order,
    given=GIVEN,
    starter="def meeting_squares(one, other):\n    return ...",
    solution="""\
def meeting_squares(one, other):
    found = []
    for square in knight_moves(one):
        if square in knight_moves(other):
            found.append(square)
    return found""",
    hints=(
        "On paper, you would write down the jumps of one knight. What would you do next?",
        "For each of those squares, ask whether the other knight reaches it too.",
        "Collect in a list, and use `in` to look in the other knight's jumps.",
    ),
    mistakes=(
        Mistake(
            "either-knight",
            "You give the squares that either knight reaches. They must be reached by both.",
            "def meeting_squares(a, b): return knight_moves(a) + knight_moves(b)",
        ),
        Mistake(
            "second-knight-unused",
            "Those are all the jumps of the first knight. Each square needs its own `in` test for"
            " the other knight.",
            "def meeting_squares(a, b): return knight_moves(a)",
        ),
        Mistake(
            "and-between-lists",
            "Those are all the jumps of the second knight. `and` joins conditions, and does not "
            "compare lists.",
            "def meeting_squares(a, b): return knight_moves(a) and knight_moves(b)",
        ),
    ),
)

TAXI_FARE = FunctionExercise(
    id="taxi-fare",
    name="taxi_fare",
    cases=lambda: [(way,) for way in (10, 1.5, 0, 2, 2.6, 2.8, 3, 3.33, 7.12, 41)],
    tidy=any_number,
    starter="def taxi_fare(kilometres):\n    return ...",
    solution="""\
def taxi_fare(kilometres):
    price = 3 + 1.15 * kilometres
    if price < 6:
        return 6
    return round(price, 2)""",
    hints=(
        "Nothing is repeated here. Work out the ordinary price first.",
        "Then there are two cases: that price is too low, or it is not.",
        "`round` with a second argument keeps that many decimals.",
    ),
    mistakes=(
        Mistake(
            "no-lowest-price",
            "A short ride comes out too cheap. No ride costs less than 6 euros.",
            "def taxi_fare(way): return round(3 + 1.15 * way, 2)",
        ),
        Mistake(
            "not-rounded",
            "The price is right, but it has more than 2 decimals.",
            "def taxi_fare(way): return max(6, 3 + 1.15 * way)",
        ),
    ),
)

KING_STEPS = FunctionExercise(
    id="king-steps",
    name="king_steps",
    cases=lambda: [("a1", "c2"), *each_pair()[::5]],
    starter="def king_steps(start, end):\n    return ...",
    solution="""\
def king_steps(start, end):
    across = abs(ord(end[0]) - ord(start[0]))
    up = abs(int(end[1]) - int(start[1]))
    if across > up:
        return across
    return up""",
    hints=(
        "Try some pairs on a board. For each, write down the two distances and the answer.",
        "A step along a diagonal shortens both distances at once.",
        "So only the larger of the two distances counts. You need no loop.",
    ),
    mistakes=(
        Mistake(
            "no-diagonals",
            "You add the two distances, as if the king could not move along a diagonal.",
            "def king_steps(a, b): return sum(abs(ord(x) - ord(y)) for x, y in zip(a, b))",
        ),
    ),
)

LONGEST_DRY = FunctionExercise(
    id="longest-dry",
    name="longest_dry",
    cases=lambda: [
        ([0, 4, 0, 0, 0, 2, 0],),
        *((list(days),) for length in range(7) for days in product((0, 1), repeat=length)),
    ],
    starter="def longest_dry(days):\n    return ...",
    solution="""\
def longest_dry(days):
    longest = 0
    dry = 0
    for rain in days:
        if rain == 0:
            dry += 1
        else:
            dry = 0
        if dry > longest:
            longest = dry
    return longest""",
    hints=(
        "Go along the example with your finger. Which two numbers do you keep in your head?",
        "One counts the dry days in a row up to now. Rain sets it back to 0.",
        "The other is the largest that the first has ever been. Look at that in every round.",
    ),
    mistakes=(
        Mistake(
            "all-dry-days",
            "You count all the dry days. A day with rain must begin a new count.",
            "def longest_dry(days): return days.count(0)",
        ),
        Mistake(
            "last-stretch-missed",
            "Dry days at the very end of the list are missed, because no rain follows them.",
            "def longest_dry(days):\n"
            '    stretches = "".join("x" if rain else "o" for rain in days).split("x")\n'
            "    return max(map(len, stretches[:-1]), default=0)",
        ),
        Mistake(
            "last-stretch-only",
            "You give the dry days at the end of the list. A second variable must remember the "
            "longest count so far.",
            "def longest_dry(days):\n"
            "    dry = 0\n"
            "    for rain in days: dry = 0 if rain else dry + 1\n"
            "    return dry",
        ),
    ),
)

COUNT_SAFE = FunctionExercise(
    id="count-safe",
    name="count_safe",
    cases=lambda: [(each,) for each in square_lists() if len(set(each)) == len(each)],
    given=GIVEN,
    starter="def count_safe(knights):\n    return ...",
    solution="""\
def count_safe(knights):
    unsafe = []
    for knight in knights:
        unsafe.append(knight)
        for end in knight_moves(knight):
            unsafe.append(end)
    count = 0
    for square in all_squares():
        if square not in unsafe:
            count += 1
    return count""",
    hints=(
        "Do it in two steps. First find the squares that are not safe.",
        "Those are the knights' own squares, and all their jumps.",
        "Two knights may reach the same square. So count the squares that are not in your list.",
    ),
    mistakes=(
        Mistake(
            "counted-twice",
            "A square that is unsafe for two reasons is taken off twice.",
            "def count_safe(knights): return 64 - sum(1 + len(knight_moves(k)) for k in knights)",
        ),
        Mistake(
            "own-squares-safe",
            "The squares on which the knights stand are not safe either.",
            "def count_safe(knights):\n"
            "    return 64 - len({end for k in knights for end in knight_moves(k)})",
        ),
    ),
)

_WARMEST = """\
highest = {}
while True:
    line = input("Degrees: ")
    if line == "":
        break
    if float(line) > highest:
        highest = float(line)
print(f"Warmest: {{highest:.1f}}")"""
_DEGREES = (
    "18.5 21 -3",
    "7",
    "30 4",
    "4 30",
    "9 10 8.5",
    "-8 -2.5 -11",
    "0 -1",
    "0 -0",
    "0 1 8.5",
    "12.34 12.31",
)

WARMEST_DAY = ProgramExercise(
    id="warmest-day",
    filename="warmest.py",
    cases=lambda: [(*typed.split(), "") for typed in _DEGREES],
    examples=(("18.5", "21", "-3", ""),),
    starter="# Read temperatures until a line is empty.\n# Print a line such as: Warmest: 21.0",
    solution=_WARMEST.format('float(input("Degrees: "))'),
    hints=(
        "You do not know how many lines there are. Which loop is for that?",
        'An empty line is the string `""`. Look for it before you make a number.',
        "Remember the highest so far. It can begin as the first temperature.",
    ),
    mistakes=(
        Mistake(
            "record-begins-at-zero",
            "When it freezes every day, you print 0.0, which was never typed. What is the first "
            "value of your highest so far?",
            _WARMEST.format("0"),
        ),
    ),
)
