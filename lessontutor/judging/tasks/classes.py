"""The task of a class: a few lines that use it must go as they do with the solution's."""

import ast
from functools import cached_property
from typing import Any

from lessontutor.exercises.kinds import ClassExercise
from lessontutor.judging.tasks.effects import Difference, Rows, in_output, lines_of
from lessontutor.judging.tasks.task import NOTEBOOK_NAMES, Task, broke_off, every
from lessontutor.running.protocol import Case, Host, Job, Line, Outcome
from lessontutor.source.code import parse
from lessontutor.values import Opaque, cut, same, show
from lessontutor.words import in_a_row


class ClassTask(Task):
    exercise: ClassExercise
    subject = "your class"

    def __init__(self, exercise: ClassExercise, host: Host) -> None:
        texts = list(exercise.cases())
        if not texts or not all(isinstance(text, str) and parse(text).body for text in texts):
            raise TypeError(
                f'the cases of {exercise.id} must be texts, like ["p = Pile()\\np.size"]'
            )
        cases = tuple((text,) for text in texts)
        job = Job("lines", exercise.name, given=NOTEBOOK_NAMES + exercise.given, cases=cases)
        super().__init__(exercise, job, host)

    @cached_property
    def _ever_printed(self) -> set[str]:
        """Where the solution prints nothing, a line may print anything but these."""
        lines = (line for run in self.reference.outcomes for line in run.lines)
        return {text for line in lines for text in _printed(line)}

    def read(self, case: Case, outcome: Outcome) -> Outcome:
        """A line's error is a crash, unless the solution has it too or an earlier line is wrong."""
        at = self._first_wrong(case, outcome)
        if at is not None and (crash := outcome.lines[at].crash):
            return outcome._replace(crash=crash, halt="")
        return outcome

    def answer(self, case: Case, outcome: Outcome) -> list[tuple[Any, ...]]:
        return [(n.value, _printed(n), n.crash.kind if n.crash else "") for n in outcome.lines]

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        is_whole = len(outcome.lines) == len(self.wanted(case).lines)
        return is_whole and self._first_wrong(case, outcome) is None

    def difference(self, case: Case, outcome: Outcome) -> Difference | None:
        at = self._first_wrong(case, outcome)
        if at is None:
            return super().difference(case, outcome)
        return self._in_line(outcome.lines[at], self.wanted(case).lines[at])

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, Rows]:
        if outcome.loading:
            return "", ()
        at = self._first_wrong(case, outcome)
        *before, line = _typed(case)[: (len(outcome.lines) if at is None else at) + 1]
        start = f"After {_in_turn(before)}, the line `{line}`" if before else f"`{line}`"
        found = None if outcome.halt else self.difference(case, outcome)
        words, rows = found or (broke_off(outcome), (("Result", broke_off(outcome)),))
        return f"{start} {words}.", (("Lines", "\n".join([*before, line])), *rows)

    def title(self, case: Case) -> str:
        return f"The lines {_in_turn(_typed(case))}."

    def praise(self) -> str:
        return f"`{self.exercise.name}` is right in {every(len(self.job.cases), 'trial')}."

    def _first_wrong(self, case: Case, outcome: Outcome) -> int | None:
        pairs = enumerate(zip(outcome.lines, self.wanted(case).lines, strict=False))
        return next((at for at, (theirs, ours) in pairs if self._in_line(theirs, ours)), None)

    def _in_line(self, theirs: Line, ours: Line) -> Difference | None:
        if ours.crash and not (theirs.crash and ours.crash.kind in theirs.crash.family):
            did = f"raises `{theirs.crash.kind}`" if theirs.crash else "ends without an error"
            rows = ("Expected", ours.crash.kind), ("Result", did.replace("`", ""))
            return Difference(f"{did}, but it should raise `{ours.crash.kind}`", rows)
        if theirs.crash and not ours.crash:
            return Difference("stops with an error", (("Result", "stops with an error"),))
        if self.is_by_chance:
            return None
        is_free = not _printed(ours) and self._ever_printed.isdisjoint(_printed(theirs))
        if not is_free and (found := in_output(_printed(theirs), _printed(ours))):
            return found
        if _is_same_value(theirs.value, ours.value):
            return None
        gave, wanted = show(theirs.value), show(ours.value)
        rows = ("Expected", wanted), ("Result", gave)
        return Difference(f"gives `{gave}`, but it should give `{wanted}`", rows)


def _is_same_value(theirs: Any, ours: Any) -> bool:
    """An object of the solution's that has no `__repr__` shows nothing but its class."""
    if isinstance(ours, Opaque) and not ours.name:
        return isinstance(theirs, Opaque) and theirs.kind == ours.kind
    return same(theirs, ours)


def _printed(line: Line) -> list[str]:
    return [cut(text, 10_000) for text in lines_of(line.printed)]  # This takes out addresses.


def _in_turn(lines: list[str]) -> str:
    return in_a_row([f"`{cut(line, 80)}`" for line in lines])


def _typed(case: Case) -> list[str]:
    (text,) = case
    return [ast.get_source_segment(text, statement) or "" for statement in parse(text).body]
