"""Exercises of lesson 02b: joined conditions, and programs."""

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ProgramExercise,
    TraceExercise,
)
from chesslessons.exercises import knight_move, knight_move_mistakes
from chesslessons.exercises.cases import each_pair, each_square

NOTEBOOK = "02b_is_it_a_jump.ipynb"
TITLE = "Is it a jump?"
NEEDS = ("02",)

TRACE_CONDITIONS = TraceExercise(
    id="trace-conditions",
    code="""\
row = 3
answer = row > 2 and row < 3
answer = row == 1 or row == 3
answer = not answer
answer = (row == 3 and row > 5) or row != 4""",
    watch=("row", "answer"),
    rows="line",
    hints=(
        "Answer each comparison first, and write `True` or `False` in its place.",
        "`and` needs both sides to be true. For `or`, one side is enough.",
        "`not answer` is the opposite of the value in the row above.",
    ),
    reminders={
        2: "Is 3 less than 3? `and` needs both sides to be true.",
        3: "For `or`, one true side is enough.",
        4: "`not` gives the opposite of the value in the row above.",
        5: "Work out the brackets first. Then one true side is enough for `or`.",
    },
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

_ROWS_TO_GO = """\
row = {}
if row == 8:
    print("You are there")
else:
    print({})"""

ROWS_TO_GO = ProgramExercise(
    id="rows-to-go",
    filename="rows_to_go.py",
    cases=lambda: [(str(row),) for row in (5, 8, 1, 2, 3, 4, 6, 7)],
    examples=(("5",), ("8",)),
    allowed=lambda row: row in list("12345678"),
    starter=_ROWS_TO_GO.format("...", "..."),
    solution=_ROWS_TO_GO.format('int(input("Which row? "))', '"Rows to go:", 8 - row'),
    hints=(
        "The first blank reads a line, and makes a number from it.",
        "Put the call of `input` between the brackets of `int`.",
        "The last `print` can have two arguments: a string, and a subtraction.",
    ),
    mistakes=(
        Mistake(
            "two-spaces",
            "There are two spaces after the colon. `print` adds one of its own at each comma.",
            _ROWS_TO_GO.format("int(input())", '"Rows to go: ", 8 - row'),
        ),
        Mistake(
            "no-f",
            "The curly brackets are printed as they are. Put an `f` before the first quote.",
            _ROWS_TO_GO.format("int(input())", '"Rows to go: {8 - row}"'),
        ),
        Mistake(
            "number-alone",
            "The number is right. Print the words in front of it too.",
            _ROWS_TO_GO.format("int(input())", "8 - row"),
        ),
    ),
)

KNIGHT_MOVE = knight_move.EXERCISE

BISHOP_MOVE = FunctionExercise(
    id="bishop-move",
    name="is_bishop_move",
    extra=True,
    cases=each_pair,
    given=IS_JUMP.given,
    starter="""\
def is_bishop_move(start, end):
    return ...""",
    solution="""\
def is_bishop_move(start, end):
    return start != end and columns_apart(start, end) == rows_apart(start, end)""",
    hints=(
        "`columns_apart` and `rows_apart` give you the two distances.",
        "Two things must both be true: the distances are equal, and the squares are not.",
        "Join the two comparisons with `and`.",
    ),
    mistakes=(
        Mistake(
            "standing-still",
            "You accept a move from a square to itself. Both of its distances are 0.",
            "def is_bishop_move(s, e): return columns_apart(s, e) == rows_apart(s, e)",
        ),
    ),
)

TICKET_PRICE = FunctionExercise(
    id="ticket-price",
    name="ticket_price",
    extra=True,
    cases=lambda: [(age,) for age in (30, 10, 3, 70, *range(101))],
    allowed=lambda age: age >= 0,
    starter="""\
def ticket_price(age):
    return ...""",
    solution="""\
def ticket_price(age):
    if age < 6:
        return 0
    elif age <= 17 or age >= 65:
        return 5
    else:
        return 12""",
    hints=(
        "There are three prices, so use `if`, `elif` and `else`.",
        "Deal with the small children first. The later branches never see them.",
        "Try the ages at each border in your head: 5 and 6, 17 and 18, 64 and 65.",
    ),
    mistakes=(
        Mistake(
            "children-pay",
            "Children under 6 pay 5 euros. Only the first true condition counts, so the order of "
            "the branches matters.",
            "def ticket_price(age): return 5 if age <= 17 or age >= 65 else 12",
        ),
        Mistake(
            "borders-left-out",
            "People of exactly 17 and 65 pay 5 euros too. `<=` and `>=` include the number itself.",
            "def ticket_price(age): return 0 if age < 6 else 5 if age < 17 or age > 65 else 12",
        ),
    ),
)
