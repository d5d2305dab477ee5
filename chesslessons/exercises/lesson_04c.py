"""Exercises of lesson 04c: several axes, texts, and a poster."""

from chesslessons.authoring import (
    Mistake,
    PlotExercise,
    ValueExercise,
)
from chesslessons.exercises import lesson_04b
from chesslessons.exercises.lesson_04b import (
    FOUR_COLOURS,
    GIVEN,
    IN_SYSTEM,
    PATHS,
    READY_MADE,
    tried,
)
from chesslessons.exercises.poster import judge_poster

NOTEBOOK = "04c_your_poster.ipynb"
TITLE = "Your poster"
NEEDS = ("04b",)

READ_TWO_LISTS = ValueExercise(
    id="read-two-lists",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["second", "third"]',
    hints=(
        "`index` is 0, then 1, and then 2.",
        "The condition looks in `sizes`. For which indexes is it true?",
        "What is appended comes from the other list, at the same index.",
    ),
    mistakes=(
        Mistake(
            "from-the-wrong-list",
            "Those are the sizes that pass. Look at which list the appended item comes from.",
            "prediction = [8, 6]",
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
    given=f"{lesson_04b.DRAW_SYSTEM.given}\n{IN_SYSTEM}",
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
    given=lesson_04b.DRAW_PATH.given,
    forbidden=READY_MADE,
    starter=tried("def number_squares(ax, path):\n    # Draw on ax here.\n    ...", *_TRY_NUMBERS),
    solution=tried(_NUMBERS.format("index + 1"), *_TRY_NUMBERS),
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
    given="\n".join([lesson_04b.DRAW_SYSTEM.given, FOUR_COLOURS, _NUMBERS.format("index + 1")]),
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
    starter=tried(
        "def draw_map(ax, start):\n    # Draw on ax here.\n    ...", 'draw_map(ax, "b1")'
    ),
    solution=tried(_MAP, 'draw_map(ax, "b1")'),
    hints=(
        "Make an empty grid, fill it in a loop, and show it with `imshow` after the loop.",
        "`numbers` gives the column first, but a grid wants the row first.",
        'Row 1 belongs at the bottom, so you need `origin="lower"`.',
    ),
)
