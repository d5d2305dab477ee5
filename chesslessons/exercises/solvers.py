"""Lesson 09: watch and measure the learner's searches, within a limit on their calls."""

from collections.abc import Callable
from typing import Any

from chesslessons.checking.exercise import FunctionExercise
from chesslessons.checking.starters import is_untouched
from chesslessons.drawing.charts import draw_bars
from chesslessons.drawing.picture import Picture
from chesslessons.exercises.lesson_09 import BACKTRACK, WARNSDORFF
from chesslessons.notebook import display
from chesslessons.notebook.calling import call_safely
from chesslessons.notebook.functions import take_function
from chesslessons.widgets.replay import ReplayPanel, replay_paths

Solver = Callable[[list[str], int], object]
Keep = Callable[[list[list[str]]], object]

MOST_CALLS = 10_000
RACES = [("e1", 5), ("a1", 5), ("a1", 6)]


def watch_solver(solver: Solver) -> ReplayPanel:
    """Replay every call of a backtracking search on a board of 5 by 5."""
    ((paths, _),) = _run(BACKTRACK, solver, RACES[:1], keep=list)
    return replay_paths(paths, size=RACES[0][1])


def compare_solvers(plain: Solver, with_rule: Solver) -> Picture:
    """Chart how many calls each of two searches needs to find a tour."""
    solvers = ((BACKTRACK, plain), (WARNSDORFF, with_rule))
    results = {exercise: _run(exercise, solver, RACES, keep=len) for exercise, solver in solvers}
    bars = {}
    for race, (start, size) in enumerate(RACES):
        for exercise, runs in results.items():
            calls, tour = runs[race]
            assert exercise.judge
            ending = " (no tour)" if tour is None or exercise.judge(([start], size), tour) else ""
            ending = " (stopped)" if calls == MOST_CALLS else ending
            bars[f"{size}×{size} from {start}: {exercise.name}{ending}"] = calls
    return draw_bars(bars, "Calls needed to find a tour")


def _run(
    exercise: FunctionExercise, solver: Solver, races: list[tuple[str, int]], keep: Keep
) -> list[Any]:
    """Run the learner's search in the worker. Until it works, the course's own stands in."""
    try:
        trouble = "is not written yet"
        text = take_function(exercise, solver).code.own_text
        if not (text and is_untouched(exercise, text)):
            runs = call_safely(_recording(solver, keep), races)
            if None not in runs:
                return runs
            trouble = "never calls itself"
    except ValueError:
        trouble = "does not finish: its check says why"
    note = f"Your `{exercise.name}` {trouble}. You see the course's own here."
    display.show_note("", note, display.GREY)
    ours: dict[str, Any] = {}
    exec(f"{exercise.given}\n{exercise.solution}", ours)
    return [_recording(ours[exercise.name], keep)(*race) for race in races]


def _recording(solver: Solver, keep: Keep) -> Callable[[str, int], object]:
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
        try:
            tour = noting([start], size)
        except TimeoutError:
            tour = None
        solver.__globals__[solver.__name__] = solver
        return (keep(paths), tour) if len(paths) > 1 else None

    return record
