"""The task of drawing a picture. The solution draws in the worker too, and never in a kernel."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from chesslessons.checking.exercise import Kind
from chesslessons.checking.plot_exercise import PlotExercise
from chesslessons.checking.plots.comparing import difference
from chesslessons.checking.plots.drawing import Drawing
from chesslessons.checking.running.protocol import Case, Job, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import packed, parse
from chesslessons.checking.tasks.task import Runs, Task, broke_off, cases_of, job_for, misbehaves
from chesslessons.checking.tasks.values import NOTEBOOK_NAMES
from chesslessons.checking.values import plain, show

OUR_SECONDS = 10
"""The time for a solution, and for painting a picture."""


class PlotTask(Task):
    exercise: PlotExercise

    def __init__(self, exercise: PlotExercise) -> None:
        self.exercise = exercise
        self.judged = exercise.judge is not None
        self.is_function = exercise.kind is Kind.FUNCTION
        self.subject = "your function" if self.is_function else "your code"
        job = Job(
            "function" if self.is_function else "value",
            exercise.name,
            given=NOTEBOOK_NAMES + exercise.given,
            cases=tuple(map(plain, cases_of(exercise))) if self.is_function else ((),),
            draws="marks",
        )
        # matplotlib takes its share of the time.
        self.job = job_for(exercise, job)._replace(seconds=2 * exercise.seconds)
        self.total_seconds = self.job.seconds * len(self.job.cases)
        self._wanted: dict[str, Drawing] = {}

    def prepare(self, worker: Worker) -> None:
        for case in () if self.judged else self.job.cases:
            if repr(case) not in self._wanted:
                self._wanted[repr(case)] = self._solved(worker, self.job, case)

    def _solved(self, worker: Worker, job: Job, case: Case) -> Drawing:
        code = packed(parse(self.exercise.solution))
        run = worker.run(job._replace(code=code, cases=(case,), seconds=OUR_SECONDS))[0]
        drawing = self.answer(run)
        if run.crash or run.halt or drawing.instead:
            why = run.crash.text if run.crash else run.halt or f"it gives {drawing.instead}"
            raise RuntimeError(f"the solution of {self.exercise.id} draws no picture: {why}")
        return drawing

    def answer(self, outcome: Outcome) -> Drawing:
        return Drawing.of(outcome.value)

    def expected(self, case: Case, outcome: Outcome) -> Drawing:
        if repr(case) not in self._wanted:
            with Worker() as worker:
                self.prepare(worker)
        return self._wanted[repr(case)]

    def meaning(self, answer: Drawing) -> "Look":
        return Look(answer)

    def fault(self, case: Case, drawing: Drawing) -> str | None:
        """Say what is wrong with a drawing, if anything is."""
        if drawing.instead:
            return f"The check needs a figure or its axes, but it gets {drawing.instead}."
        if self.exercise.judge:
            words = self.exercise.judge(plain(case), drawing)
            if not isinstance(words, str | None):
                raise TypeError(f"a judge must return None or a sentence, not {show(words, 30)}")
        else:
            words = difference(drawing, self.expected(case, Outcome()))
        return words or ("A part of it is not drawn on `ax`." if drawing.by_pyplot else None)

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        return self.fault(case, self.answer(outcome)) is None

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        may_change = self.exercise.may_change_arguments
        return not misbehaves(outcome, may_change) and super().accepts(case, outcome)

    def call(self, case: Case) -> str:
        return f"{self.exercise.name}({', '.join(['ax', *(show(item, 60) for item in case)])})"

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, tuple[tuple[str, str], ...]]:
        is_call = self.is_function and not outcome.loading
        if outcome.crash or outcome.halt or outcome.exited:
            return f"The call `{self.call(case)}` {broke_off(outcome)}." * is_call, ()
        drawing = self.answer(outcome)
        words = self.fault(case, drawing) or ""
        if drawing.panels and all(panel.is_empty for panel in drawing.panels):
            words = f"Nothing is drawn on `{'ax' if is_call else self.exercise.name}`."
        return (f"The check called `{self.call(case)}`. " * is_call + words).strip(), ()

    def title(self, case: Case) -> str:
        return f"The call `{self.call(case)}`." if self.is_function else "Your cell."

    def praise(self) -> str:
        if not self.is_function:
            return "Your picture shows all that was asked for."
        count = len(self.job.cases)
        calls = {1: "", 2: " in both of our calls"}.get(count, f" in all {count} of our calls")
        return f"`{self.exercise.name}` draws the right picture{calls}."

    def picture(self, case: Case, runs: Runs) -> None:
        return None

    def portrait(self, worker: Worker, job: Job, case: Case) -> Callable[[], object] | None:
        run = worker.run(job._replace(cases=(case,), draws="picture", seconds=OUR_SECONDS))[0]
        wanted = self._solved(worker, self.job._replace(draws="picture"), case)
        pictures = {"Your picture": self.answer(run), self._other_title: wanted}
        return lambda: SideBySide({title: each for title, each in pictures.items() if each.png})

    @property
    def _other_title(self) -> str:
        return "One example" if self.judged else "Wanted"


@dataclass(frozen=True, eq=False)
class Look:
    """A drawing that equals any other which looks the same, and went astray in the same way."""

    drawing: Drawing

    def __eq__(self, other: Any) -> bool:
        one, two = self.drawing, other.drawing
        strays = [replace(each, panels=[], title="", saved=[], png="") for each in (one, two)]
        return strays[0] == strays[1] and not (difference(one, two) or difference(two, one))


@dataclass(frozen=True, repr=False)
class SideBySide:
    """Pictures under their titles, which show themselves in a notebook."""

    pictures: dict[str, Drawing]

    def __repr__(self) -> str:
        return "\n".join(f"{title}: {each.in_words()}" for title, each in self.pictures.items())

    def _repr_html_(self) -> str:
        parts = (
            f'<div style="margin:0 18px 4px 0"><div><b>{title}</b></div>'
            f'<img src="data:image/png;base64,{escape(each.png)}" style="max-height:250px" '
            f'alt="{title}. {escape(each.in_words())}"></div>'
            for title, each in self.pictures.items()
        )
        return f'<div style="display:flex;flex-wrap:wrap">{"".join(parts)}</div>'
