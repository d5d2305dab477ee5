"""The slide show in a plain `jupyter lab`. `.ci/binder` runs this file on JupyterLab 4.4 too."""

import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from chesslessons.tours import basic_tour
from tests.browser.lab import PANEL, START, Lab, start_server
from tests.browser.show import Show

KNIGHT_MOVES = "02b_is_it_a_jump.ipynb"
WRONG = {
    "is-jump": "def is_jump(start, end):\n    return rows_apart(start, end) == 2\n\n",
    "knight-move": """%%program knight_move.py
start = input("First square: ")
end = input("Second square: ")
columns = abs(ord(start[0]) - ord(end[0]))
rows = abs(int(start[1]) - int(end[1]))
if columns + rows == 3:
    print(f"a knight can jump from {start} to {end}")
else:
    print(f"a knight cannot jump from {start} to {end}")
""",
}


@pytest.fixture(scope="module")
def tab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("plain")
    subprocess.run([*START, "--no-launch"], cwd=home, check=True)
    with start_server(home, (sys.executable, "-m", "jupyterlab", "my-lessons")) as server:
        lab = Lab(server, browser)
        yield lab
        lab.close()


def text(source, kind="slide"):
    return new_markdown_cell(source, metadata={"slideshow": {"slide_type": kind}})


def code(source, kind="-"):
    return new_code_cell(source, metadata={"slideshow": {"slide_type": kind}})


def present(lab, *cells, at=None):
    lab.write("talk.ipynb", cells)
    lab.open("talk.ipynb")
    return Show(lab).start(at)


def test_a_prediction_is_revealed_press_by_press_and_hidden_again_at_each_showing(lab):
    def predict(forward):
        show.start(at="someone types 8")
        show.press(forward)
        show.hides("88")
        show.press(forward)
        show.shows("Together they have 88")
        show.hides("twice")
        show.press(forward)
        show.shows("twice")

    lab.open(KNIGHT_MOVES)
    show = Show(lab)
    predict("PageDown")
    show.press("Space")
    show.shows("rows to go")
    show.press("PageUp")
    show.shows("twice")
    show.press("ArrowLeft Shift+Space")
    show.hides("88")
    show.press("ArrowDown Escape")
    index = lab.page.evaluate(f"{PANEL}.content.activeCellIndex")
    assert index == lab.find('run_program("both_players.py"')
    expect(lab.page.locator(".jp-Notebook .jp-Cell.jp-mod-active")).to_be_in_viewport()
    placeholder = lab.page.locator(".jp-Cell.jp-mod-active .jp-Placeholder-content")
    assert "Predict first" in placeholder.evaluate("e => getComputedStyle(e, '::before').content")
    lab.save()
    assert lab.read().cells[index].metadata.jupyter.outputs_hidden
    predict("ArrowRight")
    show.press("Escape")
    lab.run(index)  # In the notebook itself this uncovers the answer for good.
    lab.save()
    lab.reopen()
    predict("Space")


def test_a_failed_check_fits_with_its_board_and_moves_nothing_on_the_slide(lab):
    lab.open(KNIGHT_MOVES)
    show = Show(lab)
    for name, answer in WRONG.items():
        show.start(at=f'check("{name}")')
        number = show.number()
        show.press()
        show.shows("Not attempted")
        show.type_over(f'{answer}\ncheck("{name}")')
        places = show.places()
        show.press()
        show.shows("Not yet")
        expect(show.slide.locator("img")).to_be_in_viewport(ratio=0.99)
        assert show.misfits() == []
        assert show.places() == places
        show.slide.get_by_text("Hint 1").click()
        expect(show.slide.get_by_text("Hint 2")).to_be_in_viewport()
        assert show.places() == places
        show.press()
        assert show.number() == number + 1
        show.press("Escape")


def test_a_slide_that_had_to_shrink_keeps_that_size(lab):
    fold = "<details><summary>More</summary><div style='height: 560px'>Tall</div></details>"
    show = present(lab, code(f"from IPython.display import HTML\nHTML({fold!r})", "slide"))
    show.press()
    large = show.places()
    show.slide.locator("summary").click()
    small = show.places()
    show.slide.locator("summary").click()
    show.press("PageUp PageDown")
    assert large != small == show.places()


