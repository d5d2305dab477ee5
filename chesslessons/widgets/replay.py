"""Watch a tour, one jump at a time."""

from collections.abc import Sequence

from ipywidgets import DOMWidget

from chesslessons.board import SIZE
from chesslessons.drawing.diagram import Squares, parse_squares
from chesslessons.tours.tour import Tour
from chesslessons.widgets.activities.replaying import Replaying, Searching
from chesslessons.widgets.panel import Panel
from chesslessons.widgets.stepper import Stepper

LARGEST_SIDE = 30


def replay(tour: Squares = (), *more: str, columns: int = SIZE, rows: int = SIZE) -> "ReplayPanel":
    """Step through a tour or a list of squares, from its first square.

    >>> replay(["a1", "b3", "c5"], columns=5, rows=5)
    <A board that replays a knight's path.>
    """
    if isinstance(tour, Tour):
        columns, rows = tour.columns, tour.rows
    if more:
        raise ValueError("Give one list of squares: replay(['a1', 'b3'], columns=5, rows=5).")
    if not all(isinstance(side, int) and 1 <= side <= LARGEST_SIDE for side in (columns, rows)):
        raise ValueError(
            f"A replay's columns and rows are whole numbers from 1 to {LARGEST_SIDE}. "
            "For a larger board, use draw_tour."
        )
    if not (path := parse_squares(getattr(tour, "path", tour), columns, rows)):
        raise ValueError("There is nothing to replay. Give some squares, like ['a1', 'b3'].")
    film = Replaying(path, columns, rows, isinstance(tour, Tour) and bool(tour.plan))
    return ReplayPanel(film, "A board that replays a knight's path.", columns, rows)


def replay_paths(paths: Sequence[Sequence[str]], size: int) -> "ReplayPanel":
    """Step through the paths that a search tried, on a square board."""
    about = "A board that replays a search for a tour."
    return ReplayPanel(Searching(paths, size), about, size, size)


class ReplayPanel(Panel[Replaying | Searching]):
    def _controls(self) -> list[DOMWidget]:
        film = self._activity
        step = self._doing(lambda number: setattr(film, "shown", number))
        stepper = Stepper(1, film.last, step, "Step" if isinstance(film, Searching) else "Square")
        stepper.go_to(film.shown)
        self._board.on("square", lambda _: stepper.go_to(film.shown))
        return [stepper.widget, *super()._controls()]
