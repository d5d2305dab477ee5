"""Turn and move what is on a panel: to undo a learner's mistake, or to make one on purpose."""

from dataclasses import replace
from typing import Any

from lessontutor.plots.drawing import Panel


def shifted(panel: Panel, dx: float, dy: float) -> Panel:
    """Move the lines, dots and texts."""
    return panel.moved(lambda x, y: (x + dx, y + dy))


def swapped(panel: Panel) -> Panel:
    """Exchange the x and the y of the lines, dots and texts."""
    return panel.moved(lambda x, y: (y, x))


def flipped(panel: Panel) -> Panel:
    """Turn the grid and all that is drawn on it upside down, and leave the axes as they are."""
    heights = panel.boxes[0][2:] if panel.boxes else [y for _, y in panel.points]
    mirror = min(heights, default=0) + max(heights, default=0)
    return rows_reversed(panel.moved(lambda x, y: (x, mirror - y)))


def mirrored(panel: Panel) -> Panel:
    """Exchange left and right in the same way."""
    places = panel.boxes[0][:2] if panel.boxes else [x for x, _ in panel.points]
    mirror = min(places, default=0) + max(places, default=0)
    return columns_reversed(panel.moved(lambda x, y: (mirror - x, y)))


def rows_reversed(panel: Panel) -> Panel:
    images, colours = ([rows[::-1] for rows in grids] for grids in (panel.images, panel.colours))
    return replace(panel, images=images, colours=colours)


def columns_reversed(panel: Panel) -> Panel:
    def backwards(grids: list[list[list[Any]]]) -> list[list[list[Any]]]:
        return [[row[::-1] for row in rows] for rows in grids]

    return replace(panel, images=backwards(panel.images), colours=backwards(panel.colours))


def transposed(panel: Panel) -> Panel:
    """Exchange the rows and the columns of each grid. The first cell stays where it is."""
    if panel.runs_downwards:
        colours = [_columns(rows) for rows in panel.colours]
    else:
        colours = [_columns(rows[::-1])[::-1] for rows in panel.colours]
    return replace(panel, images=list(map(_columns, panel.images)), colours=colours)


def _columns(rows: list[list[Any]]) -> list[list[Any]]:
    return list(map(list, zip(*rows, strict=True)))
