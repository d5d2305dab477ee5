"""The teacher's spreadsheets: one with a row for each answer, and one for each student."""

from collections.abc import Iterator, Sequence

from lessontutor.grading.grades import Result, Status
from lessontutor.grading.marks import Marking, written
from lessontutor.grading.sheets import as_text

COLUMNS = ("participant", "student", "passed", "status", "mistake", "feedback", "file")


def grades(results: Sequence[Result], marking: Marking, top: str) -> Iterator[list[str]]:
    has_several = len(results[0].grades) > 1
    yield [*COLUMNS, *(["exercise"] if has_several else []), "points"]
    for result in results:
        points = _points(result, marking, top)
        for (exercise, grade), earned in zip(result.grades.items(), points, strict=True):
            passed = "yes" if grade.status is Status.PASSED else "no"
            cells = [result.number, result.student, passed, grade.status, grade.mistake or ""]
            cells += [grade.feedback, grade.file, *([exercise.id] if has_several else []), earned]
            yield [as_text(cell) for cell in cells]


def totals(results: Sequence[Result], marking: Marking, top: str) -> Iterator[list[str]]:
    yield ["participant", "student", *(as_text(each.id) for each in results[0].grades), "total"]
    for result in results:
        total = written(sum(earned for earned, _ in marking.parts(result, top)))
        points = _points(result, marking, top)
        yield [result.number, as_text(result.student), *points, total if result.has_mark else ""]


def _points(result: Result, marking: Marking, top: str) -> list[str]:
    """Where there is no mark, an empty cell keeps it from being summed as a zero."""
    return [written(earned) if result.has_mark else "" for earned, _ in marking.parts(result, top)]
