"""Exercises of lesson 06: planning a tour with a chosen start and end."""

from itertools import pairwise
from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.board import SQUARES, square_colour
from chesslessons.exercises.cases import any_order, each_pair, each_square, squares_picture
from chesslessons.tours.systems import SYSTEMS, system

NOTEBOOK = "06_advanced_challenge.ipynb"
TITLE = "The Advanced Challenge"


GIVEN = "from chesslessons import all_squares, square_colour, system"

SYSTEM_WORDS = """
def kind(name):
    return name.split()[1]
def twin(name):
    for other in SYSTEMS:
        if kind(other) == kind(name) and other != name:
            return other
def other_kind(name):
    return [other for other in SYSTEMS if kind(other) != kind(name)]"""

GIVEN_SYSTEMS = f"{GIVEN}\nSYSTEMS = {list(SYSTEMS)}{SYSTEM_WORDS}"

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

POSSIBLE_ENDS = FunctionExercise(
    id="possible-ends",
    name="possible_ends",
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

EASY_PLAN = FunctionExercise(
    id="easy-plan",
    name="easy_plan",
    cases=lambda: [(a, b) for a in SYSTEMS for b in SYSTEMS if a.split()[1] != b.split()[1]],
    given=GIVEN_SYSTEMS,
    starter="""\
def easy_plan(first, last):
    return [first, ..., ..., last]""",
    solution="""\
def easy_plan(first, last):
    return [first, twin(last), twin(first), last]""",
    hints=(
        "The two blanks are the two systems that are left: the twins of `first` and `last`.",
        "Diamonds and squares must take turns.",
        "So the second system has the same kind as `last`.",
    ),
    mistakes=(
        Mistake(
            "twins-together",
            "Your plan goes from a system straight to its twin. No jump joins those two.",
            "def easy_plan(first, last): return [first, twin(first), twin(last), last]",
        ),
    ),
)

WHICH_CASE = FunctionExercise(
    id="which-case",
    name="which_case",
    cases=each_pair,
    given=GIVEN_SYSTEMS,
    forbidden=("challenge_tour", "choose_recipe"),
    starter="""\
def which_case(start, end):
    if kind(system(start)) != kind(system(end)):
        return 1
    elif kind(system(start)) == kind(system(end)):
        return 2
    else:
        return 3""",
    solution="""\
def which_case(start, end):
    if kind(system(start)) != kind(system(end)):
        return 1
    elif system(start) != system(end):
        return 2
    else:
        return 3""",
    hints=(
        'Try `which_case("a1", "b3")` in a new cell. Both squares are in one system.',
        "Can this function ever reach its `else`?",
        "In cases 2 and 3 the kind is the same. What tells those two cases apart?",
    ),
    mistakes=(
        Mistake(
            "cases-swapped",
            "Cases 2 and 3 are swapped. In case 3, start and end are in the same system.",
            "def which_case(s, e):\n"
            "    a, b = system(s), system(e)\n"
            "    return 1 if kind(a) != kind(b) else 2 if a == b else 3",
        ),
    ),
)


def _judge_plan(squares: tuple[Any, ...], plan: object) -> str | None:
    """Accept either choice of B: the recipes leave it open."""
    start, end = squares
    if square_colour(start) == square_colour(end):
        return None if plan == [] else "Both squares have one colour, so the plan must be []."
    if not isinstance(plan, list) or not plan or not all(name in SYSTEMS for name in plan):
        return "A tour is possible here, so the plan must be a list of names of systems."
    if (plan[0], plan[-1]) != (system(start), system(end)):
        return f"The plan must begin with the {system(start)} and end with the {system(end)}."
    if missing := [name for name in SYSTEMS if name not in plan]:
        return f"The plan never visits the {missing[0]}."
    for before, after in pairwise(plan):
        if before.split()[1] == after.split()[1]:
            return f"The {before} is followed by the {after}. Diamonds and squares must take turns."
    if len(plan) > 5:
        return "The plan is longer than its recipe. No recipe has more than five steps."
    if len(plan) == 5 and plan[0] != plan[-1] and plan[2] != plan[-1]:
        return "In case 2, the third step is one square of the system in which the tour ends."
    return None


PLAN_TOUR = FunctionExercise(
    id="plan-tour",
    name="plan_tour",
    cases=each_pair,
    judge=_judge_plan,
    given=GIVEN_SYSTEMS,
    forbidden=("challenge_tour", "choose_recipe"),
    starter="""\
def plan_tour(start, end):
    return ...""",
    solution="""\
def plan_tour(start, end):
    if square_colour(start) == square_colour(end):
        return []
    first, last = system(start), system(end)
    if kind(first) != kind(last):
        return [first, twin(last), twin(first), last]
    second, fourth = other_kind(first)
    return [first, second, twin(first), fourth, last]""",
    hints=(
        "Deal with the impossible pairs first. Then keep the two systems in variables.",
        "If their kinds differ, it is case 1, and you have written that plan already.",
        "`other_kind` gives B and B′. Cases 2 and 3 differ only in the last system of the list.",
    ),
)
