"""Exercises of lesson 00: values, variables and calls."""

from chesslessons.authoring import Mistake, TraceExercise, ValueExercise
from chesslessons.board import parse_square
from chesslessons.drawing.boards import draw_board
from chesslessons.exercises.cases import is_square
from chesslessons.knight import knight_moves

NOTEBOOK = "00_start_here.ipynb"
TITLE = "Start here"

BOARD_SQUARES = ValueExercise(
    id="board-squares",
    name="squares",
    work_out=True,
    starter="squares = ...",
    solution="squares = 8 * 8",
    hints=(
        "Delete the three dots, and write a calculation in their place.",
        "There are 8 rows, and each of them has 8 squares. That is a multiplication.",
        "Python multiplies with a star: 3 rows of 5 squares would be `3 * 5`.",
    ),
    mistakes=(
        Mistake("added", "That is two rows of 8. The board has 8 such rows.", "squares = 8 + 8"),
        Mistake("one-row", "That is one row. The board has 8 such rows.", "squares = 8"),
        Mistake(
            "calculation-in-quotes",
            "With quotes around it, a calculation is only text. Leave the quotes out.",
            'squares = "8 * 8"',
        ),
    ),
)

CHANGING_VARIABLE = ValueExercise(
    id="changing-variable",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = 10",
    hints=(
        "Take one line at a time. After each line, write down the value of `jumps`.",
        "In the second line, Python first works out `jumps + 3`, using the old value.",
        "The result becomes the new value of `jumps`. The last line doubles that new value.",
    ),
    mistakes=(
        Mistake(
            "old-value", "That doubles the old value. Line 2 changes `jumps`.", "prediction = 4"
        ),
        Mistake(
            "one-line-short", "That is `jumps` after line 2. One line follows.", "prediction = 5"
        ),
        Mistake("one-calculation", "Line 2 is finished before line 3 begins.", "prediction = 8"),
    ),
)

TRACE_VARIABLES = TraceExercise(
    id="trace-variables",
    code="""\
white = 16
black = white - 2
white = white - 5
black = black + white""",
    watch=("white", "black"),
    rows="line",
    filled=2,
    hints=(
        "A line changes only the variable on the left of its `=`. The other keeps its value.",
        "Work out the right side with the values from the row above.",
        "When `white` changes, `black` does not change with it.",
    ),
    reminders={
        3: "This line changes only `white`. `black` does not remember its calculation.",
        4: "Add the two values that are in the row above.",
    },
)

CLOCK_ORDER = ValueExercise(
    id="clock-order",
    name="game",
    shuffled=True,
    starter="""\
game = seconds * 2
minutes = 5
seconds = minutes * 60""",
    solution="""\
minutes = 5
seconds = minutes * 60
game = seconds * 2""",
    hints=(
        "Look at the right side of each line. Which variables does it need?",
        "One line needs no variable at all. That one comes first.",
        "The line that makes `seconds` must come before the line that uses it.",
    ),
)

COUNT_PIECES = ValueExercise(
    id="count-pieces",
    name="pieces",
    starter='pieces = "16" * 2\npieces',
    solution="pieces = 16 * 2\npieces",
    hints=(
        "Run the cell and look at its result. Is that a number, or text?",
        "Text times 2 is the same text twice. A number times 2 is its double.",
        "Quotes make text. A number has none.",
    ),
    mistakes=(
        Mistake(
            "still-text",
            "That is still text, because of the quotes. A number has none.",
            'pieces = "32"',
        ),
    ),
)


def _judge_landing(answer: object) -> str | None:
    if not is_square(answer):
        return 'That is not a square. Write a letter and a digit between quotes, like "a1".'
    if (square := parse_square(str(answer))) not in knight_moves("d4"):
        return f"A knight on d4 cannot reach {square} in one jump. Choose a square with a dot."
    return None


def _draw_landing(answer: object) -> object:
    crosses = [str(answer)] if is_square(answer) else []
    return draw_board("Nd4", dots=knight_moves("d4"), crosses=crosses)


ONE_JUMP = ValueExercise(
    id="one-jump",
    name="landing",
    starter="landing = ...",
    solution='landing = "e6"',
    judge=_judge_landing,
    picture=_draw_landing,
    hints=(
        'Run `draw_jumps("d4")` and choose any square with a dot.',
        "Read the letter below that square, and then the number to its left.",
        'A name is text, so it needs quotes. The bottom left corner is `"a1"`.',
    ),
)

NEXT_DOOR = ValueExercise(
    id="next-door",
    name="fewest",
    given="from chesslessons import knight_distance",
    work_out=("knight_distance",),
    starter="fewest = ...",
    solution='fewest = knight_distance("a1", "b2")',
    hints=(
        "One of the functions above counts the jumps between two squares.",
        "Call `knight_distance`. It needs two arguments, with a comma between them.",
        'For two other squares you would write `knight_distance("c3", "h5")`.',
    ),
    mistakes=(
        Mistake(
            "one-step",
            "The squares touch, but a knight cannot take one small step. Let Python count.",
            "fewest = 1",
        ),
        Mistake(
            "other-squares",
            "That is the number of jumps from a1 to h8. This journey ends on b2.",
            'fewest = knight_distance("a1", "h8")',
        ),
        Mistake(
            "only-a-guess",
            "That is a good guess, but not the answer. Call the function, and let Python count.",
            "fewest = 2",
        ),
    ),
)

BY_THE_CORNER = ValueExercise(
    id="by-the-corner",
    name="journey",
    extra=True,
    given="from chesslessons import knight_distance",
    work_out=("knight_distance",),
    starter="journey = ...",
    solution="""\
first_part = knight_distance("b1", "h8")
second_part = knight_distance("h8", "a8")
journey = first_part + second_part""",
    hints=(
        "The journey has two parts. `knight_distance` can count each of them.",
        "Store the answer of each call in a variable, on a line of its own.",
        "The second part begins on h8. In the last line, add your two variables.",
    ),
    mistakes=(
        Mistake(
            "one-part",
            "That is the length of one part of the journey. It has two, and they meet on h8.",
            'journey = knight_distance("b1", "h8")',
        ),
        Mistake(
            "corner-left-out",
            "That is the shortest way from b1 to a8. This knight visits h8 first.",
            'journey = knight_distance("b1", "a8")',
        ),
    ),
)

_BILL = "pizzas = 3\nprice = 9\ndelivery = 5\n"

SHARE_THE_BILL = ValueExercise(
    id="share-the-bill",
    name="each",
    extra=True,
    work_out=("pizzas", "price", "delivery"),
    also_for=("pizzas = 2",),
    starter=f"{_BILL}each = ...",
    solution=f"{_BILL}each = (pizzas * price + delivery) / 4",
    hints=(
        "First work out the whole bill: the pizzas, and then the delivery.",
        "Then divide the whole bill by the number of friends.",
        "Python divides before it adds, so the whole bill needs brackets around it.",
    ),
    mistakes=(
        Mistake(
            "only-delivery-shared",
            "Only the delivery is divided by 4. Python divides before it adds, so use brackets.",
            f"{_BILL}each = pizzas * price + delivery / 4",
        ),
        Mistake(
            "whole-bill",
            "That is the whole bill. Four friends share it.",
            f"{_BILL}each = pizzas * price + delivery",
        ),
    ),
)
