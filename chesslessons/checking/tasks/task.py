"""What every kind of task can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
)
from chesslessons.checking.running.protocol import Case, Job, Outcome

Runs = Sequence[tuple[Case, Outcome]]


class Task(ABC):
    """The cases of an exercise, and the judge of each outcome."""

    exercise: Exercise
    job: Job
    subject: str
    """How messages name the learner's code: 'your program'."""
    total_seconds: float
    judged = False
    """Many answers are right, so there is no one answer to expect."""

    @abstractmethod
    def answer(self, outcome: Outcome) -> Any:
        """Take the learner's answer from a run."""

    @abstractmethod
    def expected(self, case: Case, outcome: Outcome) -> Any:
        """Give the right answer."""

    @abstractmethod
    def is_right(self, case: Case, outcome: Outcome) -> bool:
        """Judge the answer of a run that ended normally."""

    @abstractmethod
    def happened(self, case: Case, outcome: Outcome) -> tuple[str, tuple[tuple[str, str], ...]]:
        """Tell of a failure, as a sentence and as the rows of a table."""

    @abstractmethod
    def title(self, case: Case) -> str:
        """Name a run, above its steps."""

    @abstractmethod
    def praise(self) -> str:
        """Say what was found right."""

    @abstractmethod
    def picture(self, case: Case, runs: Runs) -> Callable[[], object] | None:
        """Give a way to draw a failure, without drawing it yet."""

    def meaning(self, answer: Any) -> Any:
        """Reduce an answer to what it says, whatever its form."""
        return answer

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        return not (outcome.crash or outcome.halt) and self.is_right(case, outcome)

    def means_right(self, case: Case, outcome: Outcome) -> bool:
        """Judge what an answer says, whatever its form."""
        return self.accepts(case, outcome)


def cases_of(exercise: FunctionExercise | ProgramExercise) -> tuple[Case, ...]:
    cases = tuple(exercise.cases())
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise TypeError(f"the cases of {exercise.id} must be a list of tuples, like [('a1',)]")
    return cases
