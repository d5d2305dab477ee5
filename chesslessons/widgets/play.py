"""Boards to play on: a free knight, and the knight's tour."""

from typing import TypeVar

from ipywidgets import Button, DOMWidget, Dropdown, VBox

from chesslessons.board import SQUARES
from chesslessons.drawing.diagram import Pieces
from chesslessons.tours.coach import Fault
from chesslessons.widgets.activities.touring import HELP, Touring
from chesslessons.widgets.activities.walk import Walk
from chesslessons.widgets.board import row
from chesslessons.widgets.panel import Panel, kept, reveal
from chesslessons.widgets.scene import Scene
from chesslessons.widgets.stepper import Stepper

G = TypeVar("G", bound=Walk | Touring)


@kept
def play_knight(
    start: str = "d4", pieces: Pieces | None = None, goal: str | None = None
) -> "KnightPanel[Walk]":
    """Move a white knight among other pieces. Capitals are White.

    >>> play_knight("d4", "pe6 Pf5", goal="h8").path
    ['d4']
    """
    return KnightPanel(Walk(start, pieces or "", goal), "A board where you move a knight.")


@kept
def play_tour(
    start: str | None = None, end: str | None = None, help: str = "advice"
) -> "TourPanel":
    """Play a knight's tour. With an `end`, it is the Advanced Challenge.

    `start` and `end` can be 'pick' or 'random'. `help` is 'advice', 'colours', 'jumps' or 'none'.

    >>> play_tour("a1", "h1", help="colours").path
    ['a1']
    """
    return TourPanel(Touring(start, end, help), "A board where you play a knight's tour.")


class KnightPanel(Panel[G]):
    @property
    def path(self) -> list[str]:
        """The squares played so far."""
        return list(self._activity.path)

    def _controls(self) -> list[DOMWidget]:
        undo, restart = self._activity.undo, self._activity.restart
        return [row(self._button("Undo", undo), self._button("Restart", restart)), self._notes]


class TourPanel(KnightPanel[Touring]):
    def _controls(self) -> list[DOMWidget]:
        game, (buttons, notes) = self._activity, super()._controls()
        what = "pair" if game.challenge else "start"
        buttons.children += (self._button(f"Pick {what}", game.pick),)
        buttons.children += (self._button(f"Random {what}", game.draw_lots),)
        options = [(words, name) for name, words in HELP.items()]
        help = self._setting(Dropdown(options=options, value=game.help, description="Help"), "help")
        self._before_loss = self._button("", lambda: self._go_back(game.advice().loss))
        self._before_slip = self._button("", lambda: self._go_back(game.advice().slip))
        self._stepper = Stepper(1, len(SQUARES), self._step)
        save = row(self._button("Save as a picture", game.save_picture))
        self._afterwards = VBox([self._stepper.widget, save])
        ways_back = row(self._before_loss, self._before_slip)
        return [buttons, row(help), self._afterwards, notes, ways_back]

    def _still(self) -> Scene:
        return Scene() if self._activity.by_chance else super()._still()

    def _step(self, number: int) -> None:
        if self._activity.finished:
            self._activity.shown = number
            self._refresh()

    def _go_back(self, fault: Fault | None) -> None:
        if fault:
            self._activity.go_back(fault.back_to)
            self._board.focus()

    def _refresh(self) -> None:
        super()._refresh()
        game, advice = self._activity, self._activity.advice()
        self._offer(self._before_loss, advice.loss, "Go back to")
        same = advice.loss and advice.slip and advice.loss.back_to == advice.slip.back_to
        won = game.finished and not advice.loss
        self._offer(self._before_slip, None if same or won else advice.slip, "Rejoin the method at")
        reveal(self._afterwards, won)
        if game.shown is None:
            self._stepper.go_to(len(SQUARES))

    def _offer(self, button: Button, fault: Fault | None, words: str) -> None:
        if fault:
            square = self.path[fault.back_to - 1]
            button.description = f"{words} {square} (number {fault.back_to})"
        reveal(button, fault is not None)
