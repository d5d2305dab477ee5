"""Show a widget so that the saved notebook still makes sense when it is opened again."""

from html import escape

from IPython.display import publish_display_data as publish
from ipywidgets import DOMWidget

from chesslessons.drawing.picture import Picture

# A widget dies with its kernel, so three outputs are saved: a picture, a line, and the widget.
# In a trusted notebook this style shows the widget if it is alive, and otherwise the other two.
# An untrusted notebook drops the style, and shows the widget's empty HTML instead of the widget.
_ALIVE = ".chesslessons-live:not(.jupyter-widgets-disconnected)"
_OUTPUT = ".jp-OutputArea-child"
_STYLE = (
    f"{_OUTPUT}:has(>*>.chesslessons-line)+{_OUTPUT}:not(:has({_ALIVE})),"
    f"{_OUTPUT}:has(>*>.chesslessons-line):has(+{_OUTPUT} {_ALIVE}),"
    f"{_OUTPUT}:has(+{_OUTPUT}>*>.chesslessons-pictured):has(+*+{_OUTPUT} {_ALIVE})"
    "{display:none!important}"
)


def show_live(widget: DOMWidget, picture: Picture | None = None) -> None:
    """Display a widget, with a picture and a line that stand in for it when it is not running."""
    widget.add_class("chesslessons-live")
    classes, words = "chesslessons-line", "Run this cell to see what it shows."
    if picture:
        about = {"width": picture.width, "alt": picture.alt}
        publish({"image/png": picture.png()}, {"image/png": about})
        classes += " chesslessons-pictured"
        words = f"{escape(picture.alt)} This is only a picture. Run this cell to use it."
    publish({"text/html": f'<p class="{classes}"><em>{words}</em></p><style>{_STYLE}</style>'})
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    publish({"application/vnd.jupyter.widget-view+json": view, "text/html": "<span></span>"})
