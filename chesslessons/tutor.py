"""Joins the course and the tutor for a notebook, as cli.py does for a terminal."""

from chesslessons.exercises.course import COURSE
from chesslessons.widgets.scores import BOOK
from lessontutor.notebook import kernel, playing, session
from lessontutor.notebook.buttons import backup
from lessontutor.notebook.commands import (
    check,
    hint,
    run_program,
    solution,
    step_through,
    use_exercises,
)
from lessontutor.notebook.coursemap import fresh_lesson, progress
from lessontutor.notebook.handing_in import hand_in
from lessontutor.notebook.wayback import my_answer, starter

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

load_ipython_extension = kernel.load_ipython_extension

session.teach(COURSE)

if shell := session.shell():
    BOOK.note, BOOK.best = playing.note_game, playing.best_time
    kernel.set_up(shell, {name: globals()[name] for name in __all__})
