"""Outlines of letters, lines and marks, measured in squares so that they scale with a board."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path as File

import numpy as np
from matplotlib import get_data_path
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath

Point = tuple[float, float]


def moved(outline: Path, to: Point, scale: float = 1) -> Path:
    """Scale an outline that is centred on (0, 0), and centre it on a point."""
    return Path(np.asarray(outline.vertices) * scale + to, outline.codes)


@lru_cache(maxsize=1024)
def glyphs(words: str, font: str = "DejaVuSans-Bold") -> Path:
    """Outline some text in a font that comes with matplotlib, centred on (0, 0)."""
    face = FontProperties(fname=File(get_data_path(), "fonts", "ttf", f"{font}.ttf"))
    outline = TextPath((0, 0), words.replace("$", r"\$"), size=1, prop=face, usetex=False)
    xs = np.asarray(outline.vertices)[np.asarray(outline.codes) != Path.CLOSEPOLY, 0]
    half_a_capital = 0.365
    return moved(outline, (-(xs.min() + xs.max()) / 2, -half_a_capital))


def text(words: str, centre: Point, size: float, widest: float) -> Path:
    """Outline some text, made smaller if it would be wider than `widest`."""
    outline = glyphs(words)
    return moved(outline, centre, min(size, widest / np.ptp(np.asarray(outline.vertices)[:, 0])))


def polygons(corners: Sequence[Sequence[Point]] | np.ndarray) -> Path:
    """Join polygons that have the same number of corners into one outline."""
    return Path.make_compound_path_from_polys(np.asarray(corners, dtype=float))


def box(left: float, bottom: float, width: float, height: float) -> list[Point]:
    right, top = left + width, bottom + height
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def marker(kind: str, centre: Point, radius: float) -> Path:
    """Outline a 'circle', a 'square' or a 'diamond'."""
    if kind == "circle":
        return moved(Path.unit_circle(), centre, radius)
    corners = box(-0.9, -0.9, 1.8, 1.8)
    if kind == "diamond":
        corners = [(1.3, 0), (0, 1.3), (-1.3, 0), (0, -1.3)]
    return moved(polygons([corners]), centre, radius)


def ring(centre: Point, radius: float, width: float) -> Path:
    circle = Path.unit_circle()
    hole = Path(np.asarray(circle.vertices) * (-1, 1), circle.codes)
    return joined([moved(circle, centre, radius), moved(hole, centre, radius - width)])


def cross(centre: Point, reach: float, width: float) -> Path:
    x, y = centre
    return lines([((x - reach, y - d), (x + reach, y + d)) for d in (reach, -reach)], width)


def lines(ends: Sequence[tuple[Point, Point]], width: float) -> Path:
    """Outline straight lines, each given by its two ends."""
    starts, stops = np.asarray(ends, dtype=float).reshape(-1, 2, 2).transpose(1, 0, 2)
    along = stops - starts
    along *= width / 2 / np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-9)
    side = along[:, ::-1] * (1, -1)
    starts, stops = starts - along, stops + along
    return polygons(np.stack([starts + side, stops + side, stops - side, starts - side], axis=1))


def arrow(points: Sequence[Point], width: float) -> Path:
    """Outline an arrow through some points. It stops short, to leave its last square readable."""
    before, last = np.asarray(points[-2]), np.asarray(points[-1])
    along = (last - before) / max(np.linalg.norm(last - before), 1e-9)
    side = along[::-1] * (1, -1) * 1.9 * width
    tip = last - 0.24 * along
    neck = tip - 3.4 * width * along
    shaft = lines(list(pairwise([*points[:-1], (neck[0], neck[1])])), width)
    return joined([shaft, polygons(np.array([[neck + side, tip, neck - side]]))])


def joined(outlines: Iterable[Path]) -> Path:
    return Path.make_compound_path(*outlines)


def fill(ax: Axes, layers: Iterable[tuple[Path, str]], across: Point, up: Point) -> None:
    """Fill outlines with their colours, the first at the bottom, and show only this area."""
    paths, colours = zip(*layers, strict=True)
    everything = PathCollection(paths, facecolors=colours, linewidths=0, snap=False)
    ax.add_collection(everything, autolim=False)
    ax.set(xlim=across, ylim=up, aspect="equal")
    ax.set_axis_off()
