"""Exercises of lesson 00: numbers, text, variables and calls."""

from chesslessons.authoring import Mistake, ValueExercise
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
    ),
)
