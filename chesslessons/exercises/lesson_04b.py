"""Exercises of lesson 04b: grids, aliases, and drawing with matplotlib."""

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    PlotExercise,
    TraceExercise,
    ValueExercise,
)
from chesslessons.exercises.poster import judge_poster
from chesslessons.tours.systems import SYSTEMS

NOTEBOOK = "04b_drawing_the_systems.ipynb"
TITLE = "Drawing the systems"


EMPTY_GRID = "def empty_grid(size): return [[0] * size for row in range(size)]"

GIVEN = f"""\
import matplotlib.pyplot as plt
from chesslessons import all_squares, knight_distance, knight_moves, system
from chesslessons.tours import basic_tour
{EMPTY_GRID}
def numbers(square):
    return ord(square[0]) - ord("a"), int(square[1]) - 1
"""

READY_MADE = ("draw_board", "draw_quadrants", "draw_systems", "draw_tour", "draw_distances")

# A single line looks the same at any slope once its axes are scaled, so a bent path comes first.
PATHS = [(["a1", "b3", "d4"],), (["a1", "b3"],), (["h2", "f1", "e3", "g4", "h6", "g8"],)]


def _tried(function: str, *calls: str) -> str:
    """Put the lines that try a drawing function below it."""
    return "\n".join([function, "", "", "fig, ax = plt.subplots()", *calls, "plt.show()"])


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

_CHESSBOARD = """\
def draw_chessboard(ax):
    grid = empty_grid(8)
    for row in range(8):
        for column in range(8):
            {}
    ax.imshow(grid, origin="lower", cmap="gray", alpha=0.3)"""

DRAW_CHESSBOARD = PlotExercise(
    id="draw-chessboard",
    name="draw_chessboard",
    exact_axes=True,
    cases=lambda: [()],
    given=GIVEN,
    forbidden=READY_MADE,
    starter=_tried(_CHESSBOARD.format("..."), "draw_chessboard(ax)"),
    solution=_tried(
        _CHESSBOARD.format("grid[row][column] = (row + column) % 2"), "draw_chessboard(ax)"
    ),
    hints=(
        "The blank is a whole line. It stores a number in `grid[row][column]`.",
        "On a1, row and column are both 0, and a1 is dark. One step from there, it is light.",
        "The remainder of the sum after dividing by 2 is 0 or 1. Put the sum in brackets.",
    ),
    mistakes=(
        Mistake(
            "all-zeros",
            "The whole grid has one number. Store each number with `grid[row][column] = ...`.",
            _CHESSBOARD.format("(row + column) % 2"),
        ),
        Mistake(
            "stripes",
            "You draw stripes, so your number depends on the row alone.",
            _CHESSBOARD.format("grid[row][column] = row % 2"),
        ),
        Mistake(
            "sum-without-brackets",
            "Your numbers grow from row to row. Python does `%` before `+`, so use brackets.",
            _CHESSBOARD.format("grid[row][column] = row + column % 2"),
        ),
    ),
)

_QUADRANTS = """\
def colour_quadrants(ax):
    grid = empty_grid(8)
    for row in range(8):
        for column in range(8):
            grid[row][column] = {}
    ax.imshow(grid, origin="lower", alpha=0.3)"""
_FOUR_COLOURS = _QUADRANTS.format("2 * (row // 4) + column // 4")

COLOUR_QUADRANTS = PlotExercise(
    id="colour-quadrants",
    name="colour_quadrants",
    exact_axes=True,
    cases=lambda: [()],
    given=GIVEN,
    forbidden=READY_MADE,
    starter=_tried(
        "def colour_quadrants(ax):\n    # Draw on ax here.\n    ...", "colour_quadrants(ax)"
    ),
    solution=_tried(_FOUR_COLOURS, "colour_quadrants(ax)"),
    hints=(
        "Begin with the body of your `draw_chessboard`. Only the number for a square changes.",
        "`column // 4` is 0 on the left and 1 on the right. `row // 4` does the same for rows.",
        "Their sum is 1 in two quadrants. Let one of the two count double, and all four differ.",
    ),
    mistakes=(
        Mistake(
            "three-colours",
            "Two quadrants have the same number, because 0 + 1 and 1 + 0 are equal. "
            "Let one of the two count double.",
            _QUADRANTS.format("row // 4 + column // 4"),
        ),
    ),
)

