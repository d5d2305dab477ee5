"""An exercise that is played on a board. There is no code to judge: the board reports a pass."""

from collections.abc import Callable
from dataclasses import dataclass

from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.faults import WrongCall

_CELL = "# There is no code to write. Run this cell, and play on the board."


@dataclass(frozen=True, kw_only=True, eq=False)
class PlayedExercise(Exercise):
    kind = Kind.GAME

    board: Callable[[str], object]
    """Given the exercise's id, makes something that shows itself in a notebook."""
    starter: str = _CELL
    solution: str = _CELL

    @property
    def answer_name(self) -> str:
        return ""

    def cell(self, code: str) -> str:
        return f'{code.strip()}\ncheck("{self.id}")'


def refuse_if_played(exercise: Exercise, lack: str, advice: str = "") -> None:
    """Stop a command that needs code, and say what there is none of."""
    if isinstance(exercise, PlayedExercise):
        words = f"`{exercise.id}` is played on a board, so there is no {lack}. {advice}"
        raise WrongCall(words.strip())
