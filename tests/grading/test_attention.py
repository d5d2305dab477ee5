"""Hand-ins that are identical in more than a short solution forces."""

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.grading.attention import notes_on
from lessontutor.grading.grades import Grade, Result, Status
from tests.grading.classes import CAT
from tests.work.samples import RIGHT

KNIGHT, STRING = COURSE.find("knight-move"), COURSE.find("string-correction")
REMARK = "# the cat has walked here\n"


def notes(exercise, **sources):
    grades = {name: Grade(Status.PASSED, "", "a.py", source) for name, source in sources.items()}
    return notes_on([Result(name, "", {exercise: grade}) for name, grade in grades.items()])


@pytest.mark.parametrize(
    ("exercise", "source"),
    [(STRING, CAT), (STRING, "# -*- coding: utf-8 -*-\n" + CAT), (KNIGHT, KNIGHT.solution)],
)
def test_what_anybody_would_write_is_not_listed(exercise, source):
    assert not notes(exercise, ann=source, bo=source)


def test_the_same_comments_are():
    assert notes(STRING, ann=REMARK + CAT, bo=CAT, cy=f"\n{REMARK}\n{CAT}") == [
        ("ann and cy", "Their code for string-correction is identical, comments included.")
    ]


def test_and_so_is_long_code_under_another_name():
    assert notes(KNIGHT, ann=f"# Ann\n{RIGHT}", bo=f"# Bo\n{RIGHT}", cy=KNIGHT.solution) == [
        ("ann and bo", "Their code for knight-move is identical.")
    ]


def test_given_lines_to_trace_or_order_are_nobodys_own():
    trace = COURSE.find("trace-building")
    grades = {
        KNIGHT: Grade(Status.PASSED, "", "a.ipynb", RIGHT),
        trace: Grade(Status.NOT_ATTEMPTED, "", "a.ipynb", trace.cell(trace.starter)),
    }
    assert notes_on([Result(name, "", grades) for name in ("ann", "bo")]) == [
        ("ann and bo", "Their code for knight-move is identical.")
    ]
