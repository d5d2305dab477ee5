"""Show a widget so that it still makes sense when its kernel is gone."""

from base64 import b64encode
from html import escape
from importlib.resources import files
from typing import Protocol

from anywidget import AnyWidget
from IPython.display import publish_display_data as publish
from ipywidgets import DOMWidget, VBox
from traitlets import Unicode

_CSS = "chesslessons"
"""Begins each class, here and in live.css and live.js. Saved outputs hold these classes."""

# A widget dies with its kernel, so three outputs are saved: a picture, a line, and the widget.
# In a trusted notebook this style shows the widget if it loads, and otherwise the other two.
# An untrusted notebook drops the style, and shows the widget's empty HTML instead of the widget.
# The style fits only JupyterLab's page. In any other, a live widget's Lifeline hides the two.
_OUTPUT = ".jp-OutputArea-child"
_STYLE = (
    f"{_OUTPUT}:has(>*>.{_CSS}-still)+{_OUTPUT}:not(:has(.{_CSS}-live)),"
    f"{_OUTPUT}:has(>*>.{_CSS}-still):has(+{_OUTPUT} .{_CSS}-live),"
    f"{_OUTPUT}:has(+{_OUTPUT}>*>.{_CSS}-pictured):has(+*+{_OUTPUT} .{_CSS}-live)"
    "{display:none!important}"
)
_VIEW = "application/vnd.jupyter.widget-view+json"


class Picture(Protocol):
    @property
    def alt(self) -> str: ...

    @property
    def width(self) -> int: ...

    def png(self) -> bytes: ...


class Lifeline(AnyWidget):
    """Says when the kernel is gone or out of reach, and greys out the widget that follows it."""

    _esm = files(__package__).joinpath("live.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("live.css").read_text(encoding="utf-8")
    comm_id = Unicode().tag(sync=True)


def show_live(widget: DOMWidget, picture: Picture | None = None) -> None:
    """Display a widget, with a picture and a line that stand in for it when it is not running."""
    lifeline = Lifeline(comm_id=widget.model_id).add_class(f"{_CSS}-lifeline")
    whole = VBox([lifeline, widget]).add_class(f"{_CSS}-live")
    classes, words = f"{_CSS}-still", "Run this cell to see what it shows."
    if picture:
        about = {"width": picture.width, "alt": picture.alt}
        publish({"image/png": b64encode(picture.png()).decode()}, {"image/png": about})
        classes += f" {_CSS}-pictured"
        words = f"{escape(picture.alt)} This is only a picture. Run this cell to use it."
    publish({"text/html": f'<p class="{classes}"><em>{words}</em></p><style>{_STYLE}</style>'})
    # anywidget's hook gives metadata only in Colab, which needs it to load the widget's code.
    _, for_colab = lifeline._repr_mimebundle_() or (None, None)
    view = {_VIEW: {"version_major": 2, "version_minor": 0, "model_id": whole.model_id}}
    publish(view if for_colab else {**view, "text/html": "<span></span>"}, for_colab)
