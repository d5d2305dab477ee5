"""What an exercise is: its starter, solution, hints, cases and known mistakes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Mistake:
    """A known mistake, kept beside wrong code that makes it.

    A learner whose answers equal those of `code` is told `message`: the cause, not the answer.
    """

    id: str
    message: str
    code: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What every exercise has. `starter` and `solution` are the text of the learner's cell."""

    id: str
    starter: str
    solution: str
    hints: tuple[str, ...]
    mistakes: tuple[Mistake, ...] = ()
    given: str = ""
    """Code that the lesson has already run; it runs before the starter, solution or a mistake."""


@dataclass(frozen=True, kw_only=True)
class ValueExercise(Exercise):
    """The learner's cell sets the variable `name`. The right value is what the solution sets."""

    name: str
    tidy: Callable[[Any], Any] | None = None
    """Applied to both values before they are compared, to forgive order or capitals."""
    judge: Callable[[Any], str | None] | None = None
    """Replaces the comparison: says what is wrong with a value, or None if it is right."""
    picture: Callable[[Any], object] | None = None
    """Draws a wrong value, or gives None."""


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """The learner's cell defines the function `name`, which must answer as the solution does."""

    name: str
    cases: Callable[[], Sequence[tuple[Any, ...]]]
    """The arguments of each call, smallest first."""
    tidy: Callable[[Any], Any] | None = None
    """Applied to both answers before they are compared, to forgive order or capitals."""
    judge: Callable[[tuple[Any, ...], Any], str | None] | None = None
    """Replaces the comparison: says what is wrong with one call's answer, or None."""
    picture: Callable[[tuple[Any, ...], dict[tuple[Any, ...], Any]], object] | None = None
    """Draws a failure from the failing arguments and all of the learner's answers, or gives None."""
