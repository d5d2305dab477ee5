"""A bar chart in the course's colours."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from chesslessons.drawing import palette
from chesslessons.drawing.diagram import is_amount
from chesslessons.drawing.picture import Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_bars(
    amounts: Mapping[str, float], title: str = "", *, alt: str = "", ax: "Axes | None" = None
) -> Picture:
    """Draw a bar for each item of a dictionary.

    >>> draw_bars({"king": 3, "queen": 5}, "Moves")
    <picture: Moves. king: 3; queen: 5.>
    """
    if not isinstance(amounts, Mapping) or not amounts:
        raise ValueError("draw_bars needs a dictionary of labels and numbers, like {'king': 3}.")
    for label, amount in amounts.items():
        if not is_amount(amount) or amount < 0:
            raise ValueError(f"The bar for {label!r} needs a number from 0 up, not {amount!r:.40}.")
    labels, lengths = [str(label)[:40] for label in amounts], list(amounts.values())
    figures = [f"{round(length, 3):,}" for length in lengths]
    margin = 30 + 10 * max(map(len, labels))
    width = margin + 380

    def paint(ax: "Axes") -> None:
        # The labels stand inside the axes, so the chart needs no room around them.
        unit = (max(lengths) or 1) / (360 - 11 * max(map(len, figures)))
        ax.barh(range(len(lengths)), lengths, height=0.7, color=palette.BLUE)
        left, right = -margin * unit, (width - margin) * unit

        def write(x: float, y: float, words: str, align: str, weight: str = "normal") -> None:
            font = {"size": 13, "family": "DejaVu Sans", "weight": weight, "color": palette.INK}
            ax.text(x, y, words, font, ha=align, va="center", parse_math=False)

        for row, (label, length, figure) in enumerate(zip(labels, lengths, figures, strict=True)):
            write(-8 * unit, row, label, "right")
            write(length + 6 * unit, row, figure, "left")
        write((left + right) / 2, -1.1, str(title or ""), "center", "bold")
        ax.set(xlim=(left, right), ylim=(len(lengths) - 0.3, -1.8 if title else -0.7))
        ax.set_axis_off()

    if not alt:
        bars = "; ".join(f"{name}: {figure}" for name, figure in zip(labels, figures, strict=True))
        alt = f"{title or 'A bar chart'}. {bars}."
    height = 32 * len(lengths) + (48 if title else 14)
    return Picture(paint, alt, width, height, ground=palette.PAPER).on(ax)
