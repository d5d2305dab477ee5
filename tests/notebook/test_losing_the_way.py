"""Restarts, stale names, cells out of order: the check names the cell, and judges nothing."""

import ast

import nbformat
import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.work import record
from tests.notebook.desk import open_desk

IS_JUMP, KNIGHT = COURSE.find("is-jump"), COURSE.find("knight-move")
APART = COURSE.find("columns-apart")
CHECK_JUMP = 'check("is-jump")'


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with open_desk(tmp_path_factory.mktemp("lessons"), "02", "02b") as desk:
        yield desk


@pytest.fixture
def desk(shared):
    """Lesson 02 with is-jump just passed."""
    shared.run("def rows_apart")
    shared.run("columns-apart", APART.cell(APART.solution))
    assert shared.run("is-jump", IS_JUMP.cell(IS_JUMP.solution)).passed
    shared.save()
    return shared


def unjudged(shown):
    assert not shown.progress and not shown.failed
    return shown.text


def test_after_a_restart_each_cell_that_is_needed_is_named(desk):
    desk.restart()
    text = unjudged(desk.type(CHECK_JUMP))
    assert "`def is_jump(start, end):`, under “Exercise " in text
    assert "`def columns_apart(start, end):`" in unjudged(desk.run("is-jump"))
    desk.run("columns-apart")
    assert "under “How far apart?”" in unjudged(desk.run("is-jump"))
    assert "`def rows_apart" in desk.run('rows_apart("d4", "e6") == 2').text
    assert record.last_pass(desk.folder, IS_JUMP)


def test_the_cell_that_stopped_run_all_is_named(tmp_path):
    with open_desk(tmp_path, "01") as desk:
        desk.cell("word[0]").source = 'word = "knight"\nword[6]'
        desk.run_all_above("top-of-column")
        text = unjudged(desk.type('check("top-of-column")'))
    assert 'stops with `IndexError` at the cell that begins with `word = "knight"`' in text


@pytest.mark.parametrize("broken", ["def columns_apart(start, end)\n    return 1", "dfe x(): 1"])
def test_a_helper_whose_cell_is_broken_is_not_used(desk, broken):
    desk.run("columns-apart", broken)
    assert "stopped with `SyntaxError`" in unjudged(desk.run("is-jump"))


def test_helpers_are_their_cells_own_again_once_a_run_line_is_gone(desk):
    (desk.folder / "copied.py").write_text(APART.solution, encoding="utf-8")
    desk.run(cell := desk.add("%run copied.py"))
    desk.run(cell, "# %run copied.py")
    assert desk.run("is-jump").passed


def test_an_answer_that_is_gone_from_its_cell_is_brought_back_by_its_id(desk):
    desk.run("columns-apart", "# Nothing is left.")
    assert 'my_answer("columns-apart")' in unjudged(desk.run("is-jump"))


def test_a_helper_that_was_renamed_or_deleted_is_not_used(desk):
    desk.run("columns-apart", APART.solution.replace("columns_apart", "across"))
    assert "no longer makes it" in unjudged(desk.run("is-jump"))
    desk.type(APART.solution)
    assert desk.run("is-jump").passed
    desk.delete(desk.notebook.cells[-1])
    assert "was deleted" in unjudged(desk.run("is-jump"))


@pytest.mark.parametrize("name", ["is-jump", "columns-apart"])
def test_a_change_that_was_saved_but_not_run_is_noticed(desk, name):
    desk.cell(name).source += "  # only a comment"
    desk.save()
    assert desk.type(CHECK_JUMP).passed
    desk.cell(name).source = desk.cell(name).source.replace("return", "return 1 +")
    desk.save()
    assert "you have not run it since" in unjudged(desk.type(CHECK_JUMP))


def test_what_replaced_a_function_is_named(desk):
    (desk.folder / "mine.py").write_text("columns_apart = rows_apart = 2", encoding="utf-8")
    desk.type("%run mine.py")
    for check in (CHECK_JUMP, 'check("columns-apart")'):
        assert "replaced by the cell that begins with `%run mine.py`" in unjudged(desk.type(check))


def test_a_renamed_value_is_not_judged_under_its_old_name(desk):
    desk.run("corner-jumps", "corner_jumps = 8")
    text = unjudged(desk.run("corner-jumps", "jumps = 2"))
    assert "Your cell no longer sets `corner_jumps`, only `jumps`" in text


