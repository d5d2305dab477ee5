"""What a learner's code must do, case by case, for each kind of exercise."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
    ValueExercise,
)
from chesslessons.checking.running.protocol import Case, Job, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import packed, parse
from chesslessons.checking.values import cut, plain, same, show, visible

Runs = Sequence[tuple[Case, Outcome]]

WRONG_KIND = "That is not the kind of value that the exercise asks for."
NOTEBOOK_NAMES = "display = lambda *values, **options: print(*values)\n"
"""What a cell may use without importing it."""

_MISFITS = (TypeError, AttributeError, ValueError, LookupError)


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


class ProgramTask(Task):
    exercise: ProgramExercise
    subject = "your program"
    total_seconds = 30

    def __init__(self, exercise: ProgramExercise, one_line: bool = False) -> None:
        self.exercise = exercise
        cases = _cases(exercise)
        typed = tuple((" ".join(case),) for case in cases) if one_line else cases
        self.one_line = one_line
        self._read = lru_cache(maxsize=3 * len(cases))(exercise.meaning or str)
        self.original = dict(zip(typed, cases, strict=True))
        name = exercise.function.name if exercise.function else ""
        self.job = Job("program", name, given=exercise.given, cases=typed, seconds=exercise.seconds)

    def answer(self, outcome: Outcome) -> str:
        """Take what was printed after the last read, without the blank lines around it."""
        text = outcome.output.strip("\r\n")
        if self.exercise.may_end_with_space or text.isspace():
            text = text.rstrip(" \r\n")
        if "\n" in text:
            return "\n".join(line.rstrip(" \r") for line in text.split("\n"))
        return text

    def outputs(self, case: Case, outcome: Outcome) -> Sequence[str]:
        if self.exercise.outputs:
            return self.exercise.outputs(self.original[case], outcome.calls)
        return (self.answer(_solution_runs(self.exercise)[self.original[case]]),)

    def expected(self, case: Case, outcome: Outcome) -> str:
        """Give the right output that is nearest to theirs, so that Dutch is answered in Dutch."""
        words = set(self.answer(outcome)[:200].lower().split())
        outputs = self.outputs(case, outcome)
        return max(outputs, key=lambda right: len(words & set(right.lower().split())), default="")

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        return self.answer(outcome) in self.outputs(case, outcome)

    def meaning(self, answer: Any) -> Any:
        return self._read(answer)

    def means_right(self, case: Case, outcome: Outcome) -> bool:
        right = [self._read(output) for output in self.outputs(case, outcome)[:1]]
        return not (outcome.crash or outcome.halt) and self._read(self.answer(outcome)) in right

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, tuple[tuple[str, str], ...]]:
        start = f"For the input {_typed(case)}, your program" if case else "Your program"
        rows = [("Input", "\n".join(case))] if case else []
        if outcome.crash or outcome.halt:
            return f"{start} does not finish.", tuple(rows)
        lines = self.answer(outcome).split("\n")
        did = f"prints `{visible(cut(lines[0]))}`" if lines[0] else "prints nothing"
        only = ""
        if len(lines) > 1:
            did, only = f"prints {len(lines)} lines", "only "
        expected = self.expected(case, outcome)
        if expected:
            rows.append(("Expected", expected))
        shown = [visible(cut(line)) for line in lines[:6]] + ["…"] * (len(lines) > 6)
        rows.append(("Printed", "\n".join(shown)))
        wanted = f", but it should print {only}`{visible(cut(expected))}`" if expected else ""
        return f"{start} {did}{wanted}.", tuple(rows)

    def title(self, case: Case) -> str:
        return f"Your program, for the input {_typed(case)}." if case else "Your program."

    def praise(self) -> str:
        count = len(self.job.cases)
        if count == 1:
            return "Your program prints the right answer."
        every = "both" if count == 2 else f"all {count:,}"
        return f"Your program is right on {every} {self.exercise.cases_are}."

    def picture(self, case: Case, runs: Runs) -> Callable[[], object] | None:
        if not self.exercise.picture:
            return None
        meanings = {self.original[c]: self._read(self.answer(o)) for c, o in runs}
        return partial(self.exercise.picture, self.original[case], meanings)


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
        words: str | None = self._asking(self._ask_judge, case, outcome.value, WRONG_KIND)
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
            if _is_like(value, right):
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
        cases, self._expected = _calls(exercise)
        given = exercise.given if typed else NOTEBOOK_NAMES + exercise.given
        self.job = Job("function", exercise.name, given=given, typed=typed, cases=cases)
        self.job = self.job._replace(seconds=exercise.seconds)

    def expected(self, case: Case, outcome: Outcome) -> Any:
        return self._expected(case)

    def _ask_judge(self, case: Case, value: Any) -> str | None:
        assert self.exercise.judge
        return self.exercise.judge(plain(case), value)

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        spoils = outcome.changed and not self.exercise.may_change_arguments
        return not (spoils or outcome.starved or outcome.exited) and super().accepts(case, outcome)

    def call(self, case: Case) -> str:
        return f"{self.exercise.name}({', '.join(show(item, 90) for item in case)})"

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, tuple[tuple[str, str], ...]]:
        if outcome.loading:
            return "", ()
        rows = [("Call", self.call(case))]
        if outcome.crash or outcome.halt or outcome.exited:
            return f"The call `{self.call(case)}` does not finish.", tuple(rows)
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
        self.job = Job("value", exercise.name, given=given, seconds=exercise.seconds)

    def expected(self, case: Case, outcome: Outcome) -> Any:
        return plain(_solved(self.exercise)[self.exercise.name])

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


program_task = lru_cache(maxsize=16)(ProgramTask)


@lru_cache(maxsize=128)
def tasks_of(exercise: Exercise, typed: tuple[str, ...] = ()) -> list[Task]:
    """Give a task for each thing that an exercise asks for, the main one last."""
    if isinstance(exercise, ProgramExercise):
        return [program_task(exercise, False)]
    if isinstance(exercise, FunctionExercise):
        return [FunctionTask(each, typed) for each in exercise.functions()]
    assert isinstance(exercise, ValueExercise)
    return [ValueTask(exercise)]


def _cases(exercise: FunctionExercise | ProgramExercise) -> tuple[Case, ...]:
    cases = tuple(exercise.cases())
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise TypeError(f"the cases of {exercise.id} must be a list of tuples, like [('a1',)]")
    return cases


def _typed(case: Case) -> str:
    return " and ".join(f"`{line}`" if line else "of an empty line" for line in case)


def _is_like(value: Any, right: Any) -> bool:
    """Say whether a value is of the right one's type, and so are its items."""
    if type(value) is not type(right):
        return False
    if isinstance(right, tuple):
        return len(value) == len(right) and all(map(_is_like, value, right))
    if isinstance(right, dict):
        return _is_like(list(value.items()), list(right.items()))
    if isinstance(right, list | set):
        return bool(value) and all(any(_is_like(item, one) for one in right) for item in value)
    return True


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


@lru_cache(maxsize=128)
def _calls(exercise: FunctionExercise) -> tuple[tuple[Case, ...], Callable[[Case], Any]]:
    """Give the cases, and a way to look up the solution's answer to each."""
    cases = tuple(plain(case) for case in _cases(exercise))
    known: dict[str, Any] = {}

    def expected(case: Case) -> Any:
        key = repr(case)
        if key not in known:
            known[key] = plain(_solved(exercise)[exercise.name](*plain(case)))
        return known[key]

    return cases, expected


@lru_cache(maxsize=128)
def _solution_runs(exercise: ProgramExercise) -> dict[Case, Outcome]:
    job = Job("program", code=packed(parse(exercise.solution)), given=exercise.given)
    with Worker() as worker:
        runs = {case: worker.run(job._replace(cases=(case,)))[0] for case in _cases(exercise)}
    for case, run in runs.items():
        if run.crash or run.halt:
            raise RuntimeError(f"the solution of {exercise.id} does not finish for {case}")
    return runs
