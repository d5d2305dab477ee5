"""Exercises of lesson 07c: comprehensions, `Counter` and charts."""

from chesslessons.authoring import FunctionExercise, Mistake, PlotExercise, ValueExercise
from chesslessons.board import SQUARES, square_colour
from chesslessons.exercises.cases import Cases, any_order, each_square, squares_picture

NOTEBOOK = "07c_who_does_the_work.ipynb"
TITLE = "Who does the work?"
NEEDS = ("04b", "07b")

READ_COMPREHENSION = ValueExercise(
    id="read-comprehension",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["a", "c"]',
    hints=(
        "Begin with the part after `if`. Which of the three squares pass?",
        "a1 is dark, and every square beside a dark one is light.",
        "For each square that passes, the list gets `square[0]`.",
    ),
    mistakes=(
        Mistake(
            "whole-names", "Right squares! Now apply `square[0]`.", 'prediction = ["a1", "c1"]'
        ),
        Mistake("if-ignored", "The `if` leaves a square out.", 'prediction = ["a", "b", "c"]'),
    ),
)


def _move_lists() -> Cases:
    games = ["e4 Nxe4 dxe4", "e4", "Bxb5+ Nbxd7 O-O-O Rxd7 Rxd7", "exd5 Qxd5 Nc3", ""]
    return [(game.split(),) for game in games]


CAPTURERS = FunctionExercise(
    id="capturers",
    name="capturers",
    cases=_move_lists,
    starter="""\
def capturers(moves):
    return [... for move in moves if ...]""",
    solution="""\
def capturers(moves):
    return [move[0] for move in moves if "x" in move]""",
    hints=(
        "Begin with the second blank: which moves do you want to keep?",
        "`in` asks whether a character is somewhere in a string.",
        "The first blank is what goes into the list: one character of the move.",
    ),
    mistakes=(
        Mistake(
            "whole-moves",
            "Those are the right moves. The front of the comprehension says what to take of each.",
            'def capturers(moves): return [move for move in moves if "x" in move]',
        ),
    ),
)


GIVEN = """\
from collections import Counter
from chesslessons import all_squares, square_colour"""


def _lists_with_a_winner() -> Cases:
    lists = ["e4 d4 e4", "c4", "e4 d4 d4", "Nf3 c4 c4 e4 c4 e4 g3", "a3 h3 h3 b3 b3 b3 a3"]
    return [(items.split(),) for items in lists]


def _has_a_winner(items: list[str]) -> bool:
    counts = [0, *sorted(map(items.count, set(items)))]
    return len(counts) > 1 and counts[-1] > counts[-2]


FAVOURITE_MOVE = FunctionExercise(
    id="favourite-move",
    name="favourite",
    cases=_lists_with_a_winner,
    allowed=_has_a_winner,
    given=GIVEN,
    starter="""\
def favourite(items):
    return ...""",
    solution="""\
def favourite(items):
    ranking = Counter(items).most_common()
    item, count = ranking[0]
    return item""",
    hints=(
        "Make a `Counter` from the list, and ask for its `most_common`.",
        "That gives a list of tuples, and the winner's tuple is the first.",
        "The tuple holds the item and its count. Unpack it, or use another index.",
    ),
    mistakes=(
        Mistake(
            "count-too",
            "That is the winner together with its count. Take the item out of the tuple.",
            "def favourite(items): return Counter(items).most_common()[0]",
        ),
        Mistake(
            "counter-indexed",
            "A `Counter` has keys, and no indexes. Ask for its `most_common` first.",
            "def favourite(items): return Counter(items)[0]",
        ),
    ),
)

_TRIAL = """


fig, ax = plt.subplots()
draw_counts(ax, ["e4", "d4", "e4"])
plt.show()"""

DRAW_COUNTS = PlotExercise(
    id="draw-counts",
    name="draw_counts",
    cases=_lists_with_a_winner,
    given=f"{GIVEN}\nimport matplotlib.pyplot as plt",
    forbidden=("draw_bars",),
    starter="def draw_counts(ax, items):\n    # Draw on ax here.\n    ..." + _TRIAL,
    solution="""\
def draw_counts(ax, items):
    counts = Counter(items)
    labels = [item for item in counts]
    heights = [counts[item] for item in labels]
    ax.bar(labels, heights)"""
    + _TRIAL,
    hints=(
        "First count the items with a `Counter`.",
        "`ax.bar` needs two lists. A loop over the counter gives the keys, which are the labels.",
        "The second list has the count of each label, in the same order.",
    ),
)

POSSIBLE_ENDS = FunctionExercise(
    id="possible-ends",
    name="possible_ends",
    extra=True,
    cases=each_square,
    tidy=any_order,
    picture=squares_picture(
        lambda start: [end for end in SQUARES if square_colour(end) != square_colour(start)]
    ),
    given=GIVEN,
    starter="""\
def possible_ends(start):
    return [... for end in all_squares() if ...]""",
    solution="""\
def possible_ends(start):
    return [end for end in all_squares() if square_colour(end) != square_colour(start)]""",
    hints=(
        "The first blank is what goes into the list: the square itself.",
        "A tour has 63 jumps, an odd number. What does that say about the colour of its end?",
        "The condition compares the colours of `end` and `start`.",
    ),
    mistakes=(
        Mistake(
            "same-colour",
            "Those squares have the colour of the start. 64 squares take 63 jumps: an odd number.",
            "def possible_ends(s):\n"
            "    return [e for e in all_squares() if square_colour(e) == square_colour(s)]",
        ),
    ),
)
