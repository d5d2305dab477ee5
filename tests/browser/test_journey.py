"""A new learner's first two days, from the README's command onwards."""

import shutil
import subprocess
import sysconfig

from playwright.sync_api import expect

from chesslessons.exercises.course import COURSE
from tests.browser.lab import PANEL, Lab, start_server
from tests.work.samples import RIGHT, write_files

# This is the program that `uv run chesslessons` starts.
COMMAND = shutil.which("chesslessons", path=sysconfig.get_path("scripts"))


def first_day(lab):
    lab.open()
    assert lab.name == "00_start_here.ipynb"
    trusted = f"{PANEL}.content.widgets.every(c => c.model.type != 'code' || c.model.trusted)"
    assert lab.page.evaluate(trusted)
    expect(lab.page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)

    board = lab.find("play_knight(")
    lab.cell(board).locator(".cm-content").click()
    lab.page.keyboard.press("Shift+Enter")
    square = lab.output(board).get_by_role("gridcell", name="e6")
    square.click()
    expect(lab.output(board).get_by_role("gridcell", name="e6, white knight")).to_be_visible()

    lab.run_all()
    answer = lab.find("squares = ...")
    expect(lab.output(answer)).to_contain_text("Not attempted yet")
    for text, verdict in [("squares = 8 + 8", "Not yet"), ("squares = 8 * 8", "Correct")]:
        lab.type_over(answer, COURSE.find("board-squares").cell(text))
        expect(lab.output(answer)).to_contain_text(verdict)
    lab.save()


def second_day(lab):
    lab.reopen()
    expect(lab.output(lab.find("play_knight(")).locator("img")).to_be_visible()
    expect(lab.output(lab.find('draw_jumps("d4")')).locator("img")).to_be_visible()
    expect(lab.output(lab.find('check("board-squares"'))).to_contain_text("Correct")
    for call in ("play_knight(", "backup()"):
        output = lab.output(lab.find(call))
        expect(output).to_contain_text("Run this cell", use_inner_text=True)
        expect(output).not_to_contain_text("Loading widget")
        expect(output.get_by_text("model not found")).to_be_hidden()
    course_map = lab.find("\nprogress()")
    lab.run(course_map)
    expect(lab.output(course_map).get_by_label("board-squares: passed")).to_be_visible()


def homework(lab):
    lab.open("02b_is_it_a_jump.ipynb")
    lab.set_text(lab.find('check("knight-move")'), COURSE.find("knight-move").cell(RIGHT))
    lab.run_all()
    expect(lab.output(lab.find('check("knight-move"'))).to_contain_text("Correct")
    with lab.page.expect_download() as waiting:
        lab.output(lab.find('hand_in("knight-move")')).get_by_role("button").click()
    return waiting.value.path()


def test_from_the_first_command_to_a_handed_in_homework(browser, tmp_path):
    with start_server(tmp_path, [COMMAND]) as server:
        lab = Lab(server, browser)
        first_day(lab)
        second_day(lab)
        handed_in = homework(lab)
    assert subprocess.run([COMMAND, "check", "knight-move", handed_in]).returncode == 0


TRIES = {
    RIGHT.replace("print", "pirnt"): "pirnt",
    RIGHT.replace("steps = ", "while a != b:\n    steps = "): "does not finish",
    RIGHT: "Correct",
}


def test_a_typo_an_endless_loop_a_pass_and_a_mark(lab, tmp_path):
    lab.open("02b_is_it_a_jump.ipynb")
    lab.run(lab.find("import"))
    answer = lab.find('check("knight-move")')
    for program, told in TRIES.items():
        lab.type_over(answer, COURSE.find("knight-move").cell(program))
        expect(lab.output(answer)).to_contain_text(told)
    lab.save()
    exam = tmp_path / "exam.txt"
    prying = f"input(); input()\nprint(open({str(exam)!r}).read())"
    saved = (lab.folder / lab.name).read_bytes()
    write_files(tmp_path, {exam.name: "hunter2", "class/ann.ipynb": saved, "class/bo.py": prying})
    subprocess.run([COMMAND, "grade", "knight-move", "class"], cwd=tmp_path, check=True)
    marks = (tmp_path / "grades.csv").read_text("utf-8")
    assert ",ann,yes,passed," in marks and ",bo,no,failed," in marks
    assert "FileNotFoundError" in marks and "hunter2" not in marks