def test_every_square_takes_a_click_and_the_clicker_works_after_it(lab):
    show = present(
        lab,
        code("from chesslessons import *", "skip"),
        code("play_tour(help='jumps')", "slide"),
        code("explore_games('1. e4 e5 2. Nf3 Nc6 *')", "slide"),
    )
    show.press()
    for number, square in enumerate(basic_tour("a1"), 1):
        box = show.slide.locator(f"[data-square={square}]").bounding_box()
        lab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        show.shows(f"Square {number} of 64: {square}")
    show.shows("A whole tour")
    show.press("ArrowRight PageUp PageUp PageDown")
    show.shows("A whole tour")
    show.press("PageDown PageDown")
    last_move = show.slide.locator("[data-mark^='piece c6']")
    show.slide.get_by_role("button", name="Back").click(click_count=4)
    expect(last_move).to_have_count(0)
    show.slide.get_by_role("button", name="Play").click()
    expect(last_move).to_be_attached()
    show.slide.locator("[data-square=a1]").click()
    show.press("Escape")
    expect(show.root).to_have_count(0)
    show.press("F5 Home PageDown")
    show.shows("A whole tour")
    show.press("Escape")
    show.start().press()
    show.shows("Click a square to start")


def test_the_clicker_works_after_each_control_and_the_notes_follow(lab):
    cells = [text("# One"), text("Say **this** <script>", "notes"), text("Private", "skip")]
    show = present(lab, *cells, text("# Two"), text("Say that", "notes"), text("# Three"))
    sources = lab.sources()
    show.hides("Say")
    with lab.page.expect_popup() as opened:
        show.click("Notes")
    notes = opened.value.locator("body")
    expect(notes).to_contain_text("Say this")
    expect(notes).not_to_contain_text("Private")
    opened.value.keyboard.press("PageDown")
    show.shows("Two")
    expect(notes).to_contain_text("Say that")
    expect(notes).not_to_contain_text("Say this")
    lab.page.bring_to_front()
    for label, key in (("Next", "ArrowLeft"), ("Back", "Space")):
        show.click(label)
        show.hides("Two")
        show.press(key)
        show.shows("Two")
    show.chooser.select_option(index=2)
    show.press("ArrowUp")
    show.shows("Two")
    lit = lab.page.screenshot()
    for key in "b.":
        show.press(key)
        assert lab.page.screenshot() != lit
        show.press()
        assert lab.page.screenshot() == lit
    show.press("x d d a F5")
    lab.page.wait_for_function("document.fullscreenElement")
    show.press("Escape")
    expect(notes).to_contain_text("The show has stopped")
    lab.page.wait_for_function("!document.fullscreenElement")
    show.press("Shift+F5")
    show.shows("Two")
    lab.page.wait_for_function("document.fullscreenElement")
    lab.page.evaluate("document.exitFullscreen()")  # All that a real Escape does in full screen.
    expect(show.root).to_have_count(0)
    show.start().click("Leave")
    expect(show.root).to_have_count(0)
    assert lab.sources() == sources


def test_a_link_to_a_lesson_shows_that_lesson_and_keeps_the_place(lab):
    show = present(lab, text("# One"), text(f"# Two\nSee [the jumps]({KNIGHT_MOVES})."))
    show.press()
    show.slide.get_by_role("link", name="the jumps").click()
    expect(show.root).to_have_count(0)
    lab.page.wait_for_function(f"{PANEL}.context.path === '{KNIGHT_MOVES}'")
    lab.page.get_by_role("tab", name="talk.ipynb").click()
    lab.page.wait_for_function(f"{PANEL}.context.path === 'talk.ipynb'")
    show.press("F5")
    show.shows("Two")


def test_the_cells_above_are_run_whatever_has_become_of_python(lab):
    above = [code("input()", "skip"), code("1 / 0", "slide"), code("base = 1000", "notes")]
    show = present(lab, *above, *(code(f"base + {n}", "slide") for n in (1, 2, 3)), at="base + 1")
    show.press()
    show.shows("1001")
    lab.restart_kernel()
    show.press("PageDown PageDown")
    show.shows("1002")
    lab.server.stop_kernels()
    lab.page.wait_for_function(f"!{PANEL}.sessionContext.session?.kernel")
    show.press("PageDown PageDown")
    show.shows("1003")


def test_an_unmarked_notebook_with_questions_and_an_endless_loop(lab):
    ask = "print('Hello', input('Name? ').upper())"
    show = present(lab, new_markdown_cell("# Mine"), ask, ask, "print(6 * 7)\nwhile True: 0", "")
    box = show.slide.locator(".jp-Stdin-input")
    show.press()
    expect(box).to_be_focused()
    lab.page.keyboard.type("b. b")
    show.press()
    show.shows("Hello B. B")
    show.press("PageDown PageDown")
    expect(box).to_be_focused()
    show.press()
    assert show.number() == 3
    lab.page.keyboard.press("PageDown")
    show.shows("42")
    show.click("Stop")
    show.shows("KeyboardInterrupt")
    show.type_over("7 * 8")
    show.press("Shift+Enter")
    show.shows("56")
    show.slide.locator(".jp-CodeCell .cm-content").click()
    show.press("Control+z")
    show.shows("while True")
