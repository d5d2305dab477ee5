"""The clickable board in real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from chesslessons.tours import basic_tour, challenge_tour
from chesslessons.widgets.drill import DRILLS
from tests.browser.show import Show

SET_UP = "from chesslessons import *\nfrom chesslessons.tours import *"
ACTIVITIES = [
    "play_knight('d4', 'pe6 Pf5')",
    "play_tour('a1', 'h1')",
    "play_tour(help='none')",
    "replay(basic_tour('d4'))",
    "replay(search_tour(3, 30))",
    *(f"drill({name!r}, timed=True)" for name in DRILLS),
]
CLICK_AT_ONCE = """(output, squares) => squares.forEach(square =>
    output.querySelector(`[data-square=${square}]`)
        .dispatchEvent(new MouseEvent("click", { bubbles: true })))"""


def start(lab, *cells):
    lab.write("boards.ipynb", [SET_UP, *cells])
    lab.open("boards.ipynb")
    lab.run_all()
    return board(lab, 1)


def board(lab, index):
    output = lab.output(index)
    expect(output.get_by_role("grid")).to_be_visible()
    return output


def square(output, name):
    return output.locator(f"[data-square={name}]")


def notes(output):
    return output.locator(".chesslessons-notes")


def button(output, name):
    return output.get_by_role("button", name=name)


def press(lab, keys):
    for key in keys.split():
        lab.page.keyboard.press(key)


def test_a_whole_tour_by_clicking_the_advice_then_replay_and_save(lab):
    output = start(lab, "game = play_tour()\ngame", "print(*game.path)")
    square(output, "d4").click()
    for number in range(1, 64):
        expect(notes(output)).to_contain_text(f"Square {number} of 64")
        output.locator("[role=gridcell][aria-label$=advised]").click()
    expect(notes(output)).to_contain_text("all by the method")

    button(output, "Save as a picture").click()
    expect(notes(output)).to_contain_text("Saved as tour-d4-b5.png")
    assert (lab.folder / "tour-d4-b5.png").read_bytes().startswith(b"\x89PNG")

    button(output, "Play").click()
    expect(notes(output)).to_contain_text(re.compile(r"Square [3-9] of 64"))
    button(output, "Pause").click()
    expect(button(output, "Play")).to_be_visible()
    output.get_by_role("slider").focus()
    press(lab, "Home ArrowRight")
    expect(notes(output)).to_contain_text("Square 2 of 64")
    expect(output.get_by_role("slider", name="Square")).to_be_focused()
    expect(output.locator("[data-mark^=jump]")).to_have_count(1)

    lab.run(2)
    expect(lab.output(2)).to_have_text(" ".join(basic_tour("d4")))
    assert lab.errors == []


def test_fast_clicks_lose_no_move_and_leave_another_board_alone(lab):
    first = start(lab, "play_tour('a1', 'h1')", "play_tour('a1', 'h1')")
    first.evaluate(CLICK_AT_ONCE, challenge_tour("a1", "h1")[1:])
    expect(notes(first)).to_contain_text("A whole tour, from a1 to h1")
    button(first, "Undo").evaluate("undo => { for (let i = 0; i < 10; i++) undo.click() }")
    expect(notes(first)).to_contain_text("Square 54 of 64")
    second = board(lab, 2)
    expect(notes(second)).to_contain_text("Square 1 of 64")
    expect(second.locator("[data-mark^=jump]")).to_have_count(0)


@pytest.mark.parametrize("slides", [False, True])
def test_the_keyboard_plays_and_jupyter_does_not_take_its_keys(lab, slides):
    def slide(source):
        return nbformat.v4.new_code_cell(source, metadata={"slideshow": {"slide_type": "slide"}})

    output = start(lab, slide("play_tour('a1')"), slide("1 + 1"))
    sources = lab.sources()
    if slides:
        show = Show(lab).start(at="play_tour")
        show.press()
        output = show.slide
        output.get_by_role("grid").wait_for()
        press(lab, "Tab")
    square(output, "a1").focus()
    press(lab, "ArrowRight ArrowRight ArrowUp Enter x m d d 4 Space")
    press(lab, "ArrowLeft ArrowLeft ArrowDown Enter")
    expect(output.locator(".voice")).to_contain_text("Square 4 of 64: b3. Jump to a5")
    expect(square(output, "b3")).to_have_attribute(
        "aria-label", "b3, white knight, number 4, right-hand diamond"
    )
    expect(output.locator(".cursor")).to_be_visible()
    press(lab, "Tab Space Enter")
    expect(notes(output)).to_contain_text("Square 2 of 64: c2")
    expect(output.get_by_role("grid")).to_be_in_viewport(ratio=0.999)
    assert lab.sources() == sources


def test_one_click_goes_back_to_before_the_losing_jump(lab):
    output = start(lab, "play_tour('d4', help='jumps')")
    output.evaluate(CLICK_AT_ONCE, ["b3", "c5", "e6"])
    expect(notes(output)).to_have_text("Square 4 of 64: e6.")
    output.get_by_label("Help").select_option(label="Colours")
    expect(notes(output)).to_contain_text("The jump to c5 (number 3) lost it")
    button(output, "Go back to b3").click()
    expect(notes(output)).to_contain_text("Square 2 of 64: b3.Last time: The jump to c5")
    expect(output.locator("[data-mark='crosses c5']")).to_be_visible()
    expect(output.locator("[role=gridcell]:focus")).to_have_count(1)

    output.get_by_label("Help").select_option(label="None, with a timer")
    expect(output.get_by_role("timer")).not_to_have_text(output.get_by_role("timer").text_content())


def test_touch_moves_the_knight(lab):
    output = start(lab, "play_knight('d4', 'pe6')")
    screen = lab.page.context.new_cdp_session(lab.page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    box = square(output, "e6").bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(notes(output)).to_contain_text("It captured the black pawn")
    screen.detach()


def test_the_card_stays_open_beside_a_tour_that_undo_brings_back(lab):
    output = start(lab, "play_tour('a1', 'h1', help='none')")
    output.get_by_text("The card: rules 1 to 8").focus()
    press(lab, "Enter")
    output.evaluate(CLICK_AT_ONCE, ["c2", "d4"])
    expect(notes(output)).to_contain_text("Square 3 of 64")
    button(output, "Restart").dblclick()
    expect(notes(output)).to_contain_text("Square 1 of 64")
    button(output, "Undo").click()
    expect(notes(output)).to_contain_text("Square 3 of 64")
    expect(output.get_by_text("Finish a shape before you leave it")).to_be_visible()


def test_the_naming_drills_from_blacks_side_give_nothing_away(lab):
    def name_at(label):
        across, up = map(int, re.findall(r"\d", label))
        return "hgfedcba"[across - 1] + str(9 - up)

    find = start(lab, "drill('find-square')", "drill('name-square', side='black')")
    find.get_by_label("Side").select_option(label="Black")
    expect(find.locator("svg[role=group]")).to_have_text(re.compile(r"^Black's side: find \w\d$"))
    column, row = find.locator("svg[role=group]").text_content()[-2:]
    expect(find.locator(".heading")).to_contain_text(f"{column}{row}")  # It is painted apart.
    across, up = "hgfedcba".index(column) + 1, 9 - int(row)
    box = find.get_by_role("grid").bounding_box()
    x, y = (across - 0.5) / 8 * box["width"], (8.5 - up) / 8 * box["height"]
    lab.page.mouse.click(box["x"] + x, box["y"] + y)
    expect(notes(find)).to_contain_text("Question 2 of 10")

    naming = board(lab, 2)
    marked = naming.locator("[role=gridcell][aria-label*=marked]")
    name = name_at(marked.get_attribute("aria-label"))
    for key in name:
        naming.get_by_role("button", name=key, exact=True).click()
    expect(notes(naming)).to_contain_text("Question 2 of 10")
    name = name_at(marked.get_attribute("aria-label"))
    lab.page.keyboard.type(name)
    expect(notes(naming)).to_contain_text("Question 3 of 10")


def test_every_activity_fits_a_slide_and_a_narrow_window_in_both_themes(lab):
    start(lab, *ACTIVITIES)
    board(lab, 2).evaluate(CLICK_AT_ONCE, ["b3", "d4", "c2", "e3", "g4", "f2", "e4", "g3", "a1"])
    board(lab, 3).evaluate(CLICK_AT_ONCE, list(basic_tour("d4")))
    expect(notes(board(lab, 3))).to_contain_text("Well done")
    for index in range(1, len(ACTIVITIES) + 1):
        assert board(lab, index).bounding_box()["height"] <= 430

    for theme, ink in (("light", r"rgba?\(0, 0, 0"), ("dark", r"rgba?\(255, 255, 255")):
        lab.theme(theme)
        expect(notes(board(lab, 1)).locator("p").first).to_have_css("color", re.compile(ink))

    lab.command("application:toggle-left-area")
    lab.resize(380, 800)
    for index in range(1, len(ACTIVITIES) + 1):
        output = board(lab, index)
        edge = output.bounding_box()
        parts = output.locator("svg[role=group], button, select, .chesslessons-notes p")
        rights = parts.evaluate_all("all => all.map(part => part.getBoundingClientRect().right)")
        assert output.get_by_role("grid").bounding_box()["height"] > 200
        assert max(rights) <= min(edge["x"] + edge["width"] + 1, 380)
        assert (
            notes(output).bounding_box()["y"] > output.get_by_role("grid").bounding_box()["y"] + 50
        )


def expect_picture(lab):
    output = lab.output(1)
    expect(output.locator("img")).to_be_visible()
    line = "A board where you move a knight. This is only a picture. Run this cell to use it."
    expect(output).to_have_text(line, use_inner_text=True)


def expect_live(lab):
    output = board(lab, 1)
    expect(output.locator("img")).to_be_hidden()
    expect(output.get_by_text("only a picture")).to_be_hidden()
    return output


def test_a_saved_notebook_reopens_with_a_picture_or_a_live_board(lab):
    start(lab, "play_knight()")
    square(expect_live(lab), "e6").click()
    lab.save()

    lab.open(lab.name)
    output = expect_live(lab)
    square(output, "g7").click()
    expect(notes(output)).to_contain_text("2 jumps so far")

    lab.reopen()
    expect(lab.output(1).get_by_text("model not found")).to_be_attached()
    expect_picture(lab)

    # Any change made outside JupyterLab makes a notebook untrusted.
    notebook = lab.read()
    notebook.cells[0].source += "\n"
    nbformat.write(notebook, lab.folder / "untrusted.ipynb")
    lab.open("untrusted.ipynb")
    expect_picture(lab)
    expect(lab.output(1).locator("style")).to_have_count(0)
    lab.run_all()
    expect_live(lab)
