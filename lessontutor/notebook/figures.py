"""Show a cell's own matplotlib figures: modest in size, on white, and with alt text."""

import logging
from base64 import b64encode
from typing import Any

from lessontutor.notebook import display, session
from lessontutor.plots.drawing import INCHES
from lessontutor.values import cut

DPI = 90
SHARPNESS = 1.5
"""Pixels in the file for each pixel on the page, so that a projector can enlarge it."""


def set_up(shell: Any) -> None:
    """Prepare for figures, without importing matplotlib."""
    shell.config.InlineBackend.rc = {"figure.figsize": INCHES}
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", _show)
    # On its first use matplotlib says, in red, that it is building its font cache.
    logging.getLogger("matplotlib.font_manager").addFilter(
        lambda record: "font cache" not in record.getMessage()
    )


def _show(figure: Any) -> None:
    from lessontutor.plots.reading import as_png, read_figure

    if not (figure.axes or figure.texts or figure.images or figure.artists):
        return
    try:
        png, width = as_png(figure, DPI * SHARPNESS)
        alt = read_figure(figure).in_words()
    except (TypeError, ValueError) as error:  # Some arguments are refused only when it is painted.
        said = f"matplotlib says: `{cut(str(error).strip(), 200)}`."
        return display.show_note("This figure cannot be painted.", said, display.AMBER)
    about = {"image/png": {"width": round(width / SHARPNESS), "alt": alt}}
    data = {"image/png": b64encode(png).decode(), "text/plain": f"<{alt}>"}
    session.shell().display_pub.publish(data, about)
