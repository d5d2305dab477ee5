"""Try repairs, the most natural first, and keep those that truly help."""

import ast
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from lessontutor.diagnosis import shapes, solutions
from lessontutor.diagnosis.causes import Suspect, Suspects, Trait
from lessontutor.diagnosis.shapes import edits
from lessontutor.diagnosis.watching import Watch
from lessontutor.diagnosis.words import say
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt, Trial, edges, is_tiny
from lessontutor.judging.inputs import Spares
from lessontutor.source.code import Changes, Code

BATCH = 16
FIRST_STEPS = 3
# What share of the spare inputs a repair must get right. Some are unfair; of a program's, most.
GOOD, FAIR = 0.85, 0.8


class Step(NamedTuple):
    """A repair that did better on the failing case, and its runs on the sample."""

    suspect: Suspect
    tree: ast.Module
    trials: list[Trial]


class Search:
    """The repairs of some code. `before` is its runs on the sample, a failing one first."""

    def __init__(self, attempt: Attempt, code: Code | None = None, before: Iterable[Trial] = ()):
        self.attempt, self.code = attempt, code or attempt.code
        self.before = list(before) or attempt.sample
        self.watch = Watch(attempt, code, self.before[0].case) if code else attempt.once(Watch)
        self.slips = list(shapes.well_known(attempt, self.watch))
        self.spares = attempt.once(Spares)
        self.found: list[tuple[float, Suspect]] = []
        self._steps: list[Step] = []
        self._tried: set[object] = set()

    @cached_property
    def slip(self) -> Suspect | None:
        """The first well-known slip whose repair cures the code, or a smaller edit that does."""
        found = next((s for s in self.cures(self.slips, GOOD) if self._has_run(s)), None)
        smaller = edits.near_misses(self.code) if found and found.has(Trait.EXIT) else ()
        return next(self.cures(smaller, GOOD), found)

    @cached_property
    def cure(self) -> Suspect | None:
        """The most natural of the repairs that do best."""
        if self.slip or (best := next(self.cures(chain(self.edits(), self._bolder()), 1), None)):
            return self.slip or best
        cures = [cure for cure in self.found if self._has_run(cure[1])]
        return max(cures, key=lambda cure: cure[0], default=(0, None))[1]

    @cached_property
    def first_of_several(self) -> Suspect | None:
        """A repair after which a second one cures the code, or which is a clear step forward."""
        ranked = sorted(filter(self._is_fit, self._steps), key=self._promise, reverse=True)
        with self.attempt.overtime():
            clear = next((step for step in ranked[:8] if self._is_progress(step)), None)
        firsts = (step for step in ranked if step is clear or not step.suspect.has(Trait.BLUNT))
        for step in islice(firsts, FIRST_STEPS):
            rest = sorted((t for t in step.trials if not edges(t.case)), key=lambda t: t.right)
            if step is clear or self.attempt.is_out_of_time:
                break
            if rest and not rest[0].right and not self._is_beside_the_point(step):
                second = Search(self.attempt, Code.of(ast.unparse(step.tree)), rest)
                if any(second.cures(chain(second.slips, second.edits()), GOOD)):
                    return step.suspect
        return clear.suspect if clear else None

    def edits(self) -> Suspects:
        # In a single value, many an edit hits the right answer by chance.
        if self.attempt.kind is not Kind.VALUE:
            right = "" if self.attempt.task.judged else self.attempt.expected(self.before[0])
            typos = edits.misspellings(self.code, f"{self.before[0].case} {right}")
            yield from filter(self._is_reached, chain(typos, edits.small_edits(self.code)))

    def cures(self, suspects: Iterable[Suspect], share: float = FAIR) -> Suspects:
        """Give each repair that makes every case right, and this share of the spare inputs."""
        attempt = self.attempt
        # The second of two repairs may leave an edge case, which is then a third mistake.
        every = [c for c in attempt.many_cases if self.code is attempt.code or not edges(c)]
        for step in self._helping(iter(suspects)):
            if sum(trial.right for trial in step.trials) < len(self.before):
                self._steps.append(step)
            elif attempt.is_right(step.tree, every) and not self._is_beside_the_point(step):
                reached, own = map(self.spares.share, (step.tree, self.code.tree))
                if reached >= max(FAIR * (attempt.kind is not Kind.PROGRAM), own):
                    self.found.append((reached, step.suspect))
                    yield from [step.suspect] * (reached >= share)

    def _helping(self, suspects: Suspects) -> Iterator[Step]:
        """Try the repairs on the failing case, and those that do better there on the sample."""
        attempt, cases = self.attempt, [trial.case for trial in self.before]
        while not attempt.is_out_of_time and (some := list(islice(suspects, BATCH))):
            some = [suspect for suspect in some if _key(suspect.repair) not in self._tried]
            trees = [attempt.with_repair(suspect.repair, self.code) for suspect in some]
            firsts = attempt.try_each(trees, cases[0])
            for suspect, tree, first in zip(some, trees, firsts, strict=True):
                self._tried.add(_key(suspect.repair))
                if tree and first and self._nearness(first) > self._nearness(self.before[0]):
                    yield Step(suspect, tree, attempt.try_out(tree, cases) or [])

    def _bolder(self) -> Suspects:
        if self.attempt.kind is not Kind.VALUE:
            grafts = solutions.grafts(self.attempt, self.watch, self.before[0].case)
            yield from filter(self._is_reached, chain(grafts, edits.needless_tests(self.code)))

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

    def _has_run(self, suspect: Suspect) -> bool:
        """A line that ends a loop is blamed only if it did so."""
        return not suspect.has(Trait.EXIT) or self.attempt.ran(suspect.line)

    def _nearness(self, trial: Trial) -> float:
        """Score a run: from 0 for one that breaks off, to 1 for a right one."""
        crash, first = trial.outcome.crash, self.before[0].outcome.crash
        if trial.right or trial.outcome.halt or crash:
            is_other = crash and first and crash[:2] != first[:2] and crash.kind != "NameError"
            return trial.right or 0.05 * bool(is_other)
        if self.attempt.task.judged:
            return 0.1
        theirs, ours = self.attempt.answer(trial), self.attempt.expected(trial)
        if type(theirs) is type(ours) and isinstance(ours, list | tuple | str):
            one, other = (list(map(repr, value[:100])) for value in (theirs, ours))
            return 0.2 + 0.6 * SequenceMatcher(None, one, other, autojunk=False).ratio()
        return 0.2 if type(theirs) is type(ours) else 0.1

    def _is_fit(self, step: Step) -> bool:
        """Say whether a repair could be the first of several: a lucky one often does some harm."""
        kept = [old.right <= new.right for old, new in zip(self.before, step.trials, strict=False)]
        is_whole = len(kept) == len(self.before) and step.suspect.cause is not say.needless_test
        return is_whole and all(kept) and self._has_run(step.suspect)

    def _promise(self, step: Step) -> tuple[float, bool]:
        nearness = sum(self._nearness(trial) for trial in step.trials if not edges(trial.case))
        return round(nearness, 2), step.suspect.cause is say.wrong_comparison

    def _is_progress(self, step: Step) -> bool:
        """Say whether a repair mends the failure that is shown, and clearly does good."""
        # The small sample may lack the rare answers, and then "always no" would seem to help.
        right = [trial.case for trial in self.attempt.wide_sample if trial.right]
        pairs = zip(self.before, step.trials, strict=True)
        # Almost any code is right on a list of one item.
        is_shown = step.trials[0].right or is_tiny(self.before[0].case)
        is_shown &= any(new.right > old.right and not is_tiny(old.case) for old, new in pairs)
        if not is_shown or (right and not self.attempt.is_right(step.tree, right)):
            return False
        old, new = self.spares.right(self.code.tree), self.spares.right(step.tree)
        left = [trial for trial in step.trials if not trial.right and not edges(trial.case)]
        is_clear = len(new - old) > 1 + 4 * len(old - new) or (not left and old <= new)
        mends_most = 2 * len(left) < sum(not trial.right for trial in self.before)
        is_safe = step.suspect in self.slips and not step.suspect.bold
        is_clear |= not self.spares.cases and is_safe and mends_most
        is_clear &= mends_most or not step.suspect.has(Trait.BLUNT)
        return is_clear and not self._is_beside_the_point(step)

    def _is_beside_the_point(self, step: Step) -> bool:
        """Say whether a repair only puts a condition or a whole loop of theirs out of work.

        Then any way of spoiling that part would help, and the repair's own story would be false.
        """
        code, suspect, kinds = self.code, step.suspect, (ast.Compare, ast.BoolOp)
        if suspect.sure or suspect.cause is say.needless_test:
            return False
        parts = [node.test if isinstance(node, ast.If) else node for node in suspect.repair]
        tests = [part if isinstance(part, kinds) else code.around(part, *kinds) for part in parts]
        tests += [side for test in tests if isinstance(test, ast.BoolOp) for side in test.values]
        drops: list[Changes] = [{t: truth} for t in tests if t for truth in ("True", "False")]
        touched = {outer for node in suspect.repair for outer in (node, *code.above(node))}
        for loop in code.every(ast.For, ast.While) if step.suspect.has(Trait.BLUNT) else ():
            if loop not in touched and self.watch.of(loop):
                drops.append({**suspect.repair, loop: "pass"})

        def is_alike(drop: Changes, trials: list[Trial]) -> bool:
            cases, tree = [trial.case for trial in trials], self.attempt.with_repair(drop, code)
            dropped = tree and self.attempt.try_out(tree, cases)
            return bool(dropped) and dropped == self.attempt.try_out(step.tree, cases)

        with self.attempt.overtime():  # A cure that is found at the last moment must be tested too.
            stages = (self.before, self.attempt.wide_sample)
            return any(all(is_alike(drop, trials) for trials in stages) for drop in drops)


def _key(changes: Changes) -> object:
    """Know a repair again, whoever proposes it."""
    return tuple((n, tuple(new) if isinstance(new, list) else new) for n, new in changes.items())
