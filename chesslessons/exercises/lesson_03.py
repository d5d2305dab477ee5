"""Exercises of lesson 03: remainders, lists and loops."""

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.exercises.cases import (
    each_list,
    each_square,
    rounded,
)

NOTEBOOK = "03_colour_alternation.ipynb"
TITLE = "Colour alternation"
NEEDS = ("02b",)

COLOUR_OF = FunctionExercise(
    id="colour-of",
    name="colour_of",
    cases=each_square,
    forbidden=("square_colour",),
    starter="""\
def colour_of(square):
    column = ord(square[0]) - ord("a") + 1
    row = int(square[1])
    if ...:
        return "dark"
    return "light\"""",
    solution="""\
def colour_of(square):
    column = ord(square[0]) - ord("a") + 1
    row = int(square[1])
    if (column + row) % 2 == 0:
        return "dark"
    return "light\"""",
    other_solutions=(
        """\
def colour_of(square):
    odd_column = square[0] in "aceg"
    odd_row = square[1] in "1357"
    if odd_column == odd_row:
        return "dark"
    else:
        return "light\"""",
    ),
    hints=(
        "Look at the picture. What do the totals on the dark squares have in common?",
        "A number is even when its remainder after dividing by 2 is 0.",
        "Python does `%` before `+`, so put `column + row` in brackets.",
    ),
    mistakes=(
        Mistake(
            "colours-swapped",
            "Every colour is the opposite of the right one. On a1 the sum is 2, and a1 is dark.",
            'def colour_of(s): return "dark" if (ord(s[0]) + int(s[1])) % 2 else "light"',
        ),
        Mistake(
            "never-dark",
            "Every square comes out light. When should it say dark?",
            'def colour_of(square): return "light"',
        ),
        Mistake(
            "row-only",
            "Your colours depend on the row alone. The column matters too.",
            'def colour_of(square): return "dark" if int(square[1]) % 2 == 0 else "light"',
        ),
    ),
)

LIST_INDEX = ValueExercise(
    id="list-index",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "5"',
    hints=(
        "Work from left to right. What is `route[2]`?",
        "Lists count from 0 too, so `route[2]` is the third square.",
        "That square is a string, and `[1]` picks one character out of it.",
    ),
    mistakes=(
        Mistake("counted-from-one", "Lists count from 0: `route[0]` is 'a1'.", 'prediction = "3"'),
        Mistake(
            "one-index-short", "That is `route[2]`. One more index follows.", 'prediction = "c5"'
        ),
        Mistake(
            "letter-for-digit", "Right square! But its letter has index 0.", 'prediction = "c"'
        ),
        Mistake("both-from-one", "Lists and strings both count from 0.", 'prediction = "b"'),
    ),
)

TRACE_COUNTER = TraceExercise(
    id="trace-counter",
    code="""\
count = 0
for row in [7, 2, 5, 8]:
    if row > 4:
        count += 1""",
    watch=("row", "count"),
    hints=(
        "In each round, `row` is the next item of the list.",
        "`count` begins each round with the value that the round before left.",
        "When the condition is false, `count` stays as it is. It does not go back to 0.",
    ),
    reminders={"count": "`count` grows by 1 only when `row > 4`. Otherwise it stays as it was."},
)


GIVEN = "from chesslessons import all_squares, knight_distance, knight_moves, square_colour"

COUNT_DARK = FunctionExercise(
    id="count-dark",
    name="count_dark",
    cases=each_list,
    given=GIVEN,
    starter="""\
def count_dark(squares):
    count = 0
    for square in squares:
        if square_colour(square) == "dark":
            count += 1
        return count""",
    solution="""\
def count_dark(squares):
    count = 0
    for square in squares:
        if square_colour(square) == "dark":
            count += 1
    return count""",
    other_solutions=(
        """\
def count_dark(squares):
    dark = []
    for index in range(len(squares)):
        if square_colour(squares[index]) == "dark":
            dark.append(squares[index])
    return len(dark)""",
    ),
    hints=(
        'Try `count_dark(["a1", "b2", "c3"])` in a new cell. All three are dark.',
        "`return` ends the function at once. How many squares has the loop seen by then?",
        "The indentation of a line decides whether it is inside the loop or after it.",
    ),
    mistakes=(
        Mistake(
            "repeats-counted-once",
            "A square that is in the list twice is counted only once. Every item counts.",
            'def count_dark(squares): return sum(square_colour(s) == "dark" for s in set(squares))',
        ),
        Mistake(
            "return-under-the-if",
            "Now `return` is under the `if`. The first dark square ends the function, and with "
            "no dark square it is never reached. It belongs after the loop.",
            "def count_dark(squares):\n"
            "    count = 0\n"
            "    for square in squares:\n"
            '        if square_colour(square) == "dark":\n'
            "            count += 1\n"
            "            return count",
        ),
    ),
)

