"""Rounds of short questions. A wrong answer gets a clue and another try."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random

from chesslessons.board import COLUMNS, SIZE, SQUARES, place
from chesslessons.tours.method import kind
from chesslessons.tours.systems import quadrant, shape, system
from chesslessons.widgets.activities.common import Note, Stopwatch, minutes
from chesslessons.widgets.scene import Scene

_MEANINGS = {"highlight": "marked", "crosses": "cross"}


class Drill(ABC):
    QUESTIONS = 10

    def __init__(self, flipped: bool = False, timed: bool = False, seed: int | None = None) -> None:
        self.flipped, self.timed, self.random = flipped, timed, Random(seed)
        self.best: float | None = None
        self.restart()

    @property
    def over(self) -> bool:
        return self.done == self.QUESTIONS

    @property
    def square(self) -> str:
        """The square that this question is about."""
        return self.squares[min(self.done, self.QUESTIONS - 1)]

    def restart(self) -> None:
        self.squares = self.random.sample(SQUARES, self.QUESTIONS)
        self.done, self.first_time, self.missed = 0, 0, False
        self.watch = Stopwatch()
        self.news: Note | None = None
        self._set_up()

    def click(self, square: str) -> None:
        if not self.over:
            self._clicked(square)

    def scene(self) -> Scene:
        return replace(
            Scene(title="Round over") if self.over else self._scene(),
            flipped=self.flipped,
            seconds=self.watch.seconds if self.timed else None,
            ticking=self.timed and self.watch.running,
        )

    def notes(self) -> list[Note]:
        news = [self.news] if self.news else []
        if not self.over:
            count = f"Question {self.done + 1} of {self.QUESTIONS}."
            if self.timed and not self.watch.running:
                count += " The clock starts with your first answer."
            return [*news, Note(self._question(), "heading"), Note(count)]
        score = f"{self.first_time} of {self.QUESTIONS} right first time"
        if self.timed:
            score += f", in {minutes(self.watch.seconds)}"
        notes = [*news, Note(f"{score}.", "heading")]
        if self.timed and self.best is not None:
            notes.append(Note(f"Your best round with no mistakes took {minutes(self.best)}."))
        return notes

    def _right(self, words: str) -> None:
        self.watch.start()
        self.first_time += not self.missed
        self.done, self.missed, self.news = self.done + 1, False, Note(words, "good")
        if not self.over:
            self._set_up()
            return
        self.watch.stop()
        if self.first_time == self.QUESTIONS and (
            self.best is None or self.watch.seconds < self.best
        ):
            self.best = self.watch.seconds

    def _wrong(self, words: str) -> None:
        self.watch.start()
        self.missed, self.news = True, Note(words, "warning")

    def _set_up(self) -> None:
        """Clear the board for a new question."""
        self.crosses: list[str] = []

    @abstractmethod
    def _clicked(self, square: str) -> None: ...
    @abstractmethod
    def _question(self) -> str: ...
    @abstractmethod
    def _scene(self) -> Scene: ...


class FindSquare(Drill):
    def _clicked(self, square: str) -> None:
        if square == self.square:
            self._right(f"Yes, that is {square}.")
        else:
            self.crosses = [square]
            self._wrong(f"That is {square}. {_clue(square, self.square)}")

    def _question(self) -> str:
        return f"Click {self.square}."

    def _scene(self) -> Scene:
        title = f"{_side(self.flipped)}: find {self.square}"
        return Scene(title=title, named=self.missed, crosses=self.crosses, meanings=_MEANINGS)


class NameSquare(Drill):
    def press(self, key: str) -> None:
        """Take a letter, and then a digit."""
        if self.over:
            return
        if key in COLUMNS:
            self.letter = key
        elif (name := self.letter + key) not in SQUARES:
            self.news = Note("Give a letter from a to h, and then a number from 1 to 8.")
        elif name == self.square:
            self._right(f"Yes, that was {name}.")
        else:
            self.letter, self.crosses = "", [name]
            self._wrong(f"{name} is where the cross is. {_clue(name, self.square)}")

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


class NameSystem(Drill):
    def answer(self, name: str) -> None:
        if self.over:
            return
        square = self.square
        if name == system(square):
            self._right(f"Yes, {square} is in the {name} system.")
        elif not name.endswith(kind(square)):
            self._wrong(
                f"Not the {name}. Follow the arrows: a diamond reaches two corners "
                "of its quadrant, and a square reaches none."
            )
        else:
            top = max(shape(square), key=lambda other: other[1])
            self._wrong(f"It is a {kind(square)}. On which side is its top square, {top}?")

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


def _clue(given: str, wanted: str) -> str:
    if given[0] == wanted[0]:
        return "The column is right. Look at the row numbers."
    if given[1] == wanted[1]:
        return "The row is right. Look at the column letters."
    return "Look at the letters and numbers on the frame."
