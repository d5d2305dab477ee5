"""Lesson 09: watch and measure the learner's searches, within a limit on their calls."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from chesslessons.checking import cells, display
from chesslessons.checking.calling import call_safely
from chesslessons.checking.exercise import FunctionExercise
from chesslessons.checking.judge import judge
from chesslessons.checking.verdict import Verdict
from chesslessons.drawing.charts import draw_bars
from chesslessons.drawing.picture import Picture
from chesslessons.exercises.lesson_09 import BACKTRACK, WARNSDORFF
from chesslessons.widgets.replay import ReplayPanel, replay_paths

Solver = Callable[[list[str], int], object]

MOST_CALLS = 10_000
RACES = (("e1", 5), ("a1", 5), ("a1", 6))


def watch_solver(solver: Solver) -> ReplayPanel:
    """Replay every call of a backtracking search on a board of 5 by 5."""
    start, size = RACES[0]
    (paths,) = _run(BACKTRACK, solver, [(start, size)], keep=list)
    return replay_paths(paths, size)


def compare_solvers(plain: Solver, with_rule: Solver) -> Picture:
    """Chart how many calls each of two searches needs to find a tour."""
    solvers = {"backtrack": (BACKTRACK, plain), "warnsdorff": (WARNSDORFF, with_rule)}
    calls = {name: _run(*pair, list(RACES), keep=len) for name, pair in solvers.items()}
    bars = {}
    for race, (start, size) in enumerate(RACES):
        for name, counts in calls.items():
            stopped = " (stopped)" if counts[race] == MOST_CALLS else ""
            bars[f"{size}×{size} from {start}: {name}{stopped}"] = counts[race]
    return draw_bars(bars, "Calls needed to find a tour")


def _run(
    exercise: FunctionExercise,
    solver: Solver,
    races: list[tuple[str, int]],
    keep: Callable[[list[list[str]]], object],
) -> list[Any]:
    """Run the learner's search in the worker. Until it passes, the course's own stands in."""
    try:
        submission = cells.take(exercise, solver)
        if isinstance(submission, Verdict) or not judge(exercise, submission).passed:
            raise ValueError(f"Your `{exercise.name}` does not pass its check yet.")
        return call_safely(_recording(solver, keep), races)
    except ValueError as error:
        display.show_note("", f"{error} You see the course's own here.", display.GREY)
    ours: dict[str, Any] = {}
    exec(f"{exercise.given}\n{exercise.solution}", ours)
    return [_recording(ours[exercise.name], keep)(*race) for race in races]


def _recording(
    solver: Solver, keep: Callable[[list[list[str]]], object]
) -> Callable[[str, int], object]:
    """Wrap a search so that it notes the path of each call. All of this travels to the worker."""

    def record(start: str, size: int) -> object:
        paths: list[list[str]] = []

        def noting(path: list[str], size: int) -> object:
            if len(paths) == MOST_CALLS:
                raise TimeoutError
            paths.append(list(path))
            return solver(path, size)

        # A recursive call looks its function up by name, so it will find `noting` instead.
        solver.__globals__[solver.__name__] = noting
        with suppress(TimeoutError):
            noting([start], size)
        solver.__globals__[solver.__name__] = solver
        if len(paths) == 1:
            raise ValueError(f"{solver.__name__} never calls itself, so there are no calls to show")
        return keep(paths)

    return record
