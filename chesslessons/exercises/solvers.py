"""Chapter 9: watch and measure the learner's searches, within a limit on their calls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from chesslessons.drawing.charts import draw_bars
from chesslessons.drawing.picture import Picture
from chesslessons.exercises.cases import squares_of_board
from chesslessons.exercises.lesson_09 import BACKTRACK
from chesslessons.exercises.lesson_09b import WARNSDORFF
from chesslessons.widgets.replay import ReplayPanel, replay_paths
from lessontutor import FunctionExercise, WrongCall, follow_recursion, name_of, show_aside

Solver = Callable[[list[str], int], object]
Race = tuple[list[str], int]

RACES: list[Race] = [(["e1"], 5), (["a1"], 5), (["a1"], 6)]
MOST_CALLS = 10_000
NAME_ROOM = 15
"""How much of a function's name fits in front of its bar."""

_ENDINGS = {
    "stopped": f"was stopped after {MOST_CALLS:,} calls, before it found a tour.",
    "no tour": "ended without returning a tour, though there is one. Its check says more.",
}


@dataclass(frozen=True)
class Search:
    name: str
    paths: list[list[str]]
    ending: str
    """Empty if it found a tour."""


def watch_solver(solver: Solver) -> ReplayPanel:
    """Replay every call of a backtracking search on a board of 5 by 5."""
    (search,) = _searches(BACKTRACK, solver, [RACES[0]])
    if search.ending:
        show_aside(f"`{search.name}` {_ENDINGS[search.ending]}")
    _, size = RACES[0]
    board = squares_of_board(size)
    paths = [[square for square in path if square in board] for path in search.paths]
    return replay_paths(paths, size)


def compare_solvers(plain: Solver, with_rule: Solver) -> Picture:
    """Chart how many calls each of two searches needs to find a tour."""
    both = _searches(BACKTRACK, plain, RACES), _searches(WARNSDORFF, with_rule, RACES)
    bars = {}
    for ((start,), size), one, other in zip(RACES, *both, strict=True):
        is_one_name = one.name[:NAME_ROOM] == other.name[:NAME_ROOM]
        for search, number in ((one, " 1"), (other, " 2")):
            name = search.name[:NAME_ROOM] + (number if is_one_name else "")
            ending = f" ({search.ending})" if search.ending else ""
            bars[f"{size}×{size} from {start}: {name}{ending}"] = len(search.paths)
    return draw_bars(bars, "Calls needed to find a tour")


def _searches(exercise: FunctionExercise, solver: Solver, races: list[Race]) -> list[Search]:
    """Run the learner's search. Until it works, the course's own stands in."""
    if not callable(solver):
        raise WrongCall(f"Give the function's name alone, with no brackets: {exercise.name}")
    name = name_of(solver)
    exercise = {each.name: each for each in (BACKTRACK, WARNSDORFF)}.get(name, exercise)
    try:
        return [_search(exercise, solver, name, race) for race in races]
    except WrongCall as problem:
        show_aside(f"{problem} You see the course's own here.")
        return [_search(exercise, None, f"our {exercise.name}", race) for race in races]


def _search(exercise: FunctionExercise, solver: Solver | None, name: str, race: Race) -> Search:
    """Take for the search whichever function calls itself most often with a path."""
    (start,), _ = race
    recursion = follow_recursion(exercise, solver, race, MOST_CALLS)
    later = max((_paths(calls, start) for calls in recursion.calls), key=len, default=[])
    if not later:
        raise WrongCall(
            f"Your `{name}` never calls itself with a path, so there are no calls to show."
        )
    paths = [[start], *later]
    if recursion.stopped:
        return Search(name, paths, "stopped")
    assert exercise.judge
    if recursion.value is None or exercise.judge(race, recursion.value):
        return Search(name, paths, "no tour")
    return Search(name, paths, "")


def _paths(calls: list[Mapping[str, Any]], start: str) -> list[list[str]]:
    """Find the path among each call's variables. It may have any name, but begins at the start."""
    paths = []
    for variables in calls:
        for value in variables.values():
            if isinstance(value, list | tuple) and value and value[0] == start:
                paths.append([str(square) for square in value])
                break
    return paths
