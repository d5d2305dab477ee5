"""What all activities share."""

from collections.abc import Collection
from dataclasses import dataclass
from time import monotonic
from typing import Literal, Protocol

from chesslessons.board import place
from chesslessons.widgets.scene import Scene
from lessontutor.words import counted


@dataclass(frozen=True)
class Note:
    """A few words beside the board."""

    text: str
    tone: Literal["plain", "heading", "good", "warning", "bad"] = "plain"


class Activity(Protocol):
    def click(self, square: str) -> None: ...
    def scene(self) -> Scene: ...
    def notes(self) -> list[Note]: ...


class Stopwatch:
    _banked = 0.0
    _since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else monotonic() - self._since)

    def start(self) -> None:
        self._banked, self._since = self.seconds, monotonic()

    def stop(self) -> None:
        self._banked, self._since = self.seconds, None


def not_a_jump(here: str, to: str) -> str:
    """Say why a knight cannot go from one square to another."""
    if here == to:
        return f"The knight is already on {here}."
    across, up = (abs(a - b) for a, b in zip(place(here), place(to), strict=True))
    return (
        f"{to} is {counted(across, 'column')} and {counted(up, 'row')} from {here}. "
        "A knight goes two squares one way and one the other."
    )


def choose(word: str, choices: Collection[str], what: str) -> str:
    """Tidy the name of an option, or list the ones there are."""
    tidy = "-".join(str(word).lower().replace("_", " ").replace("color", "colour").split())
    if tidy not in choices:
        raise ValueError(f"{word!r:.40} is not {what}. Choose from {str(list(choices))[1:-1]}.")
    return tidy
