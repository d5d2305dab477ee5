"""The tasks whose answers are values: those of a function, and that of a variable."""

import ast
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from lessontutor.exercises.kinds import FunctionExercise, ValueExercise
from lessontutor.faults import WrongCall
from lessontutor.judging.tasks.effects import Rows
from lessontutor.judging.tasks.task import (
    NOTEBOOK_NAMES,
    Runs,
    Task,
    broke_off,
    cases_of,
    every,
    misbehaves,
)
from lessontutor.running.protocol import Case, Host, Job, Outcome
from lessontutor.source.code import parse
from lessontutor.values import is_like, plain, same, show

WRONG_KIND = "That is not the kind of value that the exercise asks for."

_MISFITS = (TypeError, AttributeError, ValueError, LookupError)


class _ValuesTask(Task):
    """What functions and variables share: their answers are values."""

    exercise: FunctionExercise | ValueExercise

    def answer(self, case: Case, outcome: Outcome) -> Any:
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
        if self.wanted(case).raised:
            return True  # `difference` has compared the errors.
        if self.has_judge:
            return self.complaint(case, outcome) is None
        if self.is_by_chance:
            return True  # Only many answers together can be wrong.
        return same(self.meaning(outcome.value), self.meaning(self.expected(case, outcome)))


class FunctionTask(_ValuesTask):
    exercise: FunctionExercise
    subject = "your function"

    def __init__(self, exercise: FunctionExercise, host: Host, typed: tuple[str, ...] = ()) -> None:
        classes = (node for node in parse(exercise.solution).body if isinstance(node, ast.ClassDef))
        if any(node.name == exercise.name for node in classes):
            raise WrongCall(
                f"`{exercise.name}` is a class, and a FunctionExercise cannot judge one. "
                f"The author of {exercise.id} must make it a ClassExercise."
            )
        self.has_judge = exercise.judge is not None
        given = exercise.given if typed else NOTEBOOK_NAMES + exercise.given
        cases = tuple(map(plain, cases_of(exercise)))
        job = Job("function", exercise.name, given=given, typed=typed, cases=cases)
        super().__init__(exercise, job, host)

    def _ask_judge(self, case: Case, value: Any) -> str | None:
        assert self.exercise.judge
        return self.exercise.judge(plain(case), value)

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        may_change = self.exercise.may_change_arguments or self.effects.changes_arguments
        return not misbehaves(outcome, may_change) and super().accepts(case, outcome)

    def call(self, case: Case) -> str:
        return f"{self.exercise.name}({', '.join(show(item, 90) for item in case)})"

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, Rows]:
        if outcome.loading:
            return "", ()
        rows = [("Call", self.call(case))]
        if outcome.exited:
            ending = broke_off(outcome)
            return f"The call `{self.call(case)}` {ending}.", (*rows, ("Result", ending))
        if found := self.ending(case, outcome):
            return f"The call `{self.call(case)}` {found.words}.", (*rows, *found.rows)
        sentence = f"`{self.call(case)}` returns `{show(outcome.value)}`"
        if not self.judged and not self.is_right(case, outcome):
            rows.append(("Expected", show(self.expected(case, outcome))))
            sentence += f", but it should return `{rows[-1][1]}`"
        return f"{sentence}.", (*rows, ("Returned", show(outcome.value)))

    def title(self, case: Case) -> str:
        return f"The call `{self.call(case)}`."

    def praise(self) -> str:
        return f"`{self.exercise.name}` is right in {every(len(self.job.cases), 'call')}."

    def picture(self, case: Case, runs: Runs, job: Job) -> Callable[[], object] | None:
        answers = {_hashable(each): outcome.value for each, outcome in runs}
        return partial(self.exercise.picture, case, answers) if self.exercise.picture else None


class ValueTask(_ValuesTask):
    exercise: ValueExercise
    subject = "your code"

    def __init__(self, exercise: ValueExercise, host: Host) -> None:
        self.has_judge = exercise.judge is not None
        job = Job("value", exercise.name, given=NOTEBOOK_NAMES + exercise.given)
        super().__init__(exercise, job, host)

    def _ask_judge(self, case: Case, value: Any) -> str | None:
        assert self.exercise.judge
        return self.exercise.judge(value)

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, Rows]:
        """Tell only their value: here the expected one would be the whole answer."""
        if outcome.crash or outcome.halt:
            return "", ()
        return f"The value of `{self.exercise.name}` is `{show(outcome.value)}`.", ()

    def title(self, case: Case) -> str:
        return "Your cell."

    def praise(self) -> str:
        return f"The value of `{self.exercise.name}` is right."

    def picture(self, case: Case, runs: Runs, job: Job) -> Callable[[], object] | None:
        draw = self.exercise.picture
        return partial(draw, runs[0][1].value) if draw else None


def _hashable(value: Any) -> Any:
    """Turn lists into tuples, so that any arguments can be a dictionary's key."""
    if isinstance(value, dict):
        return _hashable(list(value.items()))
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value
