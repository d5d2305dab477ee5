"""Exercises of lesson 04a: grids, aliases and copies."""

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    TraceExercise,
    ValueExercise,
)
from chesslessons.exercises.cases import (
    each_square,
)

NOTEBOOK = "04a_a_board_made_of_lists.ipynb"
TITLE = "A board made of lists"
NEEDS = ("04",)

READ_GRID = ValueExercise(
    id="read-grid",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = 30",
    hints=(
        "Take one index at a time. What is `table[0]`?",
        "The first index picks one of the three inner lists.",
        "The second index picks a number out of that list. Both count from 0.",
    ),
    mistakes=(
        Mistake("column-first", "The first index picks the row: an inner list.", "prediction = 70"),
        Mistake("counted-from-one", "Right row! But its indexes begin at 0.", "prediction = 20"),
    ),
)

TRACE_ALIASES = TraceExercise(
    id="trace-aliases",
    code="""\
one = ["a1"]
two = one
three = list(one)
two.append("b3")
three.append("c2")
two = two + ["c5"]""",
    watch=("len(one)", "len(two)", "len(three)"),
    rows="line",
    filled=3,
    hints=(
        "Draw each list as a box, and each name as a label on a box. There are two boxes.",
        "`append` changes a box, and every name on that box sees it.",
        "`+` makes a new box. The last line moves only the label `two` to it.",
    ),
    reminders={
        4: "`one` and `two` are names for the same list, and `three` is a copy.",
        5: "`three` is a list of its own.",
        6: "`+` makes a new list, and only the name `two` moves to it.",
    },
)


EMPTY_GRID = "def empty_grid(size): return [[0] * size for row in range(size)]"

ONE_MARK = FunctionExercise(
    id="one-mark",
    name="one_mark",
    cases=lambda: [(column, row) for row in range(3) for column in (2, 1, 0)],
    allowed=lambda column, row: column in range(3) and row in range(3),
    given=EMPTY_GRID,
    starter="""\
def one_mark(column, row):
    grid = []
    zeros = [0, 0, 0]
    for number in range(3):
        grid.append(zeros)
    grid[row][column] = 1
    return grid""",
    solution="""\
def one_mark(column, row):
    grid = []
    for number in range(3):
        zeros = [0, 0, 0]
        grid.append(zeros)
    grid[row][column] = 1
    return grid""",
    hints=(
        "Try `one_mark(2, 0)` in a new cell. How many ones are there?",
        "How many lists of zeros does this function make?",
        "Each round of the loop needs a new list, or a copy.",
    ),
    mistakes=(
        Mistake(
            "one-row-three-times",
            "A whole column changes, so the grid still holds the same row three times.",
            "def one_mark(column, row): return [[int(n == column) for n in range(3)]] * 3",
        ),
    ),
)
_JUMP_GRID = """\
def jump_grid(square):
    grid = {}
    for end in knight_moves(square):
        column, row = numbers(end)
        grid{} = 1
    return grid"""

JUMP_GRID = FunctionExercise(
    id="jump-grid",
    name="jump_grid",
    cases=each_square,
    given="""\
from chesslessons import knight_moves
def empty_grid(size): return [[0] * size for row in range(size)]
def numbers(square):
    return ord(square[0]) - ord("a"), int(square[1]) - 1""",
    starter="def jump_grid(square):\n    return ...",
    solution=_JUMP_GRID.format("empty_grid(8)", "[row][column]"),
    hints=(
        "Begin with `empty_grid(8)`, and return it at the end.",
        "In between, loop over the knight's jumps. `numbers` gives the place of each.",
        "`numbers` gives the column first, but a grid wants the row first.",
    ),
    mistakes=(
        Mistake(
            "column-first",
            "Rows and columns are swapped. In a grid, the row comes first.",
            _JUMP_GRID.format("empty_grid(8)", "[column][row]"),
        ),
        Mistake(
            "one-row-eight-times",
            "All your rows are equal, because the grid holds the same list eight times.",
            _JUMP_GRID.format("[[0] * 8] * 8", "[row][column]"),
        ),
    ),
)

COLUMN_TOTALS = FunctionExercise(
    id="column-totals",
    name="column_totals",
    extra=True,
    cases=lambda: [
        ([[1, 2, 3], [10, 20, 30]],),
        ([[7]],),
        ([[4, 0, 9, 2]],),
        ([[1, 5], [1, 5], [8, 2]],),
    ],
    allowed=lambda table: len(set(map(len, table))) == 1,
    starter="def column_totals(table):\n    return ...",
    solution="""\
def column_totals(table):
    totals = [0] * len(table[0])
    for row in table:
        for index in range(len(row)):
            totals[index] += row[index]
    return totals""",
    hints=(
        "You need one total for each column. The first row tells you how many that is.",
        "Begin with a list of that many zeros. `*` makes one.",
        "For each row, loop over its indexes, and add each item to the total with that index.",
    ),
    mistakes=(
        Mistake(
            "row-totals",
            "Those are the totals of the rows. Add up the items that have the same index.",
            "def column_totals(table): return [sum(row) for row in table]",
        ),
    ),
)
