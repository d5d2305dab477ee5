"""Exercises of lesson 04b: drawing grids and lines."""

from chesslessons.authoring import (
    Mistake,
    PlotExercise,
    ValueExercise,
)
from chesslessons.exercises.lesson_04a import EMPTY_GRID
from chesslessons.tours.systems import SYSTEMS

NOTEBOOK = "04b_drawing_the_systems.ipynb"
TITLE = "Drawing the systems"
NEEDS = ("02c", "04a")

GIVEN = f"""\
import matplotlib.pyplot as plt
from chesslessons import all_squares, knight_distance, knight_moves, system
from chesslessons.tours import basic_tour
{EMPTY_GRID}
def numbers(square):
    return ord(square[0]) - ord("a"), int(square[1]) - 1
"""

READY_MADE = ("draw_board", "draw_quadrants", "draw_systems", "draw_tour", "draw_distances")


def tried(function: str, *calls: str) -> str:
    """Put the lines that try a drawing function below it."""
    return "\n".join([function, "", "", "fig, ax = plt.subplots()", *calls, "plt.show()"])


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
    starter=tried(_CHESSBOARD.format("..."), "draw_chessboard(ax)"),
    solution=tried(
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
FOUR_COLOURS = _QUADRANTS.format("2 * (row // 4) + column // 4")

COLOUR_QUADRANTS = PlotExercise(
    id="colour-quadrants",
    name="colour_quadrants",
    exact_axes=True,
    cases=lambda: [()],
    given=GIVEN,
    forbidden=READY_MADE,
    starter=tried(
        "def colour_quadrants(ax):\n    # Draw on ax here.\n    ...", "colour_quadrants(ax)"
    ),
    solution=tried(FOUR_COLOURS, "colour_quadrants(ax)"),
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
READ_PLOT = ValueExercise(
    id="read-plot",
    name="last_point",
    starter="last_point = ...",
    solution="last_point = (4, 3)",
    hints=(
        "The first list is not a point. It holds the x of every point.",
        "The second list holds the y of every point.",
        "So take the last item of each list.",
    ),
    mistakes=(
        Mistake(
            "y-first", "The first list has the x values, and x comes first.", "last_point = (3, 4)"
        ),
        Mistake(
            "both-from-one-list",
            "Both your numbers are y values. A point takes one number from each list.",
            "last_point = (2, 3)",
        ),
    ),
)

# A single line looks the same at any slope once its axes are scaled, so a bent path comes first.
PATHS = [(["a1", "b3", "d4"],), (["a1", "b3"],), (["h2", "f1", "e3", "g4", "h6", "g8"],)]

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
    starter=tried(_NO_PATH, *_TRY_PATH),
    old_starters=(tried(_NO_PATH, *_OLD_TRY_PATH),),
    solution=tried(_PATH, *_OLD_TRY_PATH),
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
IN_SYSTEM = _SYSTEM.format("system(start) == name and system(end) == name")

DRAW_SYSTEM = PlotExercise(
    id="draw-system",
    name="draw_system",
    cases=lambda: [(name,) for name in SYSTEMS],
    given=f"{DRAW_PATH.given}\n{_PATH}",
    forbidden=READY_MADE,
    starter=tried(_NO_SYSTEM, *_TRY_SYSTEM),
    old_starters=(tried(_NO_SYSTEM, *_OLD_TRY_SYSTEM),),
    solution=tried(IN_SYSTEM, *_OLD_TRY_SYSTEM),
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
    starter=tried("def draw_temperatures(ax, degrees):\n    # Draw on ax here.\n    ...", _WEEK),
    solution=tried(_TEMPERATURES, _WEEK),
    hints=(
        "You have the y values already. You need a list of x values that is just as long.",
        "Collect the numbers of the days in a loop over a range.",
        "The last day has the number `len(degrees)`, and a range stops before its second number.",
    ),
)
