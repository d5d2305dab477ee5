"""Exercises of lesson 06a: a goal of the other kind."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises import played
from chesslessons.exercises.cases import any_order, each_list, some_tours

NOTEBOOK = "06a_the_last_system.ipynb"
TITLE = "The last system"
NEEDS = ("06",)
ROAD = "the tour"

LAST_SHAPE = ValueExercise(
    id="last-shape",
    name="ways_in",
    starter="ways_in = [..., ...]",
    solution='ways_in = ["f7", "g6"]',
    tidy=any_order,
    hints=(
        "Think backwards: put the knight on h8, and go round the shape.",
        "There are two ways round. On which square does each of them stop?",
        "Both of those squares are one jump from h8.",
    ),
    mistakes=tuple(
        Mistake(
            f"opposite-corner-and-{other}",
            "If you come in by e5, you pass h8 as the third square, and cannot end there.",
            f'ways_in = ["e5", "{other}"]',
        )
        for other in ("f7", "g6")
    ),
)

CHALLENGE_OTHER_KIND = played.CHALLENGE_OTHER_KIND


GIVEN = "from chesslessons import all_squares, square_colour, system"

COUNT_CHANGES = FunctionExercise(
    id="count-changes",
    name="count_changes",
    extra=True,
    cases=lambda: [(["a1", "b3", "c5"],), (["a1", "b3", "c5", "b3", "c5"],), *each_list()],
    given=GIVEN,
    starter="""\
def count_changes(path):
    return ...""",
    solution="""\
def count_changes(path):
    count = 0
    for start, end in zip(path, path[1:]):
        if system(start) != system(end):
            count += 1
    return count""",
    hints=(
        "This is counting, but the things to count are jumps, and not squares.",
        "`zip` gives each square together with the next one.",
        "Count a jump when its two systems differ.",
    ),
    mistakes=(
        Mistake(
            "compared-with-first",
            "You compare each square with the first one. Compare it with the one before it.",
            "def count_changes(path): return sum(system(s) != system(path[0]) for s in path)",
        ),
        Mistake(
            "squares-compared",
            "You compare the squares themselves. Compare their systems.",
            "def count_changes(path): return sum(a != b for a, b in zip(path, path[1:]))",
        ),
    ),
)


TOUR_SHAPE = FunctionExercise(
    id="tour-shape",
    name="tour_shape",
    extra=True,
    cases=lambda: [(tour, number) for tour in some_tours() for number in range(16)],
    starter="""\
def tour_shape(tour, number):
    first = ...
    return tour[first:...]""",
    solution="""\
def tour_shape(tour, number):
    first = 4 * number
    return tour[first : first + 4]""",
    hints=(
        "Shape 0 begins at index 0, shape 1 at index 4, and shape 2 at index 8.",
        "So `first` is a multiplication.",
        "A slice stops just before its second number, and you want four squares.",
    ),
    mistakes=(
        Mistake(
            "slice-one-short",
            "One square is missing at the end. A slice stops just before its second number.",
            "def tour_shape(tour, number): return tour[4 * number : 4 * number + 3]",
        ),
        Mistake(
            "slice-end-as-length",
            "The second number of a slice is the index where it stops, not its length.",
            "def tour_shape(tour, number): return tour[4 * number : 4]",
        ),
        Mistake(
            "number-as-index",
            "You begin at index `number`. But every earlier shape takes up four places.",
            "def tour_shape(tour, number): return tour[number : number + 4]",
        ),
    ),
)
