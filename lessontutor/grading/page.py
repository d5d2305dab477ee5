"""The class page: one HTML file with the commonest mistakes, and the students by exercises."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from lessontutor.checking.judge import AS_LAST_RUN
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.kinds import Exercise
from lessontutor.exercises.traces import TraceExercise
from lessontutor.grading.grades import Result, Status
from lessontutor.grading.summary import tally
from lessontutor.grading.unnamed import HIDDEN, Disguise, without_remarks
from lessontutor.source.code import Code
from lessontutor.values import cut, visible

MOST_MISTAKES = 12
MOST_LINES = 14
SIGNATURE = '<meta name="generator" content="chesslessons grade">'
"""Marks a class page of any course. Pages that teachers have kept hold it, so it cannot change."""


@dataclass(frozen=True)
class Example:
    """One student's case of a mistake, with nothing in it that says whose it is."""

    exercise: str
    title: str
    count: int
    evidence: list[tuple[str, str]]
    explanation: str
    lines: list[tuple[int, str]]
    blamed: int
    is_table: bool
    """A trace, whose rows must not be wrapped."""


def class_page(results: Sequence[Result], marks: Sequence[str], disguise: Disguise) -> str:
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return jinja.from_string(template).render(
        signature=SIGNATURE,
        tallies={exercise.id: tally(results, exercise) for exercise in results[0].grades},
        passed={
            exercise.id: sum(each.grades[exercise].status is Status.PASSED for each in results)
            for exercise in results[0].grades
        },
        examples=_examples(results, disguise),
        rows=list(zip(results, marks, strict=True)),
    )


def is_class_page(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(300)


def _examples(results: Sequence[Result], disguise: Disguise) -> list[Example]:
    """Answers with no known cause are grouped by the input on which they fail."""
    groups: dict[tuple[Exercise, object], list[tuple[Result, Verdict]]] = defaultdict(list)
    for result in results:
        for exercise, grade in result.grades.items():
            if grade.status is Status.FAILED and (verdict := grade.verdict) is not None:
                groups[exercise, verdict.mistake or verdict.evidence[:1]].append((result, verdict))
    examples = []
    commonest = sorted(groups.items(), key=lambda group: -len(group[1]))[:MOST_MISTAKES]
    for (exercise, _), cases in commonest:
        # Code that needed no hiding is the least likely to hold a name that we do not know.
        shortest = sorted(cases, key=lambda case: len(case[0].grades[exercise].source))[:10]
        made = (_example(exercise, *case, len(cases), disguise) for case in shortest)
        examples.append(min(made, key=lambda example: HIDDEN in repr(example)))
    return examples


def _example(
    exercise: Exercise, result: Result, verdict: Verdict, count: int, disguise: Disguise
) -> Example:
    grade = result.grades[exercise]
    given = [value for label, value in verdict.evidence if label in ("Input", "Call", "Expected")]
    ours = " ".join([exercise.starter, exercise.solution, *given])
    author = f"{result.student} {result.number} {Path(grade.file).stem}"
    hide = partial(disguise.text, author=author, ours=ours)
    own = Code.of_file(grade.source).own_text
    code = hide(without_remarks(own, ours))
    numbered = enumerate(code.expandtabs(4).split("\n"), 1)
    lines = [(number, visible(cut(line.rstrip()))) for number, line in numbered if line.strip()]
    blamed = verdict.excerpt[0] if verdict.excerpt and AS_LAST_RUN not in verdict.notes else 0
    above = sum(number < blamed for number, _ in lines)
    start = max(0, min(above - MOST_LINES // 2, len(lines) - MOST_LINES))
    return Example(
        exercise.id,
        (verdict.mistake or "no known cause").replace("-", " ").capitalize(),
        count,
        [(label, hide(value)) for label, value in verdict.evidence],
        disguise.prose(verdict.explanation if verdict.evidence else verdict.message, author, ours),
        lines[start : start + MOST_LINES] if blamed else lines[:100],
        blamed,
        isinstance(exercise, TraceExercise),
    )
