"""Every lesson as a slide deck on a projector of 1280 by 720."""

from itertools import pairwise

import pytest

from tests.browser.lab import PANEL
from tests.notebooks.lessons import NOTEBOOKS, read

WIDTH, HEIGHT = 1280, 720

OVERFLOW = f"""() => {{
    const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")];
    const scrollers = ".cm-scroller, .jp-OutputArea-output";
    const parts = cells.flatMap(cell => [...cell.querySelectorAll(scrollers)]);
    const top = cells[0].getBoundingClientRect().top;
    const bottom = cells.at(-1).getBoundingClientRect().bottom;
    return Math.round(Math.max(
        0, -top, bottom - {HEIGHT}, bottom - top - {HEIGHT},
        ...parts.map(part => part.scrollWidth - part.clientWidth - 2),
    ));
}}"""


def last_cells(notebook):
    """The number of each slide's last cell: there, all of its fragments show."""
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells]
    shown = [index for index, kind in enumerate(kinds) if kind not in ("notes", "skip")]
    return [*(index for index, after in pairwise(shown) if kinds[after] == "slide"), shown[-1]]


def present(lab, name):
    lab.resize(WIDTH, HEIGHT)
    lab.open(name)
    lab.run_all()
    lab.select(0)
    lab.command("deck:start")
    lab.page.locator(".jp-deck-mod-onscreen").first.wait_for()


def go_to(lab, index):
    lab.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
    lab.page.locator(f'.jp-deck-mod-visible[data-windowed-list-index="{index}"]').wait_for()
    lab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 60)))")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_slide_fits(lab, path):
    present(lab, path.name)
    too_large = {}
    for index in last_cells(read(path)):
        go_to(lab, index)
        if pixels := lab.page.evaluate(OVERFLOW):
            too_large[index] = pixels
    lab.command("deck:stop")
    assert too_large == {}


def test_keys_turn_the_slides_and_a_prediction_waits_for_its_run(lab):
    lab.resize(WIDTH, HEIGHT)
    lab.open("01_square_names.ipynb")
    index = lab.find('"4" + "1"')
    lab.select(index - 2)
    lab.command("deck:start")
    go_to(lab, index - 2)
    lab.page.evaluate(f"{PANEL}.content.activeCell.node.focus()")
    for step, key in enumerate(("PageDown", "Space")):
        lab.page.keyboard.press(key)
        lab.page.wait_for_function(f"{PANEL}.content.activeCellIndex == {index - 1 + step}")
    cell = lab.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
    assert not cell.get_by_text("'41'").is_visible()
    lab.page.keyboard.press("Shift+Enter")
    cell.locator(".jp-OutputArea-output").get_by_text("'41'").wait_for()
    lab.command("deck:stop")
