"""Boards to play on: a free knight, and the knight's tour."""

from ipywidgets import Button, Dropdown, VBox

from chesslessons.board import SQUARES
from chesslessons.drawing.diagram import Pieces
from chesslessons.tours.coach import Fault
from chesslessons.widgets.activities.touring import HELP, Touring
from chesslessons.widgets.activities.walk import Walk
from chesslessons.widgets.board import row
from chesslessons.widgets.keeping import kept
from chesslessons.widgets.panel import Panel, reveal
from chesslessons.widgets.scene import Scene
from chesslessons.widgets.stepper import Stepper


@kept
def play_knight(
    start: str = "d4", pieces: Pieces | None = None, goal: str | None = None
) -> "KnightPanel":
    """Move a white knight: play_knight('d4', {'e6': 'p', 'f5': 'P'}). Capitals are White."""
    return KnightPanel(Walk(start, pieces or "", goal))


@kept
def play_tour(
    start: str | None = None, end: str | None = None, help: str = "advice"
) -> "TourPanel":
    """Play a knight's tour: play_tour('a1'), or play_tour('a1', 'h1') for the Advanced Challenge.

    `start` and `end` can also be 'pick' or 'random'.
    `help` is 'advice', 'colours', 'jumps' or 'none'.
    """
    return TourPanel(Touring(start, end, help), by_chance="random" in (start, end))


class KnightPanel(Panel):
    def __init__(self, walk: Walk) -> None:
        super().__init__(walk, "A board where you move a knight.")
        self._walk = walk
        buttons = row(self._button("Undo", walk.undo), self._button("Restart", walk.restart))
        self._lay_out(buttons, self._notes)

    @property
    def path(self) -> list[str]:
        """The squares played so far."""
        return list(self._walk.path)


class TourPanel(Panel):
    def __init__(self, game: Touring, by_chance: bool) -> None:
        super().__init__(game, "A board where you play a knight's tour.")
        self._game, self._by_chance = game, by_chance
        what = "pair" if game.challenge else "start"
        buttons = row(
            self._button("Undo", game.undo),
            self._button("Restart", game.restart),
            self._button(f"Pick {what}", game.pick),
            self._button(f"Random {what}", game.draw_lots),
        )
        options = [(words, name) for name, words in HELP.items()]
        levels = Dropdown(options=options, value=game.help, description="Help")
        self._watch(levels, lambda name: setattr(game, "help", name))
        self._before_loss = self._button("", lambda: self._go_back(game.advice().loss))
        self._before_slip = self._button("", lambda: self._go_back(game.advice().slip))
        self._stepper = Stepper(1, len(SQUARES), self._step)
        save = row(self._button("Save as a picture", game.save_picture))
        self._afterwards = VBox([self._stepper.widget, save])
        ways_back = row(self._before_loss, self._before_slip)
        self._lay_out(buttons, row(levels), self._afterwards, self._notes, ways_back)

    @property
    def path(self) -> list[str]:
        """The squares played so far."""
        return list(self._game.path)

    def _still(self) -> Scene:
        return Scene() if self._by_chance else super()._still()

    def _step(self, number: int) -> None:
        if self._game.finished:
            self._game.shown = number
            self._refresh()

    def _go_back(self, fault: Fault | None) -> None:
        if fault:
            self._game.go_back(fault.back_to)
            self._board.focus()

    def _refresh(self) -> None:
        super()._refresh()
        game = self._game
        advice = game.advice()
        self._offer(self._before_loss, advice.loss, "Go back to")
        same = advice.loss and advice.slip and advice.loss.back_to == advice.slip.back_to
        won = game.finished and not advice.loss
        self._offer(self._before_slip, None if same or won else advice.slip, "Rejoin the method at")
        reveal(self._afterwards, won)
        if game.shown is None:
            self._stepper.go_to(len(SQUARES))

    def _offer(self, button: Button, fault: Fault | None, words: str) -> None:
        if fault:
            square = self._game.path[fault.back_to - 1]
            button.description = f"{words} {square} (number {fault.back_to})"
        reveal(button, fault is not None)
