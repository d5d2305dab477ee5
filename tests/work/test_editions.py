from dataclasses import replace

import nbformat
import pytest

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Part
from lessontutor.work.editions import edition, stamp, stamp_of

SOLUTION = "def f(x, y=0):\n    return f'{x!r:>{y}}' + '' if x else [n for n in {1: None}]"
CASES = [({"a", "b", "c"}, 1.5), ({(1, 2): "é"}, len), (None, True)]
BASE = FunctionExercise(
    id="f", name="f", starter="", solution=SOLUTION, hints=("a",), cases=lambda: CASES
)


def test_an_edition_is_the_same_on_every_python_and_in_every_run():
    assert edition(BASE) == "766e198443"


@pytest.mark.parametrize(
    "change",
    [
        {"hints": ("b",), "starter": "...", "mistakes": (Mistake("m", "No.", ""),)},
        {
            "solution": "# Why\n"
            + SOLUTION.replace("\n    return ", '\n  "Doc."\n\n  return (')
            + ")"
        },
        {"cases": lambda: CASES[::-1]},
    ],
)
def test_words_and_layout_make_no_new_edition(change):
    assert edition(replace(BASE, **change)) == edition(BASE)


@pytest.mark.parametrize(
    "change",
    [
        {"name": "g"},
        {"cases": lambda: [*CASES, (1, 2)]},
        {"cases": lambda: [*CASES[:2], (None, 1)]},
        {"solution": SOLUTION.replace("y=0", "y=False")},
        {"solution": SOLUTION.replace("''", "' '")},
        {"forbidden": ("len",)},
        {"parts": (Part("g", lambda: [(1,)]),)},
    ],
)
def test_what_decides_right_and_wrong_makes_a_new_edition(change):
    assert edition(replace(BASE, **change)) != edition(BASE)


def test_a_value_that_must_be_worked_out_is_a_new_edition():
    typed = ValueExercise(id="x", name="x", starter="", solution="x = 1", hints=())
    assert edition(replace(typed, work_out=True)) != edition(typed)


def test_stamping_twice_changes_nothing_and_the_stamp_reads_back():
    notebook = nbformat.read(COURSE.originals / COURSE.lessons[0].notebook, 4)
    stamp(notebook, COURSE)
    once = nbformat.writes(notebook)
    again = nbformat.reads(once, 4)
    stamp(again, COURSE)
    assert nbformat.writes(again) == once
    assert set(stamp_of(again, COURSE).starters) == {e.id for e in COURSE.lessons[0].exercises}
