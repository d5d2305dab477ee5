"""Make the printable sheet, docs/sheet.pdf: python -m scripts.sheet"""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from chesslessons import draw_board
from chesslessons.drawing import palette
from chesslessons.tours.systems import SYSTEMS

A4 = (8.27, 11.69)
GREYS = {
    palette.LIGHT: "white",
    palette.DARK: "#dddddd",
    palette.FRAME: "#555555",
    palette.INK: "black",
    **{palette.SYSTEM_COLOURS[name]: "black" if "left" in name else "white" for name in SYSTEMS},
}
METHOD = """\
1. See which system the knight stands in.
2. Go round its shape. Go the way whose last square has an onward jump.
3. Jump to the same system in another quadrant, until the system is full.
4. Jump to a new system. Diamonds and squares alternate.

To end on a chosen square of the other colour, call the start's system A,
its twin A′, and the other two B and B′. If the end is in
    B′:  A, B, A′, B′
    A′:  A, B, one square of A′, B′, the rest of A′
    A:   one to three squares of A, B, A′, B′, the rest of A"""


def grey_board(ax: Axes, system: str = "") -> None:
    """Draw a board without colour. Lines take the place of the quadrants' colours."""
    draw_board(systems=[system] if system else [], title=system, ax=ax)
    (board,) = ax.collections
    board.set_facecolor([GREYS.get(to_hex(c), to_hex(c)) for c in board.get_facecolor()])
    ax.plot([4, 4, None, 0, 8], [0, 8, None, 4, 4], color="black", linewidth=1, linestyle="--")


def write_sheet(path: Path) -> None:
    systems, blanks = Figure(A4), Figure(A4)
    systems.suptitle("The knight's tour: the four systems", size=18, weight="bold", y=0.96)
    area = {"left": 0.07, "right": 0.93, "top": 0.92, "wspace": 0.06, "hspace": 0.05}
    grid = systems.subplots(2, 2, gridspec_kw={**area, "bottom": 0.27})
    for ax, system in zip(grid.flat, SYSTEMS, strict=True):
        grey_board(ax, system)
    systems.text(0.08, 0.245, METHOD, size=12, va="top", linespacing=1.5)
    blanks.suptitle("Number your squares from 1 to 64", size=18, weight="bold", y=0.96)
    for ax in blanks.subplots(3, 2, gridspec_kw={**area, "bottom": 0.05}).flat:
        grey_board(ax)
    with PdfPages(path, metadata={"CreationDate": None}) as pages:
        pages.savefig(systems)
        pages.savefig(blanks)


if __name__ == "__main__":
    write_sheet(Path(__file__).parents[1] / "docs" / "sheet.pdf")
