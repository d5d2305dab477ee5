"""A row of tiles with a word under each: the characters of a string, or the six pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from chesslessons.drawing import palette
from chesslessons.drawing.picture import Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Tile:
    face: str
    below: str = ""
    is_piece: bool = False
    marked: bool = False


def draw_tiles(tiles: Sequence[Tile], *, pixels: int, alt: str) -> Picture:
    """Draw the tiles side by side, each so many pixels wide."""
    bottom = -0.5 if any(tile.below for tile in tiles) else -0.1

    def paint(ax: "Axes") -> None:
        from chesslessons.drawing import outlines
        from chesslessons.drawing.pieces import piece_layers

        frame = outlines.box(-0.1, bottom, len(tiles) + 0.2, 1.1 - bottom)
        layers = [(outlines.polygons([frame]), palette.FRAME)]
        for index, tile in enumerate(tiles):
            centre = (index + 0.5, 0.5)
            ground = palette.HIGHLIGHT if tile.marked else palette.LIGHT
            layers.append((outlines.marker("square", centre, 0.53), ground))
            if tile.is_piece:
                layers += [(outlines.moved(o, centre), ink) for o, ink in piece_layers(tile.face)]
            elif tile.face.strip():
                layers.append((outlines.text(tile.face, centre, 0.65, 0.85), palette.INK))
            if tile.below:
                words = outlines.text(tile.below, (index + 0.5, -0.22), 0.2, 0.94)
                layers.append((words, palette.PAPER))
        outlines.fill(ax, layers, (-0.1, len(tiles) + 0.1), (bottom, 1.1))

    return Picture(paint, alt, round((len(tiles) + 0.2) * pixels), round((1.1 - bottom) * pixels))
