"""The drills about squares: their names and their systems."""

from chesslessons.board import COLUMNS, SIZE, SQUARES, place
from chesslessons.tours.systems import kind, quadrant, shape, system
from chesslessons.widgets.activities.common import Note
from chesslessons.widgets.activities.rounds import SquareDrill
from chesslessons.widgets.scene import Scene

_MEANINGS = {"highlight": "marked", "crosses": "cross"}


class FindSquare(SquareDrill):
    def _clicked(self, square: str) -> None:
        if square == self.square:
            self._right(square)
        else:
            self._wrong(f"That is {square}. {_how_to_read(square, self.square)}", square)

    def _question(self) -> str:
        return f"Click {self.square}."

    def _scene(self) -> Scene:
        title = f"{_side(self.flipped)}: find {self.square}"
        return Scene(title=title, named=self.missed, crosses=self.crosses, meanings=_MEANINGS)


class NameSquare(SquareDrill):
    def press(self, key: str) -> None:
        """Take a letter, and then a digit."""
        if self.over:
            return
        if key in COLUMNS:
            self.letter = key
        elif (name := self.letter + key) not in SQUARES:
            self.news = Note("Give a letter from a to h, and then a number from 1 to 8.")
        elif name == self.square:
            self._right()
        else:
            self.letter = ""
            self._wrong(f"{name} is where the cross is. {_how_to_read(name, self.square)}", name)

    def _set_up(self) -> None:
        super()._set_up()
        self.letter = ""
        self.news = self.news or Note("Use the buttons, or click the board and type the name.")

    def _clicked(self, square: str) -> None:
        self.news = Note("Type the name, or use the letter and number buttons.")

    def _question(self) -> str:
        return f"Name the marked square: {self.letter or '_'} _"

    def _scene(self) -> Scene:
        across, up = (SIZE - at if self.flipped else at + 1 for at in place(self.square))
        return Scene(
            title=_side(self.flipped),
            named=self.missed,
            highlight=[self.square],
            rings=[self.square],
            crosses=self.crosses,
            meanings=_MEANINGS,
            announcement=f"It is {across} from the left and {up} from the bottom.",
        )


class NameSystem(SquareDrill):
    def answer(self, name: str) -> None:
        if self.over:
            return
        square = self.square
        if name == system(square):
            self._right(name)
        elif name.endswith(kind(square)):
            self._wrong(_how_to_tell_the_hand(square), name)
        else:
            self._wrong(f"Not the {name}. {_how_to_tell_the_kind(square)}", name)

    def _clicked(self, square: str) -> None:
        self.news = Note("Choose one of the four buttons.")

    def _question(self) -> str:
        return f"Which system is {self.square} in?"

    def _scene(self) -> Scene:
        ring = shape(self.square)
        return Scene(
            title=f"{self.square}, {quadrant(self.square)}",
            pieces={self.square: "N"},
            quadrants=True,
            arrows=list(zip(ring, [*ring[1:], ring[0]], strict=True)) if self.missed else [],
            announcement=f"Its shape is {', '.join(ring)}." if self.missed else "",
        )


def _side(flipped: bool) -> str:
    return "Black's side" if flipped else "White's side"


def _how_to_read(given: str, wanted: str) -> str:
    column = f"The letter names the column: you need {wanted[0]}, not {given[0]}."
    row = f"The number names the row: you need {wanted[1]}, not {given[1]}."
    if given[0] == wanted[0]:
        return f"The column is right. {row}"
    if given[1] == wanted[1]:
        return f"The row is right. {column}"
    return f"{column} {row}"


def _how_to_tell_the_kind(square: str) -> str:
    return (
        "Follow the arrows: a diamond reaches two corners of its quadrant, and a square reaches "
        f"none. This shape is a {kind(square)}."
    )


def _how_to_tell_the_hand(square: str) -> str:
    highest = max(shape(square), key=lambda other: other[1])
    side = system(square).partition("-")[0]
    return (
        f"It is a {kind(square)}. But its highest corner, {highest}, is in the {side} half of the "
        f"quadrant, so it is {side}-hand."
    )
