"""Try repairs, the most natural first, and keep those that truly help."""

import ast
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from lessontutor.diagnosis.causes import Suspect, Suspects, Trait
from lessontutor.diagnosis.edits import NEAR_MISSES, edits_of
from lessontutor.diagnosis.edits.conditions import NEEDLESS_TEST
from lessontutor.diagnosis.edits.values import misspellings
from lessontutor.diagnosis.grafts import grafts
from lessontutor.diagnosis.nodes import first, loops
from lessontutor.diagnosis.resemblance import Resemblance, given_lines
from lessontutor.diagnosis.slips import well_known
from lessontutor.diagnosis.watching import Watch
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt, Trial, edges
from lessontutor.judging.inputs import Spares
from lessontutor.source.code import Changes, Code

BATCH = 16
GOOD, FAIR = 0.85, 0.8
"""Shares of the spare inputs that a repair gets right. Some of those inputs are unfair."""


class Tried(NamedTuple):
    """A repair that did better on the failing case, and its runs on the sample."""

    suspect: Suspect
    tree: ast.Module
    trials: list[Trial]


class Cure(NamedTuple):
    """A repair that makes every case right, and this share of the spare inputs."""

    suspect: Suspect
    share: float


class Search:
    """The repairs of some code. `before` is its runs on the sample, a failing one first."""

    def __init__(self, attempt: Attempt, code: Code | None = None, before: Iterable[Trial] = ()):
        self.attempt, self.code = attempt, code or attempt.code
        self.before = list(before) or attempt.sample
        self.watch = Watch(attempt, code, self.before[0].case) if code else attempt.once(Watch)
        self._given = set[int]() if code else attempt.once(given_lines)
        self._resemblance = Resemblance(attempt, code) if code else attempt.once(Resemblance)
        self.slips = list(self._likeliest_first(well_known(attempt, self.watch)))
        self.spares = attempt.once(Spares)
        self.found: list[Cure] = []
        self.helpful: list[Tried] = []
        """The repairs so far that mend something, but not everything."""
        self._tried: set[object] = set()

    @cached_property
    def slip(self) -> Suspect | None:
        """The first well-known slip whose repair cures the code, or a smaller edit that does."""
        found = first(filter(self.has_run, self.cures(self.slips, GOOD)))
        if found and found.has(Trait.ENDS_LOOP):
            return (
                first(self.cures(self._likeliest_first(edits_of(self.code, NEAR_MISSES)), GOOD))
                or found
            )
        return found

    @cached_property
    def cure(self) -> Suspect | None:
        """The most natural of the repairs that do best."""
        if best := self.slip or first(self.cures(chain(self.edits(), self._grafts()), 1)):
            return best
        cures = [cure for cure in self.found if self.has_run(cure.suspect)]
        return max(cures, key=lambda cure: cure.share).suspect if cures else None

    def edits(self) -> Suspects:
        if self.attempt.kind is Kind.VALUE:
            return  # In a single value, many an edit hits the right answer by chance.
        failure = self.before[0]
        right = "" if self.attempt.task.judged else self.attempt.expected(failure)
        typos = misspellings(self.code, f"{failure.case} {right}")
        yield from self._likeliest_first(
            filter(self._is_reached, chain(typos, edits_of(self.code)))
        )

    def _grafts(self) -> Suspects:
        if self.attempt.kind is not Kind.VALUE:
            parts = grafts(self.attempt, self.watch, self.before[0].case)
            yield from self._likeliest_first(filter(self._is_reached, parts))

    def _likeliest_first(self, suspects: Iterable[Suspect]) -> Suspects:
        """Give first the repairs that lead towards the solution, and last those that lead away."""
        own = (suspect for suspect in suspects if suspect.line not in self._given)
        if not self._resemblance.is_close:
            yield from own
            return
        neutral: list[Suspect] = []
        away: list[Suspect] = []
        for suspect in own:
            gain = self._resemblance.gain(suspect)
            if gain > 0:
                yield suspect
            else:
                (away if gain else neutral).append(suspect)
        yield from neutral
        if not self._resemblance.is_all_but_one:  # There, they could only work by accident.
            yield from away

    def cures(self, suspects: Iterable[Suspect], share: float = FAIR) -> Suspects:
        """Give each repair that makes every case right, and this share of the spare inputs."""
        cases = self.attempt.many_cases
        if self.code is not self.attempt.code:
            # The second of two repairs may leave an edge case, which is then a third mistake.
            cases = [case for case in cases if not edges(case)]
        for tried in self._helping(iter(suspects)):
            if sum(trial.right for trial in tried.trials) < len(self.before):
                self.helpful.append(tried)
            elif self.attempt.is_right(tried.tree, cases) and not self.is_beside_the_point(tried):
                reached = self.spares.share(tried.tree)
                if reached < self._least_share:
                    continue
                self.found.append(Cure(tried.suspect, reached))
                if reached >= share:
                    yield tried.suspect

    @property
    def _least_share(self) -> float:
        """A cure does no worse than the code did. Of a program's spare inputs, most are unfair."""
        own = self.spares.share(self.code.tree)
        return own if self.attempt.kind is Kind.PROGRAM else max(own, FAIR)

    def _helping(self, suspects: Suspects) -> Iterator[Tried]:
        """Try the repairs on the failing case, and those that do better there on the sample."""
        attempt, cases = self.attempt, [trial.case for trial in self.before]
        if attempt.task.is_by_chance:
            return  # Almost any change lets a run that crashed by chance end well.
        to_beat = self.nearness(self.before[0])
        while not attempt.is_out_of_time and (batch := list(islice(suspects, BATCH))):
            batch = [suspect for suspect in batch if _key(suspect.repair) not in self._tried]
            trees = [attempt.with_repair(suspect.repair, self.code) for suspect in batch]
            trials = attempt.try_each(trees, cases[0])
            for suspect, tree, trial in zip(batch, trees, trials, strict=True):
                self._tried.add(_key(suspect.repair))
                if tree and trial and self.nearness(trial) > to_beat:
                    yield Tried(suspect, tree, attempt.try_out(tree, cases) or [])

    def _is_reached(self, suspect: Suspect) -> bool:
        """A change where the failing run never came cannot mend that run."""
        code, attempt = self.code, self.attempt
        if code is not attempt.code or not attempt.has_inputs:
            return True
        for node in suspect.repair:
            line = node if isinstance(node, ast.stmt) else code.around(node, ast.stmt)
            # What stands outside a function has run before the call, and so before the trace.
            is_earlier = attempt.kind is Kind.FUNCTION and not code.around(node, ast.FunctionDef)
            if not line or is_earlier or attempt.ran(line.lineno):
                return True
        return False

    def has_run(self, suspect: Suspect) -> bool:
        """A line that ends a loop is blamed only if it did so."""
        return not suspect.has(Trait.ENDS_LOOP) or self.attempt.ran(suspect.line)

    def nearness(self, trial: Trial) -> float:
        """Score a run: from 0 for one that breaks off as it did before, to 1 for a right one."""
        if trial.right:
            return 1
        if trial.outcome.broke_off:
            return 0.05 if self._is_another_crash(trial) else 0
        if self.attempt.task.judged:
            return 0.1
        theirs, ours = self.attempt.answer(trial), self.attempt.expected(trial)
        if type(theirs) is not type(ours):
            return 0.1
        if not isinstance(ours, list | tuple | str):
            return 0.2
        one, other = (list(map(repr, items[:100])) for items in (theirs, ours))
        return 0.2 + 0.6 * SequenceMatcher(None, one, other, autojunk=False).ratio()

    def _is_another_crash(self, trial: Trial) -> bool:
        new, old = trial.outcome.crash, self.before[0].outcome.crash
        return bool(new and old and new.said != old.said and new.kind != "NameError")

    def is_beside_the_point(self, tried: Tried) -> bool:
        """Say whether a repair only puts a condition or a whole loop of theirs out of work.

        Then any way of spoiling that part would help, and the repair's own story would be false.
        """
        if tried.suspect.sure or tried.suspect.is_a(NEEDLESS_TEST):
            return False
        with self.attempt.overtime():  # A cure that is found at the last moment must be tested too.
            return any(
                self._does_the_same(tried, drop, self.before)
                and self._does_the_same(tried, drop, self.attempt.wide_sample)
                for drop in self._drops(tried.suspect)
            )

    def _drops(self, suspect: Suspect) -> Iterator[Changes]:
        """Give the changes that simply do without a test that the repair touches, or a loop."""
        for test in _tests_around(self.code, suspect.repair):
            yield {test: "True"}
            yield {test: "False"}
        if suspect.has(Trait.BOLD):
            touched = {outer for node in suspect.repair for outer in (node, *self.code.above(node))}
            for loop in loops(self.code):
                if loop not in touched and self.watch.of(loop):
                    yield {**suspect.repair, loop: "pass"}

    def _does_the_same(self, tried: Tried, drop: Changes, trials: list[Trial]) -> bool:
        cases, tree = [trial.case for trial in trials], self.attempt.with_repair(drop, self.code)
        dropped = self.attempt.try_out(tree, cases) if tree else None
        return dropped is not None and dropped == self.attempt.try_out(tried.tree, cases)


def _tests_around(code: Code, repair: Changes) -> Iterator[ast.expr]:
    for node in repair:
        part = node.test if isinstance(node, ast.If) else node
        is_test = isinstance(part, ast.Compare | ast.BoolOp)
        test = part if is_test else code.around(part, ast.Compare, ast.BoolOp)
        if test:
            yield test
        if isinstance(test, ast.BoolOp):
            yield from test.values


def _key(changes: Changes) -> object:
    """Know a repair again, whoever proposes it."""
    return tuple((n, tuple(new) if isinstance(new, list) else new) for n, new in changes.items())