_PATH = """\
def draw_path(ax, path):
    xs = []
    ys = []
    for square in path:
        x, y = numbers(square)
        xs.append(x)
        ys.append(y)
    ax.plot(xs, ys)"""
_NO_PATH = "def draw_path(ax, path):\n    # Draw on ax here.\n    ..."
# A starter's trial must look wrong when x and y are swapped. A solution keeps its old trial,
# because a changed solution tells all who have passed that the exercise has changed.
_TRY_PATH = ("draw_chessboard(ax)", 'draw_path(ax, ["a1", "b3", "d4", "f3", "h4"])')
_OLD_TRY_PATH = ("draw_chessboard(ax)", 'draw_path(ax, ["a1", "b3", "d4", "c2", "a1"])')

DRAW_PATH = PlotExercise(
    id="draw-path",
    name="draw_path",
    cases=lambda: PATHS,
    given=GIVEN + _CHESSBOARD.format("grid[row][column] = (row + column) % 2"),
    forbidden=READY_MADE,
    starter=_tried(_NO_PATH, *_TRY_PATH),
    old_starters=(_tried(_NO_PATH, *_OLD_TRY_PATH),),
    solution=_tried(_PATH, *_OLD_TRY_PATH),
    hints=(
        "Make two empty lists before the loop: one for x, and one for y.",
        "In the loop, unpack what `numbers` gives for the square, and append each part.",
        "After the loop, give both lists to `ax.plot`. The x values come first.",
    ),
    mistakes=(
        Mistake(
            "points-as-pairs",
            "`plot` does not take a list of points. It wants all the x values in one list, and "
            "all the y values in another.",
            "def draw_path(ax, path): ax.plot([numbers(square) for square in path])",
        ),
    ),
)

_SYSTEM = """\
def draw_system(ax, name):
    for start in all_squares():
        for end in knight_moves(start):
            if {}:
                draw_path(ax, [start, end])"""
_NO_SYSTEM = "def draw_system(ax, name):\n    # Draw on ax here.\n    ..."
_TRY_SYSTEM = ("draw_chessboard(ax)", 'draw_system(ax, "left-hand square")')
_OLD_TRY_SYSTEM = ("draw_chessboard(ax)", 'draw_system(ax, "left-hand diamond")')
_IN_SYSTEM = _SYSTEM.format("system(start) == name and system(end) == name")

DRAW_SYSTEM = PlotExercise(
    id="draw-system",
    name="draw_system",
    cases=lambda: [(name,) for name in SYSTEMS],
    given=f"{DRAW_PATH.given}\n{_PATH}",
    forbidden=READY_MADE,
    starter=_tried(_NO_SYSTEM, *_TRY_SYSTEM),
    old_starters=(_tried(_NO_SYSTEM, *_OLD_TRY_SYSTEM),),
    solution=_tried(_IN_SYSTEM, *_OLD_TRY_SYSTEM),
    hints=(
        "Loop over `all_squares()`. Inside that loop, loop over the jumps from that square.",
        "`system` gives the name of a square's system. Compare it with `name`.",
        "Draw a jump only if its start and its end are both in the system.",
    ),
    mistakes=(
        Mistake(
            "leaves-the-system",
            "You also draw the jumps that leave the system. Compare both ends with `name`, with a "
            "whole comparison on each side of `and`.",
            _SYSTEM.format("system(start) and system(end) == name"),
        ),
        Mistake(
            "every-system",
            "You draw the jumps of all four systems. Compare with `name`.",
            _SYSTEM.format("system(start) == system(end)"),
        ),
    ),
)

_FOUR = """\
names = ["left-hand diamond", "right-hand diamond", "left-hand square", "right-hand square"]
sheet, axes = plt.subplots(1, 4, figsize=(11, 3))
for index in range(4):
    draw_chessboard(axes[index])
    {}
    {}
plt.show()"""

FOUR_SYSTEMS = PlotExercise(
    id="four-systems",
    name="sheet",
    exact_titles=True,
    given=f"{DRAW_SYSTEM.given}\n{_IN_SYSTEM}",
    forbidden=READY_MADE,
    starter=_FOUR.format("...", "..."),
    solution=_FOUR.format(
        "draw_system(axes[index], names[index])", "axes[index].set_title(names[index])"
    ),
    hints=(
        "In each round, `axes[index]` is one drawing area, and `names[index]` is one name.",
        "The first blank calls your `draw_system` with those two.",
        "The second blank calls the method `set_title` of that drawing area.",
    ),
)

