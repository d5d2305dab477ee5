"""Make the printable sheet, docs/sheet.pdf: python -m scripts.sheet"""

from collections.abc import Iterable
from pathlib import Path
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from chesslessons import draw_board
from chesslessons.board import SQUARES
from chesslessons.drawing import palette
from chesslessons.tours import CARD
from chesslessons.tours.key import ORDERS, TIPS, WORDS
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


def grey_board(ax: Axes, system: str = "", labels: dict[str, str] | None = None) -> None:
    """Draw a board without colour. Lines take the place of the quadrants' colours."""
    draw_board(systems=[system] if system else [], title=system, labels=labels, ax=ax)
    (board,) = ax.collections
    board.set_facecolor([GREYS.get(to_hex(c), to_hex(c)) for c in board.get_facecolor()])
    ax.plot([4, 4, None, 0, 8], [0, 8, None, 4, 4], color="black", linewidth=1, linestyle="--")


def paragraphs(texts: Iterable[object], width: int) -> str:
    lines = (fill(str(t), width, subsequent_indent="     ", break_on_hyphens=False) for t in texts)
    return "\n".join(lines)


def card_page() -> Figure:
    page = Figure(A4)
    page.suptitle("The knight's tour: the card", size=18, weight="bold", y=0.96)
    rules = paragraphs((f"{rule} {TIPS.get(rule.number, '')}" for rule in CARD), 86)
    key = f"\n{paragraphs(WORDS, 98)}\n\n{paragraphs(ORDERS, 98)}"
    above = page.text(0.08, 0.92, rules, size=11, va="top", linespacing=1.3)
    ax = page.add_axes((0.36, 0.02, 0.28, 0.2))
    ax.annotate(key, (0, 0), xycoords=above, size=9.5, va="top", linespacing=1.3)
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
