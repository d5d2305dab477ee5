"""The task of a whole program: for these typed lines, print that."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from typing import Any

from chesslessons.checking.exercise import ProgramExercise
from chesslessons.checking.running.protocol import Case, Job, Outcome
from chesslessons.checking.tasks.task import Runs, Task, broke_off, cases_of, job_for, solution_runs
from chesslessons.checking.values import cut, visible


class ProgramTask(Task):
    exercise: ProgramExercise
    subject = "your program"
    total_seconds = 30

    def __init__(self, exercise: ProgramExercise, one_line: bool = False) -> None:
        self.exercise = exercise
        cases = cases_of(exercise)
        typed = tuple((" ".join(case),) for case in cases) if one_line else cases
        self.one_line = one_line
        self._read = lru_cache(maxsize=3 * len(cases))(exercise.meaning or str)
        self.original = dict(zip(typed, cases, strict=True))
        name = exercise.function.name if exercise.function else ""
        self.job = job_for(exercise, Job("program", name, given=exercise.given, cases=typed))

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
        outputs = self.outputs(case, outcome)
        return outcome.output.removesuffix("\n") in outputs or self.answer(outcome) in outputs

    def meaning(self, answer: Any) -> Any:
        return self._read(answer)

    def means_right(self, case: Case, outcome: Outcome) -> bool:
        right = [self._read(output) for output in self.outputs(case, outcome)[:1]]
        return not (outcome.crash or outcome.halt) and self._read(self.answer(outcome)) in right

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, tuple[tuple[str, str], ...]]:
        start = f"For the input {_typed(case)}, your program" if case else "Your program"
        rows = [("Input", "\n".join(case))] if case else []
        if outcome.crash or outcome.halt:
            ending = broke_off(outcome)
            return f"{start} {ending}.", (*rows, ("Result", ending)) if rows else ()
        lines, expected = self.answer(outcome).split("\n"), self.expected(case, outcome)
        if "\n" in expected:
            return _first_difference(start, lines, expected.split("\n"), rows)
        did = f"prints `{visible(cut(lines[0]))}`" if lines[0] else "prints nothing"
        only = ""
        if len(lines) > 1:
            did, only = f"prints {len(lines)} lines", "only "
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


def _first_difference(
    start: str, theirs: list[str], ours: list[str], rows: list[tuple[str, str]]
) -> tuple[str, tuple[tuple[str, str], ...]]:
    """Where the right output has several lines, tell of the first that differs."""
    pairs = enumerate(zip_longest(theirs, ours), 1)
    number, pair = next(((n, p) for n, p in pairs if p[0] != p[1]), (1, (theirs[0], ours[0])))
    printed, expected = (visible(cut(line or "")) for line in pair)
    did, wanted = (f"`{line}`" if line else "nothing" for line in (printed, expected))
    sentence = f"{start} prints {did} as line {number} of its output, but it should print {wanted}."
    return sentence, (
        *rows,
        ("Output", f"line {number}"),
        ("Expected", expected),
        ("Printed", printed),
    )


def _typed(case: Case) -> str:
    return " and ".join(f"`{line}`" if line else "of an empty line" for line in case)


@lru_cache(maxsize=128)
def _solution_runs(exercise: ProgramExercise) -> dict[Case, Outcome]:
    job = job_for(exercise, Job("program", given=exercise.given))
    cases = cases_of(exercise)
    return dict(zip(cases, solution_runs(exercise, job, cases), strict=True))
