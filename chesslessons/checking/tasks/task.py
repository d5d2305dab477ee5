"""What every kind of task can do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
)
from chesslessons.checking.plot_exercise import PlotExercise
from chesslessons.checking.running.protocol import Case, Job, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import packed, parse
from chesslessons.checking.values import cut, visible

MOST_LINES = 8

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

    def about_files(self, case: Case, code: str) -> tuple[str, tuple[tuple[str, str], ...]]:
        """Tell what is in the file that a case names, or else the code, as `happened` does."""
        files = self.exercise.files
        for place in (repr(case), code):
            for name in files:
                if f"'{name}'" in place or f'"{name}"' in place:
                    lines = [visible(cut(line)) for line in files[name].splitlines()]
                    shown = "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES))
                    holds = f"holds `{cut(repr(files[name]), 200)}`" if lines else "is empty"
                    return f" The file `{name}` {holds}.", (("File", name), ("It holds", shown))
        endings = tuple(name[name.rindex(".") :] for name in files if "." in name)
        for name in (item for item in case if isinstance(item, str) and item.endswith(endings)):
            return f" There is no file `{name}`.", (("File", f"{name} does not exist"),)
        return "", ()

    def prepare(self, worker: Worker) -> None:  # noqa: B027
        """Do what needs the worker, before a learner's code has run in it."""

    def portrait(self, worker: Worker, job: Job, case: Case) -> Callable[[], object] | None:
        """Give a way to show a failure that only the worker can paint."""
        return None

    def meaning(self, answer: Any) -> Any:
        """Reduce an answer to what it says, whatever its form."""
        return answer

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        return not (outcome.crash or outcome.halt) and self.is_right(case, outcome)

    def means_right(self, case: Case, outcome: Outcome) -> bool:
        """Judge what an answer says, whatever its form."""
        return self.accepts(case, outcome)


def misbehaves(outcome: Outcome, may_change_arguments: bool) -> bool:
    """Say whether a call did more than answer: spoilt an argument, asked for input, or exited."""
    return bool((outcome.changed and not may_change_arguments) or outcome.starved or outcome.exited)


def broke_off(outcome: Outcome) -> str:
    """Say how a run with no answer ended. The lessons keep "does not finish" for endless code."""
    if outcome.crash:
        return "stops with an error"
    return "stops too early" if outcome.exited else "does not finish"


def job_for(exercise: Exercise, job: Job) -> Job:
    """Give a job the time and the files that its exercise allows."""
    for name in exercise.files:
        if not re.fullmatch(r"\w[\w .-]*", name):
            raise ValueError(f"the files of {exercise.id} need plain names, and not {name!r}")
    return job._replace(seconds=exercise.seconds, files=dict(exercise.files))


def solution_runs(exercise: Exercise, job: Job, cases: Sequence[Case]) -> list[Outcome]:
    """Run our own solution in the worker, where it may read input and files."""
    job, runs = job._replace(code=packed(parse(exercise.solution))), list[Outcome]()
    with Worker() as worker:
        while len(runs) < len(cases):
            for run in worker.run(job._replace(cases=tuple(cases[len(runs) :]))).values():
                if run.crash or run.halt:
                    case = cases[len(runs)]
                    raise RuntimeError(f"the solution of {exercise.id} does not finish for {case}")
                runs.append(run)
    return runs


def cases_of(exercise: FunctionExercise | ProgramExercise | PlotExercise) -> tuple[Case, ...]:
    cases = tuple(exercise.cases()) if exercise.cases else ()
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise TypeError(f"the cases of {exercise.id} must be a list of tuples, like [('a1',)]")
    return cases
