"""An exercise that is judged by what it draws with matplotlib."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.plots.drawing import Drawing


@dataclass(frozen=True, kw_only=True, eq=False)
class PlotExercise(Exercise):
    """The learner's cell defines `name(ax, *case)`, which must draw what the solution draws.

    With no `cases`, `name` is a variable that holds an Axes or a Figure.
    """

    name: str
    cases: Callable[[], Sequence[tuple[Any, ...]]] | None = None
    """The arguments that follow `ax` in each call, smallest first."""
    judge: Callable[[tuple[Any, ...], Drawing], str | None] | None = None
    """Replaces the comparison: says what is wrong with one drawing, or None."""
    may_change_arguments: bool = False
    exact_axes: bool = False
    """Whether the axes must run as the solution's even where that is not seen, to be drawn on."""
    exact_titles: bool = False
    """Whether each title must hold the solution's words. Capitals and further words are free."""
    also_right: Sequence[str] = ()
    """Changes to the solution's picture that `judge` means to pass, in the words of `review`."""

    @property
    def kind(self) -> Kind:  # type: ignore[override]
        return Kind.FUNCTION if self.cases else Kind.VALUE

    @property
    def answer_name(self) -> str:
        return self.name
