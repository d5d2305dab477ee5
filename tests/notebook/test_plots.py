"""matplotlib in a running notebook: a cell's own figures, and exercises that draw."""

import ast
import json
from pathlib import Path

import nbformat
import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.exercises.course import read_lesson
from lessontutor.grading.cells import answers_in
from lessontutor.grading.grades import Status
from lessontutor.grading.handins import HandIn
from lessontutor.source.code import Code
from lessontutor.teaching.handout import hand_out
from lessontutor.teaching.review import review
from lessontutor.work.archive import Entry
from lessontutor.work.saved import read_cells
from tests.checking.plots import PATH, POSTER, path, poster
from tests.grading.classes import grade_one
from tests.notebook.desk import open_desk
from tests.notebooks.figures import figures

SAMPLES = Path(__file__).parents[1] / "checking" / "plots.py"
WEEK = SAMPLES.read_text(encoding="utf-8").partition("\nTOUR =")[0]
TRIAL = "\nfig, ax = plt.subplots()\ndraw_path(ax, [(0, 0), (1, 2)])\nplt.show()"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plots")
    (folder / "week.py").write_text(WEEK, encoding="utf-8")
    with open_desk(folder, "00") as desk:
        assert desk.type("import sys\n'matplotlib' in sys.modules").text == "False"
        desk.type("from chesslessons import draw_board\ndraw_board('Nd4')")
        desk.type("import matplotlib.pyplot as plt\nuse_exercises('week.py')")
        yield desk


def test_a_figure_is_small_and_says_what_it_shows(desk):
    drawn = "ax.imshow([[0, 1]])\nax.plot([0, 1], [0, 0], 'o-')\nax.set_title('Two')"
    (output,) = desk.type(f"fig, ax = plt.subplots()\n{drawn}\nplt.show()").outputs
    about = output.metadata["image/png"]
    assert about["alt"] == (
        "A figure with a grid of 1 row and 2 columns in 2 colours, 1 straight line and 2 dots, "
        'under the title "Two".'
    )
    assert 250 < about["width"] < 400


def test_a_learner_s_style_stays_out_of_the_course_s_pictures(desk):
    picture = "display(draw_tour(['a1', 'b3']), draw_bars({'a': 1}))"
    before = desk.type(f"from chesslessons import draw_bars, draw_tour\n{picture}")
    after = desk.type(f"with plt.style.context(['dark_background', 'ggplot']):\n    {picture}")
    assert figures(before.outputs) == figures(after.outputs) != []
    assert desk.type("plt.get_fignums()").text == "[]"


def test_an_error_in_matplotlib_ends_at_the_learner_s_line(desk):
    shown = desk.type("plt.plot([1, 2], [1])")
    assert "same first dimension" in shown.traceback and "site-packages" not in shown.traceback
    shown = desk.type("fig, ax = plt.subplots()\nax.text('a1', 0, 0)\nplt.show()")
    assert "cannot be painted" in shown.text and not shown.traceback


def test_a_function_is_checked_with_its_helper_and_a_failure_shows_two_pictures(desk):
    desk.type("def firsts(points):\n    return [x for x, y in points]")
    wrong = desk.type(PATH.cell(path("ax.plot(ys, firsts(points))") + TRIAL))
    assert "x and y are swapped" in wrong.text and wrong.html.count("<img") == 2
    right = desk.type(PATH.cell(path("ax.plot(firsts(points), ys)") + TRIAL))
    assert right.passed and len(figures(right.outputs)) == 1


def test_drawing_on_the_axes_of_an_earlier_cell_is_named(desk):
    desk.type("old_figure, old = plt.subplots()\nax = old\nplt.show()")
    shown = desk.type(POSTER.cell(poster("").replace("ax.plot", "old.plot")))
    assert "Line 4 uses `old`, which is left from another cell" in shown.text
    assert "parameter" not in shown.text
    assert "another cell" not in desk.type(POSTER.cell(poster(""))).text


def test_checking_a_poster_again_leaves_its_file_alone(desk):
    file = desk.folder / "poster.png"
    assert "Not attempted" in desk.type(POSTER.cell(POSTER.starter)).text
    assert desk.type(POSTER.cell(poster(f"fig.savefig({str(file)!r})"))).passed
    file.write_text("mine")
    again = desk.type('check("poster")')
    assert again.passed and not figures(again.outputs)
    assert file.read_text() == "mine"


def test_the_font_cache_is_built_in_silence(desk):
    warn = "matplotlib.font_manager._log.warning('Matplotlib is building the font cache; wait.')"
    assert desk.type(f"import matplotlib\n{warn}").outputs == []


def test_grading_leaves_out_the_figures_above_an_answer():
    sources = ["import matplotlib.pyplot as plt", "plt.plot([1, 2], [1])", PATH.solution + TRIAL]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    answers = answers_in(read_cells(nbformat.writes(notebook).encode()), PATH)
    assert {ast.unparse(Code.of(each).tree) for each in answers} == {
        ast.unparse(ast.parse(PATH.solution))
    }


@pytest.mark.slow
def test_pictures_are_reviewed_handed_out_and_graded(tmp_path, trusted):
    (file := tmp_path / "week.py").write_text(WEEK, encoding="utf-8")
    assert list(review(PATH)) == []
    copy, notebook, _ = hand_out(COURSE, file, tmp_path / "students")
    hidden = {each.id: each for each in read_lesson(copy).exercises}
    assert "ax.plot" not in hidden["path"].solution
    verdict = judge_source(hidden["path"], PATH.mistakes[0].code)
    assert (verdict.mistake, verdict.picture()._repr_html_().count("<img")) == ("skips-first", 2)
    assert "One example" in repr(judge_source(hidden["poster"], poster("")).picture())

    course, solved = COURSE.with_file(file), json.loads(notebook.read_bytes())
    for cell in solved["cells"]:
        if name := cell["metadata"].get("chesslessons", {}).get("exercise"):
            cell["source"] = course.find(name).solution + TRIAL * (name == "path")
    contents = {
        Status.NOT_ATTEMPTED: notebook.read_text("utf-8"),
        Status.PASSED: json.dumps(solved),
    }
    for status, content in contents.items():
        hand_in = HandIn("Ann", "1", (Entry(("week.ipynb",), content.encode),))
        assert {grade_one(course, course.find(n), hand_in, trusted).status for n in hidden} == {
            status
        }
