"""The clickable board: it paints a scene, and reports each square that is chosen."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from time import monotonic
from typing import Any, Literal

from anywidget import AnyWidget
from ipywidgets import Box, DOMWidget, VBox
from traitlets import Dict

from chesslessons.board import SIZE, SQUARES, square_name
from chesslessons.drawing import palette
from chesslessons.drawing.diagram import piece_name
from chesslessons.drawing.pieces import svg_paths
from chesslessons.tours.systems import quadrant, system
from chesslessons.widgets.scene import Scene


def _up_to_date(scene: dict[str, Any], board: "Board") -> dict[str, Any]:
    # A page that is reloaded asks for the scene long after it was shown.
    if scene["ticking"]:
        return {**scene, "seconds": scene["seconds"] + monotonic() - board.shown_at}
    return scene


class Board(AnyWidget):
    """Board(Scene(pieces={'d4': 'N'})) shows a knight; `show` changes the scene."""

    _esm = files(__package__).joinpath("board.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("board.css").read_text(encoding="utf-8")
    look = Dict().tag(sync=True)
    scene = Dict().tag(sync=True, to_json=_up_to_date)

    def __init__(self, scene: Scene, columns: int = SIZE, rows: int = SIZE) -> None:
        names = [[square_name(column, row) for column in range(columns)] for row in range(rows)]
        self.shown_at = monotonic()
        super().__init__(look={**_look(), "names": names}, scene=vars(scene))
        self.add_class("chesslessons-board")

    def show(self, scene: Scene) -> None:
        """Repaint the board."""
        self.shown_at, self.scene = monotonic(), vars(scene)

    def on(self, event: Literal["square", "key"], act: Callable[[str], object]) -> None:
        """Call `act` with each square that is chosen, or each letter or digit that is typed."""
        # Messages all arrive, in order. Changes of a trait would be merged when they come fast.
        self.on_msg(lambda _, message, __: event in message and act(message[event]))


def beside(board: Board, *controls: DOMWidget) -> Box:
    """Set controls to the right of a board. In a narrow window they go under it."""
    side = VBox(controls).add_class("chesslessons-side")
    return Box([board, side]).add_class("chesslessons-activity")


def row(*controls: DOMWidget) -> Box:
    """Set controls in a row that wraps."""
    return Box(controls).add_class("chesslessons-row")


def _pieces() -> dict[str, Any]:
    return {
        letter: {"name": piece_name(letter), "layers": svg_paths(letter)}
        for letter in "KQRBNPkqrbnp"
    }


@cache
def _look() -> dict[str, Any]:
    colours = ("INK", "PAPER", "FRAME", "LIGHT", "DARK", "BLUE", "RED", "HIGHLIGHT")
    fills, inks = palette.SYSTEM_COLOURS, palette.SYSTEM_TEXT
    return {
        "colours": {name.lower(): getattr(palette, name) for name in colours},
        "pieces": _pieces(),
        "shades": {square: palette.QUADRANT_SHADES[quadrant(square)] for square in SQUARES},
        "systemOf": {square: system(square) for square in SQUARES},
        "systems": {
            name: {"marker": marker, "fill": fills[name], "ink": inks[name]}
            for name, marker in palette.SYSTEM_MARKERS.items()
        },
    }
