"""A bar chart in the course's colours."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from chesslessons.drawing import palette
from chesslessons.drawing.diagram import is_amount
from chesslessons.drawing.outlines import Layer, Polygons, Sheet, Words, box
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
    width, height = margin + 380, 32 * len(lengths) + (48 if title else 14)
    longest = 360 - 11 * max(map(len, figures))

    def layers() -> Iterator[Layer]:
        """They are measured in pixels, from the foot of the bars."""
        for row, (label, length, figure) in enumerate(zip(labels, lengths, figures, strict=True)):
            x, y = longest * length / (max(lengths) or 1), 32 * (len(lengths) - row) - 9
            yield Polygons([box(0, y - 11, x, 22)]), palette.BLUE
            if label.strip():
                yield Words(label, (-8, y), 18, margin - 12, before=1, bold=False), palette.INK
            yield Words(figure, (x + 6, y), 18, before=0, bold=False), palette.INK
        if heading := str(title or "").strip():
            yield Words(heading, (width / 2 - margin, height - 21), 18, width - 16), palette.INK

    def sheets() -> list[Sheet]:
        return [Sheet(layers(), (-margin, width - margin), (0, height))]

    if not alt:
        bars = "; ".join(f"{name}: {figure}" for name, figure in zip(labels, figures, strict=True))
        alt = f"{title or 'A bar chart'}. {bars}."
    return Picture(sheets, alt, width, height, ground=palette.PAPER).on(ax)
