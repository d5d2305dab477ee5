"""All that a clickable board shows at one moment. Plain data, so activities need no browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chesslessons.board import SIZE
from chesslessons.drawing.boards import draw_board
from chesslessons.drawing.picture import Picture
from chesslessons.tours.systems import SYSTEMS


@dataclass(frozen=True, kw_only=True)
class Scene:
    """The marks have the same names as in `draw_board`."""

    pieces: Mapping[str, str] = field(default_factory=dict)
    dots: Sequence[str] = ()
    crosses: Sequence[str] = ()
    rings: Sequence[str] = ()
    highlight: Sequence[str] = ()
    flags: Sequence[str] = ()
    arrows: Sequence[Sequence[str]] = ()
    path: Sequence[str] = ()
    faded: int = 0
    """How many squares of the path to paint faintly, so that the free ones stand out."""
    veiled: int = 0
    """How many squares of the path to grey out, with no number and no line."""
    quadrants: bool = False
    systems: bool = False
    flipped: bool = False
    title: str = ""
    named: bool = True
    """False hides the squares' names, from the frame and from a screen reader."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """What a screen reader says for a kind of mark, if anything: {'dots': 'can jump here'}."""
    seconds: float | None = None
    ticking: bool = False
    announcement: str = ""

    def picture(self, alt: str, columns: int = SIZE, rows: int = SIZE) -> Picture:
        """Draw the same board as a still picture."""
        return draw_board(
            self.pieces,
            dots=self.dots,
            crosses=self.crosses,
            rings=[*self.rings, *self.flags],
            highlight=self.highlight,
            arrows=self.arrows,
            path=[square for square in self.path if len(self.path) > 1],
            quadrants=self.quadrants,
            systems=SYSTEMS if self.systems else (),
            flipped=self.flipped,
            columns=columns,
            rows=rows,
            alt=alt,
        )
