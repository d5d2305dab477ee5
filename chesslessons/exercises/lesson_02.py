"""Exercises of lesson 02: distances, conditions and the knight's jump."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises import knight_move, knight_move_mistakes
from chesslessons.exercises.cases import each_pair, each_square

NOTEBOOK = "02_knight_moves.ipynb"
TITLE = "Knight moves"


CORNER_JUMPS = ValueExercise(
    id="corner-jumps",
    name="corner_jumps",
    starter="corner_jumps = ...",
    solution="corner_jumps = 2",
    hints=(
        "Put a finger on a1, and try each of the eight Ls.",
        "From a1, every L that goes left or down leaves the board.",
        '`play_knight("a1")` in a new cell puts a dot on each jump that remains.',
    ),
    mistakes=(
        Mistake("off-the-board", "Most of the eight Ls leave the board.", "corner_jumps = 8"),
        Mistake(
            "one-kind-of-l",
            "An L can go two up and one across, but also two across and one up.",
            "corner_jumps = 1",
        ),
    ),
)

COLUMNS_APART = FunctionExercise(
    id="columns-apart",
    name="columns_apart",
    cases=each_pair,
    starter="""\
def columns_apart(start, end):
    difference = ord(end[0]) - ...
    return ...""",
    solution="""\
def columns_apart(start, end):
    difference = ord(end[0]) - ord(start[0])
    return abs(difference)""",
    hints=(
        "Follow the pattern of `rows_apart`, with letters in place of digits.",
        "The first blank is the code of the letter of `start`.",
        "The difference is negative when `end` lies to the left. A distance never is.",
    ),
    mistakes=(
        Mistake(
            "missing-abs",
            "Your answer is negative when `end` lies to the left. A distance has no minus sign.",
            "def columns_apart(start, end): return ord(end[0]) - ord(start[0])",
        ),
    ),
)

BOARD_HALF = FunctionExercise(
    id="board-half",
    name="board_half",
    cases=each_square,
    starter="""\
def board_half(square):
    row = int(square[1])
    if ...:
        return "top"
    else:
        return ...""",
    solution="""\
def board_half(square):
    row = int(square[1])
    if row >= 5:
        return "top"
    else:
        return "bottom\"""",
    hints=(
        "The first blank is a condition: a question about `row` that gives `True` or `False`.",
        "It must be `True` for 5, 6, 7 and 8, and `False` for 1, 2, 3 and 4.",
        "`>=` means 'at least'. The second blank is a string.",
    ),
    mistakes=(
        Mistake(
            "row-five-left-out",
            "Row 5 belongs to the top half. `>` leaves out the number itself; `>=` includes it.",
            'def board_half(square): return "top" if int(square[1]) > 5 else "bottom"',
        ),
        Mistake(
            "row-four-included",
            "Row 4 belongs to the bottom half. `>=` includes the number itself.",
            'def board_half(square): return "top" if int(square[1]) >= 4 else "bottom"',
        ),
        Mistake(
            "halves-swapped",
            "The halves are swapped. The high rows are at the top.",
            'def board_half(square): return "top" if int(square[1]) < 5 else "bottom"',
        ),
    ),
)

OUTER_ROW = FunctionExercise(
    id="outer-row",
    name="in_outer_row",
    cases=each_square,
    starter="""\
def in_outer_row(square):
    row = int(square[1])
    if row == 1 or 8:
        return True
    else:
        return False""",
    solution="""\
def in_outer_row(square):
    row = int(square[1])
    return row == 1 or row == 8""",
    hints=(
        'Try `in_outer_row("d4")` in a new cell. Then read the condition as Python does.',
        "Python sees two conditions: `row == 1`, and `8`. Any number but 0 counts as true.",
        "Each side of `or` needs a complete comparison.",
    ),
    mistakes=(
        Mistake(
            "first-row-only",
            "Only row 1 gives `True`. Row 8 needs a complete comparison of its own.",
            "def in_outer_row(square): return int(square[1]) == (1 or 8)",
        ),
    ),
)

IS_JUMP = FunctionExercise(
    id="is-jump",
    name="is_jump",
    cases=each_pair,
    mistakes=knight_move_mistakes.IS_JUMP_MISTAKES,
    pattern=knight_move_mistakes.pattern,
    picture=knight_move_mistakes.picture,
    given="""\
def rows_apart(start, end):
    return abs(int(end[1]) - int(start[1]))
def columns_apart(start, end):
    return abs(ord(end[0]) - ord(start[0]))""",
    forbidden=knight_move.SHORTCUTS,
    starter="""\
def is_jump(start, end):
    return ...""",
    solution="""\
def is_jump(start, end):
    across = columns_apart(start, end)
    up = rows_apart(start, end)
    return (across == 1 and up == 2) or (across == 2 and up == 1)""",
    hints=(
        "Work out how many columns and how many rows the squares are apart. Keep both numbers.",
        "Look at the picture of the L. Which two pairs of distances make one?",
        "Each pair is two comparisons joined by `and`. Join the two pairs with `or`.",
    ),
)

KNIGHT_MOVE = knight_move.EXERCISE
