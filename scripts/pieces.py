"""Trace the pieces from the font that comes with matplotlib: python -m scripts.pieces"""

import json
from pathlib import Path

from matplotlib.transforms import Affine2D

from chesslessons.drawing import on_axes, pieces

SYMBOLS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
SIZE = 1.1
SMOOTHNESS = 60
"""Curves become as many straight lines as they need on a square of so many pixels."""


def contours(symbol: str) -> list[list[list[float]]]:
    outline = on_axes.glyphs(symbol, "DejaVuSans")
    polygons = outline.to_polygons(Affine2D().scale(SIZE * SMOOTHNESS))
    return [(polygon[:-1] / SMOOTHNESS).round(3).tolist() for polygon in polygons]


if __name__ == "__main__":
    lines = (f'"{letter}": {json.dumps(contours(symbol))}' for letter, symbol in SYMBOLS.items())
    target = Path(pieces.__file__).with_suffix(".json")
    target.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
