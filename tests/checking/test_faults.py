"""An error of ours is never the learner's mistake, and never hidden. Under test it is raised."""

from dataclasses import replace

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.faults import STRICT
from lessontutor.notebook import session
from lessontutor.notebook.verdicts import show_verdict
from tests.checking.samples import GREETING, TOTAL, value_exercise

WRONG = "def total(numbers):\n    return 99"


def raising(kind):
    def planted(*arguments):
        raise kind("planted")

    return planted


def only_for(bad):
    return lambda value: {}["planted"] if value == bad else None


BROKEN = {
    "judge": (replace(TOTAL, judge=raising(NameError)), TOTAL.solution),
    "judge, with a type error": (replace(TOTAL, judge=raising(TypeError)), WRONG),
    "judge, on a wrong kind": (value_exercise("1", judge=raising(TypeError)), "answer = 'a'"),
    "judge, on one value": (value_exercise("1", judge=only_for(5)), "answer = 5"),
    "judge that says True": (replace(TOTAL, judge=lambda *a: True), TOTAL.solution),
    "name": (replace(TOTAL, name="totl"), TOTAL.solution),
    "tidy": (value_exercise("1", tidy=raising(NameError)), "answer = 1"),
    "cases": (replace(TOTAL, cases=raising(ValueError)), TOTAL.solution),
    "cases that are no tuples": (replace(TOTAL, cases=lambda: ["ab"]), TOTAL.solution),
    "solution": (replace(TOTAL, solution="def total(ns): return sun(ns)"), TOTAL.solution),
    "program's solution": (replace(GREETING, solution="print(nmae)"), GREETING.solution),
    "outputs": (replace(GREETING, outputs=raising(ValueError)), GREETING.solution),
    "given": (replace(TOTAL, given="import nowhere"), TOTAL.solution),
    "given, with a judge": (replace(TOTAL, given="1 / 0", judge=lambda *a: None), TOTAL.solution),
    "given, of a program": (replace(GREETING, given="1 / 0", outputs=lambda *a: ""), "print(1)"),
}


@pytest.mark.parametrize("part", BROKEN)
def test_a_broken_exercise_judges_nothing_and_says_whose_fault_it_is(part, monkeypatch):
    with pytest.raises(
        (
            NameError,
            TypeError,
            LookupError,
            ValueError,
            RuntimeError,
            ImportError,
            ZeroDivisionError,
        )
    ):
        judge_source(*BROKEN[part])
    monkeypatch.delenv(STRICT)
    verdict = judge_source(*BROKEN[part])
    assert not (verdict.judged or verdict.passed or verdict.mistake)
    assert "That fault is ours" in verdict.message


def test_a_judge_may_stumble_on_a_wrong_kind_of_value():
    exercise = value_exercise("[2]", judge=lambda ns: "Odd." if ns[0] % 2 else None)
    for value in ("None", "[]", "['a']"):
        verdict = judge_source(exercise, f"answer = {value}")
        assert verdict.judged and not verdict.passed


def test_a_broken_picture_leaves_the_verdict_standing(capsys, monkeypatch):
    session.teach(COURSE)
    verdict = judge_source(replace(TOTAL, picture=raising(NameError)), WRONG)
    with pytest.raises(NameError):
        show_verdict(verdict)
    monkeypatch.delenv(STRICT)
    show_verdict(verdict)
    shown = capsys.readouterr().out
    assert "`total([3])` returns `99`" in shown and "the picture broke" in shown