def test_one_exercises_prediction_is_not_judged_as_anothers(tmp_path):
    with open_desk(tmp_path, "07") as desk:
        desk.run("split-moves", "prediction = 1")
        assert "not your answer to this exercise" in unjudged(desk.type('check("count-trap")'))
        desk.delete(desk.cell("moved-piece"))
        desk.save()
        assert 'starter("moved-piece")' in unjudged(desk.type('check("moved-piece")'))


def test_a_program_whose_first_line_is_gone_is_not_correct_for_the_old_file(desk):
    cell = KNIGHT.cell(KNIGHT.solution)
    assert desk.run("knight-move", cell).passed
    missing = "`%%program knight_move.py` is missing"
    assert missing in unjudged(desk.run("knight-move", f"# mine\n{cell}"))
    assert missing in unjudged(desk.type('check("knight-move")'))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("print([e6])", 'needs quotes around it: `"e6"`'),
        ("colour = dark", 'needs quotes around it: `"dark"`'),
        ('draw_jumps("a1")', "from chesslessons import draw_jumps"),
    ],
)
def test_an_unknown_name_in_any_cell_gets_advice(shared, cell, words):
    assert words in shared.type(cell).text


@pytest.mark.parametrize("cell", ["sqares", "1 / 0", "print(later)\nlater = 1"])
def test_other_errors_are_left_as_they_are(shared, cell):
    assert shared.type(cell).text == ""


def test_a_given_helper_that_is_gone_is_not_sought_by_run_all(desk):
    desk.run("columns-apart", APART.solution.replace("abs(difference)", "difference"))
    assert "as it was last run" in desk.run("is-jump").text
    desk.cell("def rows_apart").source = "1 + 1"
    desk.save()
    desk.restart()
    desk.run_all_above("is-jump")
    desk.run("columns-apart")
    assert "`fresh_lesson()`" in unjudged(desk.run("is-jump"))


def test_a_call_that_is_left_behind_adds_nothing_after_a_restart(tmp_path):
    with open_desk(tmp_path, "03") as desk:
        beside, alone = desk.add('starter("count-dark")'), desk.add('starter("count-dark")')
        solved = nbformat.v4.new_code_cell(desk.run(beside).payload[0]["text"] + "  # Solved")
        desk.notebook.cells.insert(-1, solved)
        beside.outputs = []
        assert desk.run(alone).payload
        desk.save()
        desk.restart()
        assert not desk.run(beside).payload and not desk.run(alone).payload


def test_a_variable_that_an_example_left_behind_is_named_and_no_given_line_is_blamed(tmp_path):
    with open_desk(tmp_path, "01") as desk:
        desk.run_all_above("jump-by-name")
        lines = 'square = "c4"\nlanding = chr(code + 1) + str(int(square[1]) + 2)'
        text = desk.run("jump-by-name", COURSE.find("jump-by-name").cell(lines)).text
    assert "`code` comes from another cell" in text and "2 | landing" in text


def test_an_answer_in_another_lesson_is_told_where_each_of_its_helpers_is(tmp_path):
    careful = COURSE.find("careful-move")
    helpers = {line.name: ast.unparse(line) for line in ast.parse(careful.given).body[2:]}
    with open_desk(tmp_path, "11d") as desk:
        desk.type(helpers["legal_moves"])
        desk.type(helpers["room"])
        text = unjudged(desk.type(careful.cell(careful.solution)))
        assert "`jumps_from`. Copy it from 11b_an_opponent.ipynb" in text
        desk.type("from chesslessons import knight_moves\n" + helpers["jumps_from"])
        assert desk.type(careful.cell(careful.solution)).passed


def test_a_cell_that_asks_for_two_cells_is_promised_only_one(tmp_path):
    with open_desk(tmp_path, "02") as desk:
        shown = desk.type('starter("is-home")\nstarter("is-jump")')
    assert shown.text.count("in a new cell below") == 1 and "only one other" in shown.text
    assert 'check("is-home")' in shown.payload[0]["text"]


def test_a_check_that_was_pasted_into_a_program_with_its_function_is_passed_over(tmp_path):
    with open_desk(tmp_path, "02b") as desk:
        shown = desk.run("knight-move", KNIGHT.cell(f'{KNIGHT.solution}\ncheck("is-jump")'))
    assert shown.passed and "is_jump" not in shown.text


def test_a_missing_bracket_gets_the_error_that_lesson_0_shows(tmp_path):
    with open_desk(tmp_path, "00") as desk:
        error = desk.type('square_colour("a1"').traceback.rpartition("\n")[2]
    assert error == "SyntaxError: '(' was never closed"
    assert any(error in cell.source for cell in desk.notebook.cells)
