"""What goes wrong only on Binder's versions. `.ci/binder` runs this file on those."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.test_boards import board, notes, square, start

# The cell goes on until the test has clicked, and then for as long as a click takes to arrive.
DRAWING = """\
import os, time
import matplotlib.pyplot as plt

plt.plot([1, 2, 3])
print("drawing")
while not os.path.exists("clicked"):
    time.sleep(0.05)
time.sleep(2)
"""


def test_a_figure_is_there_although_a_board_was_played_while_it_was_drawn(lab):
    start(lab, "play_tour('a1')", "")
    lab.set_text(2, DRAWING)
    lab.select(2)
    lab.page.evaluate("() => { window.drawn = jupyterapp.commands.execute('notebook:run-cell') }")
    expect(lab.output(2)).to_contain_text("drawing")
    square(board(lab, 1), "b3").click()
    (lab.folder / "clicked").touch()
    lab.wait_for("window.drawn")
    expect(notes(board(lab, 1))).to_contain_text("Square 2 of 64")
    lab.page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status === 'idle'")
    expect(lab.output(2).locator("img")).to_be_visible()


def test_jupyter_starts_with_no_warning_about_its_dependencies():
    subprocess.run([sys.executable, "-W", "error", "-c", "import requests"], check=True)
