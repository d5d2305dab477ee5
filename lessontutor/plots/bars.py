"""Read the bars on an Axes as they are seen: all that is painted at one place is one bar."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from matplotlib.category import UnitData
from matplotlib.container import BarContainer
from matplotlib.patches import Rectangle
from matplotlib.ticker import FixedLocator

from lessontutor.plots.drawing import Bar, number
from lessontutor.plots.sight import has_labels, shown, stands_out


class Piece(NamedTuple):
    """One rectangle, from `low` to `high`, between two sides."""

    sides: list[float]
    low: float
    high: float
    colour: object


class Place(NamedTuple):
    """Where a rectangle stands. `edge` is the side that `align="edge"` puts at its label."""

    middle: float
    edge: float
    is_lying: bool


def rectangles(ax: Any) -> Iterator[tuple[Any, bool]]:
    """Give each rectangle of `bar`, `barh` or `hist`, and whether it lies on its side."""
    for group in ax.containers:
        if isinstance(group, BarContainer):
            for rectangle in shown(group):
                # One that was removed stays in its group.
                if isinstance(rectangle, Rectangle) and rectangle.axes is ax:
                    yield rectangle, group.orientation == "horizontal"


def bars_on(ax: Any) -> list[Bar]:
    pieces: list[Piece] = []
    places: dict[float, Place] = {}
    for rectangle, is_lying in sorted(rectangles(ax), key=lambda each: each[0].get_zorder()):
        box = rectangle.get_bbox()
        sides, ends = (box.intervaly, box.intervalx) if is_lying else (box.intervalx, box.intervaly)
        middle, (low, high) = number(sides.mean()), sorted(map(number, ends))
        places[middle] = Place(middle, number(sides[0]), is_lying)
        if stands_out(ax, rectangle.get_facecolor(), rectangle.get_edgecolor()):
            pieces.append(Piece(sorted(map(number, sides)), low, high, rectangle.get_facecolor()))
    names = {lying: _names(ax.yaxis if lying else ax.xaxis) for *_, lying in set(places.values())}
    return [
        Bar(_label(place, names[place.is_lying]), place.middle, levels, place.is_lying)
        for place in sorted(places.values())
        for levels in _levels([p for p in pieces if p.sides[0] < place.middle < p.sides[1]])
    ]


def _levels(pile: list[Piece]) -> list[tuple[float, ...]]:
    """For each unbroken part of a pile, give its two ends, and between them each new colour."""
    ends = sorted({end for piece in pile for end in (piece.low, piece.high)})
    if len(ends) == 1:
        return [(ends[0], ends[0])]
    parts: list[list[float]] = []
    below = None
    for low, high in pairwise(ends):
        colours = [piece.colour for piece in pile if piece.low <= low and high <= piece.high]
        colour = colours[-1] if colours else None
        if colour and not below:
            parts.append([low, high])
        elif colour and colour == below:
            parts[-1][-1] = high
        elif colour:
            parts[-1].append(high)
        below = colour
    return list(map(tuple, parts))


def _names(axis: Any) -> dict[float, str] | None:
    """Give what is written at each tick, or None for an ordinary scale of numbers."""
    if not has_labels(axis):
        return {}
    if isinstance(axis.units, UnitData) or isinstance(axis.get_major_locator(), FixedLocator):
        labels = (label.get_text() for label in axis.get_majorticklabels())
        return dict(zip(map(number, axis.get_majorticklocs()), labels, strict=False))
    return None


def _label(place: Place, names: dict[float, str] | None) -> str:
    """Find what is written under a bar: at its middle, at its edge, or anywhere else."""
    reach = number(abs(place.middle - place.edge))
    if names is None:
        is_at_edge = place.edge % 1 == 0 and reach < 0.5
        return str(place.edge if is_at_edge else place.middle)
    under = [tick for tick in names if number(abs(tick - place.middle)) <= reach]
    for tick in (place.middle, place.edge, *under):
        if tick in names:
            return names[tick]
    return ""
