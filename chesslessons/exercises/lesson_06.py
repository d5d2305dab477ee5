"""Exercises of lesson 06: splitting a problem into cases."""

from itertools import pairwise
from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.board import square_colour
from chesslessons.exercises.cases import each_pair
from chesslessons.tours.systems import SYSTEMS, system

NOTEBOOK = "06_advanced_challenge.ipynb"
TITLE = "The Advanced Challenge"
NEEDS = ("05", "05c")
ROAD = "the tour"

GIVEN = "from chesslessons import all_squares, square_colour, system"

CAN_BE_DONE = FunctionExercise(
    id="can-be-done",
    name="can_be_done",
    cases=each_pair,
    given=GIVEN,
    forbidden=("challenge_tour",),
    starter="""\
def can_be_done(start, end):
    return ...""",
    solution="""\
def can_be_done(start, end):
    return square_colour(start) != square_colour(end)""",
    hints=(
        "You do not have to find the tour. Only the colours matter.",
        "`square_colour` gives the colour of a square.",
        "Return a comparison that is true when the two colours differ.",
    ),
    mistakes=(
        Mistake(
            "same-colour",
            "Every answer is the opposite of the right one. 63 jumps end on the other colour.",
            "def can_be_done(start, end): return square_colour(start) == square_colour(end)",
        ),
        Mistake(
            "squares-compared",
            "You compare the squares themselves. Compare their colours.",
            "def can_be_done(start, end): return start != end",
        ),
    ),
)

NAME_THE_CASE = ValueExercise(
    id="name-the-case",
    name="case",
    starter="case = ...",
    solution="case = 2",
    hints=(
        "Both squares are corners of their quadrants. Which kind of shape has the corners?",
        "d4 is the top right corner of its quadrant, and e4 is the top left corner of its own.",
        "So which way does each diamond point?",
    ),
    mistakes=(
        Mistake(
            "other-kind",
            "Both squares are corners of a quadrant, so both are diamonds.",
            "case = 1",
        ),
        Mistake(
            "same-system", "Both are diamonds, but they do not point the same way.", "case = 3"
        ),
    ),
)

SYSTEM_WORDS = """
def kind(name):
    return "diamond" if "diamond" in name else "square"
def twin(name):
    for other in SYSTEMS:
        if kind(other) == kind(name) and other != name:
            return other
def other_kind(name):
    return [other for other in SYSTEMS if kind(other) != kind(name)]"""

GIVEN_SYSTEMS = f"{GIVEN}\nSYSTEMS = {list(SYSTEMS)}{SYSTEM_WORDS}"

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
    other_solutions=(
        """\
def which_case(start, end):
    if system(start) == system(end):
        return 3
    if kind(system(start)) == kind(system(end)):
        return 2
    return 1""",
    ),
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
    if isinstance(plan, list) and (start in plan or end in plan):
        return "The plan has a square in it. Ask for its `system` before you call `twin`."
    if not isinstance(plan, list) or not plan:
        return "A tour is possible here, so the plan must be a list of names of systems."
    if others := [item for item in plan if item not in SYSTEMS]:
        return f"Each item must be the name of one system, but one is `{others[0]!r:.60}`."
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

LEAP_YEAR = FunctionExercise(
    id="leap-year",
    name="is_leap_year",
    extra=True,
    cases=lambda: [(year,) for year in (2024, 2023, 1900, 2000, *range(1596, 2405))],
    forbidden=("isleap",),
    starter="""\
def is_leap_year(year):
    return ...""",
    solution="""\
def is_leap_year(year):
    if year % 400 == 0:
        return True
    if year % 100 == 0:
        return False
    return year % 4 == 0""",
    hints=(
        "A year can be divided by 4 when `year % 4` is 0.",
        "Every year that can be divided by 400 can also be divided by 100, and by 4.",
        "So ask about 400 first, then about 100, and about 4 last.",
    ),
    mistakes=(
        Mistake(
            "four-takes-all",
            "Every year that can be divided by 4 gives `True`. The case for 100 is missing, or it "
            "is never reached.",
            "def is_leap_year(year): return year % 4 == 0",
        ),
        Mistake(
            "hundred-takes-all",
            "Every year that can be divided by 100 gives `False`. The case for 400 is missing, or "
            "it is never reached.",
            "def is_leap_year(year): return year % 4 == 0 and year % 100 != 0",
        ),
        Mistake(
            "remainder-as-condition",
            "A remainder by itself counts as true when it is not 0. Compare it with 0.",
            "def is_leap_year(year): return bool(year % 400)",
        ),
    ),
)
