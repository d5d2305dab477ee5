"""check, hint, solution, run_program, step_through and %%program, in a real kernel."""

import re

import pytest
from jupyter_client.manager import start_new_kernel

from chesslessons.exercises import knight_move
from chesslessons.exercises.course import COURSE
from tests.notebook.desk import Shown

WRONG = knight_move.SOLUTION.replace("rows == 2", "rows == 0")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons")


@pytest.fixture(scope="module")
def run(folder):
    """Run cells, and give what the last one showed. Only `failing` may raise an error."""
    manager, client = start_new_kernel(cwd=str(folder))

    def run_cells(*cells, failing=()):
        for cell in cells:
            seen = []
            reply = client.execute_interactive(
                cell, stop_on_error=False, output_hook=seen.append, timeout=120
            )
            status = "error" if cell in failing else "ok"
            assert reply["content"]["status"] == status, reply["content"]
        kinds = ("display_data", "stream", "error")
        shown = [m["content"] for m in seen if m["msg_type"] in kinds]
        assert all(output.get("name") != "stderr" for output in shown)
        return Shown(shown, reply["content"])

    run_cells("from chesslessons import *")
    yield run_cells
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_program_goes_from_starter_to_wrong_to_right(run, folder):
    check = 'check("knight-move", "knight_move.py")'
    shown = run(f"%%program knight_move.py\n{knight_move.STARTER}", check)
    assert shown.text.startswith("Not attempted yet.")
    assert shown.progress == {"exercise": "knight-move", "passed": False, "attempted": False}

    shown = run(f"%%program knight_move.py\n{WRONG}", check)
    assert 'step_through("knight-move")' in shown.text
    assert "image/png" in shown.outputs[1]["data"]

    assert run(f"%%program knight_move.py\n{knight_move.SOLUTION}", check).progress["passed"]
    assert "not saved" in run(f"%%program knight_move.py\n{knight_move.STARTER}").text
    assert [file.name for file in folder.glob("knight*")] == ["knight_move.py"]


def test_a_function_uses_helpers_from_other_cells_and_gets_their_lines(run):
    function = "# mine\ndef row_number(square):\n    return digit(square)"
    shown = run(
        "def digit(square):\n    text = square[1]\n    return text - 0",
        function,
        'check("row-number", row_number)',
    )
    assert "line 3 of the cell with `digit`" in shown.text
    assert "the call `digit('a1')`" in shown.text
    assert "3 |     return digit(square)" in shown.text
    shown = run("def digit(square):\n    return int(square[1])", 'check("row-number", row_number)')
    assert shown.progress["passed"]


def test_repairs_work_on_a_function_from_a_cell(run):
    cell = (
        "def count_dark(squares):\n    for square in squares:\n        n = 0\n"
        "        n += square_colour(square) == 'dark'\n    return n if squares else 0"
    )
    assert (
        "Line 3 resets `n` to `0` inside the loop"
        in run(cell, 'check("count-dark", count_dark)').text
    )


def test_line_numbers_count_blank_lines_at_the_top_of_a_cell(run):
    cell = "\n\ndef row_number(square):\n    return square[1] - 0"
    assert "line 4" in run(cell, 'check("row-number", row_number)').text


def test_a_value_is_traced_to_its_cell(run):
    cell = 'top = square[0]\ntop + "8"'
    shown = run('square = "c5"', cell, 'check("top-of-column", top)')
    assert "On line 2, a new value is thrown away" in shown.text
    assert "step_through" not in shown.text
    assert "top = 'c'" in run('step_through("top-of-column", top)').text


@pytest.mark.parametrize(
    "cells",
    [
        ("squares = ...", 'check("board-squares", squares)'),
        ('pieces = "16" * 2\npieces', 'check("count-pieces", pieces)'),
        ('check("count-pieces", "1616")',),
        ("def square_above(square):\n    return ...", 'check("square-above", square_above)'),
    ],
)
def test_starters_are_not_attempted(run, cells):
    assert run(*cells).text.startswith("Not attempted yet.")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n        kept.append(1)", "never ends"),
        ("exit()", "stops the whole program"),
        ("return input()", "inside the function"),
        ("return row_number(square)", "calls itself"),
        ("return open('no.txt')", "file that is not there"),
    ],
)
def test_the_kernel_and_its_variables_live_on(run, body, words):
    cell = f"kept = [1]\ndef row_number(square):\n    {body}"
    assert words in run(cell, 'check("row-number", row_number)').text
    assert run("print(kept)").text == "[1]"


