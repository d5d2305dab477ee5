"""Exercises of lesson 06c: a goal in the same system."""

from typing import Any

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.board import SQUARES
from chesslessons.exercises import played
from chesslessons.exercises.cases import Cases
from chesslessons.tours import basic_tour, broken_rule, challenge_tour

NOTEBOOK = "06c_the_opening.ipynb"
TITLE = "The opening"
NEEDS = ("06b",)
ROAD = "the tour"

SHORT_OPENING = ValueExercise(
    id="short-opening",
    name="opening",
    starter='opening = ["h8", ...]',
    solution='opening = ["h8", "f7"]',
    hints=(
        "The shape is h8, g6, e5, f7. Which of them is its middle square?",
        "Of the two jumps from h8, one goes to the goal. Take the other.",
        "The next square would be the middle one, so the opening ends before it.",
    ),
    mistakes=(
        Mistake(
            "middle-square-used",
            "e5 is the middle square. Change system before it.",
            'opening = ["h8", "f7", "e5"]',
        ),
        Mistake(
            "no-way-out",
            "Both jumps from h8 stay in its shape, so the knight cannot change system there.",
            'opening = ["h8"]',
        ),
    ),
)

CHALLENGE_SAME_SYSTEM = played.CHALLENGE_SAME_SYSTEM


GIVEN = "from chesslessons.tours import allowed_moves"

_PAIRS = [("a1", "b1"), ("a1", "h1"), ("d4", "f7"), ("a3", "c4"), ("g6", "c3")]


def _judge_tour(pair: tuple[Any, ...], path: object) -> str | None:
    start, goal = pair
    if not isinstance(path, list) or not all(square in SQUARES for square in path):
        return "The answer must be a list of squares."
    if path[:1] != [start]:
        return f"The path must begin with {start}."
    try:
        if rule := broken_rule(path, goal):
            return f"The path breaks rule {rule.number}. Does `allowed_moves` get the goal too?"
    except ValueError as error:
        return str(error)
    return None if len(path) == len(SQUARES) else f"The path has {len(path)} squares, and not 64."


CARD_TOUR = FunctionExercise(
    id="card-tour",
    name="card_tour",
    cases=lambda: _PAIRS,
    judge=_judge_tour,
    given=GIVEN,
    forbidden=("challenge_tour",),
    starter="""\
def card_tour(start, goal):
    return ...""",
    solution="""\
def card_tour(start, goal):
    path = [start]
    while len(path) < 64:
        moves = allowed_moves(path, goal)
        path.append(moves[0])
    return path""",
    hints=(
        "This is the careless knight of lesson 3c, with better advice.",
        "Go on `while` the path is shorter than 64 squares.",
        "In each round, ask `allowed_moves` for its list, and append the first item of that list.",
    ),
)


def _paths_and_goals() -> Cases:
    tour, other = list(challenge_tour("a1", "h1")), list(basic_tour("a1"))
    paths = [["a1", "b3", "c5"], ["a1"], tour[:3], tour[:40], other[:40], ["a1", "c2", "a3", "b1"]]
    return [*((path, "h1") for path in paths), (["a3", "c2"], "c4"), (["a3", "b1"], "c4")]


FIRST_SLIP = FunctionExercise(
    id="first-slip",
    name="first_slip",
    extra=True,
    cases=_paths_and_goals,
    given=GIVEN,
    forbidden=("broken_rule",),
    starter="""\
def first_slip(path, goal):
    return ...""",
    solution="""\
def first_slip(path, goal):
    for index in range(1, len(path)):
        if path[index] not in allowed_moves(path[:index], goal):
            return path[index]
    return None""",
    hints=(
        "Loop over the indexes, from 1. The start is always allowed.",
        "Before the jump to `path[index]`, the path was `path[:index]`.",
        "Return the square as soon as it is not among the allowed moves.",
    ),
    mistakes=(
        Mistake(
            "whole-path-given",
            "`allowed_moves` gets the whole path, so it answers for the end of it. Give it only "
            "the part before the square that you test.",
            "def first_slip(path, goal):\n"
            "    return next((s for s in path[1:] if s not in allowed_moves(path, goal)), None)",
        ),
    ),
)
