"""A learner's code on one task: its runs, and experiments on it."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeVar, cast

from lessontutor.exercises.kinds import Kind
from lessontutor.faults import own_up
from lessontutor.judging.tasks import ProgramTask, Task
from lessontutor.running.protocol import Case, Job, Outcome
from lessontutor.source.code import Changes, Code, can_run

Item = TypeVar("Item")

SAMPLE = 12
WIDE_SAMPLE = 300
FURTHER_CASES = 24
TRACE_LINES, ENDLESS_LINES = 1500, 500
"""How many lines of a run are recorded, and of one that had to be stopped."""

# Many repairs never end, so they get few steps: at least, and at most, these.
SHORT_STEPS, REPAIR_STEPS = 100_000, 400_000
EXPERIMENT_STEPS = 90_000_000
"""The experiments end when they have cost this much, so that every verdict is quick."""
JOB_COST, NODE_COST = 50_000, 1000
"""What it costs to start a job, and to prepare each part of the code for it."""


class Trial(NamedTuple):
    case: Case
    outcome: Outcome
    right: bool


class Attempt:
    """Runs the code when it is made. If it failed, the diagnosis can then try things on it."""

    def __init__(self, task: Task, code: Code, job: Job | None = None) -> None:
        self.task, self.code = task, code
        self.job = job or task.job._replace(code=code.tree, modules=code.modules)
        self.kind = task.exercise.kind
        self.too_slow = False
        self.notes: list[str] = []
        self.aside: list[Trial] = []
        """Runs that the verdict did not need, or that would hide a larger fault."""
        self.spent = 0
        """The steps of all its runs and experiments so far."""
        self._worked_out: dict[object, Any] = {}
        self._accepts = task.accepts
        self.trials = self._run_until_wrong()
        self.failures = [trial for trial in self.trials if not trial.right]
        self.complete = len(self.trials) == len(self.job.cases)
        self.passed = self.complete and not self.failures
        self._deadline: float = self.spent + EXPERIMENT_STEPS

    @property
    def program(self) -> ProgramTask:
        """The task, for a rule that is asked only about programs."""
        return cast(ProgramTask, self.task)

    @property
    def has_inputs(self) -> bool:
        """Whether the cases are inputs that are cheap to try: no drawings, tests or lines."""
        return not (self.job.draws or self.job.subject or self.job.mode == "lines")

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
        if last.outcome.broke_off:
            return last
        return self.failures[0] if self.failures else self.trials[0]

    def look_further(self) -> None:
        """Run the cases after a crash too, and prefer an ordinary failure to one at an edge."""
        self._deadline = self.spent + EXPERIMENT_STEPS
        ended = self.failure.outcome
        if ended.loading or ended.halt == "missing" or self.too_slow or not self.has_inputs:
            return
        if ended.crash:
            self.aside = self._run_past_the_crash()
        if edges(self.failure.case):
            self._prefer_an_ordinary_failure()

    def _run_past_the_crash(self) -> list[Trial]:
        rest = self.job.cases[len(self.trials) :][:FURTHER_CASES]
        if not rest:
            return []
        if edges(self.failure.case):  # Then it is worth waiting for one that never ends.
            return self._run(self.job._replace(persists=True), rest)
        trials = self.try_out(self.code.tree, rest) or []
        return [trial for trial in trials if not trial.outcome.halt]

    def _prefer_an_ordinary_failure(self) -> None:
        every = [*self.trials, *self.aside]
        ordinary = [trial for trial in every if not trial.right and not edges(trial.case)]
        if ordinary:
            self.failure = next((trial for trial in ordinary if trial.outcome.crash), ordinary[0])
            self.aside = [trial for trial in every if trial.outcome.broke_off]
            self.trials = [t for t in every if not t.outcome.broke_off or t is self.failure]
            self.failures = [trial for trial in self.trials if not trial.right]

    def ran(self, line: int) -> bool:
        """Say whether a line ran in the failing run. Of a very long run, assume that it did."""
        return bool(self.trace.halt) or line in (step.line for step in self.trace.steps)

    def fails_through(self, line: int) -> bool:
        """Talk about another wrong answer, in whose run this line is reached, if there is one."""
        for trial in self.sample:
            if not (trial.right or trial.outcome.broke_off):
                trace = self.record(trial.case)
                if any(step.line == line for step in trace.steps):
                    self.failure, self.trace = trial, trace
                    return True
        return False

    @cached_property
    def trace(self) -> Outcome:
        """The failing run once more, with each of its steps."""
        return self.record(
            self.failure.case, ENDLESS_LINES if self.failure.outcome.halt else TRACE_LINES
        )

    def record(self, case: Case, lines: int = TRACE_LINES) -> Outcome:
        return self._ask(self.job._replace(cases=(case,), record=lines))[0]

    def afresh(self, *cases: Case) -> list[Trial]:
        """Run some cases on a fresh copy of the code."""
        return self._run(self.job, cases)

    def answer(self, trial: Trial) -> Any:
        return self.task.answer(trial.case, trial.outcome)

    def expected(self, trial: Trial) -> Any:
        return self.task.expected(trial.case, trial.outcome)

    def means_right(self, trial: Trial) -> bool:
        return self.task.means_right(trial.case, trial.outcome)

    def look_past_wording(self) -> None:
        """If both the words and the logic are wrong, judge only the logic from here on."""
        task, outcome = self.program, self.failure.outcome
        if self.kind is not Kind.PROGRAM or outcome.broke_off:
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
        wrong = [trial for trial in others.values() if not trial.right]
        right = [trial for trial in others.values() if trial.right]
        return [self.failure, *_spread(wrong), *_spread(right)]

    @cached_property
    def wide_sample(self) -> list[Trial]:
        """Every run, or several hundred from all over the cases if there are thousands."""
        return _thinned(self.failures) + _thinned(self.trials)

    @property
    def is_out_of_time(self) -> bool:
        return self.spent > self._deadline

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
        if self.is_out_of_time or not can_run(tree):
            return {}
        job = (self.task.job if ours else self.job)._replace(code=tree, cases=tuple(cases))
        if len(cases) <= 2 * SAMPLE + 1:
            enough = max(REPAIR_STEPS, 2 * self.task.reference.longest)
            job = job._replace(steps=job.steps if job.draws else enough, persists=True)
        return self._ask(job, ours)

    def try_each(self, trees: Sequence[ast.Module | None], case: Case) -> list[Trial | None]:
        """Run several versions of the code on one case. One job is far quicker than many."""
        waiting = {at: tree for at, tree in enumerate(trees) if tree and can_run(tree)}
        usual = 10 * self.task.reference.longest
        steps = usual if self.job.draws else min(max(usual, SHORT_STEPS), REPAIR_STEPS)
        job = self.job._replace(cases=(case,), steps=steps)
        trials: dict[int, Trial] = {}
        while waiting and not self.is_out_of_time:
            runs = self._ask(job._replace(versions=tuple(waiting.values())))
            for at, run in zip(list(waiting), runs.values(), strict=False):
                trials[at] = Trial(case, run, self._accepts(case, run))
                del waiting[at]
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
        if self.task.is_by_chance and not self.failure.outcome.crash:
            return None  # By chance, any one answer may be right.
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
    def _size(self) -> int:
        return len(self.code.parents)

    def _ask(self, job: Job, ours: bool = False) -> dict[int, Outcome]:
        """Run a job, and give the outcomes that it got to, by place."""
        reply = self.task.reference.ask(job) if ours else self.task.host(job)
        compiled = len(reply.outcomes) if job.versions else 1
        self.spent += reply.steps + JOB_COST + NODE_COST * self._size * compiled
        cases = job.cases * len(job.versions) if job.versions else job.cases
        return dict(enumerate(map(self.task.read, cases, reply.outcomes)))

    def _run(self, job: Job, cases: Sequence[Case]) -> list[Trial]:
        return self._judged(cases, self._ask(job._replace(cases=tuple(cases))))

    def _judged(self, cases: Sequence[Case], outcomes: dict[int, Outcome]) -> list[Trial]:
        return [Trial(cases[i], run, self._accepts(cases[i], run)) for i, run in outcomes.items()]

    def _run_until_wrong(self) -> list[Trial]:
        trials: list[Trial] = []
        job = self.job
        while len(trials) < len(job.cases) and all(trial.right for trial in trials):
            if self.spent > self.task.total_steps:
                self.too_slow = True
                break
            seed = job.seed and job.seed + len(trials)
            trials += self._run(job._replace(seed=seed), job.cases[len(trials) :])
        # Where some errors are wanted, a job goes on after those that are not.
        end = next((at for at, trial in enumerate(trials) if trial.outcome.broke_off), len(trials))
        return trials[: end + 1]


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
