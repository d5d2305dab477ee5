"""Cut a cell's output short, so that an endless loop that prints cannot drown the browser."""

import sys
from typing import Any

MOST_LINES = 5000
MOST_CHARACTERS = 250_000
MOST_DISPLAYS = 500

_CUT = (
    "\n… The rest is not shown, because there is so much of it.\n"
    "If this cell does not end, click ■ in the toolbar to stop it.\n"
)


class Dam:
    """Counts what one cell shows. It stands between `close` and `open`."""

    def __init__(self) -> None:
        self.streams: tuple[Any, Any] | None = None
        self.share = 0.0

    def close(self) -> None:
        self.streams, self.share = (sys.stdout, sys.stderr), 0.0
        sys.stdout, sys.stderr = (_Stream(stream, self) for stream in self.streams)

    def open(self) -> None:
        # A cell that has put in a stream of its own keeps it.
        if self.streams and isinstance(sys.stdout, _Stream):
            sys.stdout = self.streams[0]
        if self.streams and isinstance(sys.stderr, _Stream):
            sys.stderr = self.streams[1]
        self.streams = None

    def lets_through(self, share: float) -> bool:
        """Count a piece of output, as a share of all that a cell may show."""
        if not self.streams or self.share >= 1:
            return not self.streams
        self.share += share
        if self.share >= 1:
            self.streams[0].write(_CUT)
            self.streams[0].flush()
        return self.share < 1

    def on_display(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """Count what `display` sends. An animation that clears its output starts afresh."""
        if message["msg_type"] == "clear_output":
            self.share = 0.0
        is_new = message["msg_type"] == "display_data"
        return message if not is_new or self.lets_through(1 / MOST_DISPLAYS) else None


class _Stream:
    def __init__(self, stream: Any, dam: Dam) -> None:
        self._stream, self._dam = stream, dam

    def write(self, text: str) -> int:
        if self._dam.share < 1 or not self._dam.streams:
            self._stream.write(text[:MOST_CHARACTERS])
        self._dam.lets_through(max(text.count("\n") / MOST_LINES, len(text) / MOST_CHARACTERS))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
