"""A drawing is judged by what a person sees on it."""

from dataclasses import replace

import pytest

from lessontutor.checking.judge import judge_source
from lessontutor.judging import attempt
from lessontutor.plots.comparing import difference
from lessontutor.plots.drawing import Bar, Drawing, Panel
from tests.checking import plots
from tests.checking.plots import DIFFERENCES, PATH, POSTER, RIGHT_PLOTS, WRONG_PLOTS, path, poster


@pytest.fixture
def quickly(monkeypatch):
    """Try no repairs."""
    monkeypatch.setattr(attempt, "EXPERIMENT_STEPS", -1)


def each(table):
    return pytest.mark.parametrize("row", table, ids=range(len(table)))


@each(RIGHT_PLOTS)
def test_another_way_to_the_same_picture_passes(row, quickly):
    verdict = judge_source(*row)
    assert verdict.passed, verdict


@each(WRONG_PLOTS)
def test_a_cause_is_named(row, quickly):
    exercise, answer, mistake, words = row
    verdict = judge_source(exercise, answer)
    assert (verdict.passed, verdict.mistake) == (False, mistake), verdict
    assert words in verdict.message


@each(DIFFERENCES)
def test_a_difference_is_told_and_no_cause_is_made_up(row, quickly):
    exercise, answer, words = row
    verdict = judge_source(exercise, answer)
    assert (verdict.passed, verdict.mistake) == (False, None), verdict
    assert words in verdict.message


def test_a_judge_is_given_what_is_on_each_panel(quickly):
    seen = []
    extras = "ax.text(1, 0, 'x')\nax.scatter(0, 1)\nax.bar([3], [2])\nax.set_title('Last')\n"
    exercise = replace(POSTER, judge=lambda *given: seen.append(given))
    assert judge_source(exercise, poster(extras + "fig.savefig('a.png')"))
    case, drawing = seen[0]
    assert (case, len(drawing.panels), drawing.title, drawing.saved) == ((), 4, "Four", ["a.png"])
    last = drawing.panels[3]
    assert (last.images, last.segments) == ([[[0, 1], [1, 0]]], {frozenset({(0, 0), (1, 1)})})
    assert (last.dots, last.texts, last.bars) == ({(0, 1)}, [(1, 0, "x")], [("3", 2)])
    assert last.title == "Last"


def test_bars_that_were_recorded_in_format_2_can_still_be_drawn():
    recorded = Drawing.of({"panels": [{"bars": [("N", 1), ("N", 3), ("1.2", 2)]}]})
    shapes = [Bar("N", 0, (0, 3, 4), False), Bar("Q", 1.2, (0, 2), False)]
    assert not difference(Drawing([Panel(bars=[("N", 4), ("Q", 2)], shapes=shapes)]), recorded)
    assert difference(Drawing([Panel(bars=[("N", 4)], shapes=shapes[:1])]), recorded)


def test_a_check_saves_no_file(tmp_path, quickly):
    assert judge_source(POSTER, poster(f"fig.savefig({str(tmp_path / 'poster.png')!r})"))
    assert not list(tmp_path.iterdir())


def test_a_forbidden_call_is_found_anywhere_in_a_figure_s_cell():
    verdict = judge_source(replace(POSTER, forbidden=["imshow"]), POSTER.solution)
    assert verdict.mistake == "borrows-the-work"


@pytest.mark.parametrize("exercise", [PATH, POSTER], ids=["function", "variable"])
def test_a_starter_is_not_run(exercise):
    verdict = judge_source(exercise, exercise.starter, host=None)
    assert (verdict.judged, verdict.attempted) == (True, False)


def test_a_failure_shows_both_pictures():
    verdict = judge_source(
        replace(PATH, mistakes=()), path("ax.plot(ys, xs)\nax.set_title('\"><b>')")
    )
    assert verdict.mistake == "x-and-y-swapped"
    html = verdict.picture()._repr_html_()
    assert html.count('src="data:image/png;base64,iVBOR') == 2
    assert 'alt="Wanted. A figure with 2 straight lines."' in html
    assert "&quot;&gt;&lt;b&gt;" in html


@pytest.mark.slow
def test_a_drawing_that_never_ends_is_not_told_to_return_something():
    verdict = judge_source(replace(PATH, seconds=0.3), path("while True:\n    ax.plot(xs, ys)"))
    assert "never ends" in verdict.message and "return" not in verdict.message


@pytest.mark.slow
def test_a_slip_in_a_loop_is_found_as_in_any_function():
    verdict = judge_source(plots.NUMBERS, plots.numbers("ax.text(x, y, number)\n    return"))
    assert "The text `2` at (1, 2) is missing." in verdict.message
    assert verdict.mistake and verdict.excerpt[1].strip() == "return"
