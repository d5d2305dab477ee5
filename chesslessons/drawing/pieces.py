"""The pieces. `scripts/pieces.py` has traced them from the DejaVu font: see pieces.license."""

import json
from functools import cache
from importlib.resources import files

from chesslessons.drawing import palette
from chesslessons.drawing.outlines import Point, Polygons, svg_path


@cache
def _contours() -> dict[str, list[list[Point]]]:
    return dict(json.loads(files(__package__).joinpath("pieces.json").read_bytes()))


@cache
def piece_layers(letter: str) -> list[tuple[Polygons, str]]:
    """Give the outlines and colours that make up a piece, centred on (0, 0) in a square of 1."""
    contours = _contours()[letter]
    # A symbol is full of holes. Filling each contour on its own gives the piece a solid body.
    body = [(Polygons([contour]), palette.PAPER) for contour in contours]
    return [*body, (Polygons(contours), palette.INK)]


@cache
def svg_paths(letter: str) -> list[tuple[str, str]]:
    """Give the same layers as SVG path data and colours, in a square from (0, 0) to (1, 1)."""
    return [(svg_path(_for_svg(outline)), colour) for outline, colour in piece_layers(letter)]


def _for_svg(outline: Polygons) -> Polygons:
    return Polygons([[(0.5 + x, 0.5 - y) for x, y in each] for each in outline.corners])
