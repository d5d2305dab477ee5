"""A clumsy learner, with the keyboard and the mouse."""

from playwright.sync_api import expect

from chesslessons.exercises.course import COURSE
from tests.browser.lab import PANEL

HALF, KNIGHT = COURSE.find("board-half"), COURSE.find("knight-move")


def press_run(lab, index):
    lab.cell(index).locator(".cm-content").click()
    lab.page.keyboard.press("Shift+Enter")


def test_a_typo_a_wrong_answer_its_hints_and_a_pass(lab):
    lab.open("02_knight_moves.ipynb")
    index = lab.find('check("board-half")')
    output = lab.output(index)
    lab.type_over(index, HALF.cell(HALF.solution.replace("if row", "if rwo")))
    expect(output).to_contain_text("did you mean row?")
    expect(lab.cell(index).locator(".cm-lineNumbers")).to_be_visible()
    lab.type_over(index, HALF.cell(HALF.solution.replace(">=", ">")))
    expect(output).to_contain_text("Row 5 belongs to the top half")
    for number in (1, 2):
        expect(output.get_by_text(f"Hint {number + 1} of 3")).to_be_hidden()
        output.get_by_text(f"Hint {number} of 3").click()
        expect(output.get_by_text(f"Hint {number + 1} of 3")).to_be_visible()
    lab.type_over(index, HALF.cell(HALF.solution))
    expect(output).to_contain_text("Correct")

    lab.go_to("02b_is_it_a_jump.ipynb")
    index = lab.find('check("knight-move")')
    lab.type_over(index, KNIGHT.solution)
    expect(lab.output(index)).to_contain_text("%%program knight_move.py is missing")
    lab.type_over(index, KNIGHT.cell(KNIGHT.solution + "exit()"))
    expect(lab.output(index)).to_contain_text("Correct")
    assert lab.errors == []


def test_typing_over_and_deleting_an_answer_and_the_way_back(lab):
    lab.open("00_start_here.ipynb")
    index = lab.find('check("board-squares")')
    lab.type_over(index, 'squares = 8 ** 2\n\ncheck("board-squares")')
    expect(lab.output(index)).to_contain_text("Correct")
    lab.type_over(index, "1 + 1")
    expect(lab.output(index).get_by_text("squares = 8 ** 2")).to_be_visible()
    lab.select(index)
    lab.command("notebook:delete-cell")
    lab.command("notebook:clear-all-cell-outputs")
    lab.save()
    lab.reopen()

    index = lab.find("# my_answer(")
    lab.type_over(index, 'my_answer("board-squares")')
    expect(lab.cell(index + 1).locator(".cm-content")).to_contain_text("8 ** 2")
    press_run(lab, index + 1)
    expect(lab.output(index + 1)).to_contain_text("Correct")
    index = lab.find("\nprogress()")
    press_run(lab, index)
    expect(lab.output(index).get_by_label("board-squares: passed")).to_be_visible()


def test_after_a_restart_the_cell_that_stopped_run_all_is_named(lab):
    lab.open("03_colour_alternation.ipynb")
    exercise = COURSE.find("count-dark")
    index = lab.find('check("count-dark")')
    lab.type_over(index, exercise.cell(exercise.solution))
    expect(lab.output(index)).to_contain_text("It is made by the cell that begins with from")
    lab.run(1)
    lab.set_text(lab.find("7 % 2"), "7 % 0")
    lab.run(index)
    expect(lab.output(index)).to_contain_text("Correct")

    lab.set_text(index, exercise.cell("def count_dark(squares):\n    return len(route)"))
    lab.save()
    lab.restart_kernel()
    lab.select(index)
    lab.command("notebook:run-all-above")
    press_run(lab, index)
    expect(lab.output(index)).to_contain_text(
        "ZeroDivisionError at the cell that begins with 7 % 0"
    )


def test_an_endless_loop_that_prints_stops_at_a_click(lab):
    lab.write("loop.ipynb", ["while True:\n    print('again')"])
    lab.open("loop.ipynb")
    press_run(lab, 0)
    expect(lab.output(0)).to_contain_text("The rest is not shown")
    lab.page.locator('[data-command="notebook:interrupt-kernel"]').first.click()
    lab.page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status == 'idle'")
    lab.save()
    assert (lab.folder / "loop.ipynb").stat().st_size < 200_000