COLOUR_AFTER = FunctionExercise(
    id="colour-after",
    name="colour_after",
    cases=lambda: [(start, jumps) for jumps in (*range(10), 63, 100) for start in SQUARES],
    given=GIVEN,
    starter="""\
def colour_after(start, jumps):
    return ...""",
    solution="""\
def colour_after(start, jumps):
    if jumps % 2 == 0:
        return square_colour(start)
    if square_colour(start) == "dark":
        return "light"
    return "dark\"""",
    hints=(
        "You do not need to know the route. What do two jumps do to the colour?",
        "After an even number of jumps, the colour is that of `start`.",
        "After an odd number it is the other colour. That needs one more `if`.",
    ),
    mistakes=(
        Mistake(
            "start-ignored",
            "Your answers are right for a dark start only. The knight may start on light too.",
            'def colour_after(start, jumps): return "light" if jumps % 2 else "dark"',
        ),
        Mistake(
            "even-and-odd-swapped",
            "Even and odd are swapped. After 0 jumps the knight is still on `start`.",
            "def colour_after(start, jumps):\n"
            '    return "dark" if (square_colour(start) == "dark") == jumps % 2 else "light"',
        ),
        Mistake(
            "odd-always-light",
            "After an odd number of jumps you always say light. That depends on the start too.",
            'def colour_after(start, jumps): return "light" if jumps % 2 else square_colour(start)',
        ),
    ),
)

COUNT_EDGE = FunctionExercise(
    id="edge-squares",
    name="count_edge",
    extra=True,
    cases=each_list,
    starter="""\
def count_edge(squares):
    return ...""",
    solution="""\
def count_edge(squares):
    count = 0
    for square in squares:
        if square[0] in "ah" or square[1] in "18":
            count += 1
    return count""",
    hints=(
        "This is counting: a counter, a loop, and a condition inside it.",
        "Each side of `or` needs a whole comparison. The digit of a square is a string.",
        "Use one `if` for all four edges, so that a corner is counted only once.",
    ),
    mistakes=(
        Mistake(
            "corner-twice",
            "A corner is counted twice: for its column, and again for its row.",
            'def count_edge(squares): return sum((c in "ah") + (r in "18") for c, r in squares)',
        ),
        Mistake(
            "rows-missed",
            "Rows 1 and 8 are not counted. The digit of a square is a string, and a string never "
            "equals a number.",
            'def count_edge(squares): return sum(c in "ah" for c, r in squares)',
        ),
    ),
)

AVERAGE_RAIN = FunctionExercise(
    id="average-rain",
    name="average_rain",
    extra=True,
    cases=lambda: [([4, 0, 5],), ([7],), ([1, 2],), ([0, 0],), ([3, 12, 0, 0, 8, 3, 1],)],
    allowed=lambda days: len(days) > 0,
    tidy=rounded,
    starter="""\
def average_rain(days):
    return ...""",
    solution="""\
def average_rain(days):
    total = 0
    for rain in days:
        total += rain
    return total / len(days)""",
    hints=(
        "A total is like a counter: it starts at 0 before the loop.",
        "In each round, add the item itself, and not 1.",
        "Divide after the loop. `len` gives the number of days.",
    ),
    mistakes=(
        Mistake(
            "not-divided",
            "That is the total. Divide it by the number of days.",
            "def average_rain(days): return sum(days)",
        ),
        Mistake(
            "days-counted",
            "You add 1 for each day, as a counter does. Add the item itself.",
            "def average_rain(days): return 1.0",
        ),
    ),
)
