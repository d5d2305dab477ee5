"""Every exercise can be graded from the notebook that the learner really has."""

import json

import pytest

from chesslessons.authoring import PlotExercise
from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Kind
from lessontutor.grading.grades import Status, grade_all
from lessontutor.grading.handins import HandIn
from lessontutor.work.archive import Entry

QUICK = ("02_", "04b_", "07_")
LESSONS = [
    pytest.param(lesson, marks=() if lesson.notebook.startswith(QUICK) else pytest.mark.slow)
    for lesson in COURSE.lessons
]


def solved(content):
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if name := cell["metadata"].get("chesslessons", {}).get("exercise"):
            magic = [line for line in cell["source"][:1] if line.startswith("%%")]
            cell["source"] = [*magic, COURSE.find(name).solution]
    return json.dumps(notebook).encode()


def written(lesson):
    return [exercise for exercise in lesson.exercises if exercise.kind is not Kind.GAME]


def statuses(lesson, content, host):
    hand_in = HandIn("Ann", "1", (Entry((lesson.notebook,), lambda: content),))
    (result,) = grade_all(COURSE, written(lesson), [hand_in], host)
    return {each.id: grade.status for each, grade in result.grades.items()}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.notebook)
def test_a_solved_lesson_passes_and_an_untouched_one_is_not_attempted(lesson, sandbox):
    content = (COURSE.originals / lesson.notebook).read_bytes()
    names = [exercise.id for exercise in written(lesson)]
    assert statuses(lesson, content, sandbox) == dict.fromkeys(names, Status.NOT_ATTEMPTED)
    assert statuses(lesson, solved(content), sandbox) == {
        each.id: Status.NOT_RUN if isinstance(each, PlotExercise) else Status.PASSED
        for each in written(lesson)
    }


def test_the_drawings_pass_once_they_are_trusted(trusted):
    lesson = next(each for each in COURSE.lessons if each.notebook.startswith("04b"))
    content = solved((COURSE.originals / lesson.notebook).read_bytes())
    assert {*statuses(lesson, content, trusted).values()} == {Status.PASSED}
