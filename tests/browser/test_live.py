"""The course in a browser alone: on a static host, under a path, with no other host in reach."""

import json
import re
import shutil
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from chesslessons import draw_board, draw_systems
from chesslessons.authoring import PlotExercise
from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Kind
from lessontutor.work import record
from lessontutor.work.keeping import pack, restore
from lessontutor.work.workfolder import copy_missing
from tests.book.building import build
from tests.browser.lab import FAILED, PANEL, PATIENCE
from tests.browser.live import hosted, visit
from tests.grading.classes import table

pytestmark = pytest.mark.slow

FIRST, SECOND = "00_start_here.ipynb", "02_knight_moves.ipynb"
KNIGHT = COURSE.find("knight-move")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip("jupyterlite_pyodide_kernel", reason="It needs `--group live`.")
    return build(tmp_path_factory.mktemp("host") / "a-course", "--live")


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as address:
        yield address


@pytest.fixture(scope="module")
def regular(browser, url, tmp_path_factory):
    with visit(browser, url, tmp_path_factory.mktemp("profile")) as visitor:
        yield visitor
        assert visitor.elsewhere == []


@pytest.fixture
def shared(regular, request):
    """One tab on the second lesson, which is loaded anew after a test that failed or left it."""
    if regular.name != SECOND:
        regular.open(SECOND)
    yield regular
    if FAILED in request.node.stash:
        regular.name = None


def answer(visitor, name, code):
    place = visitor.find(f'check("{name}")')
    visitor.type_over(place, COURSE.find(name).cell(code))
    return visitor.output(place)


def stop(visitor):
    visitor.page.locator("[data-command='notebook:interrupt-kernel']:visible").click()


def test_a_visitor_goes_from_the_link_through_two_lessons_and_comes_back(
    browser, url, tmp_path, monkeypatch
):
    with visit(browser, url, tmp_path / "profile") as visitor:
        visitor.page.goto(f"{url}/00_start_here.html")
        visitor.page.get_by_role("link", name="Run this lesson in your browser").click()
        expect(visitor.page.get_by_text("Python is starting")).to_be_visible()
        visitor.arrive()
        expect(visitor.page.get_by_text("Python is starting")).to_be_hidden()
        visitor.run(1)
        board = visitor.output(1)
        board.get_by_role("gridcell", name="e6").click()
        expect(board.get_by_role("gridcell", name="e6, white knight")).to_be_visible()
        expect(board).not_to_contain_text("NaN")
        expect(answer(visitor, "board-squares", "squares = 8 + 8")).to_contain_text("Not yet")
        expect(answer(visitor, "board-squares", "squares = 8 * 8")).to_contain_text("Correct")

        visitor.go_to(SECOND)
        visitor.run_all()
        typo = COURSE.find("columns-apart").solution.replace("abs(", "abss(")
        expect(answer(visitor, "columns-apart", typo)).to_contain_text("did you mean abs")
        endless = "def columns_apart(start, end):\n    while True:\n        pass"
        expect(answer(visitor, "columns-apart", endless)).to_contain_text("never ends")
        right = COURSE.find("columns-apart").solution
        expect(answer(visitor, "columns-apart", right)).to_contain_text("Correct")
        visitor.page.wait_for_function(f"!{PANEL}.model.dirty")
        assert visitor.elsewhere == []

    with visit(browser, url, tmp_path / "profile") as visitor:
        visitor.open(SECOND)
        assert right in visitor.sources()[visitor.find('check("columns-apart")')]
        expect(visitor.add("progress()")).to_contain_text(re.compile(r"2 of \d+ exercises"))
        buttons = visitor.add("backup()")
        with visitor.page.expect_download() as download:
            buttons.get_by_role("button", name="Download my work").click()
        content = Path(download.value.path()).read_bytes()

    installed = tmp_path / "class" / "ann"
    installed.mkdir(parents=True)
    copy_missing(COURSE, installed)
    restore(COURSE, content, "backup.zip", installed)
    assert record.last_pass(installed, COURSE.find("columns-apart")).strip() == right
    monkeypatch.chdir(tmp_path)
    assert main(["grade", "board-squares,columns-apart", "class", "--depth", "0"]) == 0
    assert {row["status"] for row in table()} == {"passed"}


