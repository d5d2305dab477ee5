"""Joins the course and the tutor for a notebook, as cli.py does for a terminal."""

from pathlib import Path

from chesslessons.checking.running.worker import keep_warm, warm_up
from chesslessons.drawing import studio
from chesslessons.exercises.course import COURSE
from chesslessons.notebook import kernel, playing, session
from chesslessons.notebook.buttons import backup
from chesslessons.notebook.commands import (
    check,
    hint,
    run_program,
    solution,
    step_through,
    use_exercises,
)
from chesslessons.notebook.coursemap import fresh_lesson, progress
from chesslessons.notebook.handing_in import hand_in
from chesslessons.notebook.wayback import my_answer, starter
from chesslessons.widgets.scores import BOOK

__all__ = [
    "backup",
    "check",
    "fresh_lesson",
    "hand_in",
    "hint",
    "my_answer",
    "progress",
    "run_program",
    "solution",
    "starter",
    "step_through",
    "use_exercises",
]

session.teach(COURSE)

if shell := session.shell():
    from jupyter_core.paths import jupyter_runtime_dir

    _last_used = Path(jupyter_runtime_dir(), "chesslessons-last-used")
    _modules = ("chesslessons.knight", "chesslessons.tours.systems")
    warm_up(*_modules, marker=_last_used, when_idle=studio.close)
    studio.allow(after_use=keep_warm)
    BOOK.note, BOOK.best = playing.note_game, playing.best_time
    kernel.set_up(shell, {name: globals()[name] for name in __all__})
