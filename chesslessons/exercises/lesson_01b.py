"""Exercises of lesson 01b: functions of one's own."""

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.exercises.cases import each_square, rounded

NOTEBOOK = "01b_your_own_functions.ipynb"
TITLE = "Your own functions"
NEEDS = ("01",)

CALL_IN_A_CALL = ValueExercise(
    id="call-in-a-call",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "e3"',
    hints=(
        'Begin with the inner call. What does `square_right("c3")` return?',
        "Imagine that value in the place of the inner call. One call is left.",
        "The answer is the name of a square, so it needs quotes.",
    ),
    mistakes=(
        Mistake(
            "one-call",
            "That is the value of the inner call. It is the argument of another call.",
            'prediction = "d3"',
        ),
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

SQUARE_LEFT = FunctionExercise(
    id="square-left",
    name="square_left",
    shuffled=True,
    cases=lambda: [(square,) for square in SQUARES if square[0] != "a"],
    starter="""\
    letter = chr(code - 1)
    return letter + square[1]
def square_left(square):
    code = ord(square[0])""",
    solution="""\
def square_left(square):
    code = ord(square[0])
    letter = chr(code - 1)
    return letter + square[1]""",
    hints=(
        "A definition begins with the line that has `def`.",
        "`return` ends the call, so it comes last.",
        "Of the other two lines, one needs a variable that the other makes.",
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
        Mistake(
            "digit-for-letter",
            "You use the code of the digit. The letter has index 0.",
            'def column_number(square): return ord(square[1]) - ord("a")',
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
        Mistake(
            "always-column-e",
            "Every answer is in column e. Take the letter out of `square`.",
            'def square_above(square): return "e" + str(int(square[1]) + 1)',
        ),
    ),
)

BOTTOM_SQUARE = FunctionExercise(
    id="bottom-square",
    name="bottom_square",
    cases=each_square,
    starter="""\
def bottom_square(square):
    name = square[0] + "1"
    print(name)""",
    solution="""\
def bottom_square(square):
    name = square[0] + "1"
    return name""",
    hints=(
        'Try `print("The answer is", bottom_square("e4"))` in a new cell.',
        "The function shows its answer, but what does it hand back?",
        "Only the last line of the body has to change.",
    ),
)

TRACE_CALLS = TraceExercise(
    id="trace-calls",
    code="""\
def gap(low, high):
    return high - low


first = gap(2, 7)
second = gap(first, 6)
third = gap(first + 3, second)""",
    watch=("low", "high"),
    rows="call",
    hints=(
        "The first argument goes to `low`, and the second to `high`, whichever is larger.",
        "Work out the arguments first. `first` holds what the first call returned.",
        "The last call returns a negative number.",
    ),
    reminders={
        "low": "The first argument goes to `low`, even if it is the larger one.",
        "high": "The second argument goes to `high`.",
        "returns": "The function returns `high - low`, which can be negative.",
    },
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

MIRROR_SQUARE = FunctionExercise(
    id="mirror-square",
    name="mirror",
    extra=True,
    cases=each_square,
    starter="""\
def mirror(square):
    return ...""",
    solution="""\
def mirror(square):
    row = 9 - int(square[1])
    return square[0] + str(row)""",
    hints=(
        "Write down some pairs of rows: 1 and 8, 2 and 7, 3 and 6.",
        "What do the two rows of a pair add up to? So the new row is a subtraction.",
        "Use `int` before you subtract, and `str` before you join.",
    ),
    mistakes=(
        Mistake(
            "eight-minus-row",
            "Every row is one too low. Rows 1 and 8 belong together: what do they add up to?",
            "def mirror(square): return square[0] + str(8 - int(square[1]))",
        ),
    ),
)

TO_CELSIUS = FunctionExercise(
    id="to-celsius",
    name="to_celsius",
    extra=True,
    cases=lambda: [(degrees,) for degrees in (212, 32, 50, 350, 425, 0, -40)],
    tidy=rounded,
    starter="to_celsius = ...  # delete this line, and write the whole function in its place",
    solution="""\
def to_celsius(fahrenheit):
    return (fahrenheit - 32) * 5 / 9""",
    hints=(
        "The first line has `def`, the name, a parameter in brackets, and a colon.",
        "The body is indented, and it ends with a `return`.",
        "The subtraction must come first, so it needs brackets.",
    ),
    mistakes=(
        Mistake(
            "no-brackets",
            "Python multiplies and divides before it subtracts. Use brackets.",
            "def to_celsius(f): return f - 32 * 5 / 9",
        ),
    ),
)
