"""Joins the course and the tutor for a notebook, as cli.py does for a terminal."""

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
    BOOK.note, BOOK.best = playing.note_game, playing.best_time
    kernel.set_up(shell, {name: globals()[name] for name in __all__})
