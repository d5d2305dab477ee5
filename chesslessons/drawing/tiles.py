"""A row of tiles with a word under each: the characters of a string, or the six pieces."""

from collections.abc import Sequence
from dataclasses import dataclass

from chesslessons.drawing import outlines, palette
from chesslessons.drawing.outlines import Layer, Polygons, Sheet, Words
from chesslessons.drawing.picture import Picture
from chesslessons.drawing.pieces import piece_layers


@dataclass(frozen=True)
class Tile:
    face: str
    below: str = ""
    is_piece: bool = False
    marked: bool = False


def draw_tiles(tiles: Sequence[Tile], *, pixels: int, alt: str) -> Picture:
    """Draw the tiles side by side, each so many pixels wide."""
    bottom = -0.5 if any(tile.below for tile in tiles) else -0.1

    def sheets() -> list[Sheet]:
        frame = outlines.box(-0.1, bottom, len(tiles) + 0.2, 1.1 - bottom)
        layers: list[Layer] = [(Polygons([frame]), palette.FRAME)]
        for index, tile in enumerate(tiles):
            centre = (index + 0.5, 0.5)
            ground = palette.HIGHLIGHT if tile.marked else palette.LIGHT
            layers.append((outlines.marker("square", centre, 0.53), ground))
            if tile.is_piece:
                layers += [(outlines.moved(o, centre), ink) for o, ink in piece_layers(tile.face)]
            elif tile.face.strip():
                layers.append((Words(tile.face, centre, 0.65, 0.85), palette.INK))
            if tile.below:
                words = Words(tile.below, (index + 0.5, -0.22), 0.2, 0.94)
                layers.append((words, palette.PAPER))
        return [Sheet(layers, (-0.1, len(tiles) + 0.1), (bottom, 1.1))]

    return Picture(sheets, alt, round((len(tiles) + 0.2) * pixels), round((1.1 - bottom) * pixels))
