"""The task of a whole program: for these typed lines, print that."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from lessontutor.exercises.kinds import ProgramExercise
from lessontutor.judging.tasks import dialogue
from lessontutor.judging.tasks.effects import Difference, Rows, in_output
from lessontutor.judging.tasks.task import Runs, Task, cases_of
from lessontutor.running.protocol import Case, Host, Job, Outcome
from lessontutor.values import cut, visible

MOST_LINES = 18
"""Of a longer input, a message shows only the beginning."""


class ProgramTask(Task):
    exercise: ProgramExercise
    subject = "your program"
    patience = 100  # Each case runs all of a program again, with whatever tables it makes.

    def __init__(self, exercise: ProgramExercise, host: Host, one_line: bool = False) -> None:
        cases = cases_of(exercise)
        typed = tuple((" ".join(case),) for case in cases) if one_line else cases
        self.one_line = one_line
        self.original = dict(zip(typed, cases, strict=True))
        self._read = lru_cache(maxsize=3 * len(cases))(exercise.meaning or str)
        name = exercise.function.name if exercise.function else ""
        super().__init__(exercise, Job("program", name, given=exercise.given, cases=cases), host)
        self.job = self.job._replace(cases=typed)

    @cached_property
    def _early(self) -> set[str]:
        """The lines that the solution prints before a read. `outputs` takes their place."""
        return set() if self.exercise.outputs else dialogue.early_lines(self.reference.outcomes)

    def wanted(self, case: Case) -> Outcome:
        return self.reference.on(self.original.get(case, case))

    def answer(self, case: Case, outcome: Outcome) -> str:
        """Take what was printed, without the prompts and the blank lines around it."""
        text = outcome.output.strip("\r\n")
        if self.exercise.may_end_with_space or text.isspace():
            text = text.rstrip(" \r\n")
        if self.exercise.tidy:
            return self.exercise.tidy(text)
        early = []
        if outcome.earlier and not self.exercise.outputs:
            early = dialogue.answered_early(outcome, self.wanted(case), self._early)
        if early or self._early:  # Where the reads may fall anywhere, so may blank lines.
            return "\n".join([*early, *dialogue.filled_lines(text)])
        if "\n" in text:
            return "\n".join(line.rstrip(" \r") for line in text.split("\n"))
        return text

    def outputs(self, case: Case, outcome: Outcome) -> Sequence[str]:
        if self.exercise.outputs:
            return self.exercise.outputs(self.original[case], outcome.calls)
        return (self.answer(case, self.wanted(case)),)

    def expected(self, case: Case, outcome: Outcome) -> str:
        """Give the right output that is nearest to theirs, so that Dutch is answered in Dutch."""
        words = set(self.answer(case, outcome)[:200].lower().split())
        outputs = self.outputs(case, outcome)
        return max(outputs, key=lambda right: len(words & set(right.lower().split())), default="")

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        if self.is_by_chance and not self.exercise.outputs:
            return True  # Only many answers together can be wrong.
        outputs = self.outputs(case, outcome)
        is_exact = not self._early and outcome.output.removesuffix("\n") in outputs
        return is_exact or self.answer(case, outcome) in outputs

    def meaning(self, answer: Any) -> Any:
        return self._read(answer)

    def means_right(self, case: Case, outcome: Outcome) -> bool:
        right = self.outputs(case, outcome)
        if not right or outcome.broke_off or self.difference(case, outcome):
            return False
        return bool(self._read(self.answer(case, outcome)) == self._read(right[0]))

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, Rows]:
        start = f"For the input {_typed(case)}, your program" if case else "Your program"
        found = self.ending(case, outcome) or self._in_answer(case, outcome)
        if not case:
            return f"{start} {found.words}.", () if outcome.broke_off else found.rows
        return f"{start} {found.words}.", (("Input", "\n".join(_shortened(case))), *found.rows)

    def _in_answer(self, case: Case, outcome: Outcome) -> Difference:
        lines, expected = self.answer(case, outcome).split("\n"), self.expected(case, outcome)
        whole = "the lines that count" if self.exercise.tidy else "its output"
        if "\n" in expected and (found := in_output(lines, expected.split("\n"), whole)):
            return found
        did = f"prints `{visible(cut(lines[0]))}`" if lines[0] else "prints nothing"
        only = ""
        if len(lines) > 1:
            did, only = f"prints {len(lines)} lines", "only "
        shown = [visible(cut(line)) for line in lines[:6]]
        if len(lines) > 6:
            shown.append("…")
        printed = ("Printed", "\n".join(shown))
        if not expected:
            return Difference(did, (printed,))
        wanted = f"but it should print {only}`{visible(cut(expected))}`"
        return Difference(f"{did}, {wanted}", (("Expected", expected), printed))

    def title(self, case: Case) -> str:
        return f"Your program, for the input {_typed(case)}." if case else "Your program."

    def praise(self) -> str:
        count = len(self.job.cases)
        if count == 1:
            return "Your program prints the right answer."
        every = "both" if count == 2 else f"all {count:,}"
        return f"Your program is right on {every} {self.exercise.cases_are}."

    def picture(self, case: Case, runs: Runs, job: Job) -> Callable[[], object] | None:
        if not self.exercise.picture:
            return None
        meanings = {self.original[c]: self._read(self.answer(c, o)) for c, o in runs}
        return partial(self.exercise.picture, self.original[case], meanings)


def _shortened(case: Case) -> list[str]:
    return list(case) if len(case) <= MOST_LINES else [*case[: MOST_LINES // 3], "…"]


def _typed(case: Case) -> str:
    typed = " and ".join(f"`{line}`" if line else "an empty line" for line in _shortened(case))
    return typed if case[0] else f"of {typed}"
