"""Exercises of lesson 03b: collecting, ranges and nested loops."""

from chesslessons.authoring import FunctionExercise, Mistake
from chesslessons.board import SQUARES
from chesslessons.exercises.cases import (
    any_order,
    each_list,
    square_lists,
    squares_picture,
)
from chesslessons.knight import knight_distance

NOTEBOOK = "03b_the_distance_map.ipynb"
TITLE = "The distance map"
NEEDS = ("03",)

GIVEN = "from chesslessons import all_squares, knight_distance, knight_moves, square_colour"

ROUTE_COLOURS = FunctionExercise(
    id="route-colours",
    name="route_colours",
    shuffled=True,
    cases=each_list,
    given=GIVEN,
    starter="""\
        colours.append(colour)
    return colours
def route_colours(route):
    for square in route:
    colours = []
        colour = square_colour(square)""",
    solution="""\
def route_colours(route):
    colours = []
    for square in route:
        colour = square_colour(square)
        colours.append(colour)
    return colours""",
    hints=(
        "After the `def` line, sort the others into before, inside and after the loop.",
        "The empty list is made before the loop, and it is returned after the loop.",
        "The two lines with the deepest indentation are inside. One makes what the other needs.",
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

COLUMN_SQUARES = FunctionExercise(
    id="column-squares",
    name="column_squares",
    cases=lambda: [(letter,) for letter in "cabdefgh"],
    forbidden=("all_squares",),
    starter="""\
def column_squares(letter):
    return ...""",
    solution="""\
def column_squares(letter):
    squares = []
    for row in range(1, 9):
        squares.append(letter + str(row))
    return squares""",
    other_solutions=(
        """\
def column_squares(letter):
    squares = []
    for digit in "12345678":
        squares = squares + [letter + digit]
    return squares""",
    ),
    hints=(
        "This is collecting: an empty list, a loop with `append`, and then `return`.",
        "The loop goes over the rows 1 to 8. A range stops before its second number.",
        "The row is a number. Use `str` or an f-string to join it to the letter.",
    ),
    mistakes=(
        Mistake(
            "row-eight-missing",
            "Row 8 is missing. A range stops before its second number.",
            "def column_squares(letter): return [letter + str(n) for n in range(1, 8)]",
        ),
        Mistake(
            "rows-from-zero",
            "Your rows go from 0 to 7. With one argument, a range begins at 0.",
            "def column_squares(letter): return [letter + str(n) for n in range(8)]",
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
    other_solutions=(
        """\
def count_landings(starts, colour):
    count = 0
    for start in starts:
        if square_colour(start) != colour:
            count = count + len(knight_moves(start))
    return count""",
    ),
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
TIMES_TABLE = FunctionExercise(
    id="times-table",
    name="times_table",
    extra=True,
    cases=lambda: [(number,) for number in (3, 1, 2, 7, 12, 0)],
    starter="def times_table(number):\n    return ...",
    solution="""\
def times_table(number):
    found = []
    for times in range(1, 11):
        found.append(times * number)
    return found""",
    hints=(
        "This is collecting: an empty list, a loop with `append`, and then `return`.",
        "The loop goes over the numbers 1 to 10. A range stops before its second number.",
        "Append the loop's variable, multiplied by `number`.",
    ),
    mistakes=(
        Mistake(
            "tenth-missing",
            "The tenth multiple is missing. A range stops before its second number.",
            "def times_table(number): return [n * number for n in range(1, 10)]",
        ),
        Mistake(
            "from-zero",
            "Your table begins at 0 times the number. With one argument, a range begins at 0.",
            "def times_table(number): return [n * number for n in range(10)]",
        ),
    ),
)
