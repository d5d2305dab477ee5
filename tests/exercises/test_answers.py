"""The model-written answers in answers.txt get the verdicts that their headings give.

A `shortcut` gives the right values, and still fails: it leaves the work to somebody else.
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from chesslessons.authoring import ValueExercise
from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source

TEXT = Path(__file__).with_name("answers.txt").read_text(encoding="utf-8")
ANSWERS = re.findall(r"^=== (\S+) (.*)\n((?:(?!===).*\n)+)", TEXT, re.M)


def labelled(label, quick):
    """Every answer with a label. Only those to the `quick` exercises are in the quick run."""
    return [
        pytest.param(
            COURSE.find(name),
            code,
            id=f"{name} {heading}",
            marks=() if name in quick else pytest.mark.slow,
        )
        for name, heading, code in ANSWERS
        if heading.startswith(label)
    ]


@pytest.mark.parametrize(("exercise", "code"), labelled("right", ("warnsdorff", "chess-moves")))
def test_a_right_answer_passes(exercise, code):
    verdict = judge_source(exercise, code)
    assert verdict.passed, verdict


@pytest.mark.parametrize(("exercise", "code"), labelled("wrong", ("count-dark", "chess-moves")))
def test_a_nearly_right_answer_fails_on_an_input(exercise, code):
    verdict = judge_source(exercise, code)
    assert not verdict.passed
    assert verdict.happened or verdict.mistake == "mixed-languages"


@pytest.mark.parametrize(("exercise", "code"), labelled("shortcut", ("colour-of", "next-door")))
def test_a_shortcut_fails_for_being_one(exercise, code):
    assert not judge_source(exercise, code).passed
    is_value = isinstance(exercise, ValueExercise)
    lenient = {"work_out": False, "also_for": ()} if is_value else {"forbidden": ()}
    assert judge_source(replace(exercise, **lenient), code).passed
