"""Exercises of lesson 02: comparisons and decisions."""

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ValueExercise,
)
from chesslessons.exercises.cases import each_pair, each_square

NOTEBOOK = "02_knight_moves.ipynb"
TITLE = "Knight moves"
NEEDS = ("01b",)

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
        Mistake(
            "half-of-them",
            "A knight in the middle of an edge has four jumps. "
            "In a corner, two edges are in its way.",
            "corner_jumps = 4",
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

IS_HOME = FunctionExercise(
    id="is-home",
    name="is_home",
    cases=each_square,
    starter="""\
def is_home(square):
    return ...""",
    solution="""\
def is_home(square):
    return int(square[1]) <= 2""",
    hints=(
        "First make a number from the square's digit.",
        "Rows 1 and 2 are the rows that are at most 2. The table has a sign for that.",
        "Return the comparison itself. Its value is `True` or `False`.",
    ),
    mistakes=(
        Mistake(
            "row-two-left-out",
            "Only row 1 gives `True`. Row 2 is home too: `<=` includes the number itself.",
            "def is_home(square): return int(square[1]) < 2",
        ),
        Mistake(
            "row-one-left-out",
            "Only row 2 gives `True`. Which comparison is true for both 1 and 2?",
            "def is_home(square): return int(square[1]) == 2",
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
    other_solutions=(
        """\
def board_half(square):
    if square[1] in "1234":
        return "bottom"
    return "top\"""",
    ),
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

_ZONE = """\
def zone(row):
    if row == 8:
        return "last"
    elif row >= {}:
        return "{}"
    elif row >= {}:
        return "{}"
    else:
        return "near\""""

ZONE_ORDER = FunctionExercise(
    id="zone-order",
    name="zone",
    shuffled=True,
    cases=lambda: [(row,) for row in range(1, 9)],
    allowed=lambda row: 1 <= row <= 8,
    starter="""\
def zone(row):
    if row == 8:
        return "last"
    elif row >= 3:
        return "middle"
    else:
        return "far"
    elif row >= 6:
        return "near\"""",
    solution=_ZONE.format(6, "far", 3, "middle"),
    hints=(
        "`if` comes first and `else` comes last. Each condition is followed by one `return`.",
        "Row 7 is at least 6, but it is also at least 3.",
        "Only the first true condition counts, so ask about the higher rows first.",
    ),
    mistakes=(
        Mistake(
            "wide-condition-first",
            "Rows 6 and 7 are at least 3 too, and only the first true condition counts.",
            _ZONE.format(3, "middle", 6, "far"),
        ),
    ),
)
_WATER = """\
def water_at(degrees):
    if degrees {} 0:
        return "ice"
    elif degrees {} 100:
        return "steam"
    else:
        return "water\""""

WATER_AT = FunctionExercise(
    id="water-at",
    name="water_at",
    extra=True,
    cases=lambda: [(degrees,) for degrees in (20, -5, 120, 0, 1, -1, 99, 100, 101, 0.5, 99.5)],
    starter="def water_at(degrees):\n    return ...",
    solution=_WATER.format("<=", ">="),
    hints=(
        "There are three answers, so you need three branches.",
        "Ask first whether it is ice, and then whether it is steam. `else` takes the rest.",
        "0 itself is ice, and 100 itself is steam. The signs `<=` and `>=` include the number.",
    ),
    mistakes=(
        Mistake("zero-is-water", "At exactly 0 degrees it must be ice.", _WATER.format("<", ">=")),
        Mistake("hundred-is-water", "At exactly 100 it must be steam.", _WATER.format("<=", ">")),
        Mistake(
            "both-limits-are-water",
            "At exactly 0 degrees it must be ice, and at exactly 100 steam.",
            _WATER.format("<", ">"),
        ),
    ),
)
