"""Moving given lines with a real mouse and real keys."""

import shutil

from playwright.sync_api import expect

from tests.checking import given
from tests.checking.given import COUNT
from tests.checking.test_ordering import order

START = 'from chesslessons import use_exercises\nuse_exercises("given.py")'


def drag(page, tile, onto):
    start, end = tile.bounding_box(), onto.bounding_box()
    page.mouse.move(start["x"] + 200, start["y"] + start["height"] / 2)
    page.mouse.down()
    page.mouse.move(end["x"] + 230, end["y"] + end["height"] / 2, steps=8)
    page.mouse.up()


def test_lines_are_moved_by_drag_buttons_arrows_and_in_the_cell(lab):
    def holds(numbers, comment=""):
        lines = order(COUNT, numbers) + comment
        expect(tiles.locator("span:nth-child(2)")).to_have_text(lines.split("\n"))
        assert lab.sources()[1] == COUNT.cell(lines)

    shutil.copy(given.__file__, lab.folder)
    lab.write("order.ipynb", [START, COUNT.cell(COUNT.starter), 'count_long(["abc"])'])
    lab.open("order.ipynb")
    lab.run(0)
    cell, keys = lab.cell(1), lab.page.keyboard
    tiles = cell.get_by_role("listitem")
    cell.locator(".cm-line").first.click()
    keys.press("Shift+Enter")
    holds("561423")

    drag(lab.page, tiles.nth(2), tiles.nth(0))
    holds("156423")
    keys.press("Shift+Enter")
    expect(cell).to_contain_text("Line 3 is indented")

    cell.locator(".cm-line", has_text="for word").click()
    keys.press("End")
    keys.type("  # mine")
    holds("156423", "  # mine")
    tiles.nth(1).get_by_role("button", name="Move down").click()
    holds("165423", "  # mine")
    cell.locator(".cm-line", has_text="count = 0").click()
    for _ in range(3):
        keys.press("Alt+ArrowUp")
    holds("126543", "  # mine")

    drag(lab.page, tiles.nth(5), tiles.nth(2))
    tiles.nth(5).click()
    keys.press("ArrowUp")
    keys.press("Shift+Tab")
    keys.press("Tab")
    keys.press("ArrowUp")
    keys.press("Tab")
    keys.press("ArrowDown")
    keys.press("Shift+Enter")
    expect(cell).to_contain_text("Correct.")
    assert "# mine" in lab.sources()[1]
    keys.press("Shift+Enter")
    expect(lab.output(2)).to_contain_text("1")
    assert lab.errors == []