_NUMBERS = """\
def number_squares(ax, path):
    for index in range(len(path)):
        x, y = numbers(path[index])
        ax.text(x, y, {}, ha="center", va="center")"""
_TRY_NUMBERS = ("draw_chessboard(ax)", 'number_squares(ax, basic_tour("a1"))')

NUMBER_SQUARES = PlotExercise(
    id="number-squares",
    name="number_squares",
    cases=lambda: PATHS,
    given=DRAW_PATH.given,
    forbidden=READY_MADE,
    starter=_tried("def number_squares(ax, path):\n    # Draw on ax here.\n    ...", *_TRY_NUMBERS),
    solution=_tried(_NUMBERS.format("index + 1"), *_TRY_NUMBERS),
    hints=(
        "Loop over a range that is as long as the path. Then `path[index]` is a square.",
        "`numbers` gives the x and the y of that square.",
        "Call `ax.text` in each round. The number to write is one more than the index.",
    ),
    mistakes=(
        Mistake(
            "numbered-from-zero",
            "Your numbers begin at 0, as indexes do. The first square should get a 1.",
            _NUMBERS.format("index"),
        ),
    ),
)

_POSTER = "poster, ax = plt.subplots(figsize=(5, 5))\n{}\nplt.show()"

POSTER = PlotExercise(
    id="poster",
    name="poster",
    given="\n".join([DRAW_SYSTEM.given, _FOUR_COLOURS, _NUMBERS.format("index + 1")]),
    forbidden=READY_MADE,
    judge=judge_poster,
    also_right=("without its texts",),
    starter=_POSTER.format("...  # draw\n...  # save"),
    solution=_POSTER.format("""\
tour = basic_tour("e4")
draw_chessboard(ax)
draw_path(ax, tour)
number_squares(ax, tour)
ax.set_title("A knight's tour from e4")
poster.savefig("my_poster.png")"""),
    hints=(
        "You have written all the parts. Call your functions, and give each of them `ax`.",
        "Store a tour in a variable, and give it to `draw_path` as the path.",
        "Then come `ax.set_title` and `poster.savefig`, each with a string as its argument.",
    ),
)

_MAP = """\
def draw_map(ax, start):
    grid = empty_grid(8)
    for square in all_squares():
        column, row = numbers(square)
        grid[row][column] = knight_distance(start, square)
    ax.imshow(grid, origin="lower")"""

DRAW_MAP = PlotExercise(
    id="draw-map",
    name="draw_map",
    extra=True,
    cases=lambda: [("b1",), ("f3",)],
    given=GIVEN,
    forbidden=READY_MADE,
    starter=_tried(
        "def draw_map(ax, start):\n    # Draw on ax here.\n    ...", 'draw_map(ax, "b1")'
    ),
    solution=_tried(_MAP, 'draw_map(ax, "b1")'),
    hints=(
        "Make an empty grid, fill it in a loop, and show it with `imshow` after the loop.",
        "`numbers` gives the column first, but a grid wants the row first.",
        'Row 1 belongs at the bottom, so you need `origin="lower"`.',
    ),
)

_WEEK = "draw_temperatures(ax, [12, 14, 11, 15, 19, 18, 16])"
_TEMPERATURES = """\
def draw_temperatures(ax, degrees):
    days = list(range(1, len(degrees) + 1))
    ax.plot(days, degrees)"""

DRAW_TEMPERATURES = PlotExercise(
    id="draw-temperatures",
    name="draw_temperatures",
    extra=True,
    cases=lambda: [([12, 14, 11],), ([3, -2],), ([12, 14, 11, 15, 19, 18, 16, 20, 13],)],
    given=GIVEN,
    starter=_tried("def draw_temperatures(ax, degrees):\n    # Draw on ax here.\n    ...", _WEEK),
    solution=_tried(_TEMPERATURES, _WEEK),
    hints=(
        "You have the y values already. You need a list of x values that is just as long.",
        "Collect the numbers of the days in a loop over a range.",
        "The last day has the number `len(degrees)`, and a range stops before its second number.",
    ),
)
