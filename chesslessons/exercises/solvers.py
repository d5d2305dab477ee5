"""Lesson 09: watch and measure the learner's searches, within a limit on their calls."""

from dataclasses import dataclass
from typing import Any, cast

from chesslessons.board import square_name
from chesslessons.drawing.charts import draw_bars
from chesslessons.drawing.picture import Picture
from chesslessons.exercises import recording
from chesslessons.exercises.course import COURSE
from chesslessons.exercises.recording import MOST_CALLS, Solver
from chesslessons.widgets.replay import ReplayPanel, replay_paths
from lessontutor.checking.starters import is_untouched
from lessontutor.exercises.kinds import FunctionExercise
from lessontutor.faults import WrongCall, own_up
from lessontutor.notebook import display, session
from lessontutor.notebook.calling import call_safely
from lessontutor.notebook.taking import from_function

Race = tuple[list[str], int]

BACKTRACK, WARNSDORFF = (
    cast(FunctionExercise, COURSE.find(name)) for name in ("backtrack", "warnsdorff")
)
RACES: list[Race] = [(["e1"], 5), (["a1"], 5), (["a1"], 6)]
NAME_ROOM = 15
"""How much of a function's name fits in front of its bar."""

_WRAPPER = f"from {recording.__name__} import wrapped"
_ENDINGS = {
    "stopped": f"was stopped after {MOST_CALLS:,} calls, before it found a tour.",
    "no tour": "ended without returning a tour, though there is one. Its check says more.",
}


@dataclass(frozen=True)
class Search:
    name: str
    paths: list[str]
    ending: str
    """Empty if it found a tour."""


def watch_solver(solver: Solver) -> ReplayPanel:
    """Replay every call of a backtracking search on a board of 5 by 5."""
    (search,), size = _searches(BACKTRACK, solver, RACES[:1]), RACES[0][1]
    if search.ending:
        display.show_note("", f"`{search.name}` {_ENDINGS[search.ending]}", display.GREY)
    board = {square_name(column, row) for column in range(size) for row in range(size)}
    paths = [[square for square in path.split() if square in board] for path in search.paths]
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
    name = _name_of(solver)
    exercise = {each.name: each for each in (BACKTRACK, WARNSDORFF)}.get(name, exercise)
    runs, trouble = _recorded(exercise, solver, name, races)
    if trouble:
        display.show_note("", f"{trouble} You see the course's own here.", display.GREY)
        name, source = f"our {exercise.name}", f"{exercise.given}\n{exercise.solution}"
        runs = [recording.our_own(source, exercise.name, *race) for race in races]
    assert exercise.judge
    searches = []
    for race, (paths, tour, stopped, _) in zip(races, runs, strict=True):
        failed = tour is None or exercise.judge(race, tour)
        searches.append(Search(name, paths, "stopped" if stopped else "no tour" if failed else ""))
    return searches


def _recorded(
    exercise: FunctionExercise, solver: Solver, name: str, races: list[Race]
) -> tuple[list[Any], str]:
    """Give the record of each race, or say why there is none."""
    try:
        text = from_function(exercise, solver).code.own_text
        if text and is_untouched(exercise, text):
            return [], f"Your `{name}` is not written yet."
        runs = call_safely(solver, races, name, wrapper=_WRAPPER)
    except WrongCall as problem:
        return [], f"Your `{name}` cannot be shown. {problem}"
    if faults := [fault for *_, fault in runs if fault]:
        return [], own_up(RuntimeError(faults[0]), "the recording of your search")
    if not all(paths for paths, *_ in runs):
        return [], f"Your `{name}` never calls itself with a path, so there are no calls to show."
    return runs, ""


def _name_of(solver: Solver) -> str:
    """Prefer the notebook's name for a function, since a decorator may have changed its own."""
    own = getattr(solver, "__name__", "")
    names = [name for name, value in session.variables().items() if value is solver]
    names = [name for name in names if not name.startswith("_")]
    name: str = own if own in names or not names else names[0]
    return name if name.isidentifier() else "search"