def test_the_site_carries_the_licences_of_what_it_holds(site):
    page = (site / "live" / "licences.html").read_text(encoding="utf-8")
    for name, words in ("chess", "GNU GENERAL PUBLIC"), ("Pyodide", "Mozilla Public License"):
        assert words in page.partition(f"<summary>{name}</summary>")[2].partition("</pre>")[0]
    assert "live/licences.html" in (site / "index.html").read_text(encoding="utf-8")


def test_a_backup_of_an_installed_course_comes_into_the_browser(shared, tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    copy_missing(COURSE, work)
    (work / "knight_move.py").write_text(KNIGHT.solution, encoding="utf-8")
    (work / SECOND).write_bytes((work / SECOND).read_bytes().replace(b"jumps = ...", b"jumps = 2"))
    record.note_pass(work, KNIGHT, KNIGHT.solution)
    (tmp_path / "mine.zip").write_bytes(pack(work)[0])
    buttons = shared.add("backup()")
    with shared.page.expect_file_chooser() as chooser:
        buttons.get_by_role("button", name="Bring a backup back").click()
    chooser.value.set_files(tmp_path / "mine.zip")
    expect(buttons.get_by_role("status")).to_contain_text("knight_move.py")
    expect(buttons.get_by_role("status")).to_contain_text("as 02_knight_moves_restored.ipynb")
    expect(shared.add('check("knight-move")')).to_contain_text("Correct")
    assert "if" in shared.python('my_answer("knight-move"); print(open("knight_move.py").read())')


@pytest.mark.parametrize(
    "endless",
    [
        "while True:\n    kept += 1",
        "while True:\n    print(kept)",
        "while True:\n    try:\n        int('four')\n    except ValueError:\n        pass",
        "import time\ntime.sleep(1000)",
        "while True:\n    input('Well? ')",
        "import itertools\nfor kept in itertools.count(1): [n for n in range(9)]",
    ],
)
def test_an_endless_cell_is_stopped_and_the_variables_are_kept(shared, endless):
    output = shared.add(f"kept = 1\nprint('Begun')\n{endless}")
    expect(output).to_contain_text("Begun")
    stop(shared)
    expect(output).to_contain_text("KeyboardInterrupt")
    assert shared.python("print(kept > 0, sum(n for n in range(10**6)))") == "True 499999500000\n"


def test_a_second_click_stops_one_long_operation(shared):
    output = shared.add("import re\nprint('Begun')\nre.match('(a*)*b', 'a' * 99)")
    expect(output).to_contain_text("Begun")
    for _ in range(PATIENCE):
        if "KeyboardInterrupt" not in output.inner_text():
            stop(shared)
            shared.page.wait_for_timeout(1000)
    expect(output).to_contain_text("KeyboardInterrupt")
    assert shared.python("print(sum(n for n in range(10**6)))") == "499999500000\n"


def test_a_cell_that_waited_behind_an_error_does_not_seem_to_run_for_ever(shared):
    expect(shared.add("1 / 0")).to_contain_text("ZeroDivisionError")
    expect(shared.add("6 * 7")).to_contain_text("42")
    shared.select(-2)
    shared.command("notebook:run-all-below")
    expect(shared.cell(-1)).to_contain_text("[ ]")


def test_a_loop_that_prints_sends_few_messages_and_all_stays_in_order(shared):
    code = """import sys
for n in range(1000):
    print("row", n)
print("warning", file=sys.stderr)
display(1)
print("last", end="")"""
    shown = shared.pieces_shown_by(code)
    assert "".join(shown) == "".join(f"row {n}\n" for n in range(1000)) + "warning\n1last"
    assert len(shown) < 1000


def test_a_program_is_saved_asks_for_input_and_can_be_deleted_and_saved_again(shared):
    program = "%%program hello.py\nprint('Hello,', input('Name? '))"
    expect(shared.add(program)).to_contain_text("Saved hello.py")
    output = shared.add("%run hello.py")
    output.locator("input").fill("Zoë")
    output.locator("input").press("Enter")
    expect(output).to_contain_text("Hello, Zoë")
    shared.wait_for("jupyterapp.serviceManager.contents.delete('hello.py')")
    expect(shared.add(program)).to_contain_text("Saved hello.py")
    expect(shared.add("%%program later.py\nWORD = 'found'")).to_contain_text("Saved")
    assert shared.python("import later; print(later.WORD)") == "found\n"


def test_the_way_back_adds_a_cell_and_a_fresh_lesson_opens(shared):
    before = len(shared.sources())
    expect(shared.add('starter("is-home")')).to_contain_text("The starter")
    shared.page.wait_for_function(f"{PANEL}.model.cells.length === {before + 2}")
    shared.add("fresh_lesson()").get_by_role("link", name="02_knight_moves_fresh.ipynb").click()
    shared.page.wait_for_function(
        f"{PANEL}.context?.path.includes('fresh') && {PANEL}.context.isReady"
    )
    assert shared.sources()[0].startswith("# 2 · ")
    shared.go_to(SECOND)


def test_the_stepper_and_the_tiles_work(shared):
    stepper = shared.add("%%steps\nrow = 1\nrow = row + 41")
    stepper.get_by_role("slider").press("End")
    expect(stepper).to_contain_text("42")
    place = shared.find('check("zone-order")')
    shared.run(place)
    before = shared.sources()[place]
    shared.cell(place).get_by_role("button", name="Move down").first.click()
    assert shared.sources()[place] != before


@pytest.mark.parametrize(
    "call", ["draw_systems()", "draw_board('Nd4', arrows=['d4 e6'], rings='a1')"]
)
def test_a_picture_looks_as_it_does_when_matplotlib_paints_it(shared, call):
    code = (
        f"from chesslessons import *\nimport base64\nprint(base64.b64encode({call}.png()).decode())"
    )
    ours = eval(call, {"draw_board": draw_board, "draw_systems": draw_systems}).png()
    both = (
        Image.open(BytesIO(png)).convert("RGB") for png in (b64decode(shared.python(code)), ours)
    )
    assert max(ImageStat.Stat(ImageChops.difference(*both)).mean) < 5


def test_the_slide_show_runs_its_cells(shared):
    shared.select(0)
    shared.command("chesslessons:present")
    shared.page.keyboard.press("PageDown")
    show = shared.page.locator(".chesslessons-show")
    expect(show.locator("img:visible, [role=grid]:visible").first).to_be_visible()
    show.get_by_role("button", name="Leave").click()


def test_a_restart_forgets_the_variables_and_says_that_python_is_starting(shared):
    shared.python("known = 1")
    shared.page.evaluate(f"void {PANEL}.sessionContext.restartKernel()")
    notice = shared.page.locator(".jp-NotebookPanel:visible").get_by_text("Python is starting")
    expect(notice).to_be_visible()
    notice.wait_for(state="hidden")
    assert shared.python("print('known' in dir(), callable(check))") == "False True\n"


SLOW_DISK = """() => {
    const { contents } = jupyterapp.serviceManager, save = contents.save.bind(contents);
    const pause = () => new Promise(done => setTimeout(done, 1500));
    contents.save = (...request) => save(...request).finally(pause);
}"""


def test_a_save_that_begins_during_another_asks_no_question(shared):
    shared.page.evaluate(SLOW_DISK)
    shared.page.wait_for_timeout(1000)  # JupyterLab overlooks half a second.
    shared.page.evaluate(f"void {PANEL}.context.save()")
    shared.page.wait_for_timeout(700)
    shared.set_text(-1, "later = True")
    shared.page.evaluate(f"void {PANEL}.context.save()")
    question = "document.querySelector('.jp-Dialog')"
    shared.page.wait_for_function(f"{question} || !{PANEL}.model.dirty")
    assert not shared.page.evaluate(question)
    expect(shared.page.get_by_text("another tab")).to_have_count(0)
    shared.open(SECOND)
    assert shared.sources()[-1] == "later = True"


READ = "path => jupyterapp.serviceManager.contents.get(path, { content: true })"
AS_ANOTHER_TAB = """async ([path, source]) => {
    const { contents } = jupyterapp.serviceManager;
    const file = await contents.get(path, { content: true });
    file.content.cells.push({ id: source, cell_type: "markdown", metadata: {}, source });
    await contents.save(path, file);
}"""


def test_what_another_tab_has_saved_is_shown_or_else_kept(shared):
    shared.save()
    shared.page.evaluate(AS_ANOTHER_TAB, [SECOND, "first"])
    shared.page.evaluate("window.dispatchEvent(new Event('focus'))")
    shared.page.wait_for_function(f"{PANEL}.model.sharedModel.cells.at(-1).source === 'first'")
    shared.save()
    shared.page.evaluate(AS_ANOTHER_TAB, [SECOND, "second"])
    shared.set_text(-1, "mine")
    notice = shared.page.get_by_text("also changed in another tab")
    copy = notice.inner_text().partition("kept as ")[2]
    shared.page.wait_for_function(f"!{PANEL}.model.dirty")
    for name, last in (SECOND, "mine"), (copy, "second"):
        assert shared.page.evaluate(READ, name)["content"]["cells"][-1]["source"] == last


def test_without_matplotlib_its_cells_say_so_and_stop_no_others(shared):
    shared.open("04b_drawing_the_systems.ipynb")
    shared.run_all()
    cells = shared.page.evaluate(f"{PANEL}.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    assert all(cell["execution_count"] for cell in code)
    assert not [out for cell in code for out in cell["outputs"] if out["output_type"] == "error"]
    expect(shared.output(shared.find('check("draw-path")'))).to_contain_text("does not have")


def test_a_new_edition_replaces_no_work_and_an_upgrade_brings_it_along(browser, site, tmp_path):
    copy = Path(shutil.copytree(site / "live", tmp_path / "host" / "course" / "live"))
    with hosted(copy.parent) as url, visit(browser, url, tmp_path / "profile") as visitor:
        visitor.open(FIRST)
        expect(answer(visitor, "board-squares", "squares = 4 * 16")).to_contain_text("Correct")
        visitor.page.wait_for_function(f"!{PANEL}.model.dirty")
        lesson = json.loads((copy / "files" / FIRST).read_bytes())
        lesson["cells"].append(nbformat.v4.new_markdown_cell("This is new."))
        (copy / "files" / FIRST).write_text(json.dumps(lesson), encoding="utf-8")
        visitor.page.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")

        visitor.open(FIRST)
        assert "This is new." not in visitor.sources()
        visitor.add("progress()").get_by_role("button", name="Get the new edition").click()
        texts = f"{PANEL}.content.widgets.map(cell => cell.model.sharedModel.source)"
        visitor.page.wait_for_function(f"{texts}.includes('This is new.')")
        assert "4 * 16" in visitor.sources()[visitor.find('check("board-squares")')]


def test_a_board_is_played_by_touch_on_a_tablet(browser, url, tmp_path):
    tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
    with visit(browser, url, tmp_path, **tablet) as visitor:
        visitor.open(FIRST)
        visitor.cell(1).locator(".cm-content").tap()
        visitor.page.locator("[data-command='notebook:run-cell-and-select-next']:visible").tap()
        visitor.output(1).get_by_role("gridcell", name="e6").tap()
        knight = visitor.output(1).get_by_role("gridcell", name="e6, white knight")
        expect(knight).to_be_in_viewport()


FORGET = "from lessontutor.notebook import history\nhistory._runs.clear()\n%reset -f"


@pytest.fixture(scope="module")
def solver(browser, url, tmp_path_factory):
    with visit(browser, url, tmp_path_factory.mktemp("solver")) as visitor:
        visitor.open(FIRST)
        yield visitor


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.number)
def test_a_lesson_runs_with_its_solutions_and_they_pass(solver, lesson):
    cells = nbformat.read(COURSE.originals / lesson.notebook, 4).cells
    cells = [cell for cell in cells if cell.cell_type == "code"]
    exercises = {f"answer-{exercise.id}": exercise for exercise in lesson.exercises}
    for cell in (cell for cell in cells if cell.id in exercises):
        cell.source = exercises[cell.id].cell(exercises[cell.id].solution)
    solver.python(FORGET)
    for cell, result in zip(cells, solver.run_unseen(cells), strict=True):
        assert not result["error"] and "fault is ours" not in result["words"], cell.source
        exercise = exercises.get(cell.id)
        if isinstance(exercise, PlotExercise):
            assert "does not have" in result["words"]
        elif exercise and exercise.kind is not Kind.GAME:
            assert result["passed"], result["words"]
