"""What a picture is made of: filled outlines, in units that scale with it, such as squares."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import hypot, inf
from typing import NamedTuple

Point = tuple[float, float]

HALF_A_CAPITAL = 0.365
"""How far the middle of a text lies above its base line, for a size of 1."""


class Polygons(NamedTuple):
    """One that runs the other way round, inside another, is a hole."""

    corners: Sequence[Sequence[Point]]


class Disc(NamedTuple):
    centre: Point
    radius: float
    hole: float = 0


class Words(NamedTuple):
    """They are made smaller if they would be wider than `widest`."""

    text: str
    place: Point
    size: float
    widest: float = inf
    before: float = 0.5
    """The share of their width that lies to the left of the place."""
    bold: bool = True


Outline = Polygons | Disc | Words
Layer = tuple[Outline, str]
"""An outline and its colour."""


class Sheet(NamedTuple):
    """Layers, with the first at the bottom, and the area that is shown."""

    layers: Iterable[Layer]
    across: Point
    up: Point


class Panel(NamedTuple):
    """A sheet, with where it begins and how wide it is, as shares of a picture's width."""

    sheet: Sheet
    left: float = 0
    width: float = 1


def moved(outline: Polygons, to: Point, scale: float = 1) -> Polygons:
    """Scale an outline that is centred on (0, 0), and centre it on a point."""
    across, up = to
    return Polygons(
        [[(across + x * scale, up + y * scale) for x, y in each] for each in outline.corners]
    )


def box(left: float, bottom: float, width: float, height: float) -> list[Point]:
    right, top = left + width, bottom + height
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def marker(kind: str, centre: Point, radius: float) -> Outline:
    """Outline a 'circle', a 'square' or a 'diamond'."""
    if kind == "circle":
        return Disc(centre, radius)
    corners = box(-0.9, -0.9, 1.8, 1.8)
    if kind == "diamond":
        corners = [(1.3, 0), (0, 1.3), (-1.3, 0), (0, -1.3)]
    return moved(Polygons([corners]), centre, radius)


def ring(centre: Point, radius: float, width: float) -> Disc:
    return Disc(centre, radius, radius - width)


def cross(centre: Point, reach: float, width: float) -> Polygons:
    x, y = centre
    return lines([((x - reach, y - d), (x + reach, y + d)) for d in (reach, -reach)], width)


def lines(ends: Iterable[tuple[Point, Point]], width: float) -> Polygons:
    """Outline straight lines, each given by its two ends."""
    return Polygons([_line(start, stop, width / 2) for start, stop in ends])


def _line(start: Point, stop: Point, half: float) -> list[Point]:
    along = _direction(start, stop)
    back = [_beside(start, along, -half, side) for side in (-half, half)]
    return back + [_beside(stop, along, half, side) for side in (half, -half)]


def arrow(points: Sequence[Point], width: float) -> Polygons:
    """Outline an arrow through some points. It stops short, to leave its last square readable."""
    along = _direction(points[-2], points[-1])
    tip = _beside(points[-1], along, -0.24)
    neck = _beside(tip, along, -3.4 * width)
    head = [_beside(neck, along, 0, 1.9 * width), tip, _beside(neck, along, 0, -1.9 * width)]
    return Polygons([*lines(pairwise([*points[:-1], neck]), width).corners, head])


def _direction(start: Point, stop: Point) -> Point:
    across, up = stop[0] - start[0], stop[1] - start[1]
    length = hypot(across, up) or 1
    return across / length, up / length


def _beside(point: Point, along: Point, ahead: float, right: float = 0) -> Point:
    (x, y), (across, up) = point, along
    return x + ahead * across + right * up, y + ahead * up - right * across


def svg_path(outline: Polygons) -> str:
    polygons = ("L".join(f"{x:.3f} {y:.3f}" for x, y in each) for each in outline.corners)
    return "".join(f"M{each}Z" for each in polygons)
