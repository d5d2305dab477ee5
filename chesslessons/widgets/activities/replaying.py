"""Things to watch step by step: a path, and a search for one."""

from collections.abc import Sequence

from chesslessons.knight import knight_moves
from chesslessons.widgets.activities.common import Note
from chesslessons.widgets.scene import Scene
from lessontutor.words import counted


class Replaying:
    def __init__(self, path: Sequence[str], columns: int, rows: int, systems: bool) -> None:
        self.path, self.columns, self.rows, self.systems = list(path), columns, rows, systems
        self.shown, self.last = 1, len(path)
        self._missed = 0  # The step at which the last wrong guess was made.

    def click(self, square: str) -> None:
        """Take a guess at the next square, or go back to one that is drawn."""
        self._missed = 0
        if self.path[self.shown : self.shown + 1] == [square]:
            self.shown += 1
        elif square in self.path[: self.shown]:
            self.shown = self.path.index(square) + 1
        else:
            self._missed = self.shown

    def scene(self) -> Scene:
        path = self.path[: self.shown]
        return Scene(
            pieces={path[-1]: "N"} if self.shown < len(self.path) else {},
            path=path,
            quadrants=self.systems,
            systems=self.systems,
        )

    def notes(self) -> list[Note]:
        *before, here = self.path[: self.shown]
        notes = [Note(f"Square {self.shown} of {len(self.path)}: {here}.", "heading")]
        if before and here not in knight_moves(before[-1], self.columns, self.rows):
            notes.append(Note(f"{before[-1]} to {here} is not a knight's jump.", "bad"))
        if here in before:
            notes.append(Note(f"{here} was also number {before.index(here) + 1}.", "warning"))
        if self._missed == self.shown < self.last:
            notes.append(Note("This path goes somewhere else first. Guess again, or choose Next."))
        elif self.shown == 1 < self.last:
            notes.append(Note("Where will the knight go? Click your guess, or choose Next."))
        return notes


class Searching:
    def __init__(self, paths: Sequence[Sequence[str]], size: int) -> None:
        self.paths, self.squares = [list(path) for path in paths], size * size
        self.shown = self.last = len(paths)

    def click(self, square: str) -> None:
        """Go to the next step at which the knight stands on a square."""
        later = range(self.shown + 1, self.last + 1)
        self.shown = next((n for n in later if self.paths[n - 1][-1] == square), self.shown)

    def scene(self) -> Scene:
        path = self.paths[self.shown - 1]
        return Scene(
            pieces={path[-1]: "N"} if len(path) < self.squares else {},
            path=path,
            crosses=[square for square in self._given_up() if square not in path],
            meanings={"crosses": "given up"},
        )

    def notes(self) -> list[Note]:
        path, squares = self.paths[self.shown - 1], self.squares
        notes = [Note(f"Step {self.shown} of {self.last}: {path[-1]}.", "heading")]
        if given_up := self._given_up():
            words = f"No way on from {given_up[-1]}, so the search took back"
            notes.append(Note(f"{words} {counted(len(given_up), 'jump')}.", "warning"))
        if len(path) == squares:
            return [*notes, Note("A whole tour!", "good")]
        return [*notes, Note(f"The path has {len(path)} of the {squares} squares.")]

    def _given_up(self) -> list[str]:
        before, now = self.paths[max(self.shown - 2, 0)], self.paths[self.shown - 1]
        kept = sum(before[:length] == now[:length] for length in range(1, len(before) + 1))
        return before[kept:]
