"""Short rounds of practice on the clickable board."""

from functools import partial

from ipywidgets import Checkbox, DOMWidget, Dropdown

from chesslessons.board import COLUMNS
from chesslessons.tours.systems import SYSTEMS
from chesslessons.widgets.activities.common import choose
from chesslessons.widgets.activities.drills import Drill, FindSquare, NameSquare, NameSystem
from chesslessons.widgets.activities.puzzles import AllJumps, FewestJumps
from chesslessons.widgets.board import row
from chesslessons.widgets.keeping import kept
from chesslessons.widgets.panel import Panel
from chesslessons.widgets.scene import Scene

DRILLS: dict[str, tuple[type[Drill], str]] = {
    "find-square": (FindSquare, "find the named square"),
    "name-square": (NameSquare, "name the marked square"),
    "all-jumps": (AllJumps, "click every jump of a knight"),
    "fewest-jumps": (FewestJumps, "reach a flag in the fewest jumps"),
    "name-system": (NameSystem, "name a square's system"),
}


@kept
def drill(name: str, *, side: str = "white", timed: bool = False) -> "DrillPanel":
    """Practise 'find-square', 'name-square', 'all-jumps', 'fewest-jumps' or 'name-system'."""
    make, task = DRILLS[choose(name, DRILLS, "a drill")]
    flipped = choose(side, ("white", "black"), "a side") == "black"
    if flipped and make not in (FindSquare, NameSquare):
        raise ValueError("Only 'find-square' and 'name-square' can be played from Black's side.")
    if not isinstance(timed, bool):
        raise ValueError(f"timed must be True or False, not {timed!r:.40}.")
    return DrillPanel(make(flipped, timed), f"A drill where you {task}.")


class DrillPanel(Panel):
    def __init__(self, practice: Drill, about: str) -> None:
        super().__init__(practice, about)
        self._drill = practice
        timed = Checkbox(practice.timed, description="Timed", indent=False)
        options = [self._button("New round", practice.restart), self._option(timed, "timed")]
        if isinstance(practice, FindSquare | NameSquare):
            sides = [("White", False), ("Black", True)]
            side = Dropdown(options=sides, value=practice.flipped, description="Side")
            options.append(self._option(side, "flipped"))
        self._lay_out(row(*options), *self._answers(practice), self._notes)

    def _still(self) -> Scene:
        return Scene(flipped=self._drill.flipped, quadrants=isinstance(self._drill, NameSystem))

    def _option(self, control: DOMWidget, name: str) -> DOMWidget:
        def change(value: bool) -> None:
            setattr(self._drill, name, value)
            self._drill.restart()

        return self._watch(control, change)

    def _answers(self, practice: Drill) -> list[DOMWidget]:
        if isinstance(practice, NameSquare):
            self._board.on("key", self._doing(practice.press))
            return [
                row(*(self._button(key, partial(practice.press, key)) for key in keys)).add_class(
                    "chesslessons-keys"
                )
                for keys in (COLUMNS, "12345678")
            ]
        if isinstance(practice, NameSystem):
            buttons = [self._button(s.capitalize(), partial(practice.answer, s)) for s in SYSTEMS]
            return [
                row(*pair).add_class("chesslessons-keys") for pair in (buttons[:2], buttons[2:])
            ]
        if isinstance(practice, FewestJumps):
            return [row(self._button("Undo", practice.undo), self._button("Hint", practice.hint))]
        if isinstance(practice, AllJumps):
            return [row(self._button("Hint", practice.hint))]
        return []
