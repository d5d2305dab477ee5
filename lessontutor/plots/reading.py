"""Read from matplotlib's own objects what a person sees on them."""

from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.category import UnitData
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox
from PIL import Image

from lessontutor.plots.bars import bars_on, rectangles
from lessontutor.plots.drawing import Box, Drawing, Panel, Point, point
from lessontutor.plots.grids import Grid, grids_on, is_regular
from lessontutor.plots.sight import has_labels, meshes, shown, stands_out

MARGIN = 1.0
"""How many inches a picture may grow, for a text that lies outside its figure."""

_NO_STYLE = ("None", "none", "", " ")


class Mark(NamedTuple):
    """A line through some points, dots on them, or a text at one."""

    kind: Literal["line", "dots", "text"]
    artist: Any
    points: list[Point | None]
    has_paint: bool


def read_figure(figure: Any) -> Drawing:
    return Drawing(list(map(read_axes, axes_of(figure))), figure.get_suptitle().strip())


def axes_of(figure: Any) -> list[Any]:
    """List the Axes of a figure in reading order, without its colour bars."""

    def place(ax: Any) -> Point:
        box = ax.get_position(original=True)
        return -round(box.y1, 1), box.x0

    panels = [ax for ax in figure.axes if ax.get_visible() and ax.get_label() != "<colorbar>"]
    return sorted(panels, key=place)


def read_axes(ax: Any) -> Panel:
    """Describe one Axes. What is not placed by two coordinates, like `axhline`, is left out."""
    grids, bars = grids_on(ax), bars_on(ax)
    every = [*_lines(ax), *_collections(ax), *_texts(ax, bool(bars))]
    marks = [mark for mark in every if mark.has_paint and not _is_covered(mark, grids)]
    lines = [mark.points for mark in marks if mark.kind == "line"]
    pairs = (pair for line in lines for pair in pairwise(line))
    texts = [
        (*mark.points[0], mark.artist.get_text().strip())
        for mark in marks
        if mark.kind == "text" and mark.points[0]
    ]
    return Panel(
        images=[grid.values.tolist() for grid in grids],
        segments={frozenset((a, b)) for a, b in pairs if a and b and a != b},
        dots={dot for mark in marks if mark.kind == "dots" for dot in mark.points if dot},
        texts=list(dict.fromkeys(texts)),
        bars=[(bar.label, bar.height) for bar in bars],
        title=" ".join(ax.get_title(side) for side in ("left", "center", "right")).strip(),
        xlabel=ax.get_xlabel().strip(),
        ylabel=ax.get_ylabel().strip(),
        colours=[grid.colours(ax) for grid in grids],
        boxes=[grid.box(ax) for grid in grids],
        limits=_limits(ax, texts),
        lone_points=any(len(line) == 1 for line in lines),
        text_as_place=any(isinstance(axis.units, UnitData) for axis in (ax.xaxis, ax.yaxis)),
        shapes=bars,
        has_labels=(has_labels(ax.xaxis), has_labels(ax.yaxis)),
        unseen=len(marks) < len(every) or (any(rectangles(ax)) and not bars),
        unread=_has_other_shapes(ax),
    )


def as_png(figure: Any, dpi: float) -> tuple[bytes, int]:
    """Paint a figure on white, which reads the same in both themes. Give its width too."""
    if figure.get_layout_engine():
        figure.draw_without_rendering()
    box = Bbox.intersection(figure.get_tightbbox().padded(0.1), figure.bbox_inches.padded(MARGIN))
    painted, small = BytesIO(), BytesIO()
    figure.canvas.print_figure(painted, format="png", dpi=dpi, bbox_inches=box)
    image = Image.open(painted).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    # A notebook stores every figure, and a palette makes the file a third of the size.
    image.quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "PNG")
    return small.getvalue(), image.width


def _points(rows: Any) -> list[Point | None]:
    """List points, with None where a value that is not a number leaves a gap."""
    return [point(*row) if np.isfinite(row).all() else None for row in rows]


def _lines(ax: Any) -> Iterator[Mark]:
    for line in shown(ax.lines):
        if line.get_transform() != ax.transData:
            continue
        alpha = line.get_alpha()
        if line.get_linestyle() not in _NO_STYLE:
            has_paint = line.get_linewidth() > 0 and stands_out(ax, line.get_color(), alpha=alpha)
            # Unlike its data, a line's path has the corners that a draw style like `step` adds.
            yield Mark("line", line, _points(line.get_path().vertices), has_paint)
        if str(line.get_marker()) not in _NO_STYLE:
            colours = line.get_markerfacecolor(), line.get_markeredgecolor()
            has_paint = line.get_markersize() > 0 and stands_out(ax, *colours, alpha=alpha)
            yield Mark("dots", line, _points(line.get_xydata()), has_paint)


def _collections(ax: Any) -> Iterator[Mark]:
    for each in shown(ax.collections):
        if isinstance(each, LineCollection) and each.get_transform() == ax.transData:
            has_paint = each.get_array() is not None or stands_out(ax, each.get_color())
            for path in each.get_segments():
                yield Mark("line", each, _points(path), has_paint)
        if isinstance(each, PathCollection) and each.get_offset_transform() == ax.transData:
            colours = each.get_facecolor(), each.get_edgecolor()
            has_colour = each.get_array() is not None or stands_out(ax, *colours)
            places = _points(np.ma.filled(each.get_offsets(), np.nan))
            yield Mark("dots", each, places, has_colour and bool(np.any(each.get_sizes())))


def _texts(ax: Any, has_bars: bool) -> Iterator[Mark]:
    for text in shown(ax.texts):
        if isinstance(text, Annotation):
            # `bar_label` only repeats the heights.
            (x, y), is_placed = text.xy, text.xycoords == "data" and not has_bars
        else:
            (x, y), is_placed = text.get_position(), text.get_transform() == ax.transData
        if is_placed and text.get_text().strip():
            has_backing = bool(text.get_bbox_patch() or text.get_path_effects())
            place = point(ax.convert_xunits(x), ax.convert_yunits(y))
            has_paint = has_backing or stands_out(ax, text.get_color(), alpha=text.get_alpha())
            yield Mark("text", text, [place], has_paint)


def _is_covered(mark: Mark, grids: list[Grid]) -> bool:
    above = [grid for grid in grids if grid.zorder > mark.artist.get_zorder()]
    places = [place for place in mark.points if place]
    return bool(places) and any(grid.covers(*zip(*places, strict=True)) for grid in above)


def _limits(ax: Any, texts: list[tuple[float, float, str]]) -> Box:
    """Texts do not set the limits. With nothing else, take those that a board would give them."""
    across, upwards = ax.get_xlim(), ax.get_ylim()
    if texts and not ax.has_data():
        xs, ys, _ = zip(*texts, strict=True)
        if ax.get_autoscalex_on():
            across = sorted((min(xs) - 0.5, max(xs) + 0.5), reverse=bool(ax.xaxis_inverted()))
        if ax.get_autoscaley_on():
            upwards = sorted((min(ys) - 0.5, max(ys) + 0.5), reverse=bool(ax.yaxis_inverted()))
    return (*point(*across), *point(*upwards))


def _has_other_shapes(ax: Any) -> bool:
    read = {rectangle for rectangle, _ in rectangles(ax)} | set(filter(is_regular, meshes(ax)))
    others = set(shown([*ax.patches, *ax.collections, *ax.tables])) - read
    has_arrows = any(getattr(text, "arrow_patch", None) for text in ax.texts)
    return has_arrows or not all(isinstance(o, LineCollection | PathCollection) for o in others)
