"""What every kind of task can do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from lessontutor.exercises.kinds import Exercise, FunctionExercise, ProgramExercise
from lessontutor.exercises.plots import PlotExercise
from lessontutor.judging.tasks.effects import Difference, Effects, Rows
from lessontutor.judging.tasks.reference import Reference
from lessontutor.running.protocol import Case, Host, Job, Outcome
from lessontutor.values import cut, visible

NOTEBOOK_NAMES = "display = lambda *values, **options: print(*values)\n"
"""What a cell may use without importing it."""

ROOM = 5
"""An answer may always take this many times the steps that the solution takes."""
MOST_LINES = 8
CHANCE_CASES, FEWEST_DRAWS, MOST_DRAWS = 6, 200, 2000

Runs = Sequence[tuple[Case, Outcome]]


class Task(ABC):
    """The cases of an exercise, and the judge of each outcome."""

    subject: str
    """How messages name the learner's code: 'your program'."""
    patience = 10
    """All the cases together may take this many times the steps of one."""
    has_judge = False

    def __init__(self, exercise: Exercise, job: Job, host: Host) -> None:
        for name in exercise.files:
            if not re.fullmatch(r"\w[\w .-]*", name):
                raise ValueError(f"the files of {exercise.id} need plain names, and not {name!r}")
        self.exercise, self.host = exercise, host
        job = job._replace(steps=exercise.steps, files=dict(exercise.files))
        self.reference = Reference(exercise, job, host)
        self.effects = Effects(
            self.reference.outcomes,
            printing=job.mode == "function" and not (job.draws or job.subject),
            arguments=self._is_about_arguments(),
        )
        steps = max(job.steps, ROOM * self.reference.longest)
        self.job = job._replace(steps=steps, persists=self.effects.raises)
        self.total_steps = max(self.patience * steps, ROOM * self.reference.steps)
        self.is_by_chance = False
        self.draws = self._draws()
        """If the solution's answers vary by chance: for a few cases, what it gives in many runs."""
        self.is_by_chance = bool(self.draws)

    @property
    def judged(self) -> bool:
        """Many answers are right, so there is no one answer to expect."""
        return self.has_judge or self.is_by_chance

    @abstractmethod
    def answer(self, case: Case, outcome: Outcome) -> Any:
        """Take the learner's answer from a run."""

    @abstractmethod
    def is_right(self, case: Case, outcome: Outcome) -> bool:
        """Judge the answer of a run that ended normally."""

    @abstractmethod
    def happened(self, case: Case, outcome: Outcome) -> tuple[str, Rows]:
        """Tell of a failure, as a sentence and as the rows of a table."""

    @abstractmethod
    def title(self, case: Case) -> str:
        """Name a run, above its steps."""

    @abstractmethod
    def praise(self) -> str:
        """Say what was found right."""

    def wanted(self, case: Case) -> Outcome:
        """Give the solution's run."""
        return self.reference.on(case)

    def expected(self, case: Case, outcome: Outcome) -> Any:
        """Give the right answer."""
        return self.answer(case, self.wanted(case))

    def picture(self, case: Case, runs: Runs, job: Job) -> Callable[[], object] | None:
        """Give a way to draw a failure, without drawing it yet. `job` has the learner's code."""
        return None

    def read(self, case: Case, outcome: Outcome) -> Outcome:
        """Take an error for an answer, where the solution raises one of that kind."""
        if outcome.crash and self.effects.raises and not outcome.loading:
            wanted = self.wanted(case).raised
            if wanted in outcome.crash.family:
                return outcome._replace(crash=None, raised=wanted)
        return outcome

    def difference(self, case: Case, outcome: Outcome) -> Difference | None:
        """Compare what a run does apart from its answer: its error, output, files and arguments."""
        if not self.effects or (self.is_by_chance and not self.wanted(case).raised):
            return None
        return self.effects.difference(case, outcome, self.wanted(case))

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        if outcome.crash or outcome.halt or self.difference(case, outcome):
            return False
        return self.is_right(case, outcome)

    def meaning(self, answer: Any) -> Any:
        """Reduce an answer to what it says, whatever its form."""
        return answer

    def means_right(self, case: Case, outcome: Outcome) -> bool:
        """Judge what an answer says, whatever its form."""
        return self.accepts(case, outcome)

    def gist(self, case: Case, outcome: Outcome) -> Any:
        """Reduce a run to all that counts in it, to tell whether two runs do the same."""
        parts = (self.meaning(self.answer(case, outcome)), *self.effects.of(outcome))
        if len(parts) > 1:
            parts = tuple(part for part in parts if part not in (None, "", []))
        return parts[0] if len(parts) == 1 else parts

    def ending(self, case: Case, outcome: Outcome) -> Difference | None:
        """Tell how a run went wrong, unless it is only its answer that is."""
        if outcome.crash and self.effects.raises and (wanted := self.wanted(case).raised):
            words = f"raises `{outcome.crash.kind}`, but it should raise `{wanted}`"
            return Difference(words, (("Expected", wanted), ("Result", outcome.crash.kind)))
        if outcome.broke_off:
            return Difference(broke_off(outcome), (("Result", broke_off(outcome)),))
        return self.difference(case, outcome)

    def about_files(self, case: Case, code: str) -> tuple[str, Rows]:
        """Tell what is in the file that a case names, or else the code, as `happened` does."""
        files = self.exercise.files
        for place in (repr(case), code):
            for name in files:
                if f"'{name}'" in place or f'"{name}"' in place:
                    lines = [visible(cut(line)) for line in files[name].splitlines()]
                    shown = "\n".join(
                        lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], "…"]
                    )
                    holds = f"holds `{cut(repr(files[name]), 200)}`" if lines else "is empty"
                    return f" The file `{name}` {holds}.", (("File", name), ("It holds", shown))
        endings = tuple(name[name.rindex(".") :] for name in files if "." in name)
        to_write = dict(self.wanted(case).written) if endings else {}
        for name in case:
            if isinstance(name, str) and name.endswith(endings) and name not in to_write:
                return f" There is no file `{name}`.", (("File", f"{name} does not exist"),)
        return "", ()

    def _is_about_arguments(self) -> bool:
        """With `may_change_arguments`, a change counts only if it is made in place of an answer."""
        if not getattr(self.exercise, "may_change_arguments", False):
            return True
        return all(run.value is None for run in self.reference.outcomes)

    def _draws(self) -> dict[int, list[Any]]:
        exercise, reference, cases = self.exercise, self.reference, self.job.cases
        may_vary = exercise.withheld or "random" in exercise.solution + exercise.given
        if not may_vary or self.job.draws or self.job.subject:
            return {}

        def drawn(case: Case, times: int) -> list[Any]:
            runs = reference.again(reference.job._replace(cases=(case,) * times, seed=1))
            return [self.gist(case, run) for run in runs]

        places = sorted(
            {round(n * (len(cases) - 1) / (CHANCE_CASES - 1)) for n in range(CHANCE_CASES)}
        )
        affordable = exercise.steps // max(reference.longest, 1)
        times = min(max(affordable, FEWEST_DRAWS), MOST_DRAWS)
        if all(len({*map(repr, drawn(cases[at], FEWEST_DRAWS))}) == 1 for at in places):
            return {}
        return {at: drawn(cases[at], times) for at in places}


def misbehaves(outcome: Outcome, may_change_arguments: bool) -> bool:
    """Say whether a call did more than answer: spoilt an argument, asked for input, or exited."""
    has_spoilt = outcome.arguments is not None and not may_change_arguments
    return bool(has_spoilt or outcome.starved or outcome.exited)


def broke_off(outcome: Outcome) -> str:
    """Say how a run with no answer ended. The lessons keep "does not finish" for endless code."""
    if outcome.crash:
        return "stops with an error"
    return "stops too early" if outcome.exited else "does not finish"


def every(count: int, noun: str) -> str:
    """Name all our tries: 'our call', 'both of our calls', 'all 64 of our calls'."""
    if count == 1:
        return f"our {noun}"
    return f"both of our {noun}s" if count == 2 else f"all {count:,} of our {noun}s"


def cases_of(exercise: FunctionExercise | ProgramExercise | PlotExercise) -> tuple[Case, ...]:
    cases = tuple(exercise.cases()) if exercise.cases else ()
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise TypeError(f"the cases of {exercise.id} must be a list of tuples, like [('a1',)]")
    return cases
