"""A picture: something to paint, with words that say what it shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

from chesslessons.drawing import palette

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHARPNESS = 1.5
"""Pixels in the file for each pixel on the page, so that a projector can enlarge it."""

# Only a plain PNG survives in an untrusted notebook, and JupyterLab gives a PNG no alt text.
# So a caption follows each picture, and copies its words to the picture where scripts may run.
_CAPTION = (
    '<p style="max-width:46em;margin:0;font-size:0.9em;font-style:italic">{}</p><script>'
    "(s=>s?.closest('.jp-OutputArea-child')?.previousElementSibling?.querySelector('img')"
    "?.setAttribute('alt',s.previousElementSibling.textContent))(document.currentScript)</script>"
)


@dataclass(frozen=True, repr=False)
class Picture:
    """Shows itself as a cell's value. `width` and `height` are pixels on the page."""

    paint: Callable[["Axes"], None]
    alt: str
    width: int
    height: int
    colours: int = 48
    """Few colours make a small file, and a notebook stores every file."""
    ground: str = palette.FRAME
    on_axes: bool = False
    panels: tuple[int, ...] = ()
    """The widths of the pictures in a row, which a narrow page may set below each other."""

    def on(self, ax: "Axes | None") -> "Picture":
        """Paint on the caller's axes, if any. Their figure then does the showing."""
        if ax is None:
            return self
        if not hasattr(ax, "add_collection"):
            raise ValueError("ax must be matplotlib's axes. Write fig, ax = plt.subplots() first.")
        self.paint(ax)
        return replace(self, on_axes=True)

    def png(self) -> bytes:
        """Paint the picture as a PNG file's bytes."""
        from matplotlib import style
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from PIL import Image

        inches = (self.width / 100, self.height / 100)
        with style.context("default"):  # A learner may have chosen a style for their own figures.
            figure = Figure(inches, dpi=100 * SHARPNESS, facecolor=self.ground)
            canvas = FigureCanvasAgg(figure)
            self.paint(figure.add_axes((0, 0, 1, 1)))
            pixels, size = canvas.print_to_buffer()
        image = Image.frombytes("RGBA", size, pixels).convert("RGB")
        file = BytesIO()
        image.quantize(self.colours, Image.Quantize.FASTOCTREE).save(file, "PNG")
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<picture: {self.alt}>"

    def _repr_png_(self) -> bytes:
        return self.png()

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data as publish

        if self.on_axes:
            return
        alt = str(self.alt)
        about = {"width": self.width, "alt": alt} | ({"panels": self.panels} if self.panels else {})
        publish({"image/png": self.png(), "text/plain": repr(self)}, {"image/png": about})
        publish({"text/html": _CAPTION.format(escape(alt).replace("$", "<span>$</span>"))})


def side_by_side(*pictures: Picture, alt: str, height: int = 340) -> Picture:
    """Set pictures in a row, each scaled to the same height."""
    widths = [picture.width * height / picture.height for picture in pictures]
    total = sum(widths)

    def paint(ax: "Axes") -> None:
        ax.set_axis_off()
        left = 0.0
        for picture, width in zip(pictures, widths, strict=True):
            picture.paint(ax.inset_axes((left / total, 0, width / total, 1)))
            left += width

    return Picture(paint, alt, round(total), height, panels=tuple(map(round, widths)))
