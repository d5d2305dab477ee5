"""Exercises of lesson 01: between a square's name and its numbers."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.exercises.cases import each_square

NOTEBOOK = "01_square_names.ipynb"
TITLE = "Square names"


SECOND_CHARACTER = ValueExercise(
    id="second-character",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "7"',
    hints=(
        "Python counts the characters from 0.",
        "Index 0 is the letter. What comes after it?",
        "A piece of a string is a string too, so your prediction needs quotes.",
    ),
    mistakes=(
        Mistake("counted-from-one", "That is index 0. Python counts from 0.", 'prediction = "g"'),
        Mistake(
            "digit-as-number",
            "Right character! But a piece of a string is still a string. How do you write one?",
            "prediction = 7",
        ),
    ),
)

TOP_OF_COLUMN = ValueExercise(
    id="top-of-column",
    name="top",
    work_out=("square",),
    starter='square = "c5"\ntop = ...',
    solution='square = "c5"\ntop = square[0] + "8"',
    hints=(
        "The top square has the same letter, and the digit of the highest row.",
        "Take the letter out of `square` with an index, and join the digit to it with `+`.",
        "The digit needs quotes, because `+` cannot join a string and a number.",
    ),
    mistakes=(
        Mistake("digit-for-letter", "Index 1 is the digit. You need the letter.", 'top = "58"'),
        Mistake("bottom-row", "Row 1 is at the bottom. Which row is at the top?", 'top = "c1"'),
    ),
)

ROW_NUMBER = FunctionExercise(
    id="row-number",
    name="row_number",
    cases=each_square,
    forbidden=("place",),
    starter="""\
def row_number(square):
    digit = ...
    return ...""",
    solution="""\
def row_number(square):
    digit = square[1]
    return int(digit)""",
    hints=(
        "The first blank picks one character out of `square`.",
        "The digit is the second character. It is still a string.",
        "`int` turns a string of digits into a number. Return that number.",
    ),
    mistakes=(
        Mistake(
            "digit-still-text",
            "You return the right digit, but as a string. Which function turns it into a number?",
            "def row_number(square): return square[1]",
        ),
        Mistake(
            "ord-for-int",
            "`ord` gives a character's code. You need the number that the digit stands for.",
            "def row_number(square): return ord(square[1])",
        ),
    ),
)

COLUMN_NUMBER = FunctionExercise(
    id="column-number",
    name="column_number",
    cases=each_square,
    forbidden=("place",),
    starter="""\
def column_number(square):
    return ord(square[0]) - ord("a")""",
    solution="""\
def column_number(square):
    return ord(square[0]) - ord("a") + 1""",
    hints=(
        'Try `column_number("a1")` and `column_number("h1")` in a new cell.',
        "Compare the answers with 1 and 8. How far off is each of them?",
        '`ord("a") - ord("a")` is 0: the subtraction counts the steps from column a.',
    ),
    mistakes=(
        Mistake(
            "wrong-way",
            "Every answer is 2 too small. The correction has to go the other way.",
            'def column_number(square): return ord(square[0]) - ord("a") - 1',
        ),
    ),
)

SQUARE_ABOVE = FunctionExercise(
    id="square-above",
    name="square_above",
    cases=lambda: [(square,) for square in SQUARES if square[1] != "8"],
    starter="""\
def square_above(square):
    return ...""",
    solution="""\
def square_above(square):
    row = int(square[1]) + 1
    return square[0] + str(row)""",
    hints=(
        "The letter stays the same. Only the row changes.",
        "You can add 1 only to a number, so turn the digit into one with `int`.",
        "Turn the new row back into a string with `str`, and join it to the letter.",
    ),
    mistakes=(
        Mistake(
            "joined-not-added",
            'Between two strings, `+` joins: `"4" + "1"` is `"41"`. To add, you need numbers.',
            'def square_above(square): return square + "1"',
        ),
        Mistake(
            "square-below",
            "That is the square below. The row numbers grow as you go up.",
            "def square_above(square): return square[0] + str(int(square[1]) - 1)",
        ),
    ),
)

SQUARE_NAME = FunctionExercise(
    id="square-name",
    name="square_name",
    cases=lambda: [(column, row) for column in range(1, 9) for row in range(1, 9)],
    starter="""\
def square_name(column, row):
    return ...""",
    solution="""\
def square_name(column, row):
    letter = chr(ord("a") + column - 1)
    return f"{letter}{row}\"""",
    hints=(
        "Make the letter first, and keep it in a variable. Then put the row behind it.",
        '`chr` turns a code into a letter. Column 1 has the code `ord("a")`.',
        "Column 2 is one step after a, and column 5 is four steps. Add the steps to the code.",
    ),
    mistakes=(
        Mistake(
            "letter-one-too-far",
            "Every letter is one too far. Column 1 is a itself: it is 0 steps after a.",
            'def square_name(column, row): return chr(ord("a") + column) + str(row)',
        ),
        Mistake(
            "column-and-row-swapped",
            "Column and row are swapped. The letter comes from the column.",
            "def square_name(column, row): return chr(96 + row) + str(column)",
        ),
        Mistake(
            "column-as-digit",
            "The column is still a digit. Which function makes a letter from a code?",
            "def square_name(column, row): return str(column) + str(row)",
        ),
        Mistake(
            "code-too-small",
            'The codes of the letters do not begin at 1. They begin at `ord("a")`.',
            "def square_name(column, row): return chr(column) + str(row)",
        ),
    ),
)
