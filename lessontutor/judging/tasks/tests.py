"""The task of a test: be content with the right function, and with none of the wrong ones."""

from lessontutor.exercises.kinds import TestsExercise
from lessontutor.judging.tasks.effects import Rows
from lessontutor.judging.tasks.task import NOTEBOOK_NAMES, Task, broke_off
from lessontutor.running.protocol import Case, Host, Job, Outcome, Subject
from lessontutor.running.testing import Report
from lessontutor.source.names import set_by

RIGHT = (0,)
"""The case of the right function. The wrong ones are numbered from 1."""


class TestsTask(Task):
    exercise: TestsExercise
    subject = "your test"

    def __init__(self, exercise: TestsExercise, host: Host) -> None:
        if not exercise.wrong:
            raise ValueError(f"{exercise.id} has no wrong function to catch")
        if not all(exercise.subject in set_by(code) for code in exercise.versions):
            raise NameError(f"`right` and each of `wrong` must define {exercise.subject}")
        # The right one comes again at the end, for a test that only counts how often it has run.
        cases = (*((number,) for number in range(len(exercise.versions))), RIGHT)
        given = NOTEBOOK_NAMES + exercise.given
        subject = Subject(exercise.subject, [f"{given}\n{code}" for code in exercise.versions])
        job = Job("function", exercise.name, given=given, cases=cases, subject=subject)
        super().__init__(exercise, job, host)

    def answer(self, case: Case, outcome: Outcome) -> bool:
        """Say whether the test objected."""
        return bool(outcome.value and Report(*outcome.value).stopped_at)

    def expected(self, case: Case, outcome: Outcome) -> bool:
        return case != RIGHT

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        if outcome.exited:
            return False
        if case == RIGHT:
            return not self.answer(case, outcome)
        return self.answer(case, outcome) and Report(*outcome.value).saw_fault

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, Rows]:
        if outcome.value or outcome.loading:
            return "", ()
        return f"With {self._which(case)}, your test {broke_off(outcome)}.", ()

    def title(self, case: Case) -> str:
        return f"Your test, with {self._which(case)}."

    def praise(self) -> str:
        count = len(self.exercise.wrong)
        wrong = {1: "our wrong one", 2: "both of our wrong ones"}.get(count)
        wrong = wrong or f"all {count} of our wrong ones"
        return f"Your test accepts {self._which(RIGHT)}, and catches {wrong}."

    def _which(self, case: Case) -> str:
        return f"{'the right' if case == RIGHT else 'a wrong'} `{self.exercise.subject}`"
