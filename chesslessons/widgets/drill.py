"""Short rounds of practice on the clickable board."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ipywidgets import Checkbox, DOMWidget, Dropdown, GridBox

from chesslessons.board import COLUMNS
from chesslessons.tours.systems import SYSTEMS
from chesslessons.widgets.activities import steering
from chesslessons.widgets.activities.common import choose
from chesslessons.widgets.activities.drills import FindSquare, NameSquare, NameSystem
from chesslessons.widgets.activities.puzzles import AllJumps, FewestJumps
from chesslessons.widgets.activities.rounds import Drill
from chesslessons.widgets.board import row
from chesslessons.widgets.card import FoldedCard
from chesslessons.widgets.panel import Panel, kept, reveal
from chesslessons.widgets.scene import Scene

DRILLS: dict[str, tuple[type[Drill[Any]], str]] = {
    "find-square": (FindSquare, "find the named square"),
    "name-square": (NameSquare, "name the marked square"),
    "all-jumps": (AllJumps, "click every jump of a knight"),
    "fewest-jumps": (FewestJumps, "reach a flag in the fewest jumps"),
    "name-system": (NameSystem, "name a square's system"),
    "which-way": (steering.WhichWay, "choose the way round a shape"),
    "last-system": (steering.LastSystem, "finish the last system on the flag"),
    "pick-entry": (steering.PickEntry, "choose where to enter a system"),
    "pick-bridge": (steering.PickBridge, "choose a bridge"),
    "pick-door": (steering.PickDoor, "choose the door to the last system"),
    "pick-opening": (steering.PickOpening, "play the opening of a tour"),
}


@kept
def drill(name: str = "", side: str = "white", timed: bool = False) -> "DrillPanel":
    """Practise 'find-square', 'name-square', 'all-jumps', 'fewest-jumps' or 'name-system'.

    For the tour: 'which-way', 'last-system', 'pick-entry', 'pick-bridge', 'pick-door' and
    'pick-opening'.

    >>> drill("find-square", side="black", timed=True)
    <A drill where you find the named square.>
    """
    make, task = DRILLS[choose(name, DRILLS, "a drill")]
    flipped = choose(side, ("white", "black"), "a side") == "black"
    if flipped and make not in (FindSquare, NameSquare):
        raise ValueError("Only 'find-square' and 'name-square' can be played from Black's side.")
    if not isinstance(timed, bool):
        raise ValueError(f"timed must be True or False, not {timed!r:.40}.")
    return DrillPanel(make(flipped, timed), f"A drill where you {task}.")


class DrillPanel(Panel[Drill[Any]]):
    def _controls(self) -> list[DOMWidget]:
        practice = self._activity
        timed = Checkbox(practice.timed, description="Timed", indent=False)
        options = [self._button("New round", practice.restart), self._option(timed, "timed")]
        if isinstance(practice, FindSquare | NameSquare):
            sides = [("White", False), ("Black", True)]
            side = Dropdown(options=sides, value=practice.flipped, description="Side")
            options.append(self._option(side, "flipped"))
        self._next = self._button("Next question", self._go_on)
        card = FoldedCard()
        card.show(practice.card())
        return [row(*options), self._answers(practice), self._notes, row(self._next), card.widget]

    def _go_on(self) -> None:
        self._activity.go_on()
        self._board.focus()

    def _refresh(self) -> None:
        super()._refresh()
        reveal(self._next, not (self._activity.asking or self._activity.over))

    def _still(self) -> Scene:
        """Show a sample question, so that the saved picture is the same at each run."""
        practice = self._activity
        return type(practice)(practice.flipped, seed=0).scene()

    def _option(self, control: DOMWidget, name: str) -> DOMWidget:
        control.observe(lambda to: setattr(self._activity, name, to.new), "value")
        control.observe(self._doing(lambda _: self._activity.restart()), "value")
        return control

    def _answers(self, practice: Drill[Any]) -> DOMWidget:
        if isinstance(practice, NameSquare):
            self._board.on("key", self._doing(practice.press))
            return self._keypad(COLUMNS + "12345678", practice.press, across=8)
        if isinstance(practice, NameSystem):
            return self._keypad(map(str.capitalize, SYSTEMS), practice.answer, across=2)
        if isinstance(practice, FewestJumps):
            return row(self._button("Undo", practice.undo), self._button("Hint", practice.hint))
        return row(self._button("Hint", practice.hint)) if isinstance(practice, AllJumps) else row()

    def _keypad(self, labels: Iterable[str], press: Callable[[str], None], across: int) -> GridBox:
        keys = [self._button(label, partial(press, label.lower())) for label in labels]
        layout = {"grid_template_columns": f"repeat({across}, minmax(0, 1fr))"}
        return (
            GridBox(keys, layout=layout)
            .add_class("chesslessons-row")
            .add_class("chesslessons-keypad")
        )
