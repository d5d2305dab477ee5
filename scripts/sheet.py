"""Make the printable sheet, docs/sheet.pdf: python -m scripts.sheet"""

from pathlib import Path
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from chesslessons import draw_board
from chesslessons.board import SQUARES
from chesslessons.drawing import palette
from chesslessons.tours import CARD, CARD_KEY
from chesslessons.tours.systems import SYSTEMS, place_in_shape

A4 = (8.27, 11.69)
GREYS = {
    palette.LIGHT: "white",
    palette.DARK: "#dddddd",
    palette.FRAME: "#555555",
    palette.INK: "black",
    **{palette.SYSTEM_COLOURS[name]: "black" if "left" in name else "white" for name in SYSTEMS},
}
SHAPES = """\
The dashed lines cut the board into four quadrants.
The four marks of one board in one quadrant are a shape: a knight can go round it.
The same shape in all four quadrants is a system."""
ORDERS = """\
Call the start's system A, its twin A′, and the other two B and B′. If the goal is in
    B′:  A, B, A′, B′   (rules 1 to 5)
    A′:  A, B, the bridge, B′, the rest of A′   (rules 1 to 8)
    A:   the opening, B, A′, B′, the rest of A   (all but rule 6)"""


def grey_board(ax: Axes, system: str = "", labels: dict[str, str] | None = None) -> None:
    """Draw a board without colour. Lines take the place of the quadrants' colours."""
    draw_board(systems=[system] if system else [], title=system, labels=labels, ax=ax)
    (board,) = ax.collections
    board.set_facecolor([GREYS.get(to_hex(c), to_hex(c)) for c in board.get_facecolor()])
    ax.plot([4, 4, None, 0, 8], [0, 8, None, 4, 4], color="black", linewidth=1, linestyle="--")


def card_page() -> Figure:
    page = Figure(A4)
    page.suptitle("The knight's tour: the card", size=18, weight="bold", y=0.96)
    rules = "\n".join(fill(str(rule), 86, subsequent_indent="     ") for rule in CARD)
    key = "\n".join(fill(line, 98, subsequent_indent="    ") for line in CARD_KEY)
    above = page.text(0.08, 0.92, rules, size=11, va="top", linespacing=1.4)
    ax = page.add_axes((0.36, 0.02, 0.28, 0.2))
    ax.annotate(f"\n{key}\n\n{ORDERS}", (0, 0), xycoords=above, size=9.5, va="top", linespacing=1.4)
    grey_board(ax, labels={s: p[0].upper() for s in SQUARES if (p := place_in_shape(s)) != "side"})
    page.text(0.66, 0.12, "M: middle squares\nO: outer squares", size=9.5, linespacing=1.4)
    return page


def write_sheet(path: Path) -> None:
    systems, blanks = Figure(A4), Figure(A4)
    systems.suptitle("The knight's tour: the four systems", size=18, weight="bold", y=0.96)
    area = {"left": 0.07, "right": 0.93, "top": 0.92, "wspace": 0.06, "hspace": 0.05}
    grid = systems.subplots(2, 2, gridspec_kw={**area, "bottom": 0.27})
    for ax, system in zip(grid.flat, SYSTEMS, strict=True):
        grey_board(ax, system)
    systems.text(0.08, 0.23, SHAPES, size=12, va="top", linespacing=1.5)
    blanks.suptitle("Number your squares from 1 to 64", size=18, weight="bold", y=0.96)
    for ax in blanks.subplots(3, 2, gridspec_kw={**area, "bottom": 0.05}).flat:
        grey_board(ax)
    with PdfPages(path, metadata={"CreationDate": None}) as pages:
        pages.savefig(systems)
        pages.savefig(card_page())
        pages.savefig(blanks)


if __name__ == "__main__":
    write_sheet(Path(__file__).parents[1] / "docs" / "sheet.pdf")
