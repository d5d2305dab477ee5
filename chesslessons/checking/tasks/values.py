"""The tasks whose answers are values: those of a function, and that of a variable."""

from abc import abstractmethod
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ValueExercise,
)
from chesslessons.checking.names import set_by
from chesslessons.checking.running.protocol import Case, Job, Outcome
from chesslessons.checking.tasks.task import (
    Runs,
    Task,
    broke_off,
    cases_of,
    job_for,
    misbehaves,
    solution_runs,
)
from chesslessons.checking.values import is_like, plain, same, show

WRONG_KIND = "That is not the kind of value that the exercise asks for."
NOTEBOOK_NAMES = "display = lambda *values, **options: print(*values)\n"
"""What a cell may use without importing it."""

_MISFITS = (TypeError, AttributeError, ValueError, LookupError)


class _ValuesTask(Task):
    """What functions and variables share: their answers are values."""

    exercise: FunctionExercise | ValueExercise

    def answer(self, outcome: Outcome) -> Any:
        return outcome.value

    def meaning(self, answer: Any) -> Any:
        tidy = self.exercise.tidy
        return (
            self._asking(lambda case, value: tidy(value), None, answer, answer) if tidy else answer
        )

    @abstractmethod
    def _ask_judge(self, case: Case, value: Any) -> str | None: ...

    def complaint(self, case: Case, outcome: Outcome) -> str | None:
        """Give the words of the exercise's own judge."""
        words = self._asking(self._ask_judge, case, outcome.value, WRONG_KIND)
        if not isinstance(words, str | None):
            raise TypeError(f"a judge must return None or a sentence, and not {show(words, 30)}")
        return words

    def _asking(
        self, hook: Callable[[Case, Any], Any], case: Case | None, value: Any, misfit: Any
    ) -> Any:
        """Call a judge or a tidy. It may stumble on a wrong kind of value, but on nothing else."""
        case = self.job.cases[0] if case is None else case
        try:
            return hook(case, plain(value))
        except _MISFITS:
            right = self.expected(case, Outcome())
            hook(case, plain(right))
            if is_like(value, right):
                raise
            return misfit

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        if self.judged:
            return self.complaint(case, outcome) is None
        return same(self.meaning(outcome.value), self.meaning(self.expected(case, outcome)))


class FunctionTask(_ValuesTask):
    exercise: FunctionExercise
    subject = "your function"

    def __init__(self, exercise: FunctionExercise, typed: tuple[str, ...] = ()) -> None:
        self.exercise = exercise
        self.judged = exercise.judge is not None
        self.total_seconds = 3 * exercise.seconds
        if exercise.solution and exercise.name not in set_by(exercise.solution):
            raise NameError(f"the solution of {exercise.id} does not define {exercise.name}")
        cases, self._expected = _calls(exercise)
        given = exercise.given if typed else NOTEBOOK_NAMES + exercise.given
        job = Job("function", exercise.name, given=given, typed=typed, cases=cases)
        self.job = job_for(exercise, job)

    def expected(self, case: Case, outcome: Outcome) -> Any:
        return self._expected(case)

    def _ask_judge(self, case: Case, value: Any) -> str | None:
        assert self.exercise.judge
        return self.exercise.judge(plain(case), value)

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        may_change = self.exercise.may_change_arguments
        return not misbehaves(outcome, may_change) and super().accepts(case, outcome)

    def call(self, case: Case) -> str:
        return f"{self.exercise.name}({', '.join(show(item, 90) for item in case)})"

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, tuple[tuple[str, str], ...]]:
        if outcome.loading:
            return "", ()
        rows = [("Call", self.call(case))]
        if outcome.crash or outcome.halt or outcome.exited:
            ending = broke_off(outcome)
            return f"The call `{self.call(case)}` {ending}.", (*rows, ("Result", ending))
        sentence = f"`{self.call(case)}` returns `{show(outcome.value)}`"
        if not self.judged and not self.is_right(case, outcome):
            rows.append(("Expected", show(self.expected(case, outcome))))
            sentence += f", but it should return `{rows[-1][1]}`"
        return f"{sentence}.", (*rows, ("Returned", show(outcome.value)))

    def title(self, case: Case) -> str:
        return f"The call `{self.call(case)}`."

    def praise(self) -> str:
        count = len(self.job.cases)
        calls = {1: "our call", 2: "both of our calls"}.get(count, f"all {count:,} of our calls")
        return f"`{self.exercise.name}` is right in {calls}."

    def picture(self, case: Case, runs: Runs) -> Callable[[], object] | None:
        answers = {_hashable(each): outcome.value for each, outcome in runs}
        return partial(self.exercise.picture, case, answers) if self.exercise.picture else None


class ValueTask(_ValuesTask):
    exercise: ValueExercise
    subject = "your code"

    def __init__(self, exercise: ValueExercise) -> None:
        self.exercise = exercise
        self.judged = exercise.judge is not None
        self.total_seconds = exercise.seconds
        given = NOTEBOOK_NAMES + exercise.given
        self.job = job_for(exercise, Job("value", exercise.name, given=given))

    def expected(self, case: Case, outcome: Outcome) -> Any:
        return plain(_value(self.exercise))

    def _ask_judge(self, case: Case, value: Any) -> str | None:
        assert self.exercise.judge
        return self.exercise.judge(value)

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, tuple[tuple[str, str], ...]]:
        """Tell only their value: here the expected one would be the whole answer."""
        if outcome.crash or outcome.halt:
            return "", ()
        return f"The value of `{self.exercise.name}` is `{show(outcome.value)}`.", ()

    def title(self, case: Case) -> str:
        return "Your cell."

    def praise(self) -> str:
        return f"The value of `{self.exercise.name}` is right."

    def picture(self, case: Case, runs: Runs) -> Callable[[], object] | None:
        draw = self.exercise.picture
        return partial(draw, runs[0][1].value) if draw else None


def _hashable(value: Any) -> Any:
    """Turn lists into tuples, so that any arguments can be a dictionary's key."""
    if isinstance(value, dict):
        return _hashable(list(value.items()))
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value


@lru_cache(maxsize=128)
def _solved(exercise: Exercise) -> dict[str, Any]:
    """Run our own solution, which needs no worker."""
    namespace: dict[str, Any] = {"__name__": "solution", "print": lambda *values, **how: None}
    exec(f"{NOTEBOOK_NAMES}{exercise.given}\n{exercise.solution}", namespace)
    return namespace


def _beside_files(exercise: FunctionExercise | ValueExercise, case: Case) -> Any:
    """Get the solution's answer from the worker: this process is in the learner's own folder."""
    is_value = isinstance(exercise, ValueExercise)
    job = Job("value" if is_value else "function", exercise.name)
    job = job_for(exercise, job._replace(given=NOTEBOOK_NAMES + exercise.given))
    return solution_runs(exercise, job, [case])[0].value


@lru_cache(maxsize=128)
def _value(exercise: ValueExercise) -> Any:
    return _beside_files(exercise, ()) if exercise.files else _solved(exercise)[exercise.name]


@lru_cache(maxsize=128)
def _calls(exercise: FunctionExercise) -> tuple[tuple[Case, ...], Callable[[Case], Any]]:
    """Give the cases, and a way to look up the solution's answer to each."""
    cases = tuple(plain(case) for case in cases_of(exercise))
    known: dict[str, Any] = {}

    def expected(case: Case) -> Any:
        key = repr(case)
        if key not in known and exercise.files:
            known[key] = _beside_files(exercise, case)
        elif key not in known:
            known[key] = plain(_solved(exercise)[exercise.name](*plain(case)))
        return known[key]

    return cases, expected
