"""A check runs in the learner's own kernel, and stores the text that it judged."""

import threading

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from tests.notebook.desk import open_desk

KNIGHT = COURSE.find("knight-move")
DIST = """\
calls = []
def dist(a, b):
    calls.append(a)
    return abs(ord(a) - ord(b))
"""
IS_JUMP = """\
from helpers import dist
def is_jump(a, b):
    return dist(a[0], b[0]) * dist(a[1], b[1]) == 2
check("is-jump")"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with open_desk(tmp_path_factory.mktemp("kernel"), "02", "02b") as desk:
        yield desk


def row_number(body):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return f'def row_number(square):\n{lines}check("row-number")'


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n    try: int(square)\n    except: pass", "never ends"),
        ("while True: print(square)", "never ends"),
        ("while True: square += square", "never ends"),
        ("return row_number(square)", "calls itself"),
        ("exit()", "stops the whole program"),
        ("return int(input())", "`input` is called inside the function"),
    ],
)
def test_the_kernel_survives_with_its_variables(desk, body, words):
    desk.type("kept = 7")
    shown = desk.type(row_number(body))
    assert words in shown.text and len(shown.text) < 1000
    assert desk.type("kept").text == "7"


def test_a_check_changes_no_variable_file_or_figure(desk):
    desk.type("import matplotlib.pyplot as plt, random\nseen = []\nrandom.seed(1)")
    desk.type("state = random.getstate()")
    (desk.folder / "notes.txt").write_text("mine")
    body = (
        "seen.append(random.random())\nopen('notes.txt', 'w')\n"
        "plt.title = 3\nplt.figure()\nreturn int(square[1])"
    )
    shown = desk.type(row_number(body))
    assert shown.passed and len(shown.outputs) == 1
    look = "seen, state == random.getstate(), callable(plt.title), plt.get_fignums()"
    assert desk.type(look).text == "([], True, True, [])"
    assert (desk.folder / "notes.txt").read_text() == "mine"
    assert "A figure with" in desk.type("plt.plot([1, 2]);").text


def test_the_stop_button_ends_a_check(desk):
    waits = "try: __import__('threading').Event().wait(50)\nexcept: pass"
    cell = desk.add("print('now', flush=True)\n" + row_number(waits))

    def click(output):
        if output.get("text", "").startswith("now"):
            threading.Timer(3, desk.manager.interrupt_kernel).start()

    assert "Stopped." in desk.run(cell, on_output=click).text
    assert desk.type("print(1)").text == "1"


def test_an_own_module_goes_into_the_stored_text(desk, sandbox):
    (desk.folder / "helpers.py").write_text(DIST)
    shown = desk.type(IS_JUMP)
    assert shown.passed and desk.type("import helpers\nhelpers.calls").text == "[]"
    assert judge_source(COURSE.find("is-jump"), shown.source, sandbox)

    borrowing = "import chess\ndef dist(a, b): return chess.square_distance(a, b)"
    (desk.folder / "helpers.py").write_text(borrowing)
    assert "lets `chess` do the work" in desk.type(IS_JUMP).text


def test_the_stored_text_names_the_same_line_as_the_notebook(desk, sandbox):
    desk.type("unrelated = 1\n\ndef digit(text):\n    return int(text[2])")
    shown = desk.type(row_number("return digit(square)"))
    assert "line 4 of the cell with `digit`" in shown.text and "unrelated" not in shown.source
    assert judge_source(COURSE.find("row-number"), shown.source, sandbox).text() in shown.text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('step_through("knight-move")', "Your program, for the input"),
        ('solution("knight-move")', "One solution."),
        ('run_program("knight_move.py", "a1", "b3")  # Try it.', "can jump from a1 to b3"),
    ],
)
def test_a_call_of_the_course_works_in_a_programs_cell_and_is_not_saved(desk, call, words):
    shown = desk.run("knight-move", KNIGHT.cell(f"{KNIGHT.solution}\n{call}"))
    assert shown.passed and words in shown.text
    assert (desk.folder / "knight_move.py").read_text() == KNIGHT.solution


def test_a_file_is_judged_as_it_is():
    verdict = judge_source(KNIGHT, KNIGHT.solution + 'step_through("knight-move")\n')
    assert "NameError" in verdict.message


def test_a_program_is_saved_in_the_encoding_that_it_names(desk):
    desk.type("%%program ru.py\n# coding: cp1251\nчисло = 'ёж'\nprint(число)")
    assert "ёж" in desk.type("run_program('ru.py')").text
    assert "ёж".encode("cp1251") in (desk.folder / "ru.py").read_bytes()


def test_an_error_that_the_check_cannot_repeat_is_still_no_pass(desk):
    # Only the notebook itself has the name `get_ipython`.
    line = 'assert "get_ipython" not in globals()\n'
    shown = desk.type(line + row_number("return int(square[1])"))
    assert "Python stopped with `AssertionError`. Run that cell again" in shown.text


def test_a_space_before_the_first_line_is_named(desk):
    shown = desk.type(" " + row_number("return int(square[1])"))
    assert "On line 1, the indentation is unexpected" in shown.text
