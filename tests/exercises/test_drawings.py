"""The drawings of lessons 04b and 07b are held to what their tasks ask for."""

import pytest

from chesslessons.authoring import PlotExercise
from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.judging import attempt
from lessontutor.teaching.review import review

pytestmark = pytest.mark.slow

DRAWINGS = [each for each in COURSE.exercises.values() if isinstance(each, PlotExercise)]


@pytest.fixture(autouse=True)
def no_repairs(monkeypatch):
    monkeypatch.setattr(attempt, "EXPERIMENT_STEPS", -1)


def changed(name, old="", new=""):
    solution = COURSE.find(name).solution
    assert old in solution
    return solution.replace(old, new)


def helper(name, old="", new=""):
    """Give a function of an earlier cell, as it stands before an answer."""
    function = changed(name, old, new).partition("\n\n\n")[0]
    return f"#§ cell {COURSE.find(name).name}\n{function}\n"


def verdict_on(name, old="", new="", helpers=""):
    return judge_source(COURSE.find(name), f"{helpers}#§ answer\n{changed(name, old, new)}")


ORIGIN = ', origin="lower"'
TITLE, SAVE = 'ax.set_title("A knight\'s tour from e4")', 'poster.savefig("my_poster.png")'
NUMBERS, LINE = "number_squares(ax, tour)", "draw_path(ax, tour)"
SWAPPED_PATH = helper("draw-path", "plot(xs, ys)", "plot(ys, xs)")

RIGHT = [
    ("draw-chessboard", f"imshow(grid{ORIGIN}", "pcolormesh(grid"),
    ("draw-map", f"grid{ORIGIN}", "grid[::-1]"),
    ("four-systems", "set_title(names[index])", "set_title('The ' + names[index].title())"),
    ("poster", NUMBERS, ""),
    ("poster", NUMBERS, "number_squares(ax, list(tour)[::-1])"),
    ("poster", NUMBERS, "ax.text(4, 3, 'start')"),
    ("poster", "draw_chessboard", "colour_quadrants"),
    ("poster", TITLE, f"{SAVE}\n{TITLE}"),
    ("draw-counts", "labels, heights)", "labels, heights, align='edge')"),
    (
        "draw-counts",
        "ax.bar(labels, heights)",
        "for n, item in enumerate(items): ax.bar(item, 1, bottom=items[:n].count(item))",
    ),
    (
        "draw-counts",
        "ax.bar(labels, heights)",
        "for n, item in enumerate(items): ax.bar(item, items[: n + 1].count(item))",
    ),
]
WRONG = [
    ("colour-quadrants", ORIGIN, "", "upside down"),
    ("colour-quadrants", f"{ORIGIN}, alpha=0.3)", "); ax.axis('off')", "upside down"),
    ("draw-chessboard", f"grid{ORIGIN}", "grid[::-1]", "the y axis runs downwards"),
    ("draw-path", "ax.plot", "ax.step", "is missing"),
    (
        "draw-path",
        "ax.plot(xs, ys)",
        "for a, b in zip(path, path[1:]): ax.plot(numbers(a), numbers(b))",
        "one point in each list",
    ),
    (
        "draw-system",
        "draw_path(ax, [start, end])",
        "ax.plot(numbers(start), numbers(end))",
        "one point in each list",
    ),
    ("four-systems", "set_title(names[index])", "set_title(names[0])", "`right-hand diamond`"),
    ("four-systems", "set_title(names[index])", "set_title(names[index - 1])", "the title is"),
    ("four-systems", "set_title(names[index])", "set_title(names)", "the same title"),
    ("poster", f"{TITLE}\n{SAVE}", f"{SAVE}\n{TITLE}", "saved before it was finished"),
    ("poster", SAVE, f"{SAVE}\nax.text(0, 8, 'By me')", "saved before it was finished"),
    ("poster", SAVE, f"{SAVE}\nplt.show()\nplt.savefig('my_poster.png')", "an empty picture"),
    ("poster", LINE, "draw_path(ax, basic_tour('a1'))", "does not follow the numbers"),
    ("poster", LINE, "draw_path(ax, list(tour)[1:])", "one whole tour"),
    ("poster", TITLE, f"{TITLE}\nax.set_xlim(0, 3)", "cannot be seen"),
    ("poster", TITLE, f"{TITLE}\nax.invert_xaxis()", "mirror"),
    ("poster", "draw_chessboard(ax)", "ax.imshow([[0, 1], [1, 0]])", "no board of 8 by 8"),
    ("draw-counts", "labels, heights)", "labels, heights, bottom=5)", "begins at 5"),
    ("draw-counts", "labels, heights)", "labels, heights); ax.set_ylim(0, 1)", "cut off"),
]
IN_HELPERS = [
    ("draw-system", "", "", SWAPPED_PATH, "draw_path", "x and y are swapped"),
    ("four-systems", "", "", SWAPPED_PATH + helper("draw-system"), "draw_path", "swapped"),
    ("four-systems", "", "", helper("draw-chessboard", ORIGIN), "draw_chessboard", "origin"),
    ("poster", "", "", SWAPPED_PATH + helper("number-squares"), "draw_path", "does not follow"),
    (
        "poster",
        "draw_chessboard",
        "colour_quadrants",
        helper("colour-quadrants", ORIGIN) + helper("draw-path"),
        "colour_quadrants",
        "upside down",
    ),
]


def each(table):
    return pytest.mark.parametrize("row", table, ids=[f"{n}-{r[0]}" for n, r in enumerate(table)])


@each(RIGHT)
def test_what_looks_right_passes(row):
    verdict = verdict_on(*row)
    assert verdict.passed, verdict


@each(WRONG)
def test_what_looks_wrong_is_told(row):
    *change, words = row
    verdict = verdict_on(*change)
    assert not verdict.passed and words.lower() in verdict.message.lower(), verdict


@each(IN_HELPERS)
def test_an_earlier_function_is_named_and_not_the_one_that_calls_it(row):
    *answer, name, words = row
    verdict = verdict_on(*answer)
    assert f"The mistake is in your `{name}`." in verdict.message and words in verdict.message


def test_a_right_helper_is_not_blamed():
    verdict = verdict_on("draw-system", " and system(end) == name", "", helper("draw-path"))
    assert not verdict.passed and "draw_path" not in verdict.message


@pytest.mark.parametrize("name", ["draw-path", "draw-system", "number-squares", "draw-map"])
def test_a_trial_shows_when_x_and_y_are_swapped(name):
    exercise = COURSE.find(name)
    trial = exercise.starter.partition("\n\n\n")[2]
    right = f"{exercise.solution.partition('fig, ax')[0]}{trial}"
    swapped = "old = numbers\ndef numbers(square): return old(square)[::-1]\n"
    picture = PlotExercise(
        id="trial", name="fig", given=exercise.given, starter="...", solution=right, hints=[]
    )
    assert not judge_source(picture, swapped + right).passed


@pytest.mark.parametrize("exercise", DRAWINGS, ids=lambda each: each.id)
def test_no_wrong_drawing_passes_the_review(exercise):
    assert list(review(exercise)) == []
