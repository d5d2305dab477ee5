"""Watch a tour, one jump at a time."""

from collections.abc import Sequence

from chesslessons.board import SIZE
from chesslessons.drawing.diagram import Squares, parse_squares
from chesslessons.tours.tour import Tour
from chesslessons.widgets.activities.replaying import Replaying, Searching
from chesslessons.widgets.panel import Panel
from chesslessons.widgets.stepper import Stepper

LARGEST_SIDE = 30


def replay(tour: Squares, *, columns: int = SIZE, rows: int = SIZE) -> "ReplayPanel":
    """Step through a tour or a list of squares: replay(basic_tour('d4'))."""
    if isinstance(tour, Tour):
        columns, rows = tour.columns, tour.rows
    if not all(isinstance(side, int) and 1 <= side <= LARGEST_SIDE for side in (columns, rows)):
        raise ValueError(
            f"A replay has from 1 to {LARGEST_SIDE} columns and rows. "
            "For a larger board, use draw_tour."
        )
    if not (path := parse_squares(tour, columns, rows)):
        raise ValueError("There is nothing to replay. Give some squares, like ['a1', 'b3'].")
    return ReplayPanel(Replaying(path, columns, rows, isinstance(tour, Tour) and bool(tour.plan)))


def replay_paths(paths: Sequence[Sequence[str]], size: int) -> "ReplayPanel":
    """Step through the paths that a search tried, on a square board."""
    return ReplayPanel(Searching(paths, size))


class ReplayPanel(Panel):
    def __init__(self, film: Replaying | Searching) -> None:
        super().__init__(film, film.ABOUT, film.columns, film.rows)
        step = self._doing(lambda number: setattr(film, "shown", number))
        self._stepper = Stepper(1, film.last, step, film.LABEL)
        self._board.on("square", lambda _: self._stepper.go_to(film.shown))
        self._lay_out(self._stepper.widget, self._notes)
