"""Paint with matplotlib.

Everything is a filled outline in one collection. That is much quicker than an artist for each
square and label, and it keeps its proportions on axes of any size.
"""

from functools import lru_cache
from io import BytesIO
from pathlib import Path as File

import numpy as np
from matplotlib import get_data_path, style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from PIL import Image

from chesslessons.drawing.outlines import (
    HALF_A_CAPITAL,
    Disc,
    Outline,
    Panel,
    Point,
    Polygons,
    Sheet,
    Words,
)


def png(panels: list[Panel], size: tuple[int, int], ground: str, colours: int) -> bytes:
    """Paint panels as a PNG file of this size in pixels, with at most so many colours."""
    with style.context("default"):  # A learner may have chosen a style for their own figures.
        figure = Figure((size[0] / 100, size[1] / 100), dpi=100, facecolor=ground)
        canvas = FigureCanvasAgg(figure)
        paint(panels, figure.add_axes((0, 0, 1, 1)))
        pixels, painted = canvas.print_to_buffer()
    image = Image.frombytes("RGBA", painted, pixels).convert("RGB")
    file = BytesIO()
    image.quantize(colours, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def paint(panels: list[Panel], ax: Axes) -> None:
    ax.set_axis_off()
    for sheet, left, width in panels:
        _fill(ax if len(panels) == 1 else ax.inset_axes((left, 0, width, 1)), sheet)


def _fill(ax: Axes, sheet: Sheet) -> None:
    paths, colours = zip(*((_path(each), colour) for each, colour in sheet.layers), strict=True)
    everything = PathCollection(paths, facecolors=colours, linewidths=0, snap=False)
    ax.add_collection(everything, autolim=False)
    ax.set(xlim=sheet.across, ylim=sheet.up, aspect="equal")
    ax.set_axis_off()


def _path(outline: Outline) -> Path:
    match outline:
        case Polygons(corners):
            points = [point for each in corners for point in (*each, each[0])]
            codes = [code for each in corners for code in _codes(len(each))]
            return Path(np.reshape(points, (-1, 2)), codes)
        case Disc(centre, radius, hole):
            circle = Path.unit_circle()
            backwards = Path(np.asarray(circle.vertices) * (-1, 1), circle.codes)
            rims = _moved(circle, centre, radius), _moved(backwards, centre, hole)
            return Path.make_compound_path(*rims) if hole else rims[0]
        case Words(text, (x, y), size, widest, before, bold):
            letters = glyphs(text, "DejaVuSans-Bold" if bold else "DejaVuSans")
            width = np.ptp(np.asarray(letters.vertices)[:, 0])
            size = min(size, widest / width)
            return _moved(letters, (x + (0.5 - before) * width * size, y), size)


def _codes(corners: int) -> list[np.uint8]:
    return [Path.MOVETO, *[Path.LINETO] * (corners - 1), Path.CLOSEPOLY]


def _moved(outline: Path, to: Point, scale: float = 1) -> Path:
    return Path(np.asarray(outline.vertices) * scale + to, outline.codes)


@lru_cache(maxsize=1024)
def glyphs(words: str, font: str) -> Path:
    """Outline some text in a font that comes with matplotlib, centred on (0, 0)."""
    face = FontProperties(fname=File(get_data_path(), "fonts", "ttf", f"{font}.ttf"))
    outline = TextPath((0, 0), words.replace("$", r"\$"), size=1, prop=face, usetex=False)
    xs = np.asarray(outline.vertices)[np.asarray(outline.codes) != Path.CLOSEPOLY, 0]
    return _moved(outline, (-(xs.min() + xs.max()) / 2, -HALF_A_CAPITAL))
