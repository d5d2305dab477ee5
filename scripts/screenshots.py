"""Take the README's pictures in real JupyterLab: python -m scripts.screenshots"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator

from chesslessons.tours import basic_tour
from tests.browser.lab import Lab, open_lab

IMAGES = Path(__file__).parents[1] / "docs" / "images"

WRONG_PROGRAM = """\
%%program knight_move.py
a, b = input(), input()
across, up = ord(b[0]) - ord(a[0]), abs(int(b[1]) - int(a[1]))
word = "can" if across * up == 2 else "cannot"
print(f"a knight {word} jump from {a} to {b}")

check("knight-move")"""


def shoot(lab: Lab, top: Locator, bottom: Locator, name: str) -> None:
    top.evaluate("element => element.scrollIntoView()")
    lab.page.mouse.move(0, 0)
    lab.page.wait_for_timeout(1000)
    first, last = top.bounding_box(), bottom.bounding_box()
    area = {**first, "height": last["y"] + last["height"] - first["y"]}
    lab.page.screenshot(path=IMAGES / name, clip=area)


def coach(lab: Lab) -> None:
    lab.open("05_basic_tour.ipynb")
    index = lab.find('play_tour(help="advice")')
    lab.run(1)
    lab.run(index)
    for square in basic_tour("d4")[:21]:
        lab.output(index).locator(f'[data-square="{square}"]').click()
    shoot(lab, lab.cell(index - 1), lab.cell(index), "coach.png")


def check(lab: Lab) -> None:
    lab.open("02b_is_it_a_jump.ipynb")
    index = lab.find("%%program knight_move.py")
    lab.set_text(index, WRONG_PROGRAM)
    for number in (1, index):
        lab.run(number)
    shoot(lab, lab.cell(index), lab.cell(index), "check.png")


if __name__ == "__main__":
    with TemporaryDirectory() as home, open_lab(Path(home)) as lab:
        lab.resize(1270, 1200)
        coach(lab)
        check(lab)
