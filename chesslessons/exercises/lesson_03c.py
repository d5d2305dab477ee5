"""Exercises of lesson 03c: `while`, `break` and `continue`."""

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ProgramExercise,
    TraceExercise,
    ValueExercise,
)
from chesslessons.exercises.cases import square_lists

NOTEBOOK = "03c_again_and_again.ipynb"
TITLE = "Again and again"
NEEDS = ("03b",)

READ_WHILE = ValueExercise(
    id="read-while",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = 6",
    hints=(
        "Write down `points` after each round.",
        "When `points` is 4, is the condition still true?",
        "A round that has begun is always finished.",
    ),
    mistakes=(
        Mistake(
            "stops-in-time",
            "At 4 the condition is still true, so there is one more round.",
            "prediction = 4",
        ),
        Mistake(
            "stops-at-the-limit",
            "`points` grows by 2 each time, so it is never exactly 5.",
            "prediction = 5",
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

_JUMPS_DOWN = """\
def jumps_down(row):
    jumps = 0
    while row > 2:
        jumps += 1
    {}row = row - 2
    return jumps"""

JUMPS_DOWN = FunctionExercise(
    id="jumps-down",
    name="jumps_down",
    cases=lambda: [(row,) for row in (8, 3, 4, 5, 6, 7, 2, 1)],
    allowed=lambda row: 1 <= row <= 8,
    starter=_JUMPS_DOWN.format(""),
    solution=_JUMPS_DOWN.format("    "),
    hints=(
        "For the loop to end, something in its condition must change.",
        "There is a line that changes `row`. When does Python get to it?",
        "The indentation of a line decides whether it is inside the loop or after it.",
    ),
)

FIRST_LIGHT = FunctionExercise(
    id="first-light",
    name="first_light",
    shuffled=True,
    cases=lambda: [([*squares, "e4", "a1", "b1"],) for squares in square_lists()[::4]],
    given="from chesslessons import square_colour",
    starter="""\
        index += 1
    return squares[index]
    while square_colour(squares[index]) == "dark":
def first_light(squares):
    index = 0""",
    solution="""\
def first_light(squares):
    index = 0
    while square_colour(squares[index]) == "dark":
        index += 1
    return squares[index]""",
    hints=(
        "After the `def` line, look for the three parts of a `while` loop.",
        "The condition uses `index`, so that must have a value before the loop.",
        "The loop goes on past the dark squares. When it ends, `index` points at a light one.",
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
        Mistake(
            "two-grains-more",
            "You add two grains for each square, but their number doubles.",
            _RICE.format(1, "<").replace("grains = grains * 2", "grains += 2"),
        ),
    ),
)

_ADD = """\
total = 0
while True:
    line = input("Points: ")
    if {}:
        {}
    total += {}
print("Total:", total)"""

ADD_UNTIL_STOP = ProgramExercise(
    id="add-until-stop",
    filename="add_points.py",
    cases=lambda: [(*typed.split(), "stop") for typed in ("3 5", "7", "", "1 1 9 3", "10 0 -4 2")],
    examples=(("3", "5", "stop"),),
    starter=_ADD.format("...", "...", "..."),
    solution=_ADD.format('line == "stop"', "break", "int(line)"),
    hints=(
        "The condition asks whether the line is the word that ends it all. That is a string.",
        "One word ends a loop at once.",
        "`input` returns a string. Make a number of it before you add it.",
    ),
)

_DARK_ONES = """\
from chesslessons import all_squares, square_colour

count = 0
while True:
    line = input("Which square? ")
    if line == "stop":
        break
    if line not in all_squares():
        print("That is no square")
        {}
    if square_colour(line) == "dark":
        count += 1
print("Dark squares:", count)"""
_TYPED_SQUARES = ("a1 e9 e4 c3", "a1", "e4", "", "knight", "z1 b2 b2 a 11 h8 h1", "d4 a10 e5 e6")

COUNT_UNTIL_STOP = ProgramExercise(
    id="count-until-stop",
    filename="count_dark.py",
    cases=lambda: [(*typed.split(), "stop") for typed in _TYPED_SQUARES],
    examples=(("a1", "e9", "e4", "c3", "stop"),),
    starter="""\
from chesslessons import all_squares, square_colour

# Read lines until one is: stop
# For a line that is no square, print: That is no square
# At the end, print a line such as: Dark squares: 2""",
    solution=_DARK_ONES.format("continue"),
    hints=(
        "Begin as in the exercise before: a counter, `while True`, `input`, and a way to stop.",
        "Look for the stop first, since that word is no square either. Then ask whether the "
        "line is `not in all_squares()`.",
        "After the complaint, `continue` goes back to the top. Print the count after the loop.",
    ),
    mistakes=(
        Mistake(
            "break-for-continue",
            "A line that is no square ends your loop. It should end only that round.",
            _DARK_ONES.format("break"),
        ),
        Mistake(
            "stop-is-no-square",
            "The word stop is no square either, so its round ends before you test for it.",
            "from chesslessons import all_squares, square_colour\n"
            "count = 0\n"
            "while True:\n"
            '    line = input("Which square? ")\n'
            "    if line not in all_squares():\n"
            '        print("That is no square")\n'
            "        continue\n"
            '    if line == "stop":\n'
            "        break\n"
            '    if square_colour(line) == "dark":\n'
            "        count += 1\n"
            'print("Dark squares:", count)',
        ),
    ),
)

_YEARS = """\
def years_until(euros, wanted):
    years = 0
    while euros {} wanted:
        euros += euros {} 10
        years += 1
    return years"""

YEARS_UNTIL = FunctionExercise(
    id="years-until",
    name="years_until",
    extra=True,
    cases=lambda: [(100, 130), (100, 110), (100, 111), (50, 50), (80, 20), (10, 20), (19, 1000)],
    allowed=lambda euros, wanted: euros >= 10,
    starter="def years_until(euros, wanted):\n    return ...",
    solution=_YEARS.format("<", "//"),
    hints=(
        "You do not know the number of years, but you know when to go on.",
        "Go on `while` the euros are fewer than `wanted`, and count the rounds.",
        "A tenth, rounded down, is `euros // 10`.",
    ),
    mistakes=(
        Mistake(
            "one-year-too-many",
            "You go on when you have exactly enough. Stop there too.",
            _YEARS.format("<=", "//"),
        ),
        Mistake(
            "not-rounded-down",
            "The bank pays only whole euros, and `/` keeps the cents.",
            _YEARS.format("<", "/"),
        ),
    ),
)
