"""A first Python course on a chessboard: the helpers that its notebooks import."""

import sys
from importlib import import_module
from typing import Any

# Each name is loaded when it is first asked for, so the command line never waits for matplotlib.
_HOMES = {
    "check": "tutor",
    "hint": "tutor",
    "run_program": "tutor",
    "solution": "tutor",
    "step_through": "tutor",
    "compare_counts": "exercises.compare",
    "compare_solvers": "exercises.solvers",
    "watch_solver": "exercises.solvers",
    "backup": "tutor",
    "hand_in": "tutor",
    "progress": "tutor",
    "all_squares": "board",
    "square_colour": "board",
    "count_moves": "games",
    "read_games": "games",
    "knight_distance": "knight",
    "knight_moves": "knight",
    "quadrant": "tours.systems",
    "system": "tours.systems",
    "draw_board": "drawing.boards",
    "draw_distances": "drawing.boards",
    "draw_jumps": "drawing.boards",
    "draw_quadrants": "drawing.boards",
    "draw_stages": "drawing.boards",
    "draw_systems": "drawing.boards",
    "draw_tour": "drawing.boards",
    "draw_bars": "drawing.charts",
    "drill": "widgets.drill",
    "play_knight": "widgets.play",
    "play_tour": "widgets.play",
    "replay": "widgets.replay",
    "illustration": "drawing.illustrations",
    "explore_games": "widgets.games",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


def _program(line: str, cell: str) -> None:
    """Save the rest of this cell as a file: %%program hello.py"""
    import_module(f"{__name__}.notebook.commands").save_program(line, cell)


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _shell.register_magic_function(_program, "cell", "program")
    import_module(f"{__name__}.notebook.history").record(_shell)
    import_module(f"{__name__}.notebook.tracebacks").shorten(_shell)
