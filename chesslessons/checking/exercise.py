"""What an exercise is: its starter, solution, hints, cases and known mistakes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chesslessons.checking.attempt import Attempt
    from chesslessons.checking.running.protocol import Call
    from chesslessons.checking.source import Code
    from chesslessons.checking.verdict import Finding, Suspect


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
    seconds: float = 1.5
    """The processor time that one run or one call may take."""
    suspects: "Callable[[Code], Iterable[Suspect]] | None" = None
    """Finds causes in the code that belong to this exercise alone, each with a repair to try."""
    pattern: "Callable[[Attempt], Finding | None] | None" = None
    """Finds a pattern in the wrong answers that belongs to this exercise alone."""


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
    """Draws a failure from the failing arguments and all the learner's answers, or gives None."""
    may_change_arguments: bool = False
    """Whether the function may change a list or a dictionary that it is given."""


@dataclass(frozen=True, kw_only=True)
class ProgramExercise(Exercise):
    """The learner writes a whole file, which reads some lines and prints its answer."""

    filename: str
    cases: Callable[[], Sequence[tuple[str, ...]]]
    """The lines typed in each run, smallest first."""
    outputs: "Callable[[tuple[str, ...], Sequence[Call]], Sequence[str]] | None" = None
    """The right outputs for a case, given the calls of `function`. By default, the solution's."""
    examples: tuple[tuple[str, ...], ...] = ()
    """The cases that the lesson shows."""
    cases_are: str = "inputs"
    function: FunctionExercise | None = None
    """A function that the program must define and call, which is also checked on its own."""
    one_line_note: str = ""
    """If given, a program may read all its input from one line, and passes with this note."""
    may_end_with_space: bool = False
    """Whether a space after the answer passes with a note, as printing word by word leaves one."""
    meaning: Callable[[str], object] | None = None
    """Reads the answer out of a badly worded output, or gives None."""
    picture: Callable[[tuple[str, ...], dict[tuple[str, ...], Any]], object] | None = None
    """Draws a failure from the failing case and the meaning of every output, or gives None."""
