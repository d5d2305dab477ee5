"""Whatever a verdict tells the learner to run works, for every exercise, in its own lesson."""

import re
from html import unescape

import pytest

from chesslessons.exercises.course import COURSE
from tests.notebook.desk import open_desk

QUICK = "08"
LESSONS = [
    pytest.param(
        lesson, id=lesson.notebook, marks=[pytest.mark.slow] * (lesson.notebook[:2] != QUICK)
    )
    for lesson in COURSE.lessons
]
ANSWERS = {
    "hint": "Hint ",
    "solution": "One solution.",
    "starter": "The starter.",
    "my_answer": "Your last answer that passed.",
    "step_through": "Next is line",
}


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_call_that_is_offered_does_what_it_says(lesson, tmp_path):
    tried = set()
    with open_desk(tmp_path, lesson.notebook.partition("_")[0]) as desk:
        desk.run_all_above(lesson.exercises[-1].id)
        for exercise in lesson.exercises:
            wrong = [mistake.code for mistake in exercise.mistakes[:1]]
            for code in (exercise.starter, exercise.solution, *wrong, "lost = 1"):
                shown = desk.run(exercise.id, exercise.cell(code))
                offered = re.findall(
                    r"[`>]((\w+)\(\"[\w-]+\"\))[`<]", shown.text + unescape(shown.html)
                )
                for call, command in {found for found in offered if found[1] in ANSWERS}:
                    assert ANSWERS[command] in desk.type(call).text, call
                    tried.add(command)
            desk.run(exercise.id, exercise.cell(exercise.solution))
    assert tried >= ANSWERS.keys() - {"step_through"}
