"""A learner's code on one task: its runs, and experiments on it."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from random import Random
from time import thread_time
from typing import Any, NamedTuple, TypeVar, cast

from chesslessons.checking.endless import first_endless
from chesslessons.checking.exercise import Kind
from chesslessons.checking.faults import own_up
from chesslessons.checking.running.protocol import Case, Job, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import Changes, Code, packed
from chesslessons.checking.tasks import ProgramTask, Task

Item = TypeVar("Item")

SAMPLE = 12
WIDE_SAMPLE = 300
TRACE_STEPS = 1500
ENDLESS_STEPS = 500
REPAIR_STEPS = 20_000
SHORT_STEPS = 250
REPAIR_SECONDS = 0.3
# Experiments end when they have cost both processes this much, so that every verdict is quick.
EXPERIMENT_SECONDS = 1.0
RESTART_SECONDS = 0.15
FURTHER_CASES = 24


class Trial(NamedTuple):
    case: Case
    outcome: Outcome
    right: bool


class Attempt:
    """Runs the code when it is made. If it failed, the diagnosis can then try things on it."""

    def __init__(
        self,
        task: Task,
        code: Code,
        worker: Worker,
        job: Job | None = None,
        outcome: Outcome | None = None,
    ) -> None:
        self.task, self.code, self.worker = task, code, worker
        self.job = job or task.job._replace(code=packed(code.tree))
        self.kind = task.exercise.kind
        self.too_slow = False
        self.notes: list[str] = []
        self.aside: list[Trial] = []
        """Runs that the verdict did not need, or that would hide a larger fault."""
        self._worked_out: dict[object, Any] = {}
        self._accepts = task.accepts
        if outcome:
            self.trials = [Trial((), outcome, task.accepts((), outcome))]
        else:
            self.trials = self._run_until_wrong()
        self.failures = [trial for trial in self.trials if not trial.right]
        self.complete = len(self.trials) == len(self.job.cases)
        self.passed = self.complete and not self.failures
        self.classmates: Sequence[str] = ()
        """Other learners' right answers, which are compared with this one and never shown."""
        self._deadline = self._spent() + EXPERIMENT_SECONDS

    @property
    def program(self) -> ProgramTask:
        """The task, for a rule that is asked only about programs."""
        return cast(ProgramTask, self.task)

    @property
    def has_inputs(self) -> bool:
        """Whether the cases are inputs that are cheap to try: no drawings, no functions to test."""
        return not (self.job.draws or self.job.subject)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """If a rule breaks, note that the fault is ours, and go on without it."""
        try:
            yield
        except Exception as error:
            self.notes.append(own_up(error, "a part of the check"))

    def once(self, work: "Callable[[Attempt], Item]") -> Item:
        """Work out something that several rules need."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        return cast(Item, self._worked_out[work])

    @cached_property
    def failure(self) -> Trial:
        """The run to talk about: one that broke off, or else the smallest that is wrong."""
        last = self.trials[-1]
        if last.outcome.crash or last.outcome.halt:
            return last
        return self.failures[0] if self.failures else self.trials[0]

    def look_further(self) -> None:
        """Run the cases after a crash too, and prefer an ordinary failure to one at an edge."""
        self._deadline = self._spent() + EXPERIMENT_SECONDS
        ended = self.failure.outcome
        if ended.loading or ended.halt == "missing" or self.too_slow or not self.has_inputs:
            return
        rest = self.job.cases[len(self.trials) :][:FURTHER_CASES] if ended.crash else ()
        further = (rest and self.try_out(self.code.tree, rest)) or []
        self.aside = [*(trial for trial in further if not trial.outcome.halt), *self.aside]
        every = [*self.trials, *self.aside]
        ordinary = [trial for trial in every if not trial.right and not edges(trial.case)]
        if ordinary and edges(self.failure.case):
            self.failure = next((t for t in ordinary if t.outcome.crash), ordinary[0])
            self.aside = [t for t in every if t.outcome.crash or t.outcome.halt]
            self.trials = [t for t in every if t not in self.aside or t is self.failure]
            self.failures = [trial for trial in self.trials if not trial.right]

    def ran(self, line: int) -> bool:
        """Say whether a line ran in the failing run. Of a very long run, assume that it did."""
        return bool(self.trace.halt) or line in (step.line for step in self.trace.steps)

    def fails_through(self, line: int) -> bool:
        """Talk about another wrong answer, in whose run this line is reached, if there is one."""
        for trial in self.sample:
            if not (trial.right or trial.outcome.crash or trial.outcome.halt):
                trace = self.record(trial.case, TRACE_STEPS)
                if any(step.line == line for step in trace.steps):
                    self.failure, self.trace = trial, trace
                    return True
        return False

    @cached_property
    def trace(self) -> Outcome:
        """The failing run once more, with each of its steps."""
        return self.record(
            self.failure.case, ENDLESS_STEPS if self.failure.outcome.halt else TRACE_STEPS
        )

    def record(self, case: Case, steps: int) -> Outcome:
        job = self.job._replace(cases=(case,), steps=steps, record=True)
        return self.worker.run(job._replace(seconds=min(job.seconds, 0.5)))[0]

    def afresh(self, *cases: Case) -> list[Trial]:
        """Run some cases on a fresh copy of the code."""
        return self._run(self.job, cases)

    def answer(self, trial: Trial) -> Any:
        return self.task.answer(trial.outcome)

    def expected(self, trial: Trial) -> Any:
        return self.task.expected(trial.case, trial.outcome)

    def means_right(self, trial: Trial) -> bool:
        return self.task.means_right(trial.case, trial.outcome)

    def look_past_wording(self) -> None:
        """If both the words and the logic are wrong, judge only the logic from here on."""
        task, outcome = self.program, self.failure.outcome
        if self.kind is not Kind.PROGRAM or outcome.crash or outcome.halt:
            return
        if not task.exercise.meaning:
            return
        unworded = [trial for trial in self.failures if not self.means_right(trial)]
        readable = all(task.meaning(self.answer(trial)) is not None for trial in unworded)
        if readable and 0 < len(unworded) < len(self.failures):
            self._accepts = task.means_right
            self.trials = [trial._replace(right=self.means_right(trial)) for trial in self.trials]
            self.failures = [trial for trial in self.trials if not trial.right]
            self.failure = self.failures[0]

    @cached_property
    def sample(self) -> list[Trial]:
        """The failure, and a few other runs of both sorts from all over the cases."""
        others = {id(t.case): t for t in (*self.trials, *self.aside) if t is not self.failure}
        wrong, right = ([t for t in others.values() if t.right == r] for r in (False, True))
        return [self.failure, *_spread(wrong), *_spread(right)]

    @cached_property
    def wide_sample(self) -> list[Trial]:
        """Every run, or several hundred from all over the cases if there are thousands."""
        return _thinned(self.failures) + _thinned(self.trials)

    @property
    def is_out_of_time(self) -> bool:
        return self._spent() > self._deadline

    def try_out(
        self, tree: ast.Module, cases: Sequence[Case], ours: bool = False
    ) -> list[Trial] | None:
        """Run other code on some cases. None means that it cannot run, or that time is up."""
        outcomes = self.outcomes(tree, cases, ours)
        return self._judged(cases, outcomes) or None

    def outcomes(
        self, tree: ast.Module, cases: Sequence[Case], ours: bool = False
    ) -> dict[int, Outcome]:
        """Run other code without judging it, so the cases need not be the exercise's."""
        if self.is_out_of_time:
            return {}
        try:
            job = (self.task.job if ours else self.job)._replace(code=packed(tree))
        except (SyntaxError, ValueError, TypeError):
            return {}
        is_few = len(cases) <= 2 * SAMPLE + 1
        # One picture may take as long as that, and a known mistake would then be missed.
        seconds = job.seconds if ours and job.draws else REPAIR_SECONDS
        job = job._replace(steps=REPAIR_STEPS * is_few, seconds=seconds, persists=is_few)
        return self.worker.run(job._replace(cases=tuple(cases)))

    def try_each(self, trees: Sequence[ast.Module | None], case: Case) -> list[Trial | None]:
        """Run several versions of the code on one case. One job is far quicker than many."""
        codes: dict[int, bytes] = {}
        for at, tree in enumerate(trees):
            with suppress(SyntaxError, ValueError, TypeError):
                codes |= {at: packed(tree)} if tree else {}
        job = self.job._replace(cases=(case,), steps=self._steps_for_one, seconds=REPAIR_SECONDS)
        trials: dict[int, Trial] = {}
        while codes and not self.is_out_of_time:
            places = list(codes)
            runs = self.worker.run(job._replace(versions=tuple(codes.values())))
            trials |= {places[n]: self._judged([case], {0: run})[0] for n, run in runs.items()}
            codes = {at: codes[at] for at in places[max(runs) + 1 :]}
        return [trials.get(at) for at in range(len(trees))]

    @contextmanager
    def overtime(self) -> Iterator[None]:
        """Let a few experiments run even if time is up."""
        deadline, self._deadline = self._deadline, float("inf")
        try:
            yield
        finally:
            self._deadline = deadline

    def with_repair(self, repair: Changes, code: Code | None = None) -> ast.Module | None:
        """Make a repair, if it can show anything."""
        code = code or self.code
        # A program's output is judged by its own function, so changing that proves nothing.
        own = code.function(self.job.name) if self.kind is Kind.PROGRAM else None
        if own and any(node is own or own in code.above(node) for node in repair):
            return None
        try:
            return code.changed(repair)
        except SyntaxError:
            return None

    def repaired(self, repair: Changes, cases: Sequence[Case]) -> list[Trial] | None:
        """Run the code with a repair made."""
        tree = self.with_repair(repair)
        return self.try_out(tree, cases) if tree else None

    def is_cured_by(self, repair: Changes) -> bool:
        """Say whether a repair makes the code right. Most are ruled out by the first case."""
        tree, few = self.with_repair(repair), [trial.case for trial in self.sample]
        stages = ([self.failure.case], few, self.many_cases)
        return tree is not None and all(self.is_right(tree, cases) for cases in stages)

    def is_right(self, tree: ast.Module, cases: Sequence[Case]) -> bool:
        trials = self.try_out(tree, cases) or []
        return bool(trials) and all(trial.right for trial in trials)

    @cached_property
    def many_cases(self) -> list[Case]:
        failing = [trial.case for trial in _thinned(self.failures)]
        return list({id(case): case for case in failing + _thinned(self.job.cases)}.values())

    @cached_property
    def _steps_for_one(self) -> int:
        """Many repairs never end. Where both codes run briefly, they can be given up early."""
        solution = Code.of("" if self.task.exercise.withheld else self.task.exercise.solution)
        job = self.task.job._replace(code=packed(solution.tree), steps=SHORT_STEPS)
        run = self.worker.run(job._replace(cases=(self.failure.case,)))[0]
        is_long = run.halt or (self.trace.halt and not self.failure.outcome.halt)
        return REPAIR_STEPS if is_long or not solution.text else 10 * SHORT_STEPS

    def _spent(self) -> float:
        return thread_time() + self.worker.seconds + RESTART_SECONDS * self.worker.starts

    def _run(self, job: Job, cases: Sequence[Case]) -> list[Trial]:
        return self._judged(cases, self.worker.run(job._replace(cases=tuple(cases))))

    def _judged(self, cases: Sequence[Case], outcomes: dict[int, Outcome]) -> list[Trial]:
        return [Trial(cases[i], run, self._accepts(cases[i], run)) for i, run in outcomes.items()]

    def _run_until_wrong(self) -> list[Trial]:
        trials: list[Trial] = []
        place, endless = first_endless(self.code, self.job, self.worker) or (None, None)
        cases = self.job.cases[:place]
        deadline = self.worker.seconds + self.task.total_seconds
        while len(trials) < len(cases) and all(trial.right for trial in trials):
            if self.worker.seconds > deadline:
                self.too_slow = True
                break
            trials += self._run(self.job, cases[len(trials) :])
        if endless and len(trials) == place and not any(t.outcome.crash for t in trials):
            trials.append(Trial(self.job.cases[len(trials)], endless, False))
        elif endless and place is not None:
            self.aside = [Trial(self.job.cases[place], endless, False)]
        return trials


def edges(case: Case) -> set[int]:
    """Give the places of a case that hold nothing: an empty text or list, or the number 0."""
    kinds = (str, list, tuple, dict, set, int)
    return {at for at, v in enumerate(case) if type(v) in kinds and (not v or v == "0")}


def is_tiny(case: Case) -> bool:
    """Say whether a case has no list of more than one item, so that little can go wrong."""
    sizes = [len(value) for value in case if isinstance(value, list | tuple)]
    return bool(sizes) and max(sizes) < 2


def _thinned(items: Sequence[Item]) -> list[Item]:
    if len(items) < 2 * WIDE_SAMPLE:
        return list(items)
    # Not every nth: of 64 x 64 pairs of squares, every 13th holds no knight's jump at all.
    return [items[at] for at in sorted(Random(0).sample(range(len(items)), WIDE_SAMPLE))]


def _spread(trials: list[Trial]) -> list[Trial]:
    half = SAMPLE // 2
    later = trials[half:]
    return trials[:half] + later[:: len(later) // half + 1][:half]
