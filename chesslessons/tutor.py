"""Joins the course and the tutor for a notebook, as cli.py does for a terminal."""

from chesslessons.exercises.course import COURSE
from chesslessons.notebook import session
from chesslessons.notebook.buttons import backup, hand_in
from chesslessons.notebook.commands import check, hint, run_program, solution, step_through
from chesslessons.notebook.coursemap import progress

__all__ = [
    "backup",
    "check",
    "hand_in",
    "hint",
    "progress",
    "run_program",
    "solution",
    "step_through",
]

session.teach(COURSE)
