"""Joins the course and the tutor for a notebook, as cli.py does for a terminal."""

from IPython.core.getipython import get_ipython

from chesslessons.exercises.course import COURSE
from chesslessons.widgets.scores import BOOK
from lessontutor import (
    attach,
    backup,
    best_time,
    check,
    fresh_lesson,
    hand_in,
    hint,
    load_ipython_extension,
    my_answer,
    note_game,
    progress,
    run_program,
    solution,
    starter,
    step_through,
    use_exercises,
)

__all__ = [
    "backup",
    "check",
    "fresh_lesson",
    "hand_in",
    "hint",
    "load_ipython_extension",
    "my_answer",
    "progress",
    "run_program",
    "solution",
    "starter",
    "step_through",
    "use_exercises",
]

attach(COURSE)

if get_ipython():
    BOOK.note, BOOK.best = note_game, best_time
