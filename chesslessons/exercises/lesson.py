"""A lesson: one notebook and its exercises, in order."""

from dataclasses import dataclass

from chesslessons.checking.exercise import Exercise


@dataclass(frozen=True)
class Lesson:
    notebook: str
    """The file's name, such as '02_knight_moves.ipynb'."""
    title: str
    exercises: tuple[Exercise, ...]
