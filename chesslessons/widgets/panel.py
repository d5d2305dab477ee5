"""Join an activity to a board, its controls and its notes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from html import escape
from typing import Any, Generic, ParamSpec, TypeVar

from IPython.core.getipython import get_ipython
from ipywidgets import HTML, Button, DOMWidget

from chesslessons.board import SIZE
from chesslessons.widgets.activities.common import Activity
from chesslessons.widgets.board import Board, beside
from chesslessons.widgets.scene import Scene
from lessontutor.notebook.live import show_live

A = TypeVar("A", bound=Activity)
P = ParamSpec("P")
T = TypeVar("T")


class Panel(Generic[A]):
    """Shows itself as a cell's value. `about` says what it is for."""

    def __init__(self, activity: A, about: str, columns: int = SIZE, rows: int = SIZE) -> None:
        self._activity, self._about, self._size = activity, about, (columns, rows)
        self._board = Board(activity.scene(), columns, rows)
        self._board.on("square", self._doing(activity.click))
        self._notes = HTML().add_class("chesslessons-notes")
        self._widget = beside(self._board, *self._controls())
        self._refresh()

    def __repr__(self) -> str:
        return f"<{self._about}>"

    def _ipython_display_(self) -> None:
        show_live(self._widget, self._still().picture(self._about, *self._size))

    def _controls(self) -> list[DOMWidget]:
        return [self._notes]

    def _still(self) -> Scene:
        return self._activity.scene()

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


def kept(make: Callable[P, T]) -> Callable[P, T]:
    """Give a cell its last panel again, unless its arguments changed: Shift+Enter also reads on.

    Each slide show has panels of its own, so a rehearsal leaves no moves on them.
    """
    panels: dict[tuple[str, str | None, int], tuple[str, T]] = {}
    calls_in_run: Counter[str] = Counter()

    @wraps(make)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        request = getattr(get_ipython(), "parent_header", {})
        if not (cell := request.get("metadata", {}).get("cellId")):
            return make(*args, **kwargs)
        run = request["header"]["msg_id"]
        calls_in_run[run] += 1
        place = cell, request["metadata"].get("showing"), calls_in_run[run]
        arguments = repr((args, kwargs))
        if place not in panels or panels[place][0] != arguments:
            panels[place] = arguments, make(*args, **kwargs)
        return panels[place][1]

    return call


def reveal(widget: DOMWidget, shown: bool) -> None:
    """Show or hide a control."""
    widget.layout.display = None if shown else "none"
