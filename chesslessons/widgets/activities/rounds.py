"""A round of short questions. A wrong answer is explained, and its question comes back later."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random
from typing import Generic, TypeVar

from chesslessons.board import SQUARES
from chesslessons.tours.face import Card
from chesslessons.widgets.activities.common import Note, Stopwatch
from chesslessons.widgets.scene import Scene
from lessontutor.words import minutes

DOUBLE_CLICK = 0.7
"""Seconds in which the last right answer, given again, is no answer to the next question."""

Q = TypeVar("Q")


class Drill(ABC, Generic[Q]):
    QUESTIONS = 10

    def __init__(self, flipped: bool = False, timed: bool = False, seed: int | None = None) -> None:
        self.flipped, self.timed, self.random = flipped, timed, Random(seed)
        self.best: float | None = None
        self._owed: list[Q] = []  # Missed, and not yet right first time in a later round.
        self.restart()

    @property
    def over(self) -> bool:
        return self.done == len(self.questions)

    @property
    def asking(self) -> bool:
        """Whether a question waits for its answer."""
        return not self.over and self.solved is None

    @property
    def asked(self) -> Q:
        """What this question is about."""
        return self.questions[-1 if self.over else self.done]

    def restart(self) -> None:
        self.questions = list(self._owed)
        while len(self.questions) < self.QUESTIONS:
            if (new := self._draw(len(self.questions))) not in self.questions:
                self.questions.append(new)
        self.done, self.first_time, self.missed = 0, 0, False
        self.watch, self._last_right = Stopwatch(), ("", 0.0)
        self.news: Note | None = None
        self.solved: Scene | None = None  # The last question's board, while its reason is read.
        self._set_up()

    def click(self, square: str) -> None:
        if self.asking:
            self._clicked(square)
        else:
            self.go_on()

    def go_on(self) -> None:
        """Leave a solved board for the next question."""
        if self.solved and not self.over:
            self.solved, self.news = None, None
            self.watch.start()

    def card(self) -> Card:
        """Give the rules that this drill needs."""
        return Card()

    def scene(self) -> Scene:
        shown = self._scene() if self.asking else self.solved or Scene(title="Round over")
        return replace(
            shown,
            flipped=self.flipped,
            seconds=self.watch.seconds if self.timed else None,
            ticking=self.timed and self.watch.running,
        )

    def notes(self) -> list[Note]:
        news = [self.news] if self.news else []
        if self.solved and not self.over:
            onward = Note("To go on, choose Next question, or click the board.")
            return [*news, Note(f"Question {self.done} is solved.", "heading"), onward]
        if not self.over:
            count = f"Question {self.done + 1} of {len(self.questions)}."
            if self.asked in self._owed and not self.missed:
                count += " You missed this one before."
            if self.timed and not self.watch.running:
                count += " The clock starts with your first answer."
            return [*news, Note(self._question(), "heading"), Note(count)]
        score = f"{self.first_time} of {self.QUESTIONS} right first time"
        if self.timed:
            score += f", in {minutes(self.watch.seconds)}"
        notes = [*news, Note(f"{score}.", "heading")]
        if self._owed:
            notes.append(Note("A new round begins with what you missed."))
        if self.timed and self.best is not None:
            notes.append(Note(f"Your best round with no mistakes took {minutes(self.best)}."))
        return notes

    def _explain(self, reason: str, board: Scene | None = None) -> None:
        """Take a right answer, and stop the clock while its reason stands beside its board."""
        self.solved = board or self._scene()
        self._right()
        self.news = Note(reason, "good")
        self.watch.stop()

    def _right(self, answer: str = "") -> None:
        """Take a right answer and go straight on, so say nothing that is about its board."""
        self.watch.start()
        if not self.missed and self.done < self.QUESTIONS:
            self.first_time += 1
            self._owed = [question for question in self._owed if question != self.asked]
        self.done, self.missed = self.done + 1, False
        self.news = Note("Yes, your last answer was right.", "good")
        self._last_right = answer, self.watch.seconds
        if not self.over:
            self._set_up()
            return
        self.watch.stop()
        if self.first_time == self.QUESTIONS and (
            self.best is None or self.watch.seconds < self.best
        ):
            self.best = self.watch.seconds

    def _wrong(self, words: str, answer: str = "") -> None:
        last, then = self._last_right
        if answer and answer == last and self.watch.seconds - then < DOUBLE_CLICK:
            return
        self.watch.start()
        if not self.missed and self.done < self.QUESTIONS:
            self.questions.append(self.asked)
            if self.asked not in self._owed:
                self._owed.append(self.asked)
        self.missed, self.news = True, Note(words, "warning")
        self.crosses = [answer] if answer in SQUARES else []

    def _set_up(self) -> None:
        """Clear the board for a new question."""
        self.crosses = []

    @abstractmethod
    def _draw(self, number: int) -> Q:
        """Make up the question for a place in the round, counting from 0."""

    @abstractmethod
    def _clicked(self, square: str) -> None: ...
    @abstractmethod
    def _question(self) -> str: ...
    @abstractmethod
    def _scene(self) -> Scene: ...


class SquareDrill(Drill[str]):
    """Each question is about one square."""

    @property
    def square(self) -> str:
        return self.asked

    def _draw(self, number: int) -> str:
        return self.random.choice(SQUARES)
