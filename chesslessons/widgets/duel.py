"""Boards for the game of two knights."""

from ipywidgets import DOMWidget

from chesslessons.duel import SIDE, Opponent, match
from chesslessons.widgets.activities.dueling import Dueling, Watching
from chesslessons.widgets.board import row
from chesslessons.widgets.panel import Panel, kept
from chesslessons.widgets.stepper import Stepper


@kept
def play_duel() -> "DuelPanel":
    """Play the game for two knights against the course's opponent.

    >>> play_duel()
    <A board where you play the game for two knights.>
    """
    return DuelPanel(Dueling(), "A board where you play the game for two knights.", SIDE, SIDE)


def play_match(opponent: Opponent) -> "MatchPanel":
    """Let a function play a match against the course's opponent, and replay the games.

    The function gets the history of a game, and returns the square to jump to.
    """
    if not callable(opponent):
        raise ValueError("Give the function's name alone, with no brackets: play_match(my_move).")
    duels = match(opponent)
    about = f"A match of {len(duels)} games, of which it wins {sum(d.is_won for d in duels)}."
    name = getattr(opponent, "__name__", "Your opponent")
    return MatchPanel(Watching(duels), f"{name} against our opponent. {about}", SIDE, SIDE)


class DuelPanel(Panel[Dueling]):
    def _controls(self) -> list[DOMWidget]:
        undo, restart = self._activity.undo, self._activity.restart
        return [row(self._button("Undo", undo), self._button("Restart", restart)), self._notes]


class MatchPanel(Panel[Watching]):
    def _controls(self) -> list[DOMWidget]:
        film = self._activity
        stepper = Stepper(1, film.last, self._doing(lambda to: setattr(film, "shown", to)), "Step")
        stepper.go_to(film.shown)

        def next_game() -> None:
            film.next_game()
            stepper.go_to(film.shown)

        self._board.on("square", lambda _: stepper.go_to(film.shown))
        return [stepper.widget, row(self._button("Next game", next_game)), self._notes]
