"""The pieces, as outlines from the font that comes with matplotlib: no other font is needed."""

from functools import cache
from itertools import pairwise

import numpy as np
from matplotlib.path import Path

from chesslessons.drawing import palette
from chesslessons.drawing.outlines import glyphs, moved

_SYMBOLS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))


@cache
def piece_layers(letter: str) -> list[tuple[Path, str]]:
    """Give the outlines and colours that make up a piece, centred on (0, 0) in a square of 1."""
    symbol = moved(glyphs(_SYMBOLS[letter], "DejaVuSans"), (0, 0), 1.1)
    points, codes = np.asarray(symbol.vertices), np.asarray(symbol.codes)
    starts = [*np.flatnonzero(codes == Path.MOVETO), len(codes)]
    # A symbol is full of holes. Filling each contour on its own gives the piece a solid body.
    body = [(Path(points[a:b], codes[a:b]), palette.PAPER) for a, b in pairwise(starts)]
    return [*body, (symbol, palette.INK)]


@cache
def svg_paths(letter: str) -> list[tuple[str, str]]:
    """Give the same layers as SVG path data and colours, in a square from (0, 0) to (1, 1)."""
    return [(_svg(outline), colour) for outline, colour in piece_layers(letter)]


def _svg(outline: Path) -> str:
    commands = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
    parts = []
    for points, code in outline.iter_segments(simplify=False):
        pairs = (f"{0.5 + x:.3f} {0.5 - y:.3f}" for x, y in points.reshape(-1, 2))
        parts.append("Z" if code == Path.CLOSEPOLY else commands[code] + " ".join(pairs))
    return "".join(parts)