def test_a_builtin_redefined_in_another_cell_is_named(run):
    cell = "def row_number(square):\n    return abs(int(square[1]))"
    check = 'check("row-number", row_number)'
    assert "`del abs`" in run("abs = 3", cell, check).text
    assert run("del abs", check).passed


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('check("knight_move", "x.py")', "Did you mean 'knight-move'?"),
        ('check("knight-move", "nowhere.py")', "no file called `nowhere.py`"),
        ('check("knight-move", 3)', "name of its file"),
        ('check("row-number", 4)', "no brackets"),
        ('check("row-number", "row_number")', "without quotes"),
        ('check("board-squares", "squares.py")', "needs no file"),
        ("check(len)", "id first"),
        ('hint("nite-move")', "Did you mean"),
        ('hint("knight-move", 9)', "1 to 3"),
        ("solution(3)", "id first"),
        ('run_program("nowhere.py")', "no file"),
        ('step_through("knight-move", "nowhere.py")', "no file"),
        ("%%program\nprint(1)", "name of a Python file"),
        ("%%program no/folder.py\nprint(1)", "cannot be saved"),
    ],
)
def test_a_wrong_call_gets_a_calm_note_and_counts_for_nothing(run, call, words):
    shown = run(call)
    assert words in shown.text
    assert not shown.progress


def test_hints_come_one_by_one(run):
    numbers = [run('hint("chess-moves")').text[:11] for _ in range(4)]
    assert numbers == ["Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3", "Hint 1 of 3"]
    assert "solution(" in run('hint("chess-moves", 3)').text
    assert knight_move.SOLUTION.strip() in run('solution("knight-move")').text


def test_run_program_shows_the_dialogue(run):
    run("%%program hi.py\nname = input('Name? ')\nprint('<b>Hi', name, 1 / len(name))")
    shown = run('run_program("hi.py", "Bo")')
    assert shown.text == "Name? Bo\n<b>Hi Bo 0.5"
    assert "&lt;b&gt;Hi" in shown.html
    assert "divides by zero" in run('run_program("hi.py", "")').text
    assert "no line left" in run('run_program("hi.py")').text
    assert "only 1 of the 2" in run('run_program("hi.py", "a", "b")').text


def test_an_untouched_starter_with_a_bug_can_be_stepped_through(run):
    shown = run(COURSE.find("column-number").starter, 'check("column-number", column_number)')
    assert shown.text.startswith("Not attempted yet.")
    assert "step_through(" in shown.text
    assert "returns `0`" in run('step_through("column-number", column_number)').text


def test_steps_are_bounded_and_escaped(run):
    run("%%program on.py\nline = input()\nwhile line:\n    print('</pre><script>')")
    shown = run('step_through("string-correction", "on.py")')
    assert "only its first 250 steps" in shown.text
    assert len(re.findall("<script>", shown.html)) == 1
    assert len(shown.html) < 150_000


@pytest.mark.parametrize(
    ("exercise", "cell", "words"),
    [
        ("board-squares", "squares = 8 x 8", "uses a star"),
        ("board-half", "def board_half(square):\n    if row => 5:\n        return 1", "`=>`"),
        ("board-half", "print(1 / 0)\ndef board_half(square):\n    return 1", "divides by zero"),
        (
            "top-of-column",
            'square = "c5"\ntop = square[0] + 8  + 0',
            "the calculation is `'c' + 8`",
        ),
        ("one-jump", "landing = e6", "needs quotes"),
        ("board-squares", "squares = 64\nassert 'get_ipython' not in globals()", "Run that cell"),
    ],
)
def test_a_cell_that_ended_with_an_error_is_explained_and_not_its_older_answer(
    run, exercise, cell, words
):
    found = COURSE.find(exercise)
    right, check = f"{found.given}\n{found.solution}", f'check("{exercise}", {found.name})'
    shown = run(right, cell, check, failing=[cell])
    assert "ended with an error" in shown.text
    assert words in shown.text
    assert shown.progress == {"exercise": exercise, "passed": False, "attempted": True}
    assert run(right, check).progress["passed"]


