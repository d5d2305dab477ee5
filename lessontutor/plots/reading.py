"""Read from matplotlib's own objects what a person sees on them."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.category import UnitData
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.container import BarContainer
from matplotlib.patches import Rectangle
from matplotlib.text import Annotation
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Bbox
from PIL import Image

from lessontutor.plots.drawing import Box, Drawing, Panel, Point, number, point

MARGIN = 1.0
"""How many inches a picture may grow, for a text that lies outside its figure."""

_NO_STYLE = ("None", "none", "", " ")


def read_figure(figure: Any) -> Drawing:
    """Describe a figure, with its panels in reading order. A colour bar is no panel."""

    def place(ax: Any) -> Point:
        box = ax.get_position(original=True)
        return -round(box.y1, 1), box.x0

    panels = [ax for ax in figure.axes if ax.get_visible() and ax.get_label() != "<colorbar>"]
    return Drawing(list(map(read_axes, sorted(panels, key=place))), figure.get_suptitle().strip())


def read_axes(ax: Any) -> Panel:
    """Describe one Axes. What is not placed by two coordinates, like `axhline`, is left out."""
    lines = [line for line in _shown(ax.lines) if line.get_transform() == ax.transData]
    joined = [line for line in lines if line.get_linestyle() not in _NO_STYLE]
    paths = [line.get_xydata() for line in joined if line.get_linewidth()]
    marks = [line.get_xydata() for line in lines if str(line.get_marker()) not in _NO_STYLE]
    for each in _shown(ax.collections):
        if isinstance(each, LineCollection) and each.get_transform() == ax.transData:
            paths += each.get_segments()
        if isinstance(each, PathCollection) and each.get_offset_transform() == ax.transData:
            marks.append(np.ma.filled(each.get_offsets(), np.nan))
    pairs = (pair for path in paths for pair in pairwise(_points(path)))
    images, bars = _uncovered(_shown(ax.images)), _bars(ax)
    return Panel(
        images=[image.get_array().tolist() for image in images],
        segments={frozenset((a, b)) for a, b in pairs if a and b and a != b},
        dots={dot for dots in marks for dot in _points(dots) if dot},
        texts=list(dict.fromkeys(_texts(ax, bool(bars)))),
        bars=bars,
        title=" ".join(ax.get_title(side) for side in ("left", "center", "right")).strip(),
        xlabel=ax.get_xlabel().strip(),
        ylabel=ax.get_ylabel().strip(),
        colours=[_colours(ax, image) for image in images],
        boxes=[_box(ax, image) for image in images],
        limits=(*point(*ax.get_xlim()), *point(*ax.get_ylim())),
        lone_points=any(len(each.get_xydata()) == 1 for each in joined),
        text_as_place=any(isinstance(axis.units, UnitData) for axis in (ax.xaxis, ax.yaxis)),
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


def _shown(artists: Iterable[Any]) -> list[Any]:
    return [each for each in artists if each.get_visible() and np.any(each.get_alpha() != 0)]


def _points(rows: Any) -> list[Point | None]:
    """List points, with None where a value that is not a number leaves a gap."""
    return [point(*row) if np.isfinite(row).all() else None for row in rows]


def _texts(ax: Any, has_bars: bool) -> Iterator[tuple[float, float, str]]:
    for text in _shown(ax.texts):
        if isinstance(text, Annotation):
            # `bar_label` only repeats the heights.
            (x, y), is_placed = text.xy, text.xycoords == "data" and not has_bars
        else:
            (x, y), is_placed = text.get_position(), text.get_transform() == ax.transData
        if is_placed and (words := text.get_text().strip()):
            yield *point(ax.convert_xunits(x), ax.convert_yunits(y)), words


def _bars(ax: Any) -> list[tuple[str, float]]:
    found = []
    for group in (each for each in ax.containers if isinstance(each, BarContainer)):
        lying = group.orientation == "horizontal"
        axis, names = ax.yaxis if lying else ax.xaxis, {}
        if isinstance(axis.units, UnitData) or isinstance(axis.get_major_locator(), FixedLocator):
            labels = (label.get_text() for label in axis.get_majorticklabels())
            names = dict(zip(map(number, axis.get_majorticklocs()), labels, strict=False))
        for bar in (each for each in _shown(group) if isinstance(each, Rectangle)):
            place = number(bar.get_center()[1 if lying else 0])
            height = number(bar.get_width() if lying else bar.get_height())
            found.append((place, names.get(place, str(place)), height))
    return [(label, height) for _, label, height in sorted(set(found))]


def _uncovered(images: list[Any]) -> list[Any]:
    """Leave out each image that a later one hides, as when `imshow` stands inside a loop."""

    def hides(upper: Any, lower: Any) -> bool:
        over, under = (np.sort(np.reshape(i.get_extent(), (2, 2))) for i in (upper, lower))
        is_solid = np.all(_rgba(upper)[..., 3] == 255)
        return bool(is_solid and all(over[:, 0] <= under[:, 0]) and all(over[:, 1] >= under[:, 1]))

    return [
        image
        for at, image in enumerate(images)
        if image.get_array().size and not any(hides(later, image) for later in images[:at:-1])
    ]


def _rgba(image: Any) -> Any:
    return image.to_rgba(image.get_array(), alpha=image.get_alpha(), bytes=True)


def _colours(ax: Any, image: Any) -> list[list[int]]:
    rgba = _rgba(image).astype(int)
    cells = np.where(rgba[..., 3], rgba[..., :3] @ (0x10000, 0x100, 1), 0xFFFFFF)
    left, right, bottom, top = image.get_extent()
    if (left > right) != ax.xaxis_inverted():
        cells = cells[:, ::-1]
    if (image.origin == "lower") == ((bottom > top) == ax.yaxis_inverted()):
        cells = cells[::-1]
    return list(cells.tolist())


def _box(ax: Any, image: Any) -> Box:
    edges = image.get_extent()
    across = sorted(edges[:2], reverse=bool(ax.xaxis_inverted()))
    upwards = sorted(edges[2:], reverse=bool(ax.yaxis_inverted()))
    return (*point(*across), *point(*upwards))
