"""Every exercise can be graded from the notebook that the learner really has."""

import json

import pytest

from chesslessons.checking.exercise import Kind
from chesslessons.classroom.archive import Entry
from chesslessons.classroom.grading.grades import Status, grade_one
from chesslessons.classroom.grading.handins import HandIn
from chesslessons.exercises.course import COURSE, find_exercise, lessons


def solved(content):
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if name := cell["metadata"].get("chesslessons", {}).get("exercise"):
            magic = [line for line in cell["source"][:1] if line.startswith("%%")]
            cell["source"] = [*magic, find_exercise(name).solution]
    return json.dumps(notebook).encode()


def written(lesson):
    return [exercise for exercise in lesson.exercises if exercise.kind is not Kind.GAME]


def statuses(lesson, content):
    hand_in = HandIn("Ann", "1", (Entry((lesson.notebook,), lambda: content),))
    return {each.id: grade_one(COURSE, each, hand_in).status for each in written(lesson)}


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.notebook)
def test_a_solved_lesson_passes_and_an_untouched_one_is_not_attempted(lesson):
    content = (COURSE.originals / lesson.notebook).read_bytes()
    names = [exercise.id for exercise in written(lesson)]
    assert statuses(lesson, content) == dict.fromkeys(names, Status.NOT_ATTEMPTED)
    assert statuses(lesson, solved(content)) == dict.fromkeys(names, Status.PASSED)