def test_errors_that_leave_the_answer_fresh_do_not_count(run):
    tried = f"{COURSE.find('row-number').solution}\nrow_number(5)"
    assert run(tried, 'check("row-number", row_number)', failing=[tried]).progress["passed"]
    other = "def other():\n    squares = 8 x 8"
    shown = run("squares = 8 * 8", other, 'check("board-squares", squares)', failing=[other])
    assert shown.text == "Correct. The value of `squares` is right."


def test_a_programs_cell_may_name_its_file_in_its_check(run):
    check = 'check("knight-move", "knight_move.py")'
    assert run(f"%%program knight_move.py\n{knight_move.SOLUTION}\n{check}").passed


def cause(run, exercise, *cells):
    """Check the exercise after these cells, and give the id of the cause with the text."""
    found = COURSE.find(exercise)
    answer = getattr(found, "name", None) or repr(found.filename)
    call = f"verdict = check({exercise!r}, {answer})\nprint(verdict.mistake, verdict)"
    return run(found.given or "pass", *cells, call).text.split(" ", 1)


@pytest.mark.parametrize(
    ("left", "body", "mistake"),
    [
        ('end = "c3"', "return abs(ord(first[0]) - ord(end[0]))", "leftover-variable"),
        ("end = 3", "return abs(ord(first[0]) - end)", "leftover-variable"),
        ('end = "3"', "return ord(first[0]) - ord(last[0]) - end", "arithmetic-on-text"),
    ],
)
def test_a_variable_left_by_another_cell_is_named(run, left, body, mistake):
    found, text = cause(run, "columns-apart", left, f"def columns_apart(first, last):\n    {body}")
    assert found == mistake
    assert "`end` is not a parameter or a variable of `columns_apart`" in text


@pytest.mark.parametrize(
    ("name", "cells"),
    [("LETTERS", ("LETTERS = 'abcdefgh'", "{}")), ("letters", ("letters = 'abcdefgh'\n{}",))],
)
def test_a_constant_or_a_variable_of_the_same_cell_is_no_leftover(run, name, cells):
    function = f"def column_number(square):\n    return {name}.index(square[0]) ** 3 * 7"
    _, text = cause(run, "column-number", *(cell.format(function) for cell in cells))
    assert text.startswith("Not yet.")
    assert "another cell" not in text


def test_a_copy_that_still_calls_the_original_is_named(run):
    copy = COURSE.find("warnsdorff").solution.replace("= warnsdorff(", "= backtrack(")
    mistake, text = cause(run, "warnsdorff", COURSE.find("backtrack").solution, copy)
    assert mistake == "calls-its-sibling"
    assert "calls `backtrack`" in text


def test_a_file_cannot_see_the_notebook(run):
    cells = "def shout(text):\n    return text", "%%program knight_move.py\nprint(shout(input()))"
    assert cause(run, "knight-move", *cells)[0] == "only-in-notebook"
    assert "cannot see the notebook" in run('run_program("knight_move.py", "a")').text


@pytest.mark.parametrize(
    ("cell", "ending"),
    [
        ('draw_jumps("5e")', "like 'e4'."),
        ('def jumps(s):\n    return knight_moves(s)\njumps("i4")', "like 'e4'."),
        ("from chesslessons import tours\ntours.search_tour(4, 8, closed=True)", "theorem)."),
    ],
)
def test_a_refused_argument_shows_only_the_learners_lines(run, cell, ending):
    traceback = run(cell, failing=[cell]).traceback
    assert cell.split("\n")[-1] in traceback
    assert ".py" not in traceback
    assert traceback.endswith(ending)


def test_other_tracebacks_stay_whole(run):
    cell = "import json\njson.loads('x')"
    assert "decoder.py" in run(cell, failing=[cell]).traceback
