"""Where boards report their finished tours. Whoever keeps a record fills in `BOOK`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass
class Book:
    note: Callable[[str, Sequence[str], Sequence[str], float, bool], None]
    """Takes a board's name, the squares, the help, the seconds, and whether that is a pass."""
    best: Callable[[str], float | None]
    """Gives the seconds of the fastest pass on a board."""


BOOK = Book(note=lambda *game: None, best=lambda name: None)
