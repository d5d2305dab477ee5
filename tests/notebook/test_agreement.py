"""What passes `check` in a real kernel passes when the saved notebook is graded."""

import json

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from lessontutor.checking.judge import Submission, judge
from lessontutor.grading.cells import answers_in
from lessontutor.work.archive import Unreadable
from lessontutor.work.saved import read_cells
from tests.notebook.desk import open_desk
from tests.notebook.students import QUICK, SLOW, SLOW_LINE, TRIALS, Student

# All that a restart would forget, in a hundredth of its time.
FORGET = """\
%reset -f
__import__("lessontutor.notebook.history").notebook.history._runs.clear()
[file.unlink() for file in __import__("pathlib").Path().glob("*.py")]
get_ipython().push({"in_notebook": True, "input": lambda prompt="": "a1"}, interactive=False)
get_ipython().history_manager.reset()
get_ipython().execution_count = 1
"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with open_desk(tmp_path_factory.mktemp("agreement"), "03") as desk:
        yield desk


def is_graded_a_pass(notebook, exercise):
    try:
        answers = answers_in(read_cells(json.dumps(notebook).encode()), exercise)
    except Unreadable:
        return False
    for answer in answers:
        verdict = judge(Submission(exercise, answer), explain=False)
        note(f"--- graded {verdict.passed}: {verdict.message}\n{answer}")
        if verdict:
            return True
    return False


def compare(desk, way, random, trials):
    assert not desk.type(FORGET).failed
    student = Student(desk, way, random, trials)
    before = {cell.source for cell in student.cells}
    student.work()
    for cell in student.cells:
        if cell.source not in before or student.exercise.id in cell.source:
            note(f"[{cell.execution_count}] {cell.id} {cell.metadata}\n{cell.source}")
    is_graded = is_graded_a_pass(desk.notebook, student.exercise)
    if student.shown.passed:
        assert is_graded
    elif not way.is_right:
        assert not is_graded
    else:
        note(f"--- right, but the notebook says: {student.shown.text[-300:]}")
    return student.shown.passed


@pytest.mark.parametrize(
    ("ways", "trials", "examples"),
    [
        pytest.param(QUICK, TRIALS, 8, id="quick"),
        pytest.param(QUICK + SLOW, [*TRIALS, SLOW_LINE], 150, id="long", marks=pytest.mark.slow),
    ],
)
def test_the_grader_agrees_with_the_notebook(desk, ways, trials, examples):
    passes = []

    @settings(max_examples=examples, derandomize=True, deadline=None, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def agrees(random):
        passes.append(compare(desk, random.choice(ways), random, trials))

    agrees()
    assert sum(passes) > len(passes) / 3


@pytest.mark.parametrize(
    ("name", "first", "answer", "words"),
    [
        (
            "colour-of",
            "from chesslessons import all_squares, square_colour\n"
            "TABLE = {s: square_colour(s) for s in all_squares()}",
            "def colour_of(square):\n    return TABLE[square]",
            "lets `square_colour` do the work",
        ),
        ("board-squares", "counted = 64", "squares = counted", "let Python work it out"),
        ("top-of-column", 'square = "c5"', 'top = "c8" + square[2:]', "for any `square`"),
        ("top-of-column", "", 'square = "c5"\ntop = square[0] + "8"\ninput()', "Correct"),
    ],
)
def test_the_notebook_sees_a_shortcut_in_another_cell(desk, name, first, answer, words):
    desk.type(FORGET)
    desk.type(first)
    assert words in desk.type(f'{answer}\ncheck("{name}")').text


def test_a_typed_value_is_seen_under_another_name_and_below_a_magic(desk):
    desk.type(FORGET)
    desk.type("from chesslessons import check")
    shown = desk.type('%%time\nmine = 64\ncheck("board-squares", mine)')
    assert "let Python work it out" in shown.text
