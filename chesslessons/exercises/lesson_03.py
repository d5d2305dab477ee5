"""Exercises of lesson 03: remainders, lists and loops."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.exercises.cases import (
    any_order,
    each_list,
    each_square,
    square_lists,
    squares_picture,
)
from chesslessons.knight import knight_distance

NOTEBOOK = "03_colour_alternation.ipynb"
TITLE = "Colour alternation"


GIVEN = "from chesslessons import all_squares, knight_distance, knight_moves, square_colour"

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
            "Every square comes out light, so your condition for dark is never true.",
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
    ),
)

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
    ),
)

SQUARES_AT = FunctionExercise(
    id="squares-at",
    name="squares_at",
    cases=lambda: [(start, jumps) for jumps in (*range(1, 7), 0, 7) for start in SQUARES],
    tidy=any_order,
    picture=squares_picture(
        lambda start, jumps: [end for end in SQUARES if knight_distance(start, end) == jumps]
    ),
    given=GIVEN,
    starter="""\
def squares_at(start, jumps):
    found = []
    for square in all_squares():
        if ...:
            ...
    return found""",
    solution="""\
def squares_at(start, jumps):
    found = []
    for square in all_squares():
        if knight_distance(start, square) == jumps:
            found.append(square)
    return found""",
    hints=(
        "The condition asks whether this square is exactly that many jumps from `start`.",
        "`knight_distance(start, square)` gives the number to compare with `jumps`.",
        "The second blank adds the square to `found`. Lists have a method for that.",
    ),
    mistakes=(
        Mistake(
            "nearer-squares-too",
            "Your list also has the squares that are nearer. The distance must be exactly `jumps`.",
            "def squares_at(start, jumps):\n"
            "    return [s for s in all_squares() if knight_distance(start, s) <= jumps]",
        ),
    ),
)

COUNT_LANDINGS = FunctionExercise(
    id="count-landings",
    name="count_landings",
    cases=lambda: [(starts, colour) for starts in square_lists() for colour in ("light", "dark")],
    given=GIVEN,
    starter="""\
def count_landings(starts, colour):
    return ...""",
    solution="""\
def count_landings(starts, colour):
    count = 0
    for start in starts:
        for end in knight_moves(start):
            if square_colour(end) == colour:
                count += 1
    return count""",
    hints=(
        "Start a counter at 0. You need a loop inside a loop, as in the cell that counts jumps.",
        "The outer loop goes over `starts`. The inner loop goes over the jumps from one start.",
        "Count a jump only if the colour of its end equals `colour`. Return after both loops.",
    ),
    mistakes=(
        Mistake(
            "every-jump",
            "You count every jump. Count only the jumps that end on the colour asked for.",
            "def count_landings(starts, colour): return sum(len(knight_moves(s)) for s in starts)",
        ),
        Mistake(
            "colour-of-start",
            "You count the jumps that start on that colour. Look at the colour where they end.",
            "def count_landings(starts, colour):\n"
            "    return sum(len(knight_moves(s)) for s in starts if square_colour(s) == colour)",
        ),
        Mistake(
            "squares-not-jumps",
            "You count the starts themselves. Each start has several jumps, so add a second loop.",
            "def count_landings(starts, colour):\n"
            "    return sum(square_colour(s) == colour for s in starts)",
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
    ),
)
