"""The class page: one HTML file with the commonest mistakes, and the students by exercises."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from lessontutor.grading.attention import Note
from lessontutor.grading.examples import HIDDEN, Example
from lessontutor.grading.grades import Result, Status
from lessontutor.grading.summary import tally


def class_page(
    results: Sequence[Result],
    marks: Sequence[str],
    examples: Sequence[Example],
    notes: Sequence[Note],
) -> str:
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = jinja.from_string(template).render(
        tallies={exercise.id: tally(results, exercise) for exercise in results[0].grades},
        passed={
            exercise.id: sum(each.grades[exercise].status is Status.PASSED for each in results)
            for exercise in results[0].grades
        },
        examples=examples,
        notes=notes,
        rows=list(zip(results, marks, strict=True)),
    )
    return page.replace(HIDDEN, "…")
