"""Join an activity to a board, its controls and its notes."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

from ipywidgets import HTML, Button, DOMWidget

from chesslessons.board import SIZE
from chesslessons.widgets.activities.common import Activity
from chesslessons.widgets.board import Board, beside
from chesslessons.widgets.live import show_live
from chesslessons.widgets.scene import Scene


class Panel:
    """Shows itself as a cell's value. `about` says what it is for."""

    def __init__(
        self, activity: Activity, about: str, columns: int = SIZE, rows: int = SIZE
    ) -> None:
        self._activity, self._about, self._size = activity, about, (columns, rows)
        self._board = Board(activity.scene(), columns, rows)
        self._board.on("square", self._doing(activity.click))
        self._notes = HTML().add_class("chesslessons-notes")

    def __repr__(self) -> str:
        return f"<{self._about}>"

    def _ipython_display_(self) -> None:
        show_live(self._widget, self._still().picture(self._about, *self._size))

    def _still(self) -> Scene:
        return self._activity.scene()

    def _lay_out(self, *controls: DOMWidget) -> None:
        self._widget = beside(self._board, *controls)
        self._refresh()

    def _refresh(self) -> None:
        scene, notes = self._activity.scene(), self._activity.notes()
        words = " ".join([*(note.text for note in notes), scene.announcement]).strip()
        self._board.show(replace(scene, announcement=words))
        self._notes.value = "".join(f'<p class="{n.tone}">{escape(n.text)}</p>' for n in notes)

    def _doing(self, action: Callable[..., object]) -> Callable[..., None]:
        def act(*arguments: Any) -> None:
            action(*arguments)
            self._refresh()

        return act

    # Buttons are never disabled: that would drop a fast click, and the keyboard's place too.
    def _button(self, label: str, action: Callable[[], object]) -> Button:
        button = Button(description=label)
        button.on_click(self._doing(lambda _: action()))
        return button

    def _watch(self, control: DOMWidget, action: Callable[[Any], object]) -> DOMWidget:
        control.observe(self._doing(lambda change: action(change["new"])), "value")
        return control


def reveal(widget: DOMWidget, shown: bool) -> None:
    """Show or hide a control."""
    widget.layout.display = None if shown else "none"
