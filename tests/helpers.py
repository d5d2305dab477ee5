"""The public helpers: those of the board, the knight, tours, games and drawing."""

from pathlib import Path

import chesslessons
from chesslessons import games, tours

PACKAGE = Path(chesslessons.__file__).parent
PARTS = ("board", "knight", "tours", "games", "drawing")

_PUBLIC = {
    name: getattr(package, name)
    for package in (chesslessons, tours, games)
    for name in package.__all__
}
FUNCTIONS = {
    name: helper
    for name, helper in _PUBLIC.items()
    if callable(helper)
    and not isinstance(helper, type)
    and helper.__module__.startswith(tuple(f"chesslessons.{part}" for part in PARTS))
}
