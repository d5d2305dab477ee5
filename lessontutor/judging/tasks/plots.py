"""The task of drawing a picture."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from lessontutor.exercises.kinds import Kind
from lessontutor.exercises.plots import PlotExercise
from lessontutor.judging.tasks.effects import Rows
from lessontutor.judging.tasks.reference import BrokenSolution
from lessontutor.judging.tasks.task import (
    NOTEBOOK_NAMES,
    Runs,
    Task,
    broke_off,
    cases_of,
    misbehaves,
)
from lessontutor.plots.comparing import difference
from lessontutor.plots.drawing import Drawing, Panel
from lessontutor.running.protocol import Case, Host, Job, Outcome
from lessontutor.values import cut, plain, show


class PlotTask(Task):
    exercise: PlotExercise

    def __init__(self, exercise: PlotExercise, host: Host) -> None:
        self.has_judge = exercise.judge is not None
        self.is_function = exercise.kind is Kind.FUNCTION
        self.subject = "your function" if self.is_function else "your code"
        job = Job(
            "function" if self.is_function else "value",
            exercise.name,
            given=NOTEBOOK_NAMES + exercise.given,
            cases=tuple(map(plain, cases_of(exercise))) if self.is_function else ((),),
            draws="marks",
        )
        super().__init__(exercise, job, host)
        for run in self.reference.outcomes:
            if instead := Drawing.of(run.value).instead:
                raise BrokenSolution(f"The solution draws no picture: it gives {instead}.")

    def answer(self, case: Case, outcome: Outcome) -> Drawing:
        return Drawing.of(outcome.value)

    def meaning(self, answer: Drawing) -> "Look":
        return Look(answer)

    def fault(self, case: Case, drawing: Drawing) -> str | None:
        """Say what is wrong with a drawing, if anything is."""
        if drawing.instead:
            return f"The check needs a figure or its axes, but it gets {drawing.instead}."
        if words := self._complaint(case, drawing):
            return words
        if drawing.by_pyplot:
            return "A part of it is not drawn on `ax`."
        return self._fault_in_files(case, drawing)

    def _complaint(self, case: Case, drawing: Drawing) -> str | None:
        exercise = self.exercise
        if not exercise.judge:
            wanted = self.expected(case, Outcome())
            return difference(drawing, wanted, exercise.exact_titles, exercise.exact_axes)
        words = exercise.judge(plain(case), drawing)
        if not isinstance(words, str | None):
            raise TypeError(f"a judge must return None or a sentence, not {show(words, 30)}")
        return words

    def _fault_in_files(self, case: Case, drawing: Drawing) -> str | None:
        """Where the solution saves its finished picture, one file must hold all that is seen."""
        wanted = self.expected(case, Outcome())
        if not (drawing.files and wanted.saved):
            return None
        if wanted.files and wanted.files[-1].panels != wanted.panels:
            return None
        files = (replace(file, saved=drawing.saved) for file in drawing.files)
        if any(not (difference(file, drawing) or self._complaint(case, file)) for file in files):
            return None
        return (
            f"The picture on the screen is right, but `{cut(drawing.saved[-1], 40)}` was saved "
            "before it was finished. A file holds only what was drawn before `savefig`, so save "
            "last."
        )

    def is_right(self, case: Case, outcome: Outcome) -> bool:
        return self.fault(case, self.answer(case, outcome)) is None

    def accepts(self, case: Case, outcome: Outcome) -> bool:
        may_change = self.exercise.may_change_arguments
        return not misbehaves(outcome, may_change) and super().accepts(case, outcome)

    def call(self, case: Case) -> str:
        return f"{self.exercise.name}({', '.join(['ax', *(show(item, 60) for item in case)])})"

    def happened(self, case: Case, outcome: Outcome) -> tuple[str, Rows]:
        is_call = self.is_function and not outcome.loading
        if outcome.crash or outcome.halt or outcome.exited:
            return f"The call `{self.call(case)}` {broke_off(outcome)}." if is_call else "", ()
        drawing = self.answer(case, outcome)
        words = self.fault(case, drawing) or ""
        if drawing.panels and all(map(_is_untouched, drawing.panels)):
            words = f"Nothing is drawn on `{'ax' if is_call else self.exercise.name}`."
        if is_call:
            words = f"The check called `{self.call(case)}`. {words}"
        return words.strip(), ()

    def title(self, case: Case) -> str:
        return f"The call `{self.call(case)}`." if self.is_function else "Your cell."

    def praise(self) -> str:
        if not self.is_function:
            return "Your picture shows all that was asked for."
        count = len(self.job.cases)
        calls = {1: "", 2: " in both of our calls"}.get(count, f" in all {count} of our calls")
        return f"`{self.exercise.name}` draws the right picture{calls}."

    def picture(self, case: Case, runs: Runs, job: Job) -> Callable[[], object]:
        def painted() -> SideBySide:
            (theirs,) = self.host(job._replace(cases=(case,), draws="picture")).outcomes
            (ours,) = self.reference.again(
                self.reference.job._replace(cases=(case,), draws="picture")
            )
            both = {"Your picture": theirs, self._other_title: ours}
            drawings = {title: self.answer(case, run) for title, run in both.items()}
            return SideBySide({title: each for title, each in drawings.items() if each.png})

        return painted

    @property
    def _other_title(self) -> str:
        return "One example" if self.judged else "Wanted"


def _is_untouched(panel: Panel) -> bool:
    return panel.is_empty and not (panel.unseen or panel.unread)


@dataclass(frozen=True, eq=False)
class Look:
    """A drawing that equals any other which looks the same, and went astray in the same way."""

    drawing: Drawing

    def __eq__(self, other: Any) -> bool:
        one, two = self.drawing, other.drawing
        strays = [replace(d, panels=[], title="", saved=[], files=[], png="") for d in (one, two)]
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
