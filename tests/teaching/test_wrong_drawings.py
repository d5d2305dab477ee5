"""`review` tries wrong drawings on an exercise that draws."""

from dataclasses import replace

from lessontutor.teaching.review import review
from tests.checking.plots import BOARD, PATH, POSTER


def test_cases_that_look_the_same_when_x_and_y_are_swapped_are_found_wanting():
    diagonal = replace(PATH, mistakes=(), cases=lambda: [([(0, 0), (1, 1), (3, 3)],)])
    (fault,) = review(diagonal)
    assert "with x and y swapped in its lines and dots is wrong, but passes" in fault
    case = eval(fault.partition("the case ")[2].removesuffix("."))
    assert list(review(replace(diagonal, cases=lambda: [*diagonal.cases(), case]))) == []


def test_a_picture_that_is_always_symmetrical_is_no_fault():
    assert list(review(replace(BOARD, cases=lambda: [(2,)], allowed=lambda size: size < 5))) == []


def test_a_judge_must_refuse_each_change_or_say_that_it_is_right():
    (fault,) = review(POSTER)
    passing = eval(fault[fault.index("[") : fault.index("]") + 1])
    assert {"upside down", "shifted upwards", "without its grid"} <= set(passing)
    assert not {"without its lines", "not saved"} & set(passing)
    assert list(review(replace(POSTER, also_right=passing))) == []
