"""A picture: something to paint, with words that say what it shows."""

import sys
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING

from chesslessons.drawing import palette
from chesslessons.drawing.outlines import Panel, Sheet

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

    sheets: Callable[[], list[Sheet]]
    """Gives one sheet, or one for each of `panels`."""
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
        from chesslessons.drawing import on_axes

        on_axes.paint(self._placed(), ax)
        return replace(self, on_axes=True)

    def png(self) -> bytes:
        """Paint the picture as a PNG file's bytes."""
        if sys.platform == "emscripten":
            from chesslessons.drawing.on_canvas import png
        else:
            from chesslessons.drawing.on_axes import png

        size = int(self.width * SHARPNESS), int(self.height * SHARPNESS)
        return png(self._placed(), size, self.ground, self.colours)

    def _placed(self) -> list[Panel]:
        shares = [width / sum(self.panels) for width in self.panels] or [1]
        return list(map(Panel, self.sheets(), accumulate(shares, initial=0), shares))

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
        png = b64encode(self.png()).decode()
        publish({"image/png": png, "text/plain": repr(self)}, {"image/png": about})
        publish({"text/html": _CAPTION.format(escape(alt).replace("$", "<span>$</span>"))})


def side_by_side(*pictures: Picture, alt: str, height: int = 340) -> Picture:
    """Set pictures in a row, each scaled to the same height."""
    widths = [picture.width * height / picture.height for picture in pictures]

    def sheets() -> list[Sheet]:
        return [sheet for picture in pictures for sheet in picture.sheets()]

    return Picture(sheets, alt, round(sum(widths)), height, panels=tuple(map(round, widths)))
