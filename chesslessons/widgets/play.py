"""Boards to play on: a free knight, and the knight's tour."""

from collections.abc import Sequence
from typing import TypeVar

from ipywidgets import Button, DOMWidget, Dropdown, VBox

from chesslessons.drawing.diagram import Pieces
from chesslessons.tours.coach import Fault
from chesslessons.widgets.activities.touring import Touring
from chesslessons.widgets.activities.trials import SystemWalk, Task, Trial
from chesslessons.widgets.activities.walk import Walk
from chesslessons.widgets.board import row
from chesslessons.widgets.card import FoldedCard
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


def play_trial(name: str, tasks: Sequence[Task], one_system: bool = False) -> "TourPanel":
    """Play one of some tours, drawn by chance. The record knows the board by `name`."""
    if one_system:
        return TourPanel(SystemWalk(name, tasks), "A board where you walk one system.")
    return TourPanel(Trial(name, tasks), "A board where you play a tour without help.")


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
        if isinstance(game, Trial):
            buttons.children += (self._button("New squares", game.draw_lots),)
        else:
            what = "pair" if game.challenge else "start"
            buttons.children += (self._button(f"Pick {what}", game.pick),)
            buttons.children += (self._button(f"Random {what}", game.draw_lots),)
        options = [(words, name) for name, words in game.HELPS.items()]
        self._help = Dropdown(options=options, value=game.help, description="Help")
        self._help.observe(self._doing(lambda to: game.set_help(to.new)), "value")
        self._before_loss = self._button("", lambda: self._go_back(game.advice().loss))
        self._before_slip = self._button("", lambda: self._go_back(game.advice().slip))
        self._stepper = Stepper(1, game.LENGTH, self._step)
        save = row(self._button("Save as a picture", game.save_picture))
        self._afterwards = VBox([self._stepper.widget, save])
        ways_back = row(self._before_loss, self._before_slip)
        self._card = FoldedCard()
        return [buttons, row(self._help), self._afterwards, notes, ways_back, self._card.widget]

    def _still(self) -> Scene:
        """What chance has picked is left out, so that the saved picture is the same at each run."""
        game = self._activity
        if isinstance(game, Trial):
            start, end = game.tasks[0]
            return Scene(pieces={start: "N"}, flags=[end] if end else [])
        return Scene() if game.by_chance else super()._still()

    def _step(self, number: int) -> None:
        if self._activity.finished:
            self._activity.shown = number
            self._refresh()

    def _go_back(self, fault: Fault | None) -> None:
        if fault:
            self._activity.mend(fault)
            self._board.focus()

    def _refresh(self) -> None:
        super()._refresh()
        game, advice = self._activity, self._activity.advice()
        self._offer(self._before_loss, advice.loss, "Go back to")
        same = advice.loss and advice.slip and advice.loss.back_to == advice.slip.back_to
        self._offer(
            self._before_slip, None if same or game.won else advice.slip, "Rejoin the method at"
        )
        reveal(self._afterwards, game.won)
        self._card.show(game.card())
        self._help.value = game.help
        if game.shown is None:
            self._stepper.go_to(game.LENGTH)

    def _offer(self, button: Button, fault: Fault | None, words: str) -> None:
        if fault:
            square = self.path[fault.back_to - 1]
            button.description = f"{words} {square} (number {fault.back_to})"
        reveal(button, fault is not None)
