"""An upload button and a paste box that can carry a whole archive.

ipywidgets sends a file as one message, and Jupyter's server drops a message of over 10 MB without
a word. These two send their content in small parts.
"""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

from chesslessons.games.source import MAX_SIZE


class Inbox(AnyWidget):
    """Calls `on_content` with a name and the bytes, or with None if there are too many of them."""

    _esm = files(__package__).joinpath("games_inbox.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("games.css").read_text(encoding="utf-8")
    limit = Int(MAX_SIZE).tag(sync=True)

    def __init__(self, on_content: Callable[[str, bytes | None], object]) -> None:
        super().__init__()
        self.add_class("chesslessons-inbox").add_class("widget-textarea").add_class("widget-box")
        self._on_content, self._content = on_content, bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self._content[message["start"] :] = b"".join(buffers)
        if message["last"]:
            content, self._content = bytes(self._content), bytearray()
            self.send({"arrived": True})
            self._on_content(message["name"], None if message["size"] > self.limit else content)
